/* Long stretches of play: the recorded run, here and in Nestopia, and random areas. */
#include <gio/gio.h>

#include "support/test-console.h"
#include "support/test-level.h"
#include "support/test-nestopia.h"
#include "support/test-support.h"
#include "test-bob.h"

#define N_LEVELS 7
#define N_RANDOM_AREAS 60
#define RANDOM_COLUMNS 96
#define RANDOM_MOVES 100
#define MOVE_FRAMES 8
/* Pixels of the status bar that show his name */
#define NAME_LINE 19
#define NAME_WIDTH 48

/* After a change to the game, record it again as src/demo/README.md says. */
static PlMovie *read_run(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = test_read_gzip("demo/run.fm2.gz");
    PlMovie *movie = pl_movie_new(text, &error);

    g_assert_no_error(error);
    return movie;
}

static void test_recorded_run(void)
{
    g_autoptr(PlMovie) movie = read_run();
    g_autoptr(GBytes) image = bob_get_image();
    g_autoptr(PlNes) nes = test_console_new(image);
    g_autoptr(GHashTable) levels = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) areas = g_hash_table_new(NULL, NULL);
    guint lag_frames = 0;

    for (gsize frame = 0; frame < pl_movie_get_length(movie); frame++) {
        pl_movie_apply(movie, frame, nes);
        pl_nes_run_frame(nes, NULL, NULL);
        if (bob_get(nes, "mode") != MODE_PLAY)
            continue;
        lag_frames += !pl_nes_pads_were_read(nes);
        g_assert_cmpuint(bob_get(nes, "player_state"), !=, STATE_DYING);
        g_hash_table_add(levels,
                         GUINT_TO_POINTER(bob_get(nes, "world") << 8 | bob_get(nes, "level")));
        g_hash_table_add(areas, GUINT_TO_POINTER(bob_get_area(nes)));
    }
    g_assert_cmpuint(bob_get(nes, "mode"), ==, MODE_ENDING);
    g_assert_cmpuint(g_hash_table_size(levels), ==, N_LEVELS);
    g_assert_cmpuint(g_hash_table_size(areas), ==, 10); /* all but the warp zone */
    g_assert_cmpuint(lag_frames, ==, 0);
    g_assert_cmpuint(bob_get(nes, "missed_frames"), ==, 0);
}

static void test_recorded_run_in_nestopia(void)
{
    g_autoptr(PlMovie) movie = read_run();
    g_autoptr(GBytes) image = bob_get_image();
    g_autoptr(TestNestopia) nestopia = test_nestopia_new(image);

    if (nestopia == NULL) {
        g_test_skip("Nestopia's libretro core is not installed");
        return;
    }
    for (gsize frame = TEST_NESTOPIA_HEAD_START; frame < pl_movie_get_length(movie); frame++)
        test_nestopia_run_frame(nestopia, pl_movie_get_buttons(movie, frame, 0));

    const guint8 *ram = test_nestopia_get_ram(nestopia);
    g_assert_cmpuint(ram[bob_address("mode")], ==, MODE_ENDING);
    g_assert_cmpuint(ram[bob_address("missed_frames")], ==, 0);
}

static void test_writes_start_play_in_nestopia(void)
{
    g_autoptr(GBytes) image = bob_get_image();
    g_autoptr(TestNestopia) nestopia = test_nestopia_new(image);

    if (nestopia == NULL) {
        g_test_skip("Nestopia's libretro core is not installed");
        return;
    }

    const BobStart start = { CELLAR, .level = 1, .page = 5, .power = POWER_BIG };
    g_autoptr(PlNes) nes = bob_new_at(&start);
    guint8 *ram = test_nestopia_get_ram(nestopia);

    for (guint frame = 0; frame < 2 * SECOND; frame++) {
        if (frame == SECOND)
            bob_write_start(ram, &start);
        test_nestopia_run_frame(nestopia, 0);
    }
    bob_hold(nes, 0, SECOND);
    g_assert_cmpuint(ram[bob_address("player_state")], ==, STATE_CONTROL);
    g_assert_cmpuint(ram[bob_address("body_page") + BOB], ==, start.page);
    g_assert_cmpmem(ram + bob_address("even_grid"), (gsize)2 * PL_ROWS * PL_PAGE_COLUMNS,
                    pl_nes_get_ram(nes) + bob_address("even_grid"),
                    (gsize)2 * PL_ROWS * PL_PAGE_COLUMNS);
}

static void test_sound(void)
{
    static const guint8 areas[] = { MEADOW, CELLAR, REEF, FOUNDRY, CLOUDS };
    g_autoptr(GHashTable) tunes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(areas); i++) {
        g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ .pointer = areas[i] });
        PlNesSound sound;
        int peak = 0;

        for (guint frame = 0; frame < SECOND; frame++) {
            pl_nes_run_frame(nes, NULL, &sound);
            for (guint sample = 0; sample < sound.n_samples; sample++)
                peak = MAX(peak, sound.samples[sample]);
        }
        g_assert_cmpint(peak, >, G_MAXINT16 / 32);
        g_assert_true(g_hash_table_add(
            tunes, g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guint8 *)sound.samples,
                                               sound.n_samples * sizeof *sound.samples)));
    }
}

static PlArea *make_random_area(GRand *rand)
{
    const PlCatalogue *catalogue = pl_catalogue_get(PL_CATALOGUE_PLUMB_BOB);
    PlArea *area = pl_area_new(g_rand_int_range(rand, 0, PL_N_AREA_TYPES));

    area->header.style = g_rand_int_range(rand, 0, PL_STYLE_CLOUD + 1);
    for (guint i = 0; i < RANDOM_COLUMNS / 3; i++) {
        PlObject object = test_random_object(rand, catalogue, RANDOM_COLUMNS);
        PlEnemy enemy = test_random_enemy(rand, catalogue, RANDOM_COLUMNS);

        pl_area_add_object(area, &object);
        if (enemy.kind != PL_ENEMY_LINK)
            pl_area_add_enemy(area, &enemy);
    }
    return area;
}

/* bob_hold() asserts that no frame is missed, and a game that hangs misses them all. */
static void test_random_areas(void)
{
    g_autoptr(GRand) rand = test_rand_new();

    for (guint i = 0; i < N_RANDOM_AREAS; i++) {
        g_autoptr(PlArea) area = make_random_area(rand);
        g_autoptr(PlNes) nes = bob_new_in(area, POWER_FIRE);

        for (guint move = 0; move < RANDOM_MOVES; move++) {
            bob_set(nes, "hero_grace", 2 * MOVE_FRAMES);
            if (move % 8 == 0)
                bob_carry(nes, bob_get_x(nes, BOB) / CELL + 2, g_rand_int_range(rand, 0, PL_ROWS));
            bob_hold(nes, RIGHT | (g_rand_int(rand) & (A | B | UP)), MOVE_FRAMES);
        }
        g_assert_true(pl_nes_pads_were_read(nes));
    }
}

/* This also shows that the count of missed frames, which the other tests rely on, can rise. */
static void test_overload_keeps_the_status_bar_still(void)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);
    g_autofree PlNesPicture *first = g_new(PlNesPicture, 1);
    g_autofree PlNesPicture *picture = g_new(PlNesPicture, 1);

    /* All but three are lost, and are thrown away in a single frame. */
    for (int i = 0; i < 120; i++)
        test_add_object(area, PL_OBJECT_COIN_ROW, 2 * PL_PAGE_COLUMNS - 2, 0, 1);

    g_autoptr(PlNes) nes = bob_new_in(area, POWER_FIRE);
    pl_nes_run_frame(nes, first, NULL);
    pl_nes_set_buttons(nes, 0, RIGHT | B);
    for (guint frame = 0; frame < 3 * SECOND; frame++) {
        pl_nes_run_frame(nes, picture, NULL);
        g_assert_cmpmem(picture->pixels[NAME_LINE], NAME_WIDTH, first->pixels[NAME_LINE],
                        NAME_WIDTH);
    }
    g_assert_cmpuint(bob_get(nes, "missed_frames"), >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/demo/playing/recorded-run", test_recorded_run);
    g_test_add_func("/demo/playing/recorded-run-in-nestopia", test_recorded_run_in_nestopia);
    g_test_add_func("/demo/playing/writes-start-play-in-nestopia",
                    test_writes_start_play_in_nestopia);
    g_test_add_func("/demo/playing/sound", test_sound);
    g_test_add_func("/demo/playing/random-areas", test_random_areas);
    g_test_add_func("/demo/playing/overload-keeps-the-status-bar-still",
                    test_overload_keeps_the_status_bar_still);
    return g_test_run();
}
