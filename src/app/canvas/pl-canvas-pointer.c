/* The canvas's pointer: who gets a press, and what is pointed at in between. */
#include "app/canvas/pl-canvas-private.h"

#include <math.h>

#include "edit/commands/pl-brush.h"
#include "edit/commands/pl-selection.h"

/* A drag this near to a side, or past it, scrolls: by this part of its depth in each frame. */
#define EDGE_WIDTH 16
#define EDGE_SPEED 0.3

/* A press of the middle button that moves no further than this is a click. */
#define CLICK_DISTANCE 4

static const char *const cursor_names[PL_N_CURSORS] = {
    [PL_CURSOR_PLACE] = "crosshair",    [PL_CURSOR_MOVE] = "move",
    [PL_CURSOR_COPY] = "copy",          [PL_CURSOR_RESIZE_X] = "ew-resize",
    [PL_CURSOR_RESIZE_Y] = "ns-resize",
};

static void set_cursor(PlCanvas *self, const char *name)
{
    GdkCursor *cursor = gtk_widget_get_cursor(GTK_WIDGET(self));

    if (g_strcmp0(name, cursor != NULL ? gdk_cursor_get_name(cursor) : NULL) != 0)
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), name);
}

static PlPointer locate(PlCanvas *self)
{
    PlViewport viewport = pl_canvas_get_viewport(self);
    PlPointer pointer = pl_viewport_locate(&viewport, self->pointer.x, self->pointer.y);

    if (self->pointer.modifiers & GDK_SHIFT_MASK)
        pointer.flags |= PL_POINTER_EXTEND;
    if (self->pointer.modifiers & GDK_CONTROL_MASK)
        pointer.flags |= PL_POINTER_COPY;
    return pointer;
}

static gboolean is_over_cells(PlCanvas *self)
{
    PlViewport viewport = pl_canvas_get_viewport(self);

    return pl_viewport_get_region(&viewport, self->pointer.y) == PL_REGION_CELLS;
}

gboolean pl_canvas_get_pointer(PlCanvas *self, PlPointer *pointer)
{
    if (self->keyboard_leads || !self->pointer.inside || !is_over_cells(self))
        return FALSE;
    *pointer = locate(self);
    return TRUE;
}

static PlAddedLayer *get_layer_from_top(PlCanvas *self, guint index)
{
    return &g_array_index(self->layers, PlAddedLayer, self->layers->len - 1 - index);
}

static const char *ask_layers_for_cursor(PlCanvas *self, const PlPointer *pointer)
{
    const char *name = NULL;

    for (guint i = 0; i < self->layers->len && name == NULL; i++) {
        const PlAddedLayer *layer = get_layer_from_top(self, i);
        if (layer->functions->hover != NULL)
            name = layer->functions->hover(layer->data, pointer);
    }
    return name;
}

void pl_canvas_track_pointer(PlCanvas *self)
{
    PlPointer pointer = pl_pointer_at_cell(self->cursor.column, self->cursor.row);
    gboolean pointing = pl_canvas_get_pointer(self, &pointer);
    const char *other_cursor = pointing ? ask_layers_for_cursor(self, &pointer) : NULL;
    const PlFeedback *feedback = pl_toolbox_get_feedback(self->toolbox);

    if (self->space_held)
        other_cursor = "grab";
    if (pointing || self->keyboard_leads)
        pl_workspace_set_cell(self->workspace, pointer.column, pointer.row);
    else
        pl_workspace_unset_cell(self->workspace);

    gboolean hovering = (pointing || self->keyboard_leads) && other_cursor == NULL;
    pl_toolbox_hover(self->toolbox, hovering ? &pointer : NULL);
    set_cursor(self, pointing && hovering ? cursor_names[feedback->cursor] : other_cursor);
}

/* Dragging */

static void continue_grab(PlCanvas *self)
{
    PlViewport viewport = pl_canvas_get_viewport(self);
    PlPointer pointer = locate(self);
    const PlAddedLayer *layer = &self->pointer.layer;

    if (self->pointer.grab == PL_GRAB_PAN) {
        pl_canvas_scroll_by(self, self->pointer.pan_x + viewport.x - self->pointer.x,
                            self->pointer.pan_y + viewport.y - self->pointer.y);
        return;
    }
    if (self->pointer.grab == PL_GRAB_TOOL)
        pl_toolbox_drag(self->toolbox, &pointer);
    else if (self->pointer.grab == PL_GRAB_LAYER && layer->functions->drag != NULL)
        layer->functions->drag(layer->data, &pointer);
    pl_workspace_set_cell(self->workspace, pointer.column, pointer.row);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static double measure_edge_depth(PlCanvas *self)
{
    double x = self->pointer.x;

    return x - CLAMP(x, EDGE_WIDTH, gtk_widget_get_width(GTK_WIDGET(self)) - EDGE_WIDTH);
}

static gboolean scroll_at_edge(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    PlCanvas *self = PL_CANVAS(widget);
    double depth = measure_edge_depth(self);

    if (depth == 0 || self->pointer.grab == PL_GRAB_NONE) {
        self->pointer.edge_scroll = 0;
        return G_SOURCE_REMOVE;
    }
    pl_canvas_scroll_by(self, depth * EDGE_SPEED, 0);
    continue_grab(self);
    return G_SOURCE_CONTINUE;
}

static void note_pointer(PlCanvas *self, gpointer controller, double x, double y)
{
    self->pointer.x = x;
    self->pointer.y = y;
    self->pointer.modifiers = gtk_event_controller_get_current_event_state(controller);
}

static void drag_update(PlCanvas *self, double offset_x, double offset_y, GtkGestureDrag *drag)
{
    double x, y;

    if (self->pointer.grab == PL_GRAB_NONE || !gtk_gesture_drag_get_start_point(drag, &x, &y))
        return;
    note_pointer(self, drag, x + offset_x, y + offset_y);
    continue_grab(self);
    if (self->pointer.grab != PL_GRAB_PAN && self->pointer.edge_scroll == 0 &&
        measure_edge_depth(self) != 0 && fabs(offset_x) > CLICK_DISTANCE)
        self->pointer.edge_scroll =
            gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_at_edge, NULL, NULL);
}

static gboolean end_grab(PlCanvas *self, gboolean keep)
{
    const PlAddedLayer *layer = &self->pointer.layer;
    PlGrab grab = self->pointer.grab;

    if (grab == PL_GRAB_NONE)
        return FALSE;
    self->pointer.grab = PL_GRAB_NONE;
    if (grab == PL_GRAB_TOOL) {
        (keep ? pl_toolbox_release : pl_toolbox_cancel)(self->toolbox);
    } else if (grab == PL_GRAB_LAYER) {
        void (*end)(gpointer) = keep ? layer->functions->release : layer->functions->cancel;
        if (end != NULL)
            end(layer->data);
    }
    pl_canvas_update_extent(self);
    pl_canvas_refresh(self);
    return TRUE;
}

gboolean pl_canvas_cancel_grab(PlCanvas *self)
{
    return end_grab(self, FALSE);
}

static void drag_end(PlCanvas *self, double offset_x, double offset_y, GtkGestureSingle *drag)
{
    PlPointer pointer;

    if (end_grab(self, TRUE) && gtk_gesture_single_get_current_button(drag) == GDK_BUTTON_MIDDLE &&
        hypot(offset_x, offset_y) < CLICK_DISTANCE && pl_canvas_get_pointer(self, &pointer))
        pl_toolbox_pick(self->toolbox, pointer.column, pointer.row);
}

/* Pressing */

static void start_panning(PlCanvas *self)
{
    PlViewport viewport = pl_canvas_get_viewport(self);

    self->pointer.grab = PL_GRAB_PAN;
    self->pointer.pan_x = self->pointer.x - viewport.x;
    self->pointer.pan_y = self->pointer.y - viewport.y;
    set_cursor(self, "grabbing");
}

static void press_cell(PlCanvas *self, const PlPointer *pointer, int n_presses)
{
    for (guint i = 0; i < self->layers->len; i++) {
        PlAddedLayer layer = *get_layer_from_top(self, i);
        if (layer.functions->press != NULL &&
            layer.functions->press(layer.data, pointer, n_presses)) {
            self->pointer.grab = PL_GRAB_LAYER;
            self->pointer.layer = layer;
            return;
        }
    }
    if (n_presses == 2 && pointer->row >= PL_ROWS &&
        pl_workspace_get_brush(self->workspace) == NULL) {
        PlThing change = pl_brush_for_lane(self->document, pointer->column, pointer->row);
        pl_brush_place(&change, self->document, pointer->column, pointer->row);
        return;
    }
    self->pointer.grab = PL_GRAB_TOOL;
    pl_toolbox_press(self->toolbox, pointer);
}

/* The other button puts the brush away, as in a paint program. */
static void press_for_menu(PlCanvas *self, const PlPointer *pointer)
{
    if (pl_workspace_get_brush(self->workspace) != NULL) {
        pl_workspace_set_brush(self->workspace, NULL);
        return;
    }
    pl_selection_ensure_at(self->document, pointer->column, pointer->row,
                           pl_toolbox_get_hidden(self->toolbox));
    pl_canvas_show_menu(self);
}

static void press(PlCanvas *self, int n_presses, double x, double y, GtkGestureSingle *click)
{
    guint button = gtk_gesture_single_get_current_button(click);

    if (self->pointer.grab != PL_GRAB_NONE)
        return;
    note_pointer(self, click, x, y);
    self->pointer.inside = TRUE;
    self->keyboard_leads = FALSE;
    gtk_widget_grab_focus(GTK_WIDGET(self));

    PlPointer pointer = locate(self);
    if (button == GDK_BUTTON_MIDDLE || self->space_held || !is_over_cells(self)) {
        start_panning(self);
        return;
    }
    pl_cursor_move_to(&self->cursor, pointer.column, pointer.row);
    if (button == GDK_BUTTON_SECONDARY)
        press_for_menu(self, &pointer);
    else if (button == GDK_BUTTON_PRIMARY)
        press_cell(self, &pointer, n_presses);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Hovering */

static void move(PlCanvas *self, double x, double y, GtkEventController *motion)
{
    PlPointer before = pl_pointer_at_cell(-1, -1), now = before;

    /* GTK repeats the last position whenever the layout changes. */
    if (self->pointer.grab != PL_GRAB_NONE ||
        (self->pointer.inside && x == self->pointer.x && y == self->pointer.y))
        return;

    PlFeedback old = *pl_toolbox_get_feedback(self->toolbox);
    gboolean keyboard_led = self->keyboard_leads;
    pl_canvas_get_pointer(self, &before);
    note_pointer(self, motion, x, y);
    self->pointer.stepping = FALSE;
    self->pointer.inside = TRUE;
    self->keyboard_leads = FALSE;
    pl_canvas_track_pointer(self);
    pl_canvas_get_pointer(self, &now);
    if (keyboard_led || now.column != before.column || now.row != before.row ||
        old.cursor != pl_toolbox_get_feedback(self->toolbox)->cursor)
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void leave(PlCanvas *self)
{
    self->pointer.inside = FALSE;
    if (self->toolbox != NULL)
        pl_canvas_refresh(self);
}

void pl_canvas_init_pointer(PlCanvas *self)
{
    GtkGesture *click = gtk_gesture_click_new();
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *motion = gtk_event_controller_motion_new();

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(press), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(drag_end), self);
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(move), self);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(move), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
}
