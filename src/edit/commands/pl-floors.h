/* pl-floors.h: stretches of the floor lane, each from one change of floor to the next.
 *
 * A floor's height is the number of rows of ground that it has, counted from the bottom.
 */
#pragma once

#include "edit/document/pl-document.h"

/** Returns: the floor as near to @height as there is, with a ceiling most like that of @floor */
guint pl_floor_choose(const PlTables *tables, guint floor, int height);

/** Returns: a pit in the place of ground, and the usual ground in the place of a pit */
guint pl_floor_invert(const PlTables *tables, guint floor);

/** Gives the columns from @first to @last another floor. Other columns, and all scenery, stay.
 * Returns: the change that starts the stretch; PL_NO_ID in column 0, where the header does */
PlId pl_floor_lay(PlArea *area, int first, int last, guint floor);

/** Makes the stretch of @change start as near to @column as leaves its neighbours a column. */
void pl_floor_move_edge(PlArea *area, PlId change, int column);

/** Returns: the floor that @area asks for in @column */
guint pl_floor_get(const PlArea *area, int column);

/* For the keyboard. A run of each is one undo step. */

/** Returns: whether the selection is one change of floor, as the next two need */
gboolean pl_floors_can_shape(PlDocument *document);

/** Gives the selected stretch the next higher floor or, for a @step of -1, the next lower. */
void pl_floors_raise(PlDocument *document, int step);

/** Moves the end of the selected stretch. */
void pl_floors_lengthen(PlDocument *document, int columns);

/** Starts a stretch of one column with the inverse floor, and selects it. */
void pl_floors_begin(PlDocument *document, int column);
