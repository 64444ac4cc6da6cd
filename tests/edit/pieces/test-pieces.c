/* Where ready-made pieces go, when they are refused, and what they leave alone. */
#include "edit/commands/pl-fix.h"
#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-route-commands.h"
#include "edit/pieces/pl-piece-commands.h"
#include "edit/pieces/pl-stamps.h"
#include "edit/views/pl-piece-swatches.h"
#include "game/io/pl-edits-file.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-merge.h"
#include "game/starts/pl-new-hack.h"
#include "game/storage/pl-space.h"
#include "support/test-editor.h"
#include "support/test-hack.h"
#include "support/test-session.h"
#include "support/test-support.h"
#include "support/test-walker.h"

#define ROW 10
#define N_RANDOM_TRIES 40

static void note_refusal(PlWorkspace *workspace, const GError *why, int column, int row)
{
    g_object_set_data_full(G_OBJECT(workspace), "refusal", g_strdup(why->message), g_free);
}

static TestEditor *open_editor(PlGame *game)
{
    TestEditor *editor = test_editor_new_for_game(game);

    g_signal_connect(editor->workspace, "refused", G_CALLBACK(note_refusal), NULL);
    return editor;
}

/* Its 1-1 has only a flagpole and a castle. */
static TestEditor *open_plain(void)
{
    PlGame *game = test_demo_game();

    test_make_sound_level(game);
    return open_editor(game);
}

static void hold(PlWorkspace *workspace, PlPieceKind kind)
{
    g_autoptr(PlPiece) piece = pl_piece_new_ready(kind);

    pl_workspace_set_piece(workspace, piece);
}

static const PlPlacement *hover(TestEditor *editor, PlPieceKind kind, int column)
{
    PlPointer pointer = pl_pointer_at_cell(column, ROW);

    hold(editor->workspace, kind);
    pl_toolbox_hover(editor->toolbox, &pointer);
    return pl_toolbox_get_feedback(editor->toolbox)->placement;
}

static void place(TestEditor *editor, PlPieceKind kind, int column)
{
    g_autoptr(PlGame) before = pl_game_copy(pl_document_get_game(editor->document));
    PlPlace shown = *pl_document_get_place(editor->document);
    guint n_problems = pl_workspace_get_problems(editor->workspace)->len;

    g_assert_no_error(hover(editor, kind, column)->refusal);
    test_editor_click(editor, column, ROW, 0);
    g_assert_null(pl_workspace_get_piece(editor->workspace));
    g_assert_cmpuint(pl_selection_count(editor->document), >, 0);
    g_assert_cmpuint(pl_workspace_get_problems(editor->workspace)->len, <=, n_problems);
    pl_document_undo(editor->document);
    g_assert_true(pl_game_equal(before, pl_document_get_game(editor->document)));
    pl_document_redo(editor->document);
    pl_document_set_place(editor->document, &shown, NULL);
}

static void assert_refused(TestEditor *editor, PlPieceKind kind, int column, const char *words)
{
    PlRevision revision = pl_game_get_revision(pl_document_get_game(editor->document));
    g_autofree char *caption = pl_placement_describe(hover(editor, kind, column));

    g_test_message("%s", caption);
    g_assert_nonnull(strstr(caption, words));
    test_editor_click(editor, column, ROW, 0);
    g_assert_nonnull(strstr(g_object_get_data(G_OBJECT(editor->workspace), "refusal"), words));
    g_assert_cmpuint(pl_game_get_revision(pl_document_get_game(editor->document)), ==, revision);
    g_assert_nonnull(pl_workspace_get_piece(editor->workspace));
}

static int find_column(TestEditor *editor, PlObjectKind kind)
{
    test_select_kind(editor->document, kind);
    return pl_selection_get_cells(editor->document).column;
}

static void test_ghost_is_what_comes(void)
{
    for (PlPieceKind kind = PL_PIECE_BONUS_ROOM; kind < PL_N_READY_PIECES; kind++) {
        g_autoptr(TestEditor) editor = open_plain();
        g_autoptr(PlGame) before = pl_game_copy(pl_document_get_game(editor->document));
        int bytes = hover(editor, kind, 24)->bytes;
        g_autoptr(PlScene) ghost = pl_scene_ref(pl_toolbox_get_feedback(editor->toolbox)->ghost);

        g_test_message("piece %u", kind);
        place(editor, kind, 24);
        g_assert_true(g_bytes_equal(ghost->objects->bytes,
                                    pl_document_get_scene(editor->document)->objects->bytes));
        g_assert_cmpint(pl_game_get_free_space(before) -
                            pl_game_get_free_space(pl_document_get_game(editor->document)),
                        ==, bytes);
    }
}

static void test_snapping(void)
{
    g_autoptr(TestEditor) editor = open_plain();

    g_assert_cmpint(hover(editor, PL_PIECE_MAZE, 3)->cells.column, ==, 16);
    g_assert_cmpint(hover(editor, PL_PIECE_MAZE, 31)->cells.column, ==, 16);
    g_assert_cmpint(hover(editor, PL_PIECE_WARP_ZONE, 44)->cells.column, ==, 48);
    g_assert_cmpint(hover(editor, PL_PIECE_BONUS_ROOM, 30)->cells.column, ==, 30);
    test_editor_add_object(editor, PL_OBJECT_SOLID_COLUMN, 31, 9, 2);
    g_assert_cmpint(hover(editor, PL_PIECE_BONUS_ROOM, 30)->cells.column, ==, 29);

    test_editor_go_to(editor, "1-4");
    pl_command_clear_area(editor->document);
    place(editor, PL_PIECE_BRIDGE, 85);
    g_assert_cmpint(find_column(editor, PL_OBJECT_CASTLE_BRIDGE), ==, 64);
}

static void test_pages_go_in(void)
{
    g_autoptr(TestEditor) editor = open_plain();
    PlId pipe = test_editor_add_object(editor, PL_OBJECT_PIPE, 40, 9, 2);

    pl_halfway_set(editor->document, 3); /* which has no object, before and after */
    place(editor, PL_PIECE_MAZE, 36);
    test_assert_object(test_editor_object(editor, pipe), PL_OBJECT_PIPE, 104, 9, 2);
    g_assert_cmpint(pl_halfway_get(editor->document), ==, 7);
}

static void test_refusals(void)
{
    g_autoptr(TestEditor) editor = open_plain();

    assert_refused(editor, PL_PIECE_BRIDGE, 40, "Use the Flagpole Ending");
    assert_refused(editor, PL_PIECE_VINE, 120, "No player gets past column 70");
    assert_refused(editor, PL_PIECE_BONUS_ROOM, 2, "title screen");
    place(editor, PL_PIECE_BONUS_ROOM, 56);
    assert_refused(editor, PL_PIECE_WARP_ZONE, 20, "The pipe in column 56 would warp too");
    assert_refused(editor, PL_PIECE_VINE, 50, "a screen");
    test_editor_add_object(editor, PL_OBJECT_HOLE, 10, 0, 16);
    test_editor_add_object(editor, PL_OBJECT_HOLE, 26, 0, 16);
    assert_refused(editor, PL_PIECE_BONUS_ROOM, 26, "level ground");
    assert_refused(editor, PL_PIECE_MAZE, 20, "Hole in column 10 is in the way");
    test_editor_go_to(editor, "1-3");
    assert_refused(editor, PL_PIECE_VINE, 40, "swims");
    test_editor_go_to(editor, "1-4");
    assert_refused(editor, PL_PIECE_FLAGPOLE, 40, "Use Bowser’s Bridge");
}

static TestEditor *open_new_hack(const PlGame *base)
{
    return open_editor(pl_new_hack(base, pl_new_hack_get_range(base).fewest, NULL));
}

static guint count_kind(TestEditor *editor, PlObjectKind kind)
{
    const PlArea *area = pl_document_get_area(editor->document);
    guint count = 0;

    for (guint i = 0; i < area->objects->len; i++)
        count += pl_area_object(area, i)->kind == kind;
    return count;
}

static void assert_finishes(TestEditor *editor, const char *level)
{
    g_assert_cmpuint(pl_problems_count_errors(pl_workspace_get_problems(editor->workspace)), ==, 0);
    g_assert_true(test_walker_plays(pl_document_get_game(editor->document), level,
                                    (PlStartOptions){ .invincible = TRUE }, 1));
}

static void test_ending_moves(PlGame *base)
{
    g_autoptr(TestEditor) editor = open_new_hack(base);

    g_assert_cmpuint(count_kind(editor, PL_OBJECT_SCROLL_LOCK), ==, 0);
    assert_contains(hover(editor, PL_PIECE_FLAGPOLE, 150)->note, "moves here from column 104");
    place(editor, PL_PIECE_FLAGPOLE, 150);
    g_assert_cmpuint(count_kind(editor, PL_OBJECT_CASTLE), ==, 1);
    g_assert_cmpint(find_column(editor, PL_OBJECT_FLAGPOLE), ==, 150);
    assert_finishes(editor, "1-1");

    test_editor_go_to(editor, "1-4");
    place(editor, PL_PIECE_BRIDGE, 168);
    g_assert_cmpint(find_column(editor, PL_OBJECT_CASTLE_BRIDGE), ==, 160);
    g_assert_cmpuint(count_kind(editor, PL_OBJECT_POOL), ==, 1);
    g_assert_cmpuint(count_kind(editor, PL_OBJECT_SCROLL_LOCK), ==, 1);
    g_assert_cmpuint(pl_document_get_area(editor->document)->enemies->len, ==, 2);
}

/* Its 1-1 has a lock in column 60, a block behind that, and no ending. */
static TestEditor *open_locked(void)
{
    g_autoptr(PlGame) base = test_demo_game();
    TestEditor *editor = open_new_hack(base);

    pl_command_clear_area(editor->document);
    test_editor_add_object(editor, PL_OBJECT_SCROLL_LOCK, 60, 0, 1);
    test_editor_add_object(editor, PL_OBJECT_SOLID_COLUMN, 90, 10, 1);
    return editor;
}

static void fix_lock(TestEditor *editor, PlFix fix)
{
    const PlProblem *problem = pl_problem_at(pl_workspace_get_problems(editor->workspace), 0);

    assert_contains(problem->message, "Scroll Lock in column 60");
    g_assert_cmpint(problem->fix, ==, fix);
    g_assert_true(pl_problem_fix(problem, editor->document, NULL));
    g_assert_cmpuint(count_kind(editor, PL_OBJECT_SCROLL_LOCK), ==, 0);
    g_assert_cmpint(find_column(editor, PL_OBJECT_FLAGPOLE), >, 90);
    assert_finishes(editor, "1-1");
}

static void test_stray_lock(void)
{
    g_autoptr(TestEditor) by_piece = open_locked(), by_fix = open_locked(), by_hand = open_locked();

    assert_contains(hover(by_piece, PL_PIECE_FLAGPOLE, 90)->note, "Scroll Lock in column 60");
    place(by_piece, PL_PIECE_FLAGPOLE, 90);
    assert_finishes(by_piece, "1-1");

    fix_lock(by_fix, PL_FIX_ADD_FLAGPOLE);

    test_editor_add_object(by_hand, PL_OBJECT_FLAGPOLE, 100, 0, 1);
    test_editor_add_object(by_hand, PL_OBJECT_CASTLE, 104, 6, 1);
    fix_lock(by_hand, PL_FIX_REMOVE_LOCKS);
}

static void test_lock_of_an_exit_stays(void)
{
    g_autoptr(TestEditor) editor = open_locked();

    test_editor_add_object(editor, PL_OBJECT_EXIT_PIPE, 50, 9, 1);
    assert_refused(editor, PL_PIECE_FLAGPOLE, 120, "No player gets past column 53");
}

static void test_way_back(void)
{
    g_autoptr(PlGame) base = test_demo_game();
    g_autoptr(TestEditor) editor = open_new_hack(base);

    assert_contains(hover(editor, PL_PIECE_BONUS_ROOM, 85)->note, "back to column 99");
    assert_contains(hover(editor, PL_PIECE_VINE, 40)->note, "back to column 50");
    test_editor_go_to(editor, "1-4"); /* whose bridge is on the next page */
    assert_contains(hover(editor, PL_PIECE_BONUS_ROOM, 85)->note, "back to column 67");
}

static void test_slots(void)
{
    g_autoptr(TestEditor) editor = open_plain();

    for (int i = 0; i < 6; i++)
        test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 16 + i / 3 * 16, i % 3, 16);
    assert_refused(editor, PL_PIECE_BONUS_ROOM, 30, "never appears");
}

static void test_mazes_keep_apart(void)
{
    g_autoptr(TestEditor) editor = open_plain();

    place(editor, PL_PIECE_MAZE, 20);

    g_autofree char *failure = pl_maze_check_describe_failure(
        editor->document, pl_area_loop(pl_document_get_area(editor->document), 0));
    assert_contains(failure, "on to column 79, and is then back in column 16");
    assert_refused(editor, PL_PIECE_BONUS_ROOM, 70, "The maze check in column 63 is too near");
    test_editor_go_to(editor, "1-2");
    pl_command_clear_area(editor->document);
    assert_refused(editor, PL_PIECE_MAZE, 20, "1-1 has a maze check at this distance");
}

static void test_warp_gets_a_destination(void)
{
    PlGame *game = test_demo_game();

    test_make_sound_level(game);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        if (pl_game_get_area_at(game, i)->type == PL_AREA_UNDERGROUND)
            pl_game_clear_area(game, pl_game_get_area_at(game, i)->id);
    }
    memset(pl_game_edit_worlds(game)->warps, 0, PL_MAX_WARPS);

    g_autoptr(TestEditor) editor = open_editor(game);
    g_assert_cmpstr(hover(editor, PL_PIECE_WARP_ZONE, 20)->note, ==, "It leads to world 2.");
}

static void test_without_room(void)
{
    PlGame *game = test_game_that_cannot_grow();
    g_autoptr(TestEditor) editor = open_editor(game);

    assert_refused(editor, PL_PIECE_BONUS_ROOM, 70, "bytes more than this ROM has");
    g_assert_true(pl_refusal_is_for_room(hover(editor, PL_PIECE_BONUS_ROOM, 70)->refusal));
}

static void test_quiet_after_a_stamp(void)
{
    g_autoptr(TestEditor) editor = open_plain();
    const PlFeedback *feedback = pl_toolbox_get_feedback(editor->toolbox);
    PlPointer here = pl_pointer_at_cell(30, 5), beside = pl_pointer_at_cell(31, 5);

    pl_selection_set_one(editor->document,
                         test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 5, 3));

    g_autofree char *clip = pl_command_copy(editor->document);
    g_autoptr(PlPiece) stamp = pl_stamps_keep(pl_stamps_get(), "Row", clip, NULL);
    pl_workspace_set_piece(editor->workspace, stamp);
    test_editor_click(editor, here.column, here.row, 0);
    pl_toolbox_hover(editor->toolbox, NULL); /* as the canvas does during an edit */
    pl_toolbox_hover(editor->toolbox, &here);
    g_assert_null(feedback->placement);
    pl_toolbox_hover(editor->toolbox, &beside);
    g_assert_no_error(feedback->placement->refusal);
    pl_toolbox_hover(editor->toolbox, &here);
    assert_contains(feedback->placement->refusal->message, "here already");
}

static void test_keyboard(void)
{
    g_autoptr(TestEditor) editor = open_plain();

    pl_selection_set_all(editor->document, 0);
    hold(editor->workspace, PL_PIECE_BONUS_ROOM);
    pl_cursor_move_to(&editor->cursor, 29, ROW);
    pl_cursor_arrow(&editor->cursor, 1, 0);
    pl_cursor_activate(&editor->cursor, FALSE);
    g_assert_cmpint(find_column(editor, PL_OBJECT_ENTERABLE_PIPE), ==, 30);
    g_assert_cmpint(find_column(editor, PL_OBJECT_FLAGPOLE), ==, TEST_FLAGPOLE_COLUMN);
    hold(editor->workspace, PL_PIECE_MAZE);
    g_assert_true(pl_cursor_escape(&editor->cursor));
    g_assert_null(pl_workspace_get_piece(editor->workspace));
}

/* Whatever is placed, in levels as they are, can be saved and brings no problem. */
static void test_random(PlGame *original)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(TestEditor) editor = open_editor(
        pl_game_can_expand(original) ? pl_game_expand(original, NULL) : pl_game_copy(original));
    g_autoptr(GArray) places = pl_game_list_places(pl_document_get_game(editor->document));

    for (int i = 0; i < N_RANDOM_TRIES; i++) {
        PlPieceKind kind = g_rand_int_range(rand, 0, PL_N_READY_PIECES);
        int column = g_rand_int_range(rand, 0, 10 * PL_PAGE_COLUMNS);

        pl_document_set_place(
            editor->document,
            &g_array_index(places, PlPlace, g_rand_int_range(rand, 0, (int)places->len)), NULL);
        if (pl_document_is_editable(editor->document) &&
            hover(editor, kind, column)->refusal == NULL)
            place(editor, kind, column);
    }
    g_assert_cmpuint(test_editor_count_steps(editor), >, 0);
    pl_game_free(test_game_reopen(pl_document_get_game(editor->document)));
}

static void test_recovery_and_merge(void)
{
    g_autoptr(PlGame) original = test_demo_game();
    g_autoptr(TestEditor) editor = open_editor(pl_game_copy(original));
    g_autoptr(PlGame) outside = pl_game_copy(original);
    g_autoptr(GError) error = NULL;

    place(editor, PL_PIECE_VINE, 70);
    place(editor, PL_PIECE_MAZE, 84);

    const PlGame *game = pl_document_get_game(editor->document);
    g_autofree char *json = pl_game_to_json(game);
    g_autoptr(PlGame) recovered = pl_game_from_json(original, json, NULL);
    g_autoptr(PlGame) saved = test_game_reopen(game), saved_again = test_game_reopen(recovered);
    g_assert_true(g_bytes_equal(pl_rom_get_bytes(pl_game_get_rom(saved)),
                                pl_rom_get_bytes(pl_game_get_rom(saved_again))));

    pl_game_edit_area(outside, test_game_place(outside, "2-1").area)->header.timer = 3;
    g_autoptr(PlGame) theirs = test_game_reopen(outside);
    g_autoptr(PlGame) merged =
        pl_merge(game, pl_game_get_rom(original), theirs, PL_MERGE_ASK, &error);
    g_assert_no_error(error);

    g_autoptr(GArray) problems = pl_game_check(merged);
    g_assert_cmpuint(problems->len, ==, 0);
    g_assert_cmpuint(pl_game_get_n_areas(merged), ==, pl_game_get_n_areas(game));
    g_assert_cmpuint(pl_game_get_area(merged, test_game_place(merged, "1-1").area)->loops->len, ==,
                     1);
    g_assert_cmpuint(pl_game_get_area(merged, test_game_place(merged, "2-1").area)->header.timer,
                     ==, 3);
}

static void test_expands_and_places(TestWindow *window)
{
    test_session_open_own(window, test_tight_game());
    guint n_areas = pl_game_get_n_areas(pl_session_get_game(window->session));

    hold(pl_session_get_workspace(window->session), PL_PIECE_BRIDGE);
    test_session_do(window, "place-piece((10,10))");
    test_session_answer(window, "Nothing Was Changed", "close");
    hold(pl_session_get_workspace(window->session), PL_PIECE_BONUS_ROOM);
    test_session_do(window, "place-piece((70,10))");
    g_assert_false(test_session_is_modified(window));
    test_session_answer(window, "Expand the ROM?", "expand");
    test_session_hear(window, "It leads to the new room");
    g_assert_cmpuint(pl_game_get_n_areas(pl_session_get_game(window->session)), ==, n_areas + 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/pieces/ghost", test_ghost_is_what_comes);
    g_test_add_func("/pieces/snapping", test_snapping);
    g_test_add_func("/pieces/pages-go-in", test_pages_go_in);
    g_test_add_func("/pieces/refusals", test_refusals);
    test_add_for_games("/pieces/ending-moves", test_ending_moves);
    g_test_add_func("/pieces/stray-lock", test_stray_lock);
    g_test_add_func("/pieces/lock-of-an-exit", test_lock_of_an_exit_stays);
    g_test_add_func("/pieces/way-back", test_way_back);
    g_test_add_func("/pieces/quiet-after-a-stamp", test_quiet_after_a_stamp);
    g_test_add_func("/pieces/slots", test_slots);
    g_test_add_func("/pieces/mazes-keep-apart", test_mazes_keep_apart);
    g_test_add_func("/pieces/warp-destination", test_warp_gets_a_destination);
    g_test_add_func("/pieces/without-room", test_without_room);
    g_test_add_func("/pieces/keyboard", test_keyboard);
    g_test_add_func("/pieces/recovery-and-merge", test_recovery_and_merge);
    test_add_for_all("/pieces/random", test_random);
    test_session_add("/pieces/expands-and-places", test_expands_and_places);
    return g_test_run();
}
