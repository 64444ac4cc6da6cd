; fighters.s: creatures that stand their ground and throw things: the thrower and the boss.

.include "plumb-bob.inc"

.export thrower, start_missile, missile, start_boss, boss, burn_boss

PACE_SPEED      = 5
PACE_FRAMES     = 64            ; each way
HOP_MOMENT      = 200           ; of body_timer
HOP_SPEED       = -48
HOP_GRAVITY     = 2
THROW_FRAMES    = 64
MISSILE_SPEED   = 16
MISSILE_LOFT    = -56
MISSILE_GRAVITY = 2
BREATH_FRAMES   = 128
MOUTH_Y         = 10

.code

; Shuffles to and fro facing the hero, and hops now and then.
.proc pace
    jsr face_hero
    ldy #<-PACE_SPEED
    lda body_timer, x
    and #PACE_FRAMES
    beq chosen
    ldy #PACE_SPEED
chosen:
    sty body_speed_x, x
    jsr move_x
    lda #HOP_GRAVITY
    jsr fall_by
    jsr land
    bcc done
    lda body_timer, x
    cmp #HOP_MOMENT
    bne done
    store {body_speed_y, x}, HOP_SPEED
done:
    rts
.endproc

; Sets the zero flag, and aims at the body, if it is in sight and its timer has no bit of mask A.
.proc time_to_throw
    and body_timer, x
    bne done
    jsr aim_at_body
    jmp on_screen
done:
    rts
.endproc

.proc thrower
    jsr pace
.endproc
    ; falls through

.proc throw_missile
    lda #THROW_FRAMES - 1
    jsr time_to_throw
    bne pace::done
    lda #ID_MISSILE
.endproc
    ; falls through

.proc throw
    ldx #FIRST_MISSILE
    ldy #BUMP - FIRST_MISSILE
    jmp spawn_among
.endproc

.proc start_missile
    lda #<-CELL
    jsr shift_y
    store {body_speed_y, x}, MISSILE_LOFT
    lda #MISSILE_SPEED
    jmp head_for_hero
.endproc

.proc missile
    lda body_timer, x
    shift_left 4
    and #SPRITE_MIRRORED
    sta body_facing, x
    jsr move_x
    lda #MISSILE_GRAVITY
    jmp fall_by
.endproc

; His own breath takes over from any flames that announced him.
.proc start_boss
    store frenzy, 0
    lda boss_hits
    sta body_memory, x
    lda #CELL / 2
    jmp shift_x
.endproc

.proc breathe
    lda world
    cmp flameless_world
    bcc fiery
    cmp flame_world
    bne done
fiery:
    lda #BREATH_FRAMES - 1
    jsr time_to_throw
    bne done
    lda spawn_y
    add #MOUTH_Y
    sta spawn_y
    lda #ID_FLAME
    jmp throw
done:
    rts
.endproc

.proc boss
    jsr pace
    lda player_state
    cmp #STATE_CONTROL
    bne breathe::done
    jsr breathe
    ldx current
    lda world
    cmp missile_world
    bcc breathe::done
    jmp throw_missile
.endproc

; The last shot shows what he really is.
.proc burn_boss
    sound EFFECT_BUMP
    dec body_memory, x
    bne done
    jsr aim_at_body
    ldy world
    lda true_forms, y
    cmp #ID_BOSS
    beq unmasked
    jsr spawn
unmasked:
    lda boss_points
    jmp topple
done:
    rts
.endproc
