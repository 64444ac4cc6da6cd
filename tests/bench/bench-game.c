/* The two column builders side by side, and how long starting play, the glitch atlas and the
 * title's demo take. */
#include <stdlib.h>

#include "edit/check/pl-demo-verdict.h"
#include "game/build/pl-cartridge-builder.h"
#include "game/build/pl-scene.h"
#include "game/parts/pl-keys.h"
#include "level/build/pl-builder.h"
#include "play/pl-playtest.h"
#include "render/pl-thumbnail.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "support/test-support.h"

#define N_COLUMNS 400
#define N_ROUNDS 31
#define COLUMN_STEP 7

static double get_milliseconds(void)
{
    return (double)g_get_monotonic_time() / G_TIME_SPAN_MILLISECOND;
}

static void note_time(GArray *times, double start)
{
    double time = get_milliseconds() - start;

    g_array_append_val(times, time);
}

static void compare_builders(const PlGame *game)
{
    g_autoptr(PlArea) area = test_full_area(N_COLUMNS);
    g_autoptr(PlStream) stream = pl_object_stream_encode(area, pl_game_get_catalogue(game));
    g_autoptr(GArray) native = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) cartridge = g_array_new(FALSE, FALSE, sizeof(double));
    PlContext context = pl_area_get_context(area, 0);

    g_assert_cmpuint(stream->used, ==, PL_MAX_OBJECT_RECORDS);
    for (int round = 0; round < N_ROUNDS; round++) {
        double start = get_milliseconds();
        g_autoptr(PlGrid) ours =
            pl_build_grid(pl_game_get_tables(game), stream->bytes, &context, N_COLUMNS);

        note_time(native, start);
        start = get_milliseconds();

        g_autoptr(PlGrid) theirs = pl_cartridge_build_grid(
            pl_game_get_layout(game), pl_game_get_rom(game), stream->bytes, &context, N_COLUMNS);
        note_time(cartridge, start);
        g_assert_cmpuint(pl_grid_count_differences(ours, theirs), ==, 0);
    }
    g_print("  Builders: native %.3f ms, cartridge %.2f ms, %.0f times as long\n",
            test_percentile(native, 50), test_percentile(cartridge, 50),
            test_percentile(cartridge, 50) / test_percentile(native, 50));
}

/* Of an edited game, so that building the ROM counts too. */
static void time_starts(const PlGame *clean)
{
    g_autoptr(PlGame) game = pl_game_copy(clean);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));

    pl_game_edit_area(game, test_game_place(game, "1-1").area)->header.background ^= 1;
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        PlPlace place = pl_game_get_first_place(game, pl_game_get_area_at(game, i)->id);
        guint end =
            pl_object_stream_count_columns(pl_game_get_stream(game, place.area, PL_STREAM_OBJECTS));

        for (guint column = 0; column < end; column += COLUMN_STEP) {
            PlStartOptions options = { column > 0 ? PL_START_COLUMN : PL_START_BEGINNING, column };
            double start = get_milliseconds();
            g_autoptr(PlPlaytest) playtest = pl_playtest_new(game, &place, &options, NULL);

            note_time(times, start);
            g_assert_nonnull(playtest);
        }
    }
    g_print("  Starting play at %u spots: median %.0f ms, 99%% within %.0f ms, longest %.0f ms\n",
            times->len, test_percentile(times, 50), test_percentile(times, 99),
            test_percentile(times, 100));
}

static void take_gallery(GObject *source, GAsyncResult *result, gpointer gallery)
{
    *(PlGallery **)gallery = pl_gallery_new_finish(result);
}

static void time_atlas(const PlGame *game)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));

    for (int round = 0; round < N_ROUNDS; round++) {
        g_autoptr(PlGallery) gallery = NULL;
        double start = get_milliseconds();

        pl_gallery_new_async(game, NULL, take_gallery, &gallery);
        while (gallery == NULL)
            g_main_context_iteration(NULL, TRUE);
        note_time(times, start);
    }
    g_print("  Glitch atlas with its pictures: %.0f ms\n", test_percentile(times, 50));
}

static void note_cpu_time(GArray *times, clock_t start)
{
    double time = 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;

    g_array_append_val(times, time);
}

/* After an edit of the ROM's bytes, the settings have to be compared. */
static void time_title_demo(const PlGame *game)
{
    g_autoptr(GArray) plays = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) comparisons = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(PlGame) edited = pl_game_copy(game);

    pl_game_set(edited, "colour.sky.overworld", "0x24", NULL);
    for (int round = 0; round < N_ROUNDS; round++) {
        clock_t start = clock();
        g_autoptr(PlDemoVerdict) verdict = pl_demo_verdict_new(game);

        note_cpu_time(plays, start);
        start = clock();
        pl_demo_verdict_holds(verdict, edited);
        note_cpu_time(comparisons, start);
    }
    g_print("  The title's demo: played in %.0f ms; seen to be unaffected in %.2f ms\n",
            test_percentile(plays, 50), test_percentile(comparisons, 50));
}

static void measure(const char *name, const PlGame *game)
{
    g_print("%s\n", name);
    compare_builders(game);
    time_starts(game);
    time_atlas(game);
    time_title_demo(game);
}

int main(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(PlGame) smb = g_getenv("SMB_ROM") != NULL ? test_smb_game() : NULL;

    measure("Demo", demo);
    if (smb != NULL)
        measure("SMB_ROM", smb);
    return EXIT_SUCCESS;
}
