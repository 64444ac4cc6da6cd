/* What the game's picture does not show: contents, hidden blocks, commands, and what gets lost. */
#include "app/canvas/pl-layers.h"

#include "app/widgets/pl-glyph.h"

#define LABEL_COLUMNS 12 /* no label is longer, even at the smallest zoom */
#define PLUMB_LINE_ALPHA 0.55
#define MISSING_ALPHA 0.22

/* Badges in corners stay small, so that the tile under them can still be told. */
static void draw_in_corner(const PlPaint *paint, PlGlyph glyph, PlInk ink, const GdkRectangle *box)
{
    int dot = paint->viewport.zoom / 2 + 1;

    pl_glyph_draw(paint, glyph, ink, box->x + box->width - PL_BADGE_DOTS * dot * 2 / 3,
                  box->y - PL_BADGE_DOTS * dot / 3, dot);
}

static void draw_in_middle(const PlPaint *paint, PlGlyph glyph, PlInk ink, const GdkRectangle *box,
                           int dot)
{
    pl_glyph_draw(paint, glyph, ink, box->x + (box->width - PL_BADGE_DOTS * dot) / 2,
                  box->y + (box->height - PL_BADGE_DOTS * dot) / 2, dot);
}

static void mark_object(const PlPaint *paint, const PlThing *thing, const GdkRectangle *box)
{
    int zoom = paint->viewport.zoom;
    PlGlyph glyph;
    PlInk ink;

    if (!pl_glyph_find(thing, &glyph, &ink))
        return;
    if (pl_object_info(thing->object.kind)->flags & PL_OBJECT_IS_HIDDEN) {
        pl_paint_outline(paint, box, PL_INK_LIGHT, PL_LINE_DASHED);
        draw_in_middle(paint, glyph, ink, box, zoom);
    } else if (glyph == PL_GLYPH_ENTRANCE) {
        GdkRectangle rim = { box->x, box->y, box->width, pl_viewport_cell_size(&paint->viewport) };
        draw_in_middle(paint, glyph, ink, &rim, zoom);
    } else {
        draw_in_corner(paint, glyph, ink, box);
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
    PlGlyph glyph;
    PlInk ink;

    if (!pl_glyph_find(thing, &glyph, &ink))
        return;
    pl_paint_fill(paint, &line, ink, PLUMB_LINE_ALPHA);
    draw_in_middle(paint, glyph, ink, &box, viewport->zoom * 3 / 2);
    if (pl_paint_measure_text(paint, label) <
        (measure_room(paint->scene->area, cells) - 1) * box.width - PL_CELL_PIXELS / 2)
        pl_paint_tag(paint, box.x + box.width, box.y + box.height / 2, label);
}

void pl_draw_markers(const PlPaint *paint)
{
    const PlArea *area = paint->scene->area;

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
            draw_in_corner(paint, PL_GLYPH_HARD, PL_INK_DARK, &box);
    }
}

void pl_draw_missing(const PlPaint *paint)
{
    const PlArea *area = paint->scene->area;

    for (guint i = 0; i < pl_thing_count(area); i++) {
        PlThing thing = pl_thing_at(area, i);
        PlRect column = { pl_thing_get_column(&thing), 0, 1, 1 };
        if (!pl_viewport_shows(&paint->viewport, &column, PL_PAGE_COLUMNS) ||
            !pl_scene_is_missing(paint->scene, pl_thing_get_id(&thing)))
            continue;

        PlRect cells = pl_thing_get_cells(&thing, area);
        GdkRectangle box = pl_viewport_get_rectangle(&paint->viewport, &cells);
        GdkRectangle first = { box.x, box.y, pl_viewport_cell_size(&paint->viewport),
                               box.height / MAX(cells.height, 1) };

        if (cells.row < PL_ROWS)
            pl_paint_clip_to_picture(paint);
        pl_paint_fill(paint, &box, PL_INK_ERROR, MISSING_ALPHA);
        pl_paint_outline(paint, &box, PL_INK_ERROR, PL_LINE_BOLD);
        draw_in_middle(paint, PL_GLYPH_MISSING, PL_INK_ERROR, &first,
                       first.height / PL_CELL_PIXELS);
        if (cells.row < PL_ROWS)
            gtk_snapshot_pop(paint->snapshot);
    }
}
