/* pl-grid.h: what a builder makes of an object stream: the metatiles, and how each came about.
 *
 * The native builder and the cartridge builder both fill one of these. Only the native one can
 * name rules.
 */
#pragma once

#include "level/model/pl-header.h"

/** Who wrote a cell: the index of a record, counted from 0, or one of the layers. Tiles count on
 * from the last record. */
typedef gint16 PlWriter;

enum {
    PL_WRITER_NONE = -1,
    PL_WRITER_BACKGROUND = -2,
    PL_WRITER_FOREGROUND = -3,
    PL_WRITER_FLOOR = -4,
};

typedef struct {
    guint8 metatile;
    guint8 rule; /* a PlRule */
    PlWriter writer;
    guint8 covered_metatile; /* what the cell held before the last writer came */
    PlWriter covered_writer;
} PlCell;

typedef struct {
    PlCell cells[PL_ROWS];
    PlScenery scenery; /* as it was when this column was begun */
    guint8 slots_used; /* running objects, records that start, and page skips read */
    guint8 loops_seen; /* free slots that found a loop command next; the native builder counts */
} PlColumn;

typedef enum {
    PL_FATE_UNREAD, /* the grid ends before the game gets to it */
    PL_FATE_BUILT,
    PL_FATE_SKIP, /* a page skip that did its job */
    PL_FATE_LOST, /* thrown away unbuilt */
} PlFate;

/** What building a record does to the game itself. */
typedef enum {
    PL_HARM_NONE,
    PL_HARM_OVERWRITES, /* it draws so far below the column that it hits the game's variables */
    PL_HARM_CRASHES,    /* the game runs junk, or never comes back */
    PL_HARM_NOT_LOADED, /* the same, because its code is in a file of the disk for other worlds */
} PlHarm;

/** Returns: whether a metatile drawn in @row lands on a variable that matters. The game's own
 * levels spill over the first three after the column, and the last is a timer that is not in use.
 */
static inline gboolean pl_row_hits_variables(guint8 row)
{
    return row >= PL_ROWS + 3 && row < G_MAXUINT8;
}

typedef struct {
    PlFate fate;
    int first_column, last_column; /* in which it held a slot, if built */
    gboolean undefined; /* made the game jump or index out of range; what follows may differ */
    PlHarm harm;
} PlOutcome;

typedef struct {
    guint n_columns;
    PlColumn *columns;
    guint n_records;
    PlOutcome *outcomes; /* one for each record */
    guint n_slots;
    int stop_column; /* where the game hangs or crashes, or -1; later columns mean nothing */
    gboolean hangs_on_entry; /* it never finds the page on which it is entered */
} PlGrid;

/** Returns: (transfer full): a grid whose columns the caller must fill, with every record unread */
PlGrid *pl_grid_new(guint n_columns, guint n_records, guint n_slots);
void pl_grid_free(PlGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlGrid, pl_grid_free)

/** Returns: (transfer full): a line for each column: two hex digits a cell, from the top */
char *pl_grid_to_text(const PlGrid *grid);

/** Returns: how many cells of the columns that both have hold different metatiles */
guint pl_grid_count_differences(const PlGrid *a, const PlGrid *b);

/** Empties every cell. */
void pl_column_clear(PlColumn *column);

static inline void pl_cell_write(PlCell *cell, guint8 metatile, PlWriter writer, guint8 rule)
{
    /* A record that goes over its own work still covers what was there before it. */
    if (cell->writer != writer) {
        cell->covered_metatile = cell->metatile;
        cell->covered_writer = cell->writer;
    }
    cell->metatile = metatile;
    cell->rule = rule;
    cell->writer = writer;
}
