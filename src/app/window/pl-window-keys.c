#include "app/window/pl-window-keys.h"

#include "app/widgets/pl-shortcuts.h"
#include "app/window/pl-window-private.h"

typedef struct {
    PlWindow *window;
    gboolean has_edited; /* the game has changed since the last key or change of focus */
} Keys;

static const struct {
    const char *window, *text;
} shared_actions[] = {
    { "win.undo", "text.undo" },
    { "win.redo", "text.redo" },
};

static const char *find_text_action(const char *action)
{
    for (gsize i = 0; i < G_N_ELEMENTS(shared_actions); i++) {
        if (g_strcmp0(action, shared_actions[i].window) == 0)
            return shared_actions[i].text;
    }
    return NULL;
}

static GtkSpinButton *get_focused_spin_button(PlWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));

    return focus != NULL ? GTK_SPIN_BUTTON(gtk_widget_get_ancestor(focus, GTK_TYPE_SPIN_BUTTON))
                         : NULL;
}

/* GTK counts what the program puts in a field as typed, so undo would bring back the numbers of
 * other things. */
static void forget_typing(PlWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));

    if (!GTK_IS_TEXT(focus))
        return;
    gtk_editable_set_enable_undo(GTK_EDITABLE(focus), FALSE);
    gtk_editable_set_enable_undo(GTK_EDITABLE(focus), TRUE);
}

/* GTK reads an empty field as 0. */
static int keep_value_if_blank(GtkSpinButton *spin, double *value, gpointer unused)
{
    if (gtk_editable_get_text(GTK_EDITABLE(spin))[0] != '\0')
        return FALSE;
    *value = gtk_spin_button_get_value(spin);
    return TRUE;
}

static void enter_field(Keys *keys)
{
    GtkSpinButton *spin = get_focused_spin_button(keys->window);

    forget_typing(keys->window);
    keys->has_edited = FALSE;
    if (spin == NULL)
        return;
    g_signal_handlers_disconnect_by_func(spin, keep_value_if_blank, NULL);
    g_signal_connect(spin, "input", G_CALLBACK(keep_value_if_blank), NULL);
}

static gboolean press_key(Keys *keys, GdkEvent *event)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(keys->window));
    GtkSpinButton *spin = get_focused_spin_button(keys->window);
    const char *action = pl_shortcuts_find_for_window(event);
    const char *text_action = find_text_action(action);

    if (text_action == NULL) {
        if (keys->has_edited)
            forget_typing(keys->window);
        keys->has_edited = FALSE;
        /* Save and Play are of the game with the number that has just been typed. */
        if (action != NULL && spin != NULL)
            gtk_spin_button_update(spin);
    } else if (GTK_IS_TEXT(focus) && !keys->has_edited) {
        /* Once a field has given its value to the game, only the game can take that back. */
        gtk_widget_activate_action(focus, text_action, NULL);
        return GDK_EVENT_STOP;
    }
    return action != NULL && pl_shortcuts_activate(GTK_WIDGET(keys->window), action);
}

static gboolean watch_event(Keys *keys, GdkEvent *event)
{
    if (gdk_event_get_event_type(event) != GDK_KEY_PRESS || gdk_key_event_is_modifier(event))
        return GDK_EVENT_PROPAGATE;
    return press_key(keys, event);
}

static void note_edit(Keys *keys)
{
    keys->has_edited = TRUE;
}

/* For an Esc that the focused widget has had no use for. */
static gboolean escape(GtkWidget *widget, GVariant *arguments, gpointer data)
{
    PlWindow *window = PL_WINDOW(widget);
    PlEditorView *editor = pl_window_get_editor(window);
    GtkSpinButton *spin = get_focused_spin_button(window);

    if (editor == NULL || !gtk_widget_get_mapped(GTK_WIDGET(editor)))
        return GDK_EVENT_PROPAGATE;
    /* This drops what was typed, which the loss of the focus would apply. */
    if (spin != NULL)
        gtk_spin_button_set_value(spin, gtk_spin_button_get_value(spin));
    pl_workspace_set_brush(pl_window_get_workspace(window), NULL);
    g_action_group_activate_action(G_ACTION_GROUP(window), "stop", NULL);
    g_action_group_activate_action(G_ACTION_GROUP(window), "focus-canvas", NULL);
    return GDK_EVENT_STOP;
}

void pl_window_init_keys(PlWindow *window)
{
    GtkEventController *first = gtk_event_controller_legacy_new();
    GtkEventController *last = gtk_shortcut_controller_new();
    Keys *keys = g_new0(Keys, 1);

    keys->window = window;
    g_object_set_data_full(G_OBJECT(window), "keys", keys, g_free);
    g_signal_group_connect_swapped(window->document_signals, "changed", G_CALLBACK(note_edit),
                                   keys);
    g_signal_connect_swapped(window, "notify::focus-widget", G_CALLBACK(enter_field), keys);

    gtk_event_controller_set_propagation_phase(first, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(first, "event", G_CALLBACK(watch_event), keys);
    gtk_widget_add_controller(GTK_WIDGET(window), first);

    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(last),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                         gtk_callback_action_new(escape, NULL, NULL)));
    gtk_widget_add_controller(GTK_WIDGET(window), last);
}
