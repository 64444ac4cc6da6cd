/* pl-world-commands.h: edits of the game as a whole: its levels, areas, links and room.
 *
 * Each is one undo step, and changes nothing if it fails. %PL_GAME_ERROR_TABLE_FULL and
 * %PL_GAME_ERROR_OVER_BUDGET say that it would work on an expanded ROM. None may be called in the
 * middle of a drag.
 */
#pragma once

#include "edit/document/pl-document.h"
#include "game/model/pl-stages.h"

/** Shows area @id, in the shown level or world if it has a place there. */
void pl_command_show_area(PlDocument *document, PlId id);

/* Room */

gboolean pl_command_expand(PlDocument *document, GError **error);

/** @offset: as for pl_game_claim() */
gboolean pl_command_claim(PlDocument *document, gssize offset, GError **error);

/* Areas. Those that make one show it. */

gboolean pl_command_new_area(PlDocument *document, PlAreaType type, GError **error);

/** Copies the shown area, which may be a glitch, into a new real one. */
gboolean pl_command_duplicate_area(PlDocument *document, GError **error);

gboolean pl_command_delete_area(PlDocument *document, GError **error);
gboolean pl_command_set_area_type(PlDocument *document, PlAreaType type, GError **error);

/** Gives the shown level a copy of the shown area. */
gboolean pl_command_unshare_area(PlDocument *document, GError **error);

/* Levels */

/** Makes a level as pl_game_add_level() does, and shows it. */
gboolean pl_command_new_level(PlDocument *document, PlAreaType type, PlStagePosition position,
                              GError **error);

/** Makes a world of one castle. A game whose worlds are fixed moves its ending on by one. */
gboolean pl_command_new_world(PlDocument *document, GError **error);

/** Adds a level that plays @area. */
gboolean pl_command_add_level(PlDocument *document, PlStagePosition position, PlId area,
                              GError **error);
gboolean pl_command_remove_level(PlDocument *document, PlStagePosition position, GError **error);

/** Moves a level on by a @step of 1 or -1, from the end of a world into the next. */
gboolean pl_command_move_level(PlDocument *document, PlStagePosition position, int step,
                               GError **error);
void pl_command_set_level_area(PlDocument *document, PlStagePosition position, PlId area);

void pl_command_set_last_world(PlDocument *document, guint world);
void pl_command_set_coin_quota(PlDocument *document, guint world, guint8 coins);
