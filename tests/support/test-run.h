/* test-run.h: starting a game, playing it, and comparing its screen with the editor's picture. */
#pragma once

#include "play/pl-start.h"
#include "support/test-game.h"

/** Returns: (transfer full): the place that @name spells, started as @options say, which must work
 */
PlRun *test_run_start(const PlGame *game, const char *name, PlStartOptions options);

/** Runs @n_frames with the #PlNesButton flags in @buttons held. */
void test_run_hold(PlRun *run, guint8 buttons, guint n_frames);

/** Returns: the cells in view whose tiles, palette or collision differ from the editor's */
guint test_run_count_wrong_cells(const PlRun *run);

/** Makes 1-1 a plain floor under an empty sky. Returns: the area, to change at once */
PlArea *test_run_clear_first_level(PlGame *game);

/* Each returns the new id. */
PlId test_run_add_object(PlArea *area, PlObjectKind kind, int column, int row, int length);
PlId test_run_add_enemy(PlArea *area, PlEnemyKind kind, int column, int row);

/** Returns: the x of the first enemy in play that has this id, or -1 */
int test_run_find_enemy(const PlRun *run, PlEnemyKind kind);
