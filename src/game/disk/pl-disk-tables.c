/* The tables of a disk game that move: to make room in RAM, and to hold more areas. */
#include "game/disk/pl-disk-changes.h"
#include "game/disk/pl-disk-code.h"
#include "game/layout/pl-packets.h"
#include "game/model/pl-areas.h"
#include "nes/pl-opcodes.h"

#define WORD_SIZE 2

/* RAM */

#define N_METATILE_GROUPS 4
#define FLOOR_BITS_SIZE 32
#define ENEMY_COPY_SIZE 0x100
/* Tables that lie further apart have other things between them. */
#define LONGEST_STRETCH 0x300

/* The lists of packets with the palettes: of the four types, Bowser's, and those of the styles. */
static const guint8 palette_lists[] = { 1, 2, 3, 4, 8, 9, 10, 11 };
#define N_LISTS_IN_RAM 12

static guint find_end_of_list(const PlLayout *layout, guint number)
{
    guint start = pl_layout_read_address(layout, PL_SYMBOL_PACKETS_LOW, number);
    gsize size = 0;
    PlPacket packet;

    while (pl_packet_read(layout->memory + start, PL_ADDRESS_SPACE - start, &size, &packet))
        continue;
    return start + size + 1;
}

static PlExtent find_metatiles_and_palettes(const PlLayout *layout)
{
    PlExtent extent = { pl_layout_read_address(layout, PL_SYMBOL_METATILE_GROUPS_LOW, 0) };

    for (gsize i = 0; i < G_N_ELEMENTS(palette_lists); i++)
        extent.end = MAX(extent.end, find_end_of_list(layout, palette_lists[i]));
    return extent;
}

static PlExtent find_scenery(const PlLayout *layout)
{
    return (PlExtent){ pl_layout_address(layout, PL_SYMBOL_TABLE(PL_TABLE_BACK_SCENERY_COLUMNS)),
                       pl_layout_address(layout, PL_SYMBOL_TABLE(PL_TABLE_FLOOR_BITS)) +
                           FLOOR_BITS_SIZE };
}

static void follow_pointers(PlLayout *layout, PlSymbol low, guint count, PlExtent from, guint to)
{
    for (guint i = 0; i < count; i++) {
        guint address = pl_layout_read_address(layout, low, i);
        guint index = i * pl_layout_stride(layout, low);

        if (!pl_extent_has(from, address))
            continue;
        address += to - from.start;
        layout->memory[(guint16)(pl_layout_address(layout, low) + index)] = address & G_MAXUINT8;
        layout->memory[(guint16)(pl_layout_address(layout, low + 1) + index)] = address >> 8;
    }
}

/* Returns: whether @tables, which free at least @least bytes, could move to ROM */
static gboolean move_to_rom(PlConversion *self, PlExtent tables, guint least)
{
    PlLayout *layout = self->lift.layout;
    guint size = tables.end - tables.start;

    if (tables.start < PL_NES_WRAM_ADDRESS || tables.end > PL_PROGRAM_ADDRESS || size < least ||
        size > LONGEST_STRETCH || pl_disk_code_runs_in(self, tables) ||
        pl_disk_code_writes_to(self, tables))
        return FALSE;

    guint to = pl_lift_take_room(&self->lift, size);
    pl_conversion_move(self, PL_LIST_FIRST_WORLDS, tables, to);
    follow_pointers(layout, PL_SYMBOL_METATILE_GROUPS_LOW, N_METATILE_GROUPS, tables, to);
    follow_pointers(layout, PL_SYMBOL_PACKETS_LOW, N_LISTS_IN_RAM, tables, to);
    memset(layout->memory + tables.start, 0, size);
    return TRUE;
}

gboolean pl_disk_win_ram(PlConversion *self)
{
    PlLayout *layout = self->lift.layout;
    PlExtent art = find_metatiles_and_palettes(layout), scenery = find_scenery(layout);

    if (!move_to_rom(self, art, ENEMY_COPY_SIZE) || !move_to_rom(self, scenery, PL_STREAM_WINDOW))
        return FALSE;
    pl_layout_define(layout, PL_SYMBOL_OBJECT_COPY, scenery.start, 0);
    pl_layout_define(layout, PL_SYMBOL_ENEMY_COPY, art.start, 0);
    self->ram = (PlExtent){ art.start + ENEMY_COPY_SIZE, art.end };
    return TRUE;
}

/* Areas */

#define AREAS_PER_SERIES (PL_N_POINTERS / PL_MAX_SERIES)
#define LOOP_CAPACITY 32

static const struct {
    PlFileList list;
    guint n_stages;
    PlSymbol opening;
} series_info[PL_MAX_SERIES] = {
    { PL_LIST_FIRST_WORLDS, 192, PL_SYMBOL_OPEN_FIRST_SERIES },
    { PL_LIST_SECOND_SERIES, 64, PL_SYMBOL_OPEN_SECOND_SERIES },
};

static const PlSymbol loop_tables[] = { PL_SYMBOL_LOOP_WORLDS, PL_SYMBOL_LOOP_PAGES,
                                        PL_SYMBOL_LOOP_HEIGHTS, PL_SYMBOL_LOOP_OFFSETS,
                                        PL_SYMBOL_LOOP_GROUPS };

static void lengthen(PlConversion *self, PlFileList list, PlSymbol table, guint n_kept, guint size)
{
    guint from = pl_layout_address(self->views[list], table);
    guint to = pl_lift_take_room(&self->lift, size);

    pl_conversion_redirect(self, list, (PlExtent){ from, from + 1 }, to);
    for (guint i = 0; i < MIN(n_kept, size); i++)
        self->lift.layout->memory[to + i] = pl_layout_read(self->views[list], table, i);
    pl_layout_define(self->views[list], table, to, size);
}

static void lengthen_loops(PlConversion *self)
{
    PlLayout *layout = self->lift.layout;
    guint count = pl_layout_size(layout, PL_SYMBOL_LOOP_WORLDS);

    if (!pl_layout_has(layout, PL_SYMBOL_LOOP_COUNT) ||
        !pl_layout_has(layout, PL_SYMBOL_LOOP_OFFSETS) || count >= LOOP_CAPACITY)
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(loop_tables); i++) {
        if (pl_layout_has(layout, loop_tables[i]))
            lengthen(self, PL_LIST_FIRST_WORLDS, loop_tables[i], count, LOOP_CAPACITY);
    }
    layout->memory[pl_layout_address(layout, PL_SYMBOL_LOOP_COUNT)] = LOOP_CAPACITY;
}

static gboolean add_addresses(PlConversion *self, PlFileList list, const PlAddressTables *tables)
{
    PlLayout *view = self->views[list];
    guint from = pl_layout_address(view, tables->low);
    guint to = pl_lift_take_room(&self->lift, WORD_SIZE * AREAS_PER_SERIES);

    if (pl_layout_stride(view, tables->low) != WORD_SIZE)
        return FALSE;
    memset(self->lift.layout->memory + to, 0, (gsize)WORD_SIZE * AREAS_PER_SERIES);
    pl_layout_define(view, tables->low, to, AREAS_PER_SERIES);
    pl_layout_define(view, tables->high, to + 1, AREAS_PER_SERIES);
    return pl_conversion_redirect(self, list, (PlExtent){ from, from + WORD_SIZE }, to) > 0;
}

static gboolean add_tables(PlConversion *self, guint series, guint area_banks)
{
    PlFileList list = series_info[series].list;
    guint n_stages = pl_layout_size(self->views[list], PL_SYMBOL_LEVEL_TABLE);

    lengthen(self, list, PL_SYMBOL_LEVEL_TABLE, n_stages,
             MAX(n_stages, series_info[series].n_stages));
    pl_layout_define(self->views[list], PL_SYMBOL_AREA_BANKS, area_banks, PL_N_POINTERS);
    return add_addresses(self, list, &pl_address_tables[PL_STREAM_OBJECTS]) &&
           add_addresses(self, list, &pl_address_tables[PL_STREAM_ENEMIES]);
}

/* @next is an offset in PRG. An area that is only a pointer has one end marker for both streams. */
static void move_streams(PlConversion *self, guint index, guint *next)
{
    const PlStoredArea *area = &pl_game_get_origin(self->game)->areas[index];
    const PlLayout *view = self->views[series_info[pl_pointer_get_series(area->pointer)].list];
    gboolean is_stub = pl_location_is_stub(&area->locations[PL_STREAM_OBJECTS]);
    guint8 *memory = self->lift.layout->memory;

    if (*next % PL_BANK_SIZE + PL_N_STREAMS * PL_STREAM_WINDOW > PL_BANK_SIZE)
        *next += PL_BANK_SIZE - *next % PL_BANK_SIZE;
    memory[pl_layout_address(self->lift.layout, PL_SYMBOL_AREA_BANKS) + area->pointer] =
        *next / PL_BANK_SIZE;
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        GBytes *bytes =
            pl_game_get_stream(pl_game_get_original(self->game), index + 1, kind)->bytes;
        guint entry = area->locations[kind].entry % AREAS_PER_SERIES;

        pl_write_word(memory + pl_layout_address(view, pl_address_tables[kind].low) +
                          (gsize)WORD_SIZE * entry,
                      PL_STREAM_BANK_ADDRESS + *next % PL_BANK_SIZE);
        if (is_stub)
            continue;
        memcpy(self->lift.prg->data + *next, g_bytes_get_data(bytes, NULL),
               g_bytes_get_size(bytes));
        *next += g_bytes_get_size(bytes);
    }
    if (is_stub)
        self->lift.prg->data[(*next)++] = PL_OBJECT_STREAM_END;
}

gboolean pl_disk_move_areas(PlConversion *self)
{
    PlLayout *layout = self->lift.layout;
    guint first_bank = pl_layout_address(layout, PL_SYMBOL_DATA_BANKS);
    guint area_banks = pl_lift_take_room(&self->lift, PL_MAX_SERIES * PL_N_POINTERS);
    guint next = first_bank * PL_BANK_SIZE;

    memset(layout->memory + area_banks, (int)first_bank, (gsize)PL_MAX_SERIES * PL_N_POINTERS);
    if (!add_tables(self, 0, area_banks) || !add_tables(self, 1, area_banks + PL_N_POINTERS))
        return FALSE;
    lengthen_loops(self);
    for (guint i = 0; i < pl_game_get_origin(self->game)->n_areas; i++)
        move_streams(self, i, &next);

    pl_layout_forget(layout, PL_SYMBOL_POOL);
    pl_layout_define(layout, PL_SYMBOL_POINTER_BITS, G_MAXUINT8, 0);
    pl_layout_define(layout, PL_SYMBOL_LAST_BYTE,
                     pl_layout_address(layout, PL_SYMBOL_OBJECT_STREAM), 0);
    layout->symbols[PL_SYMBOL_LAST_TABLE] = layout->symbols[PL_SYMBOL_LAST_BYTE];
    layout->symbols[PL_SYMBOL_SECOND_OBJECT_LOW] =
        self->views[PL_LIST_SECOND_SERIES]->symbols[PL_SYMBOL_OBJECT_LOW];
    return TRUE;
}

/* The loaders */

/* The high byte of the objects' address, and then the low one. */
static guint find_last_read(PlConversion *self, PlFileList list)
{
    const guint to_last_read = 5;
    guint low = pl_layout_address(self->views[list], PL_SYMBOL_OBJECT_LOW);
    g_autofree char *pattern =
        g_strdup_printf("B9 .... 85 .. B9 %02X %02X 85", low & G_MAXUINT8, low >> 8 & G_MAXUINT8);
    guint address = pl_conversion_find(self, list, &(PlSignature){ pattern });

    return address != 0 ? address + to_last_read : 0;
}

gboolean pl_disk_call_loader(PlConversion *self)
{
    for (guint series = 0; series < PL_MAX_SERIES; series++) {
        guint read = find_last_read(self, series_info[series].list);

        if (read == 0)
            return FALSE;
        pl_conversion_call(self, series_info[series].list, read, PL_JUMP_SIZE,
                           series_info[series].opening);
    }
    return TRUE;
}
