/* pl-title.h: what the title screen does to the first page of the first level.
 *
 * The game builds that page, and then writes its logo, its menu and their colours over it. Those
 * are read from the ROM, or learnt by switching the game on if it draws them with code of its own.
 */
#pragma once

#include "game/model/pl-game.h"

typedef struct {
    guint8 covered; /* a bit for each of the cell's four tiles that the title replaces */
    guint8 opaque;  /* those of them through which no sky shows */
    gboolean has_palette;
    guint8 palette; /* that it gives the whole cell */
} PlTitleCell;

typedef struct {
    PlTitleCell cells[PL_PAGE_COLUMNS][PL_ROWS];
} PlTitle;

/** Fills in @title, in microseconds. Returns: %FALSE if the game must be run for that */
gboolean pl_title_read(PlTitle *title, const PlGame *game);

/** Fills in @title either way. That of a game that cannot be run as far leaves every cell
 * alone. */
void pl_title_find(PlTitle *title, const PlGame *game);

typedef enum {
    PL_TITLE_HIDES, /* behind its plate; or there is only sky to show */
    PL_TITLE_SHOWS,
    PL_TITLE_ERASES,  /* the whole cell, so that sky shows */
    PL_TITLE_GARBLES, /* with a hole in it, or in wrong colours */
} PlTitleEffect;

/** Returns: what the title does with @metatile of @game in @cell */
PlTitleEffect pl_title_get_effect(const PlTitleCell *cell, const PlGame *game, guint8 metatile);
