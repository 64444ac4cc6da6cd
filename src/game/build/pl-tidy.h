/* pl-tidy.h: winning back level space with no change in play.
 *
 * Objects that do nothing but draw are removed, or written anew by the fitter, if the area is then
 * built the same from every page on which it can be entered, and after every failed maze check.
 * A tile stays, unless it is needless or objects draw it in fewer bytes. Paging is shortened on the
 * same terms.
 */
#pragma once

#include <gio/gio.h>

#include "game/model/pl-game.h"

typedef struct {
    PlId area;
    guint n_objects;         /* fewer than before */
    guint before, after;     /* bytes of both streams */
    guint n_cells;           /* compared, and found to be the same */
    gboolean has_new_header; /* it starts with another floor, scenery or foreground */
} PlTidying;

/**
 * pl_game_tidy:
 * @cancellable: (nullable): leaves the areas that have not been begun as they are
 *
 * Takes seconds, on every core. Any thread can do this to a copy of its own.
 *
 * Returns: (transfer full): a PlTidying for each area that became smaller
 */
GArray *pl_game_tidy(PlGame *game, GCancellable *cancellable);
