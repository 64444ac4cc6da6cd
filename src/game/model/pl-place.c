#include "game/model/pl-place.h"

#include <glib/gi18n.h>

#include "level/model/pl-language.h"
#include "level/model/pl-links.h"

/* A set of areas, by index. */
typedef struct {
    gboolean has[PL_N_POINTERS];
} AreaSet;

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
    guint link_world = pl_game_get_traits(game, world).link_world;

    for (guint next = 0; next < *length; next++) {
        const PlArea *area = pl_game_get_area(game, queue[next]);

        for (guint i = 0; area != NULL && i < area->enemies->len; i++) {
            const PlEnemy *enemy = pl_area_enemy(area, i);

            if (pl_enemy_links_in(enemy, link_world) && add_area(game, seen, enemy->link.target))
                queue[(*length)++] = enemy->link.target;
        }
    }
}

/* Returns: how many areas of the stages of world @number are new to @set; @added gets them */
static guint add_stage_areas(const PlGame *game, guint number, AreaSet *set, PlId *added)
{
    const PlWorld *world = &pl_game_get_worlds(game)->worlds[number];
    guint count = 0;

    for (guint i = 0; i < world->n_stages; i++) {
        if (add_area(game, set, world->stages[i].area))
            added[count++] = world->stages[i].area;
    }
    return count;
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
    const PlWorld *world = &pl_game_get_worlds(game)->worlds[number];
    guint level = 0;

    for (guint i = 0; i < world->n_stages; i++) {
        const PlStage *stage = &world->stages[i];
        gboolean is_intro = pl_game_is_intro(game, stage);
        PlPlace place = {
            .area = stage->area,
            .pointer = pl_game_get_stage_target(game, number, i),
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
    AreaSet listed = { 0 };
    PlId queue[PL_N_POINTERS];

    for (guint world = 0; world < pl_game_get_n_worlds(game); world++)
        add_stage_areas(game, world, &listed, queue);
    for (guint world = 0; world < pl_game_get_n_worlds(game); world++)
        list_world(game, world, &listed, places);
    for (guint i = 0; i < places->len; i++)
        add_area(game, &listed, g_array_index(places, PlPlace, i).area);

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        if (listed.has[i])
            continue;
        PlId id = pl_game_get_area_at(game, i)->id;
        const PlLayout *view =
            pl_layout_for_bank(pl_game_get_layout(game), pl_game_get_stored_bank(game, id));
        PlPlace place = { id, pl_game_get_pointer(game, id), PL_PLACE_UNUSED, view->first_world };
        g_array_append_val(places, place);
    }
    return places;
}

GArray *pl_game_list_areas_as_played(const PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    AreaSet listed = { 0 };
    GArray *areas = g_array_new(FALSE, FALSE, sizeof(PlId));

    for (guint i = 0; i < places->len; i++) {
        PlId id = g_array_index(places, PlPlace, i).area;
        if (add_area(game, &listed, id))
            g_array_append_val(areas, id);
    }
    return areas;
}

GArray *pl_game_list_areas_of_world(const PlGame *game, guint world)
{
    GArray *areas = pl_game_list_areas_as_played(game);
    guint series = pl_game_get_traits(game, world).series;

    for (guint i = areas->len; i-- > 0;) {
        if (pl_game_get_area(game, g_array_index(areas, PlId, i))->series != series)
            g_array_remove_index(areas, i);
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
    if (place->role == PL_PLACE_UNUSED || place->world >= pl_game_get_n_worlds(game))
        return FALSE;

    const PlWorld *world = &pl_game_get_worlds(game)->worlds[place->world];
    return place->area_number < world->n_stages &&
           (place->role != PL_PLACE_GLITCH ||
            world->stages[place->area_number].area == place->area);
}

void pl_game_list_area_worlds(const PlGame *game, guint worlds[PL_N_POINTERS])
{
    memset(worlds, 0, PL_N_POINTERS * sizeof *worlds);
    for (guint number = 0; number < pl_game_get_n_worlds(game); number++) {
        AreaSet seen = { 0 };
        PlId queue[PL_N_POINTERS];
        guint length = add_stage_areas(game, number, &seen, queue);

        follow_links(game, number, &seen, queue, &length);
        for (guint i = 0; i < pl_game_get_n_areas(game); i++)
            worlds[i] |= (guint)seen.has[i] << number;
    }
}

guint pl_game_get_area_worlds(const PlGame *game, PlId id)
{
    int index = pl_game_find_index(game, id);
    guint worlds[PL_N_POINTERS];

    g_return_val_if_fail(index >= 0, 0);
    pl_game_list_area_worlds(game, worlds);
    return worlds[index];
}

guint pl_game_get_stored_bank(const PlGame *game, PlId id)
{
    const PlStoredArea *stored = pl_origin_find_area(pl_game_get_origin(game), id);
    guint series = pl_game_get_area(game, id)->series;
    guint bank = 0;

    for (PlStreamKind kind = 0; stored != NULL && kind < PL_N_STREAMS; kind++)
        bank = MAX(bank, stored->locations[kind].bank);
    return bank != 0 ? bank : pl_layout_for_series(pl_game_get_layout(game), series)->bank;
}

gboolean pl_game_is_placeholder(const PlGame *game, PlId id)
{
    const PlStoredArea *stored = pl_origin_find_area(pl_game_get_origin(game), id);

    return stored != NULL && pl_location_is_stub(&stored->locations[PL_STREAM_OBJECTS]) &&
           pl_area_equal(pl_game_get_area(game, id),
                         pl_game_get_area(pl_game_get_original(game), id)) &&
           pl_game_get_area_worlds(game, id) == 0;
}

/* Names */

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

        if (place->area != id)
            continue;
        g_autofree char *name = pl_place_get_level_name(game, place);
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
