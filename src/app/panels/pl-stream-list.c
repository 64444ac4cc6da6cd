/* The bytes of one stream beside their meaning, and a field to type them in. */
#include "app/panels/pl-panels.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-selection.h"
#include "edit/views/pl-listing.h"

#define HEX_CHARS 8

G_DECLARE_FINAL_TYPE(PlStreamList, pl_stream_list, PL, STREAM_LIST, PlPanel)
struct _PlStreamList {
    PlPanel parent_instance;
    PlSort sort;
    GArray *listing;  /* owned; a PlListingLine for each of the lines */
    PlRevision scene; /* that it lists */
    PlRevision shown_game, shown_scene;
    GPtrArray *rows; /* owned; each GtkListItem that is bound */
    guint edited;    /* the line whose bytes are in the entry */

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

/* A row can be bound between an edit and the refresh, and then needs the new lines. */
static void update_listing(PlStreamList *self)
{
    PlRevision scene = pl_document_get_scene(pl_panel_get_document(self))->revision;

    if (scene == self->scene)
        return;
    self->scene = scene;
    g_clear_pointer(&self->listing, g_array_unref);
    self->listing = pl_listing_new(pl_panel_get_document(self), self->sort);
}

static char *describe_line(PlStreamList *self, const PlListingLine *line)
{
    PlDocument *document = pl_panel_get_document(self);
    gboolean is_long = get_line(self, self->listing->len - 1)->offset > G_MAXUINT8;
    g_autofree char *hex = pl_listing_get_hex(document, self->sort, line);
    g_autofree char *meaning = pl_listing_explain(document, line);

    return g_strdup_printf("%0*X  %s%*s  %s%s", is_long ? 4 : 2, line->offset, hex,
                           HEX_CHARS - (int)g_utf8_strlen(hex, -1), "",
                           pl_listing_is_lost(document, line) ? _("Lost: ") : "", meaning);
}

static void show_row(gpointer item, gpointer list)
{
    PlStreamList *self = list;
    guint index = gtk_list_item_get_position(item);

    update_listing(self);

    g_autofree char *text =
        index < self->listing->len ? describe_line(self, get_line(self, index)) : NULL;
    gtk_inscription_set_text(GTK_INSCRIPTION(gtk_list_item_get_child(item)), text);
}

/* The model only counts the lines, so the list keeps its place, and only its rows get words. */
static void show_lines(PlStreamList *self)
{
    guint count = g_list_model_get_n_items(G_LIST_MODEL(self->lines));
    guint n_kept = MIN(count, self->listing->len);
    g_autofree const char **added = g_new0(const char *, self->listing->len - n_kept + 1);

    for (guint i = 0; i < self->listing->len - n_kept; i++)
        added[i] = "";
    if (count != self->listing->len)
        gtk_string_list_splice(self->lines, n_kept, count - n_kept, added);
    g_ptr_array_foreach(self->rows, show_row, self);
}

static void edit_line(PlStreamList *self, guint index)
{
    PlDocument *document = pl_panel_get_document(self);
    gboolean has_line =
        index < self->listing->len && get_line(self, index)->kind != PL_LINE_DERIVED;
    g_autofree char *hex =
        has_line ? pl_listing_get_hex(document, self->sort, get_line(self, index)) : NULL;

    self->edited = index;
    gtk_editable_set_text(GTK_EDITABLE(self->entry), has_line ? hex : "");
    gtk_widget_set_sensitive(self->entry, has_line && pl_document_is_editable(document));
    gtk_widget_remove_css_class(self->entry, "error");
}

static void show_selection(PlStreamList *self)
{
    PlDocument *document = pl_panel_get_document(self);
    g_autoptr(GHashTable) ids = pl_id_set_new(pl_document_get_selection(document));
    g_autoptr(GtkBitset) selected = gtk_bitset_new_empty();
    g_autoptr(GtkBitset) all = gtk_bitset_new_range(0, self->listing->len);

    for (guint i = 0; i < self->listing->len; i++) {
        PlId item = get_line(self, i)->item;

        /* The document cannot select the header, a page skip or the end marker. */
        if (item != PL_NO_ID ? pl_id_set_has(ids, item)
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

    update_listing(self);
    if (game != self->shown_game || self->scene != self->shown_scene) {
        self->shown_game = game;
        self->shown_scene = self->scene;
        show_lines(self);
    }
    show_selection(self);
}

static void select_lines(PlStreamList *self)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(PlId));

    if (pl_panel_is_refreshing(self))
        return;
    update_listing(self);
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
    g_ptr_array_add(self->rows, item);
    show_row(item, self);
}

static void unbind_line(PlStreamList *self, GtkListItem *item)
{
    g_ptr_array_remove_fast(self->rows, item);
}

static void pl_stream_list_finalize(GObject *object)
{
    g_clear_pointer(&PL_STREAM_LIST(object)->listing, g_array_unref);
    g_ptr_array_unref(PL_STREAM_LIST(object)->rows);
    G_OBJECT_CLASS(pl_stream_list_parent_class)->finalize(object);
}

static void pl_stream_list_class_init(PlStreamListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_stream_list_finalize;
    PL_PANEL_CLASS(klass)->is_text = TRUE;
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
    gtk_widget_class_bind_template_callback(widget_class, unbind_line);
}

static void pl_stream_list_init(PlStreamList *self)
{
    self->rows = g_ptr_array_new();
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
