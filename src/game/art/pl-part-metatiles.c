/* The metatiles as a part of the game: the four tiles of each, and the copies of those. */
#include <glib/gi18n.h>

#include "game/art/pl-bounces.h"
#include "game/art/pl-metatiles.h"
#include "game/parts/pl-keys.h"
#include "game/parts/pl-parts.h"

static gboolean holds(const PlGame *game, gsize offset)
{
    const PlLayout *layout = pl_game_get_layout(game);

    for (guint i = 0; i < PL_N_REDRAWN_CELLS * PL_METATILE_TILES; i++) {
        if (pl_redrawn_cell_locate_tile(layout, i / PL_METATILE_TILES, i % PL_METATILE_TILES) ==
            (gssize)offset)
            return TRUE;
    }
    /* Each tile of the metatiles of a group is in a table of its own, or every fourth of one. */
    for (guint i = 0; i < PL_N_METATILE_GROUPS * PL_METATILE_TILES; i++) {
        guint first = i / PL_METATILE_TILES * PL_METATILE_GROUP_SIZE;
        gssize start = pl_metatile_locate_tile(layout, first, i % PL_METATILE_TILES);
        gssize step = pl_metatile_locate_tile(layout, first + 1, i % PL_METATILE_TILES) - start;
        gsize index = step > 0 ? (offset - start) / step : G_MAXSIZE;

        if (start >= 0 && index < PL_METATILE_GROUP_SIZE && start + index * step == offset &&
            pl_metatile_exists(layout, first + index))
            return TRUE;
    }
    return FALSE;
}

static void list_settings(const PlGame *game, GArray *settings)
{
    const PlLayout *layout = pl_game_get_layout(game);

    if (!pl_metatile_exists(layout, 0))
        pl_settings_add_missing(settings, pl_metatile_get_key(0), g_strdup(_("Metatiles")),
                                _("Plumbline does not find this ROM’s tables of metatiles."));
    for (guint first = 0; first < PL_N_METATILES; first += PL_METATILE_GROUP_SIZE) {
        for (guint metatile = first;
             metatile < first + PL_METATILE_GROUP_SIZE && pl_metatile_exists(layout, metatile);
             metatile++) {
            PlMetatileParts parts = pl_layout_read_metatile(layout, metatile);

            pl_settings_add(settings, pl_metatile_get_key(metatile),
                            pl_metatile_describe(layout, metatile), pl_metatile_spell(&parts));
        }
    }
}

/* Returns: whether @value is four tiles, which are then in @tiles as PlMetatileParts has them */
static gboolean parse(const char *value, guint8 tiles[PL_METATILE_TILES])
{
    g_auto(GStrv) words = g_strsplit_set(value, " \t,", -1);
    guint count = 0, tile = 0;

    for (GStrv word = words; *word != NULL; word++) {
        if (**word == '\0')
            continue;
        if (count == PL_METATILE_TILES || !pl_setting_parse_number(*word, G_MAXUINT8, &tile))
            return FALSE;
        tiles[pl_metatile_transpose(count++)] = tile;
    }
    return count == PL_METATILE_TILES;
}

static void write_tile(const PlLayout *layout, guint8 *data, guint8 metatile, guint quarter,
                       guint8 tile)
{
    gssize offset = pl_metatile_locate_tile(layout, metatile, quarter);

    if (data[offset] == tile)
        return;
    data[offset] = tile;
    for (PlRedrawnCell cell = 0; cell < PL_N_REDRAWN_CELLS; cell++) {
        gssize copy = pl_redrawn_cell_locate_tile(layout, cell, quarter);

        if (copy >= 0 && pl_redrawn_cell_get_metatile(layout, cell) == metatile)
            data[copy] = tile;
    }
}

static gboolean assign(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                       GError **error)
{
    g_autoptr(PlGame) before = pl_game_copy(game);
    g_autofree guint8 *data = pl_game_copy_rom_data(game);

    for (const PlAssignment *one = assignments; one < assignments + n_assignments; one++) {
        guint8 tiles[PL_METATILE_TILES];
        guint metatile = 0;

        pl_setting_parse_number(strchr(one->key, '.') + 1, G_MAXUINT8, &metatile);
        if (!parse(one->value, tiles))
            return pl_assignment_refuse(one, error,
                                        _("A metatile is four tiles from 0x00 to 0xFF, row by "
                                          "row, such as “0x45 0x45 0x47 0x47”."));
        for (guint quarter = 0; quarter < PL_METATILE_TILES; quarter++)
            write_tile(pl_game_get_layout(game), data, metatile, quarter, tiles[quarter]);
    }
    pl_game_take_rom_data(game, g_steal_pointer(&data));
    pl_game_follow_bounces(game, before);
    return TRUE;
}

PL_DEFINE_KEYED_PART(pl_part_metatiles, PL_PART_METATILES, N_("Metatiles"), holds, list_settings,
                     assign);
