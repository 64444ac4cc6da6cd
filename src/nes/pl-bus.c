#include "nes/pl-bus.h"

#include "nes/pl-apu.h"
#include "nes/pl-mapper.h"
#include "nes/pl-ppu.h"

#define PAD_OPEN_BITS 0xE0

/* Ports */

static guint8 read_pad(PlNes *nes, guint pad)
{
    PlPads *pads = &nes->state.pads;
    guint8 bits = pads->strobe ? pads->held[pad] : pads->shifted[pad];

    pads->shifted[pad] = bits >> 1 | 0x80;
    pads->were_read = true;
    return (nes->state.open_bus & PAD_OPEN_BITS) | (bits & 1);
}

static void strobe_pads(PlPads *pads, bool strobe)
{
    if (pads->strobe)
        memcpy(pads->shifted, pads->held, sizeof pads->shifted);
    pads->strobe = strobe;
}

static guint8 read_port(PlNes *nes, guint16 address)
{
    if (address < PL_BUS_APU)
        return pl_ppu_read(nes, address);
    if (address == PL_APU_STATUS_ADDRESS)
        return pl_apu_read_status(nes);
    if (address == PL_BUS_PAD_1 || address == PL_BUS_PAD_2)
        return read_pad(nes, address - PL_BUS_PAD_1);
    if (address >= PL_BUS_CARTRIDGE && nes->board.mapper->read != NULL)
        return nes->board.mapper->read(nes, address);
    return nes->state.open_bus;
}

static void tell_listener(const PlNes *nes, guint16 address, guint8 value)
{
    if (G_UNLIKELY(nes->listener != NULL) &&
        (address < PL_APU_END_ADDRESS ||
         (address >= PL_BUS_DISK_SOUND && address < PL_BUS_DISK_SOUND_END)))
        nes->listener(address, value, nes->listener_data);
}

static void write_port(PlNes *nes, guint16 address, guint8 value)
{
    if (address < PL_BUS_APU) {
        pl_ppu_write(nes, address, value);
    } else if (address == PL_BUS_OAM_DMA) {
        nes->state.oam_dma_wanted = true;
        nes->state.oam_dma_page = value;
    } else if (address == PL_BUS_PAD_1) {
        strobe_pads(&nes->state.pads, value & 1);
    } else if (address < PL_APU_END_ADDRESS) {
        tell_listener(nes, address, value);
        pl_apu_write(nes, address, value);
    } else if (address >= PL_BUS_CARTRIDGE) {
        tell_listener(nes, address, value);
        pl_mapper_write(nes, address, value);
    }
}

/* During a call the CPU counts on, but the other chips must see the cycle in which it began. */
static guint64 enter_chip_time(PlNes *nes)
{
    guint64 cycle = nes->state.cycle;

    if (nes->call != NULL)
        nes->state.cycle = nes->call->started_at;
    return cycle;
}

static guint8 load_port(PlNes *nes, guint16 address)
{
    guint64 cycle = enter_chip_time(nes);
    guint8 value = read_port(nes, address);

    nes->state.cycle = cycle;
    /* The APU is inside the CPU, so its status never reaches the outer bus. */
    if (address != PL_APU_STATUS_ADDRESS)
        nes->state.open_bus = value;
    return value;
}

static void store(PlNes *nes, guint16 address, guint8 value)
{
    guint8 *page = nes->writable[address / PL_PAGE_SIZE];

    nes->state.open_bus = value;
    if (page != NULL)
        page[address % PL_PAGE_SIZE] = value;
    else
        write_port(nes, address, value);
}

/* Cycles */

static inline void begin_cycle(PlNes *nes)
{
    if (G_UNLIKELY(!nes->shortcuts) && nes->call == NULL) {
        pl_ppu_catch_up(nes);
        pl_apu_catch_up(nes);
    }
    nes->state.cycle++;
}

static inline guint8 read_cycle(PlNes *nes, guint16 address)
{
    const guint8 *page = nes->readable[address / PL_PAGE_SIZE];

    begin_cycle(nes);
    if (G_UNLIKELY(page == NULL))
        return load_port(nes, address);
    return nes->state.open_bus = page[address % PL_PAGE_SIZE];
}

void pl_bus_write(PlNes *nes, guint16 address, guint8 value)
{
    begin_cycle(nes);
    if (nes->call != NULL)
        pl_bus_write_now(nes, address, value);
    else
        store(nes, address, value);
}

void pl_bus_write_now(PlNes *nes, guint16 address, guint8 value)
{
    guint64 cycle = enter_chip_time(nes);

    if (address == PL_BUS_OAM_DMA) {
        for (guint i = 0; i < PL_NES_OAM_SIZE; i++)
            pl_ppu_write(nes, PL_PPU_OAM_DATA_ADDRESS, pl_bus_peek(nes, value << 8 | i));
    } else {
        store(nes, address, value);
    }
    nes->state.cycle = cycle;
}

/* DMA
 *
 * The unit halts the CPU, then reads on one cycle of each pair and writes on the other. A sample
 * for the DMC goes before a byte for OAM, but needs two cycles of notice.
 */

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
        read_cycle(nes, dma->halted_address);
}

static void run_dma_cycle(PlNes *nes, Dma *dma)
{
    const PlDmc *dmc = &nes->state.apu.dmc;
    bool reads = next_cycle_reads(nes);
    bool holds_byte = dma->oam_cycles_left % 2 != 0;

    if (reads && MAX(dmc->dma_at, dma->started_at) + DMC_NOTICE <= nes->state.cycle) {
        pl_apu_deliver_sample(nes, read_cycle(nes, dmc->address));
    } else if (reads && dma->oam_cycles_left > 0) {
        guint offset = (OAM_CYCLES - dma->oam_cycles_left--) / 2;

        dma->byte = read_cycle(nes, nes->state.oam_dma_page << 8 | offset);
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

/* Runs the transfers that are wanted, while the CPU is halted in its read of @address. It is
 * kept out of line so that the usual read stays short. */
G_NO_INLINE static void run_dma(PlNes *nes, guint16 address)
{
    Dma dma = { address, nes->state.cycle, nes->state.oam_dma_wanted ? OAM_CYCLES : 0 };

    if (!sample_is_wanted(nes) && !nes->state.oam_dma_wanted)
        return;
    nes->state.oam_dma_wanted = false;
    read_cycle(nes, address);
    while (sample_is_wanted(nes) || dma.oam_cycles_left > 0) {
        if (!copy_at_once(nes, &dma))
            run_dma_cycle(nes, &dma);
    }
}

guint8 pl_bus_read(PlNes *nes, guint16 address)
{
    const PlState *state = &nes->state;

    if (G_UNLIKELY(state->oam_dma_wanted || state->cycle >= state->due[PL_CHIP_APU]) &&
        nes->call == NULL)
        run_dma(nes, address);
    return read_cycle(nes, address);
}
