#include "game/finder/pl-finder.h"

#include "game/finder/pl-banks.h"
#include "game/finder/pl-directory.h"
#include "game/finder/pl-look-signatures.h"
#include "game/finder/pl-refusal.h"
#include "game/finder/pl-signatures.h"
#include "game/finder/pl-trial.h"
#include "game/layout/pl-descriptor.h"
#include "game/layout/pl-release.h"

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
    where.offset = section->offset + from;
    if (section->kind != PL_ROM_SECTION_CHR) {
        pl_memory_map_show(&layout->program_map, layout->memory, where, section->data + from);
        return;
    }
    for (PlTileSet *set = layout->tile_sets; set < layout->tile_sets + PL_N_AREA_TYPES; set++)
        pl_memory_map_show(&set->map, set->bytes, where, section->data + from);
}

/* Returns: how many symbols @layout has; 0 if it has no levels */
static guint take_stock(PlLayout *layout)
{
    guint catalogue = pl_layout_address(layout, PL_SYMBOL_CATALOGUE);
    guint n_known = 0;

    layout->catalogue = catalogue < PL_N_CATALOGUES ? catalogue : PL_CATALOGUE_SMB;
    for (gsize i = 0; i < G_N_ELEMENTS(needed); i++) {
        if (pl_layout_locate_entry(layout, needed[i], 0) < 0)
            return 0;
    }
    for (PlSymbol symbol = 0; symbol < PL_END_OF_SYMBOLS; symbol++)
        n_known += pl_layout_has(layout, symbol);
    return n_known;
}

/* Returns: the same once @extent of its memory is searched */
static guint survey(PlLayout *layout, PlRom *rom, PlExtent extent, GError **error)
{
    g_autoptr(GError) cause = NULL;
    PlProgram program = { &(PlCodeBlock){ .memory = layout->memory, .extent = extent }, 1 };

    pl_descriptor_read(layout, rom, extent, &cause);
    if (cause != NULL) {
        if (error != NULL && *error == NULL)
            g_propagate_error(error, g_steal_pointer(&cause));
    } else if (!layout->is_described && layout->n_files > 0) {
        pl_signatures_follow_overlay(layout, &program);
    } else if (!layout->is_described) {
        pl_signatures_follow(layout, &program);
    }
    return take_stock(layout);
}

static void find_look(PlLayout *layout, const PlProgram *program)
{
    if (layout->is_look_described)
        return;
    pl_colour_signatures_follow(layout, program);
    pl_metatile_signatures_follow(layout, program);
    pl_figure_signatures_follow(layout, program);
    pl_text_signatures_follow(layout, program);
    pl_title_signatures_follow(layout, program);
    pl_recording_signatures_follow(layout, program);
    pl_rule_signatures_follow(layout, program);
    pl_music_signatures_follow(layout, program);
}

static void find_look_within(PlLayout *layout, PlExtent extent)
{
    find_look(layout, &(PlProgram){ &(PlCodeBlock){ layout->memory, extent }, 1 });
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

static void begin_second_series(const PlLayout *layout, PlLayout *view)
{
    view->series = 1;
    view->file_list = PL_LIST_SECOND_SERIES;
    view->series_start = view->first_world = layout->series_size;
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

/* Cartridges: the banks that hold the game */

static PlLayout *new_for_cartridge(const PlRomSection *prg)
{
    PlLayout *layout = g_new0(PlLayout, 1);

    layout->prg_offset = prg->offset;
    layout->prg_size = prg->size;
    return layout;
}

static void map_tiles(PlLayout *layout, PlRom *rom, gsize from)
{
    const PlRomSection *chr = pl_rom_find_section(rom, PL_ROM_SECTION_CHR);

    if (chr != NULL && chr->size >= from + PL_TILES_SIZE)
        map_section(layout, chr, from, (PlSegment){ .size = PL_TILES_SIZE });
}

/* Shows the CPU two 16 KiB banks of PRG, and forgets all that was found in others.
 * Returns: how much of the game they hold */
static guint try_banks(PlLayout *layout, PlRom *rom, gsize low, gsize high, GError **error)
{
    const PlRomSection *prg = pl_rom_find_section(rom, PL_ROM_SECTION_PRG);
    PlSegment where = { .address = PL_PROGRAM_ADDRESS,
                        .size = high == low + 1 ? PL_PROGRAM_SIZE : HALF_PROGRAM };

    layout->program_map.count = 0;
    layout->is_described = layout->is_look_described = layout->is_lifted = FALSE;
    layout->abilities = 0;
    memset(layout->symbols, 0, sizeof layout->symbols);
    map_section(layout, prg, low * HALF_PROGRAM, where);
    where.address += HALF_PROGRAM;
    if (high != low + 1)
        map_section(layout, prg, high * HALF_PROGRAM, where);
    return survey(layout, rom, (PlExtent){ PL_PROGRAM_ADDRESS, PL_ADDRESS_SPACE }, error);
}

/* Boards keep the game either in two banks that follow each other, or in one bank and the last.
 * Returns: the first bank of the pair that holds most of it, which is left mapped; or -1 */
static gssize find_banks(PlLayout *layout, PlRom *rom, GError **error)
{
    gsize n_banks = layout->prg_size / HALF_PROGRAM;
    gsize best_low = 0;
    gsize best_high = 0;
    guint best_score = 0;

    for (gsize candidate = 0; candidate < 2 * n_banks; candidate++) {
        gsize low = candidate / 2;
        gsize high = candidate % 2 == 0 ? n_banks - 1 : low + 1;

        if (low == high || (candidate % 2 == 1 && high >= n_banks - 1))
            continue;
        guint score = try_banks(layout, rom, low, high, error);
        if (score > 0 && layout->is_lifted)
            return (gssize)low;
        if (score > best_score) {
            best_low = low;
            best_high = high;
            best_score = score;
        }
    }
    if (best_score == 0)
        return -1;
    if (n_banks > 2)
        try_banks(layout, rom, best_low, best_high, NULL);
    return (gssize)best_low;
}

/* Cartridges whose game is spread over more banks than the CPU sees at once */

static void map_banks(PlLayout *layout, const PlRomSection *prg, const PlBanking *banking)
{
    const guint8 *banks = banking->banks;

    layout->program_map.count = 0;
    for (guint first = 0, end = 1; first < PL_N_WINDOWS; first = end++) {
        while (banks[first] != 0 && end < PL_N_WINDOWS && banks[end] == banks[end - 1] + 1)
            end++;
        if (banks[first] != 0)
            map_section(layout, prg, (banks[first] - 1UL) * PL_BANK_SIZE,
                        (PlSegment){ 0, first * PL_BANK_SIZE, (end - first) * PL_BANK_SIZE });
    }
}

/* Returns: whether @bank holds no more than the end of one stream, and bytes that a save has freed
 */
static gboolean is_spare(const guint8 *bank)
{
    for (guint at = PL_STREAM_WINDOW; at < PL_BANK_SIZE; at++) {
        if (bank[at] != bank[PL_BANK_SIZE - 1] && bank[at] != PL_SPARE_BYTE)
            return FALSE;
    }
    return TRUE;
}

/* Many boards switch two banks as one. If no stream starts in the second, nothing in the bytes says
 * that it is room for them. */
static void add_spare_bank(PlLayout *layout, PlRom *rom, PlBanking *banking)
{
    const PlRomSection *prg = pl_rom_find_section(rom, PL_ROM_SECTION_PRG);
    guint window = pl_layout_address(layout, PL_SYMBOL_OBJECT_LOW) / PL_BANK_SIZE;
    guint next = banking->banks[window];

    if (window + 1 == PL_N_WINDOWS || banking->banks[window + 1] == next + 1 ||
        next >= MIN(prg->size / PL_BANK_SIZE, G_MAXUINT8) ||
        !is_spare(prg->data + (gsize)next * PL_BANK_SIZE) ||
        !pl_trial_shows_next_bank(layout, rom, window * PL_BANK_SIZE))
        return;
    for (guint other = 0; other < PL_N_WINDOWS; other++) {
        if (banking->banks[other] == next + 1)
            banking->banks[other] = 0;
    }
    banking->banks[window + 1] = next + 1;
    map_banks(layout, prg, banking);
}

/* Leaves each symbol with only those banks that differ from the layout's memory. */
static void settle_banking(PlLayout *layout)
{
    for (PlSymbol symbol = 0; symbol < PL_N_SYMBOLS; symbol++) {
        for (guint address = 0; address < PL_ADDRESS_SPACE; address += PL_BANK_SIZE) {
            if (pl_layout_locate_beside(layout, symbol, address) ==
                pl_layout_locate(layout, address))
                layout->symbols[symbol].banking.banks[address / PL_BANK_SIZE] = 0;
        }
    }
}

static void add_ported_series(PlLayout *layout, const PlProgram *program)
{
    if (layout->is_described || !pl_layout_has(layout, PL_SYMBOL_SERIES) || take_stock(layout) == 0)
        return;

    g_autofree PlLayout *view = g_memdup2(layout, sizeof *layout);
    gboolean has_second = pl_signatures_follow_series(layout, view, program);

    layout->series_size = count_worlds(layout, PL_MAX_WORLDS - 1);
    if (!has_second)
        return;
    settle_banking(view);
    begin_second_series(layout, view);
    layout->views[layout->n_views++] = g_steal_pointer(&view);
}

/* Returns: (transfer full): a layout with as much as was found; it may have no levels */
static PlLayout *search_all_banks(PlRom *rom, const PlBanks *banks)
{
    const PlRomSection *prg = pl_rom_find_section(rom, PL_ROM_SECTION_PRG);
    PlLayout *layout = new_for_cartridge(prg);
    PlProgram program = pl_banks_get_program(banks);

    layout->image = g_bytes_ref(pl_rom_get_bytes(rom));
    map_tiles(layout, rom, 0);

    const PlCodeBlock *loader = pl_signatures_follow(layout, &program);
    PlBanking banking = loader != NULL ? loader->banking : (PlBanking){ 0 };
    if (loader != NULL && pl_banks_find_areas(banks, layout, &banking)) {
        map_banks(layout, prg, &banking);
        add_spare_bank(layout, rom, &banking);
        pl_banks_find_palettes(banks, layout);
        find_look(layout, &program);
        pl_music_find_bank(layout, rom);
        settle_banking(layout);
        add_ported_series(layout, &program);
    }
    return layout;
}

/* Cartridges of either kind */

/* Returns: whether the two banks that @layout shows are known to be all of the game */
static gboolean is_whole(const PlLayout *layout)
{
    return layout->is_described || layout->shares_cartridge ||
           pl_layout_has(layout, PL_SYMBOL_AREA_BANKS) || layout->prg_size <= PL_PROGRAM_SIZE;
}

/* Returns: (transfer full): a layout with as much as was found; it may have no levels */
static PlLayout *search_two_banks(PlRom *rom, GError **error)
{
    const PlRomSection *prg = pl_rom_find_section(rom, PL_ROM_SECTION_PRG);
    PlLayout *layout = new_for_cartridge(prg);
    PlCodeBlock all = { layout->memory, { PL_PROGRAM_ADDRESS, PL_ADDRESS_SPACE } };
    gssize bank = find_banks(layout, rom, error);

    layout->shares_cartridge = pl_rom_get_mapper(rom) == MAPPER_GXROM && !layout->is_described;
    map_tiles(layout, rom, layout->shares_cartridge ? (gsize)MAX(bank, 0) / 2 * PL_TILES_SIZE : 0);
    find_look_within(layout, all.extent);
    pl_music_find_bank(layout, rom);
    add_ported_series(layout, &(PlProgram){ &all, 1 });
    pl_directory_read(layout, rom);
    return layout;
}

/* Returns: (transfer full): the same */
static PlLayout *read_cartridge(PlRom *rom, GError **error)
{
    g_autoptr(PlLayout) pair = search_two_banks(rom, error);
    guint stock = take_stock(pair);

    if (stock > 0 ? is_whole(pair) : *error != NULL)
        return g_steal_pointer(&pair);

    g_autoptr(PlBanks) banks = pl_banks_new(pl_rom_find_section(rom, PL_ROM_SECTION_PRG));
    g_autoptr(PlLayout) spread = search_all_banks(rom, banks);

    if (stock >= take_stock(spread) && stock > 0 && pl_banks_agree(banks, pair))
        return g_steal_pointer(&pair);
    return g_steal_pointer(&spread);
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
    for (PlSymbol symbol = 0; symbol < PL_N_SYMBOLS; symbol++) {
        gboolean is_address = symbol < PL_FIRST_PLAIN_NUMBER || symbol >= PL_FIRST_LOOK_SYMBOL;

        if (is_address &&
            pl_layout_address(view, symbol) - extent.start < extent.end - extent.start)
            view->symbols[symbol] = (PlSymbolValue){ 0 };
    }
    survey(view, rom, extent, NULL);
    find_look_within(view, extent);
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

/* Returns: (transfer full): @before once the game has loaded @list */
static PlLayout *new_view(const PlLayout *before, PlRom *rom, PlFileList list)
{
    PlLayout *view = g_memdup2(before, sizeof *before);

    view->n_views = 0;
    load_list(view, rom, list);
    return view;
}

/* Returns: (nullable): the view, unless the list brings no levels, or takes their tables away */
static PlLayout *add_view(PlLayout *layout, const PlLayout *before, PlRom *rom, PlFileList list,
                          guint first_world)
{
    g_autofree PlLayout *view = new_view(before, rom, list);

    view->first_world = first_world;
    if (view->bank == before->bank || take_stock(view) == 0)
        return NULL;
    return layout->views[layout->n_views++] = g_steal_pointer(&view);
}

static void add_views(PlLayout *layout, PlRom *rom)
{
    const PlLayout *before = layout;

    layout->series_size = count_worlds(layout, PL_MAX_WORLDS - 1);
    for (PlFileList list = PL_LIST_LATER_WORLDS; list <= PL_LIST_ENDING && before != NULL; list++) {
        guint world = pl_layout_find_list_world(layout, list);

        before = world > 0 ? add_view(layout, before, rom, list, world) : NULL;
    }

    PlLayout *view = add_view(layout, layout, rom, PL_LIST_SECOND_SERIES, layout->series_size);
    if (view != NULL)
        begin_second_series(layout, view);
    layout->ending = new_view(layout, rom, PL_LIST_ENDING);
}

/* Returns: (transfer full): a layout with as much as was found; it may have no levels */
static PlLayout *read_disk(PlRom *rom, GError **error)
{
    PlLayout *layout = g_new0(PlLayout, 1);

    for (guint i = 0; i < pl_rom_get_n_sections(rom); i++) {
        if (pl_rom_get_section(rom, i)->boots)
            load_file(layout, rom, i);
    }
    if (survey(layout, rom, (PlExtent){ RAM_START, RAM_END }, error) == 0)
        return layout;
    find_look_within(layout, (PlExtent){ RAM_START, RAM_END });
    if (pl_layout_has(layout, PL_SYMBOL_FILE_LISTS_LOW))
        add_views(layout, rom);
    return layout;
}

/* Either */

PlLayout *pl_layout_find(PlRom *rom, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);

    g_autoptr(GError) cause = NULL;
    g_autoptr(PlLayout) layout =
        pl_rom_is_disk(rom) ? read_disk(rom, &cause) : read_cartridge(rom, &cause);

    /* A cartridge has no files, so where the rest of such a game is kept cannot be told. */
    if (take_stock(layout) == 0 ||
        (!pl_layout_is_of_disk(layout, rom) && pl_layout_has(layout, PL_SYMBOL_FILE_LISTS_LOW))) {
        if (cause == NULL)
            pl_refusal_explain(rom, layout, &cause);
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    pl_layout_identify(layout, rom);
    return g_steal_pointer(&layout);
}
