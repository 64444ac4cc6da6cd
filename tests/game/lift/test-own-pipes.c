/* Links and plants that are a pipe's own, played on an expanded ROM. */
#include "game/io/pl-gain.h"
#include "game/layout/pl-rule-symbols.h"
#include "game/model/pl-routes.h"
#include "game/parts/pl-keys.h"
#include "level/model/pl-links.h"
#include "level/model/pl-plants.h"
#include "nes/pl-opcodes.h"
#include "play/pl-resume.h"
#include "support/test-hack.h"
#include "support/test-player.h"
#include "support/test-wide.h"

#define FLOOR_ROW 11
#define N_TARGETS 4
#define MAX_FRAMES 600
#define LOADING_FRAMES 40
#define JUMP_FRAMES 30

typedef struct {
    PlGame *game;
    PlId area;
    PlLink links[N_TARGETS]; /* the first is in force everywhere */
} Level;

static void level_clear(Level *level)
{
    pl_game_free(level->game);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Level, level_clear)

/* The links lead to pages of 1-3. */
static Level make_level(const PlGame *game)
{
    Level level = { test_game_expand(game), test_game_place(game, "1-1").area };
    PlId target = test_game_place(game, "1-3").area;

    pl_game_clear_area(level.game, target);

    PlArea *area = pl_game_edit_area(level.game, target);
    for (int page = 0; page < N_TARGETS; page++) {
        test_run_add_object(area, PL_OBJECT_USED_BLOCK, (page + 1) * PL_PAGE_COLUMNS, 0, 1);
        level.links[page].page = page + 1;
        pl_game_aim_link(game, &level.links[page], pl_game_get_pointer(game, target));
    }
    area = test_run_clear_first_level(level.game);
    pl_area_link(area, 0, 0, level.links[0]);
    return level;
}

/* With a @target of 0 it gets no link of its own. */
static PlId add_exit(Level *level, PlObjectKind kind, int column, int row, guint target)
{
    PlArea *area = pl_game_edit_area(level->game, level->area);
    PlId id = test_run_add_object(area, kind, column, row, pl_object_info(kind)->min_length);

    pl_area_find_object(area, id)->plant = pl_object_kind_has_plant(kind) ? PL_PLANT_NONE : 0;
    if (target != 0)
        pl_area_link_alone(area, pl_area_find_object(area, id), 0, level->links[target]);
    return id;
}

static PlRun *start_at(const Level *level, int column, int row, PlPower power)
{
    return test_run_start(level->game, "1-1",
                          (PlStartOptions){ PL_START_COLUMN, column, TRUE, row, power });
}

/* Both the game and the editor must have @exit_id lead to @target. */
static void assert_arrives(const Level *level, PlRun *run, guint8 buttons, PlId exit_id,
                           guint target)
{
    const PlArea *area = pl_game_get_area(level->game, level->area);
    const PlEnemy *link =
        pl_game_find_exit_link(level->game, area, pl_area_find_object(area, exit_id), 0);

    g_assert_cmpint(test_player_hold(run, buttons), ==, PL_EVENT_ROOM);
    test_run_hold(run, 0, LOADING_FRAMES);
    g_assert_cmpuint(pl_run_get_player(run).area, ==, level->links[target].target);
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_SCREEN_PAGE), ==, level->links[target].page);
    g_assert_cmpuint(link->link.page, ==, level->links[target].page);
}

/* @offset is in pixels from the middle of the pipe. */
static void assert_pipe_leads(const Level *level, PlId id, int offset, guint target)
{
    const PlObject *pipe = pl_area_find_object(pl_game_get_area(level->game, level->area), id);
    g_autoptr(PlRun) run = start_at(level, pipe->column, pipe->row - 1, PL_POWER_SMALL);

    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0,
                        pipe->column * PL_RUN_CELL + PL_RUN_CELL / 2 + offset);
    assert_arrives(level, run, PL_NES_BUTTON_DOWN, id, target);
}

static void test_near_pipes(PlGame *game)
{
    g_auto(Level) level = make_level(game);
    PlId left = add_exit(&level, PL_OBJECT_ENTERABLE_PIPE, 31, 9, 1);
    PlId right = add_exit(&level, PL_OBJECT_ENTERABLE_PIPE, 33, 9, 2);
    PlId upper = add_exit(&level, PL_OBJECT_ENTERABLE_PIPE, 33, 4, 3);
    PlId usual = add_exit(&level, PL_OBJECT_ENTERABLE_PIPE, 35, 9, 0);

    assert_pipe_leads(&level, left, 4, 1);
    assert_pipe_leads(&level, right, -4, 2);
    assert_pipe_leads(&level, upper, 0, 3);
    assert_pipe_leads(&level, usual, -4, 0);
}

static void test_other_world(PlGame *game)
{
    g_auto(Level) level = make_level(game);
    PlId pipe = add_exit(&level, PL_OBJECT_ENTERABLE_PIPE, 8, 9, 0);
    PlArea *area = pl_game_edit_area(level.game, level.area);

    pl_area_link_alone(area, pl_area_find_object(area, pipe), 1, level.links[1]);
    assert_pipe_leads(&level, pipe, 0, 0);
}

static void test_linked_during_play(PlGame *game)
{
    g_auto(Level) level = make_level(game);
    PlId pipe = add_exit(&level, PL_OBJECT_ENTERABLE_PIPE, 8, 9, 0);
    g_autoptr(PlRun) run = start_at(&level, 8, 8, PL_POWER_SMALL);
    PlArea *area = pl_game_edit_area(level.game, level.area);

    pl_area_link_alone(area, pl_area_find_object(area, pipe), 0, level.links[1]);
    g_assert_cmpint(pl_resume(run, level.game, NULL), !=, PL_RESUME_FAILED);
    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, 8 * PL_RUN_CELL + PL_RUN_CELL / 2);
    assert_arrives(&level, run, PL_NES_BUTTON_DOWN, pipe, 1);
}

static void assert_side_pipes_lead(const PlGame *game, PlObjectKind kind, PlAreaType type)
{
    g_auto(Level) level = make_level(game);

    g_assert_true(pl_game_set_area_type(level.game, level.area, type, NULL));
    for (guint i = 0; i < N_TARGETS; i++)
        pl_game_aim_link(level.game, &level.links[i],
                         pl_game_get_pointer(level.game, level.links[i].target));

    PlId lower = add_exit(&level, kind, 32, FLOOR_ROW - 2, 1);
    PlId upper = kind == PL_OBJECT_INTRO_PIPE ? PL_NO_ID : add_exit(&level, kind, 32, 3, 2);
    test_run_add_object(pl_game_edit_area(level.game, level.area), PL_OBJECT_SOLID_ROW, 27, 5, 5);
    for (PlPower power = PL_POWER_SMALL; power <= PL_POWER_BIG; power++) {
        g_autoptr(PlRun) below = start_at(&level, 28, FLOOR_ROW - 1, power);
        g_autoptr(PlRun) above = start_at(&level, 28, 4, power);

        assert_arrives(&level, below, PL_NES_BUTTON_RIGHT, lower, 1);
        if (upper != PL_NO_ID)
            assert_arrives(&level, above, PL_NES_BUTTON_RIGHT, upper, 2);
    }
}

static void test_side_pipes(PlGame *game)
{
    assert_side_pipes_lead(game, PL_OBJECT_EXIT_PIPE, PL_AREA_OVERWORLD);
    assert_side_pipes_lead(game, PL_OBJECT_INTRO_PIPE, PL_AREA_OVERWORLD);
    assert_side_pipes_lead(game, PL_OBJECT_WATER_PIPE, PL_AREA_WATER);
}

/* He hits the brick from the pipe below, and is then put at the vine. */
static void test_vine(PlGame *game)
{
    g_auto(Level) level = make_level(game);
    PlId pipe = add_exit(&level, PL_OBJECT_ENTERABLE_PIPE, 36, 9, 2);
    PlId vine = add_exit(&level, PL_OBJECT_BRICK_VINE, 36, 5, 1);
    g_autoptr(PlRun) run = start_at(&level, 36, 8, PL_POWER_SMALL);

    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, 36 * PL_RUN_CELL);
    test_player_settle(run);
    test_run_hold(run, PL_NES_BUTTON_A, JUMP_FRAMES);
    test_run_hold(run, 0, MAX_FRAMES / 2);
    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, 36 * PL_RUN_CELL - 7);
    pl_run_set(run, PL_SYMBOL_PLAYER_Y, 4 * PL_RUN_CELL);
    assert_arrives(&level, run, PL_NES_BUTTON_UP, vine, 1);
    assert_pipe_leads(&level, pipe, 0, 2);
}

static void test_warp_zone(PlGame *game)
{
    g_auto(Level) level = make_level(game);
    PlId own = add_exit(&level, PL_OBJECT_ENTERABLE_PIPE, 6, 9, 1);

    add_exit(&level, PL_OBJECT_ENTERABLE_PIPE, 10, 9, 0);
    test_run_add_object(pl_game_edit_area(level.game, level.area), PL_OBJECT_WARP_ZONE, 22, 0, 1);
    assert_pipe_leads(&level, own, 0, 1);

    g_autoptr(GArray) routes = pl_game_list_routes(level.game);
    guint n_links = 0;
    for (guint i = 0; i < routes->len; i++)
        n_links += pl_route_at(routes, i)->from_area == level.area;
    g_assert_cmpuint(n_links, ==, 1);

    g_autoptr(PlRun) run = start_at(&level, 10, 8, PL_POWER_SMALL);
    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, 10 * PL_RUN_CELL + PL_RUN_CELL / 2);
    g_assert_cmpint(test_player_hold(run, PL_NES_BUTTON_DOWN), ==, PL_EVENT_WARP);
}

/* Plants */

#define N_PIPES 40
#define PIPE_SPACING 6
#define FIRST_PIPE 8

static void note_plants(const PlRun *run, gboolean seen[N_PIPES])
{
    for (guint slot = 0; slot < PL_ENEMY_SLOTS; slot++) {
        int column = pl_run_get_position(run, PL_SYMBOL_ENEMY_PAGE, slot) / PL_RUN_CELL;

        if (pl_run_get_at(run, PL_SYMBOL_ENEMY_ACTIVE, slot) != 0) {
            g_assert_cmpint((column - FIRST_PIPE) % PIPE_SPACING, ==, 0);
            seen[(column - FIRST_PIPE) / PIPE_SPACING] = TRUE;
        }
    }
}

/* There are so many that the engine leaps over some as it looks for each. */
static void assert_plants(const PlGame *game, const char *name, PlObjectKind kind)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlPlace place = test_game_place(game, name);
    gboolean is_bare = place.level == 0 && pl_game_get_traits(game, place.world).first_pipes_empty;
    gboolean seen[N_PIPES] = { 0 };

    pl_game_clear_area(expanded, place.area);

    PlArea *area = pl_game_edit_area(expanded, place.area);
    area->header = (PlHeader){ .timer = 1, .entrance = 2, .floor = 1 };
    for (int i = 0; i < N_PIPES; i++) {
        test_run_add_object(area, kind, FIRST_PIPE + i * PIPE_SPACING, 2 + i % 2, 2);
        pl_area_object(area, i)->plant = i % PL_N_PLANTS;
    }

    g_autoptr(PlRun) run = test_run_start(expanded, name, (PlStartOptions){ 0 });
    while (pl_run_get_player(run).x < (FIRST_PIPE + N_PIPES * PIPE_SPACING) * PL_RUN_CELL) {
        note_plants(run, seen);
        test_run_hold(run, PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B, JUMP_FRAMES);
        g_assert_cmpint(pl_run_get_player(run).status, ==, PL_PLAYER_IN_CONTROL);
    }
    for (int i = 0; i < N_PIPES; i++)
        g_assert_cmpint(seen[i], ==,
                        pl_object_has_plant(pl_area_object(area, i), area->abilities, is_bare));
    g_assert_false(seen[PL_PLANT_NONE]);
    g_assert_true(seen[PL_PLANT_ALWAYS]);
}

static void test_plants(PlGame *game)
{
    assert_plants(game, "1-1", PL_OBJECT_PIPE);
    assert_plants(game, "1-3", PL_OBJECT_ENTERABLE_PIPE);
}

static void test_hanging_plants(PlGame *game)
{
    assert_plants(game, "5-1", PL_OBJECT_HANGING_PIPE_HIGH);
    assert_plants(game, "A-1", PL_OBJECT_HANGING_PIPE_LOW);
}

static void test_plants_with_rule(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);

    g_assert_true(pl_game_set(expanded, "plants-in-1-1", "yes", NULL));
    g_assert_false(pl_game_get_traits(expanded, 0).first_pipes_empty);
    assert_plants(expanded, "1-1", PL_OBJECT_PIPE);
}

static void test_plants_with_blanked_test(PlGame *game)
{
    const guint branch_size = 2;
    gssize branch = pl_layout_locate_entry(pl_game_get_layout(game), PL_SYMBOL_PLANT_BRANCH, 0);
    g_auto(TestHack) hack = test_hack_begin(game);

    memset(hack.image + branch - PL_JUMP_SIZE, PL_OPCODE_NOP, PL_JUMP_SIZE + branch_size);

    g_autoptr(PlGame) blanked = test_hack_open(&hack);
    g_assert_false(pl_game_get_traits(blanked, 0).first_pipes_empty);
    assert_plants(blanked, "1-1", PL_OBJECT_PIPE);
}

static void test_hacks_are_able(PlGame *game)
{
    if (pl_game_get_promise(game) == 0)
        g_test_skip("it cannot be given the engine");
    else
        g_assert_true(pl_game_needs_expand_for(game, PL_ABILITY_OWN_LINKS | PL_ABILITY_PLANTS));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/own-pipes/near-pipes", test_near_pipes);
    test_add_for_europe("/own-pipes/near-pipes", test_near_pipes);
    test_add_for_all("/own-pipes/other-world", test_other_world);
    test_add_for_games("/own-pipes/linked-during-play", test_linked_during_play);
    test_add_for_all("/own-pipes/side-pipes", test_side_pipes);
    test_add_for_europe("/own-pipes/side-pipes", test_side_pipes);
    test_add_for_all("/own-pipes/vine", test_vine);
    test_add_for_all("/own-pipes/warp-zone", test_warp_zone);
    test_add_for_all("/own-pipes/plants", test_plants);
    test_add_for_europe("/own-pipes/plants", test_plants);
    test_add_for_sequels("/own-pipes/hanging-plants", test_hanging_plants);
    test_add_for_games("/own-pipes/plants-with-rule", test_plants_with_rule);
    test_add_for("/own-pipes/blanked-test", "smb", test_smb_game, test_plants_with_blanked_test);
    test_add_for_hacks("/own-pipes/hacks-are-able", test_hacks_are_able);
    return g_test_run();
}
