/* What a player can get to, and what keeps a level from ending, beside what the console does. */
#include "edit/check/pl-checker.h"
#include "edit/commands/pl-fix.h"
#include "game/io/pl-open.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-exchange.h"
#include "game/model/pl-reach.h"
#include "game/model/pl-stages.h"
#include "level/format/pl-area-file.h"
#include "support/test-editor.h"
#include "support/test-images.h"
#include "support/test-level.h"
#include "support/test-scroll.h"
#include "support/test-support.h"
#include "support/test-walker.h"

#define JUNK_POINTER 0x5F
#define N_SCROLLED 150
#define N_RANDOM_LOCKS 25
#define N_RANDOM_WALKS 20
#define SLOW_FACTOR 20
#define NEAR_FLAGPOLE 20
#define N_MENDED_WALKS 8
#define MOST_FIXES 12
#define N_DIGITS 10
#define TICK_FRAMES 24 /* of the game's timer */

static gboolean is_demo(const PlGame *game)
{
    return pl_game_get_layout(game)->catalogue == PL_CATALOGUE_PLUMB_BOB;
}

static const PlProblem *find(const GArray *problems, PlProblemKind kind)
{
    for (guint i = 0; i < problems->len; i++) {
        if (pl_problem_at(problems, i)->kind == kind)
            return pl_problem_at(problems, i);
    }
    return NULL;
}

static guint count_errors(const PlGame *game)
{
    g_autoptr(GArray) problems = pl_game_check(game);

    return pl_problems_count_errors(problems);
}

static gboolean has_problem(const PlGame *game, PlProblemKind kind)
{
    g_autoptr(GArray) problems = pl_game_check(game);

    return find(problems, kind) != NULL;
}

/* Returns: the first route of a level, as the reach of @game has it */
static PlRoute find_start(const PlGame *game, guint world, guint stage)
{
    g_autoptr(GArray) reach = pl_game_find_reach(game);

    for (guint i = 0; i < reach->len; i++) {
        if (pl_route_at(reach, i)->world == world && pl_route_at(reach, i)->stage == stage)
            return *pl_route_at(reach, i);
    }
    g_assert_not_reached();
}

static TestScroll scroll(const PlGame *game)
{
    PlPlace place = test_game_place(game, "1-1");

    return test_scroll(game, &place, (PlStartOptions){ 0 }, N_SCROLLED);
}

/* Levels and worlds */

static void test_all_levels_are_reached(PlGame *game)
{
    g_autoptr(GArray) reach = pl_game_find_reach(game);

    for (guint i = 0; i < reach->len; i++) {
        g_assert_true(pl_route_at(reach, i)->extent.is_reached);
        g_assert_false(pl_route_at(reach, i)->extent.is_dead_end);
        g_assert_false(pl_route_reads_on(game, pl_route_at(reach, i)));
    }
}

static void test_stage_after_axe(PlGame *game)
{
    PlWorld *world = &pl_game_edit_worlds(game)->worlds[0];
    PlStage castle = world->stages[world->n_stages - 1];

    world->stages[world->n_stages - 1] = (PlStage){ PL_NO_ID, JUNK_POINTER };
    g_assert_cmpuint(count_errors(game), ==, 1);

    world = &pl_game_edit_worlds(game)->worlds[0];
    world->stages[world->n_stages - 2] = castle;
    g_assert_true(has_problem(game, PL_PROBLEM_JUNK_LEVEL));
    g_assert_cmpuint(count_errors(game), ==, 0);
    g_assert_true(find_start(game, 1, 0).extent.is_reached);
}

static void test_world_past_last(PlGame *game)
{
    PlWorlds *worlds = pl_game_edit_worlds(game);

    worlds->last_world = 0;
    memset(worlds->warps, 1, sizeof worlds->warps);
    worlds->worlds[1].stages[0] = (PlStage){ PL_NO_ID, JUNK_POINTER };
    g_assert_false(find_start(game, 1, 0).extent.is_reached);
    g_assert_cmpuint(count_errors(game), ==, 0);

    memset(pl_game_edit_worlds(game)->warps, 2, sizeof worlds->warps);
    g_assert_true(find_start(game, 1, 0).extent.is_reached);
    g_assert_cmpuint(count_errors(game), >, 0);
}

/* A world without an axe goes on with the levels of the next, under its own number. */
static void test_reading_on(PlGame *game)
{
    PlId id = test_make_sound_level(game)->id;
    guint last = pl_game_get_worlds(game)->worlds[0].n_stages - 1;

    pl_game_set_stage_area(game, (PlStagePosition){ 0, last }, id);
    pl_game_set_stage_area(game, (PlStagePosition){ 1, 0 }, id);

    g_autoptr(GArray) problems = pl_game_check(game);
    g_assert_false(pl_problem_is_error(find(problems, PL_PROBLEM_NO_WORLD_END)));
    g_assert_cmpuint(find_start(game, 0, last + 1).area, ==, id);

    g_autoptr(PlRun) run = test_run_start(game, "1-4", (PlStartOptions){ 0 });
    g_assert_true(test_walker_finishes(run, 2));
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_WORLD), ==, 0);
}

/* This hack's own code plays the level after 6-1 as 6-2, and then ends the game. */
static void test_rewritten_ending(void)
{
    const char *folder = test_outside_path("SMB_HACKS");
    g_autofree char *path = folder != NULL ? g_build_filename(folder, "smbfr.nes", NULL) : NULL;

    if (path == NULL || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_test_skip("SMB_HACKS has no smbfr.nes");
        return;
    }

    g_autoptr(GBytes) image = test_read_file(path);
    g_autoptr(PlGame) game = test_game_from_bytes(image);
    g_assert_true(find_start(game, 5, 1).extent.is_reached);
    g_assert_cmpuint(find_start(game, 5, 1).area, ==, test_game_place(game, "7-1").area);
    g_assert_false(find_start(game, 7, 0).extent.is_reached);
}

/* Columns */

static void test_random_locks(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    guint n_stopped = 0;

    for (guint i = 0; i < N_RANDOM_LOCKS; i++) {
        PlArea *area = test_make_sound_level(game);

        for (int left = g_rand_int_range(rand, 1, 3), column = g_rand_int_range(rand, 4, 40);
             left > 0; left--, column += g_rand_int_range(rand, 1, 12)) {
            if (column % PL_PAGE_COLUMNS < PL_PAGE_COLUMNS - 1)
                test_add_object(area, PL_OBJECT_SCROLL_LOCK, column, 0, 1);
        }
        if (g_rand_boolean(rand))
            test_add_enemy(area, PL_ENEMY_SCROLL_RELEASE, PL_PAGE_COLUMNS + 1, 5);

        PlReach extent = find_start(game, 0, 0).extent;
        int screen_end = scroll(game).column + PL_PAGE_COLUMNS;
        if (extent.endings != 0)
            g_assert_cmpint(screen_end, >, TEST_FLAGPOLE_COLUMN);
        else
            g_assert_cmpint(ABS(extent.walk_end - screen_end), <=, 1);
        n_stopped += extent.endings == 0;
    }
    g_assert_cmpuint(n_stopped, >, 0);
    g_assert_cmpuint(n_stopped, <, N_RANDOM_LOCKS);
}

/* The demo survives any single record. Returns: the kind of problem that the records are */
static PlProblemKind add_harm(const PlGame *game, PlArea *area, int column)
{
    if (!is_demo(game)) {
        test_add_record(game, area, column, PL_OBJECT_SKIP_ROW, 0x7F);
        return PL_PROBLEM_UNDEFINED_RECORD;
    }
    test_add_object(area, PL_OBJECT_STAIRS, column - 2, 10, 9);
    test_add_object(area, PL_OBJECT_STAIRS, column, 10, 9);
    return PL_PROBLEM_OVERLAPPING_STAIRS;
}

/* The walk to the castle builds columns that no player sees. */
static void test_past_the_castle(PlGame *game)
{
    guint n_errors = 0, n_warnings = 0;

    for (int column = TEST_FLAGPOLE_COLUMN + 12; column < TEST_FLAGPOLE_COLUMN + 36; column += 2) {
        PlProblemKind kind = add_harm(game, test_make_sound_level(game), column);
        gboolean is_error = count_errors(game) > 0;

        g_assert_true(has_problem(game, kind));
        if (!is_error)
            g_assert_true(test_walker_plays(game, "1-1", (PlStartOptions){ 0 }, 1));
        n_errors += is_error;
        n_warnings += !is_error;
    }
    g_assert_cmpuint(n_errors, >, 0);
    g_assert_cmpuint(n_warnings, >, 0);
}

static void test_link_past_a_lock(PlGame *game)
{
    PlArea *area = test_make_sound_level(game);
    PlProblemKind kind = add_harm(game, area, 132);

    test_add_object(area, PL_OBJECT_SCROLL_LOCK, 92, 0, 1);
    test_add_object(area, PL_OBJECT_FLAGPOLE, 150, 0, 1);
    test_add_object(area, PL_OBJECT_CASTLE, 154, 6, 1);
    test_add_object(area, PL_OBJECT_ENTERABLE_PIPE, 20, 9, 2);
    test_add_link(game, area, pl_game_get_pointer(game, area->id), 5, 8);
    g_assert_cmpuint(count_errors(game), ==, 0);

    area = pl_game_edit_area(game, area->id);
    test_add_link(game, area, pl_game_get_pointer(game, area->id), 0, 8);

    g_autoptr(GArray) problems = pl_game_check(game);
    g_assert_true(pl_problem_is_error(find(problems, kind)));
}

static void test_maze_that_nobody_passes(PlGame *game)
{
    PlArea *area = test_make_sound_level(game);

    pl_area_object(area, 0)->column = 120;
    pl_area_object(area, 1)->column = 124;
    pl_area_add_loop(area, &(PlLoop){ .page = 6, .restart_page = 2, .height = PL_LOOP_NEVER });
    g_assert_false(has_problem(game, PL_PROBLEM_NO_FINISH));
    test_add_object(pl_game_edit_area(game, area->id), PL_OBJECT_LOOP, 90, 0, 1);
    g_assert_true(has_problem(game, PL_PROBLEM_NO_FINISH));
}

/* The walk after the goal */

static void add_random_ground(GRand *rand, PlArea *area, int first, int end)
{
    static const PlObjectKind kinds[] = { PL_OBJECT_HOLE, PL_OBJECT_SOLID_ROW,
                                          PL_OBJECT_SOLID_COLUMN, PL_OBJECT_COIN_ROW };

    for (int count = g_rand_int_range(rand, 1, 3); count > 0; count--) {
        PlObjectKind kind = kinds[g_rand_int_range(rand, 0, G_N_ELEMENTS(kinds))];

        test_add_object(area, kind, g_rand_int_range(rand, first, end),
                        kind == PL_OBJECT_HOLE ? 8 : g_rand_int_range(rand, 8, 12),
                        g_rand_int_range(rand, 1, kind == PL_OBJECT_SOLID_ROW ? 12 : 4));
    }
}

/** How the errors of random walks compare with the console. */
typedef struct {
    guint n_errors;
    guint n_narrow_escapes; /* errors that this player got past, as over a gap of one column */
} Tally;

static guint count_walks(void)
{
    return N_RANDOM_WALKS * (g_test_slow() ? SLOW_FACTOR : 1);
}

static void compare_walk(Tally *tally, PlChecker *checker, const PlGame *game)
{
    g_autoptr(GArray) problems = pl_checker_run(checker, game);
    const PlProblem *problem = find(problems, PL_PROBLEM_BLOCKED_FINISH);
    gboolean is_error = problem != NULL && pl_problem_is_error(problem);
    gboolean ends = test_walker_plays(game, "1-1", (PlStartOptions){ 0 }, 1) &&
                    test_walker_plays(game, "1-1", (PlStartOptions){ .power = PL_POWER_BIG }, 1);

    g_assert_true(ends || is_error);
    tally->n_errors += is_error;
    tally->n_narrow_escapes += is_error && ends;
}

/* The demo forgives pits. */
static void assert_tally(const Tally *tally, const PlGame *game)
{
    g_test_message("%u errors, %u narrow escapes", tally->n_errors, tally->n_narrow_escapes);
    g_assert_cmpuint(tally->n_errors, >, 0);
    if (!is_demo(game))
        g_assert_cmpuint(tally->n_narrow_escapes, <=, tally->n_errors / 4 + 2);
}

static void test_random_walks(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlChecker) checker = pl_checker_new();
    Tally tally = { 0 };

    for (guint i = 0; i < count_walks(); i++) {
        PlArea *area = test_make_sound_level(game);
        int castle = NEAR_FLAGPOLE + g_rand_int_range(rand, 3, 30);

        pl_area_object(area, 0)->column = NEAR_FLAGPOLE;
        pl_area_object(area, 1)->column = castle;
        add_random_ground(rand, area, NEAR_FLAGPOLE + 1, castle);
        compare_walk(&tally, checker, game);
    }
    assert_tally(&tally, game);
}

/* His last jump sets how fast a player falls. */
static void test_narrow_gap(PlGame *game)
{
    PlArea *area = test_make_sound_level(game);

    pl_area_object(area, 1)->column = TEST_FLAGPOLE_COLUMN + 11;
    test_add_object(area, PL_OBJECT_HOLE, TEST_FLAGPOLE_COLUMN + 4, 8, 1);

    g_autoptr(PlRun) run = test_run_start(game, "1-1", (PlStartOptions){ 0 });
    g_assert_cmpuint(count_errors(game), ==, 1);
    g_assert_true(test_walker_plays(game, "1-1", (PlStartOptions){ 0 }, 1));
    g_assert_false(test_walker_leaps(run, TEST_FLAGPOLE_COLUMN - 5));
}

/* The timer's last digit decides on fireworks, so each player waits for another. */
static void test_many_castles(PlGame *game)
{
    for (int n_castles = PL_ENEMY_SLOTS - 1; n_castles <= PL_ENEMY_SLOTS; n_castles++) {
        PlArea *area = test_make_sound_level(game);
        gboolean always_ends = TRUE;

        for (int i = 1; i < n_castles; i++)
            test_add_object(area, PL_OBJECT_CASTLE, PL_PAGE_COLUMNS + 8 * i, 6, 1);
        for (guint ticks = 0; ticks < N_DIGITS && always_ends; ticks++) {
            g_autoptr(PlRun) run = test_run_start(game, "1-1", (PlStartOptions){ 0 });

            test_run_hold(run, 0, ticks * TICK_FRAMES);
            always_ends = test_walker_finishes(run, 1);
        }
        g_assert_cmpint(always_ends, ==, n_castles < PL_ENEMY_SLOTS);
        g_assert_cmpuint(count_errors(game), ==, !always_ends);
    }
}

static void test_random_rescues(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlChecker) checker = pl_checker_new();
    Tally tally = { 0 };

    for (guint i = 0; i < count_walks(); i++) {
        PlArea *area = test_make_sound_level(game);
        int axe = g_rand_int_range(rand, PL_PAGE_COLUMNS + 2, 2 * PL_PAGE_COLUMNS - 1);
        int rescue = axe < PL_PAGE_COLUMNS + 8 ? 2 * PL_PAGE_COLUMNS : 3 * PL_PAGE_COLUMNS;

        g_array_set_size(area->objects, 0);
        test_add_object(area, PL_OBJECT_STAIRS, 5, 10, 5);
        test_add_object(area, PL_OBJECT_SOLID_ROW, 10, 6, 6);
        test_add_object(area, PL_OBJECT_SOLID_ROW, PL_PAGE_COLUMNS, 6, axe - PL_PAGE_COLUMNS);
        test_add_object(area, PL_OBJECT_AXE, axe, 6, 1);
        add_random_ground(rand, area, rescue - 3, rescue + 9);
        compare_walk(&tally, checker, game);
    }
    assert_tally(&tally, game);
}

/* Area files */

/* Returns: (transfer full) (nullable): what the import says */
static char *import(PlGame *game, const char *level, const char *name)
{
    g_autoptr(GFile) file =
        g_file_new_for_path(g_test_get_filename(G_TEST_DIST, "edit", "check", "areas", name, NULL));
    PlPlace place = test_game_place(game, level);
    g_autoptr(GBytes) contents = test_read_file(g_file_peek_path(file));
    g_autoptr(PlArea) area = pl_game_read_area(game, place.area, file, contents, NULL);

    return pl_game_import_area(game, &place, area);
}

/* Returns: (transfer full): the real game with that file as 1-3, or else the demo with it as 2-1 */
static const char *import_alone(PlGame *game, const char *name)
{
    const char *level = pl_game_get_n_worlds(game) > 2 ? "1-3" : "2-1";

    g_free(import(game, level, name));
    return level;
}

static void test_sound_files(PlGame *game)
{
    static const char *const names[] = { "flag-castle.json", "dead-link.json" };

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *level = import_alone(game, names[i]);
        g_autoptr(GArray) problems = pl_game_check(game);

        for (guint j = 0; j < problems->len; j++)
            g_assert_cmpuint(pl_problem_at(problems, j)->area, !=,
                             test_game_place(game, level).area);
        g_assert_true(test_walker_plays(game, level, (PlStartOptions){ 0 }, 1));
    }
}

static void test_flag_hole(PlGame *game)
{
    const char *level = import_alone(game, "flag-hole.json");
    g_autoptr(GArray) problems = pl_game_check(game);

    g_assert_cmpuint(pl_problems_count_errors(problems), ==, 1);
    assert_contains(find(problems, PL_PROBLEM_BLOCKED_FINISH)->message, "pit in column 27");
    g_assert_false(test_walker_plays(game, level, (PlStartOptions){ 0 }, 1));
}

static void test_side_pipe(void)
{
    g_autoptr(PlGame) game = test_smb_game();

    if (game == NULL)
        return;
    import_alone(game, "side-pipe.json");

    g_autoptr(GArray) problems = pl_game_check(game);
    assert_contains(find(problems, PL_PROBLEM_NO_LINK)->message, "no link in world 5,");
    g_assert_true(g_str_has_prefix(find(problems, PL_PROBLEM_NO_FINISH)->message, "5-3 cannot"));
    g_assert_true(test_walker_plays(game, "1-3", (PlStartOptions){ 0 }, 1));
    g_assert_false(test_walker_plays(game, "5-3", (PlStartOptions){ 0 }, 1));
    /* The halfway page lies behind the pipe. */
    g_assert_cmpuint(pl_problems_count_errors(problems), ==, 3);
    g_assert_false(test_walker_plays(game, "1-3", (PlStartOptions){ PL_START_HALFWAY }, 1));
}

/* Fixes */

/* Returns: whether there was an error with a fix */
static gboolean fix_first_error(TestEditor *editor)
{
    const GArray *problems = pl_workspace_get_problems(editor->workspace);

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (pl_problem_is_error(problem) && problem->fix != PL_FIX_NONE)
            return pl_problem_fix(problem, editor->document, NULL);
    }
    return FALSE;
}

/* Returns: how many times a player was sent through area @id, each time to the end of his level */
static guint walk_through(const PlGame *game, PlId id)
{
    g_autoptr(GArray) reach = pl_game_find_reach(game);
    guint count = 0;

    for (guint i = 0; i < reach->len; i++) {
        const PlRoute *route = pl_route_at(reach, i);
        PlPlace place = { id,
                          route->pointer,
                          route->kind == PL_ROUTE_LINK ? PL_PLACE_ROOM : PL_PLACE_LEVEL,
                          route->world,
                          route->level,
                          route->stage };
        PlStartOptions options = { route->kind == PL_ROUTE_HALFWAY ? PL_START_HALFWAY
                                                                   : PL_START_BEGINNING,
                                   .invincible = TRUE };

        if (route->area != id || !route->extent.is_reached)
            continue;

        g_autoptr(PlRun) run = pl_start(game, &place, &options, NULL);
        if (run == NULL || !test_walker_finishes(run, 1)) {
            g_autofree char *level = pl_route_get_level_name(game, route);
            g_autofree char *text =
                pl_area_file_write(pl_game_get_area(game, id), pl_game_get_catalogue(game));

            g_test_fail_printf("%s does not end from page %u", level, route->page);
            g_test_message("%s", text);
        }
        count++;
    }
    return count;
}

static void test_shortened_ending(void)
{
    PlGame *game = test_smb_game();

    if (game == NULL)
        return;

    g_autofree char *note = import(game, "1-1", "flag-castle.json");
    g_autoptr(TestEditor) editor = test_editor_new_for_game(game);
    const GArray *problems = pl_workspace_get_problems(editor->workspace);
    const PlProblem *problem = find(problems, PL_PROBLEM_EMPTY_ENTRY_PAGE);

    assert_contains(note, "1-2, 2-2, 4-2, 7-2 lead into this area");
    assert_contains(problem->message, "1-2, 2-2, 4-2, 7-2");
    g_assert_cmpuint(pl_problems_count_errors(problems), ==, 1);
    g_assert_true(pl_problem_fix(problem, editor->document, NULL));
    g_assert_cmpuint(count_errors(pl_document_get_game(editor->document)), ==, 0);

    /* 1-1 itself, and the four that end there. */
    const PlGame *mended = pl_document_get_game(editor->document);
    g_assert_cmpuint(walk_through(mended, test_game_place(mended, "1-1").area), ==, 1 + 4);
}

/* Whichever area is cleared, the fixes mend the game or leave an error standing. */
static void test_fixes_mend(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    guint n_areas = pl_game_get_n_areas(game), n_errors = count_errors(game), n_walks = 0;
    guint start = g_rand_int_range(rand, 0, (int)n_areas);

    for (guint i = 0; i < n_areas && (g_test_slow() || n_walks < N_MENDED_WALKS); i++) {
        PlId id = pl_game_get_area_at(game, (start + i) % n_areas)->id;
        PlGame *cleared = pl_game_copy(game);

        pl_game_clear_area(cleared, id);

        g_autoptr(TestEditor) editor = test_editor_new_for_game(cleared);
        for (guint n_fixes = 0; fix_first_error(editor); n_fixes++)
            g_assert_cmpuint(n_fixes, <, MOST_FIXES);
        if (count_errors(pl_document_get_game(editor->document)) <= n_errors)
            n_walks += walk_through(pl_document_get_game(editor->document), id);
    }
    g_assert_cmpuint(n_walks, >=, N_MENDED_WALKS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/reach/all-levels", test_all_levels_are_reached);
    test_add_for_games("/reach/stage-after-axe", test_stage_after_axe);
    test_add_for_games("/reach/world-past-last", test_world_past_last);
    test_add_for_games("/reach/reading-on", test_reading_on);
    g_test_add_func("/reach/rewritten-ending", test_rewritten_ending);
    test_add_for_games("/reach/random-locks", test_random_locks);
    test_add_for_games("/reach/past-the-castle", test_past_the_castle);
    test_add_for_games("/reach/link-past-a-lock", test_link_past_a_lock);
    test_add_for_games("/reach/maze", test_maze_that_nobody_passes);
    test_add_for_games("/reach/random-walks", test_random_walks);
    test_add_for("/reach/narrow-gap", "smb", test_smb_game, test_narrow_gap);
    test_add_for("/reach/many-castles", "smb", test_smb_game, test_many_castles);
    test_add_for("/reach/random-rescues", "smb", test_smb_game, test_random_rescues);
    test_add_for_games("/reach/files/sound", test_sound_files);
    test_add_for_games("/reach/files/flag-hole", test_flag_hole);
    g_test_add_func("/reach/files/side-pipe", test_side_pipe);
    g_test_add_func("/reach/files/shortened-ending", test_shortened_ending);
    test_add_for_all("/reach/fixes-mend", test_fixes_mend);
    return g_test_run();
}
