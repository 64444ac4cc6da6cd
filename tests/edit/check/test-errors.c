/* Every kind of error is something that happens in the console.
 *
 * Each kind has a proof: a level that is built once right and once wrong, and a trial to play on
 * it. Only the wrong one has the error, and only the right one passes the trial.
 */
#include "edit/check/pl-checker.h"
#include "game/io/pl-save.h"
#include "game/layout/pl-text-symbols.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-stages.h"
#include "game/model/pl-warps.h"
#include "game/parts/pl-parts.h"
#include "support/test-level.h"
#include "support/test-scroll.h"
#include "support/test-walker.h"

#define COLUMN 30
#define FIRST_SCREEN_COLUMN 10
#define HANGING_ROW 4
#define GROUND_ROW 11
#define LEDGE_ROW 7
#define FLOOR_WITH_CEILING 2
#define ENTRY_PAGE 3
#define CHECK_PAGE 6
#define JUNK_POINTER 0x5F
#define JUNK_WORLD 36
#define WORLD_7 6
#define WARP_PIPE_COLUMN 39
#define WARP_ZONE_COLUMN 54
#define SCROLLED_COLUMNS 32
#define PATIENCE 1500 /* frames */
#define TILES_FILE 0x01
#define PATTERNS_SIZE 0x2000
#define SPRITE_TILE 1 /* among the bytes of a sprite */

typedef struct {
    PlGame *game;
    PlArea *area; /* 1-1, a floor with a flagpole and a castle; gone after its next edit */
    const char *name;
    gboolean is_wrong;
} Level;

/* Trials */

/* The editor writes no ROM with these errors. test-records.c puts streams that are too long, or
 * that have an end marker inside, into the running game by hand. */
static gboolean saves(const Level *level)
{
    g_autoptr(PlRom) rom = pl_game_build_rom(level->game, NULL);

    return rom != NULL;
}

static gboolean has_tiles(const Level *level)
{
    g_autoptr(PlRun) run = pl_run_new_for_rom(pl_game_get_rom(level->game), NULL);
    guint8 pixels = 0;

    test_run_hold(run, 0, PATIENCE / 10);
    for (guint address = 0; address < PATTERNS_SIZE; address++)
        pixels |= pl_nes_peek_video(run->nes, address);
    return pixels != 0;
}

static gboolean reads_pads(const Level *level)
{
    g_autoptr(PlRun) run = pl_run_new(level->game, NULL);

    test_run_hold(run, 0, PATIENCE / 10);
    return pl_nes_pads_were_read(run->nes);
}

static gboolean survives(const Level *level)
{
    PlPlace place = test_game_place(level->game, level->name);

    return test_scroll(level->game, &place, (PlStartOptions){ 0 }, SCROLLED_COLUMNS).verdict ==
           TEST_SURVIVES;
}

static gboolean builds_hanging_pipe(const Level *level)
{
    PlPlace place = test_game_place(level->game, level->name);
    g_autoptr(PlRun) run = pl_start(level->game, &place, &(PlStartOptions){ 0 }, NULL);

    return run != NULL && pl_run_get_cell(run, FIRST_SCREEN_COLUMN, HANGING_ROW) != 0;
}

static gboolean ends(const Level *level)
{
    return test_walker_plays(level->game, level->name, (PlStartOptions){ 0 }, 1);
}

static gboolean ends_from_halfway(const Level *level)
{
    return test_walker_plays(level->game, level->name, (PlStartOptions){ PL_START_HALFWAY }, 1);
}

static gboolean ends_twice(const Level *level)
{
    return test_walker_plays(level->game, level->name, (PlStartOptions){ 0 }, 2);
}

static gboolean leads_to_a_level(const Level *level)
{
    g_autoptr(PlRun) run = test_run_start(level->game, level->name, (PlStartOptions){ 0 });
    guint world = pl_run_get(run, PL_SYMBOL_WORLD);

    g_assert_true(test_walker_finishes(run, 1));
    return pl_run_get(run, PL_SYMBOL_AREA_NUMBER) <
           pl_game_get_worlds(level->game)->worlds[world].n_stages;
}

static gboolean warps_to_a_world(const Level *level)
{
    g_autoptr(PlRun) run = test_run_start(level->game, level->name,
                                          (PlStartOptions){ PL_START_COLUMN, WARP_PIPE_COLUMN });

    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0,
                        WARP_PIPE_COLUMN * PL_RUN_CELL + PL_RUN_CELL / 2);
    for (guint frame = 0; frame < PATIENCE && pl_run_get(run, PL_SYMBOL_WORLD) == 0; frame++)
        test_run_hold(run, PL_NES_BUTTON_DOWN, 1);
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_WORLD), >, 0);
    return pl_run_get(run, PL_SYMBOL_WORLD) < pl_game_get_n_worlds(level->game);
}

/* Returns: (transfer full) (nullable): a player on the floor whom a maze has just sent back */
static PlRun *fail_maze(const Level *level)
{
    g_autoptr(PlRun) run = test_run_start(level->game, level->name, (PlStartOptions){ 0 });

    pl_nes_set_buttons(run->nes, 0, PL_NES_BUTTON_RIGHT);
    for (guint frame = 0; frame < PATIENCE; frame++) {
        if (pl_run_frame(run, NULL, NULL) == PL_EVENT_LOOP)
            return g_steal_pointer(&run);
    }
    return NULL;
}

static gboolean sends_back(const Level *level)
{
    g_autoptr(PlRun) run = fail_maze(level);

    return run != NULL;
}

static gboolean lands_in_the_picture(const Level *level)
{
    g_autoptr(PlRun) run = fail_maze(level);

    while (pl_run_get_player(run).screen_x < (CHECK_PAGE - PL_LOOP_PAGES) * PL_RUN_PAGE)
        test_run_hold(run, PL_NES_BUTTON_RIGHT, 1);
    return test_run_count_wrong_cells(run) == 0;
}

/* What cannot be saved */

/* Makes room in the ROM, so that only the area's own limits count. */
static void clear_other_levels(Level *level)
{
    for (guint i = 0; i < pl_game_get_n_areas(level->game); i++) {
        PlId id = pl_game_get_area_at(level->game, i)->id;

        if (id != level->area->id)
            pl_game_clear_area(level->game, id);
    }
}

static void add_blocks(PlArea *area, int count)
{
    for (int i = 0; i < count; i++)
        test_add_object(area, PL_OBJECT_USED_BLOCK, i, 3, 1);
}

static void add_goombas(PlArea *area, int count)
{
    for (int i = 0; i < count; i++)
        test_add_enemy(area, PL_ENEMY_GOOMBA, i, GROUND_ROW);
}

static void too_many_objects(Level *level)
{
    clear_other_levels(level);
    add_blocks(level->area,
               PL_MAX_OBJECT_RECORDS - (int)level->area->objects->len + level->is_wrong);
}

static void too_many_enemy_bytes(Level *level)
{
    clear_other_levels(level);
    add_goombas(level->area, PL_MAX_ENEMY_BYTES / PL_RECORD_SIZE + level->is_wrong);
}

static void out_of_space(Level *level)
{
    if (!level->is_wrong)
        clear_other_levels(level);
    add_blocks(level->area, PL_MAX_OBJECT_RECORDS - (int)level->area->objects->len);
    add_goombas(level->area, PL_MAX_ENEMY_BYTES / PL_RECORD_SIZE);
}

static void table_full(Level *level)
{
    while (pl_game_check_level_table(level->game, NULL))
        pl_game_insert_stage(level->game, (PlStagePosition){ 0 }, level->area->id, NULL);
    if (!level->is_wrong)
        pl_game_remove_stage(level->game, (PlStagePosition){ 0 }, NULL);
}

static void unencodable(Level *level)
{
    test_add_object(level->area, PL_OBJECT_STOP_FRENZY, COLUMN + level->is_wrong, 0, 1);
}

static void damaged_disk(Level *level)
{
    PlRom *rom = pl_game_get_rom(level->game);
    guint index = 0;

    while (pl_rom_get_section(rom, index)->id != TILES_FILE)
        index++;

    const PlRomSection *file = pl_rom_get_section(rom, index);
    g_autoptr(GBytes) zeros = g_bytes_new_take(g_malloc0(file->size), file->size);
    g_autoptr(PlRom) copy =
        pl_rom_derive(rom, &(PlRomChange){ file, zeros }, level->is_wrong, NULL, NULL);

    pl_game_free(level->game);
    level->game = test_game_from_bytes(pl_rom_get_bytes(copy));
}

/* Records */

static void lost_object(Level *level)
{
    for (int row = 0; row < PL_USUAL_SLOTS - 1 + level->is_wrong; row++)
        test_add_object(level->area, PL_OBJECT_COIN_ROW, TEST_FLAGPOLE_COLUMN - 1, 4 + row, 2);
}

static void undefined_record(Level *level)
{
    test_add_record(level->game, level->area, FIRST_SCREEN_COLUMN, PL_OBJECT_SKIP_ROW,
                    level->is_wrong ? 0x7F : 0x4A);
}

static void overlapping_stairs(Level *level)
{
    int length = level->is_wrong ? 9 : 4;

    test_add_object(level->area, PL_OBJECT_STAIRS, COLUMN, GROUND_ROW - 1, length);
    test_add_object(level->area, PL_OBJECT_STAIRS, COLUMN + 2, GROUND_ROW - 1, length);
}

static void stream_hangs(Level *level)
{
    guint8 records[PL_STREAM_WINDOW - PL_HEADER_SIZE];

    /* Blocks in the first column, with or without an end marker. */
    for (gsize i = 0; i < sizeof records; i++)
        records[i] = i % PL_RECORD_SIZE == 0 ? LEDGE_ROW : 2;
    if (!level->is_wrong)
        records[PL_RECORD_SIZE] = PL_OBJECT_STREAM_END;
    clear_other_levels(level);
    test_set_records(level->game, level->area, records, sizeof records);
}

static void fatal_enemy(Level *level)
{
    test_add_enemy(level->area, level->is_wrong ? PL_ENEMY_FIREWORKS : PL_ENEMY_GOOMBA, COLUMN, 8);
}

static void code_not_loaded(Level *level)
{
    level->name = level->is_wrong ? "1-1" : "5-1";
    pl_game_clear_area(level->game, test_game_place(level->game, level->name).area);
    test_add_object(pl_game_edit_area(level->game, test_game_place(level->game, level->name).area),
                    PL_OBJECT_HANGING_PIPE_LOW, FIRST_SCREEN_COLUMN, HANGING_ROW, 3);
}

/* Ways in and out */

/* The walker cannot help going into this pipe. */
static void add_side_pipe(Level *level, guint8 pointer)
{
    test_add_object(level->area, PL_OBJECT_INTRO_PIPE, COLUMN - 4, 0, 1);
    for (guint world = 0; world < pl_game_get_n_worlds(level->game); world++)
        test_add_link(level->game, level->area, pointer, world, ENTRY_PAGE);
}

static void add_block_to_entry_page(Level *level)
{
    test_add_object(level->area, PL_OBJECT_USED_BLOCK, ENTRY_PAGE * PL_PAGE_COLUMNS + 8, 3, 1);
}

static void empty_entry_page(Level *level)
{
    add_side_pipe(level, pl_game_get_pointer(level->game, level->area->id));
    if (!level->is_wrong)
        add_block_to_entry_page(level);
}

static void empty_halfway_page(Level *level)
{
    if (!level->is_wrong)
        add_block_to_entry_page(level);
    pl_game_set_halfway(level->game, 0, 0, ENTRY_PAGE);
}

static void junk_link(Level *level)
{
    add_side_pipe(level, level->is_wrong ? JUNK_POINTER
                                         : pl_game_get_pointer(level->game, level->area->id));
    add_block_to_entry_page(level);
}

static void no_link(Level *level)
{
    add_side_pipe(level, pl_game_get_pointer(level->game, level->area->id));
    add_block_to_entry_page(level);
    if (level->is_wrong)
        g_array_remove_index(level->area->enemies, 0);
}

static void play_twice(Level *level)
{
    pl_game_set_stage_area(level->game, (PlStagePosition){ 0, 1 }, level->area->id);
    pl_game_set_halfway(level->game, 0, 1, 0);
}

static void junk_level(Level *level)
{
    play_twice(level);
    if (level->is_wrong)
        pl_game_edit_worlds(level->game)->worlds[0].stages[1] = (PlStage){ PL_NO_ID, JUNK_POINTER };
}

static void no_time(Level *level)
{
    level->area->header.timer = !level->is_wrong;
    play_twice(level);
}

static void no_finish(Level *level)
{
    if (level->is_wrong)
        g_array_remove_index(level->area->objects, 0);
}

static void blocked_finish(Level *level)
{
    pl_area_object(level->area, 1)->column = TEST_FLAGPOLE_COLUMN + 2 * PL_PAGE_COLUMNS;
    test_add_object(level->area, PL_OBJECT_SOLID_COLUMN, TEST_FLAGPOLE_COLUMN + 4,
                    level->is_wrong ? GROUND_ROW - 2 : 2, 2);
}

static void no_world_end(Level *level)
{
    guint world = pl_game_get_n_worlds(level->game) - 1;

    pl_game_set_stage_area(level->game, (PlStagePosition){ world, 0 }, level->area->id);
    while (level->is_wrong && pl_game_get_worlds(level->game)->worlds[world].n_stages > 1)
        pl_game_remove_stage(level->game, (PlStagePosition){ world, 1 }, NULL);
    level->name = world == 1 ? "2-1" : "8-1";
}

static void start_over_pit(Level *level)
{
    test_add_object(level->area, PL_OBJECT_HOLE, 0, 8, level->is_wrong ? 8 : 1);
}

static void junk_warp(Level *level)
{
    test_add_object(level->area, PL_OBJECT_WARP_ZONE, WARP_ZONE_COLUMN, 0, 1);
    test_add_object(level->area, PL_OBJECT_ENTERABLE_PIPE, WARP_PIPE_COLUMN, GROUND_ROW - 2, 2);
    memset(pl_game_edit_worlds(level->game)->warps, level->is_wrong ? JUNK_WORLD : 2,
           pl_game_count_warps(level->game));
}

/* Mazes */

/* Takes the game's own checks out of the table, and moves the ending behind that of the level. */
static void make_room_for_maze(Level *level)
{
    for (guint i = 0; i < pl_game_get_n_areas(level->game); i++) {
        const PlArea *area = pl_game_get_area_at(level->game, i);

        if (area->loops->len > 0)
            pl_game_clear_area(level->game, area->id);
    }
    for (guint i = 0; i < level->area->objects->len; i++)
        pl_area_object(level->area, i)->column += 3 * PL_PAGE_COLUMNS;
}

static void add_check(Level *level, const char *name, guint page, int row)
{
    PlPlace place = test_game_place(level->game, name);

    pl_maze_set_check(level->game, place.area, PL_NO_ID, place.world, page,
                      row * PL_LOOP_ROW_HEIGHT);
}

/* The check is for a player on a ledge, so the walker fails it. */
static void add_ledge_maze(Level *level)
{
    make_room_for_maze(level);
    test_add_object(level->area, PL_OBJECT_SOLID_ROW, CHECK_PAGE * PL_PAGE_COLUMNS - 14, LEDGE_ROW,
                    12);
    add_check(level, level->name, CHECK_PAGE, LEDGE_ROW);
}

static void clashing_loops(Level *level)
{
    make_room_for_maze(level);
    add_check(level, "1-1", CHECK_PAGE, GROUND_ROW);
    add_check(level, "1-2", CHECK_PAGE + !level->is_wrong, GROUND_ROW);
}

static void stray_loop(Level *level)
{
    make_room_for_maze(level);
    if (level->is_wrong)
        test_add_object(level->area, PL_OBJECT_LOOP, COLUMN, 0, 1);
    add_check(level, "1-2", CHECK_PAGE, LEDGE_ROW);
}

static void miscounted_loop(Level *level)
{
    if (level->is_wrong) {
        pl_game_set_stage_area(level->game, (PlStagePosition){ WORLD_7, 0 }, level->area->id);
        pl_game_set_halfway(level->game, WORLD_7, 0, 0);
        level->name = "7-1";
    }
    add_ledge_maze(level);
}

static void wrong_landing(Level *level)
{
    PlObject change = pl_object_make(PL_OBJECT_FLOOR_CHANGE, 2 * COLUMN, 0);
    PlId id = level->area->id;

    add_ledge_maze(level);
    change.floor = FLOOR_WITH_CEILING;
    if (level->is_wrong)
        pl_area_add_object(pl_game_edit_area(level->game, id), &change);
}

static void unreachable_check(Level *level)
{
    make_room_for_maze(level);
    add_check(level, "1-1", CHECK_PAGE, level->is_wrong ? LEDGE_ROW : GROUND_ROW);
}

/* As an outside tile editor would, past the guards. */
static void split_lost(Level *level)
{
    const PlLayout *layout = pl_game_get_layout(level->game);
    guint tile = pl_layout_read(layout, PL_SYMBOL_TEXT_SPLIT_SPRITE, SPRITE_TILE);

    if (level->is_wrong)
        pl_game_write_rom(level->game, pl_layout_locate_tiles(layout, tile * PL_TILE_BYTES),
                          (guint8[PL_TILE_BYTES]){ 0 }, PL_TILE_BYTES);
}

/* The proofs */

typedef enum {
    ON_CARTRIDGES,
    ON_REAL_GAME, /* the demo survives this */
    ON_DISKS,
} Games;

typedef struct {
    void (*build)(Level *level);
    gboolean (*passes)(const Level *level);
    Games games;
} Proof;

static const Proof proofs[PL_FIRST_WARNING] = {
    [PL_PROBLEM_TOO_MANY_OBJECTS] = { too_many_objects, saves },
    [PL_PROBLEM_TOO_MANY_ENEMY_BYTES] = { too_many_enemy_bytes, saves },
    [PL_PROBLEM_OUT_OF_SPACE] = { out_of_space, saves },
    [PL_PROBLEM_TABLE_FULL] = { table_full, saves },
    [PL_PROBLEM_UNENCODABLE] = { unencodable, saves },
    [PL_PROBLEM_CLASHING_LOOPS] = { clashing_loops, saves },
    [PL_PROBLEM_DAMAGED_DISK] = { damaged_disk, has_tiles, ON_DISKS },
    [PL_PROBLEM_LOST_OBJECT] = { lost_object, ends },
    [PL_PROBLEM_UNDEFINED_RECORD] = { undefined_record, survives, ON_REAL_GAME },
    [PL_PROBLEM_OVERLAPPING_STAIRS] = { overlapping_stairs, survives, ON_REAL_GAME },
    [PL_PROBLEM_STREAM_HANGS] = { stream_hangs, survives, ON_REAL_GAME },
    [PL_PROBLEM_FATAL_ENEMY] = { fatal_enemy, survives, ON_REAL_GAME },
    [PL_PROBLEM_CODE_NOT_LOADED] = { code_not_loaded, builds_hanging_pipe, ON_DISKS },
    [PL_PROBLEM_EMPTY_ENTRY_PAGE] = { empty_entry_page, ends, ON_REAL_GAME },
    [PL_PROBLEM_EMPTY_HALFWAY_PAGE] = { empty_halfway_page, ends_from_halfway, ON_REAL_GAME },
    [PL_PROBLEM_JUNK_LINK] = { junk_link, ends },
    [PL_PROBLEM_JUNK_LEVEL] = { junk_level, ends_twice },
    [PL_PROBLEM_NO_LINK] = { no_link, ends },
    [PL_PROBLEM_NO_FINISH] = { no_finish, ends },
    [PL_PROBLEM_BLOCKED_FINISH] = { blocked_finish, ends },
    [PL_PROBLEM_NO_WORLD_END] = { no_world_end, leads_to_a_level },
    [PL_PROBLEM_START_OVER_PIT] = { start_over_pit, ends },
    [PL_PROBLEM_NO_TIME] = { no_time, ends_twice },
    [PL_PROBLEM_JUNK_WARP] = { junk_warp, warps_to_a_world },
    [PL_PROBLEM_STRAY_LOOP] = { stray_loop, ends },
    [PL_PROBLEM_MISCOUNTED_LOOP] = { miscounted_loop, sends_back, ON_REAL_GAME },
    [PL_PROBLEM_WRONG_LANDING] = { wrong_landing, lands_in_the_picture },
    [PL_PROBLEM_UNREACHABLE_CHECK] = { unreachable_check, ends },
    [PL_PROBLEM_SPLIT_LOST] = { split_lost, reads_pads },
};

static gboolean has_error(const Level *level, PlProblemKind kind)
{
    g_autoptr(GArray) problems = pl_game_check(level->game);
    PlId area = test_game_place(level->game, level->name).area;

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (problem->kind == kind && pl_problem_is_error(problem) &&
            (problem->area == area || problem->area == PL_NO_ID))
            return TRUE;
    }
    return FALSE;
}

static void prove(const PlGame *game, PlProblemKind kind)
{
    for (gboolean is_wrong = FALSE; is_wrong <= TRUE; is_wrong++) {
        Level level = { pl_game_copy(game), .name = "1-1", .is_wrong = is_wrong };

        level.area = test_make_sound_level(level.game);
        proofs[kind].build(&level);
        g_test_message("%s, %s", pl_problem_kind_get_id(kind), is_wrong ? "wrong" : "right");
        g_assert_cmpint(has_error(&level, kind), ==, is_wrong);
        g_assert_cmpint(proofs[kind].passes(&level), !=, is_wrong);
        pl_game_free(level.game);
    }
}

static void prove_all(const PlGame *game, Games games)
{
    for (PlProblemKind kind = 0; kind < PL_FIRST_WARNING; kind++) {
        if (proofs[kind].build == NULL)
            g_test_fail_printf("%s has no proof", pl_problem_kind_get_id(kind));
        else if (proofs[kind].games == games)
            prove(game, kind);
    }
}

static void test_cartridge(PlGame *game)
{
    prove_all(game, ON_CARTRIDGES);
}

static void test_real_game(PlGame *game)
{
    prove_all(game, ON_REAL_GAME);
}

static void test_disk(PlGame *game)
{
    prove_all(game, ON_DISKS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/errors/cartridge", test_cartridge);
    test_add_for("/errors/real-game", "smb", test_smb_game, test_real_game);
    test_add_for_sequels("/errors/disk", test_disk);
    return g_test_run();
}
