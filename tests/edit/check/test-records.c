/* A record is an error if it breaks the game in the console, and only then. */
#include "edit/check/pl-checker.h"
#include "edit/commands/pl-fix.h"
#include "game/build/pl-scene.h"
#include "game/io/pl-save.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-stages.h"
#include "play/pl-steering.h"
#include "render/pl-render.h"
#include "support/test-level.h"
#include "support/test-scroll.h"
#include "support/test-walker.h"

#define LEVEL "1-3"
#define COLUMN 30
#define SCROLLED_COLUMNS 32
#define FLAGPOLE_COLUMN 150
#define GROUND_ROW 11
#define FLOOR_PLAIN 1
#define FLOOR_HIGH 6
#define SPARE_RAM 0x7000

typedef void (*Mistake)(PlGame *game, PlArea *area);

/* Levels and their problems */

/* Returns: the area of @level as a plain floor, to change at once; all others are empty */
static PlArea *make_plain(PlGame *game, const char *level)
{
    PlPlace place = test_game_place(game, level);

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        PlId id = pl_game_get_area_at(game, i)->id;

        if (!pl_game_is_placeholder(game, id))
            pl_game_clear_area(game, id);
    }
    for (guint world = 0; world < pl_game_get_n_worlds(game); world++)
        pl_game_set_halfway(game, world, place.level, 0);

    PlArea *area = pl_game_edit_area(game, place.area);
    area->header = (PlHeader){ .timer = 1, .entrance = 2, .floor = FLOOR_PLAIN };
    return area;
}

static PlArea *make_level(PlGame *game, const char *level)
{
    PlArea *area = make_plain(game, level);

    test_add_object(area, PL_OBJECT_FLAGPOLE, FLAGPOLE_COLUMN, 0, 1);
    test_add_object(area, PL_OBJECT_CASTLE, FLAGPOLE_COLUMN + 4, 6, 1);
    return area;
}

typedef enum {
    SILENT,
    WARNS,
    FAILS,
} Finding;

/* One for all tests, since a new one switches the game on to see its title screen. */
static PlChecker *checker;

static Finding find(const PlGame *game, const char *level, PlProblemKind kind)
{
    g_autoptr(GArray) problems = pl_checker_run(checker, game);
    PlId area = test_game_place(game, level).area;
    Finding finding = SILENT;

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (problem->kind == kind && problem->area == area)
            finding = MAX(finding, pl_problem_is_error(problem) ? FAILS : WARNS);
    }
    return finding;
}

static TestVerdict scroll(const PlGame *game, const char *level)
{
    PlPlace place = test_game_place(game, level);

    return test_scroll(game, &place, (PlStartOptions){ 0 }, SCROLLED_COLUMNS).verdict;
}

/* The scrolling itself. The demo survives every record, so here its code is spoilt instead. */

static void test_scrolling_notices(PlGame *game)
{
    enum {
        JAM = 0x02,
        JUMP = 0x4C
    };
    guint16 builder = pl_layout_address(pl_game_get_layout(game), PL_SYMBOL_BUILD_COLUMN);

    make_level(game, LEVEL);

    g_autoptr(PlRun) sound = test_run_start(game, LEVEL, (PlStartOptions){ 0 });
    g_autoptr(PlRun) jammed = pl_run_copy(sound);
    g_autoptr(PlRun) looping = pl_run_copy(sound);
    TestScroll result = test_scroll_run(sound, SCROLLED_COLUMNS);

    g_assert_cmpint(result.verdict, ==, TEST_SURVIVES);
    g_assert_cmpint(result.column, >=, SCROLLED_COLUMNS - 2);
    pl_nes_poke(jammed->nes, builder, JAM);
    g_assert_cmpint(test_scroll_run(jammed, SCROLLED_COLUMNS).verdict, ==, TEST_CRASHES);
    pl_nes_poke(looping->nes, builder, JUMP);
    pl_nes_poke(looping->nes, builder + 1, builder & G_MAXUINT8);
    pl_nes_poke(looping->nes, builder + 2, builder >> 8);
    g_assert_cmpint(test_scroll_run(looping, SCROLLED_COLUMNS).verdict, ==, TEST_HANGS);
}

/* Lost objects. Each case loses one in CROWDED_COLUMN, to rows of bricks above FREE_ROW. */

#define CROWDED_COLUMN 12
#define FREE_ROW 5

static void add_floor_change(PlArea *area, guint8 floor)
{
    PlObject change = pl_object_make(PL_OBJECT_FLOOR_CHANGE, CROWDED_COLUMN, 0);

    change.floor = floor;
    pl_area_add_object(area, &change);
}

static void lose_block(PlGame *game, PlArea *area)
{
    test_add_object(area, PL_OBJECT_QUESTION_COIN, CROWDED_COLUMN, 7, 1);
}

static void lose_other_floor(PlGame *game, PlArea *area)
{
    add_floor_change(area, FLOOR_HIGH);
}

static void lose_same_floor(PlGame *game, PlArea *area)
{
    add_floor_change(area, FLOOR_PLAIN);
}

static void lose_same_floor_and_block(PlGame *game, PlArea *area)
{
    lose_same_floor(game, area);
    test_add_object(area, PL_OBJECT_QUESTION_COIN, CROWDED_COLUMN + 3, 7, 1);
}

static void lose_filler(PlGame *game, PlArea *area)
{
    PlObject filler =
        pl_object_stream_make_filler(area, pl_game_get_catalogue(game), CROWDED_COLUMN);

    pl_area_add_object(area, &filler);
}

static void lose_hole_in_hole(PlGame *game, PlArea *area)
{
    test_add_object(area, PL_OBJECT_HOLE, CROWDED_COLUMN - 2, 8, 5);
    test_add_object(area, PL_OBJECT_HOLE, CROWDED_COLUMN, 8, 2);
}

static void lose_longer_hole(PlGame *game, PlArea *area)
{
    test_add_object(area, PL_OBJECT_HOLE, CROWDED_COLUMN - 2, 8, 5);
    test_add_object(area, PL_OBJECT_HOLE, CROWDED_COLUMN, 8, 4);
}

static void lose_second_one_up(PlGame *game, PlArea *area)
{
    test_add_object(area, PL_OBJECT_HIDDEN_ONE_UP, 8, 7, 1);
    test_add_object(area, PL_OBJECT_HIDDEN_ONE_UP, CROWDED_COLUMN, 7, 1);
}

/* The record is thrown away on the next page, while both rows are under way. */
static void lose_filler_and_shorten(PlGame *game, PlArea *area)
{
    test_add_object(area, PL_OBJECT_SOLID_ROW, CROWDED_COLUMN - 3, 6, 10);
    test_add_object(area, PL_OBJECT_SOLID_ROW, CROWDED_COLUMN - 2, 7, 10);
    lose_filler(game, area);
}

static guint count_other_cells(const PlGame *game, const PlGame *other)
{
    g_autoptr(PlRun) run = test_run_start(game, LEVEL, (PlStartOptions){ 0 });
    g_autoptr(PlRun) other_run = test_run_start(other, LEVEL, (PlStartOptions){ 0 });
    guint count = 0;

    for (guint column = 0; column < PL_RUN_BUILT_AHEAD; column++) {
        for (guint row = FREE_ROW; row < PL_ROWS; row++)
            count += pl_run_get_cell(run, column, row) != pl_run_get_cell(other_run, column, row);
    }
    return count;
}

static void test_losses(PlGame *game)
{
    static const struct {
        Mistake make;
        int n_rows; /* that take the slots which the case leaves */
        Finding finding;
    } cases[] = {
        { lose_block, 3, FAILS },
        { lose_other_floor, 3, FAILS },
        { lose_same_floor, 3, WARNS },
        { lose_same_floor_and_block, 3, FAILS },
        { lose_filler, 3, WARNS },
        { lose_hole_in_hole, 2, WARNS },
        { lose_longer_hole, 2, FAILS },
        { lose_second_one_up, 3, WARNS },
        { lose_filler_and_shorten, 1, FAILS },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PlGame) meant = pl_game_copy(game);

        g_test_message("case %" G_GSIZE_FORMAT, i);
        cases[i].make(meant, make_level(meant, LEVEL));
        g_assert_cmpint(find(meant, LEVEL, PL_PROBLEM_LOST_OBJECT), ==, SILENT);

        g_autoptr(PlGame) crowded = pl_game_copy(meant);
        PlArea *area = pl_game_edit_area(crowded, test_game_place(game, LEVEL).area);
        for (int row = 0; row < cases[i].n_rows; row++)
            test_add_object(area, PL_OBJECT_BRICK_ROW, CROWDED_COLUMN - 1, row, 2);
        g_assert_cmpint(find(crowded, LEVEL, PL_PROBLEM_LOST_OBJECT), ==, cases[i].finding);
        g_assert_cmpint(count_other_cells(crowded, meant) > 0, ==, cases[i].finding == FAILS);
    }
}

/* Behind a page skip that leads back, a block is left over, but a lock is missed. */
static void test_leftovers(PlGame *game)
{
    guint8 records[] = { 0x0D, 0x03, 0x27, 0x01, 0x0D, 0x01, 0x47, 0x01, PL_OBJECT_STREAM_END };

    test_set_records(game, make_plain(game, LEVEL), records, sizeof records);
    g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_LOST_OBJECT), ==, WARNS);
    memcpy(&records[6], (guint8[]){ 0x4D, 0x47 }, PL_RECORD_SIZE);
    test_set_records(game, make_plain(game, LEVEL), records, sizeof records);
    g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_LOST_OBJECT), ==, FAILS);
}

static void test_untouched(PlGame *game)
{
    g_autoptr(GArray) problems = pl_game_check(game);

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (problem->item != PL_NO_ID &&
            pl_area_find_loop(pl_game_get_area(game, problem->area), problem->item) == NULL)
            g_assert_false(pl_problem_is_error(problem));
    }
}

/* Undefined records */

static gboolean is_demo(const PlGame *game)
{
    return pl_game_get_layout(game)->catalogue == PL_CATALOGUE_PLUMB_BOB;
}

typedef struct {
    guint16 column_buffer;
    guint n_strays;
} Strays;

static void note_stray(PlNes *nes, const PlNesAccess *access, gpointer data)
{
    Strays *strays = data;
    guint16 pc = access->registers.pc;

    strays->n_strays +=
        (pl_nes_peek(nes, pc + 1) | pl_nes_peek(nes, pc + 2) << 8) == strays->column_buffer;
}

/* Returns: whether the game, as it builds on, stores a metatile among the variables that follow its
 * column and the three bytes that its own levels spill over */
static gboolean overwrites_variables(const PlGame *game)
{
    g_autoptr(PlRun) run = test_run_start(game, LEVEL, (PlStartOptions){ 0 });
    Strays strays = { pl_layout_address(run->layout, PL_SYMBOL_COLUMN_BUFFER) };
    PlNesWatch variables = { strays.column_buffer + PL_ROWS + 3,
                             strays.column_buffer + G_MAXUINT8 - 1, PL_NES_ACCESS_WRITE };
    PlNesCall call = { pl_layout_address(run->layout, PL_SYMBOL_BUILD_COLUMN),
                       .max_cycles = G_MAXUINT16,
                       .watches = &variables,
                       .n_watches = 1,
                       .func = note_stray,
                       .user_data = &strays };

    for (guint column = PL_RUN_BUILT_AHEAD; column < COLUMN + 2 * PL_PAGE_COLUMNS; column++) {
        pl_run_set_build_column(run, column);
        pl_nes_call(run->nes, &call, NULL);
    }
    return strays.n_strays > 0;
}

/* A record of row 13 sends the game into junk, which in one state or another it may come back from.
 * So of those only most are seen to break it. */
static void test_undefined_records(PlGame *game)
{
    static const guint8 rows[] = { 5, PL_OBJECT_SKIP_ROW, 15 };
    guint n_jumps = 0, n_fatal_jumps = 0;

    for (guint i = 0; i < G_N_ELEMENTS(rows) * PL_PAGE_FLAG; i++) {
        const guint8 record[] = { rows[i / PL_PAGE_FLAG], i % PL_PAGE_FLAG };

        if (pl_object_record_is_skip(record) ||
            pl_object_record_decode(pl_game_get_catalogue(game), record, 0).kind != PL_OBJECT_RAW)
            continue;
        g_test_message("record %02X %02X", record[0], record[1]);
        test_add_record(game, make_level(game, LEVEL), COLUMN, record[0], record[1]);

        gboolean is_error = find(game, LEVEL, PL_PROBLEM_UNDEFINED_RECORD) == FAILS;
        gboolean breaks = scroll(game, LEVEL) != TEST_SURVIVES || overwrites_variables(game);
        gboolean jumps = record[0] == PL_OBJECT_SKIP_ROW && !is_demo(game);

        g_assert_cmpint(is_error, ==, breaks || jumps);
        n_jumps += jumps;
        n_fatal_jumps += jumps && breaks;
    }
    g_assert_cmpuint(2 * n_fatal_jumps, >=, n_jumps);
}

/* A hack may have given them a meaning, so there its own code is asked. */
static void test_undefined_records_of_hack(void)
{
    g_autoptr(PlGame) game = test_smb_game();

    if (game == NULL)
        return;

    const PlLayout *layout = pl_game_get_layout(game);
    g_autoptr(GByteArray) image =
        g_bytes_unref_to_array(g_bytes_ref(pl_rom_get_bytes(pl_game_get_rom(game))));

    image->data[pl_layout_locate(
        layout, pl_layout_address(layout, PL_SYMBOL_TABLE(PL_TABLE_COIN_METATILES)))]--;

    g_autoptr(GBytes) patched = g_bytes_new(image->data, image->len);
    g_autoptr(PlGame) hack = test_game_from_bytes(patched);

    g_assert_false(pl_game_get_layout(hack)->has_known_code);
    test_undefined_records(hack);
}

/* In the first game, the step after the ninth is drawn into the number of the level. */
static void test_overlapping_stairs(PlGame *game)
{
    for (int length = 4; length <= 9; length += 5) {
        PlArea *area = make_level(game, LEVEL);
        gboolean runs_out = length == 9;

        test_add_object(area, PL_OBJECT_STAIRS, COLUMN, GROUND_ROW - 1, length);
        test_add_object(area, PL_OBJECT_STAIRS, COLUMN + 2, GROUND_ROW - 1, length);
        g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_OVERLAPPING_STAIRS), ==,
                        runs_out ? FAILS : WARNS);
        if (!is_demo(game))
            g_assert_cmpint(overwrites_variables(game), ==, runs_out);
        if (pl_game_get_layout(game)->catalogue == PL_CATALOGUE_SMB)
            g_assert_cmpint(scroll(game, LEVEL) != TEST_SURVIVES, ==, runs_out);
    }
}

/* The rows that take the slots do not reach a player who restarts on the next page. */
static void test_lost_until_restart(PlGame *game)
{
    const guint page = 2;
    const int column = page * PL_PAGE_COLUMNS + 2;
    PlPlace place = test_game_place(game, LEVEL);
    PlArea *area = make_level(game, LEVEL);

    for (int row = 2; row < 2 + PL_USUAL_SLOTS; row++)
        test_add_object(area, PL_OBJECT_BRICK_ROW, column - 4, row, 6);
    test_add_record(game, area, column, 15, 0x2F);
    g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_UNDEFINED_RECORD), ==, SILENT);
    g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_LOST_OBJECT), ==, WARNS);
    g_assert_cmpint(scroll(game, LEVEL), ==, TEST_SURVIVES);

    pl_game_set_halfway(game, place.world, place.level, page);

    TestScroll restart =
        test_scroll(game, &place, (PlStartOptions){ PL_START_HALFWAY }, SCROLLED_COLUMNS);
    g_assert_cmpint(restart.verdict == TEST_SURVIVES, ==, is_demo(game));
    g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_UNDEFINED_RECORD), ==,
                    is_demo(game) ? SILENT : FAILS);
}

/* Streams */

static void test_endless_stream(PlGame *game)
{
    guint8 records[PL_STREAM_WINDOW - PL_HEADER_SIZE];

    /* Blocks in the first column, and no end marker. */
    for (gsize i = 0; i < sizeof records; i++)
        records[i] = i % PL_RECORD_SIZE == 0 ? 7 : 2;
    test_set_records(game, make_plain(game, LEVEL), records, sizeof records);
    g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_STREAM_HANGS), ==, FAILS);
    if (!is_demo(game))
        g_assert_cmpint(scroll(game, LEVEL), ==, TEST_HANGS);
}

/* A skip with a page flag never lets the game get to the record after it. */
static void test_entry_behind_odd_skip(PlGame *game)
{
    static const guint8 records[] = { 0x0D, 0x81, 0x27, 0x01, 0x27, 0x81, PL_OBJECT_STREAM_END };
    PlPlace place = test_game_place(game, LEVEL);

    for (guint page = 1; page <= 2; page++) {
        test_set_records(game, make_plain(game, LEVEL), records, sizeof records);
        pl_game_set_halfway(game, place.world, place.level, page);
        g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_EMPTY_HALFWAY_PAGE), ==,
                        page == 1 ? FAILS : SILENT);
        if (!is_demo(game))
            g_assert_cmpint(
                test_scroll(game, &place, (PlStartOptions){ PL_START_HALFWAY }, 1).verdict, ==,
                page == 1 ? TEST_HANGS : TEST_SURVIVES);
    }
}

/* What cannot be saved is put into the running game by hand.
 * Returns: (transfer full): a run that has read @bytes as its @stream, up to @column */
static PlRun *run_with_stream(const PlGame *game, PlSymbol stream, const guint8 *bytes, gsize size,
                              guint column)
{
    g_autoptr(PlGame) plain = pl_game_copy(game);

    make_plain(plain, LEVEL);

    PlRun *run = test_run_start(plain, LEVEL, (PlStartOptions){ 0 });
    for (gsize i = 0; i < size; i++)
        pl_nes_poke(run->nes, SPARE_RAM + i, bytes[i]);
    pl_run_set_at(run, stream, 0, SPARE_RAM & G_MAXUINT8);
    pl_run_set_at(run, stream, 1, SPARE_RAM >> 8);
    test_scroll_run(run, column - PL_PAGE_COLUMNS / 2 - 2);
    return run;
}

static gboolean builds_block(const PlGame *game, const guint8 *records, gsize size, guint column)
{
    g_autoptr(PlRun) run = run_with_stream(game, PL_SYMBOL_OBJECT_STREAM, records, size, column);

    return pl_run_get_cell(run, column, 7) != 0;
}

static void test_too_many_objects(PlGame *game)
{
    const int last = 110;

    /* A page skip and the last block take two of the records. */
    for (int count = PL_MAX_OBJECT_RECORDS - 2; count <= PL_MAX_OBJECT_RECORDS; count += 2) {
        PlArea *area = make_plain(game, LEVEL);

        for (int i = 0; i < count; i++)
            test_add_object(area, PL_OBJECT_USED_BLOCK, 2 * PL_PAGE_COLUMNS + i * 3 / 5, i % 2, 1);
        test_add_object(area, PL_OBJECT_USED_BLOCK, last, 7, 1);

        gsize size = 0;
        const guint8 *bytes =
            g_bytes_get_data(pl_game_get_stream(game, area->id, PL_STREAM_OBJECTS)->bytes, &size);
        gboolean fits = count < PL_MAX_OBJECT_RECORDS;
        g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_TOO_MANY_OBJECTS), ==, fits ? SILENT : FAILS);
        g_assert_cmpint(builds_block(game, bytes + PL_HEADER_SIZE, size - PL_HEADER_SIZE, last), ==,
                        fits);
    }
}

static void test_too_many_enemy_bytes(PlGame *game)
{
    const int most = PL_MAX_ENEMY_BYTES / PL_RECORD_SIZE;

    for (int count = most - 1; count <= most + 1; count += 2) {
        PlArea *area = make_plain(game, LEVEL);

        /* The game passes over these, which are on the first screen. */
        for (int i = 0; i < count; i++)
            test_add_enemy(area, PL_ENEMY_GOOMBA, 1, GROUND_ROW);
        test_add_enemy(area, PL_ENEMY_FIREBAR, COLUMN, 5);

        gsize size = 0;
        const guint8 *bytes =
            g_bytes_get_data(pl_game_get_stream(game, area->id, PL_STREAM_ENEMIES)->bytes, &size);
        g_autoptr(PlRun) run = run_with_stream(game, PL_SYMBOL_ENEMY_STREAM, bytes, size, COLUMN);
        g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_TOO_MANY_ENEMY_BYTES), ==,
                        count < most ? SILENT : FAILS);
        g_assert_cmpint(test_run_find_enemy(run, PL_ENEMY_FIREBAR) >= 0, ==, count < most);
    }
}

static void test_end_marker(PlGame *game)
{
    for (int x = PL_PAGE_COLUMNS - 2; x < PL_PAGE_COLUMNS; x++) {
        PlObject stop = pl_object_make(PL_OBJECT_STOP_FRENZY, 2 * PL_PAGE_COLUMNS + x, 0);
        guint8 records[] = { PL_OBJECT_SKIP_ROW, 2, 0, 0, 0x47, 0x81, PL_OBJECT_STREAM_END };
        gboolean fits = x < PL_PAGE_COLUMNS - 1;

        pl_area_add_object(make_plain(game, LEVEL), &stop);
        pl_object_record_encode(pl_game_get_catalogue(game), &stop, &records[PL_RECORD_SIZE]);
        g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_UNENCODABLE), ==, fits ? SILENT : FAILS);
        g_assert_cmpint(builds_block(game, records, sizeof records, 3 * PL_PAGE_COLUMNS + 4), ==,
                        fits);
    }
}

static void test_end_marker_in_header(PlGame *game)
{
    for (gboolean is_copied = FALSE; is_copied <= TRUE; is_copied++) {
        PlArea *area = make_level(game, LEVEL);

        area->header = pl_header_decode((guint8[]){ 0x50, PL_OBJECT_STREAM_END });
        area->is_copied = is_copied;

        g_autoptr(PlRom) rom = pl_game_build_rom(game, NULL);
        g_assert_cmpint(rom == NULL, ==, is_copied);
        g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_UNENCODABLE), ==, is_copied ? FAILS : SILENT);
    }
}

/* Each kind, with each set of files that the game loads */

static char *name_level(const PlGame *game, const PlLayout *view)
{
    return pl_place_get_level_name(game, &(PlPlace){ .world = view->first_world, .level = 2 });
}

/* The demo survives all. All Night Nippon runs junk for one kind, but junk that comes back. */
static gboolean is_lucky(const PlGame *game, PlEnemyKind kind)
{
    return is_demo(game) || (pl_game_get_layout(game)->catalogue == PL_CATALOGUE_ALL_NIGHT &&
                             kind == PL_ENEMY_TOAD + 1);
}

static void test_every_enemy(PlGame *game)
{
    const PlLayout *view = NULL;

    for (guint i = 0; (view = pl_layout_get_view(pl_game_get_layout(game), i)) != NULL; i++) {
        g_autofree char *level = name_level(game, view);

        for (PlEnemyKind kind = 0; kind < PL_ENEMY_LINK; kind++) {
            if (!pl_catalogue_has_enemy(pl_game_get_catalogue(game), kind))
                continue;
            test_add_enemy(make_level(game, level), kind, COLUMN, 8);

            gboolean is_error = find(game, level, PL_PROBLEM_FATAL_ENEMY) == FAILS ||
                                find(game, level, PL_PROBLEM_CODE_NOT_LOADED) == FAILS;
            gboolean breaks = scroll(game, level) != TEST_SURVIVES;

            if (breaks != (is_error && !is_lucky(game, kind)))
                g_test_fail_printf("%s in %s", pl_enemy_info(kind)->name.id, level);
        }
    }
}

static void test_second_halves(PlGame *game)
{
    static const int bowsers[] = { 29, 46, 54, 60 }, goombas[] = { 29, 57 },
                     firebars[] = { 20, 37 };

    for (gsize count = 2; count <= G_N_ELEMENTS(bowsers); count += 2) {
        PlArea *area = make_level(game, LEVEL);
        PlPlace place = test_game_place(game, LEVEL);
        gboolean is_fatal = count > 2;

        for (gsize i = 0; i < count; i++)
            test_add_enemy(area, PL_ENEMY_BOWSER, bowsers[i], 8);
        for (gsize i = 0; i < G_N_ELEMENTS(goombas); i++) {
            test_add_enemy(area, PL_ENEMY_GOOMBA, goombas[i], 8);
            test_add_enemy(area, PL_ENEMY_FIREBAR, firebars[i], 8);
        }
        g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_FATAL_ENEMY), ==, is_fatal ? FAILS : SILENT);
        if (!is_demo(game))
            g_assert_cmpint(
                test_scroll(game, &place, (PlStartOptions){ 0 }, 3 * SCROLLED_COLUMNS).verdict, ==,
                is_fatal ? TEST_HANGS : TEST_SURVIVES);
    }
}

/* Each word is a letter for a kind, and a column. */
static void add_crowd(PlArea *area, const char *words)
{
    static const char letters[] = "LfpkFB";
    static const PlEnemyKind kinds[] = { PL_ENEMY_LONG_FIREBAR, PL_ENEMY_FIREBAR,
                                         PL_ENEMY_PODOBOO,      PL_ENEMY_GREEN_KOOPA,
                                         PL_ENEMY_FLAME_FRENZY, PL_ENEMY_BOWSER };
    g_auto(GStrv) list = g_strsplit(words, " ", -1);

    for (char **word = list; *word != NULL; word++)
        test_add_enemy(area, kinds[strchr(letters, **word) - letters],
                       (int)g_ascii_strtoll(*word + 1, NULL, 10), 8);
}

static void test_castle_crowds(PlGame *game)
{
    static const struct {
        const char *enemies;
        gboolean is_fatal;
    } crowds[] = {
        { "L24 L40 L56 F70 f100 B104" },
        { "L20 p31 L39 L49 p54 L65 f74 L78 f82 F84 B104" },
        { "L20 L29 p38 L44 p56 L60 f67 F70 L74 L77 f85 B104" },
        { "L20 p24 L28 p32 L36 p40 L44 p48 L52 p56 L60 p64 L68" },
        { "L20 L22 L29 L34 p37 f42 f45 p49 p56 L62 L67 k70 F70 L75 L79 k85 f88", TRUE },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(crowds); i++) {
        PlPlace place = test_game_place(game, LEVEL);

        g_test_message("%s", crowds[i].enemies);
        add_crowd(make_level(game, LEVEL), crowds[i].enemies);
        g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_FATAL_ENEMY), ==,
                        crowds[i].is_fatal ? FAILS : SILENT);

        TestScroll result = test_scroll(game, &place, (PlStartOptions){ 0 }, 3 * SCROLLED_COLUMNS);
        g_assert_cmpint(result.verdict != TEST_SURVIVES, ==, crowds[i].is_fatal && !is_demo(game));
    }
}

static void test_enemy_that_never_spawns(PlGame *game)
{
    test_add_enemy(make_level(game, LEVEL), PL_ENEMY_FIREWORKS, PL_PAGE_COLUMNS - 1, 8);
    g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_FATAL_ENEMY), ==, SILENT);
    g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_ENEMY_NEVER_SPAWNS), ==, WARNS);
    g_assert_cmpint(scroll(game, LEVEL), ==, TEST_SURVIVES);
}

static PlScene *build_scene(const PlGame *game, const PlPlace *place)
{
    const PlArea *area = pl_game_get_area(game, place->area);
    PlContext context = pl_area_get_context(area, place->world);

    return pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, PL_RUN_BUILT_AHEAD);
}

/* Where the game does not get past @column, it is compared as far as it came. */
static void assert_picture(const PlGame *game, const char *level, int column)
{
    PlPlace place = test_game_place(game, level);
    g_autoptr(PlScene) scene = build_scene(game, &place);
    g_autoptr(PlRun) run = pl_run_new(game, NULL);
    gboolean has_loaded = pl_start_load_area(run, &place, &(PlStartOptions){ 0 }, NULL);

    if (scene->grid->stop_column < 0 ||
        pl_game_get_layout(game)->catalogue == PL_CATALOGUE_ALL_NIGHT) {
        g_assert_true(has_loaded);
        g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
        return;
    }
    g_assert_cmpint(scene->grid->stop_column, ==, column);
    for (int row = 0; row < PL_ROWS; row++) {
        guint8 built = pl_run_get_build_column(run) == (guint)column
                           ? pl_run_get_at(run, PL_SYMBOL_COLUMN_BUFFER, row)
                           : pl_run_get_cell(run, column, row);

        if (row < GROUND_ROW)
            g_assert_cmphex(built, ==, scene->grid->columns[column].cells[row].metatile);
    }
}

static void test_every_object(PlGame *game)
{
    const int column = 10;
    const PlLayout *view = NULL;

    for (guint i = 0; (view = pl_layout_get_view(pl_game_get_layout(game), i)) != NULL; i++) {
        g_autofree char *level = name_level(game, view);

        for (PlObjectKind kind = 0; kind < PL_OBJECT_RAW; kind++) {
            PlObject object = pl_object_make(kind, column, 6);
            gboolean is_loaded =
                pl_layout_can_run_object(pl_game_get_layout(game), view->first_world, kind);

            if (!pl_catalogue_has_object(pl_game_get_catalogue(game), kind))
                continue;
            g_test_message("%s in %s", pl_object_info(kind)->name.id, level);
            pl_area_add_object(make_level(game, level), &object);
            g_assert_cmpint(find(game, level, PL_PROBLEM_CODE_NOT_LOADED), ==,
                            is_loaded ? SILENT : FAILS);
            assert_picture(game, level, column);
        }
    }
}

static gboolean shows_enemies(const PlGame *game, const PlPlace *place, const PlScene *scene)
{
    g_autoptr(PlArt) art = pl_art_new_for_scene(game, scene, place);
    g_autoptr(PlImage) bare = pl_render_scene(art, scene, PL_RENDER_BACKGROUND);
    g_autoptr(PlImage) whole = pl_render_scene(art, scene, PL_RENDER_ENEMIES);

    return memcmp(cairo_image_surface_get_data(bare), cairo_image_surface_get_data(whole),
                  (gsize)cairo_image_surface_get_stride(bare) *
                      cairo_image_surface_get_height(bare)) != 0;
}

static void test_shared_area(PlGame *game)
{
    const int column = 10;
    PlPlace later = test_game_place(game, "5-3");
    PlId id = make_level(game, LEVEL)->id;

    pl_game_set_stage_area(game, (PlStagePosition){ later.world, later.area_number }, id);

    PlArea *area = pl_game_edit_area(game, id);
    PlId pipe = test_add_object(area, PL_OBJECT_HANGING_PIPE_LOW, column, 4, 3);
    PlId plant = test_add_enemy(area, PL_ENEMY_HANGING_PIRANHA_PLANT, 2 * column, 5);

    g_assert_cmpint(find(game, LEVEL, PL_PROBLEM_CODE_NOT_LOADED), ==, FAILS);
    for (int is_loaded = FALSE; is_loaded <= TRUE; is_loaded++) {
        const char *level = is_loaded ? "5-3" : LEVEL;
        PlPlace place = test_game_place(game, level);
        g_autoptr(PlScene) scene = build_scene(game, &place);

        g_assert_cmpint(scene->grid->columns[column].cells[4].metatile != 0, ==, is_loaded);
        g_assert_cmpint(pl_scene_is_missing(scene, pipe), !=, is_loaded);
        g_assert_cmpint(pl_scene_is_missing(scene, plant), !=, is_loaded);
        g_assert_cmpint(shows_enemies(game, &place, scene), ==, is_loaded);
        g_assert_cmpint(scroll(game, level) == TEST_SURVIVES, ==, is_loaded);
        pl_area_remove(pl_game_edit_area(game, id), plant);
        assert_picture(game, level, column);
        plant = test_add_enemy(pl_game_edit_area(game, id), PL_ENEMY_HANGING_PIRANHA_PLANT,
                               2 * column, 5);
    }
}

/* The pipe has no code in the first world, so room must be sought in its own. */
static void test_room_for_hanging_pipe(PlGame *game)
{
    PlArea *area = make_level(game, "5-3");

    for (int row = 0; row < PL_USUAL_SLOTS; row++)
        test_add_object(area, PL_OBJECT_BRICK_ROW, COLUMN - 1, 7 + row, 2);

    PlId id = area->id, pipe = test_add_object(area, PL_OBJECT_HANGING_PIPE_LOW, COLUMN, 4, 2);
    g_assert_cmpint(find(game, "5-3", PL_PROBLEM_LOST_OBJECT), ==, FAILS);

    g_autoptr(GArray) problems = pl_checker_run(checker, game);
    g_autoptr(PlDocument) document = pl_document_new(pl_game_copy(game));
    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (problem->area == id && problem->item == pipe)
            g_assert_true(pl_problem_fix(problem, document, NULL));
    }
    g_assert_cmpint(find(pl_document_get_game(document), "5-3", PL_PROBLEM_LOST_OBJECT), ==,
                    SILENT);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/records/scrolling-notices", test_scrolling_notices);
    test_add_for_all("/records/losses", test_losses);
    test_add_for_games("/records/leftovers", test_leftovers);
    test_add_for_all("/records/untouched", test_untouched);
    test_add_for_all("/records/undefined", test_undefined_records);
    g_test_add_func("/records/undefined/hack", test_undefined_records_of_hack);
    test_add_for_all("/records/overlapping-stairs", test_overlapping_stairs);
    test_add_for_all("/records/lost-until-restart", test_lost_until_restart);
    test_add_for_all("/records/endless-stream", test_endless_stream);
    test_add_for_all("/records/entry-behind-odd-skip", test_entry_behind_odd_skip);
    test_add_for_games("/records/too-many-objects", test_too_many_objects);
    test_add_for_games("/records/too-many-enemy-bytes", test_too_many_enemy_bytes);
    test_add_for_games("/records/end-marker", test_end_marker);
    test_add_for_games("/records/end-marker-in-header", test_end_marker_in_header);
    test_add_for_all("/records/every-enemy", test_every_enemy);
    test_add_for_games("/records/second-halves", test_second_halves);
    test_add_for_games("/records/castle-crowds", test_castle_crowds);
    test_add_for_all("/records/enemy-that-never-spawns", test_enemy_that_never_spawns);
    test_add_for_all("/records/every-object", test_every_object);
    test_add_for_sequels("/records/shared-area", test_shared_area);
    test_add_for_sequels("/records/room-for-hanging-pipe", test_room_for_hanging_pipe);

    checker = pl_checker_new();
    int status = g_test_run();
    pl_checker_free(checker);
    return status;
}
