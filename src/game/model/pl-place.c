#include "game/model/pl-place.h"

#include <glib/gi18n.h>

#include "game/io/pl-save.h"
#include "game/model/pl-game-private.h"
#include "level/model/pl-links.h"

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
    AreaSet listed = find_stage_areas(game);

    for (guint world = 0; world < game->worlds->n_worlds; world++)
        list_world(game, world, &listed, places);
    for (guint i = 0; i < places->len; i++)
        add_area(game, &listed, g_array_index(places, PlPlace, i).area);

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        if (listed.has[i])
            continue;
        PlId id = pl_game_get_area_at(game, i)->id;
        PlPlace place = { id, pl_game_get_pointer(game, id), PL_PLACE_UNUSED,
                          .world = pl_layout_for_bank(pl_game_get_layout(game),
                                                      pl_residence_find_home(game, i, 0))
                                       ->first_world };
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

void pl_game_list_area_worlds(const PlGame *game, guint worlds[PL_N_POINTERS])
{
    memset(worlds, 0, PL_N_POINTERS * sizeof *worlds);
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

PlArea *pl_place_get_area(const PlGame *game, const PlPlace *place, GError **error)
{
    const PlArea *real = pl_game_get_area(game, place->area);

    if (real != NULL)
        return pl_area_ref(real);

    g_autoptr(PlGame) saved = pl_game_open_as_saved(game);
    const PlOrigin *origin = saved->origin;
    const PlLayout *view = pl_layout_for_world(origin->layout, place->world);
    PlLocation locations[PL_N_STREAMS];

    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
        locations[kind] = pl_lookup_stream(view, origin->rom, place->pointer, kind);
    if (locations[PL_STREAM_OBJECTS].offset < 0) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                    _("Area $%02X takes its objects from $%04X, which is outside the ROM, so it "
                      "has no picture."),
                    place->pointer, locations[PL_STREAM_OBJECTS].address);
        return NULL;
    }

    PlArea *area = pl_lookup_area(view, origin->rom, place->pointer, locations);
    pl_game_resolve_links(game, area);
    return area;
}
