/* pl-check-records.h: what the checks of an area's records share. */
#pragma once

#include "edit/check/pl-check.h"

/** Reports the objects that the game never builds. */
void pl_check_losses(const PlCheck *check);

/** Reports the objects that the game builds to its own harm. */
void pl_check_harm(const PlCheck *check);

/** Reports @item if a route that @meets it is in a world that does not have its code.
 * Returns: whether one is */
gboolean pl_check_code(const PlCheck *check, PlId item,
                       gboolean (*meets)(const PlCheck *check, const PlRoute *route, PlId item));

/** Returns: (transfer full) (nullable): the area as an edit would leave it on an expanded ROM, with
 * no sources; %NULL if this ROM can never have wide areas */
PlArea *pl_check_widen(const PlCheck *check);

/** Returns: Expand, if the stream of @kind is over its budget only for want of that */
PlFix pl_check_find_budget_fix(const PlCheck *check, PlStreamKind kind);

/** Returns: (transfer full): a scene that has only @object, moved left by @shift columns */
PlScene *pl_check_build_alone(const PlCheck *check, const PlObject *object, int *shift);

static inline const PlRecord *pl_check_record(const PlCheck *check, guint index)
{
    return &g_array_index(check->scene->objects->records, PlRecord, index);
}

/** Returns: (nullable): the object of a record; %NULL for a page skip */
static inline const PlObject *pl_check_object(const PlCheck *check, guint index)
{
    return pl_scene_get_writer_object(check->scene, (PlWriter)index);
}

static inline guint pl_check_count_records(const PlCheck *check)
{
    return MIN(check->scene->objects->records->len, check->scene->grid->n_records);
}
