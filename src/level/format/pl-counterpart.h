/* pl-counterpart.h: a tile of one game in another, which numbers its metatiles differently. */
#pragma once

#include "level/model/pl-catalogue.h"

/** Returns: the metatile that is in @to what @metatile is in @from, or -1 if there is none */
int pl_metatile_find_counterpart(const PlCatalogue *from, guint8 metatile, const PlCatalogue *to);

/** Gives @tile the number that it has in @to, or else strands it. */
void pl_tile_translate(PlObject *tile, const PlCatalogue *from, const PlCatalogue *to);

/** A stranded tile is an undefined record that no game can hold, and still has its old number. */
static inline gboolean pl_object_is_stranded_tile(const PlObject *object)
{
    return object->kind == PL_OBJECT_RAW && object->metatile != 0;
}
