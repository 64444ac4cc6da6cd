#include "edit/tools/pl-toolbox.h"

#include "edit/commands/pl-brush.h"
#include "edit/commands/pl-selection.h"
#include "edit/tools/pl-tool.h"

struct PlToolbox {
    PlGesture gesture;
    const PlTool *tool; /* NULL between presses */
    GArray *selection_before;
    PlFeedback feedback;
    PlScene *ghost_base; /* the scene from which the ghost was made */
};

/* The first to claim a press gets it. The last claims any. */
static const PlTool *const tools[] = {
    &pl_resize_tool,
    &pl_place_tool,
    &pl_move_tool,
    &pl_band_tool,
};

PlToolbox *pl_toolbox_new(PlWorkspace *workspace)
{
    PlToolbox *self = g_new0(PlToolbox, 1);

    self->gesture.workspace = g_object_ref(workspace);
    self->gesture.document = pl_workspace_get_document(workspace);
    self->feedback.cursor = PL_CURSOR_ARROW;
    return self;
}

static void drop_ghost(PlToolbox *self)
{
    g_clear_pointer(&self->feedback.ghost, pl_scene_unref);
    g_clear_pointer(&self->ghost_base, pl_scene_unref);
    self->feedback.ghost_item = PL_NO_ID;
}

void pl_toolbox_free(PlToolbox *self)
{
    pl_toolbox_cancel(self);
    drop_ghost(self);
    g_object_unref(self->gesture.workspace);
    g_free(self);
}

PlHidden pl_toolbox_get_hidden(const PlToolbox *self)
{
    return self->gesture.hidden;
}

void pl_toolbox_set_hidden(PlToolbox *self, PlHidden hidden)
{
    self->gesture.hidden = hidden;
}

static const PlTool *choose_tool(PlToolbox *self, const PlPointer *pointer)
{
    const PlTool *const *tool = tools;

    while ((self->feedback.cursor = (*tool)->claim(&self->gesture, pointer)) == PL_CURSOR_NONE)
        tool++;
    return *tool;
}

static gboolean ghost_shows(const PlToolbox *self, const PlScene *base, const PlThing *thing)
{
    if (self->ghost_base != base)
        return FALSE;

    PlThing shown = pl_thing_find(self->feedback.ghost->area, self->feedback.ghost_item);
    return pl_thing_equal(&shown, thing);
}

/* Built from bytes like any scene, so it shows what the game would make of the new thing. */
static void update_ghost(PlToolbox *self, const PlThing *brush, const PlPointer *pointer)
{
    PlDocument *document = self->gesture.document;
    const PlScene *base = pl_document_get_scene(document);
    PlThing thing = pl_brush_apply(brush, document, pointer->column, pointer->row);
    if (ghost_shows(self, base, &thing))
        return;

    g_autoptr(PlArea) area = pl_area_copy(base->area);
    int n_columns = MAX((int)base->grid->n_columns, pl_thing_get_column(&thing) + PL_PAGE_COLUMNS);
    drop_ghost(self);
    self->feedback.ghost_item = pl_thing_add(&thing, area);
    self->feedback.ghost = pl_scene_new(pl_document_get_game(document), area, &base->context,
                                        base->builder, n_columns);
    self->ghost_base = pl_scene_ref(base);
}

void pl_toolbox_hover(PlToolbox *self, const PlPointer *pointer)
{
    if (self->tool != NULL)
        return;

    const PlTool *tool = pointer != NULL ? choose_tool(self, pointer) : NULL;
    self->feedback.hovered = PL_NO_ID;
    if (tool == &pl_move_tool)
        self->feedback.hovered = pl_hit_top(pl_document_get_scene(self->gesture.document),
                                            pointer->column, pointer->row, self->gesture.hidden);
    if (tool == &pl_place_tool)
        update_ghost(self, pl_workspace_get_brush(self->gesture.workspace), pointer);
    else
        drop_ghost(self);
}

void pl_toolbox_hover_thing(PlToolbox *self, const PlThing *thing, const PlPointer *pointer)
{
    self->feedback.hovered = PL_NO_ID;
    update_ghost(self, thing, pointer);
}

void pl_toolbox_press(PlToolbox *self, const PlPointer *pointer)
{
    PlGesture *gesture = &self->gesture;

    if (self->tool != NULL || pl_document_is_editing(gesture->document))
        return;
    drop_ghost(self);
    self->feedback.hovered = PL_NO_ID;
    self->selection_before = pl_selection_dup(gesture->document);
    self->tool = choose_tool(self, pointer);
    gesture->start = *pointer;
    gesture->moved = FALSE;
    self->tool->press(gesture);
    gesture->ids = pl_selection_dup(gesture->document);
}

void pl_toolbox_drag(PlToolbox *self, const PlPointer *pointer)
{
    PlGesture *gesture = &self->gesture;

    if (self->tool == NULL)
        return;
    gesture->moved |=
        pointer->column != gesture->start.column || pointer->row != gesture->start.row;
    self->tool->drag(gesture, pointer);
    self->feedback.band = gesture->band;
}

static void end_gesture(PlToolbox *self)
{
    self->tool = NULL;
    self->feedback.band = self->gesture.band = (PlRect){ 0 };
    g_clear_pointer(&self->gesture.ids, g_array_unref);
    g_clear_pointer(&self->selection_before, g_array_unref);
}

void pl_toolbox_release(PlToolbox *self)
{
    if (self->tool == NULL)
        return;
    if (self->tool->release != NULL)
        self->tool->release(&self->gesture);
    if (pl_document_is_editing(self->gesture.document))
        pl_document_commit(self->gesture.document);
    end_gesture(self);
}

void pl_toolbox_cancel(PlToolbox *self)
{
    if (self->tool == NULL)
        return;
    if (pl_document_is_editing(self->gesture.document))
        pl_document_cancel(self->gesture.document);
    pl_selection_set(self->gesture.document, self->selection_before);
    end_gesture(self);
}

gboolean pl_toolbox_is_busy(const PlToolbox *self)
{
    return self->tool != NULL;
}

const PlFeedback *pl_toolbox_get_feedback(const PlToolbox *self)
{
    return &self->feedback;
}

void pl_toolbox_pick(PlToolbox *self, int column, int row)
{
    const PlScene *scene = pl_document_get_scene(self->gesture.document);
    PlThing thing =
        pl_thing_find(scene->area, pl_hit_top(scene, column, row, self->gesture.hidden));

    pl_workspace_set_brush(self->gesture.workspace, &thing);
}

PlArea *pl_gesture_edit(PlGesture *gesture, const char *label)
{
    PlDocument *document = gesture->document;

    if (!pl_document_is_editing(document))
        return pl_document_begin_area_edit(document, label);
    return pl_game_edit_area(pl_document_restart_edit(document),
                             pl_document_get_place(document)->area);
}
