#include "game/finder/pl-directory.h"

/* As it is stored, but for the order of each number's bytes: there the lowest is first. */
typedef struct {
    guint32 kind, a, b, c;
} Entry;

#define MAX_ENTRIES (PL_BANK_SIZE / sizeof(Entry))

/* The file from the start of PRG on. */
typedef struct {
    const guint8 *bytes;
    gsize size;
    gsize directory;
} Contents;

void pl_directory_add(GByteArray *directory, PlEntryKind kind, guint a, guint b, guint c)
{
    const Entry entry = { GUINT32_TO_LE(kind), GUINT32_TO_LE(a), GUINT32_TO_LE(b),
                          GUINT32_TO_LE(c) };

    g_byte_array_append(directory, (const guint8 *)&entry, sizeof entry);
}

static gboolean fits(gsize start, gsize size, gsize limit)
{
    return start <= limit && size <= limit - start;
}

/* Returns: whether the file has a directory */
static gboolean open_contents(Contents *contents, const PlLayout *layout, const guint8 *file,
                              gsize size)
{
    *contents = (Contents){ file + layout->prg_offset, size - layout->prg_offset,
                            (gsize)pl_layout_address(layout, PL_SYMBOL_DIRECTORY) * PL_BANK_SIZE };
    return pl_layout_has(layout, PL_SYMBOL_DIRECTORY) && layout->prg_offset <= size &&
           fits(contents->directory, PL_BANK_SIZE, contents->size);
}

static Entry read_entry(const Contents *contents, gsize index)
{
    Entry entry;

    memcpy(&entry, contents->bytes + contents->directory + index * sizeof entry, sizeof entry);
    return (Entry){ GUINT32_FROM_LE(entry.kind), GUINT32_FROM_LE(entry.a), GUINT32_FROM_LE(entry.b),
                    GUINT32_FROM_LE(entry.c) };
}

/* Returns: (nullable): the view, unless the layout can have no such one */
static PlLayout *add_view(PlLayout *layout, Entry entry)
{
    gboolean is_ending = entry.kind == PL_ENTRY_ENDING;

    if (entry.a >= PL_N_FILE_LISTS || entry.b >= PL_MAX_SERIES ||
        (is_ending ? layout->ending != NULL : layout->n_views == PL_MAX_VIEWS))
        return NULL;

    PlLayout *view = g_memdup2(layout, sizeof *layout);
    view->n_views = 0;
    view->ending = NULL;
    view->n_files = 1;
    view->file_list = entry.a;
    view->series = entry.b;
    *(is_ending ? &layout->ending : &layout->views[layout->n_views++]) = view;
    return view;
}

static void take_worlds(PlLayout *view, Entry entry)
{
    if (entry.a >= PL_MAX_WORLDS || !fits(entry.b, entry.c, PL_MAX_WORLDS))
        return;
    view->first_world = entry.a;
    view->series_start = entry.b;
    view->series_size = entry.c;
}

static void take_segment(PlLayout *view, const Contents *contents, Entry entry)
{
    PlSegment segment = { view->prg_offset + entry.a, entry.c, entry.b };
    gboolean is_program = entry.kind == PL_ENTRY_PROGRAM;

    if (!fits(entry.a, entry.b, contents->size) ||
        !fits(entry.c, entry.b, is_program ? PL_ADDRESS_SPACE : PL_TILES_SIZE))
        return;
    if (is_program)
        pl_memory_map_show(&view->program_map, view->memory, segment, contents->bytes + entry.a);
    for (PlAreaType type = 0; type < PL_N_AREA_TYPES && !is_program; type++)
        pl_memory_map_show(&view->tile_sets[type].map, view->tile_sets[type].bytes, segment,
                           contents->bytes + entry.a);
}

static void take_entry(PlLayout *view, const Contents *contents, Entry entry)
{
    if (entry.kind == PL_ENTRY_WORLDS)
        take_worlds(view, entry);
    else if (entry.kind == PL_ENTRY_PROGRAM || entry.kind == PL_ENTRY_TILES)
        take_segment(view, contents, entry);
    else if (entry.kind == PL_ENTRY_SYMBOL && entry.a < PL_N_SYMBOLS)
        pl_layout_define(view, entry.a, entry.b, entry.c);
    else if (entry.kind == PL_ENTRY_LACK && entry.a < PL_N_SYMBOLS)
        pl_layout_forget(view, entry.a);
}

void pl_directory_read(PlLayout *layout, PlRom *rom)
{
    gsize size = 0;
    const guint8 *file = g_bytes_get_data(pl_rom_get_bytes(rom), &size);
    PlLayout *view = layout;
    Contents contents;

    if (!open_contents(&contents, layout, file, size))
        return;
    layout->program_map.count = 0;
    layout->catalogue = pl_layout_address(layout, PL_SYMBOL_CATALOGUE) % PL_N_CATALOGUES;
    for (gsize i = 0; i < MAX_ENTRIES && view != NULL; i++) {
        Entry entry = read_entry(&contents, i);

        if (entry.kind == PL_ENTRY_VIEW || entry.kind == PL_ENTRY_ENDING)
            view = add_view(layout, entry);
        else
            take_entry(view, &contents, entry);
    }
}

void pl_directory_renew_copies(const PlLayout *layout, guint8 *file, gsize size)
{
    Contents contents;

    if (!open_contents(&contents, layout, file, size))
        return;
    for (gsize i = 0; i < MAX_ENTRIES; i++) {
        Entry entry = read_entry(&contents, i);

        if (entry.kind == PL_ENTRY_COPY && entry.b <= PL_BANK_SIZE &&
            fits(MAX(entry.a, entry.c), entry.b, contents.size))
            memmove(file + layout->prg_offset + entry.c, contents.bytes + entry.a, entry.b);
    }
}
