/* New rooms, entered and left in the console. */
#include "edit/check/pl-checker.h"
#include "game/io/pl-expand.h"
#include "game/model/pl-routes.h"
#include "game/starts/pl-new-room.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-links.h"
#include "support/test-hack.h"
#include "support/test-images.h"
#include "support/test-player.h"
#include "support/test-walker.h"

#define DOOR_COLUMN 22
#define DOOR_ROW 9
#define VINE_ROW 6
#define UNDER_VINE_ROW (VINE_ROW + 4)
#define FLOOR_ROW 11
#define FLOOR_AND_DEEP_CEILING 5
#define NEXT_PAGE 2
#define CLIMBING 3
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
    if (kind == PL_OBJECT_BRICK_VINE)
        test_run_add_object(pl_game_edit_area(game, area), PL_OBJECT_SOLID_ROW, DOOR_COLUMN,
                            UNDER_VINE_ROW, 1);
    return (PlDoor){ area, kind, DOOR_COLUMN, 1 };
}

static PlRun *start_at(const PlGame *game, int x, guint row)
{
    PlRun *run = test_run_start(
        game, "1-1",
        (PlStartOptions){ PL_START_COLUMN, x / PL_RUN_CELL, TRUE, row, .invincible = TRUE });

    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, x);
    test_player_settle(run);
    return run;
}

/* He is put in the air left of the vine at @x, over its brick in @row, and pushes towards it. */
static gboolean grab_vine(PlRun *run, int x, int row)
{
    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, x - PL_RUN_CELL * 3 / 4);
    for (guint i = 0; i < JUMP_FRAMES && pl_run_get(run, PL_SYMBOL_PLAYER_STATE) != CLIMBING; i++) {
        pl_run_set(run, PL_SYMBOL_PLAYER_Y,
                   MAX(row - 2, 0) * PL_RUN_CELL + PL_RUN_CELL / 2 * (row <= 2));
        test_run_hold(run, PL_NES_BUTTON_RIGHT, 1);
    }
    return pl_run_get(run, PL_SYMBOL_PLAYER_STATE) == CLIMBING;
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
        run = start_at(game, x, UNDER_VINE_ROW);
        test_run_hold(run, PL_NES_BUTTON_A, JUMP_FRAMES);
        test_run_hold(run, 0, GROWING_FRAMES);
        g_assert_true(grab_vine(run, x, VINE_ROW));
        buttons = PL_NES_BUTTON_UP;
    } else {
        run = start_at(game, x - 2 * PL_RUN_CELL, FLOOR_ROW);
    }
    g_assert_cmpint(test_player_hold(run, buttons), ==, PL_EVENT_ROOM);
    return run;
}

static void assert_no_problems_in(const PlGame *game, PlId area)
{
    g_autoptr(GArray) problems = pl_game_check(game);

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (problem->area == area)
            g_assert_cmpstr(problem->message, ==, NULL);
    }
}

static void visit(const PlGame *original, PlAreaType type, PlObjectKind by, PlRoomKind kind)
{
    g_autoptr(PlGame) game = pl_game_copy(original);
    g_autoptr(GError) error = NULL;
    PlDoor door = add_door(game, prepare(game, type), by);
    PlId room = pl_game_add_room(game, kind, &door, NULL, &error);

    g_test_message("%s by %s", pl_room_kind_name(kind)->id, pl_object_info(by)->name.id);
    g_assert_no_error(error);
    assert_no_problems_in(game, room);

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

/* The brick is hit from a ledge, or from the floor. He is then put on the vine's foot. */
static gboolean climbs_away(const PlGame *game, int row)
{
    int x = DOOR_COLUMN * PL_RUN_CELL;
    g_autoptr(PlRun) run = start_at(game, x, MIN(row + UNDER_VINE_ROW - VINE_ROW, FLOOR_ROW));

    test_run_hold(run, PL_NES_BUTTON_A, JUMP_FRAMES);
    test_run_hold(run, 0, GROWING_FRAMES);
    g_assert_cmpint(test_run_find_enemy(run, PL_ENEMY_VINE), >=, 0);
    g_assert_cmpint(grab_vine(run, x, row), ==, row > 0);
    for (guint frame = 0; frame < 2 * GROWING_FRAMES; frame++) {
        pl_nes_set_buttons(run->nes, 0, PL_NES_BUTTON_UP);
        if (pl_run_frame(run, NULL, NULL) == PL_EVENT_ROOM)
            return TRUE;
    }
    return FALSE;
}

static gboolean has_problem(const PlGame *game, PlId area, PlProblemKind kind)
{
    g_autoptr(GArray) problems = pl_game_check(game);
    gboolean is_found = FALSE;

    for (guint i = 0; i < problems->len; i++)
        is_found |=
            pl_problem_at(problems, i)->kind == kind && pl_problem_at(problems, i)->area == area;
    return is_found;
}

/* Problems knows in which rows a vine leads away. The demo's vines grow from any. */
static void test_vine_rows(PlGame *original)
{
    PlDoor door = add_door(original, prepare(original, PL_AREA_OVERWORLD), PL_OBJECT_BRICK_VINE);
    gboolean is_demo = pl_game_get_layout(original)->catalogue == PL_CATALOGUE_PLUMB_BOB;

    g_assert_cmpuint(pl_game_add_room(original, PL_ROOM_CLOUDS, &door, NULL, NULL), !=, PL_NO_ID);
    for (int row = 0; row < DOOR_ROW; row++) {
        g_autoptr(PlGame) game = pl_game_copy(original);
        PlArea *area = pl_game_edit_area(game, door.area);
        gboolean is_dead = row < PL_HIGHEST_VINE_ROW || row > PL_LOWEST_VINE_ROW;

        for (guint i = 0; i < area->objects->len; i++) {
            PlObject *object = pl_area_object(area, i);

            if (object->column == DOOR_COLUMN)
                object->row = MIN(object->row + row - VINE_ROW, FLOOR_ROW);
        }
        g_test_message("row %d", row);
        g_assert_cmpint(has_problem(game, door.area, PL_PROBLEM_DEAD_VINE), ==, is_dead);
        if (!is_demo)
            g_assert_cmpint(climbs_away(game, row), !=, is_dead);
    }
}

/* Returns: whether the exit that @route takes has got a room, from which the player comes back */
static gboolean try_exit(const PlGame *original, const PlRoute *route, PlRoomKind kind)
{
    g_autoptr(PlGame) game = pl_game_copy(original);
    g_autoptr(GError) error = NULL;
    const PlObject *exit_object =
        pl_area_find_object(pl_game_get_area(original, route->from_area), route->exit_object);
    PlDoor door = { route->from_area, exit_object->kind, exit_object->column, 1U << route->world };
    PlId room = pl_game_add_room(game, kind, &door, NULL, &error);

    g_test_message("%u-%u, column %d, %s: %s", route->world + 1, route->level + 1, door.column,
                   pl_room_kind_name(kind)->id, error != NULL ? error->message : "made");
    if (room == PL_NO_ID) {
        g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID);
        g_assert_true(pl_game_equal(game, original));
        return FALSE;
    }

    g_autoptr(GArray) problems = pl_game_check(game);
    g_assert_cmpuint(pl_problems_count_errors(problems), ==, 0);
    assert_no_problems_in(game, room);

    PlPlace place = pl_game_get_first_place(game, room);
    g_autoptr(PlRun) run = pl_start(game, &place, &(PlStartOptions){ .invincible = TRUE }, &error);
    g_assert_no_error(error);
    g_assert_cmpint(test_player_go_on(run), ==, PL_EVENT_ROOM);

    PlPlayer player = test_player_settle(run);
    gboolean is_last_pipe = door.kind == PL_OBJECT_EXIT_PIPE || door.kind == PL_OBJECT_WATER_PIPE;
    g_assert_true(player.area == route->area || (player.area == door.area && !is_last_pipe));
    g_assert_cmpint(player.y, >, PL_RUN_CELL);
    return TRUE;
}

static void test_every_pipe(PlGame *game)
{
    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);
    g_autoptr(GArray) routes = pl_game_list_routes(expanded);
    guint n_made = 0;

    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (route->exit_object != PL_NO_ID &&
            pl_game_get_first_place(expanded, route->from_area).role == PL_PLACE_LEVEL)
            n_made += try_exit(expanded, route, PL_ROOM_UNDERGROUND) +
                      try_exit(expanded, route, PL_ROOM_CLOUDS);
    }
    g_assert_cmpuint(n_made, >, 0);
}

static void assert_refused(PlGame *game, const PlDoor *door, PlRoomKind kind, PlGameError code,
                           const char *advice)
{
    g_autoptr(PlGame) before = pl_game_copy(game);
    g_autoptr(GError) error = NULL;

    g_assert_cmpuint(pl_game_add_room(game, kind, door, NULL, &error), ==, PL_NO_ID);
    g_assert_error(error, PL_GAME_ERROR, (int)code);
    assert_contains(error->message, advice);
    g_assert_cmpint(strstr(error->message, "expand") != NULL, ==,
                    code != PL_GAME_ERROR_INVALID && pl_game_can_expand(game));
    g_assert_true(pl_game_equal(game, before));
}

static void test_refusals(PlGame *game)
{
    PlDoor door = add_door(game, prepare(game, PL_AREA_UNDERGROUND), PL_OBJECT_ENTERABLE_PIPE);
    PlDoor vine = { door.area, PL_OBJECT_BRICK_VINE, PL_PAGE_COLUMNS, door.worlds };
    g_autoptr(PlGame) roofed = pl_game_copy(game);
    g_autoptr(PlGame) full = pl_game_copy(game);
    g_autoptr(PlArea) blank = pl_area_new(PL_AREA_WATER);

    pl_game_edit_area(roofed, door.area)->header.floor = FLOOR_AND_DEEP_CEILING;
    assert_refused(roofed, &door, PL_ROOM_CLOUDS, PL_GAME_ERROR_INVALID, "open sky");
    pl_game_edit_area(roofed, door.area)->header.floor = 0;
    assert_refused(roofed, &door, PL_ROOM_WATER, PL_GAME_ERROR_INVALID, "Clear columns 3 and 4");

    test_run_add_object(pl_game_edit_area(roofed, door.area), vine.kind, vine.column, VINE_ROW + 1,
                        1);
    assert_refused(roofed, &vine, PL_ROOM_WATER, PL_GAME_ERROR_INVALID, "row from 1 to 6");

    while (pl_game_add_area(full, blank, NULL) != PL_NO_ID)
        continue;
    assert_refused(full, &door, PL_ROOM_WATER, PL_GAME_ERROR_TABLE_FULL, "delete it to free");

    for (guint i = 0; pl_game_get_free_space(game) > 0; i++) {
        PlId id = pl_game_get_area_at(game, i % pl_game_get_n_areas(game))->id;

        test_run_add_object(pl_game_edit_area(game, id), PL_OBJECT_USED_BLOCK, 0, 0, 1);
    }
    assert_refused(game, &door, PL_ROOM_WATER, PL_GAME_ERROR_OVER_BUDGET, "delete something");
}

/* A disk's table is full, but some of its areas are only a pointer. */
static void test_takes_a_spare_pointer(PlGame *game)
{
    guint n_areas = pl_game_get_n_areas(game);
    PlDoor door = add_door(game, test_make_sound_level(game)->id, PL_OBJECT_ENTERABLE_PIPE);
    g_autoptr(GError) error = NULL;

    g_assert_cmpuint(pl_game_count_areas(game, 0), ==, pl_game_get_area_capacity(game, 0));
    pl_game_add_room(game, PL_ROOM_UNDERGROUND, &door, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(pl_game_get_n_areas(game), ==, n_areas);

    g_autoptr(PlRun) run = go_through(game, &door);
    test_player_settle(run);
    g_assert_cmpint(test_player_go_on(run), ==, PL_EVENT_ROOM);
    g_assert_cmpuint(test_player_settle(run).area, ==, door.area);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/new-room/kinds", test_kinds);
    test_add_for_all("/new-room/doors", test_doors);
    test_add_for_all("/new-room/vine-rows", test_vine_rows);
    test_add_for_games("/new-room/every-pipe", test_every_pipe);
    test_add_for_games("/new-room/refusals", test_refusals);
    test_add_for("/new-room/refusals", "cannot-grow", test_game_that_cannot_grow, test_refusals);
    test_add_for_sequels("/new-room/spare-pointer", test_takes_a_spare_pointer);
    return g_test_run();
}
