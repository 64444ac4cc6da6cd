#include "edit/check/pl-crowd.h"

#include "game/model/pl-reach.h"
#include "level/model/pl-links.h"
#include "level/model/pl-plants.h"

/* An enemy that stays where it is holds its slot while the screen moves on this far. One that
 * moves, or can be killed, may be gone at any time before; that is tried in steps. */
#define HOLDING_COLUMNS 24
#define HOLDING_STEP 4

/* What a frenzy, or Bowser's breath, may have under way. */
#define FRENZY_SLOTS 3

/* Two zeros are spare for good. The next is the player's state. */
#define SPARE_ZEROS 2

/* Times are the column that has just come near enough to spawn. */
typedef struct {
    PlEnemyKind kind;
    int end; /* the time from which it is free */
} Slot;

typedef struct {
    int mover_columns; /* for which this player leaves a moving enemy its slot */
    int frenzy_slots;  /* that a frenzy holds whenever he meets a second half */
    int time;
    Slot slots[PL_ENEMY_SLOTS];
    int power_up_end;
    gboolean has_frenzy;
    gboolean has_used_spare_byte;
    int n_zeros_used;
} Crowd;

static int count_free(const Crowd *crowd)
{
    int count = 0;

    for (int i = 0; i < PL_ENEMY_SLOTS; i++)
        count += crowd->slots[i].end <= crowd->time;
    return count;
}

static void take_slot(Crowd *crowd, PlEnemyKind kind, int end)
{
    for (int i = 0; i < PL_ENEMY_SLOTS; i++) {
        if (crowd->slots[i].end <= crowd->time) {
            crowd->slots[i] = (Slot){ kind, end };
            return;
        }
    }
}

static gboolean holds(const Crowd *crowd, PlEnemyKind kind)
{
    for (int i = 0; i < PL_ENEMY_SLOTS; i++) {
        if (crowd->slots[i].end > crowd->time && crowd->slots[i].kind == kind)
            return TRUE;
    }
    return FALSE;
}

/* Returns: whether a slot is free before the screen has come to @enemy */
static gboolean wait_for_slot(Crowd *crowd, const PlEnemy *enemy)
{
    crowd->time = MAX(crowd->time, enemy->column);
    while (count_free(crowd) == 0 && crowd->time < enemy->column + PL_SPAWN_AHEAD_COLUMNS)
        crowd->time++;
    return count_free(crowd) > 0;
}

/* A green Koopa's kind is zero, so it turns into junk. Bowser draws his back from the place of the
 * last second half, and writes far around it. Returns: whether the game survives */
static gboolean add_second_half(Crowd *crowd, PlEnemyKind kind, int end)
{
    if (count_free(crowd) > (crowd->has_frenzy ? crowd->frenzy_slots : 0))
        take_slot(crowd, kind, end);
    else if (crowd->power_up_end <= crowd->time)
        crowd->power_up_end = end;
    else if (!crowd->has_used_spare_byte)
        crowd->has_used_spare_byte = TRUE;
    else
        return ++crowd->n_zeros_used <= SPARE_ZEROS && !holds(crowd, PL_ENEMY_GREEN_KOOPA) &&
               !holds(crowd, PL_ENEMY_BOWSER);
    return TRUE;
}

static gboolean stays(const PlEnemy *enemy)
{
    PlEnemyGroup group = pl_enemy_info(enemy->kind)->group;

    return group == PL_ENEMY_GROUP_FIREBARS || group == PL_ENEMY_GROUP_LIFTS ||
           enemy->kind == PL_ENEMY_PODOBOO || enemy->kind == PL_ENEMY_BOWSER;
}

/* Returns: whether the game survives */
static gboolean spawn(Crowd *crowd, const PlEnemy *enemy)
{
    const PlEnemyInfo *info = pl_enemy_info(enemy->kind);
    int end = enemy->column + (stays(enemy) ? HOLDING_COLUMNS : crowd->mover_columns);
    gboolean survives = TRUE;

    if (info->group == PL_ENEMY_GROUP_GROUPS) {
        for (int i = 0; i < info->slots; i++)
            take_slot(crowd, info->member, end);
    } else if (info->group != PL_ENEMY_GROUP_COMMANDS) {
        take_slot(crowd, enemy->kind, end);
        survives = info->slots == 1 || add_second_half(crowd, enemy->kind, end);
    }
    /* Bowser's flames go on when he is left behind. */
    if (pl_enemy_starts_frenzy(enemy->kind) || enemy->kind == PL_ENEMY_STOP_FRENZY)
        crowd->has_frenzy = enemy->kind != PL_ENEMY_STOP_FRENZY;
    return survives;
}

/* Returns: the index of the enemy that breaks the game, or @end if none before that does */
static guint follow(Crowd crowd, const GPtrArray *enemies, guint end)
{
    for (guint i = 0; i < end; i++) {
        if (wait_for_slot(&crowd, enemies->pdata[i]) && !spawn(&crowd, enemies->pdata[i]))
            return i;
    }
    return end;
}

const PlEnemy *pl_crowd_find_fatal(const GPtrArray *enemies)
{
    guint first = enemies->len;

    for (int columns = 0; columns <= HOLDING_COLUMNS; columns += HOLDING_STEP) {
        first = follow((Crowd){ columns, 0 }, enemies, first);
        first = follow((Crowd){ columns, FRENZY_SLOTS }, enemies, first);
    }
    return first < enemies->len ? enemies->pdata[first] : NULL;
}

/* Plants */

static gboolean has_plant(const PlGame *game, const GArray *routes, const PlObject *pipe)
{
    for (guint i = 0; pl_object_kind_has_plant(pipe->kind) && i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);
        gboolean is_bare =
            route->stage == 0 && pl_game_get_traits(game, route->world).first_pipes_empty;

        if (pl_route_builds(route, pipe->column) &&
            pl_object_has_plant(pipe, pl_game_get_layout(game)->abilities, is_bare))
            return TRUE;
    }
    return FALSE;
}

GArray *pl_crowd_add_plants(GPtrArray *enemies, const PlGame *game, const PlArea *area,
                            const GArray *routes)
{
    GArray *plants = g_array_new(FALSE, FALSE, sizeof(PlEnemy));
    gboolean chooses = (pl_area_get_needs(area) & area->abilities & PL_ABILITY_PLANTS) != 0;

    for (guint i = 0; chooses && i < area->objects->len; i++) {
        const PlObject *pipe = pl_area_object(area, i);

        if (has_plant(game, routes, pipe))
            g_array_append_vals(
                plants, &(PlEnemy){ pipe->id, PL_ENEMY_PIRANHA_PLANT, pipe->column, pipe->row }, 1);
    }
    for (guint i = 0; i < plants->len; i++) {
        PlEnemy *plant = &g_array_index(plants, PlEnemy, i);
        guint index = 0;

        while (index < enemies->len && ((PlEnemy *)enemies->pdata[index])->column < plant->column)
            index++;
        g_ptr_array_insert(enemies, (int)index, plant);
    }
    return plants;
}
