#include "edit/music/pl-note-grid.h"

#include <math.h>

/* A beat is not always a multiple of its shares. */
#define MAX_ROUNDING 0.76
#define MAX_DRIFT 2 /* frames */

static const guint8 drums[PL_N_DRUMS] = { PL_DRUM_LOW, PL_DRUM_SHORT, PL_DRUM_LONG };

int pl_voice_get_row(PlVoice voice, guint pitch)
{
    if (voice != PL_VOICE_DRUMS)
        return (int)pitch;
    return (pitch > PL_DRUM_LOW) + (pitch > PL_DRUM_SHORT);
}

guint pl_voice_get_pitch(PlVoice voice, int row)
{
    if (row < 0 || row >= (voice == PL_VOICE_DRUMS ? PL_N_DRUMS : PL_N_PITCHES))
        return PL_REST;
    return voice == PL_VOICE_DRUMS ? drums[row] : (guint)row;
}

gboolean pl_grid_has_row(const PlTuneState *state, int row)
{
    guint pitch = pl_voice_get_pitch(state->voice, row);

    return pitch != PL_REST && pl_kit_has_pitch(state->kit, state->voice, pitch);
}

void pl_grid_get_range(const PlTuneState *state, int *lowest, int *highest)
{
    *lowest = PL_N_PITCHES - 1;
    *highest = PL_REST;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (int pitch = PL_REST + 1; voice != PL_VOICE_DRUMS && pitch < PL_N_PITCHES; pitch++) {
            if (pl_kit_has_pitch(state->kit, voice, pitch)) {
                *lowest = MIN(*lowest, pitch);
                *highest = MAX(*highest, pitch);
            }
        }
    }
    *lowest = MIN(*lowest, *highest);
}

/* A share of the beat serves only if a rest can be that long. */
double pl_grid_get_unit(const PlTuneState *state)
{
    static const guint parts[] = { 4, 2, 1, 3, 6, 8 };

    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        double unit = (double)state->beat / parts[i];

        if (fabs(remainder(state->length, unit)) < MAX_ROUNDING &&
            fabs(pl_tune_state_find_length(state, unit) - unit) < MAX_ROUNDING)
            return unit;
    }
    return state->length;
}

guint pl_grid_follow_drift(const PlTuneState *state, guint time)
{
    int reach = MIN(MAX_DRIFT, (int)(pl_grid_get_unit(state) / 3)), best = reach + 1;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (guint i = 0; i < state->notes[voice]->len; i++) {
            int drift = (int)pl_notes_get(state->notes[voice], i)->start - (int)time;

            best = ABS(drift) < ABS(best) ? drift : best;
        }
    }
    return ABS(best) <= reach ? time + best : time;
}

typedef struct {
    double time;
    guint before, after; /* the nearest stops so far; the first may be at the time itself */
} Search;

static void try_stop(Search *search, guint stop)
{
    if (stop <= search->time)
        search->before = MAX(search->before, stop);
    else
        search->after = MIN(search->after, stop);
}

static Search search_stops(const PlTuneState *state, double time)
{
    Search search = { CLAMP(time, 0, state->frames), 0, state->frames };
    double unit = pl_grid_get_unit(state), line = floor(search.time / unit);

    try_stop(&search, state->frames);
    for (int i = -1; i <= 2; i++)
        try_stop(&search, pl_grid_follow_drift(state, (guint)MAX(round((line + i) * unit), 0)));
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (guint i = 0; i < state->notes[voice]->len; i++) {
            const PlNote *note = pl_notes_get(state->notes[voice], i);

            try_stop(&search, note->start);
            if (voice == state->voice && voice != PL_VOICE_DRUMS)
                try_stop(&search, pl_note_get_end(note));
        }
    }
    return search;
}

guint pl_grid_floor(const PlTuneState *state, double time)
{
    return search_stops(state, time).before;
}

guint pl_grid_round(const PlTuneState *state, double time)
{
    Search search = search_stops(state, time);

    return time - search.before <= search.after - time ? search.before : search.after;
}

guint pl_grid_step(const PlTuneState *state, guint time, int direction)
{
    return direction < 0 ? search_stops(state, time - 1.0).before : search_stops(state, time).after;
}
