/* The colours as settings. The console is the judge of which byte wins. */
#include "game/art/pl-colour-keys.h"
#include "game/io/pl-expand.h"
#include "game/parts/pl-keys.h"
#include "nes/pl-nes-picture.h"
#include "support/test-hack.h"
#include "support/test-nestopia.h"
#include "support/test-run.h"
#include "support/test-support.h"

#define EVERY_SLOT 0xEEEEEEEFU
#define COIN_FRAMES 8
#define SECOND 60
#define PATIENCE 6000 /* frames */
#define TITLE_FRAMES 400

/** A game whose colours have all been changed and saved, and the keys that are yet to be seen. */
typedef struct {
    PlGame *game;
    PlColourTable table;
    GHashTable *unseen;
} Trial;

static void set(PlGame *game, const char *key, const char *value)
{
    g_autoptr(GError) error = NULL;

    pl_game_set(game, key, value, &error);
    g_assert_no_error(error);
}

static void assert_value(const PlGame *game, const char *key, const char *expected)
{
    g_autofree char *value = pl_game_get(game, key, NULL);

    g_assert_cmpstr(value, ==, expected);
}

static void assert_refused(PlGame *game, const char *key, const char *value, const char *words)
{
    g_autoptr(GError) error = NULL;

    g_assert_false(pl_game_set(game, key, value, &error));
    g_assert_nonnull(strstr(error->message, words));
}

static void assert_same_rom(const PlGame *a, const PlGame *b)
{
    g_assert_cmpmem(pl_game_get_rom_data(a), pl_game_get_rom_size(a), pl_game_get_rom_data(b),
                    pl_game_get_rom_size(b));
}

/* Gives every colour another value. Returns: (transfer full): the keys */
static GHashTable *scramble(PlGame *game)
{
    g_autoptr(GArray) settings = pl_game_list_part_settings(game, PL_PART_COLOURS);
    g_autoptr(GRand) rand = test_rand_new();
    GHashTable *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < settings->len; i++) {
        const PlSetting *setting = &g_array_index(settings, PlSetting, i);
        guint old = 0, value = PL_UNSAFE_COLOUR;

        if (setting->value == NULL)
            continue;
        g_assert_true(pl_setting_parse_number(setting->value, PL_NES_N_COLOURS - 1, &old));
        while (value == PL_UNSAFE_COLOUR || value == old)
            value = g_rand_int_range(rand, 0, PL_NES_N_COLOURS);

        g_autofree char *text = pl_colour_format(value);
        set(game, setting->key, text);
        g_assert_true(g_hash_table_add(keys, g_strdup(setting->key)));
    }
    return keys;
}

/* Watching the console */

/* Returns: (nullable): the first of @colours, in @slots, that the console does not have */
static const PlColour *find_wrong(const PlRun *run, const PlColour *colours, guint32 slots)
{
    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
        if ((slots >> slot & 1) && colours[slot].is_set &&
            pl_nes_peek_video(run->nes, PL_NES_PALETTE_ADDRESS + slot) != colours[slot].value)
            return &colours[slot];
    }
    return NULL;
}

static void tick_off(Trial *trial, const PlColour *colours, guint32 slots)
{
    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
        const PlColour *owner = pl_colour_table_find_owner(&trial->table, colours[slot].offset);
        g_autofree char *key = owner != NULL ? pl_colour_get_key(owner) : NULL;

        if (key != NULL && (slots >> slot & 1))
            g_hash_table_remove(trial->unseen, key);
    }
}

/* Runs until the console has those of @colours that are in @slots, which are then seen. */
static void await(Trial *trial, PlRun *run, const PlColour *colours, guint32 slots, guint most)
{
    for (guint frame = 0; frame < most && find_wrong(run, colours, slots) != NULL; frame++)
        pl_run_frame(run, NULL, NULL);
    if (find_wrong(run, colours, slots) != NULL)
        g_error("The console does not show %s", pl_colour_get_key(find_wrong(run, colours, slots)));
    tick_off(trial, colours, slots);
}

static void await_colouring(Trial *trial, PlRun *run, PlColouring colouring, guint32 slots,
                            guint most)
{
    PlColour colours[PL_N_COLOUR_SLOTS];

    pl_colouring_resolve(&colouring, pl_game_get_layout(trial->game), colours);
    await(trial, run, colours, slots, most);
}

/* The start is left well behind, so that a colour which is soon overwritten does not pass. */
static void see_area(Trial *trial, PlColouring colouring)
{
    g_autoptr(PlGame) game = pl_game_copy(trial->game);
    PlArea *area = test_run_clear_first_level(game);
    guint n_steps = pl_layout_count_coin_steps(pl_game_get_layout(game));

    area->header.foreground = colouring.colour_mode;
    area->header.style = colouring.mushrooms ? PL_STYLE_MUSHROOMS : PL_STYLE_TREES;

    g_autoptr(PlRun) run = test_run_start(
        game, "1-1",
        (PlStartOptions){ .power = colouring.outfit == PL_OUTFIT_FIERY ? PL_POWER_FIERY : 0,
                          .has_context = TRUE,
                          .context = { colouring.type } });
    test_run_hold(run, 0, 2 * COIN_FRAMES);
    await_colouring(trial, run, colouring, EVERY_SLOT, n_steps * COIN_FRAMES);
    for (colouring.coin_step = 1; colouring.coin_step < n_steps; colouring.coin_step++)
        await_colouring(trial, run, colouring, EVERY_SLOT, n_steps * COIN_FRAMES);
}

static void see_areas(Trial *trial)
{
    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++)
        see_area(trial, (PlColouring){ type });
    for (guint mode = PL_COLOURS_NIGHT; mode <= PL_COLOURS_GREY; mode++)
        see_area(trial, (PlColouring){ PL_AREA_OVERWORLD, mode });
    see_area(trial, (PlColouring){ PL_AREA_OVERWORLD, PL_COLOURS_SNOW, .mushrooms = TRUE,
                                   .outfit = PL_OUTFIT_FIERY });
}

static void press(PlRun *run, guint8 buttons)
{
    test_run_hold(run, buttons, 2);
    test_run_hold(run, 0, 2);
}

/* Select chooses the second player, or a game for two, in which an enemy then gets the first. In a
 * hack where it starts the game, there is no way to that player. */
static void see_card_and_second_player(Trial *trial)
{
    const guint32 player = 0xEU << PL_SPRITE_SLOT(PL_PLAYER_PALETTE, 0);
    g_autoptr(PlGame) game = pl_game_copy(trial->game);

    test_run_add_enemy(test_run_clear_first_level(game), PL_ENEMY_GOOMBA, 26, 11);

    g_autoptr(PlRun) run = test_run_start(game, "1-1", (PlStartOptions){ PL_START_POWER_ON });
    for (guint i = 0; i < TITLE_FRAMES && !pl_run_is_running(run, PL_MODE_TITLE); i++)
        pl_run_frame(run, NULL, NULL);
    test_run_hold(run, 0, SECOND);
    press(run, PL_NES_BUTTON_SELECT);

    gboolean has_choice = pl_run_get(run, PL_SYMBOL_MODE) == PL_MODE_TITLE;
    press(run, PL_NES_BUTTON_START);
    test_run_hold(run, 0, SECOND);
    await_colouring(trial, run, (PlColouring){ .occasion = PL_OCCASION_CARD }, EVERY_SLOT & ~player,
                    0);
    pl_nes_set_buttons(run->nes, 0, PL_NES_BUTTON_RIGHT);
    if (has_choice)
        await_colouring(trial, run, (PlColouring){ .outfit = PL_OUTFIT_PLAYER_2 }, player,
                        PATIENCE);
    else
        tick_off(trial, trial->table.colours[PL_SOURCE_PLAYER_2], player);
}

/* Returns: (transfer full): a run in which the player has just taken the axe of @level */
static PlRun *start_at_axe(const Trial *trial, const char *level)
{
    const PlArea *area = pl_game_get_area(trial->game, test_game_place(trial->game, level).area);
    const PlObject *axe = pl_area_find_kind(area, PL_OBJECT_AXE, 0, PL_MAX_COLUMNS);

    g_assert_nonnull(axe);
    PlRun *run = test_run_start(
        trial->game, level,
        (PlStartOptions){ PL_START_COLUMN, axe->column - 2, TRUE, 4, .invincible = TRUE });

    for (guint hop = 0; hop < 20 && pl_run_get(run, PL_SYMBOL_MODE) == PL_MODE_PLAY; hop++) {
        test_run_hold(run, PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_A, 2);
        test_run_hold(run, PL_NES_BUTTON_RIGHT, 30);
    }
    pl_nes_set_buttons(run->nes, 0, 0);
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_MODE), ==, PL_MODE_VICTORY);
    return run;
}

static void see_bowser(Trial *trial)
{
    g_autoptr(PlGame) game = pl_game_copy(trial->game);

    test_run_add_object(test_run_clear_first_level(game), PL_OBJECT_AXE, 26, 0, 1);

    g_autoptr(PlRun) run = test_run_start(game, "1-1", (PlStartOptions){ 0 });
    PlAreaType type = pl_game_get_area(game, test_game_place(game, "1-1").area)->type;

    pl_nes_set_buttons(run->nes, 0, PL_NES_BUTTON_RIGHT);
    await_colouring(trial, run, (PlColouring){ type, .boss = TRUE }, EVERY_SLOT, PATIENCE);
}

static void see_ending(Trial *trial)
{
    g_autoptr(PlRun) run = start_at_axe(trial, "8-4");
    const PlColour *skies = trial->table.colours[PL_SOURCE_FADE_SKIES];

    await_colouring(trial, run, (PlColouring){ PL_AREA_CASTLE, .occasion = PL_OCCASION_ENDING },
                    EVERY_SLOT, PATIENCE);
    await(trial, run, trial->table.colours[PL_SOURCE_FADE], EVERY_SLOT, PATIENCE);
    for (guint step = 0; skies[step].is_set; step++) {
        PlColour colours[PL_N_COLOUR_SLOTS] = { [PL_SKY_SLOT] = skies[step] };

        await(trial, run, colours, 1U << PL_SKY_SLOT, 4 * COIN_FRAMES);
    }
}

static void see_guests(Trial *trial)
{
    for (guint world = 0; world < PL_N_GUESTS; world++) {
        g_autofree char *level = g_strdup_printf("%u-4", world + 1);
        g_autoptr(PlRun) run = start_at_axe(trial, level);

        await(trial, run, trial->table.colours[PL_SOURCE_GUEST + world], EVERY_SLOT, PATIENCE);
    }
}

static void test_every_key_shows(PlGame *game)
{
    Trial trial = { .unseen = scramble(game) };

    trial.game = test_game_reopen(game);
    g_assert_true(pl_keyed_part_matches(PL_PART_COLOURS, game, trial.game));
    pl_colour_table_read(&trial.table, pl_game_get_layout(trial.game));
    see_areas(&trial);
    see_bowser(&trial);
    see_card_and_second_player(&trial);
    if (g_hash_table_contains(trial.unseen, "colour.sky.ending"))
        see_ending(&trial);
    if (g_hash_table_contains(trial.unseen, "colour.guest-1.1"))
        see_guests(&trial);

    g_autofree char **keys = (char **)g_hash_table_get_keys_as_array(trial.unseen, NULL);
    g_autofree char *unseen = g_strjoinv(" ", keys);
    g_assert_cmpstr(unseen, ==, "");
    g_hash_table_unref(trial.unseen);
    pl_game_free(trial.game);
}

static void test_hack(gconstpointer path)
{
    g_autoptr(GBytes) image = test_read_file(path);
    g_autoptr(PlGame) game = test_game_from_bytes(image);

    test_every_key_shows(game);
}

static void test_nestopia_agrees(PlGame *game)
{
    g_hash_table_unref(scramble(game));

    g_autoptr(PlRun) run = test_run_start(game, "1-1", (PlStartOptions){ PL_START_POWER_ON });
    g_autoptr(TestNestopia) nestopia = test_nestopia_new(pl_rom_get_bytes(run->rom));
    g_autofree char *sky = pl_game_get(game, "colour.sky.overworld", NULL);
    g_autofree PlNesPicture *picture = g_new(PlNesPicture, 1);

    if (nestopia == NULL) {
        g_test_skip("libretro-nestopia is not installed");
        return;
    }
    test_run_hold(run, 0, TEST_NESTOPIA_HEAD_START);
    for (guint frame = 0; frame < 120; frame++) {
        pl_run_frame(run, picture, NULL);
        test_nestopia_run_frame(nestopia, 0);
    }

    g_autofree char *shown = pl_colour_format(picture->pixels[4][4]);
    g_assert_cmpstr(shown, ==, sky);
    test_nestopia_assert_picture(nestopia, picture);
}

/* Settings */

static void test_all_are_found(PlGame *game)
{
    g_autoptr(GArray) settings = pl_game_list_part_settings(game, PL_PART_COLOURS);
    const guint counts[PL_N_CATALOGUES] = {
        [PL_CATALOGUE_SMB] = 118,
        [PL_CATALOGUE_PLUMB_BOB] = 118,
        [PL_CATALOGUE_LOST_LEVELS] = 147,
        [PL_CATALOGUE_ALL_NIGHT] = 163,
    };

    for (guint i = 0; i < settings->len; i++)
        g_assert_cmpstr(g_array_index(settings, PlSetting, i).reason, ==, NULL);
    g_assert_cmpuint(settings->len, ==, counts[pl_game_get_layout(game)->catalogue]);
}

static void test_one_byte_each(PlGame *game)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);
    g_autoptr(GHashTable) keys = scramble(edited);
    guint n_changed = 0;

    for (gsize i = 0; i < pl_game_get_rom_size(game); i++)
        n_changed += pl_game_get_rom_data(game)[i] != pl_game_get_rom_data(edited)[i];
    g_assert_cmpuint(n_changed, ==, g_hash_table_size(keys));
    g_assert_true(pl_game_take_settings(edited, game, PL_PART_COLOURS, NULL));
    assert_same_rom(edited, game);
}

static void test_expanding_keeps_them(PlGame *game)
{
    g_hash_table_unref(scramble(game));

    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);
    g_autoptr(PlGame) saved = test_game_reopen(expanded);

    g_assert_true(pl_keyed_part_matches(PL_PART_COLOURS, game, saved));
}

static void test_spellings(void)
{
    const char *const spellings[] = { "0x2a", "0X2A", "$2A", "42", " 0x2A " };
    const char *const wrong[] = { "0x40", "64", "-1", "", "blue", "2A", "0x" };
    g_autoptr(PlGame) game = test_demo_game();

    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        set(game, "colour.sky.overworld", "0x24");
        assert_value(game, "colour.sky.overworld", "0x24");
        set(game, "colour.sky.overworld", spellings[i]);
        assert_value(game, "colour.sky.overworld", "0x2A");
    }
    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_refused(game, "colour.sky.overworld", wrong[i], "0x00 to 0x3F");
    assert_refused(game, "colour.overworld.sprites-0.1", "0x01", "no setting");
    assert_refused(game, "colour.overworld.background-3.1", "0x01", "no setting");
    assert_value(game, "colour.sky.overworld", "0x2A");
}

/* Hacks of the demo */

enum {
    PACKET_OVERWORLD = 2,
    PACKET_UNDERGROUND = 3,
    PACKET_CASTLE = 4,
    PACKET_SNOW = 9
};

static guint8 *find_entry(const TestHack *hack, PlSymbol table, guint index)
{
    return hack->image + pl_layout_locate_entry(pl_game_get_layout(hack->game), table, index);
}

static guint find_packet(const TestHack *hack, guint number)
{
    return pl_layout_read_address(pl_game_get_layout(hack->game), PL_SYMBOL_PACKETS_LOW, number);
}

static void aim_packet(TestHack *hack, guint number, guint address)
{
    *find_entry(hack, PL_SYMBOL_PACKETS_LOW, number) = address & G_MAXUINT8;
    *find_entry(hack, PL_SYMBOL_PACKETS_HIGH, number) = address >> 8;
}

static void write_at(TestHack *hack, guint address, const char *hex)
{
    g_autoptr(GBytes) bytes = test_bytes_from_hex(hex);

    memcpy(hack->image + pl_layout_locate(pl_game_get_layout(hack->game), address),
           g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void test_shared_packets(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_auto(TestHack) hack = test_hack_begin(demo);

    aim_packet(&hack, PACKET_UNDERGROUND, find_packet(&hack, PACKET_OVERWORLD));
    *find_entry(&hack, PL_SYMBOL_MODE_PACKETS, 0) = PACKET_SNOW;

    g_autoptr(PlGame) game = test_hack_open(&hack);
    assert_refused(game, "colour.underground.sprites-2.3", "0x01", "colour.overworld.sprites-2.3");
    assert_refused(game, "colour.snow.1", "0x01", "colour.night.background-0.1");
    test_every_key_shows(game);
}

/* The snow's list moves into the castle's, and has two packets, of which one repeats its byte. */
static void test_moved_packet(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_auto(TestHack) hack = test_hack_begin(demo);
    guint address = find_packet(&hack, PACKET_CASTLE);
    PlColour colours[PL_N_COLOUR_SLOTS];

    aim_packet(&hack, PACKET_CASTLE, find_packet(&hack, PACKET_OVERWORLD));
    aim_packet(&hack, PACKET_SNOW, address);
    write_at(&hack, address, "3F 01 43 2C  3F 39 02 D5 0D  00");

    g_autoptr(PlGame) game = test_hack_open(&hack);
    g_autoptr(PlGame) opened = pl_game_copy(game);
    assert_refused(game, "colour.snow.3", "0x01", "colour.snow.1");
    assert_value(game, "colour.snow.sprites-2.1", "0x15");
    set(game, "colour.snow.1", "0x01");
    set(game, "colour.snow.sprites-2.1", "0x02");
    set(game, "colour.snow.sprites-2.2", "0x03");
    pl_colouring_resolve(&(PlColouring){ PL_AREA_WATER, PL_COLOURS_SNOW }, pl_game_get_layout(game),
                         colours);
    g_assert_cmphex(colours[PL_BACKGROUND_SLOT(0, 3)].value, ==, 0x01);
    g_assert_cmphex(colours[PL_SPRITE_SLOT(2, 2)].value, ==, 0x03);

    /* Even the bits that the console ignores come back. */
    g_assert_true(pl_game_take_settings(game, opened, PL_PART_COLOURS, NULL));
    assert_same_rom(game, opened);
}

static void test_unsafe_colour(void)
{
    const PlAssignment typed = { "colour.sky.water", "$0d" };
    g_autoptr(PlGame) game = test_demo_game();
    g_auto(TestHack) hack = test_hack_begin(game);

    *find_entry(&hack, PL_SYMBOL_BACKDROP_COLOURS, PL_AREA_WATER) = PL_UNSAFE_COLOUR;

    g_autoptr(PlGame) other = test_hack_open(&hack);
    g_assert_false(pl_colour_check_typed(game, &typed, NULL));
    g_assert_true(pl_colour_check_typed(other, &typed, NULL));
    g_assert_true(pl_colour_check_typed(game, &(PlAssignment){ "lives", "13" }, NULL));
    g_assert_true(pl_game_take_settings(game, other, PL_PART_COLOURS, NULL));
    assert_value(game, typed.key, "0x0D");
}

static void test_bytes_with_other_jobs(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_auto(TestHack) hack = test_hack_begin(demo);
    guint inside = find_packet(&hack, PACKET_OVERWORLD) + 4;

    write_at(&hack, inside, "3F 01 03");
    aim_packet(&hack, PACKET_SNOW, inside);
    *find_entry(&hack, PL_SYMBOL_PLAYER_COLOURS, 2) = 0xA9;

    g_autoptr(PlGame) game = test_hack_open(&hack);
    assert_refused(game, "colour.overworld.background-0.3", "0x01", "where other colours are");
    assert_refused(game, "colour.player-1.1", "0x01", "cannot find");
}

static void test_wild_pointers(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlLayout) layout = pl_layout_revise(pl_game_get_layout(demo), pl_game_get_rom(demo));
    PlColourTable table;

    for (guint round = 0; round < 20; round++) {
        for (guint i = 0; i < PL_ADDRESS_SPACE; i++)
            layout->memory[i] = g_rand_boolean(rand) ? 0x3F : g_rand_int(rand);
        pl_colour_table_read(&table, layout);
        for (guint i = 0; i < PL_N_SOURCES * PL_N_COLOUR_SLOTS; i++) {
            const PlColour *colour = &table.colours[i / PL_N_COLOUR_SLOTS][i % PL_N_COLOUR_SLOTS];

            g_assert_cmpint(colour->offset, <, (gssize)pl_game_get_rom_size(demo));
            g_assert_cmpuint(colour->value, <, PL_NES_N_COLOURS);
        }
    }
}

static void test_names(void)
{
    static const char *const names[] = {
        "0x08, dark olive", "0x18, olive",        "0x28, light yellow", "0x38, pale yellow",
        "0x17, brown",      "0x27, light orange", "0x1C, teal",         "0x1D, black",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *name = pl_colour_describe(g_ascii_strtoull(names[i], NULL, 0));

        g_assert_cmpstr(name, ==, names[i]);
    }
}

int main(int argc, char **argv)
{
    const char *folder = g_getenv("SMB_HACKS");
    g_autoptr(GDir) dir = folder != NULL ? g_dir_open(folder, 0, NULL) : NULL;

    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/colours/all-are-found", test_all_are_found);
    test_add_for_all("/colours/one-byte-each", test_one_byte_each);
    test_add_for_all("/colours/every-key-shows", test_every_key_shows);
    test_add_for_games("/colours/nestopia-agrees", test_nestopia_agrees);
    test_add_for_games("/colours/expanding-keeps-them", test_expanding_keeps_them);
    g_test_add_func("/colours/spellings", test_spellings);
    g_test_add_func("/colours/shared-packets", test_shared_packets);
    g_test_add_func("/colours/moved-packet", test_moved_packet);
    g_test_add_func("/colours/unsafe-colour", test_unsafe_colour);
    g_test_add_func("/colours/bytes-with-other-jobs", test_bytes_with_other_jobs);
    g_test_add_func("/colours/names", test_names);
    g_test_add_func("/colours/wild-pointers", test_wild_pointers);
    for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *test = g_strconcat("/colours/hack/", name, NULL);

        g_test_add_data_func_full(test, g_build_filename(folder, name, NULL), test_hack, g_free);
    }
    return g_test_run();
}
