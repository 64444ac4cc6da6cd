#include "app/inspector/pl-inspector.h"

#include "app/inspector/pl-area-inspector.h"
#include "app/inspector/pl-exit-inspector.h"
#include "app/inspector/pl-level-inspector.h"
#include "app/inspector/pl-thing-inspector.h"
#include "edit/commands/pl-selection.h"

struct _PlInspector {
    PlPanel parent_instance;

    /* Template children */
    AdwBin *thing_slot, *exit_slot, *area_slot, *level_slot;
    GtkWidget *hint;
};

G_DEFINE_FINAL_TYPE(PlInspector, pl_inspector, PL_TYPE_PANEL)

/* Each part is built when it is first needed. */
static void show_part(PlInspector *self, AdwBin *slot, GtkWidget *(*build)(PlWorkspace *),
                      gboolean shown)
{
    if (shown && adw_bin_get_child(slot) == NULL)
        adw_bin_set_child(slot, build(pl_panel_get_workspace(self)));
    gtk_widget_set_visible(GTK_WIDGET(slot), shown);
}

static void pl_inspector_refresh(PlPanel *panel)
{
    PlInspector *self = PL_INSPECTOR(panel);
    gboolean has_selection = pl_selection_count(pl_panel_get_document(self)) > 0;

    show_part(self, self->thing_slot, pl_thing_inspector_new, has_selection);
    show_part(self, self->exit_slot, pl_exit_inspector_new,
              pl_exit_inspector_applies(pl_panel_get_document(self)));
    show_part(self, self->area_slot, pl_area_inspector_new, TRUE);
    show_part(self, self->level_slot, pl_level_inspector_new, TRUE);
    gtk_widget_set_visible(self->hint, !has_selection);
}

static void pl_inspector_class_init(PlInspectorClass *klass)
{
    static const char *const document_signals[] = { "selection-changed", "history-changed", NULL };
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    PL_PANEL_CLASS(klass)->document_signals = document_signals;
    PL_PANEL_CLASS(klass)->refresh = pl_inspector_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-inspector.ui");
    gtk_widget_class_bind_template_child(widget_class, PlInspector, thing_slot);
    gtk_widget_class_bind_template_child(widget_class, PlInspector, area_slot);
    gtk_widget_class_bind_template_child(widget_class, PlInspector, hint);
    gtk_widget_class_bind_template_child(widget_class, PlInspector, exit_slot);
    gtk_widget_class_bind_template_child(widget_class, PlInspector, level_slot);
}

static void pl_inspector_init(PlInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pl_inspector_new(PlWorkspace *workspace)
{
    return pl_panel_new(PL_TYPE_INSPECTOR, workspace);
}
