/* pl-fitting.h: the fitter, at work on an area of a game and judged by that game's builder. */
#pragma once

#include "game/model/pl-game.h"
#include "level/fit/pl-whole.h"
#include "level/paint/pl-stroke.h"

/** This follows every level, so a drag asks once. The site lasts as long as @game.
 * Returns: where the area with this id is built in @context */
PlSite pl_game_get_site(const PlGame *game, PlId area, const PlContext *context);

/* Each is its namesake in level/fit, and also marks what the ROM's own code draws differently, or
 * puts that right with tiles. */
PlFit *pl_game_fit_stroke(const PlGame *game, const PlSite *site, const PlArea *area,
                          const PlStroke *stroke);
PlFit *pl_game_fit_whole(const PlGame *game, const PlSite *site, const PlArea *area,
                         const PlWishes *wishes);
