/* pl-twins.h: voices that play the same notes share their bytes, if their rests are alike too. */
#pragma once

#include "music/model/pl-kit.h"

/** Gives each voice of @pattern that is not as in @old the steps of another in @tune that plays the
 * same, if that takes no new row. */
void pl_tune_follow_twins(PlTune *tune, const PlKit *kit, guint pattern, const PlPattern *old);
