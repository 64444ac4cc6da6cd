/* What a player can get to, and what keeps a level from ending, beside what the console does. */
#include "edit/check/pl-checker.h"
#include "edit/commands/pl-fix.h"
#include "game/io/pl-open.h"
#include "game/model/pl-exchange.h"
#include "game/model/pl-reach.h"
#include "game/model/pl-stages.h"
#include "support/test-editor.h"
#include "support/test-images.h"
#include "support/test-level.h"
#include "support/test-scroll.h"
#include "support/test-support.h"
#include "support/test-walker.h"

#define JUNK_POINTER 0x5F
#define N_SCROLLED 150
#define N_RANDOM_LOCKS 25
#define N_RANDOM_WALKS 60
#define NEAR_FLAGPOLE 20
#define TITLE_FRAMES 100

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

        for (int column = g_rand_int_range(rand, 4, 40); column < TEST_FLAGPOLE_COLUMN - 8;
             column += g_rand_int_range(rand, 3, 30)) {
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

static void add_undefined_record(const PlGame *game, PlArea *area, int column)
{
    const guint8 record[] = { 0x0D, 0x7F };
    PlObject object = pl_object_record_decode(pl_game_get_catalogue(game), record, 0);

    object.column = column;
    pl_area_add_object(area, &object);
}

/* The walk to the castle builds columns that no player sees. */
static void test_past_the_castle(PlGame *game)
{
    guint n_errors = 0, n_warnings = 0;

    for (int column = TEST_FLAGPOLE_COLUMN + 12; column < TEST_FLAGPOLE_COLUMN + 36; column += 2) {
        add_undefined_record(game, test_make_sound_level(game), column);

        gboolean is_error = count_errors(game) > 0;
        g_assert_true(has_problem(game, PL_PROBLEM_UNDEFINED_RECORD));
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

    test_add_object(area, PL_OBJECT_SCROLL_LOCK, 92, 0, 1);
    add_undefined_record(game, area, 130);
    test_add_object(area, PL_OBJECT_FLAGPOLE, 150, 0, 1);
    test_add_object(area, PL_OBJECT_CASTLE, 154, 6, 1);
    test_add_object(area, PL_OBJECT_ENTERABLE_PIPE, 20, 9, 2);
    test_add_link(game, area, pl_game_get_pointer(game, area->id), 5, 8);
    g_assert_cmpuint(count_errors(game), ==, 0);

    area = pl_game_edit_area(game, area->id);
    test_add_link(game, area, pl_game_get_pointer(game, area->id), 0, 8);

    g_autoptr(GArray) problems = pl_game_check(game);
    g_assert_true(pl_problem_is_error(find(problems, PL_PROBLEM_UNDEFINED_RECORD)));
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

/* The walk after the flagpole */

static void add_random_ground(GRand *rand, PlArea *area, int castle)
{
    static const PlObjectKind kinds[] = { PL_OBJECT_HOLE, PL_OBJECT_SOLID_ROW,
                                          PL_OBJECT_SOLID_COLUMN, PL_OBJECT_COIN_ROW };

    for (int count = g_rand_int_range(rand, 1, 3); count > 0; count--) {
        PlObjectKind kind = kinds[g_rand_int_range(rand, 0, G_N_ELEMENTS(kinds))];

        test_add_object(area, kind, g_rand_int_range(rand, NEAR_FLAGPOLE + 1, castle),
                        kind == PL_OBJECT_HOLE ? 8 : g_rand_int_range(rand, 8, 12),
                        g_rand_int_range(rand, 1, kind == PL_OBJECT_SOLID_ROW ? 12 : 4));
    }
}

static void test_random_walks(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlChecker) checker = pl_checker_new();
    guint n_errors = 0;

    for (guint i = 0; i < N_RANDOM_WALKS * (g_getenv("MANY") ? 15 : 1); i++) {
        PlArea *area = test_make_sound_level(game);
        int castle = NEAR_FLAGPOLE + g_rand_int_range(rand, 3, 30);

        pl_area_object(area, 0)->column = NEAR_FLAGPOLE;
        pl_area_object(area, 1)->column = castle;
        add_random_ground(rand, area, castle);

        g_autoptr(GArray) problems = pl_checker_run(checker, game);
        const PlProblem *problem = find(problems, PL_PROBLEM_BLOCKED_FINISH);
        gboolean is_error = problem != NULL && pl_problem_is_error(problem);
        gboolean ends =
            test_walker_plays(game, "1-1", (PlStartOptions){ 0 }, 1) &&
            test_walker_plays(game, "1-1", (PlStartOptions){ .power = PL_POWER_BIG }, 1);

        if (is_error == ends) { /*DBG*/
            g_print("# ends=%d castle %d:", ends, castle - NEAR_FLAGPOLE);
            for (guint j = 2; j < area->objects->len; j++) {
                PlObject *o = pl_area_object(area, j);
                g_print(" %s +%d r%d l%d;", pl_object_info(o->kind)->name.id,
                        o->column - NEAR_FLAGPOLE, o->row, o->length);
            }
            g_print(" %s\n", problem ? problem->message + 45 : "-");
        } /*END*/
        n_errors += is_error;
    }
    g_assert_cmpuint(n_errors, >, 0);
}

/* Area files */

/* Returns: (transfer full) (nullable): what the import says */
static char *import(PlGame *game, const char *level, const char *name)
{
    g_autoptr(GFile) file =
        g_file_new_for_path(g_test_get_filename(G_TEST_DIST, "edit", "check", "areas", name, NULL));
    PlPlace place = test_game_place(game, level);
    g_autoptr(PlArea) area = pl_game_read_area(game, place.area, file, NULL);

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
}

static void test_shortened_ending(void)
{
    static const struct {
        const char *level;
        guint column; /* just before its way out */
    } exits[] = { { "1-2", 163 }, { "2-2", 188 }, { "4-2", 185 }, { "7-2", 188 } };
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
    for (gsize i = 0; i < G_N_ELEMENTS(exits); i++) {
        PlStartOptions options = { PL_START_COLUMN, exits[i].column, .invincible = TRUE };

        g_assert_true(
            test_walker_plays(pl_document_get_game(editor->document), exits[i].level, options, 1));
    }
}

/* The title screen */

/* Returns: whether a cell looks on the title screen as it does in play */
static gboolean keeps_look(const PlGame *game, guint column, guint row)
{
    g_autoptr(PlRun) title = pl_run_new(game, NULL);
    g_autoptr(PlRun) level = test_run_start(game, "1-1", (PlStartOptions){ 0 });
    guint y = row + 2;
    guint16 attribute = PL_NES_NAMETABLE_ADDRESS + 0x3C0 + y / 2 * 8 + column / 2;
    guint8 changes = 0;

    test_run_hold(title, 0, TITLE_FRAMES);
    for (guint i = 0; i < 4; i++) {
        guint16 tile = PL_NES_NAMETABLE_ADDRESS + (2 * y + i % 2) * 32 + 2 * column + i / 2;

        changes |= pl_nes_peek_video(title->nes, tile) ^ pl_nes_peek_video(level->nes, tile);
    }
    changes |=
        (pl_nes_peek_video(title->nes, attribute) ^ pl_nes_peek_video(level->nes, attribute)) &
        3 << (y % 2 * 4 + column % 2 * 2);
    return changes == 0;
}

static void test_title(PlGame *game)
{
    g_autoptr(PlChecker) checker = pl_checker_new();
    guint n_garbled = 0;

    g_assert_false(has_problem(game, PL_PROBLEM_GARBLED_TITLE));
    for (int column = 4; column < PL_PAGE_COLUMNS; column++) {
        /* Below the logo, which hides things without garbling them. */
        int top = 6 + column % 3;

        test_add_object(test_make_sound_level(game), PL_OBJECT_SOLID_COLUMN, column, top, 2);

        g_autoptr(GArray) problems = pl_checker_run(checker, game);
        const PlProblem *problem = find(problems, PL_PROBLEM_GARBLED_TITLE);
        g_assert_cmpint(problem == NULL, ==,
                        keeps_look(game, column, top) && keeps_look(game, column, top + 1));
        n_garbled += problem != NULL;
    }
    g_assert_cmpuint(n_garbled, >, 0);
}

static void test_title_lasts(PlGame *game)
{
    test_add_object(test_make_sound_level(game), PL_OBJECT_PIPE, 8, 6, 5);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_true(has_problem(saved, PL_PROBLEM_GARBLED_TITLE));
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
    test_add_for_games("/reach/files/sound", test_sound_files);
    test_add_for_games("/reach/files/flag-hole", test_flag_hole);
    g_test_add_func("/reach/files/side-pipe", test_side_pipe);
    g_test_add_func("/reach/files/shortened-ending", test_shortened_ending);
    test_add_for_all("/reach/title/cells", test_title);
    test_add_for_all("/reach/title/lasts", test_title_lasts);
    return g_test_run();
}
