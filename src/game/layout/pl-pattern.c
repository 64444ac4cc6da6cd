#include "game/layout/pl-pattern.h"

/* Of the opcodes with both these bits, all but the jumps have a short form without the upper. */
#define ABSOLUTE_BITS 0x0C
#define LONG_FORM_BIT 0x08
#define OPCODE_JMP 0x4C
#define OPCODE_JMP_INDIRECT 0x6C

typedef struct {
    const char *pattern; /* what is left of it */
    const PlCodeBlock *block;
    guint at;
    gboolean is_short; /* the last opcode takes an address in the zero page */
    guint values[PL_MAX_CAPTURES];
    guint n_values;
} Scan;

static guint8 parse_byte(const char *word)
{
    return g_ascii_xdigit_value(word[0]) * 16 + g_ascii_xdigit_value(word[1]);
}

static gboolean is_address(const char *word)
{
    return word[0] == 'w' || (word[0] == '.' && word[2] == '.');
}

/* Returns: the short form of the opcode in @word if it may have one, or else that opcode */
static guint8 shorten(const char *word)
{
    guint8 opcode = parse_byte(word);
    gboolean has_short_form = (opcode & ABSOLUTE_BITS) == ABSOLUTE_BITS && opcode != OPCODE_JMP &&
                              opcode != OPCODE_JMP_INDIRECT;
    gboolean takes_address = word[2] == '\0' || is_address(word + 3);

    return has_short_form && takes_address ? opcode & ~LONG_FORM_BIT : opcode;
}

/* Returns: whether the code has what the next word of the pattern stands for */
static gboolean scan_word(Scan *scan)
{
    const char *word = scan->pattern;
    guint size = is_address(word) && !scan->is_short ? 2 : 1;

    if (scan->at + size > scan->block->extent.end)
        return FALSE;

    const guint8 *code = scan->block->memory + scan->at;
    scan->at += size;
    scan->pattern += is_address(word) ? strlen("....") : strlen("..");
    if (*word == '.')
        return TRUE;
    if (*word == 'w' || *word == 'b') {
        scan->values[scan->n_values++] = code[0] | (size == 2 ? code[1] << 8 : 0);
        return TRUE;
    }
    scan->is_short = *code != parse_byte(word);
    return !scan->is_short || *code == shorten(word);
}

/* Returns: whether the code matches as far as the pattern's gap or end */
static gboolean scan_on(Scan *scan)
{
    for (char mark; (mark = *scan->pattern) != '\0' && mark != '~';) {
        if (mark == '^' || mark == '#')
            scan->values[scan->n_values++] = mark == '^' ? scan->at : 0;
        if (strchr("^# ", mark) != NULL)
            scan->pattern++;
        else if (!scan_word(scan))
            return FALSE;
    }
    return TRUE;
}

static gboolean matches(Scan *scan)
{
    if (!scan_on(scan))
        return FALSE;
    if (*scan->pattern == '\0')
        return TRUE;
    for (guint gap = 0; gap <= PL_PATTERN_GAP; gap++) {
        Scan rest = *scan;

        rest.pattern++;
        rest.at += gap;
        if (scan_on(&rest)) {
            *scan = rest;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean pl_pattern_matches_at(const char *pattern, const PlCodeBlock *block, guint address,
                               guint values[PL_MAX_CAPTURES])
{
    Scan scan = { .pattern = pattern, .block = block, .at = address };

    if (!matches(&scan))
        return FALSE;
    memcpy(values, scan.values, sizeof scan.values);
    return TRUE;
}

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
    const char *first = signature->pattern + strspn(signature->pattern, "^# ");
    guint8 opcode = parse_byte(first);
    guint8 short_opcode = shorten(first);

    for (guint i = 0; i < program->n_blocks; i++) {
        const PlCodeBlock *block = &program->blocks[i];

        for (guint at = block->extent.start; at < block->extent.end; at++) {
            if (block->memory[at] != opcode && block->memory[at] != short_opcode)
                continue;

            Scan scan = { .pattern = signature->pattern, .block = block, .at = at };
            if (!matches(&scan))
                continue;
            for (guint j = 0; j < scan.n_values; j++)
                define(layout, &signature->captures[j], scan.values[j], block);
            return (PlMatch){ block, at };
        }
    }
    return (PlMatch){ 0 };
}

void pl_signature_follow_all(const PlSignature *signatures, gsize n_signatures,
                             const PlProgram *program, PlLayout *layout)
{
    for (gsize i = 0; i < n_signatures; i++)
        pl_signature_follow(&signatures[i], program, layout);
}
