#include "game/art/pl-sprites.h"

void pl_figure_add(PlFigure *figure, int x, int y, guint tile, guint attributes)
{
    if (figure->n_sprites < PL_FIGURE_MAX_SPRITES)
        figure->sprites[figure->n_sprites++] = (PlSprite){ x, y, tile, attributes };
}

void pl_figure_move(PlFigure *figure, int x, int y)
{
    for (guint i = 0; i < figure->n_sprites; i++) {
        figure->sprites[i].x += x;
        figure->sprites[i].y += y;
    }
}

void pl_figure_upturn(PlFigure *figure, int y)
{
    for (guint i = 0; i < figure->n_sprites; i++) {
        figure->sprites[i].y = 2 * y - PL_TILE_SIZE - figure->sprites[i].y;
        figure->sprites[i].attributes ^= PL_SPRITE_FLIP_Y;
    }
}

PlBox pl_figure_get_box(const PlFigure *figure)
{
    if (figure->n_sprites == 0)
        return (PlBox){ 0 };

    int left = G_MAXINT, top = G_MAXINT, right = G_MININT, bottom = G_MININT;
    for (guint i = 0; i < figure->n_sprites; i++) {
        left = MIN(left, figure->sprites[i].x);
        top = MIN(top, figure->sprites[i].y);
        right = MAX(right, figure->sprites[i].x + PL_TILE_SIZE);
        bottom = MAX(bottom, figure->sprites[i].y + PL_TILE_SIZE);
    }
    return (PlBox){ left, top, right - left, bottom - top };
}
