/* Area files of both kinds: what can be read is written and read again as the same area. */
#include "fuzz/fuzz-target.h"
#include "level/format/pl-area-bin.h"
#include "level/format/pl-area-file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const PlCatalogue *catalogue = pl_catalogue_get(PL_CATALOGUE_SMB);
    g_autoptr(GBytes) file = g_bytes_new(data, size);
    g_autoptr(PlArea) area = pl_area_bin_sniff(file)
                                 ? pl_area_bin_read(file, catalogue, PL_AREA_CASTLE, NULL)
                                 : pl_area_file_read(file, catalogue, NULL, NULL);

    if (area == NULL)
        return 0;

    g_autofree char *text = pl_area_file_write(area, catalogue);
    g_autoptr(GBytes) written = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(PlArea) again = pl_area_file_read(written, catalogue, NULL, &error);
    g_assert_no_error(error);

    g_autofree char *same_text = pl_area_file_write(again, catalogue);
    g_assert_cmpstr(same_text, ==, text);
    return 0;
}
