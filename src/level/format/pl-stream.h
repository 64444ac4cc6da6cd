/* pl-stream.h: between an area and the two byte streams that the game reads.
 *
 * Neither direction fails. Any bytes decode, and encode back to themselves. Any area encodes; what
 * the format cannot hold is reported beside the bytes.
 *
 * On an expanded ROM, a stream that asks more than the game's own reader can do is wide: it has an
 * annex, and the engine of game/lift reads it. All others stay as the game has always had them.
 */
#pragma once

#include "level/format/pl-record.h"
#include "level/model/pl-area.h"

#define PL_MAX_OBJECT_RECORDS 127 /* page skips count */
#define PL_MAX_ENEMY_BYTES 255    /* before the end marker */

/** The most of a stream that the game can see through its 8-bit cursor. */
#define PL_STREAM_WINDOW (PL_HEADER_SIZE + 256)

/* The most bytes of a wide stream, with its annex. Together they fill a bank. */
#define PL_WIDE_OBJECT_BYTES 6144
#define PL_WIDE_ENEMY_BYTES 2048

typedef enum {
    PL_UNENCODED_END_MARKER, /* in this column its first byte would end the stream */
    PL_UNENCODED_TOO_FAR,    /* no page skip reaches it, and the page before it is empty */
    PL_UNENCODED_NO_CODE,    /* this game does not have the kind */
    PL_UNENCODED_ENDS_COPY,  /* a later byte of it would end the copy; see PlArea */
    PL_UNENCODED_UNABLE,     /* the game lacks an ability; a pipe is still there, as a usual one */
} PlUnencodedReason;

typedef struct {
    PlId item;
    PlUnencodedReason reason;
} PlUnencoded;

typedef struct {
    GBytes *bytes;     /* with header and end marker */
    GArray *records;   /* PlRecord, in the order of the stream; then its annex's tiles or links */
    guint n_parsed;    /* of those, how many come before the end marker */
    GArray *unencoded; /* PlUnencoded: what is missing from the bytes */
    GArray *restarts;  /* guint: the restart offset of each of the area's loops; objects only */
    guint budget;      /* bytes; but records for the objects of a game without wide areas */
    guint used;        /* of the budget */
    guint excess;      /* past the budget; unless 0 the stream cannot be saved or played */
    gboolean keeps_source; /* the paging and order are those of the area's source */
    gboolean is_wide;
} PlStream;

/** The game ignores the column of a page skip. The skip at which a maze restarts has this there, to
 * show whose check it is. Never 0, as other skips have, nor 15, which would end the stream. */
static inline guint8 pl_restart_mark(guint world, guint restart_page)
{
    const guint n_marks = PL_PAGE_COLUMNS - 2, pages_per_world = 3;

    return (world * pages_per_world + restart_page) % n_marks + 1;
}

void pl_stream_free(PlStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlStream, pl_stream_free)

/** Returns: the index of the record that holds @item, or -1 */
int pl_stream_find_item(const PlStream *stream, PlId item);

/** Returns: (transfer full): which thing of @area @unencoded is, and why it has no record */
char *pl_unencoded_explain(const PlUnencoded *unencoded, const PlArea *area,
                           const PlCatalogue *catalogue);

/** Returns: (transfer full) (nullable): the same for the first that @stream lacks, and a count */
char *pl_stream_explain_unencoded(const PlStream *stream, const PlArea *area,
                                  const PlCatalogue *catalogue);

/** Returns: (nullable): why the game cannot have the header or the setup of @area */
const char *pl_header_explain_unencoded(const PlArea *area);

/* Each returns how many of the @size bytes at @data are the stream: up to and with the end marker
 * or, if the game would never find one, all that it can see. */
gsize pl_object_stream_measure(const guint8 *data, gsize size);
gsize pl_enemy_stream_measure(const guint8 *data, gsize size);

/* The same for a wide stream, with its annex. One that lacks a whole annex counts as not wide. */
gsize pl_object_stream_measure_wide(const guint8 *data, gsize size);
gsize pl_enemy_stream_measure_wide(const guint8 *data, gsize size);

/** Returns: the offset of the annex of the object stream in @bytes, or 0 if it is not wide */
gsize pl_object_stream_find_annex(GBytes *bytes);

typedef enum {
    PL_STREAM_END_MARKED, /* whole records, the end marker, and a whole annex or nothing */
    PL_STREAM_END_UNSEEN, /* all that the game can see of a stream that has no marker */
    PL_STREAM_END_WRONG,  /* cut short, or followed by more */
} PlStreamEnd;

/* Each tells whether the @size bytes at @data are one stream, and nothing else. */
PlStreamEnd pl_object_stream_find_end(const guint8 *data, gsize size);
PlStreamEnd pl_enemy_stream_find_end(const guint8 *data, gsize size);

/* Each replaces its list of @area with what @bytes hold, and keeps them as that list's source. */
void pl_object_stream_decode(PlArea *area, const PlCatalogue *catalogue, GBytes *bytes);
void pl_enemy_stream_decode(PlArea *area, const PlCatalogue *catalogue, GBytes *bytes);

/* Each returns (transfer full) the stream that would be saved. */
PlStream *pl_object_stream_encode(const PlArea *area, const PlCatalogue *catalogue);
PlStream *pl_enemy_stream_encode(const PlArea *area, const PlCatalogue *catalogue);

/** Returns: an object for @column of @area that changes nothing, for where a record must stand */
PlObject pl_object_stream_make_filler(const PlArea *area, const PlCatalogue *catalogue, int column);

/** Returns: the columns worth showing of an object stream: to a page past its highest record */
guint pl_object_stream_count_columns(const PlStream *objects);
