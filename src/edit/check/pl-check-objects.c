/* What goes wrong as the game builds an area's objects. */
#include <glib/gi18n.h>

#include "edit/check/pl-check-records.h"

/* The bridge collapses in fixed cells of the screen, which repeats every two pages. */
#define SCREEN_COLUMNS (2 * PL_PAGE_COLUMNS)
#define CHAIN_COLUMN 12
#define AXE_COLUMN 13

void pl_check_unencoded(const PlCheck *check, const PlStream *stream)
{
    for (guint i = 0; i < stream->unencoded->len; i++) {
        const PlUnencoded *unencoded = &g_array_index(stream->unencoded, PlUnencoded, i);
        PlProblem problem =
            pl_check_at(check, PL_PROBLEM_UNENCODABLE, unencoded->item, PL_FIX_DELETE);
        g_autofree char *cause =
            pl_unencoded_explain(unencoded, check->area, pl_game_get_catalogue(check->game));

        if (unencoded->reason == PL_UNENCODED_END_MARKER) {
            problem.fix = PL_FIX_MOVE;
            problem.value = problem.column - 1;
        } else if (unencoded->reason == PL_UNENCODED_TOO_FAR) {
            problem.fix = PL_FIX_NONE;
        }
        pl_problems_add(check->problems, problem, "%s", cause);
    }
}

static void check_header(const PlCheck *check)
{
    const char *cause = pl_header_explain_unencoded(check->area);

    if (cause != NULL)
        pl_problems_add(check->problems,
                        (PlProblem){ PL_PROBLEM_UNENCODABLE, check->area->id, .column = -1 }, "%s",
                        cause);
}

static void check_budget(const PlCheck *check)
{
    const PlStream *stream = check->scene->objects;

    if (stream->excess == 0)
        return;
    pl_problems_add(check->problems,
                    (PlProblem){ PL_PROBLEM_TOO_MANY_OBJECTS, check->area->id,
                                 .column = pl_check_record(check, stream->budget)->column },
                    ngettext("The area has %u object too many to be saved or played.",
                             "The area has %u objects too many to be saved or played.",
                             stream->excess),
                    stream->excess);
}

static const PlObject *find_nearest_bridge(const PlArea *area, int column)
{
    const PlObject *nearest = NULL;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->kind == PL_OBJECT_CASTLE_BRIDGE &&
            (nearest == NULL || ABS(object->column - column) < ABS(nearest->column - column)))
            nearest = object;
    }
    return nearest;
}

/* Each piece's fix goes by the bridge, so that all end up together. */
static void check_bridge_piece(const PlCheck *check, const PlObject *object, int wanted)
{
    const PlObject *bridge = find_nearest_bridge(check->area, object->column - wanted);
    PlProblem problem = pl_check_at(check, PL_PROBLEM_MISPLACED_BRIDGE, object->id, PL_FIX_MOVE);

    if (bridge == NULL || object->column % SCREEN_COLUMNS == wanted)
        return;
    /* The nearest place in which the game erases a bridge. */
    problem.value = (bridge->column + PL_PAGE_COLUMNS) / SCREEN_COLUMNS * SCREEN_COLUMNS + wanted;
    pl_problems_add(check->problems, problem,
                    _("%s belongs in column %d of an even page, where the game erases the bridge "
                      "when the axe is taken."),
                    pl_check_name(check, object->id), wanted);
}

static void check_cannon(const PlCheck *check, const PlObject *object)
{
    if (check->area->header.style == PL_STYLE_CANNONS &&
        (object->column < PL_PAGE_COLUMNS || check->area->type == PL_AREA_WATER))
        pl_problems_add(check->problems,
                        pl_check_at(check, PL_PROBLEM_SILENT_CANNON, object->id, PL_FIX_NONE),
                        _("This cannon never fires: none does under water or on page 0."));
}

static void check_object(const PlCheck *check, const PlObject *object)
{
    switch (object->kind) {
    case PL_OBJECT_CASTLE_BRIDGE:
        if (pl_area_has_kind(check->area, PL_OBJECT_AXE))
            check_bridge_piece(check, object, 0);
        break;
    case PL_OBJECT_CHAIN:
    case PL_OBJECT_AXE:
        check_bridge_piece(check, object,
                           object->kind == PL_OBJECT_AXE ? AXE_COLUMN : CHAIN_COLUMN);
        break;
    case PL_OBJECT_LEDGE:
        check_cannon(check, object);
        break;
    case PL_OBJECT_HIDDEN_ONE_UP:
        if (pl_area_find_kind(check->area, object->kind, 0, object->column - 1) != NULL)
            pl_problems_add(
                check->problems,
                pl_check_at(check, PL_PROBLEM_SECOND_HIDDEN_ONE_UP, object->id, PL_FIX_DELETE),
                _("Only the first hidden 1-up of an area appears."));
        break;
    default:
        break;
    }
}

static gboolean shows(const PlGrid *grid, guint record)
{
    const PlOutcome *outcome = &grid->outcomes[record];

    for (int column = outcome->first_column; column <= outcome->last_column; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (grid->columns[column].cells[row].writer == (PlWriter)record)
                return TRUE;
        }
    }
    return FALSE;
}

static void check_hidden(const PlCheck *check)
{
    for (guint i = 0; i < pl_check_count_records(check); i++) {
        const PlOutcome *outcome = &check->scene->grid->outcomes[i];

        if (outcome->fate != PL_FATE_BUILT || outcome->harm != PL_HARM_NONE ||
            shows(check->scene->grid, i))
            continue;

        const PlObject *object = pl_area_find_object(check->area, pl_check_record(check, i)->item);
        if (object != NULL && !(pl_object_info(object->kind)->flags & PL_OBJECT_IS_COMMAND) &&
            object->kind != PL_OBJECT_HIDDEN_ONE_UP)
            pl_problems_add(check->problems,
                            pl_check_at(check, PL_PROBLEM_HIDDEN_OBJECT, object->id, PL_FIX_DELETE),
                            _("%s cannot be seen: other objects cover all of it."),
                            pl_check_name(check, object->id));
    }
}

/* An edit that moves an object has the stream paged anew, as one out of sight does here. */
static void check_odd_stream(const PlCheck *check)
{
    const PlScene *scene = check->scene;

    if (!scene->objects->keeps_source)
        return;

    g_autoptr(PlArea) plain = pl_area_copy(check->area);
    PlObject unseen = pl_object_make(PL_OBJECT_USED_BLOCK, (int)scene->grid->n_columns, 0);
    pl_area_add_object(plain, &unseen);

    g_autoptr(PlScene) after =
        pl_scene_new(check->game, plain, &scene->context, scene->builder, scene->grid->n_columns);
    guint count = pl_grid_count_differences(scene->grid, after->grid);
    if (count > 0)
        pl_problems_add(
            check->problems, (PlProblem){ PL_PROBLEM_ODD_STREAM, check->area->id, .column = -1 },
            ngettext("The area’s records are oddly ordered. Adding, moving or deleting any "
                     "object will also change %u other tile.",
                     "The area’s records are oddly ordered. Adding, moving or deleting any "
                     "object will also change %u other tiles.",
                     count),
            count);
}

void pl_check_objects(const PlCheck *check)
{
    check_header(check);
    check_budget(check);
    pl_check_unencoded(check, check->scene->objects);
    pl_check_losses(check);
    pl_check_harm(check);
    for (guint i = 0; i < check->area->objects->len; i++)
        check_object(check, pl_area_object(check->area, i));
    check_hidden(check);
    check_odd_stream(check);
}
