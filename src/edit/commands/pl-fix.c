#include "edit/commands/pl-fix.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-world-commands.h"
#include "game/io/pl-expand.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-routes.h"
#include "game/starts/pl-blanks.h"
#include "game/starts/pl-endings.h"
#include "game/starts/pl-old-endings.h"
#include "level/model/pl-links.h"

#define TIMER_400 1

#define RUN_UP_COLUMNS 3

void pl_problem_show(const PlProblem *problem, PlWorkspace *workspace)
{
    PlDocument *document = pl_workspace_get_document(workspace);

    if (problem->area == PL_NO_ID || pl_document_is_editing(document))
        return;
    pl_command_show_area(document, problem->area);
    pl_workspace_reveal_item(workspace, problem->item);
    if (problem->column >= 0)
        pl_workspace_reveal(workspace, problem->column);
}

char *pl_problem_describe_fix(const PlProblem *problem)
{
    static const char *const labels[] = {
        [PL_FIX_DELETE] = N_("Delete"),
        [PL_FIX_FIND_ROOM] = N_("Move to Where It Fits"),
        [PL_FIX_ADD_RECORD] = N_("Add an Empty Record"),
        [PL_FIX_ADD_FLAGPOLE] = N_("Add an Ending"),
        [PL_FIX_ADD_AXE] = N_("Add an Ending"),
        [PL_FIX_REMOVE_LOCKS] = N_("Remove the Lock"),
        [PL_FIX_COPY_LINK] = N_("Link as in Other Worlds"),
        [PL_FIX_SET_TIMER] = N_("Set the Timer"),
        [PL_FIX_ARM_LOOP] = N_("Add a Maze Loop"),
        [PL_FIX_REARM_MAZE] = N_("Set the Maze Loops Right"),
        [PL_FIX_REMOVE_CHECK] = N_("Remove the Check"),
        [PL_FIX_EXPAND] = N_("Expand the ROM"),
        [PL_FIX_WIDEN] = N_("Use More Slots"),
        [PL_FIX_RECORD_DEMO] = N_("Record Demo"),
    };

    if (problem->fix == PL_FIX_MOVE)
        return g_strdup_printf(_("Move to Column %d"), problem->value);
    return problem->fix != PL_FIX_NONE ? g_strdup(_(labels[problem->fix])) : NULL;
}

static gboolean expands_for_slots(const PlProblem *problem)
{
    return problem->fix == PL_FIX_EXPAND && problem->kind == PL_PROBLEM_LOST_OBJECT;
}

PlProblem pl_problem_with_other_fix(const PlProblem *problem)
{
    PlProblem other = *problem;

    other.fix = expands_for_slots(problem) ? PL_FIX_FIND_ROOM : PL_FIX_NONE;
    return other;
}

/* On a disk, what an area builds depends on the files that its world has loaded. */
static PlScene *build_scene(const PlGame *game, const PlArea *area, guint n_columns)
{
    PlContext context = pl_area_get_context(area, pl_game_get_first_place(game, area->id).world);

    return pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, n_columns);
}

static guint count_missing(const PlGame *game, const PlArea *area)
{
    g_autoptr(PlScene) scene = build_scene(game, area, 0);
    guint count = 0;

    for (guint i = 0; i < area->objects->len; i++)
        count += pl_scene_is_missing(scene, pl_area_object(area, i)->id);
    return count;
}

/* Tries the columns from @start to @end, those nearest to the object first, and keeps the best. */
static void find_room(const PlGame *game, PlArea *area, PlId id, int start, int end)
{
    PlObject *object = pl_area_find_object(area, id);
    int home = object->column;
    int best = home;
    guint fewest = G_MAXUINT;

    g_clear_pointer(&area->object_source, g_bytes_unref);
    for (int step = 0; step <= 2 * (end - start) && fewest > 0; step++) {
        object->column = home + (step % 2 == 1 ? (step + 1) / 2 : -step / 2);
        if (object->column < start || object->column >= end)
            continue;

        guint count = count_missing(game, area);
        if (count < fewest) {
            fewest = count;
            best = object->column;
        }
    }
    object->column = best;
}

static void add_record(const PlGame *game, PlArea *area, int column)
{
    PlObject filler = pl_object_stream_make_filler(area, pl_game_get_catalogue(game), column);

    find_room(game, area, pl_area_add_object(area, &filler), column, column + PL_PAGE_COLUMNS);
}

static gboolean is_bare(const PlArea *area, int first, int end)
{
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->column >= first && pl_area_object(area, i)->column < end)
            return FALSE;
    }
    return TRUE;
}

static void remove_locks(PlArea *area, const PlProblem *problem)
{
    if (problem->item != PL_NO_ID)
        pl_area_remove_stray_locks(area, MAX(problem->column, 0) / PL_PAGE_COLUMNS);
}

static void add_ending(const PlGame *game, PlArea *area, const PlProblem *problem)
{
    int entrance = MAX(problem->column, 0);

    if (problem->kind != PL_PROBLEM_NO_FINISH || is_bare(area, entrance, problem->value))
        pl_area_lay_floor(game, area, entrance);
    if (problem->kind == PL_PROBLEM_EMPTY_ENTRY_PAGE)
        pl_area_put(area, PL_OBJECT_PIPE, entrance + PL_ARRIVAL_COLUMN, PL_ARRIVAL_ROW,
                    PL_ARRIVAL_HEIGHT);
    else if (problem->kind == PL_PROBLEM_EMPTY_HALFWAY_PAGE &&
             problem->value >= entrance + PL_PAGE_COLUMNS)
        add_record(game, area, entrance);
    pl_area_lay_floor(game, area, problem->value - RUN_UP_COLUMNS);
    if (problem->fix == PL_FIX_ADD_AXE)
        pl_ending_add_axe(area, problem->value);
    else
        pl_ending_add_flagpole(area, problem->value);
}

/* Expand alone changes no level, so a stream is read as ever for as long as it has its source. */
static void widen(PlArea *area)
{
    g_clear_pointer(&area->object_source, g_bytes_unref);
}

static void apply(const PlProblem *problem, PlGame *game)
{
    PlArea *area = pl_game_edit_area(game, problem->area);
    PlThing thing = pl_thing_find(area, problem->item);

    switch (problem->fix) {
    case PL_FIX_DELETE:
        pl_area_remove(area, problem->item);
        break;
    case PL_FIX_MOVE:
        pl_thing_move_to(&thing, problem->value, pl_thing_get_row(&thing));
        pl_thing_store(&thing, area);
        break;
    case PL_FIX_FIND_ROOM:
        find_room(game, area, problem->item, MAX(problem->column - PL_PAGE_COLUMNS, 0),
                  MIN(problem->column + PL_PAGE_COLUMNS + 1, PL_MAX_COLUMNS));
        break;
    case PL_FIX_ADD_RECORD:
        add_record(game, area, problem->column);
        break;
    case PL_FIX_ADD_FLAGPOLE:
    case PL_FIX_ADD_AXE:
        remove_locks(area, problem);
        add_ending(game, area, problem);
        break;
    case PL_FIX_REMOVE_LOCKS:
        remove_locks(area, problem);
        break;
    case PL_FIX_COPY_LINK:
        pl_game_link_exit(game, area, &thing.object, problem->value,
                          pl_area_find_any_exit_link(area, &thing.object)->link);
        break;
    case PL_FIX_SET_TIMER:
        area->header.timer = TIMER_400;
        break;
    case PL_FIX_ARM_LOOP:
        pl_maze_arm(game, area);
        break;
    case PL_FIX_REARM_MAZE:
        pl_maze_rearm(game, area);
        break;
    case PL_FIX_REMOVE_CHECK:
        pl_maze_remove_check(game, problem->area, problem->item);
        break;
    case PL_FIX_WIDEN:
        widen(area);
        break;
    default:
        g_return_if_reached();
    }
}

static gboolean expand_and_widen(const PlProblem *problem, PlDocument *document, GError **error)
{
    PlGame *expanded = pl_game_expand(pl_document_get_game(document), error);

    if (expanded == NULL)
        return FALSE;
    widen(pl_game_edit_area(expanded, problem->area));
    pl_document_replace_game(document, expanded, _("Expand the ROM"));
    return TRUE;
}

gboolean pl_problem_fix(const PlProblem *problem, PlDocument *document, GError **error)
{
    g_return_val_if_fail(problem->fix != PL_FIX_NONE && problem->fix != PL_FIX_RECORD_DEMO, FALSE);

    if (expands_for_slots(problem))
        return expand_and_widen(problem, document, error);
    if (problem->fix == PL_FIX_EXPAND)
        return pl_command_expand(document, error);

    g_autofree char *label = pl_problem_describe_fix(problem);
    apply(problem, pl_document_begin_edit(document, label));
    pl_document_commit(document);
    return TRUE;
}
