#include "edit/session/pl-asset-actions.h"

#include <glib/gi18n.h>

#include "edit/look/pl-assets.h"
#include "edit/session/pl-opening.h"
#include "edit/session/pl-transfer.h"
#include "rom/pl-file.h"

/* Exporting */

static void output_chosen(gpointer session, const PlAnswer *answer, gpointer asset)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *name = pl_file_get_display_name(answer->file);
    g_autoptr(GBytes) contents = pl_asset_export(asset, pl_session_get_game(session), name, &error);

    pl_transfer_export(session, answer->file, contents, error);
}

static void export_action(GSimpleAction *action, GVariant *form, gpointer session)
{
    g_auto(GStrv) words = g_strsplit(g_variant_get_string(form, NULL), ".", 2);
    const PlAsset *asset = words[0] != NULL ? pl_asset_find(words[0]) : NULL;

    g_return_if_fail(asset != NULL && words[1] != NULL);

    g_autofree char *stem = pl_document_file_get_stem(pl_session_get_file(session));
    g_autofree char *name = g_strdup_printf("%s-%s.%s", stem, asset->name, words[1]);
    pl_session_choose_file(session, (PlFileRequest){ _("Export"), .name = name },
                           (PlReply){ output_chosen, session, (gpointer)asset });
}

/* Importing */

typedef struct {
    const PlAsset *asset;
    GFile *zip; /* owned */
} Import;

static void free_import(gpointer data)
{
    Import *import = data;

    g_object_unref(import->zip);
    g_free(import);
}

void pl_asset_actions_commit(PlSession *session, PlGame *game, const char *name, GString *notes)
{
    PlDocument *document = pl_session_get_document(session);
    g_autofree char *done = pl_game_equal(game, pl_session_get_game(session))
                                ? g_strdup_printf(_("“%s” changes nothing"), name)
                                : g_strdup_printf(_("Imported “%s”"), name);

    pl_game_swap(pl_document_begin_edit(document, _("Import")), game);
    pl_document_commit(document);
    if (notes->len > 0)
        pl_session_tell(session, done, g_strchomp(notes->str));
    else
        pl_session_say(session, "%s", done);
}

/* Returns: whether @file is dealt with; if not, it is a zip of which an @entry must be chosen */
static gboolean load(PlSession *session, const PlAsset *asset, GFile *file, const char *entry)
{
    g_autoptr(PlGame) game = pl_game_copy(pl_session_get_game(session));
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *name = pl_file_get_display_name(file);

    if (!pl_asset_load(asset, game, file, entry, notes, &error)) {
        if (g_error_matches(error, PL_ROM_ERROR, PL_ROM_ERROR_AMBIGUOUS) && entry == NULL)
            return FALSE;
        pl_session_tell(session, _("Could Not Import"), error->message);
        return TRUE;
    }

    pl_asset_actions_commit(session, game, name, notes);
    return TRUE;
}

static void entry_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    const Import *import = data;

    if (answer->choice != NULL)
        load(session, import->asset, import->zip, answer->choice->title);
}

static void input_chosen(gpointer session, const PlAnswer *answer, gpointer asset)
{
    if (load(session, asset, answer->file, NULL))
        return;

    Import *import = g_memdup2(&(Import){ asset, g_object_ref(answer->file) }, sizeof *import);
    pl_opening_choose_entry(session, answer->file, PL_WANT_ROM,
                            (PlReply){ entry_chosen, session, import, free_import });
}

static void import_action(GSimpleAction *action, GVariant *name, gpointer session)
{
    const PlAsset *asset = pl_asset_find(g_variant_get_string(name, NULL));

    g_return_if_fail(asset != NULL);

    PlFileType type = { pl_game_get_part(pl_session_get_game(session), asset->part)->label };
    for (guint i = 0; asset->forms[i].suffix != NULL; i++)
        type.suffixes[i] = asset->forms[i].suffix;
    pl_session_choose_file(session, (PlFileRequest){ _("Import"), &type },
                           (PlReply){ input_chosen, session, (gpointer)asset });
}

static void take_action(GSimpleAction *action, GVariant *name, gpointer session)
{
    const PlAsset *asset = pl_asset_find(g_variant_get_string(name, NULL));

    g_return_if_fail(asset != NULL);

    pl_session_choose_file(session,
                           (PlFileRequest){ _("Take from Another ROM"), &pl_rom_file_type },
                           (PlReply){ input_chosen, session, (gpointer)asset });
}

/* Actions */

static void update_actions(PlSession *session)
{
    pl_session_enable(session, pl_session_get_document(session) != NULL, "export-asset",
                      "import-asset", "take-asset", NULL);
}

void pl_asset_actions_attach(PlSession *session)
{
    static const GActionEntry actions[] = {
        { "export-asset", export_action, "s" },
        { "import-asset", import_action, "s" },
        { "take-asset", take_action, "s" },
    };

    pl_session_add_actions(session, actions, G_N_ELEMENTS(actions), session);
    g_signal_connect(session, "document-changed", G_CALLBACK(update_actions), NULL);
    update_actions(session);
}
