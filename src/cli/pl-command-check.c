#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "edit/check/pl-checker.h"
#include "game/io/pl-glitch.h"

static void report(GString *text, JsonObject *entry, const PlGame *game, const PlProblem *problem)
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

static gboolean run(PlInvocation *invocation, GError **error)
{
    invocation->reports_damage = TRUE;

    g_autoptr(PlGame) game = pl_invocation_load_game(invocation, invocation->arguments[0], error);
    const char *name = invocation->arguments[1];
    PlPlace place = { PL_NO_ID };

    if (game == NULL || (name != NULL && !pl_game_parse_place(game, name, &place, error)))
        return FALSE;
    if (name != NULL && place.area == PL_NO_ID) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                    _("%s is a glitch and not a real area, so it cannot be checked."), name);
        return FALSE;
    }

    g_autoptr(GArray) problems = pl_game_check(game);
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
        report(invocation->text, pl_report_append_object(entries), game,
               pl_problem_at(problems, i));
    g_string_append_printf(invocation->text, _("Errors: %u. Warnings: %u.\n"), n_errors,
                           problems->len - n_errors);
    invocation->found_errors = n_errors > 0;
    return TRUE;
}

const PlCommand pl_cli_check = {
    .name = "check",
    .usage = N_("ROM [AREA]"),
    .summary = N_("List the problems of the game, or of one area"),
    .min_arguments = 1,
    .max_arguments = 2,
    .flags = PL_COMMAND_REPORTS,
    .run = run,
};
