/* The text's keys: how values are spelt, what is refused, and the room. */
#include "game/io/pl-expand.h"
#include "game/screens/pl-font.h"
#include "game/screens/pl-text-writer.h"
#include "game/screens/pl-text.h"
#include "game/storage/pl-leftovers.h"
#include "game/storage/pl-space.h"
#include "support/test-support.h"
#include "support/test-text.h"

#define N_SCRAMBLES 2
#define N_DAMAGES 100
#define HUGE_SIZE 1000000
#define LONGEST_MESSAGE 250

static gboolean is_demo(const PlGame *game)
{
    return pl_game_get_layout(game)->catalogue == PL_CATALOGUE_PLUMB_BOB;
}

static gboolean is_disk(const PlGame *game)
{
    return pl_game_get_layout(game)->ending != NULL;
}

static int count_left(const PlGame *game, PlTextId id)
{
    g_autofree PlWording *wording = pl_wording_new(pl_game_get_layout(game));

    return pl_text_count_left(wording, id);
}

static void assert_same_bytes(const PlGame *a, const PlGame *b)
{
    g_assert_cmpmem(pl_game_get_rom_data(a), pl_game_get_rom_size(a), pl_game_get_rom_data(b),
                    pl_game_get_rom_size(b));
}

static void assert_refused(PlGame *game, const char *key, const char *value, const char *reason)
{
    g_autoptr(PlGame) before = pl_game_copy(game);
    g_autoptr(GError) error = NULL;

    g_assert_false(pl_game_set(game, key, value, &error));
    g_assert_true(g_str_has_prefix(error->message, key));
    if (strstr(error->message, reason) == NULL)
        g_error("“%s” does not say “%s”", error->message, reason);
    assert_same_bytes(game, before);
}

static void assert_spelt(PlGame *game, const char *typed, const char *spelt)
{
    test_text_set(game, "text.toad", typed);
    test_assert_text(game, "text.toad", spelt);
}

static void test_spelling(PlGame *game)
{
    assert_spelt(game, "Well done!", "WELL DONE!");
    assert_spelt(game, "  well done!\r\n", "WELL DONE!");
    assert_spelt(game, "ＷＥＬＬ　ｄｏｎｅ…", "WELL DONE...");
    assert_spelt(game, "1 – 2 × 3*", "1 - 2 * 3*");
    assert_spelt(game, "ONE\nTWO | THREE", "ONE|TWO|THREE");
    assert_spelt(game, "{3,20}LOW|{ 2, 18 }  HIGH", "{4,18}HIGH|{3,20}LOW");
    assert_spelt(game, "{14,22}HALF", "{,22}HALF");
    assert_spelt(game, "{0,20}A|{31,20}B", "{,20}A                              B");
    assert_spelt(game, "{c1}{C2}", "{C1}{C2}");
    assert_spelt(game, "", "");
}

static void test_quotes(PlGame *game)
{
    assert_spelt(game, "it’s \"it\" 'n “so” ”a“", "IT'S \"IT\" 'N \"SO\" ”A“");
}

static void test_refusals(PlGame *game)
{
    assert_refused(game, "text.toad", "WHY?", "no “?”");
    assert_refused(game, "text.toad", "CAF\xC9", "UTF-8");
    assert_refused(game, "text.toad", "{name}", "Braces");
    assert_refused(game, "text.toad", "{4,12", "Braces");
    assert_refused(game, "text.toad", "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567", "at most 32");
    assert_refused(game, "text.toad", "{30,20}ABC", "edge");
    assert_refused(game, "text.toad", "{4294967300,20}A", "edge");
    assert_refused(game, "text.toad", "{4,3}A", "rows 4 to 27");
    assert_refused(game, "text.toad", "{4,99}A", "rows 4 to 27");
    assert_refused(game, "text.toad", "{4,20}ABC|{6,20}D", "each other");
    assert_refused(game, "text.toad", "{,10}AB", "in the way of “Thanks”");
    assert_refused(game, "text.toad", "{player}", "cannot write {player}");
    assert_refused(game, "text.thanks", "{player} {player}", "only once");
    assert_refused(game, "text.lives", "NONE", "must keep {lives}");
    assert_refused(game, "text.game-over", "{FF}", "for the end");
    assert_refused(game, "text.warp-zone", is_demo(game) ? "{15,16}A" : "{13,17}A", "over a pipe");
    assert_refused(game, "text.status", is_demo(game) ? "{player}|{9,2}A" : "{player}|{11,3}A",
                   "coin");
    assert_refused(game, "text.status", is_demo(game) ? "{player}|{28,2}A" : "{player}|{27,3}A",
                   "number");
    assert_refused(game, "text.player-1", "A{FF}", "for the end");
    assert_refused(game, "text.player-1", " ", "at least one");
    assert_refused(game, "text.player-1", "{world}", "cannot write");
    assert_refused(game, "text.player-1", "ABCDEFGHIJKLMN",
                   is_disk(game) ? "at most 5" : "at most 13");
    if (is_disk(game))
        assert_refused(game, "text.warp-zone", "R0OM", "takes “0”");
    else
        assert_refused(game, "text.status", "NOBODY", "must keep {player}");
    if (is_demo(game))
        return;
    assert_refused(game, "text.toad", "A|B|C|D|E|F|G|{0,5}H|I|{0,4}J|{0,7}K",
                   "between two pictures");
    assert_refused(game, "text.time-up",
                   "{,5}ABCDEFGHIJKLMNOPQRSTUVWXYZ|ABCDEFGHIJKLMNOPQRSTUVWXYZ12345", "at once");
}

/* Marks that must be sorted would take minutes, and a mistake is not quoted whole. */
static void test_huge_values(void)
{
    static const char *const keys[] = { "text.toad", "text.player-1", "title.row-05",
                                        "title.palettes-04", "title-demo" };
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(GString) marks = g_string_new(NULL);

    while (marks->len < HUGE_SIZE)
        g_string_append(marks, "\u0301\u0316");
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_false(pl_game_set(game, keys[i], marks->str, &error));
        g_assert_cmpuint(strlen(error->message), <, LONGEST_MESSAGE);
    }
    assert_refused(game, "title.row-05", marks->str, "more than a screen holds");
}

static void assert_others_stay(const PlGame *game, const PlGame *before, const char *key)
{
    g_autoptr(GArray) old = pl_game_list_part_settings(before, PL_PART_TEXT);

    for (guint i = 0; i < old->len; i++) {
        const PlSetting *setting = &g_array_index(old, PlSetting, i);

        if (!g_str_equal(setting->key, key))
            test_assert_text(game, setting->key, setting->value);
    }
}

/* Some of these are words, or parts of words, in the games' messages. */
static void test_names(PlGame *game)
{
    static const char *const names[] = { "PLUMB", "A", "T", "YOU", "AND", "WE", "X 1", "LUIGI" };

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        test_text_set(game, "text.player-1", names[i]);
        test_assert_text(game, "text.player-1", names[i]);
        assert_others_stay(game, pl_game_get_original(game), "text.player-1");
    }
    if (is_disk(game))
        return;
    test_text_set(game, "text.warp-zone", "");
    test_text_set(game, "text.toad", "");

    g_autoptr(PlGame) roomy = pl_game_copy(game);
    test_text_set(game, "text.player-1", "BARTHOLOMEW");
    assert_others_stay(game, roomy, "text.player-1");
}

static void test_long_name(PlGame *game)
{
    const PlAssignment names[] = { { "text.player-1", "BOB" }, { "text.player-2", "SAMUEL" } };
    g_autoptr(GError) error = NULL;

    g_assert_false(pl_game_assign(game, names, G_N_ELEMENTS(names), &error));
    g_assert_cmpstr(error->message, ==,
                    "text.player-2: There is no room: 3 more bytes are needed. These screens share "
                    "the room, so shorten the text of one: Status bar, Level intro, Time up, Game "
                    "over, Warp zone’s welcome.");
}

static void test_second_thanks(PlGame *game)
{
    test_text_set(game, "text.thanks", "HI {player}");
    test_assert_text(game, "text.thanks-2", "{same}");
    test_text_set(game, "text.thanks-2", "{player} AT LAST");
    test_text_set(game, "text.thanks", "HELLO");
    test_assert_text(game, "text.thanks-2", "{player} AT LAST");
    test_text_set(game, "text.thanks-2", "{SAME}");
    test_text_set(game, "text.player-1", "HELLO");
    test_assert_text(game, "text.thanks", "HELLO");
}

/* The count is exact: one byte more is refused. Runs and gaps take less than their letters. */
static void test_room(PlGame *game)
{
    g_autoptr(GString) line = g_string_new("{0,23}");

    test_text_set(game, "text.ending-1", "");
    int left = count_left(game, PL_TEXT_ENDING_1);
    test_text_set(game, "text.ending-1", "{0,23}--------------------");
    g_assert_cmpint(count_left(game, PL_TEXT_ENDING_1), ==, left - 4);
    test_text_set(game, "text.ending-1", "{0,23}AB                    CD");
    g_assert_cmpint(count_left(game, PL_TEXT_ENDING_1), ==, left - 10);

    for (int row = 23; left > PL_PACKET_HEADER_SIZE + PL_NAMETABLE_COLUMNS - 1; row++) {
        g_string_append_printf(line, "ABCDEFGHIJKLMNOPQRSTUVWXYZ|{0,%d}", row % 27 + 1);
        left -= PL_PACKET_HEADER_SIZE + 26;
        row = row == 26 ? 3 : row;
    }
    for (; left > PL_PACKET_HEADER_SIZE; left--)
        g_string_append_c(line, 'A' + left % 2);
    test_text_set(game, "text.ending-1", line->str);
    g_assert_cmpint(count_left(game, PL_TEXT_ENDING_1), ==, 0);
    assert_refused(game, "text.ending-1", g_string_append_c(line, 'Z')->str, "1 more byte is");
}

static void empty_all(PlGame *game)
{
    g_autoptr(GArray) settings = pl_game_list_part_settings(game, PL_PART_TEXT);

    for (guint i = 0; i < settings->len; i++)
        pl_game_set(game, g_array_index(settings, PlSetting, i).key, "", NULL);
    test_assert_text(game, "text.toad", "");
}

static void assert_holds_the_same(const PlGame *a, const PlGame *b)
{
    const guint8 *first = pl_game_get_rom_data(a), *second = pl_game_get_rom_data(b);
    g_autofree PlWording *one = pl_wording_new(pl_game_get_layout(a));
    g_autofree PlWording *other = pl_wording_new(pl_game_get_layout(b));

    g_assert_cmpuint(one->map.n_rooms, ==, other->map.n_rooms);
    for (guint i = 0; i < one->map.n_rooms; i++) {
        g_assert_cmpuint(one->map.rooms[i].offset, ==, other->map.rooms[i].offset);
        g_assert_cmpuint(one->map.rooms[i].size, ==, other->map.rooms[i].size);
    }
    for (gsize offset = 0; offset < pl_game_get_rom_size(a); offset++) {
        if (first[offset] != second[offset])
            g_assert_true(pl_game_is_byte_held(a, PL_PART_BIT(PL_PART_TEXT), offset) &&
                          pl_game_is_byte_held(b, PL_PART_BIT(PL_PART_TEXT), offset));
    }
}

static void test_room_stays_the_texts(PlGame *game)
{
    const PlGame *original = pl_game_get_original(game);

    empty_all(game);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_autoptr(GArray) leftovers = pl_game_list_leftovers(saved);
    g_autoptr(GArray) old_leftovers = pl_game_list_leftovers(original);
    assert_holds_the_same(saved, original);
    g_assert_cmpuint(pl_game_get_total_space(saved), ==, pl_game_get_total_space(original));
    g_assert_cmpuint(leftovers->len, ==, old_leftovers->len);
    if (is_disk(game))
        return;

    g_autoptr(PlGame) expanded = pl_game_expand(saved, NULL);
    g_assert_cmpint(count_left(expanded, PL_TEXT_TOAD), >, 0);
    g_assert_true(pl_game_take_settings(expanded, original, PL_PART_TEXT, NULL));

    g_autoptr(PlGame) restored = test_game_reopen(expanded);
    assert_others_stay(restored, original, "");
}

/* Setting the old values gives the old bytes, and after a save still the old text. */
static void check_way_back(const PlGame *original, GRand *rand)
{
    g_autoptr(PlGame) game = pl_game_copy(original);
    g_autoptr(GError) error = NULL;

    g_assert_cmpuint(test_text_scramble(game, rand), >, 0);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    assert_others_stay(saved, game, "");
    assert_holds_the_same(saved, original);
    pl_game_take_settings(saved, original, PL_PART_TEXT, &error);
    g_assert_no_error(error);
    assert_others_stay(saved, original, "");

    g_autoptr(PlGame) copy = pl_game_copy(original);
    pl_game_take_settings(copy, game, PL_PART_TEXT, &error);
    g_assert_no_error(error);
    assert_others_stay(copy, game, "");

    g_assert_true(pl_game_take_settings(game, original, PL_PART_TEXT, NULL));
    assert_same_bytes(game, original);
}

static void test_way_back(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();

    for (guint i = 0; i < N_SCRAMBLES; i++)
        check_way_back(game, rand);
}

static void test_way_back_once(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();

    check_way_back(game, rand);
}

static void test_tiles(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    gboolean before[256] = { 0 }, after[256] = { 0 };
    PlNametable bar = { 0 };

    pl_text_mark_tiles(layout, before);
    g_assert_true(before[pl_font_find_tile(layout, '8')] && before[pl_font_find_tile(layout, 'W')]);
    g_assert_false(before[0xC1] || before[pl_font_find_tile(layout, 'J')]);
    test_text_set(game, "text.toad", "{C1}");
    test_text_set(game, "text.player-1", "J");
    layout = pl_game_get_layout(game);
    pl_text_mark_tiles(layout, after);
    g_assert_true(after[0xC1] && after[pl_font_find_tile(layout, 'J')]);

    pl_text_draw_status_bar(layout, &bar);
    g_assert_cmpint(bar.bytes[is_demo(game) ? 34 : 67], ==, pl_font_find_tile(layout, 'J'));
    g_assert_cmpuint(pl_nametable_get_palette(&bar, 2, 2), ==, 2);
    g_assert_false(bar.is_written[pl_nametable_find_attributes(0, 4)]);
}

/* With any bytes in its lists, pointers and operands, text is read, drawn and changed or refused.
 */
static void test_damage(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(gsize));
    guint n_missing = 0;

    for (gsize offset = 0; offset < pl_game_get_rom_size(game); offset++) {
        if (pl_game_is_byte_held(game, PL_PART_BIT(PL_PART_TEXT), offset))
            g_array_append_val(own, offset);
    }
    for (guint i = 0; i < N_DAMAGES; i++) {
        g_autoptr(PlGame) damaged = pl_game_copy(game);
        guint8 *data = pl_game_copy_rom_data(damaged);
        gboolean used[256] = { 0 };

        for (int left = g_rand_int_range(rand, 1, 8); left > 0; left--)
            data[g_array_index(own, gsize, g_rand_int_range(rand, 0, own->len))] = g_rand_int(rand);
        pl_game_take_rom_data(damaged, data);
        pl_text_mark_tiles(pl_game_get_layout(damaged), used);

        g_autofree char *value = pl_game_get(damaged, "text.intro", NULL);
        n_missing += value == NULL;
        if (pl_game_set(damaged, "text.intro", "A", NULL))
            test_assert_text(damaged, "text.intro", "A");
        if (pl_game_set(damaged, "text.player-1", "AB", NULL))
            test_assert_text(damaged, "text.player-1", "AB");
    }
    g_assert_cmpuint(n_missing, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/text/spelling", test_spelling);
    test_add_for_sequels("/text/quotes", test_quotes);
    test_add_for_all("/text/refusals", test_refusals);
    g_test_add_func("/text/huge-values", test_huge_values);
    test_add_for_all("/text/names", test_names);
    test_add_for("/text/long-name", "smb", test_smb_game, test_long_name);
    test_add_for("/text/second-thanks", "smb", test_smb_game, test_second_thanks);
    test_add_for_all("/text/room", test_room);
    test_add_for_all("/text/room-stays-the-texts", test_room_stays_the_texts);
    test_add_for_all("/text/way-back", test_way_back);
    test_add_for_hacks("/text/way-back", test_way_back_once);
    test_add_for_all("/text/tiles", test_tiles);
    test_add_for_all("/text/damage", test_damage);
    return g_test_run();
}
