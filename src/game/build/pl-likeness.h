/* pl-likeness.h: the ways into an area, and whether two versions of it are alike from each. */
#pragma once

#include "game/build/pl-scene.h"

typedef struct {
    guint world, page;
} PlEntry;

/** @routes are those of pl_game_list_routes(), or %NULL to have them listed.
 * Returns: (transfer full): each PlEntry of the area once; the first is at its start */
GArray *pl_game_list_entries(const PlGame *game, PlId area, const GArray *routes);

/** Returns: (transfer full): the columns of @scene, natively built for a player who comes so */
PlGrid *pl_entry_build(const PlGame *game, const PlScene *scene, const PlEntry *entry);

/** Returns: whether that player is checked on the same pages of a maze in both, whatever checks his
 * world has */
gboolean pl_entry_meets_same_checks(const PlGame *game, const PlArea *a, const PlArea *b,
                                    const PlEntry *entry);

/** Returns: whether he also finds the same cells and checks after failing any; both have the same
 * maze checks */
gboolean pl_entry_has_same_maze(const PlGame *game, const PlArea *a, const PlArea *b,
                                const PlEntry *entry);
