#include "edit/score/pl-stave.h"

#include <math.h>

/* All of these are shares of a beat. */
#define CHORD_SPREAD 0.05 /* a little less than a hemidemisemiquaver */
#define LEAST_OVERLAP 0.2 /* less is only legato */
#define LONGEST_COVER 1.0
#define GRID_SLACK 0.011 /* a tick, where there are few */
#define SWING_DISTANCE 0.04
#define DISTINCT_NOTES 0.1

/* A part was sequenced if so many of its notes are on the grid, or where many others are. */
#define SEQUENCED_SHARE 0.85
#define POPULAR_SHARE 0.12
#define FEWEST_POPULAR 4
#define N_PHASES 240
#define FINEST_GRID 24

/* What a beat's grid costs, as if its notes were so much further from it. */
#define OTHER_GRID_COST 0.06
#define FINE_GRID_COST 0.15
#define COLLISION_COST 0.25

/* A part has two hands if so many of its notes come with others, and so far apart. */
#define TWO_HANDS_SHARE 0.25
#define TWO_HANDS_SPAN 12
#define LEAP 7

guint pl_tones_find(const GArray *tones, double time)
{
    guint low = 0, high = tones->len;

    while (low < high) {
        guint middle = (low + high) / 2;

        if (pl_tones_get(tones, middle)->start < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int compare_tones(gconstpointer first, gconstpointer second)
{
    const PlTone *a = first, *b = second;

    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return b->pitch - a->pitch;
}

void pl_tones_sort(GArray *tones)
{
    g_array_sort(tones, compare_tones);
}

void pl_loss_add(PlLoss *loss, const PlTone *tone)
{
    loss->first = loss->count > 0 ? MIN(loss->first, tone->tick) : tone->tick;
    loss->last = MAX(loss->last, tone->tick);
    loss->count++;
}

/* The grid */

static double measure_distance(const PlStave *stave, guint index, guint parts)
{
    return fabs(remainder(pl_tones_get(stave->tones, index)->start / stave->beat, 1.0 / parts));
}

static guint get_phase(const PlStave *stave, guint index)
{
    return (guint)(fmod(pl_tones_get(stave->tones, index)->start / stave->beat, 1) * N_PHASES);
}

static gboolean was_sequenced(const PlStave *stave)
{
    guint counts[N_PHASES + 1] = { 0 }, count = stave->tones->len, n_regular = 0;

    for (guint i = 0; i < count; i++)
        counts[get_phase(stave, i)]++;
    for (guint i = 0; i < count; i++) {
        gboolean swings =
            counts[get_phase(stave, i)] >= MAX(POPULAR_SHARE * count, FEWEST_POPULAR) &&
            measure_distance(stave, i, 4) > SWING_DISTANCE;

        n_regular += swings || measure_distance(stave, i, 8) < GRID_SLACK ||
                     measure_distance(stave, i, 6) < GRID_SLACK;
    }
    return n_regular >= SEQUENCED_SHARE * count;
}

static double snap(const PlStave *stave, double tick, guint parts)
{
    return round(tick * parts / stave->beat) * stave->beat / parts;
}

static double rate_grid(const PlStave *stave, guint first, guint end, guint parts)
{
    double cost = 0;

    for (guint i = first; i < end; i++) {
        const PlTone *tone = pl_tones_get(stave->tones, i);

        if (i > first && tone->start - tone[-1].start < DISTINCT_NOTES * stave->beat)
            continue;
        cost += measure_distance(stave, i, parts);
        if (i > first && snap(stave, tone->start, parts) == snap(stave, tone[-1].start, parts))
            cost += COLLISION_COST;
    }
    return cost;
}

static guint choose_grid(const PlStave *stave, guint first, guint end, guint usual)
{
    static const guint grids[] = { 4, 3, 6, 8 };
    guint best = usual;
    double least = rate_grid(stave, first, end, usual);

    for (gsize i = 0; i < G_N_ELEMENTS(grids); i++) {
        double cost = rate_grid(stave, first, end, grids[i]) +
                      (grids[i] > 4 ? FINE_GRID_COST : OTHER_GRID_COST);

        if (cost < least) {
            least = cost;
            best = grids[i];
        }
    }
    return best;
}

static void move_tone(PlTone *tone, double start)
{
    tone->end += start - tone->start;
    tone->start = start;
}

/* Each beat gets the grid that suits it, and the part's usual one if in doubt. */
static void quantise(PlStave *stave, double slack)
{
    guint count = stave->tones->len;
    guint usual = rate_grid(stave, 0, count, 3) < rate_grid(stave, 0, count, 4) ? 3 : 4;

    for (guint first = 0, end = 0; first < count; first = end) {
        double beat = floor((pl_tones_get(stave->tones, first)->start + slack) / stave->beat);

        for (end = first + 1; end < count && pl_tones_get(stave->tones, end)->start + slack <
                                                 (beat + 1) * stave->beat;)
            end++;

        guint parts = choose_grid(stave, first, end, usual);
        for (PlTone *tone = pl_tones_get(stave->tones, first); first < end; first++, tone++)
            move_tone(tone, snap(stave, tone->start, parts));
    }
    stave->is_quantised = TRUE;
}

/* Sequencers round their triplets, and some start each note a tick early. */
static void tidy(PlStave *stave)
{
    for (guint i = 0; i < stave->tones->len; i++) {
        PlTone *tone = pl_tones_get(stave->tones, i);

        if (measure_distance(stave, i, FINEST_GRID) < GRID_SLACK)
            move_tone(tone, snap(stave, tone->start, FINEST_GRID));
    }
}

static void gather_chords(PlStave *stave)
{
    for (guint i = 1; i < stave->tones->len; i++) {
        PlTone *tone = pl_tones_get(stave->tones, i);

        if (tone->start - tone[-1].start < CHORD_SPREAD * stave->beat)
            move_tone(tone, tone[-1].start);
    }
}

/* Chords */

static guint find_chord_end(const GArray *tones, guint first)
{
    guint end = first + 1;

    while (end < tones->len && pl_tones_get(tones, end)->start == pl_tones_get(tones, first)->start)
        end++;
    return end;
}

/* Returns: whether @held sounds on through much of @tone */
static gboolean covers(const PlStave *stave, const PlTone *held, const PlTone *tone)
{
    double wanted = MIN((tone->end - tone->start) * 3 / 4, LONGEST_COVER * stave->beat);

    return held->end - tone->start >= MAX(wanted, LEAST_OVERLAP * stave->beat);
}

static void study_chords(PlStave *stave)
{
    guint n_starts = 0, n_chords = 0, tops = 0, bottoms = 0;
    PlTone held = { 0 };

    for (guint first = 0, end = 0; first < stave->tones->len; first = end, n_starts++) {
        const PlTone *top = pl_tones_get(stave->tones, first);
        const PlTone *other = covers(stave, &held, top) ? &held : top;

        end = find_chord_end(stave->tones, first);
        if (end - first > 1 || other != top) {
            n_chords++;
            tops += MAX(top->pitch, other->pitch);
            bottoms += MIN(pl_tones_get(stave->tones, end - 1)->pitch, other->pitch);
        }
        for (const PlTone *tone = top; tone < top + (end - first); tone++)
            held = tone->end > held.end ? *tone : held;
    }
    stave->has_chords = n_chords > 0;
    if (n_chords > 0 && n_chords >= TWO_HANDS_SHARE * n_starts &&
        tops - bottoms >= TWO_HANDS_SPAN * n_chords)
        stave->divide = (tops + bottoms) / (2 * n_chords);
}

PlStave *pl_stave_new(const PlExcerpt *excerpt, guint index)
{
    const PlMidiPart *part = &g_array_index(excerpt->midi->parts, PlMidiPart, index);
    PlStave stave = { part, index, excerpt->midi->ticks_per_beat, pl_tones_new() };
    double slack = pl_excerpt_get_slack(excerpt);
    guint end = pl_midi_notes_find(part->notes, excerpt->end - slack);

    for (guint i = pl_midi_notes_find(part->notes, excerpt->start - slack); i < end; i++) {
        const PlMidiNote *note = &g_array_index(part->notes, PlMidiNote, i);
        PlTone tone = { (double)note->start, (double)note->end, (double)note->start, index,
                        note->pitch,         note->velocity };

        g_array_append_val(stave.tones, tone);
    }
    if (!excerpt->is_exact) {
        if (was_sequenced(&stave))
            tidy(&stave);
        else
            quantise(&stave, slack);
        gather_chords(&stave);
    }
    for (guint i = 0; i < stave.tones->len; i++)
        pl_tones_get(stave.tones, i)->start =
            MAX(pl_tones_get(stave.tones, i)->start, excerpt->start);
    pl_tones_sort(stave.tones);
    study_chords(&stave);
    return g_memdup2(&stave, sizeof stave);
}

void pl_stave_free(PlStave *stave)
{
    g_array_unref(stave->tones);
    g_free(stave);
}

/* Lines */

/** Follows one edge of a stave, and keeps to a note for as long as it is held. */
typedef struct {
    const PlStave *stave;
    gboolean is_upper, is_one_hand;
    guint avoided; /* takers */
    const PlTone *last;
} Edge;

static gboolean is_of_other_hand(const Edge *edge, const PlTone *tone)
{
    guint divide = edge->stave->divide;

    if (!edge->is_one_hand || divide == 0)
        return FALSE;
    if (!edge->is_upper)
        return tone->pitch > divide;
    return tone->pitch < divide && (edge->last == NULL || tone->pitch + LEAP < edge->last->pitch);
}

static gboolean is_inner(const Edge *edge, const PlTone *tone)
{
    return edge->last != NULL && covers(edge->stave, edge->last, tone) &&
           (edge->is_upper ? tone->pitch < edge->last->pitch : tone->pitch > edge->last->pitch);
}

/* Returns: (nullable): which of the @count tones of @chord it goes on with; never @spared */
static PlTone *follow(Edge *edge, PlTone *chord, guint count, const PlTone *spared)
{
    for (guint i = 0; i < count; i++) {
        PlTone *tone = &chord[edge->is_upper ? i : count - 1 - i];

        if (tone == spared || (tone->takers & edge->avoided))
            continue;
        if (is_inner(edge, tone) || is_of_other_hand(edge, tone))
            return NULL;
        edge->last = tone;
        return tone;
    }
    return NULL;
}

static GArray *draw_line(const PlStave *stave, const PlPick *pick, guint takers)
{
    GArray *line = pl_tones_new();
    Edge top = { stave, TRUE };
    Edge edge = { stave, pick->line != PL_LINE_LOWEST, pick->is_one_hand,
                  stave->has_chords ? ~(1U << pick->line) : 0 };
    guint last = pl_tones_find(stave->tones, pick->end);

    for (guint first = pl_tones_find(stave->tones, pick->start), end = 0; first < last;
         first = end) {
        PlTone *chord = pl_tones_get(stave->tones, first), *tone = NULL;

        end = find_chord_end(stave->tones, first);
        tone = follow(&edge, chord, end - first,
                      pick->line == PL_LINE_SECOND ? follow(&top, chord, end - first, NULL) : NULL);
        if (tone != NULL) {
            tone->takers |= takers;
            g_array_append_val(line, *tone);
        }
    }
    return line;
}

GArray *pl_stave_pick(const PlStave *stave, const PlPick *pick)
{
    return draw_line(stave, pick, 0);
}

GArray *pl_stave_take(PlStave *stave, const PlPick *pick)
{
    return draw_line(stave, pick, 1U << pick->line);
}
