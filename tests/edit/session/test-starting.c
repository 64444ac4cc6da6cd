/* New Hack, New Level and New Room as the window does them. */
#include "edit/commands/pl-route-commands.h"
#include "edit/session/pl-opening.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "game/model/pl-stages.h"
#include "level/model/pl-links.h"
#include "support/test-editor.h"
#include "support/test-hack.h"
#include "support/test-session.h"
#include "support/test-support.h"
#include "support/test-walker.h"

#define PIPE_COLUMN 20

static const PlGame *game_of(TestWindow *window)
{
    return pl_session_get_game(window->session);
}

static void start_hack(TestWindow *window, guint n_worlds)
{
    test_session_do(window, "new-hack");
    test_session_pick(window, "New Hack", "start", n_worlds - 1);
}

static void assert_saves_beside(TestWindow *window, const char *name)
{
    g_autoptr(GFile) rom = test_file(name);
    g_autoptr(GFile) folder = pl_document_file_get_folder(pl_session_get_file(window->session));

    g_assert_true(g_file_has_parent(rom, folder));
}

static void select_new_pipe(TestWindow *window)
{
    PlDocument *document = pl_session_get_document(window->session);
    PlId id = test_run_add_object(pl_document_begin_area_edit(document, "Pipe"),
                                  PL_OBJECT_ENTERABLE_PIPE, PIPE_COLUMN, 9, 2);

    pl_document_commit(document);
    pl_document_set_selection(document, &id, 1);
}

static void test_leaves_its_rom_alone(TestWindow *window)
{
    test_session_open_own(window, test_tight_game());

    g_autoptr(PlGame) before = test_game_on_disk(TEST_ROM_NAME);
    start_hack(window, 1);
    test_session_hear(window, "4 empty levels");
    g_assert_true(test_session_is_modified(window));
    g_assert_null(pl_document_get_undo_label(pl_session_get_document(window->session)));
    assert_saves_beside(window, TEST_ROM_NAME);
    test_session_do(window, "save");
    g_assert_cmpstr(test_session_expect(window, "Save As")->body, ==, "New Hack.nes");
    test_session_choose(window, "Save As", "mine.nes");

    g_autoptr(PlGame) after = test_game_on_disk(TEST_ROM_NAME);
    g_autoptr(PlGame) saved = test_game_on_disk("mine.nes");
    g_assert_true(pl_game_equal(before, after));
    g_assert_cmpuint(pl_game_get_n_areas(saved), ==, 4);
}

static void test_keeps_unsaved_work(TestWindow *window)
{
    test_session_do(window, "open-demo");
    test_session_set_floor(window, "1-2", 7);
    start_hack(window, 3);
    g_assert_cmpuint(test_session_get_floor(window, "1-2"), ==, 7);
    g_assert_cmpuint(pl_game_get_n_worlds(game_of(test_session_get_other_window())), ==, 3);
}

static void test_from_no_game(TestWindow *window)
{
    test_session_put("base.nes", test_tight_game());
    test_session_do(window, "new-hack");
    test_session_choose(window, "Choose the ROM to Start From", "absent.nes");
    test_session_answer(window, "Could Not Start a Hack", "close");
    test_session_do(window, "new-hack");
    test_session_choose(window, "Choose the ROM to Start From", "base.nes");
    test_session_pick(window, "New Hack", "start", 7);
    g_assert_cmpuint(pl_game_get_n_worlds(game_of(window)), ==, 8);
    assert_saves_beside(window, "base.nes");

    TestWindow *next = test_session_new_window();
    test_session_end(window);
    pl_opening_offer_recovery(next->session);
    test_session_answer(next, "Recover Unsaved Work?", "recover");
    g_assert_cmpuint(pl_game_get_n_worlds(game_of(next)), ==, 8);
    assert_saves_beside(next, "base.nes");
}

static void test_recovery(TestWindow *window)
{
    TestWindow *next = test_session_new_window();

    test_session_do(window, "open-demo");
    start_hack(window, 1);
    select_new_pipe(window);
    test_session_do(window, "new-room::clouds");
    test_session_do(window, "add-world");

    g_autoptr(PlRom) meant = pl_game_build_rom(game_of(window), NULL);
    test_session_end(window);
    pl_opening_offer_recovery(next->session);
    test_session_answer(next, "Recover Unsaved Work?", "recover");

    g_autoptr(PlRom) found = pl_game_build_rom(game_of(next), NULL);
    g_assert_true(g_bytes_equal(pl_rom_get_bytes(meant), pl_rom_get_bytes(found)));
    g_assert_cmpuint(pl_game_get_n_areas(game_of(next)), ==, 6);
}

static void test_room(TestWindow *window)
{
    test_session_do(window, "open-demo");
    start_hack(window, 1);
    test_session_do(window, "new-room::water");
    assert_contains(test_session_expect(window, "Nothing Was Changed")->body, "needs a way in");
    test_session_answer(window, "Nothing Was Changed", "close");
    select_new_pipe(window);

    PlDocument *document = pl_session_get_document(window->session);
    g_autoptr(PlGame) before = pl_game_copy(game_of(window));
    test_session_do(window, "new-room::water");
    g_assert_cmpint(pl_document_get_place(document)->role, ==, PL_PLACE_ROOM);
    g_assert_cmpint(pl_document_get_area(document)->type, ==, PL_AREA_WATER);
    assert_contains(window->notices[PL_TOPIC_EDIT], "column 35 of 1-1");
    test_session_do(window, "undo");
    g_assert_true(pl_game_equal(game_of(window), before));
}

static void test_room_for_plain_pipe(TestWindow *window)
{
    test_session_do(window, "open-demo");
    start_hack(window, 1);

    PlDocument *document = pl_session_get_document(window->session);
    PlId id = test_run_add_object(pl_document_begin_area_edit(document, "Pipe"), PL_OBJECT_PIPE,
                                  PIPE_COLUMN, 9, 2);
    pl_document_commit(document);
    pl_document_set_selection(document, &id, 1);
    test_session_do(window, "new-room::underground");

    const PlArea *level = test_level(game_of(window), "1-1");
    g_assert_cmpint(pl_area_find_object(level, id)->kind, ==, PL_OBJECT_ENTERABLE_PIPE);
    g_assert_cmpuint(pl_area_find_any_link(level, PIPE_COLUMN)->link.target, ==,
                     pl_document_get_area(document)->id);
    test_session_do(window, "undo");
    g_assert_cmpint(pl_area_find_object(test_level(game_of(window), "1-1"), id)->kind, ==,
                    PL_OBJECT_PIPE);
}

/* Another program changes an area while a room and a level are unsaved. */
static void test_merging(TestWindow *window)
{
    test_session_open_own(window, test_demo_game());
    test_session_do(window, "new-level::underground");
    select_new_pipe(window);
    test_session_do(window, "new-room::underground");

    guint n_areas = pl_game_get_n_areas(game_of(window));
    g_autoptr(PlGame) theirs = test_game_on_disk(TEST_ROM_NAME);
    test_edit_level(theirs, "2-1")->header.floor = 2;
    test_session_put(TEST_ROM_NAME, g_steal_pointer(&theirs));
    test_session_do(window, "save");

    g_autoptr(PlGame) saved = test_game_on_disk(TEST_ROM_NAME);
    g_assert_cmpuint(pl_game_get_n_areas(saved), ==, n_areas);
    g_assert_cmpuint(test_level(saved, "2-1")->header.floor, ==, 2);
    g_assert_cmpint(test_level(saved, "1-2")->type, ==, PL_AREA_UNDERGROUND);

    PlId room = pl_area_find_any_link(test_level(saved, "1-2"), PIPE_COLUMN)->link.target;
    g_assert_cmpuint(pl_area_find_any_link(pl_game_get_area(saved, room), PL_ENDLESS)->link.target,
                     ==, test_level(saved, "1-2")->id);
}

static void test_expands_for_a_room(TestWindow *window)
{
    test_session_open_own(window, test_tight_game());
    test_select_kind(pl_session_get_document(window->session), PL_OBJECT_ENTERABLE_PIPE);
    test_session_do(window, "new-room::castle");
    test_session_answer(window, "Expand the ROM?", "expand");
    g_assert_true(pl_game_is_expanded(game_of(window)));
    g_assert_cmpint(pl_document_get_area(pl_session_get_document(window->session))->type, ==,
                    PL_AREA_CASTLE);
}

static void test_cannot_expand(TestWindow *window)
{
    test_session_open_own(window, test_game_that_cannot_grow());
    while (g_queue_is_empty(&window->prompts))
        test_session_do(window, "new-level::overworld");
    g_assert_null(strstr(test_session_expect(window, "Nothing Was Changed")->body, "expand"));
    test_session_answer(window, "Nothing Was Changed", "close");
}

static void test_new_world_on_a_disk(TestWindow *window)
{
    const char *path = test_outside_path("SMB2J_FDS");
    g_autoptr(GFile) file = path != NULL ? g_file_new_for_path(path) : NULL;

    if (file == NULL)
        return;
    pl_opening_open(window->session, file);
    start_hack(window, 2);
    test_session_answer(window, "The Hack Is Ready", "close");
    test_session_do(window, "add-world");
    g_assert_cmpuint(pl_game_get_last_world(game_of(window)), ==, 2);
    g_assert_true(
        test_walker_plays(game_of(window), "3-1", (PlStartOptions){ .invincible = TRUE }, 1));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_session_add("/starting/leaves-its-rom-alone", test_leaves_its_rom_alone);
    test_session_add("/starting/keeps-unsaved-work", test_keeps_unsaved_work);
    test_session_add("/starting/from-no-game", test_from_no_game);
    test_session_add("/starting/recovery", test_recovery);
    test_session_add("/starting/room", test_room);
    test_session_add("/starting/room-for-plain-pipe", test_room_for_plain_pipe);
    test_session_add("/starting/merging", test_merging);
    test_session_add("/starting/expands-for-a-room", test_expands_for_a_room);
    test_session_add("/starting/cannot-expand", test_cannot_expand);
    test_session_add("/starting/new-world-on-a-disk", test_new_world_on_a_disk);
    return g_test_run();
}
