#include "level/fit/pl-thinning.h"

typedef struct {
    PlId id;
    PlCost loss;
} Sacrifice;

static PlCost rate_loss(const PlTask *task, const PlTrial *trial, PlWriter record)
{
    const PlOutcome *outcome = &trial->grid->outcomes[record];
    PlCost loss = 0;

    for (int column = outcome->first_column;
         column <= outcome->last_column && column < (int)task->wishes->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            const PlCell *cell = pl_trial_get_cell(trial, column, row);

            if (cell->writer == record)
                loss += pl_task_rate_cell(task, column, row, cell->covered_metatile) -
                        pl_task_rate_cell(task, column, row, cell->metatile);
        }
    }
    return loss;
}

/* The rightmost go first, so that an area stays whole from its start for as long as it can. */
static int compare_losses(gconstpointer a, gconstpointer b)
{
    const Sacrifice *first = a, *second = b;

    return (first->loss > second->loss) - (first->loss < second->loss);
}

/* The first record of a page stays if players enter there, or no page skip could pass it. */
static gboolean holds_page(const PlTask *task, const PlTrial *trial, guint record)
{
    int page = pl_trial_get_object(trial, (PlWriter)record)->column / PL_PAGE_COLUMNS;
    const PlObject *before = pl_trial_get_object(trial, (PlWriter)(record - 1));

    return (before == NULL || before->column / PL_PAGE_COLUMNS != page) &&
           (pl_site_is_entered(task->site, page) ||
            (page >= PL_OBJECT_SKIP_PAGES && record + 1 < trial->grid->n_records));
}

/* Returns: (transfer full): the area of @trial without some of the objects that draw the least */
static PlArea *remove_some(const PlTask *task, const PlTrial *trial)
{
    g_autoptr(GArray) sacrifices = g_array_new(FALSE, FALSE, sizeof(Sacrifice));
    PlArea *area = pl_area_copy(trial->area);

    for (guint i = trial->grid->n_records; i-- > 0;) {
        const PlObject *object = pl_trial_get_object(trial, (PlWriter)i);

        if (object != NULL && !pl_object_commands(object) && !holds_page(task, trial, i)) {
            Sacrifice sacrifice = { object->id, pl_object_sets_scenery(object)
                                                    ? PL_ROWS * PL_COST_MISS
                                                    : rate_loss(task, trial, (PlWriter)i) };
            g_array_append_val(sacrifices, sacrifice);
        }
    }
    g_array_sort(sacrifices, compare_losses);
    for (guint i = 0; i < MIN((trial->stream->excess + 1) / 2, sacrifices->len); i++)
        pl_area_remove(area, g_array_index(sacrifices, Sacrifice, i).id);
    return area;
}

PlTrial *pl_thin_out(const PlTask *task, PlTrial *trial)
{
    for (gboolean has_shrunk = TRUE; trial->stream->excess > 0 && has_shrunk;) {
        g_autoptr(PlArea) area = remove_some(task, trial);

        has_shrunk = area->objects->len < trial->area->objects->len;
        pl_trial_free(trial);
        trial = pl_trial_new(task->site, area, task->end);
    }
    return trial;
}
