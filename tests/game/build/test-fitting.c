/* The fitter in a game: its entry pages, and a hack that draws with its own code. */
#include "game/build/pl-fitting.h"
#include "game/build/pl-scene.h"
#include "game/model/pl-routes.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "support/test-wide.h"

#define LOAD_CONSTANT 0xA9
#define UNUSED_METATILE 0x53

static void test_site(PlGame *game)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    guint n_late = 0;

    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);
        PlContext context = { .world = route->world };

        if (route->area != PL_NO_ID && route->page > 0 && n_late++ < 4)
            g_assert_true(pl_game_get_site(game, route->area, &context).entry_pages >> route->page &
                          1);
    }
    g_assert_cmpuint(n_late, >, 0);
}

static guint8 show(const PlGame *game, const PlArea *area, int column, int row)
{
    PlContext context = pl_area_get_context(area, 0);
    g_autoptr(PlScene) scene = pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, 0);

    return scene->grid->columns[column].cells[row].metatile;
}

/* Returns: (transfer full): @game with code that draws another metatile for a spring's top */
static PlGame *change_spring(const PlGame *game)
{
    gsize size = 0;
    const guint8 *image = g_bytes_get_data(pl_rom_get_bytes(pl_game_get_rom(game)), &size);
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    test_add_object(area, PL_OBJECT_SPRING, 3, 9, 1);
    for (gsize at = 1; at < size; at++) {
        if (image[at - 1] != LOAD_CONSTANT ||
            image[at] != pl_game_get_catalogue(game)->metatiles->spring_top)
            continue;

        guint8 *copy = g_memdup2(image, size);
        copy[at] = UNUSED_METATILE;
        g_autoptr(GBytes) bytes = g_bytes_new_take(copy, size);
        g_autoptr(PlGame) hack = test_game_from_bytes(bytes);
        if (show(hack, area, 3, 9) == UNUSED_METATILE)
            return g_steal_pointer(&hack);
    }
    g_assert_not_reached();
}

static void test_own_code(PlGame *game)
{
    g_autoptr(PlGame) hack = change_spring(game);
    g_autoptr(PlArea) model = pl_area_new(PL_AREA_OVERWORLD);
    g_autoptr(PlArea) empty = pl_area_new(PL_AREA_OVERWORLD);
    PlSite site = { pl_game_get_tables(hack), pl_area_get_context(model, 0) };

    test_add_object(model, PL_OBJECT_SPRING, 3, 9, 1);

    g_autoptr(PlScene) hacked = pl_scene_new(hack, model, &site.context, PL_BUILDER_AUTOMATIC, 0);
    g_autoptr(PlWishes) wishes = pl_wishes_new_for_grid(hacked->grid);
    g_autoptr(PlFit) fit = pl_game_fit_whole(hack, &site, empty, wishes);
    g_assert_cmpuint(fit->marks->len, ==, 0);
    g_assert_cmphex(show(hack, fit->area, 3, 9), ==, UNUSED_METATILE);

    /* What the first game draws is no longer to be had. */
    g_autoptr(PlScene) usual = pl_scene_new(game, model, &site.context, PL_BUILDER_AUTOMATIC, 0);
    g_autoptr(PlWishes) old_wishes = pl_wishes_new_for_grid(usual->grid);
    g_autoptr(PlFit) old_fit = pl_game_fit_whole(hack, &site, empty, old_wishes);
    g_assert_true(pl_mark_is_miss(pl_fit_find_mark(old_fit, 3, 9)));

    /* A tile is the same whatever the code. */
    g_autoptr(PlGame) expanded = test_game_expand(hack);
    site.tables = pl_game_get_tables(expanded);

    g_autoptr(PlFit) tiled = pl_game_fit_whole(expanded, &site, empty, old_wishes);
    g_assert_cmpuint(tiled->marks->len, ==, 0);
    g_assert_cmphex(show(expanded, tiled->area, 3, 9), ==, show(game, model, 3, 9));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/fitting/site", test_site);
    test_add_for_games("/fitting/own-code", test_own_code);
    return g_test_run();
}
