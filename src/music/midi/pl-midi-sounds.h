/* pl-midi-sounds.h: which instrument plays each part of a file, and which parts are drums. */
#pragma once

#include "music/midi/pl-midi-part.h"
#include "music/midi/pl-smf.h"

/** Gives each of the PlMidiParts read from @smf, its program and whether it is drums. */
void pl_midi_find_sounds(GArray *parts, const PlSmf *smf);
