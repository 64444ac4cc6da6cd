/* Compares a game with what opening its saved image gives. */
#include "game/model/pl-game-private.h"
#include "game/model/pl-mazes.h"

static gboolean same_streams(const PlGame *game, const PlGame *saved)
{
    if (pl_game_get_n_areas(game) != pl_game_get_n_areas(saved))
        return FALSE;
    for (guint i = 0; i < pl_game_get_n_areas(game) * PL_N_STREAMS; i++) {
        const PlArea *meant = pl_game_get_area_at(game, i / PL_N_STREAMS);
        const PlArea *found = pl_game_get_area_at(saved, i / PL_N_STREAMS);

        if (pl_area_get_rank(meant) != pl_area_get_rank(found) ||
            !g_bytes_equal(pl_game_get_stream(game, meant->id, i % PL_N_STREAMS)->bytes,
                           pl_game_get_stream(saved, found->id, i % PL_N_STREAMS)->bytes))
            return FALSE;
    }
    return TRUE;
}

static gboolean same_levels(const PlGame *game, const PlGame *saved)
{
    for (guint number = 0; number < game->worlds->n_worlds; number++) {
        const PlLayout *layout = pl_layout_for_world(pl_game_get_layout(saved), number);
        const PlWorld *world = &game->worlds->worlds[number];

        for (guint i = 0; i < world->n_stages; i++) {
            if (pl_layout_read(layout, PL_SYMBOL_LEVEL_TABLE,
                               pl_lookup_level_entry(layout, number - layout->series_start, i)) !=
                pl_game_get_stage_pointer(game, &world->stages[i]))
                return FALSE;
        }
    }
    return game->worlds->last_world == saved->worlds->last_world;
}

static gboolean same_world_tables(const PlGame *game, const PlGame *saved)
{
    for (guint number = 0; number < MIN(game->worlds->n_worlds, saved->worlds->n_worlds);
         number++) {
        const PlWorld *world = &game->worlds->worlds[number];
        const PlLayout *layout = pl_layout_for_world(pl_game_get_layout(game), number);
        guint level = 0;

        if (pl_layout_has(layout, PL_SYMBOL_COIN_QUOTAS) &&
            number < pl_layout_size(layout, PL_SYMBOL_COIN_QUOTAS) &&
            world->coin_quota != saved->worlds->worlds[number].coin_quota)
            return FALSE;
        for (guint i = 0; i < world->n_stages; i++) {
            if (pl_game_is_intro(game, &world->stages[i]))
                continue;
            if (pl_game_get_halfway(game, number, level) !=
                pl_game_get_halfway(saved, number, level))
                return FALSE;
            level++;
        }
    }
    return memcmp(game->worlds->warps, saved->worlds->warps, pl_game_count_warps(game)) == 0;
}

static gboolean same_mazes(const PlGame *game, const PlGame *saved)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        for (guint j = 0; j < area->loops->len; j++) {
            const PlLoop *meant = pl_area_loop(area, j);
            const PlLoop *found =
                pl_maze_find_check(saved, pl_game_get_area_at(saved, i), meant->world, meant->page);

            if (found == NULL || found->height != meant->height)
                return FALSE;
        }
    }
    return pl_game_count_loops(game) == pl_game_count_loops(saved);
}

gboolean pl_game_reads_back(const PlGame *game, const PlGame *saved)
{
    return same_streams(game, saved) && same_levels(game, saved) &&
           same_world_tables(game, saved) && same_mazes(game, saved);
}
