/* A record is a 3-byte offset, a 2-byte length and the data; a length of 0 is followed instead by
 * a 2-byte count and one value to repeat. All numbers are big-endian. Three bytes after the end
 * marker give a size to cut the file to.
 */
#include "rom/pl-ips.h"

#include "rom/pl-bytes.h"

#include <glib/gi18n.h>

#define MAGIC "PATCH"
#define END_MARKER 0x454f46 /* "EOF", where an offset would be */
#define OFFSET_SIZE 3
#define LENGTH_SIZE 2
#define RECORD_OVERHEAD (OFFSET_SIZE + LENGTH_SIZE)
/* One less than fits, to leave room for stepping back from the end marker's offset. */
#define MAX_LENGTH 0xfffe
/* A run must pay for its own record and for restarting the one that it interrupts. */
#define MIN_RUN (2 * RECORD_OVERHEAD + LENGTH_SIZE + 2)
/* Runs can overlap, so a small patch could otherwise ask for terabytes of writing. */
#define MAX_WRITTEN (4 * PL_ROM_MAX_SIZE)

typedef struct {
    const guint8 *next;
    const guint8 *end;
    gboolean finished; /* has met the end marker */
} Reader;

typedef struct {
    gsize offset;
    gsize length;
    const guint8 *data;
    gboolean is_run;
} Record;

gboolean pl_ips_sniff(GBytes *bytes)
{
    return pl_has_magic(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), MAGIC);
}

static Reader start_reading(GBytes *patch)
{
    const guint8 *data = g_bytes_get_data(patch, NULL);

    return (Reader){ data + strlen(MAGIC), data + g_bytes_get_size(patch) };
}

static gboolean read_number(Reader *reader, int size, gsize *number)
{
    if (reader->end - reader->next < size)
        return FALSE;
    for (*number = 0; size > 0; size--)
        *number = *number << 8 | *reader->next++;
    return TRUE;
}

static gboolean read_record(Reader *reader, Record *record)
{
    if (!read_number(reader, OFFSET_SIZE, &record->offset))
        return FALSE;
    reader->finished = record->offset == END_MARKER;
    if (reader->finished || !read_number(reader, LENGTH_SIZE, &record->length))
        return FALSE;
    record->is_run = record->length == 0;
    if (record->is_run && !read_number(reader, LENGTH_SIZE, &record->length))
        return FALSE;

    gsize stored = record->is_run ? 1 : record->length;
    if ((gsize)(reader->end - reader->next) < stored)
        return FALSE;
    record->data = reader->next;
    reader->next += stored;
    return TRUE;
}

static gboolean apply_records(Reader *reader, GByteArray *target, GError **error)
{
    gsize written = 0;

    for (Record record; read_record(reader, &record);) {
        written += record.length;
        if (!pl_check_size(record.offset + record.length, PL_ROM_MAX_SIZE, error) ||
            !pl_check_size(written, MAX_WRITTEN, error))
            return FALSE;
        if (record.length == 0)
            continue;
        pl_byte_array_resize(target, MAX(target->len, record.offset + record.length));
        if (record.is_run)
            memset(target->data + record.offset, record.data[0], record.length);
        else
            memcpy(target->data + record.offset, record.data, record.length);
    }
    if (!reader->finished)
        g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                            _("This IPS patch is truncated. Try another copy."));
    return reader->finished;
}

GBytes *pl_ips_apply(GBytes *patch, GBytes *source, GError **error)
{
    g_return_val_if_fail(pl_ips_sniff(patch), NULL);

    g_autoptr(GByteArray) target = g_bytes_unref_to_array(g_bytes_ref(source));
    Reader reader = start_reading(patch);
    gsize size;

    if (!apply_records(&reader, target, error))
        return NULL;
    if (reader.end - reader.next == OFFSET_SIZE && read_number(&reader, OFFSET_SIZE, &size))
        g_byte_array_set_size(target, MIN(size, target->len));
    return g_byte_array_free_to_bytes(g_steal_pointer(&target));
}

static void count_edge(PlIpsFit *fit, GBytes *source, const Record *record, gsize index)
{
    const guint8 *old = g_bytes_get_region(source, 1, record->offset + index, 1);

    if (old == NULL)
        return;
    fit->n_edges++;
    fit->n_idle += *old == record->data[record->is_run ? 0 : index];
}

static gsize count_restated(const Record *record, GBytes *source)
{
    const guint8 *old = g_bytes_get_region(source, 1, 0, record->length);

    if (record->offset > 0 || record->is_run || old == NULL)
        return 0;
    return memcmp(old, record->data, record->length) == 0 ? record->length : 0;
}

PlIpsFit pl_ips_measure_fit(GBytes *patch, GBytes *source, gsize first_edge)
{
    Reader reader = start_reading(patch);
    PlIpsFit fit = { 0 };
    Record previous;

    if (!read_record(&reader, &previous))
        return fit;
    fit.n_restated = count_restated(&previous, source);

    /* Where records touch, the patcher has split one stretch, at any byte. */
    for (Record record; read_record(&reader, &record); previous = record) {
        if (record.offset == previous.offset + previous.length || record.length == 0 ||
            previous.length == 0 || previous.offset < first_edge)
            continue;
        count_edge(&fit, source, &previous, previous.length - 1);
        count_edge(&fit, source, &record, 0);
    }
    return fit;
}

gsize pl_ips_count_written(GBytes *patch, gsize start, gsize end)
{
    Reader reader = start_reading(patch);
    gsize count = 0;

    for (Record record; read_record(&reader, &record);)
        count +=
            CLAMP(record.offset + record.length, start, end) - CLAMP(record.offset, start, end);
    return count;
}

typedef struct {
    const guint8 *source;
    gsize source_size;
    const guint8 *target;
    gsize target_size;
    GByteArray *patch;
} Writer;

static void append_number(GByteArray *patch, int size, gsize number)
{
    while (size-- > 0)
        g_byte_array_append(patch, &(guint8){ number >> 8 * size & 0xff }, 1);
}

static void append_record(GByteArray *patch, Record record)
{
    append_number(patch, OFFSET_SIZE, record.offset);
    if (record.is_run)
        append_number(patch, LENGTH_SIZE, 0);
    append_number(patch, LENGTH_SIZE, record.length);
    g_byte_array_append(patch, record.data, record.is_run ? 1 : record.length);
}

/* Patchers disagree on what fills a gap past the end of the source, so none is left. */
static gboolean differs(const Writer *writer, gsize at)
{
    return at >= writer->source_size || writer->source[at] != writer->target[at];
}

static gsize measure_run(const Writer *writer, gsize start, gsize limit)
{
    gsize end = start + 1;

    while (end < writer->target_size && end - start < limit &&
           writer->target[end] == writer->target[start])
        end++;
    while (end > start + 1 && !differs(writer, end - 1))
        end--;
    return end - start;
}

/* Takes in unchanged bytes for as long as that is shorter than starting another record. */
static gsize measure_literal(const Writer *writer, gsize start)
{
    gsize limit = MIN(writer->target_size, start + MAX_LENGTH);
    gsize end = start + 1;

    for (gsize at = end; at < limit && at - end < RECORD_OVERHEAD; at++) {
        if (!differs(writer, at))
            continue;
        if (measure_run(writer, at, MIN_RUN) == MIN_RUN)
            break;
        end = at + 1;
    }
    return end - start;
}

static Record plan_record(const Writer *writer, gsize at)
{
    if (at == END_MARKER)
        return (Record){ at - 1, measure_literal(writer, at) + 1, writer->target + at - 1 };

    gsize run = measure_run(writer, at, MAX_LENGTH);
    if (run >= MIN_RUN)
        return (Record){ at, run, writer->target + at, .is_run = TRUE };
    return (Record){ at, measure_literal(writer, at), writer->target + at };
}

GBytes *pl_ips_create(GBytes *source, GBytes *target, GBytes *restated)
{
    g_return_val_if_fail(g_bytes_get_size(target) <= PL_ROM_MAX_SIZE, NULL);

    Writer writer = { .patch = g_byte_array_new() };
    writer.source = g_bytes_get_data(source, &writer.source_size);
    writer.target = g_bytes_get_data(target, &writer.target_size);

    g_byte_array_append(writer.patch, (const guint8 *)MAGIC, strlen(MAGIC));
    if (restated != NULL && g_bytes_get_size(restated) > 0)
        append_record(writer.patch,
                      (Record){ 0, g_bytes_get_size(restated), g_bytes_get_data(restated, NULL) });
    for (gsize at = 0; at < writer.target_size; at++) {
        if (!differs(&writer, at))
            continue;
        Record record = plan_record(&writer, at);
        append_record(writer.patch, record);
        at = record.offset + record.length - 1;
    }
    append_number(writer.patch, OFFSET_SIZE, END_MARKER);
    if (writer.target_size < writer.source_size)
        append_number(writer.patch, OFFSET_SIZE, writer.target_size);
    return g_byte_array_free_to_bytes(writer.patch);
}
