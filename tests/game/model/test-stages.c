/* A level that moves to another world takes along what the game finds by the world's number. */
#include "game/model/pl-routes.h"
#include "game/model/pl-stages.h"
#include "game/model/pl-worlds.h"
#include "support/test-game.h"

/* Returns: (transfer full): the pointer and page of each place that the stage links to */
static char *list_links(const PlGame *game, PlStagePosition position)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (route->kind == PL_ROUTE_LINK && route->world == position.world &&
            route->stage == position.index)
            g_string_append_printf(text, "$%02X:%u ", route->pointer, route->page);
    }
    return g_string_free(text, FALSE);
}

static void test_links_follow(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    const PlStagePosition from = { 0, 1 }, to = { 1, 0 };
    g_autofree char *before = list_links(game, from);
    guint halfway = pl_game_get_halfway(game, from.world, from.index);

    g_assert_cmpstr(before, !=, "");
    g_assert_true(pl_game_move_stage(game, from, to, NULL));

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_autofree char *after = list_links(saved, to);
    g_assert_cmpstr(after, ==, before);
    g_assert_cmpuint(pl_game_get_halfway(saved, to.world, to.index), ==, halfway);
}

static void test_last_level_stays(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(GError) error = NULL;
    const PlStagePosition first = { 0, 0 };

    while (pl_game_get_worlds(game)->worlds[0].n_stages > 1)
        g_assert_true(pl_game_remove_stage(game, first, NULL));
    g_assert_false(pl_game_move_stage(game, first, (PlStagePosition){ 1, 0 }, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_IN_USE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stages/links-follow", test_links_follow);
    g_test_add_func("/stages/last-level-stays", test_last_level_stays);
    return g_test_run();
}
