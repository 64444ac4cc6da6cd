#include "level/build/pl-builder.h"

#include "level/build/pl-backdrop.h"
#include "level/build/pl-draw.h"
#include "level/format/pl-stream.h"

/* The game's cursor is a byte, so after this many records it is back at the first. */
#define WRAPPING_RECORDS (PL_MAX_OBJECT_RECORDS + 1)
#define MAX_RECORDS G_MAXINT16

typedef struct {
    PlSheet sheet;
    PlBackdrop backdrop;
    PlSlot slots[PL_MAX_SLOTS];

    const guint8 *records;
    guint n_records;
    gboolean wraps;
    guint cursor;
    guint8 record_page;
    gboolean flag_counted; /* of the record at the cursor */
} Builder;

typedef enum {
    TURN_IDLE,
    TURN_USED,
    TURN_DISCARDED,
} Turn;

static void advance(Builder *builder, PlFate fate)
{
    PlOutcome *outcome = &builder->sheet.grid->outcomes[builder->cursor];

    if (outcome->fate == PL_FATE_UNREAD) {
        outcome->fate = fate;
        outcome->first_column = outcome->last_column = (int)builder->sheet.column;
    }
    builder->flag_counted = FALSE;
    if (++builder->cursor == WRAPPING_RECORDS && builder->wraps)
        builder->cursor = 0;
}

static Turn run_slot(Builder *builder, PlSlot *slot)
{
    pl_draw_column(&builder->sheet, slot);
    builder->sheet.grid->outcomes[slot->index].last_column = (int)builder->sheet.column;
    slot->is_first = FALSE;
    slot->left--;
    return TURN_USED;
}

/* A loop command takes effect as soon as a free slot sees it, wherever it stands. */
static void notice_loop(Builder *builder)
{
    const guint8 *record = builder->records + builder->cursor * PL_OBJECT_RECORD_SIZE;
    const PlSheet *sheet = &builder->sheet;

    if (pl_record_row(record) == PL_OBJECT_SKIP_ROW &&
        pl_object_record_classify(sheet->tables->catalogue, record) == PL_OBJECT_LOOP)
        sheet->grid->columns[sheet->column].loops_seen++;
}

/* A free slot looks at the next record, and only at that one. */
static Turn offer_record(Builder *builder, PlSlot *slot)
{
    const guint8 *record = builder->records + builder->cursor * PL_OBJECT_RECORD_SIZE;
    guint column = builder->sheet.column;
    gboolean is_skip = pl_object_record_is_skip(record);

    if (pl_record_has_page_flag(record)) {
        builder->record_page += !builder->flag_counted;
        builder->flag_counted = TRUE;
    } else if (is_skip) {
        builder->record_page = record[1] % PL_OBJECT_SKIP_PAGES;
        advance(builder, PL_FATE_SKIP);
        return TURN_USED;
    }

    if (builder->record_page < (guint8)(column / PL_PAGE_COLUMNS)) {
        advance(builder, PL_FATE_LOST);
        return TURN_DISCARDED;
    }
    notice_loop(builder);
    if (is_skip || builder->record_page != (guint8)(column / PL_PAGE_COLUMNS) ||
        (guint)pl_record_column(record) != column % PL_PAGE_COLUMNS)
        return TURN_IDLE;

    *slot = pl_draw_begin(&builder->sheet, record, (PlWriter)builder->cursor);
    advance(builder, PL_FATE_BUILT);
    return run_slot(builder, slot);
}

/* Gives each slot a turn, the highest first. Returns: the turn of the last */
static Turn make_pass(Builder *builder, guint *used_slots)
{
    Turn turn = TURN_IDLE;
    gboolean waiting = FALSE; /* what one free slot has left alone, so will the next */

    for (guint index = builder->sheet.grid->n_slots; index-- > 0;) {
        PlSlot *slot = &builder->slots[index];

        if (slot->left >= 0) {
            turn = run_slot(builder, slot);
        } else if (builder->cursor == builder->n_records) {
            turn = TURN_IDLE;
        } else if (waiting) {
            notice_loop(builder);
            turn = TURN_IDLE;
        } else {
            turn = offer_record(builder, slot);
            waiting = turn == TURN_IDLE;
        }
        if (turn == TURN_USED)
            *used_slots |= 1U << index;
    }
    return turn;
}

/* The game makes another pass whenever the last slot has discarded a record. In that pass running
 * objects advance again, which is why they come out short after a loss. */
static void draw_objects(Builder *builder)
{
    PlGrid *grid = builder->sheet.grid;
    guint used_slots = 0;
    /* By then every record has been met with every page count: the game would go round for ever. */
    guint passes_left = builder->n_records * (G_MAXUINT8 + 1);

    while (make_pass(builder, &used_slots) == TURN_DISCARDED) {
        if (passes_left-- == 0) {
            if (grid->stop_column < 0)
                grid->stop_column = (int)builder->sheet.column;
            builder->cursor = builder->n_records;
        }
    }
    for (; used_slots != 0; used_slots &= used_slots - 1)
        grid->columns[builder->sheet.column].slots_used++;
}

static guint count_records(const guint8 *records, gsize size)
{
    guint count = 0;

    while (count < MIN(size / PL_OBJECT_RECORD_SIZE, MAX_RECORDS) &&
           records[count * PL_OBJECT_RECORD_SIZE] != PL_OBJECT_STREAM_END)
        count++;
    return count;
}

static void open_stream(Builder *builder, GBytes *stream)
{
    const guint8 *bytes = g_bytes_get_data(stream, NULL);
    gsize size = g_bytes_get_size(stream);
    PlHeader header = pl_header_decode(bytes);
    PlSheet *sheet = &builder->sheet;

    builder->records = bytes + PL_HEADER_SIZE;
    builder->n_records = count_records(builder->records, size - PL_HEADER_SIZE);
    builder->wraps = size == PL_STREAM_WINDOW && builder->n_records == WRAPPING_RECORDS;

    sheet->style = pl_header_in_context(&header, sheet->context).style;
    sheet->scenery = (PlScenery){ .floor = header.floor, .background = header.background };
    pl_scenery_set_foreground(&sheet->scenery, header.foreground);
    for (guint index = 0; index < PL_MAX_SLOTS; index++)
        builder->slots[index].left = -1;
}

static void build_up_to(Builder *builder, guint end)
{
    PlSheet *sheet = &builder->sheet;

    for (; sheet->column < end; sheet->column++) {
        pl_backdrop_draw(&builder->backdrop, &sheet->scenery, sheet->column,
                         &sheet->grid->columns[sheet->column]);
        draw_objects(builder);
    }
}

/* The hidden 1-up is built once in a life, so that it is gone afterwards is no fault of a jump. */
static void take_jump(Builder *builder, const PlJump *jump)
{
    PlSheet *sheet = &builder->sheet;
    guint landing = jump->column - PL_LOOP_COLUMNS;

    build_up_to(builder, landing);
    gboolean one_up_was_built = sheet->one_up_was_built;
    build_up_to(builder, jump->column);

    sheet->one_up_was_built = one_up_was_built;
    sheet->column = landing;
    builder->record_page -= PL_LOOP_PAGES;
    builder->flag_counted = FALSE;
    builder->cursor = jump->offset / PL_OBJECT_RECORD_SIZE;
    if (jump->offset % PL_OBJECT_RECORD_SIZE != 0 || builder->cursor > builder->n_records) {
        sheet->grid->stop_column = (int)landing;
        builder->cursor = builder->n_records;
    }
}

PlGrid *pl_build_grid_after(const PlTables *tables, GBytes *stream, const PlContext *context,
                            const PlJump *jump, guint n_columns)
{
    g_return_val_if_fail(tables->n_slots >= 1 && tables->n_slots <= PL_MAX_SLOTS, NULL);
    g_return_val_if_fail(g_bytes_get_size(stream) >= PL_HEADER_SIZE, NULL);
    g_return_val_if_fail(context->type < PL_N_AREA_TYPES, NULL);
    g_return_val_if_fail(
        jump == NULL || (jump->column >= PL_LOOP_COLUMNS && jump->column <= n_columns), NULL);

    Builder builder = { .sheet = { .tables = tables, .context = context } };

    open_stream(&builder, stream);
    builder.sheet.grid = pl_grid_new(n_columns, builder.n_records, tables->n_slots);
    pl_backdrop_init(&builder.backdrop, tables, context, &builder.sheet.scenery);
    if (jump != NULL)
        take_jump(&builder, jump);
    build_up_to(&builder, n_columns);
    return builder.sheet.grid;
}

PlGrid *pl_build_grid(const PlTables *tables, GBytes *stream, const PlContext *context,
                      guint n_columns)
{
    return pl_build_grid_after(tables, stream, context, NULL, n_columns);
}
