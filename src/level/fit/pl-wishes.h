/* pl-wishes.h: the cells that the fitter is asked to draw.
 *
 * A cell names the metatiles that are right for it, and may name others that are near: those are
 * taken where nothing right can be had.
 */
#pragma once

#include "level/build/pl-grid.h"

#define PL_N_METATILES 256

/** Some rows of a column: a bit for each, from the lowest for row 0. */
typedef guint16 PlRows;
#define PL_ALL_ROWS ((1U << PL_ROWS) - 1)

typedef enum {
    PL_GRADE_WRONG,
    PL_GRADE_NEAR,
    PL_GRADE_RIGHT,
} PlGrade;

typedef struct {
    PlRows right[PL_N_METATILES];
    PlRows near[PL_N_METATILES]; /* what is right is near too */
    PlRows firm;                 /* these never go wrong so that another cell can come right */
} PlColumnWish;

typedef struct {
    guint n_columns;
    PlColumnWish *columns;
} PlWishes;

/** Returns: (transfer full): wishes in which every metatile is wrong, until it is allowed */
PlWishes *pl_wishes_new(guint n_columns);

/** Returns: (transfer full): wishes for exactly the metatiles of @grid */
PlWishes *pl_wishes_new_for_grid(const PlGrid *grid);

/** Returns: (transfer full): @wishes without what is only near */
PlWishes *pl_wishes_copy_exact(const PlWishes *wishes);

void pl_wishes_free(PlWishes *wishes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlWishes, pl_wishes_free)

/** Raises @metatile to @grade in one cell. */
void pl_wishes_allow(PlWishes *wishes, int column, int row, guint8 metatile, PlGrade grade);

/** Makes every metatile wrong in one cell. */
void pl_wishes_forget(PlWishes *wishes, int column, int row);

PlGrade pl_wishes_grade(const PlWishes *wishes, int column, int row, guint8 metatile);

/** Returns: whether a cell of @grid is right */
static inline gboolean pl_wishes_are_met(const PlWishes *wishes, const PlGrid *grid, int column,
                                         int row)
{
    return wishes->columns[column].right[grid->columns[column].cells[row].metatile] >> row & 1;
}
