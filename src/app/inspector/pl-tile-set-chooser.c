#include "app/inspector/pl-tile-set-chooser.h"

#include <glib/gi18n.h>

#include "edit/look/pl-setups.h"
#include "game/art/pl-tile-set.h"

struct _PlTileSetChooser {
    PlPanel parent_instance;
    guint made, listed; /* a bit for each set */

    /* Template children */
    GtkDropDown *sets;
    GtkStringList *names;
    GtkWidget *add, *remove;
};

G_DEFINE_FINAL_TYPE(PlTileSetChooser, pl_tile_set_chooser, PL_TYPE_PANEL)

static char *name_set(guint set, gboolean is_made)
{
    /* Translators: a set of tiles. */
    return g_strdup_printf(is_made ? _("Set %u") : _("Set %u (missing)"), set + 1);
}

/* An area may have been brought in with a set that this ROM lacks. */
static void list_sets(PlTileSetChooser *self, guint chosen)
{
    const PlLayout *layout = pl_game_get_layout(pl_panel_get_game(self));
    guint made = 0;

    for (guint set = 0; set < PL_N_TILE_SETS; set++)
        made |= (guint)pl_layout_has_set(layout, set) << set;
    if (made == self->made && (made | 1U << chosen) == self->listed)
        return;
    self->made = made;
    self->listed = made | 1U << chosen;
    gtk_string_list_splice(self->names, 0, g_list_model_get_n_items(G_LIST_MODEL(self->names)),
                           NULL);
    for (guint set = 0; set < PL_N_TILE_SETS; set++) {
        if (self->listed >> set & 1)
            gtk_string_list_take(self->names, name_set(set, (made >> set & 1) != 0));
    }
}

static void pl_tile_set_chooser_refresh(PlPanel *panel)
{
    PlTileSetChooser *self = PL_TILE_SET_CHOOSER(panel);
    PlDocument *document = pl_panel_get_document(self);
    guint chosen = pl_document_get_area(document)->header.setup.tile_set;
    gboolean is_able = pl_game_is_able(pl_panel_get_game(self), PL_ABILITY_TILE_SETS);

    list_sets(self, chosen);
    gtk_drop_down_set_selected(self->sets, __builtin_popcount(self->listed & ((1U << chosen) - 1)));
    gtk_widget_set_sensitive(GTK_WIDGET(self), pl_document_is_editable(document));
    gtk_widget_set_sensitive(GTK_WIDGET(self->sets), is_able || chosen != 0);
    gtk_widget_set_sensitive(self->add, is_able);
    gtk_widget_set_sensitive(self->remove, pl_document_get_tile_set(document) != 0);
}

static void set_to(PlTileSetChooser *self, const char *value)
{
    g_autoptr(GError) error = NULL;

    if (!pl_command_set_setup(pl_panel_get_document(self), PL_SETUP_KEY_TILE_SET, value, &error))
        pl_workspace_notice(pl_panel_get_workspace(self), error->message);
    pl_panel_queue_refresh(self);
}

static void choose_set(PlTileSetChooser *self)
{
    int set = -1;

    if (pl_panel_is_refreshing(self) || self->listed == 0)
        return;
    for (guint i = 0; i <= MIN(gtk_drop_down_get_selected(self->sets), PL_N_TILE_SETS); i++)
        set = g_bit_nth_lsf(self->listed, set);

    g_autofree char *number = g_strdup_printf("%d", set + 1);
    set_to(self, number);
}

static void add_set(PlTileSetChooser *self)
{
    set_to(self, PL_SETUP_NEW);
}

static void remove_set(PlTileSetChooser *self)
{
    guint set = pl_document_get_tile_set(pl_panel_get_document(self));
    guint n_users = pl_game_count_tile_set_users(pl_panel_get_game(self), set);
    g_autofree char *notice =
        g_strdup_printf(ngettext("Removed tile set %u. %u area has set 1 again",
                                 "Removed tile set %u. %u areas have set 1 again", n_users),
                        set + 1, n_users);

    if (set == 0 || !pl_document_can_edit(pl_panel_get_document(self)))
        return;
    pl_command_remove_tile_set(pl_panel_get_document(self));
    pl_workspace_notice(pl_panel_get_workspace(self), notice);
}

static void pl_tile_set_chooser_class_init(PlTileSetChooserClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    PL_PANEL_CLASS(klass)->is_text = TRUE;
    PL_PANEL_CLASS(klass)->refresh = pl_tile_set_chooser_refresh;

    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/plumbline/ui/pl-tile-set-chooser.ui");
    gtk_widget_class_bind_template_child(widget_class, PlTileSetChooser, sets);
    gtk_widget_class_bind_template_child(widget_class, PlTileSetChooser, names);
    gtk_widget_class_bind_template_child(widget_class, PlTileSetChooser, add);
    gtk_widget_class_bind_template_child(widget_class, PlTileSetChooser, remove);
    gtk_widget_class_bind_template_callback(widget_class, choose_set);
    gtk_widget_class_bind_template_callback(widget_class, add_set);
    gtk_widget_class_bind_template_callback(widget_class, remove_set);
}

static void pl_tile_set_chooser_init(PlTileSetChooser *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    pl_widget_set_accessible_label(gtk_widget_get_first_child(GTK_WIDGET(self->sets)),
                                   _("Tile Set"));
}

GtkWidget *pl_tile_set_chooser_new(PlWorkspace *workspace)
{
    return pl_panel_new(PL_TYPE_TILE_SET_CHOOSER, workspace, "history-changed", "place-changed",
                        NULL);
}
