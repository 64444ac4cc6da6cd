#include "game/art/pl-metatiles.h"
#include "game/art/pl-tiles.h"
#include "game/layout/pl-rule-symbols.h"
#include "game/model/pl-areas.h"
#include "game/parts/pl-keys.h"
#include "play/pl-resume.h"
#include "play/pl-steering.h"
#include "support/test-run.h"
#include "support/test-support.h"

#define FLOOR_ROW 11
#define RUN (PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B)
#define START_COLUMN 70
#define PLAYERS_COLOUR (PL_NES_PALETTE_ADDRESS + 0x11)
#define END_OF_NAME_ROW (PL_NES_NAMETABLE_ADDRESS + 3 * 32)

static PlArea *edit(PlGame *game)
{
    return pl_game_edit_area(game, test_game_place(game, "1-1").area);
}

static PlRun *start(const PlGame *game)
{
    PlRun *run = test_run_start(
        game, "1-1",
        (PlStartOptions){ .from = PL_START_COLUMN, .column = START_COLUMN, .power = PL_POWER_BIG });

    test_run_hold(run, 0, 10);
    return run;
}

static void resume(PlRun *run, const PlGame *game, PlResumeResult expected)
{
    g_autoptr(GError) error = NULL;
    PlPlayer before = pl_run_get_player(run);
    PlResumeResult result = pl_resume(run, game, &error);
    PlPlayer after = pl_run_get_player(run);

    g_assert_no_error(error);
    g_assert_cmpint(result, ==, expected);
    g_assert_cmpint(after.x, ==, before.x);
    g_assert_cmpint(after.y, ==, before.y);
    g_assert_cmpint(after.screen_x, ==, before.screen_x);
    g_assert_cmpuint(after.area, ==, before.area);
}

static void test_platform_under_a_jump(PlGame *game)
{
    test_run_clear_first_level(game);

    g_autoptr(PlRun) run = start(game);
    test_run_hold(run, PL_NES_BUTTON_A, 25);
    resume(run, game, PL_RESUME_UNCHANGED);
    test_run_add_object(edit(game), PL_OBJECT_SOLID_ROW, START_COLUMN - 2, 9, 5);
    test_run_add_object(edit(game), PL_OBJECT_COIN_ROW, START_COLUMN + 4, 2, 2);
    resume(run, game, PL_RESUME_PATCHED);

    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    test_run_hold(run, 0, 60);
    g_assert_cmpint(pl_run_get_player(run).y, ==, 9 * PL_RUN_CELL);
}

static void test_play_so_far_is_kept(PlGame *game)
{
    PlArea *area = test_run_clear_first_level(game);

    test_run_add_object(area, PL_OBJECT_BRICK_ROW, START_COLUMN - 1, 7, 3);
    test_run_add_enemy(area, PL_ENEMY_GOOMBA, START_COLUMN + 9, FLOOR_ROW);

    g_autoptr(PlRun) run = start(game);
    test_run_hold(run, PL_NES_BUTTON_A, 60);
    int walker_x = test_run_find_enemy(run, PL_ENEMY_GOOMBA);

    test_run_add_object(edit(game), PL_OBJECT_COIN_ROW, 3, 3,
                        1); /* which moves every later record */
    test_run_add_enemy(edit(game), PL_ENEMY_GREEN_KOOPA, START_COLUMN + 18, FLOOR_ROW);
    resume(run, game, PL_RESUME_PATCHED);
    g_assert_cmphex(pl_run_get_cell(run, START_COLUMN, 7), ==, 0);
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 1);
    g_assert_cmpint(test_run_find_enemy(run, PL_ENEMY_GOOMBA), ==, walker_x);

    run->invincible = TRUE;
    test_run_hold(run, RUN, 90);
    g_assert_cmpint(
        ABS(test_run_find_enemy(run, PL_ENEMY_GREEN_KOOPA) - (START_COLUMN + 17) * PL_RUN_CELL), <=,
        2 * PL_RUN_CELL);
}

static void test_enemy_in_view(PlGame *game)
{
    test_run_clear_first_level(game);

    g_autoptr(PlRun) run = start(game);
    test_run_hold(run, 0, 100);
    guint8 seconds = pl_run_get_at(run, PL_SYMBOL_TIMER_DIGITS, 2);

    PlId enemy = test_run_add_enemy(edit(game), PL_ENEMY_GOOMBA, START_COLUMN + 6, FLOOR_ROW);
    resume(run, game, PL_RESUME_REENTERED);
    g_assert_cmpint(
        ABS(test_run_find_enemy(run, PL_ENEMY_GOOMBA) - (START_COLUMN + 6) * PL_RUN_CELL), <=, 1);
    g_assert_cmpuint(pl_run_get_at(run, PL_SYMBOL_TIMER_DIGITS, 2), ==, seconds);
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_PLAYER_POWER), ==, PL_POWER_BIG);

    pl_area_remove(edit(game), enemy);
    resume(run, game, PL_RESUME_REENTERED);
    g_assert_cmpint(test_run_find_enemy(run, PL_ENEMY_GOOMBA), ==, -1);
}

static void test_spring_and_type(PlGame *game)
{
    PlId id = test_run_clear_first_level(game)->id;
    g_autoptr(PlRun) run = start(game);

    test_run_add_object(edit(game), PL_OBJECT_SPRING, START_COLUMN + 4, 9, 1);
    resume(run, game, PL_RESUME_REENTERED);
    g_assert_cmpint(test_run_find_enemy(run, PL_ENEMY_SPRING), ==,
                    (START_COLUMN + 4) * PL_RUN_CELL);

    g_assert_true(pl_game_set_area_type(game, id, PL_AREA_CASTLE, NULL));
    resume(run, game, PL_RESUME_REENTERED);
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_AREA_TYPE), ==, PL_AREA_CASTLE);
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
}

/* At any moment of the game's building, in view, in its buffers, or ahead. */
static void test_random_edits_at_a_run(PlGame *game)
{
    static const PlObjectKind kinds[] = { PL_OBJECT_BRICK_ROW, PL_OBJECT_COIN_ROW,
                                          PL_OBJECT_SOLID_ROW, PL_OBJECT_LEDGE };
    g_autoptr(GRand) rand = test_rand_new();
    guint n_patched = 0;

    test_run_clear_first_level(game)->header.style = PL_STYLE_MUSHROOMS;

    g_autoptr(PlRun) run = start(game);
    for (guint i = 0; i < 120; i++) {
        PlArea *area = edit(game);
        int column = pl_run_get_player(run).screen_x / PL_RUN_CELL + g_rand_int_range(rand, -4, 28);
        PlObjectKind kind = kinds[g_rand_int_range(rand, 0, G_N_ELEMENTS(kinds))];
        int row = g_rand_int_range(rand, 0, 7);

        if (area->objects->len > 12)
            pl_area_remove(area, pl_area_object(area, g_rand_int_range(rand, 0, 12))->id);
        test_run_add_object(area, kind, column, row, g_rand_int_range(rand, 1, 9));

        PlResumeResult result = pl_resume(run, game, NULL);
        g_assert_cmpint(result, !=, PL_RESUME_FAILED);
        n_patched += result == PL_RESUME_PATCHED;
        test_run_hold(run, RUN, g_rand_int_range(rand, 1, 30));
        g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    }
    g_assert_cmpuint(n_patched, >, 60);
    g_assert_cmpint(pl_run_get_player(run).x, >, 250 * PL_RUN_CELL);
}

static void test_title_screen(PlGame *game)
{
    g_autoptr(PlRun) run =
        test_run_start(game, "1-1", (PlStartOptions){ .from = PL_START_POWER_ON });

    test_run_hold(run, 0, 60);
    test_run_clear_first_level(game);
    g_assert_cmpint(pl_resume(run, game, NULL), ==, PL_RESUME_RESTARTED);
    g_assert_cmpuint(pl_nes_get_frame_count(run->nes), ==, 0);
}

static void test_new_tiles(PlGame *game)
{
    test_run_clear_first_level(game);

    g_autoptr(PlRun) run = start(game);
    g_autoptr(GBytes) image = g_bytes_ref(pl_rom_get_bytes(run->rom));
    const guint8 *tile = pl_rom_find_section(run->rom, PL_ROM_SECTION_CHR)->data;
    gsize size;
    const guint8 *old = g_bytes_get_data(image, &size);
    guint8 *bytes = g_memdup2(old, size);

    bytes[tile - old] ^= 0xFF;

    guint8 expected = bytes[tile - old];
    g_autoptr(GBytes) painted = g_bytes_new_take(bytes, size);
    g_autoptr(PlGame) other = test_game_from_bytes(painted);

    g_assert_cmpint(pl_resume(run, other, NULL), !=, PL_RESUME_FAILED);
    g_assert_cmphex(pl_nes_peek_video(run->nes, 0), ==, expected);
}

static void restyle(PlGame *game)
{
    g_autofree char *dirt = pl_metatile_get_key(pl_game_get_catalogue(game)->metatiles->dirt);
    g_autoptr(GError) error = NULL;
    const PlAssignment changes[] = {
        { "colour.sky.overworld", "0x24" },
        { "colour.player-1.1", "0x2A" },
        { "text.player-1", "PLUMB" },
        { dirt, "0x30 0x31 0x32 0x33" },
    };

    pl_game_assign(game, changes, G_N_ELEMENTS(changes), &error);
    g_assert_no_error(error);
}

static void assert_same_pictures(PlRun *run, PlRun *expected)
{
    g_autofree PlNesPicture *pictures = g_new0(PlNesPicture, 2);

    pl_run_frame(run, &pictures[0], NULL);
    pl_run_frame(expected, &pictures[1], NULL);
    for (guint y = 0; y < PL_NES_HEIGHT; y++) {
        if (memcmp(pictures[0].pixels[y], pictures[1].pixels[y], PL_NES_WIDTH) != 0)
            g_test_fail_printf("Line %u differs", y);
    }
}

/* The game goes on as if it had always looked so: with its broken brick, its score and its enemy.
 */
static void test_new_look(PlGame *game)
{
    PlArea *area = test_run_clear_first_level(game);

    test_run_add_object(area, PL_OBJECT_BRICK_ROW, START_COLUMN - 1, 7, 3);
    test_run_add_enemy(area, PL_ENEMY_GOOMBA, START_COLUMN + 9, FLOOR_ROW);

    g_autoptr(PlRun) run = start(game);
    test_run_hold(run, PL_NES_BUTTON_A, 60);
    restyle(game);
    g_assert_true(pl_game_set_tiles(
        game, PL_USUAL_TILES, &(PlTileChange){ PL_FIRST_BACKGROUND_TILE + 0x32, { 0x5A, 0xA5 } }, 1,
        NULL));
    resume(run, game, PL_RESUME_PATCHED);

    g_autoptr(PlRun) expected = start(game);
    test_run_hold(expected, PL_NES_BUTTON_A, 60);
    for (guint i = 0; i < 3; i++) {
        assert_same_pictures(run, expected);
        test_run_hold(run, PL_NES_BUTTON_A, 20);
        test_run_hold(expected, PL_NES_BUTTON_A, 20);
    }
}

static void test_new_look_on_the_title(PlGame *game)
{
    const PlStartOptions power_on = { .from = PL_START_POWER_ON };
    g_autoptr(PlRun) run = test_run_start(game, "1-1", power_on);

    test_run_hold(run, 0, 200);
    restyle(game);
    g_assert_true(pl_game_set(game, "title.row-11", "________NEW", NULL));
    g_assert_cmpint(pl_resume(run, game, NULL), ==, PL_RESUME_PATCHED);

    g_autoptr(PlRun) expected = test_run_start(game, "1-1", power_on);
    test_run_hold(expected, 0, 200);
    assert_same_pictures(run, expected);
}

static guint8 peek_players_colour(const PlRun *run)
{
    return pl_nes_peek_video(run->nes, PLAYERS_COLOUR);
}

static PlRun *switch_on(const PlGame *game)
{
    PlRun *run = test_run_start(game, "1-1", (PlStartOptions){ .from = PL_START_POWER_ON });

    g_assert_true(pl_run_until(run, pl_run_is_at_title));
    return run;
}

static void test_new_look_in_the_titles_demo(PlGame *game)
{
    g_autoptr(PlRun) run = switch_on(game);

    for (guint i = 0; pl_run_get_player(run).screen_x < PL_RUN_PAGE; i++) {
        g_assert_cmpuint(i, <, 2000);
        test_run_hold(run, 0, 1);
    }
    restyle(game);
    resume(run, game, PL_RESUME_PATCHED);
    g_assert_cmphex(peek_players_colour(run), ==, 0x2A);
}

static void test_new_look_after_a_castle(PlGame *game)
{
    PlArea *area = test_run_clear_first_level(game);

    test_run_add_object(area, PL_OBJECT_AXE, START_COLUMN + 2, 6, 1);
    test_run_add_object(area, PL_OBJECT_SOLID_ROW, START_COLUMN - 2, 6, 4);

    g_autoptr(PlRun) run = test_run_start(
        game, "1-1",
        (PlStartOptions){ .from = PL_START_COLUMN, .column = START_COLUMN, .has_row = TRUE });
    for (guint i = 0; pl_run_get(run, PL_SYMBOL_MODE) != PL_MODE_VICTORY; i++) {
        g_assert_cmpuint(i, <, 200);
        test_run_hold(run, PL_NES_BUTTON_RIGHT, 1);
    }
    restyle(game);
    resume(run, game, PL_RESUME_PATCHED);
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_MODE), ==, PL_MODE_VICTORY);
    g_assert_cmphex(peek_players_colour(run), ==, 0x2A);
}

/* Select chooses him, or in the first game two players, of whom he is the second to try. */
static PlRun *start_second_player(const PlGame *game)
{
    static const guint8 presses[] = { 0, PL_NES_BUTTON_SELECT, 0, PL_NES_BUTTON_START };
    PlRun *run = switch_on(game);

    for (gsize i = 0; i < G_N_ELEMENTS(presses); i++)
        test_run_hold(run, presses[i], 30);
    test_run_hold(run, 0, 300);
    if (pl_run_get(run, PL_SYMBOL_TWO_PLAYERS)) {
        pl_run_set(run, PL_SYMBOL_PLAYER_Y_HIGH, PL_Y_BELOW_SCREEN);
        test_run_hold(run, 0, 700);
    }
    g_assert_true(pl_run_is_in_area(run));
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_CHOSEN_PLAYER), !=, 0);
    return run;
}

static void test_new_look_of_the_second_player(PlGame *game)
{
    g_autoptr(PlRun) run = start_second_player(game);

    restyle(game);
    g_assert_true(pl_game_set(game, "colour.player-2.1", "0x14", NULL));
    if (pl_game_get_layout(game)->catalogue != PL_CATALOGUE_PLUMB_BOB)
        g_assert_true(pl_game_set(game, "text.player-2", "BOBBY", NULL));
    resume(run, game, PL_RESUME_PATCHED);

    g_autoptr(PlRun) expected = start_second_player(game);
    g_assert_cmphex(peek_players_colour(run), ==, 0x14);
    for (guint address = PL_NES_NAMETABLE_ADDRESS; address < END_OF_NAME_ROW; address++)
        g_assert_cmphex(pl_nes_peek_video(run->nes, address), ==,
                        pl_nes_peek_video(expected->nes, address));
}

static void test_unplayable_edit(PlGame *game)
{
    test_run_clear_first_level(game);

    g_autoptr(PlRun) run = start(game);
    g_autoptr(GError) error = NULL;
    PlArea *area = edit(game);

    for (int column = 0; column < 200; column++)
        test_run_add_object(area, PL_OBJECT_COIN_ROW, column, 3, 1);
    g_assert_cmpint(pl_resume(run, game, &error), ==, PL_RESUME_FAILED);
    g_assert_nonnull(error);
    test_run_hold(run, RUN, 100);
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/resume/platform-under-a-jump", test_platform_under_a_jump);
    test_add_for_all("/resume/play-so-far-is-kept", test_play_so_far_is_kept);
    test_add_for_all("/resume/enemy-in-view", test_enemy_in_view);
    test_add_for_all("/resume/spring-and-type", test_spring_and_type);
    test_add_for_all("/resume/random-edits-at-a-run", test_random_edits_at_a_run);
    test_add_for_all("/resume/title-screen", test_title_screen);
    test_add_for_all("/resume/new-tiles", test_new_tiles);
    test_add_for_all("/resume/new-look", test_new_look);
    test_add_for_all("/resume/new-look-on-the-title", test_new_look_on_the_title);
    test_add_for_all("/resume/new-look-in-the-titles-demo", test_new_look_in_the_titles_demo);
    test_add_for("/resume/new-look-after-a-castle", "smb", test_smb_game,
                 test_new_look_after_a_castle);
    test_add_for_sequels("/resume/new-look-after-a-castle", test_new_look_after_a_castle);
    test_add_for_all("/resume/new-look-of-the-second-player", test_new_look_of_the_second_player);
    test_add_for_all("/resume/unplayable-edit", test_unplayable_edit);
    return g_test_run();
}
