#include "game/art/pl-bounces.h"

#include "game/art/pl-animations.h"
#include "game/art/pl-metatiles.h"
#include "game/art/pl-palettes.h"
#include "game/art/pl-rgb.h"
#include "game/art/pl-tiles.h"
#include "nes/pl-nes-picture.h"

#define BLOCK_SIZE (2 * PL_TILE_SIZE)

typedef struct {
    PlRedrawnCell cell;
    const char *animation;
} Bounce;

/* The bricks share a tile, and the later has the last word. */
static const Bounce bounces[] = {
    { PL_REDRAWN_DULL_BRICK, "bouncing-dull-brick" },
    { PL_REDRAWN_SHINY_BRICK, "bouncing-brick" },
    { PL_REDRAWN_USED_BLOCK, "bouncing-block" },
};

typedef struct {
    guint8 shades[BLOCK_SIZE][BLOCK_SIZE];
    guint8 palette;
} Block;

static Block read_block(const PlGame *game, PlTileView view, PlRedrawnCell cell)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlMetatileParts parts =
        pl_layout_read_metatile(layout, pl_redrawn_cell_get_metatile(layout, cell));
    Block block = { .palette = parts.palette };

    for (guint y = 0; y < BLOCK_SIZE; y++) {
        for (guint x = 0; x < BLOCK_SIZE; x++) {
            guint tile = parts.tiles[x / PL_TILE_SIZE * 2 + y / PL_TILE_SIZE];

            block.shades[y][x] = pl_planes_get_shade(
                pl_tile_view_get_planes(view, layout, PL_FIRST_BACKGROUND_TILE + tile),
                x % PL_TILE_SIZE, y % PL_TILE_SIZE);
        }
    }
    return block;
}

/** One block whose sprites are to follow it. */
typedef struct {
    const PlLayout *before;
    PlTileView view;
    Block old, new;
    PlFigure sprites; /* each tile once */
} Change;

/** The sprites' shade for each of the block's. */
typedef struct {
    guint8 shades[PL_N_SHADES];
} Matching;

/* Returns: the sprites of @figure that lie within a block, each tile in its first place from the
 * left */
static PlFigure list_sprites(const PlFigure *figure)
{
    gboolean is_listed[PL_N_TILES] = { FALSE };
    PlFigure list = { 0 };

    for (int left = 0; left < BLOCK_SIZE; left += PL_TILE_SIZE) {
        for (guint i = 0; i < figure->n_sprites; i++) {
            const PlSprite *sprite = &figure->sprites[i];

            if (sprite->x != left || sprite->y > BLOCK_SIZE - PL_TILE_SIZE ||
                sprite->tile >= PL_N_TILES || is_listed[sprite->tile])
                continue;
            is_listed[sprite->tile] = TRUE;
            list.sprites[list.n_sprites++] = *sprite;
        }
    }
    return list;
}

/* Returns: the shade of @block under a pixel of the tile of @sprite */
static guint get_shade_under(const Block *block, const PlSprite *sprite, guint x, guint y)
{
    guint flip_x = sprite->attributes & PL_SPRITE_FLIP_X ? PL_TILE_SIZE - 1 : 0;
    guint flip_y = sprite->attributes & PL_SPRITE_FLIP_Y ? PL_TILE_SIZE - 1 : 0;

    return block->shades[sprite->y + (y ^ flip_y)][sprite->x + (x ^ flip_x)];
}

/* Returns: in how many pixels the sprites were not the block as @matching would make it */
static guint count_exceptions(const Change *change, const Matching *matching)
{
    guint count = 0;

    for (guint i = 0; i < change->sprites.n_sprites; i++) {
        const PlSprite *sprite = &change->sprites.sprites[i];
        const guint8 *planes = pl_tile_view_get_planes(change->view, change->before, sprite->tile);

        for (guint pixel = 0; pixel < PL_TILE_SIZE * PL_TILE_SIZE; pixel++) {
            guint x = pixel % PL_TILE_SIZE, y = pixel / PL_TILE_SIZE;

            count += pl_planes_get_shade(planes, x, y) !=
                     matching->shades[get_shade_under(&change->old, sprite, x, y)];
        }
    }
    return count;
}

/* Returns: how unlike the colours are that @matching pairs, above ground */
static guint measure_colours(const Change *change, const Matching *matching)
{
    guint palette = change->sprites.sprites[0].attributes & PL_SPRITE_PALETTE_MASK, sum = 0;
    PlColour colours[PL_N_COLOUR_SLOTS];

    pl_colouring_resolve(&(PlColouring){ .type = PL_AREA_OVERWORLD }, change->before, colours);
    for (guint shade = 1; shade < PL_N_SHADES; shade++)
        sum += pl_rgb_get_distance(
            pl_nes_default_palette[colours[PL_BACKGROUND_SLOT(change->new.palette, shade)].value],
            pl_nes_default_palette[colours[PL_SPRITE_SLOT(palette, matching->shades[shade])]
                                       .value]);
    return sum;
}

/* Shades that differ stay different, so the picture is kept whatever its colours. They are paired
 * as they were so far, and where that leaves a choice, by their colours. */
static const Matching *find_matching(const Change *change)
{
    static const Matching matchings[] = {
        { { 0, 1, 2, 3 } }, { { 0, 1, 3, 2 } }, { { 0, 2, 1, 3 } },
        { { 0, 2, 3, 1 } }, { { 0, 3, 1, 2 } }, { { 0, 3, 2, 1 } },
    };
    const Matching *best = matchings;

    for (const Matching *one = best + 1; one < matchings + G_N_ELEMENTS(matchings); one++) {
        guint count = count_exceptions(change, one), least = count_exceptions(change, best);

        if (count < least ||
            (count == least && measure_colours(change, one) < measure_colours(change, best)))
            best = one;
    }
    return best;
}

static void follow_sprite(PlGame *game, const Change *change, const Matching *matching,
                          const PlSprite *sprite)
{
    PlTileChange tile = { sprite->tile };

    memcpy(tile.planes,
           pl_tile_view_get_planes(change->view, pl_game_get_layout(game), sprite->tile),
           PL_TILE_BYTES);
    for (guint pixel = 0; pixel < PL_TILE_SIZE * PL_TILE_SIZE; pixel++) {
        guint x = pixel % PL_TILE_SIZE, y = pixel / PL_TILE_SIZE;
        guint shade = get_shade_under(&change->new, sprite, x, y);

        if (shade != get_shade_under(&change->old, sprite, x, y))
            pl_planes_set_shade(tile.planes, x, y, matching->shades[shade]);
    }
    /* A tile that is guarded, or that the file does not hold, stays as it is. */
    pl_game_set_tiles(game, change->view, &tile, 1, NULL);
}

static void follow_change(PlGame *game, const Change *change)
{
    const Matching *matching = find_matching(change);

    for (guint i = 0; i < change->sprites.n_sprites; i++)
        follow_sprite(game, change, matching, &change->sprites.sprites[i]);
}

static void follow_in_set(PlGame *game, const PlGame *before, PlTileView view)
{
    g_autoptr(GArray) animations = NULL;

    for (const Bounce *bounce = bounces; bounce < bounces + G_N_ELEMENTS(bounces); bounce++) {
        Block old = read_block(before, view, bounce->cell),
              new = read_block(game, view, bounce->cell);

        if (memcmp(old.shades, new.shades, sizeof old.shades) == 0)
            continue;
        if (animations == NULL)
            animations = pl_animations_list(pl_game_get_layout(game));

        const PlAnimation *animation = pl_animations_get(animations, bounce->animation);
        if (animation != NULL)
            follow_change(game, &(Change){ pl_game_get_layout(before), view, old, new,
                                           list_sprites(&animation->frames[0]) });
    }
}

void pl_game_follow_bounces(PlGame *game, const PlGame *before)
{
    for (PlTileView view = PL_USUAL_TILES; view.set < PL_N_TILE_SETS; view.set++) {
        if (pl_layout_has_set(pl_game_get_layout(game), view.set))
            follow_in_set(game, before, view);
    }
}

int pl_bounce_find_metatile(const PlLayout *layout, const char *id)
{
    for (const Bounce *bounce = bounces; bounce < bounces + G_N_ELEMENTS(bounces); bounce++) {
        if (g_str_equal(bounce->animation, id))
            return pl_redrawn_cell_get_metatile(layout, bounce->cell);
    }
    return -1;
}
