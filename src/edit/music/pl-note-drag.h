/* pl-note-drag.h: what a press of the pointer on the piano roll becomes.
 *
 * On a note it moves the selection, and on a note's end it resizes that. Elsewhere a click places a
 * note and a drag selects. The tune changes only on release, so a drag is one undo step.
 */
#pragma once

#include "edit/music/pl-tune-editor.h"

typedef struct {
    double time;
    int row; /* as pl_voice_get_row() */
    gboolean is_drum;
} PlRollPoint;

typedef enum {
    PL_NOTE_DRAG_PLACE, /* until the pointer moves */
    PL_NOTE_DRAG_BAND,
    PL_NOTE_DRAG_MOVE,
    PL_NOTE_DRAG_RESIZE,
} PlNoteDragKind;

typedef struct {
    PlTuneEditor *editor;
    PlNoteDragKind kind;
    PlRollPoint from, to;
    PlNote held;    /* the one that was pressed */
    GArray *before; /* the PlNotes that were selected then */
    GArray *ghosts; /* nullable: what they would become */
    int rows;       /* by which those are higher */
} PlNoteDrag;

/** @grip: the frames at a note's end by which it is resized. Returns: what a drag would do */
PlNoteDragKind pl_note_drag_foresee(const PlTuneState *state, PlRollPoint point, double grip);

/**
 * pl_note_drag_new:
 * @adds: whether it adds to the selection, or takes a note out of it
 *
 * Returns: (transfer full) (nullable): the drag, unless the press has done all. Free it as soon as
 *   the editor shows another pattern or voice, or its tunes change.
 */
PlNoteDrag *pl_note_drag_new(PlTuneEditor *editor, PlRollPoint point, double grip, gboolean adds);

void pl_note_drag_move(PlNoteDrag *drag, PlRollPoint point);
void pl_note_drag_release(const PlNoteDrag *drag);
void pl_note_drag_free(PlNoteDrag *drag);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlNoteDrag, pl_note_drag_free)

/** Deletes the note at @point, with the selection if it is in that. */
void pl_note_erase(PlTuneEditor *editor, PlRollPoint point);

/** Sounds the row of @point, as a key of the piano does, and takes the cursor there. */
void pl_note_try(PlTuneEditor *editor, PlRollPoint point);
