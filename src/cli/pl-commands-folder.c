/* The commands that write a hack as a folder of files, and build it again. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "edit/folder/pl-packing.h"
#include "edit/folder/pl-unpacking.h"
#include "game/storage/pl-space.h"

/* unpack */

static void report_files(PlInvocation *invocation, const PlUnpacking *unpacking)
{
    static const char *const members[PL_N_FILE_FATES] = {
        [PL_FILE_KEPT] = "unchanged",      [PL_FILE_ADDED] = "added",
        [PL_FILE_REPLACED] = "changed",    [PL_FILE_REMOVED] = "removed",
        [PL_FILE_SET_ASIDE] = "set_aside",
    };
    JsonArray *lists[PL_N_FILE_FATES];

    for (PlFileFate fate = 0; fate < PL_N_FILE_FATES; fate++)
        lists[fate] = pl_report_add_array(invocation->report, members[fate]);
    for (guint i = 0; i < unpacking->files->len; i++) {
        const PlUnpackedFile *file = &g_array_index(unpacking->files, PlUnpackedFile, i);

        json_array_add_string_element(lists[file->fate], file->name);
    }
    g_string_append_printf(invocation->text,
                           _("Files added: %u. Changed: %u. Removed: %u. Unchanged: %u.\n"),
                           pl_unpacking_count(unpacking, PL_FILE_ADDED),
                           pl_unpacking_count(unpacking, PL_FILE_REPLACED),
                           pl_unpacking_count(unpacking, PL_FILE_REMOVED),
                           pl_unpacking_count(unpacking, PL_FILE_KEPT));
}

/* The folder is written here, and not as outputs, since it is checked and updated as a whole. */
gboolean pl_cli_unpack(PlInvocation *invocation, GError **error)
{
    g_autoptr(GFile) folder = g_file_new_for_path(invocation->output);
    g_autoptr(PlUnpacking) unpacking = pl_unpacking_new(invocation->game, folder, error);

    if (unpacking == NULL || !pl_unpacking_write(unpacking, error))
        return FALSE;
    report_files(invocation, unpacking);
    pl_report_notes(invocation->report, unpacking->notes->str);
    return TRUE;
}

/* pack */

gboolean pl_cli_pack(PlInvocation *invocation, GError **error)
{
    g_autoptr(GFile) folder = g_file_new_for_path(invocation->arguments[1]);
    g_autoptr(PlPacking) packing = pl_packing_new(invocation->game, folder, error);

    if (packing == NULL)
        return FALSE;

    JsonObject *report = invocation->report;
    JsonArray *files = pl_report_add_array(report, "files");
    gboolean is_changed = !pl_game_equal(packing->game, invocation->game);
    for (guint i = 0; i < packing->files->len; i++)
        json_array_add_string_element(files, packing->files->pdata[i]);
    json_object_set_boolean_member(report, "changed", is_changed);
    json_object_set_boolean_member(report, "expanded", packing->was_expanded);
    json_object_set_boolean_member(report, "other_program", packing->has_other_program);
    json_object_set_int_member(report, "free_space", pl_game_get_free_space(packing->game));
    pl_report_notes(invocation->report, packing->notes->str);
    g_string_append_printf(invocation->text,
                           is_changed ? _("Files read: %u.\n")
                                      : _("Files read: %u. The base had all of it already.\n"),
                           packing->files->len);
    return pl_invocation_add_game_output(invocation, packing->game, error);
}
