#include "game/model/pl-worlds.h"

const PlWorlds *pl_game_get_worlds(const PlGame *game)
{
    return pl_game_get_state(game, PL_PART_WORLDS);
}

PlWorlds *pl_game_edit_worlds(PlGame *game)
{
    return pl_game_edit_state(game, PL_PART_WORLDS);
}

guint pl_game_get_n_worlds(const PlGame *game)
{
    return pl_game_get_worlds(game)->n_worlds;
}

guint8 pl_game_get_stage_pointer(const PlGame *game, const PlStage *stage)
{
    if (stage->area == PL_NO_ID)
        return stage->pointer;
    /* The top bit, which jGreatEd leaves clear, tells the mazes of the two series apart. */
    if (pl_game_get_traits(game, 0).mazes == PL_MAZES_BY_LEVEL)
        return pl_game_get_pointer(game, stage->area);
    return (stage->pointer & ~PL_POINTER_MASK) |
           (pl_game_get_pointer(game, stage->area) & PL_POINTER_MASK);
}

guint8 pl_game_get_stage_target(const PlGame *game, guint world, guint index)
{
    guint8 byte =
        pl_game_get_stage_pointer(game, &pl_game_get_worlds(game)->worlds[world].stages[index]);

    return pl_pointer_in_series(byte, pl_game_get_traits(game, world).series);
}

gboolean pl_game_is_intro(const PlGame *game, const PlStage *stage)
{
    const PlArea *area = pl_game_get_area(game, stage->area);

    return area != NULL && pl_header_walks_in(&area->header);
}

guint pl_game_count_halfways(const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);

    if (pl_layout_has(layout, PL_SYMBOL_LEVEL_HALFWAYS))
        return PL_MAX_STAGES;
    return pl_layout_has(layout, PL_SYMBOL_HALFWAY_PAGES) ? PL_PACKED_HALFWAYS : 0;
}

guint pl_game_get_max_halfway(const PlGame *game)
{
    if (pl_game_count_halfways(game) == PL_PACKED_HALFWAYS)
        return PL_MAX_PACKED_HALFWAY;
    return pl_game_count_halfways(game) > 0 ? PL_MAX_PAGES - 1 : 0;
}

guint pl_game_get_halfway(const PlGame *game, guint world, guint level)
{
    guint count = pl_game_count_halfways(game);

    if (count == 0 || world >= pl_game_get_n_worlds(game))
        return 0;
    return pl_game_get_worlds(game)->worlds[world].halfway_pages[level % count];
}

void pl_game_set_halfway(PlGame *game, guint world, guint level, guint page)
{
    g_return_if_fail(world < pl_game_get_n_worlds(game) && page <= pl_game_get_max_halfway(game));

    guint count = pl_game_count_halfways(game);
    if (count > 0 && page != pl_game_get_halfway(game, world, level))
        pl_game_edit_worlds(game)->worlds[world].halfway_pages[level % count] = page;
}

guint pl_game_count_stages(const PlGame *game, guint series)
{
    guint count = 0;

    for (guint world = 0; world < pl_game_get_n_worlds(game); world++) {
        if (pl_game_get_traits(game, world).series == series)
            count += pl_game_get_worlds(game)->worlds[world].n_stages;
    }
    return count;
}

guint pl_game_count_warps(const PlGame *game)
{
    return MIN(pl_layout_size(pl_game_get_layout(game), PL_SYMBOL_WARPS), PL_MAX_WARPS);
}
