/* pl-history.h: the undo stack. Private to the document.
 *
 * A game is a few kilobytes and shares what has not changed, so each step keeps a whole one.
 */
#pragma once

#include "game/model/pl-place.h"

/** Where the user was. */
typedef struct {
    PlPlace place;
    GArray *selection; /* PlId; never changed, so that it can be shared */
} PlViewpoint;

typedef struct {
    char *label;
    PlGame *game; /* after the step */
    PlViewpoint before, after;
} PlStep;

typedef struct PlHistory PlHistory;

/** Returns: (transfer full): a history that owns @game, which counts as saved */
PlHistory *pl_history_new(PlGame *game);
void pl_history_free(PlHistory *history);

const PlGame *pl_history_get_game(const PlHistory *history);

/**
 * pl_history_push:
 * @step: (transfer full): its contents; dropped if its game is the current one over again
 * @merge: whether it may join the step before, if that was the same thing done to the same
 * selection
 */
void pl_history_push(PlHistory *history, PlStep *step, gboolean merge);

/** Returns: the game from which @step would count if it were pushed with `merge` */
const PlGame *pl_history_get_run_start(const PlHistory *history, const PlStep *step);

/* Each returns the step that undo or redo would take, or NULL. */
const PlStep *pl_history_peek_undo(const PlHistory *history);
const PlStep *pl_history_peek_redo(const PlHistory *history);

/* Each returns where the user was at the point reached, or NULL if there is no step to take. */
const PlViewpoint *pl_history_undo(PlHistory *history);
const PlViewpoint *pl_history_redo(PlHistory *history);

gboolean pl_history_is_saved(const PlHistory *history);
void pl_history_set_saved(PlHistory *history, gboolean saved);

void pl_step_clear(PlStep *step);

gboolean pl_selections_equal(const GArray *a, const GArray *b);
