#include <math.h>

#include "game/io/pl-expand.h"
#include "game/layout/pl-music-symbols.h"
#include "game/music/pl-music-source.h"
#include "music/format/pl-decode.h"
#include "music/model/pl-notes.h"
#include "play/pl-jukebox.h"
#include "play/pl-steering.h"
#include "play/pl-tune-wav.h"
#include "support/test-music.h"
#include "support/test-run.h"

#define N_FRAMES 300
#define DAC_ADDRESS 0x4011
#define WAV_HEADER_SIZE 44
#define MIDDLE_C 60

static PlJukebox *start(const PlGame *game, PlTuneId id, guint voices)
{
    g_autoptr(GError) error = NULL;
    PlJukebox *jukebox = pl_jukebox_new(game, id, PL_SPEED_USUAL, &error);

    g_assert_no_error(error);
    pl_jukebox_set_voices(jukebox, voices);
    return jukebox;
}

/* Differences, so that it does not matter about which level a wave swings. */
static double measure_energy(const PlNesSound *sound)
{
    double sum = 0;

    for (guint i = 1; i < sound->n_samples; i++)
        sum += pow(sound->samples[i] - sound->samples[i - 1], 2);
    return sum;
}

static double play_energy(PlJukebox *jukebox, guint n_frames)
{
    PlNesSound sound;
    double sum = 0;

    for (guint i = 0; i < n_frames && pl_jukebox_play_frame(jukebox, &sound); i++)
        sum += measure_energy(&sound);
    return sum;
}

static guint count_audible(PlJukebox *jukebox, guint n_frames)
{
    PlNesSound sound;
    guint count = 0;

    for (guint i = 0; i < n_frames && pl_jukebox_play_frame(jukebox, &sound); i++)
        count += test_sound_is_audible(&sound);
    return count;
}

/* As in the game */

/* The game's driver keeps a level there that drifts, from one tune into the next. */
static GArray *drop_dac(GArray *writes)
{
    for (guint i = writes->len; i-- > 0;) {
        if (g_array_index(writes, TestWrite, i).address == DAC_ADDRESS)
            g_array_remove_index(writes, i);
    }
    return writes;
}

static void assert_plays_as(PlRun *run, const PlGame *game, PlTuneId id)
{
    g_autoptr(GArray) real = drop_dac(test_run_record(run, N_FRAMES));
    g_autoptr(GArray) alone = drop_dac(test_music_record(game, id, PL_SPEED_USUAL, N_FRAMES));

    g_assert_cmpuint(real->len, >, 0);
    test_music_assert_writes(alone, real, pl_tune_id_get_name(id));
}

static PlRun *start_game_with(const PlGame *game, PlTuneId id)
{
    PlRun *run = test_run_start(game, "1-1", (PlStartOptions){ 0 });

    pl_run_remove_enemies(run);
    pl_run_set(run,
               pl_tune_id_is_jingle(id) ? PL_SYMBOL_MUSIC_JINGLE_QUEUE : PL_SYMBOL_MUSIC_AREA_QUEUE,
               pl_tune_id_get_bit(id));
    return run;
}

static void test_same_writes(PlGame *game)
{
    static const PlTuneId ids[] = { PL_TUNE_OVERWORLD, PL_TUNE_WATER, PL_TUNE_LEVEL_CLEAR };
    g_autoptr(GError) error = NULL;
    g_autoptr(PlMusic) music = pl_music_new(game, &error);

    if (music == NULL) {
        g_assert_null(pl_jukebox_new(game, PL_TUNE_OVERWORLD, PL_SPEED_USUAL, NULL));
        g_test_skip(error->message);
        return;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autoptr(PlRun) run = start_game_with(game, ids[i]);
        g_autoptr(PlJukebox) jukebox = start(game, ids[i], PL_ALL_VOICES);

        g_assert_cmpfloat(pl_jukebox_get_frame_rate(jukebox), ==, pl_nes_get_frame_rate(run->nes));
        assert_plays_as(run, game, ids[i]);
    }
}

static void test_expanded(PlGame *game)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlGame) expanded = pl_game_expand(game, &error);

    g_assert_no_error(error);
    test_same_writes(expanded);
}

static void assert_as_loud(PlRun *run, PlJukebox *jukebox, guint channels)
{
    PlNesSound sound;
    double real = 0;

    pl_nes_mute(run->nes, ~channels);
    for (guint i = 0; i < N_FRAMES; i++) {
        pl_run_frame(run, NULL, &sound);
        /* The first has the step from the silence of a console that was not listened to. */
        real += i > 0 ? measure_energy(&sound) : 0;
    }
    play_energy(jukebox, 1);
    g_assert_cmpfloat_with_epsilon(play_energy(jukebox, N_FRAMES - 1) / real, 1, 0.15);
}

/* How long a drum lasts depends on when in the frame it is struck, and how loud it is on the bass.
 */
static void test_same_drums(PlGame *game)
{
    g_autoptr(PlRun) run = start_game_with(game, PL_TUNE_OVERWORLD);
    g_autoptr(PlJukebox) jukebox =
        start(game, PL_TUNE_OVERWORLD, 1U << PL_VOICE_DRUMS | 1U << PL_VOICE_BASS);

    assert_as_loud(run, jukebox, PL_NES_CHANNEL_NOISE | PL_NES_CHANNEL_TRIANGLE);
}

static void test_finale(PlGame *game)
{
    g_autoptr(PlRun) run = test_run_start_finale(game);
    g_autoptr(PlRun) copy = pl_run_copy(run);
    g_autoptr(PlJukebox) jukebox = start(game, PL_TUNE_ENDING, 1U << PL_VOICE_WAVE);

    assert_plays_as(run, game, PL_TUNE_ENDING);
    assert_as_loud(copy, jukebox, PL_NES_CHANNEL_DISK);
}

/* Playing */

static void test_solo(PlGame *game)
{
    g_autoptr(PlMusic) music = test_music_new(game);
    const PlKit *kit = pl_music_get_kit(music, PL_TUNE_ENDING);
    PlTuneId id = kit->is_for_disk ? PL_TUNE_ENDING : PL_TUNE_OVERWORLD;
    g_autoptr(PlJukebox) none = start(game, id, 0);

    g_assert_cmpuint(count_audible(none, N_FRAMES), ==, 0);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        pl_jukebox_set_voices(none, 1U << voice);
        g_assert_cmpint(count_audible(none, N_FRAMES) > 0, ==,
                        pl_music_get_kit(music, id)->voices[voice].plays);
    }
}

static void test_ends_and_loops(PlGame *game)
{
    g_autoptr(PlMusic) music = test_music_new(game);

    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        const PlTune *tune = pl_music_get_tune(music, id);
        gboolean loops = pl_music_get_kit(music, id)->loops;
        guint length = pl_tune_find_start(tune, tune->order->len, PL_SPEED_HURRIED);
        g_autoptr(PlJukebox) jukebox = pl_jukebox_new(game, id, PL_SPEED_HURRIED, NULL);

        g_assert_cmpuint(pl_jukebox_count_frames(jukebox), ==, length);
        if (length > 0) {
            pl_jukebox_seek(jukebox, length - 1);
            g_assert_cmpuint(pl_jukebox_tell(jukebox), ==, length - 1);
            g_assert_true(pl_jukebox_play_frame(jukebox, NULL));
        }
        g_assert_cmpuint(pl_jukebox_tell(jukebox), ==,
                         loops ? pl_tune_find_start(tune, tune->loop, PL_SPEED_HURRIED) : length);
        g_assert_cmpuint(pl_jukebox_count_loops(jukebox), ==, loops);
        g_assert_cmpint(pl_jukebox_play_frame(jukebox, NULL), ==, loops);
        g_assert_false(pl_jukebox_hangs(jukebox));
    }
}

static void test_seek(PlGame *game)
{
    const guint squares = 1U << PL_VOICE_MELODY | 1U << PL_VOICE_HARMONY, n_compared = 60;
    g_autoptr(PlJukebox) straight = start(game, PL_TUNE_OVERWORLD, squares);
    g_autoptr(PlJukebox) sought = start(game, PL_TUNE_OVERWORLD, squares);
    PlNesSound a, b;
    guint n_audible = 0;

    play_energy(straight, N_FRAMES + 1);
    pl_jukebox_seek(sought, 2 * N_FRAMES);
    pl_jukebox_seek(sought, N_FRAMES);
    play_energy(sought, 1);
    for (guint i = 0; i < n_compared; i++) {
        pl_jukebox_play_frame(straight, &a);
        pl_jukebox_play_frame(sought, &b);
        g_assert_cmpint(test_sound_is_audible(&a), ==, test_sound_is_audible(&b));
        if (test_sound_is_audible(&a)) {
            g_assert_cmpfloat_with_epsilon(measure_energy(&a) / measure_energy(&b), 1, 0.3);
            n_audible++;
        }
    }
    g_assert_cmpuint(n_audible, >, 0);
}

static void test_no_clicks(PlGame *game)
{
    g_autoptr(PlJukebox) jukebox = start(game, PL_TUNE_WATER, PL_ALL_VOICES);
    PlNesSound sound;

    pl_jukebox_play_frame(jukebox, &sound);
    g_assert_cmpint(sound.samples[0], ==, 0);
    for (guint frame = 1; frame < N_FRAMES; frame += 37) {
        gint16 last = sound.samples[sound.n_samples - 1];

        pl_jukebox_seek(jukebox, frame);
        pl_jukebox_play_frame(jukebox, &sound);
        g_assert_cmpint(sound.samples[0], ==, last);
    }
    pl_jukebox_stop(jukebox);
    g_assert_true(pl_jukebox_play_frame(jukebox, &sound));
    g_assert_cmpint(sound.samples[sound.n_samples - 1], ==, 0);
    g_assert_false(pl_jukebox_play_frame(jukebox, &sound));
    g_assert_cmpuint(sound.n_samples, ==, 0);

    /* The level that the driver has drifted to would be a thump. */
    pl_jukebox_set_voices(jukebox, 0);
    pl_jukebox_seek(jukebox, N_FRAMES);
    pl_jukebox_play_frame(jukebox, &sound);
    for (guint i = 0; i < sound.n_samples; i++)
        g_assert_cmpint(ABS(sound.samples[i]), <, G_MAXINT16 / 100);
}

/* Single notes */

static PlJukebox *start_note(const PlGame *game, PlTuneId id, PlVoice voice, guint pitch,
                             guint frames)
{
    g_autoptr(GError) error = NULL;
    PlJukebox *jukebox = pl_jukebox_new_for_note(game, id, voice, pitch, frames, &error);

    g_assert_no_error(error);
    return jukebox;
}

/* Returns: the MIDI pitch, within an octave of @near, at which a frame or two are strongest */
static guint find_pitch(PlJukebox *jukebox, guint near)
{
    double strengths[PL_N_PITCHES][2] = { 0 }, best = 0;
    PlNesSound sound;
    guint pitch = 0;

    for (guint frame = 0, time = 0; frame < 5 && pl_jukebox_play_frame(jukebox, &sound); frame++) {
        for (guint i = 0; i < sound.n_samples; i++, time++) {
            for (guint p = near - 12; p <= near + 12 && i % 4 == 0; p++) {
                double angle = 2 * G_PI * 440 * exp2((p - 69.0) / 12) * time / PL_NES_SAMPLE_RATE;

                strengths[p][0] += sound.samples[i] * cos(angle);
                strengths[p][1] += sound.samples[i] * sin(angle);
            }
        }
    }
    for (guint p = 0; p < PL_N_PITCHES; p++) {
        if (hypot(strengths[p][0], strengths[p][1]) > best) {
            best = hypot(strengths[p][0], strengths[p][1]);
            pitch = p;
        }
    }
    return pitch;
}

static void test_note_pitches(PlGame *game)
{
    g_autoptr(PlMusic) music = test_music_new(game);
    const PlKit *kit = pl_music_get_kit(music, PL_TUNE_ENDING);

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        guint pitch = MIDDLE_C + voice;

        if (voice == PL_VOICE_DRUMS || !kit->voices[voice].plays)
            continue;
        while (!pl_kit_has_pitch(kit, voice, pitch))
            g_assert_cmpuint(++pitch, <, PL_N_PITCHES - 12);

        g_autoptr(PlJukebox) note = start_note(game, PL_TUNE_ENDING, voice, pitch, 20);
        g_assert_cmpuint(find_pitch(note, pitch), ==, pitch);
        g_assert_cmpuint(count_audible(note, N_FRAMES), <, 20);
        g_assert_false(pl_jukebox_play_frame(note, NULL));
    }

    g_autoptr(PlJukebox) drum = start_note(game, PL_TUNE_STAR, PL_VOICE_DRUMS, PL_DRUM_LONG, 20);
    g_assert_cmpuint(count_audible(drum, N_FRAMES), >, 1);

    g_autoptr(GError) error = NULL;
    g_assert_null(pl_jukebox_new_for_note(game, PL_TUNE_STAR, PL_VOICE_HARMONY, 1, 20, &error));
    g_assert_error(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_INVALID);
}

/* Some hacks have code where a row of lengths would go. */
static void test_note_in_hack(PlGame *game)
{
    g_autoptr(PlJukebox) note = start_note(game, PL_TUNE_WATER, PL_VOICE_MELODY, MIDDLE_C, 101);

    g_assert_cmpuint(count_audible(note, N_FRAMES), >, 0);
}

static void test_note_envelopes(PlGame *game)
{
    static const PlTuneId ids[] = { PL_TUNE_UNDERGROUND, PL_TUNE_WATER, PL_TUNE_CASTLE_CLEAR };
    g_autoptr(PlMusic) music = test_music_new(game);

    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autoptr(GArray) notes =
            pl_pattern_list_notes(pl_tune_get_played(pl_music_get_tune(music, ids[i]), 0),
                                  pl_music_get_kit(music, ids[i]), PL_VOICE_MELODY, PL_SPEED_USUAL);
        const PlNote *first = &g_array_index(notes, PlNote, 0);
        g_autoptr(PlJukebox) tune = start(game, ids[i], 1U << PL_VOICE_MELODY);
        g_autoptr(PlJukebox) note =
            start_note(game, ids[i], PL_VOICE_MELODY, first->pitch, first->frames);

        play_energy(tune, first->start);
        g_assert_cmpfloat_with_epsilon(
            play_energy(note, first->frames - 1) / play_energy(tune, first->frames - 1), 1, 0.1);
    }
}

static void test_tune_without_room(PlGame *game)
{
    g_autoptr(PlMusic) music = test_music_new(game);
    g_autoptr(GByteArray) pitches = g_byte_array_new();
    PlRevision revision = pl_game_get_revision(game);

    for (guint i = 0; i < 100; i++)
        g_byte_array_append(pitches, &(guint8){ MIDDLE_C + i % 7 }, 1);
    g_byte_array_append(pitches, &(guint8){ 0 }, 1);

    g_autoptr(PlTune) tune =
        test_tune_new(pl_music_get_kit(music, PL_TUNE_AREA_SILENCE), pitches->data, 6);
    g_autoptr(PlJukebox) jukebox =
        pl_jukebox_new_for_tune(game, PL_TUNE_AREA_SILENCE, tune, PL_SPEED_HURRIED, NULL);
    g_assert_cmpuint(pl_jukebox_count_frames(jukebox), ==, 300);
    g_assert_cmpuint(count_audible(jukebox, 1000), >=, 200);
    g_assert_cmpuint(pl_game_get_revision(game), ==, revision);
}

/* Hanging */

/* Puts a zero at the start of @voice of the star's tune. */
static void spoil(PlGame *game, PlVoice voice)
{
    g_autoptr(PlSongbook) book = pl_songbook_new(pl_music_source_read(game, PL_MUSIC_SOURCE_MAIN));

    for (guint i = 0; i < book->stored->len; i++) {
        const PlStoredPattern *stored = &g_array_index(book->stored, PlStoredPattern, i);

        if (stored->tune == PL_TUNE_STAR)
            book->driver->memory[stored->address + stored->spans[voice].start] = 0;
    }
    pl_music_source_write(game, PL_MUSIC_SOURCE_MAIN, book->driver);
}

static void test_hanging(PlGame *game)
{
    static const PlVoice voices[] = { PL_VOICE_DRUMS, PL_VOICE_MELODY };

    for (gsize i = 0; i < G_N_ELEMENTS(voices); i++) {
        g_autoptr(GError) error = NULL;

        spoil(game, voices[i]);

        g_autoptr(PlJukebox) jukebox = start(game, PL_TUNE_STAR, PL_ALL_VOICES);
        play_energy(jukebox, 1);
        g_assert_true(pl_jukebox_hangs(jukebox));
        g_assert_false(pl_jukebox_play_frame(jukebox, NULL));
        pl_jukebox_seek(jukebox, N_FRAMES);
        g_assert_true(pl_jukebox_hangs(jukebox));
        g_assert_null(pl_tune_export_wav(game, PL_TUNE_STAR, PL_SPEED_USUAL, &error));
        g_assert_error(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_INVALID);
    }
}

/* WAV */

static void test_wav(PlGame *game)
{
    g_autoptr(GBytes) wav = pl_tune_export_wav(game, PL_TUNE_STAR, PL_SPEED_USUAL, NULL);
    g_autoptr(PlJukebox) jukebox = start(game, PL_TUNE_STAR, PL_ALL_VOICES);
    const guint8 *bytes = g_bytes_get_data(wav, NULL);
    const gint16 *samples = (const gint16 *)(bytes + WAV_HEADER_SIZE);
    gsize n_samples = (g_bytes_get_size(wav) - WAV_HEADER_SIZE) / sizeof *samples;
    PlNesSound sound;

    g_assert_cmpmem(bytes, 4, "RIFF", 4);
    g_assert_cmpfloat_with_epsilon(
        (double)n_samples / PL_NES_SAMPLE_RATE,
        pl_jukebox_count_frames(jukebox) / pl_jukebox_get_frame_rate(jukebox), 0.001);
    pl_jukebox_play_frame(jukebox, &sound);
    for (guint i = 0; i < sound.n_samples; i++)
        g_assert_cmpint(GINT16_FROM_LE(samples[i]), ==, sound.samples[i]);
    g_assert_cmpint(samples[n_samples - 1], ==, 0);
}

static void test_wav_too_long(PlGame *game)
{
    g_autoptr(PlMusic) music = test_music_new(game);
    g_autoptr(PlTune) tune = test_tune_new(pl_music_get_kit(music, PL_TUNE_OVERWORLD),
                                           (const guint8 *)"<><><><><>", PL_MAX_STEP_FRAMES);
    g_autoptr(GError) error = NULL;

    while (tune->order->len < 60)
        g_byte_array_append(tune->order, &(guint8){ 0 }, 1);
    g_assert_true(pl_game_set_only_tune(game, PL_TUNE_OVERWORLD, tune, NULL));
    g_assert_null(pl_tune_export_wav(game, PL_TUNE_OVERWORLD, PL_SPEED_USUAL, &error));
    g_assert_error(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_TOO_LONG);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/jukebox/same-writes", test_same_writes);
    test_add_for_hacks("/jukebox/same-writes", test_same_writes);
    test_add_for_games("/jukebox/expanded", test_expanded);
    test_add_for_all("/jukebox/same-drums", test_same_drums);
    test_add_for_europe("/jukebox/same-drums", test_same_drums);
    test_add_for_sequels("/jukebox/finale", test_finale);
    test_add_for_all("/jukebox/solo", test_solo);
    test_add_for_all("/jukebox/ends-and-loops", test_ends_and_loops);
    test_add_for_games("/jukebox/seek", test_seek);
    test_add_for_games("/jukebox/no-clicks", test_no_clicks);
    test_add_for_all("/jukebox/note-pitches", test_note_pitches);
    test_add_for_europe("/jukebox/note-pitches", test_note_pitches);
    test_add_for_music_hacks("/jukebox/note-in-hack", test_note_in_hack);
    test_add_for_games("/jukebox/note-envelopes", test_note_envelopes);
    test_add_for_games("/jukebox/tune-without-room", test_tune_without_room);
    test_add_for_games("/jukebox/hanging", test_hanging);
    test_add_for_games("/jukebox/wav", test_wav);
    test_add_for_games("/jukebox/wav-too-long", test_wav_too_long);
    return g_test_run();
}
