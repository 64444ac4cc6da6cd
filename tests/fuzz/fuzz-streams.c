/* Any bytes are a stream of either kind: they build, and encode back to themselves. */
#include "fuzz/fuzz-target.h"
#include "level/build/pl-builder.h"
#include "level/format/pl-stream.h"
#include "support/test-level.h"

#define N_COLUMNS 96

static void check(const PlCatalogue *catalogue, const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) objects = g_bytes_new(data, pl_object_stream_measure(data, size));
    g_autoptr(GBytes) enemies = g_bytes_new(data, pl_enemy_stream_measure(data, size));
    g_autoptr(PlArea) area = pl_area_new(data[0] % PL_N_AREA_TYPES);
    PlContext context = { area->type, data[1] & 1, data[1] >> 5 };
    PlTables tables = *test_level_tables();

    tables.catalogue = catalogue;
    pl_object_stream_decode(area, catalogue, objects);
    pl_enemy_stream_decode(area, catalogue, enemies);

    g_autoptr(PlStream) same_objects = pl_object_stream_encode(area, catalogue);
    g_autoptr(PlStream) same_enemies = pl_enemy_stream_encode(area, catalogue);
    g_assert_true(g_bytes_equal(same_objects->bytes, objects));
    g_assert_true(g_bytes_equal(same_enemies->bytes, enemies));
    pl_grid_free(pl_build_grid(&tables, objects, &context, N_COLUMNS));

    pl_area_drop_sources(area);
    pl_stream_free(pl_object_stream_encode(area, catalogue));
    pl_stream_free(pl_enemy_stream_encode(area, catalogue));
}

/* An annex need not be as we would write it. But what we make of it must read back. */
static void check_wide(const PlCatalogue *catalogue, const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) objects = g_bytes_new(data, pl_object_stream_measure_wide(data, size));
    g_autoptr(GBytes) enemies = g_bytes_new(data, pl_enemy_stream_measure_wide(data, size));
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);
    PlContext context = pl_area_get_context(area, 0);

    area->abilities = G_MAXUINT16;
    pl_object_stream_decode(area, catalogue, objects);
    pl_enemy_stream_decode(area, catalogue, enemies);
    pl_grid_free(pl_build_grid(test_level_tables(), objects, &context, N_COLUMNS));

    g_autoptr(PlStream) ours = pl_object_stream_encode(area, catalogue);
    g_autoptr(PlArea) again = pl_area_copy(area);
    pl_object_stream_decode(again, catalogue, ours->bytes);
    g_assert_cmpuint(again->objects->len + ours->unencoded->len, ==, area->objects->len);
    pl_stream_free(pl_enemy_stream_encode(area, catalogue));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* In a ROM something always follows a stream. */
    uint8_t window[2 * PL_STREAM_WINDOW] = { 0 };

    if (size == 0)
        return 0;
    memcpy(window, data, MIN(size, sizeof window));
    check(pl_catalogue_get(PL_CATALOGUE_SMB), window, sizeof window);
    check(pl_catalogue_get(PL_CATALOGUE_LOST_LEVELS), window, sizeof window);
    check_wide(pl_catalogue_get(PL_CATALOGUE_SMB), window, sizeof window);
    return 0;
}
