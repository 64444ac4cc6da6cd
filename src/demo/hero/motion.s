; motion.s: how the hero answers the pad: running, jumping and swimming.
;
; He clears four cells from a stand and five at a run. A jump is still granted just after he has
; left a ledge, and one asked for just before he lands is kept for him.

.include "plumb-bob.inc"

.export move_hero, size_hero, launch_hero

WALK_SPEED      = 24
RUN_SPEED       = 40
SWIM_SPEED      = 18
WADE_SPEED      = 12
BRISK_BELOW     = 12            ; he gathers speed twice as fast up to this
FRICTION        = 2
SKID            = 3

JUMP_SPEED      = -68
RUN_JUMP_SPEED  = -76
RUN_JUMP_FROM   = 32
RISING_GRAVITY  = 2             ; while A is held
FALLING_GRAVITY = 6
LATE_JUMP       = 4             ; frames
EARLY_JUMP      = 6

STROKE_SPEED    = -26
SINK_SPEED      = 18
CURRENT_SPEED   = 30            ; over a hole in the sea floor
SURFACE_Y       = 16
SEAFLOOR_CELL   = (ROWS - 1) * PAGE_COLUMNS

HERO_REACH      = 5
SMALL_TOP       = 18
BIG_TOP         = 4

.zeropage
top_speed: .res 1

.segment "AREA"
footing:     .res 1             ; frames for which a jump is still granted
jump_wanted: .res 1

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
    jsr choose_top_speed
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
    ldy #FRICTION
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

.proc choose_top_speed
    lda area_type
    beq water
    ldy #WALK_SPEED
    bit hero_held
    bvc chosen
    ldy #RUN_SPEED
    bne chosen                  ; always
water:
    ldy #SWIM_SPEED
    lda player_motion
    bne chosen
    ldy #WADE_SPEED
chosen:
    sty top_speed
    rts
.endproc

; Returns the next speed from speed A, both positive in the direction that is held.
.proc accelerate
    cmp #$80
    bcs skid
    cmp top_speed
    beq done
    bcs too_fast
    cmp #BRISK_BELOW - 1
    bcs gather
    adc #1
gather:
    add #1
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
    lda #FALLING_GRAVITY
    bit player_speed_y
    bpl chosen
    bit hero_held
    bpl chosen
    lda #RISING_GRAVITY
chosen:
    jmp fall_by
.endproc

.proc swim_stroke
    bit hero_pressed
    bpl sink
    sound EFFECT_STROKE
    jsr aim_at_body
    lda #ID_BUBBLE
    jsr spawn_effect
    ldx #HERO
    lda #<STROKE_SPEED
    jsr launch_hero
sink:
    inc player_speed_y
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
    add #RUN_JUMP_FROM - 1
    cmp #2 * RUN_JUMP_FROM - 1
    lda #<JUMP_SPEED
    bcc launch_hero
    lda #<RUN_JUMP_SPEED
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
