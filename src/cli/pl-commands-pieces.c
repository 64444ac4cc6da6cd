/* The commands that list and place ready-made pieces and stamps. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "edit/pieces/pl-stamps.h"
#include "edit/views/pl-piece-swatches.h"
#include "game/io/pl-glitch.h"

#define NAME_WIDTH 12

/* The floor, and the lower path of a maze. */
#define USUAL_ROW 10

static GPtrArray *list_stamps(void)
{
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *stamps = pl_stamps_list(pl_stamps_get(), faults);

    for (guint i = 0; i < faults->len; i++)
        pl_report_note("%s", (const char *)faults->pdata[i]);
    return stamps;
}

/* pieces */

gboolean pl_cli_pieces(PlInvocation *invocation, GError **error)
{
    g_autoptr(GPtrArray) stamps = list_stamps();
    JsonArray *ids = json_array_new(), *names = json_array_new();

    for (PlPieceKind kind = 0; kind < PL_N_READY_PIECES; kind++) {
        g_autoptr(PlPiece) piece = pl_piece_new_ready(kind);

        json_array_add_string_element(ids, piece->id);
        pl_report_append_cell(invocation->text, piece->id, NAME_WIDTH);
        g_string_append_printf(invocation->text, "%s\n", pl_piece_get_summary(piece));
    }
    for (guint i = 0; i < stamps->len; i++) {
        const PlPiece *stamp = stamps->pdata[i];

        json_array_add_string_element(names, stamp->name);
        pl_report_append_cell(invocation->text, "--stamp", NAME_WIDTH);
        g_string_append_printf(invocation->text, "%s\n", stamp->name);
    }
    json_object_set_array_member(invocation->report, "pieces", ids);
    json_object_set_array_member(invocation->report, "stamps", names);
    return TRUE;
}

/* place */

static gboolean stamp_option;
static char *row_option;

const GOptionEntry pl_cli_place_options[] = {
    { "stamp", 0, 0, G_OPTION_ARG_NONE, &stamp_option,
      N_("Take PIECE as the name of one of your stamps") },
    { "row", 0, 0, G_OPTION_ARG_STRING, &row_option,
      N_("Point at this row: the top of a stamp, or the right path of a maze"), "N" },
    G_OPTION_ENTRY_NULL,
};

static PlPiece *find_stamp(const char *argument, GError **error)
{
    g_autofree char *name = g_filename_display_name(argument);
    g_autoptr(PlPiece) stamp = pl_stamps_find(pl_stamps_get(), name);

    if (stamp == NULL) {
        g_ptr_array_unref(list_stamps()); /* which tells of damaged ones */
        pl_usage_error(error, _("There is no stamp “%s”. The command pieces lists them."), name);
        return NULL;
    }

    g_autoptr(PlPiece) namesake = pl_stamps_find_namesake(pl_stamps_get(), stamp);
    if (namesake == NULL)
        return g_steal_pointer(&stamp);
    g_set_error(error, PL_PIECE_ERROR, PL_PIECE_ERROR_BAD_NAME,
                _("The stamps in %s and %s are both called “%s”. Rename one."), stamp->id,
                namesake->id, name);
    return NULL;
}

static PlPiece *find_ready(const char *argument, GError **error)
{
    g_autofree char *id = g_filename_display_name(argument);

    for (PlPieceKind kind = 0; kind < PL_N_READY_PIECES; kind++) {
        g_autoptr(PlPiece) piece = pl_piece_new_ready(kind);

        if (g_ascii_strcasecmp(piece->id, id) == 0)
            return g_steal_pointer(&piece);
    }
    pl_usage_error(error, _("There is no piece “%s”. The command pieces lists them."), id);
    return NULL;
}

static void report(PlInvocation *invocation, const PlPlacement *placement)
{
    const PlRect *cells = &placement->cells;
    g_autofree char *description = pl_placement_describe(placement);

    json_object_set_int_member(invocation->report, "column", cells->column);
    json_object_set_int_member(invocation->report, "width", cells->width);
    json_object_set_int_member(invocation->report, "bytes", placement->bytes);
    json_object_set_string_member(invocation->report, "note", placement->note);
    /* Translators: %s is one or more sentences, such as "It takes 6 bytes." */
    g_string_append_printf(invocation->text, _("Placed in columns %d to %d. %s\n"), cells->column,
                           cells->column + cells->width - 1, description);
}

gboolean pl_cli_place(PlInvocation *invocation, GError **error)
{
    GStrv arguments = invocation->arguments;
    guint column = 0, row = USUAL_ROW;
    PlPlace place;

    if (!pl_game_parse_place(invocation->game, arguments[1], &place, error) ||
        !pl_parse_number("COLUMN", arguments[3], 0, PL_MAX_COLUMNS - 1, &column, error) ||
        !pl_parse_number("--row", row_option, 0, PL_ROWS - 1, &row, error))
        return FALSE;
    if (place.area == PL_NO_ID) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                    _("%s is a glitch and not a real area, so nothing can be stored in it."),
                    arguments[1]);
        return FALSE;
    }

    g_autoptr(PlPiece) piece = (stamp_option ? find_stamp : find_ready)(arguments[2], error);
    if (piece == NULL)
        return FALSE;

    g_autoptr(PlChecker) checker = pl_checker_new();
    g_autoptr(PlPlacer) placer = pl_placer_new(invocation->game, &place, piece, checker);
    g_autoptr(PlPlacement) placement = pl_placer_try(
        placer, (int)column, stamp_option && row_option == NULL ? PL_PIECE_OWN_ROWS : (int)row);
    if (placement->refusal != NULL) {
        g_propagate_error(error, g_steal_pointer(&placement->refusal));
        return FALSE;
    }
    report(invocation, placement);
    return pl_invocation_add_game_output(invocation, placement->game, error);
}
