#include "level/paint/pl-stroke.h"

#include "level/paint/pl-stretch.h"

/* About a third of a frame. */
#define EFFORT 60000
/* A wide area takes longer to encode and build, and can spare a few bytes. */
#define WIDE_EFFORT (EFFORT / 4)
/* While an area is not wide, a few more records are a fair price for leaving it so. */
#define COST_FIRST_TILE PL_COST_NEAR
#define COST_FIRST_CROWDING (2 * PL_COST_RECORD)

void pl_stroke_add(PlStroke *stroke, const PlRect *rect)
{
    int end = MIN(rect->column + rect->width, PL_MAX_COLUMNS);

    for (int row = MAX(rect->row, 0); row < MIN(rect->row + rect->height, PL_ROWS); row++) {
        for (int column = MAX(rect->column, 0); column < end; column++)
            stroke->cells[column] |= 1U << row;
    }
}

int pl_stroke_find_end(const PlStroke *stroke)
{
    int end = PL_MAX_COLUMNS;

    while (end > 0 && stroke->cells[end - 1] == 0)
        end--;
    return end;
}

/* Finding objects */

static gboolean loses_records(const PlTrial *trial)
{
    for (guint i = 0; i < trial->grid->n_records; i++) {
        if (trial->grid->outcomes[i].fate == PL_FATE_LOST)
            return TRUE;
    }
    return FALSE;
}

/* Returns: whether the game builds all that is new, and just the same of what was not touched */
static gboolean keeps_objects(const PlTrial *before, const PlTrial *after, const PlIntent *intent)
{
    for (guint i = 0; i < before->grid->n_records; i++) {
        const PlObject *object = pl_trial_get_object(before, (PlWriter)i);

        if (object != NULL && !intent->touched[i] &&
            pl_trial_builds(after, object->id) != (pl_trial_get_built(before, i) != NULL))
            return FALSE;
    }
    for (guint i = 0; i < after->area->objects->len; i++) {
        PlId id = pl_area_object(after->area, i)->id;

        if (id > before->area->last_item_id && !pl_trial_builds(after, id))
            return FALSE;
    }
    return TRUE;
}

static gboolean keeps_cells(const PlTrial *after, const PlWishes *wishes)
{
    for (int column = 0; column < (int)wishes->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            guint8 metatile = pl_trial_get_cell(after, column, row)->metatile;

            if ((wishes->columns[column].firm & ~wishes->columns[column].near[metatile]) >> row & 1)
                return FALSE;
        }
    }
    return TRUE;
}

/* Returns: whether @after paints a cell; merely tidying the objects nearby is not what was asked */
static gboolean paints_something(const PlTrial *before, const PlTrial *after,
                                 const PlIntent *intent)
{
    for (int column = intent->from; column < intent->to; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (pl_intent_paints(intent, column, row) &&
                pl_trial_get_cell(before, column, row)->metatile !=
                    pl_trial_get_cell(after, column, row)->metatile)
                return TRUE;
        }
    }
    return FALSE;
}

/** One search, and what has come of it. */
typedef struct {
    PlSite site;
    const PlTrial *before;
    PlIntent *intent;
    PlTask task;
    PlSurvey *survey;
    PlTrial *found;
    const PlTrial *after; /* that, or @before if it is of no use */
    int refusal;          /* the PlMarkReason for which it is refused, or -1 */
} Verdict;

static void verdict_clear(Verdict *verdict)
{
    pl_intent_free(verdict->intent);
    g_clear_pointer(&verdict->task.shapes, pl_shapes_free);
    g_clear_pointer(&verdict->task.given, g_array_unref);
    g_clear_pointer(&verdict->survey, pl_survey_free);
    g_clear_pointer(&verdict->found, pl_trial_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verdict, verdict_clear)

static Verdict begin_verdict(const PlSite *site, const PlTrial *before, const PlOverlay *tiles,
                             const PlStroke *stroke)
{
    PlIntent *intent = pl_intent_new(site, before, tiles, stroke);
    PlTask task = { .wishes = intent->wishes,
                    .loops = before->area->loops,
                    .kinds = intent->kinds,
                    .page_after = -1,
                    .joins = TRUE,
                    .is_safe_as_given = TRUE,
                    .effort = EFFORT,
                    .near_cost = PL_COST_NEAR,
                    .miss_cost = PL_COST_MISS,
                    .crossing_cost = PL_COST_CROSSING };

    return (Verdict){ *site, before, intent, task, .after = before, .refusal = -1 };
}

static void judge(Verdict *verdict)
{
    const PlTrial *before = verdict->before, *after = verdict->found;

    if (after->stream->excess > before->stream->excess)
        verdict->refusal = PL_MARK_AREA_FULL;
    else if (!keeps_cells(after, verdict->intent->wishes) ||
             !keeps_objects(before, after, verdict->intent))
        verdict->refusal = loses_records(before) ? PL_MARK_LOST : PL_MARK_NO_SLOT;
    else if (paints_something(before, after, verdict->intent))
        verdict->after = after;
}

static void find_objects(Verdict *verdict)
{
    const PlTrial *before = verdict->before;
    PlSite *site = &verdict->site;
    PlTask *task = &verdict->task;

    if (verdict->intent->from == verdict->intent->to)
        return;

    /* A page that has no record now is not this stroke's to mend. */
    site->entry_pages &= pl_trial_find_pages(before);
    task->site = site;
    task->shapes =
        pl_shapes_new(site, pl_header_in_context(&before->area->header, &site->context).style);
    task->given = g_array_new(FALSE, FALSE, sizeof(PlGiven));
    pl_task_set_stretch(task, before, verdict->intent);
    if (site->is_wide) /* each attempt takes longer with each slot */
        task->effort = task->effort * PL_USUAL_SLOTS / (int)task->n_slots;
    verdict->survey = pl_survey_new(task);

    g_autoptr(PlPlan) plan = pl_search(task, verdict->survey);
    verdict->found = pl_trial_new_for_plan(task, plan, before->area, before->grid->n_columns);
    judge(verdict);
}

/* With objects alone */

static PlMarkReason explain_miss(const Verdict *verdict, int column, int row)
{
    PlWriter writer = pl_trial_get_cell(verdict->after, column, row)->writer;
    const PlObject *object = pl_trial_get_object(verdict->after, writer);
    PlMarkReason reasons[PL_ROWS];

    if (verdict->refusal >= 0)
        return verdict->refusal;
    pl_task_explain_column(&verdict->task, verdict->survey, column, reasons);
    if (reasons[row] != PL_MARK_NO_SUCH_TILE && object != NULL &&
        verdict->after->grid->columns[column].slots_used < verdict->after->grid->n_slots &&
        !pl_kinds_have(pl_kinds_that_only_draw(PL_AREA_OVERWORLD, PL_STYLE_TREES), object->kind))
        return PL_MARK_TAKEN;
    return reasons[row];
}

static gboolean is_floor(const PlTrial *trial, int column, int row)
{
    return pl_trial_get_cell(trial, column, row)->writer == PL_WRITER_FLOOR;
}

static int judge_unpainted(const Verdict *verdict, int column, int row)
{
    const PlTrial *after = verdict->after;

    if (pl_trial_get_cell(after, column, row)->metatile ==
        pl_trial_get_cell(verdict->before, column, row)->metatile)
        return -1;
    return row == 0 && is_floor(after, column, 0) && !is_floor(after, column, 1) ? PL_MARK_CEILING
                                                                                 : PL_MARK_FOLLOWS;
}

/* Returns: the PlMarkReason of a cell, or -1 */
static int judge_cell(const Verdict *verdict, int column, int row)
{
    const PlIntent *intent = verdict->intent;
    guint8 metatile = pl_trial_get_cell(verdict->after, column, row)->metatile;
    PlGrade grade = pl_wishes_grade(intent->wishes, column, row, metatile);

    if (column < PL_MAX_COLUMNS && (intent->taken[column] >> row & 1))
        return PL_MARK_TAKEN;
    if (!pl_intent_paints(intent, column, row))
        return judge_unpainted(verdict, column, row);
    if (grade == PL_GRADE_WRONG)
        return (int)explain_miss(verdict, column, row);
    return grade == PL_GRADE_NEAR ? PL_MARK_STAND_IN : -1;
}

static PlFit *pronounce(const Verdict *verdict)
{
    PlFit *fit = pl_fit_new(verdict->before, verdict->after);

    for (int column = 0; column < (int)verdict->intent->wishes->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            int reason = judge_cell(verdict, column, row);
            PlMark mark = { column, row, reason };

            if (reason >= 0)
                g_array_append_val(fit->marks, mark);
        }
    }
    return fit;
}

static PlFit *fit_objects(const PlSite *site, const PlTrial *before, const PlOverlay *tiles,
                          const PlStroke *stroke)
{
    g_auto(Verdict) verdict = begin_verdict(site, before, tiles, stroke);

    find_objects(&verdict);
    return pronounce(&verdict);
}

/* With objects and tiles
 *
 * The search sees the area without its tiles. They then make up for the cells that it has missed.
 */

typedef struct {
    const PlSite *site;
    const PlStroke *stroke;
    const PlTrial *shown; /* the area as it is */
    const PlOverlay *tiles;
    const PlTrial *bare; /* without those */
    const PlWishes *wishes;
} Sheet;

static gboolean has_cell(const PlStroke *stroke, int column, int row)
{
    return column >= 0 && column < PL_MAX_COLUMNS && row >= 0 && (stroke->cells[column] >> row & 1);
}

static void update_tile(const Sheet *sheet, const PlTrial *objects, PlOverlay *tiles, int column,
                        int row)
{
    guint8 drawn = pl_trial_get_cell(objects, column, row)->metatile;

    if (has_cell(sheet->stroke, column, row) || !(sheet->wishes->columns[column].firm >> row & 1))
        pl_overlay_mend(tiles, objects->grid, sheet->wishes, column, row);
    else if (drawn != pl_trial_get_cell(sheet->bare, column, row)->metatile &&
             drawn == pl_overlay_show(tiles, objects->grid, column, row))
        pl_overlay_remove(tiles, column, row);
}

static gboolean is_new(const Sheet *sheet, const PlOverlay *tiles, int column, int row)
{
    return has_cell(sheet->stroke, column, row) ||
           (pl_overlay_has(tiles, column, row) && (tiles->changed[column] >> row & 1));
}

/* Makes a tile in or beside the stroke the part of its material that belongs there. */
static void join_tile(const Sheet *sheet, const PlGrid *grid, PlOverlay *tiles, int column, int row)
{
    const PlSite *site = sheet->site;
    gboolean is_near = FALSE;

    for (int step = -1; step <= 1; step++)
        is_near |=
            is_new(sheet, tiles, column + step, row) || is_new(sheet, tiles, column, row + step);
    if (!is_near || !pl_overlay_has(tiles, column, row))
        return;

    PlStyle style = pl_header_in_context(&sheet->bare->area->header, &site->context).style;
    PlSurroundings cell = {
        pl_overlay_show(tiles, grid, column, row),
        pl_overlay_show(tiles, grid, column - 1, row),
        pl_overlay_show(tiles, grid, column + 1, row),
        pl_overlay_show(tiles, grid, column, row - 1),
        pl_overlay_show(tiles, grid, column, row - 2),
    };
    pl_overlay_put(tiles, column, row,
                   pl_material_choose_part(sheet->stroke->material, site->tables, style, &cell));
}

/* Takes @trial. An area that is wide no longer needs a record on each page where players enter. */
static PlTrial *hold_entry_pages(const PlSite *site, PlTrial *trial)
{
    g_autoptr(PlTrial) old = trial;
    g_autoptr(PlArea) area = pl_area_copy(old->area);
    guint64 held = pl_trial_find_pages(old);

    for (int page = 0; page < PL_MAX_PAGES; page++) {
        PlObject filler =
            pl_object_stream_make_filler(area, site->tables->catalogue, page * PL_PAGE_COLUMNS);

        if (pl_site_is_entered(site, page) && !(held >> page & 1))
            pl_area_add_object(area, &filler);
    }
    return pl_trial_new(site, area, old->grid->n_columns);
}

/* Returns: (transfer full): @objects with the tiles that the stroke leaves and needs */
static PlTrial *cover(const Sheet *sheet, const PlTrial *objects)
{
    g_autofree PlOverlay *tiles = g_memdup2(sheet->tiles, sizeof *tiles);
    int end = MIN((int)sheet->wishes->n_columns, PL_MAX_COLUMNS);

    for (int column = 0; column < end; column++) {
        for (int row = 0; row < PL_ROWS; row++)
            update_tile(sheet, objects, tiles, column, row);
    }
    for (int column = 0; column < end; column++) {
        for (int row = 0; tiles->rows[column] >> row != 0; row++)
            join_tile(sheet, objects->grid, tiles, column, row);
    }

    g_autoptr(PlArea) area = pl_overlay_lay(tiles, sheet->shown->area, objects->area);
    PlTrial *trial = pl_trial_new(sheet->site, area, sheet->wishes->n_columns);
    return sheet->shown->stream->is_wide && !trial->stream->is_wide
               ? hold_entry_pages(sheet->site, trial)
               : trial;
}

static gboolean is_right(const Sheet *sheet, const PlTrial *after, int column, int row)
{
    const PlCell *cell = pl_trial_get_cell(after, column, row);

    return pl_wishes_are_met(sheet->wishes, after->grid, column, row) ||
           (after != sheet->shown && cell->writer >= (int)after->stream->n_parsed) ||
           (!has_cell(sheet->stroke, column, row) &&
            cell->metatile == pl_trial_get_cell(sheet->shown, column, row)->metatile);
}

static gboolean is_all_right(const Sheet *sheet, const PlTrial *after)
{
    for (int column = 0; column < (int)sheet->wishes->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (!is_right(sheet, after, column, row))
                return FALSE;
        }
    }
    return after->stream->excess <= sheet->shown->stream->excess;
}

/* Takes @trial, which the game's own reader draws otherwise than the search has reckoned. It may
 * lose records, say. Returns: (transfer full): a wide one, with tiles in the cells that differ */
static PlTrial *force_tiles(const Sheet *sheet, PlTrial *trial)
{
    g_autoptr(PlTrial) plain = trial;
    g_autofree PlOverlay *tiles = pl_overlay_new(plain->area);

    for (int column = 0; column < MIN((int)sheet->wishes->n_columns, PL_MAX_COLUMNS); column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (!is_right(sheet, plain, column, row))
                pl_overlay_mend(tiles, plain->grid, sheet->wishes, column, row);
        }
    }

    g_autoptr(PlArea) area = pl_overlay_lay(tiles, plain->area, plain->area);
    return pl_trial_new(sheet->site, area, sheet->wishes->n_columns);
}

static PlFit *mark_sheet(const Sheet *sheet, const PlTrial *after)
{
    PlFit *fit = pl_fit_new(sheet->shown, after);

    for (int column = 0; column < (int)sheet->wishes->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            gboolean is_painted = has_cell(sheet->stroke, column, row);
            PlMark mark = { column, row, is_painted ? PL_MARK_AREA_FULL : PL_MARK_FOLLOWS };

            if (is_painted ? !is_right(sheet, after, column, row)
                           : pl_trial_get_cell(after, column, row)->metatile !=
                                 pl_trial_get_cell(sheet->shown, column, row)->metatile)
                g_array_append_val(fit->marks, mark);
        }
    }
    return fit;
}

static PlFit *fit_with_tiles(const PlSite *site, const PlTrial *shown, const PlOverlay *tiles,
                             const PlStroke *stroke)
{
    const PlSite wide = { site->tables, site->context, site->entry_pages, .is_wide = TRUE };
    g_autoptr(PlArea) objects = pl_area_strip_tiles(shown->area);
    g_autoptr(PlTrial) bare = pl_trial_new(&wide, objects, shown->grid->n_columns);
    g_auto(Verdict) verdict = begin_verdict(&wide, bare, tiles, stroke);
    const Sheet sheet = { site, stroke, shown, tiles, bare, verdict.intent->wishes };

    verdict.task.effort = shown->stream->is_wide ? WIDE_EFFORT : EFFORT;
    verdict.task.miss_cost = shown->stream->is_wide ? PL_COST_TILE : COST_FIRST_TILE;
    verdict.task.near_cost = verdict.task.miss_cost;
    verdict.task.keeps_scenery = !pl_kinds_have(verdict.task.kinds, PL_OBJECT_FOREGROUND_CHANGE);
    verdict.task.crowding_cost = shown->stream->is_wide ? 0 : COST_FIRST_CROWDING;
    find_objects(&verdict);

    g_autoptr(PlTrial) after = cover(&sheet, verdict.after);
    if (verdict.after != bare && !is_all_right(&sheet, after)) {
        pl_trial_free(after);
        after = cover(&sheet, bare);
    }
    if (!after->stream->is_wide && !is_all_right(&sheet, after))
        after = force_tiles(&sheet, after);
    return mark_sheet(&sheet, after->stream->excess > shown->stream->excess ? shown : after);
}

PlFit *pl_fit_stroke(const PlSite *site, const PlArea *area, const PlStroke *stroke)
{
    g_return_val_if_fail(stroke->material < PL_N_MATERIALS, NULL);

    g_autoptr(PlArea) own = pl_site_adopt(site, area);
    g_autoptr(PlTrial) shown =
        pl_trial_new(site, own, pl_stroke_find_end(stroke) + 3 * PL_PAGE_COLUMNS);
    g_autofree PlOverlay *tiles = pl_overlay_new(area);

    return (pl_site_has_tiles(site) ? fit_with_tiles : fit_objects)(site, shown, tiles, stroke);
}
