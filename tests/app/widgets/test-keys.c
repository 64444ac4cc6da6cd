/* Who gets a key: in text fields and panels, and on other keyboard layouts. */
#include "app/inspector/pl-thing-inspector.h"
#include "app/play/pl-controls.h"
#include "app/widgets/pl-settings.h"
#include "support/test-editor.h"
#include "support/test-level.h"
#include "support/test-window.h"

#define BRICKS_COLUMN 5

/* The codes of keys, by their names on a US keyboard. Given a name, xdotool would alter the layout.
 */
enum {
    KEY_1 = 10,
    KEY_2 = 11,
    KEY_Q = 24,
    KEY_W = 25,
    KEY_P = 33,
    KEY_Z = 52,
    KEY_X = 53,
    KEY_N = 57,
    KEY_COMMA = 59,
    KEY_PERIOD = 60,
    KEY_SLASH = 61,
    KEY_RIGHT_ALT = 108,
};

typedef struct {
    const char *name;
    const char *layouts;
    gboolean in_second; /* of the layouts */
    guint z, period;
} Layout;

static const Layout layouts[] = {
    { "french", "fr", FALSE, KEY_W, KEY_COMMA },
    { "russian", "ru", FALSE, KEY_Z, KEY_SLASH },
    { "russian-first", "ru,us", FALSE, KEY_Z, KEY_SLASH },
    { "russian-second", "us,ru", TRUE, KEY_Z, KEY_PERIOD },
    { "american", "us", FALSE, KEY_Z, KEY_PERIOD },
};

typedef struct {
    PlWindow *window;
    PlDocument *document;
    PlId bricks;
} Fixture;

static void set_layouts(Fixture *fixture, const char *names)
{
    g_autofree char *command = g_strdup_printf("setxkbmap -option grp:switch %s", names);
    int status;

    /* The first key from xdotool gives its keyboard a layout of its own. */
    test_window_xdotool(fixture->window, "key shift");
    g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
    g_assert_true(g_spawn_check_wait_status(status, NULL));
    test_window_xdotool(fixture->window, "key shift");
}

static void set_up(Fixture *fixture, gconstpointer data)
{
    const Layout *layout = data;

    fixture->window = test_window_open(NULL);
    fixture->document = pl_window_get_document(fixture->window);
    pl_command_clear_area(fixture->document);
    fixture->bricks = test_add_object(pl_document_begin_area_edit(fixture->document, "Add"),
                                      PL_OBJECT_BRICK_ROW, BRICKS_COLUMN, 3, 3);
    pl_document_commit(fixture->document);
    if (layout == NULL)
        return;
    set_layouts(fixture, layout->layouts);
    /* xdotool undoes a switch that locks. */
    if (layout->in_second)
        test_window_xdotool(fixture->window, "keydown %d", KEY_RIGHT_ALT);
}

static void tear_down(Fixture *fixture, gconstpointer data)
{
    if (data != NULL) {
        test_window_xdotool(fixture->window, "keyup %d", KEY_RIGHT_ALT);
        set_layouts(fixture, "us");
    }
    pl_controls_reset();
    test_window_close(fixture->window);
}

static const char *get_focused_text(Fixture *fixture)
{
    return gtk_editable_get_text(GTK_EDITABLE(gtk_window_get_focus(GTK_WINDOW(fixture->window))));
}

static int get_bricks_column(Fixture *fixture)
{
    return pl_area_find_object(pl_document_get_area(fixture->document), fixture->bricks)->column;
}

static void enter_column_field(Fixture *fixture)
{
    pl_document_set_selection(fixture->document, &fixture->bricks, 1);
    test_window_settle(fixture->window);
    gtk_widget_grab_focus(test_widget_find(
        test_widget_find(fixture->window, PL_TYPE_THING_INSPECTOR), GTK_TYPE_SPIN_BUTTON));
    test_window_xdotool(fixture->window, "key End");
}

#define assert_last_edit(fixture, label) \
    g_assert_cmpstr(pl_document_get_undo_label((fixture)->document), ==, label)

static void test_undo_in_search(Fixture *fixture, gconstpointer data)
{
    test_window_xdotool(fixture->window, "key F4 p i p e");
    g_assert_cmpstr(get_focused_text(fixture), ==, "pipe");
    test_window_xdotool(fixture->window, "key ctrl+z ctrl+z ctrl+z ctrl+z ctrl+z");
    g_assert_cmpstr(get_focused_text(fixture), ==, "");
    assert_last_edit(fixture, "Add");

    test_window_xdotool(fixture->window, "key ctrl+shift+z ctrl+y ctrl+y ctrl+y");
    g_assert_cmpstr(get_focused_text(fixture), ==, "pipe");
    test_window_xdotool(fixture->window, "key alt+0 ctrl+z F4 ctrl+shift+z ctrl+y");
    assert_last_edit(fixture, "Clear Area");
}

static void test_undo_in_number(Fixture *fixture, gconstpointer data)
{
    enter_column_field(fixture);
    test_window_xdotool(fixture->window, "key 1 ctrl+z ctrl+z");
    g_assert_cmpstr(get_focused_text(fixture), ==, "5");
    assert_last_edit(fixture, "Add");

    test_window_xdotool(fixture->window, "key End 2 Return");
    g_assert_cmpint(get_bricks_column(fixture), ==, 52);
    test_window_xdotool(fixture->window, "key ctrl+z");
    g_assert_cmpint(get_bricks_column(fixture), ==, BRICKS_COLUMN);
    g_assert_cmpstr(get_focused_text(fixture), ==, "5");
    test_window_xdotool(fixture->window, "key ctrl+y");
    g_assert_cmpint(get_bricks_column(fixture), ==, 52);
    test_window_xdotool(fixture->window, "key End 3 ctrl+z ctrl+z");
    g_assert_cmpstr(get_focused_text(fixture), ==, "52");
}

static void test_typed_number(Fixture *fixture, gconstpointer data)
{
    enter_column_field(fixture);
    test_window_xdotool(fixture->window, "key 1 Escape");
    g_assert_cmpint(get_bricks_column(fixture), ==, BRICKS_COLUMN);
    g_assert_true(pl_document_is_selected(fixture->document, fixture->bricks));

    enter_column_field(fixture);
    test_window_xdotool(fixture->window, "key ctrl+a BackSpace Tab");
    g_assert_cmpint(get_bricks_column(fixture), ==, BRICKS_COLUMN);

    /* Like Save, this leaves the focus where it is. */
    enter_column_field(fixture);
    test_window_xdotool(fixture->window, "key 2 ctrl+shift+t");
    g_assert_cmpint(get_bricks_column(fixture), ==, 52);
}

static void test_escape_drops_the_brush(Fixture *fixture, gconstpointer data)
{
    static const char *const keys[] = { "alt+Return", "ctrl+l", "alt+1", "alt+2", "alt+3", "alt+4",
                                        "alt+5",      "alt+6",  "alt+7", "alt+8", "alt+9" };
    PlWorkspace *workspace = pl_window_get_workspace(fixture->window);
    PlThing brush = pl_thing_for_object(PL_OBJECT_COIN_ROW);

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_test_message("after %s", keys[i]);
        pl_workspace_set_brush(workspace, &brush);
        test_window_xdotool(fixture->window, "key %s", keys[i]);
        test_window_xdotool(fixture->window, "key Escape");
        g_assert_null(pl_workspace_get_brush(workspace));
        g_assert_true(gtk_widget_is_focus(GTK_WIDGET(test_window_canvas(fixture->window))));
    }
}

static void test_editing_keys(Fixture *fixture, gconstpointer data)
{
    const Layout *layout = data;

    test_window_xdotool(fixture->window, "key %d", KEY_N);
    g_assert_true(pl_document_is_selected(fixture->document, fixture->bricks));
    test_window_xdotool(fixture->window, "key ctrl+%u", layout->z);
    assert_last_edit(fixture, "Clear Area");
    test_window_xdotool(fixture->window, "key ctrl+shift+%u", layout->z);
    assert_last_edit(fixture, "Add");

    test_window_xdotool(fixture->window, "key alt+%d %d", KEY_1, KEY_X);
    g_assert_cmpstr(get_focused_text(fixture), ==, strstr(layout->layouts, "ru") ? "ч" : "x");
    test_window_xdotool(fixture->window, "key ctrl+%u", layout->z);
    g_assert_cmpstr(get_focused_text(fixture), ==, "");
    assert_last_edit(fixture, "Add");
}

static void test_play_keys(Fixture *fixture, gconstpointer data)
{
    const Layout *layout = data;

    g_assert_cmphex(pl_controls_from_key(KEY_X), ==, PL_NES_BUTTON_A);
    g_assert_cmphex(pl_controls_from_key(layout->z), ==, PL_NES_BUTTON_B);
    g_assert_cmphex(pl_controls_from_key(layout->period), ==, PL_CONTROL_BIT(PL_CONTROL_STEP));
    g_assert_cmphex(pl_controls_from_key(KEY_2), ==, PL_CONTROL_BIT(PL_CONTROL_QUICK_LOAD));
    g_assert_cmphex(pl_controls_from_key(KEY_Q), ==, 0);

    test_window_xdotool(fixture->window, "key F5");
    test_window_xdotool(fixture->window, "key %d %d", KEY_1, KEY_P);
    g_assert_true(pl_playtest_has_quick_save(test_window_get_playtest(fixture->window)));
    g_assert_cmpint(pl_playtest_get_speed(test_window_get_playtest(fixture->window)), ==,
                    PL_PLAY_PAUSED);
}

static void test_rebinding(Fixture *fixture, gconstpointer data)
{
    const Layout *layout = data;

    g_action_group_activate_action(G_ACTION_GROUP(fixture->window), "preferences", NULL);

    GtkWindow *preferences = test_window_enter_dialog(fixture->window, "Preferences");
    GtkWidget *jump = gtk_widget_get_parent(test_widget_find_label(preferences, "X"));
    const guint keys[] = { layout->z, KEY_Q, KEY_COMMA, KEY_1 };

    gtk_widget_grab_focus(jump);
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(jump), TRUE);
        test_window_xdotool(fixture->window, "key %u", keys[i]);
        g_assert_cmphex(pl_controls_from_key(keys[i]), ==, PL_NES_BUTTON_A);
    }
    g_assert_cmpstr(gtk_button_get_label(GTK_BUTTON(jump)), ==, "1");
    /* The controls that lost their keys were given Jump's. */
    g_assert_cmphex(pl_controls_from_key(KEY_X), ==, PL_NES_BUTTON_B);
    g_assert_cmphex(pl_controls_from_key(KEY_COMMA), ==, PL_CONTROL_BIT(PL_CONTROL_QUICK_SAVE));
    gtk_window_destroy(preferences);
}

/* Settings may name a key by what it types. */
static void test_stored_names(Fixture *fixture, gconstpointer data)
{
    g_settings_set_value(pl_settings_get(), "play-keys",
                         g_variant_new_parsed("{'a': 'Cyrillic_ya', 'mute': 'ampersand'}"));
    set_layouts(fixture, "ru,us");
    g_assert_cmphex(pl_controls_from_key(KEY_Z), ==, PL_NES_BUTTON_A);
    set_layouts(fixture, "fr");
    g_assert_cmphex(pl_controls_from_key(KEY_1), ==, PL_CONTROL_BIT(PL_CONTROL_MUTE));
    pl_control_bind(PL_CONTROL_PAUSE, PL_DEVICE_KEYBOARD, "1");
    g_assert_cmphex(pl_controls_from_key(KEY_1), ==, PL_CONTROL_BIT(PL_CONTROL_PAUSE));
}

static void add(const char *name, const Layout *layout,
                void (*test)(Fixture *fixture, gconstpointer data))
{
    g_autofree char *path =
        g_strjoin("/", "/keys", name, layout != NULL ? layout->name : NULL, NULL);

    g_test_add(path, Fixture, layout, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    add("undo-in-search", NULL, test_undo_in_search);
    add("undo-in-number", NULL, test_undo_in_number);
    add("typed-number", NULL, test_typed_number);
    add("escape-drops-the-brush", NULL, test_escape_drops_the_brush);
    for (gsize i = 0; i < G_N_ELEMENTS(layouts); i++) {
        add("editing", &layouts[i], test_editing_keys);
        add("play", &layouts[i], test_play_keys);
        add("rebinding", &layouts[i], test_rebinding);
    }
    add("stored-names", &layouts[0], test_stored_names);
    return g_test_run();
}
