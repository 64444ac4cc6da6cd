; lifts.s: platforms that carry the hero.
;
; A lift's position is its top left corner, and body_reach is its width. Lifts have their turn
; after the hero's, and catch him as he starts to fall.

.include "plumb-bob.inc"

.export start_lift, start_vertical_lift, start_rising_lift, start_sinking_lift
.export start_rising_pair, start_sinking_pair, start_balance_lift
.export vertical_lift, horizontal_lift, endless_lift, lift_pair, falling_lift, riding_lift
.export balance_lift, draw_lift, draw_lift_pair

WIDE   = 48
NARROW = 32
SMALL  = 24
TILE   = 8

ENDLESS_OFFSET = 12
ENDLESS_SPEED  = 14
FALLING_SPEED  = 24
RIDING_SPEED   = 16
BALANCE_SPEED  = 12
PULLEY_Y       = 46             ; the rope breaks when a lift is pulled up to here
PAIR_SPACING   = 128

; From a balance lift to its rope, which grows and shrinks by whole cells
ROPE_X         = 24
ROPE_END_ABOVE = <-4
ROPE_END_BELOW = 12

; For `sway`
LONG_SWAY  = 3
SHORT_SWAY = 4

; How far the hero's feet may be from a lift's top
CATCH_ABOVE = 4                 ; only if he stood on it in the last frame
CATCH_BELOW = 8
FOOT_LEFT   = 3
FOOT_RIGHT  = 12

.segment "AREA"
carrier:    .res 1              ; 1 + the lift that the hero last stood on
unpaired:   .res 1              ; 1 + a balance lift that waits for its partner

.code

.proc start_vertical_lift
    jsr start_vertical
.endproc
    ; falls through

.proc start_lift
    ldy #NARROW
    lda hard_mode
    bne chosen
    lda area_type
    cmp #TYPE_CASTLE
    beq chosen
    ldy #WIDE
chosen:
    tya
    sta body_reach, x
    rts
.endproc

.proc start_rising_pair
    jsr start_rising_lift
    jmp make_small
.endproc

.proc start_sinking_pair
    jsr start_sinking_lift
.endproc
    ; falls through

.proc make_small
    store {body_reach, x}, SMALL
    rts
.endproc

.proc start_rising_lift
    lda #<-ENDLESS_SPEED
    bne start_endless           ; always
.endproc

.proc start_sinking_lift
    lda #ENDLESS_SPEED
.endproc
    ; falls through

.proc start_endless
    sta body_speed_y, x
    lda #ENDLESS_OFFSET
    jsr shift_x
    jmp start_lift
.endproc

; body_memory is 1 + the partner.
.proc start_balance_lift
    ldy unpaired
    beq first
    tya
    sta body_memory, x
    txa
    add #1
    sta body_memory - 1, y
    store unpaired, 0
    jmp start_lift
first:
    stx unpaired
    inc unpaired
    jmp start_lift
.endproc

.proc vertical_lift
    ldy #LONG_SWAY
    jsr sway
    sta body_speed_y, x
    jsr move_y
    jmp carry
.endproc

.proc horizontal_lift
    ldy #SHORT_SWAY
    jsr sway
    negate
    sta body_speed_x, x
.endproc
    ; falls through

; Moves sideways, with the hero if he is aboard. Sets the carry if he is.
.proc ferry
    lda body_x, x
    pha
    jsr move_x
    jsr carry
    pla
    bcc done
    eor #$FF
    adc body_x, x
    ldx #HERO
    jsr shift_x
    ldx current
    sec
done:
    rts
.endproc

.proc riding_lift
    jsr ferry
    bcc done
    store {body_speed_x, x}, RIDING_SPEED
done:
    rts
.endproc

.proc endless_lift
    jsr move_y
    store {body_y_high, x}, ON_SCREEN
    jmp carry
.endproc

.proc lift_pair
    jsr endless_lift
    jsr swap_pair
    jsr carry
.endproc
    ; falls through

.proc swap_pair
    lda body_y, x
    eor #PAIR_SPACING
    sta body_y, x
    rts
.endproc

.proc falling_lift
    lda #FALLING_SPEED
.endproc
    ; falls through

; Sinks at speed A, and sets the carry, while the hero is aboard.
.proc give_way
    sta body_speed_y, x
    jsr carry
    bcc done
    jsr move_y
    jsr carry
    sec
done:
    rts
.endproc

; Shows metatile A in the rope's cell that is Y pixels, signed, below the lift's top.
.proc paint_rope
    pha
    jsr on_screen
    bne hidden
    lda body_y, x
    pha
    tya
    add {body_y, x}
    sta body_y, x
    lda #ROPE_X
    ldy #0
    jsr probe
    tay
    pla
    sta body_y, x
    tya
    bne hidden
    lda probe_y
    subtract #GRID_TOP + CELL
    cmp #(ROWS - 1) * CELL
    bcs hidden
    pla
    jmp paint_cell
hidden:
    pla
    rts
.endproc

.proc balance_lift
    lda #BALANCE_SPEED
    jsr give_way
    bcc done
    lda #ROPE
    ldy #ROPE_END_ABOVE
    jsr paint_rope
    ldy body_memory, x
    beq done
    dey
    ; The partner may have left the screen, and its slot been given to another.
    txa
    add #1
    cmp body_memory, y
    bne done
    lda body_id, y
    cmp #ID_BALANCE_LIFT
    bne done

    tya
    tax
    store {body_speed_y, x}, -BALANCE_SPEED
    jsr move_y
    lda #BLANK_ROPE
    ldy #ROPE_END_BELOW
    jsr paint_rope
    lda body_y, x
    cmp #PULLEY_Y
    bcs done
    become plummet
    ldx current
    become plummet
done:
    rts
plummet:
    lda #1
    jsr fall_by
.endproc
    ; falls through

; Stands the hero on lift X, and sets the carry, if his feet are at its top.
.proc carry
    lda player_speed_y
    bmi missed
    lda player_motion
    cmp #MOTION_CLIMBING
    beq missed
    jsr hero_above
    bcc missed
    jsr feet_at_top
    bcc missed

    lda body_y, x
    subtract #HERO_SOLE
    sta player_y
    lda body_y_high, x
    sbc #0
    sta player_y_high
    store player_speed_y, 0
    sta body_y_fraction + HERO
    store player_motion, MOTION_STANDING
    stx carrier
    inc carrier
    sec
    rts
missed:
    clc
    rts
.endproc

; Sets the carry if either of his feet is within the lift's width.
.proc hero_above
    jsr hero_distance
    bcs right
    eor #$FF
    cmp #<-FOOT_RIGHT
    rts
right:
    adc #FOOT_LEFT - 1
    bcs carry::missed
    cmp body_reach, x
    bcs carry::missed
    sec
    rts
.endproc

.proc feet_at_top
    lda player_y
    subtract {body_y, x}
    tay
    lda player_y_high
    sbc body_y_high, x
    cmp #>-HERO_SOLE
    bne carry::missed
    cpy #<(CATCH_BELOW - HERO_SOLE)
    bcs carry::missed
    cpy #<-HERO_SOLE
    bcs done
    lda carrier
    subtract #1
    cmp current
    bne carry::missed
    lda player_motion
    cmp #MOTION_JUMPING
    beq carry::missed
    cpy #<(-CATCH_ABOVE - HERO_SOLE)
done:
    rts
.endproc

.proc draw_lift_pair
    jsr swap_pair
    txa
    pha
    jsr draw_lift
    pla
    tax
    jsr swap_pair
.endproc
    ; falls through

.proc draw_lift
    jsr set_origin
    store tile_y, 0
    ldy cloud_style
    lda tiles, y
    sta tile_number
    lda attributes, y
    sta tile_attributes
    lda body_reach, x
next:
    subtract #TILE
    sta tile_x
    jsr draw_tile
    lda tile_x
    bne next
    rts
tiles:
    .byte TILE_LIFT, TILE_CLOUD_LIFT
attributes:
    .byte ATTRIBUTES_LIFT, ATTRIBUTES_CLOUD_LIFT
.endproc
