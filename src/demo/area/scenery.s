; scenery.s: the foregrounds and the castle, in the shapes that the editor reads.

.include "plumb-bob.inc"

.export fore_scenery_offsets, fore_scenery_columns, castle_metatiles

.rodata

SEAFLOOR = $69
CRENEL   = $45
WINDOW_L = $46
WALL     = $47
WINDOW_R = $48
PARAPET  = $49
ARCH     = $4A
DOORWAY  = $4B

fore_scenery_offsets:
    .byte 0, ROWS, 2 * ROWS

fore_scenery_columns:
    ; Under water
    .byte WATER_SURFACE
    .res 10, WATER
    .res 2, SEAFLOOR
    ; A wall
    .res 5, AIR
    .byte CRENEL
    .res 5, WALL
    .res 2, AIR
    ; Water or lava along the bottom
    .res 11, AIR
    .byte WATER_SURFACE, WATER

; A castle shows as many rows of this as it is high. Each reads from right to left.
castle_metatiles:
    .byte CRENEL,   AIR,      AIR,      AIR,      CRENEL
    .byte WALL,     CRENEL,   CRENEL,   CRENEL,   WALL
    .byte PARAPET,  PARAPET,  PARAPET,  PARAPET,  PARAPET
    .byte WINDOW_R, WALL,     ARCH,     WALL,     WINDOW_L
    .byte WALL,     WALL,     DOORWAY,  WALL,     WALL
    .byte WALL,     PARAPET,  PARAPET,  PARAPET,  WALL
    .byte WALL,     WALL,     WALL,     WALL,     WALL
    .byte WALL,     WINDOW_R, WINDOW_L, WINDOW_L, WALL
    .byte PARAPET,  WALL,     WALL,     WALL,     PARAPET
    .byte ARCH,     WALL,     WINDOW_L, WALL,     ARCH
    .byte DOORWAY,  WALL,     WALL,     WALL,     DOORWAY
