#include "rom/pl-byte-set.h"

typedef struct {
    gsize start, end;
} Run;

struct PlByteSet {
    GArray *runs; /* in order, and none touches another */
};

PlByteSet *pl_byte_set_new(void)
{
    PlByteSet *set = g_new(PlByteSet, 1);

    set->runs = g_array_new(FALSE, FALSE, sizeof(Run));
    return set;
}

void pl_byte_set_free(PlByteSet *set)
{
    g_array_unref(set->runs);
    g_free(set);
}

static const Run *run_at(const PlByteSet *set, guint index)
{
    return &g_array_index(set->runs, Run, index);
}

/* Returns: the index of the first run that does not end before @offset */
static guint find_run(const PlByteSet *set, gsize offset)
{
    guint low = 0;

    for (guint high = set->runs->len; low < high;) {
        guint middle = (low + high) / 2;

        if (run_at(set, middle)->end < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void pl_byte_set_add(PlByteSet *set, gssize offset, gsize size)
{
    if (offset < 0 || size == 0)
        return;

    Run added = { offset, offset + size };
    guint index = find_run(set, added.start);
    while (index < set->runs->len && run_at(set, index)->start <= added.end) {
        added = (Run){ MIN(added.start, run_at(set, index)->start),
                       MAX(added.end, run_at(set, index)->end) };
        g_array_remove_index(set->runs, index);
    }
    g_array_insert_val(set->runs, index, added);
}

gboolean pl_byte_set_has(const PlByteSet *set, gsize offset)
{
    guint index = find_run(set, offset + 1);

    return index < set->runs->len && run_at(set, index)->start <= offset;
}
