#include "app/window/pl-editor-view.h"

#include <glib/gi18n.h>

#include "app/canvas/pl-minimap.h"
#include "app/inspector/pl-inspector.h"
#include "app/look/pl-look-pane.h"
#include "app/music/pl-music-page.h"
#include "app/pages/pl-pages.h"
#include "app/panels/pl-panels.h"
#include "app/widgets/pl-settings.h"

struct _PlEditorView {
    AdwBin parent_instance;
    PlWorkspace *workspace; /* owned */
    PlCanvas *canvas;

    /* Template children */
    AdwBin *sidebar_slot, *inspector_slot, *status_slot, *minimap_slot, *toolbar_slot, *look_slot;
    GtkWidget *panel_box, *sidebar_box, *status_box;
    GtkStack *canvas_slot, *panels, *centre, *pages;
    GtkScrolledWindow *scroller;
    AdwToastOverlay *toasts;
};

G_DEFINE_FINAL_TYPE(PlEditorView, pl_editor_view, ADW_TYPE_BIN)

typedef struct {
    const char *name, *title;
    GtkWidget *(*build)(PlWorkspace *workspace);
} Panel;

/* The panels below the canvas, and the pages that take the place of both. */
static const Panel panels[] = {
    { "paint", N_("Paint"), pl_paint_panel_new },
    { "objects", N_("Objects"), pl_brush_panel_new_for_objects },
    { "enemies", N_("Enemies"), pl_brush_panel_new_for_enemies },
    { "pieces", N_("Pieces"), pl_piece_panel_new },
    { "compare", N_("Compare"), pl_compare_panel_new },
    { "problems", N_("Problems"), pl_problems_panel_new },
    { "stream", N_("Stream"), pl_stream_list_new_pair },
    { NULL },
};

static const Panel pages[] = {
    { "music", N_("Music"), pl_music_page_new },
    { "worlds", N_("Worlds"), pl_worlds_page_new },
    { "atlas", N_("Glitch Worlds"), pl_atlas_page_new },
    { "space", N_("Space"), pl_space_page_new },
    { "types", N_("All Four Types"), pl_type_stack_new },
    { NULL },
};

/* Each is built when it is first shown. */
static void build_shown(PlEditorView *self, GParamSpec *spec, GtkStack *stack)
{
    const char *name = gtk_stack_get_visible_child_name(stack);
    AdwBin *slot = ADW_BIN(gtk_stack_get_visible_child(stack));

    for (const Panel *panel = stack == self->panels ? panels : pages; panel->name != NULL; panel++)
        if (g_strcmp0(panel->name, name) == 0 && adw_bin_get_child(slot) == NULL)
            adw_bin_set_child(slot, panel->build(self->workspace));
}

gboolean pl_editor_view_shows_music(PlEditorView *self)
{
    return g_str_equal(gtk_stack_get_visible_child_name(self->centre), "pages") &&
           g_str_equal(gtk_stack_get_visible_child_name(self->pages), "music");
}

/* The Music page has a list and a status of its own, and has nothing to do with the area. */
static void follow_page(PlEditorView *self)
{
    gtk_widget_set_visible(self->sidebar_box, !pl_editor_view_shows_music(self));
    gtk_widget_set_visible(self->status_box, !pl_editor_view_shows_music(self));
    g_signal_emit_by_name(self, "page-changed");
}

static void fill_stack(PlEditorView *self, GtkStack *stack, const Panel *panel)
{
    for (; panel->name != NULL; panel++)
        gtk_stack_add_titled(stack, adw_bin_new(), panel->name, _(panel->title));
    pl_listen(self, stack, "notify::visible-child", G_CALLBACK(build_shown));
}

static void count_problems(PlEditorView *self)
{
    const GArray *problems = pl_workspace_get_own_problems(self->workspace);
    GtkStackPage *page =
        gtk_stack_get_page(self->panels, gtk_stack_get_child_by_name(self->panels, "problems"));
    g_autofree char *title = problems->len > 0 ? g_strdup_printf(_("Problems (%u)"), problems->len)
                                               : g_strdup(_("Problems"));

    if (!g_str_equal(title, gtk_stack_page_get_title(page)))
        gtk_stack_page_set_title(page, title);
    gtk_stack_page_set_needs_attention(page, pl_problems_count_errors(problems) > 0);
}

static gboolean name_zoom(GBinding *binding, const GValue *zoom, GValue *label, gpointer data)
{
    g_value_take_string(label, g_strdup_printf("%d×", g_value_get_int(zoom)));
    return TRUE;
}

static void add_view_tools(PlEditorView *self)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/plumbline/ui/pl-view-tools.ui");

    adw_bin_set_child(self->toolbar_slot, GTK_WIDGET(gtk_builder_get_object(builder, "tools")));
    g_object_bind_property_full(self->canvas, "zoom",
                                gtk_builder_get_object(builder, "zoom_button"), "label",
                                G_BINDING_SYNC_CREATE, name_zoom, NULL, NULL, NULL);
}

/* All but the canvas comes after the first picture, or when it is asked for. */
static void add_surroundings(PlEditorView *self)
{
    if (adw_bin_get_child(self->sidebar_slot) != NULL)
        return;
    add_view_tools(self);
    adw_bin_set_child(self->sidebar_slot, pl_levels_panel_new(self->workspace));
    adw_bin_set_child(self->inspector_slot, pl_inspector_new(self->workspace));
    adw_bin_set_child(self->status_slot, pl_status_bar_new(self->workspace));
    fill_stack(self, self->panels, panels);
    fill_stack(self, self->pages, pages);
    pl_listen(self, self->centre, "notify::visible-child", G_CALLBACK(follow_page));
    pl_listen(self, self->pages, "notify::visible-child", G_CALLBACK(follow_page));
    build_shown(self, NULL, self->panels);
    count_problems(self);
    pl_listen(self, self->workspace, "problems-changed", G_CALLBACK(count_problems));
}

/* The minimap does the work of a scroll bar. */
static gboolean choose_scroll_bar(GValue *policy, GVariant *show_minimap, gpointer data)
{
    g_value_set_enum(policy, g_variant_get_boolean(show_minimap) ? GTK_POLICY_EXTERNAL
                                                                 : GTK_POLICY_AUTOMATIC);
    return TRUE;
}

static void add_canvas(PlEditorView *self)
{
    self->canvas = PL_CANVAS(pl_canvas_new(self->workspace));
    gtk_scrolled_window_set_child(self->scroller, GTK_WIDGET(self->canvas));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "canvas", pl_canvas_get_actions(self->canvas));
    adw_bin_set_child(
        self->minimap_slot,
        pl_minimap_new(self->workspace, gtk_scrolled_window_get_hadjustment(self->scroller)));
    g_settings_bind_with_mapping(pl_settings_get(), "show-minimap", self->scroller,
                                 "hscrollbar-policy", G_SETTINGS_BIND_GET, choose_scroll_bar, NULL,
                                 NULL, NULL);
}

GtkWidget *pl_editor_view_new(PlWorkspace *workspace)
{
    g_return_val_if_fail(PL_IS_WORKSPACE(workspace), NULL);

    PlEditorView *self = g_object_new(PL_TYPE_EDITOR_VIEW, NULL);
    self->workspace = g_object_ref(workspace);
    add_canvas(self);
    pl_later(self, G_CALLBACK(add_surroundings));
    return GTK_WIDGET(self);
}

PlCanvas *pl_editor_view_get_canvas(PlEditorView *self)
{
    return self->canvas;
}

AdwToastOverlay *pl_editor_view_get_toasts(PlEditorView *self)
{
    return gtk_widget_get_mapped(GTK_WIDGET(self->toasts)) ? self->toasts : NULL;
}

void pl_editor_view_replace_canvas(PlEditorView *self, GtkWidget *widget)
{
    GtkWidget *old_widget = gtk_stack_get_child_by_name(self->canvas_slot, "guest");

    if (old_widget != NULL)
        gtk_stack_remove(self->canvas_slot, old_widget);
    if (widget != NULL)
        gtk_stack_add_named(self->canvas_slot, widget, "guest");
    gtk_stack_set_visible_child_name(self->canvas_slot, widget != NULL ? "guest" : "canvas");
    pl_editor_view_show_page(self, NULL);
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void focus_side(AdwBin *slot, const char *setting)
{
    g_settings_set_boolean(pl_settings_get(), setting, TRUE);
    gtk_widget_set_visible(GTK_WIDGET(slot), TRUE);
    pl_bin_focus_child(slot);
}

/* With one child hidden, GTK 4.8's paned still takes the clicks where its handle last was. */
static void enable_handle(GtkWidget *paned, gboolean enabled)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(paned);

    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

        if (GTK_IS_GESTURE(controller))
            gtk_event_controller_set_propagation_phase(
                GTK_EVENT_CONTROLLER(controller), enabled ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
    }
}

/* The Look pane takes the room of the inspector and of the panels. */
static void arrange_look(PlEditorView *self, gboolean is_shown)
{
    gtk_widget_set_visible(GTK_WIDGET(self->look_slot), is_shown);
    gtk_widget_set_visible(self->panel_box, !is_shown);
    enable_handle(gtk_widget_get_parent(self->panel_box), !is_shown);
    gtk_widget_set_visible(GTK_WIDGET(self->inspector_slot),
                           !is_shown &&
                               g_settings_get_boolean(pl_settings_get(), "show-inspector"));
}

void pl_editor_view_show_look(PlEditorView *self, const char *name)
{
    pl_editor_view_show_page(self, NULL);
    arrange_look(self, name != NULL);
    if (name == NULL) {
        gtk_widget_grab_focus(GTK_WIDGET(self));
        return;
    }
    if (adw_bin_get_child(self->look_slot) == NULL)
        adw_bin_set_child(self->look_slot, pl_look_pane_new(self->workspace));
    pl_look_pane_show(PL_LOOK_PANE(adw_bin_get_child(self->look_slot)), name);
}

void pl_editor_view_show_panel(PlEditorView *self, const char *name)
{
    add_surroundings(self);

    GtkWidget *slot = gtk_stack_get_child_by_name(self->panels, name);
    if (g_str_equal(name, "levels")) {
        if (pl_editor_view_shows_music(self))
            pl_editor_view_show_page(self, NULL);
        focus_side(self->sidebar_slot, "show-levels");
    } else if (g_str_equal(name, "inspector")) {
        pl_editor_view_show_page(self, NULL);
        arrange_look(self, FALSE);
        focus_side(self->inspector_slot, "show-inspector");
    } else if (slot != NULL) {
        pl_editor_view_show_page(self, NULL);
        arrange_look(self, FALSE);
        gtk_stack_set_visible_child(self->panels, slot);
        pl_bin_focus_child(ADW_BIN(slot));
    }
}

void pl_editor_view_show_page(PlEditorView *self, const char *name)
{
    add_surroundings(self);

    GtkWidget *slot = name != NULL ? gtk_stack_get_child_by_name(self->pages, name) : NULL;

    if (slot != NULL)
        gtk_stack_set_visible_child(self->pages, slot);
    gtk_stack_set_visible_child_name(self->centre, slot != NULL ? "pages" : "area");
    if (slot == NULL)
        return;
    build_shown(self, NULL, self->pages);
    pl_bin_focus_child(ADW_BIN(slot));
}

static gboolean pl_editor_view_grab_focus(GtkWidget *widget)
{
    PlEditorView *self = PL_EDITOR_VIEW(widget);
    GtkWidget *guest = gtk_stack_get_child_by_name(self->canvas_slot, "guest");

    return gtk_widget_grab_focus(guest != NULL ? guest : GTK_WIDGET(self->canvas));
}

static void pl_editor_view_dispose(GObject *object)
{
    PlEditorView *self = PL_EDITOR_VIEW(object);

    if (self->workspace != NULL) {
        g_signal_handlers_disconnect_by_data(self->workspace, self);
        g_signal_handlers_disconnect_by_data(self->panels, self);
        g_signal_handlers_disconnect_by_data(self->centre, self);
        g_signal_handlers_disconnect_by_data(self->pages, self);
    }
    gtk_widget_dispose_template(GTK_WIDGET(self), PL_TYPE_EDITOR_VIEW);
    g_clear_object(&self->workspace);
    G_OBJECT_CLASS(pl_editor_view_parent_class)->dispose(object);
}

static void pl_editor_view_class_init(PlEditorViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_editor_view_dispose;
    widget_class->grab_focus = pl_editor_view_grab_focus;
    g_signal_new("page-changed", PL_TYPE_EDITOR_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-editor-view.ui");
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, sidebar_slot);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, inspector_slot);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, status_slot);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, minimap_slot);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, toolbar_slot);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, canvas_slot);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, look_slot);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, panel_box);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, sidebar_box);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, status_box);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, panels);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, centre);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, pages);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, scroller);
    gtk_widget_class_bind_template_child(widget_class, PlEditorView, toasts);
}

static void show_by_setting(AdwBin *slot, const char *key)
{
    g_settings_bind(pl_settings_get(), key, slot, "visible", G_SETTINGS_BIND_GET);
}

static void pl_editor_view_init(PlEditorView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    show_by_setting(self->sidebar_slot, "show-levels");
    show_by_setting(self->inspector_slot, "show-inspector");
    show_by_setting(self->minimap_slot, "show-minimap");
}
