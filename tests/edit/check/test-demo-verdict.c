/* The warning that the title's demo dies, and how a workspace comes by it. */
#include "game/parts/pl-keys.h"
#include "game/starts/pl-new-hack.h"
#include "support/test-editor.h"
#include "support/test-run.h"
#include "support/test-support.h"

#define HOLE_COLUMN 17
#define HOLE_WIDTH 15
#define DRAG_MILLISECONDS 500

static PlId dig_hole(PlGame *game, int column)
{
    PlArea *area = test_run_clear_first_level(game);

    test_run_add_object(area, PL_OBJECT_HOLE, column, 0, HOLE_WIDTH);
    return area->id;
}

static GArray *check(const PlGame *game)
{
    g_autoptr(PlDemoVerdict) verdict = pl_demo_verdict_new(game);
    GArray *problems = pl_problems_new();

    g_assert_cmpint(verdict->end.state, !=, PL_ATTRACT_FAILED);
    pl_demo_verdict_report(verdict, game, problems);
    return problems;
}

static void test_release_has_no_problem(PlGame *game)
{
    g_autoptr(GArray) problems = check(game);
    g_autoptr(PlGame) hack = pl_new_hack(game, pl_new_hack_get_range(game).fewest, NULL);
    g_autoptr(GArray) of_hack = check(hack);

    g_assert_cmpuint(problems->len, ==, 0);
    g_assert_cmpuint(of_hack->len, ==, 0);
}

static void test_dies_as_sold(PlGame *game)
{
    g_autoptr(PlDemoVerdict) verdict = pl_demo_verdict_new(game);
    g_autofree char *words = pl_demo_verdict_describe(verdict);

    g_assert_cmpstr(words, ==, "The player dies, as in the original game");
    g_assert_false(pl_demo_verdict_is_problem(verdict));
}

static PlGame *open_europe(void)
{
    const char *folder = test_outside_path("SMB_HACKS");
    g_autofree char *path = folder != NULL ? g_build_filename(folder, "europe.nes", NULL) : NULL;

    if (path == NULL || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_test_skip("SMB_HACKS has no europe.nes");
        return NULL;
    }

    g_autoptr(GBytes) image = test_read_file(path);
    return test_game_from_bytes(image);
}

static void test_hole_is_found(PlGame *game)
{
    PlId area = dig_hole(game, HOLE_COLUMN);
    g_autoptr(GArray) problems = check(game);

    g_assert_cmpuint(problems->len, ==, 1);

    const PlProblem *problem = pl_problem_at(problems, 0);
    g_assert_cmpint(problem->kind, ==, PL_PROBLEM_DEMO_DIES);
    g_assert_false(pl_problem_is_error(problem));
    g_assert_cmpint(problem->fix, ==, PL_FIX_RECORD_DEMO);
    g_assert_cmpuint(problem->area, ==, area);
    g_assert_cmpint(problem->column, >=, HOLE_COLUMN);
    g_assert_cmpint(problem->column, <, HOLE_COLUMN + HOLE_WIDTH);
}

static void test_death_at_the_very_end(PlGame *game)
{
    dig_hole(game, HOLE_COLUMN);
    g_assert_true(pl_game_set(game, PL_RECORDING_KEY, "right:1000", NULL));

    g_autoptr(PlDemoVerdict) verdict = pl_demo_verdict_new(game);
    for (guint spare = 0; spare <= 1; spare++) {
        g_autofree char *steps = g_strdup_printf("right:%u", verdict->end.frame + spare);

        g_assert_true(pl_game_set(game, PL_RECORDING_KEY, steps, NULL));

        g_autoptr(GArray) problems = check(game);
        g_assert_cmpuint(problems->len, ==, spare);
    }
}

/* In the real games the level runs behind the title. */
static void test_death_during_the_wait(PlGame *game)
{
    dig_hole(game, 0);

    g_autoptr(GArray) problems = check(game);
    g_assert_cmpuint(problems->len, ==, 1);
    g_assert_nonnull(strstr(pl_problem_at(problems, 0)->message, "before its demo starts"));
    g_assert_cmpint(pl_problem_at(problems, 0)->fix, ==, PL_FIX_NONE);
}

static gboolean holds_with(const PlDemoVerdict *verdict, const char *key, const char *value)
{
    g_autoptr(PlGame) game = pl_game_copy(verdict->game);

    g_assert_true(pl_game_set(game, key, value, NULL));
    g_assert_true(pl_game_is_edited(game));
    return pl_demo_verdict_holds(verdict, game);
}

static void test_what_it_depends_on(PlGame *game)
{
    g_autoptr(PlDemoVerdict) verdict = pl_demo_verdict_new(game);

    g_assert_true(holds_with(verdict, "colour.sky.overworld", "0x24"));
    g_assert_false(holds_with(verdict, PL_RECORDING_KEY, "a:1"));
    g_assert_false(holds_with(verdict, "physics.walk-speed", "7"));

    pl_game_clear_area(game, test_game_place(game, "2-1").area);
    g_assert_true(pl_demo_verdict_holds(verdict, game));

    g_autoptr(PlGame) reordered = pl_game_copy(game);
    pl_game_edit_worlds(reordered)->worlds[0].stages[0].area = test_game_place(game, "2-1").area;
    g_assert_false(pl_demo_verdict_holds(verdict, reordered));
    dig_hole(game, HOLE_COLUMN);
    g_assert_false(pl_demo_verdict_holds(verdict, game));
}

static void test_physics_kill_it(PlGame *game)
{
    g_assert_true(pl_game_set(game, "physics.walk-speed", "7", NULL));

    g_autoptr(GArray) problems = check(game);
    g_assert_cmpuint(problems->len, ==, 1);
}

/* The judge */

static guint count_deaths(const GArray *problems)
{
    guint count = 0;

    for (guint i = 0; i < problems->len; i++)
        count += pl_problem_at(problems, i)->kind == PL_PROBLEM_DEMO_DIES;
    return count;
}

static void await_verdict(TestEditor *editor)
{
    PlDemoJudge *judge = pl_workspace_get_demo_judge(editor->workspace);

    while (pl_demo_judge_get_verdict(judge) == NULL ||
           !pl_demo_verdict_holds(pl_demo_judge_get_verdict(judge),
                                  pl_document_get_game(editor->document)))
        g_main_context_iteration(NULL, TRUE);
}

static void assert_deaths(TestEditor *editor, guint n_own, guint n_old)
{
    await_verdict(editor);
    g_assert_cmpuint(count_deaths(pl_workspace_get_own_problems(editor->workspace)), ==, n_own);
    g_assert_cmpuint(count_deaths(pl_workspace_get_old_problems(editor->workspace)), ==, n_old);
    g_assert_cmpuint(count_deaths(pl_workspace_get_problems(editor->workspace)), ==, n_own + n_old);
}

static void test_follows_edits(void)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_demo_game());

    assert_deaths(editor, 0, 0);
    dig_hole(pl_document_begin_edit(editor->document, "Dig"), HOLE_COLUMN);
    pl_document_commit(editor->document);
    assert_deaths(editor, 1, 0);
    pl_document_undo(editor->document);
    assert_deaths(editor, 0, 0);
}

static void test_old_death_is_folded(void)
{
    g_autoptr(PlGame) game = test_demo_game();

    dig_hole(game, HOLE_COLUMN);

    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_game_reopen(game));
    test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 100, 2, 1);
    assert_deaths(editor, 0, 1);
    dig_hole(pl_document_begin_edit(editor->document, "Dig"), 2 * HOLE_COLUMN);
    pl_document_commit(editor->document);
    assert_deaths(editor, 1, 0);
}

static void let_time_pass(void)
{
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);

    g_timeout_add_once(DRAG_MILLISECONDS, (GSourceOnceFunc)g_main_loop_quit, loop);
    g_main_loop_run(loop);
}

static void count(guint *n)
{
    (*n)++;
}

static void test_plays_only_when_needed(void)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_demo_game());
    guint n_changes = 0;

    await_verdict(editor);
    g_signal_connect_swapped(pl_workspace_get_demo_judge(editor->workspace), "changed",
                             G_CALLBACK(count), &n_changes);
    test_editor_go_to(editor, "2-1");
    test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 100, 2, 1);
    let_time_pass();
    dig_hole(pl_document_begin_edit(editor->document, "Drag"), HOLE_COLUMN);
    pl_document_update(editor->document);
    let_time_pass();
    g_assert_cmpuint(n_changes, ==, 0);
    pl_document_commit(editor->document);
    assert_deaths(editor, 1, 0);
    g_assert_cmpuint(n_changes, >, 0);
}

static void test_closing_while_it_plays(void)
{
    TestEditor *editor = test_editor_new_for_game(test_demo_game());
    PlDemoJudge *judge = pl_workspace_get_demo_judge(editor->workspace);

    while (!pl_demo_judge_is_busy(judge))
        g_main_context_iteration(NULL, TRUE);
    g_object_add_weak_pointer(G_OBJECT(judge), (gpointer *)&judge);
    test_editor_free(editor);
    g_assert_null(judge);
    let_time_pass();
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/demo-verdict/release-has-no-problem", test_release_has_no_problem);
    test_add_for_sequels("/demo-verdict/dies-as-sold", test_dies_as_sold);
    test_add_for("/demo-verdict/dies-as-sold", "europe", open_europe, test_dies_as_sold);
    test_add_for_all("/demo-verdict/hole-is-found", test_hole_is_found);
    test_add_for_games("/demo-verdict/death-at-the-very-end", test_death_at_the_very_end);
    test_add_for("/demo-verdict/death-during-the-wait", "smb", test_smb_game,
                 test_death_during_the_wait);
    test_add_for_all("/demo-verdict/what-it-depends-on", test_what_it_depends_on);
    test_add_for_games("/demo-verdict/physics-kill-it", test_physics_kill_it);
    g_test_add_func("/demo-verdict/judge/follows-edits", test_follows_edits);
    g_test_add_func("/demo-verdict/judge/old-death-is-folded", test_old_death_is_folded);
    g_test_add_func("/demo-verdict/judge/plays-only-when-needed", test_plays_only_when_needed);
    g_test_add_func("/demo-verdict/judge/closing-while-it-plays", test_closing_while_it_plays);
    return g_test_run();
}
