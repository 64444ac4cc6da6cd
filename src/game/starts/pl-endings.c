#include "game/starts/pl-endings.h"

#include "game/build/pl-scene.h"

#define CASTLE_FROM_FLAGPOLE 4
#define SMALL_CASTLE_ROW 6

/* From the floor up to the row of the axe, and along it. */
#define AXE_STEPS 5
#define AXE_WALKWAY 6

/* These count from the start of the bridge, where the game erases it. */
#define BRIDGE_LENGTH 13
#define BRIDGE_ROW 8
#define BRIDGE_STEPS 3
#define BOWSER_COLUMN 8
#define AXE_BASE_ROW 7
#define RESCUED_COLUMN 25
/* It stops the screen just short of the bridge's page, so that the rescue is on the next. */
#define BRIDGE_LOCK_COLUMN 21

#define GROUND_ROW 11

void pl_area_put(PlArea *area, PlObjectKind kind, int column, int row, int length)
{
    PlObject object = pl_object_make(kind, column, row);

    object.length = length;
    pl_area_add_object(area, &object);
}

/* Floors */

/* On a disk, what an area builds depends on the files that its world has loaded. */
PlScenery pl_area_find_scenery(const PlGame *game, const PlArea *area, int column)
{
    PlContext context = pl_area_get_context(area, pl_game_get_first_place(game, area->id).world);
    g_autoptr(PlScene) scene = pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, column + 1);

    return scene->grid->columns[column].scenery;
}

/* A change shows from the column after its own. */
void pl_area_change_floor(const PlGame *game, PlArea *area, int column, guint8 floor)
{
    PlObject change = pl_object_make(PL_OBJECT_FLOOR_CHANGE, column - 1, 0);

    change.floor = floor;
    change.background = pl_area_find_scenery(game, area, column).background;
    if (column > 0)
        pl_area_add_object(area, &change);
    else
        area->header.floor = floor;
}

void pl_area_lay_floor(const PlGame *game, PlArea *area, int column)
{
    guint8 floor = pl_area_find_scenery(game, area, column).floor;

    if (floor != PL_FLOOR_PLAIN && floor != PL_FLOOR_WITH_CEILING)
        pl_area_change_floor(game, area, column, PL_FLOOR_PLAIN);
}

/* Goals */

/* The record of a flagpole or axe in the last column of a page would be the end marker. */
static int find_goal_column(int column)
{
    return column + (column % PL_PAGE_COLUMNS == PL_PAGE_COLUMNS - 1);
}

void pl_ending_add_flagpole(PlArea *area, int column)
{
    column = find_goal_column(column);
    pl_area_put(area, PL_OBJECT_FLAGPOLE, column, 0, 1);
    pl_area_put(area, PL_OBJECT_CASTLE, column + CASTLE_FROM_FLAGPOLE, SMALL_CASTLE_ROW, 1);
}

/* A player takes the axe by stepping on it. */
void pl_ending_add_axe(PlArea *area, int column)
{
    int walkway = column + AXE_STEPS;
    PlObject axe = pl_object_make(PL_OBJECT_AXE, find_goal_column(walkway + AXE_WALKWAY), 0);

    pl_area_put(area, PL_OBJECT_STAIRS, column, 0, AXE_STEPS);
    pl_area_put(area, PL_OBJECT_SOLID_ROW, walkway, axe.row, axe.column - walkway);
    pl_area_add_object(area, &axe);
}

static void put_enemy(PlArea *area, PlEnemyKind kind, int column, int row)
{
    PlEnemy enemy = pl_enemy_make(kind, column, row);

    pl_area_add_enemy(area, &enemy);
}

void pl_ending_add_bridge(PlArea *area, guint page)
{
    g_return_if_fail(page > 0 && page % 2 == 0);

    int start = (int)page * PL_PAGE_COLUMNS;
    int axe = start + BRIDGE_LENGTH;

    pl_area_put(area, PL_OBJECT_STAIRS, start - BRIDGE_STEPS, 0, BRIDGE_STEPS);
    pl_area_put(area, PL_OBJECT_POOL, start, 0, BRIDGE_LENGTH);
    pl_area_put(area, PL_OBJECT_CASTLE_BRIDGE, start, 0, 1);
    pl_area_put(area, PL_OBJECT_CHAIN, axe - 1, 0, 1);
    pl_area_put(area, PL_OBJECT_AXE, axe, 0, 1);
    pl_area_put(area, PL_OBJECT_SOLID_COLUMN, axe, AXE_BASE_ROW, GROUND_ROW - AXE_BASE_ROW);
    pl_area_put(area, PL_OBJECT_SCROLL_LOCK, start + BRIDGE_LOCK_COLUMN, 0, 1);
    put_enemy(area, PL_ENEMY_BOWSER, start + BOWSER_COLUMN, BRIDGE_ROW);
    put_enemy(area, PL_ENEMY_TOAD, start + RESCUED_COLUMN, GROUND_ROW);
}
