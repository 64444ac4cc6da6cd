#include "render/pl-art.h"

#include "nes/pl-nes-inspect.h"
#include "nes/pl-nes-picture.h"

/* The game chooses its colours once it has built this many columns. */
#define THEME_COLUMNS 24

#define PACKET_BOSS 8
#define PACKET_MUSHROOMS 11
#define PACKET_HEADER_SIZE 3
#define PACKET_COUNT_MASK 0x3F
#define PACKET_REPEATS 0x40
#define MAX_PACKET_RUNS 64 /* a broken ROM's packet need not end */

#define CYCLING_PALETTE 3
#define CYCLING_COLOUR 1
#define PLAYER_PALETTE 0

#define TILE_BYTES 16
#define SPRITE_TILES 0x0000
#define BACKGROUND_TILES 0x1000

/* Themes and their colours */

PlTheme pl_theme_for_scene(const PlScene *scene, const PlPlace *place)
{
    g_return_val_if_fail(scene != NULL, (PlTheme){ 0 });

    const PlGrid *grid = scene->grid;
    guint level = place != NULL ? place->level : 0;

    return (PlTheme){
        .context = scene->context,
        .colour_mode = grid->columns[MIN(THEME_COLUMNS, grid->n_columns - 1)].scenery.colour_mode,
        .mushrooms = scene->header.style == PL_STYLE_MUSHROOMS,
        .hard = level >= scene->traits.first_hard_level,
        .empty_pipes =
            scene->traits.first_pipes_empty && (place == NULL || place->area_number == 0),
    };
}

gboolean pl_theme_equal(const PlTheme *a, const PlTheme *b)
{
    return pl_context_equal(&a->context, &b->context) && a->colour_mode == b->colour_mode &&
           a->mushrooms == b->mushrooms && a->hard == b->hard && a->empty_pipes == b->empty_pipes;
}

static void write_colour(PlColours *colours, guint address, guint8 colour)
{
    if (address >= PL_NES_PALETTE_ADDRESS)
        ((guint8 *)colours)[address % sizeof *colours] = colour;
}

static guint8 read_packet(const PlLayout *layout, guint address)
{
    return pl_layout_peek(layout, PL_SYMBOL_PACKETS_LOW, address);
}

/* A packet is runs of: address high, address low, count, bytes. A zero ends it. */
static void apply_packet(PlColours *colours, const PlLayout *layout, guint number)
{
    guint16 at = pl_layout_read_address(layout, PL_SYMBOL_PACKETS_LOW, number);

    for (int run = 0; run < MAX_PACKET_RUNS && read_packet(layout, at) != 0; run++) {
        guint address = read_packet(layout, at) << 8 | read_packet(layout, at + 1);
        guint control = read_packet(layout, at + 2);
        guint count = control & PACKET_COUNT_MASK;
        gboolean repeats = (control & PACKET_REPEATS) != 0;

        at += PACKET_HEADER_SIZE;
        for (guint i = 0; i < count; i++)
            write_colour(colours, address + i, read_packet(layout, repeats ? at : at + i));
        at += repeats ? 1 : count;
    }
}

/* Returns: the colours of a still picture; with @boss, as they are once the axe is near */
static PlColours find_colours(const PlTheme *theme, const PlLayout *layout, gboolean boss)
{
    PlColours colours = { 0 };
    guint type = theme->context.type, mode = theme->colour_mode;

    apply_packet(&colours, layout, pl_layout_read(layout, PL_SYMBOL_TYPE_PACKETS, type));
    if (mode > PL_COLOURS_NIGHT)
        apply_packet(&colours, layout,
                     pl_layout_read(layout, PL_SYMBOL_MODE_PACKETS, mode - PL_COLOURS_NIGHT));
    if (theme->mushrooms)
        apply_packet(&colours, layout, PACKET_MUSHROOMS);
    if (boss)
        apply_packet(&colours, layout, PACKET_BOSS);

    for (guint i = 1; i < PL_PALETTE_COLOURS; i++) {
        colours.sprites[PLAYER_PALETTE][i] = pl_layout_read(layout, PL_SYMBOL_PLAYER_COLOURS, i);
        colours.background[CYCLING_PALETTE][i] =
            pl_layout_read(layout, PL_SYMBOL_CYCLE_PALETTES, type * PL_PALETTE_COLOURS + i);
    }
    colours.background[CYCLING_PALETTE][CYCLING_COLOUR] =
        pl_layout_read(layout, PL_SYMBOL_COLOUR_CYCLE, 0);

    guint8 backdrop = pl_layout_read(layout, PL_SYMBOL_BACKDROP_COLOURS, mode != 0 ? mode : type);
    for (guint i = 0; i < PL_N_PALETTES; i++)
        colours.background[i][0] = colours.sprites[i][0] = backdrop;
    return colours;
}

/* Art */

PlArt *pl_art_new(const PlLayout *layout, const PlTheme *theme)
{
    g_return_val_if_fail(layout != NULL && theme != NULL, NULL);

    PlArt *art = g_new0(PlArt, 1);
    art->layout = pl_layout_for_world(layout, theme->context.world);
    art->traits = pl_layout_get_traits(layout, theme->context.world);
    art->theme = *theme;
    art->colours = find_colours(theme, layout, FALSE);
    art->boss_colours = find_colours(theme, layout, TRUE);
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
    for (guint i = 0; i < G_N_ELEMENTS(art->metatiles); i++)
        g_free(art->metatiles[i]);
    g_free(art);
}

static guint32 to_pixel(guint8 colour)
{
    return pl_nes_palette[colour % PL_NES_N_COLOURS];
}

guint32 pl_art_get_backdrop(const PlArt *art)
{
    return to_pixel(art->colours.background[0][0]);
}

/* Decoding tiles */

/* A tile is eight bytes of low bits and then eight of high bits, with the left pixel in bit 7. */
static guint read_tile(const PlTileSet *tiles, guint table, guint tile, guint x, guint y)
{
    const guint8 *line = &tiles->bytes[table + tile * TILE_BYTES + y];
    guint shift = PL_TILE_SIZE - 1 - x;

    return (line[0] >> shift & 1) | (line[PL_TILE_SIZE] >> shift & 1) << 1;
}

guint pl_tile_get_pixel(const PlLayout *layout, guint8 tile, guint x, guint y)
{
    return read_tile(&layout->tile_sets[PL_AREA_OVERWORLD], BACKGROUND_TILES, tile, x, y);
}

static const PlTileSet *get_tiles(const PlArt *art)
{
    return &art->layout->tile_sets[art->theme.context.type];
}

static PlMetatileImage *decode_metatile(const PlArt *art, guint8 metatile)
{
    PlMetatileImage *image = g_new0(PlMetatileImage, 1);
    PlMetatileParts parts = pl_layout_read_metatile(art->layout, metatile);

    for (guint y = 0; y < PL_METATILE_SIZE; y++) {
        for (guint x = 0; x < PL_METATILE_SIZE; x++) {
            /* The two left tiles come first. */
            guint quarter = x / PL_TILE_SIZE * 2 + y / PL_TILE_SIZE;
            guint8 tile = parts.tiles[quarter];
            guint index = read_tile(get_tiles(art), BACKGROUND_TILES, tile, x % PL_TILE_SIZE,
                                    y % PL_TILE_SIZE);

            image->pixels[y][x] = to_pixel(art->colours.background[parts.palette][index]);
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

PlSpriteImage pl_art_get_sprite(const PlArt *art, guint tile, guint attributes)
{
    const PlColours *colours =
        attributes & PL_SPRITE_BOSS_COLOURS ? &art->boss_colours : &art->colours;
    const guint8 *palette = colours->sprites[attributes & PL_SPRITE_PALETTE_MASK];
    guint flip_x = attributes & PL_SPRITE_FLIP_X ? PL_TILE_SIZE - 1 : 0;
    guint flip_y = attributes & PL_SPRITE_FLIP_Y ? PL_TILE_SIZE - 1 : 0;
    PlSpriteImage image;

    for (guint y = 0; y < PL_TILE_SIZE; y++) {
        for (guint x = 0; x < PL_TILE_SIZE; x++) {
            guint index = read_tile(get_tiles(art), SPRITE_TILES, tile, x ^ flip_x, y ^ flip_y);
            image.pixels[y][x] = index != 0 ? to_pixel(palette[index]) : 0;
        }
    }
    return image;
}

PlSpriteImage pl_art_get_tile(const PlArt *art, guint8 tile, guint palette)
{
    PlSpriteImage image;

    for (guint y = 0; y < PL_TILE_SIZE; y++) {
        for (guint x = 0; x < PL_TILE_SIZE; x++) {
            guint index = read_tile(get_tiles(art), BACKGROUND_TILES, tile, x, y);
            image.pixels[y][x] = index != 0 ? to_pixel(art->colours.background[palette][index]) : 0;
        }
    }
    return image;
}
