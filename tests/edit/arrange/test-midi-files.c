/* Other people's files, from the folder that `MIDI_FILES` names: each comes into several tunes, and
 * what the console plays is the file, as truly as the arranger says. */
#include "support/test-arranging.h"
#include "support/test-game.h"
#include "support/test-midi.h"
#include "support/test-support.h"

/* Frames. Only a tempo that was evened out, or a grid, may move notes further. */
#define MOST_SHIFT 3.5
#define MOST_SPREAD 3

static void check_tune(const PlGame *original, PlTuneId id, const PlMidi *midi, const char *name)
{
    g_autoptr(PlGame) game = pl_game_copy(original);
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(PlArrangement) arrangement = test_arrange(game, id, midi, NULL);
    g_autoptr(GArray) heard = test_arrangement_hear(arrangement, game, id);

    g_test_message("%s as %s: bars %d to %d of %u, %u notes, within %.2f frames, hurried within %u",
                   name, pl_tune_id_get_name(id), arrangement->choices.first_bar,
                   arrangement->choices.last_bar, arrangement->n_bars, heard->len,
                   arrangement->largest_shift, test_tune_measure_spread(arrangement->tune));
    test_arrangement_assert_true(arrangement, midi, pl_music_get_kit(music, id), heard);
    g_assert_cmpint(arrangement->choices.last_bar < (int)arrangement->n_bars, ==,
                    test_arrangement_says(arrangement, "ends early") ||
                        test_arrangement_says(arrangement, "loop ends before"));
    if (!test_arrangement_says(arrangement, "evened out") &&
        !test_arrangement_says(arrangement, "on a grid"))
        g_assert_cmpfloat(arrangement->largest_shift, <=, MOST_SHIFT);
    if (!test_arrangement_says(arrangement, "out of step"))
        g_assert_cmpuint(test_tune_measure_spread(arrangement->tune), <=, MOST_SPREAD);
}

static void check_files(const PlGame *game, const PlTuneId *ids, gsize n_ids)
{
    const char *folder = test_outside_path("MIDI_FILES");
    g_autoptr(GDir) dir = folder != NULL ? g_dir_open(folder, 0, NULL) : NULL;
    guint count = 0;

    if (folder == NULL)
        return;
    g_assert_nonnull(dir);
    for (const char *name = g_dir_read_name(dir); name != NULL; name = g_dir_read_name(dir)) {
        if (!g_str_has_suffix(name, ".mid"))
            continue;

        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) file = test_read_file(path);
        g_autoptr(PlMidi) midi = test_midi_read(file);
        for (gsize i = 0; i < n_ids; i++)
            check_tune(game, ids[i], midi, name);
        count++;
    }
    g_assert_cmpuint(count, >, 0);
}

static void test_tunes(PlGame *game)
{
    static const PlTuneId ids[] = { PL_TUNE_OVERWORLD, PL_TUNE_WATER, PL_TUNE_LEVEL_CLEAR };

    check_files(game, ids, G_N_ELEMENTS(ids));
}

/* A disk's has a driver of its own. */
static void test_ending(PlGame *game)
{
    check_files(game, &(PlTuneId){ PL_TUNE_ENDING }, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/midi-files/tunes", test_tunes);
    test_add_for_sequels("/midi-files/ending", test_ending);
    test_add_for_europe("/midi-files/ending", test_ending);
    return g_test_run();
}
