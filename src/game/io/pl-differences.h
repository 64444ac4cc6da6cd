/* pl-differences.h: which areas of a hack differ from the game that it was made from. */
#pragma once

#include "game/model/pl-game.h"

typedef enum {
    PL_DIFFERS_IN_HEADER = 1 << 0,
    PL_DIFFERS_IN_OBJECTS = 1 << 1,
    PL_DIFFERS_IN_ENEMIES = 1 << 2, /* links too */
    PL_DIFFERS_IN_LOOPS = 1 << 3,
    PL_DIFFERS_AS_NEW = 1 << 4,
} PlDiffers;

/** Returns: how @area differs from @other, in what the ROM would hold; 0 if it does not */
PlDiffers pl_area_compare(const PlArea *area, const PlArea *other, const PlCatalogue *catalogue);

/** Returns: how area @id differs from the one of @base with its pointer; 0 if it only moved */
PlDiffers pl_game_compare_area(const PlGame *game, PlId id, const PlGame *base);

/** Returns: (transfer full): such as "Objects, Enemies" */
char *pl_differs_describe(PlDiffers differs);
