; effects.s: the sound effects, which are dedicated to the public domain (CC0 1.0).
;
; A tone borrows the harmony's voice for as long as it lasts, and a noise that of the drums.

.include "plumb-bob.inc"
.include "voices.inc"

.export play_effect, run_effects, forget_effects, effect_place

.linecont +

.bss
effect_place: .res VOICES       ; of the next note in `effects`; 0 while the tune has the voice
pace:         .res VOICES
countdown:    .res VOICES

.rodata

; Notes of so many frames each.
.macro tone name, frames, list
name = * - effects
    .byte frames
    .repeat (.tcount({list}) + 1) / 2, i
        find_code .mid(2 * i, 1, {list})
        .byte code
    .endrepeat
    .byte END_OF_VOICE
.endmacro

; The same, of the sixteen pitches that noise has.
.macro noise name, frames, list
name = * - effects
    .byte frames, list, END_OF_VOICE
.endmacro

effects:
tone jump,      2, {F4, A4, C5, D5, F5}
tone stroke,    2, {C4, G4, E4}
tone clink,     4, {A5, C6, F6, F6}
tone squash,    2, {G4, C4, G3, C5}
tone thwack,    2, {D5, A5, D4}
tone knock,     3, {B2, G2}
tone sprouting, 3, {F3, C4, A3, F4, C4, A4, F4, C5}
tone power,     4, {F4, C5, G4, D5, A4, E5, C5, F5, A5}
tone life,      6, {F5, C6, A5, D6, C6, F6}
tone hurt,      3, {A5, Eb5, F5, B4, Cs5, G4, A4, Eb4}
tone pipe,      4, {C4, G3, Bb3, F3, Ab3, Eb3, C3}
tone spark,     1, {C6, G5, C5, G4}
tone boing,     2, {C3, G3, C4, G3, E4, C4, G4, C5}
tone pole,      4, {F6, D6, C6, A5, F5, D5, C5, A4, F4, D4, C4, A3, F3}
tone count,     1, {F6}
tone pause,     6, {A5, F5, C5}
noise break,    3, {9, 12, 8, 13, 14}
noise bang,    20, {14}
noise roar,     6, {12, 11, 10, 11, 12, 13}
.assert * - effects < REACH, error

; By EFFECT_
starts: .byte jump, stroke, clink, squash, thwack, knock, sprouting, power, life, hurt, pipe, \
    spark, boing, pole, count, pause, break, bang, roar
.assert * - starts = EFFECT_COUNT, error

.code

; Plays EFFECT_ A. Keeps X.
.proc play_effect
    tay
    txa
    pha
    ldx #HARMONY
    cpy #EFFECT_BREAK
    bcc chosen
    ldx #DRUMS
chosen:
    lda starts, y
    tay
    lda effects, y
    sta pace, x
    iny
    tya
    sta effect_place, x
    store {countdown, x}, 1
    pla
    tax
    rts
.endproc

.proc forget_effects
    store effect_place + HARMONY, 0
    sta effect_place + DRUMS
    rts
.endproc

.proc run_effects
    ldx #HARMONY
    jsr run_effect
    ldx #DRUMS
.endproc
    ; falls through

.proc run_effect
    ldy effect_place, x
    beq done
    dec countdown, x
    bne done
    inc effect_place, x
    lda pace, x
    sta countdown, x
    lda effects, y
    beq over
    tay
    lda #TOUCH_TONE_EFFECT
    cpx #HARMONY
    jeq strike_tone
    lda #TOUCH_NOISE_EFFECT
    jmp strike_noise
over:
    sta effect_place, x
    sta loudness, x
done:
    rts
.endproc
