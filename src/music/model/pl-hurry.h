/* pl-hurry.h: working out how long each length lasts once time runs low.
 *
 * The driver looks each length up again in a second row. Voices stay together only if lengths that
 * add up in the first row also do in the second, so it is not enough to scale and round.
 */
#pragma once

#include "music/model/pl-kit.h"

/* Voices that are no further apart than so many frames are heard as together. */
#define PL_MOST_DRIFT 2.0

/** Returns: in a hurry, the frames between the note that is most early and that which is most late
 */
double pl_pattern_measure_drift(const PlPattern *pattern);

/** Returns: whether a tune that takes @pace of its usual time is hurried, but not rushed */
gboolean pl_pace_is_hurried(double pace);

/**
 * Sets the hurried length of every step from the usual ones. A pattern that keeps to a ready row,
 * and stays together in it, gets that row's, unless it would run away from the others. Those get
 * one rule for all, so that they can share a row, but for any that it would pull apart. Fill or
 * settle them afterwards.
 */
void pl_patterns_hurry(PlPattern *const *patterns, guint n_patterns, const PlKit *kit);
