/* pl-title-board.h: the title screen, enlarged, to be drawn on by pointer and by keys.
 *
 * Signals:
 *   touched: the user may have changed the editor
 */
#pragma once

#include <gtk/gtk.h>

#include "edit/look/pl-title-editor.h"

#define PL_TYPE_TITLE_BOARD (pl_title_board_get_type())
G_DECLARE_FINAL_TYPE(PlTitleBoard, pl_title_board, PL, TITLE_BOARD, GtkWidget)

/** Takes @editor, once. */
void pl_title_board_set_editor(PlTitleBoard *self, PlTitleEditor *editor);

/** It is as large as this makes it. In a scrolled window, the cursor stays in view. */
void pl_title_board_set_zoom(PlTitleBoard *self, int zoom);
int pl_title_board_get_zoom(PlTitleBoard *self);
