/* pl-layout-private.h: the two ways of filling a layout's symbols from its memory. */
#pragma once

#include "game/pl-layout.h"

/** Returns: %FALSE without an error if the memory holds no descriptor */
gboolean pl_descriptor_read(PlLayout *layout, GError **error);

/** Returns: whether the memory holds the instructions that load a level */
gboolean pl_signatures_follow(PlLayout *layout);

static inline void pl_layout_define(PlLayout *layout, PlSymbol symbol, guint address, guint size)
{
    layout->symbols[symbol] = (PlSymbolValue){ TRUE, address, size };
}
