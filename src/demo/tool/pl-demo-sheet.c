#include "demo/tool/pl-demo-sheet.h"

#include "demo/tool/pl-demo-manifest.h"

#include <png.h>

#define KEY_WIDTH (PL_DEMO_PALETTES * PL_DEMO_PALETTE_COLOURS * PL_DEMO_TILE_SIZE)
#define MAX_SIDE 2048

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
