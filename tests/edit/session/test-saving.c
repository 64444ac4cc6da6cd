/* Saving, closing and other programs' changes, through every question and answer. */
#include "edit/commands/pl-painting.h"
#include "edit/commands/pl-selection.h"
#include "edit/session/pl-opening.h"
#include "game/io/pl-expand.h"
#include "game/storage/pl-space.h"
#include "support/test-disk-game.h"
#include "support/test-editor.h"
#include "support/test-hack.h"
#include "support/test-level.h"
#include "support/test-session.h"

#define CONFLICT "Another Program Changed “hack.nes”"
#define OTHER_GAME "“hack.nes” Now Holds Another Game"
#define SHARED_BYTES "Change the Shared Bytes?"
#define NEW_ERROR "The Game Has 1 New Error"

static guint get_floor_on_disk(const char *name, const char *level)
{
    g_autoptr(PlGame) game = test_game_on_disk(name);

    return test_level(game, level)->header.floor;
}

static void they_set_floor(const char *level, guint floor)
{
    PlGame *game = test_game_on_disk(TEST_ROM_NAME);

    test_edit_level(game, level)->header.floor = floor;
    test_session_put(TEST_ROM_NAME, game);
}

static void assert_title(TestWindow *window, const char *expected)
{
    g_autofree char *title = pl_session_describe_file(window->session);

    g_assert_cmpstr(title, ==, expected);
}

static gboolean is_left_for_recovery(TestWindow *window)
{
    test_session_end(window);

    g_autoptr(PlRecovery) recovery = pl_recovery_claim();
    return recovery != NULL;
}

/* Saving */

static void test_expanded_disk_needs_a_name(TestWindow *window)
{
    const char *const refusal = "Could Not Save";

    test_session_open_own(window, test_disk_game_with_code());

    g_autoptr(GBytes) disk = test_get(TEST_ROM_NAME);
    g_object_unref(test_put("disk.bin", disk));
    test_session_set_floor(window, "A-1", 5);
    test_session_do(window, "expand");
    test_session_do(window, "save");
    test_session_choose(window, "Save As", "disk.bin");
    test_session_answer(window, refusal, "elsewhere");
    test_session_choose(window, "Save As", "new.FDS");
    test_session_answer(window, refusal, "elsewhere");
    test_session_choose(window, "Save As", "new.nes");

    g_autoptr(GBytes) after = test_get(TEST_ROM_NAME);
    g_assert_true(g_bytes_equal(disk, after));
    g_assert_false(test_exists("disk.bin" PL_BACKUP_SUFFIX));
    g_assert_false(test_exists("new.FDS"));
    g_assert_cmpuint(get_floor_on_disk("new.nes", "A-1"), ==, 5);

    test_session_do(window, "undo");
    g_assert_true(pl_rom_is_disk(pl_game_get_rom(pl_session_get_game(window->session))));
    g_assert_cmpuint(test_session_get_floor(window, "A-1"), ==, 5);
    test_session_do(window, "save");
    test_session_choose(window, "Save As", NULL);
}

static void test_first_save_asks_for_a_name(TestWindow *window)
{
    g_assert_false(g_action_group_get_action_enabled(window->actions, "save"));
    test_session_put("game.nes", test_demo_game());
    test_session_open(window, "game.nes");
    test_session_set_floor(window, "1-2", 7);
    assert_title(window, "• game.nes");

    test_session_do(window, "save");
    g_assert_cmpstr(test_session_expect(window, "Save As")->body, ==, "game (edited).nes");
    test_session_choose(window, "Save As", NULL);
    g_assert_true(test_session_is_modified(window));

    test_session_do(window, "save");
    test_session_choose(window, "Save As", "mine.nes");
    test_session_hear(window, "Saved “mine.nes”");
    assert_title(window, "mine.nes");

    /* The choice outlasts the document. */
    test_session_do(window, "open-demo");
    test_session_open(window, "mine.nes");
    g_assert_cmpuint(test_session_get_floor(window, "1-2"), ==, 7);
    test_session_set_floor(window, "1-2", 8);
    test_session_do(window, "save");
    g_assert_cmpuint(get_floor_on_disk("mine.nes", "1-2"), ==, 8);
    g_assert_cmpuint(get_floor_on_disk("game.nes", "1-2"), !=, 7);
}

static void test_failure_offers_another_place(TestWindow *window)
{
    test_session_open_own(window, test_disk_game());
    test_session_set_floor(window, "1-1", 7);
    test_session_do(window, "save-as");
    test_session_choose(window, "Save As", "nowhere/game.fds");
    test_session_answer(window, "Could Not Save", "close");
    g_assert_true(test_session_is_modified(window));

    test_session_do(window, "save-as");
    test_session_choose(window, "Save As", "nowhere/game.fds");
    test_session_answer(window, "Could Not Save", "elsewhere");
    test_session_choose(window, "Save As", "game.fds");
    g_assert_cmpuint(get_floor_on_disk("game.fds", "1-1"), ==, 7);
}

static void test_unbuildable_game(TestWindow *window)
{
    test_session_open_own(window, test_disk_game());
    test_overfill(pl_session_get_file(window->session), "1-1");
    test_session_do(window, "save-as");
    test_session_answer(window, "The Game Cannot Be Saved Yet", "close");
    test_session_do(window, "export-patch");
    test_session_answer(window, "Could Not Export", "close");

    pl_session_close(window->session);
    test_session_answer(window, "Keep Changes?", "keep");
    g_assert_true(window->is_closed);
    g_assert_true(is_left_for_recovery(window));
}

static void test_lack_of_room(TestWindow *window)
{
    test_session_open_own(window, test_tight_game());

    PlDocument *document = pl_session_get_document(window->session);
    for (int column = 20; !pl_game_lacks_room(pl_document_get_game(document)); column += 3) {
        test_add_object(pl_document_begin_area_edit(document, "Add"), PL_OBJECT_USED_BLOCK, column,
                        1, 1);
        pl_document_commit(document);
    }
    test_session_hear(window, "The ROM has run out of room");
    g_assert_cmpstr(window->notices[PL_TOPIC_ROOM], ==, "win.expand");
    test_session_do(window, "undo");
    g_assert_null(window->notices[PL_TOPIC_ROOM]);
    test_session_do(window, "redo");
    g_assert_cmpstr(window->said->str, ==, "The ROM has run out of room\n");

    test_session_do(window, "save");
    test_session_answer(window, "Expand the ROM?", "cancel");
    g_assert_true(test_session_is_modified(window));
    test_session_do(window, "save");
    test_session_answer(window, "Expand the ROM?", "expand");
    g_assert_null(window->notices[PL_TOPIC_ROOM]);

    g_autoptr(PlGame) saved = test_game_on_disk(TEST_ROM_NAME);
    g_assert_true(pl_game_is_expanded(saved));
}

static void test_shared_bytes(TestWindow *window)
{
    test_session_open_own(window, test_game_with_shared_stream());
    test_session_set_floor(window, "1-1", 5);
    test_session_do(window, "save");
    assert_contains(test_session_expect(window, SHARED_BYTES)->body, "the same bytes: 2-1");
    test_session_answer(window, SHARED_BYTES, "cancel");
    g_assert_cmpuint(test_session_get_floor(window, "2-1"), !=, 5);

    test_session_do(window, "save");
    test_session_answer(window, SHARED_BYTES, "share");
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME, "1-1"), ==, 5);
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME, "2-1"), ==, 5);

    test_session_do(window, "undo");
    g_assert_cmpuint(test_session_get_floor(window, "2-1"), !=, 5);
    test_session_do(window, "save");
    test_session_answer(window, SHARED_BYTES, "expand");
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME, "1-1"), ==, 5);
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME, "2-1"), !=, 5);
}

static void test_claim(TestWindow *window)
{
    test_session_open_own(window, test_game_with_leftover());
    test_session_do(window, "claim(-1)");
    test_session_hear(window, "The levels have 20 bytes more");
    g_assert_true(test_session_is_modified(window));
    test_session_do(window, "save");

    g_autoptr(PlGame) saved = test_game_on_disk(TEST_ROM_NAME);
    g_assert_cmpint(pl_game_get_free_space(saved), >=, TEST_LEFTOVER_SIZE);
}

static void test_new_errors(TestWindow *window)
{
    test_session_open_own(window, test_demo_game());

    PlDocument *document = pl_session_get_document(window->session);
    test_add_enemy(pl_document_begin_area_edit(document, "Flaw"), PL_ENEMY_FIREWORKS, 40, 5);
    pl_document_commit(document);
    test_session_do(window, "save");
    test_session_answer(window, NEW_ERROR, "cancel");
    test_session_do(window, "save-as");
    test_session_answer(window, NEW_ERROR, "show");
    g_assert_cmpstr(window->panel, ==, "problems");
    g_assert_cmpint(pl_selection_get_single(document).enemy.kind, ==, PL_ENEMY_FIREWORKS);
    g_assert_true(test_session_is_modified(window));

    test_session_do(window, "save");
    test_session_answer(window, NEW_ERROR, "anyway");
    test_session_set_floor(window, "1-1", 2);
    test_session_do(window, "save");
    g_assert_false(test_session_is_modified(window));

    test_session_do(window, "export-patch");
    test_session_answer(window, NEW_ERROR, "anyway");
    test_session_choose(window, "Export Patch", "hack.bps");
    assert_contains(test_session_expect(window, "Exported “hack.bps”")->body, "lists 1 error");
    test_session_answer(window, "Exported “hack.bps”", "close");
}

static void test_nothing_during_a_drag(TestWindow *window)
{
    test_session_open_own(window, test_demo_game());
    test_session_set_floor(window, "1-2", 7);

    PlDocument *document = pl_session_get_document(window->session);
    pl_document_begin_edit(document, "Drag");
    test_session_do(window, "save");
    test_session_do(window, "undo");
    test_session_do(window, "open");
    pl_session_close(window->session);
    pl_document_cancel(document);
    g_assert_false(window->is_closed);
    g_assert_cmpuint(test_session_get_floor(window, "1-2"), ==, 7);
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME, "1-2"), !=, 7);
}

/* Closing */

static void test_close_and_save(TestWindow *window)
{
    test_session_do(window, "open-demo");
    g_assert_false(pl_saver_ask_before_closing(window->saver));
    test_session_set_floor(window, "1-2", 7);
    pl_session_close(window->session);
    pl_session_close(window->session);
    g_assert_cmpuint(window->prompts.length, ==, 1);
    test_session_answer(window, "Save Changes?", "cancel");

    pl_session_close(window->session);
    test_session_answer(window, "Save Changes?", "save");
    test_session_choose(window, "Save As", NULL);
    g_assert_false(window->is_closed);

    pl_session_close(window->session);
    test_session_answer(window, "Save Changes?", "save");
    test_session_choose(window, "Save As", "mine.nes");
    g_assert_true(window->is_closed);
    g_assert_cmpuint(get_floor_on_disk("mine.nes", "1-2"), ==, 7);
    g_assert_false(is_left_for_recovery(window));
}

static void test_close_and_discard(TestWindow *window)
{
    test_session_open_own(window, test_demo_game());
    test_session_set_floor(window, "1-2", 7);
    pl_session_close(window->session);
    test_session_answer(window, "Save Changes?", "discard");
    g_assert_true(window->is_closed);
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME, "1-2"), !=, 7);
    g_assert_false(is_left_for_recovery(window));
}

/* Other programs */

static void test_changes_are_taken_in(TestWindow *window)
{
    test_session_open_own(window, test_demo_game());
    test_session_set_floor(window, "1-2", 7);
    they_set_floor("1-1", 8);
    test_session_hear(window, "Took in another program’s changes to “hack.nes”");
    g_assert_cmpuint(test_session_get_floor(window, "1-1"), ==, 8);
    g_assert_cmpuint(test_session_get_floor(window, "1-2"), ==, 7);
}

static void test_conflict(TestWindow *window)
{
    test_session_open_own(window, test_demo_game());
    test_session_set_floor(window, "1-2", 7);
    they_set_floor("1-2", 8);
    test_session_answer(window, CONFLICT, "theirs");
    g_assert_cmpuint(test_session_get_floor(window, "1-2"), ==, 8);

    test_session_set_floor(window, "1-2", 9);
    they_set_floor("1-2", 10);
    test_session_answer(window, CONFLICT, "ours");
    g_assert_cmpuint(test_session_get_floor(window, "1-2"), ==, 9);
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME, "1-2"), ==, 10);

    /* What was put off comes up again, and the save and the closing go on after it. */
    they_set_floor("1-2", 11);
    test_session_answer(window, CONFLICT, "later");
    pl_session_close(window->session);
    test_session_answer(window, "Save Changes?", "save");
    test_session_answer(window, CONFLICT, "ours");
    g_assert_true(window->is_closed);
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME, "1-2"), ==, 9);
}

static void test_lost_file(TestWindow *window)
{
    g_autoptr(GFile) file = test_file(TEST_ROM_NAME);
    g_autoptr(GBytes) junk = g_bytes_new_static("junk", 4);

    test_session_open_own(window, test_demo_game());
    g_object_unref(test_put(TEST_ROM_NAME, junk));
    test_session_hear(window, "“hack.nes” can no longer be read as a game.");
    assert_title(window, "• hack.nes – unreadable");
    g_assert_true(g_file_delete(file, NULL, NULL));
    test_session_hear(window, "“hack.nes” has been deleted or moved.");
    assert_title(window, "• hack.nes – deleted or moved");
    g_assert_cmpstr(window->notices[PL_TOPIC_FILE], ==, "win.save");

    pl_session_close(window->session);
    assert_contains(test_session_expect(window, "Save Changes?")->body, "deleted or moved");
    test_session_answer(window, "Save Changes?", "cancel");
    test_session_do(window, "save");
    g_assert_null(window->notices[PL_TOPIC_FILE]);
    g_assert_true(test_exists(TEST_ROM_NAME));
}

static void replace_with_other_game(TestWindow *window)
{
    test_session_open_own(window, test_demo_game());
    test_session_set_floor(window, "1-2", 7);
    test_session_put(TEST_ROM_NAME, test_disk_game());
}

static void test_replace_other_game(TestWindow *window)
{
    replace_with_other_game(window);
    test_session_answer(window, OTHER_GAME, "later");
    assert_title(window, "• hack.nes – replaced");
    test_session_do(window, "save");
    test_session_answer(window, OTHER_GAME, "replace");
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME, "1-2"), ==, 7);

    g_autoptr(PlGame) backup = test_game_on_disk(TEST_ROM_NAME PL_BACKUP_SUFFIX);
    g_assert_true(pl_rom_is_disk(pl_game_get_rom(backup)));
}

static void test_keep_other_game(TestWindow *window)
{
    replace_with_other_game(window);
    test_session_answer(window, OTHER_GAME, "open");
    g_assert_true(pl_rom_is_disk(
        pl_game_get_rom(pl_session_get_game(test_session_get_other_window()->session))));
    test_session_do(window, "save");
    test_session_answer(window, OTHER_GAME, "elsewhere");
    test_session_choose(window, "Save As", "mine.nes");
    g_assert_cmpuint(get_floor_on_disk("mine.nes", "1-2"), ==, 7);
}

/* After a crash */

static void test_recovery(TestWindow *window)
{
    const char *question = "Recover Unsaved Work?";
    TestWindow *second = test_session_new_window(), *next = test_session_new_window();

    test_session_open_own(window, test_demo_game());
    test_session_set_floor(window, "1-2", 7);
    test_session_end(window);
    test_session_do(second, "open-demo");
    test_session_set_floor(second, "1-2", 9);
    test_session_end(second);
    they_set_floor("1-1", 8);

    pl_opening_offer_recovery(next->session);
    test_session_answer(next, question, "later");
    test_session_answer(next, question, "later");
    g_assert_null(pl_session_get_document(next->session));

    pl_opening_offer_recovery(next->session);
    assert_contains(test_session_expect(next, question)->body, "“Demo Cartridge”");
    test_session_answer(next, question, "discard");
    test_session_answer(next, question, "recover");
    assert_contains(next->said->str, "Took in another program’s changes");
    g_assert_cmpuint(test_session_get_floor(next, "1-1"), ==, 8);
    g_assert_cmpuint(test_session_get_floor(next, "1-2"), ==, 7);
    test_session_do(next, "save");
    g_assert_false(is_left_for_recovery(next));
}

static const PlRect stroke_cells = { 1, 1, 4, 1 };

/* Returns: (transfer full): a toolbox that has painted the first of the stroke's cells */
static PlToolbox *begin_stroke(TestWindow *window)
{
    PlWorkspace *workspace = pl_session_get_workspace(window->session);
    PlToolbox *toolbox = pl_toolbox_new(workspace);
    PlPointer pointer = pl_pointer_at_cell(stroke_cells.column, stroke_cells.row);

    pl_painting_take_material(workspace, PL_MATERIAL_COINS);
    pl_toolbox_press(toolbox, &pointer, 1);
    return toolbox;
}

static void end_stroke(PlToolbox *toolbox)
{
    PlPointer pointer =
        pl_pointer_at_cell(stroke_cells.column + stroke_cells.width - 1, stroke_cells.row);

    pl_toolbox_drag(toolbox, &pointer);
    pl_toolbox_release(toolbox);
    pl_toolbox_free(toolbox);
}

static void assert_both_get_saved(TestWindow *window)
{
    test_session_hear(window, "Took in another program’s changes");
    test_session_do(window, "save");

    g_autoptr(PlDocument) saved = pl_document_new(test_game_on_disk(TEST_ROM_NAME));
    g_assert_cmpuint(test_document_count(saved, PL_METATILE_COIN, &stroke_cells), ==,
                     stroke_cells.width);
    g_assert_cmpuint(get_floor_on_disk(TEST_ROM_NAME, "1-2"), ==, 8);
}

static void test_stroke_is_recovered(TestWindow *window)
{
    TestWindow *next = test_session_new_window();

    test_session_open_own(window, test_demo_game());
    end_stroke(begin_stroke(window));
    test_session_end(window);
    they_set_floor("1-2", 8);
    pl_opening_offer_recovery(next->session);
    test_session_answer(next, "Recover Unsaved Work?", "recover");
    assert_both_get_saved(next);
}

static void test_change_waits_for_a_stroke(TestWindow *window)
{
    const guint long_enough = 1000; /* ms, for the file to settle several times over */
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);

    test_session_open_own(window, test_demo_game());

    PlToolbox *toolbox = begin_stroke(window);
    they_set_floor("1-2", 8);
    g_timeout_add_once(long_enough, (GSourceOnceFunc)g_main_loop_quit, loop);
    g_main_loop_run(loop);
    g_assert_cmpuint(test_session_get_floor(window, "1-2"), !=, 8);
    end_stroke(toolbox);
    assert_both_get_saved(window);
}

static void test_recovery_cannot_be_written(TestWindow *window)
{
    g_autofree char *blocked = g_build_filename(g_get_user_state_dir(), "plumbline", NULL);

    g_assert_cmpint(g_mkdir_with_parents(g_get_user_state_dir(), 0700), ==, 0);
    g_assert_true(g_file_set_contents(blocked, "", 0, NULL));
    test_session_do(window, "open-demo");
    test_session_set_floor(window, "1-2", 7);
    test_session_hear(window, "Unsaved work would not survive a crash.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_session_add("/saving/expanded-disk-needs-a-name", test_expanded_disk_needs_a_name);
    test_session_add("/saving/first-save", test_first_save_asks_for_a_name);
    test_session_add("/saving/failure", test_failure_offers_another_place);
    test_session_add("/saving/unbuildable", test_unbuildable_game);
    test_session_add("/saving/lack-of-room", test_lack_of_room);
    test_session_add("/saving/shared-bytes", test_shared_bytes);
    test_session_add("/saving/claim", test_claim);
    test_session_add("/saving/new-errors", test_new_errors);
    test_session_add("/saving/drag", test_nothing_during_a_drag);
    test_session_add("/saving/close-and-save", test_close_and_save);
    test_session_add("/saving/close-and-discard", test_close_and_discard);
    test_session_add("/saving/taken-in", test_changes_are_taken_in);
    test_session_add("/saving/stroke-is-recovered", test_stroke_is_recovered);
    test_session_add("/saving/change-waits-for-a-stroke", test_change_waits_for_a_stroke);
    test_session_add("/saving/conflict", test_conflict);
    test_session_add("/saving/lost-file", test_lost_file);
    test_session_add("/saving/replace-other-game", test_replace_other_game);
    test_session_add("/saving/keep-other-game", test_keep_other_game);
    test_session_add("/saving/recovery", test_recovery);
    test_session_add("/saving/no-recovery", test_recovery_cannot_be_written);
    return g_test_run();
}
