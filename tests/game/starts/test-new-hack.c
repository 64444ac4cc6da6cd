/* New hacks and new levels, played in the console. */
#include "edit/check/pl-checker.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "game/starts/pl-new-hack.h"
#include "game/starts/pl-new-level.h"
#include "game/storage/pl-space.h"
#include "support/test-filed.h"
#include "support/test-hack.h"
#include "support/test-images.h"
#include "support/test-player.h"
#include "support/test-support.h"

#define TITLE_DEMO_FRAMES 2500
#define ENDING_FRAMES 8000
#define PRESS_PERIOD 64
#define STROKE_PERIOD 8
#define SHORT_TABLE 16
#define MOST_BYTES_A_LEVEL 32
#define TOP_STEP_COLUMN 95
#define TOP_STEP_ROW 8
#define WAITS 16
#define WAIT_FRAMES 16
#define SHORTEST_RUN_UP 30
#define RUN_UP_STEP 8
#define RUN_UPS 6
#define LEAP_FRAMES 40
#define HALFWAY_PAGE 3

static PlGame *make_hack(const PlGame *game, guint n_worlds)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlGame) hack = pl_new_hack(game, n_worlds, &error);

    g_assert_no_error(error);
    return test_game_reopen(hack);
}

static PlGame *make_short_hack(const PlGame *game)
{
    return make_hack(game, pl_new_hack_get_range(game).fewest);
}

static void assert_no_problems(const PlGame *game)
{
    g_autoptr(GArray) problems = pl_game_check(game);

    g_assert_cmpstr(problems->len > 0 ? pl_problem_at(problems, 0)->message : NULL, ==, NULL);
}

/* Returns: whether the game is in @mode after pressing @button now and then. He gets no control. */
static gboolean press_until(PlRun *run, guint8 button, guint mode)
{
    for (guint frame = 0; frame < ENDING_FRAMES && !pl_run_is_running(run, mode); frame++) {
        test_run_hold(run, frame % PRESS_PERIOD < STROKE_PERIOD ? button : 0, 1);
        if (mode == PL_MODE_TITLE && pl_run_is_running(run, PL_MODE_PLAY))
            return FALSE;
    }
    return pl_run_is_running(run, mode);
}

static void play_worlds(PlRun *run, guint first, guint end)
{
    for (guint number = first; number < end; number++) {
        const PlWorld *world = &pl_game_get_worlds(run->game)->worlds[number];

        for (guint i = 0; i < world->n_stages; i++) {
            gboolean is_last =
                i + 1 == world->n_stages && !pl_game_get_traits(run->game, number).is_endless;
            PlPlayer player = test_player_settle(run);

            g_assert_cmpuint(player.world, ==, number);
            g_assert_cmpuint(player.area, ==, world->stages[i].area);
            run->invincible = is_last;
            g_assert_cmpint(test_player_go_on(run), ==, is_last ? PL_EVENT_AXE : PL_EVENT_FLAGPOLE);
            run->invincible = FALSE;
        }
    }
}

static PlRun *switch_on(const PlGame *game, guint n_idle_frames)
{
    PlRun *run = test_run_start(game, "1-1", (PlStartOptions){ PL_START_POWER_ON });

    test_run_hold(run, 0, n_idle_frames);
    g_assert_true(press_until(run, PL_NES_BUTTON_START, PL_MODE_PLAY));
    return run;
}

/* The demo's ending is a card, from which the second quest starts at once. */
static void assert_ends(PlRun *run)
{
    if (run->layout->catalogue == PL_CATALOGUE_PLUMB_BOB)
        g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_MODE), ==, PL_MODE_VICTORY);
    else
        g_assert_true(press_until(run, PL_NES_BUTTON_B, PL_MODE_TITLE));
}

/* The title screen's demo plays first, and the next game starts as it should. */
static void test_to_the_ending(PlGame *game)
{
    g_autoptr(PlGame) hack = make_short_hack(game);
    g_autoptr(PlRun) run = switch_on(hack, TITLE_DEMO_FRAMES);

    play_worlds(run, 0, pl_game_get_last_world(hack) + 1);
    assert_ends(run);
    g_assert_true(press_until(run, PL_NES_BUTTON_START, PL_MODE_PLAY));
    g_assert_cmpuint(test_player_settle(run).area, ==, test_game_place(hack, "1-1").area);
    g_assert_cmpint(test_player_go_on(run), ==, PL_EVENT_FLAGPOLE);
}

static void play_whole(const PlGame *game, guint n_worlds)
{
    g_autoptr(PlGame) hack = make_hack(game, n_worlds);
    g_autoptr(PlRun) run = switch_on(hack, 0);
    gboolean goes_on = pl_game_get_traits(hack, n_worlds).is_endless;

    assert_no_problems(hack);
    play_worlds(run, 0, n_worlds + goes_on);
    if (goes_on)
        g_assert_cmpuint(test_player_settle(run).area, ==, test_game_place(hack, "9-1").area);
    else
        assert_ends(run);
}

static void test_every_world(PlGame *game)
{
    if (g_test_slow())
        for (guint n_worlds = pl_new_hack_get_range(game).fewest;
             n_worlds < pl_new_hack_get_range(game).most; n_worlds++)
            play_whole(game, n_worlds);
    play_whole(game, pl_new_hack_get_range(game).most);
}

static void test_lettered_worlds(PlGame *game)
{
    g_autoptr(PlGame) hack = make_short_hack(game);
    g_autoptr(PlRun) run = test_run_start(hack, "A-1", (PlStartOptions){ 0 });

    play_worlds(run, test_game_place(hack, "A-1").world, pl_game_get_n_worlds(hack));
    assert_ends(run);
}

/* A disk that has been made to end early gets its own code back. */
static void test_own_ending_again(PlGame *game)
{
    g_autoptr(GError) error = NULL;

    if (pl_game_get_layout(game)->catalogue == PL_CATALOGUE_ALL_NIGHT) {
        g_assert_null(pl_new_hack(game, 3, &error));
        assert_contains(error->message, "after world 8");
        return;
    }

    g_autoptr(PlGame) early = make_hack(game, 3);

    g_assert_cmpuint(pl_game_get_worlds(early)->last_world, ==, 2);
    pl_game_set_last_world(early, PL_WORLD_8);

    g_autoptr(PlGame) whole = test_game_reopen(early);
    g_assert_cmpuint(pl_game_get_worlds(whole)->last_world, ==,
                     pl_game_get_worlds(game)->last_world);
    for (guint i = 0; i < PL_PAGE_COLUMNS; i++)
        g_assert_cmphex(pl_layout_read(pl_game_get_layout(whole), PL_SYMBOL_ENDING_TEST, i), ==,
                        pl_layout_read(pl_game_get_layout(game), PL_SYMBOL_ENDING_TEST, i));
}

static void test_shape(PlGame *game)
{
    PlWorldRange range = pl_new_hack_get_range(game);

    g_assert_cmpuint(range.most, ==, PL_LINK_WORLDS);
    for (guint n_worlds = range.fewest; n_worlds <= range.most; n_worlds++) {
        g_autoptr(PlGame) hack = make_hack(game, n_worlds);
        g_autoptr(GArray) places = pl_game_list_places(hack);
        gsize used = pl_game_get_total_space(game) - pl_game_get_free_space(hack);

        /* No area is shared or left over. */
        g_assert_cmpuint(places->len, ==, pl_game_get_n_areas(hack));
        for (guint i = 0; i < places->len; i++)
            g_assert_cmpint(g_array_index(places, PlPlace, i).role, ==, PL_PLACE_LEVEL);
        g_assert_cmpuint(used, <=, places->len * MOST_BYTES_A_LEVEL);
        g_assert_cmpuint(pl_game_get_area_capacity(hack, 0), ==,
                         pl_game_get_area_capacity(game, 0));
        g_assert_cmpuint(pl_game_get_stage_capacity(hack, 0), ==,
                         pl_game_get_stage_capacity(game, 0));
        g_assert_cmpuint(pl_new_hack_get_range(hack).most, ==, range.most);
        assert_no_problems(hack);
    }

    g_autoptr(GError) error = NULL;
    g_assert_null(pl_new_hack(game, range.most + 1, &error));
    assert_contains(error->message, range.fewest == 1 ? "from 1 to 8 worlds" : "after world 8");
}

static void test_expanded(PlGame *game)
{
    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);
    g_autoptr(PlGame) hack = make_short_hack(game);
    g_autoptr(PlGame) expanded_later = pl_game_expand(hack, NULL);

    play_whole(expanded, 1);
    g_assert_nonnull(expanded_later);

    g_autoptr(PlRun) run = switch_on(expanded_later, 0);
    play_worlds(run, 0, 1);
}

/* The demo's descriptor is made to tell of a shorter level table. */
static void test_short_table(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    guint16 address = pl_layout_address(pl_game_get_layout(demo), PL_SYMBOL_LEVEL_TABLE);
    const guint8 entry[] = { PL_SYMBOL_LEVEL_TABLE, address & G_MAXUINT8, address >> 8 };
    g_auto(TestHack) change = test_hack_begin(demo);
    guint8 *found = change.image;

    while (memcmp(found, entry, sizeof entry) != 0)
        found++;
    found[sizeof entry] = SHORT_TABLE;

    g_autoptr(PlGame) game = test_hack_open(&change);
    g_autoptr(PlGame) hack = make_hack(game, PL_LINK_WORLDS);
    g_autofree char *caveats = pl_new_hack_list_caveats(hack);
    g_autoptr(GError) error = NULL;

    assert_contains(caveats, "only 2 levels");
    assert_no_problems(hack);
    g_assert_cmpuint(pl_game_get_n_areas(hack), ==, SHORT_TABLE);
    g_assert_cmpuint(pl_game_add_level(hack, PL_AREA_WATER, &(PlStagePosition){ 0 }, &error), ==,
                     PL_NO_ID);
    assert_contains(error->message, "Remove a level");
}

/* The second quest can start in any world, and one that is gone plays the first. */
static void test_no_halfway_is_left(PlGame *game)
{
    g_autoptr(PlGame) hack = make_short_hack(game);

    for (guint i = 0; i < pl_game_get_n_worlds(game) * PL_PACKED_HALFWAYS / 2; i++)
        g_assert_cmpuint(pl_layout_read(pl_game_get_layout(hack), PL_SYMBOL_HALFWAY_PAGES, i), ==,
                         0);
}

/* One who swims along the surface does not get over the flagpole. */
static void test_high_swimmer(PlGame *game)
{
    g_autoptr(PlGame) hack = make_short_hack(game);
    PlStagePosition position = { 0 };
    PlRunEvent event = PL_EVENT_NONE;

    g_assert_cmpuint(pl_game_add_level(hack, PL_AREA_WATER, &position, NULL), !=, PL_NO_ID);

    g_autoptr(PlRun) run = test_run_start(hack, "1-1", (PlStartOptions){ 0 });
    for (guint frame = 0; frame < ENDING_FRAMES && event == PL_EVENT_NONE; frame++) {
        pl_nes_set_buttons(run->nes, 0,
                           PL_NES_BUTTON_RIGHT | (frame % STROKE_PERIOD ? 0 : PL_NES_BUTTON_A));
        event = pl_run_frame(run, NULL, NULL);
    }
    g_assert_cmpint(event, ==, PL_EVENT_FLAGPOLE);
}

/* Each is wanted behind the castle, and comes before it. */
static void test_new_levels(PlGame *game)
{
    g_autoptr(PlGame) hack = make_short_hack(game);
    guint closing = pl_game_get_worlds(hack)->worlds[0].n_stages - 1;

    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++) {
        g_autoptr(GError) error = NULL;
        PlStagePosition position = { 0, closing + type + 1 };
        PlId id = pl_game_add_level(hack, type, &position, &error);

        g_assert_no_error(error);
        g_assert_cmpuint(position.index, ==, closing + type);
        g_assert_cmpint(pl_game_get_area(hack, id)->type, ==, type);
    }
    assert_no_problems(hack);

    g_autoptr(PlRun) run = switch_on(hack, 0);
    play_worlds(run, 0, 1);
}

/* Returns: whether a small player gets the axe by waiting a while and leaping along the bridge */
static gboolean gets_past_bowser(const PlGame *game, const char *castle)
{
    g_autoptr(PlRun) run = test_run_start(
        game, castle, (PlStartOptions){ PL_START_COLUMN, TOP_STEP_COLUMN, TRUE, TOP_STEP_ROW });
    const guint8 dash = PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B;

    for (guint i = 0; i < WAITS * RUN_UPS; i++) {
        g_autoptr(PlRun) attempt = pl_run_copy(run);

        test_run_hold(attempt, dash, SHORTEST_RUN_UP + i % RUN_UPS * RUN_UP_STEP);
        g_assert_cmpint(test_run_find_enemy(attempt, PL_ENEMY_BOWSER), >, 0);
        test_run_hold(attempt, dash | PL_NES_BUTTON_A, LEAP_FRAMES);
        if (pl_run_get_player(attempt).status != PL_PLAYER_DEAD &&
            test_player_go_on(attempt) == PL_EVENT_AXE)
            return TRUE;
        test_run_hold(run, 0, (i + 1) % RUN_UPS == 0 ? WAIT_FRAMES : 0);
    }
    return FALSE;
}

static void test_bowser(PlGame *game)
{
    g_autoptr(PlGame) hack = make_hack(game, PL_LINK_WORLDS);

    g_assert_true(gets_past_bowser(hack, "1-4"));
    g_assert_true(gets_past_bowser(hack, "8-4"));
}

/* The fifth level of a world restarts on the first one's halfway page, and so on. */
static void test_shared_halfway_page(PlGame *game)
{
    g_autoptr(PlGame) hack = make_short_hack(game);

    test_run_add_object(test_edit_level(hack, "1-1"), PL_OBJECT_USED_BLOCK,
                        HALFWAY_PAGE * PL_PAGE_COLUMNS, 0, 1);
    pl_game_set_halfway(hack, 0, 0, HALFWAY_PAGE);
    for (guint i = 0; i < 2; i++) {
        PlStagePosition position = { 0, PL_MAX_STAGES };

        g_assert_cmpuint(pl_game_add_level(hack, PL_AREA_OVERWORLD, &position, NULL), !=, PL_NO_ID);
        assert_no_problems(hack);

        g_autoptr(PlRun) run = test_run_start(hack, "1-5", (PlStartOptions){ PL_START_HALFWAY });
        g_assert_cmpint(test_player_settle(run).x / PL_RUN_PAGE, ==, HALFWAY_PAGE);
    }
}

static void test_hacks(void)
{
    const char *folder = test_outside_path("SMB_HACKS");
    g_autoptr(GDir) dir = folder != NULL ? g_dir_open(folder, 0, NULL) : NULL;

    for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) image = test_read_file(path);
        g_autoptr(PlGame) game = test_game_from_bytes(image);

        PlWorldRange range = pl_new_hack_get_range(game);

        g_test_message("%s: %u to %u worlds", name, range.fewest, range.most);
        play_whole(game, g_test_slow() ? range.most : range.fewest);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/new-hack/shape", test_shape);
    test_add_for_all("/new-hack/to-the-ending", test_to_the_ending);
    test_add_for_all("/new-hack/every-world", test_every_world);
    test_add_for_sequels("/new-hack/lettered-worlds", test_lettered_worlds);
    test_add_for_sequels("/new-hack/own-ending-again", test_own_ending_again);
    test_add_for_games("/new-hack/expanded", test_expanded);
    test_add_for_games("/new-hack/no-halfway-is-left", test_no_halfway_is_left);
    test_add_for_all("/new-hack/bowser", test_bowser);
    g_test_add_func("/new-hack/short-table", test_short_table);
    g_test_add_func("/new-hack/hacks", test_hacks);
    test_add_for_all("/new-level/each-type", test_new_levels);
    test_add_for_all("/new-level/high-swimmer", test_high_swimmer);
    test_add_for_all("/new-level/shared-halfway-page", test_shared_halfway_page);
    return g_test_run();
}
