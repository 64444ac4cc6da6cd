#include "app/canvas/pl-input.h"

#include <math.h>

#include "edit/commands/pl-commands.h"
#include "edit/commands/pl-placing.h"

/* A drag this near to a side, or past it, scrolls: by this share of its depth in each frame. */
#define EDGE_WIDTH 16
#define EDGE_SPEED 0.3

/* A press of the middle button that moves no further than this is a click. */
#define CLICK_DISTANCE 4

#define COLUMNS_PER_CLICK 4
#define TOUCHPAD_PIXELS_PER_CLICK 40

struct PlInput {
    /* None of these is owned. */
    GtkWidget *widget;
    PlScroller *scroller;
    PlCursor *cursor;
    PlToolbox *toolbox;
    PlWorkspace *workspace;
    PlDocument *document;
    void (*refreshed)(GtkWidget *widget);

    gboolean inside;
    double x, y; /* of the pointer, in the widget */
    GdkModifierType modifiers;
    gboolean space_held;
    gboolean panning;
    gboolean is_double;  /* the press is the second of a double click, which no tool has used */
    double pan_x, pan_y; /* the point of the zoomed area that is held */
    guint edge_scroll;   /* a tick callback */
    double wheel;        /* turned, but less than a step so far */
    gboolean stepping;   /* through kinds by wheel, which may take the thing from under it */
};

/* What is pointed at */

static const char *const cursor_names[PL_N_CURSORS] = {
    [PL_CURSOR_PLACE] = "crosshair",    [PL_CURSOR_MOVE] = "move",
    [PL_CURSOR_COPY] = "copy",          [PL_CURSOR_GRAB] = "grab",
    [PL_CURSOR_RESIZE_X] = "ew-resize", [PL_CURSOR_RESIZE_Y] = "ns-resize",
};

static void set_cursor(PlInput *self, const char *name)
{
    GdkCursor *cursor = gtk_widget_get_cursor(self->widget);

    if (g_strcmp0(name, cursor != NULL ? gdk_cursor_get_name(cursor) : NULL) != 0)
        gtk_widget_set_cursor_from_name(self->widget, name);
}

/* Returns: whether a position in the widget is over a cell; @pointer is stored either way */
static gboolean locate(const PlInput *self, double x, double y, PlPointer *pointer)
{
    PlViewport viewport = pl_scroller_get_viewport(self->scroller);

    *pointer = pl_viewport_locate(&viewport, x, y);
    pointer->flags = (self->modifiers & GDK_SHIFT_MASK ? PL_POINTER_EXTEND : 0) |
                     (self->modifiers & GDK_CONTROL_MASK ? PL_POINTER_COPY : 0);
    return pl_viewport_get_region(&viewport, y) == PL_REGION_CELLS;
}

/* Returns: whether the pointer is over a cell, and leads; if not, the cursor's place is stored */
static gboolean get_pointer(const PlInput *self, PlPointer *pointer)
{
    if (!self->cursor->leads && self->inside && locate(self, self->x, self->y, pointer))
        return TRUE;
    *pointer = pl_pointer_at_cell(self->cursor->column, self->cursor->row);
    return FALSE;
}

PlRect pl_input_get_target(const PlInput *self)
{
    PlViewport viewport = pl_scroller_get_viewport(self->scroller);
    PlPointer pointer;

    /* The view may have been scrolled away from the cursor. */
    if (!get_pointer(self, &pointer))
        pointer.column = CLAMP(pointer.column, viewport.first_column, viewport.last_column);
    return (PlRect){ CLAMP(pointer.column, 0, PL_MAX_COLUMNS - 1), pointer.row, 1, 1 };
}

static void track_pointer(PlInput *self)
{
    PlPointer pointer;
    gboolean pointing = get_pointer(self, &pointer);
    gboolean has_cell = pointing || self->cursor->leads;

    if (has_cell)
        pl_workspace_set_cell(self->workspace, pointer.column, pointer.row);
    else
        pl_workspace_unset_cell(self->workspace);
    pl_toolbox_hover(self->toolbox, has_cell && !self->space_held ? &pointer : NULL);

    PlCursorShape shape = pointing ? pl_toolbox_get_feedback(self->toolbox)->cursor : 0;
    set_cursor(self, cursor_names[self->space_held ? PL_CURSOR_GRAB : shape]);
}

void pl_input_refresh(PlInput *self)
{
    gtk_widget_queue_draw(self->widget);
    if (!pl_input_is_dragging(self))
        track_pointer(self);
    self->refreshed(self->widget);
}

static void note_pointer(PlInput *self, gpointer controller, double x, double y)
{
    self->x = x;
    self->y = y;
    self->modifiers = gtk_event_controller_get_current_event_state(controller);
}

static void move(PlInput *self, double x, double y, GtkEventController *motion)
{
    PlPointer before, now;

    /* GTK repeats the last position whenever the layout changes. */
    if (pl_input_is_dragging(self) || (self->inside && x == self->x && y == self->y))
        return;

    PlCursorShape shape = pl_toolbox_get_feedback(self->toolbox)->cursor;
    gboolean cursor_led = self->cursor->leads, was_pointing = get_pointer(self, &before);
    note_pointer(self, motion, x, y);
    self->stepping = self->cursor->leads = FALSE;
    self->inside = TRUE;
    track_pointer(self);
    if (get_pointer(self, &now) != was_pointing || cursor_led || now.column != before.column ||
        now.row != before.row || shape != pl_toolbox_get_feedback(self->toolbox)->cursor)
        gtk_widget_queue_draw(self->widget);
}

static void leave(PlInput *self)
{
    self->inside = FALSE;
    pl_input_refresh(self);
}

/* Pressing and dragging */

gboolean pl_input_is_dragging(const PlInput *self)
{
    return self->panning || pl_toolbox_is_busy(self->toolbox);
}

static void finish_drawing(PlInput *self)
{
    gboolean was_drawing = pl_cursor_is_drawing(self->cursor);

    pl_cursor_finish(self->cursor);
    if (was_drawing)
        pl_input_refresh(self);
}

/* The other button puts the brush away, as in a paint program. */
static void press_for_menu(PlInput *self, const PlPointer *pointer)
{
    if (pl_workspace_is_holding(self->workspace)) {
        pl_workspace_set_brush(self->workspace, NULL);
        return;
    }
    pl_toolbox_select_at(self->toolbox, pointer);
    gtk_widget_activate_action(self->widget, "canvas.menu", NULL);
}

/* A double click that is no tool's business draws on the tile, unless it turns into a drag. */
static void press_with_tool(PlInput *self, const PlPointer *pointer, int n_presses)
{
    pl_toolbox_press(self->toolbox, pointer, n_presses);
    self->is_double = n_presses == 2 && pointer->row < PL_ROWS && pointer->flags == 0 &&
                      pl_toolbox_is_busy(self->toolbox) &&
                      !pl_workspace_is_holding(self->workspace);
}

static void press(PlInput *self, int n_presses, double x, double y, GtkGestureSingle *click)
{
    guint button = gtk_gesture_single_get_current_button(click);
    PlViewport viewport = pl_scroller_get_viewport(self->scroller);
    PlPointer pointer;

    finish_drawing(self);
    if (pl_input_is_dragging(self))
        return;
    note_pointer(self, click, x, y);
    self->inside = TRUE;
    self->cursor->leads = FALSE;
    gtk_widget_grab_focus(self->widget);
    if (button == GDK_BUTTON_MIDDLE || self->space_held || !locate(self, x, y, &pointer)) {
        self->panning = TRUE;
        self->pan_x = x - viewport.x;
        self->pan_y = y - viewport.y;
        set_cursor(self, "grabbing");
    } else {
        pl_cursor_move_to(self->cursor, pointer.column, pointer.row);
        if (button == GDK_BUTTON_SECONDARY)
            press_for_menu(self, &pointer);
        else if (button == GDK_BUTTON_PRIMARY)
            press_with_tool(self, &pointer, n_presses);
    }
    pl_scroller_hold(self->scroller, pl_toolbox_is_busy(self->toolbox));
    pl_input_refresh(self);
}

static void continue_drag(PlInput *self)
{
    PlViewport viewport = pl_scroller_get_viewport(self->scroller);
    PlPointer pointer;

    if (self->panning) {
        pl_scroller_scroll_by(self->scroller, self->pan_x + viewport.x - self->x,
                              self->pan_y + viewport.y - self->y);
        return;
    }
    locate(self, self->x, self->y, &pointer);
    pl_toolbox_drag(self->toolbox, &pointer);
    pl_workspace_set_cell(self->workspace, pointer.column, pointer.row);
    gtk_widget_queue_draw(self->widget);
}

static double measure_edge_depth(const PlInput *self)
{
    return self->x - CLAMP(self->x, EDGE_WIDTH, gtk_widget_get_width(self->widget) - EDGE_WIDTH);
}

static gboolean scroll_at_edge(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    PlInput *self = data;
    double depth = measure_edge_depth(self);

    if (depth == 0 || !pl_toolbox_is_busy(self->toolbox)) {
        self->edge_scroll = 0;
        return G_SOURCE_REMOVE;
    }
    pl_scroller_scroll_by(self->scroller, depth * EDGE_SPEED, 0);
    continue_drag(self);
    return G_SOURCE_CONTINUE;
}

static void drag_update(PlInput *self, double offset_x, double offset_y, GtkGestureDrag *drag)
{
    double x, y;

    if (!pl_input_is_dragging(self) || !gtk_gesture_drag_get_start_point(drag, &x, &y))
        return;
    note_pointer(self, drag, x + offset_x, y + offset_y);
    continue_drag(self);
    if (!self->panning && self->edge_scroll == 0 && measure_edge_depth(self) != 0 &&
        fabs(offset_x) > CLICK_DISTANCE)
        self->edge_scroll = gtk_widget_add_tick_callback(self->widget, scroll_at_edge, self, NULL);
}

static void end_drag(PlInput *self, void (*end)(PlToolbox *toolbox))
{
    self->panning = self->is_double = FALSE;
    end(self->toolbox);
    pl_scroller_hold(self->scroller, FALSE);
    pl_input_refresh(self);
}

void pl_input_cancel_drag(PlInput *self)
{
    if (pl_input_is_dragging(self))
        end_drag(self, pl_toolbox_cancel);
}

static void drag_end(PlInput *self, double offset_x, double offset_y, GtkGestureSingle *drag)
{
    gboolean picks = self->panning && hypot(offset_x, offset_y) < CLICK_DISTANCE &&
                     gtk_gesture_single_get_current_button(drag) == GDK_BUTTON_MIDDLE;
    gboolean draws = self->is_double && hypot(offset_x, offset_y) < CLICK_DISTANCE;
    PlPointer pointer;

    end_drag(self, pl_toolbox_release);
    if (draws)
        gtk_widget_activate_action(self->widget, "canvas.look", "s", "tiles");
    if (picks && get_pointer(self, &pointer))
        pl_placing_pick(self->workspace, pointer.column, pointer.row,
                        pl_toolbox_get_hidden(self->toolbox));
}

/* The wheel scrolls along the level; with Ctrl it zooms, and with Shift it steps through kinds. */

/* Returns: the whole clicks turned since the last of them; a touchpad sends fractions of one */
static int count_clicks(PlInput *self, double distance, gboolean by_clicks)
{
    self->wheel += by_clicks ? distance : distance / TOUCHPAD_PIXELS_PER_CLICK;

    int clicks = (int)self->wheel;
    self->wheel -= clicks;
    return CLAMP(clicks, -1, 1);
}

static gboolean points_at_kind(const PlInput *self)
{
    return self->stepping || pl_workspace_is_holding(self->workspace) ||
           pl_document_is_selected(self->document, pl_toolbox_get_feedback(self->toolbox)->hovered);
}

static gboolean scroll(PlInput *self, double dx, double dy, GtkEventControllerScroll *controller)
{
    GdkModifierType modifiers =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
    gboolean by_clicks = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    PlViewport viewport = pl_scroller_get_viewport(self->scroller);
    int scale = by_clicks ? COLUMNS_PER_CLICK * pl_viewport_cell_size(&viewport) : 1;

    if (modifiers & GDK_CONTROL_MASK) {
        int clicks = count_clicks(self, dy, by_clicks);
        if (clicks != 0)
            pl_scroller_zoom(self->scroller, -clicks, self->x, self->y);
    } else if (modifiers & GDK_SHIFT_MASK && points_at_kind(self)) {
        int clicks = count_clicks(self, dx + dy, by_clicks);
        self->stepping = TRUE;
        if (clicks != 0)
            pl_placing_step_kind(self->workspace, clicks);
    } else if (modifiers & GDK_SHIFT_MASK ||
               pl_viewport_measure_height(viewport.zoom) <= viewport.height) {
        pl_scroller_scroll_by(self->scroller, (dx + dy) * scale, 0);
    } else {
        pl_scroller_scroll_by(self->scroller, dx * scale, by_clicks ? dy * scale / 2 : dy);
    }
    return GDK_EVENT_STOP;
}

/* Things dragged in from a panel */

static GdkDragAction carry(PlInput *self, double x, double y, GtkDropTarget *target)
{
    const GValue *value = gtk_drop_target_get_value(target);
    PlPointer pointer;

    if (!locate(self, x, y, &pointer) || !pl_document_can_edit(self->document)) {
        pl_input_refresh(self);
        return 0;
    }
    if (value != NULL)
        pl_toolbox_hover_thing(self->toolbox, g_value_get_boxed(value), &pointer);
    pl_workspace_set_cell(self->workspace, pointer.column, pointer.row);
    gtk_widget_queue_draw(self->widget);
    return GDK_ACTION_COPY;
}

static gboolean drop(PlInput *self, const GValue *value, double x, double y)
{
    PlPointer pointer;

    if (!locate(self, x, y, &pointer) || !pl_document_can_edit(self->document))
        return FALSE;
    pl_placing_add(self->document, g_value_get_boxed(value), pointer.column, pointer.row);
    pl_cursor_follow_selection(self->cursor);
    gtk_widget_grab_focus(self->widget);
    return TRUE;
}

/* Keys. Those of the keypad are SMB Utility's. */

typedef struct {
    guint keys[3];
    int columns, rows;
} Move;

static const Move moves[] = {
    { { GDK_KEY_Left, GDK_KEY_KP_Left, GDK_KEY_KP_4 }, -1, 0 },
    { { GDK_KEY_Right, GDK_KEY_KP_Right, GDK_KEY_KP_6 }, 1, 0 },
    { { GDK_KEY_Up, GDK_KEY_KP_Up, GDK_KEY_KP_8 }, 0, -1 },
    { { GDK_KEY_Down, GDK_KEY_KP_Down, GDK_KEY_KP_2 }, 0, 1 },
    { { GDK_KEY_Page_Up, GDK_KEY_KP_3 }, -PL_PAGE_COLUMNS },
    { { GDK_KEY_Page_Down, GDK_KEY_KP_9 }, PL_PAGE_COLUMNS },
    { { GDK_KEY_Home }, -G_MAXINT16 },
    { { GDK_KEY_End }, G_MAXINT16 },
    { { GDK_KEY_Return, GDK_KEY_KP_Enter } },
};

static const Move *find_move(guint key)
{
    for (const Move *found = moves; key != 0 && found < moves + G_N_ELEMENTS(moves); found++)
        if (key == found->keys[0] || key == found->keys[1] || key == found->keys[2])
            return found;
    return NULL;
}

/* The cursor takes over from where the pointer is. */
static void let_cursor_lead(PlInput *self)
{
    PlRect cell = pl_input_get_target(self);

    if (cell.column != self->cursor->column || cell.row != self->cursor->row)
        pl_cursor_move_to(self->cursor, cell.column, cell.row);
    self->cursor->leads = TRUE;
}

static gboolean steer(PlInput *self, int columns, int rows, GdkModifierType modifiers)
{
    PlCursor *cursor = self->cursor;
    gboolean is_arrow = ABS(columns) + ABS(rows) == 1, shift = (modifiers & GDK_SHIFT_MASK) != 0;

    if (modifiers & GDK_CONTROL_MASK && !is_arrow)
        return GDK_EVENT_PROPAGATE;
    let_cursor_lead(self);
    if (modifiers & GDK_CONTROL_MASK) {
        pl_cursor_move_to(cursor, cursor->column + columns, cursor->row + rows);
    } else if (is_arrow) {
        (shift ? pl_cursor_stretch : pl_cursor_arrow)(cursor, columns, rows);
    } else if (columns == 0 && pl_cursor_is_drawing(cursor)) {
        pl_cursor_finish(cursor);
    } else if (columns == 0) {
        pl_cursor_activate(cursor, shift);
    } else {
        if (!shift && ABS(columns) == PL_PAGE_COLUMNS)
            pl_scroller_scroll_by(self->scroller, columns * PL_CELL_PIXELS * self->scroller->zoom,
                                  0);
        pl_cursor_leap(cursor, columns, shift);
    }
    pl_scroller_show_cells(self->scroller, &(PlRect){ cursor->column, cursor->row, 1, 1 });
    pl_input_refresh(self);
    return GDK_EVENT_STOP;
}

static void hold_space(PlInput *self, gboolean held)
{
    if (self->space_held == held)
        return;
    self->space_held = held;
    pl_input_refresh(self);
}

static gboolean press_key(PlInput *self, guint key, guint code, GdkModifierType modifiers)
{
    const Move *found = find_move(key);

    if (!gtk_widget_is_focus(self->widget) || modifiers & GDK_ALT_MASK)
        return GDK_EVENT_PROPAGATE;
    if (key != GDK_KEY_Escape &&
        (modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != GDK_SHIFT_MASK)
        finish_drawing(self);
    if (key == GDK_KEY_space)
        hold_space(self, TRUE);
    else if (key == GDK_KEY_Escape && pl_input_is_dragging(self))
        pl_input_cancel_drag(self);
    else if (key == GDK_KEY_Escape)
        return pl_cursor_escape(self->cursor);
    else
        return found != NULL &&
               (!pl_input_is_dragging(self) || pl_cursor_is_drawing(self->cursor)) &&
               steer(self, found->columns, found->rows, modifiers);
    return GDK_EVENT_STOP;
}

static void release_key(PlInput *self, guint key)
{
    if (key == GDK_KEY_space)
        hold_space(self, FALSE);
    else if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R)
        finish_drawing(self);
}

static void lose_focus(PlInput *self)
{
    hold_space(self, FALSE);
    finish_drawing(self);
}

/* Whoever comes by the Tab key needs to see where they are. */
static void gain_focus(PlInput *self)
{
    if (!self->inside && gtk_widget_has_visible_focus(self->widget)) {
        let_cursor_lead(self);
        pl_input_refresh(self);
    }
}

/* The controllers */

static gpointer add(PlInput *self, gpointer controller)
{
    gtk_widget_add_controller(self->widget, controller);
    return controller;
}

PlInput *pl_input_new(PlScroller *scroller, PlCursor *cursor, void (*refreshed)(GtkWidget *widget))
{
    PlInput *self = g_new(PlInput, 1);

    *self = (PlInput){ scroller->widget,  scroller,           cursor,   cursor->toolbox,
                       cursor->workspace, scroller->document, refreshed };

    GtkGestureSingle *click = add(self, gtk_gesture_click_new());
    GtkGestureSingle *drag = add(self, gtk_gesture_drag_new());
    GtkEventController *motion = add(self, gtk_event_controller_motion_new());
    GtkEventController *wheel =
        add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
    GtkDropTarget *target = add(self, gtk_drop_target_new(PL_TYPE_THING, GDK_ACTION_COPY));
    GtkEventController *keys = add(self, gtk_event_controller_key_new());
    GtkEventController *focus = add(self, gtk_event_controller_focus_new());

    gtk_gesture_single_set_button(click, 0);
    gtk_gesture_single_set_button(drag, 0);
    gtk_drop_target_set_preload(target, TRUE);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(press), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(drag_end), self);
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(move), self);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(move), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), self);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(scroll), self);
    g_signal_connect_swapped(target, "motion", G_CALLBACK(carry), self);
    g_signal_connect_swapped(target, "leave", G_CALLBACK(pl_input_refresh), self);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(drop), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(press_key), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(release_key), self);
    g_signal_connect_swapped(focus, "enter", G_CALLBACK(gain_focus), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(lose_focus), self);
    return self;
}
