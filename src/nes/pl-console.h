/* pl-console.h: the console's insides, shared by its chips and by nothing outside this folder.
 *
 * The CPU leads and counts cycles. Every other chip sleeps until the CPU touches it, or until its
 * due cycle: the earliest at which it could interrupt. It then catches up in one go. Interrupts
 * carry the cycle in which they arose, so finding one late does not move it.
 */
#pragma once

#include "nes/pl-apu.h"
#include "nes/pl-cpu.h"
#include "nes/pl-mapper.h"
#include "nes/pl-nes-inspect.h"
#include "nes/pl-ppu.h"
#include "nes/pl-synth.h"

/** A cycle that never comes, with room left to add to it. */
#define PL_NEVER (G_MAXUINT64 / 2)

#define PL_PAGE_SIZE 0x800
#define PL_N_PAGES (0x10000 / PL_PAGE_SIZE)
#define PL_CHR_RAM_SIZE 0x2000
#define PL_DISK_RAM_SIZE 0x6000

typedef enum {
    PL_CHIP_PPU,
    PL_CHIP_APU,
    PL_CHIP_MAPPER,
    PL_N_CHIPS
} PlChip;
typedef enum {
    PL_IRQ_FRAME,
    PL_IRQ_DMC,
    PL_IRQ_MAPPER,
    PL_N_IRQS
} PlIrq;

typedef struct {
    guint8 held[PL_NES_N_PADS];
    guint8 shifted[PL_NES_N_PADS];
    bool strobe;
    bool were_read;
} PlPads;

/** All that a snapshot holds. It has no pointers. */
typedef struct {
    guint64 cycle;       /* during a bus access, that access counts as done */
    guint64 call_cycles; /* spent in pl_nes_call(), while the clock stood still */
    guint64 frame;
    guint64 due[PL_N_CHIPS];
    guint64 nmi_at;
    guint64 irq_at[PL_N_IRQS];
    guint64 irq_dropped_at;
    bool in_reset;
    bool jammed;
    bool oam_dma_wanted;
    guint8 oam_dma_page;
    guint8 open_bus;

    PlCpu cpu;
    PlPads pads;
    PlPpu ppu;
    PlApu apu;
    PlMapperState mapper;
    guint8 ram[PL_NES_RAM_SIZE];
    guint8 wram[PL_NES_WRAM_SIZE];

    /* Snapshots end before those of these that the cartridge lacks. */
    _Alignas(8) guint8 chr_ram[PL_CHR_RAM_SIZE];
    guint8 disk_ram[PL_DISK_RAM_SIZE];
} PlState;

/** What differs between regions. */
typedef struct {
    double cycles_per_second;
    double dots_per_frame;
    guint dots_per_5_cycles;
    guint pre_render_line;
    bool skips_a_dot;
} PlTiming;

struct PlNes {
    PlState state;

    /* The address spaces as the mapper has arranged them; NULL where no plain memory is. */
    guint8 *readable[PL_N_PAGES];
    guint8 *writable[PL_N_PAGES];
    guint8 *chr_pages[PL_N_CHR_PAGES];
    guint8 *nametables[PL_N_NAMETABLES];

    PlBoard board;
    PlNesRegion region;
    PlTiming timing;
    bool shortcuts;

    /* For the frame being run. */
    bool frame_ended;
    PlNesPicture *picture;
    bool sounding;
    PlPpuScratch scratch;
    PlSynth synth;

    /* For the call being run. */
    const PlNesCall *call;
    guint64 call_started_at;
    PlNesRegisters call_registers;
};

static inline void pl_irq_raise(PlNes *nes, PlIrq irq, guint64 cycle)
{
    nes->state.irq_at[irq] = MIN(nes->state.irq_at[irq], cycle);
}

static inline bool pl_irq_is_raised(const PlNes *nes, PlIrq irq)
{
    return nes->state.irq_at[irq] != PL_NEVER;
}

/** An instruction that drops the line in its last cycle is too late: the CPU has seen it. */
static inline void pl_irq_drop(PlNes *nes, PlIrq irq)
{
    if (nes->state.irq_at[irq] < nes->state.cycle)
        nes->state.irq_dropped_at = nes->state.cycle;
    nes->state.irq_at[irq] = PL_NEVER;
}

/** Returns: the cycle in which the IRQ line went low, or %PL_NEVER */
static inline guint64 pl_irq_get_start(const PlNes *nes)
{
    const guint64 *at = nes->state.irq_at;

    return MIN(at[PL_IRQ_FRAME], MIN(at[PL_IRQ_DMC], at[PL_IRQ_MAPPER]));
}

/** Tells the running call's watches of an access. */
void pl_call_notify(PlNes *nes, PlNesAccessKind kind, guint16 address, guint8 value);
