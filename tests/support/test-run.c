#include "support/test-run.h"

#include "game/build/pl-scene.h"
#include "game/layout/pl-behaviour.h"
#include "game/model/pl-areas.h"

PlRun *test_run_start(const PlGame *game, const char *name, PlStartOptions options)
{
    g_autoptr(GError) error = NULL;
    PlPlace place = test_game_place(game, name);
    PlRun *run = pl_start(game, &place, &options, &error);

    g_assert_no_error(error);
    return run;
}

void test_run_hold(PlRun *run, guint8 buttons, guint n_frames)
{
    pl_nes_set_buttons(run->nes, 0, buttons);
    for (guint i = 0; i < n_frames; i++)
        pl_run_frame(run, NULL, NULL);
}

static gboolean shows_cell(const PlRun *run, guint column, guint row, guint8 metatile)
{
    PlMetatileParts parts = pl_layout_read_metatile(run->layout, metatile);
    guint table = PL_NES_NAMETABLE_ADDRESS + column / PL_PAGE_COLUMNS % 2 * 0x400;
    guint x = column % PL_PAGE_COLUMNS;
    guint y = row + 2;
    guint attribute = pl_nes_peek_video(run->nes, table + 0x3C0 + y / 2 * 8 + x / 2);

    for (guint i = 0; i < PL_METATILE_TILES; i++) {
        if (pl_nes_peek_video(run->nes, table + (2 * y + i % 2) * 32 + 2 * x + i / 2) !=
            parts.tiles[i])
            return FALSE;
    }
    return (attribute >> (y % 2 * 4 + x % 2 * 2) & 3) == parts.palette &&
           pl_run_get_cell(run, column, row) == pl_layout_get_grid_metatile(run->layout, metatile);
}

guint test_run_count_wrong_cells(const PlRun *run)
{
    PlPlayer player = pl_run_get_player(run);
    const PlArea *area = pl_game_get_area(run->game, player.area);
    PlContext context = pl_area_get_context(area, player.world);
    guint first = player.screen_x / PL_RUN_CELL;
    guint end = (player.screen_x + PL_NES_WIDTH - 1) / PL_RUN_CELL + 1;
    g_autoptr(PlScene) scene =
        pl_scene_new(run->game, area, &context, pl_game_get_builder(run->game), end);
    guint count = 0;

    for (guint column = first; column < end; column++) {
        for (guint row = 0; row < PL_ROWS; row++)
            count +=
                !shows_cell(run, column, row, scene->grid->columns[column].cells[row].metatile);
    }
    return count;
}

PlArea *test_run_clear_first_level(PlGame *game)
{
    PlId id = test_game_place(game, "1-1").area;

    pl_game_clear_area(game, id);

    PlArea *area = pl_game_edit_area(game, id);
    area->header = (PlHeader){ .timer = 1, .entrance = 2, .floor = 1 };
    return area;
}

PlId test_run_add_object(PlArea *area, PlObjectKind kind, int column, int row, int length)
{
    PlObject object = pl_object_make(kind, column, row);

    object.length = length;
    return pl_area_add_object(area, &object);
}

PlId test_run_add_enemy(PlArea *area, PlEnemyKind kind, int column, int row)
{
    PlEnemy enemy = pl_enemy_make(kind, column, row);

    return pl_area_add_enemy(area, &enemy);
}

int test_run_find_enemy(const PlRun *run, PlEnemyKind kind)
{
    for (guint slot = 0; slot < pl_layout_size(run->layout, PL_SYMBOL_ENEMY_ACTIVE); slot++) {
        if (pl_run_get_at(run, PL_SYMBOL_ENEMY_ACTIVE, slot) &&
            pl_run_get_at(run, PL_SYMBOL_ENEMY_ID, slot) == kind)
            return pl_run_get_at(run, PL_SYMBOL_ENEMY_PAGE, slot) * PL_NES_WIDTH +
                   pl_run_get_at(run, PL_SYMBOL_ENEMY_X, slot);
    }
    return -1;
}
