/* pl-making-room.h: edits of the look that may need the room that Expand gives. */
#pragma once

#include "game/model/pl-game.h"

/** May spoil @game if it fails. It adds no more than whole lines to @notes, which may be %NULL. */
typedef gboolean (*PlLookEdit)(PlGame *game, gconstpointer data, GString *notes, GError **error);

/**
 * pl_game_edit_making_room:
 *
 * Makes @edit, or changes nothing. If it fails with %PL_GAME_ERROR_OVER_BUDGET, a ROM of the first
 * expanded layout is brought to the second, and for one that can be expanded the error says so.
 */
gboolean pl_game_edit_making_room(PlGame *game, PlLookEdit edit, gconstpointer data, GString *notes,
                                  GError **error);

/** The same for pl_names_assign(). */
gboolean pl_game_assign_making_room(PlGame *game, const PlAssignment *assignments,
                                    guint n_assignments, GString *notes, GError **error);
