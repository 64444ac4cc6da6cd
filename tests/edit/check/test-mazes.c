/* Mazes as the console plays them, beside what the picture and Problems say. */
#include "edit/check/pl-checker.h"
#include "edit/commands/pl-columns.h"
#include "edit/commands/pl-fix.h"
#include "edit/commands/pl-route-commands.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-exchange.h"
#include "game/model/pl-maze-course.h"
#include "game/model/pl-maze-owners.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-routes.h"
#include "game/model/pl-stages.h"
#include "game/model/pl-worlds.h"
#include "game/parts/pl-parts.h"
#include "play/pl-resume.h"
#include "play/pl-steering.h"
#include "support/test-editor.h"
#include "support/test-level.h"
#include "support/test-other-editors.h"
#include "support/test-run.h"
#include "support/test-support.h"

#define FLOOR_HEIGHT (11 * PL_LOOP_ROW_HEIGHT)
#define WORLD_3 2
#define WORLD_7 6
#define WORLDS_IN_A_FILE 4
#define LAST_PAGE 9
#define PATIENCE 6000
#define N_ROUNDS 16
#define N_EDITS 8
#define MAX_FIXES 6
#define EVERY_PAGE G_MAXUINT

/* Playing */

/** What a player met who ran along the floor, and was in the air at some checks. */
typedef struct {
    guint n_jumps;
    guint jump_pages[2];
    /* The columns that the game built between the first jump and the second */
    int first, end;
    guint8 built[PL_MAX_COLUMNS][PL_ROWS];
} Trip;

static void hold_player(PlRun *run, gboolean in_the_air)
{
    pl_run_set(run, PL_SYMBOL_PLAYER_Y_HIGH, in_the_air ? PL_Y_ABOVE_SCREEN : PL_Y_ON_SCREEN);
    pl_run_set(run, PL_SYMBOL_PLAYER_Y, in_the_air ? FLOOR_HEIGHT / 2 : FLOOR_HEIGHT);
    pl_run_set(run, PL_SYMBOL_PLAYER_STATE, in_the_air ? PL_STATE_FALLING : PL_STATE_STANDING);
    pl_run_set(run, PL_SYMBOL_PLAYER_SPEED_Y, 0);
}

static void note_frame(Trip *trip, const PlRun *run, int before)
{
    int column = (int)pl_run_get_build_column(run);

    if (column < before) {
        trip->jump_pages[trip->n_jumps++] = before / PL_PAGE_COLUMNS;
        before -= PL_LOOP_COLUMNS;
        if (trip->n_jumps == 1)
            trip->first = trip->end = before;
    }
    if (trip->n_jumps != 1 || column == before)
        return;
    for (guint row = 0; row < PL_ROWS; row++)
        trip->built[before][row] = pl_run_get_at(run, PL_SYMBOL_COLUMN_BUFFER, row);
    trip->end = column;
}

/* Goes on until the second jump, or until the game has started on @last_page. */
static Trip *travel(PlRun *run, guint failed_page, guint last_page)
{
    Trip *trip = g_new0(Trip, 1);
    gboolean was_in_the_air = FALSE;

    run->invincible = TRUE;
    for (guint frame = 0; trip->n_jumps < G_N_ELEMENTS(trip->jump_pages); frame++) {
        int column = (int)pl_run_get_build_column(run);
        gboolean in_the_air =
            failed_page == EVERY_PAGE || ABS(column - (int)failed_page * PL_PAGE_COLUMNS) <= 2;

        /* A jump to another level's record can hang the game. */
        g_assert_true(frame < PATIENCE || trip->n_jumps > 0);
        if (column > (int)last_page * PL_PAGE_COLUMNS + 1 || frame == PATIENCE)
            break;
        if (in_the_air || was_in_the_air)
            hold_player(run, in_the_air);
        was_in_the_air = in_the_air;
        test_run_hold(run, PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B, 1);
        note_frame(trip, run, column);
    }
    return trip;
}

static Trip *play(const PlGame *game, const char *level, guint failed_page, guint last_page)
{
    g_autoptr(PlRun) run = test_run_start(game, level, (PlStartOptions){ 0 });

    return travel(run, failed_page, last_page);
}

static guint count_wrong_columns(const Trip *trip, const PlGrid *grid)
{
    guint count = 0;

    for (int column = trip->first; column < trip->end; column++) {
        gboolean differs = FALSE;

        for (guint row = 0; row < PL_ROWS; row++)
            differs |= trip->built[column][row] != grid->columns[column].cells[row].metatile;
        count += differs;
    }
    return count;
}

static guint count_off_picture(const PlGame *game, const char *level, const Trip *trip)
{
    PlPlace place = test_game_place(game, level);
    const PlArea *area = pl_game_get_area(game, place.area);
    PlContext context = pl_area_get_context(area, place.world);
    g_autoptr(PlScene) scene = pl_scene_new(game, area, &context, PL_BUILDER_NATIVE, trip->end + 1);

    return count_wrong_columns(trip, scene->grid);
}

/* Problems */

static gboolean is_of_mazes(const PlProblem *problem)
{
    switch (problem->kind) {
    case PL_PROBLEM_CLASHING_LOOPS:
    case PL_PROBLEM_STRAY_LOOP:
    case PL_PROBLEM_MISCOUNTED_LOOP:
    case PL_PROBLEM_WRONG_LANDING:
    case PL_PROBLEM_UNREACHABLE_CHECK:
    case PL_PROBLEM_UNARMED_LOOP:
        return TRUE;
    default:
        return FALSE;
    }
}

static GArray *list_problems(const PlGame *game)
{
    GArray *problems = pl_game_check(game);

    for (guint i = problems->len; i-- > 0;) {
        if (is_of_mazes(pl_problem_at(problems, i)))
            g_test_message("%s", pl_problem_at(problems, i)->message);
        else
            g_array_remove_index(problems, i);
    }
    return problems;
}

static guint count_problems(const PlGame *game)
{
    g_autoptr(GArray) problems = list_problems(game);

    return problems->len;
}

static const PlProblem *find_problem(const GArray *problems, PlId area, PlProblemKind kind)
{
    for (guint i = 0; i < problems->len; i++) {
        if (pl_problem_at(problems, i)->area == area && pl_problem_at(problems, i)->kind == kind)
            return pl_problem_at(problems, i);
    }
    return NULL;
}

static void assert_problem(const PlGame *game, const char *level, PlProblemKind kind,
                           const char *pattern)
{
    g_autoptr(GArray) problems = list_problems(game);
    PlId area = test_game_place(game, level).area;
    gboolean is_found = FALSE;

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        is_found |= problem->area == area && problem->kind == kind &&
                    g_pattern_match_simple(pattern, problem->message);
    }
    g_assert_true(is_found);
}

static PlGame *fix(const PlGame *game, const char *level, PlProblemKind kind)
{
    g_autoptr(GArray) problems = list_problems(game);
    g_autoptr(PlDocument) document = pl_document_new(pl_game_copy(game));
    const PlProblem *problem = find_problem(problems, test_game_place(game, level).area, kind);

    g_assert_nonnull(problem);
    g_assert_true(pl_problem_fix(problem, document, NULL));
    return pl_game_copy(pl_document_get_game(document));
}

/* Building */

static PlArea *edit_level(PlGame *game, const char *level)
{
    return pl_game_edit_area(game, test_game_place(game, level).area);
}

static const PlArea *get_level(const PlGame *game, const char *level)
{
    return pl_game_get_area(game, test_game_place(game, level).area);
}

static PlId add_check(PlGame *game, const char *level, guint page)
{
    PlPlace place = test_game_place(game, level);

    return pl_maze_set_check(game, place.area, PL_NO_ID, place.world, page, FLOOR_HEIGHT);
}

static void remove_commands(PlArea *area)
{
    for (guint i = area->objects->len; i-- > 0;) {
        if (pl_area_object(area, i)->kind == PL_OBJECT_LOOP)
            g_array_remove_index(area->objects, i);
    }
}

/* Returns: the first area from @next on that is on dry land */
static PlId take_area(const PlGame *game, const GArray *areas, guint *next)
{
    while (pl_game_get_area(game, g_array_index(areas, PlId, *next))->type == PL_AREA_WATER)
        ++*next;
    return g_array_index(areas, PlId, (*next)++);
}

static void make_world(PlGame *game, guint world, PlId first, PlId second)
{
    g_assert_true(pl_game_insert_stage(game, (PlStagePosition){ world, 0 }, first, NULL));
    g_assert_true(pl_game_insert_stage(game, (PlStagePosition){ world, 1 }, second, NULL));
    while (pl_game_get_worlds(game)->worlds[world].n_stages > 2)
        g_assert_true(pl_game_remove_stage(game, (PlStagePosition){ world, 2 }, NULL));
}

/* Returns: (transfer full): @original with every area a bare floor, and two levels in each of the
 * first seven worlds. Those of worlds 3 and 7 have areas of their own. */
static PlGame *make_blank(const PlGame *original)
{
    PlGame *game = pl_game_copy(original);
    g_autoptr(GArray) areas = pl_game_list_areas_of_world(game, 0);
    PlId filler = PL_NO_ID;
    guint next = 0;

    for (guint i = 0; i < areas->len; i++) {
        pl_game_clear_area(game, g_array_index(areas, PlId, i));
        pl_game_edit_area(game, g_array_index(areas, PlId, i))->header =
            (PlHeader){ .timer = 1, .entrance = 2, .floor = 1 };
    }
    for (guint world = 0; world <= WORLD_7; world++) {
        /* A disk has little room for areas that worlds of two files share. */
        if (world % WORLDS_IN_A_FILE == 0)
            filler = take_area(game, areas, &next);
        if (world == WORLD_3 || world == WORLD_7) {
            PlId first = take_area(game, areas, &next);

            make_world(game, world, first, take_area(game, areas, &next));
        } else {
            make_world(game, world, filler, filler);
        }
    }
    return game;
}

/* Random mazes */

static void scatter_objects(GRand *rand, PlArea *area)
{
    static const PlObjectKind kinds[] = { PL_OBJECT_BRICK_ROW, PL_OBJECT_SOLID_ROW,
                                          PL_OBJECT_COIN_ROW };
    const int n_columns = (LAST_PAGE + 1) * PL_PAGE_COLUMNS;
    gboolean keeps_to_pages = g_rand_int_range(rand, 0, 5) > 0;

    for (int i = g_rand_int_range(rand, 0, 40); i > 0; i--) {
        int column = g_rand_int_range(rand, 0, n_columns);
        int length = g_rand_int_range(rand, 1, 7);

        test_add_object(area, kinds[i % G_N_ELEMENTS(kinds)], column, g_rand_int_range(rand, 1, 8),
                        keeps_to_pages ? MIN(length, PL_PAGE_COLUMNS - column % PL_PAGE_COLUMNS)
                                       : length);
    }
    for (int i = g_rand_int_range(rand, -12, 3); i > 0; i--) {
        PlId id = test_add_object(area, PL_OBJECT_FLOOR_CHANGE,
                                  g_rand_int_range(rand, 0, n_columns), 0, 1);

        pl_area_find_object(area, id)->floor = g_rand_int_range(rand, 1, 5);
    }
}

static void make_random_maze(GRand *rand, PlGame *game, const char *level, guint n_checks,
                             PlPageSet *taken)
{
    scatter_objects(rand, edit_level(game, level));
    for (guint i = 0; i < n_checks; i++) {
        guint page = g_rand_int_range(rand, PL_LOOP_PAGES, LAST_PAGE + 1);

        while (taken->has[page])
            page = page == LAST_PAGE ? PL_LOOP_PAGES : page + 1;
        taken->has[page] = TRUE;
        add_check(game, level, page);
    }

    PlArea *area = edit_level(game, level);
    int mischief = g_rand_int_range(rand, 0, 12);
    if (mischief == 0)
        test_add_object(area, PL_OBJECT_LOOP,
                        g_rand_int_range(rand, 1, LAST_PAGE) * PL_PAGE_COLUMNS + 5, 0, 1);
    else if (mischief == 1 && area->objects->len > 0)
        g_array_remove_index(area->objects, area->objects->len - 1);
    else if (mischief == 2 && area->loops->len > 1)
        pl_area_loop(area, 0)->restart_page = pl_area_loop(area, 1)->restart_page;
    pl_maze_regroup(game, area);
}

typedef struct {
    guint n_sound, n_faulty, n_wrong_landings, n_fixed;
} Tally;

/* Returns: whether failing on @page does all that the picture says, twice over, and no more */
static gboolean plays_as_drawn(const PlGame *game, const char *level, guint page, Tally *tally)
{
    PlPlace place = test_game_place(game, level);
    const PlArea *area = pl_game_get_area(game, place.area);
    const PlLoop *loop = pl_maze_find_check(game, area, place.world, page);
    g_autofree Trip *trip = play(game, level, page, LAST_PAGE);

    if (loop == NULL)
        return trip->n_jumps == 0;

    guint last_page = loop->restart_page + PL_LOOP_PAGES;
    if (trip->n_jumps == 0 || trip->jump_pages[0] != last_page)
        return FALSE;

    /* Right or wrong, the editor must know what the game builds. */
    g_autoptr(PlCourse) course = pl_course_new(game, area, place.world);
    g_autoptr(PlLanding) landing =
        pl_course_fail(course, pl_maze_find_check(game, area, place.world, last_page), FALSE);
    guint n_wrong = count_off_picture(game, level, trip);
    trip->end = MIN(trip->end, (int)landing->grid->n_columns);
    g_assert_cmpuint(count_wrong_columns(trip, landing->grid), ==, 0);
    tally->n_wrong_landings += n_wrong > 0;
    return n_wrong == 0 && trip->n_jumps == 2 && trip->jump_pages[1] == last_page;
}

static void assert_same_checks(const PlGame *game, const PlGame *saved, const char *level)
{
    const PlArea *area = get_level(game, level);

    g_assert_cmpuint(get_level(saved, level)->loops->len, ==, area->loops->len);
    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *meant = pl_area_loop(area, i);

        g_assert_true(pl_loop_equal(
            meant, pl_maze_find_check(saved, get_level(saved, level), meant->world, meant->page)));
    }
}

/* Takes the fixes that are offered, one by one. Returns: (transfer full): the game after them */
static PlGame *take_fixes(const PlGame *game)
{
    g_autoptr(PlDocument) document = pl_document_new(pl_game_copy(game));

    for (guint step = 0; step < MAX_FIXES; step++) {
        g_autoptr(GArray) problems = list_problems(pl_document_get_game(document));
        guint first = 0;

        while (first < problems->len && pl_problem_at(problems, first)->fix == PL_FIX_NONE)
            first++;
        if (first == problems->len)
            break;
        g_assert_true(pl_problem_fix(pl_problem_at(problems, first), document, NULL));
    }
    return pl_game_copy(pl_document_get_game(document));
}

/* Where the fixes leave no problem, the game must be sound. */
static void play_fixed(const PlGame *game, const char *const levels[2], const PlPageSet *taken,
                       Tally *tally)
{
    g_autoptr(PlGame) fixed = take_fixes(game);

    if (count_problems(fixed) > 0)
        return;
    for (guint page = 0; page <= LAST_PAGE; page++) {
        for (guint i = 0; taken->has[page] && i < 2; i++)
            g_assert_true(plays_as_drawn(fixed, levels[i], page, tally));
    }
    tally->n_fixed++;
}

static void play_round(GRand *rand, const PlGame *blank, guint world, Tally *tally)
{
    g_autoptr(PlGame) game = pl_game_copy(blank);
    g_autofree char *first = g_strdup_printf("%u-1", world + 1);
    g_autofree char *second = g_strdup_printf("%u-2", world + 1);
    guint size = MAX(pl_game_get_traits(game, world).maze_group_size, 1);
    PlPageSet taken = { 0 };

    make_random_maze(rand, game, first, size > 1 ? size : 1U + g_rand_int(rand) % 3, &taken);
    make_random_maze(rand, game, second, g_rand_int_range(rand, 0, 2) * size, &taken);

    g_autoptr(GArray) problems = list_problems(game);
    g_autoptr(PlRom) rom = pl_game_build_rom(game, NULL);
    gboolean is_true = TRUE, is_refused = FALSE, must_show = FALSE;
    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        is_refused |= problem->kind == PL_PROBLEM_CLASHING_LOOPS;
        /* These trips fail no check late, and in a group of three a stray may change no verdict. */
        must_show |= size == 1 && !strstr(problem->message, "too late");
    }
    g_assert_cmpint(rom == NULL, ==, is_refused);
    if (problems->len > 0)
        play_fixed(game, (const char *[]){ first, second }, &taken, tally);
    if (is_refused)
        return;

    g_autoptr(PlGame) saved = test_game_from_bytes(pl_rom_get_bytes(rom));
    assert_same_checks(game, saved, first);
    assert_same_checks(game, saved, second);
    for (guint page = 0; page <= LAST_PAGE; page++) {
        if (taken.has[page])
            is_true &= plays_as_drawn(saved, first, page, tally) &
                       plays_as_drawn(saved, second, page, tally);
    }
    if (must_show || problems->len == 0)
        g_assert_cmpint(is_true, ==, problems->len == 0);
    tally->n_sound += is_true;
    tally->n_faulty += !is_true;
}

static void test_random_mazes(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlGame) blank = make_blank(game);
    Tally tally = { 0 };

    for (guint round = 0; round < N_ROUNDS || tally.n_sound == 0 || tally.n_wrong_landings == 0;
         round++) {
        g_assert_cmpuint(round, <, 8 * N_ROUNDS);
        g_test_message("round %u", round);
        play_round(rand, blank, round % 4 == 0 ? WORLD_7 : WORLD_3, &tally);
    }
    g_test_message("%u sound, %u faulty, %u wrong landings, %u fixed", tally.n_sound,
                   tally.n_faulty, tally.n_wrong_landings, tally.n_fixed);
}

/* Designed mazes */

static void test_check_strays(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);

    add_check(game, "3-2", 7);
    remove_commands(edit_level(game, "3-2"));
    test_add_object(edit_level(game, "3-2"), PL_OBJECT_LOOP, 52, 0, 1);
    g_assert_cmpuint(count_problems(game), ==, 0);

    test_add_object(edit_level(game, "3-1"), PL_OBJECT_COIN_ROW, 20, 3, 1);
    add_check(game, "3-1", 5);
    assert_problem(game, "3-1", PL_PROBLEM_STRAY_LOOP, "*column 63 of 3-1*3-2*");
    assert_problem(game, "3-2", PL_PROBLEM_STRAY_LOOP, "*column 63 of 3-1*3-2*");

    g_autofree Trip *stray = play(game, "3-2", EVERY_PAGE, LAST_PAGE);
    g_assert_cmpuint(stray->jump_pages[0], ==, 5);

    g_autoptr(PlGame) fixed = fix(game, "3-2", PL_PROBLEM_STRAY_LOOP);
    g_autofree Trip *own = play(fixed, "3-2", EVERY_PAGE, LAST_PAGE);
    g_assert_cmpuint(count_problems(fixed), ==, 0);
    g_assert_cmpuint(own->jump_pages[0], ==, 7);
}

static void test_unarmed_checks_stay(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);

    add_check(game, "3-1", 7);
    add_check(game, "3-2", 5);
    test_add_object(edit_level(game, "3-2"), PL_OBJECT_COIN_ROW, 20, 3, 1);
    remove_commands(edit_level(game, "3-2"));

    g_autoptr(PlGame) saved = test_game_reopen(game);
    assert_same_checks(game, saved, "3-1");
    assert_same_checks(game, saved, "3-2");
    assert_problem(saved, "3-2", PL_PROBLEM_UNARMED_LOOP, "Every path passes*");

    g_array_set_size(edit_level(game, "3-1")->objects, 0);
    g_array_set_size(edit_level(game, "3-2")->objects, 0);
    g_autoptr(PlGame) emptied = test_game_reopen(game);
    assert_same_checks(game, emptied, "3-1");
    assert_same_checks(game, emptied, "3-2");
}

static void test_traceless_check_is_refused(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);
    g_autoptr(GError) error = NULL;

    /* No page skip reaches this far. */
    add_check(game, "3-1", 40);
    g_array_set_size(edit_level(game, "3-1")->objects, 0);
    assert_problem(game, "3-1", PL_PROBLEM_CLASHING_LOOPS, "*column 623 of 3-1 cannot be saved*");
    g_assert_null(pl_game_build_rom(game, &error));
    g_assert_true(g_pattern_match_simple("*column 623 of 3-1 cannot be saved*", error->message));
}

/* Other editors leave the entries of a maze in the table when its area is rebuilt. */
static void test_left_over_entry_never_wakes(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);
    g_autoptr(PlGame) blank = test_game_reopen(game);
    const PlLayout *layout = pl_game_get_layout(blank);
    GBytes *image = pl_rom_get_bytes(pl_game_get_rom(blank));
    guint8 *bytes = g_memdup2(g_bytes_get_data(image, NULL), g_bytes_get_size(image));
    g_autoptr(GBytes) stale_image = g_bytes_new_take(bytes, g_bytes_get_size(image));

    bytes[pl_layout_locate(layout, pl_layout_address(layout, PL_SYMBOL_LOOP_WORLDS))] = WORLD_3;
    bytes[pl_layout_locate(layout, pl_layout_address(layout, PL_SYMBOL_LOOP_PAGES))] = 6;

    g_autoptr(PlGame) stale = test_game_from_bytes(stale_image);
    g_assert_cmpuint(pl_game_count_loops(stale), ==, 0);
    test_add_object(edit_level(stale, "3-1"), PL_OBJECT_COIN_ROW, 20, 3, 1);

    g_autoptr(PlGame) asleep = test_game_reopen(stale);
    g_assert_cmpuint(pl_layout_read(pl_game_get_layout(asleep), PL_SYMBOL_LOOP_WORLDS, 0), ==,
                     WORLD_3);
    test_add_object(edit_level(stale, "3-1"), PL_OBJECT_LOOP, 30, 0, 1);

    g_autofree Trip *trip = play(stale, "3-1", EVERY_PAGE, LAST_PAGE);
    g_assert_cmpuint(trip->n_jumps, ==, 0);
}

static void test_counted_twice(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);

    for (guint page = 5; page <= 7; page++)
        add_check(game, "7-1", page);
    g_assert_cmpuint(count_problems(game), ==, 0);

    PlArea *area = edit_level(game, "7-1");
    for (guint i = area->objects->len; i-- > 0;) {
        if (pl_area_object(area, i)->kind == PL_OBJECT_NOTHING &&
            pl_area_object(area, i)->column / PL_PAGE_COLUMNS == 5)
            g_array_remove_index(area->objects, i);
    }
    assert_problem(game, "7-1", PL_PROBLEM_MISCOUNTED_LOOP, "*counts a maze check twice*");

    g_autofree Trip *early = play(game, "7-1", EVERY_PAGE, LAST_PAGE);
    g_assert_cmpuint(early->jump_pages[0], ==, 6);

    g_autoptr(PlGame) fixed = fix(game, "7-1", PL_PROBLEM_MISCOUNTED_LOOP);
    g_assert_cmpuint(count_problems(fixed), ==, 0);
}

static void test_armed_too_late(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);

    add_check(game, "3-1", 5);

    PlArea *area = edit_level(game, "3-1");
    g_array_set_size(area->objects, 0);
    test_add_object(area, PL_OBJECT_BRICK_ROW, 16, 3, 1);
    test_add_object(area, PL_OBJECT_BRICK_ROW, 20, 3, 2);
    test_add_object(area, PL_OBJECT_COIN_ROW, 80, 3, 1);
    test_add_object(area, PL_OBJECT_LOOP, 81, 0, 1);
    assert_problem(game, "3-1", PL_PROBLEM_WRONG_LANDING, "*3 columns differ*too late*");

    g_autofree Trip *trip = play(game, "3-1", EVERY_PAGE, LAST_PAGE);
    g_assert_cmpuint(count_off_picture(game, "3-1", trip), ==, 3);

    g_autoptr(PlGame) fixed = fix(game, "3-1", PL_PROBLEM_WRONG_LANDING);
    g_assert_cmpuint(count_problems(fixed), ==, 0);
}

/* The row reaches into the page of the landing, and is missing after it. */
static void test_landing_that_only_looks_wrong(PlGame *original)
{
    for (gboolean is_solid = FALSE; is_solid <= TRUE; is_solid++) {
        g_autoptr(PlGame) game = make_blank(original);

        test_add_object(edit_level(game, "3-1"),
                        is_solid ? PL_OBJECT_SOLID_ROW : PL_OBJECT_COIN_ROW, PL_PAGE_COLUMNS - 2, 3,
                        4);
        add_check(game, "3-1", PL_LOOP_PAGES + 1);

        g_autofree Trip *trip = play(game, "3-1", EVERY_PAGE, LAST_PAGE);
        g_autoptr(GArray) problems = list_problems(game);
        g_assert_cmpuint(count_off_picture(game, "3-1", trip), ==, 2);
        assert_problem(game, "3-1", PL_PROBLEM_WRONG_LANDING, "*2 columns differ*");
        g_assert_cmpuint(pl_problems_count_errors(problems), ==, is_solid);
    }
}

static void test_check_that_nobody_gets_to(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);
    PlPlace place = test_game_place(game, "3-1");

    pl_maze_set_check(game, place.area, PL_NO_ID, place.world, PL_LOOP_PAGES + 1,
                      3 * PL_LOOP_ROW_HEIGHT);
    assert_problem(game, "3-1", PL_PROBLEM_UNREACHABLE_CHECK, "*Rows that have some: 11.");
    pl_game_edit_worlds(game)->last_world = 0;
    assert_problem(game, "3-1", PL_PROBLEM_UNREACHABLE_CHECK, "*No player gets there.");
}

static void test_halfway_inside_a_maze(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);

    for (guint page = 5; page <= 7; page++)
        add_check(game, "7-1", page);
    pl_game_set_halfway(game, WORLD_7, 0, 4);
    assert_problem(game, "7-1", PL_PROBLEM_MISCOUNTED_LOOP, "*comes from page 4*");

    g_autoptr(PlRun) run = test_run_start(game, "7-1", (PlStartOptions){ PL_START_HALFWAY });
    g_autofree Trip *trip = travel(run, EVERY_PAGE, LAST_PAGE);
    g_assert_cmpuint(trip->jump_pages[0], !=, 7);
}

static gboolean meets_enemy_after_failure(const PlGame *game)
{
    g_autoptr(PlRun) run = test_run_start(game, "3-1", (PlStartOptions){ 0 });
    gboolean has_jumped = FALSE;

    for (guint column = 0; !has_jumped || column < 3 * PL_PAGE_COLUMNS;) {
        guint before = column;

        hold_player(run, TRUE);
        test_run_hold(run, PL_NES_BUTTON_RIGHT, 1);
        column = pl_run_get_build_column(run);
        has_jumped |= column < before;
        if (has_jumped && column > PL_PAGE_COLUMNS + PL_RUN_BUILT_AHEAD &&
            test_run_find_enemy(run, PL_ENEMY_GOOMBA) >= 0)
            return TRUE;
    }
    return FALSE;
}

static void test_failure_on_page_4(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);
    PlPlace place = test_game_place(game, "3-1");
    PlId id = add_check(game, "3-1", PL_LOOP_PAGES);

    test_add_enemy(edit_level(game, "3-1"), PL_ENEMY_GOOMBA, 36, 11);
    assert_problem(game, "3-1", PL_PROBLEM_WRONG_LANDING, "*no enemy or lift appears*");
    g_assert_false(meets_enemy_after_failure(game));

    pl_maze_set_check(game, place.area, id, place.world, PL_LOOP_PAGES + 1, FLOOR_HEIGHT);
    g_assert_cmpuint(count_problems(game), ==, 0);
    g_assert_true(meets_enemy_after_failure(game));
}

static void test_commands_follow_their_check(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);
    PlPlace place = test_game_place(game, "3-1");
    PlId id = add_check(game, "3-1", 5);
    guint n_objects = get_level(game, "3-1")->objects->len;

    pl_maze_set_check(game, place.area, id, place.world, 8, FLOOR_HEIGHT);
    g_assert_cmpuint(get_level(game, "3-1")->objects->len, ==, n_objects);
    pl_maze_remove_check(game, place.area, id);
    g_assert_cmpuint(get_level(game, "3-1")->objects->len, ==, 0);
}

static void test_maze_follows_its_level(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);
    PlId maze = get_level(game, "3-1")->id;

    add_check(game, "3-1", 5);
    pl_game_set_stage_area(game, (PlStagePosition){ WORLD_3, 0 }, get_level(game, "3-2")->id);
    g_assert_true(pl_game_insert_stage(game, (PlStagePosition){ 1, 0 }, maze, NULL));

    g_autofree Trip *trip = play(game, "2-1", EVERY_PAGE, LAST_PAGE);
    g_assert_cmpuint(trip->jump_pages[0], ==, 5);
}

/* Returns: (transfer full) (nullable): what the import told */
static char *import_level(PlGame *game, const char *to, const PlArea *contents)
{
    PlPlace place = test_game_place(game, to);

    return pl_game_import_area(game, &place, contents);
}

static void test_import_is_for_the_level_named(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);

    add_check(game, "3-1", 5);
    g_free(import_level(game, "2-1", get_level(game, "3-1")));

    g_autofree Trip *trip = play(game, "2-1", EVERY_PAGE, LAST_PAGE);
    g_assert_cmpuint(trip->jump_pages[0], ==, 5);

    /* 1-1 shares that area, and taking it out and in again changes nothing. */
    g_autoptr(PlArea) contents = pl_area_ref(get_level(game, "1-1"));
    g_autofree char *note = import_level(game, "1-1", contents);
    g_assert_true(pl_area_equal(contents, get_level(game, "1-1")));
    g_assert_true(g_pattern_match_simple("*world 1 has none*", note));
}

static void test_copy_takes_over_a_maze(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);

    add_check(game, "3-1", 5);
    g_autoptr(PlArea) copy = pl_area_copy(get_level(game, "3-1"));
    g_array_set_size(copy->loops, 0);
    pl_game_replace_area(game, get_level(game, "7-1")->id, copy);
    pl_game_set_stage_area(game, (PlStagePosition){ WORLD_3, 0 }, get_level(game, "7-1")->id);
    g_assert_cmpuint(get_level(game, "3-1")->loops->len, ==, 1);
    g_assert_cmpuint(pl_game_count_loops(game), ==, 1);
    g_assert_cmpuint(count_problems(game), ==, 0);
}

static void test_restart_past_a_check(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);

    add_check(game, "3-1", 7);
    add_check(game, "3-2", 9);
    pl_game_set_halfway(game, WORLD_3, 0, 6);
    assert_problem(game, "3-1", PL_PROBLEM_STRAY_LOOP, "*127 of 3-2*on page 6*column 95*");

    g_autoptr(PlRun) run = test_run_start(game, "3-1", (PlStartOptions){ PL_START_HALFWAY });
    g_autofree Trip *trip = travel(run, EVERY_PAGE, LAST_PAGE);
    g_assert_cmpuint(trip->jump_pages[0], ==, 9);
}

static gboolean strays(const PlGame *game)
{
    g_autoptr(GArray) problems = list_problems(game);

    for (guint i = 0; i < problems->len; i++) {
        if (pl_problem_at(problems, i)->kind == PL_PROBLEM_STRAY_LOOP)
            return TRUE;
    }
    return FALSE;
}

/* Wherever a check is added or a maze is thinned out, a check that only one area makes stays its.
 */
static void test_checks_stay_with_their_areas(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GArray) places = pl_game_list_places(game);

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);

        for (guint page = PL_LOOP_PAGES; place->role == PL_PLACE_LEVEL && page <= 12; page++) {
            g_autoptr(PlGame) edited = pl_game_copy(game);
            PlArea *area = pl_game_edit_area(edited, place->area);

            for (guint j = area->objects->len; area->loops->len > 0 && j-- > 0;) {
                if (g_rand_int_range(rand, 0, 3) == 0)
                    g_array_remove_index(area->objects, j);
            }
            if (area->loops->len == 0)
                pl_maze_set_check(edited, place->area, PL_NO_ID, place->world, page, FLOOR_HEIGHT);

            g_autoptr(GArray) conflicts = pl_game_list_maze_conflicts(edited);
            for (guint j = 0; j < conflicts->len; j++) {
                const PlMazeConflict *conflict = &g_array_index(conflicts, PlMazeConflict, j);
                g_autofree char *text = pl_maze_conflict_describe(edited, conflict);

                g_assert_cmpstr(conflict->fault == PL_MAZE_CLASH || strays(edited) ? NULL : text,
                                ==, NULL);
            }
        }
    }
}

static void edit_at_random(PlGame *game, GRand *rand)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    const PlPlace *place =
        &g_array_index(places, PlPlace, g_rand_int_range(rand, 0, (int)places->len));
    guint page = g_rand_int_range(rand, PL_LOOP_PAGES, LAST_PAGE);

    /* Areas with checks are few, and matter most. */
    for (guint i = 0; i < places->len; i++) {
        const PlPlace *other = &g_array_index(places, PlPlace, i);

        if (pl_game_get_area(game, other->area)->loops->len > 0 &&
            g_rand_int_range(rand, 0, 8) == 0)
            place = other;
    }
    switch (g_rand_int_range(rand, 0, 6)) {
    case 0:
        pl_maze_set_check(game, place->area, PL_NO_ID, place->world, page, FLOOR_HEIGHT);
        break;
    case 1:
        remove_commands(pl_game_edit_area(game, place->area));
        break;
    case 2:
        test_add_object(pl_game_edit_area(game, place->area), PL_OBJECT_LOOP,
                        (int)page * PL_PAGE_COLUMNS - 4, 0, 1);
        break;
    case 3:
        pl_game_set_halfway(game, place->world, place->level, page);
        break;
    case 4:
        pl_game_set_stage_area(game, (PlStagePosition){ place->world, 0 }, place->area);
        break;
    default:
        test_add_object(pl_game_edit_area(game, place->area), PL_OBJECT_SOLID_ROW,
                        (int)page * PL_PAGE_COLUMNS - 2, 5, 4);
    }
}

static guint assert_remembers_well(PlChecker *checker, const PlGame *game)
{
    g_autoptr(GArray) found = pl_checker_run(checker, game);
    g_autoptr(GArray) expected = pl_game_check(game);
    guint n_of_mazes = 0;

    g_assert_cmpuint(found->len, ==, expected->len);
    for (guint i = 0; i < found->len; i++) {
        g_assert_cmpstr(pl_problem_at(found, i)->message, ==, pl_problem_at(expected, i)->message);
        g_assert_true(pl_problem_equal(pl_problem_at(found, i), pl_problem_at(expected, i)));
        n_of_mazes += is_of_mazes(pl_problem_at(found, i));
    }
    return n_of_mazes;
}

/* What the checker remembers must never change what it finds, after edits or their undoing. */
static void test_incremental(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlChecker) checker = pl_checker_new();
    guint n_of_mazes = 0;

    for (guint round = 0; round < N_ROUNDS; round++) {
        g_autoptr(PlGame) edited = pl_game_copy(game);

        for (guint step = 0; step < N_EDITS; step++) {
            n_of_mazes += assert_remembers_well(checker, edited);
            edit_at_random(edited, rand);
        }
    }
    g_assert_cmpuint(n_of_mazes, >, 0);
}

static void test_incremental_entrance(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);
    g_autoptr(PlChecker) checker = pl_checker_new();

    add_check(game, "3-1", 7);
    add_check(game, "3-2", 9);
    g_assert_cmpuint(assert_remembers_well(checker, game), ==, 0);
    pl_game_set_halfway(game, WORLD_3, 0, 6);
    g_assert_cmpuint(assert_remembers_well(checker, game), >, 0);
}

/* An area with neither checks nor commands can claim a check by its page skips alone. */
static void test_incremental_claim(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);
    g_autoptr(PlChecker) checker = pl_checker_new();
    gboolean is_first = test_game_place(game, "3-1").pointer < test_game_place(game, "3-2").pointer;
    const char *maze = is_first ? "3-2" : "3-1", *other = is_first ? "3-1" : "3-2";

    add_check(game, maze, 7);
    remove_commands(edit_level(game, maze));

    guint n_before = assert_remembers_well(checker, game);
    const PlStream *stream = pl_game_get_stream(game, get_level(game, maze)->id, PL_STREAM_OBJECTS);
    pl_object_stream_decode(edit_level(game, other), pl_game_get_catalogue(game), stream->bytes);
    g_assert_cmpuint(assert_remembers_well(checker, game), >, n_before);
}

/* A link that no pipe follows makes a room of an unused area, and adds no route. */
static void test_incremental_name(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);
    g_autoptr(PlChecker) checker = pl_checker_new();
    PlPlace maze = test_game_place(game, "3-1");
    PlEnemy link = pl_enemy_make(PL_ENEMY_LINK, 20, 0);

    add_check(game, "3-1", 40);
    g_array_set_size(edit_level(game, "3-1")->objects, 0);
    pl_game_edit_worlds(game)->worlds[WORLD_3].stages[0].area = get_level(game, "3-2")->id;
    g_assert_cmpuint(assert_remembers_well(checker, game), >, 0);

    link.link.world = WORLD_3;
    pl_game_aim_link(game, &link.link, maze.pointer);
    pl_area_add_enemy(edit_level(game, "3-2"), &link);
    g_assert_cmpuint(assert_remembers_well(checker, game), >, 0);
}

static void test_imports_count_as_the_world_does(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);

    add_check(game, "3-1", 5);
    add_check(game, "3-1", 7);

    g_autoptr(PlArea) contents = pl_area_copy(get_level(game, "3-1"));
    pl_area_loop(contents, 1)->restart_page = 5;
    g_autofree char *mended = import_level(game, "3-1", contents);
    g_assert_true(g_pattern_match_simple("*column 95 on page 3 instead of 5*", mended));
    g_assert_cmpuint(count_problems(game), ==, 0);

    g_autofree char *regrouped = import_level(game, "7-1", get_level(game, "3-1"));
    g_assert_true(g_pattern_match_simple("*column 63 on page 3 instead of 1*", regrouped));
    assert_problem(game, "7-1", PL_PROBLEM_MISCOUNTED_LOOP, "*world 7*groups of 3*only 2*");
}

/* Heights at which nobody stands */

static void set_height(PlGame *game, PlId id, guint8 height)
{
    pl_area_find_loop(edit_level(game, "3-1"), id)->height = height;
}

static guint count_jumps_on_foot(const PlGame *game)
{
    g_autofree Trip *trip = play(game, "3-1", PL_MAX_PAGES, 6);

    return trip->n_jumps;
}

static void test_check_in_the_air(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);
    PlId id = add_check(game, "3-1", 5);

    g_assert_cmpuint(count_jumps_on_foot(game), ==, 0);
    for (int row = 0; row < PL_ROWS; row++) {
        set_height(game, id, row * PL_LOOP_ROW_HEIGHT);
        g_assert_cmpuint(count_problems(game), ==, row * PL_LOOP_ROW_HEIGHT != FLOOR_HEIGHT);
    }

    set_height(game, id, 7 * PL_LOOP_ROW_HEIGHT);
    assert_problem(game, "3-1", PL_PROBLEM_UNREACHABLE_CHECK, "*in row 7*have some: 11.");
    g_assert_cmpuint(count_jumps_on_foot(game), ==, 2);

    g_autoptr(PlGame) fixed = fix(game, "3-1", PL_PROBLEM_UNREACHABLE_CHECK);
    g_assert_cmpuint(count_jumps_on_foot(fixed), ==, 0);

    test_add_enemy(edit_level(game, "3-1"), PL_ENEMY_VERTICAL_LIFT, 63, 7);
    g_assert_cmpuint(count_problems(game), ==, 0);
}

/* Returns: whether a player who goes along a ledge from column 52 gets past the check on page 5 */
static gboolean passes_on_ledge(const PlGame *game, guint8 buttons)
{
    g_autoptr(PlRun) run = test_run_start(
        game, "3-1", (PlStartOptions){ PL_START_COLUMN, 52, .has_row = TRUE, .row = 6 });

    for (guint before = 0; pl_run_get_build_column(run) <= 5 * PL_PAGE_COLUMNS + 1;) {
        before = pl_run_get_build_column(run);
        test_run_hold(run, PL_NES_BUTTON_RIGHT | buttons, 1);
        if (pl_run_get_build_column(run) < before)
            return FALSE;
    }
    return TRUE;
}

/* Wherever a ledge ends, a check that is reported cannot be passed. */
static void test_check_on_a_ledge(PlGame *original)
{
    g_autoptr(PlGame) blank = make_blank(original);
    guint n_reported = 0, n_passed = 0;

    set_height(blank, add_check(blank, "3-1", 5), 7 * PL_LOOP_ROW_HEIGHT);
    for (int last = 58; last < 66; last++) {
        g_autoptr(PlGame) game = pl_game_copy(blank);

        test_add_object(edit_level(game, "3-1"), PL_OBJECT_SOLID_ROW, 50, 7, last - 49);

        gboolean is_reported = count_problems(game) > 0;
        gboolean is_passed = passes_on_ledge(game, 0) || passes_on_ledge(game, PL_NES_BUTTON_B);
        g_test_message("to column %d: reported %d, passed %d", last, is_reported, is_passed);
        g_assert_false(is_reported && is_passed);
        n_reported += is_reported;
        n_passed += is_passed;
    }
    g_assert_cmpuint(n_reported, >, 0);
    g_assert_cmpuint(n_passed, >, 0);
}

static void test_check_for_nobody(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);
    PlLink link = { .page = 7 };

    set_height(game, add_check(game, "3-1", 5), PL_LOOP_NEVER);
    test_add_object(edit_level(game, "3-1"), PL_OBJECT_COIN_ROW, 120, 3, 1);
    test_add_object(edit_level(game, "3-1"), PL_OBJECT_FLAGPOLE, 130, 0, 1);
    assert_problem(game, "3-1", PL_PROBLEM_UNREACHABLE_CHECK, "*no pipe or vine leads past*");
    g_assert_cmpuint(count_jumps_on_foot(game), ==, 2);

    test_add_object(edit_level(game, "3-1"), PL_OBJECT_ENTERABLE_PIPE, 40, 9, 2);
    pl_game_aim_link(game, &link, test_game_place(game, "3-1").pointer);
    pl_game_link(game, edit_level(game, "3-1"), 40, 1U << WORLD_3, link);
    g_assert_cmpuint(count_problems(game), ==, 0);
}

/* GreatEd's and jGreatEd's ways */

/* Returns: (transfer full): the demo, which plays as ever, but is checked as a ROM of GreatEd's */
static PlGame *open_listed_demo(void)
{
    PlGame *game = test_demo_game();

    pl_layout_define((PlLayout *)pl_game_get_layout(game), PL_SYMBOL_AREA_LOOPS, 0, 0);
    return game;
}

static guint find_first_jump(const PlGame *game, PlStartFrom from)
{
    g_autoptr(PlRun) run = test_run_start(game, "3-1", (PlStartOptions){ from });
    g_autofree Trip *trip = travel(run, EVERY_PAGE, LAST_PAGE);

    return trip->n_jumps > 0 ? trip->jump_pages[0] : 0;
}

static void test_command_waits_for_its_column(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);
    gboolean is_real = pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_TABLE_BANK);

    add_check(game, "3-1", 5);
    g_assert_cmpuint(get_level(game, "3-1")->objects->len, ==, 1);
    pl_area_object(edit_level(game, "3-1"), 0)->column = 5 * PL_PAGE_COLUMNS;
    assert_problem(game, "3-1", PL_PROBLEM_UNARMED_LOOP, "Every path passes*");
    g_assert_true(!is_real || find_first_jump(game, PL_START_BEGINNING) == 0);

    g_autoptr(PlGame) fixed = fix(game, "3-1", PL_PROBLEM_UNARMED_LOOP);
    g_assert_cmpuint(count_problems(fixed), ==, 0);
    g_assert_true(!is_real || find_first_jump(fixed, PL_START_BEGINNING) == 5);
}

static void test_command_arms_one_check(PlGame *original)
{
    g_autoptr(PlGame) game = make_blank(original);
    gboolean is_real = pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_TABLE_BANK);

    add_check(game, "3-1", 5);
    add_check(game, "3-1", 6);
    pl_game_set_halfway(game, WORLD_3, 0, 4);
    assert_problem(game, "3-1", PL_PROBLEM_UNARMED_LOOP, "From page 4*waits*column 63*");
    g_assert_true(!is_real || find_first_jump(game, PL_START_HALFWAY) == 0);
}

/* Each level of the game's own, with an object more before its maze. */
static void test_offsets_follow_edits(PlGame *game)
{
    static const char *const levels[] = { "3-4", "5-3", "6-4", "7-2", "8-4" };

    g_assert_cmpuint(pl_game_count_loops(game), ==, 12);
    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++) {
        g_autoptr(PlGame) edited = pl_game_copy(game);
        PlArea *area = edit_level(edited, levels[i]);
        guint last_page = pl_area_loop(area, 0)->restart_page + PL_LOOP_PAGES;

        g_array_set_size(area->enemies, 0);
        test_add_object(area, PL_OBJECT_COIN_ROW, 9, 1, 1);

        g_autoptr(PlGame) saved = test_game_reopen(edited);
        g_autofree Trip *trip = play(saved, levels[i], EVERY_PAGE, last_page);
        g_assert_cmpuint(trip->n_jumps, ==, 2);
        g_assert_cmpuint(count_off_picture(saved, levels[i], trip), ==, 0);
    }
}

static void assert_lettered_maze(PlRun *run, const PlGame *game)
{
    g_autofree Trip *trip = travel(run, EVERY_PAGE, LAST_PAGE);

    g_assert_cmpuint(trip->n_jumps, ==, 2);
    g_assert_cmpuint(trip->jump_pages[0], ==, 6);
    g_assert_cmpuint(count_off_picture(game, "A-1", trip), ==, 0);
}

/* The first edit gives the maze of A-1 another key, which 1-1 does not share. */
static void test_lettered_maze(PlGame *original)
{
    g_autoptr(PlGame) made = make_blank(original);

    pl_game_clear_area(made, get_level(made, "A-1")->id);
    edit_level(made, "A-1")->header = (PlHeader){ .timer = 1, .entrance = 2, .floor = 1 };
    for (int column = 10; column < 80; column += 9)
        test_add_object(edit_level(made, "A-1"), PL_OBJECT_COIN_ROW, column, 3, 1);
    add_check(made, "A-1", 6);

    g_autoptr(PlGame) game = test_jgreated_resave(made);
    g_autoptr(PlRun) unedited = test_run_start(game, "A-1", (PlStartOptions){ 0 });
    g_autoptr(PlRun) resumed = pl_run_copy(unedited);
    g_assert_cmpuint(get_level(game, "A-1")->loops->len, ==, 1);
    g_assert_cmpuint(count_problems(game), ==, 0);
    assert_lettered_maze(unedited, game);

    test_add_object(edit_level(game, "A-1"), PL_OBJECT_COIN_ROW, 30, 3, 1);
    g_assert_cmpint(pl_resume(resumed, game, NULL), ==, PL_RESUME_PATCHED);
    assert_lettered_maze(resumed, game);

    /* After a death the game itself looks up the key. */
    g_autoptr(PlRun) restarted = test_run_start(game, "A-1", (PlStartOptions){ 0 });
    pl_run_set(restarted, PL_SYMBOL_LOOP_KEY, 0);
    pl_run_set(restarted, PL_SYMBOL_PLAYER_TASK, PL_PLAYER_TASK_LOST);
    test_run_hold(restarted, 0, 300);
    assert_lettered_maze(restarted, game);
}

static void add_for_editors(const char *path, void (*test)(PlGame *game))
{
    test_add_for(path, "greated", test_greated_game, test);
    test_add_for(path, "jgreated", test_jgreated_game, test);
}

static void add_for_lists(const char *path, void (*test)(PlGame *game))
{
    test_add_for(path, "demo", open_listed_demo, test);
    test_add_for(path, "greated", test_greated_game, test);
}

/* The real games */

/* One check of All Night Nippon really does land on other metatiles. */
static void test_own_mazes(PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    guint n_failures = 0, n_wrong = 0;

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        const PlArea *area = pl_game_get_area(game, place->area);
        g_autofree char *level = pl_place_get_level_name(game, place);

        for (guint j = 0; place->role == PL_PLACE_LEVEL && j < area->loops->len; j++) {
            const PlLoop *loop = pl_area_loop(area, j);
            if (!pl_loop_decides(loop) || loop->world != place->world)
                continue;

            g_autoptr(PlRun) run = test_run_start(
                game, level,
                (PlStartOptions){ PL_START_COLUMN, .column = pl_loop_get_column(loop) - 6 });
            g_autofree Trip *trip = travel(run, EVERY_PAGE, loop->page);
            g_assert_cmpuint(trip->n_jumps, ==, 2);
            g_assert_cmpuint(trip->jump_pages[0], ==, loop->page);
            n_wrong += count_off_picture(game, level, trip) > 0;
            n_failures++;
        }
    }
    g_assert_cmpuint(n_failures, >, 0);
    g_assert_cmpuint(count_problems(game), ==, n_wrong);
}

/* GreatEd gives all checks one restart offset as it converts a ROM, which spoils 8-4. */
static void test_own_mazes_fixed(PlGame *game)
{
    g_autofree Trip *trip = play(game, "8-4", EVERY_PAGE, LAST_PAGE);
    g_autoptr(PlGame) fixed = take_fixes(game);

    g_assert_cmpint(count_off_picture(game, "8-4", trip) > 0, ==, count_problems(game) > 0);
    g_assert_cmpuint(count_problems(fixed), ==, 0);
    test_own_mazes(fixed);
}

static PlGame *open_expanded_smb(void)
{
    g_autoptr(PlGame) game = test_smb_game();

    return game != NULL ? pl_game_expand(game, NULL) : NULL;
}

/* Clearing @level leaves room in the game's own table, whose rules Expand would lift. */
static PlGame *open_smb_without(const char *level)
{
    PlGame *game = test_smb_game();

    if (game != NULL)
        pl_game_clear_area(game, test_game_place(game, level).area);
    return game;
}

static void test_smb_world_8(void)
{
    g_autoptr(PlGame) roomy = open_smb_without("7-4");

    for (guint i = 0; roomy != NULL && i < 6; i++) {
        g_autoptr(PlGame) game = pl_game_copy(roomy);
        g_autofree char *level = g_strdup_printf("8-%u", i / 2 + 1);
        g_autofree char *pattern = g_strdup_printf("* of %s also applies in 8-4*", level);

        add_check(game, level, 4 + i % 2);
        assert_problem(game, level, PL_PROBLEM_STRAY_LOOP, pattern);

        g_autoptr(PlGame) saved = test_game_reopen(game);
        assert_same_checks(game, saved, level);
        assert_problem(saved, "8-4", PL_PROBLEM_STRAY_LOOP, pattern);

        g_autoptr(PlGame) fixed = fix(saved, "8-4", PL_PROBLEM_STRAY_LOOP);
        g_autofree Trip *trip = play(fixed, "8-4", EVERY_PAGE, LAST_PAGE);
        g_assert_cmpuint(trip->jump_pages[0], ==, 6);
        g_assert_cmpuint(count_off_picture(fixed, "8-4", trip), ==, 0);
    }
}

static void test_smb_world_4(void)
{
    g_autoptr(PlGame) game = open_expanded_smb();

    if (game == NULL)
        return;
    add_check(game, "4-1", 7);

    g_autoptr(PlGame) two_mazes = test_game_reopen(game);
    assert_same_checks(game, two_mazes, "4-1");
    assert_same_checks(game, two_mazes, "4-4");

    remove_commands(edit_level(game, "4-4"));
    g_autoptr(PlGame) unarmed = test_game_reopen(game);
    assert_same_checks(game, unarmed, "4-1");
    assert_same_checks(game, unarmed, "4-4");
}

static void test_smb_imports(void)
{
    g_autoptr(PlGame) game = open_smb_without("4-4");

    if (game == NULL)
        return;
    g_free(import_level(game, "3-4", get_level(game, "7-4")));
    g_free(import_level(game, "7-4", get_level(pl_game_get_original(game), "4-4")));
    assert_problem(game, "7-4", PL_PROBLEM_MISCOUNTED_LOOP, "*never sends the player back*");

    g_autofree Trip *trip = play(game, "3-4", EVERY_PAGE, LAST_PAGE);
    g_autofree char *pattern = g_strdup_printf("*column 47 fails, %u columns differ*",
                                               count_off_picture(game, "3-4", trip));
    assert_problem(game, "3-4", PL_PROBLEM_WRONG_LANDING, pattern);
}

static void test_smb_inserted_columns(void)
{
    PlGame *expanded = open_expanded_smb();

    if (expanded == NULL)
        return;

    g_autoptr(TestEditor) editor = test_editor_new_for_game(expanded);
    g_autofree char *notice = NULL;
    test_editor_go_to(editor, "4-4");
    g_assert_true(pl_columns_shift(editor->document, 20, 6, &notice, NULL));

    const PlGame *game = pl_document_get_game(editor->document);
    g_autoptr(PlRun) run =
        test_run_start(game, "4-4", (PlStartOptions){ PL_START_COLUMN, .column = 120 });
    g_autofree Trip *trip = travel(run, EVERY_PAGE, LAST_PAGE);
    g_assert_cmpuint(count_off_picture(game, "4-4", trip), ==, 15);
    assert_problem(game, "4-4", PL_PROBLEM_WRONG_LANDING, "*column 127 fails, 15 columns differ*");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/mazes/random", test_random_mazes);
    test_add_for_all("/mazes/incremental/random", test_incremental);
    test_add_for_all("/mazes/incremental/entrance", test_incremental_entrance);
    test_add_for_games("/mazes/incremental/claim", test_incremental_claim);
    test_add_for_games("/mazes/incremental/name", test_incremental_name);
    test_add_for_all("/mazes/strays", test_check_strays);
    test_add_for_all("/mazes/unarmed-checks-stay", test_unarmed_checks_stay);
    test_add_for_all("/mazes/traceless", test_traceless_check_is_refused);
    test_add_for_all("/mazes/left-over-entry", test_left_over_entry_never_wakes);
    test_add_for_all("/mazes/armed-too-late", test_armed_too_late);
    test_add_for_all("/mazes/only-looks-wrong", test_landing_that_only_looks_wrong);
    test_add_for_games("/mazes/nobody-gets-there", test_check_that_nobody_gets_to);
    test_add_for_all("/mazes/page-4", test_failure_on_page_4);
    test_add_for_all("/mazes/commands-follow", test_commands_follow_their_check);
    test_add_for_all("/mazes/follows-its-level", test_maze_follows_its_level);
    test_add_for_all("/mazes/restart-past-a-check", test_restart_past_a_check);
    test_add_for_all("/mazes/stay-with-their-areas", test_checks_stay_with_their_areas);
    test_add_for_games("/mazes/copy-takes-over", test_copy_takes_over_a_maze);
    test_add_for_games("/mazes/import-for-level", test_import_is_for_the_level_named);
    test_add_for_all("/mazes/own", test_own_mazes);
    test_add_for_games("/mazes/counted-twice", test_counted_twice);
    test_add_for_games("/mazes/halfway-inside", test_halfway_inside_a_maze);
    test_add_for_games("/mazes/imports", test_imports_count_as_the_world_does);
    test_add_for_all("/mazes/in-the-air", test_check_in_the_air);
    test_add_for_all("/mazes/on-a-ledge", test_check_on_a_ledge);
    test_add_for_all("/mazes/for-nobody", test_check_for_nobody);
    add_for_editors("/mazes/random", test_random_mazes);
    test_add_for("/mazes/own", "greated", test_greated_game, test_own_mazes_fixed);
    test_add_for("/mazes/own", "jgreated", test_jgreated_game, test_own_mazes);
    add_for_editors("/mazes/incremental/random", test_incremental);
    add_for_editors("/mazes/follows-its-level", test_maze_follows_its_level);
    add_for_lists("/mazes/waits-for-its-column", test_command_waits_for_its_column);
    add_for_lists("/mazes/arms-one-check", test_command_arms_one_check);
    test_add_for("/mazes/offsets", "jgreated", test_jgreated_game, test_offsets_follow_edits);
    test_add_for("/mazes/lettered", "jgreated", test_jgreated_game, test_lettered_maze);
    g_test_add_func("/mazes/smb/world-8", test_smb_world_8);
    g_test_add_func("/mazes/smb/world-4", test_smb_world_4);
    g_test_add_func("/mazes/smb/imports", test_smb_imports);
    g_test_add_func("/mazes/smb/inserted-columns", test_smb_inserted_columns);
    return g_test_run();
}
