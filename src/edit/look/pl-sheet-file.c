#include "edit/look/pl-sheet-file.h"

#include <glib/gi18n.h>

#include "edit/look/pl-shading.h"
#include "render/pl-png.h"

static int get_height(const PlSheetTiles *sheet)
{
    return (int)((sheet->n_tiles + PL_SHEET_COLUMNS - 1) / PL_SHEET_COLUMNS * PL_TILE_SIZE);
}

/* Returns: (transfer full) (nullable): that sheet of @game */
static PlSheetTiles *read_sheet(const PlGame *game, guint number, GError **error)
{
    g_autofree PlSheetTiles *sheet = g_new(PlSheetTiles, 1);

    pl_game_read_sheet(game, number, sheet);
    if (sheet->n_tiles > 0)
        return g_steal_pointer(&sheet);
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                        _("This ROM does not have that many sheets of tiles."));
    return NULL;
}

/* Export */

GBytes *pl_sheet_export_numbered_chr(const PlGame *game, guint number, GError **error)
{
    g_autofree PlSheetTiles *sheet = read_sheet(game, number, error);

    return sheet != NULL ? g_bytes_new(sheet->planes, (gsize)sheet->n_tiles * PL_TILE_BYTES) : NULL;
}

GBytes *pl_sheet_export_chr(const PlGame *game, GError **error)
{
    return pl_sheet_export_numbered_chr(game, 0, error);
}

GBytes *pl_sheet_export_numbered_png(const PlGame *game, guint number, GError **error)
{
    g_autofree PlSheetTiles *sheet = read_sheet(game, number, error);

    if (sheet == NULL)
        return NULL;

    int height = get_height(sheet);
    g_autofree guint8 *shades = g_malloc0_n(PL_SHEET_WIDTH, height);
    for (guint i = 0; i < (guint)(PL_SHEET_WIDTH * height); i++) {
        guint tile = pl_sheet_find_tile(i);

        if (!sheet->is_absent[tile])
            shades[i] = pl_planes_get_shade(sheet->planes[tile], i % PL_TILE_SIZE,
                                            i / PL_SHEET_WIDTH % PL_TILE_SIZE);
    }
    return pl_png_from_indices(shades, PL_SHEET_WIDTH, height, pl_shading_greys, PL_N_SHADES);
}

GBytes *pl_sheet_export_png(const PlGame *game, GError **error)
{
    return pl_sheet_export_numbered_png(game, 0, error);
}

/* Import. Each turns @sheet from what the game has into what the file has. */

static gboolean read_chr(PlSheetTiles *sheet, GBytes *file, GError **error)
{
    gsize size = g_bytes_get_size(file), wanted = (gsize)sheet->n_tiles * PL_TILE_BYTES;

    if (size == wanted) {
        memcpy(sheet->planes, g_bytes_get_data(file, NULL), size);
        memset(sheet->is_absent, FALSE, sizeof sheet->is_absent);
        return TRUE;
    }
    if (size == PL_TILES_SIZE / 2 && wanted == PL_TILES_SIZE)
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                            _("This file has only 4 KiB of tiles, and does not say whether they "
                              "are the sprites or the background. Save all 8 KiB, sprites first."));
    else
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("This is neither a PNG picture nor a .chr file of %lu bytes: it has %lu."),
                    (gulong)wanted, (gulong)size);
    return FALSE;
}

static gboolean read_png(PlSheetTiles *sheet, GBytes *file, GString *notes, GError **error)
{
    g_autoptr(PlBitmap) pixels = pl_png_read(file, PL_SHEET_WIDTH, get_height(sheet), error);
    g_autofree guint8 *shades =
        pixels != NULL ? pl_shading_find(pixels, sheet, notes, error) : NULL;

    if (shades == NULL)
        return FALSE;
    for (guint i = 0; i < (guint)(PL_SHEET_WIDTH * pixels->height); i++) {
        guint tile = pl_sheet_find_tile(i);

        if (tile >= sheet->n_tiles && shades[i] != 0)
            return pl_bitmap_refuse(pixels, (int)(i % PL_SHEET_WIDTH), (int)(i / PL_SHEET_WIDTH),
                                    _("It is past the last tile that the ROM has."), error);
        pl_planes_set_shade(sheet->planes[tile], i % PL_TILE_SIZE,
                            i / PL_SHEET_WIDTH % PL_TILE_SIZE, shades[i]);
    }
    /* What was exported as blank is for the guards only if it has been drawn on. */
    for (guint tile = 0; tile < sheet->n_tiles; tile++)
        sheet->is_absent[tile] &= pl_planes_are_blank(sheet->planes[tile]);
    return TRUE;
}

gboolean pl_sheet_import_numbered(PlGame *game, guint number, GBytes *file, GString *notes,
                                  GError **error)
{
    g_autofree PlSheetTiles *sheet = read_sheet(game, number, error);
    g_autoptr(GString) lines = g_string_new(NULL);

    if (sheet == NULL ||
        !(pl_png_is_png(file) ? read_png(sheet, file, lines, error)
                              : read_chr(sheet, file, error)) ||
        !pl_game_write_sheet(game, number, sheet, lines, error))
        return FALSE;
    if (notes != NULL)
        g_string_append(notes, lines->str);
    return TRUE;
}

gboolean pl_sheet_import(PlGame *game, GBytes *file, GString *notes, GError **error)
{
    g_autoptr(PlGame) before = pl_game_copy(game);

    if (!pl_sheet_import_numbered(game, 0, file, notes, error))
        return FALSE;
    if (notes != NULL && pl_game_title_tiles_differ(before, game))
        g_string_append_printf(notes, "%s\n",
                               _("This changes the title screen too: the file has other pixels in "
                                 "tiles that only the title shows."));
    return TRUE;
}
