/* pl-tune-id.h: the tunes that a game has, and how it asks its driver for each. */
#pragma once

#include <glib.h>

typedef enum {
    PL_TUNE_OVERWORLD,
    PL_TUNE_WATER,
    PL_TUNE_UNDERGROUND,
    PL_TUNE_CASTLE,
    PL_TUNE_CLOUD,
    PL_TUNE_PIPE,
    PL_TUNE_STAR,
    PL_TUNE_AREA_SILENCE,
    PL_TUNE_DEATH,
    PL_TUNE_GAME_OVER,
    PL_TUNE_ENDING,
    PL_TUNE_CASTLE_CLEAR,
    PL_TUNE_SPARE, /* which the game never asks for */
    PL_TUNE_LEVEL_CLEAR,
    PL_TUNE_HURRY,
    PL_TUNE_SILENCE,
    /* Expand adds these for areas. The driver takes each for the overworld's tune. */
    PL_TUNE_FIRST_EXTRA,
    PL_TUNE_LAST_EXTRA = PL_TUNE_FIRST_EXTRA + 7,
    PL_N_TUNES,

    PL_FIRST_JINGLE = PL_TUNE_DEATH,
    PL_N_GAME_TUNES = PL_TUNE_FIRST_EXTRA,
} PlTuneId;

/** Returns: stable, for programs: "game-over" */
const char *pl_tune_id_get_name(PlTuneId id);
const char *pl_tune_id_get_label(PlTuneId id);

/** Returns: whether @name is one's, as people would type it */
gboolean pl_tune_id_parse(const char *name, PlTuneId *id);

static inline gboolean pl_tune_id_is_extra(PlTuneId id)
{
    return id >= PL_TUNE_FIRST_EXTRA;
}

/** Returns: whether it is asked for in the driver's queue of events, and not in that of areas */
static inline gboolean pl_tune_id_is_jingle(PlTuneId id)
{
    return id >= PL_FIRST_JINGLE && !pl_tune_id_is_extra(id);
}

/** Returns: the byte that asks for it there */
static inline guint8 pl_tune_id_get_bit(PlTuneId id)
{
    return 1U << (pl_tune_id_is_extra(id) ? PL_TUNE_OVERWORLD : id % PL_FIRST_JINGLE);
}
