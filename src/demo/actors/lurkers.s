; lurkers.s: creatures that hide and come out: pincers in pipes, and solder in lava.

.include "plumb-bob.inc"

.export start_dweller, lurk, rest_solder

DWELLER_SHYNESS = 34            ; it stays in while the hero is this near
DWELLER_STAY    = 64            ; frames, in or out
DWELLER_SPEED   = 8
DWELLER_TRAVEL  = ENEMY_SOLE * 16 / DWELLER_SPEED

; A dweller's round, by body_timer
RISE_FROM = DWELLER_STAY
OUT_FROM  = RISE_FROM + DWELLER_TRAVEL
SINK_FROM = OUT_FROM + DWELLER_STAY
ROUND     = SINK_FROM + DWELLER_TRAVEL

SOLDER_Y       = SCREEN_HEIGHT - 8
SOLDER_REST    = 90
SOLDER_SPEED   = -96
SOLDER_GRAVITY = 2

.code

; Neighbours keep different time.
.proc start_dweller
    lda random
    and #DWELLER_STAY / 2 - 1
    sta body_timer, x
    rts
.endproc

.proc lurk
    lda body_timer, x
    cmp #RISE_FROM
    bcc done
    bne moving
    jsr hero_distance
    cmp #DWELLER_SHYNESS
    bcs rise
    dec body_timer, x
done:
    rts
moving:
    cmp #OUT_FROM
    bcc rise
    cmp #SINK_FROM
    bcc done
    cmp #ROUND
    bcc sink
    store {body_timer, x}, 0
    rts
rise:
    lda #<-DWELLER_SPEED
    bne travel                  ; always
sink:
    lda #DWELLER_SPEED
travel:
    sta body_speed_y, x
    jmp move_y
.endproc

.proc rest_solder
    store {body_y, x}, SOLDER_Y
    store {body_timer, x}, 0
    sta body_tint, x
    store {body_speed_y, x}, SOLDER_SPEED
    become wait
    rts
wait:
    lda body_timer, x
    cmp #SOLDER_REST
    bcc done
    become spurt
done:
    rts
.endproc

.proc spurt
    lda #SOLDER_GRAVITY
    jsr fall_by
    lda body_speed_y, x
    bmi done
    store {body_tint, x}, SPRITE_UPSIDE_DOWN
    lda body_y, x
    cmp #SOLDER_Y
    bcs rest_solder
done:
    rts
.endproc
