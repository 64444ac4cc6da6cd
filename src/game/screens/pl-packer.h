/* pl-packer.h: a screen as a short list of packets.
 *
 * Rows are drawn first, and then columns over them. Along either, a repeat may lie under what
 * differs from it. Each line is packed by dynamic programming; which cells go to the columns is
 * found by local search. The same screen always gives the same bytes.
 */
#pragma once

#include "game/layout/pl-packets.h"

typedef enum {
    PL_PACK_PLAIN,
    PL_PACK_HIDDEN,  /* the list may leave it in any state */
    PL_PACK_LITERAL, /* with its like to either side, it ends up from one packet that is no repeat
                      */
} PlPackRule;

/**
 * pl_packer_append:
 * @list: gets the packets, without an end
 * @screen: the list leaves alone each cell that this does not write
 * @rules: a PlPackRule for each cell. No more literal ones are in a row than a packet holds.
 */
void pl_packer_append(GByteArray *list, const PlNametable *screen,
                      const guint8 rules[PL_NAMETABLE_SIZE]);
