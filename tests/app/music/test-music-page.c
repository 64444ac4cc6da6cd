/* The Music page, worked by keys and by the pointer. */
#include "app/music/pl-music-page.h"
#include "edit/music/pl-music-words.h"
#include "edit/music/pl-tune-commands.h"
#include "edit/music/pl-tune-files.h"
#include "game/parts/pl-keys.h"
#include "rom/pl-file.h"
#include "support/test-disk-game.h"
#include "support/test-window.h"

#define C5 72

typedef struct {
    PlWindow *window;
    PlDocument *document;
    GtkWidget *page;
    const PlMusicDesk *desk;
    const PlTuneState *state;
} Fixture;

static void set_up(Fixture *f, gconstpointer data)
{
    f->window = test_window_open(NULL);
    f->document = pl_window_get_document(f->window);
    test_window_xdotool(f->window, "key n alt+m");
    f->page = test_widget_find(f->window, PL_TYPE_MUSIC_PAGE);
    f->desk = pl_music_page_get_desk(PL_MUSIC_PAGE(f->page));
    f->state = pl_tune_editor_get_state(f->desk->editor);
}

static void tear_down(Fixture *f, gconstpointer data)
{
    test_window_close(f->window);
}

static void clear(Fixture *f)
{
    g_assert_true(pl_tune_clear(f->desk->editor));
    g_assert_true(pl_pattern_resize(f->desk->editor, 4 * f->state->beat));
    pl_tune_editor_set_length(f->desk->editor, f->state->beat);
    pl_tune_editor_set_cursor(f->desk->editor, 0, C5);
    test_window_settle(f->window);
}

static void assert_melody(Fixture *f, const char *expected)
{
    const GArray *notes = f->state->notes[PL_VOICE_MELODY];
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < notes->len; i++)
        g_string_append_printf(text, "%u@%g ", pl_notes_get(notes, i)->pitch,
                               (double)pl_notes_get(notes, i)->start / f->state->beat);
    g_assert_cmpstr(g_strchomp(text->str), ==, expected);
}

static void test_keys(Fixture *f, gconstpointer data)
{
    PlRevision area = pl_document_get_area(f->document)->revision;

    g_assert_cmpuint(pl_document_get_selection(f->document)->len, ==, 1);
    clear(f);
    test_window_xdotool(f->window, "key c shift+d Up Return ctrl+p x ctrl+p");
    assert_melody(f, "72@0 75@1 76@2 74@3");
    test_window_xdotool(f->window, "key ctrl+Left Delete Home alt+Down p");
    assert_melody(f, "71@0 75@1 76@2");
    test_window_expect_label(f->window, "Melody, bar 1, beat 1, at B4. Note B4, 1/4.");
    test_window_xdotool(f->window, "key ctrl+a ctrl+c End ctrl+v");
    assert_melody(f, "71@0 75@1 76@2 71@4 75@5 76@6");
    test_window_xdotool(f->window, "key alt+shift+Up alt+shift+Up alt+shift+Up");
    test_window_expect_label(f->window, "This voice lacks some of those pitches.");
    test_window_xdotool(f->window, "key ctrl+Down ctrl+Down shift+Next");
    g_assert_cmpint(f->state->voice, ==, PL_VOICE_BASS);
    g_assert_cmpint(f->state->id, ==, PL_TUNE_WATER);
    g_assert_cmpuint(pl_document_get_area(f->document)->revision, ==, area);
    g_assert_null(pl_workspace_get_painting(pl_window_get_workspace(f->window)));

    test_window_xdotool(f->window, "key Escape");
    g_assert_false(gtk_widget_get_mapped(f->page));
    test_window_xdotool(f->window, "key ctrl+z");
    g_assert_true(gtk_widget_get_mapped(f->page));
}

static void point_at(Fixture *f, double beats, int pitch, const char *then)
{
    PlRollView view = pl_piano_roll_get_view(f->desk->roll);
    graphene_point_t point = { pl_roll_view_get_x(&view, beats * f->state->beat),
                               pl_roll_view_get_y(&view, pitch, FALSE) + PL_ROLL_ROW_HEIGHT / 2.0 };
    int x, y;

    test_window_locate(f->window, GTK_WIDGET(f->desk->roll), point, &x, &y);
    test_window_xdotool(f->window, "mousemove %d %d %s", x, y, then);
}

static void test_pointer(Fixture *f, gconstpointer data)
{
    clear(f);
    point_at(f, 1.1, C5, "click 1");
    assert_melody(f, "72@1");
    point_at(f, 1.5, C5, "mousedown 1");
    point_at(f, 2, C5 + 1, "");
    point_at(f, 2.5, C5 + 2, "mouseup 1");
    assert_melody(f, "74@2");
    point_at(f, 2.5, C5 + 2, "mousedown 1");
    point_at(f, 0.5, C5, "key Escape mouseup 1");
    assert_melody(f, "74@2");
    point_at(f, 2.5, C5 + 2, "click 3");
    assert_melody(f, "");
    test_window_xdotool(f->window, "key ctrl+z ctrl+z");
    assert_melody(f, "72@1");
}

static const PlMoment *get_moment(Fixture *f)
{
    return pl_transport_get_moment(f->desk->transport);
}

static void test_playing(Fixture *f, gconstpointer data)
{
    clear(f);
    g_assert_true(pl_order_repeat(f->desk->editor));
    test_window_xdotool(f->window, "key ctrl+r ctrl+space");
    test_window_wait_until(f->state->place == 1 && get_moment(f)->time > 0);

    PlMoment before = *get_moment(f);
    gtk_widget_activate_action(f->page, "music.place", NULL);
    assert_melody(f, "72@0");
    g_assert_cmpmem(get_moment(f), sizeof before, &before, sizeof before);

    test_window_xdotool(f->window, "key ctrl+h ctrl+r");
    test_window_wait_until(get_moment(f) == NULL);
    test_window_xdotool(f->window, "key ctrl+r space");
    g_assert_nonnull(get_moment(f));
    test_window_xdotool(f->window, "key F5");
    g_assert_null(get_moment(f));
    test_window_xdotool(f->window, "key Escape alt+m space");
    g_assert_nonnull(get_moment(f));
}

static GtkPopover *open_menu(Fixture *f, const char *label)
{
    GtkMenuButton *button = GTK_MENU_BUTTON(
        gtk_widget_get_ancestor(test_widget_find_label(f->page, label), GTK_TYPE_MENU_BUTTON));

    gtk_menu_button_popup(button);
    return gtk_menu_button_get_popover(button);
}

static void choose(Fixture *f, GtkPopover *menu, const char *label)
{
    test_window_wait_until(test_widget_find_label(menu, label) != NULL);
    g_signal_emit_by_name(gtk_widget_get_parent(test_widget_find_label(menu, label)), "clicked");
    test_window_settle(f->window);
}

static void test_menus(Fixture *f, gconstpointer data)
{
    clear(f);
    choose(f, open_menu(f, "1/4"), "1/8");
    g_assert_cmpuint(f->state->length, ==, f->state->beat / 2);
    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(f->desk->roll)));
    open_menu(f, "4/4");
    test_window_settle(f->window);
    test_window_xdotool(f->window, "key Escape");
    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(f->desk->roll)));

    gtk_widget_grab_focus(test_widget_find(f->page, GTK_TYPE_SPIN_BUTTON));
    test_window_xdotool(f->window, "key ctrl+a 6 Return g");
    g_assert_cmpuint(f->state->frames, ==, 6 * f->state->beat);
    assert_melody(f, "67@0");

    GtkPopover *areas = open_menu(f, "Tunes of the Areas");
    choose(f, areas, "Tune under water: Water");
    choose(f, areas, "Castle");

    g_autofree char *value = pl_game_get(pl_document_get_game(f->document), "tune.water", NULL);
    g_assert_cmpstr(value, ==, "castle");
    areas = open_menu(f, "Tunes of the Areas");
    test_window_expect_label(f->window, "Tune under water: Castle");
    gtk_popover_popdown(areas);
    test_window_settle(f->window);
}

static void test_tempo(Fixture *f, gconstpointer data)
{
    g_autofree char *name = NULL;

    clear(f);
    name = pl_words_for_tempo(f->state->kit, f->state->beat);

    guint beat = f->state->beat;
    open_menu(f, name);
    test_window_settle(f->window);
    test_window_xdotool(f->window, "key Down Return c");
    g_assert_cmpuint(f->state->beat, ==, beat + 1);
    assert_melody(f, "72@0");
}

static void test_mistyped_beats(Fixture *f, gconstpointer data)
{
    GtkWidget *beats = test_widget_find(f->page, GTK_TYPE_SPIN_BUTTON);

    pl_tune_editor_show_tune(f->desk->editor, PL_TUNE_DEATH);
    test_window_settle(f->window);

    guint frames = f->state->frames;
    gtk_widget_grab_focus(beats);
    test_window_xdotool(f->window, "key ctrl+a 1 c d Return");
    gtk_widget_grab_focus(beats);
    test_window_xdotool(f->window, "key ctrl+a Delete Return");
    g_assert_cmpuint(f->state->frames, ==, frames);
    test_window_wait_until(gtk_spin_button_get_value(GTK_SPIN_BUTTON(beats)) > 0);
}

static void test_header(Fixture *f, gconstpointer data)
{
    g_assert_nonnull(strstr(gtk_window_get_title(GTK_WINDOW(f->window)), "(Music)"));
    g_assert_null(test_widget_find_label(f->window, "Preview As"));
    test_window_xdotool(f->window, "key Escape");
    g_assert_nonnull(strstr(gtk_window_get_title(GTK_WINDOW(f->window)), "(1-1"));
    test_window_expect_label(f->window, "Preview As");
}

static void test_drop(Fixture *f, gconstpointer data)
{
    g_autoptr(PlTune) tune = pl_tune_copy(f->state->tune);
    g_autoptr(GBytes) text = pl_tune_file_export(pl_document_get_game(f->document), f->state->id,
                                                 NULL, PL_SPEED_USUAL, NULL);
    g_autoptr(GFile) file = g_file_new_build_filename(g_get_home_dir(), "a #1.tune", NULL);
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(f->page);
    g_auto(GValue) value = G_VALUE_INIT;
    gboolean is_taken = FALSE;

    g_assert_true(pl_file_write(file, text, NULL));
    g_value_set_object(g_value_init(&value, G_TYPE_FILE), file);
    clear(f);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

        if (GTK_IS_DROP_TARGET(controller))
            g_signal_emit_by_name(controller, "drop", &value, 0.0, 0.0, &is_taken);
    }
    g_assert_true(is_taken);
    g_assert_true(pl_tune_plays_like(f->state->tune, tune));
}

/* That disk has no driver. */
static void test_unknown_music(Fixture *f, gconstpointer data)
{
    test_window_xdotool(f->window, "key space");
    pl_document_replace_game(f->document, test_disk_game(), "Reload");
    test_window_expect_label(f->window, "No Music to Edit");
    test_window_expect_label(f->window, f->state->remark);
    test_window_xdotool(f->window, "key space c Delete");
    g_assert_null(get_moment(f));
    test_window_xdotool(f->window, "key ctrl+z");
    test_window_expect_label(f->window, "Melody");
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add("/music-page/keys", Fixture, NULL, set_up, test_keys, tear_down);
    g_test_add("/music-page/pointer", Fixture, NULL, set_up, test_pointer, tear_down);
    g_test_add("/music-page/playing", Fixture, NULL, set_up, test_playing, tear_down);
    g_test_add("/music-page/menus", Fixture, NULL, set_up, test_menus, tear_down);
    g_test_add("/music-page/tempo", Fixture, NULL, set_up, test_tempo, tear_down);
    g_test_add("/music-page/mistyped-beats", Fixture, NULL, set_up, test_mistyped_beats, tear_down);
    g_test_add("/music-page/header", Fixture, NULL, set_up, test_header, tear_down);
    g_test_add("/music-page/drop", Fixture, NULL, set_up, test_drop, tear_down);
    g_test_add("/music-page/unknown-music", Fixture, NULL, set_up, test_unknown_music, tear_down);
    return g_test_run();
}
