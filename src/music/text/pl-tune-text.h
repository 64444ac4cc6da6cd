/* pl-tune-text.h: a tune as text that loses nothing. docs/tune-files.md describes it. */
#pragma once

#include "music/model/pl-kit.h"

#define PL_TUNE_TEXT_SUFFIX "tune"
/* The first word of one that Plumbline wrote. */
#define PL_TUNE_TEXT_FORMAT "plumbline-tune"

char *pl_tune_write_text(const PlTune *tune, const PlKit *kit);

/** Returns: (transfer full) (nullable): a tune that passes pl_tune_check(); errors name their line
 */
PlTune *pl_tune_read_text(GBytes *contents, const PlKit *kit, GError **error);

/** The same for a tune that need not pass: a spoilt one of a hack, or one for another kit. */
PlTune *pl_tune_read_unchecked_text(GBytes *contents, const PlKit *kit, GError **error);
