#include "game/starts/pl-new-level.h"

#include <glib/gi18n.h>

#include "game/io/pl-expand.h"
#include "game/model/pl-reach.h"
#include "game/starts/pl-blanks.h"
#include "game/starts/pl-vacancy.h"

/* By the end of a page, most of what reaches in from the left has given up its slot. */
#define FILLER_COLUMN (PL_PAGE_COLUMNS - 2)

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

static gboolean has_record_on(const PlArea *area, guint page)
{
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->column / PL_PAGE_COLUMNS == (int)page)
            return TRUE;
    }
    return FALSE;
}

/* Levels past the table of halfway pages share those of the first ones. So the new level, and those
 * that it pushes on, may restart on a page without a record, which would freeze the game. */
static void furnish_halfway_pages(PlGame *game, PlStagePosition from)
{
    const PlWorld world = pl_game_get_worlds(game)->worlds[from.world];

    for (guint i = 0, level = 0; i < world.n_stages; i++) {
        if (pl_game_is_intro(game, &world.stages[i]))
            continue;

        const PlArea *area = pl_game_get_area(game, world.stages[i].area);
        guint page = pl_game_get_halfway(game, from.world, level++);
        if (i < from.index || level <= pl_game_count_halfways(game) || page == 0 || area == NULL ||
            has_record_on(area, page))
            continue;

        PlObject filler = pl_object_stream_make_filler(area, pl_game_get_catalogue(game),
                                                       (int)page * PL_PAGE_COLUMNS + FILLER_COLUMN);
        pl_area_add_object(pl_game_edit_area(game, area->id), &filler);
    }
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
        !check_table(trial, traits.series, error))
        return PL_NO_ID;
    furnish_halfway_pages(trial, *position);
    if (!pl_game_check_vacancy(trial, id, error))
        return PL_NO_ID;
    pl_game_take_states(game, trial);
    return id;
}
