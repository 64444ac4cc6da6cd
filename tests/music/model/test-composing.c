/* Seeded edits of every tune of a game, and writing one from nothing. */
#include <math.h>

#include "music/model/pl-beat.h"
#include "music/model/pl-hurry.h"
#include "music/model/pl-phrasing.h"
#include "support/test-game.h"
#include "support/test-music.h"
#include "support/test-support.h"

#define N_EDITS 40
#define TRIANGLE_CONTROL 0x4008
/* With more than this, its counter is stopped, and not at nothing. */
#define TRIANGLE_HALTS 0x80
/* A driver may let a note die away by itself, or switch it off after so many frames. */
#define BASS_RINGS 11

typedef struct {
    const PlGame *game;
    const PlMusic *music;
    const PlKit *kit;
    GRand *rand;
    PlTune *tune;
    guint beat;

    /* What is being edited */
    guint pattern;
    PlVoice voice;
} Desk;

static void for_each_tune(PlGame *game, void (*work)(Desk *desk))
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(GRand) rand = test_rand_new();

    g_assert_nonnull(music);
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        Desk desk = { game, music, pl_music_get_kit(music, id), rand };

        if (!pl_music_lists(music, id))
            continue;
        g_test_message("%s", pl_tune_id_get_name(id));
        desk.tune = pl_tune_copy(pl_music_get_tune(music, id));
        desk.beat = pl_tune_guess_beat(desk.tune);
        work(&desk);
        pl_tune_free(desk.tune);
    }
}

static guint pick(const Desk *desk, guint count)
{
    return g_rand_int_range(desk->rand, 0, (gint32)count);
}

static PlPattern *get_pattern(const Desk *desk)
{
    return pl_tune_get_pattern(desk->tune, desk->pattern);
}

static GArray *list_notes(const Desk *desk)
{
    return pl_pattern_list_notes(get_pattern(desk), desk->kit, desk->voice, PL_SPEED_USUAL);
}

static void pick_voice(Desk *desk)
{
    desk->pattern = pick(desk, desk->tune->patterns->len);
    do
        desk->voice = pick(desk, PL_N_VOICES);
    while (!desk->kit->voices[desk->voice].plays);
}

static PlNote pick_note(const Desk *desk)
{
    g_autoptr(GArray) lengths =
        pl_tune_list_note_lengths(desk->tune, desk->kit, desk->pattern, desk->beat);
    guint end = pl_pattern_count_frames(get_pattern(desk), PL_SPEED_USUAL);
    PlNote note = { (pick(desk, MAX(end * 4 / desk->beat, 1)) * desk->beat + 2) / 4,
                    g_array_index(lengths, guint, pick(desk, lengths->len)), PL_REST, PL_NEW_NOTE };

    while (note.pitch == PL_REST || !pl_kit_has_pitch(desk->kit, desk->voice, note.pitch))
        note.pitch = pick(desk, PL_N_PITCHES);
    if (pl_kit_ignores_lengths(desk->kit, desk->voice))
        note.frames = 1;
    return note;
}

/* Returns: its index in @notes, where it takes the place of any in its way; -1 if past the end */
static int place(const Desk *desk, GArray *notes, PlNote note)
{
    guint index = 0;

    if (note.start + note.frames > pl_pattern_count_frames(get_pattern(desk), PL_SPEED_USUAL))
        return -1;
    while (index < notes->len &&
           g_array_index(notes, PlNote, index).start < note.start + note.frames) {
        const PlNote *other = &g_array_index(notes, PlNote, index);

        if (other->start + (pl_kit_ignores_lengths(desk->kit, desk->voice) ? 1 : other->frames) >
            note.start)
            g_array_remove_index(notes, index);
        else
            index++;
    }
    g_array_insert_val(notes, index, note);
    return (int)index;
}

static void assert_notes(const GArray *notes, const GArray *expected, gboolean has_lengths)
{
    g_assert_cmpuint(notes->len, ==, expected->len);
    for (guint i = 0; i < notes->len; i++) {
        const PlNote *a = &g_array_index(notes, PlNote, i),
                     *b = &g_array_index(expected, PlNote, i);

        g_assert_cmpuint(a->start, ==, b->start);
        g_assert_cmpuint(a->pitch, ==, b->pitch);
        g_assert_cmpuint(a->frames, ==, has_lengths ? b->frames : a->frames);
    }
}

static void assert_same_voice(const PlPattern *a, const PlPattern *b, const PlKit *kit,
                              PlVoice voice, PlSpeed speed)
{
    g_autoptr(GArray) notes = pl_pattern_list_notes(a, kit, voice, speed);
    g_autoptr(GArray) expected = pl_pattern_list_notes(b, kit, voice, speed);

    assert_notes(notes, expected, voice != PL_VOICE_DRUMS);
}

static void assert_others_stay(const Desk *desk, const PlTune *before)
{
    for (guint i = 0; i < before->patterns->len * PL_N_VOICES; i++) {
        guint pattern = i / PL_N_VOICES;
        const PlPattern *a = pl_tune_get_pattern(desk->tune, pattern),
                        *b = pl_tune_get_pattern(before, pattern);

        if (pattern != desk->pattern || i % PL_N_VOICES != desk->voice)
            assert_same_voice(a, b, desk->kit, i % PL_N_VOICES, PL_SPEED_USUAL);
        if (pattern != desk->pattern)
            assert_same_voice(a, b, desk->kit, i % PL_N_VOICES, PL_SPEED_HURRIED);
    }
}

static void set_notes(Desk *desk, const GArray *wanted)
{
    g_autoptr(PlTune) before = pl_tune_copy(desk->tune);
    g_autoptr(GError) error = NULL;
    double drift = pl_pattern_measure_drift(get_pattern(desk));

    pl_tune_set_notes(desk->tune, desk->kit, desk->pattern, desk->voice, wanted, &error);
    g_assert_no_error(error);

    g_autoptr(GArray) notes = list_notes(desk);
    assert_notes(notes, wanted, !pl_kit_ignores_lengths(desk->kit, desk->voice));
    assert_others_stay(desk, before);
    g_assert_cmpfloat(pl_pattern_measure_drift(get_pattern(desk)), <=,
                      PL_MOST_DRIFT + (drift > PL_MOST_DRIFT ? drift : 0));
}

static void edit(Desk *desk, guint removals_in_ten)
{
    pick_voice(desk);

    g_autoptr(GArray) notes = list_notes(desk);
    if (notes->len > 0 && pick(desk, 10) < removals_in_ten)
        g_array_remove_index(notes, pick(desk, notes->len));
    else
        place(desk, notes, pick_note(desk));
    set_notes(desk, notes);
}

/* The game and its driver */

/* Returns: (transfer full) (nullable): unless the tune has outgrown the driver's reach or its pool
 */
static PlGame *store(const Desk *desk)
{
    g_autoptr(PlGame) game = pl_game_copy(desk->game);
    g_autoptr(GError) error = NULL;

    if (!pl_game_set_tune(game, desk->kit->id, desk->tune, &error) &&
        error->code != PL_MUSIC_ERROR_INVALID) {
        g_clear_error(&error);
        pl_game_set_only_tune(game, desk->kit->id, desk->tune, &error);
    }
    if (error != NULL && error->code != PL_MUSIC_ERROR_INVALID)
        return NULL;
    g_assert_no_error(error);

    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_assert_true(pl_tune_plays_like(pl_music_get_tune(music, desk->kit->id), desk->tune));
    return g_steal_pointer(&game);
}

static gboolean is_held(const GArray *writes, guint frame)
{
    gboolean holds = FALSE;

    for (guint i = 0; i < writes->len && g_array_index(writes, TestWrite, i).frame <= frame; i++) {
        if (g_array_index(writes, TestWrite, i).address == TRIANGLE_CONTROL)
            holds = g_array_index(writes, TestWrite, i).value > TRIANGLE_HALTS;
    }
    return holds;
}

static void assert_bass_holds(const Desk *desk, const GArray *writes)
{
    const PlPattern *pattern = pl_tune_get_played(desk->tune, 0);
    g_autoptr(GArray) notes =
        pl_pattern_list_notes(pattern, desk->kit, PL_VOICE_BASS, PL_SPEED_USUAL);
    guint ties_from = desk->kit->voices[PL_VOICE_BASS].ties_from;

    for (guint i = 0; ties_from > 0 && i < notes->len; i++) {
        const PlNote *note = &g_array_index(notes, PlNote, i);
        guint end = note->start + note->frames;
        guint next =
            i + 1 < notes->len ? note[1].start : pl_pattern_count_frames(pattern, PL_SPEED_USUAL);

        if (note->frames < ties_from)
            continue;
        g_assert_true(is_held(writes, end - 1));
        if (end + BASS_RINGS < next)
            g_assert_false(is_held(writes, end) && is_held(writes, end + BASS_RINGS));
    }
}

static void listen(const Desk *desk)
{
    g_autoptr(PlGame) game = store(desk);

    for (PlSpeed speed = 0; game != NULL && speed <= (PlSpeed)desk->kit->hurries; speed++) {
        guint frames = pl_tune_find_start(desk->tune, MIN(desk->tune->order->len, 4), speed);
        g_autoptr(GArray) heard = test_music_hear(game, desk->kit->id, speed, frames);
        g_autoptr(GArray) expected = test_music_expect(desk->tune, desk->kit, speed, frames);

        test_music_assert_notes(heard, expected, pl_tune_id_get_name(desk->kit->id));
        if (speed == PL_SPEED_USUAL) {
            g_autoptr(GArray) writes = test_music_record(game, desk->kit->id, speed, frames);

            assert_bass_holds(desk, writes);
        }
    }
}

/* Notes */

static void set_own_notes(Desk *desk)
{
    for (guint i = 0; i < desk->tune->patterns->len * PL_N_VOICES; i++) {
        desk->pattern = i / PL_N_VOICES;
        desk->voice = i % PL_N_VOICES;

        g_autoptr(GArray) notes = list_notes(desk);
        set_notes(desk, notes);
    }
    g_assert_true(pl_tune_equal(desk->tune, pl_music_get_tune(desk->music, desk->kit->id)));
}

static void edit_at_random(Desk *desk)
{
    for (guint i = 0; i < N_EDITS; i++)
        edit(desk, 5);
    listen(desk);
}

static void start_afresh(Desk *desk)
{
    static const guint beats[] = { 20, 24, 28, 30, 32, 36 };

    pl_tune_free(desk->tune);
    desk->tune = pl_tune_new_silent(desk->kit);
    desk->beat = beats[pick(desk, G_N_ELEMENTS(beats))];
    g_assert_true(pl_tune_set_pattern_frames(desk->tune, desk->kit, 0,
                                             desk->beat * 4 * (2 + pick(desk, 3)), NULL));
    for (guint i = 0; i < N_EDITS; i++)
        edit(desk, 1);
    listen(desk);
}

static void place_and_remove(Desk *desk)
{
    const PlTune *original = pl_music_get_tune(desk->music, desk->kit->id);

    for (guint i = 0; i < N_EDITS; i++) {
        pl_tune_free(desk->tune);
        desk->tune = pl_tune_copy(original);
        pl_tune_settle(desk->tune, desk->kit);
        pick_voice(desk);

        g_autoptr(PlPattern) before = pl_pattern_copy(get_pattern(desk));
        g_autoptr(GArray) notes = list_notes(desk);
        g_autoptr(GArray) more = g_array_copy(notes);
        int index = place(desk, more, pick_note(desk));
        if (index < 0 || more->len <= notes->len)
            continue;
        set_notes(desk, more);

        g_autoptr(GArray) fewer = g_array_remove_index(list_notes(desk), index);
        set_notes(desk, fewer);

        /* Where hurried lengths do not add up, other rests may leave a voice a step short. */
        guint slack = pl_pattern_measure_drift(before) > 0.1 ? PL_N_VOICES : 0;
        g_assert_cmpuint(pl_music_measure_pattern(desk->music, desk->kit->id, get_pattern(desk)),
                         <=, pl_music_measure_pattern(desk->music, desk->kit->id, before) + slack);
    }
}

static void transpose(Desk *desk)
{
    pick_voice(desk);

    g_autoptr(PlPattern) before = pl_pattern_copy(get_pattern(desk));
    g_autoptr(GArray) notes = list_notes(desk);
    for (guint i = 0; i < notes->len; i++)
        g_array_index(notes, PlNote, i).pitch = pick_note(desk).pitch;
    set_notes(desk, notes);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (voice != desk->voice)
            assert_same_voice(get_pattern(desk), before, desk->kit, voice, PL_SPEED_HURRIED);
    }
}

/* Tempo */

static void assert_stretched(const Desk *desk, const PlTune *original, double factor)
{
    for (guint i = 0; i < original->patterns->len * PL_N_VOICES; i++) {
        const PlPattern *pattern = pl_tune_get_pattern(desk->tune, i / PL_N_VOICES);
        g_autoptr(GArray) notes =
            pl_pattern_list_notes(pattern, desk->kit, i % PL_N_VOICES, PL_SPEED_USUAL);
        g_autoptr(GArray) old =
            pl_pattern_list_notes(pl_tune_get_pattern(original, i / PL_N_VOICES), desk->kit,
                                  i % PL_N_VOICES, PL_SPEED_USUAL);

        g_assert_cmpfloat(pl_pattern_measure_drift(pattern), <=, PL_MOST_DRIFT);
        g_assert_cmpuint(notes->len, ==, old->len);
        for (guint j = 0; j < notes->len; j++) {
            const PlNote *a = &g_array_index(notes, PlNote, j), *b = &g_array_index(old, PlNote, j);

            g_assert_cmpuint(a->pitch, ==, b->pitch);
            g_assert_cmpfloat(fabs(a->start - factor * b->start), <=,
                              factor == 1 ? 0 : 0.5 + factor / 2);
        }
    }
}

static void change_tempo(Desk *desk)
{
    const PlTune *original = pl_music_get_tune(desk->music, desk->kit->id);
    g_autoptr(GArray) beats = pl_tune_list_beats(original, desk->kit, desk->beat);

    g_assert_cmpuint(beats->len, >=, 8);
    for (guint beat = PL_SHORTEST_BEAT, i = 0; beat <= PL_LONGEST_BEAT; beat++) {
        gboolean is_listed = i < beats->len && g_array_index(beats, guint, i) == beat;

        i += is_listed;
        if (beat % 4 != 0 && pick(desk, 4) != 0)
            continue;
        pl_tune_free(desk->tune);
        desk->tune = pl_tune_copy(original);
        g_assert_cmpint(pl_tune_set_beat(desk->tune, desk->kit, desk->beat, beat, NULL), ==,
                        is_listed);
        if (!is_listed || beat == desk->beat) {
            g_assert_true(pl_tune_equal(desk->tune, original));
            continue;
        }
        assert_stretched(desk, original, (double)beat / desk->beat);
        if (beat == desk->beat + 4)
            listen(desk);
        if (beat > desk->beat) {
            g_assert_true(pl_tune_set_beat(desk->tune, desk->kit, beat, desk->beat, NULL));
            assert_stretched(desk, original, 1);
        }
    }
}

#define DEFINE_TEST(work)                 \
    static void test_##work(PlGame *game) \
    {                                     \
        for_each_tune(game, work);        \
    }

DEFINE_TEST(set_own_notes)
DEFINE_TEST(edit_at_random)
DEFINE_TEST(start_afresh)
DEFINE_TEST(place_and_remove)
DEFINE_TEST(transpose)
DEFINE_TEST(change_tempo)

static void add(const char *path, void (*test)(PlGame *game))
{
    test_add_for_all(path, test);
    test_add_for_europe(path, test);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add("/composing/own-notes", test_set_own_notes);
    add("/composing/at-random", test_edit_at_random);
    add("/composing/afresh", test_start_afresh);
    add("/composing/place-and-remove", test_place_and_remove);
    add("/composing/transpose", test_transpose);
    add("/composing/tempo", test_change_tempo);
    return g_test_run();
}
