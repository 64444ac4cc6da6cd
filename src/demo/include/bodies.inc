; bodies.inc: everything that moves is a body, an index into the body_ arrays of ram.inc.
;
; A body is 16 pixels wide. Speeds are signed, in sixteenths of a pixel a frame.

; Bodies
ENEMY_SLOTS   = 5               ; from 0
ITEM          = 5               ; a power-up, a vine or the flag
HERO          = 6
FIRST_SHOT    = 7
FIRST_MISSILE = 9
BUMP          = 11
FIRST_EFFECT  = 12
BODIES        = 16

ON_SCREEN = 1                   ; body_y_high: 0 is above the screen, 2 below

FACING_LEFT  = 0
FACING_RIGHT = SPRITE_MIRRORED

MAX_FALL_SPEED = 72
BODY_GRAVITY   = 4
LANDING_DEPTH  = 6              ; feet further than this into a cell have missed its top

; The height from a body's y to its feet
ENEMY_SOLE = 24
HERO_SOLE  = 32

; body_traits
HARMFUL   = $80
STOMPABLE = $40
BURNABLE  = $20
MORTAL    = $10                 ; falls to a star, a sliding shell or a block bumped under it
JOSTLING  = $08                 ; turns round on meeting another that is
ANIMATED  = $04                 ; alternates between body_pose and the next frame
PICKUP    = $02
SHELLED   = $01

; body_tint: a sprite palette in place of the frame's own, with any of the SPRITE_ flags
OWN   = 0
COOL  = 1
HOT   = 2
STEEL = 3

; body_pose: a FRAME_, or one of these
.enum
    LOOK_NONE = FRAME_COUNT
    LOOK_LIFT
    LOOK_LIFT_PAIR
    LOOK_FIREBAR
    LOOK_VINE
.endenum

; Ids of the level format
ID_SNAIL        = $00
ID_STEEL_SNAIL  = $02
ID_WALKER       = $06
ID_RIVET        = $08
ID_SLOW_FISH    = $0A
ID_DWELLER      = $0D
ID_RIDER        = $11
ID_SPIKY        = $12
ID_LEAPING_FISH = $14
ID_FLAME        = $15
ID_VOLLEY       = $17
ID_CALM         = $18
ID_FIREBAR      = $1B
ID_BALANCE_LIFT = $24
ID_BOSS         = $2D
ID_VINE         = $2F
ID_FLAG         = $30
ID_SPRING       = $32
ID_FRIEND       = $35
ID_FIRST_GROUP  = $37

; Ids of the program's own, which no record can ask for
.enum
    ID_GROW = ID_FRIEND + 1
    ID_FIRE
    ID_STAR
    ID_LIFE
    ID_SHOT
    ID_MISSILE
    ID_BUMP
    ID_COIN
    ID_DEBRIS
    ID_PUFF
    ID_BUBBLE
    ID_COUNT
.endenum

; A row of the table in kinds.s
.struct Kind
    start     .addr
    behaviour .addr
    look      .byte
    tint      .byte
    traits    .byte
    shape     .byte
.endstruct
