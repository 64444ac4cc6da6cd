/* pl-verify.h: the native builder against the ROM's own code. */
#pragma once

#include "game/build/pl-scene.h"

/** An area that the two builders draw differently under one type. */
typedef struct {
    PlId area;
    PlAreaType type;
    guint n_cells;
    int column, row; /* of the first */
    guint8 native_metatile, cartridge_metatile;
} PlDifference;

/**
 * pl_game_verify:
 * @n_grids: (out) (optional): how many pairs of grids were compared
 *
 * Builds every area under every type with both builders, as far as the game's behaviour is defined.
 *
 * Returns: (transfer full) (nullable): each PlDifference; %NULL if the ROM's code cannot be run
 */
GArray *pl_game_verify(const PlGame *game, guint *n_grids, GError **error);
