; cartridge.s: the file's header, the CPU's vectors and the art.

.include "plumb-bob.inc"

PRG_BANKS          = 2
CHR_BANKS          = 1
VERTICAL_MIRRORING = 1

.segment "HEADER"
    .byte "NES", $1A, PRG_BANKS, CHR_BANKS, VERTICAL_MIRRORING

.segment "VECTORS"
    .addr nmi, reset, irq

.segment "CHR"
    .incbin "demo.chr"

.rodata
.export metatile_groups_low, metatile_groups_high, packets_low, packets_high
.export type_packets, mode_packets, backdrop_colours, player_colours, colour_cycle, cycle_palettes
.export frames_low, frames_high, pictures_low, pictures_high
.export back_scenery_offsets, back_scenery_columns, back_scenery_metatiles
.include "demo-graphics.inc"
