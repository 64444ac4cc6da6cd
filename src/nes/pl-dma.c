/* The DMA unit halts the CPU, then reads on one cycle of each pair and writes on the other. A
 * sample for the DMC goes before a byte for OAM, but needs two cycles of notice.
 */
#include "nes/pl-bus.h"

#define DMC_NOTICE 2
#define OAM_CYCLES (2 * PL_NES_OAM_SIZE)

typedef struct {
    guint16 halted_address;
    guint64 started_at;
    guint oam_cycles_left;
    guint8 byte;
} Dma;

static bool next_cycle_reads(const PlNes *nes)
{
    return nes->state.cycle % 2 == 0;
}

static bool sample_is_wanted(PlNes *nes)
{
    if (nes->state.cycle >= nes->state.due[PL_CHIP_APU])
        pl_apu_catch_up(nes);
    return nes->state.apu.dmc.dma_at <= nes->state.cycle;
}

/* The halted CPU repeats its read. A pad takes such a run of reads as one. */
static void repeat_read(PlNes *nes, const Dma *dma)
{
    if (dma->halted_address == PL_BUS_PAD_1 || dma->halted_address == PL_BUS_PAD_2)
        nes->state.cycle++;
    else
        pl_bus_read_for_dma(nes, dma->halted_address);
}

static void run_cycle(PlNes *nes, Dma *dma)
{
    const PlDmc *dmc = &nes->state.apu.dmc;
    bool reads = next_cycle_reads(nes);
    bool holds_byte = dma->oam_cycles_left % 2 != 0;

    if (reads && MAX(dmc->dma_at, dma->started_at) + DMC_NOTICE <= nes->state.cycle) {
        pl_apu_deliver_sample(nes, pl_bus_read_for_dma(nes, dmc->address));
    } else if (reads && dma->oam_cycles_left > 0) {
        guint offset = (OAM_CYCLES - dma->oam_cycles_left--) / 2;

        dma->byte = pl_bus_read_for_dma(nes, nes->state.oam_dma_page << 8 | offset);
    } else if (holds_byte) {
        pl_bus_write(nes, PL_PPU_OAM_DATA_ADDRESS, dma->byte);
        dma->oam_cycles_left--;
    } else {
        repeat_read(nes, dma);
    }
}

/* When nothing can come between the 512 cycles, they amount to one copy. */
static bool copy_at_once(PlNes *nes, Dma *dma)
{
    guint16 source = nes->state.oam_dma_page << 8;
    const guint8 *page = nes->readable[source / PL_PAGE_SIZE];
    guint64 end = nes->state.cycle + OAM_CYCLES;

    if (!nes->shortcuts || dma->oam_cycles_left != OAM_CYCLES || !next_cycle_reads(nes))
        return false;
    if (page == NULL || end >= nes->state.due[PL_CHIP_APU] ||
        !pl_ppu_fill_oam(nes, page + source % PL_PAGE_SIZE, end))
        return false;
    nes->state.cycle = end;
    nes->state.open_bus = page[source % PL_PAGE_SIZE + PL_NES_OAM_SIZE - 1];
    dma->oam_cycles_left = 0;
    return true;
}

void pl_dma_run(PlNes *nes, guint16 address)
{
    Dma dma = { address, nes->state.cycle, nes->state.oam_dma_wanted ? OAM_CYCLES : 0 };

    if (!sample_is_wanted(nes) && !nes->state.oam_dma_wanted)
        return;
    nes->state.oam_dma_wanted = false;
    pl_bus_read_for_dma(nes, address);
    while (sample_is_wanted(nes) || dma.oam_cycles_left > 0) {
        if (!copy_at_once(nes, &dma))
            run_cycle(nes, &dma);
    }
}
