; states.s: the hero's turn, in control and dying. Other states are in travel.s and finish.s.

.include "plumb-bob.inc"

.export run_hero, set_state, kill_hero, shrink_hero, walk_right, stand_by, check_fall

DEATH_PAUSE    = 30
DEATH_SPEED    = -64
DEATH_GRAVITY  = 3
DEATH_FRAMES   = 180

.rodata
states:
    .addr rise_from_pipe, climb_in, enter_side_pipe, enter_down_pipe, slide_down_pole, walk_off
    .addr lose_life, walk_in, control, collapse_bridge, rescue, dying

.code

.proc run_hero
    inc state_timer
    bne counted
    dec state_timer
counted:
    jsr wear_out_grace
    jsr wear_out_purse
    run_down spring_timer
    ldx #HERO
    lda player_state
    dispatch states
.endproc

; Keeps X and Y.
.proc set_state
    sta player_state
    store state_timer, 0
    rts
.endproc

.proc control
    lda pad_held
    sta hero_held
    lda pad_pressed
    sta hero_pressed
    lda player_motion
    cmp #MOTION_CLIMBING
    bne on_foot
    jsr climb
    jmp moved
on_foot:
    jsr move_hero
    jsr shoot
moved:
    jsr wear_out_star
    jsr run_clock
.endproc
    ; falls through

; Below a cloud area is another area; below any other is the end.
.proc check_fall
    lda player_y_high
    cmp #ON_SCREEN + 1
    bne done
    lda cloud_style
    beq kill_hero
    lda #ENTRY_FALL
    jmp change_area
done:
    rts
.endproc

; For cut scenes.
.proc walk_right
    lda #BUTTON_RIGHT
    bne act                     ; always
.endproc

.proc stand_by
    lda #0
.endproc
    ; falls through

; Moves as if the buttons in A were held.
.proc act
    sta hero_held
    store hero_pressed, 0
    jmp move_hero
.endproc

.proc shoot
    bit hero_pressed
    bvc done
    lda player_power
    cmp #POWER_FIRE
    bne done
    lda hero_crouching
    bne done
    jsr aim_at_body
    lda #ID_SHOT
    ldx #FIRST_SHOT
    ldy #FIRST_MISSILE - FIRST_SHOT
    jmp spawn_among
done:
    rts
.endproc

.proc wear_out_star
    lda frame_count
    and #STAR_TICK - 1
    bne done
    lda star_timer
    beq done
    dec star_timer
    jeq play_area_tune
done:
    rts
.endproc

; Keeps X.
.proc kill_hero
    lda #STATE_DYING
    jsr set_state
    store star_timer, 0
    sta hero_grace
    store player_speed_y, DEATH_SPEED
    store jingle_queue, JINGLE_DEATH
.endproc
    ; falls through

; Keeps X.
.proc shrink_hero
    store player_small, 1
    store player_power, POWER_NONE
    jmp load_hero_colours
.endproc

.proc dying
    lda state_timer
    cmp #DEATH_PAUSE
    bcc done
    cmp #DEATH_FRAMES
    bcs over
    lda player_y_high
    cmp #ON_SCREEN + 1
    beq done
    lda #DEATH_GRAVITY
    jmp fall_by
over:
    jsr await_jingle
    bcc done
    lda #STATE_LIFE_LOST
    jmp set_state
done:
    rts
.endproc
