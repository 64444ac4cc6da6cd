/* BPS: the input is a patch less its checksums, which no fuzzer would guess. It is also a target
 * for a patch of our own. */
#include "fuzz/fuzz-target.h"
#include "rom/pl-bps.h"
#include "rom/pl-rom.h"

static const char text[] = "a plumb line hangs true, a plumb line hangs still";

static void append_crc32(GByteArray *patch, gconstpointer data, gsize size)
{
    guint32 value = GUINT32_TO_LE(pl_crc32(data, size));

    g_byte_array_append(patch, (const guint8 *)&value, sizeof value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) source = g_bytes_new_static(text, sizeof text);
    GByteArray *sealed = g_byte_array_append(g_byte_array_new(), data, size);

    append_crc32(sealed, text, sizeof text);
    append_crc32(sealed, text, sizeof text);
    append_crc32(sealed, sealed->data, sealed->len);

    g_autoptr(GBytes) patch = g_byte_array_free_to_bytes(sealed);
    g_autoptr(GBytes) result = pl_bps_apply(patch, source, NULL);
    g_assert_true(result == NULL || g_bytes_get_size(result) <= PL_ROM_MAX_SIZE);

    g_autoptr(GBytes) ours = pl_bps_create(source, patch);
    g_autoptr(GBytes) again = pl_bps_apply(ours, source, NULL);
    g_assert_true(g_bytes_equal(again, patch));
    return 0;
}
