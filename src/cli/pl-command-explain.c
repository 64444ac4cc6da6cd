#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/build/pl-explain.h"

static void report_stroke(JsonObject *report, const PlStroke *stroke)
{
    json_object_set_string_member(report, "tile", pl_metatile_info(stroke->kind)->name.id);
    json_object_set_int_member(report, "metatile", stroke->metatile);
    json_object_set_string_member(report, "source", stroke->source);
    if (stroke->object == NULL)
        return;

    JsonObject *object = json_object_new();
    json_object_set_int_member(object, "column", stroke->object->column);
    json_object_set_int_member(object, "row", stroke->object->row);
    json_object_set_int_member(object, "length", stroke->object->length);
    json_object_set_object_member(report, "object", object);
}

static void report(PlInvocation *invocation, const PlExplanation *explanation)
{
    g_autofree char *reason = pl_explanation_get_reason(explanation);
    g_autofree char *origin = pl_explanation_get_origin(explanation);
    JsonObject *covered = json_object_new();

    report_stroke(invocation->report, &explanation->top);
    json_object_set_string_member(invocation->report, "rule", pl_rule_name(explanation->rule)->id);
    json_object_set_string_member(invocation->report, "reason", reason);
    report_stroke(covered, &explanation->covered);
    json_object_set_object_member(invocation->report, "covered", covered);

    g_string_append_printf(invocation->text, "%s\n", reason);
    if (origin != NULL)
        g_string_append_printf(invocation->text, "%s\n", origin);
}

static gboolean run(PlInvocation *invocation, GError **error)
{
    GStrv arguments = invocation->arguments;
    guint column = 0;
    guint row = 0;

    if (!pl_parse_number(_("COLUMN"), arguments[2], 0, PL_COMMAND_MAX_COLUMNS - 1, &column,
                         error) ||
        !pl_parse_number(_("ROW"), arguments[3], 0, PL_ROWS - 1, &row, error))
        return FALSE;

    g_autoptr(PlGame) game = pl_invocation_load_game(invocation, arguments[0], error);
    if (game == NULL)
        return FALSE;

    g_autoptr(PlScene) scene = pl_invocation_build_scene(invocation, game, arguments[1],
                                                         PL_BUILDER_AUTOMATIC, column + 1, error);
    if (scene == NULL)
        return FALSE;

    PlExplanation explanation =
        pl_scene_explain(scene, pl_game_get_catalogue(game), (int)column, (int)row);
    report(invocation, &explanation);
    return TRUE;
}

const PlCommand pl_cli_explain = {
    .name = "explain",
    .usage = N_("ROM AREA COLUMN ROW"),
    .summary = N_("Say what drew a cell, and why it has that tile"),
    .min_arguments = 4,
    .max_arguments = 4,
    .flags = PL_COMMAND_REPORTS | PL_COMMAND_HAS_CONTEXT,
    .run = run,
};
