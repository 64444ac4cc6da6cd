/* pl-endings.h: the goals that end a level, and the floor that they stand on. */
#pragma once

#include "game/model/pl-place.h"
#include "level/build/pl-grid.h"

/* Some of a header's floors. From the plain one to the low ceiling, only the ceiling differs. */
enum {
    PL_FLOOR_NONE = 0,
    PL_FLOOR_PLAIN = 1,
    PL_FLOOR_WITH_CEILING = 2,
    PL_FLOOR_WITH_THICK_CEILING = 3,
    PL_FLOOR_WITH_LOW_CEILING = 4,
    PL_FLOOR_CEILING_ONLY = 10,
    PL_FLOOR_OF_NINE = 12,
    PL_FLOOR_SOLID = 15,
};

/* From a flagpole to the end of its castle, wherever the flagpole has to stand. */
#define PL_FLAGPOLE_COLUMNS 10

/* What belongs to Bowser's bridge lies this far left and right of its start. */
#define PL_BRIDGE_APPROACH 5
#define PL_BRIDGE_COLUMNS (2 * PL_PAGE_COLUMNS)

/** Adds an object, as near to @row as its kind allows. */
void pl_area_put(PlArea *area, PlObjectKind kind, int column, int row, int length);

/** Returns: the floor and scenery that @area, which need not be one of @game's, has in @column */
PlScenery pl_area_find_scenery(const PlGame *game, const PlArea *area, int column);

/** Gives @area this @floor from @column on, and keeps its background. */
void pl_area_change_floor(const PlGame *game, PlArea *area, int column, guint8 floor);

/** Gives it a plain floor from @column on, unless it has one there. */
void pl_area_lay_floor(const PlGame *game, PlArea *area, int column);

/* Each of these needs a plain floor. */

/** Adds a flagpole in @column or, where the format has none, in the next; and its castle. */
void pl_ending_add_flagpole(PlArea *area, int column);

/** Adds stairs from @column on, and a walkway to an axe. */
void pl_ending_add_axe(PlArea *area, int column);

/** Adds the bridge with Bowser, the way up to it, the axe and the rescue. @page must be even. */
void pl_ending_add_bridge(PlArea *area, guint page);
