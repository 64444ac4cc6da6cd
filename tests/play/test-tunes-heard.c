/* The decoder and the packer, judged by what the game's own driver does with a ROM's tunes. */
#include "game/music/pl-music-source.h"
#include "music/model/pl-notes.h"
#include "play/pl-jukebox.h"
#include "support/test-game.h"
#include "support/test-music.h"

#define FRAMES_AFTER_END 60

enum {
    NOISE_VOLUME = 0x400C,
    NOISE_PERIOD = 0x400E,
    NOISE_LENGTH = 0x400F,
    NO_VOLUME = 0x10,
};

static PlMusic *open_or_skip(const PlGame *game)
{
    g_autoptr(GError) error = NULL;
    PlMusic *music = pl_music_new(game, &error);

    if (music == NULL)
        g_test_skip(error->message);
    return music;
}

static char *describe(PlTuneId id, PlSpeed speed)
{
    return g_strconcat(pl_tune_id_get_name(id), speed == PL_SPEED_HURRIED ? ", hurried" : "", NULL);
}

/* The notes */

/* How long such a bass's notes are depends on the tune that was played before. */
static GArray *drop_unsure_bass(GArray *notes, const PlTune *tune)
{
    const GArray *bass = pl_tune_get_played(tune, 0)->voices[PL_VOICE_BASS];

    if (bass == NULL || bass->len == 0 || !(pl_steps_get(bass, 0)->marks & PL_MARK_INHERITS))
        return notes;
    for (guint i = notes->len; i-- > 0;) {
        if (g_array_index(notes, TestNote, i).voice == PL_VOICE_BASS)
            g_array_remove_index(notes, i);
    }
    return notes;
}

static void check_notes(const PlGame *game, const PlTune *tune, const PlKit *kit, PlSpeed speed)
{
    guint n_frames = test_music_count_two_loops(tune, kit, speed) + FRAMES_AFTER_END;
    g_autoptr(GArray) heard = test_music_hear(game, kit->id, speed, n_frames);
    g_autoptr(GArray) expected = test_music_expect(tune, kit, speed, n_frames);
    g_autofree char *what = describe(kit->id, speed);

    test_music_assert_notes(drop_unsure_bass(heard, tune), drop_unsure_bass(expected, tune), what);
}

static void test_notes(PlGame *game)
{
    g_autoptr(PlMusic) music = open_or_skip(game);

    for (PlTuneId id = 0; id < PL_N_GAME_TUNES && music != NULL; id++) {
        for (PlSpeed speed = 0; speed < PL_N_SPEEDS; speed++)
            check_notes(game, pl_music_get_tune(music, id), pl_music_get_kit(music, id), speed);
    }
}

/* The driver is asked to hurry whatever the kit says. */
static void test_hurrying(PlGame *game)
{
    g_autoptr(PlMusic) music = test_music_new(game);

    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        PlKit kit = *pl_music_get_kit(music, id);
        g_autoptr(PlBand) band = pl_band_new(game, &kit);
        g_autoptr(GArray) expected =
            test_music_expect(pl_music_get_tune(music, id), &kit, PL_SPEED_HURRIED, 300);

        kit.hurries = TRUE;
        pl_band_ask(band, &kit, PL_SPEED_HURRIED);

        g_autoptr(GArray) writes = test_band_record(band, 300);
        g_autoptr(GArray) heard = test_music_find_notes(writes, pl_nes_get_region(band->nes));
        test_music_assert_notes(heard, expected, pl_tune_id_get_name(id));
    }
}

/* Ties */

/* A note, and two rests as long, in a tune that has nothing else. */
static PlTune *make_note_and_rests(const PlKit *kit, PlVoice voice, guint frames)
{
    const guint8 middle_c = 60;
    PlTune *tune = test_tune_new(kit, (guint8[]){ middle_c, middle_c, middle_c, 0 }, frames);
    PlPattern *pattern = pl_tune_get_pattern(tune, 0);
    GArray *steps = g_array_copy(pattern->voices[PL_VOICE_MELODY]);

    for (guint i = 0; i < steps->len; i++) {
        pl_steps_get(pattern->voices[PL_VOICE_MELODY], i)->pitch = PL_REST;
        pl_steps_get(steps, i)->pitch = i == 0 ? middle_c : PL_REST;
    }
    pl_pattern_take_voice(pattern, voice, steps);
    return tune;
}

/* Returns: in how many frames of tune @id, once through, @voice sounds */
static guint count_audible(const PlGame *game, PlTuneId id, PlVoice voice)
{
    g_autoptr(PlJukebox) jukebox = pl_jukebox_new(game, id, PL_SPEED_USUAL, NULL);
    PlNesSound sound;
    guint count = 0;

    pl_jukebox_set_voices(jukebox, 1U << voice);
    while (pl_jukebox_count_loops(jukebox) == 0 && pl_jukebox_play_frame(jukebox, &sound))
        count += test_sound_is_audible(&sound);
    return count;
}

static void check_tie(const PlGame *game, const PlMusic *music, PlTuneId id, PlVoice voice)
{
    g_autoptr(GArray) notes =
        pl_pattern_list_notes(pl_tune_get_played(pl_music_get_tune(music, id), 0),
                              pl_music_get_kit(music, id), voice, PL_SPEED_USUAL);
    guint length = pl_tune_find_start(pl_music_get_tune(music, id), 1, PL_SPEED_USUAL);
    guint frames = g_array_index(notes, PlNote, 0).frames, heard = count_audible(game, id, voice);

    /* One that is held may swell from nothing, and any other may die away early. */
    if (frames == length ? heard + 1 < frames : heard == 0 || heard > frames)
        g_error("%s, %s: a note of %u frames is heard for %u", pl_tune_id_get_name(id),
                pl_voice_get_name(voice), frames, heard);
}

static void check_ties(PlGame *game, PlVoice voice, guint frames)
{
    g_autoptr(PlMusic) before = test_music_new(game);
    g_autoptr(GPtrArray) tunes = g_ptr_array_new_with_free_func((GDestroyNotify)pl_tune_free);

    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        const PlKit *kit = pl_music_get_kit(before, id);

        g_ptr_array_add(tunes,
                        kit->voices[voice].plays ? make_note_and_rests(kit, voice, frames) : NULL);
    }
    g_ptr_array_set_size(tunes, PL_N_TUNES);
    g_assert_true(pl_game_set_tunes(game, (const PlTune *const *)tunes->pdata, NULL));

    g_autoptr(PlMusic) music = test_music_new(game);
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        if (g_ptr_array_index(tunes, id) != NULL)
            check_tie(game, music, id, voice);
    }
}

static void test_ties(PlGame *game)
{
    const guint shortest_held_bass = 18;

    check_ties(game, PL_VOICE_MELODY, 14);
    check_ties(game, PL_VOICE_HARMONY, 14);
    check_ties(game, PL_VOICE_BASS, shortest_held_bass - 1);
    check_ties(game, PL_VOICE_BASS, shortest_held_bass);
    check_ties(game, PL_VOICE_WAVE, 14);
}

/* The driver of a disk's ending cannot keep its drums quiet: it hisses at each of their rests. */
static void test_resting_drums(PlGame *game)
{
    g_autoptr(PlMusic) music = test_music_new(game);
    gboolean is_for_disk = pl_music_get_kit(music, PL_TUNE_ENDING)->is_for_disk;
    PlTuneId id = is_for_disk ? PL_TUNE_ENDING : PL_TUNE_OVERWORLD;
    g_autoptr(PlTune) tune = test_tune_new(pl_music_get_kit(music, id), (guint8[]){ 60, 0 }, 24);

    g_assert_true(pl_game_set_tune(game, id, tune, NULL));
    g_assert_cmpint(count_audible(game, id, PL_VOICE_DRUMS) > 0, ==, is_for_disk);
}

/* Packing */

typedef struct {
    guint n_frames[PL_N_GAME_TUNES][PL_N_SPEEDS];
    GArray *writes[PL_N_GAME_TUNES][PL_N_SPEEDS];
} Recordings;

static void clear_recordings(Recordings *recordings)
{
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        for (PlSpeed speed = 0; speed < PL_N_SPEEDS; speed++)
            g_array_unref(recordings->writes[id][speed]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recordings, clear_recordings)

/* At a drum's rest the driver turns the volume off, and then writes whatever it has at hand: the
 * rest's byte, and where it found the length. */
static GArray *record(const PlGame *game, PlTuneId id, PlSpeed speed, guint n_frames)
{
    GArray *writes = test_music_record(game, id, speed, n_frames);
    gboolean is_off = FALSE;

    for (guint i = 0; i < writes->len; i++) {
        TestWrite *write = &g_array_index(writes, TestWrite, i);

        if (write->address == NOISE_VOLUME)
            is_off = write->value == NO_VOLUME;
        else if (is_off && (write->address == NOISE_PERIOD || write->address == NOISE_LENGTH))
            write->value = 0;
    }
    return writes;
}

static void record_all(const PlGame *game, const PlMusic *music, Recordings *recordings)
{
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        const PlTune *tune = pl_music_get_tune(music, id);

        for (PlSpeed speed = 0; speed < PL_N_SPEEDS; speed++) {
            guint n_frames = pl_tune_find_start(tune, tune->order->len, speed) +
                             pl_pattern_count_frames(pl_tune_get_played(tune, tune->loop), speed) +
                             1;

            recordings->n_frames[id][speed] = n_frames;
            recordings->writes[id][speed] = record(game, id, speed, n_frames);
        }
    }
}

static void assert_same(const PlGame *game, const Recordings *before, PlTuneId edited)
{
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        for (PlSpeed speed = 0; speed < PL_N_SPEEDS && id != edited; speed++) {
            g_autoptr(GArray) writes = record(game, id, speed, before->n_frames[id][speed]);
            g_autofree char *what = describe(id, speed);

            test_music_assert_writes(writes, before->writes[id][speed], what);
        }
    }
}

static void repack(PlGame *game, PlMusicSource source, const guint8 *is_foreign,
                   PlMusicPacking packing)
{
    g_autoptr(PlSongbook) book = pl_songbook_new(pl_music_source_read(game, source));
    g_autoptr(GError) error = NULL;
    PlMusicSpace space;
    g_autofree PlDriver *packed = pl_songbook_pack(book, (const PlTune *const *)book->tunes,
                                                   is_foreign, packing, &space, &error);

    g_assert_no_error(error);
    pl_music_source_write(game, source, packed);
}

static void check_repacking(const PlGame *game, PlMusicSource source, const Recordings *before)
{
    const guint8 *is_foreign = pl_music_source_get_foreign(game, source);
    g_autoptr(PlGame) staying = pl_game_copy(game);
    g_autoptr(PlGame) afresh = pl_game_copy(game);

    repack(staying, source, is_foreign, PL_PACKING_STAYING);
    assert_same(staying, before, PL_N_GAME_TUNES);
    repack(afresh, source, is_foreign, PL_PACKING_AFRESH);
    assert_same(afresh, before, PL_N_GAME_TUNES);
}

/* Its lengths are in no row, so the table's base moves too, unless a hack's code is in the way. */
static void check_editing(PlGame *game, const PlKit *kit, const Recordings *before)
{
    g_autoptr(PlTune) tune = test_tune_new(kit, (guint8[]){ 60, 64, 0 }, 202);
    g_autoptr(GError) error = NULL;

    if (!pl_game_set_tune(game, kit->id, tune, &error)) {
        g_test_message("Packing a new row: %s", error->message);
        g_assert_false(pl_game_get_layout(game)->is_known_dump);
        pl_tune_free(tune);
        tune = pl_tune_new_silent(kit);
        g_assert_true(pl_game_set_tune(game, kit->id, tune, NULL));
    }
    assert_same(game, before, kit->id);
    check_notes(game, tune, kit, PL_SPEED_HURRIED);
}

static void test_packing(PlGame *game)
{
    g_autoptr(PlMusic) music = open_or_skip(game);

    if (music == NULL)
        return;

    g_auto(Recordings) before = { 0 };
    record_all(game, music, &before);
    check_repacking(game, PL_MUSIC_SOURCE_MAIN, &before);
    if (pl_music_get_kit(music, PL_TUNE_ENDING)->is_for_disk)
        check_repacking(game, PL_MUSIC_SOURCE_FINALE, &before);
    check_editing(game, pl_music_get_kit(music, PL_TUNE_OVERWORLD), &before);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/tunes-heard/notes", test_notes);
    test_add_for_hacks("/tunes-heard/notes", test_notes);
    test_add_for_music_hacks("/tunes-heard/notes", test_notes);
    test_add_for_games("/tunes-heard/hurrying", test_hurrying);
    test_add_for_all("/tunes-heard/ties", test_ties);
    test_add_for_europe("/tunes-heard/ties", test_ties);
    test_add_for_all("/tunes-heard/resting-drums", test_resting_drums);
    test_add_for_all("/tunes-heard/packing", test_packing);
    test_add_for_hacks("/tunes-heard/packing", test_packing);
    test_add_for_music_hacks("/tunes-heard/packing", test_packing);
    return g_test_run();
}
