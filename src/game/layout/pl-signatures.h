/* pl-signatures.h: finding the symbols of Super Mario Bros., its hacks and its sequels on disk by
 * the instructions that use them.
 *
 * A signature is the few opcodes around an operand. Code can move and tables can move, and the
 * operand still says where.
 */
#pragma once

#include "game/layout/pl-layout.h"

/** Defines the symbols that the instructions in @extent name. */
void pl_signatures_follow(PlLayout *layout, PlExtent extent);
