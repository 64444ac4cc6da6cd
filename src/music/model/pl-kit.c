#include "music/model/pl-kit.h"

#include <glib/gi18n.h>

/* Harmony and drums have the rest of their byte for its length. */
#define SHORT_CODE_BITS 0x3E

char *pl_pitch_name(PlVoice voice, guint pitch)
{
    static const char *const names[PL_OCTAVE] = { "C",  "C#", "D",  "D#", "E",  "F",
                                                  "F#", "G",  "G#", "A",  "A#", "B" };

    if (voice == PL_VOICE_DRUMS)
        return g_strdup(pitch == PL_DRUM_LOW ? "low" : pitch == PL_DRUM_LONG ? "long" : "short");
    return g_strdup_printf("%s%d", names[pitch % PL_OCTAVE], (int)(pitch / PL_OCTAVE) - 1);
}

static guint get_possible_marks(const PlKit *kit, PlVoice voice)
{
    guint marks = PL_MARK_CODED;

    if (voice == PL_VOICE_HARMONY)
        return kit->is_for_disk ? marks : marks | PL_MARK_SWEEPS;
    if (voice == PL_VOICE_DRUMS)
        return marks;
    return marks | PL_MARK_RESTATES | PL_MARK_INHERITS |
           (voice == PL_VOICE_BASS ? PL_MARK_STOPS : 0);
}

static gboolean is_code_possible(const PlKit *kit, PlVoice voice, const PlStep *step)
{
    if (step->marks & PL_MARK_STOPS)
        return step->pitch == PL_REST && !(step->marks & PL_MARK_CODED) &&
               pl_length_equal(step->length,
                               (PlLength){ { PL_MAX_STEP_FRAMES, PL_MAX_STEP_FRAMES } });
    if (!(step->marks & PL_MARK_CODED))
        return step->code == 0;
    if (voice == PL_VOICE_BASS && step->code == 0)
        return FALSE;
    if ((voice == PL_VOICE_HARMONY || voice == PL_VOICE_DRUMS) && (step->code & ~SHORT_CODE_BITS))
        return FALSE;
    return kit->voices[voice].pitches[step->code] == step->pitch &&
           kit->voices[voice].codes[step->pitch] != step->code;
}

static gboolean check_step(const PlKit *kit, PlVoice voice, const PlStep *step, GError **error)
{
    const guint16 *frames = step->length.frames;

    if (!(step->marks & PL_MARK_CODED) && !pl_kit_has_pitch(kit, voice, step->pitch)) {
        g_autofree char *name = pl_pitch_name(voice, step->pitch);

        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID, _("This voice cannot play %s."), name);
    }
    if (MIN(frames[PL_SPEED_USUAL], frames[PL_SPEED_HURRIED]) < 1 ||
        MAX(frames[PL_SPEED_USUAL], frames[PL_SPEED_HURRIED]) > PL_MAX_STEP_FRAMES)
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("A note or rest lasts from 1 to %d frames."), PL_MAX_STEP_FRAMES);
    if (!kit->hurries && frames[PL_SPEED_USUAL] != frames[PL_SPEED_HURRIED])
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID, _("This tune has only one speed."));
    if ((step->marks & ~get_possible_marks(kit, voice)) || !is_code_possible(kit, voice, step))
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("A note has a mark or code that this voice cannot have."));
    return TRUE;
}

static gboolean can_be_skipped(const PlKit *kit, PlVoice voice)
{
    return voice == PL_VOICE_HARMONY || voice == PL_VOICE_WAVE ||
           (voice == PL_VOICE_BASS && kit->is_for_disk);
}

static gboolean check_voice(const PlPattern *pattern, const PlKit *kit, PlVoice voice,
                            GError **error)
{
    const GArray *steps = pattern->voices[voice];

    if (steps == NULL && (!kit->voices[voice].plays || can_be_skipped(kit, voice)))
        return TRUE;
    if (!kit->voices[voice].plays)
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("The game does not play this voice in this tune."));
    for (guint i = 0; steps != NULL && i < steps->len; i++) {
        if (!check_step(kit, voice, pl_steps_get(steps, i), error))
            return FALSE;
    }
    /* The driver would play on into whatever follows. */
    for (PlSpeed speed = 0; speed < PL_N_SPEEDS; speed++) {
        if (pl_steps_count_frames(steps, speed) < pl_pattern_count_frames(pattern, speed))
            return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                                 _("This voice ends before the melody does."));
    }
    return TRUE;
}

gboolean pl_pattern_check(const PlPattern *pattern, const PlKit *kit, GError **error)
{
    PlLengths lengths = { 0 };

    if (kit->is_for_disk ? pattern->timbre < 1 || pattern->timbre > PL_N_TIMBRES
                         : pattern->timbre != 0)
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("The game has no such timbre for this tune."));
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (!check_voice(pattern, kit, voice, error)) {
            g_prefix_error(error, "%s: ", pl_voice_get_label(voice));
            return FALSE;
        }
    }
    return pl_lengths_add_pattern(&lengths, pattern) ||
           pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                         _("The notes and rests of a pattern can have only %d different lengths."),
                         PL_MAX_LENGTHS);
}

void pl_kit_prefix_error(const PlKit *kit, guint pattern, GError **error)
{
    g_autofree char *name = pl_pattern_name(pattern);
    g_autofree char *label = g_strdup_printf(_("Pattern %s"), name);

    if (kit->has_order)
        g_prefix_error(error, "%s: ", label);
}

static gboolean check_order(const PlTune *tune, const PlKit *kit, GError **error)
{
    if (tune->order->len == 0)
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID, _("A tune needs a pattern."));
    if (tune->order->len > 1 && !kit->has_order)
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("This tune can have only one pattern, played once through."));
    if (tune->order->len > PL_MAX_ORDER || tune->patterns->len > PL_MAX_PATTERNS)
        return pl_music_fail(
            error, PL_MUSIC_ERROR_TOO_LONG,
            _("The game cannot reach so many patterns. Join some, or shorten the order."));
    if (tune->loop >= (kit->loops ? tune->order->len : 1))
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("The tune cannot loop to that place."));
    return TRUE;
}

gboolean pl_tune_check(const PlTune *tune, const PlKit *kit, GError **error)
{
    if (!check_order(tune, kit, error))
        return FALSE;
    for (guint i = 0; i < tune->patterns->len; i++) {
        if (!pl_pattern_check(pl_tune_get_pattern(tune, i), kit, error)) {
            pl_kit_prefix_error(kit, i, error);
            return FALSE;
        }
    }
    if (kit->loops && pl_tune_find_start(tune, tune->loop, PL_SPEED_USUAL) ==
                          pl_tune_find_start(tune, tune->order->len, PL_SPEED_USUAL))
        return pl_music_fail(
            error, PL_MUSIC_ERROR_INVALID,
            _("A tune that loops needs a note or a rest in its melody, or the game would hang."));
    return TRUE;
}
