/* The bytes of one stream beside their meaning, and a field to type them in. */
#include "app/panels/pl-panels.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-selection.h"
#include "edit/views/pl-listing.h"

G_DECLARE_FINAL_TYPE(PlStreamList, pl_stream_list, PL, STREAM_LIST, PlPanel)
struct _PlStreamList {
    PlPanel parent_instance;
    PlSort sort;
    GArray *listing;        /* owned; a PlListingLine for each of the lines */
    PlRevision game, scene; /* that it lists */
    guint edited;           /* the line whose bytes are in the entry */

    /* Template children */
    GtkWidget *list, *entry;
    GtkSelectionModel *selection;
    GtkStringList *lines;
};

G_DEFINE_FINAL_TYPE(PlStreamList, pl_stream_list, PL_TYPE_PANEL)

static const PlListingLine *get_line(PlStreamList *self, guint index)
{
    return &g_array_index(self->listing, PlListingLine, index);
}

/* Only lines that have changed are replaced, so that the list keeps its place. */
static void show_lines(PlStreamList *self)
{
    guint count = g_list_model_get_n_items(G_LIST_MODEL(self->lines));

    for (guint i = 0; i < self->listing->len; i++) {
        const PlListingLine *line = get_line(self, i);
        g_autofree char *text = g_strdup_printf("%02X  %-8s  %s%s", line->offset, line->hex,
                                                line->lost ? _("Lost: ") : "", line->meaning);

        if (g_strcmp0(text, gtk_string_list_get_string(self->lines, i)) != 0)
            gtk_string_list_splice(self->lines, i, i < count, (const char *[]){ text, NULL });
    }
    if (count > self->listing->len)
        gtk_string_list_splice(self->lines, self->listing->len, count - self->listing->len, NULL);
}

static void edit_line(PlStreamList *self, guint index)
{
    gboolean has_line = index < self->listing->len;

    self->edited = index;
    gtk_editable_set_text(GTK_EDITABLE(self->entry), has_line ? get_line(self, index)->hex : "");
    gtk_widget_set_sensitive(self->entry,
                             has_line && pl_document_is_editable(pl_panel_get_document(self)));
    gtk_widget_remove_css_class(self->entry, "error");
}

static void show_selection(PlStreamList *self)
{
    PlDocument *document = pl_panel_get_document(self);
    g_autoptr(GtkBitset) selected = gtk_bitset_new_empty();
    g_autoptr(GtkBitset) all = gtk_bitset_new_range(0, self->listing->len);

    for (guint i = 0; i < self->listing->len; i++) {
        PlId item = get_line(self, i)->item;

        /* The document cannot select the header, a page skip or the end marker. */
        if (item != PL_NO_ID ? pl_document_is_selected(document, item)
                             : i == self->edited && pl_selection_count(document) == 0)
            gtk_bitset_add(selected, i);
    }
    gtk_selection_model_set_selection(self->selection, selected, all);
    edit_line(self,
              gtk_bitset_get_size(selected) == 1 ? gtk_bitset_get_minimum(selected) : G_MAXUINT);
    if (!gtk_bitset_is_empty(selected))
        gtk_widget_activate_action(self->list, "list.scroll-to-item", "u",
                                   gtk_bitset_get_minimum(selected));
}

static void pl_stream_list_refresh(PlPanel *panel)
{
    PlStreamList *self = PL_STREAM_LIST(panel);
    PlRevision game = pl_game_get_revision(pl_panel_get_game(self));
    PlRevision scene = pl_document_get_scene(pl_panel_get_document(self))->revision;

    if (game != self->game || scene != self->scene) {
        self->game = game;
        self->scene = scene;
        g_clear_pointer(&self->listing, g_array_unref);
        self->listing = pl_listing_new(pl_panel_get_document(self), self->sort);
        show_lines(self);
    }
    show_selection(self);
}

static void select_lines(PlStreamList *self)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(PlId));

    if (pl_panel_is_refreshing(self))
        return;
    for (guint i = 0; i < self->listing->len; i++) {
        if (!gtk_selection_model_is_selected(self->selection, i))
            continue;
        edit_line(self, i);
        if (get_line(self, i)->item != PL_NO_ID)
            g_array_append_val(ids, get_line(self, i)->item);
    }
    if (ids->len == 1)
        pl_workspace_reveal_item(pl_panel_get_workspace(self), g_array_index(ids, PlId, 0));
    else
        pl_selection_set(pl_panel_get_document(self), ids);
}

static void focus_entry(PlStreamList *self, guint index)
{
    gtk_selection_model_select_item(self->selection, index, TRUE);
    gtk_widget_grab_focus(self->entry);
}

static void replace_line(PlStreamList *self)
{
    g_autoptr(GError) error = NULL;

    if (pl_listing_replace(pl_panel_get_document(self), self->sort, self->edited,
                           gtk_editable_get_text(GTK_EDITABLE(self->entry)), &error))
        return;
    gtk_widget_add_css_class(self->entry, "error");
    pl_workspace_notice(pl_panel_get_workspace(self), error->message);
}

static void set_up_line(PlStreamList *self, GtkListItem *item)
{
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_INSCRIPTION, "text-overflow",
                                               GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "wrap-mode",
                                               PANGO_WRAP_CHAR, NULL));
}

static void bind_line(PlStreamList *self, GtkListItem *item)
{
    gtk_inscription_set_text(GTK_INSCRIPTION(gtk_list_item_get_child(item)),
                             gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

static void pl_stream_list_finalize(GObject *object)
{
    g_clear_pointer(&PL_STREAM_LIST(object)->listing, g_array_unref);
    G_OBJECT_CLASS(pl_stream_list_parent_class)->finalize(object);
}

static void pl_stream_list_class_init(PlStreamListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_stream_list_finalize;
    PL_PANEL_CLASS(klass)->refresh = pl_stream_list_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-stream-list.ui");
    gtk_widget_class_bind_template_child(widget_class, PlStreamList, list);
    gtk_widget_class_bind_template_child(widget_class, PlStreamList, entry);
    gtk_widget_class_bind_template_child(widget_class, PlStreamList, selection);
    gtk_widget_class_bind_template_child(widget_class, PlStreamList, lines);
    gtk_widget_class_bind_template_callback(widget_class, select_lines);
    gtk_widget_class_bind_template_callback(widget_class, focus_entry);
    gtk_widget_class_bind_template_callback(widget_class, replace_line);
    gtk_widget_class_bind_template_callback(widget_class, set_up_line);
    gtk_widget_class_bind_template_callback(widget_class, bind_line);
}

static void pl_stream_list_init(PlStreamList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->edited = G_MAXUINT;
}

static GtkWidget *stream_list_new(PlWorkspace *workspace, PlSort sort, const char *label)
{
    PlStreamList *self = pl_panel_new(pl_stream_list_get_type(), workspace, "changed",
                                      "scene-changed", "selection-changed", NULL);

    self->sort = sort;
    pl_widget_set_accessible_label(self->list, label);
    return GTK_WIDGET(self);
}

GtkWidget *pl_stream_list_new_pair(PlWorkspace *workspace)
{
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "css-classes",
                               (const char *[]){ "streams", NULL }, NULL);

    gtk_box_append(box, stream_list_new(workspace, PL_SORT_OBJECT, _("Object Stream")));
    gtk_box_append(box, stream_list_new(workspace, PL_SORT_ENEMY, _("Enemy Stream")));
    return GTK_WIDGET(box);
}
