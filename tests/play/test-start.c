#include "game/build/pl-scene.h"
#include "game/finder/pl-rom-console.h"
#include "game/layout/pl-release.h"
#include "game/model/pl-entrance.h"
#include "game/model/pl-worlds.h"
#include "support/test-run.h"

#define MIDDLE (PL_RUN_CELL / 2)
#define FLOOR_ROW 11
#define AT(where) ((PlStartOptions){ .from = PL_START_COLUMN, .column = (where) })

static void test_every_place(PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        g_autoptr(GError) error = NULL;
        g_autoptr(PlRun) run = pl_start(game, place, &(PlStartOptions){ 0 }, &error);

        if (pl_game_is_placeholder(game, place->area)) {
            g_assert_error(error, PL_RUN_ERROR, PL_RUN_ERROR_UNSUPPORTED);
            continue;
        }
        g_assert_no_error(error);
        PlPlayer player = pl_run_get_player(run);
        g_assert_cmpint(player.status, ==,
                        place->role == PL_PLACE_INTRO ? PL_PLAYER_LED : PL_PLAYER_IN_CONTROL);
        g_assert_cmpuint(player.area, ==, place->area);
        g_assert_cmpuint(player.world, ==, place->world);
        g_assert_cmpint(player.screen_x, ==,
                        pl_place_find_entrance(game, place).page * PL_PAGE_COLUMNS * PL_RUN_CELL);
        g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    }
}

static gboolean has_warp_zone(const PlArea *area, int before_column)
{
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->kind == PL_OBJECT_WARP_ZONE &&
            pl_area_object(area, i)->column < before_column)
            return TRUE;
    }
    return FALSE;
}

static void check_column(const PlGame *game, const PlPlace *place, guint column)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRun) run = pl_start(game, place, &AT(column), &error);

    if (error != NULL)
        g_error("Area $%02X, column %u: %s", place->pointer, column, error->message);

    PlPlayer player = pl_run_get_player(run);
    /* A warp zone writes its welcome over the tiles. */
    gboolean has_text = has_warp_zone(pl_game_get_area(game, place->area),
                                      player.screen_x / PL_RUN_CELL + 2 * PL_PAGE_COLUMNS);
    guint n_wrong = has_text ? 0 : test_run_count_wrong_cells(run);

    if (player.status != PL_PLAYER_IN_CONTROL || player.area != place->area ||
        player.x != (int)column * PL_RUN_CELL + MIDDLE || player.x < player.screen_x ||
        player.x >= player.screen_x + PL_NES_WIDTH || n_wrong > 0)
        g_error("Area $%02X, column %u: status %d at x %d, screen at %d, %u wrong cells",
                place->pointer, column, player.status, player.x, player.screen_x, n_wrong);

    test_run_hold(run, 0, 4);
    g_assert_true(pl_nes_pads_were_read(run->nes));

    /* Only a maze may move him: he can start just short of a check, and on the wrong path. */
    int moved = (gint16)(pl_run_get_player(run).x - player.x);
    if (moved < -PL_NES_WIDTH && pl_game_get_area(game, place->area)->loops->len > 0)
        moved += PL_LOOP_PAGES * PL_NES_WIDTH;
    if (ABS(moved) > PL_RUN_CELL)
        g_error("Area $%02X, column %u: thrown to x %d", place->pointer, column,
                pl_run_get_player(run).x);
}

static void test_every_column(PlGame *game)
{
    guint total = 0;

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        PlPlace place = pl_game_get_first_place(game, area->id);
        g_autoptr(PlStream) objects = pl_object_stream_encode(area, pl_game_get_catalogue(game));

        if (pl_game_is_placeholder(game, area->id))
            continue;
        for (guint column = 0; column < pl_object_stream_count_columns(objects); column++, total++)
            check_column(game, &place, column);
    }
    g_test_message("%u columns", total);
}

/* Page 6 has no record, and the row reaches into it from the page before. */
static void test_empty_page(PlGame *game)
{
    test_run_add_object(test_run_clear_first_level(game), PL_OBJECT_SOLID_ROW, 90, 7, 16);

    PlStartOptions options = AT(100);
    g_autoptr(PlRun) below = test_run_start(game, "1-1", options);
    options.has_row = TRUE;
    options.row = 3;
    g_autoptr(PlRun) above = test_run_start(game, "1-1", options);

    test_run_hold(below, 0, 30);
    test_run_hold(above, 0, 30);
    g_assert_cmpint(pl_run_get_player(below).y, ==, FLOOR_ROW * PL_RUN_CELL);
    g_assert_cmpint(pl_run_get_player(above).y, ==, 7 * PL_RUN_CELL);

    test_run_hold(below, PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B, 200);
    g_assert_cmpint(pl_run_get_player(below).x, >, 120 * PL_RUN_CELL);
    g_assert_cmpuint(test_run_count_wrong_cells(below), ==, 0);
}

static void test_footing(PlGame *game)
{
    PlArea *area = test_run_clear_first_level(game);
    static const struct {
        guint column;
        gboolean has_row;
        guint row;
        PlPower power;
        int feet;
    } cases[] = {
        { 20, TRUE, 10, PL_POWER_SMALL, 8 },         /* pointing into a pipe: on top of it */
        { 24, FALSE, 0, PL_POWER_SMALL, FLOOR_ROW }, /* a gap of one cell */
        { 24, FALSE, 0, PL_POWER_BIG, 9 },
        { 31, TRUE, 5, PL_POWER_SMALL, 6 }, /* over a pit: where pointed */
        { 31, FALSE, 0, PL_POWER_SMALL, 4 },
        { 40, TRUE, 5, PL_POWER_SMALL, 0 }, /* a wall to the top */
    };

    test_run_add_object(area, PL_OBJECT_PIPE, 20, 8, 3);
    test_run_add_object(area, PL_OBJECT_SOLID_ROW, 23, 9, 3);
    test_run_add_object(area, PL_OBJECT_HOLE, 30, 8, 4);
    test_run_add_object(area, PL_OBJECT_SOLID_COLUMN, 40, 0, 11);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        PlStartOptions options = { PL_START_COLUMN, cases[i].column, cases[i].has_row, cases[i].row,
                                   cases[i].power };
        g_autoptr(PlRun) run = test_run_start(game, "1-1", options);

        g_assert_cmpint(pl_run_get_player(run).y, ==, cases[i].feet * PL_RUN_CELL);
    }
}

static void test_enemies_in_view(PlGame *game)
{
    PlArea *area = test_run_clear_first_level(game);

    test_run_add_enemy(area, PL_ENEMY_GREEN_KOOPA, 101, FLOOR_ROW);
    test_run_add_enemy(area, PL_ENEMY_GOOMBA, 106, FLOOR_ROW);

    PlStartOptions options = AT(100);
    g_autoptr(PlRun) run = test_run_start(game, "1-1", options);
    g_assert_cmpint(ABS(test_run_find_enemy(run, PL_ENEMY_GOOMBA) - 106 * PL_RUN_CELL), <=, 1);
    g_assert_cmpint(test_run_find_enemy(run, PL_ENEMY_GREEN_KOOPA), ==,
                    -1); /* too near to be fair */
    for (guint frame = 0; frame < 300 && pl_run_get_player(run).status != PL_PLAYER_DEAD; frame++)
        test_run_hold(run, 0, 1);
    g_assert_cmpint(pl_run_get_player(run).status, ==, PL_PLAYER_DEAD);

    options.second_quest = options.invincible = TRUE;
    g_autoptr(PlRun) hard = test_run_start(game, "1-1", options);
    g_assert_cmpint(test_run_find_enemy(hard, PL_ENEMY_BUZZY_BEETLE), >, 0);
    test_run_hold(hard, 0, 300);
    g_assert_cmpint(pl_run_get_player(hard).status, ==, PL_PLAYER_IN_CONTROL);
    g_assert_cmpint(pl_run_get_player(hard).x, ==, 100 * PL_RUN_CELL + MIDDLE);
}

static void test_power(PlGame *game)
{
    test_run_add_object(test_run_clear_first_level(game), PL_OBJECT_BRICK_ROW, 19, 7, 3);

    for (PlPower power = PL_POWER_SMALL; power <= PL_POWER_FIERY; power++) {
        g_autoptr(PlRun) run = test_run_start(
            game, "1-1", (PlStartOptions){ .from = PL_START_COLUMN, .column = 20, .power = power });

        test_run_hold(run, 0, 5);
        test_run_hold(run, PL_NES_BUTTON_A, 60);
        g_assert_cmpint(pl_run_get_cell(run, 20, 7) == 0, ==, power != PL_POWER_SMALL);
        g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_PLAYER_POWER), ==, power);
    }
}

static void test_halfway(PlGame *game)
{
    test_run_add_object(test_run_clear_first_level(game), PL_OBJECT_COIN_ROW, 50, 3, 1);
    pl_game_set_halfway(game, 0, 0, 3);

    g_autoptr(PlRun) run =
        test_run_start(game, "1-1", (PlStartOptions){ .from = PL_START_HALFWAY });
    g_assert_cmpint(pl_run_get_player(run).screen_x, ==, 3 * PL_NES_WIDTH);
    g_assert_cmpint(pl_run_get_player(run).status, ==, PL_PLAYER_IN_CONTROL);
}

static void test_halfway_hangs(void)
{
    g_autoptr(PlGame) game = test_smb_game();
    g_autoptr(GError) error = NULL;

    if (game == NULL)
        return;
    test_run_clear_first_level(game);

    PlPlace place = test_game_place(game, "1-1");
    g_assert_null(pl_start(game, &place, &(PlStartOptions){ .from = PL_START_HALFWAY }, &error));
    g_assert_error(error, PL_RUN_ERROR, PL_RUN_ERROR_HANGS);
    g_assert_nonnull(strstr(error->message, "halfway page"));
}

static void test_power_on(PlGame *game)
{
    g_autoptr(PlRun) run =
        test_run_start(game, "1-2", (PlStartOptions){ .from = PL_START_POWER_ON });

    g_assert_cmpuint(pl_nes_get_frame_count(run->nes), ==, 0);
    test_run_hold(run, 0, 100);
    g_assert_cmpint(pl_run_get_player(run).status, ==, PL_PLAYER_ABSENT);
    test_run_hold(run, PL_NES_BUTTON_START, 2);
    test_run_hold(run, 0, 300);
    g_assert_cmpint(pl_run_get_player(run).status, ==, PL_PLAYER_IN_CONTROL);
    g_assert_cmpuint(pl_run_get_player(run).area, ==, test_game_place(game, "1-1").area);
}

static void test_context(PlGame *game)
{
    static const struct {
        PlContext context;
        PlMetatileKind floor;
    } cases[] = {
        { { PL_AREA_CASTLE }, PL_METATILE_MASONRY },
        { { PL_AREA_WATER }, PL_METATILE_SEAFLOOR },
        { { PL_AREA_WATER, .world = PL_WORLD_8 }, PL_METATILE_MASONRY },
        { { PL_AREA_OVERWORLD, .cloud = TRUE }, PL_METATILE_CLOUD },
    };
    PlId id = test_run_clear_first_level(game)->id;

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        PlStartOptions options = {
            .from = PL_START_COLUMN, .column = 70, .has_context = TRUE, .context = cases[i].context
        };
        g_autoptr(PlRun) run = test_run_start(game, "1-1", options);

        g_assert_cmpuint(pl_run_get_player(run).area, ==, id);
        g_assert_cmpint(pl_catalogue_identify_metatile(pl_game_get_catalogue(game),
                                                       pl_run_get_cell(run, 70, FLOOR_ROW)),
                        ==, cases[i].floor);
    }
    g_assert_cmpint(pl_game_get_area(game, id)->type, ==, PL_AREA_OVERWORLD);
}

static void test_limits(PlGame *game)
{
    g_autoptr(GError) error = NULL;
    PlPlace place = test_game_place(game, "1-1");

    test_run_clear_first_level(game);
    check_column(game, &place, PL_MAX_COLUMNS - 1);
    g_assert_null(pl_start(game, &place, &AT(PL_MAX_COLUMNS), &error));
    g_assert_error(error, PL_RUN_ERROR, PL_RUN_ERROR_OUT_OF_RANGE);
}

/* Each bonus room is one screen of the same area, held there by a scroll lock. */
static void test_retail_rooms(void)
{
    g_autoptr(PlGame) game = test_smb_game();

    for (guint column = 0; game != NULL && column < 10 * PL_PAGE_COLUMNS;
         column += column % 2 == 0 ? 13 : 19) {
        g_autoptr(PlRun) run = test_run_start(game, "0x42", AT(column));

        g_assert_cmpint(pl_run_get_player(run).screen_x, ==,
                        (int)(column / PL_PAGE_COLUMNS) * PL_NES_WIDTH);
        g_assert_true(pl_run_get(run, PL_SYMBOL_SCROLL_LOCK));
    }
}

static void test_retail_glitch(void)
{
    g_autoptr(PlGame) game = test_smb_game();

    if (game == NULL)
        return;

    g_autoptr(PlRun) run = test_run_start(game, "36-1", AT(50));
    g_assert_cmpuint(pl_run_get_player(run).world, ==, 35);
    g_assert_cmphex(pl_run_get_player(run).pointer, ==, 0x01);
}

static PlRom *derive(PlRom *rom, GBytes *prg, GBytes *chr, guint mapper)
{
    PlRomChange changes[] = { { pl_rom_find_section(rom, PL_ROM_SECTION_PRG), prg },
                              { pl_rom_find_section(rom, PL_ROM_SECTION_CHR), chr } };

    return pl_rom_derive(rom, changes, G_N_ELEMENTS(changes),
                         &(PlRomBoard){ mapper, PL_ROM_MIRRORING_VERTICAL }, NULL);
}

static GBytes *put_after_junk(const PlRomSection *part)
{
    guint8 *bytes = g_malloc(2 * part->size);

    memset(bytes, 0x02, part->size); /* which jams the CPU */
    memcpy(bytes + part->size, part->data, part->size);
    return g_bytes_new_take(bytes, 2 * part->size);
}

static void test_shared_cartridge(void)
{
    g_autoptr(PlGame) alone = test_smb_game();

    if (alone == NULL)
        return;

    PlRom *rom = pl_game_get_rom(alone);
    g_autoptr(GBytes) prg = put_after_junk(pl_rom_find_section(rom, PL_ROM_SECTION_PRG));
    g_autoptr(GBytes) chr = put_after_junk(pl_rom_find_section(rom, PL_ROM_SECTION_CHR));
    g_autoptr(PlRom) shared = derive(rom, prg, chr, 66);
    g_autoptr(PlGame) game = test_game_from_bytes(pl_rom_get_bytes(shared));
    g_autoptr(PlRun) run = test_run_start(game, "1-1", AT(40));

    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    g_assert_cmphex(pl_nes_peek_video(run->nes, 0), ==,
                    pl_rom_find_section(rom, PL_ROM_SECTION_CHR)->data[0]);
}

static void test_other_roms(void)
{
    g_autoptr(PlRom) demo = pl_demo_rom_new();
    g_autoptr(GBytes) zeros = g_bytes_new_take(g_malloc0(PL_PROGRAM_SIZE), PL_PROGRAM_SIZE);
    g_autoptr(PlRom) no_game = derive(demo, zeros, zeros, 3);
    g_autoptr(PlRom) unknown = derive(demo, zeros, zeros, 99);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlNes) nes = pl_rom_console_new(no_game, &error);
    g_autoptr(PlNes) european = pl_rom_console_new_in_region(demo, PL_NES_REGION_PAL, &error);

    g_assert_no_error(error);
    g_assert_cmpint(pl_nes_get_region(nes), ==, PL_NES_REGION_NTSC);
    g_assert_cmpint(pl_nes_get_region(european), ==, PL_NES_REGION_PAL);
    g_assert_null(pl_rom_console_new(unknown, &error));
    g_assert_error(error, PL_NES_ERROR, PL_NES_ERROR_UNKNOWN_MAPPER);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/start/every-place", test_every_place);
    test_add_for_all("/start/empty-page", test_empty_page);
    test_add_for_all("/start/footing", test_footing);
    test_add_for_games("/start/enemies-in-view", test_enemies_in_view);
    test_add_for_all("/start/power", test_power);
    test_add_for_all("/start/halfway", test_halfway);
    test_add_for_all("/start/power-on", test_power_on);
    test_add_for_all("/start/context", test_context);
    test_add_for_all("/start/limits", test_limits);
    g_test_add_func("/start/halfway-hangs", test_halfway_hangs);
    g_test_add_func("/start/retail-rooms", test_retail_rooms);
    g_test_add_func("/start/retail-glitch", test_retail_glitch);
    g_test_add_func("/start/shared-cartridge", test_shared_cartridge);
    g_test_add_func("/start/other-roms", test_other_roms);
    test_add_for_all("/start/sweep/every-column", test_every_column);
    return g_test_run();
}
