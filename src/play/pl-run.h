/* pl-run.h: a game running in the console, read and changed through its layout's symbols.
 *
 * pl-start.h brings a run to a place, and pl-resume.h carries edits into it. All that changes as
 * it runs is in its console, so a snapshot of that takes it back to any moment.
 */
#pragma once

#include "game/model/pl-game.h"
#include "nes/pl-nes-inspect.h"

/* The side of a cell and the width of a page, in pixels. */
#define PL_RUN_CELL 16
#define PL_RUN_PAGE (PL_PAGE_COLUMNS * PL_RUN_CELL)
/** The columns that are built ahead of the screen's left edge; the grids hold two pages. */
#define PL_RUN_BUILT_AHEAD 24
#define PL_RUN_GRID_COLUMNS (2 * PL_PAGE_COLUMNS)
#define PL_RUN_TIMER_DIGITS 3
/** High enough that the game does not warn of its end. */
#define PL_RUN_INVINCIBLE_TIME 16

#define PL_RUN_ERROR (pl_run_error_quark())
GQuark pl_run_error_quark(void);

typedef enum {
    PL_RUN_ERROR_HANGS, /* the game never gets there; a stopped CPU is a %PL_NES_ERROR */
    PL_RUN_ERROR_OUT_OF_RANGE,
    PL_RUN_ERROR_UNSUPPORTED, /* this ROM's code has changed too much */
} PlRunError;

/* The values of the game's variables */
enum {
    PL_STATE_STANDING,
    PL_STATE_JUMPING,
    PL_STATE_FALLING
};
enum {
    PL_PLAYER_TASK_SETUP = 0,
    PL_PLAYER_TASK_DOWN_PIPE = 3,
    PL_PLAYER_TASK_TO_CASTLE = 5,
    PL_PLAYER_TASK_LOST = 6,
    PL_PLAYER_TASK_CONTROL = 8,
    PL_PLAYER_TASK_RESCUE = 10, /* in the demo, which has no victory mode but for its ending */
    PL_PLAYER_TASK_DYING = 11
};
enum {
    PL_Y_ABOVE_SCREEN,
    PL_Y_ON_SCREEN,
    PL_Y_BELOW_SCREEN
};

/** A run shares its game, ROM and layout with its copies, and none of those changes. */
typedef struct {
    const PlGame *game;     /* as it is played, edits and context included; NULL for a bare ROM */
    PlRom *rom;             /* built from @game */
    const PlLayout *layout; /* of @rom, which need not be that of @game; a bare ROM may lack one */
    PlNes *nes;
    gboolean invincible;
    struct PlRunShare *share; /* owns the first three */
} PlRun;

/** What a frame has brought. A goal counts once the game moves on, since a player can still be
 * stuck or die behind one. */
typedef enum {
    PL_EVENT_NONE,
    PL_EVENT_DEATH,
    PL_EVENT_LOOP, /* a maze has sent the player back */
    PL_EVENT_ROOM, /* he has left by a pipe, a vine or a fall from the clouds, in the same level */
    /* The level is finished: */
    PL_EVENT_FLAGPOLE,
    PL_EVENT_AXE,
    PL_EVENT_WARP, /* by a warp zone, or any other pipe that changes the level's number */
} PlRunEvent;

static inline gboolean pl_run_event_is_finish(PlRunEvent event)
{
    return event >= PL_EVENT_FLAGPOLE;
}

typedef enum {
    PL_PLAYER_ABSENT, /* on the title screen, or between areas */
    PL_PLAYER_LED,    /* by the game: into the area, through a pipe, to the castle */
    PL_PLAYER_IN_CONTROL,
    PL_PLAYER_DEAD,
} PlPlayerStatus;

typedef struct {
    PlPlayerStatus status;
    PlId area; /* PL_NO_ID unless it is a real area */
    guint8 pointer;
    guint world;
    int x, y;     /* of the middle of the soles, in pixels from the top left of the area's grid */
    int screen_x; /* of the screen's left edge */
    gboolean standing;
    gboolean jumping; /* or swimming */
} PlPlayer;

/** Returns: (transfer full) (nullable): a copy of @game just switched on, or %NULL with why not */
PlRun *pl_run_new(const PlGame *game, GError **error);

/** The same for any ROM. Its player is always absent, and it cannot be steered or resumed. */
PlRun *pl_run_new_for_rom(PlRom *rom, GError **error);

/**
 * pl_run_copy:
 *
 * Any thread may have the copy, and several may copy a run that is at rest. As in a snapshot, what
 * the game has saved to its disk is left out.
 *
 * Returns: (transfer full): a run that goes on frame for frame as @run would
 */
PlRun *pl_run_copy(const PlRun *run);

void pl_run_free(PlRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlRun, pl_run_free)

/** Puts @run in the state of @other, which plays the same ROM. It is quicker than a copy. */
void pl_run_take_state(PlRun *run, const PlRun *other);

/** As pl_nes_run_frame(), and keeps the player invincible if the run says so. */
PlRunEvent pl_run_frame(PlRun *run, PlNesPicture *picture, PlNesSound *sound);

PlPlayer pl_run_get_player(const PlRun *run);

/** The same for one who is absent unless the game is in @mode: the title screen has its own. */
PlPlayer pl_run_get_player_in(const PlRun *run, guint mode);

/** Returns: whether the game is in @mode, and past setting it up */
gboolean pl_run_is_running(const PlRun *run, guint mode);

/** Returns: whether an area is loaded and has its player */
gboolean pl_run_is_in_area(const PlRun *run);

/* A variable, or entry @index of an array. One that the game lacks reads 0 and ignores writes. */
guint8 pl_run_get(const PlRun *run, PlSymbol symbol);
void pl_run_set(PlRun *run, PlSymbol symbol, guint8 value);
guint8 pl_run_get_at(const PlRun *run, PlSymbol symbol, guint index);
void pl_run_set_at(PlRun *run, PlSymbol symbol, guint index, guint8 value);

/* A position in pixels, which the game keeps as a page and, in the symbol after that, an x. */
int pl_run_get_position(const PlRun *run, PlSymbol page, guint index);
void pl_run_set_position(PlRun *run, PlSymbol page, guint index, int x);

/* A metatile of the collision grids, which hold only the two pages around the screen. */
guint8 pl_run_get_cell(const PlRun *run, guint column, guint row);
void pl_run_set_cell(PlRun *run, guint column, guint row, guint8 metatile);
