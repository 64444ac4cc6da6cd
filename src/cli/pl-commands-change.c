/* The commands that take areas and patches out of a game, and put them in. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "edit/files/pl-patch-choice.h"
#include "game/io/pl-claim.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-glitch.h"
#include "game/io/pl-open.h"
#include "game/io/pl-sharing.h"
#include "game/model/pl-exchange.h"
#include "game/storage/pl-space.h"
#include "rom/pl-patch.h"

/* export */

gboolean pl_cli_export(PlInvocation *invocation, GError **error)
{
    PlPlace place;
    g_autoptr(PlArea) area =
        pl_invocation_find_area(invocation, invocation->arguments[1], &place, error);
    g_autoptr(GBytes) contents =
        area != NULL ? pl_game_export_area(invocation->game, area, invocation->output, error)
                     : NULL;
    if (contents == NULL)
        return FALSE;

    if (invocation->output != NULL)
        pl_invocation_add_output(invocation, invocation->output, g_steal_pointer(&contents));
    else
        g_string_append_len(invocation->text, g_bytes_get_data(contents, NULL),
                            (gssize)g_bytes_get_size(contents));
    return TRUE;
}

/* import */

gboolean pl_cli_import(PlInvocation *invocation, GError **error)
{
    PlGame *game = invocation->game;
    const char *name = invocation->arguments[1];
    PlPlace place;

    if (!pl_game_parse_place(game, name, &place, error))
        return FALSE;
    if (place.area == PL_NO_ID) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                    _("%s is a glitch and not a real area, so nothing can be stored in it."), name);
        return FALSE;
    }

    g_autoptr(GFile) file = pl_invocation_add_input(invocation, invocation->arguments[2]);
    g_autoptr(PlArea) area = pl_game_read_area(game, place.area, file, error);
    if (area == NULL)
        return FALSE;

    g_autofree char *caveats = pl_game_import_area(game, &place, area);
    if (caveats != NULL)
        pl_report_note("%s", caveats);

    g_autofree char *effects = NULL;
    g_autoptr(PlGame) shared = pl_game_share_edits(game, &effects);
    if (shared != NULL)
        pl_report_note(_("This area shares bytes with another, and there is no room to give each "
                         "its own. %s"),
                       effects);
    return pl_invocation_add_game_output(invocation, shared != NULL ? shared : game, error);
}

/* claim */

static gboolean parse_offset(const char *text, gssize *offset, GError **error)
{
    gboolean is_hex = text[0] == '0' && g_ascii_tolower(text[1]) == 'x';
    guint64 number = 0;

    if (!g_ascii_string_to_unsigned(is_hex ? text + 2 : text, is_hex ? 16 : 10, 0, G_MAXINT32,
                                    &number, NULL))
        return pl_usage_error(error, _("OFFSET must be a place in the file, such as 0x1DF6."));
    *offset = (gssize)number;
    return TRUE;
}

gboolean pl_cli_claim(PlInvocation *invocation, GError **error)
{
    gssize offset = PL_ALL_LEFTOVERS;

    if (invocation->arguments[1] != NULL && !parse_offset(invocation->arguments[1], &offset, error))
        return FALSE;

    g_autoptr(PlGame) claimed = pl_game_claim(invocation->game, offset, error);
    if (claimed == NULL)
        return FALSE;

    guint gain = pl_game_get_total_space(claimed) - pl_game_get_total_space(invocation->game);
    json_object_set_int_member(invocation->report, "claimed", gain);
    json_object_set_int_member(invocation->report, "free_space", pl_game_get_free_space(claimed));
    g_string_append_printf(
        invocation->text,
        ngettext("The levels have %u byte more.\n", "The levels have %u bytes more.\n", gain),
        gain);
    return pl_invocation_add_game_output(invocation, claimed, error);
}

/* expand */

gboolean pl_cli_expand(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlGame) expanded = pl_game_expand(invocation->game, error);

    if (expanded == NULL)
        return FALSE;
    if (pl_game_is_expanded(invocation->game))
        pl_report_note(_("This ROM is expanded already."));
    return pl_invocation_add_game_output(invocation, expanded, error);
}

/* diff */

gboolean pl_cli_diff(PlInvocation *invocation, GError **error)
{
    GStrv arguments = invocation->arguments;
    PlPatchFormat format;

    if (!pl_patch_format_from_name(invocation->output, &format, error))
        return FALSE;

    g_autoptr(PlGame) game = NULL;
    g_autoptr(PlRom) base = pl_invocation_load_rom(invocation, arguments[0], NULL, error);
    g_autoptr(PlRom) hack =
        base != NULL ? pl_invocation_load_rom(invocation, arguments[1], &game, error) : NULL;
    if (hack == NULL)
        return FALSE;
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

/* patch */

static gboolean force_option;

const GOptionEntry pl_cli_patch_options[] = {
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

gboolean pl_cli_patch(PlInvocation *invocation, GError **error)
{
    const char *path = invocation->arguments[1];
    g_autoptr(PlRom) base =
        pl_invocation_load_rom(invocation, invocation->arguments[0], NULL, error);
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

    gboolean is_sound = fit.is_checked && fit.n_new_errors == 0;
    g_autoptr(PlGame) game = is_sound ? NULL : pl_game_new(fit.patched, NULL);
    if (fit.may_be_shifted)
        pl_report_note(_("The patch does not show whether its disk had a header. If that differed "
                         "from yours, the changes are 16 bytes off."));
    if (game != NULL)
        pl_report_new_errors(game, base);
    pl_invocation_add_rom_output(invocation, fit.patched);
    return TRUE;
}
