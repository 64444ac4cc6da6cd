/* pl-tidy-report.h: what Tidy has done, for people. */
#pragma once

#include "game/build/pl-tidy.h"

/** Returns: the bytes that have become free. An area that shares its bytes frees fewer than it
 * loses. */
guint pl_tidy_count_won(const PlGame *before, const PlGame *after);

/** Returns: (transfer full): a line for each of @tidyings, up to @max_lines, and what they mean */
char *pl_tidy_describe(const PlGame *game, const GArray *tidyings, guint max_lines);
