/* Master palettes that are loaded from files, in Preferences. */
#include "app/widgets/pl-settings.h"
#include "render/pl-master-palette.h"
#include "support/test-folder.h"
#include "support/test-window.h"

#define COLOUR 0x24

static void load_palette(PlWindow *window, GtkWindow *preferences, const char *name, gsize size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_strnfill(size, 0x42), size);
    g_autoptr(GFile) file = test_put(name, bytes);

    gtk_widget_activate(gtk_widget_get_parent(test_widget_find_label(preferences, "Load File…")));
    test_window_choose_file(window, "Load a Master Palette", g_file_peek_path(file));
    g_assert_true(g_file_delete(file, NULL, NULL));
}

static void test_palette_files(void)
{
    PlWindow *window = test_window_open(NULL);

    g_action_group_activate_action(G_ACTION_GROUP(window), "preferences", NULL);

    GtkWindow *preferences = test_window_enter_dialog(window, "Preferences");
    adw_preferences_window_set_visible_page_name(ADW_PREFERENCES_WINDOW(preferences), "colours");
    test_window_settle(window);
    load_palette(window, preferences, "<grey>.pal", 192);
    test_window_wait_until(test_widget_find_label(preferences, "<grey>.pal") != NULL);
    g_assert_cmphex(pl_nes_palette[COLOUR], ==, 0xFF424242);

    /* The file has gone, and can be chosen again all the same. */
    AdwComboRow *choice = test_widget_find(preferences, ADW_TYPE_COMBO_ROW);
    adw_combo_row_set_selected(choice, PL_MASTER_TELEVISION);
    g_assert_cmphex(pl_nes_palette[COLOUR], ==, pl_nes_default_palette[COLOUR]);
    adw_combo_row_set_selected(choice, PL_N_MASTERS);
    g_assert_cmphex(pl_nes_palette[COLOUR], ==, 0xFF424242);

    load_palette(window, preferences, "short.pal", 32);
    gtk_window_close(test_window_enter_dialog(window, "Could Not Load “short.pal”"));
    g_assert_cmphex(pl_nes_palette[COLOUR], ==, 0xFF424242);

    g_settings_reset(pl_settings_get(), "palette-file");
    g_assert_cmphex(pl_nes_palette[COLOUR], ==, pl_nes_default_palette[COLOUR]);
    g_settings_reset(pl_settings_get(), "master-palette");
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/palette-files/loading", test_palette_files);
    return g_test_run();
}
