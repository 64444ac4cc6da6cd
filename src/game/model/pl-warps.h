/* pl-warps.h: which entries of the game's table of destinations a warp zone uses.
 *
 * The level data does not say. The game's code chooses by the world, the level and the area.
 */
#pragma once

#include "game/model/pl-place.h"

#define PL_MAX_WARP_PIPES 3

typedef struct {
    guint first;   /* index into PlWorlds.warps */
    guint n_pipes; /* from left to right; 0 if the zone's entries lie outside the table */
} PlWarpZone;

/** Returns: the zone that a warp zone command opens in @place */
PlWarpZone pl_game_find_warp_zone(const PlGame *game, const PlPlace *place);

/** Returns: which of the zone's destinations a pipe in @column has */
guint pl_warp_zone_find_pipe(const PlWarpZone *zone, int column);

/** Returns: whether the levels of @destination are in memory after a warp from @world */
gboolean pl_game_can_warp(const PlGame *game, guint world, guint8 destination);

/** Returns: (transfer full): what people call a destination: "5", or "B" */
char *pl_game_name_warp(const PlGame *game, guint8 destination);

/** Returns: whether @name is such a name */
gboolean pl_game_parse_warp(const PlGame *game, const char *name, guint8 *destination);
