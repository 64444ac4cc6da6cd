/* A stroke: its outline and its cost, the cells that are not as asked for, and the reasons. */
#include "app/canvas/pl-layers.h"

#include "edit/things/pl-cells.h"
#include "edit/views/pl-marks.h"

#define MISS_ALPHA 0.4
#define NEAR_ALPHA 0.14
#define FOLLOWER_ALPHA 0.35
#define CROSS_INSET 4 /* parts of a cell's side */
#define CORNER_SIZE 3 /* likewise */

#define LINE_HEIGHT 16
#define GAP 6
#define TEXT_MARGINS 12
#define LEGEND_ALPHA 0.9

static GdkRectangle locate(const PlPaint *paint, int column, int row)
{
    return pl_viewport_get_rectangle(&paint->viewport, &(PlRect){ column, row, 1, 1 });
}

static void add_line(const PlPaint *paint, int x, int y, int width, int height)
{
    cairo_move_to(paint->cr, x, y);
    cairo_rel_line_to(paint->cr, width, height);
}

/* A shape for each column, so that those which stay as they were keep their nodes. */
static void draw_outline(const PlPaint *paint, const PlStroke *stroke)
{
    for (int column = paint->viewport.first_column; column <= paint->viewport.last_column;
         column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (!pl_cells_have(stroke, column, row))
                continue;

            GdkRectangle box = locate(paint, column, row);
            if (!pl_cells_have(stroke, column, row - 1))
                add_line(paint, box.x, box.y, box.width, 0);
            if (!pl_cells_have(stroke, column, row + 1))
                add_line(paint, box.x, box.y + box.height, box.width, 0);
            if (!pl_cells_have(stroke, column - 1, row))
                add_line(paint, box.x, box.y, 0, box.height);
            if (!pl_cells_have(stroke, column + 1, row))
                add_line(paint, box.x + box.width, box.y, 0, box.height);
        }
        pl_paint_stroke(paint, PL_INK_LIGHT, PL_LINE_BOLD);
    }
}

static void draw_faint_outline(const PlPaint *paint, const GdkRectangle *box)
{
    const GdkRectangle sides[] = {
        { box->x, box->y, box->width, 1 },
        { box->x, box->y + box->height - 1, box->width, 1 },
        { box->x, box->y, 1, box->height },
        { box->x + box->width - 1, box->y, 1, box->height },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
        pl_paint_fill(paint, &sides[i], PL_INK_LIGHT, FOLLOWER_ALPHA);
}

/* They differ in shape as well as in colour. */
static void draw_mark(const PlPaint *paint, const GdkRectangle *box, const PlMark *mark)
{
    if (mark->reason == PL_MARK_FOLLOWS) {
        draw_faint_outline(paint, box);
    } else if (pl_mark_is_miss(mark)) {
        int inset = box->width / CROSS_INSET, size = box->width - 2 * inset;

        pl_paint_fill(paint, box, PL_INK_ERROR, MISS_ALPHA);
        add_line(paint, box->x + inset, box->y + inset, size, size);
        add_line(paint, box->x + inset + size, box->y + inset, -size, size);
        pl_paint_stroke(paint, PL_INK_LIGHT, PL_LINE_BOLD);
    } else {
        int size = box->width / CORNER_SIZE;

        pl_paint_fill(paint, box, PL_INK_CAUTION, NEAR_ALPHA);
        pl_paint_fill(paint, &(GdkRectangle){ box->x, box->y, size, size }, PL_INK_CAUTION, 1);
    }
}

static void draw_marks(const PlPaint *paint, const GArray *marks)
{
    for (guint i = 0; i < marks->len; i++) {
        const PlMark *mark = &g_array_index(marks, PlMark, i);
        GdkRectangle box = locate(paint, mark->column, mark->row);

        draw_mark(paint, &box, mark);
    }
}

static void draw_line(const PlPaint *paint, int y, const char *text)
{
    GdkRectangle line = { GAP, y, LINE_HEIGHT, LINE_HEIGHT };

    line.width += pl_paint_measure_text(paint, text) + TEXT_MARGINS;
    pl_paint_fill(paint, &line, PL_INK_DARK, LEGEND_ALPHA);
    line.x += LINE_HEIGHT + TEXT_MARGINS / 2;
    pl_paint_set_ink(paint, PL_INK_LIGHT, 1);
    pl_paint_text(paint, &line, text);
}

static void draw_legend(const PlPaint *paint, const GArray *marks, int pointed_row)
{
    GdkRectangle picture = pl_viewport_get_picture(&paint->viewport);
    char *texts[PL_N_MARK_REASONS];
    const char *advice = pl_marks_advise(paint->workspace, marks);
    int height = advice != NULL ? LINE_HEIGHT : 0, cell = pl_viewport_cell_size(&paint->viewport);

    for (PlMarkReason reason = 0; reason < PL_N_MARK_REASONS; reason++) {
        texts[reason] = pl_marks_describe(marks, reason);
        height += texts[reason] != NULL ? LINE_HEIGHT : 0;
    }

    int n_rows = (height + cell - 1) / cell;
    int y = locate(paint, 0, pl_marks_place_reasons(marks, pointed_row, n_rows)).y +
            (n_rows * cell - height) / 2;

    /* At a high zoom that row may be out of view. */
    y = MAX(MIN(y, picture.y + picture.height - height), picture.y);
    for (PlMarkReason reason = 0; reason < PL_N_MARK_REASONS; reason++) {
        if (texts[reason] == NULL)
            continue;
        draw_line(paint, y, texts[reason]);
        draw_mark(paint, &(GdkRectangle){ GAP, y, LINE_HEIGHT, LINE_HEIGHT },
                  &(PlMark){ .reason = reason });
        y += LINE_HEIGHT;
        g_free(texts[reason]);
    }
    if (advice != NULL)
        draw_line(paint, y, advice);
}

static void draw_cost(const PlPaint *paint, int column, int row)
{
    g_autofree char *text = pl_marks_describe_cost(paint->workspace, paint->feedback);
    if (text == NULL)
        return;

    GdkRectangle picture = pl_viewport_get_picture(&paint->viewport);
    GdkRectangle cell = locate(paint, column, row);
    int width = pl_paint_measure_text(paint, text) + TEXT_MARGINS;
    int x = cell.x + cell.width + GAP;

    pl_paint_tag(paint, x + width <= picture.width ? x : cell.x - width,
                 MAX(cell.y - LINE_HEIGHT, picture.y) + LINE_HEIGHT / 2, text);
}

void pl_draw_stroke(const PlPaint *paint)
{
    g_autoptr(GArray) marks = pl_marks_list(paint->workspace, paint->feedback);
    int column = paint->viewport.first_column, row = 0;

    pl_workspace_get_cell(paint->workspace, &column, &row);
    pl_marks_keep_within(marks, paint->viewport.first_column, paint->viewport.last_column);
    pl_paint_clip_to_picture(paint);
    draw_marks(paint, marks);
    if (paint->feedback->stroke != NULL)
        draw_outline(paint, paint->feedback->stroke);
    draw_legend(paint, marks, row);
    draw_cost(paint, column, row);
    gtk_snapshot_pop(paint->snapshot);
}
