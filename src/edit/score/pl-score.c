#include "edit/score/pl-score.h"

#include <math.h>

#include "edit/score/pl-casting.h"
#include "edit/score/pl-drumming.h"
#include "music/midi/pl-midi-export.h"

/* A shorter rest is part of the tune. */
#define HOLE_BARS 2
/* Each stretch of a long hole may have the tune in another part. */
#define STAND_IN_BARS 8

static PlStave *get_stave(const PlScore *score, guint part)
{
    return g_ptr_array_index(score->staves, part);
}

static void set_line(PlScore *score, PlVoice voice, GArray *line)
{
    g_array_unref(score->lines[voice]);
    score->lines[voice] = line;
}

static void take_line(PlScore *score, PlVoice voice)
{
    const PlVoiceChoice *choice = &score->voices[voice];
    const PlVoiceChoice *melody = &score->voices[PL_VOICE_MELODY],
                        *bass = &score->voices[PL_VOICE_BASS];
    PlPick pick = { choice->line, score->excerpt->start, score->excerpt->end,
                    (choice == melody || choice == bass) && melody->part == bass->part &&
                        melody->line == PL_LINE_HIGHEST && bass->line == PL_LINE_LOWEST };

    if (choice->part != PL_NO_PART)
        set_line(score, voice, pl_stave_take(get_stave(score, choice->part), &pick));
}

gboolean pl_score_drums_have(const PlScore *score, const PlStave *stave)
{
    int part = score->voices[PL_VOICE_DRUMS].part;

    return part == (int)stave->index || (part != PL_NO_PART && stave->part->is_drums &&
                                         score->asked.voices[PL_VOICE_DRUMS].part == PL_AUTOMATIC);
}

static void take_drums(PlScore *score)
{
    PlVoiceChoice *choice = &score->voices[PL_VOICE_DRUMS];
    g_autoptr(GPtrArray) staves = g_ptr_array_new();

    *choice = (PlVoiceChoice){ MAX(choice->part, PL_NO_PART), PL_LINE_HIGHEST, 0 };
    for (guint i = 0; i < score->staves->len; i++) {
        if (pl_score_drums_have(score, get_stave(score, i)))
            g_ptr_array_add(staves, get_stave(score, i));
    }
    set_line(score, PL_VOICE_DRUMS, pl_drums_take(staves, score->kit));
}

/* Where the tune passes to another part */

static void fill_hole(const PlCasting *casting, double start, double end, GArray *borrowed)
{
    const PlExcerpt *excerpt = casting->excerpt;
    guint bar = pl_excerpt_find_bar(excerpt, start);

    if (end - start < HOLE_BARS * pl_excerpt_get_bar_length(excerpt, bar))
        return;
    while (start < end) {
        bar += STAND_IN_BARS;

        PlPick pick = { PL_LINE_HIGHEST, start, MIN(end, pl_excerpt_get_bar_start(excerpt, bar)) };
        PlStave *stave = pl_cast_stand_in(casting, pick.start, pick.end);
        if (stave != NULL) {
            g_autoptr(GArray) tones = pl_stave_take(stave, &pick);

            g_array_append_vals(borrowed, tones->data, tones->len);
        }
        start = pick.end;
    }
}

static void fill_holes(PlScore *score, const PlCasting *casting)
{
    GArray *melody = score->lines[PL_VOICE_MELODY];
    g_autoptr(GArray) borrowed = pl_tones_new();
    double start = score->excerpt->start;

    for (guint i = 0; i < melody->len; i++) {
        const PlTone *tone = pl_tones_get(melody, i);

        fill_hole(casting, start, tone->start, borrowed);
        start = MAX(tone->end, tone->start + 1);
    }
    fill_hole(casting, start, score->excerpt->end, borrowed);
    g_array_append_vals(melody, borrowed->data, borrowed->len);
    pl_tones_sort(melody);
}

/* A voice that doubled the melody where that stands in would be lost on the ear. */
static void drop_doubles(GArray *line, const GArray *melody)
{
    guint n_kept = 0;

    for (guint i = 0; i < line->len; i++) {
        PlTone tone = *pl_tones_get(line, i);
        guint at = pl_tones_find(melody, tone.start);
        const PlTone *other = at < melody->len ? pl_tones_get(melody, at) : NULL;

        if (other == NULL || other->tick != tone.tick || other->part != tone.part ||
            other->pitch != tone.pitch)
            *pl_tones_get(line, n_kept++) = tone;
    }
    g_array_set_size(line, n_kept);
}

/* What an export says in words */

static double find_next_cut(const PlExcerpt *excerpt, double tick)
{
    for (guint i = 0; i < excerpt->cuts->len; i++) {
        if (g_array_index(excerpt->cuts, double, i) > tick)
            return g_array_index(excerpt->cuts, double, i);
    }
    return INFINITY;
}

static const GArray *get_texts(const PlScore *score, PlVoice voice)
{
    int part = score->voices[voice].part;

    return part != PL_NO_PART ? get_stave(score, part)->part->texts : NULL;
}

static void read_sweeps(PlScore *score)
{
    const GArray *texts = get_texts(score, PL_VOICE_HARMONY),
                 *line = score->lines[PL_VOICE_HARMONY];
    double end = 0;

    for (guint i = 0; texts != NULL && i < texts->len && !score->kit->is_for_disk; i++) {
        const PlMidiText *text = &g_array_index(texts, PlMidiText, i);
        double start = (double)text->time;

        if (start < end || !g_str_equal(text->text, PL_MIDI_SWEEP_TEXT))
            continue;
        end = find_next_cut(score->excerpt, start);
        for (guint j = pl_tones_find(line, start);
             j < line->len && pl_tones_get(line, j)->start < end; j++)
            pl_tones_get(line, j)->sweeps = TRUE;
    }
}

static void read_timbres(PlScore *score)
{
    const GArray *texts = get_texts(score, PL_VOICE_WAVE);
    guint64 timbre = 0;

    for (guint i = 0; texts != NULL && i < texts->len && score->timbres->len < PL_MAX_ORDER; i++) {
        const PlMidiText *text = &g_array_index(texts, PlMidiText, i);

        if (g_str_has_prefix(text->text, PL_MIDI_TIMBRE_TEXT) &&
            g_ascii_string_to_unsigned(text->text + strlen(PL_MIDI_TIMBRE_TEXT), 10, 1,
                                       PL_N_TIMBRES, &timbre, NULL))
            g_array_append_vals(score->timbres, &(PlTimbreChange){ (double)text->time, timbre }, 1);
    }
}

static void take_lines(PlScore *score)
{
    static const PlVoice inner_voices[] = { PL_VOICE_HARMONY, PL_VOICE_WAVE };
    PlCasting casting = { score->excerpt, score->kit, score->staves, score->voices, score->lines };
    gboolean is_written_for_voices = pl_cast_by_name(&casting);

    take_drums(score);
    pl_cast_voice(&casting, PL_VOICE_MELODY);
    pl_cast_voice(&casting, PL_VOICE_BASS);
    take_line(score, PL_VOICE_MELODY);
    take_line(score, PL_VOICE_BASS);
    if (!is_written_for_voices && score->asked.voices[PL_VOICE_MELODY].part == PL_AUTOMATIC)
        fill_holes(score, &casting);
    for (gsize i = 0; i < G_N_ELEMENTS(inner_voices); i++) {
        PlVoice voice = inner_voices[i];

        pl_cast_voice(&casting, voice);
        take_line(score, voice);
        if (score->asked.voices[voice].part == PL_AUTOMATIC)
            drop_doubles(score->lines[voice], score->lines[PL_VOICE_MELODY]);
    }
}

PlScore *pl_score_new(const PlExcerpt *excerpt, const PlKit *kit, const PlArrangerChoices *asked)
{
    PlScore *score = g_memdup2(&(PlScore){ excerpt, kit, *asked }, sizeof(PlScore));

    score->staves = g_ptr_array_new_with_free_func((GDestroyNotify)pl_stave_free);
    score->timbres = g_array_new(FALSE, FALSE, sizeof(PlTimbreChange));
    for (guint i = 0; i < excerpt->midi->parts->len; i++)
        g_ptr_array_add(score->staves, pl_stave_new(excerpt, i));
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        score->lines[voice] = pl_tones_new();
        score->voices[voice] = asked->voices[voice];
        if (!kit->voices[voice].plays)
            score->voices[voice].part = PL_NO_PART;
    }
    take_lines(score);
    read_sweeps(score);
    read_timbres(score);
    return score;
}

void pl_score_free(PlScore *score)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        g_array_unref(score->lines[voice]);
    g_ptr_array_unref(score->staves);
    g_array_unref(score->timbres);
    g_free(score);
}
