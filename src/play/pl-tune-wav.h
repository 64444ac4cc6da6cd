/* pl-tune-wav.h: a tune as a sound file. */
#pragma once

#include "game/music/pl-music.h"

/** Returns: (transfer full) (nullable): the tune once through, as the game's driver plays it */
GBytes *pl_tune_export_wav(const PlGame *game, PlTuneId id, PlSpeed speed, GError **error);
