/* Glitch worlds: where unchecked tables lead, against recorded lookups and against the console. */
#include <json-glib/json-glib.h>

#include "game/build/pl-atlas.h"
#include "game/build/pl-scene.h"
#include "game/io/pl-save.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-worlds.h"
#include "support/test-game.h"
#include "support/test-run.h"
#include "support/test-support.h"

#define N_VECTORS 1280

static void check_vector(PlAtlas *atlas, JsonObject *row)
{
    PlWorldTrace world = pl_atlas_trace_world(atlas, json_object_get_int_member(row, "world"),
                                              json_object_get_int_member(row, "area_number"));
    const PlPointerTrace *trace = pl_atlas_trace_pointer(atlas, world.byte);

    g_assert_cmphex(world.byte, ==, json_object_get_int_member(row, "area_pointer"));
    g_assert_cmpint(pl_pointer_get_type(trace->pointer), ==,
                    json_object_get_int_member(row, "area_type"));
    g_assert_cmphex(trace->streams[PL_STREAM_OBJECTS].location.address, ==,
                    json_object_get_int_member(row, "object_addr"));
    g_assert_cmphex(trace->streams[PL_STREAM_ENEMIES].location.address, ==,
                    json_object_get_int_member(row, "enemy_addr"));
}

static void test_vectors(void)
{
    g_autoptr(PlGame) game = test_smb_game();
    g_autofree char *path = game != NULL ? test_shared_path("format/vectors/worlds.jsonl") : NULL;

    if (path == NULL)
        return;

    g_autoptr(PlAtlas) atlas = pl_atlas_new(game);
    g_autoptr(GBytes) text = test_read_file(path);
    g_auto(GStrv) lines = g_strsplit(g_bytes_get_data(text, NULL), "\n", -1);
    guint count = 0;

    for (; lines[count] != NULL && *lines[count] != '\0'; count++) {
        g_autoptr(JsonNode) row = json_from_string(lines[count], NULL);

        check_vector(atlas, json_node_get_object(row));
    }
    g_assert_cmpuint(count, ==, N_VECTORS);
}

static void test_minus_world(void)
{
    g_autoptr(PlGame) game = test_smb_game();

    if (game == NULL)
        return;

    g_autoptr(PlRun) run = test_run_start(game, "36-1", (PlStartOptions){ 0 });
    g_assert_cmpuint(test_game_place(game, "36-1").area, ==, test_game_place(game, "2-2").area);
    g_assert_cmpuint(pl_run_get_player(run).world, ==, PL_MINUS_WORLD);
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
}

/* Whatever a pointer leads to, it can be described, drawn, and played or refused. */
static void test_every_pointer(PlGame *game)
{
    g_autoptr(PlAtlas) atlas = pl_atlas_new(game);
    guint n_real = 0, n_played = 0;

    for (guint pointer = 0; pointer < PL_N_POINTERS; pointer++) {
        const PlPointerTrace *trace = pl_atlas_trace_pointer(atlas, pointer);
        g_autofree char *steps = pl_atlas_describe(atlas, NULL, trace);
        g_autofree char *name = g_strdup_printf("$%02X", pointer);
        g_autoptr(PlArea) area = pl_atlas_get_area(atlas, pointer);
        g_autoptr(GError) error = NULL;
        PlPlace place = test_game_place(game, name);
        g_autoptr(PlRun) run = pl_start(game, &place, &(PlStartOptions){ 0 }, &error);

        g_assert_nonnull(strstr(steps, name));
        g_assert_true((area == NULL) == (trace->verdict == PL_VERDICT_OUTSIDE));
        g_assert_true((run == NULL) == (error != NULL));
        if (trace->verdict == PL_VERDICT_REAL)
            g_assert_no_error(error);
        n_real +=
            pl_game_find_pointer(game, pointer) != PL_NO_ID && trace->verdict == PL_VERDICT_REAL;
        n_played += run != NULL;
    }
    g_assert_cmpuint(n_real, ==, pl_game_get_n_areas(game));
    g_assert_cmpuint(n_played, >, n_real);
}

static void test_minus_world_change(PlGame *game)
{
    PlRom *before = pl_game_get_rom(game);

    g_assert_null(pl_describe_minus_world_change(before, before));
    /* With every type's areas renumbered, the same byte leads elsewhere. */
    for (guint type = 0; type < PL_N_AREA_TYPES; type++) {
        PlId id = pl_game_find_pointer(game, pl_make_pointer(type, 0));

        pl_game_clear_area(game, id);
        g_assert_true(pl_game_set_area_type(game, id, (type + 1) % PL_N_AREA_TYPES, NULL));
    }

    g_autoptr(PlRom) after = pl_game_build_rom(game, NULL);
    g_autofree char *change = pl_describe_minus_world_change(before, after);
    g_assert_nonnull(change);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/atlas/vectors", test_vectors);
    g_test_add_func("/atlas/minus-world", test_minus_world);
    test_add_for_games("/atlas/every-pointer", test_every_pointer);
    test_add_for_games("/atlas/minus-world-change", test_minus_world_change);
    return g_test_run();
}
