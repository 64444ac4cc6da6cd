/* pl-start.h: starting play anywhere in a game, unsaved edits included.
 *
 *     g_autoptr(PlRun) run = pl_start(game, &place, &(PlStartOptions){ 0 }, error);
 *     pl_nes_set_buttons(run->nes, 0, PL_NES_BUTTON_RIGHT);
 *     pl_run_frame(run, &picture, &sound);
 */
#pragma once

#include "game/model/pl-place.h"
#include "play/pl-run.h"

typedef enum {
    PL_START_BEGINNING,
    PL_START_COLUMN,  /* as if the player had come all the way from the beginning */
    PL_START_HALFWAY, /* as after a death; the beginning, for a place with no halfway page */
    PL_START_POWER_ON,
} PlStartFrom;

typedef enum {
    PL_POWER_SMALL,
    PL_POWER_BIG,
    PL_POWER_FIERY,
} PlPower;

/** All zeros is a small player at the beginning. */
typedef struct {
    PlStartFrom from;
    guint column;
    gboolean has_row; /* the player stands on the first ground from @row down; else on the lowest */
    guint row;

    PlPower power;
    gboolean second_quest;
    gboolean invincible;

    gboolean has_context; /* else the area is played as itself, in the place's world */
    PlContext context;
} PlStartOptions;

/**
 * pl_start:
 * @place: says which world and level a shared area is played as; unused from power-on
 *
 * Runs the game until the player has control or, where the area's entrance walks him into a pipe,
 * until he appears. From power-on it runs nothing.
 *
 * Returns: (transfer full) (nullable): the run, or %NULL with what stopped it
 */
PlRun *pl_start(const PlGame *game, const PlPlace *place, const PlStartOptions *options,
                GError **error);

/** Returns: (transfer full) (nullable): @game as pl_start() plays it, with the context made real */
PlGame *pl_start_prepare_game(const PlGame *game, const PlPlace *place,
                              const PlStartOptions *options, GError **error);

/** Takes a run that was just switched on as far as the first frame of @place. */
gboolean pl_start_load_area(PlRun *run, const PlPlace *place, const PlStartOptions *options,
                            GError **error);
