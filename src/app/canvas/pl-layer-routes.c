/* Where the player goes: by exits, from the halfway point, and in a maze. */
#include "app/canvas/pl-layers.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-route-commands.h"
#include "edit/views/pl-captions.h"
#include "game/model/pl-entrance.h"
#include "game/model/pl-maze-course.h"
#include "game/model/pl-mazes.h"
#include "level/model/pl-links.h"

#define GATE_ALPHA 0.45
#define WRONG_ALPHA 0.4
#define TAG_MARGIN_COLUMNS 16
#define TAG_GAP 4
#define TAG_RISE 10
#define TAG_TIERS 4 /* in which the tags of near exits stand above each other */
#define ARROW_SIZE 8
#define ENTRANCE_TAG_ROW 2

/* The arrows of successive checks overlap, so they take turns in the rows from this one down. */
#define FIRST_ARROW_ROW 1
#define ARROW_ROWS 2
#define SEAM_ROW (FIRST_ARROW_ROW + ARROW_ROWS)

static gboolean shows_column(const PlPaint *paint, int column)
{
    return pl_viewport_shows(&paint->viewport, &(PlRect){ column, 0, 1, 1 }, TAG_MARGIN_COLUMNS);
}

static gboolean overlaps_any(const GdkRectangle *box, const GArray *others)
{
    for (guint i = 0; i < others->len; i++) {
        if (gdk_rectangle_intersect(box, &g_array_index(others, GdkRectangle, i), NULL))
            return TRUE;
    }
    return FALSE;
}

/* @taken has the GdkRectangle of each tag so far, and gets this one's. */
static void draw_destination(const PlPaint *paint, const PlObject *object, GArray *taken)
{
    PlDocument *document = pl_paint_get_document(paint);
    const PlPlacement *piece = paint->feedback->placement; /* which may bring its own room */
    const PlGame *game =
        piece != NULL && piece->game != NULL ? piece->game : pl_document_get_game(document);
    g_autofree char *caption =
        pl_caption_exit(game, pl_document_get_place(document), paint->scene->area, object);
    g_autofree char *text = g_strconcat("→ ", caption, NULL);
    double y = pl_viewport_y(&paint->viewport, MAX(object->row, 1) * PL_CELL_PIXELS);
    GdkRectangle box = pl_paint_measure_tag(
        paint, pl_viewport_column_x(&paint->viewport, object->column), (int)y - TAG_RISE, text);

    for (int tier = 1; tier < TAG_TIERS && overlaps_any(&box, taken); tier++)
        box.y -= box.height + 1;
    g_array_append_val(taken, box);
    pl_paint_tag(paint, box.x, box.y + box.height / 2, text);
}

static void draw_flag(const PlPaint *paint, int page)
{
    const PlViewport *viewport = &paint->viewport;
    double x = pl_viewport_x(viewport, page * PL_PAGE_COLUMNS * PL_CELL_PIXELS + PL_FLAG_X);
    double top = pl_viewport_y(viewport, PL_FLAG_TOP);
    double size = PL_FLAG_SIZE * viewport->zoom;

    cairo_move_to(paint->cr, x, pl_viewport_y(viewport, PL_FLAG_BOTTOM));
    cairo_line_to(paint->cr, x, top);
    cairo_line_to(paint->cr, x + size, top + size / 2);
    cairo_line_to(paint->cr, x, top + size);
    pl_paint_set_ink(paint, PL_INK_CAUTION, page > 0 ? 1 : 0);
    pl_paint_fill_path(paint);
    pl_paint_stroke(paint, PL_INK_LIGHT, page > 0 ? PL_LINE_THIN : PL_LINE_DASHED);
    if (page > 0)
        pl_paint_tag(paint, (int)x, (int)top - TAG_RISE, _("Halfway"));
}

static void draw_entrance(const PlPaint *paint)
{
    const PlViewport *viewport = &paint->viewport;
    PlDocument *document = pl_paint_get_document(paint);
    const PlGame *game = pl_document_get_game(document);
    const PlPlace *place = pl_document_get_place(document);
    int column = (int)pl_place_find_entrance(game, place).page * PL_PAGE_COLUMNS;
    g_autofree char *level = pl_place_get_level_name(game, place);
    /* Translators: %s is a level, such as 1-2. */
    g_autofree char *text = g_strdup_printf(_("%s enters here"), level);

    if (shows_column(paint, column))
        pl_paint_tag(paint, pl_viewport_column_x(viewport, column) + TAG_GAP,
                     (int)pl_viewport_y(viewport, ENTRANCE_TAG_ROW * PL_CELL_PIXELS), text);
}

/* The maze: where each check is made, where a failure leads, and what is then built wrong */

static int get_row_middle(const PlPaint *paint, int row)
{
    return (int)pl_viewport_y(&paint->viewport, (row + 0.5) * PL_CELL_PIXELS);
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
    gboolean is_selected = pl_document_is_selected(pl_paint_get_document(paint), loop->id);
    PlInk ink = can_pass ? PL_INK_LINK : PL_INK_ERROR;

    if (!shows_column(paint, gate.column))
        return;
    draw_post(paint, pl_loop_get_column(loop), ink);
    pl_paint_fill(paint, &box, ink, GATE_ALPHA);
    pl_paint_outline(paint, &box, is_selected ? PL_INK_SELECTION : ink, PL_LINE_BOLD);
    pl_paint_tag(paint, box.x + box.width, box.y + box.height / 2,
                 can_pass ? _("Maze: stand here to pass") : _("Maze: nobody passes"));
}

/* An arrow from the last column that a player who fails sees, to the one that he sees next. */
static void draw_arrow(const PlPaint *paint, const PlLoop *loop, int row)
{
    const PlViewport *viewport = &paint->viewport;
    int to = loop->restart_page * PL_PAGE_COLUMNS;
    int from = to + PL_LOOP_COLUMNS;
    int x = pl_viewport_column_x(viewport, to);
    int y = get_row_middle(paint, row);

    if (pl_viewport_shows(viewport, &(PlRect){ to, row, from - to, 1 }, 0)) {
        cairo_move_to(paint->cr, MIN(pl_viewport_column_x(viewport, from), viewport->width), y);
        cairo_line_to(paint->cr, MAX(x, 0), y);
        pl_paint_stroke(paint, PL_INK_CAUTION, PL_LINE_THIN);
    }
    if (!shows_column(paint, to))
        return;

    g_autofree char *text =
        g_strdup_printf(_("Maze: a wrong path leads back here from column %d"), from - 1);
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

    g_autofree char *text = g_strdup_printf(_("Maze: a wrong path leads back to column %d"),
                                            loop->restart_page * PL_PAGE_COLUMNS);
    pl_paint_tag(paint, pl_viewport_column_x(&paint->viewport, column),
                 get_row_middle(paint, SEAM_ROW), text);
}

static void draw_wrong_cells(const PlPaint *paint, const GArray *wrong_rows)
{
    const PlViewport *viewport = &paint->viewport;
    const guint *rows = &g_array_index(wrong_rows, guint, 0);
    int n_columns = (int)wrong_rows->len, first = 0;

    for (int column = viewport->first_column; column <= MIN(viewport->last_column, n_columns - 1);
         column++) {
        for (int row = -1; (row = g_bit_nth_lsf(rows[column], row)) >= 0;) {
            GdkRectangle box = pl_viewport_get_rectangle(viewport, &(PlRect){ column, row, 1, 1 });

            pl_paint_fill(paint, &box, PL_INK_ERROR, WRONG_ALPHA);
        }
    }
    while (first < n_columns && rows[first] == 0)
        first++;
    if (first < n_columns && shows_column(paint, first))
        pl_paint_tag(paint, pl_viewport_column_x(viewport, first),
                     get_row_middle(paint, g_bit_nth_lsf(rows[first], -1)),
                     _("Other metatiles after a failure"));
}

/* Returns: (transfer full): the wrong rows of each column; no columns if @loop sends nobody back */
static GArray *find_wrong_rows(PlDocument *document, const PlCourse *course, const PlLoop *loop)
{
    GArray *rows = g_array_new(FALSE, TRUE, sizeof(guint));

    if (!pl_maze_check_is_shown(document, loop) || !pl_loop_decides(loop) ||
        !pl_maze_has_whole_group(course->game, course->area, loop))
        return rows;

    g_autoptr(PlLanding) landing = pl_course_fail(course, loop, FALSE);
    g_array_set_size(rows, course->grid->n_columns);
    for (int column = landing->column; column < (int)rows->len; column++)
        g_array_index(rows, guint, column) = pl_course_find_wrong_rows(course, landing, column);
    return rows;
}

static void update_landings(PlLandings *landings, PlDocument *document, const PlScene *scene)
{
    const PlGame *game = pl_document_get_game(document);

    if (landings->scene == scene->revision && landings->game == pl_game_get_revision(game))
        return;

    g_autoptr(PlCourse) course =
        pl_course_new(game, scene->area, pl_document_get_place(document)->world);
    g_clear_pointer(&landings->wrong_rows, g_ptr_array_unref);
    *landings = (PlLandings){ scene->revision, pl_game_get_revision(game),
                              g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref) };
    for (guint i = 0; i < scene->area->loops->len; i++)
        g_ptr_array_add(landings->wrong_rows,
                        find_wrong_rows(document, course, pl_area_loop(scene->area, i)));
}

static void draw_maze(const PlPaint *paint, PlLandings *landings)
{
    PlDocument *document = pl_paint_get_document(paint);
    int n_arrows = 0;

    update_landings(landings, document, paint->scene);
    for (guint i = 0; i < paint->scene->area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(paint->scene->area, i);
        const GArray *wrong_rows = g_ptr_array_index(landings->wrong_rows, i);

        if (wrong_rows->len > 0) {
            draw_wrong_cells(paint, wrong_rows);
            draw_arrow(paint, loop, FIRST_ARROW_ROW + n_arrows++ % ARROW_ROWS);
            draw_seam(paint, loop);
        }
        if (pl_maze_check_is_shown(document, loop))
            draw_gate(paint, loop);
    }
}

void pl_draw_routes(const PlPaint *paint, PlLandings *landings)
{
    const PlArea *area = paint->scene->area;
    int halfway = pl_halfway_get(pl_paint_get_document(paint));
    g_autoptr(GArray) tags = g_array_new(FALSE, FALSE, sizeof(GdkRectangle));

    if (paint->hidden & PL_HIDDEN_MARKERS)
        return;
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (pl_area_can_lead_away(area, object) && shows_column(paint, object->column))
            draw_destination(paint, object, tags);
    }
    if (halfway >= 0)
        draw_flag(paint, halfway);
    if (pl_document_get_place(pl_paint_get_document(paint))->role == PL_PLACE_ROOM)
        draw_entrance(paint);
    if (area->loops->len > 0)
        draw_maze(paint, landings);
}
