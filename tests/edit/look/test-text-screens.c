/* Each screen of text, reached in the console, is as the page's picture has it. */
#include "edit/look/pl-typing.h"
#include "game/layout/pl-text-symbols.h"
#include "game/screens/pl-font.h"
#include "game/screens/pl-text.h"
#include "play/pl-steering.h"
#include "render/pl-art.h"
#include "support/test-run.h"
#include "support/test-support.h"
#include "support/test-text.h"
#include "support/test-wide.h"

#define COLUMNS PL_NAMETABLE_COLUMNS
#define BAR_CELLS (4 * COLUMNS)
#define N_SCRAMBLES 2
#define N_LIVES 3
#define PATIENCE 1500      /* frames */
#define LONG_PATIENCE 9000 /* for the ending of a disk */
#define MESSAGE_FRAMES 160
#define FULL_LINE "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
#define WARP_COLUMN 38

/* Variables of the real games, which need no symbols. */
#define CURRENT_PLAYER 0x0753
#define LIVES 0x075A
#define OTHER_LIVES 0x0761
#define PACKETS_NUMBER 0x0773
#define TWO_PLAYERS 0x077A
#define WORLDS_DONE 0x07FA
#define TASK_AFTER_WALK 3
#define DISK_COLOURS 26
#define ERROR_NO_DISK 1
#define ERROR_CODE_START 4 /* how far before its first operand the routine starts */

typedef enum {
    ONE_PLAYER,
    FIRST_OF_TWO,
    SECOND_OF_TWO
} Player;

typedef struct {
    const PlLayout *layout;
    PlTextScreen screen;
    PlNametable nametable;
    PlImage *picture;
    guint8 is_number[PL_NAMETABLE_SIZE]; /* the game may show another there */
    gboolean is_in_area;
} Expected;

static gboolean is_demo(const PlGame *game)
{
    return pl_game_get_layout(game)->catalogue == PL_CATALOGUE_PLUMB_BOB;
}

static gboolean has_screen(const PlGame *game, PlTextScreen screen)
{
    g_autofree PlWording *wording = pl_wording_new(pl_game_get_layout(game));

    return pl_caret_for_screen(wording, screen).text < PL_N_TEXTS;
}

/* Comparing */

static void mark_number(guint cell, const char *sample, gboolean is_clock, gpointer is_number)
{
    memset((guint8 *)is_number + cell, TRUE, strlen(sample));
}

/* One player does not see the prefix. The second sees his own name. */
static void adapt(Expected *expected, const PlWording *wording, PlTextId host, Player player)
{
    guint8 name[COLUMNS];
    guint n_letters = 0;
    PlListPrint print;

    pl_text_unpack(&wording->map, host, &print);
    pl_wording_pad_word(wording, player == SECOND_OF_TWO, name, sizeof name);
    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        PlRole first = print.prefix.roles[cell / COLUMNS][cell % COLUMNS];
        PlRole role = MAX(first, print.main.roles[cell / COLUMNS][cell % COLUMNS]);

        if (first != PL_ROLE_NONE && player == ONE_PLAYER)
            expected->nametable.bytes[cell] = pl_font_get_blank(expected->layout);
        else if (role == PL_ROLE_FIELD + PL_TEXT_FIELD_PLAYER && player == SECOND_OF_TWO)
            expected->nametable.bytes[cell] = name[n_letters++];
        expected->is_number[cell] |=
            role == PL_ROLE_FIELD + PL_TEXT_FIELD_LIVES ||
            (role == PL_ROLE_FIELD + PL_TEXT_FIELD_WORLD && expected->screen == PL_SCREEN_WORLD_9);
    }
}

static Expected expect(const PlGame *game, PlTextScreen screen, Player player)
{
    g_autofree PlWording *wording = pl_wording_new(pl_game_get_layout(game));
    Expected expected = { wording->map.layout, screen };

    expected.is_in_area =
        screen == PL_SCREEN_STATUS || screen == PL_SCREEN_WARP_ZONE || screen == PL_SCREEN_CASTLE ||
        screen == PL_SCREEN_SECOND_CASTLE ||
        (screen == PL_SCREEN_ENDING && !is_demo(game) && expected.layout->ending == NULL);
    expected.picture = player != SECOND_OF_TWO ? pl_typing_render(expected.layout, screen) : NULL;
    pl_text_draw_screen(expected.layout, screen, &expected.nametable);
    if (screen != PL_SCREEN_DISK_ERROR)
        pl_text_foreach_number(expected.layout, mark_number, expected.is_number);
    for (PlTextId host = 0; host < PL_N_TEXTS; host++) {
        PlTexts shown = wording->map.script->screens[screen] | (screen != PL_SCREEN_DISK_ERROR);

        if (screen == PL_SCREEN_ENDING)
            shown |= wording->map.script->screens[PL_SCREEN_FADED_ENDING];
        if (shown & PL_TEXT_BIT(host) && wording->map.lists[host].bytes != NULL)
            adapt(&expected, wording, host, player);
    }
    return expected;
}

/* The first colour of the coin's palette flashes, and the sky is that of the area. */
static gboolean has_colours(const Expected *expected, const PlNes *nes, guint cell, guint address)
{
    guint column = address % COLUMNS, row = cell / COLUMNS;
    guint attributes = pl_nametable_find_attributes(column, row);
    PlNametable shown;

    shown.bytes[attributes] =
        pl_nes_peek_video(nes, address - address % PL_NAMETABLE_SIZE + attributes);
    for (guint i = 0, palette = pl_nametable_get_palette(&shown, column, row);
         i < PL_TILE_SIZE * PL_TILE_SIZE; i++) {
        guint x = i % PL_TILE_SIZE, y = i / PL_TILE_SIZE;
        guint pixel = pl_tile_get_pixel(expected->layout, expected->nametable.bytes[cell], x, y);
        guint slot = PL_BACKGROUND_SLOT(palette, pixel);
        guint8 colour = pl_nes_peek_video(nes, PL_NES_PALETTE_ADDRESS + slot) % PL_NES_N_COLOURS;

        if (pixel != 0 && slot != PL_COIN_SLOT &&
            pl_image_get_line(expected->picture,
                              row * PL_TILE_SIZE + y)[cell % COLUMNS * PL_TILE_SIZE + x] !=
                pl_nes_palette[colour])
            return FALSE;
    }
    return TRUE;
}

static gboolean shows_cell(const Expected *expected, const PlNes *nes, guint cell, guint left_edge)
{
    guint column = cell % COLUMNS + (cell < BAR_CELLS ? 0 : left_edge);
    guint address = PL_NAMETABLE_ADDRESS + column / COLUMNS % 2 * PL_NAMETABLE_SIZE + cell -
                    cell % COLUMNS + column % COLUMNS;
    guint8 meant = expected->nametable.bytes[cell];
    gboolean is_blank = meant == pl_font_get_blank(expected->layout);

    if (is_blank && (expected->is_number[cell] || (expected->is_in_area && cell >= BAR_CELLS)))
        return TRUE;

    guint8 found = pl_nes_peek_video(nes, address);
    if (expected->is_number[cell] && found != meant)
        return g_unichar_isdigit(pl_font_find_character(expected->layout, found));
    return found == meant &&
           (expected->picture == NULL || has_colours(expected, nes, cell, address));
}

/* Returns: how many cells from the top are right. The demo prints wherever the camera is. */
static guint count_right(const Expected *expected, const PlRun *run)
{
    gboolean roams = expected->is_in_area && is_demo(run->game);
    guint first = expected->is_in_area && !roams ? COLUMNS : 0, best = 0;

    for (guint edge = first; edge < (roams ? 2 * COLUMNS : first + 1); edge++) {
        guint cell = MIN(best, BAR_CELLS);

        while (cell < PL_NAMETABLE_TILES && shows_cell(expected, run->nes, cell, edge))
            cell++;
        best = MAX(best, cell);
    }
    return best;
}

static void await_for(PlRun *run, const PlGame *game, PlTextScreen screen, Player player,
                      guint patience)
{
    Expected expected = expect(game, screen, player);
    guint best = 0;

    for (guint frame = 0; frame < patience && best < PL_NAMETABLE_TILES; frame++) {
        pl_run_frame(run, NULL, NULL);
        if (frame % 8 == 0)
            best = MAX(best, count_right(&expected, run));
    }
    cairo_surface_destroy(expected.picture);
    if (best == PL_NAMETABLE_TILES)
        return;

    g_autoptr(GArray) settings = pl_game_list_part_settings(game, PL_PART_TEXT);
    for (guint i = 0; i < settings->len; i++)
        g_test_message("%s=%s", g_array_index(settings, PlSetting, i).key,
                       g_array_index(settings, PlSetting, i).value);
    g_error("%s, player %d: column %u of row %u is never right", pl_text_screen_get_label(screen),
            player, best % COLUMNS, best / COLUMNS);
}

static void await(PlRun *run, const PlGame *game, PlTextScreen screen, Player player)
{
    await_for(run, game, screen, player, PATIENCE);
}

/* Reaching the screens */

static PlRun *start(const PlGame *game, PlAreaType type)
{
    return test_run_start(game, "1-1",
                          (PlStartOptions){ .has_context = TRUE, .context.type = type });
}

static gboolean is_in_control(const PlRun *run)
{
    return pl_run_get_player(run).status == PL_PLAYER_IN_CONTROL;
}

static gboolean is_out_of_control(const PlRun *run)
{
    return !is_in_control(run);
}

static void run_out_of_time(PlRun *run)
{
    for (guint frame = 0; frame < PATIENCE && !is_in_control(run); frame++)
        pl_run_frame(run, NULL, NULL);
    for (guint i = 0; i < PL_RUN_TIMER_DIGITS; i++)
        pl_run_set_at(run, PL_SYMBOL_TIMER_DIGITS, i, i + 1 == PL_RUN_TIMER_DIGITS);
    g_assert_true(pl_run_until(run, is_out_of_control));
}

/* Each card follows that of the time, which it must wipe. */
static void check_cards(const PlGame *game)
{
    g_autoptr(PlRun) run = start(game, PL_AREA_OVERWORLD);

    if (!is_demo(game))
        pl_nes_poke(run->nes, LIVES, N_LIVES - 1);
    await(run, game, PL_SCREEN_STATUS, ONE_PLAYER);
    for (int lives = N_LIVES; lives > 0; lives--) {
        run_out_of_time(run);
        if (has_screen(game, PL_SCREEN_TIME_UP))
            await(run, game, PL_SCREEN_TIME_UP, ONE_PLAYER);
        await(run, game, lives > 1 ? PL_SCREEN_INTRO : PL_SCREEN_GAME_OVER, ONE_PLAYER);
    }
}

/* The other player has no lives, so that this one keeps his turn. */
static void check_cards_of_two(const PlGame *game, Player player)
{
    g_autoptr(PlRun) run = start(game, PL_AREA_OVERWORLD);

    pl_nes_poke(run->nes, TWO_PLAYERS, TRUE);
    pl_nes_poke(run->nes, CURRENT_PLAYER, player == SECOND_OF_TWO);
    pl_nes_poke(run->nes, OTHER_LIVES, G_MAXUINT8);
    pl_nes_poke(run->nes, LIVES, 1);
    run_out_of_time(run);
    await(run, game, PL_SCREEN_INTRO, player);
    run_out_of_time(run);
    await(run, game, PL_SCREEN_TIME_UP, player);
    await(run, game, PL_SCREEN_GAME_OVER, player);
}

static void check_warp_zone(const PlGame *game)
{
    g_autoptr(PlGame) warping = pl_game_copy(game);

    test_run_add_object(test_run_clear_first_level(warping), PL_OBJECT_WARP_ZONE, WARP_COLUMN, 0,
                        1);

    g_autoptr(PlRun) run = start(warping, PL_AREA_UNDERGROUND);
    pl_run_set(run, PL_SYMBOL_AREA_INDEX, 0);
    pl_nes_set_buttons(run->nes, 0, PL_NES_BUTTON_RIGHT);
    await(run, game, PL_SCREEN_WARP_ZONE, ONE_PLAYER);
}

static PlRun *start_victory(const PlGame *game, guint world)
{
    PlRun *run = start(game, PL_AREA_CASTLE);

    pl_run_set(run, PL_SYMBOL_WORLD, world);
    if (is_demo(game) && world == 0) {
        pl_run_set(run, PL_SYMBOL_PLAYER_TASK, PL_PLAYER_TASK_RESCUE);
    } else {
        pl_run_set(run, PL_SYMBOL_MODE, PL_MODE_VICTORY);
        pl_run_set(run, PL_SYMBOL_TASK, is_demo(game) ? 0 : TASK_AFTER_WALK);
    }
    return run;
}

static void check_castle(const PlGame *game, PlTextScreen screen)
{
    g_autoptr(PlRun) run = start_victory(game, 0);

    if (screen == PL_SCREEN_SECOND_CASTLE)
        pl_nes_poke(run->nes, CURRENT_PLAYER, 1);
    await(run, game, screen, ONE_PLAYER);
}

static void check_ending(const PlGame *game)
{
    g_autoptr(PlRun) run = start_victory(game, PL_WORLD_8);

    await(run, game, PL_SCREEN_ENDING, ONE_PLAYER);
    if (pl_game_get_layout(game)->ending != NULL)
        await_for(run, game, PL_SCREEN_FADED_ENDING, ONE_PLAYER, LONG_PATIENCE);
    if (!has_screen(game, PL_SCREEN_WORLD_9))
        return;
    pl_nes_poke(run->nes, WORLDS_DONE, G_MAXUINT8);
    await_for(run, game, PL_SCREEN_WORLD_9, ONE_PLAYER, LONG_PATIENCE);
    run_out_of_time(run);
    await(run, game, PL_SCREEN_GOODBYE, ONE_PLAYER);
}

/* Our drive never fails, so the game's routine is called, as if it had. */
static void check_disk_error(const PlGame *game)
{
    g_autoptr(PlRun) run = start(game, PL_AREA_OVERWORLD);
    PlNesCall call = { pl_layout_address(run->layout, PL_SYMBOL_TEXT_CODE_LOW_OPERAND) -
                           ERROR_CODE_START,
                       ERROR_NO_DISK, .max_cycles = G_MAXUINT16 };

    run_out_of_time(run);
    await(run, game, PL_SCREEN_INTRO, ONE_PLAYER);
    pl_run_set(run, PL_SYMBOL_SCREEN_OFF, TRUE);
    pl_nes_poke(run->nes, PACKETS_NUMBER, DISK_COLOURS);
    test_run_hold(run, 0, 2);
    g_assert_cmpint(pl_nes_call(run->nes, &call, NULL), ==, PL_NES_CALL_RETURNED);
    await(run, game, PL_SCREEN_DISK_ERROR, ONE_PLAYER);
}

/* On a disk, Select chooses the second player, whose name then goes into each list. */
static void check_second_name_on_disk(const PlGame *game)
{
    g_autoptr(PlRun) run = pl_run_new(game, NULL);

    for (guint frame = 0; !pl_run_is_running(run, PL_MODE_TITLE); frame++) {
        g_assert_cmpuint(frame, <, PATIENCE);
        pl_run_frame(run, NULL, NULL);
    }
    test_run_hold(run, PL_NES_BUTTON_SELECT, 2);
    test_run_hold(run, PL_NES_BUTTON_START, 2);
    pl_nes_set_buttons(run->nes, 0, 0);
    await(run, game, PL_SCREEN_INTRO, SECOND_OF_TWO);
    g_assert_true(pl_run_until(run, is_in_control));

    g_autoptr(PlRun) last = pl_run_copy(run);
    pl_run_set(run, PL_SYMBOL_MODE, PL_MODE_VICTORY);
    pl_run_set(run, PL_SYMBOL_TASK, TASK_AFTER_WALK);
    await(run, game, PL_SCREEN_CASTLE, SECOND_OF_TWO);
    pl_run_set(last, PL_SYMBOL_WORLD, PL_WORLD_8);
    pl_run_set(last, PL_SYMBOL_MODE, PL_MODE_VICTORY);
    pl_run_set(last, PL_SYMBOL_TASK, TASK_AFTER_WALK);
    await(last, game, PL_SCREEN_ENDING, SECOND_OF_TWO);
}

static void check_screens(const PlGame *game)
{
    check_cards(game);
    check_warp_zone(game);
    check_castle(game, PL_SCREEN_CASTLE);
    check_ending(game);
    if (has_screen(game, PL_SCREEN_SECOND_CASTLE)) {
        check_castle(game, PL_SCREEN_SECOND_CASTLE);
        check_cards_of_two(game, FIRST_OF_TWO);
        check_cards_of_two(game, SECOND_OF_TWO);
    }
    if (has_screen(game, PL_SCREEN_DISK_ERROR)) {
        check_disk_error(game);
        check_second_name_on_disk(game);
    }
}

static void test_as_it_comes(PlGame *game)
{
    test_run_clear_first_level(game);
    check_screens(game);
}

static void test_random_text(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();

    test_run_clear_first_level(game);
    for (guint i = 0; i < N_SCRAMBLES; i++) {
        g_assert_cmpuint(test_text_scramble(game, rand), >, 10);
        check_screens(game);
    }
}

/* Returns: how many frames of the castle's messages show the name out of its place */
static guint count_bad_frames(PlRun *run)
{
    const gsize left = 3 * PL_TILE_SIZE, top = 2 * PL_TILE_SIZE, width = 5 * PL_TILE_SIZE;
    g_autofree PlNesPicture *first = g_new(PlNesPicture, 1), *picture = g_new(PlNesPicture, 1);
    guint n_bad = 0;

    pl_run_frame(run, NULL, NULL);
    pl_run_frame(run, first, NULL);
    for (guint frame = 0; frame < MESSAGE_FRAMES; frame++) {
        gboolean is_bad = FALSE;

        pl_run_frame(run, picture, NULL);
        for (gsize y = top; y < top + PL_TILE_SIZE; y++)
            is_bad |= memcmp(first->pixels[y] + left, picture->pixels[y] + left, width) != 0;
        n_bad += is_bad;
    }
    return n_bad;
}

/* The most that is allowed fits the vertical blank. More, put there by force, does not. */
static void test_vertical_blank(PlGame *game)
{
    static const guint8 too_much[] = { 0x26, 0x00, 0x7F, 0x0A, 0x26, 0x40, 0x7F, 0x0A, 0x00 };

    test_run_clear_first_level(game);
    g_assert_false(pl_game_set(game, "text.toad", FULL_LINE "|" FULL_LINE "|A", NULL));
    test_text_set(game, "text.toad", FULL_LINE "|BBBBBBBBBBBBBBBBBBBBBBBBBBBB|AB");

    g_autofree PlWording *wording = pl_wording_new(pl_game_get_layout(game));
    guint address = wording->map.lists[PL_TEXT_TOAD].bytes - wording->map.layout->memory;
    g_autoptr(PlRun) run = start_victory(game, 0);
    g_autoptr(PlRun) forced = pl_run_copy(run);

    g_assert_cmpuint(count_bad_frames(run), ==, 0);
    await_for(run, game, PL_SCREEN_CASTLE, ONE_PLAYER, 1);
    for (guint i = 0; i < sizeof too_much; i++)
        pl_nes_poke(forced->nes, address + i, too_much[i]);
    g_assert_cmpuint(count_bad_frames(forced), >, 0);
}

/* An expanded ROM */

static void test_expanded(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);

    g_assert_true(pl_game_is_able(expanded, PL_ABILITY_LONG_TEXT));
    g_assert_true(pl_game_get_part(game, PL_PART_TEXT)->matches(game, expanded));
    test_as_it_comes(expanded);
    test_random_text(expanded);
}

#define LONG_LINE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

static void test_all_long(PlGame *game)
{
    static const PlAssignment texts[] = {
        { "text.warp-zone", "{,8}" LONG_LINE },
        { "text.thanks", "{,6}" LONG_LINE "|" LONG_LINE },
        { "text.toad", "{,10}" LONG_LINE "|" LONG_LINE },
        { "text.ending-1", "{,10}" LONG_LINE "|{,11}" LONG_LINE },
        { "text.ending-2", "{,12}" LONG_LINE "|{,13}" LONG_LINE },
        { "text.ending-3", "{,14}" LONG_LINE "|{,15}" LONG_LINE },
        { "text.game-over", "{,16}" LONG_LINE "|ABCDEFGHIJ" },
        { "text.player-1", "ABCDEFGHIJ" },
    };
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GError) error = NULL;

    g_assert_false(pl_game_assign(game, texts, G_N_ELEMENTS(texts), NULL));
    pl_game_assign(expanded, texts, G_N_ELEMENTS(texts), &error);
    g_assert_no_error(error);

    g_autoptr(PlGame) saved = test_game_reopen(expanded);
    test_as_it_comes(saved);
}

static void test_expanded_blank(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);

    test_vertical_blank(expanded);
}

static PlGame *open_europe(void)
{
    const char *folder = test_outside_path("SMB_HACKS");
    g_autofree char *path = folder != NULL ? g_build_filename(folder, "europe.nes", NULL) : NULL;

    if (path != NULL && !g_file_test(path, G_FILE_TEST_EXISTS))
        g_test_skip("SMB_HACKS has no europe.nes");
    if (g_test_failed())
        return NULL;

    g_autoptr(GBytes) image = test_read_file(path);
    return test_game_from_bytes(image);
}

static gboolean shows_own_bar(const PlGame *game)
{
    g_autoptr(PlRun) run = start(game, PL_AREA_OVERWORLD);
    Expected expected = expect(game, PL_SCREEN_STATUS, ONE_PLAYER);

    test_run_hold(run, 0, 2);

    guint n_right = count_right(&expected, run);
    cairo_surface_destroy(expected.picture);
    return n_right == PL_NAMETABLE_TILES;
}

static void test_hack(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();

    test_run_clear_first_level(game);
    test_text_scramble(game, rand);
    /* Some print numbers of their own over the status bar. */
    if (!shows_own_bar(pl_game_get_original(game))) {
        g_test_skip("Its status bar is its own");
        return;
    }
    if (has_screen(game, PL_SCREEN_CASTLE))
        check_castle(game, PL_SCREEN_CASTLE);
    if (has_screen(game, PL_SCREEN_WARP_ZONE))
        check_warp_zone(game);
    if (has_screen(game, PL_SCREEN_INTRO))
        check_cards(game);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/text-screens/as-they-come", test_as_it_comes);
    test_add_for("/text-screens/as-they-come", "europe", open_europe, test_as_it_comes);
    test_add_for_all("/text-screens/random", test_random_text);
    test_add_for("/text-screens/random", "europe", open_europe, test_random_text);
    test_add_for_hacks("/text-screens/random", test_hack);
    test_add_for("/text-screens/vertical-blank", "smb", test_smb_game, test_vertical_blank);
    test_add_for_sequels("/text-screens/vertical-blank", test_vertical_blank);
    test_add_for_games("/text-screens/expanded", test_expanded);
    test_add_for_europe("/text-screens/expanded", test_expanded);
    test_add_for_games("/text-screens/all-long", test_all_long);
    test_add_for("/text-screens/vertical-blank", "expanded", test_smb_game, test_expanded_blank);
    return g_test_run();
}
