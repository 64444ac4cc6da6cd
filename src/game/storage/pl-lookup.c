#include "game/storage/pl-lookup.h"

#include "game/storage/pl-storage.h"

guint8 pl_lookup_level_entry(const PlLayout *layout, guint world, guint area_number)
{
    return pl_layout_read(layout, PL_SYMBOL_WORLD_OFFSETS, world) + area_number;
}

PlLocation pl_lookup_stream(const PlGame *game, const PlLayout *view, guint8 pointer,
                            PlStreamKind kind)
{
    const PlAddressTables *tables = &pl_address_tables[kind];
    PlLocation location = { .offset = -1 };

    location.entry = pl_layout_read(view, tables->bases, pl_pointer_get_type(pointer)) +
                     pl_pointer_get_index(pointer);
    location.address = pl_layout_read_address(view, tables->low, location.entry);
    location.bank = pl_game_get_origin(game)->storage->find_bank(view, pointer, location.address);

    PlSegment segment = pl_layout_find_segment(view, location.bank, location.address);
    gsize room = segment.size > 0 ? segment.address + segment.size - location.address : 0;
    if (room <= (kind == PL_STREAM_OBJECTS ? PL_HEADER_SIZE : 0))
        return location;

    location.offset = (gssize)pl_segment_locate(&segment, location.address);
    const guint8 *bytes = pl_game_get_rom_data(game) + location.offset;
    location.size = kind == PL_STREAM_OBJECTS ? pl_object_stream_measure(bytes, room)
                                              : pl_enemy_stream_measure(bytes, room);
    return location;
}

gboolean pl_lookup_is_ended(const PlGame *game, const PlLocation *location, PlStreamKind kind)
{
    return location->offset >= 0 &&
           pl_game_get_rom_data(game)[location->offset + location->size - 1] ==
               (kind == PL_STREAM_OBJECTS ? PL_OBJECT_STREAM_END : PL_ENEMY_STREAM_END);
}

PlArea *pl_lookup_area(const PlGame *game, guint8 pointer, const PlLocation locations[PL_N_STREAMS])
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(game);
    GBytes *image = pl_rom_get_bytes(pl_game_get_rom(game));
    PlArea *area = pl_area_new(pl_pointer_get_type(pointer));

    area->series = pl_pointer_get_series(pointer);
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        if (locations[kind].offset < 0)
            continue;
        g_autoptr(GBytes) bytes =
            g_bytes_new_from_bytes(image, locations[kind].offset, locations[kind].size);
        if (kind == PL_STREAM_OBJECTS)
            pl_object_stream_decode(area, catalogue, bytes);
        else
            pl_enemy_stream_decode(area, catalogue, bytes);
    }
    return area;
}

/* A type ends where the next begins. Of two with one base, the earlier is the empty one. */
guint pl_lookup_count_areas(const PlLayout *layout, PlAreaType type)
{
    guint base = pl_layout_read(layout, PL_SYMBOL_OBJECT_BASES, type);
    guint end = MIN(pl_layout_size(layout, PL_SYMBOL_OBJECT_LOW), base + PL_AREAS_PER_TYPE);

    for (PlAreaType other = 0; other < PL_N_AREA_TYPES; other++) {
        guint other_base = pl_layout_read(layout, PL_SYMBOL_OBJECT_BASES, other);

        if (other_base > base || (other_base == base && other > type))
            end = MIN(end, other_base);
    }
    while (end > base && pl_layout_read_address(layout, PL_SYMBOL_OBJECT_LOW, end - 1) == 0)
        end--;
    return end > base ? end - base : 0;
}

void pl_lookup_load_area(PlGame *game, guint index)
{
    const PlStoredArea *stored = &pl_game_get_origin(game)->areas[index];
    PlArea *area = pl_lookup_area(game, stored->pointer, stored->locations);

    area->id = index + 1;
    pl_game_put_area(game, index, area);
    pl_game_resolve_links(game, area);
}
