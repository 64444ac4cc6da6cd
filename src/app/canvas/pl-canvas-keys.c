/* The keys that steer the canvas's cursor. Those for its actions are in pl-shortcuts.c. */
#include "app/canvas/pl-canvas-private.h"

#include "app/widgets/pl-shortcuts.h"

/* The keypad's keys are those of SMB Utility. */
static const struct {
    guint keys[3];
    int columns, rows;
} steps[] = {
    { { GDK_KEY_Left, GDK_KEY_KP_Left, GDK_KEY_KP_4 }, -1, 0 },
    { { GDK_KEY_Right, GDK_KEY_KP_Right, GDK_KEY_KP_6 }, 1, 0 },
    { { GDK_KEY_Up, GDK_KEY_KP_Up, GDK_KEY_KP_8 }, 0, -1 },
    { { GDK_KEY_Down, GDK_KEY_KP_Down, GDK_KEY_KP_2 }, 0, 1 },
};

static const struct {
    guint keys[3];
    int columns;
} leaps[] = {
    { { GDK_KEY_Page_Up, GDK_KEY_KP_3 }, -PL_PAGE_COLUMNS },
    { { GDK_KEY_Page_Down, GDK_KEY_KP_9 }, PL_PAGE_COLUMNS },
    { { GDK_KEY_Home }, -G_MAXINT16 },
    { { GDK_KEY_End }, G_MAXINT16 },
};

static gboolean is_among(guint key, const guint keys[3])
{
    return key != 0 && (key == keys[0] || key == keys[1] || key == keys[2]);
}

/* The cursor takes over from where the pointer is. */
static void let_keyboard_lead(PlCanvas *self)
{
    int column, row;

    pl_canvas_get_target(self, &column, &row);
    if (column != self->cursor.column || row != self->cursor.row)
        pl_cursor_move_to(&self->cursor, column, row);
    self->keyboard_leads = TRUE;
}

static void step(PlCanvas *self, int columns, int rows, GdkModifierType modifiers)
{
    PlCursor *cursor = &self->cursor;

    let_keyboard_lead(self);
    if (modifiers & GDK_CONTROL_MASK)
        pl_cursor_move_to(cursor, cursor->column + columns, cursor->row + rows);
    else if (modifiers & GDK_SHIFT_MASK)
        pl_cursor_stretch(cursor, columns, rows);
    else
        pl_cursor_arrow(cursor, columns, rows);
}

static void leap(PlCanvas *self, int columns, GdkModifierType modifiers)
{
    let_keyboard_lead(self);
    if (!(modifiers & GDK_SHIFT_MASK) && ABS(columns) == PL_PAGE_COLUMNS)
        pl_canvas_scroll_by(self, columns * PL_CELL_PIXELS * self->zoom, 0);
    pl_cursor_leap(&self->cursor, columns, (modifiers & GDK_SHIFT_MASK) != 0);
}

static gboolean steer(PlCanvas *self, guint key, GdkModifierType modifiers)
{
    for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (is_among(key, steps[i].keys)) {
            step(self, steps[i].columns, steps[i].rows, modifiers);
            return TRUE;
        }
    }
    for (guint i = 0; i < G_N_ELEMENTS(leaps); i++) {
        if (is_among(key, leaps[i].keys) && !(modifiers & GDK_CONTROL_MASK)) {
            leap(self, leaps[i].columns, modifiers);
            return TRUE;
        }
    }
    if ((key != GDK_KEY_Return && key != GDK_KEY_KP_Enter) || modifiers & GDK_CONTROL_MASK)
        return FALSE;
    let_keyboard_lead(self);
    pl_cursor_activate(&self->cursor, (modifiers & GDK_SHIFT_MASK) != 0);
    return TRUE;
}

static void hold_space(PlCanvas *self, gboolean held)
{
    if (self->space_held == held || self->toolbox == NULL)
        return;
    self->space_held = held;
    pl_canvas_refresh(self);
}

static gboolean press_key(PlCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
    if (!gtk_widget_is_focus(GTK_WIDGET(self)) || modifiers & GDK_ALT_MASK)
        return GDK_EVENT_PROPAGATE;
    if (key == GDK_KEY_space) {
        hold_space(self, TRUE);
        return GDK_EVENT_STOP;
    }
    if (key == GDK_KEY_Escape)
        return pl_canvas_cancel_grab(self) || pl_cursor_escape(&self->cursor);
    if (self->pointer.grab != PL_GRAB_NONE || !steer(self, key, modifiers))
        return GDK_EVENT_PROPAGATE;

    PlRect cell = { self->cursor.column, self->cursor.row, 1, 1 };
    pl_canvas_scroll_to_cells(self, &cell);
    pl_canvas_refresh(self);
    return GDK_EVENT_STOP;
}

static void release_key(PlCanvas *self, guint key)
{
    if (key == GDK_KEY_space)
        hold_space(self, FALSE);
}

static void lose_focus(PlCanvas *self)
{
    hold_space(self, FALSE);
}

/* Whoever comes by the Tab key needs to see where they are. */
static void gain_focus(PlCanvas *self)
{
    if (!self->pointer.inside && gtk_widget_has_visible_focus(GTK_WIDGET(self))) {
        let_keyboard_lead(self);
        pl_canvas_refresh(self);
    }
}

void pl_canvas_init_keys(PlCanvas *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();

    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(press_key), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(release_key), self);
    g_signal_connect_swapped(focus, "enter", G_CALLBACK(gain_focus), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(lose_focus), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
    pl_shortcuts_add_to_canvas(GTK_WIDGET(self));
}
