#include "game/art/pl-tile-set.h"

#include <glib/gi18n.h>

#include "game/layout/pl-engine-symbols.h"

#define CHR_BANK_SIZE 0x400

const PlLayout *pl_tile_view_get_layout(PlTileView view, const PlLayout *layout)
{
    return view.is_ending && layout->ending != NULL ? layout->ending
                                                    : pl_layout_for_world(layout, view.world);
}

const PlTileSet *pl_tile_view_get_set(PlTileView view, const PlLayout *layout)
{
    return &pl_tile_view_get_layout(view, layout)->tile_sets[view.type];
}

gssize pl_tile_set_locate(const PlTileSet *set, guint tile)
{
    guint start = tile * PL_TILE_BYTES, end = start + PL_TILE_BYTES;

    for (guint i = set->map.count; i-- > 0;) {
        const PlSegment *segment = &set->map.segments[i];

        if (start >= segment->address && end <= segment->address + segment->size)
            return (gssize)pl_segment_locate(segment, start);
        if (end > segment->address && start < segment->address + segment->size)
            return -1;
    }
    return -1;
}

gssize pl_tile_view_locate(PlTileView view, const PlLayout *layout, guint tile)
{
    gssize start = tile < PL_N_TILES ? pl_layout_locate_set(layout, view.set) : -1;

    return start >= 0 ? start + (gssize)tile * PL_TILE_BYTES
                      : pl_tile_set_locate(pl_tile_view_get_set(view, layout), tile);
}

const guint8 *pl_tile_view_get_planes(PlTileView view, const PlLayout *layout, guint tile)
{
    const guint8 *tiles = tile < PL_N_TILES ? pl_layout_get_set(layout, view.set) : NULL;

    return tiles != NULL ? tiles + (gsize)tile * PL_TILE_BYTES
                         : pl_tile_set_get_planes(pl_tile_view_get_set(view, layout), tile);
}

char *pl_tile_describe(guint tile)
{
    return g_strdup_printf(tile / PL_FIRST_BACKGROUND_TILE == 1 ? _("Background tile $%02X")
                                                                : _("Sprite tile $%02X"),
                           tile % PL_FIRST_BACKGROUND_TILE);
}

/* The sets that Expand adds */

static gsize get_chr_offset(const PlLayout *layout)
{
    return layout->prg_offset + layout->prg_size;
}

PlExtent pl_layout_locate_sets(const PlLayout *layout)
{
    gsize start = get_chr_offset(layout) +
                  (gsize)pl_layout_address(layout, PL_SYMBOL_SET_BANKS) * CHR_BANK_SIZE;
    gsize size = (gsize)pl_layout_size(layout, PL_SYMBOL_SET_BANKS) * CHR_BANK_SIZE;

    if (size < (gsize)(PL_N_TILE_SETS - 1) * PL_TILES_SIZE || layout->image == NULL ||
        start + size > g_bytes_get_size(layout->image))
        return (PlExtent){ 0 };
    return (PlExtent){ start, start + size };
}

/* Returns: the offset in the ROM's file that is kept for @set, or -1 */
static gssize locate_room(const PlLayout *layout, guint set)
{
    if (set == 0 || set >= PL_N_TILE_SETS)
        return -1;

    PlExtent sets = pl_layout_locate_sets(layout);
    return sets.end > 0 && pl_layout_locate_entry(layout, PL_SYMBOL_TILE_SETS, set) >= 0
               ? (gssize)sets.start + (gssize)(set - 1) * PL_TILES_SIZE
               : -1;
}

gssize pl_layout_locate_set(const PlLayout *layout, guint set)
{
    gssize offset = locate_room(layout, set);

    return offset >= 0 && pl_layout_read(layout, PL_SYMBOL_TILE_SETS, set) != 0 ? offset : -1;
}

const guint8 *pl_layout_get_set(const PlLayout *layout, guint set)
{
    gssize offset = pl_layout_locate_set(layout, set);

    return offset >= 0 ? (const guint8 *)g_bytes_get_data(layout->image, NULL) + offset : NULL;
}

gboolean pl_rom_writer_put_set(PlRomWriter *writer, guint set, const guint8 *tiles)
{
    gssize offset = locate_room(writer->layout, set);

    if (offset < 0)
        return tiles == NULL;
    if (tiles != NULL)
        memcpy(writer->bytes + offset, tiles, PL_TILES_SIZE);
    else
        memset(writer->bytes + offset, 0, PL_TILES_SIZE);
    pl_rom_writer_set(writer, PL_SYMBOL_TILE_SETS, set,
                      tiles != NULL ? (offset - get_chr_offset(writer->layout)) / CHR_BANK_SIZE
                                    : 0);
    return TRUE;
}
