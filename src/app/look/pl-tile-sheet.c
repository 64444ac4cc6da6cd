#include "app/look/pl-tile-sheet.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-widget.h"
#include "game/art/pl-tile-set.h"
#include "render/pl-image.h"

#define N_HALVES 2
#define SIDE 16 /* of a half, in tiles */
#define GAP 8   /* between the halves */
#define FIRST_ZOOM 2

#define GRID_INK 0x30000000
#define FREE_INK 0xFF2EC27E
#define LOCKED_INK 0xA0241F31
#define IN_USE_INK 0xFFF6D32D
#define LIGHT_INK 0xFFFFFFFF
#define DARK_INK 0xFF000000

struct _PlTileSheet {
    GtkWidget parent_instance;
    PlImage *images[N_HALVES]; /* owned; NULL before there is art */
    guint first_half, n_halves;
    int zoom;
    int chosen;
    guint cursor;
    guint8 marks[N_HALVES * PL_SHEET_HALF_TILES]; /* PlSheetMark */
};

G_DEFINE_FINAL_TYPE(PlTileSheet, pl_tile_sheet, GTK_TYPE_WIDGET)

static guint chosen_signal, describe_signal;

/* Places */

static int get_tile_size(const PlTileSheet *self)
{
    return PL_TILE_SIZE * self->zoom;
}

static gboolean shows(const PlTileSheet *self, int tile)
{
    return tile >= 0 && (guint)tile / PL_SHEET_HALF_TILES - self->first_half < self->n_halves;
}

static GdkRectangle locate(const PlTileSheet *self, guint tile)
{
    int size = get_tile_size(self);
    int half = (int)(tile / PL_SHEET_HALF_TILES - self->first_half);

    return (GdkRectangle){ half * (SIDE * size + GAP) + (int)(tile % SIDE) * size,
                           (int)(tile / SIDE % SIDE) * size, size, size };
}

/* Columns count on through the halves that are shown. */
static guint tile_at(const PlTileSheet *self, int column, int row)
{
    return (self->first_half + column / SIDE) * PL_SHEET_HALF_TILES + row * SIDE + column % SIDE;
}

static int find_tile(const PlTileSheet *self, int x, int y)
{
    int size = get_tile_size(self), side = SIDE * size;
    int half = x / (side + GAP), inset = x % (side + GAP);

    if (x < 0 || y < 0 || y >= side || inset >= side || half >= (int)self->n_halves)
        return PL_SHEET_NO_TILE;
    return (int)tile_at(self, half * SIDE + inset / size, y / size);
}

static void pl_tile_sheet_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                  int *minimum, int *natural, int *minimum_baseline,
                                  int *natural_baseline)
{
    PlTileSheet *self = PL_TILE_SHEET(widget);
    int count = orientation == GTK_ORIENTATION_HORIZONTAL ? (int)self->n_halves : 1;

    *minimum = *natural = count * (SIDE * get_tile_size(self) + GAP) - GAP;
}

/* Painting */

static void draw_mark(cairo_t *cr, GdkRectangle box, PlSheetMark mark)
{
    if (mark == PL_SHEET_MARK_FREE) {
        cairo_move_to(cr, box.x, box.y);
        cairo_rel_line_to(cr, box.width / 2.0, 0);
        cairo_line_to(cr, box.x, box.y + box.height / 2.0);
        cairo_close_path(cr);
        pl_image_set_source_colour(cr, FREE_INK);
        cairo_fill_preserve(cr);
        pl_image_set_source_colour(cr, DARK_INK);
        cairo_stroke(cr);
    } else if (mark == PL_SHEET_MARK_LOCKED) {
        pl_image_set_source_colour(cr, LOCKED_INK);
        gdk_cairo_rectangle(cr, &box);
        cairo_fill(cr);
        pl_image_set_source_colour(cr, LIGHT_INK);
        cairo_move_to(cr, box.x, box.y + box.height);
        cairo_line_to(cr, box.x + box.width, box.y);
        cairo_stroke(cr);
    } else if (mark == PL_SHEET_MARK_IN_USE) {
        pl_image_draw_frame(cr, box, 0, IN_USE_INK);
        pl_image_draw_frame(cr, box, 1, DARK_INK);
    }
}

static void draw_half(PlTileSheet *self, cairo_t *cr, guint half)
{
    guint first = half * PL_SHEET_HALF_TILES;
    GdkRectangle corner = locate(self, first);

    pl_image_draw(self->images[half], cr, corner.x, corner.y, self->zoom, CAIRO_FILTER_NEAREST);
    pl_image_set_source_colour(cr, GRID_INK);
    for (int i = 1; i < SIDE; i++) {
        cairo_rectangle(cr, corner.x + i * corner.width, 0, 1, SIDE * corner.height);
        cairo_fill(cr);
        cairo_rectangle(cr, corner.x, i * corner.height, SIDE * corner.width, 1);
        cairo_fill(cr);
    }
    for (guint tile = first; tile < first + PL_SHEET_HALF_TILES; tile++)
        draw_mark(cr, locate(self, tile), self->marks[tile]);
}

static void pl_tile_sheet_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    static const double dashes[] = { 2 };
    PlTileSheet *self = PL_TILE_SHEET(widget);

    if (self->images[0] == NULL)
        return;

    cairo_t *cr =
        gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget),
                                                                gtk_widget_get_height(widget)));
    cairo_set_line_width(cr, 1);
    for (guint i = 0; i < self->n_halves; i++)
        draw_half(self, cr, self->first_half + i);
    if (shows(self, self->chosen)) {
        pl_image_draw_frame(cr, locate(self, self->chosen), -2, DARK_INK);
        pl_image_draw_frame(cr, locate(self, self->chosen), -1, LIGHT_INK);
        pl_image_draw_frame(cr, locate(self, self->chosen), 0, LIGHT_INK);
    }
    if (gtk_widget_has_visible_focus(widget)) {
        pl_image_draw_frame(cr, locate(self, self->cursor), 1, DARK_INK);
        cairo_set_dash(cr, dashes, G_N_ELEMENTS(dashes), 0);
        pl_image_draw_frame(cr, locate(self, self->cursor), 1, LIGHT_INK);
    }
    cairo_destroy(cr);
}

static PlImage *render_half(const PlArt *art, guint half, const guint8 *palettes)
{
    PlImage *image = pl_image_new(SIDE * PL_TILE_SIZE, SIDE * PL_TILE_SIZE);
    guint32 backdrop = pl_art_get_backdrop(art);

    for (int tile = 0; tile < PL_SHEET_HALF_TILES; tile++) {
        PlSpriteImage picture = half == 0 ? pl_art_get_sprite(art, tile, palettes[tile])
                                          : pl_art_get_tile(art, tile, palettes[tile]);

        for (int y = 0; y < PL_TILE_SIZE; y++) {
            guint32 *line = pl_image_get_line(image, tile / SIDE * PL_TILE_SIZE + y);

            for (int x = 0; x < PL_TILE_SIZE; x++)
                line[tile % SIDE * PL_TILE_SIZE + x] =
                    picture.pixels[y][x] != 0 ? picture.pixels[y][x] : backdrop;
        }
    }
    cairo_surface_mark_dirty(image);
    return image;
}

/* The user */

static char *describe(PlTileSheet *self, guint tile)
{
    g_autofree char *name = pl_tile_describe(tile);
    g_autofree char *more = NULL;

    g_signal_emit(self, describe_signal, 0, tile, &more);
    return g_strjoin("\n", name, more, NULL);
}

static gboolean pl_tile_sheet_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                            GtkTooltip *tooltip)
{
    PlTileSheet *self = PL_TILE_SHEET(widget);
    int tile = by_keyboard ? (int)self->cursor : find_tile(self, x, y);

    if (tile == PL_SHEET_NO_TILE)
        return FALSE;

    g_autofree char *text = describe(self, tile);
    GdkRectangle box = locate(self, tile);
    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(tooltip, &box);
    return TRUE;
}

static void choose(PlTileSheet *self, guint tile)
{
    pl_tile_sheet_set_chosen(self, (int)tile);
    g_signal_emit(self, chosen_signal, 0, tile);
}

static void click(PlTileSheet *self, int n_presses, double x, double y)
{
    int tile = find_tile(self, (int)x, (int)y);

    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (tile != PL_SHEET_NO_TILE)
        choose(self, tile);
}

static gboolean move_cursor(GtkWidget *widget, GVariant *step, gpointer unused)
{
    PlTileSheet *self = PL_TILE_SHEET(widget);
    int column, row;

    g_variant_get(step, "(ii)", &column, &row);
    column +=
        (int)((self->cursor / PL_SHEET_HALF_TILES - self->first_half) * SIDE + self->cursor % SIDE);
    row += (int)(self->cursor / SIDE % SIDE);
    self->cursor =
        tile_at(self, CLAMP(column, 0, (int)self->n_halves * SIDE - 1), CLAMP(row, 0, SIDE - 1));

    g_autofree char *text = describe(self, self->cursor);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                   -1);
    gtk_window_set_focus_visible(GTK_WINDOW(gtk_widget_get_root(widget)), TRUE);
    gtk_widget_queue_draw(widget);
    return TRUE;
}

static gboolean choose_at_cursor(GtkWidget *widget, GVariant *arguments, gpointer unused)
{
    choose(PL_TILE_SHEET(widget), PL_TILE_SHEET(widget)->cursor);
    return TRUE;
}

/* The widget */

static void pl_tile_sheet_finalize(GObject *object)
{
    for (guint half = 0; half < N_HALVES; half++)
        cairo_surface_destroy(PL_TILE_SHEET(object)->images[half]);
    G_OBJECT_CLASS(pl_tile_sheet_parent_class)->finalize(object);
}

static void bind_keys(GtkWidgetClass *widget_class)
{
    static const guint choosers[] = { GDK_KEY_Return, GDK_KEY_KP_Enter, GDK_KEY_space };
    static const struct {
        guint key;
        int columns, rows;
    } moves[] = {
        { GDK_KEY_Left, -1, 0 },       { GDK_KEY_Right, 1, 0 },        { GDK_KEY_Up, 0, -1 },
        { GDK_KEY_Down, 0, 1 },        { GDK_KEY_Home, -SIDE, 0 },     { GDK_KEY_End, SIDE, 0 },
        { GDK_KEY_Page_Up, 0, -SIDE }, { GDK_KEY_Page_Down, 0, SIDE },
    };

    for (guint i = 0; i < G_N_ELEMENTS(moves); i++)
        gtk_widget_class_add_binding(widget_class, moves[i].key, 0, move_cursor, "(ii)",
                                     moves[i].columns, moves[i].rows);
    for (guint i = 0; i < G_N_ELEMENTS(choosers); i++)
        gtk_widget_class_add_binding(widget_class, choosers[i], 0, choose_at_cursor, NULL);
}

static void pl_tile_sheet_class_init(PlTileSheetClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_tile_sheet_finalize;
    widget_class->measure = pl_tile_sheet_measure;
    widget_class->snapshot = pl_tile_sheet_snapshot;
    widget_class->query_tooltip = pl_tile_sheet_query_tooltip;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
    bind_keys(widget_class);
    chosen_signal = g_signal_new("chosen", PL_TYPE_TILE_SHEET, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
    describe_signal =
        g_signal_new("describe", PL_TYPE_TILE_SHEET, G_SIGNAL_RUN_LAST, 0,
                     g_signal_accumulator_first_wins, NULL, NULL, G_TYPE_STRING, 1, G_TYPE_UINT);
}

static void pl_tile_sheet_init(PlTileSheet *self)
{
    GtkGesture *gesture = gtk_gesture_click_new();

    self->chosen = PL_SHEET_NO_TILE;
    pl_tile_sheet_set_shape(self, PL_SHEET_BOTH, FIRST_ZOOM);
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, "halign", GTK_ALIGN_CENTER, "valign",
                 GTK_ALIGN_START, NULL);
    pl_widget_set_accessible_label(self, _("Tiles"));
    g_signal_connect(self, "state-flags-changed", G_CALLBACK(gtk_widget_queue_draw), NULL);
    g_signal_connect_swapped(gesture, "pressed", G_CALLBACK(click), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(gesture));
}

void pl_tile_sheet_set_shape(PlTileSheet *self, PlSheetHalves halves, int zoom)
{
    g_return_if_fail(PL_IS_TILE_SHEET(self) && zoom > 0);

    self->first_half = halves == PL_SHEET_BACKGROUND;
    self->n_halves = halves == PL_SHEET_BOTH ? N_HALVES : 1;
    self->zoom = zoom;
    if (!shows(self, (int)self->cursor))
        self->cursor = tile_at(self, 0, 0);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

void pl_tile_sheet_set_art(PlTileSheet *self, const PlArt *art, guint attributes, guint palette)
{
    g_return_if_fail(PL_IS_TILE_SHEET(self) && palette < PL_N_PALETTES);

    guint8 palettes[N_HALVES][PL_SHEET_HALF_TILES];

    memset(palettes[0], (int)attributes & (PL_SPRITE_PALETTE_MASK | PL_SPRITE_BOSS_COLOURS),
           sizeof palettes[0]);
    memset(palettes[1], (int)palette, sizeof palettes[1]);
    pl_tile_sheet_set_art_by_tile(self, art, (const guint8 *)palettes);
}

void pl_tile_sheet_set_art_by_tile(PlTileSheet *self, const PlArt *art, const guint8 *palettes)
{
    g_return_if_fail(PL_IS_TILE_SHEET(self));

    for (guint half = 0; half < N_HALVES; half++) {
        g_autoptr(PlImage) old = self->images[half];

        self->images[half] = render_half(art, half, palettes + half * PL_SHEET_HALF_TILES);
        if (old == NULL || !pl_image_equal(old, self->images[half]))
            gtk_widget_queue_draw(GTK_WIDGET(self));
    }
}

void pl_tile_sheet_set_chosen(PlTileSheet *self, int tile)
{
    g_return_if_fail(PL_IS_TILE_SHEET(self));

    if (tile == self->chosen)
        return;
    self->chosen = tile;
    if (shows(self, tile))
        self->cursor = tile;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

int pl_tile_sheet_get_chosen(PlTileSheet *self)
{
    g_return_val_if_fail(PL_IS_TILE_SHEET(self), PL_SHEET_NO_TILE);

    return self->chosen;
}

void pl_tile_sheet_set_mark(PlTileSheet *self, guint tile, PlSheetMark mark)
{
    g_return_if_fail(PL_IS_TILE_SHEET(self) && tile < G_N_ELEMENTS(self->marks));

    if (mark == self->marks[tile])
        return;
    self->marks[tile] = mark;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}
