/* pl-tune-choices.h: which tune each kind of area gets. They are settings, such as `tune.water`,
 * whose values are the names of the tunes before PL_FIRST_JINGLE. */
#pragma once

#include "game/model/pl-game.h"
#include "music/model/pl-tune-id.h"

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

/** Returns: the tune that a PlSetup means by @tune, which is not 0 */
static inline PlTuneId pl_tune_id_from_setup(guint tune)
{
    return tune >= PL_SETUP_FIRST_EXTRA_TUNE
               ? PL_TUNE_FIRST_EXTRA + (tune - PL_SETUP_FIRST_EXTRA_TUNE) % PL_N_EXTRA_TUNES
               : tune - PL_SETUP_FIRST_GAME_TUNE;
}

/** The other way, for any but a jingle. */
static inline guint8 pl_tune_id_to_setup(PlTuneId id)
{
    return pl_tune_id_is_extra(id) ? PL_SETUP_FIRST_EXTRA_TUNE + id - PL_TUNE_FIRST_EXTRA
                                   : PL_SETUP_FIRST_GAME_TUNE + id;
}

/** Returns: the tune that @area gets unless it has its own; %PL_N_TUNES if that is not known */
PlTuneId pl_area_get_usual_tune(const PlArea *area, const PlGame *game);

/** Returns: its own, or else that */
PlTuneId pl_area_get_tune(const PlArea *area, const PlGame *game);
