#include "play/pl-enemy-cursor.h"

#include "game/layout/pl-engine-symbols.h"

/* The bytes of PL_SYMBOL_ENEMY_READER, as in game/lift/engine/streams.s. */
enum {
    READER_START = 0, /* two addresses in the area's bank */
    READER_NEXT = 2,
    READER_RING_END = 4,
};

static guint get_address(const PlRun *run, guint at)
{
    return pl_run_get_at(run, PL_SYMBOL_ENEMY_READER, at) |
           pl_run_get_at(run, PL_SYMBOL_ENEMY_READER, at + 1) << 8;
}

gboolean pl_run_has_wide_enemies(const PlRun *run)
{
    return (pl_run_get(run, PL_SYMBOL_WIDE_FLAGS) & PL_WIDE_STREAM_BIT(PL_STREAM_ENEMIES)) != 0;
}

guint pl_run_get_enemy_cursor(const PlRun *run)
{
    guint8 position = pl_run_get(run, PL_SYMBOL_ENEMY_POSITION);

    if (!pl_run_has_wide_enemies(run))
        return position;

    guint8 waiting = pl_run_get_at(run, PL_SYMBOL_ENEMY_READER, READER_RING_END) - position;
    return get_address(run, READER_NEXT) - get_address(run, READER_START) - waiting;
}

/* Puts the bytes from @offset to @end at the start of the ring. */
static void fill_ring(PlRun *run, const guint8 *bytes, guint offset, guint end)
{
    guint next = get_address(run, READER_START) + end;

    for (guint at = offset; at < end; at++)
        pl_run_set_at(run, PL_SYMBOL_ENEMY_COPY, at - offset, bytes[at]);
    pl_run_set_at(run, PL_SYMBOL_ENEMY_COPY, end - offset, PL_ENEMY_STREAM_END);
    pl_run_set_at(run, PL_SYMBOL_ENEMY_READER, READER_RING_END, end - offset);
    pl_run_set_at(run, PL_SYMBOL_ENEMY_READER, READER_NEXT, next & G_MAXUINT8);
    pl_run_set_at(run, PL_SYMBOL_ENEMY_READER, READER_NEXT + 1, next >> 8);
    pl_run_set(run, PL_SYMBOL_ENEMY_POSITION, 0);
}

void pl_run_set_enemy_cursor(PlRun *run, const PlStream *stream, guint offset)
{
    PlRecord last_read = { .item = G_MAXUINT32 };
    guint end = offset; /* of the whole records that the ring can hold */

    for (guint i = 0; i < stream->n_parsed; i++) {
        const PlRecord *record = &g_array_index(stream->records, PlRecord, i);

        if (record->offset < offset)
            last_read = *record;
        else if (record->offset + record->size - offset <= PL_MAX_ENEMY_BYTES)
            end = record->offset + record->size;
    }
    pl_run_set(run, PL_SYMBOL_ENEMY_RECORD_PAGE, last_read.column / PL_PAGE_COLUMNS);
    pl_run_set(run, PL_SYMBOL_ENEMY_PAGE_COUNTED, last_read.item == PL_NO_ID);
    if (pl_run_has_wide_enemies(run))
        fill_ring(run, g_bytes_get_data(stream->bytes, NULL), offset, end);
    else
        pl_run_set(run, PL_SYMBOL_ENEMY_POSITION, offset);
}
