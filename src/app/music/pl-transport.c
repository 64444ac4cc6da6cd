#include "app/music/pl-transport.h"

#include "app/music/pl-tune-player.h"
#include "app/widgets/pl-widget.h"

struct _PlTransport {
    GObject parent_instance;
    PlTuneEditor *editor;               /* owned */
    PlTunePlayer *player, *note_player; /* owned */
    PlListening listening;
    PlMoment moment;
    gboolean follows, holds;
    gboolean has_moved; /* since it was started */

    /* What the editor showed when it last changed, and whether its tunes have changed since. */
    PlTuneId id;
    guint place;
    gboolean is_stale;
};

G_DEFINE_FINAL_TYPE(PlTransport, pl_transport, G_TYPE_OBJECT)

static const PlTuneState *get_state(PlTransport *self)
{
    return pl_tune_editor_get_state(self->editor);
}

static void announce(PlTransport *self)
{
    g_signal_emit_by_name(self, "changed");
    g_signal_emit_by_name(self, "moved");
}

static void set_up_player(PlTransport *self)
{
    pl_tune_player_set_voices(self->player,
                              pl_listening_get_voices(&self->listening, get_state(self)->kit));
    pl_tune_player_set_once(self->player, self->listening.repeat == PL_REPEAT_NOTHING);
}

void pl_transport_play(PlTransport *self, PlMoment from)
{
    g_autoptr(GError) error = NULL;
    PlJukebox *jukebox = pl_listening_start(&self->listening, self->editor, from, &error);

    if (jukebox == NULL) {
        pl_transport_stop(self);
        pl_tune_editor_fail(self->editor, error);
        return;
    }
    self->moment = pl_listening_locate(&self->listening, get_state(self), pl_jukebox_tell(jukebox));
    self->has_moved = FALSE;
    set_up_player(self);
    pl_tune_player_play(self->player, jukebox);
    announce(self);
}

void pl_transport_stop(PlTransport *self)
{
    pl_tune_player_stop(self->player);
    pl_tune_player_stop(self->note_player);
}

static void follow_player(PlTransport *self)
{
    guint old_place = self->moment.place;

    self->moment =
        pl_listening_locate(&self->listening, get_state(self), pl_tune_player_tell(self->player));
    self->has_moved = TRUE;
    if (self->moment.place != old_place && self->follows && !self->holds) {
        self->place = self->moment.place;
        pl_tune_editor_show_place(self->editor, self->place);
    }
    g_signal_emit_by_name(self, "moved");
}

/* The driver does not repeat a jingle by itself. */
static void follow_stop(PlTransport *self)
{
    if (pl_tune_player_has_ended(self->player) && self->has_moved &&
        self->listening.repeat != PL_REPEAT_NOTHING)
        pl_transport_play(self, (PlMoment){ 0 });
    else
        announce(self);
}

static void note_edit(PlTransport *self)
{
    self->is_stale = TRUE;
}

static void follow_editor(PlTransport *self)
{
    const PlTuneState *state = get_state(self);
    gboolean is_led = self->follows || self->listening.repeat == PL_REPEAT_PATTERN;
    gboolean jumps = state->id != self->id || (state->place != self->place && is_led);
    gboolean was_stale = self->is_stale;

    self->id = state->id;
    self->place = state->place;
    self->is_stale = FALSE;
    if (state->music == NULL)
        pl_transport_stop(self);
    else if (pl_tune_player_is_playing(self->player) && (jumps || was_stale))
        pl_transport_play(self, jumps ? (PlMoment){ state->place } : self->moment);
}

static void sound_note(PlTransport *self, guint pitch, guint frames)
{
    const PlTuneState *state = get_state(self);

    if (pl_tune_player_is_playing(self->player))
        return;

    PlJukebox *jukebox =
        pl_jukebox_new_for_note(pl_document_get_game(pl_tune_editor_get_document(self->editor)),
                                state->id, state->voice, pitch, frames, NULL);
    if (jukebox != NULL)
        pl_tune_player_play(self->note_player, jukebox);
}

const PlMoment *pl_transport_get_moment(PlTransport *self)
{
    return pl_tune_player_is_playing(self->player) ? &self->moment : NULL;
}

PlListening pl_transport_get_listening(PlTransport *self)
{
    return self->listening;
}

void pl_transport_set_listening(PlTransport *self, PlListening listening)
{
    gboolean needs_another =
        listening.repeat != self->listening.repeat || listening.hurries != self->listening.hurries;

    self->listening = listening;
    set_up_player(self);
    if (needs_another && pl_tune_player_is_playing(self->player))
        pl_transport_play(self, self->moment);
    else
        announce(self);
}

gboolean pl_transport_follows(PlTransport *self)
{
    return self->follows;
}

void pl_transport_set_follows(PlTransport *self, gboolean follows)
{
    self->follows = follows;
    if (follows && pl_tune_player_is_playing(self->player)) {
        self->place = self->moment.place;
        pl_tune_editor_show_place(self->editor, self->place);
    }
    announce(self);
}

void pl_transport_hold(PlTransport *self, gboolean holds)
{
    self->holds = holds;
}

PlTransport *pl_transport_new(PlTuneEditor *editor)
{
    PlTransport *self = g_object_new(PL_TYPE_TRANSPORT, NULL);

    self->editor = g_object_ref(editor);
    follow_editor(self);
    pl_listen(self, editor, "tunes-changed", G_CALLBACK(note_edit));
    pl_listen(self, editor, "changed", G_CALLBACK(follow_editor));
    pl_listen(self, editor, "sounded", G_CALLBACK(sound_note));
    return self;
}

static void pl_transport_finalize(GObject *object)
{
    PlTransport *self = PL_TRANSPORT(object);

    g_object_unref(self->player);
    g_object_unref(self->note_player);
    g_object_unref(self->editor);
    G_OBJECT_CLASS(pl_transport_parent_class)->finalize(object);
}

static void pl_transport_class_init(PlTransportClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pl_transport_finalize;
    g_signal_new("changed", PL_TYPE_TRANSPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("moved", PL_TYPE_TRANSPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void pl_transport_init(PlTransport *self)
{
    self->player = pl_tune_player_new();
    self->note_player = pl_tune_player_new();
    self->follows = TRUE;
    pl_listen(self, self->player, "progressed", G_CALLBACK(follow_player));
    pl_listen(self, self->player, "stopped", G_CALLBACK(follow_stop));
}
