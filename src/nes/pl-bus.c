#include "nes/pl-bus.h"

#define PAD_OPEN_BITS 0xE0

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
        pl_apu_write(nes, address, value);
    } else if (address >= PL_BUS_CARTRIDGE) {
        pl_mapper_write(nes, address, value);
    }
}

/* During a call the CPU counts on, but the other chips must see the cycle in which it began. */
static guint64 enter_chip_time(PlNes *nes)
{
    guint64 cycle = nes->state.cycle;

    if (nes->call != NULL)
        nes->state.cycle = nes->call_started_at;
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

guint8 pl_bus_read_for_dma(PlNes *nes, guint16 address)
{
    return read_cycle(nes, address);
}

guint8 pl_bus_read(PlNes *nes, guint16 address)
{
    const PlState *state = &nes->state;

    if (G_UNLIKELY(state->oam_dma_wanted || state->cycle >= state->due[PL_CHIP_APU]) &&
        nes->call == NULL)
        pl_dma_run(nes, address);
    return read_cycle(nes, address);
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
