#include "app/play/pl-gamepad.h"

#include <SDL.h>
#include <glib/gi18n.h>

#define AXIS_THRESHOLD (SDL_JOYSTICK_AXIS_MAX / 2)
#define N_AXES 8
/* Each axis is two inputs, so the first two make the directions. */
#define FIRST_BUTTON (2 * N_AXES)
#define N_JOYSTICK_INPUTS 64
#define BIT(input) (G_GUINT64_CONSTANT(1) << (input))

/* SDL's buttons up to the touchpad keep their numbers; the triggers follow. */
enum {
    LEFT_TRIGGER = SDL_CONTROLLER_BUTTON_TOUCHPAD + 1,
    RIGHT_TRIGGER
};

static const struct {
    SDL_GameControllerAxis axis;
    int direction;
    guint button;
} pad_axes[] = {
    { SDL_CONTROLLER_AXIS_LEFTX, -1, SDL_CONTROLLER_BUTTON_DPAD_LEFT },
    { SDL_CONTROLLER_AXIS_LEFTX, 1, SDL_CONTROLLER_BUTTON_DPAD_RIGHT },
    { SDL_CONTROLLER_AXIS_LEFTY, -1, SDL_CONTROLLER_BUTTON_DPAD_UP },
    { SDL_CONTROLLER_AXIS_LEFTY, 1, SDL_CONTROLLER_BUTTON_DPAD_DOWN },
    { SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1, LEFT_TRIGGER },
    { SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1, RIGHT_TRIGGER },
};

/* By position, since makers disagree on the letters. */
static const struct {
    const char *id, *label;
} labels[] = {
    { "a", N_("Bottom Button") },
    { "b", N_("Right Button") },
    { "x", N_("Left Button") },
    { "y", N_("Top Button") },
    { "back", N_("Back") },
    { "guide", N_("Guide") },
    { "start", N_("Start") },
    { "leftstick", N_("Left Stick") },
    { "rightstick", N_("Right Stick") },
    { "leftshoulder", N_("Left Shoulder") },
    { "rightshoulder", N_("Right Shoulder") },
    { "lefttrigger", N_("Left Trigger") },
    { "righttrigger", N_("Right Trigger") },
    { "dpup", N_("Pad Up") },
    { "dpdown", N_("Pad Down") },
    { "dpleft", N_("Pad Left") },
    { "dpright", N_("Pad Right") },
};

static const struct {
    const char *id, *label;
    Uint8 hat;
} directions[] = {
    { "left", N_("Left"), SDL_HAT_LEFT },
    { "right", N_("Right"), SDL_HAT_RIGHT },
    { "up", N_("Up"), SDL_HAT_UP },
    { "down", N_("Down"), SDL_HAT_DOWN },
};

typedef struct {
    SDL_Joystick *device;
    guint64 resting; /* held ever since it was plugged in, as throttles and pedals are */
    gboolean is_new;
} Joystick;

/* Of SDL_GameController and of Joystick; NULL until opened */
static GPtrArray *pads, *joysticks;

/* Joysticks */

static void joystick_free(gpointer data)
{
    Joystick *joystick = data;

    SDL_JoystickClose(joystick->device);
    g_free(joystick);
}

static const char *get_name(const Joystick *joystick)
{
    const char *name = SDL_JoystickName(joystick->device);

    return name != NULL ? name : _("Joystick");
}

static guint64 read_axes(SDL_Joystick *device)
{
    guint64 inputs = 0;

    for (int axis = 0; axis < MIN(SDL_JoystickNumAxes(device), N_AXES); axis++) {
        int value = SDL_JoystickGetAxis(device, axis);

        if (ABS(value) > AXIS_THRESHOLD)
            inputs |= BIT(2 * axis + (value > 0));
    }
    return inputs;
}

static guint64 read_switches(SDL_Joystick *device)
{
    guint64 inputs = 0;

    for (int hat = 0; hat < SDL_JoystickNumHats(device); hat++) {
        for (gsize i = 0; i < G_N_ELEMENTS(directions); i++) {
            if (SDL_JoystickGetHat(device, hat) & directions[i].hat)
                inputs |= BIT(i);
        }
    }
    for (int button = 0;
         button < MIN(SDL_JoystickNumButtons(device), N_JOYSTICK_INPUTS - FIRST_BUTTON); button++) {
        if (SDL_JoystickGetButton(device, button))
            inputs |= BIT(FIRST_BUTTON + button);
    }
    return inputs;
}

static void add_joystick(int index)
{
    SDL_Joystick *device = SDL_JoystickOpen(index);

    if (device == NULL)
        return;
    /* A laptop's tilt sensor passes for a joystick too. */
    if (SDL_JoystickNumButtons(device) <= 0) {
        SDL_JoystickClose(device);
        return;
    }

    Joystick *joystick = g_new(Joystick, 1);
    *joystick = (Joystick){ device, read_axes(device), TRUE };
    g_ptr_array_add(joysticks, joystick);
}

static guint64 read_joystick(Joystick *joystick)
{
    guint64 axes = read_axes(joystick->device);

    joystick->resting &= axes;
    return (axes & ~joystick->resting) | read_switches(joystick->device);
}

const char *pl_joystick_take_new_name(void)
{
    for (guint i = 0; joysticks != NULL && i < joysticks->len; i++) {
        Joystick *joystick = joysticks->pdata[i];

        if (joystick->is_new) {
            joystick->is_new = FALSE;
            return get_name(joystick);
        }
    }
    return NULL;
}

/* Returns: (transfer full): the id in the settings, or else a translated name */
static char *name_joystick_input(guint input, gboolean as_id)
{
    guint axis = input / 2 + 1;

    if (input < G_N_ELEMENTS(directions))
        return g_strdup(as_id ? directions[input].id : _(directions[input].label));
    if (input >= FIRST_BUTTON)
        return g_strdup_printf(as_id ? "button%u" : _("Button %u"), input - FIRST_BUTTON + 1);
    if (as_id)
        return g_strdup_printf("axis%u%s", axis, input % 2 ? "+" : "-");
    /* Translators: %s is a plus or minus sign. */
    return g_strdup_printf(_("Axis %u %s"), axis, input % 2 ? "+" : "−");
}

/* Plugging in */

void pl_gamepad_open(void)
{
    if (pads != NULL)
        return;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        return;
    pads = g_ptr_array_new_with_free_func((GDestroyNotify)SDL_GameControllerClose);
    joysticks = g_ptr_array_new_with_free_func(joystick_free);
}

void pl_gamepad_close(void)
{
    if (pads == NULL)
        return;
    g_clear_pointer(&joysticks, g_ptr_array_unref);
    g_clear_pointer(&pads, g_ptr_array_unref);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static void follow_plugs(void)
{
    SDL_Event event;

    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_CONTROLLERDEVICEADDED) {
            SDL_GameController *pad = SDL_GameControllerOpen(event.cdevice.which);

            if (pad != NULL)
                g_ptr_array_add(pads, pad);
        } else if (event.type == SDL_JOYDEVICEADDED && !SDL_IsGameController(event.jdevice.which)) {
            add_joystick(event.jdevice.which);
        }
    }
    for (guint i = joysticks->len; i > 0; i--) {
        if (!SDL_JoystickGetAttached(((Joystick *)joysticks->pdata[i - 1])->device))
            g_ptr_array_remove_index(joysticks, i - 1);
    }
    for (guint i = pads->len; i > 0; i--) {
        if (!SDL_GameControllerGetAttached(pads->pdata[i - 1]))
            g_ptr_array_remove_index(pads, i - 1);
    }
}

/* Gamepads */

static guint32 read_pad(SDL_GameController *pad)
{
    guint32 buttons = 0;

    for (int button = 0; button < LEFT_TRIGGER; button++)
        buttons |= (guint32)SDL_GameControllerGetButton(pad, button) << button;
    for (gsize i = 0; i < G_N_ELEMENTS(pad_axes); i++) {
        if (SDL_GameControllerGetAxis(pad, pad_axes[i].axis) * pad_axes[i].direction >
            AXIS_THRESHOLD)
            buttons |= 1U << pad_axes[i].button;
    }
    return buttons;
}

/* Either kind */

guint64 pl_device_read(PlDevice device)
{
    g_return_val_if_fail(device != PL_DEVICE_KEYBOARD, 0);

    guint64 inputs = 0;

    if (pads == NULL)
        return 0;
    follow_plugs();
    for (guint i = 0; device == PL_DEVICE_GAMEPAD && i < pads->len; i++)
        inputs |= read_pad(pads->pdata[i]);
    for (guint i = 0; device == PL_DEVICE_JOYSTICK && i < joysticks->len; i++)
        inputs |= read_joystick(joysticks->pdata[i]);
    return inputs;
}

const char *pl_device_get_name(PlDevice device)
{
    if (device == PL_DEVICE_GAMEPAD)
        return pads != NULL && pads->len > 0 ? SDL_GameControllerName(pads->pdata[0]) : NULL;
    return joysticks != NULL && joysticks->len > 0 ? get_name(joysticks->pdata[0]) : NULL;
}

char *pl_device_name_input(PlDevice device, guint64 inputs)
{
    g_return_val_if_fail(device != PL_DEVICE_KEYBOARD && inputs != 0, NULL);

    int input = 0;

    while (!(inputs & BIT(input)))
        input++;
    if (device == PL_DEVICE_JOYSTICK)
        return name_joystick_input(input, TRUE);
    if (input < LEFT_TRIGGER)
        return g_strdup(SDL_GameControllerGetStringForButton(input));
    return g_strdup(
        SDL_GameControllerGetStringForAxis(SDL_CONTROLLER_AXIS_TRIGGERLEFT + input - LEFT_TRIGGER));
}

char *pl_device_describe_input(PlDevice device, const char *id)
{
    for (gsize i = 0; device == PL_DEVICE_GAMEPAD && i < G_N_ELEMENTS(labels); i++) {
        if (g_str_equal(id, labels[i].id))
            return g_strdup(_(labels[i].label));
    }
    for (guint input = 0; device == PL_DEVICE_JOYSTICK && input < N_JOYSTICK_INPUTS; input++) {
        g_autofree char *other = name_joystick_input(input, TRUE);

        if (g_str_equal(id, other))
            return name_joystick_input(input, FALSE);
    }
    return g_strdup(id);
}
