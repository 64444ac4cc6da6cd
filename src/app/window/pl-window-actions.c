/* The window's actions for history and for what is shown. */
#include "app/window/pl-window-private.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-settings.h"
#include "app/widgets/pl-shortcuts.h"
#include "app/window/pl-window-keys.h"

static void undo_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    PlDocument *document = pl_window_get_document(self);

    if (!pl_document_is_editing(document))
        pl_document_undo(document);
}

static void redo_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    PlDocument *document = pl_window_get_document(self);

    if (!pl_document_is_editing(document))
        pl_document_redo(document);
}

static void show_panel_action(GSimpleAction *action, GVariant *name, gpointer self)
{
    pl_editor_view_show_panel(pl_window_get_editor(self), g_variant_get_string(name, NULL));
}

static void show_page_action(GSimpleAction *action, GVariant *name, gpointer self)
{
    if (!pl_document_is_editing(pl_window_get_document(self)))
        pl_editor_view_show_page(pl_window_get_editor(self), g_variant_get_string(name, NULL));
}

static void focus_canvas_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_editor_view_show_page(pl_window_get_editor(self), NULL);
    gtk_widget_activate_action(GTK_WIDGET(pl_window_get_editor(self)), "canvas.focus", NULL);
}

static void focus_levels_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_editor_view_focus_levels(pl_window_get_editor(self));
}

static void focus_inspector_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_editor_view_focus_inspector(pl_window_get_editor(self));
}

static void shortcuts_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    pl_shortcuts_show_window(self);
}

static const GActionEntry actions[] = {
    { "undo", undo_action },
    { "redo", redo_action },
    { "show-panel", show_panel_action, "s" },
    { "show-page", show_page_action, "s" },
    { "focus-canvas", focus_canvas_action },
    { "focus-levels", focus_levels_action },
    { "focus-inspector", focus_inspector_action },
    { "shortcuts", shortcuts_action },
};

static const char *const editor_actions[] = {
    "show-panel", "show-page", "focus-canvas", "focus-levels", "focus-inspector",
};

/* Each of these settings is also an action of the same name. */
static const char *const toggles[] = {
    "show-levels",  "show-inspector", "show-grid",    "show-screen-guide",
    "show-enemies", "show-paths",     "show-markers", "show-minimap",
};

void pl_window_enable_action(PlWindow *self, const char *name, gboolean enabled)
{
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), name);

    g_simple_action_set_enabled(G_SIMPLE_ACTION(action), enabled);
}

void pl_window_update_actions(PlWindow *self)
{
    PlDocument *document = pl_window_get_document(self);
    const char *undo = document != NULL ? pl_document_get_undo_label(document) : NULL;
    const char *redo = document != NULL ? pl_document_get_redo_label(document) : NULL;
    /* Translators: %s is the name of an edit, such as "Move". */
    g_autofree char *undo_tip = undo != NULL ? g_strdup_printf(_("Undo “%s”"), undo) : NULL;
    g_autofree char *redo_tip = redo != NULL ? g_strdup_printf(_("Redo “%s”"), redo) : NULL;

    pl_window_enable_action(self, "undo", undo != NULL);
    pl_window_enable_action(self, "redo", redo != NULL);
    for (guint i = 0; i < G_N_ELEMENTS(editor_actions); i++)
        pl_window_enable_action(self, editor_actions[i], document != NULL);
    gtk_widget_set_tooltip_text(self->undo_button, undo_tip != NULL ? undo_tip : _("Undo"));
    gtk_widget_set_tooltip_text(self->redo_button, redo_tip != NULL ? redo_tip : _("Redo"));
}

void pl_window_init_actions(PlWindow *self)
{
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    for (guint i = 0; i < G_N_ELEMENTS(toggles); i++) {
        g_autoptr(GAction) action = g_settings_create_action(pl_settings_get(), toggles[i]);
        g_action_map_add_action(G_ACTION_MAP(self), action);
    }
    pl_window_init_keys(self);
    pl_window_update_actions(self);
}
