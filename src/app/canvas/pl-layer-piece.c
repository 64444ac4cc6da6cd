/* The piece in hand: where it would go, and what it costs or why it cannot. */
#include "app/canvas/pl-layers.h"

#include "edit/views/pl-piece-swatches.h"

#define REFUSED_ALPHA 0.2
#define LINE_HEIGHT 18
#define MARGIN 8
#define MAX_TEXT_WIDTH 420

/* Returns: (transfer full): the lines of @text. @width is the most allowed, and then the widest. */
static GPtrArray *wrap(const PlPaint *paint, const char *text, int *width)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(paint->widget, text);
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_width(layout, *width * PANGO_SCALE);
    *width = 0;
    for (GSList *link = pango_layout_get_lines_readonly(layout); link != NULL; link = link->next) {
        const PangoLayoutLine *line = link->data;
        char *part = g_strchomp(g_strndup(text + line->start_index, line->length));

        *width = MAX(*width, pl_paint_measure_text(paint, part));
        g_ptr_array_add(lines, part);
    }
    return lines;
}

static void draw_caption(const PlPaint *paint, const PlPlacement *placement, int x)
{
    const PlViewport *viewport = &paint->viewport;
    g_autofree char *text = pl_placement_describe(placement);
    int room = gtk_widget_get_width(paint->widget) - 3 * MARGIN;
    int width = MIN(MAX_TEXT_WIDTH, room);
    g_autoptr(GPtrArray) lines = wrap(paint, text, &width);
    /* Under the markers, unless the piece itself is there. */
    gboolean is_high = placement->cells.row < PL_ROWS / 2 && placement->cells.height < PL_ROWS / 2;
    int row = is_high ? placement->cells.row + placement->cells.height : 1;
    int y = MAX((int)pl_viewport_y(viewport, row * PL_CELL_PIXELS), LINE_HEIGHT) + LINE_HEIGHT;

    x = MAX(MIN(x + MARGIN, room - width), MARGIN);
    for (guint i = 0; i < lines->len; i++)
        pl_paint_tag(paint, x, y + (int)i * LINE_HEIGHT, lines->pdata[i]);
}

void pl_draw_piece(const PlPaint *paint)
{
    const PlPlacement *placement = paint->feedback->placement;

    if (placement == NULL)
        return;

    GdkRectangle box = pl_viewport_get_rectangle(&paint->viewport, &placement->cells);
    PlInk ink = placement->refusal == NULL                   ? PL_INK_LIGHT
                : pl_refusal_is_for_room(placement->refusal) ? PL_INK_CAUTION
                                                             : PL_INK_ERROR;
    if (ink == PL_INK_ERROR)
        pl_paint_fill(paint, &box, ink, REFUSED_ALPHA);
    pl_paint_outline(paint, &box, ink, PL_LINE_DASHED);
    draw_caption(paint, placement, box.x);
}
