; attract.s: the demo that plays when the title screen is left alone.
;
; It is steps, each of which holds some buttons for some frames. Every showing starts from the same
; frame count and random number, so all are alike.

.include "plumb-bob.inc"

.export run_attract, attract_step

ROOM       = 48                 ; steps
WAIT_PAGES = 2                  ; of 256 frames
FIRST_SEED = 1

.segment "AREA"
waited:       .res 2
attract_step: .res 1            ; from 1; 0 during the wait
countdown:    .res 1            ; the frames of that step that are still to come
last_buttons: .res 1

.rodata

WAIT = 0
WALK = BUTTON_RIGHT
LEAP = BUTTON_RIGHT | BUTTON_A

; Lists the steps, by a macro that takes the buttons and the frames of one.
.macro steps step
    step WALK, 74
    step LEAP, 14
    step WALK, 91
    step LEAP, 34
    step WALK, 95
    step LEAP, 24
    step WALK, 94
    step LEAP, 34
    step WALK, 24
    step LEAP, 34
    step WALK, 36
    step LEAP, 24
    step WALK, 27
    step LEAP, 14
    step WALK, 57
    step LEAP, 24
    step WALK, 32
    step LEAP, 34
    step WALK, 50
    step WAIT, 60
.endmacro

.macro step_buttons buttons, frames
    .byte buttons
.endmacro

.macro step_length buttons, frames
    .byte frames
.endmacro

; The editor tells the room from the distance between these two.
step_buttons_table:
    steps step_buttons
    .res ROOM - (* - step_buttons_table), WAIT
step_lengths_table:
    steps step_length
    .res ROOM + 1 - (* - step_lengths_table), 0

look_symbol $1F0, step_buttons_table
look_symbol $1F1, step_lengths_table
look_symbol $1F2, attract_step
look_symbol $1F3, countdown

.code

; A frame of the title screen, or of its demo.
.proc run_attract
    lda attract_step
    bne started
    inc waited
    bne title
    inc waited + 1
    lda waited + 1
    cmp #WAIT_PAGES
    beq start
title:
    jmp run_title
start:
    store frame_count, 0
    store random, FIRST_SEED
started:
    lda pad_pressed
    and #BUTTON_START
    jne new_game
    lda countdown
    bne press_buttons
    ldy attract_step
    inc attract_step
    lda step_lengths_table, y
    jeq show_title
    sta countdown
.endproc
    ; falls through

.proc press_buttons
    dec countdown
    ldy attract_step
    lda last_buttons
    eor #$FF
    and step_buttons_table - 1, y
    sta pad_pressed
    lda step_buttons_table - 1, y
    sta pad_held
    sta last_buttons
    jsr play

    ; Whatever leads out of the area ends the demo. An axe does so before it can win the game.
    lda player_state
    cmp #STATE_COLLAPSE
    beq over
    lda task
    cmp #TASK_RUN
    bne over
    rts
over:
    jmp show_title
.endproc
