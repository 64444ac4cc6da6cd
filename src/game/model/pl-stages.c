#include "game/model/pl-stages.h"

#include <glib/gi18n.h>

#include "game/model/pl-first-world.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-routes.h"
#include "level/model/pl-links.h"

/** A stage with its halfway page, so that the two can be moved together. */
typedef struct {
    PlStage stage;
    guint8 halfway_page;
} Entry;

guint pl_game_get_stage_capacity(const PlGame *game, guint series)
{
    const PlLayout *tables = pl_layout_for_series(pl_game_get_layout(game), series);
    guint size = pl_layout_size(tables, PL_SYMBOL_LEVEL_TABLE);

    return size - MIN(pl_layout_number(tables, PL_SYMBOL_FIRST_STAGE, 0), size);
}

static gboolean can_add_and_remove_worlds(const PlGame *game)
{
    return pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_LAST_WORLD);
}

gboolean pl_game_can_set_last_world(const PlGame *game)
{
    return can_add_and_remove_worlds(game) ||
           pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_ENDING_TEST);
}

static gboolean has_fixed_worlds(const PlGame *game)
{
    return pl_layout_count_fixed_worlds(pl_game_get_layout(game)) > 0;
}

gboolean pl_game_can_end_in(const PlGame *game, guint world)
{
    return pl_game_can_set_last_world(game) && (!has_fixed_worlds(game) || world <= PL_WORLD_8);
}

guint pl_game_get_last_world(const PlGame *game)
{
    guint last = pl_game_get_worlds(game)->last_world;

    return has_fixed_worlds(game) ? MIN(last, PL_WORLD_8) : last;
}

void pl_game_set_last_world(PlGame *game, guint world)
{
    g_return_if_fail(pl_game_can_end_in(game, world));

    pl_game_edit_worlds(game)->last_world =
        has_fixed_worlds(game) && world == PL_WORLD_8 ? pl_game_get_n_worlds(game) - 1 : world;
    pl_game_limit_first_world(game, world);
}

static GArray *read_entries(const PlGame *game, guint number)
{
    const PlWorlds *worlds = pl_game_get_worlds(game);
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    guint level = 0;

    for (guint i = 0; number < worlds->n_worlds && i < worlds->worlds[number].n_stages; i++) {
        Entry entry = { worlds->worlds[number].stages[i] };

        if (!pl_game_is_intro(game, &entry.stage))
            entry.halfway_page = pl_game_get_halfway(game, number, level++);
        g_array_append_val(entries, entry);
    }
    return entries;
}

static void write_entries(PlGame *game, guint number, const GArray *entries)
{
    PlWorlds *worlds = pl_game_edit_worlds(game);
    PlWorld *world = &worlds->worlds[number];
    guint level = 0;

    memset(world->halfway_pages, 0, sizeof world->halfway_pages);
    world->n_stages = entries->len;
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);

        world->stages[i] = entry->stage;
        if (!pl_game_is_intro(game, &entry->stage) && level < pl_game_count_halfways(game))
            world->halfway_pages[level++] = entry->halfway_page;
    }

    gboolean ended_at_last = worlds->last_world + 1 == worlds->n_worlds;
    worlds->n_worlds = entries->len > 0 ? MAX(worlds->n_worlds, number + 1) : number;
    if (ended_at_last || worlds->last_world >= worlds->n_worlds)
        worlds->last_world = worlds->n_worlds - 1;
    pl_game_limit_first_world(game, worlds->last_world);
}

gboolean pl_game_check_room_for_stage(const PlGame *game, guint world, GError **error)
{
    const PlWorlds *worlds = pl_game_get_worlds(game);
    guint most =
        MIN(pl_layout_size(pl_game_get_layout(game), PL_SYMBOL_WORLD_OFFSETS), PL_MAX_WORLDS);

    if (world >= worlds->n_worlds && (world >= most || !can_add_and_remove_worlds(game)))
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("This game can have no more than %u worlds."), worlds->n_worlds);
    else if (world < worlds->n_worlds && worlds->worlds[world].n_stages == PL_MAX_STAGES)
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("A world can have no more than %d levels."), PL_MAX_STAGES);
    else
        return TRUE;
    return FALSE;
}

static gboolean check_series(const PlGame *game, guint series, guint world, GError **error)
{
    if (series == pl_game_get_traits(game, world).series)
        return TRUE;
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                        _("The numbered worlds and the lettered ones have separate areas. To take "
                          "one across, copy and paste what is in it."));
    return FALSE;
}

static gboolean check_can_lose_stage(const PlGame *game, guint world, GError **error)
{
    const PlWorlds *worlds = pl_game_get_worlds(game);

    if (worlds->worlds[world].n_stages > 1 ||
        (world > 0 && world + 1 == worlds->n_worlds && can_add_and_remove_worlds(game)))
        return TRUE;
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_IN_USE,
                        _("A world needs at least one level."));
    return FALSE;
}

static void insert_entry(PlGame *game, PlStagePosition position, Entry entry)
{
    g_autoptr(GArray) entries = read_entries(game, position.world);

    g_array_insert_val(entries, MIN(position.index, entries->len), entry);
    write_entries(game, position.world, entries);
}

static Entry take_entry(PlGame *game, PlStagePosition position)
{
    g_autoptr(GArray) entries = read_entries(game, position.world);
    Entry entry = g_array_index(entries, Entry, position.index);

    g_array_remove_index(entries, position.index);
    write_entries(game, position.world, entries);
    return entry;
}

gboolean pl_game_insert_stage(PlGame *game, PlStagePosition position, PlId area, GError **error)
{
    g_return_val_if_fail(position.world <= pl_game_get_n_worlds(game), FALSE);

    if (!pl_game_check_room_for_stage(game, position.world, error) ||
        !check_series(game, pl_game_get_area(game, area)->series, position.world, error))
        return FALSE;

    g_autoptr(PlGame) before = pl_game_copy(game);
    insert_entry(game, position,
                 (Entry){ { area, pl_game_get_pointer(game, area) & PL_POINTER_MASK } });
    pl_game_carry_mazes(game, before);
    return TRUE;
}

gboolean pl_game_remove_stage(PlGame *game, PlStagePosition position, GError **error)
{
    if (!check_can_lose_stage(game, position.world, error))
        return FALSE;

    g_autoptr(PlGame) before = pl_game_copy(game);
    take_entry(game, position);
    pl_game_carry_mazes(game, before);
    return TRUE;
}

void pl_game_set_stage_area(PlGame *game, PlStagePosition position, PlId area)
{
    g_return_if_fail(
        check_series(game, pl_game_get_area(game, area)->series, position.world, NULL));

    g_autoptr(GArray) entries = read_entries(game, position.world);
    g_autoptr(PlGame) before = pl_game_copy(game);

    g_array_index(entries, Entry, position.index).stage.area = area;
    write_entries(game, position.world, entries);
    pl_game_carry_mazes(game, before);
}

/* Links */

static gboolean is_link_of(const PlRoute *route, PlStagePosition stage)
{
    return route->kind == PL_ROUTE_LINK && route->world == stage.world &&
           route->stage == stage.index;
}

/* Returns: whether another stage of @route's world takes its link */
static gboolean is_shared_in_world(const GArray *routes, const PlRoute *route)
{
    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *other = pl_route_at(routes, i);

        if (other->world == route->world && other->stage != route->stage &&
            other->from_area == route->from_area && other->link == route->link)
            return TRUE;
    }
    return FALSE;
}

/* Returns: whether @area has another link where @link would be: on its page, or in its cell */
static gboolean has_rival(const PlArea *area, const PlEnemy *link)
{
    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(area, i);

        if (pl_enemy_links_in(enemy, link->link.world) && enemy->link.is_own == link->link.is_own &&
            (link->link.is_own ? enemy->column == link->column && enemy->row == link->row
                               : enemy->column / PL_PAGE_COLUMNS == link->column / PL_PAGE_COLUMNS))
            return TRUE;
    }
    return FALSE;
}

/* Where a level of the new world already uses the same room, its link stays as it is. */
static void carry_link(PlGame *game, const GArray *routes, const PlRoute *route, guint world)
{
    PlArea *area = pl_game_edit_area(game, route->from_area);
    PlEnemy link = *pl_area_find_enemy(area, route->link);
    guint link_world = pl_game_get_traits(game, world).link_world;

    link.link.world = link_world;
    if (link_world >= PL_LINK_WORLDS || has_rival(area, &link))
        return;
    if (is_shared_in_world(routes, route))
        pl_area_add_enemy(area, &link);
    else
        *pl_area_find_enemy(area, route->link) = link;
}

gboolean pl_game_move_stage(PlGame *game, PlStagePosition from, PlStagePosition to, GError **error)
{
    g_return_val_if_fail(to.world < pl_game_get_n_worlds(game), FALSE);

    if (from.world == to.world) {
        g_autoptr(GArray) entries = read_entries(game, from.world);
        Entry entry = g_array_index(entries, Entry, from.index);

        g_array_remove_index(entries, from.index);
        g_array_insert_val(entries, MIN(to.index, entries->len), entry);
        write_entries(game, from.world, entries);
        return TRUE;
    }
    if (!check_can_lose_stage(game, from.world, error) ||
        !pl_game_check_room_for_stage(game, to.world, error) ||
        !check_series(game, pl_game_get_traits(game, from.world).series, to.world, error))
        return FALSE;

    g_autoptr(PlGame) before = pl_game_copy(game);
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    for (guint i = 0; i < routes->len; i++) {
        if (is_link_of(pl_route_at(routes, i), from))
            carry_link(game, routes, pl_route_at(routes, i), to.world);
    }
    insert_entry(game, to, take_entry(game, from));
    pl_game_carry_mazes(game, before);
    return TRUE;
}

/* A copy of one's own */

static void keep_only_world(const PlGame *game, PlArea *area, guint world)
{
    for (guint i = area->enemies->len; i-- > 0;) {
        const PlEnemy *enemy = pl_area_enemy(area, i);

        if (enemy->kind == PL_ENEMY_LINK &&
            !pl_enemy_links_in(enemy, pl_game_get_traits(game, world).link_world))
            g_array_remove_index(area->enemies, i);
    }
    for (guint i = area->loops->len; i-- > 0;) {
        if (pl_area_loop(area, i)->world != world)
            g_array_remove_index(area->loops, i);
    }
}

/* The game finds a loop by its world and page, so only one area can have it. */
static void drop_loops(PlGame *game, PlId id, guint world)
{
    for (guint i = pl_game_get_area(game, id)->loops->len; i-- > 0;) {
        if (pl_area_loop(pl_game_get_area(game, id), i)->world == world)
            g_array_remove_index(pl_game_edit_area(game, id)->loops, i);
    }
}

PlId pl_game_unshare(PlGame *game, const PlPlace *place, GError **error)
{
    g_return_val_if_fail(pl_game_get_area(game, place->area) != NULL, PL_NO_ID);

    PlStagePosition position = { place->world, place->area_number };
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    g_autoptr(PlArea) contents = pl_area_copy(pl_game_get_area(game, place->area));

    keep_only_world(game, contents, place->world);
    PlId copy = pl_game_add_area(game, contents, error);
    if (copy == PL_NO_ID)
        return PL_NO_ID;

    drop_loops(game, place->area, place->world);
    if (place->role != PL_PLACE_ROOM)
        pl_game_set_stage_area(game, position, copy);
    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (!is_link_of(route, position) || route->area != place->area)
            continue;
        PlArea *from =
            pl_game_edit_area(game, route->from_area == place->area ? copy : route->from_area);
        pl_game_aim_link(game, &pl_area_find_enemy(from, route->link)->link,
                         pl_game_get_pointer(game, copy));
    }
    return copy;
}

gboolean pl_game_delete_area(PlGame *game, PlId id, GError **error)
{
    g_return_val_if_fail(pl_game_get_area(game, id) != NULL, FALSE);

    PlPlaceRole role = pl_game_get_first_place(game, id).role;
    if (role == PL_PLACE_LEVEL || role == PL_PLACE_INTRO || pl_game_get_n_areas(game) == 1) {
        g_autofree char *name = pl_game_describe_area(game, id);

        g_set_error(
            error, PL_GAME_ERROR, PL_GAME_ERROR_IN_USE,
            _("This area is played as %s. Remove the level, or give it another area, first."),
            name);
        return FALSE;
    }
    pl_game_remove_area(game, id);
    return TRUE;
}

gboolean pl_game_check_level_table(const PlGame *game, GError **error)
{
    for (guint series = 0; series < pl_layout_count_series(pl_game_get_layout(game)); series++) {
        guint n_stages = pl_game_count_stages(game, series);
        guint capacity = pl_game_get_stage_capacity(game, series);

        if (n_stages > capacity) {
            g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL,
                        _("The worlds have %u entries, and the level table holds %u."), n_stages,
                        capacity);
            return FALSE;
        }
    }
    return TRUE;
}
