/* What garbles the title screen, beside what the console shows. */
#include "edit/check/pl-checker.h"
#include "support/test-level.h"
#include "support/test-walker.h"

#define TITLE_FRAMES 100

static gboolean is_reported(PlChecker *checker, const PlGame *game)
{
    g_autoptr(GArray) problems = pl_checker_run(checker, game);

    for (guint i = 0; i < problems->len; i++) {
        if (pl_problem_at(problems, i)->kind == PL_PROBLEM_GARBLED_TITLE)
            return TRUE;
    }
    return FALSE;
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
    guint n_garbled = 0;

    g_assert_false(is_reported(checker, game));
    for (int column = 4; column < PL_PAGE_COLUMNS; column++) {
        /* Below the logo, which hides things without garbling them. */
        int top = 6 + column % 3;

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

    test_add_object(test_make_sound_level(game), PL_OBJECT_PIPE, 8, 6, 5);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_true(is_reported(checker, saved));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/title/cells", test_cells);
    test_add_for_all("/title/lasts", test_lasts);
    return g_test_run();
}
