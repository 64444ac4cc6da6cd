/* Things dragged onto the canvas from the palette. */
#include "app/canvas/pl-canvas-private.h"

#include "edit/commands/pl-brush.h"
#include "edit/commands/pl-commands.h"

static gboolean locate(PlCanvas *self, double x, double y, PlPointer *pointer)
{
    PlViewport viewport = pl_canvas_get_viewport(self);

    *pointer = pl_viewport_locate(&viewport, x, y);
    return pl_viewport_get_region(&viewport, y) == PL_REGION_CELLS &&
           pl_command_can_edit(self->document);
}

static GdkDragAction move(PlCanvas *self, double x, double y, GtkDropTarget *target)
{
    const GValue *value = gtk_drop_target_get_value(target);
    PlPointer pointer;

    if (!locate(self, x, y, &pointer)) {
        pl_canvas_refresh(self);
        return 0;
    }
    if (value != NULL)
        pl_toolbox_hover_thing(self->toolbox, g_value_get_boxed(value), &pointer);
    pl_workspace_set_cell(self->workspace, pointer.column, pointer.row);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return GDK_ACTION_COPY;
}

static gboolean drop(PlCanvas *self, const GValue *value, double x, double y)
{
    PlPointer pointer;

    if (!locate(self, x, y, &pointer))
        return FALSE;
    pl_brush_place(g_value_get_boxed(value), self->document, pointer.column, pointer.row);
    pl_cursor_follow_selection(&self->cursor);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    return TRUE;
}

void pl_canvas_init_drop(PlCanvas *self)
{
    GtkDropTarget *target = gtk_drop_target_new(PL_TYPE_THING, GDK_ACTION_COPY);

    gtk_drop_target_set_preload(target, TRUE);
    g_signal_connect_swapped(target, "motion", G_CALLBACK(move), self);
    g_signal_connect_swapped(target, "leave", G_CALLBACK(pl_canvas_refresh), self);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
