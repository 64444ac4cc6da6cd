/* pl-draw.h: how each kind of object draws one of its columns. For the native builder, and
 * for the fitter, which learns from it what each record would draw. */
#pragma once

#include "level/build/pl-grid.h"
#include "level/build/pl-tables.h"

/** An object that is under way. */
typedef struct {
    const guint8 *record;
    PlWriter index;
    PlObjectKind kind;
    int row;            /* the record's own, or the kind's where that is fixed */
    gboolean is_loaded; /* its code */
    gboolean is_first;  /* column */
    int left;           /* columns to come after this one; negative while the slot is free */
} PlSlot;

/** What the objects of an area share. */
typedef struct {
    const PlTables *tables;
    const PlContext *context;
    PlStyle style;
    PlGrid *grid;
    guint column;
    PlScenery scenery;
    guint8 stair_step; /* one counter serves all stairs, so those that overlap disturb each other */
    gboolean one_up_was_built;
} PlDrawState;

/** Returns: a slot for the first column of @record, which is number @index of its stream */
PlSlot pl_draw_begin(const PlDrawState *state, const guint8 *record, PlWriter index);

void pl_draw_column(PlDrawState *state, const PlSlot *slot);

/** Returns: whether most objects leave a cell alone that holds @metatile */
gboolean pl_metatile_is_spared(const PlMetatiles *metatiles, guint8 metatile);
