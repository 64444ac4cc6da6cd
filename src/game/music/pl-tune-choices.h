/* pl-tune-choices.h: which tune each kind of area gets. They are settings, such as `tune.water`,
 * whose values are the names of the tunes before PL_FIRST_JINGLE. */
#pragma once

#include <glib.h>

/* In the order of the game's table. */
typedef enum {
    PL_CHOICE_WATER,
    PL_CHOICE_OVERWORLD,
    PL_CHOICE_UNDERGROUND,
    PL_CHOICE_CASTLE,
    PL_CHOICE_CLOUD,
    PL_CHOICE_PIPE,
    PL_N_TUNE_CHOICES,
} PlTuneChoice;

const char *pl_tune_choice_get_key(PlTuneChoice choice);
