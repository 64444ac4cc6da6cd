/* A game on a board that the console lacks is edited, saved, and played in another emulator. */
#include "app/widgets/pl-settings.h"
#include "support/test-editor.h"
#include "support/test-folder.h"
#include "support/test-game.h"
#include "support/test-images.h"
#include "support/test-window.h"

#define BOARD_OFFSET 6
#define MAPPER_69 "51 40"

/* The emulator is a script that copies its game to @name. */
static void choose_emulator(const char *name)
{
    static const char text[] = "cp \"$2\" \"$1.part\" && mv \"$1.part\" \"$1\"\n";
    g_autoptr(GBytes) contents = g_bytes_new_static(text, strlen(text));
    g_autoptr(GFile) script = test_put("emulator.sh", contents);
    g_autofree char *command =
        g_strdup_printf("sh '%s' '%s/%s'", g_file_peek_path(script), test_folder(), name);

    g_settings_set_string(pl_settings_get(), "outside-emulator", command);
}

static void test_missing_mapper(PlGame *game)
{
    gboolean is_demo = pl_game_get_layout(game)->is_described;
    g_autoptr(GBytes) image =
        test_poke(pl_rom_get_bytes(pl_game_get_rom(game)), BOARD_OFFSET, MAPPER_69);
    g_autoptr(GFile) file = test_put("odd.nes", image);
    const char *played_name = is_demo ? "played-demo.nes" : "played-smb.nes";
    const char *saved_name = is_demo ? "saved-demo.nes" : "saved-smb.nes";
    g_autofree char *saved_path = g_build_filename(test_folder(), saved_name, NULL);

    choose_emulator(played_name);

    PlWindow *window = test_window_open(g_file_peek_path(file));
    PlDocument *document = pl_window_get_document(window);
    int column = is_demo ? 24 : 22, row = is_demo ? 2 : 3;
    PlMetatileKind block = test_document_metatile(document, column, row);

    test_window_click(window, column, row);
    test_window_xdotool(window, "key Delete");
    g_assert_cmpint(test_document_metatile(document, column, row), !=, block);

    test_window_xdotool(window, "key F8");
    test_window_wait_until(test_exists(played_name));
    test_window_xdotool(window, "key ctrl+shift+s");
    test_window_choose_file(window, "Save As", saved_path);
    test_window_wait_until(!pl_document_is_modified(document));

    g_autoptr(GBytes) played = test_get(played_name);
    g_autoptr(GBytes) saved = test_get(saved_name);
    g_autoptr(PlRom) rom = test_rom(saved);
    g_assert_false(g_bytes_equal(saved, image));
    g_assert_cmpuint(pl_rom_get_mapper(rom), ==, 69);
    assert_same_bytes(played, saved);

    test_window_xdotool(window, "key F5");
    GtkWindow *dialog = test_window_enter_dialog(window, "Could Not Play");
    assert_contains(adw_message_dialog_get_body(ADW_MESSAGE_DIALOG(dialog)), "needs mapper 69,");
    test_window_xdotool(window, "key Escape");
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_settings_set_int(pl_settings_get(), "zoom", 2);
    test_add_for_games("/missing-mapper", test_missing_mapper);
    return g_test_run();
}
