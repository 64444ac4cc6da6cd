#include "game/build/pl-scene.h"

#include "game/build/pl-cartridge-builder.h"
#include "level/build/pl-builder.h"

static gboolean has_raw_objects(const PlArea *area)
{
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->kind == PL_OBJECT_RAW)
            return TRUE;
    }
    return FALSE;
}

/* Only the native builder reads past 127 records. Only the cartridge knows what a hack has made of
 * the codes that the game leaves undefined. */
static PlBuilder choose_builder(const PlGame *game, const PlScene *scene, PlBuilder asked)
{
    const PlLayout *layout = pl_game_get_layout(game);

    if (!pl_cartridge_can_build(layout) ||
        g_bytes_get_size(scene->objects->bytes) > PL_STREAM_WINDOW)
        return PL_BUILDER_NATIVE;
    if (asked != PL_BUILDER_AUTOMATIC)
        return asked;
    if (!layout->has_known_code && has_raw_objects(scene->area))
        return PL_BUILDER_CARTRIDGE;
    return pl_game_get_builder(game);
}

PlScene *pl_scene_new(const PlGame *game, const PlArea *area, const PlContext *context,
                      PlBuilder builder, guint n_columns)
{
    g_return_val_if_fail(game != NULL && area != NULL && context != NULL, NULL);

    PlScene *scene = g_atomic_rc_box_new0(PlScene);

    scene->revision = pl_revision_new();
    scene->area = pl_area_ref(area);
    scene->context = *context;
    scene->traits = pl_game_get_traits(game, context->world);
    scene->header = pl_header_in_context(&area->header, context);
    scene->objects = pl_object_stream_encode(area, pl_game_get_catalogue(game));
    scene->enemies = pl_enemy_stream_encode(area, pl_game_get_catalogue(game));
    scene->builder = choose_builder(game, scene, builder);

    if (n_columns == 0)
        n_columns = pl_object_stream_count_columns(scene->objects);
    if (scene->builder == PL_BUILDER_CARTRIDGE)
        scene->grid = pl_cartridge_build_grid(pl_game_get_layout(game), pl_game_get_rom(game),
                                              scene->objects->bytes, context, n_columns);
    else
        scene->grid =
            pl_build_grid(pl_game_get_tables(game), scene->objects->bytes, context, n_columns);
    return scene;
}

PlScene *pl_scene_ref(const PlScene *scene)
{
    return g_atomic_rc_box_acquire((PlScene *)scene);
}

static void clear_scene(gpointer data)
{
    PlScene *scene = data;

    pl_area_unref(scene->area);
    pl_stream_free(scene->objects);
    pl_stream_free(scene->enemies);
    pl_grid_free(scene->grid);
}

void pl_scene_unref(PlScene *scene)
{
    g_atomic_rc_box_release_full(scene, clear_scene);
}

const PlObject *pl_scene_get_writer_object(const PlScene *scene, PlWriter writer)
{
    if (writer < 0 || (guint)writer >= scene->objects->records->len)
        return NULL;
    return pl_area_find_object(scene->area,
                               g_array_index(scene->objects->records, PlRecord, writer).item);
}

gboolean pl_scene_is_missing(const PlScene *scene, PlId item)
{
    int index = pl_stream_find_item(scene->objects, item);

    if (index < 0)
        return pl_stream_find_item(scene->enemies, item) < 0 &&
               pl_area_find_loop(scene->area, item) == NULL;
    if ((guint)index >= scene->grid->n_records)
        return TRUE;

    PlFate fate = scene->grid->outcomes[index].fate;
    int column = g_array_index(scene->objects->records, PlRecord, index).column;
    return fate == PL_FATE_LOST || (fate == PL_FATE_UNREAD && column < (int)scene->grid->n_columns);
}
