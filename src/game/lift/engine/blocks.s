; blocks.s: has Nintendo's games ask a table what a metatile does.
;
; A game that was only expanded must lag on the same frames. So for an old metatile, these take as
; long as the code that they replace, or up to 15 cycles less, which makes up for what other modules
; add to a frame.

.include "module.inc"
.include "blocks.inc"

import_byte object_slot, SLOT_TURN
import_byte landing_depth, LANDING_DEPTH
import tiles, METATILE_TILES
import column_buffer, COLUMN_BUFFER
import player_page, PLAYER_PAGE
import player_x, PLAYER_X
import player_task, PLAYER_TASK
import invincible, INVINCIBLE
import redraw_offset, REDRAW_OFFSET
import game_store_cell, GAME_STORE_CELL
import game_check_feet, GAME_CHECK_FEET
import game_next_side, GAME_NEXT_SIDE
import game_climb, GAME_CLIMB
import game_hurt, GAME_HURT
import game_redraw, GAME_REDRAW

export to_grid, TO_GRID
export meet_head, MEET_HEAD
export meet_feet, MEET_FEET
export meet_shoulder, MEET_SHOULDER
export meet_side, MEET_SIDE
export meet_anyone, MEET_ANYONE, meet_anyone_end - meet_anyone
export redraw_block, REDRAW_BLOCK

; The game's own, which the signatures of pl-lift-metatiles.c spell out
saved_x    = $00                ; after GAME_REDRAW
probed     = $03                ; the metatile last probed,
depth      = $04                ; and how far into a cell the body is
pointer    = $04                ; free after GAME_REDRAW
side_probe = $EB

IN_CONTROL = 8
FIRST_GRIP = 6                  ; the depths at which the game lets the player take hold
GRIPS      = 4

; How far before REDRAW_OFFSET, plus its value, the two packets of a cell have their tiles
TOP_TILES    = 6
BOTTOM_TILES = 1

.code

; Goes on with what the grids get for row X of the column, in A.
.proc to_grid
    ldy column_buffer, x
    lda flags, y
    and #STAND_IN
    beq itself
    tay
    lda stand_ins - 1, y
    nop
    jmp game_store_cell
itself:
    tya
    nop
    nop
    jmp game_store_cell
.endproc

; The next four are called from the player's collisions with a metatile in A, and keep it.

; Sets the carry unless a hit from below moves it.
.proc meet_head
    tay
    lda flags, y
    bmi special
    asl
    asl
    asl
    tya
    rts
special:
    asl
    bmi pass
    jsr hurt
    sec
    rts
pass:
    pla
    pla
    jmp game_check_feet
.endproc

; Sets the carry if it is no floor.
.proc meet_feet
    tay
    lda flags, y
    bpl answer
    asl
    bpl touch_hazard
    and #BLOCKS << 1
    beq done                    ; the carry is set
    lda depth
    cmp #landing_depth
done:
    tya
    rts
.endproc

; Sets the carry if it is no wall.
.proc meet_side
    tay
    lda flags, y
    bpl answer
    asl
    bpl touch_hazard
    and #BLOCKS << 1
    tax
    pla
    pla
    txa
    bne pass
    lda depth
    sbc #FIRST_GRIP             ; the carry is set
    cmp #GRIPS
    bcc climb
pass:
    ldy side_probe              ; the game's vine would leave the other side unchecked
    iny
    jmp game_next_side
.endproc

; The same for the upper half of a big player.
.proc meet_shoulder
    tay
    lda flags, y
    jmp answer
.endproc

.proc answer
    asl
    asl
    tya
    rts
.endproc

.proc touch_hazard
    jsr hurt
    clc
    rts
.endproc

; Returns Y in A if the player cannot be hurt now. Otherwise it ends his collisions for this frame,
; by returning for the routine that called its caller.
.proc hurt
    lda invincible
    bne spared
    lda player_task
    cmp #IN_CONTROL
    bne spared
    jsr game_hurt               ; which keeps Y while he still blinks
    lda player_task
    cmp #IN_CONTROL
    beq spared
    .repeat 4
        pla
    .endrepeat
spared:
    tya
    rts
.endproc

; Has the player hold on to metatile Y. The game moves him by a few pixels for that, and gets his
; page wrong at the edge of one.
.proc climb
    lda player_page
    pha
    lda player_x
    pha
    tya
    jsr game_climb
    pla
    sta depth
    pla
    sta player_page
    lda player_x
    cmp depth
    bmi leftwards
    bcs done
    inc player_page
done:
    rts
leftwards:
    bcc done
    dec player_page
    rts
.endproc

; Sets the zero flag if an enemy, an item or a fireball passes through metatile A, and otherwise
; keeps that. Keeps X and Y. It is copied over the game's own routine.
.proc meet_anyone
    tax
    lda flags, x
    ldx object_slot
    and #BLOCKS
    beq done
    lda probed
done:
    rts
.endproc
meet_anyone_end:

; Draws metatile A in the cell of a block that has come to rest. Keeps X.
.proc redraw_block
    tay
    lda flags, y
    and #NEW
    bne new
    tya
    jmp game_redraw
new:
    tya
    pha
    jsr game_redraw
    lda #0
    sta pointer + 1
    pla
    .repeat 2
        asl
        rol pointer + 1
    .endrepeat
    adc first_tile
    sta pointer
    lda pointer + 1
    adc first_tile + 1
    sta pointer + 1

    ldx redraw_offset
    ldy #0
next:
    lda (pointer), y
    sta redraw_offset - TOP_TILES, x
    iny
    lda (pointer), y
    sta redraw_offset - BOTTOM_TILES, x
    inx
    iny
    cpy #4
    bne next
    ldx saved_x
    rts
first_tile:
    .addr tiles
.endproc
