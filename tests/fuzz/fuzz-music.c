/* The music of a damaged ROM: reading it, writing it out, hearing it, and editing it.
 *
 * The input's first byte chooses a tune. The rest is a list of changes to the demo cartridge, each
 * a symbol of the music, what to change of it, and a 16-bit value.
 */
#include "edit/music/pl-tune-files.h"
#include "fuzz/fuzz-target.h"
#include "game/io/pl-open.h"
#include "game/layout/pl-descriptor.h"
#include "game/layout/pl-music-symbols.h"
#include "music/model/pl-notes.h"
#include "play/pl-jukebox.h"
#include "support/test-game.h"

#define N_MUSIC_SYMBOLS (PL_SYMBOL_MUSIC_CHOICES + 1 - PL_SYMBOL_MUSIC_POOL)
#define N_FRAMES_HEARD 4

enum {
    AT_SYMBOL,
    AT_KIND,
    AT_LOW,
    AT_HIGH,
    CHANGE_SIZE
};

/* Any higher kind changes a byte: the value's low one, at an index made of the rest. */
enum {
    KIND_ADDRESS,
    KIND_SIZE,
    N_OTHER_KINDS
};

static void apply(const guint8 *change, const PlLayout *demo, PlLayout *layout)
{
    PlSymbol symbol = PL_SYMBOL_MUSIC_POOL + change[AT_SYMBOL] % N_MUSIC_SYMBOLS;
    guint value = change[AT_LOW] | change[AT_HIGH] << CHAR_BIT;
    guint index = change[AT_HIGH] | (guint8)(change[AT_KIND] - N_OTHER_KINDS) << CHAR_BIT;

    if (change[AT_KIND] == KIND_ADDRESS)
        pl_layout_define(layout, symbol, value, pl_layout_size(layout, symbol));
    else if (change[AT_KIND] == KIND_SIZE)
        pl_layout_define(layout, symbol, pl_layout_address(layout, symbol), value);
    else
        layout->memory[pl_layout_address(demo, symbol) +
                       index % MAX(pl_layout_size(demo, symbol), 1)] = change[AT_LOW];
}

/* Returns: the address of the descriptor, which is the first byte that erasing it changes */
static guint find_descriptor(const PlLayout *demo)
{
    g_autofree PlLayout *erased = g_memdup2(demo, sizeof *demo);
    guint address = PL_PROGRAM_ADDRESS;

    pl_descriptor_erase(erased);
    while (erased->memory[address] == demo->memory[address])
        address++;
    return address;
}

static PlGame *open_damaged(const guint8 *changes, gsize size)
{
    g_autoptr(PlGame) game = test_demo_game();
    const PlLayout *demo = pl_game_get_layout(game);
    g_autofree PlLayout *layout = g_memdup2(demo, sizeof *demo);
    guint8 *bytes = pl_game_copy_rom_data(game);
    g_autoptr(GBytes) image = g_bytes_new_take(bytes, pl_game_get_rom_size(game));

    for (gsize i = 0; i + CHANGE_SIZE <= size; i += CHANGE_SIZE)
        apply(changes + i, demo, layout);
    pl_descriptor_write(layout, layout->memory + find_descriptor(demo));
    memcpy(bytes + demo->prg_offset, layout->memory + PL_PROGRAM_ADDRESS, PL_PROGRAM_SIZE);

    g_autoptr(PlRom) rom = pl_rom_new(image, NULL);
    return pl_game_new(rom, NULL);
}

static void hear(const PlGame *game, PlTuneId id)
{
    g_autoptr(PlJukebox) jukebox = pl_jukebox_new(game, id, PL_SPEED_HURRIED, NULL);
    PlNesSound sound;

    g_assert_nonnull(jukebox);
    pl_jukebox_seek(jukebox, N_FRAMES_HEARD);
    for (guint i = 0; i < N_FRAMES_HEARD; i++)
        pl_jukebox_play_frame(jukebox, &sound);
}

static void write_out(const PlGame *game, PlTuneId id)
{
    g_autoptr(GBytes) text = pl_tune_file_export(game, id, NULL, PL_SPEED_USUAL, NULL);
    g_autoptr(GBytes) midi = pl_tune_file_export(game, id, "a.mid", PL_SPEED_USUAL, NULL);

    g_assert_nonnull(text);
    g_assert_nonnull(midi);
}

/* An edit is refused, or else it leaves all other tunes as they were. */
static void edit(PlGame *game, const PlMusic *before, PlTuneId id)
{
    g_autoptr(PlTune) silence = pl_tune_new_silent(pl_music_get_kit(before, id));

    if (!pl_game_set_tune(game, id, silence, NULL)) {
        g_assert_false(pl_game_is_edited(game));
        return;
    }

    g_autoptr(PlMusic) after = pl_music_new(game, NULL);
    g_assert_nonnull(after);
    for (PlTuneId other = 0; other < PL_N_GAME_TUNES; other++)
        g_assert_true(!pl_music_lists(before, other) ||
                      pl_tune_plays_like(pl_music_get_tune(after, other),
                                         other == id ? silence : pl_music_get_tune(before, other)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(PlGame) game = size > 0 ? open_damaged(data + 1, size - 1) : NULL;
    g_autoptr(PlMusic) music = game != NULL ? pl_music_new(game, NULL) : NULL;

    if (music == NULL)
        return 0;

    PlTuneId id = data[0] % PL_N_GAME_TUNES;
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(PlGame) sound = test_demo_game();

    write_out(game, id);
    hear(game, id);
    pl_tune_take(sound, PL_TUNE_WATER, game, id, notes, NULL);
    edit(game, music, id);
    return 0;
}
