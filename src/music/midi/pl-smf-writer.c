#include "music/midi/pl-smf-writer.h"

#define FILE_HEADER_SIZE 6
#define MAX_NUMBER 0x0FFFFFFF
#define RELEASE_VELOCITY 64
#define CLOCKS_PER_BEAT 24
#define DEMISEMIQUAVERS_PER_BEAT 8

typedef struct {
    guint64 time;
    guint offset, size;
} Event;

struct PlSmfWriter {
    guint ticks_per_beat, n_tracks;
    GByteArray *chunks;
    GArray *events;    /* of the present track */
    GByteArray *bytes; /* theirs */
};

static void put_big_endian(GByteArray *bytes, guint32 value, guint size)
{
    for (guint i = size; i-- > 0;)
        g_byte_array_append(bytes, &(guint8){ value >> 8 * i }, 1);
}

static void put_number(GByteArray *bytes, guint32 number)
{
    for (guint shift = 21; shift > 0; shift -= 7) {
        if (number >> shift != 0)
            put_big_endian(bytes, number >> shift | 0x80, 1);
    }
    put_big_endian(bytes, number & PL_SMF_MAX_DATA, 1);
}

static void put_chunk_header(GByteArray *bytes, const char *id, guint size)
{
    g_byte_array_append(bytes, (const guint8 *)id, strlen(id));
    put_big_endian(bytes, size, 4);
}

/* Empty texts bridge a wait that is too long for one number. */
static void put_wait(GByteArray *bytes, guint64 ticks)
{
    for (; ticks > MAX_NUMBER; ticks -= MAX_NUMBER) {
        put_number(bytes, MAX_NUMBER);
        g_byte_array_append(bytes, (const guint8[]){ PL_SMF_META, PL_SMF_TEXT, 0 }, 3);
    }
    put_number(bytes, ticks);
}

PlSmfWriter *pl_smf_writer_new(guint ticks_per_beat)
{
    PlSmfWriter *writer = g_new(PlSmfWriter, 1);

    *writer = (PlSmfWriter){ ticks_per_beat, 0, g_byte_array_new(),
                             g_array_new(FALSE, FALSE, sizeof(Event)), g_byte_array_new() };
    return writer;
}

GBytes *pl_smf_writer_finish(PlSmfWriter *writer)
{
    GByteArray *file = g_byte_array_new();

    put_chunk_header(file, "MThd", FILE_HEADER_SIZE);
    put_big_endian(file, 1, 2);
    put_big_endian(file, writer->n_tracks, 2);
    put_big_endian(file, writer->ticks_per_beat, 2);
    g_byte_array_append(file, writer->chunks->data, writer->chunks->len);

    g_byte_array_unref(writer->chunks);
    g_array_unref(writer->events);
    g_byte_array_unref(writer->bytes);
    g_free(writer);
    return g_byte_array_free_to_bytes(file);
}

static int compare_events(gconstpointer a, gconstpointer b)
{
    const Event *first = a, *second = b;

    return (first->time > second->time) - (first->time < second->time);
}

void pl_smf_writer_end_track(PlSmfWriter *writer, guint64 time)
{
    g_autoptr(GByteArray) track = g_byte_array_new();
    guint64 now = 0;

    g_array_sort(writer->events, compare_events);
    for (guint i = 0; i < writer->events->len; i++) {
        const Event *event = &g_array_index(writer->events, Event, i);

        put_wait(track, event->time - now);
        g_byte_array_append(track, writer->bytes->data + event->offset, event->size);
        now = event->time;
    }
    put_wait(track, MAX(time, now) - now);
    g_byte_array_append(track, (const guint8[]){ PL_SMF_META, PL_SMF_END_OF_TRACK, 0 }, 3);

    put_chunk_header(writer->chunks, "MTrk", track->len);
    g_byte_array_append(writer->chunks, track->data, track->len);
    writer->n_tracks++;
    g_array_set_size(writer->events, 0);
    g_byte_array_set_size(writer->bytes, 0);
}

void pl_smf_writer_add_message(PlSmfWriter *writer, guint64 time, PlSmfStatus kind, guint channel,
                               guint8 first, guint8 second)
{
    Event event = { time, writer->bytes->len, 1 + pl_smf_count_data_bytes(kind) };

    g_byte_array_append(writer->bytes, (const guint8[]){ kind | channel, first, second },
                        event.size);
    g_array_append_val(writer->events, event);
}

void pl_smf_writer_add_note(PlSmfWriter *writer, guint64 start, guint64 end, guint channel,
                            guint8 pitch, guint8 velocity)
{
    pl_smf_writer_add_message(writer, start, PL_SMF_NOTE_ON, channel, pitch, velocity);
    pl_smf_writer_add_message(writer, end, PL_SMF_NOTE_OFF, channel, pitch, RELEASE_VELOCITY);
}

static void add_meta(PlSmfWriter *writer, guint64 time, PlSmfMeta type, const void *data,
                     guint size)
{
    Event event = { time, writer->bytes->len };

    g_byte_array_append(writer->bytes, (const guint8[]){ PL_SMF_META, type }, 2);
    put_number(writer->bytes, size);
    g_byte_array_append(writer->bytes, data, size);
    event.size = writer->bytes->len - event.offset;
    g_array_append_val(writer->events, event);
}

void pl_smf_writer_add_text(PlSmfWriter *writer, guint64 time, PlSmfMeta type, const char *text)
{
    add_meta(writer, time, type, text, strlen(text));
}

void pl_smf_writer_add_tempo(PlSmfWriter *writer, guint64 time, guint32 microseconds)
{
    const guint8 data[] = { microseconds >> 16, microseconds >> 8, microseconds };

    add_meta(writer, time, PL_SMF_TEMPO, data, sizeof data);
}

void pl_smf_writer_add_metre(PlSmfWriter *writer, guint64 time, guint beats, guint unit)
{
    const guint8 data[] = { beats, g_bit_nth_msf(unit, -1), CLOCKS_PER_BEAT,
                            DEMISEMIQUAVERS_PER_BEAT };

    add_meta(writer, time, PL_SMF_METRE, data, sizeof data);
}
