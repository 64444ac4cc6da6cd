/* The commands that take areas and patches out of a game, and put them in. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "cli/pl-commands-music.h"
#include "edit/files/pl-patch-choice.h"
#include "edit/folder/pl-worlds-file.h"
#include "edit/look/pl-assets.h"
#include "game/build/pl-grid-exchange.h"
#include "game/build/pl-misfits.h"
#include "game/build/pl-tidy-report.h"
#include "game/io/pl-claim.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-glitch.h"
#include "game/io/pl-open.h"
#include "game/io/pl-sharing.h"
#include "game/model/pl-exchange.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-language.h"
#include "rom/pl-file.h"
#include "rom/pl-patch.h"

/* The parts that are no area */

static GBytes *write_worlds(const PlGame *game, GError **error)
{
    return pl_worlds_export(game);
}

static gboolean take_worlds(PlGame *game, const PlGame *other, GString *notes, GError **error)
{
    g_autoptr(GBytes) contents = pl_worlds_export(other);

    return pl_worlds_import(game, contents, notes, error);
}

/* Finds the @asset that @name stands for, or else %NULL for an area, whose name has a digit. */
static gboolean find_asset(const char *name, const PlAsset **asset, GError **error)
{
    static const PlAsset worlds = {
        "worlds", PL_PART_WORLDS, { { "json", write_worlds } }, pl_worlds_import, take_worlds,
    };

    *asset = g_ascii_strcasecmp(name, worlds.name) == 0 ? &worlds : pl_asset_find(name);
    if (*asset != NULL || strpbrk(name, "0123456789$") != NULL)
        return TRUE;

    g_autofree char *shown = g_filename_display_name(name);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; pl_asset_get(i) != NULL; i++)
        pl_phrase_add_item(names, pl_asset_get(i)->name);
    pl_phrase_add_item(names, worlds.name);
    pl_phrase_add_item(names, PL_CLI_MUSIC);
    return pl_usage_error(error,
                          _("“%s” is neither an area, such as 1-2, nor one of the parts: %s."),
                          shown, names->str);
}

/* export */

static GBytes *export_area(PlInvocation *invocation, GError **error)
{
    PlPlace place;
    g_autoptr(PlArea) area =
        pl_invocation_find_area(invocation, invocation->arguments[1], &place, error);

    if (area == NULL)
        return NULL;
    return pl_game_export_area_in(invocation->game, area, place.world, invocation->output, error);
}

static GBytes *export_asset(PlInvocation *invocation, const PlAsset *asset, GError **error)
{
    if (invocation->output == NULL && !g_str_equal(asset->forms[0].suffix, "json")) {
        pl_usage_error(error, _("Say with -o where to write the result."));
        return NULL;
    }
    return pl_asset_export(asset, invocation->game, invocation->output, error);
}

static GBytes *export_any(PlInvocation *invocation, GError **error)
{
    const PlAsset *asset = NULL;

    if (pl_cli_names_music(invocation->arguments[1]))
        return pl_cli_export_music(invocation, error);
    if (!pl_cli_check_no_tune_options(error) ||
        !find_asset(invocation->arguments[1], &asset, error))
        return NULL;
    return asset != NULL ? export_asset(invocation, asset, error) : export_area(invocation, error);
}

gboolean pl_cli_export(PlInvocation *invocation, GError **error)
{
    g_autoptr(GBytes) contents = export_any(invocation, error);

    if (contents == NULL)
        return FALSE;

    invocation->is_data = TRUE;
    if (invocation->output != NULL)
        pl_invocation_add_output(invocation, invocation->output, g_steal_pointer(&contents));
    else
        g_string_append_len(invocation->text, g_bytes_get_data(contents, NULL),
                            (gssize)g_bytes_get_size(contents));
    return TRUE;
}

/* import and fit */

gboolean pl_cli_find_real_place(PlInvocation *invocation, PlPlace *place, GError **error)
{
    const char *name = invocation->arguments[1];

    if (!pl_game_parse_place(invocation->game, name, place, error))
        return FALSE;
    if (place->area == PL_NO_ID)
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                    _("%s is a glitch and not a real area, so nothing can be stored in it."), name);
    return place->area != PL_NO_ID;
}

static gboolean add_imported_game(PlInvocation *invocation, const char *caveats, GError **error)
{
    g_autofree char *effects = NULL;
    g_autoptr(PlGame) shared = pl_game_share_edits(invocation->game, &effects);

    pl_report_notes(invocation->report, caveats != NULL ? caveats : "");
    if (shared != NULL)
        pl_report_note(_("This area shares bytes with another, and there is no room to give each "
                         "its own. %s"),
                       effects);
    return pl_invocation_add_game_output(invocation, shared != NULL ? shared : invocation->game,
                                         error);
}

static void report_import(JsonObject *report, const PlGridImport *import)
{
    const PlFit *fit = import->fit;

    json_object_set_int_member(report, "bytes", fit->n_bytes);
    json_object_set_int_member(report, "cells", import->n_cells);

    JsonArray *missed = pl_report_add_array(report, "missed");
    JsonArray *stand_ins = pl_report_add_array(report, "stand_ins");
    for (guint i = 0; i < fit->marks->len; i++) {
        const PlMark *mark = &g_array_index(fit->marks, PlMark, i);
        JsonObject *cell = pl_report_append_object(pl_mark_is_miss(mark) ? missed : stand_ins);

        json_object_set_int_member(cell, "column", mark->column);
        json_object_set_int_member(cell, "row", mark->row);
        json_object_set_string_member(cell, "reason", pl_mark_reason_name(mark->reason)->id);
    }
    json_object_set_boolean_member(report, "needs_expand", import->needs_expand);
    json_object_set_int_member(report, "lines_left_out", import->n_lines_above);
    json_object_set_int_member(report, "cells_left_out", import->n_cells_above);
    json_object_set_int_member(report, "enemies_left_out", import->n_enemies_left_out);
}

static gboolean fit_to_file(PlInvocation *invocation, const PlPlace *place, GFile *file,
                            GBytes *contents, GError **error)
{
    PlContext context;

    if (!pl_invocation_get_context(invocation, pl_game_get_area(invocation->game, place->area),
                                   place, &context, error))
        return FALSE;

    g_autoptr(PlGridFile) grid = pl_grid_file_load(file, contents, error);
    if (grid == NULL)
        return FALSE;

    g_autoptr(PlGridImport) import = pl_game_import_grid(invocation->game, place, &context, grid);
    g_autofree char *text = pl_grid_import_describe(import);

    g_string_append(invocation->text, text);
    report_import(invocation->report, import);
    return add_imported_game(invocation, import->caveats, error);
}

gboolean pl_cli_fit(PlInvocation *invocation, GError **error)
{
    g_autoptr(GFile) file = pl_invocation_add_input(invocation, invocation->arguments[2]);
    PlPlace place;

    if (!pl_cli_find_real_place(invocation, &place, error))
        return FALSE;

    g_autoptr(GBytes) contents = pl_file_read(file, PL_AREA_FILE_MAX_SIZE, error);
    return contents != NULL && fit_to_file(invocation, &place, file, contents, error);
}

static gboolean take_asset(PlInvocation *invocation, const PlAsset *asset, GString *notes,
                           GError **error)
{
    g_autoptr(PlRom) rom =
        pl_invocation_load_rom(invocation, invocation->arguments[2], NULL, error);
    g_autoptr(PlGame) other = rom != NULL ? pl_game_new(rom, error) : NULL;

    return other != NULL && pl_asset_take(asset, invocation->game, other, notes, error);
}

/* What is no file may still name a ROM: the demo, or one in a zip. */
static gboolean import_asset(PlInvocation *invocation, const PlAsset *asset, GFile *file,
                             GError **error)
{
    g_autoptr(GString) notes = g_string_new(NULL);

    if (g_file_query_exists(file, NULL)
            ? !pl_asset_load(asset, invocation->game, file, NULL, notes, error)
            : !take_asset(invocation, asset, notes, error))
        return FALSE;
    pl_report_notes(invocation->report, notes->str);
    return pl_invocation_add_game_output(invocation, invocation->game, error);
}

gboolean pl_cli_import(PlInvocation *invocation, GError **error)
{
    g_autoptr(GFile) file = pl_invocation_add_input(invocation, invocation->arguments[2]);
    const PlAsset *asset = NULL;
    PlPlace place;

    if (pl_cli_names_music(invocation->arguments[1]))
        return pl_cli_import_music(invocation, file, error);
    if (!pl_cli_check_no_tune_options(error) ||
        !find_asset(invocation->arguments[1], &asset, error))
        return FALSE;
    if (asset != NULL)
        return import_asset(invocation, asset, file, error);
    if (!pl_cli_find_real_place(invocation, &place, error))
        return FALSE;

    g_autoptr(GBytes) contents = pl_file_read(file, PL_AREA_FILE_MAX_SIZE, error);
    if (contents == NULL)
        return FALSE;
    if (pl_file_holds_grid(file, contents))
        return fit_to_file(invocation, &place, file, contents, error);

    g_autoptr(PlArea) area = pl_game_read_area(invocation->game, place.area, file, contents, error);
    if (area == NULL)
        return FALSE;

    g_autofree char *caveats = pl_game_import_area(invocation->game, &place, area);
    g_autofree char *misfits = pl_game_describe_misfits(invocation->game, place.area, NULL, NULL);
    g_autofree char *notes = g_strjoin("\n", caveats != NULL ? caveats : "", misfits, NULL);
    return add_imported_game(invocation, notes, error);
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

/* tidy */

gboolean pl_cli_tidy(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlGame) tidied = pl_game_copy(invocation->game);
    g_autoptr(GArray) tidyings = pl_game_tidy(tidied, NULL);
    g_autofree char *text = pl_tidy_describe(tidied, tidyings, G_MAXUINT);
    guint won = pl_tidy_count_won(invocation->game, tidied);

    json_object_set_int_member(invocation->report, "won", won);
    json_object_set_int_member(invocation->report, "free_space", pl_game_get_free_space(tidied));

    JsonArray *areas = pl_report_add_array(invocation->report, "areas");
    for (guint i = 0; i < tidyings->len; i++) {
        const PlTidying *tidying = &g_array_index(tidyings, PlTidying, i);
        JsonObject *area = pl_report_append_object(areas);

        pl_report_set_pointer(area, pl_game_get_pointer(tidied, tidying->area));
        json_object_set_int_member(area, "before", tidying->before);
        json_object_set_int_member(area, "after", tidying->after);
        json_object_set_boolean_member(area, "header_changed", tidying->has_new_header);
    }
    g_string_append_printf(invocation->text, _("Bytes won back: %u.\n"), won);
    if (tidyings->len > 0)
        g_string_append_printf(invocation->text, "%s\n", text);
    return pl_invocation_add_game_output(invocation, tidied, error);
}

/* expand */

gboolean pl_cli_expand(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlGame) expanded = pl_game_expand(invocation->game, error);

    if (expanded == NULL)
        return FALSE;
    if (pl_game_is_expanded(invocation->game) && !pl_game_can_expand(invocation->game))
        pl_report_note(_("This ROM is expanded already."));

    g_autofree char *ruled_out = pl_game_describe_ruled_out(expanded);
    if (ruled_out != NULL)
        pl_report_note("%s", ruled_out);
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
    if (hack == NULL || !pl_patch_check_format(format, base, hack, error))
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
