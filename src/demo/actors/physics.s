; physics.s: moving, falling and measuring. Each routine works on body X.

.include "plumb-bob.inc"

.export move, move_x, move_y, shift_x, shift_y, fall, fall_by, land, settle
.export head, turn_round, face_hero, head_for_hero, hero_distance, wall_ahead, on_screen
.export sine, sway, overlap
.exportzp overlap_depth

WALL_CLEARANCE = 6              ; above the feet
NEAR           = 64             ; bodies further apart than this never touch

.zeropage
overlap_depth: .res 1
span:          .res 1

.rodata
; A quarter of a wave of 64 steps.
quarter_sine: .byte 0, 12, 25, 37, 49, 60, 71, 81, 90, 98, 106, 112, 117, 122, 125, 126, 127

.code

; Adds a speed to a fraction, and returns the whole pixels to move in A.
.macro step speed, fraction
    lda speed, x
    shift_left 4
    add {fraction, x}
    sta fraction, x
    lda speed, x
    eor #$80                    ; unsigned for the shift; 8 pixels too many
    php
    shift_right 4
    plp
    adc #<-8
.endmacro

; Adds the signed pixels in A to a position.
.macro shift high, low
    .local forwards
    ora #0
    bpl forwards
    dec high, x
forwards:
    add {low, x}
    sta low, x
    bcc :+
    inc high, x
:   rts
.endmacro

.proc move
    jsr move_y
.endproc
    ; falls through

.proc move_x
    step body_speed_x, body_x_fraction
.endproc
    ; falls through

.proc shift_x
    shift body_page, body_x
.endproc

.proc fall
    lda #BODY_GRAVITY
.endproc
    ; falls through

; Falls with gravity A.
.proc fall_by
    add {body_speed_y, x}
    bmi limited
    cmp #MAX_FALL_SPEED
    bcc limited
    lda #MAX_FALL_SPEED
limited:
    sta body_speed_y, x
.endproc
    ; falls through

.proc move_y
    step body_speed_y, body_y_fraction
.endproc
    ; falls through

.proc shift_y
    shift body_y_high, body_y
.endproc

; Stops a falling body on the ground under its middle. Sets the carry if there is any.
.proc land
    lda body_speed_y, x
    bmi airborne
    lda #CELL / 2
    ldy body_sole, x
    jsr probe
    bmi settle
airborne:
    clc
    rts
.endproc

; Stands the body on the cell that its feet last probed, and sets the carry, if it is near the top.
.proc settle
    lda probe_y
    and #CELL - 1
    cmp #LANDING_DEPTH
    bcs land::airborne
    negate
    jsr shift_y
    store {body_speed_y, x}, 0
    sta body_y_fraction, x
    sec
    rts
.endproc

; Sets the negative flag if a wall is in the body's way.
.proc wall_ahead
    lda body_sole, x
    subtract #WALL_CLEARANCE
    tay
    lda body_reach, x
    sta scratch
    lda body_speed_x, x
    bmi left
    lda #CELL / 2
    add scratch
    jmp probe
left:
    lda #CELL / 2 - 1
    subtract scratch
    jmp probe
.endproc

.proc turn_round
    lda body_speed_x, x
    negate
.endproc
    ; falls through

; Moves and faces the way of speed A. Keeps Y.
.proc head
    sta body_speed_x, x
    eor #$FF
    lsr
    and #FACING_RIGHT
    sta body_facing, x
    rts
.endproc

; Moves towards the hero at speed A.
.proc head_for_hero
    pha
    jsr hero_distance
    pla
    bcs head
    negate
    jmp head
.endproc

.proc face_hero
    jsr hero_distance
    lda #FACING_LEFT
    bcc chosen
    lda #FACING_RIGHT
chosen:
    sta body_facing, x
    rts
.endproc

; Returns the pixels to the hero's x in A, 255 at most. Sets the carry if he is to the right.
.proc hero_distance
    lda player_x
    subtract {body_x, x}
    tay
    lda player_page
    sbc body_page, x
    bmi left
    beq right
    ldy #$FF
right:
    tya
    sec
    rts
left:
    cmp #$FF
    beq near_left
    ldy #0
near_left:
    tya
    eor #$FF
    clc
    rts
.endproc

; Sets the zero flag if the body's left edge is on the screen.
.proc on_screen
    lda body_x, x
    cmp screen_x
    lda body_page, x
    sbc screen_page
    rts
.endproc

; Returns 127 times the sine of A, where 256 is a full turn. Keeps X.
.proc sine
    pha
    jsr sine_magnitude
.endproc
    ; falls through

; Gives A the sign of the wave at the angle on the stack, and returns.
.proc apply_sign
    tay
    pla
    asl
    tya
    bcc done
    negate
done:
    rts
.endproc

.proc sine_magnitude
    shift_right 2
    and #31
    cmp #16
    bcc rising
    eor #31
    adc #0
rising:
    tay
    lda quarter_sine, y
    rts
.endproc

; Returns a speed that takes the body about 640 >> Y pixels and back in 256 frames.
.proc sway
    sty span
    lda body_timer, x
    pha
    jsr sine_magnitude
halve:
    lsr
    dec span
    bne halve
    beq apply_sign              ; always
.endproc

; Sets the carry if bodies X and Y touch; overlap_depth is then how far the feet of Y are below
; the top of X. Keeps Y.
.proc overlap
    lda body_reach, x
    add {body_reach, y}
    sta span
    lda body_x, x
    subtract {body_x, y}
    sta scratch
    lda body_page, x
    sbc body_page, y
    jsr bias_by_near
    bcs apart
    sbc #NEAR - 1
    bpl measured
    eor #$FF
measured:
    cmp span
    bcs apart

    lda body_y, x
    subtract {body_y, y}
    sta scratch
    lda body_y_high, x
    sbc body_y_high, y
    jsr bias_by_near
    bcs apart
    sta span                    ; from NEAR pixels above the y of Y down to that of X
    adc body_top, x
    sta scratch
    lda body_sole, y
    adc #NEAR - 1
    subtract scratch
    bcc apart
    sta overlap_depth
    lda span
    add {body_sole, x}
    subtract #NEAR + 1
    bcc apart
    cmp body_top, y
    rts
apart:
    clc
    rts
.endproc

; Returns NEAR plus the difference in A (high) and scratch. Sets the carry if that is too large.
.proc bias_by_near
    sta vector
    lda scratch
    add #NEAR
    sta scratch
    lda vector
    adc #0
    cmp #1
    bcs done
    lda scratch
    cmp #2 * NEAR
done:
    rts
.endproc
