/* Exits that lead nowhere: those with no link in some world, and vines in the wrong row. And own
 * links that have no exit. */
#include "edit/check/pl-check.h"

#include <glib/gi18n.h>

#include "level/model/pl-language.h"
#include "level/model/pl-links.h"

char *pl_check_list_worlds(const PlGame *game, guint worlds)
{
    GString *text = g_string_new(NULL);

    for (guint world = 0; world < PL_MAX_WORLDS; world++) {
        g_autofree char *name = worlds >> world & 1 ? pl_game_get_world_name(game, world) : NULL;

        if (name != NULL)
            pl_phrase_add_item(text, name);
    }
    return g_string_free(text, FALSE);
}

/* For a fall from the clouds, @exit_object is NULL. */
static gboolean lacks_link(const PlCheck *check, const PlRoute *route, const PlObject *exit_object)
{
    if (exit_object == NULL)
        return pl_route_find_fall(check->game, route, check->area) == NULL;
    return pl_route_walks_to(route, exit_object->column) &&
           pl_route_exits_at(route, check->area, exit_object) &&
           pl_area_find_exit_link(check->area, exit_object, route->link_world) == NULL;
}

/* With no link, an exit leads to the page that the last one named, even in an earlier level.
 * Returns: such a page on which the game freezes, or 0 */
static guint find_freezing_page(const PlCheck *check, const PlRoute *route)
{
    guint32 pages = route->kind == PL_ROUTE_LINK ? 0 : route->extent.old_pages;

    for (int page = g_bit_nth_lsf(pages, 0); page > 0; page = g_bit_nth_lsf(pages, page)) {
        if (!pl_check_can_enter(check, page))
            return page;
    }
    return 0;
}

/* A player chooses to go down a pipe or up a vine. A side pipe takes him in as he walks. */
static gboolean is_in_the_way(const PlObject *exit_object)
{
    return exit_object != NULL && exit_object->kind != PL_OBJECT_ENTERABLE_PIPE &&
           exit_object->kind != PL_OBJECT_BRICK_VINE;
}

static void check_exit(const PlCheck *check, const PlObject *exit_object)
{
    guint worlds = 0, reached = 0; /* a bit for each */
    gboolean is_needed = is_in_the_way(exit_object);
    guint freezing_page = 0;

    for (guint i = 0; i < check->routes->len; i++) {
        const PlRoute *route = pl_route_at(check->routes, i);

        if (!lacks_link(check, route, exit_object))
            continue;
        worlds |= 1U << route->world;
        if (route->extent.is_reached) {
            reached |= 1U << route->world;
            is_needed |= (route->extent.endings & (PL_ENDS_AT_FLAGPOLE | PL_ENDS_AT_AXE)) == 0;
            freezing_page = MAX(freezing_page, find_freezing_page(check, route));
        }
    }
    if (worlds == 0)
        return;
    worlds = reached != 0 ? reached : worlds;

    gboolean has_model =
        exit_object != NULL && pl_area_find_any_exit_link(check->area, exit_object) != NULL;
    PlProblem problem = {
        .kind = PL_PROBLEM_NO_LINK,
        .area = check->area->id,
        .item = exit_object != NULL ? exit_object->id : PL_NO_ID,
        .column = exit_object != NULL ? exit_object->column : -1,
        .fix = has_model ? PL_FIX_COPY_LINK : PL_FIX_NONE,
        .value = (int)worlds,
        .is_harmless = !is_needed && freezing_page == 0,
    };
    g_autofree char *names = pl_check_list_worlds(check->game, worlds);
    g_autoptr(GString) message = g_string_new(NULL);
    g_autofree char *freeze = g_strdup_printf(
        _("The game freezes there, since an earlier level has left page %u as the entrance."),
        freezing_page);

    g_string_printf(message, _("%s has no link in world %s, so it leads back into this area."),
                    exit_object != NULL ? pl_check_name(check, exit_object->id)
                                        : _("A fall from the clouds"),
                    names);
    if (freezing_page > 0)
        pl_phrase_add_sentence(message, freeze);
    pl_problems_add(check->problems, problem, "%s", message->str);
    pl_check_excuse_unless(check->problems, reached != 0);
}

static void tell_dead_vine(const PlCheck *check, const PlObject *brick)
{
    pl_problems_add(check->problems,
                    pl_check_at(check, PL_PROBLEM_DEAD_VINE, brick->id, PL_FIX_NONE),
                    _("This vine never leads away. Move its brick to a row from %d to %d."),
                    PL_HIGHEST_VINE_ROW, PL_LOWEST_VINE_ROW);
}

static void check_own_link(const PlCheck *check, const PlEnemy *link)
{
    if (pl_area_find_link_owner(check->area, link) != NULL)
        return;

    PlProblem problem = pl_check_at(check, PL_PROBLEM_NO_LINK, link->id, PL_FIX_DELETE);
    problem.is_harmless = TRUE;
    pl_problems_add(check->problems, problem,
                    _("This link is for a pipe or vine in row %d, and there is none to enter."),
                    link->row);
}

void pl_check_links(const PlCheck *check)
{
    for (guint i = 0; i < check->area->objects->len; i++) {
        const PlObject *object = pl_area_object(check->area, i);

        if (pl_object_is_dead_vine(object))
            tell_dead_vine(check, object);
        else if (pl_area_can_lead_away(check->area, object))
            check_exit(check, object);
    }
    if (check->area->header.style == PL_STYLE_CLOUD)
        check_exit(check, NULL);
    for (guint i = 0; i < check->area->enemies->len; i++) {
        if (pl_enemy_is_own_link(pl_area_enemy(check->area, i)))
            check_own_link(check, pl_area_enemy(check->area, i));
    }
}
