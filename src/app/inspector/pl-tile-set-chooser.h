/* pl-tile-set-chooser.h: the shown area's set of tiles, with buttons to make and to remove one. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_TILE_SET_CHOOSER (pl_tile_set_chooser_get_type())
G_DECLARE_FINAL_TYPE(PlTileSetChooser, pl_tile_set_chooser, PL, TILE_SET_CHOOSER, PlPanel)

GtkWidget *pl_tile_set_chooser_new(PlWorkspace *workspace);
