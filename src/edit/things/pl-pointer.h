/* pl-pointer.h: where the pointer is in an area, as tools and canvas layers hear of it. */
#pragma once

#include "level/model/pl-context.h"

#define PL_CELL_PIXELS 16

/* Below the picture lie two lanes that show floor and scenery as spans. They count as rows. */
#define PL_ROW_FLOOR_LANE PL_ROWS
#define PL_ROW_FOREGROUND_LANE (PL_ROWS + 1)
#define PL_ROWS_WITH_LANES (PL_ROWS + 2)

typedef enum {
    PL_POINTER_EXTEND = 1 << 0, /* Shift */
    PL_POINTER_COPY = 1 << 1,   /* Ctrl */
} PlPointerFlags;

typedef struct {
    double x, y;     /* in the game's pixels, from the top left corner of the area */
    int column, row; /* the cell that holds that point; during a drag it may lie outside */
    double reach;    /* how near to a handle counts as on it, in the same pixels */
    PlPointerFlags flags;
} PlPointer;

/** Returns: a pointer in the middle of a cell, which reaches no handle */
static inline PlPointer pl_pointer_at_cell(int column, int row)
{
    return (PlPointer){ .x = (column + 0.5) * PL_CELL_PIXELS,
                        .y = (row + 0.5) * PL_CELL_PIXELS,
                        .column = column,
                        .row = row };
}
