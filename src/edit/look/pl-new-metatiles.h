/* pl-new-metatiles.h: adding, changing and removing a new metatile, each as one undo step. */
#pragma once

#include "edit/document/pl-document.h"
#include "game/art/pl-metatiles.h"

/** Returns: how many more metatiles @palette can have once the ROM is expanded */
guint pl_new_metatiles_count_free(const PlLayout *layout, guint palette);

/**
 * pl_new_metatile_add:
 * @metatile: (inout): the one that it is to look like; and then the new one
 * @shares_tiles: (out): whether it has the very tiles of that, since too few are free for copies
 */
gboolean pl_new_metatile_add(PlDocument *document, guint palette, guint8 *metatile,
                             gboolean *shares_tiles, GError **error);

/** %PL_NO_BEHAVIOUR removes it, unless an area has it. */
gboolean pl_new_metatile_set_behaviour(PlDocument *document, guint8 metatile, PlBehaviour behaviour,
                                       GError **error);
