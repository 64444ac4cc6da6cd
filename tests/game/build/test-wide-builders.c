/* Wide areas: the native builder against the engine in the ROM, and against the game's own reader.
 */
#include "game/build/pl-scene.h"
#include "game/io/pl-expand.h"
#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-routine.h"
#include "level/build/pl-builder.h"
#include "nes/pl-opcodes.h"
#include "play/pl-steering.h"
#include "support/test-level.h"
#include "support/test-run.h"
#include "support/test-support.h"
#include "support/test-wide.h"

#define N_AREAS 24
#define N_PLAIN_AREAS 600
#define N_ENTRIES 3
#define N_PAGES 7
#define N_COLUMNS (N_PAGES * PL_PAGE_COLUMNS)
#define FAR_PAGE 20
#define PILE_COLUMN 20

/* Two stairs at once may draw anywhere, so they are kept apart. */
static void add_random_object(const PlGame *game, PlArea *area, GRand *rand, int column)
{
    PlObject object = test_random_object(rand, pl_game_get_catalogue(game), N_COLUMNS);

    object.column = column;
    if (object.kind != PL_OBJECT_STAIRS ||
        pl_area_find_kind(area, object.kind, column - PL_PAGE_COLUMNS, column + PL_PAGE_COLUMNS) ==
            NULL)
        pl_area_add_object(area, &object);
}

static void add_tile(PlArea *area, int column, int row, guint8 metatile)
{
    PlObject tile = pl_object_make(PL_OBJECT_TILE, column, row);

    tile.metatile = metatile;
    pl_area_add_object(area, &tile);
}

static PlArea *make_empty_area(const PlGame *game, GRand *rand)
{
    PlArea *area = pl_area_new(g_rand_int_range(rand, 0, PL_N_AREA_TYPES));
    const guint8 header[] = { g_rand_int(rand), g_rand_int(rand) };

    area->header = pl_header_decode(header);
    area->abilities = pl_game_get_layout(game)->abilities;
    return area;
}

/* As another program might leave it: some records are out of order. */
static void shuffle_records(const PlGame *game, PlArea *area, GRand *rand)
{
    g_autoptr(PlStream) stream = pl_object_stream_encode(area, pl_game_get_catalogue(game));
    g_autoptr(GByteArray) bytes = g_bytes_unref_to_array(g_bytes_ref(stream->bytes));

    for (guint i = g_rand_int_range(rand, 1, 9); i < stream->n_parsed;
         i += g_rand_int_range(rand, 2, 30)) {
        guint8 *record = bytes->data + PL_HEADER_SIZE + (gsize)i * PL_RECORD_SIZE;

        if (pl_record_row(record) < PL_OBJECT_SKIP_ROW)
            record[0] &= 0x3F; /* into one of the first four columns of its page */
    }

    g_autoptr(GBytes) shuffled = g_bytes_new(bytes->data, bytes->len);
    pl_object_stream_decode(area, pl_game_get_catalogue(game), shuffled);
}

/* It has empty pages, piles that are too high for the slots, and tiles on tiles. */
static PlArea *make_wide_area(const PlGame *game, GRand *rand)
{
    PlArea *area = make_empty_area(game, rand);
    guint used_pages = g_rand_int(rand);

    for (int column = 0; column < N_COLUMNS; column++) {
        int most = g_rand_int_range(rand, 0, 20) == 0 ? 2 * PL_WIDE_SLOTS : 3;

        if ((used_pages >> column / PL_PAGE_COLUMNS * 2) % 4 == 0)
            continue;
        for (int left = g_rand_int_range(rand, 0, most); left > 0; left--)
            add_random_object(game, area, rand, column);
        for (int left = g_rand_int_range(rand, 0, most) / 2; left > 0; left--)
            add_tile(area, column, g_rand_int_range(rand, 0, PL_ROWS), g_rand_int(rand));
    }
    add_tile(area, g_rand_int_range(rand, 0, FAR_PAGE * PL_PAGE_COLUMNS), 0, 1);
    if (g_rand_boolean(rand))
        shuffle_records(game, area, rand);
    return area;
}

static guint count_fates(const PlGrid *grid, PlFate fate)
{
    guint count = 0;

    for (guint i = 0; i < grid->n_records; i++)
        count += grid->outcomes[i].fate == fate;
    return count;
}

static gboolean is_defined(const PlGrid *grid)
{
    for (guint i = 0; i < grid->n_records; i++) {
        if (grid->outcomes[i].undefined)
            return FALSE;
    }
    return grid->stop_column < 0;
}

static void assert_same_account(const PlGrid *native, const PlGrid *judge)
{
    g_assert_cmpint(judge->stop_column, ==, -1);
    g_assert_cmpuint(judge->n_slots, ==, PL_WIDE_SLOTS);
    for (guint i = 0; i < native->n_columns * PL_ROWS; i++) {
        const PlCell *ours = &native->columns[i / PL_ROWS].cells[i % PL_ROWS];
        const PlCell *theirs = &judge->columns[i / PL_ROWS].cells[i % PL_ROWS];

        g_assert_cmphex(ours->metatile, ==, theirs->metatile);
        if (ours->metatile != 0)
            g_assert_cmpint(ours->writer, ==, theirs->writer);
    }
    for (guint i = 0; i < native->n_columns; i++)
        g_assert_cmpuint(native->columns[i].slots_used, ==, judge->columns[i].slots_used);
    g_assert_cmpuint(native->n_records, ==, judge->n_records);
    for (guint i = 0; i < native->n_records; i++) {
        g_assert_cmpint(native->outcomes[i].fate, ==, judge->outcomes[i].fate);
        g_assert_cmpint(native->outcomes[i].first_column, ==, judge->outcomes[i].first_column);
        g_assert_cmpint(native->outcomes[i].last_column, ==, judge->outcomes[i].last_column);
    }
}

static void compare_random_areas(const PlGame *game, guint n_areas)
{
    g_autoptr(GRand) rand = test_rand_new();
    guint n_compared = 0, n_lost = 0;

    for (guint i = 0; i < n_areas; i++) {
        g_autoptr(PlArea) area = make_wide_area(game, rand);
        gboolean is_late = g_rand_boolean(rand) || pl_layout_has_overlays(pl_game_get_layout(game));
        PlContext context = pl_area_get_context(area, is_late ? PL_WORLD_8 : 0);
        g_autoptr(PlScene) native = pl_scene_new(game, area, &context, PL_BUILDER_NATIVE, 0);
        g_autoptr(PlScene) judge = pl_scene_new(game, area, &context, PL_BUILDER_CARTRIDGE, 0);

        g_assert_cmpint(judge->builder, ==, PL_BUILDER_CARTRIDGE);
        if (!is_defined(native->grid))
            continue;
        assert_same_account(native->grid, judge->grid);
        n_compared++;
        n_lost += count_fates(native->grid, PL_FATE_LOST);
    }
    g_assert_cmpuint(n_compared, >=, n_areas / 2);
    g_assert_cmpuint(n_lost, >, 0);
}

static void test_random_areas(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);

    compare_random_areas(expanded, N_AREAS);
}

static void test_first_layout(PlGame *game)
{
    g_autoptr(PlGame) roomy = pl_game_expand_room(game, NULL);

    g_assert_false(pl_game_get_layout(roomy)->is_lifted);
    compare_random_areas(roomy, N_AREAS / 8);
}

/* Whichever builder a hack gets, its wide areas are those of its own code. */
static void test_hack(PlGame *game)
{
    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);

    if (expanded == NULL || !pl_game_is_able(expanded, PL_ABILITY_WIDE_AREAS)) {
        g_test_skip("It cannot have wide areas");
        return;
    }

    g_autoptr(GRand) rand = test_rand_new();
    PlArea *area = test_run_clear_first_level(expanded);
    test_wide_fill(area, rand, N_PAGES, 300, 100);

    PlContext context = pl_area_get_context(area, 0);
    g_autoptr(PlScene) judge = pl_scene_new(expanded, area, &context, PL_BUILDER_CARTRIDGE, 0);
    g_autoptr(PlScene) shown = pl_scene_new(expanded, area, &context, PL_BUILDER_AUTOMATIC, 0);
    g_assert_cmpint(judge->builder, ==, PL_BUILDER_CARTRIDGE);
    g_assert_cmpuint(pl_grid_count_differences(judge->grid, shown->grid), ==, 0);

    g_autoptr(PlRun) run =
        test_run_start(expanded, "1-1", (PlStartOptions){ PL_START_COLUMN, N_COLUMNS / 2 });
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
}

/* A hack whose code draws no object at all is shown with only its tiles. */
static void test_changed_code(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    const PlLayout *layout = pl_game_get_layout(expanded);
    g_autofree guint8 *file = pl_game_copy_rom_data(expanded);
    g_autoptr(GRand) rand = test_rand_new();

    file[pl_layout_locate_entry(layout, PL_SYMBOL_GAME_TURN, 0)] = PL_OPCODE_RTS;

    g_autoptr(GBytes) image = g_bytes_new(file, pl_game_get_rom_size(expanded));
    g_autoptr(PlGame) hack = test_game_from_bytes(image);
    PlArea *area = test_run_clear_first_level(hack);
    PlContext context = pl_area_get_context(area, 0);

    test_wide_fill(area, rand, N_PAGES, 300, 100);

    g_autoptr(PlScene) scene = pl_scene_new(hack, area, &context, PL_BUILDER_AUTOMATIC, 0);
    guint n_tiles = 0;
    for (guint i = 0; i < scene->grid->n_columns * PL_ROWS; i++) {
        PlWriter writer = scene->grid->columns[i / PL_ROWS].cells[i % PL_ROWS].writer;

        g_assert_true(writer < 0 || scene->writers[writer]->kind == PL_OBJECT_TILE);
        n_tiles += writer >= 0;
    }
    g_assert_cmpuint(n_tiles, >, 0);
}

/* Entering late, and going back in a maze */

static void call(PlRun *run, PlSymbol routine)
{
    g_assert_true(pl_routine_call(run->nes, run->rom, run->layout, routine));
}

/* Builds the columns from @first to @end, and compares them with those of @grid unless it is NULL.
 */
static void build_in_console(PlRun *run, guint first, guint end, const PlGrid *grid)
{
    for (guint column = first; column < end; column++) {
        g_assert_true(pl_run_build_column(run, column, NULL));
        for (guint row = 0; grid != NULL && row < PL_ROWS; row++)
            g_assert_cmphex(pl_run_get_at(run, PL_SYMBOL_COLUMN_BUFFER, row), ==,
                            grid->columns[column].cells[row].metatile);
        pl_run_remove_enemies(run);
    }
}

static void compare_entries(PlRun *run, const PlScene *scene)
{
    const PlTables *tables = pl_game_get_tables(run->game);
    GBytes *stream = scene->objects->bytes;

    for (guint page = 1; page < N_PAGES; page++) {
        g_autoptr(PlGrid) grid =
            pl_build_grid_from(tables, stream, &scene->context, page, N_COLUMNS);

        g_assert_false(grid->hangs_on_entry);
        g_assert_true(pl_run_rewind_builder(run, NULL));
        pl_run_set_build_column(run, page * PL_PAGE_COLUMNS);
        call(run, PL_SYMBOL_SEEK);
        build_in_console(run, page * PL_PAGE_COLUMNS, N_COLUMNS, grid);
    }
    for (PlJump jump = { PL_LOOP_COLUMNS }; jump.column <= N_COLUMNS;
         jump.column += PL_PAGE_COLUMNS) {
        g_autoptr(PlGrid) grid =
            pl_build_grid_after(tables, stream, &scene->context, &jump, N_COLUMNS);

        g_assert_true(pl_run_rewind_builder(run, NULL));
        build_in_console(run, 0, jump.column, NULL);
        pl_run_set_build_column(run, jump.column);
        call(run, PL_SYMBOL_GO_BACK);
        if (is_defined(grid))
            build_in_console(run, jump.column - PL_LOOP_COLUMNS, N_COLUMNS, grid);
    }
}

/* A jump can bring two stairs together, and the native builder lets the 1-up come again. */
static void remove_kind(PlArea *area, PlObjectKind kind)
{
    while (pl_area_has_kind(area, kind))
        pl_area_remove(area, pl_area_find_kind(area, kind, 0, G_MAXINT)->id);
}

static void test_entries_and_jumps(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GRand) rand = test_rand_new();
    PlPlace place = test_game_place(expanded, "1-3");

    for (guint i = 0; i < N_ENTRIES; i++) {
        g_autoptr(PlArea) random = make_wide_area(expanded, rand);
        g_autoptr(PlStream) stream = pl_object_stream_encode(random, pl_game_get_catalogue(game));
        PlArea *area = pl_game_edit_area(expanded, place.area);

        pl_object_stream_decode(area, pl_game_get_catalogue(game), stream->bytes);
        remove_kind(area, PL_OBJECT_HIDDEN_ONE_UP);
        remove_kind(area, PL_OBJECT_STAIRS);
        for (PlObjectKind kind = 0; kind < PL_N_OBJECT_KINDS; kind++) {
            if (!pl_layout_can_run_object(pl_game_get_layout(expanded), place.world, kind))
                remove_kind(area, kind);
        }

        PlContext context = pl_area_get_context(area, place.world);
        g_autoptr(PlScene) scene = pl_scene_new(expanded, area, &context, PL_BUILDER_NATIVE, 0);
        g_autoptr(PlRun) run = pl_run_new(expanded, NULL);
        g_assert_true(pl_start_load_area(run, &place, &(PlStartOptions){ 0 }, NULL));
        compare_entries(run, scene);
    }
}

/* Wide and plain */

static gboolean misses_any(const PlScene *scene)
{
    for (guint i = 0; i < scene->objects->n_parsed; i++) {
        if (scene->writers[i] != NULL && scene->grid->outcomes[i].fate != PL_FATE_BUILT)
            return TRUE;
    }
    return FALSE;
}

static void test_wide_and_plain(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GRand) rand = test_rand_new();
    guint n_whole = 0;

    for (guint i = 0; i < N_PLAIN_AREAS; i++) {
        g_autoptr(PlArea) area = make_empty_area(game, rand);
        PlContext context = pl_area_get_context(area, 0);

        for (int left = g_rand_int_range(rand, 1, 40); left > 0; left--)
            add_random_object(game, area, rand, g_rand_int_range(rand, 0, N_COLUMNS));

        g_autoptr(PlScene) plain = pl_scene_new(game, area, &context, PL_BUILDER_NATIVE, 0);
        g_autoptr(PlScene) after = pl_scene_new(expanded, area, &context, PL_BUILDER_NATIVE, 0);
        g_assert_false(misses_any(after));
        g_assert_cmpuint(after->grid->n_slots, ==, PL_WIDE_SLOTS);
        if (misses_any(plain))
            continue;

        g_autoptr(PlArea) with_tile = pl_area_copy(area);
        add_tile(with_tile, FAR_PAGE * PL_PAGE_COLUMNS, 0, 1);

        g_autoptr(PlScene) wide = pl_scene_new(expanded, with_tile, &context, PL_BUILDER_NATIVE, 0);
        g_assert_true(wide->objects->is_wide);
        g_assert_cmpuint(pl_grid_count_differences(plain->grid, wide->grid), ==, 0);
        n_whole++;
    }
    g_assert_cmpuint(n_whole, >, N_PLAIN_AREAS / 5);
    g_assert_cmpuint(n_whole, <, N_PLAIN_AREAS * 4 / 5);
}

static guint get_limit(const PlGame *game, const char *level)
{
    const PlArea *area = pl_game_get_area(game, test_game_place(game, level).area);
    PlContext context = pl_area_get_context(area, 0);
    g_autoptr(PlScene) scene = pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, 0);

    return scene->grid->n_slots;
}

static void test_limit(PlGame *game)
{
    PlArea *area = test_run_clear_first_level(game);

    for (int row = 0; row <= PL_USUAL_SLOTS; row++)
        test_run_add_object(area, PL_OBJECT_USED_BLOCK, PILE_COLUMN, row, 1);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_autoptr(PlGame) expanded = test_game_expand(saved);
    g_assert_cmpuint(get_limit(saved, "1-3"), ==, PL_USUAL_SLOTS);
    g_assert_cmpuint(get_limit(expanded, "1-3"), ==, PL_WIDE_SLOTS);
    g_assert_cmpuint(get_limit(expanded, "1-1"), ==, PL_USUAL_SLOTS);

    test_run_add_object(pl_game_edit_area(expanded, area->id), PL_OBJECT_USED_BLOCK, 1, 0, 1);
    g_assert_cmpuint(get_limit(expanded, "1-1"), ==, PL_WIDE_SLOTS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/wide-builders/random-areas", test_random_areas);
    test_add_for_europe("/wide-builders/random-areas", test_random_areas);
    test_add_for_games("/wide-builders/first-layout", test_first_layout);
    test_add_for_games("/wide-builders/changed-code", test_changed_code);
    test_add_for_hacks("/wide-builders/hack", test_hack);
    test_add_for_all("/wide-builders/entries-and-jumps", test_entries_and_jumps);
    test_add_for_games("/wide-builders/wide-and-plain", test_wide_and_plain);
    test_add_for_games("/wide-builders/limit", test_limit);
    return g_test_run();
}
