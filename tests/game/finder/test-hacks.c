/* Every ROM in the folder that SMB_HACKS names must open, take an edit in every area, save and
 * play.
 */
#include "game/build/pl-scene.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "game/io/pl-sharing.h"
#include "game/model/pl-worlds.h"
#include "game/parts/pl-parts.h"
#include "game/storage/pl-overlap.h"
#include "game/storage/pl-space.h"
#include "play/pl-start.h"
#include "support/test-game.h"
#include "support/test-hack.h"
#include "support/test-level.h"
#include "support/test-run.h"
#include "support/test-support.h"

#define COLUMN 12
#define ROW 1

static void assert_plays_the_edit(const PlGame *game, const char *level)
{
    g_autoptr(GError) error = NULL;
    PlPlace place = test_game_place(game, level);
    g_autoptr(PlRun) run = pl_start(game, &place, &(PlStartOptions){ 0 }, &error);

    g_assert_no_error(error);
    /* A hack may have given the block another number. */
    g_assert_cmphex(pl_run_get_cell(run, COLUMN, ROW), !=, 0);
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
}

/* Moves the first block within its page. An area without any gets another timer. */
static void move_one_block(PlArea *area, PlAxis axis)
{
    for (guint i = 0; i < area->objects->len; i++) {
        PlObject *object = pl_area_object(area, i);
        const PlObjectInfo *info = pl_object_info(object->kind);

        if (info->group <= PL_OBJECT_GROUP_ITEMS && info->min_row == 0 && info->max_row > 0) {
            *(axis == PL_AXIS_X ? &object->column : &object->row) ^= 1;
            return;
        }
    }
    area->header.timer ^= 1;
}

/* Returns: whether the edit of area @id saves only once the user has agreed to more changes */
static gboolean check_area(const PlGame *game, PlId id, PlAxis axis)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);
    g_autofree char *effects = NULL;

    move_one_block(pl_game_edit_area(edited, id), axis);
    pl_game_drop_spill(edited);

    g_autoptr(PlGame) shared = pl_game_share_edits(edited, &effects);
    g_autoptr(PlGame) saved = test_game_reopen(shared != NULL ? shared : edited);
    g_autoptr(PlGame) meant = pl_game_cut_streams(shared != NULL ? shared : edited);
    for (guint i = 0; i < pl_game_get_n_areas(game) * PL_N_STREAMS; i++)
        g_assert_true(pl_stream_begins_with(
            pl_game_get_stream(saved, i / PL_N_STREAMS + 1, i % PL_N_STREAMS),
            pl_game_get_stream(meant, i / PL_N_STREAMS + 1, i % PL_N_STREAMS)->bytes));
    g_assert_false(test_streams_equal(saved, game, id));
    if (shared != NULL)
        g_test_message("%s", effects);
    else
        test_assert_only_levels_differ(saved, game);
    return shared != NULL;
}

static void check_growth(PlGame *game)
{
    g_autoptr(GError) refusal = NULL;
    PlArea *giver = pl_game_edit_area(game, test_game_place(game, "1-2").area);

    g_array_set_size(giver->objects, giver->objects->len - 2);
    test_add_object(pl_game_edit_area(game, test_game_place(game, "1-1").area),
                    PL_OBJECT_USED_BLOCK, COLUMN, ROW, 1);
    pl_game_set_halfway(game, 1, 0, 3);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_cmpuint(pl_game_count_loops(saved), ==, pl_game_count_loops(game));
    g_assert_cmpuint(pl_game_get_halfway(saved, 1, 0), ==, 3);
    assert_plays_the_edit(saved, "1-1");

    g_autoptr(PlGame) expanded = pl_game_expand(game, &refusal);
    g_assert_cmpint(pl_game_can_expand(game), ==, expanded != NULL);
    if (expanded != NULL)
        assert_plays_the_edit(expanded, "1-1");
    else
        g_test_message("%s", refusal->message);
}

static void check_hack(gconstpointer path)
{
    g_autoptr(GBytes) image = test_read_file(path);
    g_autoptr(PlGame) game = test_game_from_bytes(image);
    g_autoptr(GArray) differences = pl_game_verify(game, NULL, NULL);
    guint n_asked = 0;

    g_assert_nonnull(differences);
    g_assert_cmpint(pl_game_get_free_space(game), >=, 0);
    g_assert_true(differences->len == 0 || pl_game_get_builder(game) == PL_BUILDER_CARTRIDGE);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        n_asked += check_area(game, pl_game_get_area_at(game, i)->id, PL_AXIS_X);
        n_asked += check_area(game, pl_game_get_area_at(game, i)->id, PL_AXIS_Y);
    }
    g_test_message("%s, %u areas, %u with a question, %d of %d bytes free, %u grids differ",
                   pl_game_get_layout(game)->release_id, pl_game_get_n_areas(game), n_asked,
                   (int)pl_game_get_free_space(game), (int)pl_game_get_total_space(game),
                   differences->len);
    check_growth(game);
}

static void test_folder_has_hacks(void)
{
    const char *folder = test_outside_path("SMB_HACKS");
    g_autoptr(GDir) dir = folder != NULL ? g_dir_open(folder, 0, NULL) : NULL;

    if (folder != NULL)
        g_assert_nonnull(g_dir_read_name(dir));
}

int main(int argc, char **argv)
{
    const char *folder = g_getenv("SMB_HACKS");
    g_autoptr(GDir) dir = folder != NULL ? g_dir_open(folder, 0, NULL) : NULL;

    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/hacks/folder", test_folder_has_hacks);
    for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *test = g_strconcat("/hacks/edit-save-play/", name, NULL);

        g_test_add_data_func_full(test, g_build_filename(folder, name, NULL), check_hack, g_free);
    }
    return g_test_run();
}
