; tunes.s: the music, which is dedicated to the public domain (CC0 1.0), and its tables.
;
; The editor rewrites the whole pool. It adds rows of lengths at its end, so the table of lengths
; must stay within an offset's reach of there.

.include "plumb-bob.inc"
.include "voices.inc"
.include "score.inc"

.export tune_pool, periods, lengths
.exportzp ORDER_LOOP, ORDER_END
.export LENGTHS_SIZE: absolute

POOL_SIZE = 1700

; Rows of lengths. Once time runs low, a tune has the next.
SLOW  = 0 * ROW_SIZE
BRISK = 1 * ROW_SIZE
QUICK = 2 * ROW_SIZE

.segment "INDEX"
tune_pool:
look_symbol $280, tune_pool, POOL_SIZE          ; MUSIC_POOL

.segment "NOTES"

; By the bits of JINGLE_, then of TUNE_, and then the overworld's order
index {death, game_over, ending, castle_clear, game_over, level_clear, hurry, silence}
index {whistle, water, underground, castle, cloud, pipe, star, silence}
index {whistle}
ORDER_LOOP = pool_used
index {setting_out, arriving, setting_out, arriving, uphill, downhill, tea_break, tea_break}
index {scaffold, ladder, scaffold, rooftop}
ORDER_END = pool_used + 1

pattern silence, SLOW
voice MELODY
end_pattern

; "Off to Work", in F. A line is a bar or two.

.macro march
    voice DRUMS
    notes 2, {LOW, SHORT, LONG, SHORT, LOW, LOW, LONG, SHORT}
.endmacro

pattern whistle, BRISK
voice MELODY
    notes 2, {F4, G4, A4, Bb4}
    notes 4, {C5, D5}
    notes 6, {E5}
    notes 2, {D5}
    notes 4, {C5, R}
voice BASS
    notes 4, {F2, A2, F2, Bb2, C3, G2, C3, E2}
voice HARMONY
    notes 4, {C4, F4, A4, Bb4}
    notes 6, {G4}
    notes 2, {F4}
    notes 8, {E4}
voice DRUMS
    notes 4, {SHORT}
end_pattern

pattern setting_out, BRISK
voice MELODY
    notes 2, {F4, A4, C5, A4, D5, R, C5, R}
    notes 2, {Bb4, D5, F5, D5}
    notes 8, {C5}
    notes 2, {A4, C5, F5, E5, D5, C5, Bb4, A4}
    notes 2, {G4, A4, Bb4, D5}
    notes 8, {C5}
voice BASS
    notes 4, {F2, C3, F2, C3, Bb2, D3, F2, C3}
    notes 4, {F2, A2, Bb2, D3, G2, Bb2, C3, E2}
voice HARMONY
    notes 4, {C4, F4, Bb4, A4, F4, Bb4, A4, F4}
    notes 4, {F4, A4, F4, D4, D4, G4, E4, G4}
march
end_pattern

pattern arriving, BRISK
voice MELODY
    notes 2, {F4, A4, C5, A4, D5, R, C5, R}
    notes 2, {Bb4, D5, F5, G5}
    notes 6, {A5}
    notes 2, {G5}
    notes 2, {F5, D5, C5, A4, Bb4, R, E5, R}
    notes 4, {F5, C5, F4, R}
voice BASS
    notes 4, {F2, C3, F2, C3, Bb2, D3, F2, A2}
    notes 4, {Bb2, A2, G2, C3, F2, C3, F2, C3}
voice HARMONY
    notes 4, {C4, F4, Bb4, A4, F4, D5, C5, A4}
    notes 4, {Bb4, F4, G4, Bb4, A4, E4, A3, R}
march
end_pattern

pattern uphill, BRISK
voice MELODY
    notes 6, {D5}
    notes 2, {E5, F5, E5, D5, A4}
    notes 6, {Bb4}
    notes 2, {C5, D5, C5, Bb4, F4}
    notes 2, {G4, R, G4, A4, Bb4, R, D5, R}
    notes 6, {Cs5}
    notes 2, {D5}
    notes 8, {E5}
voice BASS
    notes 4, {D2, A2, D3, A2, Bb2, F2, Bb2, A2}
    notes 4, {G2, D3, G2, Bb2, A2, E3, A2, Cs3}
voice HARMONY
    notes 4, {F4, D4, A4, F4, D4, Bb3, F4, D4}
    notes 4, {Bb3, D4, G4, Bb4, A4, E4, Cs5, A4}
march
end_pattern

pattern downhill, BRISK
voice MELODY
    notes 6, {F5}
    notes 2, {E5, D5, E5, F5, A5}
    notes 6, {G5}
    notes 2, {F5, D5, R, Bb4, R}
    notes 2, {B4, D5, G5, F5, D5, B4, G4, B4}
    notes 4, {C5, Bb4, A4, G4}
voice BASS
    notes 4, {D3, A2, D3, C3, Bb2, F2, Bb2, A2}
    notes 4, {G2, B2, D3, G2, C3, G2, C3, E2}
voice HARMONY
    notes 4, {A4, F4, A4, D5, D5, Bb4, F4, D4}
    notes 4, {G4, B4, F4, D4, E4, G4, F4, E4}
march
end_pattern

pattern tea_break, BRISK
voice MELODY
    notes 3, {A5, G5}
    notes 2, {F5}
    notes 8, {C5}
    notes 3, {G5, F5}
    notes 2, {E5}
    notes 8, {C5}
    notes 3, {F5, D5}
    notes 2, {Bb4}
    notes 4, {D5, F5}
    notes 8, {E5, G5}
voice BASS
    notes 8, {F2, A2, C3, E2, Bb2, G2, C3, C2}
voice HARMONY
    notes 8, {C5, A4, E5, G4, Bb4, Bb4, G4, Bb4}
voice DRUMS
    notes 4, {LOW, SHORT, R, SHORT}
end_pattern

pattern scaffold, BRISK
voice MELODY
    notes 2, {Bb4, D5, F5, Bb5}
    notes 4, {A5, F5}
    notes 2, {A4, C5, F5, A5}
    notes 4, {G5, F5}
    notes 2, {G4, Bb4, D5, G5, E5, C5, D5, E5}
    notes 2, {F5, G5, A5, F5}
    notes 8, {C5}
voice BASS
    notes 4, {Bb2, F3, Bb2, D3, A2, F3, A2, C3}
    notes 4, {G2, D3, C3, G2, F2, C3, F3, A2}
voice HARMONY
    notes 2, {R, F4, D4, F4, R, F4, D5, Bb4, R, F4, C4, F4, R, F4, C5, A4}
    notes 4, {D4, Bb4, G4, Bb4, A4, C5, F4, Eb4}
march
end_pattern

pattern ladder, BRISK
voice MELODY
    notes 2, {D5, C5, Bb4, C5}
    notes 4, {D5, F5}
    notes 2, {C5, Bb4, A4, Bb4}
    notes 4, {C5, F5}
    notes 1, {G4, A4, B4, C5, D5, E5, F5, G5}
    notes 4, {F5, D5}
    notes 2, {E5, G5, E5, D5}
    notes 8, {C5}
voice BASS
    notes 4, {Bb2, F2, Bb2, D3, F2, C3, A2, F2}
    notes 4, {G2, D3, B2, G2, C3, G2, C3, A2}
voice HARMONY
    notes 4, {F4, D4, Bb4, D5, A4, F4, A4, C5}
    notes 4, {D4, G4, B4, G4, G4, C5, E4, F4}
march
end_pattern

pattern rooftop, BRISK
voice MELODY
    notes 2, {D5, F5}
    notes 4, {Bb5}
    notes 2, {A5, G5, F5, D5, C5, F5}
    notes 4, {A5}
    notes 2, {G5, F5, E5, D5}
    notes 2, {Bb4, D5, G5, F5, E5, G5, C6, E5}
    notes 4, {F5, A4, G4, E4}
voice BASS
    notes 4, {Bb2, D3, Bb2, B2, C3, A2, D3, D2}
    notes 4, {G2, Bb2, C3, C2, F2, C3, G2, C3}
voice HARMONY
    notes 4, {Bb4, D5, D5, Gs4, A4, C5, A4, F4}
    notes 4, {G4, Bb4, C5, Bb4, A4, F4, Bb3, G3}
march
end_pattern

; "Spirit Level", a slow tune in E flat.
pattern water, SLOW
voice MELODY
    notes 4, {G4, Bb4}
    notes 6, {F5}
    notes 2, {Eb5}
    notes 4, {C5, Eb5}
    notes 8, {Bb4}
    notes 2, {Ab4, C5, Eb5, G5}
    notes 6, {F5}
    notes 2, {C5}
    notes 4, {Eb5, C5}
    notes 8, {D5}
    notes 4, {G4, Bb4}
    notes 6, {G5}
    notes 2, {F5}
    notes 4, {Eb5, C5}
    notes 8, {Ab5}
    notes 2, {G5, Eb5, Bb4, G4}
    notes 4, {Ab4, D5}
    notes 16, {Eb5}
voice BASS
    notes 4, {Eb2, Bb2, G3, Bb2, Ab2, Eb3, G2, Eb3}
    notes 4, {F2, C3, Ab3, C3, Bb2, F3, Bb2, Ab2}
    notes 4, {Eb2, Bb2, G3, Bb2, Ab2, Eb3, F2, C3}
    notes 4, {Bb2, G3, Bb2, F3, Eb3, Bb2, Eb2, R}
voice HARMONY
    notes 8, {Eb4, G4, Ab4, G4, F4, Ab4, G4, F4}
    notes 8, {Eb4, Bb4, Ab4, C5, Bb4, F4, G4, Bb4}
voice DRUMS
    notes 4, {R, SHORT, R, SHORT}
end_pattern

; "Down the Drain", in A minor, with the tune in the bass.
pattern underground, BRISK
voice MELODY
    notes 8, {R}
    notes 4, {E5, C5}
    notes 8, {R}
    notes 2, {B4, C5}
    notes 12, {A4}
    notes 4, {F5, D5}
    notes 8, {R}
    notes 2, {E5, Eb5}
    notes 4, {E5}
    notes 4, {A5, G5, E5, C5, D5, F5, E5, R}
    notes 4, {D5, C5, B4, Gs4}
    notes 16, {A4}
voice BASS
    notes 2, {A2, R, C3, E3, A2, R, G2, R, F2, R, A2, C3, F2, R, E2, R}
    notes 2, {D2, R, F2, A2, D3, R, B2, R, E2, R, Gs2, B2, E3, R, E2, R}
    notes 2, {A2, R, C3, E3, A2, R, G2, R, F2, R, A2, C3, E2, R, G2, R}
    notes 4, {D2, F2, E2, B2, A2, E2, A2, R}
voice HARMONY
    notes 8, {R, A4, R, F4, R, A4, R, Gs4}
    notes 8, {C5, A4, A4, B4, F4, E4, C4, R}
end_pattern

; "The Boiler Room", in D minor.
pattern castle, BRISK
voice MELODY
    notes 12, {D4}
    notes 2, {F4, A4}
    notes 12, {Gs4}
    notes 4, {A4}
    notes 4, {Bb4, A4, F4, D4}
    notes 16, {E4}
    notes 12, {D5}
    notes 2, {Cs5, D5}
    notes 12, {Eb5}
    notes 4, {Bb4}
    notes 4, {A4, G4, F4, E4}
    notes 16, {Cs4}
voice BASS
    notes 4, {D2, D3, C3, A2, D2, D3, B2, Gs2}
    notes 4, {G2, G3, D3, Bb2, A2, E3, Cs3, A2}
    notes 4, {D2, D3, C3, A2, Eb2, Eb3, Bb2, G2}
    notes 4, {A2, E3, Cs3, A2, A2, G2, F2, E2}
voice HARMONY
    notes 4, {R, F3, A3, F3, R, F3, B3, F3, R, G3, Bb3, G3, R, A3, Cs4, A3}
    notes 4, {R, F4, A4, F4, R, G4, Bb4, G4, R, Cs4, A3, G3, R, E3, A3, G3}
end_pattern

; "Head in the Clouds", in G, with six quavers to the bar.
pattern cloud, BRISK
voice MELODY
    notes 2, {G4, B4, D5, G5, Fs5, D5}
    notes 6, {E5, B4}
    notes 2, {C5, E5, G5, A5, G5, E5}
    notes 12, {D5}
    notes 2, {E5, G5, C6, B5, G5, D5}
    notes 2, {C5, E5, A5, G5, D5, B4}
    notes 2, {A4, C5, E5, D5, Fs5, A5}
    notes 12, {G5}
voice BASS
    notes 6, {G2, D3, E2, B2, C3, E3, D3, Fs2}
    notes 6, {C3, G2, A2, B2, C3, D3, G2, D3}
voice HARMONY
    notes 6, {D4, A4, G4, G4, G4, C5, Fs4, A4}
    notes 6, {C5, D5, A4, B4, E4, A4, B4, D5}
voice DRUMS
    notes 4, {LOW}
    notes 2, {SHORT}
    notes 6, {LONG}
end_pattern

; "After You"
pattern pipe, BRISK
voice MELODY
    notes 2, {C5, A4, F4, A4, G4, E4, C4, E4}
    notes 8, {F4}
voice BASS
    notes 4, {F2, A2, C3, C2, F2, R}
voice HARMONY
    notes 8, {F4, Bb3, A3}
voice DRUMS
    notes 4, {SHORT}
end_pattern

; "Overdrive"
pattern star, BRISK
voice MELODY
    notes 1, {A4, Cs5, E5, A5, E5, Cs5, E5, A5, G4, B4, D5, G5, D5, B4, D5, G5}
    notes 1, {F4, A4, C5, F5, C5, A4, C5, F5, E5, Gs5, B5, Gs5, E5, D5, B4, Gs4}
voice BASS
    notes 2, {A2, A3, A2, A3, G2, G3, G2, G3, F2, F3, F2, F3, E2, E3, E2, E3}
voice HARMONY
    notes 4, {E4, Cs4, D4, B3, C4, A3, B3, E4}
voice DRUMS
    notes 2, {LOW, SHORT, LONG, SHORT}
end_pattern

; The jingles. Those for a death and a level's end are over before the game would wait for them.

pattern death, QUICK
voice MELODY
    notes 2, {D5, Cs5, C5, R}
    notes 4, {Ab4, F4, D4}
    notes 12, {Cs4}
voice BASS
    notes 8, {R}
    notes 6, {Bb2, Ab2}
    notes 12, {A2}
voice HARMONY
    notes 2, {F4, E4, Eb4, R}
    notes 6, {D4, B3}
    slide
    notes 12, {A4}
end_pattern

; "Tools Down"
pattern game_over, SLOW
voice MELODY
    notes 3, {A4}
    notes 1, {Bb4}
    notes 4, {A4, F4, D4, G4, E4}
    notes 8, {D4}
voice BASS
    notes 8, {D3, Bb2, A2, D2}
voice HARMONY
    notes 8, {F4, Bb3, Cs4, F3}
end_pattern

; "Topping Out", in D.
pattern ending, SLOW
voice MELODY
    notes 6, {Fs5}
    notes 2, {E5}
    notes 4, {D5, A4, B4, D5}
    notes 8, {A4}
    notes 2, {G4, B4, E5, G5}
    notes 4, {Fs5, D5, B4, D5}
    notes 8, {E5}
    notes 6, {A5}
    notes 2, {G5}
    notes 4, {Fs5, D5, G5, B5}
    notes 8, {A5}
    notes 2, {G5, Fs5, E5, D5}
    notes 4, {E5, Cs5}
    notes 16, {D5}
voice BASS
    notes 8, {D3, Fs2, G2, D3, E2, B2, G2, A2}
    notes 8, {Fs2, B2, G2, Fs2, E2, A2, D2, R}
voice HARMONY
    notes 8, {A4, Fs4, G4, Fs4, E4, B4, G4, Cs5}
    notes 8, {D5, B4, D5, D5, B4, G4, Fs4, A4}
end_pattern

pattern castle_clear, BRISK
voice MELODY
    notes 2, {D5, A4, D5, E5}
    notes 4, {Fs5, A5}
    notes 2, {G5, Fs5, E5, D5}
    notes 4, {B4, G5}
    notes 2, {Fs5, D5, A4, Fs5}
    notes 4, {E5, Cs5}
    notes 12, {D5}
voice BASS
    notes 4, {D3, A2, D3, Fs2, G2, B2, G2, E2, A2, D3, A2, Cs3}
    notes 12, {D2}
voice HARMONY
    notes 8, {Fs4, D5, B4, G4, A4, G4}
    notes 12, {Fs4}
end_pattern

pattern level_clear, QUICK
voice MELODY
    notes 2, {F4, A4, C5, A4, Bb4, D5, F5, D5, C5, E5, G5, Bb5}
    notes 4, {A5, G5}
    notes 12, {F5}
voice BASS
    notes 8, {F2, Bb2, C3}
    notes 4, {F3, C3}
    notes 12, {F2}
voice HARMONY
    notes 4, {C4, F4, F4, Bb4, G4, C5, C5, Bb4}
    notes 12, {A4}
end_pattern

; "The Foreman's Coming". It is read a row on from its own, like all that follows it.
pattern hurry, QUICK - ROW_SIZE
voice MELODY
    notes 2, {A5, E5, A5, E5, A5, F5, A5, F5}
    notes 4, {G5}
    notes 8, {C6}
voice BASS
    notes 4, {A2, A3, F2, F3, G2}
    notes 8, {C3}
voice HARMONY
    notes 8, {C5, C5}
    notes 4, {D5}
    notes 8, {E5}
end_pattern

.res POOL_SIZE - pool_used, $FF

; The period of a pulse channel, from the frequencies of the octave of C2 in hundredths of a hertz.
PULSE_CLOCK = 178977300 / 16
.define HERTZ 6541, 6930, 7342, 7778, 8241, 8731, 9250, 9800, 10383, 11000, 11654, 12347

.macro period pitch
    hertz .set .mid(2 * ((pitch) .mod OCTAVE), 1, {HERTZ}) << (((pitch) - C2) / OCTAVE)
    cycles .set (2 * PULSE_CLOCK / hertz - 1) / 2
    .assert <cycles <> 0, error, "this period would be a rest"
    .dbyt cycles
.endmacro

; Code 0 means other things to most voices, so its pitch has another code too.
periods:
    period A4
    .assert * - periods = REST_CODE, error
    .dbyt 0
    .repeat PITCHES, i
        period LOWEST_PITCH + (FIRST_PITCH - LOWEST_PITCH + i) .mod PITCHES
    .endrepeat
PERIODS_SIZE = * - periods
look_symbol $281, periods, PERIODS_SIZE         ; MUSIC_PERIODS

.macro tempo semiquaver_frames
    .repeat ROW_SIZE, i
        .byte semiquaver_frames * .mid(2 * i, 1, {NOTE_VALUES})
    .endrepeat
.endmacro

lengths:
    tempo 8
    tempo 6
    tempo 4
LENGTHS_SIZE = * - lengths
