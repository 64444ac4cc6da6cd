/* The eight registers through which the CPU sees the PPU. */
#include "nes/pl-ppu-private.h"

#define ADDRESS_BITS 0x3FFF
#define V_BITS 0x7FFF
#define TILES_PER_ROW 32
#define OAM_ATTRIBUTE_BITS 0xE3
/* The data bus holds its charge for about half a second. */
#define LATCH_FRAMES 30

enum {
    CONTROL,
    MASK,
    STATUS,
    OAM_ADDRESS,
    OAM_DATA,
    SCROLL,
    ADDRESS,
    DATA,
    N_PORTS
};

guint8 *pl_ppu_locate(const PlNes *nes, guint16 address)
{
    address &= ADDRESS_BITS;
    if (address < PL_NES_NAMETABLE_ADDRESS)
        return nes->chr_pages[address / PL_CHR_PAGE_SIZE] + address % PL_CHR_PAGE_SIZE;
    if (address < PL_NES_PALETTE_ADDRESS)
        return nes->nametables[address / PL_NAMETABLE_SIZE % PL_N_NAMETABLES] +
               address % PL_NAMETABLE_SIZE;

    /* Sprites have no first colours of their own; those addresses reach the background's. */
    guint index = address % (address % 4 == 0 ? PL_PALETTE_SIZE / 2 : PL_PALETTE_SIZE);
    return (guint8 *)&nes->state.ppu.palette[index];
}

void pl_ppu_store(PlNes *nes, guint16 address, guint8 value)
{
    address &= ADDRESS_BITS;
    if (address >= PL_NES_PALETTE_ADDRESS) {
        value &= PL_COLOUR_BITS;
        nes->scratch.inks_are_valid = false;
    }
    if (address >= PL_NES_NAMETABLE_ADDRESS || nes->board.chr_size == 0)
        *pl_ppu_locate(nes, address) = value;
}

void pl_ppu_age_latch(PlPpu *ppu)
{
    for (guint bit = 0; bit < 8; bit++) {
        if (ppu->latch_age[bit] < LATCH_FRAMES)
            ppu->latch_age[bit]++;
        else
            ppu->latch &= ~(1U << bit);
    }
}

/* Drives @bits of the data bus. Returns: the whole bus */
static inline guint8 drive(PlPpu *ppu, guint8 value, guint8 bits)
{
    for (guint bit = 0; bit < 8; bit++) {
        if (bits & (1U << bit))
            ppu->latch_age[bit] = 0;
    }
    return ppu->latch = (ppu->latch & ~bits) | (value & bits);
}

static void set_address(PlNes *nes, guint16 v)
{
    nes->state.ppu.v = v & V_BITS;
    if (nes->board.mapper->count_a12 != NULL && !pl_ppu_is_fetching(nes))
        pl_ppu_set_a12(nes, v & PL_PATTERN_TABLE_SIZE, nes->state.ppu.clock);
}

/* While the picture is being made, an access sets off both of the scrolling increments. */
static void step_address(PlNes *nes)
{
    const PlPpu *ppu = &nes->state.ppu;

    if (pl_ppu_is_fetching(nes))
        set_address(nes, pl_ppu_move_down(pl_ppu_move_right(ppu->v, 1)));
    else
        set_address(nes, ppu->v + (ppu->control & PL_CONTROL_STEP_DOWN ? TILES_PER_ROW : 1));
}

static guint8 read_status(PlNes *nes)
{
    PlPpu *ppu = &nes->state.ppu;
    guint8 value = drive(ppu, ppu->status, PL_STATUS_BITS);

    /* A read on the dot before the flag rises keeps it down for the frame. */
    if (ppu->line == PL_VBLANK_LINE && ppu->dot == 1)
        ppu->vblank_suppressed = true;
    ppu->second_write = false;
    pl_ppu_set_nmi_inputs(nes, ppu->control, ppu->status & ~PL_STATUS_VBLANK);
    return value;
}

static guint8 read_oam(PlNes *nes)
{
    PlPpu *ppu = &nes->state.ppu;
    bool clearing = pl_ppu_is_fetching(nes) && ppu->dot <= PL_DOT_SPRITE_SEARCH;
    guint8 bits =
        ppu->oam_address % PL_OAM_ENTRY_SIZE == PL_OAM_ATTRIBUTES ? OAM_ATTRIBUTE_BITS : 0xFF;

    return drive(ppu, clearing ? 0xFF : ppu->oam[ppu->oam_address] & bits, 0xFF);
}

/* Memory answers one read late. The palette answers at once, and buffers what lies under it. */
static guint8 read_data(PlNes *nes)
{
    PlPpu *ppu = &nes->state.ppu;
    guint16 address = ppu->v & ADDRESS_BITS;

    if (address >= PL_NES_PALETTE_ADDRESS) {
        drive(ppu, *pl_ppu_locate(nes, address) & pl_ppu_get_colour_bits(ppu), PL_COLOUR_BITS);
        address -= PL_N_NAMETABLES * PL_NAMETABLE_SIZE;
    } else {
        drive(ppu, ppu->read_buffer, 0xFF);
    }
    ppu->read_buffer = *pl_ppu_locate(nes, address);
    step_address(nes);
    return ppu->latch;
}

guint8 pl_ppu_read(PlNes *nes, guint16 address)
{
    pl_ppu_catch_up_to_access(nes);
    switch (address % N_PORTS) {
    case STATUS:
        return read_status(nes);
    case OAM_DATA:
        return read_oam(nes);
    case DATA:
        return read_data(nes);
    default:
        return nes->state.ppu.latch;
    }
}

static void write_control(PlNes *nes, guint8 value)
{
    PlPpu *ppu = &nes->state.ppu;

    if ((ppu->control ^ value) & PL_CONTROL_TALL_SPRITES)
        nes->scratch.index_is_valid = false;
    ppu->t = (ppu->t & ~(PL_V_NAMETABLE_X | PL_V_NAMETABLE_Y)) | (value & PL_CONTROL_NAMETABLE)
                                                                     << 10;
    pl_ppu_set_nmi_inputs(nes, value, ppu->status);
}

static void write_oam(PlNes *nes, guint8 value)
{
    PlPpu *ppu = &nes->state.ppu;

    if (pl_ppu_is_fetching(nes)) {
        ppu->oam_address += PL_OAM_ENTRY_SIZE;
        return;
    }
    ppu->oam[ppu->oam_address++] = value;
    nes->scratch.index_is_valid = false;
}

static void write_scroll(PlPpu *ppu, guint8 value)
{
    if (ppu->second_write) {
        ppu->t = (ppu->t & ~(PL_V_COARSE_Y | PL_V_FINE_Y)) | (value / 8) << 5 | (value % 8) << 12;
    } else {
        ppu->t = (ppu->t & ~PL_V_COARSE_X) | value / 8;
        ppu->fine_x = value % 8;
    }
    ppu->second_write = !ppu->second_write;
}

static void write_address(PlNes *nes, guint8 value)
{
    PlPpu *ppu = &nes->state.ppu;

    if (ppu->second_write) {
        ppu->t = (ppu->t & 0xFF00) | value;
        set_address(nes, ppu->t);
    } else {
        ppu->t = (value << 8 | (ppu->t & 0xFF)) & ADDRESS_BITS;
    }
    ppu->second_write = !ppu->second_write;
}

static void write_port(PlNes *nes, guint port, guint8 value)
{
    PlPpu *ppu = &nes->state.ppu;

    switch (port) {
    case CONTROL:
        write_control(nes, value);
        break;
    case MASK:
        ppu->mask = value;
        break;
    case OAM_ADDRESS:
        ppu->oam_address = value;
        break;
    case OAM_DATA:
        write_oam(nes, value);
        break;
    case SCROLL:
        write_scroll(ppu, value);
        break;
    case ADDRESS:
        write_address(nes, value);
        break;
    case DATA:
        if (!pl_ppu_is_fetching(nes))
            pl_ppu_store(nes, ppu->v, value);
        step_address(nes);
        break;
    default:
        break;
    }
}

void pl_ppu_write(PlNes *nes, guint16 address, guint8 value)
{
    pl_ppu_catch_up_to_access(nes);
    drive(&nes->state.ppu, value, 0xFF);
    write_port(nes, address % N_PORTS, value);
    if (nes->board.mapper->count_a12 != NULL)
        pl_ppu_schedule(nes);
}

bool pl_ppu_fill_oam(PlNes *nes, const guint8 *bytes, guint64 end)
{
    PlPpu *ppu = &nes->state.ppu;

    pl_ppu_catch_up(nes);

    guint to_fetching = pl_ppu_count_dots_until(nes, nes->timing.pre_render_line, 0);
    if (pl_ppu_is_fetching(nes) || end >= nes->state.due[PL_CHIP_PPU] || ppu->oam_address != 0 ||
        end + 1 >= pl_ppu_get_cycle(nes, ppu->clock + to_fetching))
        return false;
    memcpy(ppu->oam, bytes, PL_NES_OAM_SIZE);
    drive(ppu, bytes[PL_NES_OAM_SIZE - 1], 0xFF);
    nes->scratch.index_is_valid = false;
    return true;
}
