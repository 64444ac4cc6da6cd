#include "game/storage/pl-plan.h"

#include "game/model/pl-place.h"
#include "game/storage/pl-overlap.h"
#include "game/storage/pl-pack.h"
#include "game/storage/pl-storage.h"
#include "game/storage/pl-uses.h"

static const PlSegment *span_at(const PlPlan *plan, guint index)
{
    return &g_array_index(plan->origin->spans, PlSegment, index);
}

static int size_of(const PlPlannedStream *stream)
{
    return (int)g_bytes_get_size(stream->bytes);
}

static const guint8 *bytes_of(const PlPlannedStream *stream)
{
    return g_bytes_get_data(stream->bytes, NULL);
}

static const PlPlannedStream *stream_at(const PlPlan *plan, guint index)
{
    return &plan->areas[index / PL_N_STREAMS].streams[index % PL_N_STREAMS];
}

/* A stream that is not of the ROM reads as an empty one, whose bytes are nowhere. */
static PlRange tied_range(const PlPlannedStream *stream)
{
    int size = stream->old->offset >= 0 ? size_of(stream) : (int)stream->old->size;

    return (PlRange){ (int)stream->address, (int)stream->address + size };
}

static gboolean has_grown(const PlPlannedStream *stream)
{
    return stream->old->offset >= 0 && (guint)size_of(stream) > stream->old->size;
}

/* Returns: whether the pool has @size bytes from @shift bytes after the start of @old */
static gboolean is_in_pool(const PlPlan *plan, const PlLocation *old, int shift, guint size)
{
    guint next = old->address + shift, end = next + size;

    for (guint i = 0; i < plan->origin->spans->len && old->offset >= 0 && next < end; i++) {
        const PlSegment *span = span_at(plan, i);

        if (span->bank == old->bank && next - span->address < span->size)
            next = span->address + span->size;
    }
    return old->offset >= 0 && next >= end;
}

static gboolean was_in_pool(const PlPlan *plan, const PlPlannedStream *stream)
{
    return is_in_pool(plan, stream->old, 0, stream->old->size);
}

/* The streams of one bank, and the room that it has for them */

typedef struct {
    GPtrArray *streams; /* PlPlannedStream that take room: the tied by address, then others */
    GArray *ranges;     /* PlRange: the bank's spans without what fixed streams hold */
    GArray *blocks;     /* PlBlock: tied streams that overlap are one */
    guint block_of[PL_N_POINTERS * PL_N_STREAMS];
} Bank;

static void bank_clear(Bank *bank)
{
    g_ptr_array_unref(bank->streams);
    g_array_unref(bank->ranges);
    g_array_unref(bank->blocks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bank, bank_clear)

static void cut_out(GArray *ranges, PlRange cut)
{
    for (guint i = 0; i < ranges->len && cut.start < cut.end; i++) {
        PlRange *range = &g_array_index(ranges, PlRange, i);
        PlRange rest = { cut.end, range->end };

        if (cut.start >= range->end || cut.end <= range->start)
            continue;
        range->end = MAX(range->start, cut.start);
        if (rest.end > rest.start)
            g_array_insert_val(ranges, ++i, rest);
    }
}

static int tied_first(gconstpointer first, gconstpointer second)
{
    const PlPlannedStream *a = *(PlPlannedStream *const *)first;
    const PlPlannedStream *b = *(PlPlannedStream *const *)second;

    if (!a->is_tied || !b->is_tied)
        return b->is_tied - a->is_tied;
    return a->knot != b->knot ? (int)(a->knot - b->knot) : (int)a->address - (int)b->address;
}

/* A stream that shares bytes with a fixed one stays too, and takes no more than the rest. */
static void drop_entangled(Bank *bank)
{
    for (guint i = 0; i < bank->streams->len; i++) {
        const PlPlannedStream *stream = g_ptr_array_index(bank->streams, i);

        if (stream->is_tied && !has_grown(stream) &&
            !pl_ranges_hold(bank->ranges, tied_range(stream))) {
            cut_out(bank->ranges, tied_range(stream));
            g_ptr_array_remove_index(bank->streams, i);
            i = G_MAXUINT; /* the cut may entangle an earlier one */
        }
    }
}

static void make_blocks(Bank *bank)
{
    for (guint i = 0; i < bank->streams->len; i++) {
        const PlPlannedStream *stream = g_ptr_array_index(bank->streams, i);
        const PlPlannedStream *before = g_ptr_array_index(bank->streams, i > 0 ? i - 1 : 0);
        PlBlock block = { size_of(stream),
                          stream->old != NULL ? (int)stream->address : PL_NOWHERE };
        PlBlock *last = i > 0 ? &g_array_index(bank->blocks, PlBlock, bank->blocks->len - 1) : NULL;

        if (stream->is_tied && last != NULL && stream->knot == before->knot &&
            block.old_address < last->old_address + last->size)
            last->size = MAX(last->size, block.old_address + block.size - last->old_address);
        else
            g_array_append_val(bank->blocks, block);
        bank->block_of[i] = bank->blocks->len - 1;
    }
}

/* Spans that are apart in the file may follow each other in memory. */
static void add_range(GArray *ranges, PlRange range)
{
    if (ranges->len > 0 && g_array_index(ranges, PlRange, ranges->len - 1).end == range.start)
        g_array_index(ranges, PlRange, ranges->len - 1).end = range.end;
    else
        g_array_append_val(ranges, range);
}

static Bank survey_bank(const PlPlan *plan, guint number)
{
    Bank bank = { g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(PlRange)),
                  g_array_new(FALSE, FALSE, sizeof(PlBlock)) };

    for (guint i = 0; i < plan->origin->spans->len; i++) {
        const PlSegment *span = span_at(plan, i);
        PlRange range = { (int)span->address, (int)(span->address + span->size) };

        if (span->bank == number)
            add_range(bank.ranges, range);
    }
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++) {
        const PlPlannedStream *stream = stream_at(plan, i);

        if (stream->bank != number || stream->is_borrowed)
            continue;
        if (stream->is_fixed)
            cut_out(bank.ranges, tied_range(stream));
        else
            g_ptr_array_add(bank.streams, (gpointer)stream);
    }
    drop_entangled(&bank);
    g_ptr_array_sort(bank.streams, tied_first);
    make_blocks(&bank);
    return bank;
}

static gssize measure_bank(const PlPlan *plan, guint bank)
{
    g_auto(Bank) survey = survey_bank(plan, bank);
    gssize space = 0;

    for (guint i = 0; i < survey.ranges->len; i++)
        space += g_array_index(survey.ranges, PlRange, i).end -
                 g_array_index(survey.ranges, PlRange, i).start;
    for (guint i = 0; i < survey.blocks->len; i++)
        space -= g_array_index(survey.blocks, PlBlock, i).size;
    return space;
}

gssize pl_plan_get_free_space(const PlPlan *plan, guint bank)
{
    gssize spare = 0, lacking = 0;

    if (bank != PL_ALL_BANKS)
        return measure_bank(plan, bank);
    for (guint each = 0; each < PL_TABLE_REACH; each++) {
        gssize space = plan->has_bank[each] ? measure_bank(plan, each) : 0;

        spare += MAX(space, 0);
        lacking += MIN(space, 0);
    }
    /* Room in one bank does not help another that is over its budget. */
    return lacking < 0 ? lacking : spare;
}

/* Choosing banks */

static void plan_area(PlPlan *plan, guint index)
{
    const PlGame *original = pl_game_get_original(plan->game);
    PlId id = pl_game_get_area_at(plan->game, index)->id;
    const PlStoredArea *stored = pl_origin_find_area(plan->origin, id);
    PlPlannedArea *area = &plan->areas[index];
    gboolean is_filled_stub = stored != NULL &&
                              pl_location_is_stub(&stored->locations[PL_STREAM_OBJECTS]) &&
                              !pl_game_is_placeholder(plan->game, id);

    *area = (PlPlannedArea){ .home = PL_ALL_BANKS };
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        PlPlannedStream *stream = &area->streams[kind];

        stream->bytes = pl_game_get_stream(plan->game, id, kind)->bytes;
        stream->bank = plan->origin->spans->len > 0 ? span_at(plan, 0)->bank : 0;
        if (stored == NULL)
            continue;
        stream->old = &stored->locations[kind];
        stream->address = stream->old->address;
        stream->knot = stored->overlaps[kind].knot;
        stream->is_kept = stream->is_tied =
            !is_filled_stub &&
            pl_stream_begins_with(pl_game_get_stream(original, id, kind), stream->bytes);
        stream->is_fixed = stream->is_kept && !is_in_pool(plan, stream->old, 0, size_of(stream));
        stream->bank = stream->old->bank;
    }
}

/* Returns: (nullable): an enemy stream of @bank whose end marker others can use */
static const PlPlannedStream *find_lender(const PlPlan *plan, guint bank)
{
    for (guint i = 0; i < plan->n_areas; i++) {
        const PlPlannedStream *stream = &plan->areas[i].streams[PL_STREAM_ENEMIES];
        const guint8 *bytes = bytes_of(stream);

        if (stream->bank == bank && size_of(stream) > 1 && !stream->is_fixed &&
            bytes[size_of(stream) - 1] == PL_ENEMY_STREAM_END)
            return stream;
    }
    return NULL;
}

static gboolean has_own_bytes(const PlPlan *plan, const PlPlannedStream *stream)
{
    for (guint i = 0; i < plan->origin->n_areas * PL_N_STREAMS && stream->is_kept; i++) {
        const PlLocation *other = pl_origin_get_location(plan->origin, i);

        if (other->size > 1 && (gsize)(stream->old->offset - other->offset) < other->size)
            return FALSE;
    }
    return stream->is_kept;
}

void pl_plan_mark_borrowers(PlPlan *plan)
{
    for (guint i = 0; i < plan->n_areas; i++) {
        PlPlannedStream *stream = &plan->areas[i].streams[PL_STREAM_ENEMIES];

        stream->is_borrowed = size_of(stream) == 1 && !stream->is_fixed &&
                              !has_own_bytes(plan, stream) &&
                              find_lender(plan, stream->bank) != NULL;
    }
}

void pl_planned_stream_move(PlPlannedStream *stream, guint bank)
{
    if (stream->bank == bank)
        return;
    stream->bank = bank;
    stream->is_kept = stream->is_tied = stream->is_fixed = FALSE;
    if (stream->old != NULL)
        stream->address = stream->old->address;
}

/* Tying edited streams to the bytes that they still share */

static gboolean agree(const PlPlannedStream *a, const PlPlannedStream *b)
{
    int start = MAX(tied_range(a).start, tied_range(b).start);
    int end = MIN(tied_range(a).end, tied_range(b).end);

    return start >= end || memcmp(bytes_of(a) + (start - (int)a->address),
                                  bytes_of(b) + (start - (int)b->address), end - start) == 0;
}

/* Returns: whether @stream, @shift bytes after its old address, would change only bytes of the pool
 */
static gboolean spares_the_rest(const PlPlan *plan, const PlPlannedStream *stream, int shift)
{
    const guint8 *image = pl_game_get_rom_data(plan->game);

    for (int i = 0; i < size_of(stream); i++) {
        if (bytes_of(stream)[i] != image[pl_location_locate(stream->old, shift + i)] &&
            !is_in_pool(plan, stream->old, shift + i, 1))
            return FALSE;
    }
    return TRUE;
}

/* Ties @stream @shift bytes after its old address, if it can lie there and that saves anything. */
static gboolean try_tie(const PlPlan *plan, PlPlannedStream *stream, int shift)
{
    PlPlannedStream tied = *stream;
    gboolean has_company = FALSE;

    tied.is_tied = TRUE;
    tied.address += shift;
    tied.is_fixed = has_grown(stream) ? !was_in_pool(plan, stream)
                                      : !is_in_pool(plan, stream->old, shift, size_of(stream));
    if (tied.is_fixed && (has_grown(stream) || !spares_the_rest(plan, stream, shift)))
        return FALSE;
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++) {
        const PlPlannedStream *other = stream_at(plan, i);

        if (other == stream || other->old == NULL || other->knot != stream->knot ||
            other->is_borrowed)
            continue;
        /* What grows may have to move, and all that it is tied to with it. */
        if (has_grown(stream) && !was_in_pool(plan, other))
            return FALSE;
        if (other->is_tied && !agree(&tied, other))
            return FALSE;
        has_company = TRUE;
    }
    if (has_company || tied.is_fixed)
        *stream = tied;
    return stream->is_tied;
}

/* An edit leaves either the head of a stream where it was, or its tail. */
static void tie_edited_streams(PlPlan *plan)
{
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++) {
        PlPlannedStream *stream = &plan->areas[i / PL_N_STREAMS].streams[i % PL_N_STREAMS];

        if (stream->is_tied || stream->is_borrowed || stream->old == NULL ||
            stream->old->offset < 0)
            continue;
        if (!try_tie(plan, stream, (int)stream->old->size - size_of(stream)))
            try_tie(plan, stream, 0);
    }
}

/* The whole */

void pl_plan_init(PlPlan *plan, const PlGame *game)
{
    plan->game = game;
    plan->origin = pl_game_get_origin(game);
    plan->n_areas = pl_game_get_n_areas(game);
    for (guint i = 0; i < plan->n_areas; i++)
        plan_area(plan, i);
    pl_plan_mark_borrowers(plan);
    tie_edited_streams(plan);
    if (plan->origin->storage->choose_banks != NULL)
        plan->origin->storage->choose_banks(plan);

    memset(plan->has_bank, 0, sizeof plan->has_bank);
    for (guint i = 0; i < plan->origin->spans->len; i++)
        plan->has_bank[span_at(plan, i)->bank] = TRUE;
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++)
        plan->has_bank[plan->areas[i / PL_N_STREAMS].streams[i % PL_N_STREAMS].bank] = TRUE;
}

/* Choosing addresses */

static gboolean lay_out_bank(PlPlan *plan, guint number)
{
    g_auto(Bank) bank = survey_bank(plan, number);

    if (!pl_pack((PlRange *)(void *)bank.ranges->data, bank.ranges->len,
                 (PlBlock *)(void *)bank.blocks->data, bank.blocks->len))
        return FALSE;
    for (guint i = 0; i < bank.streams->len; i++) {
        PlPlannedStream *stream = g_ptr_array_index(bank.streams, i);
        const PlBlock *block = &g_array_index(bank.blocks, PlBlock, bank.block_of[i]);

        stream->address =
            block->address + (stream->is_tied ? stream->address - block->old_address : 0);
    }
    return TRUE;
}

/* Returns: whether a longer stream has an enemy stream's end marker at @address */
static gboolean ends_enemies(const PlPlan *plan, guint bank, guint address)
{
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++) {
        const PlPlannedStream *stream = stream_at(plan, i);
        const guint8 *bytes = bytes_of(stream);

        if (stream->bank == bank && size_of(stream) > 1 &&
            address - stream->address < (guint)size_of(stream))
            return bytes[address - stream->address] == PL_ENEMY_STREAM_END;
    }
    return FALSE;
}

gboolean pl_plan_lay_out(PlPlan *plan)
{
    for (guint bank = 0; bank < PL_TABLE_REACH; bank++) {
        if (plan->has_bank[bank] && !lay_out_bank(plan, bank))
            return FALSE;
    }
    for (guint i = 0; i < plan->n_areas; i++) {
        PlPlannedStream *stream = &plan->areas[i].streams[PL_STREAM_ENEMIES];
        guint bank = stream->bank;

        if (stream->is_borrowed &&
            !(stream->is_kept && ends_enemies(plan, bank, stream->address))) {
            const PlPlannedStream *lender = find_lender(plan, bank);
            stream->address = lender->address + size_of(lender) - 1;
        }
    }
    return TRUE;
}

/* Writing */

static void blank_old_stub(const PlPlan *plan, PlRomWriter *writer, const PlLocation *stub)
{
    for (guint i = 0; i < plan->origin->spans->len; i++) {
        const PlSegment *span = span_at(plan, i);

        if (span->bank == stub->bank && stub->address - span->address < span->size)
            writer->bytes[pl_segment_locate(span, stub->address)] = PL_SPARE_BYTE;
    }
}

/* Only the bytes that streams held are blanked: other free bytes may mean something to someone. */
static void blank_old_streams(const PlPlan *plan, PlRomWriter *writer)
{
    for (guint i = 0; i < plan->origin->n_areas * PL_N_STREAMS; i++) {
        const PlLocation *old = pl_origin_get_location(plan->origin, i);

        if (pl_location_is_stub(old))
            blank_old_stub(plan, writer, old);
        for (guint at = 0; at < pl_origin_get_overlap(plan->origin, i)->used_size; at++) {
            if (is_in_pool(plan, old, (int)at, 1))
                writer->bytes[pl_location_locate(old, at)] = PL_SPARE_BYTE;
        }
    }
}

/* Zeros that streams have eaten into may become so few that they would pass for a table. */
static void blank_last_zeros(const PlPlan *plan, PlRomWriter *writer, const PlSegment *span)
{
    const guint8 *old = pl_game_get_rom_data(plan->game) + span->offset;
    guint zeros = span->size, used = 0;

    while (zeros > 0 && old[zeros - 1] == 0)
        zeros--;
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++) {
        const PlPlannedStream *stream = stream_at(plan, i);
        guint end = stream->address + size_of(stream) - span->address;

        if (stream->bank == span->bank && !stream->is_fixed && end <= span->size)
            used = MAX(used, end);
    }
    if (used > zeros && span->size - used < PL_LEAST_PADDING)
        memset(writer->bytes + span->offset + used, PL_SPARE_BYTE, span->size - used);
}

static void write_bytes(PlRomWriter *writer, const PlPlannedStream *stream, const guint8 *bytes,
                        guint size)
{
    PlSegment segment = { 0 };

    for (guint i = 0; i < size; i++) {
        guint address = stream->address + i;

        if (address - segment.address >= segment.size)
            segment = pl_layout_find_segment(writer->layout, stream->bank, address);
        writer->bytes[pl_segment_locate(&segment, address)] = bytes[i];
    }
}

static void write_streams(const PlPlan *plan, PlRomWriter *writer)
{
    blank_old_streams(plan, writer);
    for (guint i = 0; i < plan->origin->spans->len; i++)
        blank_last_zeros(plan, writer, span_at(plan, i));
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++) {
        const PlPlannedStream *stream = stream_at(plan, i);

        if (stream->is_fixed && pl_location_is_stub(stream->old))
            write_bytes(writer, stream, (guint8[]){ PL_OBJECT_STREAM_END }, 1);
        else if (!stream->is_fixed || stream->old->offset >= 0)
            write_bytes(writer, stream, bytes_of(stream), size_of(stream));
    }
}

static gboolean pointers_hold(const PlGame *game)
{
    const PlGame *original = pl_game_get_original(game);
    gboolean hold = pl_game_get_n_areas(game) == pl_game_get_n_areas(original);

    for (guint i = 0; hold && i < pl_game_get_n_areas(game); i++)
        hold = pl_area_get_rank(pl_game_get_area_at(game, i)) ==
               pl_area_get_rank(pl_game_get_area_at(original, i));
    return hold;
}

/* Areas are counted from the object table, which can tell an empty type only in the order of the
 * types. The enemy table keeps the order that it has, for glitch worlds spill along it. */
static gboolean comes_before(const PlGame *game, const PlLayout *layout, PlStreamKind kind,
                             PlAreaType a, PlAreaType b)
{
    int lead = pl_layout_read(layout, pl_address_tables[kind].bases, b) -
               pl_layout_read(layout, pl_address_tables[kind].bases, a);

    return lead == 0 || (kind == PL_STREAM_OBJECTS && !pointers_hold(game)) ? a < b : lead > 0;
}

static void write_address(PlRomWriter *writer, PlStreamKind kind, guint entry, guint address)
{
    const PlAddressTables *tables = &pl_address_tables[kind];
    guint index = entry * pl_layout_stride(writer->layout, tables->low);

    pl_rom_writer_set(writer, tables->low, index, address & G_MAXUINT8);
    pl_rom_writer_set(writer, tables->high, index, address >> 8);
}

/* Writes those of the series whose tables @writer shows. */
static void write_addresses(const PlPlan *plan, PlRomWriter *writer, PlStreamKind kind)
{
    const PlGame *game = plan->game;
    const PlLayout *layout = writer->layout;
    guint bases[PL_N_AREA_TYPES] = { 0 };

    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++) {
        for (guint i = 0; i < plan->n_areas; i++) {
            const PlArea *area = pl_game_get_area_at(game, i);

            bases[type] += area->series == layout->series &&
                           comes_before(game, layout, kind, area->type, type);
        }
        pl_rom_writer_set(writer, pl_address_tables[kind].bases, type, bases[type]);
    }
    for (guint i = 0; i < plan->n_areas; i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        if (area->series == layout->series)
            write_address(writer, kind, bases[area->type]++, plan->areas[i].streams[kind].address);
    }
    for (guint entry = pl_game_count_areas(game, layout->series);
         entry < pl_layout_size(layout, pl_address_tables[kind].low); entry++)
        write_address(writer, kind, entry, 0);
}

void pl_plan_write(const PlPlan *plan, PlRomWriter *writer)
{
    write_streams(plan, writer);
    for (guint series = 0; series < pl_layout_count_series(writer->layout); series++) {
        PlRomWriter tables = pl_rom_writer_for_series(writer, series);

        for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
            write_addresses(plan, &tables, kind);
    }
    if (plan->origin->storage->write_banks != NULL)
        plan->origin->storage->write_banks(plan, writer);
}
