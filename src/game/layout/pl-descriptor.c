#include "game/layout/pl-descriptor.h"

#include <glib/gi18n.h>

#include "game/layout/pl-engine-symbols.h"
#include "rom/pl-bytes.h"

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
    { PL_FIRST_LOOK_SYMBOL, PL_FIRST_ENGINE_SYMBOL, 2, G_MAXUINT16 },
};

/* The next version has one list, in a bank of its own. A symbol may have a bank switched in. */
#define BANKED_VERSION 3
enum {
    ENTRY_SYMBOL = 0,
    ENTRY_ADDRESS = 2,
    ENTRY_EXTENT = 4,
    ENTRY_WINDOW = 6,
    ENTRY_BANK,
    ENTRY_SIZE
};
G_STATIC_ASSERT((PL_N_SYMBOLS + 1) * ENTRY_SIZE <= PL_BANK_SIZE);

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

/* Returns: (nullable): the bytes of that bank of PRG */
static const guint8 *get_bank(const PlLayout *layout, PlRom *rom, guint bank)
{
    const guint8 *file = g_bytes_get_data(pl_rom_get_bytes(rom), NULL);

    return bank < layout->prg_size / PL_BANK_SIZE
               ? file + layout->prg_offset + (gsize)bank * PL_BANK_SIZE
               : NULL;
}

static void read_entry(PlLayout *layout, PlRom *rom, const guint8 *entry)
{
    PlSymbol symbol = pl_read_word(entry + ENTRY_SYMBOL);

    pl_layout_define(layout, symbol, pl_read_word(entry + ENTRY_ADDRESS),
                     pl_read_word(entry + ENTRY_EXTENT));
    if (get_bank(layout, rom, entry[ENTRY_BANK] - 1U) == NULL)
        return;
    layout->symbols[symbol].banking.banks[entry[ENTRY_WINDOW] % PL_N_WINDOWS] = entry[ENTRY_BANK];
}

static void show_ram_image(PlLayout *layout, PlRom *rom)
{
    guint bank = pl_layout_address(layout, PL_SYMBOL_RAM_IMAGE);
    PlSegment segment = { layout->prg_offset + (gsize)bank * PL_BANK_SIZE, PL_NES_WRAM_ADDRESS,
                          MIN(pl_layout_size(layout, PL_SYMBOL_RAM_IMAGE), PL_BANK_SIZE) };

    if (get_bank(layout, rom, bank) != NULL)
        pl_memory_map_show(&layout->program_map, layout->memory, segment,
                           get_bank(layout, rom, bank));
}

static gboolean read_bank(PlLayout *layout, PlRom *rom, guint bank)
{
    const guint8 *list = get_bank(layout, rom, bank);

    if (list == NULL)
        return FALSE;
    for (const guint8 *entry = list; entry < list + PL_BANK_SIZE; entry += ENTRY_SIZE) {
        if (pl_read_word(entry + ENTRY_SYMBOL) < PL_N_SYMBOLS)
            read_entry(layout, rom, entry);
    }
    if (layout->image == NULL)
        layout->image = g_bytes_ref(pl_rom_get_bytes(rom));
    show_ram_image(layout, rom);
    layout->abilities = pl_layout_address(layout, PL_SYMBOL_ABILITIES);
    layout->is_described = layout->is_look_described = layout->is_lifted = TRUE;
    return TRUE;
}

gboolean pl_descriptor_read(PlLayout *layout, PlRom *rom, PlExtent extent, GError **error)
{
    const guint8 *end = layout->memory + extent.end;
    const guint8 *at = find_magic(layout->memory + extent.start, end);

    if (at == NULL)
        return FALSE;

    guint version = MAX(at[MAGIC_SIZE], 1);
    if (version == BANKED_VERSION && at + MAGIC_SIZE + 1 < end)
        return read_bank(layout, rom, at[MAGIC_SIZE + 1]);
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

/* Returns: (nullable): the descriptor in the layout's memory */
static guint8 *find_own(PlLayout *layout)
{
    return (guint8 *)find_magic(layout->memory + PL_PROGRAM_ADDRESS,
                                layout->memory + PL_ADDRESS_SPACE);
}

static void write_entry(guint8 *entry, PlSymbol symbol, const PlSymbolValue *value)
{
    memset(entry, 0, ENTRY_SIZE);
    pl_write_word(entry + ENTRY_SYMBOL, symbol);
    pl_write_word(entry + ENTRY_ADDRESS, value->address);
    pl_write_word(entry + ENTRY_EXTENT, value->size);
    for (guint window = 0; window < PL_N_WINDOWS; window++) {
        if (value->banking.banks[window] != 0) {
            entry[ENTRY_WINDOW] = window;
            entry[ENTRY_BANK] = value->banking.banks[window];
        }
    }
}

void pl_descriptor_move_to_bank(PlLayout *layout, guint bank, guint8 *bytes)
{
    guint8 *own = find_own(layout);

    g_return_if_fail(own != NULL);

    own[MAGIC_SIZE] = BANKED_VERSION;
    own[MAGIC_SIZE + 1] = bank;
    memset(bytes, PL_SPARE_BYTE, PL_BANK_SIZE);
    for (PlSymbol symbol = 0; symbol < PL_N_SYMBOLS; symbol++) {
        if (pl_layout_has(layout, symbol)) {
            write_entry(bytes, symbol, &layout->symbols[symbol]);
            bytes += ENTRY_SIZE;
        }
    }
}

void pl_descriptor_rewrite_bank(PlLayout *layout, guint8 *file)
{
    const guint8 *own = find_own(layout);

    g_return_if_fail(layout->is_lifted && own != NULL);

    guint bank = own[MAGIC_SIZE + 1];
    pl_descriptor_move_to_bank(layout, bank,
                               file + layout->prg_offset + (gsize)bank * PL_BANK_SIZE);
}

void pl_descriptor_erase(PlLayout *layout)
{
    guint8 *own = find_own(layout);

    if (own != NULL)
        memset(own, 0, MAGIC_SIZE);
}
