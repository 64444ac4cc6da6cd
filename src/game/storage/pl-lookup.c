#include "game/storage/pl-lookup.h"

#include "game/layout/pl-engine-symbols.h"
#include "game/storage/pl-storage.h"

guint8 pl_lookup_level_entry(const PlLayout *layout, guint world, guint area_number)
{
    return pl_layout_read(layout, PL_SYMBOL_WORLD_OFFSETS, world) + area_number;
}

GBytes *pl_lookup_bytes(const PlGame *game, const PlLocation *location)
{
    guint8 *bytes = g_malloc(location->size);
    const guint8 *image = pl_game_get_rom_data(game);

    for (guint i = 0; i < location->size; i++)
        bytes[i] = image[pl_location_locate(location, i)];
    return g_bytes_new_take(bytes, location->size);
}

/* Gives @location all the bytes that the game could read from its address on. */
static void locate_window(const PlLayout *view, PlLocation *location, guint most)
{
    PlSegment segment = pl_layout_find_segment(view, location->bank, location->address);
    guint end = segment.address + segment.size;
    PlSegment next = pl_layout_find_top_segment(view, end);

    /* A stray address may lead into the engine, which was RAM before Expand. */
    if (segment.size == 0 || (view->is_lifted && location->address < PL_PROGRAM_ADDRESS))
        return;
    location->offset = (gssize)pl_segment_locate(&segment, location->address);
    location->size = end - location->address;
    if (location->size < PL_STREAM_WINDOW && location->bank == 0 && next.size > 0 &&
        next.bank == 0) {
        location->seam = location->size;
        location->leap = (gssize)pl_segment_locate(&next, end) - location->offset - location->seam;
        location->size += next.address + next.size - end;
    }
    location->size = MIN(location->size, most);
}

static gboolean is_wide(const PlLayout *view, guint8 pointer, PlStreamKind kind)
{
    return view->is_lifted &&
           (pl_layout_read(view, PL_SYMBOL_AREA_BANKS, pointer & PL_POINTER_MASK) &
            PL_WIDE_STREAM_BIT(kind));
}

static gsize measure(const guint8 *bytes, gsize size, PlStreamKind kind, gboolean wide)
{
    if (kind == PL_STREAM_OBJECTS)
        return (wide ? pl_object_stream_measure_wide : pl_object_stream_measure)(bytes, size);
    return (wide ? pl_enemy_stream_measure_wide : pl_enemy_stream_measure)(bytes, size);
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

    PlLocation found = location;
    gboolean wide = is_wide(view, pointer, kind);
    locate_window(view, &found, wide ? PL_BANK_SIZE : PL_STREAM_WINDOW);
    if (found.size <= (kind == PL_STREAM_OBJECTS ? PL_HEADER_SIZE : 0))
        return location;

    g_autoptr(GBytes) window = pl_lookup_bytes(game, &found);
    found.size = measure(g_bytes_get_data(window, NULL), found.size, kind, wide);
    return found;
}

/* Its enemy address names whatever lies there. */
void pl_lookup_make_stub(PlLocation locations[PL_N_STREAMS])
{
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        locations[kind].offset = -1;
        locations[kind].size = kind == PL_STREAM_OBJECTS;
    }
}

gboolean pl_lookup_is_ended(const PlGame *game, const PlLocation *location, PlStreamKind kind)
{
    if (location->offset < 0)
        return FALSE;

    guint8 last = pl_game_get_rom_data(game)[pl_location_locate(location, location->size - 1)];
    if (kind == PL_STREAM_ENEMIES)
        return last == PL_ENEMY_STREAM_END;
    if (last == PL_OBJECT_STREAM_END)
        return TRUE;

    g_autoptr(GBytes) bytes = pl_lookup_bytes(game, location);
    return pl_object_stream_find_annex(bytes) > 0;
}

PlArea *pl_lookup_area(const PlGame *game, guint8 pointer, const PlLocation locations[PL_N_STREAMS])
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(game);
    PlArea *area = pl_area_new(pl_pointer_get_type(pointer));

    area->series = pl_pointer_get_series(pointer);
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        if (locations[kind].offset < 0)
            continue;
        g_autoptr(GBytes) bytes = pl_lookup_bytes(game, &locations[kind]);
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
