#include "edit/tools/pl-cursor.h"

#include "edit/commands/pl-commands.h"
#include "edit/commands/pl-floors.h"
#include "edit/commands/pl-route-commands.h"
#include "edit/things/pl-spread.h"

static PlDocument *get_document(const PlCursor *self)
{
    return pl_workspace_get_document(self->workspace);
}

void pl_cursor_move_to(PlCursor *self, int column, int row)
{
    int n_columns = pl_document_get_scene(get_document(self))->grid->n_columns;

    self->column = CLAMP(column, 0, n_columns - 1);
    self->row = CLAMP(row, 0, PL_ROWS_WITH_LANES - 1);
    self->band = (PlRect){ 0 };
}

void pl_cursor_follow_selection(PlCursor *self)
{
    PlRect cells = pl_selection_get_cells(get_document(self));

    if (cells.width > 0)
        pl_cursor_move_to(self, cells.column, cells.row);
}

/* A check stands only at the start of a page. Above the top row is the one that nobody passes. */
static void nudge_check(PlCursor *self, const PlLoop *check, int pages, int rows)
{
    PlRect gate = pl_maze_check_get_gate(check);
    int row = pl_maze_check_get_row(check);

    if (rows != 0)
        row = gate.row + rows > 0 ? MIN(gate.row + rows + 1, PL_ROWS - 1) : PL_ROWS;
    pl_maze_check_set(self->workspace, check->id, MAX(check->page + pages, 0), row);
    gate = pl_maze_check_get_gate(pl_selection_get_check(get_document(self)));
    pl_cursor_move_to(self, gate.column, gate.row);
}

void pl_cursor_arrow(PlCursor *self, int columns, int rows)
{
    PlDocument *document = get_document(self);
    const PlLoop *check = pl_selection_get_check(document);

    if (check != NULL && !pl_workspace_is_holding(self->workspace)) {
        nudge_check(self, check, columns, rows);
    } else if (pl_workspace_is_holding(self->workspace) || pl_selection_count(document) == 0 ||
               !pl_document_is_editable(document)) {
        pl_cursor_move_to(self, self->column + columns, self->row + rows);
    } else if (rows != 0 && pl_floors_can_shape(document)) {
        pl_floors_raise(document, -rows);
    } else {
        pl_command_nudge(document, columns, rows);
        pl_cursor_follow_selection(self);
    }
}

static void stretch_band(PlCursor *self, int columns, int rows)
{
    if (self->band.width == 0) {
        self->band_column = self->column;
        self->band_row = self->row;
    }
    pl_cursor_move_to(self, self->column + columns, self->row + rows);
    self->band = pl_rect_between(self->band_column, self->band_row, self->column, self->row);
    pl_selection_set_rect(get_document(self), NULL, &self->band,
                          pl_toolbox_get_hidden(self->toolbox));
}

gboolean pl_cursor_is_drawing(const PlCursor *self)
{
    return self->draws && pl_toolbox_is_busy(self->toolbox);
}

/* In a column of what the brush has just placed, Shift and an arrow resize that. */
static gboolean can_draw(const PlCursor *self)
{
    const PlThing *brush = pl_workspace_get_brush(self->workspace);
    PlRect selected = pl_selection_get_cells(get_document(self));

    if (pl_cursor_is_drawing(self))
        return TRUE;
    if (self->row >= PL_ROWS || !pl_document_can_edit(get_document(self)))
        return FALSE;
    if (brush == NULL)
        return pl_workspace_get_painting(self->workspace) != NULL;
    return brush->sort == PL_SORT_OBJECT && pl_spread_is_possible(&brush->object) &&
           !pl_rect_intersects(&selected, &(PlRect){ self->column, 0, 1, PL_ROWS });
}

static void draw(PlCursor *self, int columns, int rows)
{
    PlPointer pointer = pl_pointer_at_cell(self->column, self->row);

    pl_toolbox_press(self->toolbox, &pointer, 1);
    self->draws = TRUE;
    pl_cursor_move_to(self, self->column + columns, MIN(self->row + rows, PL_ROWS - 1));
    pointer = pl_pointer_at_cell(self->column, self->row);
    pl_workspace_set_cell(self->workspace, self->column, self->row);
    pl_toolbox_drag(self->toolbox, &pointer);
}

void pl_cursor_finish(PlCursor *self)
{
    if (pl_cursor_is_drawing(self))
        pl_toolbox_release(self->toolbox);
    self->draws = FALSE;
}

void pl_cursor_stretch(PlCursor *self, int columns, int rows)
{
    gboolean has_things = pl_selection_count(get_document(self)) > 0;

    if (can_draw(self))
        draw(self, columns, rows);
    else if (self->band.width == 0 && !has_things && self->row == PL_ROW_FLOOR_LANE && columns > 0)
        pl_floors_begin(get_document(self), MAX(self->column, 1));
    else if (self->band.width > 0 || !has_things)
        stretch_band(self, columns, rows);
    else if (pl_floors_can_shape(get_document(self)))
        pl_floors_lengthen(get_document(self), columns);
    else
        pl_command_resize(get_document(self), columns, rows);
}

void pl_cursor_leap(PlCursor *self, int columns, gboolean with_selection)
{
    if (with_selection && can_draw(self) &&
        (pl_cursor_is_drawing(self) || pl_workspace_get_brush(self->workspace) == NULL)) {
        draw(self, columns, 0);
        return;
    }
    /* Arrows would take the view back to a selection that was left behind. */
    if (!with_selection || pl_selection_get_check(get_document(self)) != NULL)
        pl_selection_clear(get_document(self));
    pl_command_nudge(get_document(self), columns, 0);
    pl_cursor_move_to(self, self->column + columns, self->row);
    pl_cursor_follow_selection(self);
}

void pl_cursor_activate(PlCursor *self, gboolean extend)
{
    PlPointer pointer = pl_pointer_at_cell(self->column, self->row);

    /* Return is a click, and one with Ctrl goes down through things that are stacked. */
    pointer.flags = extend ? PL_POINTER_EXTEND : PL_POINTER_COPY;
    self->band = (PlRect){ 0 };
    if (pl_toolbox_is_busy(self->toolbox))
        return;
    pl_toolbox_press(self->toolbox, &pointer, 1);
    pl_toolbox_release(self->toolbox);
}

gboolean pl_cursor_escape(PlCursor *self)
{
    self->band = (PlRect){ 0 };
    if (pl_toolbox_is_busy(self->toolbox))
        pl_toolbox_cancel(self->toolbox);
    else if (pl_workspace_is_holding(self->workspace))
        pl_workspace_set_brush(self->workspace, NULL);
    else if (!pl_selection_is_empty(get_document(self)))
        pl_selection_clear(get_document(self));
    else if (pl_workspace_get_marks(self->workspace) != NULL)
        pl_workspace_set_marks(self->workspace, NULL);
    else
        return FALSE;
    return TRUE;
}
