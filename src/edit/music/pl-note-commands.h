/* pl-note-commands.h: the cursor, and edits of the chosen voice's notes that are one undo step
 * each.
 *
 * A voice plays one note at a time, so one that is put down takes the place of what was there. The
 * *chosen* notes are the selected ones, or else the one that sounds at the cursor. An edit returns
 * whether it was made; if not, the editor's remark says why. A @direction is 1 or -1.
 */
#pragma once

#include "edit/music/pl-tune-editor.h"

/* The cursor */

/** @selects: whether the notes that it passes join the selection, or leave it; else that ends */
void pl_cursor_step(PlTuneEditor *editor, int direction, gboolean selects);

/** Goes up by @rows, and on to the next that the voice can play. */
void pl_cursor_climb(PlTuneEditor *editor, int rows);

void pl_cursor_go_to_note(PlTuneEditor *editor, int direction);

/* Each goes to the next that there is. */
void pl_cursor_step_voice(PlTuneEditor *editor, int direction);
void pl_cursor_step_length(PlTuneEditor *editor, int direction);
void pl_cursor_step_tune(PlTuneEditor *editor, int direction);

/* Notes */

/** Returns: (transfer full): the chosen PlNotes */
GArray *pl_notes_list_chosen(const PlTuneState *state);

/** Moves each of @notes up by @rows. Returns: whether the voice has all those; if not, none moves
 */
gboolean pl_notes_raise(GArray *notes, const PlTuneState *state, int rows);

/** Returns: whether the voice can play @pitch; if not, the remark says so */
gboolean pl_notes_check_pitch(PlTuneEditor *editor, guint pitch);

/** Puts down a new note, and the cursor after it. The pattern grows if it must. */
gboolean pl_notes_place(PlTuneEditor *editor, guint time, guint pitch);

/** The same at the cursor, @semitones above a C, in the octave that is nearest to the cursor. */
gboolean pl_notes_type(PlTuneEditor *editor, guint semitones);

/** Clears as much as a new note would take, and goes on. */
gboolean pl_notes_type_rest(PlTuneEditor *editor);

/** Gives the chosen notes the times and pitches of @notes, and selects them. */
gboolean pl_notes_change(PlTuneEditor *editor, const char *label, const GArray *notes);

/* These three are for keys, so they stop at other notes. */

/** By @rows or, for a semitone, by the least interval that all of them can be played at. */
gboolean pl_notes_transpose(PlTuneEditor *editor, int rows);
gboolean pl_notes_nudge(PlTuneEditor *editor, int direction);
gboolean pl_notes_stretch(PlTuneEditor *editor, int direction);

gboolean pl_notes_delete(PlTuneEditor *editor);

/** Deletes the selection, or else the note before the cursor, which goes there. */
gboolean pl_notes_delete_back(PlTuneEditor *editor);

gboolean pl_notes_copy(PlTuneEditor *editor);
gboolean pl_notes_cut(PlTuneEditor *editor);

/** At the cursor, with the same note values at this tune's tempo. */
gboolean pl_notes_paste(PlTuneEditor *editor);

/* The harmony's sweep */

/** Returns: the time from which its notes slide down, or %G_MAXUINT */
guint pl_notes_find_sweep(const PlTuneState *state);

/** Ends the sweep if the pattern has one, and else starts it at the first chosen note. */
gboolean pl_notes_toggle_sweep(PlTuneEditor *editor);
