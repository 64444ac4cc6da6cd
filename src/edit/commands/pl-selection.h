/* pl-selection.h: choosing things, and putting the choice into words. None of it is an edit.
 *
 * One maze check can be selected in the place of things. It is no thing, and counts as none here.
 */
#pragma once

#include "edit/document/pl-document.h"
#include "edit/things/pl-hit.h"

/** Returns: (nullable): the selected maze check */
const PlLoop *pl_selection_get_check(PlDocument *document);

/** Returns: (array length=count): the id of each selected thing, until the selection changes */
const PlId *pl_selection_get(PlDocument *document, guint *count);

/** Returns: (transfer full): a copy of those */
GArray *pl_selection_dup(PlDocument *document);

void pl_selection_set(PlDocument *document, const GArray *ids);
void pl_selection_set_one(PlDocument *document, PlId id);
void pl_selection_clear(PlDocument *document);
guint pl_selection_count(PlDocument *document);

/** Returns: whether neither a thing nor a maze check is selected */
gboolean pl_selection_is_empty(PlDocument *document);

/** Returns: the selected thing if there is just one, or else one of PL_SORT_NONE */
PlThing pl_selection_get_single(PlDocument *document);

/** Returns: the columns and rows that the selection covers; of no width if it is empty */
PlRect pl_selection_get_cells(PlDocument *document);

void pl_selection_toggle(PlDocument *document, PlId id);

/** Selects the things of @base, which may be %NULL, and those that @cells touch. */
void pl_selection_set_rect(PlDocument *document, const GArray *base, const PlRect *cells,
                           PlHidden hidden);

void pl_selection_set_all(PlDocument *document, PlHidden hidden);

/**
 * pl_selection_ensure_at:
 *
 * Selects the thing on top at a cell, unless something there is selected, even if it is covered.
 *
 * Returns: whether something there was selected already
 */
gboolean pl_selection_ensure_at(PlDocument *document, int column, int row, PlHidden hidden);

/** Selects what lies under the selected thing at a cell; after the last, the top one again. */
void pl_selection_cycle(PlDocument *document, int column, int row, PlHidden hidden);

/** Selects the next thing to the right, or for a @step of -1 left: of the selection or @column. */
void pl_selection_step(PlDocument *document, int step, int column, PlHidden hidden);

/** Returns: (transfer full): a translated phrase, such as "Row of Bricks, column 20, row 7, …" */
char *pl_selection_describe(PlDocument *document);
