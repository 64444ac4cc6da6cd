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

static Block read_block(const PlGame *game, PlRedrawnCell cell)
{
    const PlLayout *layout = pl_game_get_layout(game);
    const PlTileSet *set = pl_tile_view_get_set(PL_USUAL_TILES, layout);
    PlMetatileParts parts =
        pl_layout_read_metatile(layout, pl_redrawn_cell_get_metatile(layout, cell));
    Block block = { .palette = parts.palette };

    for (guint y = 0; y < BLOCK_SIZE; y++) {
        for (guint x = 0; x < BLOCK_SIZE; x++) {
            guint tile = parts.tiles[x / PL_TILE_SIZE * 2 + y / PL_TILE_SIZE];

            block.shades[y][x] =
                pl_planes_get_shade(pl_tile_set_get_planes(set, PL_FIRST_BACKGROUND_TILE + tile),
                                    x % PL_TILE_SIZE, y % PL_TILE_SIZE);
        }
    }
    return block;
}

/* Finds for each shade of @block the one of @sprite that is most like it, above ground. */
static void match_shades(const PlLayout *layout, const Block *block, const PlSprite *sprite,
                         guint shades[PL_N_SHADES])
{
    PlColour colours[PL_N_COLOUR_SLOTS];
    guint32 choices[PL_N_SHADES - 1];

    pl_colouring_resolve(&(PlColouring){ .type = PL_AREA_OVERWORLD }, layout, colours);
    for (guint shade = 1; shade < PL_N_SHADES; shade++)
        choices[shade - 1] = pl_nes_default_palette
            [colours[PL_SPRITE_SLOT(sprite->attributes & PL_SPRITE_PALETTE_MASK, shade)].value];
    shades[0] = 0;
    for (guint shade = 1; shade < PL_N_SHADES; shade++) {
        guint32 wanted =
            pl_nes_default_palette[colours[PL_BACKGROUND_SLOT(block->palette, shade)].value];

        shades[shade] = 1 + pl_rgb_find_nearest(wanted, choices, G_N_ELEMENTS(choices));
    }
}

static void follow_sprite(PlGame *game, const PlSprite *sprite, const Block *old, const Block *new)
{
    const PlLayout *layout = pl_game_get_layout(game);
    guint flip_x = sprite->attributes & PL_SPRITE_FLIP_X ? PL_TILE_SIZE - 1 : 0;
    guint flip_y = sprite->attributes & PL_SPRITE_FLIP_Y ? PL_TILE_SIZE - 1 : 0;
    PlTileChange change = { sprite->tile };
    guint shades[PL_N_SHADES];

    match_shades(layout, new, sprite, shades);
    memcpy(change.planes,
           pl_tile_set_get_planes(pl_tile_view_get_set(PL_USUAL_TILES, layout), sprite->tile),
           PL_TILE_BYTES);
    for (guint i = 0; i < PL_TILE_SIZE * PL_TILE_SIZE; i++) {
        guint x = sprite->x + i % PL_TILE_SIZE, y = sprite->y + i / PL_TILE_SIZE;

        if (x < BLOCK_SIZE && y < BLOCK_SIZE && old->shades[y][x] != new->shades[y][x])
            pl_planes_set_shade(change.planes, i % PL_TILE_SIZE ^ flip_x, i / PL_TILE_SIZE ^ flip_y,
                                shades[new->shades[y][x]]);
    }
    /* A tile that is guarded, or that the file does not hold, stays as it is. */
    pl_game_set_tiles(game, PL_USUAL_TILES, &change, 1, NULL);
}

static void follow_figure(PlGame *game, const PlFigure *figure, const Block *old, const Block *new)
{
    gboolean is_done[PL_N_TILES] = { FALSE };

    for (int left = 0; left < BLOCK_SIZE; left += PL_TILE_SIZE) {
        for (guint i = 0; i < figure->n_sprites; i++) {
            const PlSprite *sprite = &figure->sprites[i];

            if (sprite->x != left || sprite->tile >= PL_N_TILES || is_done[sprite->tile])
                continue;
            is_done[sprite->tile] = TRUE;
            follow_sprite(game, sprite, old, new);
        }
    }
}

void pl_game_follow_bounces(PlGame *game, const PlGame *before)
{
    g_autoptr(GArray) animations = NULL;

    for (const Bounce *bounce = bounces; bounce < bounces + G_N_ELEMENTS(bounces); bounce++) {
        Block old = read_block(before, bounce->cell), new = read_block(game, bounce->cell);

        if (memcmp(old.shades, new.shades, sizeof old.shades) == 0)
            continue;
        if (animations == NULL)
            animations = pl_animations_list(pl_game_get_layout(game));

        const PlAnimation *animation = pl_animations_get(animations, bounce->animation);
        if (animation != NULL)
            follow_figure(game, &animation->frames[0], &old, &new);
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
