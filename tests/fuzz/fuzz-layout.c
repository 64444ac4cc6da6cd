/* Finding the game in a damaged ROM, following its levels, and saving an edit.
 *
 * The input is a list of changes, each a 16-bit offset and a byte. The bytes left over choose what
 * they go to: the demo cartridge, a disk of our own, or `SMB2J_FDS`.
 * `SMB_ROM` takes the place of the demo if it is there. The same changes then go to the end of
 * that game's expanded program, which has its descriptor, its directory and its engine.
 */
#include "fuzz/fuzz-target.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-open.h"
#include "game/io/pl-save.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-routes.h"
#include "support/test-disk-game.h"
#include "support/test-support.h"

#define CHANGE_SIZE 3
#define REACH 0x10000 /* of an offset */

static void check(PlGame *game)
{
    g_autoptr(PlRom) same = pl_game_build_rom(game, NULL);

    g_assert_true(g_bytes_equal(pl_rom_get_bytes(same), pl_rom_get_bytes(pl_game_get_rom(game))));
    g_array_unref(pl_game_list_places(game));
    g_array_unref(pl_game_list_routes(game));
    pl_game_clear_area(game, pl_game_get_area_at(game, 0)->id);

    g_autoptr(PlRom) edited = pl_game_build_rom(game, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlGame) expanded = pl_game_expand(game, &error);
    g_assert_true(edited == NULL || pl_rom_get_mapper(edited) == pl_rom_get_mapper(same));
    g_assert_true((expanded == NULL) == (error != NULL));
}

static PlGame *open_base(guint choice)
{
    const char *path = choice == 1 ? NULL : g_getenv(choice == 0 ? "SMB_ROM" : "SMB2J_FDS");

    if (path == NULL)
        return choice == 0 ? test_demo_game() : test_disk_game();

    g_autoptr(GBytes) image = test_read_file(path);
    g_autoptr(PlRom) rom = pl_rom_new(image, NULL);
    return pl_game_new(rom, NULL);
}

/* The offsets count from @start. */
static void damage(const PlGame *base, gsize start, const uint8_t *data, size_t size)
{
    GByteArray *bytes =
        g_bytes_unref_to_array(g_bytes_ref(pl_rom_get_bytes(pl_game_get_rom(base))));

    for (size_t i = 0; i + CHANGE_SIZE <= size; i += CHANGE_SIZE)
        bytes->data[(start + (data[i] << 8 | data[i + 1])) % bytes->len] = data[i + 2];

    g_autoptr(GBytes) image = g_byte_array_free_to_bytes(bytes);
    g_autoptr(PlRom) rom = pl_rom_new(image, NULL);
    g_autoptr(PlGame) game = rom != NULL ? pl_game_new(rom, NULL) : NULL;
    if (game != NULL)
        check(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(PlGame) base = open_base(size % CHANGE_SIZE);
    g_autoptr(PlGame) expanded = pl_game_expand(base, NULL);

    damage(base, 0, data, size);
    if (expanded != NULL) {
        const PlLayout *layout = pl_game_get_layout(expanded);

        damage(expanded, layout->prg_offset + layout->prg_size - REACH, data, size);
    }
    return 0;
}
