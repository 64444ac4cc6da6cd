#include "app/pl-controls.h"

#include <glib/gi18n.h>

#include "app/pl-gamepad.h"
#include "app/pl-settings.h"

static const struct {
    const char *id, *label;
    const char *defaults[PL_N_DEVICES];
} controls[] = {
    [PL_CONTROL_A] = { "a", N_("Jump (A)"), { "x", "a" } },
    [PL_CONTROL_B] = { "b", N_("Run and Fire (B)"), { "z", "x" } },
    [PL_CONTROL_SELECT] = { "select", N_("Select Button"), { "Shift_R", "back" } },
    [PL_CONTROL_START] = { "start", N_("Start Button"), { "Return", "start" } },
    [PL_CONTROL_UP] = { "up", N_("Up"), { "Up", "dpup" } },
    [PL_CONTROL_DOWN] = { "down", N_("Down"), { "Down", "dpdown" } },
    [PL_CONTROL_LEFT] = { "left", N_("Left"), { "Left", "dpleft" } },
    [PL_CONTROL_RIGHT] = { "right", N_("Right"), { "Right", "dpright" } },
    [PL_CONTROL_PAUSE] = { "pause", N_("Pause"), { "p", "" } },
    [PL_CONTROL_STEP] = { "step", N_("Next Frame"), { "period", "" } },
    [PL_CONTROL_SLOW] = { "slow", N_("Slow Motion"), { "s", "" } },
    [PL_CONTROL_FAST] = { "fast", N_("Hold to Fast-Forward"), { "f", "rightshoulder" } },
    [PL_CONTROL_REWIND] = { "rewind", N_("Hold to Rewind"), { "r", "leftshoulder" } },
    [PL_CONTROL_RESTART] = { "restart", N_("Restart"), { "BackSpace", "y" } },
    [PL_CONTROL_QUICK_SAVE] = { "quick-save", N_("Quick Save"), { "1", "lefttrigger" } },
    [PL_CONTROL_QUICK_LOAD] = { "quick-load", N_("Quick Load"), { "2", "righttrigger" } },
    [PL_CONTROL_MUTE] = { "mute", N_("Mute"), { "m", "" } },
};
G_STATIC_ASSERT(G_N_ELEMENTS(controls) == PL_N_CONTROLS);

/* Each holds, by the control's id, the inputs that the user has chosen. */
static const char *const settings_keys[PL_N_DEVICES] = { "play-keys", "play-buttons" };

const char *pl_control_get_label(PlControl control)
{
    return _(controls[control].label);
}

static const char *look_up(GVariant *chosen, PlControl control, PlDevice device)
{
    const char *input = controls[control].defaults[device];

    g_variant_lookup(chosen, controls[control].id, "&s", &input);
    return input;
}

char *pl_control_get_binding(PlControl control, PlDevice device)
{
    g_autoptr(GVariant) chosen = g_settings_get_value(pl_settings_get(), settings_keys[device]);

    return g_strdup(look_up(chosen, control, device));
}

char *pl_control_describe_binding(PlControl control, PlDevice device)
{
    g_autofree char *input = pl_control_get_binding(control, device);

    if (*input == '\0')
        return NULL;
    if (device == PL_DEVICE_GAMEPAD)
        return pl_gamepad_describe_button(input);
    return gtk_accelerator_get_label(gdk_keyval_from_name(input), 0);
}

void pl_control_bind(PlControl control, PlDevice device, const char *input)
{
    g_autoptr(GVariant) chosen = g_settings_get_value(pl_settings_get(), settings_keys[device]);
    GVariantBuilder builder = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));

    for (PlControl other = 0; other < PL_N_CONTROLS; other++) {
        const char *value = look_up(chosen, other, device);

        if (other == control)
            value = input;
        else if (*input != '\0' && g_str_equal(value, input))
            value = look_up(chosen, control, device);
        if (!g_str_equal(value, controls[other].defaults[device]))
            g_variant_builder_add(&builder, "{ss}", controls[other].id, value);
    }
    g_settings_set_value(pl_settings_get(), settings_keys[device], g_variant_builder_end(&builder));
}

void pl_controls_reset(void)
{
    for (PlDevice device = 0; device < PL_N_DEVICES; device++)
        g_settings_reset(pl_settings_get(), settings_keys[device]);
}

guint pl_controls_find(PlDevice device, const char *input)
{
    g_autoptr(GVariant) chosen = g_settings_get_value(pl_settings_get(), settings_keys[device]);

    for (PlControl control = 0; control < PL_N_CONTROLS; control++) {
        if (g_strcmp0(look_up(chosen, control, device), input) == 0)
            return PL_CONTROL_BIT(control);
    }
    return 0;
}

guint pl_controls_from_gamepad(guint32 buttons)
{
    guint held = 0;

    for (guint button = 0; button < PL_GAMEPAD_N_BUTTONS; button++) {
        if (buttons & 1U << button)
            held |= pl_controls_find(PL_DEVICE_GAMEPAD, pl_gamepad_button_get_id(button));
    }
    return held;
}

const char *pl_controls_name_key(GtkEventControllerKey *controller, guint keycode)
{
    GtkWidget *widget = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(controller));
    guint keyval = GDK_KEY_VoidSymbol;

    /* In the first layout, so that switching to another script does not move the controls. */
    gdk_display_translate_key(gtk_widget_get_display(widget), keycode, 0, 0, &keyval, NULL, NULL,
                              NULL);
    return gdk_keyval_name(keyval);
}
