/* Every ROM in the folder that SMB_HACKS names must open, take an edit, save and play. */
#include "game/build/pl-scene.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "game/model/pl-worlds.h"
#include "game/parts/pl-parts.h"
#include "game/storage/pl-space.h"
#include "play/pl-start.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "support/test-support.h"

static void assert_plays_the_edit(const PlGame *game)
{
    g_autoptr(GError) error = NULL;
    PlPlace place = test_game_place(game, "1-1");
    g_autoptr(PlRun) run = pl_start(game, &place, &(PlStartOptions){ 0 }, &error);

    g_assert_no_error(error);
    g_assert_cmphex(pl_run_get_cell(run, 12, 1), ==, 0xC4);
}

static void check_hack(const char *path)
{
    g_autoptr(GBytes) image = test_read_file(path);
    g_autoptr(PlGame) game = test_game_from_bytes(image);
    g_autoptr(GArray) differences = pl_game_verify(game, NULL, NULL);
    g_autoptr(GError) refusal = NULL;

    g_assert_nonnull(differences);
    g_test_message(
        "%s: %s, %u areas, %u worlds, %u loops, %d of %d bytes free, builder %d, %u differ", path,
        pl_game_get_layout(game)->release_id, pl_game_get_n_areas(game), pl_game_get_n_worlds(game),
        pl_game_count_loops(game), (int)pl_game_get_free_space(game),
        (int)pl_game_get_total_space(game), pl_game_get_builder(game), differences->len);
    g_assert_cmpint(pl_game_get_free_space(game), >=, 0);
    g_assert_true(differences->len == 0 || pl_game_get_builder(game) == PL_BUILDER_CARTRIDGE);

    PlArea *giver = pl_game_edit_area(game, test_game_place(game, "1-2").area);
    g_array_set_size(giver->objects, giver->objects->len - 2);
    test_add_object(pl_game_edit_area(game, test_game_place(game, "1-1").area),
                    PL_OBJECT_USED_BLOCK, 12, 1, 1);
    pl_game_set_halfway(game, 1, 0, 3);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_cmpuint(pl_game_count_loops(saved), ==, pl_game_count_loops(game));
    g_assert_cmpuint(pl_game_get_halfway(saved, 1, 0), ==, 3);
    assert_plays_the_edit(saved);

    g_autoptr(PlGame) expanded = pl_game_expand(game, &refusal);
    if (expanded != NULL)
        assert_plays_the_edit(expanded);
    else
        g_test_message("%s", refusal->message);
}

static void test_hacks(void)
{
    const char *folder = test_outside_path("SMB_HACKS");
    g_autoptr(GDir) dir = folder != NULL ? g_dir_open(folder, 0, NULL) : NULL;
    guint count = 0;

    if (folder == NULL)
        return;
    for (const char *name; (name = g_dir_read_name(dir)) != NULL; count++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        check_hack(path);
    }
    g_assert_cmpuint(count, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/hacks/open-edit-save-play", test_hacks);
    return g_test_run();
}
