#include "edit/tools/pl-toolbox.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-route-commands.h"
#include "edit/commands/pl-selection.h"

struct PlToolbox {
    PlGesture gesture;
    const PlTool *tool; /* or NULL */
    gpointer state;     /* the tool's */

    /* As they were at the press */
    GArray *selection; /* PlId; NULL unless a drag is under way */
    PlRevision revision;
    PlScene *scene;

    PlRect rest; /* the cell in which the last press or drag ended, while the pointer is there */
};

/* The first to claim a press gets it. The last claims any. */
static const PlTool *const tools[] = {
    &pl_drop_tool, &pl_paint_tool, &pl_piece_tool,  &pl_link_tool,  &pl_maze_tool, &pl_halfway_tool,
    &pl_lane_tool, &pl_floor_tool, &pl_resize_tool, &pl_place_tool, &pl_move_tool, &pl_band_tool,
};

static void take_up(PlToolbox *self, const PlTool *tool)
{
    self->gesture.feedback = (PlFeedback){ PL_CURSOR_ARROW };
    if (tool == self->tool)
        return;
    if (self->tool != NULL && self->tool->clear_state != NULL)
        self->tool->clear_state(self->state);
    g_free(self->state);
    self->tool = tool;
    self->state = tool != NULL ? g_malloc0(tool->state_size) : NULL;
}

static void choose_tool(PlToolbox *self, const PlPointer *pointer)
{
    const PlTool *const *tool = tools;
    PlCursorShape cursor;

    while ((cursor = (*tool)->claim(&self->gesture, pointer)) == PL_CURSOR_NONE)
        tool++;
    take_up(self, *tool);
    self->gesture.feedback.cursor = cursor;
}

PlToolbox *pl_toolbox_new(PlWorkspace *workspace)
{
    PlToolbox *self = g_new0(PlToolbox, 1);

    self->gesture = (PlGesture){ g_object_ref(workspace), pl_workspace_get_document(workspace) };
    return self;
}

void pl_toolbox_free(PlToolbox *self)
{
    pl_toolbox_cancel(self);
    take_up(self, NULL);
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
    if (hidden & PL_HIDDEN_MARKERS && pl_selection_get_check(self->gesture.document) != NULL)
        pl_selection_clear(self->gesture.document);
}

void pl_toolbox_select_at(PlToolbox *self, const PlPointer *pointer)
{
    PlDocument *document = self->gesture.document;

    if (pl_maze_tool.claim(&self->gesture, pointer) != PL_CURSOR_NONE)
        pl_selection_set_one(document, pl_maze_check_find(document, pointer->column, pointer->row));
    else
        pl_selection_ensure_at(document, pointer->column, pointer->row, self->gesture.hidden);
}

void pl_toolbox_hover(PlToolbox *self, const PlPointer *pointer)
{
    if (pl_toolbox_is_busy(self))
        return;
    if (pointer == NULL || !pl_rect_contains(&self->rest, pointer->column, pointer->row))
        self->rest = (PlRect){ 0 };
    if (pointer == NULL) {
        take_up(self, NULL);
        return;
    }
    choose_tool(self, pointer);
    if (self->tool->hover != NULL && !(self->tool->previews && self->rest.width > 0))
        self->tool->hover(self->state, &self->gesture, pointer);
}

void pl_toolbox_hover_thing(PlToolbox *self, const PlThing *thing, const PlPointer *pointer)
{
    self->gesture.carried = thing;
    pl_toolbox_hover(self, pointer);
    self->gesture.carried = NULL;
}

void pl_toolbox_press(PlToolbox *self, const PlPointer *pointer, int n_presses)
{
    PlGesture *gesture = &self->gesture;

    if (pl_toolbox_is_busy(self) || pl_document_is_editing(gesture->document))
        return;
    gesture->is_double = n_presses == 2;
    choose_tool(self, pointer);
    gesture->is_double = gesture->moved = FALSE;
    gesture->start = *pointer;
    self->rest = (PlRect){ pointer->column, pointer->row, 1, 1 };
    if (self->tool->drag != NULL) {
        self->selection = g_array_ref(pl_document_get_selection(gesture->document));
        self->revision = pl_game_get_revision(pl_document_get_game(gesture->document));
        self->scene = pl_scene_ref(pl_document_get_scene(gesture->document));
    }
    if (self->tool->press != NULL)
        self->tool->press(self->state, gesture, pointer);
}

static void end_drag(PlToolbox *self)
{
    g_clear_pointer(&self->selection, g_array_unref);
    g_clear_pointer(&self->scene, pl_scene_unref);
    take_up(self, NULL);
}

void pl_toolbox_drag(PlToolbox *self, const PlPointer *pointer)
{
    PlGesture *gesture = &self->gesture;

    if (!pl_toolbox_is_busy(self))
        return;
    /* Until the tool begins its edit, an undo can take away what it holds. */
    if (!pl_document_is_editing(gesture->document) &&
        pl_game_get_revision(pl_document_get_game(gesture->document)) != self->revision) {
        end_drag(self);
        return;
    }
    gesture->moved |=
        pointer->column != gesture->start.column || pointer->row != gesture->start.row;
    self->rest = (PlRect){ pointer->column, pointer->row, 1, 1 };
    self->tool->drag(self->state, gesture, pointer);
}

/* One object too many costs the rest of its page, which may be out of view. */
static void tell_losses(const PlGesture *gesture, const PlScene *before)
{
    const PlScene *after = pl_document_get_scene(gesture->document);
    guint count = 0;

    for (guint i = 0; i < after->area->objects->len; i++) {
        PlId id = pl_area_object(after->area, i)->id;
        gboolean is_new = pl_area_find_object(before->area, id) == NULL;

        count += pl_scene_is_missing(after, id) && (is_new || !pl_scene_is_missing(before, id));
    }
    if (count == 0)
        return;

    g_autofree char *text = g_strdup_printf(
        ngettext("The game now leaves out %u object. Undo, or see Problems",
                 "The game now leaves out %u objects. Undo, or see Problems", count),
        count);
    pl_workspace_notice(gesture->workspace, text);
}

void pl_toolbox_release(PlToolbox *self)
{
    if (!pl_toolbox_is_busy(self))
        return;
    if (self->tool->release != NULL)
        self->tool->release(self->state, &self->gesture);

    g_autoptr(PlScene) before = pl_scene_ref(self->scene);
    end_drag(self);
    if (!pl_document_is_editing(self->gesture.document))
        return;
    pl_document_commit(self->gesture.document);
    tell_losses(&self->gesture, before);
}

void pl_toolbox_cancel(PlToolbox *self)
{
    if (!pl_toolbox_is_busy(self))
        return;

    g_autoptr(GArray) selection = g_array_ref(self->selection);
    end_drag(self);
    if (pl_document_is_editing(self->gesture.document))
        pl_document_cancel(self->gesture.document);
    pl_selection_set(self->gesture.document, selection);
}

gboolean pl_toolbox_is_busy(const PlToolbox *self)
{
    return self->selection != NULL;
}

const PlFeedback *pl_toolbox_get_feedback(const PlToolbox *self)
{
    return &self->gesture.feedback;
}
