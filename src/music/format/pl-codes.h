/* pl-codes.h: the bytes of a voice. */
#pragma once

#include "music/model/pl-tune.h"

enum {
    /* Ends the melody, stops the bass, starts the harmony's sweep, and repeats the drums. */
    PL_CODE_ZERO = 0,

    /* Melody, bass and wave: a byte with this bit states a length, and the next is always a note.
     */
    PL_CODE_IS_LENGTH = 0x80,
    PL_CODE_LENGTH_BITS = 0x07,

    /* Harmony and drums: one byte has a note here, and a length in the other bits. */
    PL_CODE_NOTE_BITS = 0x3E,
    PL_CODE_LENGTH_SHIFT = 6,

    PL_CODE_NO_DRUM = 0x04,
    PL_CODE_SHORT_DRUM = 0x10,
    PL_CODE_LOW_DRUM = 0x20,
    PL_CODE_LONG_DRUM = 0x30,
};

static inline gboolean pl_voice_has_joint_codes(PlVoice voice)
{
    return voice == PL_VOICE_HARMONY || voice == PL_VOICE_DRUMS;
}

/** Returns: whether the melody or the wave can play @code only straight after a length */
static inline gboolean pl_code_needs_length(guint8 code)
{
    return code == PL_CODE_ZERO || code >= PL_CODE_IS_LENGTH;
}

static inline guint pl_joint_code_get_length(guint8 code)
{
    return (code & 1U) << 2 | code >> PL_CODE_LENGTH_SHIFT;
}

static inline guint8 pl_joint_code_make(guint8 note, guint length)
{
    return (guint8)(note | length >> 2 | length << PL_CODE_LENGTH_SHIFT);
}
