/* pl-layout-private.h: the two ways of filling a layout's symbols from its memory. */
#pragma once

#include "game/pl-layout.h"

/** Returns: %FALSE without an error if the memory holds no descriptor */
gboolean pl_descriptor_read(PlLayout *layout, GError **error);

/** Returns: the bytes that the descriptor of @layout takes, if it gains so many symbols */
guint pl_descriptor_measure(const PlLayout *layout, guint n_more_symbols);
void pl_descriptor_write(const PlLayout *layout, guint8 *bytes);

/** Makes a descriptor in the layout's memory unfindable. */
void pl_descriptor_erase(PlLayout *layout);

/** Returns: whether the memory holds the instructions that load a level */
gboolean pl_signatures_follow(PlLayout *layout);

static inline void pl_layout_define(PlLayout *layout, PlSymbol symbol, guint address, guint size)
{
    layout->symbols[symbol] = (PlSymbolValue){ TRUE, address, size };
}
