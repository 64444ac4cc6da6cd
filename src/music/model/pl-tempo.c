#include "music/model/pl-tempo.h"

#include <glib/gi18n.h>

#include "music/model/pl-beat.h"
#include "music/model/pl-hurry.h"
#include "music/model/pl-rewrite.h"
#include "music/model/pl-voice-line.h"

/* Times are kept in so many parts of a frame, in which every usual share of a beat is whole. */
#define TICKS 24

/** One pattern, with the times that its frames stand for. */
typedef struct {
    const PlPattern *pattern;
    PlPatternNotes score;
    guint beat;
    guint *ticks; /* by frame, to the end of the longest voice; 0 where no step ends */
} Source;

static guint divide_to_nearest(guint64 number, guint64 divisor)
{
    return (2 * number + divisor) / (2 * divisor);
}

/* Gives each step that ends on a frame of the grid the exact time of that line.
 * Returns: whether all do that end within the pattern */
static gboolean time_steps(Source *source, guint grid)
{
    gboolean are_on_grid = TRUE;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const GArray *steps = source->pattern->voices[voice];

        for (guint i = 0, frame = 0; steps != NULL && i < steps->len; i++) {
            const PlStep *step = pl_steps_get(steps, i);

            frame += step->length.frames[PL_SPEED_USUAL];

            guint ticks = divide_to_nearest((guint64)frame * TICKS, grid) * grid;
            gboolean is_on_grid = divide_to_nearest(ticks, TICKS) == frame;
            source->ticks[frame] = is_on_grid ? ticks : frame * TICKS;
            are_on_grid &=
                is_on_grid || frame > source->score.frames || (step->marks & PL_MARK_STOPS);
        }
    }
    return are_on_grid;
}

/* A pattern that keeps to a grid of its beat was rounded from it, so it is not rounded twice. */
static void init_source(Source *source, const PlPattern *pattern, const PlKit *kit, guint beat)
{
    static const guint8 parts[] = { 4, 3, 6, 8, 12 };
    guint last = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        last = MAX(last, pl_steps_count_frames(pattern->voices[voice], PL_SPEED_USUAL));
    *source = (Source){ pattern, .beat = beat, .ticks = g_new0(guint, last + 1) };
    pl_pattern_notes_init(&source->score, pattern, kit);
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (time_steps(source, beat * TICKS / parts[i]))
            return;
    }
    time_steps(source, TICKS);
}

static void clear_source(Source *source)
{
    pl_pattern_notes_clear(&source->score);
    g_free(source->ticks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Source, clear_source)

static guint stretch_frame(const Source *source, guint frame, guint beat)
{
    return divide_to_nearest((guint64)source->ticks[frame] * beat, (guint64)source->beat * TICKS);
}

/* Each step is kept, since the ROM shares bytes between patterns that have the same. */
static void stretch_steps(const Source *source, GArray *steps, guint beat)
{
    for (guint i = 0, frame = 0, time = 0; i < steps->len; i++) {
        PlStep *step = pl_steps_get(steps, i);

        frame += step->length.frames[PL_SPEED_USUAL];

        guint end = stretch_frame(source, frame, beat), frames = MIN(end - time, G_MAXUINT16);
        if ((step->marks & PL_MARK_STOPS) && frame >= source->score.frames) {
            g_array_set_size(steps, i + 1);
            break;
        }
        if (step->marks & PL_MARK_STOPS)
            step->marks = 0;
        step->length = (PlLength){ { frames, frames } };
        time = end;
    }
}

/* Returns: (transfer full): a pattern that may have too many lengths, or ones that cannot be */
static PlPattern *stretch_pattern(const Source *source, guint beat)
{
    PlPattern *pattern = pl_pattern_copy(source->pattern);

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (pattern->voices[voice] != NULL)
            stretch_steps(source, pattern->voices[voice], beat);
    }
    return pattern;
}

/* Returns: whether every note is left some time */
static gboolean stretch_notes(const Source *source, GArray *notes, PlVoice voice, guint beat)
{
    for (guint i = 0; i < notes->len; i++) {
        PlNote *note = &g_array_index(notes, PlNote, i);
        guint next = i + 1 < notes->len ? note[1].start : source->score.frames;
        guint end = voice == PL_VOICE_DRUMS ? next : note->start + note->frames;

        note->start = stretch_frame(source, note->start, beat);
        note->frames = stretch_frame(source, end, beat) - note->start;
        if (note->frames == 0)
            return FALSE;
    }
    return TRUE;
}

static gboolean stretch_score(const Source *source, guint beat, PlPatternNotes *score)
{
    score->frames = stretch_frame(source, source->score.frames, beat);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        score->notes[voice] = g_array_copy(source->score.notes[voice]);
        if (!stretch_notes(source, score->notes[voice], voice, beat))
            return FALSE;
    }
    return score->frames > 0 || source->score.frames == 0;
}

/* The hurried lengths are worked out afterwards, for all patterns at once. Ready ones that would
 * not hurry are of no use. */
static void make_unhurried_kit(const PlKit *kit, PlKit *unhurried)
{
    gboolean is_choosy = kit->hurries && kit->takes_new_rows;

    *unhurried = *kit;
    unhurried->hurries = FALSE;
    unhurried->n_ready_rows = 0;
    for (guint i = 0; i < kit->n_ready_rows; i++) {
        const PlLengths *row = &kit->ready_rows[i];
        PlLengths usual = { 0 };

        if (is_choosy && !pl_pace_is_hurried(pl_lengths_get_pace(row)))
            continue;
        for (guint j = 0; j < row->count; j++) {
            guint16 frames = row->items[j].frames[PL_SPEED_USUAL];

            if (!is_choosy || row->items[j].frames[PL_SPEED_HURRIED] <= frames)
                pl_lengths_add(&usual, (PlLength){ { frames, frames } });
        }
        unhurried->ready_rows[unhurried->n_ready_rows++] = usual;
    }
}

static guint count_bytes(const PlPattern *pattern)
{
    guint bytes = 1; /* that which ends the melody */

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        bytes += pattern->voices[voice] != NULL
                     ? pl_steps_count_bytes(pattern->voices[voice], voice)
                     : 0;
    return bytes;
}

/* Where equal lengths become long and short by turns, each has to be stated. */
static gboolean stays_in_reach(const Source *source, const PlPattern *stretched)
{
    guint bytes = count_bytes(stretched);

    return bytes <= PL_MAX_PATTERN_BYTES || bytes <= count_bytes(source->pattern);
}

static gboolean can_stretch(const Source *source, const PlKit *kit, guint beat)
{
    g_auto(PlPatternNotes) score = { 0 };
    g_autoptr(PlPattern) pattern = stretch_pattern(source, beat);

    return stays_in_reach(source, pattern) && stretch_score(source, beat, &score) &&
           pl_pattern_can_rewrite(pattern, kit, &score);
}

GArray *pl_tune_list_stretches(const PlTune *tune, const PlKit *kit, guint from)
{
    GArray *beats = g_array_new(FALSE, FALSE, sizeof(guint));
    PlKit unhurried;

    make_unhurried_kit(kit, &unhurried);
    if (from < PL_SHORTEST_BEAT)
        g_array_append_val(beats, from);
    for (guint beat = PL_SHORTEST_BEAT; beat <= PL_LONGEST_BEAT; beat++)
        g_array_append_val(beats, beat);
    if (from > PL_LONGEST_BEAT)
        g_array_append_val(beats, from);
    for (guint i = 0; i < tune->patterns->len; i++) {
        g_auto(Source) source = { 0 };

        init_source(&source, pl_tune_get_pattern(tune, i), kit, from);
        for (guint j = beats->len; j-- > 0;) {
            guint beat = g_array_index(beats, guint, j);

            if (beat != from && !can_stretch(&source, &unhurried, beat))
                g_array_remove_index(beats, j);
        }
    }
    return beats;
}

static gboolean rewrite(PlTune *tune, const PlKit *kit, guint index, const Source *source,
                        guint beat, GError **error)
{
    g_auto(PlPatternNotes) score = { 0 };

    if (!stretch_score(source, beat, &score))
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("At this tempo, some notes would be shorter than a frame."));
    if (!stays_in_reach(source, pl_tune_get_pattern(tune, index)))
        return pl_music_fail(error, PL_MUSIC_ERROR_TOO_LONG,
                             _("At this tempo, the pattern would take more than %d bytes."),
                             PL_MAX_PATTERN_BYTES);
    return pl_tune_rewrite_pattern(tune, kit, index, &score, error);
}

PlTune *pl_tune_stretch(const PlTune *tune, const PlKit *kit, guint from, guint to, GError **error)
{
    g_autoptr(PlTune) stretched = pl_tune_copy(tune);
    g_autoptr(GArray) sources = g_array_new(FALSE, TRUE, sizeof(Source));
    PlKit unhurried;

    make_unhurried_kit(kit, &unhurried);
    g_array_set_clear_func(sources, (GDestroyNotify)clear_source);
    g_array_set_size(sources, tune->patterns->len);
    for (guint i = 0; i < sources->len; i++) {
        Source *source = &g_array_index(sources, Source, i);

        init_source(source, pl_tune_get_pattern(tune, i), kit, from);
        pl_pattern_free(stretched->patterns->pdata[i]);
        stretched->patterns->pdata[i] = stretch_pattern(source, to);
    }
    for (guint i = 0; i < sources->len; i++) {
        if (!rewrite(stretched, &unhurried, i, &g_array_index(sources, Source, i), to, error)) {
            pl_kit_prefix_error(kit, i, error);
            return NULL;
        }
    }
    pl_patterns_hurry((PlPattern *const *)stretched->patterns->pdata, stretched->patterns->len,
                      kit);
    return g_steal_pointer(&stretched);
}
