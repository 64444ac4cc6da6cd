/* pl-outline.h: the game's places by name: as the list of levels, and as a map of each world. */
#pragma once

#include "game/model/pl-place.h"

/* The list */

typedef struct {
    PlPlace place;
    char *heading;    /* "World 1"; the same for each entry under it */
    char *title;      /* "1-3", or for what is no level's main area its role */
    char *detail;     /* "Overworld" */
    char *sharers;    /* "5-3": the other levels that use the area; NULL if none does */
    guint entry_page; /* which its thumbnail shows, if it is a room */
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

/* A map: areas and the links between them, laid out on a grid */

typedef struct {
    PlPlace place;
    guint column, row; /* the stages are in row 0 */
    gboolean is_reachable;
    PlRevision revision; /* of its area; 0 for a glitch */
    char *name;
} PlMapNode;

typedef struct {
    guint from, to; /* indices of nodes */
} PlMapArrow;

typedef struct {
    PlRevision rom;
    char *heading;
    GArray *nodes;  /* PlMapNode */
    GArray *arrows; /* PlMapArrow */
} PlWorldMap;

/** Returns: (transfer full): the map of @world or, one past the last, of the unused areas */
PlWorldMap *pl_world_map_new(const PlGame *game, guint world);
void pl_world_map_free(PlWorldMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlWorldMap, pl_world_map_free)

/** Returns: whether both would be shown alike, with the same pictures */
gboolean pl_world_map_equal(const PlWorldMap *a, const PlWorldMap *b);

static inline PlMapNode *pl_world_map_node(const PlWorldMap *map, guint index)
{
    return &g_array_index(map->nodes, PlMapNode, index);
}
