/* Fitting an area of a game to a grid, and writing it as letters. */
#include "game/build/pl-grid-exchange.h"
#include "game/build/pl-scene.h"
#include "support/test-game.h"
#include "support/test-wide.h"

#define SKY "------------------------------------------------\n"
#define LEVEL                                                                            \
    SKY SKY SKY SKY SKY SKY SKY SKY "--------------------ooo--------------E----------\n" \
                                    "------------------S?SQS-------------------X-----\n" \
                                    "--------------------------<>-------------XX-----\n" \
                                    "--------------------------[]----B-------XXX-----\n" \
                                    "---------------------E----[]----b------XXXX-----\n" \
                                    "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX---XXXXXXXXXX\n"

static PlGridImport *import_text(PlGame *game, const char *level, const char *text)
{
    PlPlace place = test_game_place(game, level);
    PlContext context = pl_area_get_context(pl_game_get_area(game, place.area), place.world);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(PlGridFile) grid = pl_grid_file_read(bytes, NULL);

    return pl_game_import_grid(game, &place, &context, grid);
}

static const PlArea *get_area(const PlGame *game, const char *level)
{
    return pl_game_get_area(game, test_game_place(game, level).area);
}

static guint count_links(const PlArea *area)
{
    guint count = 0;

    for (guint i = 0; i < area->enemies->len; i++)
        count += pl_area_enemy(area, i)->kind == PL_ENEMY_LINK;
    return count;
}

static void test_letters_go_round(PlGame *game)
{
    g_autoptr(PlArea) before = pl_area_ref(get_area(game, "1-1"));
    g_autoptr(PlGridImport) import = import_text(game, "1-1", LEVEL);
    g_autoptr(PlGame) saved = test_game_reopen(game);
    const PlArea *area = get_area(saved, "1-1");
    g_autoptr(GBytes) written = pl_game_export_area_in(saved, area, 0, "level.txt", NULL);
    g_autoptr(GBytes) given = g_bytes_new_static(LEVEL, strlen(LEVEL));
    g_autoptr(PlGridFile) ours = pl_grid_file_read(written, NULL);
    g_autoptr(PlGridFile) theirs = pl_grid_file_read(given, NULL);
    gsize size = (gsize)theirs->n_columns * PL_ROWS;

    g_assert_cmpuint(import->fit->marks->len, ==, 0);
    g_assert_cmpuint(ours->n_columns, >=, theirs->n_columns);
    g_assert_cmpmem(ours->cells, size, theirs->cells, size);
    g_assert_cmpuint(count_links(area), ==, count_links(before));
    g_assert_cmpuint(area->header.background, ==, before->header.background);
    g_assert_cmpuint(area->header.timer, ==, before->header.timer);
    g_assert_nonnull(import->caveats); /* the flagpole is gone */
}

/* The water of the real game has a floor of its own, which must not fill the pit. */
static void test_water_stays(PlGame *game)
{
    PlArea *area = pl_game_edit_area(game, test_game_place(game, "1-1").area);

    area->header.foreground = PL_FOREGROUND_UNDER_WATER;

    g_autoptr(PlGridImport) import = import_text(game, "1-1", "XX--------------------XX");
    g_autoptr(GBytes) written =
        pl_game_export_area_in(game, get_area(game, "1-1"), 0, "a.txt", NULL);

    g_assert_cmpuint(pl_fit_count_misses(import->fit), ==, 0);
    g_assert_cmpuint(get_area(game, "1-1")->header.foreground, ==, PL_FOREGROUND_UNDER_WATER);
    g_assert_nonnull(g_strstr_len(g_bytes_get_data(written, NULL),
                                  (gssize)g_bytes_get_size(written), "\nXX--------------------XX"));
}

static char *get_tiles(const PlGame *game, const PlArea *area, guint n_columns)
{
    PlContext context = pl_area_get_context(area, 0);
    g_autoptr(PlScene) scene = pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, n_columns);

    return pl_grid_to_text(scene->grid);
}

static void test_cloud_follows_the_grid(PlGame *game)
{
    g_autoptr(PlArea) clouds = pl_area_new(PL_AREA_OVERWORLD);
    guint n_enemies = get_area(game, "1-1")->enemies->len;

    clouds->header.style = PL_STYLE_CLOUD;

    g_autofree char *wanted = get_tiles(game, clouds, PL_PAGE_COLUMNS);
    g_autoptr(PlGridImport) import = import_text(game, "1-1", wanted);
    g_autofree char *drawn = get_tiles(game, get_area(game, "1-1"), PL_PAGE_COLUMNS);

    g_assert_cmpstr(drawn, ==, wanted);
    g_assert_nonnull(strstr(import->caveats, "cloud style"));
    g_assert_cmpuint(get_area(game, "1-1")->enemies->len, ==, n_enemies);
}

/* Of the demo's castles, that of 4-4 is shared, and has a maze only in another world. */
static void test_own_tiles_are_whole(PlGame *game)
{
    g_autoptr(PlArea) before = pl_area_ref(get_area(game, "4-4"));
    g_autofree char *tiles = get_tiles(game, before, 0);
    g_autoptr(PlGridImport) import = import_text(game, "4-4", tiles);
    g_autoptr(PlGame) saved = test_game_reopen(game);

    g_assert_cmpstr(import->caveats, ==, NULL);
    g_assert_true(pl_grid_import_is_whole(import));
    g_assert_cmpuint(before->loops->len, >, 0);
    g_assert_cmpuint(get_area(saved, "4-4")->loops->len, ==, before->loops->len);
}

static void test_report(PlGame *game)
{
    g_autoptr(PlGridImport) import = import_text(game, "1-1", "000000ff000000000000005454");
    g_autofree char *report = pl_grid_import_describe(import);

    g_assert_false(pl_grid_import_is_whole(import));
    g_assert_nonnull(strstr(report, "Cells missed: 1 of 13."));
    g_assert_nonnull(strstr(report, "1 cell (column 0 row 3): "));
    g_assert_nonnull(strstr(report, "After Expand"));
}

/* Half a pipe, a cannon without a top, and more blocks than slots. */
static void test_any_letters_go_round(PlGame *game)
{
    static const char level[] =
        "-Q?oS-<--\n-?Qo?-[-b\n-QSQo---b\n-oQ?Q->--\n-?oQ?----\nXX-XoXSXX\n";
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(PlGridImport) import = import_text(expanded, "1-1", level);
    g_autoptr(PlGame) saved = test_game_reopen(expanded);
    g_autoptr(GBytes) written =
        pl_game_export_area_in(saved, get_area(saved, "1-1"), 0, "level.txt", NULL);
    g_autoptr(GBytes) given = g_bytes_new_static(level, strlen(level));
    g_autoptr(PlGridFile) ours = pl_grid_file_read(written, NULL);
    g_autoptr(PlGridFile) theirs = pl_grid_file_read(given, NULL);
    gsize size = (gsize)theirs->n_columns * PL_ROWS;

    g_assert_cmpuint(import->fit->marks->len, ==, 0);
    g_assert_false(import->needs_expand);
    g_assert_cmpmem(ours->cells, size, theirs->cells, size);
}

static void test_scroll_lock_is_told(PlGame *game)
{
    PlArea *area = pl_game_edit_area(game, test_game_place(game, "1-1").area);
    PlObject lock = pl_object_make(PL_OBJECT_SCROLL_LOCK, 30, 0);

    pl_area_add_object(area, &lock);

    g_autoptr(PlGridImport) wide = import_text(game, "1-1", LEVEL);
    g_autoptr(PlGridImport) narrow = import_text(game, "1-1", "XXXX--XXXX");
    g_assert_nonnull(strstr(wide->caveats, "Scroll Lock in column 30"));
    g_assert_null(narrow->caveats);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/grid-exchange/letters-go-round", test_letters_go_round);
    test_add_for_games("/grid-exchange/cloud-follows-the-grid", test_cloud_follows_the_grid);
    test_add_for_games("/grid-exchange/water-stays", test_water_stays);
    test_add_for_games("/grid-exchange/report", test_report);
    test_add_for_games("/grid-exchange/own-tiles-are-whole", test_own_tiles_are_whole);
    test_add_for_games("/grid-exchange/scroll-lock-is-told", test_scroll_lock_is_told);
    test_add_for_games("/grid-exchange/any-letters-go-round", test_any_letters_go_round);
    return g_test_run();
}
