/* pl-plants.h: which pipes have a plant. */
#pragma once

#include "level/model/pl-object.h"

/** @is_bare says that the level is one whose upright pipes the game leaves empty.
 * Returns: whether @object has a plant in a game with @abilities */
static inline gboolean pl_object_has_plant(const PlObject *object, PlAbilities abilities,
                                           gboolean is_bare)
{
    gboolean is_upright =
        object->kind == PL_OBJECT_PIPE || object->kind == PL_OBJECT_ENTERABLE_PIPE;

    if (!pl_object_kind_has_plant(object->kind))
        return FALSE;
    if (object->plant != PL_PLANT_USUAL && abilities & PL_ABILITY_PLANTS)
        return object->plant == PL_PLANT_ALWAYS;
    return !is_bare || !is_upright;
}
