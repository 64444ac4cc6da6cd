; motion.s: how the hero answers the pad: running, jumping and swimming.
;
; With the usual rules he clears four cells from a stand and five at a run. A jump is still granted
; just after he has left a ledge, and one asked for just before he lands is kept for him.

.include "plumb-bob.inc"

.export move_hero, size_hero, launch_hero

; In top_speeds and accelerations
RUN             = 0
WALK            = 1
WADE            = 2
BRAKE           = 2

SWIM_SPEED      = 18
BRISK_BELOW     = 12            ; he gathers speed twice as fast up to this
SKID            = 3

SCENE_GRAVITY   = 6             ; whatever the rules, or he could float past a castle's door
LATE_JUMP       = 4             ; frames
EARLY_JUMP      = 6

STROKE          = 5             ; in the tables of jumps
SINK_SPEED      = 18
CURRENT_SPEED   = 30            ; over a hole in the sea floor
SURFACE_Y       = 16
SEAFLOOR_CELL   = (ROWS - 1) * PAGE_COLUMNS

HERO_REACH      = 5
SMALL_TOP       = 18
BIG_TOP         = 4

.zeropage
top_speed: .res 1
gain:      .res 1               ; of speed, in this frame

.segment "AREA"
footing:     .res 1             ; frames for which a jump is still granted
jump_wanted: .res 1
jump_kind:   .res 1             ; of the last one
gain_rest:   .res 1             ; the 256ths of player_speed_x that are yet to count
fall_rest:   .res 1             ; the same of player_speed_y

.rodata
; The speeds from which each kind of jump but the first is made
jump_thresholds: .byte 8, 16, 32, 36
LAST_JUMP = * - jump_thresholds

.code

; Moves the hero by hero_held and hero_pressed. Returns with him in X.
.proc move_hero
    ldx #HERO
    jsr crouch
    jsr size_hero
    jsr steer
    jsr move_x
    jsr keep_hero_on_screen
    jsr meet_walls
    jsr move_vertically
    jmp meet_floor_or_ceiling
.endproc

.proc size_hero
    store body_reach + HERO, HERO_REACH
    store body_sole + HERO, HERO_SOLE
    ldy #SMALL_TOP
    lda player_small
    ora hero_crouching
    bne chosen
    ldy #BIG_TOP
chosen:
    sty body_top + HERO
    rts
.endproc

.proc crouch
    lda player_small
    bne stand
    lda player_motion
    bne done
    lda hero_held
    and #BUTTON_DOWN
    sta hero_crouching
done:
    rts
stand:
    store hero_crouching, 0
    rts
.endproc

.proc steer
    store hero_skidding, 0
    lda player_motion
    bne free
    lda hero_crouching
    bne coast
free:
    lda hero_held
    lsr
    bcs right
    lsr
    bcc coast
    store body_facing + HERO, FACING_LEFT
    lda player_speed_x
    negate
    jsr accelerate
    negate
    sta player_speed_x
    rts
right:
    store body_facing + HERO, FACING_RIGHT
    lda player_speed_x
    jsr accelerate
    sta player_speed_x
    rts
.endproc

.proc coast
    lda player_motion
    bne done
    ldy #BRAKE
    jsr find_gain
    tay
    beq done
next:
    lda player_speed_x
    beq done
    bmi leftwards
    dec player_speed_x
    bpl slowed                  ; always
leftwards:
    inc player_speed_x
slowed:
    dey
    bne next
done:
    rts
.endproc

; Returns the whole change of speed that acceleration Y makes in this frame.
.proc find_gain
    .assert ACCELERATION_STEP = 1 << 2, error
    lda accelerations, y
    shift_left 2
    add gain_rest
    sta gain_rest
    php
    lda accelerations, y
    shift_right 6
    plp
    adc #0
    sta gain
    rts
.endproc

; Returns WALK or RUN in Y.
.proc choose_top_speed
    ldy #WALK
    lda area_type
    beq water
    bit hero_held
    bvc on_land
    ldy #RUN
on_land:
    lda top_speeds, y
    bne chosen                  ; always
water:
    lda player_motion
    beq wading
    lda #SWIM_SPEED
    bne chosen                  ; always
wading:
    lda top_speeds + WADE
chosen:
    sta top_speed
    rts
.endproc

; Returns the next speed from speed A, both positive in the direction that is held.
.proc accelerate
    pha
    jsr choose_top_speed
    jsr find_gain
    pla
    bmi skid
    cmp top_speed
    beq done
    bcs too_fast
    cmp #BRISK_BELOW - 1
    bcs gather
    adc gain
gather:
    add gain
    cmp top_speed
    bcc done
    lda top_speed
done:
    rts
too_fast:
    ldy player_motion
    bne done
    subtract #1
    rts
skid:
    inc hero_skidding
    add #SKID
    rts
.endproc

.proc move_vertically
    lda area_type
    beq swim_stroke
    jsr jump_if_asked
    lda #SCENE_GRAVITY
    ldy player_state
    cpy #STATE_CONTROL
    bne chosen
    ldy jump_kind
    jsr find_gravity
chosen:
    jmp fall_by
.endproc

; Returns the whole speed that gravity adds in this frame of jump Y.
.proc find_gravity
    lda fall_gravities, y
    bit player_speed_y
    bpl chosen
    bit hero_held
    bpl chosen
    lda rise_gravities, y
chosen:
    pha
    shift_left 4
    add fall_rest
    sta fall_rest
    pla
    php
    shift_right 4
    plp
    adc #0
    rts
.endproc

.proc swim_stroke
    bit hero_pressed
    bpl sink
    sound EFFECT_STROKE
    jsr aim_at_body
    lda #ID_BUBBLE
    jsr spawn_effect
    ldx #HERO
    ldy #STROKE
    jsr take_off
sink:
    ldy #STROKE
    jsr find_gravity
    add player_speed_y
    sta player_speed_y
    bpl sinking
    lda player_y_high
    beq surfaced
    lda player_y
    cmp #SURFACE_Y
    jcs move_y
surfaced:
    store player_speed_y, 0
    rts
sinking:
    jsr choose_sink_speed
    cmp player_speed_y
    bcs limited
    sta player_speed_y
limited:
    jmp move_y
.endproc

.proc choose_sink_speed
    lda player_x
    shift_right 4
    tay
    lda player_page
    lsr
    lda even_grid + SEAFLOOR_CELL, y
    bcc found
    lda odd_grid + SEAFLOOR_CELL, y
found:
    beq current
    lda #SINK_SPEED
    rts
current:
    lda #CURRENT_SPEED
    rts
.endproc

.proc jump_if_asked
    run_down footing
    run_down jump_wanted
    lda player_motion
    bne asked
    store footing, LATE_JUMP
asked:
    bit hero_pressed
    bpl decide
    store jump_wanted, EARLY_JUMP
decide:
    lda jump_wanted
    beq done
    lda footing
    bne jump
done:
    rts
jump:
    sound EFFECT_JUMP
    lda player_speed_x
    bpl forwards
    negate
forwards:
    ldy #LAST_JUMP
slower:
    cmp jump_thresholds - 1, y
    bcs take_off
    dey
    bne slower
.endproc
    ; falls through

; Starts jump Y. Its speed is in pixels and 256ths, and a body's in sixteenths.
.proc take_off
    sty jump_kind
    lda take_off_fractions, y
    sta fall_rest
    lda take_off_speeds, y
    .repeat 4
        asl fall_rest
        rol
    .endrepeat
.endproc
    ; falls through

; Sends the hero up at speed A. Keeps X.
.proc launch_hero
    sta player_speed_y
    store player_motion, MOTION_JUMPING
    store footing, 0
    sta jump_wanted
    rts
.endproc
