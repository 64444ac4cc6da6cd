#include "game/layout/pl-signature.h"

#define MAX_PATTERN 64

typedef struct {
    guint8 bytes[MAX_PATTERN];
    guint8 masks[MAX_PATTERN];
    guint length;
    struct {
        guint position;
        char kind; /* its letter in the pattern */
    } captures[PL_MAX_CAPTURES];
    guint n_captures;
} Pattern;

static void add_capture(Pattern *pattern, char kind, guint size)
{
    pattern->captures[pattern->n_captures].position = pattern->length;
    pattern->captures[pattern->n_captures++].kind = kind;
    pattern->length += size;
}

static Pattern compile(const char *text)
{
    Pattern pattern = { 0 };

    for (const char *at = text; *at != '\0'; at++) {
        if (*at == '^' || *at == '#') {
            add_capture(&pattern, *at, 0);
        } else if (*at == 'w' || *at == 'b') {
            guint size = *at == 'w' ? 2 : 1;
            add_capture(&pattern, *at, size);
            at += 2 * size - 1;
        } else if (*at == '.') {
            pattern.length++;
            at++;
        } else if (*at != ' ') {
            pattern.bytes[pattern.length] =
                g_ascii_xdigit_value(at[0]) * 16 + g_ascii_xdigit_value(at[1]);
            pattern.masks[pattern.length++] = G_MAXUINT8;
            at++;
        }
    }
    return pattern;
}

static gboolean matches(const Pattern *pattern, const guint8 *code)
{
    for (guint i = 0; i < pattern->length; i++) {
        if ((code[i] & pattern->masks[i]) != pattern->bytes[i])
            return FALSE;
    }
    return TRUE;
}

static void take_captures(PlLayout *layout, const PlSignature *signature, const Pattern *pattern,
                          guint start)
{
    for (guint i = 0; i < pattern->n_captures; i++) {
        guint value = start + pattern->captures[i].position;
        const guint8 *operand = layout->memory + value;

        if (pattern->captures[i].kind == 'b')
            value = operand[0];
        else if (pattern->captures[i].kind == 'w')
            value = operand[0] | operand[1] << 8;
        else if (pattern->captures[i].kind == '#')
            value = 0;
        pl_layout_define(layout, signature->captures[i].symbol, value + signature->captures[i].bias,
                         0);
    }
}

guint pl_signature_follow(const PlSignature *signature, PlLayout *layout, PlExtent extent)
{
    Pattern pattern = compile(signature->pattern);

    for (guint start = extent.start; start + pattern.length <= extent.end; start++) {
        if (layout->memory[start] == pattern.bytes[0] &&
            matches(&pattern, layout->memory + start)) {
            take_captures(layout, signature, &pattern, start);
            return start;
        }
    }
    return 0;
}
