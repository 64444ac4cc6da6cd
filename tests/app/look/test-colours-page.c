/* The page of colours and its picker, and that every picture in the window follows. */
#include "app/look/pl-colour-well.h"
#include "app/widgets/pl-settings.h"
#include "edit/look/pl-look-commands.h"
#include "render/pl-master-palette.h"
#include "support/test-window.h"

#define SKY "colour.sky.overworld"

/* The demo has neither anywhere. */
#define RARE 0x24
#define OTHER_RARE 0x23

/* A few pixels of a reduced picture may have any colour. */
#define MAX_BLENDS 16

static void assert_sky(PlWindow *window, const char *expected)
{
    g_autofree char *value =
        pl_game_get(pl_document_get_game(pl_window_get_document(window)), SKY, NULL);

    g_assert_cmpstr(value, ==, expected);
}

static void set_sky(PlWindow *window, guint value)
{
    g_autofree char *text = g_strdup_printf("%u", value);

    g_assert_true(pl_look_set(pl_window_get_document(window), "Sky", FALSE, SKY, text, NULL));
}

/* Returns: whether the window, as it was last painted, has @pixel somewhere and @old nowhere */
static gboolean settles_on(PlWindow *window, guint32 pixel, guint32 old)
{
    test_window_settle(window);

    g_autoptr(GdkPaintable) paintable = gtk_widget_paintable_new(GTK_WIDGET(window));
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gdk_paintable_snapshot(paintable, snapshot, gdk_paintable_get_intrinsic_width(paintable),
                           gdk_paintable_get_intrinsic_height(paintable));

    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    if (node == NULL)
        return FALSE;

    g_autoptr(GdkTexture) texture =
        gsk_renderer_render_texture(gtk_native_get_renderer(GTK_NATIVE(window)), node, NULL);
    gsize width = gdk_texture_get_width(texture), count = width * gdk_texture_get_height(texture);
    g_autofree guint32 *pixels = g_new(guint32, count);
    guint n_new = 0, n_old = 0;

    gdk_texture_download(texture, (guchar *)pixels, width * sizeof *pixels);
    for (gsize i = 0; i < count; i++) {
        n_new += pixels[i] == pixel;
        n_old += pixels[i] == old;
    }
    return n_new > MAX_BLENDS && n_old <= MAX_BLENDS;
}

static void open_picker_for_sky(PlWindow *window)
{
    test_window_point_at(window, 2, 0);
    test_window_xdotool(window, "key c");
    test_window_expect_label(window, "Overworld · Sky");

    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
    g_assert_cmpstr(
        pl_colour_well_get_key(PL_COLOUR_WELL(gtk_widget_get_ancestor(focus, PL_TYPE_COLOUR_WELL))),
        ==, SKY);
    test_window_xdotool(window, "key Return");
    test_window_expect_label(window, "Overworld, sky");
}

static void test_keys(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    open_picker_for_sky(window);
    test_window_xdotool(window, "key Right Right Right");
    assert_sky(window, "0x24");
    test_window_wait_until(settles_on(window, pl_nes_palette[RARE], pl_nes_palette[OTHER_RARE]));
    test_window_xdotool(window, "key Escape");
    assert_sky(window, "0x21");
    g_assert_false(pl_document_is_editing(document));
    g_assert_null(pl_document_get_undo_label(document));

    test_window_xdotool(window, "key Return");
    test_window_xdotool(window, "key Right Up Return");
    assert_sky(window, "0x12");
    test_window_xdotool(window, "key ctrl+z");
    assert_sky(window, "0x21");
    g_assert_null(pl_document_get_undo_label(document));
    test_window_close(window);
}

/* The picker has a surface of its own. */
static void point_at_colour(PlWindow *window, const char *number)
{
    GtkNative *picker = gtk_widget_get_native(gtk_window_get_focus(GTK_WINDOW(window)));
    GdkPopup *popup = GDK_POPUP(gtk_native_get_surface(picker));
    graphene_point_t point = { 4, 4 };
    double left = 0, top = 0;

    g_assert_true(gtk_widget_compute_point(test_widget_find_label(picker, number),
                                           GTK_WIDGET(picker), &point, &point));
    gtk_native_get_surface_transform(picker, &left, &top);
    test_window_xdotool(window, "mousemove %d %d",
                        gdk_popup_get_position_x(popup) + (int)(left + point.x),
                        gdk_popup_get_position_y(popup) + (int)(top + point.y));
}

static void test_pointer(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    open_picker_for_sky(window);
    point_at_colour(window, "16");
    assert_sky(window, "0x16");
    test_window_point_at(window, 2, 0);
    assert_sky(window, "0x21");
    point_at_colour(window, "0D");
    test_window_xdotool(window, "click 1");
    test_window_expect_label(window, "Colour 0x0D upsets some televisions. Use 0x0F for black.");
    assert_sky(window, "0x21");
    point_at_colour(window, "24");
    test_window_xdotool(window, "mousedown 1 sleep 0.6 mouseup 1");
    test_window_wait_until(!pl_document_is_editing(document));
    assert_sky(window, "0x24");
    g_assert_cmpstr(pl_document_get_undo_label(document), ==, "Change Colour");
    test_window_close(window);
}

static gboolean is_picker_open(PlWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));

    return focus != NULL && GTK_IS_POPOVER(gtk_widget_get_native(focus));
}

static void test_click_after_keys(void)
{
    const char *const endings[] = { "Right Return", "Escape", "Escape" };
    PlWindow *window = test_window_open(NULL);

    test_window_xdotool(window, "key ctrl+1");
    test_window_expect_label(window, "Player 1");
    test_window_click_widget(window, test_widget_find(window, PL_TYPE_COLOUR_WELL));
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (i > 0)
            test_window_xdotool(window, "click 1");
        test_window_wait_until(is_picker_open(window));
        test_window_xdotool(window, "key %s", endings[i]);
        test_window_wait_until(!is_picker_open(window));
    }
    test_window_close(window);
}

static void test_subject_follows_area(void)
{
    PlWindow *window = test_window_open(NULL);

    test_window_point_at(window, 2, 0);
    test_window_xdotool(window, "key c");
    test_window_expect_label(window, "Overworld · Sky");
    test_window_click_widget(window, test_widget_find_label(window, "1-2"));
    test_window_wait_until(test_widget_find_label(window, "Overworld · Sky") == NULL);
    g_assert_nonnull(test_widget_find_label(window, "Underground · Sky"));
    test_window_close(window);
}

static void test_closing_in_the_middle(void)
{
    PlWindow *window = test_window_open(NULL);

    open_picker_for_sky(window);
    test_window_xdotool(window, "key Right");
    g_assert_true(pl_document_is_editing(pl_window_get_document(window)));
    test_window_close(window);
}

static void check_pictures_follow(PlWindow *window)
{
    guint32 arcade[PL_NES_N_COLOURS];

    pl_master_get_colours(PL_MASTER_ARCADE, arcade);
    set_sky(window, OTHER_RARE);
    test_window_wait_until(settles_on(window, pl_nes_palette[OTHER_RARE], pl_nes_palette[RARE]));
    set_sky(window, RARE);
    test_window_wait_until(settles_on(window, pl_nes_palette[RARE], pl_nes_palette[OTHER_RARE]));
    g_settings_set_string(pl_settings_get(), "master-palette", "arcade");
    test_window_wait_until(settles_on(window, arcade[RARE], pl_nes_default_palette[RARE]));
    g_settings_reset(pl_settings_get(), "master-palette");
    test_window_wait_until(settles_on(window, pl_nes_default_palette[RARE], arcade[RARE]));
}

static void test_pictures_follow(void)
{
    const char *const views[] = { "alt+p", "alt+2",        "alt+k",  "alt+6",  "alt+7",
                                  "alt+9", "alt+0 ctrl+1", "ctrl+2", "ctrl+3", "ctrl+5" };
    PlWindow *window = test_window_open(NULL);

    check_pictures_follow(window);
    for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
        g_test_message("%s", views[i]);
        test_window_xdotool(window, "key %s", views[i]);
        check_pictures_follow(window);
    }
    test_window_close(window);
}

static void test_paused_game_follows(void)
{
    PlWindow *window = test_window_open(NULL);
    guint32 arcade[PL_NES_N_COLOURS];

    pl_master_get_colours(PL_MASTER_ARCADE, arcade);
    set_sky(window, RARE);
    test_window_xdotool(window, "key F5");
    test_window_run_to(window, 4);
    test_window_xdotool(window, "key p");
    g_assert_cmpint(pl_playtest_get_speed(test_window_get_playtest(window)), ==, PL_PLAY_PAUSED);
    g_settings_set_string(pl_settings_get(), "master-palette", "arcade");
    test_window_wait_until(settles_on(window, arcade[RARE], pl_nes_default_palette[RARE]));
    g_settings_reset(pl_settings_get(), "master-palette");
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/colours-page/keys", test_keys);
    g_test_add_func("/colours-page/pointer", test_pointer);
    g_test_add_func("/colours-page/click-after-keys", test_click_after_keys);
    g_test_add_func("/colours-page/subject-follows-area", test_subject_follows_area);
    g_test_add_func("/colours-page/closing-in-the-middle", test_closing_in_the_middle);
    g_test_add_func("/colours-page/pictures-follow", test_pictures_follow);
    g_test_add_func("/colours-page/paused-game-follows", test_paused_game_follows);
    return g_test_run();
}
