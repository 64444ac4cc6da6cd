#include "level/fit/pl-whole.h"

#include "level/fit/pl-overlay.h"
#include "level/fit/pl-thinning.h"

/* About a fifth of a second. */
#define EFFORT 2500000
/* Where the area is too full, a stand-in that saves records is welcome. */
#define COST_NEAR_IF_FULL (PL_COST_RECORD / 8)

/* What a tile costs in bytes: by itself, and below another. */
#define COST_LONE_TILE (PL_COST_RECORD + PL_COST_RECORD / 2)
#define COST_STACKED_TILE (PL_COST_RECORD / 2)

/* Setting the task */

static guint count_wished(const PlWishes *wishes, const guint8 *metatiles, guint n_metatiles)
{
    guint count = 0;

    for (guint column = 0; column < wishes->n_columns; column++) {
        for (guint i = 0; i < n_metatiles; i++)
            count += pl_rows_count(wishes->columns[column].right[metatiles[i]]);
    }
    return count;
}

static PlStyle choose_style(const PlSite *site, const PlArea *area, const PlWishes *wishes)
{
    const PlMetatiles *all = site->tables->catalogue->metatiles;
    const guint8 parts[][3] = {
        [PL_STYLE_TREES] = { all->tree.left, all->tree.middle, all->tree.right },
        [PL_STYLE_MUSHROOMS] = { all->mushroom.left, all->mushroom.middle, all->mushroom.right },
        [PL_STYLE_CANNONS] = { all->cannon_barrel, all->cannon_neck, all->cannon_base },
    };
    PlStyle best = pl_header_in_context(&area->header, &site->context).style;

    for (PlStyle style = 0; best != PL_STYLE_CLOUD && style < G_N_ELEMENTS(parts); style++) {
        if (count_wished(wishes, parts[style], G_N_ELEMENTS(*parts)) >
            count_wished(wishes, parts[best], G_N_ELEMENTS(*parts)))
            best = style;
    }
    return best;
}

/* One field holds the foreground or the colours, and in some games a header can end the stream. */
static void allow_starts(PlTask *task, const PlArea *area)
{
    g_autoptr(PlArea) probe = pl_area_copy(area);
    gboolean has_colours = area->header.foreground >= PL_COLOURS_NIGHT;

    for (guint id = 0; id < PL_N_SCENERIES; id++) {
        PlScenery scenery = pl_scenery_from_id(id);

        probe->header.floor = scenery.floor;
        probe->header.background = scenery.background;
        probe->header.foreground = has_colours ? area->header.foreground : scenery.foreground;
        if ((has_colours && scenery.foreground != PL_FOREGROUND_NONE) ||
            pl_header_explain_unencoded(probe) != NULL)
            task->start_costs[id] = PL_COST_NEVER;
        else /* of equal headers, the one that is most like the old */
            task->start_costs[id] = (scenery.floor != area->header.floor) +
                                    (scenery.background != area->header.background) +
                                    (probe->header.foreground != area->header.foreground);
    }
}

static PlTask begin_task(const PlSite *site, const PlArea *area, const PlWishes *wishes,
                         PlShapes *shapes, GArray *given)
{
    int last = given->len > 0 ? g_array_index(given, PlGiven, given->len - 1).object.column : 0;

    return (PlTask){
        .site = site,
        .shapes = shapes,
        .wishes = wishes,
        .loops = area->loops,
        .end = MAX((int)wishes->n_columns, last + 1),
        .to = MIN((int)wishes->n_columns, PL_MAX_COLUMNS),
        .given = given,
        .kinds = G_MAXUINT64,
        .n_slots = site->tables->n_slots,
        .page_after = -1,
        .effort = EFFORT,
        .near_cost = PL_COST_NEAR,
        .miss_cost = PL_COST_MISS,
        .crossing_cost = PL_COST_CROSSING,
    };
}

static int compare_given(gconstpointer a, gconstpointer b)
{
    return ((const PlGiven *)a)->object.column - ((const PlGiven *)b)->object.column;
}

static guint count_in_column(const GArray *given, int column)
{
    guint count = 0;

    for (guint i = 0; i < given->len; i++)
        count += g_array_index(given, PlGiven, i).object.column == column;
    return count;
}

/* A command that the game loses now is given too, since a slot may come free. Leaves in @area
 * only its commands. Returns: (transfer full): the PlGivens */
static GArray *sort_out(const PlSite *site, const PlTrial *before, PlArea *area)
{
    GArray *given = g_array_new(FALSE, FALSE, sizeof(PlGiven));
    g_autoptr(GArray) lost = g_array_new(FALSE, FALSE, sizeof(PlGiven));

    for (guint i = 0; i < before->stream->records->len; i++) {
        const PlObject *object = pl_trial_get_object(before, (PlWriter)i);

        if (object != NULL) {
            PlGiven one = { *object, pl_object_commands(object) };
            g_array_append_val(pl_trial_get_built(before, i) != NULL ? given : lost, one);
        }
    }
    for (guint i = 0; i < lost->len; i++) {
        const PlGiven *one = &g_array_index(lost, PlGiven, i);

        if (one->stays && count_in_column(given, one->object.column) < 2 * site->tables->n_slots)
            g_array_append_vals(given, one, 1);
    }
    g_array_sort(given, compare_given);
    for (guint i = area->objects->len; i-- > 0;) {
        if (!pl_object_commands(pl_area_object(area, i)))
            g_array_remove_index(area->objects, i);
    }
    g_clear_pointer(&area->object_source, g_bytes_unref);
    return given;
}

/* Solving and judging */

static PlTrial *solve(const PlTask *task, const PlSurvey *survey, const PlArea *area)
{
    g_autoptr(PlPlan) plan = pl_search(task, survey);

    return pl_trial_new_for_plan(task, plan, area, task->end);
}

static PlTrial *solve_thriftily(const PlTask *task, const PlArea *area)
{
    PlTask thrifty = *task;

    thrifty.effort /= 4;
    thrifty.near_cost = COST_NEAR_IF_FULL;

    g_autoptr(PlSurvey) survey = pl_survey_new(&thrifty);
    return solve(&thrifty, survey, area);
}

static PlGrade grade_cell(const PlTask *task, const PlTrial *trial, int column, int row)
{
    return pl_wishes_grade(task->wishes, column, row,
                           pl_trial_get_cell(trial, column, row)->metatile);
}

static PlCost rate_trial(const PlTask *task, const PlTrial *trial)
{
    PlCost cost = trial->stream->used * PL_COST_RECORD + trial->stream->excess * PL_COST_FIRM;

    for (int column = 0; column < (int)task->wishes->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++)
            cost += pl_task_rate_cell(task, column, row,
                                      pl_trial_get_cell(trial, column, row)->metatile);
    }
    return cost;
}

/* Takes both. Returns: (transfer full): the better, or the first if neither is */
static PlTrial *choose(const PlTask *task, PlTrial *first, PlTrial *second)
{
    gboolean second_wins = rate_trial(task, second) < rate_trial(task, first);

    pl_trial_free(second_wins ? first : second);
    return second_wins ? second : first;
}

/* @unlimited is what could be drawn if the area held any number of objects. */
static void mark_column(const PlTask *task, const PlSurvey *survey, const PlTrial *unlimited,
                        const PlTrial *best, int column, GArray *marks)
{
    PlMarkReason reasons[PL_ROWS];
    gboolean is_explained = FALSE;

    for (int row = 0; row < PL_ROWS; row++) {
        PlGrade grade = grade_cell(task, best, column, row);
        PlMark mark = { column, row, PL_MARK_STAND_IN };

        if (grade == PL_GRADE_WRONG && grade_cell(task, unlimited, column, row) > grade) {
            mark.reason = PL_MARK_AREA_FULL;
        } else if (grade == PL_GRADE_WRONG) {
            if (!is_explained)
                pl_task_explain_column(task, survey, column, reasons);
            is_explained = TRUE;
            mark.reason = reasons[row];
        }
        if (grade != PL_GRADE_RIGHT)
            g_array_append_val(marks, mark);
    }
}

/* With tiles */

/* Returns: (transfer full): the objects for @plain in a wide area, where a tile has that cost */
static PlTrial *solve_widely(const PlTask *plain, const PlArea *area, PlCost tile_cost)
{
    g_autoptr(PlWishes) exact = pl_wishes_copy_exact(plain->wishes);
    PlSite site = *plain->site;
    PlTask task = *plain;

    site.is_wide = TRUE;
    task.site = &site;
    task.wishes = exact;
    task.n_slots = PL_WIDE_SLOTS;
    task.effort /= 4;
    task.near_cost = task.miss_cost = tile_cost;

    g_autoptr(PlSurvey) survey = pl_survey_new(&task);
    return pl_thin_out(&task, solve(&task, survey, area));
}

/* Returns: (transfer full): @objects with a tile in each wrong cell of the columns before @end */
static PlTrial *cover_columns(const PlTask *task, const PlTrial *objects, int end)
{
    g_autofree PlOverlay *tiles = pl_overlay_new(objects->area);

    for (int column = 0; column < end; column++) {
        for (int row = 0; row < PL_ROWS; row++)
            pl_overlay_mend(tiles, objects->grid, task->wishes, column, row);
    }

    g_autoptr(PlArea) area = pl_overlay_lay(tiles, objects->area, objects->area);
    return pl_trial_new(task->site, area, task->end);
}

/* Returns: (transfer full): an area that is right from its start for as far as its bytes last */
static PlTrial *solve_with_tiles(const PlTask *task, const PlArea *area, PlCost tile_cost)
{
    g_autoptr(PlTrial) objects = solve_widely(task, area, tile_cost);
    PlTrial *best = cover_columns(task, objects, 0);

    for (int fits = 0, too_many = task->to + 1, end = task->to; end > fits;
         end = (fits + too_many) / 2) {
        PlTrial *trial = cover_columns(task, objects, end);
        gboolean has_room = trial->stream->excess == 0;

        pl_trial_free(has_room ? best : trial);
        best = has_room ? trial : best;
        *(has_room ? &fits : &too_many) = end;
    }
    return best;
}

static gboolean is_exact(const PlTask *task, const PlTrial *trial)
{
    for (int column = 0; column < (int)task->wishes->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (!pl_wishes_are_met(task->wishes, trial->grid, column, row))
                return FALSE;
        }
    }
    return trial->stream->excess == 0;
}

static PlFit *fit_with_tiles(const PlTask *task, const PlTrial *before, const PlArea *bare)
{
    g_autoptr(PlTrial) best = solve_with_tiles(task, bare, PL_COST_TILE);

    if (!is_exact(task, best))
        best = choose(task, best, solve_with_tiles(task, bare, COST_STACKED_TILE));

    PlFit *fit = pl_fit_new(before, best);
    for (int column = 0; column < (int)task->wishes->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (!pl_wishes_are_met(task->wishes, best->grid, column, row))
                g_array_append_vals(fit->marks, &(PlMark){ column, row, PL_MARK_AREA_FULL }, 1);
        }
    }
    return fit;
}

/* The whole area */

/* Where the header must hold a foreground, a record takes over its colours. */
static void keep_colours(GArray *given, PlArea *area)
{
    PlGiven colours = { pl_object_make(PL_OBJECT_FOREGROUND_CHANGE, 0, 0), TRUE };

    colours.object.id = ++area->last_item_id;
    colours.object.foreground = area->header.foreground;
    area->header.foreground = PL_FOREGROUND_NONE;
    g_array_prepend_val(given, colours);
}

static gboolean needs_foreground(const PlTask *task, const PlSurvey *survey)
{
    const PlSurveyed *first = pl_survey_get(survey, 0);
    PlCost least[2] = { PL_COST_NEVER, PL_COST_NEVER };

    for (guint id = 0; id < PL_N_SCENERIES; id++) {
        PlCost *cost = &least[id >= PL_N_GROUNDS];
        PlLook look = first->looks[id];

        *cost = MIN(*cost, pl_task_rate(task, first->wish, look.right | first->right,
                                        look.near | first->near));
    }
    return least[TRUE] < least[FALSE];
}

PlFit *pl_fit_whole(const PlSite *site, const PlArea *area, const PlWishes *wishes)
{
    g_return_val_if_fail(wishes->n_columns > 0, NULL);

    g_autoptr(PlArea) own = pl_site_adopt(site, area);
    g_autoptr(PlTrial) before = pl_trial_new(site, own, wishes->n_columns);
    g_autoptr(PlArea) bare = pl_area_strip_tiles(own);
    g_autoptr(GArray) given = sort_out(site, before, bare);

    bare->header.style = choose_style(site, area, wishes);

    g_autoptr(PlShapes) shapes = pl_shapes_new(site, bare->header.style);
    PlTask task = begin_task(site, bare, wishes, shapes, given);
    g_autoptr(PlSurvey) survey = pl_survey_new(&task);

    if (bare->header.foreground >= PL_COLOURS_NIGHT && needs_foreground(&task, survey))
        keep_colours(given, bare);
    allow_starts(&task, bare);

    g_autoptr(PlTrial) unlimited = solve(&task, survey, bare);
    g_autoptr(PlTrial) best = pl_thin_out(&task, pl_trial_new(site, unlimited->area, task.end));
    if (unlimited->stream->excess > 0 && !pl_site_has_tiles(site))
        best = choose(&task, best, pl_thin_out(&task, solve_thriftily(&task, bare)));
    if (area->header.style == bare->header.style)
        best = choose(&task, best, pl_trial_new(site, own, task.end));
    if (pl_site_has_tiles(site) && !is_exact(&task, best))
        return fit_with_tiles(&task, before, bare);

    PlFit *fit = pl_fit_new(before, best);
    for (int column = 0; column < (int)wishes->n_columns; column++)
        mark_column(&task, survey, unlimited, best, column, fit->marks);
    return fit;
}

/* Shortening */

static gboolean crosses_entry(const PlSite *site, const PlOutcome *outcome)
{
    int page = outcome->last_column / PL_PAGE_COLUMNS;

    return page > outcome->first_column / PL_PAGE_COLUMNS && pl_site_is_entered(site, page);
}

/* Returns: (transfer full) (nullable): the PlGivens, unless more than drawing is lost */
static GArray *list_for_shortening(const PlSite *site, const PlTrial *before, PlKinds plain)
{
    g_autoptr(GArray) given = g_array_new(FALSE, FALSE, sizeof(PlGiven));

    for (guint i = 0; i < before->stream->records->len; i++) {
        const PlObject *object = pl_trial_get_object(before, (PlWriter)i);

        if (object == NULL)
            continue;

        PlGiven one = { *object,
                        pl_object_commands(object) || !pl_kinds_have(plain, object->kind) };
        if (pl_trial_get_built(before, i) != NULL) {
            one.stays |= crosses_entry(site, &before->grid->outcomes[i]);
            g_array_append_val(given, one);
        } else if (one.stays) {
            return NULL;
        }
    }
    return g_steal_pointer(&given);
}

/* Takes @objects. Returns: (transfer full): those, with the tiles of @old that they still need */
static PlTrial *keep_tiles(const PlTask *task, const PlArea *old, PlTrial *objects)
{
    g_autoptr(PlTrial) bare = objects;
    g_autofree PlOverlay *tiles = pl_overlay_new(old);

    for (int column = 0; column < task->to; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (pl_overlay_has(tiles, column, row))
                pl_overlay_mend(tiles, bare->grid, task->wishes, column, row);
        }
    }

    g_autoptr(PlArea) area = pl_overlay_lay(tiles, old, bare->area);
    return pl_trial_new(task->site, area, task->end);
}

/* Takes @trial, and puts it in the place of @best if it is shorter and builds the same. */
static void consider(PlTrial **best, PlTrial *trial)
{
    gboolean wins = pl_trial_get_size(trial) < pl_trial_get_size(*best) &&
                    pl_grid_count_differences((*best)->grid, trial->grid) == 0;

    pl_trial_free(wins ? *best : trial);
    if (wins)
        *best = trial;
}

/* Only a cell that has a tile may be left to one, so that no object turns into tiles. */
static void make_firm(PlWishes *wishes, const PlArea *area)
{
    g_autofree PlOverlay *tiles = pl_overlay_new(area);

    for (guint column = 0; column < wishes->n_columns; column++)
        wishes->columns[column].firm =
            PL_ALL_ROWS & ~(column < PL_MAX_COLUMNS ? tiles->rows[column] : 0);
}

PlArea *pl_fit_shorter(const PlSite *site, const PlArea *area)
{
    g_autoptr(PlArea) own = pl_site_adopt(site, area);
    g_autoptr(PlTrial) best = pl_trial_new(site, own, 0);
    gboolean is_wide = best->stream->is_wide;
    PlStyle style = pl_header_in_context(&area->header, &site->context).style;
    /* The object also resets the timer of its coins, which a tile does not. */
    PlKinds plain =
        pl_kinds_that_only_draw(site->context.type, style) & ~(is_wide ? PL_KIND(BRICK_COINS) : 0);
    g_autoptr(GArray) given = list_for_shortening(site, best, plain);

    if (given == NULL || best->stream->unencoded->len > 0)
        return pl_area_copy(area);

    g_autoptr(PlArea) bare = pl_area_strip_tiles(own);
    g_autoptr(PlWishes) wishes = pl_wishes_new_for_grid(best->grid);
    g_autoptr(PlShapes) shapes = pl_shapes_new(site, style);
    PlTask task = begin_task(site, area, wishes, shapes, given);

    for (guint i = 0; i < best->stream->n_parsed; i++) {
        if (pl_trial_get_built(best, i) == NULL)
            pl_area_remove(bare, g_array_index(best->stream->records, PlRecord, i).item);
    }
    g_clear_pointer(&bare->object_source, g_bytes_unref);
    task.kinds = plain;
    task.crossing_cost = PL_COST_MISS;
    task.joins = TRUE;
    task.end_scenery = pl_grid_get_scenery_id(best->grid, (int)best->grid->n_columns - 1);
    allow_starts(&task, bare);
    if (is_wide)
        make_firm(wishes, area);

    g_autoptr(PlSurvey) survey = pl_survey_new(&task);
    consider(&best, keep_tiles(&task, own, solve(&task, survey, bare)));
    if (is_wide) {
        consider(&best, keep_tiles(&task, own, solve_widely(&task, bare, COST_LONE_TILE)));
        consider(&best, keep_tiles(&task, own, solve_widely(&task, bare, COST_STACKED_TILE)));
    }
    return pl_area_copy(best->area);
}
