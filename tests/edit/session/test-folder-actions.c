/* Exporting and importing a folder, through every question and answer. */
#include "edit/folder/pl-unpacking.h"
#include "game/starts/pl-new-hack.h"
#include "support/test-session.h"

static void export(TestWindow *window)
{
    test_session_do(window, "export-folder");
    test_session_choose(window, "Export Folder", "hack");
}

static void import(TestWindow *window, const char *name)
{
    test_session_do(window, "import-folder");
    test_session_choose(window, "Import Folder", name);
}

static void test_goes_round(TestWindow *window)
{
    g_assert_false(g_action_group_get_action_enabled(window->actions, "import-folder"));
    test_session_do(window, "open-demo");

    PlDocument *document = pl_session_get_document(window->session);
    guint floor = test_session_get_floor(window, "1-2");
    test_session_set_floor(window, "1-1", 7);
    test_session_set_floor(window, "1-2", 7);
    export(window);
    test_session_hear(window, "Exported “hack”");
    import(window, "hack");
    test_session_hear(window, "already");

    pl_document_undo(document);
    pl_document_undo(document);
    import(window, "hack");
    test_session_hear(window, "Folder imported");
    g_assert_cmpuint(test_session_get_floor(window, "1-1"), ==, 7);
    g_assert_cmpuint(test_session_get_floor(window, "1-2"), ==, 7);
    pl_document_undo(document);
    g_assert_cmpuint(test_session_get_floor(window, "1-2"), ==, floor);
    g_assert_null(pl_document_get_undo_label(document));
}

static void test_shown_area_goes(TestWindow *window)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(PlGame) hack = pl_new_hack(demo, 1, NULL);
    g_autoptr(GFile) folder = test_file("hack");
    g_autoptr(PlUnpacking) unpacking = pl_unpacking_new(hack, folder, NULL);
    PlPlace water = test_game_place(demo, "1-3");

    g_assert_true(pl_unpacking_write(unpacking, NULL));
    test_session_do(window, "open-demo");

    PlDocument *document = pl_session_get_document(window->session);
    pl_document_set_place(document, &water, NULL);
    import(window, "hack");
    test_session_hear(window, "Folder imported");
    g_assert_null(pl_game_get_area(pl_document_get_game(document), water.area));
    g_assert_true(pl_document_is_editable(document));
}

static void test_asks_before_replacing(TestWindow *window)
{
    test_session_do(window, "open-demo");
    export(window);
    test_session_hear(window, "Exported");

    g_autoptr(GBytes) before = test_get("hack/areas/0x20.json");
    test_session_set_floor(window, "1-1", 7);
    export(window);
    assert_contains(test_session_expect(window, "Update the Folder?")->body, ": areas/0x20.json.");
    test_session_answer(window, "Update the Folder?", "cancel");

    g_autoptr(GBytes) kept = test_get("hack/areas/0x20.json");
    g_assert_true(g_bytes_equal(kept, before));
    export(window);
    test_session_answer(window, "Update the Folder?", "update");

    g_autoptr(GBytes) after = test_get("hack/areas/0x20.json");
    g_assert_false(g_bytes_equal(after, before));
}

static void test_tells(TestWindow *window)
{
    g_autoptr(GBytes) junk = g_bytes_new_static("junk", strlen("junk"));

    test_session_do(window, "open-demo");
    import(window, "nowhere");
    test_session_answer(window, "Could Not Import", "close");

    export(window);
    test_session_hear(window, "Exported");
    import(window, "hack");
    test_session_set_floor(window, "1-1", 7);
    assert_contains(test_session_expect(window, "Could Not Import")->body, "changed while");
    test_session_answer(window, "Could Not Import", "close");
    g_assert_cmpuint(test_session_get_floor(window, "1-1"), ==, 7);

    g_object_unref(test_put("hack/colors.json", junk));
    import(window, "hack");
    assert_contains(test_session_expect(window, "Folder Imported")->body, "colors.json");
    test_session_answer(window, "Folder Imported", "close");

    g_object_unref(test_put("hack/hack.json", junk));
    export(window);
    test_session_answer(window, "Could Not Export", "close");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_session_add("/folder-actions/goes-round", test_goes_round);
    test_session_add("/folder-actions/shown-area-goes", test_shown_area_goes);
    test_session_add("/folder-actions/asks-before-replacing", test_asks_before_replacing);
    test_session_add("/folder-actions/tells", test_tells);
    return g_test_run();
}
