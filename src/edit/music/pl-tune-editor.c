#include "edit/music/pl-tune-editor.h"

#include <glib/gi18n.h>
#include <math.h>

#include "game/io/pl-tune-room.h"
#include "level/model/pl-language.h"
#include "music/model/pl-beat.h"
#include "music/model/pl-phrasing.h"

#define FIRST_PITCH 72
#define FIRST_BASS_PITCH 48
#define COMMON_METRE 4
#define WALTZ_METRE 3
#define WALTZ_ODDS 1.2 /* it is the rarer, so its bar lines must stand out by as much */
#define STROKES_IN_A_BEAT 4

/* The beat and the metre that each tune is shown with; 0 until it is shown. */
typedef struct {
    struct {
        guint frames, metre;
    } of[PL_N_TUNES];
} Beats;

struct _PlTuneEditor {
    GObject parent_instance;
    PlDocument *document; /* owned */
    PlRevision revision;  /* of the ROM that the music is from */
    PlTuneState state;
    PlNoteClip clip;
    PlMusicSpace space; /* of no size until it is asked for */
    gboolean is_applying;

    Beats beats;
    GHashTable *past_beats; /* by revision, so that undo brings back the tempo as it was shown */
};

G_DEFINE_FINAL_TYPE(PlTuneEditor, pl_tune_editor, G_TYPE_OBJECT)

/* Reading the state */

const PlNote *pl_notes_find(const GArray *notes, guint time)
{
    for (guint i = 0; i < notes->len; i++) {
        if (time - pl_notes_get(notes, i)->start < pl_notes_get(notes, i)->frames)
            return pl_notes_get(notes, i);
    }
    return NULL;
}

gboolean pl_tune_state_is_selected(const PlTuneState *state, const PlNote *note)
{
    for (guint i = 0; i < state->selection->len; i++) {
        if (g_array_index(state->selection, guint, i) == note->start)
            return TRUE;
    }
    return FALSE;
}

guint pl_tune_state_find_length(const PlTuneState *state, double frames)
{
    guint best = state->beat;

    for (guint i = 0; i < state->lengths->len; i++) {
        guint length = g_array_index(state->lengths, guint, i);

        if (i == 0 || fabs(length - frames) < fabs(best - frames))
            best = length;
    }
    return best;
}

guint pl_tune_state_get_first_bar(const PlTuneState *state)
{
    double start = pl_tune_find_start(state->tune, state->place, PL_SPEED_USUAL);

    return 1 + (guint)lround(start / (state->beat * state->metre));
}

/* Keeping the state whole */

static guint find_pitch(const PlTuneState *state, guint wanted)
{
    int best = -PL_N_PITCHES;

    for (int pitch = PL_REST + 1; pitch < PL_N_PITCHES; pitch++) {
        if (pl_kit_has_pitch(state->kit, state->voice, pitch) &&
            ABS(pitch - (int)wanted) < ABS(best - (int)wanted))
            best = pitch;
    }
    return MAX(best, PL_REST);
}

/* Returns: the pitch of the voice's first note, or else one that suits the voice */
static guint find_first_pitch(const PlTuneState *state)
{
    const GArray *notes = state->notes[state->voice];
    guint fallback = state->voice == PL_VOICE_BASS ? FIRST_BASS_PITCH : FIRST_PITCH;

    return find_pitch(state, notes->len > 0 ? pl_notes_get(notes, 0)->pitch : fallback);
}

/* A drum is a stroke, however long the next one takes to come. */
static GArray *list_notes(const PlTuneState *state, const PlPattern *pattern, PlVoice voice)
{
    GArray *notes = pl_pattern_list_notes(pattern, state->kit, voice, PL_SPEED_USUAL);

    for (guint i = 0; voice == PL_VOICE_DRUMS && i < notes->len; i++)
        g_array_index(notes, PlNote, i).frames =
            MIN(pl_notes_get(notes, i)->frames, state->beat / STROKES_IN_A_BEAT);
    return notes;
}

static void forget_pattern(PlTuneState *state)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        g_clear_pointer(&state->notes[voice], g_array_unref);
    g_clear_pointer(&state->lengths, g_array_unref);
}

static void read_pattern(PlTuneState *state)
{
    state->place = MIN(state->place, state->tune->order->len - 1);
    state->pattern = state->tune->order->data[state->place];

    const PlPattern *pattern = pl_tune_get_pattern(state->tune, state->pattern);

    forget_pattern(state);
    state->frames = pl_pattern_count_frames(pattern, PL_SPEED_USUAL);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        state->notes[voice] = list_notes(state, pattern, voice);
    state->lengths =
        pl_tune_list_note_lengths(state->tune, state->kit, state->pattern, state->beat);

    if (!state->kit->voices[state->voice].plays)
        state->voice = PL_VOICE_MELODY;
    state->cursor = MIN(state->cursor, state->frames);
    state->pitch = find_pitch(state, state->pitch);
    state->length = pl_tune_state_find_length(state, state->length);
    g_array_set_size(state->selection, 0);
}

/* Returns: the frames of the notes that begin on a bar line, on average; 0 unless bars are whole */
static double weigh_bar_lines(const PlTuneState *state, guint metre)
{
    guint bar = metre * state->beat, weight = 0;

    if (state->frames == 0 || state->frames % bar != 0)
        return 0;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        for (guint i = 0; i < state->notes[voice]->len; i++) {
            const PlNote *note = pl_notes_get(state->notes[voice], i);

            weight += note->start % bar == 0 ? note->frames : 0;
        }
    }
    return (double)weight * bar / state->frames;
}

static guint guess_metre(const PlTuneState *state)
{
    return weigh_bar_lines(state, WALTZ_METRE) > WALTZ_ODDS * weigh_bar_lines(state, COMMON_METRE)
               ? WALTZ_METRE
               : COMMON_METRE;
}

static void keep_beats(PlTuneEditor *self)
{
    g_hash_table_insert(self->past_beats, g_memdup2(&(gint64){ self->revision }, sizeof(gint64)),
                        g_memdup2(&self->beats, sizeof self->beats));
}

static void read_tune(PlTuneEditor *self)
{
    PlTuneState *state = &self->state;
    guint old_beat = state->beat;

    state->tune = pl_music_get_tune(state->music, state->id);
    state->kit = pl_music_get_kit(state->music, state->id);
    if (self->beats.of[state->id].frames == 0)
        self->beats.of[state->id].frames = pl_tune_guess_beat(state->tune);
    state->beat = self->beats.of[state->id].frames;
    state->length = old_beat > 0 ? state->length * state->beat / old_beat : state->beat / 2;
    self->space = (PlMusicSpace){ 0 };
    read_pattern(state);
    if (self->beats.of[state->id].metre == 0)
        self->beats.of[state->id].metre = guess_metre(state);
    state->metre = self->beats.of[state->id].metre;
    keep_beats(self);
}

static void turn_to(PlTuneEditor *self, PlTuneId id)
{
    PlTuneState *state = &self->state;

    state->id = id;
    state->place = state->cursor = 0;
    read_tune(self);
    state->pitch = find_first_pitch(state);
}

static void announce(PlTuneEditor *self, char *remark, gboolean is_refusal)
{
    g_free(self->state.remark);
    self->state.remark = remark;
    self->state.is_refusal = is_refusal;
    g_signal_emit_by_name(self, "changed");
}

/* Following the document */

static gboolean differs_at(const PlTune *a, const PlTune *b, guint place)
{
    return place >= MIN(a->order->len, b->order->len) ||
           !pl_pattern_equal(pl_tune_get_played(a, place), pl_tune_get_played(b, place));
}

/* Each of these two stays where it is, if something changed there. */

static void show_changed_place(PlTuneState *state, const PlTune *old)
{
    guint n_places = state->tune->order->len;

    for (guint place = 0; place < n_places && !differs_at(state->tune, old, state->place);
         place++) {
        if (differs_at(state->tune, old, place)) {
            state->place = place;
            read_pattern(state);
        }
    }
}

static void show_changed_voice(PlTuneState *state, const PlTune *old)
{
    if (old->order->len != state->tune->order->len)
        return;
    for (guint i = 0; i < PL_N_VOICES; i++) {
        PlVoice voice = (state->voice + i) % PL_N_VOICES;
        g_autoptr(GArray) notes = list_notes(state, pl_tune_get_played(old, state->place), voice);

        if (state->kit->voices[voice].plays && !pl_notes_equal(notes, state->notes[voice])) {
            state->voice = voice;
            state->pitch = i == 0 ? state->pitch : find_first_pitch(state);
            return;
        }
    }
}

/* Returns: a bit for each tune that differs */
static guint compare(const PlMusic *music, const PlMusic *old)
{
    guint changed = 0;

    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        if (old == NULL || !pl_tune_equal(pl_music_get_tune(music, id), pl_music_get_tune(old, id)))
            changed |= 1U << id;
    }
    return changed;
}

static void recall_beats(PlTuneEditor *self, guint changed)
{
    const Beats *past = g_hash_table_lookup(self->past_beats, &(gint64){ self->revision });

    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        if (changed & 1U << id)
            self->beats.of[id] = (past != NULL ? past : &(Beats){ 0 })->of[id];
    }
}

static PlTuneId choose_tune(const PlTuneState *state, guint changed)
{
    for (guint i = 0; i < PL_N_TUNES; i++) {
        PlTuneId id = i == 0 ? state->id : i - (i <= state->id);

        if (changed & 1U << id && pl_music_offers(state->music, id))
            return id;
    }
    return pl_music_offers(state->music, state->id) ? state->id : PL_TUNE_OVERWORLD;
}

static void show_change(PlTuneEditor *self, const PlMusic *old, guint changed)
{
    PlTuneState *state = &self->state;
    PlTuneId id = choose_tune(state, changed);

    recall_beats(self, changed);
    if (old == NULL || id != state->id)
        turn_to(self, id);
    else
        read_tune(self);
    if (old != NULL) {
        show_changed_place(state, pl_music_get_tune(old, id));
        show_changed_voice(state, pl_music_get_tune(old, id));
    }
}

static void follow_document(PlTuneEditor *self)
{
    PlTuneState *state = &self->state;
    const PlGame *game = pl_document_get_game(self->document);
    g_autoptr(GError) error = NULL;

    if (pl_document_is_editing(self->document) || self->revision == pl_game_get_rom_revision(game))
        return;
    self->revision = pl_game_get_rom_revision(game);

    g_autoptr(PlMusic) old = state->music;
    state->music = pl_music_new(game, &error);

    guint changed = state->music != NULL ? compare(state->music, old) : 0;
    if (state->music != NULL && (changed == 0 || self->is_applying))
        read_tune(self);
    else if (state->music != NULL)
        show_change(self, old, changed);
    if (changed != 0 || state->music == NULL)
        g_signal_emit_by_name(self, "tunes-changed");
    announce(self, error != NULL ? g_strdup(error->message) : NULL, error != NULL);
}

/* The object */

PlTuneEditor *pl_tune_editor_new(PlDocument *document)
{
    g_return_val_if_fail(PL_IS_DOCUMENT(document), NULL);

    PlTuneEditor *self = g_object_new(PL_TYPE_TUNE_EDITOR, NULL);

    self->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(follow_document), self,
                            G_CONNECT_SWAPPED);
    follow_document(self);
    return self;
}

static void pl_tune_editor_finalize(GObject *object)
{
    PlTuneEditor *self = PL_TUNE_EDITOR(object);

    forget_pattern(&self->state);
    pl_music_free(self->state.music);
    g_array_unref(self->state.selection);
    g_free(self->state.remark);
    g_array_unref(self->clip.notes);
    g_hash_table_unref(self->past_beats);
    g_object_unref(self->document);
    G_OBJECT_CLASS(pl_tune_editor_parent_class)->finalize(object);
}

static void pl_tune_editor_class_init(PlTuneEditorClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pl_tune_editor_finalize;
    g_signal_new("tunes-changed", PL_TYPE_TUNE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("changed", PL_TYPE_TUNE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("sounded", PL_TYPE_TUNE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
}

static void pl_tune_editor_init(PlTuneEditor *self)
{
    self->state.selection = g_array_new(FALSE, FALSE, sizeof(guint));
    self->clip.notes = g_array_new(FALSE, FALSE, sizeof(PlNote));
    self->past_beats = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
}

PlDocument *pl_tune_editor_get_document(PlTuneEditor *self)
{
    return self->document;
}

const PlTuneState *pl_tune_editor_get_state(PlTuneEditor *self)
{
    return &self->state;
}

PlNoteClip *pl_tune_editor_get_clip(PlTuneEditor *self)
{
    return &self->clip;
}

PlMusicSpace pl_tune_editor_get_space(PlTuneEditor *self)
{
    if (self->space.size == 0)
        pl_music_measure(self->state.music, self->state.id, NULL, &self->space, NULL);
    return self->space;
}

/* Going about */

void pl_tune_editor_show_tune(PlTuneEditor *self, PlTuneId id)
{
    g_return_if_fail(id < PL_N_TUNES);

    if (id == self->state.id)
        return;
    turn_to(self, id);
    announce(self, NULL, FALSE);
}

void pl_tune_editor_show_place(PlTuneEditor *self, guint place)
{
    if (MIN(place, self->state.tune->order->len - 1) == self->state.place)
        return;
    self->state.place = place;
    self->state.cursor = 0;
    read_pattern(&self->state);
    announce(self, NULL, FALSE);
}

void pl_tune_editor_set_voice(PlTuneEditor *self, PlVoice voice)
{
    PlTuneState *state = &self->state;

    g_return_if_fail(voice < PL_N_VOICES);

    if (voice == state->voice || !state->kit->voices[voice].plays)
        return;
    state->voice = voice;
    state->pitch = find_first_pitch(state);
    pl_tune_editor_select(self, NULL);
}

void pl_tune_editor_set_cursor(PlTuneEditor *self, guint time, guint pitch)
{
    self->state.cursor = MIN(time, self->state.frames);
    self->state.pitch = find_pitch(&self->state, pitch);
    announce(self, NULL, FALSE);
}

void pl_tune_editor_set_length(PlTuneEditor *self, guint frames)
{
    self->state.length = pl_tune_state_find_length(&self->state, frames);
    announce(self, NULL, FALSE);
}

void pl_tune_editor_set_metre(PlTuneEditor *self, guint metre)
{
    self->state.metre = self->beats.of[self->state.id].metre = CLAMP(metre, 1, PL_MAX_METRE);
    keep_beats(self);
    announce(self, NULL, FALSE);
}

void pl_tune_editor_select(PlTuneEditor *self, const GArray *notes)
{
    g_array_set_size(self->state.selection, 0);
    for (guint i = 0; notes != NULL && i < notes->len; i++)
        g_array_append_vals(self->state.selection, &pl_notes_get(notes, i)->start, 1);
    announce(self, NULL, FALSE);
}

/* For the commands */

void pl_tune_editor_remark(PlTuneEditor *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    announce(self, g_strdup_vprintf(format, arguments), FALSE);
    va_end(arguments);
}

gboolean pl_tune_editor_refuse(PlTuneEditor *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    announce(self, g_strdup_vprintf(format, arguments), TRUE);
    va_end(arguments);
    return FALSE;
}

gboolean pl_tune_editor_fail(PlTuneEditor *self, const GError *error)
{
    g_autoptr(GString) text = g_string_new(error->message);

    if (g_error_matches(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_NO_ROOM) &&
        !pl_tune_id_is_extra(self->state.id))
        pl_phrase_add_sentence(text, _("The Tune menu has Clear Tune, and Copy from Another Tune: "
                                       "two tunes with the same notes take the room of one."));
    return pl_tune_editor_refuse(self, "%s", text->str);
}

static gboolean refuse_tune(PlTuneEditor *self, const PlPattern *edited, const GError *error)
{
    if (pl_music_measure_pattern(self->state.music, self->state.id, edited) <= PL_MAX_PATTERN_BYTES)
        return pl_tune_editor_fail(self, error);

    g_autoptr(GString) text = g_string_new(error->message);

    pl_phrase_add_sentence(text, _("Delete some of its notes, or give it fewer beats."));
    return pl_tune_editor_refuse(self, "%s", text->str);
}

gboolean pl_tune_editor_apply(PlTuneEditor *self, const char *label, const PlTune *tune,
                              guint place, guint beat)
{
    g_autoptr(PlGame) game = pl_game_copy(pl_document_get_game(self->document));
    g_autoptr(GError) error = NULL;

    if (pl_document_is_editing(self->document))
        return pl_tune_editor_refuse(self, "%s", _("Another edit is under way."));
    if (!pl_game_put_tune(game, self->state.id, tune, &error))
        return refuse_tune(self, pl_tune_get_played(tune, MIN(place, tune->order->len - 1)), error);

    self->state.place = place;
    self->beats.of[self->state.id].frames = beat;
    if (beat == 0)
        self->beats.of[self->state.id].metre = 0;
    self->revision = 0; /* the place may be another even if the tune is not */
    self->is_applying = TRUE;
    pl_game_swap(pl_document_begin_edit(self->document, label), game);
    pl_document_commit(self->document);
    self->is_applying = FALSE;
    return TRUE;
}

void pl_tune_editor_sound(PlTuneEditor *self, guint pitch, guint frames)
{
    g_signal_emit_by_name(self, "sounded", pitch, frames);
}
