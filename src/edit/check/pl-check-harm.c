/* The objects that the game builds to its own harm: it runs junk, or overwrites its variables. */
#include <glib/gi18n.h>

#include "edit/check/pl-check-records.h"
#include "level/build/pl-builder.h"

#define FLOOR_NONE 0

PlScene *pl_check_build_alone(const PlCheck *check, const PlObject *object, int *shift)
{
    g_autoptr(PlArea) area = pl_area_new(check->area->type);
    PlObject moved = *object;

    /* Only the first page is drawn unlike the others. */
    *shift = MAX(object->column / PL_PAGE_COLUMNS - 1, 0) * PL_PAGE_COLUMNS;
    moved.column -= *shift;
    area->header = (PlHeader){ .style = check->area->header.style, .floor = FLOOR_NONE };
    pl_area_add_object(area, &moved);
    return pl_scene_new(check->game, area, &check->scene->context, check->scene->builder, 0);
}

/* A record that is lost for a player from the start may find a slot for one who enters later, or
 * whom a maze sends back. */
static gboolean builds(const PlCheck *check, const PlRoute *route, PlId item)
{
    const PlScene *scene = check->scene;
    int index = pl_stream_find_item(scene->objects, item);
    int column = pl_check_record(check, index)->column;

    if (column < route->first)
        return FALSE;
    if (check->area->loops->len > 0 ||
        (route->page == 0 && scene->grid->outcomes[index].fate == PL_FATE_BUILT))
        return TRUE;

    PlContext context = pl_area_get_context(check->area, route->world);
    g_autoptr(PlGrid) grid = pl_build_grid_from(
        pl_game_get_tables(check->game), scene->objects->bytes, &context, route->page, column + 1);
    return grid->outcomes[index].fate == PL_FATE_BUILT;
}

/* Code that is not loaded */

static gboolean can_run(const PlCheck *check, const PlThing *thing, guint world)
{
    const PlLayout *layout = pl_game_get_layout(check->game);

    return thing->sort == PL_SORT_OBJECT
               ? pl_layout_can_run_object(layout, world, thing->object.kind)
               : pl_layout_can_run_enemy(layout, world, thing->enemy.kind);
}

gboolean pl_check_code(const PlCheck *check, PlId item,
                       gboolean (*meets)(const PlCheck *check, const PlRoute *route, PlId item))
{
    if (!pl_layout_has_overlays(pl_game_get_layout(check->game)))
        return FALSE;

    PlThing thing = pl_thing_find(check->area, item);
    PlProblem problem = pl_check_at(check, PL_PROBLEM_CODE_NOT_LOADED, item, PL_FIX_DELETE);
    guint worlds = 0;
    gboolean is_reached = FALSE;

    for (guint i = 0; i < check->routes->len; i++) {
        const PlRoute *route = pl_route_at(check->routes, i);

        if (can_run(check, &thing, route->world) || !meets(check, route, item))
            continue;
        worlds |= 1U << route->world;
        is_reached |= route->extent.is_reached &&
                      (thing.sort == PL_SORT_OBJECT ? pl_route_builds(route, problem.column)
                                                    : pl_route_spawns(route, problem.column));
    }
    if (worlds == 0)
        return FALSE;

    g_autofree char *names = pl_check_list_worlds(check->game, worlds);
    pl_problems_add(check->problems, problem,
                    _("%s is missing in world %s, where its code is not loaded from the disk. The "
                      "game crashes there, or is garbled."),
                    pl_check_name(check, item), names);
    pl_check_excuse_unless(check->problems, is_reached);
    return TRUE;
}

/* Records that the format leaves undefined */

static gboolean is_ever_built(const PlCheck *check, guint index)
{
    for (guint i = 0; i < check->routes->len; i++) {
        if (builds(check, pl_route_at(check->routes, i), pl_check_record(check, index)->item))
            return TRUE;
    }
    return check->scene->grid->outcomes[index].fate == PL_FATE_BUILT;
}

static PlHarm find_harm(const PlCheck *check, guint index)
{
    const PlOutcome *outcome = &check->scene->grid->outcomes[index];

    if (outcome->fate == PL_FATE_BUILT)
        return outcome->harm;

    int shift = 0;
    g_autoptr(PlScene) alone = pl_check_build_alone(check, pl_check_object(check, index), &shift);
    return alone->grid->outcomes[0].harm;
}

static void check_undefined(const PlCheck *check, guint index)
{
    if (!is_ever_built(check, index))
        return;

    PlHarm harm = find_harm(check, index);
    PlProblem problem = pl_check_at(check, PL_PROBLEM_UNDEFINED_RECORD,
                                    pl_check_record(check, index)->item, PL_FIX_DELETE);

    problem.is_harmless = harm == PL_HARM_NONE;
    if (harm == PL_HARM_CRASHES)
        pl_problems_add(check->problems, problem,
                        _("The game does not know this record, and runs junk for it."));
    else if (harm == PL_HARM_OVERWRITES)
        pl_problems_add(check->problems, problem,
                        _("The game does not know this record, and draws it over its own "
                          "variables."));
    else if (check->scene->builder == PL_BUILDER_NATIVE) /* a hack may have given it a meaning */
        pl_problems_add(check->problems, problem,
                        _("The game does not know this record, but comes to no harm by it."));
}

/* Stairs */

static gboolean is_built_stairs(const PlCheck *check, guint index)
{
    const guint8 *bytes = g_bytes_get_data(check->scene->objects->bytes, NULL);

    return index < check->scene->objects->n_parsed &&
           check->scene->grid->outcomes[index].fate == PL_FATE_BUILT &&
           pl_object_record_classify(pl_game_get_catalogue(check->game),
                                     bytes + pl_check_record(check, index)->offset) ==
               PL_OBJECT_STAIRS;
}

static void check_stairs(const PlCheck *check, guint index)
{
    const PlOutcome *outcomes = check->scene->grid->outcomes;
    gboolean harms = outcomes[index].harm != PL_HARM_NONE;
    int end = -1;

    for (guint i = 0; i < index; i++) {
        if (outcomes[i].last_column >= outcomes[index].first_column && is_built_stairs(check, i)) {
            end = MAX(end, outcomes[i].last_column + 1);
            harms |= outcomes[i].harm != PL_HARM_NONE;
        }
    }
    if (end < 0)
        return;

    PlProblem problem = pl_check_at(check, PL_PROBLEM_OVERLAPPING_STAIRS,
                                    pl_check_record(check, index)->item, PL_FIX_MOVE);
    problem.value = end;
    problem.is_harmless = !harms;
    pl_problems_add(check->problems, problem, "%s",
                    harms ? _("Stairs that overlap share one step counter. Here it runs out, and "
                              "the game draws a step over its own variables.")
                          : _("Stairs that overlap share one step counter, so both come out "
                              "jagged."));
}

static void check_hang(const PlCheck *check)
{
    const PlGrid *grid = check->scene->grid;

    for (guint i = 0; i < grid->n_records && grid->stop_column >= 0; i++) {
        if (grid->outcomes[i].harm != PL_HARM_NONE &&
            grid->outcomes[i].first_column <= grid->stop_column)
            return;
    }
    if (grid->stop_column >= 0)
        pl_problems_add(
            check->problems,
            (PlProblem){ PL_PROBLEM_STREAM_HANGS, check->area->id, .column = grid->stop_column },
            _("The game freezes as it builds this column."));
}

void pl_check_harm(const PlCheck *check)
{
    for (guint i = 0; i < pl_check_count_records(check); i++) {
        const PlObject *object = pl_check_object(check, i);

        if (object == NULL)
            continue;
        if (object->kind == PL_OBJECT_RAW)
            check_undefined(check, i);
        if (is_built_stairs(check, i))
            check_stairs(check, i);
        pl_check_code(check, object->id, builds);
    }
    check_hang(check);
}
