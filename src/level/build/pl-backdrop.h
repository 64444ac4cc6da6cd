/* pl-backdrop.h: what a column holds before any object is drawn: background, foreground and floor.
 * Private to the native builder.
 */
#pragma once

#include "level/build/pl-grid.h"
#include "level/build/pl-rules.h"

typedef struct {
    const PlTables *tables;
    PlChoice floor[PL_ROWS];
    /* Foreground and floor are the same from one change to the next, so they are drawn once. */
    PlColumn front;
} PlBackdrop;

void pl_backdrop_init(PlBackdrop *backdrop, const PlTables *tables, const PlContext *context,
                      const PlScenery *scenery);

/** Fills the whole of @column, which is number @index of its area. */
void pl_backdrop_draw(PlBackdrop *backdrop, const PlScenery *scenery, guint index,
                      PlColumn *column);
