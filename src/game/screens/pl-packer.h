/* pl-packer.h: a screen as a short list of packets.
 *
 * Rows are drawn first, and then columns over them. Along either, a repeat may lie under what
 * differs from it. Each line is packed by dynamic programming; which cells go to the columns is
 * found by local search. The same screen always gives the same bytes.
 */
#pragma once

#include "game/layout/pl-packets.h"

/**
 * pl_packer_append:
 * @list: gets the packets, without an end
 * @screen: the list writes to no cell that this does not,
 * @is_hidden: but for these, which it may leave in any state
 */
void pl_packer_append(GByteArray *list, const PlNametable *screen,
                      const guint8 is_hidden[PL_NAMETABLE_SIZE]);
