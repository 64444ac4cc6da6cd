#include "game/storage/pl-space.h"

#include <glib/gi18n.h>

#include "game/model/pl-game-private.h"
#include "game/model/pl-stages.h"
#include "game/storage/pl-plan.h"

#define ALL_BANKS G_MAXUINT

static gsize sum_spans(const PlGame *game, guint bank)
{
    gsize total = 0;

    for (guint i = 0; i < game->origin->spans->len; i++) {
        const PlSegment *span = &g_array_index(game->origin->spans, PlSegment, i);

        total += bank == ALL_BANKS || span->bank == bank ? span->size : 0;
    }
    return total;
}

/* Room in one bank does not help another that is over its budget. */
static gssize sum_free_space(const PlPlan *plan)
{
    gssize spare = 0;
    gssize lacking = 0;

    for (guint bank = 0; bank < PL_TABLE_REACH; bank++) {
        gssize space = plan->has_bank[bank] ? pl_plan_get_free_space(plan, bank) : 0;

        spare += MAX(space, 0);
        lacking += MIN(space, 0);
    }
    return lacking < 0 ? lacking : spare;
}

gssize pl_game_get_free_space(const PlGame *game)
{
    PlPlan plan;

    pl_plan_init(&plan, game);
    return sum_free_space(&plan);
}

gssize pl_game_get_free_space_for(const PlGame *game, PlId id)
{
    int index = pl_game_find_index(game, id);
    PlPlan plan;

    pl_plan_init(&plan, game);

    gssize space = sum_free_space(&plan);
    if (space < 0 || index < 0 || pl_game_get_layout(game)->n_views == 0)
        return space;
    return pl_plan_get_free_space(&plan, plan.areas[index].home);
}

gsize pl_game_get_total_space(const PlGame *game)
{
    return sum_spans(game, ALL_BANKS);
}

static void clear_space(gpointer space)
{
    g_free(((PlSpace *)space)->name);
}

static char *name_file(const PlGame *game, const PlLayout *view, guint end_world)
{
    const char *file = pl_rom_get_section(pl_game_get_rom(game), MAX(view->bank, 1) - 1)->name;
    g_autofree char *first = pl_game_get_world_name(game, view->first_world);
    g_autofree char *last = pl_game_get_world_name(game, end_world - 1);

    if (view->first_world + 1 == end_world)
        return g_strdup_printf(_("%s (world %s)"), file, first);
    return g_strdup_printf(_("%s (worlds %s–%s)"), file, first, last);
}

static void add_space(GArray *spaces, const PlPlan *plan, guint bank, char *name)
{
    PlSpace space = { name, sum_spans(plan->game, bank),
                      bank == ALL_BANKS ? sum_free_space(plan)
                                        : pl_plan_get_free_space(plan, bank) };

    g_array_append_val(spaces, space);
}

GArray *pl_game_list_spaces(const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    GArray *spaces = g_array_new(FALSE, FALSE, sizeof(PlSpace));
    PlPlan plan;

    g_array_set_clear_func(spaces, clear_space);
    pl_plan_init(&plan, game);
    if (layout->n_views == 0) {
        add_space(spaces, &plan, ALL_BANKS, NULL);
        return spaces;
    }
    for (guint i = 0; i <= layout->n_views; i++) {
        const PlLayout *view = i == 0 ? layout : layout->views[i - 1];
        guint end = i < layout->n_views ? layout->views[i]->first_world : game->worlds->n_worlds;

        add_space(spaces, &plan, view->bank, name_file(game, view, end));
    }
    add_space(spaces, &plan, 0, g_strdup(_("Shared between files")));
    return spaces;
}

gboolean pl_game_check_space(const PlGame *game, GError **error)
{
    g_autoptr(GArray) spaces = pl_game_list_spaces(game);

    for (guint i = 0; i < spaces->len; i++) {
        const PlSpace *space = &g_array_index(spaces, PlSpace, i);
        guint excess = -space->free;

        if (space->free >= 0)
            continue;
        if (space->name == NULL)
            g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET,
                        ngettext("The levels need %u byte more than this ROM has for them. Delete "
                                 "something in any area, or expand the ROM.",
                                 "The levels need %u bytes more than this ROM has for them. Delete "
                                 "something in any area, or expand the ROM.",
                                 excess),
                        excess);
        else
            g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET,
                        ngettext("%s: the areas need %u byte more than the disk has for them. "
                                 "Delete something in one of them.",
                                 "%s: the areas need %u bytes more than the disk has for them. "
                                 "Delete something in one of them.",
                                 excess),
                        space->name, excess);
        return FALSE;
    }
    return TRUE;
}

gboolean pl_game_check_level_table(const PlGame *game, GError **error)
{
    for (guint series = 0; series < pl_layout_count_series(pl_game_get_layout(game)); series++) {
        guint n_stages = pl_game_count_stages(game, series);
        guint capacity = pl_game_get_stage_capacity(game, series);

        if (n_stages > capacity) {
            g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL,
                        _("The worlds have %u entries, and the level table holds %u."), n_stages,
                        capacity);
            return FALSE;
        }
    }
    return TRUE;
}

gboolean pl_game_check_loop_table(const PlGame *game, GError **error)
{
    if (pl_game_count_loops(game) <= pl_game_get_loop_capacity(game))
        return TRUE;
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL,
                _("The mazes have %u checks, and this ROM’s table holds %u."),
                pl_game_count_loops(game), pl_game_get_loop_capacity(game));
    return FALSE;
}
