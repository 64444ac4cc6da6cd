/* The worlds as a file. */
#include "edit/folder/pl-worlds-file.h"
#include "game/model/pl-stages.h"
#include "game/parts/pl-parts.h"
#include "support/test-disk-game.h"
#include "support/test-filed.h"
#include "support/test-other-editors.h"
#include "support/test-support.h"

#define START "{ \"format\": \"plumbline-worlds\", \"version\": 1, \"game\": \"demo\", "

/* Returns: (transfer full): the export of @game, with the first @old made @new */
static GBytes *export_changed(const PlGame *game, const char *old, const char *new)
{
    g_autoptr(GBytes) file = pl_worlds_export(game);
    GString *text = g_string_new_len(g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file));

    g_assert_cmpuint(g_string_replace(text, old, new, 1), ==, 1);
    return g_string_free_to_bytes(text);
}

/* Takes @file. Returns: (transfer full): the notes */
static char *import(PlGame *game, GBytes *file)
{
    g_autoptr(GError) error = NULL;
    GString *notes = g_string_new(NULL);

    pl_worlds_import(game, file, notes, &error);
    g_assert_no_error(error);
    g_bytes_unref(file);
    return g_string_free(notes, FALSE);
}

static void test_goes_round(PlGame *clean)
{
    g_autoptr(PlGame) edited = pl_game_copy(clean);
    g_autoptr(PlGame) game = pl_game_copy(clean);
    g_autofree char *none = import(game, pl_worlds_export(clean));

    g_assert_false(pl_game_is_edited(game));
    g_assert_cmpstr(none, ==, "");

    guint last = pl_game_get_n_worlds(clean) - 1;
    g_assert_true(
        pl_game_move_stage(edited, (PlStagePosition){ 0, 0 }, (PlStagePosition){ 0, 2 }, NULL));
    pl_game_set_halfway(edited, last, 0, 3);
    pl_game_set_halfway(edited, 1, 3, 7);
    pl_game_edit_worlds(edited)->warps[pl_game_count_warps(edited) - 1] = 12;
    if (pl_game_can_end_in(edited, 0))
        pl_game_set_last_world(edited, 0);
    g_free(import(game, pl_worlds_export(edited)));
    g_assert_true(pl_part_worlds.matches(game, edited));
    g_assert_false(pl_part_worlds.matches(game, clean));
}

/* Its lettered worlds share the quotas of the numbered ones. */
static PlGame *open_all_night(void)
{
    const char *path = test_outside_path("ANN_FDS");
    g_autoptr(GBytes) image = path != NULL ? test_read_file(path) : NULL;

    return image != NULL ? test_game_from_bytes(image) : NULL;
}

static void test_quota(PlGame *game)
{
    g_autofree char *old =
        g_strdup_printf("\"coin-quota\": %u,", pl_game_get_worlds(game)->worlds[0].coin_quota);

    g_free(import(game, export_changed(game, old, "\"coin-quota\": 99,")));

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_cmpuint(pl_game_get_worlds(saved)->worlds[0].coin_quota, ==, 99);
}

static void test_glitch(void)
{
    g_autoptr(PlGame) game = test_demo_game();

    g_free(import(game, export_changed(game, "\"area\": \"0x20\"", "\"glitch\": \"0xbf\"")));

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_cmpuint(pl_game_get_worlds(saved)->worlds[0].stages[0].pointer, ==, 0xBF);
    g_free(import(saved, pl_worlds_export(saved)));
    g_assert_false(pl_game_is_edited(saved));
}

static void test_typed_by_hand(void)
{
    static const char text[] = START
        "\"last-world\": \"3\", \"worlds\": [\n"
        "  { \"levels\": [ { \"area\": \"$23\", \"halfway\": 2 }, ] }, // a short one\n"
        "  { \"world\": 2, \"levels\": [ { \"area\": \"0x24\" } ] },\n"
        "  { \"levels\": [ { \"area\": \"0x20\" }, { \"area\": \"0x20\" }, { \"area\": \"0x20\" "
        "},\n"
        "                  { \"area\": \"0x20\" }, { \"area\": \"0X60\", \"halfway\": 4 } ] } ],\n"
        "\"warp-zones\": [ { \"middle\": 3 } ] }";
    g_autoptr(PlGame) game = test_demo_game();
    guint8 left = pl_game_get_worlds(game)->warps[0];
    guint n_checks = test_level(game, "1-4")->loops->len;
    g_autofree char *notes = import(game, g_bytes_new_static(text, strlen(text)));
    g_autoptr(PlGame) saved = test_game_reopen(game);

    g_assert_cmpuint(pl_game_get_last_world(saved), ==, 2);
    g_assert_cmpuint(test_game_place(saved, "1-1").pointer, ==, 0x23);
    g_assert_cmpuint(pl_game_get_halfway(saved, 0, 0), ==, 2);
    g_assert_cmpuint(pl_game_get_worlds(saved)->warps[0], ==, left);
    g_assert_cmpuint(pl_game_get_worlds(saved)->warps[1], ==, 3);
    assert_contains(notes, "page 4 is left out");

    assert_contains(notes, "Maze checks have followed");
    g_assert_cmpuint(test_level(saved, "3-5")->loops->len, >, 0);
    g_assert_cmpuint(test_level(saved, "3-5")->loops->len, <=, n_checks);
    g_assert_cmpuint(pl_area_loop(test_level(saved, "3-5"), 0)->world, ==, 2);
}

static void assert_refused(PlGame *game, const char *old, const char *new, const char *cause)
{
    g_autoptr(GBytes) file = export_changed(game, old, new);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    g_assert_false(pl_worlds_import(game, file, notes, &error));
    assert_contains(error->message, cause);
    g_assert_false(pl_game_is_edited(game));
}

static void test_refusals(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlGame) disk = test_disk_game();

    assert_refused(game, "plumbline-worlds", "plumbline-area", "“format”");
    assert_refused(game, "\"demo\"", "\"lost-levels\"", "The Lost Levels");
    assert_refused(game, "\"last-world\": 2", "\"last-world\": 3", "from 1 to 2");
    assert_refused(game, "\"world\": \"2\"", "\"world\": \"5\"", "world 2 comes here");
    assert_refused(game, "\"halfway\": 6", "\"halfway\": 16", "World 1, entry 1: “halfway” is 16");
    assert_refused(game, "\"halfway\"", "\"half-way\"", "does not belong");
    assert_refused(game, "\"0x20\"", "\"1-1\"", "area pointer");
    assert_refused(game, "\"0x20\"", "\"0xa0\"", "no area 0xa0");
    assert_refused(game, "\"levels\": [", "\"levels\": [], \"comment\": [", "from 1 to 64");
    assert_refused(game, "\"levels\"", "\"spare-halfways\": [16], \"levels\"",
                   "pages from 0 to 15");
    assert_refused(game, "\"left\": \"", "\"left\": \"x", "must be a world");
    assert_refused(game, "\"warp-zones\": [", "\"warp-zones\": [{}, {}, {}, {}, {}, {},",
                   "so many");
    assert_refused(game, "\"worlds\": [",
                   "\"worlds\": [{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},", "file has 17");
    assert_refused(disk, "\"0x20\"", "\"0xa0\"", "no area 0xa0");
    assert_refused(disk, "\"worlds\": [", "\"worlds\": [{},", "must have 5 worlds");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/worlds-file/goes-round", test_goes_round);
    test_add_for("/worlds-file/goes-round", "greated", test_greated_game, test_goes_round);
    test_add_for_games("/worlds-file/quota", test_quota);
    test_add_for("/worlds-file/quota", "all-night-nippon", open_all_night, test_quota);
    g_test_add_func("/worlds-file/glitch", test_glitch);
    g_test_add_func("/worlds-file/typed-by-hand", test_typed_by_hand);
    g_test_add_func("/worlds-file/refusals", test_refusals);
    return g_test_run();
}
