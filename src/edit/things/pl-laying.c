#include "edit/things/pl-laying.h"

#define NO_HARM PL_N_MARK_REASONS

typedef struct {
    const PlGame *game;
    const PlContext *context;
    const PlScene *before;
    PlArea *area;
    PlMarkReason reasons[PL_MAX_COLUMNS]; /* for a cell of each column that is not drawn */
} Laying;

static guint count_lost(const PlGrid *grid)
{
    guint count = 0;

    for (guint i = 0; i < grid->n_records; i++)
        count += grid->outcomes[i].fate == PL_FATE_LOST;
    return count;
}

static PlMarkReason find_harm(const Laying *self)
{
    g_autoptr(PlScene) scene = pl_scene_new(self->game, self->area, self->context,
                                            PL_BUILDER_NATIVE, self->before->grid->n_columns);

    if (scene->objects->excess > self->before->objects->excess)
        return PL_MARK_AREA_FULL;
    if (scene->objects->unencoded->len > self->before->objects->unencoded->len)
        return PL_MARK_NO_SUCH_SHAPE;
    return count_lost(scene->grid) > count_lost(self->before->grid) ? PL_MARK_NO_SLOT : NO_HARM;
}

static void add_harmless(Laying *self, const GArray *objects)
{
    int refused = -1; /* a column in which no more can start */

    for (guint i = 0; i < objects->len; i++) {
        const PlObject *object = &g_array_index(objects, PlObject, i);
        if (object->column <= refused)
            continue;

        PlId id = pl_area_add_object(self->area, object);
        PlMarkReason harm = find_harm(self);
        if (harm == NO_HARM)
            continue;

        int end = object->column + pl_object_get_bounds(object, self->area->header.style).width;
        pl_area_remove(self->area, id);
        refused = harm == PL_MARK_AREA_FULL ? PL_MAX_COLUMNS : object->column;
        for (int column = object->column; column < MIN(MAX(end, refused), PL_MAX_COLUMNS); column++)
            self->reasons[column] = harm;
    }
}

/* Each trial builds the whole area, so all are tried at once first. */
static void add_objects(Laying *self, const GArray *objects)
{
    PlArea *untouched = pl_area_copy(self->area);

    for (guint i = 0; i < objects->len; i++)
        pl_area_add_object(self->area, &g_array_index(objects, PlObject, i));

    gboolean is_harmless = find_harm(self) == NO_HARM;
    pl_area_unref(is_harmless ? untouched : self->area);
    if (!is_harmless) {
        self->area = untouched;
        add_harmless(self, objects);
    }
}

static gboolean is_new(const Laying *self, const PlScene *scene, PlWriter writer)
{
    const PlObject *object = pl_scene_get_writer_object(scene, writer);

    return object != NULL && object->id > self->before->area->last_item_id;
}

static gboolean is_drawn(const Laying *self, const PlScene *scene, const PlCell *cell)
{
    return is_new(self, scene, cell->writer) ||
           (is_new(self, scene, cell->covered_writer) && cell->covered_metatile == cell->metatile);
}

/* One more record can change which of two others is drawn on top. */
static GArray *list_marks(const Laying *self, const PlScene *scene, const PlStroke *stroke)
{
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(PlMark));

    for (int column = 0; column < (int)scene->grid->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            const PlCell *cell = &scene->grid->columns[column].cells[row];
            const PlCell *old = &self->before->grid->columns[column].cells[row];
            gboolean is_wanted = pl_cells_have(stroke, column, row);

            if ((is_wanted || cell->metatile != old->metatile) && !is_drawn(self, scene, cell))
                g_array_append_vals(
                    marks,
                    &(PlMark){ column, row, is_wanted ? self->reasons[column] : PL_MARK_FOLLOWS },
                    1);
        }
    }
    return marks;
}

/* Far enough for the game to have built or lost every record. */
static guint count_columns(const PlArea *area, const PlStroke *stroke)
{
    int end = pl_stroke_find_end(stroke);

    for (guint i = 0; i < area->objects->len; i++)
        end = MAX(end, pl_area_object(area, i)->column);
    return end + 2 * PL_PAGE_COLUMNS;
}

PlFit *pl_lay_objects(const PlGame *game, const PlContext *context, const PlArea *area,
                      const GArray *objects, const PlStroke *stroke)
{
    guint n_columns = count_columns(area, stroke);
    g_autoptr(PlScene) before = pl_scene_new(game, area, context, PL_BUILDER_AUTOMATIC, n_columns);
    Laying self = { game, context, before, pl_area_copy(area) };

    for (int column = 0; column < PL_MAX_COLUMNS; column++)
        self.reasons[column] = PL_MARK_NO_SUCH_SHAPE;
    add_objects(&self, objects);

    g_autoptr(PlScene) scene =
        pl_scene_new(game, self.area, context, PL_BUILDER_AUTOMATIC, n_columns);
    PlFit *fit = g_new0(PlFit, 1);

    fit->area = self.area;
    fit->marks = list_marks(&self, scene, stroke);
    fit->n_bytes = (int)g_bytes_get_size(scene->objects->bytes);
    fit->growth = fit->n_bytes - (int)g_bytes_get_size(before->objects->bytes);
    fit->has_changed = self.area->objects->len > area->objects->len;
    return fit;
}

static int measure_objects(const PlGame *game, const PlArea *area)
{
    g_autoptr(PlStream) stream = pl_object_stream_encode(area, pl_game_get_catalogue(game));

    return (int)g_bytes_get_size(stream->bytes);
}

PlFit *pl_lay_tiles(const PlGame *game, const PlArea *area, guint8 metatile, const PlRect *cells)
{
    PlFit *fit = g_new0(PlFit, 1);

    fit->area = pl_area_copy(area);
    for (guint i = area->objects->len; i-- > 0;) {
        const PlObject *old = pl_area_object(area, i);

        if (old->kind == PL_OBJECT_TILE && pl_rect_contains(cells, old->column, old->row))
            g_array_remove_index(fit->area->objects, i);
    }
    for (int column = cells->column; column < cells->column + cells->width; column++) {
        for (int row = cells->row; row < cells->row + cells->height; row++) {
            PlObject tile = pl_object_make(PL_OBJECT_TILE, column, row);

            tile.metatile = metatile;
            pl_area_add_object(fit->area, &tile);
        }
    }
    fit->marks = g_array_new(FALSE, FALSE, sizeof(PlMark));
    fit->n_bytes = measure_objects(game, fit->area);
    fit->growth = fit->n_bytes - measure_objects(game, area);
    fit->has_changed = TRUE;
    return fit;
}
