#include "app/canvas/pl-canvas-private.h"

#include <glib/gi18n.h>

#include "app/canvas/pl-layers.h"
#include "app/widgets/pl-settings.h"
#include "edit/commands/pl-selection.h"

G_DEFINE_FINAL_TYPE_WITH_CODE(PlCanvas, pl_canvas, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

enum {
    PROP_ZOOM = 1,
    PROP_HADJUSTMENT,
    PROP_VADJUSTMENT,
    PROP_HSCROLL_POLICY,
    PROP_VSCROLL_POLICY,
};

/* Drawing */

static const struct {
    void (*draw)(const PlPaint *paint);
    const char *setting; /* that switches it on, or NULL */
} picture_layers[] = {
    { pl_draw_picture },    { pl_draw_grid, "show-grid" },
    { pl_draw_page_edges }, { pl_draw_paths, "show-paths" },
    { pl_draw_markers },    { pl_draw_screen_guide, "show-screen-guide" },
};

static void draw_picture_layers(PlCanvas *self, const PlPaint *paint)
{
    pl_paint_clip_to_picture(paint);
    for (guint i = 0; i < G_N_ELEMENTS(picture_layers); i++) {
        const char *setting = picture_layers[i].setting;

        if (setting == NULL || g_settings_get_boolean(pl_settings_get(), setting))
            picture_layers[i].draw(paint);
    }
    for (guint i = 0; i < self->layers->len; i++) {
        const PlAddedLayer *layer = &g_array_index(self->layers, PlAddedLayer, i);

        if (layer->functions->draw != NULL)
            layer->functions->draw(layer->data, paint);
    }
    gtk_snapshot_pop(paint->snapshot);
}

static void pl_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    PlCanvas *self = PL_CANVAS(widget);
    const PlFeedback *feedback = pl_toolbox_get_feedback(self->toolbox);
    PlPaint paint = {
        .snapshot = snapshot,
        .widget = widget,
        .viewport = pl_canvas_get_viewport(self),
        .workspace = self->workspace,
        .scene = feedback->ghost != NULL ? feedback->ghost : pl_document_get_scene(self->document),
        .feedback = feedback,
        .cursor = self->keyboard_leads ? &self->cursor : NULL,
        .hidden = pl_toolbox_get_hidden(self->toolbox),
    };

    pl_paint_begin(&paint);
    draw_picture_layers(self, &paint);
    pl_draw_ruler(&paint);
    pl_draw_lanes(&paint);
    pl_draw_slot_strip(&paint);
    pl_draw_missing(&paint);
    pl_draw_selection(&paint);
    pl_paint_end(&paint);
}

/* Following the document */

static void describe(PlCanvas *self)
{
    g_autofree char *selection = pl_selection_describe(self->document);
    /* Translators: %s describes what is selected. */
    g_autofree char *text = g_strdup_printf(_("%s. Cursor in column %d, row %d."), selection,
                                            self->cursor.column, self->cursor.row);

    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                   -1);
}

void pl_canvas_refresh(PlCanvas *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (self->pointer.grab != PL_GRAB_NONE)
        return;
    pl_canvas_track_pointer(self);
    pl_canvas_update_actions(self);
    describe(self);
}

static void follow_scene(PlCanvas *self)
{
    pl_canvas_update_extent(self);
    pl_canvas_refresh(self);
}

static void follow_place(PlCanvas *self)
{
    if (pl_document_get_place(self->document)->area != self->shown_area)
        pl_canvas_cancel_grab(self);
    pl_canvas_follow_place(self);
}

static void centre_if_hidden(PlCanvas *self, const PlRect *cells)
{
    PlViewport viewport = pl_canvas_get_viewport(self);

    if (!pl_viewport_shows(&viewport, cells, 0))
        pl_canvas_centre_column(self, cells->column);
}

/* The panels can select what is out of sight. What undo selects need not be what it changed. */
static void follow_selection(PlCanvas *self)
{
    PlRect cells = pl_selection_get_cells(self->document);

    if (cells.width > 0 && self->pointer.grab == PL_GRAB_NONE &&
        pl_document_get_change(self->document) == NULL)
        centre_if_hidden(self, &cells);
    pl_canvas_refresh(self);
}

static void follow_history(PlCanvas *self)
{
    const PlRect *change = pl_document_get_change(self->document);

    if (change != NULL && change->width > 0) {
        centre_if_hidden(self, change);
        pl_canvas_scroll_to_cells(self, change);
    }
    pl_canvas_refresh(self);
}

static void reveal(PlCanvas *self, int column)
{
    pl_cursor_move_to(&self->cursor, column, self->cursor.row);
    pl_cursor_follow_selection(&self->cursor);
    pl_canvas_centre_column(self, column);
    pl_canvas_refresh(self);
}

static void follow_settings(PlCanvas *self)
{
    GSettings *settings = pl_settings_get();

    pl_toolbox_set_hidden(
        self->toolbox,
        (g_settings_get_boolean(settings, "show-enemies") ? 0 : PL_HIDDEN_ENEMIES) |
            (g_settings_get_boolean(settings, "show-markers") ? 0 : PL_HIDDEN_MARKERS));
    pl_canvas_refresh(self);
}

static void listen(PlCanvas *self, gpointer source, const char *signal, GCallback callback)
{
    g_signal_connect_object(source, signal, callback, self, G_CONNECT_SWAPPED);
}

/* The widget */

GtkWidget *pl_canvas_new(PlWorkspace *workspace)
{
    g_return_val_if_fail(PL_IS_WORKSPACE(workspace), NULL);

    PlCanvas *self = g_object_new(PL_TYPE_CANVAS, NULL);
    self->workspace = g_object_ref(workspace);
    self->document = pl_workspace_get_document(workspace);
    self->shown_area = pl_document_get_place(self->document)->area;
    self->toolbox = pl_toolbox_new(workspace);
    self->cursor = (PlCursor){ workspace, self->toolbox, .row = PL_ROWS / 2 };

    pl_canvas_init_actions(self);
    pl_canvas_init_pointer(self);
    pl_canvas_init_wheel(self);
    pl_canvas_init_drop(self);
    pl_canvas_init_keys(self);
    listen(self, self->document, "place-changed", G_CALLBACK(follow_place));
    listen(self, self->document, "scene-changed", G_CALLBACK(follow_scene));
    listen(self, self->document, "selection-changed", G_CALLBACK(follow_selection));
    listen(self, self->document, "history-changed", G_CALLBACK(follow_history));
    listen(self, workspace, "brush-changed", G_CALLBACK(pl_canvas_refresh));
    listen(self, workspace, "reveal", G_CALLBACK(reveal));
    listen(self, pl_settings_get(), "changed", G_CALLBACK(follow_settings));
    follow_settings(self);
    return GTK_WIDGET(self);
}

void pl_canvas_add_layer(PlCanvas *self, const PlCanvasLayer *layer, gpointer data)
{
    g_return_if_fail(PL_IS_CANVAS(self) && layer != NULL);

    PlAddedLayer added = { layer, data };
    g_array_append_val(self->layers, added);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void pl_canvas_get_target(PlCanvas *self, int *column, int *row)
{
    g_return_if_fail(PL_IS_CANVAS(self));

    PlViewport viewport = pl_canvas_get_viewport(self);
    /* The view may have been scrolled away from the cursor. */
    PlPointer pointer = pl_pointer_at_cell(
        CLAMP(self->cursor.column, viewport.first_column, viewport.last_column), self->cursor.row);

    pl_canvas_get_pointer(self, &pointer);
    *column = CLAMP(pointer.column, 0, PL_MAX_COLUMNS - 1);
    *row = pointer.row;
}

GActionGroup *pl_canvas_get_actions(PlCanvas *self)
{
    g_return_val_if_fail(PL_IS_CANVAS(self), NULL);

    return G_ACTION_GROUP(self->actions);
}

static void pl_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    PlCanvas *self = PL_CANVAS(widget);

    pl_canvas_update_extent(self);
    if (self->menu != NULL)
        gtk_popover_present(GTK_POPOVER(self->menu));
}

static void pl_canvas_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    PlCanvas *self = PL_CANVAS(object);

    if (id == PROP_ZOOM)
        g_value_set_int(value, self->zoom);
    else if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
        g_value_set_object(value, self->adjustments[id - PROP_HADJUSTMENT]);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void pl_canvas_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
        pl_canvas_set_adjustment(PL_CANVAS(object), id - PROP_HADJUSTMENT,
                                 g_value_get_object(value));
}

static void clear_layer(PlAddedLayer *layer)
{
    if (layer->functions->free != NULL)
        layer->functions->free(layer->data);
}

static void pl_canvas_dispose(GObject *object)
{
    PlCanvas *self = PL_CANVAS(object);

    g_clear_pointer(&self->menu, gtk_widget_unparent);
    if (self->toolbox != NULL) {
        pl_canvas_cancel_grab(self);
        g_signal_handlers_disconnect_by_data(self->document, self);
        g_signal_handlers_disconnect_by_data(self->workspace, self);
        g_signal_handlers_disconnect_by_data(pl_settings_get(), self);
    }
    g_array_set_size(self->layers, 0);
    g_clear_pointer(&self->toolbox, pl_toolbox_free);
    G_OBJECT_CLASS(pl_canvas_parent_class)->dispose(object);
}

static void pl_canvas_finalize(GObject *object)
{
    PlCanvas *self = PL_CANVAS(object);

    g_clear_object(&self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
    g_clear_object(&self->adjustments[GTK_ORIENTATION_VERTICAL]);
    g_clear_object(&self->actions);
    g_clear_object(&self->workspace);
    g_array_unref(self->layers);
    g_hash_table_unref(self->positions);
    G_OBJECT_CLASS(pl_canvas_parent_class)->finalize(object);
}

static void pl_canvas_class_init(PlCanvasClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    object_class->get_property = pl_canvas_get_property;
    object_class->set_property = pl_canvas_set_property;
    object_class->dispose = pl_canvas_dispose;
    object_class->finalize = pl_canvas_finalize;
    widget_class->size_allocate = pl_canvas_size_allocate;
    widget_class->snapshot = pl_canvas_snapshot;
    widget_class->query_tooltip = pl_canvas_query_tooltip;

    g_object_class_install_property(object_class, PROP_ZOOM,
                                    g_param_spec_int("zoom", NULL, NULL, 1, PL_MAX_ZOOM, 1,
                                                     G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
    gtk_widget_class_set_css_name(widget_class, "canvas");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void pl_canvas_init(PlCanvas *self)
{
    self->layers = g_array_new(FALSE, FALSE, sizeof(PlAddedLayer));
    g_array_set_clear_func(self->layers, (GDestroyNotify)clear_layer);
    self->positions = g_hash_table_new(NULL, NULL);
    self->wanted_zoom = g_settings_get_int(pl_settings_get(), "zoom");
    self->zoom = MAX(self->wanted_zoom, 1);

    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Level Canvas"), -1);
}
