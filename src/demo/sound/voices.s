; voices.s: the four channels, which the tunes and the effects share, and a frame of sound.
;
; Routines take a voice in X, and keep it.

.include "plumb-bob.inc"
.include "voices.inc"

.export update_sound, strike_tone, strike_noise, loudness, touch

ALL_CHANNELS = %00001111
NO_SWEEP     = $08
TIMED        = $10              ; no hardware envelope
STEADY       = $30              ; and no length counter
HOLLOW       = $80 | STEADY
REEDY        = $40 | STEADY
BASS_ON      = $FF
BASS_OFF     = $80

.bss
loudness: .res VOICES           ; in sixteenths of the hardware's steps
touch:    .res VOICES

.rodata
channels: .byte PULSE_2, TRIANGLE, PULSE_1, NOISE

; By TOUCH_:   pluck          bell           organ          bass   drums                effects
timbres: .byte HOLLOW, REEDY, HOLLOW, REEDY, HOLLOW, REEDY, 0,  0, TIMED, TIMED, TIMED, TIMED, REEDY
attacks: .byte 168,    104,   150,    100,   150,    100,   10, 1, 72,    136,   96,    192,   176
fades:   .byte 8,      5,     3,      2,     3,      2,     1,  0, 16,    24,    8,     8,     8
floors:  .byte 0,      0,     0,      0,     96,     64,    0,  0, 0,     0,     0,     0,     0
.assert * - floors = TOUCHES, error

; From TOUCH_SHORT_DRUM on: what the length counter takes for 3, 5, 10 and 127 frames
noise_times: .byte 7 << 3, 0 << 3, 2 << 3, 1 << 3

.code

.proc update_sound
    look_symbol $288, update_sound      ; MUSIC_DRIVER
    lda mode
    bne in_game
    sta APU_CHANNELS
    jsr forget_effects
    jmp forget_music
in_game:
    store APU_CHANNELS, ALL_CHANNELS
    jsr run_effects
    lda paused
    bne sounded
    jsr run_music
sounded:
    ldx #VOICES - 1
next:
    jsr sound_voice
    dex
    bpl next
    rts
.endproc

; Only effects are heard in a pause. The tune's notes go on from where they were.
.proc sound_voice
    lda paused
    beq heard
    lda effect_place, x
    beq write_volume
heard:
    lda loudness, x
    jsr write_volume
    ldy touch, x
    lda loudness, x
    subtract {fades, y}
    bcs faded
    lda #0
faded:
    cmp floors, y
    bcc done
    sta loudness, x
done:
    rts
.endproc

; Sounds at loudness A.
.proc write_volume
    cpx #BASS
    beq bass
    shift_right 4
    ldy touch, x
    ora timbres, y
    ldy channels, x
    sta APU_VOLUME, y
    rts
bass:
    ldy #BASS_OFF
    cmp #0
    beq chosen
    ldy #BASS_ON
chosen:
    sty APU_VOLUME + TRIANGLE
    rts
.endproc

; Starts the note whose code is Y, with TOUCH_ A.
.proc strike_tone
    sta touch, x
    lda periods, y
    pha
    lda periods + 1, y
    ldy channels, x
    sta APU_PERIOD_LOW, y
    store {APU_SWEEP, y}, NO_SWEEP
    pla
    sta APU_PERIOD_HIGH, y
.endproc
    ; falls through

; Returns the loudness in A.
.proc attack
    ldy touch, x
    lda attacks, y
    sta loudness, x
    rts
.endproc

; Starts pitch Y of the sixteen that noise has, with TOUCH_ A.
.proc strike_noise
    sta touch, x
    sty APU_PERIOD_LOW + NOISE
    jsr attack
    jsr write_volume
    ldy touch, x
    lda noise_times - TOUCH_SHORT_DRUM, y
    sta APU_PERIOD_HIGH + NOISE
    rts
.endproc
