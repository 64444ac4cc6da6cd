/* pl-stages.h: editing the level table.
 *
 * Halfway pages go by level number, and links and loops by world. Each of these edits keeps them
 * with their level. A table that overflows is a matter for saving, like any other budget.
 */
#pragma once

#include "game/model/pl-place.h"

/** A position in the level table. */
typedef struct {
    guint world, index;
} PlStagePosition;

/** Returns: how many stages of a series the ROM's table holds */
guint pl_game_get_stage_capacity(const PlGame *game, guint series);

/** Fails with how many stages the worlds have, if those are more. */
gboolean pl_game_check_level_table(const PlGame *game, GError **error);

/** Returns: whether the ROM has a number for its last world that can be changed */
gboolean pl_game_can_set_last_world(const PlGame *game);
gboolean pl_game_can_end_in(const PlGame *game, guint world);

/* The world in which a game that starts in the first one has its ending. Where the worlds are
 * fixed, those after world 8 are a reward for that. */
guint pl_game_get_last_world(const PlGame *game);
void pl_game_set_last_world(PlGame *game, guint world);

/** Fails if @world, which may be one past the last there is, can get no more stages. */
gboolean pl_game_check_room_for_stage(const PlGame *game, guint world, GError **error);

/** The world of @position may be one past the last there is, which makes a new one. */
gboolean pl_game_insert_stage(PlGame *game, PlStagePosition position, PlId area, GError **error);

/** Only the last world may be left without levels, and then goes too. The area stays. */
gboolean pl_game_remove_stage(PlGame *game, PlStagePosition position, GError **error);

/** @to is where the stage is afterwards. */
gboolean pl_game_move_stage(PlGame *game, PlStagePosition from, PlStagePosition to, GError **error);

/** @area must be of the series of @position. */
void pl_game_set_stage_area(PlGame *game, PlStagePosition position, PlId area);

/** Gives the level of @place a copy of that place's area, with the links that it takes into it.
 * Returns: the copy, or PL_NO_ID if there is no room for another area */
PlId pl_game_unshare(PlGame *game, const PlPlace *place, GError **error);

/** Also deletes the links that lead to the area. Fails while it is a level's own, or the last. */
gboolean pl_game_delete_area(PlGame *game, PlId id, GError **error);
