/* pl-music-words.h: notes, times and room as a musician would say them. Strings are the caller's.
 */
#pragma once

#include "edit/music/pl-tune-editor.h"

/** Returns: "C♯4", or the translated name of a drum */
char *pl_words_for_pitch(PlVoice voice, guint pitch);

/** Returns: "1/8 dotted", or the frames if they are no usual share of @beat */
char *pl_words_for_length(guint frames, guint beat);

/** Returns: "100 BPM" */
char *pl_words_for_tempo(const PlKit *kit, guint beat);

/** Returns: how long the tune takes once through: "1:28", or "2.4 s" */
char *pl_words_for_duration(const PlTune *tune, const PlKit *kit);

/** Returns: the voice, the cursor's bar, beat and pitch, and the note or the selection there */
char *pl_words_for_cursor(const PlTuneState *state);

/** Returns: (transfer none) (nullable): why the tune lacks @voice, if it does */
const char *pl_words_for_lack(const PlKit *kit, PlVoice voice);
