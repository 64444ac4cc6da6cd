#include "music/model/pl-beat.h"

#include <math.h>

/* For a tune with no length: 150 a minute, for which the game has lengths ready. */
#define PLAIN_BEAT 24
/* People tap about two beats a second, and seldom an octave of tempo away from that. */
#define EASIEST_BEAT 29.0
#define LOSS_PER_OCTAVE 0.4

/* A longer time between two notes says nothing of the beat. */
#define LONGEST_GAP 192
/* The length of a pattern counts for as much as so many frames of notes. */
#define PATTERN_WEIGHT 96.0
#define CROSS_PULSE_WEIGHT 3
#define LOSS_PER_FRAME 0.6

/** A time that is a whole number of @beats / @parts beats is so @likely. */
typedef struct {
    guint8 beats, parts;
    guint8 most; /* of them; 0 for any number */
    double likely;
} Share;

/* Each list has the likeliest first, and ends with no beats. */
static const Share gap_shares[] = {
    { 1, 2, 2, 1.0 },  { 2, 1, 2, 0.95 }, { 1, 4, 1, 0.9 },  { 1, 1, 0, 0.85 },
    { 1, 4, 3, 0.65 }, { 1, 3, 2, 0.6 },  { 1, 2, 0, 0.55 }, { 1, 8, 1, 0.55 },
    { 1, 6, 1, 0.45 }, { 1, 4, 0, 0.45 }, { 1, 3, 0, 0.35 }, { 0 },
};
static const Share pattern_shares[] = {
    { 4, 1, 0, 1.0 }, { 3, 1, 0, 0.75 }, { 2, 1, 0, 0.75 }, { 1, 1, 0, 0.5 }, { 0 },
};

static double rate(const Share *shares, guint frames, guint beat)
{
    double best = 0;

    for (const Share *share = shares; share->beats > 0 && share->likely > best; share++) {
        double unit = (double)beat * share->beats / share->parts, count = round(frames / unit);
        double off = fabs(frames - count * unit);

        if (off < 1 && count >= 1 && (share->most == 0 || count <= share->most))
            best = MAX(best, share->likely * (1 - LOSS_PER_FRAME * off));
    }
    return best;
}

/* Returns: (transfer full): the frames on which the notes of @voice start, and then the end */
static GArray *list_starts(const PlPattern *pattern, PlVoice voice)
{
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(guint));
    const GArray *steps = pattern->voices[voice];
    guint end = pl_pattern_count_frames(pattern, PL_SPEED_USUAL);

    for (guint i = 0, time = 0; steps != NULL && i < steps->len && time < end; i++) {
        if (pl_steps_get(steps, i)->pitch != PL_REST)
            g_array_append_val(starts, time);
        time += pl_steps_get(steps, i)->length.frames[PL_SPEED_USUAL];
    }
    return g_array_append_val(starts, end);
}

/* A gap is the time from one note of a voice to the next. */
static void add_gaps(GArray *gaps, const PlPattern *pattern)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        g_autoptr(GArray) starts = list_starts(pattern, voice);

        for (guint i = 0, before = 0; starts->len > 1 && i < starts->len; i++) {
            guint gap = g_array_index(starts, guint, i) - before;

            if (gap > 0 && gap <= LONGEST_GAP)
                g_array_append_val(gaps, gap);
            before += gap;
        }
    }
}

static double score_gaps(const GArray *gaps, guint beat)
{
    guint counts[LONGEST_GAP + 1] = { 0 };
    double score = 0;

    for (guint i = 0; i < gaps->len; i++)
        counts[g_array_index(gaps, guint, i)]++;
    for (guint frames = 1; frames <= LONGEST_GAP; frames++)
        score += counts[frames] > 0 ? counts[frames] * frames * rate(gap_shares, frames, beat) : 0;
    return score;
}

/* Long notes of one length in a row are a pulse, such as the bars of a waltz.
 * Returns: the share of long notes that are in one which goes against @beat */
static double measure_cross_pulse(const GArray *gaps, guint beat)
{
    guint n_long = 1, n_against = 0;

    for (guint i = 0, before = 0; i < gaps->len; i++) {
        guint frames = g_array_index(gaps, guint, i);

        n_long += frames >= beat;
        n_against += frames >= beat && frames == before && fabs(remainder(frames, beat)) > 1;
        before = frames;
    }
    return (double)n_against / n_long;
}

static guint guess(const PlPattern *const *patterns, guint n_patterns)
{
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(guint));
    guint best = PLAIN_BEAT;
    double best_score = 0;

    for (guint i = 0; i < n_patterns; i++)
        add_gaps(gaps, patterns[i]);
    for (guint beat = PL_SHORTEST_BEAT; beat <= PL_LONGEST_BEAT; beat++) {
        double octaves = log2(beat / EASIEST_BEAT), score = score_gaps(gaps, beat);

        for (guint i = 0; i < n_patterns; i++)
            score +=
                PATTERN_WEIGHT *
                rate(pattern_shares, pl_pattern_count_frames(patterns[i], PL_SPEED_USUAL), beat);
        score *= exp(-LOSS_PER_OCTAVE * octaves * octaves);
        score /= 1 + CROSS_PULSE_WEIGHT * measure_cross_pulse(gaps, beat);
        if (score > best_score) {
            best_score = score;
            best = beat;
        }
    }
    return best;
}

guint pl_pattern_guess_beat(const PlPattern *pattern)
{
    return guess(&pattern, 1);
}

guint pl_tune_guess_beat(const PlTune *tune)
{
    return guess((const PlPattern *const *)tune->patterns->pdata, tune->patterns->len);
}
