/* ROM descriptors store the numbers of the builder's tables and of the layout's other symbols. */
#include "game/layout/pl-symbol.h"

#define T(name) PL_SYMBOL_TABLE(PL_TABLE_##name)
#define S(name) PL_SYMBOL_##name
#define END PL_END_OF_SYMBOLS
#define GROUP_SIZE 0x20

/* As released, a group from every 32nd number. Add at the end of a group, and change nothing. */
// clang-format off
static const PlSymbol groups[][GROUP_SIZE + 1] = {
    { T(BACK_SCENERY_OFFSETS), T(BACK_SCENERY_COLUMNS), T(BACK_SCENERY_METATILES),
      T(FORE_SCENERY_OFFSETS), T(FORE_SCENERY_COLUMNS), T(FLOOR_METATILES), T(FLOOR_BITS),
      T(PULLEY_METATILES), T(CASTLE_METATILES), T(SIDE_PIPE_SHAFT), T(SIDE_PIPE_TOP),
      T(SIDE_PIPE_BOTTOM), T(PIPE_METATILES), T(COIN_METATILES), T(BRIDGE_END_ROWS),
      T(BRIDGE_END_METATILES), T(SOLID_METATILES), T(BRICK_METATILES), T(STAIR_HEIGHTS),
      T(STAIR_ROWS), T(HOLE_METATILES), T(ITEM_BLOCK_METATILES), END },
    { S(WORLD_OFFSETS), S(LEVEL_TABLE), S(ENEMY_BASES), S(ENEMY_LOW), S(ENEMY_HIGH),
      S(OBJECT_BASES), S(OBJECT_LOW), S(OBJECT_HIGH), S(LOOP_WORLDS), S(LOOP_PAGES),
      S(LOOP_HEIGHTS), S(LOOP_OFFSETS), S(WARPS), S(HALFWAY_PAGES), S(COIN_QUOTAS), S(POOL),
      S(LAST_WORLD), S(LAST_WORLD_2), S(LAST_WORLD_3), S(LAST_WORLD_4), S(AREA_BANKS),
      S(BANK_WINDOW), S(DATA_BANKS), S(TABLE_BANK), S(AREA_LOOPS), S(LEVEL_HALFWAYS), S(LOOP_COUNT),
      S(LOOP_GROUPS), S(FILE_LISTS_LOW), S(FILE_LISTS_HIGH), S(ENDING_TEST), END },
    { S(METATILE_GROUPS_LOW), S(METATILE_GROUPS_HIGH), S(PACKETS_LOW), S(PACKETS_HIGH),
      S(TYPE_PACKETS), S(MODE_PACKETS), S(BACKDROP_COLOURS), S(PLAYER_COLOURS), S(COLOUR_CYCLE),
      S(CYCLE_PALETTES), S(COLLISION_MINIMUM), S(PICTURES_LOW), S(PICTURES_HIGH), S(ENEMY_FRAMES),
      S(ENEMY_FRAME_OFFSETS), S(ENEMY_ATTRIBUTES), S(LACKING_ENEMIES), S(PALETTE_GROUPS_LOW),
      S(PALETTE_GROUPS_HIGH), S(METATILE_TRAITS), S(TOP_LEFT_TILES), S(BOTTOM_LEFT_TILES),
      S(TOP_RIGHT_TILES), S(BOTTOM_RIGHT_TILES), END },
    { S(READ_HEADER), S(BUILD_COLUMN), S(OBJECT_STREAM), S(ENEMY_STREAM), S(COLUMN_BUFFER),
      S(BUILD_PAGE), S(BUILD_X), S(STREAM_POSITION), S(RECORD_PAGE), S(PAGE_COUNTED), S(SLOT_TURN),
      S(SLOT_OFFSETS), S(SLOT_LEFT), S(FLOOR), S(BACKGROUND), S(FOREGROUND), S(COLOUR_MODE),
      S(CLOUD), S(AREA_TYPE), S(AREA_INDEX), S(GRID_COLUMN), S(EVEN_GRID), S(ODD_GRID),
      S(SCROLL_LOCK), S(LOOP_ARMED), S(BUILDER_TASK), S(OPEN_AREA), S(ATTRIBUTE_COPY),
      S(CHOOSE_WARP), S(CHOSEN_WARP), S(HANGING_PIPE_CODE), S(WIND_CODE), END },
    { S(MODE), S(TASK), S(WORLD), S(LEVEL), S(AREA_NUMBER), S(AREA_POINTER), S(ENTRY_MODE),
      S(START_PAGE), S(ENTRY_PAGE), S(PLAYER_SMALL), S(PLAYER_POWER), S(SECOND_QUEST),
      S(HIDDEN_ONE_UP), S(LOAD_TIMER), S(TIMER_DIGITS), S(SKIP_CARD), S(SCREEN_OFF), S(SPLIT_ON),
      S(INVINCIBLE), S(SCROLL_PUSH), S(LOOP_CHECKS), S(LOOP_PASSES), S(SERIES), S(ENTER_SERIES),
      S(LOADED_LIST), S(FAR_CALL), S(END_WORLD), S(LOOP_KEY), END },
    { S(PLAYER_PAGE), S(PLAYER_X), S(PLAYER_Y_HIGH), S(PLAYER_Y), S(PLAYER_STATE), S(PLAYER_TASK),
      S(SCREEN_PAGE), S(SCREEN_X), S(ENEMY_ACTIVE), S(ENEMY_ID), S(ENEMY_PAGE), S(ENEMY_X),
      S(ENEMY_Y), S(ENEMY_POSITION), S(ENEMY_RECORD_PAGE), S(ENEMY_PAGE_COUNTED), S(PLAYER_SPEED_X),
      S(PLAYER_SPEED_Y), END },
    { S(CATALOGUE), S(HIGHEST_SLOT), S(TIMER_INTERVAL), S(RUN_TASK), S(WARP_PIPES),
      S(SECOND_FILE_WORLD), S(ENDLESS_WORLD), S(HARD_WORLD), S(HARD_LEVEL), S(RED_PLANT_WORLD),
      S(FIRST_PIPES_FULL), S(STRONG_SPRING_WORLD), S(STRONG_SPRING_WORLD_2),
      S(STRONG_SPRING_WORLD_3), S(LOOP_GROUP_WORLD), S(LOOP_GROUP_SIZE), S(FIRST_STAGE),
      S(STREAMS_COPIED), S(LIFT_TILE), S(CLOUD_LIFT_TILE), S(FIREBALL_TILE), S(FLAME_TILE),
      S(FLAG_EDGE_TILE), S(FLAG_FACE_TILE), END },
};
// clang-format on

static void test_numbers_stay(void)
{
    for (guint group = 0; group < G_N_ELEMENTS(groups); group++) {
        for (guint i = 0; groups[group][i] != END; i++)
            g_assert_cmphex(groups[group][i], ==, group * GROUP_SIZE + i);
    }
    g_assert_cmphex(PL_FIRST_PLAIN_NUMBER, ==, 0xC0);
    g_assert_cmphex(PL_END_OF_SYMBOLS, ==, 0xFF);
}

/* Returns: how many symbols the header defines, each with its number and under its own comment */
static guint count_documented(const char *header)
{
    const char *path = g_test_get_filename(G_TEST_DIST, "..", "src", header, NULL);
    g_autofree char *text = NULL;
    guint count = 0;

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (guint i = 1; lines[i] != NULL; i++) {
        if (!g_regex_match_simple("^ +PL_(SYMBOL|TABLE)_", lines[i], 0, 0))
            continue;
        if (!g_str_has_suffix(lines[i - 1], "*/") || strstr(lines[i], " = 0x") == NULL)
            g_test_fail_printf("%s:%u needs a comment and a number", header, i + 1);
        count++;
    }
    return count;
}

static void test_all_are_documented_and_listed(void)
{
    guint n_listed = 1; /* PL_SYMBOL_BUILDER_TABLES is a second name for the first table */

    for (guint group = 0; group < G_N_ELEMENTS(groups); group++) {
        for (guint i = 0; groups[group][i] != END; i++)
            n_listed++;
    }
    g_assert_cmpuint(count_documented("level/build/pl-tables.h") +
                         count_documented("game/layout/pl-symbol.h"),
                     ==, n_listed);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/symbols/numbers-stay", test_numbers_stay);
    g_test_add_func("/symbols/all-are-documented-and-listed", test_all_are_documented_and_listed);
    return g_test_run();
}
