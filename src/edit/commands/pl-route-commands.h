/* pl-route-commands.h: where the shown area's exits, warp zones and maze checks send the player.
 *
 * Each setter is one undo step, and does nothing where the area cannot be edited.
 */
#pragma once

#include "edit/document/pl-workspace.h"
#include "game/model/pl-warps.h"
#include "game/starts/pl-blanks.h"

/* Exits */

/** Returns: (nullable): the selection, if that is one pipe or vine that can follow a link */
const PlObject *pl_exit_get_selected(PlDocument *document);

/** Returns: (nullable): the link that @exit_object follows in the shown world */
const PlEnemy *pl_exit_get_link(PlDocument *document, const PlObject *exit_object);

/** Shows where @exit_object leads. Returns: whether it leads anywhere */
gboolean pl_exit_follow(PlWorkspace *workspace, const PlObject *exit_object);

/** Links the selected exit, for the shown world or for all that use the area. */
void pl_exit_link(PlWorkspace *workspace, PlId target, guint page, gboolean all_worlds);

/** The same to a new room that leads back here, and shows that. A plain pipe becomes enterable.
 * Fails as pl_game_add_room(). */
gboolean pl_exit_link_new_room(PlWorkspace *workspace, PlRoomKind kind, gboolean all_worlds,
                               GError **error);

/** Makes the link that the selected exit follows in the shown world its own, or takes that away. */
void pl_exit_set_own_link(PlDocument *document, gboolean is_own);

PlWarpZone pl_exit_get_warp_zone(PlDocument *document);

/** @world is as displayed. */
void pl_exit_set_warp(PlDocument *document, guint pipe, guint8 world);

/* Plants */

/** Returns: whether all that is selected are pipes that can have one; @plant is then the first's */
gboolean pl_pipes_get_plant(PlDocument *document, PlPlant *plant);

/** Only PL_PLANT_USUAL can be chosen in a game that is not able. */
void pl_pipes_set_plant(PlDocument *document, PlPlant plant);

/* Maze checks. A row past the last is one on which nobody can stand. */

/** Returns: whether @loop counts in the shown world; an area of no world shows all that it has */
gboolean pl_maze_check_is_shown(PlDocument *document, const PlLoop *loop);

int pl_maze_check_get_row(const PlLoop *loop);

/** Returns: the cells in which the player must be; the top ones if nobody passes */
PlRect pl_maze_check_get_gate(const PlLoop *loop);

/** Returns: the shown check whose gate holds a cell, or PL_NO_ID */
PlId pl_maze_check_find(PlDocument *document, int column, int row);

/** Returns: (transfer full): what a failure of @loop, a check of the shown area, leads to */
char *pl_maze_check_describe_failure(PlDocument *document, const PlLoop *loop);

/** Returns: whether the game makes checks in the shown world */
gboolean pl_maze_check_can_add(PlDocument *document);

/** Adds a check at the first free page that the game builds with the player in @column or later. */
void pl_maze_check_add(PlWorkspace *workspace, int column, int row);

/** Moves a check to @page, or past it if another has that, and brings it into view. */
void pl_maze_check_set(PlWorkspace *workspace, PlId id, guint page, int row);

/** Moves a check in @game, as part of an edit that is under way. Returns: its id */
PlId pl_maze_check_move(PlDocument *document, PlGame *game, PlId id, int page, int row);

/** Has a check count together with the next, or no longer, if pl_maze_can_toggle_join(). */
void pl_maze_check_toggle_join(PlDocument *document, PlId id);

void pl_maze_check_remove(PlDocument *document, PlId id);
