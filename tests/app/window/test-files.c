/* The window's questions before work is lost, or leaves with an error. */
#include "app/widgets/pl-settings.h"
#include "edit/commands/pl-selection.h"
#include "edit/files/pl-clean-roms.h"
#include "edit/session/pl-opening.h"
#include "edit/session/pl-recent.h"
#include "rom/pl-ips.h"
#include "support/test-disk-game.h"
#include "support/test-folder.h"
#include "support/test-images.h"
#include "support/test-level.h"
#include "support/test-support.h"
#include "support/test-window.h"

static GFile *put_game(const char *name, PlGame *owned)
{
    g_autoptr(PlGame) game = owned;

    return test_put(name, pl_rom_get_bytes(pl_game_get_rom(game)));
}

/* As one that has been saved before, so that Save asks for no name. */
static PlWindow *open_own(GFile *file)
{
    pl_recent_add_saved(pl_settings_get(), file);
    return test_window_open(g_file_peek_path(file));
}

static gboolean is_modified(PlWindow *window)
{
    return pl_document_is_modified(pl_window_get_document(window));
}

static gboolean title_has(PlWindow *window, const char *text)
{
    return strstr(gtk_window_get_title(GTK_WINDOW(window)), text) != NULL;
}

static void answer(PlWindow *window, const char *title, const char *key)
{
    test_window_enter_dialog(window, title);
    test_window_xdotool(window, "key %s", key);
    test_window_xdotool(window, "mousemove 600 20");
}

static void test_deleted_file(void)
{
    g_autoptr(GFile) file = put_game("gone.nes", test_demo_game());
    PlWindow *window = open_own(file);

    /* Closing does not wait to be told. */
    g_assert_true(g_file_delete(file, NULL, NULL));
    gtk_window_close(GTK_WINDOW(window));
    answer(window, "Save Changes?", "Escape");
    g_assert_true(title_has(window, "• gone.nes – deleted or moved"));

    g_object_unref(put_game("gone.nes", test_demo_game()));
    test_window_wait_until(!is_modified(window));
    g_assert_false(title_has(window, "deleted"));

    g_assert_true(g_file_delete(file, NULL, NULL));
    test_window_wait_until(test_widget_find_label(window, "“gone.nes” has been deleted or moved."));
    test_window_xdotool(window, "key ctrl+s");
    g_assert_true(test_exists("gone.nes"));
    g_assert_false(is_modified(window));
    test_window_close(window);
}

static void test_another_game(void)
{
    g_autoptr(GFile) file = put_game("swap.nes", test_demo_game());
    g_autoptr(GBytes) ours = test_get("swap.nes");
    PlWindow *window = open_own(file);

    g_object_unref(put_game("swap.nes", test_disk_game()));
    g_autoptr(GBytes) theirs = test_get("swap.nes");
    answer(window, "“swap.nes” Now Holds Another Game", "Escape");
    g_assert_true(title_has(window, "• swap.nes – replaced"));

    test_window_xdotool(window, "key ctrl+s");
    answer(window, "“swap.nes” Now Holds Another Game", "alt+r");
    test_window_wait_until(!is_modified(window));
    g_autoptr(GBytes) saved = test_get("swap.nes");
    g_autoptr(GBytes) backup = test_get("swap.nes.bak");
    assert_same_bytes(saved, ours);
    assert_same_bytes(backup, theirs);
    test_window_close(window);
}

static void test_errors_ask(void)
{
    const char *question = "The Game Has 1 New Error";
    g_autoptr(GFile) file = put_game("flawed.nes", test_demo_game());
    PlWindow *window = open_own(file);
    PlDocument *document = pl_window_get_document(window);

    test_add_enemy(pl_document_begin_area_edit(document, "Flaw"), PL_ENEMY_FIREWORKS, 40, 5);
    pl_document_commit(document);
    test_window_xdotool(window, "key ctrl+shift+s");
    answer(window, question, "Escape");
    gtk_window_close(GTK_WINDOW(window));
    test_window_enter_dialog(window, "Save Changes?");
    test_window_xdotool(window, "key Return");
    answer(window, question, "Return");
    g_assert_true(is_modified(window));
    g_assert_cmpint(pl_selection_get_single(document).enemy.kind, ==, PL_ENEMY_FIREWORKS);

    test_window_xdotool(window, "key ctrl+s");
    answer(window, question, "alt+s");
    test_window_wait_until(!is_modified(window));

    /* Saving asks once about an error, but a patch goes to players. */
    pl_document_begin_area_edit(document, "Floor")->header.floor = 2;
    pl_document_commit(document);
    test_window_xdotool(window, "key ctrl+s");
    g_assert_false(is_modified(window));

    g_autofree char *patch = g_build_filename(test_folder(), "flawed.bps", NULL);
    g_action_group_activate_action(G_ACTION_GROUP(window), "export-patch", NULL);
    answer(window, question, "alt+e");
    test_window_choose_file(window, "Export Patch", patch);
    answer(window, "Exported “flawed.bps”", "Escape");
    test_window_close(window);
}

static PlWindow *find_window(GtkApplication *application, const char *title)
{
    for (GList *link = gtk_application_get_windows(application); link != NULL; link = link->next) {
        if (PL_IS_WINDOW(link->data) && title_has(link->data, title))
            return link->data;
    }
    return NULL;
}

static void test_patch_opens_anyway(void)
{
    g_autoptr(PlGame) game = test_tight_game();
    const PlLayout *layout = pl_game_get_layout(game);
    GBytes *clean = pl_rom_get_bytes(pl_game_get_rom(game));
    g_autoptr(GBytes) hangs = test_poke(clean, pl_layout_locate(layout, 0xFFFC), "0000");
    g_autoptr(GBytes) patch = pl_ips_create(clean, hangs, NULL);
    g_autoptr(GFile) file = test_put("hangs.ips", patch);
    PlWindow *window = test_window_open(NULL);
    GtkApplication *application = gtk_window_get_application(GTK_WINDOW(window));

    g_assert_true(pl_clean_roms_remember(pl_game_get_rom(game), NULL));
    pl_opening_open(pl_window_get_session(window), file);
    answer(window, "The Clean ROM Is Needed", "alt+a");

    test_window_wait_until(find_window(application, "hangs") != NULL);
    PlWindow *opened = find_window(application, "hangs");
    PlRom *rom = pl_game_get_rom(pl_document_get_game(pl_window_get_document(opened)));
    assert_same_bytes(pl_rom_get_bytes(rom), hangs);
    if (opened != window)
        test_window_close(opened);
    test_window_close(window);
}

static void test_list_and_no_game(void)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GBytes) noise = test_cartridge_content(rand);
    g_autoptr(GBytes) other = test_wrap(&test_dumps[0], noise);
    g_autoptr(GBytes) zip = test_zip("a.nes", other, "b.nes", other, NULL);
    g_autoptr(GFile) file = test_put("both.zip", zip);
    PlWindow *window = test_window_open(NULL);
    const char *heading = "No Levels Found in “b.nes”";

    pl_opening_open(pl_window_get_session(window), file);
    answer(window, "Which File?", "Down Return");
    test_window_wait_until(test_widget_find_label(window, heading) != NULL);
    test_window_settle(window);
    test_window_click_widget(window, test_widget_find_label(window, "Play It"));
    g_assert_nonnull(test_window_get_playtest(window));
    test_window_xdotool(window, "key Escape");
    g_assert_nonnull(test_widget_find_label(window, heading));
    test_window_click_widget(window, test_widget_find_label(window, "Open the Demo"));
    g_assert_true(title_has(window, "Demo Cartridge"));
    test_window_close(window);
}

/* The dialog is still at work when its answer closes the window. */
static void test_discard_closes(void)
{
    PlWindow *other = test_window_open(NULL), *window = NULL;

    g_set_weak_pointer(&window, test_window_open(NULL));
    test_window_xdotool(window, "key ctrl+a Delete ctrl+w");
    test_window_enter_dialog(window, "Save Changes?");
    test_window_xdotool(other, "key alt+d");
    test_window_wait_until(window == NULL);
    test_window_close(other);
}

static void test_keys_work_after_a_submenu(void)
{
    PlWindow *window = test_window_open(NULL);
    g_autofree char *path = g_build_filename(test_folder(), "area.json", NULL);

    test_window_settle(window);
    test_window_xdotool(window, "key F10");
    test_window_expect_label(window, "Import Area…");
    gtk_widget_activate(gtk_widget_get_parent(test_widget_find_label(window, "Export")));
    test_window_expect_label(window, "Area…");
    gtk_widget_activate(gtk_widget_get_parent(test_widget_find_label(window, "Area…")));
    test_window_choose_file(window, "Export Area", path);
    test_window_wait_until(gtk_widget_get_mapped(gtk_window_get_focus(GTK_WINDOW(window))));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/files/deleted", test_deleted_file);
    g_test_add_func("/files/another-game", test_another_game);
    g_test_add_func("/files/errors-ask", test_errors_ask);
    g_test_add_func("/files/patch-opens-anyway", test_patch_opens_anyway);
    g_test_add_func("/files/list-and-no-game", test_list_and_no_game);
    g_test_add_func("/files/discard-closes", test_discard_closes);
    g_test_add_func("/files/keys-after-submenu", test_keys_work_after_a_submenu);
    return g_test_run();
}
