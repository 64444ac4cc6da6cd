/* The ending's messages are in the bank of its file, where the streams have left room. */
#include "game/disk/pl-disk-changes.h"
#include "game/layout/pl-music-symbols.h"
#include "game/screens/pl-text-map.h"

/* Returns: the longest stretch of @within that is blank in @list */
static PlExtent find_blank(const PlConversion *self, PlFileList list, PlExtent within)
{
    PlExtent longest = { 0 };

    for (guint start = within.start, at = start; at < within.end; at++) {
        if (*pl_conversion_at(self, list, at) != PL_SPARE_BYTE)
            start = at + 1;
        else if (at + 1 - start > longest.end - longest.start)
            longest = (PlExtent){ start, at + 1 };
    }
    return longest;
}

static gboolean is_message(const PlTextMap *map, PlTextId id)
{
    const PlTextSpec *spec = &map->script->texts[id];

    return map->lists[id].bytes != NULL && spec->source == PL_TEXT_BY_ENDING_PACKETS &&
           (spec->flags & PL_TEXT_TIMED);
}

static void move_message(PlConversion *self, const PlTextMap *map, PlTextId id, guint to)
{
    const PlTextSpec *spec = &map->script->texts[id];
    const PlTextList *list = &map->lists[id];
    PlLayout *layout = self->lift.layout, *ending = self->views[PL_LIST_ENDING];
    guint16 entry = pl_layout_address(layout, PL_SYMBOL_PACKETS_LOW) + sizeof entry * spec->number;
    int name = list->places[PL_TEXT_FIELD_PLAYER];

    memcpy(ending->memory + to, list->bytes, list->size);
    pl_write_word(layout->memory + entry, to);
    if (spec->name_operand != 0 && name != PL_TEXT_FIELD_HIDDEN)
        pl_write_word(ending->memory + pl_layout_address(ending, spec->name_operand), to + name);
}

void pl_disk_widen_ending(PlConversion *self)
{
    PlExtent file = self->extents[PL_LIST_ENDING];
    g_autofree PlTextMap *map = g_new(PlTextMap, 1);
    guint size = 0;

    /* The tunes have blanks of their own. */
    file.end = MIN(file.end, pl_layout_address(self->views[PL_LIST_ENDING], PL_SYMBOL_FINALE_POOL));
    pl_text_map_read(map, pl_game_get_layout(self->game));
    for (PlTextId id = 0; id < PL_N_TEXTS; id++)
        size += is_message(map, id) ? map->lists[id].size : 0;

    PlExtent room = find_blank(self, PL_LIST_ENDING, file);
    /* The first byte stays, so that no other room runs on into this one. */
    if (size == 0 || ++room.start + size >= room.end)
        return;
    memset(pl_conversion_at(self, PL_LIST_ENDING, room.start), PL_TEXT_FILLER,
           room.end - room.start);
    for (PlTextId id = 0; id < PL_N_TEXTS; id++) {
        if (!is_message(map, id))
            continue;
        move_message(self, map, id, room.start);
        room.start += map->lists[id].size;
    }
}
