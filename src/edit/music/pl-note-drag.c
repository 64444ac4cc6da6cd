#include "edit/music/pl-note-drag.h"

#include <glib/gi18n.h>

#include "edit/music/pl-note-commands.h"
#include "edit/music/pl-note-grid.h"

/* A short note keeps the rest of itself to be moved by. */
#define LARGEST_GRIP_SHARE 0.35

static const PlNote *find_note(const PlTuneState *state, PlRollPoint point)
{
    const PlNote *note =
        point.time >= 0 ? pl_notes_find(state->notes[state->voice], (guint)point.time) : NULL;

    return note != NULL && point.is_drum == (state->voice == PL_VOICE_DRUMS) &&
                   pl_voice_get_row(state->voice, note->pitch) == point.row
               ? note
               : NULL;
}

PlNoteDragKind pl_note_drag_foresee(const PlTuneState *state, PlRollPoint point, double grip)
{
    const PlNote *note = find_note(state, point);

    if (note == NULL)
        return PL_NOTE_DRAG_PLACE;
    if (pl_kit_ignores_lengths(state->kit, state->voice))
        return PL_NOTE_DRAG_MOVE;
    return pl_note_get_end(note) - point.time <= MIN(grip, note->frames * LARGEST_GRIP_SHARE)
               ? PL_NOTE_DRAG_RESIZE
               : PL_NOTE_DRAG_MOVE;
}

/* Selects @note alone or, with @keeps, changes only whether it is selected. */
static void select_note(PlTuneEditor *editor, const PlNote *note, gboolean keeps)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    const GArray *notes = state->notes[state->voice];
    g_autoptr(GArray) selected = g_array_new(FALSE, FALSE, sizeof(PlNote));

    for (guint i = 0; i < notes->len; i++) {
        const PlNote *other = pl_notes_get(notes, i);

        if ((other == note) != (keeps && pl_tune_state_is_selected(state, other)))
            g_array_append_vals(selected, other, 1);
    }
    pl_tune_editor_select(editor, selected);
}

/* Returns: whether the voice was one of those in the lanes of @point already */
static gboolean enter_lanes(PlTuneEditor *editor, PlRollPoint point)
{
    if (point.is_drum == (pl_tune_editor_get_state(editor)->voice == PL_VOICE_DRUMS))
        return TRUE;
    pl_tune_editor_set_voice(editor, point.is_drum ? PL_VOICE_DRUMS : PL_VOICE_MELODY);
    return FALSE;
}

PlNoteDrag *pl_note_drag_new(PlTuneEditor *editor, PlRollPoint point, double grip, gboolean adds)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);

    if (!enter_lanes(editor, point))
        return NULL;

    const PlNote *note = find_note(state, point);
    PlNoteDrag drag = { editor, pl_note_drag_foresee(state, point, grip), point, point };

    if (note != NULL) {
        if (adds || !pl_tune_state_is_selected(state, note))
            select_note(editor, note, adds);
        pl_tune_editor_set_cursor(editor, note->start, note->pitch);
        pl_tune_editor_sound(editor, note->pitch, note->frames);
        if (adds)
            return NULL;
        drag.held = *note;
    } else if (adds) {
        drag.kind = PL_NOTE_DRAG_BAND;
        pl_tune_editor_set_cursor(editor, pl_grid_floor(state, point.time),
                                  pl_voice_get_pitch(state->voice, point.row));
    } else {
        pl_tune_editor_select(editor, NULL);
    }
    drag.before = pl_notes_list_chosen(state);
    if (state->selection->len == 0)
        g_array_set_size(drag.before, 0);
    return g_memdup2(&drag, sizeof drag);
}

static void stretch_band(PlNoteDrag *drag, const PlTuneState *state)
{
    const GArray *notes = state->notes[state->voice];
    g_autoptr(GArray) selected = g_array_new(FALSE, FALSE, sizeof(PlNote));

    drag->kind = PL_NOTE_DRAG_BAND;
    for (guint i = 0; i < notes->len; i++) {
        const PlNote *note = pl_notes_get(notes, i);
        int row = pl_voice_get_row(state->voice, note->pitch);
        gboolean is_inside = pl_note_get_end(note) > MIN(drag->from.time, drag->to.time) &&
                             note->start < MAX(drag->from.time, drag->to.time) &&
                             (row - drag->from.row) * (row - drag->to.row) <= 0;

        if (is_inside || pl_notes_find(drag->before, note->start) != NULL)
            g_array_append_vals(selected, note, 1);
    }
    pl_tune_editor_select(drag->editor, selected);
}

static void move_ghosts(PlNoteDrag *drag, const PlTuneState *state)
{
    GArray *ghosts = drag->ghosts;
    int earliest = -(int)pl_notes_get(ghosts, 0)->start;
    const PlNote *last = pl_notes_get(ghosts, ghosts->len - 1);
    int latest = pl_kit_ignores_lengths(state->kit, state->voice)
                     ? (int)(pl_grid_step(state, state->frames, -1) - last->start)
                     : (int)(state->frames - pl_note_get_end(last));
    int shift = (int)pl_grid_round(state, drag->held.start + drag->to.time - drag->from.time) -
                (int)drag->held.start;
    int rows = drag->to.row - drag->from.row;

    for (guint i = 0; i < ghosts->len; i++)
        g_array_index(ghosts, PlNote, i).start += CLAMP(shift, earliest, latest);
    if (!pl_notes_raise(ghosts, state, rows)) {
        pl_notes_raise(ghosts, state, drag->rows);
    } else if (rows != drag->rows) {
        drag->rows = rows;
        pl_tune_editor_sound(drag->editor, pl_voice_get_pitch(state->voice, drag->to.row),
                             drag->held.frames);
    }
}

static void resize_ghosts(PlNoteDrag *drag, const PlTuneState *state)
{
    double growth = drag->to.time - drag->from.time;

    for (guint i = 0; i < drag->ghosts->len; i++) {
        PlNote *ghost = &g_array_index(drag->ghosts, PlNote, i);
        guint limit =
            i + 1 < drag->ghosts->len ? pl_notes_get(drag->ghosts, i + 1)->start : state->frames;
        double wanted = MIN(ghost->frames + growth, limit - ghost->start);
        guint frames = pl_tune_state_find_length(state, wanted);

        if (frames <= limit - ghost->start && ABS(frames - wanted) < ABS(ghost->frames - wanted))
            ghost->frames = frames;
    }
}

void pl_note_drag_move(PlNoteDrag *drag, PlRollPoint point)
{
    const PlTuneState *state = pl_tune_editor_get_state(drag->editor);

    drag->to = point;
    if (drag->kind == PL_NOTE_DRAG_PLACE || drag->kind == PL_NOTE_DRAG_BAND) {
        stretch_band(drag, state);
        return;
    }
    g_clear_pointer(&drag->ghosts, g_array_unref);
    drag->ghosts = g_array_copy(drag->before);
    if (drag->kind == PL_NOTE_DRAG_MOVE)
        move_ghosts(drag, state);
    else
        resize_ghosts(drag, state);
}

void pl_note_drag_release(const PlNoteDrag *drag)
{
    const PlTuneState *state = pl_tune_editor_get_state(drag->editor);

    if (drag->kind == PL_NOTE_DRAG_PLACE) {
        pl_notes_place(drag->editor, pl_grid_floor(state, drag->from.time),
                       pl_voice_get_pitch(state->voice, drag->from.row));
    } else if (drag->ghosts != NULL) {
        pl_tune_editor_select(drag->editor, drag->before);
        pl_notes_change(drag->editor,
                        drag->kind == PL_NOTE_DRAG_MOVE ? _("Move Notes") : _("Resize Notes"),
                        drag->ghosts);
    }
}

void pl_note_drag_free(PlNoteDrag *drag)
{
    g_array_unref(drag->before);
    g_clear_pointer(&drag->ghosts, g_array_unref);
    g_free(drag);
}

void pl_note_erase(PlTuneEditor *editor, PlRollPoint point)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);

    enter_lanes(editor, point);

    const PlNote *note = find_note(state, point);
    if (note == NULL)
        return;
    if (!pl_tune_state_is_selected(state, note))
        select_note(editor, note, FALSE);
    pl_notes_delete(editor);
}

void pl_note_try(PlTuneEditor *editor, PlRollPoint point)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);

    enter_lanes(editor, point);

    guint pitch = pl_voice_get_pitch(state->voice, point.row);
    if (!pl_notes_check_pitch(editor, pitch))
        return;
    pl_tune_editor_set_cursor(editor, state->cursor, pitch);
    pl_tune_editor_sound(editor, pitch, state->length);
}
