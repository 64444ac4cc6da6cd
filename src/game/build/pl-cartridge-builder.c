#include "game/build/pl-cartridge-builder.h"

#include "game/build/pl-wide-console.h"
#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-routine.h"
#include "level/format/pl-annex.h"
#include "level/format/pl-stream.h"
#include "nes/pl-nes-inspect.h"

/* High in the cartridge's RAM, clear of a trainer and of what hacks keep from $6000 up. */
#define CARTRIDGE_STREAM_ADDRESS 0x7C00
/* A disk game fills that RAM, and leaves the place of the BIOS. */
#define DISK_STREAM_ADDRESS 0xF000
/* A column that discards a whole stream takes a tenth of this. */
#define MAX_COLUMN_CYCLES 300000
#define NO_TURN 0xFF
#define SLOT_FREE 0x80
#define OPCODE_STORE_INDEXED 0x9D
#define OPCODE_LOAD_Y_INDEXED 0xBC
#define OPCODE_LOAD_INDIRECT 0xB1
/* How far past the table of handlers the codes of row 13 reach, in bytes. */
#define JUNK_HANDLERS_SIZE 128

static const PlSymbol needed[] = {
    PL_SYMBOL_READ_HEADER,     PL_SYMBOL_BUILD_COLUMN, PL_SYMBOL_OBJECT_STREAM,
    PL_SYMBOL_COLUMN_BUFFER,   PL_SYMBOL_BUILD_PAGE,   PL_SYMBOL_BUILD_X,
    PL_SYMBOL_SLOT_TURN,       PL_SYMBOL_SLOT_OFFSETS, PL_SYMBOL_SLOT_LEFT,
    PL_SYMBOL_STREAM_POSITION, PL_SYMBOL_AREA_TYPE,
};

/* The code has come to a layer when it reads that layer's table. */
static const struct {
    PlTable table;
    guint size;
    PlWriter writer;
} layers[] = {
    { PL_TABLE_BACK_SCENERY_METATILES, 36, PL_WRITER_BACKGROUND },
    { PL_TABLE_FORE_SCENERY_COLUMNS, 39, PL_WRITER_FOREGROUND },
    { PL_TABLE_FLOOR_BITS, 2 * PL_N_FLOORS, PL_WRITER_FLOOR },
};

enum {
    WATCH_CELLS,
    WATCH_SLOTS,
    WATCH_CURSOR, /* for a wide stream, whose turn it is */
    WATCH_STRAYS,
    WATCH_JUNK_HANDLERS,
    WATCH_LAYERS
};
#define N_WATCHES (WATCH_LAYERS + G_N_ELEMENTS(layers))

typedef struct {
    const PlLayout *layout;
    PlNes *nes;
    const guint8 *records;
    PlNesWatch watches[N_WATCHES];
    PlGrid *grid;
    guint n_game_slots;

    /* Of a wide stream */
    GArray *tiles; /* PlObject; NULL for any other */
    guint n_parsed, n_passed, next_tile;
    guint offsets[PL_WIDE_SLOTS]; /* of the record in each slot */

    /* Of the column under way */
    guint column;
    PlWriter layer;
    guint used_slots;
} Builder;

gboolean pl_cartridge_can_build(const PlLayout *layout)
{
    for (gsize i = 0; i < G_N_ELEMENTS(needed); i++) {
        if (!pl_layout_has(layout, needed[i]))
            return FALSE;
    }
    return TRUE;
}

static guint8 peek(const Builder *builder, PlSymbol variable, guint index)
{
    return pl_nes_peek(builder->nes, pl_layout_address(builder->layout, variable) + index);
}

static void poke(const Builder *builder, PlSymbol variable, guint index, guint8 value)
{
    if (pl_layout_has(builder->layout, variable))
        pl_nes_poke(builder->nes, pl_layout_address(builder->layout, variable) + index, value);
}

static void point(const Builder *builder, PlSymbol pointer, guint address)
{
    poke(builder, pointer, 0, address & G_MAXUINT8);
    poke(builder, pointer, 1, address >> 8);
}

/* Watching */

/* Returns: (nullable): the outcome of the record at @offset after the header */
static PlOutcome *outcome_at(const Builder *builder, guint offset)
{
    guint index = offset / PL_RECORD_SIZE;

    return index < builder->n_parsed ? &builder->grid->outcomes[index] : NULL;
}

static PlOutcome *outcome_in_turn(const Builder *builder)
{
    guint turn = peek(builder, PL_SYMBOL_SLOT_TURN, 0);

    if (turn >= builder->n_game_slots)
        return NULL;
    if (builder->tiles != NULL)
        return outcome_at(builder,
                          builder->offsets[peek(builder, PL_SYMBOL_WIDE_TURN, 0) % PL_WIDE_SLOTS]);
    return outcome_at(builder, peek(builder, PL_SYMBOL_SLOT_OFFSETS, turn));
}

static void seal_fate(Builder *builder, guint offset, PlFate fate)
{
    PlOutcome *outcome = outcome_at(builder, offset);
    guint turn = peek(builder, PL_SYMBOL_SLOT_TURN, 0);

    if (fate != PL_FATE_LOST && builder->tiles == NULL && turn < builder->n_game_slots)
        builder->used_slots |= 1U << turn;
    if (outcome != NULL && outcome->fate == PL_FATE_UNREAD) {
        outcome->fate = fate;
        outcome->first_column = outcome->last_column = (int)builder->column;
    }
}

/* The cursor goes up a byte at a time, so it is odd just as a record is left behind. */
static void on_cursor(Builder *builder, guint8 position)
{
    if (position % PL_RECORD_SIZE == 0 || outcome_at(builder, position) == NULL)
        return;

    const guint8 *record = builder->records + position - 1;
    gboolean is_skip = pl_object_record_is_skip(record) && !pl_record_has_page_flag(record);
    seal_fate(builder, position, is_skip ? PL_FATE_SKIP : PL_FATE_LOST);
}

/* The engine's pointer is at the record that it takes. */
static void on_wide_slot(Builder *builder, guint slot)
{
    builder->offsets[slot] =
        pl_wide_console_get_offset(builder->nes, builder->layout, PL_SYMBOL_OBJECT_STREAM);
    seal_fate(builder, builder->offsets[slot], PL_FATE_BUILT);
}

static void on_wide_turn(Builder *builder, guint slot)
{
    PlOutcome *outcome = outcome_at(builder, builder->offsets[slot]);

    builder->used_slots |= 1U << slot;
    if (outcome != NULL)
        outcome->last_column = (int)builder->column;
}

/* What the engine has passed without taking it. */
static void seal_passed(Builder *builder)
{
    guint end = pl_wide_console_get_offset(builder->nes, builder->layout, PL_SYMBOL_OBJECT_READER);

    for (; builder->n_passed < MIN(end / PL_RECORD_SIZE, builder->n_parsed); builder->n_passed++) {
        guint offset = builder->n_passed * PL_RECORD_SIZE;

        seal_fate(builder, offset,
                  pl_object_record_is_skip(builder->records + offset) ? PL_FATE_SKIP
                                                                      : PL_FATE_LOST);
    }
}

/* Returns: (nullable): the outcome of the next tile for the cell in @row */
static PlOutcome *take_tile(Builder *builder, int row)
{
    int column = (int)builder->column;

    while (builder->next_tile < builder->tiles->len) {
        const PlObject *tile = &g_array_index(builder->tiles, PlObject, builder->next_tile);
        PlOutcome *outcome = &builder->grid->outcomes[builder->n_parsed + builder->next_tile];

        if (tile->column > column)
            break;
        builder->next_tile++;
        if (tile->column == column && tile->row == row) {
            *outcome = (PlOutcome){ PL_FATE_BUILT, column, column };
            return outcome;
        }
    }
    return NULL;
}

static void on_cell(Builder *builder, guint row, guint8 metatile)
{
    PlCell *cell = &builder->grid->columns[builder->column].cells[row];
    gboolean is_tile =
        builder->tiles != NULL && pl_wide_console_shows_stream(builder->nes, builder->layout);
    const PlOutcome *outcome = is_tile ? take_tile(builder, (int)row) : outcome_in_turn(builder);

    if (outcome != NULL)
        pl_cell_write(cell, metatile, (PlWriter)(outcome - builder->grid->outcomes), 0);
    else if (metatile != 0)
        pl_cell_write(cell, metatile, builder->layer, 0);
}

/* Of all the stores to the variables after the column, those that are meant for a cell. */
static void on_stray(const Builder *builder, const PlNesAccess *access)
{
    guint16 pc = access->registers.pc;
    PlOutcome *outcome = outcome_in_turn(builder);

    if (pl_nes_peek(builder->nes, pc) == OPCODE_STORE_INDEXED && outcome != NULL &&
        access->address - access->registers.x == builder->watches[WATCH_CELLS].first &&
        pl_row_hits_variables(access->registers.x))
        outcome->harm = PL_HARM_OVERWRITES;
}

static void on_junk_handler(const Builder *builder, const PlNesAccess *access)
{
    PlOutcome *outcome = outcome_in_turn(builder);

    if (pl_nes_peek(builder->nes, access->registers.pc) == OPCODE_LOAD_INDIRECT && outcome != NULL)
        outcome->harm = PL_HARM_CRASHES;
}

static void on_access(PlNes *nes, const PlNesAccess *access, gpointer data)
{
    Builder *builder = data;
    gsize watch = 0;

    while (watch + 1 < N_WATCHES && (access->address < builder->watches[watch].first ||
                                     access->address > builder->watches[watch].last))
        watch++;
    if (watch == WATCH_CELLS)
        on_cell(builder, access->address - builder->watches[watch].first, access->value);
    else if (watch == WATCH_SLOTS && builder->tiles != NULL)
        on_wide_slot(builder, access->address - builder->watches[watch].first);
    else if (watch == WATCH_CURSOR && builder->tiles != NULL)
        on_wide_turn(builder, access->value % PL_WIDE_SLOTS);
    else if (watch == WATCH_SLOTS)
        seal_fate(builder, access->value, PL_FATE_BUILT);
    else if (watch == WATCH_CURSOR)
        on_cursor(builder, access->value);
    else if (watch == WATCH_STRAYS)
        on_stray(builder, access);
    else if (watch == WATCH_JUNK_HANDLERS)
        on_junk_handler(builder, access);
    else
        builder->layer = layers[watch - WATCH_LAYERS].writer;
}

static PlNesWatch make_watch(const PlLayout *layout, PlSymbol symbol, guint size, guint kinds)
{
    guint16 first = pl_layout_address(layout, symbol);

    if (!pl_layout_has(layout, symbol))
        return (PlNesWatch){ .first = 1, .last = 0 };
    return (PlNesWatch){ first, first + size - 1, kinds };
}

/* The last of the objects' handlers is the code that follows their table. */
static PlNesWatch watch_past_handlers(const PlLayout *layout)
{
    const guint8 *memory = layout->memory;

    for (guint end = PL_NES_WRAM_ADDRESS; end < PL_ADDRESS_SPACE - JUNK_HANDLERS_SIZE; end++) {
        if (memory[end] == OPCODE_LOAD_Y_INDEXED &&
            (guint)(memory[end - 2] | memory[end - 1] << 8) == end &&
            (memory[end + 1] | memory[end + 2] << 8) ==
                pl_layout_address(layout, PL_SYMBOL_SLOT_OFFSETS))
            return (PlNesWatch){ end, end + JUNK_HANDLERS_SIZE - 1, PL_NES_ACCESS_READ };
    }
    return (PlNesWatch){ .first = 1, .last = 0 };
}

static void set_watches(Builder *builder)
{
    const PlLayout *layout = builder->layout;
    PlNesWatch *watches = builder->watches;
    gboolean is_wide = builder->tiles != NULL;

    watches[WATCH_CELLS] =
        make_watch(layout, PL_SYMBOL_COLUMN_BUFFER, PL_ROWS, PL_NES_ACCESS_WRITE);
    watches[WATCH_SLOTS] =
        make_watch(layout, is_wide ? PL_SYMBOL_WIDE_RECORDS : PL_SYMBOL_SLOT_OFFSETS,
                   builder->grid->n_slots, PL_NES_ACCESS_WRITE);
    watches[WATCH_CURSOR] = make_watch(
        layout, is_wide ? PL_SYMBOL_WIDE_TURN : PL_SYMBOL_STREAM_POSITION, 1, PL_NES_ACCESS_WRITE);
    watches[WATCH_STRAYS] =
        make_watch(layout, PL_SYMBOL_COLUMN_BUFFER, PL_TABLE_REACH, PL_NES_ACCESS_WRITE);
    watches[WATCH_JUNK_HANDLERS] = watch_past_handlers(layout);
    for (gsize i = 0; i < G_N_ELEMENTS(layers); i++)
        watches[WATCH_LAYERS + i] = make_watch(layout, PL_SYMBOL_TABLE(layers[i].table),
                                               layers[i].size, PL_NES_ACCESS_READ);
}

/* Running */

static gboolean call_builder(Builder *builder)
{
    PlNesCall request = {
        .address = pl_layout_address(builder->layout, PL_SYMBOL_BUILD_COLUMN),
        .max_cycles = MAX_COLUMN_CYCLES,
        .watches = builder->watches,
        .n_watches = N_WATCHES,
        .func = on_access,
        .user_data = builder,
    };

    return pl_nes_call(builder->nes, &request, NULL) == PL_NES_CALL_RETURNED;
}

/* Returns: (transfer full): @stream with the header that it has in @context */
static GBytes *put_in_context(GBytes *stream, const PlContext *context)
{
    guint8 *copy = g_memdup2(g_bytes_get_data(stream, NULL), g_bytes_get_size(stream));
    PlHeader header = pl_header_decode(copy);

    header = pl_header_in_context(&header, context);
    pl_header_encode(&header, copy);
    return g_bytes_new_take(copy, g_bytes_get_size(stream));
}

static void lay_out_stream(Builder *builder, GBytes *stream)
{
    guint address = pl_layout_locate(builder->layout, CARTRIDGE_STREAM_ADDRESS) < 0
                        ? CARTRIDGE_STREAM_ADDRESS
                        : DISK_STREAM_ADDRESS;
    guint8 copy[PL_STREAM_WINDOW];

    memset(copy, PL_OBJECT_STREAM_END, PL_STREAM_WINDOW);
    memcpy(copy, g_bytes_get_data(stream, NULL), g_bytes_get_size(stream));
    for (guint i = 0; i < sizeof copy; i++)
        pl_nes_poke(builder->nes, address + i, copy[i]);
    pl_nes_poke(builder->nes, address + sizeof copy, PL_ENEMY_STREAM_END);

    point(builder, PL_SYMBOL_OBJECT_STREAM, address);
    point(builder, PL_SYMBOL_ENEMY_STREAM, address + sizeof copy);
}

static gboolean open_stream(Builder *builder, PlRom *rom, GBytes *stream, const PlContext *context)
{
    poke(builder, PL_SYMBOL_AREA_TYPE, 0, context->type);
    poke(builder, PL_SYMBOL_WORLD, 0, context->world - builder->layout->series_start);
    poke(builder, PL_SYMBOL_SERIES, 0, builder->layout->series);
    poke(builder, PL_SYMBOL_HIDDEN_ONE_UP, 0, TRUE);
    for (guint slot = 0; slot < builder->n_game_slots; slot++)
        poke(builder, PL_SYMBOL_SLOT_LEFT, slot, G_MAXUINT8);
    if (builder->tiles == NULL)
        lay_out_stream(builder, stream);
    else if (!pl_wide_console_load(builder->nes, builder->layout, g_bytes_get_size(stream)))
        return FALSE;
    return pl_routine_call_as_guest(builder->nes, PL_SYMBOL_BUILD_COLUMN, rom, builder->layout,
                                    PL_SYMBOL_READ_HEADER);
}

static void begin_column(Builder *builder)
{
    builder->layer = PL_WRITER_FLOOR;
    builder->used_slots = 0;
    builder->grid->columns[builder->column].scenery = (PlScenery){
        peek(builder, PL_SYMBOL_FLOOR, 0) % PL_N_FLOORS,
        peek(builder, PL_SYMBOL_BACKGROUND, 0) % pl_field_info(PL_FIELD_BACKGROUND)->n_values,
        peek(builder, PL_SYMBOL_FOREGROUND, 0) % PL_COLOURS_NIGHT,
        peek(builder, PL_SYMBOL_COLOUR_MODE, 0) % pl_field_info(PL_FIELD_FOREGROUND)->n_values,
    };

    for (guint slot = 0; builder->tiles == NULL && slot < builder->n_game_slots; slot++) {
        PlOutcome *outcome = outcome_at(builder, peek(builder, PL_SYMBOL_SLOT_OFFSETS, slot));

        if (outcome != NULL && !(peek(builder, PL_SYMBOL_SLOT_LEFT, slot) & SLOT_FREE)) {
            outcome->last_column = (int)builder->column;
            builder->used_slots |= 1U << slot;
        }
    }
    /* Nothing runs the enemies that objects spawn, so they would never leave. */
    for (guint slot = 0; slot < pl_layout_size(builder->layout, PL_SYMBOL_ENEMY_ACTIVE); slot++)
        poke(builder, PL_SYMBOL_ENEMY_ACTIVE, slot, 0);
    poke(builder, PL_SYMBOL_SLOT_TURN, 0, NO_TURN);
    poke(builder, PL_SYMBOL_BUILD_PAGE, 0, builder->column / PL_PAGE_COLUMNS);
    poke(builder, PL_SYMBOL_BUILD_X, 0, builder->column % PL_PAGE_COLUMNS);
    poke(builder, PL_SYMBOL_GRID_COLUMN, 0, builder->column % (2 * PL_PAGE_COLUMNS));
}

static gboolean build_column(Builder *builder)
{
    PlColumn *column = &builder->grid->columns[builder->column];

    begin_column(builder);
    if (!call_builder(builder)) {
        PlOutcome *culprit = outcome_in_turn(builder);

        if (culprit != NULL)
            culprit->undefined = TRUE;
        return FALSE;
    }
    if (builder->tiles != NULL)
        seal_passed(builder);
    for (guint row = 0; row < PL_ROWS; row++)
        column->cells[row].metatile = peek(builder, PL_SYMBOL_COLUMN_BUFFER, row);
    for (guint slot = 0; slot < builder->grid->n_slots; slot++)
        column->slots_used += builder->used_slots >> slot & 1;
    return TRUE;
}

gboolean pl_cartridge_can_read(const PlLayout *layout, GBytes *stream)
{
    gsize size = g_bytes_get_size(stream);

    if (!pl_cartridge_can_build(layout) || size < PL_HEADER_SIZE)
        return FALSE;
    if (pl_object_stream_find_annex(stream) == 0)
        return size <= PL_STREAM_WINDOW;
    return size <= PL_WIDE_OBJECT_BYTES && pl_wide_console_is_possible(layout);
}

static PlGrid *make_grid(const Builder *builder, guint n_columns)
{
    PlGrid *grid =
        builder->tiles != NULL
            ? pl_grid_new(n_columns, builder->n_parsed + builder->tiles->len, PL_WIDE_SLOTS)
            : pl_grid_new(n_columns, builder->n_parsed, builder->n_game_slots);

    for (guint i = 0; i < n_columns; i++)
        pl_column_clear(&grid->columns[i]);
    return grid;
}

PlGrid *pl_cartridge_build_grid(const PlLayout *layout, PlRom *rom, GBytes *stream,
                                const PlContext *context, guint n_columns)
{
    g_return_val_if_fail(pl_cartridge_can_read(layout, stream), NULL);

    const guint8 *bytes = g_bytes_get_data(stream, NULL);
    gsize size = g_bytes_get_size(stream), annex = pl_object_stream_find_annex(stream);
    const PlLayout *view = pl_layout_for_world(layout, context->world);
    g_autoptr(GBytes) played = put_in_context(stream, context);
    g_autoptr(GArray) tiles = annex > 0 ? pl_annex_list_tiles(bytes + annex, size - annex) : NULL;
    g_autoptr(PlNes) nes = annex > 0 ? pl_wide_console_new(rom, view, played)
                                     : pl_routine_new_console(rom, view, PL_SYMBOL_BUILD_COLUMN);
    Builder builder = {
        .layout = view,
        .nes = nes,
        .records = bytes + PL_HEADER_SIZE,
        .n_game_slots = pl_layout_get_n_slots(layout),
        .tiles = tiles,
        .n_parsed = ((annex > 0 ? annex : size) - PL_HEADER_SIZE) / PL_RECORD_SIZE,
    };

    builder.grid = make_grid(&builder, n_columns);
    set_watches(&builder);
    if (nes != NULL && open_stream(&builder, rom, played, context)) {
        while (builder.column < n_columns && build_column(&builder))
            builder.column++;
    }
    if (builder.column < n_columns)
        builder.grid->stop_column = (int)builder.column;
    return builder.grid;
}
