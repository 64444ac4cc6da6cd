/* pl-tune.h: a tune as the game's driver plays it: patterns in an order, each with some voices.
 *
 * A voice is a row of steps, one after the other. The melody decides how long a pattern lasts, and
 * cuts the other voices off. Times are in frames, at each of two speeds. See docs/music-format.md.
 */
#pragma once

#include <glib.h>

#define PL_MUSIC_ERROR (pl_music_error_quark())
GQuark pl_music_error_quark(void);

typedef enum {
    PL_MUSIC_ERROR_INVALID,  /* the driver cannot play it, or a file is damaged */
    PL_MUSIC_ERROR_TOO_LONG, /* a pattern or an order is past the driver's reach */
    PL_MUSIC_ERROR_NO_ROOM,  /* the tunes together are larger than their pool */
    PL_MUSIC_ERROR_LACKING,  /* the ROM has no place for such a tune */
} PlMusicError;

/** Returns: %FALSE */
gboolean pl_music_fail(GError **error, PlMusicError code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

#define PL_MAX_STEP_FRAMES 256
#define PL_MAX_PATTERN_BYTES 256
#define PL_N_TIMBRES 2
/* A byte of the index reaches no more than these, even with nothing else there. */
#define PL_MAX_PATTERNS 40
#define PL_MAX_ORDER 232

typedef enum {
    PL_VOICE_MELODY,  /* the second square wave */
    PL_VOICE_HARMONY, /* the first */
    PL_VOICE_BASS,    /* the triangle */
    PL_VOICE_DRUMS,
    PL_VOICE_WAVE, /* the disk drive's channel, in a disk's ending */
    PL_N_VOICES,
} PlVoice;

/** Returns: stable, for programs: "melody" */
const char *pl_voice_get_name(PlVoice voice);
const char *pl_voice_get_label(PlVoice voice);

typedef enum {
    PL_SPEED_USUAL,
    PL_SPEED_HURRIED, /* once time runs low */
    PL_N_SPEEDS,
} PlSpeed;

/* Pitches are MIDI's numbers for what is heard, and drums those of General MIDI. */
enum {
    PL_REST = 0,
    PL_DRUM_LOW = 36,
    PL_DRUM_SHORT = 42,
    PL_DRUM_LONG = 46,
    PL_N_PITCHES = 128,
};
#define PL_OCTAVE 12

typedef struct {
    guint16 frames[PL_N_SPEEDS]; /* from 1; the same twice in a tune that never hurries */
} PlLength;

static inline gboolean pl_length_equal(PlLength a, PlLength b)
{
    return a.frames[PL_SPEED_USUAL] == b.frames[PL_SPEED_USUAL] &&
           a.frames[PL_SPEED_HURRIED] == b.frames[PL_SPEED_HURRIED];
}

/* What a ROM's bytes can say beyond a pitch and a length. Most steps have none of these. */
typedef enum {
    /* The step's code is not the usual one for its pitch, which is only the nearest. */
    PL_MARK_CODED = 1 << 0,
    /* Harmony: from here to the end of the pattern, notes slide down. */
    PL_MARK_SWEEPS = 1 << 1,
    /* Melody, bass, wave: the length is stated though it is that of the step before. */
    PL_MARK_RESTATES = 1 << 2,
    /* Their first note: no length is stated, so it has that of whatever was played before. */
    PL_MARK_INHERITS = 1 << 3,
    /* Bass: a rest of PL_MAX_STEP_FRAMES that switches the channel off. */
    PL_MARK_STOPS = 1 << 4,
} PlStepMark;

typedef struct {
    guint8 pitch;
    PlLength length;
    guint8 marks;
    guint8 code; /* with PL_MARK_CODED; otherwise 0 */
} PlStep;

static inline gboolean pl_step_equal(const PlStep *a, const PlStep *b)
{
    return a->pitch == b->pitch && a->marks == b->marks && a->code == b->code &&
           pl_length_equal(a->length, b->length);
}

typedef struct {
    /* PlSteps. %NULL for a voice that the driver skips; never so for the melody. The last steps
     * of the others may lie past the end. */
    GArray *voices[PL_N_VOICES];
    guint8 timbre; /* the wave's, from 1 to PL_N_TIMBRES; 0 in a tune that cannot have the wave */
} PlPattern;

/** Returns: (transfer full): an empty array of PlSteps */
GArray *pl_steps_new(void);

static inline PlStep *pl_steps_get(const GArray *steps, guint index)
{
    return &g_array_index(steps, PlStep, index);
}

/** @steps: (nullable) */
guint pl_steps_count_frames(const GArray *steps, PlSpeed speed);

/** Returns: (transfer full): a pattern with an empty melody, and no other voice */
PlPattern *pl_pattern_new(void);
PlPattern *pl_pattern_copy(const PlPattern *pattern);
void pl_pattern_free(PlPattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlPattern, pl_pattern_free)

/** @steps: (transfer full) (nullable) */
void pl_pattern_take_voice(PlPattern *pattern, PlVoice voice, GArray *steps);

guint pl_pattern_count_frames(const PlPattern *pattern, PlSpeed speed);

/** Returns: how many steps of @voice begin before the end, at one speed or the other */
guint pl_pattern_count_played(const PlPattern *pattern, PlVoice voice);

gboolean pl_pattern_equal(const PlPattern *a, const PlPattern *b);

/** Returns: (transfer full): "A" for 0, and so on; "AA" follows "Z" */
char *pl_pattern_name(guint index);

typedef struct {
    GPtrArray *patterns; /* owns them */
    GByteArray *order;   /* their indices, as they are played */
    guint loop;          /* the place in the order to which a tune that loops goes back */
} PlTune;

/** Returns: (transfer full): a tune with no patterns yet */
PlTune *pl_tune_new(void);
PlTune *pl_tune_copy(const PlTune *tune);
void pl_tune_free(PlTune *tune);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlTune, pl_tune_free)

static inline PlPattern *pl_tune_get_pattern(const PlTune *tune, guint index)
{
    return g_ptr_array_index(tune->patterns, index);
}

/** Returns: the pattern at @place in the order */
static inline PlPattern *pl_tune_get_played(const PlTune *tune, guint place)
{
    return pl_tune_get_pattern(tune, tune->order->data[place]);
}

/** Takes @pattern, and plays it last. */
void pl_tune_append(PlTune *tune, PlPattern *pattern);

/** Returns: the frame on which @place of the order begins; for its length, that of the end */
guint pl_tune_find_start(const PlTune *tune, guint place, PlSpeed speed);

/** Numbers the patterns as they are first played, as a ROM does, and drops any that is not. */
void pl_tune_renumber(PlTune *tune);

gboolean pl_tune_equal(const PlTune *a, const PlTune *b);

/** The same, but for steps that lie past the end of their patterns. */
gboolean pl_tune_plays_like(const PlTune *a, const PlTune *b);
