#include "game/storage/pl-pack.h"

#define MAX_LIFTED_ANYWHERE 2
#define MAX_LIFTED 8
#define N_NEIGHBOURS 18 /* the blocks nearest to a hole, from which more than two are chosen */
#define MAX_STEPS 4000000

typedef struct {
    const PlRange *ranges;
    guint n_ranges;
    GPtrArray *settled;    /* PlBlock with an address, in order of it */
    GPtrArray *floating;   /* PlBlock without */
    GPtrArray *candidates; /* the settled blocks that the search may lift */
    GArray *holes;         /* PlRange */
    int steps_left;
} Packer;

static PlBlock *block_at(const GPtrArray *blocks, guint index)
{
    return g_ptr_array_index(blocks, index);
}

static int end_of(const PlBlock *block)
{
    return block->address + block->size;
}

static int larger_first(gconstpointer a, gconstpointer b)
{
    return (*(PlBlock *const *)b)->size - (*(PlBlock *const *)a)->size;
}

static void settle(Packer *packer, PlBlock *block, int address)
{
    guint index = 0;

    while (index < packer->settled->len && block_at(packer->settled, index)->address < address)
        index++;
    block->address = address;
    g_ptr_array_insert(packer->settled, (int)index, block);
}

static void add_hole(Packer *packer, int start, int end)
{
    PlRange hole = { start, end };

    if (end > start)
        g_array_append_val(packer->holes, hole);
}

/* A settled block whose address is PL_NOWHERE has been lifted, and leaves a hole. */
static void find_holes(Packer *packer)
{
    guint index = 0;

    g_array_set_size(packer->holes, 0);
    for (guint i = 0; i < packer->n_ranges; i++) {
        int start = packer->ranges[i].start;

        for (; index < packer->settled->len; index++) {
            const PlBlock *block = block_at(packer->settled, index);

            if (block->address >= packer->ranges[i].end)
                break;
            if (block->address != PL_NOWHERE) {
                add_hole(packer, start, block->address);
                start = end_of(block);
            }
        }
        add_hole(packer, start, packer->ranges[i].end);
    }
    packer->steps_left -= (int)packer->settled->len;
}

gboolean pl_ranges_hold(const GArray *ranges, PlRange inner)
{
    for (guint i = 0; i < ranges->len; i++) {
        const PlRange *range = &g_array_index(ranges, PlRange, i);

        if (inner.start >= range->start && inner.end <= range->end)
            return TRUE;
    }
    return FALSE;
}

/* The exact search */

// NOLINTNEXTLINE(misc-no-recursion): a level for each floating block
static gboolean fill_holes(Packer *packer, guint index)
{
    if (index == packer->floating->len)
        return TRUE;

    PlBlock *block = block_at(packer->floating, index);
    for (guint i = 0; i < packer->holes->len && packer->steps_left-- > 0; i++) {
        PlRange *hole = &g_array_index(packer->holes, PlRange, i);

        if (hole->end - hole->start < block->size)
            continue;
        block->address = hole->start;
        hole->start += block->size;
        if (fill_holes(packer, index + 1))
            return TRUE;
        hole->start -= block->size;
        block->address = PL_NOWHERE;
    }
    return FALSE;
}

/* Tries each way of lifting @count more candidates, from @first on. */
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_LIFTED levels
static gboolean lift_and_fill(Packer *packer, guint first, guint count)
{
    if (count == 0) {
        find_holes(packer);
        return fill_holes(packer, 0);
    }
    for (guint i = first; i < packer->candidates->len && packer->steps_left > 0; i++) {
        PlBlock *block = block_at(packer->candidates, i);
        int address = block->address;

        block->address = PL_NOWHERE;
        g_ptr_array_add(packer->floating, block);
        if (lift_and_fill(packer, i + 1, count - 1))
            return TRUE;
        g_ptr_array_remove_index(packer->floating, packer->floating->len - 1);
        block->address = address;
    }
    return FALSE;
}

static int distance_to_hole(const GArray *holes, const PlBlock *block)
{
    int nearest = G_MAXINT;

    for (guint i = 0; i < holes->len; i++) {
        const PlRange *hole = &g_array_index(holes, PlRange, i);
        nearest = MIN(nearest, MAX(hole->start - end_of(block), block->address - hole->end));
    }
    return nearest;
}

static int nearer_first(gconstpointer a, gconstpointer b, gpointer holes)
{
    return distance_to_hole(holes, *(PlBlock *const *)a) -
           distance_to_hole(holes, *(PlBlock *const *)b);
}

static gboolean search(Packer *packer)
{
    g_ptr_array_extend(packer->candidates, packer->settled, NULL, NULL);
    find_holes(packer);
    g_ptr_array_sort_with_data(packer->candidates, nearer_first, packer->holes);

    packer->steps_left = MAX_STEPS;
    for (guint count = 0; count <= MAX_LIFTED; count++) {
        if (count > MAX_LIFTED_ANYWHERE && packer->candidates->len > N_NEIGHBOURS)
            g_ptr_array_set_size(packer->candidates, N_NEIGHBOURS);
        if (lift_and_fill(packer, 0, count))
            return TRUE;
    }
    return FALSE;
}

/* Sliding */

/* The settled blocks from @first to before @last, and the address that they would slide to. */
typedef struct {
    guint first, last;
    int start;
} Run;

/* Keeps in @best the shortest run of one range that has @size free bytes in and around it. */
static void find_run(const Packer *packer, const PlRange *range, int size, Run *best)
{
    const GPtrArray *settled = packer->settled;
    guint begin = 0;

    while (begin < settled->len && block_at(settled, begin)->address < range->start)
        begin++;
    guint end = begin;
    while (end < settled->len && block_at(settled, end)->address < range->end)
        end++;

    for (guint first = begin; first <= end; first++) {
        int start = first > begin ? end_of(block_at(settled, first - 1)) : range->start;
        int needed = size;

        for (guint last = first; last <= end && last - first < best->last - best->first; last++) {
            if ((last < end ? block_at(settled, last)->address : range->end) - start >= needed) {
                *best = (Run){ first, last, start };
                break;
            }
            needed += last < end ? block_at(settled, last)->size : 0;
        }
    }
}

static gboolean slide_in(Packer *packer, PlBlock *block)
{
    Run run = { 0, G_MAXUINT, PL_NOWHERE };

    for (guint i = 0; i < packer->n_ranges; i++)
        find_run(packer, &packer->ranges[i], block->size, &run);
    if (run.start == PL_NOWHERE)
        return FALSE;
    for (guint i = run.first; i < run.last; i++) {
        block_at(packer->settled, i)->address = run.start;
        run.start += block_at(packer->settled, i)->size;
    }
    settle(packer, block, run.start);
    return TRUE;
}

/* With several ranges the free bytes may be spread too thin for sliding. */
static gboolean start_afresh(Packer *packer, PlBlock *blocks, guint n_blocks)
{
    g_ptr_array_set_size(packer->settled, 0);
    g_ptr_array_set_size(packer->floating, 0);
    for (guint i = 0; i < n_blocks; i++)
        g_ptr_array_add(packer->floating, &blocks[i]);
    g_ptr_array_sort(packer->floating, larger_first);
    packer->steps_left = MAX_STEPS;
    return lift_and_fill(packer, 0, 0);
}

gboolean pl_pack(const PlRange *ranges, guint n_ranges, PlBlock *blocks, guint n_blocks)
{
    g_autoptr(GPtrArray) settled = g_ptr_array_new();
    g_autoptr(GPtrArray) floating = g_ptr_array_new();
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_autoptr(GArray) holes = g_array_new(FALSE, FALSE, sizeof(PlRange));
    Packer packer = { ranges, n_ranges, settled, floating, candidates, holes };

    for (guint i = 0; i < n_blocks; i++) {
        int old = blocks[i].old_address;

        blocks[i].address = PL_NOWHERE;
        find_holes(&packer);
        if (pl_ranges_hold(holes, (PlRange){ old, old + blocks[i].size }))
            settle(&packer, &blocks[i], old);
        else
            g_ptr_array_add(floating, &blocks[i]);
    }
    g_ptr_array_sort(floating, larger_first);
    if (search(&packer))
        return TRUE;
    for (guint i = 0; i < floating->len; i++) {
        if (!slide_in(&packer, block_at(floating, i)))
            return start_afresh(&packer, blocks, n_blocks);
    }
    return TRUE;
}
