/* The game's own reader: each of a few slots has one turn a column, in which it goes on with its
 * object or looks at one record. */
#include "level/build/pl-reading.h"

typedef enum {
    TURN_IDLE,
    TURN_USED,
    TURN_DISCARDED,
} Turn;

/* Returns: whether @record is a page skip that has done its job */
static gboolean follow_paging(PlReading *reading, const guint8 *record)
{
    if (pl_record_has_page_flag(record)) {
        reading->record_page += !reading->flag_counted;
        reading->flag_counted = TRUE;
        return FALSE;
    }
    if (!pl_object_record_is_skip(record))
        return FALSE;
    reading->record_page = record[1] % PL_OBJECT_SKIP_PAGES;
    return TRUE;
}

/* A free slot looks at the next record, and only at that one. */
static Turn offer_record(PlReading *reading, PlSlot *slot)
{
    const guint8 *record = pl_reading_peek(reading);
    guint column = reading->state.column;
    gboolean is_skip = pl_object_record_is_skip(record);

    if (follow_paging(reading, record)) {
        pl_reading_advance(reading, PL_FATE_SKIP);
        return TURN_USED;
    }

    if (reading->record_page < (guint8)(column / PL_PAGE_COLUMNS)) {
        pl_reading_advance(reading, PL_FATE_LOST);
        return TURN_DISCARDED;
    }
    pl_reading_notice_loop(reading);
    if (is_skip || reading->record_page != (guint8)(column / PL_PAGE_COLUMNS) ||
        (guint)pl_record_column(record) != column % PL_PAGE_COLUMNS)
        return TURN_IDLE;

    *slot = pl_draw_begin(&reading->state, record, (PlWriter)reading->cursor);
    pl_reading_advance(reading, PL_FATE_BUILT);
    pl_reading_run_slot(reading, slot);
    return TURN_USED;
}

/* Gives each slot a turn, the highest first. Returns: the turn of the last */
static Turn make_pass(PlReading *reading, guint *used_slots)
{
    Turn turn = TURN_IDLE;
    gboolean waiting = FALSE; /* what one free slot has left alone, so will the next */

    for (guint index = reading->state.grid->n_slots; index-- > 0;) {
        PlSlot *slot = &reading->slots[index];

        if (slot->left >= 0) {
            pl_reading_run_slot(reading, slot);
            turn = TURN_USED;
        } else if (reading->cursor == reading->n_records) {
            turn = TURN_IDLE;
        } else if (waiting) {
            pl_reading_notice_loop(reading);
            turn = TURN_IDLE;
        } else {
            turn = offer_record(reading, slot);
            waiting = turn == TURN_IDLE;
        }
        if (turn == TURN_USED)
            *used_slots |= 1U << index;
    }
    return turn;
}

/* The game makes another pass whenever the last slot has discarded a record. In that pass running
 * objects advance again, which is why they come out short after a loss. */
static void draw_objects(PlReading *reading)
{
    PlGrid *grid = reading->state.grid;
    guint used_slots = 0;
    /* By then every record has been met with every page count: the game would go round for ever. */
    guint passes_left = reading->n_records * (G_MAXUINT8 + 1);

    while (make_pass(reading, &used_slots) == TURN_DISCARDED) {
        if (passes_left-- == 0) {
            if (grid->stop_column < 0)
                grid->stop_column = (int)reading->state.column;
            reading->cursor = reading->n_records;
        }
    }
    for (; used_slots != 0; used_slots &= used_slots - 1)
        grid->columns[reading->state.column].slots_used++;
}

/* Entering late, the game passes over earlier pages and obeys only the changes of scenery, those of
 * later pages too. Returns: whether it comes to a record of its page, and does not wait for ever */
static gboolean seek(PlReading *reading)
{
    guint8 page = reading->state.column / PL_PAGE_COLUMNS;

    for (guint left = reading->n_records * (G_MAXUINT8 + 1);
         left > 0 && reading->cursor < reading->n_records; left--) {
        const guint8 *record = pl_reading_peek(reading);
        gboolean is_skip = pl_object_record_is_skip(record);
        gboolean is_change = pl_record_row(record) == PL_OBJECT_CHANGE_ROW;

        if (!follow_paging(reading, record)) {
            if (reading->record_page == page)
                return !is_skip;
            if (reading->record_page > page && !is_change)
                return FALSE;
        }
        if (is_change) {
            PlSlot slot = pl_draw_begin(&reading->state, record, (PlWriter)reading->cursor);
            pl_draw_column(&reading->state, &slot);
        }
        pl_reading_step(reading);
    }
    return FALSE;
}

static void go_back(PlReading *reading, guint offset)
{
    reading->record_page -= PL_LOOP_PAGES;
    reading->flag_counted = FALSE;
    reading->cursor = offset / PL_RECORD_SIZE;
    if (offset % PL_RECORD_SIZE != 0 || reading->cursor > reading->n_records) {
        reading->state.grid->stop_column = (int)reading->state.column;
        reading->cursor = reading->n_records;
    }
}

const PlRecordReader pl_usual_reader = { draw_objects, seek, go_back };
