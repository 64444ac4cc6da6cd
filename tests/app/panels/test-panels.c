/* Every panel opens from the keyboard, and follows edits. */
#include "edit/commands/pl-world-commands.h"
#include "support/test-editor.h"
#include "support/test-level.h"
#include "support/test-window.h"

static void test_panels(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    test_select_kind(document, PL_OBJECT_BRICK_ROW);
    test_window_xdotool(window, "key alt+3");
    test_window_expect_label(window, "Cannot be broken");
    test_window_xdotool(window, "key alt+5");
    test_window_xdotool(window, "key alt+2");
    test_window_expect_label(window, "Firebars");

    PlArea *area = pl_document_begin_area_edit(document, "Overflow");
    for (int row = 0; row < 4; row++)
        test_add_object(area, PL_OBJECT_SOLID_ROW, 1, row, 2);
    pl_document_commit(document);
    test_window_xdotool(window, "key alt+4");
    test_window_expect_label(window, "Move to Where It Fits");
    test_window_settle(window);
    test_window_click_widget(window, test_widget_find_label(window, "Move to Where It Fits"));
    test_window_expect_label(window, "Problems");
    test_window_close(window);
}

static GtkWidget *find_fix_row(PlWindow *window)
{
    return gtk_widget_get_ancestor(test_widget_find_label(window, "Move to Where It Fits"),
                                   GTK_TYPE_LIST_BOX_ROW);
}

static void test_problems_follow_names(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    PlArea *area = pl_document_begin_area_edit(document, "Overflow");

    for (int row = 0; row < 4; row++)
        test_add_object(area, PL_OBJECT_SOLID_ROW, 1, row, 2);
    pl_document_commit(document);
    test_window_xdotool(window, "key alt+4");
    test_window_expect_label(window, "Move to Where It Fits");

    /* The problem stays as it is, and its area gets another name. */
    PlId id = pl_document_get_place(document)->area;
    pl_command_set_level_area(document, (PlStagePosition){ 1, 0 }, id);
    test_window_wait_until(test_widget_find_label(find_fix_row(window), "1-1, 2-1") != NULL);
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/panels/follow-edits", test_panels);
    g_test_add_func("/panels/problems-follow-names", test_problems_follow_names);
    return g_test_run();
}
