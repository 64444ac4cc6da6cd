/* The native builder against grids recorded from the game's own code. */
#include <json-glib/json-glib.h>

#include "level/build/pl-builder.h"
#include "level/format/pl-stream.h"
#include "support/test-support.h"

static const char *const table_names[PL_N_TABLES] = {
    [PL_TABLE_BACK_SCENERY_OFFSETS] = "back_scenery_offsets",
    [PL_TABLE_BACK_SCENERY_COLUMNS] = "back_scenery_columns",
    [PL_TABLE_BACK_SCENERY_METATILES] = "back_scenery_metatiles",
    [PL_TABLE_FORE_SCENERY_OFFSETS] = "fore_scenery_offsets",
    [PL_TABLE_FORE_SCENERY_COLUMNS] = "fore_scenery_columns",
    [PL_TABLE_FLOOR_METATILES] = "floor_metatiles",
    [PL_TABLE_FLOOR_BITS] = "floor_bits",
    [PL_TABLE_PULLEY_METATILES] = "pulley_metatiles",
    [PL_TABLE_CASTLE_METATILES] = "castle_metatiles",
    [PL_TABLE_SIDE_PIPE_SHAFT] = "side_pipe_shaft",
    [PL_TABLE_SIDE_PIPE_TOP] = "side_pipe_top",
    [PL_TABLE_SIDE_PIPE_BOTTOM] = "side_pipe_bottom",
    [PL_TABLE_PIPE_METATILES] = "pipe_metatiles",
    [PL_TABLE_COIN_METATILES] = "coin_metatiles",
    [PL_TABLE_BRIDGE_END_ROWS] = "bridge_end_rows",
    [PL_TABLE_BRIDGE_END_METATILES] = "bridge_end_metatiles",
    [PL_TABLE_SOLID_METATILES] = "solid_metatiles",
    [PL_TABLE_BRICK_METATILES] = "brick_metatiles",
    [PL_TABLE_STAIR_HEIGHTS] = "stair_heights",
    [PL_TABLE_STAIR_ROWS] = "stair_rows",
    [PL_TABLE_HOLE_METATILES] = "hole_metatiles",
    [PL_TABLE_ITEM_BLOCK_METATILES] = "item_block_metatiles",
};

typedef struct {
    const char *file;
    guint n_vectors;
} Suite;

static JsonNode *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    JsonNode *node = json_from_string(text, &error);

    g_assert_no_error(error);
    return node;
}

static void load_tables(PlTables *tables, const char *path)
{
    g_autoptr(GBytes) text = test_read_file(path);
    g_autoptr(JsonNode) root = parse(g_bytes_get_data(text, NULL));

    *tables = (PlTables){ pl_catalogue_get(PL_CATALOGUE_SMB), PL_USUAL_SLOTS };
    for (PlTable table = 0; table < PL_N_TABLES; table++) {
        JsonArray *bytes =
            json_object_get_array_member(json_node_get_object(root), table_names[table]);

        for (guint i = 0; i < json_array_get_length(bytes); i++)
            tables->bytes[table][i] = json_array_get_int_element(bytes, i);
    }
}

/* Goes the way that the editor does: through the model and back to bytes. */
static void check_vector(const PlTables *tables, JsonObject *vector)
{
    g_autoptr(GBytes) whole = test_bytes_from_hex(json_object_get_string_member(vector, "stream"));
    gsize size = pl_object_stream_measure(g_bytes_get_data(whole, NULL), g_bytes_get_size(whole));
    g_autoptr(GBytes) bytes = g_bytes_new_from_bytes(whole, 0, size);
    g_autoptr(PlArea) area = pl_area_new(json_object_get_int_member(vector, "area_type"));
    JsonArray *columns = json_object_get_array_member(vector, "columns");

    pl_object_stream_decode(area, tables->catalogue, bytes);
    g_autoptr(PlStream) stream = pl_object_stream_encode(area, tables->catalogue);
    g_assert_true(g_bytes_equal(stream->bytes, bytes));

    PlContext context = pl_area_get_context(area, json_object_get_int_member(vector, "world"));
    g_autoptr(PlGrid) grid =
        pl_build_grid(tables, stream->bytes, &context, json_array_get_length(columns));
    g_autofree char *text = pl_grid_to_text(grid);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (guint i = 0; i < grid->n_columns; i++) {
        if (!g_str_equal(lines[i], json_array_get_string_element(columns, i)))
            g_test_message("%s, column %u", json_object_get_string_member(vector, "name"), i);
        g_assert_cmpstr(lines[i], ==, json_array_get_string_element(columns, i));
    }
    g_assert_cmpint(grid->stop_column, ==, -1);
}

static void test_suite(gconstpointer data)
{
    const Suite *suite = data;
    g_autofree char *folder = test_shared_path("format/vectors");
    PlTables tables;
    guint count = 0;

    if (folder == NULL)
        return;
    g_autofree char *tables_path = g_build_filename(folder, "tables.json", NULL);
    load_tables(&tables, tables_path);

    g_autofree char *path = g_build_filename(folder, suite->file, NULL);
    g_autoptr(GBytes) text = test_read_file(path);
    g_autofree char *copy = g_strdup(g_bytes_get_data(text, NULL));
    char *rest = NULL;
    for (char *line = strtok_r(copy, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        g_autoptr(JsonNode) vector = parse(line);

        check_vector(&tables, json_node_get_object(vector));
        count++;
    }
    g_assert_cmpuint(count, ==, suite->n_vectors);
}

int main(int argc, char **argv)
{
    static const Suite rules = { "rules.jsonl", 579 };
    static const Suite random = { "random.jsonl", 400 };

    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/level/vectors/rules", &rules, test_suite);
    g_test_add_data_func("/level/vectors/random", &random, test_suite);
    return g_test_run();
}
