/* Edits of levels, areas, links, mazes and room: each can be undone, saved, and played. */
#include "edit/check/pl-checker.h"
#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-route-commands.h"
#include "edit/commands/pl-world-commands.h"
#include "edit/views/pl-outline.h"
#include "game/build/pl-tidy.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-routes.h"
#include "game/model/pl-worlds.h"
#include "game/storage/pl-space.h"
#include "support/test-editor.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "support/test-run.h"

#define PATIENCE 4000 /* frames */
#define FLOOR_ROW 11

static const PlGame *game_of(TestEditor *editor)
{
    return pl_document_get_game(editor->document);
}

static PlId area_of(TestEditor *editor, const char *name)
{
    return test_game_place(game_of(editor), name).area;
}

static PlId shown_area(TestEditor *editor)
{
    return pl_document_get_place(editor->document)->area;
}

static TestEditor *edit_expanded(const PlGame *game)
{
    TestEditor *editor = test_editor_new_for_game(pl_game_copy(game));

    g_assert_true(pl_command_expand(editor->document, NULL));
    return editor;
}

/* Asserts that the game saves without errors, and that so many steps lead back to @original. */
static void finish(TestEditor *editor, const PlGame *original, guint n_steps)
{
    g_autoptr(PlGame) saved = test_game_reopen(game_of(editor));
    g_autoptr(GArray) problems = pl_game_check(saved);

    g_assert_cmpuint(pl_problems_count_errors(problems), ==, 0);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, n_steps);
    for (guint i = 0; i < n_steps; i++)
        pl_document_undo(editor->document);
    g_assert_true(pl_game_equal(game_of(editor), original));
}

/* Returns: (transfer full): every route by the ids of its areas, which no pointer changes */
static char *spell_routes(const PlGame *game)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        g_assert_cmphex(route->pointer & PL_POINTER_MASK, ==,
                        pl_game_get_pointer(game, route->area));
        g_string_append_printf(text, "%u-%u:%u/%u ", route->world, route->level, route->area,
                               route->page);
    }
    return g_string_free(text, FALSE);
}

static void test_change_type(PlGame *game)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(pl_game_copy(game));
    g_autofree char *before = spell_routes(game);

    g_assert_true(pl_command_set_area_type(editor->document, PL_AREA_CASTLE, NULL));

    g_autofree char *after = spell_routes(game_of(editor));
    g_autoptr(PlRun) run = test_run_start(game_of(editor), "1-1", (PlStartOptions){ 0 });
    g_assert_cmpstr(after, ==, before);
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_AREA_TYPE), ==, PL_AREA_CASTLE);
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    finish(editor, game, 1);
}

static void test_reorder(PlGame *game)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(pl_game_copy(game));
    PlId first = area_of(editor, "2-1");
    guint halfway = pl_game_get_halfway(game, 1, 0);
    guint n_routes = 0;

    g_assert_true(pl_command_move_level(editor->document, (PlStagePosition){ 1, 0 }, -1, NULL));
    g_assert_cmpuint(area_of(editor, "1-5"), ==, first);
    g_assert_cmpuint(shown_area(editor), ==, first);
    g_assert_cmpuint(area_of(editor, "2-1"), ==, test_game_place(game, "2-2").area);
    g_assert_cmpuint(pl_game_get_halfway(game_of(editor), 1, 0), ==,
                     pl_game_get_halfway(game, 1, 1));
    pl_document_undo(editor->document);

    g_assert_true(pl_command_move_level(editor->document, (PlStagePosition){ 1, 0 }, 1, NULL));
    g_assert_true(pl_command_move_level(editor->document, (PlStagePosition){ 1, 1 }, 1, NULL));

    g_autoptr(GArray) routes = pl_game_list_routes(game_of(editor));
    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (route->area == first && route->kind == PL_ROUTE_START) {
            g_assert_cmpuint(route->stage, ==, 2);
            g_assert_cmpuint(pl_game_get_halfway(game_of(editor), 1, route->level), ==, halfway);
            n_routes++;
        }
    }
    g_assert_cmpuint(n_routes, ==, 1);
    finish(editor, game, 2);
}

static void test_areas(PlGame *game)
{
    g_autoptr(TestEditor) editor = edit_expanded(game);
    g_autoptr(GError) error = NULL;
    PlId first = shown_area(editor);

    g_assert_false(pl_command_delete_area(editor->document, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_IN_USE);
    g_assert_true(pl_command_duplicate_area(editor->document, NULL));
    g_assert_cmpint(pl_document_get_place(editor->document)->role, ==, PL_PLACE_UNUSED);
    g_assert_true(
        pl_area_equal(pl_document_get_area(editor->document), pl_game_get_area(game, first)));

    pl_command_set_level_area(editor->document, (PlStagePosition){ 0 }, shown_area(editor));
    g_assert_cmpuint(area_of(editor, "1-1"), !=, first);
    g_assert_true(pl_command_new_area(editor->document, PL_AREA_WATER, NULL));
    g_assert_cmpuint(pl_game_get_n_areas(game_of(editor)), ==, pl_game_get_n_areas(game) + 2);
    g_assert_true(pl_command_delete_area(editor->document, NULL));
    g_assert_cmpuint(pl_game_get_n_areas(game_of(editor)), ==, pl_game_get_n_areas(game) + 1);
    finish(editor, game, 5);
}

static void test_own_copy(PlGame *game)
{
    g_autoptr(TestEditor) editor = edit_expanded(game);
    PlId shared = area_of(editor, "1-4");

    test_editor_go_to(editor, "1-4");

    g_autofree char *sharers =
        pl_outline_list_sharers(game_of(editor), pl_document_get_place(editor->document));
    g_assert_nonnull(sharers);
    g_assert_true(pl_command_unshare_area(editor->document, NULL));
    g_assert_cmpuint(area_of(editor, sharers), ==, shared);
    g_assert_cmpuint(area_of(editor, "1-4"), !=, shared);
    g_assert_null(
        pl_outline_list_sharers(game_of(editor), pl_document_get_place(editor->document)));
    finish(editor, game, 2);
}

static void test_world_settings(PlGame *game)
{
    /* World 1 is made the last, so no warp may stay that leads past it. */
    memset(pl_game_edit_worlds(game)->warps, 1, pl_game_count_warps(game));
    pl_game_edit_worlds(game)->warps[1] = 2;

    g_autoptr(TestEditor) editor = test_editor_new_for_game(pl_game_copy(game));

    pl_halfway_set(editor->document, 2);
    pl_exit_set_warp(editor->document,
                     pl_warp_zone_find_pipe(&(PlWarpZone){ .n_pipes = PL_MAX_WARP_PIPES }, 7), 1);
    pl_command_set_coin_quota(editor->document, 1, 7);
    pl_command_set_last_world(editor->document, 0);
    g_assert_true(pl_command_remove_level(editor->document, (PlStagePosition){ 1, 0 }, NULL));
    g_assert_cmpuint(pl_document_get_place(editor->document)->world, ==, 1);
    test_editor_go_to(editor, "1-1");

    g_autoptr(PlGame) saved = test_game_reopen(game_of(editor));
    const PlWorlds *worlds = pl_game_get_worlds(saved);
    g_autoptr(PlRun) run = test_run_start(saved, "1-1", (PlStartOptions){ PL_START_HALFWAY });
    g_assert_cmpint(pl_halfway_get(editor->document), ==, 2);
    g_assert_cmpint(pl_run_get_player(run).screen_x / PL_NES_WIDTH, ==, 2);
    g_assert_cmpuint(worlds->warps[1], ==, 1);
    g_assert_cmpuint(worlds->worlds[1].coin_quota, ==, 7);
    g_assert_cmpuint(worlds->last_world, ==, 0);
    g_assert_cmpuint(worlds->worlds[1].n_stages, ==,
                     pl_game_get_worlds(game)->worlds[1].n_stages - 1);
    finish(editor, game, 5);
}

static void test_map(void)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_demo_game());
    g_autoptr(PlWorldMap) before = pl_world_map_new(game_of(editor), 0);
    PlArea *area = pl_document_begin_area_edit(editor->document, "Block");
    guint n_unreachable = 0;

    for (guint i = area->objects->len; i-- > 0;) {
        if (pl_area_object(area, i)->kind == PL_OBJECT_BRICK_VINE)
            g_array_remove_index(area->objects, i);
    }
    pl_document_commit(editor->document);

    g_autoptr(PlWorldMap) after = pl_world_map_new(game_of(editor), 0);
    g_assert_cmpuint(after->nodes->len, ==, before->nodes->len);
    for (guint i = 0; i < after->nodes->len; i++) {
        const PlMapNode *node = pl_world_map_node(after, i);

        g_assert_true(pl_world_map_node(before, i)->is_reachable);
        n_unreachable += !node->is_reachable;
        g_assert_true(node->is_reachable ==
                      (pl_game_get_area(game_of(editor), node->place.area) !=
                       pl_game_get_area(game_of(editor), area_of(editor, "0x21"))));
    }
    g_assert_cmpuint(n_unreachable, ==, 1);
}

static GArray *tidy_now(TestEditor *editor)
{
    GArray *tidyings = pl_game_tidy(pl_document_begin_edit(editor->document, "Tidy"), NULL);

    pl_document_commit(editor->document);
    return tidyings;
}

static void test_tidy(PlGame *game)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(pl_game_copy(game));
    g_autoptr(GArray) first = tidy_now(editor);
    gssize space = pl_game_get_free_space(game_of(editor));
    PlId hidden = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 1, 1, 2);
    PlId cover = test_editor_add_object(editor, PL_OBJECT_SOLID_ROW, 1, 1, 3);
    g_autoptr(GArray) second = tidy_now(editor);

    g_test_message("Tidy won %zd bytes", space - pl_game_get_free_space(game));
    g_assert_cmpuint(second->len, ==, 1);
    g_assert_cmpuint(g_array_index(second, PlTidying, 0).n_objects, ==, 1);
    g_assert_null(test_editor_object(editor, hidden));
    g_assert_nonnull(test_editor_object(editor, cover));
    g_assert_cmpint(pl_game_get_free_space(game_of(editor)), ==, space - PL_RECORD_SIZE);
    finish(editor, game, 3 + (first->len > 0));
}

/* Building a world and playing it through */

static void link_to(TestEditor *editor, PlId exit_object, PlId target, guint page)
{
    pl_document_set_selection(editor->document, &exit_object, 1);
    pl_exit_link(editor->workspace, target, page, TRUE);
    g_assert_cmpuint(
        pl_exit_get_link(editor->document, test_editor_object(editor, exit_object))->link.target,
        ==, target);
}

static void add_castle_ending(TestEditor *editor, int column)
{
    test_editor_add_object(editor, PL_OBJECT_CASTLE_BRIDGE, column,
                           pl_object_info(PL_OBJECT_CASTLE_BRIDGE)->min_row, 1);
    test_editor_add_object(editor, PL_OBJECT_AXE, column + 13,
                           pl_object_info(PL_OBJECT_AXE)->min_row, 1);
    test_editor_add_enemy(editor, PL_ENEMY_TOAD, column + 25, FLOOR_ROW);
}

typedef guint8 (*Driver)(const PlPlayer *player, guint frame);

static guint8 walk(const PlPlayer *player, guint frame)
{
    return PL_NES_BUTTON_RIGHT;
}

static guint8 hop(const PlPlayer *player, guint frame)
{
    return PL_NES_BUTTON_RIGHT | (frame % 48 < 36 ? PL_NES_BUTTON_A : 0);
}

/* Drives until the player is in control in @area, at @column or further. Returns: how often a maze
 * sent him back */
static guint drive(PlRun *run, Driver driver, PlId area, int column)
{
    PlPlayer player = pl_run_get_player(run);
    guint n_loops = 0;

    for (guint frame = 0; player.status != PL_PLAYER_IN_CONTROL || player.area != area ||
                          player.x < column * PL_RUN_CELL;
         frame++) {
        PlPlayer before = player;

        test_run_hold(run, driver(&player, frame), 1);
        player = pl_run_get_player(run);
        if (before.status == PL_PLAYER_IN_CONTROL && player.status == before.status &&
            player.x < before.x - PL_NES_WIDTH)
            return ++n_loops;
        g_assert_cmpuint(frame, <, PATIENCE);
    }
    return n_loops;
}

#define SIDE_PIPE_COLUMN 22
#define RETURN_PAGE 2
#define MAZE_PAGE 6
#define MAZE_END 128

static void test_new_world(PlGame *game)
{
    g_autoptr(TestEditor) editor = edit_expanded(game);
    guint world = pl_game_get_n_worlds(game) < PL_LINK_WORLDS ? pl_game_get_n_worlds(game) : 1;
    guint n_old =
        world < pl_game_get_n_worlds(game) ? pl_game_get_worlds(game)->worlds[world].n_stages : 0;
    g_autofree char *first_name = g_strdup_printf("%u-1", world + 1);

    g_assert_true(pl_command_new_area(editor->document, PL_AREA_UNDERGROUND, NULL));
    PlId room = shown_area(editor);
    PlId way_back = test_editor_add_object(editor, PL_OBJECT_EXIT_PIPE, 12, 9, 1);

    g_assert_true(pl_command_new_level(editor->document, PL_AREA_OVERWORLD,
                                       (PlStagePosition){ world, 0 }, NULL));
    PlId level = shown_area(editor);
    test_editor_add_object(editor, PL_OBJECT_PIPE, RETURN_PAGE * PL_PAGE_COLUMNS + 3, 9, 2);
    link_to(editor, test_editor_add_object(editor, PL_OBJECT_EXIT_PIPE, SIDE_PIPE_COLUMN, 9, 1),
            room, 0);
    g_assert_true(pl_exit_follow(editor->workspace, pl_exit_get_selected(editor->document)));
    link_to(editor, way_back, level, RETURN_PAGE);

    g_assert_true(pl_command_new_area(editor->document, PL_AREA_CASTLE, NULL));
    PlId castle = shown_area(editor);
    g_assert_true(
        pl_command_add_level(editor->document, (PlStagePosition){ world, 1 }, castle, NULL));
    for (guint i = 0; i < n_old; i++)
        g_assert_true(
            pl_command_remove_level(editor->document, (PlStagePosition){ world, 2 }, NULL));
    add_castle_ending(editor, MAZE_END);
    test_editor_add_object(editor, PL_OBJECT_COIN_ROW,
                           (MAZE_PAGE - PL_LOOP_PAGES) * PL_PAGE_COLUMNS, 6, 2);
    pl_maze_check_set(editor->workspace, PL_NO_ID, MAZE_PAGE, PL_ROWS);

    g_autoptr(PlGame) endless = test_game_reopen(game_of(editor));
    g_autoptr(PlRun) run = test_run_start(endless, first_name, (PlStartOptions){ 0 });
    PlId saved_room = pl_game_find_pointer(endless, pl_game_get_pointer(game_of(editor), room));
    PlId saved_level = pl_game_find_pointer(endless, pl_game_get_pointer(game_of(editor), level));
    PlId saved_castle = pl_game_find_pointer(endless, pl_game_get_pointer(game_of(editor), castle));
    drive(run, walk, saved_room, 0);
    drive(run, walk, saved_level, RETURN_PAGE * PL_PAGE_COLUMNS);
    drive(run, hop, saved_castle, 0);
    g_assert_cmpuint(drive(run, walk, saved_castle, MAZE_END), ==, 1);
    g_assert_cmpuint(drive(run, walk, saved_castle, MAZE_END), ==, 1);

    /* With the check on the floor, the same walk passes, and the axe ends the world. */
    pl_maze_check_set(editor->workspace,
                      pl_area_loop(pl_document_get_area(editor->document), 0)->id, MAZE_PAGE,
                      FLOOR_ROW);

    g_autoptr(PlGame) solved = test_game_reopen(game_of(editor));
    g_autoptr(PlRun) again = test_run_start(solved, first_name, (PlStartOptions){ 0 });
    drive(again, walk, saved_level, RETURN_PAGE * PL_PAGE_COLUMNS);
    drive(again, hop, saved_castle, 0);
    g_assert_cmpuint(drive(again, walk, saved_castle, MAZE_END - 4), ==, 0);
    for (guint frame = 0; pl_run_get_player(again).status == PL_PLAYER_IN_CONTROL; frame++) {
        PlPlayer player = pl_run_get_player(again);

        test_run_hold(
            again,
            player.x < (MAZE_END + 13) * PL_RUN_CELL ? hop(&player, frame) : PL_NES_BUTTON_LEFT, 1);
        g_assert_cmpuint(frame, <, PATIENCE);
    }
    g_assert_cmpint(pl_run_get_player(again).status, !=, PL_PLAYER_DEAD);
    finish(editor, game, test_editor_count_steps(editor));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/worlds/change-type", test_change_type);
    test_add_for_games("/worlds/reorder", test_reorder);
    test_add_for_games("/worlds/areas", test_areas);
    test_add_for_games("/worlds/own-copy", test_own_copy);
    test_add_for_games("/worlds/settings", test_world_settings);
    g_test_add_func("/worlds/map", test_map);
    test_add_for_games("/worlds/tidy", test_tidy);
    test_add_for_games("/worlds/new-world", test_new_world);
    return g_test_run();
}
