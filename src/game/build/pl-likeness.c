#include "game/build/pl-likeness.h"

#include "game/model/pl-maze-course.h"
#include "game/model/pl-routes.h"
#include "level/build/pl-builder.h"
#include "level/model/pl-links.h"

static void add_entry(GArray *entries, PlEntry entry)
{
    for (guint i = 0; i < entries->len; i++) {
        if (memcmp(&g_array_index(entries, PlEntry, i), &entry, sizeof entry) == 0)
            return;
    }
    g_array_append_val(entries, entry);
}

GArray *pl_game_list_entries(const PlGame *game, PlId area, const GArray *routes)
{
    g_autoptr(GArray) listed = routes == NULL ? pl_game_list_routes(game) : NULL;
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(PlEntry));

    routes = routes != NULL ? routes : listed;
    add_entry(entries, (PlEntry){ pl_game_get_first_place(game, area).world, 0 });
    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (route->area == area)
            add_entry(entries, (PlEntry){ route->world, route->page });
    }
    return entries;
}

PlGrid *pl_entry_build(const PlGame *game, const PlScene *scene, const PlEntry *entry)
{
    PlContext context = pl_area_get_context(scene->area, entry->world);

    return pl_build_grid_from(pl_game_get_tables(game), scene->objects->bytes, &context,
                              entry->page,
                              MAX(scene->grid->n_columns, (entry->page + 1) * PL_PAGE_COLUMNS));
}

/* Mazes. When a command arms a check depends on the records before it. */

static gboolean has_loop_command(const PlArea *area)
{
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->kind == PL_OBJECT_LOOP)
            return TRUE;
    }
    return FALSE;
}

/* The game does not know whose a check is, so there may be one on any page. */
static PlPageSet get_all_pages(void)
{
    PlPageSet pages = { 0 };

    for (int page = 0; page < PL_MAX_PAGES; page++)
        pages.has[page] = TRUE;
    return pages;
}

/* Takes both. */
static gboolean are_same_encounters(GArray *first, GArray *second)
{
    g_autoptr(GArray) a = first;
    g_autoptr(GArray) b = second;

    return a->len == b->len &&
           (a->len == 0 || memcmp(a->data, b->data, a->len * sizeof(PlEncounter)) == 0);
}

gboolean pl_entry_meets_same_checks(const PlGame *game, const PlArea *a, const PlArea *b,
                                    const PlEntry *entry)
{
    if (!has_loop_command(a) && !has_loop_command(b))
        return TRUE;

    g_autoptr(PlCourse) first = pl_course_new(game, a, entry->world);
    g_autoptr(PlCourse) second = pl_course_new(game, b, entry->world);
    PlPageSet pages = get_all_pages();

    return are_same_encounters(pl_course_enter(first, &pages, entry->page, PL_ENDLESS),
                               pl_course_enter(second, &pages, entry->page, PL_ENDLESS));
}

static gboolean lands_alike(const PlCourse *a, const PlCourse *b, guint loop, gboolean is_late)
{
    g_autoptr(PlLanding) first = pl_course_fail(a, pl_area_loop(a->area, loop), is_late);
    g_autoptr(PlLanding) second = pl_course_fail(b, pl_area_loop(b->area, loop), is_late);
    PlPageSet pages = get_all_pages();

    return first->grid->stop_column == second->grid->stop_column &&
           pl_grid_count_differences(first->grid, second->grid) == 0 &&
           are_same_encounters(pl_course_go_on(a, &pages, first, PL_ENDLESS),
                               pl_course_go_on(b, &pages, second, PL_ENDLESS));
}

gboolean pl_entry_has_same_maze(const PlGame *game, const PlArea *a, const PlArea *b,
                                const PlEntry *entry)
{
    if (!pl_entry_meets_same_checks(game, a, b, entry))
        return FALSE;
    if (a->loops->len == 0)
        return TRUE;

    g_autoptr(PlCourse) first = pl_course_new(game, a, entry->world);
    g_autoptr(PlCourse) second = pl_course_new(game, b, entry->world);
    for (guint i = 0; i < a->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(a, i);

        if (loop->page < PL_LOOP_PAGES ||
            (!pl_loop_is_joined(loop) &&
             !(lands_alike(first, second, i, FALSE) && lands_alike(first, second, i, TRUE))))
            return FALSE;
    }
    return TRUE;
}
