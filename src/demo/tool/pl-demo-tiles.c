#include "demo/tool/pl-demo-tiles.h"

#include <png.h>

#include "demo/tool/pl-demo-manifest.h"

#define KEY_WIDTH (PL_DEMO_PALETTES * PL_DEMO_PALETTE_COLOURS * PL_DEMO_TILE_SIZE)
#define MAX_SIDE 2048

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
    for (int colour = 0; colour < PL_DEMO_PALETTE_COLOURS; colour++) {
        int swatch = palette * PL_DEMO_PALETTE_COLOURS + colour;

        if (memcmp(pixel, pixel_at(sheet, swatch * PL_DEMO_TILE_SIZE, 0), sizeof *pixel) == 0)
            return colour;
    }
    return -1;
}

gboolean pl_demo_sheet_read_tile(const PlDemoSheet *sheet, int x, int y, int palette,
                                 PlDemoTile *tile, GError **error)
{
    if (palette >= PL_DEMO_PALETTES)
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

static gboolean tiles_equal(const PlDemoTile *a, const PlDemoTile *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

gboolean pl_demo_tile_is_blank(const PlDemoTile *tile)
{
    return tiles_equal(tile, &(PlDemoTile){ 0 });
}

static guint8 reverse_bits(guint8 bits)
{
    guint8 reversed = 0;

    for (int i = 0; i < PL_DEMO_TILE_SIZE; i++)
        reversed = reversed << 1 | (bits >> i & 1);
    return reversed;
}

static PlDemoTile flip_tile(const PlDemoTile *tile, guint flips)
{
    PlDemoTile flipped;

    for (guint plane = 0; plane < G_N_ELEMENTS(tile->planes); plane++) {
        for (int y = 0; y < PL_DEMO_TILE_SIZE; y++) {
            guint8 bits =
                tile->planes[plane][flips & PL_DEMO_FLIP_Y ? PL_DEMO_TILE_SIZE - 1 - y : y];

            flipped.planes[plane][y] = flips & PL_DEMO_FLIP_X ? reverse_bits(bits) : bits;
        }
    }
    return flipped;
}

static gboolean find_tile(const PlDemoBank *bank, const PlDemoTile *tile, guint8 *number)
{
    for (guint i = 0; i < PL_DEMO_BANK_TILES; i++) {
        if (bank->used[i] && tiles_equal(&bank->tiles[i], tile)) {
            *number = i;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean find_flipped(const PlDemoBank *bank, const PlDemoTile *tile, guint8 *number,
                             guint8 *flips)
{
    static const guint8 choices[] = { 0, PL_DEMO_FLIP_X, PL_DEMO_FLIP_Y,
                                      PL_DEMO_FLIP_X | PL_DEMO_FLIP_Y };

    for (guint i = 0; i < G_N_ELEMENTS(choices); i++) {
        PlDemoTile flipped = flip_tile(tile, choices[i]);

        *flips = choices[i];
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
