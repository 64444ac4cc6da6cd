/* Whatever is in a file and whatever is chosen, there is either an error, or a tune that the game
 * takes and that is as true as is claimed. */
#include "music/midi/pl-midi-export.h"
#include "music/midi/pl-smf-writer.h"
#include "support/test-arranging.h"
#include "support/test-game.h"
#include "support/test-midi.h"
#include "support/test-support.h"

#define N_FILES 150
#define MOST_NOTES 60

static guint roll(GRand *rand, guint count)
{
    return g_rand_int_range(rand, 0, (gint32)count);
}

static void add_conductor(PlSmfWriter *writer, GRand *rand, guint span)
{
    static const char *const markers[] = { PL_MIDI_LOOP_START_MARKER, PL_MIDI_LOOP_END_MARKER,
                                           PL_MIDI_PATTERN_MARKER "A" };
    /* The first is whole frames. */
    static const guint32 tempos[] = { 399342, 500000, 1, 90000, 731000, 16000000 };

    for (guint i = 0, count = roll(rand, 4); i < count; i++)
        pl_smf_writer_add_tempo(writer, i * roll(rand, span),
                                tempos[roll(rand, G_N_ELEMENTS(tempos))]);
    for (guint i = 0, count = roll(rand, 3); i < count; i++)
        pl_smf_writer_add_metre(writer, i * roll(rand, span), 1 + roll(rand, 12),
                                1U << roll(rand, 6));
    for (guint count = roll(rand, 4); count > 0; count--)
        pl_smf_writer_add_text(writer, roll(rand, span), PL_SMF_MARKER,
                               markers[roll(rand, G_N_ELEMENTS(markers))]);
    pl_smf_writer_end_track(writer, 0);
}

static void add_part(PlSmfWriter *writer, GRand *rand, guint beat, guint span)
{
    guint channel = roll(rand, 4) == 0 ? PL_MIDI_DRUM_CHANNEL : roll(rand, 4);
    guint share = beat >> roll(rand, 8), grid = MAX(share, 1), lowest = roll(rand, 100);

    for (guint count = 1 + roll(rand, MOST_NOTES); count > 0; count--) {
        guint start = roll(rand, span) / grid * grid;

        pl_smf_writer_add_note(writer, start, start + roll(rand, 3 * beat), channel,
                               lowest + roll(rand, 28), 100);
    }
    pl_smf_writer_end_track(writer, 0);
}

static PlMidi *make_midi(GRand *rand)
{
    static const guint beats[] = { 1, 24, 96, 480, 1000 };
    guint beat = beats[roll(rand, G_N_ELEMENTS(beats))], span = beat * (1 + roll(rand, 40));
    PlSmfWriter *writer = pl_smf_writer_new(beat);

    add_conductor(writer, rand, span);
    for (guint count = 1 + roll(rand, 4); count > 0; count--)
        add_part(writer, rand, beat, span);

    g_autoptr(GBytes) file = pl_smf_writer_finish(writer);
    return test_midi_read(file);
}

static int choose(GRand *rand, int least, int most)
{
    return roll(rand, 8) == 0 ? g_rand_int_range(rand, least, most + 1) : PL_AUTOMATIC;
}

static PlArrangerChoices make_choices(GRand *rand, const PlMidi *midi)
{
    PlArrangerChoices choices;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        choices.voices[voice].part = choose(rand, PL_NO_PART, (int)midi->parts->len - 1);
        choices.voices[voice].line = choose(rand, 0, PL_N_LINES - 1);
        choices.voices[voice].octaves = choose(rand, -4, 4);
    }
    choices.transposition = choose(rand, -PL_MOST_TRANSPOSITION, PL_MOST_TRANSPOSITION);
    choices.tempo = choose(rand, 25, 400);
    choices.first_bar = choose(rand, 1, 3);
    choices.last_bar = choose(rand, 1, 12);
    return choices;
}

/* Returns: whether there was a tune with notes */
static gboolean check_one(const PlGame *game, const PlMusic *music, GRand *rand)
{
    static const PlTuneId ids[] = { PL_TUNE_OVERWORLD, PL_TUNE_WATER, PL_TUNE_ENDING,
                                    PL_TUNE_CASTLE_CLEAR };
    g_autoptr(PlMidi) midi = make_midi(rand);
    PlArrangerChoices choices = make_choices(rand, midi);
    const PlKit *kit = pl_music_get_kit(music, ids[roll(rand, G_N_ELEMENTS(ids))]);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlArrangement) arrangement = pl_arrange_midi(midi, music, kit->id, &choices, &error);
    g_autoptr(PlGame) copy = pl_game_copy(game);

    g_assert_true((arrangement == NULL) == (error != NULL));
    if (arrangement == NULL)
        return FALSE;

    const PlTune *tune = arrangement->tune;
    g_autofree char *said = g_strjoinv(" ", arrangement->notes);
    g_autoptr(GArray) notes = test_music_expect(
        tune, kit, PL_SPEED_USUAL, pl_tune_find_start(tune, tune->order->len, PL_SPEED_USUAL));
    pl_game_set_only_tune(copy, kit->id, tune, &error);
    g_assert_no_error(error);
    g_test_message("%s from %g s, stretched by %g, within %g: %s", pl_tune_id_get_name(kit->id),
                   arrangement->start_seconds, arrangement->stretch, arrangement->largest_shift,
                   said);
    if (notes->len > 0)
        test_arrangement_assert_true(arrangement, midi, kit, notes);
    return notes->len > 0;
}

static void test_random_files(PlGame *game)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(GRand) rand = test_rand_new();
    guint count = 0;

    for (guint i = 0; i < N_FILES; i++)
        count += check_one(game, music, rand);
    g_assert_cmpuint(count, >, N_FILES / 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for("/random-midi", "demo", test_demo_game, test_random_files);
    test_add_for_sequels("/random-midi", test_random_files);
    return g_test_run();
}
