/* pl-tiles.h: changing a game's tiles. Every change goes through the guards of pl-tile-guards.h.
 *
 * A *sheet* is up to 512 tiles. Sheet 0 is the usual ones, as the PPU counts them. Any others in
 * the ROM's file, such as a disk's ending or more banks, follow on further sheets in its order. The
 * sets that Expand adds are no such others, and have sheets apart from those.
 */
#pragma once

#include "game/art/pl-tile-set.h"
#include "game/model/pl-game.h"

typedef struct {
    guint tile;
    guint8 planes[PL_TILE_BYTES];
} PlTileChange;

/** Makes all of the @changes, or none. Those that change nothing are always allowed. */
gboolean pl_game_set_tiles(PlGame *game, PlTileView view, const PlTileChange *changes,
                           guint n_changes, GError **error);

typedef struct {
    guint n_tiles;
    guint8 planes[PL_N_TILES][PL_TILE_BYTES];
    gboolean is_absent[PL_N_TILES]; /* read: it is the title's data. To write: leave it alone. */
} PlSheetTiles;

/** The sheet of a set that has been made. */
#define PL_SHEET_OF_SET(set) ((set) > 0 ? PL_FIRST_SET_SHEET + (set) : 0)
#define PL_FIRST_SET_SHEET 0x100000

/** Returns: at least 1; those of the sets do not count */
guint pl_game_count_sheets(const PlGame *game);

void pl_game_read_sheet(const PlGame *game, guint number, PlSheetTiles *sheet);

/**
 * pl_game_write_sheet:
 * @notes: (nullable): gets a line for each thing that a guard keeps back; the rest comes in
 */
gboolean pl_game_write_sheet(PlGame *game, guint number, const PlSheetTiles *sheet, GString *notes,
                             GError **error);

/** The same with the sheets of @other: its first, and the rest if both games have as many tiles.
 * The tiles that only the title shows stay, unless @other has the same title. */
gboolean pl_game_take_tiles(PlGame *game, const PlGame *other, GString *notes, GError **error);

/** Returns: whether a tile that only the title of @game shows has other pixels in @other */
gboolean pl_game_title_tiles_differ(const PlGame *game, const PlGame *other);

/** Returns: (transfer full): each PlExtent of the ROM's file that has tiles, but for the sets */
GArray *pl_game_list_tile_runs(const PlGame *game);

/* The sets that Expand adds. The ROM must have PL_ABILITY_TILE_SETS already. */

/** Makes @set a copy of @model, with blanks for the title's data. Returns: whether it can be */
gboolean pl_game_copy_tile_set(PlGame *game, guint set, guint model);

/** The areas that had @set get the game's own. */
void pl_game_remove_tile_set(PlGame *game, guint set);
