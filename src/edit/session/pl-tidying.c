#include "edit/session/pl-tidying.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-world-commands.h"
#include "game/storage/pl-space.h"

/* More would not fit into a dialog. */
#define MAX_TIDY_LINES 14

/* The key under which a document has its Work. */
#define WORK_KEY "pl-tidying"

typedef struct {
    PlSession *session;   /* weak */
    PlDocument *document; /* weak */
    PlRevision revision;  /* of its game at the start */
    PlTidy *tidy;
} Work;

static gssize count_free_bytes(PlSession *session)
{
    g_autoptr(GArray) spaces = pl_game_list_spaces(pl_session_get_game(session));
    gssize count = 0;

    for (guint i = 0; i < spaces->len; i++)
        count += g_array_index(spaces, PlSpace, i).free;
    return count;
}

/* An area that shares its bytes frees fewer than it loses. */
static void apply(PlSession *session, PlTidy *tidy)
{
    gssize before = count_free_bytes(session);
    g_autoptr(GArray) tidyings = pl_command_tidy(pl_session_get_document(session), tidy);
    g_autoptr(GString) body = g_string_new(NULL);
    guint n_bytes = MAX(count_free_bytes(session) - before, 0), n_cells = 0;

    for (guint i = 0; i < tidyings->len; i++) {
        const PlTidying *tidying = &g_array_index(tidyings, PlTidying, i);
        g_autofree char *name = pl_game_describe_area(pl_session_get_game(session), tidying->area);

        n_cells += tidying->n_cells;
        if (i < MAX_TIDY_LINES)
            g_string_append_printf(body, _("%s: %u bytes before, %u after\n"), name,
                                   tidying->before, tidying->after);
    }
    g_string_append_printf(body,
                           _("\nSome objects were removed or written anew. These areas were built "
                             "before and after, from every entrance. All %u cells are the same."),
                           n_cells);

    g_autofree char *heading =
        g_strdup_printf(ngettext("%u Byte Won Back", "%u Bytes Won Back", n_bytes), n_bytes);
    if (tidyings->len > 0)
        pl_session_tell(session, heading, body->str);
    else
        pl_workspace_notice(pl_session_get_workspace(session), _("There is nothing to tidy"));
}

static void run(GTask *task, gpointer source, gpointer tidy, GCancellable *cancellable)
{
    pl_tidy_rewrite(tidy);
    g_task_return_boolean(task, TRUE);
}

static void conclude(const Work *work)
{
    if (pl_document_is_editing(work->document) ||
        pl_game_get_revision(pl_document_get_game(work->document)) != work->revision)
        pl_workspace_notice(pl_session_get_workspace(work->session),
                            _("Nothing was tidied, because the game changed meanwhile"));
    else
        apply(work->session, work->tidy);
}

static void finish(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Work *work = data;

    if (work->document != NULL) {
        g_object_set_data(G_OBJECT(work->document), WORK_KEY, NULL);
        if (work->session != NULL && pl_session_get_document(work->session) == work->document)
            conclude(work);
    }
    g_clear_weak_pointer(&work->session);
    g_clear_weak_pointer(&work->document);
    pl_tidy_free(work->tidy);
}

void pl_tidying_start(PlSession *session)
{
    PlDocument *document = pl_session_get_document(session);
    const PlGame *game = pl_document_get_game(document);

    if (g_object_get_data(G_OBJECT(document), WORK_KEY) != NULL)
        return;

    Work *work = g_new(Work, 1);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, work);

    *work = (Work){ .revision = pl_game_get_revision(game), .tidy = pl_tidy_new(game) };
    g_set_weak_pointer(&work->session, session);
    g_set_weak_pointer(&work->document, document);
    g_object_set_data(G_OBJECT(document), WORK_KEY, work);
    pl_workspace_notice(pl_session_get_workspace(session), _("Tidying…"));
    g_task_set_task_data(task, work->tidy, NULL);
    g_task_run_in_thread(task, run);
}
