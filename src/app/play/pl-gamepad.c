#include "app/play/pl-gamepad.h"

#include <SDL.h>
#include <glib/gi18n.h>

#include "app/play/pl-joystick.h"

#define STICK_THRESHOLD (SDL_JOYSTICK_AXIS_MAX / 2)

/* SDL's buttons up to the touchpad keep their numbers; the triggers follow. */
enum {
    LEFT_TRIGGER = SDL_CONTROLLER_BUTTON_TOUCHPAD + 1,
    RIGHT_TRIGGER
};
G_STATIC_ASSERT(RIGHT_TRIGGER + 1 == PL_GAMEPAD_N_BUTTONS);

static const struct {
    SDL_GameControllerAxis axis;
    int direction;
    guint button;
} axes[] = {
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

static GPtrArray *pads; /* SDL_GameController; NULL until opened */

void pl_gamepad_open(void)
{
    if (pads != NULL)
        return;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0)
        pads = g_ptr_array_new_with_free_func((GDestroyNotify)SDL_GameControllerClose);
}

void pl_gamepad_close(void)
{
    if (pads == NULL)
        return;
    pl_joystick_drop_all();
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
            pl_joystick_add(event.jdevice.which);
        }
    }
    pl_joystick_drop_unplugged();
    for (guint i = pads->len; i > 0; i--) {
        if (!SDL_GameControllerGetAttached(pads->pdata[i - 1]))
            g_ptr_array_remove_index(pads, i - 1);
    }
}

static guint32 read_pad(SDL_GameController *pad)
{
    guint32 buttons = 0;

    for (int button = 0; button < LEFT_TRIGGER; button++)
        buttons |= (guint32)SDL_GameControllerGetButton(pad, button) << button;
    for (gsize i = 0; i < G_N_ELEMENTS(axes); i++) {
        if (SDL_GameControllerGetAxis(pad, axes[i].axis) * axes[i].direction > STICK_THRESHOLD)
            buttons |= 1U << axes[i].button;
    }
    return buttons;
}

guint32 pl_gamepad_read(void)
{
    guint32 buttons = 0;

    if (pads == NULL)
        return 0;
    follow_plugs();
    for (guint i = 0; i < pads->len; i++)
        buttons |= read_pad(pads->pdata[i]);
    return buttons;
}

const char *pl_gamepad_get_name(void)
{
    return pads != NULL && pads->len > 0 ? SDL_GameControllerName(pads->pdata[0]) : NULL;
}

const char *pl_gamepad_button_get_id(guint button)
{
    g_return_val_if_fail(button < PL_GAMEPAD_N_BUTTONS, NULL);

    if (button >= LEFT_TRIGGER)
        return SDL_GameControllerGetStringForAxis(SDL_CONTROLLER_AXIS_TRIGGERLEFT + (int)button -
                                                  LEFT_TRIGGER);
    return SDL_GameControllerGetStringForButton((int)button);
}

char *pl_gamepad_describe_button(const char *id)
{
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++) {
        if (g_str_equal(id, labels[i].id))
            return g_strdup(_(labels[i].label));
    }
    return g_strdup(id);
}
