/* The native builder against the ROM's own code, and against what was recorded from it. */
#include <json-glib/json-glib.h>

#include "game/build/pl-cartridge-builder.h"
#include "game/build/pl-scene.h"
#include "level/build/pl-builder.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "support/test-support.h"

#define N_STREAMS 300
#define N_COLUMNS 96
#define RETAIL_VECTORS 136

static void test_verify(PlGame *game)
{
    guint n_grids = 0;
    g_autoptr(GArray) differences = pl_game_verify(game, &n_grids, NULL);

    g_assert_cmpuint(differences->len, ==, 0);
    g_assert_cmpuint(n_grids, ==, pl_game_get_n_areas(game) * PL_N_AREA_TYPES);
    g_assert_cmpint(pl_game_get_builder(game), ==, PL_BUILDER_NATIVE);
}

static gboolean is_defined(const PlGrid *grid)
{
    for (guint i = 0; i < grid->n_records; i++) {
        if (grid->outcomes[i].undefined)
            return FALSE;
    }
    return grid->stop_column < 0;
}

static gboolean can_run(const PlGame *game, GBytes *stream, guint world)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);
    gboolean can = TRUE;

    pl_object_stream_decode(area, pl_game_get_catalogue(game), stream);
    for (guint i = 0; i < area->objects->len; i++)
        can &= pl_layout_can_run_object(pl_game_get_layout(game), world,
                                        pl_area_object(area, i)->kind);
    return can;
}

static void assert_same_account(const PlGrid *native, const PlGrid *judge)
{
    g_assert_cmpint(judge->stop_column, ==, -1);
    for (guint i = 0; i < native->n_columns * PL_ROWS; i++) {
        const PlCell *ours = &native->columns[i / PL_ROWS].cells[i % PL_ROWS];
        const PlCell *theirs = &judge->columns[i / PL_ROWS].cells[i % PL_ROWS];

        g_assert_cmphex(ours->metatile, ==, theirs->metatile);
        if (ours->metatile != 0)
            g_assert_cmpint(ours->writer, ==, theirs->writer);
    }
    for (guint i = 0; i < native->n_columns; i++) {
        g_assert_cmpuint(native->columns[i].slots_used, ==, judge->columns[i].slots_used);
        g_assert_cmpmem(&native->columns[i].scenery, sizeof(PlScenery), &judge->columns[i].scenery,
                        sizeof(PlScenery));
    }
    g_assert_cmpuint(native->n_records, ==, judge->n_records);
    for (guint i = 0; i < native->n_records; i++)
        g_assert_cmpint(native->outcomes[i].fate, ==, judge->outcomes[i].fate);
}

static GBytes *make_stream(GRand *rand, const PlCatalogue *catalogue)
{
    if (g_rand_boolean(rand))
        return test_random_object_stream(rand, 20);

    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);
    const guint8 header[] = { g_rand_int(rand), g_rand_int(rand) };

    area->header = pl_header_decode(header);
    for (int left = g_rand_int_range(rand, 0, 60); left > 0; left--) {
        PlObject object = test_random_object(rand, catalogue, N_COLUMNS);
        pl_area_add_object(area, &object);
    }
    g_autoptr(PlStream) stream = pl_object_stream_encode(area, catalogue);
    return g_bytes_ref(stream->bytes);
}

static void test_random_streams(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    guint n_compared = 0;

    for (guint i = 0; i < N_STREAMS; i++) {
        g_autoptr(GBytes) stream = make_stream(rand, pl_game_get_catalogue(game));
        PlContext context = { i % PL_N_AREA_TYPES, g_rand_int_range(rand, 0, 4) == 0,
                              g_rand_boolean(rand) ? PL_WORLD_8 : 0 };
        g_autoptr(PlGrid) native =
            pl_build_grid(pl_game_get_tables(game), stream, &context, N_COLUMNS);
        g_autoptr(PlGrid) judge = pl_cartridge_build_grid(
            pl_game_get_layout(game), pl_game_get_rom(game), stream, &context, N_COLUMNS);

        if (is_defined(native) && can_run(game, stream, context.world)) {
            assert_same_account(native, judge);
            n_compared++;
        }
    }
    g_assert_cmpuint(n_compared, >, N_STREAMS / 3);
}

static PlGame *patch_game(const PlGame *game, guint address, const guint8 *bytes, gsize size)
{
    g_autoptr(GByteArray) image =
        g_bytes_unref_to_array(g_bytes_ref(pl_rom_get_bytes(pl_game_get_rom(game))));

    memcpy(image->data + pl_layout_locate(pl_game_get_layout(game), address), bytes, size);
    g_autoptr(GBytes) patched = g_bytes_new(image->data, image->len);
    return test_game_from_bytes(patched);
}

/* A changed table is no changed code: the native builder reads it too. */
static void test_changed_table(PlGame *game)
{
    static const guint8 coins[] = { 0xC2, 0xC2, 0xC2, 0xC2 };
    g_autoptr(PlGame) hack = patch_game(
        game,
        pl_layout_address(pl_game_get_layout(game), PL_SYMBOL_TABLE(PL_TABLE_SOLID_METATILES)),
        coins, sizeof coins);

    g_assert_false(pl_game_get_layout(hack)->has_known_code);
    test_verify(hack);
}

static void test_endless_code(PlGame *game)
{
    guint start = pl_layout_address(pl_game_get_layout(game), PL_SYMBOL_BUILD_COLUMN);
    const guint8 jump_to_self[] = { 0x4C, start & G_MAXUINT8, start >> 8 };
    g_autoptr(PlGame) hack = patch_game(game, start, jump_to_self, sizeof jump_to_self);
    const PlArea *area = pl_game_get_area_at(hack, 0);
    PlContext context = pl_area_get_context(area, 0);
    g_autoptr(PlScene) scene = pl_scene_new(hack, area, &context, PL_BUILDER_AUTOMATIC, 0);
    g_autoptr(GArray) differences = pl_game_verify(hack, NULL, NULL);

    g_assert_cmpint(scene->builder, ==, PL_BUILDER_CARTRIDGE);
    g_assert_cmpint(scene->grid->stop_column, ==, 0);
    g_assert_cmpuint(differences->len, >, 0);
}

static void check_retail_vector(const PlGame *game, JsonObject *vector)
{
    PlId id = pl_game_find_pointer(game, json_object_get_int_member(vector, "area_pointer"));
    const PlArea *area = pl_game_get_area(game, id);
    PlContext context = pl_area_get_context(area, pl_game_get_first_place(game, id).world);

    g_assert_cmpuint(context.world, ==, json_object_get_int_member(vector, "world"));
    context.type = json_object_get_int_member(vector, "area_type");
    for (PlBuilder builder = PL_BUILDER_NATIVE; builder <= PL_BUILDER_CARTRIDGE; builder++) {
        g_autoptr(PlScene) scene = pl_scene_new(game, area, &context, builder, 0);
        g_autofree char *text = pl_grid_to_text(scene->grid);
        g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);

        g_assert_cmpint(scene->builder, ==, builder);
        g_assert_cmpstr(hash, ==, json_object_get_string_member(vector, "sha256"));
    }
}

static void test_retail_vectors(void)
{
    g_autoptr(PlGame) game = test_smb_game();
    g_autofree char *path = game != NULL ? test_shared_path("format/vectors/retail.jsonl") : NULL;
    g_autofree char *text = NULL;

    if (path == NULL)
        return;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, RETAIL_VECTORS);
    for (char **line = lines; *line != NULL; line++) {
        g_autoptr(JsonNode) vector = json_from_string(*line, NULL);
        check_retail_vector(game, json_node_get_object(vector));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/builders/verify", test_verify);
    test_add_for_all("/builders/random-streams", test_random_streams);
    test_add_for_all("/builders/changed-table", test_changed_table);
    test_add_for_games("/builders/endless-code", test_endless_code);
    g_test_add_func("/builders/retail-vectors", test_retail_vectors);
    return g_test_run();
}
