#include "game/pl-place.h"

#include <glib/gi18n.h>

#include "game/pl-game-private.h"
#include "game/pl-save.h"

/* A set of areas, by index. */
typedef struct {
    gboolean has[PL_N_POINTERS];
} AreaSet;

guint pl_game_get_n_worlds(const PlGame *game)
{
    return game->worlds->n_worlds;
}

/* Returns: whether area @id is real, and new to @set */
static gboolean add_area(const PlGame *game, AreaSet *set, PlId id)
{
    int index = pl_game_find_index(game, id);

    if (index < 0 || set->has[index])
        return FALSE;
    set->has[index] = TRUE;
    return TRUE;
}

/* Appends to @queue each area outside @seen that links of @world lead to from those in it. */
static void follow_links(const PlGame *game, guint world, AreaSet *seen, PlId *queue, guint *length)
{
    for (guint next = 0; next < *length; next++) {
        const PlArea *area = pl_game_get_area(game, queue[next]);

        for (guint i = 0; area != NULL && i < area->enemies->len; i++) {
            const PlEnemy *enemy = pl_area_enemy(area, i);

            if (enemy->kind == PL_ENEMY_LINK && enemy->link.world == world &&
                add_area(game, seen, enemy->link.target))
                queue[(*length)++] = enemy->link.target;
        }
    }
}

static AreaSet find_stage_areas(const PlGame *game)
{
    AreaSet set = { 0 };

    for (guint world = 0; world < game->worlds->n_worlds; world++) {
        for (guint i = 0; i < game->worlds->worlds[world].n_stages; i++)
            add_area(game, &set, game->worlds->worlds[world].stages[i].area);
    }
    return set;
}

/* An area that is some level's own is listed there, and not as a room of those that end in it. */
static void list_rooms(const PlGame *game, PlPlace place, AreaSet stage_areas, GArray *places)
{
    PlId queue[PL_N_POINTERS + 1] = { place.area };
    guint length = 1;

    follow_links(game, place.world, &stage_areas, queue, &length);
    place.role = PL_PLACE_ROOM;
    for (guint i = 1; i < length; i++) {
        place.area = queue[i];
        place.pointer = pl_game_get_pointer(game, place.area);
        g_array_append_val(places, place);
    }
}

static void list_world(const PlGame *game, guint number, const AreaSet *stage_areas, GArray *places)
{
    const PlWorld *world = &game->worlds->worlds[number];
    guint level = 0;

    for (guint i = 0; i < world->n_stages; i++) {
        const PlStage *stage = &world->stages[i];
        gboolean is_intro = pl_game_is_intro(game, stage);
        PlPlace place = {
            .area = stage->area,
            .pointer = pl_game_get_stage_pointer(game, stage) & PL_POINTER_MASK,
            .role = is_intro ? PL_PLACE_INTRO : PL_PLACE_LEVEL,
            .world = number,
            .level = level,
            .area_number = i,
        };

        level += !is_intro;
        if (stage->area == PL_NO_ID)
            place.role = PL_PLACE_GLITCH;
        g_array_append_val(places, place);
        list_rooms(game, place, *stage_areas, places);
    }
}

GArray *pl_game_list_places(const PlGame *game)
{
    GArray *places = g_array_sized_new(FALSE, FALSE, sizeof(PlPlace), PL_N_POINTERS);
    AreaSet listed = find_stage_areas(game);

    for (guint world = 0; world < game->worlds->n_worlds; world++)
        list_world(game, world, &listed, places);
    for (guint i = 0; i < places->len; i++)
        add_area(game, &listed, g_array_index(places, PlPlace, i).area);

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        if (listed.has[i])
            continue;
        PlId id = pl_game_get_area_at(game, i)->id;
        PlPlace place = { id, pl_game_get_pointer(game, id), PL_PLACE_UNUSED };
        g_array_append_val(places, place);
    }
    return places;
}

GArray *pl_game_list_areas_as_played(const PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    GArray *areas = g_array_new(FALSE, FALSE, sizeof(PlId));

    for (guint i = 0; i < places->len; i++) {
        PlId id = g_array_index(places, PlPlace, i).area;
        if (id != PL_NO_ID && g_hash_table_add(listed, GUINT_TO_POINTER(id)))
            g_array_append_val(areas, id);
    }
    return areas;
}

PlPlace pl_game_get_first_place(const PlGame *game, PlId id)
{
    g_autoptr(GArray) places = pl_game_list_places(game);

    for (guint i = 0; i < places->len; i++) {
        if (g_array_index(places, PlPlace, i).area == id)
            return g_array_index(places, PlPlace, i);
    }
    g_return_val_if_reached((PlPlace){ 0 });
}

gboolean pl_place_has_stage(const PlGame *game, const PlPlace *place)
{
    if (place->role == PL_PLACE_UNUSED || place->world >= game->worlds->n_worlds)
        return FALSE;

    const PlWorld *world = &game->worlds->worlds[place->world];
    return place->area_number < world->n_stages &&
           (place->role != PL_PLACE_GLITCH ||
            world->stages[place->area_number].area == place->area);
}

gboolean pl_game_has_edited_title_level(const PlGame *game)
{
    const PlArea *area = pl_game_get_area(game, game->worlds->worlds[0].stages[0].area);
    const PlStoredArea *stored =
        pl_game_get_stored_area(game, game->origin->worlds->worlds[0].stages[0].area);

    return area != NULL && stored != NULL && area != stored->sheaf->area &&
           !pl_area_equal(area, stored->sheaf->area);
}

guint pl_game_get_area_worlds(const PlGame *game, PlId id)
{
    int index = pl_game_find_index(game, id);
    guint worlds = 0;

    g_return_val_if_fail(index >= 0, 0);
    for (guint number = 0; number < game->worlds->n_worlds; number++) {
        const PlWorld *world = &game->worlds->worlds[number];
        AreaSet seen = { 0 };
        PlId queue[PL_N_POINTERS];
        guint length = 0;

        for (guint i = 0; i < world->n_stages; i++) {
            if (add_area(game, &seen, world->stages[i].area))
                queue[length++] = world->stages[i].area;
        }
        follow_links(game, number, &seen, queue, &length);
        worlds |= (guint)seen.has[index] << number;
    }
    return worlds;
}

/* Names */

char *pl_game_get_world_name(const PlGame *game, guint world)
{
    return g_strdup_printf("%u", world + 1);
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
        g_string_append_printf(levels, "%s%s", levels->len > 0 ? ", " : "", name);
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
    return (PlPlace){ PL_NO_ID, pointer & PL_POINTER_MASK, PL_PLACE_GLITCH };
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
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                _("There is no level %u-%u. The last of that world is %u-%u."), world + 1,
                level + 1, world + 1, n_levels);
    return FALSE;
}

static gboolean parse_pointer(const char *text, guint64 *pointer)
{
    gsize prefix = text[0] == '$' ? 1 : g_ascii_strncasecmp(text, "0x", 2) == 0 ? 2 : 0;

    return prefix > 0 &&
           g_ascii_string_to_unsigned(text + prefix, 16, 0, G_MAXUINT8, pointer, NULL);
}

static gboolean parse_level(const char *text, guint64 *world, guint64 *level)
{
    g_auto(GStrv) parts = g_strsplit(text, "-", 2);

    return g_strv_length(parts) == 2 &&
           g_ascii_string_to_unsigned(parts[0], 10, 1, PL_N_WORLD_NUMBERS, world, NULL) &&
           g_ascii_string_to_unsigned(parts[1], 10, 1, PL_TABLE_REACH, level, NULL);
}

gboolean pl_game_parse_place(const PlGame *game, const char *text, PlPlace *place, GError **error)
{
    guint64 pointer = 0;
    guint64 world = 0;
    guint64 level = 0;

    if (parse_pointer(text, &pointer)) {
        *place = place_of_pointer(game, pointer);
        return TRUE;
    }
    if (!parse_level(text, &world, &level)) {
        g_autofree char *shown = g_utf8_make_valid(text, -1);

        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                    _("“%s” names no area. Give a level such as 1-2, with a world from 1 to 256, "
                      "or an area pointer such as 0x25."),
                    shown);
        return FALSE;
    }
    if (world <= game->worlds->n_worlds)
        return find_level(game, world - 1, level - 1, place, error);
    *place = place_of_glitch_world(game, world - 1, level - 1);
    return TRUE;
}

PlArea *pl_place_get_area(const PlGame *game, const PlPlace *place, GError **error)
{
    const PlArea *real = pl_game_get_area(game, place->area);

    if (real != NULL)
        return pl_area_ref(real);

    g_autoptr(PlGame) saved = pl_game_open_as_saved(game);
    const PlOrigin *origin = saved->origin;
    PlLocation locations[PL_N_STREAMS];

    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
        locations[kind] = pl_lookup_stream(origin->layout, origin->rom, place->pointer, kind);
    if (locations[PL_STREAM_OBJECTS].offset < 0) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                    _("Area $%02X takes its objects from $%04X, which is outside the ROM, so it "
                      "has no picture."),
                    place->pointer, locations[PL_STREAM_OBJECTS].address);
        return NULL;
    }

    PlArea *area = pl_lookup_area(origin->layout, origin->rom, place->pointer, locations);
    pl_game_resolve_links(game, area);
    return area;
}
