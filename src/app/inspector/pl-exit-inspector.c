#include "app/inspector/pl-exit-inspector.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-exits.h"
#include "edit/commands/pl-selection.h"
#include "game/model/pl-worlds.h"
#include "level/model/pl-links.h"

struct _PlExitInspector {
    PlPanel parent_instance;

    /* Template children */
    GtkWidget *link_box, *warp_box;
    GtkLabel *destination;
    GtkSpinButton *left, *middle, *right;
};

G_DEFINE_FINAL_TYPE(PlExitInspector, pl_exit_inspector, PL_TYPE_PANEL)

static gboolean is_warp_selected(PlDocument *document)
{
    PlThing thing = pl_selection_get_single(document);

    return thing.sort == PL_SORT_OBJECT &&
           pl_layout_has(pl_game_get_layout(pl_document_get_game(document)), PL_SYMBOL_WARPS) &&
           (thing.object.kind == PL_OBJECT_WARP_ZONE ||
            pl_area_find_warp_zone(pl_document_get_area(document), &thing.object) != NULL);
}

gboolean pl_exit_inspector_applies(PlDocument *document)
{
    return pl_exit_get_selected(document) != NULL || is_warp_selected(document);
}

static void show_warps(PlExitInspector *self, PlDocument *document)
{
    GtkSpinButton *pipes[PL_MAX_WARP_PIPES] = { self->left, self->middle, self->right };
    const guint8 *warps = pl_game_get_worlds(pl_document_get_game(document))->warps;
    PlWarpZone zone = pl_exit_get_warp_zone(document);

    for (guint i = 0; i < PL_MAX_WARP_PIPES; i++) {
        gtk_widget_set_visible(GTK_WIDGET(pipes[i]),
                               zone.n_pipes > 1 || (zone.n_pipes == 1 && pipes[i] == self->middle));
        gtk_spin_button_set_range(pipes[i], 0, G_MAXUINT8);
        gtk_spin_button_set_increments(pipes[i], 1, 1);
        gtk_spin_button_set_value(pipes[i], warps[zone.first + i % MAX(zone.n_pipes, 1)]);
    }
}

static gboolean write_warp(PlExitInspector *self, GtkSpinButton *spin)
{
    if (pl_panel_get_workspace(self) == NULL)
        return FALSE;

    g_autofree char *name = pl_game_name_warp(pl_document_get_game(pl_panel_get_document(self)),
                                              gtk_spin_button_get_value_as_int(spin));
    gtk_editable_set_text(GTK_EDITABLE(spin), name);
    return TRUE;
}

static int read_warp(PlExitInspector *self, double *value, GtkSpinButton *spin)
{
    guint8 destination = gtk_spin_button_get_value_as_int(spin);

    pl_game_parse_warp(pl_document_get_game(pl_panel_get_document(self)),
                       gtk_editable_get_text(GTK_EDITABLE(spin)), &destination);
    *value = destination;
    return TRUE;
}

static void pl_exit_inspector_refresh(PlPanel *panel)
{
    PlExitInspector *self = PL_EXIT_INSPECTOR(panel);
    PlDocument *document = pl_panel_get_document(self);
    const PlGame *game = pl_document_get_game(document);
    const PlObject *exit_object = pl_exit_get_selected(document);

    gtk_widget_set_visible(self->link_box, exit_object != NULL);
    gtk_widget_set_visible(self->warp_box, is_warp_selected(document));
    if (is_warp_selected(document))
        show_warps(self, document);
    if (exit_object == NULL)
        return;

    g_autofree char *link = pl_exit_describe_link(game, pl_exit_get_link(document, exit_object));
    g_autofree char *text = g_strdup_printf(_("Leads to: %s"), link);
    gtk_label_set_label(self->destination, text);
}

static void set_warp(PlExitInspector *self, GtkSpinButton *spin)
{
    guint pipe = gtk_widget_get_visible(GTK_WIDGET(self->left))
                     ? (spin != self->left) + (spin == self->right)
                     : 0;

    if (!pl_panel_is_refreshing(self))
        pl_exit_set_warp(pl_panel_get_document(self), pipe, gtk_spin_button_get_value_as_int(spin));
}

static void pl_exit_inspector_class_init(PlExitInspectorClass *klass)
{
    static const char *const document_signals[] = { "history-changed", "selection-changed", NULL };
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    PL_PANEL_CLASS(klass)->document_signals = document_signals;
    PL_PANEL_CLASS(klass)->refresh = pl_exit_inspector_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-exit-inspector.ui");
    gtk_widget_class_bind_template_child(widget_class, PlExitInspector, link_box);
    gtk_widget_class_bind_template_child(widget_class, PlExitInspector, warp_box);
    gtk_widget_class_bind_template_child(widget_class, PlExitInspector, destination);
    gtk_widget_class_bind_template_child(widget_class, PlExitInspector, left);
    gtk_widget_class_bind_template_child(widget_class, PlExitInspector, middle);
    gtk_widget_class_bind_template_child(widget_class, PlExitInspector, right);
    gtk_widget_class_bind_template_callback(widget_class, set_warp);
    gtk_widget_class_bind_template_callback(widget_class, write_warp);
    gtk_widget_class_bind_template_callback(widget_class, read_warp);
}

static void pl_exit_inspector_init(PlExitInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pl_exit_inspector_new(PlWorkspace *workspace)
{
    return pl_panel_new(PL_TYPE_EXIT_INSPECTOR, workspace);
}
