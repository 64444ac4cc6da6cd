#include "game/lift/pl-steps.h"

/* Those that matter most come first, since the room may run out. */
static const PlLiftStep steps[] = {
    { PL_ABILITY_METATILES, 0,
      pl_lift_metatiles }, /* its tables start on a page, as the room does */
    { PL_ABILITY_WIDE_AREAS, 0, pl_lift_streams }, /* all others need this */
    { PL_ABILITY_TUNE, PL_ABILITY_WIDE_AREAS, pl_lift_own_tune },
    { PL_ABILITY_MORE_TUNES, PL_ABILITY_TUNE, pl_lift_more_tunes },
    { PL_ABILITY_TIME, PL_ABILITY_WIDE_AREAS, pl_lift_time },
    { PL_ABILITY_COLOURS, PL_ABILITY_WIDE_AREAS, pl_lift_colours },
    { PL_ABILITY_TILE_SETS, PL_ABILITY_WIDE_AREAS, pl_lift_tile_sets },
    { PL_ABILITY_MAZES, PL_ABILITY_WIDE_AREAS, pl_lift_mazes },
    { PL_ABILITY_OWN_LINKS, PL_ABILITY_WIDE_AREAS, pl_lift_own_links },
    { PL_ABILITY_PLANTS, PL_ABILITY_WIDE_AREAS, pl_lift_plants },
    { PL_ABILITY_LARGE_TITLE, PL_ABILITY_WIDE_AREAS, pl_lift_title },
    { PL_ABILITY_LONG_TEXT, PL_ABILITY_WIDE_AREAS, pl_lift_text },
};

static void restore(GByteArray *array, GBytes *bytes)
{
    g_byte_array_set_size(array, 0);
    g_byte_array_append(array, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* A step writes only to banks that it has taken, and they are free again with @end_of_data. */
static gboolean try_step(PlLift *lift, const PlLiftStep *step)
{
    const PlLift before = *lift;
    const PlExtent ram = *lift->ram;
    g_autofree PlLayout *layout = g_memdup2(lift->layout, sizeof *layout);
    g_autoptr(GBytes) chr = g_bytes_new(lift->chr->data, lift->chr->len);

    if (step->add(lift))
        return TRUE;
    memset(pl_lift_get_bank(lift, lift->end_of_data), PL_SPARE_BYTE,
           (gsize)(before.end_of_data - lift->end_of_data) * PL_BANK_SIZE);
    *lift = before;
    *lift->ram = ram;
    *lift->layout = *layout;
    restore(lift->chr, chr);
    return FALSE;
}

PlAbilities pl_lift_take_steps(PlLift *lift)
{
    PlAbilities abilities = 0;

    for (const PlLiftStep *step = steps; step < steps + G_N_ELEMENTS(steps); step++) {
        if ((step->needs & ~abilities) == 0 && try_step(lift, step))
            abilities |= step->ability;
    }
    pl_layout_define(lift->layout, PL_SYMBOL_ABILITIES, abilities, 0);
    return abilities;
}
