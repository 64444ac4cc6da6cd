/* The title follows a name that is typed, and no other. */
#include "game/screens/pl-names.h"

#include "game/screens/pl-title-screen.h"
#include "support/test-images.h"
#include "support/test-text.h"

#define ROW "title.row-05"
#define FOLLOWED "new name too"
#define KEPT "keeps the old name"

static void assign(PlGame *game, const PlAssignment *assignments, guint count, const char *note)
{
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    pl_names_assign(game, assignments, count, notes, &error);
    g_assert_no_error(error);
    if (note == NULL)
        g_assert_cmpstr(notes->str, ==, "");
    else
        assert_contains(notes->str, note);
}

static void rename_first(PlGame *game, const char *name, const char *note)
{
    assign(game, &(PlAssignment){ "text.player-1", name }, 1, note);
    test_assert_text(game, "text.player-1", name);
}

/* @start is the row without what is left to the level at its end. */
static void assert_row(const PlGame *game, const char *key, const char *start)
{
    g_autofree char *row = pl_game_get(game, key, NULL);

    while (g_str_has_suffix(row, "_"))
        row[strlen(row) - 1] = '\0';
    g_assert_cmpstr(row, ==, start);
}

static PlGame *make_demo(const char *row)
{
    PlGame *game = test_demo_game();

    test_text_set(game, "text.player-1", "ANN");
    test_text_set(game, ROW, row);
    return game;
}

static void check_row(const char *before, const char *name, const char *after, const char *note)
{
    g_autoptr(PlGame) game = make_demo(before);

    rename_first(game, name, note);
    assert_row(game, ROW, after);
}

static void test_lines(void)
{
    check_row("__ANN GO!", "JO", "__JO GO!", FOLLOWED);
    check_row("__GO ANN-ANN", "JOAN", "__GO JOAN-JOAN", FOLLOWED);
    check_row("{C1}ANN GO {C1}", "JO", "{C1}JO GO  {C1}", FOLLOWED);
    check_row("＿＿ＡＮＮ ｇｏ\r\n", "JO", "__JO GO", FOLLOWED);
    check_row("ANN GO  FAR", "JO", "JO GO   FAR", FOLLOWED);
    check_row("__ANNA JOANN", "JO", "__ANNA JOANN", NULL);
    check_row("{C1}ANN GO{C1}", "JOAN", "{C1}ANN GO{C1}", KEPT);
    check_row("_____________________________ANN", "JOAN", "_____________________________ANN", KEPT);
}

static void test_keeps_colours(void)
{
    g_autoptr(PlGame) game = make_demo("_ANN");

    test_text_set(game, "title.palettes-04", "11/11 22/22");
    rename_first(game, "JOAN", KEPT);
    assert_row(game, ROW, "_ANN");
}

static void test_no_bytes_left(void)
{
    g_autoptr(PlGame) game = make_demo("__ANN");
    PlNametable title;

    pl_title_screen_read(pl_game_get_layout(game), &title);
    for (guint cell = 16 * PL_NAMETABLE_COLUMNS; pl_title_screen_write(game, &title, NULL);
         cell++) {
        title.bytes[cell] = 'A' + cell % 7;
        title.is_written[cell] = TRUE;
    }
    rename_first(game, "BARTHOLOMEW", KEPT);
    assert_row(game, ROW, "__ANN");
}

static void test_given_row_stays(void)
{
    g_autoptr(PlGame) game = make_demo("__ANN");

    test_text_set(game, "title.row-06", "__ANN");
    assign(game, (PlAssignment[]){ { ROW, "__ANN" }, { "text.player-1", "JO" } }, 2, FOLLOWED);
    assert_row(game, ROW, "__ANN");
    assert_row(game, "title.row-06", "__JO");
}

static void test_taking_text_leaves_title(void)
{
    g_autoptr(PlGame) game = make_demo("__ANN"), other = pl_game_copy(game);

    rename_first(other, "JO", FOLLOWED);
    g_assert_true(pl_game_take_settings(game, other, PL_PART_TEXT, NULL));
    test_assert_text(game, "text.player-1", "JO");
    assert_row(game, ROW, "__ANN");
}

static void assert_menu(const PlGame *game, const char *first, const char *second)
{
    g_autofree char *upper = pl_game_get(game, "title.row-18", NULL);
    g_autofree char *lower = pl_game_get(game, "title.row-20", NULL);

    assert_contains(upper, first);
    assert_contains(lower, second);
}

/* For a moment both players have the same name. */
static void test_menu(PlGame *game)
{
    g_autofree char *first = pl_game_get(game, "text.player-1", NULL);
    g_autofree char *second = pl_game_get(game, "text.player-2", NULL);

    rename_first(game, "BOB", "a gap in “Thanks”");
    assert_menu(game, "_BOB ", second);
    rename_first(game, second, FOLLOWED);
    assign(game, &(PlAssignment){ "text.player-2", first }, 1, FOLLOWED);
    assert_menu(game, second, first);
    assign(game, (PlAssignment[]){ { "text.player-1", first }, { "text.player-2", second } }, 2,
           FOLLOWED);
    g_assert_false(pl_game_is_edited(game));
}

/* Its title has no name, and its thanks close up. */
static void test_first_game(PlGame *game)
{
    rename_first(game, "BOB", NULL);
    g_assert_true(pl_keyed_part_matches(PL_PART_TITLE, game, pl_game_get_original(game)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/names/lines", test_lines);
    g_test_add_func("/names/keeps-colours", test_keeps_colours);
    g_test_add_func("/names/no-bytes-left", test_no_bytes_left);
    g_test_add_func("/names/given-row-stays", test_given_row_stays);
    g_test_add_func("/names/taking-text-leaves-title", test_taking_text_leaves_title);
    test_add_for_sequels("/names/menu", test_menu);
    test_add_for("/names/first-game", "smb", test_smb_game, test_first_game);
    return g_test_run();
}
