#include "edit/session/pl-piece-actions.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-commands.h"
#include "edit/pieces/pl-piece-commands.h"
#include "edit/pieces/pl-stamps.h"
#include "edit/session/pl-advice.h"
#include "game/io/pl-expand.h"

/* Placing */

static void place_action(GSimpleAction *action, GVariant *cell, gpointer session)
{
    int column, row;

    g_variant_get(cell, "(ii)", &column, &row);
    pl_command_place_piece(pl_session_get_workspace(session), column, row);
}

static void tell_refusal(PlSession *session, const GError *refusal, int column, int row)
{
    g_autofree char *again = g_strdup_printf("place-piece((%d,%d))", column, row);

    if (pl_refusal_is_for_room(refusal) && pl_game_can_expand(pl_session_get_game(session)))
        pl_advice_offer_expansion(session, refusal->message, again);
    else
        pl_session_tell(session, _("Nothing Was Changed"), refusal->message);
}

/* Naming a stamp */

/** A new stamp has only its clip so far. */
typedef struct {
    char *clip;
    PlPiece *stamp;
} Naming;

static void naming_free(gpointer data)
{
    Naming *naming = data;

    g_free(naming->clip);
    g_clear_pointer(&naming->stamp, pl_piece_unref);
    g_free(naming);
}

static void ask_name(PlSession *session, const Naming *naming, const char *name, const char *fault,
                     PlAnswerFunc answered)
{
    gboolean is_new = naming->stamp == NULL;
    Naming copy = { g_strdup(naming->clip), is_new ? NULL : pl_piece_ref(naming->stamp) };
    PlQuestion question = {
        is_new ? _("Keep as Stamp") : _("Rename Stamp"),
        fault != NULL ? fault : _("Stamps are listed under Pieces, for every ROM."),
        { { "cancel", _("_Cancel") },
          { "accept", is_new ? _("_Keep") : _("_Rename"), PL_RESPONSE_SUGGESTED } },
        .text = name,
    };

    pl_session_ask(session, &question,
                   (PlReply){ answered, session, g_memdup2(&copy, sizeof copy), naming_free });
}

static void name_answered(gpointer session, const PlAnswer *answer, gpointer data)
{
    const Naming *naming = data;
    g_autoptr(GError) error = NULL;

    if (!pl_answer_is(answer, "accept"))
        return;

    g_autoptr(PlPiece) stamp =
        naming->stamp == NULL
            ? pl_stamps_keep(pl_stamps_get(), answer->text, naming->clip, &error)
            : pl_stamps_rename(pl_stamps_get(), naming->stamp, answer->text, &error);
    if (stamp == NULL) {
        ask_name(session, naming, answer->text, error->message, name_answered);
    } else if (pl_session_get_workspace(session) != NULL) {
        pl_workspace_set_piece(pl_session_get_workspace(session), stamp);
        pl_session_activate(session, "show-panel::pieces");
    }
}

static void keep_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    g_autofree char *clip = pl_command_copy(pl_session_get_document(session));
    g_autofree char *name = pl_stamps_suggest_name(pl_stamps_get());

    ask_name(session, &(Naming){ clip }, name, NULL, name_answered);
}

/* Returns: (nullable): the stamp in hand */
static const PlPiece *get_stamp(PlSession *session)
{
    PlWorkspace *workspace = pl_session_get_workspace(session);
    const PlPiece *piece = workspace != NULL ? pl_workspace_get_piece(workspace) : NULL;

    return piece != NULL && piece->kind == PL_PIECE_STAMP ? piece : NULL;
}

static void rename_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    g_autoptr(PlPiece) stamp = pl_piece_ref(get_stamp(session));

    ask_name(session, &(Naming){ .stamp = stamp }, stamp->name, NULL, name_answered);
}

/* Deleting, and undoing */

static void delete_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    g_autoptr(PlPiece) stamp = pl_piece_ref(get_stamp(session));
    g_autofree char *text = g_strdup_printf(_("The stamp “%s” is deleted"), stamp->name);
    g_autoptr(GError) error = NULL;

    if (!pl_stamps_delete(pl_stamps_get(), stamp, &error)) {
        pl_session_tell(session, _("Nothing Was Changed"), error->message);
        return;
    }
    pl_workspace_set_brush(pl_session_get_workspace(session), NULL);
    pl_session_notify(session, &(PlNotice){ text, PL_TOPIC_EDIT, _("_Undo"), "win.undo-stamp" });
}

static void undo_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    g_autoptr(PlPiece) stamp = pl_piece_ref(pl_stamps_peek_undo(pl_stamps_get()));
    g_autoptr(GError) error = NULL;

    if (!pl_stamps_undo(pl_stamps_get(), &error)) {
        pl_session_tell(session, _("Nothing Was Changed"), error->message);
        return;
    }
    pl_session_notify(session, &(PlNotice){ NULL, PL_TOPIC_EDIT });
    pl_workspace_set_piece(pl_session_get_workspace(session), stamp);
}

static void update_actions(PlSession *session)
{
    PlDocument *document = pl_session_get_document(session);

    pl_session_enable(session, document != NULL, "place-piece", NULL);
    pl_session_enable(session, document != NULL && pl_selection_count(document) > 0, "keep-stamp",
                      NULL);
    pl_session_enable(session, get_stamp(session) != NULL, "rename-stamp", "delete-stamp", NULL);
    pl_session_enable(session, document != NULL && pl_stamps_peek_undo(pl_stamps_get()) != NULL,
                      "undo-stamp", NULL);
}

static void follow_workspace(PlSession *session)
{
    PlWorkspace *workspace = pl_session_get_workspace(session);

    if (workspace != NULL) {
        g_signal_connect_object(workspace, "refused", G_CALLBACK(tell_refusal), session,
                                G_CONNECT_SWAPPED);
        g_signal_connect_object(workspace, "brush-changed", G_CALLBACK(update_actions), session,
                                G_CONNECT_SWAPPED);
    }
    update_actions(session);
}

void pl_piece_actions_attach(PlSession *session)
{
    static const GActionEntry actions[] = {
        { "place-piece", place_action, "(ii)" }, { "keep-stamp", keep_action },
        { "rename-stamp", rename_action },       { "delete-stamp", delete_action },
        { "undo-stamp", undo_action },
    };

    pl_session_add_actions(session, actions, G_N_ELEMENTS(actions), session);
    g_signal_connect(session, "document-changed", G_CALLBACK(follow_workspace), NULL);
    g_signal_connect_object(pl_stamps_get(), "changed", G_CALLBACK(update_actions), session,
                            G_CONNECT_SWAPPED);
    pl_session_follow(session, "selection-changed", G_CALLBACK(update_actions), session);
    update_actions(session);
}
