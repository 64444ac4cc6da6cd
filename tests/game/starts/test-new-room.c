/* New rooms, entered and left in the console. */
#include "edit/check/pl-checker.h"
#include "game/io/pl-expand.h"
#include "game/starts/pl-new-room.h"
#include "support/test-player.h"
#include "support/test-walker.h"

#define DOOR_COLUMN 22
#define DOOR_ROW 9
#define VINE_ROW 7
#define FLOOR_ROW 11
#define NEXT_PAGE 2
#define JUMP_FRAMES 30
#define GROWING_FRAMES 200

/* 1-1 is plain, and there is a number for one more area. */
static PlId prepare(PlGame *game, PlAreaType type)
{
    g_autoptr(GArray) areas = pl_game_list_areas_of_world(game, 0);
    PlId id = test_make_sound_level(game)->id;
    guint i = 0;

    while (pl_game_get_first_place(game, g_array_index(areas, PlId, i)).role == PL_PLACE_LEVEL ||
           pl_game_get_first_place(game, g_array_index(areas, PlId, i)).role == PL_PLACE_INTRO)
        i++;
    pl_game_remove_area(game, g_array_index(areas, PlId, i));
    g_assert_true(pl_game_set_area_type(game, id, type, NULL));
    return id;
}

static PlDoor add_door(PlGame *game, PlId area, PlObjectKind kind)
{
    test_run_add_object(pl_game_edit_area(game, area), kind, DOOR_COLUMN,
                        kind == PL_OBJECT_BRICK_VINE ? VINE_ROW : DOOR_ROW,
                        kind == PL_OBJECT_ENTERABLE_PIPE ? 2 : 1);
    return (PlDoor){ area, kind, DOOR_COLUMN, 1 };
}

static PlRun *start_at(const PlGame *game, int x, guint row)
{
    PlRun *run = test_run_start(game, "1-1",
                                (PlStartOptions){ PL_START_COLUMN, x / PL_RUN_CELL, TRUE, row,
                                                  .invincible = TRUE });

    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, x);
    test_player_settle(run);
    return run;
}

static PlRun *go_through(const PlGame *game, const PlDoor *door)
{
    int x = door->column * PL_RUN_CELL;
    PlRun *run = NULL;
    guint8 buttons = PL_NES_BUTTON_RIGHT;

    if (door->kind == PL_OBJECT_ENTERABLE_PIPE) {
        run = start_at(game, x + PL_RUN_CELL / 2, DOOR_ROW);
        buttons = PL_NES_BUTTON_DOWN;
    } else if (door->kind == PL_OBJECT_BRICK_VINE) {
        run = start_at(game, x, FLOOR_ROW);
        test_run_hold(run, PL_NES_BUTTON_A, JUMP_FRAMES);
        test_run_hold(run, 0, GROWING_FRAMES);
        pl_run_set(run, PL_SYMBOL_PLAYER_Y, (VINE_ROW - 1) * PL_RUN_CELL);
        buttons = PL_NES_BUTTON_UP;
    } else {
        run = start_at(game, x - 2 * PL_RUN_CELL, FLOOR_ROW);
    }
    g_assert_cmpint(test_player_hold(run, buttons), ==, PL_EVENT_ROOM);
    return run;
}

static void assert_no_problems_in(const PlGame *game, PlId a, PlId b)
{
    g_autoptr(GArray) problems = pl_game_check(game);

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (problem->area == a || problem->area == b)
            g_assert_cmpstr(problem->message, ==, NULL);
    }
}

static void visit(const PlGame *original, PlAreaType type, PlObjectKind by, PlRoomKind kind)
{
    g_autoptr(PlGame) game = pl_game_copy(original);
    g_autoptr(GError) error = NULL;
    PlDoor door = add_door(game, prepare(game, type), by);
    PlId room = pl_game_add_linked_room(game, kind, &door, NULL, &error);

    g_test_message("%s by %s", pl_room_kind_name(kind)->id, pl_object_info(by)->name.id);
    g_assert_no_error(error);
    assert_no_problems_in(game, room, room);

    g_autoptr(PlRun) run = go_through(game, &door);
    g_assert_cmpuint(test_player_settle(run).area, ==, room);
    g_assert_cmpint(test_player_go_on(run), ==, PL_EVENT_ROOM);

    PlPlayer player = test_player_settle(run);
    g_assert_cmpuint(player.area, ==, door.area);
    g_assert_cmpint(player.x / PL_RUN_PAGE, ==, by == PL_OBJECT_EXIT_PIPE ? 0 : NEXT_PAGE);
    g_assert_cmpint(player.y / PL_RUN_CELL, ==,
                    kind == PL_ROOM_CLOUDS ? FLOOR_ROW : PL_ARRIVAL_ROW);
    if (by != PL_OBJECT_EXIT_PIPE)
        g_assert_cmpint(test_player_go_on(run), ==, PL_EVENT_FLAGPOLE);
}

static void test_kinds(PlGame *game)
{
    for (PlRoomKind kind = 0; kind < PL_N_ROOM_KINDS; kind++)
        visit(game, PL_AREA_OVERWORLD, PL_OBJECT_ENTERABLE_PIPE, kind);
}

static void test_doors(PlGame *game)
{
    visit(game, PL_AREA_OVERWORLD, PL_OBJECT_BRICK_VINE, PL_ROOM_CLOUDS);
    visit(game, PL_AREA_OVERWORLD, PL_OBJECT_BRICK_VINE, PL_ROOM_UNDERGROUND);
    visit(game, PL_AREA_CASTLE, PL_OBJECT_ENTERABLE_PIPE, PL_ROOM_WATER);
    visit(game, PL_AREA_UNDERGROUND, PL_OBJECT_EXIT_PIPE, PL_ROOM_OVERWORLD);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/new-room/kinds", test_kinds);
    test_add_for_all("/new-room/doors", test_doors);
    return g_test_run();
}
