; tasks.s: the steps from choosing an area to playing it.
;
; Setting `task` to TASK_LOAD starts the area that the variables of progress.s describe, whatever
; was going on. Loading is spread over frames so that none is missed.

.include "plumb-bob.inc"

.export run_task, play, play_area_tune, await_jingle
.import __AREA_RUN__, __AREA_SIZE__

COLUMNS_PER_FRAME = 3
CLOUD_TUNE        = 4           ; in area_tunes
PIPE_TUNE         = 5
LONGEST_WAIT      = 4           ; for a jingle, in 256 frames

.enum
    STEP_CLEAR
    STEP_SEEK
    STEP_COLUMNS
    STEP_TITLE = STEP_COLUMNS + COLUMNS_AHEAD / COLUMNS_PER_FRAME
    STEP_SHOW
.endenum

.zeropage
columns: .res 1

.segment "AREA"
waited: .res 2

.rodata
tasks: .addr load, run_card, build, run

area_tunes: .byte TUNE_WATER, TUNE_OVERWORLD, TUNE_UNDERGROUND, TUNE_CASTLE, TUNE_CLOUD, TUNE_PIPE
look_symbol $28F, area_tunes    ; MUSIC_CHOICES

.code

.proc run_task
    lda task
    dispatch tasks
.endproc

.proc load
    store screen_off, 1
    store split_on, 0
    ldx #<__AREA_SIZE__
forget:
    sta __AREA_RUN__ - 1, x
    dex
    bne forget
    jsr set_state
    jsr drop_queue
    jsr drop_column
    jsr black_out
    jsr remove_bodies
    jsr begin_sprites
    jsr end_sprites
    store area_queue, TUNE_SILENCE
    jsr start_area
    jsr set_clock
    jsr choose_difficulty

    ldy #TASK_BUILD
    lda mode
    beq chosen
    lda entry_mode
    ora skip_card
    bne chosen
    ldy #TASK_CARD
chosen:
    sty task
    store skip_card, 0
    rts
.endproc

.proc set_clock
    lda load_timer
    beq done
    ldy area_timer
    beq done
    lda timer_hundreds - 1, y
    sta timer_digits
    store timer_digits + 1, 0
    sta timer_digits + 2
    sta load_timer
    sta hurry_rows
done:
    rts
.endproc

.proc choose_difficulty
    lda level
    cmp hard_level
    lda world
    sbc hard_world
    lda second_quest
    rol
    sta hard_mode
    rts
.endproc

.proc build
    lda task_step
    inc task_step
    cmp #STEP_SEEK
    jcc clear_screen
    beq seek
    cmp #STEP_TITLE
    bcc build_columns
    ldy mode
    bne show
    cmp #STEP_SHOW
    bcs show
    jmp draw_title
.endproc

.proc seek
    lda start_page
    ldy entry_mode
    beq chosen
    lda entry_page
chosen:
    sta screen_page
    sta build_page
    store screen_x, 0
    lda build_page
    jne seek_page
    rts
.endproc

.proc build_columns
    store columns, COLUMNS_PER_FRAME
next:
    jsr extend_area
    jsr send_column
    dec columns
    bne next
    rts
.endproc

.proc show
    jsr load_area_colours
    jsr place_hero
    jsr draw_bodies
    store screen_off, 0
    store split_on, 1
    store task, TASK_RUN
    lda mode
    jeq start_title
.endproc
    ; falls through

.proc play_area_tune
    ldy #PIPE_TUNE
    lda player_state
    cmp #STATE_WALKING_IN
    beq chosen
    ldy area_type
    lda cloud_style
    beq chosen
    ldy #CLOUD_TUNE
chosen:
    lda area_tunes, y
    sta area_queue
    rts
.endproc

; Call it once a frame. Sets the carry when the jingle is over, or has gone on for too long.
.proc await_jingle
    lda jingle_playing
    sec
    beq done
    inc waited
    bne counted
    inc waited + 1
counted:
    lda waited + 1
    cmp #LONGEST_WAIT
done:
    rts
.endproc

.proc run
    lda mode
    bne in_game
    jsr choose_player
    jmp run_attract
in_game:
    lda pad_pressed
    and #BUTTON_START
    beq decided
    eor paused
    sta paused
    sound EFFECT_PAUSE
decided:
    lda paused
    beq play
    rts
.endproc

.proc play
    jsr run_hero
    lda task
    beq done                    ; he has left the area
    lda player_state
    cmp #STATE_DYING
    beq draw
    jsr read_enemies
    jsr run_cannons
    jsr run_bodies
    jsr scroll
    lda player_state
    cmp #STATE_CONTROL
    bne draw
    jsr meet_bodies
draw:
    jsr type_message
    jsr cycle_colours
    jmp draw_bodies
done:
    rts
.endproc
