#include "app/play/pl-controls.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-keyboard.h"
#include "app/widgets/pl-settings.h"

static const struct {
    const char *id, *label;
    const char *defaults[PL_N_DEVICES];
} controls[] = {
    [PL_CONTROL_A] = { "a", N_("Jump (A)"), { "x", "a", "button1" } },
    [PL_CONTROL_B] = { "b", N_("Run and Fire (B)"), { "z", "x", "button2" } },
    [PL_CONTROL_SELECT] = { "select", N_("Select Button"), { "Shift_R", "back", "button9" } },
    [PL_CONTROL_START] = { "start", N_("Start Button"), { "Return", "start", "button10" } },
    [PL_CONTROL_UP] = { "up", N_("Up"), { "Up", "dpup", "up" } },
    [PL_CONTROL_DOWN] = { "down", N_("Down"), { "Down", "dpdown", "down" } },
    [PL_CONTROL_LEFT] = { "left", N_("Left"), { "Left", "dpleft", "left" } },
    [PL_CONTROL_RIGHT] = { "right", N_("Right"), { "Right", "dpright", "right" } },
    [PL_CONTROL_PAUSE] = { "pause", N_("Pause"), { "p", "", "" } },
    [PL_CONTROL_STEP] = { "step", N_("Next Frame"), { "period", "", "" } },
    [PL_CONTROL_SLOW] = { "slow", N_("Slow Motion"), { "s", "", "" } },
    [PL_CONTROL_FAST] = { "fast", N_("Hold to Fast-Forward"), { "f", "rightshoulder", "" } },
    [PL_CONTROL_REWIND] = { "rewind", N_("Hold to Rewind"), { "r", "leftshoulder", "" } },
    [PL_CONTROL_RESTART] = { "restart", N_("Restart"), { "BackSpace", "y", "" } },
    [PL_CONTROL_QUICK_SAVE] = { "quick-save", N_("Quick Save"), { "1", "lefttrigger", "" } },
    [PL_CONTROL_QUICK_LOAD] = { "quick-load", N_("Quick Load"), { "2", "righttrigger", "" } },
    [PL_CONTROL_MUTE] = { "mute", N_("Mute"), { "m", "", "" } },
};
G_STATIC_ASSERT(G_N_ELEMENTS(controls) == PL_N_CONTROLS);

/* A pad with two buttons may call them anything. So each of these helps out while it has no job of
 * its own, and the control has its usual button. */
static const struct {
    const char *input;
    PlDevice device;
    PlControl control;
} spares[] = {
    { "a", PL_DEVICE_GAMEPAD, PL_CONTROL_B },
    { "b", PL_DEVICE_GAMEPAD, PL_CONTROL_B },
    { "button3", PL_DEVICE_JOYSTICK, PL_CONTROL_A },
    { "button4", PL_DEVICE_JOYSTICK, PL_CONTROL_B },
};

/* Each holds, by the control's id, the inputs that the user has chosen. */
static const char *const settings_keys[PL_N_DEVICES] = { "play-keys", "play-buttons",
                                                         "play-joystick" };

const char *pl_control_get_id(PlControl control)
{
    return controls[control].id;
}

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

char *pl_control_describe_binding(PlControl control, PlDevice device)
{
    g_autoptr(GVariant) chosen = g_settings_get_value(pl_settings_get(), settings_keys[device]);
    const char *input = look_up(chosen, control, device);

    if (*input == '\0')
        return NULL;
    if (device != PL_DEVICE_KEYBOARD)
        return pl_device_describe_input(device, input);
    return gtk_accelerator_get_label(gdk_keyval_from_name(input), 0);
}

static guint find_keycode(const char *name)
{
    return *name != '\0' ? pl_keyboard_find(gdk_keyval_from_name(name)) : 0;
}

/* One key can go by several names, such as "1" and "ampersand" on a French keyboard. */
static gboolean is_same_input(PlDevice device, const char *a, const char *b)
{
    if (g_str_equal(a, b))
        return *a != '\0';
    return device == PL_DEVICE_KEYBOARD && find_keycode(a) != 0 &&
           find_keycode(a) == find_keycode(b);
}

void pl_control_bind(PlControl control, PlDevice device, const char *input)
{
    g_autoptr(GVariant) chosen = g_settings_get_value(pl_settings_get(), settings_keys[device]);
    GVariantBuilder builder = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));

    for (PlControl other = 0; other < PL_N_CONTROLS; other++) {
        const char *value = look_up(chosen, other, device);

        if (other == control)
            value = input;
        else if (is_same_input(device, value, input))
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

static guint find_by_name(GVariant *chosen, PlDevice device, const char *input)
{
    for (PlControl control = 0; control < PL_N_CONTROLS; control++) {
        if (g_strcmp0(look_up(chosen, control, device), input) == 0)
            return PL_CONTROL_BIT(control);
    }
    return 0;
}

guint pl_controls_from_key(guint keycode)
{
    g_autoptr(GVariant) chosen =
        g_settings_get_value(pl_settings_get(), settings_keys[PL_DEVICE_KEYBOARD]);
    guint found =
        find_by_name(chosen, PL_DEVICE_KEYBOARD, gdk_keyval_name(pl_keyboard_read(keycode)));

    for (PlControl control = 0; found == 0 && control < PL_N_CONTROLS; control++) {
        if (find_keycode(look_up(chosen, control, PL_DEVICE_KEYBOARD)) == keycode)
            found = PL_CONTROL_BIT(control);
    }
    return found;
}

static guint find_by_button(PlDevice device, const char *input)
{
    g_autoptr(GVariant) chosen = g_settings_get_value(pl_settings_get(), settings_keys[device]);
    guint found = find_by_name(chosen, device, input);

    for (gsize i = 0; found == 0 && i < G_N_ELEMENTS(spares); i++) {
        PlControl control = spares[i].control;

        if (spares[i].device == device && g_str_equal(spares[i].input, input) &&
            g_str_equal(look_up(chosen, control, device), controls[control].defaults[device]))
            found = PL_CONTROL_BIT(control);
    }
    return found;
}

guint pl_controls_read_pads(void)
{
    guint held = 0;

    for (PlDevice device = PL_DEVICE_GAMEPAD; device < PL_N_DEVICES; device++) {
        for (guint64 inputs = pl_device_read(device); inputs != 0; inputs &= inputs - 1) {
            g_autofree char *input = pl_device_name_input(device, inputs);

            held |= find_by_button(device, input);
        }
    }
    return held;
}
