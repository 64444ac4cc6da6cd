/* What goes wrong in mazes. Each area is followed as the game plays it, from every entrance and
 * after every failure, against all the checks of its world. */
#include "edit/check/pl-check.h"

#include <glib/gi18n.h>

#include "game/model/pl-maze-course.h"
#include "game/model/pl-maze-owners.h"
#include "game/model/pl-mazes.h"
#include "level/model/pl-language.h"

/** One area in one world. */
typedef struct {
    const PlGame *game;
    const PlArea *area;
    guint world;
    const PlArea *level; /* with PL_MAZES_BY_LEVEL, the area whose checks apply */
    PlCourse *course;
    PlPageSet checks;                        /* of the whole world */
    const PlArea *owners[PL_N_PAGE_NUMBERS]; /* of each of those */
    PlPageSet failed[2];                     /* whose failure has been followed: on time, late */
    GQueue walks;                            /* the Walks still to follow */
    gboolean is_own;                         /* see pl_maze_is_own() */
    GArray *problems;
} Survey;

/** One walk through the area. */
typedef struct {
    GArray *encounters;
    int page;             /* on which it starts */
    const PlRoute *route; /* by which the player has come into the area */
    gboolean has_landed;
} Walk;

static PlProblem make_problem(const PlArea *area, const PlLoop *loop, PlProblemKind kind, PlFix fix)
{
    return (PlProblem){ kind, area->id, loop->id, pl_loop_get_column(loop), .fix = fix };
}

static void check_conflicts(const PlGame *game, GArray *problems)
{
    g_autoptr(GArray) conflicts = pl_game_list_maze_conflicts(game);

    for (guint i = 0; i < conflicts->len; i++) {
        const PlMazeConflict *conflict = &g_array_index(conflicts, PlMazeConflict, i);
        const PlArea *area = pl_game_get_area(game, conflict->area);
        const PlLoop *loop = pl_area_find_loop(area, conflict->loop);
        PlFix fix = conflict->fault == PL_MAZE_AMBIGUOUS ? PL_FIX_NONE : PL_FIX_REMOVE_CHECK;
        g_autofree char *message = pl_maze_conflict_describe(game, conflict);

        pl_problems_add(problems, make_problem(area, loop, PL_PROBLEM_CLASHING_LOOPS, fix), "%s",
                        message);
    }
}

/* Checks of other areas */

/* Returns: (nullable): the last loop command that the game has seen as it comes to @page */
static const PlObject *find_command(const PlArea *area, guint page)
{
    const PlObject *before = NULL, *next = NULL;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->column > (int)page * PL_PAGE_COLUMNS)
            next = next == NULL || object->column < next->column ? object : next;
        else if (object->kind == PL_OBJECT_LOOP)
            before = before == NULL || object->column > before->column ? object : before;
    }
    return next != NULL && next->kind == PL_OBJECT_LOOP ? next : before;
}

/* Returns: (nullable): the own check that @walk starts after, though before the command for it */
static const PlLoop *find_check_behind(const Survey *survey, const Walk *walk)
{
    return walk->has_landed
               ? NULL
               : pl_maze_find_check(survey->game, survey->area, survey->world, walk->page + 1);
}

static void report_stray_of_level(const Survey *survey, guint page)
{
    const PlLoop *loop = pl_maze_find_check(survey->game, survey->level, survey->world, page);
    const PlObject *command = find_command(survey->area, page);
    g_autofree char *level = pl_game_describe_area(survey->game, survey->level->id);
    PlProblem problem = make_problem(survey->area, loop, PL_PROBLEM_STRAY_LOOP, PL_FIX_NONE);

    problem.item = command != NULL ? command->id : PL_NO_ID;
    if (command != NULL && survey->area->loops->len == 0)
        problem.fix = PL_FIX_REARM_MAZE;
    pl_problems_add(survey->problems, problem,
                    _("The maze check in column %d of %s also applies here: this disk lists checks "
                      "by level, and a Maze Loop here arms that one."),
                    problem.column, level);
}

static void report_stray(const Survey *survey, const Walk *walk, guint page)
{
    if (survey->level != NULL) {
        report_stray_of_level(survey, page);
        return;
    }

    const PlArea *owner = survey->owners[page];
    guint world = pl_game_get_traits(survey->game, survey->world).number;
    const PlLoop *loop = pl_maze_find_check(survey->game, owner, world, page);
    const PlLoop *behind = find_check_behind(survey, walk);
    const PlObject *command = find_command(survey->area, page);
    g_autofree char *owner_name = pl_game_describe_area(survey->game, owner->id);
    g_autofree char *name = pl_game_describe_area(survey->game, survey->area->id);
    PlProblem here = make_problem(survey->area, loop, PL_PROBLEM_STRAY_LOOP, PL_FIX_REARM_MAZE);
    PlProblem there = make_problem(owner, loop, PL_PROBLEM_STRAY_LOOP, PL_FIX_NONE);
    g_autofree char *message = NULL;

    here.item = command != NULL ? command->id : PL_NO_ID;
    if (behind != NULL && command != NULL && command->column / PL_PAGE_COLUMNS == walk->page) {
        here = make_problem(survey->area, behind, PL_PROBLEM_STRAY_LOOP, PL_FIX_NONE);
        message = g_strdup_printf(
            _("The maze check in column %d of %s also applies in %s, for a player who restarts or "
              "comes in on page %d. He misses the check in column %d, and its Maze Loop arms this "
              "one. Move that check, or the way in."),
            there.column, owner_name, name, walk->page, here.column);
    } else {
        message = g_strdup_printf(
            _("The maze check in column %d of %s also applies in %s: the game lists checks only by "
              "world, and a Maze Loop there arms this one."),
            there.column, owner_name, name);
    }
    /* A check that its own area never makes cannot be seen or removed there. */
    if (!(pl_game_get_area_worlds(survey->game, owner->id) >> world & 1))
        there.fix = PL_FIX_REMOVE_CHECK;
    pl_problems_add(survey->problems, here, "%s", message);
    pl_problems_add(survey->problems, there, "%s", message);
}

/* Arming and counting */

static void report_unarmed(const Survey *survey, const Walk *walk, const PlLoop *loop)
{
    PlProblem problem = make_problem(survey->area, loop, PL_PROBLEM_UNARMED_LOOP, PL_FIX_ARM_LOOP);
    const PlLoop *behind = find_check_behind(survey, walk);

    if (behind != NULL && loop->page == behind->page + 1 &&
        pl_game_get_traits(survey->game, survey->world).mazes == PL_MAZES_BY_AREA &&
        pl_maze_has_command_on(survey->area, behind->page))
        pl_problems_add(survey->problems,
                        make_problem(survey->area, loop, problem.kind, PL_FIX_NONE),
                        _("From page %d every path passes this maze check: the game still waits "
                          "for the one in column %d, and ignores its Maze Loop. Move the way in."),
                        walk->page, pl_loop_get_column(behind));
    else if (walk->has_landed)
        pl_problems_add(survey->problems, problem,
                        _("Every path passes this maze check the second time, since no Maze Loop "
                          "comes between it and where a failure leads."));
    else if (walk->page > 0)
        pl_problems_add(survey->problems, problem,
                        _("From page %d every path passes this maze check, since no Maze "
                          "Loop comes between them."),
                        walk->page);
    else
        pl_problems_add(survey->problems, problem,
                        _("Every path passes this maze check, since no Maze Loop arms it."));
}

static guint count_checks(const Survey *survey, guint first_page)
{
    guint count = 0;

    for (guint page = first_page; page < PL_N_PAGE_NUMBERS; page++)
        count += survey->owners[page] == survey->area;
    return count;
}

/* @count is how many checks of its group the game has made, @loop included. */
static void report_miscount(const Survey *survey, const Walk *walk, const PlLoop *loop, guint count,
                            gboolean was_doubled)
{
    guint size = pl_maze_count_group(survey->game, survey->area, loop);
    guint fixed_size = pl_game_get_traits(survey->game, survey->world).maze_group_size;
    g_autofree char *world = pl_game_get_world_name(survey->game, survey->world);
    PlProblem problem = make_problem(survey->area, loop, PL_PROBLEM_MISCOUNTED_LOOP, PL_FIX_NONE);
    PlProblem fixable = make_problem(survey->area, loop, problem.kind, PL_FIX_REARM_MAZE);

    if (was_doubled)
        pl_problems_add(survey->problems, fixable,
                        _("The game counts a maze check twice and loses step here, since the "
                          "next Maze Loop is the first object after it."));
    else if (fixed_size > 1 && count < size && count_checks(survey, 0) % size != 0)
        pl_problems_add(survey->problems, problem,
                        _("This maze check never sends the player back: world %s counts "
                          "checks in groups of %u, and this group has only %u."),
                        world, size, count);
    else if (walk->page > 0)
        pl_problems_add(survey->problems, problem,
                        _("The game counts %u maze checks together, and loses step here "
                          "for a player who comes from page %d, after the first of them."),
                        size, walk->page);
    else
        pl_problems_add(survey->problems, fixable,
                        _("The game counts %u maze checks together, and this one comes "
                          "as number %u, which is not its place."),
                        size, count);
}

/* Passing */

static void report_no_foothold(const Survey *survey, PlProblem problem, int row, guint footholds)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autoptr(GString) message = g_string_new(NULL);

    g_string_printf(message,
                    _("Nobody passes this maze check: there is no ground to stand on in row %d."),
                    row);
    for (int other = 0; (other = g_bit_nth_lsf(footholds, other)) >= 0;) {
        g_autofree char *number = g_strdup_printf("%d", other);

        pl_phrase_add_item(rows, number);
    }
    if (rows->len > 0) {
        /* Translators: %s is one number, or a list. */
        g_autofree char *hint = g_strdup_printf(_("Rows that have some: %s."), rows->str);
        pl_phrase_add_sentence(message, hint);
    }
    pl_problems_add(survey->problems, problem, "%s", message->str);
}

/* A check that is set for nobody to pass is as it should be, if a pipe leads on. */
static void check_passage(const Survey *survey, const Walk *walk, const PlLoop *loop)
{
    PlProblem problem =
        make_problem(survey->area, loop, PL_PROBLEM_UNREACHABLE_CHECK, PL_FIX_REMOVE_CHECK);

    if (pl_loop_can_be_passed(loop)) {
        int row = loop->height / PL_LOOP_ROW_HEIGHT;
        guint footholds = pl_course_find_footholds(survey->course, loop);

        if (!(footholds >> row & 1))
            report_no_foothold(survey, problem, row, footholds);
    } else if (walk->route->extent.is_dead_end) {
        pl_problems_add(survey->problems, problem,
                        _("Nobody passes this maze check, and no pipe or vine leads past it."));
    }
}

/* Landing */

static const char *name_writer(const Survey *survey, PlWriter writer)
{
    const PlRecord *record = &g_array_index(survey->course->stream->records, PlRecord, writer);

    return pl_object_kind_label(pl_area_find_object(survey->area, record->item)->kind,
                                survey->area->header.style);
}

static gboolean crosses(const Survey *survey, PlWriter writer, int column)
{
    const PlOutcome *outcome = writer >= 0 ? &survey->course->grid->outcomes[writer] : NULL;

    return outcome != NULL && outcome->fate == PL_FATE_BUILT && outcome->first_column < column &&
           outcome->last_column >= column;
}

/* Returns: (transfer full) (nullable): why the first wrong column is so, if the picture shows it */
static char *explain_landing(const Survey *survey, const PlLanding *landing)
{
    const PlColumn *meant = &survey->course->grid->columns[landing->first_wrong];
    const PlColumn *built = &landing->grid->columns[landing->first_wrong];
    int row =
        g_bit_nth_lsf(pl_course_find_wrong_rows(survey->course, landing, landing->first_wrong), -1);
    int check = landing->column + PL_LOOP_COLUMNS;
    const PlScenery *left = &survey->course->grid->columns[check].scenery;
    const PlScenery *found = &survey->course->grid->columns[landing->column].scenery;

    if (left->floor != found->floor || left->background != found->background ||
        left->foreground != found->foreground)
        return g_strdup_printf(_("The floor and scenery of column %d carry over, so column %d must "
                                 "have the same."),
                               check, landing->column);
    if (crosses(survey, built->cells[row].writer, check))
        return g_strdup_printf(_("%s reaches into column %d, and is finished there instead."),
                               name_writer(survey, built->cells[row].writer), check);
    if (crosses(survey, meant->cells[row].writer, landing->column))
        return g_strdup_printf(_("%s starts left of column %d, and is missing."),
                               name_writer(survey, meant->cells[row].writer), landing->column);
    return NULL;
}

static void report_landing(const Survey *survey, const PlLoop *loop, const PlLanding *landing)
{
    PlProblem problem = make_problem(survey->area, loop, PL_PROBLEM_WRONG_LANDING, PL_FIX_NONE);
    g_autofree char *cause = landing->is_late ? NULL : explain_landing(survey, landing);
    gboolean is_wide = survey->course->stream->is_wide; /* and so always finds its place */
    g_autoptr(GString) message = g_string_new(NULL);

    g_string_printf(
        message,
        ngettext("After the maze check in column %d fails, %u column differs from the picture: "
                 "column %d.",
                 "After the maze check in column %d fails, %u columns differ from the picture, "
                 "from column %d on.",
                 landing->n_wrong),
        problem.column, landing->n_wrong, landing->first_wrong);
    if (cause != NULL) {
        pl_phrase_add_sentence(message, cause);
    } else if (landing->is_late) {
        problem.fix = PL_FIX_REARM_MAZE;
        pl_phrase_add_sentence(message, _("A Maze Loop arms it again, or too late."));
    } else if (!is_wide && survey->course->stream->keeps_source) {
        problem.fix = PL_FIX_REARM_MAZE;
        pl_phrase_add_sentence(message, _("The ROM has the game go on with the wrong record."));
    } else if (!is_wide) {
        pl_phrase_add_sentence(message, _("The game has too few slots there to find its place."));
    }
    problem.is_harmless = !landing->changes_the_way;
    if (problem.is_harmless)
        pl_phrase_add_sentence(message, _("The player’s way stays the same."));
    pl_problems_add(survey->problems, problem, "%s", message->str);
}

/* The screen is then left of page 0, where the game takes every enemy as already passed. */
static void check_early_landing(const Survey *survey, const PlLoop *loop)
{
    if (loop->page == PL_LOOP_PAGES && survey->area->enemies->len > 0)
        pl_problems_add(survey->problems,
                        make_problem(survey->area, loop, PL_PROBLEM_WRONG_LANDING, PL_FIX_NONE),
                        _("After the maze check in column %d fails, the screen is left of "
                          "column 0, and no enemy or lift appears any more. Move it a page "
                          "on."),
                        pl_loop_get_column(loop));
}

static void add_walk(Survey *survey, Walk walk)
{
    g_queue_push_tail(&survey->walks, g_memdup2(&walk, sizeof walk));
}

static void follow_failure(Survey *survey, const Walk *walk, const PlLoop *loop, gboolean is_late)
{
    if (survey->failed[is_late].has[loop->page])
        return;
    survey->failed[is_late].has[loop->page] = TRUE;

    g_autoptr(PlLanding) landing = pl_course_fail(survey->course, loop, is_late);
    if (landing->n_wrong > 0)
        report_landing(survey, loop, landing);
    if (!landing->changes_the_way)
        add_walk(
            survey,
            (Walk){ pl_course_go_on(survey->course, &survey->checks, landing, walk->route->reach),
                    landing->column / PL_PAGE_COLUMNS, walk->route, .has_landed = TRUE });
    check_early_landing(survey, loop);
}

/* Following */

/** How far the game has got with a group of checks. */
typedef struct {
    guint count;
    gboolean is_doomed; /* by a check that nobody passes */
    gboolean was_doubled;
    const PlLoop *last;
} Tally;

/* Returns: whether the player can go on, with all as it should be */
static gboolean make_check(Survey *survey, const Walk *walk, Tally *tally, const PlLoop *loop,
                           gboolean is_late)
{
    guint size = pl_maze_count_group(survey->game, survey->area, loop);
    gboolean is_last = count_checks(survey, loop->page + 1) == 0;

    /* Made again after its verdict, it starts a group that nothing completes. */
    if (tally->last == loop && tally->count == 0 && size > 1 && is_last && !survey->is_own)
        return TRUE;
    check_passage(survey, walk, loop);
    tally->count++;
    tally->is_doomed |= !pl_loop_can_be_passed(loop);
    tally->was_doubled |= tally->last == loop;
    tally->last = loop;

    gboolean decides =
        survey->is_own || pl_game_get_traits(survey->game, survey->world).mazes == PL_MAZES_BY_AREA
            ? !pl_loop_is_joined(loop)
            : tally->count == size;
    if (decides && loop->page < PL_LOOP_PAGES) {
        pl_problems_add(
            survey->problems,
            make_problem(survey->area, loop, PL_PROBLEM_WRONG_LANDING, PL_FIX_REMOVE_CHECK),
            _("A failure goes back four pages, and the maze check in column %d "
              "has fewer before it."),
            pl_loop_get_column(loop));
        return FALSE;
    }
    if (decides != pl_loop_decides(loop) || (!decides && is_last)) {
        report_miscount(survey, walk, loop, tally->count, tally->was_doubled);
        return FALSE;
    }
    if (!decides)
        return TRUE;

    gboolean is_doomed = tally->is_doomed;
    follow_failure(survey, walk, loop, is_late);
    *tally = (Tally){ .last = loop };
    return !is_doomed;
}

static void follow(Survey *survey, const Walk *walk)
{
    Tally tally = { 0 };

    for (guint i = 0; i < walk->encounters->len; i++) {
        const PlEncounter *encounter = pl_encounter_at(walk->encounters, i);
        const PlLoop *loop =
            survey->owners[encounter->page] == survey->area
                ? pl_maze_find_check(survey->game, survey->area, survey->world, encounter->page)
                : NULL;
        gboolean is_late = encounter->timing == PL_CHECK_MADE_LATE;

        if (encounter->timing == PL_CHECK_SKIPPED) {
            if (loop != NULL)
                report_unarmed(survey, walk, loop);
        } else if (loop == NULL) {
            report_stray(survey, walk, encounter->page);
            return;
        } else if (!make_check(survey, walk, &tally, loop, is_late)) {
            return;
        }
    }
}

static void add_checks(Survey *survey, const PlArea *owner, guint world)
{
    for (guint i = 0; i < owner->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(owner, i);

        if (pl_maze_has_check_in(survey->game, loop, world)) {
            survey->checks.has[loop->page] = TRUE;
            survey->owners[loop->page] = owner;
        }
    }
}

/* The lettered worlds have no mazes, but they are numbered as the first, and find their checks. */
static void gather_checks(Survey *survey)
{
    PlTraits traits = pl_game_get_traits(survey->game, survey->world);
    gboolean shares = !survey->is_own && !pl_game_keys_mazes_by_area(survey->game);

    for (guint i = 0; shares && i < pl_game_get_n_areas(survey->game); i++) {
        const PlArea *other = pl_game_get_area_at(survey->game, i);

        if (other != survey->area && !pl_maze_is_own(survey->game, other))
            add_checks(survey, other, traits.number);
    }
    if (traits.mazes != PL_MAZES_NONE || survey->is_own)
        add_checks(survey, survey->level != NULL ? survey->level : survey->area, survey->world);
}

static void check_room_checks(const Survey *survey)
{
    if (survey->level == NULL || survey->level == survey->area ||
        pl_game_get_first_place(survey->game, survey->area->id).role != PL_PLACE_ROOM)
        return;
    for (guint i = 0; i < survey->area->loops->len; i++)
        pl_problems_add(survey->problems,
                        make_problem(survey->area, pl_area_loop(survey->area, i),
                                     PL_PROBLEM_UNARMED_LOOP, PL_FIX_REMOVE_CHECK),
                        _("Every path passes this maze check, since this disk makes only those of "
                          "the area in which a level starts."));
}

static void check_idle_checks(const Survey *survey)
{
    gboolean has_mazes =
        survey->is_own || pl_game_get_traits(survey->game, survey->world).mazes != PL_MAZES_NONE;

    for (guint i = 0; !has_mazes && i < survey->area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(survey->area, i);

        if (loop->world == survey->world)
            pl_problems_add(
                survey->problems,
                make_problem(survey->area, loop, PL_PROBLEM_UNARMED_LOOP, PL_FIX_REMOVE_CHECK),
                _("Every path passes this maze check, since the game has no mazes in "
                  "this world."));
    }
}

/* Returns: (nullable): the area in which the level of @route starts, if its checks go by that */
static const PlArea *find_keying_area(const PlGame *game, const PlRoute *route)
{
    if (pl_game_get_traits(game, route->world).mazes != PL_MAZES_BY_LEVEL)
        return NULL;
    return pl_game_get_area(
        game, pl_game_get_worlds(game)->worlds[route->world].stages[route->stage].area);
}

static gboolean lead_to_one_place(const PlGame *game, const PlRoute *a, const PlRoute *b)
{
    return a->area == b->area && a->world == b->world &&
           find_keying_area(game, a) == find_keying_area(game, b);
}

/* Surveys the area and world of the route at @first. */
static void survey_place(const PlGame *game, const GArray *routes, guint first, GArray *problems)
{
    const PlRoute *place = pl_route_at(routes, first);
    const PlArea *area = pl_game_get_area(game, place->area);
    g_autoptr(PlCourse) course = pl_course_new(game, area, place->world);
    Survey survey = { game,
                      area,
                      place->world,
                      find_keying_area(game, place),
                      course,
                      .is_own = pl_maze_is_own(game, area),
                      .problems = problems };

    gather_checks(&survey);
    check_idle_checks(&survey);
    check_room_checks(&survey);
    for (guint i = first; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (lead_to_one_place(game, route, place))
            add_walk(&survey,
                     (Walk){ pl_course_enter(course, &survey.checks, route->page, route->reach),
                             (int)route->page, route });
    }
    for (Walk *walk; (walk = g_queue_pop_head(&survey.walks)) != NULL; g_free(walk)) {
        guint n_known = problems->len;

        follow(&survey, walk);
        for (guint i = n_known; !walk->route->extent.is_reached && i < problems->len; i++)
            pl_problems_excuse(problems, i);
        g_array_unref(walk->encounters);
    }
}

static gboolean is_first_to_its_place(const PlGame *game, const GArray *routes, guint index)
{
    for (guint i = 0; i < index; i++) {
        if (lead_to_one_place(game, pl_route_at(routes, i), pl_route_at(routes, index)))
            return FALSE;
    }
    return TRUE;
}

static int compare_harm(gconstpointer a, gconstpointer b)
{
    return ((const PlProblem *)a)->is_harmless - ((const PlProblem *)b)->is_harmless;
}

/* Many walks lead to one mistake, and the first that a player takes stands for all. */
static void remove_repeats(GArray *problems)
{
    g_array_sort(problems, compare_harm);
    for (guint i = 0; i < problems->len; i++) {
        for (guint j = problems->len - 1; j > i; j--) {
            const PlProblem *a = pl_problem_at(problems, i), *b = pl_problem_at(problems, j);

            if (a->kind == b->kind && a->area == b->area && a->column == b->column)
                g_array_remove_index(problems, j);
        }
    }
}

GArray *pl_check_mazes(const PlGame *game, const GArray *routes)
{
    GArray *problems = pl_problems_new();

    check_conflicts(game, problems);
    for (guint i = 0; i < routes->len; i++) {
        const PlArea *area = pl_game_get_area(game, pl_route_at(routes, i)->area);

        if (area != NULL && (area->loops->len > 0 || pl_maze_has_commands(area)) &&
            is_first_to_its_place(game, routes, i))
            survey_place(game, routes, i, problems);
    }
    remove_repeats(problems);
    return problems;
}
