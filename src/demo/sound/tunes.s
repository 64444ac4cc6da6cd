; tunes.s: the music, which is dedicated to the public domain (CC0 1.0).

.include "plumb-bob.inc"
.include "score.inc"

.export leads_low, leads_high, basses_low, basses_high, drums_low, drums_high

.linecont +

.rodata

; By TUNE_
.define LEADS water, ground, cave, castle, cloud, star, clear, death, rescued, silence
.define BASSES water_bass, ground_bass, cave_bass, castle_bass, cloud_bass, star_bass, \
    clear_bass, death_bass, rescued_bass, silence
.define DRUMS silence, march, drips, hammers, silence, march, silence, silence, silence, silence

leads_low:   .lobytes LEADS
leads_high:  .hibytes LEADS
basses_low:  .lobytes BASSES
basses_high: .hibytes BASSES
drums_low:   .lobytes DRUMS
drums_high:  .hibytes DRUMS
.assert * - drums_high = TUNE_COUNT, error

part silence
    .byte STOP

; "Off to Work", in F. A beat is a quaver, and a line is a bar or two.
beat .set 12
part ground
    notes 1, {F4, A4, C5, A4, D5, R, C5, R}
    notes 1, {Bb4, D5, F5, D5}
    notes 3, {C5}
    notes 1, {R}
    notes 1, {A4, C5, F5, E5, D5, C5, Bb4, A4}
    notes 1, {G4, A4, Bb4, D5}
    notes 3, {C5}
    notes 1, {R}
    notes 1, {F4, A4, C5, A4, D5, R, C5, R}
    notes 1, {Bb4, D5, F5, G5}
    notes 3, {A5}
    notes 1, {G5}
    notes 1, {F5, D5, C5, A4, Bb4, R, E5, R}
    notes 2, {F5, C5, F4, R}

    notes 3, {D5}
    notes 1, {E5, F5, E5, D5, A4}
    notes 3, {Bb4}
    notes 1, {C5, D5, C5, Bb4, F4}
    notes 1, {G4, R, G4, A4, Bb4, R, D5, R}
    notes 3, {Cs5}
    notes 1, {D5}
    notes 2, {E5, R}
    notes 3, {F5}
    notes 1, {E5, D5, E5, F5, A5}
    notes 3, {G5}
    notes 1, {F5, D5, R, Bb4, R}
    notes 1, {B4, D5, G5, F5, D5, B4, G4, B4}
    notes 1, {C5, R, Bb4, R, A4, R, G4, R}
    repeat_after 128

part ground_bass
    notes 2, {F2, C3, F2, C3, Bb2, D3, F2, C3}
    notes 2, {F2, A2, Bb2, D3, G2, Bb2, C3, E2}
    notes 2, {F2, C3, F2, C3, Bb2, D3, F2, A2}
    notes 2, {Bb2, A2, G2, C3, F2, C3, F2, E2}
    notes 2, {D2, A2, D3, A2, Bb2, F2, Bb2, A2}
    notes 2, {G2, D3, G2, Bb2, A2, E3, A2, Cs3}
    notes 2, {D3, A2, D3, C3, Bb2, F2, Bb2, A2}
    notes 2, {G2, B2, D3, G2, C3, G2, C3, E2}
    repeat_after 128

part march
    notes 1, {THUD, TICK, SNARE, TICK, THUD, THUD, SNARE, TICK}
    repeat_after 8

; "Spirit Level", a slow tune in E flat with four beats to the bar.
beat .set 22
part water
    notes 2, {G4, Bb4}
    notes 3, {F5}
    notes 1, {Eb5}
    notes 2, {C5, Eb5}
    notes 4, {Bb4}
    notes 1, {Ab4, C5, Eb5, G5}
    notes 3, {F5}
    notes 1, {C5}
    notes 2, {Eb5, C5}
    notes 4, {D5}
    notes 2, {G4, Bb4}
    notes 3, {G5}
    notes 1, {F5}
    notes 2, {Eb5, C5}
    notes 4, {Ab5}
    notes 1, {G5, Eb5, Bb4, G4}
    notes 2, {Ab4, D5}
    notes 4, {Eb5, R}
    repeat_after 64

part water_bass
    notes 2, {Eb2, Bb2, G3, Bb2, Ab2, Eb3, G2, Eb3}
    notes 2, {F2, C3, Ab3, C3, Bb2, F3, Bb2, Ab2}
    notes 2, {Eb2, Bb2, G3, Bb2, Ab2, Eb3, F2, C3}
    notes 2, {Bb2, G3, Bb2, F3, Eb3, Bb2, Eb2, Bb2}
    repeat_after 64

; "Down the Drain", in A minor, with the tune in the bass.
beat .set 13
part cave
    notes 4, {R}
    notes 1, {E5, R, C5, R}
    notes 4, {R}
    notes 1, {B4, C5, A4, R}
    notes 4, {R}
    notes 1, {F5, R, D5, R}
    notes 4, {R}
    notes 1, {E5, Eb5, E5, R}
    notes 2, {A5, G5, E5, C5, D5, F5, E5, R}
    notes 1, {D5, R, C5, R, B4, R, Gs4, R}
    notes 4, {A4, R}
    repeat_after 64

part cave_bass
    notes 1, {A2, R, C3, E3, A2, R, G2, R, F2, R, A2, C3, F2, R, E2, R}
    notes 1, {D2, R, F2, A2, D3, R, B2, R, E2, R, Gs2, B2, E3, R, E2, R}
    notes 1, {A2, R, C3, E3, A2, R, G2, R, F2, R, A2, C3, E2, R, G2, R}
    notes 1, {D2, R, F2, A2, E2, R, B2, R, A2, R, E2, R, A2, R, R, R}
    repeat_after 64

part drips
    notes 1, {R, R, TICK, R, R, R, TICK, TICK}
    repeat_after 8

; "The Boiler Room", in D minor.
beat .set 10
part castle
    notes 6, {D4}
    notes 1, {F4, A4}
    notes 6, {Gs4}
    notes 2, {A4}
    notes 2, {Bb4, A4, F4, D4}
    notes 6, {E4}
    notes 2, {R}
    notes 6, {D5}
    notes 1, {Cs5, D5}
    notes 6, {Eb5}
    notes 2, {Bb4}
    notes 2, {A4, G4, F4, E4}
    notes 4, {Cs4, R}
    repeat_after 64

part castle_bass
    notes 1, {D2, D2, D3, D2, D2, D3, C3, A2, D2, D2, D3, D2, D2, D3, B2, Gs2}
    notes 1, {G2, G2, G3, G2, G2, G3, D3, Bb2, A2, A2, E3, A2, A2, E3, Cs3, A2}
    notes 1, {D2, D2, D3, D2, D2, D3, C3, A2, Eb2, Eb2, Eb3, Eb2, Eb2, Eb3, Bb2, G2}
    notes 1, {A2, A2, E3, A2, A2, E3, Cs3, A2, A2, G2, F2, E2, A2, G2, F2, E2}
    repeat_after 64

part hammers
    notes 1, {THUD, R, R, THUD, R, R, SNARE, R}
    repeat_after 8

; "Head in the Clouds", in G, with six beats to the bar.
beat .set 10
part cloud
    notes 1, {G4, B4, D5, G5, Fs5, D5}
    notes 3, {E5, B4}
    notes 1, {C5, E5, G5, A5, G5, E5}
    notes 3, {D5, R}
    notes 1, {E5, G5, C6, B5, G5, D5}
    notes 1, {C5, E5, A5, G5, D5, B4}
    notes 1, {A4, C5, E5, D5, Fs5, A5}
    notes 3, {G5, R}
    repeat_after 48

part cloud_bass
    notes 3, {G2, D3, E2, B2, C3, E3, D3, Fs2}
    notes 3, {C3, G2, A2, B2, C3, D3, G2, D3}
    repeat_after 48

; "Overdrive"
beat .set 6
part star
    notes 1, {A4, Cs5, E5, A5, E5, Cs5, E5, A5, G4, B4, D5, G5, D5, B4, D5, G5}
    notes 1, {F4, A4, C5, F5, C5, A4, C5, F5, E5, Gs5, B5, Gs5, E5, D5, B4, Gs4}
    repeat_after 32

part star_bass
    notes 2, {A2, A3, A2, A3, G2, G3, G2, G3, F2, F3, F2, F3, E2, E3, E2, E3}
    repeat_after 32

beat .set 8
part clear
    notes 1, {F4, A4, C5, A4, Bb4, D5, F5, D5, C5, E5, G5, Bb5}
    notes 2, {A5, G5}
    notes 6, {F5}
    .byte STOP

part clear_bass
    notes 4, {F2, Bb2, C3}
    notes 2, {F3, C3}
    notes 6, {F2}
    .byte STOP

part death
    notes 1, {D5, Cs5, C5, R}
    notes 2, {Ab4, F4, D4}
    notes 5, {Cs4}
    .byte STOP

part death_bass
    notes 4, {R}
    notes 3, {Bb2, Ab2}
    notes 5, {A2}
    .byte STOP

beat .set 12
part rescued
    notes 1, {D5, R, D5, E5}
    notes 2, {Fs5, A5}
    notes 1, {G5, Fs5, E5, D5}
    notes 2, {B4, G5}
    notes 1, {Fs5, D5, A4, Fs5}
    notes 2, {E5, Cs5}
    notes 8, {D5}
    .byte STOP

part rescued_bass
    notes 2, {D3, A2, D3, Fs2, G2, B2, G2, E2, A2, D3, A2, A2}
    notes 8, {D2}
    .byte STOP
