#include "level/format/pl-crowding.h"

/* A ledge is narrow only as a cannon. */
static int measure_width(const PlCatalogue *catalogue, const guint8 *record)
{
    const PlObjectInfo *info = pl_object_info(pl_object_record_classify(catalogue, record));

    return info->axis == PL_AXIS_X ? pl_record_nibble(record) + 1 : MAX(info->width, 1);
}

static int *find_first_free(int free_from[PL_USUAL_SLOTS])
{
    int *first = free_from;

    for (int *slot = free_from; slot < free_from + PL_USUAL_SLOTS; slot++)
        first = *slot < *first ? slot : first;
    return first;
}

/* A page skip takes a slot for one column too, as soon as one is free. */
gboolean pl_records_are_crowded(const PlCatalogue *catalogue, const guint8 *stream,
                                const GArray *records)
{
    int free_from[PL_USUAL_SLOTS] = { 0 };
    int column = 0, furthest = 0;

    for (guint i = 0; i < records->len; i++) {
        const PlRecord *record = &g_array_index(records, PlRecord, i);
        int *slot = find_first_free(free_from);

        if (record->item != PL_NO_ID && record->column < furthest)
            continue;
        column = MAX(column, *slot);
        if (record->item == PL_NO_ID) {
            *slot = column + 1;
            continue;
        }
        if (column > record->column)
            return TRUE;
        column = furthest = record->column;
        *slot = column + measure_width(catalogue, stream + record->offset);
    }
    return FALSE;
}
