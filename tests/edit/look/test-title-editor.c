/* Drawing and typing on the title, with no window. */
#include "edit/look/pl-title-editor.h"

#include "game/parts/pl-keys.h"
#include "game/screens/pl-font.h"
#include "support/test-images.h"
#include "support/test-titles.h"
#include "support/test-walker.h"

#define COLUMNS PL_NAMETABLE_COLUMNS

/* It is all sky in a plain level. */
#define ROW 16

static PlTitleEditor *open_editor(const PlGame *game)
{
    g_autoptr(PlDocument) document = pl_document_new(pl_game_copy(game));

    return pl_title_editor_new(document);
}

static void point(PlTitleEditor *editor, int column, int row)
{
    pl_title_editor_point(editor, column * PL_TILE_SIZE, row * PL_TILE_SIZE);
}

static void drag(PlTitleEditor *editor, int column, int row, int to_column, int to_row)
{
    point(editor, column, row);
    pl_title_editor_press(editor);
    point(editor, to_column, to_row);
    pl_title_editor_release(editor);
}

static guint count_written(PlTitleEditor *editor, guint first, guint end)
{
    guint count = 0;

    for (guint cell = first; cell < end; cell++)
        count += pl_title_editor_get_picture(editor)->title.is_written[cell];
    return count;
}

/* Returns: (transfer full): an editor whose title has been erased over a plain level, with an A in
 * hand */
static PlTitleEditor *open_empty(const PlGame *game)
{
    PlTitleEditor *editor = open_editor(game);

    test_make_sound_level(pl_document_begin_edit(editor->document, "Clear"));
    pl_document_commit(editor->document);
    editor->tool = PL_TITLE_TOOL_RECTANGLE;
    editor->paint = PL_TITLE_PAINT_LEVEL;
    drag(editor, COLUMNS - 1, PL_NAMETABLE_ROWS - 1, 0, PL_TITLE_TOP_ROW);
    g_assert_cmpuint(count_written(editor, 8 * COLUMNS, PL_NAMETABLE_TILES), ==, 0);
    editor->tool = PL_TITLE_TOOL_PENCIL;
    editor->paint = PL_TITLE_PAINT_TILE;
    editor->tile = pl_font_find_tile(pl_game_get_layout(game), 'A');
    editor->palette = 2;
    return editor;
}

static void assert_row(PlTitleEditor *editor, guint row, const char *start)
{
    g_autofree char *key = g_strdup_printf("title.row-%02u", row);
    g_autofree char *value = pl_game_get(pl_document_get_game(editor->document), key, NULL);

    g_assert_cmpstr(g_str_has_prefix(value, start) ? start : value, ==, start);
}

static guint get_palette(PlTitleEditor *editor, guint column, guint row)
{
    return pl_nametable_get_palette(&pl_title_editor_get_picture(editor)->shown, column, row);
}

static void test_tiles(PlGame *game)
{
    g_autoptr(PlTitleEditor) editor = open_empty(game);

    drag(editor, 0, ROW, 1, ROW);
    assert_row(editor, ROW, "AA_");
    g_assert_cmpuint(get_palette(editor, 0, ROW), ==, 2);
    g_assert_cmpuint(get_palette(editor, 2, ROW), ==, 0);

    editor->tool = PL_TITLE_TOOL_RECTANGLE;
    point(editor, 0, ROW + 1);
    pl_title_editor_press(editor);
    point(editor, 7, ROW + 3);
    assert_row(editor, ROW + 3, "AAAAAAAA_");
    point(editor, 2, ROW + 2);
    pl_title_editor_release(editor);
    assert_row(editor, ROW + 2, "AAA_");
    assert_row(editor, ROW + 3, "_");

    editor->tool = PL_TITLE_TOOL_FILL;
    editor->tile++;
    pl_title_editor_press(editor);
    assert_row(editor, ROW, "BB_");
    assert_row(editor, ROW + 2, "BBB_");

    editor->paint = PL_TITLE_PAINT_LEVEL;
    pl_title_editor_press(editor);
    g_assert_cmpuint(count_written(editor, 8 * COLUMNS, PL_NAMETABLE_TILES), ==, 0);
    g_assert_cmpuint(get_palette(editor, 0, ROW), ==, 0);

    for (guint i = 0; i < 6; i++)
        pl_document_undo(editor->document);
    g_assert_false(pl_game_is_edited(pl_document_get_game(editor->document)));
}

static void test_palettes_and_picking(PlGame *game)
{
    g_autoptr(PlTitleEditor) editor = open_empty(game);
    guint floor = get_palette(editor, 2, 26);

    editor->paint = PL_TITLE_PAINT_PALETTE;
    editor->palette = 3;
    drag(editor, 0, 26, 1, 27);
    g_assert_cmpuint(get_palette(editor, 0, 26), ==, 3);
    g_assert_cmpuint(get_palette(editor, 2, 26), ==, floor);
    assert_row(editor, 26, "__");

    editor->tool = PL_TITLE_TOOL_PICK;
    drag(editor, 2, 26, 2, 26);
    g_assert_cmpuint(editor->palette, ==, floor);
    g_assert_cmphex(editor->tile, ==,
                    pl_title_editor_get_picture(editor)->level.bytes[26 * COLUMNS + 2]);
    g_assert_cmpint(editor->tool, ==, PL_TITLE_TOOL_PENCIL);
}

static void test_typing(PlGame *game)
{
    g_autoptr(PlTitleEditor) editor = open_empty(game);

    editor->tool = PL_TITLE_TOOL_TYPE;
    point(editor, 1, ROW);
    pl_title_editor_type(editor, "h");
    pl_title_editor_type(editor, "I 2\r\nyo?no");
    assert_row(editor, ROW, "_HI 2_");
    assert_row(editor, ROW + 1, "_YO_");
    assert_contains(editor->refusal, "“?”");
    g_assert_cmpuint(get_palette(editor, 1, ROW), ==, 2);

    pl_title_editor_step(editor, -1, 0);
    pl_title_editor_erase(editor);
    assert_row(editor, ROW + 1, "_Y_");
    pl_document_undo(editor->document);
    assert_row(editor, ROW, "______");

    point(editor, 11, 3);
    pl_title_editor_type(editor, "A");
    assert_contains(editor->refusal, "status bar");
}

static guint get_pixel(PlTitleEditor *editor, guint x, guint y)
{
    const PlTitlePicture *picture = pl_title_editor_get_picture(editor);

    return pl_tile_get_pixel(picture->art->layout, picture->shown.bytes[y / 8 * COLUMNS + x / 8],
                             x % 8, y % 8);
}

static guint count_spare_tiles(PlTitleEditor *editor)
{
    const PlTitlePicture *picture = pl_title_editor_get_picture(editor);
    PlTitleTiles tiles;

    pl_title_tiles_find(&tiles, picture->game);
    return pl_title_tiles_count_spare(&tiles, &picture->title);
}

static void test_pixels(PlGame *game)
{
    g_autoptr(PlTitleEditor) editor = open_empty(game);
    const int y = ROW * PL_TILE_SIZE + 3;
    guint n_spare = count_spare_tiles(editor);

    editor->tool = PL_TITLE_TOOL_PIXELS;
    editor->colour = 3;
    pl_title_editor_point(editor, 3, y);
    pl_title_editor_press(editor);
    for (int x = 4; x <= 28; x += 3)
        pl_title_editor_point(editor, x, y);
    pl_title_editor_release(editor);
    g_assert_null(editor->refusal);
    for (guint x = 0; x < 32; x++) {
        g_assert_cmpuint(get_pixel(editor, x, y), ==, x >= 3 && x <= 28 ? 3 : 0);
        g_assert_cmpuint(get_pixel(editor, x, y + 1), ==, 0);
    }
    g_assert_cmpuint(count_spare_tiles(editor), ==, n_spare - 3);

    /* One of two cells that share a tile. */
    pl_title_editor_point(editor, 9, y + 2);
    pl_title_editor_press(editor);
    pl_title_editor_release(editor);
    g_assert_cmpuint(get_pixel(editor, 9, y + 2), ==, 3);
    g_assert_cmpuint(get_pixel(editor, 17, y + 2), ==, 0);
}

static void test_runs_out(PlGame *game)
{
    g_autoptr(PlTitleEditor) editor = open_empty(game);
    guint cell = 8 * COLUMNS;

    for (; editor->refusal == NULL || strstr(editor->refusal, "more than") == NULL; cell += 3) {
        g_assert_cmpuint(cell, <, PL_NAMETABLE_TILES);
        editor->tile = cell % 7;
        drag(editor, (int)cell % COLUMNS, (int)cell / COLUMNS, (int)cell % COLUMNS,
             (int)cell / COLUMNS);
    }
    g_assert_false(pl_title_editor_get_picture(editor)->title.is_written[cell - 3]);
    g_assert_false(pl_document_is_editing(editor->document));
    pl_run_free(test_title_run(pl_document_get_game(editor->document)));
}

static void test_cancel(PlGame *game)
{
    g_autoptr(PlTitleEditor) editor = open_editor(game);

    editor->paint = PL_TITLE_PAINT_LEVEL;
    editor->tool = PL_TITLE_TOOL_RECTANGLE;
    point(editor, 0, 15);
    pl_title_editor_press(editor);
    point(editor, 31, 15);
    g_assert_true(pl_game_is_edited(pl_document_get_game(editor->document)));
    g_assert_true(pl_title_editor_cancel(editor));
    g_assert_false(pl_game_is_edited(pl_document_get_game(editor->document)));
    g_assert_null(pl_document_get_undo_label(editor->document));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/title-editor/tiles", test_tiles);
    test_add_for_all("/title-editor/palettes-and-picking", test_palettes_and_picking);
    test_add_for_all("/title-editor/typing", test_typing);
    test_add_for_all("/title-editor/pixels", test_pixels);
    test_add_for_all("/title-editor/runs-out", test_runs_out);
    test_add_for_all("/title-editor/cancel", test_cancel);
    return g_test_run();
}
