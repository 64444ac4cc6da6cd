/* Mappers 24 and 26: Konami's VRC6, wired in two ways. It has small banks, a timer and sound.
 *
 * The switch for the RAM is left out, as it is in the MMC3.
 */
#include "nes/boards/pl-vrc6-sound.h"
#include "nes/pl-mapper.h"

#define GROUP_BITS 0xF000
#define REG_BITS 0x0003
#define REGS_PER_GROUP 4
/* The timer keeps time in thirds of a cycle, which are an NTSC console's dots. */
#define THIRDS 3

/* The groups of registers. */
enum {
    PRG_WIDE = 0x8000,
    FIRST_CHANNEL = 0x9000,
    LAST_CHANNEL = 0xB000,
    PRG_NARROW = 0xC000,
    CHR_LOW = 0xD000,
    CHR_HIGH = 0xE000,
    GROUP_SIZE = 0x1000,
};
enum {
    SOUND_SPEED = 0x9003,
    STYLE = 0xB003,
    TIMER_START = 0xF000,
    TIMER_CONTROL = 0xF001,
    TIMER_ACKNOWLEDGE = 0xF002,
};
enum {
    WIDE_BANK_BITS = 0x0F,
    NARROW_BANK_BITS = 0x1F,

    STYLE_MODE = 0x03,
    STYLE_NAMETABLE_REGS = 0x07,
    STYLE_MIRRORING = 0x0C,
    STYLE_NAMETABLES_IN_CHR = 0x10,
    STYLE_OWN_LOW_BIT = 0x20, /* the chip, not a register, gives some banks their lowest bit */

    TIMER_GOES_ON = 0x01,
    TIMER_ENABLED = 0x02,
    TIMER_COUNTS_CYCLES = 0x04,
};

typedef struct {
    guint64 cycle; /* run up to and including this one */
    guint16 thirds_to_tick;
    guint8 start, count, control;
} Timer;

typedef struct {
    PlVrc6Sound sound;
    Timer timer;
    guint8 wide_bank, narrow_bank;
    guint8 chr_banks[PL_N_CHR_PAGES];
    guint8 style;
} Vrc6;

/* Memory */

static guint find_chr_bank(const Vrc6 *vrc6, guint page)
{
    /* For each mode, the first page from which two share a register. */
    static const guint8 first_pairs[] = { PL_N_CHR_PAGES, 0, 4, 4 };
    guint first_pair = first_pairs[vrc6->style & STYLE_MODE];

    if (page < first_pair)
        return vrc6->chr_banks[page];

    guint bank = vrc6->chr_banks[first_pair + (page - first_pair) / 2];
    return vrc6->style & STYLE_OWN_LOW_BIT ? (bank & ~1U) | (page & 1) : bank;
}

/* Of the console's own nametables, the bank's lowest bit chooses one. */
static guint find_nametable_bank(const Vrc6 *vrc6, guint nametable)
{
    static const guint8 regs[][PL_N_NAMETABLES] = {
        { 6, 6, 7, 7 }, { 4, 5, 6, 7 }, { 6, 7, 6, 7 }, { 6, 7, 6, 7 },
        { 6, 7, 6, 7 }, { 4, 5, 6, 7 }, { 6, 6, 7, 7 }, { 6, 6, 7, 7 },
    };
    static const guint8 low_bits[][PL_N_NAMETABLES] = {
        { 0, 1, 0, 1 }, { 0, 0, 1, 1 }, { 0, 0, 0, 0 }, { 1, 1, 1, 1 }
    };
    guint mode = vrc6->style & STYLE_MODE;
    guint bank = vrc6->chr_banks[regs[vrc6->style & STYLE_NAMETABLE_REGS][nametable]];
    /* The last mode has the first one's mirrorings, swapped in pairs. */
    guint mirroring = ((vrc6->style & STYLE_MIRRORING) >> 2) ^ (mode & 1);

    if (!(vrc6->style & STYLE_OWN_LOW_BIT) || (mode != 0 && mode != STYLE_MODE))
        return bank;
    return (bank & ~1U) | low_bits[mirroring][nametable];
}

static void arrange(PlNes *nes)
{
    const Vrc6 *vrc6 = nes->board.state;
    bool in_chr = vrc6->style & STYLE_NAMETABLES_IN_CHR;

    pl_mapper_map_prg(nes, 0x8000, 16 * PL_KIB, vrc6->wide_bank);
    pl_mapper_map_prg(nes, 0xC000, 8 * PL_KIB, vrc6->narrow_bank);
    pl_mapper_map_prg(nes, 0xE000, 8 * PL_KIB, -1);
    for (guint i = 0; i < PL_N_CHR_PAGES; i++)
        pl_mapper_map_chr(nes, i * PL_CHR_PAGE_SIZE, PL_CHR_PAGE_SIZE, find_chr_bank(vrc6, i));
    for (guint i = 0; i < PL_N_NAMETABLES; i++) {
        gsize bank = find_nametable_bank(vrc6, i);

        nes->nametables[i] = in_chr
                                 ? nes->board.chr + bank * PL_NAMETABLE_SIZE % nes->board.chr_size
                                 : nes->state.ppu.vram[bank & 1];
        nes->nametable_is_rom[i] = in_chr && !nes->board.chr_is_ram;
    }
}

/* The timer
 *
 * It counts up, each cycle or each line's worth of them, and interrupts when it overflows.
 */

static guint get_thirds_per_tick(const Timer *timer)
{
    return timer->control & TIMER_COUNTS_CYCLES ? THIRDS : PL_DOTS_PER_LINE;
}

static guint64 find_overflow(const Timer *timer)
{
    guint thirds = timer->thirds_to_tick + (G_MAXUINT8 - timer->count) * get_thirds_per_tick(timer);

    return timer->control & TIMER_ENABLED ? timer->cycle + (thirds + THIRDS - 1) / THIRDS
                                          : PL_NEVER;
}

/* @until is no later than the overflow. */
static void advance_timer(Timer *timer, guint64 until)
{
    if (timer->control & TIMER_ENABLED) {
        guint per_tick = get_thirds_per_tick(timer);
        guint since_tick = per_tick - timer->thirds_to_tick + (until - timer->cycle) * THIRDS;

        timer->count += since_tick / per_tick;
        timer->thirds_to_tick = per_tick - since_tick % per_tick;
    }
    timer->cycle = until;
}

static void run_timer(PlNes *nes, Timer *timer)
{
    for (guint64 overflow; (overflow = find_overflow(timer)) <= nes->state.cycle;) {
        advance_timer(timer, overflow);
        timer->count = timer->start;
        pl_irq_raise(nes, PL_IRQ_MAPPER, overflow);
    }
    advance_timer(timer, nes->state.cycle);
    nes->state.due[PL_CHIP_MAPPER] =
        pl_irq_is_raised(nes, PL_IRQ_MAPPER) ? PL_NEVER : find_overflow(timer);
}

static void write_timer(PlNes *nes, Timer *timer, guint port, guint8 value)
{
    run_timer(nes, timer);
    if (port == TIMER_START) {
        timer->start = value;
        return;
    }
    if (port == TIMER_CONTROL) {
        timer->control = value;
        timer->thirds_to_tick = get_thirds_per_tick(timer);
        if (value & TIMER_ENABLED)
            timer->count = timer->start;
    } else if (timer->control & TIMER_GOES_ON) {
        timer->control |= TIMER_ENABLED;
    } else {
        timer->control &= ~TIMER_ENABLED;
    }
    pl_irq_drop(nes, PL_IRQ_MAPPER);
    nes->state.due[PL_CHIP_MAPPER] = find_overflow(timer);
}

/* Registers */

/* Returns: whether there is such a register */
static bool write_bank(Vrc6 *vrc6, guint group, guint reg, guint8 value)
{
    if (group == PRG_WIDE)
        vrc6->wide_bank = value & WIDE_BANK_BITS;
    else if (group == PRG_NARROW)
        vrc6->narrow_bank = value & NARROW_BANK_BITS;
    else if (group == CHR_LOW || group == CHR_HIGH)
        vrc6->chr_banks[(group == CHR_HIGH) * REGS_PER_GROUP + reg] = value;
    else if (group + reg == STYLE)
        vrc6->style = value;
    else
        return false;
    return true;
}

static bool write_register(PlNes *nes, guint16 address, guint8 value)
{
    Vrc6 *vrc6 = nes->board.state;
    guint group = address & GROUP_BITS, reg = address & REG_BITS;
    guint port = group + reg;

    if (port >= TIMER_START && port <= TIMER_ACKNOWLEDGE)
        write_timer(nes, &vrc6->timer, port, value);
    else if (port == SOUND_SPEED)
        pl_vrc6_sound_set_speed(nes, &vrc6->sound, value);
    else if (group >= FIRST_CHANNEL && group <= LAST_CHANNEL && reg < PL_VRC6_N_CHANNEL_REGS)
        pl_vrc6_sound_write(nes, &vrc6->sound, (group - FIRST_CHANNEL) / GROUP_SIZE, reg, value);
    else
        return write_bank(vrc6, group, reg, value);
    return false;
}

/* The second board has the two lowest address lines the other way round. */
static bool write_crossed(PlNes *nes, guint16 address, guint8 value)
{
    return write_register(nes, (address & GROUP_BITS) | (address & 1) << 1 | (address & 2) >> 1,
                          value);
}

static void catch_up(PlNes *nes)
{
    Vrc6 *vrc6 = nes->board.state;

    run_timer(nes, &vrc6->timer);
    pl_vrc6_sound_run(nes, &vrc6->sound);
}

const PlMapper pl_mapper_vrc6a = { sizeof(Vrc6), arrange, .write = write_register,
                                   .catch_up = catch_up };
const PlMapper pl_mapper_vrc6b = { sizeof(Vrc6), arrange, .write = write_crossed,
                                   .catch_up = catch_up };
