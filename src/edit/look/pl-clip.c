#include "edit/look/pl-clip.h"

#include <glib/gi18n.h>

#include "game/art/pl-rgb.h"

#define HALF_OPAQUE 0x80

typedef struct {
    guint8 x, y, width, height;
} Header;

typedef struct {
    int x, y;
} Point;

void pl_clip_init(PlClip *clip, PlBox box, guint8 colour)
{
    g_return_if_fail((guint)box.width <= PL_CLIP_MAX_SIZE && (guint)box.height <= PL_CLIP_MAX_SIZE);

    clip->box = box;
    memset(clip->colours, colour, sizeof clip->colours);
}

/* Returns: @part of @whole of @distance, to the nearest pixel */
static int share(int distance, int part, int whole)
{
    int pixels = (2 * ABS(distance) * part + whole) / (2 * whole);

    return distance < 0 ? -pixels : pixels;
}

void pl_clip_draw_line(PlClip *clip, int x, int y, int to_x, int to_y, guint8 colour)
{
    int across = ABS(to_x - x), down = ABS(to_y - y), longer = MAX(across, down);
    int n_steps = MAX(longer, 1);

    for (int step = 0; step <= n_steps; step++) {
        Point at = { x + share(to_x - x, step, n_steps), y + share(to_y - y, step, n_steps) };

        if (pl_box_contains(&clip->box, at.x, at.y))
            clip->colours[at.y - clip->box.y][at.x - clip->box.x] = colour;
    }
}

void pl_clip_keep_region(PlClip *clip, int x, int y, guint8 colour)
{
    g_return_if_fail(pl_box_contains(&clip->box, x, y));

    g_autofree PlClip *old = g_memdup2(clip, sizeof *clip);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Point));
    PlBox inside = { 0, 0, clip->box.width, clip->box.height };
    Point start = { x - clip->box.x, y - clip->box.y };
    guint8 like = old->colours[start.y][start.x];

    pl_clip_init(clip, clip->box, PL_CLIP_HOLE);
    g_array_append_val(open, start);
    for (guint i = 0; i < open->len; i++) {
        Point at = g_array_index(open, Point, i);
        const Point sides[] = {
            { at.x - 1, at.y }, { at.x + 1, at.y }, { at.x, at.y - 1 }, { at.x, at.y + 1 }
        };

        if (pl_box_contains(&inside, at.x, at.y) && old->colours[at.y][at.x] == like &&
            clip->colours[at.y][at.x] == PL_CLIP_HOLE) {
            clip->colours[at.y][at.x] = colour;
            g_array_append_vals(open, sides, G_N_ELEMENTS(sides));
        }
    }
}

void pl_clip_flip(PlClip *clip, gboolean vertically)
{
    g_autofree PlClip *old = g_memdup2(clip, sizeof *clip);
    int right = clip->box.width - 1, bottom = clip->box.height - 1;

    for (int y = 0; y <= bottom; y++) {
        for (int x = 0; x <= right; x++)
            clip->colours[y][x] =
                vertically ? old->colours[bottom - y][x] : old->colours[y][right - x];
    }
}

/* The clipboard */

GBytes *pl_clip_serialise(const PlClip *clip)
{
    const PlBox *box = &clip->box;
    Header header = { MAX(box->x, 0), MAX(box->y, 0), box->width, box->height };
    GByteArray *bytes = g_byte_array_new();

    g_byte_array_append(bytes, (const guint8 *)&header, sizeof header);
    for (int y = 0; y < box->height; y++)
        g_byte_array_append(bytes, clip->colours[y], box->width);
    return g_byte_array_free_to_bytes(bytes);
}

gboolean pl_clip_deserialise(PlClip *clip, GBytes *bytes)
{
    gsize size;
    const Header *header = g_bytes_get_data(bytes, &size);

    if (size <= sizeof *header || MAX(header->width, header->height) > PL_CLIP_MAX_SIZE ||
        size != sizeof *header + (gsize)header->width * header->height)
        return FALSE;

    const guint8 *colours = (const guint8 *)(header + 1);
    pl_clip_init(clip, (PlBox){ header->x, header->y, header->width, header->height }, 0);
    for (int i = 0; i < header->width * header->height; i++) {
        if (colours[i] >= PL_PALETTE_COLOURS)
            return FALSE;
        clip->colours[i / header->width][i % header->width] = colours[i];
    }
    return TRUE;
}

/* Pictures from other programs */

static gboolean is_enlarged(PlImage *picture, int factor)
{
    int width = cairo_image_surface_get_width(picture);
    int height = cairo_image_surface_get_height(picture);

    if (width % factor != 0 || height % factor != 0)
        return FALSE;
    for (int y = 0; y < height; y++) {
        const guint32 *line = pl_image_get_line(picture, y);
        const guint32 *first = pl_image_get_line(picture, y - y % factor);

        for (int x = 0; x < width; x++) {
            if (line[x] != first[x - x % factor])
                return FALSE;
        }
    }
    return TRUE;
}

gboolean pl_clip_fit_picture(PlImage *picture, int width, int height, int *factor, GError **error)
{
    int across = cairo_image_surface_get_width(picture);
    int down = cairo_image_surface_get_height(picture);

    for (*factor = 1; *factor <= MIN(across, down); ++*factor) {
        if (across <= width * *factor && down <= height * *factor && is_enlarged(picture, *factor))
            return TRUE;
    }
    *factor = 1;
    if (MIN(across, down) > 0 && MAX(across, down) <= PL_CLIP_MAX_SIZE)
        return TRUE;
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                _("The picture is %d×%d pixels, and this drawing is %d×%d. Copy less of it, or "
                  "enlarge it only by a whole factor."),
                across, down, width, height);
    return FALSE;
}

static gboolean is_gap(guint32 pixel)
{
    return pl_rgb_get_channel(pixel, PL_RGB_ALPHA) < HALF_OPAQUE;
}

gboolean pl_picture_has_gaps(PlImage *picture)
{
    for (int y = 0; y < cairo_image_surface_get_height(picture); y++) {
        const guint32 *line = pl_image_get_line(picture, y);

        for (int x = cairo_image_surface_get_width(picture) - 1; x >= 0; x--) {
            if (is_gap(line[x]))
                return TRUE;
        }
    }
    return FALSE;
}

/* Returns: the colour of @pixel, which is premultiplied and no gap */
static guint32 make_opaque(guint32 pixel)
{
    guint alpha = pl_rgb_get_channel(pixel, PL_RGB_ALPHA);

    return pl_rgb_make(pl_rgb_get_channel(pixel, PL_RGB_RED) * G_MAXUINT8 / alpha,
                       pl_rgb_get_channel(pixel, PL_RGB_GREEN) * G_MAXUINT8 / alpha,
                       pl_rgb_get_channel(pixel, PL_RGB_BLUE) * G_MAXUINT8 / alpha);
}

guint8 pl_inks_find_nearest(const PlInks *inks, guint32 pixel, gboolean has_gaps,
                            gboolean *is_exact)
{
    guint first = has_gaps ? 1 : 0;

    if (is_gap(pixel)) {
        *is_exact &= pl_rgb_get_channel(pixel, PL_RGB_ALPHA) == 0;
        return 0;
    }

    guint8 nearest = first + pl_rgb_find_nearest(make_opaque(pixel), inks->colours + first,
                                                 PL_PALETTE_COLOURS - first);
    *is_exact &= inks->colours[nearest] == pixel;
    return nearest;
}
