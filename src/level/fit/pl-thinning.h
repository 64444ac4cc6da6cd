/* pl-thinning.h: bringing an area that is too full within its budget, at the least loss. */
#pragma once

#include "level/fit/pl-trial.h"

/** Takes @trial. Returns: (transfer full): one within its budget, unless commands alone fill it */
PlTrial *pl_thin_out(const PlTask *task, PlTrial *trial);
