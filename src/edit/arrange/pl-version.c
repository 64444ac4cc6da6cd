#include "edit/arrange/pl-version.h"

#include <math.h>

#include "edit/arrange/pl-row-choice.h"
#include "edit/score/pl-drumming.h"

#define NEAR_TEMPO_SHARE 0.005
#define ROUND_TEMPO_SHARE 0.03
/* Frames between two notes of a voice, or two seams, in a file that does not keep to frames. */
#define LEAST_GAP 2.0
/* A shorter silence after a note is only its articulation. In beats; less where it would sound on.
 */
#define LEAST_REST 0.9
#define LEAST_HEARD_REST 0.45
#define MOST_TEMPO_CUTS 6

guint pl_thrift_for_voice(PlVoice voice)
{
    static const guint thrifts[PL_N_VOICES] = {
        [PL_VOICE_HARMONY] = PL_THRIFT_NO_HARMONY,
        [PL_VOICE_BASS] = PL_THRIFT_NO_BASS,
        [PL_VOICE_DRUMS] = PL_THRIFT_NO_DRUMS,
        [PL_VOICE_WAVE] = PL_THRIFT_NO_WAVE,
    };

    return thrifts[voice];
}

static void set_clock(PlVersion *version)
{
    const PlExcerpt *excerpt = version->score->excerpt;
    double beats_a_bar =
        pl_excerpt_get_bar_length(excerpt, excerpt->first_bar + 1) / excerpt->midi->ticks_per_beat;
    PlClock *clock = pl_clock_new(excerpt->midi, excerpt->start, version->end, excerpt->frame_rate,
                                  excerpt->is_exact);

    version->clock = clock;
    if (version->thrift & (PL_THRIFT_EVEN_TEMPO | PL_THRIFT_READY_TEMPO))
        version->is_evened = pl_clock_even_out(clock);
    if (version->thrift & PL_THRIFT_READY_TEMPO) {
        g_autoptr(GArray) beats = pl_kit_list_ready_beats(version->score->kit);

        version->is_evened |= clock->paces->len > 1;
        pl_clock_choose_beat(clock, beats);
    } else if (version->thrift & (PL_THRIFT_NEAR_TEMPO | PL_THRIFT_ROUND_TEMPO)) {
        pl_clock_round(
            clock, version->thrift & PL_THRIFT_ROUND_TEMPO ? ROUND_TEMPO_SHARE : NEAR_TEMPO_SHARE,
            beats_a_bar);
    }
    clock->is_exact &=
        !version->is_evened && !(version->thrift & (PL_THRIFT_ROUND_TEMPO | PL_THRIFT_READY_TEMPO));
}

/* Seams */

static double get_least_gap(const PlVersion *version)
{
    return version->clock->is_exact ? 1 : LEAST_GAP;
}

static PlSeam *get_seam(const PlVersion *version, guint index)
{
    return &g_array_index(version->seams, PlSeam, index);
}

static guint find_seam(const PlVersion *version, double frame)
{
    guint low = 0, high = version->seams->len;

    while (low < high) {
        guint middle = (low + high) / 2;

        if (get_seam(version, middle)->frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Returns: the index of the seam at @tick, or of one that was very near it */
static guint add_seam(PlVersion *version, double tick, gboolean is_cut)
{
    PlSeam seam = { pl_clock_get_frame(version->clock,
                                       CLAMP(tick, version->score->excerpt->start, version->end)) };
    guint index = find_seam(version, seam.frame - get_least_gap(version) / 2);

    if (index == version->seams->len ||
        get_seam(version, index)->frame > seam.frame + get_least_gap(version) / 2)
        g_array_insert_val(version->seams, index, seam);
    get_seam(version, index)->is_cut |= is_cut;
    return index;
}

static void add_timbres(PlVersion *version)
{
    const GArray *changes = version->score->timbres;

    for (guint i = 0, before = 1; i < changes->len; i++) {
        const PlTimbreChange *change = &g_array_index(changes, PlTimbreChange, i);
        guint index = change->timbre != before ? add_seam(version, change->tick, TRUE) : 0;

        if (change->timbre != before)
            get_seam(version, index)->timbre = change->timbre;
        before = change->timbre;
    }
    for (guint i = 0, timbre = 1; i < version->seams->len; i++) {
        timbre = get_seam(version, i)->timbre > 0 ? get_seam(version, i)->timbre : timbre;
        get_seam(version, i)->timbre = timbre;
    }
}

/* Another tempo needs other lengths, and so another pattern. */
static void add_tempo_cuts(PlVersion *version)
{
    const PlExcerpt *excerpt = version->score->excerpt;

    for (guint i = 1;
         i < version->clock->paces->len && version->clock->paces->len <= MOST_TEMPO_CUTS; i++) {
        double tick = pl_clock_get_pace(version->clock, i)->tick;

        add_seam(version, pl_excerpt_get_bar_start(excerpt, pl_excerpt_find_bar(excerpt, tick + 1)),
                 TRUE);
    }
}

static void add_seams(PlVersion *version)
{
    const PlExcerpt *excerpt = version->score->excerpt;
    const PlKit *kit = version->score->kit;
    PlSeam ends[] = { { 0 }, { MAX(pl_clock_get_frame(version->clock, version->end), 1) } };

    version->seams = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(PlSeam)), ends, 2);
    version->has_marked_cuts =
        kit->has_order && excerpt->cuts->len > 0 && !(version->thrift & PL_THRIFT_OWN_CUTS);
    if (kit->has_order && excerpt->loop < version->end) {
        guint index = add_seam(version, excerpt->loop, TRUE);

        version->loop = index + 1 < version->seams->len ? get_seam(version, index)->frame : 0;
    }
    for (guint i = 0; version->has_marked_cuts && i < excerpt->cuts->len; i++)
        add_seam(version, g_array_index(excerpt->cuts, double, i), TRUE);
    /* Phrases start with their pickups. */
    for (guint bar = excerpt->first_bar + (excerpt->pickup > 0);
         !version->has_marked_cuts && bar < version->last_bar; bar++)
        add_seam(version, pl_excerpt_get_end(excerpt, bar), FALSE);
    if (kit->has_order && !version->has_marked_cuts)
        add_tempo_cuts(version);
    if (kit->is_for_disk)
        add_timbres(version);
}

/* Lines, while they are in ticks */

static void thin(PlVersion *version, GArray *line)
{
    const PlExcerpt *excerpt = version->score->excerpt;
    double next = 0;
    guint n_kept = 0;

    for (guint i = 0; i < line->len; i++) {
        PlTone tone = *pl_tones_get(line, i);
        guint bar = pl_excerpt_find_bar(excerpt, tone.start);
        double start = pl_excerpt_get_bar_start(excerpt, bar),
               length = pl_excerpt_get_bar_length(excerpt, bar);
        gboolean has_halves = fmod(length / 2, excerpt->midi->ticks_per_beat) == 0;

        if (tone.start < next) {
            pl_loss_add(&version->thinned, &tone);
            continue;
        }
        next = start + (has_halves && tone.start < start + length / 2 ? length / 2 : length);
        tone.end = MAX(tone.end, next);
        *pl_tones_get(line, n_kept++) = tone;
    }
    g_array_set_size(line, n_kept);
}

/* In the other tunes of areas, a square note has died away after a few frames. */
static gboolean rings(const PlKit *kit, PlVoice voice)
{
    return (voice == PL_VOICE_MELODY || voice == PL_VOICE_HARMONY) &&
           (kit->id == PL_TUNE_WATER || pl_tune_id_is_jingle(kit->id));
}

/* A note lasts until the next, unless a real rest follows it. */
static void set_ends(PlVersion *version, GArray *line, PlVoice voice)
{
    double beat = version->clock->ticks_per_beat, grid = beat / 2;
    gboolean holds = version->score->kit->voices[voice].ties_from > 0;
    gboolean is_exact = version->score->excerpt->is_exact;
    gboolean sounds_on = holds || rings(version->score->kit, voice);
    double least_rest = is_exact ? 0 : beat * (sounds_on ? LEAST_HEARD_REST : LEAST_REST);

    for (guint i = 0; i < line->len; i++) {
        PlTone *tone = pl_tones_get(line, i);
        double next = i + 1 < line->len ? tone[1].start : version->end;

        if (!is_exact)
            tone->end = tone->start + MAX(ceil((tone->end - tone->start) / grid - 0.25), 1) * grid;
        if (voice == PL_VOICE_DRUMS) {
            tone->end = tone->start;
        } else if (next - tone->end <= least_rest) {
            tone->end = next;
        } else if (!holds && (version->thrift & PL_THRIFT_ENDS)) {
            pl_loss_add(&version->unrested, tone);
            tone->end = next;
        }
    }
}

static GArray *cut_line(PlVersion *version, PlVoice voice)
{
    const GArray *whole = version->score->lines[voice];
    GArray *line = NULL;

    if (version->thrift & pl_thrift_for_voice(voice))
        return pl_tones_new();
    if (voice == PL_VOICE_DRUMS && (version->thrift & PL_THRIFT_SIMPLE_DRUMS))
        line = pl_drums_simplify(whole, version->score->excerpt, version->end, &version->drum_bar);
    if (line == NULL)
        line = g_array_append_vals(pl_tones_new(), whole->data, pl_tones_find(whole, version->end));
    if (voice == PL_VOICE_HARMONY && (version->thrift & PL_THRIFT_THIN_HARMONY))
        thin(version, line);
    return line;
}

/* From ticks to frames. A note just before a seam is put on it, where it has room to sound. */
static void time_line(PlVersion *version, GArray *line)
{
    double gap = get_least_gap(version), end = get_seam(version, version->seams->len - 1)->frame;
    guint n_kept = 0;

    for (guint i = 0; i < line->len; i++) {
        PlTone tone = *pl_tones_get(line, i);
        PlTone *before = n_kept > 0 ? pl_tones_get(line, n_kept - 1) : NULL;

        tone.start = pl_clock_get_frame(version->clock, tone.start);
        tone.end = pl_clock_get_frame(version->clock, tone.end);

        double seam =
            get_seam(version, MIN(find_seam(version, tone.start), version->seams->len - 1))->frame;
        tone.start = seam - tone.start < gap / 2 ? seam : tone.start;
        tone.end = MAX(tone.end, tone.start);
        if (tone.start >= end || (before != NULL && tone.start - before->start < gap)) {
            pl_loss_add(&version->too_quick, &tone);
            continue;
        }
        *pl_tones_get(line, n_kept++) = tone;
    }
    g_array_set_size(line, n_kept);
}

PlVersion *pl_version_new(const PlScore *score, guint thrift, guint last_bar)
{
    PlVersion *version = g_memdup2(
        &(PlVersion){ score, thrift, last_bar, pl_excerpt_get_end(score->excerpt, last_bar) },
        sizeof(PlVersion));

    set_clock(version);
    add_seams(version);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        version->lines[voice] = cut_line(version, voice);
    version->pitching = pl_pitch_lines(version->lines, score->kit, &score->asked);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        set_ends(version, version->lines[voice], voice);
        time_line(version, version->lines[voice]);
    }
    return version;
}

void pl_version_free(PlVersion *version)
{
    if (version == NULL)
        return;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        g_array_unref(version->lines[voice]);
    g_array_unref(version->seams);
    pl_clock_free(version->clock);
    g_free(version);
}
