#include "game/screens/pl-text-packer.h"

#include "game/layout/pl-text-symbols.h"
#include "game/screens/pl-font.h"

#define COLUMNS PL_NAMETABLE_COLUMNS
#define TILE_PIXELS 8
#define ATTRIBUTE_TILES 4 /* a side */
#define NUMBER_SIZE 2

/* Sprite 0 of the first game: its y, which is a line above it, and its x. */
#define SPRITE_X 3
#define USUAL_SPLIT_Y 24
#define USUAL_SPLIT_X 88

/* What is left of the vertical blank once the sprites are sent, and what a list takes of it. */
#define BLANK_CYCLES 1500
#define PACKET_CYCLES 124
#define WRITE_CYCLES 18

/* More than any row takes: the price of a packet whose address would end the list. */
#define PROHIBITIVE 1000

guint pl_text_find_nametable(const PlTextMap *map, PlTextId host)
{
    const PlTextList *list = &map->lists[host];
    gboolean is_second = (map->script->texts[host].flags & PL_TEXT_SECOND_TABLE) != 0;
    PlPacket packet;
    gsize at = 0;

    if (pl_packet_read(list->bytes, list->size, &at, &packet) &&
        packet.address < PL_NAMETABLE_ADDRESS + 2 * PL_NAMETABLE_SIZE)
        return packet.address - packet.address % PL_NAMETABLE_SIZE;
    return PL_NAMETABLE_ADDRESS + is_second * PL_NAMETABLE_SIZE;
}

static gboolean holds_text(const PlPacket *packet, guint nametable)
{
    return packet->address >= nametable &&
           pl_packet_get_target(packet, packet->count - 1) < nametable + PL_NAMETABLE_TILES;
}

gboolean pl_text_list_is_quick(const PlTextList *list)
{
    guint cycles = 0;
    PlPacket packet;

    for (gsize at = 0; pl_packet_read(list->bytes, list->size, &at, &packet);)
        cycles += PACKET_CYCLES + packet.count * WRITE_CYCLES;
    return cycles <= BLANK_CYCLES;
}

void pl_text_foreach_number(const PlLayout *layout, PlStatusNumberFunc func, gpointer data)
{
    static const char *const samples[] = { "", "3", "00", "400", "0000", "00000", "000000" };
    guint size = pl_layout_size(layout, PL_SYMBOL_TEXT_NUMBERS);

    for (guint at = 0; at + NUMBER_SIZE <= size; at += NUMBER_SIZE) {
        guint digits = pl_layout_read(layout, PL_SYMBOL_TEXT_NUMBERS, at + 1);

        func(pl_layout_read(layout, PL_SYMBOL_TEXT_NUMBERS, at),
             samples[MIN(digits, G_N_ELEMENTS(samples) - 1)], at + NUMBER_SIZE == size, data);
    }
    if (pl_layout_has(layout, PL_SYMBOL_TEXT_STAGE_OPERAND))
        func(pl_layout_read(layout, PL_SYMBOL_TEXT_STAGE_OPERAND, 0), "1-1", FALSE, data);
}

/* Unpacking */

static PlRole find_role(const PlTextMap *map, const PlTextList *list, guint at)
{
    for (PlTextField field = 0; field < PL_N_TEXT_FIELDS; field++) {
        guint distance = at - list->places[field];

        if (list->places[field] == PL_TEXT_FIELD_HIDDEN)
            continue;
        if (field != PL_TEXT_FIELD_PIPES && distance < map->widths[field])
            return PL_ROLE_FIELD + field;
        if (field == PL_TEXT_FIELD_PIPES && distance % PL_PIPE_PACKET_SIZE == 0 &&
            distance / PL_PIPE_PACKET_SIZE < map->n_pipes)
            return PL_ROLE_BARRED;
    }
    return PL_ROLE_TILE;
}

static void unpack_packet(const PlTextMap *map, const PlTextList *list, const PlPacket *packet,
                          PlListPrint *print)
{
    for (guint i = 0; i < packet->count; i++) {
        guint cell = pl_packet_get_target(packet, i) % PL_NAMETABLE_SIZE;
        guint column = cell % COLUMNS, row = cell / COLUMNS;
        gsize source = pl_packet_get_source(packet, i);
        PlRole role = find_role(map, list, source);
        PlPrint *target = source < list->prefix ? &print->prefix : &print->main;

        print->prefix.roles[row][column] = PL_ROLE_NONE;
        pl_print_set(role == PL_ROLE_BARRED ? &print->fixed : target, column, row,
                     list->bytes[source], role);
    }
}

/* Takes a cell from the text. With @keeps, its tile stays. */
static void fix_cell(PlListPrint *print, guint column, guint row, gboolean keeps)
{
    if (column >= COLUMNS || row >= PL_NAMETABLE_ROWS)
        return;

    gboolean has_tile = print->main.roles[row][column] == PL_ROLE_TILE;
    pl_print_set(&print->fixed, column, row, print->main.tiles[row][column],
                 keeps && has_tile ? PL_ROLE_TILE : PL_ROLE_SPACE);
    if (has_tile)
        print->main.roles[row][column] = PL_ROLE_NONE;
}

static void fix_number(guint cell, const char *sample, gboolean is_clock, gpointer print)
{
    for (guint i = 0; sample[i] != '\0'; i++)
        fix_cell(print, (cell + i) % COLUMNS, (cell + i) / COLUMNS, FALSE);
}

/* The game waits until that sprite meets a tile, so the cells behind it stay as they are. */
static void fix_split(const PlLayout *layout, PlListPrint *print)
{
    gboolean is_found = pl_layout_has(layout, PL_SYMBOL_TEXT_SPLIT_SPRITE);
    guint y =
        (is_found ? pl_layout_read(layout, PL_SYMBOL_TEXT_SPLIT_SPRITE, 0) : USUAL_SPLIT_Y) + 1;
    guint x =
        is_found ? pl_layout_read(layout, PL_SYMBOL_TEXT_SPLIT_SPRITE, SPRITE_X) : USUAL_SPLIT_X;

    for (guint row = y / TILE_PIXELS; row * TILE_PIXELS < y + TILE_PIXELS; row++) {
        for (guint column = x / TILE_PIXELS; column * TILE_PIXELS < x + TILE_PIXELS; column++)
            fix_cell(print, column, row, TRUE);
    }
}

void pl_text_unpack(const PlTextMap *map, PlTextId host, PlListPrint *print)
{
    const PlTextList *list = &map->lists[host];
    guint nametable = pl_text_find_nametable(map, host);
    PlPacket packet;

    memset(print, 0, sizeof *print);
    for (gsize at = 0; pl_packet_read(list->bytes, list->size, &at, &packet);) {
        if (holds_text(&packet, nametable))
            unpack_packet(map, list, &packet, print);
    }
    if (host == PL_TEXT_STATUS) {
        fix_split(map->layout, print);
        pl_text_foreach_number(map->layout, fix_number, print);
    }
}

/* Packing */

typedef struct {
    const PlTextMap *map;
    PlTextId host;
    guint nametable;
    guint8 blank;
    gboolean has_name_first;
    GByteArray *bytes;
    PlTextList list;
} Packer;

/** One row, and from each column on, the best way to finish it. */
typedef struct {
    guint address;
    guint8 tiles[COLUMNS], roles[COLUMNS];
    struct {
        guint size;
        guint count; /* of the packet that starts here; 0 if none does */
        gboolean repeats;
    } plans[COLUMNS + 1];
} Row;

static gboolean is_within_field(const Row *row, guint column)
{
    return column > 0 && column < COLUMNS && row->roles[column] >= PL_ROLE_FIELD &&
           row->roles[column] == row->roles[column - 1];
}

static gboolean starts_name(const Row *row, guint column)
{
    return row->roles[column] == PL_ROLE_FIELD + PL_TEXT_FIELD_PLAYER &&
           !is_within_field(row, column);
}

static void plan_packets(const Packer *packer, Row *row, guint start)
{
    gboolean ends_list =
        pl_text_map_ends_anywhere(packer->map, packer->host) &&
        (guint8)(row->address + start) == pl_text_map_get_end(packer->map, packer->host);
    gboolean may_skip = row->roles[start] != PL_ROLE_TILE && row->roles[start] < PL_ROLE_FIELD;
    gboolean repeats = TRUE;

    row->plans[start].size = may_skip ? row->plans[start + 1].size : G_MAXUINT16;
    for (guint end = start + 1; end <= COLUMNS; end++) {
        guint last = end - 1, count = end - start;

        if (row->roles[last] == PL_ROLE_BARRED ||
            (packer->has_name_first && last > start && starts_name(row, last)))
            break;
        repeats &= row->tiles[last] == row->tiles[start] && row->roles[last] < PL_ROLE_FIELD;

        guint size = PL_PACKET_HEADER_SIZE + (repeats ? 1 : count) + row->plans[end].size +
                     (ends_list ? PROHIBITIVE : 0);
        gboolean is_needed = row->roles[last] >= PL_ROLE_TILE && !may_skip;
        if (!is_within_field(row, end) && size < row->plans[start].size + is_needed) {
            row->plans[start].size = size;
            row->plans[start].count = count;
            row->plans[start].repeats = repeats && count > 1;
        }
    }
}

static void plan_row(const Packer *packer, const PlPrint *print, const PlPrint *fixed, guint number,
                     Row *row)
{
    *row = (Row){ packer->nametable + number * COLUMNS };
    for (guint column = 0; column < COLUMNS; column++) {
        gboolean is_fixed = fixed != NULL && fixed->roles[number][column] >= PL_ROLE_TILE;
        const PlPrint *source = is_fixed ? fixed : print;

        row->roles[column] = source->roles[number][column];
        row->tiles[column] =
            row->roles[column] >= PL_ROLE_TILE ? source->tiles[number][column] : packer->blank;
    }
    for (guint column = COLUMNS; column-- > 0;)
        plan_packets(packer, row, column);
}

static void append_planned(Packer *packer, const Row *row, guint start)
{
    PlPacket packet = { row->address + start, row->plans[start].count,
                        .repeats = row->plans[start].repeats };

    for (guint column = start; column < start + packet.count; column++) {
        if (row->roles[column] >= PL_ROLE_FIELD && !is_within_field(row, column))
            packer->list.places[row->roles[column] - PL_ROLE_FIELD] =
                (int)(packer->bytes->len + PL_PACKET_HEADER_SIZE + column - start);
    }
    pl_packet_append(packer->bytes, &packet, row->tiles + start);
}

/* With @is_first, only the packet that must start the list; otherwise all others. */
static void append_rows(Packer *packer, const PlPrint *print, const PlPrint *fixed,
                        gboolean is_first)
{
    guint32 rows = print->rows | (fixed != NULL ? fixed->rows : 0);
    Row row;

    for (guint number = 0; number < PL_NAMETABLE_ROWS; number++) {
        if (!(rows & 1U << number))
            continue;
        plan_row(packer, print, fixed, number, &row);
        for (guint column = 0; column < COLUMNS; column += MAX(row.plans[column].count, 1)) {
            if (row.plans[column].count > 0 &&
                is_first == (packer->has_name_first && starts_name(&row, column)))
                append_planned(packer, &row, column);
        }
    }
}

static void append_print(Packer *packer, const PlPrint *print, const PlPrint *fixed)
{
    if (packer->has_name_first)
        append_rows(packer, print, fixed, TRUE);
    append_rows(packer, print, fixed, FALSE);
}

static void append_pipes(Packer *packer)
{
    const PlTextList *old = &packer->map->lists[packer->host];
    PlPacket packet;

    packer->list.places[PL_TEXT_FIELD_PIPES] = PL_PACKET_HEADER_SIZE;
    for (gsize at = 0; pl_packet_read(old->bytes, old->size, &at, &packet);) {
        for (gsize source = packet.data; source < at; source++) {
            if (find_role(packer->map, old, source) == PL_ROLE_BARRED)
                pl_packet_append(packer->bytes,
                                 &(PlPacket){ packet.address + source - packet.data, 1 },
                                 &packer->blank);
        }
    }
}

static gboolean shows(const Packer *packer, const PlPrint *print, guint column, guint row)
{
    return print->roles[row][column] > PL_ROLE_TILE || (print->roles[row][column] == PL_ROLE_TILE &&
                                                        print->tiles[row][column] != packer->blank);
}

/* The sky has another palette, so each block of attributes with text gets that of text. */
static void tint_sky(Packer *packer, const PlListPrint *print)
{
    for (guint top = 0; top + ATTRIBUTE_TILES <= PL_NAMETABLE_ROWS; top += ATTRIBUTE_TILES) {
        guint first = COLUMNS, last = 0;

        for (guint cell = 0; cell < ATTRIBUTE_TILES * COLUMNS; cell++) {
            guint column = cell % COLUMNS, row = top + cell / COLUMNS;

            if (shows(packer, &print->main, column, row) ||
                shows(packer, &print->fixed, column, row)) {
                first = MIN(first, column);
                last = MAX(last, column);
            }
        }
        if (first <= last)
            pl_packet_append(
                packer->bytes,
                &(PlPacket){ packer->nametable + pl_nametable_find_attributes(first, top),
                             last / ATTRIBUTE_TILES - first / ATTRIBUTE_TILES + 1,
                             .repeats = TRUE },
                &(guint8){ PL_TEXT_ATTRIBUTES });
    }
}

/* The crown is golden, unless that would gild other text, which shares its 2 by 2 tiles. */
static void tint_crown(Packer *packer, const PlPrint *print)
{
    const guint8 *crown =
        memchr(print->roles, PL_ROLE_FIELD + PL_TEXT_FIELD_LIVES, sizeof print->roles);
    guint cell = crown != NULL ? crown - (const guint8 *)print->roles : 0;
    guint column = cell % COLUMNS, row = cell / COLUMNS;
    guint index = pl_nametable_find_attributes(column, row);
    PlNametable colours;

    if (crown == NULL || shows(packer, print, column ^ 1, row) ||
        shows(packer, print, column, row ^ 1) || shows(packer, print, column ^ 1, row ^ 1))
        return;
    colours.bytes[index] = PL_TEXT_ATTRIBUTES;
    pl_nametable_set_palette(&colours, column, row, PL_GOLD_PALETTE);
    pl_packet_append(packer->bytes, &(PlPacket){ packer->nametable + index, 1 },
                     colours.bytes + index);
}

static void append_others(Packer *packer, gboolean is_tinted)
{
    const PlTextList *old = &packer->map->lists[packer->host];
    PlPacket packet;

    for (gsize at = 0, start = 0; pl_packet_read(old->bytes, old->size, &at, &packet); start = at) {
        gboolean is_tint = packet.address - packer->nametable < PL_NAMETABLE_SIZE;

        if (!holds_text(&packet, packer->nametable) && !(is_tinted && is_tint))
            g_byte_array_append(packer->bytes, old->bytes + start, at - start);
    }
}

PlTextList pl_text_pack(const PlTextMap *map, PlTextId host, const PlListPrint *print)
{
    PlTextFlags flags = map->script->texts[host].flags;
    Packer packer = { map,
                      host,
                      pl_text_find_nametable(map, host),
                      pl_font_get_blank(map->layout),
                      (flags & PL_TEXT_NAME_FIRST) != 0,
                      g_byte_array_new() };

    for (PlTextField field = 0; field < PL_N_TEXT_FIELDS; field++)
        packer.list.places[field] = PL_TEXT_FIELD_HIDDEN;
    if (host == PL_TEXT_WARP_ZONE)
        append_pipes(&packer);
    append_print(&packer, &print->prefix, NULL);
    packer.list.prefix = print->prefix.rows != 0 ? packer.bytes->len : 0;
    append_print(&packer, &print->main, &print->fixed);

    if ((flags & PL_TEXT_TINTED) && host == PL_TEXT_WARP_ZONE)
        tint_sky(&packer, print);
    else if (flags & PL_TEXT_TINTED)
        tint_crown(&packer, &print->main);
    append_others(&packer, (flags & PL_TEXT_TINTED) != 0);

    g_byte_array_append(packer.bytes, &(guint8){ pl_text_map_get_end(map, host) }, 1);
    if (flags & PL_TEXT_NAME_AS_WORD)
        packer.list.places[PL_TEXT_FIELD_PLAYER] = PL_TEXT_FIELD_HIDDEN;
    packer.list.size = packer.bytes->len;
    packer.list.bytes = g_byte_array_free(packer.bytes, FALSE);
    return packer.list;
}
