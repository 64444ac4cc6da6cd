/* Tunes as files, and taken into other tunes and ROMs. */
#include "edit/music/pl-tune-files.h"
#include "game/parts/pl-keys.h"
#include "game/parts/pl-parts.h"
#include "music/model/pl-notes.h"
#include "music/text/pl-tune-text.h"
#include "support/test-images.h"
#include "support/test-music.h"
#include "support/test-support.h"
#include "support/test-text.h"

#define BAND "melody C5:18 E5 G5:36\nharmony E4:36 G4\nbass C4:36 G3\ndrums low:18 short repeat\n"
#define BAND_FRAMES 72

static gboolean try_text(PlGame *game, PlTuneId id, const char *text, GString *notes,
                         GError **error)
{
    g_autoptr(GBytes) contents = g_bytes_new(text, strlen(text));

    return pl_tune_file_import(game, id, contents, NULL, notes, error);
}

static void import_text(PlGame *game, PlTuneId id, const char *text, const char *expected_notes)
{
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    try_text(game, id, text, notes, &error);
    g_assert_no_error(error);
    if (!g_pattern_match_simple(expected_notes, notes->str))
        g_assert_cmpstr(notes->str, ==, expected_notes);
}

/* Returns: (transfer full): @game with room for any one tune */
static PlGame *make_room(const PlGame *game)
{
    PlGame *roomy = pl_game_copy(game);

    import_text(roomy, PL_TUNE_OVERWORLD, "melody -:18", "");
    return roomy;
}

/* @expected has each note that the driver strikes in @voice, with its frame. */
static void assert_heard(const PlGame *game, PlTuneId id, PlVoice voice, guint n_frames,
                         const char *expected)
{
    g_autoptr(GArray) notes = test_music_hear(game, id, PL_SPEED_USUAL, n_frames);
    g_autoptr(GString) heard = g_string_new(NULL);

    for (guint i = 0; i < notes->len; i++) {
        const TestNote *note = &g_array_index(notes, TestNote, i);
        g_autofree char *name = pl_pitch_name(voice, note->pitch);

        if (note->voice == voice)
            g_string_append_printf(heard, "%s@%u ", name, note->frame);
    }
    g_assert_cmpstr(g_strchomp(heard->str), ==, expected);
}

static void test_forms(PlGame *game)
{
    static const char *const forms[][2] = {
        { NULL, PL_TUNE_TEXT_FORMAT }, { "a.TUNE", PL_TUNE_TEXT_FORMAT },
        { "a.mid", "MThd" },           { "a.Midi", "MThd" },
        { "a.wav", "RIFF" },
    };
    g_autoptr(GError) error = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GBytes) file =
            pl_tune_file_export(game, PL_TUNE_HURRY, forms[i][0], PL_SPEED_USUAL, NULL);

        g_assert_true(g_str_has_prefix(g_bytes_get_data(file, NULL), forms[i][1]));
    }
    g_assert_null(pl_tune_file_export(game, PL_TUNE_HURRY, "a.mp3", PL_SPEED_USUAL, &error));
    assert_contains(error->message, ".tune, .mid, .wav");
}

static void test_own_text_changes_nothing(PlGame *game)
{
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        g_autoptr(GBytes) file = pl_tune_file_export(game, id, NULL, PL_SPEED_USUAL, NULL);

        import_text(game, id, g_bytes_get_data(file, NULL), "");
        g_assert_false(pl_game_is_edited(game));
    }
}

static void test_typed_tune_is_heard(PlGame *clean)
{
    g_autoptr(PlGame) game = make_room(clean);

    import_text(game, PL_TUNE_WATER, BAND, "");
    assert_heard(game, PL_TUNE_WATER, PL_VOICE_MELODY, BAND_FRAMES + 1, "C5@0 E5@18 G5@36 C5@72");
    assert_heard(game, PL_TUNE_WATER, PL_VOICE_BASS, BAND_FRAMES, "C4@0 G3@36");
    assert_heard(game, PL_TUNE_WATER, PL_VOICE_DRUMS, BAND_FRAMES,
                 "low@0 short@18 low@36 short@54");
}

static void test_midi_comes_in(PlGame *clean)
{
    g_autoptr(PlGame) game = make_room(clean);
    g_autoptr(PlGame) other = pl_game_copy(game);
    g_autoptr(GString) notes = g_string_new(NULL);

    import_text(other, PL_TUNE_WATER, BAND, "");

    g_autoptr(GBytes) file =
        pl_tune_file_export(other, PL_TUNE_WATER, ".mid", PL_SPEED_USUAL, NULL);
    g_assert_true(pl_tune_file_import(game, PL_TUNE_WATER, file, NULL, notes, NULL));
    assert_heard(game, PL_TUNE_WATER, PL_VOICE_MELODY, BAND_FRAMES, "C5@0 E5@18 G5@36");
}

static void test_text_is_adapted(PlGame *clean)
{
    g_autoptr(PlGame) game = make_room(clean);

    import_text(game, PL_TUNE_CASTLE, BAND "wave C4:18", "Drums: *left out*\nWave: *left out*\n");
    assert_heard(game, PL_TUNE_CASTLE, PL_VOICE_HARMONY, BAND_FRAMES, "E4@0 G4@36");
    import_text(game, PL_TUNE_CASTLE, "melody C5:18\nharmony F0:18", "Harmony: *F0 → F3.\n");
    assert_heard(game, PL_TUNE_CASTLE, PL_VOICE_HARMONY, 18, "F3@0");

    /* The first pattern cuts its bass off, and the second has none. */
    import_text(game, PL_TUNE_WATER,
                "order A loop B A\npattern A\nmelody C5:9 D5\nbass C4:36\n"
                "pattern B\nmelody E5:18\nharmony G4:9",
                "*joined into one, which loops from its start.\n");
    assert_heard(game, PL_TUNE_WATER, PL_VOICE_MELODY, 54, "C5@0 D5@9 E5@18 C5@36 D5@45");
    assert_heard(game, PL_TUNE_WATER, PL_VOICE_HARMONY, 54, "G4@18");
    assert_heard(game, PL_TUNE_WATER, PL_VOICE_BASS, 54, "C4@0 C4@36");
}

static void assert_refused(PlGame *game, PlTuneId id, const char *text, const char *cause)
{
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    g_assert_false(try_text(game, id, text, notes, &error));
    assert_contains(error->message, cause);
    g_assert_cmpstr(notes->str, ==, "");
    g_assert_false(pl_game_is_edited(game));
}

static void test_refusals(PlGame *game)
{
    g_autoptr(GString) order = g_string_new(BAND "order");

    for (guint i = 0; i < PL_MAX_PATTERN_BYTES / 2; i++)
        g_string_append(order, " A");
    assert_refused(game, PL_TUNE_WATER, order->str, "Shorten the order");
    assert_refused(game, PL_TUNE_WATER, "melody C5:9\nbass X", "Line 2: ");
    assert_refused(game, PL_TUNE_WATER, "\nmelody C5:1 -:2 -:3 -:4 -:5 -:6 -:7 -:8 -:9",
                   "Line 2: ");
    assert_refused(game, PL_TUNE_CASTLE, "melody C5:1 -:2 -:3 -:4 -:5 -:6 -:7 -:8 -:9\ndrums low:9",
                   "only 8 different");
    assert_refused(game, PL_TUNE_WATER, "melody", "would hang");
}

static GArray *list_notes(const PlGame *game, PlTuneId id, PlVoice voice)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);

    return pl_pattern_list_notes(pl_tune_get_pattern(pl_music_get_tune(music, id), 0),
                                 pl_music_get_kit(music, id), voice, PL_SPEED_USUAL);
}

/* A long rest holds a long bass note under water. */
static void test_taking_keeps_lengths(PlGame *clean)
{
    g_autoptr(PlGame) game = make_room(clean);
    g_autoptr(GString) notes = g_string_new(NULL);

    import_text(game, PL_TUNE_STAR, "melody C5:9 D5 E5:18 F5:36\nbass C4:18 - G3:36", "");
    g_assert_true(pl_tune_take(game, PL_TUNE_WATER, game, PL_TUNE_STAR, notes, NULL));

    g_autoptr(GArray) bass = list_notes(game, PL_TUNE_WATER, PL_VOICE_BASS);
    g_assert_cmpuint(g_array_index(bass, PlNote, 0).frames, ==, 18);
    g_assert_cmpstr(notes->str, ==, "");
}

static void assert_same_melody(const PlGame *game, PlTuneId id, const PlGame *other,
                               PlTuneId other_id)
{
    g_autoptr(GArray) notes = list_notes(game, id, PL_VOICE_MELODY);
    g_autoptr(GArray) expected = list_notes(other, other_id, PL_VOICE_MELODY);

    g_assert_cmpuint(notes->len, >=, expected->len);
    for (guint i = 0; i < expected->len; i++) {
        const PlNote *a = &g_array_index(notes, PlNote, i),
                     *b = &g_array_index(expected, PlNote, i);

        g_assert_cmpuint(a->start, ==, b->start);
        g_assert_cmpuint(a->pitch, ==, b->pitch);
    }
}

static void test_each_into_others(PlGame *clean)
{
    static const PlTuneId targets[] = { PL_TUNE_OVERWORLD, PL_TUNE_UNDERGROUND, PL_TUNE_ENDING };
    g_autoptr(PlGame) roomy = make_room(clean);
    g_autoptr(PlMusic) music = pl_music_new(clean, NULL);
    guint n_taken = 0;

    for (guint i = 0; i < PL_N_GAME_TUNES * G_N_ELEMENTS(targets); i++) {
        PlTuneId from = i % PL_N_GAME_TUNES, to = targets[i / PL_N_GAME_TUNES];
        g_autoptr(PlGame) game = pl_game_copy(roomy);
        g_autoptr(GString) notes = g_string_new(NULL);
        g_autoptr(GError) error = NULL;

        if (!pl_music_lists(music, from))
            continue;
        if (pl_tune_take(game, to, clean, from, notes, &error)) {
            assert_same_melody(game, to, clean, from);
            n_taken++;
        } else {
            g_test_message("%s into %s: %s", pl_tune_id_get_name(from), pl_tune_id_get_name(to),
                           error->message);
            g_assert_true(pl_game_equal(game, roomy));
        }
    }
    g_assert_cmpuint(n_taken, >=, 30);
}

static void test_taking_all(PlGame *game)
{
    g_autoptr(PlGame) edited = make_room(game);
    g_autoptr(GString) notes = g_string_new(NULL);

    import_text(edited, PL_TUNE_STAR, BAND, "");
    import_text(edited, PL_TUNE_ENDING, "melody C5:18", "");
    test_text_set(edited, "tune.water", "star");

    g_autoptr(PlGame) other = test_game_reopen(edited);
    g_assert_true(pl_music_take(game, other, notes, NULL));
    g_assert_true(pl_part_music.matches(game, other));
    test_assert_text(game, "tune.water", "star");
    g_assert_cmpstr(notes->str, ==, "");
}

static void test_taking_from_europe(PlGame *europe)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(PlGame) game = make_room(demo);
    g_autoptr(GString) notes = g_string_new(NULL);

    g_assert_true(pl_tune_take(game, PL_TUNE_DEATH, europe, PL_TUNE_DEATH, notes, NULL));
    assert_contains(notes->str, "120 per cent");
}

static void test_manual(void)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "docs", "tune-files.md", NULL);
    g_autoptr(PlGame) game = test_demo_game();
    g_autofree char *page = NULL;

    g_assert_true(g_file_get_contents(path, &page, NULL, NULL));

    g_auto(GStrv) examples = g_strsplit(page, "```tune", -1);
    g_assert_cmpuint(g_strv_length(examples), >, 2);
    for (GStrv example = examples + 1; *example != NULL; example++)
        import_text(game, PL_TUNE_OVERWORLD, g_strdelimit(*example, "`", '\0'), "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/tune-files/forms", test_forms);
    test_add_for_all("/tune-files/own-text", test_own_text_changes_nothing);
    test_add_for_all("/tune-files/typed", test_typed_tune_is_heard);
    test_add_for_games("/tune-files/midi", test_midi_comes_in);
    test_add_for_games("/tune-files/adapted", test_text_is_adapted);
    test_add_for_games("/tune-files/refusals", test_refusals);
    test_add_for_games("/tune-files/keeps-lengths", test_taking_keeps_lengths);
    test_add_for_all("/tune-files/each-into-others", test_each_into_others);
    test_add_for_all("/tune-files/all", test_taking_all);
    test_add_for_europe("/tune-files/europe", test_taking_from_europe);
    g_test_add_func("/tune-files/manual", test_manual);
    return g_test_run();
}
