/* Each rule of context, as an area shows it once it is encoded and built. */
#include "level/build/pl-builder.h"
#include "level/build/pl-rules.h"
#include "level/format/pl-stream.h"
#include "support/test-level.h"

#define SOLID_FLOOR 15
#define FLOOR PL_OBJECT_NOTHING

#define WATER PL_AREA_WATER
#define OVERWORLD PL_AREA_OVERWORLD
#define UNDERGROUND PL_AREA_UNDERGROUND
#define CASTLE PL_AREA_CASTLE
#define CLOUD .cloud = TRUE

typedef struct {
    PlRule rule;
    PlObjectKind kind;
    int row;
    PlContext context;
    PlMetatileKind metatile;
} Case;

// clang-format off
static const Case cases[] = {
    { PL_RULE_BRICK_ROW_CLOUD, PL_OBJECT_BRICK_ROW, 5, { OVERWORLD, CLOUD }, PL_METATILE_CLOUD },
    { PL_RULE_BRICK_ROW_CLOUD, PL_OBJECT_BRICK_ROW, 5, { WATER, CLOUD }, PL_METATILE_CLOUD },
    { PL_RULE_BRICK_ROW_CORAL, PL_OBJECT_BRICK_ROW, 5, { WATER }, PL_METATILE_CORAL },
    { PL_RULE_BRICK_COLUMN_CORAL, PL_OBJECT_BRICK_COLUMN, 5, { WATER }, PL_METATILE_CORAL },
    { PL_RULE_BRICK_COLUMN_CORAL, PL_OBJECT_BRICK_COLUMN, 5, { WATER, CLOUD }, PL_METATILE_CORAL },
    { PL_RULE_BRICK_COLUMN_NEVER_CLOUD, PL_OBJECT_BRICK_COLUMN, 5, { OVERWORLD, CLOUD }, PL_METATILE_SHINY_BRICK },
    { PL_RULE_BRICK_COLUMN_NEVER_CLOUD, PL_OBJECT_BRICK_COLUMN, 5, { CASTLE, CLOUD }, PL_METATILE_DULL_BRICK },
    { PL_RULE_BRICK_SHINY, PL_OBJECT_BRICK_ROW, 5, { OVERWORLD }, PL_METATILE_SHINY_BRICK },
    { PL_RULE_BRICK_SHINY, PL_OBJECT_BRICK_COLUMN, 5, { OVERWORLD }, PL_METATILE_SHINY_BRICK },
    { PL_RULE_BRICK_DULL, PL_OBJECT_BRICK_ROW, 5, { UNDERGROUND }, PL_METATILE_DULL_BRICK },
    { PL_RULE_BRICK_DULL, PL_OBJECT_BRICK_COLUMN, 5, { CASTLE }, PL_METATILE_DULL_BRICK },
    { PL_RULE_ITEM_BRICK_SHINY, PL_OBJECT_BRICK_STAR, 5, { OVERWORLD, CLOUD }, PL_METATILE_SHINY_ITEM_BRICK },
    { PL_RULE_ITEM_BRICK_DULL, PL_OBJECT_BRICK_VINE, 5, { WATER }, PL_METATILE_DULL_ITEM_BRICK },
    { PL_RULE_ITEM_BRICK_DULL, PL_OBJECT_BRICK_COINS, 5, { UNDERGROUND, CLOUD }, PL_METATILE_DULL_ITEM_BRICK },
    { PL_RULE_HIDDEN_ONE_UP, PL_OBJECT_HIDDEN_ONE_UP, 5, { OVERWORLD }, PL_METATILE_HIDDEN_BLOCK },
    { PL_RULE_HIDDEN_ONE_UP_SHOWS, PL_OBJECT_HIDDEN_ONE_UP, 5, { CASTLE }, PL_METATILE_SHINY_ITEM_BRICK },
    { PL_RULE_SOLID_MASONRY, PL_OBJECT_SOLID_ROW, 5, { CASTLE }, PL_METATILE_MASONRY },
    { PL_RULE_SOLID_MASONRY, PL_OBJECT_SOLID_COLUMN, 5, { CASTLE }, PL_METATILE_MASONRY },
    { PL_RULE_SOLID_SEAFLOOR, PL_OBJECT_SOLID_ROW, 5, { WATER }, PL_METATILE_SEAFLOOR },
    { PL_RULE_SOLID_SEAFLOOR, PL_OBJECT_SOLID_COLUMN, 5, { WATER, .world = PL_WORLD_8 }, PL_METATILE_SEAFLOOR },
    { PL_RULE_SOLID_SQUARE, PL_OBJECT_SOLID_ROW, 5, { OVERWORLD, CLOUD }, PL_METATILE_SQUARE_BLOCK },
    { PL_RULE_SOLID_SQUARE, PL_OBJECT_SOLID_COLUMN, 5, { UNDERGROUND }, PL_METATILE_SQUARE_BLOCK },
    { PL_RULE_STAIRS_SQUARE, PL_OBJECT_STAIRS, 10, { WATER }, PL_METATILE_SQUARE_BLOCK },
    { PL_RULE_STAIRS_SQUARE, PL_OBJECT_STAIRS, 10, { CASTLE, CLOUD }, PL_METATILE_SQUARE_BLOCK },
    { PL_RULE_COIN_WATER, PL_OBJECT_COIN_ROW, 5, { WATER }, PL_METATILE_WATER_COIN },
    { PL_RULE_COIN_DRY, PL_OBJECT_COIN_ROW, 5, { UNDERGROUND }, PL_METATILE_COIN },
    { PL_RULE_HOLE_WATER, PL_OBJECT_HOLE, 12, { WATER }, PL_METATILE_WATER },
    { PL_RULE_HOLE_DRY, PL_OBJECT_HOLE, 12, { OVERWORLD }, PL_METATILE_AIR },
    { PL_RULE_FLOOR_DIRT, FLOOR, 0, { OVERWORLD }, PL_METATILE_DIRT },
    { PL_RULE_FLOOR_DIRT, FLOOR, 12, { OVERWORLD, .world = PL_WORLD_8 }, PL_METATILE_DIRT },
    { PL_RULE_FLOOR_DULL_BRICK, FLOOR, 10, { UNDERGROUND }, PL_METATILE_DULL_BRICK },
    { PL_RULE_FLOOR_UNDERGROUND_DIRT, FLOOR, 11, { UNDERGROUND }, PL_METATILE_DIRT },
    { PL_RULE_FLOOR_UNDERGROUND_DIRT, FLOOR, 12, { UNDERGROUND }, PL_METATILE_DIRT },
    { PL_RULE_FLOOR_SEAFLOOR, FLOOR, 11, { WATER }, PL_METATILE_SEAFLOOR },
    { PL_RULE_FLOOR_SEAFLOOR, FLOOR, 11, { WATER, .world = PL_WORLD_8 + 1 }, PL_METATILE_SEAFLOOR },
    { PL_RULE_FLOOR_MASONRY, FLOOR, 11, { CASTLE }, PL_METATILE_MASONRY },
    { PL_RULE_FLOOR_WORLD_8_MASONRY, FLOOR, 12, { WATER, .world = PL_WORLD_8 }, PL_METATILE_MASONRY },
    { PL_RULE_FLOOR_WORLD_8_MASONRY, FLOOR, 11, { WATER, CLOUD, PL_WORLD_8 }, PL_METATILE_MASONRY },
    { PL_RULE_FLOOR_CLOUD, FLOOR, 7, { UNDERGROUND, CLOUD }, PL_METATILE_CLOUD },
    { PL_RULE_FLOOR_CLOUD, FLOOR, 11, { OVERWORLD, CLOUD }, PL_METATILE_CLOUD },
    { PL_RULE_FLOOR_CLOUD_DIRT, FLOOR, 11, { UNDERGROUND, CLOUD }, PL_METATILE_DIRT },
    { PL_RULE_FLOOR_CLOUD_GAP, FLOOR, 8, { OVERWORLD, CLOUD }, PL_METATILE_AIR },
    { PL_RULE_FLOOR_CLOUD_GAP, FLOOR, 9, { CASTLE, CLOUD }, PL_METATILE_AIR },
    { PL_RULE_FLOOR_CLOUD_GAP, FLOOR, 10, { WATER, CLOUD, PL_WORLD_8 }, PL_METATILE_AIR },
    { PL_RULE_FLOOR_CLOUD_GAP, FLOOR, 12, { UNDERGROUND, CLOUD }, PL_METATILE_AIR },
    { PL_RULE_LEDGE_STYLE, PL_OBJECT_LEDGE, 5, { OVERWORLD }, PL_METATILE_MUSHROOM_LEDGE },
    { PL_RULE_LEDGE_STYLE, PL_OBJECT_LEDGE, 5, { OVERWORLD, CLOUD }, PL_METATILE_TREE_LEDGE },
    { PL_RULE_CASTLE_DOOR_BRICK, PL_OBJECT_CASTLE, 10, { OVERWORLD }, PL_METATILE_DULL_BRICK },
};
// clang-format on

static void check_case(const Case *test)
{
    const PlTables *tables = test_level_tables();
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);
    PlObject object = pl_object_make(test->kind, 20, test->row);
    int column = test->kind == PL_OBJECT_CASTLE ? 23 : 20;

    area->header.floor = SOLID_FLOOR;
    area->header.style = PL_STYLE_MUSHROOMS;
    pl_area_add_object(area, &object);

    g_autoptr(PlStream) stream = pl_object_stream_encode(area, tables->catalogue);
    g_autoptr(PlGrid) grid = pl_build_grid(tables, stream->bytes, &test->context, 32);
    const PlCell *cell = &grid->columns[column].cells[test->row];
    g_assert_cmpint(pl_catalogue_identify_metatile(tables->catalogue, cell->metatile), ==,
                    test->metatile);
    g_assert_cmpint(cell->rule, ==, test->rule);
}

static void test_rule(gconstpointer data)
{
    guint n_checked = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (cases[i].rule == GPOINTER_TO_UINT(data)) {
            check_case(&cases[i]);
            n_checked++;
        }
    }
    g_assert_cmpuint(n_checked, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (PlRule rule = PL_RULE_NONE + 1; rule < PL_N_RULES; rule++) {
        g_autofree char *path = g_strconcat("/level/rules/", pl_rule_name(rule)->id, NULL);

        g_test_add_data_func(path, GUINT_TO_POINTER(rule), test_rule);
    }
    return g_test_run();
}
