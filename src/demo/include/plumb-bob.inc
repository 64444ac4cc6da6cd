; plumb-bob.inc: what every module of the program includes.
;
; A module exports its public routines, and finds those of others by name when it is linked.
; Routines may change A, X and Y unless they say otherwise, with one exception: a routine that
; takes a body in X returns with that body still in X.

.autoimport on
.macpack longbranch

.include "demo-constants.inc"
.include "console.inc"
.include "macros.inc"
.include "format.inc"
.include "bodies.inc"
.include "game.inc"
.include "sounds.inc"
.include "ram.inc"

.code
