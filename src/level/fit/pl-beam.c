#include "level/fit/pl-beam.h"

/* A beam fills to this many times its width before the worst are thrown out. */
#define OVERFILL 3
#define TABLE_SPARSENESS 2

static guint size_table(guint width)
{
    return 1U << g_bit_storage((gulong)width * OVERFILL * TABLE_SPARSENESS);
}

void pl_beam_init(PlBeam *beam, guint max_width)
{
    *beam = (PlBeam){ .attempts = g_new(PlAttempt, (gsize)max_width * OVERFILL),
                      .table = g_new(guint, size_table(max_width)) };
    pl_beam_reset(beam, max_width);
}

void pl_beam_clear(PlBeam *beam)
{
    g_clear_pointer(&beam->attempts, g_free);
    g_clear_pointer(&beam->table, g_free);
}

void pl_beam_reset(PlBeam *beam, guint width)
{
    beam->len = 0;
    beam->width = width;
    beam->cutoff = PL_COST_NEVER;
    beam->table_size = size_table(width);
    memset(beam->table, 0, beam->table_size * sizeof *beam->table);
}

/* Returns: the entry for @key, which holds an index plus one, or 0 */
static guint *look_up(const PlBeam *beam, guint64 key)
{
    guint at = key & (beam->table_size - 1);

    while (beam->table[at] != 0 && beam->attempts[beam->table[at] - 1].key != key)
        at = (at + 1) & (beam->table_size - 1);
    return &beam->table[at];
}

/* Keys settle ties, so that the answer is the same whichever way the C library sorts. */
static int compare_scores(const void *a, const void *b)
{
    const PlAttempt *first = a, *second = b;

    if (first->score != second->score)
        return first->score < second->score ? -1 : 1;
    return (first->key > second->key) - (first->key < second->key);
}

void pl_beam_settle(PlBeam *beam, PlCost limit)
{
    guint len = 0;

    for (guint i = 0; i < beam->len; i++) {
        if (beam->attempts[i].score <= limit)
            beam->attempts[len++] = beam->attempts[i];
    }
    qsort(beam->attempts, len, sizeof *beam->attempts, compare_scores);
    beam->len = MIN(len, beam->width);
}

static void make_room(PlBeam *beam)
{
    pl_beam_settle(beam, PL_COST_NEVER);
    beam->cutoff = beam->attempts[beam->len - 1].score;
    memset(beam->table, 0, beam->table_size * sizeof *beam->table);
    for (guint i = 0; i < beam->len; i++)
        *look_up(beam, beam->attempts[i].key) = i + 1;
}

void pl_beam_add(PlBeam *beam, const PlAttempt *attempt)
{
    if (attempt->score > beam->cutoff)
        return;

    guint *entry = look_up(beam, attempt->key);
    if (*entry == 0)
        *entry = ++beam->len;
    else if (beam->attempts[*entry - 1].cost < attempt->cost)
        return;
    beam->attempts[*entry - 1] = *attempt;
    if (beam->len == beam->width * OVERFILL)
        make_room(beam);
}
