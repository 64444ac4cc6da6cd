/* pl-storage.h: the schemes by which a ROM stores its streams.
 *
 * Each stream is in one bank, and each bank has room of its own. A scheme says what the banks are;
 * pl-plan.h does the rest alike for all.
 */
#pragma once

#include "game/model/pl-game.h"

typedef struct PlPlan PlPlan;

/** The last four are %NULL where a scheme has nothing to do. */
struct PlStorage {
    /** Returns: the bank from which the game reads the stream at @address for area @pointer */
    guint (*find_bank)(const PlLayout *view, guint8 pointer, guint address);

    /** While the game is being opened: adds to its origin the spans in which streams may go. */
    void (*find_room)(const PlGame *game);

    /** While it is being opened, once its worlds are known: reads anew what depends on them. */
    void (*settle)(PlGame *game);

    /** Moves those streams that cannot stay in the bank that they have. */
    void (*choose_banks)(PlPlan *plan);

    /** Writes what leads to each area's bank. */
    void (*write_banks)(const PlPlan *plan, PlRomWriter *writer);

    /** Adds a PlSpace for each budget, where not all banks count as one. */
    void (*list_spaces)(const PlPlan *plan, GArray *spaces);
};

/** The `find_bank` of a scheme that switches nothing in for an area. */
static inline guint pl_storage_find_mapped_bank(const PlLayout *view, guint8 pointer, guint address)
{
    return pl_layout_find_top_segment(view, address).bank;
}

/** All streams are in memory at once: the releases on cartridge, most hacks, and the demo. */
extern const PlStorage pl_storage_flat;

/** A table names a bank for each area, which is switched in: expanded ROMs, and GreatEd's. */
extern const PlStorage pl_storage_banked;

/** Files are loaded over each other as the worlds go by: the sequels on disk. */
extern const PlStorage pl_storage_overlaid;
