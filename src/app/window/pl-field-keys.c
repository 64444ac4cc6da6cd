#include "app/window/pl-field-keys.h"

#include "app/widgets/pl-shortcuts.h"

typedef struct {
    GtkWindow *window;
    gboolean has_edited; /* the game has changed since the last key or change of focus */
} Keys;

static const char *find_text_action(const char *action)
{
    if (g_strcmp0(action, "win.undo") == 0)
        return "text.undo";
    return g_strcmp0(action, "win.redo") == 0 ? "text.redo" : NULL;
}

static GtkSpinButton *get_focused_spin_button(GtkWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(window);

    return focus != NULL ? GTK_SPIN_BUTTON(gtk_widget_get_ancestor(focus, GTK_TYPE_SPIN_BUTTON))
                         : NULL;
}

/* GTK counts what the program puts in a field as typed, so undo would bring back the numbers of
 * other things. */
static void forget_typing(GtkWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(window);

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
    if (gdk_event_get_event_type(event) != GDK_KEY_PRESS || gdk_key_event_is_modifier(event))
        return GDK_EVENT_PROPAGATE;

    GtkWidget *focus = gtk_window_get_focus(keys->window);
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

static void note_edit(Keys *keys)
{
    keys->has_edited = TRUE;
}

void pl_field_keys_attach(GtkWindow *window, PlSession *session)
{
    GtkEventController *controller = gtk_event_controller_legacy_new();
    Keys *keys = g_new0(Keys, 1);

    keys->window = window;
    g_object_set_data_full(G_OBJECT(window), "keys", keys, g_free);
    pl_session_follow(session, "changed", G_CALLBACK(note_edit), keys);
    g_signal_connect_swapped(window, "notify::focus-widget", G_CALLBACK(enter_field), keys);

    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(controller, "event", G_CALLBACK(press_key), keys);
    gtk_widget_add_controller(GTK_WIDGET(window), controller);
}

void pl_field_keys_drop_typing(GtkWindow *window)
{
    GtkSpinButton *spin = get_focused_spin_button(window);

    if (spin != NULL)
        gtk_spin_button_set_value(spin, gtk_spin_button_get_value(spin));
}
