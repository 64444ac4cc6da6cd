#include "game/io/pl-playable.h"

#include "game/io/pl-expand.h"
#include "game/model/pl-stages.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-language.h"
#include "level/model/pl-links.h"

/* Which areas go first, from the last. */
typedef enum {
    PRIORITY_PLAYED,   /* it is where play starts, and never goes */
    PRIORITY_IN_LEVEL, /* a room or the main area of that level */
    PRIORITY_EDITED,
    PRIORITY_USED,
    PRIORITY_UNUSED,
} Priority;

typedef struct {
    PlId area;
    Priority priority;
    guint distance; /* in places from the start, round the end of the game */
} Candidate;

static gboolean is_in_level(const PlPlace *place, const PlPlace *start)
{
    return place->role != PL_PLACE_UNUSED && start->role != PL_PLACE_UNUSED &&
           place->world == start->world && place->level == start->level;
}

static Priority find_priority(const PlGame *game, const PlPlace *place, const PlPlace *start)
{
    const PlArea *old = pl_game_get_area(pl_game_get_original(game), place->area);

    if (place->area == start->area)
        return PRIORITY_PLAYED;
    if (is_in_level(place, start))
        return PRIORITY_IN_LEVEL;
    if (place->role == PL_PLACE_UNUSED)
        return PRIORITY_UNUSED;
    return old != NULL && pl_area_equal(old, pl_game_get_area(game, place->area)) ? PRIORITY_USED
                                                                                  : PRIORITY_EDITED;
}

static int compare_dearest_first(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first, *b = second;

    return a->priority != b->priority ? (int)a->priority - (int)b->priority
                                      : (int)a->distance - (int)b->distance;
}

/* Returns: (transfer full): a Candidate for each area, the one that is needed most first */
static GArray *list_candidates(const PlGame *game, const GArray *places, const PlPlace *start)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    gboolean is_listed[PL_N_POINTERS] = { 0 };
    guint first = 0;

    while (first < places->len && !is_in_level(&g_array_index(places, PlPlace, first), start))
        first++;
    for (guint distance = 0; distance < places->len; distance++) {
        const PlPlace *place = &g_array_index(places, PlPlace, (first + distance) % places->len);
        int index = pl_game_find_index(game, place->area);

        if (index < 0 || is_listed[index] || pl_game_is_placeholder(game, place->area))
            continue;
        is_listed[index] = TRUE;
        g_array_append_vals(
            candidates, &(Candidate){ place->area, find_priority(game, place, start), distance },
            1);
    }
    g_array_sort(candidates, compare_dearest_first);
    return candidates;
}

/* Links of other worlds would keep the area of @start in their files too. */
static void cut_other_links(PlGame *game, const PlPlace *start)
{
    guint link_world = pl_game_get_traits(game, start->world).link_world;

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        g_autoptr(PlArea) area = pl_area_ref(pl_game_get_area_at(game, i));

        for (guint j = 0; j < area->enemies->len; j++) {
            const PlEnemy *enemy = pl_area_enemy(area, j);

            if (enemy->kind == PL_ENEMY_LINK && enemy->link.target == start->area &&
                !pl_enemy_links_in(enemy, link_world))
                pl_area_remove(pl_game_edit_area(game, area->id), enemy->id);
        }
    }
}

/* An area that worlds of several files use must be in the little that the files share. So for the
 * worlds of other files than that of @start, it gives way to one of their own. */
static void unshare_stages(PlGame *game, const PlPlace *start, GString *names)
{
    const PlLayout *layout = pl_game_get_layout(game);

    for (guint world = 0; world < pl_game_get_n_worlds(game); world++) {
        guint n_stages = pl_game_get_worlds(game)->worlds[world].n_stages;

        if (pl_layout_for_world(layout, world) == pl_layout_for_world(layout, start->world))
            continue;
        for (guint i = 0; i < n_stages * n_stages && !pl_game_fits(game); i++) {
            g_autoptr(PlGame) trial = pl_game_copy(game);
            PlStagePosition position = { world, i / n_stages };
            const PlStage *stages = pl_game_get_worlds(game)->worlds[world].stages;
            PlPlace place = { .world = world };

            for (guint j = 0; j < position.index; j++)
                place.level += !pl_game_is_intro(game, &stages[j]);
            pl_game_set_stage_area(trial, position, stages[i % n_stages].area);
            if (pl_game_get_free_space(trial) <= pl_game_get_free_space(game))
                continue;

            g_autofree char *name = pl_place_get_level_name(game, &place);
            pl_phrase_add_item(names, name);
            pl_game_take_states(game, trial);
        }
    }
}

static PlGame *empty_areas(const PlGame *game, const GArray *candidates, const gboolean *is_empty)
{
    PlGame *played = pl_game_copy(game);

    for (guint i = 0; i < candidates->len; i++) {
        if (is_empty[i])
            pl_game_clear_area(played, g_array_index(candidates, Candidate, i).area);
    }
    return played;
}

static gboolean fits_without(const PlGame *game, const GArray *candidates, const gboolean *is_empty)
{
    g_autoptr(PlGame) played = empty_areas(game, candidates, is_empty);

    return pl_game_fits(played);
}

/* Empties areas from the far end until the rest fit, and then brings back all that can come back.
 * Returns: whether they fit */
static gboolean choose_areas(const PlGame *game, const GArray *candidates, gboolean *is_empty)
{
    guint first = candidates->len;

    while (!fits_without(game, candidates, is_empty)) {
        if (first == 0 ||
            g_array_index(candidates, Candidate, first - 1).priority == PRIORITY_PLAYED)
            return FALSE;
        is_empty[--first] = TRUE;
    }
    for (guint i = first + 1; i < candidates->len; i++) {
        is_empty[i] = FALSE;
        is_empty[i] = !fits_without(game, candidates, is_empty);
    }
    return TRUE;
}

static gboolean needs_help(const PlGame *game)
{
    if (!pl_game_is_edited(game) || pl_game_fits(game))
        return FALSE;

    g_autoptr(PlGame) expanded = pl_game_is_expanded(game) ? NULL : pl_game_expand_room(game, NULL);
    return expanded == NULL;
}

PlGame *pl_game_fit_for_play(const PlGame *game, const PlPlace *place, char **left_out)
{
    if (left_out != NULL)
        *left_out = NULL;
    if (!needs_help(game))
        return pl_game_copy(game);

    g_autoptr(GArray) places = pl_game_list_places(game);
    const PlPlace *start = place != NULL ? place : &g_array_index(places, PlPlace, 0);
    g_autoptr(GArray) candidates = list_candidates(game, places, start);
    g_autoptr(PlGame) unshared = pl_game_copy(game);
    g_autoptr(GString) names = g_string_new(NULL);
    gboolean is_empty[PL_N_POINTERS] = { 0 };

    if (!choose_areas(game, candidates, is_empty)) {
        memset(is_empty, 0, sizeof is_empty);
        cut_other_links(unshared, start);
        unshare_stages(unshared, start, names);
        if (!choose_areas(unshared, candidates, is_empty))
            return pl_game_copy(game);
    }
    for (guint i = 0; i < candidates->len; i++) {
        PlId area = g_array_index(candidates, Candidate, i).area;
        g_autofree char *name = is_empty[i] ? pl_game_describe_area(game, area) : NULL;

        if (name != NULL)
            pl_phrase_add_item(names, name);
    }
    if (left_out != NULL)
        *left_out = g_strdup(names->str);
    return empty_areas(unshared, candidates, is_empty);
}
