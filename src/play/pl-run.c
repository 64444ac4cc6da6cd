#include "play/pl-run-private.h"

#include "game/io/pl-expand.h"
#include "game/layout/pl-rom-console.h"
#include "play/pl-start.h"

#include <glib/gi18n.h>

#include "game/layout/pl-finder.h"

/* The lives screen, which is the longest wait, takes 163. */
#define MAX_WAIT_FRAMES 600
/* Retail columns take up to 5,000. */
#define MAX_CALL_CYCLES 1000000
#define USUAL_RUN_TASK 3
#define FREE_SLOT 0xFF

PlRun *pl_run_new(const PlGame *game, GError **error)
{
    g_return_val_if_fail(game != NULL, NULL);

    g_autoptr(PlRun) run = g_new0(PlRun, 1);

    run->game = pl_game_copy(game);
    run->rom = pl_game_build_playable_rom(game, error);
    if (run->rom == NULL)
        return NULL;
    run->layout = pl_layout_find(run->rom, error);
    if (run->layout == NULL)
        return NULL;
    run->nes = pl_rom_console_new_for_layout(run->rom, run->layout, error);
    return run->nes != NULL ? g_steal_pointer(&run) : NULL;
}

void pl_run_free(PlRun *run)
{
    if (run == NULL)
        return;
    g_clear_pointer(&run->nes, pl_nes_free);
    g_clear_pointer(&run->layout, pl_layout_free);
    g_clear_pointer(&run->rom, pl_rom_unref);
    g_clear_pointer(&run->game, pl_game_free);
    g_free(run);
}

guint8 pl_run_get_at(const PlRun *run, PlSymbol symbol, guint index)
{
    if (!pl_layout_has(run->layout, symbol))
        return 0;
    return pl_nes_peek(run->nes, pl_layout_address(run->layout, symbol) + index);
}

void pl_run_set_at(PlRun *run, PlSymbol symbol, guint index, guint8 value)
{
    if (pl_layout_has(run->layout, symbol))
        pl_nes_poke(run->nes, pl_layout_address(run->layout, symbol) + index, value);
}

guint8 pl_run_get(const PlRun *run, PlSymbol symbol)
{
    return pl_run_get_at(run, symbol, 0);
}

void pl_run_set(PlRun *run, PlSymbol symbol, guint8 value)
{
    pl_run_set_at(run, symbol, 0, value);
}

int pl_run_get_position(const PlRun *run, PlSymbol page, guint index)
{
    return pl_run_get_at(run, page, index) * PL_RUN_PAGE + pl_run_get_at(run, page + 1, index);
}

void pl_run_set_position(PlRun *run, PlSymbol page, guint index, int x)
{
    pl_run_set_at(run, page, index, x / PL_RUN_PAGE);
    pl_run_set_at(run, page + 1, index, x % PL_RUN_PAGE);
}

static PlSymbol get_grid(guint column)
{
    return column / PL_PAGE_COLUMNS % 2 == 0 ? PL_SYMBOL_EVEN_GRID : PL_SYMBOL_ODD_GRID;
}

guint8 pl_run_get_cell(const PlRun *run, guint column, guint row)
{
    return pl_run_get_at(run, get_grid(column), row * PL_PAGE_COLUMNS + column % PL_PAGE_COLUMNS);
}

void pl_run_set_cell(PlRun *run, guint column, guint row, guint8 metatile)
{
    pl_run_set_at(run, get_grid(column), row * PL_PAGE_COLUMNS + column % PL_PAGE_COLUMNS,
                  metatile);
}

gboolean pl_run_is_running(const PlRun *run, guint mode)
{
    return pl_run_get(run, PL_SYMBOL_MODE) == mode &&
           pl_run_get(run, PL_SYMBOL_TASK) ==
               pl_layout_number(run->layout, PL_SYMBOL_RUN_TASK, USUAL_RUN_TASK);
}

gboolean pl_run_is_in_area(const PlRun *run)
{
    return pl_run_is_running(run, PL_MODE_PLAY) &&
           pl_run_get(run, PL_SYMBOL_PLAYER_TASK) != PL_PLAYER_TASK_SETUP;
}

void pl_run_frame(PlRun *run, PlNesPicture *picture, PlNesSound *sound)
{
    g_return_if_fail(run != NULL);

    if (run->invincible && pl_run_is_in_area(run))
        pl_run_set(run, PL_SYMBOL_INVINCIBLE, PL_RUN_INVINCIBLE_TIME);
    pl_nes_run_frame(run->nes, picture, sound);
}

static PlPlayerStatus get_status(const PlRun *run)
{
    guint8 task = pl_run_get(run, PL_SYMBOL_PLAYER_TASK);
    gboolean has_fallen = (gint8)pl_run_get(run, PL_SYMBOL_PLAYER_Y_HIGH) >= PL_Y_BELOW_SCREEN;

    if (!pl_run_is_in_area(run))
        return PL_PLAYER_ABSENT;
    if (task == PL_PLAYER_TASK_DYING || task == PL_PLAYER_TASK_LOST)
        return PL_PLAYER_DEAD;
    if (task != PL_PLAYER_TASK_CONTROL)
        return PL_PLAYER_LED;
    if (has_fallen) /* which is the way out of the clouds */
        return pl_run_get(run, PL_SYMBOL_CLOUD) ? PL_PLAYER_LED : PL_PLAYER_DEAD;
    return PL_PLAYER_IN_CONTROL;
}

PlPlayer pl_run_get_player(const PlRun *run)
{
    guint series = pl_run_get(run, PL_SYMBOL_SERIES) != 0;
    guint8 pointer = pl_pointer_in_series(pl_make_pointer(pl_run_get(run, PL_SYMBOL_AREA_TYPE),
                                                          pl_run_get(run, PL_SYMBOL_AREA_INDEX)),
                                          series);
    int screens_down = (gint8)pl_run_get(run, PL_SYMBOL_PLAYER_Y_HIGH) - PL_Y_ON_SCREEN;

    /* The game's y is that of a box two cells high, on a screen with two rows above the grid. */
    return (PlPlayer){
        .status = get_status(run),
        .area = pl_game_find_pointer(run->game, pointer),
        .pointer = pointer,
        .world = pl_layout_find_world(run->layout, series, pl_run_get(run, PL_SYMBOL_WORLD)),
        .x = pl_run_get_position(run, PL_SYMBOL_PLAYER_PAGE, 0) + PL_RUN_CELL / 2,
        .y = screens_down * PL_RUN_PAGE + pl_run_get(run, PL_SYMBOL_PLAYER_Y),
        .screen_x = pl_run_get_position(run, PL_SYMBOL_SCREEN_PAGE, 0),
        .standing = pl_run_get(run, PL_SYMBOL_PLAYER_STATE) == PL_STATE_STANDING,
        .jumping = pl_run_get(run, PL_SYMBOL_PLAYER_STATE) == PL_STATE_JUMPING,
    };
}

gboolean pl_run_until(PlRun *run, PlRunCondition condition)
{
    for (guint frame = 0; frame < MAX_WAIT_FRAMES && !condition(run); frame++)
        pl_nes_run_frame(run->nes, NULL, NULL);
    return condition(run);
}

gboolean pl_run_fail(const PlRun *run, const char *message, GError **error)
{
    if (pl_nes_check_running(run->nes, error))
        g_set_error_literal(error, PL_START_ERROR, PL_START_ERROR_HANGS, message);
    return FALSE;
}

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

static gboolean call(PlRun *run, PlSymbol routine, GError **error)
{
    const PlLayout *view = pl_run_find_view(run, run->layout);
    PlNesCall request = { .address = pl_layout_address(view, routine),
                          .max_cycles = MAX_CALL_CYCLES };

    if (!pl_layout_has(view, routine)) {
        g_set_error_literal(error, PL_START_ERROR, PL_START_ERROR_UNSUPPORTED,
                            _("This ROM builds its levels with code that Plumbline cannot follow. "
                              "Play from the start of the area instead."));
        return FALSE;
    }
    if (pl_nes_call(run->nes, &request, NULL) != PL_NES_CALL_RETURNED)
        return pl_run_fail(
            run, _("The game hangs on the way to this spot. The Problems list shows the cause."),
            error);
    return TRUE;
}

const PlLayout *pl_run_find_view(const PlRun *run, const PlLayout *layout)
{
    for (guint i = 0; i < layout->n_views; i++) {
        if (layout->views[i]->file_list == pl_run_get(run, PL_SYMBOL_LOADED_LIST))
            return layout->views[i];
    }
    return layout;
}

gboolean pl_run_load_files(PlRun *run, const PlLayout *view, GError **error)
{
    for (guint i = 0; i < view->n_files; i++)
        pl_nes_load_disk_file(run->nes, view->files[i]);
    pl_run_set(run, PL_SYMBOL_LOADED_LIST, view->file_list);
    pl_run_set(run, PL_SYMBOL_SERIES, view->series);
    return !pl_layout_has(view, PL_SYMBOL_ENTER_SERIES) || call(run, PL_SYMBOL_ENTER_SERIES, error);
}

gboolean pl_run_rewind_builder(PlRun *run, guint8 pointer, GError **error)
{
    static const PlSymbol cleared[] = {
        PL_SYMBOL_STREAM_POSITION, PL_SYMBOL_RECORD_PAGE, PL_SYMBOL_PAGE_COUNTED,
        PL_SYMBOL_COLOUR_MODE,     PL_SYMBOL_CLOUD,
    };
    guint8 destination = pl_run_get(run, PL_SYMBOL_AREA_POINTER);

    for (gsize i = 0; i < G_N_ELEMENTS(cleared); i++)
        pl_run_set(run, cleared[i], 0);
    for (guint slot = 0; slot < pl_layout_get_n_slots(run->layout); slot++)
        pl_run_set_at(run, PL_SYMBOL_SLOT_LEFT, slot, FREE_SLOT);

    pl_run_set(run, PL_SYMBOL_AREA_POINTER, pointer & PL_POINTER_MASK);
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
