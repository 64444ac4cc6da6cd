#include "app/panels/pl-level-row.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-panel.h"
#include "render/pl-thumbnail.h"

#define THUMBNAIL_SHRINK 4
#define ROOM_WIDTH 42
#define ROOM_HEIGHT 30

struct _PlLevelRow {
    GtkListBoxRow parent_instance;
    PlArea *area;           /* owned; the one in the thumbnail */
    const PlLayout *layout; /* of the thumbnail; only to compare */

    /* Template children */
    PlPixels *thumbnail;
    GtkLabel *title, *detail, *sharers;
    GtkImage *badge;
};

G_DEFINE_FINAL_TYPE(PlLevelRow, pl_level_row, GTK_TYPE_LIST_BOX_ROW)

static void pl_level_row_dispose(GObject *object)
{
    gtk_widget_dispose_template(GTK_WIDGET(object), PL_TYPE_LEVEL_ROW);
    g_clear_pointer(&PL_LEVEL_ROW(object)->area, pl_area_unref);
    G_OBJECT_CLASS(pl_level_row_parent_class)->dispose(object);
}

static void pl_level_row_class_init(PlLevelRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_level_row_dispose;
    g_type_ensure(PL_TYPE_PIXELS);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-level-row.ui");
    gtk_widget_class_bind_template_child(widget_class, PlLevelRow, thumbnail);
    gtk_widget_class_bind_template_child(widget_class, PlLevelRow, title);
    gtk_widget_class_bind_template_child(widget_class, PlLevelRow, detail);
    gtk_widget_class_bind_template_child(widget_class, PlLevelRow, sharers);
    gtk_widget_class_bind_template_child(widget_class, PlLevelRow, badge);
}

static void pl_level_row_init(PlLevelRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

PlLevelRow *pl_level_row_new(const PlOutlineEntry *entry)
{
    PlLevelRow *self = g_object_new(PL_TYPE_LEVEL_ROW, NULL);
    g_autofree char *shared = NULL;

    gtk_label_set_label(self->title, entry->title);
    gtk_label_set_label(self->detail, entry->detail);
    if (entry->sharers != NULL) {
        /* Translators: a list of levels that use the same area. There is room for ten letters. */
        g_autofree char *also = g_strdup_printf(_("also %s"), entry->sharers);

        shared = g_strdup_printf(_("Shared with %s"), entry->sharers);
        pl_label_show_text(self->sharers, also);
        gtk_widget_set_tooltip_text(GTK_WIDGET(self), shared);
    }
    if (entry->place.role == PL_PLACE_ROOM || entry->place.role == PL_PLACE_INTRO) {
        gtk_widget_add_css_class(GTK_WIDGET(self), "room");
        gtk_widget_set_size_request(GTK_WIDGET(self->thumbnail), ROOM_WIDTH, ROOM_HEIGHT);
    }

    g_autofree char *name = g_strjoin(", ", entry->title, entry->detail, shared, NULL);
    pl_widget_set_accessible_label(self, name);
    return self;
}

void pl_level_row_update(PlLevelRow *self, const PlGame *game, const PlPlace *place)
{
    const PlArea *area = pl_game_get_area(game, place->area);

    if (area == NULL || (area == self->area && pl_game_get_layout(game) == self->layout))
        return;
    g_clear_pointer(&self->area, pl_area_unref);
    self->area = pl_area_ref(area);
    self->layout = pl_game_get_layout(game);

    g_autoptr(PlImage) image = pl_thumbnail_new_for_place(game, place, THUMBNAIL_SHRINK);
    pl_pixels_set_image(self->thumbnail, image, 0);
}

void pl_level_row_set_problems(PlLevelRow *self, guint n_errors, guint n_warnings)
{
    GtkWidget *badge = GTK_WIDGET(self->badge);

    gtk_widget_set_visible(badge, n_errors + n_warnings > 0);
    if (n_errors + n_warnings == 0)
        return;

    g_autofree char *text =
        n_errors > 0
            ? g_strdup_printf(ngettext("%u error", "%u errors", n_errors), n_errors)
            : g_strdup_printf(ngettext("%u warning", "%u warnings", n_warnings), n_warnings);
    if (g_strcmp0(text, gtk_widget_get_tooltip_text(badge)) == 0)
        return;
    gtk_image_set_from_icon_name(self->badge, n_errors > 0 ? "dialog-error-symbolic"
                                                           : "dialog-warning-symbolic");
    pl_widget_set_style(badge, "error", n_errors > 0);
    pl_widget_set_style(badge, "warning", n_errors == 0);
    gtk_widget_set_tooltip_text(badge, text);
    pl_widget_set_accessible_label(badge, text);
}
