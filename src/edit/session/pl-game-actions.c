#include "edit/session/pl-game-actions.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-commands.h"
#include "edit/commands/pl-route-commands.h"
#include "edit/commands/pl-world-commands.h"
#include "edit/session/pl-advice.h"
#include "edit/session/pl-tidying.h"
#include "game/io/pl-expand.h"
#include "game/model/pl-reach.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-needs.h"

static void tell_failure(PlSession *session, GSimpleAction *action, GVariant *parameter,
                         const GError *error)
{
    g_autofree char *again =
        g_action_print_detailed_name(g_action_get_name(G_ACTION(action)), parameter);

    if ((g_error_matches(error, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL) ||
         g_error_matches(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET)) &&
        pl_game_can_expand(pl_session_get_game(session)))
        pl_advice_offer_expansion(session, error->message, again);
    else
        pl_session_tell(session, _("Nothing Was Changed"), error->message);
}

/* History and space */

static void undo_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    pl_document_undo(pl_session_get_document(session));
}

static void redo_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    pl_document_redo(pl_session_get_document(session));
}

static const char *describe_expansion(const PlGame *game, gboolean was_disk)
{
    if (was_disk)
        return _("The game is now on a cartridge, and will be saved as a new .nes file");
    return pl_game_is_able(game, PL_ALL_ABILITIES)
               ? _("The ROM is expanded: the engine’s limits are lifted")
               : _("The ROM is expanded, but its own code rules some abilities out");
}

static void expand_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    g_autoptr(GError) error = NULL;
    gboolean was_disk = pl_rom_is_disk(pl_game_get_rom(pl_session_get_game(session)));

    if (!pl_command_expand(pl_session_get_document(session), &error)) {
        pl_session_tell(session, _("Nothing Was Changed"), error->message);
        return;
    }
    pl_session_notify(session,
                      &(PlNotice){ describe_expansion(pl_session_get_game(session), was_disk),
                                   PL_TOPIC_EDIT, _("_Details"), "win.show-page::space" });
}

static void claim_action(GSimpleAction *action, GVariant *offset, gpointer session)
{
    gsize before = pl_game_get_total_space(pl_session_get_game(session));
    g_autoptr(GError) error = NULL;

    if (!pl_command_claim(pl_session_get_document(session), g_variant_get_int32(offset), &error)) {
        tell_failure(session, action, offset, error);
        return;
    }

    guint gain = pl_game_get_total_space(pl_session_get_game(session)) - before;
    g_autofree char *text = g_strdup_printf(
        ngettext("The levels have %u byte more", "The levels have %u bytes more", gain), gain);
    pl_workspace_notice(pl_session_get_workspace(session), text);
}

static void tidy_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    pl_tidying_start(session);
}

/* Areas and levels */

static void new_area_action(GSimpleAction *action, GVariant *id, gpointer session)
{
    g_autoptr(GError) error = NULL;
    PlAreaType type = PL_AREA_OVERWORLD;

    pl_area_type_from_id(g_variant_get_string(id, NULL), &type);
    if (!pl_command_new_area(pl_session_get_document(session), type, &error))
        tell_failure(session, action, id, error);
}

/* Another program's changes may have taken the area away while the question stood. */
static void clearing_answered(gpointer session, const PlAnswer *answer, gpointer area)
{
    PlDocument *document = pl_session_get_document(session);

    if (pl_answer_is(answer, "clear") && document != NULL &&
        pl_document_get_place(document)->area == GPOINTER_TO_UINT(area))
        pl_command_clear_area(document);
}

static void clear_area_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    PlId area = pl_document_get_place(pl_session_get_document(session))->area;
    g_autoptr(PlGame) cleared = pl_game_copy(pl_session_get_game(session));

    pl_game_clear_area(cleared, area);

    g_autofree char *lost =
        pl_game_describe_lost_endings(pl_session_get_game(session), cleared, area);
    if (lost == NULL) {
        pl_command_clear_area(pl_session_get_document(session));
        return;
    }

    g_autofree char *body = g_strdup_printf(
        _("%s\n\nProblems will list that as an error, until you add an ending or a way out."),
        lost);
    PlQuestion question = {
        _("Clear an Area That Other Levels Need?"),
        body,
        { { "cancel", _("_Cancel") }, { "clear", _("C_lear"), PL_RESPONSE_DESTRUCTIVE } },
    };
    pl_session_ask(session, &question,
                   (PlReply){ clearing_answered, session, GUINT_TO_POINTER(area) });
}

static PlStagePosition get_position(PlDocument *document, guint offset)
{
    const PlPlace *place = pl_document_get_place(document);

    return (PlStagePosition){ place->world, place->area_number + offset };
}

static void move_level_action(GSimpleAction *action, GVariant *step, gpointer session)
{
    PlDocument *document = pl_session_get_document(session);
    g_autoptr(GError) error = NULL;

    if (!pl_command_move_level(document, get_position(document, 0),
                               g_variant_get_int32(step) < 0 ? -1 : 1, &error))
        tell_failure(session, action, step, error);
}

/* From an area that is in no level, it goes to the end of its world. */
static void new_level_action(GSimpleAction *action, GVariant *id, gpointer session)
{
    PlDocument *document = pl_session_get_document(session);
    const PlGame *game = pl_session_get_game(session);
    PlStagePosition position = get_position(document, 1);
    g_autoptr(GError) error = NULL;
    PlAreaType type = PL_AREA_OVERWORLD;

    if (!pl_place_has_stage(game, pl_document_get_place(document)))
        position =
            (PlStagePosition){ MIN(position.world, pl_game_get_n_worlds(game) - 1), PL_MAX_STAGES };
    pl_area_type_from_id(g_variant_get_string(id, NULL), &type);
    if (!pl_command_new_level(document, type, position, &error))
        tell_failure(session, action, id, error);
}

static gboolean repeat_level(PlDocument *document, GError **error)
{
    return pl_command_add_level(document, get_position(document, 1),
                                pl_document_get_place(document)->area, error);
}

static gboolean remove_level(PlDocument *document, GError **error)
{
    return pl_command_remove_level(document, get_position(document, 0), error);
}

/* For an action that has no parameter, and nothing to say unless it fails. */
static void run(PlSession *session, GSimpleAction *action,
                gboolean (*command)(PlDocument *document, GError **error))
{
    g_autoptr(GError) error = NULL;

    if (!command(pl_session_get_document(session), &error))
        tell_failure(session, action, NULL, error);
}

static void duplicate_area_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    run(session, action, pl_command_duplicate_area);
}

static void delete_area_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    run(session, action, pl_command_delete_area);
}

static void unshare_area_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    run(session, action, pl_command_unshare_area);
}

static void repeat_level_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    run(session, action, repeat_level);
}

static void add_world_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    run(session, action, pl_command_new_world);
}

static void remove_level_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    run(session, action, remove_level);
}

/* Links */

static void make_room(PlSession *session, GSimpleAction *action, GVariant *id, gboolean all_worlds)
{
    g_autoptr(GError) error = NULL;
    PlRoomKind kind = PL_ROOM_UNDERGROUND;

    pl_room_kind_from_id(g_variant_get_string(id, NULL), &kind);
    if (!pl_exit_link_new_room(pl_session_get_workspace(session), kind, all_worlds, &error))
        tell_failure(session, action, id, error);
}

static void new_room_action(GSimpleAction *action, GVariant *id, gpointer session)
{
    make_room(session, action, id, TRUE);
}

static void new_room_in_world_action(GSimpleAction *action, GVariant *id, gpointer session)
{
    make_room(session, action, id, FALSE);
}

static void follow_link_action(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    pl_exit_follow(pl_session_get_workspace(session),
                   pl_exit_get_selected(pl_session_get_document(session)));
}

static void update_follow_link(PlSession *session)
{
    PlDocument *document = pl_session_get_document(session);
    const PlObject *exit_object = document != NULL ? pl_exit_get_selected(document) : NULL;
    const PlEnemy *link = exit_object != NULL ? pl_exit_get_link(document, exit_object) : NULL;

    pl_session_enable(session, link != NULL && link->link.target != PL_NO_ID, "follow-link", NULL);
}

/* All of them */

static void update_actions(PlSession *session)
{
    PlDocument *document = pl_session_get_document(session);
    const PlGame *game = pl_session_get_game(session);
    gboolean is_open = document != NULL;
    gboolean is_real = is_open && pl_document_is_editable(document);
    gboolean is_level = is_open && pl_place_has_stage(game, pl_document_get_place(document));

    pl_session_enable(session, is_open && pl_document_get_undo_label(document), "undo", NULL);
    pl_session_enable(session, is_open && pl_document_get_redo_label(document), "redo", NULL);
    pl_session_enable(session, is_open && pl_game_can_expand(game), "expand", NULL);
    pl_session_enable(session, is_open, "tidy", "claim", "new-area", "duplicate-area", "new-level",
                      "add-world", NULL);
    pl_session_enable(session, is_real, "clear-area", "delete-area", "new-room",
                      "new-room-in-world", NULL);
    pl_session_enable(session, is_level, "remove-level", "move-level", NULL);
    pl_session_enable(session, is_real && is_level, "unshare-area", "repeat-level", NULL);
    update_follow_link(session);
}

void pl_game_actions_attach(PlSession *session)
{
    static const GActionEntry actions[] = {
        { "undo", undo_action },
        { "redo", redo_action },
        { "expand", expand_action },
        { "tidy", tidy_action },
        { "claim", claim_action, "i" },
        { "new-area", new_area_action, "s" },
        { "move-level", move_level_action, "i" },
        { "duplicate-area", duplicate_area_action },
        { "clear-area", clear_area_action },
        { "delete-area", delete_area_action },
        { "unshare-area", unshare_area_action },
        { "new-level", new_level_action, "s" },
        { "new-room", new_room_action, "s" },
        { "new-room-in-world", new_room_in_world_action, "s" },
        { "repeat-level", repeat_level_action },
        { "add-world", add_world_action },
        { "remove-level", remove_level_action },
        { "follow-link", follow_link_action },
    };

    pl_session_add_actions(session, actions, G_N_ELEMENTS(actions), session);
    g_signal_connect(session, "document-changed", G_CALLBACK(update_actions), NULL);
    pl_session_follow(session, "place-changed", G_CALLBACK(update_actions), session);
    pl_session_follow(session, "history-changed", G_CALLBACK(update_actions), session);
    pl_session_follow(session, "selection-changed", G_CALLBACK(update_follow_link), session);
    update_actions(session);
}
