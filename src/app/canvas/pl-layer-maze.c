/* A maze: where each check is made, where a failure leads, and what the game then builds wrong. */
#include "app/canvas/pl-layers.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-exits.h"
#include "game/model/pl-maze-course.h"
#include "game/model/pl-mazes.h"

#define GATE_ALPHA 0.45
#define WRONG_ALPHA 0.4
#define TAG_MARGIN_COLUMNS 16
#define TAG_GAP 4
#define ARROW_SIZE 8

/* The ways back of successive checks overlap, so they take turns in the rows from this one down. */
#define FIRST_ARROW_ROW 1
#define ARROW_ROWS 2
#define SEAM_ROW (FIRST_ARROW_ROW + ARROW_ROWS)

static gboolean shows_column(const PlPaint *paint, int column)
{
    return pl_viewport_shows(&paint->viewport, &(PlRect){ column, 0, 1, 1 }, TAG_MARGIN_COLUMNS);
}

static void draw_post(const PlPaint *paint, int column, PlInk ink)
{
    GdkRectangle picture = pl_viewport_get_picture(&paint->viewport);

    cairo_move_to(paint->cr, pl_viewport_column_x(&paint->viewport, column), picture.y);
    cairo_rel_line_to(paint->cr, 0, picture.height);
    pl_paint_stroke(paint, ink, PL_LINE_DASHED);
}

static void draw_gate(const PlPaint *paint, const PlLoop *loop)
{
    PlRect gate = pl_maze_check_get_gate(loop);
    GdkRectangle box = pl_viewport_get_rectangle(&paint->viewport, &gate);
    gboolean can_pass = pl_loop_can_be_passed(loop);
    PlInk ink = can_pass ? PL_INK_LINK : PL_INK_ERROR;

    if (!shows_column(paint, gate.column))
        return;
    draw_post(paint, pl_loop_get_column(loop), ink);
    pl_paint_fill(paint, &box, ink, GATE_ALPHA);
    pl_paint_outline(paint, &box, ink, PL_LINE_BOLD);
    pl_paint_tag(paint, box.x + box.width, box.y + box.height / 2,
                 can_pass ? _("Maze: stand here to pass") : _("Maze: nobody passes"));
}

/* An arrow from the check to where the player then is. For a check on page 4 or 5 that is left of
 * the area, and the arrow ends at its edge. */
static void draw_way_back(const PlPaint *paint, const PlLoop *loop, int row)
{
    const PlViewport *viewport = &paint->viewport;
    int from = pl_loop_get_column(loop);
    int to = MAX(from - PL_LOOP_COLUMNS, 0);
    int x = pl_viewport_column_x(viewport, to);
    int y = (int)pl_viewport_y(viewport, (row + 0.5) * PL_CELL_PIXELS);

    if (pl_viewport_shows(viewport, &(PlRect){ to, row, from - to, 1 }, 0)) {
        cairo_move_to(paint->cr, MIN(pl_viewport_column_x(viewport, from), viewport->width), y);
        cairo_line_to(paint->cr, MAX(x, 0), y);
        pl_paint_stroke(paint, PL_INK_CAUTION, PL_LINE_THIN);
    }
    if (!shows_column(paint, to))
        return;

    g_autofree char *text = g_strdup_printf(_("Maze: back to here from column %d"), from);
    draw_post(paint, to, PL_INK_CAUTION);
    cairo_move_to(paint->cr, x + ARROW_SIZE, y - ARROW_SIZE);
    cairo_line_to(paint->cr, x, y);
    cairo_line_to(paint->cr, x + ARROW_SIZE, y + ARROW_SIZE);
    pl_paint_stroke(paint, PL_INK_CAUTION, PL_LINE_BOLD);
    pl_paint_tag(paint, x + ARROW_SIZE + TAG_GAP, y, text);
}

/* All before the check's page has been built by then, so this is where the level changes. */
static void draw_seam(const PlPaint *paint, const PlLoop *loop)
{
    int column = loop->page * PL_PAGE_COLUMNS;

    if (!shows_column(paint, column))
        return;

    g_autofree char *text =
        g_strdup_printf(_("After a failure, page %u comes here"), loop->restart_page);
    pl_paint_tag(paint, pl_viewport_column_x(&paint->viewport, column),
                 (int)pl_viewport_y(&paint->viewport, (SEAM_ROW + 0.5) * PL_CELL_PIXELS), text);
}

static void draw_wrong_cells(const PlPaint *paint, const PlCourse *course, const PlLoop *loop)
{
    const PlViewport *viewport = &paint->viewport;
    g_autoptr(PlLanding) landing = pl_course_fail(course, loop, FALSE);
    int last = MIN(viewport->last_column, (int)course->grid->n_columns - 1);

    for (int column = MAX(viewport->first_column, landing->column); column <= last; column++) {
        guint rows = pl_course_find_wrong_rows(course, landing, column);

        for (int row = -1; (row = g_bit_nth_lsf(rows, row)) >= 0;) {
            GdkRectangle box = pl_viewport_get_rectangle(viewport, &(PlRect){ column, row, 1, 1 });

            pl_paint_fill(paint, &box, PL_INK_ERROR, WRONG_ALPHA);
        }
    }
    if (landing->n_wrong == 0 || !shows_column(paint, landing->first_wrong))
        return;

    int row = g_bit_nth_lsf(pl_course_find_wrong_rows(course, landing, landing->first_wrong), -1);
    pl_paint_tag(paint, pl_viewport_column_x(viewport, landing->first_wrong),
                 (int)pl_viewport_y(viewport, (row + 0.5) * PL_CELL_PIXELS),
                 _("Other tiles after a failure"));
}

void pl_draw_maze(const PlPaint *paint)
{
    PlDocument *document = pl_paint_get_document(paint);
    const PlArea *area = paint->scene->area;
    g_autoptr(PlCourse) course = area->loops->len > 0
                                     ? pl_course_new(pl_document_get_game(document), area,
                                                     pl_document_get_place(document)->world)
                                     : NULL;
    int n_arrows = 0;

    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(area, i);

        if (!pl_maze_check_is_shown(document, loop))
            continue;
        if (pl_loop_decides(loop) && pl_maze_has_whole_group(course->game, area, loop)) {
            draw_wrong_cells(paint, course, loop);
            draw_way_back(paint, loop, FIRST_ARROW_ROW + n_arrows++ % ARROW_ROWS);
            draw_seam(paint, loop);
        }
        draw_gate(paint, loop);
    }
}
