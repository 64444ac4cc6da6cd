/* pl-cells.h: the cells that a drag stands for. Each shape is added to a stroke. */
#pragma once

#include "game/build/pl-scene.h"
#include "level/paint/pl-stroke.h"

/** A region wider than this counts as open. */
#define PL_WIDEST_REGION (4 * PL_PAGE_COLUMNS)

/** From the cell of the press to that of the pointer. Either may lie outside the area. */
typedef struct {
    int column, row, to_column, to_row;
} PlDrag;

/** Returns: the rectangle between both ends, each brought into the area */
PlRect pl_drag_get_rect(const PlDrag *drag);

/** Adds both ends, and cells between them that touch each other at least by a corner. */
void pl_cells_add_line(PlStroke *stroke, const PlDrag *drag);

/** Adds even steps that stand on the bottom of @rect, and reach its top at one side. */
void pl_cells_add_steps(PlStroke *stroke, const PlRect *rect, gboolean rise_to_right);

/**
 * pl_cells_add_region:
 *
 * Adds a cell of @scene, and all like it that can be reached from there. Empty space that is open
 * fills as a vessel does, no higher than the cell. What is open even so ends with the cell's page.
 *
 * Returns: whether the region was cut off at the page's edges
 */
gboolean pl_cells_add_region(PlStroke *stroke, const PlScene *scene, const PlCatalogue *catalogue,
                             int column, int row);

gboolean pl_cells_have(const PlStroke *stroke, int column, int row);

/** Returns: whether @stroke has a cell of @rect */
gboolean pl_cells_meet(const PlStroke *stroke, const PlRect *rect);
