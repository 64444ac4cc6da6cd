#include "app/inspector/pl-thing-inspector.h"

#include <glib/gi18n.h>

#include "app/inspector/pl-pipe-inspector.h"
#include "app/widgets/pl-expand-note.h"
#include "app/widgets/pl-metatile-picker.h"
#include "edit/commands/pl-commands.h"
#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-route-commands.h"
#include "edit/views/pl-captions.h"
#include "edit/views/pl-outline.h"
#include "game/model/pl-worlds.h"
#include "level/model/pl-links.h"

#define NO_KIND G_MAXUINT

/* The id of each property's control in the template. Its label is on its left in the grid. */
static const char *const control_ids[PL_N_PROPERTIES] = {
    [PL_PROPERTY_COLUMN] = "column",         [PL_PROPERTY_ROW] = "row",
    [PL_PROPERTY_LENGTH] = "length",         [PL_PROPERTY_HARD_ONLY] = "hard_only",
    [PL_PROPERTY_FLOOR] = "floor",           [PL_PROPERTY_BACKGROUND] = "background",
    [PL_PROPERTY_FOREGROUND] = "foreground", [PL_PROPERTY_LINK_POINTER] = "link_pointer",
    [PL_PROPERTY_LINK_WORLD] = "link_world", [PL_PROPERTY_LINK_PAGE] = "link_page",
    [PL_PROPERTY_METATILE] = "metatile",
};

struct _PlThingInspector {
    PlPanel parent_instance;
    PlSwatchKey key;
    PlThing pictured; /* what the picture shows, in column 0 */

    /* Template children */
    PlPixels *picture;
    GtkLabel *title, *reason;
    PlExpandNote *needs;
    GtkGrid *grid;
    PlPicker *kind;
    GtkWidget *controls[PL_N_PROPERTIES];
    AdwBin *pipe_slot;
    GtkWidget *link_box, *warp_box;
    GtkLabel *destination;
    GtkSpinButton *left, *middle, *right;
};

G_DEFINE_FINAL_TYPE(PlThingInspector, pl_thing_inspector, PL_TYPE_PANEL)

/* Where the selected pipe, vine or warp zone leads */

static gboolean is_warp_selected(PlDocument *document)
{
    PlThing thing = pl_selection_get_single(document);

    return thing.sort == PL_SORT_OBJECT &&
           pl_layout_has(pl_game_get_layout(pl_document_get_game(document)), PL_SYMBOL_WARPS) &&
           (thing.object.kind == PL_OBJECT_WARP_ZONE ||
            pl_area_find_warp_zone(pl_document_get_area(document), &thing.object) != NULL);
}

static void show_warps(PlThingInspector *self, PlDocument *document)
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

static gboolean write_warp(PlThingInspector *self, GtkSpinButton *spin)
{
    if (pl_panel_get_workspace(self) == NULL)
        return FALSE;

    g_autofree char *name =
        pl_game_name_warp(pl_panel_get_game(self), gtk_spin_button_get_value_as_int(spin));
    gtk_editable_set_text(GTK_EDITABLE(spin), name);
    return TRUE;
}

static int read_warp(PlThingInspector *self, double *value, GtkSpinButton *spin)
{
    guint8 destination = gtk_spin_button_get_value_as_int(spin);

    pl_game_parse_warp(pl_panel_get_game(self), gtk_editable_get_text(GTK_EDITABLE(spin)),
                       &destination);
    *value = destination;
    return TRUE;
}

static void set_warp(PlThingInspector *self, GtkSpinButton *spin)
{
    guint pipe = gtk_widget_get_visible(GTK_WIDGET(self->left))
                     ? (spin != self->left) + (spin == self->right)
                     : 0;

    if (!pl_panel_is_refreshing(self))
        pl_exit_set_warp(pl_panel_get_document(self), pipe, gtk_spin_button_get_value_as_int(spin));
}

static void show_exit(PlThingInspector *self, PlDocument *document)
{
    const PlGame *game = pl_document_get_game(document);
    const PlObject *exit_object = pl_exit_get_selected(document);

    gtk_widget_set_visible(self->link_box, exit_object != NULL);
    gtk_widget_set_visible(self->warp_box, is_warp_selected(document));
    if (is_warp_selected(document))
        show_warps(self, document);
    if (exit_object == NULL)
        return;

    g_autofree char *link = pl_caption_exit(game, pl_document_get_place(document),
                                            pl_document_get_area(document), exit_object);
    g_autofree char *text = g_strdup_printf(_("Leads to: %s"), link);
    gtk_label_set_label(self->destination, text);
}

/* Showing the properties */

static PlThing get_selected(PlDocument *document, guint index)
{
    guint count;
    const PlId *ids = pl_selection_get(document, &count);

    return index < count ? pl_thing_find(pl_document_get_area(document), ids[index])
                         : (PlThing){ PL_SORT_NONE };
}

static void show_row(PlThingInspector *self, GtkWidget *control, gboolean visible)
{
    int row;

    gtk_grid_query_child(self->grid, control, NULL, &row, NULL, NULL);
    gtk_widget_set_visible(gtk_grid_get_child_at(self->grid, 0, row), visible);
    gtk_widget_set_visible(control, visible);
}

static void show_kind(PlThingInspector *self, const PlThing *first)
{
    PlDocument *document = pl_panel_get_document(self);
    guint count = pl_selection_count(document);
    gboolean same_sort = TRUE, same_kind = TRUE;

    for (guint i = 1; i < count; i++) {
        PlThing other = get_selected(document, i);

        same_sort &= other.sort == first->sort;
        same_kind &= pl_thing_same_kind(&other, first);
    }

    const char *label = pl_swatch_get_label(document, first);
    guint kind = pl_thing_get_kind(first);
    g_autofree char *many = g_strdup_printf(ngettext("%u Thing", "%u Things", count), count);

    gtk_label_set_label(self->title, count > 1 ? many : label);
    gtk_widget_set_visible(GTK_WIDGET(self->picture), same_kind);
    pl_picker_set_value(self->kind, same_kind ? kind : NO_KIND, same_kind ? label : _("Mixed"),
                        NULL);
    show_row(self, GTK_WIDGET(self->kind), same_sort);
}

static PlField get_field(PlProperty property)
{
    if (property == PL_PROPERTY_FLOOR)
        return PL_FIELD_FLOOR;
    return property == PL_PROPERTY_BACKGROUND ? PL_FIELD_BACKGROUND : PL_FIELD_FOREGROUND;
}

static void show_choice(PlDocument *document, PlPicker *picker, PlProperty property, guint value)
{
    if (property == PL_PROPERTY_METATILE) {
        pl_metatile_picker_set(picker, document, value);
        return;
    }
    if (property != PL_PROPERTY_LINK_POINTER) {
        pl_picker_set_setting(picker, document, get_field(property), value);
        return;
    }

    g_autofree char *name = pl_outline_name_pointer(pl_document_get_game(document), value);
    pl_picker_set_value(picker, value, name, NULL);
}

static void show_number(GtkSpinButton *spin, const PlPropertyValue *value)
{
    gtk_spin_button_set_range(spin, value->min, value->max);
    if (gtk_spin_button_get_value_as_int(spin) != value->value)
        gtk_spin_button_set_value(spin, value->value);
    gtk_widget_set_sensitive(GTK_WIDGET(spin), value->min < value->max);
}

static void show_property(PlThingInspector *self, PlProperty property)
{
    PlDocument *document = pl_panel_get_document(self);
    GtkWidget *control = self->controls[property];
    PlPropertyValue value;
    gboolean applies = pl_property_get(document, property, &value);

    show_row(self, control, applies);
    if (!applies)
        return;
    if (GTK_IS_SPIN_BUTTON(control))
        show_number(GTK_SPIN_BUTTON(control), &value);
    else if (GTK_IS_SWITCH(control))
        gtk_switch_set_active(GTK_SWITCH(control), value.value);
    else
        show_choice(document, PL_PICKER(control), property, value.value);
}

static void pl_thing_inspector_refresh(PlPanel *panel)
{
    PlThingInspector *self = PL_THING_INSPECTOR(panel);
    PlDocument *document = pl_panel_get_document(self);
    PlThing first = get_selected(document, 0);

    if (!pl_document_is_editing(document))
        show_exit(self, document);
    if (first.sort == PL_SORT_NONE)
        return;

    PlThing pictured = pl_swatch_normalise(&first);
    if (pl_swatch_key_update(&self->key, document) || !pl_thing_equal(&pictured, &self->pictured)) {
        g_autoptr(PlArt) art = pl_swatch_art_new(document);

        self->pictured = pictured;
        pl_pixels_set_thing(self->picture, document, art, &pictured);
    }

    g_autofree char *reason = pl_property_get_reason(document);
    pl_label_show_text(self->reason, reason);
    pl_expand_note_set(self->needs, pl_document_get_game(document),
                       pl_thing_is_tile(&first) ? pl_thing_get_needs(&first) : 0);
    show_kind(self, &first);
    for (PlProperty property = 0; property < PL_N_PROPERTIES; property++)
        show_property(self, property);
    gtk_widget_set_sensitive(GTK_WIDGET(self->grid), pl_document_is_editable(document));
}

/* Setting them */

static PlProperty find_property(PlThingInspector *self, gconstpointer control)
{
    PlProperty property = 0;

    while (self->controls[property] != control)
        property++;
    return property;
}

static void set_property(PlThingInspector *self, guint value, GtkWidget *control)
{
    if (!pl_panel_is_refreshing(self))
        pl_property_set(pl_panel_get_document(self), find_property(self, control), (int)value);
}

static void set_number(PlThingInspector *self, GtkSpinButton *spin)
{
    set_property(self, gtk_spin_button_get_value_as_int(spin), GTK_WIDGET(spin));
}

static void set_flag(PlThingInspector *self, GParamSpec *spec, GtkSwitch *control)
{
    set_property(self, gtk_switch_get_active(control), GTK_WIDGET(control));
}

static void fill_choices(PlThingInspector *self, PlPicker *picker)
{
    PlDocument *document = pl_panel_get_document(self);
    const PlGame *game = pl_document_get_game(document);
    PlProperty property = find_property(self, picker);

    if (property == PL_PROPERTY_METATILE) {
        pl_metatile_picker_fill(picker, document);
        return;
    }
    if (property != PL_PROPERTY_LINK_POINTER) {
        pl_picker_add_settings(picker, document, get_field(property));
        return;
    }
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        PlId area = pl_game_get_area_at(game, i)->id;

        if (pl_game_get_area_at(game, i)->series == pl_document_get_area(document)->series)
            pl_picker_add(picker,
                          pl_swatch_new_for_area(game, area, pl_game_get_pointer(game, area)));
    }
}

static void fill_kinds(PlThingInspector *self)
{
    pl_picker_add_kinds(self->kind, pl_panel_get_document(self), self->pictured.sort);
}

static void pick_kind(PlThingInspector *self, guint kind)
{
    PlThing model = pl_thing_for_kind(self->pictured.sort, kind);

    pl_command_retype(pl_panel_get_document(self), &model);
}

static void pl_thing_inspector_class_init(PlThingInspectorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    PL_PANEL_CLASS(klass)->is_text = TRUE;
    PL_PANEL_CLASS(klass)->refresh = pl_thing_inspector_refresh;

    g_type_ensure(PL_TYPE_EXPAND_NOTE);
    g_type_ensure(PL_TYPE_PICKER);
    g_type_ensure(PL_TYPE_PIXELS);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/plumbline/ui/pl-thing-inspector.ui");
    gtk_widget_class_bind_template_child(widget_class, PlThingInspector, picture);
    gtk_widget_class_bind_template_child(widget_class, PlThingInspector, title);
    gtk_widget_class_bind_template_child(widget_class, PlThingInspector, reason);
    gtk_widget_class_bind_template_child(widget_class, PlThingInspector, needs);
    gtk_widget_class_bind_template_child(widget_class, PlThingInspector, grid);
    gtk_widget_class_bind_template_child(widget_class, PlThingInspector, kind);
    for (PlProperty property = 0; property < PL_N_PROPERTIES; property++)
        gtk_widget_class_bind_template_child_full(
            widget_class, control_ids[property], FALSE,
            (gssize)(offsetof(PlThingInspector, controls) + property * sizeof(GtkWidget *)));
    gtk_widget_class_bind_template_child(widget_class, PlThingInspector, pipe_slot);
    gtk_widget_class_bind_template_child(widget_class, PlThingInspector, link_box);
    gtk_widget_class_bind_template_child(widget_class, PlThingInspector, warp_box);
    gtk_widget_class_bind_template_child(widget_class, PlThingInspector, destination);
    gtk_widget_class_bind_template_child(widget_class, PlThingInspector, left);
    gtk_widget_class_bind_template_child(widget_class, PlThingInspector, middle);
    gtk_widget_class_bind_template_child(widget_class, PlThingInspector, right);
    gtk_widget_class_bind_template_callback(widget_class, set_warp);
    gtk_widget_class_bind_template_callback(widget_class, write_warp);
    gtk_widget_class_bind_template_callback(widget_class, read_warp);
    gtk_widget_class_bind_template_callback(widget_class, fill_kinds);
    gtk_widget_class_bind_template_callback(widget_class, pick_kind);
}

static void pl_thing_inspector_init(PlThingInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (PlProperty property = 0; property < PL_N_PROPERTIES; property++) {
        GtkWidget *control = self->controls[property];

        if (GTK_IS_SPIN_BUTTON(control)) {
            gtk_spin_button_set_increments(GTK_SPIN_BUTTON(control), 1, PL_PAGE_COLUMNS);
            g_signal_connect_swapped(control, "value-changed", G_CALLBACK(set_number), self);
        } else if (GTK_IS_SWITCH(control)) {
            g_signal_connect_swapped(control, "notify::active", G_CALLBACK(set_flag), self);
        } else {
            g_signal_connect_swapped(control, "fill", G_CALLBACK(fill_choices), self);
            g_signal_connect_swapped(control, "picked", G_CALLBACK(set_property), self);
        }
    }
}

GtkWidget *pl_thing_inspector_new(PlWorkspace *workspace)
{
    PlThingInspector *self = pl_panel_new(PL_TYPE_THING_INSPECTOR, workspace, "scene-changed",
                                          "selection-changed", "history-changed", NULL);

    adw_bin_set_child(self->pipe_slot, pl_pipe_inspector_new(workspace));
    return GTK_WIDGET(self);
}
