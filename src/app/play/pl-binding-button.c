#include "app/play/pl-binding-button.h"

#include <glib/gi18n.h>

#include "app/play/pl-gamepad.h"
#include "app/widgets/pl-keyboard.h"
#include "app/widgets/pl-settings.h"

#define WIDTH 140

/* It listens while it is active. */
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

GtkWidget *pl_binding_button_new(PlControl control, PlDevice device)
{
    PlBindingButton *self = g_object_new(PL_TYPE_BINDING_BUTTON, "valign", GTK_ALIGN_CENTER,
                                         "width-request", WIDTH, NULL);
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
    g_signal_connect_object(pl_settings_get(), "changed", G_CALLBACK(update_label), self,
                            G_CONNECT_SWAPPED);
}
