; sounds.inc: the names of the tunes and effects, in the order of their tables.

; Bits of area_queue
TUNE_OVERWORLD   = 1 << 0
TUNE_WATER       = 1 << 1
TUNE_UNDERGROUND = 1 << 2
TUNE_CASTLE      = 1 << 3
TUNE_CLOUD       = 1 << 4
TUNE_PIPE        = 1 << 5
TUNE_STAR        = 1 << 6
TUNE_SILENCE     = 1 << 7

; Bits of jingle_queue
JINGLE_DEATH        = 1 << 0
JINGLE_GAME_OVER    = 1 << 1
JINGLE_ENDING       = 1 << 2
JINGLE_CASTLE_CLEAR = 1 << 3
JINGLE_SPARE        = 1 << 4
JINGLE_LEVEL_CLEAR  = 1 << 5
JINGLE_HURRY        = 1 << 6
JINGLE_SILENCE      = 1 << 7

.enum
    EFFECT_JUMP
    EFFECT_STROKE
    EFFECT_COIN
    EFFECT_STOMP
    EFFECT_KICK
    EFFECT_BUMP
    EFFECT_SPROUT
    EFFECT_POWER
    EFFECT_LIFE
    EFFECT_HURT
    EFFECT_PIPE
    EFFECT_SHOT
    EFFECT_SPRING
    EFFECT_POLE
    EFFECT_TICK
    EFFECT_PAUSE
    EFFECT_BREAK                ; this one and the rest are noises
    EFFECT_BANG
    EFFECT_FLAME
    EFFECT_COUNT
.endenum

; Changes A and Y.
.macro sound effect
    lda #effect
    jsr play_effect
.endmacro
