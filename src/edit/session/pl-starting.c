#include "edit/session/pl-starting.h"

#include <glib/gi18n.h>

#include "edit/files/pl-clean-roms.h"
#include "edit/session/pl-opening.h"
#include "game/io/pl-open.h"
#include "game/starts/pl-new-hack.h"

/** The game that a hack starts from. */
typedef struct {
    PlGame *game;
    GFile *folder;
} Base;

static void base_free(gpointer data)
{
    Base *base = data;

    pl_game_free(base->game);
    g_clear_object(&base->folder);
    g_free(base);
}

static void ask_for_worlds(PlSession *session, Base base, const char *name);

static void tell_failure(PlSession *session, const GError *error)
{
    pl_session_tell(session, _("Could Not Start a Hack"), error->message);
}

static void start(PlSession *session, const Base *base, guint n_worlds)
{
    g_autoptr(GError) error = NULL;
    PlGame *hack = pl_new_hack(base->game, n_worlds, &error);

    if (hack == NULL) {
        tell_failure(session, error);
        return;
    }

    g_autofree char *summary = pl_new_hack_describe(hack);
    g_autofree char *caveats = pl_new_hack_list_caveats(hack);
    PlSession *holder = pl_opening_open_game(
        session, hack, &(PlFileOrigin){ _("New Hack"), .folder = base->folder });

    pl_document_mark_unsaved(pl_session_get_document(holder));
    pl_session_say(holder, "%s", summary);
    if (caveats != NULL)
        pl_session_tell(holder, _("The Hack Is Ready"), caveats);
}

static void base_chosen(gpointer session, const PlAnswer *answer, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom = pl_rom_load(answer->file, NULL, &error);
    PlGame *base = rom != NULL ? pl_game_new(rom, &error) : NULL;
    g_autofree char *name = pl_file_get_display_name(answer->file);

    if (base == NULL) {
        tell_failure(session, error);
        return;
    }
    if (pl_layout_is_clean_release(pl_game_get_layout(base)))
        pl_clean_roms_remember(rom, NULL);
    ask_for_worlds(session, (Base){ base, g_file_get_parent(answer->file) }, name);
}

static void choose_base(PlSession *session)
{
    pl_session_choose_file(session,
                           (PlFileRequest){ _("Choose the ROM to Start From"), &pl_rom_file_type },
                           (PlReply){ base_chosen, session });
}

static void worlds_answered(gpointer session, const PlAnswer *answer, gpointer data)
{
    const Base *base = data;

    if (pl_answer_is(answer, "other"))
        choose_base(session);
    else if (answer->choice != NULL)
        start(session, base, pl_new_hack_get_range(base->game).fewest + answer->choice->index);
}

/* Takes what @base holds. */
static void ask_for_worlds(PlSession *session, Base base, const char *name)
{
    PlWorldRange range = pl_new_hack_get_range(base.game);
    g_autoptr(GArray) choices = pl_choices_new();
    g_autofree char *body = g_strdup_printf(
        _("A game of empty levels, with the code, art and music of “%s”, which stays as it is."),
        name);
    PlQuestion question = {
        _("New Hack"),
        body,
        { { "cancel", _("_Cancel") },
          { "other", _("Another _ROM…") },
          { "start", _("_Start"), PL_RESPONSE_SUGGESTED } },
        choices,
    };

    for (guint n_worlds = range.fewest; n_worlds <= range.most; n_worlds++) {
        guint n_levels = n_worlds * pl_new_hack_count_levels(base.game, n_worlds);
        g_autofree char *levels =
            g_strdup_printf(ngettext("%u level", "%u levels", n_levels), n_levels);
        /* Translators: %s is “4 levels”. */
        g_autofree char *title =
            g_strdup_printf(ngettext("%u world, %s", "%u worlds, %s", n_worlds), n_worlds, levels);

        pl_choices_add(choices, title, NULL, PL_NO_ID);
    }
    pl_session_ask(session, &question,
                   (PlReply){ worlds_answered, session, g_memdup2(&base, sizeof base), base_free });
}

static void new_hack_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    PlDocumentFile *file = pl_session_get_file(session);

    if (file != NULL)
        ask_for_worlds(
            session,
            (Base){ pl_game_copy(pl_session_get_game(session)), pl_document_file_get_folder(file) },
            pl_document_file_get_origin(file)->name);
    else
        choose_base(session);
}

void pl_starting_attach(PlSession *session)
{
    static const GActionEntry actions[] = { { "new-hack", new_hack_action } };

    pl_session_add_actions(session, actions, G_N_ELEMENTS(actions), session);
}
