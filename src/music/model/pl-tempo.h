/* pl-tempo.h: playing a tune at another tempo, with each note on the frame nearest to its time. */
#pragma once

#include "music/model/pl-kit.h"

/** Returns: (transfer full): @from, and the beats to which pl_tune_stretch() would take it, as
 * guints, rising */
GArray *pl_tune_list_stretches(const PlTune *tune, const PlKit *kit, guint from);

/** Returns: (transfer full) (nullable): @tune with a beat of @from frames lasting @to; not settled
 */
PlTune *pl_tune_stretch(const PlTune *tune, const PlKit *kit, guint from, guint to, GError **error);
