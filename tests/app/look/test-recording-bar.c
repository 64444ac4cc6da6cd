/* Watching and recording the title's demo in the window. */
#include "support/test-window.h"

#include "app/play/pl-play-view.h"
#include "game/parts/pl-keys.h"
#include "support/test-run.h"

#define HOLE_COLUMN 8

static const PlAttract *get_demo(PlWindow *window)
{
    return pl_playtest_get_demo(test_window_get_playtest(window));
}

static gboolean is_playing(PlWindow *window)
{
    return test_widget_find(window, PL_TYPE_PLAY_VIEW) != NULL;
}

static void click(PlWindow *window, const char *label)
{
    test_window_expect_label(window, label);
    test_window_settle(window);
    test_window_click_widget(window, test_widget_find_label(window, label));
}

static PlWindow *open_title_page(void)
{
    PlWindow *window = test_window_open(NULL);

    gtk_widget_activate_action(GTK_WIDGET(window), "win.show-look", "s", "title");
    test_window_expect_label(window, "The player survives");
    return window;
}

/* Returns: (transfer full): the steps */
static char *record_a_walk(PlWindow *window, const char *stop_key)
{
    test_window_xdotool(window, "keydown Left");
    test_window_wait_until(get_demo(window)->frame > 10);
    test_window_xdotool(window, "keyup Left key %s", stop_key);
    test_window_wait_until(get_demo(window)->state == PL_ATTRACT_STOPPED);

    char *steps = pl_recording_spell(&get_demo(window)->recording);
    g_assert_true(g_str_has_prefix(steps, "left:"));
    return steps;
}

static void assert_kept(PlWindow *window, const char *expected)
{
    PlDocument *document = pl_window_get_document(window);

    test_window_wait_until(!is_playing(window));

    g_autofree char *steps = pl_game_get(pl_document_get_game(document), PL_RECORDING_KEY, NULL);
    g_assert_cmpstr(steps, ==, expected);
    g_assert_cmpstr(pl_document_get_undo_label(document), ==, "Record Demo");
}

static void test_keeping(void)
{
    PlWindow *window = open_title_page();

    click(window, "Record Demo");

    g_autofree char *steps = record_a_walk(window, "Escape");
    click(window, "Keep");
    assert_kept(window, steps);
    test_window_xdotool(window, "key ctrl+z");
    g_assert_false(pl_document_is_modified(pl_window_get_document(window)));
    test_window_close(window);
}

static void test_discarding(void)
{
    PlWindow *window = open_title_page();

    click(window, "Record Demo");

    g_autofree char *steps = record_a_walk(window, "Escape");
    test_window_xdotool(window, "key Escape");
    g_assert_false(is_playing(window));
    g_assert_false(pl_document_is_modified(pl_window_get_document(window)));
    test_window_xdotool(window, "key F7 Return");
    assert_kept(window, steps);
    test_window_close(window);
}

static void test_playing_something_else(void)
{
    PlWindow *window = open_title_page();

    click(window, "Record Demo");

    g_autofree char *steps = record_a_walk(window, "Escape");
    test_window_xdotool(window, "key F5");
    test_window_wait_until(get_demo(window) == NULL);
    test_window_xdotool(window, "key Escape");
    assert_kept(window, steps);
    test_window_xdotool(window, "key ctrl+z");

    click(window, "Record Demo");
    g_free(record_a_walk(window, "Escape"));
    test_window_xdotool(window, "key Escape F5");
    test_window_wait_until(get_demo(window) == NULL);
    g_assert_false(pl_document_is_modified(pl_window_get_document(window)));
    test_window_close(window);
}

static void test_closing(void)
{
    PlWindow *window = open_title_page();
    gboolean must_wait = FALSE;

    click(window, "Record Demo");

    g_autofree char *steps = record_a_walk(window, "Escape");
    g_signal_emit_by_name(window, "close-request", &must_wait);
    g_assert_true(must_wait);
    assert_kept(window, steps);
    test_window_close(window);
}

static void test_watching(void)
{
    PlWindow *window = open_title_page();

    click(window, "Watch");
    test_window_xdotool(window, "key Return keydown f");
    test_window_wait_until(get_demo(window)->state == PL_ATTRACT_OVER);
    test_window_xdotool(window, "keyup f key Escape");
    g_assert_false(is_playing(window));
    g_assert_false(pl_document_is_modified(pl_window_get_document(window)));
    test_window_close(window);
}

static gboolean warns_of_death(PlWindow *window)
{
    const GArray *problems = pl_workspace_get_own_problems(pl_window_get_workspace(window));

    for (guint i = 0; i < problems->len; i++) {
        if (pl_problem_at(problems, i)->kind == PL_PROBLEM_DEMO_DIES)
            return TRUE;
    }
    return FALSE;
}

static void test_fixing_the_problem(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    PlArea *area = pl_document_begin_area_edit(document, "Dig");

    test_run_add_object(area, PL_OBJECT_HOLE, HOLE_COLUMN - 4, 0, HOLE_COLUMN);
    pl_document_commit(document);
    test_window_wait_until(warns_of_death(window));
    pl_editor_view_show_panel(pl_window_get_editor(window), "problems");
    test_window_click_label(window, "Record Demo");

    g_autofree char *steps = record_a_walk(window, "Return");
    test_window_xdotool(window, "key Return");
    assert_kept(window, steps);
    test_window_wait_until(!warns_of_death(window));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/recording-bar/keeping", test_keeping);
    g_test_add_func("/recording-bar/discarding", test_discarding);
    g_test_add_func("/recording-bar/playing-something-else", test_playing_something_else);
    g_test_add_func("/recording-bar/closing", test_closing);
    g_test_add_func("/recording-bar/watching", test_watching);
    g_test_add_func("/recording-bar/fixing-the-problem", test_fixing_the_problem);
    return g_test_run();
}
