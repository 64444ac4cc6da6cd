/* pl-poses.h: how the game's program puts sprites together, for the canvas and the animations.
 *
 * Each function adds to a figure, from the position that the game keeps for the thing.
 */
#pragma once

#include "game/art/pl-sprites.h"
#include "game/layout/pl-layout.h"

/** The sprite with which frames are filled up to their size. It is left out of figures. */
#define PL_PADDING_TILE 0xFC

#define PL_ENEMY_ROWS 3
#define PL_ENEMY_HEIGHT (PL_ENEMY_ROWS * PL_TILE_SIZE)
#define PL_LIFT_TILES 6
#define PL_SMALL_LIFT_TILES 3

enum {
    PL_PALETTE_GREEN = 1,
    PL_PALETTE_FIRE = 2,
    PL_PALETTE_BROWN = 3,
};

/* Entries of the enemies' tables that are no enemy's code */
enum {
    PL_ENTRY_HANGING_PLANT = 0x04, /* the right way up */
    PL_ENTRY_SPRING = 0x18,        /* and the next two, as it is pressed */
};

/* Masks of an enemy's rows, with the top one in bit 0 */
enum {
    PL_ROWS_NONE = 0x0,
    PL_ROWS_BOTTOM = 0x4,
    PL_ROWS_LOWER = 0x6,
    PL_ROWS_ALL = 0xF,
};

/** A frame in a table: rows of a left and a right tile, which face right. */
typedef struct {
    PlSymbol table;
    guint offset, n_rows;
    guint attributes;
    gboolean faces_left;
    guint mirrored_rows; /* in which the right tile alone is flipped */
    guint upturned_rows;
} PlFrame;

/** Returns: the first frame of @entry, an enemy's code or a PL_ENTRY_ */
PlFrame pl_frame_for_enemy(const PlLayout *layout, guint entry);

/** Returns: the frame of the princess, or of Toad */
PlFrame pl_frame_for_captive(const PlLayout *layout, gboolean is_princess);

/** Returns: the offset that one of the …_FRAME symbols of pl-figure-symbols.h gives */
guint pl_frame_read_offset(const PlLayout *layout, PlSymbol operand);

void pl_figure_add_frame(PlFigure *figure, const PlLayout *layout, const PlFrame *frame, int x,
                         int y);

void pl_figure_add_boss(PlFigure *figure, const PlLayout *layout, gboolean moves_mouth,
                        gboolean steps);
void pl_figure_add_flame(PlFigure *figure, const PlLayout *layout, guint flips);

/** Its origin is at the pole. */
void pl_figure_add_flag(PlFigure *figure, const PlLayout *layout);

/** Adds @count of @tile side by side, as in a lift or a level firebar. */
void pl_figure_add_strip(PlFigure *figure, int x, int y, guint tile, int count);

guint pl_layout_get_lift_tile(const PlLayout *layout, gboolean is_cloud);
guint pl_layout_get_small_lift_tile(const PlLayout *layout);
guint pl_layout_get_fireball_tile(const PlLayout *layout);

/** Adds entry @index of a table of whole pictures, whose low bytes are @low. */
void pl_figure_add_picture(PlFigure *figure, const PlLayout *layout, PlSymbol low, guint index);

/** Adds @kind as the running game was seen to draw it, but for what is blank in @type. */
void pl_figure_add_portrait(PlFigure *figure, const PlLayout *layout, PlAreaType type,
                            PlEnemyKind kind);
