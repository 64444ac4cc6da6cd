/* test-cells.h: the cells of an area, built natively, for tests of the fitter. */
#pragma once

#include "level/build/pl-grid.h"
#include "level/fit/pl-fit.h"

/** Returns: (transfer full): @n_columns of @area, or with 0 as many as are worth showing */
PlGrid *test_cells_build(const PlSite *site, const PlArea *area, guint n_columns);

/** Returns: whether the game builds every record of @area, and none does what is undefined */
gboolean test_cells_are_sound(const PlSite *site, const PlArea *area);

/** Returns: (transfer full): an area of any header whose objects are sound, and overlap at random
 */
PlArea *test_cells_random_area(GRand *rand, const PlTables *tables, PlAreaType type, int n_columns,
                               int n_objects);

/** Returns: (transfer full): the objects in the order of their columns, as "kind column,row,length"
 * with " " between them. A change of floor has its floor for a row. */
char *test_cells_list_objects(const PlArea *area);
