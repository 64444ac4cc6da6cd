/* Makes BPS patches. At each place in the target it takes the longest match that a hash chain finds
 * in the source or in the target so far, and stores the byte itself only if there is none.
 */
#include "rom/pl-bps.h"

#include "rom/pl-rom.h"

#define MIN_MATCH 4
#define HASH_BITS 16
/* Bounds the time spent on repetitive data. */
#define MAX_CANDIDATES 64

/* A file, with the places at which each MIN_MATCH bytes occur. Places count from 1; 0 ends a list.
 */
typedef struct {
    const guint8 *data;
    gsize size;
    guint32 *latest;  /* by hash */
    guint32 *earlier; /* by offset */
    gsize n_indexed;
    gsize cursor; /* as the patcher will have it */
} Index;

typedef struct {
    PlBpsAction action;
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
    guint32 word;

    memcpy(&word, bytes, sizeof word);
    return GUINT32_FROM_LE(word) * golden_ratio >> (32 - HASH_BITS);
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

static Index *index_for(Writer *writer, PlBpsAction action)
{
    return action == PL_BPS_TARGET_COPY ? &writer->target : &writer->source;
}

static void consider(Writer *writer, PlBpsAction action, gsize from, gsize at, Match *best)
{
    const Index *index = index_for(writer, action);
    gsize length = 0;

    while (from + length < index->size && at + length < writer->target.size &&
           index->data[from + length] == writer->target.data[at + length])
        length++;
    if (length > best->length)
        *best = (Match){ action, from, length };
}

static void search(Writer *writer, PlBpsAction action, gsize at, Match *best)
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

    consider(writer, PL_BPS_SOURCE_READ, at, at, &best);
    /* Moved data with a few bytes edited goes on where the last copy would have. */
    consider(writer, PL_BPS_SOURCE_COPY, writer->source.cursor + n_pending, at, &best);
    if (at + MIN_MATCH <= writer->target.size) {
        index_extend(&writer->target, at);
        search(writer, PL_BPS_SOURCE_COPY, at, &best);
        search(writer, PL_BPS_TARGET_COPY, at, &best);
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
    append_number(writer->patch, (match.length - 1) << PL_BPS_ACTION_BITS | match.action);
    if (match.action == PL_BPS_TARGET_READ) {
        g_byte_array_append(writer->patch, writer->target.data + match.from, match.length);
    } else if (match.action != PL_BPS_SOURCE_READ) {
        gboolean backwards = match.from < index->cursor;
        gsize distance = backwards ? index->cursor - match.from : match.from - index->cursor;
        append_number(writer->patch, distance << 1 | backwards);
        index->cursor = match.from + match.length;
    }
}

static void append_actions(Writer *writer)
{
    Match pending = { PL_BPS_TARGET_READ };

    for (gsize at = 0; at < writer->target.size; at = pending.from + pending.length) {
        Match match = find_match(writer, at, pending.length);
        if (match.length < MIN_MATCH) {
            pending.length++;
            continue;
        }
        append_match(writer, pending);
        append_match(writer, match);
        pending = (Match){ PL_BPS_TARGET_READ, at + match.length };
    }
    append_match(writer, pending);
}

GBytes *pl_bps_create(GBytes *source, GBytes *target)
{
    Writer writer = { .patch = g_byte_array_new() };

    index_init(&writer.source, source);
    index_init(&writer.target, target);
    index_extend(&writer.source, writer.source.size);

    g_byte_array_append(writer.patch, (const guint8 *)PL_BPS_MAGIC, strlen(PL_BPS_MAGIC));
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
