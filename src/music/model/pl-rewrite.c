#include "music/model/pl-rewrite.h"

#include <glib/gi18n.h>
#include <math.h>

#include "music/model/pl-hurry.h"
#include "music/model/pl-voice-line.h"

/* What is worth how many bytes */
#define COST_OF_FAILURE 1e6 /* for each phrase */
#define COST_OF_NEW_PACE 4.0
#define COST_OF_REHURRYING 200.0
#define COST_OF_ADDED_ROW 0.5 /* the game's own are better than any that is shared */
#define COST_OF_OWN_ROW 4.0   /* beyond its bytes, as the game can reach only a few */
#define COST_OF_LOST_PHRASE 0.5

#define SAME_PACE 0.03
#define MOST_SPARES 24
/* One frame more could not be tied. */
#define LONGEST_SPARE (PL_MAX_STEP_FRAMES - 1)

void pl_pattern_notes_init(PlPatternNotes *score, const PlPattern *pattern, const PlKit *kit)
{
    score->frames = pl_pattern_count_frames(pattern, PL_SPEED_USUAL);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        score->notes[voice] = pl_pattern_list_notes(pattern, kit, voice, PL_SPEED_USUAL);
}

void pl_pattern_notes_clear(PlPatternNotes *score)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        g_clear_pointer(&score->notes[voice], g_array_unref);
}

typedef struct {
    PlPattern *pattern;
    PlLengths used;
    double cost;
    guint n_new; /* steps */
} Trial;

typedef struct {
    const PlKit *kit;
    PlVoiceLine lines[PL_N_VOICES]; /* with no phrases for a voice that stays away */
    gboolean keeps;                 /* as pl_voice_line_spell() has it */
    gboolean takes_any;             /* the first that can be played will do */

    /* The pattern so far */
    PlLengths old;
    double pace, most_drift;
    gboolean has_bystanders; /* voices with notes that have not changed */

    PlLengths shared[PL_MAX_PATTERNS]; /* the rows that the other patterns add */
    guint n_shared;
    PlLengths needed; /* by notes */

    Trial trial, best;
} Search;

static gboolean is_possible(guint frames)
{
    return frames >= 1 && frames <= PL_MAX_STEP_FRAMES;
}

/* Returns: whether they are all of those of @pattern */
static gboolean list_lengths(const PlPattern *pattern, PlLengths *lengths)
{
    gboolean are_all = TRUE;

    *lengths = (PlLengths){ 0 };
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (guint i = 0; pattern->voices[voice] != NULL && i < pattern->voices[voice]->len; i++) {
            const PlStep *step = pl_steps_get(pattern->voices[voice], i);

            if (!(step->marks & PL_MARK_STOPS))
                are_all &= is_possible(step->length.frames[PL_SPEED_USUAL]) &&
                           pl_lengths_add(lengths, step->length);
        }
    }
    return are_all;
}

/* Trying some lengths */

static double cost_row(const Search *search, const PlLengths *used)
{
    const PlKit *kit = search->kit;
    double least = COST_OF_OWN_ROW + (kit->hurries ? PL_MAX_LENGTHS : 0) + used->count;

    if (pl_kit_has_ready_row(kit, used))
        return 0;
    if (!kit->takes_new_rows)
        return COST_OF_FAILURE;
    for (guint i = 0; i < search->n_shared; i++) {
        PlLengths both = search->shared[i];

        if (pl_lengths_add_all(&both, used))
            least = MIN(least, both.count - search->shared[i].count);
    }
    return least + COST_OF_ADDED_ROW;
}

static double cost_hurrying(const Search *search, const PlPattern *pattern)
{
    double drift = search->kit->hurries ? pl_pattern_measure_drift(pattern) : 0;

    return drift > search->most_drift ? COST_OF_REHURRYING : drift;
}

static gboolean has_found(const Search *search)
{
    return search->best.cost < COST_OF_FAILURE;
}

/* Returns: what @lengths cost, which is at least @cost; infinity if that is past @limit */
static double try_lengths(Search *search, const PlLengths *lengths, double cost, double limit,
                          PlLengths *used)
{
    Trial *trial = &search->trial;

    if (search->takes_any && has_found(search))
        return INFINITY;
    trial->n_new = 0;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (search->lines[voice].phrases == NULL)
            continue;

        PlLineCost spelling = pl_voice_line_spell(&search->lines[voice], lengths, search->keeps,
                                                  trial->pattern->voices[voice]);
        cost += spelling.bytes + COST_OF_LOST_PHRASE * spelling.n_lost +
                COST_OF_FAILURE * spelling.n_failed;
        trial->n_new += spelling.n_new;
        if (cost >= limit)
            return INFINITY;
    }
    list_lengths(trial->pattern, &trial->used);
    if (cost < COST_OF_FAILURE)
        cost += cost_row(search, &trial->used) + cost_hurrying(search, trial->pattern);
    trial->cost = cost;
    *used = cost < COST_OF_FAILURE ? trial->used : *lengths;
    if (cost < search->best.cost) {
        Trial worse = search->best;

        search->best = *trial;
        *trial = worse;
    }
    return cost;
}

/* Rows that are there already */

static gboolean has_usual_lengths(const PlLengths *row, const PlLengths *lengths)
{
    for (guint i = 0; i < lengths->count; i++) {
        if (pl_lengths_find_frames(row, lengths->items[i].frames[PL_SPEED_USUAL]) < 0)
            return FALSE;
    }
    return TRUE;
}

static gboolean has_same_pace(const Search *search, const PlLengths *row)
{
    return fabs(pl_lengths_get_pace(row) - search->pace) < SAME_PACE ||
           (search->old.count > 0 && pl_lengths_contain(row, &search->old));
}

/* A pace of the pattern's own is given up only if nobody chose it: it came with a length that the
 * row lacks. */
static gboolean may_take_pace(const Search *search, const PlLengths *row)
{
    if (!search->kit->takes_new_rows)
        return TRUE;
    return pl_pace_is_hurried(pl_lengths_get_pace(row)) &&
           (!search->has_bystanders || (!pl_kit_has_ready_row(search->kit, &search->old) &&
                                        !has_usual_lengths(row, &search->old)));
}

static void try_row(Search *search, const PlLengths *row)
{
    gboolean is_same = has_same_pace(search, row);
    PlLengths used;

    if (has_usual_lengths(row, &search->needed) && (is_same || may_take_pace(search, row)))
        try_lengths(search, row, is_same ? 0 : COST_OF_NEW_PACE,
                    MIN(search->best.cost, COST_OF_FAILURE), &used);
}

/* New rows */

static PlLength make_length(const Search *search, guint frames)
{
    int index = pl_lengths_find_frames(&search->old, frames);

    if (index >= 0)
        return search->old.items[index];
    for (guint i = 0; i < search->n_shared; i++) {
        index = pl_lengths_find_frames(&search->shared[i], frames);
        if (index >= 0 && has_same_pace(search, &search->shared[i]))
            return search->shared[i].items[index];
    }

    long hurried = lround(search->pace * frames);
    return (PlLength){ { frames, CLAMP(hurried, 1, PL_MAX_STEP_FRAMES) } };
}

/** Lengths that no note needs, but that may make up rests and ties. The likeliest come first. */
typedef struct {
    guint frames[MOST_SPARES];
    guint count;
} Spares;

static void add_spare(Spares *spares, guint frames)
{
    for (guint i = 0; i < spares->count; i++) {
        if (spares->frames[i] == frames)
            return;
    }
    if (frames >= 1 && frames <= LONGEST_SPARE && spares->count < MOST_SPARES)
        spares->frames[spares->count++] = frames;
}

/* A time that is too long is cut into equal parts. */
static void add_spare_part(Spares *spares, guint frames, guint unit)
{
    guint parts = (frames + LONGEST_SPARE - 1) / LONGEST_SPARE;

    if (parts > 0)
        add_spare(spares, frames / parts / unit * unit);
}

static guint find_unit(const Search *search)
{
    guint unit = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const PlVoiceLine *line = &search->lines[voice];

        for (guint i = 0; line->phrases != NULL && i < line->phrases->len; i++) {
            unit = pl_frames_find_unit(pl_voice_line_get_phrase(line, i)->span, unit);
            unit = pl_frames_find_unit(pl_voice_line_get_phrase(line, i)->frames, unit);
        }
    }
    return MAX(unit, 1);
}

static guint find_divisor(guint frames, guint most)
{
    while (frames % most != 0)
        most--;
    return most;
}

static void add_spares_of_line(Spares *spares, const PlVoiceLine *line, guint unit,
                               gboolean are_new)
{
    for (guint i = 0; line->phrases != NULL && i < line->phrases->len; i++) {
        const PlPhrase *phrase = pl_voice_line_get_phrase(line, i);

        if ((phrase->n_old == 0) != are_new)
            continue;
        add_spare_part(spares, phrase->span - phrase->frames, unit);
        if (!pl_voice_line_needs_length(line, phrase))
            add_spare_part(spares, phrase->frames, unit);
    }
}

static void list_spares(const Search *search, Spares *spares)
{
    guint unit = find_divisor(find_unit(search), LONGEST_SPARE);
    guint ties_from = search->kit->voices[PL_VOICE_BASS].ties_from;

    add_spare(spares, unit);
    /* Only a short rest ends a note that is held. */
    if (ties_from > 1)
        add_spare(spares, find_divisor(unit, ties_from - 1));
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        add_spares_of_line(spares, &search->lines[voice], unit, TRUE);
    for (guint i = 0; i < search->old.count; i++)
        add_spare(spares, search->old.items[i].frames[PL_SPEED_USUAL]);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        add_spares_of_line(spares, &search->lines[voice], unit, FALSE);
    for (guint frames = 2 * unit; frames <= LONGEST_SPARE; frames *= 2)
        add_spare(spares, frames);
}

/* Adds the spare that helps most, for as long as one does. Those that fall out of use make room. */
static void grow(Search *search, PlLengths lengths, const Spares *spares)
{
    PlLengths best = lengths, used;
    double least = try_lengths(search, &lengths, 0, INFINITY, &best), before = INFINITY;

    while (least < before && best.count < PL_MAX_LENGTHS) {
        PlLengths base = best;

        before = least;
        for (guint i = 0; i < spares->count; i++) {
            lengths = base;
            pl_lengths_add(&lengths, make_length(search, spares->frames[i]));

            double cost = lengths.count > base.count
                              ? try_lengths(search, &lengths, 0, least, &used)
                              : INFINITY;
            if (cost < least) {
                least = cost;
                best = used;
            }
        }
    }
}

static void try_new_rows(Search *search)
{
    PlLengths lengths = search->needed;
    Spares spares = { 0 };

    list_spares(search, &spares);
    if (pl_lengths_add_all(&lengths, &search->old))
        grow(search, lengths, &spares);
    if (!has_found(search) || lengths.count == PL_MAX_LENGTHS)
        grow(search, search->needed, &spares);
    /* What helps most at first may leave no room for the unit, which makes up any rest. */
    lengths = search->needed;
    if (!has_found(search) && pl_lengths_add(&lengths, make_length(search, spares.frames[0])))
        grow(search, lengths, &spares);
}

static void try_all(Search *search)
{
    const PlKit *kit = search->kit;

    try_row(search, &search->old);
    for (guint i = 0; i < kit->n_ready_rows; i++)
        try_row(search, &kit->ready_rows[i]);
    for (guint i = 0; i < search->n_shared; i++)
        try_row(search, &search->shared[i]);

    /* A new row must save more steps than it has bytes. */
    gboolean is_good = has_found(search) && pl_kit_has_ready_row(kit, &search->best.used) &&
                       search->best.n_new <= PL_MAX_LENGTHS &&
                       cost_hurrying(search, search->best.pattern) < COST_OF_REHURRYING;
    if (kit->takes_new_rows && !is_good)
        try_new_rows(search);
}

/* The search */

static void add_shared(Search *search, const PlPattern *pattern)
{
    PlLengths lengths;

    if (!list_lengths(pattern, &lengths) || pl_kit_has_ready_row(search->kit, &lengths))
        return;
    for (guint i = 0; i < search->n_shared; i++) {
        PlLengths both = search->shared[i];

        if (pl_lengths_add_all(&both, &lengths)) {
            search->shared[i] = both;
            return;
        }
    }
    if (search->n_shared < G_N_ELEMENTS(search->shared))
        search->shared[search->n_shared++] = lengths;
}

static gboolean is_bystander(const PlVoiceLine *line)
{
    for (guint i = 0; i < line->phrases->len; i++) {
        if (pl_voice_line_get_phrase(line, i)->n_old == 0 && i + 1 < line->phrases->len)
            return FALSE;
    }
    return TRUE;
}

/* The voices of some of the game's own tunes come apart. An edit is no reason to mend that. */
static double find_most_drift(const PlPattern *old)
{
    double drift = pl_pattern_measure_drift(old);

    return PL_MOST_DRIFT + (drift > PL_MOST_DRIFT ? drift : 0);
}

static void init_search(Search *search, const PlPattern *old, const PlKit *kit,
                        const PlPatternNotes *score)
{
    *search = (Search){ kit, .keeps = TRUE, .trial = { pl_pattern_new() },
                        .best = { pl_pattern_new(), .cost = INFINITY } };
    list_lengths(old, &search->old);
    search->pace = pl_lengths_get_pace(search->old.count > 0 ? &search->old : &kit->ready_rows[0]);
    search->most_drift = kit->hurries ? find_most_drift(old) : 0;
    search->trial.pattern->timbre = search->best.pattern->timbre = old->timbre;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const GArray *notes = score->notes[voice];

        if (old->voices[voice] == NULL && notes->len == 0)
            continue;
        pl_voice_line_init(&search->lines[voice], old, kit, voice, notes, score->frames);
        pl_pattern_take_voice(search->trial.pattern, voice, pl_steps_new());
        pl_pattern_take_voice(search->best.pattern, voice, pl_steps_new());
        search->has_bystanders |= notes->len > 0 && is_bystander(&search->lines[voice]) &&
                                  g_array_index(notes, PlNote, notes->len - 1).step != PL_NEW_NOTE;
    }
}

static void clear_search(Search *search)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        pl_voice_line_clear(&search->lines[voice]);
    pl_pattern_free(search->trial.pattern);
    pl_pattern_free(search->best.pattern);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, clear_search)

static gboolean fail_for_lengths(const PlKit *kit, GError **error)
{
    if (!kit->takes_new_rows)
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("In this ROM, the lengths of a pattern must all be in one row of "
                               "the game’s own table."));
    return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                         _("The notes and rests of a pattern can have only %d different lengths."),
                         PL_MAX_LENGTHS);
}

static gboolean add_needed(Search *search, const PlVoiceLine *line, GError **error)
{
    for (guint i = 0; line->phrases != NULL && i < line->phrases->len; i++) {
        const PlPhrase *phrase = pl_voice_line_get_phrase(line, i);
        gboolean is_tied =
            search->kit->voices[line->voice].ties_from > 0 || line->voice == PL_VOICE_DRUMS;

        if (phrase->frames > PL_MAX_STEP_FRAMES && !is_tied)
            return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                                 _("A note or rest lasts from 1 to %d frames."),
                                 PL_MAX_STEP_FRAMES);
        if (pl_voice_line_needs_length(line, phrase) &&
            !pl_lengths_add(&search->needed, make_length(search, phrase->frames)))
            return fail_for_lengths(search->kit, error);
    }
    return TRUE;
}

static gboolean run_search(Search *search, GError **error)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (!add_needed(search, &search->lines[voice], error))
            return FALSE;
    }
    try_all(search);
    return has_found(search) || fail_for_lengths(search->kit, error);
}

static gboolean had_other_length(const Search *search, const PlVoiceLine *line)
{
    for (guint i = 0; line->old != NULL && line->voice != PL_VOICE_DRUMS && i < line->old->len;
         i++) {
        const PlStep *step = pl_steps_get(line->old, i);

        if (step->pitch != PL_REST && pl_lengths_find(&search->needed, step->length) < 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean has_freed_length(const Search *search)
{
    gboolean has_freed = !pl_lengths_contain(&search->best.used, &search->old);

    if (search->old.count < PL_MAX_LENGTHS || pl_kit_has_ready_row(search->kit, &search->old))
        return FALSE;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        has_freed |= had_other_length(search, &search->lines[voice]);
    return has_freed;
}

gboolean pl_tune_rewrite_pattern(PlTune *tune, const PlKit *kit, guint index,
                                 const PlPatternNotes *score, GError **error)
{
    g_auto(Search) search = { 0 };

    init_search(&search, pl_tune_get_pattern(tune, index), kit, score);
    for (guint i = 0; i < tune->patterns->len; i++) {
        if (i != index)
            add_shared(&search, pl_tune_get_pattern(tune, i));
    }
    if (!run_search(&search, error))
        return FALSE;
    /* Rests that were made up for want of a length may now have one. */
    if (has_freed_length(&search)) {
        search.keeps = FALSE;
        try_all(&search);
    }
    if (cost_hurrying(&search, search.best.pattern) >= COST_OF_REHURRYING)
        pl_patterns_hurry(&search.best.pattern, 1, kit);

    /* The old one goes with the search, whose lines point into it. */
    PlPattern *old = tune->patterns->pdata[index];
    tune->patterns->pdata[index] = search.best.pattern;
    search.best.pattern = old;
    return TRUE;
}

gboolean pl_pattern_can_rewrite(const PlPattern *pattern, const PlKit *kit,
                                const PlPatternNotes *score)
{
    g_auto(Search) search = { 0 };

    init_search(&search, pattern, kit, score);
    search.takes_any = TRUE;
    return run_search(&search, NULL);
}
