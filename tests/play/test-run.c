/* Copies of a run, and what a run says of its frames. */
#include "support/test-run.h"
#include "game/model/pl-mazes.h"
#include "support/test-console.h"
#include "support/test-support.h"

#define RUN (PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B)
#define GOAL_COLUMN 40
#define N_THREADS 4
/* The longest wait is for the clock to be counted down after a flagpole. */
#define PATIENCE 1500
/* Too short for anything to happen in the next level. */
#define AFTERMATH 200

/* Copies */

static gpointer play_a_copy(gpointer run)
{
    g_autoptr(GRand) rand = test_rand_new();
    PlRun *copy = pl_run_copy(run);

    for (guint i = 0; i < 30; i++)
        test_run_hold(copy, RUN | g_rand_int_range(rand, 0, 2), g_rand_int_range(rand, 1, 30));
    return copy;
}

static void test_copy_keeps_in_step(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlRun) run = test_run_start(game, "1-1", (PlStartOptions){ .invincible = TRUE });
    static PlNesPicture pictures[2];

    test_run_hold(run, RUN, 50);

    g_autoptr(PlRun) copy = pl_run_copy(run);
    for (guint i = 0; i < 300; i++) {
        guint8 buttons = RUN | (g_rand_int_range(rand, 0, 8) > 0);

        g_assert_cmpint(pl_run_frame(copy, &pictures[0], NULL), ==,
                        pl_run_frame(run, &pictures[1], NULL));
        test_console_assert_same(copy->nes, run->nes);
        g_assert_cmpmem(&pictures[0], sizeof pictures[0], &pictures[1], sizeof pictures[1]);
        pl_nes_set_buttons(run->nes, 0, buttons);
        pl_nes_set_buttons(copy->nes, 0, buttons);
    }
}

static void test_copies_on_threads(PlGame *game)
{
    PlRun *run = test_run_start(game, "1-1", (PlStartOptions){ 0 });
    g_autoptr(GBytes) before = test_console_snapshot(run->nes);
    g_autoptr(PlRun) expected = play_a_copy(run);
    GThread *threads[N_THREADS];

    for (guint i = 0; i < N_THREADS; i++)
        threads[i] = g_thread_new("copy", play_a_copy, run);
    for (guint i = 0; i < N_THREADS; i++) {
        g_autoptr(PlRun) copy = g_thread_join(threads[i]);

        test_console_assert_same(copy->nes, expected->nes);
    }

    g_autoptr(GBytes) after = test_console_snapshot(run->nes);
    g_assert_true(g_bytes_equal(before, after));
    g_assert_cmpuint(pl_nes_get_frame_count(expected->nes), >, pl_nes_get_frame_count(run->nes));

    pl_run_free(run);
    g_assert_cmpuint(pl_run_get_player(expected).area, ==, test_game_place(game, "1-1").area);
}

/* Events */

/* Returns: (transfer full): the names of those in @n_frames, or until after a finish */
static char *list_events(PlRun *run, guint8 buttons, guint n_frames)
{
    static const char *const names[] = {
        [PL_EVENT_DEATH] = "death",       [PL_EVENT_LOOP] = "loop", [PL_EVENT_ROOM] = "room",
        [PL_EVENT_FLAGPOLE] = "flagpole", [PL_EVENT_AXE] = "axe",   [PL_EVENT_WARP] = "warp",
    };
    GString *list = g_string_new(NULL);

    pl_nes_set_buttons(run->nes, 0, buttons);
    for (guint i = 0; i < n_frames; i++) {
        PlRunEvent event = pl_run_frame(run, NULL, NULL);

        if (event == PL_EVENT_NONE)
            continue;
        g_string_append_printf(list, "%s%s", list->len > 0 ? " " : "", names[event]);
        pl_nes_set_buttons(run->nes, 0, 0);
        if (pl_run_event_is_finish(event))
            n_frames = i + AFTERMATH;
    }
    return g_string_free(list, FALSE);
}

/* The buttons are let go at the first event. */
#define assert_events(run, buttons, n_frames, expected)                \
    G_STMT_START                                                       \
    {                                                                  \
        g_autofree char *events = list_events(run, buttons, n_frames); \
        g_assert_cmpstr(events, ==, (expected));                       \
    }                                                                  \
    G_STMT_END

static PlRun *start_at(const PlGame *game, const char *name, guint column, guint row)
{
    return test_run_start(
        game, name, (PlStartOptions){ PL_START_COLUMN, column, TRUE, row, .invincible = TRUE });
}

static void test_flagpole(PlGame *game)
{
    PlId id = test_run_clear_first_level(game)->id;

    test_run_add_object(pl_game_edit_area(game, id), PL_OBJECT_FLAGPOLE, GOAL_COLUMN, 0, 1);

    g_autoptr(PlRun) endless = start_at(game, "1-1", GOAL_COLUMN, 5);
    assert_events(endless, PL_NES_BUTTON_RIGHT, PATIENCE, "");
    g_assert_cmpint(pl_run_get_player(endless).status, ==, PL_PLAYER_LED);

    PlObject castle = pl_object_make(PL_OBJECT_CASTLE, GOAL_COLUMN + 4, 6);
    pl_area_add_object(pl_game_edit_area(game, id), &castle);

    g_autoptr(PlRun) whole = start_at(game, "1-1", GOAL_COLUMN, 5);
    assert_events(whole, PL_NES_BUTTON_RIGHT, PATIENCE, "flagpole");
    g_assert_cmpuint(pl_run_get(whole, PL_SYMBOL_LEVEL), ==, 1);

    test_run_add_object(pl_game_edit_area(game, id), PL_OBJECT_HOLE, GOAL_COLUMN + 1, 8, 6);

    g_autoptr(PlRun) fatal = start_at(game, "1-1", GOAL_COLUMN, 5);
    /* The first game lets him fall on. */
    assert_events(fatal, PL_NES_BUTTON_RIGHT, PATIENCE,
                  fatal->layout->catalogue == PL_CATALOGUE_SMB ? "" : "death");
}

static void test_deaths(PlGame *game)
{
    PlArea *area = test_run_clear_first_level(game);

    test_run_add_object(area, PL_OBJECT_HOLE, 12, 8, 6);
    test_run_add_enemy(area, PL_ENEMY_GOOMBA, GOAL_COLUMN, 11);

    g_autoptr(PlRun) falls = start_at(game, "1-1", 8, 10);
    assert_events(falls, RUN, 800, "death");

    g_autoptr(PlRun) is_hit = start_at(game, "1-1", GOAL_COLUMN - 6, 10);
    is_hit->invincible = FALSE;
    assert_events(is_hit, 0, 800, "death");
}

static void test_pipes(PlGame *game)
{
    PlArea *area = test_run_clear_first_level(game);
    PlId id = area->id;
    PlEnemy link = pl_enemy_make(PL_ENEMY_LINK, GOAL_COLUMN - 8, 0);

    link.link = (PlLink){ .pointer = pl_game_get_pointer(game, id), .target = id };
    pl_area_add_enemy(area, &link);
    test_run_add_object(area, PL_OBJECT_ENTERABLE_PIPE, GOAL_COLUMN, 9, 2);
    test_run_add_object(area, PL_OBJECT_COIN_ROW, 1, 3, 1);

    for (guint is_warp = FALSE; is_warp <= TRUE; is_warp++) {
        if (is_warp)
            test_run_add_object(pl_game_edit_area(game, id), PL_OBJECT_WARP_ZONE, GOAL_COLUMN + 14,
                                0, 1);

        g_autoptr(PlRun) run = start_at(game, "1-1", GOAL_COLUMN, 8);
        pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0,
                            GOAL_COLUMN * PL_RUN_CELL + PL_RUN_CELL / 2);
        assert_events(run, PL_NES_BUTTON_DOWN, 300, is_warp ? "warp" : "room");
    }
}

/* It leads to where it is, so neither number changes. */
static void test_warp_to_the_same_level(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlRun) run = start_at(game, "0x42", 23, 7);

    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, 23 * PL_RUN_CELL + PL_RUN_CELL / 2);
    test_run_hold(run, PL_NES_BUTTON_DOWN, 20);
    pl_run_set(run, PL_SYMBOL_WORLD, 1);
    pl_run_set(run, PL_SYMBOL_LEVEL, 0);
    assert_events(run, 0, 300, "warp");
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_WORLD), ==, 1);
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_LEVEL), ==, 0);
}

static void test_loop(PlGame *game)
{
    const guint page = 6;
    PlId id = test_run_clear_first_level(game)->id;

    for (int column = 0; column < 128; column += PL_PAGE_COLUMNS)
        test_run_add_object(pl_game_edit_area(game, id), PL_OBJECT_COIN_ROW, column, 3, 1);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        while (pl_game_get_area_at(game, i)->loops->len > 0) {
            const PlArea *area = pl_game_get_area_at(game, i);

            pl_maze_remove_check(game, area->id, pl_area_loop(area, 0)->id);
        }
    }
    pl_maze_set_check(game, id, PL_NO_ID, 0, page, 0x40);

    g_autoptr(PlRun) run = start_at(game, "1-1", (page - 2) * PL_PAGE_COLUMNS, 10);
    assert_events(run, RUN, 300, "loop");
    g_assert_cmpint(pl_run_get_player(run).x, <, (page - 2) * PL_RUN_PAGE);
}

static const PlObject *find_goal(const PlArea *area)
{
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->kind == PL_OBJECT_FLAGPOLE || object->kind == PL_OBJECT_AXE)
            return object;
    }
    return NULL;
}

/* The player is dropped on each goal, the last ones too, after which the game ends. */
static void test_every_goal(PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    guint n_goals = 0;

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        const PlObject *goal =
            place->role == PL_PLACE_LEVEL ? find_goal(pl_game_get_area(game, place->area)) : NULL;

        if (goal == NULL)
            continue;

        g_autofree char *name = pl_place_get_level_name(game, place);
        g_autoptr(PlRun) run = start_at(game, name, goal->column, 5);
        PlRunEvent event = PL_EVENT_NONE;

        g_test_message("%s", name);
        pl_run_set(run, PL_SYMBOL_PLAYER_Y, 6 * PL_RUN_CELL);
        pl_nes_set_buttons(run->nes, 0, goal->kind == PL_OBJECT_AXE ? 0 : PL_NES_BUTTON_RIGHT);
        for (guint frame = 0; frame < PATIENCE && event == PL_EVENT_NONE; frame++)
            event = pl_run_frame(run, NULL, NULL);
        g_assert_cmpint(event, ==, goal->kind == PL_OBJECT_AXE ? PL_EVENT_AXE : PL_EVENT_FLAGPOLE);
        for (guint frame = 0; frame < (event == PL_EVENT_AXE ? 2 * PATIENCE : AFTERMATH); frame++)
            g_assert_false(pl_run_event_is_finish(pl_run_frame(run, NULL, NULL)));
        n_goals++;
    }
    g_assert_cmpuint(n_goals, >=, 2 * pl_game_get_n_worlds(game));
}

/* Returns: (transfer full): each level that the movie finishes, with F, A or W for how */
static char *list_finishes(const PlGame *game, const PlMovie *movie)
{
    g_autoptr(PlRun) run = pl_run_new(game, NULL);
    GString *list = g_string_new(NULL);
    guint world = 0, level = 0;

    for (gsize frame = 0; frame < pl_movie_get_length(movie) + PATIENCE; frame++) {
        if (pl_run_get_player(run).status == PL_PLAYER_IN_CONTROL) {
            world = pl_run_get(run, PL_SYMBOL_WORLD);
            level = pl_run_get(run, PL_SYMBOL_LEVEL);
        }
        pl_movie_apply(movie, frame, run->nes);

        PlRunEvent event = pl_run_frame(run, NULL, NULL);
        g_assert_cmpint(event, !=, PL_EVENT_DEATH);
        if (pl_run_event_is_finish(event))
            g_string_append_printf(list, "%u-%u%c ", world + 1, level + 1,
                                   "FAW"[event - PL_EVENT_FLAGPOLE]);
    }
    return g_string_free(list, FALSE);
}

static void test_movies(void)
{
    g_autoptr(PlGame) game = test_smb_game();
    g_autoptr(PlMovie) warps = test_shared_movie("smb-warps.fm2");
    g_autoptr(PlMovie) warpless = test_shared_movie("smb-warpless.fm2");
    g_autoptr(GString) all = g_string_new(NULL);

    if (game == NULL || warps == NULL || warpless == NULL)
        return;
    for (guint world = 1; world <= 8; world++)
        g_string_append_printf(all, "%u-1F %u-2F %u-3F %u-4A ", world, world, world, world);

    g_autofree char *few = list_finishes(game, warps);
    g_autofree char *many = list_finishes(game, warpless);
    g_assert_cmpstr(few, ==, "1-1F 1-2W 4-1F 4-2W 8-1F 8-2F 8-3F 8-4A ");
    g_assert_cmpstr(many, ==, all->str);
}

static void test_title_screen(PlGame *game)
{
    g_autoptr(PlRun) run = pl_run_new(game, NULL);

    assert_events(run, 0, 2 * PATIENCE, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/run/copy-keeps-in-step", test_copy_keeps_in_step);
    test_add_for_all("/run/copies-on-threads", test_copies_on_threads);
    test_add_for_all("/run/flagpole", test_flagpole);
    test_add_for_all("/run/deaths", test_deaths);
    test_add_for_all("/run/pipes", test_pipes);
    g_test_add_func("/run/warp-to-the-same-level", test_warp_to_the_same_level);
    test_add_for_all("/run/loop", test_loop);
    test_add_for_all("/run/every-goal", test_every_goal);
    g_test_add_func("/run/movies", test_movies);
    test_add_for_all("/run/title-screen", test_title_screen);
    return g_test_run();
}
