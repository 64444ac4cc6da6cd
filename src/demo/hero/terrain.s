; terrain.s: the hero against the grid. Each routine expects him in X.

.include "plumb-bob.inc"

.export meet_walls, meet_floor_or_ceiling

; Points of his box that are probed. The feet lie within the sides, so a wall is never a floor.
SIDE_LEFT  = 2
FOOT_LEFT  = 3
MIDDLE     = 8
FOOT_RIGHT = 12
SIDE_RIGHT = 13
KNEE       = HERO_SOLE - LANDING_DEPTH
SHOULDER   = 3                  ; below his top
WAIST      = 16

MAX_PUSH      = 3               ; pixels a frame, out of a wall
POLE_GRIP     = 6               ; how far into the pole's cell he must reach
CEILING_SPEED = 8
SPRING_SPEED  = -108
SPRING_FRAMES = 11

.zeropage
side:      .res 1
left_tile: .res 1
left_class: .res 1

.code

; Like `probe`, and takes what can be taken there.
.proc touch
    jsr probe
    beq done
    bmi done
    cmp #CLASS_COIN
    beq coin
    cmp #CLASS_AXE
    beq axe
    cmp #CLASS_POLE
    beq pole
    ora #0
done:
    rts
coin:
    jsr take_coin
    jmp nothing
axe:
    jsr take_axe
    jmp nothing
pole:
    lda probe_x
    and #CELL - 1
    cmp #POLE_GRIP
    bcc nothing
    jsr grab_pole
nothing:
    lda #CLASS_AIR
    rts
.endproc

; Sets the negative flag if there is a wall at his side A.
.proc touch_side
    sta side
    ldy #KNEE
    jsr touch
    bmi done
    lda body_top + HERO
    add #SHOULDER
    tay
    lda side
    jsr touch
    bmi done
    lda body_top + HERO
    cmp #WAIST
    bpl done
    lda side
    ldy #WAIST
    jmp touch
done:
    rts
.endproc

; A hero who is walled in on both sides is eased out to the right.
.proc meet_walls
    store hero_blocked, 0
    lda #SIDE_LEFT
    jsr touch_side
    bmi left_wall
    lda #SIDE_RIGHT
    jsr touch_side
    bmi right_wall
    rts
left_wall:
    lda probe_x
    eor #$FF
    jsr limit_push
    jsr shift_x
    bit player_speed_x
    bmi stop
    rts
right_wall:
    inc hero_blocked
    jsr try_side_pipe
    lda probe_x
    jsr limit_push
    negate
    jsr shift_x
    bit player_speed_x
    bpl stop
    rts
stop:
    store player_speed_x, 0
    rts
.endproc

; Returns the pixels to push, from how far a point is into its cell, in bits 3-0 of A.
.proc limit_push
    and #CELL - 1
    cmp #MAX_PUSH
    bcc limited
    lda #MAX_PUSH - 1
limited:
    add #1
    rts
.endproc

.proc meet_floor_or_ceiling
    bit player_speed_y
    bpl meet_floor
    lda #MIDDLE
    ldy body_top + HERO
    jsr touch
    bmi hit
    cmp #CLASS_HIDDEN
    bne done
    ; A hidden block is there only for a head that comes from below.
    lda probe_y
    and #CELL / 2
    beq done
hit:
    pha
    lda probe_y
    eor #$FF
    jsr limit_push
    jsr shift_y
    store player_speed_y, CEILING_SPEED
    pla
    jsr hit_block
    ldx #HERO
done:
    rts
.endproc

.proc meet_floor
    lda #FOOT_LEFT
    ldy #HERO_SOLE
    jsr touch
    sta left_class
    lda probe_tile
    sta left_tile
    lda #FOOT_RIGHT
    ldy #HERO_SOLE
    jsr touch
    ora left_class
    bpl airborne
    jsr settle
    bcc airborne

    store player_motion, MOTION_STANDING
    lda #SPRING_TOP
    cmp left_tile
    beq bounce
    cmp probe_tile
    beq bounce
    lda left_tile
    cmp #PIPE_MOUTH_LEFT
    bne done
    lda probe_tile
    cmp #PIPE_MOUTH_RIGHT
    jeq try_down_pipe
done:
    rts
airborne:
    lda player_motion
    bne done
    store player_motion, MOTION_FALLING
    rts
bounce:
    sound EFFECT_SPRING
    store spring_timer, SPRING_FRAMES
    lda #<SPRING_SPEED
    jmp launch_hero
.endproc
