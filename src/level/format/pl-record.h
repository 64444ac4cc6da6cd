/* pl-record.h: one record of either stream, without its page.
 *
 *     byte 0: xxxx yyyy    column within the page; row, or from 12 on a family of kinds
 *     byte 1: p... ....    page flag; the rest is the kind and its length or values
 */
#pragma once

#include "level/model/pl-catalogue.h"

#define PL_RECORD_SIZE 2
#define PL_LINK_RECORD_SIZE 3
#define PL_MAX_RECORD_SIZE PL_LINK_RECORD_SIZE
#define PL_OBJECT_STREAM_END 0xFD
#define PL_ENEMY_STREAM_END 0xFF
#define PL_PAGE_FLAG 0x80

#define PL_OBJECT_SKIP_ROW 13
#define PL_OBJECT_SKIP_PAGES 32
#define PL_OBJECT_NOT_SKIP 0x40
#define PL_OBJECT_CHANGE_ROW 14
#define PL_ENEMY_LINK_ROW 14
#define PL_ENEMY_SKIP_ROW 15
#define PL_ENEMY_SKIP_PAGES 64

/** Where a record is in its stream. */
typedef struct {
    PlId item;    /* the object or enemy behind it; PL_NO_ID for a page skip */
    guint offset; /* from the first byte of the stream */
    guint size;
    int column; /* for a page skip, the first column of the page that it leads to */
} PlRecord;

static inline int pl_record_column(const guint8 *record)
{
    return record[0] >> 4;
}

static inline int pl_record_row(const guint8 *record)
{
    return record[0] & 0x0F;
}

/** Returns: the four bits in which most objects keep their length */
static inline int pl_record_nibble(const guint8 *record)
{
    return record[1] & 0x0F;
}

static inline gboolean pl_record_has_page_flag(const guint8 *record)
{
    return (record[1] & PL_PAGE_FLAG) != 0;
}

static inline gboolean pl_object_record_is_skip(const guint8 *record)
{
    return pl_record_row(record) == PL_OBJECT_SKIP_ROW && !(record[1] & PL_OBJECT_NOT_SKIP);
}

/** Returns: the kind that the game takes the record for, in range or not; PL_OBJECT_RAW if none */
PlObjectKind pl_object_record_classify(const PlCatalogue *catalogue, const guint8 *record);

/** Obeys the record if it is in the row of the changes of scenery. */
void pl_object_record_change_scenery(const guint8 *record, PlScenery *scenery);

/* Each reads a record that is no page skip, on @page. The result has no id. */
PlObject pl_object_record_decode(const PlCatalogue *catalogue, const guint8 *record, int page);
PlEnemy pl_enemy_record_decode(const PlCatalogue *catalogue, const guint8 *record, int page);

/* Each writes a record without a page flag, and returns its size: 0 if the game lacks the kind. */
guint pl_object_record_encode(const PlCatalogue *catalogue, const PlObject *object, guint8 *record);
guint pl_enemy_record_encode(const PlCatalogue *catalogue, const PlEnemy *enemy, guint8 *record);
