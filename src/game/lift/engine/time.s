; time.s: starts the timer at an area's own time.

.include "module.inc"

import_byte stream, OBJECT_STREAM
import_byte lead, TIMER_LEAD
import mode, MODE
import load_timer, LOAD_TIMER
import digits, TIMER_DIGITS
import hurry_cue, HURRY_CUE
import hurry_signal, HURRY_SIGNAL
import game_get_timer, GAME_GET_TIMER
import open_section, OPEN_SECTION
import close_bank, CLOSE_BANK

export get_timer, GET_TIMER

SETUP_HUNDREDS = 2              ; as in level/format/pl-annex.c
DIGITS         = 3

; Where it has set the timer itself, it returns the header's value that leaves that alone. Keeps X.
.proc get_timer
    txa
    pha
    lda load_timer
    beq usual
    ldx #SECTION_SETUP
    jsr open_section
    bcs usual
    ldy #SETUP_HUNDREDS
    lda (stream), y
    .repeat ::DIGITS - 1
        iny
        ora (stream), y
    .endrepeat
    bne own
    jsr close_bank
usual:
    pla
    tax
    jmp game_get_timer

own:
    ldx #DIGITS - 1
next:
    lda (stream), y
    sta digits, x
    dey
    dex
    bpl next
    jsr close_bank

    ; The units may come to 10, since nothing is shown before the first tick.
    lda digits + DIGITS - 1
    clc
    adc #lead
    sta digits + DIGITS - 1

    ; The game itself would hurry only on passing 100. Its title screen would keep the cue.
    ldy #0
    sty load_timer
    lda mode
    beq cue
    lda digits
    bne cue
    ldy hurry_signal
cue:
    sty hurry_cue
    pla
    tax
    ldy #0
    rts
.endproc
