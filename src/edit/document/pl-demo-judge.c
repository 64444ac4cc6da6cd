#include "edit/document/pl-demo-judge.h"

#include <gio/gio.h>

#define PAUSE_MILLISECONDS 200

struct _PlDemoJudge {
    GObject parent_instance;
    PlDocument *document;   /* owned */
    PlDemoVerdict *verdict; /* owned; nullable */
    PlDemoVerdict *opened;  /* the same, on the game as it was opened, once a problem asks for it */
    GCancellable *playing;  /* owned; while the thread runs */
    guint pause;
};

G_DEFINE_FINAL_TYPE(PlDemoJudge, pl_demo_judge, G_TYPE_OBJECT)

/* All that the thread touches. */
typedef struct {
    PlGame *game;
    PlGame *opened_game; /* NULL if there is a verdict on that */
    PlDemoVerdict *verdict, *opened;
} Job;

static void job_free(gpointer data)
{
    Job *job = data;

    pl_game_free(job->game);
    pl_game_free(job->opened_game);
    g_clear_pointer(&job->verdict, pl_demo_verdict_unref);
    g_clear_pointer(&job->opened, pl_demo_verdict_unref);
    g_free(job);
}

static void play(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;

    job->verdict = pl_demo_verdict_new(job->game);
    if (job->opened_game != NULL && pl_demo_verdict_holds(job->verdict, job->opened_game))
        job->opened = pl_demo_verdict_ref(job->verdict);
    else if (job->opened_game != NULL && pl_demo_verdict_is_problem(job->verdict))
        job->opened = pl_demo_verdict_new(job->opened_game);
    g_task_return_boolean(task, TRUE);
}

static void take_verdict(GObject *source, GAsyncResult *result, gpointer data)
{
    PlDemoJudge *self = data;
    Job *job = g_task_get_task_data(G_TASK(result));

    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return; /* the judge is gone */
    g_clear_object(&self->playing);
    g_clear_pointer(&self->verdict, pl_demo_verdict_unref);
    self->verdict = g_steal_pointer(&job->verdict);
    if (self->opened == NULL)
        self->opened = g_steal_pointer(&job->opened);
    g_signal_emit_by_name(self, "changed");
}

static void start_playing(PlDemoJudge *self)
{
    Job *job = g_new0(Job, 1);

    job->game = pl_game_copy(pl_document_get_game(self->document));
    if (self->opened == NULL)
        job->opened_game = pl_game_copy(pl_document_get_opened_game(self->document));
    self->playing = g_cancellable_new();

    g_autoptr(GTask) task = g_task_new(NULL, self->playing, take_verdict, self);
    g_task_set_task_data(task, job, job_free);
    g_task_run_in_thread(task, play);
    g_signal_emit_by_name(self, "changed");
}

static gboolean end_pause(gpointer data)
{
    PlDemoJudge *self = data;

    if (pl_document_is_editing(self->document) || pl_demo_judge_is_busy(self))
        return G_SOURCE_CONTINUE;
    self->pause = 0;
    if (self->verdict == NULL ||
        !pl_demo_verdict_holds(self->verdict, pl_document_get_game(self->document)))
        start_playing(self);
    return G_SOURCE_REMOVE;
}

static void begin_pause(PlDemoJudge *self)
{
    g_clear_handle_id(&self->pause, g_source_remove);
    self->pause = g_timeout_add(PAUSE_MILLISECONDS, end_pause, self);
}

PlDemoJudge *pl_demo_judge_new(PlDocument *document)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(document), NULL);

    PlDemoJudge *self = g_object_new(PL_TYPE_DEMO_JUDGE, NULL);

    self->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(begin_pause), self, G_CONNECT_SWAPPED);
    begin_pause(self);
    return self;
}

PlDemoVerdict *pl_demo_judge_get_verdict(PlDemoJudge *self)
{
    return self->verdict;
}

gboolean pl_demo_judge_is_old_problem(PlDemoJudge *self)
{
    return pl_demo_verdicts_agree(self->verdict, self->opened);
}

gboolean pl_demo_judge_is_busy(PlDemoJudge *self)
{
    return self->playing != NULL;
}

static void pl_demo_judge_finalize(GObject *object)
{
    PlDemoJudge *self = PL_DEMO_JUDGE(object);

    g_clear_handle_id(&self->pause, g_source_remove);
    g_cancellable_cancel(self->playing);
    g_clear_object(&self->playing);
    g_clear_pointer(&self->verdict, pl_demo_verdict_unref);
    g_clear_pointer(&self->opened, pl_demo_verdict_unref);
    g_object_unref(self->document);
    G_OBJECT_CLASS(pl_demo_judge_parent_class)->finalize(object);
}

static void pl_demo_judge_class_init(PlDemoJudgeClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pl_demo_judge_finalize;
    g_signal_new("changed", PL_TYPE_DEMO_JUDGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void pl_demo_judge_init(PlDemoJudge *self)
{
}
