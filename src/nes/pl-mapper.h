/* pl-mapper.h: the cartridge's board, which arranges memory for the CPU and the PPU.
 *
 * A mapper is a PlMapper, in a file of `boards` unless it is just a latch, and a line in
 * PL_MAPPERS.
 *
 * Its registers and memory are at `board.state`, which is zeroed at power-on and is in snapshots.
 * Pointers to banks are not kept there: `arrange` works them out, after a write or a snapshot.
 * Every board has RAM at $6000.
 */
#pragma once

#include "nes/pl-console.h"

/* As X(iNES number, name), by number. */
#define PL_MAPPERS(X)          \
    X(0, nrom)                 \
    X(1, mmc1)                 \
    X(2, uxrom)                \
    X(3, cnrom)                \
    X(4, mmc3)                 \
    X(5, mmc5)                 \
    X(PL_NES_MAPPER_DISK, fds) \
    X(24, vrc6a)               \
    X(26, vrc6b)               \
    X(66, gxrom)

#define PL_DECLARE_MAPPER(number, name) extern const PlMapper pl_mapper_##name;
PL_MAPPERS(PL_DECLARE_MAPPER)

void pl_mapper_power(PlNes *nes);
void pl_mapper_catch_up(PlNes *nes);
void pl_mapper_write(PlNes *nes, guint16 address, guint8 value);

/* For the mappers. Banks wrap round at the end of the ROM, and -1 is the last. */
void pl_mapper_map_ram(PlNes *nes, guint address, gsize size, guint8 *ram);
void pl_mapper_protect(PlNes *nes, guint address, gsize size);
void pl_mapper_map_prg(PlNes *nes, guint address, gsize size, int bank);
void pl_mapper_map_chr(PlNes *nes, guint address, gsize size, int bank);
void pl_mapper_map_chr_for(PlNes *nes, PlChrReader reader, guint address, gsize size, int bank);
void pl_mapper_mirror(PlNes *nes, PlNesMirroring mirroring);
