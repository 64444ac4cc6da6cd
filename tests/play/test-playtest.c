/* A playtest's control over time, its trail, and what keeps it in step. */
#include <glib/gstdio.h>

#include "game/io/pl-save.h"
#include "game/layout/pl-release.h"
#include "play/pl-outside-emulator.h"
#include "play/pl-pacer.h"
#include "play/pl-playtest.h"
#include "play/pl-rewind.h"
#include "rom/pl-rom.h"
#include "support/test-disk-game.h"
#include "support/test-folder.h"
#include "support/test-game.h"
#include "support/test-images.h"
#include "support/test-level.h"
#include "support/test-run.h"
#include "support/test-support.h"

#define NTSC_RATE 60.0988
#define FIVE_MINUTES (5 * 60 * 61) /* frames */
#define HOLE_COLUMN 44

static PlPlaytest *start(const PlGame *game, guint column)
{
    PlPlace place = test_game_place(game, "1-1");

    return pl_playtest_new(game, &place, &(PlStartOptions){ PL_START_COLUMN, column }, NULL);
}

static void hold(PlPlaytest *playtest, guint8 buttons, guint n_frames)
{
    pl_playtest_set_buttons(playtest, buttons);
    for (guint i = 0; i < n_frames; i++)
        pl_playtest_step(playtest);
}

static GBytes *copy_ram(const PlPlaytest *playtest)
{
    return g_bytes_new(pl_nes_get_ram(pl_playtest_get_console(playtest)), PL_NES_RAM_SIZE);
}

static guint count_marks(const PlPlaytest *playtest, PlTrailMark mark)
{
    guint n_points, count = 0;
    const PlTrailPoint *points = pl_trail_get_points(pl_playtest_get_trail(playtest), &n_points);

    for (guint i = 0; i < n_points; i++)
        count += points[i].mark == mark;
    return count;
}

static void test_trail_and_death(PlGame *game)
{
    test_add_object(test_run_clear_first_level(game), PL_OBJECT_HOLE, HOLE_COLUMN, 8, 8);

    g_autoptr(PlPlaytest) playtest = start(game, HOLE_COLUMN - 4);
    int start_x = pl_playtest_get_player(playtest).x;
    PlPlace place;

    hold(playtest, 0, 10);
    hold(playtest, PL_NES_BUTTON_A, 10);
    hold(playtest, 0, 60);
    g_assert_cmpuint(count_marks(playtest, PL_TRAIL_JUMP), ==, 1);
    g_assert_cmpuint(count_marks(playtest, PL_TRAIL_LANDING), >=, 1);
    for (guint frame = 0; count_marks(playtest, PL_TRAIL_DEATH) == 0; frame++) {
        hold(playtest, PL_NES_BUTTON_RIGHT, 1);
        g_assert_cmpuint(frame, <, 300);
    }
    hold(playtest, 0, 45);
    g_assert_cmpint(pl_playtest_get_player(playtest).status, ==, PL_PLAYER_IN_CONTROL);
    g_assert_cmpint(ABS(pl_playtest_get_player(playtest).x - start_x), <, PL_RUN_CELL);
    g_assert_true(pl_playtest_find_place(playtest, game, &place));
    g_assert_cmpuint(place.area, ==, pl_playtest_get_first_place(playtest)->area);
}

static void test_rewind(PlGame *game)
{
    g_autoptr(PlPlaytest) playtest = start(game, 3);
    g_autoptr(GRand) rand = test_rand_new();
    gsize bytes;

    pl_playtest_set_invincible(playtest, TRUE);
    hold(playtest, 0, 10);

    g_autoptr(GBytes) before = copy_ram(playtest);
    for (guint frame = 0; frame < FIVE_MINUTES; frame += 30)
        hold(playtest,
             PL_NES_BUTTON_RIGHT | (g_rand_int(rand) & (PL_NES_BUTTON_A | PL_NES_BUTTON_B)), 30);
    g_assert_cmpuint(pl_playtest_get_history(playtest, &bytes), >=, FIVE_MINUTES);
    g_assert_cmpuint(bytes, <=, PL_PLAYTEST_REWIND_BYTES);
    g_test_message("Five minutes take %.1f MB", (double)bytes / 1e6);
    for (guint frame = 0; frame < FIVE_MINUTES; frame++)
        g_assert_true(pl_playtest_step_back(playtest));

    g_autoptr(GBytes) after = copy_ram(playtest);
    assert_same_bytes(after, before);
}

static void test_rewind_forgets(void)
{
    guint64 snapshot[64] = { 0 };
    const gsize limit = 100000;
    g_autoptr(PlRewind) rewind = pl_rewind_new(sizeof snapshot, limit);

    for (guint64 i = 1; i <= limit; i++) {
        snapshot[0] = snapshot[i % G_N_ELEMENTS(snapshot)] = i;
        pl_rewind_push(rewind, snapshot);
    }
    g_assert_cmpuint(pl_rewind_get_bytes(rewind), <=, limit);
    g_assert_cmpuint(pl_rewind_get_length(rewind), >, limit / sizeof snapshot);
    for (guint64 i = limit - 1; pl_rewind_get_length(rewind) > 1; i--)
        g_assert_cmpuint(*(const guint64 *)pl_rewind_pop(rewind), ==, i);
    g_assert_null(pl_rewind_pop(rewind));
}

static void test_quick_save_keeps_edits(PlGame *game)
{
    test_run_clear_first_level(game);

    g_autoptr(PlPlaytest) playtest = start(game, 20);
    hold(playtest, 0, 5);

    int saved_x = pl_playtest_get_player(playtest).x;
    g_assert_false(pl_playtest_has_quick_save(playtest));
    pl_playtest_quick_save(playtest);
    hold(playtest, PL_NES_BUTTON_RIGHT, 30);
    test_add_object(pl_game_edit_area(game, test_game_place(game, "1-1").area),
                    PL_OBJECT_SOLID_COLUMN, 26, 5, 6);
    g_assert_true(pl_playtest_update(playtest, game, NULL));
    g_assert_true(pl_playtest_quick_load(playtest, NULL));
    g_assert_cmpint(pl_playtest_get_player(playtest).x, ==, saved_x);
    hold(playtest, PL_NES_BUTTON_RIGHT, 200);
    g_assert_cmpint(pl_playtest_get_player(playtest).x / PL_RUN_CELL, ==, 25);
    g_assert_true(pl_playtest_restart(playtest, NULL));
    g_assert_cmpint(pl_playtest_get_player(playtest).x, ==, saved_x);
}

static double count_samples(const PlNesSound *sound, gpointer count)
{
    *(guint *)count += sound->n_samples;
    return PL_NES_SAMPLE_RATE;
}

/* Returns: the frames that two seconds of a display bring */
static guint run_display(PlPlaytest *playtest, PlPlaySpeed speed, int refresh_rate)
{
    static gint64 now;
    guint count = 0;

    pl_playtest_set_speed(playtest, speed);
    for (int i = 0; i < 2 * refresh_rate; i++) {
        now += G_USEC_PER_SEC / refresh_rate;
        count += pl_playtest_tick(playtest, now);
    }
    return count;
}

static void test_speeds(void)
{
    static const int refresh_rates[] = { 30, 50, 60, 75, 144, 240 };
    g_autoptr(PlRom) rom = pl_demo_rom_new();
    g_autoptr(PlPlaytest) playtest = pl_playtest_new_for_rom(rom, NULL);
    guint n_samples = 0, n_frames = 0;

    pl_playtest_set_sound_func(playtest, count_samples, &n_samples);
    for (gsize i = 0; i < G_N_ELEMENTS(refresh_rates); i++) {
        guint count = run_display(playtest, PL_PLAY_NORMAL, refresh_rates[i]);

        g_assert_cmpfloat_with_epsilon(count, 2 * NTSC_RATE, 2.5);
        n_frames += count;
    }
    g_assert_cmpuint(run_display(playtest, PL_PLAY_PAUSED, 60), ==, 0);
    g_assert_cmpuint(run_display(playtest, PL_PLAY_SLOW, 60), <=, NTSC_RATE + 1);
    g_assert_cmpuint(run_display(playtest, PL_PLAY_FAST, 60), >, 4 * NTSC_RATE);
    g_assert_cmpfloat_with_epsilon(n_samples, n_frames * PL_NES_SAMPLE_RATE / NTSC_RATE, 1000);

    guint length = pl_playtest_get_history(playtest, &(gsize){ 0 });
    run_display(playtest, PL_PLAY_REWIND, 60);
    g_assert_cmpuint(pl_playtest_get_history(playtest, &(gsize){ 0 }), <, length - NTSC_RATE);
    g_assert_true(pl_playtest_check_running(playtest, NULL));
}

/* An hour on a sound card whose clock is off: the queue neither runs dry nor grows. */
static void test_no_drift(void)
{
    static const double errors[] = { -0.003, 0, 0.003 };

    for (gsize i = 0; i < G_N_ELEMENTS(errors); i++) {
        double queued = PL_SOUND_QUEUE_TARGET, average = queued;

        for (int frame = 0; frame < 12 * FIVE_MINUTES; frame++) {
            queued += (pl_pacer_steer_sound(&average, (guint)queued) -
                       PL_NES_SAMPLE_RATE * (1 + errors[i])) /
                      NTSC_RATE;
            g_assert_cmpfloat_with_epsilon(queued, PL_SOUND_QUEUE_TARGET,
                                           0.65 * PL_SOUND_QUEUE_TARGET);
        }
    }
}

static void test_outside_emulator(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autofree char *command =
        g_strdup_printf("sh -c 'cp \"$1\" \"$0\"' '%s/a $copy'", test_folder());
    g_autoptr(GError) error = NULL;

    test_run_clear_first_level(game);

    g_autoptr(GSubprocess) process = pl_outside_emulator_launch(game, command, NULL);
    g_assert_true(g_subprocess_wait_check(process, NULL, NULL));

    g_autoptr(GBytes) copy = test_get("a $copy");
    g_autoptr(PlRom) rom = pl_game_build_rom(game, NULL);
    assert_same_bytes(copy, pl_rom_get_bytes(rom));
    g_assert_null(pl_outside_emulator_launch(game, "no-such-emulator", &error));
    assert_contains(error->message, "no-such-emulator");
}

/* Returns: (transfer full): the path that an emulator is given for @game */
static char *hand_over(const PlGame *game)
{
    g_autofree char *script = g_build_filename(test_folder(), "emu.sh", NULL);
    g_autoptr(GError) error = NULL;

    g_assert_true(g_file_set_contents(script, "#!/bin/sh\nprintf %s \"$2\" >\"$1\"\n", -1, NULL));
    g_assert_no_errno(g_chmod(script, 0700));

    g_autoptr(GSubprocess) process =
        pl_outside_emulator_launch(game, "~/emu.sh $HOME/given", &error);
    g_assert_no_error(error);
    g_assert_true(g_subprocess_wait_check(process, NULL, NULL));

    g_autoptr(GBytes) given = test_get("given");
    return g_strndup(g_bytes_get_data(given, NULL), g_bytes_get_size(given));
}

static guint count_files_beside(const char *path)
{
    g_autofree char *name = g_path_get_dirname(path);
    g_autoptr(GDir) folder = g_dir_open(name, 0, NULL);
    guint count = 0;

    while (g_dir_read_name(folder) != NULL)
        count++;
    return count;
}

static void test_each_edit_has_its_own_file(void)
{
    g_autoptr(PlGame) game = test_disk_game();
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    PlId area = test_game_place(game, "1-1").area;

    for (guint i = 1; i <= 2 * PL_OUTSIDE_EMULATOR_KEPT_GAMES; i++) {
        pl_area_object(pl_game_edit_area(game, area), 0)->row = (int)i;

        char *path = hand_over(game);
        g_assert_true(g_hash_table_add(paths, path));
        g_assert_true(g_str_has_suffix(path, ".fds"));
        g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
        g_assert_cmpuint(count_files_beside(path), ==, MIN(i, PL_OUTSIDE_EMULATOR_KEPT_GAMES));
    }

    g_autofree char *again = hand_over(game);
    g_assert_true(g_hash_table_contains(paths, again));
}

static void test_region_is_passed_on(void)
{
    g_autoptr(PlRom) demo = pl_demo_rom_new();
    g_autoptr(GBytes) marked = test_poke(pl_rom_get_bytes(demo), 9, "01");
    g_autoptr(PlGame) pal = test_game_from_bytes(marked);
    g_autoptr(PlGame) ntsc = test_demo_game();
    g_autofree char *pal_path = hand_over(pal);
    g_autofree char *ntsc_path = hand_over(ntsc);

    g_assert_true(g_str_has_suffix(pal_path, "(Europe).nes"));
    g_assert_false(g_str_has_suffix(ntsc_path, "(Europe).nes"));
}

static void test_exported_header_is_true(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(GBytes) content = test_cartridge_content(rand);

    for (const TestDump *dump = test_dumps; dump->name != NULL; dump++) {
        for (gboolean is_pal = FALSE; is_pal <= TRUE; is_pal++) {
            g_autoptr(GBytes) image = test_wrap(dump, content);
            g_autoptr(PlRom) rom = test_rom(image);
            g_autoptr(GBytes) exported = pl_rom_export(rom, is_pal);
            g_autoptr(PlRom) copy = test_rom(exported);

            g_assert_cmpint(pl_rom_get_form(copy), !=, PL_ROM_FORM_BARE_CARTRIDGE);
            g_assert_cmpint(pl_rom_get_region(copy) == PL_ROM_REGION_PAL, ==, is_pal);
            g_assert_cmpuint(pl_rom_get_n_sections(copy), ==, pl_rom_get_n_sections(rom));
            g_assert_cmphex(pl_rom_get_content_crc32(copy), ==, pl_rom_get_content_crc32(rom));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_games("/playtest/trail-and-death", test_trail_and_death);
    test_add_for_games("/playtest/rewind", test_rewind);
    g_test_add_func("/playtest/rewind-forgets", test_rewind_forgets);
    test_add_for_games("/playtest/quick-save-keeps-edits", test_quick_save_keeps_edits);
    g_test_add_func("/playtest/speeds", test_speeds);
    g_test_add_func("/playtest/no-drift", test_no_drift);
    g_test_add_func("/playtest/outside-emulator", test_outside_emulator);
    g_test_add_func("/playtest/each-edit-has-its-own-file", test_each_edit_has_its_own_file);
    g_test_add_func("/playtest/region-is-passed-on", test_region_is_passed_on);
    g_test_add_func("/playtest/exported-header-is-true", test_exported_header_is_true);
    return g_test_run();
}
