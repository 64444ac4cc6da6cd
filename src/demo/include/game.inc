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

; Messages. See text.s.
END_OF_MESSAGE = 0
END_OF_CARD    = $FF            ; ends those that `card_offsets` leads to
MESSAGE_VALUES = 3
REPEATS        = %01000000

; Offsets in `messages`
MESSAGE_THANKS    = 0
MESSAGE_FRIEND    = 2
MESSAGE_ENDING    = 4
MESSAGE_LAST      = 8

; Indices in `card_offsets`
CARD_STATUS    = 0
CARD_LEVEL     = 1
CARD_GAME_OVER = 3

; Starts a packet of a message, which `count` characters must follow.
.macro text_at column, row, count
    .dbyt NAMETABLES + (row) * NAMETABLE_COLUMNS + (column)
    .byte count
.endmacro

; A line of a message.
.macro text_line column, row, text
    text_at {column}, row, .strlen(text)
    .byte text
.endmacro

; The same, centred on the screen.
.macro centred row, text
    text_line {(NAMETABLE_COLUMNS + 1 - .strlen(text)) / 2}, row, text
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
