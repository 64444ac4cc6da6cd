; console.inc: the registers and measures of the NES.

PPU_CONTROL = $2000
PPU_MASK    = $2001
PPU_STATUS  = $2002
OAM_ADDRESS = $2003
PPU_SCROLL  = $2005
PPU_ADDRESS = $2006
PPU_DATA    = $2007

; Four registers for each sound channel.
APU_VOLUME      = $4000
APU_SWEEP       = $4001
APU_PERIOD_LOW  = $4002
APU_PERIOD_HIGH = $4003
PULSE_1         = 0
PULSE_2         = 4
TRIANGLE        = 8
NOISE           = 12

APU_SAMPLES  = $4010
OAM_DMA      = $4014
APU_CHANNELS = $4015
PAD_1        = $4016
APU_FRAME    = $4017

CONTROL_USUAL     = %10010000   ; NMI on, background tiles at $1000
CONTROL_DOWNWARDS = %00000100
MASK_PICTURE      = %00011110

NAMETABLES        = $2000
NAMETABLE_COLUMNS = 32
ATTRIBUTES        = $23C0
ATTRIBUTE_BYTES   = 64
PALETTES          = $3F00
PALETTE_BYTES     = 32
BLACK             = $0F

SCREEN_WIDTH  = 256
SCREEN_HEIGHT = 240

.struct Sprite
    top        .byte
    tile       .byte
    attributes .byte
    left       .byte
.endstruct

SPRITE_PALETTE     = %00000011
SPRITE_BEHIND      = %00100000
SPRITE_MIRRORED    = %01000000
SPRITE_UPSIDE_DOWN = %10000000

BUTTON_A      = $80
BUTTON_B      = $40
BUTTON_SELECT = $20
BUTTON_START  = $10
BUTTON_UP     = $08
BUTTON_DOWN   = $04
BUTTON_LEFT   = $02
BUTTON_RIGHT  = $01
