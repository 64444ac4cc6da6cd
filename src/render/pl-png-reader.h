/* pl-png-reader.h: the pixels of a PNG file from any paint program. */
#pragma once

#include <glib.h>

/** The most pixels that a file may have either way. */
#define PL_PNG_MAX_SIZE 4096

typedef struct {
    int width, height;
    int scale;       /* the file's pixels to one of these, either way */
    guint32 *pixels; /* 0xFFRRGGBB, row by row; 0 where the file is transparent */
    guint8 *indices; /* nullable: the same as entries of the file's own palette */
} PlBitmap;

/**
 * pl_png_read:
 * @width: that of the picture which is wanted. The file may be enlarged by a whole factor.
 * @height: the same; or 0 for any
 *
 * Returns: (transfer full) (nullable): the picture. An error names any pixel that is partly
 *   transparent, or unlike the rest of its square.
 */
PlBitmap *pl_png_read(GBytes *file, int width, int height, GError **error);

gboolean pl_png_is_png(GBytes *file);

/** Fails with where the pixel at @x, @y is in the file, and @why it cannot come in.
 * Returns: %FALSE */
gboolean pl_bitmap_refuse(const PlBitmap *pixels, int x, int y, const char *why, GError **error);

void pl_bitmap_free(PlBitmap *pixels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlBitmap, pl_bitmap_free)
