/* pl-level-row.h: one level or room in the list of levels. */
#pragma once

#include "app/widgets/pl-pixels.h"
#include "edit/views/pl-outline.h"

#define PL_TYPE_LEVEL_ROW (pl_level_row_get_type())
G_DECLARE_FINAL_TYPE(PlLevelRow, pl_level_row, PL, LEVEL_ROW, GtkListBoxRow)

PlLevelRow *pl_level_row_new(const PlOutlineEntry *entry);

/** Repaints the thumbnail, unless the place's area and the art are what they were. */
void pl_level_row_update(PlLevelRow *self, const PlGame *game, const PlPlace *place);

void pl_level_row_set_problems(PlLevelRow *self, guint n_errors, guint n_warnings);
