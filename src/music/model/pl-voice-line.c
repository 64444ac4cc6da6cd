#include "music/model/pl-voice-line.h"

#include <math.h>

/* Costs are in sixteenths of a byte. */
#define BYTE 16
#define NEVER (G_MAXUINT / 4)
#define ANY_LENGTH ((1U << PL_MAX_LENGTHS) - 1)
#define NO_LENGTH (-1)

static gboolean states_lengths(PlVoice voice)
{
    return voice != PL_VOICE_HARMONY && voice != PL_VOICE_DRUMS;
}

static gboolean is_last(const PlVoiceLine *line, const PlPhrase *phrase)
{
    return phrase->start + phrase->span == line->end;
}

/* The melody cuts the others off. */
static gboolean may_overrun(const PlVoiceLine *line, const PlPhrase *phrase)
{
    return line->voice != PL_VOICE_MELODY && is_last(line, phrase);
}

/* Making a line */

static PlStep make_head(const GArray *old, const PlNote *note)
{
    PlStep head = { note->pitch };

    if (old != NULL && note->step < old->len) {
        const PlStep *step = pl_steps_get(old, note->step);

        head.marks = step->marks & PL_MARK_RESTATES;
        if (step->pitch == note->pitch) {
            head.marks |= step->marks & PL_MARK_CODED;
            head.code = step->code;
        }
    }
    return head;
}

/* In each, the first old step is that of its note. */
static GArray *list_phrases(const PlVoiceLine *line, const GArray *notes, guint end)
{
    GArray *phrases = g_array_sized_new(FALSE, FALSE, sizeof(PlPhrase), notes->len + 1);
    guint first = notes->len > 0 ? g_array_index(notes, PlNote, 0).start : end;

    if (first > 0)
        g_array_append_vals(phrases, &(PlPhrase){ .span = first }, 1);
    for (guint i = 0; i < notes->len; i++) {
        const PlNote *note = &g_array_index(notes, PlNote, i);
        guint span = (i + 1 < notes->len ? note[1].start : end) - note->start;
        guint frames = pl_kit_ignores_lengths(line->kit, line->voice) ? span : note->frames;
        PlPhrase phrase = { note->start, frames, span, make_head(line->old, note), note->step };

        g_array_append_val(phrases, phrase);
    }
    return phrases;
}

static void match_phrases(PlVoiceLine *line, const GArray *old, guint old_end)
{
    for (guint i = 0, j = 0; i < line->phrases->len && j < old->len;) {
        PlPhrase *phrase = &g_array_index(line->phrases, PlPhrase, i);
        const PlPhrase *before = &g_array_index(old, PlPhrase, j);
        gboolean was_last = before->start + before->span == old_end;

        if (phrase->start == before->start && phrase->frames == before->frames &&
            phrase->span == before->span && is_last(line, phrase) == was_last) {
            phrase->first_old = before->first_old;
            phrase->n_old = (was_last ? line->old->len : before[1].first_old) - before->first_old;
        }
        i += phrase->start <= before->start;
        j += before->start <= phrase->start;
    }
}

/* It stays where it is, unless its note goes further forward. */
static guint find_sweep(const GArray *old, const GArray *notes)
{
    guint step = 0, time = 0;

    for (; step < old->len && !(pl_steps_get(old, step)->marks & PL_MARK_SWEEPS); step++)
        time += pl_steps_get(old, step)->length.frames[PL_SPEED_USUAL];
    if (step == old->len)
        return PL_NO_SWEEP;
    for (guint i = 0; i < notes->len; i++) {
        if (g_array_index(notes, PlNote, i).step == step)
            time = MIN(time, g_array_index(notes, PlNote, i).start);
    }
    return time;
}

static gboolean repeats_after(const GArray *notes, guint count, guint end)
{
    const PlNote *all = &g_array_index(notes, PlNote, 0);
    guint period = all[count].start - all[0].start;

    for (guint i = count; i < notes->len; i++) {
        if (all[i].start != all[i - count].start + period || all[i].pitch != all[i - count].pitch)
            return FALSE;
    }
    return all[count - 1].start < period && all[notes->len - count].start + period >= end;
}

static guint find_period(const GArray *notes, guint end)
{
    for (guint count = 1; count < notes->len; count++) {
        if (repeats_after(notes, count, end))
            return g_array_index(notes, PlNote, count).start -
                   g_array_index(notes, PlNote, 0).start;
    }
    return 0;
}

void pl_voice_line_init(PlVoiceLine *line, const PlPattern *old, const PlKit *kit, PlVoice voice,
                        const GArray *notes, guint end)
{
    *line = (PlVoiceLine){ kit, voice, NULL, old->voices[voice], end, PL_NO_SWEEP };
    line->phrases = list_phrases(line, notes, end);
    if (voice == PL_VOICE_DRUMS)
        line->period = find_period(notes, end);
    if (line->old == NULL)
        return;

    guint old_end = pl_pattern_count_frames(old, PL_SPEED_USUAL);
    g_autoptr(GArray) old_notes = pl_pattern_list_notes(old, kit, voice, PL_SPEED_USUAL);
    g_autoptr(GArray) old_phrases = list_phrases(line, old_notes, old_end);
    match_phrases(line, old_phrases, old_end);
    line->sweep = find_sweep(line->old, notes);
}

void pl_voice_line_clear(PlVoiceLine *line)
{
    g_clear_pointer(&line->phrases, g_array_unref);
}

gboolean pl_voice_line_needs_length(const PlVoiceLine *line, const PlPhrase *phrase)
{
    guint ties_from = line->kit->voices[line->voice].ties_from;

    return phrase->frames > 0 && line->voice != PL_VOICE_DRUMS &&
           (ties_from == 0 || phrase->frames < 2 * ties_from) && ties_from != 1 &&
           !(may_overrun(line, phrase) && phrase->frames == phrase->span);
}

/* Making up a time */

typedef struct {
    const PlVoiceLine *line;
    const PlLengths *lengths;
    gboolean keeps;
    GArray *steps;
    PlLineCost result;

    guint unit, units[PL_MAX_LENGTHS]; /* the frames that divide all the lengths; each in those */
    guint costs[PL_MAX_LENGTHS], change_cost;
    guint holding, ending; /* a bit for each length that holds a note at both speeds; or ends it */
} Speller;

typedef struct {
    guint frames;
    gboolean may_overrun;
    guint first, others; /* a bit for each length that will do */
    int after;           /* the index of the length that follows */
} Run;

/** The least that some time costs, by the length with which it starts. */
typedef struct {
    guint costs[PL_MAX_LENGTHS], least;
} Ways;

static void init_speller(Speller *speller)
{
    const PlLengths *lengths = speller->lengths;
    const PlVoiceLine *line = speller->line;
    double pace = pl_lengths_get_pace(lengths);

    for (guint i = 0; i < lengths->count; i++) {
        guint usual = lengths->items[i].frames[PL_SPEED_USUAL];
        guint hurried = lengths->items[i].frames[PL_SPEED_HURRIED];

        speller->unit = pl_frames_find_unit(speller->unit, usual);
        /* A length that is out of pace would pull the voices apart. */
        speller->costs[i] = BYTE + (guint)(BYTE * fabs(hurried - pace * usual));
        if (!pl_kit_holds(line->kit, line->voice, usual))
            speller->ending |= 1U << i;
        else if (pl_kit_holds(line->kit, line->voice, hurried))
            speller->holding |= 1U << i;
    }
    speller->unit = MAX(speller->unit, 1);
    for (guint i = 0; i < lengths->count; i++)
        speller->units[i] = lengths->items[i].frames[PL_SPEED_USUAL] / speller->unit;
    speller->change_cost = states_lengths(line->voice) ? BYTE : 0;
}

static guint cost_sequel(const Speller *speller, const Run *run, const Ways *ways, guint left,
                         guint index)
{
    guint units = speller->units[index];

    if (units < left)
        return MIN(ways[left - units].costs[index],
                   ways[left - units].least + speller->change_cost);
    if (units > left)
        return run->may_overrun ? 0 : NEVER;
    return run->after != NO_LENGTH && run->after != (int)index ? speller->change_cost : 0;
}

/* Returns: (transfer full): the Ways for each time up to @n_units */
static Ways *find_ways(const Speller *speller, const Run *run, guint n_units)
{
    Ways *ways = g_new0(Ways, n_units + 1);

    for (guint left = 1; left <= n_units; left++) {
        guint allowed = left == n_units ? run->first : run->others;

        ways[left].least = NEVER;
        for (guint i = 0; i < speller->lengths->count; i++) {
            guint cost = allowed >> i & 1
                             ? speller->costs[i] + cost_sequel(speller, run, ways, left, i)
                             : NEVER;

            ways[left].costs[i] = MIN(cost, NEVER);
            ways[left].least = MIN(ways[left].least, cost);
        }
    }
    return ways;
}

static guint choose_way(const Speller *speller, const Ways *ways)
{
    const GArray *steps = speller->steps;
    int before = steps->len > 0 ? pl_lengths_find(speller->lengths,
                                                  pl_steps_get(steps, steps->len - 1)->length)
                                : NO_LENGTH;
    guint best = 0, least = G_MAXUINT;

    for (guint i = 0; i < speller->lengths->count; i++) {
        guint cost = ways->costs[i] + ((int)i != before ? speller->change_cost : 0);

        if (cost < least || (cost == least && speller->units[i] > speller->units[best])) {
            least = cost;
            best = i;
        }
    }
    return best;
}

static void add_rest(Speller *speller, PlLength length)
{
    g_array_append_vals(speller->steps, &(PlStep){ PL_REST, length }, 1);
}

static gboolean add_run(Speller *speller, const Run *run)
{
    guint left = (run->frames + speller->unit - 1) / speller->unit;

    if (left == 0)
        return TRUE;
    if (run->frames % speller->unit != 0 && !run->may_overrun)
        return FALSE;

    g_autofree Ways *ways = find_ways(speller, run, left);
    if (ways[left].least >= NEVER)
        return FALSE;
    while (left > 0) {
        guint index = choose_way(speller, &ways[left]);

        add_rest(speller, speller->lengths->items[index]);
        left -= MIN(left, speller->units[index]);
    }
    return TRUE;
}

/* Phrases. Each is first written as rests. */

static gboolean add_cut_note(Speller *speller, guint frames)
{
    for (guint i = 0; i < speller->lengths->count; i++) {
        if (speller->lengths->items[i].frames[PL_SPEED_USUAL] > frames) {
            add_rest(speller, speller->lengths->items[i]);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean add_note(Speller *speller, const PlPhrase *phrase)
{
    int index = pl_lengths_find_frames(speller->lengths, phrase->frames);
    gboolean is_cut = may_overrun(speller->line, phrase) && phrase->frames == phrase->span;
    Run tie = { phrase->frames, is_cut, speller->holding, speller->holding, NO_LENGTH };

    if (phrase->frames == PL_MAX_STEP_FRAMES && add_run(speller, &tie))
        return TRUE;
    if (index >= 0)
        add_rest(speller, speller->lengths->items[index]);
    return index >= 0 || (is_cut && add_cut_note(speller, phrase->frames)) ||
           add_run(speller, &tie);
}

static gboolean add_new_steps(Speller *speller, const PlPhrase *phrase, int after)
{
    const PlVoiceLine *line = speller->line;
    guint ties_from = line->kit->voices[line->voice].ties_from;
    Run run = { phrase->span, may_overrun(line, phrase), ANY_LENGTH, ANY_LENGTH, after };

    if (pl_kit_ignores_lengths(line->kit, line->voice))
        return add_run(speller, &run);
    if (phrase->frames > 0 && !add_note(speller, phrase))
        return FALSE;
    run.frames -= phrase->frames;
    /* A stop takes no less time in a hurry, so it can only come last. */
    if (line->voice == PL_VOICE_BASS && run.may_overrun) {
        for (guint time = 0; time < run.frames; time += PL_MAX_STEP_FRAMES)
            g_array_append_vals(speller->steps, &PL_STOP, 1);
        return TRUE;
    }
    if (ties_from > 0 && phrase->frames >= ties_from)
        run.first = speller->ending;
    return add_run(speller, &run);
}

static gboolean add_old_steps(Speller *speller, const PlPhrase *phrase)
{
    if (!speller->keeps || phrase->n_old == 0)
        return FALSE;

    const PlStep *old = pl_steps_get(speller->line->old, phrase->first_old);
    for (guint i = 0; i < phrase->n_old; i++) {
        if (!(old[i].marks & PL_MARK_STOPS) && pl_lengths_find(speller->lengths, old[i].length) < 0)
            return FALSE;
    }
    g_array_append_vals(speller->steps, old, phrase->n_old);
    return TRUE;
}

/* @next: the frames of the note that follows, or 0 */
static void add_phrase(Speller *speller, const PlPhrase *phrase, guint next)
{
    guint first = speller->steps->len;

    if (!add_old_steps(speller, phrase)) {
        gboolean is_spelt =
            add_new_steps(speller, phrase, pl_lengths_find_frames(speller->lengths, next));

        speller->result.n_failed += !is_spelt;
        speller->result.n_new += speller->steps->len - first;
        speller->result.n_lost += speller->keeps && phrase->n_old > 0;
    }
    if (phrase->frames > 0 && first < speller->steps->len) {
        PlStep *step = pl_steps_get(speller->steps, first);

        *step = (PlStep){ phrase->head.pitch, step->length, phrase->head.marks, phrase->head.code };
    }
}

/* Whole lines */

static void add_phrases(Speller *speller, guint end)
{
    const PlVoiceLine *line = speller->line;

    for (guint i = 0; i < line->phrases->len && pl_voice_line_get_phrase(line, i)->start < end;
         i++) {
        PlPhrase phrase = *pl_voice_line_get_phrase(line, i);

        if (phrase.start + phrase.span > end) {
            phrase.span = end - phrase.start;
            phrase.n_old = 0;
        }
        add_phrase(speller, &phrase,
                   is_last(line, &phrase) ? 0 : pl_voice_line_get_phrase(line, i + 1)->frames);
    }
}

guint pl_steps_count_bytes(const GArray *steps, PlVoice voice)
{
    guint bytes = steps->len;
    PlLength stated = { 0 };

    if (voice == PL_VOICE_DRUMS)
        return MIN(bytes, pl_steps_find_period(steps) + 1);
    for (guint i = 0; states_lengths(voice) && i < steps->len; i++) {
        const PlStep *step = pl_steps_get(steps, i);

        if (!(step->marks & PL_MARK_STOPS)) {
            bytes += !pl_length_equal(step->length, stated) || (step->marks & PL_MARK_RESTATES);
            stated = step->length;
        }
    }
    return bytes;
}

/* Drums that repeat step for step are stored only once. Silent ones repeat a rest. */
static void try_repeating(Speller *plain)
{
    const PlVoiceLine *line = plain->line;
    g_autoptr(GArray) steps = pl_steps_new();
    Speller speller = *plain;

    speller.steps = steps;
    speller.result = (PlLineCost){ 0 };
    if (line->period > 0)
        add_phrases(&speller, line->period);
    else if (line->phrases->len == 1 && pl_voice_line_get_phrase(line, 0)->frames == 0 &&
             speller.lengths->count > 0)
        add_rest(&speller, pl_lengths_get_longest(speller.lengths));
    if (speller.result.n_failed > 0 || steps->len == 0)
        return;
    for (guint i = 0, time = pl_steps_count_frames(steps, PL_SPEED_USUAL); time < line->end; i++) {
        PlStep step = *pl_steps_get(steps, i);

        g_array_append_val(steps, step);
        time += step.length.frames[PL_SPEED_USUAL];
    }
    if (plain->result.n_failed > 0 || pl_steps_count_bytes(steps, line->voice) <
                                          pl_steps_count_bytes(plain->steps, line->voice)) {
        g_array_append_vals(g_array_set_size(plain->steps, 0), steps->data, steps->len);
        plain->result = speller.result;
    }
}

/* The mark goes on the step that has @frame, unless that is a note which has begun. */
static void mark_sweep(GArray *steps, guint frame)
{
    gboolean is_marked = FALSE;

    for (guint i = 0, time = 0; i < steps->len; i++) {
        PlStep *step = pl_steps_get(steps, i);
        guint end = time + step->length.frames[PL_SPEED_USUAL];

        step->marks &= ~PL_MARK_SWEEPS;
        if (!is_marked && (time >= frame || (step->pitch == PL_REST && end > frame))) {
            step->marks |= PL_MARK_SWEEPS;
            is_marked = TRUE;
        }
        time = end;
    }
}

/* Where the bass does not hold, only a stated length switches it on again after a stop. */
static void restate_after_stops(GArray *steps)
{
    for (guint i = 1; i < steps->len; i++) {
        PlStep *step = pl_steps_get(steps, i);

        if ((step[-1].marks & PL_MARK_STOPS) && !(step->marks & PL_MARK_STOPS))
            step->marks |= PL_MARK_RESTATES;
    }
}

PlLineCost pl_voice_line_spell(const PlVoiceLine *line, const PlLengths *lengths, gboolean keeps,
                               GArray *steps)
{
    Speller speller = { line, lengths, keeps, g_array_set_size(steps, 0) };

    init_speller(&speller);
    add_phrases(&speller, line->end);
    if (line->voice == PL_VOICE_DRUMS && speller.result.n_new + speller.result.n_failed > 0)
        try_repeating(&speller);
    if (line->sweep != PL_NO_SWEEP)
        mark_sweep(steps, line->sweep);
    if (line->voice == PL_VOICE_BASS && line->kit->voices[line->voice].ties_from == 0 &&
        speller.result.n_new > 0)
        restate_after_stops(steps);
    speller.result.bytes = pl_steps_count_bytes(steps, line->voice);
    return speller.result;
}
