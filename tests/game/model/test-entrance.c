/* A room starts where its level enters it. */
#include "game/io/pl-glitch.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-entrance.h"
#include "game/model/pl-routes.h"
#include "support/test-level.h"
#include "support/test-run.h"

#define PIPE_COLUMN 20
#define PATIENCE 600

static PlRun *start(const PlGame *game, const PlPlace *place)
{
    g_autoptr(GError) error = NULL;
    PlRun *run = pl_start(game, place, &(PlStartOptions){ 0 }, &error);

    g_assert_no_error(error);
    return run;
}

static void test_every_room(PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        guint page = pl_place_find_entrance(game, place).page;

        if (place->role != PL_PLACE_ROOM) {
            g_assert_cmpuint(page, ==, 0);
            continue;
        }
        g_test_message("$%02X in %u-%u: %u", place->pointer, place->world, place->level, page);

        g_autoptr(PlRun) run = start(game, place);
        PlPlayer player = pl_run_get_player(run);
        g_assert_cmpuint(player.area, ==, place->area);
        g_assert_cmpint(player.screen_x, ==, page * PL_RUN_PAGE);
        g_assert_cmpint(player.status, ==, PL_PLAYER_IN_CONTROL);
    }
}

static PlId find_room(const PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    guint i = 0;

    while (g_array_index(places, PlPlace, i).role != PL_PLACE_ROOM)
        i++;
    return g_array_index(places, PlPlace, i).area;
}

static void lead_into(PlGame *game, const char *level, PlId room, guint page)
{
    PlId id = test_game_place(game, level).area;
    PlLink link = { .page = page };

    pl_game_clear_area(game, id);
    PlArea *area = pl_game_edit_area(game, id);
    area->header = (PlHeader){ .timer = 1, .entrance = 2, .floor = 1 };
    test_add_object(area, PL_OBJECT_ENTERABLE_PIPE, PIPE_COLUMN, 9, 2);
    pl_game_aim_link(game, &link, pl_game_get_pointer(game, room));
    pl_game_link(game, area, PIPE_COLUMN, 1, link);
}

static PlPlayer take_pipe(const PlGame *game, const char *level, PlId room)
{
    g_autoptr(PlRun) run =
        test_run_start(game, level, (PlStartOptions){ PL_START_COLUMN, PIPE_COLUMN });

    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, PIPE_COLUMN * PL_RUN_CELL + PL_RUN_CELL / 2);
    for (guint frame = 0; pl_run_get_player(run).area != room ||
                          pl_run_get_player(run).status != PL_PLAYER_IN_CONTROL;
         frame++) {
        g_assert_cmpuint(frame, <, PATIENCE);
        test_run_hold(run, PL_NES_BUTTON_DOWN, 1);
    }
    return pl_run_get_player(run);
}

/* The second is a castle, out of whose pipes the player rises. */
static void test_as_by_its_pipe(PlGame *game)
{
    static const char *const levels[] = { "1-1", "1-4" };
    PlId room = find_room(game);

    pl_game_clear_area(game, room);
    pl_game_edit_area(game, room)->header = (PlHeader){ .floor = 1 };
    for (guint i = 0; i < G_N_ELEMENTS(levels); i++) {
        guint page = 2 + 3 * i;

        test_add_object(pl_game_edit_area(game, room), PL_OBJECT_PIPE,
                        (int)page * PL_PAGE_COLUMNS + 3, 9, 2);
        lead_into(game, levels[i], room, page);
    }
    for (guint i = 0; i < G_N_ELEMENTS(levels); i++) {
        g_autofree char *name =
            g_strdup_printf("%s/0x%02x", levels[i], pl_game_get_pointer(game, room));
        PlPlace place = test_game_place(game, name);
        g_autoptr(PlRun) run = start(game, &place);
        PlPlayer real = take_pipe(game, levels[i], room);

        g_assert_cmpuint(pl_place_find_entrance(game, &place).page, ==, 2 + 3 * i);
        g_assert_cmpint(pl_run_get_player(run).screen_x, ==, real.screen_x);
        g_assert_cmpint(pl_run_get_player(run).x, ==, real.x);
    }
}

static void test_no_such_room(void)
{
    static const char *const names[] = { "1-1/0x7f", "1-1/", "1-1/1-1", "0x20/0x41", "/" };
    g_autoptr(PlGame) game = test_demo_game();

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GError) error = NULL;
        PlPlace place;

        g_assert_false(pl_game_parse_place(game, names[i], &place, &error));
        g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA);
    }
}

static void test_smb_coin_room(void)
{
    g_autoptr(PlGame) game = test_smb_game();

    if (game == NULL)
        return;

    PlPlace first = test_game_place(game, "0x42"), second = test_game_place(game, "1-2/$42");
    g_assert_cmpuint(pl_place_find_entrance(game, &first).page, ==, 0);
    g_assert_cmpuint(pl_place_find_entrance(game, &second).page, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/entrance/every-room", test_every_room);
    test_add_for_games("/entrance/as-by-its-pipe", test_as_by_its_pipe);
    g_test_add_func("/entrance/no-such-room", test_no_such_room);
    g_test_add_func("/entrance/smb/coin-room", test_smb_coin_room);
    return g_test_run();
}
