/* An area's own time, colours and tiles: what the editor shows, against what the console does. */
#include "edit/look/pl-setups.h"
#include "game/art/pl-tile-guards.h"
#include "game/art/pl-tiles.h"
#include "game/io/pl-expand.h"
#include "game/layout/pl-music-symbols.h"
#include "game/layout/pl-packets.h"
#include "game/screens/pl-font.h"
#include "play/pl-resume.h"
#include "play/pl-steering.h"
#include "render/pl-art.h"
#include "support/test-nestopia.h"
#include "support/test-player.h"
#include "support/test-wide.h"

#define ALL_THREE (PL_ABILITY_TIME | PL_ABILITY_COLOURS | PL_ABILITY_TILE_SETS)
#define STATUS_BAR_CELLS (4 * PL_NAMETABLE_COLUMNS)
#define FRAMES_A_STEP 8
#define CARD_FRAMES 40
#define PATIENCE 1500
#define TABLE_SIZE (PL_TILES_SIZE / 2)
#define DRAWN_TILE 0x10

static void set(PlGame *game, const char *level, const char *key, const char *value)
{
    PlPlace place = test_game_place(game, level);
    g_autoptr(GError) error = NULL;

    pl_setup_assign(game, &place, &(PlAssignment){ key, value }, &error);
    g_assert_no_error(error);
}

static PlTheme get_theme(const PlGame *game, const PlPlace *place)
{
    const PlArea *area = pl_game_get_area(game, place->area);
    PlContext context = pl_area_get_context(area, place->world);
    g_autoptr(PlScene) scene =
        pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, PL_THEME_COLUMNS + 1);

    return pl_theme_for_scene(scene, place);
}

/* Lets the time run out, and goes on until a card has been up for a while. */
static void die(PlRun *run)
{
    for (guint i = 0; i < PL_RUN_TIMER_DIGITS; i++)
        pl_run_set_at(run, PL_SYMBOL_TIMER_DIGITS, i, 0);
    for (guint frame = 0; pl_run_get_player(run).status != PL_PLAYER_ABSENT; frame++) {
        g_assert_cmpuint(frame, <, PATIENCE);
        pl_run_frame(run, NULL, NULL);
    }
    test_run_hold(run, 0, CARD_FRAMES);
    g_assert_false(pl_run_get(run, PL_SYMBOL_SCREEN_OFF));
    g_assert_false(pl_run_is_in_area(run));
}

static void await_control(PlRun *run)
{
    for (guint frame = 0; pl_run_get_player(run).status != PL_PLAYER_IN_CONTROL; frame++) {
        g_assert_cmpuint(frame, <, PATIENCE);
        pl_run_frame(run, NULL, NULL);
    }
}

static void test_abilities(PlGame *game)
{
    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);

    if (expanded == NULL || pl_rom_get_mapper(pl_game_get_rom(game)) != 0)
        g_test_skip("Expand is not for this ROM");
    else
        g_assert_true(pl_game_is_able(expanded, ALL_THREE));
}

static void test_refusals(PlGame *game)
{
    static const PlAssignment unable[] = {
        { "time", "5" },     { "colours", "own" },       { "tile-set", "new" },
        { "tune", "water" }, { "colour.sky.area", "1" },
    };
    static const PlAssignment bad[] = {
        { "time", "0" },
        { "time", "1000" },
        { "colours", "mine" },
        { "tile-set", "2" },
        { "tile-set", "17" },
        { "tune", "death" },
        { "tune", "extra-9" },
        { "colour.sky.area", "0x0D" },
        { "colour.sky.area", "64" },
        { "colour.area.sprites-0.1", "1" },
    };
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlPlace place = test_game_place(game, "1-1");

    for (gsize i = 0; i < G_N_ELEMENTS(unable); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_false(pl_setup_assign(game, &place, &unable[i], &error));
        g_assert_nonnull(strstr(error->message, "needs Expand"));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_false(pl_setup_assign(expanded, &place, &bad[i], NULL));
    g_assert_false(pl_game_is_edited(game) || pl_game_is_edited(expanded));
}

/* Time */

static gboolean shows_time(const PlRun *run, guint time)
{
    g_autofree char *digits = g_strdup_printf("%03u", time);
    g_autoptr(GString) bar = g_string_new(NULL);

    for (guint cell = 0; cell < STATUS_BAR_CELLS; cell++) {
        guint8 tile = pl_nes_peek_video(run->nes, PL_NES_NAMETABLE_ADDRESS + cell);
        char shown = ' ';

        for (const char *digit = "0123456789"; *digit != '\0'; digit++) {
            if (pl_font_find_tile(run->layout, *digit) == tile)
                shown = *digit;
        }
        g_string_append_c(bar, shown);
    }

    g_autofree char *word = g_strdup_printf(" %s ", digits);
    return strstr(bar->str, word) != NULL;
}

static void assert_starts_with(PlRun *run, guint time)
{
    await_control(run);
    test_run_hold(run, 0, 3);
    g_assert_true(shows_time(run, time));
    g_assert_cmpint(pl_run_get(run, PL_SYMBOL_MUSIC_HURRY) != 0, ==, time < 100);
}

static void test_time(PlGame *game)
{
    static const guint times[] = { 1, 99, 100, 259, 999 };
    g_autoptr(PlGame) expanded = test_game_expand(game);

    for (gsize i = 0; i < G_N_ELEMENTS(times); i++) {
        g_autofree char *time = g_strdup_printf("%u", times[i]);

        set(expanded, "1-1", "time", time);
        /* It needs no timer in the header. */
        pl_game_edit_area(expanded, test_game_place(expanded, "1-1").area)->header.timer = i % 2;

        g_autoptr(PlRun) run = test_run_start(
            expanded, "1-1", (PlStartOptions){ .from = i % 2 ? PL_START_HALFWAY : 0 });
        assert_starts_with(run, times[i]);
        if (times[i] % 100 == 99) {
            die(run);
            assert_starts_with(run, times[i]);
        }
    }
}

/* As after a pipe. */
static void test_time_runs_on(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);

    set(expanded, "1-1", "time", "765");

    g_autoptr(PlRun) run = test_run_start(expanded, "1-1", (PlStartOptions){ 0 });
    pl_run_set(run, PL_SYMBOL_TIMER_DIGITS, 2);
    pl_run_set(run, PL_SYMBOL_SKIP_CARD, TRUE);
    pl_run_set(run, PL_SYMBOL_SCREEN_OFF, TRUE);
    pl_run_set(run, PL_SYMBOL_SPLIT_ON, FALSE);
    pl_run_set(run, PL_SYMBOL_AREA_POINTER,
               pl_game_get_pointer(expanded, test_game_place(expanded, "1-1").area));
    pl_run_set(run, PL_SYMBOL_TASK, 0);
    await_control(run);
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_TIMER_DIGITS), ==, 2);
}

/* Colours */

static void test_colours_start_alike(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GArray) places = pl_game_list_places(expanded);
    const PlLayout *layout = pl_game_get_layout(expanded);

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        g_autoptr(PlGame) edited = pl_game_copy(expanded);

        if (place->area == PL_NO_ID)
            continue;
        g_assert_true(pl_setup_assign(edited, place, &(PlAssignment){ "colours", "own" }, NULL));

        PlTheme usual = get_theme(expanded, place), own = get_theme(edited, place);
        g_assert_true(own.setup.has_colours);
        usual.coin_step = own.coin_step = i;

        g_autoptr(PlArt) before = pl_art_new(layout, &usual);
        g_autoptr(PlArt) after = pl_art_new(layout, &own);
        g_assert_cmpmem(&before->colours, sizeof(PlColours), &after->colours, sizeof(PlColours));
        g_assert_cmpmem(&before->boss_colours, sizeof(PlColours), &after->boss_colours,
                        sizeof(PlColours));
    }
}

/* Each colour differs from all others, and the coins get @coin. */
static void recolour(PlGame *game, PlId area, guint8 coin)
{
    PlSetup *setup = &pl_game_edit_area(game, area)->header.setup;

    setup->has_colours = TRUE;
    for (guint slot = 0; slot < PL_SETUP_COLOURS; slot++)
        setup->colours[slot] = 0x31 - slot;
    setup->colours[PL_COIN_SLOT] = coin;
}

static gboolean shows_colours(const PlRun *run, const PlColouring *colouring)
{
    PlColour colours[PL_N_COLOUR_SLOTS];

    pl_colouring_resolve(colouring, run->layout, colours);
    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
        if ((slot == PL_SKY_SLOT || slot % PL_PALETTE_COLOURS != 0) &&
            pl_nes_peek_video(run->nes, PL_NES_PALETTE_ADDRESS + slot) != colours[slot].value)
            return FALSE;
    }
    return TRUE;
}

/* Every frame must be like some step of the flashing, and every step like some frame. */
static void assert_colours(PlRun *run, PlColouring colouring)
{
    guint n_steps = pl_layout_count_coin_steps(run->layout), seen = 0;

    for (guint frame = 0; frame <= (n_steps + 1) * FRAMES_A_STEP; frame++) {
        guint like = 0;

        pl_run_frame(run, NULL, NULL);
        for (colouring.coin_step = 0; colouring.coin_step < n_steps; colouring.coin_step++)
            like |= (guint)shows_colours(run, &colouring) << colouring.coin_step;
        g_assert_cmpuint(like, !=, 0);
        seen |= like;
    }
    g_assert_cmphex(seen, ==, (1U << n_steps) - 1);
}

static void test_colours_shown(PlGame *game)
{
    static const struct {
        PlAreaType type;
        PlForeground mode;
        PlStyle style;
        guint8 coin;
    } cases[] = {
        { PL_AREA_OVERWORLD, PL_FOREGROUND_NONE, PL_STYLE_MUSHROOMS, 0x31 },
        { PL_AREA_UNDERGROUND, PL_FOREGROUND_NONE, PL_STYLE_TREES, 0x1D },
        { PL_AREA_WATER, PL_COLOURS_SNOW, PL_STYLE_TREES, 0x04 },
        { PL_AREA_CASTLE, PL_COLOURS_GREY, PL_STYLE_MUSHROOMS, 0x27 },
    };
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlPlace place = test_game_place(expanded, "1-1");

    test_run_clear_first_level(expanded);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        PlArea *area = pl_game_edit_area(expanded, place.area);
        PlStartOptions options = { .power = i % 2 ? PL_POWER_FIERY : PL_POWER_SMALL,
                                   .has_context = TRUE,
                                   .context.type = cases[i].type };

        area->header.foreground = cases[i].mode;
        area->header.style = cases[i].style;
        recolour(expanded, place.area, cases[i].coin);

        g_autoptr(PlRun) run = test_run_start(expanded, "1-1", options);
        PlTheme theme = get_theme(expanded, &place);
        theme.outfit = i % 2 ? PL_OUTFIT_FIERY : PL_OUTFIT_PLAYER_1;
        test_run_hold(run, 0, 2);
        assert_colours(run, pl_theme_get_colouring(&theme, FALSE));
    }
}

static void test_colours_at_the_axe(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlPlace place = test_game_place(expanded, "1-1");
    PlArea *area = test_run_clear_first_level(expanded);

    /* More at once than the game's queue could take. */
    for (guint i = 0; i < 12; i++)
        test_run_add_object(area, PL_OBJECT_AXE, 28, 6, 1);
    recolour(expanded, place.area, 0x21);

    g_autoptr(PlRun) run = test_run_start(expanded, "1-1", (PlStartOptions){ 0 });
    PlTheme theme = get_theme(expanded, &place);
    test_run_hold(run, 0, 2);
    assert_colours(run, pl_theme_get_colouring(&theme, FALSE));
    test_run_hold(run, PL_NES_BUTTON_RIGHT, 170);
    assert_colours(run, pl_theme_get_colouring(&theme, TRUE));
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
}

/* Tiles */

static void draw(PlGame *game, guint number, guint tile, guint8 pattern)
{
    PlTileChange change = { tile };

    memset(change.planes, pattern, sizeof change.planes);
    g_assert_true(pl_game_set_tiles(game, (PlTileView){ .set = number }, &change, 1, NULL));
}

/* A tile in each KiB tells the set. */
static void mark_set(PlGame *game, guint number)
{
    for (guint tile = DRAWN_TILE; tile < PL_N_TILES; tile += PL_N_TILES / 8)
        draw(game, number, tile, 0x50 + number);
}

static void assert_tiles(const PlRun *run, guint number)
{
    for (guint address = 0; address < PL_TILES_SIZE; address++) {
        const guint8 *planes = pl_tile_view_get_planes((PlTileView){ .set = number }, run->layout,
                                                       address / PL_TILE_BYTES);
        guint table = pl_nes_get_pattern_table(
            run->nes, address < TABLE_SIZE ? PL_NES_LAYER_SPRITES : PL_NES_LAYER_BACKGROUND);

        g_assert_cmphex(pl_nes_peek_video(run->nes, table + address % TABLE_SIZE), ==,
                        planes[address % PL_TILE_BYTES]);
    }
}

static void test_sets_shown(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);

    for (guint number = 1; number < PL_N_TILE_SETS; number++) {
        g_assert_cmpuint(pl_game_add_tile_set(expanded, 0, NULL), ==, number);
        mark_set(expanded, number);
    }
    g_assert_cmpuint(pl_game_add_tile_set(expanded, 0, NULL), ==, 0);
    set(expanded, "1-1", "tile-set", "16");
    set(expanded, "1-2", "tile-set", "2");

    static const struct {
        const char *level;
        guint set;
    } cases[] = { { "1-1", 15 }, { "1-2", 1 }, { "1-3", 0 } };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PlRun) run = test_run_start(expanded, cases[i].level, (PlStartOptions){ 0 });
        PlPlace place = test_game_place(expanded, cases[i].level);
        PlTheme theme = get_theme(expanded, &place);

        assert_tiles(run, cases[i].set);
        g_assert_cmpuint(pl_theme_get_tile_view(&theme).set, ==, cases[i].set);
    }
}

static void test_set_drawn(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlPlace place = test_game_place(expanded, "1-1");

    set(expanded, "1-1", "tile-set", "new");
    draw(expanded, 1, PL_FIRST_BACKGROUND_TILE + DRAWN_TILE, 0xFF);

    PlTheme theme = get_theme(expanded, &place);
    g_autoptr(PlArt) art = pl_art_new(pl_game_get_layout(expanded), &theme);
    g_assert_cmphex(pl_art_find_tile_slots(art, DRAWN_TILE, 0), ==, 1U << 3);
    art->theme.setup.tile_set = 0;
    g_assert_cmphex(pl_art_find_tile_slots(art, DRAWN_TILE, 0), !=, 1U << 3);
}

static void assert_same_picture(PlRun *run, PlRun *other)
{
    g_autofree PlNesPicture *pictures = g_new0(PlNesPicture, 2);

    pl_run_frame(run, &pictures[0], NULL);
    pl_run_frame(other, &pictures[1], NULL);
    g_assert_true(memcmp(&pictures[0], &pictures[1], sizeof *pictures) == 0);
}

static void test_other_screens(PlGame *game)
{
    g_autoptr(PlGame) plain = test_game_expand(game);
    g_autoptr(PlGame) edited = pl_game_copy(plain);

    set(edited, "1-1", "tile-set", "new");
    mark_set(edited, 1);

    g_autoptr(PlRun) title = pl_run_new(edited, NULL);
    g_assert_true(pl_run_until(title, pl_run_is_at_title));
    assert_tiles(title, 0);

    recolour(edited, test_game_place(edited, "1-1").area, 0x21);

    g_autoptr(PlRun) run = test_run_start(edited, "1-1", (PlStartOptions){ 0 });
    g_autoptr(PlRun) other = test_run_start(plain, "1-1", (PlStartOptions){ 0 });
    /* The lives twice, and then the end of the game. */
    while (pl_run_get(run, PL_SYMBOL_MODE) == PL_MODE_PLAY) {
        await_control(run);
        await_control(other);
        assert_tiles(run, 1);
        die(run);
        die(other);
        assert_tiles(run, 0);
        assert_same_picture(run, other);
    }
}

static void test_in_nestopia(PlGame *game)
{
    g_autoptr(PlGame) edited = test_game_expand(game);

    set(edited, "1-1", "tile-set", "new");
    set(edited, "1-1", "time", "123");
    for (guint tile = PL_FIRST_BACKGROUND_TILE; tile < PL_N_TILES; tile++)
        pl_game_set_tiles(edited, (PlTileView){ .set = 1 }, &(PlTileChange){ tile, { 0xA5 } }, 1,
                          NULL);
    recolour(edited, test_game_place(edited, "1-1").area, 0x21);

    g_autoptr(PlRun) run = pl_run_new(edited, NULL);
    g_autoptr(TestNestopia) nestopia = test_nestopia_new(pl_rom_get_bytes(run->rom));
    g_autofree PlNesPicture *picture = g_new0(PlNesPicture, 1);
    if (nestopia == NULL) {
        g_test_skip("Nestopia is not installed");
        return;
    }
    test_run_hold(run, 0, TEST_NESTOPIA_HEAD_START);
    for (guint frame = 0; frame < 300; frame++) {
        guint8 buttons = frame == 60 ? PL_NES_BUTTON_START : 0;

        pl_nes_set_buttons(run->nes, 0, buttons);
        pl_run_frame(run, picture, NULL);
        test_nestopia_run_frame(nestopia, buttons);
    }
    assert_tiles(run, 1);
    test_nestopia_assert_picture(nestopia, picture);
}

static void test_live_edits(PlGame *game)
{
    g_autoptr(PlGame) edited = test_game_expand(game);
    g_autoptr(PlRun) run = test_run_start(edited, "1-1", (PlStartOptions){ 0 });
    PlPlace place = test_game_place(edited, "1-1");

    set(edited, "1-1", "tile-set", "new");
    recolour(edited, place.area, 0x21);
    g_assert_cmpint(pl_resume(run, edited, NULL), ==, PL_RESUME_REENTERED);

    PlTheme theme = get_theme(edited, &place);
    test_run_hold(run, 0, 2);
    assert_colours(run, pl_theme_get_colouring(&theme, FALSE));
    mark_set(edited, 1);
    g_assert_cmpint(pl_resume(run, edited, NULL), ==, PL_RESUME_PATCHED);
    assert_tiles(run, 1);
}

static void test_missing_set(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);

    pl_game_edit_area(expanded, test_game_place(expanded, "1-1").area)->header.setup.tile_set = 1;

    g_autoptr(PlRun) run = test_run_start(expanded, "1-1", (PlStartOptions){ 0 });
    assert_tiles(run, 0);
    /* A new set must not change that area. */
    g_assert_cmpuint(pl_game_add_tile_set(expanded, 0, NULL), ==, 2);
}

static void test_guards(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlTileGuard guards[PL_N_TILES];
    guint n_refused = 0;

    set(expanded, "1-1", "tile-set", "new");
    pl_tile_guards_find(pl_game_get_layout(expanded), guards);
    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        PlTileChange change = { tile, { pl_tile_guard_is_lock(guards[tile]) ? 0xFF : 0 } };
        gboolean is_free = guards[tile] == PL_TILE_GUARD_TITLE;

        if (guards[tile] == PL_TILE_GUARD_NONE)
            continue;
        g_assert_cmpint(pl_game_set_tiles(expanded, (PlTileView){ .set = 1 }, &change, 1, NULL), ==,
                        is_free);
        n_refused += !is_free;
    }
    g_assert_cmpuint(n_refused, >=, 3);

    /* Another program has no guards. */
    static const guint8 blank[PL_TILES_SIZE] = { 0 };
    g_autofree char *message = NULL;
    pl_game_write_rom(expanded, pl_layout_locate_set(pl_game_get_layout(expanded), 1), blank,
                      sizeof blank);
    g_assert_cmpint(pl_split_check(pl_game_get_layout(expanded), &message), ==, PL_SPLIT_HANGS);
    g_assert_true(g_str_has_prefix(message, "Tile set 2: "));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/setups/abilities", test_abilities);
    test_add_for_hacks("/setups/abilities/hacks", test_abilities);
    test_add_for_games("/setups/refusals", test_refusals);
    test_add_for_all("/setups/time/shown", test_time);
    test_add_for_europe("/setups/time/shown", test_time);
    test_add_for_games("/setups/time/runs-on", test_time_runs_on);
    test_add_for_all("/setups/colours/start-alike", test_colours_start_alike);
    test_add_for_all("/setups/colours/shown", test_colours_shown);
    test_add_for_europe("/setups/colours/shown", test_colours_shown);
    test_add_for_all("/setups/colours/at-the-axe", test_colours_at_the_axe);
    test_add_for_all("/setups/sets/shown", test_sets_shown);
    test_add_for_europe("/setups/sets/shown", test_sets_shown);
    test_add_for_all("/setups/sets/drawn", test_set_drawn);
    test_add_for_games("/setups/sets/missing", test_missing_set);
    test_add_for_games("/setups/sets/guards", test_guards);
    test_add_for_all("/setups/other-screens", test_other_screens);
    test_add_for_games("/setups/live-edits", test_live_edits);
    test_add_for_games("/setups/in-nestopia", test_in_nestopia);
    return g_test_run();
}
