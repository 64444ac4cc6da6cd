#include "edit/music/pl-note-commands.h"

#include <glib/gi18n.h>
#include <math.h>

#include "edit/music/pl-music-words.h"
#include "edit/music/pl-note-grid.h"
#include "music/model/pl-phrasing.h"

static GArray *notes_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PlNote));
}

static const PlNote *get_last(const GArray *notes)
{
    return pl_notes_get(notes, notes->len - 1);
}

/* The cursor */

static void go_to(PlTuneEditor *editor, guint time, guint pitch)
{
    pl_tune_editor_select(editor, NULL);
    pl_tune_editor_set_cursor(editor, time, pitch);
}

void pl_cursor_step(PlTuneEditor *editor, int direction, gboolean selects)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    const GArray *notes = state->notes[state->voice];
    guint time = pl_grid_step(state, state->cursor, direction);
    g_autoptr(GArray) selected = notes_new();

    for (guint i = 0; selects && i < notes->len; i++) {
        const PlNote *note = pl_notes_get(notes, i);
        gboolean is_passed = (note->start < time) != (note->start < state->cursor);

        if (is_passed != pl_tune_state_is_selected(state, note))
            g_array_append_vals(selected, note, 1);
    }
    pl_tune_editor_select(editor, selected);
    pl_tune_editor_set_cursor(editor, time, state->pitch);
}

void pl_cursor_climb(PlTuneEditor *editor, int rows)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    int row = pl_voice_get_row(state->voice, state->pitch) + rows;

    while (ABS(row) < PL_N_PITCHES && !pl_grid_has_row(state, row))
        row += rows < 0 ? -1 : 1;
    if (pl_grid_has_row(state, row))
        go_to(editor, state->cursor, pl_voice_get_pitch(state->voice, row));
    else
        go_to(editor, state->cursor, rows < 0 ? PL_REST : PL_N_PITCHES);
}

/* Returns: (nullable): the nearest note that starts after the cursor, or before it */
static const PlNote *find_neighbour(const PlTuneState *state, int direction)
{
    const GArray *notes = state->notes[state->voice];

    for (guint i = 0; i < notes->len; i++) {
        const PlNote *note = pl_notes_get(notes, direction < 0 ? notes->len - 1 - i : i);

        if (direction < 0 ? note->start < state->cursor : note->start > state->cursor)
            return note;
    }
    return NULL;
}

void pl_cursor_go_to_note(PlTuneEditor *editor, int direction)
{
    const PlNote *note = find_neighbour(pl_tune_editor_get_state(editor), direction);

    if (note == NULL)
        return;
    go_to(editor, note->start, note->pitch);
    pl_tune_editor_sound(editor, note->pitch, note->frames);
}

void pl_cursor_step_voice(PlTuneEditor *editor, int direction)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    PlVoice voice = state->voice;

    do
        voice = (voice + PL_N_VOICES + direction) % PL_N_VOICES;
    while (!state->kit->voices[voice].plays && voice != state->voice);
    pl_tune_editor_set_voice(editor, voice);
}

static guint step_length(const PlTuneState *state, guint frames, int direction)
{
    for (guint i = 0; i < state->lengths->len; i++) {
        guint length =
            g_array_index(state->lengths, guint, direction < 0 ? state->lengths->len - 1 - i : i);

        if (direction < 0 ? length < frames : length > frames)
            return length;
    }
    return frames;
}

void pl_cursor_step_length(PlTuneEditor *editor, int direction)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);

    pl_tune_editor_set_length(editor, step_length(state, state->length, direction));
}

void pl_cursor_step_tune(PlTuneEditor *editor, int direction)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    PlTuneId id = state->id;

    do
        id = (id + PL_N_TUNES + direction) % PL_N_TUNES;
    while (!pl_music_offers(state->music, id));
    pl_tune_editor_show_tune(editor, id);
}

/* Putting notes down */

GArray *pl_notes_list_chosen(const PlTuneState *state)
{
    const GArray *notes = state->notes[state->voice];
    const PlNote *at_cursor =
        state->selection->len == 0 ? pl_notes_find(notes, state->cursor) : NULL;
    GArray *chosen = notes_new();

    for (guint i = 0; i < notes->len; i++) {
        const PlNote *note = pl_notes_get(notes, i);

        if (note == at_cursor || pl_tune_state_is_selected(state, note))
            g_array_append_vals(chosen, note, 1);
    }
    return chosen;
}

typedef struct {
    const char *label;
    const GArray *lifted; /* nullable: PlNotes that go */
    const GArray *put;    /* nullable: PlNotes that come, in order */
    gboolean spares;      /* it is refused if others are in the way */
} Change;

static int compare_starts(gconstpointer a, gconstpointer b)
{
    return (int)((const PlNote *)a)->start - (int)((const PlNote *)b)->start;
}

/* Returns: how much of @note stays, once @put is there */
static guint measure_remains(const PlNote *note, const GArray *put)
{
    for (guint i = 0; i < put->len; i++) {
        const PlNote *other = pl_notes_get(put, i);

        if (pl_note_get_end(other) > note->start && other->start < pl_note_get_end(note))
            return MAX(other->start, note->start) - note->start;
    }
    return note->frames;
}

/* Returns: (transfer full): @notes after the change; @n_hit of the others are cut short or gone */
static GArray *merge(const GArray *notes, const GArray *lifted, GArray *put, guint *n_hit)
{
    GArray *merged = g_array_copy(put);

    for (guint i = 0; i < notes->len; i++) {
        PlNote note = *pl_notes_get(notes, i);
        guint remains = measure_remains(&note, put);

        if (lifted != NULL && pl_notes_find(lifted, note.start) != NULL)
            continue;
        *n_hit += remains < note.frames;
        note.frames = remains;
        if (remains > 0)
            g_array_append_val(merged, note);
    }
    g_array_sort(merged, compare_starts);
    return merged;
}

/* Returns: (transfer full): a copy of @notes, each as long as it keeps other notes away */
static GArray *list_claims(const PlTuneState *state, const GArray *notes)
{
    GArray *claims = notes != NULL ? g_array_copy((GArray *)notes) : notes_new();

    for (guint i = 0; pl_kit_ignores_lengths(state->kit, state->voice) && i < claims->len; i++)
        g_array_index(claims, PlNote, i).frames = 1;
    return claims;
}

static gboolean overlap(const GArray *notes)
{
    for (guint i = 1; i < notes->len; i++) {
        if (pl_note_get_end(pl_notes_get(notes, i - 1)) > pl_notes_get(notes, i)->start)
            return TRUE;
    }
    return FALSE;
}

/* Lets the pattern of @tune last to the end of the beat in which the last of @notes ends. */
static gboolean make_time(PlTune *tune, const PlTuneState *state, const GArray *notes,
                          GError **error)
{
    guint end = notes->len > 0 ? pl_note_get_end(get_last(notes)) : 0;
    guint whole = (end + state->beat - 1) / state->beat * state->beat;

    return end <= state->frames ||
           pl_tune_set_pattern_frames(tune, state->kit, state->pattern, whole, NULL) ||
           pl_tune_set_pattern_frames(tune, state->kit, state->pattern, end, error);
}

static void remark_on(PlTuneEditor *editor, guint n_hit, guint old_frames)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);

    if (state->frames > old_frames)
        pl_tune_editor_remark(editor, _("The pattern has grown to beat %.4g."),
                              (double)state->frames / state->beat);
    else if (n_hit > 0)
        pl_tune_editor_remark(editor,
                              ngettext("%u note gave way, since a voice plays one at a time.",
                                       "%u notes gave way, since a voice plays one at a time.",
                                       n_hit),
                              n_hit);
}

/* The cursor goes to @time and @pitch, and @selected are selected, if it is made. */
static gboolean make(PlTuneEditor *editor, const Change *change, guint time, guint pitch,
                     const GArray *selected)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) put = list_claims(state, change->put);
    guint n_hit = 0, old_frames = state->frames;

    if (!make_time(tune, state, put, &error))
        return pl_tune_editor_fail(editor, error);

    g_autoptr(GArray) listed = pl_pattern_list_notes(pl_tune_get_pattern(tune, state->pattern),
                                                     state->kit, state->voice, PL_SPEED_USUAL);
    g_autoptr(GArray) before = list_claims(state, listed);
    g_autoptr(GArray) after = merge(before, change->lifted, put, &n_hit);

    if (overlap(after) || (change->spares && n_hit > 0))
        return pl_tune_editor_refuse(editor, "%s", _("Another note is in the way."));
    if (!pl_tune_set_notes(tune, state->kit, state->pattern, state->voice, after, &error))
        return pl_tune_editor_fail(editor, error);
    if (!pl_tune_editor_apply(editor, change->label, tune, state->place, state->beat))
        return FALSE;
    pl_tune_editor_select(editor, selected);
    pl_tune_editor_set_cursor(editor, time, pitch);
    remark_on(editor, n_hit, old_frames);
    return TRUE;
}

gboolean pl_notes_check_pitch(PlTuneEditor *editor, guint pitch)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);

    if (pitch != PL_REST && pl_kit_has_pitch(state->kit, state->voice, pitch))
        return TRUE;

    g_autofree char *name = pl_words_for_pitch(state->voice, pitch);
    return pl_tune_editor_refuse(editor, _("This voice cannot play %s."), name);
}

gboolean pl_notes_place(PlTuneEditor *editor, guint time, guint pitch)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    guint end = MIN(pl_grid_follow_drift(state, time + state->length), time + state->length);
    PlNote note = { time, end - time, pitch, PL_NEW_NOTE };
    g_autoptr(GArray) put = g_array_append_vals(notes_new(), &note, 1);

    if (!pl_notes_check_pitch(editor, pitch) ||
        !make(editor, &(Change){ _("Place Note"), .put = put }, pl_note_get_end(&note), pitch,
              NULL))
        return FALSE;
    pl_tune_editor_sound(editor, pitch, note.frames);
    return TRUE;
}

gboolean pl_notes_type(PlTuneEditor *editor, guint semitones)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    int rise = (int)remainder((double)semitones - state->pitch, PL_OCTAVE);
    int pitch = (int)state->pitch + rise, other = pitch + (rise < 0 ? PL_OCTAVE : -PL_OCTAVE);

    /* The drums are on C, D and E. */
    if (state->voice == PL_VOICE_DRUMS)
        pitch =
            (int)pl_voice_get_pitch(state->voice, MIN(semitones % PL_OCTAVE / 2, PL_N_DRUMS - 1));
    else if (!pl_grid_has_row(state, pitch) && pl_grid_has_row(state, other))
        pitch = other;
    return pl_notes_place(editor, state->cursor, pitch);
}

gboolean pl_notes_type_rest(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    const GArray *notes = state->notes[state->voice];
    g_autoptr(GArray) lifted = notes_new();
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);
    g_autoptr(GError) error = NULL;
    guint end = state->cursor + state->length;

    for (guint i = 0; i < notes->len; i++) {
        if (pl_notes_get(notes, i)->start - state->cursor < state->length)
            g_array_append_vals(lifted, pl_notes_get(notes, i), 1);
    }
    if (lifted->len > 0)
        return make(editor, &(Change){ _("Delete Notes"), lifted }, end, state->pitch, NULL);
    if (end > state->frames &&
        !pl_tune_set_pattern_frames(tune, state->kit, state->pattern, end, &error))
        return pl_tune_editor_fail(editor, error);
    if (end > state->frames &&
        !pl_tune_editor_apply(editor, _("Change Length"), tune, state->place, state->beat))
        return FALSE;
    go_to(editor, end, state->pitch);
    return TRUE;
}

/* Changing the chosen notes */

static gboolean check_chosen(PlTuneEditor *editor, const GArray *chosen)
{
    return chosen->len > 0 ||
           pl_tune_editor_refuse(editor, "%s", _("Select a note first, or put the cursor on one."));
}

static gboolean change_chosen(PlTuneEditor *editor, const char *label, const GArray *notes,
                              gboolean spares)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(GArray) chosen = pl_notes_list_chosen(state);
    g_autoptr(GArray) claims = list_claims(state, notes);

    if (!check_chosen(editor, notes))
        return FALSE;
    if (pl_notes_equal(notes, chosen))
        return TRUE;
    if (pl_note_get_end(get_last(claims)) > state->frames)
        return pl_tune_editor_refuse(editor, "%s", _("The pattern ends there."));
    return make(editor, &(Change){ label, chosen, notes, spares }, pl_notes_get(notes, 0)->start,
                pl_notes_get(notes, 0)->pitch, notes);
}

gboolean pl_notes_change(PlTuneEditor *editor, const char *label, const GArray *notes)
{
    return change_chosen(editor, label, notes, FALSE);
}

static gboolean change_by_key(PlTuneEditor *editor, const char *label, const GArray *notes)
{
    if (!change_chosen(editor, label, notes, TRUE))
        return FALSE;
    pl_tune_editor_sound(editor, pl_notes_get(notes, 0)->pitch, pl_notes_get(notes, 0)->frames);
    return TRUE;
}

gboolean pl_notes_raise(GArray *notes, const PlTuneState *state, int rows)
{
    for (guint i = 0; rows != 0 && i < notes->len; i++) {
        if (!pl_grid_has_row(state,
                             pl_voice_get_row(state->voice, pl_notes_get(notes, i)->pitch) + rows))
            return FALSE;
    }
    for (guint i = 0; rows != 0 && i < notes->len; i++) {
        PlNote *note = &g_array_index(notes, PlNote, i);

        note->pitch =
            pl_voice_get_pitch(state->voice, pl_voice_get_row(state->voice, note->pitch) + rows);
    }
    return TRUE;
}

gboolean pl_notes_transpose(PlTuneEditor *editor, int rows)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(GArray) notes = pl_notes_list_chosen(state);

    for (int tried = rows; ABS(tried) <= PL_OCTAVE; tried += rows) {
        if (pl_notes_raise(notes, state, tried))
            return change_by_key(editor, _("Transpose"), notes);
    }
    return pl_tune_editor_refuse(editor, "%s", _("This voice lacks some of those pitches."));
}

gboolean pl_notes_nudge(PlTuneEditor *editor, int direction)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(GArray) notes = pl_notes_list_chosen(state);
    guint start = notes->len > 0 ? pl_notes_get(notes, 0)->start : 0;
    guint shift = pl_grid_step(state, start, direction) - start;

    for (guint i = 0; i < notes->len; i++)
        g_array_index(notes, PlNote, i).start += shift;
    return change_by_key(editor, _("Move Notes"), notes);
}

gboolean pl_notes_stretch(PlTuneEditor *editor, int direction)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(GArray) notes = pl_notes_list_chosen(state);

    if (pl_kit_ignores_lengths(state->kit, state->voice))
        return pl_tune_editor_refuse(editor, "%s",
                                     _("The game decides how long this voice’s notes last."));
    for (guint i = 0; i < notes->len; i++)
        g_array_index(notes, PlNote, i).frames =
            step_length(state, pl_notes_get(notes, i)->frames, direction);
    return change_by_key(editor, _("Resize Notes"), notes);
}

gboolean pl_notes_delete(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(GArray) chosen = pl_notes_list_chosen(state);

    return check_chosen(editor, chosen) &&
           make(editor, &(Change){ _("Delete Notes"), chosen }, state->cursor, state->pitch, NULL);
}

gboolean pl_notes_delete_back(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    const PlNote *note = find_neighbour(state, -1);

    if (state->selection->len == 0 && note != NULL)
        go_to(editor, note->start, note->pitch);
    return pl_notes_delete(editor);
}

/* The clipboard */

gboolean pl_notes_copy(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(GArray) chosen = pl_notes_list_chosen(state);
    PlNoteClip *clip = pl_tune_editor_get_clip(editor);

    if (!check_chosen(editor, chosen))
        return FALSE;
    *clip = (PlNoteClip){ g_array_set_size(clip->notes, 0), state->beat,
                          state->voice == PL_VOICE_DRUMS };
    for (guint i = 0; i < chosen->len; i++) {
        PlNote note = *pl_notes_get(chosen, i);

        note.start -= pl_notes_get(chosen, 0)->start;
        g_array_append_val(clip->notes, note);
    }
    return TRUE;
}

gboolean pl_notes_cut(PlTuneEditor *editor)
{
    return pl_notes_copy(editor) && pl_notes_delete(editor);
}

gboolean pl_notes_paste(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    const PlNoteClip *clip = pl_tune_editor_get_clip(editor);
    g_autoptr(GArray) put = notes_new();

    if (clip->notes->len == 0)
        return pl_tune_editor_refuse(editor, "%s", _("No notes have been copied."));
    if (clip->are_drums != (state->voice == PL_VOICE_DRUMS))
        return pl_tune_editor_refuse(editor, "%s",
                                     _("Drums and notes cannot take each other’s place."));
    for (guint i = 0; i < clip->notes->len; i++) {
        const PlNote *note = pl_notes_get(clip->notes, i);
        guint start = note->start * state->beat / clip->beat;
        guint end = pl_note_get_end(note) * state->beat / clip->beat;

        if (!pl_notes_check_pitch(editor, note->pitch))
            return FALSE;
        g_array_append_vals(
            put, &(PlNote){ state->cursor + start, MAX(end - start, 1), note->pitch, PL_NEW_NOTE },
            1);
    }
    return make(editor, &(Change){ _("Paste Notes"), .put = put }, pl_note_get_end(get_last(put)),
                get_last(put)->pitch, put);
}

/* The sweep */

guint pl_notes_find_sweep(const PlTuneState *state)
{
    const GArray *steps =
        pl_tune_get_pattern(state->tune, state->pattern)->voices[PL_VOICE_HARMONY];

    for (guint i = 0, time = 0; steps != NULL && i < steps->len && time < state->frames; i++) {
        if (pl_steps_get(steps, i)->marks & PL_MARK_SWEEPS)
            return time;
        time += pl_steps_get(steps, i)->length.frames[PL_SPEED_USUAL];
    }
    return G_MAXUINT;
}

gboolean pl_notes_toggle_sweep(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    g_autoptr(PlTune) tune = pl_tune_copy(state->tune);
    g_autoptr(GArray) chosen = pl_notes_list_chosen(state);
    GArray *steps = pl_tune_get_pattern(tune, state->pattern)->voices[PL_VOICE_HARMONY];

    if (state->voice != PL_VOICE_HARMONY || state->kit->is_for_disk)
        return pl_tune_editor_refuse(editor, "%s", _("This voice has no sweep."));
    if (pl_notes_find_sweep(state) != G_MAXUINT) {
        for (guint i = 0; i < steps->len; i++)
            pl_steps_get(steps, i)->marks &= ~PL_MARK_SWEEPS;
    } else if (check_chosen(editor, chosen)) {
        pl_steps_get(steps, pl_notes_get(chosen, 0)->step)->marks |= PL_MARK_SWEEPS;
    } else {
        return FALSE;
    }
    pl_tune_settle(tune, state->kit);
    return pl_tune_editor_apply(editor, _("Change Sweep"), tune, state->place, state->beat);
}
