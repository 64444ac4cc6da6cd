#include "music/midi/pl-clock.h"

#include <math.h>

/* In frames. A sequencer may have rounded the tempo, and moved each note by up to a tick. */
#define BEAT_SLACK 0.002
#define LEAST_NOTE_SLACK 0.02
#define MOST_NOTE_SLACK 0.45

/* A tempo that is over sooner, or that is nearer to the one before, is only expression. */
#define LASTING_BEATS 8
#define LEAST_CHANGE 0.04

static void count_frames(PlClock *clock)
{
    for (guint i = 1; i < clock->paces->len; i++) {
        PlPace *pace = pl_clock_get_pace(clock, i), *before = pace - 1;

        pace->frame =
            before->frame + (pace->tick - before->tick) * before->beat / clock->ticks_per_beat;
    }
}

PlClock *pl_clock_new(const PlMidi *midi, double start, double end, double frame_rate,
                      gboolean is_exact)
{
    PlClock clock = { g_array_new(FALSE, FALSE, sizeof(PlPace)), midi->ticks_per_beat, end,
                      is_exact };

    for (guint i = 0; i < midi->tempos->len; i++) {
        const PlMidiTempo *tempo = &g_array_index(midi->tempos, PlMidiTempo, i);
        double beat = tempo->beat_seconds * frame_rate;
        PlPace pace = { MAX((double)tempo->time, start), 0, is_exact ? round(beat) : beat };

        if (pace.tick == start)
            g_array_set_size(clock.paces, 0);
        else if (pace.tick >= end)
            break;
        g_array_append_val(clock.paces, pace);
    }
    count_frames(&clock);
    return g_memdup2(&clock, sizeof clock);
}

void pl_clock_free(PlClock *clock)
{
    if (clock != NULL)
        g_array_unref(clock->paces);
    g_free(clock);
}

static const PlPace *find_pace(const PlClock *clock, double tick)
{
    guint low = 0, high = clock->paces->len;

    while (high - low > 1) {
        guint middle = (low + high) / 2;

        *(pl_clock_get_pace(clock, middle)->tick <= tick ? &low : &high) = middle;
    }
    return pl_clock_get_pace(clock, low);
}

static double get_real_frame(const PlClock *clock, const PlPace *pace, double tick)
{
    return pace->frame + (tick - pace->tick) * pace->beat / clock->ticks_per_beat;
}

double pl_clock_get_frame(const PlClock *clock, double tick)
{
    double frame = get_real_frame(clock, find_pace(clock, tick), tick);

    return clock->is_exact ? round(frame) : frame;
}

static gboolean starts_on_frames(const PlClock *clock, const GArray *notes)
{
    for (guint i = 0; i < notes->len; i++) {
        double tick = (double)g_array_index(notes, PlMidiNote, i).start;
        const PlPace *pace = find_pace(clock, tick);
        double slack = MIN(pace->beat / clock->ticks_per_beat + LEAST_NOTE_SLACK, MOST_NOTE_SLACK);

        if (fabs(remainder(get_real_frame(clock, pace, tick), 1)) > slack)
            return FALSE;
    }
    return TRUE;
}

gboolean pl_midi_keeps_to_frames(const PlMidi *midi, double frame_rate)
{
    for (guint i = 0; i < midi->tempos->len; i++) {
        double beat = g_array_index(midi->tempos, PlMidiTempo, i).beat_seconds * frame_rate;

        if (beat < 1 || fabs(remainder(beat, 1)) > BEAT_SLACK)
            return FALSE;
    }

    g_autoptr(PlClock) clock = pl_clock_new(midi, 0, INFINITY, frame_rate, TRUE);
    for (guint i = 0; i < midi->parts->len; i++) {
        if (!starts_on_frames(clock, g_array_index(midi->parts, PlMidiPart, i).notes))
            return FALSE;
    }
    return TRUE;
}

/* Handier tempos */

static double get_mean_beat(const PlClock *clock)
{
    return pl_clock_get_frame(clock, clock->end) * clock->ticks_per_beat /
           (clock->end - pl_clock_get_pace(clock, 0)->tick);
}

gboolean pl_clock_even_out(PlClock *clock)
{
    PlPace first = { pl_clock_get_pace(clock, 0)->tick, 0, get_mean_beat(clock) };
    guint count = clock->paces->len, n_kept = 0;

    for (guint i = 0; i < count; i++) {
        PlPace pace = *pl_clock_get_pace(clock, i);
        double end = i + 1 < count ? pl_clock_get_pace(clock, i + 1)->tick : clock->end;

        if (end - pace.tick >= LASTING_BEATS * clock->ticks_per_beat &&
            (n_kept == 0 ||
             fabs(pace.beat / pl_clock_get_pace(clock, n_kept - 1)->beat - 1) > LEAST_CHANGE))
            *pl_clock_get_pace(clock, n_kept++) = pace;
    }
    if (n_kept > 0)
        first.beat = pl_clock_get_pace(clock, 0)->beat;
    *pl_clock_get_pace(clock, 0) = first;
    g_array_set_size(clock->paces, MAX(n_kept, 1));
    count_frames(clock);
    return clock->paces->len < count;
}

void pl_clock_round(PlClock *clock, double most, double beats_a_bar)
{
    const double notes_a_beat[] = { 4, 2, 1, 1 / beats_a_bar };

    for (guint i = 0; i < clock->paces->len; i++) {
        PlPace *pace = pl_clock_get_pace(clock, i);

        for (gsize j = 0; j < G_N_ELEMENTS(notes_a_beat); j++) {
            double beat = round(pace->beat / notes_a_beat[j]) * notes_a_beat[j];

            if (fabs(beat / pace->beat - 1) <= most) {
                pace->beat = beat;
                break;
            }
        }
    }
    count_frames(clock);
}

void pl_clock_choose_beat(PlClock *clock, const GArray *beats)
{
    double own = get_mean_beat(clock), best = own, least = INFINITY;

    for (guint i = 0; i < beats->len; i++) {
        double beat = g_array_index(beats, guint, i), distance = fabs(log(beat / own));

        if (distance < least) {
            least = distance;
            best = beat;
        }
    }
    g_array_set_size(clock->paces, 1);
    pl_clock_get_pace(clock, 0)->beat = best;
}
