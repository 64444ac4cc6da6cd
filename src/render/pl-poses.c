#include "render/pl-poses.h"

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

/** Rows of a left and a right tile, drawn facing right. */
typedef struct {
    PlSymbol table;
    guint offset, n_rows;
    guint attributes;
    gboolean faces_left;
    guint symmetric_rows; /* in which the right tile alone is flipped */
    guint upturned_rows;
} Frame;

void pl_pose_add_picture(PlFigure *figure, const PlArt *art, guint pose)
{
    const PlLayout *layout = pl_art_get_layout(art);
    guint16 at = pl_layout_read_address(layout, PL_SYMBOL_PICTURES_LOW, pose);
    guint count = at != 0 ? layout->memory[at++] : 0;

    for (guint i = 0; i < count; i++) {
        gint8 x = (gint8)layout->memory[at++];
        gint8 y = (gint8)layout->memory[at++];
        guint8 tile = layout->memory[at++];

        pl_figure_add(figure, x, y, tile, layout->memory[at++] & CONSOLE_ATTRIBUTES);
    }
}

static void add_frame(PlFigure *figure, const PlArt *art, const Frame *frame, int x, int y)
{
    for (int row = 0; row < (int)frame->n_rows; row++) {
        for (int side = 0; side < 2; side++) {
            guint index = frame->offset + 2 * row + (frame->faces_left ? !side : side);
            guint8 tile = pl_layout_read(pl_art_get_layout(art), frame->table, index);
            gboolean flipped = frame->symmetric_rows >> row & 1 ? side : frame->faces_left;
            guint attributes = frame->attributes | (flipped ? PL_SPRITE_FLIP_X : 0) |
                               (frame->upturned_rows >> row & 1 ? PL_SPRITE_FLIP_Y : 0);

            if (tile != TILE_BLANK)
                pl_figure_add(figure, x + side * PL_TILE_SIZE, y + row * PL_TILE_SIZE, tile,
                              attributes);
        }
    }
}

static Frame find_frame(const PlArt *art, guint index, guint symmetric_rows)
{
    const PlLayout *layout = pl_art_get_layout(art);

    return (Frame){
        .table = PL_SYMBOL_ENEMY_FRAMES,
        .offset = pl_layout_read(layout, PL_SYMBOL_ENEMY_FRAME_OFFSETS, index),
        .n_rows = FRAME_ROWS,
        .attributes =
            pl_layout_read(layout, PL_SYMBOL_ENEMY_ATTRIBUTES, index) & CONSOLE_ATTRIBUTES,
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
    gboolean is_princess = pl_art_get_traits(art)->number >= PL_WORLD_8;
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

    tint_frame(&frame, pl_art_get_traits(art)->plants);
    add_frame(figure, art, &frame, 0, 0);
}

static void add_spring(PlFigure *figure, const PlArt *art)
{
    Frame frame = find_frame(art, INDEX_SPRING, ALL_ROWS);

    frame.upturned_rows = LOWER_ROWS;
    tint_frame(&frame, pl_art_get_traits(art)->springs);
    add_frame(figure, art, &frame, 0, 0);
}

static void add_flag(PlFigure *figure)
{
    pl_figure_add(figure, -PL_TILE_SIZE, 0, TILE_FLAG_EDGE, PALETTE_FLAG);
    pl_figure_add(figure, 0, 0, TILE_FLAG_FACE, PALETTE_FLAG);
    pl_figure_add(figure, 0, PL_TILE_SIZE, TILE_FLAG_EDGE, PALETTE_FLAG);
}

static void add_strip(PlFigure *figure, int x, int y, guint8 tile, int count)
{
    for (int i = 0; i < count; i++)
        pl_figure_add(figure, x + i * PL_TILE_SIZE, y, tile, PALETTE_FIRE);
}

static void add_lift(PlFigure *figure, const PlTheme *theme, PlEnemyKind kind)
{
    gboolean is_short = theme->hard || theme->context.type == PL_AREA_CASTLE;
    int x = 0, y = 0;

    if (kind == PL_ENEMY_SMALL_RISING_LIFTS || kind == PL_ENEMY_SMALL_SINKING_LIFTS) {
        /* The second wraps around the screen, so it is on one side or the other. */
        for (int lift = -1; lift <= 1; lift++)
            add_strip(figure, ENDLESS_LIFT_SHIFT, lift * SMALL_LIFT_SPACING, TILE_LIFT,
                      SMALL_LIFT_TILES);
        return;
    }
    if (kind == PL_ENEMY_RISING_LIFT || kind == PL_ENEMY_SINKING_LIFT) {
        x = ENDLESS_LIFT_SHIFT;
    } else if (kind == PL_ENEMY_BALANCE_LIFT) {
        x = theme->hard ? BALANCE_LIFT_SHIFT : 0;
        y = -BALANCE_LIFT_RISE;
    }
    add_strip(figure, x, y, theme->context.cloud ? TILE_CLOUD_LIFT : TILE_LIFT,
              is_short ? SHORT_LIFT_TILES : LIFT_TILES);
}

static void add_by_group(PlFigure *figure, const PlArt *art, PlEnemyKind kind)
{
    const PlEnemyInfo *info = pl_enemy_info(kind);

    if (info->group == PL_ENEMY_GROUP_FIREBARS) {
        add_strip(figure, FIREBAR_INSET, FIREBAR_INSET, TILE_FIREBALL, info->slots * FIREBAR_BALLS);
    } else if (info->group == PL_ENEMY_GROUP_LIFTS) {
        add_lift(figure, pl_art_get_theme(art), kind);
    } else if (kind <= PL_ENEMY_SPINY_FRENZY || kind == PL_ENEMY_FISH_FRENZY) {
        add_creature(figure, art, kind, NO_ROWS);
    }
}

void pl_pose_add_frames(PlFigure *figure, const PlArt *art, guint pose)
{
    switch (pose) {
    case PL_ENEMY_BLOOPER:
    case PL_ENEMY_PODOBOO:
        add_creature(figure, art, pose, ALL_ROWS);
        break;
    case PL_ENEMY_PIRANHA_PLANT:
        add_plant(figure, art);
        break;
    case PL_POSE_HANGING_PLANT:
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
            add_strip(figure, i * PL_TILE_SIZE, 0, TILE_FLAME + i, 1);
        break;
    case PL_ENEMY_BOWSER:
        add_boss(figure, art);
        break;
    case PL_ENEMY_TOAD:
        add_captive(figure, art);
        break;
    case PL_POSE_SPRING:
        add_spring(figure, art);
        break;
    case PL_POSE_FLAG:
        add_flag(figure);
        break;
    default:
        add_by_group(figure, art, pose);
    }
}
