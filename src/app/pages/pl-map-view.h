/* pl-map-view.h: the areas of one world as buttons, with arrows for its links. */
#pragma once

#include "app/widgets/pl-panel.h"
#include "edit/views/pl-world-map.h"

#define PL_TYPE_MAP_VIEW (pl_map_view_get_type())
G_DECLARE_FINAL_TYPE(PlMapView, pl_map_view, PL, MAP_VIEW, AdwBin)

/** Takes @map. */
PlMapView *pl_map_view_new(PlWorkspace *workspace, PlWorldMap *map);

/** Marks the button of @shown, if that is on this map. */
void pl_map_view_mark(PlMapView *self, const PlPlace *shown);
