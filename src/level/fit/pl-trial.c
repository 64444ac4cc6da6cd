#include "level/fit/pl-trial.h"

#include "level/build/pl-builder.h"

PlTrial *pl_trial_new(const PlSite *site, const PlArea *area, guint n_columns)
{
    PlTrial *trial = g_new(PlTrial, 1);

    trial->area = pl_area_ref(area);
    trial->stream = pl_object_stream_encode(area, site->tables->catalogue);
    trial->grid = pl_build_grid(site->tables, trial->stream->bytes, &site->context,
                                MAX(n_columns, pl_object_stream_count_columns(trial->stream)));
    return trial;
}

void pl_trial_free(PlTrial *trial)
{
    pl_area_unref(trial->area);
    pl_stream_free(trial->stream);
    pl_grid_free(trial->grid);
    g_free(trial);
}

PlObject *pl_trial_get_object(const PlTrial *trial, PlWriter writer)
{
    if (writer < 0 || (guint)writer >= trial->stream->records->len)
        return NULL;
    return pl_area_find_object(trial->area,
                               g_array_index(trial->stream->records, PlRecord, writer).item);
}

const PlObject *pl_trial_get_built(const PlTrial *trial, guint record)
{
    if (record >= trial->grid->n_records || trial->grid->outcomes[record].fate != PL_FATE_BUILT)
        return NULL;
    return pl_trial_get_object(trial, (PlWriter)record);
}

/* From a plan to an area */

static void set_start_scenery(PlHeader *header, PlSceneryId id)
{
    PlScenery scenery = pl_scenery_from_id(id);

    header->floor = scenery.floor;
    header->background = scenery.background;
    if (header->foreground < PL_COLOURS_NIGHT || scenery.foreground != PL_FOREGROUND_NONE)
        header->foreground = scenery.foreground;
}

/* A pipe that was made longer or shorter is still the one that its link serves. */
static PlId find_id(const PlTask *task, PlArea *area, const PlObject *object)
{
    for (guint i = 0; object->kind == PL_OBJECT_ENTERABLE_PIPE && i < task->given->len; i++) {
        const PlObject *old = &g_array_index(task->given, PlGiven, i).object;

        if (old->kind == object->kind && old->column == object->column &&
            pl_area_find_object(area, old->id) == NULL)
            return old->id;
    }
    return ++area->last_item_id;
}

/* What must stay and found no slot comes after the plan's objects, so that it takes none of theirs.
 */
static PlArea *follow_plan(const PlTask *task, const PlPlan *plan, const PlArea *area)
{
    PlArea *result = pl_area_copy(area);
    guint at = 0;

    for (guint i = 0; i < task->given->len; i++) {
        if (!g_array_index(task->given, PlGiven, i).stays)
            pl_area_remove(result, g_array_index(task->given, PlGiven, i).object.id);
    }
    for (guint i = 0; i < plan->objects->len; i++)
        pl_area_remove(result, g_array_index(plan->objects, PlObject, i).id);
    while (at < result->objects->len && pl_area_object(result, at)->column < task->first)
        at++;
    g_array_insert_vals(result->objects, at, plan->objects->data, plan->objects->len);
    for (guint i = at; i < at + plan->objects->len; i++) {
        PlObject *object = pl_area_object(result, i);

        if (object->id == PL_NO_ID)
            object->id = find_id(task, result, object);
    }
    if (task->first == 0)
        set_start_scenery(&result->header, plan->start_scenery);
    return result;
}

typedef struct {
    const PlTask *task;
    const PlTrial *trial;
    PlId last_old_id;
} Trimmer;

static gboolean is_needed(const Trimmer *trimmer, PlWriter record, int column, int row)
{
    const PlWishes *wishes = trimmer->task->wishes;
    const PlCell *cell = pl_trial_get_cell(trimmer->trial, column, row);
    const PlObject *under = pl_trial_get_object(trimmer->trial, cell->covered_writer);

    /* Two new columns could each leave the cell to the other. */
    return cell->writer == record && ((under != NULL && under->id > trimmer->last_old_id) ||
                                      pl_wishes_grade(wishes, column, row, cell->covered_metatile) <
                                          pl_wishes_grade(wishes, column, row, cell->metatile));
}

/* The search tries only the longest columns of blocks. People expect the shortest. */
static void trim_column(const Trimmer *trimmer, PlWriter record, PlObject *object)
{
    while (object->length > 1 &&
           !is_needed(trimmer, record, object->column, object->row + object->length - 1))
        object->length--;
    while (object->length > 1 && object->row < pl_object_info(object->kind)->max_row &&
           !is_needed(trimmer, record, object->column, object->row)) {
        object->row++;
        object->length--;
    }
}

PlTrial *pl_trial_new_for_plan(const PlTask *task, const PlPlan *plan, const PlArea *area,
                               guint n_columns)
{
    g_autoptr(PlArea) planned = follow_plan(task, plan, area);
    g_autoptr(PlTrial) rough = pl_trial_new(task->site, planned, n_columns);
    Trimmer trimmer = { task, rough, area->last_item_id };

    for (guint i = 0; i < rough->grid->n_records; i++) {
        PlObject *object = pl_trial_get_object(rough, (PlWriter)i);

        if (object != NULL && object->id > area->last_item_id &&
            pl_kinds_have(PL_KIND(BRICK_COLUMN) | PL_KIND(SOLID_COLUMN), object->kind))
            trim_column(&trimmer, (PlWriter)i, object);
    }
    return pl_trial_new(task->site, planned, n_columns);
}

/* The answer */

void pl_task_explain_column(const PlTask *task, const PlSurvey *survey, int column,
                            PlMarkReason reasons[PL_ROWS])
{
    const PlSurveyed *here = pl_survey_get(survey, column);
    PlRows known = pl_shapes_find_known_rows(task->shapes, here->wish);
    PlRows possible = here->near;

    for (guint id = 0; id < PL_N_SCENERIES; id++) {
        if ((here->looks[id].near | here->near) == PL_ALL_ROWS)
            possible = PL_ALL_ROWS;
    }
    for (int row = 0; row < PL_ROWS; row++) {
        if (possible >> row & 1)
            reasons[row] = PL_MARK_NO_SLOT;
        else
            reasons[row] = known >> row & 1 ? PL_MARK_NO_SUCH_SHAPE : PL_MARK_NO_SUCH_TILE;
    }
}

PlFit *pl_fit_new(const PlTrial *before, const PlTrial *after)
{
    PlFit *fit = g_new(PlFit, 1);
    gboolean has_changed = !g_bytes_equal(before->stream->bytes, after->stream->bytes);

    *fit = (PlFit){
        .area = pl_area_copy(has_changed ? after->area : before->area),
        .marks = g_array_new(FALSE, FALSE, sizeof(PlMark)),
        .n_bytes = pl_trial_get_size(after),
        .growth = pl_trial_get_size(after) - pl_trial_get_size(before),
        .has_changed = has_changed,
    };
    return fit;
}
