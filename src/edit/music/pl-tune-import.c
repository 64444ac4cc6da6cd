#include "edit/music/pl-tune-import.h"

#include "game/io/pl-tune-room.h"
#include "level/model/pl-language.h"
#include "music/model/pl-notes.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    PlArrangement *arrangement; /* nullable */
    PlMusicSpace space;
    GError *problem; /* nullable */
} Result;

/* All but the import is the thread's until it is done. */
typedef struct {
    PlTuneImport *import; /* %NULL once that is gone and has left its file to the job */
    PlMidi *midi;
    PlMusic *music; /* nullable */
    PlTuneId id;
    PlArrangerChoices choices;
    Result result;
} Job;

struct _PlTuneImport {
    GObject parent_instance;
    PlDocument *document;
    PlMidi *midi;
    PlKit kit;
    PlArrangerChoices choices;

    Job *job;          /* nullable */
    gboolean is_stale; /* something has changed since that began */
    Result result;
    PlArrangement *before; /* nullable */
};

G_DEFINE_FINAL_TYPE(PlTuneImport, pl_tune_import, G_TYPE_OBJECT)

static guint started_signal, arranged_signal;

static void clear_result(Result *result)
{
    g_clear_pointer(&result->arrangement, pl_arrangement_free);
    g_clear_error(&result->problem);
}

/* On the thread */

static guint measure_others(const Job *job)
{
    g_autoptr(PlTune) silent = pl_tune_new_silent(pl_music_get_kit(job->music, job->id));
    guint own = pl_music_measure_pattern(job->music, job->id, pl_tune_get_pattern(silent, 0));
    PlMusicSpace space = { 0 };

    pl_music_measure(job->music, job->id, silent, &space, NULL);
    return space.used - MIN(space.used, own);
}

static char *describe_excess(const Job *job, PlMusicSpace pool)
{
    if (pl_tune_id_is_extra(job->id))
        return g_strdup(job->result.arrangement->shortage);

    const char *suggestion = pl_game_suggest_tune_room(pl_music_get_game(job->music));
    GString *text = g_string_new(NULL);

    g_string_printf(
        text,
        ngettext("It is %u byte too large. Take fewer bars or silence a voice. For more "
                 "room, cancel and then shorten or clear other tunes.",
                 "It is %u bytes too large. Take fewer bars or silence a voice. For more "
                 "room, cancel and then shorten or clear other tunes.",
                 pool.used - pool.size),
        pool.used - pool.size);
    if (suggestion != NULL)
        pl_phrase_add_sentence(text, suggestion);
    return g_string_free(text, FALSE);
}

static void measure(const Job *job, Result *result)
{
    PlMusicSpace pool = result->arrangement->space;
    guint others = MIN(measure_others(job), MIN(pool.used, pool.size));

    result->space = (PlMusicSpace){ pool.size - others, pool.used - others };
    if (pool.used <= pool.size) {
        pl_music_measure(job->music, job->id, result->arrangement->tune, &pool, &result->problem);
        return;
    }

    g_autofree char *excess = describe_excess(job, pool);
    pl_music_fail(&result->problem, PL_MUSIC_ERROR_NO_ROOM, "%s", excess);
}

static void arrange(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    Result *result = &job->result;

    if (job->music != NULL)
        result->arrangement =
            pl_arrange_midi(job->midi, job->music, job->id, &job->choices, &result->problem);
    if (result->arrangement != NULL)
        measure(job, result);
    g_task_return_boolean(task, TRUE);
}

/* Jobs. There is one at a time, so a held key does not pile them up. */

static void request(PlTuneImport *self);

static void take_result(PlTuneImport *self, Result *result)
{
    pl_arrangement_free(self->before);
    self->before = g_steal_pointer(&self->result.arrangement);
    clear_result(&self->result);
    self->result = *result;
    *result = (Result){ 0 };
    g_signal_emit(self, arranged_signal, 0);
}

static void finish(GObject *source, GAsyncResult *task, gpointer data)
{
    g_autofree Job *job = data;
    PlTuneImport *self = job->import;

    if (self == NULL) {
        pl_midi_free(job->midi);
    } else {
        self->job = NULL;
        if (self->is_stale)
            request(self);
        else
            take_result(self, &job->result);
    }
    clear_result(&job->result);
    g_clear_pointer(&job->music, pl_music_free);
}

static void request(PlTuneImport *self)
{
    self->is_stale = self->job != NULL;
    if (self->is_stale)
        return;

    Job *job = g_new(Job, 1);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, job);

    *job = (Job){ self, self->midi, NULL, self->kit.id, self->choices };
    job->music = pl_music_new(pl_document_get_game(self->document), &job->result.problem);
    self->job = job;
    g_task_set_task_data(task, job, NULL);
    g_task_run_in_thread(task, arrange);
    g_signal_emit(self, started_signal, 0);
}

/* The object */

static void pl_tune_import_finalize(GObject *object)
{
    PlTuneImport *self = PL_TUNE_IMPORT(object);

    if (self->job != NULL)
        self->job->import = NULL;
    else
        pl_midi_free(self->midi);
    clear_result(&self->result);
    pl_arrangement_free(self->before);
    g_object_unref(self->document);
    G_OBJECT_CLASS(pl_tune_import_parent_class)->finalize(object);
}

static void pl_tune_import_class_init(PlTuneImportClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pl_tune_import_finalize;
    started_signal = g_signal_new("started", PL_TYPE_TUNE_IMPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    arranged_signal = g_signal_new("arranged", PL_TYPE_TUNE_IMPORT, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
}

static void pl_tune_import_init(PlTuneImport *self)
{
    self->choices = pl_arranger_choices_default();
}

PlTuneImport *pl_tune_import_new(PlDocument *document, PlTuneId id, PlMidi *file, GError **error)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(document), NULL);

    g_autoptr(PlMidi) midi = file;
    g_autoptr(PlMusic) music = pl_music_new(pl_document_get_game(document), error);

    if (music == NULL)
        return NULL;
    if (midi->parts->len == 0) {
        pl_music_fail(error, PL_MUSIC_ERROR_INVALID, _("This MIDI file has no notes."));
        return NULL;
    }

    PlTuneImport *self = g_object_new(PL_TYPE_TUNE_IMPORT, NULL);
    self->document = g_object_ref(document);
    self->midi = g_steal_pointer(&midi);
    self->kit = *pl_music_get_kit(music, id);
    g_signal_connect_object(document, "changed", G_CALLBACK(request), self, G_CONNECT_SWAPPED);
    request(self);
    return self;
}

const PlMidi *pl_tune_import_get_midi(PlTuneImport *self)
{
    return self->midi;
}

const PlKit *pl_tune_import_get_kit(PlTuneImport *self)
{
    return &self->kit;
}

const PlArrangerChoices *pl_tune_import_get_choices(PlTuneImport *self)
{
    return &self->choices;
}

void pl_tune_import_set_choices(PlTuneImport *self, const PlArrangerChoices *choices)
{
    PlArrangerChoices wanted = *choices;

    if (wanted.last_bar != PL_AUTOMATIC && wanted.first_bar > wanted.last_bar) {
        if (wanted.first_bar != self->choices.first_bar)
            wanted.last_bar = wanted.first_bar;
        else
            wanted.first_bar = wanted.last_bar;
    }
    if (memcmp(&wanted, &self->choices, sizeof wanted) == 0)
        return;
    self->choices = wanted;
    request(self);
}

gboolean pl_tune_import_is_busy(PlTuneImport *self)
{
    return self->job != NULL;
}

const PlArrangement *pl_tune_import_get_arrangement(PlTuneImport *self)
{
    return self->result.arrangement;
}

PlMusicSpace pl_tune_import_get_space(PlTuneImport *self)
{
    return self->result.space;
}

const char *pl_tune_import_get_problem(PlTuneImport *self)
{
    return self->result.problem != NULL ? self->result.problem->message : NULL;
}

guint pl_tune_import_follow_frame(PlTuneImport *self, guint frame)
{
    const PlArrangement *now = self->result.arrangement, *before = self->before;

    if (now == NULL || before == NULL)
        return 0;

    double rate = self->kit.frame_rate;
    double in_file = before->start_seconds + frame / rate / before->stretch;
    double place = round((in_file - now->start_seconds) * now->stretch * rate);
    guint end = pl_tune_find_start(now->tune, now->tune->order->len, PL_SPEED_USUAL);

    return place > 0 && place < end ? (guint)place : 0;
}

PlJukebox *pl_tune_import_new_jukebox(PlTuneImport *self, GError **error)
{
    g_return_val_if_fail(self->result.arrangement != NULL, NULL);

    return pl_jukebox_new_for_tune(pl_document_get_game(self->document), self->kit.id,
                                   self->result.arrangement->tune, PL_SPEED_USUAL, error);
}

gboolean pl_tune_import_apply(PlTuneImport *self, GError **error)
{
    g_return_val_if_fail(!pl_tune_import_is_busy(self), FALSE);

    if (self->result.problem != NULL) {
        g_propagate_error(error, g_error_copy(self->result.problem));
        return FALSE;
    }

    g_autoptr(PlGame) game = pl_game_copy(pl_document_get_game(self->document));
    if (!pl_game_put_tune(game, self->kit.id, self->result.arrangement->tune, error))
        return FALSE;
    g_signal_handlers_block_by_func(self->document, request, self);
    pl_document_replace_game(self->document, g_steal_pointer(&game), _("Import Tune"));
    g_signal_handlers_unblock_by_func(self->document, request, self);
    return TRUE;
}
