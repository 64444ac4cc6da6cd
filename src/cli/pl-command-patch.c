#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "edit/files/pl-patch-choice.h"
#include "game/io/pl-open.h"

static gboolean force_option;

static const GOptionEntry options[] = {
    { "force", 0, 0, G_OPTION_ARG_NONE, &force_option,
      N_("Apply an IPS patch even if it seems to be for another base") },
    G_OPTION_ENTRY_NULL,
};

static void explain_refusal(GBytes *patch, PlRom *base, const GError *cause, GError **error)
{
    g_auto(PlPatchFit) forced = { 0 };

    if (pl_patch_force(patch, base, &forced, NULL))
        /* Translators: %s is a message such as "The patch was made for another base ROM." */
        g_set_error(error, cause->domain, cause->code,
                    _("%s If you are sure of the base, add --force."), cause->message);
    else
        g_propagate_error(error, g_error_copy(cause));
}

static gboolean run(PlInvocation *invocation, GError **error)
{
    const char *path = invocation->arguments[1];
    g_autoptr(PlRom) base = pl_invocation_load_rom(invocation, invocation->arguments[0], error);
    g_autoptr(GBytes) patch =
        base != NULL ? pl_invocation_load_patch(invocation, path, error) : NULL;
    if (patch == NULL)
        return FALSE;

    g_autoptr(GError) cause = NULL;
    g_auto(PlPatchFit) fit = { 0 };
    if (!(force_option ? pl_patch_force : pl_patch_fit)(patch, base, &fit, &cause)) {
        explain_refusal(patch, base, cause, error);
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }

    g_autoptr(PlGame) game = pl_game_new(fit.patched, NULL);
    if (fit.may_be_shifted)
        pl_report_note(_("The patch does not show whether its disk had a header. If that differed "
                         "from yours, the changes are 16 bytes off."));
    if (game != NULL)
        pl_report_new_errors(game, base);
    pl_invocation_add_rom_output(invocation, fit.patched);
    return TRUE;
}

const PlCommand pl_cli_patch = {
    .name = "patch",
    .usage = N_("BASE PATCH -o ROM"),
    .summary = N_("Apply an IPS or BPS patch"),
    .min_arguments = 2,
    .max_arguments = 2,
    .flags = PL_COMMAND_NEEDS_OUTPUT,
    .options = options,
    .run = run,
};
