#include "edit/check/pl-checker.h"

#include "edit/check/pl-check.h"

/** The problems of an area, with all that they depend on. */
typedef struct {
    PlArea *area;
    GArray *routes;
    GArray *problems;
} Finding;

struct PlChecker {
    PlRom *rom;
    GHashTable *findings; /* area id → Finding */
};

static void finding_free(gpointer data)
{
    Finding *finding = data;

    pl_area_unref(finding->area);
    g_array_unref(finding->routes);
    g_array_unref(finding->problems);
    g_free(finding);
}

PlChecker *pl_checker_new(void)
{
    PlChecker *checker = g_new0(PlChecker, 1);

    checker->findings = g_hash_table_new_full(NULL, NULL, NULL, finding_free);
    return checker;
}

void pl_checker_free(PlChecker *checker)
{
    g_clear_pointer(&checker->rom, pl_rom_unref);
    g_hash_table_unref(checker->findings);
    g_free(checker);
}

static GArray *select_routes(const GArray *routes, PlId area)
{
    GArray *selected = g_array_new(FALSE, FALSE, sizeof(PlRoute));

    for (guint i = 0; i < routes->len; i++) {
        if (pl_route_at(routes, i)->area == area)
            g_array_append_vals(selected, pl_route_at(routes, i), 1);
    }
    return selected;
}

static gboolean routes_equal(const GArray *a, const GArray *b)
{
    for (guint i = 0; i < MIN(a->len, b->len); i++) {
        const PlRoute *x = pl_route_at(a, i);
        const PlRoute *y = pl_route_at(b, i);

        if (x->kind != y->kind || x->world != y->world || x->level != y->level ||
            x->page != y->page)
            return FALSE;
    }
    return a->len == b->len;
}

static int compare_columns(gconstpointer a, gconstpointer b)
{
    return ((const PlProblem *)a)->column - ((const PlProblem *)b)->column;
}

static GArray *check_area(const PlGame *game, const PlArea *area, const GArray *routes)
{
    PlContext context =
        pl_area_get_context(area, routes->len > 0 ? pl_route_at(routes, 0)->world
                                                  : pl_game_get_first_place(game, area->id).world);
    g_autoptr(PlScene) scene = pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, 0);
    PlCheck check = { game, area, scene, routes, pl_problems_new() };

    pl_check_objects(&check);
    pl_check_enemies(&check);
    pl_check_links(&check);
    g_array_sort(check.problems, compare_columns);
    return check.problems;
}

static const GArray *find_problems(PlChecker *checker, const PlGame *game, PlId id,
                                   const GArray *all_routes)
{
    const PlArea *area = pl_game_get_area(game, id);
    g_autoptr(GArray) routes = select_routes(all_routes, id);
    Finding *finding = g_hash_table_lookup(checker->findings, GUINT_TO_POINTER(id));

    if (finding == NULL || finding->area != area || !routes_equal(finding->routes, routes)) {
        finding = g_new(Finding, 1);
        *finding =
            (Finding){ pl_area_ref(area), g_array_ref(routes), check_area(game, area, routes) };
        g_hash_table_insert(checker->findings, GUINT_TO_POINTER(id), finding);
    }
    return finding->problems;
}

static void copy_problems(GArray *to, const GArray *from, PlId area)
{
    for (guint i = 0; i < from->len; i++) {
        const PlProblem *problem = pl_problem_at(from, i);

        if (problem->area == area)
            pl_problems_add(to, *problem, "%s", problem->message);
    }
}

static int compare_severities(gconstpointer a, gconstpointer b)
{
    return pl_problem_is_error(b) - pl_problem_is_error(a);
}

GArray *pl_checker_run(PlChecker *checker, const PlGame *game)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    g_autoptr(GArray) areas = pl_game_list_areas_as_played(game);
    g_autoptr(GArray) of_game = pl_problems_new();
    GArray *problems = pl_problems_new();

    if (!pl_check_disk(game, problems))
        return problems;
    if (checker->rom != pl_game_get_rom(game)) {
        g_clear_pointer(&checker->rom, pl_rom_unref);
        checker->rom = pl_rom_ref(pl_game_get_rom(game));
        g_hash_table_remove_all(checker->findings);
    }
    pl_check_game(game, routes, of_game);
    pl_check_mazes(game, routes, of_game);
    copy_problems(problems, of_game, PL_NO_ID);
    for (guint i = 0; i < areas->len; i++) {
        PlId id = g_array_index(areas, PlId, i);

        copy_problems(problems, of_game, id);
        copy_problems(problems, find_problems(checker, game, id, routes), id);
    }
    g_array_sort(problems, compare_severities);
    return problems;
}

GArray *pl_game_check(const PlGame *game)
{
    g_autoptr(PlChecker) checker = pl_checker_new();

    return pl_checker_run(checker, game);
}
