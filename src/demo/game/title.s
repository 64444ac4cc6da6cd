; title.s: the title screen.

.include "plumb-bob.inc"

.export make_room_for_logo, draw_logo_row, start_title, run_title

LOGO_COLUMN  = (NAMETABLE_COLUMNS - LOGO_WIDTH) / 2
LOGO_ROW     = 10
TITLE_TOP    = 3                ; the rows of cells that the title has to itself
TITLE_ROWS   = 4

.zeropage
logo_index: .res 1

.rodata

invitation:
    centred 15, "PRESS START"
    .byte END_OF_MESSAGE

.code

.proc make_room_for_logo
    lda #AIR
    .repeat ::TITLE_ROWS, i
        sta column_buffer + TITLE_TOP + i
    .endrepeat
    rts
.endproc

; Draws row A.
.proc draw_logo_row
    bne placed
    sta logo_index
placed:
    add #LOGO_ROW
    sta pen_row
    store pen_column, LOGO_COLUMN
    ldx #GOLD_PALETTE
next:
    ldy logo_index
    lda logo_tiles, y
    jsr put_tile
    inc logo_index
    inc pen_column
    lda pen_column
    cmp #LOGO_COLUMN + LOGO_WIDTH
    bne next
    jmp flush_queue
.endproc

.proc start_title
    store player_motion, MOTION_STANDING
    say invitation
    rts
.endproc

.proc run_title
    lda pad_pressed
    and #BUTTON_START
    jne new_game
    jsr type_message
    jsr cycle_colours
    jmp draw_bodies
.endproc
