/* pl-run.h: a game running in the console, read and changed through its layout's symbols.
 *
 * pl-start.h brings a run to a place, and pl-resume.h carries edits into it.
 */
#pragma once

#include "game/model/pl-game.h"
#include "nes/pl-nes-inspect.h"

/** The side of a cell, in pixels. */
#define PL_RUN_CELL 16

typedef struct {
    PlGame *game;     /* as it is played: with its edits, and in the context that was asked for */
    PlRom *rom;       /* built from @game */
    PlLayout *layout; /* of @rom, which need not be that of @game */
    PlNes *nes;
    gboolean invincible;
} PlRun;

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
void pl_run_free(PlRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlRun, pl_run_free)

/** As pl_nes_run_frame(), and keeps the player invincible if the run says so. */
void pl_run_frame(PlRun *run, PlNesPicture *picture, PlNesSound *sound);

PlPlayer pl_run_get_player(const PlRun *run);

/* A variable of the game, or entry @index of an array. One that it lacks reads 0 and ignores
 * writes. */
guint8 pl_run_get(const PlRun *run, PlSymbol symbol);
void pl_run_set(PlRun *run, PlSymbol symbol, guint8 value);
guint8 pl_run_get_at(const PlRun *run, PlSymbol symbol, guint index);
void pl_run_set_at(PlRun *run, PlSymbol symbol, guint index, guint8 value);

/** Returns: the collision grids' metatile; they hold only the two pages around the screen */
guint8 pl_run_get_cell(const PlRun *run, guint column, guint row);
