#include "app/play/pl-preferences.h"

#include <glib/gi18n.h>

#include "app/play/pl-binding-button.h"
#include "app/play/pl-gamepad.h"
#include "app/play/pl-joystick.h"
#include "app/widgets/pl-settings.h"

#define GAMEPAD_CHECK_MILLISECONDS 500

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

    pl_gamepad_read();

    const char *gamepad = pl_gamepad_get_name();
    const char *joystick = pl_joystick_get_name();

    gtk_label_set_text(self->gamepad_label, gamepad != NULL ? gamepad : _("None plugged in"));
    gtk_label_set_text(self->joystick_label, joystick != NULL ? joystick : "");
    gtk_widget_set_visible(self->joystick_group, joystick != NULL);
    return G_SOURCE_CONTINUE;
}

static void reset_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    pl_controls_reset();
}

GtkWindow *pl_preferences_new(GtkWindow *parent)
{
    return g_object_new(PL_TYPE_PREFERENCES, "transient-for", parent, "destroy-with-parent", TRUE,
                        NULL);
}

void pl_preferences_ask_for_emulator(PlPreferences *self)
{
    g_return_if_fail(PL_IS_PREFERENCES(self));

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
    g_settings_bind(pl_settings_get(), "outside-emulator", self->emulator_row, "text",
                    G_SETTINGS_BIND_DEFAULT);

    pl_gamepad_open();
    show_gamepad(self);
    self->gamepad_check = g_timeout_add(GAMEPAD_CHECK_MILLISECONDS, show_gamepad, self);
}
