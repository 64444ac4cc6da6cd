#include "play/pl-start.h"

#include <glib/gi18n.h>

#include "game/io/pl-glitch.h"
#include "game/io/pl-playable.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-entrance.h"
#include "play/pl-steering.h"

/* The columns left of the player on the screen, as when he walks. */
#define COLUMNS_BEHIND 6
#define FIRST_TIMER_DIGIT 4
/* A creature this near, in pixels, would leave no time to react. */
#define SAFE_DISTANCE 24
/* A creature's y is that of its top, on the screen; the player's is 8 less on the same ground. */
#define CREATURE_DROP 8
#define PIT_DROP_ROW 2
#define ENTRANCE_COLUMN 2

/* Loading the area */

/* Returns: the world whose files hold the area of @place */
static guint find_home_world(const PlGame *game, const PlPlace *place)
{
    if (place->area == PL_NO_ID || (place->world < PL_MAX_WORLDS &&
                                    pl_game_get_area_worlds(game, place->area) >> place->world & 1))
        return place->world;
    return pl_game_get_first_place(game, place->area).world;
}

static void ask_for_area(PlRun *run, const PlPlace *place, const PlStartOptions *options,
                         PlEntrance entrance)
{
    guint world = options->has_context ? options->context.world : place->world;
    /* The first task of a disk game loads the files, which has been done. */
    guint first_task = pl_layout_has(run->layout, PL_SYMBOL_FILE_LISTS_LOW) ? 1 : 0;
    gboolean is_real = pl_game_get_area(run->game, place->area) != NULL;
    const struct {
        PlSymbol symbol;
        guint value;
    } writes[] = {
        { PL_SYMBOL_WORLD, pl_game_get_traits(run->game, world).number },
        { PL_SYMBOL_LEVEL, place->level },
        { PL_SYMBOL_AREA_NUMBER, place->area_number },
        { PL_SYMBOL_AREA_POINTER,
          (is_real ? pl_game_get_pointer(run->game, place->area) : place->pointer) &
              PL_POINTER_MASK },
        { PL_SYMBOL_LOOP_KEY, place->pointer },
        { PL_SYMBOL_ENTRY_MODE, entrance.mode },
        { entrance.mode == PL_ENTRY_START ? PL_SYMBOL_START_PAGE : PL_SYMBOL_ENTRY_PAGE,
          entrance.page },
        { PL_SYMBOL_PLAYER_SMALL, options->power == PL_POWER_SMALL },
        { PL_SYMBOL_PLAYER_POWER, options->power },
        { PL_SYMBOL_SECOND_QUEST, options->second_quest != FALSE },
        { PL_SYMBOL_HIDDEN_ONE_UP, TRUE },
        { PL_SYMBOL_LOAD_TIMER, TRUE },
        { PL_SYMBOL_TIMER_DIGITS, FIRST_TIMER_DIGIT },
        { PL_SYMBOL_SKIP_CARD, TRUE },
        { PL_SYMBOL_SCREEN_OFF, TRUE },
        { PL_SYMBOL_SPLIT_ON, FALSE },
        { PL_SYMBOL_MODE, PL_MODE_PLAY },
        { PL_SYMBOL_TASK, first_task },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(writes); i++)
        pl_run_set(run, writes[i].symbol, writes[i].value);
    if (pl_place_has_stage(run->game, place))
        pl_run_look_up_loop_key(run, pl_game_get_traits(run->game, place->world).number);
}

static PlEntrance choose_entrance(const PlGame *game, const PlPlace *place, PlStartFrom from)
{
    if (from == PL_START_HALFWAY && place->role == PL_PLACE_LEVEL)
        return (PlEntrance){ .page = pl_game_get_halfway(game, place->world, place->level) };
    return from == PL_START_COLUMN ? (PlEntrance){ 0 } : pl_place_find_entrance(game, place);
}

static const char *explain_hang(PlEntrance entrance)
{
    if (entrance.page == 0)
        return _("The game hangs while it loads this area.");
    return entrance.mode == PL_ENTRY_START
               ? _("The game hangs when it restarts on the halfway page. That page needs an "
                   "object that starts on it.")
               : _("The game hangs when a link leads into this room. The page that it leads to "
                   "needs an object that starts on it.");
}

gboolean pl_start_load_area(PlRun *run, const PlPlace *place, const PlStartOptions *options,
                            GError **error)
{
    PlEntrance entrance = choose_entrance(run->game, place, options->from);

    if (!pl_run_until(run, pl_run_is_at_title))
        return pl_run_fail(run,
                           _("The game never reaches its title screen, which shows the first "
                             "level. Look for problems in that level."),
                           error);

    if (!pl_run_load_files(run, pl_layout_for_world(run->layout, find_home_world(run->game, place)),
                           error))
        return FALSE;
    ask_for_area(run, place, options, entrance);
    return pl_run_until(run, pl_run_is_in_area) || pl_run_fail(run, explain_hang(entrance), error);
}

/* Putting the player in a column */

static gboolean is_solid(const PlRun *run, guint column, int row)
{
    if (row < 0)
        return FALSE;
    return pl_metatile_info(pl_catalogue_identify_metatile(pl_game_get_catalogue(run->game),
                                                           pl_run_get_cell(run, column, row)))
        ->solid;
}

static gboolean can_stand(const PlRun *run, const PlStartOptions *options, int row)
{
    return is_solid(run, options->column, row) && !is_solid(run, options->column, row - 1) &&
           (options->power == PL_POWER_SMALL || !is_solid(run, options->column, row - 2));
}

/* Returns: the row whose top the player's soles start on. Over a pit he is dropped. */
static int find_footing(const PlRun *run, const PlStartOptions *options)
{
    int wanted = options->has_row ? (int)MIN(options->row, PL_ROWS - 1) : PL_ROWS - 1;
    gboolean is_open = !is_solid(run, options->column, wanted);

    for (int row = wanted; row < PL_ROWS && is_open; row++) {
        if (can_stand(run, options, row))
            return row;
    }
    if (options->has_row && is_open &&
        !is_solid(run, options->column, wanted + (wanted < PL_ROWS - 1)))
        return wanted + 1;

    /* Row 0 is on top of a ceiling, so it serves only where there is a wall all the way up. */
    for (int row = wanted; row >= 0; row--) {
        if (can_stand(run, options, row) &&
            (row > 0 || is_solid(run, options->column, PIT_DROP_ROW + 2)))
            return row;
    }
    return PIT_DROP_ROW + 2;
}

static void make_room(PlRun *run, int x, int y)
{
    for (guint slot = 0; slot < pl_layout_size(run->layout, PL_SYMBOL_ENEMY_ACTIVE); slot++) {
        if (pl_run_get_at(run, PL_SYMBOL_ENEMY_ID, slot) < PL_ENEMY_LAKITU &&
            ABS(pl_run_get_position(run, PL_SYMBOL_ENEMY_PAGE, slot) - x) <= SAFE_DISTANCE &&
            ABS(pl_run_get_at(run, PL_SYMBOL_ENEMY_Y, slot) - CREATURE_DROP - y) <=
                2 * SAFE_DISTANCE)
            pl_run_set_at(run, PL_SYMBOL_ENEMY_ACTIVE, slot, 0);
    }
}

static gboolean is_entry_page(const PlGame *game, PlId id, guint page)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        for (guint j = 0; j < area->enemies->len; j++) {
            const PlEnemy *enemy = pl_area_enemy(area, j);

            if (enemy->kind == PL_ENEMY_LINK && enemy->link.target == id &&
                enemy->link.page == page)
                return TRUE;
        }
    }
    return FALSE;
}

/* A room is a page that is entered by a link, and where the camera is locked from the start. */
static gboolean is_room(const PlRun *run, guint page)
{
    const PlArea *area = pl_game_get_area(run->game, pl_run_get_player(run).area);
    gboolean locked = FALSE;

    if (area == NULL)
        return FALSE;
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);
        int distance = object->column - (int)page * PL_PAGE_COLUMNS;

        if (object->kind == PL_OBJECT_SCROLL_LOCK && distance >= 0 && distance < PL_RUN_BUILT_AHEAD)
            locked = !locked;
    }
    return locked && is_entry_page(run->game, area->id, page);
}

static gboolean go_to_column(PlRun *run, const PlStartOptions *options, GError **error)
{
    int x = (int)options->column * PL_RUN_CELL;
    gboolean in_room = is_room(run, options->column / PL_PAGE_COLUMNS);
    PlCameraMove move = { .screen_x = MAX(x - COLUMNS_BEHIND * PL_RUN_CELL, 0), .subject_x = x };

    if (in_room)
        move = (PlCameraMove){ .screen_x = x / PL_RUN_PAGE * PL_RUN_PAGE, .subject_x = -1 };
    if (!pl_run_move_camera(run, &move, error))
        return FALSE;
    if (in_room)
        pl_run_set(run, PL_SYMBOL_SCROLL_LOCK, TRUE);

    int y = find_footing(run, options) * PL_RUN_CELL;

    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, x);
    pl_run_set(run, PL_SYMBOL_PLAYER_Y_HIGH, PL_Y_ON_SCREEN);
    pl_run_set(run, PL_SYMBOL_PLAYER_Y, y);
    pl_run_set(run, PL_SYMBOL_PLAYER_STATE, PL_STATE_FALLING);
    make_room(run, x, y);
    return TRUE;
}

/* Starting */

PlGame *pl_start_prepare_game(const PlGame *game, const PlPlace *place,
                              const PlStartOptions *options, GError **error)
{
    g_return_val_if_fail(game != NULL && options != NULL, NULL);

    if (!options->has_context || options->from == PL_START_POWER_ON ||
        pl_game_get_area(game, place->area) == NULL)
        return pl_game_fit_for_play(game, place, NULL);

    g_autoptr(PlGame) played = pl_game_copy(game);
    const PlArea *area = pl_game_get_area(game, place->area);
    PlHeader header = pl_header_in_context(&area->header, &options->context);

    if (!pl_header_equal(&header, &area->header))
        pl_game_edit_area(played, place->area)->header = header;
    if (area->type != options->context.type &&
        !pl_game_set_area_type(played, place->area, options->context.type, error))
        return NULL;
    return pl_game_fit_for_play(played, place, NULL);
}

static gboolean has_control(const PlRun *run)
{
    return pl_run_is_in_area(run) &&
           pl_run_get(run, PL_SYMBOL_PLAYER_TASK) == PL_PLAYER_TASK_CONTROL;
}

static gboolean walks_in(const PlRun *run, const PlPlace *place)
{
    g_autoptr(PlArea) area = pl_place_get_area(run->game, place, NULL);

    return area != NULL && pl_header_walks_in(&area->header);
}

static gboolean enter(PlRun *run, const PlPlace *place, const PlStartOptions *options,
                      GError **error)
{
    if (pl_game_is_placeholder(run->game, place->area)) {
        g_set_error_literal(
            error, PL_RUN_ERROR, PL_RUN_ERROR_UNSUPPORTED,
            _("The game only keeps a place for this area. Put something in it first."));
        return FALSE;
    }
    if (!pl_start_load_area(run, place, options, error))
        return FALSE;
    if (options->from == PL_START_COLUMN)
        return go_to_column(run, options, error);
    if (walks_in(run, place) || pl_run_until(run, has_control))
        return TRUE;
    if (place->role != PL_PLACE_ROOM)
        return pl_run_fail(run, _("The game never gives the player control in this area."), error);

    /* A room is entered by a pipe, so its own entrance may leave the player on the ceiling. */
    guint first_column = pl_place_find_entrance(run->game, place).page * PL_PAGE_COLUMNS;
    PlStartOptions inside = { PL_START_COLUMN, first_column + ENTRANCE_COLUMN,
                              .power = options->power };
    return go_to_column(run, &inside, error);
}

PlRun *pl_start(const PlGame *game, const PlPlace *place, const PlStartOptions *options,
                GError **error)
{
    g_return_val_if_fail(game != NULL && options != NULL, NULL);
    g_return_val_if_fail(place != NULL || options->from == PL_START_POWER_ON, NULL);

    if (options->from == PL_START_COLUMN && options->column >= PL_MAX_COLUMNS) {
        g_set_error(error, PL_RUN_ERROR, PL_RUN_ERROR_OUT_OF_RANGE,
                    _("Play cannot start in column %u: the last is %u."), options->column,
                    PL_MAX_COLUMNS - 1);
        return NULL;
    }

    g_autoptr(PlGame) played = pl_start_prepare_game(game, place, options, error);
    g_autoptr(PlRun) run = played != NULL ? pl_run_new(played, error) : NULL;

    if (run == NULL || (options->from != PL_START_POWER_ON && !enter(run, place, options, error)))
        return NULL;
    run->invincible = options->invincible;
    return g_steal_pointer(&run);
}
