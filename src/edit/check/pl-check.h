/* pl-check.h: the checks themselves, which only pl-checker.c runs.
 *
 * To add one, give it a kind in pl-problem.h and a function in the file for its subject.
 *
 * A check reports a problem wherever it lies, and the checker makes it harmless if no player gets
 * to its column. A problem that only some routes or worlds have needs more: the check sets
 * is_harmless unless one of those has extent.is_reached. All routes are from pl_game_find_reach().
 */
#pragma once

#include "edit/check/pl-problem.h"
#include "edit/check/pl-title.h"
#include "edit/things/pl-thing.h"
#include "game/build/pl-scene.h"
#include "game/model/pl-reach.h"

/** One area being checked. */
typedef struct {
    const PlGame *game;
    const PlArea *area;
    const PlScene *scene; /* of the area in its own context */
    const GArray *routes; /* those that lead into it */
    GArray *problems;
} PlCheck;

void pl_check_objects(const PlCheck *check);
void pl_check_enemies(const PlCheck *check);
void pl_check_entries(const PlCheck *check);
void pl_check_links(const PlCheck *check);
void pl_check_walks(const PlCheck *check);
void pl_check_tiles(const PlCheck *check);
void pl_check_lag(const PlCheck *check);

/** Checks the area on which the title screen is drawn. */
void pl_check_title(const PlCheck *check, const PlTitle *at_first);

/** Returns: whether the game can enter the area on @page without freezing */
gboolean pl_check_can_enter(const PlCheck *check, guint page);

/** Checks what no single area can tell: the levels as wholes, and the ROM's budgets. */
void pl_check_game(const PlGame *game, const GArray *routes, GArray *problems);

void pl_check_warps(const PlGame *game, const GArray *routes, GArray *problems);

/** Returns: (transfer full): the problems of the mazes, which share one table for each world */
GArray *pl_check_mazes(const PlGame *game, const GArray *routes);

/** Returns: a problem of @kind with the thing that has the id @item */
static inline PlProblem pl_check_at(const PlCheck *check, PlProblemKind kind, PlId item, PlFix fix)
{
    PlThing thing = pl_thing_find(check->area, item);

    return (PlProblem){ kind, check->area->id, item, pl_thing_get_column(&thing), .fix = fix };
}

/** Returns: the translated name of the thing that has the id @item */
static inline const char *pl_check_name(const PlCheck *check, PlId item)
{
    PlThing thing = pl_thing_find(check->area, item);

    return pl_thing_get_label(&thing, pl_game_get_catalogue(check->game),
                              check->area->header.style);
}

/** Makes the problem that was added last harmless unless @is_reached. */
static inline void pl_check_excuse_unless(GArray *problems, gboolean is_reached)
{
    if (!is_reached)
        pl_problems_excuse(problems, problems->len - 1);
}

/** Returns: (transfer full): the names of the worlds that have their bits in @worlds */
char *pl_check_list_worlds(const PlGame *game, guint worlds);

/** Reports what @stream could not encode. */
void pl_check_unencoded(const PlCheck *check, const PlStream *stream);
