/* Mapper 1: four registers, each written a bit at a time. */
#include "nes/pl-mapper.h"

#define REGISTER_BITS 5
#define RESET_BIT 0x80
#define PRG_BANK_BITS 0x0F
/* On boards with 512 KiB, this bit of the CHR register chooses the half. */
#define OUTER_PRG_BIT 0x10

enum {
    CONTROL,
    CHR_LOW,
    CHR_HIGH,
    PRG
};
enum {
    MIRRORING = 0x03,
    FIX_LAST = 0x04,
    SPLIT_PRG = 0x08,
    SPLIT_CHR = 0x10
};

typedef struct {
    guint64 written_at;
    guint8 shifted, n_shifted;
    guint8 regs[4];
} Mmc1;

static const PlNesMirroring mirrorings[] = {
    PL_NES_MIRROR_FIRST,
    PL_NES_MIRROR_SECOND,
    PL_NES_MIRROR_VERTICAL,
    PL_NES_MIRROR_HORIZONTAL,
};

static void arrange_prg(PlNes *nes, const guint8 *regs)
{
    int outer = nes->board.prg_size > 256 * PL_KIB ? regs[CHR_LOW] & OUTER_PRG_BIT : 0;
    int bank = regs[PRG] & PRG_BANK_BITS;
    int low = bank & ~1;
    int high = bank | 1;

    if (regs[CONTROL] & SPLIT_PRG) {
        low = regs[CONTROL] & FIX_LAST ? bank : 0;
        high = regs[CONTROL] & FIX_LAST ? PRG_BANK_BITS : bank;
    }
    pl_mapper_map_prg(nes, 0x8000, 16 * PL_KIB, outer | low);
    pl_mapper_map_prg(nes, 0xC000, 16 * PL_KIB, outer | high);
}

static void arrange(PlNes *nes)
{
    const Mmc1 *mmc1 = nes->board.state;
    const guint8 *regs = mmc1->regs;
    bool split = regs[CONTROL] & SPLIT_CHR;

    arrange_prg(nes, regs);
    pl_mapper_map_chr(nes, 0x0000, 4 * PL_KIB, split ? regs[CHR_LOW] : regs[CHR_LOW] & ~1);
    pl_mapper_map_chr(nes, 0x1000, 4 * PL_KIB, split ? regs[CHR_HIGH] : regs[CHR_LOW] | 1);
    pl_mapper_mirror(nes, mirrorings[regs[CONTROL] & MIRRORING]);
}

static void power(PlNes *nes)
{
    Mmc1 *mmc1 = nes->board.state;

    mmc1->regs[CONTROL] = SPLIT_PRG | FIX_LAST;
}

static bool write_register(PlNes *nes, guint16 address, guint8 value)
{
    Mmc1 *mmc1 = nes->board.state;
    /* The chip misses the second of a read-modify-write instruction's two writes. */
    bool missed = nes->state.cycle == mmc1->written_at + 1;

    if (address < PL_BUS_PRG)
        return false;
    mmc1->written_at = nes->state.cycle;
    if (value & RESET_BIT) {
        mmc1->regs[CONTROL] |= SPLIT_PRG | FIX_LAST;
    } else {
        if (!missed)
            mmc1->shifted |= (value & 1) << mmc1->n_shifted++;
        if (mmc1->n_shifted < REGISTER_BITS)
            return false;
        mmc1->regs[(address - PL_BUS_PRG) / (8 * PL_KIB)] = mmc1->shifted;
    }
    mmc1->shifted = mmc1->n_shifted = 0;
    return true;
}

const PlMapper pl_mapper_mmc1 = { sizeof(Mmc1), arrange, .power = power, .write = write_register };
