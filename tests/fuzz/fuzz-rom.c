/* Containers: whatever opens has its sections inside the file, and is rebuilt byte for byte. */
#include "fuzz/fuzz-target.h"
#include "rom/pl-rom.h"

static void check(GBytes *image)
{
    g_autoptr(PlRom) rom = pl_rom_new(image, NULL);
    if (rom == NULL)
        return;

    for (guint i = 0; i < pl_rom_get_n_sections(rom); i++) {
        const PlRomSection *section = pl_rom_get_section(rom, i);
        g_assert_cmpuint(section->offset + section->size, <=, g_bytes_get_size(image));
    }
    g_autoptr(PlRom) same = pl_rom_derive(rom, NULL, 0, NULL, NULL);
    g_assert_true(g_bytes_equal(pl_rom_get_bytes(same), image));

    g_autoptr(PlRom) revised = pl_rom_revise(rom, image, NULL);
    g_autoptr(GBytes) content = pl_rom_get_content(rom);
    g_assert_true(g_bytes_equal(pl_rom_get_bytes(revised), image));
    g_assert_cmpuint(g_bytes_get_size(content), <=, g_bytes_get_size(image));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Padding lets a small input stand for a cartridge with no header, or for a whole disk. */
    const gsize sizes[] = { size, 0xa000, 0x10000 };

    for (gsize i = 0; i < G_N_ELEMENTS(sizes) && size > 0; i++) {
        guint8 *padded = memcpy(g_malloc0(sizes[i]), data, MIN(size, sizes[i]));
        g_autoptr(GBytes) image = g_bytes_new_take(padded, sizes[i]);
        check(image);
    }
    return 0;
}
