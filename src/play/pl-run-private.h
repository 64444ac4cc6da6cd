/* pl-run-private.h: the values of a running game's variables, and the ways to steer it. */
#pragma once

#include "play/pl-start.h"

#define PL_RUN_PAGE (PL_PAGE_COLUMNS * PL_RUN_CELL)
/** The columns that are built ahead of the screen's left edge; the grids hold two pages. */
#define PL_RUN_BUILT_AHEAD 24
#define PL_RUN_GRID_COLUMNS (2 * PL_PAGE_COLUMNS)
#define PL_RUN_TIMER_DIGITS 3
/** High enough that the game does not warn of its end. */
#define PL_RUN_INVINCIBLE_TIME 16

enum {
    PL_MODE_TITLE,
    PL_MODE_PLAY
};
enum {
    PL_STATE_STANDING,
    PL_STATE_JUMPING,
    PL_STATE_FALLING
};
enum {
    PL_PLAYER_TASK_SETUP = 0,
    PL_PLAYER_TASK_LOST = 6,
    PL_PLAYER_TASK_CONTROL = 8,
    PL_PLAYER_TASK_DYING = 11
};
enum {
    PL_Y_ABOVE_SCREEN,
    PL_Y_ON_SCREEN,
    PL_Y_BELOW_SCREEN
};

typedef gboolean (*PlRunCondition)(const PlRun *run);

/** Returns: whether @condition came true within a few seconds of unseen play */
gboolean pl_run_until(PlRun *run, PlRunCondition condition);

/** Returns: whether the game is in @mode, and past setting it up */
gboolean pl_run_is_running(const PlRun *run, guint mode);

/** Returns: (transfer none): the view of @layout for the files that are now loaded */
const PlLayout *pl_run_find_view(const PlRun *run, const PlLayout *layout);

/** Brings a disk game's memory from power-on to @view, without the wait. */
gboolean pl_run_load_files(PlRun *run, const PlLayout *view, GError **error);

/** Returns: whether an area is loaded and has its player */
gboolean pl_run_is_in_area(const PlRun *run);

/** Returns: %FALSE, with the jam if the CPU has stopped and otherwise with @message */
gboolean pl_run_fail(const PlRun *run, const char *message, GError **error);

/* A position in pixels, which the game keeps as a page and, in the symbol after that, an x. */
int pl_run_get_position(const PlRun *run, PlSymbol page, guint index);
void pl_run_set_position(PlRun *run, PlSymbol page, guint index, int x);

/** Returns: the column at which the game's builder stands */
guint pl_run_get_build_column(const PlRun *run);
void pl_run_set_build_column(PlRun *run, guint column);

void pl_run_set_cell(PlRun *run, guint column, guint row, guint8 metatile);

/**
 * pl_run_rewind_builder:
 *
 * Opens the area at @pointer afresh in the ROM that is now in the console, so that
 * pl_run_build_column() can go through it from column 0.
 */
gboolean pl_run_rewind_builder(PlRun *run, guint8 pointer, GError **error);

/** Runs the game's own builder, with its side effects, which include putting enemies in play. */
gboolean pl_run_build_column(PlRun *run, guint column, GError **error);

void pl_run_remove_enemies(PlRun *run);

/** Takes a console that was just switched on as far as the first frame of @place. */
gboolean pl_run_load_area(PlRun *run, const PlPlace *place, const PlStartOptions *options,
                          GError **error);

/** Where the camera is to go in an area that has just been loaded. */
typedef struct {
    int screen_x;
    /* Pixels that must come into view. Where a scroll lock stops the camera with these on the
     * screen, it stays there. Negative to reach @screen_x in any case. */
    int subject_x;
} PlCameraMove;

/** Scrolls there with the player kept above the screen, where he is left. */
gboolean pl_run_move_camera(PlRun *run, const PlCameraMove *move, GError **error);

/**
 * pl_run_patch:
 * @next: just switched on
 *
 * Gives @next the state of @run, which is in an area, and changes it as their games differ.
 *
 * Returns: %FALSE, with @next in no useful state, if the difference is more than tiles and what
 * lies ahead
 */
gboolean pl_run_patch(PlRun *next, PlRun *run);
