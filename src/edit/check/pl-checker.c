#include "edit/check/pl-checker.h"

#include <glib/gi18n.h>

#include "edit/check/pl-baseline.h"
#include "edit/check/pl-check.h"
#include "game/io/pl-open.h"
#include "game/model/pl-maze-owners.h"
#include "game/storage/pl-damage.h"

#define MAX_DESCRIBED 3

/** The problems of an area or of the mazes, which hold for as long as their key is the same. */
typedef struct {
    GArray *key; /* guint64: the revisions and routes that they depend on */
    GArray *problems;
} Finding;

struct PlChecker {
    GHashTable *findings; /* area id, or PL_NO_ID for the mazes → Finding */
    PlRom *rom;           /* owned; as it was last checked */
    PlRevision program;   /* of the last ROM that differed in more than tiles and colours */
    PlTitle title;
    PlRevision title_revision; /* of the ROM as it was opened; 0 before there is a title */
};

/* Keeping findings */

static void finding_free(gpointer data)
{
    Finding *finding = data;

    g_clear_pointer(&finding->key, g_array_unref);
    g_clear_pointer(&finding->problems, g_array_unref);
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
    g_hash_table_unref(checker->findings);
    g_clear_pointer(&checker->rom, pl_rom_unref);
    g_free(checker);
}

#define ONLY_SEEN_OR_HEARD \
    (PL_PART_BIT(PL_PART_TILES) | PL_PART_BIT(PL_PART_COLOURS) | PL_PART_BIT(PL_PART_MUSIC))

static gboolean plays_the_same(PlRom *rom, const PlGame *game)
{
    gsize size;
    const guint8 *before = g_bytes_get_data(pl_rom_get_bytes(rom), &size);
    const guint8 *after = pl_game_get_rom_data(game);

    if (size != pl_game_get_rom_size(game))
        return FALSE;
    for (gsize i = 0; i < size; i++) {
        if (before[i] != after[i] && !pl_game_is_byte_held(game, ONLY_SEEN_OR_HEARD, i))
            return FALSE;
    }
    return TRUE;
}

/* Drawing and composing change the ROM in every frame, and with it no problem of most areas. */
static void follow_rom(PlChecker *checker, const PlGame *game)
{
    g_autoptr(PlRom) last = checker->rom;

    checker->rom = pl_rom_ref(pl_game_get_rom(game));
    if (last == NULL || (last != checker->rom && !plays_the_same(last, game)))
        checker->program = pl_game_get_rom_revision(game);
}

static GArray *key_new(const PlChecker *checker)
{
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(guint64)), &checker->program, 1);
}

static void key_add_route(GArray *key, const PlGame *game, const PlRoute *route)
{
    guint n_stages = pl_game_get_worlds(game)->worlds[route->world].n_stages;
    const PlReach *extent = &route->extent;
    const guint64 values[] = {
        route->kind,     route->world,      route->level,        route->stage,
        route->area,     route->page,       extent->is_reached,  extent->walk_end,
        extent->endings, extent->old_pages, extent->is_dead_end, n_stages,
    };

    g_array_append_vals(key, values, G_N_ELEMENTS(values));
}

/* Takes @key. Returns: the finding for @id, which has no problems yet if its key was another */
static Finding *get_finding(PlChecker *checker, PlId id, GArray *key)
{
    Finding *finding = g_hash_table_lookup(checker->findings, GUINT_TO_POINTER(id));

    if (finding != NULL && finding->key->len == key->len &&
        memcmp(finding->key->data, key->data, key->len * sizeof(guint64)) == 0) {
        g_array_unref(key);
        return finding;
    }
    finding = g_memdup2(&(Finding){ key }, sizeof(Finding));
    g_hash_table_insert(checker->findings, GUINT_TO_POINTER(id), finding);
    return finding;
}

/* Running the checks */

static int compare_columns(gconstpointer a, gconstpointer b)
{
    return ((const PlProblem *)a)->column - ((const PlProblem *)b)->column;
}

static const PlTitle *get_title(PlChecker *checker, const PlGame *game)
{
    const PlGame *original = pl_game_get_original(game);

    if (checker->title_revision != pl_game_get_rom_revision(original)) {
        checker->title_revision = pl_game_get_rom_revision(original);
        pl_title_find(&checker->title, original);
    }
    return &checker->title;
}

static gboolean is_behind_title(const PlGame *game, const PlArea *area)
{
    return area->id == pl_game_get_worlds(game)->worlds[0].stages[0].area;
}

static GArray *check_area(PlChecker *checker, const PlGame *game, const PlArea *area, guint world,
                          const GArray *routes)
{
    PlContext context = pl_area_get_context(area, world);
    g_autoptr(PlScene) scene = pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, 0);
    PlCheck check = { game, area, scene, routes, pl_problems_new() };

    pl_check_objects(&check);
    pl_check_enemies(&check);
    pl_check_entries(&check);
    pl_check_links(&check);
    pl_check_walks(&check);
    pl_check_tiles(&check);
    pl_check_lag(&check);
    if (is_behind_title(game, area))
        pl_check_title(&check, get_title(checker, game));
    g_array_sort(check.problems, compare_columns);
    return check.problems;
}

/* @place is the area's first, whose world counts if no route leads there. */
static const GArray *find_area_problems(PlChecker *checker, const PlGame *game,
                                        const PlPlace *place, const GArray *all_routes)
{
    const PlArea *area = pl_game_get_area(game, place->area);
    g_autoptr(GArray) routes = g_array_new(FALSE, FALSE, sizeof(PlRoute));
    GArray *key = key_new(checker);

    for (guint i = 0; i < all_routes->len; i++) {
        const PlRoute *route = pl_route_at(all_routes, i);

        if (route->area == area->id) {
            g_array_append_vals(routes, route, 1);
            key_add_route(key, game, route);
        }
    }
    guint world = routes->len > 0 ? pl_route_at(routes, 0)->world : place->world;
    /* What shows through the title depends on the pixels of its tiles. */
    PlRevision tiles = is_behind_title(game, area) ? pl_game_get_rom_revision(game) : 0;
    g_array_append_vals(key, ((guint64[]){ area->revision, world, tiles }), 3);

    Finding *finding = get_finding(checker, area->id, key);
    if (finding->problems == NULL)
        finding->problems = check_area(checker, game, area, world, routes);
    return finding->problems;
}

/* Mazes share their tables, so they are checked together, and again when any of them changes. */
static const GArray *find_maze_problems(PlChecker *checker, const PlGame *game,
                                        const GArray *routes)
{
    g_autoptr(GArray) areas = g_array_new(FALSE, FALSE, sizeof(PlId));
    GArray *key = key_new(checker);

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        if (pl_maze_involves_area(game, area)) {
            g_array_append_val(areas, area->id);
            g_array_append_val(key, area->revision);
        }
    }
    for (guint i = 0; i < routes->len; i++) {
        if (pl_ids_find(areas, pl_route_at(routes, i)->area) >= 0)
            key_add_route(key, game, pl_route_at(routes, i));
    }

    Finding *finding = get_finding(checker, PL_NO_ID, key);
    if (finding->problems != NULL)
        return finding->problems;
    finding->problems = pl_check_mazes(game, routes);

    /* These kinds name areas, which any edit may rename, so they get a key that nothing matches. */
    for (guint i = 0; i < finding->problems->len; i++) {
        PlProblemKind kind = pl_problem_at(finding->problems, i)->kind;

        if (kind == PL_PROBLEM_CLASHING_LOOPS || kind == PL_PROBLEM_STRAY_LOOP)
            g_array_set_size(finding->key, 0);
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

/* What no player runs into */

static gboolean meets(const PlGame *game, const PlRoute *route, const PlProblem *problem)
{
    const PlArea *area = pl_game_get_area(game, route->area);
    const PlEnemy *enemy = pl_area_find_enemy(area, problem->item);
    const PlLoop *loop = pl_area_find_loop(area, problem->item);

    if (enemy != NULL)
        return enemy->kind == PL_ENEMY_LINK || pl_route_spawns(route, enemy->column);
    /* A maze check is known by where the player is, which may be left of where he entered. */
    if (loop != NULL)
        return pl_route_builds(route, loop->page * PL_PAGE_COLUMNS);
    return problem->column < 0 || pl_route_builds(route, problem->column);
}

static gboolean is_reached(const PlGame *game, const GArray *routes, const PlProblem *problem)
{
    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (route->area == problem->area && route->extent.is_reached && meets(game, route, problem))
            return TRUE;
    }
    return FALSE;
}

static void excuse_unreached(const PlGame *game, const GArray *routes, GArray *problems)
{
    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (problem->kind >= PL_FIRST_IN_PLAY && pl_problem_is_error(problem) &&
            problem->area != PL_NO_ID && !is_reached(game, routes, problem))
            pl_problems_excuse(problems, i);
    }
}

/* How bad a problem is, from the worst. */
typedef enum {
    STOPS_SAVING,
    STOPS_PLAY,
    DIFFERS_IN_PLAY,
    PROBABLE_MISTAKE,
    HARMLESS,
} Severity;

static Severity rate(const PlProblem *problem)
{
    if (!pl_problem_is_error(problem))
        return problem->is_harmless ? HARMLESS : PROBABLE_MISTAKE;
    switch (problem->kind) {
    case PL_PROBLEM_LOST_OBJECT:
    case PL_PROBLEM_MISCOUNTED_LOOP:
    case PL_PROBLEM_WRONG_LANDING:
        return DIFFERS_IN_PLAY;
    default:
        return problem->kind < PL_FIRST_IN_PLAY ? STOPS_SAVING : STOPS_PLAY;
    }
}

static int compare_severities(gconstpointer a, gconstpointer b)
{
    return (int)rate(a) - (int)rate(b);
}

GArray *pl_checker_run(PlChecker *checker, const PlGame *game)
{
    GArray *problems = pl_problems_new();
    g_autofree char *damage = pl_game_explain_damage(game);

    if (damage != NULL)
        pl_problems_add(problems, (PlProblem){ PL_PROBLEM_DAMAGED_DISK, .column = -1 }, "%s",
                        damage);
    if (pl_game_has_lost_levels(game))
        return problems; /* since no other check means anything */
    follow_rom(checker, game);

    g_autoptr(GArray) routes = pl_game_find_reach(game);
    g_autoptr(GArray) places = pl_game_list_places(game);
    g_autoptr(GHashTable) checked = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) of_game = pl_problems_new();
    const GArray *of_mazes = find_maze_problems(checker, game, routes);

    pl_check_game(game, routes, of_game);
    copy_problems(problems, of_game, PL_NO_ID);
    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);

        if (place->area == PL_NO_ID || !g_hash_table_add(checked, GUINT_TO_POINTER(place->area)))
            continue;
        copy_problems(problems, of_game, place->area);
        copy_problems(problems, of_mazes, place->area);
        copy_problems(problems, find_area_problems(checker, game, place, routes), place->area);
    }
    excuse_unreached(game, routes, problems);
    g_array_sort(problems, compare_severities);
    return problems;
}

GArray *pl_game_check(const PlGame *game)
{
    g_autoptr(PlChecker) checker = pl_checker_new();

    return pl_checker_run(checker, game);
}

/* New errors */

GArray *pl_new_errors_find(const PlGame *game, const GArray *problems, PlRom *before)
{
    g_autoptr(GArray) errors = pl_problems_new();

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (pl_problem_is_error(problem))
            pl_problems_add(errors, *problem, "%s", problem->message);
    }

    g_autoptr(PlGame) old_game = errors->len > 0 ? pl_game_new(before, NULL) : NULL;
    if (old_game == NULL)
        return g_steal_pointer(&errors);

    g_autoptr(GArray) old_problems = pl_game_check(old_game);
    g_autoptr(PlBaseline) baseline = pl_baseline_new(old_game, old_problems);
    g_autoptr(GArray) old = pl_problems_new();
    GArray *fresh = pl_problems_new();
    pl_baseline_divide(baseline, game, errors, fresh, old);
    return fresh;
}

static char *describe(const PlGame *game, const PlProblem *error)
{
    if (error->area == PL_NO_ID)
        return g_strdup(error->message);

    g_autofree char *area = pl_game_describe_area(game, error->area);
    if (error->column < 0)
        return g_strdup_printf("%s: %s", area, error->message);
    /* Translators: an area such as "1-1", a column, and what is wrong there. */
    return g_strdup_printf(_("%s, column %d: %s"), area, error->column, error->message);
}

GStrv pl_new_errors_describe(const PlGame *game, const GArray *errors)
{
    guint n_described = MIN(errors->len, MAX_DESCRIBED);
    guint n_more = errors->len - n_described;
    GPtrArray *lines = g_ptr_array_new_null_terminated(MAX_DESCRIBED + 1, NULL, TRUE);

    for (guint i = 0; i < n_described; i++)
        g_ptr_array_add(lines, describe(game, pl_problem_at(errors, i)));
    if (n_more > 0)
        g_ptr_array_add(lines,
                        g_strdup_printf(ngettext("And %u more.", "And %u more.", n_more), n_more));
    return (GStrv)g_ptr_array_free(lines, FALSE);
}
