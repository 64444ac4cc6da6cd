/* pl-jukebox.h: one tune, played by the game's own driver in a console that does nothing else. */
#pragma once

#include "game/music/pl-music.h"
#include "nes/pl-nes.h"

#define PL_ALL_VOICES ((1U << PL_N_VOICES) - 1)

typedef struct PlJukebox PlJukebox;

/** Returns: (transfer full) (nullable): one that is about to play the first frame of @id */
PlJukebox *pl_jukebox_new(const PlGame *game, PlTuneId id, PlSpeed speed, GError **error);

/** The same for a tune that @game does not have, and need not have room for. */
PlJukebox *pl_jukebox_new_for_tune(const PlGame *game, PlTuneId id, const PlTune *tune,
                                   PlSpeed speed, GError **error);

/** The same for one note, as @voice sounds it in tune @id. It is over when its time is. */
PlJukebox *pl_jukebox_new_for_note(const PlGame *game, PlTuneId id, PlVoice voice, guint pitch,
                                   guint frames, GError **error);

void pl_jukebox_free(PlJukebox *jukebox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlJukebox, pl_jukebox_free)

/** @voices: a bit for each PlVoice that is to be heard from now on */
void pl_jukebox_set_voices(PlJukebox *jukebox, guint voices);

/** As pl_nes_set_sample_rate(). */
void pl_jukebox_set_sample_rate(PlJukebox *jukebox, double rate);
double pl_jukebox_get_frame_rate(const PlJukebox *jukebox);

/** Goes quickly and unheard to @frame of the tune, as pl_tune_find_start() counts at its speed. */
void pl_jukebox_seek(PlJukebox *jukebox, guint frame);

/** Returns: the frame of the tune that is played next. It goes back where the tune loops. */
guint pl_jukebox_tell(const PlJukebox *jukebox);

/** Returns: the frames of the tune, once through */
guint pl_jukebox_count_frames(const PlJukebox *jukebox);

/** Returns: how often the tune has gone back */
guint pl_jukebox_count_loops(const PlJukebox *jukebox);

/** Makes the next frame the last. It fades out, so to stop after it makes no click. */
void pl_jukebox_stop(PlJukebox *jukebox);

gboolean pl_jukebox_hangs(const PlJukebox *jukebox);

/**
 * pl_jukebox_play_frame:
 * @sound: (out caller-allocates) (nullable)
 *
 * Returns: %FALSE, with no samples, once the tune is over or the driver hangs
 */
gboolean pl_jukebox_play_frame(PlJukebox *jukebox, PlNesSound *sound);
