/* Mapper 5: banks of every size, a KiB of extra RAM for the PPU or the CPU, a line counter, a
 * multiplier and sound.
 *
 * Boards had up to 64 KiB of RAM, and most headers do not say how much. This one has it all, which
 * suits any program that reads a bank by the number under which it wrote it.
 */
#include "nes/boards/pl-mmc5-sound.h"
#include "nes/pl-mapper.h"
#include "nes/pl-ppu.h"

#define PRG_BANK_SIZE (8 * PL_KIB)
#define N_RAM_BANKS 8
#define N_PRG_WINDOWS 5 /* from $6000 */
#define N_TILE_BANKS 4

enum {
    PULSES = 0x5000,
    DAC_CONTROL = 0x5010,
    DAC = 0x5011,
    SOUND_STATUS = 0x5015,
    PRG_MODE = 0x5100,
    CHR_MODE = 0x5101,
    RAM_KEYS = 0x5102,
    EXTRA_MODE = 0x5104,
    NAMETABLES = 0x5105,
    FILL_TILE = 0x5106,
    FILL_PALETTE = 0x5107,
    PRG_BANKS = 0x5113,
    CHR_BANKS = 0x5120,
    TILE_BANKS = 0x5128,
    CHR_HIGH = 0x5130,
    SPLIT_CONTROL = 0x5200,
    SPLIT_SCROLL = 0x5201,
    SPLIT_BANK = 0x5202,
    IRQ_LINE = 0x5203,
    IRQ_STATUS = 0x5204,
    PRODUCT_LOW = 0x5205,
    PRODUCT_HIGH = 0x5206,
    EXTRA_RAM = 0x5C00,
};
enum {
    MODE_BITS = 0x03,
    SMALLEST_BANKS = 3,
    BANK_IS_ROM = 0x80,
    FIRST_RAM_KEY = 2,
    SECOND_RAM_KEY = 1,

    EXTRA_BANK = 0x3F,
    EXTRA_PALETTE_SHIFT = 6,

    SPLIT_COLUMN = 0x1F,
    SPLIT_RIGHT = 0x40,
    SPLIT_ENABLED = 0x80,

    DAC_READS = 0x01,
    STATUS_IN_FRAME = 0x40,
    IRQ_BIT = 0x80, /* enables it when written, and tells of it when read */
};

typedef enum {
    EXTRA_IS_NAMETABLE,
    EXTRA_IS_ATTRIBUTES,
    EXTRA_IS_RAM,
    EXTRA_IS_ROM,
} ExtraMode;

/* What a nametable can be, besides the console's two. */
enum {
    FROM_EXTRA = 2,
    FROM_FILL
};

typedef struct {
    bool enabled, pending;
} Interrupt;

typedef struct {
    PlMmc5Sound sound;
    bool dac_reads;

    guint8 prg_mode, chr_mode, extra_mode;
    guint8 ram_keys[2];
    guint8 prg_banks[N_PRG_WINDOWS];
    guint16 chr_banks[PL_N_CHR_PAGES + N_TILE_BANKS];
    guint8 chr_high;
    bool tile_bank_came_last;
    guint8 nametables;
    guint8 split_control, split_scroll, split_bank;
    guint8 factors[2];

    bool in_frame;
    guint8 line, irq_line;
    Interrupt line_irq, dac_irq;

    guint8 fill[PL_NAMETABLE_SIZE];
    /* The extra RAM is the second half of a page, so that the CPU can have it as plain memory. */
    guint8 extra_page[PL_PAGE_SIZE];
    guint8 blank[PL_NAMETABLE_SIZE];
    guint8 ram[N_RAM_BANKS - 1][PRG_BANK_SIZE]; /* the first bank is every board's */
} Mmc5;

#define EXTRA(mmc5) ((mmc5)->extra_page + EXTRA_RAM % PL_PAGE_SIZE)

/* The CPU's memory */

/* Returns: the bank of 8 KiB at @address, with BANK_IS_ROM */
static guint find_prg_bank(const Mmc5 *mmc5, guint address)
{
    /* For each mode, how many banks move together with that in each window from $8000. */
    static const guint8 spans[][N_PRG_WINDOWS - 1] = {
        { 4, 4, 4, 4 }, { 2, 2, 2, 2 }, { 2, 2, 1, 1 }, { 1, 1, 1, 1 }
    };

    if (address < PL_BUS_PRG)
        return mmc5->prg_banks[0] & ~BANK_IS_ROM;

    guint window = (address - PL_BUS_PRG) / PRG_BANK_SIZE;
    guint low_bits = spans[mmc5->prg_mode][window] - 1;
    guint chooser = 1 + (window | low_bits);
    guint bank = (mmc5->prg_banks[chooser] & ~low_bits) | (window & low_bits);

    return chooser == N_PRG_WINDOWS - 1 ? bank | BANK_IS_ROM : bank;
}

static guint8 *locate_prg(PlNes *nes, guint address)
{
    Mmc5 *mmc5 = nes->board.state;
    guint bank = find_prg_bank(mmc5, address);
    guint offset = address % PRG_BANK_SIZE;

    if (bank & BANK_IS_ROM)
        return nes->board.prg + (bank - BANK_IS_ROM) * PRG_BANK_SIZE % nes->board.prg_size + offset;
    bank %= N_RAM_BANKS;
    return (bank == 0 ? nes->state.wram : mmc5->ram[bank - 1]) + offset;
}

static void arrange_prg(PlNes *nes)
{
    const Mmc5 *mmc5 = nes->board.state;
    bool unlocked = mmc5->ram_keys[0] == FIRST_RAM_KEY && mmc5->ram_keys[1] == SECOND_RAM_KEY;

    for (guint address = PL_NES_WRAM_ADDRESS; address <= G_MAXUINT16; address += PRG_BANK_SIZE) {
        pl_mapper_map_ram(nes, address, PRG_BANK_SIZE, locate_prg(nes, address));
        if (!unlocked || (find_prg_bank(mmc5, address) & BANK_IS_ROM))
            pl_mapper_protect(nes, address, PRG_BANK_SIZE);
    }
    /* The DAC must see every read, even those that the CPU makes only in passing. */
    for (guint page = PL_BUS_PRG / PL_PAGE_SIZE; mmc5->dac_reads && page < PL_N_PAGES; page++)
        nes->readable[page] = NULL;
}

/* The PPU's memory */

/* A bank that fills several pages is chosen by the last of their registers. */
static void map_chr_set(PlNes *nes, PlChrReader reader, bool of_tiles)
{
    const Mmc5 *mmc5 = nes->board.state;
    guint span = PL_N_CHR_PAGES >> mmc5->chr_mode;

    for (guint page = 0; page < PL_N_CHR_PAGES; page += span) {
        guint last = page + span - 1;
        guint chooser = of_tiles ? PL_N_CHR_PAGES + last % N_TILE_BANKS : last;

        pl_mapper_map_chr_for(nes, reader, page * PL_CHR_PAGE_SIZE, span * PL_CHR_PAGE_SIZE,
                              mmc5->chr_banks[chooser]);
    }
}

/* The background has banks of its own only beside tall sprites. */
static void arrange_chr(PlNes *nes)
{
    const Mmc5 *mmc5 = nes->board.state;
    bool tall = pl_ppu_has_tall_sprites(nes);

    map_chr_set(nes, PL_CHR_FOR_SPRITES, false);
    map_chr_set(nes, PL_CHR_FOR_TILES, tall);
    map_chr_set(nes, PL_CHR_FOR_CPU, tall && mmc5->tile_bank_came_last);
}

static void arrange_extra(PlNes *nes)
{
    Mmc5 *mmc5 = nes->board.state;
    bool for_ppu = mmc5->extra_mode < EXTRA_IS_RAM;
    guint8 *sources[] = {
        nes->state.ppu.vram[0], nes->state.ppu.vram[1],
        [FROM_EXTRA] = for_ppu ? EXTRA(mmc5) : mmc5->blank, [FROM_FILL] = mmc5->fill
    };

    for (guint i = 0; i < PL_N_NAMETABLES; i++) {
        guint source = (mmc5->nametables >> (2 * i)) & MODE_BITS;

        nes->nametables[i] = sources[source];
        nes->nametable_is_rom[i] = source == FROM_FILL || (source == FROM_EXTRA && !for_ppu);
    }
    nes->board_fetches_tiles = mmc5->extra_mode == EXTRA_IS_ATTRIBUTES ||
                               (for_ppu && (mmc5->split_control & SPLIT_ENABLED));
    nes->readable[EXTRA_RAM / PL_PAGE_SIZE] = for_ppu ? NULL : mmc5->extra_page;
    nes->writable[EXTRA_RAM / PL_PAGE_SIZE] =
        mmc5->extra_mode == EXTRA_IS_RAM ? mmc5->extra_page : NULL;
}

static void arrange(PlNes *nes)
{
    arrange_prg(nes);
    arrange_chr(nes);
    arrange_extra(nes);
}

static void power(PlNes *nes)
{
    Mmc5 *mmc5 = nes->board.state;

    mmc5->prg_mode = mmc5->chr_mode = SMALLEST_BANKS;
    memset(&mmc5->prg_banks[1], G_MAXUINT8, N_PRG_WINDOWS - 1);
    memset(mmc5->factors, G_MAXUINT8, sizeof mmc5->factors);
}

/* Tiles that the extra RAM describes */

static const guint8 *find_pattern(const PlNes *nes, guint table, guint tile, guint y)
{
    return nes->board.chr + (gsize)table * PL_PATTERN_TABLE_SIZE % nes->board.chr_size +
           tile * PL_PATTERN_SIZE + y % PL_TILE_SIZE;
}

static bool is_in_split(const Mmc5 *mmc5, guint column)
{
    bool is_right = column >= (mmc5->split_control & SPLIT_COLUMN);

    return (mmc5->split_control & SPLIT_ENABLED) &&
           is_right == ((mmc5->split_control & SPLIT_RIGHT) != 0);
}

/* As the PPU's own does, a scroll that starts below the picture runs through the attributes. */
static void fetch_from_split(const PlNes *nes, PlTileFetch *fetch)
{
    const Mmc5 *mmc5 = nes->board.state;
    guint height = mmc5->split_scroll < PL_NES_HEIGHT ? PL_NES_HEIGHT : G_MAXUINT8 + 1;
    guint y = (mmc5->split_scroll + fetch->line) % height;
    guint row = y / PL_TILE_SIZE, column = fetch->column % PL_TILES_PER_ROW;
    guint tile = EXTRA(mmc5)[row * PL_TILES_PER_ROW + column];

    fetch->pattern = find_pattern(nes, mmc5->split_bank, tile, y);
    fetch->palette = pl_ppu_get_attribute(EXTRA(mmc5), column, row);
}

static void fetch_with_attributes(const PlNes *nes, PlTileFetch *fetch)
{
    const Mmc5 *mmc5 = nes->board.state;
    const guint8 *nametable = nes->nametables[fetch->v / PL_NAMETABLE_SIZE % PL_N_NAMETABLES];
    guint place = fetch->v % PL_NAMETABLE_SIZE;
    guint8 attributes = EXTRA(mmc5)[place];
    guint table = mmc5->chr_high << EXTRA_PALETTE_SHIFT | (attributes & EXTRA_BANK);

    fetch->pattern = find_pattern(nes, table, nametable[place], fetch->v >> 12);
    fetch->palette = attributes >> EXTRA_PALETTE_SHIFT;
}

static void fetch_tile(const PlNes *nes, PlTileFetch *fetch)
{
    const Mmc5 *mmc5 = nes->board.state;

    if (is_in_split(mmc5, fetch->column))
        fetch_from_split(nes, fetch);
    else if (mmc5->extra_mode == EXTRA_IS_ATTRIBUTES)
        fetch_with_attributes(nes, fetch);
    else
        pl_ppu_fetch_tile(nes, fetch);
}

/* Interrupts */

static bool is_active(Interrupt interrupt)
{
    return interrupt.enabled && interrupt.pending;
}

static void drive_irq(PlNes *nes, guint64 cycle)
{
    const Mmc5 *mmc5 = nes->board.state;

    if (is_active(mmc5->line_irq) || is_active(mmc5->dac_irq))
        pl_irq_raise(nes, PL_IRQ_MAPPER, cycle);
    else
        pl_irq_drop_at(nes, PL_IRQ_MAPPER, cycle);
}

static void count_line(Mmc5 *mmc5)
{
    mmc5->line = mmc5->in_frame ? mmc5->line + 1 : 0;
    mmc5->line_irq.pending =
        mmc5->in_frame && (mmc5->line_irq.pending || mmc5->line == mmc5->irq_line);
    mmc5->in_frame = true;
}

static void notice(PlNes *nes, PlSign sign, guint64 cycle)
{
    Mmc5 *mmc5 = nes->board.state;

    switch (sign) {
    case PL_SIGN_LINE_BEGINS:
        count_line(mmc5);
        break;
    case PL_SIGN_FETCHING_STOPS:
        mmc5->in_frame = false;
        break;
    case PL_SIGN_SPRITES_RESIZED:
        arrange_chr(nes);
        break;
    case PL_SIGN_NMI_TAKEN:
        mmc5->in_frame = mmc5->line_irq.pending = false;
        pl_ppu_schedule(nes);
        break;
    }
    drive_irq(nes, cycle);
}

static guint get_quiet_lines(const PlNes *nes)
{
    const Mmc5 *mmc5 = nes->board.state;

    if (!mmc5->in_frame)
        return 0;
    return mmc5->irq_line > mmc5->line ? mmc5->irq_line - mmc5->line - 1 : PL_NES_HEIGHT;
}

/* Returns: IRQ_BIT, if @pending */
static guint8 acknowledge(PlNes *nes, Interrupt *interrupt, bool pending)
{
    interrupt->pending = false;
    drive_irq(nes, nes->state.cycle);
    return pending ? IRQ_BIT : 0;
}

static void enable(PlNes *nes, Interrupt *interrupt, guint8 value)
{
    interrupt->enabled = value & IRQ_BIT;
    drive_irq(nes, nes->state.cycle);
}

/* A zero is no sample: it marks the end of them. */
static void feed_dac(PlNes *nes, guint8 value)
{
    Mmc5 *mmc5 = nes->board.state;

    if (value != 0)
        pl_mmc5_sound_set_sample(nes, &mmc5->sound, value);
    mmc5->dac_irq.pending = value == 0;
    drive_irq(nes, nes->state.cycle);
}

/* Registers */

static guint8 read_for_dac(PlNes *nes, guint16 address)
{
    guint8 value = *locate_prg(nes, address);

    if (address < PL_BUS_PRG + 2 * PRG_BANK_SIZE)
        feed_dac(nes, value);
    return value;
}

static guint8 read_register(PlNes *nes, guint16 address)
{
    Mmc5 *mmc5 = nes->board.state;

    pl_ppu_catch_up_to_access(nes);
    switch (address) {
    case DAC_CONTROL:
        return acknowledge(nes, &mmc5->dac_irq, is_active(mmc5->dac_irq)) | mmc5->dac_reads;
    case SOUND_STATUS:
        return pl_mmc5_sound_get_playing(nes, &mmc5->sound);
    case IRQ_STATUS:
        return acknowledge(nes, &mmc5->line_irq, mmc5->line_irq.pending) |
               (mmc5->in_frame ? STATUS_IN_FRAME : 0);
    case PRODUCT_LOW:
        return mmc5->factors[0] * mmc5->factors[1];
    case PRODUCT_HIGH:
        return mmc5->factors[0] * mmc5->factors[1] >> 8;
    default:
        return address >= PL_BUS_PRG ? read_for_dac(nes, address) : nes->state.open_bus;
    }
}

static void write_sound(PlNes *nes, guint16 address, guint8 value)
{
    Mmc5 *mmc5 = nes->board.state;

    if (address < PULSES + PL_MMC5_N_PULSES * PL_N_CHANNEL_REGS) {
        pl_mmc5_sound_write_pulse(nes, &mmc5->sound, address - PULSES, value);
    } else if (address == SOUND_STATUS) {
        pl_mmc5_sound_enable_pulses(nes, &mmc5->sound, value);
    } else if (address == DAC && !mmc5->dac_reads) {
        feed_dac(nes, value);
    } else if (address == DAC_CONTROL) {
        mmc5->dac_reads = value & DAC_READS;
        enable(nes, &mmc5->dac_irq, value);
        arrange_prg(nes);
    }
}

/* Returns: whether memory must be arranged anew */
static bool write_setting(PlNes *nes, guint16 address, guint8 value)
{
    const guint8 all_four_squares = 0x55;
    Mmc5 *mmc5 = nes->board.state;

    switch (address) {
    case PRG_MODE:
        mmc5->prg_mode = value & MODE_BITS;
        return true;
    case CHR_MODE:
        mmc5->chr_mode = value & MODE_BITS;
        return true;
    case RAM_KEYS:
    case RAM_KEYS + 1:
        mmc5->ram_keys[address - RAM_KEYS] = value & MODE_BITS;
        return true;
    case EXTRA_MODE:
        mmc5->extra_mode = value & MODE_BITS;
        return true;
    case NAMETABLES:
        mmc5->nametables = value;
        return true;
    case SPLIT_CONTROL:
        mmc5->split_control = value;
        return true;
    case FILL_TILE:
        memset(mmc5->fill, value, PL_ATTRIBUTE_OFFSET);
        break;
    case FILL_PALETTE:
        memset(mmc5->fill + PL_ATTRIBUTE_OFFSET, (value & MODE_BITS) * all_four_squares,
               PL_NAMETABLE_SIZE - PL_ATTRIBUTE_OFFSET);
        break;
    case CHR_HIGH:
        mmc5->chr_high = value & MODE_BITS;
        break;
    case SPLIT_SCROLL:
        mmc5->split_scroll = value;
        break;
    case SPLIT_BANK:
        mmc5->split_bank = value;
        break;
    case IRQ_LINE:
        mmc5->irq_line = value;
        pl_ppu_schedule(nes);
        break;
    case IRQ_STATUS:
        enable(nes, &mmc5->line_irq, value);
        break;
    case PRODUCT_LOW:
    case PRODUCT_HIGH:
        mmc5->factors[address - PRODUCT_LOW] = value;
        break;
    default:
        break;
    }
    return false;
}

static bool is_among(guint address, guint first, gsize count)
{
    return address - first < count;
}

/* Games switch banks hundreds of times in a frame, so that arranges only what it moves. */
static bool write_register(PlNes *nes, guint16 address, guint8 value)
{
    Mmc5 *mmc5 = nes->board.state;

    if (is_among(address, PRG_BANKS, N_PRG_WINDOWS)) {
        mmc5->prg_banks[address - PRG_BANKS] = value;
        arrange_prg(nes);
    } else if (is_among(address, CHR_BANKS, G_N_ELEMENTS(mmc5->chr_banks))) {
        mmc5->chr_banks[address - CHR_BANKS] = mmc5->chr_high << 8 | value;
        mmc5->tile_bank_came_last = address >= TILE_BANKS;
        arrange_chr(nes);
    } else if (is_among(address, PULSES, PRG_MODE - PULSES)) {
        write_sound(nes, address, value);
    } else if (!is_among(address, EXTRA_RAM, PL_NAMETABLE_SIZE)) {
        return write_setting(nes, address, value);
    } else if (mmc5->extra_mode < EXTRA_IS_RAM) {
        /* While it is the PPU's, it takes a value only during the picture. */
        EXTRA(mmc5)[address - EXTRA_RAM] = mmc5->in_frame ? value : 0;
    }
    return false;
}

static void catch_up(PlNes *nes)
{
    pl_mmc5_sound_run(nes, &((Mmc5 *)nes->board.state)->sound);
}

const PlMapper pl_mapper_mmc5 = {
    .state_size = sizeof(Mmc5),
    .arrange = arrange,
    .power = power,
    .read = read_register,
    .write = write_register,
    .catch_up = catch_up,
    .notice = notice,
    .get_quiet_lines = get_quiet_lines,
    .fetch_tile = fetch_tile,
};
