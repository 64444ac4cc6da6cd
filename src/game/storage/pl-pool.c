/* Finds where streams may go. Unless the layout says, that is where they are now and the filler
 * that touches them, so that no byte is taken whose use is unknown. */
#include "game/model/pl-game-private.h"

/* What is known of each byte of a segment. */
typedef enum {
    USE_UNKNOWN,
    USE_STREAM,
    USE_STREAM_START,
    USE_TABLE,
} Use;

/* A stream without an end may run into anything, so it is no evidence. */
static void mark_streams(const PlOrigin *origin, const PlSegment *segment, guint8 *uses)
{
    for (guint i = 0; i < origin->areas->len * PL_N_STREAMS; i++) {
        PlStreamKind kind = i % PL_N_STREAMS;
        const PlLocation *location =
            &g_array_index(origin->areas, PlStoredArea, i / PL_N_STREAMS).locations[kind];
        gsize start = location->offset - segment->offset;

        if (start >= segment->size || !pl_lookup_is_ended(origin->rom, location, kind))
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

/* Returns: where the zeros that pad a bank of level data begin */
static guint find_padding(const guint8 *bytes, const PlSegment *segment)
{
    guint start = segment->size;

    while (start > 0 && bytes[start - 1] == 0)
        start--;
    return start;
}

static void add_span(GArray *spans, const PlSegment *segment, guint start, guint end)
{
    PlSegment span = { segment->offset + start, segment->address + start, end - start,
                       segment->bank };

    g_array_append_val(spans, span);
}

/* In the program's own banks, one stream alone may be a stray pointer into code. */
static void find_spans(const PlOrigin *origin, const PlSegment *segment, GArray *spans)
{
    const guint8 *image = g_bytes_get_data(pl_rom_get_bytes(origin->rom), NULL);
    const guint8 *bytes = image + segment->offset;
    g_autofree guint8 *uses = g_malloc0(segment->size);
    gboolean is_for_levels = pl_layout_has(origin->layout, PL_SYMBOL_AREA_BANKS);
    guint padding = is_for_levels ? find_padding(bytes, segment) : segment->size;
    guint least_streams = is_for_levels ? 1 : 2;

    mark_streams(origin, segment, uses);
    if (!is_for_levels)
        mark_tables(pl_layout_for_bank(origin->layout, segment->bank), segment, uses);
    for (guint start = 0, end = 0; start < segment->size; start = end + 1) {
        guint n_streams = 0;

        for (end = start; end < segment->size && uses[end] != USE_TABLE; end++) {
            if (uses[end] == USE_UNKNOWN && bytes[end] != PL_SPARE_BYTE && end < padding)
                break;
            n_streams += uses[end] == USE_STREAM_START;
        }
        if (n_streams >= least_streams || (is_for_levels && end - start == segment->size))
            add_span(spans, segment, start, end);
    }
}

static void find_stated_span(const PlLayout *view, GArray *spans)
{
    guint address = pl_layout_address(view, PL_SYMBOL_POOL);
    PlSegment segment = pl_layout_find_top_segment(view, address);
    guint start = address - segment.address;

    if (segment.size > 0)
        add_span(spans, &segment, start,
                 MIN(start + pl_layout_size(view, PL_SYMBOL_POOL), segment.size));
}

/* Of a view, only the file that it adds is new. */
static void find_in_view(const PlOrigin *origin, const PlLayout *view, GArray *spans)
{
    for (guint i = 0; i < view->n_segments; i++) {
        if (view == origin->layout || view->segments[i].bank == view->bank)
            find_spans(origin, &view->segments[i], spans);
    }
}

GArray *pl_pool_find(const PlOrigin *origin)
{
    const PlLayout *layout = origin->layout;
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(PlSegment));

    if (pl_layout_has(layout, PL_SYMBOL_AREA_BANKS)) {
        guint first = MAX(pl_layout_address(layout, PL_SYMBOL_DATA_BANKS), 1);
        guint end = MIN(first + pl_layout_size(layout, PL_SYMBOL_DATA_BANKS), PL_TABLE_REACH);

        for (guint bank = first; bank < end; bank++) {
            PlSegment segment = pl_layout_find_segment(
                layout, bank, pl_layout_address(layout, PL_SYMBOL_BANK_WINDOW));

            if (segment.bank == bank)
                find_spans(origin, &segment, spans);
        }
    } else if (pl_layout_has(layout, PL_SYMBOL_POOL)) {
        find_stated_span(layout, spans);
    } else {
        find_in_view(origin, layout, spans);
        for (guint i = 0; i < layout->n_views; i++)
            find_in_view(origin, layout->views[i], spans);
    }
    return spans;
}
