/* The cartridge's column builder against the native one. */
#include "level/build/pl-builder.h"
#include "level/format/pl-stream.h"
#include "support/test-level.h"
#include "support/test-support.h"
#include "test-bob.h"

#define N_STREAMS 600
#define N_COLUMNS (8 * PL_PAGE_COLUMNS)
#define STREAM_ADDRESS 0x7C00
#define MAX_CYCLES 1000000

static const char *const table_labels[PL_N_TABLES] = {
    "back_scenery_offsets", "back_scenery_columns", "back_scenery_metatiles",
    "fore_scenery_offsets", "fore_scenery_columns", "floor_metatiles",
    "floor_bits",           "pulley_metatiles",     "castle_metatiles",
    "side_pipe_shaft",      "side_pipe_top",        "side_pipe_bottom",
    "pipe_metatiles",       "coin_metatiles",       "bridge_end_rows",
    "bridge_end_metatiles", "solid_metatiles",      "brick_metatiles",
    "stair_heights",        "stair_rows",           "hole_metatiles",
    "item_block_metatiles",
};

static void read_tables(const PlNes *nes, PlTables *tables)
{
    tables->catalogue = pl_catalogue_get(PL_CATALOGUE_PLUMB_BOB);
    tables->n_slots = PL_USUAL_SLOTS;
    for (PlTable table = 0; table < PL_N_TABLES; table++) {
        for (guint i = 0; i < PL_TABLE_REACH; i++)
            tables->bytes[table][i] = pl_nes_peek(nes, bob_address(table_labels[table]) + i);
    }
}

static void call(PlNes *nes, const char *routine)
{
    PlNesCall call = { .address = bob_address(routine), .max_cycles = MAX_CYCLES };

    g_assert_cmpint(pl_nes_call(nes, &call, NULL), ==, PL_NES_CALL_RETURNED);
}

static void open_stream(PlNes *nes, GBytes *stream, const PlContext *context)
{
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(stream, &size);

    for (guint address = 0; address < PL_NES_RAM_SIZE; address++)
        pl_nes_poke(nes, address, 0);
    for (gsize i = 0; i < size; i++)
        pl_nes_poke(nes, STREAM_ADDRESS + i, bytes[i]);
    pl_nes_poke(nes, bob_address("object_stream") + 1, STREAM_ADDRESS >> 8);
    bob_set(nes, "area_type", context->type);
    bob_set(nes, "world", context->world);
    bob_set(nes, "hidden_life", TRUE);
    call(nes, "read_header");
}

static void compare(PlNes *nes, const PlTables *tables, GBytes *stream, GRand *rand)
{
    PlContext context = {
        .type = g_rand_int_range(rand, 0, PL_N_AREA_TYPES),
        .cloud = pl_header_decode(g_bytes_get_data(stream, NULL)).style == PL_STYLE_CLOUD,
        .world = g_rand_boolean(rand) ? PL_WORLD_8 : g_rand_int_range(rand, 0, PL_WORLD_8),
    };
    g_autoptr(PlGrid) grid = pl_build_grid(tables, stream, &context, N_COLUMNS);
    guint16 buffer = bob_address("column_buffer");

    open_stream(nes, stream, &context);
    for (int column = 0; column < N_COLUMNS && column != grid->stop_column; column++) {
        bob_set(nes, "build_page", column / PL_PAGE_COLUMNS);
        bob_set(nes, "build_x", column % PL_PAGE_COLUMNS);
        call(nes, "compose_column");
        for (guint row = 0; row < PL_ROWS; row++)
            g_assert_cmphex(pl_nes_peek(nes, buffer + row), ==,
                            grid->columns[column].cells[row].metatile);
    }
}

static GBytes *make_noise(GRand *rand)
{
    return test_random_object_stream(rand, PL_MAX_OBJECT_RECORDS);
}

static GBytes *make_crowd(GRand *rand)
{
    const PlCatalogue *catalogue = pl_catalogue_get(PL_CATALOGUE_PLUMB_BOB);
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    for (PlField field = 0; field < PL_N_FIELDS; field++)
        pl_header_set(&area->header, field, g_rand_int(rand) % pl_field_info(field)->n_values);
    for (int count = g_rand_int_range(rand, 0, 100); count > 0; count--) {
        PlObject object = test_random_object(rand, catalogue, N_COLUMNS);

        pl_area_add_object(area, &object);
    }

    g_autoptr(PlStream) stream = pl_object_stream_encode(area, catalogue);
    return g_bytes_ref(stream->bytes);
}

static void compare_many(GBytes *(*make_stream)(GRand *))
{
    g_autoptr(PlNes) nes = bob_new();
    g_autoptr(GRand) rand = test_rand_new();
    PlTables tables;

    read_tables(nes, &tables);
    for (guint i = 0; i < N_STREAMS; i++) {
        g_autoptr(GBytes) stream = make_stream(rand);

        compare(nes, &tables, stream, rand);
    }
}

static void test_crowded_areas(void)
{
    compare_many(make_crowd);
}

static void test_random_bytes(void)
{
    compare_many(make_noise);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/demo/columns/crowded-areas", test_crowded_areas);
    g_test_add_func("/demo/columns/random-bytes", test_random_bytes);
    return g_test_run();
}
