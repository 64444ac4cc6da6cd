#include "edit/arrange/pl-spelling.h"

#include <math.h>

#include "music/format/pl-codes.h"

#define WIDEST_REACH 64
/* Bytes. A held note that ends at the wrong time is heard to, however short the room. */
#define LEAST_HELD_END_WORTH 8.0
#define OVERRUN_COST 0.01
/* An end that is off by less than this share of its note is as good as right. */
#define END_SLACK 0.25
#define LONGEST_FELT_NOTE 48 /* frames */
#define MOST_DRUM_PERIODS 8

#define NO_NODE (-1)
#define N_STATES (2 * PL_MAX_LENGTHS)

/* The cheapest way is sought through stages, each of which leads up to one note or to the end. A
 * node is a frame of a stage, with the length that was stated last, and whether a note still holds.
 */
typedef struct {
    float cost;
    gint32 from;
} Node;

typedef struct {
    int first, last; /* frames */
    int earliest;    /* on which it may end */
    double target;
    gint32 base; /* its first node */
} Stage;

typedef struct {
    const PlSpelling *spelling;
    PlVoice voice;
    const PlTone *tones;
    guint count;
    double reach;

    /* The voice ends within so many frames of this, at so many bytes for a frame off. With a
     * negative reach it is cut off there. */
    double end, end_reach, end_worth;

    Stage *stages; /* one more than there are notes */
    Node *nodes;
} Speller;

static gboolean is_cut_off(const Speller *speller)
{
    return speller->end_reach < 0;
}

static gint32 locate(const Stage *stage, int frame, gboolean holds, guint length)
{
    return stage->base + (frame - stage->first) * N_STATES + holds * PL_MAX_LENGTHS + (int)length;
}

/* Returns: the number of nodes; 0 if some note has no frame */
static gint32 lay_out(Speller *speller)
{
    int first = 0, limit = (int)ceil(speller->end + MAX(speller->end_reach, 0));
    gint32 n_nodes = 0;

    for (guint i = 0; i <= speller->count; i++) {
        gboolean is_last = i == speller->count;
        double reach = is_last ? MAX(speller->end_reach, 0) : speller->reach;
        double target =
            is_last ? speller->end : MAX(speller->tones[i].start - speller->spelling->lateness, 0);
        int earliest = MAX((int)ceil(target - reach - PL_SAME_TIME), first + (i > 0 || is_last));
        int last = MIN((int)floor(target + reach + PL_SAME_TIME), limit - !is_last);

        if (earliest > last)
            return 0;
        speller->stages[i] = (Stage){ first, last, earliest, target, n_nodes };
        n_nodes += (last - first + 1) * N_STATES;
        first = earliest;
    }
    return n_nodes;
}

/* Returns: the cost if the note that starts @stage falls silent on @frame */
static double rate_end(const Speller *speller, guint stage, int frame)
{
    if (stage == 0 || speller->voice == PL_VOICE_DRUMS)
        return 0;

    const PlTone *tone = &speller->tones[stage - 1];
    gboolean holds = speller->spelling->kit->voices[speller->voice].ties_from > 0;
    double worth = MAX(speller->spelling->end_worth, holds ? LEAST_HELD_END_WORTH : 0);
    double off = fabs(frame + speller->spelling->lateness - tone->end);

    if (speller->reach == 0)
        return off > PL_SAME_TIME ? worth : 0;
    off = MAX(off - speller->reach, 0) / CLAMP(tone->end - tone->start, 1, LONGEST_FELT_NOTE);
    return worth * CLAMP(2 * (off - END_SLACK), 0, 1) + OVERRUN_COST * MIN(off, 1);
}

/** A node, and a step from it. */
typedef struct {
    gint32 node;
    double cost;
    int frame;
    gboolean holds, is_note;
    guint stage; /* in which the step ends */
} Move;

static void try_step(Speller *speller, const Move *move, guint length, gboolean is_stated)
{
    const Stage *stage = &speller->stages[move->stage];
    guint frames = speller->spelling->row->items[length].frames[PL_SPEED_USUAL];
    guint ties_from = speller->spelling->kit->voices[speller->voice].ties_from;
    gboolean holds = (move->is_note || move->holds) && ties_from > 0 && frames >= ties_from;
    int frame = move->frame + (int)frames;
    double cost = move->cost + 1 + (!pl_voice_has_joint_codes(speller->voice) && !is_stated);

    if (frame > stage->last && (move->stage < speller->count || !is_cut_off(speller)))
        return;
    cost += frame > stage->last ? OVERRUN_COST : 0;
    frame = MIN(frame, stage->last);
    if (!holds && (move->is_note || move->holds))
        cost += rate_end(speller, move->stage, move->is_note ? frame : move->frame);

    Node *node = &speller->nodes[locate(stage, frame, holds, length)];
    if (cost < node->cost)
        *node = (Node){ (float)cost, move->node };
}

/* Each node of one frame may keep its length, but only the cheapest need try the others. */
static void try_steps(Speller *speller, const Stage *from, Move move)
{
    gint32 first = locate(from, move.frame, move.holds, 0), best = NO_NODE;
    guint count = speller->spelling->row->count;
    double extra = move.cost;

    for (guint length = 0; length < count; length++) {
        move.node = first + (gint32)length;
        move.cost = speller->nodes[move.node].cost + extra;
        if (isinf(move.cost))
            continue;
        try_step(speller, &move, length, TRUE);
        if (best == NO_NODE || speller->nodes[move.node].cost < speller->nodes[best].cost)
            best = move.node;
    }
    if (best == NO_NODE)
        return;
    move.node = best;
    move.cost = speller->nodes[best].cost + extra;
    for (guint length = 0; length < count; length++)
        try_step(speller, &move, length, FALSE);
}

static double rate_start(const Speller *speller, const Stage *stage, int frame)
{
    return speller->spelling->start_worth * (frame - stage->target) * (frame - stage->target);
}

static void start(Speller *speller)
{
    for (guint length = 0; length < speller->spelling->row->count; length++) {
        const Stage *stage = speller->stages;

        try_step(speller, &(Move){ NO_NODE }, length, FALSE);
        if (speller->count > 0 && stage->earliest == 0)
            try_step(speller, &(Move){ NO_NODE, rate_start(speller, stage, 0), 0, FALSE, TRUE, 1 },
                     length, FALSE);
    }
}

static void cross_stage(Speller *speller, guint index)
{
    const Stage *stage = &speller->stages[index];
    gboolean ties = speller->spelling->kit->voices[speller->voice].ties_from > 0;

    for (int frame = stage->first; frame <= stage->last; frame++) {
        for (gboolean holds = FALSE; holds <= ties; holds++) {
            if (frame < stage->last)
                try_steps(speller, stage, (Move){ NO_NODE, 0, frame, holds, FALSE, index });
            if (frame < stage->earliest || index == speller->count)
                continue;

            double cost =
                rate_start(speller, stage, frame) + (holds ? rate_end(speller, index, frame) : 0);
            try_steps(speller, stage, (Move){ NO_NODE, cost, frame, holds, TRUE, index + 1 });
        }
    }
}

static double rate_finish(const Speller *speller, int frame, gboolean holds)
{
    const Stage *stage = &speller->stages[speller->count];
    double cost = holds ? rate_end(speller, speller->count, frame) : 0, off = frame - stage->target;

    /* Settling fills the bass up with its longest rest, which no row need have. */
    if (speller->voice == PL_VOICE_BASS)
        return cost + (1 + OVERRUN_COST) * ceil(-off / PL_MAX_STEP_FRAMES);
    return frame >= stage->earliest ? cost + speller->end_worth * off * off : INFINITY;
}

static gint32 find_finish(const Speller *speller)
{
    const Stage *stage = &speller->stages[speller->count];
    double least = INFINITY;
    gint32 best = NO_NODE;

    for (int frame = stage->first; frame <= stage->last; frame++) {
        for (gint32 state = 0; state < N_STATES; state++) {
            gint32 node = locate(stage, frame, FALSE, 0) + state;
            double cost = speller->nodes[node].cost;

            cost += isinf(cost) ? 0 : rate_finish(speller, frame, state >= PL_MAX_LENGTHS);
            if (cost < least) {
                least = cost;
                best = node;
            }
        }
    }
    return best;
}

static GArray *trace_back(const Speller *speller, gint32 last)
{
    GArray *steps = pl_steps_new();
    guint count = 0, stage = speller->count;

    for (gint32 node = last; node != NO_NODE; node = speller->nodes[node].from)
        count++;
    g_array_set_size(steps, count);
    for (gint32 node = last; node != NO_NODE; node = speller->nodes[node].from) {
        PlStep *step = pl_steps_get(steps, --count);

        *step = (PlStep){ PL_REST, speller->spelling->row->items[node % PL_MAX_LENGTHS] };
        if (stage > 0 && speller->nodes[node].from < speller->stages[stage].base) {
            const PlTone *tone = &speller->tones[--stage];

            step->pitch = tone->pitch;
            step->marks = tone->sweeps && (stage == 0 || !tone[-1].sweeps) ? PL_MARK_SWEEPS : 0;
        }
    }
    return steps;
}

/* Returns: (transfer full) (nullable): steps that are all within reach */
static GArray *spell(Speller speller)
{
    g_autofree Stage *stages = g_new(Stage, speller.count + 1);

    speller.stages = stages;

    gint32 n_nodes = lay_out(&speller);
    if (n_nodes == 0)
        return NULL;

    g_autofree Node *nodes = g_new(Node, n_nodes);
    speller.nodes = nodes;
    for (gint32 i = 0; i < n_nodes; i++)
        nodes[i] = (Node){ INFINITY, NO_NODE };
    start(&speller);
    for (guint i = 0; i <= speller.count; i++)
        cross_stage(&speller, i);

    gint32 last = find_finish(&speller);
    return last != NO_NODE ? trace_back(&speller, last) : NULL;
}

static GArray *spell_somehow(Speller speller)
{
    for (; speller.reach <= WIDEST_REACH; speller.reach += MAX(speller.reach / 2, 0.5)) {
        speller.end_reach = is_cut_off(&speller) ? -1 : speller.reach;

        GArray *steps = spell(speller);
        if (steps != NULL)
            return steps;
    }
    return NULL;
}

/* Drums repeat by themselves, so one period of them is spelt, and then copied. */

static gboolean repeats_after(const GArray *line, guint count, double frames)
{
    const PlTone *tones = pl_tones_get(line, 0);
    double period = tones[count].start - tones->start;

    for (guint i = count; i < line->len; i++) {
        if (tones[i].pitch != tones[i - count].pitch ||
            fabs(tones[i].start - tones[i - count].start - period) > PL_SAME_TIME)
            return FALSE;
    }
    return tones->start < period - PL_SAME_TIME &&
           tones[line->len - count].start + period > frames - PL_SAME_TIME;
}

static GArray *spell_period(Speller speller, guint count)
{
    double period = speller.tones[count].start - speller.tones->start, frames = speller.end;
    guint n_periods = (guint)ceil(frames / period - PL_SAME_TIME);

    if (fabs(remainder(period, 1)) * (n_periods - 1) > speller.reach / 2 + PL_SAME_TIME)
        return NULL;
    speller.count = count;
    speller.end = round(period);
    speller.end_reach = 0;

    g_autoptr(GArray) once = spell(speller);
    GArray *steps = once != NULL ? pl_steps_new() : NULL;
    /* In a hurry the melody may outlast them. Settling drops what is never played. */
    for (guint i = 0; once != NULL && i <= n_periods; i++)
        g_array_append_vals(steps, once->data, once->len);
    return steps;
}

static GArray *spell_drums(const Speller *speller, const PlStrain *strain)
{
    const GArray *line = strain->lines[PL_VOICE_DRUMS];
    guint count = 1;

    while (count < line->len && !repeats_after(line, count, strain->frames))
        count++;
    for (guint times = 1; times <= MOST_DRUM_PERIODS && times * count < line->len; times++) {
        g_autoptr(GArray) steps = spell_period(*speller, times * count);
        guint n_hits = 0, frames = 0;

        for (guint i = 0; steps != NULL && i < steps->len && frames < speller->end; i++) {
            n_hits += pl_steps_get(steps, i)->pitch != PL_REST;
            frames += pl_steps_get(steps, i)->length.frames[PL_SPEED_USUAL];
        }
        if (n_hits == line->len && frames >= speller->end)
            return g_steal_pointer(&steps);
    }
    return spell_somehow(*speller);
}

/* A voice with the melody's rhythm gets its steps, so the two may even share their bytes. */

static gboolean has_rhythm_of(const GArray *line, const GArray *other)
{
    for (guint i = 0; i < line->len && line->len == other->len; i++) {
        const PlTone *a = pl_tones_get(line, i), *b = pl_tones_get(other, i);

        if (a->start != b->start || a->end != b->end)
            return FALSE;
    }
    return line->len == other->len;
}

static GArray *copy_rhythm(const GArray *steps, const GArray *line)
{
    GArray *copy = g_array_append_vals(pl_steps_new(), steps->data, steps->len);

    for (guint i = 0, next = 0; i < copy->len; i++) {
        if (pl_steps_get(copy, i)->pitch != PL_REST)
            pl_steps_get(copy, i)->pitch = pl_tones_get(line, next++)->pitch;
    }
    return copy;
}

static GArray *spell_voice(const PlStrain *strain, const PlSpelling *spelling, PlVoice voice,
                           const GArray *melody)
{
    const GArray *line = strain->lines[voice];
    const PlInstrument *voices = spelling->kit->voices;
    Speller speller = { spelling, voice, (const PlTone *)line->data, line->len, spelling->reach };

    /* Whatever a pattern is too long or too short adds up each time that it is played. */
    if (voice == PL_VOICE_MELODY) {
        speller.end = MAX(strain->frames - spelling->lateness, 1);
        speller.end_worth = 2.0 * strain->n_uses * strain->n_uses;
        return spell_somehow(speller);
    }
    speller.end = pl_steps_count_frames(melody, PL_SPEED_USUAL);
    speller.end_reach = -1;
    if (voice == PL_VOICE_DRUMS)
        return spell_drums(&speller, strain);
    if (!pl_voice_has_joint_codes(voice) &&
        voices[voice].ties_from == voices[PL_VOICE_MELODY].ties_from &&
        has_rhythm_of(line, strain->lines[PL_VOICE_MELODY]))
        return copy_rhythm(melody, line);
    return spell_somehow(speller);
}

PlPattern *pl_spell_strain(const PlStrain *strain, const PlSpelling *spelling)
{
    g_autoptr(PlPattern) pattern = pl_pattern_new();

    pattern->timbre = strain->timbre;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        gboolean needs_rests = voice == PL_VOICE_MELODY ||
                               (voice == PL_VOICE_HARMONY && !spelling->kit->needs_no_harmony);

        if (strain->lines[voice]->len == 0 && !needs_rests)
            continue;

        GArray *steps = spell_voice(strain, spelling, voice, pattern->voices[PL_VOICE_MELODY]);
        if (steps == NULL)
            return NULL;
        pl_pattern_take_voice(pattern, voice, steps);
    }
    return g_steal_pointer(&pattern);
}

static gboolean ends_only_in_a_hurry(const PlPattern *pattern, const GArray *steps)
{
    return steps != NULL &&
           pl_steps_count_frames(steps, PL_SPEED_USUAL) >=
               pl_pattern_count_frames(pattern, PL_SPEED_USUAL) &&
           pl_steps_count_frames(steps, PL_SPEED_HURRIED) <
               pl_pattern_count_frames(pattern, PL_SPEED_HURRIED);
}

void pl_pattern_stretch_ends(PlPattern *pattern, const PlLengths *ready_row)
{
    GArray *harmony = pattern->voices[PL_VOICE_HARMONY], *drums = pattern->voices[PL_VOICE_DRUMS];
    PlLengths lengths = ready_row != NULL ? *ready_row : (PlLengths){ 0 };

    pl_lengths_add_pattern(&lengths, pattern);
    if (ends_only_in_a_hurry(pattern, harmony))
        pl_steps_get(harmony, harmony->len - 1)->length = pl_lengths_get_longest(&lengths);
    if (ends_only_in_a_hurry(pattern, drums)) {
        g_autoptr(GArray) again = g_array_copy(drums);

        g_array_append_vals(drums, again->data, again->len);
    }
}
