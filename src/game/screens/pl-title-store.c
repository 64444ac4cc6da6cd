#include "game/screens/pl-title-store.h"

#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-title-symbols.h"

/* The copy from the tiles ends within the second page of RAM that it fills. */
#define LEAST_COPIED 0x100
#define MOST_COPIED 0x1FF

/* Where nothing states a list's room, a shorter list marks the rest as its own: with fillers, which
 * levels do not take for free space, and a zero where the old list ended. So few that they might be
 * chance count only if the first packet goes to the PPU's mirror of the screen, at $3000. */
#define FILLER 0xA5
#define LEAST_FILLERS 3
#define MIRROR_BIT 0x10

#define INDEX_REACH 0x100
#define BRANCH_TO_WRITE 2
#define BRANCH_PAST_WRITE 5

/* The operands that an edit may change. */
static const PlSymbol operands[] = {
    PL_SYMBOL_TITLE_COPY_END,       PL_SYMBOL_TITLE_STAR_BASE_LOW,   PL_SYMBOL_TITLE_STAR_BASE_HIGH,
    PL_SYMBOL_TITLE_STAR_FIRST_ROW, PL_SYMBOL_TITLE_STAR_SECOND_ROW, PL_SYMBOL_TITLE_STAR_BRANCH,
};

static guint8 read_operand(const PlLayout *layout, PlSymbol operand)
{
    return pl_layout_read(layout, operand, 0);
}

/* Among the tiles */

static guint get_chr_start(const PlLayout *layout)
{
    return read_operand(layout, PL_SYMBOL_TITLE_CHR_HIGH) << 8 |
           read_operand(layout, PL_SYMBOL_TITLE_CHR_LOW);
}

static guint count_copied(const PlLayout *layout)
{
    return LEAST_COPIED + read_operand(layout, PL_SYMBOL_TITLE_COPY_END);
}

PlExtent pl_title_store_get_chr(const PlLayout *layout)
{
    guint start = get_chr_start(layout), end = start + count_copied(layout) + PL_TILE_BYTES - 1;

    if (!pl_layout_has(layout, PL_SYMBOL_TITLE_COPY_END) || start >= PL_TILES_SIZE)
        return (PlExtent){ 0 };
    return (PlExtent){ start - start % PL_TILE_BYTES,
                       MIN(end - end % PL_TILE_BYTES, PL_TILES_SIZE) };
}

static gboolean find_in_chr(PlTitleStore *store, const PlLayout *layout)
{
    guint start = get_chr_start(layout), end = pl_title_store_get_chr(layout).end;

    if (end == 0)
        return FALSE;
    store->room = MIN(end - start, MOST_COPIED);
    store->size = MIN(count_copied(layout), store->room);
    store->offset = pl_layout_locate_tiles(layout, start);
    if (pl_layout_locate_tiles(layout, start + store->room - 1) != store->offset + store->room - 1)
        store->offset = -1;
    memcpy(store->list, layout->tile_sets[PL_AREA_OVERWORLD].bytes + start, store->size);
    return TRUE;
}

/* In the program */

static gboolean is_mirrored(const guint8 *list)
{
    return (guint)((list[0] ^ MIRROR_BIT) << 8) - PL_NAMETABLE_ADDRESS < PL_NAMETABLE_SIZE;
}

/* Returns: the bytes of the list and of its filler; 0 if it does not end as the game needs */
static guint measure_room(const guint8 *list, gsize size)
{
    PlPacket packet;
    gsize end = 0;

    while (pl_packet_read(list, size, &end, &packet))
        continue;
    if (end == size || list[end++] != 0)
        return 0;

    gsize last = end;
    while (last < size && list[last] == FILLER)
        last++;
    if (last < size && list[last] == 0 && (last - end >= LEAST_FILLERS || is_mirrored(list)))
        return last + 1;
    return end;
}

/* Returns: how many of the first @most bytes follow each other in the file too */
static guint count_contiguous(const PlLayout *layout, gssize offset, guint most)
{
    while (most > 0 &&
           pl_layout_locate_entry(layout, PL_SYMBOL_TITLE_LIST, most - 1) != offset + most - 1)
        most--;
    return most;
}

static gboolean find_in_program(PlTitleStore *store, const PlLayout *layout)
{
    guint stated = MIN(pl_layout_size(layout, PL_SYMBOL_TITLE_LIST), PL_TITLE_MAX_LIST);

    store->offset = pl_layout_locate_entry(layout, PL_SYMBOL_TITLE_LIST, 0);
    if (store->offset < 0)
        return FALSE;

    guint size = count_contiguous(layout, store->offset, stated > 0 ? stated : PL_TITLE_MAX_LIST);
    for (guint i = 0, count = 0; i < size; i += count) {
        guint16 address = pl_layout_address(layout, PL_SYMBOL_TITLE_LIST) + i;

        count = MIN(size - i, PL_BANK_SIZE - (guint)address % PL_BANK_SIZE);
        memcpy(store->list + i, pl_layout_get_window(layout, PL_SYMBOL_TITLE_LIST, address), count);
    }
    store->size = store->room = stated > 0 ? size : measure_room(store->list, size);
    return store->room > PL_PACKET_HEADER_SIZE + 1;
}

/* Stars */

/* Returns: whether the @count bytes at @start of the list are tiles of one packet on the screen */
static gboolean find_stars(const PlTitleStore *store, guint start, guint count, PlPacket *stars)
{
    PlPacket packet;

    for (gsize at = 0; pl_packet_read(store->list, store->size, &at, &packet);) {
        if (packet.repeats || packet.runs_down || start < packet.data || start + count > at)
            continue;

        guint address = pl_packet_get_target(&packet, start - packet.data) & ~(MIRROR_BIT << 8);
        *stars = (PlPacket){ address, count, .data = start };
        return count > 0 && count <= PL_NAMETABLE_COLUMNS / 2 && address >= PL_NAMETABLE_ADDRESS &&
               address + count <= PL_NAMETABLE_ADDRESS + PL_NAMETABLE_TILES;
    }
    return FALSE;
}

static void add_stars(PlTitleStore *store, const PlLayout *layout)
{
    guint8 in_first = read_operand(layout, PL_SYMBOL_TITLE_STAR_ROW_SIZE);
    guint8 in_second = read_operand(layout, PL_SYMBOL_TITLE_STAR_COUNT) - in_first;
    guint branch = read_operand(layout, PL_SYMBOL_TITLE_STAR_BRANCH);
    guint base = pl_layout_read_address(layout, PL_SYMBOL_TITLE_STAR_BASE_LOW, 0) -
                 pl_layout_address(layout, PL_SYMBOL_TITLE_LIST);

    store->has_stray_stars =
        base >= store->size || (branch != BRANCH_TO_WRITE && branch != BRANCH_PAST_WRITE) ||
        !find_stars(store, base + read_operand(layout, PL_SYMBOL_TITLE_STAR_FIRST_ROW), in_first,
                    &store->stars[0]) ||
        !find_stars(store, base + read_operand(layout, PL_SYMBOL_TITLE_STAR_SECOND_ROW), in_second,
                    &store->stars[1]);
    store->n_star_rows = store->has_stray_stars ? 0 : PL_TITLE_STAR_ROWS;
    for (guint row = 0; row < store->n_star_rows && branch == BRANCH_TO_WRITE; row++)
        memset(store->list + store->stars[row].data,
               read_operand(layout, PL_SYMBOL_TITLE_STAR_BLANK), store->stars[row].count);
}

/* Either */

gboolean pl_title_store_find(PlTitleStore *store, const PlLayout *layout)
{
    *store = (PlTitleStore){ 0 };
    if (!find_in_chr(store, layout) && !find_in_program(store, layout))
        return FALSE;
    if (pl_layout_has(layout, PL_SYMBOL_TITLE_STAR_BASE_LOW))
        add_stars(store, layout);
    return TRUE;
}

void pl_title_store_list_bytes(const PlTitleStore *store, const PlLayout *layout, PlByteSet *bytes)
{
    for (gsize i = 0; i < G_N_ELEMENTS(operands); i++)
        pl_byte_set_add(bytes, pl_layout_locate_entry(layout, operands[i], 0), 1);
    pl_byte_set_add(bytes, (gssize)store->offset, store->room);
}

/* Returns: where in @list the tiles under @stars are; 0 if they are not side by side */
static guint locate_stars(const GByteArray *list, const PlPacket *stars)
{
    PlPacket packet;

    for (gsize at = 0; pl_packet_read(list->data, list->len, &at, &packet);) {
        if (!packet.repeats && !packet.runs_down && packet.address <= stars->address &&
            packet.address + packet.count >= stars->address + stars->count)
            return pl_packet_get_source(&packet, stars->address - packet.address);
    }
    return 0;
}

/* The game wipes the places of stars not yet won. It is stopped if they have a picture. */
static gboolean write_stars(const PlTitleStore *store, const GByteArray *list, PlRomWriter *writer)
{
    guint8 blank = read_operand(writer->layout, PL_SYMBOL_TITLE_STAR_BLANK);
    guint starts[PL_TITLE_STAR_ROWS], end = INDEX_REACH;
    gboolean are_blank = TRUE;

    for (guint row = 0; row < PL_TITLE_STAR_ROWS; row++) {
        starts[row] = locate_stars(list, &store->stars[row]);
        end = MAX(end, starts[row] + store->stars[row].count);
    }

    guint skipped = end - INDEX_REACH;
    for (guint row = 0; row < PL_TITLE_STAR_ROWS; row++) {
        if (starts[row] <= skipped)
            return FALSE;
        pl_rom_writer_set(writer, PL_SYMBOL_TITLE_STAR_FIRST_ROW + row, 0, starts[row] - skipped);
        for (guint i = 0; i < store->stars[row].count; i++)
            are_blank &= list->data[starts[row] + i] == blank;
    }

    guint base = pl_layout_address(writer->layout, PL_SYMBOL_TITLE_LIST) + skipped;
    pl_rom_writer_set(writer, PL_SYMBOL_TITLE_STAR_BASE_LOW, 0, base & G_MAXUINT8);
    pl_rom_writer_set(writer, PL_SYMBOL_TITLE_STAR_BASE_HIGH, 0, base >> 8);
    pl_rom_writer_set(writer, PL_SYMBOL_TITLE_STAR_BRANCH, 0,
                      are_blank ? BRANCH_TO_WRITE : BRANCH_PAST_WRITE);
    return TRUE;
}

static gboolean is_room_stated(const PlLayout *layout)
{
    return pl_title_store_get_chr(layout).end > 0 ||
           pl_layout_size(layout, PL_SYMBOL_TITLE_LIST) > 0;
}

/* A bank of its own is left as Expand leaves it, so that a merge sees no change that is none. */
static void clear_room(const PlTitleStore *store, const PlLayout *layout, guint8 *room)
{
    if (pl_layout_has(layout, PL_SYMBOL_TITLE_BANK)) {
        memset(room, PL_SPARE_BYTE, store->room);
        return;
    }
    memset(room, FILLER, store->room);
    room[store->room - 1] = 0;
}

gboolean pl_title_store_write(const PlTitleStore *store, const PlLayout *layout,
                              const GByteArray *list, guint8 *rom)
{
    g_return_val_if_fail(store->offset >= 0 && list->len <= store->room, FALSE);

    PlRomWriter writer = { layout, rom };
    guint spare = store->room - list->len;

    clear_room(store, layout, rom + store->offset);
    memcpy(rom + store->offset, list->data, list->len);
    if (spare > 0 && spare <= LEAST_FILLERS && !is_room_stated(layout))
        rom[store->offset] |= MIRROR_BIT;
    /* The game clears the RAM that the longer copy takes before it uses it. */
    if (list->len > store->size)
        pl_rom_writer_set(&writer, PL_SYMBOL_TITLE_COPY_END, 0, store->room - LEAST_COPIED);
    return store->n_star_rows == 0 || write_stars(store, list, &writer);
}

void pl_title_store_copy(const PlTitleStore *store, const PlLayout *layout, const guint8 *other,
                         guint8 *rom)
{
    memcpy(rom + store->offset, other + store->offset, store->room);
    for (gsize i = 0; i < G_N_ELEMENTS(operands); i++) {
        gssize offset = pl_layout_locate_entry(layout, operands[i], 0);

        if (offset >= 0)
            rom[offset] = other[offset];
    }
}
