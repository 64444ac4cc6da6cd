#include "game/storage/pl-plan.h"

#include "game/model/pl-game-private.h"
#include "game/model/pl-place.h"
#include "game/storage/pl-pack.h"

static const PlSegment *span_at(const PlPlan *plan, guint index)
{
    return &g_array_index(plan->game->origin->spans, PlSegment, index);
}

static guint count_spans(const PlPlan *plan)
{
    return plan->game->origin->spans->len;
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
    for (guint i = 0; i < count_spans(plan) && location->offset >= 0; i++) {
        const PlSegment *span = span_at(plan, i);

        if ((gsize)location->offset >= span->offset &&
            (gsize)location->offset + location->size <= span->offset + span->size)
            return TRUE;
    }
    return FALSE;
}

/* The streams of one bank, and the room that it has for them */

typedef struct {
    GPtrArray
        *streams;   /* PlPlannedStream that take room: the kept in order of address, then others */
    GArray *ranges; /* PlRange: the bank's spans without what fixed streams hold */
    GArray *blocks; /* PlBlock: kept streams that overlap are one */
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

static gboolean lies_within(const GArray *ranges, PlRange inner)
{
    for (guint i = 0; i < ranges->len; i++) {
        const PlRange *range = &g_array_index(ranges, PlRange, i);

        if (inner.start >= range->start && inner.end <= range->end)
            return TRUE;
    }
    return FALSE;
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

        if (stream->is_kept && !lies_within(bank->ranges, old_range(stream))) {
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

    for (guint i = 0; i < count_spans(plan); i++) {
        const PlSegment *span = span_at(plan, i);
        PlRange range = { (int)span->address, (int)(span->address + span->size) };

        if (span->bank == number)
            g_array_append_val(bank.ranges, range);
    }
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++) {
        const PlPlannedArea *area = &plan->areas[i / PL_N_STREAMS];
        const PlPlannedStream *stream = &area->streams[i % PL_N_STREAMS];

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

gssize pl_plan_get_free_space(const PlPlan *plan, guint bank)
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

/* Choosing banks */

static void plan_area(PlPlan *plan, guint index)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(plan->game);
    PlSheaf *sheaf = pl_game_sheaf(plan->game, index);
    const PlStoredArea *stored = pl_game_get_stored_area(plan->game, sheaf->area->id);
    PlPlannedArea *area = &plan->areas[index];

    *area = (PlPlannedArea){ 0 };
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        PlPlannedStream *stream = &area->streams[kind];

        stream->bytes = pl_sheaf_get_stream(sheaf, catalogue, kind)->bytes;
        stream->bank = count_spans(plan) > 0 ? span_at(plan, 0)->bank : 0;
        if (stored == NULL)
            continue;
        stream->old = &stored->locations[kind];
        stream->address = stream->old->address;
        stream->is_kept = g_bytes_equal(stream->bytes,
                                        pl_sheaf_get_stream(stored->sheaf, catalogue, kind)->bytes);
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
    const GArray *stored = plan->game->origin->areas;

    for (guint i = 0; i < stored->len * PL_N_STREAMS && stream->is_kept; i++) {
        const PlLocation *other =
            &g_array_index(stored, PlStoredArea, i / PL_N_STREAMS).locations[i % PL_N_STREAMS];

        if (other->size > 1 && (gsize)(stream->old->offset - other->offset) < other->size)
            return FALSE;
    }
    return stream->is_kept;
}

static void mark_borrowers(PlPlan *plan)
{
    for (guint i = 0; i < plan->n_areas; i++) {
        PlPlannedStream *stream = &plan->areas[i].streams[PL_STREAM_ENEMIES];

        stream->is_borrowed = size_of(stream) == 1 && !stream->is_fixed &&
                              !has_own_bytes(plan, stream) &&
                              find_lender(plan, stream->bank) != NULL;
    }
}

static void move_stream(PlPlannedStream *stream, guint bank)
{
    if (stream->bank != bank)
        stream->is_kept = stream->is_fixed = FALSE;
    stream->bank = bank;
}

static void move_to_roomiest_bank(PlPlan *plan, PlPlannedArea *area)
{
    gssize most = size_of(&area->streams[0]) + size_of(&area->streams[1]) - 1;
    guint roomiest = area->streams[0].bank;

    for (guint i = 0; i < count_spans(plan); i++) {
        gssize space = pl_plan_get_free_space(plan, span_at(plan, i)->bank);

        if (space > most) {
            most = space;
            roomiest = span_at(plan, i)->bank;
        }
    }
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
        move_stream(&area->streams[kind], roomiest);
    mark_borrowers(plan);
}

/* A cartridge's table gives each area one bank for both streams. Any will do. */
static void choose_cartridge_banks(PlPlan *plan)
{
    for (guint i = 0; i < plan->n_areas; i++) {
        PlPlannedArea *area = &plan->areas[i];

        if ((!area->streams[0].is_kept || !area->streams[1].is_kept) &&
            pl_plan_get_free_space(plan, area->streams[0].bank) < 0)
            move_to_roomiest_bank(plan, area);
    }
}

/* On a disk a stream is in its area's own file, or in bank 0. That is kept for what needs it. */
static void choose_disk_banks(PlPlan *plan)
{
    guint worlds[PL_N_POINTERS];

    pl_game_list_area_worlds(plan->game, worlds);
    for (guint i = 0; i < plan->n_areas; i++) {
        const PlStoredArea *stored =
            pl_game_get_stored_area(plan->game, pl_game_get_area_at(plan->game, i)->id);
        PlPlannedArea *area = &plan->areas[i];

        area->home = pl_residence_find_home(plan->game, i, worlds[i]);
        for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
            PlPlannedStream *stream = &area->streams[kind];

            if (stored == NULL || (area->home != stored->home && stream->bank != 0))
                move_stream(stream, area->home);
            if (stored != NULL && pl_location_is_stub(&stored->locations[PL_STREAM_OBJECTS]) &&
                !pl_game_is_placeholder(plan->game, stored->sheaf->area->id))
                stream->is_kept = stream->is_fixed = FALSE;
        }
    }
    mark_borrowers(plan);
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++) {
        PlPlannedArea *area = &plan->areas[i / PL_N_STREAMS];
        PlPlannedStream *stream = &area->streams[i % PL_N_STREAMS];

        if (stream->bank == 0 && !stream->is_kept && pl_plan_get_free_space(plan, 0) < 0) {
            move_stream(stream, area->home);
            mark_borrowers(plan);
        }
    }
}

void pl_plan_init(PlPlan *plan, const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);

    plan->game = game;
    plan->n_areas = pl_game_get_n_areas(game);
    for (guint i = 0; i < plan->n_areas; i++)
        plan_area(plan, i);
    mark_borrowers(plan);
    if (pl_layout_has(layout, PL_SYMBOL_AREA_BANKS))
        choose_cartridge_banks(plan);
    else if (layout->n_views > 0)
        choose_disk_banks(plan);

    memset(plan->has_bank, 0, sizeof plan->has_bank);
    for (guint i = 0; i < count_spans(plan); i++)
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
        const PlPlannedArea *area = &plan->areas[i / PL_N_STREAMS];
        const PlPlannedStream *stream = &area->streams[i % PL_N_STREAMS];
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
