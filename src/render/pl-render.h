/* pl-render.h: scenes and figures as pixels, one for each of the game's.
 *
 *     g_autoptr(PlArt) art = pl_art_new_for_scene(game, scene, place);
 *     g_autoptr(PlImage) image = pl_render_scene(art, scene, PL_RENDER_ALL);
 *
 * Like the metatiles, the sprites come from the scene's streams and not from its model.
 */
#pragma once

#include "game/layout/pl-packets.h"
#include "render/pl-figure.h"
#include "render/pl-image.h"

typedef enum {
    PL_RENDER_BACKGROUND = 0,
    PL_RENDER_FIXTURES = 1 << 0, /* springs and the flag */
    PL_RENDER_ENEMIES = 1 << 1,  /* with lifts, and the plants in pipes */
    PL_RENDER_ALL = PL_RENDER_FIXTURES | PL_RENDER_ENEMIES,
} PlRenderFlags;

/** Returns: (transfer full): a picture of @cells; those outside the grid show the backdrop */
PlImage *pl_render_cells(PlArt *art, const PlScene *scene, const PlRect *cells,
                         PlRenderFlags flags);

/** Returns: (transfer full): a picture of the whole grid */
PlImage *pl_render_scene(PlArt *art, const PlScene *scene, PlRenderFlags flags);

/** Returns: (transfer full): @metatile by itself, on the sky */
PlImage *pl_render_metatile(PlArt *art, guint8 metatile);

/** Returns: (transfer full) (nullable): pl_figure_get_box() with the figure on nothing, if any */
PlImage *pl_render_figure(PlArt *art, const PlFigure *figure);

/** Returns: the figure that covers most of a cell; without sprites if none covers much */
PlFigure pl_render_find_figure(PlArt *art, const PlScene *scene, int column, int row,
                               PlRenderFlags flags);

/** Returns: (transfer full): the screen, 256 by 240 pixels, that shows every tile of @nametable */
PlImage *pl_render_nametable(const PlArt *art, const PlNametable *nametable);
