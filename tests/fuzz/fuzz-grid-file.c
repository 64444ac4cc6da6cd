/* Grids in every form: what is read can be wished for, and letters are read again as written. */
#include "fuzz/fuzz-target.h"
#include "level/text/pl-letters.h"
#include "support/test-level.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    PlSite site = { test_level_tables(), { PL_AREA_OVERWORLD } };
    g_autoptr(GBytes) file = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlGridFile) grid = pl_grid_file_read(file, &error);

    pl_grid_file_sniff(file, NULL);
    g_assert_true(grid != NULL ? error == NULL : g_utf8_validate(error->message, -1, NULL));
    if (grid == NULL)
        return 0;

    g_autoptr(PlWishes) wishes = pl_grid_file_get_wishes(grid, &site, PL_FOREGROUND_UNDER_WATER);
    g_assert_true(wishes->n_columns >= 1 && wishes->n_columns <= PL_MAX_COLUMNS);
    if (grid->form != PL_GRID_LETTERS)
        return 0;

    g_autofree char *text = pl_grid_file_write_letters(grid);
    g_autoptr(GBytes) written = g_bytes_new(text, strlen(text));
    g_autoptr(PlGridFile) again = pl_grid_file_read(written, &error);
    g_assert_no_error(error);
    g_assert_cmpmem(again->cells, again->n_columns * PL_ROWS, grid->cells,
                    grid->n_columns * PL_ROWS);
    return 0;
}
