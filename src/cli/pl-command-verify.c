#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/build/pl-scene.h"

static void report(GString *text, JsonObject *entry, guint8 pointer, const PlDifference *difference)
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

static gboolean run(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlGame) game = pl_invocation_load_game(invocation, invocation->arguments[0], error);
    guint n_grids = 0;
    g_autoptr(GArray) differences = game != NULL ? pl_game_verify(game, &n_grids, error) : NULL;
    if (differences == NULL)
        return FALSE;

    PlBuilder builder = pl_game_get_builder(game);
    json_object_set_string_member(invocation->report, "builder", pl_builder_get_id(builder));
    json_object_set_int_member(invocation->report, "grids", n_grids);
    JsonArray *entries = pl_report_add_array(invocation->report, "differences");
    for (guint i = 0; i < differences->len; i++) {
        const PlDifference *difference = &g_array_index(differences, PlDifference, i);
        report(invocation->text, pl_report_append_object(entries),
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

const PlCommand pl_cli_verify = {
    .name = "verify",
    .usage = N_("ROM"),
    .summary = N_("Compare Plumbline’s builder with the ROM’s own code"),
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = PL_COMMAND_REPORTS,
    .run = run,
};
