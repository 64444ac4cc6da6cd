/* Moving a wide area to a ROM that cannot hold it, or to another game; and the offer of Expand. */
#include "edit/pieces/pl-stamps.h"
#include "edit/session/pl-advice.h"
#include "game/build/pl-misfits.h"
#include "game/io/pl-expand.h"
#include "game/model/pl-exchange.h"
#include "level/format/pl-area-file.h"
#include "level/format/pl-counterpart.h"
#include "support/test-editor.h"
#include "support/test-level.h"
#include "support/test-session.h"
#include "support/test-support.h"
#include "support/test-wide.h"

#define OFFER "Expand the ROM?"
#define SMB pl_catalogue_get(PL_CATALOGUE_SMB)

#define CLIP(game, objects)                                                                       \
    "{ \"format\": \"plumbline-area\", \"version\": 2, \"game\": \"" game "\", \"enemies\": [], " \
    "\"objects\": [" objects "] }"
#define TILE(column, metatile) \
    "{ \"kind\": \"tile\", \"column\": " #column ", \"row\": 2, \"metatile\": \"" #metatile "\" }"

static void put_text(const char *name, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));

    g_object_unref(test_put(name, bytes));
}

static void import(TestWindow *window, const PlArea *area)
{
    g_autofree char *text = pl_area_file_write(area, SMB);

    put_text("area.json", text);
    test_session_do(window, "import-area");
    test_session_choose(window, "Import Area", "area.json");
}

static void add_crowd(PlArea *area)
{
    for (int row = 0; row < 5; row++)
        test_add_object(area, PL_OBJECT_USED_BLOCK, 20, row, 1);
}

static void test_everything_is_listed(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    PlArea *area = test_edit_level(game, "1-1");
    PlEnemy link = { .kind = PL_ENEMY_LINK, .column = 40, .row = 8, .link.is_own = TRUE };

    g_array_set_size(area->objects, 0);
    g_array_set_size(area->enemies, 0);
    add_crowd(area);
    pl_area_find_object(area, test_add_object(area, PL_OBJECT_PIPE, 40, 8, 3))->plant =
        PL_PLANT_NONE;
    for (int i = 0; i < 130; i++) {
        test_add_object(area, PL_OBJECT_USED_BLOCK, 44 + i, 3, 1);
        test_add_enemy(area, PL_ENEMY_GOOMBA, 16 + i, 11);
    }
    test_add_object(area, PL_OBJECT_TILE, 30, 1, 1);
    pl_area_find_object(area, test_add_object(area, PL_OBJECT_TILE, 30, 2, 1))->metatile = 0xBF;
    pl_area_add_enemy(area, &link);
    area->header.setup = (PlSetup){
        .time = 99, .tune = PL_SETUP_FIRST_EXTRA_TUNE + 1, .tile_set = 1, .has_colours = TRUE
    };

    g_autofree char *text = pl_game_describe_misfits(game, area->id, NULL, NULL);
    assert_contains(
        text,
        "What does not fit in this ROM: 2 single metatiles, the choice of plant of 1 "
        "pipe, the own destination of 1 exit, an area’s own time, an area’s own "
        "colours, an area’s own tiles, an area’s own tune, more tunes, 9 objects too many, 5 enemy "
        "bytes too many, 2 objects that crowded columns lose (from column 20 on).");
    assert_contains(text,
                    "What this game has not made yet: metatile $BF, tile set 2, extra tune 2");
}

static void test_own_areas_fit(PlGame *game)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        g_assert_null(pl_game_describe_misfits(game, pl_game_get_area_at(game, i)->id, NULL, NULL));
    g_assert_false(pl_game_has_outgrown_engine(game));
}

static void test_import_offers_expand(TestWindow *window)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    test_wide_fill(area, rand, 25, 1000, 30);
    test_session_open_own(window, test_demo_game());
    import(window, area);
    assert_contains(test_session_expect(window, OFFER)->body, "30 single metatiles, 873 objects");
    assert_contains(test_session_expect(window, OFFER)->body, "any metatile in any cell");
    test_session_answer(window, OFFER, "cancel");
    g_assert_cmpuint(test_level(pl_session_get_game(window->session), "1-1")->objects->len, ==,
                     1030);

    test_session_do(window, "undo");
    import(window, area);
    test_session_answer(window, OFFER, "expand");
    g_assert_null(window->notices[PL_TOPIC_ROOM]);

    g_autoptr(PlGame) saved = test_game_reopen(pl_session_get_game(window->session));
    g_assert_cmpuint(test_level(saved, "1-1")->objects->len, ==, 1030);
    import(window, area);
    test_session_hear(window, "Area imported");
}

static void test_crowd_offers_expand(TestWindow *window)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    add_crowd(area);
    test_session_do(window, "open-demo");
    import(window, area);
    assert_contains(test_session_expect(window, OFFER)->body,
                    "2 objects that crowded columns lose");
    test_session_answer(window, OFFER, "expand");
    g_assert_cmpuint(test_document_count(pl_session_get_document(window->session),
                                         PL_METATILE_USED_BLOCK, &(PlRect){ 20, 0, 1, 5 }),
                     ==, 5);
}

static void test_paste_and_save(TestWindow *window)
{
    g_autofree char *note = NULL;

    test_session_open_own(window, test_demo_game());
    g_assert_true(pl_command_paste(pl_session_get_document(window->session),
                                   CLIP("smb", TILE(0, 0x89)), 20, &note, NULL));
    g_assert_cmpstr(note, ==,
                    "What does not fit in this ROM: 1 single metatile. This needs Expand.");
    g_assert_cmpstr(window->notices[PL_TOPIC_ROOM], ==, "win.expand");
    test_session_do(window, "save");
    test_session_answer(window, OFFER, "expand");
    test_session_hear(window, "Saved");

    g_autoptr(PlGame) saved = test_game_on_disk(TEST_ROM_NAME);
    g_assert_true(pl_area_has_kind(test_level(saved, "1-1"), PL_OBJECT_TILE));
}

static void test_stamp(TestWindow *window)
{
    g_autoptr(PlPiece) stamp =
        pl_stamps_keep(pl_stamps_get(), "Sky", CLIP("smb", TILE(0, 0x89)), NULL);

    test_session_do(window, "open-demo");
    pl_workspace_set_piece(pl_session_get_workspace(window->session), stamp);
    test_session_do(window, "place-piece((20,1))");
    assert_contains(test_session_expect(window, OFFER)->body, "1 single metatile");
    test_session_answer(window, OFFER, "expand");
    g_assert_cmpint(test_document_metatile(pl_session_get_document(window->session), 20, 1), ==,
                    PL_METATILE_CASTLE_BRIDGE);
}

static void test_first_layout(TestWindow *window)
{
    g_autoptr(PlGame) game = test_demo_game();

    test_session_open_own(window, pl_game_expand_room(game, NULL));

    g_autofree char *before = pl_advice_describe_expansion(pl_session_get_game(window->session));
    assert_contains(before, "brings it to version 2");
    test_session_do(window, "expand");
    test_session_hear(window, "The ROM is expanded");
    g_assert_true(pl_game_get_layout(pl_session_get_game(window->session))->is_lifted);
    g_assert_false(g_action_group_get_action_enabled(window->actions, "expand"));
}

static void assert_no_bin(const PlGame *game, const PlArea *area, const char *reason)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_game_export_area(game, area, "area.bin", &error));
    assert_contains(error->message, reason);
}

static void test_greated(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(PlGame) game = test_game_expand(demo);
    g_autoptr(GBytes) bin = pl_game_export_area(game, test_level(game, "1-1"), "area.bin", NULL);
    g_autoptr(GFile) file = g_file_new_for_path("area.bin");
    PlArea *area = test_edit_level(game, "1-1");

    add_crowd(area);
    assert_no_bin(game, area, "more than three objects in a column");
    area->header.setup.time = 50;
    test_add_object(area, PL_OBJECT_TILE, 30, 1, 1);
    assert_no_bin(game, area, "1 single metatile, an area’s own time");

    g_autoptr(PlArea) read = pl_game_read_area(game, area->id, file, bin, NULL);
    g_assert_cmpuint(read->header.setup.time, ==, 50);
}

/* Between games */

static void test_counterparts(void)
{
    static const struct {
        int first, lost, night;
    } same[] = {
        { 0x51, 0x4F, 0x51 }, { 0x54, 0x6B, 0x6A }, { 0x56, 0x54, 0x55 }, { 0x5E, 0x5D, 0x5D },
        { 0x60, 0x5F, 0x5F }, { 0xC1, 0xC1, 0xC1 }, { 0xC2, 0xC3, 0xC2 }, { 0x1A, 0x8B, 0x1A },
        { 0x50, -1, 0x50 },   { -1, 0x61, 0x60 },   { -1, 0xC2, -1 },     { 0x3F, -1, -1 },
    };
    const PlCatalogue *games[] = { SMB, pl_catalogue_get(PL_CATALOGUE_LOST_LEVELS),
                                   pl_catalogue_get(PL_CATALOGUE_ALL_NIGHT) };

    for (gsize i = 0; i < G_N_ELEMENTS(same); i++) {
        const int numbers[] = { same[i].first, same[i].lost, same[i].night };

        for (guint from = 0; from < G_N_ELEMENTS(games); from++) {
            guint to = (from + 1) % G_N_ELEMENTS(games);

            if (numbers[from] >= 0)
                g_assert_cmpint(pl_metatile_find_counterpart(games[from], numbers[from], games[to]),
                                ==, numbers[to]);
        }
    }
}

static PlScene *draw(const PlGame *game, PlObjectKind kind, PlAreaType type)
{
    g_autoptr(PlArea) area = pl_area_new(type);
    PlObject object = pl_object_make(kind, 17, 5);
    PlContext context = pl_area_get_context(area, 0);

    area->header.floor = 0;
    pl_area_add_object(area, &object);
    return pl_scene_new(game, area, &context, PL_BUILDER_CARTRIDGE, 2 * PL_PAGE_COLUMNS);
}

/* The same object, drawn by each game's own code, gives counterparts. */
static void test_counterparts_as_drawn(PlGame *sequel)
{
    g_autoptr(PlGame) first = test_smb_game();

    for (guint i = 0; first != NULL && i < PL_OBJECT_FLOOR_CHANGE * PL_N_AREA_TYPES; i++) {
        PlObjectKind kind = i / PL_N_AREA_TYPES;

        /* Outside the overworld, each game makes another brick of a hidden 1-Up. */
        if (!pl_catalogue_has_object(SMB, kind) ||
            (kind == PL_OBJECT_HIDDEN_ONE_UP && i % PL_N_AREA_TYPES != PL_AREA_OVERWORLD))
            continue;

        g_autoptr(PlScene) ours = draw(first, kind, i % PL_N_AREA_TYPES);
        g_autoptr(PlScene) theirs = draw(sequel, kind, i % PL_N_AREA_TYPES);
        for (int cell = 0; cell < 2 * PL_PAGE_COLUMNS * PL_ROWS; cell++) {
            guint8 one = ours->grid->columns[cell / PL_ROWS].cells[cell % PL_ROWS].metatile;
            guint8 other = theirs->grid->columns[cell / PL_ROWS].cells[cell % PL_ROWS].metatile;

            g_assert_cmphex(pl_metatile_find_counterpart(SMB, one, pl_game_get_catalogue(sequel)),
                            ==, other);
        }
    }
}

static void test_tiles_of_another_game(void)
{
    const char *text = CLIP("lost-levels", TILE(4, 0xC3) "," TILE(5, 0xC2) "," TILE(6, 0xC2));
    const char *left_out = "This game has no counterpart of: metatile $C2 (2 cells, left out).";
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_game_expand(demo));
    g_autofree char *note = NULL;

    g_assert_true(pl_command_paste(editor->document, text, 20, &note, NULL));
    g_assert_cmpstr(note, ==, left_out);
    g_assert_cmpint(test_document_metatile(editor->document, 20, 2), ==, PL_METATILE_COIN);

    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(PlArea) area = pl_area_file_read(bytes, SMB, NULL, NULL);
    PlPlace place = test_game_place(demo, "1-1");
    g_autofree char *caveats = pl_game_import_area(demo, &place, area);
    assert_contains(caveats, left_out);
    g_assert_cmpuint(test_level(demo, "1-1")->objects->len, ==, 1);
}

static void test_tiles_of_no_game(void)
{
    const char *text = CLIP("smb.", TILE(4, 0xC3));
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_area_file_read(bytes, SMB, NULL, &error));
    assert_contains(error->message, "“game” is \"smb.\"");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/misfits/everything", test_everything_is_listed);
    test_add_for_all("/misfits/own-areas", test_own_areas_fit);
    test_session_add("/misfits/import", test_import_offers_expand);
    test_session_add("/misfits/crowd", test_crowd_offers_expand);
    test_session_add("/misfits/paste-and-save", test_paste_and_save);
    test_session_add("/misfits/stamp", test_stamp);
    test_session_add("/misfits/first-layout", test_first_layout);
    g_test_add_func("/misfits/greated", test_greated);
    g_test_add_func("/misfits/counterparts", test_counterparts);
    test_add_for_sequels("/misfits/counterparts-as-drawn", test_counterparts_as_drawn);
    g_test_add_func("/misfits/another-game", test_tiles_of_another_game);
    g_test_add_func("/misfits/no-game", test_tiles_of_no_game);
    return g_test_run();
}
