/* The editor's main job from end to end, by mouse and keyboard alone. */
#include "support/test-window.h"
#include "support/test-editor.h"

static void test_main_job(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    PlThing bricks = pl_thing_for_object(PL_OBJECT_BRICK_ROW);

    pl_workspace_set_brush(pl_window_get_workspace(window), &bricks);
    test_window_drag(window, 4, 3, 7, 3);
    test_window_xdotool(window, "key Escape");
    g_assert_cmpint(test_document_tile(document, 7, 3), ==, PL_TILE_SHINY_BRICK);

    test_window_drag(window, 5, 3, 6, 5);
    PlThing moved = pl_selection_get_single(document);
    test_assert_object(&moved.object, PL_OBJECT_BRICK_ROW, 5, 5, 4);
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/window/main-job", test_main_job);
    return g_test_run();
}
