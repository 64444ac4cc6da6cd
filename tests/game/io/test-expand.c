#include "game/build/pl-scene.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "game/model/pl-areas.h"
#include "game/storage/pl-space.h"
#include "play/pl-start.h"
#include "support/test-console.h"
#include "support/test-game.h"
#include "support/test-hack.h"
#include "support/test-level.h"
#include "support/test-nestopia.h"
#include "support/test-support.h"

#define PPU_CONTROL 0x2000
#define CONTROL_NMI 0x80
#define MMC3_SELECT 0x8000
#define MMC3_DATA 0x8001
#define MMC3_RAM_CONTROL 0xA001
/* The loader's calls leave other bytes below the stack pointer. */
#define STACK_PAGE 0x100
#define PAGE_SIZE 0x100
/* The first game leaves the address of a group of metatiles there, and those have moved. */
#define GROUP_POINTER 0x06

static PlGame *expand(const PlGame *game)
{
    g_autoptr(GError) error = NULL;
    PlGame *expanded = pl_game_expand(game, &error);

    g_assert_no_error(error);
    return expanded;
}

static PlNes *switch_on(const PlGame *game)
{
    return test_console_new(pl_rom_get_bytes(pl_game_get_rom(game)));
}

static void assert_same_play(const PlGame *game, PlNes *plain, PlNes *expanded)
{
    const PlLayout *layout = pl_game_get_layout(game);

    for (guint address = 0; address < PL_NES_RAM_SIZE; address++) {
        if (address - STACK_PAGE >= PAGE_SIZE && address - GROUP_POINTER >= 2 &&
            address - pl_layout_address(layout, PL_SYMBOL_OBJECT_STREAM) >= 2 &&
            address - pl_layout_address(layout, PL_SYMBOL_ENEMY_STREAM) >= 2)
            g_assert_cmphex(pl_nes_peek(plain, address), ==, pl_nes_peek(expanded, address));
    }
}

static void test_same_game(PlGame *game)
{
    g_autoptr(PlGame) expanded = expand(game);
    g_autoptr(PlGame) again = expand(expanded);
    g_autoptr(GArray) differences = pl_game_verify(expanded, NULL, NULL);

    g_assert_false(pl_game_is_expanded(game));
    g_assert_true(pl_game_is_expanded(expanded));
    g_assert_false(pl_game_is_edited(expanded));
    g_assert_true(pl_game_equal(again, expanded));
    g_assert_cmpuint(pl_rom_get_mapper(pl_game_get_rom(expanded)), ==, 4);
    g_assert_cmpuint(pl_game_get_area_capacity(expanded, 0), ==, PL_N_POINTERS);
    g_assert_cmpuint(differences->len, ==, 0);
    g_assert_cmpint(pl_game_get_builder(expanded), ==, PL_BUILDER_NATIVE);
    g_assert_cmphex(test_game_place(game, "36-1").pointer, ==,
                    test_game_place(expanded, "36-1").pointer);
}

static PlArea *make_full_area(PlAreaType type, guint mark)
{
    PlArea *area = pl_area_new(type);
    PlEnemy link = pl_enemy_make(PL_ENEMY_LINK, 20, 0);

    for (int i = 0; i < PL_MAX_OBJECT_RECORDS; i++)
        test_add_object(area, PL_OBJECT_USED_BLOCK, i, mark >> i % 8 & 1 ? 2 : 3, 1);
    for (int i = 0; i < (PL_MAX_ENEMY_BYTES - PL_LINK_RECORD_SIZE) / PL_RECORD_SIZE; i++)
        test_add_enemy(area, PL_ENEMY_GOOMBA, 30 + 4 * i, 11);
    pl_area_add_enemy(area, &link);
    return area;
}

static void fill_every_area(PlGame *game)
{
    for (guint pointer = 0; pointer < PL_N_POINTERS; pointer++) {
        g_autoptr(PlArea) area = make_full_area(pl_pointer_get_type(pointer), pointer);
        PlId id = pl_game_find_pointer(game, pointer);

        if (id != PL_NO_ID)
            pl_game_replace_area(game, id, area);
        else
            g_assert_cmpuint(pl_game_add_area(game, area, NULL), !=, PL_NO_ID);
    }
}

static void assert_copied(PlRun *run, PlSymbol pointer, GBytes *stream, gsize skipped)
{
    const guint8 *bytes = g_bytes_get_data(stream, NULL);
    guint address = pl_run_get_at(run, pointer, 0) | pl_run_get_at(run, pointer, 1) << 8;

    for (gsize i = skipped; i < g_bytes_get_size(stream); i++)
        g_assert_cmphex(pl_nes_peek(run->nes, address + i - skipped), ==, bytes[i]);
}

static void test_full_size(PlGame *game)
{
    g_autoptr(PlGame) expanded = expand(game);
    g_autoptr(GError) error = NULL;

    fill_every_area(expanded);
    g_assert_cmpuint(pl_game_add_area(expanded, pl_game_get_area_at(expanded, 0), NULL), ==,
                     PL_NO_ID);

    g_autoptr(PlGame) saved = test_game_reopen(expanded);
    g_assert_cmpuint(pl_game_get_n_areas(saved), ==, PL_N_POINTERS);
    for (guint i = 0; i < PL_N_POINTERS; i += 7) {
        PlId id = pl_game_get_area_at(saved, i)->id;
        PlPlace place = pl_game_get_first_place(saved, id);
        g_autoptr(PlRun) run = pl_start(saved, &place, &(PlStartOptions){ 0 }, &error);
        const PlStream *enemies = pl_game_get_stream(saved, id, PL_STREAM_ENEMIES);

        g_assert_no_error(error);
        g_assert_cmpuint(enemies->used, ==, PL_MAX_ENEMY_BYTES);
        assert_copied(run, PL_SYMBOL_ENEMY_STREAM, enemies->bytes, 0);
        g_assert_cmpuint(pl_run_get_cell(run, 0, i & 1 ? 2 : 3), !=, 0);
        g_assert_cmpuint(pl_run_get_cell(run, 5, i >> 5 & 1 ? 3 : 2), ==, 0);
    }
}

/* Whatever the mapper and the cartridge's RAM hold, Reset must find the game. */
static void test_any_power_on_state(PlGame *game)
{
    g_autoptr(PlGame) expanded = expand(game);
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlNes) clean = switch_on(expanded);
    g_autofree PlNesPicture *pictures = g_new0(PlNesPicture, 2);

    pl_nes_reset(clean);
    test_console_run(clean, 60);
    pl_nes_run_frame(clean, &pictures[0], NULL);
    for (guint round = 0; round < 8; round++) {
        g_autoptr(PlNes) nes = switch_on(expanded);

        for (guint i = 0; i < PL_NES_WRAM_SIZE; i++)
            pl_nes_get_wram(nes)[i] = g_rand_int(rand);
        for (guint bank = 0; bank < 8; bank++) {
            pl_nes_write(nes, MMC3_SELECT, bank | round % 4 << 6);
            pl_nes_write(nes, MMC3_DATA, g_rand_int(rand));
        }
        pl_nes_write(nes, MMC3_RAM_CONTROL, g_rand_int(rand));
        pl_nes_reset(nes);
        test_console_run(nes, 60);
        pl_nes_run_frame(nes, &pictures[1], NULL);
        g_assert_cmpmem(&pictures[0], sizeof *pictures, &pictures[1], sizeof *pictures);
    }
}

/* A Famicom's Reset leaves the PPU as it is. This one comes 12,800 cycles into a frame. */
static void reset_processor(const PlGame *game, guint8 control, PlNesPicture *picture)
{
    g_autofree char *hex =
        g_strdup_printf("a0 0a ca d0 fd 88 d0 fa a9 %02x 8d 00 20 6c fc ff", control);
    g_autoptr(GBytes) code = test_bytes_from_hex(hex);
    g_autoptr(PlNes) nes = switch_on(game);

    test_console_run(nes, 60);
    pl_nes_write(nes, PPU_CONTROL, 0);
    memcpy(pl_nes_get_ram(nes), g_bytes_get_data(code, NULL), g_bytes_get_size(code));

    PlNesRegisters registers = pl_nes_get_registers(nes);
    registers.pc = 0;
    pl_nes_set_registers(nes, &registers);
    test_console_run(nes, 60);
    pl_nes_run_frame(nes, picture, NULL);
}

static void test_reset_with_nmi_on(PlGame *game)
{
    g_autoptr(PlGame) expanded = expand(game);
    g_autofree PlNesPicture *pictures = g_new0(PlNesPicture, 2);

    reset_processor(expanded, 0, &pictures[0]);
    reset_processor(expanded, CONTROL_NMI, &pictures[1]);
    g_assert_cmpmem(&pictures[0], sizeof *pictures, &pictures[1], sizeof *pictures);
}

static void test_playable_over_budget(PlGame *game)
{
    PlPlace place = test_game_place(game, "1-1");
    g_autoptr(PlArea) full = make_full_area(PL_AREA_OVERWORLD, 1);
    g_autoptr(GError) error = NULL;

    pl_game_replace_area(game, place.area, full);
    g_assert_cmpint(pl_game_get_free_space(game), <, 0);

    g_autoptr(PlRun) run = pl_start(game, &place, &(PlStartOptions){ 0 }, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(pl_run_get_cell(run, 0, 2), !=, 0);

    g_autoptr(PlGame) expanded = expand(game);
    g_assert_true(
        pl_area_equal(pl_game_get_area(expanded, place.area), pl_game_get_area(game, place.area)));
    g_assert_cmpint(pl_game_get_free_space(expanded), >, 0);
}

static void test_refusal(void)
{
    g_autoptr(PlGame) mapped = test_game_that_cannot_grow();
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_game_expand(mapped, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED);
}

static void test_movie(gconstpointer name)
{
    g_autoptr(PlGame) game = test_smb_game();
    g_autoptr(PlMovie) movie = game != NULL ? test_shared_movie(name) : NULL;

    if (movie == NULL)
        return;

    g_autoptr(PlGame) expanded = expand(game);
    g_autoptr(PlNes) plain = switch_on(game);
    g_autoptr(PlNes) nes = switch_on(expanded);
    for (gsize record = 0; record < pl_movie_get_length(movie); record++) {
        pl_movie_apply(movie, record, plain);
        pl_movie_apply(movie, record, nes);
        pl_nes_run_frame(plain, NULL, NULL);
        pl_nes_run_frame(nes, NULL, NULL);
        if (record % 64 == 63 && pl_nes_get_registers(plain).pc == pl_nes_get_registers(nes).pc)
            assert_same_play(game, plain, nes);
    }
    assert_same_play(game, plain, nes);
}

/* The core drops Left with Right, so after such a frame it is given our console's RAM. */
static void test_movie_in_nestopia(void)
{
    const guint8 both = PL_NES_BUTTON_LEFT | PL_NES_BUTTON_RIGHT;
    g_autoptr(PlGame) game = test_smb_game();
    g_autoptr(PlMovie) movie = game != NULL ? test_shared_movie("smb-warps.fm2") : NULL;

    if (movie == NULL)
        return;

    g_autoptr(PlGame) expanded = expand(game);
    g_autoptr(PlNes) nes = switch_on(expanded);
    g_autoptr(TestNestopia) nestopia =
        test_nestopia_new(pl_rom_get_bytes(pl_game_get_rom(expanded)));
    guint x = pl_layout_address(pl_game_get_layout(game), PL_SYMBOL_PLAYER_X);
    guint world = pl_layout_address(pl_game_get_layout(game), PL_SYMBOL_WORLD);

    if (nestopia == NULL) {
        g_test_skip("libretro-nestopia is not installed");
        return;
    }
    test_console_run(nes, TEST_NESTOPIA_HEAD_START);
    for (gsize record = TEST_NESTOPIA_HEAD_START; record < pl_movie_get_length(movie); record++) {
        guint8 buttons = pl_movie_get_buttons(movie, record, 0);

        pl_movie_apply(movie, record, nes);
        pl_nes_run_frame(nes, NULL, NULL);
        test_nestopia_run_frame(nestopia, buttons);
        if ((buttons & both) == both)
            memcpy(test_nestopia_get_ram(nestopia), pl_nes_get_ram(nes), PL_NES_RAM_SIZE);
        if (record % 64 == 63)
            g_assert_cmpuint(test_nestopia_get_ram(nestopia)[x], ==, pl_nes_peek(nes, x));
    }
    g_assert_cmpuint(test_nestopia_get_ram(nestopia)[world], ==, PL_WORLD_8);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/expand/same-game", test_same_game);
    test_add_for_games("/expand/full-size", test_full_size);
    test_add_for_games("/expand/any-power-on-state", test_any_power_on_state);
    test_add_for_games("/expand/reset-with-nmi-on", test_reset_with_nmi_on);
    test_add_for_games("/expand/playable-over-budget", test_playable_over_budget);
    g_test_add_func("/expand/refusal", test_refusal);
    g_test_add_data_func("/expand/movie/warps", "smb-warps.fm2", test_movie);
    g_test_add_data_func("/expand/movie/warpless", "smb-warpless.fm2", test_movie);
    g_test_add_func("/expand/movie/nestopia", test_movie_in_nestopia);
    return g_test_run();
}
