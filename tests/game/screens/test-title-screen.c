/* The title as a part: packed, set by its keys, saved, and shown by the console. */
#include "game/io/pl-expand.h"
#include "game/layout/pl-title-symbols.h"
#include "game/parts/pl-keys.h"
#include "game/screens/pl-font.h"
#include "game/screens/pl-packer.h"
#include "game/screens/pl-title-store.h"
#include "game/storage/pl-space.h"
#include "play/pl-steering.h"
#include "support/test-images.h"
#include "support/test-nestopia.h"
#include "support/test-support.h"
#include "support/test-titles.h"
#include "support/test-wide.h"

#define N_SCREENS 200
#define N_TITLES 2
#define START_FRAMES 4
#define TITLE_FRAMES 50

#define assert_same_rom(a, b) \
    assert_same_bytes(pl_rom_get_bytes(pl_game_get_rom(a)), pl_rom_get_bytes(pl_game_get_rom(b)))

static PlNametable read_title(const PlGame *game)
{
    PlNametable title;

    g_assert_true(pl_title_screen_read(pl_game_get_layout(game), &title));
    return title;
}

static void set(PlGame *game, const char *key, const char *value)
{
    g_autoptr(GError) error = NULL;

    pl_game_set(game, key, value, &error);
    g_assert_no_error(error);
}

static void assert_refused(PlGame *game, const char *key, const char *value, const char *cause)
{
    PlRevision revision = pl_game_get_revision(game);
    g_autoptr(GError) error = NULL;

    g_assert_false(pl_game_set(game, key, value, &error));
    assert_contains(error->message, cause);
    g_assert_cmpuint(pl_game_get_revision(game), ==, revision);
}

/* The packer */

/* Adds a block of one tile, or of a few, as a logo or a text would be. */
static void scribble(GRand *rand, PlNametable *screen)
{
    guint first = g_rand_int_range(rand, 0, PL_NAMETABLE_SIZE);
    guint width = g_rand_int_range(rand, 1, g_rand_boolean(rand) ? 3 : 40);
    guint height = g_rand_int_range(rand, 1, g_rand_boolean(rand) ? 3 : 12);
    int tile = g_rand_int_range(rand, 0, 0x80), kinds = g_rand_boolean(rand) ? 1 : 3;

    for (guint i = 0; i < width * height; i++) {
        guint cell = (first + i / width * PL_NAMETABLE_COLUMNS + i % width) % PL_NAMETABLE_SIZE;

        screen->bytes[cell] = tile + g_rand_int_range(rand, 0, kinds);
        screen->is_written[cell] = TRUE;
    }
}

/* Returns: the size of the packets of @screen, which must draw just that */
static guint check_packing(const PlNametable *screen, const guint8 *rules)
{
    g_autoptr(GByteArray) list = g_byte_array_new();
    PlNametable drawn = { 0 };

    pl_packer_append(list, screen, rules);
    g_assert_cmpuint(pl_nametable_draw(&drawn, list->data, list->len), ==, list->len);
    for (guint i = 0; i < PL_NAMETABLE_SIZE; i++) {
        if (rules[i] == PL_PACK_HIDDEN)
            continue;
        g_assert_cmpuint(drawn.is_written[i], ==, screen->is_written[i]);
        g_assert_cmphex(drawn.bytes[i], ==, screen->bytes[i]);
    }
    return list->len;
}

static void test_packs_anything(void)
{
    g_autoptr(GRand) rand = test_rand_new();

    for (guint round = 0; round < N_SCREENS; round++) {
        PlNametable screen = { 0 }, hidden = { 0 };

        for (guint i = 0; i < round % 12; i++)
            scribble(rand, i % 5 == 4 ? &hidden : &screen);
        check_packing(&screen, hidden.is_written);
    }
}

static void test_packs_tightly(void)
{
    static const char *const lists[] = {
        "2085 54 26",                           /* a repeat */
        "2085 c9 26",                           /* a column */
        "2085 85 0102030405",                   /* a word that runs down */
        "2080 7f 26 20bf 7f 26",                /* from row to row */
        "2080 5e 26 2088 02 0102 2092 02 0304", /* text over a plate */
        "2085 88 0102030405060708 2086 88 1112131415161718",
        "2085 c6 01 2086 4a 02 20a6 4a 03 20c6 4a 04 2090 c6 05", /* a frame */
    };

    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autoptr(GBytes) list = test_bytes_from_hex(lists[i]);
        PlNametable screen = { 0 };
        gsize size = g_bytes_get_size(list);

        pl_nametable_draw(&screen, g_bytes_get_data(list, NULL), size);
        g_assert_cmpuint(check_packing(&screen, (guint8[PL_NAMETABLE_SIZE]){ 0 }), <=, size);
    }
}

static void test_repacks(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlNametable title = read_title(game);
    PlTitleStore store;

    pl_title_store_find(&store, layout);

    gsize before =
        MIN(pl_nametable_draw(&(PlNametable){ 0 }, store.list, store.size) + 1, store.size);
    int spare = pl_title_screen_count_spare(layout, &title);
    g_test_message("%zu bytes become %d of %u", before, (int)store.room - spare, store.room);
    g_assert_cmpint(spare, >=, 0);
    g_assert_cmpuint(store.room - spare, <=, before);
}

/* In the console */

static void assert_shown(const PlRun *run, const PlNametable *title)
{
    for (guint i = 0; i < PL_NAMETABLE_SIZE; i++) {
        if (title->is_written[i])
            g_assert_cmphex(pl_nes_peek_video(run->nes, PL_NAMETABLE_ADDRESS + i), ==,
                            title->bytes[i]);
    }
}

static void assert_starts(PlRun *run)
{
    test_run_hold(run, PL_NES_BUTTON_START, START_FRAMES);
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_MODE), ==, PL_MODE_PLAY);
}

static void assert_same_room(const PlGame *game, const PlGame *other)
{
    PlTitleStore ours, theirs;

    pl_title_store_find(&ours, pl_game_get_layout(game));
    pl_title_store_find(&theirs, pl_game_get_layout(other));
    g_assert_cmpint(ours.offset, ==, theirs.offset);
    g_assert_cmpuint(ours.room, ==, theirs.room);
    g_assert_cmpint(pl_game_get_free_space(game), ==, pl_game_get_free_space(other));
}

/* Returns: (transfer full): @game as saved with @title, which must show, and let play begin */
static PlGame *check_title(const PlGame *game, const PlNametable *title)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);
    g_autoptr(GError) error = NULL;
    PlTitleFixtures fixtures;

    pl_title_screen_write(edited, title, &error);
    g_assert_no_error(error);

    PlGame *saved = test_game_reopen(edited);
    PlNametable read = read_title(saved);
    pl_title_screen_find_fixtures(pl_game_get_layout(saved), &fixtures);
    for (guint i = 0; i < PL_NAMETABLE_SIZE; i++) {
        if (fixtures.roles[i] == PL_TITLE_ROLE_NONE)
            g_assert_cmpuint(read.is_written[i], ==, title->is_written[i]);
        if (!pl_title_role_is_fixed(fixtures.roles[i]) && title->is_written[i])
            g_assert_cmphex(read.bytes[i], ==, title->bytes[i]);
    }
    assert_same_room(saved, game);

    g_autoptr(PlRun) run = test_title_run(saved);
    assert_shown(run, &read);
    assert_starts(run);
    return saved;
}

/* Returns: a title that leaves at most a packet's worth of its room */
static PlNametable make_full_title(GRand *rand, const PlLayout *layout)
{
    PlNametable title = { 0 };

    for (guint tries = 0; tries < 20; tries++) {
        PlNametable more = title;

        scribble(rand, &more);
        if (pl_title_screen_count_spare(layout, &more) >= 0)
            title = more;
    }
    while (pl_title_screen_count_spare(layout, &title) > PL_PACKET_HEADER_SIZE) {
        PlNametable more = title;
        guint cell = g_rand_int_range(rand, 0, PL_NAMETABLE_SIZE);

        more.bytes[cell] = g_rand_int_range(rand, 0, 0x80);
        more.is_written[cell] = TRUE;
        if (pl_title_screen_count_spare(layout, &more) >= 0)
            title = more;
    }
    return title;
}

/* An empty title must not lose the room for a full one. */
static void test_empty_then_full(PlGame *game)
{
    if (!test_title_is_editable(game))
        return;

    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlGame) empty = check_title(game, &(PlNametable){ 0 });
    PlNametable title = make_full_title(rand, pl_game_get_layout(empty));
    pl_game_free(check_title(empty, &title));
}

/* No two neighbours are alike. With gaps like a chessboard's, each tile is a packet. */
static void test_large(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);

    for (guint has_gaps = 0; has_gaps <= 1; has_gaps++) {
        PlNametable title = { 0 };

        for (guint cell = 0; cell < PL_NAMETABLE_SIZE; cell++) {
            title.bytes[cell] = cell * 7;
            title.is_written[cell] = !has_gaps || (cell + cell / PL_NAMETABLE_COLUMNS) % 2 != 0;
        }
        g_assert_cmpint(pl_title_screen_count_spare(pl_game_get_layout(game), &title), <, 0);
        pl_game_free(check_title(expanded, &title));
    }
}

static void test_same_frames_expanded(PlGame *game)
{
    const guint n_frames = 60;
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(PlRun) before = pl_run_new(game, NULL), after = pl_run_new(expanded, NULL);
    g_autofree PlNesPicture *pictures = g_new0(PlNesPicture, 2);

    g_assert_true(pl_game_is_able(expanded, PL_ABILITY_LARGE_TITLE));
    g_assert_false(pl_title_screen_fills_tile(pl_game_get_layout(expanded), G_MAXUINT8));
    for (guint frame = 0; frame < n_frames; frame++) {
        pl_run_frame(before, &pictures[0], NULL);
        pl_run_frame(after, &pictures[1], NULL);
        g_assert_cmpmem(&pictures[0], sizeof *pictures, &pictures[1], sizeof *pictures);
    }
    g_assert_true(pl_run_is_at_title(after));
}

static void test_random(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();

    for (guint i = 0; i < N_TITLES; i++) {
        PlNametable title = make_full_title(rand, pl_game_get_layout(game));

        pl_game_free(check_title(game, &title));
    }
}

/* This is past the 314 bytes that the first game copies by itself. */
static void test_second_opinion(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    PlNametable title = make_full_title(rand, pl_game_get_layout(game));
    g_autoptr(PlGame) saved = check_title(game, &title);
    g_autoptr(TestNestopia) nestopia = test_nestopia_new(pl_rom_get_bytes(pl_game_get_rom(saved)));
    g_autoptr(PlRun) run = pl_run_new(saved, NULL);
    g_autofree PlNesPicture *picture = g_new0(PlNesPicture, 1);

    if (nestopia == NULL) {
        g_test_skip("Nestopia is not installed");
        return;
    }
    test_run_hold(run, 0, TEST_NESTOPIA_HEAD_START);
    for (guint i = 0; i < TITLE_FRAMES; i++) {
        test_nestopia_run_frame(nestopia, 0);
        pl_run_frame(run, picture, NULL);
    }
    test_nestopia_assert_picture(nestopia, picture);
}

/* Repeats as long as they can be take the game the most time. */
static void test_whole_screen(PlGame *game)
{
    PlNametable title;

    memset(title.is_written, TRUE, sizeof title.is_written);
    for (guint i = 0; i < PL_NAMETABLE_SIZE; i++)
        title.bytes[i] = i % 2;
    pl_game_free(check_title(game, &title));
}

/* Returns: (transfer full): a disk on which the game has been won @n_wins times */
static PlGame *win(const PlGame *game, guint n_wins)
{
    const PlLayout *layout = pl_game_get_layout(game);
    const guint8 *branch = layout->memory + pl_layout_address(layout, PL_SYMBOL_TITLE_STAR_BRANCH);
    guint8 *rom = pl_game_copy_rom_data(game);
    g_autoptr(GBytes) image = g_bytes_new_take(rom, pl_game_get_rom_size(game));

    /* The instruction before the branch compares with the count. */
    rom[pl_layout_locate(layout, branch[-3] | branch[-2] << 8)] = n_wins;
    return test_game_from_bytes(image);
}

static void check_stars(const PlGame *game, const PlTitleFixtures *fixtures, guint n_wins)
{
    g_autoptr(PlGame) won = win(game, n_wins);
    g_autoptr(PlRun) run = test_title_run(won);
    PlNametable title = read_title(won);
    guint n_stars = 0;

    for (guint i = 0; i < PL_NAMETABLE_TILES; i++) {
        if (fixtures->roles[i] == PL_TITLE_ROLE_STAR &&
            pl_nes_peek_video(run->nes, PL_NAMETABLE_ADDRESS + i) == fixtures->tiles[i]) {
            title.is_written[i] = FALSE;
            n_stars++;
        }
    }
    g_assert_cmpuint(n_stars, ==, n_wins);
    assert_shown(run, &title);
}

static void test_stars(PlGame *game)
{
    const guint n_places = pl_layout_read(pl_game_get_layout(game), PL_SYMBOL_TITLE_STAR_COUNT, 0);
    PlTitleFixtures fixtures;

    pl_title_screen_find_fixtures(pl_game_get_layout(game), &fixtures);
    set(game, "title.row-10", "");
    set(game, "title.row-15", "HELLO");
    check_stars(game, &fixtures, 3);
    check_stars(game, &fixtures, n_places);
    set(game, "title.row-06", "ABCDEFGHIJKLMNOPQRSTUVWXYZ012345");
    set(game, "title.row-07", "");
    check_stars(game, &fixtures, 0);
    check_stars(game, &fixtures, n_places - 2);

    /* Repeats come first, and these push the stars past the list's first 256 bytes. */
    PlNametable title = { 0 };
    for (guint i = 0; i < 70 * 5; i++) {
        title.bytes[8 * PL_NAMETABLE_COLUMNS + i] = i / 5;
        title.is_written[8 * PL_NAMETABLE_COLUMNS + i] = i % 5 < 4;
    }
    g_assert_true(pl_title_screen_write(game, &title, NULL));
    g_assert_cmpuint(
        pl_layout_read_address(pl_game_get_layout(game), PL_SYMBOL_TITLE_STAR_BASE_LOW, 0), >,
        pl_layout_address(pl_game_get_layout(game), PL_SYMBOL_TITLE_LIST));
    check_stars(game, &fixtures, n_places - 2);
}

/* The keys */

static void test_keys(PlGame *game)
{
    const PlGame *original = pl_game_get_original(game);
    const PlLayout *layout = pl_game_get_layout(original);
    g_autofree char *old_row = pl_game_get(game, "title.row-15", NULL);

    set(game, "title.row-15", "");
    set(game, "title.row-25", "__hi {01}_5");
    set(game, "title.palettes-24", " _  01/23");

    g_autofree char *row = pl_game_get(game, "title.row-25", NULL);
    g_autofree char *palettes = pl_game_get(game, "title.palettes-24", NULL);
    PlNametable title = read_title(game);
    g_assert_true(g_str_has_prefix(row, "__HI ") &&
                  g_str_has_suffix(row, "_5________________________"));
    g_assert_cmpstr(palettes, ==, "_ 01/23 _ _ _ _ _ _");
    g_assert_cmpint(title.bytes[25 * PL_NAMETABLE_COLUMNS + 3], ==, pl_font_find_tile(layout, 'I'));
    g_assert_cmphex(title.bytes[pl_nametable_find_attributes(4, 24)], ==, 0xE4);

    set(game, "title.row-25", "");
    set(game, "title.palettes-24", "");
    set(game, "title.row-15", old_row);
    assert_same_rom(game, original);
}

static void test_keys_lose_nothing(PlGame *game)
{
    if (!test_title_is_editable(game))
        return;

    g_autoptr(PlGame) edited = pl_game_copy(game);
    g_assert_true(pl_title_screen_write(edited, &(PlNametable){ 0 }, NULL));

    g_autoptr(PlGame) saved = test_game_reopen(edited);
    g_assert_true(pl_game_take_settings(saved, game, PL_PART_TITLE, NULL));

    PlNametable before = read_title(game), after = read_title(saved);
    g_assert_cmpmem(&before, sizeof before, &after, sizeof after);
}

static void test_refusals(PlGame *game)
{
    const char *alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ012345";
    g_autoptr(GError) error = NULL;
    PlNametable title;

    assert_refused(game, "title.row-03", "A", "no setting");
    assert_refused(game, "title.row-25", "WHY?", "“?”");
    assert_refused(game, "title.row-25", "\xC3", "UTF-8");
    assert_refused(game, "title.row-25", "________________________________A", "only 32");
    assert_refused(game, "title.palettes-24", "11/14", "11/22");
    assert_refused(game, "title.palettes-24", "_ _ _ _ _ _ _ _ _", "up to 8");
    if (pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_TITLE_CURSOR)) {
        assert_refused(game, "title.row-18", alphabet, "cursor");
        assert_refused(game, "title.row-23", alphabet, "top score");
    }
    if (pl_title_screen_get_chr(pl_game_get_layout(game)).end > 0)
        assert_refused(game, "title.row-25", "{EC}", "no picture");

    memset(title.is_written, TRUE, sizeof title.is_written);
    for (guint i = 0; i < PL_NAMETABLE_SIZE; i++)
        title.bytes[i] = i % 7;
    g_assert_false(pl_title_screen_write(game, &title, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET);
    g_assert_false(pl_game_is_edited(game));
}

/* Other ways of keeping it */

static void test_expanded(PlGame *game)
{
    g_autoptr(PlGame) expanded = pl_game_expand_room(game, NULL);

    test_empty_then_full(expanded);
}

static void test_unstated_room(PlGame *demo)
{
    guint address = pl_layout_address(pl_game_get_layout(demo), PL_SYMBOL_TITLE_LIST);
    g_autoptr(PlGame) game = test_title_describe_anew(demo, address, 0);

    PlNametable title = { 0 };
    guint n_tight = 0;

    /* One tile more each time, so that the last bytes of the room go one by one. */
    title.is_written[PL_NAMETABLE_TILES - 1] = TRUE;
    for (guint cell = PL_TITLE_TOP_ROW * PL_NAMETABLE_COLUMNS; cell < PL_NAMETABLE_TILES; cell++) {
        title.bytes[cell] = cell % 7;
        title.is_written[cell] = TRUE;

        int spare = pl_title_screen_count_spare(pl_game_get_layout(game), &title);
        if (spare < 0)
            break;
        if (spare <= 5) {
            pl_game_free(check_title(game, &title));
            n_tight++;
        }
    }
    g_assert_cmpuint(n_tight, >=, 4);
}

static void test_wild_symbols(PlGame *demo)
{
    g_autoptr(PlGame) nowhere = test_title_describe_anew(demo, 0x10, 0);
    g_autoptr(PlGame) at_end = test_title_describe_anew(demo, 0xFFFE, 0xFFFF);

    assert_refused(nowhere, "title.row-25", "A", "does not know");
    assert_refused(at_end, "title.row-25", "A", "does not know");
}

static void test_keeps_colours(PlGame *demo)
{
    static const guint8 list[] = { 0x3F, 0x01, 0x02, 0x15, 0x16, 0x23, 0xFF, 0x42, 0x55, 0x00 };
    static const guint8 strays[] = { 0x3F, 0x01, 0x02, 0x15, 0x16, 0x24, 0x00, 0x41, 0x55, 0x00 };
    PlTitleStore store;

    pl_game_write_rom(demo,
                      pl_layout_locate_entry(pl_game_get_layout(demo), PL_SYMBOL_TITLE_LIST, 0),
                      list, sizeof list);
    set(demo, "title.palettes-28", "");
    pl_title_store_find(&store, pl_game_get_layout(demo));
    g_assert_cmpmem(store.list, sizeof strays, strays, sizeof strays);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/title-screen/packs-anything", test_packs_anything);
    g_test_add_func("/title-screen/packs-tightly", test_packs_tightly);
    test_add_for_all_titles("/title-screen/repacks", test_repacks);
    test_add_for_all_titles("/title-screen/empty-then-full", test_empty_then_full);
    test_add_for_all_titles("/title-screen/keys-lose-nothing", test_keys_lose_nothing);
    test_add_for_all("/title-screen/random", test_random);
    test_add_for_games("/title-screen/second-opinion", test_second_opinion);
    test_add_for_games("/title-screen/expanded", test_expanded);
    test_add_for_all("/title-screen/large", test_large);
    test_add_for("/title-screen/same-frames-expanded", "smb", test_smb_game,
                 test_same_frames_expanded);
    test_add_for_europe("/title-screen/same-frames-expanded", test_same_frames_expanded);
    test_add_for_all("/title-screen/whole-screen", test_whole_screen);
    test_add_for_sequels("/title-screen/stars", test_stars);
    test_add_for_all("/title-screen/keys", test_keys);
    test_add_for_all("/title-screen/refusals", test_refusals);
    test_add_for("/title-screen/unstated-room", "demo", test_demo_game, test_unstated_room);
    test_add_for("/title-screen/wild-symbols", "demo", test_demo_game, test_wild_symbols);
    test_add_for("/title-screen/keeps-colours", "demo", test_demo_game, test_keeps_colours);
    return g_test_run();
}
