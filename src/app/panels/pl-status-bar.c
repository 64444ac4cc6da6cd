#include "app/panels/pl-status-bar.h"

#include <glib/gi18n.h>

#include "edit/things/pl-brushes.h"
#include "edit/views/pl-status.h"

struct _PlStatusBar {
    PlPanel parent_instance;
    gboolean knows_space; /* counting it takes the whole game, so pointing does not redo it */

    /* Template children */
    GtkInscription *message;
    GtkLabel *objects, *enemies, *space;
    GtkWidget *builder;
};

G_DEFINE_FINAL_TYPE(PlStatusBar, pl_status_bar, PL_TYPE_PANEL)

static const char *get_label(PlDocument *document, const PlThing *thing)
{
    return pl_thing_get_label(thing, pl_game_get_catalogue(pl_document_get_game(document)),
                              pl_document_get_scene(document)->header.style);
}

static char *make_message(PlWorkspace *workspace)
{
    PlDocument *document = pl_workspace_get_document(workspace);
    const PlThing *browsed = pl_workspace_get_browsed(workspace);
    const PlThing *brush = pl_workspace_get_brush(workspace);
    int column, row;

    if (browsed != NULL && !pl_brushes_has_behaviour(pl_document_get_game(document), browsed))
        return g_strdup_printf(_("%s (not in this game)"), get_label(document, browsed));
    if (browsed != NULL)
        return g_strdup_printf(_("%s: click to pick it up, or drag it to the level"),
                               get_label(document, browsed));
    if (pl_workspace_get_cell(workspace, &column, &row))
        return pl_status_describe_cell(document, column, row);
    if (brush != NULL)
        return g_strdup_printf(_("%s: click in the level to place it; Esc puts it away"),
                               get_label(document, brush));
    return g_strdup(_("Point at a tile to see why it looks as it does"));
}

static void show_budget(GtkLabel *label, PlDocument *document, PlBudget budget)
{
    gboolean exceeded;
    g_autofree char *text = pl_status_describe_budget(document, budget, &exceeded);

    gtk_label_set_label(label, text);
    pl_widget_set_style(label, "exceeded", exceeded);
}

static void pl_status_bar_refresh(PlPanel *panel)
{
    PlStatusBar *self = PL_STATUS_BAR(panel);
    PlDocument *document = pl_panel_get_document(self);
    g_autofree char *message = make_message(pl_panel_get_workspace(self));

    gtk_inscription_set_text(self->message, message);
    gtk_widget_set_visible(self->builder,
                           pl_document_get_scene(document)->builder == PL_BUILDER_CARTRIDGE);
    show_budget(self->objects, document, PL_BUDGET_OBJECTS);
    show_budget(self->enemies, document, PL_BUDGET_ENEMIES);
    if (!self->knows_space)
        show_budget(self->space, document, PL_BUDGET_SPACE);
    self->knows_space = TRUE;
}

static void forget_space(PlStatusBar *self)
{
    self->knows_space = FALSE;
}

static void pl_status_bar_class_init(PlStatusBarClass *klass)
{
    static const char *const document_signals[] = { "changed", "place-changed", "scene-changed",
                                                    NULL };
    static const char *const workspace_signals[] = { "cell-changed", "browsed-changed",
                                                     "brush-changed", NULL };
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    PlPanelClass *panel_class = PL_PANEL_CLASS(klass);

    panel_class->document_signals = document_signals;
    panel_class->workspace_signals = workspace_signals;
    panel_class->is_text = TRUE;
    panel_class->refresh = pl_status_bar_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-status-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, PlStatusBar, message);
    gtk_widget_class_bind_template_child(widget_class, PlStatusBar, objects);
    gtk_widget_class_bind_template_child(widget_class, PlStatusBar, enemies);
    gtk_widget_class_bind_template_child(widget_class, PlStatusBar, space);
    gtk_widget_class_bind_template_child(widget_class, PlStatusBar, builder);
}

static void pl_status_bar_init(PlStatusBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pl_status_bar_new(PlWorkspace *workspace)
{
    GtkWidget *self = pl_panel_new(PL_TYPE_STATUS_BAR, workspace);

    g_signal_connect_object(pl_workspace_get_document(workspace), "changed",
                            G_CALLBACK(forget_space), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(pl_workspace_get_document(workspace), "place-changed",
                            G_CALLBACK(forget_space), self, G_CONNECT_SWAPPED);
    return self;
}
