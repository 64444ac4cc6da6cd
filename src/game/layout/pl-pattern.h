/* pl-pattern.h: signatures, and looking for one in a game's code.
 *
 * A signature is the few opcodes around an operand. Code can move and tables can move, and the
 * operand still says where.
 */
#pragma once

#include "game/layout/pl-layout.h"

#define PL_MAX_CAPTURES 10

/** A stretch of the program, and all that the CPU sees while that runs. */
typedef struct {
    const guint8 *memory; /* by address */
    PlExtent extent;
    PlBanking banking;
} PlCodeBlock;

/** The code that is searched, in order. */
typedef struct {
    const PlCodeBlock *blocks;
    guint n_blocks;
} PlProgram;

typedef struct {
    PlSymbol symbol;
    int bias;            /* what the instruction's operand lacks of the symbol's address */
    gboolean is_of_area; /* the code has switched in the banks with the areas */
} PlCapture;

/** A pattern is words with spaces between, and starts with an opcode. One at its end may be short.
 *
 *     A9      that byte
 *     ..      any byte
 *     bb      any byte, which is captured
 *     ....    any address; if it is in the zero page, the opcode may be that of the short form
 *     wwww    the same, captured
 *     ~       up to PL_PATTERN_GAP bytes of anything, as few as possible; once in a pattern
 *     ^       before a word: captures its address
 *     #       captures 0, so that the bias is the value
 */
typedef struct {
    const char *pattern;
    PlCapture captures[PL_MAX_CAPTURES];
} PlSignature;

#define PL_PATTERN_GAP 24

/* For tables of signatures. */
// clang-format off
#define PL_TAKE(name) { PL_SYMBOL_##name, 0, FALSE }
#define PL_TAKE_PLUS(name, bias) { PL_SYMBOL_##name, bias, FALSE }
#define PL_TAKE_OF_AREA(name) { PL_SYMBOL_##name, 0, TRUE }
// clang-format on

typedef struct {
    const PlCodeBlock *block; /* %NULL for no match */
    guint address;
} PlMatch;

/** Returns: whether the code at @address is like @pattern, whose captures are then in @values */
gboolean pl_pattern_matches_at(const char *pattern, const PlCodeBlock *block, guint address,
                               guint values[PL_MAX_CAPTURES]);

/** Defines the symbols that the first match captures. */
PlMatch pl_signature_follow(const PlSignature *signature, const PlProgram *program,
                            PlLayout *layout);

/** The same for each of a table, so that of two which name a symbol the later counts. */
void pl_signature_follow_all(const PlSignature *signatures, gsize n_signatures,
                             const PlProgram *program, PlLayout *layout);
