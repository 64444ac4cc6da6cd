#include "render/pl-art.h"

#include "nes/pl-nes-picture.h"

#define N_METATILES 256
#define GROUP_SIZE 64
#define TILES_IN_METATILE 4
#define TILE_BYTES 16
#define SPRITE_TILES 0x0000
#define BACKGROUND_TILES 0x1000

struct PlArt {
    const PlLayout *layout;
    PlTraits traits;
    PlTheme theme;
    PlColours colours, boss_colours;
    PlMetatileImage *metatiles[N_METATILES]; /* owned; NULL until asked for */
};

PlArt *pl_art_new(const PlLayout *layout, const PlTheme *theme)
{
    g_return_val_if_fail(layout != NULL && theme != NULL, NULL);

    PlArt *art = g_new0(PlArt, 1);
    art->layout = pl_layout_for_world(layout, theme->context.world);
    art->traits = pl_layout_get_traits(layout, theme->context.world);
    art->theme = *theme;
    art->colours = pl_theme_get_colours(theme, layout, FALSE);
    art->boss_colours = pl_theme_get_colours(theme, layout, TRUE);
    return art;
}

PlArt *pl_art_new_for_scene(const PlGame *game, const PlScene *scene, const PlPlace *place)
{
    PlTheme theme = pl_theme_for_scene(scene, place);

    return pl_art_new(pl_game_get_layout(game), &theme);
}

void pl_art_free(PlArt *art)
{
    if (art == NULL)
        return;
    for (guint i = 0; i < N_METATILES; i++)
        g_free(art->metatiles[i]);
    g_free(art);
}

const PlLayout *pl_art_get_layout(const PlArt *art)
{
    return art->layout;
}

const PlTheme *pl_art_get_theme(const PlArt *art)
{
    return &art->theme;
}

const PlTraits *pl_art_get_traits(const PlArt *art)
{
    return &art->traits;
}

static guint32 to_pixel(guint8 colour)
{
    return pl_nes_palette[colour % PL_NES_N_COLOURS];
}

guint32 pl_art_get_backdrop(const PlArt *art)
{
    return to_pixel(art->colours.background[0][0]);
}

/* A tile is eight bytes of low bits and then eight of high bits, with the left pixel in bit 7. */
static guint read_tile(const PlArt *art, guint table, guint8 tile, guint x, guint y)
{
    const guint8 *line = &art->layout->tiles[table + tile * TILE_BYTES + y];
    guint shift = PL_TILE_SIZE - 1 - x;

    return (line[0] >> shift & 1) | (line[PL_TILE_SIZE] >> shift & 1) << 1;
}

static PlMetatileImage *decode_metatile(const PlArt *art, guint8 metatile)
{
    PlMetatileImage *image = g_new0(PlMetatileImage, 1);
    guint group = metatile / GROUP_SIZE;
    guint tiles = pl_layout_read_address(art->layout, PL_SYMBOL_METATILE_GROUPS_LOW, group) +
                  metatile % GROUP_SIZE * TILES_IN_METATILE;

    for (guint y = 0; y < PL_METATILE_SIZE; y++) {
        for (guint x = 0; x < PL_METATILE_SIZE; x++) {
            /* The two left tiles come first. */
            guint quarter = x / PL_TILE_SIZE * 2 + y / PL_TILE_SIZE;
            guint8 tile = art->layout->memory[(guint16)(tiles + quarter)];
            guint index =
                read_tile(art, BACKGROUND_TILES, tile, x % PL_TILE_SIZE, y % PL_TILE_SIZE);

            image->pixels[y][x] = to_pixel(art->colours.background[group][index]);
            image->covered[y] |= (index != 0) << x;
        }
    }
    return image;
}

const PlMetatileImage *pl_art_get_metatile(PlArt *art, guint8 metatile)
{
    if (art->metatiles[metatile] == NULL)
        art->metatiles[metatile] = decode_metatile(art, metatile);
    return art->metatiles[metatile];
}

PlSpriteImage pl_art_get_sprite(const PlArt *art, guint8 tile, guint attributes)
{
    const PlColours *colours =
        attributes & PL_SPRITE_BOSS_COLOURS ? &art->boss_colours : &art->colours;
    const guint8 *palette = colours->sprites[attributes & PL_SPRITE_PALETTE_MASK];
    guint flip_x = attributes & PL_SPRITE_FLIP_X ? PL_TILE_SIZE - 1 : 0;
    guint flip_y = attributes & PL_SPRITE_FLIP_Y ? PL_TILE_SIZE - 1 : 0;
    PlSpriteImage image;

    for (guint y = 0; y < PL_TILE_SIZE; y++) {
        for (guint x = 0; x < PL_TILE_SIZE; x++) {
            guint index = read_tile(art, SPRITE_TILES, tile, x ^ flip_x, y ^ flip_y);
            image.pixels[y][x] = index != 0 ? to_pixel(palette[index]) : 0;
        }
    }
    return image;
}
