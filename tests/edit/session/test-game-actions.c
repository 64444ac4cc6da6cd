/* The actions on the game as a whole, and what they say when they cannot be done. */
#include "game/build/pl-tidy.h"
#include "game/io/pl-expand.h"
#include "support/test-level.h"
#include "support/test-session.h"
#include "support/test-walker.h"

static void test_each_is_one_step(TestWindow *window)
{
    static const char *const actions[] = {
        "new-level::water", "repeat-level",    "unshare-area", "move-level(-1)",
        "remove-level",     "new-area::water", "delete-area",  "duplicate-area",
    };
    guint n_steps = 0;

    test_session_open_own(window, test_tight_game());
    test_session_do(window, "expand");
    test_session_hear(window, "The ROM is expanded");
    g_assert_false(g_action_group_get_action_enabled(window->actions, "expand"));
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
        test_session_do(window, actions[i]);
    g_assert_false(g_action_group_get_action_enabled(window->actions, "remove-level"));

    for (; g_action_group_get_action_enabled(window->actions, "undo"); n_steps++)
        test_session_do(window, "undo");
    g_assert_cmpuint(n_steps, ==, 1 + G_N_ELEMENTS(actions));
}

static void test_refusal(TestWindow *window)
{
    test_session_do(window, "open-demo");
    test_session_do(window, "delete-area");
    test_session_answer(window, "Nothing Was Changed", "close");
    g_assert_false(test_session_is_modified(window));
}

static void test_full_table(TestWindow *window)
{
    test_session_open_own(window, test_tight_game());
    while (g_queue_is_empty(&window->prompts))
        test_session_do(window, "new-area::water");

    guint n_areas = pl_game_get_n_areas(pl_session_get_game(window->session));
    test_session_answer(window, "Expand the ROM?", "expand");

    PlDocument *document = pl_session_get_document(window->session);
    g_assert_true(pl_game_is_expanded(pl_document_get_game(document)));
    g_assert_cmpuint(pl_game_get_n_areas(pl_document_get_game(document)), ==, n_areas + 1);
    g_assert_cmpint(pl_document_get_area(document)->type, ==, PL_AREA_WATER);
}

static void test_tidy(TestWindow *window)
{
    g_autoptr(PlGame) game = test_demo_game();

    g_array_unref(pl_game_tidy(game, NULL));
    test_add_object(test_edit_level(game, "1-1"), PL_OBJECT_BRICK_ROW, 1, 1, 2);
    test_add_object(test_edit_level(game, "1-1"), PL_OBJECT_SOLID_ROW, 1, 1, 3);
    test_session_open_own(window, g_steal_pointer(&game));
    test_session_do(window, "tidy");
    test_session_answer(window, "2 Bytes Won Back", "close");
    g_assert_null(window->notices[PL_TOPIC_EDIT]);
    test_session_do(window, "tidy");
    test_session_hear(window, "There is nothing to tidy");

    /* An edit made while it works is kept. */
    test_session_do(window, "undo");
    test_session_do(window, "tidy");
    test_session_set_floor(window, "1-1", 7);
    test_session_hear(window, "Nothing was tidied");
    g_assert_cmpuint(test_session_get_floor(window, "1-1"), ==, 7);

    /* A run that an undo has spoilt does not hold up the next. */
    test_session_do(window, "tidy");
    test_session_do(window, "undo");
    test_session_do(window, "tidy");
    test_session_answer(window, "2 Bytes Won Back", "close");
    g_assert_null(strstr(window->said->str, "Nothing was tidied"));

    /* Nor does one for a game that has been closed, and its result goes nowhere. */
    test_session_do(window, "undo");
    test_session_put("other.nes", pl_game_copy(pl_session_get_game(window->session)));
    test_session_do(window, "tidy");
    pl_session_discard(window->session);
    test_session_open(window, "other.nes");
    test_session_do(window, "tidy");
    test_session_answer(window, "2 Bytes Won Back", "close");
}

static guint count_objects(TestWindow *window)
{
    return pl_document_get_area(pl_session_get_document(window->session))->objects->len;
}

static void test_clear_area(TestWindow *window)
{
    static const char heading[] = "Clear an Area That Other Levels Need?";
    g_autoptr(PlGame) game = test_demo_game();
    PlId first = test_make_sound_level(game)->id;
    PlArea *other = test_edit_level(game, "2-1");

    g_array_set_size(other->enemies, 0);
    test_add_object(other, PL_OBJECT_ENTERABLE_PIPE, 8, 9, 2);
    test_add_link(game, other, pl_game_get_pointer(game, first), 1, 0);
    test_session_open_own(window, g_steal_pointer(&game));

    test_session_do(window, "clear-area");
    assert_contains(test_session_expect(window, heading)->body, "2-1");
    test_session_answer(window, heading, "cancel");
    g_assert_false(test_session_is_modified(window));
    test_session_do(window, "clear-area");
    test_session_answer(window, heading, "clear");
    g_assert_cmpuint(count_objects(window), ==, 0);

    /* No other level needs this one, so nothing is asked. */
    test_session_do(window, "new-area::water");
    test_session_do(window, "clear-area");
    g_assert_cmpuint(count_objects(window), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_session_add("/game-actions/one-step", test_each_is_one_step);
    test_session_add("/game-actions/refusal", test_refusal);
    test_session_add("/game-actions/full-table", test_full_table);
    test_session_add("/game-actions/clear-area", test_clear_area);
    test_session_add("/game-actions/tidy", test_tidy);
    return g_test_run();
}
