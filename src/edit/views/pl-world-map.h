/* pl-world-map.h: one world as areas and the links between them, laid out on a grid. */
#pragma once

#include "game/model/pl-place.h"

typedef struct {
    PlPlace place;
    guint column, row; /* the stages are in row 0 */
    gboolean is_reachable;
} PlMapNode;

typedef struct {
    guint from, to; /* indices of nodes */
} PlMapArrow;

typedef struct {
    GArray *nodes;  /* PlMapNode */
    GArray *arrows; /* PlMapArrow */
} PlWorldMap;

/** Returns: (transfer full): the map of @world or, one past the last, of the unused areas */
PlWorldMap *pl_world_map_new(const PlGame *game, guint world);
void pl_world_map_free(PlWorldMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlWorldMap, pl_world_map_free)

static inline PlMapNode *pl_world_map_node(const PlWorldMap *map, guint index)
{
    return &g_array_index(map->nodes, PlMapNode, index);
}
