/* pl-tile-guards.h: the tiles that cannot be drawn on freely without harm to the game.
 *
 * A guard only keeps things from getting worse, so a ROM that already breaks one can be edited, and
 * mended. See docs/tile-files.md.
 */
#pragma once

#include "game/art/pl-tile-set.h"

typedef enum {
    PL_TILE_GUARD_NONE,
    /* These cannot change at all. */
    PL_TILE_GUARD_PADDING,
    PL_TILE_GUARD_BLANK,
    PL_TILE_GUARD_TITLE,
    /* These can, while the two still first meet on the right line. */
    PL_TILE_GUARD_SPRITE_ZERO,
    PL_TILE_GUARD_BEHIND_SPRITE_ZERO,
} PlTileGuard;

static inline gboolean pl_tile_guard_is_lock(PlTileGuard guard)
{
    return guard != PL_TILE_GUARD_NONE && guard <= PL_TILE_GUARD_TITLE;
}

/** Gives each of the usual tiles its PlTileGuard. Other sets have the same, but for the title's. */
void pl_tile_guards_find(const PlLayout *layout, PlTileGuard guards[PL_N_TILES]);

/** Returns: (nullable): why, as translated sentences */
const char *pl_tile_guard_explain(PlTileGuard guard);

/** Returns: the bytes of the ROM's file that are among the tiles, but hold the title screen */
PlExtent pl_tile_guards_locate_title(const PlLayout *layout);

/**
 * pl_tile_guards_enforce:
 * @before: the ROM's file that @layout shows
 * @after: (inout): the same with other tiles, of which those that a guard forbids are put back
 * @notes: (nullable): gets a line for each thing that is put back
 *
 * Returns: the first guard that had to
 */
PlTileGuard pl_tile_guards_enforce(const PlLayout *layout, const guint8 *before, guint8 *after,
                                   GString *notes);

/* The split: the game waits for sprite 0 to meet the background before it scrolls the area. */

typedef enum {
    PL_SPLIT_SOUND, /* also in a game that has no such wait, or one that is not understood */
    PL_SPLIT_TEARS, /* they meet on the wrong line */
    PL_SPLIT_HANGS, /* they never meet */
} PlSplitState;

/**
 * pl_split_check:
 * @message: (out) (optional) (transfer full) (nullable): what is wrong, and how to mend it
 *
 * For Problems, since another program can break what no edit here can.
 */
PlSplitState pl_split_check(const PlLayout *layout, char **message);

/** Returns: 0 if the split is sound with the tiles in @file, and more the worse it is */
guint pl_split_rate(const PlLayout *layout, const guint8 *file);

/** Copies the tiles that make the split from one file of the same ROM to another. */
void pl_split_copy_tiles(const PlLayout *layout, const guint8 *from, guint8 *to);

/* The same two for the PL_TILES_SIZE bytes of a set that Expand adds. */
guint pl_split_rate_set(const PlLayout *layout, const guint8 *tiles);
void pl_split_copy_set_tiles(const PlLayout *layout, const guint8 *from, guint8 *to);
