/* pl-worlds-file.h: the worlds as JSON with one fact on each line. See docs/folders.md. */
#pragma once

#include "game/model/pl-game.h"

typedef struct PlRoster PlRoster;

/** Returns: (transfer full): the level table, halfway pages, quotas, warps and the last world */
GBytes *pl_worlds_export(const PlGame *game);

/**
 * pl_worlds_import:
 * @notes: gets a line for each thing that did not come in as it was
 *
 * A maze goes along with its level to another world. A level table that overflows is a matter for
 * saving.
 *
 * Returns: whether the worlds came in; if not, @game is as it was
 */
gboolean pl_worlds_import(PlGame *game, GBytes *contents, GString *notes, GError **error);

/* The same in a folder, whose files @roster names. @before is @game without the folder's areas. */
GBytes *pl_worlds_export_listed(const PlGame *game, const PlRoster *roster);
gboolean pl_worlds_import_listed(PlGame *game, const PlGame *before, const PlRoster *roster,
                                 GBytes *contents, GString *notes, GError **error);
