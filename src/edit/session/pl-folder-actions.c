#include "edit/session/pl-folder-actions.h"

#include <glib/gi18n.h>

#include "edit/folder/pl-packing.h"
#include "edit/folder/pl-unpacking.h"
#include "level/model/pl-language.h"
#include "rom/pl-file.h"

/* More would not fit into a dialog. */
#define MAX_NAMED_FILES 8

/* Says @done in passing or, if there are @notes, shows them under @heading. */
static void conclude(PlSession *session, const char *done, const char *heading,
                     const GString *notes)
{
    g_autofree char *body = g_strchomp(g_strdup(notes->str));

    if (notes->len > 0)
        pl_session_tell(session, heading, body);
    else
        pl_session_say(session, "%s", done);
}

/* A folder is compared with the game on a thread, since that looks at every byte of the ROM. */

typedef struct Job Job;
typedef void JobFunc(Job *job);

struct Job {
    PlSession *session;   /* weak */
    PlDocument *document; /* weak */
    PlGame *game;         /* a copy */
    GFile *folder;
    JobFunc *work, *finish;
    PlUnpacking *unpacking;
    PlPacking *packing;
    GError *error;
};

static void work(GTask *task, gpointer source, gpointer job, GCancellable *cancellable)
{
    ((Job *)job)->work(job);
    g_task_return_boolean(task, TRUE);
}

static void finish(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Job *job = data;

    if (job->session != NULL)
        job->finish(job);
    g_clear_weak_pointer(&job->session);
    g_clear_weak_pointer(&job->document);
    pl_game_free(job->game);
    g_object_unref(job->folder);
    g_clear_pointer(&job->unpacking, pl_unpacking_free);
    g_clear_pointer(&job->packing, pl_packing_free);
    g_clear_error(&job->error);
}

static void start(PlSession *session, GFile *folder, JobFunc *its_work, JobFunc *its_finish)
{
    Job *job = g_new(Job, 1);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, job);

    *job = (Job){ .game = pl_game_copy(pl_session_get_game(session)),
                  .folder = g_object_ref(folder),
                  .work = its_work,
                  .finish = its_finish };
    g_set_weak_pointer(&job->session, session);
    g_set_weak_pointer(&job->document, pl_session_get_document(session));
    g_task_set_task_data(task, job, NULL);
    g_task_run_in_thread(task, work);
}

/* Exporting */

static void write_folder(PlSession *session, const PlUnpacking *unpacking)
{
    g_autofree char *name = pl_file_get_display_name(unpacking->folder);
    g_autofree char *done = g_strdup_printf(_("Exported “%s”"), name);
    g_autoptr(GError) error = NULL;

    if (pl_unpacking_write(unpacking, &error))
        conclude(session, done, done, unpacking->notes);
    else
        pl_session_tell(session, _("Could Not Export"), error->message);
}

static void update_answered(gpointer session, const PlAnswer *answer, gpointer unpacking)
{
    if (pl_answer_is(answer, "update"))
        write_folder(session, unpacking);
}

/* Returns: (transfer full) (nullable): the names of the files whose contents would be lost */
static char *list_losses(const PlUnpacking *unpacking)
{
    GString *names = g_string_new(NULL);
    guint count = 0;

    for (guint i = 0; i < unpacking->files->len; i++) {
        const PlUnpackedFile *file = &g_array_index(unpacking->files, PlUnpackedFile, i);
        gboolean is_lost = file->fate == PL_FILE_REPLACED || file->fate == PL_FILE_REMOVED;

        count += is_lost;
        if (is_lost && count <= MAX_NAMED_FILES + 1)
            pl_phrase_add_item(names, count <= MAX_NAMED_FILES ? file->name : "…");
    }
    return g_string_free(names, count == 0);
}

/* Takes @unpacking. */
static void ask_to_update(PlSession *session, PlUnpacking *unpacking, const char *losses)
{
    g_autofree char *body =
        g_strdup_printf(_("These files are replaced or removed: %s.\n\nIf they hold changes that "
                          "this game lacks, import the folder first."),
                        losses);
    PlQuestion question = {
        _("Update the Folder?"),
        body,
        { { "cancel", _("_Cancel") }, { "update", _("_Update"), PL_RESPONSE_SUGGESTED } },
    };

    pl_session_ask(
        session, &question,
        (PlReply){ update_answered, session, unpacking, (GDestroyNotify)pl_unpacking_free });
}

static void plan_export(Job *job)
{
    job->unpacking = pl_unpacking_new(job->game, job->folder, &job->error);
}

static void finish_export(Job *job)
{
    g_autofree char *losses = job->unpacking != NULL ? list_losses(job->unpacking) : NULL;

    if (job->unpacking == NULL)
        pl_session_tell(job->session, _("Could Not Export"), job->error->message);
    else if (losses != NULL)
        ask_to_update(job->session, g_steal_pointer(&job->unpacking), losses);
    else
        write_folder(job->session, job->unpacking);
}

static void export_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    start(session, answer->file, plan_export, finish_export);
}

static void export_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    pl_session_choose_file(session, (PlFileRequest){ _("Export Folder"), .is_folder = TRUE },
                           (PlReply){ export_chosen, session });
}

/* Importing */

static void build_import(Job *job)
{
    job->packing = pl_packing_new(job->game, job->folder, &job->error);
}

static void finish_import(Job *job)
{
    PlSession *session = job->session;
    PlDocument *document = job->document;

    if (document == NULL || document != pl_session_get_document(session))
        return;
    if (job->packing == NULL) {
        pl_session_tell(session, _("Could Not Import"), job->error->message);
    } else if (pl_document_is_editing(document) ||
               !pl_game_equal(job->game, pl_document_get_game(document))) {
        pl_session_tell(session, _("Could Not Import"),
                        _("The game changed while the folder was being read. Try again."));
    } else if (pl_game_equal(job->packing->game, job->game)) {
        conclude(session, _("The game has all that is in the folder already"),
                 _("Nothing Has Changed"), job->packing->notes);
    } else {
        pl_document_set_selection(document, NULL, 0);
        pl_document_replace_game(document, g_steal_pointer(&job->packing->game),
                                 _("Import Folder"));
        conclude(session, _("Folder imported"), _("Folder Imported"), job->packing->notes);
    }
}

static void import_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    start(session, answer->file, build_import, finish_import);
}

static void import_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    pl_session_choose_file(session, (PlFileRequest){ _("Import Folder"), .is_folder = TRUE },
                           (PlReply){ import_chosen, session });
}

/* Actions */

static void update_actions(PlSession *session)
{
    pl_session_enable(session, pl_session_get_document(session) != NULL, "export-folder",
                      "import-folder", NULL);
}

void pl_folder_actions_attach(PlSession *session)
{
    static const GActionEntry actions[] = {
        { "export-folder", export_action },
        { "import-folder", import_action },
    };

    pl_session_add_actions(session, actions, G_N_ELEMENTS(actions), session);
    g_signal_connect(session, "document-changed", G_CALLBACK(update_actions), NULL);
    update_actions(session);
}
