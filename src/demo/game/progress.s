; progress.s: which area comes next.

.include "plumb-bob.inc"

.export show_title, new_game, start_world, next_world, next_level, next_area, change_area
.export lose_life

QUOTA_LEVEL = 2                 ; enough coins here earn the next hidden life
FIRST_TIME  = 4                 ; hundreds, for an area that keeps the running timer

.code

.proc show_title
    store mode, MODE_TITLE
    jsr reset_hero
    ldx #0
    beq start_world             ; always
.endproc

.proc reset_hero
    ldx spare_lives
    inx
    stx lives
    store hidden_life, 1
    sta player_small
    lda #0
    sta player_power
    sta star_timer
    sta coins
    sta timer_digits + 1
    sta timer_digits + 2
    ldx #SCORE_DIGITS
clear:
    dex
    sta score_digits, x
    bne clear
    store timer_digits, FIRST_TIME
    rts
.endproc

.proc new_game
    store mode, MODE_PLAY
    jsr reset_hero
    ldx first_world
.endproc
    ; falls through

; Starts world X.
.proc start_world
    stx world
    store level, 0
    sta area_number
.endproc
    ; falls through

.proc start_level
    store start_page, 0
.endproc
    ; falls through

.proc restart_level
    store load_timer, 1
    store entry_page, 0
    sta came_by_vine
    jsr find_level_area
    lda #ENTRY_START
    beq enter                   ; always
.endproc

; Goes where the last link has pointed, by ENTRY_ A.
.proc change_area
    ldy #0
    sty start_page
    sty load_timer
.endproc
    ; falls through

.proc enter
    sta entry_mode
    store task, TASK_LOAD
    rts
.endproc

.proc next_world
    ldx world
    cpx last_world
    inx
    bcc start_world
    store second_quest, 1
    lda #MODE_ENDING
.endproc
    ; falls through

; Shows the card of MODE_ A.
.proc end_game
    sta mode
    lda #ENTRY_START
    beq enter                   ; always
.endproc

.proc next_level
    lda level
    cmp #QUOTA_LEVEL
    bne advance
    ldy world
    lda area_coins
    cmp coin_quotas, y
    bcc advance
    store hidden_life, 1
advance:
    inc level
    inc area_number
    jmp start_level
.endproc

; After the scene in which the hero walks into a pipe, the same level goes on.
.proc next_area
    inc skip_card
    inc area_number
    jmp start_level
.endproc

.proc lose_life
    run_down lives
    lda lives
    bne again
    lda #MODE_GAME_OVER
    bne end_game                ; always
again:
    jsr find_halfway_page
    cmp screen_page
    bcc chosen
    beq chosen
    lda #0
chosen:
    sta start_page
    jmp restart_level
.endproc

; A world has two bytes, with a nibble for each of four levels.
.proc find_halfway_page
    lda level
    shift_right 2
    lda world
    rol
    tay
    lda level
    lsr
    lda halfway_pages, y
    bcs odd
    shift_right 4
odd:
    and #%1111
    rts
.endproc
