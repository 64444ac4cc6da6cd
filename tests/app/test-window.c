/* The editor's main job from end to end, by mouse and keyboard alone. */
#include "support/test-window.h"
#include "app/pl-play-view.h"
#include "app/pl-settings.h"
#include "edit/pl-problem.h"
#include "game/pl-lookup.h"
#include "support/test-editor.h"
#include "support/test-folder.h"
#include "support/test-game.h"
#include "support/test-nestopia.h"
#include "support/test-support.h"

#define N_PAGES 10
#define FLAGPOLE_COLUMN (9 * PL_PAGE_COLUMNS + 2)

static void click_label(PlWindow *window, const char *text)
{
    GtkWidget *centre = test_widget_find(window, GTK_TYPE_PANED);

    test_window_wait_until(test_widget_find_label(centre, text) != NULL);
    test_window_settle(window);
    test_window_click_widget(window, test_widget_find_label(centre, text));
}

static void search_palette(PlWindow *window, const char *panel_key, const char *words)
{
    test_window_xdotool(window, "key %s ctrl+a type '%s'", panel_key, words);
    test_window_xdotool(window, "key Return");
}

static PlPlaytest *get_playtest(PlWindow *window)
{
    PlPlayView *view = test_widget_find(window, PL_TYPE_PLAY_VIEW);

    g_assert_nonnull(view);
    return pl_play_view_get_playtest(view);
}

static void run_to(PlWindow *window, int column)
{
    test_window_xdotool(window, "keydown Right keydown z keydown f");
    test_window_wait_until(pl_playtest_get_player(get_playtest(window)).x >= column * PL_RUN_CELL);
    test_window_xdotool(window, "keyup Right keyup z keyup f");
}

/* Starts a new game, and looks into the grid of what the player collides with. */
static void assert_coin_in_nestopia(GBytes *image, int column, int row)
{
    g_autoptr(PlGame) game = test_game_from_bytes(image);
    g_autoptr(TestNestopia) nestopia = test_nestopia_new(image);
    guint grid = pl_layout_address(pl_game_get_layout(game), PL_SYMBOL_EVEN_GRID);

    if (nestopia == NULL) {
        g_test_skip("libretro-nestopia is not installed");
        return;
    }
    for (int frame = 0; frame < 300; frame++)
        test_nestopia_run_frame(nestopia, frame / 10 == 6 ? PL_NES_BUTTON_START : 0);
    g_assert_cmphex(test_nestopia_get_ram(nestopia)[grid + row * PL_PAGE_COLUMNS + column], ==,
                    pl_catalogue_find_tile(pl_game_get_catalogue(game), PL_TILE_COIN));
}

static void do_main_job(const char *path)
{
    PlWindow *window = test_window_open(path);
    PlDocument *document = pl_window_get_document(window);
    const char *name = path != NULL ? "my <hack>.nes" : "my <demo>.nes";
    g_autofree char *saved_path = g_build_filename(test_folder(), name, NULL);

    /* The real game has no byte to spare, and both have a ? block or a row of bricks here. */
    test_window_click(window, path != NULL ? 22 : 24, path != NULL ? 3 : 2);
    test_window_xdotool(window, "key Delete");
    click_label(window, "Row of Bricks");
    test_window_drag(window, 1, 2, 4, 2);
    test_window_xdotool(window, "key Escape");
    g_assert_cmpint(test_document_tile(document, 4, 2), ==, PL_TILE_SHINY_BRICK);

    test_window_drag(window, 2, 2, 2, 9);
    PlThing moved = pl_selection_get_single(document);
    test_assert_object(&moved.object, PL_OBJECT_BRICK_ROW, 1, 9, 4);

    test_window_xdotool(window, "key ctrl+t ctrl+t");
    g_assert_cmpint(test_document_tile(document, 4, 9), ==, PL_TILE_CORAL);
    test_window_xdotool(window, "key ctrl+t");
    g_assert_cmpint(test_document_tile(document, 4, 11), ==, PL_TILE_MASONRY);

    click_label(window, "Row of Coins");
    test_window_point_at(window, 2, 1);
    test_window_xdotool(window, "key r Escape");
    g_assert_cmpint(test_document_tile(document, 4, 9), ==, PL_TILE_COIN);

    test_window_xdotool(window, "key F5");
    g_assert_cmpuint(
        pl_nes_peek(pl_playtest_get_console(get_playtest(window)),
                    pl_layout_address(pl_game_get_layout(pl_document_get_game(document)),
                                      PL_SYMBOL_AREA_TYPE)),
        ==, PL_AREA_CASTLE);
    run_to(window, 8);
    test_window_xdotool(window, "key Escape");
    g_assert_true(gtk_widget_has_focus(GTK_WIDGET(test_window_canvas(window))));

    test_window_xdotool(window, "key ctrl+s");
    test_window_choose_file(window, "Save As", saved_path);
    test_window_wait_until(!pl_document_is_modified(document));

    g_autoptr(GBytes) saved = test_get(name);
    assert_coin_in_nestopia(saved, 4, 9);

    /* The second save asks for nothing. */
    test_window_xdotool(window, "key ctrl+z ctrl+s");
    g_autoptr(GBytes) again = test_get(name);
    g_assert_false(g_bytes_equal(again, saved));
    test_window_close(window);
}

static void test_main_job_on_demo(void)
{
    do_main_job(NULL);
}

static void test_main_job_on_game(void)
{
    const char *path = test_outside_path("SMB_ROM");

    if (path != NULL)
        do_main_job(path);
}

static void test_closing_asks(void)
{
    PlWindow *window = test_window_open(NULL);

    test_window_xdotool(window, "key ctrl+a Delete ctrl+w");
    test_window_enter_dialog(window, "Save Changes?");
    test_window_xdotool(window, "key Escape");
    g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(window)));
    test_window_point_at(window, 2, 1);
    test_window_xdotool(window, "key ctrl+z");
    g_assert_false(pl_document_is_modified(pl_window_get_document(window)));
    test_window_close(window);
}

/* Ten pages from nothing */

static PlWindow *open_cleared_level(void)
{
    PlWindow *window = test_window_open(NULL);

    test_window_xdotool(window, "key ctrl+a Delete");
    g_assert_cmpuint(pl_thing_count(pl_document_get_area(pl_window_get_document(window))), ==, 0);
    return window;
}

static void play_to_the_flagpole(PlWindow *window)
{
    const PlArea *area = pl_document_get_area(pl_window_get_document(window));

    g_assert_cmpuint(area->objects->len, ==, N_PAGES + 2);
    g_assert_cmpuint(area->enemies->len, ==, 1);
    g_assert_cmpuint(
        pl_problems_count_errors(pl_workspace_get_problems(pl_window_get_workspace(window))), ==,
        0);
    test_window_xdotool(window, "key Escape Escape F5");
    run_to(window, FLAGPOLE_COLUMN - 1);
    test_window_xdotool(window, "key Escape");
    g_assert_cmpint(pl_canvas_get_viewport(test_window_canvas(window)).last_column, >=,
                    FLAGPOLE_COLUMN);
    test_window_close(window);
}

static void test_level_by_keyboard(void)
{
    PlWindow *window = open_cleared_level();

    search_palette(window, "alt+1", "row of coins");
    test_window_xdotool(window, "key Home Right Right");
    for (int page = 0; page < N_PAGES; page++)
        test_window_xdotool(window, "key Return %s", page + 1 < N_PAGES ? "Next" : "");
    search_palette(window, "alt+1", "flagpole");
    test_window_xdotool(window, "key Return");
    search_palette(window, "alt+1", "castle");
    test_window_xdotool(window, "key Right Right Right Right Right Return");
    search_palette(window, "alt+2", "falling lift");
    test_window_xdotool(window, "key Prior Prior Return");
    play_to_the_flagpole(window);
}

static void scroll_to(PlWindow *window, int column)
{
    for (int clicks = 0; pl_canvas_get_viewport(test_window_canvas(window)).last_column < column;
         clicks++) {
        g_assert_cmpint(clicks, <, PL_PAGE_COLUMNS);
        test_window_xdotool(window, "click 5");
    }
}

static void test_level_by_mouse(void)
{
    PlWindow *window = open_cleared_level();

    click_label(window, "Row of Coins");
    test_window_point_at(window, 2, 1);
    for (int column = 2; column < N_PAGES * PL_PAGE_COLUMNS; column += PL_PAGE_COLUMNS) {
        scroll_to(window, column + 8);
        test_window_drag(window, column, 4, column + 3, 4);
    }
    click_label(window, "Flagpole");
    test_window_click(window, FLAGPOLE_COLUMN, 8);
    click_label(window, "Level Ends");
    click_label(window, "Castle");
    test_window_click(window, FLAGPOLE_COLUMN + 5, 6);
    click_label(window, "Enemies");
    click_label(window, "Lifts");
    click_label(window, "Falling Lift");
    test_window_click(window, FLAGPOLE_COLUMN - 6, 6);
    play_to_the_flagpole(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_settings_set_int(pl_settings_get(), "zoom", 2);
    g_test_add_func("/window/main-job/demo", test_main_job_on_demo);
    g_test_add_func("/window/main-job/smb", test_main_job_on_game);
    g_test_add_func("/window/closing-asks", test_closing_asks);
    g_test_add_func("/window/level-by-keyboard", test_level_by_keyboard);
    g_test_add_func("/window/level-by-mouse", test_level_by_mouse);
    return g_test_run();
}
