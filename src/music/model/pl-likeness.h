/* pl-likeness.h: whether two patterns sound alike, however their steps are spelt. */
#pragma once

#include "music/model/pl-kit.h"

/** Returns: whether @kit can play @other, and at the usual speed it sounds as @pattern does */
gboolean pl_pattern_can_stand_for(const PlPattern *other, const PlPattern *pattern,
                                  const PlKit *kit);
