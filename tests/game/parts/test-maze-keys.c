/* Disks whose maze checks are keyed by level. tests/edit/check/test-mazes.c plays a real one. */
#include "edit/check/pl-checker.h"
#include "edit/files/pl-recovery-file.h"
#include "game/finder/pl-signatures.h"
#include "game/io/pl-edits-file.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-routes.h"
#include "game/model/pl-stages.h"
#include "game/parts/pl-parts.h"
#include "support/test-disk-game.h"
#include "support/test-level.h"
#include "support/test-other-editors.h"
#include "support/test-support.h"

#define HEIGHT (11 * PL_LOOP_ROW_HEIGHT)
#define CODE 0x7000
#define KEY 0x0123

/* Returns: the key that is found where the search for a check reads @compared, and a routine calls
 * @called and stores the result in KEY; 0 for none */
static guint find_key(const char *compared, const char *called)
{
    g_autofree char *hex = g_strdup_printf("ac0002 b90071 18 6d0102 a8 b90072 60"
                                           "20%s 8d2301 60"
                                           "a004 88 3010 ad%s d90073 d000 ad0202 d90074 d000 a500"
                                           "d90075",
                                           called, compared);
    g_autoptr(GBytes) code = test_bytes_from_hex(hex);
    g_autoptr(PlLayout) layout = g_new0(PlLayout, 1);
    PlCodeBlock block = { layout->memory, { CODE, CODE + g_bytes_get_size(code) } };

    pl_layout_define(layout, PL_SYMBOL_OBJECT_LOW, 0, 0); /* words, as in the sequels */
    pl_layout_define(layout, PL_SYMBOL_OBJECT_HIGH, 1, 0);
    memcpy(layout->memory + CODE, g_bytes_get_data(code, NULL), g_bytes_get_size(code));
    pl_signatures_follow_overlay(layout, &(PlProgram){ &block, 1 });
    g_assert_true(pl_layout_has(layout, PL_SYMBOL_LOOP_WORLDS));
    return pl_layout_number(layout, PL_SYMBOL_LOOP_KEY, 0);
}

static void test_found_by_code(void)
{
    g_assert_cmphex(find_key("2301", "0070"), ==, KEY);
    g_assert_cmphex(find_key("0002", "0070"), ==, 0);
    g_assert_cmphex(find_key("2401", "0070"), ==, 0);
    g_assert_cmphex(find_key("2301", "0370"), ==, 0);
}

static PlId add_check(PlGame *game, const char *name, guint page)
{
    PlPlace place = test_game_place(game, name);

    return pl_maze_set_check(game, place.area, PL_NO_ID, place.world, page, HEIGHT);
}

/* Finds the check as the game does: by the level's entry of its table. */
static void assert_saved(const PlGame *game, const char *level, guint page)
{
    g_autoptr(PlGame) saved = test_game_reopen(game);
    PlPlace place = test_game_place(saved, level);
    const PlLayout *view = pl_layout_for_world(pl_game_get_layout(saved), place.world);
    guint first = pl_layout_read(view, PL_SYMBOL_WORLD_OFFSETS, place.world - view->series_start);
    guint8 key = pl_layout_read(view, PL_SYMBOL_LEVEL_TABLE, first + place.area_number);
    const PlStream *meant =
        pl_game_get_stream(game, test_game_place(game, level).area, PL_STREAM_OBJECTS);
    guint n_found = 0;

    for (guint slot = 0; slot < pl_layout_size(view, PL_SYMBOL_LOOP_WORLDS); slot++) {
        if (pl_layout_read(view, PL_SYMBOL_LOOP_WORLDS, slot) != key)
            continue;
        n_found++;
        g_assert_cmpuint(pl_layout_read(view, PL_SYMBOL_LOOP_PAGES, slot), ==, page);
        g_assert_cmpuint(pl_layout_read(view, PL_SYMBOL_LOOP_OFFSETS, slot), ==,
                         g_array_index(meant->restarts, guint, 0));
    }
    g_assert_cmpuint(n_found, ==, 1);
    g_assert_nonnull(
        pl_maze_find_check(saved, pl_game_get_area(saved, place.area), place.world, page));
}

static void test_saving(void)
{
    g_autoptr(PlGame) blank = test_disk_game_keyed_by_level();

    add_check(blank, "1-1", 5);
    add_check(blank, "A-1", 6);

    g_autoptr(PlGame) game = test_game_reopen(blank);
    PlId first = test_game_place(game, "1-1").area;
    test_add_object(pl_game_edit_area(game, first), PL_OBJECT_COIN_ROW, 9, 3, 1);
    for (int column = 8; column < 10; column++)
        test_add_object(pl_game_edit_area(game, test_game_place(game, "A-1").area),
                        PL_OBJECT_COIN_ROW, column, 3, 1);
    assert_saved(game, "1-1", 5);
    assert_saved(game, "A-1", 6);

    g_assert_true(pl_game_set_area_type(game, first, PL_AREA_WATER, NULL));
    assert_saved(game, "1-1", 5);

    pl_maze_remove_check(game, first, pl_area_loop(pl_game_get_area(game, first), 0)->id);
    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_cmpuint(pl_game_count_loops(saved), ==, 1);
}

/* The game knows both 1-1 and A-1 as $20. A page of 0 is no check. */
static void test_series_share_keys(void)
{
    static const char *const levels[] = { "1-1", "A-1" };
    static const guint pages[][2] = { { 5, 0 }, { 0, 5 }, { 5, 6 }, { 6, 5 }, { 5, 5 } };

    for (gsize i = 0; i < G_N_ELEMENTS(pages); i++) {
        g_autoptr(PlGame) blank = test_disk_game_keyed_by_level();

        for (guint series = 0; series < 2; series++) {
            if (pages[i][series] > 0)
                add_check(blank, levels[series], pages[i][series]);
        }

        g_autoptr(PlGame) game = test_jgreated_resave(blank);
        g_assert_cmpuint(pl_game_count_loops(game), ==, pl_game_count_loops(blank));

        /* Any edit has the keys written anew. */
        pl_game_edit_area(game, test_game_place(game, "2-1").area)->header.timer ^= 1;
        for (guint series = 0; series < 2; series++) {
            if (pages[i][series] > 0)
                assert_saved(game, levels[series], pages[i][series]);
        }
    }
}

/* Commit dcd8328 wrote this file after a change of floor. It saw none of the disk's checks. */
static void test_first_recovery_version(void)
{
    g_autoptr(GBytes) contents = test_read_gzip("game/parts/recovery-1-keyed.json.gz");
    g_autoptr(GDateTime) time = NULL;
    g_autoptr(PlDocumentFile) file = pl_recovery_file_read(contents, &time);
    const PlGame *game = pl_document_get_game(pl_document_file_get_document(file));

    g_assert_cmpuint(pl_game_get_area(game, test_game_place(game, "1-1").area)->header.floor, ==,
                     7);
    assert_saved(game, "1-1", 5);
}

static void test_deleted_check_is_not_recovered(void)
{
    g_autoptr(PlGame) blank = test_disk_game_keyed_by_level();
    add_check(blank, "1-1", 5);

    g_autoptr(PlGame) game = test_game_reopen(blank);
    g_array_set_size(pl_game_edit_area(game, test_game_place(game, "1-1").area)->loops, 0);

    g_autofree char *json = pl_game_to_json(game);
    g_autoptr(PlGame) recovered = pl_game_from_json(pl_game_get_original(game), json, NULL);
    g_assert_cmpuint(pl_game_count_loops(recovered), ==, 0);
}

static guint count_kind(const PlGame *game, PlProblemKind kind)
{
    g_autoptr(GArray) problems = pl_game_check(game);
    guint count = 0;

    for (guint i = 0; i < problems->len; i++)
        count += pl_problem_at(problems, i)->kind == kind;
    return count;
}

static void test_rooms(void)
{
    g_autoptr(PlGame) game = test_disk_game_keyed_by_level();
    PlId room = test_game_place(game, "0x24").area;

    test_add_object(pl_game_edit_area(game, test_game_place(game, "1-1").area),
                    PL_OBJECT_ENTERABLE_PIPE, 12, 9, 2);
    add_check(game, "1-1", 5);
    g_assert_cmpuint(count_kind(game, PL_PROBLEM_STRAY_LOOP), ==, 0);

    add_check(game, "0x24", 7);
    g_assert_cmpuint(count_kind(game, PL_PROBLEM_UNARMED_LOOP), ==, 1);
    test_add_object(pl_game_edit_area(game, room), PL_OBJECT_LOOP, 50, 0, 1);
    g_assert_cmpuint(count_kind(game, PL_PROBLEM_STRAY_LOOP), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/maze-keys/found-by-code", test_found_by_code);
    g_test_add_func("/maze-keys/saving", test_saving);
    g_test_add_func("/maze-keys/series-share-keys", test_series_share_keys);
    g_test_add_func("/maze-keys/recovery/first-version", test_first_recovery_version);
    g_test_add_func("/maze-keys/recovery/deleted", test_deleted_check_is_not_recovered);
    g_test_add_func("/maze-keys/rooms", test_rooms);
    return g_test_run();
}
