#include "edit/music/pl-music-words.h"

#include <glib/gi18n.h>
#include <math.h>

#include "level/model/pl-language.h"
#include "music/model/pl-beat.h"

#define BEATS_IN_A_WHOLE 4
#define SHORTEST_VALUE 32
#define MAX_ROUNDING 0.7
#define SECONDS_IN_A_MINUTE 60
#define SHORT_SECONDS 10

char *pl_words_for_pitch(PlVoice voice, guint pitch)
{
    if (voice == PL_VOICE_DRUMS)
        return g_strdup(pitch == PL_DRUM_LOW    ? C_("drum", "Low")
                        : pitch == PL_DRUM_LONG ? C_("drum", "Long")
                                                : C_("drum", "Short"));

    g_autofree char *plain = pl_pitch_name(voice, pitch);
    GString *name = g_string_new(plain);

    g_string_replace(name, "#", "♯", 1);
    return g_string_free(name, FALSE);
}

char *pl_words_for_length(guint frames, guint beat)
{
    for (guint value = 1; value <= SHORTEST_VALUE; value *= 2) {
        double plain = (double)BEATS_IN_A_WHOLE * beat / value;

        if (fabs(frames - plain) < MAX_ROUNDING)
            return g_strdup_printf("1/%u", value);
        if (fabs(frames - plain * 3 / 2) < MAX_ROUNDING)
            /* Translators: the value of a note, such as 1/8. */
            return g_strdup_printf(_("1/%u dotted"), value);
        if (fabs(frames - plain * 2 / 3) < MAX_ROUNDING)
            return g_strdup_printf(_("1/%u triplet"), value);
    }
    return g_strdup_printf(ngettext("%u frame", "%u frames", frames), frames);
}

char *pl_words_for_tempo(const PlKit *kit, guint beat)
{
    /* Translators: beats a minute. */
    return g_strdup_printf(_("%.0f BPM"), pl_kit_get_beats_a_minute(kit, beat));
}

char *pl_words_for_duration(const PlTune *tune, const PlKit *kit)
{
    double seconds = pl_tune_find_start(tune, tune->order->len, PL_SPEED_USUAL) / kit->frame_rate;
    guint whole = (guint)lround(seconds);

    if (whole < SHORT_SECONDS)
        /* Translators: seconds. */
        return g_strdup_printf(_("%.1f s"), seconds);
    return g_strdup_printf("%u:%02u", whole / SECONDS_IN_A_MINUTE, whole % SECONDS_IN_A_MINUTE);
}

static char *describe_contents(const PlTuneState *state)
{
    const PlNote *note = pl_notes_find(state->notes[state->voice], state->cursor);
    guint n_selected = state->selection->len;

    if (n_selected > 1)
        return g_strdup_printf(ngettext("%u note selected.", "%u notes selected.", n_selected),
                               n_selected);
    if (note == NULL)
        return g_strdup(state->cursor < state->frames ? _("A rest.") : _("The end."));

    g_autofree char *pitch = pl_words_for_pitch(state->voice, note->pitch);
    g_autofree char *length = pl_words_for_length(note->frames, state->beat);

    if (state->voice == PL_VOICE_DRUMS)
        return g_strdup_printf(_("Drum: %s."), pitch);
    /* Translators: a pitch such as C4, and a length such as 1/8. */
    return g_strdup_printf(_("Note %s, %s."), pitch, length);
}

char *pl_words_for_cursor(const PlTuneState *state)
{
    guint bar = state->beat * state->metre;
    g_autofree char *pitch = pl_words_for_pitch(state->voice, state->pitch);
    g_autofree char *contents = describe_contents(state);
    GString *text = g_string_new(NULL);

    /* Translators: a voice, where its cursor is in time, and on which pitch. */
    g_string_printf(text, _("%s, bar %u, beat %.3g, at %s."), pl_voice_get_label(state->voice),
                    pl_tune_state_get_first_bar(state) + state->cursor / bar,
                    (double)(state->cursor % bar) / state->beat + 1, pitch);
    pl_phrase_add_sentence(text, contents);
    return g_string_free(text, FALSE);
}

const char *pl_words_for_lack(const PlKit *kit, PlVoice voice)
{
    return kit->voices[voice].plays ? NULL : _("The game does not play this voice in this tune.");
}
