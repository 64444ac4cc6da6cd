/* Opening ROMs, zips and patches, through every question and answer. */
#include "edit/files/pl-clean-roms.h"
#include "edit/session/pl-recent.h"
#include "game/io/pl-save.h"
#include "rom/pl-ips.h"
#include "rom/pl-patch.h"
#include "support/test-disk-game.h"
#include "support/test-session.h"
#include "support/test-support.h"

#define NEEDED "The Clean ROM Is Needed"
#define CHOOSER "Choose the Clean ROM"

static GBytes *get_bytes(const PlGame *game)
{
    return pl_rom_get_bytes(pl_game_get_rom(game));
}

static gboolean holds_disk(TestWindow *window)
{
    return pl_rom_is_disk(pl_game_get_rom(pl_session_get_game(window->session)));
}

static void test_demo(TestWindow *window)
{
    test_session_do(window, "open-demo");
    test_session_hear(window, "This is Plumb Bob");

    g_autofree char *place = pl_session_describe_place(window->session);
    g_assert_cmpstr(place, ==, "1-1 · Overworld");

    test_session_put("disk.fds", test_disk_game());
    test_session_do(window, "open");
    test_session_choose(window, "Open", "disk.fds");
    g_assert_true(holds_disk(window));
    test_session_do(window, "open-demo");
    g_assert_cmpstr(window->said->str, ==, "");
}

static void test_recent(TestWindow *window)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GFile) file = test_file("my_disk.fds");
    g_autofree char *label = NULL, *uri = NULL;

    pl_recent_bind_menu(pl_session_get_settings(window->session), menu);
    test_session_put("my_disk.fds", test_disk_game());
    test_session_open(window, "my_disk.fds");
    g_menu_model_get_item_attribute(G_MENU_MODEL(menu), 0, "label", "s", &label);
    g_menu_model_get_item_attribute(G_MENU_MODEL(menu), 0, "target", "s", &uri);
    assert_contains(label, "my__disk.fds");

    g_assert_true(g_file_delete(file, NULL, NULL));
    g_action_group_activate_action(window->actions, "open-uri", g_variant_new_string(uri));
    test_session_answer(window, "Could Not Open the File", "close");
    g_assert_cmpint(g_menu_model_get_n_items(G_MENU_MODEL(menu)), ==, 0);
    g_assert_true(holds_disk(window));
}

static void test_no_game(TestWindow *window)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GBytes) noise = test_cartridge_content(rand);
    g_autoptr(GBytes) cartridge = test_wrap(&test_dumps[0], noise);
    g_autoptr(GBytes) cut = g_bytes_new_static("BPS1 cut short", 14);

    g_object_unref(test_put("cut.bps", cut));
    test_session_open(window, "cut.bps");
    g_assert_cmpstr(window->no_game, ==, "Could Not Open the File");
    g_assert_false(window->is_playable);

    test_session_do(window, "open-demo");
    test_session_open(window, "cut.bps");
    assert_contains(test_session_expect(window, "Could Not Open the File")->body, "cut.bps");
    test_session_answer(window, "Could Not Open the File", "close");

    g_object_unref(test_put("other.nes", cartridge));
    test_session_open(window, "other.nes");
    g_assert_cmpstr(window->no_game, ==, "No Levels Found in “other.nes”");
    g_assert_true(window->is_playable);
    g_assert_null(pl_session_get_document(window->session));
    g_assert_false(g_action_group_get_action_enabled(window->actions, "export-area"));
    g_assert_false(g_action_group_get_action_enabled(window->actions, "tidy"));
}

static void test_damaged_disk(TestWindow *window)
{
    g_autoptr(PlGame) game = test_disk_game();
    g_autoptr(GBytes) miscounted = test_poke(get_bytes(game), 57, "03");

    g_object_unref(test_put("disk.fds", miscounted));
    test_session_open(window, "disk.fds");
    test_session_answer(window, "Problem With the Disk", "close");
    g_assert_true(holds_disk(window));
}

static void test_unsaved_work_stays(TestWindow *window)
{
    test_session_open_own(window, test_demo_game());
    test_session_set_floor(window, "1-2", 7);
    test_session_put("disk.fds", test_disk_game());
    test_session_open(window, "disk.fds");
    g_assert_cmpuint(test_session_get_floor(window, "1-2"), ==, 7);

    TestWindow *other = test_session_get_other_window();
    test_session_open(other, TEST_ROM_NAME);
    g_assert_true(window->was_presented);
    g_assert_true(holds_disk(other));
}

static void test_zip_entries(TestWindow *window)
{
    g_autoptr(PlGame) demo = test_demo_game(), disk = test_disk_game();
    g_autoptr(GBytes) zip = test_zip("a.nes", get_bytes(demo), "in/b.fds", get_bytes(disk), NULL);

    g_object_unref(test_put("both.zip", zip));
    test_session_open(window, "both.zip");
    test_session_answer(window, "Which File?", "cancel");
    g_assert_cmpstr(pl_game_get_layout(pl_session_get_game(window->session))->release_id, ==,
                    "demo");
    test_session_open(window, "both.zip");
    test_session_pick(window, "Which File?", "open", 1);
    g_assert_true(holds_disk(window));

    g_autofree char *title = pl_session_describe_file(window->session);
    g_assert_cmpstr(title, ==, "b.fds");
}

/* Patches */

/* It sets the floor of 1-1 to 7. Takes @base. */
static void put_patch(const char *name, PlPatchFormat format, PlGame *base)
{
    g_autoptr(PlGame) game = base;

    test_edit_level(game, "1-1")->header.floor = 7;

    g_autoptr(PlRom) hack = pl_game_build_rom(game, NULL);
    g_autoptr(GBytes) patch = pl_patch_create(format, pl_game_get_rom(game), hack, NULL);
    g_object_unref(test_put(name, patch));
}

static void test_patch_asks_for_its_base(TestWindow *window)
{
    put_patch("hack.bps", PL_PATCH_BPS, test_disk_game());
    test_session_put("right.fds", test_disk_game());
    test_session_put("wrong.nes", test_demo_game());
    test_session_open(window, "hack.bps");
    g_assert_cmpstr(test_session_expect(window, NEEDED)->responses, ==, "cancel choose");
    test_session_answer(window, NEEDED, "cancel");

    test_session_open(window, "hack.bps");
    test_session_answer(window, NEEDED, "choose");
    test_session_choose(window, CHOOSER, "absent.nes");
    test_session_answer(window, NEEDED, "choose");
    test_session_choose(window, CHOOSER, "wrong.nes");
    g_assert_null(pl_session_get_document(window->session));
    test_session_answer(window, NEEDED, "choose");
    test_session_choose(window, CHOOSER, "right.fds");
    test_session_hear(window, "Patch applied to a copy of");
    g_assert_cmpuint(test_session_get_floor(window, "1-1"), ==, 7);
}

static void test_patch_for_the_demo(TestWindow *window)
{
    put_patch("hack.ips", PL_PATCH_IPS, test_demo_game());
    test_session_open(window, "hack.ips");
    g_assert_cmpstr(test_session_expect(window, NEEDED)->responses, ==, "cancel demo choose");
    test_session_answer(window, NEEDED, "demo");
    g_assert_cmpuint(test_session_get_floor(window, "1-1"), ==, 7);
}

static void test_patch_opens_anyway(TestWindow *window)
{
    g_autoptr(PlGame) game = test_tight_game();
    g_autoptr(GBytes) hangs =
        test_poke(get_bytes(game), pl_layout_locate(pl_game_get_layout(game), 0xFFFC), "0000");
    g_autoptr(GBytes) patch = pl_ips_create(get_bytes(game), hangs, NULL);

    g_object_unref(test_put("hangs.ips", patch));
    test_session_put("clean.nes", test_tight_game());
    test_session_do(window, "choose-clean-rom");
    test_session_choose(window, CHOOSER, "clean.nes");
    test_session_hear(window, "Patches now use this copy of");

    test_session_open(window, "hangs.ips");
    test_session_answer(window, NEEDED, "force");
    assert_same_bytes(get_bytes(pl_session_get_game(window->session)), hangs);
}

static void test_patch_fits_two(TestWindow *window)
{
    const char *question = "Which Game Is the Patch For?";
    g_autoptr(PlGame) cartridge = test_tight_game(), disk = test_disk_game();
    g_autoptr(GBytes) patch = test_bytes_from_hex("5041544348 009000 0001 5a 454f46");

    g_object_unref(test_put("byte.ips", patch));
    g_assert_true(pl_clean_roms_remember(pl_game_get_rom(cartridge), NULL));
    g_assert_true(pl_clean_roms_remember(pl_game_get_rom(disk), NULL));
    test_session_open(window, "byte.ips");
    test_session_answer(window, question, "cancel");
    g_assert_null(pl_session_get_document(window->session));

    for (guint i = 0; i < 2; i++) {
        test_session_open(window, "byte.ips");
        test_session_pick(window, question, "apply", i);
        g_assert_cmpint(holds_disk(window), ==, i == 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_session_add("/opening/demo", test_demo);
    test_session_add("/opening/recent", test_recent);
    test_session_add("/opening/no-game", test_no_game);
    test_session_add("/opening/damaged-disk", test_damaged_disk);
    test_session_add("/opening/unsaved-work-stays", test_unsaved_work_stays);
    test_session_add("/opening/zip", test_zip_entries);
    test_session_add("/opening/patch/base", test_patch_asks_for_its_base);
    test_session_add("/opening/patch/demo", test_patch_for_the_demo);
    test_session_add("/opening/patch/anyway", test_patch_opens_anyway);
    test_session_add("/opening/patch/fits-two", test_patch_fits_two);
    return g_test_run();
}
