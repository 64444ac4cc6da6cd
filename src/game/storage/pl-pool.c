#include "game/storage/pl-pool.h"

#include "game/model/pl-areas.h"
#include "game/storage/pl-uses.h"

/* Junk does not have so many records in order of column. */
#define RECORDS_AS_EVIDENCE 8

typedef struct {
    const PlGame *game;
    const PlSegment *segment;
    const guint8 *bytes;
    PlByteUse *uses;
    gboolean is_for_levels;
    gboolean knows_program;
} Search;

static void add_span(const PlGame *game, const PlSegment *segment, guint start, guint end)
{
    PlSegment span = { segment->offset + start, segment->address + start, end - start,
                       segment->bank };

    g_array_append_val(pl_game_get_origin(game)->spans, span);
}

/* Most ROMs never raise the question, so the program is followed only once one does. */
static gboolean is_spare(Search *search, guint at)
{
    if (search->uses[at].use < PL_USE_DATA && !search->is_for_levels && !search->knows_program) {
        pl_uses_add_program(search->uses, search->game, search->segment);
        search->knows_program = TRUE;
    }
    return search->uses[at].use < PL_USE_DATA;
}

/* A stream that runs on has the bytes up to the next stream, or to the first with another use. */
static void mark_own_bytes(Search *search)
{
    const PlOrigin *origin = pl_game_get_origin(search->game);

    for (guint i = 0; i < origin->n_areas * PL_N_STREAMS; i++) {
        const PlOverlap *overlap = pl_origin_get_overlap(origin, i);
        gsize start = pl_origin_get_location(origin, i)->offset - search->segment->offset;
        guint size = overlap->own_size > 0 ? overlap->own_size : overlap->used_size;

        for (gsize at = start; overlap->runs_on && at < search->segment->size &&
                               at - start < size && is_spare(search, at);
             at++)
            search->uses[at].use = PL_USE_STREAM;
    }
}

static gboolean is_free_or_stream(Search *search, guint at)
{
    PlUse use = search->uses[at].use;

    if (use == PL_USE_STREAM || use == PL_USE_TABLE)
        return use == PL_USE_STREAM;
    return search->bytes[at] == PL_SPARE_BYTE || (search->bytes[at] == 0 && is_spare(search, at));
}

static gboolean is_plainly_a_level(const PlStream *stream)
{
    const PlRecord *records = (const PlRecord *)(void *)stream->records->data;

    for (guint i = 1; i < stream->records->len; i++) {
        if (records[i].column < records[i - 1].column)
            return FALSE;
    }
    return stream->records->len >= RECORDS_AS_EVIDENCE &&
           records[stream->records->len - 1].column > records[0].column;
}

/* Returns: whether the byte at @at is of no known use, and no stream lies a little past it */
static gboolean is_unknown_outside(const Search *search, guint at, int direction)
{
    if (search->is_for_levels || at >= search->segment->size ||
        search->uses[at].use != PL_USE_UNKNOWN)
        return FALSE;
    for (guint i = 0; i < PL_LONGEST_GAP && at < search->segment->size; i++, at += direction) {
        if (search->uses[at].use == PL_USE_STREAM)
            return FALSE;
    }
    return TRUE;
}

/* Zeros at either end of the levels may belong to the data that they touch. */
static PlExtent find_extent(Search *search, guint start)
{
    PlExtent extent = { start, start };

    while (extent.start > 0 && is_free_or_stream(search, extent.start - 1))
        extent.start--;
    while (extent.end < search->segment->size && is_free_or_stream(search, extent.end))
        extent.end++;
    if (is_unknown_outside(search, extent.start - 1, -1)) {
        while (search->uses[extent.start].use != PL_USE_STREAM && search->bytes[extent.start] == 0)
            extent.start++;
    }
    if (is_unknown_outside(search, extent.end, 1)) {
        while (search->uses[extent.end - 1].use != PL_USE_STREAM &&
               search->bytes[extent.end - 1] == 0)
            extent.end--;
    }
    return extent;
}

/* In the program's own banks, one stream alone may be a stray pointer into code. One that runs on
 * is no evidence at all. */
static gboolean holds_levels(const Search *search, PlExtent extent)
{
    const PlOrigin *origin = pl_game_get_origin(search->game);
    gssize first = -1;

    for (guint i = 0; i < origin->n_areas * PL_N_STREAMS; i++) {
        gssize offset = pl_origin_get_location(origin, i)->offset;

        if (offset - search->segment->offset - extent.start >= extent.end - extent.start ||
            pl_origin_get_overlap(origin, i)->runs_on)
            continue;
        if (search->is_for_levels || (first >= 0 && offset != first) ||
            is_plainly_a_level(
                pl_game_get_stream(search->game, i / PL_N_STREAMS + 1, i % PL_N_STREAMS)))
            return TRUE;
        first = offset;
    }
    return search->is_for_levels && extent.end - extent.start == search->segment->size;
}

void pl_pool_search(const PlGame *game, const PlSegment *segment, gboolean is_for_levels)
{
    g_autofree PlByteUse *uses = pl_uses_new(game, segment, is_for_levels);
    Search search = { game, segment, pl_game_get_rom_data(game) + segment->offset, uses,
                      is_for_levels };

    mark_own_bytes(&search);
    for (guint at = 0; at < segment->size; at++) {
        if (uses[at].use != PL_USE_STREAM && !(is_for_levels && at == 0))
            continue;

        PlExtent extent = find_extent(&search, at);
        if (holds_levels(&search, extent))
            add_span(game, segment, extent.start, extent.end);
        at = extent.end;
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
