#include "render/pl-figure.h"

/* Enemies count their rows from the top of the screen, which is this far above the area. */
#define STATUS_HEIGHT 32

/* The console shows a sprite one line lower than it is told. Whole pictures allow for that. */
#define SPRITE_DELAY 1

#define CREATURE_DROP 8 /* kinds before the flames are lowered so as to stand on their row */
#define CREATURE_HEIGHT 24
#define GROUP_SPACING 24
#define GROUP_LEAD 48 /* groups walk in at the screen's edge, this far left of their record */
#define FLAG_ROW 1

#define CONSOLE_ATTRIBUTES \
    (PL_SPRITE_PALETTE_MASK | PL_SPRITE_BEHIND | PL_SPRITE_FLIP_X | PL_SPRITE_FLIP_Y)

#define FRAME_ROWS 3

/* Entries of the frame tables that are no enemy's code */
#define INDEX_HANGING_PLANT 0x04
#define INDEX_PRINCESS 0x15
#define INDEX_BOSS_FRONT 0x16
#define INDEX_BOSS_BACK 0x17
#define INDEX_SPRING 0x18

/* What the first game's program knows by heart */
#define FRAME_TOAD 0xA2
#define TILE_BLANK 0xFC
#define TILE_FLAME 0x51
#define TILE_LIFT 0x5B
#define TILE_FIREBALL 0x64
#define TILE_CLOUD_LIFT 0x75
#define TILE_FLAG_EDGE 0x7E
#define TILE_FLAG_FACE 0x7F
#define PALETTE_FLAG 1
#define PALETTE_GREEN 1
#define PALETTE_FIRE 2

#define GET_TILE(art, name) pl_layout_number((art)->layout, PL_SYMBOL_##name##_TILE, TILE_##name)

#define FIREBAR_BALLS 6
#define FIREBAR_INSET 4
#define FLAME_TILES 3
#define LIFT_TILES 6
#define SHORT_LIFT_TILES 4
#define SMALL_LIFT_TILES 3
#define SMALL_LIFT_SPACING 128
#define ENDLESS_LIFT_SHIFT 12
#define BALANCE_LIFT_RISE 2
#define BALANCE_LIFT_SHIFT 8 /* once it is short */

/* Masks of a frame's rows, with the top one in bit 0 */
#define NO_ROWS 0x0
#define ALL_ROWS 0xF
#define LOWER_ROWS 0x6
#define BOTTOM_ROW 0x4

/** A pose is the code of an enemy, or one of these. */
enum {
    POSE_SPRING = PL_N_ENEMY_CODES,
    POSE_FLAG,
    POSE_HANGING_PLANT, /* the right way up, and only of a game with frames */
};

static void add_sprite(PlFigure *figure, int x, int y, guint tile, guint attributes)
{
    if (figure->n_sprites < PL_FIGURE_MAX_SPRITES)
        figure->sprites[figure->n_sprites++] = (PlSprite){ x, y, tile, attributes };
}

/* Poses of a game with whole pictures, from the origins in data/demo/README.md */

static void add_picture(PlFigure *figure, const PlArt *art, guint pose)
{
    const PlLayout *layout = art->layout;
    guint16 at = pl_layout_read_address(layout, PL_SYMBOL_PICTURES_LOW, pose);
    guint count = at != 0 ? layout->memory[at++] : 0;

    for (guint i = 0; i < count; i++) {
        gint8 x = (gint8)layout->memory[at++];
        gint8 y = (gint8)layout->memory[at++];
        guint8 tile = layout->memory[at++];

        add_sprite(figure, x, y, tile, layout->memory[at++] & CONSOLE_ATTRIBUTES);
    }
}

/* Poses of a game with frames, which its program puts together */

/** Rows of a left and a right tile, drawn facing right. */
typedef struct {
    PlSymbol table;
    guint offset, n_rows;
    guint attributes;
    gboolean faces_left;
    guint symmetric_rows; /* in which the right tile alone is flipped */
    guint upturned_rows;
} Frame;

static void add_frame(PlFigure *figure, const PlArt *art, const Frame *frame, int x, int y)
{
    for (int row = 0; row < (int)frame->n_rows; row++) {
        for (int side = 0; side < 2; side++) {
            guint index = frame->offset + 2 * row + (frame->faces_left ? !side : side);
            guint8 tile = pl_layout_read(art->layout, frame->table, index);
            gboolean flipped = frame->symmetric_rows >> row & 1 ? side : frame->faces_left;
            guint attributes = frame->attributes | (flipped ? PL_SPRITE_FLIP_X : 0) |
                               (frame->upturned_rows >> row & 1 ? PL_SPRITE_FLIP_Y : 0);

            if (tile != TILE_BLANK)
                add_sprite(figure, x + side * PL_TILE_SIZE, y + row * PL_TILE_SIZE, tile,
                           attributes);
        }
    }
}

static Frame find_frame(const PlArt *art, guint index, guint symmetric_rows)
{
    return (Frame){
        .table = PL_SYMBOL_ENEMY_FRAMES,
        .offset = pl_layout_read(art->layout, PL_SYMBOL_ENEMY_FRAME_OFFSETS, index),
        .n_rows = FRAME_ROWS,
        .attributes =
            pl_layout_read(art->layout, PL_SYMBOL_ENEMY_ATTRIBUTES, index) & CONSOLE_ATTRIBUTES,
        .faces_left = TRUE,
        .symmetric_rows = symmetric_rows,
    };
}

static void add_creature(PlFigure *figure, const PlArt *art, guint index, guint symmetric_rows)
{
    Frame frame = find_frame(art, index, symmetric_rows);

    add_frame(figure, art, &frame, 0, 0);
}

static void add_boss(PlFigure *figure, const PlArt *art)
{
    Frame back = find_frame(art, INDEX_BOSS_BACK, NO_ROWS);

    add_creature(figure, art, INDEX_BOSS_FRONT, NO_ROWS);
    add_frame(figure, art, &back, PL_METATILE_SIZE, PL_TILE_SIZE);
}

static void add_captive(PlFigure *figure, const PlArt *art)
{
    gboolean is_princess = art->traits.number >= PL_WORLD_8;
    Frame frame = find_frame(art, INDEX_PRINCESS, is_princess ? BOTTOM_ROW : ALL_ROWS);

    frame.faces_left = FALSE;
    if (!is_princess)
        frame.offset = FRAME_TOAD;
    add_frame(figure, art, &frame, 0, PL_TILE_SIZE);
}

static void tint_frame(Frame *frame, PlTint tint)
{
    if (tint != PL_TINT_USUAL)
        frame->attributes = (frame->attributes & ~PL_SPRITE_PALETTE_MASK) |
                            (tint == PL_TINT_GREEN ? PALETTE_GREEN : PALETTE_FIRE);
}

static void add_plant(PlFigure *figure, const PlArt *art)
{
    Frame frame = find_frame(art, PL_ENEMY_PIRANHA_PLANT, ALL_ROWS);

    tint_frame(&frame, art->traits.plants);
    add_frame(figure, art, &frame, 0, 0);
}

static void add_spring(PlFigure *figure, const PlArt *art)
{
    Frame frame = find_frame(art, INDEX_SPRING, ALL_ROWS);

    frame.upturned_rows = LOWER_ROWS;
    tint_frame(&frame, art->traits.springs);
    add_frame(figure, art, &frame, 0, 0);
}

static void add_flag(PlFigure *figure, const PlArt *art)
{
    guint edge = GET_TILE(art, FLAG_EDGE);

    add_sprite(figure, -PL_TILE_SIZE, 0, edge, PALETTE_FLAG);
    add_sprite(figure, 0, 0, GET_TILE(art, FLAG_FACE), PALETTE_FLAG);
    add_sprite(figure, 0, PL_TILE_SIZE, edge, PALETTE_FLAG);
}

static void add_strip(PlFigure *figure, int x, int y, guint8 tile, int count)
{
    for (int i = 0; i < count; i++)
        add_sprite(figure, x + i * PL_TILE_SIZE, y, tile, PALETTE_FIRE);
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
            add_strip(figure, ENDLESS_LIFT_SHIFT, lift * SMALL_LIFT_SPACING, GET_TILE(art, LIFT),
                      SMALL_LIFT_TILES);
        return;
    }
    if (kind == PL_ENEMY_RISING_LIFT || kind == PL_ENEMY_SINKING_LIFT) {
        x = ENDLESS_LIFT_SHIFT;
    } else if (kind == PL_ENEMY_BALANCE_LIFT) {
        x = theme->hard ? BALANCE_LIFT_SHIFT : 0;
        y = -BALANCE_LIFT_RISE;
    }
    add_strip(figure, x, y, theme->context.cloud ? GET_TILE(art, CLOUD_LIFT) : GET_TILE(art, LIFT),
              has_short_lifts(theme) ? SHORT_LIFT_TILES : LIFT_TILES);
}

static void add_frames(PlFigure *figure, const PlArt *art, guint pose)
{
    switch (pose) {
    case PL_ENEMY_BLOOPER:
    case PL_ENEMY_PODOBOO:
        add_creature(figure, art, pose, ALL_ROWS);
        break;
    case PL_ENEMY_PIRANHA_PLANT:
        add_plant(figure, art);
        break;
    case POSE_HANGING_PLANT:
        add_creature(figure, art, INDEX_HANGING_PLANT, ALL_ROWS);
        break;
    case PL_ENEMY_LAKITU:
        add_creature(figure, art, pose, BOTTOM_ROW);
        break;
    case PL_ENEMY_BULLET_FRENZY:
        add_creature(figure, art, PL_ENEMY_BULLET_BILL, NO_ROWS);
        break;
    case PL_ENEMY_FLAME_FRENZY:
        for (int i = 0; i < FLAME_TILES; i++)
            add_strip(figure, i * PL_TILE_SIZE, 0, GET_TILE(art, FLAME) + i, 1);
        break;
    case PL_ENEMY_BOWSER:
        add_boss(figure, art);
        break;
    case PL_ENEMY_TOAD:
        add_captive(figure, art);
        break;
    case POSE_SPRING:
        add_spring(figure, art);
        break;
    case POSE_FLAG:
        add_flag(figure, art);
        break;
    default:
        if (pl_enemy_info(pose)->group == PL_ENEMY_GROUP_FIREBARS)
            add_strip(figure, FIREBAR_INSET, FIREBAR_INSET, GET_TILE(art, FIREBALL),
                      pl_enemy_info(pose)->slots * FIREBAR_BALLS);
        else if (pl_enemy_info(pose)->group == PL_ENEMY_GROUP_LIFTS)
            add_lift(figure, art, pose);
        else if (pose <= PL_ENEMY_SPINY_FRENZY || pose == PL_ENEMY_FISH_FRENZY)
            add_creature(figure, art, pose, NO_ROWS);
    }
}

/* Poses of a game that draws them with code of its own */

static gboolean is_blank(const PlArt *art, guint tile)
{
    static const guint8 blank[PL_TILE_BYTES];
    const PlTileSet *tiles = &art->layout->tile_sets[art->theme.context.type];

    return memcmp(tiles->bytes + (gsize)tile * PL_TILE_BYTES, blank, sizeof blank) == 0;
}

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
    const PlPortrait *portrait = &art->layout->portraits[kind];
    gboolean is_cut =
        pl_enemy_info(kind)->group == PL_ENEMY_GROUP_LIFTS && has_short_lifts(&art->theme);
    int left = G_MAXINT8;

    for (guint i = 0; i < portrait->n_sprites; i++)
        left = MIN(left, portrait->sprites[i].x);
    for (guint i = 0; i < portrait->n_sprites; i++) {
        const PlPortraitSprite *sprite = &portrait->sprites[i];

        if (!is_blank(art, sprite->tile) &&
            !(is_cut && sprite->x >= left + SHORT_LIFT_TILES * PL_TILE_SIZE))
            add_sprite(figure, sprite->x, sprite->y, sprite->tile,
                       sprite->attributes & CONSOLE_ATTRIBUTES);
    }
}

/* Figures: poses in their places */

static void add_pose(PlFigure *figure, const PlArt *art, guint pose, int x, int y)
{
    guint first = figure->n_sprites;

    if (pl_layout_has(art->layout, PL_SYMBOL_PICTURES_LOW)) {
        add_picture(figure, art, pose);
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
        add_pose(&figure, art, POSE_SPRING, x, y);
        break;
    case PL_OBJECT_FLAGPOLE:
        add_pose(&figure, art, POSE_FLAG, x, FLAG_ROW * PL_METATILE_SIZE);
        break;
    case PL_OBJECT_PIPE:
    case PL_OBJECT_ENTERABLE_PIPE:
        if (!art->theme.empty_pipes)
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
