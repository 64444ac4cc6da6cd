; score.inc: the notation of tunes and effects.
;
; A part is a string of bytes: a note or R for a rest, a new length in frames with bit 7 set, and
; at the end STOP or REPEAT. For the noise channel a note is one of its sixteen pitches.

R      = 0
LENGTH = $80
STOP   = $FE
REPEAT = $FF

OCTAVE       = 12
FIRST_OCTAVE = 2
OCTAVES      = 6

; C2 is 1. Cs4 is C sharp and Db4 is D flat.
.macro name_note name, semitone
    .repeat OCTAVES, i
        .ident(.sprintf("%s%d", name, FIRST_OCTAVE + i)) = 1 + OCTAVE * i + semitone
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

TICK  = 2
SNARE = 7
THUD  = 13

.macro part name
    name:
    elapsed .set 0
.endmacro

; Notes of one length, counted in `beat` frames.
.macro notes beats, list
    .byte LENGTH | (beats) * beat, list
    elapsed .set elapsed + (beats) * (.tcount({list}) + 1) / 2
.endmacro

; Parts that repeat must say their length, so that a miscounted bar cannot put them out of step.
.macro repeat_after beats
    .assert elapsed = beats, error, .sprintf("this part lasts %d beats", elapsed)
    .byte REPEAT
.endmacro
