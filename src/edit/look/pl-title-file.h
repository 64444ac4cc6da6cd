/* pl-title-file.h: the title screen as a picture or a nametable, and taking it from another game.
 *
 * Both files hold the whole screen, with the level and the status bar. Bringing one back in
 * unchanged changes no byte. See docs/title.md.
 */
#pragma once

#include "game/model/pl-game.h"

/* Each returns (transfer full) (nullable) the file. */

GBytes *pl_title_export_png(const PlGame *game, GError **error);

/** The 960 tiles, and then the 64 attributes. */
GBytes *pl_title_export_nam(const PlGame *game, GError **error);

/**
 * pl_title_import:
 * @contents: a PNG of 256 by 240 pixels, maybe enlarged; or a .nam, with or without attributes
 * @notes: gets a line for each thing that did not come in as it was
 *
 * A picture may change tiles that are free, or that only the title used.
 *
 * Returns: whether it came in; if not, @game is as it was
 */
gboolean pl_title_import(PlGame *game, GBytes *contents, GString *notes, GError **error);

/** The same for the title of @other, with the tiles that it needs. */
gboolean pl_title_take(PlGame *game, const PlGame *other, GString *notes, GError **error);
