#include "game/art/pl-poses.h"

#include "game/art/pl-tile-set.h"
#include "game/layout/pl-figure-symbols.h"

#define ENTRY_PRINCESS 0x15
#define ENTRY_BOSS_FRONT 0x16
#define ENTRY_BOSS_BACK 0x17

/* What the first game's program knows by heart */
#define TILE_FLAME 0x51
#define TILE_LIFT 0x5B
#define TILE_FIREBALL 0x64
#define TILE_CLOUD_LIFT 0x75
#define TILE_FLAG_EDGE 0x7E
#define TILE_FLAG_FACE 0x7F

#define GET_TILE(layout, name) pl_layout_number(layout, PL_SYMBOL_##name##_TILE, TILE_##name)

#define FLAME_TILES 3

/* Frames */

guint pl_frame_read_offset(const PlLayout *layout, PlSymbol operand)
{
    /* In the order of the symbols. */
    static const guint8 usual[] = {
        0x8A, 0x66, 0x5A, 0x72, 0x7E, 0xB4, 0x96, 0x30, 0xDE, 0xE4, 0xA2
    };
    guint index = operand - PL_SYMBOL_FLAT_GOOMBA_FRAME;

    g_return_val_if_fail(index < G_N_ELEMENTS(usual), 0);

    return pl_layout_has(layout, operand) ? pl_layout_read(layout, operand, 0) : usual[index];
}

static guint find_mirrored_rows(const PlLayout *layout, guint entry)
{
    switch (entry) {
    case PL_ENEMY_BLOOPER:
    case PL_ENEMY_PODOBOO:
    case PL_ENEMY_PIRANHA_PLANT:
        return PL_ROWS_ALL;
    case PL_ENEMY_LAKITU:
        return PL_ROWS_BOTTOM;
    case ENTRY_PRINCESS:
        return pl_layout_has_sequel_art(layout) ? PL_ROWS_ALL : PL_ROWS_BOTTOM;
    default:
        return entry >= PL_ENTRY_SPRING ? PL_ROWS_ALL : PL_ROWS_NONE;
    }
}

PlFrame pl_frame_for_enemy(const PlLayout *layout, guint entry)
{
    return (PlFrame){
        .table = PL_SYMBOL_ENEMY_FRAMES,
        .offset = pl_layout_read(layout, PL_SYMBOL_ENEMY_FRAME_OFFSETS, entry),
        .n_rows = PL_ENEMY_ROWS,
        .attributes =
            pl_layout_read(layout, PL_SYMBOL_ENEMY_ATTRIBUTES, entry) & PL_SPRITE_CONSOLE_BITS,
        .faces_left = TRUE,
        .mirrored_rows = find_mirrored_rows(layout, entry),
        .upturned_rows = entry >= PL_ENTRY_SPRING ? PL_ROWS_LOWER : PL_ROWS_NONE,
    };
}

PlFrame pl_frame_for_captive(const PlLayout *layout, gboolean is_princess)
{
    PlFrame frame = pl_frame_for_enemy(layout, ENTRY_PRINCESS);

    frame.faces_left = FALSE;
    if (!is_princess) {
        frame.offset = pl_frame_read_offset(layout, PL_SYMBOL_TOAD_FRAME);
        frame.mirrored_rows =
            layout->catalogue == PL_CATALOGUE_ALL_NIGHT ? PL_ROWS_NONE : PL_ROWS_ALL;
    }
    return frame;
}

/* A hack may have made a picture of it. */
static gboolean is_padding(const PlLayout *layout, guint tile)
{
    return tile == PL_PADDING_TILE &&
           pl_planes_are_blank(pl_tile_set_get_planes(&layout->tile_sets[PL_AREA_OVERWORLD], tile));
}

void pl_figure_add_frame(PlFigure *figure, const PlLayout *layout, const PlFrame *frame, int x,
                         int y)
{
    for (int row = 0; row < (int)frame->n_rows; row++) {
        for (int side = 0; side < 2; side++) {
            guint index = frame->offset + 2 * row + (frame->faces_left ? !side : side);
            guint8 tile = pl_layout_read(layout, frame->table, index);
            gboolean flipped = frame->mirrored_rows >> row & 1 ? side : frame->faces_left;
            guint attributes = frame->attributes | (flipped ? PL_SPRITE_FLIP_X : 0) |
                               (frame->upturned_rows >> row & 1 ? PL_SPRITE_FLIP_Y : 0);

            if (!is_padding(layout, tile))
                pl_figure_add(figure, x + side * PL_TILE_SIZE, y + row * PL_TILE_SIZE, tile,
                              attributes);
        }
    }
}

void pl_figure_add_boss(PlFigure *figure, const PlLayout *layout, gboolean moves_mouth,
                        gboolean steps)
{
    PlFrame front = pl_frame_for_enemy(layout, ENTRY_BOSS_FRONT);
    PlFrame back = pl_frame_for_enemy(layout, ENTRY_BOSS_BACK);

    if (moves_mouth)
        front.offset = pl_frame_read_offset(layout, PL_SYMBOL_BOSS_MOUTH_FRAME);
    if (steps)
        back.offset = pl_frame_read_offset(layout, PL_SYMBOL_BOSS_STEP_FRAME);
    pl_figure_add_frame(figure, layout, &front, 0, 0);
    pl_figure_add_frame(figure, layout, &back, 2 * PL_TILE_SIZE, PL_TILE_SIZE);
}

/* Tiles that the program names itself */

void pl_figure_add_flame(PlFigure *figure, const PlLayout *layout, guint flips)
{
    for (int i = 0; i < FLAME_TILES; i++)
        pl_figure_add(figure, i * PL_TILE_SIZE, 0, (guint8)(GET_TILE(layout, FLAME) + i),
                      PL_PALETTE_FIRE | flips);
}

void pl_figure_add_flag(PlFigure *figure, const PlLayout *layout)
{
    guint8 edge = GET_TILE(layout, FLAG_EDGE), face = GET_TILE(layout, FLAG_FACE);

    pl_figure_add(figure, -PL_TILE_SIZE, 0, edge, PL_PALETTE_GREEN);
    pl_figure_add(figure, 0, 0, face, PL_PALETTE_GREEN);
    pl_figure_add(figure, 0, PL_TILE_SIZE, edge, PL_PALETTE_GREEN);
}

void pl_figure_add_strip(PlFigure *figure, int x, int y, guint tile, int count)
{
    for (int i = 0; i < count; i++)
        pl_figure_add(figure, x + i * PL_TILE_SIZE, y, tile, PL_PALETTE_FIRE);
}

guint pl_layout_get_lift_tile(const PlLayout *layout, gboolean is_cloud)
{
    return (guint8)(is_cloud ? GET_TILE(layout, CLOUD_LIFT) : GET_TILE(layout, LIFT));
}

guint pl_layout_get_small_lift_tile(const PlLayout *layout)
{
    if (!pl_layout_has(layout, PL_SYMBOL_SMALL_LIFT_TILE))
        return pl_layout_get_lift_tile(layout, FALSE);
    return pl_layout_read(layout, PL_SYMBOL_SMALL_LIFT_TILE, 0);
}

guint pl_layout_get_fireball_tile(const PlLayout *layout)
{
    return (guint8)GET_TILE(layout, FIREBALL);
}

/* Games without frames */

void pl_figure_add_picture(PlFigure *figure, const PlLayout *layout, PlSymbol low, guint index)
{
    guint16 at = pl_layout_read_address(layout, low, index);
    guint count = at != 0 ? layout->memory[at++] : 0;

    for (guint i = 0; i < count; i++) {
        gint8 x = (gint8)layout->memory[at++];
        gint8 y = (gint8)layout->memory[at++];
        guint8 tile = layout->memory[at++];

        pl_figure_add(figure, x, y, tile, layout->memory[at++] & PL_SPRITE_CONSOLE_BITS);
    }
}

void pl_figure_add_portrait(PlFigure *figure, const PlLayout *layout, PlAreaType type,
                            PlEnemyKind kind)
{
    const PlPortrait *portrait = &layout->portraits[kind];

    for (guint i = 0; i < portrait->n_sprites; i++) {
        const PlPortraitSprite *sprite = &portrait->sprites[i];

        if (!pl_planes_are_blank(pl_tile_set_get_planes(&layout->tile_sets[type], sprite->tile)))
            pl_figure_add(figure, sprite->x, sprite->y, sprite->tile,
                          sprite->attributes & PL_SPRITE_CONSOLE_BITS);
    }
}
