#include "app/canvas/pl-minimap.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/pl-settings.h"
#include "app/widgets/pl-widget.h"
#include "render/pl-render.h"

#define CELL_HEIGHT 2
#define HEIGHT (PL_ROWS * CELL_HEIGHT)
#define MAX_CELL_WIDTH 4.0
#define OUTSIDE_ALPHA 0.35F
#define THUMB_BORDER 2
#define LOST_COLOUR 0xFFFF3338
#define OPAQUE 0xFF000000

struct _PlMinimap {
    GtkWidget parent_instance;
    PlDocument *document;      /* owned */
    GtkAdjustment *adjustment; /* owned */
    GskRenderNode *map;
    PlRevision scene, rom; /* that the map was made from */
    int width;             /* of the map */
    double held;           /* how far from its left edge the thumb is held */
};

G_DEFINE_FINAL_TYPE(PlMinimap, pl_minimap, GTK_TYPE_WIDGET)

static guint32 average(const PlMetatileImage *metatile)
{
    const guint n_pixels = PL_METATILE_SIZE * PL_METATILE_SIZE;
    guint32 colour = OPAQUE;

    for (int shift = 0; shift <= 16; shift += 8) {
        guint sum = 0;
        for (int y = 0; y < PL_METATILE_SIZE; y++)
            for (int x = 0; x < PL_METATILE_SIZE; x++)
                sum += metatile->pixels[y][x] >> shift & G_MAXUINT8;
        colour |= sum / n_pixels << shift;
    }
    return colour;
}

static void mark_losses(PlImage *image, const PlScene *scene)
{
    for (guint i = 0; i < MIN(scene->grid->n_records, scene->objects->records->len); i++) {
        guint column = g_array_index(scene->objects->records, PlRecord, i).column;

        if (scene->grid->outcomes[i].fate == PL_FATE_LOST && column < scene->grid->n_columns)
            for (int row = 0; row < PL_ROWS; row++)
                pl_image_get_line(image, row)[column] = LOST_COLOUR;
    }
}

/* Returns: (transfer full): a pixel for each cell */
static PlImage *render_cells(PlDocument *document)
{
    const PlScene *scene = pl_document_get_scene(document);
    g_autoptr(PlArt) art = pl_art_new_for_scene(pl_document_get_game(document), scene,
                                                pl_document_get_place(document));
    PlImage *image = pl_image_new(scene->grid->n_columns, PL_ROWS);
    guint32 colours[G_MAXUINT8 + 1] = { 0 };

    for (int row = 0; row < PL_ROWS; row++) {
        guint32 *line = pl_image_get_line(image, row);
        for (guint column = 0; column < scene->grid->n_columns; column++) {
            guint8 metatile = scene->grid->columns[column].cells[row].metatile;
            if (colours[metatile] == 0)
                colours[metatile] = average(pl_art_get_metatile(art, metatile));
            line[column] = colours[metatile];
        }
    }
    mark_losses(image, scene);
    cairo_surface_mark_dirty(image);
    return image;
}

static int get_map_width(PlMinimap *self)
{
    guint n_columns = pl_document_get_scene(self->document)->grid->n_columns;

    return (int)MIN(gtk_widget_get_width(GTK_WIDGET(self)), n_columns * MAX_CELL_WIDTH);
}

static void update_map(PlMinimap *self)
{
    PlRevision scene = pl_document_get_scene(self->document)->revision;
    PlRevision rom =
        pl_art_revision(pl_game_get_rom_revision(pl_document_get_game(self->document)));
    int width = get_map_width(self);

    if (scene == self->scene && rom == self->rom && width == self->width)
        return;
    self->scene = scene;
    self->rom = rom;
    self->width = width;
    g_clear_pointer(&self->map, gsk_render_node_unref);
    self->map = gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, width, HEIGHT));

    g_autoptr(PlImage) image = render_cells(self->document);
    cairo_t *cr = gsk_cairo_node_get_draw_context(self->map);
    cairo_scale(cr, MAX(width, 1.0) / cairo_image_surface_get_width(image), CELL_HEIGHT);
    pl_image_draw(image, cr, 0, 0, 1, CAIRO_FILTER_NEAREST);
    cairo_destroy(cr);
}

/* Returns: the pixels of the map for each of the canvas */
static double get_scale(PlMinimap *self)
{
    return get_map_width(self) / MAX(gtk_adjustment_get_upper(self->adjustment), 1);
}

static graphene_rect_t get_thumb(PlMinimap *self)
{
    double scale = get_scale(self);

    return GRAPHENE_RECT_INIT(round(gtk_adjustment_get_value(self->adjustment) * scale), 0,
                              round(gtk_adjustment_get_page_size(self->adjustment) * scale),
                              HEIGHT);
}

static void pl_minimap_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    static const float borders[] = { THUMB_BORDER, THUMB_BORDER, THUMB_BORDER, THUMB_BORDER };
    static const GdkRGBA white = { 1, 1, 1, 1 }, shade = { 0, 0, 0, OUTSIDE_ALPHA };
    PlMinimap *self = PL_MINIMAP(widget);
    GskRoundedRect thumb = { get_thumb(self) };
    float left = thumb.bounds.origin.x, right = left + thumb.bounds.size.width;

    update_map(self);
    gtk_snapshot_append_node(snapshot, self->map);
    gtk_snapshot_append_color(snapshot, &shade, &GRAPHENE_RECT_INIT(0, 0, left, HEIGHT));
    gtk_snapshot_append_color(snapshot, &shade,
                              &GRAPHENE_RECT_INIT(right, 0, MAX(self->width - right, 0), HEIGHT));
    gtk_snapshot_append_border(snapshot, &thumb, borders,
                               (GdkRGBA[]){ white, white, white, white });
}

static void drag_update(PlMinimap *self, double offset_x, double offset_y, GtkGestureDrag *drag)
{
    double x;

    if (gtk_gesture_drag_get_start_point(drag, &x, NULL))
        gtk_adjustment_set_value(self->adjustment, (x + offset_x - self->held) / get_scale(self));
}

static void drag_begin(PlMinimap *self, double x, double y, GtkGestureDrag *drag)
{
    graphene_rect_t thumb = get_thumb(self);

    self->held = x - thumb.origin.x;
    if (self->held < 0 || self->held > thumb.size.width)
        self->held = thumb.size.width / 2;
    drag_update(self, 0, 0, drag);
}

GtkWidget *pl_minimap_new(PlWorkspace *workspace, GtkAdjustment *adjustment)
{
    g_return_val_if_fail(PL_IS_WORKSPACE(workspace) && GTK_IS_ADJUSTMENT(adjustment), NULL);

    PlMinimap *self = g_object_new(PL_TYPE_MINIMAP, NULL);
    self->document = g_object_ref(pl_workspace_get_document(workspace));
    self->adjustment = g_object_ref(adjustment);
    pl_listen(self, self->document, "scene-changed", G_CALLBACK(gtk_widget_queue_draw));
    pl_settings_follow_palette(self, G_CALLBACK(gtk_widget_queue_draw));
    pl_listen(self, adjustment, "notify", G_CALLBACK(gtk_widget_queue_draw));
    return GTK_WIDGET(self);
}

static void pl_minimap_finalize(GObject *object)
{
    PlMinimap *self = PL_MINIMAP(object);

    g_clear_pointer(&self->map, gsk_render_node_unref);
    g_clear_object(&self->adjustment);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(pl_minimap_parent_class)->finalize(object);
}

static void pl_minimap_class_init(PlMinimapClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_minimap_finalize;
    widget_class->snapshot = pl_minimap_snapshot;
    gtk_widget_class_set_css_name(widget_class, "minimap");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void pl_minimap_init(PlMinimap *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();

    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(drag_update), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_widget_set_size_request(GTK_WIDGET(self), -1, HEIGHT);
    pl_widget_set_accessible_label(self, _("Minimap"));
}
