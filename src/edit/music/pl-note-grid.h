/* pl-note-grid.h: the rows of the piano roll, and the times at which the cursor and notes stop. */
#pragma once

#include "edit/music/pl-tune-editor.h"

#define PL_N_DRUMS 3

/** Returns: @pitch itself, or the lane of a drum, from 0 for the lowest */
int pl_voice_get_row(PlVoice voice, guint pitch);

/** Returns: the pitch of @row, or %PL_REST if there is no such row */
guint pl_voice_get_pitch(PlVoice voice, int row);

gboolean pl_grid_has_row(const PlTuneState *state, int row);

/** Stores the lowest and the highest pitch that any voice but the drums can play. */
void pl_grid_get_range(const PlTuneState *state, int *lowest, int *highest);

/** Returns: the frames between two lines of the grid, which suits the length of a new note */
double pl_grid_get_unit(const PlTuneState *state);

/** Music that was rounded to frames strays from the grid.
 * Returns: the start of a note that is a frame or two from @time, or else @time */
guint pl_grid_follow_drift(const PlTuneState *state, guint time);

/* The stops are the grid's lines, the pattern's end, and where notes begin and the voice's end. */

/** Returns: the last stop that is not after @time */
guint pl_grid_floor(const PlTuneState *state, double time);
guint pl_grid_round(const PlTuneState *state, double time);

/** Returns: the stop after @time or, if @direction is negative, before it; else @time */
guint pl_grid_step(const PlTuneState *state, guint time, int direction);
