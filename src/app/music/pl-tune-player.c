#include "app/music/pl-tune-player.h"

#include "app/play/pl-speaker.h"
#include "app/widgets/pl-settings.h"
#include "play/pl-pacer.h"

/* A timer and not the display's clock, which stops in a window that is covered. */
#define TICK_MILLISECONDS 16
/* By then the last of the sound has left the card's queue. */
#define DRAIN_MILLISECONDS 250

struct _PlTunePlayer {
    GObject parent_instance;

    PlJukebox *jukebox; /* owned; while it plays */
    PlPacer pacer;
    guint timer;
    guint voices;
    gboolean once, has_ended;
};

G_DEFINE_FINAL_TYPE(PlTunePlayer, pl_tune_player, G_TYPE_OBJECT)

static void halt(PlTunePlayer *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->jukebox, pl_jukebox_free);
    pl_speaker_release(self);
}

static void rest(gpointer data)
{
    PlTunePlayer *self = data;

    self->timer = 0;
    halt(self);
}

static void end(PlTunePlayer *self)
{
    g_clear_pointer(&self->jukebox, pl_jukebox_free);
    self->timer = g_timeout_add_once(DRAIN_MILLISECONDS, rest, self);
    self->has_ended = TRUE;
    g_signal_emit_by_name(self, "stopped");
}

static double get_volume(void)
{
    GSettings *settings = pl_settings_get();

    return g_settings_get_boolean(settings, "mute") ? 0 : g_settings_get_double(settings, "volume");
}

/* Returns: whether there is more to play */
static gboolean play_frame(PlTunePlayer *self)
{
    PlNesSound sound;

    if (self->once && pl_jukebox_tell(self->jukebox) + 1 == pl_jukebox_count_frames(self->jukebox))
        pl_jukebox_stop(self->jukebox);
    if (!pl_jukebox_play_frame(self->jukebox, &sound))
        return FALSE;
    pl_jukebox_set_sample_rate(self->jukebox, pl_speaker_play(&sound, get_volume()));
    return TRUE;
}

static gboolean tick(gpointer data)
{
    PlTunePlayer *self = data;
    guint frames = pl_pacer_tick(&self->pacer, g_get_monotonic_time(),
                                 pl_jukebox_get_frame_rate(self->jukebox));

    for (guint i = 0; i < frames; i++) {
        if (!play_frame(self)) {
            end(self);
            return G_SOURCE_REMOVE;
        }
    }
    if (frames > 0)
        g_signal_emit_by_name(self, "progressed");
    return G_SOURCE_CONTINUE;
}

PlTunePlayer *pl_tune_player_new(void)
{
    return g_object_new(PL_TYPE_TUNE_PLAYER, NULL);
}

void pl_tune_player_play(PlTunePlayer *self, PlJukebox *jukebox)
{
    g_return_if_fail(PL_IS_TUNE_PLAYER(self));
    g_return_if_fail(jukebox != NULL);

    pl_speaker_claim(self, (PlSpeakerLostFunc)pl_tune_player_stop);
    pl_speaker_open();
    if (self->jukebox == NULL) {
        g_clear_handle_id(&self->timer, g_source_remove);
        self->pacer = (PlPacer){ 0 };
        self->timer = g_timeout_add(TICK_MILLISECONDS, tick, self);
    }
    g_clear_pointer(&self->jukebox, pl_jukebox_free);
    self->jukebox = jukebox;
    self->has_ended = FALSE;
    pl_jukebox_set_voices(jukebox, self->voices);
}

void pl_tune_player_stop(PlTunePlayer *self)
{
    g_return_if_fail(PL_IS_TUNE_PLAYER(self));

    gboolean was_playing = self->jukebox != NULL;

    halt(self);
    if (was_playing)
        g_signal_emit_by_name(self, "stopped");
}

gboolean pl_tune_player_is_playing(PlTunePlayer *self)
{
    return self->jukebox != NULL;
}

guint pl_tune_player_tell(PlTunePlayer *self)
{
    return self->jukebox != NULL ? pl_jukebox_tell(self->jukebox) : 0;
}

gboolean pl_tune_player_has_ended(PlTunePlayer *self)
{
    return self->has_ended;
}

void pl_tune_player_set_voices(PlTunePlayer *self, guint voices)
{
    self->voices = voices;
    if (self->jukebox != NULL)
        pl_jukebox_set_voices(self->jukebox, voices);
}

void pl_tune_player_set_once(PlTunePlayer *self, gboolean once)
{
    self->once = once;
}

static void pl_tune_player_dispose(GObject *object)
{
    halt(PL_TUNE_PLAYER(object));
    G_OBJECT_CLASS(pl_tune_player_parent_class)->dispose(object);
}

static void pl_tune_player_class_init(PlTunePlayerClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = pl_tune_player_dispose;
    g_signal_new("progressed", PL_TYPE_TUNE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("stopped", PL_TYPE_TUNE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void pl_tune_player_init(PlTunePlayer *self)
{
    self->voices = PL_ALL_VOICES;
}
