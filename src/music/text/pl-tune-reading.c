/* From a script to a tune: working out what it leaves unsaid, and finding the line of a fault. */
#include <glib/gi18n.h>
#include <math.h>

#include "music/model/pl-hurry.h"
#include "music/model/pl-notes.h"
#include "music/text/pl-step-word.h"
#include "music/text/pl-tune-script.h"
#include "music/text/pl-tune-text.h"

static guint count_steps(const PlPattern *pattern, PlVoice voice)
{
    return pattern->voices[voice] != NULL ? pattern->voices[voice]->len : 0;
}

static PlStep *get_step(const PlPattern *pattern, PlVoice voice, guint index)
{
    return pl_steps_get(pattern->voices[voice], index);
}

static guint count_typed(const PlScriptPattern *typed, PlVoice voice)
{
    return typed->voices[voice].lines != NULL ? typed->voices[voice].lines->len : 0;
}

static guint get_line(const PlScriptPattern *typed, PlVoice voice, guint index)
{
    return g_array_index(typed->voices[voice].lines, guint, index);
}

/* Voices that are left out, or left short */

static void imply_melody(PlPattern *pattern)
{
    PlLengths lengths = { 0 };
    guint longest = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        longest = MAX(longest, pl_steps_count_frames(pattern->voices[voice], PL_SPEED_USUAL));
    pl_lengths_add_pattern(&lengths, pattern);
    if (longest <= PL_MAX_PATTERN_BYTES * PL_MAX_STEP_FRAMES)
        pl_steps_add_rests(pattern->voices[PL_VOICE_MELODY], longest, &lengths, 0);
}

static void repeat_drums(PlPattern *pattern, const PlScriptPattern *typed, PlSpeed speed)
{
    GArray *steps = pattern->voices[PL_VOICE_DRUMS];
    guint end = pl_pattern_count_frames(pattern, speed);

    if (typed->voices[PL_VOICE_DRUMS].end != PL_VOICE_END_REPEAT)
        return;
    for (guint time = pl_steps_count_frames(steps, speed); time < end;) {
        PlStep step = *pl_steps_get(steps, steps->len - count_typed(typed, PL_VOICE_DRUMS));

        g_array_append_val(steps, step);
        time += step.length.frames[speed];
    }
}

static void imply_voice(const PlTuneScript *script, const PlKit *kit, PlVoice voice)
{
    gboolean is_implied = pl_tune_script_implies_voice(script->tune, kit, voice);

    for (guint i = 0; i < script->tune->patterns->len; i++) {
        PlPattern *pattern = pl_tune_get_pattern(script->tune, i);
        const PlScriptVoice *typed = &script->patterns[i].voices[voice];

        if (count_steps(pattern, voice) > 0)
            continue;

        gboolean rests = typed->line > 0 ? typed->end != PL_VOICE_END_ABSENT : is_implied;
        rests &= kit->voices[voice].plays && count_steps(pattern, PL_VOICE_MELODY) > 0;
        pl_pattern_take_voice(pattern, voice, rests ? pl_steps_new() : NULL);
    }
}

static void fill(PlPattern *pattern, const PlScriptPattern *typed, const PlKit *kit)
{
    repeat_drums(pattern, typed, PL_SPEED_HURRIED);
    pl_pattern_fill(pattern, kit);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (typed->voices[voice].end == PL_VOICE_END_VERBATIM && pattern->voices[voice] != NULL)
            g_array_set_size(pattern->voices[voice], count_typed(typed, voice));
    }
    if (kit->is_for_disk && pattern->timbre == 0)
        pattern->timbre = 1;
}

/* Hurried lengths */

/* Until a length has been stated, the driver has the longest at either speed. */
static gboolean inherits_nothing(const PlStep *step)
{
    return (step->marks & PL_MARK_INHERITS) &&
           step->length.frames[PL_SPEED_USUAL] == PL_MAX_STEP_FRAMES &&
           step->length.frames[PL_SPEED_HURRIED] == PL_UNSTATED;
}

/* Returns: whether all steps have theirs now */
static gboolean apply_stated(PlPattern *pattern, const PlScriptPattern *typed, const PlKit *kit)
{
    gboolean has_all = TRUE;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (guint i = 0; i < count_steps(pattern, voice); i++) {
            guint16 *frames = get_step(pattern, voice, i)->length.frames;

            if (!kit->hurries)
                frames[PL_SPEED_HURRIED] = frames[PL_SPEED_USUAL];
            else if (frames[PL_SPEED_HURRIED] == PL_UNSTATED)
                frames[PL_SPEED_HURRIED] = typed->hurried[frames[PL_SPEED_USUAL]];
            if (inherits_nothing(get_step(pattern, voice, i)))
                frames[PL_SPEED_HURRIED] = PL_MAX_STEP_FRAMES;
            has_all &= frames[PL_SPEED_HURRIED] != PL_UNSTATED;
        }
    }
    return has_all;
}

/* Returns: the share of their time that the stated steps keep; 0 if @derived agrees with them all
 */
static double find_other_share(const PlPattern *pattern, const PlPattern *derived)
{
    double usual = 0, hurried = 0;
    gboolean agrees = TRUE;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (guint i = 0; i < count_steps(pattern, voice); i++) {
            const PlStep *step = get_step(pattern, voice, i);

            if (step->length.frames[PL_SPEED_HURRIED] == PL_UNSTATED ||
                (step->marks & PL_MARK_STOPS))
                continue;
            usual += step->length.frames[PL_SPEED_USUAL];
            hurried += step->length.frames[PL_SPEED_HURRIED];
            agrees &= pl_length_equal(step->length, get_step(derived, voice, i)->length);
        }
    }
    return agrees ? 0 : hurried / usual;
}

static void apply_derived(PlPattern *pattern, const PlPattern *derived)
{
    double share = find_other_share(pattern, derived);

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (guint i = 0; i < count_steps(pattern, voice); i++) {
            guint16 *frames = get_step(pattern, voice, i)->length.frames;
            long wanted = share > 0 ? lround(frames[PL_SPEED_USUAL] * share)
                                    : get_step(derived, voice, i)->length.frames[PL_SPEED_HURRIED];

            if (frames[PL_SPEED_HURRIED] == PL_UNSTATED)
                frames[PL_SPEED_HURRIED] = CLAMP(wanted, 1, PL_MAX_STEP_FRAMES);
        }
    }
}

static void hurry(const PlTuneScript *script, const PlKit *kit)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GPtrArray) derived = g_ptr_array_new_with_free_func((GDestroyNotify)pl_pattern_free);

    for (guint i = 0; i < script->tune->patterns->len; i++) {
        PlPattern *pattern = pl_tune_get_pattern(script->tune, i);

        if (!apply_stated(pattern, &script->patterns[i], kit)) {
            g_ptr_array_add(open, pattern);
            g_ptr_array_add(derived, pl_pattern_copy(pattern));
        }
    }
    if (open->len > 0)
        pl_patterns_hurry((PlPattern *const *)derived->pdata, derived->len, kit);
    for (guint i = 0; i < open->len; i++)
        apply_derived(open->pdata[i], derived->pdata[i]);
}

/* Faults */

static gboolean check_all_heard(const PlPattern *pattern, const PlScriptPattern *typed,
                                GError **error)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (guint i = pl_pattern_count_played(pattern, voice);
             i < count_typed(typed, voice) && typed->voices[voice].end == PL_VOICE_END_OPEN; i++) {
            if (get_step(pattern, voice, i)->pitch == PL_REST)
                continue;
            pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                          _("The melody ends after %u frames, so not all of these notes would be "
                            "heard. Take them out, or add rests to the melody."),
                          pl_pattern_count_frames(pattern, PL_SPEED_USUAL));
            return pl_tune_script_blame(get_line(typed, voice, i), error);
        }
    }
    return TRUE;
}

/* Each step is checked as a pattern of its own, for a kit that has only its voice. */
static gboolean check_steps(const PlPattern *pattern, const PlScriptPattern *typed,
                            const PlKit *kit, PlVoice voice, GError **error)
{
    g_autoptr(PlPattern) probe = pl_pattern_new();
    PlKit solo = *kit;

    for (PlVoice other = PL_VOICE_MELODY + 1; other < PL_N_VOICES; other++)
        solo.voices[other].plays &= other == voice;
    probe->timbre = kit->is_for_disk ? 1 : 0;
    for (guint i = 0; i < count_typed(typed, voice); i++) {
        pl_pattern_take_voice(probe, voice,
                              g_array_append_vals(pl_steps_new(), get_step(pattern, voice, i), 1));
        if (!pl_pattern_check(probe, &solo, error))
            return pl_tune_script_blame(get_line(typed, voice, i), error);
    }
    return TRUE;
}

/* Of too many lengths, the rarest is likely to be the slip. */
static gboolean check_lengths(const PlPattern *pattern, const PlScriptPattern *typed,
                              GError **error)
{
    guint uses[PL_MAX_STEP_FRAMES + 1] = { 0 }, lines[PL_MAX_STEP_FRAMES + 1] = { 0 }, rarest = 0;

    if (pl_lengths_add_pattern(&(PlLengths){ 0 }, pattern))
        return TRUE;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (guint i = 0; i < count_typed(typed, voice); i++) {
            const PlStep *step = get_step(pattern, voice, i);
            guint frames = step->length.frames[PL_SPEED_USUAL];

            if (!(step->marks & PL_MARK_STOPS) && uses[frames]++ == 0)
                lines[frames] = get_line(typed, voice, i);
        }
    }
    for (guint frames = 1; frames <= PL_MAX_STEP_FRAMES; frames++) {
        if (uses[frames] > 0 && (rarest == 0 || uses[frames] <= uses[rarest]))
            rarest = frames;
    }
    pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                  _("The notes and rests of a pattern can have only %d different lengths. The "
                    "rarest here is %u."),
                  PL_MAX_LENGTHS, rarest);
    return pl_tune_script_blame(lines[rarest], error);
}

static gboolean check_pattern(const PlPattern *pattern, const PlScriptPattern *typed,
                              const PlKit *kit, GError **error)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (!check_steps(pattern, typed, kit, voice, error))
            return FALSE;
    }
    return check_lengths(pattern, typed, error) &&
           (pl_pattern_check(pattern, kit, error) || pl_tune_script_blame(typed->line, error));
}

static gboolean check(const PlTuneScript *script, const PlKit *kit, GError **error)
{
    for (guint i = 0; i < script->tune->patterns->len; i++) {
        if (!check_pattern(pl_tune_get_pattern(script->tune, i), &script->patterns[i], kit, error))
            return FALSE;
    }
    return pl_tune_check(script->tune, kit, error) ||
           pl_tune_script_blame(script->order_line, error);
}

/* The whole */

static gboolean complete(const PlTuneScript *script, const PlKit *kit, GError **error)
{
    for (guint i = 0; i < script->tune->patterns->len; i++) {
        PlPattern *pattern = pl_tune_get_pattern(script->tune, i);

        if (script->patterns[i].voices[PL_VOICE_MELODY].line == 0)
            imply_melody(pattern);
        repeat_drums(pattern, &script->patterns[i], PL_SPEED_USUAL);
    }
    hurry(script, kit);
    for (PlVoice voice = PL_VOICE_MELODY + 1; voice < PL_N_VOICES; voice++)
        imply_voice(script, kit, voice);
    for (guint i = 0; i < script->tune->patterns->len; i++) {
        PlPattern *pattern = pl_tune_get_pattern(script->tune, i);

        fill(pattern, &script->patterns[i], kit);
        if (!check_all_heard(pattern, &script->patterns[i], error))
            return FALSE;
    }
    return TRUE;
}

static PlTune *take_tune(PlTuneScript *script)
{
    pl_tune_renumber(script->tune);
    return g_steal_pointer(&script->tune);
}

PlTune *pl_tune_read_unchecked_text(GBytes *contents, const PlKit *kit, GError **error)
{
    g_autoptr(PlTuneScript) script = pl_tune_script_read(contents, error);

    return script != NULL && complete(script, kit, error) ? take_tune(script) : NULL;
}

PlTune *pl_tune_read_text(GBytes *contents, const PlKit *kit, GError **error)
{
    g_autoptr(PlTuneScript) script = pl_tune_script_read(contents, error);

    return script != NULL && complete(script, kit, error) && check(script, kit, error)
               ? take_tune(script)
               : NULL;
}
