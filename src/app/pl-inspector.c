#include "app/pl-inspector.h"

#include "app/pl-area-inspector.h"
#include "app/pl-level-inspector.h"
#include "app/pl-thing-inspector.h"
#include "app/pl-way-inspector.h"
#include "edit/pl-selection.h"

struct _PlInspector {
    PlPanel parent_instance;

    /* Template children */
    AdwBin *thing_slot, *way_slot, *area_slot, *level_slot;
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
    show_part(self, self->way_slot, pl_way_inspector_new,
              pl_way_inspector_applies(pl_panel_get_document(self)));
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
    gtk_widget_class_bind_template_child(widget_class, PlInspector, way_slot);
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
