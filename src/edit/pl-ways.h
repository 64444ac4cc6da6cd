/* pl-ways.h: the shown area's pipes, warp zones, halfway point and maze, to read and to edit.
 *
 * Each setter is one undo step, and does nothing where the area cannot be edited.
 */
#pragma once

#include "edit/pl-workspace.h"
#include "game/pl-warps.h"

/** Returns: (nullable): the selection, if that is one pipe or vine that follows a link */
const PlObject *pl_ways_get_selected(PlDocument *document);

/** Returns: (nullable): the link that @way_out follows in the shown world */
const PlEnemy *pl_ways_get_link(PlDocument *document, const PlObject *way_out);

/** Returns: (transfer full): where @link, which may be %NULL, leads: "Room $42, page 2" */
char *pl_ways_describe_link(const PlGame *game, const PlEnemy *link);

/** Shows where @way_out leads. Returns: whether it leads anywhere */
gboolean pl_ways_follow(PlWorkspace *workspace, const PlObject *way_out);

/** Links the selected way out, for the shown world or for all that use the area. */
void pl_ways_link(PlWorkspace *workspace, PlId target, guint page, gboolean all_worlds);

/* Warp zones */

PlWarpZone pl_ways_get_warp_zone(PlDocument *document);

/** @world is as displayed. */
void pl_ways_set_warp(PlDocument *document, guint pipe, guint8 world);

/* The halfway point */

/** Returns: the halfway page of the shown level, or -1 if what is shown cannot have one */
int pl_ways_get_halfway(PlDocument *document);
void pl_ways_set_halfway(PlDocument *document, guint page);

/* Mazes. A row past the last is one on which nobody can stand. */

/** Returns: whether @loop counts in the shown world; an area of no world shows all that it has */
gboolean pl_ways_shows_check(PlDocument *document, const PlLoop *loop);

int pl_ways_get_check_row(const PlLoop *loop);

/** Returns: the cells in which the player must be, or for a check that nobody passes the top ones
 */
PlRect pl_ways_get_gate(const PlLoop *loop);

/** Returns: (transfer full): what a failure of @loop, a check of the shown area, leads to */
char *pl_ways_describe_failure(PlDocument *document, const PlLoop *loop);

/** Adds a check at the first free page that the game builds with the player in @column or later. */
void pl_ways_add_check(PlWorkspace *workspace, int column, int row);

/** Moves a check to @page, or past it if another has that, and brings it into view. */
void pl_ways_set_check(PlWorkspace *workspace, PlId id, guint page, int row);

/** Moves a check in @game, as part of an edit that is under way. Returns: its id */
PlId pl_ways_move_check(PlDocument *document, PlGame *game, PlId id, int page, int row);

void pl_ways_remove_check(PlDocument *document, PlId id);
