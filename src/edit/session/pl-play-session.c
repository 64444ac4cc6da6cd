#include "edit/session/pl-play-session.h"

#include <glib/gi18n.h>

#include "edit/look/pl-look-commands.h"
#include "game/io/pl-playable.h"
#include "play/pl-outside-emulator.h"

/* A running game takes a few frames to get a new look, so it follows a stroke only this often. */
#define FOLLOW_MILLISECONDS 250

struct _PlPlaySession {
    GObject parent_instance;
    PlWorkspace *workspace; /* owned */
    PlDocument *document;   /* the workspace's */
    PlStartOptions options;
    PlPlaytest *playtest; /* owned */
    PlPreview preview;    /* that the playtest follows */
    gboolean is_playing;
    gboolean is_decided; /* its recording has been kept or discarded, and not shown since */
    guint follow_source; /* while it lags behind an edit that is under way */
    char *left_out;      /* the areas that it last said a playtest is without */
    GCancellable *waits; /* for outside emulators */
};

G_DEFINE_FINAL_TYPE(PlPlaySession, pl_play_session, G_TYPE_OBJECT)

static void set_playing(PlPlaySession *self, gboolean is_playing)
{
    self->is_playing = is_playing;
    self->is_decided = self->is_decided && !is_playing;
    g_signal_emit_by_name(self, "changed");
}

static gboolean is_previewing(const PlPreview *preview)
{
    return preview->has_type || preview->has_cloud || preview->world_8;
}

/* Says which areas are left out of play, unless it has just said so. */
static void tell_left_out(PlPlaySession *self, const char *names)
{
    g_autofree char *told = self->left_out;

    self->left_out = g_strdup(names);
    if (names == NULL || g_strcmp0(names, told) == 0)
        return;

    /* Translators: %s is a list of areas, such as "4-2, Room of 4-3". */
    g_autofree char *text =
        g_strdup_printf(_("The levels are over budget, so this playtest leaves out: %s"), names);
    g_signal_emit_by_name(self, "notice", text);
}

static void tell_of_playtest(PlPlaySession *self)
{
    g_autofree char *names = NULL;

    pl_game_free(pl_game_fit_for_play(pl_document_get_game(self->document),
                                      pl_playtest_get_first_place(self->playtest), &names));
    tell_left_out(self, names);
}

/* Starting and stopping */

/* @playtest is NULL if there is an @error. */
static void take_playtest(PlPlaySession *self, PlPlaytest *playtest, const GError *error)
{
    if (playtest == NULL) {
        g_signal_emit_by_name(self, "failed", error->message);
        return;
    }
    g_clear_pointer(&self->playtest, pl_playtest_unref);
    self->playtest = playtest;
    self->preview = *pl_document_get_preview(self->document);
    set_playing(self, TRUE);
    g_clear_pointer(&self->left_out, g_free);
    tell_of_playtest(self);
}

static void start(PlPlaySession *self, PlStartOptions options)
{
    g_return_if_fail(self->document != NULL);

    const PlPreview *preview = pl_document_get_preview(self->document);
    g_autoptr(GError) error = NULL;

    if (pl_document_is_editing(self->document))
        return;
    pl_play_session_rescue_recording(self);
    options.power = self->options.power;
    options.second_quest = self->options.second_quest;
    options.invincible = self->options.invincible;
    options.has_context = is_previewing(preview);
    options.context = pl_document_get_context(self->document);

    PlPlaytest *playtest = pl_playtest_new(pl_document_get_game(self->document),
                                           pl_document_get_place(self->document), &options, &error);
    take_playtest(self, playtest, error);
}

void pl_play_session_start(PlPlaySession *self, PlStartFrom from)
{
    start(self, (PlStartOptions){ .from = from });
}

void pl_play_session_start_at(PlPlaySession *self, int column, int row)
{
    start(self, (PlStartOptions){ PL_START_COLUMN, column, row < PL_ROWS, MAX(row, 0) });
}

void pl_play_session_resume(PlPlaySession *self)
{
    g_return_if_fail(self->playtest != NULL);

    const PlPreview *preview = pl_document_get_preview(self->document);
    PlContext context = pl_document_get_context(self->document);
    g_autoptr(GError) error = NULL;

    if (pl_document_is_editing(self->document))
        return;
    if (pl_document_get_place(self->document)->area ==
            pl_playtest_get_first_place(self->playtest)->area &&
        memcmp(&self->preview, preview, sizeof *preview) != 0) {
        self->preview = *preview;
        pl_playtest_set_context(self->playtest, is_previewing(preview) ? &context : NULL);
    }
    set_playing(self,
                pl_playtest_update(self->playtest, pl_document_get_game(self->document), &error));
    if (error != NULL)
        g_signal_emit_by_name(self, "failed", error->message);
    else
        tell_of_playtest(self);
}

static void leave(PlPlaySession *self)
{
    const PlTrailPoint *end = pl_trail_get_end(pl_playtest_get_trail(self->playtest));
    PlPlace place;

    set_playing(self, FALSE);
    if (!pl_playtest_find_place(self->playtest, pl_document_get_game(self->document), &place))
        return;
    if (pl_trail_point_is_in(end, pl_document_get_place(self->document)) ||
        pl_document_set_place(self->document, &place, NULL))
        pl_workspace_reveal(self->workspace, end->player.x / PL_RUN_CELL);
}

void pl_play_session_stop(PlPlaySession *self)
{
    g_return_if_fail(self->is_playing);

    if (pl_playtest_stop_recording(self->playtest))
        set_playing(self, TRUE);
    else if (pl_play_session_is_recording(self))
        pl_play_session_discard_recording(self);
    else
        leave(self);
}

void pl_play_session_forget(PlPlaySession *self)
{
    pl_play_session_rescue_recording(self);
    g_clear_pointer(&self->playtest, pl_playtest_unref);
    set_playing(self, FALSE);
}

/* The title's demo */

void pl_play_session_start_demo(PlPlaySession *self, gboolean records)
{
    g_return_if_fail(self->document != NULL);

    g_autoptr(GError) error = NULL;

    if (pl_document_is_editing(self->document))
        return;
    pl_play_session_rescue_recording(self);

    PlPlaytest *playtest =
        pl_playtest_new_for_demo(pl_document_get_game(self->document), records, &error);
    take_playtest(self, playtest, error);
}

gboolean pl_play_session_is_recording(PlPlaySession *self)
{
    const PlAttract *demo = self->is_playing ? pl_playtest_get_demo(self->playtest) : NULL;

    return demo != NULL && demo->records;
}

static gboolean has_undecided_recording(PlPlaySession *self)
{
    const PlAttract *demo = self->playtest != NULL ? pl_playtest_get_demo(self->playtest) : NULL;

    return demo != NULL && demo->records && demo->recording.n_steps > 0 && !self->is_decided;
}

static void store_recording(PlPlaySession *self)
{
    g_autofree char *steps = pl_recording_spell(&pl_playtest_get_demo(self->playtest)->recording);
    g_autoptr(GError) error = NULL;

    self->is_decided = TRUE;
    if (pl_look_set(self->document, _("Record Demo"), FALSE, PL_RECORDING_KEY, steps, &error))
        g_signal_emit_by_name(self, "notice", _("The title screen has a new demo"));
    else
        g_signal_emit_by_name(self, "notice", error->message);
}

void pl_play_session_keep_recording(PlPlaySession *self)
{
    g_return_if_fail(pl_play_session_is_recording(self));

    if (!has_undecided_recording(self))
        return;
    pl_playtest_stop_recording(self->playtest);
    leave(self);
    store_recording(self);
}

void pl_play_session_rescue_recording(PlPlaySession *self)
{
    if (!has_undecided_recording(self) || pl_document_is_editing(self->document))
        return;
    pl_playtest_stop_recording(self->playtest);
    set_playing(self, FALSE);
    store_recording(self);
}

void pl_play_session_discard_recording(PlPlaySession *self)
{
    g_return_if_fail(pl_play_session_is_recording(self));

    pl_playtest_stop_recording(self->playtest);
    leave(self);
    self->is_decided = TRUE;
    if (pl_playtest_get_demo(self->playtest)->frame > 0)
        g_signal_emit_by_name(self, "notice", _("Recording discarded. F7 brings it back."));
}

/* The outside emulator */

static void tell_of_failure(GObject *emulator, GAsyncResult *result, gpointer self)
{
    g_autoptr(GError) error = NULL;

    if (g_subprocess_wait_check_finish(G_SUBPROCESS(emulator), result, &error) ||
        g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    g_prefix_error(&error, _("The emulator failed: "));
    g_signal_emit_by_name(self, "notice", error->message);
}

gboolean pl_play_session_play_outside(PlPlaySession *self, const char *command)
{
    g_return_val_if_fail(self->document != NULL && command != NULL, FALSE);

    g_autofree char *words = g_strstrip(g_strdup(command));
    g_autoptr(GError) error = NULL;

    if (*words == '\0')
        return FALSE;

    g_autofree char *names = NULL;
    g_autoptr(PlGame) game = pl_game_fit_for_play(pl_document_get_game(self->document),
                                                  pl_document_get_place(self->document), &names);
    g_autoptr(GSubprocess) emulator = pl_outside_emulator_launch(game, words, &error);
    if (emulator == NULL) {
        g_signal_emit_by_name(self, "notice", error->message);
        return TRUE;
    }
    g_subprocess_wait_check_async(emulator, self->waits, tell_of_failure, self);
    g_clear_pointer(&self->left_out, g_free);
    tell_left_out(self, names);
    return TRUE;
}

/* The object */

static void follow_place(PlPlaySession *self)
{
    if (self->is_playing)
        set_playing(self, FALSE);
}

/* A level that is half edited is not played, and a failure waits for the end of the edit. */
static void follow_look(gpointer data)
{
    PlPlaySession *self = data;

    self->follow_source = 0;
    if (self->is_playing &&
        pl_playtest_can_restyle(self->playtest, pl_document_get_game(self->document)) &&
        pl_playtest_update(self->playtest, pl_document_get_game(self->document), NULL))
        set_playing(self, TRUE);
}

static void follow_edit(PlPlaySession *self)
{
    if (!self->is_playing)
        return;
    if (!pl_document_is_editing(self->document))
        pl_play_session_resume(self);
    else if (self->follow_source == 0)
        self->follow_source = g_timeout_add_once(FOLLOW_MILLISECONDS, follow_look, self);
}

void pl_play_session_set_workspace(PlPlaySession *self, PlWorkspace *workspace)
{
    if (self->document != NULL)
        g_signal_handlers_disconnect_by_data(self->document, self);
    g_set_object(&self->workspace, workspace);
    self->document = workspace != NULL ? pl_workspace_get_document(workspace) : NULL;
    if (self->document != NULL) {
        g_signal_connect_swapped(self->document, "place-changed", G_CALLBACK(follow_place), self);
        g_signal_connect_swapped(self->document, "scene-changed", G_CALLBACK(follow_edit), self);
        g_signal_connect_swapped(self->document, "history-changed", G_CALLBACK(follow_edit), self);
    }
    g_clear_pointer(&self->playtest, pl_playtest_unref);
    set_playing(self, FALSE);
}

void pl_play_session_set_options(PlPlaySession *self, PlPower power, gboolean second_quest,
                                 gboolean invincible)
{
    self->options =
        (PlStartOptions){ .power = power, .second_quest = second_quest, .invincible = invincible };
    if (self->playtest != NULL)
        pl_playtest_set_invincible(self->playtest, invincible);
}

gboolean pl_play_session_is_playing(PlPlaySession *self)
{
    return self->is_playing;
}

PlPlaytest *pl_play_session_get_playtest(PlPlaySession *self)
{
    return self->playtest;
}

PlPlaySession *pl_play_session_new(void)
{
    return g_object_new(PL_TYPE_PLAY_SESSION, NULL);
}

static void pl_play_session_finalize(GObject *object)
{
    PlPlaySession *self = PL_PLAY_SESSION(object);

    g_clear_handle_id(&self->follow_source, g_source_remove);
    g_cancellable_cancel(self->waits);
    g_object_unref(self->waits);
    g_free(self->left_out);
    if (self->document != NULL)
        g_signal_handlers_disconnect_by_data(self->document, self);
    g_clear_object(&self->workspace);
    g_clear_pointer(&self->playtest, pl_playtest_unref);
    G_OBJECT_CLASS(pl_play_session_parent_class)->finalize(object);
}

static void pl_play_session_class_init(PlPlaySessionClass *klass)
{
    GType type = PL_TYPE_PLAY_SESSION;

    G_OBJECT_CLASS(klass)->finalize = pl_play_session_finalize;
    g_signal_new("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("failed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
    g_signal_new("notice", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void pl_play_session_init(PlPlaySession *self)
{
    self->waits = g_cancellable_new();
}
