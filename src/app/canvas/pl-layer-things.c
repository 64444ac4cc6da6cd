/* What is drawn on things: their paths, markers and contents, their loss and their selection. */
#include "app/canvas/pl-layers.h"

#include <math.h>

#include "app/widgets/pl-glyph.h"
#include "app/widgets/pl-settings.h"
#include "edit/commands/pl-selection.h"
#include "edit/things/pl-hit.h"

/* Where lifts, firebars and fliers go */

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

static void draw_paths(const PlPaint *paint)
{
    const PlArea *area = paint->scene->area;

    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(area, i);
        PlRect cells = pl_enemy_get_cells(enemy, area->type);
        PlPath path = pl_enemy_get_path(enemy, area->type);

        if (path.shape != PL_PATH_NONE &&
            pl_viewport_shows(&paint->viewport, &cells, LONGEST_PATH_COLUMNS))
            draw_path(paint, &path);
    }
}

/* What the game's picture does not show: contents, hidden blocks, commands, and what gets lost */

#define LABEL_COLUMNS 12 /* no label is longer, even at the smallest zoom */
#define PLUMB_LINE_ALPHA 0.55
#define MISSING_ALPHA 0.22

/* Badges in corners stay small, so that the metatile under them can still be told. */
static void draw_in_corner(const PlPaint *paint, PlBadge badge, const GdkRectangle *box)
{
    int dot = paint->viewport.zoom / 2 + 1, size = PL_BADGE_DOTS * dot;
    GdkRectangle corner = { box->x + box->width - size * 2 / 3, box->y - size / 3, size, size };

    pl_badge_draw(paint, badge, &corner, dot);
}

static gboolean is_unseen_tile(const PlPaint *paint, const PlThing *thing)
{
    if (!pl_thing_is_tile(thing))
        return FALSE;

    const PlGame *game = pl_document_get_game(pl_paint_get_document(paint));
    PlMetatileKind kind =
        pl_catalogue_identify_metatile(pl_game_get_catalogue(game), thing->object.metatile);
    return kind == PL_METATILE_AIR || kind == PL_METATILE_BLANK || kind == PL_METATILE_HIDDEN_BLOCK;
}

static void mark_object(const PlPaint *paint, const PlThing *thing, const GdkRectangle *box)
{
    int zoom = paint->viewport.zoom;
    PlBadge badge = pl_badge_for_thing(thing);

    if (is_unseen_tile(paint, thing))
        pl_paint_outline(paint, box, PL_INK_LIGHT, PL_LINE_DASHED);
    if (badge.glyph == PL_GLYPH_NONE)
        return;
    if (pl_object_info(thing->object.kind)->flags & PL_OBJECT_IS_HIDDEN) {
        pl_paint_outline(paint, box, PL_INK_LIGHT, PL_LINE_DASHED);
        pl_badge_draw(paint, badge, box, zoom);
    } else if (badge.glyph == PL_GLYPH_ENTRANCE) {
        GdkRectangle rim = { box->x, box->y, box->width, pl_viewport_cell_size(&paint->viewport) };
        pl_badge_draw(paint, badge, &rim, zoom);
    } else {
        draw_in_corner(paint, badge, box);
    }
}

/* Returns: the columns from a marker to the next one in its row, as far as a label could reach */
static int measure_room(const PlArea *area, const PlRect *cells)
{
    int room = LABEL_COLUMNS;

    for (guint i = 0; i < pl_thing_count(area); i++) {
        PlThing other = pl_thing_at(area, i);
        int distance = pl_thing_get_column(&other) - cells->column;

        if (distance > 0 && distance < room && pl_thing_is_marker(&other) &&
            pl_thing_get_cells(&other, area).row == cells->row)
            room = distance;
    }
    return room;
}

static void draw_marker(const PlPaint *paint, const PlThing *thing, const PlRect *cells)
{
    const PlViewport *viewport = &paint->viewport;
    const PlGame *game = pl_document_get_game(pl_paint_get_document(paint));
    const char *label =
        pl_thing_get_label(thing, pl_game_get_catalogue(game), paint->scene->header.style);
    GdkRectangle box = pl_viewport_get_rectangle(viewport, cells);
    GdkRectangle line = { box.x + box.width / 2, box.y + box.height, 1, viewport->height };
    PlBadge badge = pl_badge_for_thing(thing);

    pl_paint_fill(paint, &line, badge.ink, PLUMB_LINE_ALPHA);
    pl_badge_draw(paint, badge, &box, viewport->zoom * 3 / 2);
    if (pl_paint_measure_text(paint, label) <
        (measure_room(paint->scene->area, cells) - 1) * box.width - PL_CELL_PIXELS / 2)
        pl_paint_tag(paint, box.x + box.width, box.y + box.height / 2, label);
}

void pl_draw_markers(const PlPaint *paint)
{
    const PlArea *area = paint->scene->area;

    if (!(paint->hidden & PL_HIDDEN_ENEMIES) &&
        g_settings_get_boolean(pl_settings_get(), "show-paths"))
        draw_paths(paint);
    if (paint->hidden & PL_HIDDEN_MARKERS)
        return;
    for (guint i = 0; i < pl_thing_count(area); i++) {
        PlThing thing = pl_thing_at(area, i);
        PlRect column = { pl_thing_get_column(&thing), 0, 1, 1 };
        if (!pl_viewport_shows(&paint->viewport, &column, LABEL_COLUMNS))
            continue;

        PlRect cells = pl_thing_get_cells(&thing, area);
        GdkRectangle box = pl_viewport_get_rectangle(&paint->viewport, &cells);
        if (pl_thing_is_marker(&thing))
            draw_marker(paint, &thing, &cells);
        else if (thing.sort == PL_SORT_OBJECT)
            mark_object(paint, &thing, &box);
        if (thing.sort == PL_SORT_ENEMY && thing.enemy.hard_only &&
            !pl_thing_is_hidden(&thing, paint->hidden))
            draw_in_corner(paint, (PlBadge){ PL_GLYPH_HARD, PL_INK_DARK }, &box);
    }
}

static void draw_missing(const PlPaint *paint)
{
    const PlArea *area = paint->scene->area;

    for (guint i = 0; i < pl_thing_count(area); i++) {
        PlThing thing = pl_thing_at(area, i);
        PlRect column = { pl_thing_get_column(&thing), 0, 1, 1 };
        if (!pl_viewport_shows(&paint->viewport, &column, PL_PAGE_COLUMNS) ||
            !pl_scene_is_missing(paint->scene, thing.id))
            continue;

        PlRect cells = pl_thing_get_cells(&thing, area);
        GdkRectangle box = pl_viewport_get_rectangle(&paint->viewport, &cells);
        GdkRectangle first = { box.x, box.y, pl_viewport_cell_size(&paint->viewport),
                               box.height / MAX(cells.height, 1) };

        if (cells.row < PL_ROWS)
            pl_paint_clip_to_picture(paint);
        pl_paint_fill(paint, &box, PL_INK_ERROR, MISSING_ALPHA);
        pl_paint_outline(paint, &box, PL_INK_ERROR, PL_LINE_BOLD);
        pl_badge_draw(paint, (PlBadge){ PL_GLYPH_MISSING, PL_INK_ERROR }, &first,
                      first.height / PL_CELL_PIXELS);
        if (cells.row < PL_ROWS)
            gtk_snapshot_pop(paint->snapshot);
    }
}

/* The selection with its handles, and the feedback of the tools and the keyboard's cursor */

#define HANDLE_SIZE 10
#define BAND_ALPHA 0.18
#define CURSOR_ARMS_PER_SIDE 3 /* the arms of its corners are this much shorter than a cell */

static void outline_thing(const PlPaint *paint, PlId id, PlInk ink, PlLineStyle line)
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
    const PlId *selection = pl_selection_get(document, &count);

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
    int arm = box.height / CURSOR_ARMS_PER_SIDE;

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
    draw_missing(paint);
    draw_band(paint, &paint->feedback->band);
    if (paint->cursor != NULL)
        draw_cursor(paint);
    draw_things(paint);
}
