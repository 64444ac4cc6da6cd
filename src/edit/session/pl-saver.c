#include "edit/session/pl-saver.h"

#include <glib/gi18n.h>

#include "edit/session/pl-advice.h"
#include "edit/session/pl-opening.h"
#include "edit/session/pl-recent.h"
#include "game/build/pl-atlas.h"
#include "game/build/pl-misfits.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "level/model/pl-language.h"

struct PlSaver {
    PlSession *session;
    gboolean is_asking_about_changes, is_asking_about_closing;
};

/* What the user was doing when a question came up. It is the data of every reply. */
typedef enum {
    AIM_NONE,
    AIM_SAVE,
    AIM_SAVE_AND_CLOSE,
} Aim;

static const PlFileType saved_type = { N_("ROMs"), { "nes", "fds", "qd", "unh" } };

static void choose_name(gpointer data, const PlAnswer *answer, gpointer aim);
static void ask_about_changes(PlSaver *self, const GError *error, gpointer aim);

static PlDocumentFile *get_file(PlSaver *self)
{
    return pl_session_get_file(self->session);
}

static const PlFileOrigin *get_origin(PlSaver *self)
{
    return pl_document_file_get_origin(get_file(self));
}

/* Saving */

static void failure_answered(gpointer self, const PlAnswer *answer, gpointer aim)
{
    if (pl_answer_is(answer, "elsewhere"))
        choose_name(self, answer, aim);
}

/* @again is the action that was tried. */
static void tell_failure(PlSaver *self, const GError *error, const char *again, gpointer aim)
{
    const PlGame *game = pl_session_get_game(self->session);
    g_autofree char *body = g_strdup_printf(
        _("%s\n\nNothing was written, and your edits are still here."), error->message);
    PlQuestion question = {
        _("Could Not Save"),
        body,
        { { "close", _("_Close") }, { "elsewhere", _("Save _Elsewhere…"), PL_RESPONSE_SUGGESTED } },
    };

    if (error->domain == PL_GAME_ERROR && pl_advice_offer_sharing(self->session, again))
        return;
    if (pl_game_can_expand(game) && (pl_game_lacks_room(game) || pl_game_has_outgrown_engine(game)))
        pl_advice_offer_expansion(self->session, body, again);
    else if (error->domain == PL_GAME_ERROR)
        pl_session_tell(self->session, _("The Game Cannot Be Saved Yet"), body);
    else
        pl_session_ask(self->session, &question, (PlReply){ failure_answered, self, aim });
}

static void tell_saved(PlSaver *self, PlRom *before)
{
    g_autofree char *change = pl_describe_minus_world_change(before, get_origin(self)->on_disk);

    pl_session_say(self->session, _("Saved “%s”"), get_origin(self)->name);
    if (change != NULL)
        pl_session_say(self->session, "%s", change);
}

/* Without @file, it is the origin, whatever that holds. */
static void save_into(PlSaver *self, GFile *file, gpointer aim)
{
    g_autoptr(PlRom) before = pl_rom_ref(pl_document_file_get_last_rom(get_file(self)));
    g_autoptr(GError) error = NULL;

    if (file != NULL ? pl_document_file_save(get_file(self), file, &error)
                     : pl_document_file_overwrite(get_file(self), &error)) {
        pl_recent_add_saved(pl_session_get_settings(self->session), get_origin(self)->file);
        if (GPOINTER_TO_INT(aim) == AIM_SAVE_AND_CLOSE)
            pl_session_close(self->session);
        else
            tell_saved(self, before);
    } else if (error->domain == PL_MERGE_ERROR) {
        ask_about_changes(self, error, aim);
    } else {
        tell_failure(self, error, "save", aim);
    }
}

/* Without an answer, it is the origin. */
static void write_file(gpointer self, const PlAnswer *answer, gpointer aim)
{
    save_into(self, answer != NULL ? answer->file : get_origin(self)->file, aim);
}

static void replace_other_game(gpointer self, const PlAnswer *answer, gpointer aim)
{
    save_into(self, NULL, aim);
}

static void choose_name(gpointer data, const PlAnswer *answer, gpointer aim)
{
    PlSaver *self = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom = pl_game_build_rom(pl_session_get_game(self->session), &error);

    /* Nobody should think up a name for a file that cannot be written. */
    if (rom == NULL) {
        tell_failure(self, error, "save-as", aim);
        return;
    }

    g_autoptr(GFile) file = pl_document_file_suggest_file(get_file(self));
    g_autofree char *name = pl_file_get_display_name(file);
    pl_session_choose_file(self->session,
                           (PlFileRequest){ _("Save As"), &saved_type, .name = name },
                           (PlReply){ write_file, self, aim });
}

static void check_and(PlSaver *self, PlAnswerFunc write, gpointer aim)
{
    pl_advice_ask_about_errors(self->session, pl_document_file_get_last_rom(get_file(self)),
                               _("_Save Anyway"), (PlReply){ write, self, aim });
}

static void save(PlSaver *self, gpointer aim)
{
    g_autoptr(GError) error = NULL;

    /* Merging comes first, since the changes of two can make an error that neither had. */
    if (pl_document_file_needs_name(get_file(self)))
        check_and(self, choose_name, aim);
    else if (pl_document_file_take_in(get_file(self), PL_MERGE_ASK, NULL, &error))
        check_and(self, write_file, aim);
    else
        ask_about_changes(self, error, aim);
}

/* Other programs' changes */

static void changes_answered(gpointer data, const PlAnswer *answer, gpointer aim)
{
    PlSaver *self = data;
    g_autoptr(GFile) file = g_object_ref(get_origin(self)->file);
    gboolean keeps_ours = pl_answer_is(answer, "ours");

    self->is_asking_about_changes = FALSE;
    if (keeps_ours || pl_answer_is(answer, "theirs")) {
        pl_document_file_take_in(
            get_file(self), keeps_ours ? PL_MERGE_KEEP_OURS : PL_MERGE_TAKE_THEIRS, NULL, NULL);
        if (GPOINTER_TO_INT(aim) != AIM_NONE)
            save(self, aim);
    } else if (pl_answer_is(answer, "replace")) {
        check_and(self, replace_other_game, aim);
    } else if (pl_answer_is(answer, "open")) {
        pl_opening_open(self->session, file);
    } else if (pl_answer_is(answer, "elsewhere")) {
        check_and(self, choose_name, aim);
    }
}

static void ask_about_changes(PlSaver *self, const GError *error, gpointer aim)
{
    const char *name = get_origin(self)->name;
    gboolean is_other_game = g_error_matches(error, PL_MERGE_ERROR, PL_MERGE_ERROR_OTHER_GAME);
    g_autofree char *heading = g_strdup_printf(
        is_other_game ? _("“%s” Now Holds Another Game") : _("Another Program Changed “%s”"), name);
    g_autofree char *reassurance = g_strdup_printf(
        _("%s\n\nYour game is still here with all its edits, but only in this window. If you "
          "replace the other, that is kept as the backup."),
        error->message);
    PlQuestion conflict = {
        heading,
        error->message,
        { { "later", _("Decide _Later") },
          { "theirs", _("Take _Theirs") },
          { "ours", _("Keep _Mine"), PL_RESPONSE_SUGGESTED } },
    };
    PlQuestion other_game = {
        heading,
        reassurance,
        { { "later", _("Decide _Later") },
          { "replace", _("_Replace the Other"), PL_RESPONSE_DESTRUCTIVE },
          { "open", _("_Open the Other") },
          { "elsewhere", _("_Save Mine As…"), PL_RESPONSE_SUGGESTED } },
    };

    self->is_asking_about_changes = TRUE;
    pl_session_ask(self->session, is_other_game ? &other_game : &conflict,
                   (PlReply){ changes_answered, self, aim });
}

/* Returns: (transfer full) (nullable): a sentence on how the file has lost the game, if it has */
static char *describe_loss(PlSaver *self)
{
    const char *name = get_origin(self)->name;

    switch (pl_document_file_get_state(get_file(self))) {
    case PL_FILE_IS_GONE:
        return g_strdup_printf(_("“%s” has been deleted or moved."), name);
    case PL_FILE_HAS_NO_GAME:
        return g_strdup_printf(_("“%s” can no longer be read as a game."), name);
    case PL_FILE_HAS_OTHER_GAME:
        return g_strdup_printf(_("“%s” now holds another game."), name);
    default:
        return NULL;
    }
}

static void withdraw_loss(PlSaver *self)
{
    pl_session_notify(self->session, &(PlNotice){ NULL, PL_TOPIC_FILE });
}

static void take_in_changes(PlSaver *self)
{
    g_autoptr(GError) error = NULL;
    PlFileState before = pl_document_file_get_state(get_file(self));
    gboolean changed = FALSE;

    if (self->is_asking_about_changes)
        return;
    if (!pl_document_file_take_in(get_file(self), PL_MERGE_ASK, &changed, &error)) {
        if (changed)
            ask_about_changes(self, error, GINT_TO_POINTER(AIM_NONE));
    } else if (changed) {
        pl_session_say(self->session, _("Took in another program’s changes to “%s”"),
                       get_origin(self)->name);
    } else if (pl_document_file_get_state(get_file(self)) != before) {
        g_autofree char *loss = describe_loss(self);
        pl_session_notify(self->session,
                          &(PlNotice){ loss, PL_TOPIC_FILE, _("_Save"), "win.save" });
    }
}

/* Closing */

static void closing_answered(gpointer data, const PlAnswer *answer, gpointer unused)
{
    PlSaver *self = data;

    self->is_asking_about_closing = FALSE;
    if (pl_answer_is(answer, "save")) {
        save(self, GINT_TO_POINTER(AIM_SAVE_AND_CLOSE));
    } else if (pl_answer_is(answer, "discard")) {
        pl_session_discard(self->session);
        pl_session_close(self->session);
    } else if (pl_answer_is(answer, "keep")) {
        pl_session_hold(self->session, NULL);
        pl_session_close(self->session);
    }
}

static char *describe_unsaved_work(PlSaver *self, gboolean can_save)
{
    const char *name = get_origin(self)->name;
    g_autofree char *loss = describe_loss(self);

    if (!can_save)
        return g_strdup_printf(_("“%s” has changes that do not fit into the ROM yet. Plumbline can "
                                 "keep them, and offer them when it next starts."),
                               name);
    if (loss == NULL)
        return g_strdup_printf(_("“%s” has changes that will be lost unless you save them."), name);

    GString *text = g_string_new(loss);
    pl_phrase_add_sentence(text, _("The game in this window will be lost unless you save it."));
    return g_string_free(text, FALSE);
}

gboolean pl_saver_ask_before_closing(PlSaver *self)
{
    PlDocument *document = pl_session_get_document(self->session);

    if (!pl_session_has_unsaved_work(self->session))
        return FALSE;
    if (self->is_asking_about_closing || pl_document_is_editing(document))
        return TRUE;

    g_autoptr(PlRom) rom = pl_game_build_rom(pl_document_get_game(document), NULL);
    g_autofree char *body = describe_unsaved_work(self, rom != NULL);
    PlQuestion question = {
        rom != NULL ? _("Save Changes?") : _("Keep Changes?"),
        body,
        { { "cancel", _("_Cancel") },
          { "discard", _("_Discard"), PL_RESPONSE_DESTRUCTIVE },
          { rom != NULL ? "save" : "keep", rom != NULL ? _("_Save") : _("_Keep for Later"),
            PL_RESPONSE_SUGGESTED } },
    };

    self->is_asking_about_closing = TRUE;
    pl_session_ask(self->session, &question, (PlReply){ closing_answered, self });
    return TRUE;
}

/* Actions */

static void save_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    save(self, GINT_TO_POINTER(AIM_SAVE));
}

static void save_as_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    check_and(self, choose_name, GINT_TO_POINTER(AIM_SAVE));
}

static void take_document(PlSession *session, PlSaver *self)
{
    PlDocument *document = pl_session_get_document(session);

    pl_session_enable(session, document != NULL, "save", "save-as", NULL);
    withdraw_loss(self);
    /* Only recovered work comes modified, and its file may have changed since. */
    if (document != NULL && pl_document_is_modified(document))
        take_in_changes(self);
}

PlSaver *pl_saver_attach(PlSession *session)
{
    static const GActionEntry actions[] = { { "save", save_action },
                                            { "save-as", save_as_action } };
    PlSaver *self = g_new0(PlSaver, 1);

    self->session = session;
    g_object_set_data_full(G_OBJECT(session), "saver", self, g_free);
    pl_session_add_actions(session, actions, G_N_ELEMENTS(actions), self);
    /* What it has to say about the file is said once the window shows the document. */
    g_signal_connect_after(session, "document-changed", G_CALLBACK(take_document), self);
    pl_session_follow_file(session, "changed", G_CALLBACK(withdraw_loss), self);
    pl_session_follow_file(session, "changed-on-disk", G_CALLBACK(take_in_changes), self);
    take_document(session, self);
    return self;
}
