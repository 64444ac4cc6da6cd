/* pl-tune-script.h: just what the text of a tune says, and on which lines. */
#pragma once

#include "music/text/pl-tune-text.h"

#define PL_TUNE_TEXT_MAX_SIZE ((gsize)1024 * 1024)
#define PL_TUNE_TEXT_VERSION 1

/* Words that start a line, as the names of the voices do. */
#define PL_WORD_ORDER "order"
#define PL_WORD_PATTERN "pattern"
#define PL_WORD_HURRIED "hurried"
#define PL_WORD_TIMBRE "timbre"
/* In the order. */
#define PL_WORD_LOOP "loop"
/* Words that end a voice. */
#define PL_WORD_REPEAT "repeat"
#define PL_WORD_ABSENT "absent"
#define PL_WORD_VERBATIM "verbatim"

typedef enum {
    PL_VOICE_END_OPEN,     /* it rests until the melody ends */
    PL_VOICE_END_REPEAT,   /* it starts again until then */
    PL_VOICE_END_ABSENT,   /* the driver skips it */
    PL_VOICE_END_VERBATIM, /* it has just these steps, too few or too many */
} PlVoiceEnd;

typedef struct {
    guint line;    /* the first that names it; 0 if none does */
    GArray *lines; /* a guint for each step */
    PlVoiceEnd end;
} PlScriptVoice;

typedef struct {
    char *name;
    guint line;
    PlScriptVoice voices[PL_N_VOICES];
    guint16 hurried[PL_MAX_STEP_FRAMES + 1]; /* by usual frames; or PL_UNSTATED */
} PlScriptPattern;

typedef struct {
    /* The patterns as they come, with the voices that are named. The hurried frames of a step may
     * be PL_UNSTATED. Each pattern is in the order. */
    PlTune *tune;
    PlScriptPattern patterns[PL_MAX_PATTERNS];
    guint order_line; /* that of the loop, or else the first of the order or of a second pattern */
} PlTuneScript;

/** Returns: (transfer full) (nullable): errors name their line */
PlTuneScript *pl_tune_script_read(GBytes *contents, GError **error);
void pl_tune_script_free(PlTuneScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlTuneScript, pl_tune_script_free)

/** Puts @line before the message of @error. Returns: %FALSE */
gboolean pl_tune_script_blame(guint line, GError **error);

/** Returns: whether @voice rests in a pattern that does not name it; otherwise it is absent */
gboolean pl_tune_script_implies_voice(const PlTune *tune, const PlKit *kit, PlVoice voice);
