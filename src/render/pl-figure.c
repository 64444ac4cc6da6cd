#include "render/pl-figure.h"

#include "render/pl-poses.h"

/* Enemies count their rows from the top of the screen, which is this far above the area. */
#define STATUS_HEIGHT 32

/* The console shows a sprite one line below the one that it is given. Whole pictures allow for
 * that. */
#define SPRITE_DELAY 1

#define CREATURE_DROP 8 /* kinds before the flames are lowered so as to stand on their row */
#define CREATURE_HEIGHT 24
#define GROUP_SPACING 24
#define GROUP_LEAD 48 /* groups walk in at the screen's edge, this far left of their record */
#define FLAG_ROW 1

static void add_pose(PlFigure *figure, const PlArt *art, guint pose, int x, int y)
{
    const PlLayout *layout = pl_art_get_layout(art);
    guint first = figure->n_sprites;

    if (pl_layout_has(layout, PL_SYMBOL_PICTURES_LOW)) {
        pl_pose_add_picture(figure, art, pose);
    } else if (pl_layout_has(layout, PL_SYMBOL_ENEMY_FRAMES)) {
        pl_pose_add_frames(figure, art, pose);
        y += SPRITE_DELAY;
    }

    for (PlSprite *sprite = figure->sprites + first; sprite < figure->sprites + figure->n_sprites;
         sprite++) {
        sprite->x += x;
        sprite->y += y;
        if (pose == PL_ENEMY_BOWSER)
            sprite->attributes |= PL_SPRITE_BOSS_COLOURS;
    }
}

/* @y is that of the pipe's mouth. The plant is as far out as it comes. */
static PlFigure make_plant(const PlArt *art, int x, int y, gboolean hanging)
{
    PlFigure figure = { 0 };

    add_pose(&figure, art, hanging ? PL_POSE_HANGING_PLANT : PL_ENEMY_PIRANHA_PLANT, x,
             y - CREATURE_HEIGHT);
    for (guint i = 0; hanging && i < figure.n_sprites; i++) {
        figure.sprites[i].y = 2 * y - PL_TILE_SIZE - figure.sprites[i].y;
        figure.sprites[i].attributes ^= PL_SPRITE_FLIP_Y;
    }
    return figure;
}

static int get_origin_y(PlEnemyKind kind, int row)
{
    return row * PL_METATILE_SIZE - STATUS_HEIGHT +
           (kind < PL_ENEMY_FLAME_FRENZY ? CREATURE_DROP : 0);
}

/* An endless lift is given on both sides of the screen's wrap; only some of it can be seen. */
static void drop_unseen(PlFigure *figure)
{
    guint kept = 0;

    for (guint i = 0; i < figure->n_sprites; i++) {
        if (figure->sprites[i].y >= 0 && figure->sprites[i].y < PL_AREA_HEIGHT)
            figure->sprites[kept++] = figure->sprites[i];
    }
    figure->n_sprites = kept;
}

PlFigure pl_figure_for_emblem(const PlArt *art, const PlEnemy *enemy)
{
    const PlEnemyInfo *info = pl_enemy_info(enemy->kind);
    PlFigure figure = { 0 };
    int x = enemy->column * PL_METATILE_SIZE;
    int row = info->fixed_row != 0 ? info->fixed_row : enemy->row;

    if (enemy->kind == PL_ENEMY_HANGING_PIRANHA_PLANT)
        return make_plant(art, x, get_origin_y(PL_ENEMY_PIRANHA_PLANT, row), TRUE);

    if (info->group == PL_ENEMY_GROUP_GROUPS) {
        for (int i = 0; i < info->slots; i++)
            add_pose(&figure, art, info->member, x - GROUP_LEAD + i * GROUP_SPACING,
                     get_origin_y(info->member, row));
    } else if (enemy->kind < PL_N_ENEMY_CODES) {
        add_pose(&figure, art, enemy->kind, x, get_origin_y(enemy->kind, row));
    }
    if (enemy->kind == PL_ENEMY_SMALL_RISING_LIFTS || enemy->kind == PL_ENEMY_SMALL_SINKING_LIFTS)
        drop_unseen(&figure);
    return figure;
}

PlFigure pl_figure_for_enemy(const PlArt *art, const PlEnemy *enemy)
{
    if (pl_enemy_info(enemy->kind)->group == PL_ENEMY_GROUP_COMMANDS)
        return (PlFigure){ 0 };
    return pl_figure_for_emblem(art, enemy);
}

PlFigure pl_figure_for_object(const PlArt *art, const PlObject *object)
{
    PlFigure figure = { 0 };
    int x = object->column * PL_METATILE_SIZE, y = object->row * PL_METATILE_SIZE;

    switch (object->kind) {
    case PL_OBJECT_SPRING:
        add_pose(&figure, art, PL_POSE_SPRING, x, y);
        break;
    case PL_OBJECT_FLAGPOLE:
        add_pose(&figure, art, PL_POSE_FLAG, x, FLAG_ROW * PL_METATILE_SIZE);
        break;
    case PL_OBJECT_PIPE:
    case PL_OBJECT_ENTERABLE_PIPE:
        if (!pl_art_get_theme(art)->empty_pipes)
            figure = make_plant(art, x + PL_TILE_SIZE, y, FALSE);
        break;
    case PL_OBJECT_HANGING_PIPE_HIGH:
    case PL_OBJECT_HANGING_PIPE_LOW:
        figure = make_plant(art, x + PL_TILE_SIZE, y + object->length * PL_METATILE_SIZE, TRUE);
        break;
    default:
        break;
    }
    return figure;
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
