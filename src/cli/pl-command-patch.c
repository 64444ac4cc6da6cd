#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/pl-patch-fit.h"

static gboolean run(PlInvocation *invocation, GError **error)
{
    const char *path = invocation->arguments[1];
    g_autoptr(PlRom) base = pl_invocation_load_rom(invocation, invocation->arguments[0], error);
    g_autoptr(GBytes) patch =
        base != NULL ? pl_invocation_load_patch(invocation, path, error) : NULL;
    if (patch == NULL)
        return FALSE;

    g_autoptr(PlRom) rom = pl_patch_apply_to_game(patch, base, NULL, error);
    if (rom == NULL) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }
    pl_invocation_add_rom_output(invocation, rom);
    return TRUE;
}

const PlCommand pl_cli_patch = {
    .name = "patch",
    .usage = N_("BASE PATCH -o ROM"),
    .summary = N_("Apply an IPS or BPS patch"),
    .min_arguments = 2,
    .max_arguments = 2,
    .flags = PL_COMMAND_NEEDS_OUTPUT,
    .run = run,
};
