/* The selection with its handles, and the feedback of the tools and the keyboard's cursor. */
#include "app/canvas/pl-layers.h"

#include "edit/commands/pl-selection.h"

#define HANDLE_SIZE 10
#define BAND_ALPHA 0.18
#define CURSOR_CORNER_PARTS 3 /* each arm of a corner is this part of a cell's side */

static void outline_thing(const PlPaint *paint, PlId id, PlInk ink, PlLine line)
{
    PlThing thing = pl_thing_find(paint->scene->area, id);
    if (thing.sort == PL_SORT_NONE || pl_thing_get_lane(&thing) != 0)
        return;

    PlRect cells = pl_thing_get_cells(&thing, paint->scene->area);
    GdkRectangle box = pl_viewport_get_rectangle(&paint->viewport, &cells);
    if (pl_viewport_shows(&paint->viewport, &cells, 0))
        pl_paint_outline(paint, &box, ink, line);
}

static void draw_handles(const PlPaint *paint)
{
    PlThing thing = pl_selection_get_single(pl_paint_get_document(paint));
    double x, y;

    for (PlHandle handle = PL_HANDLE_START; handle <= PL_HANDLE_END; handle++) {
        if (!pl_handle_get_position(&thing, paint->scene->area, handle, &x, &y))
            continue;

        GdkRectangle box = { (int)pl_viewport_x(&paint->viewport, x) - HANDLE_SIZE / 2,
                             (int)pl_viewport_y(&paint->viewport, y) - HANDLE_SIZE / 2, HANDLE_SIZE,
                             HANDLE_SIZE };
        pl_paint_fill(paint, &box, PL_INK_LIGHT, 1);
        pl_paint_outline(paint, &box, PL_INK_SELECTION, PL_LINE_THIN);
    }
}

static void draw_things(const PlPaint *paint)
{
    PlDocument *document = pl_paint_get_document(paint);
    guint count;
    const PlId *selection = pl_document_get_selection(document, &count);

    pl_paint_clip_to_picture(paint);
    outline_thing(paint, paint->feedback->hovered, PL_INK_LIGHT, PL_LINE_THIN);
    for (guint i = 0; i < count; i++)
        outline_thing(paint, selection[i], PL_INK_SELECTION, PL_LINE_BOLD);
    outline_thing(paint, paint->feedback->ghost_item, PL_INK_LIGHT, PL_LINE_DASHED);
    if (pl_document_is_editable(document))
        draw_handles(paint);
    gtk_snapshot_pop(paint->snapshot);
}

static void draw_band(const PlPaint *paint, const PlRect *band)
{
    GdkRectangle box = pl_viewport_get_rectangle(&paint->viewport, band);

    if (band->width == 0)
        return;
    pl_paint_fill(paint, &box, PL_INK_LIGHT, BAND_ALPHA);
    pl_paint_outline(paint, &box, PL_INK_LIGHT, PL_LINE_THIN);
}

static void draw_cursor(const PlPaint *paint)
{
    PlRect cell = { paint->cursor->column, paint->cursor->row, 1, 1 };
    GdkRectangle box = pl_viewport_get_rectangle(&paint->viewport, &cell);
    int arm = box.height / CURSOR_CORNER_PARTS;

    for (int corner = 0; corner < 4; corner++) {
        int right = corner & 1, bottom = corner >> 1;
        int x = box.x + right * box.width, y = box.y + bottom * box.height;

        cairo_move_to(paint->cr, x, bottom ? y - arm : y + arm);
        cairo_line_to(paint->cr, x, y);
        cairo_line_to(paint->cr, right ? x - arm : x + arm, y);
    }
    pl_paint_stroke(paint, PL_INK_LIGHT, PL_LINE_BOLD);
    draw_band(paint, &paint->cursor->band);
}

void pl_draw_selection(const PlPaint *paint)
{
    draw_band(paint, &paint->feedback->band);
    if (paint->cursor != NULL)
        draw_cursor(paint);
    draw_things(paint);
}
