#include "edit/score/pl-excerpt.h"

#include <glib/gi18n.h>
#include <math.h>

#include "music/midi/pl-clock.h"
#include "music/midi/pl-midi-export.h"

#define QUARTER 4
#define LAST_BAR (G_MAXINT / 2)
/* A metre that starts so small a share of a bar after a bar line was meant to start on it. */
#define BAR_SLACK 0.02
#define SLACKS_A_BEAT 12
/* A note that rings for longer after all others have started was never released. */
#define MOST_RINGING_BARS 8

/* Far more than any tune can hold, and little enough to look through at once. */
#define MOST_BARS 1024
#define MOST_FRAMES 60000
#define MOST_NOTES 50000

/* Bars */

static const PlMidiMetre *get_metre(const PlExcerpt *excerpt, guint index)
{
    return &g_array_index(excerpt->midi->metres, PlMidiMetre, index);
}

static double measure_bar(const PlExcerpt *excerpt, const PlMidiMetre *metre)
{
    return MAX((double)excerpt->midi->ticks_per_beat * QUARTER * metre->beats / metre->unit, 1);
}

static double get_metre_bar(const PlExcerpt *excerpt, guint index)
{
    return g_array_index(excerpt->metre_bars, double, index);
}

static double get_metre_start(const PlExcerpt *excerpt, guint index)
{
    return (double)get_metre(excerpt, index)->time;
}

static void number_bars(PlExcerpt *excerpt)
{
    double bar = 1;

    for (guint i = 0; i < excerpt->midi->metres->len; i++) {
        if (i > 0)
            bar += ceil((get_metre_start(excerpt, i) - get_metre_start(excerpt, i - 1)) /
                            measure_bar(excerpt, get_metre(excerpt, i - 1)) -
                        BAR_SLACK);
        g_array_append_val(excerpt->metre_bars, bar);
    }
}

/* Returns: the last metre of which @get says no more than @value */
static guint find_metre(const PlExcerpt *excerpt, double (*get)(const PlExcerpt *, guint),
                        double value)
{
    guint low = 0, high = excerpt->metre_bars->len;

    while (high - low > 1) {
        guint middle = (low + high) / 2;

        *(get(excerpt, middle) <= value ? &low : &high) = middle;
    }
    return low;
}

guint pl_excerpt_find_bar(const PlExcerpt *excerpt, double tick)
{
    guint index = find_metre(excerpt, get_metre_start, tick);
    double bar =
        get_metre_bar(excerpt, index) + floor((tick - get_metre_start(excerpt, index)) /
                                              measure_bar(excerpt, get_metre(excerpt, index)));

    return (guint)CLAMP(bar, 1, LAST_BAR);
}

double pl_excerpt_get_bar_start(const PlExcerpt *excerpt, guint bar)
{
    guint index = find_metre(excerpt, get_metre_bar, bar);

    return get_metre_start(excerpt, index) +
           (bar - get_metre_bar(excerpt, index)) * measure_bar(excerpt, get_metre(excerpt, index));
}

double pl_excerpt_get_bar_length(const PlExcerpt *excerpt, guint bar)
{
    return pl_excerpt_get_bar_start(excerpt, bar + 1) - pl_excerpt_get_bar_start(excerpt, bar);
}

/* A bar that is shorter than the one before it has left room for the pickup already. */
static double find_end_of_bar(const PlExcerpt *excerpt, guint bar)
{
    gboolean leaves_room =
        bar > excerpt->first_bar && pl_excerpt_get_bar_length(excerpt, bar) > excerpt->pickup &&
        pl_excerpt_get_bar_length(excerpt, bar) >= pl_excerpt_get_bar_length(excerpt, bar - 1);

    return pl_excerpt_get_bar_start(excerpt, bar + 1) - (leaves_room ? excerpt->pickup : 0);
}

double pl_excerpt_get_end(const PlExcerpt *excerpt, guint bar)
{
    return bar >= excerpt->last_bar ? excerpt->end : find_end_of_bar(excerpt, bar);
}

double pl_excerpt_get_slack(const PlExcerpt *excerpt)
{
    return excerpt->is_exact ? 0 : (double)excerpt->midi->ticks_per_beat / SLACKS_A_BEAT;
}

/* Notes and markers */

guint pl_midi_notes_find(const GArray *notes, double tick)
{
    guint low = 0, high = notes->len;

    while (low < high) {
        guint middle = (low + high) / 2;

        if ((double)g_array_index(notes, PlMidiNote, middle).start < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static guint count_notes(const PlExcerpt *excerpt, double start, double end)
{
    double slack = pl_excerpt_get_slack(excerpt);
    guint count = 0;

    for (guint i = 0; i < excerpt->midi->parts->len && start < end; i++) {
        const GArray *notes = g_array_index(excerpt->midi->parts, PlMidiPart, i).notes;

        count += pl_midi_notes_find(notes, end - slack) - pl_midi_notes_find(notes, start - slack);
    }
    return count;
}

typedef struct {
    double first_start, last_start, last_end; /* of the notes; the starts with their slack */
    double loop_start, loop_end;              /* negative without such a marker */
} Landmarks;

static void survey_notes(const PlExcerpt *excerpt, Landmarks *marks)
{
    double slack = pl_excerpt_get_slack(excerpt);

    for (guint i = 0; i < excerpt->midi->parts->len; i++) {
        const GArray *notes = g_array_index(excerpt->midi->parts, PlMidiPart, i).notes;

        for (guint j = 0; j < notes->len; j++) {
            const PlMidiNote *note = &g_array_index(notes, PlMidiNote, j);

            marks->first_start = MIN(marks->first_start, (double)note->start + slack);
            marks->last_start = MAX(marks->last_start, (double)note->start + slack);
            marks->last_end = MAX(marks->last_end, (double)note->end);
        }
    }

    double limit = pl_excerpt_get_bar_start(
        excerpt, pl_excerpt_find_bar(excerpt, marks->last_start) + MOST_RINGING_BARS);
    marks->last_end = MIN(marks->last_end, limit);
}

static void read_markers(PlExcerpt *excerpt, const PlKit *kit, Landmarks *marks)
{
    for (guint i = 0; i < excerpt->midi->markers->len; i++) {
        const PlMidiText *marker = &g_array_index(excerpt->midi->markers, PlMidiText, i);
        double tick = (double)marker->time;

        if (g_str_has_prefix(marker->text, PL_MIDI_PATTERN_MARKER))
            g_array_append_val(excerpt->cuts, tick);
        else if (g_ascii_strcasecmp(marker->text, PL_MIDI_LOOP_START_MARKER) == 0)
            marks->loop_start = tick;
        else if (g_ascii_strcasecmp(marker->text, PL_MIDI_LOOP_END_MARKER) == 0)
            marks->loop_end = tick;
    }
    if (excerpt->cuts->len > PL_MAX_ORDER)
        g_array_set_size(excerpt->cuts, 0);
    if (!kit->loops || count_notes(excerpt, marks->loop_start,
                                   marks->loop_end >= 0 ? marks->loop_end : INFINITY) == 0)
        marks->loop_start = marks->loop_end = -1;
}

/* Where it starts */

static void find_start(PlExcerpt *excerpt, const PlKit *kit, const Landmarks *marks)
{
    double sixteenth = (double)excerpt->midi->ticks_per_beat / QUARTER;
    double start = floor(marks->first_start / sixteenth) * sixteenth;
    guint bar = pl_excerpt_find_bar(excerpt, start);
    double lead = pl_excerpt_get_bar_start(excerpt, bar + 1) - start;
    double marked = excerpt->cuts->len > 0 ? g_array_index(excerpt->cuts, double, 0) : INFINITY;

    if (marks->loop_start >= 0)
        marked = MIN(marked, marks->loop_start);
    if (marked <= start || excerpt->is_exact) {
        excerpt->start = marked <= start ? marked : 0;
    } else if (2 * lead <= pl_excerpt_get_bar_length(excerpt, bar + 1)) {
        excerpt->start = start;
        excerpt->pickup = lead;
    } else {
        excerpt->start = kit->loops ? pl_excerpt_get_bar_start(excerpt, bar) : start;
    }
    excerpt->first_bar = pl_excerpt_find_bar(excerpt, excerpt->start);
    excerpt->loop = MAX(excerpt->start, marks->loop_start);
}

/* Where it ends */

static double find_end_of_loop(PlExcerpt *excerpt, const PlKit *kit, const Landmarks *marks)
{
    guint bar = pl_excerpt_find_bar(excerpt, marks->last_start);
    double overhang = MAX(excerpt->pickup, excerpt->midi->ticks_per_beat / 2.0);

    /* The last bar has a pickup of its own, or the loop does not go back to the first. */
    if (excerpt->pickup > 0 && kit->has_order &&
        (find_end_of_bar(excerpt, bar) <= marks->last_start || marks->loop_start >= 0)) {
        excerpt->loop = MAX(excerpt->loop, excerpt->start + excerpt->pickup);
        excerpt->pickup = 0;
    }
    for (guint last = bar + MOST_RINGING_BARS;
         bar < last && (find_end_of_bar(excerpt, bar) <= marks->last_start ||
                        find_end_of_bar(excerpt, bar) + overhang < marks->last_end);)
        bar++;
    return find_end_of_bar(excerpt, bar);
}

static double find_end(PlExcerpt *excerpt, const PlKit *kit, const Landmarks *marks)
{
    double end = (double)excerpt->midi->end;
    guint last_bar = pl_excerpt_find_bar(excerpt, marks->last_end);

    if (marks->loop_end >= 0)
        return marks->loop_end;
    if (excerpt->is_exact && end > marks->last_start &&
        end <= pl_excerpt_get_bar_start(excerpt, last_bar + MOST_RINGING_BARS))
        return end;
    if (kit->loops)
        return find_end_of_loop(excerpt, kit, marks);
    return MAX(marks->last_end, marks->last_start +
                                    (double)excerpt->midi->ticks_per_beat / QUARTER -
                                    pl_excerpt_get_slack(excerpt));
}

static void find_whole(PlExcerpt *excerpt, const PlKit *kit)
{
    Landmarks marks = { INFINITY, 0, 0, -1, -1 };

    survey_notes(excerpt, &marks);
    read_markers(excerpt, kit, &marks);
    find_start(excerpt, kit, &marks);
    excerpt->end = find_end(excerpt, kit, &marks);
    excerpt->has_loop_marks = marks.loop_start >= 0 || marks.loop_end >= 0;
    excerpt->has_tail = marks.last_start >= excerpt->end;
    excerpt->last_bar = pl_excerpt_find_bar(excerpt, excerpt->end - 1);
    excerpt->last_bar = MAX(excerpt->last_bar, excerpt->first_bar);
    excerpt->n_bars = pl_excerpt_find_bar(excerpt, MAX(marks.last_start, excerpt->end - 1));
}

/* Fewer bars */

static void end_with(PlExcerpt *excerpt, guint bar)
{
    excerpt->end = find_end_of_bar(excerpt, bar);
    excerpt->last_bar = bar;
    excerpt->has_tail = FALSE;
}

static gboolean obey(PlExcerpt *excerpt, const PlArrangerChoices *choices, GError **error)
{
    guint first =
        choices->first_bar == PL_AUTOMATIC ? excerpt->first_bar : (guint)choices->first_bar;
    guint last = choices->last_bar == PL_AUTOMATIC ? excerpt->last_bar : (guint)choices->last_bar;

    if (first > excerpt->n_bars)
        return pl_music_fail(
            error, PL_MUSIC_ERROR_INVALID,
            ngettext("The file has only %u bar.", "The file has only %u bars.", excerpt->n_bars),
            excerpt->n_bars);
    if (first != excerpt->first_bar) {
        excerpt->loop = excerpt->has_loop_marks ? excerpt->loop : 0;
        excerpt->first_bar = first;
        excerpt->start = pl_excerpt_get_bar_start(excerpt, first);
        excerpt->loop = MAX(excerpt->loop, excerpt->start);
        if (excerpt->pickup > 0) {
            excerpt->pickup = 0;
            end_with(excerpt, excerpt->last_bar);
        }
    }
    last = last < first && choices->last_bar == PL_AUTOMATIC ? excerpt->n_bars
                                                             : MIN(last, excerpt->n_bars);
    if (last != excerpt->last_bar)
        end_with(excerpt, last);
    return count_notes(excerpt, excerpt->start, excerpt->end) > 0 ||
           pl_music_fail(error, PL_MUSIC_ERROR_INVALID, _("There are no notes in these bars."));
}

static gboolean is_within_limits(const PlExcerpt *excerpt)
{
    double seconds = pl_midi_get_seconds(excerpt->midi, (guint64)excerpt->end) -
                     pl_midi_get_seconds(excerpt->midi, (guint64)excerpt->start);

    return excerpt->last_bar - excerpt->first_bar < MOST_BARS && excerpt->last_bar < LAST_BAR &&
           seconds * excerpt->frame_rate <= MOST_FRAMES &&
           count_notes(excerpt, excerpt->start, excerpt->end) <= MOST_NOTES;
}

static gboolean limit(PlExcerpt *excerpt, GError **error)
{
    excerpt->wanted_last_bar = excerpt->last_bar;
    while (!is_within_limits(excerpt)) {
        guint count = excerpt->last_bar - excerpt->first_bar + 1;

        if (count == 1)
            return pl_music_fail(error, PL_MUSIC_ERROR_TOO_LONG,
                                 _("Bar %u alone is more than a tune can hold."),
                                 excerpt->first_bar);
        end_with(excerpt, excerpt->first_bar + MIN(count / 2, MOST_BARS) - 1);
    }
    return TRUE;
}

PlExcerpt *pl_excerpt_new(const PlMidi *midi, const PlKit *kit, const PlArrangerChoices *choices,
                          GError **error)
{
    g_autoptr(PlExcerpt) excerpt = g_new0(PlExcerpt, 1);

    excerpt->midi = midi;
    excerpt->metre_bars = g_array_new(FALSE, FALSE, sizeof(double));
    excerpt->cuts = g_array_new(FALSE, FALSE, sizeof(double));
    if (midi->parts->len == 0) {
        pl_music_fail(error, PL_MUSIC_ERROR_INVALID, _("This file has no notes."));
        return NULL;
    }
    excerpt->frame_rate =
        kit->frame_rate *
        (choices->tempo == PL_AUTOMATIC ? 1 : (double)PL_OWN_TEMPO / choices->tempo);
    excerpt->is_exact = pl_midi_keeps_to_frames(midi, excerpt->frame_rate);
    number_bars(excerpt);
    find_whole(excerpt, kit);
    return obey(excerpt, choices, error) && limit(excerpt, error) ? g_steal_pointer(&excerpt)
                                                                  : NULL;
}

void pl_excerpt_free(PlExcerpt *excerpt)
{
    if (excerpt == NULL)
        return;
    g_array_unref(excerpt->metre_bars);
    g_array_unref(excerpt->cuts);
    g_free(excerpt);
}
