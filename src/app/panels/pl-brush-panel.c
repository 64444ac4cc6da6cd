/* Pictures of what can be placed, to click and so pick up, or to drag. */
#include "app/panels/pl-panels.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-expand-note.h"
#include "app/widgets/pl-metatile-picker.h"
#include "edit/things/pl-brushes.h"

G_DECLARE_FINAL_TYPE(PlBrushPanel, pl_brush_panel, PL, BRUSH_PANEL, PlPanel)
struct _PlBrushPanel {
    PlPanel parent_instance;
    PlSort sort;
    guint group;
    GtkWidget *tooltip; /* owned; for the entry being browsed, once it has been asked for */

    /* What the entries were made of */
    PlSwatchKey key;
    guint listed_group;
    char *listed_search;

    /* Template children */
    GtkEditable *search;
    GtkBox *groups;
    PlPicker *metatile;
    PlExpandNote *needs;
    GtkFlowBox *entries;
    GtkWidget *no_results;
};

G_DEFINE_FINAL_TYPE(PlBrushPanel, pl_brush_panel, PL_TYPE_PANEL)

static PlSwatch *get_entry(PlBrushPanel *self, int index)
{
    return (PlSwatch *)gtk_flow_box_get_child_at_index(self->entries, index);
}

static PlSwatch *get_swatch(gpointer controller)
{
    return PL_SWATCH(gtk_event_controller_get_widget(controller));
}

static void browse(PlBrushPanel *self, const PlThing *entry)
{
    g_clear_object(&self->tooltip);
    pl_workspace_set_browsed(pl_panel_get_workspace(self), entry);
}

static void browse_focused(GtkEventControllerFocus *controller, PlBrushPanel *self)
{
    browse(self, pl_swatch_get_thing(get_swatch(controller)));
}

static void browse_pointed(GtkEventControllerMotion *controller, double x, double y,
                           PlBrushPanel *self)
{
    browse(self, pl_swatch_get_thing(get_swatch(controller)));
}

static void stop_browsing(PlBrushPanel *self)
{
    browse(self, NULL);
}

static GdkContentProvider *prepare_drag(GtkDragSource *source)
{
    PlSwatch *swatch = get_swatch(source);
    GtkWidget *pixels = GTK_WIDGET(pl_swatch_get_pixels(swatch));
    g_autoptr(GdkPaintable) live = gtk_widget_paintable_new(pixels);
    g_autoptr(GdkPaintable) icon = gdk_paintable_get_current_image(live);

    /* Up and to the left, so as not to hide the canvas's ghost. */
    gtk_drag_source_set_icon(source, icon, gtk_widget_get_width(pixels),
                             gtk_widget_get_height(pixels));
    return gdk_content_provider_new_typed(PL_TYPE_THING, pl_swatch_get_thing(swatch));
}

/* Compare is behind this panel, so what depends on the context brings a small one of its own. */
static gboolean show_contexts(PlSwatch *swatch, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip, PlBrushPanel *self)
{
    if (self->tooltip == NULL) {
        self->tooltip =
            pl_compare_tooltip_new(pl_panel_get_document(self), pl_swatch_get_thing(swatch));
        if (self->tooltip == NULL)
            return FALSE;
        g_object_ref_sink(self->tooltip);
    }
    gtk_tooltip_set_custom(tooltip, self->tooltip);
    return TRUE;
}

static void add_entry(PlBrushPanel *self, PlArt *art, const PlThing *thing)
{
    GtkWidget *swatch =
        GTK_WIDGET(pl_swatch_new_for_thing(pl_panel_get_document(self), art, thing));
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *focus = gtk_event_controller_focus_new();
    GtkDragSource *drag = gtk_drag_source_new();

    g_signal_connect_object(motion, "enter", G_CALLBACK(browse_pointed), self, 0);
    pl_listen(self, motion, "leave", G_CALLBACK(stop_browsing));
    g_signal_connect_object(focus, "enter", G_CALLBACK(browse_focused), self, 0);
    pl_listen(self, focus, "leave", G_CALLBACK(stop_browsing));
    g_signal_connect(drag, "prepare", G_CALLBACK(prepare_drag), NULL);
    g_signal_connect_object(swatch, "query-tooltip", G_CALLBACK(show_contexts), self, 0);
    gtk_widget_add_controller(swatch, motion);
    gtk_widget_add_controller(swatch, focus);
    gtk_widget_add_controller(swatch, GTK_EVENT_CONTROLLER(drag));
    gtk_flow_box_append(self->entries, swatch);
}

static void fill_entries(PlBrushPanel *self)
{
    PlDocument *document = pl_panel_get_document(self);
    const PlGame *game = pl_document_get_game(document);
    gboolean is_searching = *self->listed_search != '\0';
    g_autoptr(PlArt) art = pl_swatch_art_new(document);
    g_autoptr(GArray) things =
        is_searching
            ? pl_brushes_search(game, self->sort, self->key.header.style, self->listed_search)
            : pl_brushes_list_group(game, self->sort, self->group);
    PlSwatch *old;

    while ((old = get_entry(self, 0)) != NULL)
        gtk_flow_box_remove(self->entries, GTK_WIDGET(old));
    for (guint i = 0; i < things->len; i++)
        add_entry(self, art, &g_array_index(things, PlThing, i));
    gtk_widget_set_visible(self->no_results, things->len == 0);
    pl_widget_set_style(self->groups, "searching", is_searching);
}

static void update_entries(PlBrushPanel *self)
{
    const char *search = gtk_editable_get_text(self->search);

    if (!pl_swatch_key_update(&self->key, pl_panel_get_document(self)) &&
        self->group == self->listed_group && g_strcmp0(search, self->listed_search) == 0)
        return;
    self->listed_group = self->group;
    g_free(self->listed_search);
    self->listed_search = g_strdup(search);
    g_clear_object(&self->tooltip);
    fill_entries(self);
}

static gboolean is_held(PlBrushPanel *self, PlSwatch *swatch)
{
    const PlThing *brush = pl_workspace_get_brush(pl_panel_get_workspace(self));

    return brush != NULL && pl_thing_same_kind(brush, pl_swatch_get_thing(swatch));
}

/* A tile in hand has a metatile to choose. */
static void show_brush(PlBrushPanel *self)
{
    const PlThing *brush = pl_workspace_get_brush(pl_panel_get_workspace(self));
    gboolean is_tile = brush != NULL && pl_thing_is_tile(brush);

    gtk_widget_set_visible(GTK_WIDGET(self->metatile), is_tile);
    pl_expand_note_set(self->needs, pl_panel_get_game(self),
                       is_tile ? pl_thing_get_needs(brush) : 0);
    if (is_tile)
        pl_metatile_picker_set(self->metatile, pl_panel_get_document(self), brush->object.metatile);
}

static void pl_brush_panel_refresh(PlPanel *panel)
{
    PlBrushPanel *self = PL_BRUSH_PANEL(panel);
    PlDocument *document = pl_panel_get_document(self);
    PlSwatch *swatch;

    update_entries(self);
    show_brush(self);
    for (int i = 0; (swatch = get_entry(self, i)) != NULL; i++)
        pl_swatch_set_chosen(swatch, is_held(self, swatch));
    gtk_widget_set_sensitive(GTK_WIDGET(self->entries), pl_document_is_editable(document));
}

static void hold(PlBrushPanel *self, const PlThing *brush)
{
    pl_workspace_set_brush(pl_panel_get_workspace(self), brush);
    gtk_widget_activate_action(GTK_WIDGET(self), "canvas.focus", NULL);
}

static void fill_metatiles(PlBrushPanel *self)
{
    pl_metatile_picker_fill(self->metatile, pl_panel_get_document(self));
}

static void hold_metatile(PlBrushPanel *self, guint metatile)
{
    PlThing tile = pl_thing_for_object(PL_OBJECT_TILE);

    tile.object.metatile = metatile;
    hold(self, &tile);
}

static void toggle_entry(PlBrushPanel *self, PlSwatch *swatch)
{
    hold(self, is_held(self, swatch) ? NULL : pl_swatch_get_thing(swatch));
}

static void hold_first_entry(PlBrushPanel *self)
{
    /* Keys can come faster than frames. */
    update_entries(self);
    if (get_entry(self, 0) != NULL)
        hold(self, pl_swatch_get_thing(get_entry(self, 0)));
}

static void stop_search(PlBrushPanel *self)
{
    gtk_editable_set_text(self->search, "");
    hold(self, NULL);
}

static gboolean focus_entries(GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
    PlBrushPanel *self = user_data;

    update_entries(self);
    return get_entry(self, 0) != NULL && pl_swatch_focus(get_entry(self, 0));
}

static void show_group(PlBrushPanel *self, GtkWidget *button)
{
    self->group = 0;
    while ((button = gtk_widget_get_prev_sibling(button)) != NULL)
        self->group++;
    gtk_editable_set_text(self->search, "");
    pl_panel_queue_refresh(self);
}

static gboolean pl_brush_panel_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(PL_BRUSH_PANEL(widget)->search));
}

static void pl_brush_panel_finalize(GObject *object)
{
    g_clear_object(&PL_BRUSH_PANEL(object)->tooltip);
    g_free(PL_BRUSH_PANEL(object)->listed_search);
    G_OBJECT_CLASS(pl_brush_panel_parent_class)->finalize(object);
}

static void pl_brush_panel_class_init(PlBrushPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_brush_panel_finalize;
    widget_class->grab_focus = pl_brush_panel_grab_focus;
    PL_PANEL_CLASS(klass)->refresh = pl_brush_panel_refresh;

    g_type_ensure(PL_TYPE_EXPAND_NOTE);
    g_type_ensure(PL_TYPE_PICKER);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-brush-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, PlBrushPanel, search);
    gtk_widget_class_bind_template_child(widget_class, PlBrushPanel, groups);
    gtk_widget_class_bind_template_child(widget_class, PlBrushPanel, metatile);
    gtk_widget_class_bind_template_child(widget_class, PlBrushPanel, needs);
    gtk_widget_class_bind_template_child(widget_class, PlBrushPanel, entries);
    gtk_widget_class_bind_template_child(widget_class, PlBrushPanel, no_results);
    gtk_widget_class_bind_template_callback(widget_class, pl_panel_queue_refresh);
    gtk_widget_class_bind_template_callback(widget_class, hold_first_entry);
    gtk_widget_class_bind_template_callback(widget_class, stop_search);
    gtk_widget_class_bind_template_callback(widget_class, toggle_entry);
    gtk_widget_class_bind_template_callback(widget_class, fill_metatiles);
    gtk_widget_class_bind_template_callback(widget_class, hold_metatile);
}

static void pl_brush_panel_init(PlBrushPanel *self)
{
    GtkEventController *keys = gtk_shortcut_controller_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Down, 0),
                         gtk_callback_action_new(focus_entries, self, NULL)));
    gtk_widget_add_controller(GTK_WIDGET(self->search), keys);
}

static GtkWidget *brush_panel_new(PlWorkspace *workspace, PlSort sort)
{
    PlBrushPanel *self =
        pl_panel_new(pl_brush_panel_get_type(), workspace, "scene-changed", "brush-changed", NULL);
    GtkWidget *first = NULL;

    self->sort = sort;
    pl_widget_set_accessible_label(self->entries,
                                   sort == PL_SORT_OBJECT ? _("Objects") : _("Enemies"));
    for (guint group = 0; group < pl_brushes_count_groups(sort); group++) {
        GtkWidget *button = g_object_new(
            GTK_TYPE_TOGGLE_BUTTON, "label", pl_brushes_get_group_label(sort, group), "has-frame",
            FALSE, "focus-on-click", FALSE, "group", first, "active", first == NULL, NULL);

        g_signal_connect_swapped(button, "clicked", G_CALLBACK(show_group), self);
        gtk_box_append(self->groups, button);
        first = gtk_widget_get_first_child(GTK_WIDGET(self->groups));
    }
    return GTK_WIDGET(self);
}

GtkWidget *pl_brush_panel_new_for_objects(PlWorkspace *workspace)
{
    return brush_panel_new(workspace, PL_SORT_OBJECT);
}

GtkWidget *pl_brush_panel_new_for_enemies(PlWorkspace *workspace)
{
    return brush_panel_new(workspace, PL_SORT_ENEMY);
}
