#include "level/build/pl-draw.h"

#include "level/build/pl-rules.h"
#include "level/format/pl-record.h"

#define TO_BOTTOM 16
#define LAST_AIR_ROW 10 /* the one above the usual floor */

#define CASTLE_WIDTH 5
#define N_STAIR_STEPS 9
#define PIPE_HEIGHT_MASK 0x07
/* The table of pipes: right and left of the rim, then of the shaft; enterable, then plain. */
#define PIPE_SHAFT 2
#define PLAIN_PIPE 4
/* The tables of the bridge's end start with the axe, which has this code. */
#define AXE_CODE 2

/** One object at work on one column. */
typedef struct {
    PlDrawState *state;
    const PlSlot *slot;
    const PlMetatiles *metatiles;
    PlCell *cells;
    int row;
    int nibble; /* for most kinds, the length less one */
} Pen;

static guint8 look_up(const Pen *pen, PlTable table, int index)
{
    return pen->state->tables->bytes[table][(guint8)index];
}

static PlRuling plain(guint8 metatile)
{
    return (PlRuling){ metatile, PL_RULE_NONE };
}

static PlRuling by_style(guint8 metatile)
{
    return (PlRuling){ metatile, PL_RULE_LEDGE_STYLE };
}

static PlRuling by_context(const Pen *pen)
{
    return pl_choose_block(pen->state->tables, pen->state->context, pen->slot->kind, pen->nibble);
}

static void mark_undefined(const Pen *pen)
{
    pen->state->grid->outcomes[pen->slot->index].undefined = TRUE;
}

static void mark_harm(const Pen *pen, PlHarm harm)
{
    mark_undefined(pen);
    pen->state->grid->outcomes[pen->slot->index].harm = harm;
}

static void mark_fatal(const Pen *pen, PlHarm harm)
{
    mark_harm(pen, harm);
    if (pen->state->grid->stop_column < 0)
        pen->state->grid->stop_column = (int)pen->state->column;
}

/* The game's two ways of writing */

static void put(const Pen *pen, int row, PlRuling choice)
{
    if (row >= 0 && row < PL_ROWS)
        pl_cell_write(&pen->cells[row], choice.metatile, pen->slot->index, choice.rule);
}

gboolean pl_metatile_is_spared(const PlMetatiles *metatiles, guint8 metatile)
{
    return metatile == metatiles->tree.middle || metatile == metatiles->mushroom.middle ||
           metatile > metatiles->question_block;
}

static gboolean resists(const PlMetatiles *metatiles, guint8 present, guint8 wanted)
{
    return pl_metatile_is_spared(metatiles, present) ||
           (present == metatiles->dirt && wanted == metatiles->stem && wanted != 0);
}

/* Writes a run of cells downward, but spares ledges, coins and the like. It is never less than one
 * cell long, and the count is a signed byte. Returns: the row after the run */
static int fill(const Pen *pen, int row, int count, PlRuling choice)
{
    guint8 at = row;
    guint8 to_come = count - 1;

    if (pl_row_hits_variables(at))
        mark_harm(pen, PL_HARM_OVERWRITES);
    do {
        if (at < PL_ROWS && !resists(pen->metatiles, pen->cells[at].metatile, choice.metatile))
            put(pen, at, choice);
    } while (++at < PL_ROWS && --to_come <= G_MAXINT8);
    return at;
}

/* Blocks, coins and items */

static void draw_block(const Pen *pen)
{
    fill(pen, pen->row, 1, by_context(pen));
}

static void draw_block_column(const Pen *pen)
{
    fill(pen, pen->row, pen->nibble + 1, by_context(pen));
}

static void draw_stairs(const Pen *pen)
{
    PlDrawState *state = pen->state;

    if (pen->slot->is_first)
        state->stair_step = N_STAIR_STEPS;
    if (--state->stair_step >= N_STAIR_STEPS)
        mark_undefined(pen);
    fill(pen, look_up(pen, PL_TABLE_STAIR_ROWS, state->stair_step),
         look_up(pen, PL_TABLE_STAIR_HEIGHTS, state->stair_step) + 1, by_context(pen));
}

static void draw_used_block(const Pen *pen)
{
    fill(pen, pen->row, 1, plain(pen->metatiles->used_block));
}

static void draw_hidden_one_up(const Pen *pen)
{
    if (!pen->state->one_up_was_built)
        draw_block(pen);
    pen->state->one_up_was_built = TRUE;
}

static void draw_question_row(const Pen *pen)
{
    put(pen, pen->row, plain(pen->metatiles->question_block));
}

/* Pipes */

static PlRuling pipe_piece(const Pen *pen, int piece)
{
    return plain(look_up(pen, PL_TABLE_PIPE_METATILES, piece + pen->slot->left));
}

static void draw_pipe(const Pen *pen)
{
    int rim = pen->slot->kind == PL_OBJECT_PIPE ? PLAIN_PIPE : 0;

    put(pen, pen->row, pipe_piece(pen, rim));
    fill(pen, pen->row + 1, pen->nibble & PIPE_HEIGHT_MASK, pipe_piece(pen, rim + PIPE_SHAFT));
}

static void draw_hanging_pipe(const Pen *pen)
{
    int end = fill(pen, pen->row, pen->nibble & PIPE_HEIGHT_MASK, pipe_piece(pen, PIPE_SHAFT));

    put(pen, end, pipe_piece(pen, 0));
}

/* Returns: whether this column has the shaft that rises from the pipe's bend */
static gboolean draw_side_pipe(const Pen *pen, int mouth_row)
{
    int left = pen->slot->left;
    guint8 shaft = look_up(pen, PL_TABLE_SIDE_PIPE_SHAFT, left);

    if (shaft != 0)
        mouth_row = fill(pen, 0, mouth_row, plain(shaft));
    if (mouth_row >= 0) {
        put(pen, mouth_row, plain(look_up(pen, PL_TABLE_SIDE_PIPE_TOP, left)));
        put(pen, mouth_row + 1, plain(look_up(pen, PL_TABLE_SIDE_PIPE_BOTTOM, left)));
    }
    return shaft != 0;
}

static void draw_exit_pipe(const Pen *pen)
{
    draw_side_pipe(pen, pen->nibble - 1);
}

/* An exit pipe whose shaft is rubbed out again, down to a rim. */
static void draw_intro_pipe(const Pen *pen)
{
    if (!draw_side_pipe(pen, LAST_AIR_ROW - 1))
        return;
    for (int row = 0; row < pen->row; row++)
        put(pen, row, plain(0));
    put(pen, pen->row, pipe_piece(pen, 0));
}

static void draw_water_pipe(const Pen *pen)
{
    put(pen, pen->row, plain(pen->metatiles->water_pipe_top));
    put(pen, pen->row + 1, plain(pen->metatiles->water_pipe_bottom));
}

/* Terrain */

static void draw_hole(const Pen *pen)
{
    fill(pen, pen->row, TO_BOTTOM, by_context(pen));
}

static void draw_pool(const Pen *pen)
{
    put(pen, pen->row, plain(pen->metatiles->water_surface));
    fill(pen, pen->row + 1, TO_BOTTOM, plain(pen->metatiles->water));
}

/* Returns: whether this column is a middle one */
static gboolean draw_ledge_top(const Pen *pen, const PlLedgeMetatiles *ledge, gboolean has_left_end)
{
    const PlSlot *slot = pen->slot;

    if (slot->is_first ? has_left_end : slot->left == 0) {
        fill(pen, pen->row, 1, by_style(slot->is_first ? ledge->left : ledge->right));
        return FALSE;
    }
    put(pen, pen->row, by_style(ledge->middle));
    return TRUE;
}

static void draw_tree(const Pen *pen)
{
    /* In an area's first column, a tree seems to come in from off the screen. */
    if (draw_ledge_top(pen, &pen->metatiles->tree, pen->state->column != 0))
        fill(pen, pen->row + 1, TO_BOTTOM, by_style(pen->metatiles->trunk));
}

static void draw_mushroom(const Pen *pen)
{
    const PlMetatiles *metatiles = pen->metatiles;

    if (draw_ledge_top(pen, &metatiles->mushroom, TRUE) && metatiles->stem != 0 &&
        pen->slot->left == pen->nibble / 2) {
        put(pen, pen->row + 1, by_style(metatiles->stem_top));
        fill(pen, pen->row + 2, TO_BOTTOM, by_style(metatiles->stem));
    }
}

static void draw_cannon(const Pen *pen)
{
    put(pen, pen->row, by_style(pen->metatiles->cannon_barrel));
    if (pen->nibble >= 1)
        put(pen, pen->row + 1, by_style(pen->metatiles->cannon_neck));
    if (pen->nibble >= 2)
        fill(pen, pen->row + 2, pen->nibble - 1, by_style(pen->metatiles->cannon_base));
}

static void draw_ledge(const Pen *pen)
{
    if (pen->state->style == PL_STYLE_CANNONS)
        draw_cannon(pen);
    else if (pen->state->style == PL_STYLE_MUSHROOMS)
        draw_mushroom(pen);
    else
        draw_tree(pen);
}

static void draw_bridge(const Pen *pen)
{
    put(pen, pen->row, plain(pen->metatiles->bridge_rail));
    fill(pen, pen->row + 1, 1, plain(pen->metatiles->bridge));
}

static void draw_spring(const Pen *pen)
{
    put(pen, pen->row, plain(pen->metatiles->spring_top));
    put(pen, pen->row + 1, plain(pen->metatiles->spring_bottom));
}

static void draw_pulley(const Pen *pen)
{
    enum {
        LEFT_WHEEL,
        ROPE,
        RIGHT_WHEEL
    } piece = ROPE;

    if (pen->slot->is_first)
        piece = LEFT_WHEEL;
    else if (pen->slot->left == 0)
        piece = RIGHT_WHEEL;
    put(pen, pen->row, plain(look_up(pen, PL_TABLE_PULLEY_METATILES, piece)));
}

static void draw_rope(const Pen *pen)
{
    fill(pen, pen->row, TO_BOTTOM, plain(pen->metatiles->rope));
}

static void draw_balance_rope(const Pen *pen)
{
    fill(pen, pen->row, TO_BOTTOM, plain(pen->metatiles->blank));
    fill(pen, pen->row, pen->nibble + 1, plain(pen->metatiles->rope));
}

/* Level ends */

static void draw_flagpole(const Pen *pen)
{
    put(pen, 0, plain(pen->metatiles->flagpole_top));
    fill(pen, 1, LAST_AIR_ROW - 1, plain(pen->metatiles->flagpole));
    put(pen, LAST_AIR_ROW, plain(pen->metatiles->square_block));
}

static void draw_flag_balls(const Pen *pen)
{
    fill(pen, pen->row, pen->nibble + 1, plain(pen->metatiles->flag_ball));
}

static void draw_castle(const Pen *pen)
{
    int top = pen->nibble;
    int left = pen->slot->left;

    if (top > LAST_AIR_ROW) {
        mark_fatal(pen, PL_HARM_OVERWRITES); /* the game draws on through all of them */
        return;
    }
    for (int row = top; row <= LAST_AIR_ROW; row++)
        put(pen, row,
            plain(look_up(pen, PL_TABLE_CASTLE_METATILES, CASTLE_WIDTH * (row - top) + left)));

    /* Past the first page a brick stands right of the door; the tallest castle has two. */
    if (pen->state->column >= PL_PAGE_COLUMNS && (left == 1 || (left == 3 && top == 0)))
        put(pen, LAST_AIR_ROW, (PlRuling){ pen->metatiles->dull_brick, PL_RULE_CASTLE_DOOR_BRICK });
}

static void draw_bridge_end(const Pen *pen)
{
    int piece = pen->nibble - AXE_CODE;

    fill(pen, look_up(pen, PL_TABLE_BRIDGE_END_ROWS, piece), 1,
         plain(look_up(pen, PL_TABLE_BRIDGE_END_METATILES, piece)));
}

/* Commands */

static void change_scenery(const Pen *pen)
{
    PlScenery *scenery = &pen->state->scenery;
    PlObject change = pl_object_record_decode(pen->state->tables->catalogue, pen->slot->record, 0);

    if (change.kind == PL_OBJECT_FOREGROUND_CHANGE) {
        pl_scenery_set_foreground(scenery, change.foreground);
    } else {
        scenery->floor = change.floor;
        scenery->background = change.background;
    }
}

static void run_undefined(const Pen *pen)
{
    if (pl_record_row(pen->slot->record) == PL_OBJECT_SKIP_ROW) {
        mark_fatal(pen, PL_HARM_CRASHES); /* a jump through what follows the table of handlers */
    } else {
        mark_undefined(pen); /* the handler of the axe, with an index past its tables */
        draw_bridge_end(pen);
    }
}

/* A kind that is not here is one block if it has contents, and else changes no metatile. */
static void (*const drawers[PL_N_OBJECT_KINDS])(const Pen *pen) = {
    [PL_OBJECT_BRICK_ROW] = draw_block,
    [PL_OBJECT_BRICK_COLUMN] = draw_block_column,
    [PL_OBJECT_SOLID_ROW] = draw_block,
    [PL_OBJECT_SOLID_COLUMN] = draw_block_column,
    [PL_OBJECT_STAIRS] = draw_stairs,
    [PL_OBJECT_USED_BLOCK] = draw_used_block,
    [PL_OBJECT_COIN_ROW] = draw_block,
    [PL_OBJECT_QUESTION_ROW_HIGH] = draw_question_row,
    [PL_OBJECT_QUESTION_ROW_LOW] = draw_question_row,
    [PL_OBJECT_HIDDEN_ONE_UP] = draw_hidden_one_up,
    [PL_OBJECT_PIPE] = draw_pipe,
    [PL_OBJECT_ENTERABLE_PIPE] = draw_pipe,
    [PL_OBJECT_EXIT_PIPE] = draw_exit_pipe,
    [PL_OBJECT_WATER_PIPE] = draw_water_pipe,
    [PL_OBJECT_INTRO_PIPE] = draw_intro_pipe,
    [PL_OBJECT_HANGING_PIPE_HIGH] = draw_hanging_pipe,
    [PL_OBJECT_HANGING_PIPE_LOW] = draw_hanging_pipe,
    [PL_OBJECT_HOLE] = draw_hole,
    [PL_OBJECT_POOL] = draw_pool,
    [PL_OBJECT_LEDGE] = draw_ledge,
    [PL_OBJECT_BRIDGE_HIGH] = draw_bridge,
    [PL_OBJECT_BRIDGE_MIDDLE] = draw_bridge,
    [PL_OBJECT_BRIDGE_LOW] = draw_bridge,
    [PL_OBJECT_SPRING] = draw_spring,
    [PL_OBJECT_PULLEY] = draw_pulley,
    [PL_OBJECT_ROPE] = draw_rope,
    [PL_OBJECT_BALANCE_ROPE] = draw_balance_rope,
    [PL_OBJECT_FLAGPOLE] = draw_flagpole,
    [PL_OBJECT_CASTLE] = draw_castle,
    [PL_OBJECT_CASTLE_BRIDGE] = draw_bridge_end,
    [PL_OBJECT_CHAIN] = draw_bridge_end,
    [PL_OBJECT_AXE] = draw_bridge_end,
    [PL_OBJECT_FLOOR_CHANGE] = change_scenery,
    [PL_OBJECT_FOREGROUND_CHANGE] = change_scenery,
    [PL_OBJECT_FLAG_BALLS] = draw_flag_balls,
    [PL_OBJECT_RAW] = run_undefined,
};

PlSlot pl_draw_begin(const PlDrawState *state, const guint8 *record, PlWriter index)
{
    PlObject object = { .kind = pl_object_record_classify(state->tables->catalogue, record) };
    const PlObjectInfo *info = pl_object_info(object.kind);
    gboolean runs_across = pl_object_get_axis(&object, state->style) == PL_AXIS_X;
    int left = runs_across ? pl_record_nibble(record) : MAX(info->width, 1) - 1;
    /* It is an object's own code that keeps the slot for more columns. */
    gboolean is_loaded = pl_tables_can_run(state->tables, object.kind, state->context->world);

    return (PlSlot){
        .record = record,
        .index = index,
        .kind = object.kind,
        .row = info->min_row == info->max_row ? info->min_row : pl_record_row(record),
        .is_loaded = is_loaded,
        .is_first = TRUE,
        .left = is_loaded ? left : 0,
    };
}

void pl_draw_column(PlDrawState *state, const PlSlot *slot)
{
    Pen pen = {
        .state = state,
        .slot = slot,
        .metatiles = state->tables->catalogue->metatiles,
        .cells = state->grid->columns[state->column].cells,
        .row = slot->row,
        .nibble = pl_record_nibble(slot->record),
    };

    if (!slot->is_loaded)
        mark_fatal(&pen, PL_HARM_NOT_LOADED);
    else if (drawers[slot->kind] != NULL)
        drawers[slot->kind](&pen);
    else if (pl_object_info(slot->kind)->contents != PL_CONTENTS_NONE)
        draw_block(&pen);
}
