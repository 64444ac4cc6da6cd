/* pl-brushes.h: the things that can be placed in a game, in groups and by search.
 *
 * Lists are arrays of PlThing, each of its kind's usual size.
 */
#pragma once

#include "edit/things/pl-thing.h"
#include "game/model/pl-game.h"

guint pl_brushes_count_groups(PlSort sort);

/** Returns: the translated name of a group */
const char *pl_brushes_get_group_label(PlSort sort, guint group);

/** Returns: (transfer full): the brushes of one group */
GArray *pl_brushes_list_group(const PlGame *game, PlSort sort, guint group);

/** Returns: (transfer full): every brush of @sort once, group by group */
GArray *pl_brushes_list_all(const PlGame *game, PlSort sort);

/**
 * pl_brushes_search:
 * @first: the sort to list first
 *
 * Each word of @text must begin a word of a brush's name, id or group, in any case or accent.
 *
 * Returns: (transfer full): the brushes that match
 */
GArray *pl_brushes_search(const PlGame *game, PlSort first, PlStyle style, const char *text);

/** Returns: whether the game does something for @thing, which its format may hold regardless */
gboolean pl_brushes_has_behaviour(const PlGame *game, const PlThing *thing);

/** Does pl_arrange_step_kind(), but gives a tile the next metatile that the game has. */
void pl_brushes_step(const PlGame *game, PlThing *thing, int step);
