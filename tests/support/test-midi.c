#include "support/test-midi.h"

#include "music/midi/pl-smf-writer.h"
#include "support/test-support.h"

#include <math.h>

typedef struct {
    PlSmfWriter *writer;
    guint channel, velocity, gate;
    double now, length; /* in beats */
} Track;

static guint64 to_ticks(double beats)
{
    return llround(beats * TEST_MIDI_BEAT);
}

static guint parse_count(const char *text)
{
    return g_ascii_strtoull(text, NULL, 10);
}

static guint parse_key(const char *text)
{
    static const char scale[] = "C.D.EF.G.A.B";

    if (g_ascii_isdigit(text[0]))
        return parse_count(text);

    const char *letter = strchr(scale, text[0]);
    g_assert_nonnull(letter);
    int accidental = (text[1] == '#') - (text[1] == 'b');
    return (parse_count(text + 1 + ABS(accidental)) + 1) * 12 + (letter - scale) + accidental;
}

static void play(Track *track, const char *word)
{
    g_auto(GStrv) fields = g_strsplit_set(word, ":/", 3);
    g_auto(GStrv) keys = g_strsplit(fields[0], "+", -1);

    if (fields[1] != NULL)
        track->length =
            g_ascii_strtod(fields[1], NULL) / (fields[2] != NULL ? parse_count(fields[2]) : 1);
    for (GStrv key = keys; *key != NULL && !g_str_equal(*key, "r"); key++)
        pl_smf_writer_add_note(track->writer, to_ticks(track->now),
                               to_ticks(track->now + track->length * track->gate / 100),
                               track->channel, parse_key(*key), track->velocity);
    track->now += track->length;
}

static void set(Track *track, const char *word)
{
    g_auto(GStrv) fields = g_strsplit(word, "=", 2);
    const char *key = fields[0], *value = g_strdelimit(fields[1], "_", ' ');
    PlSmfWriter *writer = track->writer;
    guint64 time = to_ticks(track->now);
    guint number = parse_count(value);

    if (g_str_equal(key, "channel"))
        track->channel = number - 1;
    else if (g_str_equal(key, "velocity"))
        track->velocity = number;
    else if (g_str_equal(key, "gate"))
        track->gate = number;
    else if (g_str_equal(key, "name"))
        pl_smf_writer_add_text(writer, time, PL_SMF_TRACK_NAME, value);
    else if (g_str_equal(key, "marker"))
        pl_smf_writer_add_text(writer, time, PL_SMF_MARKER, value);
    else if (g_str_equal(key, "text"))
        pl_smf_writer_add_text(writer, time, PL_SMF_TEXT, value);
    else if (g_str_equal(key, "program"))
        pl_smf_writer_add_message(writer, time, PL_SMF_PROGRAM, track->channel, number, 0);
    else if (g_str_equal(key, "bend"))
        pl_smf_writer_add_message(writer, time, PL_SMF_BEND, track->channel, 0, number);
    else if (g_str_equal(key, "tempo"))
        pl_smf_writer_add_tempo(writer, time, lround(60e6 / g_ascii_strtod(value, NULL)));
    else if (g_str_equal(key, "metre"))
        pl_smf_writer_add_metre(writer, time, number, parse_count(strchr(value, '/') + 1));
    else
        g_error("A score has no setting “%s”", key);
}

static void write_track(PlSmfWriter *writer, guint index, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    Track track = { writer, index % PL_SMF_N_CHANNELS, .velocity = 100, .gate = 100, .length = 1 };

    for (guint i = 0, repeat = 0, n_played = 0; words[i] != NULL; i++) {
        if (words[i][0] == '[') {
            repeat = i;
            n_played = 0;
        } else if (words[i][0] == ']') {
            n_played++;
            i = n_played < parse_count(words[i] + 1) ? repeat : i;
        } else if (strchr(words[i], '=') != NULL) {
            set(&track, words[i]);
        } else if (words[i][0] != '\0') {
            play(&track, words[i]);
        }
    }
    pl_smf_writer_end_track(writer, to_ticks(track.now));
}

GBytes *test_midi_file(const char *score)
{
    g_auto(GStrv) lines = g_strsplit(score, "\n", -1);
    PlSmfWriter *writer = pl_smf_writer_new(TEST_MIDI_BEAT);

    for (guint i = 0; lines[i] != NULL; i++)
        write_track(writer, i, lines[i]);
    return pl_smf_writer_finish(writer);
}

PlMidi *test_midi_read(GBytes *file)
{
    g_autoptr(GError) error = NULL;
    PlMidi *midi = pl_midi_read(file, &error);

    g_assert_no_error(error);
    return midi;
}

PlMidi *test_midi_new(const char *score)
{
    g_autoptr(GBytes) file = test_midi_file(score);

    return test_midi_read(file);
}

char *test_midi_wander(guint n_bars)
{
    static const char *const scale[] = { "C5", "D5", "E5", "F5", "G5", "A5" };
    g_autoptr(GRand) rand = test_rand_new();
    GString *score = g_string_new("tempo=100");

    for (guint i = 0; i < n_bars * 16; i++)
        g_string_append_printf(score, " %s:1/4",
                               scale[g_rand_int_range(rand, 0, G_N_ELEMENTS(scale))]);
    return g_string_free(score, FALSE);
}
