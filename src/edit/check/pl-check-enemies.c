/* What goes wrong as the game spawns an area's enemies. */
#include <glib/gi18n.h>

#include "edit/check/pl-check-records.h"
#include "edit/check/pl-crowd.h"
#include "level/model/pl-links.h"

/* Enemies this near to each other hold their slots together, even if the player runs past. */
#define CROWD_COLUMNS 12

/* game/lift/engine/streams.s hands a wide stream to the game through a ring. */
#define RING_RECORDS 128
#define FEED_PER_COLUMN 12
#define EMPTYING_COLUMNS 6 /* that a player may run while the game reads a full ring */

static void check_budget(const PlCheck *check)
{
    const PlStream *stream = check->scene->enemies;

    if (stream->excess > 0)
        pl_problems_add(check->problems,
                        (PlProblem){ PL_PROBLEM_TOO_MANY_ENEMY_BYTES, check->area->id, .column = -1,
                                     .fix = pl_check_find_budget_fix(check, PL_STREAM_ENEMIES) },
                        ngettext("The area’s enemies take %u byte too many to be saved or played.",
                                 "The area’s enemies take %u bytes too many to be saved or played.",
                                 stream->excess),
                        stream->excess);
}

static int find_first_spawning_column(const PlCheck *check)
{
    int first = check->routes->len > 0 ? PL_ENDLESS : 0;

    for (guint i = 0; i < check->routes->len; i++)
        first = MIN(first, pl_route_at(check->routes, i)->first);
    return first + PL_PAGE_COLUMNS;
}

static gboolean is_safe(const PlCheck *check, const PlEnemy *enemy)
{
    gboolean is_loaded = TRUE;

    for (guint i = 0; i < check->routes->len; i++)
        is_loaded &= pl_layout_can_run_enemy(pl_game_get_layout(check->game),
                                             pl_route_at(check->routes, i)->world, enemy->kind);
    return is_loaded && !pl_enemy_info(enemy->kind)->fatal;
}

static gboolean spawns(const PlCheck *check, const PlRoute *route, PlId item)
{
    return pl_area_find_enemy(check->area, item)->column >= route->first + PL_PAGE_COLUMNS;
}

/* Returns: whether @enemy is reported as one that breaks the game */
static gboolean check_danger(const PlCheck *check, const PlEnemy *enemy)
{
    if (!pl_enemy_info(enemy->kind)->fatal)
        return pl_check_code(check, enemy->id, spawns);
    pl_problems_add(check->problems,
                    pl_check_at(check, PL_PROBLEM_FATAL_ENEMY, enemy->id, PL_FIX_DELETE),
                    _("%s can freeze or crash the game."), pl_check_name(check, enemy->id));
    return TRUE;
}

/* Returns: whether @enemy can spawn. @furthest is the highest column of the records before it. */
static gboolean check_spawning(const PlCheck *check, const PlEnemy *enemy, int first, int furthest)
{
    if (enemy->column >= first && enemy->column > furthest - PL_SPAWN_AHEAD_COLUMNS)
        return TRUE;

    PlProblem problem = pl_check_at(check, PL_PROBLEM_ENEMY_NEVER_SPAWNS, enemy->id, PL_FIX_NONE);
    if (enemy->column < first) {
        problem.fix = is_safe(check, enemy) ? PL_FIX_MOVE : PL_FIX_DELETE;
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
                pl_catalogue_enemy_label(pl_game_get_catalogue(check->game), enemy->kind),
                PL_ENEMY_SLOTS, slots);
        reported = enemy->column;
    }
}

static void check_second_halves(const PlCheck *check, const GPtrArray *enemies)
{
    const PlEnemy *enemy = pl_crowd_find_fatal(enemies);

    if (enemy != NULL)
        pl_problems_add(check->problems,
                        pl_check_at(check, PL_PROBLEM_FATAL_ENEMY, enemy->id, PL_FIX_DELETE),
                        _("%s can freeze or crash the game: it takes two slots, and so many "
                          "such enemies in a crowd leave none."),
                        pl_check_name(check, enemy->id));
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

static void report_starved(const PlCheck *check, PlId first, int last_column)
{
    PlProblem problem = pl_check_at(check, PL_PROBLEM_ENEMY_NEVER_SPAWNS, first, PL_FIX_NONE);

    problem.value = last_column;
    pl_problems_add(check->problems, problem,
                    _("Enemies from here to column %d may not appear: the game cannot read so many "
                      "in time."),
                    last_column);
}

/* A record enters the ring once the game has read another, and no sooner than its turn. */
static void check_feeding(const PlCheck *check)
{
    const GArray *records = check->scene->enemies->records;
    PlId first = PL_NO_ID;
    int turn = 0, last_column = 0;

    for (guint i = RING_RECORDS; i < records->len; i++) {
        const PlRecord *record = &g_array_index(records, PlRecord, i);
        int freeing = g_array_index(records, PlRecord, i - RING_RECORDS).column;

        turn = MAX(turn + 1, (freeing + EMPTYING_COLUMNS) * FEED_PER_COLUMN);
        if (record->item == PL_NO_ID)
            continue;
        if (turn / FEED_PER_COLUMN > record->column) {
            first = first != PL_NO_ID ? first : record->item;
            last_column = record->column;
        } else if (first != PL_NO_ID) {
            report_starved(check, first, last_column);
            first = PL_NO_ID;
        }
    }
    if (first != PL_NO_ID)
        report_starved(check, first, last_column);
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

        /* At the very limit it spawns only if the screen stands just so, which is risk enough. */
        gboolean may_spawn =
            enemy->column >= first && enemy->column >= furthest - PL_SPAWN_AHEAD_COLUMNS;
        if (enemy->kind != PL_ENEMY_LINK && !(may_spawn && check_danger(check, enemy)) &&
            check_spawning(check, enemy, first, furthest))
            g_ptr_array_add(spawning, enemy);
        furthest = MAX(furthest, enemy->column);
    }

    GArray *plants = pl_crowd_add_plants(spawning, check->game, check->area, check->routes);
    check_feeding(check);
    check_crowds(check, spawning);
    check_second_halves(check, spawning);
    check_balance_lifts(check, spawning);
    g_array_unref(plants);
}
