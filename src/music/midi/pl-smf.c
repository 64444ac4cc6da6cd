#include "music/midi/pl-smf.h"

#include "music/model/pl-tune.h"

#include <glib/gi18n.h>

#define ID_SIZE 4
#define CHUNK_HEADER_SIZE 8
#define FILE_HEADER_SIZE 6
#define RIFF_HEADER_SIZE 12
#define MACBINARY_HEADER_SIZE 128
#define MAX_NUMBER_BYTES 4

typedef struct {
    const guint8 *at, *end;
} Span;

static gsize count_left(const Span *span)
{
    return span->end - span->at;
}

static gboolean has_id(const Span *span, gsize offset, const char *id)
{
    return count_left(span) >= offset + ID_SIZE && memcmp(span->at + offset, id, ID_SIZE) == 0;
}

static guint32 get_big_endian(const guint8 *bytes, guint size)
{
    guint32 value = 0;

    for (guint i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

/* Wrappers */

static Span unwrap_riff(Span file)
{
    for (file.at += RIFF_HEADER_SIZE; count_left(&file) >= CHUNK_HEADER_SIZE;) {
        gboolean is_data = has_id(&file, 0, "data");
        gsize size = GUINT32_SWAP_LE_BE(get_big_endian(file.at + ID_SIZE, 4));

        file.at += CHUNK_HEADER_SIZE;
        if (is_data)
            return (Span){ file.at, file.at + MIN(size, count_left(&file)) };
        file.at += MIN(size + size % 2, count_left(&file));
    }
    return file;
}

static Span unwrap(GBytes *contents)
{
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(contents, &size);
    Span file = { data, size > 0 ? data + size : data };

    if (has_id(&file, 0, "RIFF") && has_id(&file, CHUNK_HEADER_SIZE, "RMID"))
        return unwrap_riff(file);
    if (has_id(&file, MACBINARY_HEADER_SIZE, "MThd") && data[0] == 0)
        file.at += MACBINARY_HEADER_SIZE;
    return file;
}

gboolean pl_smf_sniff(GBytes *contents)
{
    Span file = unwrap(contents);

    return has_id(&file, 0, "MThd");
}

/* Events */

static gboolean take_number(Span *span, guint32 *number)
{
    *number = 0;
    for (guint i = 0; i < MAX_NUMBER_BYTES && count_left(span) > 0; i++) {
        guint8 byte = *span->at++;

        *number = *number << 7 | (byte & PL_SMF_MAX_DATA);
        if (byte <= PL_SMF_MAX_DATA)
            return TRUE;
    }
    return FALSE;
}

static gboolean take_payload(Span *span, PlSmfEvent *event)
{
    if (event->kind == PL_SMF_META) {
        if (count_left(span) == 0)
            return FALSE;
        event->first = *span->at++;
    }
    /* Some programs leave out the length, which is 0, of a file's last event. */
    if (count_left(span) == 0 && pl_smf_event_is_meta(event, PL_SMF_END_OF_TRACK))
        return TRUE;
    if (!take_number(span, &event->size) || event->size > count_left(span))
        return FALSE;
    event->data = span->at;
    span->at += event->size;
    return TRUE;
}

static gboolean take_message(Span *span, guint8 status, PlSmfEvent *event)
{
    event->kind = status - status % PL_SMF_N_CHANNELS;
    event->channel = status % PL_SMF_N_CHANNELS;

    guint size = pl_smf_count_data_bytes(event->kind);
    if (count_left(span) < size)
        return FALSE;
    /* Programs do let a velocity or a controller overflow. Such a key can only be damage. */
    if (event->kind <= PL_SMF_NOTE_ON && span->at[0] > PL_SMF_MAX_DATA)
        return FALSE;
    event->first = MIN(span->at[0], PL_SMF_MAX_DATA);
    event->second = size > 1 ? MIN(span->at[1], PL_SMF_MAX_DATA) : 0;
    span->at += size;
    return TRUE;
}

/* The standard has meta events and sysex cancel the @running status. Files go on using it. */
static gboolean take_event(Span *span, guint8 *running, PlSmfEvent *event)
{
    guint32 delta = 0;

    if (!take_number(span, &delta) || count_left(span) == 0)
        return FALSE;
    *event = (PlSmfEvent){ event->time + delta };

    guint8 status = *span->at > PL_SMF_MAX_DATA ? *span->at++ : *running;
    if (status == PL_SMF_META || status == PL_SMF_SYSEX || status == PL_SMF_ESCAPE) {
        event->kind = status;
        return take_payload(span, event);
    }
    *running = status;
    return status > PL_SMF_MAX_DATA && status < PL_SMF_SYSEX && take_message(span, status, event);
}

guint pl_smf_track_get_port(const GArray *track)
{
    for (guint i = 0; i < track->len; i++) {
        const PlSmfEvent *event = &g_array_index(track, PlSmfEvent, i);

        if (pl_smf_event_is_meta(event, PL_SMF_PORT) && event->size > 0)
            return event->data[0];
    }
    return 0;
}

/* Chunks */

/* Returns: the whole size of the chunk at the start of @file, or 0 if there is none that fits */
static gsize measure_chunk(const Span *file)
{
    if (count_left(file) < CHUNK_HEADER_SIZE)
        return 0;
    for (guint i = 0; i < ID_SIZE; i++) {
        if (!g_ascii_isprint(file->at[i]))
            return 0;
    }

    gsize size = get_big_endian(file->at + ID_SIZE, 4);
    return size <= count_left(file) - CHUNK_HEADER_SIZE ? CHUNK_HEADER_SIZE + size : 0;
}

static const guint8 *search_track(Span file)
{
    while (count_left(&file) > 0 && !has_id(&file, 0, "MTrk"))
        file.at++;
    return file.at;
}

static void skip_other_chunks(Span *file)
{
    while (!has_id(file, 0, "MTrk") && measure_chunk(file) > 0)
        file->at += measure_chunk(file);
}

/* Returns: the end of the track at the start of @file if its length is borne out, or else %NULL */
static const guint8 *find_stated_end(const Span *file)
{
    gsize size = measure_chunk(file);
    Span rest = { file->at + size, file->end };

    if (size > 0 &&
        (count_left(&rest) == 0 || has_id(&rest, 0, "MTrk") || measure_chunk(&rest) > 0))
        return rest.at;
    return NULL;
}

static gboolean fail_as_cut_short(GError **error)
{
    return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                         _("This MIDI file is cut short. Save or download it again."));
}

static gboolean fail_in_track(guint number, GError **error)
{
    return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                         _("Track %u of this MIDI file is damaged. Save or download it again."),
                         number);
}

/* A track may have a wrong length or lack its last event, but one of them must show its end. */
static gboolean read_track(PlSmf *smf, Span *file, GError **error)
{
    if (count_left(file) < CHUNK_HEADER_SIZE)
        return fail_as_cut_short(error);

    gboolean is_past_file = measure_chunk(file) == 0;
    const guint8 *stated_end = find_stated_end(file);
    Span span = { file->at + CHUNK_HEADER_SIZE, file->end };
    GArray *track = g_array_new(FALSE, FALSE, sizeof(PlSmfEvent));
    PlSmfEvent event = { 0 };
    guint8 running = 0;

    span.end = stated_end != NULL ? stated_end : search_track(span);
    g_ptr_array_add(smf->tracks, track);
    while (!pl_smf_event_is_meta(&event, PL_SMF_END_OF_TRACK) && span.at != stated_end) {
        if (!take_event(&span, &running, &event))
            return is_past_file && span.end == file->end ? fail_as_cut_short(error)
                                                         : fail_in_track(smf->tracks->len, error);
        g_array_append_val(track, event);
    }
    /* A length that is too great can still end on a chunk, and so hide a track. */
    file->at = stated_end != NULL ? search_track(span) : span.at;
    return TRUE;
}

static gboolean read_tracks(PlSmf *smf, Span *file, guint n_stated, GError **error)
{
    gboolean has_skipped = FALSE;

    while (count_left(file) > 0) {
        const guint8 *before = file->at;

        skip_other_chunks(file);
        file->at = search_track(*file);
        has_skipped |= file->at != before;
        if (count_left(file) == 0)
            break;
        if (smf->tracks->len == PL_SMF_MAX_TRACKS)
            return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                                 _("This MIDI file has more than %u tracks. Save a copy with just "
                                   "those that you want."),
                                 PL_SMF_MAX_TRACKS);
        if (!read_track(smf, file, error))
            return FALSE;
    }
    smf->n_missing_tracks = n_stated - MIN(n_stated, smf->tracks->len);
    if (smf->n_missing_tracks > 0 && (has_skipped || smf->tracks->len == 0))
        return pl_music_fail(error, PL_MUSIC_ERROR_INVALID,
                             _("This MIDI file is damaged or cut short: some of its tracks are "
                               "missing. Save or download it again."));
    return TRUE;
}

PlSmf *pl_smf_read(GBytes *contents, GError **error)
{
    Span file = unwrap(contents);

    if (!has_id(&file, 0, "MThd")) {
        pl_music_fail(error, PL_MUSIC_ERROR_INVALID, _("This is not a MIDI file."));
        return NULL;
    }
    if (count_left(&file) < CHUNK_HEADER_SIZE + FILE_HEADER_SIZE) {
        fail_as_cut_short(error);
        return NULL;
    }

    const guint8 *header = file.at + CHUNK_HEADER_SIZE;
    g_autoptr(PlSmf) smf = g_new0(PlSmf, 1);

    smf->contents = g_bytes_ref(contents);
    smf->format = get_big_endian(header, 2);
    smf->division = get_big_endian(header + 4, 2);
    smf->tracks = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    file.at = header + FILE_HEADER_SIZE; /* the rest of a longer one is skipped as junk */
    if (!read_tracks(smf, &file, get_big_endian(header + 2, 2), error))
        return NULL;
    return g_steal_pointer(&smf);
}

void pl_smf_free(PlSmf *smf)
{
    g_ptr_array_unref(smf->tracks);
    g_bytes_unref(smf->contents);
    g_free(smf);
}
