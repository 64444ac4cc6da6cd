#include "play/pl-steering.h"

#include <glib/gi18n.h>

#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-routine.h"
#include "game/layout/pl-rule-symbols.h"
#include "game/model/pl-mazes.h"
#include "game/storage/pl-lookup.h"

/* The lives screen, which is the longest wait, takes 163. */
#define MAX_WAIT_FRAMES 600
#define FREE_SLOT 0xFF
/* The game builds two columns in eight frames. */
#define SCROLL_SPEED 4
/* The camera follows a player who is further right than this. */
#define FOLLOW_X 112
#define HOVER_Y 0x80
#define MAX_ENEMY_SLOTS 16
/* A leap leaves under five pages to scroll; the rest is for frames that the game misses. */
#define MAX_SCROLL_FRAMES 1000

gboolean pl_run_until(PlRun *run, gboolean (*condition)(const PlRun *run))
{
    for (guint frame = 0; frame < MAX_WAIT_FRAMES && !condition(run); frame++)
        pl_nes_run_frame(run->nes, NULL, NULL);
    return condition(run);
}

gboolean pl_run_is_at_title(const PlRun *run)
{
    return pl_run_is_running(run, PL_MODE_TITLE);
}

gboolean pl_run_fail(const PlRun *run, const char *message, GError **error)
{
    if (pl_nes_check_running(run->nes, error))
        g_set_error_literal(error, PL_RUN_ERROR, PL_RUN_ERROR_HANGS, message);
    return FALSE;
}

static gboolean fail_on_the_way(const PlRun *run, GError **error)
{
    return pl_run_fail(
        run, _("The game hangs on the way to this spot. The Problems list shows the cause."),
        error);
}

static gboolean call(PlRun *run, PlSymbol routine, GError **error)
{
    const PlLayout *view = pl_run_find_view(run, run->layout);

    if (!pl_layout_has(view, routine)) {
        g_set_error_literal(error, PL_RUN_ERROR, PL_RUN_ERROR_UNSUPPORTED,
                            _("This ROM builds its levels with code that Plumbline cannot follow. "
                              "Play from the start of the area instead."));
        return FALSE;
    }
    return pl_routine_call(run->nes, run->rom, view, routine) || fail_on_the_way(run, error);
}

gboolean pl_run_choose_player(PlRun *run, const PlRun *model)
{
    pl_run_set(run, PL_SYMBOL_CHOSEN_PLAYER, pl_run_get(model, PL_SYMBOL_CHOSEN_PLAYER));
    pl_run_set(run, PL_SYMBOL_TWO_PLAYERS, pl_run_get(model, PL_SYMBOL_TWO_PLAYERS));
    return !pl_layout_has(run->layout, PL_SYMBOL_DRESS_PLAYER) ||
           call(run, PL_SYMBOL_DRESS_PLAYER, NULL);
}

/* The disk */

const PlLayout *pl_run_find_view(const PlRun *run, const PlLayout *layout)
{
    const PlLayout *view = NULL;

    for (guint i = 1; (view = pl_layout_get_view(layout, i)) != NULL; i++) {
        if (view->file_list == pl_run_get(run, PL_SYMBOL_LOADED_LIST))
            return view;
    }
    if (pl_run_get(run, PL_SYMBOL_LOADED_LIST) == PL_LIST_ENDING && layout->ending != NULL)
        return layout->ending;
    return layout;
}

void pl_run_look_up_loop_key(PlRun *run, guint number)
{
    const PlLayout *view = pl_run_find_view(run, run->layout);
    guint8 entry = pl_lookup_level_entry(view, number, pl_run_get(run, PL_SYMBOL_AREA_NUMBER));

    pl_run_set(run, PL_SYMBOL_LOOP_KEY, pl_layout_read(view, PL_SYMBOL_LEVEL_TABLE, entry));
}

gboolean pl_run_load_files(PlRun *run, const PlLayout *view, GError **error)
{
    for (guint i = 0; i < view->n_files && pl_rom_is_disk(run->rom); i++)
        pl_nes_load_disk_file(run->nes, view->files[i]);
    pl_run_set(run, PL_SYMBOL_LOADED_LIST, view->file_list);
    pl_run_set(run, PL_SYMBOL_SERIES, view->series);
    if (view->n_files > 0 && !pl_rom_is_disk(run->rom) && !call(run, PL_SYMBOL_LOAD_FILES, error))
        return FALSE;
    return !pl_layout_has(view, PL_SYMBOL_ENTER_SERIES) || call(run, PL_SYMBOL_ENTER_SERIES, error);
}

/* The builder */

guint pl_run_get_build_column(const PlRun *run)
{
    return pl_run_get(run, PL_SYMBOL_BUILD_PAGE) * PL_PAGE_COLUMNS +
           pl_run_get(run, PL_SYMBOL_BUILD_X);
}

void pl_run_set_build_column(PlRun *run, guint column)
{
    pl_run_set(run, PL_SYMBOL_BUILD_PAGE, column / PL_PAGE_COLUMNS);
    pl_run_set(run, PL_SYMBOL_BUILD_X, column % PL_PAGE_COLUMNS);
    pl_run_set(run, PL_SYMBOL_GRID_COLUMN, column % PL_RUN_GRID_COLUMNS);
}

gboolean pl_run_rewind_builder(PlRun *run, GError **error)
{
    static const PlSymbol cleared[] = {
        PL_SYMBOL_STREAM_POSITION, PL_SYMBOL_RECORD_PAGE, PL_SYMBOL_PAGE_COUNTED,
        PL_SYMBOL_COLOUR_MODE,     PL_SYMBOL_CLOUD,
    };
    guint8 destination = pl_run_get(run, PL_SYMBOL_AREA_POINTER);

    pl_run_set(run, PL_SYMBOL_HIDDEN_ONE_UP, TRUE);
    for (gsize i = 0; i < G_N_ELEMENTS(cleared); i++)
        pl_run_set(run, cleared[i], 0);
    for (guint slot = 0; slot < pl_layout_get_n_slots(run->layout); slot++)
        pl_run_set_at(run, PL_SYMBOL_SLOT_LEFT, slot, FREE_SLOT);

    pl_run_set(run, PL_SYMBOL_AREA_POINTER, pl_run_get_player(run).pointer & PL_POINTER_MASK);
    gboolean opened = call(run, PL_SYMBOL_OPEN_AREA, error);
    pl_run_set(run, PL_SYMBOL_AREA_POINTER, destination);
    return opened;
}

gboolean pl_run_build_column(PlRun *run, guint column, GError **error)
{
    pl_run_set_build_column(run, column);
    return call(run, PL_SYMBOL_BUILD_COLUMN, error);
}

void pl_run_remove_enemies(PlRun *run)
{
    for (guint slot = 0; slot < pl_layout_size(run->layout, PL_SYMBOL_ENEMY_ACTIVE); slot++)
        pl_run_set_at(run, PL_SYMBOL_ENEMY_ACTIVE, slot, 0);
}

/* The camera
 *
 * The game's own start on a later page drops the objects that reach in from the left and the
 * enemies of the first screen, and hangs on a page with no record. So the area is always loaded at
 * page 0. The camera then leaps by an even number of pages, as in a maze, while the game's builder
 * is run over the columns between. The game itself scrolls the rest of the way, so all that ends up
 * on the screen has come there as it does in play.
 */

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
    PlSymbol key = pl_layout_has(layout, PL_SYMBOL_LOOP_KEY) ? PL_SYMBOL_LOOP_KEY : PL_SYMBOL_WORLD;
    PlPlayer player = pl_run_get_player(run);
    const PlArea *area = pl_game_get_area(run->game, player.area);

    /* GreatEd counts only failures, and so do an area's own checks. */
    if (area != NULL && (pl_game_get_traits(run->game, 0).mazes == PL_MAZES_BY_AREA ||
                         pl_maze_is_own(run->game, area)))
        return column % PL_PAGE_COLUMNS == 0 &&
               pl_maze_find_check(run->game, area, player.world, column / PL_PAGE_COLUMNS) != NULL;
    for (guint i = 0; i < pl_layout_size(layout, PL_SYMBOL_LOOP_WORLDS); i++) {
        if (pl_layout_read(layout, PL_SYMBOL_LOOP_WORLDS, i) == pl_run_get(run, key) &&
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

    if (!pl_run_rewind_builder(run, error))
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
    /* The game passes over the enemies behind by itself, but sees only a few of a wide stream. */
    return !pl_layout_has(run->layout, PL_SYMBOL_SEEK_ENEMIES) ||
           call(run, PL_SYMBOL_SEEK_ENEMIES, error);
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
    return fail_on_the_way(run, error);
}
