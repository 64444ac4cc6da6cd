/* The Tiles page, worked with the pointer and the keys. */
#include "app/look/pl-motif-strip.h"
#include "app/look/pl-tile-board.h"
#include "app/look/pl-tile-sheet.h"
#include "app/widgets/pl-panel.h"
#include "app/widgets/pl-picker.h"
#include "support/test-window.h"

#define BRICK_COLUMN 5
#define BRICK_ROW 7
#define LETTER_A (PL_FIRST_BACKGROUND_TILE + 0x0A)

typedef struct {
    PlWindow *window;
    PlDocument *document;
    PlTileBoard *board;
    PlEasel *easel;
} Page;

static Page find_page(PlWindow *window)
{
    PlTileBoard *board = test_widget_find(window, PL_TYPE_TILE_BOARD);

    g_assert_nonnull(board);
    return (Page){ window, pl_window_get_document(window), board, pl_tile_board_get_easel(board) };
}

static Page open_page(void)
{
    PlWindow *window = test_window_open(NULL);

    test_window_xdotool(window, "key ctrl+2");
    return find_page(window);
}

static void show_blank_tile(Page *page, guint tile)
{
    pl_easel_set_motif(page->easel, &(PlMotif){ PL_MOTIF_TILE, tile });
    test_window_xdotool(page->window, "key Delete");
}

static void point_at(Page *page, int x, int y)
{
    graphene_point_t point;

    pl_tile_board_locate(page->board, x, y, &point);
    test_window_locate(page->window, GTK_WIDGET(page->board), point, &x, &y);
    test_window_xdotool(page->window, "mousemove %d %d", x, y);
}

static gboolean has_top_row(Page *page, const char *row)
{
    for (int x = 0; row[x] != '\0'; x++) {
        if (row[x] != ".123"[pl_sketch_get_colour(pl_easel_get_sketch(page->easel), x, 0)])
            return FALSE;
    }
    return TRUE;
}

static guint32 get_brick_pixel(Page *page, int x)
{
    g_autoptr(PlArt) art = pl_swatch_art_new(page->document);
    const PlGrid *grid = pl_document_get_scene(page->document)->grid;

    return pl_art_get_metatile(art, grid->columns[BRICK_COLUMN].cells[BRICK_ROW].metatile)
        ->pixels[0][x];
}

static void test_pointer(void)
{
    PlWindow *window = test_window_open(NULL);

    test_window_point_at(window, BRICK_COLUMN, BRICK_ROW);
    test_window_xdotool(window, "click --repeat 2 --delay 30 1");

    Page page = find_page(window);
    guint32 before = get_brick_pixel(&page, 3);
    g_assert_cmpint(pl_easel_get_state(page.easel)->motif.kind, ==, PL_MOTIF_METATILE);
    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(page.board)));

    point_at(&page, 1, 0);
    test_window_xdotool(window, "key x mousedown 1");
    point_at(&page, 4, 0);
    g_assert_true(pl_document_is_editing(page.document));
    g_assert_cmphex(get_brick_pixel(&page, 3), !=, before);
    test_window_xdotool(window, "mouseup 1");
    g_assert_cmpstr(pl_document_get_undo_label(page.document), ==, "Draw");
    test_window_xdotool(window, "key 2 click 3");
    g_assert_cmpuint(pl_easel_get_state(page.easel)->colour, ==, 0);

    test_window_xdotool(window, "key ctrl+z");
    g_assert_cmphex(get_brick_pixel(&page, 3), ==, before);
    g_assert_false(pl_document_is_modified(page.document));
    test_window_close(window);
}

static void test_keys(void)
{
    Page page = open_page();

    test_window_xdotool(page.window, "key n n");
    g_assert_cmpuint(pl_easel_get_state(page.easel)->motif.frame, ==, 1);
    show_blank_tile(&page, LETTER_A);
    test_window_xdotool(page.window,
                        "key 3 Return Right 2 keydown shift key Right Right keyup shift");
    g_assert_true(has_top_row(&page, "3222...."));
    g_assert_false(pl_document_is_editing(page.document));
    test_window_xdotool(page.window, "key h");
    g_assert_true(has_top_row(&page, "....2223"));
    test_window_xdotool(page.window, "key ctrl+a Left Left Escape o 1 Return");
    g_assert_true(has_top_row(&page, "..1113.."));
    test_window_close(page.window);
}

/* Otherwise the edit would stay open, and nothing else could be done. */
static void test_leaving_ends_the_stroke(void)
{
    Page page = open_page();

    show_blank_tile(&page, LETTER_A);
    point_at(&page, 0, 0);
    test_window_xdotool(page.window, "mousedown 1 key ctrl+l");
    g_assert_false(pl_document_is_editing(page.document));
    g_assert_true(has_top_row(&page, "1......."));
    test_window_xdotool(page.window, "mouseup 1");
    test_window_close(page.window);
}

static void keep_texture(GObject *clipboard, GAsyncResult *result, gpointer texture)
{
    *(GdkTexture **)texture =
        gdk_clipboard_read_texture_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

static void test_clipboard(void)
{
    Page page = open_page();
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(page.window));
    g_autoptr(GdkTexture) texture = NULL;

    show_blank_tile(&page, LETTER_A);
    test_window_xdotool(page.window, "key 3 Return Right Right 1 Return ctrl+c");
    show_blank_tile(&page, 0);
    test_window_xdotool(page.window, "key ctrl+v");
    test_window_wait_until(has_top_row(&page, "3.1....."));

    /* As another program would take it, and give it back. */
    test_window_xdotool(page.window, "key ctrl+x");
    g_assert_true(has_top_row(&page, "........"));
    gdk_clipboard_read_texture_async(clipboard, NULL, keep_texture, &texture);
    test_window_wait_until(texture != NULL);

    g_autoptr(GBytes) png = gdk_texture_save_to_png_bytes(texture);
    g_autoptr(GdkContentProvider) file = gdk_content_provider_new_for_bytes("image/png", png);
    gdk_clipboard_set_content(clipboard, file);
    test_window_xdotool(page.window, "key ctrl+v");
    test_window_wait_until(has_top_row(&page, "3.1....."));

    gdk_clipboard_set_text(clipboard, "words");
    test_window_xdotool(page.window, "key ctrl+v");
    test_window_wait_until(pl_easel_get_state(page.easel)->remark != NULL);
    g_assert_cmpstr(gtk_inscription_get_text(test_widget_find(
                        gtk_widget_get_ancestor(GTK_WIDGET(page.board), GTK_TYPE_VIEWPORT),
                        GTK_TYPE_INSCRIPTION)),
                    ==, "The clipboard holds no picture.");
    test_window_close(page.window);
}

static void test_choosing(void)
{
    Page page = open_page();
    const PlMotif *motif = &pl_easel_get_state(page.easel)->motif;
    GtkWidget *all = gtk_widget_get_ancestor(GTK_WIDGET(page.board), GTK_TYPE_VIEWPORT);
    PlTileSheet *sheet = test_widget_find(all, PL_TYPE_TILE_SHEET);
    GtkFlowBox *outfits =
        test_widget_find(test_widget_find(all, PL_TYPE_MOTIF_STRIP), GTK_TYPE_FLOW_BOX);

    test_window_click_widget(page.window, GTK_WIDGET(gtk_flow_box_get_child_at_index(outfits, 1)));
    g_assert_cmpint(motif->outfit, ==, PL_OUTFIT_PLAYER_2);

    test_window_click_widget(page.window, test_widget_find(all, PL_TYPE_PICKER));
    test_window_xdotool(page.window, "key Right Return");
    g_assert_cmpuint(motif->number, ==, 1);
    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(page.board)));

    gtk_widget_grab_focus(GTK_WIDGET(sheet));
    test_window_xdotool(page.window, "key End Down Right Return");
    g_assert_cmpint(motif->kind, ==, PL_MOTIF_TILE);
    g_assert_cmphex(motif->number, ==, PL_FIRST_BACKGROUND_TILE + 0x11);
    g_assert_cmpint(pl_tile_sheet_get_chosen(sheet), ==, motif->number);
    test_window_close(page.window);
}

static gboolean has_timer(Page *page)
{
    GtkWidget *owner = gtk_widget_get_ancestor(GTK_WIDGET(page->board), PL_TYPE_PANEL);

    return g_main_context_find_source_by_funcs_user_data(NULL, &g_timeout_funcs, owner) != NULL;
}

static void test_preview_runs_only_when_seen(void)
{
    Page page = open_page();

    g_assert_false(has_timer(&page));
    test_window_xdotool(page.window, "key n");
    test_window_wait_until(has_timer(&page));
    test_window_xdotool(page.window, "key ctrl+6");
    g_assert_false(has_timer(&page));
    test_window_xdotool(page.window, "key ctrl+2");
    g_assert_true(has_timer(&page));
    test_window_close(page.window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
    g_test_add_func("/tiles-page/pointer", test_pointer);
    g_test_add_func("/tiles-page/keys", test_keys);
    g_test_add_func("/tiles-page/leaving-ends-the-stroke", test_leaving_ends_the_stroke);
    g_test_add_func("/tiles-page/clipboard", test_clipboard);
    g_test_add_func("/tiles-page/choosing", test_choosing);
    g_test_add_func("/tiles-page/preview-runs-only-when-seen", test_preview_runs_only_when_seen);
    return g_test_run();
}
