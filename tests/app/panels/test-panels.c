/* Every panel opens from the keyboard, and follows edits. */
#include "edit/commands/pl-world-commands.h"
#include "game/io/pl-save.h"
#include "support/test-editor.h"
#include "support/test-filed.h"
#include "support/test-level.h"
#include "support/test-window.h"

static void test_panels(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    test_select_kind(document, PL_OBJECT_BRICK_ROW);
    test_window_xdotool(window, "key alt+3");
    test_window_expect_label(window, "Cannot be broken");
    test_window_xdotool(window, "key alt+5");
    test_window_xdotool(window, "key alt+2");
    test_window_expect_label(window, "Firebars");

    /* In 1-1 it would spoil the title screen and its demo too. */
    PlArea *area = test_edit_level(pl_document_begin_edit(document, "Overflow"), "1-3");
    for (int row = 0; row < 4; row++)
        test_add_object(area, PL_OBJECT_SOLID_ROW, 1, row, 2);
    pl_document_commit(document);
    test_window_xdotool(window, "key alt+4");
    test_window_expect_label(window, "Expand the ROM");
    test_window_settle(window);
    test_window_click_widget(window, test_widget_find_label(window, "Expand the ROM"));
    test_window_expect_label(window, "Problems");
    test_window_close(window);
}

static void test_rest_stays_listed(void)
{
    static const char *const levels[] = { "1-3", "1-4" };
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    PlGame *game = pl_document_begin_edit(document, "Err");

    for (guint i = 0; i < G_N_ELEMENTS(levels); i++)
        test_add_object(test_edit_level(game, levels[i]), PL_OBJECT_STOP_FRENZY, 15, 0, 1);
    pl_document_commit(document);
    test_window_xdotool(window, "key alt+4");
    test_window_expect_label(window, "Problems (2)");
    test_window_expect_label(window, "Move to Column 14");
    test_window_settle(window);
    test_window_click_widget(window, test_widget_find_label(window, "Move to Column 14"));
    test_window_expect_label(window, "Problems (1)");
    test_window_settle(window);
    g_assert_nonnull(test_widget_find_label(window, "Move to Column 14"));
    test_window_close(window);
}

static GtkWidget *find_fix_row(PlWindow *window)
{
    return gtk_widget_get_ancestor(test_widget_find_label(window, "Expand the ROM"),
                                   GTK_TYPE_LIST_BOX_ROW);
}

static void test_problems_follow_names(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    PlArea *area = pl_document_begin_area_edit(document, "Overflow");

    for (int row = 0; row < 4; row++)
        test_add_object(area, PL_OBJECT_SOLID_ROW, 1, row, 2);
    pl_document_commit(document);
    test_window_xdotool(window, "key alt+4");
    test_window_expect_label(window, "Expand the ROM");

    /* The problem stays as it is, and its area gets another name. */
    PlId id = pl_document_get_place(document)->area;
    pl_command_set_level_area(document, (PlStagePosition){ 1, 0 }, id);
    test_window_wait_until(test_widget_find_label(find_fix_row(window), "1-1, 2-1") != NULL);
    test_window_close(window);
}

static void test_old_problems_are_folded(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autofree char *path = g_build_filename(g_get_home_dir(), "flawed.nes", NULL);

    for (int row = 0; row < 4; row++)
        test_add_object(test_edit_level(game, "1-2"), PL_OBJECT_SOLID_ROW, 1, row, 2);

    g_autoptr(PlRom) rom = pl_game_build_rom(game, NULL);
    GBytes *image = pl_rom_get_bytes(rom);
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(image, NULL),
                                      (gssize)g_bytes_get_size(image), NULL));

    PlWindow *window = test_window_open(path);
    PlDocument *document = pl_window_get_document(window);
    test_window_xdotool(window, "key alt+4");
    test_window_expect_label(window, "No new problems");
    test_window_expect_label(window, "Problems");
    g_assert_null(test_widget_find_label(window, "Expand the ROM"));

    test_window_xdotool(window, "key Return");
    test_window_expect_label(window, "Expand the ROM");
    test_window_xdotool(window, "key Down Return");
    test_window_wait_until(pl_document_get_place(document)->level == 1);

    /* The way up leads over the fold to the user's own problem. */
    PlArea *area = test_edit_level(pl_document_begin_edit(document, "Overflow"), "1-3");
    for (int row = 0; row < 4; row++)
        test_add_object(area, PL_OBJECT_SOLID_ROW, 1, row, 2);
    pl_document_commit(document);
    test_window_expect_label(window, "Problems (1)");
    test_window_settle(window);
    test_window_xdotool(window, "key Up Up Return");
    test_window_wait_until(pl_document_get_place(document)->level == 2);
    test_window_close(window);
}

static void test_room_is_shown_from_its_entrance(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    PlGame *game = pl_document_begin_edit(document, "Share a Room");
    PlEnemy link = pl_enemy_make(PL_ENEMY_LINK, 20, 0);

    link.link.page = 2;
    pl_game_aim_link(game, &link.link, 0x41);
    g_array_set_size(test_edit_level(game, "1-2")->enemies, 0);
    pl_area_add_enemy(test_edit_level(game, "1-2"), &link);
    pl_document_commit(document);

    static const char *const names[] = { "1-2/0x41", "1-1/0x41", "1-2/0x41" };
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        PlPlace place = test_game_place(pl_document_get_game(document), names[i]);

        g_assert_true(pl_document_set_place(document, &place, NULL));
        test_window_settle(window);
        g_assert_cmpint(pl_canvas_get_viewport(test_window_canvas(window)).first_column, ==,
                        i == 1 ? 0 : 2 * PL_PAGE_COLUMNS);
    }
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/panels/follow-edits", test_panels);
    g_test_add_func("/panels/rest-stays-listed", test_rest_stays_listed);
    g_test_add_func("/panels/problems-follow-names", test_problems_follow_names);
    g_test_add_func("/panels/old-problems-are-folded", test_old_problems_are_folded);
    g_test_add_func("/panels/room-from-its-entrance", test_room_is_shown_from_its_entrance);
    return g_test_run();
}
