; links.s: as the player leaves an area, looks for a link that is his exit's own.
;
; The exit is told by where he is. pl_area_find_own_link() must find the same link.

.include "module.inc"

import_byte stream, OBJECT_STREAM
import_byte any_link_world, ANY_LINK_WORLD
import open_section, OPEN_SECTION
import close_bank, CLOSE_BANK
import area_pointer, AREA_POINTER
import entry_page, ENTRY_PAGE
import entry_mode, ENTRY_MODE
import world, WORLD
import player_task, PLAYER_TASK
import player_page, PLAYER_PAGE
import player_x, PLAYER_X
import player_y_high, PLAYER_Y_HIGH
import player_y, PLAYER_Y
import game_leave, GAME_LEAVE
import pipe_depth, PIPE_DEPTH
import warp_depth, WARP_DEPTH
import warp_flag, WARP_FLAG

export leave, LEAVE
export test_warp, TEST_WARP

TASK_SIDE_PIPE = 2
TASK_DOWN_PIPE = 3

CELL            = 16
HIGH_NIBBLE     = %11110000
ENTRY_PAGE_BITS = %00011111
WORLD_SHIFT     = 5
LOWEST_VINE_ROW = 6

.struct Link
    page    .byte
    place   .byte
    pointer .byte
    entry   .byte                       ; and the world above that
.endstruct

.bss
page:   .res 1
column: .res 1                          ; within it, in the high nibble
place:  .res 1

.code

; In the place of GAME_LEAVE. Keeps A, X and Y.
.proc leave
    pha
    txa
    pha
    tya
    pha
    lda entry_mode
    beq done
    jsr follow_exit
done:
    pla
    tay
    pla
    tax
    pla
    jmp game_leave
.endproc

; In the place of a read of WARP_FLAG. A pipe with its own link does not warp.
.proc test_warp
    lda warp_flag
    beq done
    lda player_y
    sec
    sbc warp_depth
    jsr follow_pipe_down
    bcs warps
    lda #0
    sta warp_flag
warps:
    lda warp_flag
done:
    rts
.endproc

.proc follow_exit
    lda player_task
    cmp #TASK_DOWN_PIPE
    beq down
    lda #CELL / 2
    jsr find_column
    lda player_task
    cmp #TASK_SIDE_PIPE
    beq follow_pipe_in
    ldx player_y_high
    beq follow_vine
    rts
down:
    lda player_y
    sec
    sbc pipe_depth
.endproc
    ; falls through

; A is the y at which he stood on it, to within half a cell. Returns as follow_row.
.proc follow_pipe_down
    pha
    lda #0
    jsr find_column
    pla
    clc
    adc #CELL / 2
    jmp follow_height
.endproc

.proc follow_pipe_in
    ldx #0
next:
    lda player_y
    sec
    sbc reaches, x
    jsr follow_height
    bcc done
    inx
    cpx #REACHES
    bne next
done:
    rts

; How far his y may be below that of one who stands on the pipe, to within a cell: as he goes in
; with his knees, his middle or his head.
reaches:
    .byte 22, 38, 45
REACHES = * - reaches
.endproc

; X is 0. Nothing that is above a vine's brick lets him climb out, so the highest link is its own.
.proc follow_vine
    txa
    jsr follow_row
    bcc done
    inx
    cpx #LOWEST_VINE_ROW + 1
    bne follow_vine
done:
    rts
.endproc

; That of the point A pixels right of his left edge.
.proc find_column
    clc
    adc player_x
    and #HIGH_NIBBLE
    sta column
    lda player_page
    adc #0
    sta page
    rts
.endproc

follow_height:
    shift_right 4
; Obeys the link in row A of the column, or else sets the carry. Keeps X.
.proc follow_row
    ora column
    sta place
    txa
    pha
    ldx #SECTION_OWN_LINKS
    jsr open_section
    bcs done
    jsr search
    jsr close_bank                      ; which leaves the carry
done:
    pla
    tax
    rts
.endproc

.proc search
    ldy #Link::page
    lda (stream), y
    cmp #END_OF_LIST
    beq done
    cmp page
    bne pass
    ldy #Link::place
    lda (stream), y
    cmp place
    bne pass
    ldy #Link::entry
    lda world
    cmp #any_link_world
    beq obey
    lda (stream), y
    shift_right ::WORLD_SHIFT
    cmp world
    beq obey
pass:
    lda stream
    clc
    adc #.sizeof(Link)
    sta stream
    bcc search
    inc stream + 1
    bne search
obey:
    lda (stream), y
    and #ENTRY_PAGE_BITS
    sta entry_page
    ldy #Link::pointer
    lda (stream), y
    sta area_pointer
    clc
done:
    rts
.endproc
