/* Takes the camera of a freshly loaded area to any spot.
 *
 * The game's own way to a later page drops the objects that reach in from the left and the enemies
 * of the first screen, and hangs on a page with no record. So the area is always loaded at page 0.
 * The camera then leaps by an even number of pages, as in a maze, while the game's builder is run
 * over the columns between. The game itself scrolls the rest of the way, so all that ends up on the
 * screen has come there as it does in play.
 */
#include "play/pl-run-private.h"

#include <glib/gi18n.h>

#include "game/model/pl-mazes.h"

/* The game builds two columns in eight frames. */
#define SCROLL_SPEED 4
/* The camera follows a player who is further right than this. */
#define FOLLOW_X 112
#define HOVER_Y 0x80
#define MAX_ENEMY_SLOTS 16
/* A leap leaves under five pages to scroll; the rest is for frames that the game misses. */
#define MAX_SCROLL_FRAMES 1000

typedef struct {
    gboolean active;
    guint8 id;
    int x;
} Enemy;

typedef struct {
    PlRun *run;
    PlCameraMove move;
    guint checks_passed;
    Enemy enemies[MAX_ENEMY_SLOTS];
    guint8 timer[PL_RUN_TIMER_DIGITS];
} Journey;

static int get_screen_x(const PlRun *run)
{
    return pl_run_get_position(run, PL_SYMBOL_SCREEN_PAGE, 0);
}

/* Returns: how many checks count together with the one at @column; 0 if there is none */
static guint find_loop_check(const PlRun *run, guint column)
{
    const PlLayout *layout = run->layout;

    /* GreatEd counts only failures. */
    if (pl_layout_has(layout, PL_SYMBOL_AREA_LOOPS)) {
        const PlArea *area = pl_game_get_area(run->game, pl_run_get_player(run).area);

        return area != NULL && column % PL_PAGE_COLUMNS == 0 &&
               pl_maze_find_check(run->game, area, 0, column / PL_PAGE_COLUMNS) != NULL;
    }
    for (guint i = 0; i < pl_layout_size(layout, PL_SYMBOL_LOOP_WORLDS); i++) {
        if (pl_layout_read(layout, PL_SYMBOL_LOOP_WORLDS, i) == pl_run_get(run, PL_SYMBOL_WORLD) &&
            pl_layout_read(layout, PL_SYMBOL_LOOP_PAGES, i) * PL_PAGE_COLUMNS == (int)column)
            return pl_layout_has(layout, PL_SYMBOL_LOOP_GROUPS)
                       ? pl_layout_read(layout, PL_SYMBOL_LOOP_GROUPS, i)
                       : pl_layout_get_traits(layout, pl_run_get(run, PL_SYMBOL_WORLD))
                             .maze_group_size;
    }
    return 0;
}

static void pass_loop_check(Journey *journey, guint column)
{
    PlRun *run = journey->run;
    guint group_size = pl_run_get(run, PL_SYMBOL_LOOP_ARMED) ? find_loop_check(run, column) : 0;

    if (group_size > 0) {
        guint count = (journey->checks_passed + 1) % group_size;

        journey->checks_passed = count;
        pl_run_set(run, PL_SYMBOL_LOOP_ARMED, FALSE);
        pl_run_set(run, PL_SYMBOL_LOOP_CHECKS, count);
        pl_run_set(run, PL_SYMBOL_LOOP_PASSES, count);
    }
}

/* Enemies wait where they appear, so that the player meets them as he would at a run. */
static void hold_enemies(Journey *journey)
{
    PlRun *run = journey->run;
    guint n_slots = MIN(pl_layout_size(run->layout, PL_SYMBOL_ENEMY_ACTIVE), MAX_ENEMY_SLOTS);

    for (guint slot = 0; slot < n_slots; slot++) {
        Enemy *held = &journey->enemies[slot];
        Enemy now = {
            .active = pl_run_get_at(run, PL_SYMBOL_ENEMY_ACTIVE, slot) != 0,
            .id = pl_run_get_at(run, PL_SYMBOL_ENEMY_ID, slot),
            .x = pl_run_get_position(run, PL_SYMBOL_ENEMY_PAGE, slot),
        };
        gboolean is_same =
            held->active && now.active && held->id == now.id && ABS(held->x - now.x) < PL_RUN_CELL;

        if (is_same && now.id < PL_ENEMY_LAKITU && now.id != PL_ENEMY_BULLET_BILL)
            pl_run_set_position(run, PL_SYMBOL_ENEMY_PAGE, slot, held->x);
        else
            *held = now;
    }
}

static void scroll_frame(Journey *journey, int distance)
{
    PlRun *run = journey->run;

    pl_run_set(run, PL_SYMBOL_PLAYER_TASK, PL_PLAYER_TASK_CONTROL);
    pl_run_set(run, PL_SYMBOL_PLAYER_STATE, PL_STATE_STANDING);
    pl_run_set(run, PL_SYMBOL_PLAYER_SPEED_X, 0);
    pl_run_set(run, PL_SYMBOL_PLAYER_SPEED_Y, 0);
    pl_run_set(run, PL_SYMBOL_PLAYER_Y_HIGH, PL_Y_ABOVE_SCREEN);
    pl_run_set(run, PL_SYMBOL_PLAYER_Y, HOVER_Y);
    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, get_screen_x(run) + FOLLOW_X + distance);
    pl_run_set(run, PL_SYMBOL_SCROLL_PUSH, distance);
    /* Hammers hit a player above the screen too. */
    pl_run_set(run, PL_SYMBOL_INVINCIBLE, PL_RUN_INVINCIBLE_TIME);
    pass_loop_check(journey, pl_run_get_build_column(run));

    pl_nes_run_frame(run->nes, NULL, NULL);

    pl_run_set(run, PL_SYMBOL_SCROLL_PUSH, 0);
    pl_run_set(run, PL_SYMBOL_INVINCIBLE, 0);
    for (guint i = 0; i < PL_RUN_TIMER_DIGITS; i++)
        pl_run_set_at(run, PL_SYMBOL_TIMER_DIGITS, i, journey->timer[i]);
    hold_enemies(journey);
}

/* A lock may stop the camera as soon as the subject is on the screen. */
static int get_earliest_stop(const PlCameraMove *move)
{
    return move->subject_x < 0 ? move->screen_x
                               : MIN(move->screen_x, move->subject_x + PL_RUN_CELL - PL_RUN_PAGE);
}

static gboolean leap(Journey *journey, GError **error)
{
    PlRun *run = journey->run;
    int nearest = get_earliest_stop(&journey->move) / PL_RUN_CELL - PL_RUN_BUILT_AHEAD;
    guint distance = MAX(nearest, 0) / PL_RUN_GRID_COLUMNS * PL_RUN_GRID_COLUMNS;
    guint end = pl_run_get_build_column(run) + distance;

    if (distance == 0)
        return TRUE;

    pl_run_set(run, PL_SYMBOL_HIDDEN_ONE_UP, TRUE);
    if (!pl_run_rewind_builder(run, pl_run_get_player(run).pointer, error))
        return FALSE;
    for (guint column = 0; column < end; column++) {
        pass_loop_check(journey, column);
        if (!pl_run_build_column(run, column, error))
            return FALSE;
        pass_loop_check(journey, column);
    }
    pl_run_set_build_column(run, end);
    pl_run_set_position(run, PL_SYMBOL_SCREEN_PAGE, 0, (int)distance * PL_RUN_CELL);
    pl_run_set(run, PL_SYMBOL_SCROLL_LOCK, FALSE);
    pl_run_remove_enemies(run);
    return TRUE;
}

/* Returns: whether the camera goes on. A lock that would hide the subject is one that the player
 * gets past by entering further on, as in an area of several rooms. */
static gboolean get_past_lock(Journey *journey)
{
    PlRun *run = journey->run;
    int subject_x = journey->move.subject_x;

    if (!pl_run_get(run, PL_SYMBOL_SCROLL_LOCK))
        return TRUE;
    if (subject_x >= 0 && subject_x + PL_RUN_CELL <= get_screen_x(run) + PL_RUN_PAGE)
        return FALSE;

    pl_run_set(run, PL_SYMBOL_SCROLL_LOCK, FALSE);
    return TRUE;
}

gboolean pl_run_move_camera(PlRun *run, const PlCameraMove *move, GError **error)
{
    Journey journey = { .run = run, .move = *move };
    int surplus = 0;

    for (guint i = 0; i < PL_RUN_TIMER_DIGITS; i++)
        journey.timer[i] = pl_run_get_at(run, PL_SYMBOL_TIMER_DIGITS, i);

    scroll_frame(&journey, 0);
    if (!leap(&journey, error))
        return FALSE;

    for (guint frame = 0; frame < MAX_SCROLL_FRAMES && pl_run_is_in_area(run); frame++) {
        int left = move->screen_x - get_screen_x(run);

        if (left <= 0 || !get_past_lock(&journey))
            return TRUE;
        /* Wind adds to the speed, and the game's builder cannot keep up with more. */
        int distance = MIN(left, SCROLL_SPEED - surplus);
        scroll_frame(&journey, distance);
        surplus = CLAMP(left - distance - (move->screen_x - get_screen_x(run)), 0, SCROLL_SPEED);
    }
    return pl_run_fail(
        run, _("The game hangs on the way to this spot. The Problems list shows the cause."),
        error);
}
