/* The metatiles as a part of the game: the four tiles of each, the copies of those, and what the
 * new ones do. */
#include <glib/gi18n.h>

#include "game/art/pl-bounces.h"
#include "game/art/pl-metatiles.h"
#include "game/layout/pl-engine-symbols.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-place.h"
#include "game/parts/pl-keys.h"
#include "game/parts/pl-parts.h"
#include "level/model/pl-language.h"

#define SEPARATORS " \t,"

static gboolean has_room(const PlLayout *layout)
{
    return pl_layout_locate_entry(layout, PL_SYMBOL_METATILE_FLAGS, G_MAXUINT8) >= 0;
}

static void list_bytes(const PlGame *game, PlByteSet *bytes)
{
    const PlLayout *layout = pl_game_get_layout(game);

    for (guint i = 0; i < PL_N_REDRAWN_CELLS * PL_METATILE_TILES; i++)
        pl_byte_set_add(
            bytes,
            pl_redrawn_cell_locate_tile(layout, i / PL_METATILE_TILES, i % PL_METATILE_TILES), 1);
    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        if (!has_room(layout) && !pl_metatile_exists(layout, metatile))
            continue;
        for (guint i = 0; i < PL_METATILE_TILES; i++)
            pl_byte_set_add(bytes, pl_metatile_locate_tile(layout, metatile, i), 1);
        if (has_room(layout) && pl_metatile_may_be_new(layout, metatile))
            pl_byte_set_add(bytes,
                            pl_layout_locate_entry(layout, PL_SYMBOL_METATILE_FLAGS, metatile), 1);
    }
}

/* Any ROM has these, so that expanding one changes no setting. */
static void list_new(const PlLayout *layout, GArray *settings)
{
    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        if (!pl_metatile_may_be_new(layout, metatile))
            continue;

        PlMetatileParts parts = pl_layout_read_metatile(layout, metatile);
        PlBehaviour behaviour = pl_layout_get_behaviour(layout, metatile);
        pl_settings_add(settings, pl_new_metatile_get_key(metatile),
                        g_strdup_printf(_("New metatile $%02X"), metatile),
                        pl_new_metatile_spell(&parts, behaviour));
        g_array_index(settings, PlSetting, settings->len - 1).is_vacant = !has_room(layout);
    }
}

static void list_settings(const PlGame *game, GArray *settings)
{
    const PlLayout *layout = pl_game_get_layout(game);

    if (!pl_metatile_exists(layout, 0))
        pl_settings_add_missing(settings, pl_metatile_get_key(0), g_strdup(_("Metatiles")),
                                _("Plumbline does not find this ROM’s tables of metatiles."));
    for (guint first = 0; first < PL_N_METATILES; first += PL_METATILE_GROUP_SIZE) {
        for (guint metatile = first;
             metatile < first + PL_METATILE_GROUP_SIZE && pl_metatile_exists(layout, metatile) &&
             !pl_metatile_may_be_new(layout, metatile);
             metatile++) {
            PlMetatileParts parts = pl_layout_read_metatile(layout, metatile);

            pl_settings_add(settings, pl_metatile_get_key(metatile),
                            pl_metatile_describe(layout, metatile), pl_metatile_spell(&parts));
        }
    }
    list_new(layout, settings);
}

/* Returns: whether @value is four tiles, which are then in @tiles as PlMetatileParts has them */
static gboolean parse(const char *value, guint8 tiles[PL_METATILE_TILES])
{
    g_auto(GStrv) words = g_strsplit_set(value, SEPARATORS, -1);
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

static gboolean assign_tiles(const PlLayout *layout, const PlAssignment *one, const char *value,
                             guint8 metatile, guint8 *data, GError **error)
{
    guint8 tiles[PL_METATILE_TILES];

    if (!parse(value, tiles))
        return pl_assignment_refuse(one, error,
                                    _("A metatile is four tiles from 0x00 to 0xFF, row by "
                                      "row, such as “0x45 0x45 0x47 0x47”."));
    for (guint quarter = 0; quarter < PL_METATILE_TILES; quarter++)
        write_tile(layout, data, metatile, quarter, tiles[quarter]);
    return TRUE;
}

/* New metatiles */

static gboolean is_painted(const PlArea *area, guint8 metatile)
{
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->kind == PL_OBJECT_TILE && object->metatile == metatile)
            return TRUE;
    }
    return FALSE;
}

static gboolean remove_new(const PlGame *game, const PlAssignment *one, guint8 metatile,
                           guint8 *data, GError **error)
{
    const PlLayout *layout = pl_game_get_layout(game);
    g_autoptr(GString) users = g_string_new(NULL);

    if (pl_layout_get_behaviour(layout, metatile) == PL_NO_BEHAVIOUR)
        return TRUE;
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        g_autofree char *name =
            is_painted(area, metatile) ? pl_game_describe_area(game, area->id) : NULL;

        if (name != NULL)
            pl_phrase_add_item(users, name);
    }
    if (users->len > 0)
        return pl_assignment_refuse(one, error, _("It is still in use. Erase it first from: %s."),
                                    users->str);
    data[pl_layout_locate_entry(layout, PL_SYMBOL_METATILE_FLAGS, metatile)] = PL_STAND_IN_AIR;
    return TRUE;
}

static gboolean refuse_behaviour(const PlAssignment *one, GError **error)
{
    g_autoptr(GString) words = g_string_new(NULL);

    for (PlBehaviour behaviour = 0; behaviour < PL_N_BEHAVIOURS; behaviour++)
        pl_phrase_add_item(words, pl_behaviour_info(behaviour)->name.id);
    return pl_assignment_refuse(one, error,
                                _("A new metatile is what it does and then its four tiles, such as "
                                  "“solid 0x45 0x45 0x47 0x47”, or else “none”. It can be: %s."),
                                words->str);
}

/* One that is there already keeps its tiles if it is given only a behaviour. */
static gboolean assign_new(const PlGame *game, const PlAssignment *one, guint8 metatile,
                           guint8 *data, GError **error)
{
    const PlLayout *layout = pl_game_get_layout(game);
    g_autofree char *value = g_strstrip(g_ascii_strdown(one->value, -1));
    g_autofree char *word = g_strndup(value, strcspn(value, SEPARATORS));
    const char *tiles = value + strlen(word);
    PlBehaviour behaviour = 0;

    if (g_str_equal(value, PL_NO_NEW_METATILE))
        return remove_new(game, one, metatile, data, error);
    while (behaviour < PL_N_BEHAVIOURS && !g_str_equal(word, pl_behaviour_info(behaviour)->name.id))
        behaviour++;
    if (behaviour == PL_N_BEHAVIOURS || (*tiles == '\0' && !pl_metatile_exists(layout, metatile)))
        return refuse_behaviour(one, error);
    if (!has_room(layout) || pl_metatile_locate_tile(layout, metatile, 0) < 0 ||
        pl_metatile_locate_tile(layout, metatile, PL_METATILE_TILES - 1) < 0) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET, "%s: %s", one->key,
                    _("This ROM has no room for new metatiles."));
        return FALSE;
    }
    data[pl_layout_locate_entry(layout, PL_SYMBOL_METATILE_FLAGS, metatile)] =
        pl_behaviour_info(behaviour)->flags;
    return *tiles == '\0' || assign_tiles(layout, one, tiles, metatile, data, error);
}

static gboolean assign(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                       GError **error)
{
    g_autoptr(PlGame) before = pl_game_copy(game);
    const PlLayout *layout = pl_game_get_layout(before);
    g_autofree guint8 *data = pl_game_copy_rom_data(game);

    for (const PlAssignment *one = assignments; one < assignments + n_assignments; one++) {
        guint metatile = 0;

        pl_setting_parse_number(strchr(one->key, '.') + 1, G_MAXUINT8, &metatile);
        if (pl_metatile_may_be_new(layout, metatile)
                ? !assign_new(game, one, metatile, data, error)
                : !assign_tiles(layout, one, one->value, metatile, data, error))
            return FALSE;
    }
    pl_game_take_rom_data(game, g_steal_pointer(&data));
    pl_game_follow_bounces(game, before);
    return TRUE;
}

PL_DEFINE_KEYED_PART(pl_part_metatiles, PL_PART_METATILES, N_("Metatiles"), list_bytes,
                     list_settings, assign);
