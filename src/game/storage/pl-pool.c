#include "game/storage/pl-pool.h"

#include "game/layout/pl-music-symbols.h"
#include "game/model/pl-areas.h"
#include "game/storage/pl-uses.h"

/* Junk does not have so many records in order of column. */
#define RECORDS_AS_EVIDENCE 8
/* The bytes at either end of padding that may be of the data beside it. */
#define PADDING_MARGIN 16
/* Mappers leave this bank in its place. */
#define LAST_BANK_ADDRESS (PL_ADDRESS_SPACE - PL_BANK_SIZE)

typedef struct {
    const PlGame *game;
    const PlSegment *segment;
    const guint8 *bytes;
    PlByteUse *uses;
    gboolean is_for_levels;
    gboolean knows_program;
} Search;

static void add_span(const PlGame *game, const PlSegment *segment, PlExtent extent)
{
    PlSegment span = { segment->offset + extent.start, segment->address + extent.start,
                       extent.end - extent.start, segment->bank };

    g_array_append_val(pl_game_get_origin(game)->spans, span);
}

/* Most ROMs never raise the question, so the program is followed only once one does. */
static gboolean is_spare(Search *search, guint at)
{
    if (search->uses[at].use < PL_USE_TABLE_END && !search->is_for_levels &&
        !search->knows_program) {
        pl_uses_add_program(search->uses, search->game, search->segment);
        search->knows_program = TRUE;
    }
    return search->uses[at].use < PL_USE_TABLE_END;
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

gboolean pl_pool_leaves_to_music(const PlLayout *layout, gsize offset)
{
    gssize start = pl_layout_locate_entry(layout, PL_SYMBOL_MUSIC_POOL, 0);

    return start >= 0 && offset - start < pl_layout_size(layout, PL_SYMBOL_MUSIC_POOL);
}

static gboolean is_free_or_stream(Search *search, guint at)
{
    PlUse use = search->uses[at].use;

    if (use == PL_USE_STREAM || use == PL_USE_STUB || use == PL_USE_TABLE)
        return use != PL_USE_TABLE;
    if (pl_pool_leaves_to_music(pl_game_get_layout(search->game), search->segment->offset + at))
        return FALSE;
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

static PlExtent find_extent(Search *search, guint start)
{
    PlExtent extent = { start, start };

    while (extent.start > 0 && is_free_or_stream(search, extent.start - 1))
        extent.start--;
    while (extent.end < search->segment->size && is_free_or_stream(search, extent.end))
        extent.end++;
    return extent;
}

/* Zeros at either end of the levels may belong to the data that they touch. */
static PlExtent trim_zeros(const Search *search, PlExtent extent)
{
    PlExtent kept = extent;

    if (is_unknown_outside(search, extent.start - 1, -1)) {
        for (guint at = extent.start; search->uses[at].use != PL_USE_STREAM; at++)
            kept.start = search->bytes[at] == 0 ? at + 1 : kept.start;
    }
    if (is_unknown_outside(search, extent.end, 1)) {
        for (guint at = extent.end - 1; search->uses[at].use != PL_USE_STREAM; at--)
            kept.end = search->bytes[at] == 0 ? at : kept.end;
    }
    return kept;
}

/* An assembler fills what is left of a bank. The game can read streams there if the bank is that
 * of the levels which end at @levels_end, or one that is never switched out. */
static gboolean is_padding(const Search *search, PlExtent extent, guint levels_end)
{
    guint start = search->segment->address + extent.start;

    if (extent.end - extent.start < PL_LEAST_PADDING)
        return FALSE;
    if (start >= LAST_BANK_ADDRESS && extent.start - levels_end > PL_LONGEST_GAP)
        return TRUE;
    return (search->segment->address + extent.end) % PL_BANK_SIZE == 0 &&
           (search->segment->address + levels_end - 1) / PL_BANK_SIZE == start / PL_BANK_SIZE;
}

/* Returns: how much of a margin is not yet made by filler that has a use, from @at outwards */
static guint measure_margin(const Search *search, guint at, int direction)
{
    guint margin = PADDING_MARGIN;

    for (; margin > 0 && at < search->segment->size && pl_byte_is_filler(search->bytes[at]);
         at += direction)
        margin--;
    return margin;
}

static PlExtent trim_margins(const Search *search, PlExtent extent)
{
    for (guint left = measure_margin(search, extent.start - 1, -1); left > 0; left--)
        extent.start += search->uses[extent.start].use != PL_USE_STREAM;
    for (guint left = measure_margin(search, extent.end, 1); left > 0; left--)
        extent.end -= search->uses[extent.end - 1].use != PL_USE_STREAM &&
                      (search->segment->address + extent.end) % PL_BANK_SIZE != 0;
    return extent;
}

static gboolean is_in_extent(const Search *search, gsize offset, PlExtent extent)
{
    return offset - search->segment->offset - extent.start < extent.end - extent.start;
}

/* Returns: whether another stream lies end to end with @stream, if only in the next segment */
static gboolean has_neighbour(const PlOrigin *origin, const PlLocation *stream)
{
    for (guint i = 0; i < origin->n_areas * PL_N_STREAMS; i++) {
        const PlLocation *other = pl_origin_get_location(origin, i);

        if (other->offset >= 0 && other->bank == stream->bank &&
            !pl_origin_get_overlap(origin, i)->runs_on &&
            (other->address == stream->address + stream->size ||
             other->address + other->size == stream->address))
            return TRUE;
    }
    return FALSE;
}

/* In the program's own banks, one stream alone may be a stray pointer into code. One that runs on
 * is no evidence at all. */
static gboolean holds_levels(const Search *search, PlExtent extent)
{
    const PlOrigin *origin = pl_game_get_origin(search->game);
    gssize first = -1;

    for (guint i = 0; i < origin->n_areas * PL_N_STREAMS; i++) {
        const PlLocation *stream = pl_origin_get_location(origin, i);
        gssize offset = stream->offset;

        if (offset < 0 || pl_origin_get_overlap(origin, i)->runs_on ||
            !(is_in_extent(search, offset, extent) ||
              is_in_extent(search, pl_location_locate(stream, stream->size - 1), extent)))
            continue;
        if (search->is_for_levels || (first >= 0 && offset != first) ||
            has_neighbour(origin, stream) ||
            is_plainly_a_level(
                pl_game_get_stream(search->game, i / PL_N_STREAMS + 1, i % PL_N_STREAMS)))
            return TRUE;
        first = offset;
    }
    return search->is_for_levels && extent.end - extent.start == search->segment->size;
}

/* A cartridge that has no banks is given room by Expand, which needs such filler itself. */
static gboolean has_padded_banks(const Search *search)
{
    const PlLayout *layout = pl_game_get_layout(search->game);

    return layout->prg_size > PL_PROGRAM_SIZE && !layout->shares_cartridge &&
           !search->is_for_levels;
}

void pl_pool_search(const PlGame *game, const PlSegment *segment, gboolean is_for_levels)
{
    g_autofree PlByteUse *uses = pl_uses_new(game, segment, is_for_levels);
    Search search = { game, segment, pl_game_get_rom_data(game) + segment->offset, uses,
                      is_for_levels };
    guint levels_end = 0;

    mark_own_bytes(&search);
    for (guint at = 0; at < segment->size; at++) {
        gboolean may_be_padding = levels_end > 0 && has_padded_banks(&search);

        if (uses[at].use != PL_USE_STREAM && !(is_for_levels && at == 0) &&
            !(may_be_padding && is_free_or_stream(&search, at)))
            continue;

        PlExtent extent = find_extent(&search, at);
        if (may_be_padding && is_padding(&search, extent, levels_end)) {
            add_span(game, segment, trim_margins(&search, extent));
        } else if (holds_levels(&search, extent)) {
            add_span(game, segment, trim_zeros(&search, extent));
            levels_end = extent.end;
        }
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
        guint end = MIN(start + pl_layout_size(layout, PL_SYMBOL_POOL), segment.size);

        if (segment.size > 0)
            add_span(game, &segment, (PlExtent){ start, end });
        return;
    }
    /* Of a view, only the file that it adds is new. A cartridge's adds none. */
    for (guint index = 0; index <= (pl_layout_has_overlays(layout) ? layout->n_views : 0);
         index++) {
        const PlLayout *view = pl_layout_get_view(layout, index);

        for (guint i = 0; i < view->program_map.count; i++) {
            if (view == layout || view->program_map.segments[i].bank == view->bank)
                pl_pool_search(game, &view->program_map.segments[i], FALSE);
        }
    }
}
