#include "demo/tool/pl-demo-tiles.h"

#include <png.h>

#include "demo/tool/pl-demo-manifest.h"

#define N_PALETTES 4
#define PALETTE_COLOURS 4
#define KEY_WIDTH (N_PALETTES * PALETTE_COLOURS * PL_DEMO_TILE_SIZE)
#define MAX_SIDE 2048

/* As in a sprite's attributes. */
#define FLIP_X 0x40
#define FLIP_Y 0x80

/* Sheets */

typedef struct {
    guint8 red, green, blue, alpha;
} Pixel;

struct PlDemoSheet {
    char *name;
    int width, height;
    Pixel *pixels;
};

static gboolean read_pixels(PlDemoSheet *sheet, png_image *image, const char *path, GError **error)
{
    if (!png_image_begin_read_from_file(image, path))
        return pl_demo_fail(error, "%s: %s", sheet->name, image->message);
    if (image->width < KEY_WIDTH || image->width > MAX_SIDE || image->height > MAX_SIDE)
        return pl_demo_fail(error, "%s: a sheet is %d to %d pixels wide, and no higher",
                            sheet->name, KEY_WIDTH, MAX_SIDE);

    image->format = PNG_FORMAT_RGBA;
    sheet->width = (int)image->width;
    sheet->height = (int)image->height;
    sheet->pixels = g_new(Pixel, (gsize)image->width * image->height);
    if (!png_image_finish_read(image, NULL, sheet->pixels, 0, NULL))
        return pl_demo_fail(error, "%s: %s", sheet->name, image->message);
    return TRUE;
}

PlDemoSheet *pl_demo_sheet_load(const char *directory, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(directory, name, NULL);
    g_autoptr(PlDemoSheet) sheet = g_new0(PlDemoSheet, 1);
    png_image image = { .version = PNG_IMAGE_VERSION };

    sheet->name = g_strdup(name);
    gboolean done = read_pixels(sheet, &image, path, error);
    png_image_free(&image);
    return done ? g_steal_pointer(&sheet) : NULL;
}

void pl_demo_sheet_free(PlDemoSheet *sheet)
{
    g_free(sheet->name);
    g_free(sheet->pixels);
    g_free(sheet);
}

static const Pixel *pixel_at(const PlDemoSheet *sheet, int x, int y)
{
    return &sheet->pixels[y * sheet->width + x];
}

/** Returns: which colour of @palette the pixel has, or -1 */
static int find_colour(const PlDemoSheet *sheet, const Pixel *pixel, int palette)
{
    if (pixel->alpha == 0)
        return 0;
    for (int colour = 0; colour < PALETTE_COLOURS; colour++) {
        int swatch = palette * PALETTE_COLOURS + colour;

        if (memcmp(pixel, pixel_at(sheet, swatch * PL_DEMO_TILE_SIZE, 0), sizeof *pixel) == 0)
            return colour;
    }
    return -1;
}

gboolean pl_demo_sheet_read_tile(const PlDemoSheet *sheet, int x, int y, int palette,
                                 PlDemoTile *tile, GError **error)
{
    if (palette >= N_PALETTES)
        return pl_demo_fail(error, "there is no palette %d", palette);
    if (x + PL_DEMO_TILE_SIZE > sheet->width || y + PL_DEMO_TILE_SIZE > sheet->height)
        return pl_demo_fail(error, "the tile at %d, %d is outside %s", x, y, sheet->name);

    *tile = (PlDemoTile){ 0 };
    for (int row = 0; row < PL_DEMO_TILE_SIZE; row++) {
        for (int column = 0; column < PL_DEMO_TILE_SIZE; column++) {
            int colour = find_colour(sheet, pixel_at(sheet, x + column, y + row), palette);

            if (colour < 0)
                return pl_demo_fail(error, "the pixel at %d, %d of %s is not in palette %d",
                                    x + column, y + row, sheet->name, palette);
            tile->planes[0][row] = tile->planes[0][row] << 1 | (colour & 1);
            tile->planes[1][row] = tile->planes[1][row] << 1 | colour >> 1;
        }
    }
    return TRUE;
}

/* Banks */

gboolean pl_demo_tile_is_blank(const PlDemoTile *tile)
{
    return memcmp(tile, &(PlDemoTile){ 0 }, sizeof *tile) == 0;
}

static PlDemoTile flip_tile(const PlDemoTile *tile, guint flips)
{
    int flip_x = flips & FLIP_X ? PL_DEMO_TILE_SIZE - 1 : 0;
    int flip_y = flips & FLIP_Y ? PL_DEMO_TILE_SIZE - 1 : 0;
    PlDemoTile flipped = { 0 };

    for (guint plane = 0; plane < G_N_ELEMENTS(tile->planes); plane++) {
        for (int y = 0; y < PL_DEMO_TILE_SIZE; y++) {
            for (int x = 0; x < PL_DEMO_TILE_SIZE; x++)
                flipped.planes[plane][y] |= (tile->planes[plane][y ^ flip_y] >> (x ^ flip_x) & 1)
                                            << x;
        }
    }
    return flipped;
}

static gboolean find_tile(const PlDemoBank *bank, const PlDemoTile *tile, guint8 *number)
{
    for (guint i = 0; i < PL_DEMO_BANK_TILES; i++) {
        if (bank->used[i] && memcmp(&bank->tiles[i], tile, sizeof *tile) == 0) {
            *number = i;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean find_flipped(const PlDemoBank *bank, const PlDemoTile *tile, guint8 *number,
                             guint8 *flips)
{
    for (guint choice = 0; choice <= (FLIP_X | FLIP_Y); choice += FLIP_X) {
        PlDemoTile flipped = flip_tile(tile, choice);

        *flips = choice;
        if (find_tile(bank, &flipped, number))
            return TRUE;
    }
    *flips = 0;
    return FALSE;
}

void pl_demo_bank_place(PlDemoBank *bank, guint8 number, const PlDemoTile *tile)
{
    bank->tiles[number] = *tile;
    bank->used[number] = TRUE;
}

gboolean pl_demo_bank_add(PlDemoBank *bank, const PlDemoTile *tile, guint8 *number, guint8 *flips,
                          GError **error)
{
    if (flips != NULL ? find_flipped(bank, tile, number, flips) : find_tile(bank, tile, number))
        return TRUE;
    for (guint i = 0; i < PL_DEMO_BANK_TILES; i++) {
        if (!bank->used[i]) {
            *number = i;
            pl_demo_bank_place(bank, i, tile);
            return TRUE;
        }
    }
    return pl_demo_fail(error, "the sheet needs more than %d different tiles", PL_DEMO_BANK_TILES);
}
