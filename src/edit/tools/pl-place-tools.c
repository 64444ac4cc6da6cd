/* The tools that add things: with the brush, by a drop, and in a lane. */
#include <glib/gi18n.h>

#include "edit/commands/pl-placing.h"
#include "edit/commands/pl-selection.h"
#include "edit/things/pl-seat.h"
#include "edit/things/pl-spread.h"
#include "edit/tools/pl-draft.h"

/* Place: a click leaves the brush's thing, and a drag spreads it over a shape. */

typedef struct {
    PlThing thing; /* in the ghost, or as it was placed at the press */
    PlScene *ghost;
    PlId ghost_item;
    PlRevision base; /* of the scene from which the ghost was made */
    PlScene *ground; /* as it was at the press, if the thing seats itself */
    PlDraft draft;
    PlDrag drag; /* that the draft's fit is for */
} Place;

/* A second thing on top of one of its kind would waste a record unseen; the first moves instead. */
static gboolean is_on_own_kind(const PlGesture *gesture, const PlThing *brush,
                               const PlPointer *pointer)
{
    const PlArea *area = pl_document_get_area(gesture->document);
    PlThing top = pl_thing_find(area, pl_gesture_hit(gesture, pointer));

    return pl_thing_same_kind(&top, brush) &&
           (!pl_thing_is_tile(brush) || top.object.metatile == brush->object.metatile) &&
           (pointer->row < PL_ROWS || pl_thing_get_cells(&top, area).column == pointer->column);
}

static PlCursorShape claim_place(const PlGesture *gesture, const PlPointer *pointer)
{
    const PlThing *brush = pl_workspace_get_brush(gesture->workspace);

    if (brush == NULL || !pl_document_is_editable(gesture->document))
        return PL_CURSOR_NONE;
    if (pointer->row >= PL_ROWS && pl_thing_get_lane(brush) != pointer->row)
        return PL_CURSOR_NONE;
    return is_on_own_kind(gesture, brush, pointer) ? PL_CURSOR_NONE : PL_CURSOR_PLACE;
}

static void clear_place(gpointer state)
{
    Place *self = state;

    g_clear_pointer(&self->ghost, pl_scene_unref);
    g_clear_pointer(&self->ground, pl_scene_unref);
    pl_draft_clear(&self->draft);
}

static PlThing make_thing(const PlGesture *gesture, const PlPointer *pointer)
{
    const PlThing *brush =
        gesture->carried != NULL ? gesture->carried : pl_workspace_get_brush(gesture->workspace);

    return pl_placing_make(gesture->document, brush, pointer->column, pointer->row);
}

/* The ghost is built from bytes like any scene, so it shows what the game would make of it. */
static void hover_place(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    Place *self = state;
    const PlScene *base = pl_document_get_scene(gesture->document);
    PlThing thing = make_thing(gesture, pointer);

    if (self->base != base->revision || !pl_thing_equal(&thing, &self->thing)) {
        g_autoptr(PlArea) area = pl_area_copy(base->area);
        int n_columns =
            MAX((int)base->grid->n_columns, pl_thing_get_column(&thing) + PL_PAGE_COLUMNS);

        clear_place(self);
        *self = (Place){ thing, .ghost_item = pl_thing_add(&thing, area), .base = base->revision };
        self->ghost = pl_scene_new(pl_document_get_game(gesture->document), area, &base->context,
                                   base->builder, n_columns);
    }
    gesture->feedback.ghost = self->ghost;
    gesture->feedback.ghost_item = self->ghost_item;
}

static void show(PlGesture *gesture, const PlThing *thing)
{
    PlId id = pl_thing_place(thing, pl_gesture_edit_area(gesture, _("Place")));

    pl_document_update(gesture->document);
    pl_selection_set_one(gesture->document, id);
}

static gboolean spreads(const PlThing *thing)
{
    return thing->sort == PL_SORT_OBJECT && pl_spread_is_possible(&thing->object);
}

static void press_place(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    Place *self = state;

    self->thing = make_thing(gesture, pointer);
    if (pl_workspace_get_brush(gesture->workspace)->id == PL_NO_ID)
        self->ground = pl_scene_ref(pl_document_get_scene(gesture->document));
    if (spreads(&self->thing))
        pl_draft_begin(&self->draft, gesture->document);
    show(gesture, &self->thing);
}

/* The fitter also adds what is left of objects that it has split, which is not the brush's. */
static void select_drawn(const PlDraft *draft, PlDocument *document)
{
    const PlArea *area = draft->fit->area;
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(PlId));

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);
        PlRect bounds = pl_object_get_bounds(object, area->header.style);

        if (object->id > draft->area->last_item_id && pl_cells_meet(&draft->stroke, &bounds))
            g_array_append_val(ids, object->id);
    }
    pl_selection_set(document, ids);
}

static void spread(Place *self, PlGesture *gesture, const PlPointer *pointer)
{
    const PlDrag drag = { gesture->start.column, gesture->start.row, pointer->column,
                          pointer->row };
    PlDraft *draft = &self->draft;
    PlStroke stroke;

    if (draft->fit != NULL && memcmp(&drag, &self->drag, sizeof drag) == 0)
        return;
    self->drag = drag;
    pl_draft_set(
        draft, &stroke,
        pl_spread_fit(draft->game, &draft->site, draft->area, &self->thing.object, &drag, &stroke));
    pl_draft_apply(draft, gesture, _("Place"));
    select_drawn(draft, gesture->document);
}

static void drag_place(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    Place *self = state;
    PlThing thing = self->thing;

    if (!gesture->moved)
        return;
    if (spreads(&thing)) {
        spread(self, gesture, pointer);
    } else {
        pl_thing_show_at(&thing, pointer->column, pointer->row);
        if (self->ground != NULL)
            pl_thing_seat(&thing, self->ground,
                          pl_game_get_catalogue(pl_document_get_game(gesture->document)),
                          pointer->row);
        show(gesture, &thing);
    }
}

static void release_place(gpointer state, PlGesture *gesture)
{
    pl_draft_finish(&((Place *)state)->draft, gesture);
}

const PlTool pl_place_tool = { claim_place,   hover_place,   press_place, drag_place,
                               release_place, sizeof(Place), clear_place, .previews = TRUE };

/* Drop: shows the ghost of what is being dragged in. */

static PlCursorShape claim_drop(const PlGesture *gesture, const PlPointer *pointer)
{
    return gesture->carried != NULL ? PL_CURSOR_PLACE : PL_CURSOR_NONE;
}

const PlTool pl_drop_tool = { claim_drop, hover_place, .state_size = sizeof(Place),
                              .clear_state = clear_place };

/* Lane: a double click starts a change of floor or foreground. */

static PlCursorShape claim_lane(const PlGesture *gesture, const PlPointer *pointer)
{
    gboolean has_brush = pl_workspace_get_brush(gesture->workspace) != NULL;

    return gesture->is_double && pointer->row >= PL_ROWS && !has_brush ? PL_CURSOR_ARROW
                                                                       : PL_CURSOR_NONE;
}

static void press_lane(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    pl_placing_add_change(gesture->document, pointer->column, pointer->row);
}

const PlTool pl_lane_tool = { claim_lane, .press = press_lane };
