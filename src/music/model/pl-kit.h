/* pl-kit.h: what the driver of one ROM lets one of its tunes do. */
#pragma once

#include "music/model/pl-lengths.h"
#include "music/model/pl-tune-id.h"

#define PL_N_NOTE_CODES 256
#define PL_NO_NOTE_CODE (-1)
#define PL_MAX_READY_ROWS 8

typedef struct {
    gboolean plays;
    guint8 pitches[PL_N_NOTE_CODES]; /* by code: the nearest to what it sounds */
    gint16 codes[PL_N_PITCHES];      /* by pitch, and for PL_REST; or PL_NO_NOTE_CODE */
    /* Unless 0: after a note of at least so many frames, a rest as long does not end the note, but
     * holds it. Nothing else ties notes. */
    guint ties_from;
} PlInstrument;

typedef struct {
    PlTuneId id;
    PlInstrument voices[PL_N_VOICES];
    double frame_rate;

    gboolean has_order; /* otherwise it is one pattern */
    gboolean loops;
    gboolean hurries;
    /* The driver silences the harmony as this tune starts. Any other needs rests there, or the
     * last note of the tune before would ring on. */
    gboolean needs_no_harmony;
    /* That of a disk's ending, which has the wave but no sweep, and may go without a bass. */
    gboolean is_for_disk;

    /* Rows of the ROM's own table of lengths. A pattern that keeps to one costs no row. */
    PlLengths ready_rows[PL_MAX_READY_ROWS];
    guint n_ready_rows;
    /* Whether other lengths can be had. A row of them takes up to 8 bytes of the pool, or 16 in a
     * tune that hurries, and patterns share it. There is room for about six. */
    gboolean takes_new_rows;
} PlKit;

static inline gboolean pl_kit_has_pitch(const PlKit *kit, PlVoice voice, guint pitch)
{
    return kit->voices[voice].plays && pitch < PL_N_PITCHES &&
           kit->voices[voice].codes[pitch] != PL_NO_NOTE_CODE;
}

/** Returns: the code that plays @step, which pl_pattern_check() has passed */
static inline guint8 pl_kit_get_code(const PlKit *kit, PlVoice voice, const PlStep *step)
{
    return step->marks & PL_MARK_CODED ? step->code : kit->voices[voice].codes[step->pitch];
}

/** Returns: (transfer full): "C#4" for MIDI's 61; "low", "short" or "long" for a drum. Stable. */
char *pl_pitch_name(PlVoice voice, guint pitch);

/** Fails if the driver would not play @pattern as it stands. Its size is not looked at. */
gboolean pl_pattern_check(const PlPattern *pattern, const PlKit *kit, GError **error);

/** The same for all of @tune, and if it would hang the driver. */
gboolean pl_tune_check(const PlTune *tune, const PlKit *kit, GError **error);

/** Says in @error which of the patterns of a tune with @kit it is about, if there can be several.
 */
void pl_kit_prefix_error(const PlKit *kit, guint pattern, GError **error);
