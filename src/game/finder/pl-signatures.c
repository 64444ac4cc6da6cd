#include "game/finder/pl-signatures.h"

#include "game/finder/pl-variables.h"

typedef struct {
    PlSymbol symbol;
    guint16 address;
} Usual;

// clang-format off
#define S PL_TAKE
#define S_PLUS PL_TAKE_PLUS
#define A PL_TAKE_OF_AREA
#define T(name) { PL_SYMBOL_TABLE(PL_TABLE_##name) }
#define T_PLUS(name, bias) { PL_SYMBOL_TABLE(PL_TABLE_##name), bias }

enum { LOADER_BYTES, LOADER_WORDS, LOADER_SEQUEL, N_LOADERS };

static const PlSignature loaders[N_LOADERS] = {
    [LOADER_BYTES] = {
        "B9 wwww 18 6D wwww A8 B9 wwww 85 bb B9 wwww 85 .. AC wwww B9 wwww 18 6D .... A8 B9 wwww 85 bb B9 wwww",
        { A(ENEMY_BASES), S(AREA_INDEX), A(ENEMY_LOW), S(ENEMY_STREAM), A(ENEMY_HIGH),
          S(AREA_TYPE), A(OBJECT_BASES), A(OBJECT_LOW), S(OBJECT_STREAM), A(OBJECT_HIGH) } },
    [LOADER_WORDS] = {
        "B9 wwww 18 6D wwww 0A A8 B9 wwww 85 bb B9 wwww 85 .. AC wwww B9 wwww 18 6D .... 0A A8 B9 wwww 85 bb B9 wwww",
        { A(ENEMY_BASES), S(AREA_INDEX), A(ENEMY_LOW), S(ENEMY_STREAM), A(ENEMY_HIGH),
          S(AREA_TYPE), A(OBJECT_BASES), A(OBJECT_LOW), S(OBJECT_STREAM), A(OBJECT_HIGH) } },
    /* The same instructions, but the high bytes come first. */
    [LOADER_SEQUEL] = {
        "B9 wwww 18 6D wwww 0A A8 B9 wwww 85 .. B9 wwww 85 bb AC wwww B9 wwww 18 6D .... 0A A8 B9 wwww 85 .. B9 wwww 85 bb",
        { A(ENEMY_BASES), S(AREA_INDEX), A(ENEMY_HIGH), A(ENEMY_LOW), S(ENEMY_STREAM),
          S(AREA_TYPE), A(OBJECT_BASES), A(OBJECT_HIGH), A(OBJECT_LOW), S(OBJECT_STREAM) } },
};

static const PlSignature signatures[] = {
    /* Worlds */
    { "AC wwww B9 wwww 18 6D wwww A8 B9 wwww 8D .... 29 60", { S(WORLD), A(WORLD_OFFSETS), S(AREA_NUMBER), A(LEVEL_TABLE) } },
    { "AC wwww B9 wwww 18 6D wwww A8 B9 wwww 48 A9", { S(WORLD), A(WORLD_OFFSETS), S(AREA_NUMBER), A(LEVEL_TABLE) } },
    { "AC wwww B9 wwww 18 6D wwww A8 B9 wwww 60", { S(WORLD), A(WORLD_OFFSETS), S(AREA_NUMBER), A(LEVEL_TABLE) } },
    { "A0 ^.. 88 30 .. AD .... D9 wwww D0 .. AD .... D9 wwww D0 .. ~ AD .... D9 wwww",
      { S(LOOP_COUNT), S(LOOP_WORLDS), S(LOOP_PAGES), S(LOOP_HEIGHTS) } },
    { "8D wwww 8D .... 8D wwww 8D wwww B9 wwww 8D .... 60",
      { S(ENEMY_PAGE_COUNTED), S(ENEMY_POSITION), S(ENEMY_RECORD_PAGE), S(LOOP_OFFSETS) } },
    { "0A 0A AA A0 00 BD wwww 99", { S(WARPS) } },
    { "29 02 F0 01 E8 20 .... AD wwww 4A", { S(LEVEL) } },
    { "20 .... 68 BC wwww 48 A9", { A(HALFWAY_PAGES) } },
    { "29 02 F0 01 E8 BC wwww AD wwww 4A", { S(HALFWAY_PAGES), S(LEVEL) } },
    { "AC .... AD .... D9 wwww 90 03 EE wwww", { S(COIN_QUOTAS), S(HIDDEN_ONE_UP) } },
    { "AC .... C0 ^.. B0 .. A9 00 8D .... 8D .... 8D", { S(LAST_WORLD) } },
    { "AC .... C0 ^.. D0 .. C9 03 90", { S(LAST_WORLD_2) } },
    { "A9 06 8D .... EE .... 60 ^AD .... D0", { S(END_WORLD) } },
    { "C8 AD .... C9 ^.. F0 .. 88 C0 04", { S(LAST_WORLD_3) } },
    { "C8 AD .... C9 ^.. B0 .. A2 A2", { S(LAST_WORLD_4) } },
    { "A2 .. CE .... 10 .. A9 bb 8D .... A2", { S(TIMER_INTERVAL) } },

    /* The column builder */
    { "^AD .... 20 .... A8 AD .... 29 1F 8D", { A(OPEN_AREA) } },
    { "^A0 00 B1 .. 48 29 07 C9 04 90 05 8D wwww A9 00 8D wwww", { S(READ_HEADER), S(COLOUR_MODE), S(FOREGROUND) } },
    { "^A2 0C A9 00 9D wwww CA 10 FA AC wwww F0 .. AD wwww",
      { S(BUILD_COLUMN), S(COLUMN_BUFFER), S(BACKGROUND), S(BUILD_PAGE) } },
    { "A2 bb 8E wwww A9 00 8D .... AC wwww B1 .. C9 FD F0 .. BD wwww",
      { S(HIGHEST_SLOT), S(SLOT_TURN), S(STREAM_POSITION), S(SLOT_LEFT) } },
    { "BD .... 30 03 BC wwww A2 10", { S(SLOT_OFFSETS) } },
    { "D0 .. EE wwww EE wwww 88 B1 .. 29 0F C9 0D", { S(PAGE_COUNTED), S(RECORD_PAGE) } },
    { "0A 79 wwww 6D wwww AA BD wwww F0", { T_PLUS(BACK_SCENERY_OFFSETS, 1), S(BUILD_X), T(BACK_SCENERY_COLUMNS) } },
    { "4A A8 A9 03 85 .. BD wwww 99", { T(BACK_SCENERY_METATILES) } },
    { "BC wwww A2 00 B9 wwww F0 03 9D", { T_PLUS(FORE_SCENERY_OFFSETS, 1), T(FORE_SCENERY_COLUMNS) } },
    { "B9 wwww AC wwww F0 02 A9 .. 85 ..", { T(FLOOR_METATILES), S(CLOUD) } },
    { "A2 00 AD wwww 0A A8 B9 wwww 85 .. C8", { S(FLOOR), T(FLOOR_BITS) } },
    { "D0 01 C8 B9 wwww 8D .... 60", { T(PULLEY_METATILES) } },
    { "A9 0B 85 .. B9 wwww 9D", { T(CASTLE_METATILES) } },
    { "A6 .. E8 B9 wwww ~ F0 .. A2 00 A4", { T(SIDE_PIPE_SHAFT) } },
    { "A4 .. B9 wwww 9D .... B9 wwww 9D", { T(SIDE_PIPE_TOP), T(SIDE_PIPE_BOTTOM) } },
    { "68 A8 A6 .. B9 wwww 9D .... E8", { T(PIPE_METATILES) } },
    { "AC .... B9 wwww 4C .... A9 24 8D", { T(COIN_METATILES) } },
    { "AC .... B9 wwww 4C .... .. .. .. .. .. .. A0 0C", { T(COIN_METATILES) } },
    { "A4 .. BE wwww B9 wwww 4C", { T_PLUS(BRIDGE_END_ROWS, 2), T_PLUS(BRIDGE_END_METATILES, 2) } },
    { "F0 02 A0 04 B9 wwww 4C .... AC .... B9 wwww 48", { T(BRICK_METATILES), T(SOLID_METATILES) } },
    { "CE .... AC .... BE wwww B9 wwww A8", { T(STAIR_ROWS), T(STAIR_HEIGHTS) } },
    { "BD wwww A2 08 A0 0F", { T(HOLE_METATILES) } },
    { "18 65 .. A8 B9 wwww 48", { T(ITEM_BLOCK_METATILES) } },
    { "2A A8 BD .... D9 wwww B0 02", { S(COLLISION_MINIMUM) } },
    { "8D .... A9 .. 8D .... A9 .. 8D .... A9 .. 20 wwww 68 A8 A6", { S(FAR_CALL) } },

    /* What differs from world to world */
    { "AD .... C9 bb 90 .. D0 07 AD .... C9 bb 90 03 EE", { S(HARD_WORLD), S(HARD_LEVEL) } },
    { "AD .... C9 bb D0 .. EE .... EE .... AD .... C9 bb D0", { S(LOOP_GROUP_WORLD), S(LOOP_GROUP_SIZE) } },

    /* What GreatEd adds; its loops and halfway pages take the place of the game's */
    { "48 29 7F A8 B9 wwww", { S(AREA_BANKS) } },
    { "^AD 50 07 8D 6E 07 20 .... 4C", { S(OPEN_AREA) } },
    { "A9 bb 20 .... AD 6E 07 0A AA BD wwww F0", { S(TABLE_BANK), { PL_SYMBOL_AREA_LOOPS, -1 } } },
    { "A9 03 20 .... AC 5F 07 B9 wwww", { S(LEVEL_HALFWAYS) } },

    /* Art */
    { "0A 2A 2A ~ A8 B9 wwww 85 .. B9 wwww 85 .. BD .... 0A 0A", { S(METATILE_GROUPS_LOW), S(METATILE_GROUPS_HIGH) } },
    { "0A 2A 2A A8 B9 wwww 85 .. B9 wwww 85 .. BD .... 29 3F", { S(PALETTE_GROUPS_LOW), S(PALETTE_GROUPS_HIGH) } },
    { "B9 wwww 9D .... B9 wwww 9D .... 4C .... B9 wwww 9D .... B9 wwww 9D .... B9 wwww 29 C0",
      { S(TOP_LEFT_TILES), S(BOTTOM_LEFT_TILES), S(TOP_RIGHT_TILES), S(BOTTOM_RIGHT_TILES), S(METATILE_TRAITS) } },
    { "AE .... ~ BD wwww 85 .. BD wwww 85 .. 20", { S(PACKETS_LOW), S(PACKETS_HIGH) } },
    { "AE .... BD wwww 85 .. BD wwww 85 .. 20", { S(PACKETS_LOW), S(PACKETS_HIGH) } },
    { "AC .... BE wwww 8E .... 4C", { S(TYPE_PACKETS) } },
    { "AC .... F0 06 B9 wwww 8D .... EE", { { PL_SYMBOL_MODE_PACKETS, PL_COLOURS_NIGHT } } },
    { "AC .... D0 .. AC .... B9 wwww 9D", { S(BACKDROP_COLOURS) } },
    { "A0 03 A9 02 85 .. B9 wwww 9D", { S_PLUS(PLAYER_COLOURS, -1) } },
    { "A0 08 A9 03 85 .. B9 wwww 9D", { S(PLAYER_COLOURS) } },
    { "0A 0A A8 B9 wwww 9D .... C8 E8 C6 .. 10 F4 AE .... AC .... B9 wwww", { S(CYCLE_PALETTES), S(COLOUR_CYCLE) } },
    { "BD wwww 85 .. BD .... 85 .. A5 .. 29 02 F0", { S(ENEMY_FRAMES) } },
    { "4C .... BD wwww 85 .. BD .... 85 .. 4C", { S(ENEMY_FRAMES) } },
    { "60 BD wwww 85 .. BD .... 85 .. 4C", { S(ENEMY_FRAMES) } },
    { "B9 wwww 05 .. 85 .. BE wwww", { S(ENEMY_ATTRIBUTES), S(ENEMY_FRAME_OFFSETS) } },
    { "B9 wwww 05 .. 85 .. B9 wwww AA", { S(ENEMY_ATTRIBUTES), S(ENEMY_FRAME_OFFSETS) } },
    { "99 .... A9 bb AE .... F0 02 A9 bb A6", { S(LIFT_TILE), S(CLOUD_LIFT_TILE) } },
    { "4A 4A 48 29 01 49 bb 99", { S(FIREBALL_TILE) } },
    { "A9 bb 85 .. A0 02 AD .... 29 02 F0 02 A0 82", { S(FLAME_TILE) } },
    { "99 .... 99 .... A9 bb 99 .... 99 .... A9 bb 99 .... AD .... F0", { S(FLAG_EDGE_TILE), S(FLAG_FACE_TILE) } },
};

/* What the sequels add, or do otherwise */
static const PlSignature sequel_signatures[] = {
    { "## 88 F0 02 A9 06 18 65 07", { S_PLUS(CATALOGUE, PL_CATALOGUE_LOST_LEVELS), S_PLUS(FIRST_PIPES_FULL, TRUE) } },
    { "# 88 F0 02 A9 05 18 65 07", { S_PLUS(CATALOGUE, PL_CATALOGUE_ALL_NIGHT) } },

    /* Files, and the second series */
    { "AE wwww BD wwww 8D .... BD wwww 8D .... 20 F8 E1", { S(LOADED_LIST), S(FILE_LISTS_LOW), S(FILE_LISTS_HIGH) } },
    { "AD .... C9 bb 90 .. AD .... D0 .. A9 01 8D .... 20", { S(SECOND_FILE_WORLD) } },
    { "AD wwww F0 .. A9 03 8D .... 20", { S(SERIES) } },
    { "^A0 07 B9 wwww 99 .... 88 10 F7 60", { S(ENTER_SERIES), S(HALFWAY_PAGES) } },
    { "^A9 01 48 D0 03 A9 04 48 20", { S(HANGING_PIPE_CODE) } },
    { "^A9 01 D0 02 A9 00 8D .... 60", { S(WIND_CODE) } },

    /* Ports to cartridge */
    { "AD wwww AC wwww F0 03 18 69 .. A8 B9 wwww 6D wwww A8 B9 wwww 60",
      { S(WORLD), S(SERIES), A(WORLD_OFFSETS), S(AREA_NUMBER), A(LEVEL_TABLE) } },
    { "AD wwww D0 .. B9 .... 18 6D .... 0A A8", { S(SERIES) } },
    { "29 02 F0 01 E8 BC wwww AD .... F0 03 BC .... AD wwww 4A", { S(HALFWAY_PAGES), S(LEVEL) } },
    { "A0 02 AD .... D0 .. AD .... C9 bb B0 01 88", { S(RED_PLANT_WORLD) } },
    { "A0 01 AD .... D0 .. AD .... C9 bb B0 04 C6", { S(RED_PLANT_WORLD) } },
    { "A9 F4 AC .... C0 bb F0 .. C0 bb F0 .. C0 bb D0 02 A9", { S(STRONG_SPRING_WORLD), S(STRONG_SPRING_WORLD_2), S(STRONG_SPRING_WORLD_3) } },
    { "# B1 .. 99 .... C8 C9 FD D0", { S_PLUS(STREAMS_COPIED, TRUE) } },

    /* Worlds */
    { "C8 C8 AD .... C9 bb F0 .. B1 .. 4A", { S(ENDLESS_WORLD) } },
    { "AC .... B9 .... 0D .... 8D .... ^AD .. .. F0 0C AD .. .. C9 03 90 05 A9 07 8D", { S(ENDING_TEST) } },
    { "AC .... B9 .... 0D .... 8D .... ^C0 .. AD .. .. F0 03 C0 03 EA 90 05 A9 07 8D", { S(ENDING_TEST) } },
    { "AC .... B9 .... 0D .... 8D .... A9 .. 8D .... ^AD .. .. F0 0C AD .. .. C9 03 90 05 A9 07 8D", { S(ENDING_TEST) } },
    { "AC .... B9 .... 0D .... 8D .... A9 .. 8D .... ^C0 .. AD .. .. F0 03 C0 03 EA 90 05 A9 07 8D", { S(ENDING_TEST) } },
    { "EE .... AD .... D9 wwww D0 .. AD .... D9", { S(LOOP_GROUPS) } },
    { "^A2 80 AD .... D0 .. AD", { S(CHOOSE_WARP) } },
    { "8A 8D wwww 20 .... A9 0D 20", { S(CHOSEN_WARP) } },
    { "# E9 80 AA BD wwww 8D", { S_PLUS(WARP_PIPES, 1), S(WARPS) } },
    { "A9 02 AC .... C0 bb F0 08 C0 bb F0 04 C0 bb D0 01 4A", { S(STRONG_SPRING_WORLD), S(STRONG_SPRING_WORLD_2), S(STRONG_SPRING_WORLD_3) } },
    { "AC .... C0 bb F0 04 C0 bb D0 01 4A 60", { S(STRONG_SPRING_WORLD), S(STRONG_SPRING_WORLD_2) } },
    { "D0 .. AD .... C9 bb B0 06 C6 .. A9", { S(RED_PLANT_WORLD) } },

    /* Play and art */
    { "20 .... AD .... C9 bb B0 01 60 20 .... A2 00 86", { S(RUN_TASK) } },
    { "A0 04 A9 03 85 .. B9 wwww 9D", { S(PLAYER_COLOURS) } },
    { "B9 .... 8D wwww A9 01 8D .... 4A 8D", { S(TIMER_DIGITS) } },
    { "0A AA BD wwww 85 .. E8 BD wwww 85 .. 20", { S(PACKETS_LOW), S_PLUS(PACKETS_HIGH, 1) } },
};

/* A port has both series at once. These name what the second has of its own. */
static const PlSignature series_signatures[] = {
    { "A8 B9 .... 60 AC .... B9 wwww 18 6D .... A8 B9 wwww 60", { A(WORLD_OFFSETS), A(LEVEL_TABLE) } },
    { "BC .... AD .... F0 03 BC wwww AD .... 4A", { S(HALFWAY_PAGES) } },
    { "AD .... F0 .. ~ A9 03 8D wwww", { S(LOADED_LIST) } },
    { "AD .... F0 .. A9 03 8D wwww 20 wwww", { S(LOADED_LIST), S(ENTER_SERIES) } },
};

/* Or else its worlds follow those of the first in the same tables. This takes their number. */
static const PlSignature shared_worlds = { "AC .... F0 03 18 69 bb A8 B9 .... 6D", { S(FIRST_STAGE) } };

/* A hack that puts a call into the middle of a signature leaves the rest where it was. So while the
 * loader has not moved, what is only read or run may be taken from its usual place. */
#define USUAL_LOADER_ADDRESS 0x9C31
static const Usual usual_places[] = {
    { PL_SYMBOL_WORLD_OFFSETS, 0x9CB4 }, { PL_SYMBOL_LEVEL_TABLE, 0x9CBC },
    { PL_SYMBOL_READ_HEADER, 0x9C58 }, { PL_SYMBOL_BUILD_COLUMN, 0x9404 }, { PL_SYMBOL_OPEN_AREA, 0x9C22 },
    { PL_SYMBOL_METATILE_GROUPS_LOW, 0x8B08 }, { PL_SYMBOL_METATILE_GROUPS_HIGH, 0x8B0C },
    { PL_SYMBOL_PACKETS_LOW, 0x805A }, { PL_SYMBOL_PACKETS_HIGH, 0x806D },
    { PL_SYMBOL_TYPE_PACKETS, 0x85BB }, { PL_SYMBOL_MODE_PACKETS, 0x85CB },
    { PL_SYMBOL_BACKDROP_COLOURS, 0x85CF }, { PL_SYMBOL_PLAYER_COLOURS, 0x85D7 },
    { PL_SYMBOL_COLOUR_CYCLE, 0x89C3 }, { PL_SYMBOL_CYCLE_PALETTES, 0x89D1 },
};
// clang-format on

#define USUAL_WORLDS 8
#define USUAL_LEVELS 36
#define USUAL_AREAS 34
#define USUAL_ENEMY_SLOTS 6
#define WARP_TABLE_SIZE 12
#define ONE_PIPE_WARPS 11
#define SEQUEL_WARP_TABLE_SIZE 24

/* A third of the signatures is more than another game has by chance. */
#define ENGINE_SHARE 3

#define GREATED_WINDOW 0xA000
#define GREATED_BANK_SIZE 0x2000
#define GREATED_FIRST_BANK 4
#define GREATED_OTHER_BANKS (GREATED_FIRST_BANK + 2)

/* jGreatEd calls the lookup of a level's area from a routine that also stores the result, and has
 * the search for a maze check compare that in the place of the world. */
static void follow_loop_key(PlLayout *layout, const PlCodeBlock *block)
{
    guint search = pl_layout_address(layout, PL_SYMBOL_LOOP_COUNT) + 1;
    guint key[PL_MAX_CAPTURES], call[PL_MAX_CAPTURES], none[PL_MAX_CAPTURES];

    if (!pl_pattern_matches_at("88 30 .. AD wwww", block, search, key) ||
        key[0] == pl_layout_address(layout, PL_SYMBOL_WORLD))
        return;
    for (guint at = block->extent.start; at < block->extent.end; at++) {
        if (pl_pattern_matches_at("20 wwww 8D wwww 60", block, at, call) && call[1] == key[0] &&
            pl_pattern_matches_at("AC .... B9 .... 18 6D", block, call[0], none))
            pl_layout_define(layout, PL_SYMBOL_LOOP_KEY, key[0], 0);
    }
}

/* Sizes */

/* No table has a stored length, but each has a neighbour. */
static void measure(PlLayout *layout, PlSymbol table, PlSymbol next, guint usual, guint most)
{
    int gap = pl_layout_address(layout, next) - pl_layout_address(layout, table);

    layout->symbols[table].size = gap > 0 && gap <= (int)most ? (guint)gap : usual;
}

/* Some games have @other between a table and its usual neighbour. */
static void cut(PlLayout *layout, PlSymbol table, PlSymbol other)
{
    measure(layout, table, other, pl_layout_size(layout, table), pl_layout_size(layout, table));
}

static void set_size(PlLayout *layout, PlSymbol symbol, guint size)
{
    if (pl_layout_has(layout, symbol))
        layout->symbols[symbol].size = size;
}

/* GreatEd shows 8 KiB banks at $A000. From the fifth on they are for levels, up to the game's. */
static void measure_banks(PlLayout *layout)
{
    gsize n_banks = layout->prg_size / GREATED_BANK_SIZE;

    if (!pl_layout_has(layout, PL_SYMBOL_AREA_BANKS) || n_banks <= GREATED_OTHER_BANKS) {
        layout->symbols[PL_SYMBOL_AREA_BANKS].known = FALSE;
        layout->symbols[PL_SYMBOL_LEVEL_HALFWAYS].known = FALSE;
        return;
    }
    set_size(layout, PL_SYMBOL_AREA_BANKS, PL_N_POINTERS);
    pl_layout_define(layout, PL_SYMBOL_BANK_WINDOW, GREATED_WINDOW, GREATED_BANK_SIZE);
    pl_layout_define(layout, PL_SYMBOL_DATA_BANKS, GREATED_FIRST_BANK,
                     n_banks - GREATED_OTHER_BANKS);
}

static void measure_tables(PlLayout *layout)
{
    measure(layout, PL_SYMBOL_WORLD_OFFSETS, PL_SYMBOL_LEVEL_TABLE, USUAL_WORLDS, 2 * USUAL_WORLDS);
    measure(layout, PL_SYMBOL_LEVEL_TABLE, PL_SYMBOL_ENEMY_BASES, USUAL_LEVELS, G_MAXUINT8);
    cut(layout, PL_SYMBOL_LEVEL_TABLE, PL_SYMBOL_LOOP_OFFSETS);
    cut(layout, PL_SYMBOL_LEVEL_TABLE, PL_SYMBOL_HALFWAY_PAGES);
    measure(layout, PL_SYMBOL_ENEMY_LOW, PL_SYMBOL_ENEMY_HIGH, USUAL_AREAS, PL_N_POINTERS);
    measure(layout, PL_SYMBOL_OBJECT_LOW, PL_SYMBOL_OBJECT_HIGH, USUAL_AREAS, PL_N_POINTERS);
    set_size(layout, PL_SYMBOL_ENEMY_HIGH, pl_layout_size(layout, PL_SYMBOL_ENEMY_LOW));
    set_size(layout, PL_SYMBOL_OBJECT_HIGH, pl_layout_size(layout, PL_SYMBOL_OBJECT_LOW));
    if (pl_layout_has(layout, PL_SYMBOL_LOOP_OFFSETS))
        set_size(layout, PL_SYMBOL_LOOP_WORLDS, pl_layout_read(layout, PL_SYMBOL_LOOP_COUNT, 0));
    set_size(layout, PL_SYMBOL_WARPS, WARP_TABLE_SIZE);
    set_size(layout, PL_SYMBOL_HALFWAY_PAGES, 2 * USUAL_WORLDS);
    set_size(layout, PL_SYMBOL_COIN_QUOTAS, USUAL_WORLDS);
    set_size(layout, PL_SYMBOL_ENEMY_ACTIVE, USUAL_ENEMY_SLOTS);
}

/* Tables of words end where the tables of the other kind of stream begin. */
static void measure_words(PlLayout *layout, guint most)
{
    guint n_areas = (guint16)(pl_layout_address(layout, PL_SYMBOL_OBJECT_BASES) -
                              pl_layout_address(layout, PL_SYMBOL_ENEMY_LOW)) /
                    2;

    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        set_size(layout, pl_address_tables[kind].low, MIN(n_areas, most));
        set_size(layout, pl_address_tables[kind].high, MIN(n_areas, most));
    }
}

/* Their worlds are fixed, since they go with the files. */
static void measure_sequel_tables(PlLayout *layout)
{
    measure_words(layout, PL_N_POINTERS / PL_MAX_SERIES);
    set_size(layout, PL_SYMBOL_WARPS,
             pl_layout_has(layout, PL_SYMBOL_WARP_PIPES) ? ONE_PIPE_WARPS : SEQUEL_WARP_TABLE_SIZE);
    for (PlSymbol symbol = PL_SYMBOL_LAST_WORLD; symbol <= PL_SYMBOL_LAST_WORLD_4; symbol++)
        layout->symbols[symbol] = (PlSymbolValue){ 0 };
}

/* The whole */

static gboolean has_words(const PlLayout *layout)
{
    return pl_layout_stride(layout, PL_SYMBOL_OBJECT_LOW) == 2;
}

static void follow_rest(PlLayout *layout, const PlProgram *program, gboolean is_sequel)
{
    pl_signature_follow_all(signatures, G_N_ELEMENTS(signatures), program, layout);
    if (!is_sequel)
        return;
    pl_signature_follow_all(sequel_signatures, G_N_ELEMENTS(sequel_signatures), program, layout);
    follow_loop_key(layout, program->blocks);
}

static void measure_all(PlLayout *layout, gboolean is_sequel)
{
    measure_tables(layout);
    measure_banks(layout);
    if (is_sequel)
        measure_sequel_tables(layout);
    else if (has_words(layout))
        measure_words(layout, PL_N_POINTERS);
}

const PlCodeBlock *pl_signatures_follow(PlLayout *layout, const PlProgram *program)
{
    PlMatch loader = pl_signature_follow(&loaders[LOADER_BYTES], program, layout);
    gboolean is_sequel = FALSE;

    if (loader.block == NULL) {
        loader = pl_signature_follow(&loaders[LOADER_WORDS], program, layout);
        is_sequel = !has_words(layout);
    }
    if (loader.block == NULL)
        return NULL;
    if (is_sequel)
        pl_signature_follow(&loaders[LOADER_SEQUEL], program, layout);
    for (gsize i = 0;
         i < G_N_ELEMENTS(usual_places) && !is_sequel && loader.address == USUAL_LOADER_ADDRESS;
         i++)
        pl_layout_define(layout, usual_places[i].symbol, usual_places[i].address, 0);
    follow_rest(layout, program, is_sequel);
    pl_variables_find(layout, program);
    measure_all(layout, is_sequel);
    return loader.block;
}

void pl_signatures_follow_overlay(PlLayout *view, const PlProgram *program)
{
    pl_signature_follow(&loaders[LOADER_SEQUEL], program, view);
    follow_rest(view, program, has_words(view));
    measure_all(view, has_words(view));
}

/* The second series of a port */

static void skip_worlds(PlLayout *view, PlSymbol table, guint size)
{
    if (pl_layout_has(view, table))
        view->symbols[table].address += size;
}

static void share_worlds(PlLayout *layout, PlLayout *view)
{
    guint n_worlds = pl_layout_address(view, PL_SYMBOL_FIRST_STAGE);
    guint n_all = pl_layout_size(layout, PL_SYMBOL_WORLD_OFFSETS);
    guint first_stage = pl_layout_read(layout, PL_SYMBOL_WORLD_OFFSETS, n_worlds);

    skip_worlds(view, PL_SYMBOL_WORLD_OFFSETS, n_worlds);
    skip_worlds(view, PL_SYMBOL_HALFWAY_PAGES, 2 * n_worlds);
    pl_layout_define(view, PL_SYMBOL_FIRST_STAGE, first_stage, 0);
    set_size(view, PL_SYMBOL_WORLD_OFFSETS, n_all - MIN(n_worlds, n_all));
    set_size(view, PL_SYMBOL_LEVEL_TABLE, pl_layout_size(layout, PL_SYMBOL_LEVEL_TABLE));
    set_size(layout, PL_SYMBOL_WORLD_OFFSETS, n_worlds);
    set_size(layout, PL_SYMBOL_LEVEL_TABLE, first_stage);
}

gboolean pl_signatures_follow_series(PlLayout *layout, PlLayout *view, const PlProgram *program)
{
    PlMatch first = pl_signature_follow(&loaders[LOADER_SEQUEL], program, view);

    if (first.block == NULL || !pl_layout_has(layout, PL_SYMBOL_SERIES))
        return FALSE;

    PlCodeBlock rest = *first.block;
    rest.extent.start = first.address + 1;
    if (pl_signature_follow(&loaders[LOADER_SEQUEL], &(PlProgram){ &rest, 1 }, view).block == NULL)
        return FALSE;
    pl_signature_follow_all(series_signatures, G_N_ELEMENTS(series_signatures), program, view);
    measure_all(view, TRUE);
    if (pl_signature_follow(&shared_worlds, program, view).block != NULL)
        share_worlds(layout, view);
    layout->symbols[PL_SYMBOL_LOADED_LIST] = view->symbols[PL_SYMBOL_LOADED_LIST];
    return pl_layout_address(view, PL_SYMBOL_WORLD_OFFSETS) !=
           pl_layout_address(layout, PL_SYMBOL_WORLD_OFFSETS);
}

/* Any sign of the game */

gboolean pl_signatures_spot_engine(PlRom *rom)
{
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(PlCodeBlock));
    g_autofree PlLayout *scratch = g_new0(PlLayout, 1);
    gsize count = 0;

    for (guint i = 0; i < pl_rom_get_n_sections(rom); i++) {
        const PlRomSection *section = pl_rom_get_section(rom, i);
        PlCodeBlock block = { section->data, { 0, section->size } };

        if (section->kind == PL_ROM_SECTION_PRG)
            g_array_append_val(blocks, block);
    }

    PlProgram program = { (const PlCodeBlock *)blocks->data, blocks->len };
    for (gsize i = 0; i < G_N_ELEMENTS(signatures); i++)
        count += pl_signature_follow(&signatures[i], &program, scratch).block != NULL;
    return count >= G_N_ELEMENTS(signatures) / ENGINE_SHARE;
}
