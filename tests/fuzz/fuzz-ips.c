/* IPS: whatever a patch makes of a ROM, our own patch between the two makes as well. */
#include "fuzz/fuzz-target.h"
#include "rom/pl-ips.h"
#include "rom/pl-patch.h"

/* NES 2.0 can describe a cartridge of 64 bytes. */
static const guint8 tiny_rom[16 + 64] = "NES\x1a\x18\x00\x00\x08\x00\x0f";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) patch = g_bytes_new_static(data, size);
    g_autoptr(GBytes) source = g_bytes_new_static(tiny_rom, sizeof tiny_rom);
    g_autoptr(GBytes) target = pl_ips_sniff(patch) ? pl_ips_apply(patch, source, NULL) : NULL;

    /* Large results find nothing more, and slowly. */
    if (target == NULL || g_bytes_get_size(target) > 0x10000)
        return 0;

    g_autoptr(GBytes) ours = pl_ips_create(source, target, NULL);
    g_autoptr(GBytes) again = pl_ips_apply(ours, source, NULL);
    g_assert_true(g_bytes_equal(again, target));

    g_autoptr(PlRom) base = pl_rom_new(source, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) patched = pl_patch_apply(patch, base, PL_PATCH_USUAL, &error);
    g_assert_true((patched == NULL) == (error != NULL));
    return 0;
}
