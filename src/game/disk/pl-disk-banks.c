#include "game/disk/pl-disk-banks.h"

#include "game/art/pl-palettes.h"
#include "game/finder/pl-directory.h"
#include "game/layout/pl-figure-symbols.h"

#define SPRITES_SIZE (PL_TILES_SIZE / 2)
#define KIB 0x400
#define MAX_CHR_SIZE (256 * KIB)
#define GUEST_TARGETS 3
#define N_FILE_BANKS (PL_BANK_DATA - PL_BANK_FILES)
#define PRG_SIZE (PL_N_BANKS * PL_BANK_SIZE)

/* The bank in each window from $6000 on, while the game has its first files. */
static const guint8 first_banks[] = { PL_BANK_RAM_IMAGE, PL_BANK_FIXED, PL_BANK_USUAL,
                                      PL_BANK_FILES, PL_BANK_OWN };

/* For each bank of files, the lists that have been loaded over the first, in order. The code of the
 * later worlds does no harm in a game that ends before them. */
static const PlFileList layers[N_FILE_BANKS][2] = {
    [PL_LIST_LATER_WORLDS] = { PL_LIST_LATER_WORLDS, PL_LIST_LATER_WORLDS },
    [PL_LIST_ENDING] = { PL_LIST_LATER_WORLDS, PL_LIST_ENDING },
    [PL_LIST_SECOND_SERIES] = { PL_LIST_SECOND_SERIES, PL_LIST_SECOND_SERIES },
    [PL_N_FILE_LISTS] = { PL_LIST_SECOND_SERIES, PL_LIST_ENDING },
};

typedef struct {
    PlConversion *conversion;
    const PlLayout *disk;
    GByteArray *directory;
    guint ending_sprites; /* an offset in CHR */
} Filling;

/* What the disk has */

/* Returns: what the ending's file of tiles covers */
static PlExtent find_ending_tiles(const PlLayout *disk)
{
    const PlMemoryMap *map = &disk->ending->tile_sets[0].map;
    const PlSegment *last = &map->segments[MAX(map->count, 1) - 1];

    return map->count > disk->tile_sets[0].map.count
               ? (PlExtent){ last->address, last->address + last->size }
               : (PlExtent){ 0 };
}

gboolean pl_disk_banks_can_hold(const PlConversion *self)
{
    const PlLayout *disk = self->lift.layout;

    for (PlFileList list = PL_LIST_LATER_WORLDS; list < PL_N_FILE_LISTS; list++) {
        guint n_tile_files =
            self->views[list]->tile_sets[0].map.count - disk->tile_sets[0].map.count;

        if (self->extents[list].start < PL_FILE_BANK_ADDRESS ||
            n_tile_files > (list == PL_LIST_ENDING ? 1U : 0U))
            return FALSE;
    }
    return find_ending_tiles(disk).end <= SPRITES_SIZE;
}

/* The program */

static guint get_window_address(gsize index)
{
    return PL_NES_WRAM_ADDRESS + index * PL_BANK_SIZE;
}

void pl_disk_banks_map(PlConversion *self)
{
    PlLayout *layout = self->lift.layout;

    layout->prg_offset = PL_ROM_HEADER_SIZE;
    layout->prg_size = self->lift.prg->len;
    layout->program_map.count = G_N_ELEMENTS(first_banks);
    for (gsize i = 0; i < G_N_ELEMENTS(first_banks); i++)
        layout->program_map.segments[i] =
            (PlSegment){ layout->prg_offset + (gsize)first_banks[i] * PL_BANK_SIZE,
                         get_window_address(i), PL_BANK_SIZE };
}

/* Returns: the offset of @address in that bank of files */
static guint locate(guint bank, guint address)
{
    return (PL_BANK_FILES + bank) * PL_BANK_SIZE + address - PL_FILE_BANK_ADDRESS;
}

static PlFileList find_top_list(const PlConversion *self, guint bank, guint address)
{
    for (gsize i = G_N_ELEMENTS(layers[bank]); i-- > 0;) {
        if (pl_extent_has(self->extents[layers[bank][i]], address))
            return layers[bank][i];
    }
    return PL_LIST_FIRST_WORLDS;
}

static void fill_file_bank(const Filling *filling, guint bank)
{
    const PlConversion *self = filling->conversion;

    for (guint start = PL_FILE_BANK_ADDRESS, end = start; start < PL_BIOS_ADDRESS; start = end) {
        PlFileList list = find_top_list(self, bank, start);

        while (end < PL_BIOS_ADDRESS && find_top_list(self, bank, end) == list)
            end++;
        memcpy(self->lift.prg->data + locate(bank, start), pl_conversion_at(self, list, start),
               end - start);
        if (list != bank)
            pl_directory_add(filling->directory, PL_ENTRY_COPY, locate(list, start), end - start,
                             locate(bank, start));
    }
}

static void fill_program(const Filling *filling)
{
    const PlLift *lift = &filling->conversion->lift;

    for (gsize i = 0; i < G_N_ELEMENTS(first_banks); i++) {
        memcpy(pl_lift_get_bank(lift, first_banks[i]), lift->layout->memory + get_window_address(i),
               PL_BANK_SIZE);
        pl_directory_add(filling->directory, PL_ENTRY_PROGRAM, first_banks[i] * PL_BANK_SIZE,
                         PL_BANK_SIZE, get_window_address(i));
    }
    for (guint bank = PL_LIST_LATER_WORLDS; bank < N_FILE_BANKS; bank++)
        fill_file_bank(filling, bank);
}

/* Tiles */

/* Adds the first sprites to CHR again, but with @bytes wherever @is_own is set. */
static void add_sprites(const Filling *filling, const guint8 *bytes, const guint8 *is_own)
{
    GByteArray *chr = filling->conversion->lift.chr;

    for (guint start = 0, end = 0; start < SPRITES_SIZE; start = end) {
        while (end < SPRITES_SIZE && is_own[end] == is_own[start])
            end++;
        if (!is_own[start])
            pl_directory_add(filling->directory, PL_ENTRY_COPY, PRG_SIZE + start, end - start,
                             PRG_SIZE + chr->len);
        g_byte_array_append(
            chr, (is_own[start] ? bytes : filling->disk->tile_sets[0].bytes) + start, end - start);
    }
}

static void add_guest(const Filling *filling, guint world)
{
    const PlLayout *layout = filling->conversion->lift.layout;
    const PlLayout *view = pl_layout_for_world(filling->disk, world);
    guint16 source = pl_layout_read(layout, PL_SYMBOL_GUEST_SOURCES, 2 * world) |
                     pl_layout_read(layout, PL_SYMBOL_GUEST_SOURCES, 2 * world + 1) << 8;
    guint8 bytes[SPRITES_SIZE] = { 0 }, is_own[SPRITES_SIZE] = { 0 };
    guint copied = 0;

    for (guint i = 0; i < GUEST_TARGETS; i++) {
        guint address = pl_layout_read(view, PL_SYMBOL_GUEST_TARGETS_HIGH, i) << 8 |
                        pl_layout_read(view, PL_SYMBOL_GUEST_TARGETS_LOW, i);

        for (; copied < pl_layout_read(view, PL_SYMBOL_GUEST_TARGET_ENDS, i) &&
               address < SPRITES_SIZE;
             copied++, address++) {
            bytes[address] = view->memory[(guint16)(source + copied)];
            is_own[address] = TRUE;
        }
    }
    add_sprites(filling, bytes, is_own);
}

/* They follow whatever tiles the lift has added. */
static void fill_tiles(Filling *filling)
{
    const PlLift *lift = &filling->conversion->lift;
    PlExtent ending = find_ending_tiles(filling->disk);
    guint8 is_own[SPRITES_SIZE] = { 0 };

    filling->ending_sprites = lift->chr->len;
    lift->layout->memory[pl_layout_address(lift->layout, PL_SYMBOL_OTHER_SPRITES)] =
        lift->chr->len / KIB;
    memset(is_own + ending.start, TRUE, ending.end - ending.start);
    add_sprites(filling, filling->disk->ending->tile_sets[0].bytes, is_own);
    for (guint world = 0;
         world < PL_N_GUESTS && pl_layout_has(lift->layout, PL_SYMBOL_GUEST_SOURCES); world++)
        add_guest(filling, world);
    pl_byte_array_resize(lift->chr, (gsize)1 << g_bit_storage(lift->chr->len - 1));
}

/* Views */

/* What is as in the first view on the disk is as in that on the cartridge too. */
static void describe_symbols(const Filling *filling, const PlLayout *view)
{
    for (PlSymbol symbol = 0; symbol < PL_N_SYMBOLS; symbol++) {
        const PlSymbolValue *own = &view->symbols[symbol], *first = &filling->disk->symbols[symbol];

        if (own->known != first->known || own->address != first->address ||
            own->size != first->size)
            pl_directory_add(filling->directory, own->known ? PL_ENTRY_SYMBOL : PL_ENTRY_LACK,
                             symbol, own->address, own->size);
    }
}

static void describe_worlds(const Filling *filling, const PlLayout *view)
{
    pl_directory_add(filling->directory, PL_ENTRY_WORLDS, view->first_world, view->series_start,
                     view->series_size);
}

static void describe_file(const Filling *filling, PlFileList list)
{
    PlExtent extent = filling->conversion->extents[list];

    pl_directory_add(filling->directory, PL_ENTRY_PROGRAM, locate(list, extent.start),
                     extent.end - extent.start, extent.start);
}

static void describe_view(const Filling *filling, PlEntryKind kind, const PlLayout *view)
{
    PlExtent tiles = find_ending_tiles(filling->disk);

    pl_directory_add(filling->directory, kind, view->file_list, view->series, 0);
    describe_worlds(filling, view);
    if (view->file_list == PL_LIST_ENDING && kind == PL_ENTRY_VIEW)
        describe_file(filling, PL_LIST_LATER_WORLDS);
    describe_file(filling, view->file_list);
    if (view->file_list == PL_LIST_ENDING)
        pl_directory_add(filling->directory, PL_ENTRY_TILES,
                         PRG_SIZE + filling->ending_sprites + tiles.start, tiles.end - tiles.start,
                         tiles.start);
    describe_symbols(filling, view);
}

gboolean pl_disk_banks_fill(PlConversion *self)
{
    const PlLayout *layout = self->lift.layout;
    g_autoptr(GByteArray) directory = g_byte_array_new();
    Filling filling = { self, pl_game_get_layout(self->game), directory };

    fill_tiles(&filling);
    pl_lift_describe(&self->lift, PL_BANK_DESCRIPTOR);
    fill_program(&filling);
    describe_worlds(&filling, layout);
    for (guint i = 0; i < layout->n_views; i++)
        describe_view(&filling, PL_ENTRY_VIEW, layout->views[i]);
    describe_view(&filling, PL_ENTRY_ENDING, layout->ending);
    if (directory->len > PL_BANK_SIZE || self->lift.chr->len > MAX_CHR_SIZE)
        return FALSE;
    memcpy(pl_lift_get_bank(&self->lift, PL_BANK_DIRECTORY), directory->data, directory->len);
    return TRUE;
}
