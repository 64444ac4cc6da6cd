/* Sound and gamepads, on the devices that SDL makes up. */
#include <SDL.h>

#include "app/pl-controls.h"
#include "app/pl-gamepad.h"
#include "app/pl-play-view.h"
#include "app/pl-speaker.h"
#include "support/test-folder.h"
#include "support/test-window.h"

#define N_FRAMES 30
#define FRAME_SAMPLES 800
#define LEVEL 1000

static void test_gamepad_hot_plug(void)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    pl_gamepad_open();
    g_assert_cmpuint(pl_gamepad_read(), ==, 0);

    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);

    pl_gamepad_read();
    g_assert_nonnull(pl_gamepad_get_name());
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, G_MAXINT16);
    g_assert_cmphex(pl_controls_from_gamepad(pl_gamepad_read()) & G_MAXUINT8, ==,
                    PL_NES_BUTTON_A | PL_NES_BUTTON_RIGHT);
    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(index);
    g_assert_cmpuint(pl_gamepad_read(), ==, 0);
    pl_gamepad_close();
}

static void test_sound_arrives_whole(void)
{
    g_autofree char *path = g_build_filename(test_folder(), "sound.raw", NULL);
    static PlNesSound sound = { .n_samples = FRAME_SAMPLES };
    guint n_heard = 0;

    for (guint i = 0; i < FRAME_SAMPLES; i++)
        sound.samples[i] = LEVEL;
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
    test_window_wait_until(pl_playtest_get_speed(playtest) == PL_SPEED_PAUSED);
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
    g_test_add_func("/devices/sound-arrives-whole", test_sound_arrives_whole);
    g_test_add_func("/devices/losing-focus-pauses", test_losing_focus_pauses);
    return g_test_run();
}
