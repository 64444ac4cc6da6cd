/* pl-maze-checks.h: the checks of the shown area's maze, to read and to edit.
 *
 * A row past the last is one on which nobody can stand. Each setter is one undo step, and does
 * nothing where the area cannot be edited.
 */
#pragma once

#include "edit/document/pl-workspace.h"

/** Returns: whether @loop counts in the shown world; an area of no world shows all that it has */
gboolean pl_maze_check_is_shown(PlDocument *document, const PlLoop *loop);

int pl_maze_check_get_row(const PlLoop *loop);

/** Returns: the cells in which the player must be; the top ones if nobody passes */
PlRect pl_maze_check_get_gate(const PlLoop *loop);

/** Returns: the shown check whose gate holds a cell, or PL_NO_ID */
PlId pl_maze_check_find(PlDocument *document, int column, int row);

/** Returns: (transfer full): what a failure of @loop, a check of the shown area, leads to */
char *pl_maze_check_describe_failure(PlDocument *document, const PlLoop *loop);

/** Adds a check at the first free page that the game builds with the player in @column or later. */
void pl_maze_check_add(PlWorkspace *workspace, int column, int row);

/** Moves a check to @page, or past it if another has that, and brings it into view. */
void pl_maze_check_set(PlWorkspace *workspace, PlId id, guint page, int row);

/** Moves a check in @game, as part of an edit that is under way. Returns: its id */
PlId pl_maze_check_move(PlDocument *document, PlGame *game, PlId id, int page, int row);

void pl_maze_check_remove(PlDocument *document, PlId id);
