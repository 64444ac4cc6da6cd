/* pl-text-writer.h: putting a wording into a game, and the bytes that are left for it.
 *
 * A list whose text is as in the ROM that was opened, or as it is now, keeps those bytes while
 * there is room for them.
 */
#pragma once

#include "game/model/pl-game.h"
#include "game/screens/pl-wording.h"

/**
 * pl_text_write:
 * @wording: read from @game, and changed; it is of no more use afterwards
 * @culprit: (out): on failure, the text that does not fit
 *
 * Returns: whether all fits; if not, @game may be spoilt
 */
gboolean pl_text_write(PlGame *game, PlWording *wording, PlTextId *culprit, GError **error);

/** Adds those of the file that are the text's own. */
void pl_text_list_bytes(const PlLayout *layout, PlByteSet *bytes);

/** Returns: the bytes that are left in the room of @id, which the map must have */
int pl_text_count_left(const PlWording *wording, PlTextId id);

/** Returns: (transfer full): the names of the screens that share that room */
char *pl_text_describe_room(const PlTextMap *map, PlTextId id);
