; travel.s: how the hero comes into an area and leaves it: on foot, by pipe or by vine.

.include "plumb-bob.inc"

.export place_hero, rise_from_pipe, climb_in, walk_in
.export try_side_pipe, try_down_pipe, enter_side_pipe, enter_down_pipe, offer_vine, climb
.export start_x, start_y

HALFWAY_ENTRANCE = 2
FIRST_WALK_IN    = 6            ; entrances from here on walk into a pipe by themselves
PIPE_BOTTOM_Y    = 11 * CELL
VINE_BOTTOM_Y    = SCREEN_HEIGHT
ARRIVAL_Y        = 9 * CELL
VINE_X           = 4 * CELL
OFF_VINE_SPEED   = 20
OFF_VINE_LOFT    = -40
SIDE_PIPE_HIDES  = 28           ; frames
SIDE_PIPE_FRAMES = 40
DOWN_PIPE_FRAMES = 44
HANDS            = 16           ; below his y
CLIMBED_OUT_Y    = <-24         ; above the screen

.segment "AREA"
walked_in:  .res 1
left_vine:  .res 1              ; he has let go, and has not been clear of it since
vine_frame: .res 1              ; when it was last within his reach

.rodata
start_x: .byte $28, $18, $38, $28                       ; by ENTRY_
start_y: .byte $00, $20, $B0, $50, $00, $00, $B0, $B0   ; by entrance
         .byte PIPE_BOTTOM_Y

.code

.proc place_hero
    ldx #HERO
    lda screen_page
    sta player_page
    ldy entry_mode
    lda start_x, y
    sta player_x
    store player_y_high, ON_SCREEN
    store body_facing + HERO, FACING_RIGHT
    store player_motion, MOTION_FALLING
    store player_speed_x, 0
    sta player_speed_y
    sta body_x_fraction + HERO
    sta body_y_fraction + HERO
    sta body_tint + HERO
    sta player_y
    jsr size_hero

    lda entry_mode
    cmp #ENTRY_RISE
    beq place_below
    bcs take_control
    ldy area_entrance
    lda start_page
    beq chosen
    ldy #HALFWAY_ENTRANCE
chosen:
    lda start_y, y
    sta player_y
    cpy #FIRST_WALK_IN
    bcc take_control
    inc walked_in
    lda #STATE_WALKING_IN
    jmp set_state
.endproc

.proc take_control
    store body_tint + HERO, OWN
    lda #STATE_CONTROL
    jmp set_state
.endproc

.proc place_below
    lda came_by_vine
    bne vine
    store player_y, PIPE_BOTTOM_Y
    store player_motion, MOTION_STANDING
    store body_tint + HERO, SPRITE_BEHIND
    sound EFFECT_PIPE
    lda #STATE_RISING
    jmp set_state
vine:
    store came_by_vine, 0
    store player_x, VINE_X
    store player_y, VINE_BOTTOM_Y
    store player_motion, MOTION_CLIMBING
    jsr aim_at_body
    ldx #ITEM
    lda #ID_VINE
    jsr spawn
    lda #STATE_CLIMBING_IN
    jmp set_state
.endproc

.proc rise_from_pipe
    dec player_y
    lda player_y
    cmp #ARRIVAL_Y
    beq take_control
    rts
.endproc

.proc climb_in
    dec player_y
    lda player_y
    cmp #ARRIVAL_Y
    bne done
    jsr take_control
    lda #OFF_VINE_SPEED
    jmp leave_vine
done:
    rts
.endproc

.proc walk_in
    jsr walk_right
    jsr run_clock
    jmp check_fall
.endproc

; The hero has met a wall on his right, in the cell last probed. Keeps X and that probe.
.proc try_side_pipe
    lda probe_tile
    cmp #SIDE_PIPE_MOUTH
    beq mouth
    cmp #WATER_PIPE_MOUTH
    bne done
    beq facing                  ; always: a swimmer need not stand
mouth:
    lda player_motion
    bne done
facing:
    lda hero_held
    lsr
    bcc done
    lda #STATE_SIDE_PIPE
    bne enter_pipe              ; always
done:
    rts
.endproc

; He stands on a pipe that can be entered.
.proc try_down_pipe
    lda hero_held
    and #BUTTON_DOWN
    beq try_side_pipe::done
    lda #STATE_DOWN_PIPE
.endproc
    ; falls through

.proc enter_pipe
    jsr set_state
    store body_tint + HERO, SPRITE_BEHIND
    sound EFFECT_PIPE
    rts
.endproc

.proc enter_side_pipe
    lda state_timer
    cmp #SIDE_PIPE_FRAMES
    bcs through
    cmp #SIDE_PIPE_HIDES
    bcs hide_hero
    and #1
    jmp shift_x
through:
    lda walked_in
    jne next_area
    lda #ENTRY_RISE
    jmp change_area
.endproc

.proc hide_hero
    store hero_hidden, 1
    rts
.endproc

.proc enter_down_pipe
    lda state_timer
    cmp #DOWN_PIPE_FRAMES
    bcs through
    cmp #HERO_SOLE
    bcs hide_hero
    lda #1
    jmp shift_y
through:
    lda warp_zone
    jne take_warp
    lda #ENTRY_DROP
    ldy area_type
    cpy #TYPE_CASTLE
    bne chosen
    lda #ENTRY_RISE
chosen:
    jmp change_area
.endproc

; Vine X is level with the hero from left to right. He takes hold in the air, or by pressing Up.
.proc offer_vine
    lda frame_count
    tay
    subtract vine_frame
    sty vine_frame
    cmp #2
    bcc near
    store left_vine, 0
near:
    lda player_state
    cmp #STATE_CONTROL
    bne done
    lda player_y_high
    cmp #ON_SCREEN
    bne done
    lda player_y
    add #HANDS
    bcs done
    cmp body_y, x
    bcc done
    cmp body_memory, x
    bcs done
    lda pad_held
    and #BUTTON_UP
    bne hold
    lda left_vine
    bne done
    lda player_motion
    beq done
hold:
    store player_motion, MOTION_CLIMBING
    store player_speed_x, 0
    sta player_speed_y
    sta hero_crouching
    lda body_x, x
    sta player_x
    lda body_page, x
    sta player_page
done:
    rts
.endproc

.proc climb
    lda hero_pressed
    and #BUTTON_A | BUTTON_LEFT | BUTTON_RIGHT
    bne jump_off
    lda hero_held
    and #BUTTON_UP
    bne up
    lda hero_held
    and #BUTTON_DOWN
    beq done
    lda player_y_high
    beq down
    lda player_y
    add #HERO_SOLE
    cmp body_memory + ITEM
    bcs let_go
down:
    lda #1
    jmp shift_y
up:
    lda body_y + ITEM
    beq ascend
    lda player_y
    add #HANDS - 1
    cmp body_y + ITEM
    bcc done
ascend:
    lda #<-1
    jsr shift_y
    lda player_y_high
    bne done
    lda player_y
    cmp #CLIMBED_OUT_Y
    bcs done
    inc came_by_vine
    lda #ENTRY_RISE
    jmp change_area
done:
    rts
let_go:
    store player_motion, MOTION_FALLING
    sta left_vine
    rts
jump_off:
    and #BUTTON_LEFT
    beq rightwards
    lda #<-OFF_VINE_SPEED
    bne leave_vine              ; always
rightwards:
    lda #OFF_VINE_SPEED
.endproc
    ; falls through

; Jumps off sideways at speed A.
.proc leave_vine
    jsr head
    store left_vine, 1
    lda #<OFF_VINE_LOFT
    jmp launch_hero
.endproc
