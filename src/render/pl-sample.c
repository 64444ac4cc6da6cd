#include "render/pl-sample.h"

/* Some objects are drawn in a special way on the first page. */
#define OBJECT_COLUMN (PL_PAGE_COLUMNS + 1)
#define CHANGE_COLUMNS 8
#define COLUMNS_PER_FLOOR 2
#define FLOOR_NONE 0
#define FLOOR_PLAIN 1

static PlSample *sample_new(const PlGame *game, const PlArea *area, const PlContext *context,
                            PlRect cells)
{
    PlSample *sample = g_new0(PlSample, 1);

    sample->cells = cells;
    sample->scene =
        pl_scene_new(game, area, context, PL_BUILDER_AUTOMATIC, cells.column + cells.width);
    return sample;
}

static gboolean is_gap(PlObjectKind kind)
{
    return kind == PL_OBJECT_HOLE || kind == PL_OBJECT_POOL;
}

static PlRect frame_object(const PlObject *object, PlStyle style)
{
    if (object->kind == PL_OBJECT_FLOOR_CHANGE || object->kind == PL_OBJECT_FOREGROUND_CHANGE)
        return (PlRect){ object->column + 1, 0, CHANGE_COLUMNS, PL_ROWS };

    PlRect cells = pl_object_get_bounds(object, style);
    /* A gap is seen by its banks, and the flag flies beside its pole. */
    if (is_gap(object->kind) || object->kind == PL_OBJECT_FLAGPOLE) {
        cells.column--;
        cells.width += 2;
    }
    return cells;
}

PlSample *pl_sample_new_object(const PlGame *game, const PlObject *object, PlStyle style,
                               const PlContext *context)
{
    g_return_val_if_fail(game != NULL && object != NULL && context != NULL, NULL);

    g_autoptr(PlArea) area = pl_area_new(context->type);
    PlObject placed = *object;

    area->header =
        (PlHeader){ .style = style, .floor = is_gap(object->kind) ? FLOOR_PLAIN : FLOOR_NONE };
    placed.column = OBJECT_COLUMN;
    pl_area_add_object(area, &placed);

    PlHeader header = pl_header_in_context(&area->header, context);
    return sample_new(game, area, context, frame_object(&placed, header.style));
}

PlSample *pl_sample_new_header(const PlGame *game, const PlHeader *header, const PlContext *context,
                               int n_columns)
{
    g_return_val_if_fail(game != NULL && header != NULL && context != NULL && n_columns > 0, NULL);

    g_autoptr(PlArea) area = pl_area_new(context->type);

    area->header = *header;
    return sample_new(game, area, context, (PlRect){ 0, 0, n_columns, PL_ROWS });
}

PlSample *pl_sample_new_floors(const PlGame *game, const PlContext *context)
{
    g_return_val_if_fail(game != NULL && context != NULL, NULL);

    g_autoptr(PlArea) area = pl_area_new(context->type);

    /* A change shows from the next column. */
    for (int floor = 0; floor < PL_N_FLOORS; floor++) {
        PlObject change = pl_object_make(PL_OBJECT_FLOOR_CHANGE, floor * COLUMNS_PER_FLOOR, 0);

        change.floor = floor;
        pl_area_add_object(area, &change);
    }
    return sample_new(game, area, context,
                      (PlRect){ 1, 0, PL_N_FLOORS * COLUMNS_PER_FLOOR, PL_ROWS });
}

void pl_sample_free(PlSample *sample)
{
    if (sample == NULL)
        return;
    pl_scene_unref(sample->scene);
    g_free(sample);
}

PlImage *pl_sample_render(const PlSample *sample, PlArt *art)
{
    return pl_render_cells(art, sample->scene, &sample->cells, PL_RENDER_FIXTURES);
}
