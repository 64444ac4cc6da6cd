#include "game/layout/pl-descriptor.h"

#include <glib/gi18n.h>

#define MAGIC "PLUMBLINE"
#define MAGIC_SIZE (sizeof MAGIC) /* with its zero */
#define VERSION 1
#define ENTRY_SIZE 5

static const guint8 *find_magic(const guint8 *from, const guint8 *end)
{
    for (const guint8 *at = from; at + MAGIC_SIZE < end; at++) {
        if (at[0] == MAGIC[0] && memcmp(at, MAGIC, MAGIC_SIZE) == 0)
            return at;
    }
    return NULL;
}

gboolean pl_descriptor_read(PlLayout *layout, PlExtent extent, GError **error)
{
    const guint8 *end = layout->memory + extent.end;
    const guint8 *at = find_magic(layout->memory + extent.start, end);

    if (at == NULL)
        return FALSE;

    at += MAGIC_SIZE;
    if (*at > VERSION) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                    _("This ROM has Plumbline’s layout version %d, which needs a newer Plumbline."),
                    *at);
        return FALSE;
    }
    for (at++; at + ENTRY_SIZE <= end && at[0] != PL_N_SYMBOLS; at += ENTRY_SIZE)
        pl_layout_define(layout, at[0], at[1] | at[2] << 8, at[3] | at[4] << 8);
    layout->is_described = TRUE;
    return TRUE;
}

guint pl_descriptor_measure(const PlLayout *layout, guint n_more_symbols)
{
    guint n_symbols = n_more_symbols;

    for (PlSymbol symbol = 0; symbol < PL_N_SYMBOLS; symbol++)
        n_symbols += pl_layout_has(layout, symbol);
    return MAGIC_SIZE + 1 + n_symbols * ENTRY_SIZE + 1;
}

void pl_descriptor_write(const PlLayout *layout, guint8 *bytes)
{
    memcpy(bytes, MAGIC, MAGIC_SIZE);
    bytes += MAGIC_SIZE;
    *bytes++ = VERSION;
    for (PlSymbol symbol = 0; symbol < PL_N_SYMBOLS; symbol++) {
        const PlSymbolValue *value = &layout->symbols[symbol];
        const guint8 entry[ENTRY_SIZE] = { symbol, value->address & G_MAXUINT8, value->address >> 8,
                                           value->size & G_MAXUINT8, value->size >> 8 };

        if (value->known) {
            memcpy(bytes, entry, ENTRY_SIZE);
            bytes += ENTRY_SIZE;
        }
    }
    *bytes = PL_N_SYMBOLS;
}

void pl_descriptor_erase(PlLayout *layout)
{
    const guint8 *at =
        find_magic(layout->memory + PL_PROGRAM_ADDRESS, layout->memory + PL_ADDRESS_SPACE);

    if (at != NULL)
        memset(layout->memory + (at - layout->memory), 0, MAGIC_SIZE);
}
