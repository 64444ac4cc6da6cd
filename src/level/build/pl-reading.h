/* pl-reading.h: an object stream as the native builder reads it, and the two ways to do that. */
#pragma once

#include "level/build/pl-draw.h"
#include "level/format/pl-stream.h"

/** The game's cursor is a byte, so after this many records it is back at the first. */
#define PL_WRAPPING_RECORDS (PL_MAX_OBJECT_RECORDS + 1)

typedef struct {
    PlDrawState state;
    PlSlot slots[PL_MAX_SLOTS];

    const guint8 *records;
    guint n_records;
    gboolean wraps;
    guint cursor;
    guint8 record_page;
    gboolean flag_counted; /* of the record at the cursor */

    GArray *tiles; /* PlObject; NULL unless the stream is wide */
    guint next_tile;
} PlReading;

/** Each works on the column of the reading's state. */
typedef struct {
    void (*draw_objects)(PlReading *reading);
    /** For a player who enters on that page. Returns: %FALSE if the game hangs */
    gboolean (*enter)(PlReading *reading);
    /** For one whom a maze has sent back there; @offset is that of a PlJump. */
    void (*go_back)(PlReading *reading, guint offset);
} PlRecordReader;

/** The game's own, and that of the engine which Expand adds. */
extern const PlRecordReader pl_usual_reader, pl_wide_reader;

static inline const guint8 *pl_reading_peek(const PlReading *reading)
{
    return reading->records + (gsize)reading->cursor * PL_RECORD_SIZE;
}

static inline void pl_reading_step(PlReading *reading)
{
    reading->flag_counted = FALSE;
    if (++reading->cursor == PL_WRAPPING_RECORDS && reading->wraps)
        reading->cursor = 0;
}

/** Steps past a record, which meets @fate unless it has had one. */
static inline void pl_reading_advance(PlReading *reading, PlFate fate)
{
    PlOutcome *outcome = &reading->state.grid->outcomes[reading->cursor];

    if (outcome->fate == PL_FATE_UNREAD) {
        outcome->fate = fate;
        outcome->first_column = outcome->last_column = (int)reading->state.column;
    }
    pl_reading_step(reading);
}

static inline void pl_reading_run_slot(PlReading *reading, PlSlot *slot)
{
    pl_draw_column(&reading->state, slot);
    reading->state.grid->outcomes[slot->index].last_column = (int)reading->state.column;
    slot->is_first = FALSE;
    slot->left--;
}

/** A loop command takes effect as soon as a free slot sees it, wherever it stands. */
static inline void pl_reading_notice_loop(PlReading *reading)
{
    const guint8 *record = pl_reading_peek(reading);
    const PlDrawState *state = &reading->state;

    if (pl_record_row(record) == PL_OBJECT_SKIP_ROW &&
        pl_object_record_classify(state->tables->catalogue, record) == PL_OBJECT_LOOP)
        state->grid->columns[state->column].loops_seen++;
}
