/* How long it takes to read a game's tunes, to change one, and to make one from a MIDI file. */
#include "edit/arrange/pl-arranger.h"
#include "music/midi/pl-midi-export.h"
#include "music/midi/pl-smf-writer.h"
#include "support/test-game.h"
#include "support/test-midi.h"
#include "support/test-support.h"

#define N_RUNS 15
#define DRUM_PART 3
/* A note's two events take about so many bytes. */
#define NOTE_BYTES 9

typedef struct {
    PlGame *game;
    PlMusic *music;
    PlTune *edited; /* the overworld, with its first note changed */
    PlMidi *midi;
} Bench;

static void clear_bench(Bench *bench)
{
    pl_music_free(bench->music);
    pl_tune_free(bench->edited);
    g_clear_pointer(&bench->midi, pl_midi_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, clear_bench)

static void time_runs(const char *what, void (*run)(const Bench *), const Bench *bench,
                      guint n_runs)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));

    for (guint i = 0; i < n_runs; i++) {
        clock_t start = clock();

        run(bench);
        g_array_append_vals(times, &(double){ 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC },
                            1);
    }
    g_test_message("%s: median %.2f ms", what, test_percentile(times, 50));
}

static void decode(const Bench *bench)
{
    pl_music_free(pl_music_new(bench->game, NULL));
}

static void edit(const Bench *bench)
{
    g_autoptr(PlGame) copy = pl_game_copy(bench->game);

    g_assert_true(pl_game_set_tune(copy, PL_TUNE_OVERWORLD, bench->edited, NULL));
}

static void measure(const Bench *bench)
{
    PlMusicSpace space;

    g_assert_true(pl_music_measure(bench->music, PL_TUNE_OVERWORLD, bench->edited, &space, NULL));
}

static void arrange(const Bench *bench)
{
    g_autoptr(PlArrangement) arrangement =
        pl_arrange_midi(bench->midi, bench->music, PL_TUNE_OVERWORLD, NULL, NULL);

    g_assert_nonnull(arrangement);
}

/* Takes @file. */
static void time_arranging(const char *what, Bench *bench, GBytes *file, guint n_runs)
{
    g_clear_pointer(&bench->midi, pl_midi_free);
    bench->midi = test_midi_read(file);
    g_bytes_unref(file);
    time_runs(what, arrange, bench, n_runs);
}

/* Returns: (transfer full): four parts of quavers, with so many different bars in any order */
static GBytes *make_piece(guint n_bars, guint n_kinds)
{
    PlSmfWriter *writer = pl_smf_writer_new(TEST_MIDI_BEAT);

    for (guint part = 0; part <= DRUM_PART; part++) {
        g_autoptr(GRand) rand = test_rand_new();

        for (guint64 i = 0, kind = 0; i < 8 * n_bars; i++) {
            kind = i % 8 == 0 ? (guint)g_rand_int_range(rand, 0, (int)n_kinds) : kind;
            pl_smf_writer_add_note(
                writer, i * TEST_MIDI_BEAT / 2, (i + 1) * TEST_MIDI_BEAT / 2,
                part == DRUM_PART ? PL_MIDI_DRUM_CHANNEL : part,
                72 - PL_OCTAVE * part + (kind * (i % 8 + 1) + (kind >> i % 8)) % 11, 100);
        }
        pl_smf_writer_end_track(writer, 0);
    }
    return pl_smf_writer_finish(writer);
}

static void bench_music(PlGame *game)
{
    g_auto(Bench) bench = { game, pl_music_new(game, NULL) };
    const PlTune *tune = pl_music_get_tune(bench.music, PL_TUNE_OVERWORLD);

    bench.edited = pl_tune_copy(tune);
    pl_steps_get(pl_tune_get_pattern(bench.edited, 1)->voices[PL_VOICE_MELODY], 0)->pitch = 61;
    time_runs("decode", decode, &bench, N_RUNS);
    time_runs("one edit", edit, &bench, N_RUNS);
    time_runs("measure", measure, &bench, N_RUNS);
    time_arranging("arrange its own export", &bench,
                   pl_tune_export_midi(tune, pl_music_get_kit(bench.music, PL_TUNE_OVERWORLD)),
                   N_RUNS);
    time_arranging("arrange 8 bars", &bench, make_piece(8, 100), N_RUNS);
    time_arranging("arrange 100 bars, which do not fit", &bench, make_piece(100, 100), 3);
    time_arranging("arrange the largest file", &bench,
                   make_piece(PL_MIDI_MAX_SIZE / NOTE_BYTES / 32, 6), 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/music", bench_music);
    return g_test_run();
}
