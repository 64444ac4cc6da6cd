#include "app/play/pl-trail-painter.h"

#include <glib/gi18n.h>

#define MARK_RADIUS 4.0
#define DEATH_RADIUS 6.0
/* Points nearer than this to the last one drawn, in the game's pixels, add nothing to the line. */
#define MIN_STEP 3
#define TAG_RISE 20

/* He jumps out of the top of the picture and falls out of the bottom, but marks stay in view. */
static graphene_point_t locate_mark(const PlPaint *paint, const PlPlayer *player)
{
    double y = CLAMP(player->y, MARK_RADIUS, PL_ROWS * PL_CELL_PIXELS - MARK_RADIUS);

    return GRAPHENE_POINT_INIT(pl_viewport_x(&paint->viewport, player->x),
                               pl_viewport_y(&paint->viewport, y));
}

static gboolean is_in_view(const PlPaint *paint, const PlTrailPoint *point)
{
    PlRect cell = { point->player.x / PL_CELL_PIXELS, 0, 1, 1 };

    return pl_trail_point_is_in(point, pl_document_get_place(pl_paint_get_document(paint))) &&
           pl_viewport_shows(&paint->viewport, &cell, 1);
}

static void draw_path(const PlPaint *paint, const PlTrailPoint *points, guint n_points)
{
    const PlPlayer *last = NULL;

    for (const PlTrailPoint *point = points; point < points + n_points; point++) {
        const PlPlayer *player = &point->player;
        double x = pl_viewport_x(&paint->viewport, player->x);
        double y = pl_viewport_y(&paint->viewport, player->y);

        if (!is_in_view(paint, point)) {
            last = NULL;
        } else if (last == NULL || point->mark == PL_TRAIL_START) {
            cairo_move_to(paint->cr, x, y);
            last = player;
        } else if (point->mark != PL_TRAIL_MOVE ||
                   ABS(player->x - last->x) + ABS(player->y - last->y) >= MIN_STEP) {
            cairo_line_to(paint->cr, x, y);
            last = player;
        }
    }
    pl_paint_stroke(paint, PL_INK_LIGHT, PL_LINE_BOLD);
}

static void trace_mark(cairo_t *cr, PlTrailMark mark, graphene_point_t at)
{
    cairo_new_sub_path(cr);
    if (mark == PL_TRAIL_JUMP) {
        cairo_move_to(cr, at.x - MARK_RADIUS, at.y);
        cairo_rel_line_to(cr, MARK_RADIUS, -2 * MARK_RADIUS);
        cairo_rel_line_to(cr, MARK_RADIUS, 2 * MARK_RADIUS);
        cairo_close_path(cr);
    } else if (mark == PL_TRAIL_LANDING) {
        cairo_arc(cr, at.x, at.y, MARK_RADIUS, 0, 2 * G_PI);
    } else {
        cairo_move_to(cr, at.x - DEATH_RADIUS, at.y - DEATH_RADIUS);
        cairo_rel_line_to(cr, 2 * DEATH_RADIUS, 2 * DEATH_RADIUS);
        cairo_rel_move_to(cr, -2 * DEATH_RADIUS, 0);
        cairo_rel_line_to(cr, 2 * DEATH_RADIUS, -2 * DEATH_RADIUS);
    }
}

static void draw_marks(const PlPaint *paint, const PlTrailPoint *points, guint n_points,
                       PlTrailMark mark, PlInk ink)
{
    for (const PlTrailPoint *point = points; point < points + n_points; point++) {
        if (point->mark == mark && is_in_view(paint, point))
            trace_mark(paint->cr, mark, locate_mark(paint, &point->player));
    }
    pl_paint_stroke(paint, ink, PL_LINE_BOLD);
}

static void draw_player(const PlPaint *paint, const PlPlaytest *playtest)
{
    PlTrailPoint now = { PL_TRAIL_MOVE, pl_playtest_get_player(playtest) };
    int size = pl_viewport_cell_size(&paint->viewport);

    if (now.player.status == PL_PLAYER_ABSENT || !is_in_view(paint, &now))
        return;

    graphene_point_t soles = locate_mark(paint, &now.player);
    GdkRectangle box = { (int)soles.x - size / 2, (int)soles.y - size, size, size };

    pl_paint_outline(paint, &box, PL_INK_LIGHT, PL_LINE_DASHED);
    pl_paint_tag(paint, box.x, box.y - TAG_RISE / 2, _("Resume here (F7)"));
}

void pl_trail_paint(gpointer session, const PlPaint *paint)
{
    const PlPlaytest *playtest = pl_play_session_get_playtest(session);

    if (playtest == NULL)
        return;

    guint n_points;
    const PlTrailPoint *points = pl_trail_get_points(pl_playtest_get_trail(playtest), &n_points);

    if (n_points > 0) {
        draw_path(paint, points, n_points);
        draw_marks(paint, points, n_points, PL_TRAIL_JUMP, PL_INK_CAUTION);
        draw_marks(paint, points, n_points, PL_TRAIL_LANDING, PL_INK_LIGHT);
        draw_marks(paint, points, n_points, PL_TRAIL_DEATH, PL_INK_ERROR);
    }
    draw_player(paint, playtest);
}
