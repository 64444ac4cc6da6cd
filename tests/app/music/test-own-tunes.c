/* An area's own tune and the extra tunes, in the window. */
#include "app/music/pl-music-page.h"
#include "game/io/pl-expand.h"
#include "game/music/pl-tune-choices.h"
#include "support/test-window.h"

static GtkWidget *find_chooser(PlWindow *window)
{
    return test_widget_find(test_widget_find(window, g_type_from_name("PlTuneChooser")),
                            GTK_TYPE_DROP_DOWN);
}

static void test_extra_tune(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    GtkWidget *chooser = find_chooser(window);

    test_window_expect_label(window, "Usual (Overworld)");
    g_assert_false(gtk_widget_is_sensitive(chooser));
    test_window_xdotool(window, "key alt+m");
    test_window_expect_label(window, "More room, and eight more tunes");

    GtkWidget *page = test_widget_find(window, PL_TYPE_MUSIC_PAGE);
    const PlMusicDesk *desk = pl_music_page_get_desk(PL_MUSIC_PAGE(page));
    const PlTuneState *state = pl_tune_editor_get_state(desk->editor);
    test_window_click_widget(window, test_widget_find_label(page, "Expand"));
    g_assert_true(pl_game_is_expanded(pl_document_get_game(document)));

    gtk_widget_grab_focus(page);
    test_window_xdotool(window, "key shift+Page_Up c e");
    g_assert_cmpint(state->id, ==, PL_TUNE_LAST_EXTRA);
    g_assert_cmpuint(state->notes[PL_VOICE_MELODY]->len, ==, 2);

    test_window_xdotool(window, "key Escape Escape Escape");
    gtk_widget_grab_focus(chooser);
    test_window_xdotool(window, "key space");
    test_window_xdotool(window, "key End Return");
    g_assert_cmpint(
        pl_area_get_tune(pl_document_get_area(document), pl_document_get_game(document)), ==,
        PL_TUNE_LAST_EXTRA);
    test_window_xdotool(window, "key alt+m");
    test_window_expect_label(window, "Played in: 1-1");

    test_window_xdotool(window, "key ctrl+z ctrl+z ctrl+z");
    g_assert_cmpuint(pl_document_get_area(document)->header.setup.tune, ==, 0);
    g_assert_false(pl_music_lists(state->music, PL_TUNE_LAST_EXTRA));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/own-tunes/extra-tune", test_extra_tune);
    return g_test_run();
}
