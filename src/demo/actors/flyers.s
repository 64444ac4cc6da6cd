; flyers.s: creatures that pass through the terrain, in the air or in water.

.include "plumb-bob.inc"

.export start_vertical, fly_up_and_down, fly_to_and_fro, start_rivet, start_flame, rider
.export start_slow_fish, start_fast_fish, swim, start_leap, leap, jelly

; For `sway`
WIDE_SWAY   = 3
SLIGHT_SWAY = 5

FLAME_SPEED     = 20
SLOW_FISH_SPEED = -5
FAST_FISH_SPEED = -9
LEAP_SPEED      = -72
RIDER_SPEED     = 40
THROW_FRAMES    = 128
THROW_SPEED     = -48

JELLY_SPEED      = 16
JELLY_SINK_SPEED = 8
JELLY_THRUST     = 28           ; frames
JELLY_REST       = 36           ; at least
JELLY_HIGHEST    = 48
JELLY_LOWEST     = 160

.code

; What starts in the lower half of the screen goes up first, by starting half a wave on.
.proc start_vertical
    lda body_y, x
    and #$80
    sta body_timer, x
    rts
.endproc

.proc fly_up_and_down
    ldy #WIDE_SWAY
    jsr sway
    sta body_speed_y, x
    jmp move_y
.endproc

.proc fly_to_and_fro
    ldy #WIDE_SWAY
    jsr sway
    negate
    beq moved
    jsr head
moved:
.endproc
    ; falls through

.proc swim
    ldy #SLIGHT_SWAY
    jsr sway
    sta body_speed_y, x
    jmp move
.endproc

.proc start_slow_fish
    lda #<SLOW_FISH_SPEED
    jmp head
.endproc

.proc start_fast_fish
    lda #<FAST_FISH_SPEED
    jmp head
.endproc

.proc start_rivet
    lda rivet_speed
    jmp head_for_hero
.endproc

.proc start_flame
    sound EFFECT_FLAME
    lda #FLAME_SPEED
    jmp head_for_hero
.endproc

.proc start_leap
    store {body_speed_y, x}, LEAP_SPEED
    lda random
    and #%1111
    add #12
    jmp head
.endproc

.proc leap
    jsr move_x
    lda #1
    jmp fall_by
.endproc

; Thrusts up towards the hero, then sinks until it is below him.
.proc jelly
    lda body_timer, x
    cmp #JELLY_THRUST
    bcs sink
    lda #JELLY_SPEED
    jsr head_for_hero
    store {body_speed_y, x}, -JELLY_SPEED
    lda body_y, x
    cmp #JELLY_HIGHEST
    jcc move_x
    jmp move
sink:
    store {body_speed_y, x}, JELLY_SINK_SPEED
    jsr move_y
    lda body_timer, x
    cmp #JELLY_THRUST + JELLY_REST
    bcc done
    dec body_timer, x
    lda body_y, x
    cmp #JELLY_LOWEST
    bcs again
    cmp player_y
    bcc done
again:
    store {body_timer, x}, 0
done:
    rts
.endproc

; Swings to and fro above the hero and drops saw blades, until a record calls for calm.
.proc rider
    lda frenzy
    cmp #ID_CALM
    beq leave
    jsr face_hero
    lda body_speed_x, x
    bcs right
    cmp #<-RIDER_SPEED
    beq steered
    dec body_speed_x, x
    jmp steered
right:
    cmp #RIDER_SPEED
    beq steered
    inc body_speed_x, x
steered:
    jsr move_x
    lda body_timer, x
    and #THROW_FRAMES - 1
    bne done
    jsr aim_at_body
    lda #ID_SPIKY
    jsr spawn_enemy
    bcs done
    store {body_speed_y, x}, THROW_SPEED
done:
    rts
leave:
    lda #<-RIDER_SPEED
    jsr head
    jmp move_x
.endproc
