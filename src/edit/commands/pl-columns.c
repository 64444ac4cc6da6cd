#include "edit/commands/pl-columns.h"

#include <glib/gi18n.h>

#include "edit/things/pl-arrange.h"
#include "game/model/pl-mazes.h"

G_DEFINE_QUARK(pl_columns_error, pl_columns_error)

typedef struct {
    int column, count;
    const char *fault; /* why it cannot be done, or NULL */
    gboolean strands;  /* something that counts in pages could not follow */
} Shift;

static gboolean deletes(const Shift *shift, int column)
{
    return column >= shift->column && column < shift->column - shift->count;
}

/* Returns: where the left edge of @column goes; what is deleted closes up */
static int map(const Shift *shift, int column)
{
    return column < shift->column ? column : MAX(column + shift->count, shift->column);
}

/* Things */

static gboolean can_stretch(const PlThing *thing, const PlArea *area)
{
    return thing->sort == PL_SORT_OBJECT && thing->object.kind != PL_OBJECT_STAIRS &&
           pl_object_get_axis(&thing->object, area->header.style) == PL_AXIS_X;
}

static int measure_shifted(const Shift *shift, const PlRect *cells)
{
    int end = cells->column + cells->width;

    return (end <= shift->column ? end : map(shift, end)) - map(shift, cells->column);
}

/* Of the changes that close up on one column, the last decides what follows. */
static gboolean is_overruled(const Shift *shift, const PlArea *area, guint index)
{
    PlThing change = pl_thing_at(area, index);

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *other = pl_area_object(area, i);
        gboolean later = other->column > change.object.column ||
                         (other->column == change.object.column && i > index);
        if (other->kind == change.object.kind && later &&
            map(shift, other->column + 1) == shift->column)
            return TRUE;
    }
    return FALSE;
}

/* Maze checks move only by whole pages, and their commands must stay just before them. */
static gboolean stays(const Shift *shift, const PlThing *thing)
{
    return thing->sort == PL_SORT_OBJECT && thing->object.kind == PL_OBJECT_LOOP &&
           shift->count % PL_PAGE_COLUMNS != 0;
}

/* Objects come before links in an area, so @doomed has all the exits by then. */
static GArray *list_doomed(const Shift *shift, const PlArea *area)
{
    GArray *doomed = g_array_new(FALSE, FALSE, sizeof(PlId));

    for (guint i = 0; i < pl_thing_count(area); i++) {
        PlThing thing = pl_thing_at(area, i);
        PlRect cells = pl_thing_get_cells(&thing, area);
        gboolean goes = deletes(shift, cells.column) && !stays(shift, &thing);

        if (goes && can_stretch(&thing, area))
            goes = measure_shifted(shift, &cells) == 0;
        else if (goes && pl_thing_get_lane(&thing) != 0)
            goes = is_overruled(shift, area, i);
        else if (goes && pl_thing_is_link(&thing))
            goes = pl_link_serves_only(area, thing.id, doomed);
        if (goes)
            g_array_append_val(doomed, thing.id);
    }
    return doomed;
}

static void shift_things(Shift *shift, PlArea *area)
{
    g_autoptr(GArray) doomed = list_doomed(shift, area);

    for (guint i = 0; i < doomed->len; i++)
        pl_area_remove(area, g_array_index(doomed, PlId, i));
    for (guint i = 0; i < pl_thing_count(area); i++) {
        PlThing thing = pl_thing_at(area, i);
        PlRect cells = pl_thing_get_cells(&thing, area);
        int distance = stays(shift, &thing) ? 0 : map(shift, cells.column) - cells.column;
        int column = MAX(pl_thing_get_column(&thing) + distance, 0);

        if (distance > 0 && column >= PL_MAX_COLUMNS)
            shift->fault = _("The area cannot be any longer");
        if (can_stretch(&thing, area))
            thing.object.length =
                MIN(measure_shifted(shift, &cells), pl_object_info(thing.object.kind)->max_length);
        pl_thing_move_to(&thing, column, pl_thing_get_row(&thing));
        pl_thing_store(&thing, area);
    }
}

/* What counts in pages */

static int map_page(Shift *shift, int page)
{
    int column = map(shift, page * PL_PAGE_COLUMNS);

    if (column % PL_PAGE_COLUMNS == 0)
        return column / PL_PAGE_COLUMNS;
    shift->strands = TRUE;
    return page;
}

/* A loop checks where the player is before its page, so it goes with the page before. */
static int map_loop_page(Shift *shift, int page)
{
    return page * PL_PAGE_COLUMNS > shift->column ? map_page(shift, page) : page;
}

static void shift_loops(Shift *shift, PlArea *area)
{
    for (guint i = 0; i < area->loops->len; i++) {
        PlLoop *loop = pl_area_loop(area, i);
        int restart = map_loop_page(shift, loop->restart_page + PL_LOOP_PAGES) - PL_LOOP_PAGES;

        if (restart < 0)
            shift->fault = _("A maze loop needs four pages before it");
        loop->page = map_loop_page(shift, loop->page);
        loop->restart_page = restart;
    }
}

static void shift_links_into(Shift *shift, PlGame *game, PlId target)
{
    for (guint index = 0; index < pl_game_get_n_areas(game); index++) {
        const PlArea *area = pl_game_get_area_at(game, index);

        for (guint i = 0; i < area->enemies->len; i++) {
            const PlEnemy *enemy = pl_area_enemy(area, i);
            if (enemy->kind != PL_ENEMY_LINK || enemy->link.target != target)
                continue;

            int page = map_page(shift, enemy->link.page);
            if (page >= PL_LINK_PAGES)
                shift->fault = _("A link into this area would lead past page 31");
            if (page != enemy->link.page) {
                area = pl_game_edit_area(game, area->id);
                pl_area_enemy(area, i)->link.page = page;
            }
        }
    }
}

/* Late levels can share a halfway page, so all are read from @before. */
static void shift_halfways(Shift *shift, PlGame *game, const PlGame *before, PlId area)
{
    g_autoptr(GArray) places = pl_game_list_places(before);

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        if (place->area != area || place->role != PL_PLACE_LEVEL)
            continue;

        guint old_page = pl_game_get_halfway(before, place->world, place->level);
        guint page = old_page != 0 ? map_page(shift, old_page) : 0;
        if (page > pl_game_get_max_halfway(game))
            shift->fault = _("The halfway point would lie further on than the game allows");
        else if (page != old_page)
            pl_game_set_halfway(game, place->world, place->level, page);
    }
}

static const char *name_step(int count)
{
    if (count % PL_PAGE_COLUMNS == 0)
        return count > 0 ? _("Insert Page") : _("Delete Page");
    return count > 0 ? _("Insert Column") : _("Delete Column");
}

/* Leaves @game half changed if it fails. */
static gboolean shift_area(Shift *shift, PlGame *game, PlId id, GError **error)
{
    g_autoptr(PlGame) before = pl_game_copy(game);
    PlArea *area = pl_game_edit_area(game, id);

    shift_things(shift, area);
    shift_loops(shift, area);
    pl_maze_regroup(game, area);
    shift_links_into(shift, game, id);
    shift_halfways(shift, game, before, id);
    if (shift->fault != NULL)
        g_set_error_literal(error, PL_COLUMNS_ERROR, PL_COLUMNS_ERROR_OUT_OF_RANGE, shift->fault);
    return shift->fault == NULL;
}

gboolean pl_columns_insert_pages(PlGame *game, PlId area, int page, int count, GError **error)
{
    return shift_area(&(Shift){ page * PL_PAGE_COLUMNS, count * PL_PAGE_COLUMNS }, game, area,
                      error);
}

gboolean pl_columns_shift(PlDocument *document, int column, int count, char **notice,
                          GError **error)
{
    g_return_val_if_fail(pl_document_can_edit(document) && column >= 0, FALSE);

    Shift shift = { column, count };
    PlGame *game = pl_document_begin_edit(document, name_step(count));

    if (!shift_area(&shift, game, pl_document_get_place(document)->area, error)) {
        pl_document_cancel(document);
        return FALSE;
    }
    pl_document_commit(document);
    *notice = shift.strands
                  ? g_strdup(_("Entry points, halfway points and loops move only by whole pages"))
                  : NULL;
    return TRUE;
}
