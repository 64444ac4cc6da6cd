#include "edit/score/pl-drumming.h"

#include <math.h>

#define MOST_WEIGHED_BARS 128
/* Ticks that differ by less were only rounded in other ways. */
#define SAME_TICK 0.01

typedef enum {
    TICKING, /* all that are not listed */
    RINGING,
    TOM,
    KICK,
    SNARE,
} Kind;

/* By General MIDI's numbers. The later kinds drown the earlier. */
static const guint8 kinds[PL_N_PITCHES] = {
    [35] = KICK,    [36] = KICK,    [38] = SNARE,   [39] = SNARE,   [40] = SNARE,
    [41] = TOM,     [43] = TOM,     [45] = TOM,     [47] = TOM,     [48] = TOM,
    [50] = TOM,     [64] = TOM,     [66] = TOM,     [86] = TOM,     [87] = TOM,
    [46] = RINGING, [49] = RINGING, [52] = RINGING, [55] = RINGING, [57] = RINGING,
};

static const guint8 noises[] = {
    [TICKING] = PL_DRUM_SHORT, [RINGING] = PL_DRUM_LONG, [TOM] = PL_DRUM_LOW,
    [KICK] = PL_DRUM_LOW,      [SNARE] = PL_DRUM_LONG,
};

/* A tracker's noise has pitches, and no names for them. */
static guint find_middle(const GArray *tones)
{
    guint lowest = PL_N_PITCHES, highest = 0;

    for (guint i = 0; i < tones->len; i++) {
        lowest = MIN(lowest, pl_tones_get(tones, i)->pitch);
        highest = MAX(highest, pl_tones_get(tones, i)->pitch);
    }
    return (lowest + highest + 1) / 2;
}

/* Gives each its Kind for a pitch, so that the one to keep is sorted first. */
static void add_hits(GArray *hits, PlStave *stave)
{
    guint middle = find_middle(stave->tones);

    for (guint i = 0; i < stave->tones->len; i++) {
        PlTone hit = *pl_tones_get(stave->tones, i);

        pl_tones_get(stave->tones, i)->takers |= 1U << PL_LINE_HIGHEST;
        if (stave->part->is_drums)
            hit.pitch = kinds[hit.pitch];
        else
            hit.pitch = hit.pitch < middle ? KICK : TICKING;
        g_array_append_val(hits, hit);
    }
}

GArray *pl_drums_take(const GPtrArray *staves, const PlKit *kit)
{
    g_autoptr(GArray) hits = pl_tones_new();
    GArray *drums = pl_tones_new();

    for (guint i = 0; i < staves->len; i++)
        add_hits(hits, g_ptr_array_index(staves, i));
    pl_tones_sort(hits);
    for (guint i = 0; i < hits->len; i++) {
        PlTone hit = *pl_tones_get(hits, i);

        if (i > 0 && hit.start == pl_tones_get(hits, i - 1)->start)
            continue;
        hit.pitch = noises[hit.pitch];
        if (!pl_kit_has_pitch(kit, PL_VOICE_DRUMS, hit.pitch))
            hit.pitch = PL_DRUM_SHORT;
        g_array_append_val(drums, hit);
    }
    return drums;
}

typedef struct {
    double start, end;
    const PlTone *hits;
    guint count;
} Bar;

static Bar get_bar(const GArray *drums, const PlExcerpt *excerpt, guint number)
{
    Bar bar = { pl_excerpt_get_bar_start(excerpt, number),
                pl_excerpt_get_bar_start(excerpt, number + 1) };
    guint first = pl_tones_find(drums, bar.start);

    bar.hits = pl_tones_get(drums, first);
    bar.count = pl_tones_find(drums, bar.end) - first;
    return bar;
}

static gboolean are_alike(const Bar *a, const Bar *b)
{
    for (guint i = 0; i < a->count && a->count == b->count; i++) {
        if (a->hits[i].pitch != b->hits[i].pitch ||
            fabs(a->hits[i].start - a->start - (b->hits[i].start - b->start)) > SAME_TICK)
            return FALSE;
    }
    return a->count == b->count;
}

/* Returns: its index; @count if most have no drums */
static guint find_commonest(const Bar *bars, guint count)
{
    guint best = count, most = 0, n_played = 0;

    for (guint i = 0; i < count; i++) {
        guint times = 0;

        for (guint j = i; j < count && bars[i].count > 0; j++)
            times += are_alike(&bars[i], &bars[j]);
        n_played += bars[i].count > 0;
        if (times > most) {
            most = times;
            best = i;
        }
    }
    return 2 * n_played >= count ? best : count;
}

static void repeat(GArray *drums, const Bar *model, const Bar *bar, double start, double end)
{
    for (guint i = 0; i < model->count; i++) {
        PlTone hit = model->hits[i];

        hit.start = hit.end = hit.tick = hit.start - model->start + bar->start;
        if (hit.start >= start && hit.start < MIN(bar->end, end))
            g_array_append_val(drums, hit);
    }
}

GArray *pl_drums_simplify(const GArray *drums, const PlExcerpt *excerpt, double end, guint *bar)
{
    guint count =
        MAX(pl_excerpt_find_bar(excerpt, end - 1), excerpt->first_bar) - excerpt->first_bar + 1;
    g_autofree Bar *bars = g_new(Bar, count);

    if (drums->len == 0)
        return NULL;
    for (guint i = 0; i < count; i++)
        bars[i] = get_bar(drums, excerpt, excerpt->first_bar + i);

    guint n_weighed = MIN(count, MOST_WEIGHED_BARS), best = find_commonest(bars, n_weighed);
    if (best == n_weighed)
        return NULL;

    GArray *simple = pl_tones_new();
    for (guint i = 0; i < count && simple->len <= 2 * drums->len + bars[best].count; i++)
        repeat(simple, &bars[best], &bars[i], excerpt->start, end);
    *bar = excerpt->first_bar + best;
    return simple;
}
