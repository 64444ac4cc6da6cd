#include "edit/pieces/pl-placement.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-columns.h"
#include "edit/commands/pl-commands.h"
#include "edit/pieces/pl-clearing.h"
#include "edit/pieces/pl-design.h"
#include "edit/pieces/pl-verdict.h"
#include "edit/things/pl-arrange.h"
#include "game/model/pl-reach.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-language.h"

/* A piece looks for a spot this far to either side; and at least one step, and far enough to start
 * behind what is pointed at. */
#define SNAP_COLUMNS 8

/* Building and checking takes a while, so no more spots than these get that far. */
#define MAX_BUILDS 3

struct PlPlacer {
    PlGame *game;
    PlPlace place;
    PlPiece *piece;
    PlChecker *checker; /* not owned */

    /* Of the game as it is */
    const PlArea *area;
    PlScene *scene;
    GArray *routes, *problems;
    int free_bytes;
};

void pl_placement_free(PlPlacement *placement)
{
    g_clear_error(&placement->refusal);
    g_clear_pointer(&placement->game, pl_game_free);
    g_clear_pointer(&placement->things, g_array_unref);
    g_free(placement->note);
    g_free(placement);
}

gboolean pl_refusal_is_for_room(const GError *refusal)
{
    return g_error_matches(refusal, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET) ||
           g_error_matches(refusal, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL);
}

PlPlacer *pl_placer_new(const PlGame *game, const PlPlace *place, const PlPiece *piece,
                        PlChecker *checker)
{
    g_return_val_if_fail(pl_game_get_area(game, place->area) != NULL, NULL);

    PlPlacer *self = g_new0(PlPlacer, 1);

    *self = (PlPlacer){ pl_game_copy(game), *place, pl_piece_ref(piece), checker };
    self->area = pl_game_get_area(self->game, place->area);
    self->routes = pl_game_find_reach(game);
    self->problems = pl_checker_run(checker, game);
    self->free_bytes = (int)pl_game_sum_free_space(game);

    PlContext context = pl_area_get_context(self->area, place->world);
    self->scene = pl_scene_new(game, self->area, &context, PL_BUILDER_NATIVE, PL_MAX_COLUMNS);
    return self;
}

void pl_placer_free(PlPlacer *self)
{
    g_array_unref(self->problems);
    g_array_unref(self->routes);
    pl_scene_unref(self->scene);
    pl_piece_unref(self->piece);
    pl_game_free(self->game);
    g_free(self);
}

gboolean pl_placer_is_for(const PlPlacer *self, const PlGame *game, const PlPlace *place,
                          const PlPiece *piece)
{
    return pl_game_get_revision(self->game) == pl_game_get_revision(game) && self->piece == piece &&
           self->place.area == place->area && self->place.world == place->world &&
           self->place.area_number == place->area_number;
}

/* What all pieces have in common */

/* Gives @placement its @game, which it takes. Returns: what is to be judged */
static PlTrial take_game(const PlPlacer *self, PlPlacement *placement, PlGame *game)
{
    const PlArea *area = pl_game_get_area(game, self->place.area);

    placement->game = game;
    placement->bytes = self->free_bytes - (int)pl_game_sum_free_space(game);
    placement->things = g_array_new(FALSE, FALSE, sizeof(PlId));
    for (guint i = 0; i < pl_thing_count(area); i++) {
        PlId id = pl_thing_at(area, i).id;

        if (id > self->area->last_item_id)
            g_array_append_val(placement->things, id);
    }
    return (PlTrial){ self->game, game, area->id, self->checker, self->problems };
}

/* Stamps */

/* A stamp keeps its shape, so one thing with a row of its own holds all in theirs. */
static gboolean can_rise(const PlArea *area, const GArray *ids)
{
    int min_row, max_row;

    for (guint i = 0; i < ids->len; i++) {
        PlThing thing = pl_thing_find_nth(area, ids, i);

        if (!pl_thing_is_marker(&thing) && !pl_thing_get_row_range(&thing, &min_row, &max_row))
            return FALSE;
    }
    return TRUE;
}

/* Markers are shown at the top, wherever the rest is. */
static int find_top(const PlArea *area, const GArray *ids)
{
    int top = PL_ROWS;

    for (guint i = 0; i < ids->len; i++) {
        PlThing thing = pl_thing_find_nth(area, ids, i);

        if (!pl_thing_is_marker(&thing))
            top = MIN(top, pl_thing_get_cells(&thing, area).row);
    }
    return top;
}

static gboolean has_already(const PlArea *area, PlThing thing)
{
    for (guint i = 0; i < pl_thing_count(area); i++) {
        PlThing other = pl_thing_at(area, i);

        if (pl_thing_equal(&other, &thing))
            return TRUE;
    }
    return FALSE;
}

static char *describe_stamp(const PlPlacer *self, const PlGame *game, const PlArea *clip)
{
    g_autofree char *caveats = pl_clip_describe(clip, game, self->area);
    GString *note = g_string_new(caveats);
    gboolean has_link = FALSE;

    for (guint i = 0; i < clip->enemies->len; i++)
        has_link |= pl_area_enemy(clip, i)->kind == PL_ENEMY_LINK;
    if (has_link)
        pl_phrase_add_sentence(note, _("Its links keep their area number and their world."));
    return g_string_free(note, note->len == 0);
}

static void place_stamp(const PlPlacer *self, PlPlacement *placement)
{
    g_autoptr(PlGame) game = pl_game_copy(self->game);
    g_autoptr(PlArea) clip = pl_piece_read_clip(self->piece, pl_game_get_catalogue(game));
    PlArea *area = pl_game_edit_area(game, self->place.area);
    g_autoptr(GArray) ids = pl_clip_add(clip, game, area);
    gboolean rises = placement->row != PL_PIECE_OWN_ROWS && can_rise(area, ids);
    gboolean is_new = FALSE;

    pl_arrange_move(area, ids, placement->column - pl_arrange_get_cells(area, ids).column,
                    rises ? placement->row - find_top(area, ids) : 0);
    placement->note = describe_stamp(self, game, clip);
    if (ids->len == 0) {
        pl_design_refuse(&placement->refusal, PL_PIECE_ERROR_UNSUITED, "%s", placement->note);
        return;
    }
    placement->cells = pl_arrange_get_cells(area, ids);
    for (guint i = 0; i < ids->len && !is_new; i++)
        is_new = !has_already(self->area, pl_thing_find_nth(area, ids, i));
    if (!is_new) {
        pl_design_refuse(&placement->refusal, PL_PIECE_ERROR_BAD_SPOT,
                         _("All of this stamp is here already."));
        return;
    }

    PlTrial trial = take_game(self, placement, g_steal_pointer(&game));
    if (pl_game_is_able(self->game, pl_area_get_needs(clip)))
        pl_trial_loses_nothing(&trial, &placement->refusal);
    else
        g_set_error_literal(&placement->refusal, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET,
                            placement->note);
}

/* Ready-made pieces */

/* An area that no level uses is built as it is shown. */
static gboolean find_worlds(const PlPlacer *self, PlSite *site, int column, GError **error)
{
    int end = -1;

    for (guint i = 0; i < site->routes->len; i++) {
        const PlRoute *route = pl_route_at(site->routes, i);

        if (route->area != self->area->id || pl_route_reads_on(self->game, route))
            continue;
        if (route->world == self->place.world)
            end = MAX(end, route->extent.walk_end);
        if (pl_route_walks_to(route, column))
            site->worlds |= 1U << route->world;
    }
    site->worlds |= 1U << self->place.world;
    return end < 0 || column < end ||
           pl_design_refuse(error, PL_PIECE_ERROR_BAD_SPOT,
                            _("No player gets past column %d. Choose a spot before that, or delete "
                              "the goal or the scroll lock that ends the way."),
                            end - 1);
}

/* Markers are in nobody's way, but for those that decide how the screen goes on. */
static gboolean is_in_the_way(const PlThing *thing, const PlArea *area, const PlRect *cells)
{
    PlRect own = pl_thing_get_cells(thing, area);
    gboolean is_across = thing->sort == PL_SORT_OBJECT && cells->height == PL_ROWS &&
                         thing->object.kind != PL_OBJECT_NOTHING &&
                         thing->object.kind != PL_OBJECT_FOREGROUND_CHANGE;

    if (is_across)
        own = (PlRect){ thing->object.column, 0, own.width, PL_ROWS };
    return (is_across || !pl_thing_is_marker(thing)) && pl_rect_intersects(&own, cells);
}

/* Returns: the leftmost thing in @cells, or one of PL_SORT_NONE */
static PlThing find_obstacle(const PlArea *area, const PlRect *cells)
{
    PlThing found = { PL_SORT_NONE };

    for (guint i = 0; i < pl_thing_count(area); i++) {
        PlThing thing = pl_thing_at(area, i);

        if (is_in_the_way(&thing, area, cells) &&
            (found.sort == PL_SORT_NONE ||
             pl_thing_get_column(&thing) < pl_thing_get_column(&found)))
            found = thing;
    }
    return found;
}

/* Returns: an object that inserting pages at @column would pull apart, or one of PL_SORT_NONE */
static PlThing find_straddler(const PlArea *area, int column)
{
    for (guint i = 0; i < area->objects->len; i++) {
        PlRect bounds = pl_object_get_bounds(pl_area_object(area, i), area->header.style);

        if (bounds.column < column && bounds.column + bounds.width > column)
            return pl_thing_at(area, i);
    }
    return (PlThing){ PL_SORT_NONE };
}

static gboolean check_clear(const PlPlacer *self, PlThing obstacle, GError **error)
{
    return obstacle.sort == PL_SORT_NONE ||
           pl_design_refuse(error, PL_PIECE_ERROR_BAD_SPOT,
                            _("%s in column %d is in the way. Move it, or choose another spot."),
                            pl_thing_get_label(&obstacle, pl_game_get_catalogue(self->game),
                                               self->area->header.style),
                            pl_thing_get_column(&obstacle));
}

/* A failure leaves the player among the columns that were built for after the check, but with the
 * enemies and links of others. */
static gboolean check_off_mazes(const PlPlacer *self, const PlRect *cells, GError **error)
{
    for (guint i = 0; i < self->area->loops->len; i++) {
        int column = pl_loop_get_column(pl_area_loop(self->area, i));

        if (pl_rect_intersects(cells,
                               &(PlRect){ column - 1, 0, PL_LOOP_LEAD_COLUMNS + 1, PL_ROWS }))
            return pl_design_refuse(error, PL_PIECE_ERROR_BAD_SPOT,
                                    _("The maze check in column %d is too near. Choose a spot "
                                      "before it, or a screen after it."),
                                    column);
    }
    return TRUE;
}

static gboolean check_off_title(const PlPlacer *self, const PlRect *cells, GError **error)
{
    return cells->column >= PL_PAGE_COLUMNS ||
           self->area->id != pl_game_get_worlds(self->game)->worlds[0].stages[0].area ||
           pl_design_refuse(error, PL_PIECE_ERROR_BAD_SPOT,
                            _("The title screen is written over this page. Choose a spot from "
                              "column %d on."),
                            PL_PAGE_COLUMNS);
}

/* All that can be told without building. @inserts says whether the piece needs new pages. */
static gboolean survey(const PlPlacer *self, PlSite *site, PlRect *cells, gboolean *inserts,
                       GError **error)
{
    const PlDesign *design = pl_design_get(self->piece->kind);

    if ((design->suits != NULL && !design->suits(self->game, &self->place, error)) ||
        !check_off_title(self, cells, error) ||
        !find_worlds(self, site, site->column + (design->pages > 0 ? 0 : design->grip + 1),
                     error) ||
        (design->seat != NULL && !design->seat(site, cells, error)))
        return FALSE;

    const PlArea *area = pl_game_get_area(site->game, self->place.area);
    PlThing obstacle = find_obstacle(area, cells);
    *inserts = obstacle.sort != PL_SORT_NONE && design->pages > 0;
    if (*inserts)
        return check_clear(self, find_straddler(area, site->column), error);
    return check_clear(self, obstacle, error) && check_off_mazes(self, cells, error);
}

static char *describe_piece(const PlDesign *design, const PlSite *site, const PlClearing *clearing,
                            gboolean inserts)
{
    GString *note = g_string_new(site->note);
    g_autofree char *moved =
        g_strdup_printf(ngettext("What follows moves on by %d page.",
                                 "What follows moves on by %d pages.", design->pages),
                        design->pages);

    if (clearing->note != NULL)
        pl_phrase_add_sentence(note, clearing->note);
    if (inserts)
        pl_phrase_add_sentence(note, moved);
    return g_string_free(note, note->len == 0);
}

/* Returns: whether the spot was worth building on, whatever came of that */
static gboolean place_at(const PlPlacer *self, const PlClearing *clearing, int column,
                         PlPlacement *placement)
{
    const PlDesign *design = pl_design_get(self->piece->kind);
    g_autoptr(PlGame) game = pl_game_copy(clearing->game);
    PlSite site = { game, &self->place, self->scene, clearing->routes, column, placement->row };
    GError **error = &placement->refusal;
    gboolean inserts = FALSE;

    placement->cells = (PlRect){ column, 0, design->width, PL_ROWS };
    if (!survey(self, &site, &placement->cells, &inserts, error))
        return FALSE;
    if (inserts && !pl_columns_insert_pages(game, self->place.area, column / PL_PAGE_COLUMNS,
                                            design->pages, error))
        return TRUE;
    if (!design->build(&site, error))
        return TRUE;
    placement->note = describe_piece(design, &site, clearing, inserts);
    g_free(site.note);

    PlTrial trial = take_game(self, placement, g_steal_pointer(&game));
    trial.inserted = inserts ? design->pages * PL_PAGE_COLUMNS : 0;
    if (pl_trial_keeps_exits(&trial, error))
        pl_trial_adds_no_problem(&trial, error);
    return TRUE;
}

static PlPlacement *placement_new(int column, int row)
{
    return g_memdup2(&(PlPlacement){ column, row, { column, row, 1, 1 } }, sizeof(PlPlacement));
}

/* Tries the spots outwards from the nearest, whose refusal stands if no other will do. */
static PlPlacement *place_ready(const PlPlacer *self, int column, int row)
{
    const PlDesign *design = pl_design_get(self->piece->kind);
    int last = (PL_MAX_COLUMNS - PL_PAGE_COLUMNS - design->width - design->first) / design->step;
    int wanted = column - design->grip - design->first;
    int nearest = CLAMP((wanted + design->step / 2) / design->step, 0, last);
    int side = wanted < nearest * design->step ? -1 : 1;
    int n_spots = 1 + 2 * MAX(MAX(SNAP_COLUMNS, design->grip + 1) / design->step, 1);
    g_autoptr(PlPlacement) first = NULL;
    g_autoptr(PlClearing) clearing = pl_clearing_new(self->game, self->routes);

    if (design->is_ending)
        pl_clearing_make_way(clearing, &self->place,
                             design->first + nearest * design->step + design->width);

    for (int i = 0, n_builds = 0; i < n_spots && n_builds < MAX_BUILDS; i++) {
        int spot = nearest + (i % 2 == 1 ? side : -side) * ((i + 1) / 2);
        if (spot < 0 || spot > last)
            continue;

        g_autoptr(PlPlacement) placement = placement_new(column, row);
        n_builds += place_at(self, clearing, design->first + spot * design->step, placement);
        if (placement->refusal == NULL || pl_refusal_is_for_room(placement->refusal) ||
            g_error_matches(placement->refusal, PL_PIECE_ERROR, PL_PIECE_ERROR_UNSUITED))
            return g_steal_pointer(&placement);
        if (first == NULL)
            first = g_steal_pointer(&placement);
    }
    return g_steal_pointer(&first);
}

PlPlacement *pl_placer_try(const PlPlacer *self, int column, int row)
{
    column = CLAMP(column, 0, PL_MAX_COLUMNS - 1);

    gboolean is_ready = self->piece->kind != PL_PIECE_STAMP;
    if (is_ready && self->place.role != PL_PLACE_INTRO)
        return place_ready(self, column, CLAMP(row, 0, PL_ROWS - 1));

    PlPlacement *placement = placement_new(column, row);
    if (is_ready)
        pl_design_refuse(&placement->refusal, PL_PIECE_ERROR_UNSUITED,
                         _("In an intro the game walks the player. Choose the level after it."));
    else
        place_stamp(self, placement);
    return placement;
}
