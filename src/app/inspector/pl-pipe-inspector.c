#include "app/inspector/pl-pipe-inspector.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-expand-note.h"
#include "edit/commands/pl-route-commands.h"

struct _PlPipeInspector {
    PlPanel parent_instance;

    /* Template children */
    GtkWidget *box, *plant_box;
    GtkDropDown *plant;
    GtkStringList *plant_names;
    GtkCheckButton *own_link;
    PlExpandNote *note;
};

G_DEFINE_FINAL_TYPE(PlPipeInspector, pl_pipe_inspector, PL_TYPE_PANEL)

/* Each returns the ability that its control needs, or 0 if that is hidden. */

static PlAbilities show_plant(PlPipeInspector *self, PlDocument *document)
{
    PlPlant plant = PL_PLANT_USUAL;
    gboolean applies = pl_pipes_get_plant(document, &plant);

    gtk_widget_set_visible(self->plant_box, applies);
    gtk_drop_down_set_selected(self->plant, plant);
    /* A choice that came from another ROM can be taken back. */
    gtk_widget_set_sensitive(GTK_WIDGET(self->plant),
                             plant != PL_PLANT_USUAL ||
                                 pl_game_is_able(pl_panel_get_game(self), PL_ABILITY_PLANTS));
    return applies ? PL_ABILITY_PLANTS : 0;
}

static PlAbilities show_link(PlPipeInspector *self, PlDocument *document)
{
    const PlObject *exit_object = pl_exit_get_selected(document);
    const PlEnemy *link = exit_object != NULL ? pl_exit_get_link(document, exit_object) : NULL;

    gtk_widget_set_visible(GTK_WIDGET(self->own_link), exit_object != NULL);
    gtk_check_button_set_active(self->own_link, link != NULL && link->link.is_own);
    gtk_widget_set_sensitive(GTK_WIDGET(self->own_link),
                             link != NULL &&
                                 pl_game_is_able(pl_panel_get_game(self), PL_ABILITY_OWN_LINKS));
    return exit_object != NULL ? PL_ABILITY_OWN_LINKS : 0;
}

static void pl_pipe_inspector_refresh(PlPanel *panel)
{
    PlPipeInspector *self = PL_PIPE_INSPECTOR(panel);
    PlDocument *document = pl_panel_get_document(self);
    PlAbilities needs = show_plant(self, document) | show_link(self, document);

    pl_expand_note_set(self->note, pl_panel_get_game(self), needs);
    gtk_widget_set_sensitive(self->box, pl_document_is_editable(document));
}

static void set_plant(PlPipeInspector *self)
{
    if (pl_panel_get_workspace(self) == NULL || pl_panel_is_refreshing(self))
        return;
    pl_pipes_set_plant(pl_panel_get_document(self), gtk_drop_down_get_selected(self->plant));
    pl_panel_queue_refresh(self);
}

static void set_own_link(PlPipeInspector *self)
{
    if (!pl_panel_is_refreshing(self))
        pl_exit_set_own_link(pl_panel_get_document(self),
                             gtk_check_button_get_active(self->own_link));
}

static void pl_pipe_inspector_class_init(PlPipeInspectorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    PL_PANEL_CLASS(klass)->refresh = pl_pipe_inspector_refresh;

    g_type_ensure(PL_TYPE_EXPAND_NOTE);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-pipe-inspector.ui");
    gtk_widget_class_bind_template_child(widget_class, PlPipeInspector, box);
    gtk_widget_class_bind_template_child(widget_class, PlPipeInspector, plant_box);
    gtk_widget_class_bind_template_child(widget_class, PlPipeInspector, plant);
    gtk_widget_class_bind_template_child(widget_class, PlPipeInspector, plant_names);
    gtk_widget_class_bind_template_child(widget_class, PlPipeInspector, own_link);
    gtk_widget_class_bind_template_child(widget_class, PlPipeInspector, note);
    gtk_widget_class_bind_template_callback(widget_class, set_plant);
    gtk_widget_class_bind_template_callback(widget_class, set_own_link);
}

static void pl_pipe_inspector_init(PlPipeInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (PlPlant plant = 0; plant < PL_N_PLANTS; plant++)
        gtk_string_list_append(self->plant_names, _(pl_plant_names()[plant].label));
}

GtkWidget *pl_pipe_inspector_new(PlWorkspace *workspace)
{
    return pl_panel_new(PL_TYPE_PIPE_INSPECTOR, workspace, "selection-changed", "history-changed",
                        NULL);
}
