/* What garbles the title screen, beside what the console shows. */
#include "edit/check/pl-checker.h"
#include "edit/check/pl-title.h"
#include "game/parts/pl-keys.h"
#include "support/test-level.h"
#include "support/test-titles.h"
#include "support/test-walker.h"
#include "support/test-wide.h"

#define TITLE_FRAMES 100
#define CASTLE_BRIDGE 0x89

static guint count_reports(PlChecker *checker, const PlGame *game)
{
    g_autoptr(GArray) problems = pl_checker_run(checker, game);
    guint count = 0;

    for (guint i = 0; i < problems->len; i++)
        count += pl_problem_at(problems, i)->kind == PL_PROBLEM_GARBLED_TITLE;
    return count;
}

static gboolean is_reported(PlChecker *checker, const PlGame *game)
{
    return count_reports(checker, game) > 0;
}

/* Returns: whether a cell looks on the title screen as it does in play */
static gboolean keeps_look(const PlGame *game, guint column, guint row)
{
    g_autoptr(PlRun) title = pl_run_new(game, NULL);
    g_autoptr(PlRun) level = test_run_start(game, "1-1", (PlStartOptions){ 0 });
    guint y = row + 2;
    guint16 attribute = PL_NES_NAMETABLE_ADDRESS + 0x3C0 + y / 2 * 8 + column / 2;
    guint8 changes = 0;

    test_run_hold(title, 0, TITLE_FRAMES);
    for (guint i = 0; i < 4; i++) {
        guint16 tile = PL_NES_NAMETABLE_ADDRESS + (2 * y + i % 2) * 32 + 2 * column + i / 2;

        changes |= pl_nes_peek_video(title->nes, tile) ^ pl_nes_peek_video(level->nes, tile);
    }
    changes |=
        (pl_nes_peek_video(title->nes, attribute) ^ pl_nes_peek_video(level->nes, attribute)) &
        3 << (y % 2 * 4 + column % 2 * 2);
    return changes == 0;
}

static void test_cells(PlGame *game)
{
    g_autoptr(PlChecker) checker = pl_checker_new();
    gboolean is_demo = pl_game_get_layout(game)->catalogue == PL_CATALOGUE_PLUMB_BOB;
    guint n_garbled = 0;

    g_assert_false(is_reported(checker, game));
    for (int column = 4; column < PL_PAGE_COLUMNS; column++) {
        /* Below the logo, which hides things without garbling them. */
        int top = (is_demo ? 5 : 6) + column % 3;

        test_add_object(test_make_sound_level(game), PL_OBJECT_SOLID_COLUMN, column, top, 2);

        gboolean is_garbled = is_reported(checker, game);
        g_assert_cmpint(is_garbled, !=,
                        keeps_look(game, column, top) && keeps_look(game, column, top + 1));
        n_garbled += is_garbled;
    }
    g_assert_cmpuint(n_garbled, >, 0);
}

static void test_lasts(PlGame *game)
{
    g_autoptr(PlChecker) checker = pl_checker_new();

    test_add_object(test_make_sound_level(game), PL_OBJECT_PIPE, 8, 5, 6);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_true(is_reported(checker, saved));
}

static void test_tiles(PlGame *game)
{
    g_autoptr(PlChecker) checker = pl_checker_new();
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlArea *area = test_make_sound_level(expanded);

    for (int i = 0; i < PL_PAGE_COLUMNS * PL_ROWS; i++) {
        PlObject tile = pl_object_make(PL_OBJECT_TILE, i / PL_ROWS, i % PL_ROWS);

        tile.metatile = CASTLE_BRIDGE;
        pl_area_add_object(area, &tile);
    }
    g_assert_true(pl_game_set(expanded, "title.row-19", "I I I I", NULL));
    g_assert_cmpuint(count_reports(checker, expanded), ==, 1);
}

static void test_follows_edits(PlGame *game)
{
    g_autoptr(PlChecker) checker = pl_checker_new();

    test_add_object(test_make_sound_level(game), PL_OBJECT_SOLID_COLUMN, 0, 7, 2);
    g_assert_false(is_reported(checker, game));
    g_assert_true(pl_game_set(game, "title.row-15", "", NULL));
    g_assert_true(pl_game_set(game, "title.row-19", "I", NULL));
    g_assert_true(is_reported(checker, game));
    g_assert_true(pl_game_set(game, "title.row-19", "", NULL));
    g_assert_false(is_reported(checker, game));
}

/* Without its symbol, the demo's title is learnt by running it. */
static void test_unknown_code(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(PlGame) game = test_title_describe_anew(demo, 0, 0);
    PlTitle read, seen;

    g_assert_false(pl_title_read(&seen, game));
    g_assert_true(pl_title_read(&read, demo));
    pl_title_find(&seen, game);
    for (guint i = 0; i < PL_PAGE_COLUMNS * PL_ROWS; i++) {
        const PlTitleCell *a = &read.cells[i / PL_ROWS][i % PL_ROWS];
        const PlTitleCell *b = &seen.cells[i / PL_ROWS][i % PL_ROWS];

        g_assert_cmphex(a->covered, ==, b->covered);
        g_assert_cmphex(a->opaque, ==, b->opaque);
        g_assert_cmpint(a->has_palette, ==, b->has_palette);
        g_assert_cmpuint(a->palette, ==, b->palette);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/title/cells", test_cells);
    test_add_for_all("/title/lasts", test_lasts);
    test_add_for_all("/title/tiles", test_tiles);
    test_add_for_all("/title/follows-edits", test_follows_edits);
    g_test_add_func("/title/unknown-code", test_unknown_code);
    return g_test_run();
}
