/* Any program on any board runs alike with and without shortcuts. The first byte is the board. */
#include "fuzz/fuzz-target.h"
#include "nes/pl-nes-inspect.h"

#define ROM_SIZE 0x8000
#define VECTORS_SIZE 10 /* a disk has five */
#define N_FRAMES 3

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const guint mappers[] = { 0,  1, 2, 3,  4, 66, PL_NES_MAPPER_DISK, 4, 5, 24,
                                     26, 5, 5, 24, 5, 1 };
    static guint8 rom[ROM_SIZE];
    static PlNesPicture picture;
    static PlNesSound sound;

    if (size < 2)
        return 0;
    for (gsize i = 0; i < ROM_SIZE; i++)
        rom[i] = i < ROM_SIZE - VECTORS_SIZE ? data[1 + i % (size - 1)] : i % 2 * 0x80;

    PlNesDiskFile file = { 0, PL_NES_FILE_PROGRAM, PL_NES_WRAM_ADDRESS, rom, ROM_SIZE };
    PlNesCartridge cartridge = {
        .mapper = mappers[data[0] % G_N_ELEMENTS(mappers)],
        .mirroring = data[0] >> 4 & 3,
        .region = data[0] >> 6 & 1,
        .prg = rom,
        .prg_size = ROM_SIZE,
        .chr = rom,
        .chr_size = data[0] >> 7 ? ROM_SIZE : 0,
        .files = &file,
        .n_files = 1,
    };
    g_autoptr(PlNes) quick = pl_nes_new(&cartridge, NULL);
    g_autoptr(PlNes) slow = pl_nes_new(&cartridge, NULL);

    pl_nes_set_shortcuts(slow, FALSE);
    for (int frame = 0; frame < N_FRAMES; frame++) {
        pl_nes_run_frame(quick, &picture, &sound);
        pl_nes_run_frame(slow, NULL, NULL);
    }
    g_assert_cmpmem(pl_nes_get_ram(quick), PL_NES_RAM_SIZE, pl_nes_get_ram(slow), PL_NES_RAM_SIZE);
    return 0;
}
