#include <json-glib/json-glib.h>

#include "game/io/pl-edits-file.h"
#include "game/io/pl-save.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-maze-owners.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-stages.h"
#include "game/model/pl-worlds.h"
#include "game/parts/pl-parts.h"
#include "game/storage/pl-lookup.h"
#include "game/storage/pl-space.h"
#include "level/format/pl-area-file.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "support/test-support.h"

#define N_ROUNDS 150

static GBytes *image_of(const PlGame *game)
{
    return pl_rom_get_bytes(pl_game_get_rom(game));
}

static PlArea *edit_level(PlGame *game, const char *name)
{
    return pl_game_edit_area(game, test_game_place(game, name).area);
}

static guint count_moved_streams(const PlGame *before, const PlGame *after)
{
    guint count = 0;

    for (guint i = 0; i < pl_game_get_n_areas(before) * PL_N_STREAMS; i++) {
        guint8 pointer = pl_game_get_pointer(before, pl_game_get_area_at(before, i / 2)->id);

        count += pl_lookup_stream(before, pl_game_get_layout(before), pointer, i % 2).address !=
                 pl_lookup_stream(after, pl_game_get_layout(after), pointer, i % 2).address;
    }
    return count;
}

static void test_unedited(PlGame *game)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        pl_game_edit_area(game, pl_game_get_area_at(game, i)->id);
    pl_game_edit_worlds(game);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_false(pl_game_is_edited(game));
    g_assert_true(g_bytes_equal(image_of(game), image_of(saved)));
}

static void test_retail_space(void)
{
    g_autoptr(PlGame) game = test_smb_game();

    if (game == NULL)
        return;
    g_assert_cmpuint(pl_game_get_n_areas(game), ==, 34);
    g_assert_cmpuint(pl_game_get_total_space(game), ==, 4460);
    g_assert_cmpint(pl_game_get_free_space(game), ==, 1);
    g_assert_cmpuint(pl_game_count_loops(game), ==, 11);
}

static void test_one_byte(PlGame *game)
{
    guint n_changed = 0;

    edit_level(game, "1-1")->header.floor ^= 1;

    g_autoptr(PlGame) saved = test_game_reopen(game);
    const guint8 *before = g_bytes_get_data(image_of(game), NULL);
    const guint8 *after = g_bytes_get_data(image_of(saved), NULL);
    for (gsize i = 0; i < g_bytes_get_size(image_of(game)); i++)
        n_changed += before[i] != after[i];
    g_assert_cmpuint(n_changed, ==, 1);
}

static void fill_pool(PlGame *game)
{
    for (int column = 3; pl_game_get_free_space(game) >= 0; column++)
        test_add_object(edit_level(game, "1-1"), PL_OBJECT_USED_BLOCK, column, 2, 1);
}

static void test_one_pool(PlGame *game)
{
    g_autoptr(GError) error = NULL;

    fill_pool(game);
    g_autofree char *amount = g_strdup_printf("need %d byte", (int)-pl_game_get_free_space(game));
    g_assert_null(pl_game_build_rom(game, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET);
    g_assert_nonnull(strstr(error->message, amount));

    PlArea *other = edit_level(game, "1-2");
    g_array_set_size(other->objects, other->objects->len - 1);
    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_cmpint(pl_game_get_free_space(saved), ==, pl_game_get_free_space(game));
    g_assert_cmpuint(pl_game_get_total_space(saved), ==, pl_game_get_total_space(game));
}

static void test_shrinking_moves_nothing(PlGame *game)
{
    PlArea *area = edit_level(game, "1-2");

    g_array_set_size(area->objects, area->objects->len - 3);
    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_cmpuint(count_moved_streams(game, saved), ==, 0);
}

static void test_growing_moves_few(PlGame *game)
{
    PlArea *area = edit_level(game, "1-3");

    g_array_set_size(area->enemies, area->enemies->len - 2);
    test_add_object(edit_level(game, "1-1"), PL_OBJECT_USED_BLOCK, 3, 2, 1);
    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_test_message("%u streams moved", count_moved_streams(game, saved));
    g_assert_cmpuint(count_moved_streams(game, saved), <=, 8);
}

static void test_too_many_records(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(GError) error = NULL;
    PlId id = test_game_place(game, "1-1").area;

    pl_game_clear_area(game, id);
    for (int column = 0; column < PL_MAX_OBJECT_RECORDS; column++)
        test_add_object(pl_game_edit_area(game, id), PL_OBJECT_USED_BLOCK, column, 2, 1);
    pl_game_free(test_game_reopen(game));

    test_add_object(pl_game_edit_area(game, id), PL_OBJECT_USED_BLOCK, 0, 3, 1);
    g_assert_null(pl_game_build_rom(game, &error));
    g_assert_cmpstr(error->message, ==, "1-1: It has 1 object record more than the game can read.");
}

static void edit_at_random(PlGame *game, GRand *rand)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(game);
    PlId id = pl_game_get_area_at(game, g_rand_int(rand) % pl_game_get_n_areas(game))->id;
    PlArea *area = pl_game_edit_area(game, id);
    GArray *list = g_rand_boolean(rand) ? area->objects : area->enemies;
    PlObject object = test_random_object(rand, catalogue, 100);

    switch (g_rand_int_range(rand, 0, 8)) {
    case 0:
        pl_game_set_area_type(game, id, g_rand_int(rand) % PL_N_AREA_TYPES, NULL);
        break;
    case 1:
        g_array_set_size(area->enemies, 0);
        break;
    case 2:
    case 3:
        g_array_set_size(list, list->len - MIN(list->len, 1));
        break;
    default:
        pl_area_add_object(area, &object);
    }
}

/* Saving reads the result back and refuses it unless it holds the same streams and levels. */
static void test_random_edits(PlGame *opened)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlGame) game = pl_game_copy(opened);
    guint n_saved = 0;

    for (guint round = 0; round < N_ROUNDS; round++) {
        g_autoptr(PlGame) edited = pl_game_copy(game);
        g_autoptr(GError) error = NULL;

        for (int left = g_rand_int_range(rand, 1, 12); left > 0; left--)
            edit_at_random(edited, rand);
        g_autoptr(PlRom) rom = pl_game_build_rom(edited, &error);
        if (g_error_matches(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID))
            continue;
        g_assert_cmpint(rom != NULL, ==, pl_game_get_free_space(edited) >= 0);
        if (rom == NULL)
            continue;
        pl_game_free(game);
        game = test_game_from_bytes(pl_rom_get_bytes(rom));
        g_assert_cmpint(pl_game_get_free_space(game), ==, pl_game_get_free_space(edited));
        g_assert_cmpuint(pl_game_get_total_space(game), ==, pl_game_get_total_space(opened));
        n_saved++;
    }
    g_assert_cmpuint(n_saved, >, N_ROUNDS / 4);
}

static void test_edits_as_json(PlGame *original)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlGame) game = pl_game_copy(original);
    g_autoptr(GError) error = NULL;

    for (guint i = 0; i < 40; i++)
        edit_at_random(game, rand);
    pl_game_set_halfway(game, 0, 0, 1);
    fill_pool(game);

    g_autofree char *json = pl_game_to_json(game);
    g_assert_null(pl_game_from_json(original, "[\"plumbline-edits\", 1, [], []]", NULL));
    g_assert_null(pl_game_from_json(original, "[\"plumbline-edits\"]", NULL));
    g_assert_null(pl_game_from_json(original, "[", NULL));
    g_assert_false(pl_game_is_edited(original));

    g_autoptr(PlGame) opened = pl_game_from_json(original, json, &error);
    g_assert_no_error(error);

    g_autofree char *again = pl_game_to_json(opened);
    g_assert_cmpstr(again, ==, json);
    g_assert_cmpint(pl_game_get_free_space(opened), ==, pl_game_get_free_space(game));
    g_assert_cmpuint(pl_game_get_halfway(opened, 0, 0), ==, 1);
}

/* Returns: where in the level table the first level with a maze is */
static PlPlace find_maze(const PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    const PlPlace *place = &g_array_index(places, PlPlace, 0);

    while (pl_game_get_area(game, place->area)->loops->len == 0)
        place++;
    return *place;
}

static void test_unused_maze_is_kept(PlGame *game)
{
    PlPlace maze = find_maze(game);
    guint n_checks = pl_game_get_area(game, maze.area)->loops->len;

    while (pl_game_get_area_worlds(game, maze.area) != 0) {
        PlPlace user = pl_game_get_first_place(game, maze.area);

        pl_game_set_stage_area(game, (PlStagePosition){ user.world, user.area_number },
                               test_game_place(game, "1-1").area);
    }

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_cmpuint(pl_game_get_area_worlds(saved, maze.area), ==, 0);
    g_assert_cmpuint(pl_game_get_area(saved, maze.area)->loops->len, ==, n_checks);
}

static void test_clashing_mazes(PlGame *game)
{
    PlPlace maze = find_maze(game);
    PlLoop loop = *pl_area_loop(pl_game_get_area(game, maze.area), 0);
    PlId other = pl_game_get_worlds(game)->worlds[maze.world].stages[0].area;
    g_autoptr(GError) error = NULL;

    pl_maze_remove_check(game, maze.area, loop.id);
    pl_game_clear_area(game, other);
    pl_maze_set_check(game, other, PL_NO_ID, loop.world, loop.page, 0);

    g_autoptr(GArray) conflicts = pl_game_list_maze_conflicts(game);
    g_assert_cmpuint(conflicts->len, ==, 0);

    pl_game_clear_area(game, maze.area);
    pl_maze_set_check(game, maze.area, PL_NO_ID, loop.world, loop.page, 0);
    g_assert_null(pl_game_build_rom(game, &error));
    g_assert_true(g_pattern_match_simple("*both have a maze check*", error->message));
}

/* The first release wrote only areas and worlds, with the maze checks in the area files. */
static void test_edits_of_first_release(PlGame *original)
{
    g_autoptr(PlGame) game = pl_game_copy(original);
    PlArea *maze = pl_game_edit_area(game, find_maze(game).area);
    GVariantBuilder areas = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(uyms)"));

    pl_area_loop(maze, 0)->height ^= PL_LOOP_ROW_HEIGHT;

    g_autofree char *text = pl_area_file_write(maze, pl_game_get_catalogue(game));
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        g_variant_builder_add(&areas, "(uyms)", area->id, pl_area_get_rank(area),
                              area == maze ? text : NULL);
    }

    g_autoptr(GVariant) list = g_variant_ref_sink(g_variant_builder_end(&areas));
    g_autofree char *member = json_gvariant_serialize_data(list, NULL);
    g_autofree char *json = g_strdup_printf("[\"plumbline-edits\", 1, %s, []]", member);
    g_autoptr(PlGame) opened = pl_game_from_json(original, json, NULL);
    g_assert_nonnull(opened);
    g_assert_true(pl_game_is_edited(opened));
    g_assert_true(pl_game_equal(opened, game));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/save/retail-space", test_retail_space);
    g_test_add_func("/save/too-many-records", test_too_many_records);
    test_add_for_games("/save/unedited", test_unedited);
    test_add_for_games("/save/one-byte", test_one_byte);
    test_add_for_games("/save/one-pool", test_one_pool);
    test_add_for_games("/save/shrinking-moves-nothing", test_shrinking_moves_nothing);
    test_add_for_games("/save/growing-moves-few", test_growing_moves_few);
    test_add_for_games("/save/random-edits", test_random_edits);
    test_add_for_games("/save/edits-as-json", test_edits_as_json);
    test_add_for_games("/save/edits-of-first-release", test_edits_of_first_release);
    test_add_for_games("/save/unused-maze-is-kept", test_unused_maze_is_kept);
    test_add_for_games("/save/clashing-mazes", test_clashing_mazes);
    return g_test_run();
}
