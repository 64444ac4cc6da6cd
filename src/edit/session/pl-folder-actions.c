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

static void export_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlUnpacking) unpacking =
        pl_unpacking_new(pl_session_get_game(session), answer->file, &error);
    g_autofree char *losses = unpacking != NULL ? list_losses(unpacking) : NULL;

    if (unpacking == NULL)
        pl_session_tell(session, _("Could Not Export"), error->message);
    else if (losses != NULL)
        ask_to_update(session, g_steal_pointer(&unpacking), losses);
    else
        write_folder(session, unpacking);
}

static void export_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    pl_session_choose_file(session, (PlFileRequest){ _("Export Folder"), .is_folder = TRUE },
                           (PlReply){ export_chosen, session });
}

/* Importing */

static void import_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    PlDocument *document = pl_session_get_document(session);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlPacking) packing =
        pl_packing_new(pl_document_get_game(document), answer->file, &error);

    if (packing == NULL) {
        pl_session_tell(session, _("Could Not Import"), error->message);
        return;
    }
    if (pl_game_equal(packing->game, pl_document_get_game(document))) {
        conclude(session, _("The game has all that is in the folder already"),
                 _("Nothing Has Changed"), packing->notes);
        return;
    }
    pl_document_set_selection(document, NULL, 0);
    pl_document_replace_game(document, g_steal_pointer(&packing->game), _("Import Folder"));
    conclude(session, _("Folder imported"), _("Folder Imported"), packing->notes);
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
