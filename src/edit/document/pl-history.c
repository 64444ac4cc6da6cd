#include "edit/document/pl-history.h"

#define NEVER_SAVED G_MAXUINT

struct PlHistory {
    GArray *steps; /* PlStep; the first holds only the game as it was opened */
    guint position;
    guint saved_position;
    gboolean may_merge;
};

static PlStep *step_at(const PlHistory *history, guint position)
{
    return &g_array_index(history->steps, PlStep, position);
}

void pl_step_clear(PlStep *step)
{
    g_clear_pointer(&step->label, g_free);
    g_clear_pointer(&step->game, pl_game_free);
    g_clear_pointer(&step->before.selection, g_array_unref);
    g_clear_pointer(&step->after.selection, g_array_unref);
}

gboolean pl_selections_equal(const GArray *a, const GArray *b)
{
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->data, b->data, a->len * sizeof(PlId)) == 0);
}

PlHistory *pl_history_new(PlGame *game)
{
    PlHistory *history = g_new0(PlHistory, 1);
    PlStep opened = { .game = game };

    history->steps = g_array_new(FALSE, FALSE, sizeof(PlStep));
    g_array_set_clear_func(history->steps, (GDestroyNotify)pl_step_clear);
    g_array_append_val(history->steps, opened);
    return history;
}

void pl_history_free(PlHistory *history)
{
    g_array_unref(history->steps);
    g_free(history);
}

const PlGame *pl_history_get_game(const PlHistory *history)
{
    return step_at(history, history->position)->game;
}

static gboolean continues_last_step(const PlHistory *history, const PlStep *step)
{
    const PlStep *last = step_at(history, history->position);

    return history->may_merge && g_strcmp0(last->label, step->label) == 0 &&
           last->after.place.area == step->before.place.area &&
           pl_selections_equal(last->after.selection, step->before.selection);
}

const PlGame *pl_history_get_run_start(const PlHistory *history, const PlStep *step)
{
    return step_at(history, history->position - continues_last_step(history, step))->game;
}

/* Takes the last step off the stack, and lets @step start where that one did. */
static void absorb_last_step(PlHistory *history, PlStep *step)
{
    PlStep *last = step_at(history, history->position);
    PlViewpoint start = last->before;

    last->before = step->before;
    step->before = start;
    g_array_set_size(history->steps, history->position--);
    history->may_merge = FALSE;
}

void pl_history_push(PlHistory *history, PlStep *step, gboolean merge)
{
    if (merge && continues_last_step(history, step))
        absorb_last_step(history, step);
    if (pl_game_equal(step->game, pl_history_get_game(history))) {
        pl_step_clear(step);
        return;
    }

    if (history->saved_position > history->position)
        history->saved_position = NEVER_SAVED;
    g_array_set_size(history->steps, ++history->position);
    g_array_append_vals(history->steps, step, 1);
    *step = (PlStep){ 0 };
    history->may_merge = merge;
}

const PlStep *pl_history_peek_undo(const PlHistory *history)
{
    return history->position > 0 ? step_at(history, history->position) : NULL;
}

const PlStep *pl_history_peek_redo(const PlHistory *history)
{
    return history->position + 1 < history->steps->len ? step_at(history, history->position + 1)
                                                       : NULL;
}

const PlViewpoint *pl_history_undo(PlHistory *history)
{
    if (pl_history_peek_undo(history) == NULL)
        return NULL;
    history->may_merge = FALSE;
    return &step_at(history, history->position--)->before;
}

const PlViewpoint *pl_history_redo(PlHistory *history)
{
    if (pl_history_peek_redo(history) == NULL)
        return NULL;
    return &step_at(history, ++history->position)->after;
}

gboolean pl_history_is_saved(const PlHistory *history)
{
    return history->position == history->saved_position;
}

void pl_history_set_saved(PlHistory *history, gboolean saved)
{
    history->saved_position = saved ? history->position : NEVER_SAVED;
    history->may_merge = FALSE; /* or the saved step would change */
}
