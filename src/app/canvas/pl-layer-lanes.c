/* The lanes: floor and scenery in one, foreground and colours in the other, each as spans. */
#include "app/canvas/pl-layers.h"

#include "edit/things/pl-hit.h"

#define TEXT_INDENT 8
#define GRIP_WIDTH 4

#define HEADER_ALPHA 0.06
#define CHANGE_ALPHA 0.16
#define HOVERED_ALPHA 0.3
#define SELECTED_ALPHA 0.5
#define TEXT_ALPHA 0.85

static double get_alpha(const PlPaint *paint, PlId change)
{
    if (pl_document_is_selected(pl_paint_get_document(paint), change))
        return SELECTED_ALPHA;
    if (change == paint->feedback->hovered || change == paint->feedback->ghost_item)
        return HOVERED_ALPHA;
    return CHANGE_ALPHA;
}

static void draw_span(const PlPaint *paint, const PlSpan *span)
{
    g_autofree char *label = pl_span_get_label(span, paint->scene);
    GdkRectangle box = pl_viewport_get_rectangle(&paint->viewport, &span->cells);
    int right = box.x + box.width;

    box.y++;
    box.height--;
    if (span->change == PL_NO_ID) {
        pl_paint_fill(paint, &box, PL_INK_TEXT, HEADER_ALPHA);
    } else {
        pl_paint_fill(paint, &box, PL_INK_ACCENT, get_alpha(paint, span->change));
        box.width = GRIP_WIDTH;
        pl_paint_fill(paint, &box, PL_INK_ACCENT, 1);
    }
    box.x = MAX(box.x, 0) + TEXT_INDENT;
    box.width = right - box.x - 1;
    pl_paint_set_ink(paint, PL_INK_TEXT, TEXT_ALPHA);
    pl_paint_text(paint, &box, label);
}

void pl_draw_lanes(const PlPaint *paint)
{
    int last = MIN(paint->viewport.last_column, (int)paint->scene->grid->n_columns - 1);

    for (int lane = PL_ROWS; lane < PL_ROWS_WITH_LANES; lane++) {
        for (int column = paint->viewport.first_column; column <= last;) {
            PlSpan span = pl_lane_get_span(paint->scene, lane, column);
            draw_span(paint, &span);
            column = span.cells.column + span.cells.width;
        }
    }
}
