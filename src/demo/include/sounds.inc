; sounds.inc: the names of the tunes and effects, in the order of their tables.

.enum
    TUNE_WATER
    TUNE_GROUND
    TUNE_UNDERGROUND
    TUNE_CASTLE
    TUNE_CLOUD
    TUNE_STAR
    TUNE_CLEAR
    TUNE_DEATH
    TUNE_RESCUE
    TUNE_SILENCE
    TUNE_COUNT
.endenum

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

; Changes A and Y.
.macro music tune
    lda #tune
    jsr play_tune
.endmacro
