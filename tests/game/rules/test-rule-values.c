/* The rules as settings: their spellings, limits and bytes. tests/play has them in the console. */
#include "game/io/pl-expand.h"
#include "game/io/pl-merge.h"
#include "game/layout/pl-rule-symbols.h"
#include "game/model/pl-stages.h"
#include "game/model/pl-worlds.h"
#include "game/parts/pl-keys.h"
#include "game/rules/pl-rule-hints.h"
#include "game/rules/pl-rule-values.h"
#include "game/starts/pl-new-hack.h"
#include "nes/pl-opcodes.h"
#include "support/test-game.h"
#include "support/test-support.h"
#include "support/test-text.h"

static void assert_refused(PlGame *game, const char *key, const char *value, const char *words)
{
    g_autoptr(GError) error = NULL;
    PlRevision revision = pl_game_get_revision(game);

    g_assert_false(pl_game_set(game, key, value, &error));
    g_assert_nonnull(strstr(error->message, words));
    g_assert_cmpuint(pl_game_get_revision(game), ==, revision);
}

static void assert_same_bytes(const PlGame *a, const PlGame *b)
{
    g_assert_cmpmem(pl_game_get_rom_data(a), pl_game_get_rom_size(a), pl_game_get_rom_data(b),
                    pl_game_get_rom_size(b));
}

/* Returns: (transfer container): the rules that can be edited */
static GPtrArray *list_rules(const PlGame *game)
{
    GPtrArray *rules = g_ptr_array_new();

    for (guint i = 0; pl_game_rule_at(i) != NULL; i++) {
        if (pl_game_rule_applies(pl_game_rule_at(i), pl_game_get_layout(game)) &&
            pl_game_rule_explain_lack(pl_game_rule_at(i), pl_game_get_layout(game)) == NULL)
            g_ptr_array_add(rules, (gpointer)pl_game_rule_at(i));
    }
    return rules;
}

/* Returns: one of the two ends of what the rule can be, which it is not now */
static int find_other(const PlGameRule *rule, const PlGame *game, gboolean prefers_most)
{
    g_autoptr(GArray) choices = pl_game_rule_list_choices(rule, game);
    PlRuleRange range = pl_game_rule_get_range(rule, game);
    int now = pl_game_rule_get(rule, game);

    if (rule->unit == PL_UNIT_ENEMY)
        range = (PlRuleRange){ g_array_index(choices, int, 0), g_array_index(choices, int, 1) };
    return (prefers_most && now != range.most) || now == range.least ? range.most : range.least;
}

static void change_all(PlGame *game, gboolean prefers_most)
{
    g_autoptr(GPtrArray) rules = list_rules(game);

    for (guint i = 0; i < rules->len; i++) {
        const PlGameRule *rule = rules->pdata[i];
        g_autofree char *value =
            pl_game_rule_spell(rule, game, find_other(rule, game, prefers_most));

        test_text_set(game, rule->key, value);
        test_assert_text(game, rule->key, value);
    }
}

static void test_all_are_found_and_usual(PlGame *game)
{
    static const char *const lacking[PL_N_EDITIONS] = {
        [PL_EDITION_LOST_LEVELS] = "plants-in-1-1 ",
        [PL_EDITION_DEMO] = "score.firework ",
    };
    g_autoptr(GArray) settings = pl_game_list_part_settings(game, PL_PART_RULES);
    g_autoptr(GString) missing = g_string_new(NULL);

    for (guint i = 0; i < settings->len; i++) {
        const PlSetting *setting = &g_array_index(settings, PlSetting, i);
        const PlGameRule *rule = pl_game_rule_find(setting->key);

        g_test_message("%s=%s", setting->key, setting->value != NULL ? setting->value : "");
        if (setting->value == NULL)
            g_string_append_printf(missing, "%s ", setting->key);
        else if (pl_game_rule_get(rule, game) != pl_game_rule_get_usual(rule, game))
            g_test_fail_printf("%s is %d", rule->key, pl_game_rule_get(rule, game));
    }
    g_assert_cmpstr(missing->len > 0 ? missing->str : NULL, ==,
                    lacking[pl_layout_get_edition(pl_game_get_layout(game))]);
}

static void test_spellings_read_back(PlGame *game)
{
    g_autoptr(GPtrArray) rules = list_rules(game);

    for (guint i = 0; i < rules->len; i++) {
        const PlGameRule *rule = rules->pdata[i];
        g_autoptr(GArray) choices = pl_game_rule_list_choices(rule, game);
        PlRuleRange range = pl_game_rule_get_range(rule, game);
        int count = choices != NULL ? (int)choices->len : range.most - range.least + 1;

        g_assert_cmpint(count, >=, 2);
        for (int j = 0; j < count; j++) {
            int number = choices != NULL ? g_array_index(choices, int, j) : range.least + j,
                read = -1;
            g_autofree char *value = pl_game_rule_spell(rule, game, number);

            g_assert_true(pl_game_rule_parse(rule, game, value, &read, NULL));
            g_assert_cmpint(read, ==, number);
        }
    }
}

static void test_rules_are_independent(PlGame *game)
{
    g_autoptr(GPtrArray) rules = list_rules(game);

    for (guint i = 0; i < rules->len; i++) {
        const PlGameRule *rule = rules->pdata[i];
        g_autoptr(PlGame) edited = pl_game_copy(game);
        g_autofree char *value = pl_game_rule_spell(rule, game, find_other(rule, game, TRUE));

        test_text_set(edited, rule->key, value);
        for (guint j = 0; j < rules->len; j++)
            g_assert_cmpint(pl_game_rule_get(rules->pdata[j], edited) !=
                                pl_game_rule_get(rules->pdata[j], game),
                            ==, i == j);
    }
}

static void assert_same_layout(const PlLayout *after, const PlLayout *before)
{
    for (PlSymbol symbol = 0; symbol < PL_N_SYMBOLS; symbol++) {
        if (symbol != PL_SYMBOL_HARD_WORLD && symbol != PL_SYMBOL_HARD_LEVEL &&
            (pl_layout_has(after, symbol) != pl_layout_has(before, symbol) ||
             pl_layout_address(after, symbol) != pl_layout_address(before, symbol)))
            g_test_fail_printf("Symbol $%X has moved", symbol);
    }
    g_assert_cmpint(after->region, ==, before->region);
    g_assert_cmpint(after->catalogue, ==, before->catalogue);
}

/* Returns: (transfer full): @game with every rule changed, saved and opened again */
static PlGame *save_changed(const PlGame *game, gboolean prefers_most)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);

    change_all(edited, prefers_most);

    PlGame *saved = test_game_reopen(edited);
    assert_same_layout(pl_game_get_layout(saved), pl_game_get_layout(game));
    return saved;
}

static void test_default_restores_the_bytes(PlGame *game)
{
    g_autoptr(GPtrArray) rules = list_rules(game);

    for (gboolean prefers_most = FALSE; prefers_most <= TRUE; prefers_most++) {
        g_autoptr(PlGame) saved = save_changed(game, prefers_most);

        for (guint i = 0; i < rules->len; i++)
            test_text_set(saved, ((const PlGameRule *)rules->pdata[i])->key, "default");
        assert_same_bytes(saved, game);
    }
}

static void test_builder_stays_known(PlGame *game)
{
    g_autoptr(PlGame) saved = save_changed(game, TRUE);

    g_assert_true(pl_game_get_layout(saved)->has_known_code);
}

static void test_expanding(PlGame *game)
{
    test_text_set(game, "first-world", "2");
    test_text_set(game, "hard-mode", "2-1");

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_autoptr(PlGame) expanded = pl_game_expand(saved, NULL);
    g_autoptr(PlGame) opened = test_game_reopen(expanded);
    test_assert_text(opened, "first-world", "2");
    test_text_set(opened, "hard-mode", "1-2");
    test_text_set(opened, "plants-in-1-1", "yes");

    g_autoptr(PlGame) again = test_game_reopen(opened);
    g_assert_cmpuint(pl_game_get_traits(again, 0).first_hard_level, ==, 1);
    g_assert_false(pl_game_get_traits(again, 0).first_pipes_empty);
    pl_game_free(save_changed(again, TRUE));
}

static void test_typed_values(void)
{
    static const struct {
        const char *key, *typed, *value;
    } cases[] = {
        { "lives", " 5 ", "5" },
        { "lives", "DEFAULT", "3" },
        { "timer.long", "640", "600" },
        { "star-time", "20", "20" },
        { "star-time", "20.2", "20.3" },
        { "physics.run-speed", "12", "12" },
        { "hard-mode", "Never", "never" },
        { "hard-mode", "2 - 3", "2-3" },
        { "plants-in-1-1", "on", "yes" },
        { "bowser.true-form.1", "Buzzy Beetle", "buzzy-beetle" },
        { "bowser.true-form.1", "0x12", "spiny" },
    };
    g_autoptr(PlGame) game = test_demo_game();

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_text_set(game, cases[i].key, cases[i].typed);
        test_assert_text(game, cases[i].key, cases[i].value);
    }
}

static void test_bad_values(void)
{
    static const char *const lives[] = { "0", "10", "-1", "", "many", "5 lives", "nan", "1e300" };
    g_autoptr(PlGame) game = test_demo_game();

    for (gsize i = 0; i < G_N_ELEMENTS(lives); i++)
        assert_refused(game, "lives", lives[i], "lives: Give a number from 1 to 9.");
    assert_refused(game, "star-time", "0.5", "from 1.3 to 68 seconds");
    assert_refused(game, "physics.standing-jump.fall-gravity", "0", "blocks/s²");
    assert_refused(game, "first-world", "3", "from 1 to 2");
    assert_refused(game, "hard-mode", "5", "such as 5-3");
    assert_refused(game, "hard-mode", "0-1", "such as 5-3");
    assert_refused(game, "bowser.true-form.1", "podoboo", "goomba");
    assert_refused(game, "plants-in-1-1", "maybe", "“yes”");
    assert_refused(game, "score.firework", "100", "no such thing");
}

static void test_points_have_pictures(PlGame *game)
{
    test_text_set(game, "score.coin", "700");
    test_text_set(game, "score.flagpole.1", "7000");
    test_assert_text(game, "score.coin", "800");
    test_assert_text(game, "score.flagpole.1", "8000");
    assert_refused(game, "score.coin", "1000", "from 100 to 800 points");
}

static void test_timers_are_named(PlGame *game)
{
    test_text_set(game, "timer.medium", "700");

    g_autofree char *medium = pl_game_name_header_value(game, PL_FIELD_TIMER, 2);
    g_autofree char *keep = pl_game_name_header_value(game, PL_FIELD_TIMER, 0);
    g_autofree char *hint = pl_game_rule_describe(pl_game_rule_find("timer.medium"), game);
    g_assert_cmpstr(medium, ==, "700");
    g_assert_cmpstr(keep, ==, "Keep Running");
    g_assert_cmpstr(hint, ==, "Runs out after 4:40");
}

/* The first world and the last */

static void test_first_world_follows_the_last(PlGame *game)
{
    g_autoptr(PlGame) base = pl_game_copy(game);

    test_text_set(game, "first-world", "2");

    g_autoptr(PlGame) hack = pl_new_hack(game, 1, NULL);
    test_assert_text(hack, "first-world", "1");
    assert_refused(hack, "first-world", "2", "from 1 to 1");

    g_autoptr(PlGame) shorter = pl_game_copy(game);
    while (pl_game_get_n_worlds(shorter) > 1)
        g_assert_true(pl_game_remove_stage(
            shorter, (PlStagePosition){ pl_game_get_n_worlds(shorter) - 1 }, NULL));
    test_assert_text(shorter, "first-world", "1");

    g_autoptr(PlGame) ended = pl_game_copy(base);
    pl_game_set_last_world(ended, 0);

    g_autoptr(PlGame) theirs = test_game_reopen(ended);
    g_autoptr(PlGame) merged =
        pl_merge(game, pl_game_get_rom(base), theirs, PL_MERGE_KEEP_OURS, NULL);
    g_autoptr(PlGame) saved = test_game_reopen(merged);
    test_assert_text(saved, "first-world", "1");
}

/* Hacks */

/* Returns: (transfer full): @game with @size other bytes from entry @index of @symbol on */
static PlGame *hack(const PlGame *game, PlSymbol symbol, guint index, const guint8 *bytes,
                    gsize size)
{
    guint8 *data = pl_game_copy_rom_data(game);
    g_autoptr(GBytes) image = g_bytes_new_take(data, pl_game_get_rom_size(game));

    memcpy(data + pl_layout_locate_entry(pl_game_get_layout(game), symbol, index), bytes, size);
    return test_game_from_bytes(image);
}

static void test_odd_bytes_are_kept(PlGame *game)
{
    g_autoptr(PlGame) lives = hack(game, PL_SYMBOL_LIVES, 0, (guint8[]){ 199 }, 1);
    g_autoptr(PlGame) odd = hack(lives, PL_SYMBOL_RISE_GRAVITIES, 0, (guint8[]){ 1, 77 }, 2);
    g_autofree char *gravity = pl_game_get(odd, "physics.standing-jump.rise-gravity", NULL);

    test_assert_text(odd, "lives", "200");
    change_all(odd, FALSE);
    g_assert_true(pl_game_take_settings(odd, pl_game_get_original(odd), PL_PART_RULES, NULL));
    test_assert_text(odd, "physics.standing-jump.rise-gravity", gravity);
    assert_same_bytes(odd, pl_game_get_original(odd));
}

static void test_room_must_be_dead(PlGame *game)
{
    guint room = pl_layout_address(pl_game_get_layout(game), PL_SYMBOL_START_ROOM);
    const guint8 call[] = { PL_OPCODE_JSR, room & G_MAXUINT8, room >> 8 };
    g_autoptr(PlGame) called = hack(game, PL_SYMBOL_RISE_GRAVITIES, 0, call, sizeof call);
    g_autoptr(PlGame) used = hack(game, PL_SYMBOL_INJURY_ROOM, 3, (guint8[]){ 0xC8 }, 1);

    assert_refused(called, "first-world", "2", "no room");
    assert_refused(used, "injury-time", "5", "no room");
}

static void test_blanked_plant_branch(PlGame *game)
{
    const guint8 blank[] = { PL_OPCODE_NOP, PL_OPCODE_NOP };
    g_autoptr(PlGame) blanked = hack(game, PL_SYMBOL_PLANT_BRANCH, 0, blank, sizeof blank);

    test_assert_text(blanked, "plants-in-1-1", "yes");
    test_text_set(blanked, "plants-in-1-1", "no");
    assert_same_bytes(blanked, game);
}

static void test_hacks(void)
{
    const char *path = test_outside_path("SMB_HACKS");
    g_autoptr(GDir) folder = path != NULL ? g_dir_open(path, 0, NULL) : NULL;

    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_autoptr(GBytes) image = test_read_file(file);
        g_autoptr(PlGame) game = test_game_from_bytes(image);
        g_autoptr(GPtrArray) rules = list_rules(game);

        g_test_message("%s has %u rules", name, rules->len);
        pl_game_free(save_changed(game, TRUE));
        g_assert_cmpuint(rules->len, >, 10);
    }
}

static void test_manual_has_every_key(void)
{
    g_autoptr(GBytes) file =
        test_read_file(g_test_get_filename(G_TEST_DIST, "..", "docs", "rules.md", NULL));
    const char *manual = g_bytes_get_data(file, NULL);
    g_autoptr(GRegex) number = g_regex_new("\\.[0-9]$", 0, 0, NULL);
    g_autoptr(GRegex) jump = g_regex_new("[a-z]+-jump|swimming", 0, 0, NULL);
    g_autoptr(GRegex) player = g_regex_new("player-2\\.", 0, 0, NULL);

    for (guint i = 0; pl_game_rule_at(i) != NULL; i++) {
        g_autofree char *a = g_regex_replace(number, pl_game_rule_at(i)->key, -1, 0, ".N", 0, NULL);
        g_autofree char *b = g_regex_replace(jump, a, -1, 0, "JUMP", 0, NULL);
        g_autofree char *c = g_regex_replace(player, b, -1, 0, "", 0, NULL);
        g_autofree char *row = g_strdup_printf("| `%s` |", c);

        if (g_strstr_len(manual, (gssize)g_bytes_get_size(file), row) == NULL)
            g_test_fail_printf("docs/rules.md has no row for %s", c);
    }
}

static void add_for_releases(const char *path, void (*test)(PlGame *game))
{
    test_add_for_all(path, test);
    test_add_for_europe(path, test);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_for_releases("/rules/all-are-found-and-usual", test_all_are_found_and_usual);
    add_for_releases("/rules/spellings-read-back", test_spellings_read_back);
    add_for_releases("/rules/are-independent", test_rules_are_independent);
    add_for_releases("/rules/default-restores-the-bytes", test_default_restores_the_bytes);
    add_for_releases("/rules/timers-are-named", test_timers_are_named);
    add_for_releases("/rules/odd-bytes-are-kept", test_odd_bytes_are_kept);
    test_add_for("/rules/builder-stays-known", "smb", test_smb_game, test_builder_stays_known);
    test_add_for_europe("/rules/builder-stays-known", test_builder_stays_known);
    test_add_for_sequels("/rules/builder-stays-known", test_builder_stays_known);
    test_add_for_games("/rules/expanding", test_expanding);
    test_add_for_europe("/rules/expanding", test_expanding);
    test_add_for_games("/rules/first-world-follows-the-last", test_first_world_follows_the_last);
    test_add_for("/rules/points-have-pictures", "smb", test_smb_game, test_points_have_pictures);
    test_add_for("/rules/room-must-be-dead", "smb", test_smb_game, test_room_must_be_dead);
    test_add_for("/rules/blanked-plant-branch", "smb", test_smb_game, test_blanked_plant_branch);
    g_test_add_func("/rules/typed-values", test_typed_values);
    g_test_add_func("/rules/bad-values", test_bad_values);
    g_test_add_func("/rules/hacks", test_hacks);
    g_test_add_func("/rules/manual-has-every-key", test_manual_has_every_key);
    return g_test_run();
}
