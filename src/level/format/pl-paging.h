/* pl-paging.h: how records get their pages. Private to the stream codec.
 *
 * A record holds only its column within a page. A page flag moves one page on, and a page skip
 * names a page. The two streams differ in details, which a PlPaging lists.
 */
#pragma once

#include "level/format/pl-stream.h"

typedef struct {
    gsize header_size;
    gsize window; /* the most that the game can see, header included */
    guint8 end_marker;
    int skip_row;
    int skip_pages; /* a skip can name the pages below this */
    /* Enemy streams: the record after a skip is never a skip, and its page flag does not count. */
    gboolean skip_settles_page;
    gboolean has_links;
} PlPaging;

extern const PlPaging pl_object_paging;
extern const PlPaging pl_enemy_paging;

/** Reads a stream a record at a time. Start with only the first three members set. */
typedef struct {
    const PlPaging *paging;
    const guint8 *data;
    gsize size;

    PlRecord record; /* the current one, without an item */
    int page;
    gboolean is_skip;
    gsize end; /* of what has been read, the end marker included */
} PlWalk;

/** Returns: whether there was another record */
gboolean pl_walk_next(PlWalk *walk);

/** Returns: whether the @size bytes at @data are whole records, and then the end marker */
gboolean pl_paging_is_whole(const PlPaging *paging, const guint8 *data, gsize size);

/** A thing's record before it has a page. */
typedef struct {
    PlId item;
    int column;
    guint size; /* 0 for a draft that is only there for its skip */
    guint8 bytes[PL_MAX_RECORD_SIZE];
    /* Unless 0, a loop restarts here, so it cannot lean on the record before: it gets a skip with
     * this mark. */
    guint8 restart_mark;
} PlDraft;

/**
 * pl_paging_reuse:
 * @drafts: PlDraft, in order of column
 *
 * Writes the drafts over the records of a copy of @source, if those stand in the same columns.
 *
 * Returns: (transfer full) (nullable): the bytes; @stream's records are filled only then
 */
GByteArray *pl_paging_reuse(const PlPaging *paging, GBytes *source, GArray *drafts,
                            PlStream *stream);

/** Returns: (transfer full): the drafts with the shortest paging, after room for the header */
GByteArray *pl_paging_write(const PlPaging *paging, GArray *drafts, PlStream *stream);
