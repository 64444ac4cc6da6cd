#include "level/model/pl-object.h"

#include <glib/gi18n.h>

/* Rows 12 to 15 of a record select families of kinds, so a free object can start in 0 to 11. */
#define ANY_ROW .min_row = 0, .max_row = 11
#define IN_ROW(row) .min_row = (row), .max_row = (row)
#define SIZE(columns, rows) \
    .min_length = 1, .max_length = 1, .usual_length = 1, .width = (columns), .height = (rows)
/* A length is stored minus one in four bits, hence 16. */
#define ACROSS(usual, rows) \
    .axis = PL_AXIS_X, .min_length = 1, .max_length = 16, .usual_length = (usual), .height = (rows)
#define DOWN(usual) \
    .axis = PL_AXIS_Y, .min_length = 1, .max_length = 16, .usual_length = (usual), .width = 1
/* A pipe has three bits for its height, and always draws a rim and one piece of shaft. */
#define PIPE .axis = PL_AXIS_Y, .min_length = 2, .max_length = 8, .usual_length = 3, .width = 2
#define TO_BOTTOM 0

#define BLOCKS PL_OBJECT_GROUP_BLOCKS
#define ITEMS PL_OBJECT_GROUP_ITEMS
#define PIPES PL_OBJECT_GROUP_PIPES
#define TERRAIN PL_OBJECT_GROUP_TERRAIN
#define GOALS PL_OBJECT_GROUP_GOALS
#define ODDITIES PL_OBJECT_GROUP_ODDITIES
#define HOLDS(item) ITEMS, ANY_ROW, SIZE(1, 1), .contents = PL_CONTENTS_##item
#define HIDES(item) HOLDS(item), .flags = PL_OBJECT_IS_HIDDEN
#define COMMAND(group) group, IN_ROW(0), SIZE(1, 1), .flags = PL_OBJECT_IS_COMMAND
#define COMMANDS PL_OBJECT_GROUP_COMMANDS
#define LEADS_AWAY .flags = PL_OBJECT_LEADS_AWAY

// clang-format off
static const PlObjectInfo infos[PL_N_OBJECT_KINDS] = {
    [PL_OBJECT_BRICK_ROW] = { { "brick-row", N_("Row of Bricks") }, BLOCKS, ANY_ROW, ACROSS(3, 1) },
    [PL_OBJECT_BRICK_COLUMN] = { { "brick-column", N_("Column of Bricks") }, BLOCKS, ANY_ROW, DOWN(3) },
    [PL_OBJECT_SOLID_ROW] = { { "solid-row", N_("Row of Solid Blocks") }, BLOCKS, ANY_ROW, ACROSS(3, 1) },
    [PL_OBJECT_SOLID_COLUMN] = { { "solid-column", N_("Column of Solid Blocks") }, BLOCKS, ANY_ROW, DOWN(3) },
    [PL_OBJECT_STAIRS] = { { "stairs", N_("Stairs") }, BLOCKS, IN_ROW(10),
                           .axis = PL_AXIS_X, .min_length = 1, .max_length = 9, .usual_length = 4 },
    [PL_OBJECT_USED_BLOCK] = { { "used-block", N_("Used Block") }, BLOCKS, ANY_ROW, SIZE(1, 1) },
    [PL_OBJECT_TILE] = { { "tile", N_("Any Metatile") }, BLOCKS, .min_row = 0, .max_row = PL_ROWS - 1, SIZE(1, 1) },

    [PL_OBJECT_COIN_ROW] = { { "coin-row", N_("Row of Coins") }, ITEMS, ANY_ROW, ACROSS(3, 1) },
    [PL_OBJECT_QUESTION_COIN] = { { "question-coin", N_("? Block with Coin") }, HOLDS(COIN) },
    [PL_OBJECT_QUESTION_POWER_UP] = { { "question-power-up", N_("? Block with Power-Up") }, HOLDS(POWER_UP) },
    [PL_OBJECT_QUESTION_POISON] = { { "question-poison", N_("? Block with Poison") }, HOLDS(POISON) },
    [PL_OBJECT_QUESTION_ROW_HIGH] = { { "question-row-high", N_("High Row of ? Blocks") }, ITEMS, IN_ROW(3), ACROSS(3, 1),
                                      .contents = PL_CONTENTS_COIN },
    [PL_OBJECT_QUESTION_ROW_LOW] = { { "question-row-low", N_("Low Row of ? Blocks") }, ITEMS, IN_ROW(7), ACROSS(3, 1),
                                     .contents = PL_CONTENTS_COIN },
    [PL_OBJECT_BRICK_POWER_UP] = { { "brick-power-up", N_("Brick with Power-Up") }, HOLDS(POWER_UP) },
    [PL_OBJECT_BRICK_POISON] = { { "brick-poison", N_("Brick with Poison") }, HOLDS(POISON) },
    [PL_OBJECT_BRICK_VINE] = { { "brick-vine", N_("Brick with Vine") }, HOLDS(VINE), LEADS_AWAY },
    [PL_OBJECT_BRICK_STAR] = { { "brick-star", N_("Brick with Star") }, HOLDS(STAR) },
    [PL_OBJECT_BRICK_COINS] = { { "brick-coins", N_("Brick with Coins") }, HOLDS(COINS) },
    [PL_OBJECT_BRICK_ONE_UP] = { { "brick-one-up", N_("Brick with 1-Up") }, HOLDS(ONE_UP) },
    [PL_OBJECT_HIDDEN_COIN] = { { "hidden-coin", N_("Hidden Coin") }, HIDES(COIN) },
    [PL_OBJECT_HIDDEN_ONE_UP] = { { "hidden-one-up", N_("Hidden 1-Up") }, HIDES(ONE_UP) },
    [PL_OBJECT_HIDDEN_POISON] = { { "hidden-poison", N_("Hidden Poison") }, HIDES(POISON) },
    [PL_OBJECT_HIDDEN_POWER_UP] = { { "hidden-power-up", N_("Hidden Power-Up") }, HIDES(POWER_UP) },

    [PL_OBJECT_PIPE] = { { "pipe", N_("Pipe") }, PIPES, ANY_ROW, PIPE },
    [PL_OBJECT_ENTERABLE_PIPE] = { { "enterable-pipe", N_("Enterable Pipe") }, PIPES, ANY_ROW, PIPE, LEADS_AWAY },
    [PL_OBJECT_EXIT_PIPE] = { { "exit-pipe", N_("Exit Pipe") }, PIPES,
                              .min_row = 1, .max_row = 11, SIZE(4, 2), LEADS_AWAY },
    [PL_OBJECT_WATER_PIPE] = { { "water-pipe", N_("Water Exit") }, PIPES, ANY_ROW, SIZE(1, 2), LEADS_AWAY },
    [PL_OBJECT_INTRO_PIPE] = { { "intro-pipe", N_("Intro Pipe") }, PIPES, IN_ROW(7), SIZE(4, 4), LEADS_AWAY },
    [PL_OBJECT_HANGING_PIPE_HIGH] = { { "hanging-pipe-high", N_("High Upside-Down Pipe") }, PIPES, IN_ROW(1), PIPE },
    [PL_OBJECT_HANGING_PIPE_LOW] = { { "hanging-pipe-low", N_("Low Upside-Down Pipe") }, PIPES, IN_ROW(4), PIPE },

    [PL_OBJECT_HOLE] = { { "hole", N_("Hole") }, TERRAIN, IN_ROW(8), ACROSS(2, TO_BOTTOM) },
    [PL_OBJECT_POOL] = { { "pool", N_("Water or Lava Pit") }, TERRAIN, IN_ROW(10), ACROSS(3, TO_BOTTOM) },
    [PL_OBJECT_LEDGE] = { { "ledge", N_("Tree, Mushroom or Cannon") }, TERRAIN, ANY_ROW, ACROSS(3, TO_BOTTOM) },
    [PL_OBJECT_BRIDGE_HIGH] = { { "bridge-high", N_("High Bridge") }, TERRAIN, IN_ROW(6), ACROSS(4, 2) },
    [PL_OBJECT_BRIDGE_MIDDLE] = { { "bridge-middle", N_("Middle Bridge") }, TERRAIN, IN_ROW(7), ACROSS(4, 2) },
    [PL_OBJECT_BRIDGE_LOW] = { { "bridge-low", N_("Low Bridge") }, TERRAIN, IN_ROW(9), ACROSS(4, 2) },
    [PL_OBJECT_SPRING] = { { "spring", N_("Spring") }, TERRAIN, ANY_ROW, SIZE(1, 2) },
    [PL_OBJECT_PULLEY] = { { "pulley", N_("Pulleys") }, TERRAIN, IN_ROW(0), ACROSS(4, 1) },
    [PL_OBJECT_ROPE] = { { "rope", N_("Rope") }, TERRAIN, IN_ROW(0), SIZE(1, TO_BOTTOM) },
    [PL_OBJECT_BALANCE_ROPE] = { { "balance-rope", N_("Balance Lift Rope") }, TERRAIN, IN_ROW(1), DOWN(4) },

    [PL_OBJECT_FLAGPOLE] = { { "flagpole", N_("Flagpole") }, GOALS, IN_ROW(0), SIZE(1, 11) },
    [PL_OBJECT_CASTLE] = { { "castle", N_("Castle") }, GOALS, .min_row = 0, .max_row = 10, SIZE(5, 11) },
    [PL_OBJECT_CASTLE_BRIDGE] = { { "castle-bridge", N_("Castle Bridge") }, GOALS, IN_ROW(8), SIZE(13, 1) },
    [PL_OBJECT_CHAIN] = { { "chain", N_("Bridge Chain") }, GOALS, IN_ROW(7), SIZE(1, 1) },
    [PL_OBJECT_AXE] = { { "axe", N_("Axe") }, GOALS, IN_ROW(6), SIZE(1, 1) },

    [PL_OBJECT_FLOOR_CHANGE] = { { "floor-change", N_("Floor and Scenery Change") }, COMMAND(COMMANDS) },
    [PL_OBJECT_FOREGROUND_CHANGE] = { { "foreground-change", N_("Foreground or Colour Change") }, COMMAND(COMMANDS) },
    [PL_OBJECT_SCROLL_LOCK] = { { "scroll-lock", N_("Scroll Lock") }, COMMAND(COMMANDS) },
    [PL_OBJECT_WARP_ZONE] = { { "warp-zone", N_("Warp Zone") }, COMMAND(COMMANDS) },
    [PL_OBJECT_LOOP] = { { "loop", N_("Maze Loop") }, COMMAND(COMMANDS) },
    [PL_OBJECT_FISH_FRENZY] = { { "fish-frenzy", N_("Start Flying Fish") }, COMMAND(COMMANDS) },
    [PL_OBJECT_BULLET_FRENZY] = { { "bullet-frenzy", N_("Start Bullets or Fish") }, COMMAND(COMMANDS) },
    [PL_OBJECT_STOP_FRENZY] = { { "stop-frenzy", N_("Stop Frenzy") }, COMMAND(COMMANDS) },
    [PL_OBJECT_WIND_ON] = { { "wind-on", N_("Start Wind") }, COMMAND(COMMANDS) },
    [PL_OBJECT_WIND_OFF] = { { "wind-off", N_("Stop Wind") }, COMMAND(COMMANDS) },

    [PL_OBJECT_FLAG_BALLS] = { { "flag-balls", N_("Column of Flag Balls") }, ODDITIES, IN_ROW(2), DOWN(3) },
    [PL_OBJECT_NOTHING] = { { "nothing", N_("Empty Record") }, COMMAND(ODDITIES) },
    [PL_OBJECT_RAW] = { { "raw", N_("Undefined Record") }, COMMAND(ODDITIES) },
};
// clang-format on

static const PlName group_names[PL_N_OBJECT_GROUPS] = {
    [BLOCKS] = { "blocks", N_("Blocks") },       [ITEMS] = { "items", N_("Coins and Items") },
    [PIPES] = { "pipes", N_("Pipes") },          [TERRAIN] = { "terrain", N_("Terrain") },
    [GOALS] = { "goals", N_("Level Ends") },     [COMMANDS] = { "commands", N_("Commands") },
    [ODDITIES] = { "oddities", N_("Oddities") },
};

static const PlName plant_names[PL_N_PLANTS] = {
    [PL_PLANT_USUAL] = { "usual", N_("As Usual") },
    [PL_PLANT_NONE] = { "none", N_("None") },
    [PL_PLANT_ALWAYS] = { "always", N_("Always") },
};

/* Kinds that differ only in their row, and so stand in for a free choice of row. */
static const struct {
    PlObjectKind first, last;
} variants[] = {
    { PL_OBJECT_QUESTION_ROW_HIGH, PL_OBJECT_QUESTION_ROW_LOW },
    { PL_OBJECT_HANGING_PIPE_HIGH, PL_OBJECT_HANGING_PIPE_LOW },
    { PL_OBJECT_BRIDGE_HIGH, PL_OBJECT_BRIDGE_LOW },
};

#define TALLEST_STEP 8

const PlObjectInfo *pl_object_info(PlObjectKind kind)
{
    g_return_val_if_fail(kind < PL_N_OBJECT_KINDS, &infos[PL_OBJECT_RAW]);

    return &infos[kind];
}

const PlName *pl_object_group_name(PlObjectGroup group)
{
    g_return_val_if_fail(group < PL_N_OBJECT_GROUPS, group_names);

    return &group_names[group];
}

gboolean pl_object_kind_from_id(const char *id, PlObjectKind *kind)
{
    for (PlObjectKind candidate = 0; candidate < PL_N_OBJECT_KINDS; candidate++) {
        if (g_strcmp0(id, infos[candidate].name.id) == 0) {
            *kind = candidate;
            return TRUE;
        }
    }
    return FALSE;
}

const char *pl_object_kind_label(PlObjectKind kind, PlStyle style)
{
    if (kind != PL_OBJECT_LEDGE)
        return _(pl_object_info(kind)->name.label);
    if (style == PL_STYLE_CANNONS)
        return _("Cannon");
    return style == PL_STYLE_MUSHROOMS ? _("Mushroom Ledge") : _("Tree Ledge");
}

PlObjectKind pl_object_kind_for_row(PlObjectKind kind, int row)
{
    for (gsize i = 0; i < G_N_ELEMENTS(variants); i++) {
        if (kind < variants[i].first || kind > variants[i].last)
            continue;
        for (PlObjectKind other = variants[i].first; other <= variants[i].last; other++) {
            if (ABS(infos[other].min_row - row) < ABS(infos[kind].min_row - row))
                kind = other;
        }
    }
    return kind;
}

PlObject pl_object_make(PlObjectKind kind, int column, int row)
{
    const PlObjectInfo *info = pl_object_info(kind);

    return (PlObject){
        .kind = kind,
        .column = column,
        .row = CLAMP(row, info->min_row, info->max_row),
        .length = info->usual_length,
    };
}

void pl_object_retype(PlObject *object, PlObjectKind kind)
{
    const PlObjectInfo *info = pl_object_info(kind);

    if (object->kind == kind)
        return;

    PlObject retyped = pl_object_make(kind, object->column, object->row);
    retyped.id = object->id;
    retyped.length = CLAMP(object->length, info->min_length, info->max_length);
    retyped.plant = pl_object_kind_has_plant(kind) ? object->plant : PL_PLANT_USUAL;
    *object = retyped;
}

gboolean pl_object_is_valid(const PlObject *object)
{
    const PlObjectInfo *info = pl_object_info(object->kind);

    return object->column >= 0 && object->row >= info->min_row && object->row <= info->max_row &&
           object->length >= info->min_length && object->length <= info->max_length &&
           object->floor < pl_field_info(PL_FIELD_FLOOR)->n_values &&
           object->background < pl_field_info(PL_FIELD_BACKGROUND)->n_values &&
           object->foreground < pl_field_info(PL_FIELD_FOREGROUND)->n_values;
}

gboolean pl_object_equal(const PlObject *a, const PlObject *b)
{
    if (a->kind != b->kind || a->column != b->column || a->row != b->row || a->length != b->length)
        return FALSE;

    switch (a->kind) {
    case PL_OBJECT_FLOOR_CHANGE:
        return a->floor == b->floor && a->background == b->background;
    case PL_OBJECT_FOREGROUND_CHANGE:
        return a->foreground == b->foreground;
    case PL_OBJECT_TILE:
        return a->metatile == b->metatile;
    case PL_OBJECT_RAW:
        return a->spelling == b->spelling;
    default:
        return a->plant == b->plant;
    }
}

gboolean pl_object_kind_has_plant(PlObjectKind kind)
{
    return kind == PL_OBJECT_PIPE || kind == PL_OBJECT_ENTERABLE_PIPE ||
           kind == PL_OBJECT_HANGING_PIPE_HIGH || kind == PL_OBJECT_HANGING_PIPE_LOW;
}

const PlName *pl_plant_names(void)
{
    return plant_names;
}

PlAbilities pl_object_get_needs(const PlObject *object)
{
    if (object->kind == PL_OBJECT_TILE)
        return PL_ABILITY_WIDE_AREAS;
    return object->plant != PL_PLANT_USUAL ? PL_ABILITY_PLANTS : 0;
}

PlAxis pl_object_get_axis(const PlObject *object, PlStyle style)
{
    gboolean is_cannon = object->kind == PL_OBJECT_LEDGE && style == PL_STYLE_CANNONS;

    return is_cannon ? PL_AXIS_Y : pl_object_info(object->kind)->axis;
}

PlRect pl_object_get_bounds(const PlObject *object, PlStyle style)
{
    const PlObjectInfo *info = pl_object_info(object->kind);
    PlAxis axis = pl_object_get_axis(object, style);
    PlRect bounds = {
        .column = object->column,
        .row = object->row,
        .width = axis == PL_AXIS_X ? object->length : MAX(info->width, 1),
        .height = axis == PL_AXIS_Y ? object->length : info->height,
    };

    if (object->kind == PL_OBJECT_STAIRS) {
        bounds.height = MIN(object->length, TALLEST_STEP);
        bounds.row -= bounds.height - 1;
    } else if (object->kind == PL_OBJECT_EXIT_PIPE) {
        bounds.height += bounds.row; /* the shaft hangs from the top */
        bounds.row = 0;
    } else if (object->kind == PL_OBJECT_CASTLE) {
        bounds.height -= bounds.row; /* it stands on the floor, and loses its lower storeys */
    }
    if (bounds.height == TO_BOTTOM || bounds.row + bounds.height > PL_ROWS)
        bounds.height = PL_ROWS - bounds.row;
    return bounds;
}
