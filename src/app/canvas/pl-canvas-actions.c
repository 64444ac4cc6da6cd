/* The `canvas.` actions, which its keys, its menu and the view's buttons share. */
#include "app/canvas/pl-canvas-private.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-brush.h"
#include "edit/commands/pl-clipboard.h"
#include "edit/commands/pl-columns.h"
#include "edit/commands/pl-commands.h"
#include "level/format/pl-area-file.h"

static PlHidden get_hidden(const PlCanvas *self)
{
    return pl_toolbox_get_hidden(self->toolbox);
}

static PlRect get_target(PlCanvas *self)
{
    PlRect cell = { .width = 1, .height = 1 };

    pl_canvas_get_target(self, &cell.column, &cell.row);
    return cell;
}

static void show_selection(PlCanvas *self)
{
    PlRect cells = pl_selection_get_cells(self->document);

    if (cells.width == 0)
        return;
    pl_cursor_follow_selection(&self->cursor);
    pl_canvas_scroll_to_cells(self, &cells);
    pl_canvas_refresh(self);
}

/* The clipboard */

static void copy(PlCanvas *self, int unused)
{
    g_autofree char *text = pl_clipboard_copy(self->document);

    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
}

static void cut(PlCanvas *self, int unused)
{
    copy(self, 0);
    pl_command_delete(self->document);
}

static void finish_pasting(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(PlCanvas) self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);

    if (self->toolbox == NULL || !pl_command_can_edit(self->document))
        return;

    g_autofree char *note = NULL;
    g_autoptr(GError) error = NULL;
    if (text == NULL || strstr(text, PL_AREA_FILE_FORMAT) == NULL)
        pl_workspace_notice(self->workspace, _("The clipboard holds no objects or enemies"));
    else if (!pl_clipboard_paste(self->document, text, get_target(self).column, &note, &error))
        pl_workspace_notice(self->workspace, error->message);
    else if (note != NULL)
        pl_workspace_notice(self->workspace, note);
}

static void paste(PlCanvas *self, int unused)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, finish_pasting,
                                  g_object_ref(self));
}

/* Choosing */

static void select_all(PlCanvas *self, int unused)
{
    pl_selection_set_all(self->document, get_hidden(self));
}

static void select_next(PlCanvas *self, int step)
{
    pl_selection_step(self->document, step, get_target(self).column, get_hidden(self));
    self->keyboard_leads = TRUE;
    show_selection(self);
}

static void select_below(PlCanvas *self, int unused)
{
    PlRect cell = get_target(self);

    pl_selection_cycle(self->document, cell.column, cell.row, get_hidden(self));
}

static void pick(PlCanvas *self, int unused)
{
    PlRect cell = get_target(self);

    pl_toolbox_pick(self->toolbox, cell.column, cell.row);
}

/* Editing */

static void delete_selection(PlCanvas *self, int unused)
{
    pl_command_delete(self->document);
}

static void duplicate(PlCanvas *self, int unused)
{
    pl_command_duplicate(self->document);
    show_selection(self);
}

static void toggle_hard_only(PlCanvas *self, int unused)
{
    pl_command_toggle_hard_only(self->document);
}

static void retype(PlCanvas *self, int unused)
{
    pl_command_retype(self->document, pl_workspace_get_brush(self->workspace));
}

void pl_canvas_step_kind(PlCanvas *self, int step)
{
    const PlThing *brush = pl_workspace_get_brush(self->workspace);

    if (brush == NULL) {
        pl_command_step_kind(self->document, step);
        return;
    }
    PlThing next = pl_brush_step(brush, self->document, step);
    pl_workspace_set_brush(self->workspace, &next);
}

static void add_change(PlCanvas *self, int lane)
{
    int column = get_target(self).column;
    PlThing change = pl_brush_for_lane(self->document, column, lane);

    pl_brush_place(&change, self->document, column, lane);
}

static void shift_columns(PlCanvas *self, int column, int count)
{
    g_autofree char *notice = NULL;
    g_autoptr(GError) error = NULL;

    if (!pl_columns_shift(self->document, column, count, &notice, &error))
        pl_workspace_notice(self->workspace, error->message);
    else if (notice != NULL)
        pl_workspace_notice(self->workspace, notice);
}

static void insert_columns(PlCanvas *self, int count)
{
    shift_columns(self, get_target(self).column, count);
}

static void insert_pages(PlCanvas *self, int count)
{
    shift_columns(self, get_target(self).column / PL_PAGE_COLUMNS * PL_PAGE_COLUMNS,
                  count * PL_PAGE_COLUMNS);
}

static void clear_area(PlCanvas *self, int unused)
{
    pl_command_clear_area(self->document);
}

/* The view */

static void zoom(PlCanvas *self, int step)
{
    PlViewport viewport = pl_canvas_get_viewport(self);
    PlRect cell = get_target(self);
    GdkRectangle target = pl_viewport_get_rectangle(&viewport, &cell);

    pl_canvas_zoom_about(self,
                         step != 0 ? CLAMP(self->zoom + step, 1, PL_MAX_ZOOM) : PL_ZOOM_TO_FIT,
                         target.x, target.y);
}

static void focus(PlCanvas *self, int unused)
{
    PlRect cell = get_target(self);

    pl_cursor_move_to(&self->cursor, cell.column, cell.row);
    self->keyboard_leads = TRUE;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    pl_canvas_refresh(self);
}

void pl_canvas_show_menu(PlCanvas *self)
{
    PlViewport viewport = pl_canvas_get_viewport(self);
    PlRect cell = get_target(self);
    GdkRectangle target = pl_viewport_get_rectangle(&viewport, &cell);

    if (self->menu == NULL) {
        g_autoptr(GtkBuilder) builder =
            gtk_builder_new_from_resource("/plumbline/ui/pl-canvas-menu.ui");
        self->menu = gtk_popover_menu_new_from_model_full(
            G_MENU_MODEL(gtk_builder_get_object(builder, "menu")), GTK_POPOVER_MENU_NESTED);
        gtk_popover_set_has_arrow(GTK_POPOVER(self->menu), FALSE);
        gtk_popover_set_position(GTK_POPOVER(self->menu), GTK_POS_RIGHT);
        gtk_widget_set_valign(self->menu, GTK_ALIGN_START);
        gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
    }
    /* The cursor keeps the cell while the pointer is in the menu. */
    focus(self, 0);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &target);
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void show_menu(PlCanvas *self, int unused)
{
    pl_canvas_show_menu(self);
}

/* The table */

typedef enum {
    EDITABLE = 1 << 0,
    SELECTION = 1 << 1,
    ENEMIES = 1 << 2, /* among the selection */
    BRUSH = 1 << 3,
    SOME_KIND = 1 << 4, /* a brush or a selection */
} Needs;

typedef struct {
    const char *name;
    void (*run)(PlCanvas *self, int argument);
    int argument;
    Needs needs;
} Action;

static const Action actions[] = {
    { "cut", cut, 0, EDITABLE | SELECTION },
    { "copy", copy, 0, SELECTION },
    { "paste", paste, 0, EDITABLE },
    { "select-all", select_all },
    { "select-next", select_next, 1 },
    { "select-previous", select_next, -1 },
    { "select-below", select_below },
    { "pick", pick },
    { "delete", delete_selection, 0, EDITABLE | SELECTION },
    { "duplicate", duplicate, 0, EDITABLE | SELECTION },
    { "toggle-hard-only", toggle_hard_only, 0, EDITABLE | ENEMIES },
    { "retype", retype, 0, EDITABLE | SELECTION | BRUSH },
    { "next-kind", pl_canvas_step_kind, 1, EDITABLE | SOME_KIND },
    { "previous-kind", pl_canvas_step_kind, -1, EDITABLE | SOME_KIND },
    { "add-floor-change", add_change, PL_ROW_FLOOR_LANE, EDITABLE },
    { "add-foreground-change", add_change, PL_ROW_FOREGROUND_LANE, EDITABLE },
    { "insert-column", insert_columns, 1, EDITABLE },
    { "delete-column", insert_columns, -1, EDITABLE },
    { "insert-page", insert_pages, 1, EDITABLE },
    { "delete-page", insert_pages, -1, EDITABLE },
    { "clear-area", clear_area, 0, EDITABLE },
    { "zoom-in", zoom, 1 },
    { "zoom-out", zoom, -1 },
    { "zoom-to-fit", zoom, 0 },
    { "focus", focus },
    { "menu", show_menu },
};

static void activate(PlCanvas *self, GVariant *parameter, GAction *action)
{
    /* Keys still arrive in the middle of a drag, whose tool counts on the selection staying. */
    if (self->pointer.grab != PL_GRAB_NONE)
        return;
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
        if (g_str_equal(actions[i].name, g_action_get_name(action)))
            actions[i].run(self, actions[i].argument);
}

static Needs find_what_there_is(PlCanvas *self)
{
    guint count;
    const PlId *selection = pl_document_get_selection(self->document, &count);
    Needs there = pl_command_can_edit(self->document) ? EDITABLE : 0;

    if (pl_workspace_get_brush(self->workspace) != NULL)
        there |= BRUSH | SOME_KIND;
    for (guint i = 0; i < count; i++) {
        const PlEnemy *enemy =
            pl_area_find_enemy(pl_document_get_area(self->document), selection[i]);
        there |=
            SELECTION | SOME_KIND | (enemy != NULL && enemy->kind != PL_ENEMY_LINK ? ENEMIES : 0);
    }
    return there;
}

void pl_canvas_update_actions(PlCanvas *self)
{
    Needs there = find_what_there_is(self);

    for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
        GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->actions), actions[i].name);
        g_simple_action_set_enabled(G_SIMPLE_ACTION(action), (actions[i].needs & ~there) == 0);
    }
}

void pl_canvas_init_actions(PlCanvas *self)
{
    self->actions = g_simple_action_group_new();
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(actions[i].name, NULL);
        g_signal_connect_object(action, "activate", G_CALLBACK(activate), self, G_CONNECT_SWAPPED);
        g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
    }
    gtk_widget_insert_action_group(GTK_WIDGET(self), "canvas", G_ACTION_GROUP(self->actions));
}
