#include "level/fit/pl-trial.h"

#include "level/build/pl-builder.h"
#include "level/format/pl-annex.h"

PlArea *pl_site_adopt(const PlSite *site, const PlArea *area)
{
    PlArea *own = pl_area_copy(area);

    own->abilities = site->tables->abilities;
    return own;
}

static int find_record(const PlTrial *trial, PlId id)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(trial->records, GUINT_TO_POINTER(id))) - 1;
}

static void index_objects(PlTrial *trial)
{
    const PlStream *stream = trial->stream;

    trial->records = g_hash_table_new(NULL, NULL);
    trial->objects = g_new0(PlObject *, stream->n_parsed);
    for (guint i = 0; i < stream->n_parsed; i++) {
        PlId id = g_array_index(stream->records, PlRecord, i).item;

        if (id != PL_NO_ID)
            g_hash_table_insert(trial->records, GUINT_TO_POINTER(id), GUINT_TO_POINTER(i + 1));
    }
    for (guint i = 0; i < trial->area->objects->len; i++) {
        PlObject *object = pl_area_object(trial->area, i);
        int record = object->kind != PL_OBJECT_TILE ? find_record(trial, object->id) : -1;

        if (record >= 0)
            trial->objects[record] = object;
    }
}

/* Returns: (transfer full): the bytes of @stream, with an empty annex if it is to pass for wide */
static GBytes *get_bytes(const PlSite *site, const PlStream *stream)
{
    GBytes *bytes = g_bytes_ref(stream->bytes);

    if (!site->is_wide || stream->is_wide)
        return bytes;
    return g_byte_array_free_to_bytes(
        g_byte_array_append(g_bytes_unref_to_array(bytes), (guint8[]){ PL_ANNEX_END }, 1));
}

PlTrial *pl_trial_new(const PlSite *site, const PlArea *area, guint n_columns)
{
    PlTrial *trial = g_new(PlTrial, 1);

    trial->area = pl_area_ref(area);
    trial->stream = pl_object_stream_encode(area, site->tables->catalogue);

    g_autoptr(GBytes) bytes = get_bytes(site, trial->stream);
    trial->grid = pl_build_grid(site->tables, bytes, &site->context,
                                MAX(n_columns, pl_object_stream_count_columns(trial->stream)));
    index_objects(trial);
    return trial;
}

void pl_trial_free(PlTrial *trial)
{
    pl_area_unref(trial->area);
    pl_stream_free(trial->stream);
    pl_grid_free(trial->grid);
    g_hash_table_unref(trial->records);
    g_free(trial->objects);
    g_free(trial);
}

PlObject *pl_trial_get_object(const PlTrial *trial, PlWriter writer)
{
    return writer >= 0 && (guint)writer < trial->stream->n_parsed ? trial->objects[writer] : NULL;
}

const PlObject *pl_trial_get_built(const PlTrial *trial, guint record)
{
    if (record >= trial->grid->n_records || trial->grid->outcomes[record].fate != PL_FATE_BUILT)
        return NULL;
    return pl_trial_get_object(trial, (PlWriter)record);
}

gboolean pl_trial_builds(const PlTrial *trial, PlId id)
{
    int record = find_record(trial, id);

    return record >= 0 && pl_trial_get_built(trial, record) != NULL;
}

guint64 pl_trial_find_pages(const PlTrial *trial)
{
    guint64 pages = 0;

    for (guint i = 0; i < trial->stream->n_parsed; i++) {
        const PlObject *object = trial->objects[i];

        if (object != NULL && object->column < PL_MAX_COLUMNS)
            pages |= G_GUINT64_CONSTANT(1) << (object->column / PL_PAGE_COLUMNS);
    }
    return pages;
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

/* A pipe that was made longer or shorter keeps its plant, and is still the one that its link
 * serves. */
static void give_id(const PlTask *task, PlArea *area, PlObject *object)
{
    for (guint i = 0; pl_object_kind_has_plant(object->kind) && i < task->given->len; i++) {
        const PlObject *old = &g_array_index(task->given, PlGiven, i).object;

        if (old->kind != object->kind || old->column != object->column ||
            pl_area_find_object(area, old->id) != NULL)
            continue;
        object->plant = old->plant;
        if (object->kind == PL_OBJECT_ENTERABLE_PIPE) {
            object->id = old->id;
            return;
        }
    }
    object->id = ++area->last_item_id;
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
            give_id(task, result, object);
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
    gboolean is_trimmed = FALSE;

    for (guint i = 0; i < rough->grid->n_records; i++) {
        PlObject *object = pl_trial_get_object(rough, (PlWriter)i);

        if (object == NULL || object->id <= area->last_item_id ||
            !pl_kinds_have(PL_KIND(BRICK_COLUMN) | PL_KIND(SOLID_COLUMN), object->kind))
            continue;

        int length = object->length;
        trim_column(&trimmer, (PlWriter)i, object);
        is_trimmed |= object->length != length;
    }
    return is_trimmed ? pl_trial_new(task->site, planned, n_columns) : g_steal_pointer(&rough);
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
