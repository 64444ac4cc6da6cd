/* Each ready-made piece is played in the console, with the buttons alone.
 *
 * With `-m thorough` they are also put into every level as it is, wherever they go.
 */
#include "edit/pieces/pl-placement.h"
#include "game/io/pl-expand.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-routes.h"
#include "game/model/pl-stages.h"
#include "game/model/pl-warps.h"
#include "game/starts/pl-endings.h"
#include "game/starts/pl-new-hack.h"
#include "support/test-player.h"
#include "support/test-support.h"
#include "support/test-walker.h"

#define COLUMN 24
#define FAR_COLUMN 150 /* past the checks that world 7 has */
#define GOAL_COLUMNS 46
#define UPPER_ROW 5
#define LOWER_ROW 10
#define GROUND_ROW 11
#define PATIENCE 2500 /* frames */
#define JUMP_FRAMES 34
#define GROWING_FRAMES 200
#define BRAKING_FRAMES 10
#define TAP_FRAMES 5
#define WORLD_7 6

/** A piece in a game that has been saved and opened again. */
typedef struct {
    PlGame *game;
    PlPlace place;
    PlRect cells;
} Built;

/* The player */

static int middle_of(int column)
{
    return column * PL_RUN_CELL + PL_RUN_CELL / 2;
}

static PlRun *start(const Built *built, int column, int row)
{
    g_autoptr(GError) error = NULL;
    PlRun *run = pl_start(
        built->game, &built->place,
        &(PlStartOptions){ PL_START_COLUMN, column, TRUE, row, .invincible = TRUE }, &error);

    g_assert_no_error(error);
    return run;
}

static guint8 steer(const PlPlayer *player, int last_x, int x)
{
    int drift = player->x + (player->x - last_x) * BRAKING_FRAMES;

    return drift < x - 1 ? PL_NES_BUTTON_RIGHT : drift > x + 1 ? PL_NES_BUTTON_LEFT : 0;
}

/* Walks to @x, over what is low enough, and stops there. The last pixels take taps. */
static void walk_to(PlRun *run, int x)
{
    int distance = 0;

    for (int move = 0, stuck = 0; move < PATIENCE / TAP_FRAMES; move++) {
        PlPlayer player = pl_run_get_player(run);
        int last_distance = distance;

        distance = x - (gint16)player.x; /* a maze can send him left of column 0 */
        if (ABS(distance) <= 2 && distance == last_distance && player.standing)
            return;

        guint8 way = distance > 2 ? PL_NES_BUTTON_RIGHT : distance < -2 ? PL_NES_BUTTON_LEFT : 0;
        stuck = distance == last_distance ? stuck + 1 : 0;
        if (stuck > BRAKING_FRAMES) {
            for (int i = 0; i < JUMP_FRAMES && ABS(pl_run_get_player(run).x - player.x) < 4; i++)
                test_run_hold(run, PL_NES_BUTTON_A | way, 1);
            stuck = 0;
        }
        test_run_hold(run, way, TAP_FRAMES + stuck);
        if (ABS(distance) < 2 * PL_RUN_CELL)
            test_run_hold(run, 0, BRAKING_FRAMES);
    }
    g_assert_cmpint(distance, ==, 0);
}

/* Jumps straight up, and from the height of @row on towards @x. */
static void hop(PlRun *run, int x, int row)
{
    int last_x = pl_run_get_player(run).x;

    for (int frame = 0; frame < 2 * JUMP_FRAMES; frame++) {
        PlPlayer player = pl_run_get_player(run);
        gboolean is_up = player.y <= (row + 2) * PL_RUN_CELL;

        test_run_hold(run,
                      (frame < JUMP_FRAMES ? PL_NES_BUTTON_A : 0) |
                          (is_up ? steer(&player, last_x, x) : 0),
                      1);
        last_x = player.x;
    }
}

/* Climbs onto what starts in @column, from the ground at its left. */
static void mount(PlRun *run, int column, int row)
{
    walk_to(run, column * PL_RUN_CELL - PL_RUN_CELL / 2);
    hop(run, middle_of(column), row);
    g_assert_cmpint(test_player_settle(run).y, ==, row * PL_RUN_CELL);
}

static const PlArea *get_area(const Built *built)
{
    return pl_game_get_area(built->game, built->place.area);
}

/* Returns: (nullable): the first object of @kind in the piece, from @column on */
static const PlObject *find(const Built *built, PlObjectKind kind, int column)
{
    for (guint i = 0; i < get_area(built)->objects->len; i++) {
        const PlObject *object = pl_area_object(get_area(built), i);

        if (object->kind == kind && object->column >= column &&
            pl_rect_contains(&built->cells, object->column, built->cells.row) &&
            (kind != PL_OBJECT_SOLID_ROW || object->length > 2))
            return object;
    }
    return NULL;
}

/* What each piece must do */

static void play_flagpole(const Built *built)
{
    g_autoptr(PlRun) run = start(built, built->cells.column + 1, GROUND_ROW);

    g_assert_cmpint(test_player_go_on(run), ==, PL_EVENT_FLAGPOLE);
}

/* The rescue is on the page where the game writes its thanks, with somebody to rescue. */
static void play_bridge(const Built *built)
{
    g_autoptr(PlRun) run = start(built, built->cells.column + 1, GROUND_ROW);
    int bridge = find(built, PL_OBJECT_CASTLE_BRIDGE, 0)->column;
    int last = bridge + pl_object_info(PL_OBJECT_CASTLE_BRIDGE)->width - 1;
    PlRunEvent event = PL_EVENT_NONE;
    int screen = 0;
    gboolean has_toad = FALSE;

    g_autoptr(PlRun) hasty = pl_run_copy(run);
    g_assert_cmpint(test_player_go_on(hasty), ==, PL_EVENT_AXE);
    walk_to(run, middle_of(bridge - 1));
    g_assert_cmpint(test_run_find_enemy(run, PL_ENEMY_BOWSER), >, 0);
    walk_to(run, middle_of(last));
    hop(run, middle_of(last + 1), pl_object_info(PL_OBJECT_AXE)->min_row + 1);
    for (int frame = 0; frame < PATIENCE && event == PL_EVENT_NONE; frame++) {
        screen = MAX(screen, pl_run_get_player(run).screen_x);
        has_toad |= test_run_find_enemy(run, PL_ENEMY_TOAD) > 0;
        event = pl_run_frame(run, NULL, NULL);
    }
    g_assert_cmpint(event, ==, PL_EVENT_AXE);
    g_assert_true(has_toad);
    if (pl_game_get_layout(built->game)->catalogue != PL_CATALOGUE_PLUMB_BOB)
        g_assert_cmpint(screen / PL_RUN_PAGE, ==, bridge / PL_PAGE_COLUMNS + 1);
}

static void come_back(const Built *built, PlRun *run, const PlObject *door)
{
    const PlEnemy *link =
        pl_game_find_exit_link(built->game, get_area(built), door, built->place.world);

    g_assert_cmpuint(link->link.target, !=, built->place.area);
    g_assert_cmpuint(test_player_settle(run).area, ==, link->link.target);
    g_assert_cmpint(test_player_go_on(run), ==, PL_EVENT_ROOM);
    g_assert_cmpuint(test_player_settle(run).area, ==, built->place.area);
}

static PlRunEvent go_down(PlRun *run, const PlObject *pipe)
{
    walk_to(run, (pipe->column + 1) * PL_RUN_CELL);
    return test_player_hold(run, PL_NES_BUTTON_DOWN);
}

static void play_bonus_room(const Built *built)
{
    const PlObject *pipe = find(built, PL_OBJECT_ENTERABLE_PIPE, 0);
    g_autoptr(PlRun) run = start(built, pipe->column, pipe->row);

    g_assert_cmpint(go_down(run, pipe), ==, PL_EVENT_ROOM);
    come_back(built, run, pipe);
}

static void play_vine(const Built *built)
{
    const PlObject *ledge = find(built, PL_OBJECT_SOLID_ROW, 0);
    const PlObject *brick = find(built, PL_OBJECT_BRICK_VINE, 0);
    g_autoptr(PlRun) run = start(built, ledge->column - 1, ledge->row);

    mount(run, ledge->column, ledge->row);
    walk_to(run, middle_of(brick->column));
    test_run_hold(run, PL_NES_BUTTON_A, JUMP_FRAMES);
    test_run_hold(run, 0, GROWING_FRAMES);
    walk_to(run, middle_of(brick->column - 1));
    hop(run, middle_of(brick->column), brick->row);
    g_assert_cmpint(test_player_hold(run, PL_NES_BUTTON_UP), ==, PL_EVENT_ROOM);
    come_back(built, run, brick);
}

static void play_warp_zone(const Built *built)
{
    PlWarpZone zone = pl_game_find_warp_zone(built->game, &built->place);
    const PlObject *pipe = find(built, PL_OBJECT_ENTERABLE_PIPE, 0);

    g_assert_nonnull(pipe);
    for (; pipe != NULL; pipe = find(built, pipe->kind, pipe->column + 1)) {
        g_autoptr(PlRun) run = start(built, built->cells.column + 1, GROUND_ROW);
        guint entry = zone.first + pl_warp_zone_find_pipe(&zone, pipe->column);
        g_autofree char *name =
            pl_game_name_warp(built->game, pl_game_get_worlds(built->game)->warps[entry]);
        guint world = 0;

        g_assert_true(pl_game_parse_world(built->game, name, &world));
        PlRunEvent event = go_down(run, pipe);
        g_assert_cmpint(
            event, ==,
            world == built->place.world && built->place.area_number == 0 ? event : PL_EVENT_WARP);
        for (int i = 0; i < PATIENCE && pl_run_get_player(run).status != PL_PLAYER_IN_CONTROL; i++)
            test_run_hold(run, 0, 1);

        PlPlayer player = pl_run_get_player(run);
        g_assert_cmpuint(player.world, ==, world);
        g_assert_cmpuint(player.area, ==,
                         pl_game_get_worlds(built->game)->worlds[world].stages[0].area);
    }
}

/* Walks through the maze. Returns: whether he gets to its end */
static gboolean take_path(const Built *built, PlRun *run, gboolean is_upper)
{
    const PlObject *step = find(built, PL_OBJECT_SOLID_ROW, 0);
    const PlObject *deck = find(built, PL_OBJECT_SOLID_ROW, step->column + 1);
    int end = (built->cells.column + built->cells.width - 2) * PL_RUN_CELL;

    if (is_upper) {
        mount(run, step->column, step->row);
        walk_to(run, middle_of(step->column + step->length - 1));
        hop(run, middle_of(deck->column), step->row);
        g_assert_cmpint(test_player_settle(run).y, ==, deck->row * PL_RUN_CELL);
    }
    pl_nes_set_buttons(run->nes, 0, PL_NES_BUTTON_RIGHT);
    for (int frame = 0; frame < PATIENCE && pl_run_get_player(run).x < end; frame++) {
        if (pl_run_frame(run, NULL, NULL) == PL_EVENT_LOOP)
            return FALSE;
    }
    g_assert_cmpint(pl_run_get_player(run).x, >=, end);
    return TRUE;
}

static void play_maze_with(const Built *built, gboolean is_upper)
{
    g_autoptr(PlRun) run = start(built, built->cells.column + 1, GROUND_ROW);

    g_assert_false(take_path(built, run, !is_upper));
    walk_to(run, middle_of(built->cells.column + 2));
    g_assert_true(take_path(built, run, is_upper));
}

static void play_maze(const Built *built)
{
    play_maze_with(built, FALSE);
}

static void (*const plays[PL_N_READY_PIECES])(const Built *built) = {
    [PL_PIECE_FLAGPOLE] = play_flagpole,     [PL_PIECE_BRIDGE] = play_bridge,
    [PL_PIECE_BONUS_ROOM] = play_bonus_room, [PL_PIECE_VINE] = play_vine,
    [PL_PIECE_WARP_ZONE] = play_warp_zone,   [PL_PIECE_MAZE] = play_maze,
};

/* Building */

static PlPlacement *try_piece(const PlGame *game, const PlPlace *place, PlPieceKind kind,
                              int column, int row)
{
    g_autoptr(PlPiece) piece = pl_piece_new_ready(kind);
    g_autoptr(PlChecker) checker = pl_checker_new();
    g_autoptr(PlPlacer) placer = pl_placer_new(game, place, piece, checker);

    return pl_placer_try(placer, column, row);
}

static void built_clear(Built *built)
{
    pl_game_free(built->game);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Built, built_clear)

/* A game that is opened again has its ids anew. */
static Built save(const PlPlacement *placement, PlPlace place)
{
    g_assert_no_error(placement->refusal);

    PlGame *game = test_game_reopen(placement->game);
    place.pointer = pl_game_get_pointer(placement->game, place.area);
    place.area = pl_game_find_pointer(game, place.pointer);
    return (Built){ game, place, placement->cells };
}

/* Does what a refusal advises where the ROM cannot be expanded: deletes other things. */
static void free_room(PlGame *game, const PlPlace *place)
{
    g_autoptr(GArray) areas = pl_game_list_areas_of_world(game, place->world);
    gboolean has_number = FALSE;

    for (guint i = 0; i < areas->len; i++) {
        PlId id = g_array_index(areas, PlId, i);

        if (id != place->area && !has_number &&
            pl_game_get_first_place(game, id).role == PL_PLACE_ROOM)
            has_number = pl_game_delete_area(game, id, NULL);
        while (pl_game_get_area(game, id) != NULL && pl_game_get_area(game, id)->loops->len > 0)
            pl_maze_remove_check(game, id, pl_area_loop(pl_game_get_area(game, id), 0)->id);
    }
}

static void lead_links_to(PlGame *game, PlId target, guint page)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        for (guint j = 0; j < area->enemies->len; j++) {
            if (pl_area_enemy(area, j)->kind != PL_ENEMY_LINK ||
                pl_area_enemy(area, j)->link.target != target)
                continue;
            area = pl_game_edit_area(game, area->id);
            pl_area_enemy(area, j)->link.page = page;
        }
    }
}

/* Empties the level at @place but for a goal far away, and puts the piece near its start. */
static Built build(const PlGame *original, PlPlace place, PlPieceKind kind, int column, int row)
{
    g_autoptr(PlGame) game =
        pl_game_can_expand(original) ? pl_game_expand(original, NULL) : pl_game_copy(original);

    if (!pl_game_is_expanded(game))
        free_room(game, &place);
    pl_game_clear_area(game, place.area);
    lead_links_to(game, place.area, (column + GOAL_COLUMNS) / PL_PAGE_COLUMNS);
    pl_game_set_halfway(game, place.world, place.level, 0);

    PlArea *area = pl_game_edit_area(game, place.area);
    area->header = (PlHeader){ .timer = 1, .entrance = 2, .floor = PL_FLOOR_PLAIN };
    if (kind != PL_PIECE_FLAGPOLE && kind != PL_PIECE_BRIDGE)
        pl_ending_add_flagpole(area, column + GOAL_COLUMNS);
    place.pointer = pl_game_get_pointer(game, place.area);

    g_autoptr(PlPlacement) placement = try_piece(game, &place, kind, column, row);
    return save(placement, place);
}

static PlPlace find_level(const PlGame *game, guint world, guint stage)
{
    g_autoptr(GArray) places = pl_game_list_places(game);

    for (guint i = 0; i < places->len; i++) {
        PlPlace place = g_array_index(places, PlPlace, i);

        if (place.role == PL_PLACE_LEVEL && place.world == world && place.area_number == stage)
            return place;
    }
    g_assert_not_reached();
}

/* The tests */

static void test_pieces(PlGame *game)
{
    guint last = pl_game_get_worlds(game)->worlds[0].n_stages - 1;

    for (PlPieceKind kind = 0; kind < PL_N_READY_PIECES; kind++) {
        g_test_message("piece %u", kind);

        PlPlace place = find_level(game, 0, kind == PL_PIECE_BRIDGE ? last : 0);
        g_auto(Built) built = build(game, place, kind, COLUMN, LOWER_ROW);
        plays[kind](&built);
    }
}

/* Its levels have ceilings, and its tables have room even where the game's own were full. */
static void test_new_hack(PlGame *game)
{
    static const struct {
        PlPieceKind kind;
        const char *level;
    } cases[] = {
        { PL_PIECE_MAZE, "1-4" },
        { PL_PIECE_VINE, "1-2" },
        { PL_PIECE_VINE, "1-4" },
        { PL_PIECE_WARP_ZONE, "1-2" },
    };
    g_autoptr(PlGame) fresh = pl_new_hack(game, pl_new_hack_get_range(game).fewest, NULL);
    g_autoptr(PlGame) hack = test_game_reopen(fresh);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        PlPlace place = test_game_place(hack, cases[i].level);
        g_autoptr(PlPlacement) placement =
            try_piece(hack, &place, cases[i].kind, COLUMN, LOWER_ROW);
        g_auto(Built) built = save(placement, place);

        g_test_message("%s: %s", cases[i].level, placement->note);
        g_assert_null(strstr(placement->note, "1, 1"));
        plays[cases[i].kind](&built);
    }
}

static void test_upper_path(PlGame *game)
{
    guint world = pl_game_get_n_worlds(game) > WORLD_7 ? WORLD_7 : 0;
    g_auto(Built) built =
        build(game, find_level(game, world, 0), PL_PIECE_MAZE, FAR_COLUMN, UPPER_ROW);
    guint size = pl_game_get_traits(game, world).maze_group_size;

    /* In a game that has been expanded, no world counts in threes. */
    g_assert_cmpuint(get_area(&built)->loops->len, ==,
                     pl_game_lets_checks_join(built.game, world) ? 1 : size);
    play_maze_with(&built, TRUE);
}

static void test_level_goes_on_after_warp_zone(PlGame *game)
{
    g_auto(Built) built =
        build(game, find_level(game, 0, 0), PL_PIECE_WARP_ZONE, COLUMN, LOWER_ROW);
    g_autoptr(PlRun) run = start(&built, 2, GROUND_ROW);

    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    walk_to(run, middle_of(built.cells.column + PL_PAGE_COLUMNS / 2));
    g_assert_cmpuint(test_run_count_wrong_cells(run), >, 0); /* the sign */
    g_assert_cmpint(test_player_go_on(run), ==, PL_EVENT_FLAGPOLE);
}

static void test_under_water(PlGame *game)
{
    PlPlace place = find_level(game, 0, 0);

    g_assert_true(pl_game_set_area_type(game, place.area, PL_AREA_WATER, NULL));
    g_auto(Built) room = build(game, place, PL_PIECE_BONUS_ROOM, COLUMN, LOWER_ROW);
    play_bonus_room(&room);

    for (int row = UPPER_ROW; row <= LOWER_ROW; row += LOWER_ROW - UPPER_ROW) {
        g_auto(Built) maze = build(game, place, PL_PIECE_MAZE, COLUMN, row);
        g_autoptr(PlRun) run = start(&maze, maze.cells.column + 1, GROUND_ROW);

        g_assert_cmpint(take_path(&maze, run, FALSE), ==, row == LOWER_ROW);
    }
}

/* This player cannot steer in water or wind. */
static gboolean is_calm(const PlArea *area)
{
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->kind == PL_OBJECT_WIND_ON)
            return FALSE;
    }
    return area->type != PL_AREA_WATER;
}

static void test_levels_as_they_are(PlGame *original)
{
    g_autoptr(PlGame) game =
        pl_game_can_expand(original) ? pl_game_expand(original, NULL) : pl_game_copy(original);
    g_autoptr(GArray) places = pl_game_list_places(game);
    g_autoptr(PlChecker) checker = pl_checker_new();
    guint n_played = 0;

    for (guint i = 0; i < places->len && (n_played == 0 || g_test_thorough()); i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);

        for (PlPieceKind kind = 0; kind < PL_N_READY_PIECES && place->role == PL_PLACE_LEVEL &&
                                   is_calm(pl_game_get_area(game, place->area));
             kind++) {
            g_autoptr(PlPiece) piece = pl_piece_new_ready(kind);
            g_autoptr(PlPlacer) placer = pl_placer_new(game, place, piece, checker);

            for (int column = COLUMN; column < PL_MAX_COLUMNS / 4; column += PL_PAGE_COLUMNS) {
                g_autoptr(PlPlacement) placement = pl_placer_try(placer, column, LOWER_ROW);

                if (placement->refusal != NULL)
                    continue;
                g_test_message("%s in %u-%u, column %d", piece->id, place->world + 1,
                               place->level + 1, placement->cells.column);
                g_auto(Built) built = save(placement, *place);
                plays[kind](&built);
                n_played++;
                break;
            }
        }
    }
    g_test_message("%u pieces played", n_played);
    g_assert_cmpuint(n_played, >, 0);
}

static void test_hack(gconstpointer path)
{
    g_autoptr(GBytes) image = test_read_file(path);
    g_autoptr(PlGame) game = test_game_from_bytes(image);

    test_pieces(game);
}

int main(int argc, char **argv)
{
    const char *folder = g_getenv("SMB_HACKS");
    g_autoptr(GDir) dir = folder != NULL ? g_dir_open(folder, 0, NULL) : NULL;

    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/playing-pieces/each", test_pieces);
    test_add_for_all("/playing-pieces/new-hack", test_new_hack);
    test_add_for_all("/playing-pieces/upper-path", test_upper_path);
    test_add_for_all("/playing-pieces/past-warp-zone", test_level_goes_on_after_warp_zone);
    test_add_for_all("/playing-pieces/under-water", test_under_water);
    test_add_for_all("/playing-pieces/levels-as-they-are", test_levels_as_they_are);
    for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *test = g_strconcat("/playing-pieces/hacks/", name, NULL);

        g_test_add_data_func_full(test, g_build_filename(folder, name, NULL), test_hack, g_free);
    }
    return g_test_run();
}
