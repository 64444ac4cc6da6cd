; voices.inc: what the modules of `sound` share: voices, pitches, and the bytes of a tune.

; In the order of a header's offsets
.enum
    MELODY
    BASS
    HARMONY
    DRUMS
    VOICES
.endenum

; How a note starts and dies away. The harmony's follows the melody's.
.enum
    TOUCH_PLUCK
    TOUCH_SOFT_PLUCK
    TOUCH_BELL
    TOUCH_SOFT_BELL
    TOUCH_ORGAN
    TOUCH_SOFT_ORGAN
    TOUCH_SHORT_BASS
    TOUCH_HELD_BASS
    TOUCH_SHORT_DRUM
    TOUCH_LOW_DRUM
    TOUCH_LONG_DRUM
    TOUCH_NOISE_EFFECT
    TOUCH_TONE_EFFECT
    TOUCHES
.endenum

; The format. See docs/music-format.md.

REACH       = 256               ; of an offset
QUEUE_TUNES = 8
ROW_SIZE    = 8

.struct Header
    row     .byte
    address .addr
    bass    .byte
    harmony .byte
    drums   .byte
.endstruct

END_OF_VOICE  = 0
STARTS_SWEEP  = 0
STATES_LENGTH = %10000000
NOTE_BITS     = %00111110       ; of the harmony and the drums

NO_DRUM = $04
SHORT   = $10
LOW     = $20
LONG    = $30

; The lengths in each row, in semiquavers
.define NOTE_VALUES 1, 2, 3, 4, 6, 8, 12, 16

; Pitches are MIDI's numbers. Cs4 is C sharp, Eb4 is E flat, and R is a rest.

R      = 0
OCTAVE = 12

.macro name_note name, semitone
    .repeat 7, i
        .ident(.sprintf("%s%d", name, i + 1)) = OCTAVE * (i + 2) + semitone
    .endrepeat
.endmacro

name_note "C", 0
name_note "Cs", 1
name_note "D", 2
name_note "Eb", 3
name_note "E", 4
name_note "F", 5
name_note "Fs", 6
name_note "G", 7
name_note "Gs", 8
name_note "Ab", 8
name_note "A", 9
name_note "Bb", 10
name_note "B", 11

; Codes run up from FIRST_PITCH, so that the harmony reaches the middle, and then wrap round.
LOWEST_PITCH  = G2
FIRST_PITCH   = E3
HIGHEST_PITCH = G7
PITCHES       = HIGHEST_PITCH - LOWEST_PITCH + 1
REST_CODE     = 2
FIRST_CODE    = 4

; Sets `code` to the offset of a pitch in `periods`.
.macro find_code pitch
    .if pitch = R
        code .set REST_CODE
    .else
        .assert pitch >= LOWEST_PITCH .and pitch <= HIGHEST_PITCH, error, "no such pitch"
        code .set FIRST_CODE + 2 * ((pitch - FIRST_PITCH + PITCHES) .mod PITCHES)
    .endif
.endmacro
