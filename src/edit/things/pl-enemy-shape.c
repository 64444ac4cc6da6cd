#include "edit/things/pl-enemy-shape.h"

#include "edit/things/pl-pointer.h"

#define PICTURE_HEIGHT (PL_ROWS * PL_CELL_PIXELS)

/* Enemies count their rows from the top of the screen, which is this far above the picture. */
#define STATUS_ROWS 2
#define STATUS_HEIGHT (STATUS_ROWS * PL_CELL_PIXELS)

/* The game tells the upper half of the screen from the lower by the sign of a byte. */
#define SCREEN_MIDDLE 128
#define SCREEN_HEIGHT 256

#define GROUP_LEAD_COLUMNS 3
#define GROUP_SPACING 24

#define LIFT_WIDTH 48
#define SHORT_LIFT_WIDTH 32 /* in castles */
#define SMALL_LIFT_WIDTH 24
#define LIFT_HEIGHT 8
#define ENDLESS_LIFT_SHIFT 12

#define FIREBAR_RADIUS 44
#define LONG_FIREBAR_RADIUS 92
#define LIFT_SWING_X 52
#define LIFT_HALF_SWING_Y 64
#define PARATROOPA_SWING_X 95
#define PARATROOPA_FALL 96
#define PARATROOPA_RISE 64
#define PODOBOO_PEAK 72
#define ARROW_LENGTH 64 /* of a path that has no end */

typedef struct {
    int x, y, width, height;
} Box;

/* Everything before the flames is lowered so as to stand on its row. */
static gboolean stands_on_row(PlEnemyKind kind)
{
    return kind < PL_ENEMY_FLAME_FRENZY || kind == PL_ENEMY_TOAD ||
           kind == PL_ENEMY_HANGING_PIRANHA_PLANT ||
           pl_enemy_info(kind)->group == PL_ENEMY_GROUP_GROUPS;
}

static void shape_lift(PlEnemyKind kind, PlAreaType type, Box *box)
{
    gboolean small = kind == PL_ENEMY_SMALL_RISING_LIFTS || kind == PL_ENEMY_SMALL_SINKING_LIFTS;

    box->width = type == PL_AREA_CASTLE ? SHORT_LIFT_WIDTH : LIFT_WIDTH;
    box->height = LIFT_HEIGHT;
    if (small)
        box->width = SMALL_LIFT_WIDTH;
    if (small || kind == PL_ENEMY_RISING_LIFT || kind == PL_ENEMY_SINKING_LIFT)
        box->x += ENDLESS_LIFT_SHIFT;
}

static Box get_box(const PlEnemy *enemy, PlAreaType type)
{
    const PlEnemyInfo *info = pl_enemy_info(enemy->kind);
    int row = info->fixed_row != 0 ? info->fixed_row : enemy->row;
    int rows_up = stands_on_row(enemy->kind) ? 1 : STATUS_ROWS;
    Box box = { enemy->column * PL_CELL_PIXELS, (row - rows_up) * PL_CELL_PIXELS, PL_CELL_PIXELS,
                PL_CELL_PIXELS };

    if (info->group == PL_ENEMY_GROUP_GROUPS) {
        box.x -= GROUP_LEAD_COLUMNS * PL_CELL_PIXELS;
        box.width += (info->slots - 1) * GROUP_SPACING;
    } else if (info->group == PL_ENEMY_GROUP_LIFTS) {
        shape_lift(enemy->kind, type, &box);
    } else if (enemy->kind == PL_ENEMY_BOWSER) {
        box.width = box.height = 2 * PL_CELL_PIXELS;
    }
    return box;
}

PlRect pl_enemy_get_cells(const PlEnemy *enemy, PlAreaType type)
{
    Box box = get_box(enemy, type);
    const int half = PL_CELL_PIXELS / 2;
    int left = MAX(box.x + half - 1, 0) / PL_CELL_PIXELS;
    int right = MAX(box.x + box.width - half, 0) / PL_CELL_PIXELS;
    int top = CLAMP(box.y, 0, PICTURE_HEIGHT - 1) / PL_CELL_PIXELS;
    int bottom = CLAMP(box.y + box.height - 1, 0, PICTURE_HEIGHT - 1) / PL_CELL_PIXELS;

    return (PlRect){ left, top, right - left + 1, bottom - top + 1 };
}

void pl_enemy_get_record_cell(PlEnemyKind kind, int *column, int *row)
{
    *row += stands_on_row(kind) ? 1 : STATUS_ROWS;
    if (pl_enemy_info(kind)->group == PL_ENEMY_GROUP_GROUPS)
        *column += GROUP_LEAD_COLUMNS;
}

static PlPath vertical_path(PlPathShape shape, int x, int from_y, int to_y)
{
    return (PlPath){ shape, x, from_y, x, to_y };
}

PlPath pl_enemy_get_path(const PlEnemy *enemy, PlAreaType type)
{
    Box box = get_box(enemy, type);
    int x = box.x + box.width / 2, y = box.y + box.height / 2;
    gboolean low = enemy->row * PL_CELL_PIXELS >= SCREEN_MIDDLE;

    switch (enemy->kind) {
    case PL_ENEMY_FIREBAR:
    case PL_ENEMY_FAST_FIREBAR:
    case PL_ENEMY_REVERSE_FIREBAR:
    case PL_ENEMY_FAST_REVERSE_FIREBAR:
        return (PlPath){ PL_PATH_CIRCLE, x, y, x + FIREBAR_RADIUS, y };
    case PL_ENEMY_LONG_FIREBAR:
        return (PlPath){ PL_PATH_CIRCLE, x, y, x + LONG_FIREBAR_RADIUS, y };
    case PL_ENEMY_HORIZONTAL_LIFT:
        return (PlPath){ PL_PATH_SHUTTLE, x, y, x - LIFT_SWING_X, y };
    case PL_ENEMY_FLYING_PARATROOPA:
        return (PlPath){ PL_PATH_SHUTTLE, x, y, x - PARATROOPA_SWING_X, y };
    case PL_ENEMY_VERTICAL_LIFT:
        return vertical_path(PL_PATH_SHUTTLE, x, y, y + (low ? -2 : 2) * LIFT_HALF_SWING_Y);
    case PL_ENEMY_RED_PARATROOPA:
        return vertical_path(PL_PATH_SHUTTLE, x, y, y + (low ? -PARATROOPA_RISE : PARATROOPA_FALL));
    case PL_ENEMY_PODOBOO:
        return vertical_path(PL_PATH_SHUTTLE, x, PICTURE_HEIGHT, PODOBOO_PEAK);
    case PL_ENEMY_RISING_LIFT:
    case PL_ENEMY_SMALL_RISING_LIFTS:
        return vertical_path(PL_PATH_ONE_WAY, x, PICTURE_HEIGHT, 0);
    case PL_ENEMY_SINKING_LIFT:
    case PL_ENEMY_SMALL_SINKING_LIFTS:
        return vertical_path(PL_PATH_ONE_WAY, x, 0, PICTURE_HEIGHT);
    case PL_ENEMY_FALLING_LIFT:
        return vertical_path(PL_PATH_ONE_WAY, x, y, y + ARROW_LENGTH / 2);
    case PL_ENEMY_RIDING_LIFT:
        return (PlPath){ PL_PATH_ONE_WAY, x, y, x + ARROW_LENGTH, y };
    default:
        return (PlPath){ PL_PATH_NONE };
    }
}
