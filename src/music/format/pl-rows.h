/* pl-rows.h: finding each pattern a row of lengths: in the ROM's own table, or else in one that is
 * added at the end of the pool. The table itself is never changed. */
#pragma once

#include "music/format/pl-driver.h"

/** What a pattern reads of its row, and then of the hurried one; 0 for an entry that it does not.
 */
typedef struct {
    guint16 frames[PL_N_SPEEDS * PL_ROW_SIZE];
} PlRow;

/** Returns: the index by which @row gives @length, from @first on; -1 if it does not */
int pl_row_find(const PlRow *row, PlLength length, gboolean hurries, guint first);

typedef struct {
    gboolean is_added;
    guint index; /* of the added row; or else of the row's first entry in the ROM's table */
    guint bias;  /* as pl_driver_get_row_bias() gives it */
} PlRowPlace;

typedef struct PlRows PlRows;

/** @driver: must outlive it */
PlRows *pl_rows_new(const PlDriver *driver);
void pl_rows_free(PlRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlRows, pl_rows_free)

/** For a pattern whose bytes are there already. Returns: a place with the entries of @row */
PlRowPlace pl_rows_keep(PlRows *rows, const PlKit *kit, const PlRow *row);

/**
 * pl_rows_choose:
 * @never_first: a bit for each of @lengths that cannot be the first of its row
 * @habit: where to have some of them, if a row must be added
 * @row: (out): what the place has
 *
 * Returns: whether there can be a place that has @lengths, in any order
 */
gboolean pl_rows_choose(PlRows *rows, const PlKit *kit, const PlLengths *lengths, guint never_first,
                        const PlRow *habit, PlRowPlace *place, PlRow *row);

/* Once all are chosen */

/** Returns: the bytes that the added rows take */
guint pl_rows_measure(const PlRows *rows);

/** Fails if a header cannot reach them all. */
gboolean pl_rows_check(const PlRows *rows, GError **error);

/** Returns: the byte of a header that leads to @place */
guint8 pl_rows_get_offset(const PlRows *rows, PlRowPlace place);

/** Writes the added rows and the base into @memory, a copy of the driver's. */
void pl_rows_write(const PlRows *rows, guint8 *memory);
