#include "game/storage/pl-space.h"

#include <glib/gi18n.h>

#include "game/storage/pl-overlap.h"
#include "game/storage/pl-storage.h"

static gsize sum_spans(const PlGame *game, guint bank)
{
    const GArray *spans = pl_game_get_origin(game)->spans;
    gsize total = 0;

    for (guint i = 0; i < spans->len; i++) {
        const PlSegment *span = &g_array_index(spans, PlSegment, i);

        total += bank == PL_ALL_BANKS || span->bank == bank ? span->size : 0;
    }
    return total;
}

gssize pl_game_get_free_space(const PlGame *game)
{
    return pl_game_get_free_space_for(game, PL_NO_ID);
}

gssize pl_game_get_free_space_for(const PlGame *game, PlId id)
{
    int index = pl_game_find_index(game, id);
    g_autoptr(PlGame) cut = pl_game_cut_streams(game);
    PlPlan plan;

    pl_plan_init(&plan, cut);

    gssize space = pl_plan_get_free_space(&plan, PL_ALL_BANKS);
    if (space < 0 || index < 0 || plan.areas[index].home == PL_ALL_BANKS)
        return space;
    return pl_plan_get_free_space(&plan, plan.areas[index].home);
}

gboolean pl_game_fits(const PlGame *game)
{
    g_autoptr(PlGame) cut = pl_game_cut_streams(game);
    PlPlan plan;

    pl_plan_init(&plan, cut);
    return pl_plan_get_free_space(&plan, PL_ALL_BANKS) >= 0 && pl_plan_lay_out(&plan);
}

gsize pl_game_get_total_space(const PlGame *game)
{
    return sum_spans(game, PL_ALL_BANKS);
}

static void clear_space(gpointer space)
{
    g_free(((PlSpace *)space)->name);
}

void pl_spaces_add(GArray *spaces, const PlPlan *plan, guint bank, char *name)
{
    PlSpace space = { name, sum_spans(plan->game, bank), pl_plan_get_free_space(plan, bank) };

    g_array_append_val(spaces, space);
}

GArray *pl_game_list_spaces(const PlGame *game)
{
    GArray *spaces = g_array_new(FALSE, FALSE, sizeof(PlSpace));
    g_autoptr(PlGame) cut = pl_game_cut_streams(game);
    PlPlan plan;

    g_array_set_clear_func(spaces, clear_space);
    pl_plan_init(&plan, cut);
    if (plan.origin->storage->list_spaces != NULL)
        plan.origin->storage->list_spaces(&plan, spaces);
    else
        pl_spaces_add(spaces, &plan, PL_ALL_BANKS, NULL);
    return spaces;
}

gssize pl_game_sum_free_space(const PlGame *game)
{
    g_autoptr(GArray) spaces = pl_game_list_spaces(game);
    gssize sum = 0;

    for (guint i = 0; i < spaces->len; i++)
        sum += g_array_index(spaces, PlSpace, i).free;
    return sum;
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
                                 "something in any area.",
                                 "The levels need %u bytes more than this ROM has for them. Delete "
                                 "something in any area.",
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
