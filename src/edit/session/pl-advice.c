#include "edit/session/pl-advice.h"

#include <glib/gi18n.h>

#include "edit/check/pl-checker.h"
#include "edit/commands/pl-fix.h"
#include "game/build/pl-misfits.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-gain.h"
#include "game/io/pl-save.h"
#include "game/io/pl-sharing.h"
#include "level/model/pl-language.h"
#include "level/model/pl-needs.h"

/* After an edit */

typedef struct {
    PlSession *session;
    gboolean lacked_room;
} Adviser;

static void advise(Adviser *self)
{
    PlDocument *document = pl_session_get_document(self->session);
    const PlGame *game = pl_document_get_game(document);

    if (pl_document_is_editing(document) || !pl_document_is_modified(document))
        return;

    gboolean has_outgrown = pl_game_has_outgrown_engine(game);
    gboolean lacks_room = has_outgrown || pl_game_lacks_room(game);
    if (!lacks_room)
        pl_session_notify(self->session, &(PlNotice){ NULL, PL_TOPIC_ROOM });
    else if (!self->lacked_room && pl_game_can_expand(game))
        pl_session_notify(self->session,
                          &(PlNotice){ has_outgrown ? _("An area has more than this ROM can hold")
                                                    : _("The ROM has run out of room"),
                                       PL_TOPIC_ROOM, _("_Expand"), "win.expand",
                                       .is_urgent = TRUE });
    self->lacked_room = lacks_room;
}

static void start_afresh(PlSession *session, Adviser *self)
{
    *self = (Adviser){ session };
}

void pl_advice_attach(PlSession *session)
{
    Adviser *self = g_new0(Adviser, 1);

    g_object_set_data_full(G_OBJECT(session), "adviser", self, g_free);
    g_signal_connect(session, "document-changed", G_CALLBACK(start_afresh), self);
    pl_session_follow(session, "history-changed", G_CALLBACK(advise), self);
}

/* Expansion */

static void expansion_answered(gpointer session, const PlAnswer *answer, gpointer then)
{
    if (!pl_answer_is(answer, "expand"))
        return;
    pl_session_activate(session, "expand");
    if (then != NULL && pl_game_is_expanded(pl_session_get_game(session)))
        pl_session_activate(session, then);
}

char *pl_advice_describe_expansion(const PlGame *game)
{
    g_autofree char *abilities = pl_abilities_describe(pl_game_get_promise(game));
    g_autofree char *ruled_out = pl_game_describe_ruled_out(game);
    GString *text = g_string_new(NULL);

    if (pl_game_get_layout(game)->is_lifted)
        g_string_printf(text, _("This ROM is expanded, and can have: %s."), abilities);
    else if (pl_game_is_expanded(game) && pl_game_can_expand(game))
        g_string_printf(text,
                        _("This ROM has version 1 of the expanded layout. Expand, or an edit that "
                          "needs it, brings it to version 2, which adds: %s."),
                        abilities);
    else if (pl_game_can_expand(game) && *abilities != '\0')
        g_string_printf(text, _("Expand makes room for 128 areas, and adds: %s."), abilities);
    else if (pl_game_can_expand(game))
        g_string_assign(text, _("Expand makes room for 128 areas."));
    if (ruled_out != NULL)
        pl_phrase_add_sentence(text, ruled_out);
    return g_string_free(text, text->len == 0);
}

void pl_advice_offer_expansion(PlSession *session, const char *cause, const char *then)
{
    g_autofree char *gains = pl_advice_describe_expansion(pl_session_get_game(session));
    g_autofree char *body =
        g_strjoin("\n\n", cause, gains,
                  _("An expanded ROM plays in emulators and on flash cartridges, but SMB Utility "
                    "cannot open it. Expanding can be undone."),
                  NULL);
    PlQuestion question = {
        _("Expand the ROM?"),
        body,
        { { "cancel", then != NULL ? _("_Cancel") : _("_Not Now") },
          { "expand", _("_Expand"), PL_RESPONSE_SUGGESTED } },
    };

    pl_session_ask(session, &question,
                   (PlReply){ expansion_answered, session, g_strdup(then), g_free });
}

/* Shared bytes */

static void sharing_answered(gpointer session, const PlAnswer *answer, gpointer then)
{
    PlGame *shared = pl_answer_is(answer, "share")
                         ? pl_game_share_edits(pl_session_get_game(session), NULL)
                         : NULL;

    if (shared == NULL) {
        expansion_answered(session, answer, then);
        return;
    }
    pl_document_replace_game(pl_session_get_document(session), shared, _("Change Shared Bytes"));
    pl_session_activate(session, then);
}

gboolean pl_advice_offer_sharing(PlSession *session, const char *then)
{
    const PlGame *game = pl_session_get_game(session);
    g_autofree char *effects = NULL;
    g_autoptr(PlGame) shared = pl_game_share_edits(game, &effects);

    if (shared == NULL)
        return FALSE;

    /* Translators: %s is one or more sentences that say which areas change. */
    g_autofree char *body = g_strdup_printf(
        _("An area that you edited shares bytes with another, and there is no room to give each "
          "its own. Saving it as it is does this:\n\n%s\n\nThat can be undone."),
        effects);
    PlQuestion question = {
        _("Change the Shared Bytes?"),
        body,
        { { "cancel", _("_Cancel") }, { "share", _("Change and _Save") } },
    };

    if (pl_game_can_expand(game))
        question.responses[2] =
            (PlResponse){ "expand", _("_Expand Instead"), PL_RESPONSE_SUGGESTED };
    pl_session_ask(session, &question,
                   (PlReply){ sharing_answered, session, g_strdup(then), g_free });
    return TRUE;
}

/* New errors */

typedef struct {
    PlRom *before;
    PlReply proceed;
} Pending;

static void free_pending(gpointer data)
{
    pl_rom_unref(((Pending *)data)->before);
    g_free(data);
}

static GArray *find_errors(PlSession *session, PlRom *before)
{
    return pl_new_errors_find(pl_session_get_game(session),
                              pl_workspace_get_problems(pl_session_get_workspace(session)), before);
}

static void errors_answered(gpointer session, const PlAnswer *answer, gpointer data)
{
    const Pending *pending = data;

    if (pl_answer_is(answer, "anyway")) {
        pending->proceed.func(pending->proceed.asker, NULL, pending->proceed.data);
    } else if (pl_answer_is(answer, "show")) {
        /* They are found anew, since another program's changes may have been taken in meanwhile. */
        g_autoptr(GArray) errors = find_errors(session, pending->before);
        PlWorkspace *workspace = pl_session_get_workspace(session);

        if (errors->len > 0)
            pl_problem_show(pl_problem_at(errors, 0), workspace);
        /* What is new to a patch's players may have been there when the game was opened. */
        if (errors->len > pl_problems_count_errors(pl_workspace_get_own_problems(workspace)))
            pl_workspace_show_old_problems(workspace, TRUE);
        pl_session_activate(session, "show-panel::problems");
    }
}

void pl_advice_ask_about_errors(PlSession *session, PlRom *before, const char *anyway,
                                PlReply proceed)
{
    const PlGame *game = pl_session_get_game(session);
    g_autoptr(GArray) errors = find_errors(session, before);
    g_autoptr(PlRom) rom = errors->len > 0 ? pl_game_build_rom(game, NULL) : NULL;

    /* With a game that cannot be built there is no choice to offer, and @proceed will say why. */
    if (rom == NULL) {
        proceed.func(proceed.asker, NULL, proceed.data);
        return;
    }

    g_autofree char *heading = g_strdup_printf(
        ngettext("The Game Has %u New Error", "The Game Has %u New Errors", errors->len),
        errors->len);
    g_auto(GStrv) lines = pl_new_errors_describe(game, errors);
    g_autofree char *body = g_strjoinv("\n\n", lines);
    Pending *pending = g_memdup2(&(Pending){ pl_rom_ref(before), proceed }, sizeof(Pending));
    PlQuestion question = {
        heading,
        body,
        { { "cancel", _("_Cancel") },
          { "anyway", anyway },
          { "show", _("Show _Problems"), PL_RESPONSE_SUGGESTED } },
    };

    pl_session_ask(session, &question,
                   (PlReply){ errors_answered, session, pending, free_pending });
}
