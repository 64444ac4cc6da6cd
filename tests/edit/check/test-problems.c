/* Each kind of problem is found and is in the manual, and its fix mends it. test-errors.c shows
 * that the errors really happen. */
#include "edit/check/pl-checker.h"
#include "edit/commands/pl-fix.h"
#include "edit/commands/pl-world-commands.h"
#include "game/io/pl-save.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-worlds.h"
#include "game/storage/pl-space.h"
#include "support/test-editor.h"
#include "support/test-game.h"
#include "support/test-images.h"
#include "support/test-level.h"
#include "support/test-walker.h"

#define PIPE_COLUMN 20
#define EMPTY_PAGE 3
#define JUNK_POINTER 0x5F
#define MOST_WARNINGS 12

typedef void (*Mistake)(PlGame *game, PlArea *area);

static void overflow_slots(PlGame *game, PlArea *area)
{
    for (int row = 2; row < 6; row++)
        test_add_object(area, PL_OBJECT_BRICK_ROW, 2 + row, row, 4);
}

static void use_end_marker(PlGame *game, PlArea *area)
{
    test_add_object(area, PL_OBJECT_SCROLL_LOCK, 175, 0, 1);
}

static void add_undefined_record(PlGame *game, PlArea *area)
{
    test_add_record(game, area, 4, PL_OBJECT_SKIP_ROW, 0x7F);
}

static void add_fatal_enemy(PlGame *game, PlArea *area)
{
    PlEnemyKind kind = 0;

    while (!pl_enemy_info(kind)->fatal)
        kind++;
    test_add_enemy(area, kind, PIPE_COLUMN, 11);
}

static void add_pipe(PlGame *game, PlArea *area)
{
    test_add_object(area, PL_OBJECT_ENTERABLE_PIPE, PIPE_COLUMN, 9, 2);
}

static void link_to_empty_page(PlGame *game, PlArea *area)
{
    add_pipe(game, area);
    test_add_link(game, area, pl_game_get_pointer(game, area->id), 0, EMPTY_PAGE);
}

static void link_in_other_world(PlGame *game, PlArea *area)
{
    add_pipe(game, area);
    test_add_link(game, area, pl_game_get_pointer(game, area->id), 5, 0);
}

static void link_to_junk(PlGame *game, PlArea *area)
{
    add_pipe(game, area);
    test_add_link(game, area, JUNK_POINTER, 0, 0);
}

static void restart_on_empty_page(PlGame *game, PlArea *area)
{
    pl_game_set_halfway(game, 0, 0, EMPTY_PAGE);
}

static void restart_over_pit(PlGame *game, PlArea *area)
{
    test_add_object(area, PL_OBJECT_HOLE, EMPTY_PAGE * PL_PAGE_COLUMNS, 8, 8);
    restart_on_empty_page(game, area);
}

static void add_junk_level(PlGame *game, PlArea *area)
{
    pl_game_edit_worlds(game)->worlds[0].stages[0] = (PlStage){ PL_NO_ID, JUNK_POINTER };
}

static void add_blocks(PlArea *area, int count)
{
    for (int i = 0; i < count; i++)
        test_add_object(area, PL_OBJECT_USED_BLOCK, i, 3, 1);
}

static void add_too_many_objects(PlGame *game, PlArea *area)
{
    add_blocks(area, PL_MAX_OBJECT_RECORDS);
}

static void add_too_many_enemy_bytes(PlGame *game, PlArea *area)
{
    for (int i = 0; i <= PL_MAX_ENEMY_BYTES / PL_RECORD_SIZE; i++)
        test_add_enemy(area, PL_ENEMY_GOOMBA, PIPE_COLUMN + 4 * i, 11);
}

static void use_up_space(PlGame *game, PlArea *area)
{
    add_blocks(area, PL_MAX_OBJECT_RECORDS - 4);
    for (int i = 0; i < 100; i++)
        test_add_enemy(area, PL_ENEMY_GOOMBA, PIPE_COLUMN + 4 * i, 11);
}

static void overfill_level_table(PlGame *game, PlArea *area)
{
    while (pl_game_check_level_table(game, NULL))
        g_assert_true(pl_game_insert_stage(game, (PlStagePosition){ 0 }, area->id, NULL));
}

static void remove_flagpole(PlGame *game, PlArea *area)
{
    pl_area_remove(area, pl_area_object(area, 0)->id);
}

static void remove_castle(PlGame *game, PlArea *area)
{
    pl_area_remove(area, pl_area_object(area, 1)->id);
}

static void end_world_at_flagpole(PlGame *game, PlArea *area)
{
    guint last = pl_game_get_worlds(game)->worlds[0].n_stages - 1;

    pl_game_set_stage_area(game, (PlStagePosition){ 0, last }, area->id);
}

static void misplace_axe(PlGame *game, PlArea *area)
{
    PlObject bridge = pl_object_make(PL_OBJECT_CASTLE_BRIDGE, 64, 0);
    PlObject axe = pl_object_make(PL_OBJECT_AXE, 79, 0);

    axe.column--;
    pl_area_add_object(area, &bridge);
    pl_area_add_object(area, &axe);
}

static void repeat_maze_check(PlGame *game, PlArea *area)
{
    PlLoop loop = { .page = 6, .restart_page = 2 };

    pl_area_add_loop(area, &loop);
    pl_area_add_loop(pl_game_edit_area(game, test_game_place(game, "1-2").area), &loop);
}

static void clear_timer(PlGame *game, PlArea *area)
{
    area->header.timer = 0;
}

static void overlap_stairs(PlGame *game, PlArea *area)
{
    test_add_object(area, PL_OBJECT_STAIRS, 30, 10, 4);
    test_add_object(area, PL_OBJECT_STAIRS, 32, 10, 4);
}

static void add_enemy_on_first_screen(PlGame *game, PlArea *area)
{
    test_add_enemy(area, PL_ENEMY_GOOMBA, 10, 11);
}

static void add_crowd(PlGame *game, PlArea *area)
{
    for (int i = 0; i <= PL_ENEMY_SLOTS; i++)
        test_add_enemy(area, PL_ENEMY_GOOMBA, 30 + i, 11);
}

static void add_lone_lift(PlGame *game, PlArea *area)
{
    test_add_enemy(area, PL_ENEMY_BALANCE_LIFT, 30, 6);
}

static void hide_object(PlGame *game, PlArea *area)
{
    test_add_object(area, PL_OBJECT_BRICK_ROW, 30, 5, 2);
    test_add_object(area, PL_OBJECT_SOLID_ROW, 30, 5, 4);
}

static void add_two_hidden_lives(PlGame *game, PlArea *area)
{
    test_add_object(area, PL_OBJECT_HIDDEN_ONE_UP, 30, 6, 1);
    test_add_object(area, PL_OBJECT_HIDDEN_ONE_UP, 40, 6, 1);
}

static void add_cannon_on_first_page(PlGame *game, PlArea *area)
{
    area->header.style = PL_STYLE_CANNONS;
    test_add_object(area, PL_OBJECT_LEDGE, 10, 9, 2);
}

static void add_low_vine(PlGame *game, PlArea *area)
{
    test_add_object(area, PL_OBJECT_BRICK_VINE, 20, 7, 1);
}

/* The level's only way on is a vine to another level's ending. */
static void end_behind_low_vine(PlGame *game, PlArea *area)
{
    add_low_vine(game, area);
    test_add_object(area, PL_OBJECT_SCROLL_LOCK, 30, 0, 1);
    test_add_link(game, area, pl_game_get_pointer(game, test_game_place(game, "1-3").area), 0, 0);
}

static void add_unarmed_check(PlGame *game, PlArea *area)
{
    pl_area_add_loop(area, &(PlLoop){ .page = 5, .restart_page = 1, .height = PL_LOOP_NEVER });
}

typedef struct {
    const char *name;
    Mistake make;
    PlProblemKind kind;
    PlFix fix;
} Case;

static const Case cases[] = {
    { "slot-overflow", overflow_slots, PL_PROBLEM_LOST_OBJECT, PL_FIX_EXPAND },
    { "end-marker", use_end_marker, PL_PROBLEM_UNENCODABLE, PL_FIX_MOVE },
    { "undefined-record", add_undefined_record, PL_PROBLEM_UNDEFINED_RECORD, PL_FIX_DELETE },
    { "fatal-enemy", add_fatal_enemy, PL_PROBLEM_FATAL_ENEMY, PL_FIX_DELETE },
    { "empty-entry-page", link_to_empty_page, PL_PROBLEM_EMPTY_ENTRY_PAGE, PL_FIX_ADD_RECORD },
    { "empty-halfway", restart_on_empty_page, PL_PROBLEM_EMPTY_HALFWAY_PAGE, PL_FIX_ADD_RECORD },
    { "junk-link", link_to_junk, PL_PROBLEM_JUNK_LINK, PL_FIX_DELETE },
    { "junk-level", add_junk_level, PL_PROBLEM_JUNK_LEVEL },
    { "too-many-objects", add_too_many_objects, PL_PROBLEM_TOO_MANY_OBJECTS, PL_FIX_EXPAND },
    { "too-many-enemy-bytes", add_too_many_enemy_bytes, PL_PROBLEM_TOO_MANY_ENEMY_BYTES,
      PL_FIX_EXPAND },
    { "out-of-space", use_up_space, PL_PROBLEM_OUT_OF_SPACE, PL_FIX_EXPAND },
    { "table-full", overfill_level_table, PL_PROBLEM_TABLE_FULL, PL_FIX_EXPAND },
    { "clashing-loops", repeat_maze_check, PL_PROBLEM_CLASHING_LOOPS, PL_FIX_REMOVE_CHECK },
    { "no-link", add_pipe, PL_PROBLEM_NO_LINK },
    { "no-link-in-this-world", link_in_other_world, PL_PROBLEM_NO_LINK, PL_FIX_COPY_LINK },
    { "no-flagpole", remove_flagpole, PL_PROBLEM_NO_FINISH, PL_FIX_ADD_FLAGPOLE },
    { "no-castle", remove_castle, PL_PROBLEM_NO_FINISH },
    { "no-world-end", end_world_at_flagpole, PL_PROBLEM_NO_WORLD_END },
    { "misplaced-axe", misplace_axe, PL_PROBLEM_MISPLACED_BRIDGE, PL_FIX_MOVE },
    { "restart-over-pit", restart_over_pit, PL_PROBLEM_START_OVER_PIT },
    { "no-time", clear_timer, PL_PROBLEM_NO_TIME, PL_FIX_SET_TIMER },
    { "overlapping-stairs", overlap_stairs, PL_PROBLEM_OVERLAPPING_STAIRS, PL_FIX_MOVE },
    { "never-spawns", add_enemy_on_first_screen, PL_PROBLEM_ENEMY_NEVER_SPAWNS, PL_FIX_MOVE },
    { "crowd", add_crowd, PL_PROBLEM_TOO_MANY_ENEMIES },
    { "lone-lift", add_lone_lift, PL_PROBLEM_LONE_BALANCE_LIFT },
    { "hidden-object", hide_object, PL_PROBLEM_HIDDEN_OBJECT, PL_FIX_DELETE },
    { "second-life", add_two_hidden_lives, PL_PROBLEM_SECOND_HIDDEN_ONE_UP, PL_FIX_DELETE },
    { "silent-cannon", add_cannon_on_first_page, PL_PROBLEM_SILENT_CANNON },
    { "dead-vine", add_low_vine, PL_PROBLEM_DEAD_VINE },
    { "ending-behind-dead-vine", end_behind_low_vine, PL_PROBLEM_NO_FINISH },
    { "unarmed-check", add_unarmed_check, PL_PROBLEM_UNARMED_LOOP, PL_FIX_ARM_LOOP },
};

/* Returns: the first problem of @kind with the first level, or with the whole game */
static const PlProblem *find_problem(TestEditor *editor, PlId area, PlProblemKind kind)
{
    const GArray *problems = pl_workspace_get_problems(editor->workspace);

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (problem->kind == kind && (problem->area == area || problem->area == PL_NO_ID))
            return problem;
    }
    return NULL;
}

static void test_case(gconstpointer data)
{
    const Case *mistake = data;
    PlGame *game = mistake->fix == PL_FIX_EXPAND ? test_tight_game() : test_demo_game();
    PlId id = test_make_sound_level(game)->id;
    g_autoptr(TestEditor) editor = test_editor_new_for_game(game);

    g_assert_null(find_problem(editor, id, mistake->kind));
    game = pl_document_begin_edit(editor->document, "Err");
    mistake->make(game, pl_game_edit_area(game, id));
    pl_document_commit(editor->document);

    const PlProblem *problem = find_problem(editor, id, mistake->kind);
    g_assert_nonnull(problem);
    g_assert_cmpint(problem->fix, ==, mistake->fix);
    pl_problem_show(problem, editor->workspace);
    if (pl_thing_find(pl_document_get_area(editor->document), problem->item).sort != PL_SORT_NONE)
        g_assert_true(pl_document_is_selected(editor->document, problem->item));
    if (mistake->fix == PL_FIX_NONE)
        return;

    g_assert_true(pl_problem_fix(problem, editor->document, NULL));
    g_assert_null(find_problem(editor, id, mistake->kind));
    pl_document_undo(editor->document);
    g_assert_nonnull(find_problem(editor, id, mistake->kind));
}

static void test_clean_game(PlGame *game)
{
    g_autoptr(GArray) problems = pl_game_check(game);

    g_assert_cmpuint(pl_problems_count_errors(problems), ==, 0);
    g_assert_cmpuint(problems->len, <=, MOST_WARNINGS);
}

/* What the checker remembers between edits must never change what it finds. */
static void test_incremental(void)
{
    g_autoptr(PlGame) game = test_tight_game();
    g_autoptr(PlChecker) checker = pl_checker_new();
    PlId id = test_make_sound_level(game)->id;

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PlGame) edited = pl_game_copy(game);

        cases[i].make(edited, pl_game_edit_area(edited, id));

        g_autoptr(GArray) found = pl_checker_run(checker, edited);
        g_autoptr(GArray) expected = pl_game_check(edited);
        g_assert_cmpuint(found->len, ==, expected->len);
        for (guint j = 0; j < found->len; j++)
            g_assert_true(pl_problem_equal(pl_problem_at(found, j), pl_problem_at(expected, j)));
    }
}

static void test_documented(void)
{
    g_autofree char *manual = NULL;

    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "..", "docs", "problems.md", NULL), &manual, NULL, NULL));
    for (PlProblemKind kind = 0; kind < PL_N_PROBLEM_KINDS; kind++) {
        g_autofree char *row = g_strdup_printf("| `%s` |", pl_problem_kind_get_id(kind));

        assert_contains(manual, row);
    }
}

static void test_not_spawned_in_play(PlGame *game)
{
    PlArea *area = test_make_sound_level(game);

    add_enemy_on_first_screen(game, area);
    test_add_enemy(area, PL_ENEMY_GREEN_KOOPA, PL_PAGE_COLUMNS, 11);

    g_autoptr(PlRun) run = test_run_start(game, "1-1", (PlStartOptions){ 0 });
    test_run_hold(run, 0, 10);
    g_assert_cmpint(test_run_find_enemy(run, PL_ENEMY_GOOMBA), <, 0);
    g_assert_cmpint(test_run_find_enemy(run, PL_ENEMY_GREEN_KOOPA), >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/problems/found/", cases[i].name, NULL);

        g_test_add_data_func(path, &cases[i], test_case);
    }
    test_add_for_games("/problems/clean-game", test_clean_game);
    g_test_add_func("/problems/incremental", test_incremental);
    g_test_add_func("/problems/documented", test_documented);
    test_add_for_games("/problems/in-play/never-spawns", test_not_spawned_in_play);
    return g_test_run();
}
