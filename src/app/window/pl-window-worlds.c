/* The window's actions for levels, areas, links and room, and its advice about them. */
#include "app/window/pl-window-files.h"

#include <glib/gi18n.h>

#include "app/pages/pl-link-window.h"
#include "edit/commands/pl-exits.h"
#include "edit/commands/pl-maze-checks.h"
#include "edit/commands/pl-world-commands.h"
#include "game/build/pl-tidy.h"
#include "game/io/pl-expand.h"

/* More would not fit into a dialog. */
#define MAX_TIDY_LINES 14

typedef enum {
    HAS_DOCUMENT = 1 << 0,
    HAS_REAL_AREA = 1 << 1,
    HAS_STAGE = 1 << 2,
    HAS_WAY_OUT = 1 << 3,
    HAS_LINK = 1 << 4,
    CAN_EXPAND = 1 << 5,
    HAS_MAZES = 1 << 6,
} Needs;

typedef struct {
    const char *name, *parameter_type;
    Needs needs;
    gboolean (*run)(PlWindow *self, GVariant *parameter, GError **error);
} WorldAction;

static PlStagePosition get_position(PlWindow *self, guint offset)
{
    const PlPlace *place = pl_document_get_place(pl_window_get_document(self));

    return (PlStagePosition){ place->world, place->area_number + offset };
}

static const PlGame *get_game(PlWindow *self)
{
    return pl_document_get_game(pl_window_get_document(self));
}

static gboolean expand(PlWindow *self, GVariant *parameter, GError **error)
{
    if (!pl_command_expand(pl_window_get_document(self), error))
        return FALSE;
    pl_workspace_notice(self->workspace,
                        _("The ROM is expanded: every area can now grow to full size"));
    return TRUE;
}

static gboolean tidy(PlWindow *self, GVariant *parameter, GError **error)
{
    g_autoptr(GArray) tidyings = pl_command_tidy(pl_window_get_document(self));
    g_autoptr(GString) body = g_string_new(NULL);
    guint n_bytes = 0, n_cells = 0;

    for (guint i = 0; i < tidyings->len; i++) {
        const PlTidying *tidying = &g_array_index(tidyings, PlTidying, i);
        g_autofree char *name = pl_game_describe_area(get_game(self), tidying->area);

        n_bytes += tidying->before - tidying->after;
        n_cells += tidying->n_cells;
        if (i < MAX_TIDY_LINES)
            g_string_append_printf(body, _("%s: %u bytes before, %u after\n"), name,
                                   tidying->before, tidying->after);
    }
    g_string_append_printf(body,
                           _("\nThese areas were built before and after, from every entrance. All "
                             "%u tiles are the same."),
                           n_cells);

    g_autofree char *heading =
        g_strdup_printf(ngettext("%u Byte Won Back", "%u Bytes Won Back", n_bytes), n_bytes);
    if (n_bytes > 0)
        pl_dialog_tell(self, heading, body->str);
    else
        pl_workspace_notice(self->workspace, _("There is nothing to tidy"));
    return TRUE;
}

static gboolean new_area(PlWindow *self, GVariant *id, GError **error)
{
    PlAreaType type = PL_AREA_OVERWORLD;

    pl_area_type_from_id(g_variant_get_string(id, NULL), &type);
    return pl_command_new_area(pl_window_get_document(self), type, error);
}

static gboolean duplicate_area(PlWindow *self, GVariant *parameter, GError **error)
{
    return pl_command_duplicate_area(pl_window_get_document(self), error);
}

static gboolean delete_area(PlWindow *self, GVariant *parameter, GError **error)
{
    return pl_command_delete_area(pl_window_get_document(self), error);
}

static gboolean unshare_area(PlWindow *self, GVariant *parameter, GError **error)
{
    return pl_command_unshare_area(pl_window_get_document(self), error);
}

static gboolean add_level(PlWindow *self, GVariant *parameter, GError **error)
{
    return pl_command_add_level(pl_window_get_document(self), get_position(self, 1), PL_NO_ID,
                                error);
}

static gboolean repeat_level(PlWindow *self, GVariant *parameter, GError **error)
{
    PlDocument *document = pl_window_get_document(self);

    return pl_command_add_level(document, get_position(self, 1),
                                pl_document_get_place(document)->area, error);
}

static gboolean add_world(PlWindow *self, GVariant *parameter, GError **error)
{
    return pl_command_add_level(pl_window_get_document(self),
                                (PlStagePosition){ pl_game_get_n_worlds(get_game(self)) }, PL_NO_ID,
                                error);
}

static gboolean remove_level(PlWindow *self, GVariant *parameter, GError **error)
{
    return pl_command_remove_level(pl_window_get_document(self), get_position(self, 0), error);
}

static gboolean move_level(PlWindow *self, GVariant *step, GError **error)
{
    return pl_command_move_level(pl_window_get_document(self), get_position(self, 0),
                                 g_variant_get_int32(step) < 0 ? -1 : 1, error);
}

static gboolean choose_link(PlWindow *self, GVariant *parameter, GError **error)
{
    pl_link_window_show(GTK_WINDOW(self), self->workspace);
    return TRUE;
}

static gboolean follow_link(PlWindow *self, GVariant *parameter, GError **error)
{
    pl_exit_follow(self->workspace, pl_exit_get_selected(pl_window_get_document(self)));
    return TRUE;
}

static gboolean add_maze_check(PlWindow *self, GVariant *parameter, GError **error)
{
    int column, row;

    pl_canvas_get_target(pl_editor_view_get_canvas(pl_window_get_editor(self)), &column, &row);
    pl_maze_check_add(pl_window_get_workspace(self), column, MIN(row + 1, PL_ROWS - 1));
    return TRUE;
}

static const WorldAction actions[] = {
    { "expand", NULL, CAN_EXPAND, expand },
    { "tidy", NULL, HAS_DOCUMENT, tidy },
    { "new-area", "s", HAS_DOCUMENT, new_area },
    { "duplicate-area", NULL, HAS_DOCUMENT, duplicate_area },
    { "delete-area", NULL, HAS_REAL_AREA, delete_area },
    { "unshare-area", NULL, HAS_REAL_AREA | HAS_STAGE, unshare_area },
    { "add-level", NULL, HAS_STAGE, add_level },
    { "repeat-level", NULL, HAS_REAL_AREA | HAS_STAGE, repeat_level },
    { "add-world", NULL, HAS_DOCUMENT, add_world },
    { "remove-level", NULL, HAS_STAGE, remove_level },
    { "move-level", "i", HAS_STAGE, move_level },
    { "link", NULL, HAS_REAL_AREA | HAS_WAY_OUT, choose_link },
    { "follow-link", NULL, HAS_LINK, follow_link },
    { "add-maze-check", NULL, HAS_REAL_AREA | HAS_MAZES, add_maze_check },
};

static void expansion_answered(gpointer self, const char *response, gpointer detailed_name)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) parameter = NULL;

    if (!g_str_equal(response, "expand"))
        return;
    g_action_group_activate_action(self, "expand", NULL);
    g_action_parse_detailed_name(detailed_name, &name, &parameter, NULL);
    if (pl_game_is_expanded(get_game(self)))
        g_action_group_activate_action(self, name, parameter);
}

void pl_window_offer_expansion(PlWindow *self, const char *cause, const char *then)
{
    g_autofree char *body = g_strdup_printf(
        _("%s\n\nAn expanded ROM has room for 128 full areas. It plays in emulators and on "
          "flash cartridges, but SMB Utility cannot open it. Expanding can be undone."),
        cause);
    PlQuestion question = {
        _("Expand the ROM?"),
        body,
        { { "cancel", _("_Cancel") }, { "expand", _("_Expand"), ADW_RESPONSE_SUGGESTED } },
    };

    pl_dialog_ask(self, &question, expansion_answered, g_strdup(then), g_free);
}

static void run_action(GAction *action, GVariant *parameter, PlWindow *self)
{
    const WorldAction *entry = actions;
    g_autoptr(GError) error = NULL;

    while (!g_str_equal(entry->name, g_action_get_name(action)))
        entry++;
    if (pl_document_is_editing(pl_window_get_document(self)) || entry->run(self, parameter, &error))
        return;

    g_autofree char *again = g_action_print_detailed_name(entry->name, parameter);
    if (g_error_matches(error, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL) &&
        pl_game_can_expand(get_game(self)))
        pl_window_offer_expansion(self, error->message, again);
    else
        pl_dialog_tell(self, _("Nothing Was Changed"), error->message);
}

static Needs find_needs_met(PlDocument *document)
{
    const PlGame *game = pl_document_get_game(document);
    const PlObject *exit_object = pl_exit_get_selected(document);
    const PlEnemy *link = exit_object != NULL ? pl_exit_get_link(document, exit_object) : NULL;

    return HAS_DOCUMENT | (pl_document_is_editable(document) ? HAS_REAL_AREA : 0) |
           (pl_place_has_stage(game, pl_document_get_place(document)) ? HAS_STAGE : 0) |
           (exit_object != NULL ? HAS_WAY_OUT : 0) |
           (link != NULL && link->link.target != PL_NO_ID ? HAS_LINK : 0) |
           (pl_game_get_traits(game, pl_document_get_place(document)->world).mazes != PL_MAZES_NONE
                ? HAS_MAZES
                : 0) |
           (pl_game_can_expand(game) ? CAN_EXPAND : 0);
}

static void update_actions(PlWindow *self)
{
    Needs met = self->workspace != NULL ? find_needs_met(pl_window_get_document(self)) : 0;

    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
        pl_window_enable_action(self, actions[i].name, (actions[i].needs & ~met) == 0);
}

/* Advice */

static void advise_on_room(PlWindow *self, const PlGame *game)
{
    gboolean lacks_room = pl_game_lacks_room(game);

    if (!lacks_room && self->room_advice != NULL)
        adw_toast_dismiss(self->room_advice);
    if (lacks_room && !self->lacked_room && pl_game_can_expand(game)) {
        g_set_weak_pointer(&self->room_advice,
                           pl_window_toast(self, _("The ROM has run out of room")));
        g_object_set(self->room_advice, "button-label", _("_Expand"), "action-name", "win.expand",
                     "priority", ADW_TOAST_PRIORITY_HIGH, NULL);
    }
    self->lacked_room = lacks_room;
}

static void advise(PlWindow *self)
{
    PlDocument *document = pl_window_get_document(self);
    const PlGame *game = pl_document_get_game(document);

    if (pl_document_is_editing(document) || !pl_document_is_modified(document))
        return;
    if (!self->warned_of_title && pl_game_has_edited_title_level(game)) {
        self->warned_of_title = TRUE;
        pl_window_toast(
            self,
            _("The title screen shows this level, and any demo there plays fixed moves on it"));
    }
    advise_on_room(self, game);
}

static void follow_document(PlWindow *self)
{
    self->lacked_room = self->warned_of_title = FALSE;
    update_actions(self);
}

void pl_window_init_worlds(PlWindow *self)
{
    static const char *const signals[] = { "place-changed", "selection-changed",
                                           "history-changed" };

    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        g_autoptr(GSimpleAction) action =
            g_simple_action_new(actions[i].name, (const GVariantType *)actions[i].parameter_type);

        g_signal_connect(action, "activate", G_CALLBACK(run_action), self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
    update_actions(self);
    g_signal_connect(self, "document-changed", G_CALLBACK(follow_document), NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_group_connect_swapped(self->document_signals, signals[i],
                                       G_CALLBACK(update_actions), self);
    g_signal_group_connect_swapped(self->document_signals, "history-changed", G_CALLBACK(advise),
                                   self);
}
