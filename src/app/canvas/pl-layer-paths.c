/* Where lifts, firebars and fliers go. */
#include "app/canvas/pl-layers.h"

#include <math.h>

#include "edit/things/pl-hit.h"

#define ARROW_SIZE 6
#define LONGEST_PATH_COLUMNS 7

static void draw_arrowhead(const PlPaint *paint, double x, double y, double angle)
{
    const double spread = G_PI / 4;

    cairo_move_to(paint->cr, x - ARROW_SIZE * cos(angle - spread),
                  y - ARROW_SIZE * sin(angle - spread));
    cairo_line_to(paint->cr, x, y);
    cairo_line_to(paint->cr, x - ARROW_SIZE * cos(angle + spread),
                  y - ARROW_SIZE * sin(angle + spread));
    pl_paint_stroke(paint, PL_INK_LIGHT, PL_LINE_BOLD);
}

static void draw_path(const PlPaint *paint, const PlPath *path)
{
    double start_x = pl_viewport_x(&paint->viewport, path->start_x);
    double start_y = pl_viewport_y(&paint->viewport, path->start_y);
    double end_x = pl_viewport_x(&paint->viewport, path->end_x);
    double end_y = pl_viewport_y(&paint->viewport, path->end_y);
    double angle = atan2(end_y - start_y, end_x - start_x);

    if (path->shape == PL_PATH_CIRCLE) {
        cairo_arc(paint->cr, start_x, start_y, hypot(end_x - start_x, end_y - start_y), 0,
                  2 * G_PI);
        pl_paint_stroke(paint, PL_INK_CAUTION, PL_LINE_DASHED);
        return;
    }
    cairo_move_to(paint->cr, start_x, start_y);
    cairo_line_to(paint->cr, end_x, end_y);
    pl_paint_stroke(paint, PL_INK_LIGHT, PL_LINE_DASHED);
    draw_arrowhead(paint, end_x, end_y, angle);
    if (path->shape == PL_PATH_SHUTTLE)
        draw_arrowhead(paint, start_x, start_y, angle + G_PI);
}

void pl_draw_paths(const PlPaint *paint)
{
    const PlArea *area = paint->scene->area;

    if (paint->hidden & PL_HIDDEN_ENEMIES)
        return;
    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(area, i);
        PlRect cells = pl_enemy_get_cells(enemy, area->type);
        PlPath path = pl_enemy_get_path(enemy, area->type);

        if (path.shape != PL_PATH_NONE &&
            pl_viewport_shows(&paint->viewport, &cells, LONGEST_PATH_COLUMNS))
            draw_path(paint, &path);
    }
}
