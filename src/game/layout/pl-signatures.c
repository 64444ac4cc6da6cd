#include "game/layout/pl-signatures.h"

#define MAX_CAPTURES 10

typedef struct {
    PlSymbol symbol;
    int bias; /* what the instruction's operand lacks of the symbol's address */
} Capture;

/* In a pattern, ".." is any byte, "wwww" takes a word, "bb" takes a byte, "^" takes the address of
 * what follows, and "#" takes nothing, so that the bias is the value. It starts with an opcode. */
typedef struct {
    const char *pattern;
    Capture captures[MAX_CAPTURES];
} Signature;

typedef struct {
    PlSymbol symbol;
    guint16 address;
} Usual;

// clang-format off
#define S(name) { PL_SYMBOL_##name }
#define S_PLUS(name, bias) { PL_SYMBOL_##name, bias }
#define T(name) { PL_SYMBOL_TABLE(PL_TABLE_##name) }
#define T_PLUS(name, bias) { PL_SYMBOL_TABLE(PL_TABLE_##name), bias }

static const Signature loader = {
    "B9 wwww 18 6D wwww A8 B9 wwww 85 bb B9 wwww 85 .. AC wwww B9 wwww 18 6D .... A8 B9 wwww 85 bb B9 wwww",
    { S(ENEMY_BASES), S(AREA_INDEX), S(ENEMY_LOW), S(ENEMY_STREAM), S(ENEMY_HIGH),
      S(AREA_TYPE), S(OBJECT_BASES), S(OBJECT_LOW), S(OBJECT_STREAM), S(OBJECT_HIGH) },
};

/* The sequels' tables hold words. */
static const Signature sequel_loader = {
    "B9 wwww 18 6D wwww 0A A8 B9 wwww 85 .. B9 wwww 85 bb AC wwww B9 wwww 18 6D .... 0A A8 B9 wwww 85 .. B9 wwww 85 bb",
    { S(ENEMY_BASES), S(AREA_INDEX), S(ENEMY_HIGH), S(ENEMY_LOW), S(ENEMY_STREAM),
      S(AREA_TYPE), S(OBJECT_BASES), S(OBJECT_HIGH), S(OBJECT_LOW), S(OBJECT_STREAM) },
};

static const Signature signatures[] = {
    /* Worlds */
    { "AC wwww B9 wwww 18 6D wwww A8 B9 wwww 60", { S(WORLD), S(WORLD_OFFSETS), S(AREA_NUMBER), S(LEVEL_TABLE) } },
    { "A0 ^.. 88 30 .. AD .... D9 wwww D0 .. AD .... D9 wwww D0 .. A5 .. D9 wwww",
      { S(LOOP_COUNT), S(LOOP_WORLDS), S(LOOP_PAGES), S(LOOP_HEIGHTS) } },
    { "8D wwww 8D .... 8D wwww 8D wwww B9 wwww 8D .... 60",
      { S(ENEMY_PAGE_COUNTED), S(ENEMY_POSITION), S(ENEMY_RECORD_PAGE), S(LOOP_OFFSETS) } },
    { "0A 0A AA A0 00 BD wwww 99", { S(WARPS) } },
    { "29 02 F0 01 E8 BC wwww AD wwww 4A", { S(HALFWAY_PAGES), S(LEVEL) } },
    { "AC .... AD .... D9 wwww 90 03 EE wwww", { S(COIN_QUOTAS), S(HIDDEN_ONE_UP) } },
    { "AC .... C0 ^.. B0 .. A9 00 8D .... 8D .... 8D .... EE", { S(LAST_WORLD) } },
    { "A9 06 8D .... EE .... 60 ^AD .... D0", { S(END_WORLD) } },
    { "C9 09 B0 .. AC .... C0 ^.. D0 .. C9 03", { S(LAST_WORLD_2) } },
    { "C8 AD .... C9 ^.. F0 .. 88 C0 04", { S(LAST_WORLD_3) } },
    { "C8 AD .... C9 ^.. B0 .. A2 A2", { S(LAST_WORLD_4) } },
    { "A2 14 CE .... 10 07 A9 bb 8D", { S(TIMER_INTERVAL) } },

    /* The column builder */
    { "^AD .... 20 .... A8 AD .... 29 1F 8D", { S(OPEN_AREA) } },
    { "^A0 00 B1 .. 48 29 07 C9 04 90 05 8D wwww A9 00 8D wwww", { S(READ_HEADER), S(COLOUR_MODE), S(FOREGROUND) } },
    { "^A2 0C A9 00 9D wwww CA 10 FA AC wwww F0 .. AD wwww",
      { S(BUILD_COLUMN), S(COLUMN_BUFFER), S(BACKGROUND), S(BUILD_PAGE) } },
    { "A2 bb 86 bb A9 00 8D .... AC wwww B1 .. C9 FD F0 .. BD wwww",
      { S(HIGHEST_SLOT), S(SLOT_TURN), S(STREAM_POSITION), S(SLOT_LEFT) } },
    { "BD .... 30 03 BC wwww A2 10", { S(SLOT_OFFSETS) } },
    { "D0 06 EE wwww EE wwww 88 B1", { S(PAGE_COUNTED), S(RECORD_PAGE) } },
    { "0A 79 wwww 6D wwww AA BD wwww F0", { T_PLUS(BACK_SCENERY_OFFSETS, 1), S(BUILD_X), T(BACK_SCENERY_COLUMNS) } },
    { "4A A8 A9 03 85 00 BD wwww 99", { T(BACK_SCENERY_METATILES) } },
    { "BC wwww A2 00 B9 wwww F0 03 9D", { T_PLUS(FORE_SCENERY_OFFSETS, 1), T(FORE_SCENERY_COLUMNS) } },
    { "B9 wwww AC wwww F0 02 A9 .. 85 07", { T(FLOOR_METATILES), S(CLOUD) } },
    { "A2 00 AD wwww 0A A8 B9 wwww 85 00 C8", { S(FLOOR), T(FLOOR_BITS) } },
    { "D0 01 C8 B9 wwww 8D .... 60", { T(PULLEY_METATILES) } },
    { "A9 0B 85 06 B9 wwww 9D", { T(CASTLE_METATILES) } },
    { "A6 05 E8 B9 wwww C9 00", { T(SIDE_PIPE_SHAFT) } },
    { "A4 06 B9 wwww 9D .... B9 wwww 9D", { T(SIDE_PIPE_TOP), T(SIDE_PIPE_BOTTOM) } },
    { "68 A8 A6 07 B9 wwww 9D .... E8", { T(PIPE_METATILES) } },
    { "AC .... B9 wwww 4C .... ...... ...... A0 0C", { T(COIN_METATILES) } },
    { "A4 00 BE wwww B9 wwww 4C", { T_PLUS(BRIDGE_END_ROWS, 2), T_PLUS(BRIDGE_END_METATILES, 2) } },
    { "F0 02 A0 04 B9 wwww 4C .... AC .... B9 wwww 48", { T(BRICK_METATILES), T(SOLID_METATILES) } },
    { "CE .... AC .... BE wwww B9 wwww A8", { T(STAIR_ROWS), T(STAIR_HEIGHTS) } },
    { "BD wwww A2 08 A0 0F", { T(HOLE_METATILES) } },
    { "18 65 07 A8 B9 wwww 48", { T(ITEM_BLOCK_METATILES) } },
    { "2A A8 BD .... D9 wwww B0 02", { S(COLLISION_MINIMUM) } },

    /* What differs from world to world */
    { "AD .... C9 bb 90 .. D0 07 AD .... C9 bb 90 03 EE", { S(HARD_WORLD), S(HARD_LEVEL) } },
    { "AD .... C9 bb D0 .. EE D9 06 EE DA 06 AD DA 06 C9 bb D0", { S(LOOP_GROUP_WORLD), S(LOOP_GROUP_SIZE) } },

    /* What GreatEd adds; its loops and halfway pages take the place of the game's */
    { "48 29 7F A8 B9 wwww", { S(AREA_BANKS) } },
    { "^AD 50 07 8D 6E 07 20 .... 4C", { S(OPEN_AREA) } },
    { "A9 bb 20 .... AD 6E 07 0A AA BD wwww F0", { S(TABLE_BANK), { PL_SYMBOL_AREA_LOOPS, -1 } } },
    { "A9 03 20 .... AC 5F 07 B9 wwww", { S(LEVEL_HALFWAYS) } },

    /* Art */
    { "0A 2A 2A A8 B9 wwww 85 06 B9 wwww 85 07", { S(METATILE_GROUPS_LOW), S(METATILE_GROUPS_HIGH) } },
    { "AE .... BD wwww 85 00 BD wwww 85 01 20", { S(PACKETS_LOW), S(PACKETS_HIGH) } },
    { "AC .... BE wwww 8E .... 4C", { S(TYPE_PACKETS) } },
    { "AC .... F0 06 B9 wwww 8D .... EE", { { PL_SYMBOL_MODE_PACKETS, PL_COLOURS_NIGHT } } },
    { "D0 03 AC .... B9 wwww 9D", { S(BACKDROP_COLOURS) } },
    { "A0 08 A9 03 85 00 B9 wwww 9D", { S(PLAYER_COLOURS) } },
    { "0A 0A A8 B9 wwww 9D .... C8 E8 C6 00 10 F4 AE .... AC .... B9 wwww", { S(CYCLE_PALETTES), S(COLOUR_CYCLE) } },
    { "60 BD wwww 85 00 BD .... 85 01 4C", { S(ENEMY_FRAMES) } },
    { "B9 wwww 05 04 85 04 B9 wwww AA", { S(ENEMY_ATTRIBUTES), S(ENEMY_FRAME_OFFSETS) } },
};

/* What the sequels add, or do otherwise */
static const Signature sequel_signatures[] = {
    { "## 88 F0 02 A9 06 18 65 07", { S_PLUS(CATALOGUE, PL_CATALOGUE_LOST_LEVELS), S_PLUS(FIRST_PIPES_FULL, TRUE) } },
    { "# 88 F0 02 A9 05 18 65 07", { S_PLUS(CATALOGUE, PL_CATALOGUE_ALL_NIGHT) } },

    /* Files, and the second series */
    { "AE wwww BD wwww 8D .... BD wwww 8D .... 20 F8 E1", { S(LOADED_LIST), S(FILE_LISTS_LOW), S(FILE_LISTS_HIGH) } },
    { "AD .... C9 bb 90 .. AD .... D0 .. A9 01 8D .... 20", { S(SECOND_FILE_WORLD) } },
    { "AD wwww F0 .. A9 03 8D .... 20", { S(SERIES) } },
    { "^A0 07 B9 wwww 99 .... 88 10 F7 60", { S(ENTER_SERIES), S(HALFWAY_PAGES) } },
    { "^A9 01 48 D0 03 A9 04 48 20", { S(HANGING_PIPE_CODE) } },
    { "^A9 01 D0 02 A9 00 8D .... 60", { S(WIND_CODE) } },

    /* Worlds */
    { "C8 C8 AD .... C9 bb F0 .. B1 .. 4A", { S(ENDLESS_WORLD) } },
    { "EE .... AD .... D9 wwww D0 .. AD .... D9", { S(LOOP_GROUPS) } },
    { "^A2 80 AD .... D0 .. AD", { S(CHOOSE_WARP) } },
    { "8A 8D wwww 20 .... A9 0D 20", { S(CHOSEN_WARP) } },
    { "# E9 80 AA BD wwww 8D", { S_PLUS(WARP_PIPES, 1), S(WARPS) } },
    { "A9 02 AC .... C0 bb F0 08 C0 bb F0 04 C0 bb D0 01 4A", { S(STRONG_SPRING_WORLD), S(STRONG_SPRING_WORLD_2), S(STRONG_SPRING_WORLD_3) } },
    { "AC .... C0 bb F0 04 C0 bb D0 01 4A 60", { S(STRONG_SPRING_WORLD), S(STRONG_SPRING_WORLD_2) } },
    { "D0 .. AD .... C9 bb B0 06 C6 00 A9", { S(RED_PLANT_WORLD) } },

    /* Play and art */
    { "20 .... AD .... C9 bb B0 01 60 20 .... A2 00 86", { S(RUN_TASK) } },
    { "A0 04 A9 03 85 00 B9 wwww 9D", { S(PLAYER_COLOURS) } },
    { "B9 .... 8D wwww A9 01 8D .... 4A 8D", { S(TIMER_DIGITS) } },
    { "0A AA BD wwww 85 00 E8 BD wwww 85 01 20", { S(PACKETS_LOW), S_PLUS(PACKETS_HIGH, 1) } },
};

/* Where the first game keeps its variables. Hacks move code and tables, but hardly ever these. */
static const Usual usual_variables[] = {
    { PL_SYMBOL_COLUMN_BUFFER, 0x06A1 }, { PL_SYMBOL_BUILD_PAGE, 0x0725 }, { PL_SYMBOL_BUILD_X, 0x0726 },
    { PL_SYMBOL_STREAM_POSITION, 0x072C }, { PL_SYMBOL_RECORD_PAGE, 0x072A }, { PL_SYMBOL_PAGE_COUNTED, 0x072B },
    { PL_SYMBOL_SLOT_TURN, 0x0008 }, { PL_SYMBOL_SLOT_OFFSETS, 0x072D }, { PL_SYMBOL_SLOT_LEFT, 0x0730 },
    { PL_SYMBOL_FLOOR, 0x0727 }, { PL_SYMBOL_BACKGROUND, 0x0742 }, { PL_SYMBOL_FOREGROUND, 0x0741 },
    { PL_SYMBOL_COLOUR_MODE, 0x0744 }, { PL_SYMBOL_CLOUD, 0x0743 }, { PL_SYMBOL_GRID_COLUMN, 0x06A0 },
    { PL_SYMBOL_EVEN_GRID, 0x0500 }, { PL_SYMBOL_ODD_GRID, 0x05D0 }, { PL_SYMBOL_SCROLL_LOCK, 0x0723 },
    { PL_SYMBOL_LOOP_ARMED, 0x0745 }, { PL_SYMBOL_BUILDER_TASK, 0x071F },
    { PL_SYMBOL_MODE, 0x0770 }, { PL_SYMBOL_TASK, 0x0772 }, { PL_SYMBOL_WORLD, 0x075F },
    { PL_SYMBOL_LEVEL, 0x075C }, { PL_SYMBOL_AREA_NUMBER, 0x0760 }, { PL_SYMBOL_AREA_POINTER, 0x0750 },
    { PL_SYMBOL_ENTRY_MODE, 0x0752 }, { PL_SYMBOL_START_PAGE, 0x075B }, { PL_SYMBOL_ENTRY_PAGE, 0x0751 },
    { PL_SYMBOL_PLAYER_SMALL, 0x0754 }, { PL_SYMBOL_PLAYER_POWER, 0x0756 }, { PL_SYMBOL_SECOND_QUEST, 0x076A },
    { PL_SYMBOL_HIDDEN_ONE_UP, 0x075D }, { PL_SYMBOL_LOAD_TIMER, 0x0757 }, { PL_SYMBOL_TIMER_DIGITS, 0x07F8 },
    { PL_SYMBOL_SKIP_CARD, 0x0769 }, { PL_SYMBOL_SCREEN_OFF, 0x0774 }, { PL_SYMBOL_SPLIT_ON, 0x0722 },
    { PL_SYMBOL_INVINCIBLE, 0x079F },
    { PL_SYMBOL_PLAYER_PAGE, 0x006D }, { PL_SYMBOL_PLAYER_X, 0x0086 }, { PL_SYMBOL_PLAYER_Y_HIGH, 0x00B5 },
    { PL_SYMBOL_PLAYER_Y, 0x00CE }, { PL_SYMBOL_PLAYER_STATE, 0x001D }, { PL_SYMBOL_PLAYER_TASK, 0x000E },
    { PL_SYMBOL_SCREEN_PAGE, 0x071A }, { PL_SYMBOL_SCREEN_X, 0x071C }, { PL_SYMBOL_ENEMY_ACTIVE, 0x000F },
    { PL_SYMBOL_ENEMY_ID, 0x0016 }, { PL_SYMBOL_ENEMY_PAGE, 0x006E }, { PL_SYMBOL_ENEMY_X, 0x0087 },
    { PL_SYMBOL_ENEMY_Y, 0x00CF }, { PL_SYMBOL_ENEMY_POSITION, 0x0739 }, { PL_SYMBOL_ENEMY_RECORD_PAGE, 0x073A },
    { PL_SYMBOL_ENEMY_PAGE_COUNTED, 0x073B }, { PL_SYMBOL_PLAYER_SPEED_X, 0x0057 }, { PL_SYMBOL_PLAYER_SPEED_Y, 0x009F },
    { PL_SYMBOL_SCROLL_PUSH, 0x03A1 }, { PL_SYMBOL_LOOP_CHECKS, 0x06DA }, { PL_SYMBOL_LOOP_PASSES, 0x06D9 },
};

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

#define GREATED_WINDOW 0xA000
#define GREATED_BANK_SIZE 0x2000
#define GREATED_FIRST_BANK 4
#define GREATED_OTHER_BANKS (GREATED_FIRST_BANK + 2)

/* Matching */

static int parse_byte(const char *text)
{
    return g_ascii_xdigit_value(text[0]) * 16 + g_ascii_xdigit_value(text[1]);
}

/* Returns: how many @values @pattern takes from the code at @at; 0 unless it matches before @end */
static guint match(const char *pattern, const guint8 *memory, guint at, guint end, guint *values)
{
    guint count = 0;

    while (*pattern != '\0') {
        guint size = *pattern == 'w' ? 2 : g_ascii_isalnum(*pattern) || *pattern == '.';

        if (at + size > end)
            return 0;
        if (*pattern == 'w')
            values[count++] = memory[at] | memory[at + 1] << 8;
        else if (*pattern == 'b')
            values[count++] = memory[at];
        else if (*pattern == '^' || *pattern == '#')
            values[count++] = *pattern == '^' ? at : 0;
        else if (g_ascii_isxdigit(*pattern) && memory[at] != parse_byte(pattern))
            return 0;
        at += size;
        pattern += MAX(2 * size, 1);
    }
    return count;
}

/* Defines the symbols of the first match in @extent. Returns: its address, or 0 */
static guint follow(const Signature *signature, PlLayout *layout, PlExtent extent)
{
    int opcode = parse_byte(signature->pattern + strspn(signature->pattern, "^# "));
    const guint8 *memory = layout->memory;
    const Capture *captures = signature->captures;
    guint values[MAX_CAPTURES];

    for (guint at = extent.start; at < extent.end; at++) {
        guint count =
            memory[at] == opcode ? match(signature->pattern, memory, at, extent.end, values) : 0;

        for (guint i = 0; i < count; i++)
            pl_layout_define(layout, captures[i].symbol, values[i] + captures[i].bias, 0);
        if (count > 0)
            return at;
    }
    return 0;
}

/* jGreatEd calls the lookup of a level's area from a routine that also stores the result, and has
 * the search for a maze check compare that in the place of the world. */
static void follow_loop_key(PlLayout *layout, PlExtent extent)
{
    guint search = pl_layout_address(layout, PL_SYMBOL_LOOP_COUNT) + 1;
    guint key = 0, call[2], lookup;

    if (match("88 30 .. AD wwww", layout->memory, search, extent.end, &key) == 0 ||
        key == pl_layout_address(layout, PL_SYMBOL_WORLD))
        return;
    for (guint at = extent.start; at < extent.end; at++) {
        if (match("20 wwww 8D wwww 60", layout->memory, at, extent.end, call) > 0 &&
            call[1] == key &&
            match("^AC .... B9 .... 18 6D", layout->memory, call[0], extent.end, &lookup) > 0)
            pl_layout_define(layout, PL_SYMBOL_LOOP_KEY, key, 0);
    }
}

/* Sizes */

/* No table has a stored length, but each has a neighbour. */
static void measure(PlLayout *layout, PlSymbol table, PlSymbol next, guint usual, guint most)
{
    int gap = pl_layout_address(layout, next) - pl_layout_address(layout, table);

    layout->symbols[table].size = gap > 0 && gap <= (int)most ? (guint)gap : usual;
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

/* Their worlds are fixed, since they go with the files. */
static void measure_sequel_tables(PlLayout *layout)
{
    guint n_areas = (guint16)(pl_layout_address(layout, PL_SYMBOL_OBJECT_BASES) -
                              pl_layout_address(layout, PL_SYMBOL_ENEMY_LOW)) /
                    2;

    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        set_size(layout, pl_address_tables[kind].low, MIN(n_areas, PL_N_POINTERS / PL_MAX_SERIES));
        set_size(layout, pl_address_tables[kind].high, MIN(n_areas, PL_N_POINTERS / PL_MAX_SERIES));
    }
    measure(layout, PL_SYMBOL_LEVEL_TABLE, PL_SYMBOL_LOOP_OFFSETS,
            pl_layout_size(layout, PL_SYMBOL_LEVEL_TABLE),
            pl_layout_size(layout, PL_SYMBOL_LEVEL_TABLE));
    /* jGreatEd moves the halfway pages of the lettered worlds up to their level table. */
    measure(layout, PL_SYMBOL_LEVEL_TABLE, PL_SYMBOL_HALFWAY_PAGES,
            pl_layout_size(layout, PL_SYMBOL_LEVEL_TABLE),
            pl_layout_size(layout, PL_SYMBOL_LEVEL_TABLE));
    set_size(layout, PL_SYMBOL_WARPS,
             pl_layout_has(layout, PL_SYMBOL_WARP_PIPES) ? ONE_PIPE_WARPS : SEQUEL_WARP_TABLE_SIZE);
    for (PlSymbol symbol = PL_SYMBOL_LAST_WORLD; symbol <= PL_SYMBOL_LAST_WORLD_4; symbol++)
        layout->symbols[symbol] = (PlSymbolValue){ 0 };
}

/* The whole */

/* Returns: whether the game's loader is in @extent */
static gboolean follow_loader(PlLayout *layout, PlExtent extent)
{
    gboolean is_disk = extent.start < PL_PROGRAM_ADDRESS;
    guint address = follow(&loader, layout, extent);

    if (address == 0 && !(is_disk && follow(&sequel_loader, layout, extent) != 0))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(usual_variables); i++)
        pl_layout_define(layout, usual_variables[i].symbol, usual_variables[i].address, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(usual_places) && address == USUAL_LOADER_ADDRESS; i++)
        pl_layout_define(layout, usual_places[i].symbol, usual_places[i].address, 0);
    return TRUE;
}

void pl_signatures_follow(PlLayout *layout, PlExtent extent)
{
    gboolean is_overlay = layout->n_files > 0;

    if (layout->is_described || (!is_overlay && !follow_loader(layout, extent)))
        return;
    if (is_overlay)
        follow(&sequel_loader, layout, extent);

    gboolean is_sequel = pl_layout_stride(layout, PL_SYMBOL_OBJECT_LOW) == 2;
    for (gsize i = 0; i < G_N_ELEMENTS(signatures); i++)
        follow(&signatures[i], layout, extent);
    for (gsize i = 0; is_sequel && i < G_N_ELEMENTS(sequel_signatures); i++)
        follow(&sequel_signatures[i], layout, extent);
    follow_loop_key(layout, extent);
    measure_tables(layout);
    measure_banks(layout);
    if (is_sequel)
        measure_sequel_tables(layout);
}
