#include "music/model/pl-twins.h"

#include "music/model/pl-hurry.h"
#include "music/model/pl-notes.h"

/* These are heard, but no note shows them. */
#define HIDDEN_MARKS (PL_MARK_CODED | PL_MARK_SWEEPS)

static gboolean has_marks(const GArray *steps, guint marks)
{
    for (guint i = 0; i < steps->len; i++) {
        if (pl_steps_get(steps, i)->marks & marks)
            return TRUE;
    }
    return FALSE;
}

static gboolean are_written_alike(PlVoice a, PlVoice b)
{
    return a == b || (MIN(a, b) == PL_VOICE_MELODY && MAX(a, b) == PL_VOICE_BASS);
}

/* Returns: (transfer full) (nullable): what the bytes of @steps, which are @from's, are in @to */
static GArray *read_as(const GArray *steps, const PlKit *kit, PlVoice from, PlVoice to)
{
    g_autoptr(GArray) read = pl_steps_new();

    if (steps == NULL || !are_written_alike(from, to) ||
        has_marks(steps, HIDDEN_MARKS | (from != to ? PL_MARK_STOPS : 0)))
        return NULL;
    for (guint i = 0; i < steps->len; i++) {
        PlStep step = *pl_steps_get(steps, i);

        if (!pl_kit_has_pitch(kit, from, step.pitch))
            return NULL;

        guint8 code = pl_kit_get_code(kit, from, &step);
        step.pitch = kit->voices[to].pitches[code];
        if (kit->voices[to].codes[step.pitch] != code)
            return NULL;
        g_array_append_val(read, step);
    }
    return g_steal_pointer(&read);
}

/* The length of a drum is only that of its step. */
static GArray *list_sounds(const PlPattern *pattern, const PlKit *kit, PlVoice voice)
{
    GArray *notes = pl_pattern_list_notes(pattern, kit, voice, PL_SPEED_USUAL);

    for (guint i = 0; voice == PL_VOICE_DRUMS && i < notes->len; i++)
        g_array_index(notes, PlNote, i).frames = 1;
    return notes;
}

static gboolean is_as_good(const PlPattern *trial, const PlPattern *pattern, const PlKit *kit,
                           PlVoice voice)
{
    g_autoptr(GArray) notes = list_sounds(trial, kit, voice);
    g_autoptr(GArray) wanted = list_sounds(pattern, kit, voice);
    guint frames = pl_pattern_count_frames(pattern, PL_SPEED_USUAL);
    PlLengths had = { 0 }, has = { 0 };

    if (wanted->len == 0 || !pl_notes_equal(notes, wanted) ||
        pl_pattern_count_frames(trial, PL_SPEED_USUAL) != frames ||
        pl_steps_count_frames(trial->voices[voice], PL_SPEED_USUAL) < frames)
        return FALSE;
    pl_lengths_add_pattern(&had, pattern);
    has = had;
    return pl_lengths_add_pattern(&has, trial) &&
           (has.count == had.count || pl_kit_has_ready_row(kit, &has)) &&
           pl_pattern_measure_drift(trial) <= MAX(PL_MOST_DRIFT, pl_pattern_measure_drift(pattern));
}

static void follow_twin(PlTune *tune, const PlKit *kit, guint pattern, PlVoice voice)
{
    PlPattern *own = pl_tune_get_pattern(tune, pattern);
    PlPattern trial = *own;

    if (own->voices[voice] == NULL || has_marks(own->voices[voice], HIDDEN_MARKS))
        return;
    for (guint i = 0; i < tune->patterns->len * PL_N_VOICES; i++) {
        const GArray *other = pl_tune_get_pattern(tune, i / PL_N_VOICES)->voices[i % PL_N_VOICES];
        g_autoptr(GArray) steps =
            other != own->voices[voice] ? read_as(other, kit, i % PL_N_VOICES, voice) : NULL;

        trial.voices[voice] = steps;
        if (steps != NULL && is_as_good(&trial, own, kit, voice)) {
            pl_pattern_take_voice(own, voice, g_steal_pointer(&steps));
            return;
        }
    }
}

static gboolean has_changed(const PlPattern *pattern, const PlPattern *old, PlVoice voice)
{
    PlPattern only = { 0 }, only_old = { 0 };

    only.voices[voice] = pattern->voices[voice];
    only_old.voices[voice] = old->voices[voice];
    return !pl_pattern_equal(&only, &only_old);
}

void pl_tune_follow_twins(PlTune *tune, const PlKit *kit, guint pattern, const PlPattern *old)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (has_changed(pl_tune_get_pattern(tune, pattern), old, voice))
            follow_twin(tune, kit, pattern, voice);
    }
}
