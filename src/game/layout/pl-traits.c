#include "game/layout/pl-traits.h"

#include "level/model/pl-links.h"

/* Secondary hard mode starts at 5-3, unless the layout says otherwise. */
#define USUAL_HARD_WORLD 4
#define USUAL_HARD_LEVEL 2

/* The first game counts maze checks in threes in world 7. */
#define USUAL_GROUP_WORLD 6
#define USUAL_GROUP_SIZE 3

static PlMazeKeys find_maze_keys(const PlLayout *view)
{
    if (pl_layout_has(view, PL_SYMBOL_AREA_LOOPS))
        return PL_MAZES_BY_AREA;
    return pl_layout_has(view, PL_SYMBOL_LOOP_OFFSETS) ? PL_MAZES_BY_WORLD : PL_MAZES_NONE;
}

static guint find_maze_group_size(const PlLayout *view, guint number)
{
    if (pl_layout_has(view, PL_SYMBOL_AREA_LOOPS) || pl_layout_has(view, PL_SYMBOL_LOOP_GROUPS))
        return PL_ANY_GROUP_SIZE;
    if (!pl_layout_has(view, PL_SYMBOL_LOOP_CHECKS) ||
        number != pl_layout_number(view, PL_SYMBOL_LOOP_GROUP_WORLD, USUAL_GROUP_WORLD))
        return 1;
    return MAX(pl_layout_number(view, PL_SYMBOL_LOOP_GROUP_SIZE, USUAL_GROUP_SIZE), 1);
}

static guint find_first_hard_level(const PlLayout *view, guint number)
{
    guint hard_world = pl_layout_number(view, PL_SYMBOL_HARD_WORLD, USUAL_HARD_WORLD);

    if (view->series > 0 || number > hard_world)
        return 0;
    return number == hard_world ? pl_layout_number(view, PL_SYMBOL_HARD_LEVEL, USUAL_HARD_LEVEL)
                                : G_MAXUINT;
}

static PlTint tint_springs(const PlLayout *view, guint number)
{
    for (PlSymbol symbol = PL_SYMBOL_STRONG_SPRING_WORLD; symbol <= PL_SYMBOL_STRONG_SPRING_WORLD_3;
         symbol++) {
        if (pl_layout_number(view, symbol, G_MAXUINT) == number)
            return PL_TINT_GREEN;
    }
    return pl_layout_has(view, PL_SYMBOL_STRONG_SPRING_WORLD) ? PL_TINT_RED : PL_TINT_USUAL;
}

static PlTint tint_plants(const PlLayout *view, guint number)
{
    if (!pl_layout_has(view, PL_SYMBOL_RED_PLANT_WORLD))
        return PL_TINT_USUAL;
    return view->series > 0 || number >= pl_layout_address(view, PL_SYMBOL_RED_PLANT_WORLD)
               ? PL_TINT_RED
               : PL_TINT_GREEN;
}

PlTraits pl_layout_get_traits(const PlLayout *layout, guint world)
{
    const PlLayout *view = pl_layout_for_world(layout, world);
    guint number = world - view->series_start;
    gboolean is_endless = pl_layout_number(view, PL_SYMBOL_ENDLESS_WORLD, G_MAXUINT) == number;

    return (PlTraits){
        .series = view->series,
        .number = number,
        .link_world = is_endless ? PL_LINK_ANY_WORLD : number,
        .is_endless = is_endless,
        .mazes = find_maze_keys(view),
        .maze_group_size = find_maze_group_size(view, number),
        .first_hard_level = find_first_hard_level(view, number),
        .first_pipes_empty =
            number == 0 && !pl_layout_number(view, PL_SYMBOL_FIRST_PIPES_FULL, FALSE),
        .springs = tint_springs(view, number),
        .plants = tint_plants(view, number),
    };
}

guint pl_layout_find_world(const PlLayout *layout, guint series, guint number)
{
    const PlLayout *view = pl_layout_for_series(layout, series);

    return number < view->series_size ? view->series_start + number : number;
}

/* Of a game that is all in memory at once, all can run. */
static gboolean has_code(const PlLayout *layout, guint world, PlSymbol routine)
{
    return !pl_layout_has_overlays(layout) ||
           pl_layout_has(pl_layout_for_world(layout, world), routine);
}

gboolean pl_layout_can_run_object(const PlLayout *layout, guint world, PlObjectKind kind)
{
    switch (kind) {
    case PL_OBJECT_HANGING_PIPE_HIGH:
    case PL_OBJECT_HANGING_PIPE_LOW:
        return has_code(layout, world, PL_SYMBOL_HANGING_PIPE_CODE);
    case PL_OBJECT_WIND_ON:
    case PL_OBJECT_WIND_OFF:
        return has_code(layout, world, PL_SYMBOL_WIND_CODE);
    default:
        return TRUE;
    }
}

gboolean pl_layout_can_run_enemy(const PlLayout *layout, guint world, PlEnemyKind kind)
{
    return kind != PL_ENEMY_HANGING_PIRANHA_PLANT ||
           has_code(layout, world, PL_SYMBOL_HANGING_PIPE_CODE);
}
