/* pl-mapper.h: the cartridge's board, which arranges memory for the CPU and the PPU.
 *
 * A mapper's state is only its registers. Pointers to banks are worked out from them after every
 * write, snapshot and change of cartridge. Every board has RAM at $6000.
 */
#pragma once

#include "nes/pl-fds.h"
#include "nes/pl-nes.h"

#include <stdbool.h>

#define PL_KIB 1024

typedef struct {
    guint64 written_at;
    guint8 shifted, n_shifted;
    guint8 regs[4];
} PlMmc1;

typedef struct {
    guint8 select;
    guint8 banks[8];
    guint8 mirroring;
    guint8 irq_period, irq_counter;
    bool irq_enabled;
} PlMmc3;

typedef union {
    guint8 latch;
    PlMmc1 mmc1;
    PlMmc3 mmc3;
    PlFds fds;
} PlMapperState;

/** Only `arrange` is required. */
typedef struct {
    guint number;
    void (*arrange)(PlNes *nes);
    void (*power)(PlNes *nes);
    guint8 (*read)(PlNes *nes, guint16 address);
    /** Returns: whether memory must be arranged anew */
    bool (*write)(PlNes *nes, guint16 address, guint8 value);
    /** Runs through the CPU's present cycle, and works out the mapper's due cycle. */
    void (*catch_up)(PlNes *nes);
    void (*count_a12)(PlNes *nes, guint64 cycle);
    guint (*get_rises_until_irq)(const PlNes *nes);
    /** Does the work of firmware at the jam opcode under PC. Returns: whether there is any */
    bool (*stand_in)(PlNes *nes);
} PlMapper;

/** The console's own copy of a cartridge. */
typedef struct {
    const PlMapper *mapper;
    PlNesMirroring mirroring;
    guint8 *prg, *chr, *trainer;
    gsize prg_size, chr_size; /* rounded up to whole banks; no CHR means RAM */
    PlDisk disk;
} PlBoard;

extern const PlMapper pl_mmc1, pl_mmc3, pl_fds;

/** Returns: %FALSE with a %PL_NES_ERROR, leaving nothing to clear */
bool pl_board_init(PlBoard *board, const PlNesCartridge *cartridge, GError **error);
void pl_board_clear(PlBoard *board);

void pl_mapper_power(PlNes *nes);
void pl_mapper_arrange(PlNes *nes);
void pl_mapper_catch_up(PlNes *nes);
void pl_mapper_write(PlNes *nes, guint16 address, guint8 value);

/* For the mappers. Banks wrap round at the end of the ROM, and -1 is the last. */
void pl_mapper_map_ram(PlNes *nes, guint address, gsize size, guint8 *ram);
void pl_mapper_map_prg(PlNes *nes, guint address, gsize size, int bank);
void pl_mapper_map_chr(PlNes *nes, guint address, gsize size, int bank);
void pl_mapper_mirror(PlNes *nes, PlNesMirroring mirroring);
