#include "game/art/pl-tile-set.h"

#include <glib/gi18n.h>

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

char *pl_tile_describe(guint tile)
{
    return g_strdup_printf(tile / PL_FIRST_BACKGROUND_TILE == 1 ? _("Background tile $%02X")
                                                                : _("Sprite tile $%02X"),
                           tile % PL_FIRST_BACKGROUND_TILE);
}
