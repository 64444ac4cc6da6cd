/* pl-names.h: what follows when somebody gives a player another name.
 *
 * The text and the title are parts of their own, and merging, folders and imports change each by
 * itself. So only a name that is typed is carried over to the title.
 */
#pragma once

#include "game/parts/pl-keys.h"

/**
 * pl_names_assign:
 * @notes: gets a line on what became of the title, and one if a name leaves a gap
 *
 * As pl_game_assign(). Where the title spells the old name as a word, it then gets the new one if
 * that fits. A row that is among the @assignments stays as it is given.
 */
gboolean pl_names_assign(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                         GString *notes, GError **error);
