#include "music/model/pl-phrasing.h"

#include <glib/gi18n.h>

#include "music/model/pl-beat.h"
#include "music/model/pl-rewrite.h"
#include "music/model/pl-tempo.h"
#include "music/model/pl-twins.h"

/* Even a melody of the longest rests has no bytes for more. */
#define MOST_FRAMES ((guint)PL_MAX_PATTERN_BYTES * PL_MAX_STEP_FRAMES)
#define SIXTEENTHS 4 /* to a beat */
#define TRIPLETS 3

/* A length that a pattern took over from the one before may be a ninth, once it is stated. */
static void mend_patterns(PlTune *tune, const PlKit *kit)
{
    for (guint i = 0; i < tune->patterns->len; i++) {
        g_auto(PlPatternNotes) score = { 0 };

        if (pl_lengths_add_pattern(&(PlLengths){ 0 }, pl_tune_get_pattern(tune, i)))
            continue;
        pl_pattern_notes_init(&score, pl_tune_get_pattern(tune, i), kit);
        if (pl_tune_rewrite_pattern(tune, kit, i, &score, NULL))
            pl_tune_settle(tune, kit);
    }
}

/* If @changed can be played, it changes places with @tune. */
static gboolean commit(PlTune *tune, PlTune *changed, const PlKit *kit, GError **error)
{
    PlTune old = *tune;

    if (pl_tune_equal(tune, changed))
        return TRUE;
    pl_tune_settle(changed, kit);
    mend_patterns(changed, kit);
    if (!pl_tune_check(changed, kit, error))
        return FALSE;
    *tune = *changed;
    *changed = old;
    return TRUE;
}

static gboolean set_score(PlTune *tune, const PlKit *kit, guint pattern,
                          const PlPatternNotes *score, GError **error)
{
    g_autoptr(PlTune) changed = pl_tune_copy(tune);

    if (!pl_tune_rewrite_pattern(changed, kit, pattern, score, error))
        return FALSE;
    pl_tune_follow_twins(changed, kit, pattern, pl_tune_get_pattern(tune, pattern));
    return commit(tune, changed, kit, error);
}

/* Notes */

static gboolean check_notes(const GArray *notes, const PlKit *kit, PlVoice voice, guint end,
                            GError **error)
{
    if (notes->len > 0 && !kit->voices[voice].plays)
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("The game does not play this voice in this tune."));
    for (guint i = 0, time = 0; i < notes->len; i++) {
        const PlNote *note = &g_array_index(notes, PlNote, i);
        guint frames = pl_kit_ignores_lengths(kit, voice) ? 1 : note->frames;

        g_return_val_if_fail(note->pitch != PL_REST && note->pitch < PL_N_PITCHES, FALSE);
        if (frames == 0)
            return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                                 _("A note or rest lasts from 1 to %d frames."),
                                 PL_MAX_STEP_FRAMES);
        if (note->start < time)
            return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                                 _("A voice plays only one note at a time."));
        if (note->start >= end || frames > end - note->start)
            return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                                 _("The note would go past the end of the pattern."));
        time = note->start + frames;
    }
    return TRUE;
}

gboolean pl_tune_set_notes(PlTune *tune, const PlKit *kit, guint pattern, PlVoice voice,
                           const GArray *notes, GError **error)
{
    g_auto(PlPatternNotes) score = { 0 };

    g_return_val_if_fail(pattern < tune->patterns->len, FALSE);

    pl_pattern_notes_init(&score, pl_tune_get_pattern(tune, pattern), kit);
    if (pl_notes_equal(notes, score.notes[voice]))
        return TRUE;
    g_array_append_vals(g_array_set_size(score.notes[voice], 0), notes->data, notes->len);
    return check_notes(notes, kit, voice, score.frames, error) &&
           set_score(tune, kit, pattern, &score, error);
}

static void cut_notes(GArray *notes, guint end)
{
    for (guint i = 0; i < notes->len; i++) {
        PlNote *note = &g_array_index(notes, PlNote, i);

        if (note->start >= end)
            g_array_set_size(notes, i);
        else
            note->frames = MIN(note->frames, end - note->start);
    }
}

gboolean pl_tune_set_pattern_frames(PlTune *tune, const PlKit *kit, guint pattern, guint frames,
                                    GError **error)
{
    g_auto(PlPatternNotes) score = { 0 };

    g_return_val_if_fail(pattern < tune->patterns->len, FALSE);

    if (frames > MOST_FRAMES)
        return pl_music_fail(error, PL_MUSIC_ERROR_TOO_LONG,
                             _("The game cannot play a pattern as long as that."));
    pl_pattern_notes_init(&score, pl_tune_get_pattern(tune, pattern), kit);
    if (frames == score.frames)
        return TRUE;
    score.frames = frames;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        cut_notes(score.notes[voice], frames);
    return set_score(tune, kit, pattern, &score, error);
}

/* The lengths on offer */

typedef struct {
    PlLengths taken; /* by notes; the same at both speeds, since only the usual one counts here */
    guint unit;      /* of which all times are multiples, so that it makes up any rest */
    gboolean is_offered[PL_MAX_STEP_FRAMES + 1];
} Offer;

static gboolean take(PlLengths *lengths, guint frames)
{
    return pl_lengths_add(lengths, (PlLength){ { frames, frames } });
}

static void take_notes(Offer *offer, const PlPattern *pattern, const PlKit *kit, PlVoice voice)
{
    g_autoptr(GArray) notes = pl_pattern_list_notes(pattern, kit, voice, PL_SPEED_USUAL);

    for (guint i = 0; i < notes->len; i++) {
        const PlNote *note = &g_array_index(notes, PlNote, i);

        offer->unit = pl_frames_find_unit(note->start, offer->unit);
        if (pl_kit_ignores_lengths(kit, voice))
            continue;
        offer->unit = pl_frames_find_unit(note->frames, offer->unit);
        for (guint step = note->step, time = 0; time < note->frames; step++) {
            guint frames =
                pl_steps_get(pattern->voices[voice], step)->length.frames[PL_SPEED_USUAL];

            take(&offer->taken, frames);
            offer->is_offered[frames] = TRUE;
            time += frames;
        }
    }
}

/* One of the eight is kept back for the rests, so that no note leads to a dead end. */
static void offer_if_room(Offer *offer, guint frames)
{
    PlLengths lengths = offer->taken;

    if (frames >= 1 && frames <= PL_MAX_STEP_FRAMES)
        offer->is_offered[frames] |=
            take(&lengths, frames) && take(&lengths, pl_frames_find_unit(frames, offer->unit));
}

static void offer_row(Offer *offer, const PlLengths *row, const PlKit *kit)
{
    for (guint i = 0; i < row->count; i++) {
        const guint16 *frames = row->items[i].frames;

        if (!kit->takes_new_rows)
            offer->is_offered[frames[PL_SPEED_USUAL]] = TRUE;
        else if (frames[PL_SPEED_HURRIED] <= frames[PL_SPEED_USUAL])
            offer_if_room(offer, frames[PL_SPEED_USUAL]);
    }
}

static void offer_shares(Offer *offer, guint beat)
{
    static const guint8 sixteenths[] = { 1, 2, 3, 4, 6, 8, 12, 16 };

    /* One that is not whole falls on the shorter and the longer length by turns. */
    for (guint i = 0; i < G_N_ELEMENTS(sixteenths); i++) {
        offer_if_room(offer, sixteenths[i] * beat / SIXTEENTHS);
        offer_if_room(offer, (sixteenths[i] * beat + SIXTEENTHS - 1) / SIXTEENTHS);
    }
    for (guint count = 1; count < TRIPLETS && beat % TRIPLETS == 0; count++)
        offer_if_room(offer, count * beat / TRIPLETS);
}

GArray *pl_tune_list_note_lengths(const PlTune *tune, const PlKit *kit, guint pattern,
                                  guint present)
{
    g_return_val_if_fail(pattern < tune->patterns->len && present > 0, NULL);

    const PlPattern *edited = pl_tune_get_pattern(tune, pattern);
    GArray *lengths = g_array_new(FALSE, FALSE, sizeof(guint));
    guint sixteenth = present % SIXTEENTHS == 0 ? present / SIXTEENTHS : 1;
    Offer offer = { .unit = pl_frames_find_unit(pl_pattern_count_frames(edited, PL_SPEED_USUAL),
                                                sixteenth) };
    PlLengths used = { 0 };

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        take_notes(&offer, edited, kit, voice);
    pl_lengths_add_pattern(&used, edited);
    for (guint i = 0; i < kit->n_ready_rows; i++) {
        if (pl_lengths_contain(&kit->ready_rows[i], &used))
            offer_row(&offer, &kit->ready_rows[i], kit);
    }
    if (kit->takes_new_rows)
        offer_shares(&offer, present);
    for (guint frames = 1; frames <= PL_MAX_STEP_FRAMES; frames++) {
        if (offer.is_offered[frames])
            g_array_append_val(lengths, frames);
    }
    return lengths;
}

/* Tempo */

GArray *pl_tune_list_beats(const PlTune *tune, const PlKit *kit, guint present)
{
    g_return_val_if_fail(present > 0, NULL);

    return pl_tune_list_stretches(tune, kit, present);
}

gboolean pl_tune_set_beat(PlTune *tune, const PlKit *kit, guint present, guint beat, GError **error)
{
    g_return_val_if_fail(present > 0, FALSE);

    if (beat == present)
        return TRUE;
    if (beat < PL_SHORTEST_BEAT || beat > PL_LONGEST_BEAT)
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID, _("A beat lasts from %d to %d frames."),
                             PL_SHORTEST_BEAT, PL_LONGEST_BEAT);

    g_autoptr(PlTune) changed = pl_tune_stretch(tune, kit, present, beat, error);
    return changed != NULL && commit(tune, changed, kit, error);
}
