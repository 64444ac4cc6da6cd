#include "game/starts/pl-new-level.h"

#include <glib/gi18n.h>

#include "game/io/pl-expand.h"
#include "game/model/pl-reach.h"
#include "game/starts/pl-blanks.h"
#include "game/starts/pl-vacancy.h"

/* Returns: the first stage of @world that only an axe ends, or else how many it has */
static guint find_closing_stage(const PlGame *game, guint world, guint n_stages)
{
    g_autoptr(GArray) reach = pl_game_find_reach(game);

    for (guint i = 0; i < reach->len; i++) {
        const PlRoute *route = pl_route_at(reach, i);
        PlEndings goals = route->extent.endings & (PL_ENDS_AT_AXE | PL_ENDS_AT_FLAGPOLE);

        if (route->world == world && route->kind == PL_ROUTE_START && goals == PL_ENDS_AT_AXE)
            return MIN(route->stage, n_stages);
    }
    return n_stages;
}

/* Returns: whether the stage at @position then comes last in its world */
static gboolean settle_position(const PlGame *game, PlStagePosition *position)
{
    if (position->world == pl_game_get_n_worlds(game)) {
        position->index = 0;
        return TRUE;
    }

    const PlWorld *world = &pl_game_get_worlds(game)->worlds[position->world];
    guint closing = find_closing_stage(game, position->world, world->n_stages);

    /* An intro and its level stay together. */
    while (position->index > 0 && position->index < closing &&
           pl_game_is_intro(game, &world->stages[position->index - 1]))
        position->index++;
    position->index = MIN(position->index, closing);
    while (position->index > 0 && pl_game_is_intro(game, &world->stages[position->index - 1]))
        position->index--;
    return position->index == world->n_stages;
}

static gboolean check_table(const PlGame *game, guint series, GError **error)
{
    guint capacity = pl_game_get_stage_capacity(game, series);

    if (pl_game_count_stages(game, series) <= capacity)
        return TRUE;
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL,
                pl_game_can_expand(game)
                    ? _("This ROM’s level table holds %u entries, and all are taken. Remove a "
                        "level or an intro, or expand the ROM.")
                    : _("This ROM’s level table holds %u entries, and all are taken. Remove a "
                        "level or an intro."),
                capacity);
    return FALSE;
}

PlId pl_game_add_level(PlGame *game, PlAreaType type, PlStagePosition *position, GError **error)
{
    g_return_val_if_fail(position->world <= pl_game_get_n_worlds(game), PL_NO_ID);

    PlTraits traits = pl_game_get_traits(game, position->world);
    gboolean is_last = settle_position(game, position);
    g_autoptr(PlArea) area =
        pl_blank_level_new(type, type == PL_AREA_CASTLE && is_last && !traits.is_endless);
    g_autoptr(PlGame) trial = pl_game_copy(game);

    area->series = traits.series;
    if (!pl_game_check_room_for_stage(game, position->world, error))
        return PL_NO_ID;

    PlId id = pl_game_find_vacancy(trial, area, error);
    if (id == PL_NO_ID || !pl_game_insert_stage(trial, *position, id, error) ||
        !check_table(trial, traits.series, error) || !pl_game_check_vacancy(trial, id, error))
        return PL_NO_ID;
    pl_game_take_states(game, trial);
    return id;
}
