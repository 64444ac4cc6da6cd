#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/io/pl-open.h"
#include "rom/pl-patch.h"

static gboolean run(PlInvocation *invocation, GError **error)
{
    PlPatchFormat format;

    if (!pl_patch_format_from_name(invocation->output, &format, error))
        return FALSE;

    g_autoptr(PlRom) base = pl_invocation_load_rom(invocation, invocation->arguments[0], error);
    g_autoptr(PlRom) hack =
        base != NULL ? pl_invocation_load_rom(invocation, invocation->arguments[1], error) : NULL;
    if (hack == NULL)
        return FALSE;

    g_autoptr(PlGame) game = pl_game_new(hack, NULL);
    if (game != NULL)
        pl_report_new_errors(game, base);

    g_autoptr(PlRom) needed = NULL;
    GBytes *patch = pl_patch_create(format, base, hack, &needed);
    g_autofree char *description = pl_patch_describe_base(needed);

    json_object_set_string_member(invocation->report, "format",
                                  format == PL_PATCH_IPS ? "ips" : "bps");
    json_object_set_int_member(invocation->report, "size", (gint64)g_bytes_get_size(patch));
    json_object_set_string_member(invocation->report, "base", description);
    g_string_append_printf(invocation->text, _("Other patchers need this base: %s\n"), description);
    pl_invocation_add_output(invocation, invocation->output, patch);
    return TRUE;
}

const PlCommand pl_cli_diff = {
    .name = "diff",
    .usage = N_("BASE HACK -o PATCH"),
    .summary = N_("Make an IPS or BPS patch, as the extension of PATCH says"),
    .min_arguments = 2,
    .max_arguments = 2,
    .flags = PL_COMMAND_REPORTS | PL_COMMAND_NEEDS_OUTPUT,
    .run = run,
};
