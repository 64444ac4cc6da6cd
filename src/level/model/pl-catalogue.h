/* pl-catalogue.h: what differs between games that speak the level format.
 *
 * A catalogue is data: which kinds a game has and under which codes, which metatile numbers its
 * drawing code writes, and what each metatile is.
 */
#pragma once

#include "level/model/pl-enemy.h"
#include "level/model/pl-metatile.h"
#include "level/model/pl-object.h"

typedef struct PlCatalogue PlCatalogue;

/* These numbers are stored in ROM descriptors. */
typedef enum {
    PL_CATALOGUE_SMB = 0,
    PL_CATALOGUE_PLUMB_BOB = 1, /* the same codes, with its own creatures' names */
    PL_CATALOGUE_LOST_LEVELS = 2,
    PL_CATALOGUE_ALL_NIGHT = 3,
    PL_N_CATALOGUES,
} PlCatalogueId;

const PlCatalogue *pl_catalogue_get(PlCatalogueId id);

/** Returns: the word by which area files name the game */
const char *pl_catalogue_get_id(const PlCatalogue *catalogue);

gboolean pl_catalogue_has_object(const PlCatalogue *catalogue, PlObjectKind kind);
gboolean pl_catalogue_has_enemy(const PlCatalogue *catalogue, PlEnemyKind kind);

/** Returns: the translated name that @kind has in this game */
const char *pl_catalogue_enemy_label(const PlCatalogue *catalogue, PlEnemyKind kind);

/** Returns: what the metatile with this number is */
PlMetatileKind pl_catalogue_identify_metatile(const PlCatalogue *catalogue, guint8 metatile);

/** Returns: the lowest metatile number that is @tile, or -1 */
int pl_catalogue_find_metatile(const PlCatalogue *catalogue, PlMetatileKind tile);

/** Returns: whether the game has @object. An undefined record needs the spelling of its own game.
 */
static inline gboolean pl_catalogue_can_hold(const PlCatalogue *catalogue, const PlObject *object)
{
    return object->kind == PL_OBJECT_RAW ? object->spelling != 0
                                         : pl_catalogue_has_object(catalogue, object->kind);
}
