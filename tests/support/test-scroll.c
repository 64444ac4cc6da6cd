#include "support/test-scroll.h"

#include "play/pl-steering.h"

/* Pixels a frame: a little more than a run, and with wind as much as the game can build. */
#define SPEED 3
#define FOLLOW_X 112
#define HOVER_Y 0x80
/* In frames. A busy game misses one now and then. */
#define PATIENCE 30
#define GOAL_FRAMES 300

static const PlSymbol identity[] = { PL_SYMBOL_WORLD, PL_SYMBOL_LEVEL, PL_SYMBOL_AREA_NUMBER,
                                     PL_SYMBOL_AREA_TYPE, PL_SYMBOL_AREA_INDEX };

typedef struct {
    PlRun *run;
    guint8 identity[G_N_ELEMENTS(identity)];
    guint deaf_frames;
    TestScroll result;
} Scroller;

static int get_screen_x(const PlRun *run)
{
    return pl_run_get_position(run, PL_SYMBOL_SCREEN_PAGE, 0);
}

static gboolean run_frame(Scroller *scroller)
{
    PlNes *nes = scroller->run->nes;

    pl_run_set(scroller->run, PL_SYMBOL_INVINCIBLE, PL_RUN_INVINCIBLE_TIME);
    pl_nes_run_frame(nes, NULL, NULL);
    scroller->deaf_frames = pl_nes_pads_were_read(nes) ? 0 : scroller->deaf_frames + 1;
    if (!pl_nes_check_running(nes, NULL))
        scroller->result.verdict = TEST_CRASHES;
    else if (scroller->deaf_frames > PATIENCE)
        scroller->result.verdict = TEST_HANGS;
    return scroller->result.verdict == TEST_SURVIVES;
}

static void put_player(PlRun *run, int x, guint8 y_high, int y)
{
    pl_run_set(run, PL_SYMBOL_PLAYER_TASK, PL_PLAYER_TASK_CONTROL);
    pl_run_set(run, PL_SYMBOL_PLAYER_STATE, PL_STATE_FALLING);
    pl_run_set(run, PL_SYMBOL_PLAYER_SPEED_X, 0);
    pl_run_set(run, PL_SYMBOL_PLAYER_SPEED_Y, 0);
    pl_run_set(run, PL_SYMBOL_PLAYER_Y_HIGH, y_high);
    pl_run_set(run, PL_SYMBOL_PLAYER_Y, y);
    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, x);
}

static gboolean hover(Scroller *scroller)
{
    PlRun *run = scroller->run;

    put_player(run, get_screen_x(run) + FOLLOW_X + SPEED, PL_Y_ABOVE_SCREEN, HOVER_Y);
    pl_run_set(run, PL_SYMBOL_SCROLL_PUSH, SPEED);
    if (!run_frame(scroller))
        return FALSE;
    pl_run_set(run, PL_SYMBOL_SCROLL_PUSH, 0);

    gboolean is_same = pl_run_is_in_area(run);
    for (gsize i = 0; i < G_N_ELEMENTS(identity); i++)
        is_same &= pl_run_get(run, identity[i]) == scroller->identity[i];
    if (!is_same)
        scroller->result.verdict = TEST_IS_GARBLED;
    return is_same;
}

/* Returns: the row of a flagpole or axe in @column, or -1 */
static int find_goal(const PlRun *run, int column)
{
    for (int row = PL_ROWS - 1; row >= 0; row--) {
        PlMetatileKind kind = pl_catalogue_identify_metatile(pl_game_get_catalogue(run->game),
                                                             pl_run_get_cell(run, column, row));

        if (kind == PL_METATILE_FLAGPOLE || kind == PL_METATILE_AXE)
            return row;
    }
    return -1;
}

/* A fall from the clouds can follow a flagpole, and what it leads to is another area's matter. */
static gboolean has_left(const PlRun *run)
{
    return pl_run_get_player(run).status == PL_PLAYER_DEAD ||
           (pl_run_get(run, PL_SYMBOL_MODE) == PL_MODE_PLAY && !pl_run_is_in_area(run));
}

/* Returns: whether there was one from the screen's left edge to @right, in pixels */
static gboolean take_goal(Scroller *scroller, int right)
{
    PlRun *run = scroller->run;
    int column = get_screen_x(run) / PL_RUN_CELL;
    int last = (get_screen_x(run) + right - 1) / PL_RUN_CELL;

    while (column <= last && find_goal(run, column) < 0)
        column++;
    if (column > last)
        return FALSE;

    put_player(run, column * PL_RUN_CELL - PL_RUN_CELL / 2, PL_Y_ON_SCREEN,
               find_goal(run, column) * PL_RUN_CELL);
    for (guint frame = 0; frame < GOAL_FRAMES; frame++) {
        /* Only a nudge, so that one who misses the goal does not go on. */
        pl_nes_set_buttons(run->nes, 0, frame < PL_RUN_CELL ? PL_NES_BUTTON_RIGHT : 0);
        if (!run_frame(scroller) || has_left(run))
            break;
    }
    return TRUE;
}

TestScroll test_scroll_run(PlRun *run, guint n_columns)
{
    Scroller scroller = { run, .result.column = get_screen_x(run) / PL_RUN_CELL };
    guint still_frames = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(identity); i++)
        scroller.identity[i] = pl_run_get(run, identity[i]);
    for (guint frame = 0; frame < n_columns * PL_RUN_CELL / SPEED || still_frames > 0; frame++) {
        int before = get_screen_x(run);

        if (take_goal(&scroller, FOLLOW_X + PL_RUN_CELL) || !hover(&scroller))
            break;
        scroller.result.column = MAX(scroller.result.column, get_screen_x(run) / PL_RUN_CELL);
        still_frames = get_screen_x(run) == before ? still_frames + 1 : 0;
        if (still_frames <= 2 * PATIENCE)
            continue;
        if (pl_run_get(run, PL_SYMBOL_SCROLL_LOCK))
            take_goal(&scroller, PL_RUN_PAGE);
        else
            scroller.result.verdict = TEST_HANGS;
        break;
    }
    return scroller.result;
}

TestScroll test_scroll(const PlGame *game, const PlPlace *place, PlStartOptions options,
                       guint n_columns)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRun) run = pl_run_new(game, &error);

    g_assert_no_error(error);
    if (pl_start_load_area(run, place, &options, NULL))
        return test_scroll_run(run, n_columns);
    return (TestScroll){ pl_nes_check_running(run->nes, NULL) ? TEST_HANGS : TEST_CRASHES };
}
