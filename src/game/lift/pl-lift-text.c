/* Long text: each list moves to a room of its own, as large as the game can show at once.
 *
 * Those with a player's name stay, since a game may write that into them, and they get the room
 * that the others leave. The first game's status bar and cards have it written into a copy.
 */
#include "game/layout/pl-text-symbols.h"
#include "game/lift/pl-steps.h"
#include "game/screens/pl-text-packer.h"
#include "nes/pl-opcodes.h"
#include "rom/pl-bytes.h"

#define S PL_TAKE

/* The demo types a list of any length, so there each adds this to a room that they share. */
#define LARGEST_ROOM 128

/* Ends a room, as anything does but the filler. */
#define FENCE 0

static const PlSignature card_copy = {
    "A0 08 AD .... D0 01 C8 ^BE .... ^A0 00 BD .... C9 FF F0 07 99 .... E8 C8 D0 .. ^A9 00",
    { S(LAST_PATCH), S(GAME_COPY_CARD), S(GAME_END_CARD) },
};
#define BASE_OPERAND 3 /* from GAME_COPY_CARD */

typedef struct {
    PlLift *lift;
    PlTextMap map; /* of the program as it was */
    PlTexts moved;
} Moving;

static void put_byte(gsize offset, guint8 byte, gpointer data)
{
    PlLayout *layout = data;
    const PlMemoryMap *map = &layout->program_map;

    for (const PlSegment *segment = map->segments; segment < map->segments + map->count;
         segment++) {
        guint address = segment->address + offset - segment->offset;

        if (offset - segment->offset < segment->size &&
            pl_layout_locate(layout, address) == (gssize)offset)
            layout->memory[address] = byte;
    }
}

static void put_list(const Moving *self, guint host, guint address)
{
    PlLayout *layout = self->lift->layout;
    const PlTextList *list = &self->map.lists[host];
    PlTextMap map = self->map;

    map.layout = layout;
    memcpy(layout->memory + address, list->bytes, list->size);
    pl_text_map_link(&map, host, list, address, &(PlByteSink){ put_byte, layout });
}

static guint measure_room(const Moving *self, PlTextId host)
{
    const PlTextSpec *spec = &self->map.script->texts[host];
    guint most = spec->flags & PL_TEXT_TIMED ? PL_TEXT_LONGEST_QUICK_LIST : LARGEST_ROOM;

    return MAX(self->map.lists[host].size,
               spec->most_bytes > 0 ? MIN(most, spec->most_bytes) : most);
}

static gboolean move(Moving *self, PlTextId host)
{
    guint size = measure_room(self, host), address = pl_lift_take_room(self->lift, size + 1);
    PlTextMap map = self->map;

    map.layout = self->lift->layout;
    if (address == 0 || !pl_text_map_reaches(&map, host, address, size))
        return FALSE;
    memset(self->lift->layout->memory + address, PL_TEXT_FILLER, size);
    self->lift->layout->memory[address + size] = size == LARGEST_ROOM ? PL_TEXT_FILLER : FENCE;
    put_list(self, host, address);
    self->moved |= PL_TEXT_BIT(host);
    return TRUE;
}

/* The cards */

static gboolean is_card(const Moving *self, PlTextId id)
{
    return self->map.script->texts[id].source == PL_TEXT_BY_OFFSET;
}

/* They are counted from one base, so all move or none. */
static gboolean can_move_cards(const Moving *self)
{
    for (PlTextId id = 0; id < PL_N_TEXTS; id++) {
        if (is_card(self, id) && !pl_text_map_has(&self->map, id))
            return FALSE;
    }
    return pl_layout_has(self->map.layout, PL_SYMBOL_TEXT_OFFSET_PAIRS) &&
           pl_lift_find(self->lift, &card_copy, 1) != 0;
}

static gboolean move_cards(Moving *self)
{
    PlLift *lift = self->lift;
    PlLayout *layout = lift->layout;

    pl_layout_define(layout, PL_SYMBOL_TEXT_BASE, lift->room.start, 0);
    pl_write_word(layout->memory + pl_layout_address(layout, PL_SYMBOL_GAME_COPY_CARD) +
                      BASE_OPERAND,
                  lift->room.start);
    for (PlTextId id = 0; id < PL_N_TEXTS; id++) {
        if (id == PL_TEXT_WARP_ZONE)
            pl_layout_define(layout, PL_SYMBOL_TEXT_WARP_BASE, lift->room.start, 0);
        if (is_card(self, id) && !move(self, id))
            return FALSE;
    }
    if (!pl_lift_add_module(lift, "cards"))
        return FALSE;
    pl_lift_patch(lift, pl_layout_address(layout, PL_SYMBOL_LAST_PATCH), PL_JUMP_SIZE,
                  PL_OPCODE_JMP, PL_SYMBOL_COPY_CARD);
    return TRUE;
}

/* The others */

/* Returns: whether the game has @room in sight all the time */
static gboolean is_in_sight(const Moving *self, const PlTextRoom *room)
{
    return pl_layout_locate(self->map.layout, room->address) == (gssize)room->offset;
}

static gboolean can_move(const Moving *self, PlTextId id)
{
    return self->map.lists[id].bytes != NULL && !is_card(self, id) && id != PL_TEXT_DISK_ERROR &&
           !pl_text_map_allows(&self->map, id, PL_TEXT_FIELD_PLAYER) &&
           pl_text_map_get_view(&self->map, id) == self->map.layout &&
           is_in_sight(self, pl_text_map_find_room(&self->map, id));
}

static gboolean are_one_list(const PlTextMap *map, guint a, guint b)
{
    return map->lists[a].bytes == map->lists[b].bytes && map->lists[a].size == map->lists[b].size;
}

/* Puts the lists that stay at the start of @room. Returns: whether they fit */
static gboolean close_up(const Moving *self, const PlTextRoom *room)
{
    guint address = room->address;

    if ((room->lists & self->moved) == 0 || (room->lists & ~self->moved) == 0)
        return TRUE;
    memset(self->lift->layout->memory + address, PL_TEXT_FILLER, room->size);
    for (guint host = 0, last = PL_N_TEXT_LISTS; host < PL_N_TEXT_LISTS; host++) {
        if (!(room->lists & ~self->moved & PL_TEXT_BIT(host)))
            continue;
        if (last < PL_N_TEXT_LISTS && !are_one_list(&self->map, host, last))
            address += self->map.lists[last].size;
        if (address + self->map.lists[host].size > room->address + room->size)
            return FALSE;
        put_list(self, host, address);
        last = host;
    }
    return TRUE;
}

gboolean pl_lift_text(PlLift *lift)
{
    g_autofree PlLayout *old = g_memdup2(lift->layout, sizeof *old);
    Moving self = { lift };

    pl_text_map_read(&self.map, old);
    if (can_move_cards(&self) && !move_cards(&self))
        return FALSE;
    for (PlTextId id = 0; id < PL_N_TEXTS; id++) {
        if (can_move(&self, id) && !move(&self, id))
            return FALSE;
    }
    if (self.moved == 0)
        return FALSE;
    if (old->catalogue == PL_CATALOGUE_PLUMB_BOB)
        lift->layout->memory[lift->room.start - 1] = FENCE;
    for (guint i = 0; i < self.map.n_rooms; i++) {
        if (!close_up(&self, &self.map.rooms[i]))
            return FALSE;
    }
    return TRUE;
}
