#include "app/canvas/pl-layer-exits.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/canvas/pl-layers.h"
#include "app/widgets/pl-settings.h"
#include "edit/commands/pl-commands.h"
#include "edit/commands/pl-exits.h"
#include "game/model/pl-routes.h"
#include "game/model/pl-worlds.h"
#include "level/model/pl-links.h"

/* The flag stands where the player restarts. These are the game's pixels. */
#define FLAG_X 40
#define FLAG_TOP 144
#define FLAG_BOTTOM 176
#define FLAG_SIZE 14

#define PAGE_PIXELS (PL_PAGE_COLUMNS * PL_CELL_PIXELS)
#define TAG_MARGIN_COLUMNS 12
#define TAG_RISE 10

typedef struct {
    PlWorkspace *workspace; /* the canvas holds it */
    PlId held_check;        /* PL_NO_ID while the flag is held */
} Ways;

static gboolean is_shown(void)
{
    return g_settings_get_boolean(pl_settings_get(), "show-markers");
}

static char *describe_exit(PlDocument *document, const PlArea *area, const PlObject *object)
{
    const PlGame *game = pl_document_get_game(document);

    g_autofree char *link = NULL;

    if (pl_area_find_warp_zone(area, object) != NULL) {
        PlWarpZone zone = pl_exit_get_warp_zone(document);
        guint entry = zone.first + pl_warp_zone_find_pipe(&zone, object->column);

        link = zone.n_pipes > 0 ? pl_game_name_warp(game, pl_game_get_worlds(game)->warps[entry])
                                : g_strdup("?");
    } else {
        link =
            pl_exit_describe_link(game, pl_game_find_link(game, area, object->column,
                                                          pl_document_get_place(document)->world));
    }
    return g_strconcat("→ ", link, NULL);
}

static void draw_destinations(const PlPaint *paint)
{
    const PlArea *area = paint->scene->area;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);
        PlRect cell = { object->column, MAX(object->row, 1), 1, 1 };

        if (!(pl_object_info(object->kind)->flags & PL_OBJECT_LEADS_AWAY) ||
            !pl_viewport_shows(&paint->viewport, &cell, TAG_MARGIN_COLUMNS))
            continue;

        g_autofree char *text = describe_exit(pl_paint_get_document(paint), area, object);
        GdkRectangle box = pl_viewport_get_rectangle(&paint->viewport, &cell);
        pl_paint_tag(paint, box.x, box.y - TAG_RISE, text);
    }
}

static void draw_flag(const PlPaint *paint, int page)
{
    const PlViewport *viewport = &paint->viewport;
    double x = pl_viewport_x(viewport, page * PAGE_PIXELS + FLAG_X);
    double top = pl_viewport_y(viewport, FLAG_TOP);
    double size = FLAG_SIZE * viewport->zoom;

    cairo_move_to(paint->cr, x, pl_viewport_y(viewport, FLAG_BOTTOM));
    cairo_line_to(paint->cr, x, top);
    cairo_line_to(paint->cr, x + size, top + size / 2);
    cairo_line_to(paint->cr, x, top + size);
    pl_paint_set_ink(paint, PL_INK_CAUTION, page > 0 ? 1 : 0);
    pl_paint_fill_path(paint);
    pl_paint_stroke(paint, PL_INK_LIGHT, page > 0 ? PL_LINE_THIN : PL_LINE_DASHED);
    if (page > 0)
        pl_paint_tag(paint, (int)x, (int)top - TAG_RISE, _("Halfway"));
}

static void draw(gpointer data, const PlPaint *paint)
{
    PlDocument *document = pl_paint_get_document(paint);

    if (paint->hidden & PL_HIDDEN_MARKERS)
        return;
    draw_destinations(paint);
    if (pl_halfway_get(document) >= 0)
        draw_flag(paint, pl_halfway_get(document));
    pl_draw_maze(paint);
}

static gboolean is_on_flag(PlDocument *document, const PlPointer *pointer)
{
    int page = pl_halfway_get(document);
    double x = pointer->x - page * PAGE_PIXELS - FLAG_X;

    return page >= 0 && x >= -pointer->reach && x <= FLAG_SIZE && pointer->y >= FLAG_TOP &&
           pointer->y <= FLAG_TOP + FLAG_SIZE;
}

static PlId find_check(PlDocument *document, const PlPointer *pointer)
{
    const PlArea *area = pl_document_get_area(document);

    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(area, i);
        PlRect gate = pl_maze_check_get_gate(loop);

        if (pl_maze_check_is_shown(document, loop) &&
            pl_rect_contains(&gate, pointer->column, pointer->row))
            return loop->id;
    }
    return PL_NO_ID;
}

static const char *hover(gpointer data, const PlPointer *pointer)
{
    Ways *ways = data;
    PlDocument *document = pl_workspace_get_document(ways->workspace);

    if (pl_workspace_get_brush(ways->workspace) != NULL || !pl_command_can_edit(document) ||
        !(is_on_flag(document, pointer) || find_check(document, pointer) != PL_NO_ID))
        return NULL;
    return is_shown() ? "grab" : NULL;
}

static gboolean press(gpointer data, const PlPointer *pointer, int n_presses)
{
    Ways *ways = data;
    PlDocument *document = pl_workspace_get_document(ways->workspace);
    const PlObject *exit_object = pl_exit_get_selected(document);

    if (n_presses == 2 && exit_object != NULL && pl_workspace_get_brush(ways->workspace) == NULL &&
        pl_hit_top(pl_document_get_scene(document), pointer->column, pointer->row, 0) ==
            exit_object->id)
        return pl_exit_follow(ways->workspace, exit_object);
    if (hover(ways, pointer) == NULL)
        return FALSE;
    ways->held_check = find_check(document, pointer);
    pl_document_begin_edit(document, ways->held_check != PL_NO_ID ? _("Move Maze Check")
                                                                  : _("Move Halfway Point"));
    return TRUE;
}

static void drag(gpointer data, const PlPointer *pointer)
{
    Ways *ways = data;
    PlDocument *document = pl_workspace_get_document(ways->workspace);

    if (!pl_document_is_editing(document))
        return;

    const PlPlace *place = pl_document_get_place(document);
    PlGame *game = pl_document_restart_edit(document);
    if (ways->held_check == PL_NO_ID) {
        int page = (int)lround((pointer->x - FLAG_X) / PAGE_PIXELS);
        pl_game_set_halfway(game, place->world, place->level,
                            CLAMP(page, 0, (int)pl_game_get_max_halfway(game)));
    } else {
        pl_maze_check_move(document, game, ways->held_check, pl_loop_find_page(pointer->column),
                           pointer->row > 0 ? pointer->row + 1 : PL_ROWS);
    }
    pl_document_update(document);
}

static void release(gpointer data)
{
    PlDocument *document = pl_workspace_get_document(((Ways *)data)->workspace);

    if (pl_document_is_editing(document))
        pl_document_commit(document);
}

static void cancel(gpointer data)
{
    PlDocument *document = pl_workspace_get_document(((Ways *)data)->workspace);

    if (pl_document_is_editing(document))
        pl_document_cancel(document);
}

void pl_canvas_add_exits(PlCanvas *canvas, PlWorkspace *workspace)
{
    static const PlCanvasLayer layer = { draw, hover, press, drag, release, cancel, g_free };
    Ways *ways = g_new0(Ways, 1);

    ways->workspace = workspace;
    pl_canvas_add_layer(canvas, &layer, ways);
    g_signal_connect_object(pl_workspace_get_document(workspace), "changed",
                            G_CALLBACK(gtk_widget_queue_draw), canvas, G_CONNECT_SWAPPED);
}
