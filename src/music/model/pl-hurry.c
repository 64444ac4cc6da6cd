#include "music/model/pl-hurry.h"

#include <math.h>

/* Of the usual time: what a hurried tune should take, and the least that it may. */
#define WANTED_PACE 0.72
#define LEAST_PACE 0.5
/* The patterns of one tune are not heard to differ by so much. */
#define PACE_LEEWAY 0.1
/* To be a tenth off the wanted pace is as bad as for voices to be two frames apart. */
#define FRAMES_PER_PACE 20

/* A unit is a time that all lengths are nearly multiples of. It is tried in twelfths of a frame. */
#define UNIT_STEPS 12
#define LONGEST_UNIT 24
#define PACE_STEPS 10

/** For each usual length, the hurried one. */
typedef struct {
    guint16 frames[PL_MAX_STEP_FRAMES + 1];
} Rule;

/* Here and below, no @rule stands for the hurried lengths that the steps have. */
static guint apply_to_step(const Rule *rule, const PlStep *step)
{
    if (step->marks & PL_MARK_STOPS)
        return PL_MAX_STEP_FRAMES;
    return rule == NULL ? step->length.frames[PL_SPEED_HURRIED]
                        : rule->frames[step->length.frames[PL_SPEED_USUAL]];
}

static double get_pace(const PlPattern *pattern, const Rule *rule)
{
    const GArray *melody = pattern->voices[PL_VOICE_MELODY];
    guint usual = 0, hurried = 0;

    for (guint i = 0; i < melody->len; i++) {
        usual += pl_steps_get(melody, i)->length.frames[PL_SPEED_USUAL];
        hurried += apply_to_step(rule, pl_steps_get(melody, i));
    }
    return usual > 0 ? (double)hurried / usual : WANTED_PACE;
}

static double measure_drift(const PlPattern *pattern, const Rule *rule, double pace)
{
    guint end = pl_pattern_count_frames(pattern, PL_SPEED_USUAL);
    double earliest = 0, latest = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const GArray *steps = pattern->voices[voice];

        for (guint i = 0, usual = 0, hurried = 0; steps != NULL && i < steps->len && usual < end;
             i++) {
            const PlStep *step = pl_steps_get(steps, i);
            double off = step->pitch != PL_REST ? hurried - pace * usual : 0;

            earliest = MIN(earliest, off);
            latest = MAX(latest, off);
            usual += step->length.frames[PL_SPEED_USUAL];
            hurried += apply_to_step(rule, step);
        }
    }
    return latest - earliest;
}

double pl_pattern_measure_drift(const PlPattern *pattern)
{
    return measure_drift(pattern, NULL, get_pace(pattern, NULL));
}

gboolean pl_pace_is_hurried(double pace)
{
    return pace >= LEAST_PACE && pace < 1;
}

/* Voices that are not together are worse than no hurry at all. */
static double find_fault(const PlPattern *pattern, const Rule *rule)
{
    double pace = get_pace(pattern, rule), drift = measure_drift(pattern, rule, pace);
    double fault = drift + FRAMES_PER_PACE * fabs(pace - WANTED_PACE);

    return drift > PL_MOST_DRIFT ? fault + FRAMES_PER_PACE : fault;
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

/* Returns: (transfer full): each usual length of the @patterns once, as guint16s */
static GArray *list_lengths(PlPattern *const *patterns, guint n_patterns)
{
    GArray *used = g_array_new(FALSE, FALSE, sizeof(guint16));
    gboolean is_listed[PL_MAX_STEP_FRAMES + 1] = { 0 };

    for (guint part = 0; part < n_patterns * PL_N_VOICES; part++) {
        const GArray *steps = patterns[part / PL_N_VOICES]->voices[part % PL_N_VOICES];

        for (guint i = 0; steps != NULL && i < steps->len; i++) {
            const PlStep *step = pl_steps_get(steps, i);
            guint16 frames = step->length.frames[PL_SPEED_USUAL];

            if (!is_listed[frames] && !(step->marks & PL_MARK_STOPS)) {
                is_listed[frames] = TRUE;
                g_array_append_val(used, frames);
            }
        }
    }
    return used;
}

/* The game's own rows */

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

/* Returns: infinity if @rule will not do for one of the @patterns */
static double judge_row(PlPattern *const *patterns, guint n_patterns, const PlKit *kit,
                        const Rule *rule, double leeway)
{
    double fault = 0;

    for (guint i = 0; i < n_patterns; i++) {
        double pace = get_pace(patterns[i], rule);

        if (kit->takes_new_rows &&
            (!pl_pace_is_hurried(pace) || fabs(pace - WANTED_PACE) > leeway ||
             measure_drift(patterns[i], rule, pace) > PL_MOST_DRIFT))
            return INFINITY;
        fault += find_fault(patterns[i], rule);
    }
    return fault;
}

static gboolean take_ready_row(PlPattern *const *patterns, guint n_patterns, const PlKit *kit,
                               double leeway)
{
    g_autoptr(GArray) used = list_lengths(patterns, n_patterns);
    double least_fault = INFINITY;
    Rule rule = { 0 }, best = { 0 };

    for (guint i = 0; i < kit->n_ready_rows; i++) {
        double fault = follow_row(&kit->ready_rows[i], used, &rule)
                           ? judge_row(patterns, n_patterns, kit, &rule, leeway)
                           : INFINITY;

        if (fault < least_fault) {
            least_fault = fault;
            best = rule;
        }
    }
    for (guint i = 0; i < n_patterns && isfinite(least_fault); i++)
        apply(patterns[i], &best);
    return isfinite(least_fault);
}

/* A new rule */

typedef struct {
    PlPattern *const *patterns;
    guint n_patterns;
    const GArray *used;
    Rule tried, best;
    double least_fault;
} Search;

static gboolean try_rule(Search *search)
{
    double fault = 0;

    for (guint i = 0; i < search->n_patterns && fault < search->least_fault; i++)
        fault += find_fault(search->patterns[i], &search->tried);
    if (fault >= search->least_fault)
        return FALSE;
    search->least_fault = fault;
    search->best = search->tried;
    return TRUE;
}

/* Rounds each length to @unit, and gives each of those @frames. */
static void try_unit(Search *search, double unit, guint frames)
{
    gboolean is_new = FALSE;

    for (guint i = 0; i < search->used->len; i++) {
        guint usual = g_array_index(search->used, guint16, i);
        guint hurried = (guint)lround(usual / unit) * frames;

        hurried = CLAMP(hurried, 1, usual);
        is_new |= search->tried.frames[usual] != hurried;
        search->tried.frames[usual] = hurried;
    }
    if (is_new)
        try_rule(search);
}

/* Moves single lengths by a frame, which lets triplets add up. Returns: whether that helped */
static gboolean nudge(Search *search)
{
    gboolean has_helped = FALSE;

    for (guint i = 0; i < search->used->len; i++) {
        guint usual = g_array_index(search->used, guint16, i);

        for (int by = -1; by <= 1; by += 2) {
            guint hurried = search->best.frames[usual] + by;

            search->tried = search->best;
            search->tried.frames[usual] = hurried;
            has_helped |= hurried >= 1 && hurried <= usual && try_rule(search);
        }
    }
    return has_helped;
}

static void find_rule(Search *search)
{
    Search scaled = *search;

    for (guint steps = UNIT_STEPS + 1; steps <= UNIT_STEPS * LONGEST_UNIT; steps++) {
        double unit = (double)steps / UNIT_STEPS;

        try_unit(search, unit, (guint)lround(unit * WANTED_PACE));
    }
    /* These start far from good, so they are nudged by themselves. */
    scaled.least_fault = INFINITY;
    for (int step = -PACE_STEPS; step <= PACE_STEPS; step++)
        try_unit(&scaled, 1 / (WANTED_PACE + PACE_LEEWAY * step / PACE_STEPS), 1);
    for (gboolean has_helped = TRUE; has_helped;)
        has_helped = nudge(&scaled);
    if (scaled.least_fault < search->least_fault)
        *search = scaled;
}

static void take_new_rule(PlPattern *const *patterns, guint n_patterns, const PlKit *kit)
{
    g_autoptr(GArray) used = list_lengths(patterns, n_patterns);
    Search search = { patterns, n_patterns, used, .least_fault = INFINITY };

    try_unit(&search, 1, 1);
    if (kit->hurries)
        find_rule(&search);
    for (guint i = 0; i < n_patterns; i++)
        apply(patterns[i], &search.best);
}

void pl_patterns_hurry(PlPattern *const *patterns, guint n_patterns, const PlKit *kit)
{
    g_autofree PlPattern **others = g_new(PlPattern *, n_patterns);
    guint n_others = 0;

    if (kit->hurries && take_ready_row(patterns, n_patterns, kit, INFINITY))
        return;
    for (guint i = 0; i < n_patterns; i++) {
        if (!kit->hurries || !take_ready_row(&patterns[i], 1, kit, PACE_LEEWAY))
            others[n_others++] = patterns[i];
    }
    take_new_rule(others, n_others, kit);
    for (guint i = 0; i < n_others; i++) {
        if (pl_pattern_measure_drift(others[i]) > PL_MOST_DRIFT)
            take_new_rule(&others[i], 1, kit);
    }
}
