/* pl-builder.h: the native column builder. It reads an object stream as the game does, a column at
 * a time and through the game's few slots, and keeps account of why each metatile is what it is.
 */
#pragma once

#include "level/build/pl-grid.h"
#include "level/build/pl-tables.h"

/** A background repeats after this many columns. */
#define PL_BACKGROUND_PERIOD (3 * PL_PAGE_COLUMNS)

/**
 * pl_build_grid:
 * @stream: an object stream with its header. A wide one is read as the engine of an expanded ROM
 *   does. Any other that is longer than PL_STREAM_WINDOW is read with a longer cursor than the game
 *   has, so that an area over its budget can still be seen.
 *
 * Builds from page 0, with the hidden 1-up allowed and no loop taken.
 *
 * Returns: (transfer full): the first @n_columns columns
 */
PlGrid *pl_build_grid(const PlTables *tables, GBytes *stream, const PlContext *context,
                      guint n_columns);

/** The same for a player who enters on @page. Columns left of it are empty, and records unread. */
PlGrid *pl_build_grid_from(const PlTables *tables, GBytes *stream, const PlContext *context,
                           guint page, guint n_columns);

/** What a failed maze check does to the builder. */
typedef struct {
    guint column; /* the next to be built; the builder goes on PL_LOOP_COLUMNS left of it */
    guint
        offset; /* of the record that it goes on with, after the header; a wide stream needs none */
} PlJump;

/** Builds as far as @jump, takes it, and builds on with the floor, scenery and unfinished objects
 * that it had. Returns: (transfer full): the first @n_columns columns, each as last built */
PlGrid *pl_build_grid_after(const PlTables *tables, GBytes *stream, const PlContext *context,
                            const PlJump *jump, guint n_columns);

/** Fills @column with what @scenery gives at @index, before any object is drawn. */
void pl_build_scenery(const PlTables *tables, const PlContext *context, const PlScenery *scenery,
                      guint index, PlColumn *column);
