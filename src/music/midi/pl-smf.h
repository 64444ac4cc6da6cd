/* pl-smf.h: the tracks of a Standard MIDI File as events. Knows the container, nothing of music. */
#pragma once

#include <glib.h>

#define PL_SMF_MAX_TRACKS 1000
#define PL_SMF_N_CHANNELS 16
#define PL_SMF_MAX_DATA 0x7F
/* In the division: ticks are shares of a second, and not of a beat. */
#define PL_SMF_SMPTE 0x8000

/* Those below PL_SMF_SYSEX have the channel in their low bits. */
typedef enum {
    PL_SMF_NOTE_OFF = 0x80,
    PL_SMF_NOTE_ON = 0x90,
    PL_SMF_CONTROL = 0xB0,
    PL_SMF_PROGRAM = 0xC0,
    PL_SMF_PRESSURE = 0xD0,
    PL_SMF_BEND = 0xE0,
    PL_SMF_SYSEX = 0xF0,
    PL_SMF_ESCAPE = 0xF7,
    PL_SMF_META = 0xFF,
} PlSmfStatus;

typedef enum {
    PL_SMF_TEXT = 0x01,
    PL_SMF_TRACK_NAME = 0x03,
    PL_SMF_INSTRUMENT_NAME = 0x04,
    PL_SMF_MARKER = 0x06,
    PL_SMF_CUE_POINT = 0x07,
    PL_SMF_CHANNEL_PREFIX = 0x20,
    PL_SMF_PORT = 0x21,
    PL_SMF_END_OF_TRACK = 0x2F,
    PL_SMF_TEMPO = 0x51,
    PL_SMF_METRE = 0x58,
} PlSmfMeta;

typedef struct {
    guint64 time;       /* in ticks from the start */
    const guint8 *data; /* of a meta event or a sysex; it points into the file */
    guint32 size;
    guint8 kind; /* a PlSmfStatus */
    guint8 channel;
    guint8 first, second; /* a message's data bytes; the first is a meta event's PlSmfMeta */
} PlSmfEvent;

typedef struct {
    GBytes *contents;
    guint format, division;
    GPtrArray *tracks;      /* GArrays of PlSmfEvents */
    guint n_missing_tracks; /* that the header counts, in a file that shows no other damage */
} PlSmf;

static inline guint pl_smf_count_data_bytes(guint8 kind)
{
    return kind == PL_SMF_PROGRAM || kind == PL_SMF_PRESSURE ? 1 : 2;
}

static inline gboolean pl_smf_event_is_meta(const PlSmfEvent *event, PlSmfMeta type)
{
    return event->kind == PL_SMF_META && event->first == type;
}

static inline guint64 pl_smf_track_get_end(const GArray *track)
{
    return track->len > 0 ? g_array_index(track, PlSmfEvent, track->len - 1).time : 0;
}

/** Returns: the first that @track names, which may come after events that it is meant for; or 0 */
guint pl_smf_track_get_port(const GArray *track);

gboolean pl_smf_sniff(GBytes *contents);

/** Returns: (transfer full) (nullable): errors are %PL_MUSIC_ERROR_INVALID */
PlSmf *pl_smf_read(GBytes *contents, GError **error);
void pl_smf_free(PlSmf *smf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlSmf, pl_smf_free)
