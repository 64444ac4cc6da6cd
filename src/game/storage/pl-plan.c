#include "game/storage/pl-plan.h"

#include "game/storage/pl-pack.h"
#include "game/storage/pl-storage.h"

static const PlSegment *span_at(const PlPlan *plan, guint index)
{
    return &g_array_index(plan->origin->spans, PlSegment, index);
}

static int size_of(const PlPlannedStream *stream)
{
    return (int)g_bytes_get_size(stream->bytes);
}

static PlRange old_range(const PlPlannedStream *stream)
{
    return (PlRange){ stream->old->address, (int)(stream->old->address + stream->old->size) };
}

static gboolean is_in_pool(const PlPlan *plan, const PlLocation *location)
{
    for (guint i = 0; i < plan->origin->spans->len && location->offset >= 0; i++) {
        const PlSegment *span = span_at(plan, i);

        if ((gsize)location->offset >= span->offset &&
            (gsize)location->offset + location->size <= span->offset + span->size)
            return TRUE;
    }
    return FALSE;
}

/* The streams of one bank, and the room that it has for them */

typedef struct {
    GPtrArray *streams; /* PlPlannedStream that take room: the kept by address, then others */
    GArray *ranges;     /* PlRange: the bank's spans without what fixed streams hold */
    GArray *blocks;     /* PlBlock: kept streams that overlap are one */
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

static int kept_first(gconstpointer first, gconstpointer second)
{
    const PlPlannedStream *a = *(PlPlannedStream *const *)first;
    const PlPlannedStream *b = *(PlPlannedStream *const *)second;

    return a->is_kept && b->is_kept ? a->old->address - b->old->address : b->is_kept - a->is_kept;
}

/* A stream that shares bytes with a fixed one stays too, and takes no more than the rest. */
static void drop_entangled(Bank *bank)
{
    for (guint i = 0; i < bank->streams->len; i++) {
        const PlPlannedStream *stream = g_ptr_array_index(bank->streams, i);

        if (stream->is_kept && !pl_ranges_hold(bank->ranges, old_range(stream))) {
            cut_out(bank->ranges, old_range(stream));
            g_ptr_array_remove_index(bank->streams, i);
            i = G_MAXUINT; /* the cut may entangle an earlier one */
        }
    }
}

static void make_blocks(Bank *bank)
{
    for (guint i = 0; i < bank->streams->len; i++) {
        const PlPlannedStream *stream = g_ptr_array_index(bank->streams, i);
        PlBlock block = { size_of(stream),
                          stream->old != NULL ? stream->old->address : PL_NOWHERE };
        PlBlock *last = i > 0 ? &g_array_index(bank->blocks, PlBlock, bank->blocks->len - 1) : NULL;

        if (stream->is_kept && last != NULL && block.old_address < last->old_address + last->size)
            last->size = MAX(last->size, block.old_address + block.size - last->old_address);
        else
            g_array_append_val(bank->blocks, block);
        bank->block_of[i] = bank->blocks->len - 1;
    }
}

static Bank survey_bank(const PlPlan *plan, guint number)
{
    Bank bank = { g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(PlRange)),
                  g_array_new(FALSE, FALSE, sizeof(PlBlock)) };

    for (guint i = 0; i < plan->origin->spans->len; i++) {
        const PlSegment *span = span_at(plan, i);
        PlRange range = { (int)span->address, (int)(span->address + span->size) };

        if (span->bank == number)
            g_array_append_val(bank.ranges, range);
    }
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++) {
        const PlPlannedStream *stream = &plan->areas[i / PL_N_STREAMS].streams[i % PL_N_STREAMS];

        if (stream->bank != number || stream->is_borrowed)
            continue;
        if (stream->is_fixed)
            cut_out(bank.ranges, old_range(stream));
        else
            g_ptr_array_add(bank.streams, (gpointer)stream);
    }
    drop_entangled(&bank);
    g_ptr_array_sort(bank.streams, kept_first);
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

    *area = (PlPlannedArea){ .home = PL_ALL_BANKS };
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        PlPlannedStream *stream = &area->streams[kind];

        stream->bytes = pl_game_get_stream(plan->game, id, kind)->bytes;
        stream->bank = plan->origin->spans->len > 0 ? span_at(plan, 0)->bank : 0;
        if (stored == NULL)
            continue;
        stream->old = &stored->locations[kind];
        stream->address = stream->old->address;
        stream->is_kept =
            g_bytes_equal(stream->bytes, pl_game_get_stream(original, id, kind)->bytes);
        stream->is_fixed = stream->is_kept && !is_in_pool(plan, stream->old);
        stream->bank = stream->old->bank;
    }
}

/* Returns: (nullable): an enemy stream of @bank whose end marker others can use */
static const PlPlannedStream *find_lender(const PlPlan *plan, guint bank)
{
    for (guint i = 0; i < plan->n_areas; i++) {
        const PlPlannedStream *stream = &plan->areas[i].streams[PL_STREAM_ENEMIES];
        const guint8 *bytes = g_bytes_get_data(stream->bytes, NULL);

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
    if (stream->bank != bank)
        stream->is_kept = stream->is_fixed = FALSE;
    stream->bank = bank;
}

void pl_plan_init(PlPlan *plan, const PlGame *game)
{
    plan->game = game;
    plan->origin = pl_game_get_origin(game);
    plan->n_areas = pl_game_get_n_areas(game);
    for (guint i = 0; i < plan->n_areas; i++)
        plan_area(plan, i);
    pl_plan_mark_borrowers(plan);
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

        stream->address = block->address;
        if (stream->is_kept)
            stream->address += stream->old->address - block->old_address;
    }
    return TRUE;
}

/* Returns: whether a longer stream has an enemy stream's end marker at @address */
static gboolean ends_enemies(const PlPlan *plan, guint bank, guint address)
{
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++) {
        const PlPlannedStream *stream = &plan->areas[i / PL_N_STREAMS].streams[i % PL_N_STREAMS];
        const guint8 *bytes = g_bytes_get_data(stream->bytes, NULL);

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

/* Only the bytes that streams held are blanked: other free bytes may mean something to someone. */
static void blank_old_streams(const PlOrigin *origin, PlRomWriter *writer)
{
    for (guint i = 0; i < origin->n_areas * PL_N_STREAMS; i++) {
        const PlLocation *old = pl_origin_get_location(origin, i);

        for (guint j = 0; j < origin->spans->len && old->offset >= 0; j++) {
            const PlSegment *span = &g_array_index(origin->spans, PlSegment, j);
            gsize start = MAX((gsize)old->offset, span->offset);
            gsize end = MIN((gsize)old->offset + old->size, span->offset + span->size);

            if (start < end)
                memset(writer->bytes + start, PL_SPARE_BYTE, end - start);
        }
    }
}

static void write_streams(const PlPlan *plan, PlRomWriter *writer)
{
    blank_old_streams(plan->origin, writer);
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++) {
        const PlPlannedStream *stream = &plan->areas[i / PL_N_STREAMS].streams[i % PL_N_STREAMS];
        PlSegment segment = pl_layout_find_segment(writer->layout, stream->bank, stream->address);

        if (stream->is_fixed && pl_location_is_stub(stream->old))
            writer->bytes[pl_segment_locate(&segment, stream->address)] = PL_OBJECT_STREAM_END;
        else if (!stream->is_fixed || stream->old->offset >= 0)
            memcpy(writer->bytes + pl_segment_locate(&segment, stream->address),
                   g_bytes_get_data(stream->bytes, NULL), g_bytes_get_size(stream->bytes));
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
