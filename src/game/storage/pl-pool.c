#include "game/storage/pl-pool.h"

#include "game/storage/pl-lookup.h"

/* What is known of each byte of a segment. */
typedef enum {
    USE_UNKNOWN,
    USE_STREAM,
    USE_STREAM_START,
    USE_TABLE,
} Use;

/* A stream without an end may run into anything, so it is no evidence. */
static void mark_streams(const PlGame *game, const PlSegment *segment, guint8 *uses)
{
    const PlOrigin *origin = pl_game_get_origin(game);

    for (guint i = 0; i < origin->n_areas * PL_N_STREAMS; i++) {
        const PlLocation *location = pl_origin_get_location(origin, i);
        gsize start = location->offset - segment->offset;

        if (start >= segment->size || !pl_lookup_is_ended(game, location, i % PL_N_STREAMS))
            continue;
        for (gsize at = start; at < MIN(start + location->size, segment->size); at++)
            uses[at] = MAX(uses[at], at == start ? USE_STREAM_START : USE_STREAM);
    }
}

static void mark_tables(const PlLayout *layout, const PlSegment *segment, guint8 *uses)
{
    for (PlSymbol symbol = 0; symbol < PL_FIRST_PLAIN_NUMBER; symbol++) {
        gboolean holds_addresses = symbol == PL_SYMBOL_OBJECT_LOW || symbol == PL_SYMBOL_ENEMY_LOW;
        guint size = pl_layout_size(layout, symbol) *
                     (holds_addresses ? pl_layout_stride(layout, symbol) : 1);

        for (guint i = 0; i < MAX(size, 1); i++) {
            guint at = pl_layout_address(layout, symbol) + i - segment->address;

            if (at < segment->size)
                uses[at] = USE_TABLE;
        }
    }
}

static void add_span(const PlGame *game, const PlSegment *segment, guint start, guint end)
{
    PlSegment span = { segment->offset + start, segment->address + start, end - start,
                       segment->bank };

    g_array_append_val(pl_game_get_origin(game)->spans, span);
}

/* In the program's own banks, one stream alone may be a stray pointer into code. */
void pl_pool_search(const PlGame *game, const PlSegment *segment, gboolean is_for_levels)
{
    const guint8 *bytes = pl_game_get_rom_data(game) + segment->offset;
    g_autofree guint8 *uses = g_malloc0(segment->size);
    guint padding = segment->size; /* where the zeros that pad a bank of level data begin */
    guint least_streams = is_for_levels ? 1 : 2;

    while (is_for_levels && padding > 0 && bytes[padding - 1] == 0)
        padding--;
    mark_streams(game, segment, uses);
    if (!is_for_levels)
        mark_tables(pl_layout_for_bank(pl_game_get_layout(game), segment->bank), segment, uses);
    for (guint start = 0, end = 0; start < segment->size; start = end + 1) {
        guint n_streams = 0;

        for (end = start; end < segment->size && uses[end] != USE_TABLE; end++) {
            if (uses[end] == USE_UNKNOWN && bytes[end] != PL_SPARE_BYTE && end < padding)
                break;
            n_streams += uses[end] == USE_STREAM_START;
        }
        if (n_streams >= least_streams || (is_for_levels && end - start == segment->size))
            add_span(game, segment, start, end);
    }
}

void pl_pool_search_program(const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);

    if (pl_layout_has(layout, PL_SYMBOL_POOL)) {
        guint address = pl_layout_address(layout, PL_SYMBOL_POOL);
        PlSegment segment = pl_layout_find_top_segment(layout, address);
        guint start = address - segment.address;

        if (segment.size > 0)
            add_span(game, &segment, start,
                     MIN(start + pl_layout_size(layout, PL_SYMBOL_POOL), segment.size));
        return;
    }
    /* Of a view, only the file that it adds is new. */
    for (guint index = 0; index <= layout->n_views; index++) {
        const PlLayout *view = pl_layout_get_view(layout, index);

        for (guint i = 0; i < view->program_map.count; i++) {
            if (view == layout || view->program_map.segments[i].bank == view->bank)
                pl_pool_search(game, &view->program_map.segments[i], FALSE);
        }
    }
}
