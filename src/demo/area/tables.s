; tables.s: the metatiles of floors and objects. The editor reads these too.
;
; Tables by type are in the order water, ground, underground, castle. Tables by column are indexed
; by the columns still to come, so they read from right to left.

.include "plumb-bob.inc"

.export floor_metatiles, floor_bits, collision_minimum, frenzy_ids, pulley_metatiles
.export side_pipe_shaft, side_pipe_top, side_pipe_bottom, pipe_metatiles, coin_metatiles
.export bridge_end_rows, bridge_end_metatiles, solid_metatiles, brick_metatiles
.export stair_heights, stair_rows, hole_metatiles, item_block_metatiles

CHAIN            = $0C
PLAIN_PIPE_LEFT  = $12
PLAIN_PIPE_RIGHT = $13
SHAFT_LEFT       = $14
SHAFT_RIGHT      = $15
SIDE_MOUTH_TOP   = $1C
SIDE_TOP         = $1D
JOINT_TOP        = $1E
SIDE_BOTTOM      = $20
JOINT_BOTTOM     = $21
CORAL            = $22
PULLEY_ROPE      = $41
PULLEY_LEFT      = $42
PULLEY_RIGHT     = $43
SEAFLOOR         = $69
CASTLE_BRIDGE    = $89

.rodata

floor_metatiles: .byte SEAFLOOR, DIRT, DULL_BRICK, MASONRY
solid_metatiles: .byte SEAFLOOR, SQUARE_BLOCK, SQUARE_BLOCK, MASONRY
brick_metatiles: .byte CORAL, SHINY_BRICK, DULL_BRICK, DULL_BRICK, CLOUD_BLOCK
coin_metatiles:  .byte WATER_COIN, COIN, COIN, COIN
hole_metatiles:  .byte WATER, AIR, AIR, AIR

; Row 0 is the lowest bit.
floor_bits:
    .word %0000000000000, %1100000000000, %1100000000001, %1100000000111
    .word %1100000001111, %1100011111111, %1111100000001, %1111100000111
    .word %1111100001111, %1111110000001, %0000000000001, %1111110001111
    .word %1111111110001, %1100011111001, %1100011110001, %1111111111111

; In each group of 64, the metatiles below this one are scenery.
collision_minimum: .byte PIPE_MOUTH_LEFT, SHINY_BRICK, CLOUD_BLOCK, COIN_BLOCK

; Then five shiny and five dull bricks, with a power-up, a vine, a star, coins and a life.
item_block_metatiles:
    .byte POWER_BLOCK, COIN_BLOCK, HIDDEN_COIN, HIDDEN_LIFE
    .repeat 10, i
        .byte FIRST_ITEM_BRICK + i
    .endrepeat

pipe_metatiles:
    .byte PIPE_MOUTH_RIGHT, PIPE_MOUTH_LEFT, SHAFT_RIGHT, SHAFT_LEFT
    .byte PLAIN_PIPE_RIGHT, PLAIN_PIPE_LEFT, SHAFT_RIGHT, SHAFT_LEFT
side_pipe_shaft:  .byte SHAFT_RIGHT, SHAFT_LEFT, AIR, AIR
side_pipe_top:    .byte SHAFT_RIGHT, JOINT_TOP, SIDE_TOP, SIDE_MOUTH_TOP
side_pipe_bottom: .byte SHAFT_RIGHT, JOINT_BOTTOM, SIDE_BOTTOM, SIDE_PIPE_MOUTH

pulley_metatiles: .byte PULLEY_LEFT, PULLEY_ROPE, PULLEY_RIGHT

bridge_end_rows:      .byte 6, 7, 8
bridge_end_metatiles: .byte AXE, CHAIN, CASTLE_BRIDGE

; From the last step to the first; a height is less 1.
stair_heights: .byte 7, 7, 6, 5, 4, 3, 2, 1, 0
stair_rows:    .byte 3, 3, 4, 5, 6, 7, 8, 9, 10

frenzy_ids: .byte ID_LEAPING_FISH, ID_VOLLEY, ID_CALM
