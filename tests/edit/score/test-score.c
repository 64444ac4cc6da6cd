/* A file's bars, and the lines that its parts give, before any of it is put into frames. */
#include "edit/arrange/pl-arranger.h"
#include "edit/score/pl-score.h"
#include "support/test-game.h"
#include "support/test-midi.h"

typedef struct {
    PlMusic *music;
    PlMidi *midi;
    PlExcerpt *excerpt;
    PlScore *score;
} Reading;

static void clear_reading(Reading *reading)
{
    pl_score_free(reading->score);
    pl_excerpt_free(reading->excerpt);
    pl_midi_free(reading->midi);
    pl_music_free(reading->music);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

static Reading read_score(const char *text)
{
    g_autoptr(PlGame) game = test_demo_game();
    PlArrangerChoices choices = pl_arranger_choices_default();
    Reading reading = { pl_music_new(game, NULL), test_midi_new(text) };
    const PlKit *kit = pl_music_get_kit(reading.music, PL_TUNE_OVERWORLD);

    reading.excerpt = pl_excerpt_new(reading.midi, kit, &choices, NULL);
    reading.score = pl_score_new(reading.excerpt, kit, &choices);
    return reading;
}

static void assert_line(const Reading *reading, PlVoice voice, const char *expected)
{
    const GArray *line = reading->score->lines[voice];
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < line->len; i++) {
        g_autofree char *name = pl_pitch_name(voice, pl_tones_get(line, i)->pitch);

        g_string_append_printf(text, "%s%s", i > 0 ? " " : "", name);
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_metres(void)
{
    g_auto(Reading) piece = read_score("metre=3/4 C5:3 D5 metre=7/8 E5:3.5 F5 metre=4/4 G5:4");

    g_assert_cmpuint(piece.excerpt->n_bars, ==, 5);
    g_assert_cmpfloat(pl_excerpt_get_bar_start(piece.excerpt, 4), ==, 9.5 * TEST_MIDI_BEAT);
    g_assert_cmpuint(pl_excerpt_find_bar(piece.excerpt, 13 * TEST_MIDI_BEAT - 1), ==, 4);
    g_assert_cmpfloat(piece.excerpt->end, ==, 17 * TEST_MIDI_BEAT);
}

static void test_legato(void)
{
    g_auto(Reading) piece = read_score("gate=115 G5 F5 E5 D5 C5 D5 E5 C5");

    assert_line(&piece, PL_VOICE_MELODY, "G5 F5 E5 D5 C5 D5 E5 C5");
    assert_line(&piece, PL_VOICE_HARMONY, "");
    assert_line(&piece, PL_VOICE_BASS, "");
}

/* Keys 11, 17 and 22 are the first of each kind of noise. */
static void test_famistudio_drums(void)
{
    g_auto(Reading) piece = read_score("name=Control_Track r:1\n name=Square1 C5:6\n"
                                       "name=Noise 11 17 22 22\n name=DPCM r:3 48:1 r 50");

    assert_line(&piece, PL_VOICE_DRUMS, "low long short low long");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/score/metres", test_metres);
    g_test_add_func("/score/legato", test_legato);
    g_test_add_func("/score/famistudio-drums", test_famistudio_drums);
    return g_test_run();
}
