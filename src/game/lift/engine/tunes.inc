; tunes.inc: the numbers of tunes.

; Bits of the driver's queue for areas
TUNE_OVERWORLD = %00000001
TUNE_SILENCE   = %10000000

FIRST_EXTRA = 9                 ; as PL_SETUP_FIRST_EXTRA_TUNE
