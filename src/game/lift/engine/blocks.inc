; blocks.inc: the flags of each metatile, as in game/layout/pl-behaviour.h.

import flags, METATILE_FLAGS
import stand_ins, STAND_INS

STAND_IN = %00000111
NEW      = %00001000
BLOCKS   = %00010000
FIRM     = %00100000
CLIMB    = %01000000
SPECIAL  = %10000000            ; a ladder lacks BLOCKS, a hazard lacks CLIMB, a platform has both
