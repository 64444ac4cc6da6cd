/* pl-title-store.h: where a ROM keeps its title's list of packets, and how much room that has.
 *
 * The first game copies the list from the end of its tiles. The disks send it from their program,
 * and write their stars into it beforehand. An expanded ROM sends it from a bank.
 */
#pragma once

#include "game/layout/pl-layout.h"
#include "game/layout/pl-packets.h"

/** More than any title takes: a chessboard of tiles and gaps has under 1,900 bytes. */
#define PL_TITLE_MAX_LIST 0x800
#define PL_TITLE_STAR_ROWS 2

typedef struct {
    guint8 list[PL_TITLE_MAX_LIST];     /* as the game sends it before any win */
    guint size;                         /* of that */
    guint room;                         /* for a list with its final zero, whatever is edited */
    gssize offset;                      /* in the ROM's file; -1 where that has the tiles packed */
    PlPacket stars[PL_TITLE_STAR_ROWS]; /* the parts of packets that get them */
    guint n_star_rows;
    gboolean has_stray_stars; /* they land on something else than a row of tiles */
} PlTitleStore;

/** Returns: whether there is a title */
gboolean pl_title_store_find(PlTitleStore *store, const PlLayout *layout);

/** As pl_title_screen_get_chr(). */
PlExtent pl_title_store_get_chr(const PlLayout *layout);

/** Adds those of the file that writing the title may change. */
void pl_title_store_list_bytes(const PlTitleStore *store, const PlLayout *layout, PlByteSet *bytes);

/** Puts @list, which fits, into the file @rom. Returns: whether the game can reach its stars */
gboolean pl_title_store_write(const PlTitleStore *store, const PlLayout *layout,
                              const GByteArray *list, guint8 *rom);

/** Gives @rom the title's bytes from the file @other, which has the same layout. */
void pl_title_store_copy(const PlTitleStore *store, const PlLayout *layout, const guint8 *other,
                         guint8 *rom);
