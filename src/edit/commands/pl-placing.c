#include "edit/commands/pl-placing.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-commands.h"
#include "edit/commands/pl-painting.h"
#include "edit/things/pl-brushes.h"
#include "edit/things/pl-seat.h"

static const PlColumn *get_column(const PlScene *scene, int column)
{
    return &scene->grid->columns[CLAMP(column, 0, (int)scene->grid->n_columns - 1)];
}

static void adapt_object(PlObject *object, PlDocument *document)
{
    if (object->kind == PL_OBJECT_FLOOR_CHANGE)
        object->background =
            get_column(pl_document_get_scene(document), object->column + 1)->scenery.background;
}

/* Until it is given a destination, a new link leads somewhere that exists. */
static void adapt_link(PlLink *link, PlDocument *document)
{
    const PlPlace *place = pl_document_get_place(document);

    link->world = MIN(pl_game_get_traits(pl_document_get_game(document), place->world).number,
                      PL_LINK_WORLDS - 1);
    pl_game_aim_link(pl_document_get_game(document), link, place->pointer);
}

PlThing pl_placing_make(PlDocument *document, const PlThing *brush, int column, int row)
{
    PlThing thing = *brush;

    thing.id = PL_NO_ID;
    pl_thing_show_at(&thing, column, row);
    if (brush->id != PL_NO_ID)
        return thing;
    pl_thing_seat(&thing, pl_document_get_scene(document),
                  pl_game_get_catalogue(pl_document_get_game(document)), row);
    if (thing.sort == PL_SORT_OBJECT)
        adapt_object(&thing.object, document);
    else if (pl_thing_is_link(&thing))
        adapt_link(&thing.enemy.link, document);
    return thing;
}

void pl_placing_add(PlDocument *document, const PlThing *brush, int column, int row)
{
    if (!pl_document_can_edit(document))
        return;

    PlThing thing = pl_placing_make(document, brush, column, row);
    PlId id = pl_thing_place(&thing, pl_document_begin_area_edit(document, _("Place")));
    pl_document_update(document);
    pl_selection_set_one(document, id);
    pl_document_commit(document);
}

void pl_placing_add_change(PlDocument *document, int column, int lane)
{
    const PlScenery *scenery = &get_column(pl_document_get_scene(document), column)->scenery;
    PlThing brush = pl_thing_for_object(lane == PL_ROW_FLOOR_LANE ? PL_OBJECT_FLOOR_CHANGE
                                                                  : PL_OBJECT_FOREGROUND_CHANGE);

    if (lane == PL_ROW_FLOOR_LANE)
        brush.object.floor = scenery->floor;
    else
        brush.object.foreground = scenery->foreground;
    pl_placing_add(document, &brush, column, lane);
}

void pl_placing_pick(PlWorkspace *workspace, int column, int row, PlHidden hidden)
{
    const PlScene *scene = pl_document_get_scene(pl_workspace_get_document(workspace));
    PlThing thing = pl_thing_find(scene->area, pl_hit_top(scene, column, row, hidden));

    if (pl_workspace_get_painting(workspace) != NULL)
        pl_painting_pick(workspace, column, row);
    else
        pl_workspace_set_brush(workspace, &thing);
}

void pl_placing_step_kind(PlWorkspace *workspace, int step)
{
    PlDocument *document = pl_workspace_get_document(workspace);
    const PlThing *brush = pl_workspace_get_brush(workspace);

    if (pl_workspace_get_painting(workspace) != NULL) {
        pl_painting_step_material(workspace, step);
        return;
    }
    if (brush == NULL) {
        pl_command_step_kind(document, step);
        return;
    }
    PlThing next = *brush;
    pl_brushes_step(pl_document_get_game(document), &next, step);
    if (!pl_thing_same_kind(&next, brush))
        next = pl_thing_for_kind(next.sort, pl_thing_get_kind(&next));
    pl_workspace_set_brush(workspace, &next);
}
