#include "music/model/pl-hurry.h"

#include <math.h>

/* Of the usual time: what a hurried tune should take, and the least that it may. */
#define WANTED_SHARE 0.72
#define LEAST_SHARE 0.5
/* To be a tenth off that share is as bad as for voices to be two frames apart. */
#define FRAMES_PER_SHARE 20
#define MOST_READY_DRIFT 2.0

/* A unit is a time that all lengths are nearly multiples of. It is tried in twelfths of a frame. */
#define UNIT_STEPS 12
#define LONGEST_UNIT 24

/** For each usual length, the hurried one. */
typedef struct {
    guint16 frames[PL_MAX_STEP_FRAMES + 1];
} Rule;

static guint apply_to_step(const Rule *rule, const PlStep *step)
{
    return step->marks & PL_MARK_STOPS ? PL_MAX_STEP_FRAMES
                                       : rule->frames[step->length.frames[PL_SPEED_USUAL]];
}

static double get_share(const PlPattern *pattern, const Rule *rule)
{
    const GArray *melody = pattern->voices[PL_VOICE_MELODY];
    guint frames = 0;

    for (guint i = 0; i < melody->len; i++)
        frames += apply_to_step(rule, pl_steps_get(melody, i));
    return melody->len > 0 ? (double)frames / pl_pattern_count_frames(pattern, PL_SPEED_USUAL)
                           : WANTED_SHARE;
}

/* Returns: the most frames by which a note is off its time */
static double measure_drift(const PlPattern *pattern, const Rule *rule)
{
    double share = get_share(pattern, rule), drift = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const GArray *steps = pattern->voices[voice];

        for (guint i = 0, usual = 0, hurried = 0; steps != NULL && i < steps->len; i++) {
            const PlStep *step = pl_steps_get(steps, i);

            if (step->pitch != PL_REST)
                drift = MAX(drift, fabs(hurried - share * usual));
            usual += step->length.frames[PL_SPEED_USUAL];
            hurried += apply_to_step(rule, step);
        }
    }
    return drift;
}

static void apply(PlPattern *pattern, const Rule *rule)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const GArray *steps = pattern->voices[voice];

        for (guint i = 0; steps != NULL && i < steps->len; i++)
            pl_steps_get(steps, i)->length.frames[PL_SPEED_HURRIED] =
                apply_to_step(rule, pl_steps_get(steps, i));
    }
}

/* Adds to @used each usual length of @pattern that it lacks. */
static void list_lengths(const PlPattern *pattern, GArray *used)
{
    gboolean is_listed[PL_MAX_STEP_FRAMES + 1] = { 0 };

    for (guint i = 0; i < used->len; i++)
        is_listed[g_array_index(used, guint16, i)] = TRUE;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (guint i = 0; pattern->voices[voice] != NULL && i < pattern->voices[voice]->len; i++) {
            const PlStep *step = pl_steps_get(pattern->voices[voice], i);
            guint16 frames = step->length.frames[PL_SPEED_USUAL];

            if (!is_listed[frames] && !(step->marks & PL_MARK_STOPS)) {
                is_listed[frames] = TRUE;
                g_array_append_val(used, frames);
            }
        }
    }
}

static gboolean follow_row(const PlLengths *row, const GArray *used, Rule *rule)
{
    for (guint i = 0; i < used->len; i++) {
        guint frames = g_array_index(used, guint16, i);
        int index = pl_lengths_find_frames(row, frames);

        if (index < 0)
            return FALSE;
        rule->frames[frames] = row->items[index].frames[PL_SPEED_HURRIED];
    }
    return TRUE;
}

static gboolean take_ready_row(PlPattern *pattern, const PlKit *kit)
{
    g_autoptr(GArray) used = g_array_new(FALSE, FALSE, sizeof(guint16));
    Rule rule = { 0 };

    list_lengths(pattern, used);
    for (guint i = 0; i < kit->n_ready_rows; i++) {
        if (!follow_row(&kit->ready_rows[i], used, &rule))
            continue;

        double share = get_share(pattern, &rule);
        if (!kit->takes_new_rows || (share < 1 && share >= LEAST_SHARE &&
                                     measure_drift(pattern, &rule) <= MOST_READY_DRIFT)) {
            apply(pattern, &rule);
            return TRUE;
        }
    }
    return FALSE;
}

typedef struct {
    const GPtrArray *patterns;
    const GArray *used;
    Rule tried, best;
    double least_cost;
} Search;

/* Rounds each length to @unit, and gives each of those @frames. */
static void try_rule(Search *search, double unit, guint frames)
{
    gboolean is_new = FALSE;
    double cost = 0;

    for (guint i = 0; i < search->used->len; i++) {
        guint usual = g_array_index(search->used, guint16, i);
        guint hurried = CLAMP((guint)lround(usual / unit) * frames, 1, usual);

        is_new |= search->tried.frames[usual] != hurried;
        search->tried.frames[usual] = hurried;
    }
    for (guint i = 0; is_new && i < search->patterns->len && cost < search->least_cost; i++) {
        const PlPattern *pattern = g_ptr_array_index(search->patterns, i);
        double one = measure_drift(pattern, &search->tried) +
                     FRAMES_PER_SHARE * fabs(get_share(pattern, &search->tried) - WANTED_SHARE);

        cost = MAX(cost, one);
    }
    if (is_new && cost < search->least_cost) {
        search->least_cost = cost;
        search->best = search->tried;
    }
}

void pl_patterns_hurry(PlPattern *const *patterns, guint n_patterns, const PlKit *kit)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    g_autoptr(GArray) used = g_array_new(FALSE, FALSE, sizeof(guint16));
    Search search = { others, used, .least_cost = INFINITY };

    for (guint i = 0; i < n_patterns; i++) {
        if (!kit->hurries || !take_ready_row(patterns[i], kit)) {
            g_ptr_array_add(others, patterns[i]);
            list_lengths(patterns[i], used);
        }
    }
    try_rule(&search, 1, 1);
    for (guint steps = UNIT_STEPS + 1; kit->hurries && steps <= UNIT_STEPS * LONGEST_UNIT;
         steps++) {
        double unit = (double)steps / UNIT_STEPS;

        try_rule(&search, unit, (guint)lround(unit * WANTED_SHARE));
    }
    for (guint i = 0; i < others->len; i++)
        apply(g_ptr_array_index(others, i), &search.best);
}
