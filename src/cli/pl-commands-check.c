/* The commands that find errors, and then exit with 1. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "edit/check/pl-checker.h"
#include "edit/check/pl-demo-verdict.h"
#include "game/build/pl-scene.h"
#include "game/io/pl-glitch.h"

/* check */

static void report_problem(GString *text, JsonObject *entry, const PlGame *game,
                           const PlProblem *problem)
{
    gboolean is_error = pl_problem_is_error(problem);

    json_object_set_string_member(entry, "severity", is_error ? "error" : "warning");
    json_object_set_string_member(entry, "kind", pl_problem_kind_get_id(problem->kind));
    g_string_append(text, is_error ? _("error") : _("warning"));
    if (problem->area != PL_NO_ID) {
        g_autofree char *name = pl_game_describe_area(game, problem->area);

        json_object_set_string_member(entry, "area", name);
        pl_report_set_pointer(entry, pl_game_get_pointer(game, problem->area));
        g_string_append_printf(text, ": %s", name);
    }
    if (problem->column >= 0) {
        json_object_set_int_member(entry, "column", problem->column);
        g_string_append_printf(text, _(", column %d"), problem->column);
    }
    json_object_set_string_member(entry, "message", problem->message);
    g_string_append_printf(text, ": %s\n", problem->message);
}

gboolean pl_cli_check(PlInvocation *invocation, GError **error)
{
    const PlGame *game = invocation->game;
    const char *name = invocation->arguments[1];
    PlPlace place = { PL_NO_ID };

    if (name != NULL && !pl_game_parse_place(game, name, &place, error))
        return FALSE;
    if (name != NULL && place.area == PL_NO_ID) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                    _("%s is a glitch and not a real area, so it cannot be checked."), name);
        return FALSE;
    }

    g_autoptr(GArray) problems = pl_game_check(game);
    g_autoptr(PlDemoVerdict) demo = pl_demo_verdict_new(game);

    pl_demo_verdict_report(demo, game, problems);
    for (guint i = problems->len; name != NULL && i-- > 0;) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (problem->area != place.area && problem->kind != PL_PROBLEM_DAMAGED_DISK)
            g_array_remove_index(problems, i);
    }

    guint n_errors = pl_problems_count_errors(problems);
    json_object_set_int_member(invocation->report, "errors", n_errors);
    json_object_set_int_member(invocation->report, "warnings", problems->len - n_errors);
    JsonArray *entries = pl_report_add_array(invocation->report, "problems");
    for (guint i = 0; i < problems->len; i++)
        report_problem(invocation->text, pl_report_append_object(entries), game,
                       pl_problem_at(problems, i));
    g_string_append_printf(invocation->text, _("Errors: %u. Warnings: %u.\n"), n_errors,
                           problems->len - n_errors);
    invocation->found_errors = n_errors > 0;
    return TRUE;
}

/* verify */

static void report_difference(GString *text, JsonObject *entry, guint8 pointer,
                              const PlMismatch *difference)
{
    const char *type = pl_area_type_name(difference->type)->id;

    pl_report_set_pointer(entry, pointer);
    json_object_set_string_member(entry, "type", type);
    json_object_set_int_member(entry, "cells", difference->n_cells);
    json_object_set_int_member(entry, "column", difference->column);
    json_object_set_int_member(entry, "row", difference->row);
    json_object_set_int_member(entry, "native", difference->native_metatile);
    json_object_set_int_member(entry, "cartridge", difference->cartridge_metatile);

    g_string_append_printf(text,
                           ngettext("0x%02x as %s: %u cell differs",
                                    "0x%02x as %s: %u cells differ", difference->n_cells),
                           pointer, type, difference->n_cells);
    g_string_append_printf(text, _(", from column %d, row %d (native %02x, cartridge %02x)\n"),
                           difference->column, difference->row, difference->native_metatile,
                           difference->cartridge_metatile);
}

gboolean pl_cli_verify(PlInvocation *invocation, GError **error)
{
    const PlGame *game = invocation->game;
    guint n_grids = 0;
    g_autoptr(GArray) differences = pl_game_verify(game, &n_grids, error);
    if (differences == NULL)
        return FALSE;

    PlBuilder builder = pl_game_get_builder(game);
    json_object_set_string_member(invocation->report, "builder", pl_builder_get_id(builder));
    json_object_set_int_member(invocation->report, "grids", n_grids);
    JsonArray *entries = pl_report_add_array(invocation->report, "differences");
    for (guint i = 0; i < differences->len; i++) {
        const PlMismatch *difference = &g_array_index(differences, PlMismatch, i);
        report_difference(invocation->text, pl_report_append_object(entries),
                          pl_game_get_pointer(game, difference->area), difference);
    }

    g_string_append_printf(invocation->text, _("Grids compared: %u. Grids that differ: %u.\n"),
                           n_grids, differences->len);
    if (builder == PL_BUILDER_CARTRIDGE)
        g_string_append(invocation->text, _("This ROM has changed the drawing code, so Plumbline "
                                            "draws with the ROM’s own.\n"));
    invocation->found_errors = differences->len > 0 && builder == PL_BUILDER_NATIVE;
    return TRUE;
}
