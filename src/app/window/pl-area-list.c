#include "app/window/pl-area-list.h"

#include "render/pl-thumbnail.h"

#define MAX_HEIGHT 360
#define MIN_WIDTH 340
#define SHRINK 4

struct _PlAreaList {
    AdwBin parent_instance;

    GtkListBox *rows;
    GArray *areas; /* the PlId of each row */
};

G_DEFINE_FINAL_TYPE(PlAreaList, pl_area_list, ADW_TYPE_BIN)

static GtkWidget *new_picture(const PlGame *game, const PlPlace *place)
{
    const PlArea *area = pl_game_get_area(game, place->area);
    PlContext context = pl_area_get_context(area, place->world);
    g_autoptr(PlImage) image = pl_thumbnail_new(game, area, &context, SHRINK);
    int height = cairo_image_surface_get_height(image);
    gsize stride = cairo_image_surface_get_stride(image);
    g_autoptr(GBytes) pixels = g_bytes_new(cairo_image_surface_get_data(image), stride * height);
    g_autoptr(GdkTexture) texture = gdk_memory_texture_new(
        cairo_image_surface_get_width(image), height, GDK_MEMORY_DEFAULT, pixels, stride);

    return g_object_new(GTK_TYPE_PICTURE, "paintable", texture, "can-shrink", FALSE, "valign",
                        GTK_ALIGN_CENTER, "margin-top", SHRINK, "margin-bottom", SHRINK,
                        "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}

void pl_area_list_add(PlAreaList *self, const PlGame *game, PlId area, const char *note)
{
    g_return_if_fail(PL_IS_AREA_LIST(self));

    PlPlace place = pl_game_get_first_place(game, area);
    g_autofree char *title = pl_game_describe_area(game, area);
    g_autofree char *title_markup = g_markup_escape_text(title, -1);
    g_autofree char *note_markup = g_markup_escape_text(note, -1);
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle",
                                     note_markup, "activatable", TRUE, NULL);

    adw_action_row_add_prefix(row, new_picture(game, &place));
    gtk_list_box_append(self->rows, GTK_WIDGET(row));
    g_array_append_val(self->areas, area);
    if (self->areas->len == 1)
        gtk_list_box_select_row(self->rows, GTK_LIST_BOX_ROW(row));
}

PlId pl_area_list_get_selected(PlAreaList *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->rows);

    return row != NULL ? g_array_index(self->areas, PlId, gtk_list_box_row_get_index(row))
                       : PL_NO_ID;
}

static gboolean pl_area_list_grab_focus(GtkWidget *widget)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(PL_AREA_LIST(widget)->rows);

    return row != NULL && gtk_widget_grab_focus(GTK_WIDGET(row));
}

static void pl_area_list_finalize(GObject *object)
{
    g_array_unref(PL_AREA_LIST(object)->areas);
    G_OBJECT_CLASS(pl_area_list_parent_class)->finalize(object);
}

static void pl_area_list_class_init(PlAreaListClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pl_area_list_finalize;
    GTK_WIDGET_CLASS(klass)->grab_focus = pl_area_list_grab_focus;
}

static void pl_area_list_init(PlAreaList *self)
{
    self->areas = g_array_new(FALSE, FALSE, sizeof(PlId));
    self->rows = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE,
                              "activate-on-single-click", FALSE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->rows), "navigation-sidebar");
    g_signal_connect(self->rows, "row-activated", G_CALLBACK(gtk_widget_activate_default), NULL);
    adw_bin_set_child(ADW_BIN(self),
                      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->rows,
                                   "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "propagate-natural-height", TRUE, "max-content-height",
                                   MAX_HEIGHT, "width-request", MIN_WIDTH, NULL));
}

PlAreaList *pl_area_list_new(void)
{
    return g_object_new(PL_TYPE_AREA_LIST, NULL);
}
