#include "game/layout/pl-pattern.h"

#include "nes/pl-opcodes.h"

/* Of the opcodes with both these bits, all but the jumps have a short form without the upper. */
#define ABSOLUTE_BITS 0x0C
#define LONG_FORM_BIT 0x08

#define MAX_STEPS 48

typedef enum {
    STEP_END,
    STEP_GAP,
    STEP_GIVEN,
    STEP_BYTE,
    STEP_ADDRESS,
    STEP_HERE,
    STEP_ZERO,
} StepKind;

/** One word or mark of a pattern. */
typedef struct {
    StepKind kind;
    gboolean captures;
    guint8 byte, short_form; /* what is given; the same if it has no short form */
} Step;

typedef struct {
    const Step *step; /* the next */
    const PlCodeBlock *block;
    guint at;
    gboolean is_short; /* the last opcode takes an address in the zero page */
    guint *values;     /* the next */
} Scan;

/* Reading a pattern */

static gboolean is_address(const char *word)
{
    return word[0] == 'w' || (word[0] == '.' && word[2] == '.');
}

static Step parse_given(const char *word)
{
    guint8 byte = g_ascii_xdigit_value(word[0]) * 16 + g_ascii_xdigit_value(word[1]);
    gboolean has_short_form = (byte & ABSOLUTE_BITS) == ABSOLUTE_BITS && byte != PL_OPCODE_JMP &&
                              byte != PL_OPCODE_JMP_INDIRECT &&
                              (word[2] == '\0' || is_address(word + 3));

    return (Step){ STEP_GIVEN, FALSE, byte, has_short_form ? byte & ~LONG_FORM_BIT : byte };
}

static Step parse_word(const char *word)
{
    switch (*word) {
    case '~':
        return (Step){ STEP_GAP };
    case '^':
        return (Step){ STEP_HERE, TRUE };
    case '#':
        return (Step){ STEP_ZERO, TRUE };
    case '.':
    case 'b':
    case 'w':
        return (Step){ is_address(word) ? STEP_ADDRESS : STEP_BYTE, *word != '.' };
    default:
        return parse_given(word);
    }
}

static void parse(const char *pattern, Step steps[MAX_STEPS])
{
    guint count = 0;

    for (const char *word = pattern; *word != '\0'; word += strspn(word, " ")) {
        g_assert(count + 1 < MAX_STEPS);
        steps[count++] = parse_word(word);
        word += *word == '^' || *word == '#' ? 1 : strcspn(word, " ");
    }
    steps[count] = (Step){ STEP_END };
}

/* Matching */

static guint get_size(const Scan *scan)
{
    if (scan->step->kind == STEP_ADDRESS)
        return scan->is_short ? 1 : 2;
    return scan->step->kind == STEP_GIVEN || scan->step->kind == STEP_BYTE ? 1 : 0;
}

static guint read_value(const Scan *scan, guint size)
{
    const guint8 *code = scan->block->memory + scan->at;

    if (size == 0)
        return scan->step->kind == STEP_HERE ? scan->at : 0;
    return size == 1 ? code[0] : code[0] | code[1] << 8;
}

/* Returns: whether the code matches as far as the pattern's gap or end */
static gboolean scan_on(Scan *scan)
{
    for (; scan->step->kind > STEP_GAP; scan->step++) {
        guint size = get_size(scan);

        if (scan->at + size > scan->block->extent.end)
            return FALSE;

        guint value = read_value(scan, size);
        if (scan->step->captures)
            *scan->values++ = value;
        if (scan->step->kind == STEP_GIVEN) {
            scan->is_short = value != scan->step->byte;
            if (scan->is_short && value != scan->step->short_form)
                return FALSE;
        }
        scan->at += size;
    }
    return TRUE;
}

static gboolean matches(Scan scan)
{
    if (!scan_on(&scan))
        return FALSE;
    for (guint gap = 0; scan.step->kind == STEP_GAP && gap <= PL_PATTERN_GAP; gap++) {
        Scan rest = { scan.step + 1, scan.block, scan.at + gap, FALSE, scan.values };

        if (scan_on(&rest))
            return TRUE;
    }
    return scan.step->kind == STEP_END;
}

gboolean pl_pattern_matches_at(const char *pattern, const PlCodeBlock *block, guint address,
                               guint values[PL_MAX_CAPTURES])
{
    Step steps[MAX_STEPS];

    parse(pattern, steps);
    return matches((Scan){ steps, block, address, FALSE, values });
}

/* Returns: the first address from @at on that holds @byte, or the end of @block */
static guint find_byte(const PlCodeBlock *block, guint at, guint8 byte)
{
    const guint8 *found = memchr(block->memory + at, byte, block->extent.end - at);

    return found != NULL ? (guint)(found - block->memory) : block->extent.end;
}

/* Returns: the address of the first match, or the end of @block */
static guint search(const Step *steps, const PlCodeBlock *block, guint values[PL_MAX_CAPTURES])
{
    const Step *first = steps;

    while (first->kind != STEP_GIVEN)
        first++;

    guint next_long = find_byte(block, block->extent.start, first->byte);
    guint next_short = find_byte(block, block->extent.start, first->short_form);
    for (;;) {
        guint at = MIN(next_long, next_short);

        if (at == block->extent.end || matches((Scan){ steps, block, at, FALSE, values }))
            return at;
        if (at == next_long)
            next_long = find_byte(block, at + 1, first->byte);
        if (at == next_short)
            next_short = first->short_form == first->byte
                             ? next_long
                             : find_byte(block, at + 1, first->short_form);
    }
}

/* Signatures */

static void define(PlLayout *layout, const PlCapture *capture, guint value,
                   const PlCodeBlock *block)
{
    PlBanking *banking = &layout->symbols[capture->symbol].banking;
    guint own = block->extent.start / PL_BANK_SIZE;

    pl_layout_define(layout, capture->symbol, value + capture->bias, 0);
    if (capture->is_of_area)
        banking->banks[own] = block->banking.banks[own];
    else
        *banking = block->banking;
}

PlMatch pl_signature_follow(const PlSignature *signature, const PlProgram *program,
                            PlLayout *layout)
{
    Step steps[MAX_STEPS];
    guint values[PL_MAX_CAPTURES] = { 0 };

    parse(signature->pattern, steps);
    for (guint i = 0; i < program->n_blocks; i++) {
        const PlCodeBlock *block = &program->blocks[i];
        guint at = search(steps, block, values), count = 0;

        if (at == block->extent.end)
            continue;
        for (const Step *step = steps; step->kind != STEP_END; step++) {
            if (step->captures) {
                define(layout, &signature->captures[count], values[count], block);
                count++;
            }
        }
        return (PlMatch){ block, at };
    }
    return (PlMatch){ 0 };
}

void pl_signature_follow_all(const PlSignature *signatures, gsize n_signatures,
                             const PlProgram *program, PlLayout *layout)
{
    for (gsize i = 0; i < n_signatures; i++)
        pl_signature_follow(&signatures[i], program, layout);
}
