#include "render/pl-png.h"

#include <png.h>

#define N_CHANNELS 3
#define CHANNEL_BITS 8

/* Writing to memory fails only when there is none, which GLib treats as fatal too. */
static void fail(png_structp png, png_const_charp message)
{
    g_error("libpng: %s", message);
}

static void append(png_structp png, png_bytep data, size_t size)
{
    g_byte_array_append(png_get_io_ptr(png), data, size);
}

static void flush(png_structp png)
{
}

static void enlarge_line(const guint32 *pixels, int width, int scale, guint8 *line)
{
    for (int x = 0; x < width * scale; x++) {
        for (int channel = N_CHANNELS - 1; channel >= 0; channel--)
            *line++ = pixels[x / scale] >> channel * CHANNEL_BITS;
    }
}

GBytes *pl_png_from_image(PlImage *image, int scale)
{
    int width = cairo_image_surface_get_width(image);
    int height = cairo_image_surface_get_height(image);

    g_return_val_if_fail(width > 0 && height > 0, NULL);
    g_return_val_if_fail(scale >= 1 && scale <= PL_PNG_MAX_SCALE, NULL);

    GByteArray *file = g_byte_array_new();
    g_autofree guint8 *line = g_malloc_n((gsize)width * scale, N_CHANNELS);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail, NULL);
    png_infop info = png_create_info_struct(png);

    png_set_write_fn(png, file, append, flush);
    png_set_IHDR(png, info, width * scale, height * scale, CHANNEL_BITS, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Filters would only hide how pixel art repeats; but they make a repeated line all zeros. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, scale == 1 ? PNG_FILTER_NONE : PNG_FILTER_UP);
    png_write_info(png, info);

    cairo_surface_flush(image);
    for (int y = 0; y < height; y++) {
        enlarge_line(pl_image_get_line(image, y), width, scale, line);
        for (int copy = 0; copy < scale; copy++)
            png_write_row(png, line);
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return g_byte_array_free_to_bytes(file);
}

GBytes *pl_png_from_indices(const guint8 *indices, int width, int height, const guint32 *colours,
                            int n_colours)
{
    g_return_val_if_fail(width > 0 && height > 0, NULL);
    g_return_val_if_fail(n_colours > 0 && n_colours <= PNG_MAX_PALETTE_LENGTH, NULL);

    GByteArray *file = g_byte_array_new();
    png_color palette[PNG_MAX_PALETTE_LENGTH];
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail, NULL);
    png_infop info = png_create_info_struct(png);

    for (int i = 0; i < n_colours; i++)
        palette[i] =
            (png_color){ colours[i] >> 2 * CHANNEL_BITS, colours[i] >> CHANNEL_BITS, colours[i] };
    png_set_write_fn(png, file, append, flush);
    png_set_IHDR(png, info, width, height, CHANNEL_BITS, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, palette, n_colours);
    png_write_info(png, info);
    for (int y = 0; y < height; y++)
        png_write_row(png, indices + (gsize)y * width);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return g_byte_array_free_to_bytes(file);
}

GBytes *pl_png_from_picture(const PlNesPicture *picture, int scale)
{
    g_autoptr(PlImage) image = pl_image_new(PL_NES_WIDTH, PL_NES_HEIGHT);

    pl_nes_picture_to_rgb(picture, pl_image_get_line(image, 0),
                          cairo_image_surface_get_stride(image));
    cairo_surface_mark_dirty(image);
    return pl_png_from_image(image, scale);
}

GBytes *pl_png_from_area(const PlGame *game, const PlArea *area, const PlPlace *place,
                         const PlContext *context, PlRenderFlags flags, int scale)
{
    g_autoptr(PlScene) scene = pl_scene_new(game, area, context, PL_BUILDER_AUTOMATIC, 0);
    g_autoptr(PlArt) art = pl_art_new_for_scene(game, scene, place);
    g_autoptr(PlImage) image = pl_render_scene(art, scene, flags);

    return pl_png_from_image(image, scale);
}
