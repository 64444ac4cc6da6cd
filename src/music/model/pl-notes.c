#include "music/model/pl-notes.h"

/* Fewer are not worth one of a pattern's eight lengths. */
#define LEAST_RESTS_TO_JOIN 8
#define NEW_ROW_BYTES (PL_N_SPEEDS * PL_MAX_LENGTHS)

gboolean pl_kit_has_ready_row(const PlKit *kit, const PlLengths *lengths)
{
    for (guint i = 0; i < kit->n_ready_rows; i++) {
        if (pl_lengths_contain(&kit->ready_rows[i], lengths))
            return TRUE;
    }
    return FALSE;
}

GArray *pl_pattern_list_notes(const PlPattern *pattern, const PlKit *kit, PlVoice voice,
                              PlSpeed speed)
{
    GArray *notes = g_array_new(FALSE, FALSE, sizeof(PlNote));
    const GArray *steps = pattern->voices[voice];
    guint end = pl_pattern_count_frames(pattern, speed);
    gboolean is_held = FALSE;

    for (guint i = 0, time = 0; steps != NULL && i < steps->len && time < end; i++) {
        const PlStep *step = pl_steps_get(steps, i);
        guint frames = step->length.frames[speed], heard = MIN(frames, end - time);
        gboolean holds = pl_kit_holds(kit, voice, frames) && !(step->marks & PL_MARK_STOPS);

        if (step->pitch != PL_REST)
            g_array_append_vals(notes, &(PlNote){ time, heard, step->pitch, i }, 1);
        else if (is_held && holds)
            g_array_index(notes, PlNote, notes->len - 1).frames += heard;
        is_held = holds && (is_held || step->pitch != PL_REST);
        time += frames;
    }
    return notes;
}

gboolean pl_notes_equal(const GArray *notes, const GArray *others)
{
    for (guint i = 0; i < notes->len && i < others->len; i++) {
        const PlNote *a = &g_array_index(notes, PlNote, i), *b = &g_array_index(others, PlNote, i);

        if (a->start != b->start || a->frames != b->frames || a->pitch != b->pitch)
            return FALSE;
    }
    return notes->len == others->len;
}

static gboolean steps_repeat_after(const GArray *steps, guint count)
{
    for (guint i = count; i < steps->len; i++) {
        if (!pl_step_equal(pl_steps_get(steps, i), pl_steps_get(steps, i - count)))
            return FALSE;
    }
    return TRUE;
}

guint pl_steps_find_period(const GArray *steps)
{
    for (guint count = 1; count < steps->len && count <= PL_MAX_PATTERN_BYTES; count++) {
        if (steps_repeat_after(steps, count))
            return count;
    }
    return steps->len;
}

/* Drums that are short only in a hurry go on repeating, or they could not be stored just once. */
static void fill_voice(PlPattern *pattern, PlVoice voice, PlLength rest)
{
    GArray *steps = pattern->voices[voice];
    PlStep silence = voice == PL_VOICE_BASS ? PL_STOP : (PlStep){ PL_REST, rest };

    for (PlSpeed speed = 0; speed < PL_N_SPEEDS; speed++) {
        guint end = pl_pattern_count_frames(pattern, speed), period = pl_steps_find_period(steps);
        gboolean repeats =
            voice == PL_VOICE_DRUMS && speed == PL_SPEED_HURRIED && 2 * period <= steps->len;

        for (guint time = pl_steps_count_frames(steps, speed); time < end;) {
            PlStep filler = repeats ? *pl_steps_get(steps, steps->len - period) : silence;

            g_array_append_val(steps, filler);
            time += filler.length.frames[speed];
        }
    }
}

/* Each rest of the harmony takes a byte, so it gets the longest that costs less than it saves. */
static PlLength choose_harmony_rest(const PlPattern *pattern, const PlKit *kit,
                                    const PlLengths *lengths)
{
    PlLength best = pl_lengths_get_longest(lengths);
    guint end = pl_pattern_count_frames(pattern, PL_SPEED_USUAL);
    guint start = pl_steps_count_frames(pattern->voices[PL_VOICE_HARMONY], PL_SPEED_USUAL);
    guint n_rests = (end - MIN(start, end)) / best.frames[PL_SPEED_USUAL];

    if (lengths->count == PL_MAX_LENGTHS || n_rests < LEAST_RESTS_TO_JOIN)
        return best;
    if (!pl_kit_has_ready_row(kit, lengths))
        return kit->takes_new_rows && n_rests > NEW_ROW_BYTES ? PL_STOP.length : best;
    for (const PlLengths *row = kit->ready_rows; row < kit->ready_rows + kit->n_ready_rows; row++) {
        for (guint i = 0; i < row->count && pl_lengths_contain(row, lengths); i++) {
            const guint16 *frames = row->items[i].frames;

            if (frames[PL_SPEED_USUAL] > best.frames[PL_SPEED_USUAL] &&
                frames[PL_SPEED_HURRIED] > best.frames[PL_SPEED_HURRIED])
                best = row->items[i];
        }
    }
    return best;
}

void pl_pattern_fill(PlPattern *pattern, const PlKit *kit)
{
    PlLengths lengths = { 0 };

    if (pattern->voices[PL_VOICE_MELODY]->len == 0)
        return;
    pl_lengths_add_pattern(&lengths, pattern);
    if (lengths.count == 0)
        pl_lengths_add(&lengths, pl_steps_get(pattern->voices[PL_VOICE_MELODY], 0)->length);

    PlLength longest = pl_lengths_get_longest(&lengths);
    g_return_if_fail(longest.frames[PL_SPEED_USUAL] > 0 && longest.frames[PL_SPEED_HURRIED] > 0);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        gboolean is_needed =
            voice == PL_VOICE_DRUMS || (voice == PL_VOICE_BASS && !kit->is_for_disk);

        if (pattern->voices[voice] == NULL && kit->voices[voice].plays && is_needed)
            pattern->voices[voice] = pl_steps_new();
        if (pattern->voices[voice] != NULL)
            fill_voice(pattern, voice,
                       voice == PL_VOICE_HARMONY ? choose_harmony_rest(pattern, kit, &lengths)
                                                 : longest);
    }
}

static gboolean is_used(const PlTune *tune, PlVoice voice)
{
    for (guint i = 0; i < tune->patterns->len; i++) {
        const GArray *steps = pl_tune_get_pattern(tune, i)->voices[voice];

        for (guint j = 0; steps != NULL && j < steps->len; j++) {
            const PlStep *step = pl_steps_get(steps, j);

            if (step->pitch != PL_REST || (step->marks & PL_MARK_SWEEPS))
                return TRUE;
        }
    }
    return FALSE;
}

/* A first length is always stated, and only one that stays the same is stated again. */
static void settle_marks(GArray *steps)
{
    PlLength stated = { 0 };
    gboolean is_stated_ahead = FALSE;

    for (guint i = 0; i < steps->len; i++) {
        PlStep *step = pl_steps_get(steps, i);

        step->marks &= ~PL_MARK_INHERITS;
        if (step->marks & PL_MARK_STOPS) {
            is_stated_ahead |= (step->marks & PL_MARK_RESTATES) != 0;
            continue;
        }
        if (!is_stated_ahead && !pl_length_equal(step->length, stated))
            step->marks &= ~PL_MARK_RESTATES;
        stated = step->length;
        is_stated_ahead = FALSE;
    }
}

static void settle_voice(PlPattern *pattern, PlVoice voice, gboolean is_wanted)
{
    GArray *steps = pattern->voices[voice];

    if (!is_wanted || (voice != PL_VOICE_MELODY && pattern->voices[PL_VOICE_MELODY]->len == 0)) {
        pl_pattern_take_voice(pattern, voice, NULL);
    } else if (steps == NULL) {
        pattern->voices[voice] = pl_steps_new();
    } else {
        g_array_set_size(steps, pl_pattern_count_played(pattern, voice));
        settle_marks(steps);
    }
}

void pl_tune_settle(PlTune *tune, const PlKit *kit)
{
    pl_tune_renumber(tune);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        gboolean is_optional =
            voice == PL_VOICE_WAVE || (voice == PL_VOICE_HARMONY && kit->needs_no_harmony);
        gboolean is_wanted = kit->voices[voice].plays && (!is_optional || is_used(tune, voice));

        for (guint i = 0; i < tune->patterns->len; i++)
            settle_voice(pl_tune_get_pattern(tune, i), voice, is_wanted);
    }
    for (guint i = 0; i < tune->patterns->len; i++) {
        PlPattern *pattern = pl_tune_get_pattern(tune, i);

        pattern->timbre = kit->is_for_disk ? MAX(pattern->timbre, 1) : 0;
        pl_pattern_fill(pattern, kit);
    }
}

PlTune *pl_tune_new_silent(const PlKit *kit)
{
    PlTune *tune = pl_tune_new();
    PlPattern *pattern = pl_pattern_new();
    PlStep rest = { PL_REST, pl_lengths_get_longest(&kit->ready_rows[0]) };

    if (kit->loops)
        g_array_append_val(pattern->voices[PL_VOICE_MELODY], rest);
    pl_tune_append(tune, pattern);
    pl_tune_settle(tune, kit);
    return tune;
}
