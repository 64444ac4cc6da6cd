/* pl-glitch.h: any area that the game could be sent to, also by a world number or a pointer that is
 * past its tables. What lies there depends on the bytes as they would be saved. */
#pragma once

#include "game/model/pl-place.h"

/** Finds what the command line's AREA names: "1-2", "A-1", "36-1", "0x25" or "$25". */
gboolean pl_game_parse_place(const PlGame *game, const char *text, PlPlace *place, GError **error);

/** Returns: (transfer full) (nullable): the real area or, for a glitch, the streams that the game
 * would read; %NULL with an error where they lie outside the ROM */
PlArea *pl_place_get_area(const PlGame *game, const PlPlace *place, GError **error);
