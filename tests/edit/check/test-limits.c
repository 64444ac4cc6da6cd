/* Problems takes its limits from the ROM, offers Expand where that helps, and knows tiles. */
#include "edit/check/pl-checker.h"
#include "edit/commands/pl-fix.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-gain.h"
#include "game/io/pl-save.h"
#include "game/model/pl-stages.h"
#include "support/test-editor.h"
#include "support/test-level.h"
#include "support/test-run.h"
#include "support/test-walker.h"
#include "support/test-wide.h"

#define COLUMN 20
#define FLOOR_ROW 11
#define EMPTY_PAGE 2
#define CLOUD 0x88
#define UNDEFINED_METATILE 0xFE
#define PATIENCE 400 /* frames */

static PlArea *edit(PlGame *game)
{
    return pl_game_edit_area(game, test_game_place(game, "1-1").area);
}

static PlId add_tile(PlArea *area, int column, int row, guint8 metatile)
{
    PlObject tile = pl_object_make(PL_OBJECT_TILE, column, row);

    tile.metatile = metatile;
    return pl_area_add_object(area, &tile);
}

static void add_pile(PlArea *area, int height)
{
    for (int i = 0; i < height; i++)
        test_add_object(area, i < FLOOR_ROW ? PL_OBJECT_USED_BLOCK : PL_OBJECT_COIN_ROW, COLUMN,
                        i % FLOOR_ROW, i < FLOOR_ROW ? 1 : 2);
}

/* Returns: (transfer full): the problems of @kind that 1-1 has */
static GArray *find(const PlGame *game, PlProblemKind kind)
{
    g_autoptr(GArray) problems = pl_game_check(game);
    GArray *found = pl_problems_new();

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (problem->kind == kind && problem->area == test_game_place(game, "1-1").area)
            pl_problems_add(found, *problem, "%s", problem->message);
    }
    return found;
}

static guint count(const PlGame *game, PlProblemKind kind)
{
    g_autoptr(GArray) found = find(game, kind);

    return found->len;
}

/* 1-1 has one problem of @kind, whose message has @words. Any fix mends it in one step. */
static void expect(const PlGame *game, PlProblemKind kind, PlFix fix, const char *words)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(pl_game_copy(game));
    g_autoptr(GArray) found = find(game, kind);

    g_assert_cmpuint(found->len, ==, 1);
    g_assert_cmpint(pl_problem_at(found, 0)->fix, ==, fix);
    g_assert_nonnull(strstr(pl_problem_at(found, 0)->message, words));
    if (fix == PL_FIX_NONE)
        return;
    g_assert_true(pl_problem_fix(pl_problem_at(found, 0), editor->document, NULL));
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 1);

    g_autoptr(PlGame) saved = test_game_reopen(pl_document_get_game(editor->document));
    g_assert_cmpuint(count(saved, kind), ==, 0);
    pl_document_undo(editor->document);
    g_assert_cmpuint(count(pl_document_get_game(editor->document), kind), ==, 1);
}

static void test_slots(PlGame *game)
{
    add_pile(test_make_sound_level(game), PL_USUAL_SLOTS + 1);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_autoptr(PlGame) roomy = pl_game_expand_room(saved, NULL);
    g_autoptr(PlGame) expanded = test_game_expand(saved);
    expect(game, PL_PROBLEM_LOST_OBJECT, PL_FIX_EXPAND, "only 3 objects");
    expect(saved, PL_PROBLEM_LOST_OBJECT, PL_FIX_EXPAND, "only 3 objects");
    expect(roomy, PL_PROBLEM_LOST_OBJECT, PL_FIX_WIDEN, "only 3 objects");
    expect(expanded, PL_PROBLEM_LOST_OBJECT, PL_FIX_WIDEN, "only 3 objects");
    expect(expanded, PL_PROBLEM_ODD_STREAM, PL_FIX_NONE, "more slots");

    add_pile(test_make_sound_level(expanded), PL_WIDE_SLOTS);
    g_assert_cmpuint(count(expanded, PL_PROBLEM_LOST_OBJECT), ==, 0);
    add_pile(test_make_sound_level(expanded), PL_WIDE_SLOTS + 1);
    expect(expanded, PL_PROBLEM_LOST_OBJECT, PL_FIX_FIND_ROOM, "only 16 objects");
}

static void add_things(PlArea *area, int n_objects, int n_enemies)
{
    for (int i = 0; i < n_objects; i++)
        test_add_object(area, PL_OBJECT_USED_BLOCK, i / 8, i % 8, 1);
    for (int i = 0; i < n_enemies; i++)
        test_add_enemy(area, PL_ENEMY_GOOMBA, COLUMN + i / 3, FLOOR_ROW);
}

static void test_budgets(PlGame *game)
{
    add_things(test_make_sound_level(game), 1000, 500);
    expect(game, PL_PROBLEM_TOO_MANY_OBJECTS, PL_FIX_EXPAND, "objects too many");
    expect(game, PL_PROBLEM_TOO_MANY_ENEMY_BYTES, PL_FIX_EXPAND, "bytes too many");

    add_things(test_make_sound_level(game), PL_WIDE_OBJECT_BYTES / 2, PL_WIDE_ENEMY_BYTES / 2);
    g_autoptr(PlGame) expanded = test_game_expand(game);
    expect(game, PL_PROBLEM_TOO_MANY_OBJECTS, PL_FIX_NONE, "objects too many");
    expect(expanded, PL_PROBLEM_TOO_MANY_OBJECTS, PL_FIX_NONE, "bytes too many");
    expect(expanded, PL_PROBLEM_TOO_MANY_ENEMY_BYTES, PL_FIX_NONE, "bytes too many");
}

static void expect_inability(const PlGame *game, PlAbility needs, PlFix otherwise,
                             const char *words)
{
    g_autoptr(PlRom) rom = pl_game_build_rom(game, NULL);

    g_assert_null(rom);
    expect(game, PL_PROBLEM_UNENCODABLE,
           pl_game_get_promise(game) & needs ? PL_FIX_EXPAND : otherwise, words);
}

static void test_inabilities(PlGame *game)
{
    PlArea *area = test_make_sound_level(game);

    for (int i = 0; i < 3; i++)
        add_tile(area, COLUMN, i, CLOUD);
    expect(game, PL_PROBLEM_UNENCODABLE, PL_FIX_EXPAND,
           "by one. 2 other things cannot be saved either. This needs Expand.");

    area = test_make_sound_level(game);
    PlId pipe = test_add_object(area, PL_OBJECT_PIPE, COLUMN, 9, 2);
    pl_area_find_object(area, pipe)->plant = PL_PLANT_ALWAYS;
    expect_inability(game, PL_ABILITY_PLANTS, PL_FIX_NONE, "plant");

    test_make_sound_level(game)->header.setup.time = 123;
    expect_inability(game, PL_ABILITY_TIME, PL_FIX_NONE, "time");
}

static void test_empty_page(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);

    test_make_sound_level(expanded);
    pl_game_set_halfway(expanded, 0, 0, EMPTY_PAGE);
    g_assert_cmpuint(count(expanded, PL_PROBLEM_EMPTY_HALFWAY_PAGE), ==, 1);

    PlId tile = add_tile(edit(expanded), COLUMN, 0, CLOUD);
    g_assert_cmpuint(count(expanded, PL_PROBLEM_EMPTY_HALFWAY_PAGE), ==, 0);
    g_assert_true(test_walker_plays(expanded, "1-1", (PlStartOptions){ PL_START_HALFWAY }, 1));
    pl_area_remove(edit(expanded), tile);
    expect(expanded, PL_PROBLEM_EMPTY_HALFWAY_PAGE, PL_FIX_ADD_RECORD, "freezes");
}

/* Tiles */

static guint8 find_metatile(const PlGame *game, PlMetatileKind kind)
{
    return test_find_metatile(pl_game_get_catalogue(game), kind);
}

/* Lets the player fall into COLUMN at @x pixels from its left, and hold @buttons.
 * Returns: whether he is in control all the time */
static gboolean stays_in_control(const PlGame *game, int x, guint8 buttons, PlPlayer *player)
{
    g_autoptr(PlRun) run = test_run_start(game, "1-1", (PlStartOptions){ PL_START_COLUMN, COLUMN });

    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, COLUMN * PL_RUN_CELL + x);
    pl_run_set(run, PL_SYMBOL_PLAYER_Y, (FLOOR_ROW - 3) * PL_RUN_CELL);
    for (guint frame = 0; frame < PATIENCE; frame++) {
        test_run_hold(run, frame < PATIENCE / 4 ? 0 : buttons, 1);
        *player = pl_run_get_player(run);
        if (player->status != PL_PLAYER_IN_CONTROL)
            return FALSE;
    }
    return TRUE;
}

static void test_misleading_tiles(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    const PlMetatiles *metatiles = pl_game_get_catalogue(game)->metatiles;
    guint8 mouth = find_metatile(game, PL_METATILE_ENTERABLE_PIPE);
    PlPlayer player;

    add_tile(test_make_sound_level(expanded), COLUMN, FLOOR_ROW, mouth);
    g_assert_cmpuint(count(expanded, PL_PROBLEM_MISLEADING_TILE), ==, 0);
    g_assert_true(stays_in_control(expanded, PL_RUN_CELL / 2, PL_NES_BUTTON_DOWN, &player));
    add_tile(edit(expanded), COLUMN + 1, FLOOR_ROW, mouth + 1);
    expect(expanded, PL_PROBLEM_MISLEADING_TILE, PL_FIX_DELETE, "as a pipe");
    g_assert_false(stays_in_control(expanded, PL_RUN_CELL / 2, PL_NES_BUTTON_DOWN, &player));

    add_tile(test_make_sound_level(expanded), COLUMN + 2, FLOOR_ROW - 1,
             metatiles->water_pipe_bottom);
    expect(expanded, PL_PROBLEM_MISLEADING_TILE, PL_FIX_DELETE, "as a pipe");
    g_assert_false(stays_in_control(expanded, 0, PL_NES_BUTTON_RIGHT, &player));

    add_tile(test_make_sound_level(expanded), COLUMN + 2, FLOOR_ROW - 1, metatiles->flagpole);
    expect(expanded, PL_PROBLEM_MISLEADING_TILE, PL_FIX_DELETE, "flagpole");
    g_assert_false(stays_in_control(expanded, 0, PL_NES_BUTTON_RIGHT, &player));

    add_tile(test_make_sound_level(expanded), COLUMN, FLOOR_ROW - 1,
             find_metatile(game, PL_METATILE_AXE));
    expect(expanded, PL_PROBLEM_MISLEADING_TILE, PL_FIX_DELETE, "axe");
    g_assert_false(stays_in_control(expanded, 0, 0, &player));

    add_tile(test_make_sound_level(expanded), COLUMN, 4,
             find_metatile(game, PL_METATILE_DULL_ITEM_BRICK) + 1);
    expect(expanded, PL_PROBLEM_MISLEADING_TILE, PL_FIX_DELETE, "vine");
}

/* The demo's springs work by their metatile alone. */
static void test_spring_tile(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlPlayer player;

    add_tile(test_make_sound_level(expanded), COLUMN, FLOOR_ROW - 1,
             pl_game_get_catalogue(game)->metatiles->spring_top);
    expect(expanded, PL_PROBLEM_MISLEADING_TILE, PL_FIX_DELETE, "spring");
    g_assert_true(stays_in_control(expanded, 0, PL_NES_BUTTON_A, &player));
    g_assert_false(player.jumping);
    g_assert_false(
        test_walker_plays(expanded, "1-1", (PlStartOptions){ PL_START_COLUMN, COLUMN }, 1));
}

static void test_other_tiles(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    const PlMetatiles *metatiles = pl_game_get_catalogue(game)->metatiles;
    PlArea *area = test_make_sound_level(expanded);

    test_add_object(area, PL_OBJECT_SPRING, COLUMN, 9, 1);
    add_tile(area, COLUMN, 9, metatiles->spring_top);
    add_tile(area, TEST_FLAGPOLE_COLUMN, 0, metatiles->flagpole);
    add_tile(area, COLUMN + 2, 9, metatiles->cannon_barrel);
    add_tile(area, COLUMN + 2, 10, metatiles->cannon_neck);
    add_tile(area, COLUMN + 4, 5, UNDEFINED_METATILE);
    g_assert_cmpuint(count(expanded, PL_PROBLEM_MISLEADING_TILE), ==, 0);
    expect(expanded, PL_PROBLEM_SILENT_CANNON, PL_FIX_NONE, "only a tile");
    expect(expanded, PL_PROBLEM_UNDEFINED_TILE, PL_FIX_DELETE, "$FE");
}

/* Returns: whether an enemy appears that stands @gap columns after 600 records in one column */
static gboolean play_past_pile(const PlGame *game, int gap, gboolean *is_warned)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlArea *area = test_run_clear_first_level(expanded);

    test_add_enemy(area, PL_ENEMY_BUZZY_BEETLE, 2 * COLUMN + gap, FLOOR_ROW);
    for (int i = 0; i < 600; i++)
        test_add_enemy(area, PL_ENEMY_STOP_FRENZY, 2 * COLUMN, 0);

    g_autoptr(GArray) found = find(expanded, PL_PROBLEM_ENEMY_NEVER_SPAWNS);
    g_assert_cmpuint(found->len, ==, 1);
    *is_warned = pl_problem_at(found, 0)->value == 2 * COLUMN + gap;

    g_autoptr(PlRun) run = test_run_start(expanded, "1-1", (PlStartOptions){ .invincible = TRUE });
    for (int frame = 0; frame < 3 * PATIENCE; frame++) {
        test_run_hold(run, PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B, 1);
        if (test_run_find_enemy(run, PL_ENEMY_BUZZY_BEETLE) >= 0)
            return TRUE;
    }
    return FALSE;
}

static void test_starved_enemies(PlGame *game)
{
    static const int gaps[] = { 20, 34, 45 };

    for (gsize i = 0; i < G_N_ELEMENTS(gaps); i++) {
        gboolean is_warned = FALSE;
        gboolean appears = play_past_pile(game, gaps[i], &is_warned);

        g_assert_cmpint(appears, ==, i == G_N_ELEMENTS(gaps) - 1);
        g_assert_cmpint(is_warned, ==, !appears);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/limits/slots", test_slots);
    test_add_for_games("/limits/budgets", test_budgets);
    test_add_for_games("/limits/starved-enemies", test_starved_enemies);
    test_add_for_games("/limits/inabilities", test_inabilities);
    test_add_for_games("/limits/empty-page", test_empty_page);
    test_add_for_games("/limits/misleading-tiles", test_misleading_tiles);
    test_add_for("/limits/spring-tile", "smb", test_smb_game, test_spring_tile);
    test_add_for_games("/limits/other-tiles", test_other_tiles);
    return g_test_run();
}
