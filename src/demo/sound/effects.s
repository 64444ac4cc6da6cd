; effects.s: the sound effects, which are dedicated to the public domain (CC0 1.0).

.include "plumb-bob.inc"
.include "score.inc"

.export effects_low, effects_high

.linecont +

.rodata

; By EFFECT_
.define EFFECTS jump, stroke, clink, squash, thwack, knock, sprouting, power, life, hurt, pipe, \
    spark, boing, pole, count, pause, break, bang, roar

effects_low:  .lobytes EFFECTS
effects_high: .hibytes EFFECTS
.assert * - effects_high = EFFECT_COUNT, error

; Notes of so many frames each.
.macro effect name, frames, list
    name: .byte LENGTH | frames, list, STOP
.endmacro

effect jump,      2, {F4, A4, C5, D5, F5}
effect stroke,    2, {C4, G4, E4}
effect clink,     4, {A5, C6, F6, F6}
effect squash,    2, {G4, C4, G3, C5}
effect thwack,    2, {D5, A5, D4}
effect knock,     3, {A2, F2}
effect sprouting, 3, {F3, C4, A3, F4, C4, A4, F4, C5}
effect power,     4, {F4, C5, G4, D5, A4, E5, C5, F5, A5}
effect life,      6, {F5, C6, A5, D6, C6, F6}
effect hurt,      3, {A5, Eb5, F5, B4, Cs5, G4, A4, Eb4}
effect pipe,      4, {C4, G3, Bb3, F3, Ab3, Eb3, C3}
effect spark,     1, {C6, G5, C5, G4}
effect boing,     2, {C3, G3, C4, G3, E4, C4, G4, C5}
effect pole,      4, {F6, D6, C6, A5, F5, D5, C5, A4, F4, D4, C4, A3, F3}
effect count,     1, {F6, R}
effect pause,     6, {A5, F5, C5}
effect break,     3, {9, 12, 8, 13, 14}
effect bang,     20, {14}
effect roar,      6, {12, 11, 10, 11, 12, 13}
