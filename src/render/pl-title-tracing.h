/* pl-title-tracing.h: the title that a picture of the whole screen asks for.
 *
 * What looks as it does now stays as it is. What is transparent, or looks like the level, is left
 * to the level. The status bar, the cursor and the top score do not count.
 */
#pragma once

#include "game/art/pl-title-draft.h"
#include "render/pl-png-reader.h"
#include "render/pl-title-picture.h"

/** In the place of a pixel's colour: it is taken to be as it is now. */
#define PL_PIXEL_UNCHANGED 1

/**
 * pl_title_trace:
 * @tiles: those of the game in @now
 * @pixels: 256 by 240, in the game's colours or near them
 * @is_lost: (out): marks those of the game's own cells that have been painted over
 * @notes: gets a line if colours had to be replaced
 *
 * Returns: whether every pixel could come into @draft; if not, the error points to one
 */
gboolean pl_title_trace(const PlTitlePicture *now, const PlTitleTiles *tiles,
                        const PlBitmap *pixels, PlTitleDraft *draft,
                        guint8 is_lost[PL_NAMETABLE_TILES], GString *notes, GError **error);
