#include "level/build/pl-grid.h"

PlGrid *pl_grid_new(guint n_columns, guint n_records, guint n_slots)
{
    PlGrid *grid = g_new(PlGrid, 1);

    *grid = (PlGrid){
        .n_columns = n_columns,
        .columns = g_new(PlColumn, n_columns),
        .n_records = n_records,
        .outcomes = g_new0(PlOutcome, n_records),
        .n_slots = n_slots,
        .stop_column = -1,
    };
    return grid;
}

void pl_grid_free(PlGrid *grid)
{
    g_free(grid->columns);
    g_free(grid->outcomes);
    g_free(grid);
}

char *pl_grid_to_text(const PlGrid *grid)
{
    GString *text = g_string_new(NULL);

    for (guint column = 0; column < grid->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++)
            g_string_append_printf(text, "%02x", grid->columns[column].cells[row].metatile);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

guint pl_grid_count_differences(const PlGrid *a, const PlGrid *b)
{
    guint count = 0;

    for (guint column = 0; column < MIN(a->n_columns, b->n_columns); column++) {
        for (int row = 0; row < PL_ROWS; row++)
            count +=
                a->columns[column].cells[row].metatile != b->columns[column].cells[row].metatile;
    }
    return count;
}

void pl_column_clear(PlColumn *column)
{
    memset(column, 0, sizeof *column);
    for (int row = 0; row < PL_ROWS; row++)
        column->cells[row].writer = column->cells[row].covered_writer = PL_WRITER_NONE;
}
