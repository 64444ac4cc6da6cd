#include "edit/session/pl-tidying.h"

#include <glib/gi18n.h>

#include "game/build/pl-tidy.h"
#include "game/storage/pl-space.h"

/* More would not fit into a dialog. */
#define MAX_TIDY_LINES 14

/* The key under which a document has the GCancellable of its latest run. */
#define RUN_KEY "pl-tidying"

typedef struct {
    PlSession *session;   /* weak */
    PlDocument *document; /* weak */
    PlGame *game;         /* a copy, which is the thread's until it is done */
} Run;

static gssize count_free_bytes(const PlGame *game)
{
    g_autoptr(GArray) spaces = pl_game_list_spaces(game);
    gssize count = 0;

    for (guint i = 0; i < spaces->len; i++)
        count += g_array_index(spaces, PlSpace, i).free;
    return count;
}

static char *describe(const PlGame *game, const GArray *tidyings)
{
    GString *body = g_string_new(NULL);
    guint n_cells = 0, n_more = tidyings->len - MIN(tidyings->len, MAX_TIDY_LINES);

    for (guint i = 0; i < tidyings->len; i++) {
        const PlTidying *tidying = &g_array_index(tidyings, PlTidying, i);
        g_autofree char *name = pl_game_describe_area(game, tidying->area);

        n_cells += tidying->n_cells;
        if (i < MAX_TIDY_LINES)
            g_string_append_printf(body, _("%s: %u bytes before, %u after\n"), name,
                                   tidying->before, tidying->after);
    }
    if (n_more > 0)
        g_string_append_printf(body, ngettext("and %u more area\n", "and %u more areas\n", n_more),
                               n_more);
    g_string_append_printf(body,
                           _("\nSome objects were removed or written anew. These areas were built "
                             "before and after, from every entrance. All %u cells are the same."),
                           n_cells);
    return g_string_free(body, FALSE);
}

/* Takes @tidied. An area that shares its bytes frees fewer than it loses. */
static void apply(PlSession *session, PlGame *tidied, const GArray *tidyings)
{
    gssize won = count_free_bytes(tidied) - count_free_bytes(pl_session_get_game(session));
    guint n_bytes = MAX(won, 0);
    g_autofree char *body = describe(tidied, tidyings);
    g_autofree char *heading =
        g_strdup_printf(ngettext("%u Byte Won Back", "%u Bytes Won Back", n_bytes), n_bytes);

    pl_document_replace_game(pl_session_get_document(session), tidied, _("Tidy"));
    pl_session_tell(session, heading, body);
}

static void tidy(GTask *task, gpointer source, gpointer game, GCancellable *cancellable)
{
    g_task_return_pointer(task, pl_game_tidy(game, cancellable), (GDestroyNotify)g_array_unref);
}

static void conclude(Run *run, GTask *task)
{
    g_autoptr(GArray) tidyings = g_task_propagate_pointer(task, NULL); /* none if cancelled */
    PlWorkspace *workspace = pl_session_get_workspace(run->session);

    g_object_set_data(G_OBJECT(run->document), RUN_KEY, NULL);
    if (tidyings == NULL || pl_document_is_editing(run->document))
        pl_workspace_notice(workspace, _("Nothing was tidied, because the game changed meanwhile"));
    else if (tidyings->len == 0)
        pl_workspace_notice(workspace, _("There is nothing to tidy"));
    else
        apply(run->session, g_steal_pointer(&run->game), tidyings);
}

static GCancellable *get_latest(PlDocument *document)
{
    return g_object_get_data(G_OBJECT(document), RUN_KEY);
}

static void finish(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Run *run = data;

    if (run->session != NULL && run->document != NULL &&
        pl_session_get_document(run->session) == run->document &&
        get_latest(run->document) == g_task_get_cancellable(G_TASK(result)))
        conclude(run, G_TASK(result));
    g_clear_weak_pointer(&run->session);
    g_clear_weak_pointer(&run->document);
    pl_game_free(run->game);
}

static void stop(gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
    g_object_unref(cancellable);
}

void pl_tidying_start(PlSession *session)
{
    PlDocument *document = pl_session_get_document(session);

    if (get_latest(document) != NULL && !g_cancellable_is_cancelled(get_latest(document)))
        return;

    Run *run = g_new(Run, 1);
    GCancellable *cancellable = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, finish, run);

    *run = (Run){ .game = pl_game_copy(pl_document_get_game(document)) };
    g_set_weak_pointer(&run->session, session);
    g_set_weak_pointer(&run->document, document);
    g_object_set_data_full(G_OBJECT(document), RUN_KEY, cancellable, stop);
    g_signal_connect_object(document, "changed", G_CALLBACK(g_cancellable_cancel), cancellable,
                            G_CONNECT_SWAPPED);
    pl_workspace_notice(pl_session_get_workspace(session), _("Tidying…"));
    g_task_set_task_data(task, run->game, NULL);
    g_task_run_in_thread(task, tidy);
}
