/* The game's own picture. */
#include "app/pl-layers.h"

#include "render/pl-render.h"

void pl_draw_picture(const PlPaint *paint)
{
    const PlViewport *viewport = &paint->viewport;
    PlDocument *document = pl_paint_get_document(paint);
    int last = MIN(viewport->last_column, (int)paint->scene->grid->n_columns - 1);
    PlRect cells = { viewport->first_column, 0, last - viewport->first_column + 1, PL_ROWS };

    if (cells.width <= 0)
        return;

    g_autoptr(PlArt) art = pl_art_new_for_scene(pl_document_get_game(document), paint->scene,
                                                pl_document_get_place(document));
    g_autoptr(PlImage) image =
        pl_render_cells(art, paint->scene, &cells,
                        paint->hidden & PL_HIDDEN_ENEMIES ? PL_RENDER_FIXTURES : PL_RENDER_ALL);

    pl_paint_clip_to_picture(paint);
    cairo_translate(paint->cr, pl_viewport_column_x(viewport, cells.column), viewport->y);
    cairo_scale(paint->cr, viewport->zoom, viewport->zoom);
    cairo_set_source_surface(paint->cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(paint->cr), CAIRO_FILTER_NEAREST);
    cairo_rectangle(paint->cr, 0, 0, cells.width * PL_CELL_PIXELS, PL_AREA_HEIGHT);
    cairo_fill(paint->cr);
}
