/* What goes wrong as the game builds an area's objects. */
#include <glib/gi18n.h>

#include "edit/check/pl-check-records.h"
#include "game/io/pl-gain.h"
#include "level/model/pl-language.h"

/* The bridge collapses in fixed cells of the screen, which repeats every two pages. */
#define SCREEN_COLUMNS (2 * PL_PAGE_COLUMNS)
#define CHAIN_COLUMN 12
#define AXE_COLUMN 13

/* What the ROM cannot hold */

PlArea *pl_check_widen(const PlCheck *check)
{
    PlAbilities promise = pl_game_get_promise(check->game);

    if (!(promise & PL_ABILITY_WIDE_AREAS))
        return NULL;

    PlArea *area = pl_area_copy(check->area);
    area->abilities = promise;
    pl_area_drop_sources(area);
    return area;
}

PlFix pl_check_find_budget_fix(const PlCheck *check, PlStreamKind kind)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(check->game);
    g_autoptr(PlArea) area =
        pl_game_needs_expand_for(check->game, PL_ABILITY_WIDE_AREAS) ? pl_check_widen(check) : NULL;

    if (area == NULL)
        return PL_FIX_NONE;

    g_autoptr(PlStream) stream = kind == PL_STREAM_OBJECTS
                                     ? pl_object_stream_encode(area, catalogue)
                                     : pl_enemy_stream_encode(area, catalogue);
    return stream->excess == 0 ? PL_FIX_EXPAND : PL_FIX_NONE;
}

/* The fix of @problem is for a ROM that Expand cannot give what it @needs. */
static void report_inability(const PlCheck *check, PlProblem problem, PlAbilities needs,
                             const char *what)
{
    g_autoptr(GString) message = g_string_new(what);

    if (problem.n_more > 0) {
        g_autofree char *more =
            g_strdup_printf(ngettext("%u other thing cannot be saved either.",
                                     "%u other things cannot be saved either.", problem.n_more),
                            problem.n_more);

        pl_phrase_add_sentence(message, more);
    }
    pl_phrase_add_sentence(message, pl_game_explain_inability(check->game, needs));
    if (pl_game_needs_expand_for(check->game, needs))
        problem.fix = PL_FIX_EXPAND;
    pl_problems_add(check->problems, problem, "%s", message->str);
}

static PlAbilities find_needs(const PlCheck *check, const PlUnencoded *unencoded)
{
    if (unencoded->reason != PL_UNENCODED_UNABLE)
        return 0;

    PlThing thing = pl_thing_find(check->area, unencoded->item);
    return thing.sort == PL_SORT_OBJECT ? pl_object_get_needs(&thing.object)
                                        : pl_enemy_get_needs(&thing.enemy);
}

/* The first stands for all that lack the same, since tiles come by the hundred. */
static void check_needs(const PlCheck *check, const PlStream *stream, guint first,
                        PlAbilities needs)
{
    PlId item = g_array_index(stream->unencoded, PlUnencoded, first).item;
    PlProblem problem = pl_check_at(check, PL_PROBLEM_UNENCODABLE, item,
                                    needs & PL_ABILITY_PLANTS ? PL_FIX_NONE : PL_FIX_DELETE);
    const char *what = _("This ROM cannot hold tiles that are placed one by one.");

    if (needs & PL_ABILITY_PLANTS)
        what = _("This ROM cannot hold a pipe’s choice of plant.");
    else if (needs & PL_ABILITY_OWN_LINKS)
        what = _("This ROM cannot hold an exit’s own destination.");
    for (guint i = first + 1; i < stream->unencoded->len; i++)
        problem.n_more +=
            find_needs(check, &g_array_index(stream->unencoded, PlUnencoded, i)) == needs;
    report_inability(check, problem, needs, what);
}

static void report_unencoded(const PlCheck *check, const PlUnencoded *unencoded)
{
    PlProblem problem = pl_check_at(check, PL_PROBLEM_UNENCODABLE, unencoded->item, PL_FIX_DELETE);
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

void pl_check_unencoded(const PlCheck *check, const PlStream *stream)
{
    PlAbilities reported = 0;

    for (guint i = 0; i < stream->unencoded->len; i++) {
        const PlUnencoded *unencoded = &g_array_index(stream->unencoded, PlUnencoded, i);
        PlAbilities needs = find_needs(check, unencoded);

        if (needs == 0)
            report_unencoded(check, unencoded);
        else if ((needs & ~reported) != 0)
            check_needs(check, stream, i, needs);
        reported |= needs;
    }
}

static void check_header(const PlCheck *check)
{
    PlProblem problem = { PL_PROBLEM_UNENCODABLE, check->area->id, .column = -1 };
    PlAbilities needs = pl_setup_get_needs(&check->area->header.setup);
    const char *cause = pl_header_explain_unencoded(check->scene->area);

    if (!pl_game_is_able(check->game, needs))
        report_inability(check, problem, needs,
                         _("This ROM cannot hold the area’s own colours, tiles, tune or time."));
    else if (cause != NULL)
        pl_problems_add(check->problems, problem, "%s", cause);
}

static void check_budget(const PlCheck *check)
{
    const PlStream *stream = check->scene->objects;
    PlProblem problem = { PL_PROBLEM_TOO_MANY_OBJECTS, check->area->id, .column = -1 };

    if (stream->excess == 0)
        return;
    if (pl_game_is_able(check->game, PL_ABILITY_WIDE_AREAS)) {
        pl_problems_add(
            check->problems, problem,
            ngettext("The area’s objects and tiles take %u byte too many to be saved or played.",
                     "The area’s objects and tiles take %u bytes too many to be saved or played.",
                     stream->excess),
            stream->excess);
        return;
    }
    problem.column = pl_check_record(check, stream->budget)->column;
    problem.fix = pl_check_find_budget_fix(check, PL_STREAM_OBJECTS);
    pl_problems_add(check->problems, problem,
                    ngettext("The area has %u object too many to be saved or played.",
                             "The area has %u objects too many to be saved or played.",
                             stream->excess),
                    stream->excess);
}

/* What is built */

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

        const PlObject *object = pl_check_object(check, i);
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
    if (count > 0 && after->objects->is_wide && !scene->objects->is_wide)
        pl_problems_add(
            check->problems, (PlProblem){ PL_PROBLEM_ODD_STREAM, check->area->id, .column = -1 },
            ngettext("Editing any object will give the area more slots, and so change %u other "
                     "tile.",
                     "Editing any object will give the area more slots, and so change %u other "
                     "tiles.",
                     count),
            count);
    else if (count > 0)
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
