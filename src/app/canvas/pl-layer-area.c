/* The area as a whole: the game's picture, the guides over it and the frame around it. */
#include "app/canvas/pl-layers.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-settings.h"
#include "edit/views/pl-captions.h"
#include "render/pl-render.h"

/* Lines to judge distances by */

#define GRID_ALPHA 0.22
#define PAGE_EDGE_ALPHA 0.4
#define OFF_SCREEN_ALPHA 0.4

/* The screen follows once the player is this far from its left edge. */
#define PLAYER_SCREEN_COLUMN 7

/* A light line beside a dark one shows on any picture. */
static void draw_lines(const PlPaint *paint, int every_columns, gboolean rows, double alpha)
{
    const PlViewport *viewport = &paint->viewport;
    GdkRectangle picture = pl_viewport_get_picture(viewport);
    const PlInk inks[] = { PL_INK_LIGHT, PL_INK_DARK };

    for (int offset = 0; offset < (int)G_N_ELEMENTS(inks); offset++) {
        double strength = alpha / (offset + 1);

        for (int column = MAX(viewport->first_column, 1); column <= viewport->last_column;
             column++) {
            GdkRectangle line = { pl_viewport_column_x(viewport, column) - offset, picture.y, 1,
                                  picture.height };

            if (column % every_columns == 0)
                pl_paint_fill(paint, &line, inks[offset], strength);
        }
        for (int row = 1; rows && row < PL_ROWS; row++) {
            GdkRectangle line = { 0, (int)pl_viewport_y(viewport, row * PL_CELL_PIXELS) - offset,
                                  picture.width, 1 };

            pl_paint_fill(paint, &line, inks[offset], strength);
        }
    }
}

void pl_draw_screen_guide(const PlPaint *paint)
{
    int column, row;

    if (!g_settings_get_boolean(pl_settings_get(), "show-screen-guide") ||
        !pl_workspace_get_cell(paint->workspace, &column, &row))
        return;

    PlRect cells = { MAX(column - PLAYER_SCREEN_COLUMN, 0), 0, PL_PAGE_COLUMNS, PL_ROWS };
    GdkRectangle screen = pl_viewport_get_rectangle(&paint->viewport, &cells);
    int right = screen.x + screen.width;

    pl_paint_fill(paint, &(GdkRectangle){ 0, screen.y, screen.x, screen.height }, PL_INK_DARK,
                  OFF_SCREEN_ALPHA);
    pl_paint_fill(paint,
                  &(GdkRectangle){ right, screen.y, paint->viewport.width - right, screen.height },
                  PL_INK_DARK, OFF_SCREEN_ALPHA);
    pl_paint_outline(paint, &screen, PL_INK_LIGHT, PL_LINE_THIN);
}

/* The picture, in slices that keep their nodes for as long as their pixels stay */

#define SLICE_COLUMNS 4
#define SLICE_ROWS 7

typedef struct {
    PlImage *image;
    int zoom;
} Slice;

static void draw_slice(cairo_t *cr, gconstpointer data)
{
    const Slice *slice = data;

    pl_image_draw(slice->image, cr, 0, 0, slice->zoom, CAIRO_FILTER_NEAREST);
}

static void add_slice(const PlPaint *paint, PlArt *art, const PlRect *cells)
{
    g_autoptr(PlImage) image =
        pl_render_cells(art, paint->scene, cells,
                        paint->hidden & PL_HIDDEN_ENEMIES ? PL_RENDER_FIXTURES : PL_RENDER_ALL);
    GdkRectangle box = pl_viewport_get_rectangle(&paint->viewport, cells);
    const int head[] = { cells->column, cells->row, paint->viewport.zoom };
    guint size = cairo_image_surface_get_stride(image) * cairo_image_surface_get_height(image);
    GByteArray *key = g_byte_array_sized_new(sizeof head + size);

    g_byte_array_append(key, (const guint8 *)head, sizeof head);
    g_byte_array_append(key, cairo_image_surface_get_data(image), size);
    gtk_snapshot_save(paint->snapshot);
    gtk_snapshot_translate(paint->snapshot, &GRAPHENE_POINT_INIT(box.x, box.y));
    pl_paint_node(paint, key, &GRAPHENE_RECT_INIT(0, 0, box.width, box.height), draw_slice,
                  &(Slice){ image, paint->viewport.zoom });
    gtk_snapshot_restore(paint->snapshot);
}

void pl_draw_picture(const PlPaint *paint)
{
    PlDocument *document = pl_paint_get_document(paint);
    int first = paint->viewport.first_column, n_columns = (int)paint->scene->grid->n_columns;
    g_autoptr(PlArt) art = pl_art_new_for_scene(pl_document_get_game(document), paint->scene,
                                                pl_document_get_place(document));

    for (int column = first - first % SLICE_COLUMNS;
         column <= MIN(paint->viewport.last_column, n_columns - 1); column += SLICE_COLUMNS)
        for (int row = 0; row < PL_ROWS; row += SLICE_ROWS)
            add_slice(paint, art,
                      &(PlRect){ column, row, MIN(SLICE_COLUMNS, n_columns - column),
                                 MIN(SLICE_ROWS, PL_ROWS - row) });
    if (g_settings_get_boolean(pl_settings_get(), "show-grid"))
        draw_lines(paint, 1, TRUE, GRID_ALPHA);
    draw_lines(paint, PL_PAGE_COLUMNS, FALSE, PAGE_EDGE_ALPHA);
}

/* The lanes: floor and scenery in one, foreground and colours in the other, each as spans */

#define SPAN_INDENT 8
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
    box.x = MAX(box.x, 0) + SPAN_INDENT;
    box.width = right - box.x - 1;
    pl_paint_set_ink(paint, PL_INK_TEXT, TEXT_ALPHA);
    pl_paint_text(paint, &box, label);
}

/* The ruler above the picture and the slot strip below it */

#define TEXT_INDENT 4
#define TICK_HEIGHT 3
#define NUMBER_SPACING 96 /* at least, in widget pixels */

#define STRIP_MARGIN 2
#define MOST_SLOTS_IN_LINE 8

#define FAINT_ALPHA 0.07
#define DIM_ALPHA 0.55
#define USED_ALPHA 0.45
#define POINTED_ALPHA 0.3

static void label_column(const PlPaint *paint, int column, int every_columns)
{
    const PlViewport *viewport = &paint->viewport;
    GdkRectangle box = { pl_viewport_column_x(viewport, column) + TEXT_INDENT, viewport->ruler_y,
                         every_columns * pl_viewport_cell_size(viewport), PL_RULER_HEIGHT - 1 };
    gboolean starts_page = column % PL_PAGE_COLUMNS == 0;
    g_autofree char *text = starts_page ? g_strdup_printf(_("Page %d"), column / PL_PAGE_COLUMNS)
                                        : g_strdup_printf("%d", column);

    pl_paint_set_ink(paint, PL_INK_TEXT, starts_page ? 1 : DIM_ALPHA);
    pl_paint_text(paint, &box, text);
}

static void draw_ruler(const PlPaint *paint)
{
    const PlViewport *viewport = &paint->viewport;
    int bottom = viewport->ruler_y + PL_RULER_HEIGHT;
    int every_columns = 1, pointed, row;

    while (every_columns * pl_viewport_cell_size(viewport) < NUMBER_SPACING)
        every_columns *= 2;
    if (pl_workspace_get_cell(paint->workspace, &pointed, &row)) {
        GdkRectangle box = { pl_viewport_column_x(viewport, pointed), viewport->ruler_y,
                             pl_viewport_cell_size(viewport), PL_RULER_HEIGHT };
        pl_paint_fill(paint, &box, PL_INK_ACCENT, POINTED_ALPHA);
    }
    for (int column = viewport->first_column; column <= viewport->last_column; column++) {
        int height = column % PL_PAGE_COLUMNS == 0 ? PL_RULER_HEIGHT : TICK_HEIGHT;
        cairo_rectangle(paint->cr, pl_viewport_column_x(viewport, column), bottom - height, 1,
                        height);
    }
    pl_paint_set_ink(paint, PL_INK_TEXT, DIM_ALPHA);
    pl_paint_fill_path(paint);
    cairo_new_path(paint->cr);
    for (int column = viewport->first_column - viewport->first_column % every_columns;
         column <= viewport->last_column; column += every_columns)
        label_column(paint, column, every_columns);
}

/* One block for each slot, side by side, so that they can be counted without the colour. */
static void draw_slots(const PlPaint *paint, int column, int n_slots)
{
    const PlViewport *viewport = &paint->viewport;
    int used = paint->scene->grid->columns[column].slots_used;
    int left = pl_viewport_column_x(viewport, column) + viewport->zoom;
    int width = pl_viewport_cell_size(viewport) - 2 * viewport->zoom + 1;

    for (int slot = 0; slot < n_slots; slot++) {
        int start = width * slot / n_slots, end = width * (slot + 1) / n_slots;
        GdkRectangle block = { left + start, viewport->strip_y + STRIP_MARGIN,
                               MAX(end - start - 1, 1), PL_STRIP_HEIGHT - 2 * STRIP_MARGIN };

        if (used >= n_slots)
            pl_paint_fill(paint, &block, PL_INK_CAUTION, 1);
        else
            pl_paint_fill(paint, &block, PL_INK_TEXT, slot < used ? USED_ALPHA : FAINT_ALPHA);
    }
}

/* So many stand in pairs, on a bar that they fill from the left. */
static void draw_many_slots(const PlPaint *paint, int column, int n_slots)
{
    const PlViewport *viewport = &paint->viewport;
    int used = paint->scene->grid->columns[column].slots_used;
    gboolean is_full = used >= n_slots;
    GdkRectangle bar = { pl_viewport_column_x(viewport, column) + viewport->zoom,
                         viewport->strip_y + STRIP_MARGIN,
                         pl_viewport_cell_size(viewport) - 2 * viewport->zoom,
                         PL_STRIP_HEIGHT - 2 * STRIP_MARGIN + 1 };

    pl_paint_fill(paint, &bar, PL_INK_TEXT, FAINT_ALPHA);
    for (int slot = 0; slot < used; slot++) {
        int start = (bar.width + 1) * (slot / 2) / (n_slots / 2);
        int end = (bar.width + 1) * (slot / 2 + 1) / (n_slots / 2);
        GdkRectangle block = { bar.x + start, bar.y + slot % 2 * (bar.height / 2 + 1),
                               MAX(end - start - 1, 1), bar.height / 2 };

        pl_paint_fill(paint, &block, is_full ? PL_INK_CAUTION : PL_INK_TEXT,
                      is_full ? 1 : USED_ALPHA);
    }
}

static void mark_losses(const PlPaint *paint)
{
    const PlViewport *viewport = &paint->viewport;
    const PlScene *scene = paint->scene;

    for (guint i = 0; i < MIN(scene->grid->n_records, scene->objects->records->len); i++) {
        int column = g_array_index(scene->objects->records, PlRecord, i).column;
        GdkRectangle box = { pl_viewport_column_x(viewport, column), viewport->strip_y,
                             pl_viewport_cell_size(viewport), PL_STRIP_HEIGHT };

        if (scene->grid->outcomes[i].fate == PL_FATE_LOST)
            pl_paint_outline(paint, &box, PL_INK_ERROR, PL_LINE_BOLD);
    }
}

void pl_draw_frame(const PlPaint *paint)
{
    int last = MIN(paint->viewport.last_column, (int)paint->scene->grid->n_columns - 1);
    int n_slots = (int)pl_caption_count_slots(paint->scene);

    draw_ruler(paint);
    for (int lane = PL_ROWS; lane < PL_ROWS_WITH_LANES; lane++) {
        for (int column = paint->viewport.first_column; column <= last;) {
            PlSpan span = pl_lane_get_span(paint->scene, lane, column);
            draw_span(paint, &span);
            column = span.cells.column + span.cells.width;
        }
    }
    for (int column = paint->viewport.first_column; column <= last; column++)
        (n_slots > MOST_SLOTS_IN_LINE ? draw_many_slots : draw_slots)(paint, column, n_slots);
    mark_losses(paint);
}
