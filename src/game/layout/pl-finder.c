#include "game/layout/pl-finder.h"

#include <glib/gi18n.h>

#include "game/layout/pl-descriptor.h"
#include "game/layout/pl-release.h"
#include "game/layout/pl-signatures.h"

#define HALF_PROGRAM (PL_PROGRAM_SIZE / 2)
#define MAPPER_GXROM 66

/* What the files of a disk can be loaded into. */
#define RAM_START 0x6000
#define RAM_END 0xE000

/* Without these there are no levels to show. */
static const PlSymbol needed[] = {
    PL_SYMBOL_WORLD_OFFSETS, PL_SYMBOL_LEVEL_TABLE,  PL_SYMBOL_ENEMY_BASES, PL_SYMBOL_ENEMY_LOW,
    PL_SYMBOL_ENEMY_HIGH,    PL_SYMBOL_OBJECT_BASES, PL_SYMBOL_OBJECT_LOW,  PL_SYMBOL_OBJECT_HIGH,
};

/* Shows the bytes of @section from @from on at @where. */
static void map_section(PlLayout *layout, const PlRomSection *section, gsize from, PlSegment where)
{
    gboolean is_tiles = section->kind == PL_ROM_SECTION_CHR;
    PlMemoryMap *map = is_tiles ? &layout->tile_map : &layout->program_map;

    if (where.size == 0 || map->count == PL_MAX_SEGMENTS)
        return;
    where.offset = section->offset + from;
    map->segments[map->count++] = where;
    memcpy((is_tiles ? layout->tiles : layout->memory) + where.address, section->data + from,
           where.size);
}

/* Returns: how many symbols @layout has once @extent is searched; 0 if it has no levels */
static guint survey(PlLayout *layout, PlExtent extent, GError **error)
{
    g_autoptr(GError) cause = NULL;
    guint n_known = 0;

    if (!pl_descriptor_read(layout, extent, &cause) && cause == NULL)
        pl_signatures_follow(layout, extent);
    if (cause != NULL && error != NULL && *error == NULL)
        g_propagate_error(error, g_steal_pointer(&cause));

    guint catalogue = pl_layout_address(layout, PL_SYMBOL_CATALOGUE);
    layout->catalogue = catalogue < PL_N_CATALOGUES ? catalogue : PL_CATALOGUE_SMB;
    for (gsize i = 0; i < G_N_ELEMENTS(needed); i++) {
        if (pl_layout_locate(layout, pl_layout_address(layout, needed[i])) < 0)
            return 0;
    }
    for (PlSymbol symbol = 0; symbol < PL_N_SYMBOLS; symbol++)
        n_known += pl_layout_has(layout, symbol);
    return n_known;
}

/* Cartridges: the banks that hold the game */

/* Shows the CPU two 16 KiB banks of PRG, and forgets all that was found in others.
 * Returns: how much of the game they hold */
static guint try_banks(PlLayout *layout, const PlRomSection *prg, gsize low, gsize high,
                       GError **error)
{
    PlSegment where = { .address = PL_PROGRAM_ADDRESS,
                        .size = high == low + 1 ? PL_PROGRAM_SIZE : HALF_PROGRAM };

    layout->program_map.count = 0;
    layout->is_described = FALSE;
    memset(layout->symbols, 0, sizeof layout->symbols);
    map_section(layout, prg, low * HALF_PROGRAM, where);
    where.address += HALF_PROGRAM;
    if (high != low + 1)
        map_section(layout, prg, high * HALF_PROGRAM, where);
    return survey(layout, (PlExtent){ PL_PROGRAM_ADDRESS, PL_ADDRESS_SPACE }, error);
}

/* Boards keep the game either in two banks that follow each other, or in one bank and the last.
 * Returns: the first bank of the pair that holds most of it, which is left mapped; or -1 */
static gssize find_banks(PlLayout *layout, const PlRomSection *prg, GError **error)
{
    gsize n_banks = prg->size / HALF_PROGRAM;
    gsize best_low = 0;
    gsize best_high = 0;
    guint best_score = 0;

    for (gsize candidate = 0; candidate < 2 * n_banks; candidate++) {
        gsize low = candidate / 2;
        gsize high = candidate % 2 == 0 ? n_banks - 1 : low + 1;

        if (low == high || (candidate % 2 == 1 && high >= n_banks - 1))
            continue;
        guint score = try_banks(layout, prg, low, high, error);
        if (score > best_score) {
            best_low = low;
            best_high = high;
            best_score = score;
        }
    }
    if (best_score == 0)
        return -1;
    if (n_banks > 2)
        try_banks(layout, prg, best_low, best_high, NULL);
    return (gssize)best_low;
}

static gboolean read_cartridge(PlLayout *layout, PlRom *rom, GError **error)
{
    const PlRomSection *prg = pl_rom_find_section(rom, PL_ROM_SECTION_PRG);

    layout->prg_offset = prg->offset;
    layout->prg_size = prg->size;

    gssize bank = find_banks(layout, prg, error);
    if (bank < 0)
        return FALSE;
    layout->shares_cartridge = pl_rom_get_mapper(rom) == MAPPER_GXROM && !layout->is_described;

    const PlRomSection *chr = pl_rom_find_section(rom, PL_ROM_SECTION_CHR);
    gsize from = layout->shares_cartridge ? (gsize)bank / 2 * PL_TILES_SIZE : 0;
    if (chr != NULL && chr->size >= from + PL_TILES_SIZE)
        map_section(layout, chr, from, (PlSegment){ .size = PL_TILES_SIZE });
    return TRUE;
}

/* Disks: the files that the game loads, and a view for each state of memory */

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
    map_section(layout, file, start - file->load_address,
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
        map_section(layout, file, 0,
                    (PlSegment){ 0, file->load_address,
                                 MIN(file->size, (gsize)PL_TILES_SIZE - file->load_address) });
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
    survey(view, extent, NULL);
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
    if (view->bank == before->bank || survey(view, (PlExtent){ 0 }, NULL) == 0)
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
    /* jGreatEd moves its tables of areas on, to make way for the restart offsets. */
    if (pl_layout_has(view, PL_SYMBOL_LOOP_KEY) &&
        pl_layout_address(view, PL_SYMBOL_ENEMY_BASES) ==
            pl_layout_address(layout, PL_SYMBOL_LOOP_OFFSETS) +
                pl_layout_size(layout, PL_SYMBOL_LOOP_WORLDS))
        view->symbols[PL_SYMBOL_LOOP_OFFSETS] = layout->symbols[PL_SYMBOL_LOOP_OFFSETS];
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

static gboolean read_disk(PlLayout *layout, PlRom *rom, GError **error)
{
    for (guint i = 0; i < pl_rom_get_n_sections(rom); i++) {
        if (pl_rom_get_section(rom, i)->boots)
            load_file(layout, rom, i);
    }
    if (survey(layout, (PlExtent){ RAM_START, RAM_END }, error) == 0)
        return FALSE;
    if (pl_layout_has(layout, PL_SYMBOL_FILE_LISTS_LOW))
        add_views(layout, rom);
    return TRUE;
}

/* Either */

static void explain_failure(PlRom *rom, GError **error)
{
    if (pl_rom_is_disk(rom))
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_NOT_THE_GAME,
                            _("This is a Famicom disk, but the code that loads the levels of Super "
                              "Mario Bros. is not on it. Plumbline needs that game or The Lost "
                              "Levels, or a hack that keeps their level format."));
    else
        g_set_error(
            error, PL_GAME_ERROR, PL_GAME_ERROR_NOT_THE_GAME,
            _("This is a NES ROM (mapper %u), but the code that loads the levels of Super "
              "Mario Bros. is not in it. It is another game, or a hack with a loader of its "
              "own. Plumbline needs a ROM of Super Mario Bros., or of a hack that keeps the "
              "game’s level format."),
            pl_rom_get_mapper(rom));
}

PlLayout *pl_layout_find(PlRom *rom, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);

    g_autoptr(PlLayout) layout = g_new0(PlLayout, 1);
    g_autoptr(GError) cause = NULL;
    gboolean has_levels =
        pl_rom_is_disk(rom) ? read_disk(layout, rom, &cause) : read_cartridge(layout, rom, &cause);

    if (!has_levels) {
        if (cause == NULL)
            explain_failure(rom, &cause);
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    pl_layout_identify(layout, rom);
    return g_steal_pointer(&layout);
}
