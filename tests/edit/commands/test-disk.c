/* A game whose levels are in several files of a disk, on a small disk of our own. */
#include "edit/check/pl-checker.h"
#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-route-commands.h"
#include "edit/commands/pl-world-commands.h"
#include "game/io/pl-edits-file.h"
#include "game/io/pl-glitch.h"
#include "game/io/pl-save.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-exchange.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-routes.h"
#include "game/model/pl-worlds.h"
#include "game/storage/pl-space.h"
#include "support/test-disk-game.h"
#include "support/test-editor.h"
#include "support/test-images.h"
#include "support/test-level.h"
#include "support/test-run.h"

enum {
    MAIN,
    LATER,
    ENDING,
    LETTERS,
    SHARED
};
enum {
    WORLD_1,
    WORLD_2,
    WORLD_3,
    WORLD_A,
    WORLD_B
};

static const struct {
    guint8 pointer;
    const char *name;
} areas[] = {
    { 0x20, "1-1" },
    { 0x21, "2-1" },
    { 0x22, "3-1" },
    { 0x23, "Room $23 of 2-1" },
    { 0x24, "Room $24 of 1-1, 2-1" },
    { 0x25, "Area $25" },
    { 0x26, "Room $26 of 3-1" },
    { 0xA0, "A-1" },
    { 0xA1, "B-1" },
    { 0xA2, "Room $A2 of B-1" },
};

static const PlArea *area_at(const PlGame *game, guint8 pointer)
{
    return pl_game_get_area(game, pl_game_find_pointer(game, pointer));
}

static void add_coins(PlGame *game, guint8 pointer, int count)
{
    PlArea *area = pl_game_edit_area(game, pl_game_find_pointer(game, pointer));

    for (int i = 0; i < count; i++)
        test_run_add_object(area, PL_OBJECT_COIN_ROW, 15 + i, 3, 1);
}

static gssize get_room(const PlGame *game, guint file)
{
    g_autoptr(GArray) spaces = pl_game_list_spaces(game);

    return g_array_index(spaces, PlSpace, file).free;
}

/* Each area is known by the column of its bricks. */
static void assert_all_areas(const PlGame *game)
{
    for (guint i = 0; i < G_N_ELEMENTS(areas); i++)
        g_assert_cmpint(pl_area_object(area_at(game, areas[i].pointer), 0)->column, ==, i);
}

static void test_open(void)
{
    g_autoptr(PlGame) game = test_disk_game();
    g_autoptr(GError) error = NULL;
    PlPlace place;

    assert_all_areas(game);
    for (guint i = 0; i < G_N_ELEMENTS(areas); i++) {
        g_autofree char *name = pl_game_describe_area(game, area_at(game, areas[i].pointer)->id);
        g_assert_cmpstr(name, ==, areas[i].name);
    }
    for (guint file = MAIN; file <= SHARED; file++)
        g_assert_cmpint(get_room(game, file), ==, TEST_DISK_ROOM);
    g_assert_cmphex(test_game_place(game, "b-1").pointer, ==, 0xA1);
    g_assert_cmpuint(test_game_place(game, "0x25").world, ==, WORLD_2);
    g_assert_false(pl_game_parse_place(game, "4-1", &place, &error));
    assert_contains(error->message, "from 1 to B");
}

static void test_traits(void)
{
    g_autoptr(PlGame) game = test_disk_game();

    g_assert_cmpint(pl_game_get_traits(game, WORLD_1).plants, ==, PL_TINT_GREEN);
    g_assert_cmpint(pl_game_get_traits(game, WORLD_2).plants, ==, PL_TINT_RED);
    g_assert_cmpint(pl_game_get_traits(game, WORLD_A).plants, ==, PL_TINT_RED);
    g_assert_cmpint(pl_game_get_traits(game, WORLD_A).springs, ==, PL_TINT_RED);
    g_assert_cmpint(pl_game_get_traits(game, WORLD_B).springs, ==, PL_TINT_GREEN);
    g_assert_cmpuint(pl_game_get_traits(game, WORLD_A).first_hard_level, ==, 0);
    g_assert_true(pl_game_get_traits(game, WORLD_3).is_endless);
    g_assert_cmpint(pl_game_get_traits(game, WORLD_A).mazes, ==, PL_MAZES_NONE);
}

static void test_budgets(void)
{
    g_autoptr(PlGame) game = test_disk_game();
    g_autoptr(GError) error = NULL;

    add_coins(game, 0x21, 4);
    add_coins(game, 0x25, 6);
    add_coins(game, 0xA2, 1);
    g_assert_cmpint(pl_game_get_free_space_for(game, area_at(game, 0x23)->id), ==, 0);
    g_assert_cmpint(get_room(game, LETTERS), ==, TEST_DISK_ROOM - 2);
    g_assert_cmpint(get_room(game, MAIN), ==, TEST_DISK_ROOM);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    assert_all_areas(saved);
    g_assert_cmpuint(area_at(saved, 0x25)->objects->len, ==, 7);

    add_coins(game, 0x23, 1);
    g_assert_null(pl_game_build_rom(game, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET);
    assert_contains(error->message, "LATER (world 2): the areas need 2 bytes more");
}

static void test_areas_move_with_their_worlds(void)
{
    g_autoptr(PlGame) game = test_disk_game();

    /* The unused area goes to world 3, and the room of world 2 is now needed in world 1 too. */
    g_assert_true(
        pl_game_insert_stage(game, (PlStagePosition){ WORLD_3, 1 }, area_at(game, 0x25)->id, NULL));
    g_assert_true(
        pl_game_insert_stage(game, (PlStagePosition){ WORLD_1, 1 }, area_at(game, 0x23)->id, NULL));

    g_autoptr(PlGame) saved = test_game_reopen(game);
    assert_all_areas(saved);
    g_assert_cmpint(get_room(saved, LATER), ==, TEST_DISK_ROOM + 16);
    g_assert_cmpint(get_room(saved, ENDING), ==, TEST_DISK_ROOM - 8);
    g_assert_cmpint(get_room(saved, SHARED), ==, TEST_DISK_ROOM - 8);
}

/* Once nothing leads to them, 2-1 and 3-1 are areas at one address, and each makes sense there. */
static void test_unused_area_keeps_its_file(void)
{
    g_autoptr(PlGame) game = test_disk_game();
    PlId shared = area_at(game, 0x24)->id;

    for (guint world = WORLD_1; world <= WORLD_3; world++)
        pl_game_set_stage_area(game, (PlStagePosition){ world }, shared);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    assert_all_areas(saved);
    g_assert_cmpuint(test_game_place(saved, "0x26").world, ==, WORLD_3);
}

static void test_series_stay_apart(void)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_disk_game());
    g_autoptr(GError) error = NULL;
    PlId first = area_at(pl_document_get_game(editor->document), 0x20)->id;

    g_assert_false(
        pl_command_add_level(editor->document, (PlStagePosition){ WORLD_A }, first, &error));
    assert_contains(error->message, "separate areas");

    test_editor_go_to(editor, "0xA2");
    g_assert_true(pl_command_set_area_type(editor->document, PL_AREA_WATER, NULL));
    g_assert_true(pl_command_new_area(editor->document, PL_AREA_CASTLE, NULL));
    g_assert_cmphex(pl_document_get_place(editor->document)->pointer, ==, 0xE0);
    g_assert_false(pl_command_new_area(editor->document, PL_AREA_CASTLE, NULL));
    test_editor_go_to(editor, "B-1");
    pl_halfway_set(editor->document, 3);

    const PlGame *game = pl_document_get_game(editor->document);
    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_cmpuint(pl_area_enemy(area_at(saved, 0xA1), 0)->link.target, ==,
                     area_at(saved, 0x80)->id);
    g_assert_cmpuint(pl_game_get_halfway(saved, WORLD_B, 0), ==, 3);
    g_assert_cmpuint(pl_game_get_halfway(saved, WORLD_2, 0), ==, 0);

    g_autoptr(PlGame) original = test_disk_game();
    g_autofree char *edits = pl_game_to_json(game);
    g_autoptr(PlGame) recovered = pl_game_from_json(original, edits, NULL);
    g_assert_nonnull(recovered);
    g_autoptr(PlGame) saved_again = test_game_reopen(recovered);
    g_assert_true(pl_game_equal(saved, saved_again));
}

static void test_links(void)
{
    static const struct {
        const char *level;
        guint8 target, link_world;
    } cases[] = { { "A-1", 0xA2, 0 }, { "B-1", 0xA0, 1 }, { "3-1", 0x25, 3 } };
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_disk_game());

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_editor_go_to(editor, cases[i].level);
        PlId pipe = test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 12, 9, 2);
        PlId target = area_at(pl_document_get_game(editor->document), cases[i].target)->id;

        test_editor_click(editor, 12, 9, 0);
        pl_exit_link(editor->workspace, target, 0, FALSE);

        const PlEnemy *link = pl_exit_get_link(editor->document, test_editor_object(editor, pipe));
        g_assert_cmpuint(link->link.target, ==, target);
        g_assert_cmpuint(link->link.world, ==, cases[i].link_world);
    }
    g_autoptr(PlGame) saved = test_game_reopen(pl_document_get_game(editor->document));
    g_assert_cmphex(pl_game_get_area_worlds(saved, area_at(saved, 0xA2)->id), ==, 1 << WORLD_A);
}

static void test_warps(void)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_disk_game());
    const PlGame *game = pl_document_get_game(editor->document);
    g_autofree char *name = pl_game_name_warp(game, 11);
    guint8 destination = 0;

    g_assert_cmpstr(name, ==, "B");
    g_assert_true(pl_game_parse_warp(game, "a", &destination));
    g_assert_false(pl_game_parse_warp(game, "x1", &destination));
    g_assert_cmpuint(pl_exit_get_warp_zone(editor->document).n_pipes, ==, 1);
    pl_exit_set_warp(editor->document, 0, destination);

    g_autoptr(PlGame) saved = test_game_reopen(pl_document_get_game(editor->document));
    g_assert_cmpmem(pl_game_get_worlds(saved)->warps, 3, "\x0a\x0b\x03", 3);
}

static void test_warp_needs_its_file(void)
{
    static const struct {
        guint8 destination;
        gboolean is_loaded, exists;
    } cases[] = { { 1, TRUE, TRUE },
                  { 2, TRUE, TRUE },
                  { 3, FALSE, TRUE },
                  { 0, FALSE, FALSE },
                  { 10, FALSE, TRUE } };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestEditor) editor = test_editor_new_for_game(test_disk_game());
        gboolean is_reported = FALSE;

        test_editor_add_object(editor, PL_OBJECT_WARP_ZONE, 38, 0, 1);
        test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 24, 9, 2);
        pl_exit_set_warp(editor->document, 0, cases[i].destination);
        g_autoptr(GArray) problems = pl_game_check(pl_document_get_game(editor->document));
        for (guint j = 0; j < problems->len; j++)
            is_reported |= pl_problem_at(problems, j)->kind ==
                           (cases[i].exists ? PL_PROBLEM_JUNK_LINK : PL_PROBLEM_JUNK_WARP);
        g_assert_cmpint(is_reported, !=, cases[i].is_loaded);
    }
}

static void test_links_between_series(void)
{
    g_autoptr(PlGame) game = test_disk_game();
    g_autoptr(PlArea) lettered = pl_game_convert_area(game, game, area_at(game, 0xA1)->id, NULL);
    g_autofree char *note = pl_game_describe_import(game, area_at(game, 0x20)->id, lettered);

    assert_contains(note, "Links cannot cross");
    g_assert_null(pl_game_describe_import(game, area_at(game, 0xA0)->id, lettered));
}

static void assert_groups(const PlGame *game, const char *sizes)
{
    g_autoptr(PlGame) saved = test_game_reopen(game);

    for (guint i = 0; sizes[i] != '\0'; i++)
        g_assert_cmpuint(pl_layout_read(pl_game_get_layout(saved), PL_SYMBOL_LOOP_GROUPS, i), ==,
                         sizes[i] - '0');
}

static void test_mazes(void)
{
    g_autoptr(PlGame) game = test_disk_game();
    PlId id = area_at(game, 0x20)->id;
    PlId first = pl_maze_set_check(game, id, PL_NO_ID, WORLD_1, 5, 0);
    PlId last = pl_maze_set_check(game, id, PL_NO_ID, WORLD_1, 7, 0);

    assert_groups(game, "11");
    pl_area_find_loop(pl_game_edit_area(game, id), first)->restart_page = 3;
    assert_groups(game, "22");
    PlId middle = pl_maze_set_check(game, id, PL_NO_ID, WORLD_1, 6, 0);
    assert_groups(game, "333");
    pl_maze_remove_check(game, id, middle);
    pl_maze_set_check(game, id, last, WORLD_1, 8, 0);
    g_assert_cmpuint(pl_area_find_loop(area_at(game, 0x20), first)->restart_page, ==, 4);
    pl_maze_set_check(game, id, last, WORLD_1, 9, 0);
    assert_groups(game, "11");
}

static void test_code_not_loaded(void)
{
    static const struct {
        guint8 pointer;
        PlObjectKind kind;
        const char *worlds;
    } cases[] = {
        { 0x20, PL_OBJECT_HANGING_PIPE_HIGH, "in world 1," },
        { 0x21, PL_OBJECT_HANGING_PIPE_HIGH },
        { 0x22, PL_OBJECT_WIND_ON },
        { 0xA0, PL_OBJECT_HANGING_PIPE_LOW },
        { 0xA0, PL_OBJECT_WIND_OFF, "in world A," },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PlGame) game = test_disk_game();
        PlObject object = pl_object_make(cases[i].kind, 20, 1);
        const char *message = NULL;

        pl_area_add_object(pl_game_edit_area(game, area_at(game, cases[i].pointer)->id), &object);
        g_autoptr(GArray) problems = pl_game_check(game);
        for (guint j = 0; j < problems->len; j++) {
            if (pl_problem_at(problems, j)->kind == PL_PROBLEM_CODE_NOT_LOADED)
                message = pl_problem_at(problems, j)->message;
        }
        g_assert_true((message == NULL) == (cases[i].worlds == NULL));
        if (message != NULL)
            assert_contains(message, cases[i].worlds);
    }
}

static void test_between_games(void)
{
    g_autoptr(TestEditor) disk = test_editor_new_for_game(test_disk_game());
    g_autoptr(TestEditor) cartridge = test_editor_new();
    g_autofree char *left_out = NULL;

    test_editor_go_to(disk, "A-1");
    test_editor_add_object(disk, PL_OBJECT_SPRING, 20, 9, 1);
    test_editor_add_object(disk, PL_OBJECT_WIND_ON, 22, 0, 1);

    const PlGame *from = pl_document_get_game(disk->document);
    const PlGame *to = pl_document_get_game(cartridge->document);
    g_autoptr(PlArea) converted = pl_game_convert_area(to, from, area_at(from, 0xA0)->id, NULL);
    g_autofree char *note =
        pl_game_describe_import(to, pl_document_get_place(cartridge->document)->area, converted);
    g_assert_cmpint(pl_area_object(converted, 1)->kind, ==, PL_OBJECT_SPRING);
    assert_contains(note, "no counterpart of: Start Wind");

    test_editor_drag(disk, 2, 0, 30, 10, 0);
    g_autofree char *text = pl_command_copy(disk->document);
    g_assert_true(pl_command_paste(cartridge->document, text, 20, &left_out, NULL));
    assert_contains(left_out, "Start Wind");
    g_assert_cmpuint(pl_document_get_area(cartridge->document)->objects->len, ==, 2);
    g_assert_cmpint(pl_area_object(pl_document_get_area(cartridge->document), 1)->kind, ==,
                    PL_OBJECT_SPRING);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/disk/open", test_open);
    g_test_add_func("/disk/traits", test_traits);
    g_test_add_func("/disk/budgets", test_budgets);
    g_test_add_func("/disk/areas-move-with-their-worlds", test_areas_move_with_their_worlds);
    g_test_add_func("/disk/series-stay-apart", test_series_stay_apart);
    g_test_add_func("/disk/unused-area-keeps-its-file", test_unused_area_keeps_its_file);
    g_test_add_func("/disk/links", test_links);
    g_test_add_func("/disk/warps", test_warps);
    g_test_add_func("/disk/warp-needs-its-file", test_warp_needs_its_file);
    g_test_add_func("/disk/links-between-series", test_links_between_series);
    g_test_add_func("/disk/mazes", test_mazes);
    g_test_add_func("/disk/code-not-loaded", test_code_not_loaded);
    g_test_add_func("/disk/between-games", test_between_games);
    return g_test_run();
}
