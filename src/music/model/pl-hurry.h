/* pl-hurry.h: working out how long each length lasts once time runs low.
 *
 * The driver looks each length up again in a second row. Voices stay together only if lengths that
 * add up in the first row also do in the second, so it is not enough to scale and round.
 */
#pragma once

#include "music/model/pl-kit.h"

/**
 * Sets the hurried length of every step from the usual ones. A pattern that keeps to a ready row,
 * and stays together in it, gets that row's. The others get one rule for all, so that they can
 * share a row. Fill or settle them afterwards.
 */
void pl_patterns_hurry(PlPattern *const *patterns, guint n_patterns, const PlKit *kit);
