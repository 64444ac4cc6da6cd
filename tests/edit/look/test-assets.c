/* The parts of the look as files, as other ROMs' parts, and as the window offers both. */
#include "edit/look/pl-assets.h"
#include "game/art/pl-tiles.h"
#include "game/layout/pl-rule-symbols.h"
#include "game/parts/pl-keys.h"
#include "support/test-folder.h"
#include "support/test-game.h"
#include "support/test-session.h"
#include "support/test-support.h"
#include "support/test-text.h"

static const PlAssignment changes[] = {
    { "colour.sky.overworld", "0x24" }, { "metatile.0x05", "0x01 0x02 0x03 0x04" },
    { "text.player-1", "PLUMB" },       { "title.row-11", "________NEW" },
    { "title-demo", "right:10" },       { "lives", "5" },
    { "tune.water", "star" },
};

/* Returns: (transfer full): @game with a change in each part of its look */
static PlGame *restyle(const PlGame *game)
{
    PlGame *edited = pl_game_copy(game);
    g_autoptr(GError) error = NULL;

    pl_game_assign(edited, changes, G_N_ELEMENTS(changes), &error);
    g_assert_no_error(error);
    g_assert_true(
        pl_game_set_tiles(edited, PL_USUAL_TILES, &(PlTileChange){ 1, { 0x5A } }, 1, NULL));
    return edited;
}

static void assert_only_part_is(const PlGame *game, const PlGame *other, PlPartId part)
{
    /* The music is no asset, and so is the same in both. */
    for (PlPartId id = PL_PART_TILES; id < PL_N_PARTS; id++)
        g_assert_cmpint(pl_game_get_part(game, id)->matches(game, other), ==,
                        id == part || id == PL_PART_MUSIC);
}

static void check_forms(const PlAsset *asset, const PlGame *game)
{
    for (const PlAssetForm *form = asset->forms; form->suffix != NULL; form++) {
        g_autofree char *name = g_strconcat("a.", form->suffix, NULL);
        g_autoptr(GBytes) file = pl_asset_export(asset, game, name, NULL);
        g_autoptr(PlGame) again = pl_game_copy(game);
        g_autoptr(GString) notes = g_string_new(NULL);

        g_test_message("%s.%s", asset->name, form->suffix);
        g_assert_true(pl_asset_import(asset, again, file, notes, NULL));
        g_assert_true(pl_game_equal(again, game));
        g_assert_cmpstr(notes->str, ==, "");
    }
}

static void test_each_asset(PlGame *game)
{
    g_autoptr(PlGame) edited = restyle(game);
    g_autoptr(PlGame) other = test_game_reopen(edited);

    for (guint i = 0; pl_asset_get(i) != NULL; i++) {
        const PlAsset *asset = pl_asset_get(i);
        g_autoptr(GBytes) file = pl_asset_export(asset, other, NULL, NULL);
        g_autoptr(PlGame) imported = pl_game_copy(game);
        g_autoptr(PlGame) taken = pl_game_copy(game);
        g_autoptr(GString) notes = g_string_new(NULL);

        check_forms(asset, game);
        g_assert_true(pl_asset_import(asset, imported, file, notes, NULL));
        g_assert_true(pl_asset_take(asset, taken, other, notes, NULL));
        assert_only_part_is(imported, other, asset->part);
        assert_only_part_is(taken, other, asset->part);
    }
}

static void test_taking_what_fits(PlGame *game)
{
    g_autoptr(PlGame) other = restyle(game);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autofree char *timer = pl_game_get(game, "timer.long", NULL);

    pl_game_write_rom(other, pl_layout_locate_entry(pl_game_get_layout(game), PL_SYMBOL_TIMERS, 0),
                      (const guint8[]){ 0 }, 1);
    g_assert_true(pl_asset_take(pl_asset_find("rules"), game, other, notes, NULL));
    test_assert_text(game, "lives", "5");
    test_assert_text(game, "timer.long", timer);
    g_assert_cmpstr(notes->str, ==, "Left as it was: timer.long: Give a number from 100 to 900.\n");
}

static gboolean import_rules(PlGame *game, const char *text, GError **error)
{
    g_autoptr(GBytes) file = g_bytes_new(text, strlen(text));
    g_autoptr(GString) notes = g_string_new(NULL);

    return pl_asset_import(pl_asset_find("Rules"), game, file, notes, error);
}

static void test_typed_files(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlGame) expected = pl_game_copy(game);

    g_assert_true(pl_game_set(expected, "lives", "5", NULL));
    g_assert_true(pl_game_set(expected, "plants-in-1-1", "yes", NULL));
    g_assert_true(pl_game_set(expected, "star-time", "4.5", NULL));
    g_assert_true(import_rules(game,
                               "\xEF\xBB\xBF{\r\n \"Lives\": 5, // more\r\n \"comment\": 1,\r\n"
                               " \"plants_in_1_1\": true, \"star-time\": 4.5,\r\n}",
                               NULL));
    g_assert_true(pl_game_equal(game, expected));
}

static void test_bad_files(void)
{
    static const struct {
        const char *text, *pattern;
    } cases[] = {
        { "", "*empty*" },
        { "[1]", "*JSON object*" },
        { "{ \"lives\": 5, \"livs\": 5 }", "*no setting “livs”*" },
        { "{ \"lives\": 5, \"text.player-1\": \"A\" }", "*under “Rules”*" },
        { "{ \"lives\": 5, \"LIVES\": 6 }", "*twice*" },
        { "{ \"lives\": [5] }", "lives: *text*" },
        { "{ \"lives\": null }", "lives: *text*" },
        { "{ \"star-time\": 3, \"lives\": 0 }", "lives: *" },
    };
    g_autoptr(PlGame) game = test_demo_game();

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_false(import_rules(game, cases[i].text, &error));
        if (!g_pattern_match_simple(cases[i].pattern, error->message))
            g_assert_cmpstr(error->message, ==, cases[i].pattern);
        g_assert_false(pl_game_is_edited(game));
    }
}

static void assert_setting(TestWindow *window, const char *key, const char *expected)
{
    g_autofree char *value = pl_game_get(pl_session_get_game(window->session), key, NULL);

    g_assert_cmpstr(value, ==, expected);
}

static void test_actions(TestWindow *window)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(PlGame) other = restyle(demo);

    test_session_put("other.nes", test_game_reopen(other));
    test_session_open_own(window, pl_game_copy(demo));
    test_session_do(window, "export-asset::rules.json");
    test_session_choose(window, "Export", "rules.json");
    test_session_hear(window, "Exported");

    test_session_do(window, "take-asset::rules");
    test_session_choose(window, "Take from Another ROM", "other.nes");
    assert_setting(window, "lives", "5");
    assert_setting(window, "colour.sky.overworld", "0x21");

    test_session_do(window, "import-asset::colours");
    test_session_choose(window, "Import", "rules.json");
    test_session_answer(window, "Could Not Import", "close");
    test_session_do(window, "import-asset::rules");
    test_session_choose(window, "Import", "rules.json");
    assert_setting(window, "lives", "3");
    test_session_do(window, "undo");
    assert_setting(window, "lives", "5");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_all("/assets/each", test_each_asset);
    test_add_for_all("/assets/taking-what-fits", test_taking_what_fits);
    g_test_add_func("/assets/typed-files", test_typed_files);
    g_test_add_func("/assets/bad-files", test_bad_files);
    test_session_add("/assets/actions", test_actions);
    return g_test_run();
}
