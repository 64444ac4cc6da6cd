/* The game's own picture, in slices that keep their nodes for as long as their pixels stay. */
#include "app/canvas/pl-layers.h"

#include "app/widgets/pl-node-cache.h"
#include "render/pl-render.h"

#define SLICE_COLUMNS 4
#define SLICE_ROWS 7

typedef struct {
    PlImage *image;
    int zoom;
} Slice;

static void draw_slice(cairo_t *cr, gconstpointer data)
{
    const Slice *slice = data;

    cairo_scale(cr, slice->zoom, slice->zoom);
    cairo_set_source_surface(cr, slice->image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
}

static void add_slice(const PlPaint *paint, PlArt *art, const PlRect *cells)
{
    g_autoptr(PlImage) image =
        pl_render_cells(art, paint->scene, cells,
                        paint->hidden & PL_HIDDEN_ENEMIES ? PL_RENDER_FIXTURES : PL_RENDER_ALL);
    GdkRectangle box = pl_viewport_get_rectangle(&paint->viewport, cells);
    const int head[] = { cells->column, cells->row, paint->viewport.zoom };
    guint size = cairo_image_surface_get_stride(image) * cairo_image_surface_get_height(image);
    GByteArray *key = g_byte_array_sized_new(sizeof head + size);

    g_byte_array_append(key, (const guint8 *)head, sizeof head);
    g_byte_array_append(key, cairo_image_surface_get_data(image), size);
    gtk_snapshot_save(paint->snapshot);
    gtk_snapshot_translate(paint->snapshot, &GRAPHENE_POINT_INIT(box.x, box.y));
    gtk_snapshot_append_node(
        paint->snapshot,
        pl_node_cache_get(paint->widget, key, &GRAPHENE_RECT_INIT(0, 0, box.width, box.height),
                          draw_slice, &(Slice){ image, paint->viewport.zoom }));
    gtk_snapshot_restore(paint->snapshot);
}

void pl_draw_picture(const PlPaint *paint)
{
    PlDocument *document = pl_paint_get_document(paint);
    int first = paint->viewport.first_column, n_columns = (int)paint->scene->grid->n_columns;
    g_autoptr(PlArt) art = pl_art_new_for_scene(pl_document_get_game(document), paint->scene,
                                                pl_document_get_place(document));

    for (int column = first - first % SLICE_COLUMNS;
         column <= MIN(paint->viewport.last_column, n_columns - 1); column += SLICE_COLUMNS)
        for (int row = 0; row < PL_ROWS; row += SLICE_ROWS)
            add_slice(paint, art,
                      &(PlRect){ column, row, MIN(SLICE_COLUMNS, n_columns - column),
                                 MIN(SLICE_ROWS, PL_ROWS - row) });
}
