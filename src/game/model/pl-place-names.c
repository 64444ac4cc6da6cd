/* The names by which people know worlds, levels and areas, and ask for them. */
#include <glib/gi18n.h>

#include "game/io/pl-save.h"
#include "game/model/pl-game-private.h"
#include "game/model/pl-place.h"
#include "level/model/pl-phrase.h"

char *pl_game_get_world_name(const PlGame *game, guint world)
{
    PlTraits traits = pl_game_get_traits(game, world);

    if (traits.series > 0 && world < pl_game_get_n_worlds(game))
        return g_strdup_printf("%c", 'A' + traits.number);
    return g_strdup_printf("%u", world + 1);
}

gboolean pl_game_parse_world(const PlGame *game, const char *text, guint *world)
{
    guint n_fixed = pl_layout_count_fixed_worlds(pl_game_get_layout(game));
    guint64 number = 0;

    for (guint candidate = 0; candidate < n_fixed; candidate++) {
        g_autofree char *name = pl_game_get_world_name(game, candidate);

        if (g_ascii_strcasecmp(text, name) == 0) {
            *world = candidate;
            return TRUE;
        }
    }
    if (n_fixed > 0 || !g_ascii_string_to_unsigned(text, 10, 1, PL_N_WORLD_NUMBERS, &number, NULL))
        return FALSE;
    *world = number - 1;
    return TRUE;
}

char *pl_game_get_last_world_name(const PlGame *game)
{
    guint n_fixed = pl_layout_count_fixed_worlds(pl_game_get_layout(game));

    return pl_game_get_world_name(game, (n_fixed > 0 ? n_fixed : PL_N_WORLD_NUMBERS) - 1);
}

char *pl_place_get_level_name(const PlGame *game, const PlPlace *place)
{
    g_autofree char *world = pl_game_get_world_name(game, place->world);

    return g_strdup_printf("%s-%u", world, place->level + 1);
}

char *pl_game_describe_area(const PlGame *game, PlId id)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    g_autoptr(GString) levels = g_string_new(NULL);
    PlPlace first = pl_game_get_first_place(game, id);

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        g_autofree char *name = NULL;

        if (place->area != id)
            continue;
        name = pl_place_get_level_name(game, place);
        pl_phrase_add_item(levels, name);
    }
    switch (first.role) {
    case PL_PLACE_LEVEL:
        return g_strdup(levels->str);
    case PL_PLACE_INTRO:
        return g_strdup_printf(_("Intro of %s"), levels->str);
    case PL_PLACE_ROOM:
        return g_strdup_printf(_("Room $%02X of %s"), first.pointer, levels->str);
    default:
        return g_strdup_printf(_("Area $%02X"), first.pointer);
    }
}

static PlPlace place_of_pointer(const PlGame *game, guint8 pointer)
{
    PlId id = pl_game_find_pointer(game, pointer);

    if (id != PL_NO_ID)
        return pl_game_get_first_place(game, id);

    const PlLayout *tables =
        pl_layout_for_series(pl_game_get_layout(game), pl_pointer_get_series(pointer));
    return (PlPlace){ PL_NO_ID, pl_pointer_in_series(pointer, tables->series), PL_PLACE_GLITCH,
                      tables->first_world };
}

static PlPlace place_of_glitch_world(const PlGame *game, guint world, guint area_number)
{
    g_autoptr(PlGame) saved = pl_game_open_as_saved(game);
    const PlLayout *layout = pl_game_get_layout(saved);
    guint8 pointer = pl_layout_read(layout, PL_SYMBOL_LEVEL_TABLE,
                                    pl_lookup_level_entry(layout, world, area_number));

    return (PlPlace){ pl_game_find_pointer(game, pointer),
                      pointer & PL_POINTER_MASK,
                      PL_PLACE_GLITCH,
                      world,
                      area_number,
                      area_number };
}

static gboolean find_level(const PlGame *game, guint world, guint level, PlPlace *found,
                           GError **error)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    guint n_levels = 0;

    /* Backwards, so that a level comes before its intro. */
    for (guint i = places->len; i-- > 0;) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);

        if (place->world != world || place->role == PL_PLACE_ROOM || place->role == PL_PLACE_UNUSED)
            continue;
        n_levels = MAX(n_levels, place->level + 1);
        if (place->level == level) {
            *found = *place;
            return TRUE;
        }
    }

    g_autofree char *name = pl_game_get_world_name(game, world);
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                _("There is no level %s-%u. The last of that world is %s-%u."), name, level + 1,
                name, n_levels);
    return FALSE;
}

static gboolean parse_pointer(const char *text, guint64 *pointer)
{
    gsize prefix = text[0] == '$' ? 1 : g_ascii_strncasecmp(text, "0x", 2) == 0 ? 2 : 0;

    return prefix > 0 &&
           g_ascii_string_to_unsigned(text + prefix, 16, 0, G_MAXUINT8, pointer, NULL);
}

static gboolean parse_level(const PlGame *game, const char *text, guint *world, guint64 *level)
{
    g_auto(GStrv) parts = g_strsplit(text, "-", 2);

    return g_strv_length(parts) == 2 && pl_game_parse_world(game, parts[0], world) &&
           g_ascii_string_to_unsigned(parts[1], 10, 1, PL_TABLE_REACH, level, NULL);
}

gboolean pl_game_parse_place(const PlGame *game, const char *text, PlPlace *place, GError **error)
{
    guint64 pointer = 0;
    guint world = 0;
    guint64 level = 0;

    if (parse_pointer(text, &pointer)) {
        *place = place_of_pointer(game, pointer);
        return TRUE;
    }
    if (!parse_level(game, text, &world, &level)) {
        g_autofree char *shown = g_utf8_make_valid(text, -1);
        g_autofree char *last = pl_game_get_last_world_name(game);

        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                    _("“%s” names no area. Give a level such as 1-2, with a world from 1 to %s, "
                      "or an area pointer such as 0x25."),
                    shown, last);
        return FALSE;
    }
    if (world < game->worlds->n_worlds)
        return find_level(game, world, level - 1, place, error);
    *place = place_of_glitch_world(game, world, level - 1);
    return TRUE;
}
