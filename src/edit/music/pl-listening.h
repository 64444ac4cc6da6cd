/* pl-listening.h: how the user wants to hear a tune, and where a jukebox has got to in it. */
#pragma once

#include "edit/music/pl-tune-editor.h"
#include "play/pl-jukebox.h"

typedef enum {
    PL_REPEAT_NOTHING,
    PL_REPEAT_TUNE,
    PL_REPEAT_PATTERN,
} PlRepeat;

typedef struct {
    PlRepeat repeat;
    gboolean hurries;
    guint muted, soloed; /* a bit for each PlVoice */
} PlListening;

/** A moment of a tune as the piano roll has it, whatever the speed. */
typedef struct {
    guint place, time;
} PlMoment;

/** Returns: a bit for each voice that is heard */
guint pl_listening_get_voices(const PlListening *listening, const PlKit *kit);

PlSpeed pl_listening_get_speed(const PlListening *listening, const PlKit *kit);

/** Returns: (transfer full) (nullable): one that is about to play @moment of the shown tune. To
 * repeat a pattern, it has only the shown one. */
PlJukebox *pl_listening_start(const PlListening *listening, PlTuneEditor *editor, PlMoment moment,
                              GError **error);

/** Returns: the moment at @frame of such a jukebox */
PlMoment pl_listening_locate(const PlListening *listening, const PlTuneState *state, guint frame);
