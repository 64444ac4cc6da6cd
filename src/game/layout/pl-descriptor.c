#include "game/layout/pl-descriptor.h"

#include <glib/gi18n.h>

#define MAGIC "PLUMBLINE"
#define MAGIC_SIZE (sizeof MAGIC) /* with its zero */
#define VALUE_SIZE 4              /* an address and a size */

/* A descriptor has as many of these lists as its version says. */
typedef struct {
    PlSymbol first, end;
    guint width; /* of a symbol's number, in bytes */
    guint marker;
} List;

static const List lists[] = {
    { 0, PL_END_OF_SYMBOLS, 1, G_MAXUINT8 },
    { PL_FIRST_LOOK_SYMBOL, PL_N_SYMBOLS, 2, G_MAXUINT16 },
};

static const guint8 *find_magic(const guint8 *from, const guint8 *end)
{
    for (const guint8 *at = from; at + MAGIC_SIZE < end; at++) {
        if (at[0] == MAGIC[0] && memcmp(at, MAGIC, MAGIC_SIZE) == 0)
            return at;
    }
    return NULL;
}

static guint read_number(const guint8 *at, guint width)
{
    return width == 1 ? at[0] : at[0] | at[1] << 8;
}

/* Returns: where the next list starts */
static const guint8 *read_list(PlLayout *layout, const List *list, const guint8 *at,
                               const guint8 *end)
{
    for (; at + list->width + VALUE_SIZE <= end; at += list->width + VALUE_SIZE) {
        PlSymbol symbol = read_number(at, list->width);

        if (symbol == list->marker)
            return at + list->width;
        if (symbol >= list->first && symbol < list->end)
            pl_layout_define(layout, symbol, read_number(at + list->width, 2),
                             read_number(at + list->width + 2, 2));
    }
    return end;
}

gboolean pl_descriptor_read(PlLayout *layout, PlExtent extent, GError **error)
{
    const guint8 *end = layout->memory + extent.end;
    const guint8 *at = find_magic(layout->memory + extent.start, end);

    if (at == NULL)
        return FALSE;

    guint version = MAX(at[MAGIC_SIZE], 1);
    if (version > G_N_ELEMENTS(lists)) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                    _("This ROM has Plumbline’s layout version %d, which needs a newer Plumbline."),
                    at[MAGIC_SIZE]);
        return FALSE;
    }
    at += MAGIC_SIZE + 1;
    for (const List *list = lists; list < lists + version; list++)
        at = read_list(layout, list, at, end);
    layout->is_described = TRUE;
    layout->is_look_described |= version > 1;
    return TRUE;
}

static guint get_version(const PlLayout *layout)
{
    return layout->is_look_described ? G_N_ELEMENTS(lists) : 1;
}

guint pl_descriptor_measure(const PlLayout *layout, guint n_more_symbols)
{
    guint size = MAGIC_SIZE + 1 + n_more_symbols * (lists[0].width + VALUE_SIZE);

    for (const List *list = lists; list < lists + get_version(layout); list++) {
        for (PlSymbol symbol = list->first; symbol < list->end; symbol++)
            size += pl_layout_has(layout, symbol) ? list->width + VALUE_SIZE : 0;
        size += list->width;
    }
    return size;
}

/* Returns: where the next number goes */
static guint8 *write_number(guint8 *at, guint number, guint width)
{
    for (guint i = 0; i < width; i++)
        *at++ = number >> 8 * i & G_MAXUINT8;
    return at;
}

void pl_descriptor_write(const PlLayout *layout, guint8 *bytes)
{
    memcpy(bytes, MAGIC, MAGIC_SIZE);
    bytes = write_number(bytes + MAGIC_SIZE, get_version(layout), 1);
    for (const List *list = lists; list < lists + get_version(layout); list++) {
        for (PlSymbol symbol = list->first; symbol < list->end; symbol++) {
            if (!pl_layout_has(layout, symbol))
                continue;
            bytes = write_number(bytes, symbol, list->width);
            bytes = write_number(bytes, pl_layout_address(layout, symbol), 2);
            bytes = write_number(bytes, pl_layout_size(layout, symbol), 2);
        }
        bytes = write_number(bytes, list->marker, list->width);
    }
}

void pl_descriptor_erase(PlLayout *layout)
{
    const guint8 *at =
        find_magic(layout->memory + PL_PROGRAM_ADDRESS, layout->memory + PL_ADDRESS_SPACE);

    if (at != NULL)
        memset(layout->memory + (at - layout->memory), 0, MAGIC_SIZE);
}
