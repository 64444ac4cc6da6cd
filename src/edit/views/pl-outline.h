/* pl-outline.h: the game's places in words, as the list of levels shows them. */
#pragma once

#include "game/model/pl-place.h"

typedef struct {
    PlPlace place;
    char *heading; /* "World 1"; the same for each entry under it */
    char *title;   /* "1-3", or for what is no level's main area its role */
    char *detail;  /* "Overworld" */
    char *sharers; /* "5-3": the other levels that use the area; NULL if none does */
} PlOutlineEntry;

/** Returns: (transfer full): a PlOutlineEntry for each of pl_game_list_places() */
GArray *pl_outline_new(const PlGame *game);

/** Returns: whether both would be shown alike, and lead to the same place */
gboolean pl_outline_entry_equal(const PlOutlineEntry *a, const PlOutlineEntry *b);

/** Returns: (transfer full) (nullable): the other levels that use the area of @place */
char *pl_outline_list_sharers(const PlGame *game, const PlPlace *place);

/** Returns: the index of the entry for @place, or -1 */
int pl_outline_find(const GArray *outline, const PlPlace *place);

/** Returns: (transfer full): a name for the area that @pointer leads to, such as "Room $42" */
char *pl_outline_name_pointer(const PlGame *game, guint8 pointer);
