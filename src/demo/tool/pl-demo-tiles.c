#include "demo/tool/pl-demo-tiles.h"

#include "demo/tool/pl-demo-manifest.h"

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
    static const guint8 ways[] = { 0, PL_DEMO_FLIP_X, PL_DEMO_FLIP_Y,
                                   PL_DEMO_FLIP_X | PL_DEMO_FLIP_Y };

    for (guint i = 0; i < G_N_ELEMENTS(ways); i++) {
        PlDemoTile flipped = flip_tile(tile, ways[i]);

        *flips = ways[i];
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
