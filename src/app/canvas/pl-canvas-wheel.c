/* The wheel scrolls along the level; with Ctrl it zooms, and with Shift it steps through kinds. */
#include "app/canvas/pl-canvas-private.h"

#include "edit/commands/pl-selection.h"

#define COLUMNS_PER_CLICK 4
#define TOUCHPAD_PIXELS_PER_CLICK 40

/* Returns: the whole clicks turned since the last of them; a touchpad sends small parts of one */
static int count_clicks(PlCanvas *self, double distance, gboolean by_clicks)
{
    self->pointer.wheel += by_clicks ? distance : distance / TOUCHPAD_PIXELS_PER_CLICK;

    int clicks = (int)self->pointer.wheel;
    self->pointer.wheel -= clicks;
    return CLAMP(clicks, -1, 1);
}

static gboolean points_at_kind(PlCanvas *self)
{
    return pl_workspace_get_brush(self->workspace) != NULL ||
           pl_document_is_selected(self->document,
                                   pl_toolbox_get_feedback(self->toolbox)->hovered) ||
           self->pointer.stepping;
}

static gboolean scroll(PlCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
    GdkModifierType modifiers =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
    gboolean by_clicks = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    PlViewport viewport = pl_canvas_get_viewport(self);
    int scale = by_clicks ? COLUMNS_PER_CLICK * pl_viewport_cell_size(&viewport) : 1;

    if (modifiers & GDK_CONTROL_MASK) {
        int clicks = count_clicks(self, dy, by_clicks);
        if (clicks != 0)
            pl_canvas_zoom_about(self, CLAMP(self->zoom - clicks, 1, PL_MAX_ZOOM), self->pointer.x,
                                 self->pointer.y);
    } else if (modifiers & GDK_SHIFT_MASK && points_at_kind(self)) {
        int clicks = count_clicks(self, dx + dy, by_clicks);
        self->pointer.stepping = TRUE;
        if (clicks != 0)
            pl_canvas_step_kind(self, clicks);
    } else if (modifiers & GDK_SHIFT_MASK ||
               pl_viewport_measure_height(self->zoom) <= viewport.height) {
        pl_canvas_scroll_by(self, (dx + dy) * scale, 0);
    } else {
        pl_canvas_scroll_by(self, dx * scale, by_clicks ? dy * scale / 2 : dy);
    }
    return GDK_EVENT_STOP;
}

void pl_canvas_init_wheel(PlCanvas *self)
{
    GtkEventController *controller =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

    g_signal_connect_swapped(controller, "scroll", G_CALLBACK(scroll), self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}
