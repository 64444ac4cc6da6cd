/* pl-enemy-cursor.h: how far a running game has read its enemy stream, be that wide or not. */
#pragma once

#include "play/pl-run.h"

/** Returns: whether the engine feeds the loaded area's enemies to the game through its ring */
gboolean pl_run_has_wide_enemies(const PlRun *run);

/** Returns: the offset in the stream of the record that the game takes next */
guint pl_run_get_enemy_cursor(const PlRun *run);

/** Has the game go on at @offset of @stream, which is that of the loaded area. */
void pl_run_set_enemy_cursor(PlRun *run, const PlStream *stream, guint offset);
