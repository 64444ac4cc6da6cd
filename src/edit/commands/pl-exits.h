/* pl-exits.h: where the shown area's pipes, vines and warp zones lead, to read and to edit.
 *
 * Each setter is one undo step, and does nothing where the area cannot be edited.
 */
#pragma once

#include "edit/document/pl-workspace.h"
#include "game/model/pl-warps.h"

/** Returns: (nullable): the selection, if that is one pipe or vine that follows a link */
const PlObject *pl_exit_get_selected(PlDocument *document);

/** Returns: (nullable): the link that @exit_object follows in the shown world */
const PlEnemy *pl_exit_get_link(PlDocument *document, const PlObject *exit_object);

/** Shows where @exit_object leads. Returns: whether it leads anywhere */
gboolean pl_exit_follow(PlWorkspace *workspace, const PlObject *exit_object);

/** Links the selected exit, for the shown world or for all that use the area. */
void pl_exit_link(PlWorkspace *workspace, PlId target, guint page, gboolean all_worlds);

PlWarpZone pl_exit_get_warp_zone(PlDocument *document);

/** @world is as displayed. */
void pl_exit_set_warp(PlDocument *document, guint pipe, guint8 world);
