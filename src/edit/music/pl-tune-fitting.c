#include "edit/music/pl-tune-fitting.h"

#include <glib/gi18n.h>
#include <math.h>

#include "level/model/pl-language.h"
#include "music/model/pl-hurry.h"
#include "music/model/pl-phrasing.h"

#define PER_CENT 100

typedef struct {
    PlTune *tune;
    const PlKit *from, *kit;
    GString *notes;
} Fitter;

static void G_GNUC_PRINTF(3, 4) note(Fitter *self, PlVoice voice, const char *format, ...)
{
    va_list arguments;

    g_string_append_printf(self->notes, "%s: ", pl_voice_get_label(voice));
    va_start(arguments, format);
    g_string_append_vprintf(self->notes, format, arguments);
    va_end(arguments);
    g_string_append_c(self->notes, '\n');
}

/* Voices and their pitches */

static void drop_voice(Fitter *self, PlVoice voice)
{
    gboolean has_notes = FALSE;

    for (guint i = 0; i < self->tune->patterns->len; i++) {
        PlPattern *pattern = pl_tune_get_pattern(self->tune, i);
        g_autoptr(GArray) notes = pl_pattern_list_notes(pattern, self->from, voice, PL_SPEED_USUAL);

        has_notes |= notes->len > 0;
        pl_pattern_take_voice(pattern, voice, NULL);
    }
    if (has_notes)
        note(self, voice, _("It is left out, since the game does not play it in this tune."));
}

/* Any other octave is better than another note. */
static guint8 find_stand_in(const PlKit *kit, PlVoice voice, int pitch)
{
    int best = pitch, least_cost = G_MAXINT;

    for (int other = PL_REST + 1; other < PL_N_PITCHES; other++) {
        int distance = ABS(other - pitch);
        int cost = distance % PL_OCTAVE == 0 ? distance : PL_N_PITCHES + distance;

        if (pl_kit_has_pitch(kit, voice, other) && cost < least_cost) {
            best = other;
            least_cost = cost;
        }
    }
    return best;
}

/* A code stays only where no other has its pitch, as that is what it was needed for. */
static gboolean keeps_code(const PlKit *kit, PlVoice voice, const PlStep *step)
{
    return (step->marks & PL_MARK_CODED) && kit->voices[voice].pitches[step->code] == step->pitch &&
           !pl_kit_has_pitch(kit, voice, step->pitch);
}

typedef struct {
    guint8 stand_ins[PL_N_PITCHES]; /* PL_REST for a pitch that stays */
    gboolean loses_sweep;
} Changes;

static void fit_step(const PlKit *kit, PlVoice voice, PlStep *step, Changes *changes)
{
    if (kit->is_for_disk && (step->marks & PL_MARK_SWEEPS)) {
        step->marks &= ~PL_MARK_SWEEPS;
        changes->loses_sweep = TRUE;
    }
    if (keeps_code(kit, voice, step))
        return;
    step->marks &= ~PL_MARK_CODED;
    step->code = 0;
    if (step->pitch != PL_REST && !pl_kit_has_pitch(kit, voice, step->pitch)) {
        changes->stand_ins[step->pitch] = find_stand_in(kit, voice, step->pitch);
        step->pitch = changes->stand_ins[step->pitch];
    }
}

static void note_changes(Fitter *self, PlVoice voice, const Changes *changes)
{
    g_autoptr(GString) moves = g_string_new(NULL);

    for (guint pitch = 0; pitch < PL_N_PITCHES; pitch++) {
        if (changes->stand_ins[pitch] == PL_REST)
            continue;

        g_autofree char *before = pl_pitch_name(voice, pitch);
        g_autofree char *after = pl_pitch_name(voice, changes->stand_ins[pitch]);
        g_autofree char *move = g_strdup_printf("%s → %s", before, after);
        pl_phrase_add_item(moves, move);
    }
    if (moves->len > 0)
        note(self, voice, _("Notes that it cannot play are replaced: %s."), moves->str);
    if (changes->loses_sweep)
        note(self, voice, _("Its notes do not slide down in this tune."));
}

static void fit_pitches(Fitter *self, PlVoice voice)
{
    Changes changes = { 0 };

    for (guint i = 0; i < self->tune->patterns->len; i++) {
        const GArray *steps = pl_tune_get_pattern(self->tune, i)->voices[voice];

        for (guint j = 0; steps != NULL && j < steps->len; j++)
            fit_step(self->kit, voice, pl_steps_get(steps, j), &changes);
    }
    note_changes(self, voice, &changes);
}

/* An order as one pattern */

static void append_silence(Fitter *self, GArray *joined, const PlPattern *pattern, PlVoice voice,
                           guint frames)
{
    PlLengths lengths = { 0 };

    pl_lengths_add_pattern(&lengths, pattern);
    if (pl_steps_add_rests(joined, frames, &lengths, self->from->voices[voice].ties_from))
        return;
    for (guint part = 0; frames > 0; frames -= part) {
        part = MIN(frames, PL_MAX_STEP_FRAMES);
        g_array_append_vals(joined, &(PlStep){ PL_REST, { { part, part } } }, 1);
    }
}

/* The melody no longer cuts the voice off, so it must end just in time. */
static void append_voice(Fitter *self, GArray *joined, const PlPattern *pattern, PlVoice voice)
{
    const GArray *steps = pattern->voices[voice];
    guint left = pl_pattern_count_frames(pattern, PL_SPEED_USUAL);

    for (guint i = 0; steps != NULL && i < steps->len && left > 0; i++) {
        PlStep step = *pl_steps_get(steps, i);
        guint16 *frames = &step.length.frames[PL_SPEED_USUAL];

        if (*frames > left && step.pitch == PL_REST)
            break;
        *frames = MIN(*frames, left);
        left -= *frames;
        g_array_append_val(joined, step);
    }
    append_silence(self, joined, pattern, voice, left);
}

static void join(Fitter *self)
{
    g_autoptr(PlTune) parts = self->tune;
    PlPattern *whole = pl_pattern_new();

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (!self->kit->voices[voice].plays)
            continue;
        pl_pattern_take_voice(whole, voice, pl_steps_new());
        for (guint place = 0; place < parts->order->len; place++)
            append_voice(self, whole->voices[voice], pl_tune_get_played(parts, place), voice);
    }
    self->tune = pl_tune_new();
    pl_tune_append(self->tune, whole);
    g_string_append_printf(self->notes, "%s\n",
                           parts->loop > 0 && self->kit->loops
                               ? _("The patterns are joined into one, which loops from its start.")
                               : _("The patterns are joined into one."));
}

/* Each step of the melody takes a byte. That tells early of an order which is far too long. */
static gboolean check_joinable(const PlTune *tune, GError **error)
{
    guint n_steps = 0;

    for (guint place = 0; place < tune->order->len; place++)
        n_steps += pl_tune_get_played(tune, place)->voices[PL_VOICE_MELODY]->len;
    return n_steps < PL_MAX_PATTERN_BYTES ||
           pl_music_fail(error, PL_MUSIC_ERROR_TOO_LONG,
                         _("This tune can have only one pattern of %d bytes, and the melody alone "
                           "would take %u or more. Shorten the order first."),
                         PL_MAX_PATTERN_BYTES, n_steps);
}

/* How long notes sound */

/* A rest holds the note before it in some tunes, and ends it in others. */
static void keep_note_lengths(Fitter *self, PlVoice voice)
{
    gboolean has_kept_all = TRUE;

    for (guint i = 0; i < self->tune->patterns->len; i++) {
        const PlPattern *pattern = pl_tune_get_pattern(self->tune, i);
        g_autoptr(GArray) meant = pl_pattern_list_notes(pattern, self->from, voice, PL_SPEED_USUAL);
        g_autoptr(GArray) heard = pl_pattern_list_notes(pattern, self->kit, voice, PL_SPEED_USUAL);

        if (!pl_notes_equal(meant, heard))
            has_kept_all &= pl_tune_set_notes(self->tune, self->kit, i, voice, meant, NULL);
    }
    if (!has_kept_all)
        note(self, voice,
             _("Some notes last longer or shorter, since this tune holds notes in "
               "another way."));
}

/* The whole */

static gboolean fit(Fitter *self, GError **error)
{
    gboolean joins = self->tune->order->len > 1 && !self->kit->has_order;

    if (joins && !check_joinable(self->tune, error))
        return FALSE;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        (self->kit->voices[voice].plays ? fit_pitches : drop_voice)(self, voice);
    if (joins)
        join(self);
    if (!self->kit->loops)
        self->tune->loop = 0;
    if (joins || self->from->hurries != self->kit->hurries)
        pl_patterns_hurry((PlPattern *const *)self->tune->patterns->pdata,
                          self->tune->patterns->len, self->kit);
    pl_tune_settle(self->tune, self->kit);
    if (!pl_tune_check(self->tune, self->kit, error))
        return FALSE;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        keep_note_lengths(self, voice);
    return TRUE;
}

static void note_tempo(const PlKit *from, const PlKit *kit, GString *notes)
{
    long share = lround(PER_CENT * kit->frame_rate / from->frame_rate);

    if (share == PER_CENT)
        return;
    g_string_append_printf(notes,
                           _("It plays at %ld per cent of its tempo, since only one of the two "
                             "ROMs is for Europe’s consoles."),
                           share);
    g_string_append_c(notes, '\n');
}

static gboolean plays_alike(const PlKit *a, const PlKit *b)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (a->voices[voice].ties_from != b->voices[voice].ties_from)
            return FALSE;
    }
    return a->id == b->id && a->hurries == b->hurries;
}

PlTune *pl_tune_fit(const PlTune *tune, const PlKit *from, const PlKit *kit, GString *notes,
                    GError **error)
{
    Fitter self = { pl_tune_copy(tune), from, kit, notes };
    gboolean is_at_home = plays_alike(from, kit) && pl_tune_check(tune, kit, NULL);

    note_tempo(from, kit, notes);
    if (!is_at_home && !fit(&self, error))
        g_clear_pointer(&self.tune, pl_tune_free);
    return self.tune;
}
