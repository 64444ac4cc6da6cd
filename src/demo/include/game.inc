; game.inc: the states of the game and of its hero. The editor relies on these values.

.enum
    MODE_TITLE
    MODE_PLAY
    MODE_ENDING
    MODE_GAME_OVER
.endenum

.enum
    TASK_LOAD
    TASK_CARD
    TASK_BUILD
    TASK_RUN
.endenum

.enum
    ENTRY_START
    ENTRY_DROP
    ENTRY_RISE
    ENTRY_FALL
.endenum

.enum
    STATE_RISING
    STATE_CLIMBING_IN
    STATE_SIDE_PIPE
    STATE_DOWN_PIPE
    STATE_POLE
    STATE_WALKING_OFF
    STATE_LIFE_LOST
    STATE_WALKING_IN
    STATE_CONTROL
    STATE_COLLAPSE
    STATE_RESCUE
    STATE_DYING
.endenum

.enum
    MOTION_STANDING
    MOTION_JUMPING
    MOTION_FALLING
    MOTION_CLIMBING
.endenum

.enum
    POWER_NONE
    POWER_BIG
    POWER_FIRE
.endenum

COLUMNS_AHEAD = 24              ; built from the screen's left edge on
TIMER_DIGITS  = 3
SCORE_DIGITS  = 6

; What each 1 stands for in the tables of rules.s
STAR_TICK         = 16          ; frames
SHORT_TICK        = 8
ACCELERATION_STEP = 4           ; 256ths

; Background palettes
TEXT_PALETTE = 2
GOLD_PALETTE = 3

; In a message, codes below a space stand for message_values. See text.s.
.enum
    END_OF_LINE
    VALUE_1
    VALUE_2
    VALUE_3
.endenum
END_OF_MESSAGE = $FF

; A line of a message, centred on the screen.
.macro centred row, text
    .byte (NAMETABLE_COLUMNS - .strlen(text)) / 2, row, text, END_OF_LINE
.endmacro

; Starts to type a message on the screen. Changes A and Y.
.macro say message
    lda #<message
    ldy #>message
    jsr start_message
.endmacro

; Adds points, a multiple of 100. Changes A and Y.
.macro award points
    lda #(points) / 100
    jsr add_hundreds
.endmacro
