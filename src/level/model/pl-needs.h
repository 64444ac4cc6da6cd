/* pl-needs.h: abilities, and what an area needs of them, in words. */
#pragma once

#include "level/model/pl-area.h"

#define PL_N_ABILITIES 12
#define PL_ALL_ABILITIES ((1U << PL_N_ABILITIES) - 1)

/** Returns: the name of the ability that is 1 << @bit; its label is an item for a list */
const PlName *pl_ability_name(guint bit);

/** Returns: (transfer full): the labels of @abilities as a list */
char *pl_abilities_describe(PlAbilities abilities);

/**
 * pl_area_list_needs:
 * @before: (nullable): an earlier state of @area; only the things added since then count
 *
 * Adds to @list what in @area needs one of @lacking: "3 single metatiles, an area's own tune".
 *
 * Returns: the abilities that those need
 */
PlAbilities pl_area_list_needs(const PlArea *area, const PlArea *before, PlAbilities lacking,
                               GString *list);
