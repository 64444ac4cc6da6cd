/* Mapper 4, in its later and commoner revision: small banks and a line counter.
 *
 * RAM protection is left out, as hacks written for emulators expect the RAM to be there.
 */
#include "nes/pl-mapper.h"
#include "nes/pl-ppu.h"

#define PORT_BITS 0xE001
#define NO_IRQ_RISES 1000 /* more than a frame has */

enum {
    SELECT = 0x8000,
    BANK = 0x8001,
    MIRRORING = 0xA000,
    IRQ_PERIOD = 0xC000,
    IRQ_RELOAD = 0xC001,
    IRQ_DISABLE = 0xE000,
    IRQ_ENABLE = 0xE001,
};
enum {
    SELECT_BANK = 0x07,
    SWAP_PRG = 0x40,
    SWAP_CHR = 0x80
};
enum {
    WIDE_CHR = 0,
    NARROW_CHR = 2,
    PRG_SWAPPED = 6,
    PRG_MIDDLE = 7
};

typedef struct {
    guint8 select;
    guint8 banks[8];
    guint8 mirroring;
    guint8 irq_period, irq_counter;
    bool irq_enabled;
} Mmc3;

static void arrange(PlNes *nes)
{
    const Mmc3 *mmc3 = nes->board.state;
    guint prg_swap = mmc3->select & SWAP_PRG ? 0x4000 : 0;
    guint chr_swap = mmc3->select & SWAP_CHR ? 0x1000 : 0;

    pl_mapper_map_prg(nes, 0x8000 ^ prg_swap, 8 * PL_KIB, mmc3->banks[PRG_SWAPPED]);
    pl_mapper_map_prg(nes, 0xA000, 8 * PL_KIB, mmc3->banks[PRG_MIDDLE]);
    pl_mapper_map_prg(nes, 0xC000 ^ prg_swap, 8 * PL_KIB, -2);
    pl_mapper_map_prg(nes, 0xE000, 8 * PL_KIB, -1);
    for (guint i = 0; i < 2; i++)
        pl_mapper_map_chr(nes, (i * 2 * PL_KIB) ^ chr_swap, 2 * PL_KIB,
                          mmc3->banks[WIDE_CHR + i] / 2);
    for (guint i = 0; i < 4; i++)
        pl_mapper_map_chr(nes, (0x1000 + i * PL_KIB) ^ chr_swap, PL_KIB,
                          mmc3->banks[NARROW_CHR + i]);
    pl_mapper_mirror(nes, mmc3->mirroring & 1 ? PL_NES_MIRROR_HORIZONTAL : PL_NES_MIRROR_VERTICAL);
}

static void power(PlNes *nes)
{
    *(Mmc3 *)nes->board.state = (Mmc3){
        .banks = { 0, 2, 4, 5, 6, 7, 0, 1 },
        .mirroring = nes->board.mirroring == PL_NES_MIRROR_HORIZONTAL,
    };
}

static void write_irq_register(PlNes *nes, guint port, guint8 value)
{
    Mmc3 *mmc3 = nes->board.state;

    if (port == IRQ_PERIOD)
        mmc3->irq_period = value;
    else if (port == IRQ_RELOAD)
        mmc3->irq_counter = 0;
    else
        mmc3->irq_enabled = port == IRQ_ENABLE;
    if (port == IRQ_DISABLE)
        pl_irq_drop(nes, PL_IRQ_MAPPER);
    pl_ppu_schedule(nes);
}

static bool write_register(PlNes *nes, guint16 address, guint8 value)
{
    Mmc3 *mmc3 = nes->board.state;
    guint port = address & PORT_BITS;

    if (port == SELECT)
        mmc3->select = value;
    else if (port == BANK)
        mmc3->banks[mmc3->select & SELECT_BANK] = value;
    else if (port == MIRRORING)
        mmc3->mirroring = value;
    else if (port >= IRQ_PERIOD)
        write_irq_register(nes, port, value);
    return port >= SELECT && port <= MIRRORING;
}

static void count_a12(PlNes *nes, guint64 cycle)
{
    Mmc3 *mmc3 = nes->board.state;

    mmc3->irq_counter = mmc3->irq_counter == 0 ? mmc3->irq_period : mmc3->irq_counter - 1;
    if (mmc3->irq_counter == 0 && mmc3->irq_enabled)
        pl_irq_raise(nes, PL_IRQ_MAPPER, cycle);
}

static guint get_rises_until_irq(const PlNes *nes)
{
    const Mmc3 *mmc3 = nes->board.state;

    if (!mmc3->irq_enabled || pl_irq_is_raised(nes, PL_IRQ_MAPPER))
        return NO_IRQ_RISES;
    return mmc3->irq_counter > 0 ? mmc3->irq_counter : mmc3->irq_period + 1U;
}

const PlMapper pl_mapper_mmc3 = {
    .state_size = sizeof(Mmc3),
    .arrange = arrange,
    .power = power,
    .write = write_register,
    .count_a12 = count_a12,
    .get_rises_until_irq = get_rises_until_irq,
};
