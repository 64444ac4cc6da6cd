/* What goes wrong as the game spawns an area's enemies. */
#include "edit/check/pl-check.h"

#include <glib/gi18n.h>

/* Enemies this near to each other hold their slots together, even if the player runs past. */
#define CROWD_COLUMNS 12

/* The game takes a record this far past the screen, and drops one that is already on it. */
#define SPAWN_AHEAD_COLUMNS 3

static void check_budget(const PlCheck *check)
{
    const PlStream *stream = check->scene->enemies;

    if (stream->excess > 0)
        pl_problems_add(
            check->problems,
            (PlProblem){ PL_PROBLEM_TOO_MANY_ENEMY_BYTES, check->area->id, .column = -1 },
            ngettext("The area’s enemies take %u byte too many to be saved or played.",
                     "The area’s enemies take %u bytes too many to be saved or played.",
                     stream->excess),
            stream->excess);
}

static int find_first_spawning_column(const PlCheck *check)
{
    guint page = check->routes->len > 0 ? G_MAXUINT8 : 0;

    for (guint i = 0; i < check->routes->len; i++)
        page = MIN(page, pl_route_at(check->routes, i)->page);
    return (int)(page + 1) * PL_PAGE_COLUMNS;
}

/* Returns: whether @enemy can spawn. @furthest is the highest column of the records before it. */
static gboolean check_spawning(const PlCheck *check, const PlEnemy *enemy, int first, int furthest)
{
    if (enemy->column >= first && enemy->column > furthest - SPAWN_AHEAD_COLUMNS)
        return TRUE;

    PlProblem problem = pl_check_at(check, PL_PROBLEM_ENEMY_NEVER_SPAWNS, enemy->id, PL_FIX_NONE);
    if (enemy->column < first) {
        problem.fix = PL_FIX_MOVE;
        problem.value = first;
        pl_problems_add(
            check->problems, problem,
            _("%s never appears: nothing spawns on the screen where the player enters, or "
              "left of it."),
            pl_check_name(check, enemy->id));
    } else {
        pl_problems_add(check->problems, problem,
                        _("%s never appears: the game reads its record too late."),
                        pl_check_name(check, enemy->id));
    }
    return FALSE;
}

static int count_slots(const PlEnemy *enemy)
{
    const PlEnemyInfo *info = pl_enemy_info(enemy->kind);

    return info->group == PL_ENEMY_GROUP_COMMANDS ? 0 : info->slots;
}

/* One warning stands for a whole crowd. */
static void check_crowds(const PlCheck *check, const GPtrArray *enemies)
{
    int slots = 0;
    int reported = -CROWD_COLUMNS;

    for (guint first = 0, last = 0; last < enemies->len; last++) {
        const PlEnemy *enemy = enemies->pdata[last];

        slots += count_slots(enemy);
        while (((const PlEnemy *)enemies->pdata[first])->column <= enemy->column - CROWD_COLUMNS)
            slots -= count_slots(enemies->pdata[first++]);
        if (slots <= PL_ENEMY_SLOTS || count_slots(enemy) == 0)
            continue;
        if (enemy->column >= reported + CROWD_COLUMNS)
            pl_problems_add(
                check->problems,
                pl_check_at(check, PL_PROBLEM_TOO_MANY_ENEMIES, enemy->id, PL_FIX_NONE),
                _("%s may not appear: the game has %d enemies at a time, and this makes %d."),
                pl_check_name(check, enemy->id), PL_ENEMY_SLOTS, slots);
        reported = enemy->column;
    }
}

static void check_balance_lifts(const PlCheck *check, const GPtrArray *enemies)
{
    const PlEnemy *lone = NULL;

    for (guint i = 0; i < enemies->len; i++) {
        const PlEnemy *enemy = enemies->pdata[i];

        if (enemy->kind == PL_ENEMY_BALANCE_LIFT)
            lone = lone == NULL ? enemy : NULL;
    }
    if (lone != NULL)
        pl_problems_add(check->problems,
                        pl_check_at(check, PL_PROBLEM_LONE_BALANCE_LIFT, lone->id, PL_FIX_NONE),
                        _("This balance lift has no partner, and will not move."));
}

void pl_check_enemies(const PlCheck *check)
{
    const GArray *records = check->scene->enemies->records;
    g_autoptr(GPtrArray) spawning = g_ptr_array_new();
    int first = find_first_spawning_column(check);
    int furthest = 0;

    check_budget(check);
    pl_check_unencoded(check, check->scene->enemies);
    for (guint i = 0; i < records->len; i++) {
        PlEnemy *enemy = pl_area_find_enemy(check->area, g_array_index(records, PlRecord, i).item);

        if (enemy == NULL)
            continue;
        if (pl_enemy_info(enemy->kind)->fatal)
            pl_problems_add(check->problems,
                            pl_check_at(check, PL_PROBLEM_FATAL_ENEMY, enemy->id, PL_FIX_DELETE),
                            _("%s freezes or crashes the game."), pl_check_name(check, enemy->id));
        else if (enemy->kind != PL_ENEMY_LINK && check_spawning(check, enemy, first, furthest))
            g_ptr_array_add(spawning, enemy);
        furthest = MAX(furthest, enemy->column);
    }
    check_crowds(check, spawning);
    check_balance_lifts(check, spawning);
}
