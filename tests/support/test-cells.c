#include "support/test-cells.h"

#include "level/build/pl-builder.h"
#include "level/format/pl-stream.h"
#include "support/test-level.h"

PlGrid *test_cells_build(const PlSite *site, const PlArea *area, guint n_columns)
{
    g_autoptr(PlStream) stream = pl_object_stream_encode(area, site->tables->catalogue);

    return pl_build_grid(site->tables, stream->bytes, &site->context,
                         n_columns > 0 ? n_columns : pl_object_stream_count_columns(stream));
}

gboolean test_cells_are_sound(const PlSite *site, const PlArea *area)
{
    g_autoptr(PlStream) stream = pl_object_stream_encode(area, site->tables->catalogue);
    g_autoptr(PlGrid) grid = test_cells_build(site, area, 0);

    for (guint i = 0; i < grid->n_records; i++) {
        if (grid->outcomes[i].fate == PL_FATE_LOST || grid->outcomes[i].undefined)
            return FALSE;
    }
    return stream->unencoded->len == 0 && stream->excess == 0;
}

PlArea *test_cells_random_area(GRand *rand, const PlTables *tables, PlAreaType type, int n_columns,
                               int n_objects)
{
    PlArea *area = pl_area_new(type);

    for (PlField field = PL_FIELD_FOREGROUND; field < PL_N_FIELDS; field++)
        pl_header_set(&area->header, field,
                      g_rand_int_range(rand, 0, (int)pl_field_info(field)->n_values));

    PlSite site = { tables, pl_area_get_context(area, 0) };
    for (int i = 0; i < n_objects; i++) {
        PlObject object = test_random_object(rand, tables->catalogue, n_columns);
        PlId id = pl_area_add_object(area, &object);

        if (!test_cells_are_sound(&site, area))
            pl_area_remove(area, id);
    }
    return area;
}

static int compare_columns(gconstpointer a, gconstpointer b)
{
    return ((const PlObject *)a)->column - ((const PlObject *)b)->column;
}

char *test_cells_list_objects(const PlArea *area)
{
    g_autoptr(GArray) objects = g_array_copy(area->objects);
    GString *text = g_string_new(NULL);

    g_array_sort(objects, compare_columns);
    for (guint i = 0; i < objects->len; i++) {
        const PlObject *object = &g_array_index(objects, PlObject, i);

        g_string_append_printf(text, "%s%s %d,%d,%d", i > 0 ? " " : "",
                               pl_object_info(object->kind)->name.id, object->column,
                               object->kind == PL_OBJECT_FLOOR_CHANGE ? object->floor : object->row,
                               object->length);
    }
    return g_string_free(text, FALSE);
}
