#include "edit/score/pl-casting.h"

#include <math.h>

/* Only the start of a long piece gets into a tune, so that is what parts are judged by. */
#define SURVEYED_BARS 48
#define MOST_STAND_INS 32

#define MIDDLE_C 60
#define HIGHEST_TUNEFUL 79
#define LOWEST_TUNEFUL 55
#define HIGHEST_BASS 67
#define ENOUGH_PITCHES 9
#define ENOUGH_NOTES_A_BAR 4
#define SINGABLE_LEAP 5
#define MOST_COPIED_SHARE 0.7
#define LEAST_PLAYABLE_SHARE 0.9
#define UNPLAYABLE_COST 2.0 /* of a whole part, against its worth as a melody */
#define FULL_VELOCITY 127
#define UNFIT (-INFINITY)

/* General MIDI's programs */
enum {
    FIRST_BASS = 32,
    LAST_BASS = 39,
    CONTRABASS = 43,
    TIMPANI = 47,
    TUBA = 58,
    FIRST_PERCUSSIVE = 115,
};

static PlStave *get_stave(const PlCasting *casting, guint part)
{
    return g_ptr_array_index(casting->staves, part);
}

/* Names */

static const struct {
    const char *name;
    PlVoice voice;
} names[] = {
    { "melody", PL_VOICE_MELODY },   { "square2", PL_VOICE_MELODY },
    { "pulse2", PL_VOICE_MELODY },   { "harmony", PL_VOICE_HARMONY },
    { "square1", PL_VOICE_HARMONY }, { "pulse1", PL_VOICE_HARMONY },
    { "bass", PL_VOICE_BASS },       { "triangle", PL_VOICE_BASS },
    { "drums", PL_VOICE_DRUMS },     { "noise", PL_VOICE_DRUMS },
    { "wave", PL_VOICE_WAVE },       { "fds", PL_VOICE_WAVE },
};

/* Returns: (transfer full): the letters and digits of its name, in lower case */
static char *get_plain_name(const PlStave *stave)
{
    GString *plain = g_string_new(NULL);

    for (const char *at = stave->part->name; at != NULL && *at != '\0'; at++) {
        if (g_ascii_isalnum(*at))
            g_string_append_c(plain, g_ascii_tolower(*at));
    }
    return g_string_free(plain, FALSE);
}

static gboolean is_called(const PlStave *stave, const char *const *words)
{
    g_autofree char *name = get_plain_name(stave);

    while (*words != NULL && strstr(name, *words) == NULL)
        words++;
    return *words != NULL;
}

static guint count_unplayable(const PlCasting *casting, const PlStave *stave, PlVoice voice)
{
    guint count = 0;

    for (guint i = 0; i < stave->tones->len; i++)
        count += !pl_kit_has_pitch(casting->kit, voice, pl_tones_get(stave->tones, i)->pitch);
    return count;
}

/* Returns: PL_N_VOICES for none. An export that has lost its names still has its channels. */
static PlVoice find_named_voice(const PlCasting *casting, const PlStave *stave)
{
    static const PlVoice by_channel[] = { PL_VOICE_MELODY, PL_VOICE_HARMONY, PL_VOICE_BASS,
                                          PL_VOICE_WAVE };
    g_autofree char *name = get_plain_name(stave);
    guint channel = stave->part->channel;

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_str_equal(name, names[i].name) &&
            (!stave->part->is_drums || names[i].voice == PL_VOICE_DRUMS))
            return names[i].voice;
    }
    if (stave->part->is_drums)
        return PL_VOICE_DRUMS;
    if (casting->excerpt->is_exact && channel < G_N_ELEMENTS(by_channel) && !stave->has_chords &&
        count_unplayable(casting, stave, by_channel[channel]) == 0)
        return by_channel[channel];
    return PL_N_VOICES;
}

static gboolean is_cast(const PlCasting *casting, int part)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (casting->choices[voice].part == part)
            return TRUE;
    }
    return FALSE;
}

/* What a line is like. All but the pitch and the leap are from 0 to 1. */

typedef struct {
    guint count;
    double pitch, leap; /* means */
    double presence;    /* in how many of the bars it plays */
    double busyness;    /* how much, in those */
    double variety, loudness;
    double loneness; /* how much of its part it is */
} Character;

static Character study(const PlCasting *casting, const PlStave *stave, const PlPick *pick,
                       const GArray *line)
{
    const PlExcerpt *excerpt = casting->excerpt;
    Character sum = { line->len };
    gboolean is_heard[PL_N_PITCHES] = { 0 };
    guint n_bars = 0, n_pitches = 0, count = MAX(line->len, 1);

    for (guint i = 0, bar = 0; i < line->len; i++) {
        const PlTone *tone = pl_tones_get(line, i);
        guint now = pl_excerpt_find_bar(excerpt, tone->start);

        n_bars += now != bar;
        bar = now;
        n_pitches += !is_heard[tone->pitch];
        is_heard[tone->pitch] = TRUE;
        sum.pitch += (double)tone->pitch / count;
        sum.loudness += (double)tone->velocity / FULL_VELOCITY / count;
        sum.leap += i > 0 ? fabs((double)tone->pitch - tone[-1].pitch) / count : 0;
    }
    sum.presence = n_bars / (1.0 + pl_excerpt_find_bar(excerpt, MAX(pick->end - 1, pick->start)) -
                             pl_excerpt_find_bar(excerpt, pick->start));
    sum.busyness = MIN((double)count / MAX(n_bars, 1) / ENOUGH_NOTES_A_BAR, 1);
    sum.variety = MIN((double)n_pitches / ENOUGH_PITCHES, 1);
    sum.loneness =
        (double)count /
        MAX(pl_tones_find(stave->tones, pick->end) - pl_tones_find(stave->tones, pick->start), 1);
    return sum;
}

static gboolean is_bass_instrument(const PlStave *stave)
{
    static const char *const words[] = { "bass", NULL };
    guint program = stave->part->program;

    return (program >= FIRST_BASS && program <= LAST_BASS) || program == CONTRABASS ||
           program == TUBA || is_called(stave, words);
}

/* The weights are in the order of what tells most. */
static double rate_as_melody(const PlStave *stave, const Character *line)
{
    static const char *const words[] = { "melod", "lead", "vocal", "soprano", "solo", NULL };
    double height = MIN(line->pitch, 2 * HIGHEST_TUNEFUL - line->pitch) - MIDDLE_C;

    return 2 * (is_called(stave, words) - is_bass_instrument(stave)) + 2 * line->presence +
           1.5 * line->variety + height / PL_OCTAVE + line->loudness + 0.7 * line->loneness +
           0.7 * line->busyness - MAX(line->leap - SINGABLE_LEAP, 0) / SINGABLE_LEAP;
}

static double rate_as_bass(const PlStave *stave, const Character *line)
{
    double depth = MIN(MIDDLE_C - line->pitch, 2 * PL_OCTAVE);

    if (line->pitch > HIGHEST_BASS)
        return UNFIT;
    return 4 * line->presence + is_bass_instrument(stave) + depth / PL_OCTAVE + line->variety;
}

/* Returns: the share of @line that @other plays too, in whatever octave */
static double measure_copying(const GArray *line, const GArray *other)
{
    guint count = 0;

    for (guint i = 0; i < line->len; i++) {
        const PlTone *tone = pl_tones_get(line, i);
        guint at = pl_tones_find(other, tone->start);

        count += at < other->len && pl_tones_get(other, at)->start == tone->start &&
                 (pl_tones_get(other, at)->pitch - tone->pitch) % PL_OCTAVE == 0;
    }
    return (double)count / line->len;
}

/* Returns: the share of @line that @voice has in its own octave, or else in any */
static double measure_reach(const PlKit *kit, PlVoice voice, const GArray *line, gboolean in_any)
{
    gboolean has[PL_N_PITCHES] = { 0 };
    guint count = 0, period = in_any ? PL_OCTAVE : PL_N_PITCHES;

    for (guint pitch = 1; pitch < PL_N_PITCHES; pitch++)
        has[pitch % period] |= pl_kit_has_pitch(kit, voice, pitch);
    for (guint i = 0; i < line->len; i++)
        count += has[pl_tones_get(line, i)->pitch % period];
    return (double)count / line->len;
}

static double rate_as_inner(const PlCasting *casting, PlVoice voice, const GArray *tones,
                            const Character *line)
{
    double copied = 0;

    for (PlVoice other = 0; other < PL_N_VOICES; other++)
        copied = MAX(copied,
                     other != PL_VOICE_DRUMS ? measure_copying(tones, casting->lines[other]) : 0);
    if (copied > MOST_COPIED_SHARE ||
        measure_reach(casting->kit, voice, tones, TRUE) < LEAST_PLAYABLE_SHARE)
        return UNFIT;
    return line->presence * (1 - copied) *
           (1 + 2 * measure_reach(casting->kit, voice, tones, FALSE) + line->variety / 2 +
            line->busyness / 2 + line->pitch / PL_N_PITCHES);
}

/* Choosing */

static gboolean has_pitches(const PlStave *stave)
{
    static const char *const words[] = { "dpcm", "noise", NULL };

    return !stave->part->is_drums && stave->part->program != TIMPANI &&
           stave->part->program < FIRST_PERCUSSIVE && !is_called(stave, words);
}

static gboolean is_free(const PlCasting *casting, PlVoice voice, const PlStave *stave, int line)
{
    for (PlVoice other = 0; other < PL_N_VOICES; other++) {
        const PlVoiceChoice *choice = &casting->choices[other];

        if (other != voice && choice->part == (int)stave->index &&
            (!stave->has_chords || choice->line == line || other == PL_VOICE_DRUMS))
            return FALSE;
    }
    return TRUE;
}

static double rate(const PlCasting *casting, PlVoice voice, const PlStave *stave, PlPick pick)
{
    pick.is_one_hand =
        voice == PL_VOICE_BASS && casting->choices[PL_VOICE_MELODY].part == (int)stave->index;

    g_autoptr(GArray) tones = pl_stave_pick(stave, &pick);
    if (tones->len == 0)
        return UNFIT;

    Character line = study(casting, stave, &pick, tones);
    if (voice == PL_VOICE_MELODY)
        return rate_as_melody(stave, &line);
    /* The lower notes of a tune's few chords are its harmony. */
    if (voice == PL_VOICE_BASS)
        return pick.is_one_hand && stave->divide == 0 && line.loneness > 1 - 1.0 / PL_N_LINES
                   ? UNFIT
                   : rate_as_bass(stave, &line);
    return rate_as_inner(casting, voice, tones, &line);
}

static gboolean may_have_line(const PlCasting *casting, PlVoice voice, PlLine line)
{
    if (casting->choices[voice].line != PL_AUTOMATIC)
        return casting->choices[voice].line == (int)line;
    if (voice == PL_VOICE_MELODY || voice == PL_VOICE_BASS)
        return line == (voice == PL_VOICE_BASS ? PL_LINE_LOWEST : PL_LINE_HIGHEST);
    return line != PL_LINE_LOWEST;
}

static PlVoiceChoice find_best(const PlCasting *casting, PlVoice voice, double end,
                               gboolean takes_any)
{
    PlVoiceChoice best = { PL_NO_PART, PL_AUTOMATIC, casting->choices[voice].octaves };
    double most = UNFIT;

    for (guint i = 0; i < casting->staves->len; i++) {
        const PlStave *stave = get_stave(casting, i);

        for (PlLine line = 0; line < PL_N_LINES && stave->tones->len > 0; line++) {
            if (!may_have_line(casting, voice, line) ||
                !is_free(casting, voice, stave, (int)line) ||
                !(takes_any ? !stave->part->is_drums : has_pitches(stave)))
                continue;

            double worth =
                rate(casting, voice, stave, (PlPick){ line, casting->excerpt->start, end });
            if (worth > most) {
                most = worth;
                best.part = (int)i;
                best.line = (int)line;
            }
        }
    }
    return best;
}

/* Returns: how well the parts do in these voices, of which the harmony has fewer pitches */
static double rate_squares(const PlCasting *casting, int melody, int harmony)
{
    const PlStave *inner = get_stave(casting, harmony);
    PlPick pick = { PL_LINE_HIGHEST, casting->excerpt->start, casting->excerpt->end };

    return rate(casting, PL_VOICE_MELODY, get_stave(casting, melody), pick) -
           UNPLAYABLE_COST * count_unplayable(casting, inner, PL_VOICE_HARMONY) / inner->tones->len;
}

/* Either of a tracker's squares may have the tune. Here it must be the melody's, since the harmony
 * is the first to go when room is short. */
static void sort_squares(const PlCasting *casting, int parts[PL_N_VOICES])
{
    static const char *const squares[] = { "square", "pulse", NULL };
    int second = parts[PL_VOICE_MELODY], first = parts[PL_VOICE_HARMONY];

    if (first != PL_AUTOMATIC && is_called(get_stave(casting, first), squares) &&
        (second == PL_AUTOMATIC ||
         rate_squares(casting, first, second) > rate_squares(casting, second, first))) {
        parts[PL_VOICE_MELODY] = first;
        parts[PL_VOICE_HARMONY] = second;
    }
}

gboolean pl_cast_by_name(const PlCasting *casting)
{
    int parts[PL_N_VOICES];
    gboolean has_all = TRUE;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        parts[voice] = PL_AUTOMATIC;
    for (guint i = 0; i < casting->staves->len; i++) {
        PlVoice voice = find_named_voice(casting, get_stave(casting, i));

        if (get_stave(casting, i)->tones->len == 0)
            continue;
        if (voice < PL_N_VOICES && parts[voice] == PL_AUTOMATIC)
            parts[voice] = (int)i;
        else
            has_all &= voice == PL_VOICE_DRUMS;
    }
    sort_squares(casting, parts);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (casting->choices[voice].part == PL_AUTOMATIC && parts[voice] != PL_AUTOMATIC &&
            !is_cast(casting, parts[voice]))
            casting->choices[voice].part = parts[voice];
    }
    return has_all;
}

static PlLine choose_line(const PlCasting *casting, PlVoice voice)
{
    int part = casting->choices[voice].part;

    if (voice == PL_VOICE_BASS)
        return PL_LINE_LOWEST;
    return voice != PL_VOICE_MELODY && part >= 0 && get_stave(casting, part)->has_chords &&
                   !is_free(casting, voice, get_stave(casting, part), PL_LINE_HIGHEST)
               ? PL_LINE_SECOND
               : PL_LINE_HIGHEST;
}

void pl_cast_voice(const PlCasting *casting, PlVoice voice)
{
    const PlExcerpt *excerpt = casting->excerpt;
    PlVoiceChoice *choice = &casting->choices[voice];

    if (choice->part == PL_AUTOMATIC) {
        PlVoiceChoice best = find_best(
            casting, voice, pl_excerpt_get_end(excerpt, excerpt->first_bar + SURVEYED_BARS), FALSE);

        if (best.part == PL_NO_PART)
            best = find_best(casting, voice, excerpt->end, voice == PL_VOICE_MELODY);
        choice->part = best.part;
        choice->line = best.part != PL_NO_PART ? best.line : choice->line;
    }
    if (choice->line == PL_AUTOMATIC)
        choice->line = (int)choose_line(casting, voice);
}

PlStave *pl_cast_stand_in(const PlCasting *casting, double start, double end)
{
    PlPick pick = { PL_LINE_HIGHEST, start, end };
    PlStave *best = NULL;
    double most = UNFIT;

    for (guint i = 0; i < MIN(casting->staves->len, MOST_STAND_INS); i++) {
        PlStave *stave = get_stave(casting, i);

        if (is_cast(casting, (int)i) || !has_pitches(stave) || is_bass_instrument(stave))
            continue;

        g_autoptr(GArray) tones = pl_stave_pick(stave, &pick);
        Character line = study(casting, stave, &pick, tones);
        if (line.count > 1 && line.pitch >= LOWEST_TUNEFUL && rate_as_melody(stave, &line) > most) {
            most = rate_as_melody(stave, &line);
            best = stave;
        }
    }
    return best;
}
