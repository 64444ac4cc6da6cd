/* A map of each world, and the tools that edit the level table. */
#include "app/pages/pl-pages.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/pl-paint.h"
#include "app/widgets/pl-picker.h"
#include "edit/commands/pl-world-commands.h"
#include "edit/views/pl-outline.h"
#include "game/model/pl-worlds.h"
#include "render/pl-thumbnail.h"

#define PICTURE_SHRINK 2
#define PICTURE_WIDTH 96
#define PICTURE_HEIGHT 70
#define COLUMN_GAP 14
#define ROW_GAP 34
#define HEADING_GAP 12

#define HEAD_LENGTH 8
#define HEAD_ANGLE 0.45
#define LANE_OFFSET 10 /* keeps an arrow there apart from the one back */
#define BOW 26

/* A map: the areas of one world as buttons, with arrows for its links */

G_DECLARE_FINAL_TYPE(PlMapView, pl_map_view, PL, MAP_VIEW, AdwBin)
struct _PlMapView {
    AdwBin parent_instance;
    PlWorldMap *map;  /* owned */
    GPtrArray *cards; /* a button for each node */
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
    PlDocument *document = pl_panel_get_document(gtk_widget_get_ancestor(card, PL_TYPE_PANEL));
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
    GtkWidget *card = g_object_new(GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, "valign",
                                   GTK_ALIGN_START, NULL);

    pl_pixels_set_image(pixels, image, 0);
    gtk_box_append(box, GTK_WIDGET(pixels));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label",
                                     node->place.role == PL_PLACE_INTRO ? _("Intro") : node->name,
                                     "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                                     "tooltip-text", node->name, NULL));
    if (!node->is_reachable)
        gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", _("Unreachable"), "css-classes",
                                         (const char *[]){ "caption", "warning", NULL }, NULL));
    gtk_widget_add_css_class(card, "area-card");
    pl_widget_set_style(card, "unreachable", !node->is_reachable);
    pl_widget_set_accessible_label(card, node->name);
    return card;
}

static void pl_map_view_finalize(GObject *object)
{
    PlMapView *self = PL_MAP_VIEW(object);

    g_clear_pointer(&self->map, pl_world_map_free);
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

static void draw_cards(PlMapView *self, const PlGame *game)
{
    const PlWorldMap *map = self->map;
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", COLUMN_GAP, "row-spacing",
                                 ROW_GAP, "margin-bottom", map->arrows->len > 0 ? BOW : 0, NULL);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, HEADING_GAP));

    g_ptr_array_set_size(self->cards, 0);
    for (guint i = 0; i < map->nodes->len; i++) {
        const PlMapNode *node = pl_world_map_node(map, i);
        GtkWidget *card = make_card(game, node);

        g_signal_connect_swapped(card, "clicked", G_CALLBACK(choose_card), self);
        gtk_grid_attach(grid, card, (int)node->column, (int)node->row, 1, 1);
        g_ptr_array_add(self->cards, card);
    }
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", map->heading, "xalign", 0.0,
                                     "css-classes", (const char *[]){ "title-4", NULL }, NULL));
    gtk_box_append(box, GTK_WIDGET(grid));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
    gtk_widget_set_visible(GTK_WIDGET(self), map->nodes->len > 0);
}

static void pl_map_view_show(PlMapView *self, const PlGame *game, guint world)
{
    g_autoptr(PlWorldMap) old = self->map;

    self->map = pl_world_map_new(game, world);
    if (old == NULL || !pl_world_map_equal(old, self->map))
        draw_cards(self, game);
}

static void pl_map_view_mark(PlMapView *self, const PlPlace *shown)
{
    for (guint i = 0; i < self->cards->len; i++) {
        const PlPlace *place = &pl_world_map_node(self->map, i)->place;

        pl_widget_set_style(
            self->cards->pdata[i], "chosen",
            place->area == shown->area && place->world == shown->world &&
                (place->role == PL_PLACE_ROOM || place->area_number == shown->area_number));
    }
}

/* The page */

G_DECLARE_FINAL_TYPE(PlWorldsPage, pl_worlds_page, PL, WORLDS_PAGE, PlPanel)
struct _PlWorldsPage {
    PlPanel parent_instance;
    GPtrArray *views;    /* the PlMapViews in the box of maps */
    PlRevision revision; /* of the game that they show */

    /* Template children */
    GtkLabel *level_name;
    PlPicker *area;
    GtkWidget *world_tools;
    GtkBox *maps;
    GtkSpinButton *quota;
    GtkCheckButton *last;
};

G_DEFINE_FINAL_TYPE(PlWorldsPage, pl_worlds_page, PL_TYPE_PANEL)

/* There is a map for each world, and then one for the unused areas. */
static void show_maps(PlWorldsPage *self, const PlGame *game, const PlPlace *place)
{
    while (self->views->len > pl_game_get_n_worlds(game) + 1)
        gtk_box_remove(self->maps, g_ptr_array_steal_index(self->views, self->views->len - 1));
    for (guint world = 0; world <= pl_game_get_n_worlds(game); world++) {
        if (world == self->views->len) {
            g_ptr_array_add(self->views,
                            g_object_new(pl_map_view_get_type(), "halign", GTK_ALIGN_START, NULL));
            gtk_box_append(self->maps, self->views->pdata[world]);
        }
        if (self->revision != pl_art_revision(pl_game_get_revision(game)))
            pl_map_view_show(self->views->pdata[world], game, world);
        pl_map_view_mark(self->views->pdata[world], place);
    }
    self->revision = pl_art_revision(pl_game_get_revision(game));
}

static void show_tools(PlWorldsPage *self, const PlGame *game, const PlPlace *place)
{
    const PlWorlds *worlds = pl_game_get_worlds(game);
    gboolean has_stage = pl_place_has_stage(game, place);

    gtk_widget_set_sensitive(GTK_WIDGET(self->area), has_stage);
    gtk_widget_set_sensitive(self->world_tools, has_stage);
    gtk_widget_set_visible(GTK_WIDGET(self->level_name), has_stage);
    if (!has_stage)
        return;

    const PlWorld *world = &worlds->worlds[place->world];
    guint8 pointer = pl_game_get_stage_target(game, place->world, place->area_number);
    g_autofree char *level = pl_place_get_level_name(game, place);
    g_autofree char *area = g_strdup_printf(_("Area $%02X"), pointer);

    gtk_label_set_label(self->level_name, level);
    pl_picker_set_value(self->area, world->stages[place->area_number].area, area, NULL);
    gtk_spin_button_set_value(self->quota, world->coin_quota);
    gtk_widget_set_sensitive(
        GTK_WIDGET(self->quota),
        pl_layout_has(pl_layout_for_world(pl_game_get_layout(game), place->world),
                      PL_SYMBOL_COIN_QUOTAS));

    gboolean is_last = place->world == pl_game_get_last_world(game);
    gtk_check_button_set_active(self->last, is_last);
    gtk_widget_set_sensitive(GTK_WIDGET(self->last),
                             !is_last && pl_game_can_end_in(game, place->world));
}

static void pl_worlds_page_refresh(PlPanel *panel)
{
    PlWorldsPage *self = PL_WORLDS_PAGE(panel);
    const PlGame *game = pl_panel_get_game(self);
    const PlPlace *place = pl_document_get_place(pl_panel_get_document(self));

    show_maps(self, game, place);
    show_tools(self, game, place);
}

static void fill_areas(PlWorldsPage *self)
{
    const PlPlace *place = pl_document_get_place(pl_panel_get_document(self));
    const PlGame *game = pl_panel_get_game(self);
    g_autoptr(GArray) areas = pl_game_list_areas_of_world(game, place->world);

    for (guint i = 0; i < areas->len; i++)
        pl_picker_add(self->area, pl_swatch_new_for_area(game, g_array_index(areas, PlId, i),
                                                         g_array_index(areas, PlId, i)));
}

static void pick_area(PlWorldsPage *self, guint area)
{
    const PlPlace *place = pl_document_get_place(pl_panel_get_document(self));

    pl_command_set_level_area(pl_panel_get_document(self),
                              (PlStagePosition){ place->world, place->area_number }, area);
}

static void set_quota(PlWorldsPage *self)
{
    PlDocument *document = pl_panel_get_document(self);

    if (!pl_panel_is_refreshing(self))
        pl_command_set_coin_quota(document, pl_document_get_place(document)->world,
                                  gtk_spin_button_get_value_as_int(self->quota));
}

static void set_last_world(PlWorldsPage *self)
{
    PlDocument *document = pl_panel_get_document(self);

    if (!pl_panel_is_refreshing(self))
        pl_command_set_last_world(document, pl_document_get_place(document)->world);
}

static void pl_worlds_page_finalize(GObject *object)
{
    g_ptr_array_unref(PL_WORLDS_PAGE(object)->views);
    G_OBJECT_CLASS(pl_worlds_page_parent_class)->finalize(object);
}

static void pl_worlds_page_class_init(PlWorldsPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_worlds_page_finalize;
    PL_PANEL_CLASS(klass)->refresh = pl_worlds_page_refresh;

    g_type_ensure(PL_TYPE_PICKER);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-worlds-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PlWorldsPage, level_name);
    gtk_widget_class_bind_template_child(widget_class, PlWorldsPage, area);
    gtk_widget_class_bind_template_child(widget_class, PlWorldsPage, world_tools);
    gtk_widget_class_bind_template_child(widget_class, PlWorldsPage, maps);
    gtk_widget_class_bind_template_child(widget_class, PlWorldsPage, quota);
    gtk_widget_class_bind_template_child(widget_class, PlWorldsPage, last);
    gtk_widget_class_bind_template_callback(widget_class, fill_areas);
    gtk_widget_class_bind_template_callback(widget_class, pick_area);
    gtk_widget_class_bind_template_callback(widget_class, set_quota);
    gtk_widget_class_bind_template_callback(widget_class, set_last_world);
}

static void pl_worlds_page_init(PlWorldsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->views = g_ptr_array_new();
}

GtkWidget *pl_worlds_page_new(PlWorkspace *workspace)
{
    return pl_panel_new(pl_worlds_page_get_type(), workspace, "history-changed", "place-changed",
                        NULL);
}
