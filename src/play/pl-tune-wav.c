#include "play/pl-tune-wav.h"

#include <glib/gi18n.h>

#include "play/pl-jukebox.h"
#include "play/pl-wav.h"

/* The sound is held in memory, and a minute of it takes almost 6 MB. */
#define MAX_MINUTES 30
#define SECONDS_PER_MINUTE 60

static GBytes *record(PlJukebox *jukebox, guint n_frames, GError **error)
{
    g_autoptr(GByteArray) wav = pl_wav_begin();
    PlNesSound sound;

    for (guint frame = 0; frame < n_frames && !pl_jukebox_hangs(jukebox); frame++) {
        if (frame == n_frames - 1)
            pl_jukebox_stop(jukebox);
        pl_jukebox_play_frame(jukebox, &sound);
        pl_wav_append(wav, &sound);
    }
    if (pl_jukebox_hangs(jukebox)) {
        pl_music_fail(error, PL_MUSIC_ERROR_INVALID, _("The game hangs as it plays this tune."));
        return NULL;
    }
    return pl_wav_finish(g_steal_pointer(&wav));
}

GBytes *pl_tune_export_wav(const PlGame *game, PlTuneId id, PlSpeed speed, GError **error)
{
    g_autoptr(PlJukebox) jukebox = pl_jukebox_new(game, id, speed, error);

    if (jukebox == NULL)
        return NULL;

    guint n_frames = pl_jukebox_count_frames(jukebox);
    if (n_frames / pl_jukebox_get_frame_rate(jukebox) <= MAX_MINUTES * SECONDS_PER_MINUTE)
        return record(jukebox, n_frames, error);
    pl_music_fail(error, PL_MUSIC_ERROR_TOO_LONG,
                  _("This tune is too long for a WAV file, which can have up to %d minutes."),
                  MAX_MINUTES);
    return NULL;
}
