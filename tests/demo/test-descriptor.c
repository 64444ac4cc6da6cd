/* The descriptor numbers its symbols by their order, so each group is held to its ends here. */
#include "game/finder/pl-finder.h"
#include "game/layout/pl-layout.h"
#include "level/format/pl-stream.h"
#include "support/test-level.h"
#include "test-bob.h"

#define N_AREAS 11
#define FULL_AREA_SIZE \
    (PL_HEADER_SIZE + PL_MAX_OBJECT_RECORDS * PL_RECORD_SIZE + 1 + PL_MAX_ENEMY_BYTES + 1)

static PlLayout *find_layout(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) image = bob_get_image();
    g_autoptr(PlRom) rom = pl_rom_new(image, &error);

    g_assert_no_error(error);

    PlLayout *layout = pl_layout_find(rom, &error);
    g_assert_no_error(error);
    return layout;
}

static void test_symbols_are_in_step(void)
{
    static const struct {
        PlSymbol symbol;
        const char *label;
    } symbols[] = {
        { PL_SYMBOL_BUILDER_TABLES, "back_scenery_offsets" },
        { PL_SYMBOL_TABLE(PL_TABLE_ITEM_BLOCK_METATILES), "item_block_metatiles" },
        { PL_SYMBOL_WORLD_OFFSETS, "world_offsets" },
        { PL_SYMBOL_LAST_WORLD, "last_world" },
        { PL_SYMBOL_METATILE_GROUPS_LOW, "metatile_groups_low" },
        { PL_SYMBOL_PICTURES_HIGH, "pictures_high" },
        { PL_SYMBOL_LACKING_ENEMIES, "lacking_ids" },
        { PL_SYMBOL_READ_HEADER, "read_header" },
        { PL_SYMBOL_AREA_INDEX, "area_index" },
        { PL_SYMBOL_LOOP_ARMED, "loop_armed" },
        { PL_SYMBOL_ATTRIBUTE_COPY, "attribute_copy" },
        { PL_SYMBOL_MODE, "mode" },
        { PL_SYMBOL_INVINCIBLE, "star_timer" },
        { PL_SYMBOL_LOOP_CHECKS, "loop_checks" },
        { PL_SYMBOL_PLAYER_TASK, "player_state" },
        { PL_SYMBOL_ENEMY_PAGE_COUNTED, "enemy_page_counted" },
    };
    g_autoptr(PlLayout) layout = find_layout();

    for (gsize i = 0; i < G_N_ELEMENTS(symbols); i++)
        g_assert_cmphex(pl_layout_address(layout, symbols[i].symbol), ==,
                        bob_address(symbols[i].label));
    g_assert_cmphex(pl_layout_address(layout, PL_SYMBOL_PLAYER_SPEED_Y), ==,
                    bob_address("body_speed_y") + BOB);
    g_assert_cmpint(layout->catalogue, ==, PL_CATALOGUE_PLUMB_BOB);
    g_assert_cmpuint(pl_layout_get_n_slots(layout), ==, PL_USUAL_SLOTS);
}

static void test_every_area_can_grow(void)
{
    g_autoptr(PlLayout) layout = find_layout();

    g_assert_cmpuint(pl_layout_size(layout, PL_SYMBOL_POOL), >=, (guint64)N_AREAS * FULL_AREA_SIZE);
    g_assert_cmpuint(pl_layout_size(layout, PL_SYMBOL_OBJECT_LOW), >, N_AREAS);
}

static void test_lacking_enemies_do_nothing(void)
{
    g_autoptr(PlLayout) layout = find_layout();

    for (PlEnemyKind kind = 0; kind < PL_N_ENEMY_CODES; kind++) {
        g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

        test_add_enemy(area, kind, PL_PAGE_COLUMNS + 1, FLOOR_ROW);

        g_autoptr(PlNes) nes = bob_new_in(area, POWER_NONE);
        bob_hold(nes, 0, 1);
        g_assert_cmpint(bob_get(nes, "frenzy") || bob_get(nes, "body_active"), ==,
                        pl_layout_has_enemy(layout, kind));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/demo/descriptor/symbols-are-in-step", test_symbols_are_in_step);
    g_test_add_func("/demo/descriptor/every-area-can-grow", test_every_area_can_grow);
    g_test_add_func("/demo/descriptor/lacking-enemies-do-nothing", test_lacking_enemies_do_nothing);
    return g_test_run();
}
