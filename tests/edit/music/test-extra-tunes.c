/* The extra tunes of an expanded ROM: in the editor, in files and in folders. */
#include "edit/folder/pl-packing.h"
#include "edit/folder/pl-unpacking.h"
#include "edit/music/pl-tune-files.h"
#include "edit/music/pl-tune-uses.h"
#include "game/layout/pl-music-symbols.h"
#include "game/model/pl-areas.h"
#include "support/test-folder.h"
#include "support/test-music.h"
#include "support/test-run.h"
#include "support/test-support.h"
#include "support/test-wide.h"

#define TUNE (PL_TUNE_FIRST_EXTRA + 2)
#define N_FRAMES 600

static const char scale[] = "melody C5:12 D5 E5 F5 G5:24";

static PlGame *new_game(const PlGame *game)
{
    PlGame *expanded = test_game_expand(game);
    g_autoptr(GBytes) text = g_bytes_new_static(scale, strlen(scale));
    g_autoptr(GString) notes = g_string_new(NULL);

    g_assert_true(pl_tune_file_import(expanded, TUNE, text, NULL, notes, NULL));
    return expanded;
}

static gboolean has_tune(const PlGame *game, PlTuneId id, const PlGame *other, PlTuneId other_id)
{
    g_autoptr(PlMusic) a = test_music_new(game);
    g_autoptr(PlMusic) b = test_music_new(other);

    return pl_music_lists(a, id) &&
           pl_tune_plays_like(pl_music_get_tune(a, id), pl_music_get_tune(b, other_id));
}

static void test_files(PlGame *game)
{
    static const char *const names[] = { "a.tune", "a.mid" };
    g_autoptr(PlGame) edited = new_game(game);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GBytes) sound = pl_tune_file_export(edited, TUNE, "a.wav", PL_SPEED_USUAL, NULL);

    g_assert_nonnull(sound);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GBytes) file = pl_tune_file_export(edited, TUNE, names[i], PL_SPEED_USUAL, NULL);

        g_assert_true(pl_tune_file_import(edited, TUNE + 1 + i, file, NULL, notes, NULL));
        g_assert_true(has_tune(edited, TUNE + 1 + i, edited, TUNE));
    }
    g_assert_true(pl_tune_take(edited, PL_TUNE_LAST_EXTRA, game, PL_TUNE_OVERWORLD, notes, NULL));
    g_assert_true(has_tune(edited, PL_TUNE_LAST_EXTRA, game, PL_TUNE_OVERWORLD));
}

static void test_taking_all(PlGame *game)
{
    g_autoptr(PlGame) edited = new_game(game);
    g_autoptr(PlGame) other = test_game_expand(game);
    g_autoptr(GString) notes = g_string_new(NULL);

    g_assert_true(pl_music_take(other, edited, notes, NULL));
    g_assert_true(pl_music_take(other, game, notes, NULL));
    g_assert_true(has_tune(other, TUNE, edited, TUNE));
    g_assert_cmpstr(notes->str, ==, "");
    g_assert_true(pl_music_take(game, edited, notes, NULL));
    g_assert_cmpstr(notes->str, ==, "Extra 3: Left as it was: This needs Expand.\n");
}

static void test_in_folder(PlGame *game)
{
    g_autoptr(PlGame) edited = new_game(game);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autofree char *name = g_uuid_string_random();
    g_autoptr(GFile) folder = g_file_new_build_filename(test_folder(), name, NULL);

    g_assert_true(pl_tune_take(edited, PL_TUNE_CLOUD, edited, TUNE, notes, NULL));

    g_autoptr(PlUnpacking) unpacking = pl_unpacking_new(edited, folder, NULL);
    g_assert_true(pl_unpacking_write(unpacking, NULL));

    g_autoptr(PlPacking) packing = pl_packing_new(game, folder, NULL);
    g_assert_false(packing->has_other_program);
    g_assert_true(pl_game_get_part(game, PL_PART_MUSIC)->matches(packing->game, edited));
    g_assert_true(has_tune(packing->game, TUNE, edited, TUNE));
}

static void test_uses(PlGame *game)
{
    g_autoptr(PlGame) edited = new_game(game);
    PlId first = test_game_place(edited, "1-1").area;
    g_autofree char *none = pl_tune_describe_uses(edited, TUNE);
    g_autofree char *usual = pl_tune_describe_uses(edited, PL_TUNE_OVERWORLD);

    g_assert_true(g_str_has_prefix(none, "No area"));
    g_assert_true(g_str_has_prefix(usual, "Played in: 1-1"));
    g_assert_null(pl_tune_describe_uses(edited, PL_TUNE_DEATH));
    pl_game_edit_area(edited, first)->header.setup.tune = pl_tune_id_to_setup(TUNE);

    g_autofree char *one = pl_tune_describe_uses(edited, TUNE);
    g_assert_cmpstr(one, ==, "Played in: 1-1");
}

static void check_long_piece(const PlGame *game, const PlMidi *midi, PlTuneId id)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(PlMusic) music = test_music_new(expanded);
    g_autoptr(PlArrangement) made = pl_arrange_midi(midi, music, id, NULL, NULL);

    g_assert_cmpuint(made->choices.last_bar, ==, made->n_bars);
    g_assert_cmpint(made->choices.voices[PL_VOICE_HARMONY].part, !=, PL_NO_PART);
    g_assert_false(made->wants_expand);
    g_assert_true(pl_game_set_tune(expanded, id, made->tune, NULL));
    test_run_clear_first_level(expanded)->header.setup.tune = pl_tune_id_to_setup(id);

    g_autoptr(PlRun) run = test_run_start(expanded, "1-1", (PlStartOptions){ 0 });
    test_run_hold(run, 0, 2);
    pl_run_set(run, PL_SYMBOL_TASK, 0);
    for (guint i = 0; pl_run_get(run, PL_SYMBOL_MUSIC_AREA_QUEUE) != pl_tune_id_get_bit(id); i++) {
        g_assert_cmpuint(i, <, N_FRAMES);
        pl_run_frame(run, NULL, NULL);
    }

    g_autoptr(GArray) writes = test_run_record(run, N_FRAMES);
    g_autoptr(GArray) heard = test_music_find_notes(writes, run->layout->region);
    g_autoptr(GArray) expected =
        test_music_expect(made->tune, pl_music_get_kit(music, id), PL_SPEED_USUAL, N_FRAMES);
    test_music_assert_notes(heard, expected, "in its area");

    guint n_frames = pl_tune_find_start(made->tune, made->tune->order->len, PL_SPEED_USUAL);
    g_autoptr(GArray) whole = test_music_hear(expanded, id, PL_SPEED_USUAL, n_frames + N_FRAMES);
    g_autoptr(GArray) written = test_music_expect(made->tune, pl_music_get_kit(music, id),
                                                  PL_SPEED_USUAL, n_frames + N_FRAMES);
    test_music_assert_notes(whole, written, "to its end");
}

static void test_long_piece(PlGame *game)
{
    const char *folder = g_getenv("MIDI_FILES");
    g_autofree char *path =
        folder != NULL ? g_build_filename(folder, "mutopia-entertainer.mid", NULL) : NULL;

    if (path == NULL || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_test_skip("MIDI_FILES has no mutopia-entertainer.mid");
        return;
    }

    g_autoptr(GBytes) file = test_read_file(path);
    g_autoptr(PlMidi) midi = pl_midi_read(file, NULL);
    g_autoptr(PlMusic) music = test_music_new(game);
    g_autoptr(PlArrangement) cut = pl_arrange_midi(midi, music, PL_TUNE_OVERWORLD, NULL, NULL);
    g_autofree char *notes = g_strjoinv("\n", cut->notes);

    g_assert_true(cut->wants_expand);
    g_assert_nonnull(strstr(notes, "Expand gives"));
    check_long_piece(game, midi, PL_TUNE_OVERWORLD);
    check_long_piece(game, midi, PL_TUNE_LAST_EXTRA);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_games("/extra-tunes/files", test_files);
    test_add_for_games("/extra-tunes/taking-all", test_taking_all);
    test_add_for_games("/extra-tunes/folder", test_in_folder);
    test_add_for_games("/extra-tunes/uses", test_uses);
    test_add_for_games("/extra-tunes/long-piece", test_long_piece);
    return g_test_run();
}
