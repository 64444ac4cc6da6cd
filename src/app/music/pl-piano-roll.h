/* pl-piano-roll.h: the shown pattern's notes, to be edited by pointer or typed. It can scroll. */
#pragma once

#include "app/music/pl-roll-painter.h"
#include "app/music/pl-transport.h"

#define PL_TYPE_PIANO_ROLL (pl_piano_roll_get_type())
G_DECLARE_FINAL_TYPE(PlPianoRoll, pl_piano_roll, PL, PIANO_ROLL, GtkWidget)

PlPianoRoll *pl_piano_roll_new(PlTuneEditor *editor, PlTransport *transport);

PlRollView pl_piano_roll_get_view(PlPianoRoll *self);

/** @direction: 1 is in, -1 is out, and 0 fits the pattern */
void pl_piano_roll_zoom(PlPianoRoll *self, int direction);

/** Whether two rows of keys are a piano. If not, the letters are the names of notes. */
void pl_piano_roll_set_piano(PlPianoRoll *self, gboolean is_piano);

/** Returns: whether there was a drag to cancel */
gboolean pl_piano_roll_cancel(PlPianoRoll *self);
