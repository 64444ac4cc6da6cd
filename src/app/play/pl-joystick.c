#include "app/play/pl-joystick.h"

#include <SDL.h>
#include <glib/gi18n.h>

#define AXIS_THRESHOLD (SDL_JOYSTICK_AXIS_MAX / 2)
#define N_AXES 8
/* Each axis is two inputs, so the first two make the directions. */
#define FIRST_BUTTON (2 * N_AXES)
#define N_BUTTONS (PL_JOYSTICK_N_INPUTS - FIRST_BUTTON)
#define BIT(input) (G_GUINT64_CONSTANT(1) << (input))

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

static GList *joysticks;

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
    for (int button = 0; button < MIN(SDL_JoystickNumButtons(device), N_BUTTONS); button++) {
        if (SDL_JoystickGetButton(device, button))
            inputs |= BIT(FIRST_BUTTON + button);
    }
    return inputs;
}

void pl_joystick_add(int index)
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
    joysticks = g_list_append(joysticks, joystick);
}

void pl_joystick_drop_unplugged(void)
{
    for (GList *link = joysticks, *next; link != NULL; link = next) {
        Joystick *joystick = link->data;

        next = link->next;
        if (!SDL_JoystickGetAttached(joystick->device)) {
            joystick_free(joystick);
            joysticks = g_list_delete_link(joysticks, link);
        }
    }
}

void pl_joystick_drop_all(void)
{
    g_clear_list(&joysticks, joystick_free);
}

guint64 pl_joystick_read(void)
{
    guint64 inputs = 0;

    for (GList *link = joysticks; link != NULL; link = link->next) {
        Joystick *joystick = link->data;
        guint64 axes = read_axes(joystick->device);

        joystick->resting &= axes;
        inputs |= (axes & ~joystick->resting) | read_switches(joystick->device);
    }
    return inputs;
}

const char *pl_joystick_get_name(void)
{
    return joysticks != NULL ? get_name(joysticks->data) : NULL;
}

const char *pl_joystick_take_new_name(void)
{
    for (GList *link = joysticks; link != NULL; link = link->next) {
        Joystick *joystick = link->data;

        if (joystick->is_new) {
            joystick->is_new = FALSE;
            return get_name(joystick);
        }
    }
    return NULL;
}

static guint get_axis_number(guint input)
{
    return input / 2 + 1;
}

static guint get_button_number(guint input)
{
    return input - FIRST_BUTTON + 1;
}

char *pl_joystick_input_get_id(guint input)
{
    g_return_val_if_fail(input < PL_JOYSTICK_N_INPUTS, NULL);

    if (input < G_N_ELEMENTS(directions))
        return g_strdup(directions[input].id);
    if (input < FIRST_BUTTON)
        return g_strdup_printf("axis%u%s", get_axis_number(input), input % 2 ? "+" : "-");
    return g_strdup_printf("button%u", get_button_number(input));
}

static char *describe(guint input)
{
    if (input < G_N_ELEMENTS(directions))
        return g_strdup(_(directions[input].label));
    if (input < FIRST_BUTTON)
        /* Translators: %s is a plus or minus sign. */
        return g_strdup_printf(_("Axis %u %s"), get_axis_number(input), input % 2 ? "+" : "−");
    return g_strdup_printf(_("Button %u"), get_button_number(input));
}

char *pl_joystick_describe_input(const char *id)
{
    for (guint input = 0; input < PL_JOYSTICK_N_INPUTS; input++) {
        g_autofree char *other = pl_joystick_input_get_id(input);

        if (g_str_equal(id, other))
            return describe(input);
    }
    return g_strdup(id);
}
