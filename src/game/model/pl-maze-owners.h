/* pl-maze-owners.h: which area each entry of the maze tables was written for.
 *
 * An entry names only a world and a page. The streams tell the rest: its own area's loop commands
 * arm it, and its restart offset points into that area, as a rule at a page skip, which Plumbline
 * marks.
 */
#pragma once

#include "game/model/pl-game.h"

typedef struct {
    guint8 world; /* or a byte of the level table, with PL_MAZES_BY_LEVEL */
    guint8 page, offset;
    PlId owner; /* PL_NO_ID for an entry that is left over, and that no area arms */
    PlId loop;  /* the check that it is made from, if any */
} PlMazeEntry;

/** Sets the owner of each of @entries, which are all that the tables hold. */
void pl_maze_find_owners(const PlGame *game, const GArray *routes, PlMazeEntry *entries,
                         guint n_entries);

/** Sets the owner of each of @entries, whose keys are bytes of the level table. jGreatEd numbers
 * the areas of each series from 0, so one key may stand for a level of each. */
void pl_maze_find_levels(const PlGame *game, PlMazeEntry *entries, guint n_entries);

/** Returns: whether @area has or could own a check; no other bears on owners or conflicts */
gboolean pl_maze_involves_area(const PlGame *game, const PlArea *area);

typedef enum {
    PL_MAZE_CLASH,     /* @other has a check of the same world on the same page */
    PL_MAZE_AMBIGUOUS, /* it would open as a check of @other */
    PL_MAZE_TRACELESS, /* nothing in the ROM would tie it to its area */
} PlMazeFault;

/** A check that the tables cannot hold. */
typedef struct {
    PlMazeFault fault;
    PlId area, loop, other;
} PlMazeConflict;

/** Returns: (transfer full): the PlMazeConflicts of @game; any of them stops it being saved */
GArray *pl_game_list_maze_conflicts(const PlGame *game);

/** Returns: (transfer full): what is wrong, with the names of the areas */
char *pl_maze_conflict_describe(const PlGame *game, const PlMazeConflict *conflict);
