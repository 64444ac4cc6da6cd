/* Exporting and importing, through every question and answer. */
#include "edit/look/pl-look-commands.h"
#include "edit/session/pl-transfer.h"
#include "game/art/pl-tiles.h"
#include "game/parts/pl-parts.h"
#include "support/test-disk-game.h"
#include "support/test-session.h"

#define NEEDED "The Clean ROM Is Needed"

static void test_patch_goes_round(TestWindow *window)
{
    test_session_put("clean.fds", test_disk_game());
    test_session_open_own(window, test_disk_game());
    test_session_set_floor(window, "1-1", 7);
    test_session_do(window, "export-patch");
    test_session_answer(window, NEEDED, "choose");
    test_session_choose(window, "Choose the Clean ROM", "clean.fds");
    g_assert_cmpstr(test_session_expect(window, "Export Patch")->body, ==, "hack.bps");
    test_session_choose(window, "Export Patch", "hack.txt");
    test_session_answer(window, "Could Not Export", "close");
    g_assert_false(test_exists("hack.txt"));

    test_session_do(window, "export-patch");
    test_session_choose(window, "Export Patch", "hack.bps");
    assert_contains(test_session_expect(window, "Exported “hack.bps”")->quote, "CRC");
    test_session_answer(window, "Exported “hack.bps”", "close");
    test_session_open(window, "hack.bps");
    g_assert_cmpuint(test_session_get_floor(test_session_get_other_window(), "1-1"), ==, 7);
}

static void test_changed_areas(TestWindow *window)
{
    test_session_do(window, "open-demo");
    test_session_do(window, "show-differences");
    test_session_hear(window, "Nothing differs from");

    PlDocument *document = pl_session_get_document(window->session);
    PlId first = pl_document_get_place(document)->area;
    test_session_set_floor(window, "1-2", 7);
    test_session_do(window, "show-differences");

    GArray *choices = test_session_expect(window, "Changed Areas")->choices;
    g_assert_cmpuint(choices->len, ==, 1);
    assert_contains(g_array_index(choices, PlChoice, 0).title, "1-2");
    test_session_answer(window, "Changed Areas", "close");
    g_assert_cmpuint(pl_document_get_place(document)->area, ==, first);
    test_session_do(window, "show-differences");
    test_session_answer(window, "Changed Areas", "show");
    g_assert_cmpuint(pl_document_get_area(document)->header.floor, ==, 7);
}

static void test_changes_in_no_area(TestWindow *window)
{
    test_session_do(window, "open-demo");

    PlDocument *document = pl_session_get_document(window->session);
    PlId first = pl_document_get_place(document)->area;
    PlGame *game = pl_document_begin_edit(document, "Edit");

    pl_game_set_halfway(game, 0, 0, pl_game_get_halfway(game, 0, 0) + 1);
    g_assert_true(pl_game_set_tiles(game, PL_USUAL_TILES,
                                    &(PlTileChange){ 0x110, { 0xC0, 0xFF, 0xEE } }, 1, NULL));
    pl_document_commit(document);
    test_session_do(window, "show-differences");

    const TestPrompt *prompt = test_session_expect(window, "Changed Areas");
    g_assert_cmpuint(prompt->choices->len, ==, 2);
    g_assert_cmpstr(g_array_index(prompt->choices, PlChoice, 0).title, ==, "Worlds");
    g_assert_cmpstr(g_array_index(prompt->choices, PlChoice, 1).title, ==, "Tiles");
    g_assert_cmpstr(prompt->responses, ==, "close");
    test_session_answer(window, "Changed Areas", "close");

    test_session_set_floor(window, "1-2", 7);
    test_session_do(window, "show-differences");
    g_assert_cmpuint(test_session_expect(window, "Changed Areas")->choices->len, ==, 3);
    test_session_pick(window, "Changed Areas", "show", 2);
    g_assert_cmpuint(pl_document_get_place(document)->area, ==, first);
}

static void assert_colour_is_named(TestWindow *window, const char *key, const char *expected)
{
    g_assert_true(
        pl_look_set(pl_session_get_document(window->session), "Edit", FALSE, key, "0x24", NULL));
    test_session_do(window, "show-differences");

    GArray *choices = test_session_expect(window, "Changed Areas")->choices;
    g_assert_cmpstr(g_array_index(choices, PlChoice, 0).note, ==, expected);
    test_session_answer(window, "Changed Areas", "close");
}

static void test_changed_settings(TestWindow *window)
{
    test_session_do(window, "open-demo");
    assert_colour_is_named(window, "colour.player-1.1", "Player 1, colour 1");
    assert_colour_is_named(window, "colour.player-1.2", "Player 1, colour 1 · Player 1, colour 2");
    assert_colour_is_named(window, "colour.player-1.3",
                           "Player 1, colour 1 · Player 1, colour 2 · and 1 more");
}

static void test_changes_in_no_part(TestWindow *window)
{
    g_autoptr(PlGame) demo = test_demo_game();
    const PlRomSection *program = pl_rom_get_section(pl_game_get_rom(demo), 0);
    /* The last byte is of the IRQ vector, which the game never uses. */
    g_autoptr(GBytes) image = test_poke(pl_rom_get_bytes(pl_game_get_rom(demo)),
                                        program->offset + program->size - 1, "00");
    PlGame *hack = test_game_from_bytes(image);

    test_session_do(window, "open-demo");
    pl_document_replace_game(pl_session_get_document(window->session), hack, "Hack");
    test_session_do(window, "show-differences");
    test_session_hear(window, "Only bytes that Plumbline does not edit");
}

static void test_area_goes_round(TestWindow *window)
{
    g_autoptr(GFile) file = test_file("area.json");

    test_session_do(window, "open-demo");
    test_session_set_floor(window, "1-1", 7);
    test_session_do(window, "export-area");
    test_session_choose(window, "Export Area", "area.json");
    test_session_hear(window, "Exported “area.json”");

    test_session_do(window, "undo");
    test_session_do(window, "import-area");
    test_session_choose(window, "Import Area", "area.json");
    test_session_hear(window, "Area imported");
    g_assert_cmpuint(test_session_get_floor(window, "1-1"), ==, 7);

    test_session_do(window, "undo");
    pl_transfer_drop(window->session, file);
    g_assert_cmpuint(test_session_get_floor(window, "1-1"), ==, 7);

    test_session_do(window, "import-area");
    test_session_choose(window, "Import Area", "absent.json");
    test_session_answer(window, "Could Not Import", "close");
}

static void test_letters_go_round(TestWindow *window)
{
    g_autoptr(GFile) file = test_file("level.TXT");

    test_session_do(window, "open-demo");
    test_session_do(window, "export-area");
    test_session_choose(window, "Export Area", "level.TXT");
    test_session_hear(window, "Exported “level.TXT”");

    pl_transfer_drop(window->session, file);

    const char *body = test_session_expect(window, "Area Imported")->body;
    g_assert_true(g_str_has_prefix(body, "The flagpole is gone"));
    assert_contains(body, "Every cell is drawn");
    g_assert_null(strstr(body, " 0"));
    test_session_answer(window, "Area Imported", "close");
    g_assert_true(test_session_is_modified(window));
    test_session_do(window, "undo");
    g_assert_false(test_session_is_modified(window));
}

static void test_dropped_rom_opens(TestWindow *window)
{
    g_autoptr(GFile) file = test_file("disk.bin");

    test_session_do(window, "open-demo");
    test_session_put("disk.bin", test_disk_game());
    pl_transfer_drop(window->session, file);
    g_assert_true(pl_rom_is_disk(pl_game_get_rom(pl_session_get_game(window->session))));
}

static void test_import_from_a_zip(TestWindow *window)
{
    PlGame *donor = test_demo_game();

    test_edit_level(donor, "1-1")->header.floor = 7;
    test_session_put("donor.nes", donor);
    test_session_put("disk.fds", test_disk_game());

    g_autoptr(GBytes) disk = test_get("disk.fds"), hack = test_get("donor.nes");
    g_autoptr(GBytes) zip = test_zip("a.fds", disk, "b.nes", hack, NULL);
    g_object_unref(test_put("both.zip", zip));
    test_session_do(window, "open-demo");
    test_session_do(window, "import-area");
    test_session_choose(window, "Import Area", "donor.nes");
    test_session_answer(window, "Import Which Area?", "cancel");
    g_assert_false(test_session_is_modified(window));

    test_session_do(window, "import-area");
    test_session_choose(window, "Import Area", "both.zip");
    test_session_pick(window, "Which File?", "open", 1);
    test_session_answer(window, "Import Which Area?", "import");
    g_assert_cmpuint(test_session_get_floor(window, "1-1"), ==, 7);
}

static void test_export_spares_roms(TestWindow *window)
{
    static const char *const names[] = { "victim.json", TEST_ROM_NAME };

    test_session_put("victim.json", test_tight_game());
    test_session_open_own(window, test_demo_game());
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GBytes) before = test_get(names[i]);

        test_session_do(window, "export-area");
        test_session_choose(window, "Export Area", names[i]);
        assert_contains(test_session_expect(window, "Could Not Export")->body,
                        i == 0 ? "is a ROM" : "own file");
        test_session_answer(window, "Could Not Export", "close");

        g_autoptr(GBytes) after = test_get(names[i]);
        assert_same_bytes(after, before);
    }
}

static void test_pictures(TestWindow *window)
{
    const char *chooser = "New Folder for the Pictures";

    test_session_do(window, "open-demo");
    test_session_do(window, "export-picture");
    test_session_choose(window, "Export Picture of the Area", "area.png");

    g_autoptr(GBytes) png = test_get("area.png");
    g_assert_cmpmem(g_bytes_get_data(png, NULL), 4, "\x89PNG", 4);

    test_session_do(window, "export-pictures");
    test_session_choose(window, chooser, "area.png");
    test_session_answer(window, "Could Not Export", "close");
    test_session_do(window, "export-pictures");
    g_assert_cmpstr(test_session_expect(window, chooser)->body, ==, "Demo Cartridge pictures");
    test_session_choose(window, chooser, "all");
    test_session_hear(window, "Exported a picture of each area into “all”");

    g_autoptr(GFile) folder = test_file("all");
    g_autoptr(GDir) files = g_dir_open(g_file_peek_path(folder), 0, NULL);
    guint count = 0;
    while (g_dir_read_name(files) != NULL)
        count++;
    g_assert_cmpuint(count, ==, pl_game_get_n_areas(pl_session_get_game(window->session)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_session_add("/transfer/letters-go-round", test_letters_go_round);
    test_session_add("/transfer/patch", test_patch_goes_round);
    test_session_add("/transfer/changed-areas", test_changed_areas);
    test_session_add("/transfer/changes-in-no-area", test_changes_in_no_area);
    test_session_add("/transfer/changes-in-no-part", test_changes_in_no_part);
    test_session_add("/transfer/changed-settings", test_changed_settings);
    test_session_add("/transfer/area", test_area_goes_round);
    test_session_add("/transfer/dropped-rom", test_dropped_rom_opens);
    test_session_add("/transfer/zip", test_import_from_a_zip);
    test_session_add("/transfer/spares-roms", test_export_spares_roms);
    test_session_add("/transfer/pictures", test_pictures);
    return g_test_run();
}
