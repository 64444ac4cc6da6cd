/* The real disks and their cartridges, played side by side. */
#include "game/art/pl-metatiles.h"
#include "game/art/pl-tile-set.h"
#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-rule-symbols.h"
#include "game/model/pl-areas.h"
#include "game/parts/pl-early-end.h"
#include "play/pl-resume.h"
#include "play/pl-steering.h"
#include "support/test-console.h"
#include "support/test-nestopia.h"
#include "support/test-run.h"
#include "support/test-text.h"
#include "support/test-wide.h"

/* The disk's timer runs out in the first of these lines, and the cartridge scrolls after the last.
 */
static const PlExtent split_lines = { 30, 32 };

/* Variables that have no symbol. */
#define FLAG_TASK 0x746
#define WIND 0x7F9

#define FRAMES_A_LOOK 16
#define LONGEST_WAIT 6000

/* The game's timers, its count of frames, and its random numbers, which the title has moved on. */
static const PlExtent clocks[] = { { 0x09, 0x0A }, { 0x77F, 0x7AF } };

typedef struct {
    PlRun *disk, *cartridge;
    PlNesPicture *pictures;
    guint n_frames;
} Pair;

static void pair_clear(Pair *self)
{
    pl_run_free(self->disk);
    pl_run_free(self->cartridge);
    g_free(self->pictures);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static Pair switch_on(const PlGame *disk, const PlGame *cartridge)
{
    Pair self = { pl_run_new(disk, NULL), pl_run_new(cartridge, NULL), g_new(PlNesPicture, 2) };

    g_assert_true(pl_run_until(self.disk, pl_run_is_at_title));
    g_assert_true(pl_run_until(self.cartridge, pl_run_is_at_title));
    for (const PlExtent *clock = clocks; clock < clocks + G_N_ELEMENTS(clocks); clock++)
        memcpy(pl_nes_get_ram(self.cartridge->nes) + clock->start,
               pl_nes_get_ram(self.disk->nes) + clock->start, clock->end - clock->start);
    return self;
}

/* A console that has lost a frame catches up, so that both are at the same point of the game. */
static void step(PlRun *run, guint8 buttons, PlNesPicture *picture)
{
    pl_nes_set_buttons(run->nes, 0, buttons);
    for (guint i = 0; i < LONGEST_WAIT; i++) {
        pl_run_frame(run, picture, NULL);
        if (pl_nes_pads_were_read(run->nes))
            return;
    }
    g_assert_not_reached();
}

static void hold(Pair *self, guint8 buttons, guint n_frames)
{
    for (guint i = 0; i < n_frames; i++) {
        gboolean looks = ++self->n_frames % FRAMES_A_LOOK == 0;

        step(self->disk, buttons, looks ? &self->pictures[0] : NULL);
        step(self->cartridge, buttons, looks ? &self->pictures[1] : NULL);
        /* The game turns the picture off wherever it is by then. */
        looks &= !pl_run_get(self->disk, PL_SYMBOL_SCREEN_OFF);
        for (guint y = 0; looks && y < PL_NES_HEIGHT; y++) {
            if ((y < split_lines.start || y >= split_lines.end) &&
                memcmp(self->pictures[0].pixels[y], self->pictures[1].pixels[y], PL_NES_WIDTH) != 0)
                g_error("Line %u differs in frame %u, in world %u", y, self->n_frames,
                        pl_run_get(self->disk, PL_SYMBOL_WORLD));
        }
    }
}

static void set(Pair *self, PlSymbol variable, guint8 value)
{
    pl_run_set(self->disk, variable, value);
    pl_run_set(self->cartridge, variable, value);
}

static void poke(Pair *self, guint16 address, guint8 value)
{
    pl_nes_poke(self->disk->nes, address, value);
    pl_nes_poke(self->cartridge->nes, address, value);
}

static void wait_for(Pair *self, gboolean (*condition)(const PlRun *run))
{
    for (guint i = 0; i < LONGEST_WAIT && !condition(self->disk); i++)
        hold(self, 0, 1);
    hold(self, 0, 2);
    g_assert_true(condition(self->cartridge));
}

static void start_game(Pair *self, guint8 buttons)
{
    hold(self, 0, FRAMES_A_LOOK);
    hold(self, PL_NES_BUTTON_START | buttons, 2);
    wait_for(self, pl_run_is_in_area);
}

/* Runs and hops, held up over the pits. */
static void play(Pair *self, guint n_hops)
{
    const guint8 run = PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B;

    for (guint i = 0; i < n_hops; i++) {
        set(self, PL_SYMBOL_INVINCIBLE, PL_RUN_INVINCIBLE_TIME);
        set(self, PL_SYMBOL_PLAYER_Y, 0x30);
        hold(self, i % 4 == 3 ? PL_NES_BUTTON_LEFT : run | PL_NES_BUTTON_A, 8);
        hold(self, run, 10);
    }
}

static gboolean is_elsewhere(const PlRun *run)
{
    return !pl_run_is_in_area(run);
}

/* As if the flagpole or the axe had been reached. */
static void finish_level(Pair *self)
{
    const guint8 last_level = 3, end_of_walk = 5, bridge_is_down = 1, thanks = 3;

    if (pl_run_get(self->disk, PL_SYMBOL_LEVEL) < last_level) {
        set(self, PL_SYMBOL_PLAYER_TASK, PL_PLAYER_TASK_TO_CASTLE);
        poke(self, FLAG_TASK, end_of_walk);
    } else {
        set(self, PL_SYMBOL_MODE, PL_MODE_VICTORY);
        set(self, PL_SYMBOL_TASK, bridge_is_down);
        set(self, PL_SYMBOL_TIMER_DIGITS, 0);
        hold(self, 0, 1);
        set(self, PL_SYMBOL_TASK, thanks);
    }
    wait_for(self, is_elsewhere);
}

static gboolean is_in_control(const PlRun *run)
{
    return pl_run_get_player(run).status == PL_PLAYER_IN_CONTROL &&
           pl_run_get(run, PL_SYMBOL_PLAYER_TASK) == PL_PLAYER_TASK_CONTROL;
}

static void play_worlds(Pair *self, guint first, guint n_worlds)
{
    for (guint level = 0; level < 4 * n_worlds; level++) {
        set(self, PL_SYMBOL_SKIP_CARD, TRUE);
        wait_for(self, is_in_control);
        g_assert_cmpuint(pl_run_get_player(self->cartridge).world, ==, first + level / 4);
        poke(self, WIND, level % 2);
        play(self, level % 4 == 3 ? 2 : 10);
        finish_level(self);
    }
}

static void test_numbered_worlds(PlGame *disk)
{
    const guint n_worlds = 8;
    g_autoptr(PlGame) cartridge = test_game_expand(disk);
    g_auto(Pair) pair = switch_on(disk, cartridge);

    hold(&pair, PL_NES_BUTTON_SELECT, 2);
    start_game(&pair, 0);
    g_assert_cmpuint(pl_run_get(pair.cartridge, PL_SYMBOL_CHOSEN_PLAYER), ==, 1);
    play_worlds(&pair, 0, n_worlds);
    if (pl_game_get_traits(disk, n_worlds).is_endless)
        play_worlds(&pair, n_worlds, 1);
    else
        wait_for(&pair, pl_run_is_at_title);
    hold(&pair, 0, 2 * FRAMES_A_LOOK);
    g_assert_cmpuint(pl_run_get(pair.cartridge, PL_SYMBOL_SAVED_WINS), ==, 1);
}

static PlGame *give_wins(const PlGame *disk, guint8 n_wins)
{
    PlRom *rom = pl_game_get_rom(disk);
    guint8 *data = pl_game_copy_rom_data(disk);
    g_autoptr(GBytes) image = g_bytes_new_take(data, pl_game_get_rom_size(disk));

    data[pl_rom_get_section(rom, pl_rom_get_n_sections(rom) - 1)->offset] = n_wins;
    return test_game_from_bytes(image);
}

static void test_lettered_worlds(PlGame *clean)
{
    g_autoptr(PlGame) disk = give_wins(clean, 14);
    g_autoptr(PlGame) cartridge = test_game_expand(disk);
    g_auto(Pair) pair = switch_on(disk, cartridge);

    start_game(&pair, PL_NES_BUTTON_A);
    play_worlds(&pair, pl_layout_for_series(pl_game_get_layout(disk), 1)->series_start, 4);
    wait_for(&pair, pl_run_is_at_title);
    start_game(&pair, 0);
    play_worlds(&pair, 0, 1);
}

/* Each is in bytes that the cartridge has in several banks, or has moved, or sends otherwise. */
static void edit(PlGame *game)
{
    static const char *const settings[][2] = {
        { "text.player-2", "PLUMB" },
        { "text.ending-thanks", "{player} WINS" },
        { "text.ending-3", "HAIL {player}!" },
        { "title.row-18", "_____________GO_________________" },
        { "physics.standing-jump.rise-gravity", "20" },
        { "physics.run-acceleration", "10" },
        { "lives", "5" },
        { "first-world", "8" },
    };
    const PlLayout *layout = pl_game_get_layout(game);
    const gssize places[] = { pl_layout_locate_tiles(layout, 0),
                              pl_metatile_locate_tile(layout, 0, 0) };

    for (gsize i = 0; i < G_N_ELEMENTS(places); i++)
        pl_game_write_rom(game, places[i], (guint8[]){ 0x2A }, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        test_text_set(game, settings[i][0], settings[i][1]);
}

static void test_edited_alike(PlGame *clean)
{
    g_autoptr(PlGame) disk = give_wins(clean, 3);
    g_autoptr(PlGame) edited_after = test_game_expand(disk);

    edit(disk);
    edit(edited_after);

    g_autoptr(PlGame) edited_before = test_game_expand(disk);
    for (guint i = 0; i < 2; i++) {
        g_auto(Pair) pair = switch_on(disk, i == 0 ? edited_after : edited_before);

        hold(&pair, i == 0 ? 0 : PL_NES_BUTTON_SELECT, 2);
        start_game(&pair, 0);
        play_worlds(&pair, PL_WORLD_8, 1);
        wait_for(&pair, pl_run_is_at_title);
        hold(&pair, 0, FRAMES_A_LOOK);
    }
}

/* The level before has a set of its own, which is a copy of the first. */
static void test_guest_after_set(PlGame *disk)
{
    g_autoptr(PlGame) cartridge = test_game_expand(disk);
    const PlLayout *layout = pl_game_get_layout(cartridge);
    PlRomWriter writer = { layout, pl_game_copy_rom_data(cartridge) };

    g_assert_true(pl_rom_writer_put_set(&writer, 1, layout->tile_sets[PL_AREA_OVERWORLD].bytes));
    pl_game_take_rom_data(cartridge, writer.bytes);
    pl_game_edit_area(cartridge, test_game_place(cartridge, "1-3").area)->header.setup.tile_set = 1;

    g_auto(Pair) pair = switch_on(disk, cartridge);
    start_game(&pair, 0);
    play_worlds(&pair, 0, 1);
    for (guint address = 0; address < PL_TILES_SIZE; address++)
        g_assert_cmpuint(pl_nes_peek_video(pair.cartridge->nes, address ^ PL_TILES_SIZE / 2), ==,
                         pl_nes_peek_video(pair.disk->nes, address));
}

static void test_every_area(PlGame *disk)
{
    g_autoptr(PlGame) cartridge = test_game_expand(disk);

    for (guint i = 0; i < pl_game_get_n_areas(disk); i++) {
        const PlArea *area = pl_game_get_area_at(disk, i);
        PlPlace place = pl_game_get_first_place(cartridge, area->id);
        PlStartOptions options = { PL_START_COLUMN, area->objects->len, .invincible = TRUE };

        if (place.role == PL_PLACE_UNUSED)
            continue;

        g_autoptr(PlRun) run = pl_start(cartridge, &place, &options, NULL);
        g_assert_cmpuint(pl_run_get_player(run).area, ==, area->id);
        g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    }
}

/* Play starts on the disk. The first edit moves it to the cartridge, and the second stays there. */
static void test_live_edits(PlGame *disk)
{
    g_autoptr(PlRun) run =
        test_run_start(disk, "B-1", (PlStartOptions){ PL_START_COLUMN, 40, .invincible = TRUE });
    g_autoptr(PlGame) game = test_game_expand(disk);
    PlPlayer before = pl_run_get_player(run);

    for (int edit = 0; edit < 2; edit++) {
        for (int row = 0; row < 5; row++)
            test_run_add_object(pl_game_edit_area(game, before.area), PL_OBJECT_COIN_ROW, 44 + edit,
                                row, 3);
        g_assert_cmpint(pl_resume(run, game, NULL), !=, PL_RESUME_FAILED);
        g_assert_cmpuint(pl_run_get_player(run).area, ==, before.area);
        g_assert_cmpint(pl_run_get_player(run).screen_x, ==, before.screen_x);
        g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    }
}

static void test_nestopia(PlGame *disk)
{
    const guint title_frames = 60, play_frames = 420;
    const guint8 letters = PL_NES_BUTTON_START | PL_NES_BUTTON_A | PL_NES_BUTTON_B;
    g_autoptr(PlGame) game = test_game_expand(disk);
    g_autoptr(TestNestopia) nestopia = test_nestopia_new(pl_rom_get_bytes(pl_game_get_rom(game)));
    const PlLayout *layout = pl_game_get_layout(game);

    if (nestopia == NULL) {
        g_test_skip("Nestopia is not installed");
        return;
    }
    for (guint frame = 0; frame < play_frames; frame++)
        test_nestopia_run_frame(nestopia, frame == title_frames ? letters : PL_NES_BUTTON_RIGHT);

    const guint8 *ram = test_nestopia_get_ram(nestopia);
    g_assert_cmpuint(ram[pl_layout_address(layout, PL_SYMBOL_SERIES)], ==, 1);
    g_assert_cmpuint(ram[pl_layout_address(layout, PL_SYMBOL_SCREEN_X)], >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_sequels("/converted-play/numbered-worlds", test_numbered_worlds);
    test_add_for_sequels("/converted-play/lettered-worlds", test_lettered_worlds);
    test_add_for_sequels("/converted-play/edited-alike", test_edited_alike);
    test_add_for_sequels("/converted-play/guest-after-set", test_guest_after_set);
    test_add_for_sequels("/converted-play/every-area", test_every_area);
    test_add_for_sequels("/converted-play/live-edits", test_live_edits);
    test_add_for_sequels("/converted-play/nestopia", test_nestopia);
    return g_test_run();
}
