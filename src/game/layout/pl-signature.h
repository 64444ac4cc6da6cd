/* pl-signature.h: finding a symbol by the instructions that use it.
 *
 * A signature is the few opcodes around an operand. Code can move and tables can move, and the
 * operand still says where. In a pattern, ".." is any byte, "wwww" takes a word, "bb" takes a byte,
 * "^" takes the address of what follows, and "#" takes nothing, so that the bias is the value.
 */
#pragma once

#include "game/layout/pl-layout-private.h"

#define PL_MAX_CAPTURES 10

typedef struct {
    PlSymbol symbol;
    int bias; /* what the instruction's operand lacks of the symbol's address */
} PlCapture;

typedef struct {
    const char *pattern;
    PlCapture captures[PL_MAX_CAPTURES];
} PlSignature;

/** Defines the symbols of the first match in @extent. Returns: its address, or 0 */
guint pl_signature_follow(const PlSignature *signature, PlLayout *layout, PlExtent extent);
