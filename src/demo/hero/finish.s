; finish.s: the end of a level: down the pole and into the castle, or the axe and the rescue.
;
; grab_pole and take_axe are called with the hero in X and the cell last probed, and keep X.

.include "plumb-bob.inc"

.export grab_pole, slide_down_pole, walk_off, take_axe, collapse_bridge, rescue

POLE_OFFSET  = -5               ; of the hero, from the pole's cell
POLE_FOOT_Y  = 10 * CELL
POLE_FRAMES  = 70
SLIDE_SPEED  = 2                ; pixels
CASTLE_PAUSE = 60               ; frames, once the clock is at 0

; The bridge always stands in these cells of an even page.
CHAIN_CELL      = 7 * PAGE_COLUMNS + 12
BRIDGE_CELL     = 8 * PAGE_COLUMNS
BRIDGE_LENGTH   = 13
FRAMES_PER_CELL = 4
COLLAPSE_FRAMES = 140
FRIEND_DISTANCE = 32
THANKS_FRAMES   = 240

.segment "AREA"
thanked: .res 1

.rodata
; Of the pole, below the highest
stretch_tops: .byte 4 * CELL, 6 * CELL, 8 * CELL, 10 * CELL
POLE_STRETCHES = * - stretch_tops + 1

.code

; Puts the hero at the left edge of the cell last probed, at rest, in state A. Sets the carry
; instead if he is not in control.
.proc stop_at_cell
    ldy player_state
    cpy #STATE_CONTROL
    sec
    bne done
    jsr set_state
    lda probe_page
    sta player_page
    lda probe_x
    and #%11110000
    sta player_x
    store player_speed_x, 0
    sta player_speed_y
    sta hero_crouching
    sta star_timer
    sta frenzy
    store body_facing + HERO, FACING_RIGHT
    store jingle_queue, JINGLE_SILENCE
    clc
done:
    rts
.endproc

; The higher he catches it, the more it is worth.
.proc grab_pole
    lda #STATE_POLE
    jsr stop_at_cell
    bcs stop_at_cell::done
    lda #<POLE_OFFSET
    jsr shift_x
    sound EFFECT_POLE
    ldy #POLE_STRETCHES - 1
    lda probe_y
higher:
    cmp stretch_tops - 1, y
    bcs found
    dey
    bne higher
found:
    lda pole_points, y
    jmp add_hundreds
.endproc

.proc slide_down_pole
    store player_motion, MOTION_CLIMBING
    lda player_y_high
    beq slide
    lda player_y
    cmp #POLE_FOOT_Y - SLIDE_SPEED
    bcs down
slide:
    lda #SLIDE_SPEED
    jmp shift_y
down:
    store player_y, POLE_FOOT_Y
    lda state_timer
    cmp #POLE_FRAMES
    bcc done
    store player_motion, MOTION_STANDING
    jsr remove_enemies
    store jingle_queue, JINGLE_LEVEL_CLEAR
    lda #STATE_WALKING_OFF
    jmp set_state
done:
    rts
.endproc

; Without a castle the level does not end, and the clock runs on.
.proc walk_off
    lda hero_hidden
    bne inside
    jsr walk_right
    lda castle_seen
    beq lost
    lda hero_blocked
    sta hero_hidden
    jmp check_fall
lost:
    jsr run_clock
    jmp check_fall
inside:
    jsr cash_in_time
    bcs waiting
    store state_timer, 0
waiting:
    lda state_timer
    cmp #CASTLE_PAUSE
    bcc done
    jsr await_jingle
    jcs next_level
done:
    rts
.endproc

.proc take_axe
    lda #STATE_COLLAPSE
    jsr stop_at_cell
    lda #AIR
    jmp set_cell
.endproc

.proc collapse_bridge
    lda player_y_high
    cmp #ON_SCREEN + 1
    beq watch
    jsr stand_by
watch:
    lda state_timer
    cmp #COLLAPSE_FRAMES
    bcs fallen
    and #FRAMES_PER_CELL - 1
    bne done
    lda state_timer
    shift_right 2
    ldy #CHAIN_CELL
    cmp #1
    beq erase
    negate
    add #BRIDGE_LENGTH + 1
    bmi done
    ora #BRIDGE_CELL
    tay
erase:
    sty probe_cell
    store probe_page, 0
    lda #AIR
    jsr set_cell
    sound EFFECT_BREAK
done:
    rts
fallen:
    store scroll_lock, 0
    store jingle_queue, JINGLE_CASTLE_CLEAR
    lda #STATE_RESCUE
    jmp set_state
.endproc

; He walks until he meets his friend, a wall or a pit, or has looked for long enough.
.proc rescue
    lda thanked
    bne listen
    jsr walk_right
    lda player_y_high
    cmp #ON_SCREEN + 1
    beq arrived
    lda player_motion
    bne done
    lda hero_blocked
    bne arrived
    lda state_timer
    cmp #$FF
    beq arrived
    jsr find_friend
    bcc arrived
done:
    rts
arrived:
    inc thanked
    store state_timer, 0
    sta player_speed_x
    lda #MESSAGE_THANKS
    ldy #MESSAGE_FRIEND
    jmp start_messages
listen:
    lda typing
    bne done
    lda state_timer
    cmp #THANKS_FRAMES
    jcs next_world
    rts
.endproc

; Clears the carry if the friend is near.
.proc find_friend
    ldx #ENEMY_SLOTS - 1
next:
    lda body_active, x
    beq skip
    lda body_id, x
    cmp #ID_FRIEND
    bne skip
    jsr hero_distance
    cmp #FRIEND_DISTANCE
    rts
skip:
    dex
    bpl next
    sec
    rts
.endproc
