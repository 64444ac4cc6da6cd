/* Finds the banks of a cartridge that hold the game. */
#include "game/layout/pl-layout-private.h"

#define HALF_PROGRAM (PL_PROGRAM_SIZE / 2)
#define MAPPER_GXROM 66

/* Shows the CPU two 16 KiB banks of PRG, and forgets all that was found in others.
 * Returns: how much of the game they hold */
static guint try_banks(PlLayout *layout, const PlRomSection *prg, gsize low, gsize high,
                       GError **error)
{
    PlSegment where = { .address = PL_PROGRAM_ADDRESS,
                        .size = high == low + 1 ? PL_PROGRAM_SIZE : HALF_PROGRAM };

    layout->n_segments = 0;
    layout->is_described = FALSE;
    memset(layout->symbols, 0, sizeof layout->symbols);
    pl_layout_map(layout, prg, low * HALF_PROGRAM, where);
    where.address += HALF_PROGRAM;
    if (high != low + 1)
        pl_layout_map(layout, prg, high * HALF_PROGRAM, where);
    return pl_layout_survey(layout, (PlExtent){ PL_PROGRAM_ADDRESS, PL_ADDRESS_SPACE }, error);
}

/* Boards keep the game either in two banks that follow each other, or in one bank and the last.
 * Returns: the first bank of the pair that holds most of it, which is left mapped; or -1 */
static gssize find_banks(PlLayout *layout, const PlRomSection *prg, GError **error)
{
    gsize n_banks = prg->size / HALF_PROGRAM;
    gsize best_low = 0;
    gsize best_high = 0;
    guint best_score = 0;

    for (gsize candidate = 0; candidate < 2 * n_banks; candidate++) {
        gsize low = candidate / 2;
        gsize high = candidate % 2 == 0 ? n_banks - 1 : low + 1;

        if (low == high || (candidate % 2 == 1 && high >= n_banks - 1))
            continue;
        guint score = try_banks(layout, prg, low, high, error);
        if (score > best_score) {
            best_low = low;
            best_high = high;
            best_score = score;
        }
    }
    if (best_score == 0)
        return -1;
    if (n_banks > 2)
        try_banks(layout, prg, best_low, best_high, NULL);
    return (gssize)best_low;
}

static void copy_tiles(PlLayout *layout, const PlRomSection *chr, gsize bank)
{
    if (chr != NULL && chr->size >= (bank + 1) * PL_TILES_SIZE)
        memcpy(layout->tiles, chr->data + bank * PL_TILES_SIZE, PL_TILES_SIZE);
}

gboolean pl_layout_read_cartridge(PlLayout *layout, PlRom *rom, GError **error)
{
    const PlRomSection *prg = pl_rom_find_section(rom, PL_ROM_SECTION_PRG);

    layout->prg_offset = prg->offset;
    layout->prg_size = prg->size;

    gssize bank = find_banks(layout, prg, error);
    if (bank < 0)
        return FALSE;
    layout->shares_cartridge = pl_rom_get_mapper(rom) == MAPPER_GXROM && !layout->is_described;
    copy_tiles(layout, pl_rom_find_section(rom, PL_ROM_SECTION_CHR),
               layout->shares_cartridge ? (gsize)bank / 2 : 0);
    return TRUE;
}
