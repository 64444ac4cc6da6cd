/* The dialog that imports a MIDI file, worked from the keyboard. */
#include "app/music/pl-import-dialog.h"
#include "game/music/pl-music.h"
#include "music/model/pl-notes.h"
#include "support/test-midi.h"
#include "support/test-window.h"

#define TITLE "Import as “Overworld”"
#define SCORE                                                                         \
    "name=<Flute>_&_Co tempo=150 [ C5 E5 G5 E5 D5 F5 A5 F5 ]4\nname=Tuba program=58 " \
    "C3:4 D3 E3 F3 G3 A3 G3 D3"

static void present(PlWindow *window, GBytes *file)
{
    pl_import_dialog_present(pl_window_get_session(window), window, PL_TUNE_OVERWORLD, "<a>.mid",
                             pl_midi_read(file, NULL));
}

static void expect_label(GtkWindow *dialog, const char *text)
{
    test_window_wait_until(test_widget_find_label(dialog, text) != NULL);
}

/* @dialog: (out): becomes %NULL when that is gone */
static void open_dialog(PlWindow *window, const char *score, GtkWindow **dialog)
{
    g_autoptr(GBytes) file = test_midi_file(score);

    present(window, file);
    g_set_weak_pointer(dialog, test_window_enter_dialog(window, TITLE));
    test_window_wait_until(test_widget_find_label(*dialog, "Arranging…") == NULL);
}

static gboolean can_import(GtkWindow *dialog)
{
    return gtk_widget_is_sensitive(test_widget_find_label(dialog, "Import"));
}

static guint get_first_pitch(PlDocument *document, PlVoice voice)
{
    g_autoptr(PlMusic) music = pl_music_new(pl_document_get_game(document), NULL);
    g_autoptr(GArray) notes =
        pl_pattern_list_notes(pl_tune_get_played(pl_music_get_tune(music, PL_TUNE_OVERWORLD), 0),
                              pl_music_get_kit(music, PL_TUNE_OVERWORLD), voice, PL_SPEED_USUAL);

    return notes->len > 0 ? g_array_index(notes, PlNote, 0).pitch : PL_REST;
}

static void test_choose_and_import(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    GtkWindow *dialog = NULL;

    open_dialog(window, SCORE, &dialog);
    expect_label(dialog, "<a>.mid");
    expect_label(dialog, "Automatic · 1: <Flute> & Co (32 notes)");
    test_window_xdotool(window, "key space");
    expect_label(dialog, "Stop");

    /* The melody's octave, and then the last bar. */
    test_window_xdotool(window, "key Tab Tab Tab space");
    test_window_xdotool(window, "key Down Down Down Down Return");
    expect_label(dialog, "1 down");
    test_window_xdotool(window, "key alt+l 4 Return");
    expect_label(dialog, "6.4 s at 150 beats a minute, bars 1–4 of 8");
    expect_label(dialog, "Stop");
    test_window_xdotool(window, "key Tab space");
    expect_label(dialog, "0:13 at 150 beats a minute, bars 1–8 of 8");
    g_assert_false(pl_document_is_modified(document));

    /* A number that was only typed counts too. */
    test_window_xdotool(window, "key alt+r 2 alt+i");
    test_window_wait_until(dialog == NULL);
    g_assert_cmpuint(get_first_pitch(document, PL_VOICE_MELODY), ==, 62);
    g_assert_cmpuint(get_first_pitch(document, PL_VOICE_BASS), ==, 50);
    pl_document_undo(document);
    g_assert_false(pl_document_is_modified(document));
    test_window_close(window);
}

static void test_too_large(void)
{
    PlWindow *window = test_window_open(NULL);
    g_autofree char *score = test_midi_wander(TEST_MIDI_MANY_BARS);
    GtkWindow *dialog = NULL;
    int width, height;

    open_dialog(window, score, &dialog);
    g_assert_true(can_import(dialog));
    test_window_xdotool(window, "key alt+l 9 9 9 Return");
    test_window_wait_until(!can_import(dialog));
    test_window_xdotool(window, "key alt+p");
    expect_label(dialog, "Stop");

    gtk_widget_measure(GTK_WIDGET(dialog), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL,
                       NULL);
    gtk_widget_measure(GTK_WIDGET(dialog), GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL,
                       NULL);
    g_assert_cmpint(width, <=, 1024);
    g_assert_cmpint(height, <=, 600);

    test_window_xdotool(window, "key Escape");
    test_window_wait_until(dialog == NULL);
    g_assert_false(pl_document_is_modified(pl_window_get_document(window)));
    test_window_close(window);
}

static void test_expand(void)
{
    PlWindow *window = test_window_open(NULL);
    g_autofree char *score = test_midi_wander(TEST_MIDI_MANY_BARS);
    GtkWindow *dialog = NULL;

    open_dialog(window, score, &dialog);
    test_window_xdotool(window, "key alt+l 9 9 9 Return");
    test_window_wait_until(!can_import(dialog));
    gtk_widget_activate(
        gtk_widget_get_ancestor(test_widget_find_label(dialog, "Expand"), GTK_TYPE_BUTTON));
    test_window_wait_until(can_import(dialog));
    g_assert_null(test_widget_find_label(dialog, "Expand"));
    test_window_xdotool(window, "key Escape");
    test_window_wait_until(dialog == NULL);
    g_assert_true(pl_document_is_modified(pl_window_get_document(window)));
    test_window_close(window);
}

static void test_no_notes(void)
{
    PlWindow *window = test_window_open(NULL);
    g_autoptr(GBytes) file = test_midi_file("tempo=100 r:4");

    present(window, file);

    GtkWindow *message = test_window_enter_dialog(window, "Could Not Import");
    expect_label(message, "This MIDI file has no notes.");
    gtk_window_close(message);
    test_window_close(window);
}

static void test_another_game(void)
{
    PlWindow *window = test_window_open(NULL);
    GtkWindow *dialog = NULL;

    open_dialog(window, SCORE, &dialog);
    test_window_xdotool(window, "key space");
    pl_session_activate(pl_window_get_session(window), "open-demo");
    test_window_wait_until(dialog == NULL);
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/import-dialog/choose-and-import", test_choose_and_import);
    g_test_add_func("/import-dialog/too-large", test_too_large);
    g_test_add_func("/import-dialog/expand", test_expand);
    g_test_add_func("/import-dialog/no-notes", test_no_notes);
    g_test_add_func("/import-dialog/another-game", test_another_game);
    return g_test_run();
}
