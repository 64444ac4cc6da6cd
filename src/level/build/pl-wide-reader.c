/* The reader of game/lift/engine/streams.s. It reads the records itself, and has the game draw
 * each. So a page skip takes no slot, and a record that is lost takes no other with it. */
#include "level/build/pl-reading.h"
#include "level/build/pl-rules.h"

/* Returns: the page of the record at the cursor; for a skip, the one that it leads to */
static guint8 find_next_page(const PlReading *reading)
{
    const guint8 *record = pl_reading_peek(reading);

    if (pl_record_has_page_flag(record))
        return reading->record_page + 1;
    return pl_object_record_is_skip(record) ? record[1] % PL_OBJECT_SKIP_PAGES
                                            : reading->record_page;
}

static void pass_record(PlReading *reading, PlFate fate)
{
    reading->record_page = find_next_page(reading);
    pl_reading_advance(reading, fate);
}

/* Returns: (nullable): the record at the cursor, once that is one of the column under way */
static const guint8 *find_due_record(PlReading *reading)
{
    while (reading->cursor < reading->n_records) {
        const guint8 *record = pl_reading_peek(reading);
        guint column = find_next_page(reading) * PL_PAGE_COLUMNS + pl_record_column(record);

        if (!pl_object_record_is_skip(record) && column >= reading->state.column) {
            pl_reading_notice_loop(reading);
            return column == reading->state.column ? record : NULL;
        }
        pass_record(reading, pl_object_record_is_skip(record) ? PL_FATE_SKIP : PL_FATE_LOST);
    }
    return NULL;
}

static void draw_tiles(PlReading *reading)
{
    const PlDrawState *state = &reading->state;
    int column = (int)state->column;

    for (; reading->next_tile < reading->tiles->len; reading->next_tile++) {
        const PlObject *tile = &g_array_index(reading->tiles, PlObject, reading->next_tile);
        guint index = reading->n_records + reading->next_tile;

        if (tile->column > column)
            return;
        if (tile->column < column)
            continue;
        pl_cell_write(&state->grid->columns[column].cells[tile->row], tile->metatile,
                      (PlWriter)index, PL_RULE_NONE);
        state->grid->outcomes[index] = (PlOutcome){ PL_FATE_BUILT, column, column };
    }
}

static void draw_objects(PlReading *reading)
{
    PlColumn *column = &reading->state.grid->columns[reading->state.column];
    gboolean may_be_due = TRUE;

    for (guint index = PL_WIDE_SLOTS; index-- > 0;) {
        PlSlot *slot = &reading->slots[index];

        if (slot->left < 0) {
            const guint8 *record = may_be_due ? find_due_record(reading) : NULL;

            may_be_due = record != NULL;
            if (record == NULL)
                continue;
            *slot = pl_draw_begin(&reading->state, record, (PlWriter)reading->cursor);
            pass_record(reading, PL_FATE_BUILT);
        }
        pl_reading_run_slot(reading, slot);
        column->slots_used++;
    }
    while (may_be_due && find_due_record(reading) != NULL)
        pass_record(reading, PL_FATE_LOST);
    column->loops_seen = MIN(column->loops_seen, 1);
    draw_tiles(reading);
}

/* Puts the cursors where the annex's index has them for the page of the next column. */
static void turn_to_page(PlReading *reading, PlScenery *scenery)
{
    guint page = reading->state.column / PL_PAGE_COLUMNS;

    reading->cursor = reading->next_tile = reading->record_page = 0;
    for (; reading->cursor < reading->n_records; reading->cursor++) {
        const guint8 *record = pl_reading_peek(reading);

        if (!pl_object_record_is_skip(record) && find_next_page(reading) >= page)
            return;
        reading->record_page = find_next_page(reading);
        pl_object_record_change_scenery(record, scenery);
    }
}

static gboolean enter(PlReading *reading)
{
    turn_to_page(reading, &reading->state.scenery);
    return TRUE;
}

static void go_back(PlReading *reading, guint offset)
{
    turn_to_page(reading, &(PlScenery){ 0 });
}

const PlRecordReader pl_wide_reader = { draw_objects, enter, go_back };
