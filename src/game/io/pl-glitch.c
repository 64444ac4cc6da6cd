#include "game/io/pl-glitch.h"

#include <glib/gi18n.h>

#include "game/io/pl-save.h"
#include "game/storage/pl-lookup.h"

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
    g_auto(GStrv) halves = g_strsplit(text, "-", 2);

    return g_strv_length(halves) == 2 && pl_game_parse_world(game, halves[0], world) &&
           g_ascii_string_to_unsigned(halves[1], 10, 1, PL_TABLE_REACH, level, NULL);
}

static gboolean parse_area(const PlGame *game, const char *text, PlPlace *place, GError **error)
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
    if (world < pl_game_get_n_worlds(game))
        return find_level(game, world, level - 1, place, error);
    *place = place_of_glitch_world(game, world, level - 1);
    return TRUE;
}

/* Turns @place, which is a level, into its room that @text names. */
static gboolean find_room(const PlGame *game, const char *text, PlPlace *place, GError **error)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    guint64 pointer = 0;
    PlId room = parse_pointer(text, &pointer) ? pl_game_find_pointer(game, pointer) : PL_NO_ID;

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *other = &g_array_index(places, PlPlace, i);

        if (other->role == PL_PLACE_ROOM && other->area == room && other->world == place->world &&
            other->area_number == place->area_number) {
            *place = *other;
            return TRUE;
        }
    }

    g_autofree char *level = pl_place_get_level_name(game, place);
    g_autofree char *shown = g_utf8_make_valid(text, -1);
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                _("%s has no room “%s”. Give the pointer of an area that its pipes or vines lead "
                  "to."),
                level, shown);
    return FALSE;
}

gboolean pl_game_parse_place(const PlGame *game, const char *text, PlPlace *place, GError **error)
{
    const char *slash = strchr(text, '/');
    gboolean names_room = slash != NULL && memchr(text, '-', slash - text) != NULL;
    g_autofree char *area = names_room ? g_strndup(text, slash - text) : g_strdup(text);

    return parse_area(game, area, place, error) &&
           (!names_room || find_room(game, slash + 1, place, error));
}

PlArea *pl_place_get_area(const PlGame *game, const PlPlace *place, GError **error)
{
    const PlArea *real = pl_game_get_area(game, place->area);

    if (real != NULL)
        return pl_area_ref(real);

    g_autoptr(PlGame) saved = pl_game_open_as_saved(game);
    const PlLayout *view = pl_layout_for_world(pl_game_get_layout(saved), place->world);
    PlLocation locations[PL_N_STREAMS];

    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
        locations[kind] = pl_lookup_stream(saved, view, place->pointer, kind);
    if (locations[PL_STREAM_OBJECTS].offset < 0) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                    _("Area $%02X takes its objects from $%04X, which is outside the ROM, so it "
                      "has no picture."),
                    place->pointer, locations[PL_STREAM_OBJECTS].address);
        return NULL;
    }

    PlArea *area = pl_lookup_area(saved, place->pointer, locations);
    pl_game_resolve_links(game, area);
    return area;
}
