/* What goes wrong while the game walks the player: from a flagpole or axe, or into an intro's pipe.
 *
 * After a flagpole he walks right until anything stops him. The level then ends if the game has
 * built the door of some castle, and otherwise never. Nothing kills him, and the timer stands.
 */
#include "edit/check/pl-check.h"

#include <glib/gi18n.h>

#include "level/model/pl-links.h"

/* The rows that he stands on: at the foot of a flagpole, and on the usual floor. */
#define POLE_ROW 10
#define FLOOR_ROW 11
#define INTRO_COLUMN 2

/* After an axe he must get into this column of the page of the rescue. */
#define RESCUE_COLUMN 6

#define CASTLE_WIDTH 5
#define DOOR_COLUMN 2

/* How far right of the player the screen ends, and the game is sure to have built. */
#define SCREEN_AHEAD 9
#define BUILT_AHEAD 13

typedef enum {
    STOPS_AT_WALL,
    STOPS_AT_EDGE, /* of the screen, which a flagpole locks until he is down on the floor */
    STOPS_IN_PIT,
    STOPS_NEVER,
    STOPS_UNKNOWN, /* at a metatile that a hack has made up */
} Stop;

typedef struct {
    Stop stop;
    int column;
    int row; /* that he stands on */
} Walk;

static PlMetatileKind get_metatile(const PlCheck *check, int column, int row)
{
    if (row < 0 || column >= (int)check->scene->grid->n_columns)
        return PL_METATILE_AIR;
    return pl_catalogue_identify_metatile(pl_game_get_catalogue(check->game),
                                          check->scene->grid->columns[column].cells[row].metatile);
}

static gboolean is_solid(const PlCheck *check, int column, int row)
{
    return pl_metatile_info(get_metatile(check, column, row))->solid;
}

static gboolean has_unknown(const PlCheck *check, int column, int from_row)
{
    for (int row = from_row; row < PL_ROWS; row++) {
        if (get_metatile(check, column, row) == PL_METATILE_UNKNOWN)
            return TRUE;
    }
    return FALSE;
}

/* Returns: the first solid row of @column from @row down, or PL_ROWS */
static int find_ground(const PlCheck *check, int column, int row)
{
    while (row < PL_ROWS && !is_solid(check, column, row))
        row++;
    return row;
}

/* A flagpole puts the player inside whatever stands right behind it, and the game pushes him on
 * through that. So a wall needs a face. The demo's flagpole leaves him in front of it. */
static gboolean has_wall(const PlCheck *check, int column, int top, int row)
{
    gboolean is_demo = pl_game_get_layout(check->game)->catalogue == PL_CATALOGUE_PLUMB_BOB;

    for (int i = top; i < row; i++) {
        if (is_solid(check, column, i) && !is_solid(check, column - 1, i) &&
            (is_demo || get_metatile(check, column - 1, i) != PL_METATILE_FLAGPOLE))
            return TRUE;
    }
    return FALSE;
}

/* The player is @height rows tall. Whether he clears a gap of one column depends on his last jump,
 * so that counts as a pit. Until he is down on the floor, the screen ends at @edge. */
static Walk follow(const PlCheck *check, int column, int row, int height, int edge)
{
    while (++column < (int)check->scene->grid->n_columns) {
        edge = row >= FLOOR_ROW ? PL_ENDLESS : edge;
        if (column >= edge)
            return (Walk){ STOPS_AT_EDGE, column, row };
        if (has_unknown(check, column, row - height))
            return (Walk){ STOPS_UNKNOWN, column, row };
        if (has_wall(check, column, row - height, row))
            return (Walk){ STOPS_AT_WALL, column, row };
        row = find_ground(check, column, row);
        if (row == PL_ROWS)
            return (Walk){ STOPS_IN_PIT, column, row };
    }
    return (Walk){ STOPS_NEVER, column, row };
}

/* Flagpoles */

/* Returns: whether @object is a castle from @first on whose door, left of @end, can end a level */
static gboolean raises_flag(const PlCheck *check, const PlObject *object, int first, int end)
{
    int door = object->column + DOOR_COLUMN;

    return object->kind == PL_OBJECT_CASTLE && object->column >= first && door >= PL_PAGE_COLUMNS &&
           door < end && !pl_scene_is_missing(check->scene, object->id);
}

/* Returns: (nullable): the last of those */
static const PlObject *find_castle(const PlCheck *check, int first, int end)
{
    const PlObject *last = NULL;

    for (guint i = 0; i < check->area->objects->len; i++) {
        const PlObject *castle = pl_area_object(check->area, i);

        if (raises_flag(check, castle, first, end) &&
            (last == NULL || castle->column > last->column))
            last = castle;
    }
    return last;
}

/* Returns: (nullable): the route by which a player gets to @column that has built the least */
static const PlRoute *find_route(const PlCheck *check, int column)
{
    const PlRoute *found = NULL;

    for (guint i = 0; i < check->routes->len; i++) {
        const PlRoute *route = pl_route_at(check->routes, i);

        if (pl_route_walks_to(route, column) &&
            (found == NULL || route->extent.is_reached > found->extent.is_reached ||
             (route->extent.is_reached == found->extent.is_reached && route->first > found->first)))
            found = route;
    }
    return found;
}

/* Returns: (transfer full) (nullable): what is wrong with @walk */
static char *judge(const PlCheck *check, const PlRoute *route, Walk walk, PlProblem *problem)
{
    const PlObject *seen = find_castle(check, route->first, walk.column + BUILT_AHEAD);
    const PlObject *entered = find_castle(check, route->first, walk.column + DOOR_COLUMN + 1);

    switch (walk.stop) {
    case STOPS_AT_WALL:
        problem->is_harmless = seen != NULL;
        if (entered != NULL && walk.column < entered->column + CASTLE_WIDTH)
            return NULL;
        return g_strdup_printf(
            seen != NULL ? _("After this flagpole the player stops at a wall in column %d. The "
                             "level ends there, and not in a castle.")
                         : _("The level never ends: after this flagpole the player is stuck at "
                             "a wall in column %d, too far from the castle."),
            walk.column);
    case STOPS_AT_EDGE:
        return g_strdup_printf(
            _("The level never ends: after this flagpole the ground is so high that the screen "
              "stays locked, and the player is stuck near column %d."),
            walk.column);
    case STOPS_IN_PIT:
        problem->is_harmless = check->area->header.style == PL_STYLE_CLOUD;
        return g_strdup_printf(
            problem->is_harmless
                ? _("After this flagpole the player falls from the clouds in column %d, and the "
                    "level goes on.")
                : _("The level never ends: after this flagpole the player falls into a pit in "
                    "column %d."),
            walk.column);
    case STOPS_NEVER:
        return g_strdup_printf(
            _("The level never ends: after this flagpole nothing stops the player, and he walks "
              "on past column %d."),
            walk.column);
    default:
        return NULL;
    }
}

/* The flag of each castle that the game has built keeps an enemy's slot to the end of the area. */
static guint count_flags(const PlCheck *check, const PlRoute *route)
{
    guint count = 0;

    for (guint i = 0; i < check->area->objects->len; i++)
        count += raises_flag(check, pl_area_object(check->area, i), route->first,
                             route->extent.build_end);
    for (guint i = 0; i < check->area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(check->area, i);

        count += enemy->kind == PL_ENEMY_CASTLE_FLAG && pl_route_spawns(route, enemy->column);
    }
    return count;
}

static void check_flagpole(const PlCheck *check, const PlRoute *route, const PlObject *flagpole)
{
    PlProblem worst = pl_check_at(check, PL_PROBLEM_BLOCKED_FINISH, flagpole->id, PL_FIX_NONE);
    g_autofree char *message = NULL;

    if (find_castle(check, route->first, PL_ENDLESS) == NULL) {
        worst.kind = PL_PROBLEM_NO_FINISH;
        message = g_strdup(_("The level never ends: after this flagpole the player needs a castle "
                             "to walk into."));
    } else if (count_flags(check, route) >= PL_ENEMY_SLOTS) {
        message = g_strdup_printf(
            _("The level never ends if the player earns fireworks: the flags of %u castles leave "
              "them no room. Use at most %d."),
            count_flags(check, route), PL_ENEMY_SLOTS - 1);
    }
    /* A small player and a big one may stop in different places. */
    for (int height = 1; height <= 2 && (message == NULL || worst.is_harmless); height++) {
        Walk walk =
            follow(check, flagpole->column, POLE_ROW, height, flagpole->column + SCREEN_AHEAD);
        PlProblem problem = pl_check_at(check, worst.kind, flagpole->id, PL_FIX_NONE);
        g_autofree char *fault = judge(check, route, walk, &problem);

        if (fault != NULL && (message == NULL || !problem.is_harmless)) {
            g_free(message);
            message = g_steal_pointer(&fault);
            worst = problem;
        }
    }
    if (message == NULL)
        return;
    pl_problems_add(check->problems, worst, "%s", message);
    pl_check_excuse_unless(check->problems, route->extent.is_reached);
}

/* Axes */

/* The screen moves on by itself, and pushes the player through any wall before its last page. He
 * may fall, too, and still gets there. Returns: the column of a wall that stops him, or -1 */
static int find_wall_at_rescue(const PlCheck *check, const PlObject *axe, int rescue, int height)
{
    Walk walk = { STOPS_AT_WALL, axe->column, axe->row + 1 };

    while (walk.stop == STOPS_AT_WALL && walk.column <= rescue)
        walk = follow(check, walk.column, walk.row, height, PL_ENDLESS);
    return walk.stop == STOPS_AT_WALL && walk.column <= rescue + RESCUE_COLUMN ? walk.column : -1;
}

static void check_axe(const PlCheck *check, const PlRoute *route, const PlObject *axe)
{
    int rescue = pl_route_find_rescue(check->game, route, axe);
    int wall =
        MAX(find_wall_at_rescue(check, axe, rescue, 1), find_wall_at_rescue(check, axe, rescue, 2));

    if (wall < 0)
        return;
    pl_problems_add(check->problems,
                    pl_check_at(check, PL_PROBLEM_BLOCKED_FINISH, axe->id, PL_FIX_NONE),
                    _("The level never ends: after this axe the player must walk to column %d, "
                      "and is stuck at a wall in column %d."),
                    rescue + RESCUE_COLUMN, wall);
    pl_check_excuse_unless(check->problems, route->extent.is_reached);
}

/* Intros */

static gboolean is_played_as_intro(const PlCheck *check)
{
    for (guint i = 0; pl_header_walks_in(&check->area->header) && i < check->routes->len; i++) {
        if (pl_route_at(check->routes, i)->kind == PL_ROUTE_START)
            return TRUE;
    }
    return FALSE;
}

static void check_intro(const PlCheck *check)
{
    Walk walk = follow(check, INTRO_COLUMN, FLOOR_ROW, 1, PL_ENDLESS);

    if (walk.stop != STOPS_UNKNOWN &&
        (walk.stop != STOPS_AT_WALL ||
         get_metatile(check, walk.column, walk.row - 1) != PL_METATILE_SIDE_PIPE))
        pl_problems_add(check->problems,
                        (PlProblem){ PL_PROBLEM_NO_FINISH, check->area->id, .column = -1 },
                        _("The intro never ends: the player does not walk into a side pipe."));
}

void pl_check_walks(const PlCheck *check)
{
    if (check->scene->grid->stop_column >= 0)
        return;
    if (is_played_as_intro(check)) {
        check_intro(check);
        return;
    }
    for (guint i = 0; i < check->area->objects->len; i++) {
        const PlObject *goal = pl_area_object(check->area, i);

        if (goal->kind != PL_OBJECT_FLAGPOLE && goal->kind != PL_OBJECT_AXE)
            continue;

        const PlRoute *route = find_route(check, goal->column);
        if (route == NULL || pl_scene_is_missing(check->scene, goal->id))
            continue;
        if (goal->kind == PL_OBJECT_FLAGPOLE)
            check_flagpole(check, route, goal);
        else
            check_axe(check, route, goal);
    }
}
