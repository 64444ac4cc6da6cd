#include "level/build/pl-builder.h"

#include "level/build/pl-draw.h"
#include "level/build/pl-rules.h"
#include "level/format/pl-annex.h"
#include "level/format/pl-stream.h"

/* The game's cursor is a byte, so after this many records it is back at the first. */
#define WRAPPING_RECORDS (PL_MAX_OBJECT_RECORDS + 1)
/* Tiles have the other half of the writers. */
#define MAX_RECORDS (G_MAXINT16 / 2)

/* Each column of a background is one piece, three metatiles high, which stops short of the ground.
 */
#define PIECE_HEIGHT 3
#define GROUND_ROW 11

typedef struct {
    PlDrawState state;
    PlSlot slots[PL_MAX_SLOTS];
    PlColumn front; /* foreground and floor, drawn once from one change to the next */

    const guint8 *records;
    guint n_records;
    gboolean wraps;
    guint cursor;
    guint8 record_page;
    gboolean flag_counted; /* of the record at the cursor */

    GArray *tiles; /* PlObject; NULL unless the stream is wide */
    guint next_tile;
} Builder;

/* Scenery: what a column holds before any object is drawn */

static void draw_foreground(const PlTables *tables, guint foreground, PlColumn *column)
{
    guint8 offset = tables->bytes[PL_TABLE_FORE_SCENERY_OFFSETS][foreground - 1];

    for (int row = 0; row < PL_ROWS; row++) {
        guint8 metatile = tables->bytes[PL_TABLE_FORE_SCENERY_COLUMNS][(guint8)(offset + row)];

        if (metatile != 0)
            pl_cell_write(&column->cells[row], metatile, PL_WRITER_FOREGROUND, PL_RULE_NONE);
    }
}

static void draw_floor(const PlTables *tables, const PlContext *context, guint pattern,
                       PlColumn *column)
{
    const guint8 *bytes = &tables->bytes[PL_TABLE_FLOOR_BITS][2 * pattern];
    guint rows = bytes[0] | bytes[1] << 8;

    for (int row = 0; row < PL_ROWS; row++) {
        if (!(rows & 1U << row))
            continue;

        PlRuling choice = pl_choose_floor(tables, context, row);
        if (choice.rule == PL_RULE_FLOOR_CLOUD_GAP)
            column->cells[row].rule = choice.rule;
        else
            pl_cell_write(&column->cells[row], choice.metatile, PL_WRITER_FLOOR, choice.rule);
    }
}

static void draw_front(const PlTables *tables, const PlContext *context, const PlScenery *scenery,
                       PlColumn *column)
{
    pl_column_clear(column);
    column->scenery = *scenery;
    if (scenery->foreground != PL_FOREGROUND_NONE)
        draw_foreground(tables, scenery->foreground, column);
    draw_floor(tables, context, scenery->floor, column);
}

/* The game draws the background first. Here it comes last, so it goes under what is there. */
static void slip_under(PlCell *cell, guint8 metatile)
{
    if (cell->writer == PL_WRITER_NONE) {
        cell->metatile = metatile;
        cell->writer = PL_WRITER_BACKGROUND;
    } else if (cell->covered_writer == PL_WRITER_NONE) {
        cell->covered_metatile = metatile;
        cell->covered_writer = PL_WRITER_BACKGROUND;
    }
}

static void draw_background(const PlTables *tables, guint background, guint index, PlColumn *column)
{
    guint8 offset = tables->bytes[PL_TABLE_BACK_SCENERY_OFFSETS][background - 1];
    guint8 entry =
        tables
            ->bytes[PL_TABLE_BACK_SCENERY_COLUMNS][(guint8)(offset + index % PL_BACKGROUND_PERIOD)];
    guint8 piece = ((entry & 0x0F) - 1) * PIECE_HEIGHT;
    int top = entry >> 4;

    if (entry == 0)
        return;
    for (int row = top; row < MIN(top + PIECE_HEIGHT, PL_ROWS); row++) {
        guint8 metatile = tables->bytes[PL_TABLE_BACK_SCENERY_METATILES][piece++];

        if (metatile != 0)
            slip_under(&column->cells[row], metatile);
        if (row + 1 == GROUND_ROW)
            break;
    }
}

static void draw_scenery(Builder *builder)
{
    const PlDrawState *state = &builder->state;
    PlColumn *column = &state->grid->columns[state->column];

    if (memcmp(&state->scenery, &builder->front.scenery, sizeof state->scenery) != 0)
        draw_front(state->tables, state->context, &state->scenery, &builder->front);
    *column = builder->front;
    if (state->scenery.background != 0)
        draw_background(state->tables, state->scenery.background, state->column, column);
}

void pl_build_scenery(const PlTables *tables, const PlContext *context, const PlScenery *scenery,
                      guint index, PlColumn *column)
{
    draw_front(tables, context, scenery, column);
    if (scenery->background != 0)
        draw_background(tables, scenery->background, index, column);
}

/* Objects */

typedef enum {
    TURN_IDLE,
    TURN_USED,
    TURN_DISCARDED,
} Turn;

static void step(Builder *builder)
{
    builder->flag_counted = FALSE;
    if (++builder->cursor == WRAPPING_RECORDS && builder->wraps)
        builder->cursor = 0;
}

static void advance(Builder *builder, PlFate fate)
{
    PlOutcome *outcome = &builder->state.grid->outcomes[builder->cursor];

    if (outcome->fate == PL_FATE_UNREAD) {
        outcome->fate = fate;
        outcome->first_column = outcome->last_column = (int)builder->state.column;
    }
    step(builder);
}

static Turn run_slot(Builder *builder, PlSlot *slot)
{
    pl_draw_column(&builder->state, slot);
    builder->state.grid->outcomes[slot->index].last_column = (int)builder->state.column;
    slot->is_first = FALSE;
    slot->left--;
    return TURN_USED;
}

/* A loop command takes effect as soon as a free slot sees it, wherever it stands. */
static void notice_loop(Builder *builder)
{
    const guint8 *record = builder->records + builder->cursor * PL_RECORD_SIZE;
    const PlDrawState *state = &builder->state;

    if (pl_record_row(record) == PL_OBJECT_SKIP_ROW &&
        pl_object_record_classify(state->tables->catalogue, record) == PL_OBJECT_LOOP)
        state->grid->columns[state->column].loops_seen++;
}

/* Returns: whether @record is a page skip that has done its job */
static gboolean follow_paging(Builder *builder, const guint8 *record)
{
    if (pl_record_has_page_flag(record)) {
        builder->record_page += !builder->flag_counted;
        builder->flag_counted = TRUE;
        return FALSE;
    }
    if (!pl_object_record_is_skip(record))
        return FALSE;
    builder->record_page = record[1] % PL_OBJECT_SKIP_PAGES;
    return TRUE;
}

/* A free slot looks at the next record, and only at that one. */
static Turn offer_record(Builder *builder, PlSlot *slot)
{
    const guint8 *record = builder->records + builder->cursor * PL_RECORD_SIZE;
    guint column = builder->state.column;
    gboolean is_skip = pl_object_record_is_skip(record);

    if (follow_paging(builder, record)) {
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

    *slot = pl_draw_begin(&builder->state, record, (PlWriter)builder->cursor);
    advance(builder, PL_FATE_BUILT);
    return run_slot(builder, slot);
}

/* Gives each slot a turn, the highest first. Returns: the turn of the last */
static Turn make_pass(Builder *builder, guint *used_slots)
{
    Turn turn = TURN_IDLE;
    gboolean waiting = FALSE; /* what one free slot has left alone, so will the next */

    for (guint index = builder->state.grid->n_slots; index-- > 0;) {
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
    PlGrid *grid = builder->state.grid;
    guint used_slots = 0;
    /* By then every record has been met with every page count: the game would go round for ever. */
    guint passes_left = builder->n_records * (G_MAXUINT8 + 1);

    while (make_pass(builder, &used_slots) == TURN_DISCARDED) {
        if (passes_left-- == 0) {
            if (grid->stop_column < 0)
                grid->stop_column = (int)builder->state.column;
            builder->cursor = builder->n_records;
        }
    }
    for (; used_slots != 0; used_slots &= used_slots - 1)
        grid->columns[builder->state.column].slots_used++;
}

/* Wide streams
 *
 * The engine reads the records itself, and has the game draw each. So a page skip takes no slot,
 * and a record that is lost takes no other with it. */

/* Returns: the page of the record at the cursor; for a skip, the one that it leads to */
static guint8 find_next_page(const Builder *builder)
{
    const guint8 *record = builder->records + builder->cursor * PL_RECORD_SIZE;

    if (pl_record_has_page_flag(record))
        return builder->record_page + 1;
    return pl_object_record_is_skip(record) ? record[1] % PL_OBJECT_SKIP_PAGES
                                            : builder->record_page;
}

static void pass_record(Builder *builder, PlFate fate)
{
    builder->record_page = find_next_page(builder);
    advance(builder, fate);
}

/* Returns: (nullable): the record at the cursor, once that is one of the column under way */
static const guint8 *find_due_record(Builder *builder)
{
    while (builder->cursor < builder->n_records) {
        const guint8 *record = builder->records + builder->cursor * PL_RECORD_SIZE;
        guint column = find_next_page(builder) * PL_PAGE_COLUMNS + pl_record_column(record);

        if (!pl_object_record_is_skip(record) && column >= builder->state.column) {
            notice_loop(builder);
            return column == builder->state.column ? record : NULL;
        }
        pass_record(builder, pl_object_record_is_skip(record) ? PL_FATE_SKIP : PL_FATE_LOST);
    }
    return NULL;
}

static void draw_tiles(Builder *builder)
{
    const PlDrawState *state = &builder->state;
    int column = (int)state->column;

    for (; builder->next_tile < builder->tiles->len; builder->next_tile++) {
        const PlObject *tile = &g_array_index(builder->tiles, PlObject, builder->next_tile);
        guint index = builder->n_records + builder->next_tile;

        if (tile->column > column)
            return;
        if (tile->column < column)
            continue;
        pl_cell_write(&state->grid->columns[column].cells[tile->row], tile->metatile,
                      (PlWriter)index, PL_RULE_NONE);
        state->grid->outcomes[index] = (PlOutcome){ PL_FATE_BUILT, column, column };
    }
}

static void draw_wide_column(Builder *builder)
{
    PlColumn *column = &builder->state.grid->columns[builder->state.column];
    gboolean may_be_due = TRUE;

    for (guint index = PL_WIDE_SLOTS; index-- > 0;) {
        PlSlot *slot = &builder->slots[index];

        if (slot->left < 0) {
            const guint8 *record = may_be_due ? find_due_record(builder) : NULL;

            may_be_due = record != NULL;
            if (record == NULL)
                continue;
            *slot = pl_draw_begin(&builder->state, record, (PlWriter)builder->cursor);
            pass_record(builder, PL_FATE_BUILT);
        }
        run_slot(builder, slot);
        column->slots_used++;
    }
    while (may_be_due && find_due_record(builder) != NULL)
        pass_record(builder, PL_FATE_LOST);
    column->loops_seen = MIN(column->loops_seen, 1);
    draw_tiles(builder);
}

/* Puts the cursors where the annex's index has them for the page of the next column. */
static void turn_to_page(Builder *builder, PlScenery *scenery)
{
    guint page = builder->state.column / PL_PAGE_COLUMNS;

    builder->cursor = builder->next_tile = builder->record_page = 0;
    for (; builder->cursor < builder->n_records; builder->cursor++) {
        const guint8 *record = builder->records + builder->cursor * PL_RECORD_SIZE;

        if (!pl_object_record_is_skip(record) && find_next_page(builder) >= page)
            return;
        builder->record_page = find_next_page(builder);
        pl_object_record_change_scenery(record, scenery);
    }
}

/* The whole stream */

static guint count_records(const guint8 *records, gsize size)
{
    guint count = 0;

    while (count < MIN(size / PL_RECORD_SIZE, MAX_RECORDS) &&
           records[count * PL_RECORD_SIZE] != PL_OBJECT_STREAM_END)
        count++;
    return count;
}

static void open_stream(Builder *builder, GBytes *stream)
{
    const guint8 *bytes = g_bytes_get_data(stream, NULL);
    gsize size = g_bytes_get_size(stream);
    gsize annex = pl_object_stream_find_annex(stream);
    PlHeader header = pl_header_decode(bytes);
    PlDrawState *state = &builder->state;

    builder->records = bytes + PL_HEADER_SIZE;
    builder->n_records = count_records(builder->records, size - PL_HEADER_SIZE);
    builder->tiles = annex > 0 ? pl_annex_list_tiles(bytes + annex, size - annex) : NULL;
    builder->wraps = size == PL_STREAM_WINDOW && builder->n_records == WRAPPING_RECORDS;

    state->style = pl_header_in_context(&header, state->context).style;
    state->scenery = pl_header_get_scenery(&header);
    for (guint index = 0; index < PL_MAX_SLOTS; index++)
        builder->slots[index].left = -1;
}

static void build_up_to(Builder *builder, guint end)
{
    for (; builder->state.column < end; builder->state.column++) {
        draw_scenery(builder);
        if (builder->tiles != NULL)
            draw_wide_column(builder);
        else
            draw_objects(builder);
    }
}

/* The hidden 1-up is built once in a life, so that it is gone afterwards is no fault of a jump. */
static void take_jump(Builder *builder, const PlJump *jump)
{
    PlDrawState *state = &builder->state;
    guint landing = jump->column - PL_LOOP_COLUMNS;

    build_up_to(builder, landing);
    gboolean one_up_was_built = state->one_up_was_built;
    build_up_to(builder, jump->column);

    state->one_up_was_built = one_up_was_built;
    state->column = landing;
    if (builder->tiles != NULL) {
        turn_to_page(builder, &(PlScenery){ 0 });
        return;
    }
    builder->record_page -= PL_LOOP_PAGES;
    builder->flag_counted = FALSE;
    builder->cursor = jump->offset / PL_RECORD_SIZE;
    if (jump->offset % PL_RECORD_SIZE != 0 || builder->cursor > builder->n_records) {
        state->grid->stop_column = (int)landing;
        builder->cursor = builder->n_records;
    }
}

/* Entering late, the game passes over earlier pages and obeys only the changes of scenery, those of
 * later pages too. Returns: whether it comes to a record of @page, and does not wait for ever */
static gboolean seek(Builder *builder, guint8 page)
{
    for (guint left = builder->n_records * (G_MAXUINT8 + 1);
         left > 0 && builder->cursor < builder->n_records; left--) {
        const guint8 *record = builder->records + builder->cursor * PL_RECORD_SIZE;
        gboolean is_skip = pl_object_record_is_skip(record);
        gboolean is_change = pl_record_row(record) == PL_OBJECT_CHANGE_ROW;

        if (!follow_paging(builder, record)) {
            if (builder->record_page == page)
                return !is_skip;
            if (builder->record_page > page && !is_change)
                return FALSE;
        }
        if (is_change) {
            PlSlot slot = pl_draw_begin(&builder->state, record, (PlWriter)builder->cursor);
            pl_draw_column(&builder->state, &slot);
        }
        step(builder);
    }
    return FALSE;
}

static void begin(Builder *builder, GBytes *stream, guint n_columns)
{
    PlDrawState *state = &builder->state;

    open_stream(builder, stream);
    state->grid =
        builder->tiles != NULL
            ? pl_grid_new(n_columns, builder->n_records + builder->tiles->len, PL_WIDE_SLOTS)
            : pl_grid_new(n_columns, builder->n_records, state->tables->n_slots);
    draw_front(state->tables, state->context, &state->scenery, &builder->front);
}

static PlGrid *finish(Builder *builder)
{
    build_up_to(builder, builder->state.grid->n_columns);
    g_clear_pointer(&builder->tiles, g_array_unref);
    return builder->state.grid;
}

static gboolean can_build(const PlTables *tables, GBytes *stream, const PlContext *context)
{
    return tables->n_slots >= 1 && tables->n_slots <= PL_MAX_SLOTS &&
           g_bytes_get_size(stream) >= PL_HEADER_SIZE && context->type < PL_N_AREA_TYPES;
}

PlGrid *pl_build_grid_from(const PlTables *tables, GBytes *stream, const PlContext *context,
                           guint page, guint n_columns)
{
    guint start = page * PL_PAGE_COLUMNS;

    g_return_val_if_fail(can_build(tables, stream, context) && start < n_columns, NULL);

    Builder builder = { .state = { .tables = tables, .context = context, .column = start } };

    begin(&builder, stream, n_columns);
    for (guint column = 0; column < start; column++)
        pl_column_clear(&builder.state.grid->columns[column]);
    if (builder.tiles != NULL) {
        turn_to_page(&builder, &builder.state.scenery);
    } else if (page > 0 && !seek(&builder, page)) {
        builder.state.grid->hangs_on_entry = TRUE;
        builder.cursor = builder.n_records;
    }
    return finish(&builder);
}

PlGrid *pl_build_grid_after(const PlTables *tables, GBytes *stream, const PlContext *context,
                            const PlJump *jump, guint n_columns)
{
    g_return_val_if_fail(can_build(tables, stream, context), NULL);
    g_return_val_if_fail(
        jump == NULL || (jump->column >= PL_LOOP_COLUMNS && jump->column <= n_columns), NULL);

    Builder builder = { .state = { .tables = tables, .context = context } };

    begin(&builder, stream, n_columns);
    if (jump != NULL)
        take_jump(&builder, jump);
    return finish(&builder);
}

PlGrid *pl_build_grid(const PlTables *tables, GBytes *stream, const PlContext *context,
                      guint n_columns)
{
    return pl_build_grid_after(tables, stream, context, NULL, n_columns);
}
