#include "test-likeness.h"

#define LAST (TILE_SIDE - 1)
#define TILE_PIXELS (TILE_SIDE * TILE_SIDE)
#define INK_PER_DIFFERENCE 8

typedef enum {
    FLIP_X = 1 << 0,
    FLIP_Y = 1 << 1,
    TRANSPOSE = 1 << 2,
    N_ORIENTATIONS = 1 << 3,
} Orientation;

/* How many pixels have each colour in one tile, and each colour in another. */
typedef struct {
    int pixels[TILE_COLOURS][TILE_COLOURS];
} Overlap;

Tile tile_from_chr(const guint8 *bytes)
{
    Tile tile;

    for (int y = 0; y < TILE_SIDE; y++) {
        for (int x = 0; x < TILE_SIDE; x++)
            tile.pixels[y][x] =
                (bytes[y] >> (LAST - x) & 1) | (bytes[TILE_SIDE + y] >> (LAST - x) & 1) << 1;
    }
    return tile;
}

static Tile orient(const Tile *tile, Orientation orientation)
{
    Tile result;

    for (int y = 0; y < TILE_SIDE; y++) {
        for (int x = 0; x < TILE_SIDE; x++) {
            int column = orientation & FLIP_X ? LAST - x : x;
            int row = orientation & FLIP_Y ? LAST - y : y;

            result.pixels[y][x] =
                orientation & TRANSPOSE ? tile->pixels[column][row] : tile->pixels[row][column];
        }
    }
    return result;
}

/* Whether each line that rises by @slope, 0 or 1, has one colour, in at most @limit bands. */
static gboolean is_banded(const Tile *tile, int slope, int limit)
{
    int n_bands = 0;
    int colour = -1;

    for (int line = 0; line <= LAST + slope * LAST; line++) {
        int first_x = MAX(0, line - LAST);

        n_bands += tile->pixels[line - first_x][first_x] != colour;
        colour = tile->pixels[line - first_x][first_x];
        for (int x = first_x; x < TILE_SIDE && slope * x <= line; x++) {
            if (tile->pixels[line - slope * x][x] != colour)
                return FALSE;
        }
    }
    return n_bands <= limit;
}

gboolean tile_is_plain(const Tile *tile)
{
    for (Orientation orientation = 0; orientation < N_ORIENTATIONS; orientation++) {
        Tile turned = orient(tile, orientation);

        if (is_banded(&turned, 0, 3) || is_banded(&turned, 1, 2))
            return TRUE;
    }
    return FALSE;
}

static void count_colours(const Tile *tile, int counts[TILE_COLOURS])
{
    for (int i = 0; i < TILE_PIXELS; i++)
        counts[tile->pixels[i / TILE_SIDE][i % TILE_SIDE]]++;
}

/* The pixels that differ when the colours are paired in the best way. */
static int count_differences(const Overlap *overlap)
{
    int most = 0;

    for (int a = 0; a < TILE_COLOURS; a++) {
        for (int b = 0; b < TILE_COLOURS; b++) {
            for (int c = 0; c < TILE_COLOURS; c++) {
                if (a == b || a == c || b == c)
                    continue;

                int d = a ^ b ^ c; /* the one that is left */
                most = MAX(most, overlap->pixels[0][a] + overlap->pixels[1][b] +
                                     overlap->pixels[2][c] + overlap->pixels[3][d]);
            }
        }
    }
    return TILE_PIXELS - most;
}

static Overlap lay_over(const Tile *tile, const Tile *model, int right, int down)
{
    Overlap overlap = { 0 };

    for (int y = 0; y < TILE_SIDE; y++) {
        const guint8 *row = model->pixels[(y + down) % TILE_SIDE];

        for (int x = 0; x < TILE_SIDE; x++)
            overlap.pixels[tile->pixels[y][x]][row[(x + right) % TILE_SIDE]]++;
    }
    return overlap;
}

gboolean tile_is_like(const Tile *tile, const Tile *model)
{
    int ours[TILE_COLOURS] = { 0 };
    int theirs[TILE_COLOURS] = { 0 };
    int ink = TILE_PIXELS;
    Overlap at_best;

    count_colours(tile, ours);
    count_colours(model, theirs);
    for (int a = 0; a < TILE_COLOURS; a++) {
        ink = MIN(ink, TILE_PIXELS - ours[a]);
        for (int b = 0; b < TILE_COLOURS; b++)
            at_best.pixels[a][b] = MIN(ours[a], theirs[b]);
    }

    /* The amounts of each colour rule out most pairs, wherever the pixels are. */
    int allowed = ink / INK_PER_DIFFERENCE;
    if (count_differences(&at_best) > allowed)
        return FALSE;

    for (Orientation orientation = 0; orientation < N_ORIENTATIONS; orientation++) {
        Tile turned = orient(model, orientation);

        for (int i = 0; i < TILE_PIXELS; i++) {
            Overlap overlap = lay_over(tile, &turned, i % TILE_SIDE, i / TILE_SIDE);

            if (count_differences(&overlap) <= allowed)
                return TRUE;
        }
    }
    return FALSE;
}
