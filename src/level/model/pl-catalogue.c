#include "level/model/pl-catalogue.h"

#include <glib/gi18n.h>

#define COUNTED(array) array, G_N_ELEMENTS(array)

/* In every game */

static const PlObjectKind large_kinds[] = {
    PL_OBJECT_ENTERABLE_PIPE, PL_OBJECT_LEDGE,        PL_OBJECT_BRICK_ROW,    PL_OBJECT_SOLID_ROW,
    PL_OBJECT_COIN_ROW,       PL_OBJECT_BRICK_COLUMN, PL_OBJECT_SOLID_COLUMN, PL_OBJECT_PIPE,
};

static const PlObjectKind row_12_kinds[] = {
    PL_OBJECT_HOLE,       PL_OBJECT_PULLEY, PL_OBJECT_BRIDGE_HIGH,       PL_OBJECT_BRIDGE_MIDDLE,
    PL_OBJECT_BRIDGE_LOW, PL_OBJECT_POOL,   PL_OBJECT_QUESTION_ROW_HIGH, PL_OBJECT_QUESTION_ROW_LOW,
};

static const PlObjectKind row_14_kinds[] = { PL_OBJECT_FLOOR_CHANGE, PL_OBJECT_FOREGROUND_CHANGE };

#define ROW_13_KINDS                                                           \
    PL_OBJECT_INTRO_PIPE, PL_OBJECT_FLAGPOLE, PL_OBJECT_AXE, PL_OBJECT_CHAIN,  \
        PL_OBJECT_CASTLE_BRIDGE, PL_OBJECT_WARP_ZONE, PL_OBJECT_SCROLL_LOCK,   \
        PL_OBJECT_SCROLL_LOCK, PL_OBJECT_FISH_FRENZY, PL_OBJECT_BULLET_FRENZY, \
        PL_OBJECT_STOP_FRENZY, PL_OBJECT_LOOP
#define ROW_15_KINDS                                                            \
    PL_OBJECT_ROPE, PL_OBJECT_BALANCE_ROPE, PL_OBJECT_CASTLE, PL_OBJECT_STAIRS, \
        PL_OBJECT_EXIT_PIPE, PL_OBJECT_FLAG_BALLS

// clang-format off
#define COMMON_RANGES                           \
    { 0x00, 0x00, PL_METATILE_AIR },            \
    { 0x01, 0x01, PL_METATILE_BLACK },          \
    { 0x02, 0x04, PL_METATILE_BUSH },           \
    { 0x05, 0x0A, PL_METATILE_HILL },           \
    { 0x0B, 0x0B, PL_METATILE_BRIDGE_RAIL },    \
    { 0x0C, 0x0C, PL_METATILE_CHAIN },          \
    { 0x0D, 0x0F, PL_METATILE_TREE },           \
    { 0x10, 0x11, PL_METATILE_ENTERABLE_PIPE }, \
    { 0x12, 0x15, PL_METATILE_PIPE },           \
    { 0x16, 0x18, PL_METATILE_TREE_LEDGE },     \
    { 0x40, 0x43, PL_METATILE_ROPE },           \
    { 0x44, 0x44, PL_METATILE_BLANK },          \
    { 0x45, 0x4B, PL_METATILE_CASTLE_WALL },    \
    { 0x4C, 0x4C, PL_METATILE_TRUNK },          \
    { 0x4D, 0x4D, PL_METATILE_FENCE },          \
    { 0x4E, 0x4E, PL_METATILE_TREE },           \
    { 0x80, 0x85, PL_METATILE_SKY_CLOUD },      \
    { 0x86, 0x86, PL_METATILE_WATER_SURFACE },  \
    { 0x87, 0x87, PL_METATILE_WATER },          \
    { 0x88, 0x88, PL_METATILE_CLOUD },          \
    { 0x89, 0x89, PL_METATILE_CASTLE_BRIDGE }

#define COMMON_METATILES                                                                           \
    .tree = { 0x16, 0x17, 0x18 }, .trunk = 0x4C, .bridge_rail = 0x0B, .rope = 0x40, .blank = 0x44, \
    .water_surface = 0x86, .water = 0x87, .cloud = 0x88, .question_block = 0xC0

/* Super Mario Bros. The game has one table of handlers for all families, so the last codes of a
 * family run on into the next. */

static const PlObjectKind smb_small_kinds[] = {
    PL_OBJECT_QUESTION_POWER_UP, PL_OBJECT_QUESTION_COIN,  PL_OBJECT_HIDDEN_COIN,
    PL_OBJECT_HIDDEN_ONE_UP,     PL_OBJECT_BRICK_POWER_UP, PL_OBJECT_BRICK_VINE,
    PL_OBJECT_BRICK_STAR,        PL_OBJECT_BRICK_COINS,    PL_OBJECT_BRICK_ONE_UP,
    PL_OBJECT_WATER_PIPE,        PL_OBJECT_USED_BLOCK,     PL_OBJECT_SPRING,
    PL_OBJECT_INTRO_PIPE,        PL_OBJECT_FLAGPOLE,
};

static const PlObjectKind smb_row_13_kinds[] = { ROW_13_KINDS, PL_OBJECT_FOREGROUND_CHANGE };
static const PlObjectKind smb_row_15_kinds[] = { ROW_15_KINDS, PL_OBJECT_NOTHING,
                                                 PL_OBJECT_NOTHING };

#define FIRST_GAME_RANGES \
    { 0x19, 0x1B, PL_METATILE_MUSHROOM_LEDGE }, \
    { 0x1C, 0x21, PL_METATILE_SIDE_PIPE }, \
    { 0x22, 0x22, PL_METATILE_CORAL }, \
    { 0x23, 0x23, PL_METATILE_BLANK }, \
    { 0x24, 0x25, PL_METATILE_FLAGPOLE }, \
    { 0x26, 0x26, PL_METATILE_BLANK }, \
    { 0x4F, 0x50, PL_METATILE_STEM }, \
    { 0x51, 0x51, PL_METATILE_SHINY_BRICK }, \
    { 0x52, 0x53, PL_METATILE_DULL_BRICK }, \
    { 0x61, 0x61, PL_METATILE_SQUARE_BLOCK }, \
    { 0x62, 0x62, PL_METATILE_MASONRY }, \
    { 0x63, 0x63, PL_METATILE_BRIDGE }, \
    { 0x64, 0x66, PL_METATILE_CANNON }, \
    { 0x67, 0x68, PL_METATILE_SPRING }, \
    { 0x69, 0x69, PL_METATILE_SEAFLOOR }, \
    { 0xC0, 0xC1, PL_METATILE_QUESTION_BLOCK }, \
    { 0xC2, 0xC2, PL_METATILE_COIN }, \
    { 0xC3, 0xC3, PL_METATILE_WATER_COIN }, \
    { 0xC4, 0xC4, PL_METATILE_USED_BLOCK }, \
    { 0xC5, 0xC5, PL_METATILE_AXE }

#define FIRST_GAME_METATILES \
    .mushroom = { 0x19, 0x1A, 0x1B }, .stem_top = 0x4F, .stem = 0x50, \
    .cannon_barrel = 0x64, .cannon_neck = 0x65, .cannon_base = 0x66, \
    .spring_top = 0x67, .spring_bottom = 0x68, .flagpole_top = 0x24, .flagpole = 0x25, \
    .bridge = 0x63, .used_block = 0xC4, .square_block = 0x61, .dull_brick = 0x52, .masonry = 0x62

static const PlMetatileRange smb_ranges[] = {
    COMMON_RANGES,
    FIRST_GAME_RANGES,
    { 0x54, 0x54, PL_METATILE_DIRT },
    { 0x55, 0x59, PL_METATILE_SHINY_ITEM_BRICK },
    { 0x5A, 0x5E, PL_METATILE_DULL_ITEM_BRICK },
    { 0x5F, 0x60, PL_METATILE_HIDDEN_BLOCK },
    { 0x6B, 0x6C, PL_METATILE_SIDE_PIPE },
    { 0x6D, 0x6D, PL_METATILE_FLAG_BALL },
};

static const PlMetatiles smb_metatiles = {
    COMMON_METATILES,
    FIRST_GAME_METATILES,
    .water_pipe_top = 0x6B, .water_pipe_bottom = 0x6C, .flag_ball = 0x6D, .dirt = 0x54,
};

/* Plumb Bob */

static const char *const plumb_bob_labels[PL_N_ENEMY_KINDS] = {
    [PL_ENEMY_GREEN_KOOPA] = N_("Tape Snail"),
    [PL_ENEMY_RECKLESS_RED_KOOPA] = N_("Red Tape Snail That Walks off Edges"),
    [PL_ENEMY_BUZZY_BEETLE] = N_("Thimble"),
    [PL_ENEMY_RED_KOOPA] = N_("Red Tape Snail"),
    [PL_ENEMY_STILL_KOOPA] = N_("Resting Tape Snail"),
    [PL_ENEMY_HAMMER_BRO] = N_("Tin Foreman"),
    [PL_ENEMY_GOOMBA] = N_("Hex Nut"),
    [PL_ENEMY_BLOOPER] = N_("Bulb Jelly"),
    [PL_ENEMY_BULLET_BILL] = N_("Rivet"),
    [PL_ENEMY_STILL_PARATROOPA] = N_("Hovering Wing Nut"),
    [PL_ENEMY_GREY_CHEEP_CHEEP] = N_("Slow Spanner Fish"),
    [PL_ENEMY_RED_CHEEP_CHEEP] = N_("Fast Spanner Fish"),
    [PL_ENEMY_PODOBOO] = N_("Solder Drop"),
    [PL_ENEMY_PIRANHA_PLANT] = N_("Pincers"),
    [PL_ENEMY_JUMPING_PARATROOPA] = N_("Jumping Wing Nut"),
    [PL_ENEMY_RED_PARATROOPA] = N_("Wing Nut, Up and Down"),
    [PL_ENEMY_FLYING_PARATROOPA] = N_("Wing Nut, Left and Right"),
    [PL_ENEMY_LAKITU] = N_("Balloonist"),
    [PL_ENEMY_SPINY_FRENZY] = N_("Start Balloonist and Saw Blades"),
    [PL_ENEMY_BULLET_FRENZY] = N_("Start Rivets or Fish"),
    [PL_ENEMY_BOWSER] = N_("The Boiler"),
    [PL_ENEMY_TOAD] = N_("Bubble, Bob’s Friend"),
    [PL_ENEMY_TWO_GOOMBAS] = N_("Two Hex Nuts"),
    [PL_ENEMY_THREE_GOOMBAS] = N_("Three Hex Nuts"),
    [PL_ENEMY_TWO_GOOMBAS_HIGH] = N_("Two Hex Nuts, High"),
    [PL_ENEMY_THREE_GOOMBAS_HIGH] = N_("Three Hex Nuts, High"),
    [PL_ENEMY_TWO_KOOPAS] = N_("Two Tape Snails"),
    [PL_ENEMY_THREE_KOOPAS] = N_("Three Tape Snails"),
    [PL_ENEMY_TWO_KOOPAS_HIGH] = N_("Two Tape Snails, High"),
    [PL_ENEMY_THREE_KOOPAS_HIGH] = N_("Three Tape Snails, High"),
};

/* The Lost Levels */

static const PlObjectKind lost_small_kinds[] = {
    PL_OBJECT_QUESTION_POWER_UP, PL_OBJECT_QUESTION_POISON,
    PL_OBJECT_QUESTION_COIN,     PL_OBJECT_HIDDEN_COIN,
    PL_OBJECT_HIDDEN_ONE_UP,     PL_OBJECT_HIDDEN_POISON,
    PL_OBJECT_HIDDEN_POWER_UP,   PL_OBJECT_BRICK_POWER_UP,
    PL_OBJECT_BRICK_POISON,      PL_OBJECT_BRICK_VINE,
    PL_OBJECT_BRICK_STAR,        PL_OBJECT_BRICK_COINS,
    PL_OBJECT_BRICK_ONE_UP,      PL_OBJECT_WATER_PIPE,
    PL_OBJECT_USED_BLOCK,        PL_OBJECT_SPRING,
};

static const PlObjectKind lost_row_13_kinds[] = { ROW_13_KINDS, PL_OBJECT_WIND_ON,
                                                  PL_OBJECT_WIND_OFF, PL_OBJECT_FOREGROUND_CHANGE };
static const PlObjectKind lost_row_15_kinds[] = { ROW_15_KINDS, PL_OBJECT_HANGING_PIPE_HIGH,
                                                  PL_OBJECT_HANGING_PIPE_LOW };

static const PlMetatileRange lost_ranges[] = {
    COMMON_RANGES,
    { 0x19, 0x1E, PL_METATILE_SIDE_PIPE },
    { 0x1F, 0x1F, PL_METATILE_CORAL },
    { 0x20, 0x20, PL_METATILE_BLANK },
    { 0x21, 0x22, PL_METATILE_FLAGPOLE },
    { 0x23, 0x23, PL_METATILE_BLANK },
    { 0x4F, 0x4F, PL_METATILE_SHINY_BRICK },
    { 0x50, 0x51, PL_METATILE_DULL_BRICK },
    { 0x52, 0x57, PL_METATILE_SHINY_ITEM_BRICK },
    { 0x58, 0x5D, PL_METATILE_DULL_ITEM_BRICK },
    { 0x5E, 0x61, PL_METATILE_HIDDEN_BLOCK },
    { 0x62, 0x62, PL_METATILE_SQUARE_BLOCK },
    { 0x63, 0x63, PL_METATILE_MASONRY },
    { 0x64, 0x64, PL_METATILE_BRIDGE },
    { 0x65, 0x67, PL_METATILE_CANNON },
    { 0x68, 0x69, PL_METATILE_SPRING },
    { 0x6A, 0x6A, PL_METATILE_SEAFLOOR },
    { 0x6B, 0x6B, PL_METATILE_DIRT },
    { 0x6D, 0x6E, PL_METATILE_SIDE_PIPE },
    { 0x6F, 0x6F, PL_METATILE_FLAG_BALL },
    { 0x8A, 0x8C, PL_METATILE_CLOUD_LEDGE },
    { 0xC0, 0xC2, PL_METATILE_QUESTION_BLOCK },
    { 0xC3, 0xC3, PL_METATILE_COIN },
    { 0xC4, 0xC4, PL_METATILE_WATER_COIN },
    { 0xC5, 0xC5, PL_METATILE_USED_BLOCK },
    { 0xC6, 0xC6, PL_METATILE_AXE },
};

static const PlMetatiles lost_metatiles = {
    COMMON_METATILES,
    .mushroom = { 0x8A, 0x8B, 0x8C },
    .cannon_barrel = 0x65, .cannon_neck = 0x66, .cannon_base = 0x67,
    .spring_top = 0x68, .spring_bottom = 0x69,
    .water_pipe_top = 0x6D, .water_pipe_bottom = 0x6E,
    .flagpole_top = 0x21, .flagpole = 0x22, .flag_ball = 0x6F,
    .bridge = 0x64, .used_block = 0xC5, .square_block = 0x62,
    .dull_brick = 0x50, .dirt = 0x6B, .masonry = 0x63,
};

/* All Night Nippon Super Mario Bros.: the sequel's engine with the first game's art */

static const PlObjectKind night_small_kinds[] = {
    PL_OBJECT_QUESTION_POWER_UP, PL_OBJECT_QUESTION_COIN,
    PL_OBJECT_HIDDEN_COIN,       PL_OBJECT_HIDDEN_ONE_UP,
    PL_OBJECT_HIDDEN_POWER_UP,   PL_OBJECT_BRICK_POWER_UP,
    PL_OBJECT_BRICK_VINE,        PL_OBJECT_BRICK_STAR,
    PL_OBJECT_BRICK_COINS,       PL_OBJECT_BRICK_ONE_UP,
    PL_OBJECT_WATER_PIPE,        PL_OBJECT_USED_BLOCK,
    PL_OBJECT_SPRING,            PL_OBJECT_INTRO_PIPE,
    PL_OBJECT_FLAGPOLE,
};

static const PlObjectKind night_row_13_kinds[] = { ROW_13_KINDS, PL_OBJECT_FOREGROUND_CHANGE };
static const PlObjectKind night_row_15_kinds[] = { ROW_15_KINDS, PL_OBJECT_HANGING_PIPE_HIGH,
                                                   PL_OBJECT_HANGING_PIPE_LOW };

static const PlMetatileRange night_ranges[] = {
    COMMON_RANGES,
    FIRST_GAME_RANGES,
    { 0x54, 0x58, PL_METATILE_SHINY_ITEM_BRICK },
    { 0x59, 0x5D, PL_METATILE_DULL_ITEM_BRICK },
    { 0x5E, 0x60, PL_METATILE_HIDDEN_BLOCK },
    { 0x6A, 0x6A, PL_METATILE_DIRT },
    { 0x6C, 0x6D, PL_METATILE_SIDE_PIPE },
    { 0x6E, 0x6E, PL_METATILE_FLAG_BALL },
};

static const PlMetatiles night_metatiles = {
    COMMON_METATILES,
    FIRST_GAME_METATILES,
    .water_pipe_top = 0x6C, .water_pipe_bottom = 0x6D, .flag_ball = 0x6E, .dirt = 0x6A,
};

#define CODES_OF(game)                                         \
    .families = {                                              \
        [PL_FAMILY_LARGE] = { COUNTED(large_kinds) },          \
        [PL_FAMILY_ROW_12] = { COUNTED(row_12_kinds) },        \
        [PL_FAMILY_ROW_13] = { COUNTED(game##_row_13_kinds) }, \
        [PL_FAMILY_ROW_14] = { COUNTED(row_14_kinds) },        \
        [PL_FAMILY_ROW_15] = { COUNTED(game##_row_15_kinds) }, \
        [PL_FAMILY_SMALL] = { COUNTED(game##_small_kinds) },   \
    },                                                         \
    .metatiles = &game##_metatiles,                            \
    .ranges = COUNTED(game##_ranges)
// clang-format on

static const PlCatalogue catalogues[PL_N_CATALOGUES] = {
    [PL_CATALOGUE_SMB] = { "smb", CODES_OF(smb), .n_item_bricks = 5,
                           .enemy_4 = PL_ENEMY_STILL_KOOPA },
    [PL_CATALOGUE_PLUMB_BOB] = { "smb", CODES_OF(smb), .n_item_bricks = 5,
                                 .enemy_4 = PL_ENEMY_STILL_KOOPA,
                                 .enemy_labels = plumb_bob_labels },
    [PL_CATALOGUE_LOST_LEVELS] = { "lost-levels", CODES_OF(lost), .n_item_bricks = 6,
                                   .enemy_4 = PL_ENEMY_HANGING_PIRANHA_PLANT },
    [PL_CATALOGUE_ALL_NIGHT] = { "all-night-nippon", CODES_OF(night), .n_item_bricks = 5,
                                 .enemy_4 = PL_ENEMY_HANGING_PIRANHA_PLANT },
};

const PlCatalogue *pl_catalogue_get(PlCatalogueId id)
{
    g_return_val_if_fail(id < PL_N_CATALOGUES, catalogues);

    return &catalogues[id];
}

gboolean pl_catalogue_find_code(const PlCatalogue *catalogue, PlObjectKind kind, PlCode *code)
{
    for (PlFamily family = 0; family < PL_N_FAMILIES; family++) {
        const PlFamilyCodes *codes = &catalogue->families[family];

        for (guint number = 0; number < codes->n_kinds; number++) {
            if (codes->kinds[number] == kind) {
                *code = (PlCode){ family, number };
                return TRUE;
            }
        }
    }
    return FALSE;
}

gboolean pl_catalogue_has_object(const PlCatalogue *catalogue, PlObjectKind kind)
{
    PlCode code;

    return pl_catalogue_find_code(catalogue, kind, &code);
}

gboolean pl_catalogue_has_enemy(const PlCatalogue *catalogue, PlEnemyKind kind)
{
    if (kind == PL_ENEMY_STILL_KOOPA || kind == PL_ENEMY_HANGING_PIRANHA_PLANT)
        return kind == catalogue->enemy_4;
    return kind < PL_N_ENEMY_KINDS;
}

const char *pl_catalogue_enemy_label(const PlCatalogue *catalogue, PlEnemyKind kind)
{
    g_return_val_if_fail(kind < PL_N_ENEMY_KINDS, "");

    if (catalogue->enemy_labels != NULL && catalogue->enemy_labels[kind] != NULL)
        return _(catalogue->enemy_labels[kind]);
    return _(pl_enemy_info(kind)->name.label);
}

PlMetatileKind pl_catalogue_identify_metatile(const PlCatalogue *catalogue, guint8 metatile)
{
    for (guint i = 0; i < catalogue->n_ranges; i++) {
        if (metatile >= catalogue->ranges[i].first && metatile <= catalogue->ranges[i].last)
            return catalogue->ranges[i].kind;
    }
    return PL_METATILE_UNKNOWN;
}
