; demo-blocks.s: has the demo ask a table what a new metatile does.

.include "module.inc"
.include "blocks.inc"

import classes, METATILE_CLASSES
import probed, PROBED_METATILE
import buttons, HERO_BUTTONS
import player_speed_y, PLAYER_SPEED_Y
import game_probe, GAME_PROBE
import game_hurt, GAME_HURT

export to_grid, TO_GRID
export meet_anyone, MEET_ANYONE
export meet_hero, MEET_SIDE

; As in demo/include
CLASS_AIR   = $00
CLASS_SOLID = $80
CLASS_BRICK = $81
HERO_SOLE   = 32
BUTTON_UP   = $08

CLIMB_SPEED = -20

.bss
height: .res 1

.code

; Returns what the grids get for metatile A. Keeps X.
.proc to_grid
    tay
    lda flags, y
    and #STAND_IN
    beq itself
    tay
    lda stand_ins - 1, y
    rts
itself:
    tya
    rts
.endproc

; Returns the class of metatile Y, in A and in the flags.
.proc meet_anyone
    lda flags, y
    and #NEW
    bne new
    lda classes, y
    rts
new:
    lda flags, y
    and #BLOCKS | FIRM
    beq done                    ; CLASS_AIR
    cmp #BLOCKS
    beq brick
    lda #CLASS_SOLID
done:
    rts
brick:
    lda #CLASS_BRICK
    rts
.endproc

; Is the game's probe, for the hero.
.proc meet_hero
    sty height
    jsr game_probe
    pha
    ldy probed
    lda flags, y
    bpl done
    asl
    bpl hazard
    and #BLOCKS << 1
    beq ladder
    lda height
    cmp #HERO_SOLE
    beq done
    pla
    lda #CLASS_AIR
    rts
hazard:
    jsr game_hurt
done:
    pla
    rts

; Up takes him up, and otherwise he slides down slowly.
ladder:
    lda buttons
    and #BUTTON_UP
    beq slide
    lda #<CLIMB_SPEED
    bne set_speed               ; always
slide:
    bit player_speed_y
    bmi done
set_speed:
    sta player_speed_y
    pla
    rts
.endproc
