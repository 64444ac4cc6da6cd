#include "app/play/pl-preferences.h"

#include <glib/gi18n.h>

#include "app/play/pl-controls.h"
#include "app/play/pl-palette-preference.h"
#include "app/widgets/pl-keyboard.h"
#include "app/widgets/pl-settings.h"
#include "app/widgets/pl-widget.h"

#define GAMEPAD_CHECK_MILLISECONDS 500
#define BUTTON_WIDTH 140

/* The button for one binding, which listens for a new one while it is active */

G_DECLARE_FINAL_TYPE(PlBindingButton, pl_binding_button, PL, BINDING_BUTTON, GtkToggleButton)
struct _PlBindingButton {
    GtkToggleButton parent_instance;
    PlControl control;
    PlDevice device;
    guint64 buttons; /* of the gamepad or joystick, as last read */
};

G_DEFINE_FINAL_TYPE(PlBindingButton, pl_binding_button, GTK_TYPE_TOGGLE_BUTTON)

static gboolean is_listening(PlBindingButton *self)
{
    return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self));
}

static void stop_listening(PlBindingButton *self)
{
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self), FALSE);
}

static void update_label(PlBindingButton *self)
{
    g_autofree char *binding = pl_control_describe_binding(self->control, self->device);
    const char *prompt =
        self->device == PL_DEVICE_KEYBOARD ? _("Press a key…") : _("Press a button…");
    const char *shown = binding != NULL ? binding : _("None");

    gtk_button_set_label(GTK_BUTTON(self), is_listening(self) ? prompt : shown);
}

static void bind(PlBindingButton *self, const char *input)
{
    pl_control_bind(self->control, self->device, input);
    stop_listening(self);
}

static gboolean press_key(PlBindingButton *self, guint keyval, guint keycode, GdkModifierType state,
                          GtkEventControllerKey *controller)
{
    const char *name = gdk_keyval_name(pl_keyboard_name(keycode));

    if (!is_listening(self))
        return GDK_EVENT_PROPAGATE;
    if (keyval == GDK_KEY_Escape)
        stop_listening(self);
    else if (keyval == GDK_KEY_Delete)
        bind(self, "");
    else if (self->device == PL_DEVICE_KEYBOARD && name != NULL)
        bind(self, name);
    return GDK_EVENT_STOP;
}

static gboolean read_gamepad(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    PlBindingButton *self = PL_BINDING_BUTTON(widget);
    guint64 buttons = pl_device_read(self->device);
    guint64 pressed = buttons & ~self->buttons;

    self->buttons = buttons;
    if (is_listening(self) && pressed != 0) {
        g_autofree char *input = pl_device_name_input(self->device, pressed);

        bind(self, input);
    }
    return is_listening(self);
}

static void pl_binding_button_toggled(GtkToggleButton *button)
{
    PlBindingButton *self = PL_BINDING_BUTTON(button);

    update_label(self);
    if (is_listening(self) && self->device != PL_DEVICE_KEYBOARD) {
        pl_gamepad_open();
        self->buttons = pl_device_read(self->device);
        gtk_widget_add_tick_callback(GTK_WIDGET(self), read_gamepad, NULL, NULL);
    }
}

static char *describe_purpose(PlControl control, PlDevice device)
{
    const char *label = pl_control_get_label(control);

    if (device == PL_DEVICE_KEYBOARD)
        /* Translators: %s is what a key or button does, such as "Pause". */
        return g_strdup_printf(_("Key for “%s”"), label);
    if (device == PL_DEVICE_GAMEPAD)
        return g_strdup_printf(_("Gamepad Button for “%s”"), label);
    return g_strdup_printf(_("Joystick Button for “%s”"), label);
}

static GtkWidget *pl_binding_button_new(PlControl control, PlDevice device)
{
    PlBindingButton *self = g_object_new(pl_binding_button_get_type(), "valign", GTK_ALIGN_CENTER,
                                         "width-request", BUTTON_WIDTH, NULL);
    g_autofree char *purpose = describe_purpose(control, device);

    self->control = control;
    self->device = device;
    gtk_widget_set_tooltip_text(GTK_WIDGET(self), purpose);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   purpose, -1);
    update_label(self);
    return GTK_WIDGET(self);
}

static void pl_binding_button_class_init(PlBindingButtonClass *klass)
{
    GTK_TOGGLE_BUTTON_CLASS(klass)->toggled = pl_binding_button_toggled;
}

static void pl_binding_button_init(PlBindingButton *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(press_key), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(stop_listening), self);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
    pl_listen(self, pl_settings_get(), "changed", G_CALLBACK(update_label));
}

/* The window */

G_DECLARE_FINAL_TYPE(PlPreferences, pl_preferences, PL, PREFERENCES, AdwPreferencesWindow)
struct _PlPreferences {
    AdwPreferencesWindow parent_instance;
    guint gamepad_check;

    /* Template children */
    AdwPreferencesGroup *console_group, *playtest_group;
    GtkLabel *gamepad_label, *joystick_label;
    GtkWidget *joystick_group;
    AdwEntryRow *emulator_row;
};

G_DEFINE_FINAL_TYPE(PlPreferences, pl_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static void add_control(PlPreferences *self, PlControl control)
{
    GtkWidget *row = adw_action_row_new();

    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), pl_control_get_label(control));
    gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(row), FALSE);
    gtk_widget_set_focusable(row, FALSE);
    for (PlDevice device = 0; device < PL_N_DEVICES; device++) {
        GtkWidget *button = pl_binding_button_new(control, device);

        if (device == PL_DEVICE_JOYSTICK)
            g_object_bind_property(self->joystick_group, "visible", button, "visible",
                                   G_BINDING_SYNC_CREATE);
        adw_action_row_add_suffix(ADW_ACTION_ROW(row), button);
    }
    adw_preferences_group_add(
        control <= PL_CONTROL_RIGHT ? self->console_group : self->playtest_group, row);
}

static gboolean show_gamepad(gpointer data)
{
    PlPreferences *self = data;

    pl_device_read(PL_DEVICE_GAMEPAD);

    const char *gamepad = pl_device_get_name(PL_DEVICE_GAMEPAD);
    const char *joystick = pl_device_get_name(PL_DEVICE_JOYSTICK);

    gtk_label_set_text(self->gamepad_label, gamepad != NULL ? gamepad : _("None plugged in"));
    gtk_label_set_text(self->joystick_label, joystick != NULL ? joystick : "");
    gtk_widget_set_visible(self->joystick_group, joystick != NULL);
    return G_SOURCE_CONTINUE;
}

static void reset_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    pl_controls_reset();
}

GtkWindow *pl_preferences_show(GtkWindow *parent)
{
    GtkWindow *window = g_object_new(pl_preferences_get_type(), "transient-for", parent,
                                     "destroy-with-parent", TRUE, NULL);

    gtk_window_present(window);
    return window;
}

void pl_preferences_ask_for_emulator(GtkWindow *parent)
{
    PlPreferences *self = PL_PREFERENCES(pl_preferences_show(parent));

    adw_preferences_window_set_visible_page_name(ADW_PREFERENCES_WINDOW(self), "emulator");
    adw_preferences_window_add_toast(ADW_PREFERENCES_WINDOW(self),
                                     adw_toast_new(_("Name an emulator here, then try again")));
    gtk_widget_grab_focus(GTK_WIDGET(self->emulator_row));
}

static void pl_preferences_dispose(GObject *object)
{
    g_clear_handle_id(&PL_PREFERENCES(object)->gamepad_check, g_source_remove);
    G_OBJECT_CLASS(pl_preferences_parent_class)->dispose(object);
}

static void pl_preferences_class_init(PlPreferencesClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_preferences_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-preferences.ui");
    gtk_widget_class_bind_template_child(widget_class, PlPreferences, console_group);
    gtk_widget_class_bind_template_child(widget_class, PlPreferences, playtest_group);
    gtk_widget_class_bind_template_child(widget_class, PlPreferences, gamepad_label);
    gtk_widget_class_bind_template_child(widget_class, PlPreferences, joystick_label);
    gtk_widget_class_bind_template_child(widget_class, PlPreferences, joystick_group);
    gtk_widget_class_bind_template_child(widget_class, PlPreferences, emulator_row);
    gtk_widget_class_install_action(widget_class, "preferences.reset-controls", NULL, reset_action);
}

static void pl_preferences_init(PlPreferences *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (PlControl control = 0; control < PL_N_CONTROLS; control++)
        add_control(self, control);
    adw_preferences_window_add(ADW_PREFERENCES_WINDOW(self), pl_palette_page_new());
    g_settings_bind(pl_settings_get(), "outside-emulator", self->emulator_row, "text",
                    G_SETTINGS_BIND_DEFAULT);

    pl_gamepad_open();
    show_gamepad(self);
    self->gamepad_check = g_timeout_add(GAMEPAD_CHECK_MILLISECONDS, show_gamepad, self);
}
