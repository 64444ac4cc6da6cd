/* What only the real disks can show. The other tests of the game run on them too. */
#include "game/io/pl-open.h"
#include "game/io/pl-save.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-routes.h"
#include "game/model/pl-stages.h"
#include "game/model/pl-warps.h"
#include "game/model/pl-worlds.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-links.h"
#include "play/pl-resume.h"
#include "rom/pl-patch.h"
#include "support/test-images.h"
#include "support/test-run.h"
#include "support/test-support.h"

#define MAX_FRAMES 3000
#define N_RANDOM_SAVES 150

static void add_coin(PlGame *game, const char *level)
{
    test_run_add_object(pl_game_edit_area(game, test_game_place(game, level).area),
                        PL_OBJECT_COIN_ROW, 5, 4, 1);
}

static void drop_first_enemy(PlGame *game, PlId id)
{
    const PlArea *area = pl_game_get_area(game, id);

    for (guint i = 0; i < area->enemies->len; i++) {
        if (pl_area_enemy(area, i)->kind != PL_ENEMY_LINK) {
            pl_area_remove(pl_game_edit_area(game, id), pl_area_enemy(area, i)->id);
            return;
        }
    }
}

static void test_forms(PlGame *game)
{
    PlRom *rom = pl_game_get_rom(game);
    g_autoptr(GBytes) bare = pl_rom_get_content(rom);
    const PlRomSection *wins = pl_rom_get_section(rom, pl_rom_get_n_sections(rom) - 1);
    g_autoptr(GBytes) headed = test_wrap(&(TestDump){ .header = TEST_FDS_HEADER }, bare);
    g_autoptr(GBytes) played = test_poke(pl_rom_get_bytes(rom), wins->offset, "ff");
    GBytes *forms[] = { bare, headed, played };

    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(PlGame) opened = test_game_from_bytes(forms[i]);
        g_autoptr(PlRom) unedited = pl_game_build_rom(opened, NULL);

        g_assert_true(pl_game_get_layout(opened)->has_known_code);
        g_assert_cmpuint(pl_game_get_total_space(opened), ==, pl_game_get_total_space(game));
        assert_same_bytes(pl_rom_get_bytes(unedited), forms[i]);

        /* An edit that is taken back has all tables written, and to the same bytes. */
        PlId id = test_game_place(opened, "D-1").area;
        pl_game_edit_area(opened, id)->header.timer ^= 1;
        pl_game_edit_worlds(opened)->warps[0] ^= 1;
        g_autoptr(PlGame) edited = test_game_reopen(opened);
        pl_game_edit_area(edited, id)->header.timer ^= 1;
        pl_game_edit_worlds(edited)->warps[0] ^= 1;
        g_autoptr(PlRom) restored = pl_game_build_rom(edited, NULL);
        assert_same_bytes(pl_rom_get_bytes(restored), forms[i]);
    }
}

/* With every stream changed and moved, and all free space blanked, each level still plays. */
static void test_edit_everything(PlGame *game)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        drop_first_enemy(game, pl_game_get_area_at(game, i)->id);
    for (guint world = 0; world < pl_game_get_n_worlds(game); world++) {
        g_autofree char *level = pl_place_get_level_name(game, &(PlPlace){ .world = world });
        add_coin(game, level);
    }

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_autoptr(GArray) places = pl_game_list_places(saved);
    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        g_autoptr(PlRun) run = pl_start(saved, place, &(PlStartOptions){ 0 }, NULL);

        if (!pl_game_is_placeholder(saved, place->area))
            g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    }
    for (PlPatchFormat format = PL_PATCH_IPS; format <= PL_PATCH_BPS; format++) {
        g_autoptr(PlRom) needed = NULL;
        g_autoptr(GBytes) patch =
            pl_patch_create(format, pl_game_get_rom(game), pl_game_get_rom(saved), &needed);
        g_autoptr(PlRom) patched =
            pl_patch_apply(patch, pl_game_get_rom(game), PL_PATCH_USUAL, NULL);

        assert_same_bytes(pl_rom_get_bytes(patched), pl_rom_get_bytes(pl_game_get_rom(saved)));
    }
}

/* The Lost Levels has three unused areas that are no more than an end marker. */
static void test_unused_areas(PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    guint n_unused = 0;

    for (guint i = 0; i < places->len; i++) {
        PlPlace place = g_array_index(places, PlPlace, i);
        g_autoptr(PlGame) edited = pl_game_copy(game);

        if (place.role != PL_PLACE_UNUSED)
            continue;
        g_assert_cmpuint(pl_game_get_area(game, place.area)->objects->len, ==, 0);
        pl_game_clear_area(edited, test_game_place(game, "1-3").area);
        pl_game_edit_worlds(edited)->worlds[place.world].stages[0].area = place.area;

        g_autoptr(PlGame) saved = test_game_reopen(edited);
        g_assert_cmpuint(pl_game_get_area(saved, place.area)->objects->len, ==, 0);
        n_unused++;
    }
    g_assert_cmpuint(n_unused, >, 0);
}

/* Whichever level goes, its areas are found again in their files. */
static void test_orphans(PlGame *game)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        PlPlace place = pl_game_get_first_place(game, pl_game_get_area_at(game, i)->id);
        g_autoptr(PlGame) cleared = pl_game_copy(game);
        g_autoptr(PlGame) removed = pl_game_copy(game);

        if (place.role != PL_PLACE_LEVEL)
            continue;
        pl_game_clear_area(cleared, place.area);
        g_assert_true(pl_game_remove_stage(
            removed, (PlStagePosition){ place.world, place.area_number }, NULL));
        pl_game_free(test_game_reopen(cleared));
        pl_game_free(test_game_reopen(removed));
    }
}

/* Areas shrink, grow, and lose their links, with a save after each few edits. */
static void test_random_edits(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlGame) current = pl_game_copy(game);

    for (guint i = 0; i < N_RANDOM_SAVES; i++) {
        PlId id = pl_game_get_area_at(current,
                                      g_rand_int_range(rand, 0, (int)pl_game_get_n_areas(current)))
                      ->id;
        PlArea *area = pl_game_edit_area(current, id);

        g_array_set_size(area->enemies, area->enemies->len / 2);
        for (int left = g_rand_int_range(rand, 0, 8); left > 0 && area->objects->len < 100; left--)
            test_run_add_object(area, PL_OBJECT_COIN_ROW, g_rand_int_range(rand, 0, 15), 3, 1);

        g_autoptr(GError) error = NULL;
        g_autoptr(PlRom) rom = pl_game_build_rom(current, &error);
        if (rom == NULL) {
            g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET);
            pl_game_clear_area(current, id);
        } else {
            pl_game_free(current);
            current = pl_game_new(rom, NULL);
        }
    }
}

static void wait_for_control_in(PlRun *run, PlId area, guint8 buttons)
{
    for (guint frame = 0; frame < MAX_FRAMES; frame++) {
        PlPlayer player = pl_run_get_player(run);

        if (player.area == area && player.status == PL_PLAYER_IN_CONTROL)
            return;
        test_run_hold(run, buttons, 1);
    }
    g_assert_not_reached();
}

static PlArea *clear_level(PlGame *game, PlId id)
{
    PlArea *area = pl_game_edit_area(game, id);

    g_array_set_size(area->objects, 0);
    g_array_set_size(area->enemies, 0);
    area->header = (PlHeader){ .timer = 1, .entrance = 2, .floor = 1 };
    return area;
}

/* The first four worlds are cut down to one short castle each, and played through. */
static void test_power_on_into_second_file(PlGame *game)
{
    PlId first = test_game_place(game, "1-4").area;
    PlArea *area = clear_level(game, first);

    test_run_add_object(area, PL_OBJECT_AXE, 20, 6, 1);
    test_run_add_object(area, PL_OBJECT_SOLID_ROW, 0, 6, 16);
    test_run_add_object(area, PL_OBJECT_SOLID_ROW, 16, 6, 4);
    area->header.entrance = 0;
    for (guint world = 0; world < 4; world++) {
        PlWorld *edited = &pl_game_edit_worlds(game)->worlds[world];

        edited->n_stages = 1;
        edited->stages[0].area = first;
    }

    g_autoptr(PlRun) run =
        test_run_start(game, "1-1", (PlStartOptions){ .from = PL_START_POWER_ON });
    test_run_hold(run, 0, 200);
    test_run_hold(run, PL_NES_BUTTON_START, 2);
    for (guint frame = 0; frame < 4 * MAX_FRAMES && pl_run_get_player(run).world < 4; frame++)
        test_run_hold(run, PL_NES_BUTTON_RIGHT, 1);
    wait_for_control_in(run, test_game_place(game, "5-1").area, 0);
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
}

/* Returns: (transfer full): the name of the world that the pipe leads to, or NULL for junk */
static char *take_warp(const PlGame *game, const PlPlace *place, const PlObject *pipe)
{
    PlStartOptions options = { PL_START_COLUMN, (pipe->column | (PL_PAGE_COLUMNS - 1)) - 2, TRUE,
                               pipe->row - 1, .invincible = TRUE };
    g_autoptr(PlRun) run = pl_start(game, place, &options, NULL);

    test_run_hold(run, 0, 30);
    pl_run_set(run, PL_SYMBOL_PLAYER_X, pipe->column * PL_RUN_CELL + PL_RUN_CELL / 2);
    pl_run_set(run, PL_SYMBOL_PLAYER_Y, pipe->row * PL_RUN_CELL);
    test_run_hold(run, PL_NES_BUTTON_DOWN, 30);
    for (guint frame = 0;
         frame < MAX_FRAMES && pl_run_get_player(run).status != PL_PLAYER_IN_CONTROL; frame++)
        pl_run_frame(run, NULL, NULL);

    PlPlayer player = pl_run_get_player(run);
    if (player.status != PL_PLAYER_IN_CONTROL || player.world >= pl_game_get_n_worlds(game) ||
        player.area != pl_game_get_worlds(game)->worlds[player.world].stages[0].area ||
        test_run_count_wrong_cells(run) > 0)
        return NULL;
    return pl_game_get_world_name(game, player.world);
}

/* Takes the pipe as it is, and with a destination in each of the disk's files. */
static void check_warp(const PlGame *game, const PlPlace *place, const PlObject *pipe)
{
    PlWarpZone zone = pl_game_find_warp_zone(game, place);
    guint entry = zone.first + pl_warp_zone_find_pipe(&zone, pipe->column);
    guint8 destinations[] = { pl_game_get_worlds(game)->warps[entry], 2, 6, 9, 0xD };

    g_assert_true(pl_game_can_warp(game, place->world, destinations[0]));
    for (gsize i = 0; i < G_N_ELEMENTS(destinations); i++) {
        g_autoptr(PlGame) edited = pl_game_copy(game);

        pl_game_edit_worlds(edited)->warps[entry] = destinations[i];

        g_autofree char *shown = pl_game_name_warp(game, destinations[i]);
        g_autofree char *reached = take_warp(edited, place, pipe);
        g_test_message("$%02X, column %d: to world %s", place->pointer, pipe->column, shown);
        g_assert_cmpstr(reached, ==,
                        pl_game_can_warp(game, place->world, destinations[i]) ? shown : NULL);
    }
}

static void test_warps(PlGame *game)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    guint n_pipes = 0;

    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);
        const PlArea *area = pl_game_get_area(game, route->area);
        PlPlace place = { route->area,  route->pointer, PL_PLACE_LEVEL,
                          route->world, route->level,   route->stage };

        for (guint j = 0; j < area->objects->len && route->kind != PL_ROUTE_HALFWAY; j++) {
            const PlObject *pipe = pl_area_object(area, j);

            if (pl_area_find_warp_zone(area, pipe) == NULL ||
                !pl_route_reaches(route, pipe->column))
                continue;
            check_warp(game, &place, pipe);
            n_pipes++;
        }
    }
    g_assert_cmpuint(n_pipes, >=, 10);
}

static void test_resume_in_each_file(PlGame *game)
{
    for (guint world = 0; world < pl_game_get_n_worlds(game); world++) {
        g_autofree char *level = pl_place_get_level_name(game, &(PlPlace){ .world = world });
        g_autoptr(PlGame) edited = pl_game_copy(game);
        g_autoptr(PlRun) run = test_run_start(game, level, (PlStartOptions){ 0 });

        add_coin(edited, level);
        drop_first_enemy(edited, test_game_place(game, "1-4").area);
        g_assert_cmpint(pl_resume(run, edited, NULL), ==, PL_RESUME_PATCHED);
        g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
        g_assert_cmpuint(pl_run_get_player(run).world, ==, world);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_sequels("/sequels/forms", test_forms);
    test_add_for_sequels("/sequels/edit-everything", test_edit_everything);
    test_add_for_sequels("/sequels/power-on-into-second-file", test_power_on_into_second_file);
    test_add_for_sequels("/sequels/unused-areas", test_unused_areas);
    test_add_for_sequels("/sequels/orphans", test_orphans);
    test_add_for_sequels("/sequels/random-edits", test_random_edits);
    test_add_for_sequels("/sequels/warps", test_warps);
    test_add_for_sequels("/sequels/resume-in-each-file", test_resume_in_each_file);
    return g_test_run();
}
