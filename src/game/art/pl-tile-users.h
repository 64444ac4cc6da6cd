/* pl-tile-users.h: who shows each of the 512 usual tiles.
 *
 * It is worked out from the ROM's tables, in about a millisecond. It changes with the metatiles,
 * the text and the title, and a guard may come or go as tiles are drawn on.
 */
#pragma once

#include "game/art/pl-tile-guards.h"

typedef enum {
    PL_TILE_UNKNOWN, /* no user was found, but the game may have one that Plumbline cannot see */
    PL_TILE_FREE,
    PL_TILE_TITLE_ONLY,
    PL_TILE_USED, /* so is each that has a guard */
} PlTileUse;

typedef struct {
    PlTileUse uses[PL_N_TILES];
    PlTileGuard guards[PL_N_TILES];
    GPtrArray *labels[PL_N_TILES]; /* of its users, translated, each once; never %NULL */
} PlTileUsers;

/** Returns: (transfer full): the users, which hold nothing of @layout */
PlTileUsers *pl_tile_users_new(const PlLayout *layout);

/** The same for a set that Expand adds, in which the title has no share. */
PlTileUsers *pl_tile_users_new_for_set(const PlLayout *layout);

void pl_tile_users_free(PlTileUsers *users);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlTileUsers, pl_tile_users_free)

/** Returns: (transfer full): a list of the users of @tile for people, or that there are none */
char *pl_tile_users_describe(const PlTileUsers *users, guint tile);
