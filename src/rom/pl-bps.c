#include "rom/pl-bps.h"

#include "rom/pl-bytes.h"

#include <glib/gi18n.h>

#define MAGIC "BPS1"

/* An action is one number: its kind in the low bits, and its length less one above them. */
#define ACTION_BITS 2
typedef enum {
    SOURCE_READ, /* what the source has at the same offset */
    TARGET_READ, /* bytes that follow in the patch */
    SOURCE_COPY, /* from anywhere in the source */
    TARGET_COPY, /* from what has been written, which may overlap what is being written */
} Action;

/* The patch ends with these checksums. */
enum {
    FOOTER_SOURCE = 0,
    FOOTER_TARGET = 4,
    FOOTER_PATCH = 8,
    FOOTER_SIZE = 12,
};

/* Applying */

/* Four bytes reach 270 million, which is past every limit and cannot overflow a sum. */
#define MAX_NUMBER_BYTES 4

typedef struct {
    const guint8 *next;
    const guint8 *end; /* of the actions */
    PlBpsInfo info;
    const guint8 *source;
    guint8 *target;
    gsize written;
    gsize source_cursor;
    gsize target_cursor;
} Reader;

gboolean pl_bps_sniff(GBytes *bytes)
{
    return pl_has_magic(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), MAGIC);
}

static gboolean fail(GError **error)
{
    g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                        _("This BPS patch is damaged or truncated. Try another copy."));
    return FALSE;
}

static guint32 read_uint32(const guint8 *bytes)
{
    guint32 value;

    memcpy(&value, bytes, sizeof value);
    return GUINT32_FROM_LE(value);
}

/* Seven bits a byte, lowest first, with the top bit on the last. Each further byte adds a bias, so
 * that no number has two spellings. One too long to matter reads as G_MAXINT. */
static gboolean read_number(Reader *reader, gsize *number)
{
    *number = 0;
    for (int i = 0; reader->next < reader->end; i++) {
        guint8 byte = *reader->next++;
        if (i < MAX_NUMBER_BYTES)
            *number += ((gsize)(byte & 0x7f) + (i > 0)) << 7 * i;
        else
            *number = G_MAXINT;
        if (byte & 0x80)
            return TRUE;
    }
    return FALSE;
}

static gboolean start_reading(Reader *reader, GBytes *patch, GError **error)
{
    gsize size, metadata_size;
    const guint8 *data = g_bytes_get_data(patch, &size);

    if (!pl_bps_sniff(patch) || size < strlen(MAGIC) + FOOTER_SIZE)
        return fail(error);

    const guint8 *footer = data + size - FOOTER_SIZE;
    *reader = (Reader){ .next = data + strlen(MAGIC), .end = footer };
    if (pl_crc32(data, footer + FOOTER_PATCH - data) != read_uint32(footer + FOOTER_PATCH) ||
        !read_number(reader, &reader->info.source_size) ||
        !read_number(reader, &reader->info.target_size) || !read_number(reader, &metadata_size) ||
        metadata_size > (gsize)(reader->end - reader->next))
        return fail(error);

    reader->next += metadata_size;
    reader->info.source_crc32 = read_uint32(footer + FOOTER_SOURCE);
    reader->info.target_crc32 = read_uint32(footer + FOOTER_TARGET);
    return pl_check_size(reader->info.target_size, PL_ROM_MAX_SIZE, error);
}

gboolean pl_bps_inspect(GBytes *patch, PlBpsInfo *info, GError **error)
{
    Reader reader;

    if (!start_reading(&reader, patch, error))
        return FALSE;
    *info = reader.info;
    return TRUE;
}

/* Moves a cursor by a signed distance, to a place before @limit. */
static gboolean seek(Reader *reader, gsize *cursor, gsize limit)
{
    gsize number;

    if (!read_number(reader, &number))
        return FALSE;
    gint64 distance = (gint64)(number >> 1);
    gint64 place = (gint64)*cursor + (number & 1 ? -distance : distance);
    *cursor = place;
    return place >= 0 && place < (gint64)limit;
}

/* Returns: (nullable): where the action's @length bytes are, if they are all in bounds */
static const guint8 *locate(Reader *reader, Action action, gsize length)
{
    gsize source_size = reader->info.source_size;

    switch (action) {
    case SOURCE_READ:
        return reader->written + length <= source_size ? reader->source + reader->written : NULL;
    case TARGET_READ:
        if (length > (gsize)(reader->end - reader->next))
            return NULL;
        reader->next += length;
        return reader->next - length;
    case SOURCE_COPY:
        if (!seek(reader, &reader->source_cursor, source_size))
            return NULL;
        reader->source_cursor += length;
        return reader->source_cursor <= source_size
                   ? reader->source + reader->source_cursor - length
                   : NULL;
    default:
        if (!seek(reader, &reader->target_cursor, reader->written))
            return NULL;
        reader->target_cursor += length;
        return reader->target + reader->target_cursor - length;
    }
}

static gboolean run_action(Reader *reader)
{
    gsize number;
    if (!read_number(reader, &number))
        return FALSE;

    gsize length = (number >> ACTION_BITS) + 1;
    if (length > reader->info.target_size - reader->written)
        return FALSE;

    const guint8 *from = locate(reader, number % (1 << ACTION_BITS), length);
    if (from == NULL)
        return FALSE;
    /* Byte by byte, because a copy that overlaps its own output repeats a pattern. */
    for (gsize i = 0; i < length; i++)
        reader->target[reader->written++] = from[i];
    return TRUE;
}

static gboolean run_actions(Reader *reader)
{
    while (reader->next < reader->end)
        if (!run_action(reader))
            return FALSE;
    return reader->written == reader->info.target_size &&
           pl_crc32(reader->target, reader->written) == reader->info.target_crc32;
}

GBytes *pl_bps_apply(GBytes *patch, GBytes *source, GError **error)
{
    Reader reader;
    if (!start_reading(&reader, patch, error))
        return NULL;

    gsize size;
    reader.source = g_bytes_get_data(source, &size);
    if (size != reader.info.source_size ||
        pl_crc32(reader.source, size) != reader.info.source_crc32) {
        g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE,
                            _("The patch was made for another file."));
        return NULL;
    }

    g_autofree guint8 *target = reader.target = g_malloc(reader.info.target_size);
    if (!run_actions(&reader)) {
        fail(error);
        return NULL;
    }
    return g_bytes_new_take(g_steal_pointer(&target), reader.written);
}

/* Creating
 *
 * At each place in the target this takes the longest match that a hash chain finds in the source or
 * in the target so far, and stores the byte itself only if there is none.
 */

#define MIN_MATCH 4
#define HASH_BITS 16
/* Bounds the time spent on repetitive data. */
#define MAX_CANDIDATES 64

/* A file, and the places where each MIN_MATCH bytes occur. Places count from 1; 0 ends a list. */
typedef struct {
    const guint8 *data;
    gsize size;
    guint32 *latest;  /* by hash */
    guint32 *earlier; /* by offset */
    gsize n_indexed;
    gsize cursor; /* as the patcher will have it */
} Index;

typedef struct {
    Action action;
    gsize from;
    gsize length;
} Match;

typedef struct {
    Index source;
    Index target;
    GByteArray *patch;
} Writer;

static guint hash(const guint8 *bytes)
{
    const guint32 golden_ratio = 0x9e3779b1;

    return read_uint32(bytes) * golden_ratio >> (32 - HASH_BITS);
}

static void index_init(Index *index, GBytes *bytes)
{
    index->data = g_bytes_get_data(bytes, &index->size);
    index->latest = g_new0(guint32, 1 << HASH_BITS);
    index->earlier = g_new(guint32, index->size);
}

static void index_clear(Index *index)
{
    g_free(index->latest);
    g_free(index->earlier);
}

static void index_extend(Index *index, gsize end)
{
    for (gsize at = index->n_indexed; at < end && at + MIN_MATCH <= index->size; at++) {
        guint32 *latest = &index->latest[hash(index->data + at)];
        index->earlier[at] = *latest;
        *latest = at + 1;
    }
    index->n_indexed = end;
}

static Index *index_for(Writer *writer, Action action)
{
    return action == TARGET_COPY ? &writer->target : &writer->source;
}

static void consider(Writer *writer, Action action, gsize from, gsize at, Match *best)
{
    const Index *index = index_for(writer, action);
    gsize length = 0;

    while (from + length < index->size && at + length < writer->target.size &&
           index->data[from + length] == writer->target.data[at + length])
        length++;
    if (length > best->length)
        *best = (Match){ action, from, length };
}

static void search(Writer *writer, Action action, gsize at, Match *best)
{
    const Index *index = index_for(writer, action);
    guint32 place = index->latest[hash(writer->target.data + at)];

    for (int i = 0; place > 0 && i < MAX_CANDIDATES; i++, place = index->earlier[place - 1])
        consider(writer, action, place - 1, at, best);
}

/* The cheapest actions come first, and so win ties. */
static Match find_match(Writer *writer, gsize at, gsize n_pending)
{
    Match best = { 0 };

    consider(writer, SOURCE_READ, at, at, &best);
    /* Moved data with a few bytes edited goes on where the last copy would have. */
    consider(writer, SOURCE_COPY, writer->source.cursor + n_pending, at, &best);
    if (at + MIN_MATCH <= writer->target.size) {
        index_extend(&writer->target, at);
        search(writer, SOURCE_COPY, at, &best);
        search(writer, TARGET_COPY, at, &best);
    }
    return best;
}

static void append_number(GByteArray *patch, gsize number)
{
    for (; number >= 0x80; number = (number >> 7) - 1)
        g_byte_array_append(patch, &(guint8){ number & 0x7f }, 1);
    g_byte_array_append(patch, &(guint8){ number | 0x80 }, 1);
}

static void append_crc32(GByteArray *patch, const guint8 *data, gsize size)
{
    guint32 value = GUINT32_TO_LE(pl_crc32(data, size));

    g_byte_array_append(patch, (const guint8 *)&value, sizeof value);
}

static void append_match(Writer *writer, Match match)
{
    Index *index = index_for(writer, match.action);

    if (match.length == 0)
        return;
    append_number(writer->patch, (match.length - 1) << ACTION_BITS | match.action);
    if (match.action == TARGET_READ) {
        g_byte_array_append(writer->patch, writer->target.data + match.from, match.length);
    } else if (match.action != SOURCE_READ) {
        gboolean backwards = match.from < index->cursor;
        gsize distance = backwards ? index->cursor - match.from : match.from - index->cursor;
        append_number(writer->patch, distance << 1 | backwards);
        index->cursor = match.from + match.length;
    }
}

static void append_actions(Writer *writer)
{
    Match pending = { TARGET_READ };

    for (gsize at = 0; at < writer->target.size; at = pending.from + pending.length) {
        Match match = find_match(writer, at, pending.length);
        if (match.length < MIN_MATCH) {
            pending.length++;
            continue;
        }
        append_match(writer, pending);
        append_match(writer, match);
        pending = (Match){ TARGET_READ, at + match.length };
    }
    append_match(writer, pending);
}

GBytes *pl_bps_create(GBytes *source, GBytes *target)
{
    Writer writer = { .patch = g_byte_array_new() };

    index_init(&writer.source, source);
    index_init(&writer.target, target);
    index_extend(&writer.source, writer.source.size);

    g_byte_array_append(writer.patch, (const guint8 *)MAGIC, strlen(MAGIC));
    append_number(writer.patch, writer.source.size);
    append_number(writer.patch, writer.target.size);
    append_number(writer.patch, 0); /* bytes of metadata */
    append_actions(&writer);
    append_crc32(writer.patch, writer.source.data, writer.source.size);
    append_crc32(writer.patch, writer.target.data, writer.target.size);
    append_crc32(writer.patch, writer.patch->data, writer.patch->len);

    index_clear(&writer.source);
    index_clear(&writer.target);
    return g_byte_array_free_to_bytes(writer.patch);
}
