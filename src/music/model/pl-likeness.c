#include "music/model/pl-likeness.h"

#include "music/model/pl-notes.h"

static gboolean voices_sound_alike(const PlPattern *a, const PlPattern *b, const PlKit *kit,
                                   PlVoice voice)
{
    g_autoptr(GArray) first = pl_pattern_list_notes(a, kit, voice, PL_SPEED_USUAL);
    g_autoptr(GArray) second = pl_pattern_list_notes(b, kit, voice, PL_SPEED_USUAL);

    for (guint i = 0; i < first->len && first->len == second->len; i++) {
        const PlNote *one = &g_array_index(first, PlNote, i),
                     *other = &g_array_index(second, PlNote, i);

        if (one->start != other->start || one->pitch != other->pitch ||
            (voice != PL_VOICE_DRUMS && one->frames != other->frames))
            return FALSE;
    }
    return first->len == second->len;
}

/* Returns: how many notes are struck before the harmony sweeps; G_MAXUINT if it never does */
static guint find_sweep(const PlPattern *pattern)
{
    const GArray *steps = pattern->voices[PL_VOICE_HARMONY];

    for (guint i = 0, n_notes = 0; steps != NULL && i < steps->len; i++) {
        if (pl_steps_get(steps, i)->marks & PL_MARK_SWEEPS)
            return n_notes;
        n_notes += pl_steps_get(steps, i)->pitch != PL_REST;
    }
    return G_MAXUINT;
}

static gboolean inherits(const GArray *steps)
{
    for (guint i = 0; steps != NULL && i < steps->len; i++) {
        if (pl_steps_get(steps, i)->marks & PL_MARK_INHERITS)
            return TRUE;
    }
    return FALSE;
}

gboolean pl_pattern_can_stand_for(const PlPattern *other, const PlPattern *pattern,
                                  const PlKit *kit)
{
    gboolean can =
        pl_pattern_count_frames(other, PL_SPEED_USUAL) ==
            pl_pattern_count_frames(pattern, PL_SPEED_USUAL) &&
        other->timbre == pattern->timbre && find_sweep(other) == find_sweep(pattern) &&
        (other->voices[PL_VOICE_HARMONY] != NULL || pattern->voices[PL_VOICE_HARMONY] == NULL);

    for (PlVoice voice = 0; voice < PL_N_VOICES && can; voice++)
        can = !inherits(other->voices[voice]) && voices_sound_alike(other, pattern, kit, voice);
    return can && pl_pattern_check(other, kit, NULL);
}
