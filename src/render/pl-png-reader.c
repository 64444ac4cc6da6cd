#include "render/pl-png-reader.h"

#include <glib/gi18n.h>
#include <png.h>

#include "game/art/pl-rgb.h"
#include "game/layout/pl-layout.h"

#define SIGNATURE_SIZE 8
#define MAX_PALETTE_SIZE 256

typedef struct {
    guint8 red, green, blue, alpha;
} Rgba;

/* A file as libpng hands it over. */
typedef struct {
    png_image image;
    Rgba palette[MAX_PALETTE_SIZE];
    guint8 *samples; /* an Rgba for each pixel, or an entry of the palette */
} Decoded;

static void decoded_clear(Decoded *decoded)
{
    png_image_free(&decoded->image);
    g_free(decoded->samples);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoded, decoded_clear)

void pl_bitmap_free(PlBitmap *pixels)
{
    if (pixels == NULL)
        return;
    g_free(pixels->pixels);
    g_free(pixels->indices);
    g_free(pixels);
}

gboolean pl_png_is_png(GBytes *file)
{
    return g_bytes_get_size(file) >= SIGNATURE_SIZE &&
           png_sig_cmp(g_bytes_get_data(file, NULL), 0, SIGNATURE_SIZE) == 0;
}

static gboolean refuse_pixel(int x, int y, const char *why, GError **error)
{
    /* Translators: %s is a sentence. */
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                _("The pixel at x %d, y %d cannot come in. %s"), x, y, why);
    return FALSE;
}

gboolean pl_bitmap_refuse(const PlBitmap *pixels, int x, int y, const char *why, GError **error)
{
    return refuse_pixel(x * pixels->scale, y * pixels->scale, why, error);
}

static gboolean refuse_file(const png_image *image, GError **error)
{
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                _("This is no PNG picture that can be read: %s."), image->message);
    return FALSE;
}

static gboolean check_size(const png_image *image, guint width, guint height, GError **error)
{
    guint scale = image->width / width;

    if (MAX(image->width, image->height) > PL_PNG_MAX_SIZE)
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("The picture is %u×%u pixels, and the most either way is %d."), image->width,
                    image->height, PL_PNG_MAX_SIZE);
    else if (image->width % width == 0 &&
             (height > 0 ? image->height == height * scale : image->height % scale == 0))
        return TRUE;
    else if (height > 0)
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("The picture is %u×%u pixels. It must be %u×%u, or that enlarged by a whole "
                      "factor."),
                    image->width, image->height, width, height);
    else
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("The picture is %u×%u pixels. It must be %u wide, or that enlarged by a "
                      "whole factor."),
                    image->width, image->height, width);
    return FALSE;
}

static gboolean is_indexed(const Decoded *decoded)
{
    return (decoded->image.format & PNG_FORMAT_FLAG_COLORMAP) != 0;
}

static gboolean decode(Decoded *decoded, GBytes *file, int width, int height, GError **error)
{
    png_image *image = &decoded->image;

    if (!png_image_begin_read_from_memory(image, g_bytes_get_data(file, NULL),
                                          g_bytes_get_size(file)))
        return refuse_file(image, error);
    if (!check_size(image, width, height, error))
        return FALSE;
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    image->format = is_indexed(decoded) ? PNG_FORMAT_RGBA_COLORMAP : PNG_FORMAT_RGBA;
    decoded->samples =
        g_malloc0_n((gsize)image->width * image->height, PNG_IMAGE_PIXEL_SIZE(image->format));
    return png_image_finish_read(image, NULL, decoded->samples, 0, decoded->palette) ||
           refuse_file(image, error);
}

/* Puts a pixel of the file into the square of @pixels that it belongs to. */
static gboolean take_pixel(PlBitmap *pixels, const Decoded *decoded, int x, int y, GError **error)
{
    gsize from = (gsize)y * decoded->image.width + x;
    gsize to = (gsize)(y / pixels->scale) * pixels->width + x / pixels->scale;
    Rgba rgba = is_indexed(decoded) ? decoded->palette[decoded->samples[from]]
                                    : ((const Rgba *)decoded->samples)[from];
    guint32 pixel = rgba.alpha > 0 ? pl_rgb_make(rgba.red, rgba.green, rgba.blue) : 0;

    if (rgba.alpha != 0 && rgba.alpha != G_MAXUINT8)
        return refuse_pixel(x, y, _("It is partly transparent."), error);
    if (x % pixels->scale != 0 || y % pixels->scale != 0)
        return pixel == pixels->pixels[to] ||
               refuse_pixel(x, y,
                            _("The picture is enlarged, and this pixel is unlike the rest of its "
                              "square. Enlarge it without smoothing."),
                            error);
    pixels->pixels[to] = pixel;
    if (is_indexed(decoded))
        pixels->indices[to] = decoded->samples[from];
    return TRUE;
}

PlBitmap *pl_png_read(GBytes *file, int width, int height, GError **error)
{
    g_auto(Decoded) decoded = { .image = { .version = PNG_IMAGE_VERSION } };

    g_return_val_if_fail(width > 0, NULL);

    if (!decode(&decoded, file, width, height, error))
        return NULL;

    g_autoptr(PlBitmap) pixels = g_new0(PlBitmap, 1);
    pixels->scale = (int)decoded.image.width / width;
    pixels->width = width;
    pixels->height = (int)decoded.image.height / pixels->scale;
    pixels->pixels = g_new(guint32, (gsize)width * pixels->height);
    pixels->indices = is_indexed(&decoded) ? g_malloc_n(width, pixels->height) : NULL;
    for (int y = 0; y < (int)decoded.image.height; y++) {
        for (int x = 0; x < (int)decoded.image.width; x++) {
            if (!take_pixel(pixels, &decoded, x, y, error))
                return NULL;
        }
    }
    return g_steal_pointer(&pixels);
}
