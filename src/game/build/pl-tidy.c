#include "game/build/pl-tidy.h"

#include "game/build/pl-scene.h"
#include "game/model/pl-routes.h"

/** An area as it is built in one world, from one page. */
typedef struct {
    guint world, page;
    PlScene *scene;
    PlScene *sketch; /* by the native builder, if the scene is not; else %NULL */
} View;

static gboolean is_change(const PlObject *object)
{
    return object->kind == PL_OBJECT_FLOOR_CHANGE || object->kind == PL_OBJECT_FOREGROUND_CHANGE;
}

/* Entering late, the game drops all that starts before the page but changes of scenery. */
static PlScene *build_view(const PlGame *game, const PlArea *area, const View *view,
                           PlBuilder builder, guint n_columns)
{
    g_autoptr(PlArea) seen = pl_area_copy(area);
    PlContext context = pl_area_get_context(area, view->world);

    for (guint i = seen->objects->len; i-- > 0;) {
        const PlObject *object = pl_area_object(seen, i);

        if (object->column < (int)view->page * PL_PAGE_COLUMNS && !is_change(object))
            g_array_remove_index(seen->objects, i);
    }
    return pl_scene_new(game, seen, &context, builder, n_columns);
}

static void add_view(const PlGame *game, const PlArea *area, GArray *views, guint world, guint page)
{
    View view = { world, page };
    const PlStream *objects = pl_game_get_stream(game, area->id, PL_STREAM_OBJECTS);

    for (guint i = 0; i < views->len; i++) {
        if (g_array_index(views, View, i).world == world &&
            g_array_index(views, View, i).page == page)
            return;
    }
    guint n_columns = pl_object_stream_count_columns(objects);
    view.scene = build_view(game, area, &view, PL_BUILDER_AUTOMATIC, n_columns);
    if (view.scene->builder != PL_BUILDER_NATIVE)
        view.sketch = build_view(game, area, &view, PL_BUILDER_NATIVE, n_columns);
    g_array_append_val(views, view);
}

static void clear_view(gpointer data)
{
    View *view = data;

    pl_scene_unref(view->scene);
    g_clear_pointer(&view->sketch, pl_scene_unref);
}

static GArray *list_views(const PlGame *game, const PlArea *area, const GArray *routes)
{
    GArray *views = g_array_new(FALSE, FALSE, sizeof(View));

    g_array_set_clear_func(views, clear_view);
    add_view(game, area, views, pl_game_get_first_place(game, area->id).world, 0);
    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (route->area == area->id)
            add_view(game, area, views, route->world, route->page);
    }
    return views;
}

static gboolean is_built(const PlScene *scene, const PlObject *object)
{
    return pl_area_find_object(scene->area, object->id) != NULL &&
           !pl_scene_is_missing(scene, object->id);
}

static gboolean are_alike(const PlScene *before, const PlScene *after)
{
    if (pl_grid_count_differences(before->grid, after->grid) > 0)
        return FALSE;
    for (guint i = 0; i < before->grid->n_columns; i++) {
        if (memcmp(&before->grid->columns[i].scenery, &after->grid->columns[i].scenery,
                   sizeof(PlScenery)) != 0)
            return FALSE;
    }
    for (guint i = 0; i < after->area->objects->len; i++) {
        const PlObject *object = pl_area_object(after->area, i);

        if (is_built(before, object) != is_built(after, object))
            return FALSE;
    }
    return TRUE;
}

static gboolean has_record_on_page(const PlArea *area, guint page)
{
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->column / PL_PAGE_COLUMNS == (int)page)
            return TRUE;
    }
    return page == 0;
}

static gboolean builds_alike(const PlGame *game, const PlArea *area, const View *view,
                             const PlScene *before, PlBuilder builder)
{
    g_autoptr(PlScene) after = build_view(game, area, view, builder, before->grid->n_columns);

    return are_alike(before, after);
}

/* The ROM's own code is slow, so it judges only what the native builder lets pass. */
static gboolean plays_alike(const PlGame *game, const PlArea *area, const GArray *views)
{
    for (guint i = 0; i < views->len; i++) {
        const View *view = &g_array_index(views, View, i);

        if ((view->sketch != NULL &&
             !builds_alike(game, area, view, view->sketch, PL_BUILDER_NATIVE)) ||
            has_record_on_page(area, view->page) !=
                has_record_on_page(view->scene->area, view->page))
            return FALSE;
    }
    for (guint i = 0; i < views->len; i++) {
        const View *view = &g_array_index(views, View, i);

        if (!builds_alike(game, area, view, view->scene, PL_BUILDER_AUTOMATIC))
            return FALSE;
    }
    return TRUE;
}

static gboolean only_draws(const PlArea *area, const PlObject *object)
{
    PlObjectGroup group = pl_object_info(object->kind)->group;

    switch (object->kind) {
    case PL_OBJECT_HOLE: /* under water it pulls the player down */
        return area->type != PL_AREA_WATER;
    case PL_OBJECT_LEDGE:
        return area->header.style != PL_STYLE_CANNONS;
    case PL_OBJECT_HIDDEN_ONE_UP:
    case PL_OBJECT_SPRING:
        return FALSE;
    case PL_OBJECT_NOTHING:
        return TRUE;
    default:
        return is_change(object) || group == PL_OBJECT_GROUP_BLOCKS ||
               group == PL_OBJECT_GROUP_ITEMS || group == PL_OBJECT_GROUP_TERRAIN;
    }
}

static guint measure(const PlGame *game, const PlArea *area)
{
    g_autoptr(PlStream) objects = pl_object_stream_encode(area, pl_game_get_catalogue(game));
    g_autoptr(PlStream) enemies = pl_enemy_stream_encode(area, pl_game_get_catalogue(game));

    return g_bytes_get_size(objects->bytes) + g_bytes_get_size(enemies->bytes);
}

/* Takes @candidate, and puts it in the place of @best if it is smaller and plays alike. */
static void consider(const PlGame *game, const GArray *views, PlArea **best, PlArea *candidate)
{
    gboolean wins =
        measure(game, candidate) < measure(game, *best) && plays_alike(game, candidate, views);

    pl_area_unref(wins ? *best : candidate);
    if (wins)
        *best = candidate;
}

/* Enemies that are out of order may be lost, and would not be once sorted. */
static gboolean has_enemies_in_order(const PlGame *game, PlId id)
{
    const GArray *records = pl_game_get_stream(game, id, PL_STREAM_ENEMIES)->records;
    int column = 0;

    for (guint i = 0; i < records->len; i++) {
        const PlRecord *record = &g_array_index(records, PlRecord, i);

        if (record->column < column)
            return FALSE;
        column = record->column;
    }
    return TRUE;
}

static PlArea *tidy_area(const PlGame *game, const PlArea *area, const GArray *views)
{
    PlArea *best = pl_area_copy(area);
    PlArea *candidate = NULL;

    if (has_enemies_in_order(game, area->id)) {
        candidate = pl_area_copy(best);
        g_clear_pointer(&candidate->enemy_source, g_bytes_unref);
        consider(game, views, &best, candidate);
    }
    /* When a maze's command arms its check depends on the records before it. */
    if (area->loops->len > 0)
        return best;

    candidate = pl_area_copy(best);
    g_clear_pointer(&candidate->object_source, g_bytes_unref);
    consider(game, views, &best, candidate);
    for (guint i = 0; i < area->objects->len; i++) {
        if (!only_draws(area, pl_area_object(area, i)))
            continue;
        candidate = pl_area_copy(best);
        pl_area_remove(candidate, pl_area_object(area, i)->id);
        consider(game, views, &best, candidate);
    }
    return best;
}

GArray *pl_game_tidy(PlGame *game)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    GArray *tidyings = g_array_new(FALSE, FALSE, sizeof(PlTidying));

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        g_autoptr(GArray) views = list_views(game, area, routes);
        g_autoptr(PlArea) tidied = tidy_area(game, area, views);
        PlTidying tidying = { area->id, area->objects->len - tidied->objects->len,
                              measure(game, area), measure(game, tidied),
                              views->len * g_array_index(views, View, 0).scene->grid->n_columns *
                                  PL_ROWS };

        if (tidying.after < tidying.before) {
            pl_game_replace_area(game, area->id, tidied);
            g_array_append_val(tidyings, tidying);
        }
    }
    return tidyings;
}
