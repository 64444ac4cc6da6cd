/* Sound and gamepads, on the devices that SDL makes up. */
#include <SDL.h>

#include "app/play/pl-controls.h"
#include "app/play/pl-gamepad.h"
#include "app/play/pl-play-view.h"
#include "app/play/pl-speaker.h"
#include "support/test-folder.h"
#include "support/test-window.h"

#define N_FRAMES 30
#define FRAME_SAMPLES 800
#define LEVEL 1000

static void test_gamepad_hot_plug(void)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    pl_gamepad_open();
    g_assert_cmpuint(pl_device_read(PL_DEVICE_GAMEPAD), ==, 0);

    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);

    pl_device_read(PL_DEVICE_GAMEPAD);
    g_assert_nonnull(pl_device_get_name(PL_DEVICE_GAMEPAD));
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, G_MAXINT16);
    g_assert_cmphex(pl_controls_read_pads() & G_MAXUINT8, ==,
                    PL_NES_BUTTON_A | PL_NES_BUTTON_RIGHT);
    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(index);
    g_assert_cmpuint(pl_device_read(PL_DEVICE_GAMEPAD), ==, 0);
    pl_gamepad_close();
}

static SDL_Joystick *plug_in(SDL_JoystickType type, int n_axes, int n_buttons, int n_hats)
{
    pl_gamepad_open();
    return SDL_JoystickOpen(SDL_JoystickAttachVirtual(type, n_axes, n_buttons, n_hats));
}

static void unplug(SDL_Joystick *pad)
{
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(index);
    }
    SDL_JoystickClose(pad);
    g_assert_cmphex(pl_controls_read_pads(), ==, 0);
    g_assert_null(pl_device_get_name(PL_DEVICE_JOYSTICK));
    pl_gamepad_close();
    pl_controls_reset();
}

/* Returns: the controls that a button holds */
static guint tap(SDL_Joystick *pad, int button)
{
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);

    guint held = pl_controls_read_pads();
    SDL_JoystickSetVirtualButton(pad, button, SDL_RELEASED);
    return held;
}

static void test_two_buttons_jump_and_run(void)
{
    SDL_Joystick *pad = plug_in(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2, 2, 0);

    g_assert_cmphex(tap(pad, SDL_CONTROLLER_BUTTON_A), ==, PL_NES_BUTTON_A);
    g_assert_cmphex(tap(pad, SDL_CONTROLLER_BUTTON_B), ==, PL_NES_BUTTON_B);
    g_assert_null(pl_device_get_name(PL_DEVICE_JOYSTICK));

    pl_control_bind(PL_CONTROL_A, PL_DEVICE_GAMEPAD, "b");
    g_assert_cmphex(tap(pad, SDL_CONTROLLER_BUTTON_A), ==, PL_NES_BUTTON_B);
    g_assert_cmphex(tap(pad, SDL_CONTROLLER_BUTTON_B), ==, PL_NES_BUTTON_A);
    pl_control_bind(PL_CONTROL_B, PL_DEVICE_GAMEPAD, "y");
    g_assert_cmphex(tap(pad, SDL_CONTROLLER_BUTTON_A), ==, 0);
    unplug(pad);
}

static void test_unknown_joystick(void)
{
    SDL_Joystick *pad = plug_in(SDL_JOYSTICK_TYPE_UNKNOWN, 3, 10, 1);

    /* An axis that rests at its end is not being pushed. */
    SDL_JoystickSetVirtualAxis(pad, 1, G_MININT16);
    g_assert_cmphex(pl_controls_read_pads(), ==, 0);
    g_assert_null(pl_device_get_name(PL_DEVICE_GAMEPAD));
    g_assert_cmphex(tap(pad, 0), ==, PL_NES_BUTTON_A);
    g_assert_cmphex(tap(pad, 1), ==, PL_NES_BUTTON_B);
    g_assert_cmphex(tap(pad, 2), ==, PL_NES_BUTTON_A);
    g_assert_cmphex(tap(pad, 9), ==, PL_NES_BUTTON_START);

    SDL_JoystickSetVirtualAxis(pad, 1, 0);
    SDL_JoystickSetVirtualHat(pad, 0, SDL_HAT_LEFTDOWN);
    g_assert_cmphex(pl_controls_read_pads(), ==, PL_NES_BUTTON_LEFT | PL_NES_BUTTON_DOWN);
    SDL_JoystickSetVirtualHat(pad, 0, SDL_HAT_CENTERED);
    SDL_JoystickSetVirtualAxis(pad, 0, G_MAXINT16);
    SDL_JoystickSetVirtualAxis(pad, 1, G_MININT16);
    g_assert_cmphex(pl_controls_read_pads(), ==, PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_UP);
    unplug(pad);
}

static void test_joystick_is_announced_and_rebound(void)
{
    SDL_Joystick *pad = plug_in(SDL_JOYSTICK_TYPE_UNKNOWN, 4, 4, 0);
    PlWindow *window = test_window_open(NULL);
    g_autofree char *news = g_strdup_printf(
        "“%s” is not a known gamepad. If its buttons are wrong, choose them in Preferences.",
        SDL_JoystickName(pad));

    test_window_xdotool(window, "key F5");
    test_window_wait_until(test_widget_find_label(window, news) != NULL);
    SDL_JoystickSetVirtualAxis(pad, 0, G_MAXINT16);
    test_window_wait_until(pl_playtest_get_player(test_window_get_playtest(window)).x >
                           4 * PL_RUN_CELL);
    SDL_JoystickSetVirtualAxis(pad, 0, 0);

    g_action_group_activate_action(G_ACTION_GROUP(window), "preferences", NULL);

    GtkWindow *preferences = test_window_enter_dialog(window, "Preferences");
    GtkWidget *button = gtk_widget_get_parent(test_widget_find_label(preferences, "Button 1"));

    g_assert_nonnull(test_widget_find_label(preferences, SDL_JoystickName(pad)));
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
    SDL_JoystickSetVirtualAxis(pad, 3, G_MININT16);
    test_window_wait_until(test_widget_find_label(preferences, "Axis 4 −") != NULL);
    g_assert_cmphex(pl_controls_read_pads(), ==, PL_NES_BUTTON_A);
    test_window_close(window);
    unplug(pad);
}

static void test_sound_arrives_whole(void)
{
    g_autofree char *path = g_build_filename(test_folder(), "sound.raw", NULL);
    static PlNesSound sound = { .n_samples = FRAME_SAMPLES };
    guint n_heard = 0;

    for (guint i = 0; i < FRAME_SAMPLES; i++)
        sound.samples[i] = LEVEL;
    pl_speaker_close();
    g_setenv("SDL_AUDIODRIVER", "disk", TRUE);
    g_setenv("SDL_DISKAUDIOFILE", path, TRUE);
    g_assert_true(pl_speaker_open());
    for (int frame = 0; frame < N_FRAMES; frame++) {
        g_assert_cmpfloat_with_epsilon(pl_speaker_play(&sound, 1), PL_NES_SAMPLE_RATE,
                                       PL_NES_SAMPLE_RATE / 100.0);
        g_usleep(G_USEC_PER_SEC / 60);
    }
    pl_speaker_close();

    g_autoptr(GBytes) heard = test_get("sound.raw");
    const gint16 *samples = g_bytes_get_data(heard, NULL);
    for (gsize i = 0; i < g_bytes_get_size(heard) / sizeof *samples; i++) {
        g_assert_cmpint(samples[i], <=, LEVEL);
        n_heard += samples[i] == LEVEL;
    }
    g_assert_cmpuint(n_heard, >, 0);
}

/* With no sound card, too. */
static void test_losing_focus_pauses(void)
{
    g_setenv("SDL_AUDIODRIVER", "none", TRUE);
    g_assert_false(pl_speaker_open());

    PlWindow *window = test_window_open(NULL);
    test_window_xdotool(window, "key F5");
    test_window_xdotool(window, "keydown Right");

    PlPlaytest *playtest = pl_play_view_get_playtest(test_widget_find(window, PL_TYPE_PLAY_VIEW));
    test_window_wait_until(pl_playtest_get_player(playtest).x > 4 * PL_RUN_CELL);
    g_action_group_activate_action(G_ACTION_GROUP(window), "shortcuts", NULL);
    test_window_enter_dialog(window, "Keyboard Shortcuts");
    test_window_wait_until(pl_playtest_get_speed(playtest) == PL_PLAY_PAUSED);
    test_window_xdotool(window, "keyup Right");

    int x = pl_playtest_get_player(playtest).x;
    for (int frame = 0; frame < 200; frame++)
        pl_playtest_step(playtest);
    g_assert_cmpint(pl_playtest_get_player(playtest).x, <, x + 2 * PL_RUN_CELL);
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/devices/gamepad-hot-plug", test_gamepad_hot_plug);
    g_test_add_func("/devices/two-buttons-jump-and-run", test_two_buttons_jump_and_run);
    g_test_add_func("/devices/unknown-joystick", test_unknown_joystick);
    g_test_add_func("/devices/joystick-is-announced-and-rebound",
                    test_joystick_is_announced_and_rebound);
    g_test_add_func("/devices/sound-arrives-whole", test_sound_arrives_whole);
    g_test_add_func("/devices/losing-focus-pauses", test_losing_focus_pauses);
    return g_test_run();
}
