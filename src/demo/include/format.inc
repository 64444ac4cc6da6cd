; format.inc: the level format, which the cartridge shares with the game that the editor is for.

ROWS         = 13
PAGE_COLUMNS = 16
CELL         = 16               ; pixels, each way
GRID_TOP     = 32               ; screen y of row 0
GRID_BYTES   = ROWS * PAGE_COLUMNS

.enum
    TYPE_WATER
    TYPE_GROUND
    TYPE_UNDERGROUND
    TYPE_CASTLE
.endenum

.enum
    STYLE_TREES
    STYLE_MUSHROOMS
    STYLE_CANNONS
    STYLE_CLOUD
.endenum

FIRST_COLOUR_MODE = 4

; Object stream
HEADER_BYTES   = 2
END_OF_OBJECTS = $FD
PAGE_FLAG      = $80
ROW_WIDE       = 12
ROW_COMMAND    = 13
ROW_ATTRIBUTES = 14
ROW_TALL       = 15
SLOTS          = 3
NO_SLOT        = $FF

; Metatiles
AIR              = $00
BRIDGE_RAIL      = $0B
PIPE_MOUTH_LEFT  = $10
PIPE_MOUTH_RIGHT = $11
TREE_LEFT        = $16
TREE_MIDDLE      = $17
TREE_RIGHT       = $18
MUSHROOM_LEFT    = $19
MUSHROOM_MIDDLE  = $1A
MUSHROOM_RIGHT   = $1B
SIDE_PIPE_MOUTH  = $1F
BUMPED           = $23
POLE_BALL        = $24
POLE             = $25
ROPE             = $40
BLANK_ROPE       = $44
TREE_TRUNK       = $4C
STEM_TOP         = $4F
STEM             = $50
SHINY_BRICK      = $51
DULL_BRICK       = $52
DIRT             = $54
FIRST_ITEM_BRICK = $55
DULL_ITEM_BRICKS = 5            ; from a shiny one to its dull twin
HIDDEN_COIN      = $5F
HIDDEN_LIFE      = $60
SQUARE_BLOCK     = $61
MASONRY          = $62
BRIDGE           = $63
CANNON_BARREL    = $64
CANNON_MOUNT     = $65
CANNON_BASE      = $66
SPRING_TOP       = $67
SPRING_BASE      = $68
WATER_PIPE_TOP   = $6B
WATER_PIPE_MOUTH = $6C
FLAG_BALL        = $6D
WATER_SURFACE    = $86
WATER            = $87
CLOUD_BLOCK      = $88
COIN_BLOCK       = $C0
POWER_BLOCK      = $C1
COIN             = $C2
WATER_COIN       = $C3
USED_BLOCK       = $C4
AXE              = $C5

ITEM_BLOCK_KINDS = 14

; What a metatile is to whoever touches it. Solid classes are negative.
CLASS_AIR    = $00
CLASS_COIN   = $01
CLASS_HIDDEN = $02
CLASS_POLE   = $03
CLASS_AXE    = $04
CLASS_SOLID  = $80
CLASS_BRICK  = $81
CLASS_ITEM   = $82
