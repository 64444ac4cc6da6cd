; player.s: playing tunes and effects.
;
; Six voices share four channels. A tune has a lead, a bass and drums, and its lead is played a
; second time, late and softly, as an echo. An effect silences the echo or the drums.

.include "plumb-bob.inc"
.include "score.inc"

.export play_tune, play_effect, hold_music, update_sound, periods

.enum
    LEAD
    BASS
    ECHO
    DRUMS
    TONE_EFFECT
    NOISE_EFFECT
    VOICES
.endenum

EFFECT_OVER = TONE_EFFECT - ECHO    ; from a voice to the effect that takes its channel
ECHO_DELAY  = 12
NO_SWEEP    = $08
STEADY      = $30               ; no length counter and no hardware envelope
BASS_ON     = $FF
BASS_OFF    = $80
BASS_GAP    = 3                 ; frames of silence between its notes

.zeropage
cursor: .res 2

.bss
playing:    .res VOICES
start_low:  .res VOICES
start_high: .res VOICES
position:   .res VOICES
length:     .res VOICES
countdown:  .res VOICES
volume:     .res VOICES         ; in quarters of the hardware's steps
held:       .res 1

.rodata
channels: .byte PULSE_1, TRIANGLE, PULSE_2, NOISE, PULSE_2, NOISE
timbres:  .byte $80 | STEADY, 0, $40 | STEADY, STEADY, $40 | STEADY, STEADY
attacks:  .byte 36, 1, 14, 20, 44, 48
decays:   .byte 1, 0, 1, 5, 2, 2
sustains: .byte 14, 1, 6, 0, 0, 0

; The periods of a pulse channel, from the frequencies of the lowest octave in hundredths of a hertz.
PULSE_CLOCK = 178977300 / 16
.macro period pitch
    .word (2 * PULSE_CLOCK / (pitch << octave) - 1) / 2
.endmacro

periods:
.repeat OCTAVES, i
    octave .set i
    period 6541
    period 6930
    period 7342
    period 7778
    period 8241
    period 8731
    period 9250
    period 9800
    period 10383
    period 11000
    period 11654
    period 12347
.endrepeat

.code

; Plays TUNE_ A. Keeps X.
.proc play_tune
    tay
    txa
    pha
    store held, 0
    ldx #LEAD
    lda leads_low, y
    sta start_low + LEAD
    sta start_low + ECHO
    lda leads_high, y
    sta start_high + LEAD
    sta start_high + ECHO
    lda basses_low, y
    sta start_low + BASS
    lda basses_high, y
    sta start_high + BASS
    lda drums_low, y
    sta start_low + DRUMS
    lda drums_high, y
    sta start_high + DRUMS
next:
    jsr start_voice
    inx
    cpx #TONE_EFFECT
    bne next
    store countdown + ECHO, ECHO_DELAY
    pla
    tax
    rts
.endproc

; Plays EFFECT_ A. Keeps X.
.proc play_effect
    tay
    txa
    pha
    ldx #TONE_EFFECT
    cpy #EFFECT_BREAK
    bcc chosen
    ldx #NOISE_EFFECT
chosen:
    lda effects_low, y
    sta start_low, x
    lda effects_high, y
    sta start_high, x
    jsr start_voice
    pla
    tax
    rts
.endproc

.proc start_voice
    store {playing, x}, 1
    sta countdown, x
    store {position, x}, 0
    sta volume, x
    rts
.endproc

; Holds the tune where it is while A is not 0.
.proc hold_music
    sta held
    rts
.endproc

; Effects come last, so what they write to a channel stands.
.proc update_sound
    ldx #0
next:
    cpx #TONE_EFFECT
    bcs effect
    lda held
    beq running
    store {volume, x}, 0
    beq sounded                 ; always
effect:
    lda playing, x
    beq skip
running:
    jsr advance
sounded:
    jsr is_covered
    bne skip
    jsr write_volume
skip:
    inx
    cpx #VOICES
    bne next
    rts
.endproc

; Clears the zero flag if an effect has the channel of voice X.
.proc is_covered
    txa
    and #<~1
    cmp #ECHO
    bne free
    lda playing + EFFECT_OVER, x
    rts
free:
    lda #0
    rts
.endproc

.proc advance
    lda playing, x
    beq done
    dec countdown, x
    beq read_note
    lda volume, x
    subtract {decays, x}
    bcc done
    cmp sustains, x
    bcc done
    sta volume, x
done:
    rts
.endproc

.proc read_note
    lda start_low, x
    sta cursor
    lda start_high, x
    sta cursor + 1
    store {volume, x}, 0
    ldy position, x
next:
    lda (cursor), y
    iny
    cmp #LENGTH
    bcc note
    cmp #STOP
    beq stop
    bcs repeat
    and #<~LENGTH
    sta length, x
    bcc next                    ; always
repeat:
    ldy #0
    beq next                    ; always
stop:
    store {playing, x}, 0
    rts
note:
    sta scratch
    tya
    sta position, x
    lda length, x
    sta countdown, x
    jsr is_covered
    bne done
    lda scratch
    bne strike
done:
    rts
.endproc

; Starts note A on voice X.
.proc strike
    ldy channels, x
    cpy #NOISE
    beq noise
    cpy #TRIANGLE
    bne pitched
    adc #OCTAVE - 1             ; that channel sounds an octave below its period
pitched:
    asl
    tay
    lda periods - 1, y
    pha
    lda periods - 2, y
    ldy channels, x
    sta APU_PERIOD_LOW, y
    store {APU_SWEEP, y}, NO_SWEEP
    pla
    jmp started
noise:
    sta APU_PERIOD_LOW, y
    lda #0
started:
    sta APU_PERIOD_HIGH, y
    lda attacks, x
    sta volume, x
    rts
.endproc

.proc write_volume
    cpx #BASS
    beq bass
    lda volume, x
    shift_right 2
    ora timbres, x
    ldy channels, x
    sta APU_VOLUME, y
    rts
bass:
    ldy #BASS_OFF
    lda volume, x
    beq chosen
    lda countdown, x
    cmp #BASS_GAP
    bcc chosen
    ldy #BASS_ON
chosen:
    sty APU_VOLUME + TRIANGLE
    rts
.endproc
