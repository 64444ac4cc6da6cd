; firebars.s: chains of fireballs that turn about their first.
;
; The angle is body_memory, with body_x_fraction for finer steps. Where a ball is, is worked out
; only to draw it, so that is also when it burns the hero.

.include "plumb-bob.inc"

.export turn_firebar, draw_firebar

SLOW         = 176              ; 256ths of a step of angle, each frame
FAST         = 256
QUARTER_TURN = 64
CENTRE       = 4                ; from the body to the first ball
BALL_SIZE    = 8
BURN_REACH   = 7                ; from the hero's middle to a ball's
FAR          = 112              ; no ball reaches a hero who is further away

.zeropage
step_x:   .res 2
step_y:   .res 2
offset_x: .res 2
offset_y: .res 2
; The balls that burn have offset - hero_ below these spans.
hero_x:   .res 1
hero_y:   .res 1
span_y:   .res 1                ; 0 when he is out of reach

.rodata
; By id
speeds_low:  .lobytes SLOW, FAST, -SLOW, -FAST, SLOW, 0, 0, 0
speeds_high: .hibytes SLOW, FAST, -SLOW, -FAST, SLOW, 0, 0, 0
ball_counts: .byte 6, 6, 6, 6, 12, 6, 6, 6

.code

.proc turn_firebar
    ldy body_id, x
    lda body_x_fraction, x
    add {speeds_low - ID_FIREBAR, y}
    sta body_x_fraction, x
    lda body_memory, x
    adc speeds_high - ID_FIREBAR, y
    sta body_memory, x
    rts
.endproc

; Makes a step of 8.8 bits, eight pixels at most, from the sine of angle A.
.macro aim step, offset
    jsr sine
    pha
    shift_left 4
    sta step
    pla
    eor #$80
    shift_right 4
    subtract #8
    sta step + 1
    store offset, $80
    store offset + 1, CENTRE
.endmacro

.macro advance step, offset
    lda offset
    add step
    sta offset
    lda offset + 1
    adc step + 1
    sta offset + 1
.endmacro

.proc draw_firebar
    jsr set_origin
    jsr find_hero
    lda body_memory, x
    aim step_x, offset_x
    lda body_memory, x
    subtract #QUARTER_TURN
    aim step_y, offset_y
    store tile_number, TILE_FIREBALL
    lda frame_count
    shift_left 4
    and #SPRITE_MIRRORED | SPRITE_UPSIDE_DOWN
    ora #ATTRIBUTES_FIREBALL
    sta tile_attributes
    ldy body_id, x
    lda ball_counts - ID_FIREBAR, y
    tay
next:
    lda offset_x + 1
    sta tile_x
    lda offset_y + 1
    sta tile_y
    subtract hero_y
    cmp span_y
    bcs draw
    jsr burn_if_near
draw:
    jsr draw_tile
    advance step_x, offset_x
    advance step_y, offset_y
    dey
    bne next
    rts
.endproc

; Keeps Y.
.proc burn_if_near
    lda tile_x
    subtract hero_x
    cmp #2 * BURN_REACH
    bcs done
    tya
    pha
    jsr hurt_hero
    pla
    tay
done:
    rts
.endproc

.proc find_hero
    store span_y, 0
    jsr hero_distance
    cmp #FAR
    bcs done
    lda player_y_high
    cmp #ON_SCREEN
    bne done
    lda player_y
    subtract {body_y, x}
    tay
    bcs measured
    eor #$FF
measured:
    cmp #FAR + HERO_SOLE / 2
    bcs done

    tya
    add body_top + HERO
    subtract #BALL_SIZE - 2
    sta hero_y
    lda #HERO_SOLE + BALL_SIZE - 4
    subtract body_top + HERO
    sta span_y
    lda player_x
    subtract {body_x, x}
    add #<((CELL - BALL_SIZE) / 2 - BURN_REACH)
    sta hero_x
done:
    rts
.endproc
