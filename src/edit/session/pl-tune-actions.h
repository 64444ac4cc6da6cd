/* pl-tune-actions.h: the files of one tune. */
#pragma once

#include "edit/session/pl-session.h"
#include "music/midi/pl-midi.h"
#include "music/model/pl-tune-id.h"

/** Lets the user choose how the MIDI file with @name becomes tune @id. It takes @midi. */
typedef void (*PlMidiFunc)(PlSession *session, gpointer window, PlTuneId id, const char *name,
                           PlMidi *midi);

/**
 * Adds these actions. Each takes the name of a tune first.
 *
 * - `export-tune` (ssb): the suffix of a form, and whether a sound is of the hurried tune
 * - `import-tune` (ss): the URI of a tune's file, a MIDI file or a ROM; or "", to ask for one
 */
void pl_tune_actions_attach(PlSession *session, PlMidiFunc import_midi, gpointer window);
