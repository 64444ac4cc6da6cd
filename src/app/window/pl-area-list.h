/* pl-area-list.h: areas of a game, with pictures, for a dialog in which one is picked. */
#pragma once

#include <adwaita.h>

#include "game/model/pl-game.h"

#define PL_TYPE_AREA_LIST (pl_area_list_get_type())
G_DECLARE_FINAL_TYPE(PlAreaList, pl_area_list, PL, AREA_LIST, AdwBin)

/** Activating a row activates the default widget of the window. */
PlAreaList *pl_area_list_new(void);

/** @note is plain text to show under the area's name. The first area added is selected. */
void pl_area_list_add(PlAreaList *self, const PlGame *game, PlId area, const char *note);

/** Returns: the selected area, or PL_NO_ID while the list is empty */
PlId pl_area_list_get_selected(PlAreaList *self);
