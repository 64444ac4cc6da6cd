/* The editor's main job from end to end, as far as a saved ROM. */
#include "app/widgets/pl-settings.h"
#include "game/io/pl-expand.h"
#include "game/storage/pl-lookup.h"
#include "support/test-editor.h"
#include "support/test-folder.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "support/test-nestopia.h"
#include "support/test-support.h"
#include "support/test-window.h"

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
                    test_find_metatile(pl_game_get_catalogue(game), PL_METATILE_COIN));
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
    test_window_click_label(window, "Objects");
    test_window_click_label(window, "Row of Bricks");
    test_window_drag(window, 1, 2, 4, 2);
    test_window_xdotool(window, "key Escape");
    g_assert_cmpint(test_document_metatile(document, 4, 2), ==, PL_METATILE_SHINY_BRICK);

    test_window_drag(window, 2, 2, 2, 9);
    PlThing moved = pl_selection_get_single(document);
    test_assert_object(&moved.object, PL_OBJECT_BRICK_ROW, 1, 9, 4);

    test_window_xdotool(window, "key ctrl+t ctrl+t");
    g_assert_cmpint(test_document_metatile(document, 4, 9), ==, PL_METATILE_CORAL);
    test_window_xdotool(window, "key ctrl+t");
    g_assert_cmpint(test_document_metatile(document, 4, 11), ==, PL_METATILE_MASONRY);

    test_window_click_label(window, "Row of Coins");
    test_window_point_at(window, 2, 1);
    test_window_xdotool(window, "key r Escape");
    g_assert_cmpint(test_document_metatile(document, 4, 9), ==, PL_METATILE_COIN);

    test_window_xdotool(window, "key F5");
    g_assert_cmpuint(
        pl_nes_peek(pl_playtest_get_console(test_window_get_playtest(window)),
                    pl_layout_address(pl_game_get_layout(pl_document_get_game(document)),
                                      PL_SYMBOL_AREA_TYPE)),
        ==, PL_AREA_CASTLE);
    test_window_run_to(window, 8);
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

static void test_save_offers_expansion(void)
{
    g_autoptr(PlGame) tight = test_tight_game();
    g_autoptr(GFile) file = test_put("tight.nes", pl_rom_get_bytes(pl_game_get_rom(tight)));
    g_autofree char *saved_path = g_build_filename(test_folder(), "roomy.nes", NULL);
    PlWindow *window = test_window_open(g_file_peek_path(file));
    PlDocument *document = pl_window_get_document(window);
    PlArea *area = pl_document_begin_area_edit(document, "Fill");

    for (int i = 0; i < 20; i++)
        test_add_enemy(area, PL_ENEMY_GOOMBA, 20 + 4 * i, 11);
    pl_document_commit(document);
    test_window_xdotool(window, "key ctrl+s");
    test_window_enter_dialog(window, "Expand the ROM?");
    test_window_xdotool(window, "key Return");
    test_window_choose_file(window, "Save As", saved_path);
    test_window_wait_until(!pl_document_is_modified(document));

    g_autoptr(GBytes) image = test_get("roomy.nes");
    g_autoptr(PlGame) saved = test_game_from_bytes(image);
    g_assert_true(pl_game_is_expanded(saved));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_settings_set_int(pl_settings_get(), "zoom", 2);
    g_test_add_func("/main-job/demo", test_main_job_on_demo);
    g_test_add_func("/main-job/smb", test_main_job_on_game);
    g_test_add_func("/main-job/save-offers-expansion", test_save_offers_expansion);
    return g_test_run();
}
