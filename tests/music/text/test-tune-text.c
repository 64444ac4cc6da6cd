/* Tunes as text: those of ROMs come back whole, and what people type is understood or explained. */
#include "game/music/pl-music.h"
#include "music/model/pl-notes.h"
#include "music/text/pl-tune-script.h"
#include "music/text/pl-tune-text.h"
#include "support/test-game.h"
#include "support/test-support.h"

#define N_RANDOM_TUNES 300

/* It plays from C3 to C7, and has one ready row. Its code 0x71 is a little off A4. */
static PlKit make_kit(void)
{
    PlKit kit = { .has_order = TRUE, .loops = TRUE, .hurries = TRUE, .takes_new_rows = TRUE };

    kit.ready_rows[kit.n_ready_rows++] =
        (PlLengths){ { { { 5, 4 } }, { { 10, 8 } }, { { 20, 16 } }, { { 40, 32 } } }, 4 };
    for (PlVoice voice = 0; voice < PL_VOICE_WAVE; voice++) {
        PlInstrument *instrument = &kit.voices[voice];

        instrument->plays = TRUE;
        instrument->pitches[0x71] = 69;
        for (int pitch = 0; pitch < PL_N_PITCHES; pitch++) {
            gboolean has = voice == PL_VOICE_DRUMS || pitch == PL_REST || ABS(pitch - 72) <= 24;

            instrument->codes[pitch] = (gint16)(has ? pitch : PL_NO_NOTE_CODE);
        }
    }
    return kit;
}

static PlTune *read_text(const char *text, const PlKit *kit, GError **error)
{
    g_autoptr(GBytes) contents = g_bytes_new(text, strlen(text));

    return pl_tune_read_text(contents, kit, error);
}

static PlTune *read_well(const char *text, const PlKit *kit)
{
    g_autoptr(GError) error = NULL;
    PlTune *tune = read_text(text, kit, &error);

    g_assert_no_error(error);
    return tune;
}

static void assert_same(const char *typed, const char *plain, const PlKit *kit)
{
    g_autoptr(PlTune) first = read_well(typed, kit);
    g_autoptr(PlTune) second = read_well(plain, kit);
    g_autofree char *first_text = pl_tune_write_text(first, kit);
    g_autofree char *second_text = pl_tune_write_text(second, kit);

    g_assert_cmpstr(first_text, ==, second_text);
    g_assert_true(pl_tune_equal(first, second));
}

static void assert_comes_back(const PlTune *tune, const PlKit *kit)
{
    char *text = pl_tune_write_text(tune, kit);
    g_autoptr(GBytes) contents = g_bytes_new_take(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(PlTune) unchecked = pl_tune_read_unchecked_text(contents, kit, &error);
    g_autoptr(PlTune) checked = pl_tune_read_text(contents, kit, NULL);

    g_assert_no_error(error);
    g_assert_true(pl_tune_equal(unchecked, tune));
    g_assert_cmpint(checked != NULL, ==, pl_tune_check(tune, kit, NULL));
    g_assert_true(checked == NULL || pl_tune_equal(checked, tune));
}

static void test_tunes_of_a_rom(PlGame *game)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);

    if (music == NULL)
        g_test_skip("This ROM's music is not known");
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES && music != NULL; id++) {
        g_test_message("%s", pl_tune_id_get_name(id));
        assert_comes_back(pl_music_get_tune(music, id), pl_music_get_kit(music, id));
    }
}

static GArray *make_steps(GRand *rand, PlVoice voice)
{
    static const PlLength lengths[] = {
        { { 1, 2 } }, { { 9, 6 } }, { { 9, 7 } }, { { 256, 200 } }
    };
    static const guint8 drums[] = { PL_REST, PL_DRUM_LOW, PL_DRUM_SHORT, PL_DRUM_LONG };
    GArray *steps = pl_steps_new();

    for (int i = g_rand_int_range(rand, 0, 20); i > 0; i--) {
        guint8 marks = g_rand_boolean(rand) ? g_rand_int_range(rand, 0, PL_MARK_STOPS) : 0;
        PlStep step = { voice == PL_VOICE_DRUMS ? drums[g_rand_int_range(rand, 0, 4)]
                                                : g_rand_int_range(rand, 0, PL_N_PITCHES),
                        lengths[g_rand_int_range(rand, 0, 4)], marks,
                        marks & PL_MARK_CODED ? g_rand_int(rand) : 0 };

        if (voice == PL_VOICE_BASS && g_rand_int_range(rand, 0, 8) == 0)
            step =
                (PlStep){ PL_REST, { { 256, 256 } }, PL_MARK_STOPS | (marks & PL_MARK_RESTATES) };
        g_array_append_val(steps, step);
    }
    return steps;
}

/* Few of them could be played. */
static void test_random_tunes(void)
{
    g_autoptr(GRand) rand = test_rand_new();
    PlKit kit = make_kit();

    for (guint i = 0; i < N_RANDOM_TUNES; i++) {
        g_autoptr(PlTune) tune = pl_tune_new();

        for (int left = g_rand_int_range(rand, 1, 4); left > 0; left--) {
            PlPattern *pattern = pl_pattern_new();

            for (PlVoice voice = 0; voice < PL_VOICE_WAVE; voice++) {
                if (voice != PL_VOICE_HARMONY || g_rand_boolean(rand))
                    pl_pattern_take_voice(pattern, voice, make_steps(rand, voice));
            }
            if (g_rand_boolean(rand))
                pl_pattern_fill(pattern, &kit);
            pl_tune_append(tune, pattern);
            g_byte_array_append(tune->order, &(guint8){ 0 }, g_rand_boolean(rand));
        }
        tune->loop = g_rand_int_range(rand, 0, (int)tune->order->len);
        assert_comes_back(tune, &kit);
    }
}

static void test_written_form(void)
{
    static const char text[] = "plumbline-tune 1\n\n"
                               "order   A\n"
                               "order   loop B B\n\n"
                               "pattern A\n"
                               "hurried 20/16\n\n"
                               "melody  C#4:20 A4+0x71 -:20/15+restate\n\n"
                               "harmony absent\n\n"
                               "bass    stop\n\n"
                               "drums   low:20\n"
                               "drums   repeat\n\n"
                               "pattern B\n"
                               "hurried 20/16\n\n"
                               "melody  C4:20 D4 E4 F4\n"
                               "melody  G4:20 A4\n\n"
                               "harmony E4:20+sweep - - -\n"
                               "harmony -:20 -\n\n"
                               "bass    C3:20+inherit stop C3\n";
    PlKit kit = make_kit();
    g_autofree char *typed = g_strconcat(text, "bass verbatim", NULL);
    g_autoptr(PlTune) tune = read_well(typed, &kit);
    g_autofree char *written = pl_tune_write_text(tune, &kit);
    const PlPattern *first = pl_tune_get_pattern(tune, 0);
    const PlStep *melody = pl_steps_get(first->voices[PL_VOICE_MELODY], 0);

    g_assert_cmpmem(tune->order->data, tune->order->len, "\0\1\1", 3);
    g_assert_cmpuint(tune->loop, ==, 1);
    g_assert_cmpuint(melody[0].pitch, ==, 61);
    g_assert_cmpuint(melody[1].code, ==, 0x71);
    g_assert_true(pl_length_equal(melody[1].length, (PlLength){ { 20, 16 } }));
    g_assert_true(pl_length_equal(melody[2].length, (PlLength){ { 20, 15 } }));
    g_assert_null(first->voices[PL_VOICE_HARMONY]);
    g_assert_cmpuint(first->voices[PL_VOICE_DRUMS]->len, ==, 3);

    /* Where lines break is a matter of the beat. */
    *strstr(typed, "melody  C4:20") = '\0';
    g_assert_true(g_str_has_prefix(written, typed));
    assert_comes_back(tune, &kit);
}

static void test_as_people_type(void)
{
    static const char plain[] = "melody A#4:10 B4:10 -:20\nbass C3:40";
    static const char *const typed[] = {
        "\xEF\xBB\xBFMELODY:\tbb4:10 b4 R:20\r\nBass c3:40\r\n",
        "# caf\xE9\rmelody B♭4:10 | Cb5, rest:20 # A#9\rbass B#2:40",
        "melody A♯4:10\n  B4\nbass\u00A0C3:40\n\nmelody –:20\n\x1A",
        "Plumbline-Tune 1\norder loop Verse\npattern verse\nmelody A#4:10 B4 -:20\nbass C3:40",
    };
    PlKit kit = make_kit();
    g_autoptr(PlTune) expected = read_well(plain, &kit);

    for (gsize i = 0; i < G_N_ELEMENTS(typed); i++)
        assert_same(typed[i], plain, &kit);
    for (guint i = 0; i < 2; i++) {
        gsize size = 0;
        char *wide =
            g_convert(typed[0], -1, i == 0 ? "UTF-16LE" : "UTF-16BE", "UTF-8", NULL, &size, NULL);
        g_autoptr(GBytes) contents = g_bytes_new_take(wide, size);
        g_autoptr(PlTune) tune = pl_tune_read_text(contents, &kit, NULL);

        g_assert_true(pl_tune_equal(tune, expected));
    }
}

static void test_what_is_left_unsaid(void)
{
    static const char *const pairs[][2] = {
        { "melody C4:20", "melody C4:20/16\nharmony -:20/16\nbass stop\ndrums -:20/16" },
        { "melody C4:20 D4\nharmony E4:20", "melody C4:20 D4\nharmony E4:20 -" },
        { "bass C3:20 D3", "melody -:20 -\nbass C3:20 D3" },
        { "melody C4:40\ndrums low:10 short:5 repeat",
          "melody C4:40\ndrums low:10 short:5 low:10 short:5 low:10" },
        { "hurried 20/16\nmelody C4:20 D4:5", "melody C4:20/16 D4:5/4" },
        { "hurried 20/10\nmelody C4:20 D4:40", "melody C4:20/10 D4:40/20" },
        { "pattern x\nmelody C4:5\npattern y\nmelody D4",
          "order B A\npattern A\nmelody D4:5\npattern B\nmelody C4:5" },
    };
    PlKit kit = make_kit();

    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
        assert_same(pairs[i][0], pairs[i][1], &kit);

    kit.hurries = FALSE;
    kit.needs_no_harmony = TRUE;
    assert_same("hurried 20/16\nmelody C4:20", "melody C4:20/20\nharmony absent", &kit);
}

static void assert_refused(const char *text, const PlKit *kit, const char *pattern)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(read_text(text, kit, &error));
    g_assert_cmpuint(error->domain, ==, PL_MUSIC_ERROR);
    if (!g_pattern_match_simple(pattern, error->message))
        g_assert_cmpstr(error->message, ==, pattern);
}

static void test_faults(void)
{
    static const char *const cases[][2] = {
        { "", "*empty*" },
        { "# only\n", "*no voice*" },
        { "plumbline-tune 2\nwhatever", "Line 1: *newer Plumbline*" },
        { "\r\n\r\nmelodie C4:5", "Line 3: “melodie”: *start with a voice*" },
        { "melody C4:5\n<<<<<<< ours", "Line 2: “<<<<<<<”: *" },
        { "melody H4:5", "Line 1: “H4:5”: A note is written*" },
        { "melody C4", "Line 1: “C4”: *start with a length*" },
        { "melody C4:0", "Line 1: *1 to 256*" },
        { "melody C4:5/257", "Line 1: *1 to 256*" },
        { "melody C4:5+loud", "Line 1: *A mark is*" },
        { "melody C4:5\ndrums C4:5", "Line 2: *A drum is*" },
        { "melody C4:5\nbass stop:5", "Line 2: *no length*" },
        { "melody C4:5\nmelody C2", "Line 2: Melody: *cannot play C2*" },
        { "melody C4:5\n\nbass C3:5+sweep", "Line 3: Bass: *mark or code*" },
        { "melody C4:5\nwave C4:5", "Line 2: Wave: *does not play*" },
        { "melody C4:5\nbass C3:5 -\nbass D3", "Line 3: The melody ends after 5 frames*" },
        { "melody C4:40\nharmony C4:5 verbatim", "Line 1: Harmony: *ends before*" },
        { "melody C4:1 C4 C4:2 C4 C4:3 C4 C4:4 C4\n C4:5\n C4:6 C4 C4:7 C4 C4:8 C4 C4:9 C4",
          "Line 2: *only 8 different*rarest here is 5." },
        { "melody C4:5 repeat", "Line 1: *Only drums*" },
        { "melody C4:5\ndrums low:5 repeat\ndrums low", "Line 3: *ended already*" },
        { "melody C4:5\nharmony C4:5 absent", "Line 2: *can be absent*" },
        { "hurried 5\nmelody C4:5", "Line 1: *such as 18/12*" },
        { "hurried 5/4 5/3", "Line 1: “5/3”: *twice*" },
        { "timbre\n1", "Line 1: A number*" },
        { "timbre 1\nmelody C4:5", "Line 1: *no such timbre*" },
        { "pattern\nmelody C4:5", "Line 1: *A name*" },
        { "pattern A\npattern a", "Line 2: *Another pattern*" },
        { "order A\norder B\npattern A\nmelody C4:5", "Line 2: “B”: No pattern*" },
        { "order A\npattern A\nmelody C4:5\npattern B", "Line 4: “B”: *never plays*" },
        { "melody C4:5\norder A loop", "Line 2: “loop”: A name*" },
        { "order loop A loop A", "Line 1: *only one place*" },
        { "\nmelody", "Line 2: *would hang*" },
    };
    PlKit kit = make_kit();

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], &kit, cases[i][1]);
    kit.has_order = FALSE;
    assert_refused("melody C4:5\npattern B\nmelody C4", &kit, "Line 2: *only one pattern*");
}

static void assert_too_many(const char *start, const char *format, guint count)
{
    g_autoptr(GString) text = g_string_new(start);
    g_autoptr(GError) error = NULL;
    PlKit kit = make_kit();

    for (guint i = 0; i <= count; i++)
        g_string_append_printf(text, "%s%u", format, g_str_has_suffix(format, " ") ? i : 4);
    g_assert_null(read_text(text->str, &kit, &error));
    g_assert_error(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_TOO_LONG);
}

static void test_limits(void)
{
    assert_too_many("melody -:5", " C", PL_MAX_PATTERN_BYTES);
    assert_too_many("order", " ", PL_MAX_ORDER);
    assert_too_many("", "\npattern ", PL_MAX_PATTERNS);
    assert_too_many("melody C4:5 #", "-------", PL_TUNE_TEXT_MAX_SIZE / 8);
}

/* As a ROM whose tunes never hurry has it. */
static void test_inheriting_nothing(void)
{
    const PlKit kit = make_kit();

    assert_same("melody C4:20\nbass -:256+inherit", "melody C4:20\nbass -:256/256+inherit", &kit);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/tune-text/roms", test_tunes_of_a_rom);
    test_add_for_hacks("/tune-text/hacks", test_tunes_of_a_rom);
    test_add_for_music_hacks("/tune-text/music-hacks", test_tunes_of_a_rom);
    g_test_add_func("/tune-text/random", test_random_tunes);
    g_test_add_func("/tune-text/written-form", test_written_form);
    g_test_add_func("/tune-text/as-people-type", test_as_people_type);
    g_test_add_func("/tune-text/left-unsaid", test_what_is_left_unsaid);
    g_test_add_func("/tune-text/inheriting-nothing", test_inheriting_nothing);
    g_test_add_func("/tune-text/faults", test_faults);
    g_test_add_func("/tune-text/limits", test_limits);
    return g_test_run();
}
