/* pl-stacking.h: bringing objects forward, and sending them back.
 *
 * The game draws a column slot by slot, and an object takes the first slot that is free. So what is
 * on top changes with the order of records in one column, or with an empty record that holds a slot
 * for a moment. These try such changes, and keep one after which nothing else is built differently.
 */
#pragma once

#include "edit/document/pl-document.h"

typedef enum {
    PL_STACK_FORWARD,
    PL_STACK_BACK,
} PlStackWay;

/** Moves the selected objects past those that they overlap, as one undo step.
 * Returns: (transfer full) (nullable): for people, why one did not move, or else what it cost */
char *pl_command_restack(PlDocument *document, PlStackWay way);
