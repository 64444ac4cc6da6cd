/* pl-strip.h: a reduced picture of a scene that keeps up with edits.
 *
 * It is painted a page at a time, when the page is asked for and only if an edit has changed it.
 */
#pragma once

#include "render/pl-render.h"

#define PL_PAGE_WIDTH (PL_PAGE_COLUMNS * PL_METATILE_SIZE)

typedef struct PlStrip PlStrip;

/** Returns: (transfer full): a strip of no pages */
PlStrip *pl_strip_new(void);
void pl_strip_free(PlStrip *strip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlStrip, pl_strip_free)

/** Shows @scene of @game from now on, and keeps both. For @place see pl_look_for_scene(). */
void pl_strip_set_scene(PlStrip *strip, const PlGame *game, const PlScene *scene,
                        const PlPlace *place);

guint pl_strip_count_pages(const PlStrip *strip);

/** Returns: (transfer none): a page with all its sprites, reduced as by pl_image_shrink() */
PlImage *pl_strip_get_page(PlStrip *strip, guint page, int shrink);
