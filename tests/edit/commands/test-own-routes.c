/* Editing what an expanded ROM lets each pipe and each maze have for itself. */
#include "edit/check/pl-checker.h"
#include "edit/commands/pl-columns.h"
#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-route-commands.h"
#include "edit/views/pl-captions.h"
#include "game/model/pl-entrance.h"
#include "game/model/pl-mazes.h"
#include "level/model/pl-links.h"
#include "render/pl-render.h"
#include "support/test-editor.h"
#include "support/test-walker.h"
#include "support/test-wide.h"

#define PIPE_ROW 9
#define FLOOR_ROW 11

static TestEditor *open_editor(const PlGame *game, gboolean is_expanded)
{
    PlGame *copy = is_expanded ? test_game_expand(game) : pl_game_copy(game);

    test_make_sound_level(copy);
    return test_editor_new_for_game(copy);
}

static const PlArea *get_area(TestEditor *editor)
{
    return pl_document_get_area(editor->document);
}

/* Adds a pipe, which stays selected, and links it to @page of 1-3. */
static PlId add_linked_pipe(TestEditor *editor, int column, guint page)
{
    PlId id = test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, column, PIPE_ROW, 2);

    pl_selection_set_one(editor->document, id);
    pl_exit_link(editor->workspace,
                 test_game_place(pl_document_get_game(editor->document), "1-3").area, page, TRUE);
    return id;
}

static void assert_link(TestEditor *editor, PlId pipe, guint page, gboolean is_own)
{
    const PlEnemy *link = pl_exit_get_link(editor->document, test_editor_object(editor, pipe));

    g_assert_nonnull(link);
    g_assert_cmpuint(link->link.page, ==, page);
    g_assert_cmpint(link->link.is_own, ==, is_own);
}

static guint count_problems(TestEditor *editor, PlProblemKind first, PlProblemKind last)
{
    g_autoptr(GArray) problems = pl_game_check(pl_document_get_game(editor->document));
    guint count = 0;

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        count += problem->kind >= first && problem->kind <= last &&
                 problem->area == get_area(editor)->id;
    }
    return count;
}

static void test_link_is_own_where_near(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_editor(game, TRUE);
    PlId first = add_linked_pipe(editor, 10, 1), far = add_linked_pipe(editor, 50, 2);
    PlId near = add_linked_pipe(editor, 13, 3);

    assert_link(editor, first, 1, FALSE);
    assert_link(editor, far, 2, FALSE);
    assert_link(editor, near, 3, TRUE);
    pl_exit_set_own_link(editor->document, FALSE);
    assert_link(editor, near, 1, FALSE);
    pl_exit_set_own_link(editor->document, TRUE);
    assert_link(editor, near, 1, TRUE);
}

static void note_notice(PlWorkspace *workspace, const char *text, gboolean *names_expand)
{
    *names_expand = strstr(text, "Expand") != NULL;
}

static void test_small_rom_names_expand(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_editor(game, FALSE);
    gboolean names_expand = FALSE;

    g_signal_connect(editor->workspace, "notice", G_CALLBACK(note_notice), &names_expand);
    add_linked_pipe(editor, 10, 1);
    g_assert_false(names_expand);
    add_linked_pipe(editor, 13, 2);
    g_assert_true(names_expand);
    pl_exit_set_own_link(editor->document, TRUE);
    pl_pipes_set_plant(editor->document, PL_PLANT_ALWAYS);
    g_assert_cmpuint(pl_area_get_needs(get_area(editor)), ==, 0);
}

static void test_nudging_keeps_destinations(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_editor(game, TRUE);
    PlId still = add_linked_pipe(editor, 10, 1), moved = add_linked_pipe(editor, 50, 2);

    pl_command_nudge(editor->document, -37, 0);
    assert_link(editor, still, 1, TRUE);
    assert_link(editor, moved, 2, TRUE);
    pl_command_nudge(editor->document, -3, -4);
    assert_link(editor, still, 1, TRUE);
    assert_link(editor, moved, 2, TRUE);
}

static void test_new_rooms_side_by_side(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_editor(game, TRUE);
    PlId rooms[2], pipes[2];

    for (int i = 0; i < 2; i++) {
        pipes[i] = test_editor_add_object(editor, PL_OBJECT_PIPE, 10, PIPE_ROW - 4 * i, 2);
        pl_selection_set_one(editor->document, pipes[i]);
        g_assert_true(pl_exit_link_new_room(editor->workspace, PL_ROOM_UNDERGROUND, TRUE, NULL));
        rooms[i] = get_area(editor)->id;
        g_assert_cmpint(pl_document_get_place(editor->document)->role, ==, PL_PLACE_ROOM);
        test_editor_go_to(editor, "1-1");
    }
    for (int i = 0; i < 2; i++)
        g_assert_cmpuint(
            pl_exit_get_link(editor->document, test_editor_object(editor, pipes[i]))->link.target,
            ==, rooms[i]);
    g_assert_cmpuint(count_problems(editor, 0, PL_FIRST_WARNING - 1), ==, 0);
}

static void test_link_without_exit(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_editor(game, TRUE);

    add_linked_pipe(editor, 10, 1);
    add_linked_pipe(editor, 13, 2);
    g_assert_cmpuint(count_problems(editor, PL_PROBLEM_NO_LINK, PL_PROBLEM_NO_LINK), ==, 0);

    PlThing plain = pl_thing_for_object(PL_OBJECT_PIPE);
    pl_command_retype(editor->document, &plain);
    g_assert_cmpuint(count_problems(editor, PL_PROBLEM_NO_LINK, PL_PROBLEM_NO_LINK), >, 0);
}

static guint count_maze_problems(TestEditor *editor)
{
    return count_problems(editor, PL_PROBLEM_STRAY_LOOP, PL_PROBLEM_UNREACHABLE_CHECK) +
           count_problems(editor, PL_PROBLEM_CLASHING_LOOPS, PL_PROBLEM_CLASHING_LOOPS) +
           count_problems(editor, PL_PROBLEM_UNARMED_LOOP, PL_PROBLEM_UNARMED_LOOP);
}

static void add_check_to_two_levels(TestEditor *editor)
{
    test_editor_go_to(editor, "1-3");
    pl_maze_check_set(editor->workspace, PL_NO_ID, 5, FLOOR_ROW);
    test_editor_go_to(editor, "1-1");
    pl_maze_check_set(editor->workspace, PL_NO_ID, 5, FLOOR_ROW);
}

static void test_mazes_do_not_clash(PlGame *game)
{
    g_autoptr(TestEditor) small = open_editor(game, FALSE);
    g_autoptr(TestEditor) expanded = open_editor(game, TRUE);

    add_check_to_two_levels(small);
    add_check_to_two_levels(expanded);
    g_assert_cmpuint(count_maze_problems(small), >, 0);
    g_assert_cmpuint(count_maze_problems(expanded), ==, 0);
}

static void test_wide_maze_problems(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_editor(game, TRUE);

    pl_command_clear_area(editor->document);
    test_editor_add_object(editor, PL_OBJECT_TILE, 0, 0, 1);
    pl_maze_check_set(editor->workspace, PL_NO_ID, 5, FLOOR_ROW);
    pl_maze_check_set(editor->workspace, PL_NO_ID, 6, FLOOR_ROW);
    pl_maze_check_toggle_join(editor->document, pl_area_loop(get_area(editor), 0)->id);
    g_assert_true(pl_loop_is_joined(pl_area_loop(get_area(editor), 0)));
    g_assert_cmpuint(count_maze_problems(editor), ==, 0);

    test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 2 * PL_PAGE_COLUMNS - 2, 5, 4);
    g_assert_cmpuint(count_problems(editor, PL_PROBLEM_WRONG_LANDING, PL_PROBLEM_WRONG_LANDING), ==,
                     1);
}

static void test_link_follows_any_edit(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_editor(game, TRUE);
    PlId usual = add_linked_pipe(editor, 10, 1), pipe = add_linked_pipe(editor, 13, 2);
    g_autofree char *notice = NULL;

    pl_property_set(editor->document, PL_PROPERTY_ROW, 4);
    pl_property_set(editor->document, PL_PROPERTY_COLUMN, 15);
    g_assert_true(pl_columns_shift(editor->document, 12, 2, &notice, NULL));
    assert_link(editor, pipe, 2, TRUE);

    g_autofree char *caption = pl_caption_exit(pl_document_get_game(editor->document),
                                               pl_document_get_place(editor->document),
                                               get_area(editor), test_editor_object(editor, pipe));
    g_assert_true(g_str_has_suffix(caption, "page 2"));

    g_assert_cmpuint(pl_area_get_needs(get_area(editor)), ==, PL_ABILITY_OWN_LINKS);
    pl_command_delete(editor->document);
    g_assert_cmpuint(pl_area_get_needs(get_area(editor)), ==, 0);
    assert_link(editor, usual, 1, FALSE);
    pl_document_undo(editor->document);
    assert_link(editor, pipe, 2, TRUE);
}

static void test_link_is_copied(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_editor(game, TRUE);

    add_linked_pipe(editor, 10, 1);
    add_linked_pipe(editor, 13, 2);

    g_autofree char *clip = pl_command_copy(editor->document);
    g_autofree char *note = NULL;
    pl_command_duplicate(editor->document);
    g_assert_true(pl_command_paste(editor->document, clip, 30, &note, NULL));
    for (int i = 0; i < 3; i++) {
        int column = (int[]){ 13, 15, 30 }[i];

        assert_link(
            editor,
            pl_area_find_kind(get_area(editor), PL_OBJECT_ENTERABLE_PIPE, column, column)->id, 2,
            TRUE);
    }
}

static void test_plants_take_slots(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_editor(game, TRUE);
    const PlProblemKind kind = PL_PROBLEM_TOO_MANY_ENEMIES;

    test_editor_add_enemy(editor, PL_ENEMY_THREE_GOOMBAS, 30, FLOOR_ROW);
    test_editor_add_enemy(editor, PL_ENEMY_TWO_KOOPAS, 32, FLOOR_ROW);
    pl_selection_set_one(editor->document,
                         test_editor_add_object(editor, PL_OBJECT_PIPE, 28, PIPE_ROW, 2));
    pl_pipes_set_plant(editor->document, PL_PLANT_NONE);
    g_assert_cmpuint(count_problems(editor, kind, kind), ==, 0);
    pl_pipes_set_plant(editor->document, PL_PLANT_ALWAYS);
    g_assert_cmpuint(count_problems(editor, kind, kind), ==, 1);
}

static guint count_plant_sprites(TestEditor *editor, PlId pipe)
{
    g_autoptr(PlArt) art = pl_art_new_for_scene(pl_document_get_game(editor->document),
                                                pl_document_get_scene(editor->document),
                                                pl_document_get_place(editor->document));
    const PlObject *object = test_editor_object(editor, pipe);

    return pl_render_find_figure(art, pl_document_get_scene(editor->document), object->column,
                                 object->row - 1, PL_RENDER_ALL)
        .n_sprites;
}

static void test_plants_are_drawn(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_editor(game, TRUE);

    for (int is_first = FALSE; is_first <= TRUE; is_first++) {
        test_editor_go_to(editor, is_first ? "1-1" : "1-4");

        PlId pipe = test_editor_add_object(editor, PL_OBJECT_PIPE, 28, PIPE_ROW, 2);
        pl_selection_set_one(editor->document, pipe);
        g_assert_cmpint(count_plant_sprites(editor, pipe) == 0, ==, is_first);
        pl_pipes_set_plant(editor->document, is_first ? PL_PLANT_ALWAYS : PL_PLANT_NONE);
        g_assert_cmpint(count_plant_sprites(editor, pipe) > 0, ==, is_first);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/own-routes/link-is-own-where-near", test_link_is_own_where_near);
    test_add_for_games("/own-routes/small-rom-names-expand", test_small_rom_names_expand);
    test_add_for_games("/own-routes/nudging-keeps-destinations", test_nudging_keeps_destinations);
    test_add_for_games("/own-routes/new-rooms-side-by-side", test_new_rooms_side_by_side);
    test_add_for_games("/own-routes/link-without-exit", test_link_without_exit);
    test_add_for_games("/own-routes/mazes-do-not-clash", test_mazes_do_not_clash);
    test_add_for_games("/own-routes/wide-maze-problems", test_wide_maze_problems);
    test_add_for_games("/own-routes/link-follows-any-edit", test_link_follows_any_edit);
    test_add_for_games("/own-routes/link-is-copied", test_link_is_copied);
    test_add_for_games("/own-routes/plants-take-slots", test_plants_take_slots);
    test_add_for_games("/own-routes/plants-are-drawn", test_plants_are_drawn);
    return g_test_run();
}
