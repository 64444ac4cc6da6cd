; ram.s: reserves the variables of ram.inc.

RESERVE_RAM = 1
.include "plumb-bob.inc"
