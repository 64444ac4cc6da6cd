/* pl-title-screen.h: what the title draws over the first screen of the first level.
 *
 * A title is a PlNametable. What it does not write is left to the level: a tile at a time, and the
 * palettes of 4 by 4 tiles at a time. A cell is an index of that nametable. See docs/title.md.
 */
#pragma once

#include "game/layout/pl-packets.h"
#include "game/model/pl-game.h"

/** The first row below the status bar. */
#define PL_TITLE_TOP_ROW 4

/** The key of the setting for a row of tiles, to be given its number. */
#define PL_TITLE_ROW_PREFIX "title.row-"
#define PL_TITLE_ROW_KEY PL_TITLE_ROW_PREFIX "%02u"

/** Fills in all of @title. Returns: whether the game's was found; if not, @title is empty */
gboolean pl_title_screen_read(const PlLayout *layout, PlNametable *title);

/** Returns: the PPU's addresses that hold the title and no pictures: whole tiles, and the same
 * whatever is edited. It is empty if the title is kept elsewhere. */
PlExtent pl_title_screen_get_chr(const PlLayout *layout);

/** Returns: whether the background's @tile is among those */
gboolean pl_title_screen_fills_tile(const PlLayout *layout, guint8 tile);

/** Returns: (nullable): why the title cannot be edited, translated; %NULL if it can */
const char *pl_title_screen_explain(const PlLayout *layout);

/* What the game itself puts on the screen */

typedef enum {
    PL_TITLE_ROLE_NONE,
    PL_TITLE_ROLE_STAR, /* the title must draw it, and a star covers that once it is won */
    /* The title has no say in these. */
    PL_TITLE_ROLE_STATUS_BAR,
    PL_TITLE_ROLE_CURSOR,
    PL_TITLE_ROLE_SCORE,
} PlTitleRole;

typedef struct {
    guint8 roles[PL_NAMETABLE_SIZE]; /* each a PlTitleRole */
    guint8 tiles[PL_NAMETABLE_SIZE]; /* of stars, and of cursor and top score at power-on */
} PlTitleFixtures;

void pl_title_screen_find_fixtures(const PlLayout *layout, PlTitleFixtures *fixtures);

static inline gboolean pl_title_role_is_fixed(PlTitleRole role)
{
    return role >= PL_TITLE_ROLE_STATUS_BAR;
}

/** Returns: (nullable): a sentence on what the game does with such a cell, translated */
const char *pl_title_role_explain(PlTitleRole role);

/* Editing */

/** Returns: how many bytes are to spare once @title is packed; less than 0 if it does not fit */
int pl_title_screen_count_spare(const PlLayout *layout, const PlNametable *title);

/**
 * pl_title_screen_write:
 *
 * Makes @title that of @game, or changes nothing. Its fixed cells do not count, and a star's that
 * it does not write is made blank. The title that the game has, or had as it was opened, keeps its
 * bytes.
 */
gboolean pl_title_screen_write(PlGame *game, const PlNametable *title, GError **error);

/** Adds those of the file that are the title's own. */
void pl_title_screen_list_bytes(const PlLayout *layout, PlByteSet *bytes);
