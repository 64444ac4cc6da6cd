#include "edit/things/pl-change.h"

#include "edit/things/pl-hit.h"
#include "level/model/pl-links.h"

/* Where on its page the player restarts. */
#define HALFWAY_COLUMN 2

/* Links and commands often change only because what they serve has, further on. */
typedef struct {
    PlRect main, marker;
} Spots;

static void note(PlRect *leftmost, PlRect cells)
{
    if (leftmost->width == 0 || cells.column < leftmost->column)
        *leftmost = cells;
}

static void note_column(Spots *spots, int column)
{
    note(&spots->main, (PlRect){ column, PL_ROWS / 2, 1, 1 });
}

static void note_thing(Spots *spots, const PlThing *thing, const PlArea *area)
{
    note(pl_thing_is_marker(thing) ? &spots->marker : &spots->main,
         pl_thing_get_cells(thing, area));
}

static guint hash_thing(gconstpointer thing)
{
    return (pl_thing_get_column(thing) * PL_PAGE_COLUMNS + pl_thing_get_row(thing)) *
               PL_N_ENEMY_KINDS +
           pl_thing_get_kind(thing);
}

static int get_growth(GHashTable *tally, const PlThing *thing)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(tally, thing));
}

/* By value, since a game that was opened anew has other ids. */
static void add_to_tally(GHashTable *tally, const PlArea *area, int amount)
{
    for (guint i = 0; i < pl_thing_count(area); i++) {
        PlThing thing = pl_thing_at(area, i);

        g_hash_table_insert(tally, g_memdup2(&thing, sizeof thing),
                            GINT_TO_POINTER(get_growth(tally, &thing) + amount));
    }
}

static void note_things(Spots *spots, const PlArea *before, const PlArea *after)
{
    g_autoptr(GHashTable) tally =
        g_hash_table_new_full(hash_thing, (GEqualFunc)pl_thing_equal, g_free, NULL);

    add_to_tally(tally, after, 1);
    add_to_tally(tally, before, -1);
    for (guint i = 0; i < pl_thing_count(after); i++) {
        PlThing thing = pl_thing_at(after, i);

        if (get_growth(tally, &thing) > 0)
            note_thing(spots, &thing, after);
    }
    /* A thing that has moved counts only where it is now. */
    for (guint i = 0; i < pl_thing_count(before); i++) {
        PlThing thing = pl_thing_at(before, i);

        if (get_growth(tally, &thing) < 0 && pl_thing_find(after, thing.id).sort == PL_SORT_NONE)
            note_thing(spots, &thing, before);
    }
}

static gboolean has_check(const PlArea *area, const PlLoop *check)
{
    for (guint i = 0; i < area->loops->len; i++) {
        if (pl_area_loop(area, i)->page == check->page &&
            pl_area_loop(area, i)->height == check->height)
            return TRUE;
    }
    return FALSE;
}

static void note_checks(Spots *spots, const PlArea *before, const PlArea *after)
{
    for (guint i = 0; i < after->loops->len; i++) {
        if (!has_check(before, pl_area_loop(after, i)))
            note_column(spots, pl_loop_get_column(pl_area_loop(after, i)));
    }
    for (guint i = 0; i < before->loops->len; i++) {
        const PlLoop *check = pl_area_loop(before, i);

        if (pl_area_find_loop(after, check->id) == NULL && !has_check(after, check))
            note_column(spots, pl_loop_get_column(check));
    }
}

static Spots compare_areas(const PlArea *before, const PlArea *after)
{
    Spots spots = { 0 };

    if (before != after) {
        note_things(&spots, before, after);
        note_checks(&spots, before, after);
    }
    return spots;
}

static gboolean has_changed(const PlArea *before, const PlArea *after)
{
    Spots spots = compare_areas(before, after);

    return spots.main.width > 0 || spots.marker.width > 0 || before->type != after->type ||
           !pl_header_equal(&before->header, &after->header);
}

PlId pl_change_find_area(const PlGame *before, const PlGame *after, PlId preferred)
{
    PlId found = PL_NO_ID;

    for (guint i = 0; i < pl_game_get_n_areas(after); i++) {
        const PlArea *area = pl_game_get_area_at(after, i);
        const PlArea *old = pl_game_get_area(before, area->id);

        if (old == NULL)
            return area->id;
        if ((found == PL_NO_ID || area->id == preferred) && has_changed(old, area))
            found = area->id;
    }
    /* The loss of an area renumbers links all over the game. */
    if (found == PL_NO_ID || pl_game_get_n_areas(after) < pl_game_get_n_areas(before))
        return preferred;
    return found;
}

static void note_halfway(Spots *spots, const PlGame *before, const PlGame *after,
                         const PlPlace *place)
{
    if (place->role != PL_PLACE_LEVEL || place->world >= pl_game_get_n_worlds(before))
        return;

    const PlWorld *world = &pl_game_get_worlds(before)->worlds[place->world];

    /* If the level has moved, the old page was another level's. */
    if (place->area_number >= world->n_stages ||
        world->stages[place->area_number].area != place->area)
        return;

    guint old_page = pl_game_get_halfway(before, place->world, place->level);
    guint page = pl_game_get_halfway(after, place->world, place->level);

    if (page != old_page)
        note_column(spots, (int)(page != 0 ? page : old_page) * PL_PAGE_COLUMNS + HALFWAY_COLUMN);
}

static void note_warps(Spots *spots, const PlWorlds *before, const PlWorlds *after,
                       const PlArea *area)
{
    if (memcmp(before->warps, after->warps, sizeof after->warps) == 0)
        return;
    for (guint i = 0; i < area->objects->len; i++) {
        PlThing pipe = pl_thing_at(area, i);

        if (pl_area_find_warp_zone(area, pl_area_object(area, i)) != NULL)
            note_thing(spots, &pipe, area);
    }
}

PlRect pl_change_find_cells(const PlGame *before, const PlGame *after, const PlPlace *place)
{
    const PlArea *old = pl_game_get_area(before, place->area);
    const PlArea *area = pl_game_get_area(after, place->area);

    if (old == NULL || area == NULL || old->type != area->type ||
        pl_game_get_n_areas(after) != pl_game_get_n_areas(before))
        return (PlRect){ 0 };

    Spots spots = compare_areas(old, area);

    note_halfway(&spots, before, after, place);
    note_warps(&spots, pl_game_get_worlds(before), pl_game_get_worlds(after), area);
    return spots.main.width > 0 ? spots.main : spots.marker;
}
