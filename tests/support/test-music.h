/* test-music.h: what a game's driver does to the sound chips, and the notes that this amounts to.
 *
 * What is heard is worked out from the writes alone, so it can judge the decoder and the packer.
 */
#pragma once

#include "game/music/pl-music.h"
#include "play/pl-band.h"
#include "play/pl-run.h"

typedef struct {
    guint frame;
    guint16 address;
    guint8 value;
} TestWrite;

typedef struct {
    PlVoice voice;
    guint frame;
    guint pitch; /* MIDI's nearest, or a PL_DRUM_… */
} TestNote;

/** Returns: (transfer full): the tunes of @game, which must have some */
PlMusic *test_music_new(const PlGame *game);

/** Returns: (transfer full): one pattern, whose melody plays each of @pitches for @frames, or for
 * half as long in a hurry. They end with 0. */
PlTune *test_tune_new(const PlKit *kit, const guint8 *pitches, guint frames);

/** Returns: (transfer full): the TestWrites of the next @n_frames, in which it must not hang */
GArray *test_band_record(PlBand *band, guint n_frames);

/** The same for a whole game. */
GArray *test_run_record(PlRun *run, guint n_frames);

/** The same for tune @id from its start, in a console that has just been switched on. */
GArray *test_music_record(const PlGame *game, PlTuneId id, PlSpeed speed, guint n_frames);

/** Returns: (transfer full): the TestNotes that @writes strike, by frame and then by voice */
GArray *test_music_find_notes(const GArray *writes, PlNesRegion region);

/** Both in one. */
GArray *test_music_hear(const PlGame *game, PlTuneId id, PlSpeed speed, guint n_frames);

/** Returns: (transfer full): the TestNotes that the model has for as long, looping if @kit does */
GArray *test_music_expect(const PlTune *tune, const PlKit *kit, PlSpeed speed, guint n_frames);

/** Returns: the frames of @tune once through, and then of one more loop if it has any */
guint test_music_count_two_loops(const PlTune *tune, const PlKit *kit, PlSpeed speed);

/** Returns: whether anything sounds in a frame, once the driver has made its writes */
gboolean test_sound_is_audible(const PlNesSound *sound);

/** Returns: (transfer full) (nullable): a disk game as its ending's own driver is about to start;
 * %NULL for a game that has none */
PlRun *test_run_start_finale(const PlGame *game);

/* Each fails the test at the first difference, which it describes after @what. */
void test_music_assert_writes(const GArray *writes, const GArray *expected, const char *what);
void test_music_assert_notes(const GArray *notes, const GArray *expected, const char *what);
