#include "game/screens/pl-text-map.h"

#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-text-symbols.h"

#define LONGEST_LIST 512
#define OFFSET_REACH 256
#define END_OF_COPIED 0xFF
#define USUAL_PIPES 3
#define CODE_WIDTH 2

/* A field that no list shows is written here, which on a disk is the BIOS. */
#define NOWHERE 0xFFF0

/** An operand that says where the game writes one tile of a field, or all of it. */
typedef struct {
    PlTextField field;
    PlSymbol symbol;
    guint tile;
    gboolean is_in_buffer;
} Operand;

#define MAX_OPERANDS 4

typedef struct {
    Operand all[MAX_OPERANDS];
    guint count;
} Operands;

static guint read_word(const PlLayout *view, PlSymbol symbol, guint index)
{
    return pl_layout_read(view, symbol, index) | pl_layout_read(view, symbol, index + 1) << 8;
}

static PlTextSource get_source(const PlTextMap *map, guint host)
{
    return host < PL_N_TEXTS ? map->script->texts[host].source : PL_TEXT_BY_OPERAND;
}

const PlLayout *pl_text_map_get_view(const PlTextMap *map, guint host)
{
    return get_source(map, host) == PL_TEXT_BY_ENDING_PACKETS ? map->layout->ending : map->layout;
}

guint8 pl_text_map_get_end(const PlTextMap *map, PlTextId host)
{
    return get_source(map, host) == PL_TEXT_BY_OFFSET ? END_OF_COPIED : 0;
}

gboolean pl_text_map_ends_anywhere(const PlTextMap *map, PlTextId host)
{
    return get_source(map, host) == PL_TEXT_BY_OFFSET ||
           get_source(map, host) == PL_TEXT_BY_OPERAND;
}

/* What refers to a list */

static Operands list_intro_operands(const PlTextMap *map)
{
    gboolean has_crown = map->widths[PL_TEXT_FIELD_LIVES] > 1;

    return (Operands){ { { PL_TEXT_FIELD_WORLD, PL_SYMBOL_TEXT_WORLD_OPERAND, 0, TRUE },
                         { PL_TEXT_FIELD_LEVEL, PL_SYMBOL_TEXT_LEVEL_OPERAND, 0, TRUE },
                         { PL_TEXT_FIELD_LIVES, PL_SYMBOL_TEXT_LIVES_OPERAND, has_crown, TRUE },
                         { PL_TEXT_FIELD_LIVES, PL_SYMBOL_TEXT_CROWN_OPERAND, 0, TRUE } },
                       MAX_OPERANDS - !has_crown };
}

static Operands list_operands(const PlTextMap *map, guint host)
{
    static const Operands disk_error = {
        { { PL_TEXT_FIELD_PROBLEM, PL_SYMBOL_TEXT_PROBLEM_OPERAND, 0 },
          { PL_TEXT_FIELD_CODE, PL_SYMBOL_TEXT_CODE_HIGH_OPERAND, 0 },
          { PL_TEXT_FIELD_CODE, PL_SYMBOL_TEXT_CODE_LOW_OPERAND, 1 } },
        3
    };

    if (host == PL_TEXT_INTRO)
        return list_intro_operands(map);
    if (host == PL_TEXT_DISK_ERROR)
        return disk_error;
    if (host == PL_TEXT_WARP_ZONE)
        return (Operands){ { { PL_TEXT_FIELD_PIPES, PL_SYMBOL_TEXT_PIPES_OPERAND, 0, TRUE } }, 1 };
    if (host < PL_N_TEXTS && map->script->texts[host].name_operand != 0)
        return (Operands){ { { PL_TEXT_FIELD_PLAYER, map->script->texts[host].name_operand } }, 1 };
    return (Operands){ 0 };
}

gboolean pl_text_map_allows(const PlTextMap *map, PlTextId host, PlTextField field)
{
    Operands operands = list_operands(map, host);

    for (guint i = 0; i < operands.count; i++) {
        if (operands.all[i].field == field)
            return TRUE;
    }
    return field == PL_TEXT_FIELD_PLAYER &&
           (map->script->texts[host].flags & (PL_TEXT_NAME_FIRST | PL_TEXT_NAME_AS_WORD)) != 0;
}

/* Returns: the symbol through which the game finds the list of @host */
static PlSymbol get_pointer(const PlTextMap *map, guint host)
{
    switch (get_source(map, host)) {
    case PL_TEXT_BY_OFFSET:
        return pl_layout_has(map->layout, PL_SYMBOL_TEXT_OFFSET_PAIRS) ? PL_SYMBOL_TEXT_OFFSET_PAIRS
                                                                       : PL_SYMBOL_TEXT_OFFSETS;
    case PL_TEXT_BY_OPERAND:
        return host == PL_TEXT_SECOND_NAME ? PL_SYMBOL_TEXT_SECOND_NAME_OPERAND
                                           : PL_SYMBOL_TEXT_WARP_OPERAND;
    case PL_TEXT_BY_MESSAGES:
        return PL_SYMBOL_TEXT_MESSAGES;
    default:
        return PL_SYMBOL_PACKETS_LOW;
    }
}

static guint get_number(const PlTextMap *map, guint host)
{
    return host < PL_N_TEXTS ? map->script->texts[host].number : 0;
}

/* Returns: the address from which the offset of @host counts, if it has one */
static guint get_base(const PlTextMap *map, guint host)
{
    gboolean has_own =
        host == PL_TEXT_WARP_ZONE && pl_layout_has(map->layout, PL_SYMBOL_TEXT_WARP_BASE);

    return pl_layout_address(map->layout, has_own ? PL_SYMBOL_TEXT_WARP_BASE : PL_SYMBOL_TEXT_BASE);
}

static guint find_address(const PlTextMap *map, guint host)
{
    const PlLayout *view = pl_text_map_get_view(map, host);
    PlSymbol pointer = get_pointer(map, host);
    guint number = get_number(map, host), base = get_base(map, host);

    if (pointer == PL_SYMBOL_PACKETS_LOW)
        return pl_layout_read_address(view, pointer, number);
    if (pointer == PL_SYMBOL_TEXT_OFFSETS)
        return base + pl_layout_read(view, pointer, number);
    if (pointer == PL_SYMBOL_TEXT_OFFSET_PAIRS)
        return base + pl_layout_read(view, pointer, 2 * number);
    return read_word(view, pointer, 2 * number);
}

gboolean pl_text_map_reaches(const PlTextMap *map, guint host, guint address, guint size)
{
    guint base = get_base(map, host);

    return get_source(map, host) != PL_TEXT_BY_OFFSET ||
           (address >= base && address + size <= base + OFFSET_REACH);
}

void pl_byte_sink_put(const PlByteSink *sink, const PlLayout *view, PlSymbol symbol, guint index,
                      guint8 value)
{
    gssize offset = view != NULL ? pl_layout_locate_entry(view, symbol, index) : -1;

    if (offset >= 0)
        sink->put(offset, value, sink->data);
}

static void put_word(const PlByteSink *sink, const PlLayout *view, PlSymbol symbol, guint index,
                     guint word)
{
    pl_byte_sink_put(sink, view, symbol, index, word & G_MAXUINT8);
    pl_byte_sink_put(sink, view, symbol, index + 1, word >> 8);
}

static void put_pointer(const PlTextMap *map, guint host, guint address, guint prefix,
                        const PlByteSink *sink)
{
    const PlLayout *view = pl_text_map_get_view(map, host);
    PlSymbol pointer = get_pointer(map, host);
    guint number = get_number(map, host);
    guint offset = address - get_base(map, host);

    if (pointer == PL_SYMBOL_PACKETS_LOW) {
        number *= pl_layout_stride(view, pointer);
        pl_byte_sink_put(sink, view, PL_SYMBOL_PACKETS_LOW, number, address & G_MAXUINT8);
        pl_byte_sink_put(sink, view, PL_SYMBOL_PACKETS_HIGH, number, address >> 8);
    } else if (pointer == PL_SYMBOL_TEXT_OFFSETS) {
        pl_byte_sink_put(sink, view, pointer, number, offset);
    } else if (pointer == PL_SYMBOL_TEXT_OFFSET_PAIRS) {
        pl_byte_sink_put(sink, view, pointer, 2 * number, offset);
        pl_byte_sink_put(sink, view, pointer, 2 * number + 1, offset + prefix);
    } else {
        put_word(sink, view, pointer, 2 * number, address);
    }
}

void pl_text_map_link(const PlTextMap *map, guint host, const PlTextList *list, guint address,
                      const PlByteSink *sink)
{
    const PlLayout *view = pl_text_map_get_view(map, host);
    guint buffer = pl_layout_address(view, PL_SYMBOL_TEXT_BUFFER);
    Operands operands = list_operands(map, host);

    put_pointer(map, host, address, list->prefix, sink);
    for (const Operand *operand = operands.all; operand < operands.all + operands.count;
         operand++) {
        int place = list->places[operand->field];
        guint target = (operand->is_in_buffer ? buffer : address) + place + operand->tile;

        if (place == PL_TEXT_FIELD_HIDDEN)
            target = operand->is_in_buffer ? buffer + list->size : NOWHERE;
        put_word(sink, view, operand->symbol, 0, target);
    }
    if (host == PL_TEXT_WARP_ZONE)
        pl_byte_sink_put(sink, view, PL_SYMBOL_TEXT_WARP_SIZE_OPERAND, 0, list->size - 1);
}

/* Finding a list */

/* Returns: (nullable): the bytes at @address, and in *@size how many follow in the file too */
static const guint8 *peek(const PlLayout *view, PlSymbol beside, guint address, gsize *size)
{
    gssize offset = pl_layout_locate_beside(view, beside, address);

    if (offset < 0)
        return NULL;
    if (pl_layout_is_switched(view, beside, address)) {
        *size = MIN(LONGEST_LIST, PL_BANK_SIZE - address % PL_BANK_SIZE);
        return (const guint8 *)g_bytes_get_data(view->image, NULL) + offset;
    }

    PlSegment segment = pl_layout_find_top_segment(view, address);
    *size = MIN(LONGEST_LIST, segment.address + segment.size - address);
    return view->memory + address;
}

const guint8 *pl_text_find_packets(const PlLayout *view, guint number, gsize *size)
{
    return peek(view, PL_SYMBOL_PACKETS_LOW,
                pl_layout_read_address(view, PL_SYMBOL_PACKETS_LOW, number), size);
}

/* Returns: whether it is packets for the nametables and its end, with its prefix between two */
static gboolean measure(const PlTextMap *map, PlTextId host, PlTextList *list, gsize most)
{
    guint8 end = pl_text_map_get_end(map, host);
    gboolean has_prefix = list->prefix == 0;
    PlPacket packet;
    gsize at = 0;

    while (pl_packet_read(list->bytes, most, &at, &packet)) {
        if (packet.address < PL_NAMETABLE_ADDRESS)
            return FALSE;
        has_prefix |= at == list->prefix;
    }
    list->size = at + 1;
    return has_prefix && at < most && list->bytes[at] == end &&
           !(pl_text_map_ends_anywhere(map, host) && memchr(list->bytes, end, at) != NULL);
}

/* Returns: whether @width bytes from @place on are tiles side by side */
static gboolean is_stretch(const PlTextList *list, guint place, guint width)
{
    PlPacket packet;

    for (gsize at = 0; pl_packet_read(list->bytes, list->size, &at, &packet);) {
        guint target = (packet.address + place - packet.data) % PL_NAMETABLE_SIZE;

        if (place >= packet.data && place + width <= at)
            return !packet.repeats && !packet.runs_down && target < PL_NAMETABLE_TILES &&
                   target % PL_NAMETABLE_COLUMNS + width <= PL_NAMETABLE_COLUMNS;
    }
    return FALSE;
}

static gboolean read_places(const PlTextMap *map, PlTextId host, PlTextList *list, guint address)
{
    const PlLayout *view = pl_text_map_get_view(map, host);
    guint buffer = pl_layout_address(view, PL_SYMBOL_TEXT_BUFFER);
    Operands operands = list_operands(map, host);

    for (const Operand *operand = operands.all; operand < operands.all + operands.count;
         operand++) {
        guint at = read_word(view, operand->symbol, 0) - (operand->is_in_buffer ? buffer : address);
        int place = at < list->size ? (int)(at - operand->tile) : PL_TEXT_FIELD_HIDDEN;
        gboolean is_second = operand > operands.all && operand[-1].field == operand->field;

        if (!pl_layout_has(view, operand->symbol) ||
            (is_second && list->places[operand->field] != place))
            return FALSE;
        list->places[operand->field] = place;
    }
    if (map->script->texts[host].flags & PL_TEXT_NAME_FIRST)
        list->places[PL_TEXT_FIELD_PLAYER] = PL_PACKET_HEADER_SIZE;
    return TRUE;
}

static gboolean has_sound_places(const PlTextMap *map, PlTextId host, const PlTextList *list)
{
    for (PlTextField field = 0; field < PL_N_TEXT_FIELDS; field++) {
        if (list->places[field] != PL_TEXT_FIELD_HIDDEN &&
            !is_stretch(list, list->places[field], map->widths[field]))
            return FALSE;
    }
    for (guint pipe = 0; host == PL_TEXT_WARP_ZONE && pipe < map->n_pipes; pipe++) {
        if (list->places[PL_TEXT_FIELD_PIPES] == PL_TEXT_FIELD_HIDDEN ||
            !is_stretch(list, list->places[PL_TEXT_FIELD_PIPES] + pipe * PL_PIPE_PACKET_SIZE, 1))
            return FALSE;
    }
    return TRUE;
}

/* A port that shows names by code of its own may have numbered its packets anew, too. */
static gboolean has_code(const PlTextMap *map, PlTextId host)
{
    const PlLayout *view = pl_text_map_get_view(map, host);
    const PlTextSpec *spec = &map->script->texts[host];
    gboolean has_names = map->widths[PL_TEXT_FIELD_PLAYER] > 0;

    if (view == NULL || !pl_layout_has(view, get_pointer(map, host)) ||
        (pl_text_map_allows(map, host, PL_TEXT_FIELD_PLAYER) && !has_names))
        return FALSE;
    if (view == map->layout->ending && spec->name_operand != 0 &&
        pl_layout_read(view, PL_SYMBOL_TEXT_ENDING_WIDTH_OPERAND, 0) + 1 !=
            map->widths[PL_TEXT_FIELD_PLAYER])
        return FALSE;
    if (get_pointer(map, host) != PL_SYMBOL_PACKETS_LOW)
        return pl_layout_has(view, PL_SYMBOL_TEXT_BASE);
    return has_names && pl_layout_has(view, PL_SYMBOL_TEXT_CASTLE_CODE) &&
           (!(spec->flags & PL_TEXT_WIPED_ALONE) ||
            pl_layout_has(view, PL_SYMBOL_TEXT_ENDING_WIPES));
}

static PlTextList find_list(const PlTextMap *map, PlTextId host)
{
    const PlLayout *view = pl_text_map_get_view(map, host);
    PlSymbol pointer = get_pointer(map, host);
    guint address = find_address(map, host), number = get_number(map, host);
    gsize most = 0;
    PlTextList list = { peek(view, pointer, address, &most) };

    for (PlTextField field = 0; field < PL_N_TEXT_FIELDS; field++)
        list.places[field] = PL_TEXT_FIELD_HIDDEN;
    if (pointer == PL_SYMBOL_TEXT_OFFSET_PAIRS && host > PL_TEXT_INTRO)
        list.prefix = pl_layout_read(view, pointer, 2 * number + 1) -
                      pl_layout_read(view, pointer, 2 * number);
    if (list.bytes == NULL || !measure(map, host, &list, most) ||
        (host == PL_TEXT_WARP_ZONE && list.prefix > 0) || !read_places(map, host, &list, address) ||
        !has_sound_places(map, host, &list))
        return (PlTextList){ 0 };
    return list;
}

/* Returns: the width of the names, or 0 if the game keeps or shows them in an unknown way */
static guint find_names(PlTextMap *map)
{
    const PlLayout *layout = map->layout;
    guint width = pl_layout_read(layout, PL_SYMBOL_TEXT_NAME_WIDTH_OPERAND, 0) + 1;
    gsize most = 0;

    if (!pl_layout_has(layout, PL_SYMBOL_TEXT_NAME_WIDTH_OPERAND) ||
        width > map->script->longest_name)
        return 0;
    if (!(map->script->texts[PL_TEXT_STATUS].flags & PL_TEXT_NAME_FIRST))
        return map->script->n_players == 1 || pl_layout_has(layout, PL_SYMBOL_TEXT_NAMES) ? width
                                                                                          : 0;

    const guint8 *name = peek(layout, PL_SYMBOL_TEXT_SECOND_NAME_OPERAND,
                              find_address(map, PL_TEXT_SECOND_NAME), &most);
    if (name == NULL || most < width ||
        pl_layout_address(layout, PL_SYMBOL_TEXT_SECOND_NAME_TARGET) !=
            pl_layout_address(layout, PL_SYMBOL_TEXT_BUFFER) + PL_PACKET_HEADER_SIZE)
        return 0;
    map->lists[PL_TEXT_SECOND_NAME] = (PlTextList){ name, width };
    return width;
}

static void drop(PlTextMap *map, PlTextId id)
{
    map->lists[pl_script_get_host(map->script, id)] = (PlTextList){ 0 };
}

/* A text can move only together with those that wipe it. Returns: whether one was given up */
static gboolean drop_unpaired(PlTextMap *map, PlTextId wiper)
{
    PlTexts wipes = map->script->texts[wiper].wipes;

    for (PlTextId wiped = 0; wipes >> wiped != 0; wiped++) {
        gboolean stays = get_source(map, wiped) == PL_TEXT_IN_ITS_ROW;

        if (!(wipes & PL_TEXT_BIT(wiped)) ||
            pl_text_map_has(map, wiper) == pl_text_map_has(map, wiped) ||
            (stays && pl_text_map_has(map, wiped)))
            continue;
        drop(map, wiper);
        drop(map, wiped);
        return TRUE;
    }
    return FALSE;
}

/* Rooms */

static PlTextRoom find_own_room(const PlTextMap *map, guint host)
{
    const PlLayout *view = pl_text_map_get_view(map, host);
    PlSymbol pointer = get_pointer(map, host);
    guint address = find_address(map, host);
    PlTextRoom room = { pl_layout_locate_beside(view, pointer, address), address,
                        map->lists[host].size, PL_TEXT_BIT(host) };

    for (guint end = address + room.size;
         end < PL_ADDRESS_SPACE && pl_layout_peek(view, pointer, end) == PL_TEXT_FILLER &&
         pl_layout_locate_beside(view, pointer, end) == (gssize)(room.offset + room.size);
         end++)
        room.size++;
    return room;
}

static int compare_rooms(const void *a, const void *b)
{
    const PlTextRoom *first = a, *second = b;

    return (first->offset > second->offset) - (first->offset < second->offset);
}

/* No room reaches across the base of the offsets, which cannot lead backwards. */
static void find_rooms(PlTextMap *map)
{
    guint base = pl_layout_address(map->layout, PL_SYMBOL_TEXT_BASE);
    PlTextRoom own[PL_N_TEXT_LISTS];
    guint count = 0;

    for (guint host = 0; host < PL_N_TEXT_LISTS; host++) {
        if (map->lists[host].bytes != NULL)
            own[count++] = find_own_room(map, host);
    }
    qsort(own, count, sizeof *own, compare_rooms);
    for (const PlTextRoom *next = own; next < own + count; next++) {
        PlTextRoom *last = &map->rooms[MAX(map->n_rooms, 1) - 1];
        gsize distance = next->offset - last->offset;

        if (next > own && distance <= last->size && next->address == last->address + distance &&
            (last->address < base) == (next->address < base)) {
            last->size = MAX(last->size, distance + next->size);
            last->lists |= next->lists;
        } else {
            map->rooms[map->n_rooms++] = *next;
        }
    }
}

const PlTextRoom *pl_text_map_find_room(const PlTextMap *map, guint host)
{
    const PlTextRoom *room = map->rooms;

    while (room + 1 < map->rooms + map->n_rooms && !(room->lists & PL_TEXT_BIT(host)))
        room++;
    return room;
}

void pl_text_map_read(PlTextMap *map, const PlLayout *layout)
{
    *map = (PlTextMap){
        .layout = layout,
        .script = pl_script_for_layout(layout),
        .widths = { [PL_TEXT_FIELD_WORLD] = 1,
                    [PL_TEXT_FIELD_LEVEL] = 1,
                    [PL_TEXT_FIELD_LIVES] = 1 + pl_layout_has(layout, PL_SYMBOL_TEXT_CROWN_OPERAND),
                    [PL_TEXT_FIELD_PROBLEM] = PL_PROBLEM_WIDTH,
                    [PL_TEXT_FIELD_CODE] = CODE_WIDTH,
                    [PL_TEXT_FIELD_PIPES] = 1 },
        .n_pipes = MIN(pl_layout_number(layout, PL_SYMBOL_WARP_PIPES, USUAL_PIPES), USUAL_PIPES),
    };
    map->widths[PL_TEXT_FIELD_PLAYER] = find_names(map);
    for (PlTextId id = 0; id < PL_N_TEXTS; id++) {
        if (get_source(map, id) != PL_TEXT_ABSENT && !pl_script_is_guest(map->script, id) &&
            has_code(map, id))
            map->lists[id] = find_list(map, id);
    }
    for (PlTextId id = 0; id < PL_N_TEXTS;)
        id = drop_unpaired(map, id) ? 0 : id + 1;
    find_rooms(map);
}
