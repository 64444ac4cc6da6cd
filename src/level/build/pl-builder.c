#include "level/build/pl-builder.h"

#include "level/build/pl-reading.h"
#include "level/build/pl-rules.h"
#include "level/format/pl-annex.h"

/* Records and tiles each have half of the writers. */
#define MAX_RECORDS (G_MAXINT16 / 2)

/* Each column of a background is one piece, three metatiles high, which stops short of the ground.
 */
#define PIECE_HEIGHT 3
#define GROUND_ROW 11

typedef struct {
    PlReading reading;
    const PlRecordReader *reader;
    PlColumn front; /* foreground and floor, drawn once from one change to the next */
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
    const PlDrawState *state = &builder->reading.state;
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

/* The whole stream */

static guint count_records(const guint8 *records, gsize size)
{
    guint count = 0;

    while (count < MIN(size / PL_RECORD_SIZE, MAX_RECORDS) &&
           records[count * PL_RECORD_SIZE] != PL_OBJECT_STREAM_END)
        count++;
    return count;
}

static void open_stream(PlReading *reading, GBytes *stream)
{
    const guint8 *bytes = g_bytes_get_data(stream, NULL);
    gsize size = g_bytes_get_size(stream);
    gsize annex = pl_object_stream_find_annex(stream);
    PlHeader header = pl_header_decode(bytes);
    PlDrawState *state = &reading->state;

    reading->records = bytes + PL_HEADER_SIZE;
    reading->n_records = count_records(reading->records, size - PL_HEADER_SIZE);
    reading->wraps = size == PL_STREAM_WINDOW && reading->n_records == PL_WRAPPING_RECORDS;
    if (annex > 0) {
        reading->tiles = pl_annex_list_tiles(bytes + annex, size - annex);
        g_array_set_size(reading->tiles, MIN(reading->tiles->len, MAX_RECORDS));
    }

    state->style = pl_header_in_context(&header, state->context).style;
    state->scenery = pl_header_get_scenery(&header);
    for (guint index = 0; index < PL_MAX_SLOTS; index++)
        reading->slots[index].left = -1;
}

static void build_up_to(Builder *builder, guint end)
{
    for (PlDrawState *state = &builder->reading.state; state->column < end; state->column++) {
        draw_scenery(builder);
        builder->reader->draw_objects(&builder->reading);
    }
}

/* The hidden 1-up is built once in a life, so that it is gone afterwards is no fault of a jump. */
static void take_jump(Builder *builder, const PlJump *jump)
{
    PlDrawState *state = &builder->reading.state;
    guint landing = jump->column - PL_LOOP_COLUMNS;

    build_up_to(builder, landing);
    gboolean one_up_was_built = state->one_up_was_built;
    build_up_to(builder, jump->column);

    state->one_up_was_built = one_up_was_built;
    state->column = landing;
    builder->reader->go_back(&builder->reading, jump->offset);
}

static void begin(Builder *builder, GBytes *stream, guint n_columns)
{
    PlReading *reading = &builder->reading;
    PlDrawState *state = &reading->state;

    open_stream(reading, stream);
    builder->reader = reading->tiles != NULL ? &pl_wide_reader : &pl_usual_reader;
    state->grid =
        reading->tiles != NULL
            ? pl_grid_new(n_columns, reading->n_records + reading->tiles->len, PL_WIDE_SLOTS)
            : pl_grid_new(n_columns, reading->n_records, state->tables->n_slots);
    draw_front(state->tables, state->context, &state->scenery, &builder->front);
}

static PlGrid *finish(Builder *builder)
{
    PlGrid *grid = builder->reading.state.grid;

    build_up_to(builder, grid->n_columns);
    g_clear_pointer(&builder->reading.tiles, g_array_unref);
    return grid;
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

    Builder builder = { .reading.state = {
                            .tables = tables, .context = context, .column = start } };

    begin(&builder, stream, n_columns);
    for (guint column = 0; column < start; column++)
        pl_column_clear(&builder.reading.state.grid->columns[column]);
    if (page > 0 && !builder.reader->enter(&builder.reading)) {
        builder.reading.state.grid->hangs_on_entry = TRUE;
        builder.reading.cursor = builder.reading.n_records;
    }
    return finish(&builder);
}

PlGrid *pl_build_grid_after(const PlTables *tables, GBytes *stream, const PlContext *context,
                            const PlJump *jump, guint n_columns)
{
    g_return_val_if_fail(can_build(tables, stream, context), NULL);
    g_return_val_if_fail(
        jump == NULL || (jump->column >= PL_LOOP_COLUMNS && jump->column <= n_columns), NULL);

    Builder builder = { .reading.state = { .tables = tables, .context = context } };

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
