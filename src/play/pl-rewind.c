#include "play/pl-rewind.h"

/* What the allocator takes for a block, at most. */
#define BLOCK_OVERHEAD 32

typedef struct {
    GList link;
    guint n_words;
    guint64 words[]; /* followed by as many guint16, their places */
} Delta;

struct PlRewind {
    gsize n_words;
    gsize bytes, max_bytes;
    gboolean has_top;
    guint64 *top;
    guint16 *places; /* scratch */
    GQueue deltas;   /* oldest first */
};

static gsize get_delta_size(guint n_words)
{
    return sizeof(Delta) + n_words * (sizeof(guint64) + sizeof(guint16));
}

static guint16 *get_places(Delta *delta)
{
    return (guint16 *)(delta->words + delta->n_words);
}

static void drop(PlRewind *rewind, Delta *delta)
{
    g_queue_unlink(&rewind->deltas, &delta->link);
    rewind->bytes -= get_delta_size(delta->n_words) + BLOCK_OVERHEAD;
    g_free(delta);
}

PlRewind *pl_rewind_new(gsize snapshot_size, gsize max_bytes)
{
    g_return_val_if_fail(snapshot_size % sizeof(guint64) == 0 &&
                             snapshot_size / sizeof(guint64) <= G_MAXUINT16,
                         NULL);

    PlRewind *rewind = g_new0(PlRewind, 1);

    rewind->n_words = snapshot_size / sizeof(guint64);
    rewind->max_bytes = max_bytes;
    rewind->bytes = get_delta_size(rewind->n_words);
    rewind->top = g_new(guint64, rewind->n_words);
    rewind->places = g_new(guint16, rewind->n_words);
    return rewind;
}

void pl_rewind_free(PlRewind *rewind)
{
    if (rewind == NULL)
        return;
    while (rewind->deltas.head != NULL)
        drop(rewind, g_queue_peek_head(&rewind->deltas));
    g_free(rewind->places);
    g_free(rewind->top);
    g_free(rewind);
}

static void push_delta(PlRewind *rewind, const guint64 *words)
{
    guint n_words = 0;

    for (gsize i = 0; i < rewind->n_words; i++) {
        if (words[i] != rewind->top[i])
            rewind->places[n_words++] = i;
    }

    Delta *delta = g_malloc(get_delta_size(n_words));

    delta->link = (GList){ .data = delta };
    delta->n_words = n_words;
    for (guint i = 0; i < n_words; i++)
        delta->words[i] = rewind->top[rewind->places[i]];
    memcpy(get_places(delta), rewind->places, n_words * sizeof(guint16));
    g_queue_push_tail_link(&rewind->deltas, &delta->link);
    rewind->bytes += get_delta_size(n_words) + BLOCK_OVERHEAD;
}

void pl_rewind_push(PlRewind *rewind, const void *snapshot)
{
    g_return_if_fail(rewind != NULL && snapshot != NULL);

    if (rewind->has_top)
        push_delta(rewind, snapshot);
    memcpy(rewind->top, snapshot, rewind->n_words * sizeof(guint64));
    rewind->has_top = TRUE;
    while (rewind->bytes > rewind->max_bytes && rewind->deltas.head != NULL)
        drop(rewind, g_queue_peek_head(&rewind->deltas));
}

const void *pl_rewind_pop(PlRewind *rewind)
{
    g_return_val_if_fail(rewind != NULL, NULL);

    Delta *delta = g_queue_peek_tail(&rewind->deltas);

    if (delta == NULL)
        return NULL;
    for (guint i = 0; i < delta->n_words; i++)
        rewind->top[get_places(delta)[i]] = delta->words[i];
    drop(rewind, delta);
    return rewind->top;
}

guint pl_rewind_get_length(const PlRewind *rewind)
{
    return rewind->has_top + rewind->deltas.length;
}

gsize pl_rewind_get_bytes(const PlRewind *rewind)
{
    return rewind->bytes;
}
