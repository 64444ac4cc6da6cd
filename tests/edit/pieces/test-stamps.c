/* Stamps: keeping them in files, and placing them. */
#include "edit/look/pl-setups.h"
#include "edit/pieces/pl-stamps.h"
#include "edit/views/pl-piece-swatches.h"
#include "support/test-editor.h"
#include "support/test-session.h"
#include "support/test-wide.h"

#define CLIP(objects)                                                                           \
    "{ \"format\": \"plumbline-area\", \"version\": 1, \"enemies\": [], \"objects\": [" objects \
    "] }"
#define COIN "{ \"kind\": \"question-coin\", \"column\": 20, \"row\": 7 }"
#define POISON "{ \"kind\": \"question-poison\", \"column\": 21, \"row\": 7 }"
#define STAMP(version, name, area)                                                 \
    "{ \"format\": \"plumbline-stamp\", \"version\": " version ", \"name\": " name \
    ", \"area\": " area "}"

static PlPiece *keep(const char *name, const char *clip)
{
    g_autoptr(GError) error = NULL;
    PlPiece *stamp = pl_stamps_keep(pl_stamps_get(), name, clip, &error);

    g_assert_no_error(error);
    return stamp;
}

static void assert_names(const char *expected)
{
    g_autoptr(GPtrArray) stamps = pl_stamps_list(pl_stamps_get(), NULL);
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint i = 0; i < stamps->len; i++)
        g_string_append_printf(names, "%s;", ((const PlPiece *)stamps->pdata[i])->name);
    g_assert_cmpstr(names->str, ==, expected);
}

static void hold_selection(TestEditor *editor)
{
    pl_selection_set_all(editor->document, 0);

    g_autofree char *clip = pl_command_copy(editor->document);
    pl_piece_unref(keep("Mine", clip));

    g_autoptr(PlPiece) read = pl_stamps_find(pl_stamps_get(), " mINE");
    pl_workspace_set_piece(editor->workspace, read);
}

static const PlPlacement *hover(TestEditor *editor, int column, int row)
{
    PlPointer pointer = pl_pointer_at_cell(column, row);

    pl_toolbox_hover(editor->toolbox, &pointer);
    return pl_toolbox_get_feedback(editor->toolbox)->placement;
}

static const PlObject *get_selected(TestEditor *editor, guint index)
{
    return test_editor_object(
        editor, g_array_index(pl_document_get_selection(editor->document), PlId, index));
}

static void test_follows_the_pointer(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 3);
    test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 21, 5, 2);
    hold_selection(editor);
    guint n_steps = test_editor_count_steps(editor);

    g_assert_cmpint(hover(editor, 40, 2)->bytes, ==, 4);
    test_editor_click(editor, 40, 2, 0);
    test_assert_object(get_selected(editor, 0), PL_OBJECT_BRICK_ROW, 40, 4, 3);
    test_assert_object(get_selected(editor, 1), PL_OBJECT_COIN_ROW, 41, 2, 2);
    test_editor_click(editor, 40, 2, 0); /* where it is already */
    test_editor_click(editor, 50, 12, 0);
    test_assert_object(get_selected(editor, 0), PL_OBJECT_BRICK_ROW, 50, 11, 3);
    test_assert_object(get_selected(editor, 1), PL_OBJECT_COIN_ROW, 51, 9, 2);
    test_editor_click(editor, 50, 0, 0); /* where its coins find no slot */
    g_assert_cmpuint(test_editor_count_steps(editor), ==, n_steps + 2);
}

static void test_keeps_its_shape(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    test_editor_add_object(editor, PL_OBJECT_STAIRS, 20, 10, 3);
    test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 22, 5, 2);
    hold_selection(editor);
    test_editor_click(editor, 40, 1, 0);
    test_assert_object(get_selected(editor, 1), PL_OBJECT_COIN_ROW, 42, 5, 2);
}

static void test_foreign_kinds(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    g_autoptr(PlPiece) mixed = keep("Mixed", CLIP(COIN "," POISON));
    g_autoptr(PlPiece) foreign = keep("Foreign", CLIP(POISON));
    g_autofree char *lack = pl_piece_describe_lack(editor->document, mixed);
    g_autoptr(PlImage) image = pl_swatch_for_piece(editor->document, foreign);

    g_assert_cmpstr(lack, ==, "This game has no counterpart of: ? Block with Poison.");
    g_assert_cmpint(cairo_image_surface_get_width(image), >, 0);
    pl_workspace_set_piece(editor->workspace, foreign);
    g_assert_cmpstr(hover(editor, 30, 7)->refusal->message, ==, lack);
    pl_workspace_set_piece(editor->workspace, mixed);
    g_assert_cmpstr(hover(editor, 30, 7)->note, ==, lack);
    test_editor_click(editor, 30, 7, 0);
    g_assert_cmpuint(pl_document_get_area(editor->document)->objects->len, ==, 1);
}

static void test_own_look(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_game_expand(demo));
    g_autoptr(PlPiece) coin = keep("Coin", CLIP(COIN));
    g_autoptr(PlImage) usual = pl_swatch_for_piece(editor->document, coin);

    g_assert_true(pl_command_set_setup(editor->document, PL_SETUP_KEY_COLOURS, PL_SETUP_OWN, NULL));
    g_assert_true(pl_command_set_setup(editor->document, "colour.sky.area", "0x15", NULL));

    g_autoptr(PlImage) own = pl_swatch_for_piece(editor->document, coin);
    g_assert_cmpint(memcmp(cairo_image_surface_get_data(own), cairo_image_surface_get_data(usual),
                           sizeof(guint32)),
                    !=, 0);
}

static void test_names(void)
{
    const char *const bad[] = { "", "  ", "two\nlines", "../<B>\"É\\%S",
                                "1234567890123456789012345678901234567890123456789012345678901" };

    pl_piece_unref(keep(" ../<b>\"é\\%s ", CLIP(COIN)));
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_null(pl_stamps_keep(pl_stamps_get(), bad[i], CLIP(COIN), &error));
        g_assert_error(error, PL_PIECE_ERROR, PL_PIECE_ERROR_BAD_NAME);
    }
    assert_names("../<b>\"é\\%s;");
}

static void test_damaged_files(void)
{
    static const struct {
        const char *contents, *words;
    } files[] = {
        { "", "bad.json" },
        { "{ \"format\": \"plumbline-stamp\", \"ver", "bad.json" },
        { "[]", "bad.json" },
        { CLIP(COIN), "plumbline-stamp" },
        { STAMP("2", "\"New\"", CLIP(COIN)), "newer Plumbline" },
        { STAMP("1", "7", CLIP(COIN)), "needs a name" },
        { STAMP("1", "\"Empty\"", CLIP("")), "no objects" },
        { STAMP("1", "\"Null\"", "null"), "bad.json" },
        { STAMP("1", "\"Odd\"", CLIP("{ \"kind\": \"teapot\" }")), "teapot" },
    };
    g_autofree char *path =
        g_build_filename(g_get_user_data_dir(), "plumbline", "stamps", "bad.json", NULL);

    pl_piece_unref(keep("Good", CLIP(COIN)));
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);

        g_assert_true(g_file_set_contents(path, files[i].contents, -1, NULL));
        g_ptr_array_unref(pl_stamps_list(pl_stamps_get(), faults));
        g_assert_cmpuint(faults->len, ==, 1);
        g_test_message("%s", (const char *)faults->pdata[0]);
        g_assert_nonnull(strstr(faults->pdata[0], files[i].words));
        assert_names("Good;");
    }
}

static void test_brings_back_a_namesake(void)
{
    g_autoptr(PlPiece) first = keep("One", CLIP(COIN));

    g_assert_true(pl_stamps_delete(pl_stamps_get(), first, NULL));
    pl_piece_unref(keep("One", CLIP(POISON)));
    g_assert_true(pl_stamps_undo(pl_stamps_get(), NULL));
    assert_names("One;One;");
    pl_piece_unref(pl_stamps_rename(pl_stamps_get(), first, "Two", NULL));
    assert_names("One;Two;");
}

static void test_actions(TestWindow *window)
{
    test_session_open_own(window, test_demo_game());
    g_assert_false(g_action_group_get_action_enabled(window->actions, "keep-stamp"));
    test_select_kind(pl_session_get_document(window->session), PL_OBJECT_FLAGPOLE);
    test_session_do(window, "keep-stamp");
    test_session_type(window, "Keep as Stamp", "accept", "One");
    g_assert_cmpstr(window->panel, ==, "pieces");

    test_session_do(window, "keep-stamp");
    test_session_type(window, "Keep as Stamp", "accept", "one");
    g_assert_cmpstr(test_session_expect(window, "Keep as Stamp")->body, ==,
                    "Another stamp is called “One”.");
    test_session_type(window, "Keep as Stamp", "accept", "Two");
    test_session_do(window, "rename-stamp");
    test_session_type(window, "Rename Stamp", "accept", "Other");
    assert_names("One;Other;");

    test_session_do(window, "delete-stamp");
    assert_names("One;");
    g_assert_cmpstr(window->notices[PL_TOPIC_EDIT], ==, "win.undo-stamp");
    test_session_do(window, "undo-stamp");
    assert_names("One;Other;");
    test_session_do(window, "undo-stamp");
    assert_names("One;Two;");
    g_assert_false(test_session_is_modified(window));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/stamps/follows-the-pointer", test_follows_the_pointer);
    g_test_add_func("/stamps/keeps-its-shape", test_keeps_its_shape);
    g_test_add_func("/stamps/foreign-kinds", test_foreign_kinds);
    g_test_add_func("/stamps/own-look", test_own_look);
    g_test_add_func("/stamps/names", test_names);
    g_test_add_func("/stamps/damaged-files", test_damaged_files);
    g_test_add_func("/stamps/brings-back-a-namesake", test_brings_back_a_namesake);
    test_session_add("/stamps/actions", test_actions);
    return g_test_run();
}
