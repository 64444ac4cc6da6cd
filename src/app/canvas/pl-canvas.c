#include "app/canvas/pl-canvas.h"

#include <glib/gi18n.h>

#include "app/canvas/pl-input.h"
#include "app/canvas/pl-layers.h"
#include "app/canvas/pl-paint-actions.h"
#include "app/widgets/pl-settings.h"
#include "app/widgets/pl-shortcuts.h"
#include "app/widgets/pl-widget.h"
#include "edit/commands/pl-columns.h"
#include "edit/commands/pl-commands.h"
#include "edit/commands/pl-placing.h"
#include "edit/commands/pl-stacking.h"
#include "edit/views/pl-captions.h"
#include "edit/views/pl-marks.h"
#include "edit/views/pl-swatches.h"

typedef struct {
    PlLayerFunc draw;
    gpointer data;
} Layer;

struct _PlCanvas {
    GtkWidget parent_instance;
    PlWorkspace *workspace; /* owned */
    PlDocument *document;
    PlToolbox *toolbox; /* owned */
    PlCursor cursor;
    PlScroller scroller;
    PlInput *input; /* owned */

    GArray *layers; /* Layer */
    PlLandings landings;
    GActionMap *actions; /* owned */
    PlRect pointed;      /* the cell to keep in view as the Look pane opens; else of no width */
    GtkWidget *menu;     /* built when it is first needed */
};

G_DEFINE_FINAL_TYPE_WITH_CODE(PlCanvas, pl_canvas, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

enum {
    PROP_ZOOM = 1,
    PROP_HADJUSTMENT,
    PROP_VADJUSTMENT,
    PROP_HSCROLL_POLICY,
    PROP_VSCROLL_POLICY,
};

static PlHidden get_hidden(const PlCanvas *self)
{
    return pl_toolbox_get_hidden(self->toolbox);
}

/* Actions. Those that come in pairs share a function, and tell by their name which way to go. */

static int get_step(GSimpleAction *action, const char *forwards)
{
    return g_str_has_prefix(g_action_get_name(G_ACTION(action)), forwards) ? 1 : -1;
}

static void tell(PlCanvas *self, const char *notice, const GError *error)
{
    if (error != NULL || notice != NULL)
        pl_workspace_notice(self->workspace, error != NULL ? error->message : notice);
}

static void show_selection(PlCanvas *self)
{
    PlRect cells = pl_selection_get_cells(self->document);

    if (cells.width == 0)
        return;
    pl_cursor_follow_selection(&self->cursor);
    pl_scroller_show_cells(&self->scroller, &cells);
    pl_input_refresh(self->input);
}

static void copy(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *text = pl_command_copy(PL_CANVAS(self)->document);

    gdk_clipboard_set_text(gtk_widget_get_clipboard(self), text);
}

static void delete_selection(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_command_delete(PL_CANVAS(self)->document);
}

static void cut(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    copy(action, parameter, self);
    delete_selection(action, parameter, self);
}

static void finish_pasting(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(PlCanvas) self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    g_autofree char *note = NULL;
    g_autoptr(GError) error = NULL;

    if (gtk_widget_get_root(data) == NULL || !pl_document_can_edit(self->document))
        return;
    pl_command_paste(self->document, text, pl_input_get_target(self->input).column, &note, &error);
    tell(self, note, error);
}

static void paste(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(self), NULL, finish_pasting,
                                  g_object_ref(self));
}

static void select_all(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_selection_set_all(PL_CANVAS(self)->document, get_hidden(self));
}

static void select_next(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlCanvas *self = data;

    pl_selection_step(self->document, get_step(action, "select-next"),
                      pl_input_get_target(self->input).column, get_hidden(self));
    self->cursor.leads = TRUE;
    show_selection(self);
}

static void select_below(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    PlRect cell = pl_canvas_get_target(self);

    pl_selection_cycle(PL_CANVAS(self)->document, cell.column, cell.row, get_hidden(self));
}

static void pick(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    PlRect cell = pl_canvas_get_target(self);

    pl_placing_pick(PL_CANVAS(self)->workspace, cell.column, cell.row, get_hidden(self));
}

static void duplicate(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_command_duplicate(PL_CANVAS(self)->document);
    show_selection(self);
}

static void restack(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    PlStackWay way = get_step(action, "bring") > 0 ? PL_STACK_FORWARD : PL_STACK_BACK;
    g_autofree char *notice = pl_command_restack(PL_CANVAS(self)->document, way);

    tell(self, notice, NULL);
}

static void toggle_hard_only(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_command_toggle_hard_only(PL_CANVAS(self)->document);
}

static void retype(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_command_retype(PL_CANVAS(self)->document,
                      pl_workspace_get_brush(PL_CANVAS(self)->workspace));
}

static void step_kind(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_placing_step_kind(PL_CANVAS(self)->workspace, get_step(action, "next"));
}

static void add_change(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlCanvas *self = data;
    int lane = get_step(action, "add-floor") > 0 ? PL_ROW_FLOOR_LANE : PL_ROW_FOREGROUND_LANE;

    pl_placing_add_change(self->document, pl_input_get_target(self->input).column, lane);
}

static void shift(PlCanvas *self, int step, int width)
{
    int column = pl_input_get_target(self->input).column;
    g_autofree char *notice = NULL;
    g_autoptr(GError) error = NULL;

    pl_columns_shift(self->document, column - column % width, step * width, &notice, &error);
    tell(self, notice, error);
}

static void shift_by_column(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    shift(self, get_step(action, "insert"), 1);
}

static void shift_by_page(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    shift(self, get_step(action, "insert"), PL_PAGE_COLUMNS);
}

static GdkRectangle locate_target(PlCanvas *self)
{
    PlViewport viewport = pl_canvas_get_viewport(self);
    PlRect cell = pl_input_get_target(self->input);

    return pl_viewport_get_rectangle(&viewport, &cell);
}

static void zoom(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    GdkRectangle target = locate_target(self);
    int step = get_step(action, "zoom-to-fit") > 0 ? 0 : get_step(action, "zoom-in");

    pl_scroller_zoom(&PL_CANVAS(self)->scroller, step, target.x, target.y);
}

static void focus(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlCanvas *self = data;
    PlRect cell = pl_input_get_target(self->input);

    pl_cursor_move_to(&self->cursor, cell.column, cell.row);
    self->cursor.leads = TRUE;
    gtk_widget_grab_focus(data);
    pl_input_refresh(self->input);
}

/* Makes what is at the pointer or cursor the subject, and shows a page of the Look pane. */
static void show_look(GSimpleAction *action, GVariant *page, gpointer data)
{
    PlCanvas *self = data;
    PlRect cell = pl_input_get_target(self->input);
    g_autoptr(PlArt) art = pl_swatch_art_new(self->document);
    PlSubject subject = pl_subject_at(art, pl_document_get_scene(self->document), cell.column,
                                      cell.row, get_hidden(self));

    if (subject.kind != PL_SUBJECT_NONE)
        pl_workspace_set_subject(self->workspace, &subject);
    self->pointed = cell;
    gtk_widget_queue_allocate(data);

    /* All that the empty sky has to draw with is its colour. */
    if (subject.kind == PL_SUBJECT_METATILE && subject.metatile == 0 &&
        g_str_equal(g_variant_get_string(page, NULL), "tiles"))
        page = g_variant_new_string("colours");
    gtk_widget_activate_action_variant(data, "win.show-look", page);
}

static void show_menu(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlCanvas *self = data;
    GdkRectangle target = locate_target(self);

    if (self->menu == NULL) {
        g_autoptr(GtkBuilder) builder =
            gtk_builder_new_from_resource("/plumbline/ui/pl-canvas-menu.ui");
        self->menu = gtk_popover_menu_new_from_model_full(
            G_MENU_MODEL(gtk_builder_get_object(builder, "menu")), GTK_POPOVER_MENU_NESTED);
        gtk_popover_set_has_arrow(GTK_POPOVER(self->menu), FALSE);
        gtk_popover_set_position(GTK_POPOVER(self->menu), GTK_POS_RIGHT);
        gtk_widget_set_valign(self->menu, GTK_ALIGN_START);
        gtk_widget_set_parent(self->menu, data);
    }
    /* The cursor keeps the cell while the pointer is in the menu. */
    focus(action, parameter, self);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &target);
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static const GActionEntry actions[] = {
    { "cut", cut },
    { "copy", copy },
    { "paste", paste },
    { "select-all", select_all },
    { "select-next", select_next },
    { "select-previous", select_next },
    { "select-below", select_below },
    { "pick", pick },
    { "delete", delete_selection },
    { "duplicate", duplicate },
    { "bring-forward", restack },
    { "send-back", restack },
    { "toggle-hard-only", toggle_hard_only },
    { "retype", retype },
    { "next-kind", step_kind },
    { "previous-kind", step_kind },
    { "add-floor-change", add_change },
    { "add-foreground-change", add_change },
    { "insert-column", shift_by_column },
    { "delete-column", shift_by_column },
    { "insert-page", shift_by_page },
    { "delete-page", shift_by_page },
    { "zoom-in", zoom },
    { "zoom-out", zoom },
    { "zoom-to-fit", zoom },
    { "focus", focus },
    { "look", show_look, "s" },
    { "menu", show_menu },
};

/* @names are set apart by spaces. */
static void enable(PlCanvas *self, gboolean enabled, const char *names)
{
    g_auto(GStrv) list = g_strsplit(names, " ", 0);

    for (char **name = list; *name != NULL; name++)
        g_simple_action_set_enabled(
            G_SIMPLE_ACTION(g_action_map_lookup_action(self->actions, *name)), enabled);
}

static void update_actions(PlCanvas *self)
{
    /* Keys still arrive in the middle of a drag, whose tool counts on the selection staying. */
    gboolean idle = !pl_input_is_dragging(self->input);
    gboolean editable = idle && pl_document_can_edit(self->document);
    gboolean has_things = pl_selection_count(self->document) > 0;
    gboolean has_brush = pl_workspace_get_brush(self->workspace) != NULL;

    enable(self, idle, "select-all select-next select-previous select-below pick focus look menu");
    enable(self, idle && has_things, "copy");
    enable(self, editable, "paste add-floor-change add-foreground-change");
    enable(self, editable, "insert-column delete-column insert-page delete-page");
    enable(self, editable && has_things, "cut duplicate bring-forward send-back");
    enable(self, editable && has_things && has_brush, "retype");
    enable(self, editable && (has_things || pl_workspace_is_holding(self->workspace)),
           "next-kind previous-kind");
    enable(self, pl_document_is_editable(self->document), "tool material eraser");
    enable(self, editable && !pl_selection_is_empty(self->document), "delete");
    enable(self, editable && pl_command_can_toggle_hard_only(self->document), "toggle-hard-only");
}

/* Following the document, the input and the view */

static void follow_input(GtkWidget *widget)
{
    PlCanvas *self = PL_CANVAS(widget);

    update_actions(self);
    pl_paint_actions_update(self->actions, self->workspace);
    if (pl_input_is_dragging(self->input) && !pl_cursor_is_drawing(&self->cursor))
        return;

    g_autofree char *selection = pl_selection_describe(self->document);
    /* Translators: %s describes what is selected. */
    g_autofree char *cursor = g_strdup_printf(_("%s. Cursor in column %d, row %d."), selection,
                                              self->cursor.column, self->cursor.row);
    g_autofree char *stroke =
        pl_marks_describe_all(self->workspace, pl_toolbox_get_feedback(self->toolbox));
    g_autofree char *text = g_strconcat(cursor, stroke, NULL);

    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                   -1);
}

static void refresh(GtkWidget *widget)
{
    pl_input_refresh(PL_CANVAS(widget)->input);
}

static void follow_scene(PlCanvas *self)
{
    pl_scroller_update(&self->scroller);
    pl_input_refresh(self->input);
}

static void follow_place(PlCanvas *self)
{
    if (pl_document_get_place(self->document)->area != self->scroller.area)
        pl_input_cancel_drag(self->input);

    int column = pl_scroller_follow_place(&self->scroller);
    if (column >= 0)
        pl_cursor_move_to(&self->cursor, column, self->cursor.row);
}

static void centre_if_hidden(PlCanvas *self, const PlRect *cells)
{
    PlViewport viewport = pl_canvas_get_viewport(self);

    if (!pl_viewport_shows(&viewport, cells, 0))
        pl_scroller_centre_column(&self->scroller, cells->column);
}

/* The panels can select what is out of sight. What undo selects need not be what it changed. */
static void follow_selection(PlCanvas *self)
{
    PlRect cells = pl_selection_get_cells(self->document);

    if (cells.width > 0 && !pl_input_is_dragging(self->input) &&
        pl_document_get_change(self->document) == NULL)
        centre_if_hidden(self, &cells);
    pl_input_refresh(self->input);
}

static void follow_history(PlCanvas *self)
{
    const PlRect *change = pl_document_get_change(self->document);

    if (change != NULL && change->width > 0) {
        centre_if_hidden(self, change);
        pl_scroller_show_cells(&self->scroller, change);
    }
    pl_input_refresh(self->input);
}

static void reveal(PlCanvas *self, int column)
{
    pl_cursor_move_to(&self->cursor, column, self->cursor.row);
    pl_cursor_follow_selection(&self->cursor);
    pl_scroller_centre_column(&self->scroller, column);
    pl_input_refresh(self->input);
}

static void follow_settings(PlCanvas *self)
{
    GSettings *settings = pl_settings_get();

    pl_toolbox_set_hidden(
        self->toolbox,
        (g_settings_get_boolean(settings, "show-enemies") ? 0 : PL_HIDDEN_ENEMIES) |
            (g_settings_get_boolean(settings, "show-markers") ? 0 : PL_HIDDEN_MARKERS));
    pl_input_refresh(self->input);
}

/* The widget */

GtkWidget *pl_canvas_new(PlWorkspace *workspace)
{
    g_return_val_if_fail(PL_IS_WORKSPACE(workspace), NULL);

    PlCanvas *self = g_object_new(PL_TYPE_CANVAS, NULL);
    self->workspace = g_object_ref(workspace);
    self->document = self->scroller.document = pl_workspace_get_document(workspace);
    self->scroller.area = pl_document_get_place(self->document)->area;
    self->toolbox = pl_toolbox_new(workspace);
    self->cursor = (PlCursor){ workspace, self->toolbox, .row = PL_ROWS / 2 };
    self->input = pl_input_new(&self->scroller, &self->cursor, follow_input);

    pl_paint_actions_add(self->actions, workspace);
    pl_shortcuts_add_to_canvas(GTK_WIDGET(self));
    pl_listen(self, self->document, "changed", G_CALLBACK(gtk_widget_queue_draw));
    pl_listen(self, self->document, "place-changed", G_CALLBACK(follow_place));
    pl_listen(self, self->document, "scene-changed", G_CALLBACK(follow_scene));
    pl_listen(self, self->document, "selection-changed", G_CALLBACK(follow_selection));
    pl_listen(self, self->document, "history-changed", G_CALLBACK(follow_history));
    pl_listen(self, workspace, "brush-changed", G_CALLBACK(refresh));
    pl_listen(self, workspace, "marks-changed", G_CALLBACK(refresh));
    pl_listen(self, workspace, "reveal", G_CALLBACK(reveal));
    pl_listen(self, pl_settings_get(), "changed", G_CALLBACK(follow_settings));
    follow_settings(self);
    return GTK_WIDGET(self);
}

void pl_canvas_add_layer(PlCanvas *self, PlLayerFunc draw, gpointer data)
{
    g_return_if_fail(PL_IS_CANVAS(self) && draw != NULL);

    g_array_append_vals(self->layers, &(Layer){ draw, data }, 1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

PlRect pl_canvas_get_target(PlCanvas *self)
{
    return pl_input_get_target(self->input);
}

PlViewport pl_canvas_get_viewport(PlCanvas *self)
{
    return pl_scroller_get_viewport(&self->scroller);
}

GActionGroup *pl_canvas_get_actions(PlCanvas *self)
{
    g_return_val_if_fail(PL_IS_CANVAS(self), NULL);

    return G_ACTION_GROUP(self->actions);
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
        .cursor = self->cursor.leads ? &self->cursor : NULL,
        .hidden = get_hidden(self),
    };

    pl_paint_begin(&paint);
    pl_paint_clip_to_picture(&paint);
    pl_draw_picture(&paint);
    pl_draw_markers(&paint);
    pl_draw_screen_guide(&paint);
    pl_draw_routes(&paint, &self->landings);
    for (guint i = 0; i < self->layers->len; i++) {
        const Layer *layer = &g_array_index(self->layers, Layer, i);
        layer->draw(layer->data, &paint);
    }
    pl_draw_piece(&paint);
    gtk_snapshot_pop(snapshot);
    pl_draw_frame(&paint);
    pl_draw_selection(&paint);
    pl_draw_stroke(&paint);
    pl_paint_end(&paint);
}

static gboolean pl_canvas_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                        GtkTooltip *tooltip)
{
    PlCanvas *self = PL_CANVAS(widget);
    PlViewport viewport = pl_canvas_get_viewport(self);
    PlRegion region = pl_viewport_get_region(&viewport, y);
    PlPointer at = pl_viewport_locate(&viewport, x, y);
    GdkRectangle cell = pl_viewport_get_rectangle(&viewport, &(PlRect){ at.column, at.row, 1, 1 });
    g_autofree char *text = NULL;

    if (by_keyboard || self->cursor.leads || pl_input_is_dragging(self->input) || at.column < 0 ||
        (guint)at.column >= pl_document_get_scene(self->document)->grid->n_columns)
        return FALSE;
    if (region == PL_REGION_STRIP)
        text = pl_caption_slots(self->document, at.column);
    else if (region == PL_REGION_CELLS && !pl_workspace_is_holding(self->workspace))
        text = pl_caption_cell(self->document, at.column, at.row, get_hidden(self));
    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(tooltip, &cell);
    return text != NULL;
}

static void pl_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    PlCanvas *self = PL_CANVAS(widget);

    pl_scroller_update(&self->scroller);
    if (self->pointed.width > 0)
        pl_scroller_show_cells(&self->scroller, &self->pointed);
    self->pointed.width = 0;
    if (self->menu != NULL)
        gtk_popover_present(GTK_POPOVER(self->menu));
}

static void pl_canvas_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    PlCanvas *self = PL_CANVAS(object);

    if (id == PROP_ZOOM)
        g_value_set_int(value, self->scroller.zoom);
    else if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
        g_value_set_object(value, self->scroller.adjustments[id - PROP_HADJUSTMENT]);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void pl_canvas_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
        pl_scroller_set_adjustment(&PL_CANVAS(object)->scroller, id - PROP_HADJUSTMENT,
                                   g_value_get_object(value));
}

static void pl_canvas_dispose(GObject *object)
{
    PlCanvas *self = PL_CANVAS(object);

    g_clear_pointer(&self->menu, gtk_widget_unparent);
    pl_input_cancel_drag(self->input);
    G_OBJECT_CLASS(pl_canvas_parent_class)->dispose(object);
}

static void pl_canvas_finalize(GObject *object)
{
    PlCanvas *self = PL_CANVAS(object);

    g_free(self->input);
    pl_scroller_clear(&self->scroller);
    pl_toolbox_free(self->toolbox);
    g_clear_pointer(&self->landings.wrong_rows, g_ptr_array_unref);
    g_array_unref(self->layers);
    g_object_unref(self->actions);
    g_object_unref(self->workspace);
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
    GtkWidget *widget = GTK_WIDGET(self);

    self->scroller = (PlScroller){ widget, refresh };
    pl_scroller_init(&self->scroller);
    self->layers = g_array_new(FALSE, FALSE, sizeof(Layer));
    self->actions = G_ACTION_MAP(g_simple_action_group_new());
    g_action_map_add_action_entries(self->actions, actions, G_N_ELEMENTS(actions), self);
    gtk_widget_insert_action_group(widget, "canvas", G_ACTION_GROUP(self->actions));

    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_has_tooltip(widget, TRUE);
    pl_widget_set_accessible_label(self, _("Level Canvas"));
}
