#include "test-arena.h"

#include <math.h>

#include "../demo/test-bob.h"
#include "game/parts/pl-keys.h"
#include "play/pl-steering.h"

#define SELECTED_PLAYER 0x0753 /* in the sequels */
#define MOST_WAITS 4

void arena_add_test(const char *path, void (*test)(PlGame *game))
{
    test_add_for(path, "demo", test_demo_game, test);
    test_add_for(path, "smb", test_smb_game, test);
    test_add_for_europe(path, test);
    test_add_for_sequels(path, test);
}

void arena_set(PlGame *game, const char *key, const char *value)
{
    g_autoptr(GError) error = NULL;

    pl_game_set(game, key, value, &error);
    g_assert_no_error(error);
}

double arena_get(const PlGame *game, const char *key)
{
    const PlGameRule *rule = pl_game_rule_find(key);

    return pl_game_rule_get(rule, game) * pl_game_rule_get_scale(rule, game).step;
}

/* Probes */

static GHashTable *probes; /* by the path of their tests */

static void measure_at(const ArenaProbe *probe, const PlGame *game, const PlGameRule *rule,
                       int number)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);
    g_autofree char *value = pl_game_rule_spell(rule, game, number);
    double step = pl_game_rule_get_scale(rule, game).step;

    arena_set(edited, rule->key, value);

    double found = probe->measure(edited, rule);
    g_test_message("%s=%s: %.2f", rule->key, value, found);
    g_assert_cmpfloat_with_epsilon(found, number * step,
                                   (probe->steps + probe->share * number + 0.01) * step);
}

static void run_probe(PlGame *game)
{
    g_autofree char *path = g_path_get_dirname(g_test_get_path());
    const ArenaProbe *probe = g_hash_table_lookup(probes, path);
    const PlLayout *layout = pl_game_get_layout(game);
    guint count = 0;

    for (guint i = 0; pl_game_rule_at(i) != NULL; i++) {
        const PlGameRule *rule = pl_game_rule_at(i);

        if (!g_pattern_match_simple(probe->keys, rule->key) ||
            !pl_game_rule_applies(rule, layout) || pl_game_rule_explain_lack(rule, layout) != NULL)
            continue;
        measure_at(probe, game, rule, pl_game_rule_get_range(rule, game).least);
        measure_at(probe, game, rule, pl_game_rule_get_range(rule, game).most);
        count++;
    }
    if (count == 0)
        g_test_skip("This game has no such rule");
}

void arena_add_probe(const char *path, const ArenaProbe *probe)
{
    if (probes == NULL)
        probes = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(probes, (gpointer)path, (gpointer)probe);
    arena_add_test(path, run_probe);
}

/* Starting */

static gboolean has_control(const PlRun *run)
{
    return pl_run_get_player(run).status == PL_PLAYER_IN_CONTROL;
}

static PlRun *switch_on(const PlGame *game)
{
    g_autoptr(GError) error = NULL;
    PlRun *run = pl_run_new(game, &error);

    g_assert_no_error(error);
    g_assert_true(pl_run_until(run, pl_run_is_at_title));
    return run;
}

PlRun *arena_start(const PlGame *game, PlPower power, gboolean is_second)
{
    PlRun *run = switch_on(game);
    PlPlace place = test_game_place(game, "1-1");

    if (is_second)
        pl_nes_poke(run->nes, SELECTED_PLAYER, TRUE);
    g_assert_true(pl_start_load_area(run, &place, &(PlStartOptions){ .power = power }, NULL));
    g_assert_true(pl_run_until(run, has_control));
    test_run_hold(run, 0, 2);
    return run;
}

PlRun *arena_press_start(const PlGame *game, guint8 buttons)
{
    PlRun *run = switch_on(game);

    test_run_hold(run, 0, 4);
    test_run_hold(run, PL_NES_BUTTON_START | buttons, 2);
    test_run_hold(run, 0, 1);
    for (guint i = 0; !pl_run_until(run, pl_run_is_in_area); i++)
        g_assert_cmpuint(i, <, MOST_WAITS);
    return run;
}

/* Looking and moving */

gboolean arena_is_demo(const PlRun *run)
{
    return run->layout->catalogue == PL_CATALOGUE_PLUMB_BOB;
}

double arena_get_rate(const PlRun *run)
{
    return run->layout->region == PL_NES_REGION_PAL ? 50 : 60;
}

guint16 arena_find(const PlRun *run, const char *label, guint16 usual)
{
    return arena_is_demo(run) ? bob_address(label) : usual;
}

guint8 arena_peek(const PlRun *run, const char *label, guint16 usual)
{
    return pl_nes_peek(run->nes, arena_find(run, label, usual));
}

int arena_get_x(const PlRun *run)
{
    return pl_run_get_position(run, PL_SYMBOL_PLAYER_PAGE, 0);
}

void arena_place(PlRun *run, int x, int y)
{
    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, x);
    pl_run_set(run, PL_SYMBOL_PLAYER_Y_HIGH, PL_Y_ON_SCREEN);
    pl_run_set(run, PL_SYMBOL_PLAYER_Y, y);
}
