/* pl-letters.h: what the letters of the Video Game Level Corpus are in an area, and the reverse. */
#pragma once

#include "level/fit/pl-fit.h"
#include "level/fit/pl-wishes.h"
#include "level/text/pl-grid-file.h"

gboolean pl_letter_is_solid(PlLetter letter);

/** For a letter, a few metatiles are right. Others are near if they are as solid, and do nothing
 * more. Of all scenery only @foreground is right, so that the fitter makes no patchwork.
 * Returns: (transfer full): the wishes of a grid in either form */
PlWishes *pl_grid_file_get_wishes(const PlGridFile *grid, const PlSite *site,
                                  PlForeground foreground);

/** Gives all of a fitted @area one background; clouds, if hills or fences would float. */
void pl_letters_give_background(PlArea *area, guint background, const PlTables *tables);

/** Replaces the enemies of @area with those of @grid. Links and commands stay.
 * Returns: how many, from the right, the stream has no room for */
guint pl_letters_give_enemies(PlArea *area, const PlGridFile *grid, const PlCatalogue *catalogue);

/** Returns: (transfer full): the letters for @cells, with the creatures of @area */
PlGridFile *pl_letters_new(const PlGrid *cells, const PlArea *area, const PlTables *tables);
