#include "play/pl-run.h"

#include "game/finder/pl-finder.h"
#include "game/finder/pl-rom-console.h"
#include "game/io/pl-expand.h"
#include "game/model/pl-areas.h"

/* Before this task of a victory the player walks to the end of the castle, or is stuck. */
#define THANKS_TASK 3
#define ENTRY_MODE_NEW_LEVEL 0

typedef struct PlRunShare {
    PlGame *game;
    PlRom *rom;
    PlLayout *layout;
} Share;

G_DEFINE_QUARK(pl_run_error, pl_run_error)

/* Making and copying */

static void clear_share(gpointer data)
{
    Share *share = data;

    pl_game_free(share->game);
    pl_rom_unref(share->rom);
    pl_layout_free(share->layout);
}

/* Takes over a reference to @share. */
static PlRun *switch_on(Share *share, GError **error)
{
    g_autoptr(PlRun) run = g_new(PlRun, 1);

    *run = (PlRun){ share->game, share->rom, share->layout, .share = share };
    run->nes = pl_rom_console_new_for_layout(run->rom, run->layout, error);
    return run->nes != NULL ? g_steal_pointer(&run) : NULL;
}

PlRun *pl_run_new(const PlGame *game, GError **error)
{
    g_return_val_if_fail(game != NULL, NULL);

    g_autoptr(PlRom) rom = pl_game_build_playable_rom(game, error);
    PlLayout *layout = rom != NULL ? pl_layout_find(rom, error) : NULL;

    if (layout == NULL)
        return NULL;

    Share share = { pl_game_copy(game), pl_rom_ref(rom), layout };
    return switch_on(g_atomic_rc_box_dup(sizeof share, &share), error);
}

PlRun *pl_run_new_for_rom(PlRom *rom, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);

    Share share = { NULL, pl_rom_ref(rom), pl_layout_find(rom, NULL) };

    return switch_on(g_atomic_rc_box_dup(sizeof share, &share), error);
}

PlRun *pl_run_copy(const PlRun *run)
{
    g_return_val_if_fail(run != NULL, NULL);

    PlRun *copy = switch_on(g_atomic_rc_box_acquire(run->share), NULL);

    copy->invincible = run->invincible;
    pl_run_take_state(copy, run);
    return copy;
}

void pl_run_free(PlRun *run)
{
    if (run == NULL)
        return;
    pl_nes_free(run->nes);
    g_atomic_rc_box_release_full(run->share, clear_share);
    g_free(run);
}

void pl_run_take_state(PlRun *run, const PlRun *other)
{
    g_autofree void *snapshot = g_malloc(pl_nes_get_snapshot_size(other->nes));

    pl_nes_save_snapshot(other->nes, snapshot);
    pl_nes_load_snapshot(run->nes, snapshot);
}

/* Variables */

static gboolean has(const PlRun *run, PlSymbol symbol)
{
    return run->game != NULL && pl_layout_has(run->layout, symbol);
}

guint8 pl_run_get_at(const PlRun *run, PlSymbol symbol, guint index)
{
    if (!has(run, symbol))
        return 0;
    return pl_nes_peek(run->nes, pl_layout_address(run->layout, symbol) + index);
}

void pl_run_set_at(PlRun *run, PlSymbol symbol, guint index, guint8 value)
{
    if (has(run, symbol))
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

/* The player */

gboolean pl_run_is_running(const PlRun *run, guint mode)
{
    return pl_run_get(run, PL_SYMBOL_MODE) == mode &&
           pl_run_get(run, PL_SYMBOL_TASK) == pl_layout_get_run_task(run->layout);
}

static gboolean has_player(const PlRun *run, guint mode)
{
    return pl_run_is_running(run, mode) &&
           pl_run_get(run, PL_SYMBOL_PLAYER_TASK) != PL_PLAYER_TASK_SETUP;
}

gboolean pl_run_is_in_area(const PlRun *run)
{
    return has_player(run, PL_MODE_PLAY);
}

static PlPlayerStatus get_status(const PlRun *run, guint mode)
{
    guint8 task = pl_run_get(run, PL_SYMBOL_PLAYER_TASK);
    gboolean has_fallen = (gint8)pl_run_get(run, PL_SYMBOL_PLAYER_Y_HIGH) >= PL_Y_BELOW_SCREEN;

    if (!has_player(run, mode))
        return PL_PLAYER_ABSENT;
    if (task == PL_PLAYER_TASK_DYING || task == PL_PLAYER_TASK_LOST)
        return PL_PLAYER_DEAD;
    if (task != PL_PLAYER_TASK_CONTROL)
        return PL_PLAYER_LED;
    if (has_fallen) /* which is the exit from the clouds */
        return pl_run_get(run, PL_SYMBOL_CLOUD) ? PL_PLAYER_LED : PL_PLAYER_DEAD;
    return PL_PLAYER_IN_CONTROL;
}

PlPlayer pl_run_get_player(const PlRun *run)
{
    return pl_run_get_player_in(run, PL_MODE_PLAY);
}

PlPlayer pl_run_get_player_in(const PlRun *run, guint mode)
{
    if (run->game == NULL)
        return (PlPlayer){ .status = PL_PLAYER_ABSENT };

    guint series = pl_run_get(run, PL_SYMBOL_SERIES) != 0;
    guint8 pointer = pl_pointer_in_series(pl_make_pointer(pl_run_get(run, PL_SYMBOL_AREA_TYPE),
                                                          pl_run_get(run, PL_SYMBOL_AREA_INDEX)),
                                          series);
    int screens_down = (gint8)pl_run_get(run, PL_SYMBOL_PLAYER_Y_HIGH) - PL_Y_ON_SCREEN;

    /* The game's y is that of a box two cells high, on a screen with two rows above the grid. */
    return (PlPlayer){
        .status = get_status(run, mode),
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

/* Frames */

typedef struct {
    PlPlayerStatus status;
    gboolean has_won;
    guint8 task, world, level, screen_page;
} Moment;

static Moment observe(const PlRun *run)
{
    guint8 task = pl_run_get(run, PL_SYMBOL_PLAYER_TASK);

    return (Moment){
        .status = get_status(run, PL_MODE_PLAY),
        /* The demo's ending is a card, for which it takes the player away. */
        .has_won = pl_run_get(run, PL_SYMBOL_MODE) == PL_MODE_VICTORY &&
                   (pl_run_get(run, PL_SYMBOL_TASK) >= THANKS_TASK || task == PL_PLAYER_TASK_SETUP),
        .task = task,
        .world = pl_run_get(run, PL_SYMBOL_WORLD),
        .level = pl_run_get(run, PL_SYMBOL_LEVEL),
        .screen_page = pl_run_get(run, PL_SYMBOL_SCREEN_PAGE),
    };
}

/* The area says nothing of the level: many end in a part of another's. A warp zone sets the numbers
 * before the player is down the pipe, and may lead to the level that it is in. */
static PlRunEvent explain_leaving(const PlRun *run, const Moment *before, const Moment *after)
{
    if (before->task == PL_PLAYER_TASK_DOWN_PIPE &&
        pl_run_get(run, PL_SYMBOL_ENTRY_MODE) == ENTRY_MODE_NEW_LEVEL)
        return PL_EVENT_WARP;
    if (after->world == before->world && after->level == before->level)
        return PL_EVENT_ROOM;
    if (before->task == PL_PLAYER_TASK_TO_CASTLE)
        return PL_EVENT_FLAGPOLE;
    return before->task == PL_PLAYER_TASK_RESCUE ? PL_EVENT_AXE : PL_EVENT_WARP;
}

static PlRunEvent find_event(const PlRun *run, const Moment *before)
{
    Moment after = observe(run);

    if (after.has_won && !before->has_won)
        return PL_EVENT_AXE;
    if (before->status == PL_PLAYER_ABSENT || before->status == PL_PLAYER_DEAD ||
        pl_run_get(run, PL_SYMBOL_MODE) != PL_MODE_PLAY)
        return PL_EVENT_NONE;
    if (after.status == PL_PLAYER_DEAD)
        return PL_EVENT_DEATH;
    if (after.status == PL_PLAYER_ABSENT)
        return explain_leaving(run, before, &after);
    return (gint8)(after.screen_page - before->screen_page) < 0 ? PL_EVENT_LOOP : PL_EVENT_NONE;
}

PlRunEvent pl_run_frame(PlRun *run, PlNesPicture *picture, PlNesSound *sound)
{
    g_return_val_if_fail(run != NULL, PL_EVENT_NONE);

    Moment before = observe(run);

    if (run->invincible && before.status != PL_PLAYER_ABSENT)
        pl_run_set(run, PL_SYMBOL_INVINCIBLE, PL_RUN_INVINCIBLE_TIME);
    pl_nes_run_frame(run->nes, picture, sound);
    return find_event(run, &before);
}
