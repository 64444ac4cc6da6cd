/* Importing a MIDI file, as the dialog does it. */
#include "edit/music/pl-tune-import.h"
#include "music/model/pl-notes.h"
#include "support/test-game.h"
#include "support/test-midi.h"
#include "support/test-support.h"

#define TUNE PL_TUNE_OVERWORLD
#define SCORE "tempo=150 C5 E5 G5 E5 D5 F5 A5 F5 E5 G5 C6 G5 D5:2 C5\nC3:4 D3 E3 G3"

static void count(guint *n_signals)
{
    ++*n_signals;
}

static void wait_for(PlTuneImport *import)
{
    while (pl_tune_import_is_busy(import))
        g_main_context_iteration(NULL, TRUE);
}

static PlTuneImport *new_import(PlDocument *document, const char *score)
{
    g_autoptr(GBytes) file = test_midi_file(score);
    g_autoptr(GError) error = NULL;
    PlTuneImport *import = pl_tune_import_new(document, TUNE, pl_midi_read(file, NULL), &error);

    g_assert_no_error(error);
    g_assert_true(pl_tune_import_is_busy(import));
    wait_for(import);
    return import;
}

static void choose(PlTuneImport *import, gsize offset, int value)
{
    PlArrangerChoices choices = *pl_tune_import_get_choices(import);

    G_STRUCT_MEMBER(int, &choices, offset) = value;
    pl_tune_import_set_choices(import, &choices);
}

#define CHOOSE(import, field, value) choose(import, offsetof(PlArrangerChoices, field), value)

static void test_one_step(PlGame *game)
{
    g_autoptr(PlDocument) document = pl_document_new(pl_game_copy(game));
    g_autoptr(PlTuneImport) import = new_import(document, SCORE);
    PlMusicSpace stated = pl_tune_import_get_space(import), real;

    g_assert_null(pl_tune_import_get_problem(import));
    g_assert_false(pl_document_is_modified(document));
    g_assert_true(pl_tune_import_apply(import, NULL));

    g_autoptr(PlMusic) music = pl_music_new(pl_document_get_game(document), NULL);
    g_assert_true(pl_tune_plays_like(pl_music_get_tune(music, TUNE),
                                     pl_tune_import_get_arrangement(import)->tune));
    g_assert_true(pl_music_measure(music, TUNE, NULL, &real, NULL));
    /* Packing once more may find a few bytes more to share. */
    g_assert_cmpuint(stated.size - stated.used, <=, real.size - real.used);
    g_assert_cmpuint(stated.used, >, 0);

    g_assert_cmpstr(pl_document_get_undo_label(document), ==, "Import Tune");
    pl_document_undo(document);
    g_assert_true(pl_game_equal(pl_document_get_game(document), game));
    wait_for(import);
}

static void test_only_the_last_choice_shows(void)
{
    g_autoptr(PlDocument) document = pl_document_new(test_demo_game());
    g_autoptr(PlTuneImport) import = new_import(document, SCORE);
    guint n_signals = 0;

    g_signal_connect_swapped(import, "arranged", G_CALLBACK(count), &n_signals);
    for (int semitones = -1; semitones >= -5; semitones--)
        CHOOSE(import, transposition, semitones);
    g_assert_nonnull(pl_tune_import_get_arrangement(import));
    wait_for(import);
    g_assert_cmpuint(n_signals, ==, 1);
    g_assert_cmpint(pl_tune_import_get_arrangement(import)->choices.transposition, ==, -5);
    CHOOSE(import, transposition, -5);
    g_assert_false(pl_tune_import_is_busy(import));
}

static void test_bars_do_not_cross(void)
{
    g_autoptr(PlDocument) document = pl_document_new(test_demo_game());
    g_autoptr(PlTuneImport) import = new_import(document, SCORE);

    CHOOSE(import, last_bar, 2);
    CHOOSE(import, first_bar, 4);
    g_assert_cmpint(pl_tune_import_get_choices(import)->last_bar, ==, 4);
    CHOOSE(import, last_bar, 1);
    g_assert_cmpint(pl_tune_import_get_choices(import)->first_bar, ==, 1);
    wait_for(import);
}

/* A bar is 96 frames at first. */
static void test_place_is_kept(void)
{
    g_autoptr(PlDocument) document = pl_document_new(test_demo_game());
    g_autoptr(PlTuneImport) import = new_import(document, SCORE);

    CHOOSE(import, transposition, -2);
    wait_for(import);
    g_assert_cmpuint(pl_tune_import_follow_frame(import, 200), ==, 200);
    CHOOSE(import, first_bar, 2);
    wait_for(import);
    g_assert_cmpuint(pl_tune_import_follow_frame(import, 200), ==, 104);
    g_assert_cmpuint(pl_tune_import_follow_frame(import, 50), ==, 0);
    CHOOSE(import, tempo, 200);
    wait_for(import);
    g_assert_cmpuint(pl_tune_import_follow_frame(import, 200), ==, 100);
    g_assert_cmpuint(pl_tune_import_follow_frame(import, 287), ==, 0);
}

static void test_too_large(PlGame *game)
{
    g_autoptr(PlDocument) document = pl_document_new(pl_game_copy(game));
    g_autofree char *score = test_midi_wander(TEST_MIDI_MANY_BARS);
    g_autoptr(PlTuneImport) import = new_import(document, score);
    g_autoptr(GError) error = NULL;

    CHOOSE(import, last_bar, TEST_MIDI_MANY_BARS);
    wait_for(import);

    PlMusicSpace space = pl_tune_import_get_space(import);
    g_autofree char *lack = g_strdup_printf("It is %u bytes too large.", space.used - space.size);
    g_autoptr(PlJukebox) jukebox = pl_tune_import_new_jukebox(import, &error);

    g_assert_no_error(error);
    g_assert_true(pl_jukebox_play_frame(jukebox, NULL));
    g_assert_true(g_str_has_prefix(pl_tune_import_get_problem(import), lack));
    g_assert_false(pl_tune_import_apply(import, &error));
    g_assert_error(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_NO_ROOM);
    g_assert_false(pl_document_is_modified(document));
}

static void test_follows_the_game(void)
{
    g_autoptr(PlDocument) document = pl_document_new(test_demo_game());
    g_autoptr(PlTuneImport) import = new_import(document, SCORE);
    g_autoptr(PlMusic) music = pl_music_new(pl_document_get_game(document), NULL);
    g_autoptr(PlTune) silent = pl_tune_new_silent(pl_music_get_kit(music, PL_TUNE_WATER));
    guint room = pl_tune_import_get_space(import).size;

    g_assert_true(
        pl_game_set_tune(pl_document_begin_edit(document, "Clear"), PL_TUNE_WATER, silent, NULL));
    pl_document_commit(document);
    wait_for(import);
    g_assert_cmpuint(pl_tune_import_get_space(import).size, >, room);
}

static void test_dropped_while_busy(void)
{
    g_autoptr(GBytes) file = test_midi_file(SCORE);
    PlDocument *document = pl_document_new(test_demo_game());

    g_assert_finalize_object(pl_tune_import_new(document, TUNE, pl_midi_read(file, NULL), NULL));
    g_assert_finalize_object(document);
    /* All that can come is the end of its job. */
    g_assert_true(g_main_context_iteration(NULL, TRUE));
}

static void test_no_notes(void)
{
    g_autoptr(PlDocument) document = pl_document_new(test_demo_game());
    g_autoptr(GBytes) file = test_midi_file("tempo=100 r:4");
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_tune_import_new(document, TUNE, pl_midi_read(file, NULL), &error));
    g_assert_cmpstr(error->message, ==, "This MIDI file has no notes.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/tune-import/one-step", test_one_step);
    test_add_for_games("/tune-import/too-large", test_too_large);
    g_test_add_func("/tune-import/only-the-last-choice-shows", test_only_the_last_choice_shows);
    g_test_add_func("/tune-import/bars-do-not-cross", test_bars_do_not_cross);
    g_test_add_func("/tune-import/place-is-kept", test_place_is_kept);
    g_test_add_func("/tune-import/follows-the-game", test_follows_the_game);
    g_test_add_func("/tune-import/dropped-while-busy", test_dropped_while_busy);
    g_test_add_func("/tune-import/no-notes", test_no_notes);
    return g_test_run();
}
