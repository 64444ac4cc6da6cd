/* Expand on a disk, and the code that it adds, on support/sequel.s. */
#include "game/io/pl-expand.h"
#include "game/io/pl-gain.h"
#include "game/io/pl-open.h"
#include "game/io/pl-program-sum.h"
#include "game/io/pl-save.h"
#include "game/layout/pl-engine-symbols.h"
#include "game/model/pl-areas.h"
#include "level/model/pl-needs.h"
#include "nes/pl-opcodes.h"
#include "rom/pl-patch.h"
#include "support/test-console.h"
#include "support/test-disk-game.h"
#include "support/test-nestopia.h"
#include "support/test-run.h"
#include "support/test-support.h"
#include "support/test-text.h"
#include "support/test-wide.h"

/* As in sequel.s. */
typedef enum {
    LOAD,
    OPEN_AREA,
    BLOW,
    WIN,
    SPEAK,
    MENU,
    BRAKE,
    COUNT_STARS
} Service;

enum {
    RESULT = 0x700,
    BUTTONS,
    CHOSEN_PLAYER,
    MASK,
    CHOSEN_LIST,
    PENDING
};

#define CURSOR_LIST 0x1C
#define FIRST_STARS 0x2080
#define SECOND_STARS 0x20A0
#define STAR 0xF1
#define NAME 0x2101
#define PRINCESS_TILE 0x76
#define HOLDS_A 0x80
#define HOLDS_B 0x40

#define BOOT_FRAMES 14
#define STATUS_LINES 32
#define HALF_STRIPE 4
#define BACKDROP 0x0F

typedef struct {
    PlGame *game;
    const PlLayout *layout;
    PlNes *nes;
} Console;

static void console_clear(Console *self)
{
    pl_game_free(self->game);
    pl_nes_free(self->nes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Console, console_clear)

static Console switch_on(const PlGame *game, guint8 junk)
{
    Console self = { test_game_reopen(game) };

    self.layout = pl_game_get_layout(self.game);
    self.nes = test_console_new(pl_rom_get_bytes(pl_game_get_rom(self.game)));
    memset(pl_nes_get_ram(self.nes), junk, PL_NES_RAM_SIZE);
    memset(pl_nes_get_wram(self.nes), junk, PL_NES_WRAM_SIZE);
    for (guint i = 0; i < CHAR_BIT; i++) {
        pl_nes_write(self.nes, 0x8000, (junk & 0xC0) | i);
        pl_nes_write(self.nes, 0x8001, junk);
    }
    test_console_run(self.nes, BOOT_FRAMES);
    return self;
}

static Console switch_on_expanded(PlGame *disk)
{
    g_autoptr(PlGame) game = test_game_expand(disk);

    return switch_on(game, 0xA5);
}

static PlNesRegisters call(const Console *self, Service service)
{
    PlNesCall request = { PL_NES_WRAM_ADDRESS + service * PL_JUMP_SIZE, .max_cycles = 1000000 };
    PlNesRegisters registers;

    g_assert_cmpint(pl_nes_call(self->nes, &request, &registers), ==, PL_NES_CALL_RETURNED);
    return registers;
}

static guint8 ask(const Console *self, Service service)
{
    call(self, service);
    return pl_nes_peek(self->nes, RESULT);
}

static void set(const Console *self, PlSymbol variable, guint8 value)
{
    pl_nes_poke(self->nes, pl_layout_address(self->layout, variable), value);
}

/* Returns: how many files it has loaded */
static guint load(const Console *self, PlFileList list)
{
    set(self, PL_SYMBOL_LOADED_LIST, list);

    PlNesRegisters registers = call(self, LOAD);
    g_assert_cmpuint(registers.a, ==, 0);
    return registers.y;
}

/* The editor */

static void test_opens_whole(PlGame *disk)
{
    g_assert_true(pl_game_can_expand(disk));
    g_assert_true(pl_game_needs_expand_for(disk, PL_ABILITY_WIDE_AREAS));

    g_autoptr(PlGame) game = test_game_expand(disk);
    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_false(pl_game_is_edited(game));
    g_assert_false(pl_game_can_expand(saved));
    g_assert_true(pl_rom_get_board(pl_game_get_rom(saved)).battery);
    g_assert_cmpuint(pl_game_get_n_worlds(saved), ==, pl_game_get_n_worlds(disk));
    g_assert_cmpuint(pl_game_get_area_capacity(saved, 1), ==, PL_N_POINTERS / PL_MAX_SERIES);
    g_assert_cmpuint(pl_game_sum_program(saved, PL_SUM_USUAL), ==,
                     pl_game_sum_program(disk, PL_SUM_USUAL));
    for (PlPartId id = 0; id < PL_N_PARTS; id++)
        g_assert_true(pl_game_get_part(disk, id)->matches(disk, saved));
}

static void test_keeps_edits(PlGame *disk)
{
    PlId first = test_game_place(disk, "1-1").area, lettered = test_game_place(disk, "A-1").area;

    for (int column = 0; column < 60; column++) {
        test_run_add_enemy(pl_game_edit_area(disk, first), PL_ENEMY_GOOMBA, 4 * column, 2);
        test_run_add_enemy(pl_game_edit_area(disk, lettered), PL_ENEMY_GOOMBA, 3 * column, 3);
    }

    g_autoptr(PlGame) game = test_game_expand(disk);
    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_true(pl_game_get_part(disk, PL_PART_AREAS)->matches(disk, saved));
}

static void test_room_for_screens(PlGame *disk)
{
    static const char *const settings[][2] = {
        { "title.row-21", "ABCDEFGHIJKLMNOPQRSTUVWXYZ012345" },
        { "text.ending-4", "OUR ONLY HERO OF ALL TIME" },
    };
    g_autoptr(PlGame) game = test_game_expand(disk);

    g_assert_true(pl_game_is_able(game, PL_ALL_ABILITIES));
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_assert_false(pl_game_set(disk, settings[i][0], settings[i][1], NULL));
        test_text_set(game, settings[i][0], settings[i][1]);

        g_autoptr(PlGame) saved = test_game_reopen(game);
        test_assert_text(saved, settings[i][0], settings[i][1]);
    }
}

static void test_patch(PlGame *disk)
{
    g_autoptr(PlGame) game = test_game_expand(disk);
    PlRom *base = pl_game_get_rom(disk), *hack = pl_game_get_rom(game);
    g_autoptr(GBytes) patch = pl_patch_create(PL_PATCH_BPS, base, hack, NULL);
    g_autoptr(PlRom) patched = pl_patch_apply(patch, base, PL_PATCH_USUAL, NULL);

    g_assert_true(g_bytes_equal(pl_rom_get_bytes(patched), pl_rom_get_bytes(hack)));
    g_assert_true(pl_patch_check_format(PL_PATCH_BPS, base, hack, NULL));
    g_assert_false(pl_patch_check_format(PL_PATCH_IPS, base, hack, NULL));
}

static PlGame *change_bytes(const PlGame *game, gsize offset, GBytes *bytes)
{
    guint8 *data = pl_game_copy_rom_data(game);
    g_autoptr(GBytes) image = g_bytes_new_take(data, pl_game_get_rom_size(game));

    memcpy(data + offset, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

    g_autoptr(PlRom) rom = pl_rom_new(image, NULL);
    return pl_game_new(rom, NULL);
}

static void assert_refused(const PlGame *game, const char *reason)
{
    g_autoptr(GError) error = NULL;

    g_assert_false(pl_game_can_expand(game));
    g_assert_null(pl_game_expand(game, &error));
    g_assert_nonnull(strstr(error->message, reason));
}

static void test_refusals(PlGame *disk)
{
    static const char *const hacks[][2] = { { "8d3492 60", "writes to $9234" },
                                            { "20b2e1 60", "$E1B2" } };
    gssize service = pl_layout_locate(pl_game_get_layout(disk), 0x8000);
    g_autoptr(PlGame) codeless = test_disk_game();

    for (gsize i = 0; i < G_N_ELEMENTS(hacks); i++) {
        g_autoptr(GBytes) code = test_bytes_from_hex(hacks[i][0]);
        g_autoptr(PlGame) hack = change_bytes(disk, service, code);

        assert_refused(hack, hacks[i][1]);
    }
    assert_refused(codeless, "its files");
}

static void test_wild_directory(PlGame *disk)
{
    const guint n_words = 160;
    g_autoptr(PlGame) game = test_game_expand(disk);
    const PlLayout *layout = pl_game_get_layout(game);
    gsize start =
        layout->prg_offset + (gsize)pl_layout_address(layout, PL_SYMBOL_DIRECTORY) * PL_BANK_SIZE;
    g_autoptr(GBytes) wild = test_bytes_from_hex("f0ffff7f");
    guint n_opened = 0;

    for (guint i = 0; i < n_words; i++) {
        g_autoptr(PlGame) broken = change_bytes(game, start + i * sizeof(guint32), wild);

        if (broken == NULL)
            continue;
        n_opened++;
        pl_game_edit_area(broken, 1)->header.floor ^= 1;

        g_autoptr(GError) error = NULL;
        g_autoptr(PlRom) saved = pl_game_build_rom(broken, &error);
        g_assert_true((saved == NULL) == (error != NULL));
    }
    g_assert_cmpuint(n_opened, >, 0);
    g_assert_cmpuint(n_opened, <, n_words);
}

/* The cartridge */

static void assert_split(const PlNesPicture *picture)
{
    for (guint y = 1; y < 2 * STATUS_LINES; y++) {
        g_assert_cmpuint(picture->pixels[y][y < STATUS_LINES ? 0 : HALF_STRIPE], !=, BACKDROP);
        g_assert_cmpuint(picture->pixels[y][y < STATUS_LINES ? HALF_STRIPE : 0], ==, BACKDROP);
    }
}

static void test_split(PlGame *disk)
{
    static const guint8 junk[] = { 0x00, 0xFF, 0x55, 0x9A };
    g_autoptr(PlGame) game = test_game_expand(disk);
    g_autofree PlNesPicture *picture = g_new(PlNesPicture, 1);

    for (gsize i = 0; i < G_N_ELEMENTS(junk); i++) {
        g_auto(Console) console = switch_on(game, junk[i]);

        g_assert_cmpuint(ask(&console, COUNT_STARS), ==, 1);
        for (guint frame = 0; frame < 4; frame++) {
            pl_nes_run_frame(console.nes, picture, NULL);
            assert_split(picture);
        }
        pl_nes_poke(console.nes, MASK, 0);
        test_console_run(console.nes, 2);
        g_assert_cmpuint(pl_nes_peek(console.nes, PENDING), ==, 0);
    }
}

static void test_split_in_nestopia(PlGame *disk)
{
    g_autoptr(PlGame) game = test_game_expand(disk);
    g_autoptr(TestNestopia) nestopia = test_nestopia_new(pl_rom_get_bytes(pl_game_get_rom(game)));

    if (nestopia == NULL) {
        g_test_skip("Nestopia is not installed");
        return;
    }
    for (guint frame = 0; frame < 2 * BOOT_FRAMES; frame++) {
        test_nestopia_run_frame(nestopia, 0);
        for (guint y = 1; frame >= BOOT_FRAMES && y < 2 * STATUS_LINES; y++)
            g_assert_cmpint(test_nestopia_get_pixel(nestopia, 0, y) !=
                                test_nestopia_get_pixel(nestopia, HALF_STRIPE, 1),
                            ==, y < STATUS_LINES);
    }
}

static void assert_opens(const Console *self, const char *level)
{
    PlId id = test_game_place(self->game, level).area;

    set(self, PL_SYMBOL_AREA_POINTER, pl_game_get_pointer(self->game, id) ^ PL_N_POINTERS);
    call(self, OPEN_AREA);
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        GBytes *stream = pl_game_get_stream(self->game, id, kind)->bytes;
        guint copy = pl_read_word(pl_nes_get_ram(self->nes) +
                                  pl_layout_address(self->layout, PL_SYMBOL_OBJECT_STREAM + kind));

        g_assert_cmpmem(pl_nes_get_wram(self->nes) + copy - PL_NES_WRAM_ADDRESS,
                        g_bytes_get_size(stream), g_bytes_get_data(stream, NULL),
                        g_bytes_get_size(stream));
    }
}

static guint8 peek_sprites(const Console *self, guint tile)
{
    return pl_nes_peek_video(self->nes, pl_nes_get_pattern_table(self->nes, PL_NES_LAYER_SPRITES) +
                                            tile * PL_TILE_BYTES);
}

static void test_files(PlGame *disk)
{
    g_auto(Console) console = switch_on_expanded(disk);

    assert_opens(&console, "1-1");
    g_assert_cmpuint(load(&console, PL_LIST_LATER_WORLDS), ==, 1);
    assert_opens(&console, "2-1");
    g_assert_cmpuint(ask(&console, BLOW), <, ask(&console, BLOW));
    g_assert_cmpuint(load(&console, PL_LIST_ENDING), ==, 3);
    assert_opens(&console, "3-1");
    g_assert_cmpuint(ask(&console, BLOW) >> 6, ==, 1);
    g_assert_cmpuint(peek_sprites(&console, PRINCESS_TILE), ==, 0x77);

    load(&console, PL_LIST_FIRST_WORLDS);
    g_assert_cmpuint(peek_sprites(&console, PRINCESS_TILE), ==, 0);
    set(&console, PL_SYMBOL_SERIES, 1);
    load(&console, PL_LIST_SECOND_SERIES);
    assert_opens(&console, "A-1");
    load(&console, PL_LIST_ENDING);
    g_assert_cmpuint(ask(&console, BLOW) >> 6, ==, 2);
}

/* The lettered worlds have their own half of the table of banks. */
static void test_series_apart(PlGame *disk)
{
    g_autoptr(PlGame) game = test_game_expand(disk);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);

    test_wide_fill(pl_game_edit_area(game, test_game_place(game, "1-1").area), rand, 24, 2000, 0);
    test_wide_fill(pl_game_edit_area(game, test_game_place(game, "2-1").area), rand, 24, 2000, 0);

    g_auto(Console) console = switch_on(game, 0);
    guint16 flags = pl_layout_address(console.layout, PL_SYMBOL_WIDE_FLAGS);
    set(&console, PL_SYMBOL_AREA_POINTER, 0x20);
    call(&console, OPEN_AREA);
    g_assert_cmpuint(pl_nes_peek(console.nes, flags), ==, PL_WIDE_STREAM_BIT(PL_STREAM_OBJECTS));
    load(&console, PL_LIST_SECOND_SERIES);
    assert_opens(&console, "A-1");
    g_assert_cmpuint(pl_nes_peek(console.nes, flags), ==, 0);
}

static void test_edited_tiles_reach_the_ending(PlGame *disk)
{
    g_autoptr(PlGame) game = test_game_expand(disk);

    pl_game_write_rom(game, pl_layout_locate_tiles(pl_game_get_layout(game), PL_TILE_BYTES),
                      (guint8[]){ 0x42 }, 1);

    g_auto(Console) console = switch_on(game, 0);
    load(&console, PL_LIST_ENDING);
    g_assert_cmpuint(peek_sprites(&console, 1), ==, 0x42);
}

static gboolean chooses_letters(const Console *self, guint8 buttons)
{
    set(self, PL_SYMBOL_SERIES, 0);
    pl_nes_poke(self->nes, BUTTONS, buttons);
    call(self, MENU);
    return pl_nes_peek(self->nes, pl_layout_address(self->layout, PL_SYMBOL_SERIES)) != 0;
}

static void test_wins(PlGame *disk)
{
    g_auto(Console) console = switch_on_expanded(disk);

    g_assert_false(chooses_letters(&console, HOLDS_A));
    g_assert_false(chooses_letters(&console, HOLDS_B));
    g_assert_true(chooses_letters(&console, HOLDS_A | HOLDS_B));
    for (guint i = 0; i < 2; i++) {
        load(&console, PL_LIST_ENDING);
        g_assert_cmpuint(call(&console, WIN).a, ==, 0);
    }
    pl_nes_reset(console.nes);
    test_console_run(console.nes, BOOT_FRAMES);
    g_assert_cmpuint(ask(&console, COUNT_STARS), ==, 3);
    g_assert_true(chooses_letters(&console, HOLDS_A));

    pl_nes_poke(console.nes, CHOSEN_LIST, CURSOR_LIST);
    test_console_run(console.nes, 2);
    g_assert_cmpuint(pl_nes_peek_video(console.nes, FIRST_STARS + 1), ==, STAR);
    g_assert_cmpuint(pl_nes_peek_video(console.nes, SECOND_STARS), ==, STAR);
    g_assert_cmpuint(pl_nes_peek_video(console.nes, SECOND_STARS + 1), !=, STAR);
}

static void test_brothers(PlGame *disk)
{
    const guint name_size = 5;
    g_auto(Console) console = switch_on_expanded(disk);

    load(&console, PL_LIST_ENDING);
    for (guint player = 0; player < 2; player++) {
        pl_nes_poke(console.nes, CHOSEN_PLAYER, player);
        pl_nes_poke(console.nes, RESULT, 1);
        g_assert_cmpuint(ask(&console, BRAKE), ==, 2 - player);
        call(&console, SPEAK);
        test_console_run(console.nes, 2);
        for (guint i = 0; i < name_size; i++)
            g_assert_cmpuint(pl_nes_peek_video(console.nes, NAME + i), ==,
                             player * name_size + i + 1);
    }
}

static void add(const char *path, void (*test)(PlGame *disk))
{
    test_add_for(path, "own", test_disk_game_with_code, test);
}

static void add_with_sequels(const char *path, void (*test)(PlGame *disk))
{
    add(path, test);
    test_add_for_sequels(path, test);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_with_sequels("/conversion/opens-whole", test_opens_whole);
    add_with_sequels("/conversion/keeps-edits", test_keeps_edits);
    add_with_sequels("/conversion/patch", test_patch);
    test_add_for_sequels("/conversion/room-for-screens", test_room_for_screens);
    add("/conversion/refusals", test_refusals);
    add("/conversion/wild-directory", test_wild_directory);
    add("/conversion/split", test_split);
    add("/conversion/split-in-nestopia", test_split_in_nestopia);
    add("/conversion/files", test_files);
    add("/conversion/series-apart", test_series_apart);
    add("/conversion/edited-tiles", test_edited_tiles_reach_the_ending);
    add("/conversion/wins", test_wins);
    add("/conversion/brothers", test_brothers);
    return g_test_run();
}
