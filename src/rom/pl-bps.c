#include "rom/pl-bps.h"

#include "rom/pl-file.h"
#include "rom/pl-rom-private.h"

#include <glib/gi18n.h>

/* The patch ends with these checksums. */
enum {
    FOOTER_SOURCE = 0,
    FOOTER_TARGET = 4,
    FOOTER_PATCH = 8,
    FOOTER_SIZE = 12,
};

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
    return pl_has_magic(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), PL_BPS_MAGIC);
}

static gboolean fail(GError **error)
{
    g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                        _("This BPS patch is damaged or truncated. Try another copy."));
    return FALSE;
}

static guint32 read_crc32(const guint8 *bytes)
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

    if (!pl_bps_sniff(patch) || size < strlen(PL_BPS_MAGIC) + FOOTER_SIZE)
        return fail(error);

    const guint8 *footer = data + size - FOOTER_SIZE;
    *reader = (Reader){ .next = data + strlen(PL_BPS_MAGIC), .end = footer };
    if (pl_crc32(data, footer + FOOTER_PATCH - data) != read_crc32(footer + FOOTER_PATCH) ||
        !read_number(reader, &reader->info.source_size) ||
        !read_number(reader, &reader->info.target_size) || !read_number(reader, &metadata_size) ||
        metadata_size > (gsize)(reader->end - reader->next))
        return fail(error);

    reader->next += metadata_size;
    reader->info.source_crc32 = read_crc32(footer + FOOTER_SOURCE);
    reader->info.target_crc32 = read_crc32(footer + FOOTER_TARGET);
    return pl_file_check_size(reader->info.target_size, PL_ROM_MAX_SIZE, error);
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
static const guint8 *locate(Reader *reader, PlBpsAction action, gsize length)
{
    gsize source_size = reader->info.source_size;

    switch (action) {
    case PL_BPS_SOURCE_READ:
        return reader->written + length <= source_size ? reader->source + reader->written : NULL;
    case PL_BPS_TARGET_READ:
        if (length > (gsize)(reader->end - reader->next))
            return NULL;
        reader->next += length;
        return reader->next - length;
    case PL_BPS_SOURCE_COPY:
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

    gsize length = (number >> PL_BPS_ACTION_BITS) + 1;
    if (length > reader->info.target_size - reader->written)
        return FALSE;

    const guint8 *from = locate(reader, number % (1 << PL_BPS_ACTION_BITS), length);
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
