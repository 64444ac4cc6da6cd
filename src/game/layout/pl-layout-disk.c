/* Follows a disk game through the files that it loads, and makes a view for each state of memory.
 */
#include "game/layout/pl-layout-private.h"

#include "game/model/pl-worlds.h"

#define RAM_START 0x6000
#define RAM_END 0xE000
#define END_OF_LIST 0xFF

/* Returns: what @file takes of the program's memory; nothing for tiles */
static PlExtent get_extent(const PlRomSection *file)
{
    if (file->kind != PL_ROM_SECTION_PRG || file->side != 0)
        return (PlExtent){ RAM_END, RAM_END };
    return (PlExtent){ CLAMP(file->load_address, RAM_START, RAM_END),
                       CLAMP(file->load_address + file->size, RAM_START, RAM_END) };
}

/* Returns: the addresses over which any file is loaded after power-on */
static PlExtent find_overlaid(PlRom *rom)
{
    PlExtent overlaid = { RAM_END, RAM_START };

    for (guint i = 0; i < pl_rom_get_n_sections(rom); i++) {
        PlExtent extent = get_extent(pl_rom_get_section(rom, i));

        if (!pl_rom_get_section(rom, i)->boots && extent.end > extent.start)
            overlaid =
                (PlExtent){ MIN(overlaid.start, extent.start), MAX(overlaid.end, extent.end) };
    }
    return (PlExtent){ overlaid.start, MAX(overlaid.start, overlaid.end) };
}

static void map_within(PlLayout *layout, const PlRomSection *file, PlExtent bounds, guint bank)
{
    guint start = MAX(get_extent(file).start, bounds.start);
    guint end = MIN(get_extent(file).end, bounds.end);

    if (start >= end)
        return;
    pl_layout_map(layout, file, start - file->load_address,
                  (PlSegment){ 0, start, end - start, bank });
    /* The byte that counts the wins comes last on the disk, but holds no areas. */
    if (bank != 0 && file->size > PL_HEADER_SIZE)
        layout->bank = bank;
}

/* What no other file covers is there in every world, and so belongs to no bank. */
static void load_file(PlLayout *layout, PlRom *rom, guint index)
{
    const PlRomSection *file = pl_rom_get_section(rom, index);
    PlExtent overlaid = find_overlaid(rom);

    if (file->kind == PL_ROM_SECTION_CHR && file->side == 0 && file->load_address < PL_TILES_SIZE)
        memcpy(layout->tiles + file->load_address, file->data,
               MIN(file->size, (gsize)PL_TILES_SIZE - file->load_address));
    map_within(layout, file, (PlExtent){ RAM_START, overlaid.start }, 0);
    map_within(layout, file, overlaid, index % G_MAXUINT8 + 1);
    map_within(layout, file, (PlExtent){ overlaid.end, RAM_END }, 0);
}

/* What the file covers is forgotten, and what it brings is searched for. */
static void load_over(PlLayout *view, PlRom *rom, guint index)
{
    PlExtent extent = get_extent(pl_rom_get_section(rom, index));

    load_file(view, rom, index);
    for (PlSymbol symbol = 0; symbol < PL_FIRST_PLAIN_NUMBER; symbol++) {
        if (pl_layout_address(view, symbol) - extent.start < extent.end - extent.start)
            view->symbols[symbol] = (PlSymbolValue){ 0 };
    }
    pl_layout_survey(view, extent, NULL);
}

guint pl_layout_read_file_list(const PlLayout *layout, PlFileList list, guint8 *ids, guint most)
{
    guint16 address = pl_layout_read_address(layout, PL_SYMBOL_FILE_LISTS_LOW, list);
    guint count = 0;

    while (count < most && layout->memory[address] != END_OF_LIST)
        ids[count++] = layout->memory[address++];
    return count;
}

static void load_list(PlLayout *view, PlRom *rom, PlFileList list)
{
    guint first = view->n_files;

    view->file_list = list;
    view->n_files +=
        pl_layout_read_file_list(view, list, view->files + first, PL_MAX_LOADED_FILES - first);
    for (guint i = 0; i < pl_rom_get_n_sections(rom); i++) {
        const PlRomSection *file = pl_rom_get_section(rom, i);

        if (!file->boots && memchr(view->files + first, file->id, view->n_files - first) != NULL)
            load_over(view, rom, i);
    }
}

/* No table has a length. A world is there if it starts after the one before. */
static guint count_worlds(const PlLayout *view, guint most)
{
    guint count = 1;

    while (count < MIN(pl_layout_size(view, PL_SYMBOL_WORLD_OFFSETS), most) &&
           pl_layout_read(view, PL_SYMBOL_WORLD_OFFSETS, count) >
               pl_layout_read(view, PL_SYMBOL_WORLD_OFFSETS, count - 1))
        count++;
    return count;
}

/* Returns: (nullable): the view, unless the list brings no levels, or takes their tables away */
static PlLayout *add_view(PlLayout *layout, const PlLayout *before, PlRom *rom, PlFileList list,
                          guint first_world)
{
    g_autofree PlLayout *view = g_memdup2(before, sizeof *before);

    view->n_views = 0;
    view->first_world = first_world;
    load_list(view, rom, list);
    if (view->bank == before->bank || pl_layout_survey(view, (PlExtent){ 0 }, NULL) == 0)
        return NULL;
    return layout->views[layout->n_views++] = g_steal_pointer(&view);
}

static void add_second_series(PlLayout *layout, PlRom *rom)
{
    PlLayout *view = add_view(layout, layout, rom, PL_LIST_SECOND_SERIES, layout->series_size);

    if (view == NULL)
        return;
    view->series = 1;
    view->series_start = view->first_world;
    view->series_size = count_worlds(view, PL_MAX_WORLDS - view->series_start);
    /* It reads the quotas of the first series, and they are edited there. */
    view->symbols[PL_SYMBOL_COIN_QUOTAS] = (PlSymbolValue){ 0 };
}

guint pl_layout_find_list_world(const PlLayout *layout, PlFileList list)
{
    guint later = pl_layout_number(layout, PL_SYMBOL_SECOND_FILE_WORLD, G_MAXUINT);
    guint endless = pl_layout_number(layout, PL_SYMBOL_ENDLESS_WORLD, G_MAXUINT);

    if (list == PL_LIST_SECOND_SERIES)
        return layout->series_size;
    if (list == PL_LIST_FIRST_WORLDS || later == 0 || later >= layout->series_size)
        return 0;
    if (list == PL_LIST_LATER_WORLDS)
        return later;
    return endless > later && endless < layout->series_size ? endless : 0;
}

static void add_views(PlLayout *layout, PlRom *rom)
{
    const PlLayout *before = layout;

    layout->series_size = count_worlds(layout, PL_MAX_WORLDS - 1);
    for (PlFileList list = PL_LIST_LATER_WORLDS; list <= PL_LIST_ENDING && before != NULL; list++) {
        guint world = pl_layout_find_list_world(layout, list);

        before = world > 0 ? add_view(layout, before, rom, list, world) : NULL;
    }
    add_second_series(layout, rom);
}

gboolean pl_layout_read_disk(PlLayout *layout, PlRom *rom, GError **error)
{
    for (guint i = 0; i < pl_rom_get_n_sections(rom); i++) {
        if (pl_rom_get_section(rom, i)->boots)
            load_file(layout, rom, i);
    }
    if (pl_layout_survey(layout, (PlExtent){ RAM_START, RAM_END }, error) == 0)
        return FALSE;
    if (pl_layout_has(layout, PL_SYMBOL_FILE_LISTS_LOW))
        add_views(layout, rom);
    return TRUE;
}
