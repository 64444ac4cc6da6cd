#include "render/pl-figure.h"

#include "game/art/pl-poses.h"
#include "level/model/pl-plants.h"

G_STATIC_ASSERT((int)PL_SPRITE_BOSS_COLOURS == (int)PL_SPRITE_BOSS_COLOURS);

/* Enemies count their rows from the top of the screen, which is this far above the area. */
#define STATUS_HEIGHT 32

/* The console shows a sprite one line lower than it is told. Whole pictures allow for that. */
#define SPRITE_DELAY 1

#define CREATURE_DROP 8 /* kinds before the flames are lowered so as to stand on their row */
#define GROUP_SPACING 24
#define GROUP_LEAD 48 /* groups walk in at the screen's edge, this far left of their record */
#define FLAG_ROW 1

#define FIREBAR_BALLS 6
#define FIREBAR_INSET 4
#define SHORT_LIFT_TILES 4
#define SMALL_LIFT_SPACING 128
#define ENDLESS_LIFT_SHIFT 12
#define BALANCE_LIFT_RISE 2
#define BALANCE_LIFT_SHIFT 8 /* once it is short */

/** A pose is the code of an enemy, or one of these. */
enum {
    POSE_SPRING = PL_N_ENEMY_CODES,
    POSE_FLAG,
    POSE_HANGING_PLANT, /* the right way up, and only of a game with frames */
};

/* Poses of a game with frames, which its program puts together */

static void add_creature(PlFigure *figure, const PlArt *art, guint entry, PlTint tint)
{
    PlFrame frame = pl_frame_for_enemy(art->layout, entry);

    if (tint != PL_TINT_USUAL)
        frame.attributes = (frame.attributes & ~PL_SPRITE_PALETTE_MASK) |
                           (tint == PL_TINT_GREEN ? PL_PALETTE_GREEN : PL_PALETTE_FIRE);
    pl_figure_add_frame(figure, art->layout, &frame, 0, 0);
}

static void add_hanging_plant(PlFigure *figure, const PlArt *art)
{
    PlFrame frame = pl_frame_for_enemy(art->layout, PL_ENTRY_HANGING_PLANT);

    frame.mirrored_rows = PL_ROWS_ALL;
    pl_figure_add_frame(figure, art->layout, &frame, 0, 0);
}

static void add_captive(PlFigure *figure, const PlArt *art)
{
    PlFrame frame = pl_frame_for_captive(art->layout, art->traits.number >= PL_WORLD_8);

    pl_figure_add_frame(figure, art->layout, &frame, 0, PL_TILE_SIZE);
}

static gboolean has_short_lifts(const PlTheme *theme)
{
    return theme->hard || theme->context.type == PL_AREA_CASTLE;
}

static void add_lift(PlFigure *figure, const PlArt *art, PlEnemyKind kind)
{
    const PlTheme *theme = &art->theme;
    int x = 0, y = 0;

    if (kind == PL_ENEMY_SMALL_RISING_LIFTS || kind == PL_ENEMY_SMALL_SINKING_LIFTS) {
        /* The second wraps around the screen, so it is on one side or the other. */
        for (int lift = -1; lift <= 1; lift++)
            pl_figure_add_strip(figure, ENDLESS_LIFT_SHIFT, lift * SMALL_LIFT_SPACING,
                                pl_layout_get_small_lift_tile(art->layout), PL_SMALL_LIFT_TILES);
        return;
    }
    if (kind == PL_ENEMY_RISING_LIFT || kind == PL_ENEMY_SINKING_LIFT) {
        x = ENDLESS_LIFT_SHIFT;
    } else if (kind == PL_ENEMY_BALANCE_LIFT) {
        x = theme->hard ? BALANCE_LIFT_SHIFT : 0;
        y = -BALANCE_LIFT_RISE;
    }
    pl_figure_add_strip(figure, x, y, pl_layout_get_lift_tile(art->layout, theme->context.cloud),
                        has_short_lifts(theme) ? SHORT_LIFT_TILES : PL_LIFT_TILES);
}

static void add_frames(PlFigure *figure, const PlArt *art, guint pose)
{
    switch (pose) {
    case PL_ENEMY_PIRANHA_PLANT:
        add_creature(figure, art, pose, art->traits.plants);
        break;
    case POSE_HANGING_PLANT:
        add_hanging_plant(figure, art);
        break;
    case PL_ENEMY_BULLET_FRENZY:
        add_creature(figure, art, PL_ENEMY_BULLET_BILL, PL_TINT_USUAL);
        break;
    case PL_ENEMY_FLAME_FRENZY:
        pl_figure_add_flame(figure, art->layout, 0);
        break;
    case PL_ENEMY_BOWSER:
        pl_figure_add_boss(figure, art->layout, FALSE, FALSE);
        break;
    case PL_ENEMY_TOAD:
        add_captive(figure, art);
        break;
    case POSE_SPRING:
        add_creature(figure, art, PL_ENTRY_SPRING, art->traits.springs);
        break;
    case POSE_FLAG:
        pl_figure_add_flag(figure, art->layout);
        break;
    default:
        if (pl_enemy_info(pose)->group == PL_ENEMY_GROUP_FIREBARS)
            pl_figure_add_strip(figure, FIREBAR_INSET, FIREBAR_INSET,
                                pl_layout_get_fireball_tile(art->layout),
                                pl_enemy_info(pose)->slots * FIREBAR_BALLS);
        else if (pl_enemy_info(pose)->group == PL_ENEMY_GROUP_LIFTS)
            add_lift(figure, art, pose);
        else if (pose <= PL_ENEMY_SPINY_FRENZY || pose == PL_ENEMY_FISH_FRENZY)
            add_creature(figure, art, pose, PL_TINT_USUAL);
    }
}

/* Poses of a game that draws them with code of its own */

static PlEnemyKind find_sitter(guint pose)
{
    switch (pose) {
    case POSE_SPRING:
        return PL_ENEMY_SPRING;
    case POSE_FLAG:
        return PL_ENEMY_FLAG;
    case POSE_HANGING_PLANT:
        return PL_ENEMY_PIRANHA_PLANT;
    case PL_ENEMY_BULLET_FRENZY:
        return PL_ENEMY_BULLET_BILL;
    default:
        return pose;
    }
}

/* The lifts were seen at full length. */
static void add_portrait(PlFigure *figure, const PlArt *art, guint pose)
{
    PlEnemyKind kind = find_sitter(pose);
    gboolean is_cut =
        pl_enemy_info(kind)->group == PL_ENEMY_GROUP_LIFTS && has_short_lifts(&art->theme);
    PlFigure whole = { 0 };

    pl_figure_add_portrait(&whole, art->layout, art->theme.context.type, kind);

    int end = is_cut ? pl_figure_get_box(&whole).x + SHORT_LIFT_TILES * PL_TILE_SIZE : G_MAXINT;
    for (const PlSprite *sprite = whole.sprites; sprite < whole.sprites + whole.n_sprites;
         sprite++) {
        if (sprite->x < end)
            pl_figure_add(figure, sprite->x, sprite->y, sprite->tile, sprite->attributes);
    }
}

/* Figures: poses in their places */

static void add_pose(PlFigure *figure, const PlArt *art, guint pose, int x, int y)
{
    guint first = figure->n_sprites;

    if (pl_layout_has(art->layout, PL_SYMBOL_PICTURES_LOW)) {
        pl_figure_add_picture(figure, art->layout, PL_SYMBOL_PICTURES_LOW, pose);
    } else if (pl_layout_has(art->layout, PL_SYMBOL_ENEMY_FRAMES)) {
        add_frames(figure, art, pose);
        y += SPRITE_DELAY;
    } else {
        add_portrait(figure, art, pose);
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

    add_pose(&figure, art, hanging ? POSE_HANGING_PLANT : PL_ENEMY_PIRANHA_PLANT, x,
             y - PL_ENEMY_HEIGHT);
    if (hanging)
        pl_figure_upturn(&figure, y);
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
    gboolean has_plant =
        pl_object_has_plant(object, art->layout->abilities, art->theme.empty_pipes);

    switch (object->kind) {
    case PL_OBJECT_SPRING:
        add_pose(&figure, art, POSE_SPRING, x, y);
        break;
    case PL_OBJECT_FLAGPOLE:
        add_pose(&figure, art, POSE_FLAG, x, FLAG_ROW * PL_METATILE_SIZE);
        break;
    case PL_OBJECT_PIPE:
    case PL_OBJECT_ENTERABLE_PIPE:
        if (has_plant)
            figure = make_plant(art, x + PL_TILE_SIZE, y, FALSE);
        break;
    case PL_OBJECT_HANGING_PIPE_HIGH:
    case PL_OBJECT_HANGING_PIPE_LOW:
        if (has_plant)
            figure = make_plant(art, x + PL_TILE_SIZE, y + object->length * PL_METATILE_SIZE, TRUE);
        break;
    default:
        break;
    }
    return figure;
}
