#include "game/layout/pl-layout-private.h"

#include <glib/gi18n.h>

#include "game/model/pl-game.h"

/* Without these there are no levels to show. */
static const PlSymbol needed[] = {
    PL_SYMBOL_WORLD_OFFSETS, PL_SYMBOL_LEVEL_TABLE,  PL_SYMBOL_ENEMY_BASES, PL_SYMBOL_ENEMY_LOW,
    PL_SYMBOL_ENEMY_HIGH,    PL_SYMBOL_OBJECT_BASES, PL_SYMBOL_OBJECT_LOW,  PL_SYMBOL_OBJECT_HIGH,
};

static gboolean holds(const PlSegment *segment, guint address)
{
    return address >= segment->address && address - segment->address < segment->size;
}

PlSegment pl_layout_find_top_segment(const PlLayout *layout, guint address)
{
    for (guint i = layout->n_segments; i-- > 0;) {
        if (holds(&layout->segments[i], address))
            return layout->segments[i];
    }
    return (PlSegment){ 0 };
}

PlSegment pl_layout_find_segment(const PlLayout *layout, guint bank, guint address)
{
    guint bank_size = pl_layout_size(layout, PL_SYMBOL_BANK_WINDOW);
    PlSegment window = { layout->prg_offset + (gsize)bank * bank_size,
                         pl_layout_address(layout, PL_SYMBOL_BANK_WINDOW), bank_size, bank };

    if (bank != 0 && holds(&window, address))
        return (bank + 1UL) * bank_size <= layout->prg_size ? window : (PlSegment){ 0 };
    for (guint i = 0; i <= layout->n_views; i++) {
        const PlLayout *view = i == 0 ? layout : layout->views[i - 1];
        PlSegment segment = pl_layout_find_top_segment(view, address);

        if (segment.bank == bank)
            return segment;
    }
    return pl_layout_find_top_segment(layout, address);
}

gssize pl_layout_locate(const PlLayout *layout, guint address)
{
    PlSegment segment = pl_layout_find_top_segment(layout, address);

    return segment.size > 0 ? (gssize)pl_segment_locate(&segment, address) : -1;
}

const PlLayout *pl_layout_for_world(const PlLayout *layout, guint world)
{
    for (guint i = layout->n_views; i-- > 0;) {
        if (world >= layout->views[i]->first_world)
            return layout->views[i];
    }
    return layout;
}

const PlLayout *pl_layout_for_series(const PlLayout *layout, guint series)
{
    for (guint i = 0; series > 0 && i < layout->n_views; i++) {
        if (layout->views[i]->series == series)
            return layout->views[i];
    }
    return layout;
}

const PlLayout *pl_layout_for_bank(const PlLayout *layout, guint bank)
{
    for (guint i = 0; i < layout->n_views; i++) {
        if (layout->views[i]->bank == bank)
            return layout->views[i];
    }
    return layout;
}

guint pl_layout_count_series(const PlLayout *layout)
{
    return pl_layout_for_world(layout, G_MAXUINT)->series + 1;
}

guint pl_layout_count_fixed_worlds(const PlLayout *layout)
{
    const PlLayout *last = pl_layout_for_world(layout, G_MAXUINT);

    return last->series_start + last->series_size;
}

guint pl_layout_get_n_slots(const PlLayout *layout)
{
    if (!pl_layout_has(layout, PL_SYMBOL_HIGHEST_SLOT))
        return PL_USUAL_SLOTS;
    return MIN(pl_layout_address(layout, PL_SYMBOL_HIGHEST_SLOT) + 1, PL_MAX_SLOTS);
}

gboolean pl_layout_has_enemy(const PlLayout *layout, PlEnemyKind kind)
{
    for (guint i = 0; i < pl_layout_size(layout, PL_SYMBOL_LACKING_ENEMIES); i++) {
        if (pl_layout_read(layout, PL_SYMBOL_LACKING_ENEMIES, i) == kind)
            return FALSE;
    }
    return pl_catalogue_has_enemy(pl_catalogue_get(layout->catalogue), kind);
}

void pl_layout_map(PlLayout *layout, const PlRomSection *part, gsize from, PlSegment where)
{
    if (where.size == 0 || layout->n_segments == PL_MAX_SEGMENTS)
        return;
    where.offset = part->offset + from;
    layout->segments[layout->n_segments++] = where;
    memcpy(layout->memory + where.address, part->data + from, where.size);
}

guint pl_layout_survey(PlLayout *layout, PlExtent extent, GError **error)
{
    g_autoptr(GError) cause = NULL;
    guint n_known = 0;

    if (!pl_descriptor_read(layout, extent, &cause) && cause == NULL)
        pl_signatures_follow(layout, extent);
    if (cause != NULL && error != NULL && *error == NULL)
        g_propagate_error(error, g_steal_pointer(&cause));

    guint catalogue = pl_layout_address(layout, PL_SYMBOL_CATALOGUE);
    layout->catalogue = catalogue < PL_N_CATALOGUES ? catalogue : PL_CATALOGUE_SMB;
    for (gsize i = 0; i < G_N_ELEMENTS(needed); i++) {
        if (pl_layout_locate(layout, pl_layout_address(layout, needed[i])) < 0)
            return 0;
    }
    for (PlSymbol symbol = 0; symbol < PL_N_SYMBOLS; symbol++)
        n_known += pl_layout_has(layout, symbol);
    return n_known;
}

static void explain_failure(PlRom *rom, GError **error)
{
    g_autofree char *damage = pl_damage_explain_no_levels(rom);

    if (damage != NULL)
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_NOT_THE_GAME, damage);
    else if (pl_rom_is_disk(rom))
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_NOT_THE_GAME,
                            _("This is a Famicom disk, but the code that loads the levels of Super "
                              "Mario Bros. is not on it. Plumbline needs that game or The Lost "
                              "Levels, or a hack that keeps their level format."));
    else
        g_set_error(
            error, PL_GAME_ERROR, PL_GAME_ERROR_NOT_THE_GAME,
            _("This is a NES ROM (mapper %u), but the code that loads the levels of Super "
              "Mario Bros. is not in it. It is another game, or a hack with a loader of its "
              "own. Plumbline needs a ROM of Super Mario Bros., or of a hack that keeps the "
              "game’s level format."),
            pl_rom_get_mapper(rom));
}

PlLayout *pl_layout_find(PlRom *rom, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);

    g_autoptr(PlLayout) layout = g_new0(PlLayout, 1);
    g_autoptr(GError) cause = NULL;
    gboolean has_levels = pl_rom_is_disk(rom) ? pl_layout_read_disk(layout, rom, &cause)
                                              : pl_layout_read_cartridge(layout, rom, &cause);

    if (!has_levels) {
        if (cause != NULL)
            g_propagate_error(error, g_steal_pointer(&cause));
        else
            explain_failure(rom, error);
        return NULL;
    }

    pl_layout_identify(layout, rom);
    return g_steal_pointer(&layout);
}

void pl_layout_free(PlLayout *layout)
{
    for (guint i = 0; layout != NULL && i < layout->n_views; i++)
        g_free(layout->views[i]);
    g_free(layout);
}
