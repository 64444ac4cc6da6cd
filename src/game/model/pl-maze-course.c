#include "game/model/pl-maze-course.h"

#include "game/model/pl-routes.h"
#include "level/build/pl-builder.h"
#include "level/model/pl-links.h"

/* The game builds columns in pairs, so it may get this far past a scroll lock. */
#define COLUMNS_PAST_LOCK 2

/* How far the player's feet may be from a check's column, by his speed and place on the screen. */
#define FOOTHOLD_BEHIND 2
#define FOOTHOLD_AHEAD 3

/* How far from its record a lift may carry him, unless it is one that rides on. */
#define LIFT_COLUMNS 10

PlCourse *pl_course_new(const PlGame *game, const PlArea *area, guint world)
{
    PlCourse *course = g_new(PlCourse, 1);

    *course = (PlCourse){ game, area, pl_area_get_context(area, world),
                          pl_object_stream_encode(area, pl_game_get_catalogue(game)) };

    guint n_columns = pl_object_stream_count_columns(course->stream);
    for (guint i = 0; i < area->loops->len; i++)
        n_columns = MAX(n_columns, (pl_area_loop(area, i)->page + 1U) * PL_PAGE_COLUMNS);
    course->grid =
        pl_build_grid(pl_game_get_tables(game), course->stream->bytes, &course->context, n_columns);
    return course;
}

void pl_course_free(PlCourse *course)
{
    pl_stream_free(course->stream);
    pl_grid_free(course->grid);
    g_free(course);
}

/* Walking */

typedef struct {
    const PlCourse *course;
    const PlGrid *grid;
    int start;       /* the first column built */
    int first_check; /* no check is made left of this column */
    gboolean has_landed;
} Walk;

static guint count_commands_seen(const Walk *walk, int column)
{
    return column < (int)walk->grid->n_columns ? walk->grid->columns[column].loops_seen : 0;
}

static gboolean builds_command(const Walk *walk, int column)
{
    const PlArea *area = walk->course->area;

    for (guint i = 0; count_commands_seen(walk, column) > 0 && i < area->objects->len; i++) {
        if (pl_area_object(area, i)->kind == PL_OBJECT_LOOP &&
            pl_area_object(area, i)->column == column)
            return TRUE;
    }
    return FALSE;
}

static gboolean looks_for_check(const Walk *walk, int column)
{
    return column % PL_PAGE_COLUMNS == 0 && column >= walk->first_check;
}

/* The check on the page of a landing is behind the player. */
static gboolean is_landing(const Walk *walk, int column)
{
    return walk->has_landed && column == walk->start;
}

static void meet(GArray *encounters, int column, PlCheckTiming timing)
{
    PlEncounter encounter = { column / PL_PAGE_COLUMNS, timing };

    g_array_append_val(encounters, encounter);
}

static int find_end(const PlPageSet *checks, int reach)
{
    int last = PL_N_PAGE_NUMBERS - 1;

    while (last > 0 && !checks->has[last])
        last--;
    return MIN(last * PL_PAGE_COLUMNS + 1, reach + COLUMNS_PAST_LOCK);
}

/* The game's own commands arm whatever check comes next, for as long as they are in sight. */
static void walk_by_table(const Walk *walk, const PlPageSet *checks, int end, GArray *encounters)
{
    guint8 armed = 0; /* the game counts in a byte, so 256 armings are none */

    for (int column = walk->start; column < end; column++) {
        gboolean has_check = looks_for_check(walk, column) && checks->has[column / PL_PAGE_COLUMNS];
        gboolean is_made = has_check && armed != 0;

        if (is_made) {
            meet(encounters, column, PL_CHECK_MADE);
            armed = 0;
        }
        /* The reader of wide streams sets it instead. */
        if (!walk->course->stream->is_wide || armed == 0)
            armed += count_commands_seen(walk, column);
        if (has_check && armed != 0) {
            meet(encounters, column, PL_CHECK_MADE_LATE);
            armed = 0;
        } else if (has_check && !is_made && !is_landing(walk, column)) {
            meet(encounters, column, PL_CHECK_SKIPPED);
        }
    }
}

/* Returns: the first page after @page that has a check, or 0 */
static int find_next_check(const PlPageSet *checks, int page)
{
    while (++page < PL_N_PAGE_NUMBERS) {
        if (checks->has[page])
            return page;
    }
    return 0;
}

/* A command of GreatEd's acts once, in its own column, and arms the first check of a later page.
 * Until that has been made or missed, other commands do nothing. */
static void walk_by_list(const Walk *walk, const PlPageSet *checks, int end, GArray *encounters)
{
    int armed_page = 0;

    for (int column = walk->start; column < end; column++) {
        int page = column / PL_PAGE_COLUMNS;

        if (looks_for_check(walk, column)) {
            if (checks->has[page] && !is_landing(walk, column))
                meet(encounters, column, armed_page == page ? PL_CHECK_MADE : PL_CHECK_SKIPPED);
            if (armed_page <= page)
                armed_page = 0;
        }
        if (armed_page == 0 && builds_command(walk, column))
            armed_page = find_next_check(checks, page);
    }
}

static GArray *list_encounters(const Walk *walk, const PlPageSet *checks, int reach)
{
    const PlCourse *course = walk->course;
    GArray *encounters = g_array_new(FALSE, FALSE, sizeof(PlEncounter));

    if (pl_game_get_traits(course->game, course->context.world).mazes == PL_MAZES_BY_AREA)
        walk_by_list(walk, checks, find_end(checks, reach), encounters);
    else
        walk_by_table(walk, checks, find_end(checks, reach), encounters);
    return encounters;
}

GArray *pl_course_enter(const PlCourse *course, const PlPageSet *checks, guint page, int reach)
{
    int start = (int)page * PL_PAGE_COLUMNS;

    return list_encounters(&(Walk){ course, course->grid, start, start + PL_FIRST_COLUMNS }, checks,
                           reach);
}

GArray *pl_course_go_on(const PlCourse *course, const PlPageSet *checks, const PlLanding *landing,
                        int reach)
{
    int start = landing->column + landing->is_late;

    return list_encounters(&(Walk){ course, landing->grid, start, start, .has_landed = TRUE },
                           checks, reach);
}

void pl_tally_add(PlTally *tally, GArray *encounters)
{
    for (guint i = 0; i < encounters->len; i++) {
        const PlEncounter *met = pl_encounter_at(encounters, i);

        (met->timing == PL_CHECK_SKIPPED ? &tally->skipped : &tally->made)->has[met->page] = TRUE;
    }
    g_array_unref(encounters);
}

PlTally pl_course_tally(const PlCourse *course, const PlPageSet *checks, const GArray *routes)
{
    PlTally tally = { 0 };

    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (route->area == course->area->id && route->world == course->context.world)
            pl_tally_add(&tally, pl_course_enter(course, checks, route->page, route->reach));
    }
    return tally;
}

/* Footholds */

static PlMetatileKind get_cell(const PlCourse *course, int column, int row)
{
    return row < 0
               ? PL_METATILE_AIR
               : pl_catalogue_identify_metatile(pl_game_get_catalogue(course->game),
                                                course->grid->columns[column].cells[row].metatile);
}

/* The player may have found a hidden block, or broken the brick that is in his way. */
static gboolean can_stand(const PlCourse *course, int column, int row)
{
    PlMetatileKind ground = get_cell(course, column, row);
    const PlMetatileInfo *above = pl_metatile_info(get_cell(course, column, row - 1));

    return (pl_metatile_info(ground)->solid || ground == PL_METATILE_HIDDEN_BLOCK) &&
           (!above->solid || above->breakable);
}

static gboolean has_lift_near(const PlArea *area, int column)
{
    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(area, i);

        if (enemy->kind != PL_ENEMY_LINK &&
            pl_enemy_info(enemy->kind)->group == PL_ENEMY_GROUP_LIFTS &&
            enemy->column <= column + LIFT_COLUMNS &&
            (enemy->column >= column - LIFT_COLUMNS || enemy->kind == PL_ENEMY_RIDING_LIFT))
            return TRUE;
    }
    return FALSE;
}

guint pl_course_find_footholds(const PlCourse *course, const PlLoop *loop)
{
    int middle = pl_loop_get_column(loop);
    guint rows = 0;

    if (has_lift_near(course->area, middle))
        return G_MAXUINT;
    for (int column = MAX(middle - FOOTHOLD_BEHIND, 0); column <= middle + FOOTHOLD_AHEAD;
         column++) {
        for (int row = 0; row < PL_ROWS; row++)
            rows |= (guint)can_stand(course, column, row) << row;
    }
    return rows;
}

/* Landing */

static gboolean is_junk(const PlCourse *course, const PlLanding *landing, int column)
{
    return landing->grid->stop_column >= 0 && course->grid->stop_column < 0 &&
           column >= landing->grid->stop_column;
}

guint pl_course_find_wrong_rows(const PlCourse *course, const PlLanding *landing, int column)
{
    const PlCell *meant = course->grid->columns[column].cells;
    const PlCell *built = landing->grid->columns[column].cells;
    guint rows = 0;

    for (int row = 0; row < PL_ROWS; row++)
        rows |=
            (guint)(is_junk(course, landing, column) || meant[row].metatile != built[row].metatile)
            << row;
    return rows;
}

/* Returns: the kind of a cell, but air for all that has no bearing on the player's way */
static PlMetatileKind get_obstacle(const PlCourse *course, const PlCell *cell)
{
    PlMetatileKind kind =
        pl_catalogue_identify_metatile(pl_game_get_catalogue(course->game), cell->metatile);

    switch (kind) {
    case PL_METATILE_UNKNOWN:
    case PL_METATILE_FLAGPOLE:
    case PL_METATILE_FLAG_BALL:
    case PL_METATILE_AXE:
    case PL_METATILE_HIDDEN_BLOCK:
        return kind;
    default:
        return pl_metatile_info(kind)->solid ? kind : PL_METATILE_AIR;
    }
}

static gboolean changes_the_way(const PlCourse *course, const PlLanding *landing, int column)
{
    for (int row = 0; row < PL_ROWS; row++) {
        if (get_obstacle(course, &course->grid->columns[column].cells[row]) !=
            get_obstacle(course, &landing->grid->columns[column].cells[row]))
            return TRUE;
    }
    return is_junk(course, landing, column);
}

PlLanding *pl_course_fail(const PlCourse *course, const PlLoop *loop, gboolean is_late)
{
    g_return_val_if_fail(loop->page >= PL_LOOP_PAGES, NULL);

    int check = loop->page * PL_PAGE_COLUMNS;
    PlJump jump = { check + is_late, g_array_index(course->stream->restarts, guint,
                                                   loop - pl_area_loop(course->area, 0)) };
    PlLanding *landing = g_new(PlLanding, 1);

    *landing = (PlLanding){
        .column = check - PL_LOOP_COLUMNS,
        .is_late = is_late,
        .grid = pl_build_grid_after(pl_game_get_tables(course->game), course->stream->bytes,
                                    &course->context, &jump, course->grid->n_columns),
    };
    if (is_late)
        landing->grid->columns[landing->column] = course->grid->columns[check];
    for (int column = (int)course->grid->n_columns; column-- > landing->column;) {
        if (pl_course_find_wrong_rows(course, landing, column) != 0) {
            landing->n_wrong++;
            landing->first_wrong = column;
            landing->changes_the_way |= changes_the_way(course, landing, column);
        }
    }
    return landing;
}

void pl_landing_free(PlLanding *landing)
{
    pl_grid_free(landing->grid);
    g_free(landing);
}
