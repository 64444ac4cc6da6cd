/* pl-tune-fitting.h: making a tune that was written for one kit play with another. */
#pragma once

#include "music/model/pl-kit.h"

/**
 * pl_tune_fit:
 * @from: the kit that gives @tune its meaning; it need not be able to play it
 * @notes: gets a line for each thing that is not as it was
 *
 * Returns: (transfer full) (nullable): a tune that passes pl_tune_check() with @kit
 */
PlTune *pl_tune_fit(const PlTune *tune, const PlKit *from, const PlKit *kit, GString *notes,
                    GError **error);
