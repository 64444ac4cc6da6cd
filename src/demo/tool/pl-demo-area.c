#include "demo/tool/pl-demo-area.h"

#include "demo/tool/pl-demo-manifest.h"
#include "level/build/pl-builder.h"
#include "level/format/pl-area-file.h"

static gboolean check_stream(const PlStream *stream, const char *name, GError **error)
{
    if (stream->excess > 0)
        return pl_demo_fail(error, "the %s are %u over their budget", name, stream->excess);
    if (stream->unencoded->len > 0)
        return pl_demo_fail(error, "%u of the %s cannot be encoded", stream->unencoded->len, name);
    return TRUE;
}

/* Which records get a slot does not depend on the tiles, so the tables can stay empty. */
static gboolean check_slots(const PlDemoArea *self, const PlCatalogue *catalogue, GError **error)
{
    const PlTables tables = { .catalogue = catalogue, .n_slots = PL_USUAL_SLOTS };
    PlContext context = pl_area_get_context(self->area, 0);
    g_autoptr(PlGrid) grid = pl_build_grid(&tables, self->objects->bytes, &context,
                                           pl_object_stream_count_columns(self->objects));

    for (guint i = 0; i < self->objects->records->len; i++) {
        if (grid->outcomes[i].fate == PL_FATE_LOST)
            return pl_demo_fail(error, "the object in column %d finds no free slot",
                                g_array_index(self->objects->records, PlRecord, i).column);
    }
    return TRUE;
}

static PlArea *read_area(const char *path, const PlCatalogue *catalogue, GError **error)
{
    char *contents;
    gsize size;

    if (!g_file_get_contents(path, &contents, &size, error))
        return NULL;
    g_autoptr(GBytes) text = g_bytes_new_take(contents, size);
    return pl_area_file_read(text, catalogue, NULL, error);
}

PlDemoArea *pl_demo_area_load(const char *path, GError **error)
{
    const PlCatalogue *catalogue = pl_catalogue_get(PL_CATALOGUE_PLUMB_BOB);
    PlArea *area = read_area(path, catalogue, error);

    if (area == NULL)
        return NULL;
    g_autoptr(PlDemoArea) self = g_new(PlDemoArea, 1);
    *self = (PlDemoArea){ area, pl_object_stream_encode(area, catalogue),
                          pl_enemy_stream_encode(area, catalogue) };
    if (!check_stream(self->objects, "objects", error) ||
        !check_stream(self->enemies, "enemies", error) || !check_slots(self, catalogue, error))
        return NULL;
    return g_steal_pointer(&self);
}

void pl_demo_area_free(PlDemoArea *area)
{
    pl_area_unref(area->area);
    pl_stream_free(area->objects);
    pl_stream_free(area->enemies);
    g_free(area);
}

gboolean pl_demo_area_check_entry(const PlDemoArea *area, int page, GError **error)
{
    for (guint i = 0; i < area->area->objects->len; i++) {
        if (pl_area_object(area->area, i)->column / PL_PAGE_COLUMNS == page)
            return TRUE;
    }
    return page == 0 || pl_demo_fail(error, "play begins on page %d, which has no object", page);
}
