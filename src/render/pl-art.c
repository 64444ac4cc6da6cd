#include "render/pl-art.h"

#include "game/art/pl-colour-keys.h"
#include "nes/pl-nes-picture.h"

/* No revision comes near this bit. */
#define PALETTE_REVISION_SHIFT 48

/* Themes and their colours */

PlTheme pl_theme_for_scene(const PlScene *scene, const PlPlace *place)
{
    g_return_val_if_fail(scene != NULL, (PlTheme){ 0 });

    const PlGrid *grid = scene->grid;
    guint level = place != NULL ? place->level : 0;

    return (PlTheme){
        .context = scene->context,
        .colour_mode =
            grid->columns[MIN(PL_THEME_COLUMNS, grid->n_columns - 1)].scenery.colour_mode,
        .mushrooms = scene->header.style == PL_STYLE_MUSHROOMS,
        .hard = level >= scene->traits.first_hard_level,
        .empty_pipes =
            scene->traits.first_pipes_empty && (place == NULL || place->area_number == 0),
        .setup = scene->header.setup,
    };
}

gboolean pl_theme_equal(const PlTheme *a, const PlTheme *b)
{
    return pl_context_equal(&a->context, &b->context) && a->colour_mode == b->colour_mode &&
           a->mushrooms == b->mushrooms && a->hard == b->hard && a->empty_pipes == b->empty_pipes &&
           a->outfit == b->outfit && a->occasion == b->occasion && a->coin_step == b->coin_step &&
           memcmp(&a->setup, &b->setup, sizeof a->setup) == 0;
}

PlTileView pl_theme_get_tile_view(const PlTheme *theme)
{
    return (PlTileView){ theme->context.type, theme->context.world,
                         theme->occasion == PL_OCCASION_ENDING, theme->setup.tile_set };
}

PlColouring pl_theme_get_colouring(const PlTheme *theme, gboolean boss)
{
    return (PlColouring){
        .type = theme->context.type,
        .colour_mode = theme->colour_mode,
        .mushrooms = theme->mushrooms,
        .boss = boss,
        .outfit = theme->outfit,
        .occasion = theme->occasion,
        .coin_step = theme->coin_step,
        .setup = theme->setup,
    };
}

static void resolve(const PlTheme *theme, const PlLayout *layout, gboolean boss,
                    PlColour winners[PL_N_COLOUR_SLOTS])
{
    PlColouring colouring = pl_theme_get_colouring(theme, boss);

    pl_colouring_resolve(&colouring, layout, winners);
}

char *pl_theme_find_colour_key(const PlTheme *theme, const PlLayout *layout, gboolean boss,
                               guint slot)
{
    g_return_val_if_fail(slot < PL_N_COLOUR_SLOTS, NULL);

    PlColour winners[PL_N_COLOUR_SLOTS];
    PlColourTable table;

    resolve(theme, layout, boss, winners);
    pl_colour_table_read(&table, layout);
    return pl_colour_table_find_key(&table, &winners[slot]);
}

static PlColours find_colours(const PlTheme *theme, const PlLayout *layout, gboolean boss)
{
    PlColour winners[PL_N_COLOUR_SLOTS];
    PlColours colours;

    resolve(theme, layout, boss, winners);
    for (guint palette = 0; palette < PL_N_PALETTES; palette++) {
        for (guint i = 0; i < PL_PALETTE_COLOURS; i++) {
            colours.background[palette][i] = winners[PL_BACKGROUND_SLOT(palette, i)].value;
            colours.sprites[palette][i] = winners[PL_SPRITE_SLOT(palette, i)].value;
        }
    }
    return colours;
}

/* Art */

PlRevision pl_art_revision(PlRevision source)
{
    return source ^ (PlRevision)pl_nes_count_palette_changes() << PALETTE_REVISION_SHIFT;
}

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

PlArt *pl_art_new_for_sample(const PlGame *game, const PlScene *sample, const PlScene *shown)
{
    PlTheme theme = pl_theme_for_scene(sample, NULL);

    theme.setup = shown->header.setup;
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

guint pl_tile_get_pixel(const PlLayout *layout, guint8 tile, guint x, guint y)
{
    const PlTileSet *set = &layout->tile_sets[PL_AREA_OVERWORLD];

    return pl_planes_get_shade(pl_tile_set_get_planes(set, PL_FIRST_BACKGROUND_TILE + tile), x, y);
}

static const guint8 *get_planes(const PlArt *art, guint tile)
{
    PlTileView view = { art->theme.context.type, .set = art->theme.setup.tile_set };

    return pl_tile_view_get_planes(view, art->layout, tile);
}

static PlMetatileImage *decode_metatile(const PlArt *art, guint8 metatile)
{
    PlMetatileImage *image = g_new0(PlMetatileImage, 1);
    PlMetatileParts parts = pl_layout_read_metatile(art->layout, metatile);
    const guint8 *planes[PL_METATILE_TILES];

    for (guint i = 0; i < PL_METATILE_TILES; i++)
        planes[i] = get_planes(art, PL_FIRST_BACKGROUND_TILE + parts.tiles[i]);
    for (guint y = 0; y < PL_METATILE_SIZE; y++) {
        for (guint x = 0; x < PL_METATILE_SIZE; x++) {
            /* The two left tiles come first. */
            guint quarter = x / PL_TILE_SIZE * 2 + y / PL_TILE_SIZE;
            guint index = pl_planes_get_shade(planes[quarter], x % PL_TILE_SIZE, y % PL_TILE_SIZE);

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
    const guint8 *planes = get_planes(art, tile);
    guint flip_x = attributes & PL_SPRITE_FLIP_X ? PL_TILE_SIZE - 1 : 0;
    guint flip_y = attributes & PL_SPRITE_FLIP_Y ? PL_TILE_SIZE - 1 : 0;
    PlSpriteImage image;

    for (guint y = 0; y < PL_TILE_SIZE; y++) {
        for (guint x = 0; x < PL_TILE_SIZE; x++) {
            guint index = pl_planes_get_shade(planes, x ^ flip_x, y ^ flip_y);
            image.pixels[y][x] = index != 0 ? to_pixel(palette[index]) : 0;
        }
    }
    return image;
}

PlSpriteImage pl_art_get_tile(const PlArt *art, guint8 tile, guint palette)
{
    const guint8 *planes = get_planes(art, PL_FIRST_BACKGROUND_TILE + tile);
    PlSpriteImage image;

    for (guint y = 0; y < PL_TILE_SIZE; y++) {
        for (guint x = 0; x < PL_TILE_SIZE; x++) {
            guint index = pl_planes_get_shade(planes, x, y);
            image.pixels[y][x] = index != 0 ? to_pixel(art->colours.background[palette][index]) : 0;
        }
    }
    return image;
}

/* The slots that pixels use */

static guint32 find_slots(const guint8 *planes, guint first_slot)
{
    guint32 slots = 0;

    for (guint i = 0; i < PL_TILE_SIZE * PL_TILE_SIZE; i++) {
        guint index = pl_planes_get_shade(planes, i % PL_TILE_SIZE, i / PL_TILE_SIZE);

        slots |= 1U << (index != 0 ? first_slot + index : PL_SKY_SLOT);
    }
    return slots;
}

guint32 pl_art_find_tile_slots(const PlArt *art, guint8 tile, guint palette)
{
    return find_slots(get_planes(art, PL_FIRST_BACKGROUND_TILE + tile),
                      PL_BACKGROUND_SLOT(palette, 0));
}

guint32 pl_art_find_metatile_slots(const PlArt *art, guint8 metatile)
{
    PlMetatileParts parts = pl_layout_read_metatile(art->layout, metatile);
    guint32 slots = 0;

    for (guint i = 0; i < PL_METATILE_TILES; i++)
        slots |= pl_art_find_tile_slots(art, parts.tiles[i], parts.palette);
    return slots;
}

guint32 pl_art_find_sprite_slots(const PlArt *art, guint tile, guint attributes)
{
    guint first = PL_SPRITE_SLOT(attributes & PL_SPRITE_PALETTE_MASK, 0);

    return find_slots(get_planes(art, tile), first) & ~(1U << PL_SKY_SLOT);
}
