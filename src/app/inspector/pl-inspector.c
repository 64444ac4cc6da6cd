#include "app/inspector/pl-inspector.h"

#include <glib/gi18n.h>

#include "app/inspector/pl-level-inspector.h"
#include "app/inspector/pl-setup-inspector.h"
#include "app/inspector/pl-thing-inspector.h"
#include "app/widgets/pl-picker.h"
#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-selection.h"
#include "edit/commands/pl-world-commands.h"
#include "edit/views/pl-outline.h"
#include "render/pl-thumbnail.h"

#define THUMBNAIL_SHRINK 4

struct _PlInspector {
    PlPanel parent_instance;

    /* Template children */
    AdwBin *thing_slot, *setup_slot, *level_slot;
    GtkWidget *hint, *grid, *unshare, *adopt;
    GtkLabel *note;
    PlPicker *type, *fields[PL_N_FIELDS]; /* each of these has its field's id */
};

G_DEFINE_FINAL_TYPE(PlInspector, pl_inspector, PL_TYPE_PANEL)

/* The area's type and header */

static char *make_note(PlDocument *document)
{
    if (!pl_document_is_editable(document))
        return g_strdup(_("This is a glitch, and cannot be edited"));

    g_autofree char *sharers =
        pl_outline_list_sharers(pl_document_get_game(document), pl_document_get_place(document));
    return sharers != NULL ? g_strdup_printf(_("Shared: edits also change %s"), sharers) : NULL;
}

static void show_area(PlInspector *self, PlDocument *document)
{
    const PlArea *area = pl_document_get_area(document);

    for (PlField field = 0; field < PL_N_FIELDS; field++)
        pl_picker_set_setting(self->fields[field], document, field,
                              pl_header_get(&area->header, field));
    gtk_widget_set_sensitive(GTK_WIDGET(self->fields[PL_FIELD_TIMER]),
                             area->header.setup.time == 0);
    if (pl_document_is_editing(document))
        return;

    g_autofree char *note = make_note(document);
    pl_label_show_text(self->note, note);
    gtk_widget_set_visible(self->unshare, note != NULL && pl_document_is_editable(document));
    gtk_widget_set_visible(self->adopt, !pl_document_is_editable(document));
    pl_picker_set_value(self->type, area->type, _(pl_area_type_name(area->type)->label), NULL);
    gtk_widget_set_sensitive(self->grid, pl_document_is_editable(document));
}

static PlField find_field(PlInspector *self, const PlPicker *picker)
{
    PlField field = 0;

    while (self->fields[field] != picker)
        field++;
    return field;
}

static void fill_field(PlInspector *self, PlPicker *picker)
{
    pl_picker_add_settings(picker, pl_panel_get_document(self), find_field(self, picker));
}

static void pick_field(PlInspector *self, guint value, PlPicker *picker)
{
    pl_property_set_header(pl_panel_get_document(self), find_field(self, picker), value);
}

static void fill_types(PlInspector *self)
{
    PlDocument *document = pl_panel_get_document(self);
    const PlArea *area = pl_document_get_area(document);
    PlContext context = pl_area_get_context(area, pl_document_get_place(document)->world);

    for (guint i = 0; i < PL_N_AREA_TYPES; i++) {
        context.type = pl_shown_types[i];

        g_autoptr(PlImage) image =
            pl_thumbnail_new(pl_document_get_game(document), area, &context, THUMBNAIL_SHRINK);
        pl_picker_add(self->type, pl_swatch_new(_(pl_area_type_name(context.type)->label), image,
                                                context.type));
    }
}

static void pick_type(PlInspector *self, guint type)
{
    g_autoptr(GError) error = NULL;

    if (!pl_command_set_area_type(pl_panel_get_document(self), type, &error))
        pl_workspace_notice(pl_panel_get_workspace(self), error->message);
}

/* The panel */

static void pl_inspector_refresh(PlPanel *panel)
{
    PlInspector *self = PL_INSPECTOR(panel);
    gboolean has_selection = pl_selection_count(pl_panel_get_document(self)) > 0;

    /* A launch does not wait for the controls of a selection. */
    if (has_selection && adw_bin_get_child(self->thing_slot) == NULL)
        adw_bin_set_child(self->thing_slot, pl_thing_inspector_new(pl_panel_get_workspace(self)));
    gtk_widget_set_visible(GTK_WIDGET(self->thing_slot), has_selection);
    gtk_widget_set_visible(self->hint, pl_selection_is_empty(pl_panel_get_document(self)));
    show_area(self, pl_panel_get_document(self));
}

static void pl_inspector_class_init(PlInspectorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    PL_PANEL_CLASS(klass)->refresh = pl_inspector_refresh;

    g_type_ensure(PL_TYPE_PICKER);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-inspector.ui");
    gtk_widget_class_bind_template_child(widget_class, PlInspector, thing_slot);
    gtk_widget_class_bind_template_child(widget_class, PlInspector, setup_slot);
    gtk_widget_class_bind_template_child(widget_class, PlInspector, level_slot);
    gtk_widget_class_bind_template_child(widget_class, PlInspector, hint);
    gtk_widget_class_bind_template_child(widget_class, PlInspector, grid);
    gtk_widget_class_bind_template_child(widget_class, PlInspector, note);
    gtk_widget_class_bind_template_child(widget_class, PlInspector, unshare);
    gtk_widget_class_bind_template_child(widget_class, PlInspector, adopt);
    gtk_widget_class_bind_template_child(widget_class, PlInspector, type);
    for (PlField field = 0; field < PL_N_FIELDS; field++)
        gtk_widget_class_bind_template_child_full(
            widget_class, pl_field_info(field)->name.id, FALSE,
            (gssize)(offsetof(PlInspector, fields) + field * sizeof(PlPicker *)));
    gtk_widget_class_bind_template_callback(widget_class, fill_types);
    gtk_widget_class_bind_template_callback(widget_class, pick_type);
}

static void pl_inspector_init(PlInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (PlField field = 0; field < PL_N_FIELDS; field++) {
        g_signal_connect_swapped(self->fields[field], "fill", G_CALLBACK(fill_field), self);
        g_signal_connect_swapped(self->fields[field], "picked", G_CALLBACK(pick_field), self);
    }
}

GtkWidget *pl_inspector_new(PlWorkspace *workspace)
{
    PlInspector *self = pl_panel_new(PL_TYPE_INSPECTOR, workspace, "scene-changed",
                                     "selection-changed", "history-changed", NULL);

    adw_bin_set_child(self->setup_slot, pl_setup_inspector_new(workspace));
    adw_bin_set_child(self->level_slot, pl_level_inspector_new(workspace));
    return GTK_WIDGET(self);
}
