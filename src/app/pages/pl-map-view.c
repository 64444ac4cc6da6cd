#include "app/pages/pl-map-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/pl-paint.h"
#include "app/widgets/pl-pixels.h"
#include "edit/commands/pl-world-commands.h"
#include "edit/views/pl-outline.h"
#include "render/pl-thumbnail.h"

#define PICTURE_SHRINK 2
#define PICTURE_WIDTH 96
#define PICTURE_HEIGHT 70
#define COLUMN_GAP 14
#define ROW_GAP 34

#define HEAD_LENGTH 8
#define HEAD_ANGLE 0.45
#define LANE_OFFSET 10 /* keeps the way there apart from the way back */
#define BOW 26

struct _PlMapView {
    AdwBin parent_instance;
    PlWorkspace *workspace; /* owned */
    PlWorldMap *map;        /* owned */
    GPtrArray *cards;       /* a button for each node */
};

G_DEFINE_FINAL_TYPE(PlMapView, pl_map_view, ADW_TYPE_BIN)

static graphene_rect_t get_bounds(PlMapView *self, guint node)
{
    graphene_rect_t bounds;

    return gtk_widget_compute_bounds(self->cards->pdata[node], GTK_WIDGET(self), &bounds)
               ? bounds
               : *graphene_rect_zero();
}

/* Between the rows an arrow is straight. Within one it bows out into the gap between them. */
static void draw_arrow(PlMapView *self, cairo_t *cr, const PlMapArrow *arrow)
{
    graphene_rect_t from = get_bounds(self, arrow->from), to = get_bounds(self, arrow->to);
    gboolean starts_high = pl_world_map_node(self->map, arrow->from)->row == 0;
    gboolean ends_high = pl_world_map_node(self->map, arrow->to)->row == 0;
    double x0 = from.origin.x + from.size.width / 2 + (starts_high ? -LANE_OFFSET : LANE_OFFSET);
    double x1 = to.origin.x + to.size.width / 2 + (ends_high ? LANE_OFFSET : -LANE_OFFSET);
    double y0 = from.origin.y + (starts_high ? from.size.height : 0);
    double y1 = to.origin.y + (ends_high ? to.size.height : 0);
    double bow = starts_high ? BOW : -BOW;
    double angle = atan2(y1 - y0, x1 - x0);

    cairo_move_to(cr, x0, y0);
    if (starts_high == ends_high) {
        cairo_curve_to(cr, x0, y0 + bow, x1, y1 + bow, x1, y1);
        angle = atan2(-bow, (x1 - x0) / COLUMN_GAP);
    } else {
        cairo_line_to(cr, x1, y1);
    }
    cairo_stroke(cr);
    cairo_move_to(cr, x1, y1);
    cairo_line_to(cr, x1 - HEAD_LENGTH * cos(angle - HEAD_ANGLE),
                  y1 - HEAD_LENGTH * sin(angle - HEAD_ANGLE));
    cairo_line_to(cr, x1 - HEAD_LENGTH * cos(angle + HEAD_ANGLE),
                  y1 - HEAD_LENGTH * sin(angle + HEAD_ANGLE));
    cairo_fill(cr);
}

static void pl_map_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    PlMapView *self = PL_MAP_VIEW(widget);
    graphene_rect_t bounds =
        GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));

    GTK_WIDGET_CLASS(pl_map_view_parent_class)->snapshot(widget, snapshot);

    PlPaint paint = { .cr = gtk_snapshot_append_cairo(snapshot, &bounds), .widget = widget };
    pl_paint_set_ink(&paint, PL_INK_ACCENT, 1);
    for (guint i = 0; i < self->map->arrows->len; i++)
        draw_arrow(self, paint.cr, &g_array_index(self->map->arrows, PlMapArrow, i));
    cairo_destroy(paint.cr);
}

/* The first click chooses an area, and the next opens it. */
static void choose_card(PlMapView *self, GtkWidget *card)
{
    PlDocument *document = pl_workspace_get_document(self->workspace);
    guint index = 0;

    g_ptr_array_find(self->cards, card, &index);
    if (gtk_widget_has_css_class(card, "chosen"))
        gtk_widget_activate_action(card, "win.focus-canvas", NULL);
    else
        pl_document_set_place(document, &pl_world_map_node(self->map, index)->place, NULL);
}

static GtkWidget *make_card(const PlGame *game, const PlMapNode *node)
{
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    PlPixels *pixels = g_object_new(PL_TYPE_PIXELS, "width-request", PICTURE_WIDTH,
                                    "height-request", PICTURE_HEIGHT, NULL);
    g_autoptr(PlImage) image = pl_thumbnail_new_for_place(game, &node->place, PICTURE_SHRINK);
    g_autofree char *name = node->place.role == PL_PLACE_LEVEL
                                ? pl_place_get_level_name(game, &node->place)
                                : pl_outline_name_pointer(game, node->place.pointer);
    GtkWidget *card = g_object_new(GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, "valign",
                                   GTK_ALIGN_START, NULL);

    pl_pixels_set_image(pixels, image, 0);
    gtk_box_append(box, GTK_WIDGET(pixels));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label",
                                     node->place.role == PL_PLACE_INTRO ? _("Intro") : name,
                                     "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                                     "tooltip-text", name, NULL));
    if (!node->is_reachable)
        gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", _("Unreachable"), "css-classes",
                                         (const char *[]){ "caption", "warning", NULL }, NULL));
    gtk_widget_add_css_class(card, "area-card");
    pl_widget_set_style(card, "unreachable", !node->is_reachable);
    pl_widget_set_accessible_label(card, name);
    return card;
}

static void pl_map_view_finalize(GObject *object)
{
    PlMapView *self = PL_MAP_VIEW(object);

    g_object_unref(self->workspace);
    pl_world_map_free(self->map);
    g_ptr_array_unref(self->cards);
    G_OBJECT_CLASS(pl_map_view_parent_class)->finalize(object);
}

static void pl_map_view_class_init(PlMapViewClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pl_map_view_finalize;
    GTK_WIDGET_CLASS(klass)->snapshot = pl_map_view_snapshot;
}

static void pl_map_view_init(PlMapView *self)
{
    self->cards = g_ptr_array_new();
}

PlMapView *pl_map_view_new(PlWorkspace *workspace, PlWorldMap *map)
{
    PlMapView *self = g_object_new(PL_TYPE_MAP_VIEW, "halign", GTK_ALIGN_START, NULL);
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", COLUMN_GAP, "row-spacing",
                                 ROW_GAP, "margin-bottom", map->arrows->len > 0 ? BOW : 0, NULL);

    self->workspace = g_object_ref(workspace);
    self->map = map;
    for (guint i = 0; i < map->nodes->len; i++) {
        const PlMapNode *node = pl_world_map_node(map, i);
        GtkWidget *card =
            make_card(pl_document_get_game(pl_workspace_get_document(workspace)), node);

        g_signal_connect_swapped(card, "clicked", G_CALLBACK(choose_card), self);
        gtk_grid_attach(grid, card, (int)node->column, (int)node->row, 1, 1);
        g_ptr_array_add(self->cards, card);
    }
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(grid));
    return self;
}

void pl_map_view_mark(PlMapView *self, const PlPlace *shown)
{
    for (guint i = 0; i < self->cards->len; i++) {
        const PlPlace *place = &pl_world_map_node(self->map, i)->place;

        pl_widget_set_style(
            self->cards->pdata[i], "chosen",
            place->area == shown->area && place->world == shown->world &&
                (place->role == PL_PLACE_ROOM || place->area_number == shown->area_number));
    }
}
