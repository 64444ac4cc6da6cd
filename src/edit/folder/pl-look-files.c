#include "edit/folder/pl-look-files.h"

#include "edit/look/pl-setups.h"
#include "edit/look/pl-sheet-file.h"

static void clear_file(gpointer file)
{
    g_free(((PlLookFile *)file)->name);
}

static char *name_sheet(guint sheet)
{
    return sheet == 0 ? g_strdup(PL_FOLDER_TILES) : g_strdup_printf("chr-%u.png", sheet + 1);
}

static void add_files(GArray *files, const PlAsset *asset, const PlGame *game)
{
    if (asset->part != PL_PART_TILES || asset->tile_set != 0) {
        char *name = g_strconcat(asset->name, ".", asset->forms[0].suffix, NULL);

        g_array_append_vals(files, &(PlLookFile){ name, asset }, 1);
        return;
    }
    for (guint sheet = 0; sheet < pl_game_count_sheets(game); sheet++)
        g_array_append_vals(files, &(PlLookFile){ name_sheet(sheet), NULL, sheet }, 1);
}

GArray *pl_look_files_list(const PlGame *game)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(PlLookFile));

    g_array_set_clear_func(files, clear_file);
    for (guint i = 0; pl_asset_get(i) != NULL; i++)
        add_files(files, pl_asset_get(i), game);
    for (guint set = 1; set < PL_N_TILE_SETS; set++)
        add_files(files, pl_asset_for_tile_set(set), game);
    return files;
}

static guint get_set(const PlLookFile *file)
{
    return file->asset != NULL ? file->asset->tile_set : 0;
}

gboolean pl_look_file_is_spare(const PlLookFile *file, const PlGame *game)
{
    return !pl_layout_has_set(pl_game_get_layout(game), get_set(file));
}

void pl_look_file_drop(const PlLookFile *file, PlGame *game)
{
    if (get_set(file) != 0 && !pl_look_file_is_spare(file, game) &&
        pl_game_count_tile_set_users(game, get_set(file)) == 0)
        pl_game_remove_tile_set(game, get_set(file));
}

gboolean pl_look_files_names_sheet(const char *name)
{
    return g_regex_match_simple("^chr-[0-9]+\\.png\\z", name, G_REGEX_RAW, 0);
}

GBytes *pl_look_file_export(const PlLookFile *file, const PlGame *game, GError **error)
{
    return file->asset != NULL ? pl_asset_export(file->asset, game, NULL, error)
                               : pl_sheet_export_numbered_png(game, file->sheet, error);
}

gboolean pl_look_file_import(const PlLookFile *file, PlGame *game, GBytes *contents, GString *notes,
                             GError **error)
{
    return file->asset != NULL
               ? pl_asset_import(file->asset, game, contents, notes, error)
               : pl_sheet_import_numbered(game, file->sheet, contents, notes, error);
}
