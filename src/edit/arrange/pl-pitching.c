#include "edit/arrange/pl-pitching.h"

#include <math.h>

#include "music/format/pl-codes.h"

/* Costs are counted in notes that are moved by themselves. To move a whole voice by an octave, or
 * all of them to another key, is as bad as to move such a share of their notes. Once a voice has
 * left its octave, a further one matters little. */
#define OCTAVE_SHARE 0.25
#define FURTHER_OCTAVE_SHARE 0.03
#define KEY_SHARE 0.15
#define LEAST_KEY_COST 4
#define SEMITONE_COST 0.01
#define LOST_COST 3
/* A leap shows most in the tune. */
#define MELODY_WEIGHT 2

typedef struct {
    const PlKit *kit;
    const PlArrangerChoices *asked;
    guint counts[PL_N_VOICES][PL_N_PITCHES], totals[PL_N_VOICES];
} Census;

static gboolean has_pitch(const PlKit *kit, PlVoice voice, int pitch)
{
    return pitch > PL_REST && pl_kit_has_pitch(kit, voice, pitch);
}

/* Returns: the nearest octave of @pitch that @voice has, or PL_REST; of two, that towards @near */
static int find_octave(const PlKit *kit, PlVoice voice, int pitch, int near)
{
    int way = near >= pitch ? 1 : -1;

    for (int step = 0; step < 2 * PL_N_PITCHES; step += PL_OCTAVE) {
        if (has_pitch(kit, voice, pitch + way * step))
            return pitch + way * step;
        if (has_pitch(kit, voice, pitch - way * step))
            return pitch - way * step;
    }
    return PL_REST;
}

static double rate_shift(const Census *census, PlVoice voice, int shift)
{
    double cost = 0;

    for (int pitch = 0; pitch < PL_N_PITCHES; pitch++) {
        if (census->counts[voice][pitch] == 0 || has_pitch(census->kit, voice, pitch + shift))
            continue;
        cost += census->counts[voice][pitch] *
                (find_octave(census->kit, voice, pitch + shift, 0) == PL_REST ? LOST_COST : 1);
    }
    return cost;
}

/* Returns: the cost of @voice in that key, with the best @octaves */
static double choose_octaves(const Census *census, PlVoice voice, int transposition, int *octaves)
{
    int asked = census->asked->voices[voice].octaves;
    double least = INFINITY;

    for (int one = -PL_MOST_OCTAVES; one <= PL_MOST_OCTAVES; one++) {
        if (asked != PL_AUTOMATIC && one != asked)
            continue;

        double share = one != 0 ? OCTAVE_SHARE + FURTHER_OCTAVE_SHARE * (abs(one) - 1) : 0;
        double cost = rate_shift(census, voice, transposition + one * PL_OCTAVE) +
                      share * (census->totals[voice] + 1);
        if (cost < least) {
            least = cost;
            *octaves = one;
        }
    }
    return least;
}

static double rate_key(const Census *census, PlPitching *pitching)
{
    double cost = SEMITONE_COST * abs(pitching->transposition), n_notes = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (voice != PL_VOICE_DRUMS)
            cost +=
                (voice == PL_VOICE_MELODY ? MELODY_WEIGHT : 1) *
                choose_octaves(census, voice, pitching->transposition, &pitching->octaves[voice]);
        n_notes += census->totals[voice];
    }
    return cost + (pitching->transposition != 0 ? MAX(KEY_SHARE * n_notes, LEAST_KEY_COST) : 0);
}

static PlPitching choose_key(const Census *census)
{
    int asked = census->asked->transposition;
    int first = asked == PL_AUTOMATIC ? -PL_OCTAVE / 2 : asked;
    int last = asked == PL_AUTOMATIC ? PL_OCTAVE / 2 : asked;
    PlPitching best = { 0 };
    double least = INFINITY;

    for (int transposition = first; transposition <= last; transposition++) {
        PlPitching tried = { transposition };
        double cost = rate_key(census, &tried);

        if (cost < least) {
            least = cost;
            best = tried;
        }
    }
    return best;
}

static int get_shift(const PlPitching *pitching, PlVoice voice)
{
    return pitching->transposition + PL_OCTAVE * pitching->octaves[voice];
}

/* The two squares sound alike, so nobody hears which of them has which note of a chord. */
static void swap_squares(GArray *const lines[PL_N_VOICES], const PlKit *kit, PlPitching *pitching)
{
    const GArray *melody = lines[PL_VOICE_MELODY], *harmony = lines[PL_VOICE_HARMONY];
    int shift = get_shift(pitching, PL_VOICE_HARMONY);

    for (guint i = 0; i < harmony->len && shift == get_shift(pitching, PL_VOICE_MELODY); i++) {
        PlTone *lower = pl_tones_get(harmony, i);
        guint at = pl_tones_find(melody, lower->start);

        if (at == melody->len || lower->sweeps ||
            has_pitch(kit, PL_VOICE_HARMONY, lower->pitch + shift))
            continue;

        PlTone *upper = pl_tones_get(melody, at);
        PlTone before = *upper;
        if (upper->start == lower->start &&
            has_pitch(kit, PL_VOICE_HARMONY, upper->pitch + shift) &&
            has_pitch(kit, PL_VOICE_MELODY, lower->pitch + shift)) {
            upper->pitch = lower->pitch;
            upper->tick = lower->tick;
            lower->pitch = before.pitch;
            lower->tick = before.tick;
            pl_loss_add(&pitching->swapped, lower);
        }
    }
}

static void pitch_line(GArray *line, const PlKit *kit, PlVoice voice, PlPitching *pitching)
{
    guint n_kept = 0;

    for (guint i = 0; i < line->len; i++) {
        PlTone tone = *pl_tones_get(line, i);
        int wanted = tone.pitch + get_shift(pitching, voice);

        tone.pitch = find_octave(kit, voice, wanted,
                                 n_kept > 0 ? pl_tones_get(line, n_kept - 1)->pitch : wanted);
        if (tone.pitch == PL_REST) {
            pl_loss_add(&pitching->lost[voice], &tone);
            continue;
        }
        if (tone.pitch != wanted)
            pl_loss_add(&pitching->moved[voice], &tone);
        *pl_tones_get(line, n_kept++) = tone;
    }
    g_array_set_size(line, n_kept);
}

PlPitching pl_pitch_lines(GArray *const lines[PL_N_VOICES], const PlKit *kit,
                          const PlArrangerChoices *asked)
{
    Census census = { kit, asked };

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        census.totals[voice] = voice != PL_VOICE_DRUMS ? lines[voice]->len : 0;
        for (guint i = 0; i < census.totals[voice]; i++)
            census.counts[voice][pl_tones_get(lines[voice], i)->pitch]++;
    }

    PlPitching pitching = choose_key(&census);
    swap_squares(lines, kit, &pitching);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (voice != PL_VOICE_DRUMS)
            pitch_line(lines[voice], kit, voice, &pitching);
    }
    return pitching;
}

PlKit *pl_kit_widen(const PlKit *kit)
{
    PlKit *wide = g_memdup2(kit, sizeof *kit);

    /* The others have only a few bits for a note, and all of their codes are usual. */
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        PlInstrument *instrument = &wide->voices[voice];

        for (int code = 1; code < PL_N_NOTE_CODES && !pl_voice_has_joint_codes(voice); code++) {
            if (instrument->codes[instrument->pitches[code]] == PL_NO_NOTE_CODE)
                instrument->codes[instrument->pitches[code]] = (gint16)code;
        }
    }
    return wide;
}

void pl_pattern_mark_codes(PlPattern *pattern, const PlKit *wide, const PlKit *kit)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (guint i = 0; pattern->voices[voice] != NULL && i < pattern->voices[voice]->len; i++) {
            PlStep *step = pl_steps_get(pattern->voices[voice], i);

            if (!pl_kit_has_pitch(kit, voice, step->pitch)) {
                step->code = pl_kit_get_code(wide, voice, step);
                step->marks |= PL_MARK_CODED;
            }
        }
    }
}
