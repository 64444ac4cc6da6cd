#include "game/build/pl-tidy.h"

#include "game/build/pl-likeness.h"
#include "game/model/pl-routes.h"
#include "level/fit/pl-shapes.h"
#include "level/fit/pl-whole.h"

#define MAX_WIDE_TRIALS 48 /* of a wide area without some of its objects */

/** An area as it is built for one way in. */
typedef struct {
    PlEntry entry;
    PlGrid *grid;    /* by the native builder */
    PlScene *judged; /* by the ROM's own code, if that may differ; else %NULL */
} View;

/** What a candidate has to be like. */
typedef struct {
    const PlGame *game;
    PlScene *scene;
    GArray *views;
} Model;

static gboolean is_change(const PlObject *object)
{
    return object->kind == PL_OBJECT_FLOOR_CHANGE || object->kind == PL_OBJECT_FOREGROUND_CHANGE;
}

static gboolean only_draws(const PlArea *area, const PlObject *object)
{
    return pl_kinds_have(pl_kinds_that_only_draw(area->type, area->header.style), object->kind);
}

/* The views */

/* The ROM's code can only start on page 0. Entering late, the game drops all that starts before the
 * page but changes of scenery. */
static PlScene *build_late(const Model *model, const PlArea *area, const PlEntry *entry)
{
    g_autoptr(PlArea) seen = pl_area_copy(area);
    PlContext context = pl_area_get_context(area, entry->world);

    for (guint i = seen->objects->len; i-- > 0;) {
        const PlObject *object = pl_area_object(seen, i);

        if (object->column < (int)entry->page * PL_PAGE_COLUMNS && !is_change(object))
            g_array_remove_index(seen->objects, i);
    }
    return pl_scene_new(model->game, seen, &context, PL_BUILDER_AUTOMATIC,
                        model->scene->grid->n_columns);
}

static void clear_view(gpointer data)
{
    View *view = data;

    pl_grid_free(view->grid);
    g_clear_pointer(&view->judged, pl_scene_unref);
}

static Model make_model(const PlGame *game, const PlArea *area, const GArray *routes)
{
    g_autoptr(GArray) entries = pl_game_list_entries(game, area->id, routes);
    PlContext context = pl_area_get_context(area, g_array_index(entries, PlEntry, 0).world);
    Model model = { game, pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, 0),
                    g_array_new(FALSE, FALSE, sizeof(View)) };

    g_array_set_clear_func(model.views, clear_view);
    for (guint i = 0; i < entries->len; i++) {
        View view = { g_array_index(entries, PlEntry, i) };

        view.grid = pl_entry_build(game, model.scene, &view.entry);
        if (model.scene->builder != PL_BUILDER_NATIVE)
            view.judged = build_late(&model, area, &view.entry);
        g_array_append_val(model.views, view);
    }
    return model;
}

static void model_clear(Model *model)
{
    pl_scene_unref(model->scene);
    g_array_unref(model->views);
}

/* Playing alike */

/** One version of the area in one view. */
typedef struct {
    const PlScene *scene;
    const PlGrid *grid;
} Build;

/* Returns: the next object that is built and does more than draw, from record @index on */
static const PlObject *find_actor(const Build *build, guint *index)
{
    for (; *index < MIN(build->grid->n_records, build->scene->objects->n_parsed); (*index)++) {
        const PlObject *object = pl_scene_get_writer_object(build->scene, (PlWriter)*index);

        if (object != NULL && build->grid->outcomes[*index].fate == PL_FATE_BUILT &&
            !only_draws(build->scene->area, object))
            return object;
    }
    return NULL;
}

/* A hidden 1-up is not always built, and then shows what it covers. */
static gboolean acts_alike(const Build *before, guint i, const Build *after, guint j)
{
    const PlObject *object = pl_scene_get_writer_object(before->scene, (PlWriter)i);
    const PlOutcome *was = &before->grid->outcomes[i], *is = &after->grid->outcomes[j];

    return pl_object_equal(object, pl_scene_get_writer_object(after->scene, (PlWriter)j)) &&
           was->first_column == is->first_column && was->last_column == is->last_column &&
           (object->kind != PL_OBJECT_HIDDEN_ONE_UP ||
            before->grid->columns[was->first_column].cells[object->row].covered_metatile ==
                after->grid->columns[was->first_column].cells[object->row].covered_metatile);
}

static gboolean have_same_actors(const Build *before, const Build *after)
{
    for (guint i = 0, j = 0;; i++, j++) {
        const PlObject *was = find_actor(before, &i), *is = find_actor(after, &j);

        if (was == NULL || is == NULL)
            return was == is;
        if (!acts_alike(before, i, after, j))
            return FALSE;
    }
}

/* The scenery of the last column goes on for ever. */
static gboolean have_same_cells(const PlGrid *before, const PlGrid *after, guint page)
{
    guint last = before->n_columns - 1;

    for (guint column = page * PL_PAGE_COLUMNS; column <= last; column++) {
        const PlColumn *was = &before->columns[column], *is = &after->columns[column];

        if (was->scenery.colour_mode != is->scenery.colour_mode)
            return FALSE;
        for (int row = 0; row < PL_ROWS; row++) {
            if (was->cells[row].metatile != is->cells[row].metatile)
                return FALSE;
        }
    }
    return memcmp(&before->columns[last].scenery, &after->columns[last].scenery,
                  sizeof(PlScenery)) == 0;
}

static gboolean are_alike(const Build *before, const Build *after, guint page)
{
    return before->grid->hangs_on_entry == after->grid->hangs_on_entry &&
           before->grid->stop_column == after->grid->stop_column &&
           have_same_cells(before->grid, after->grid, page) && have_same_actors(before, after);
}

static gboolean is_natively_alike(const Model *model, const View *view, const PlScene *after)
{
    g_autoptr(PlGrid) grid = pl_entry_build(model->game, after, &view->entry);

    return are_alike(&(Build){ model->scene, view->grid }, &(Build){ after, grid },
                     view->entry.page) &&
           pl_entry_has_same_maze(model->game, model->scene->area, after->area, &view->entry);
}

static gboolean is_judged_alike(const Model *model, const View *view, const PlArea *area)
{
    g_autoptr(PlScene) after = build_late(model, area, &view->entry);

    return are_alike(&(Build){ view->judged, view->judged->grid }, &(Build){ after, after->grid },
                     view->entry.page);
}

/* The style also chooses colours and music. */
static gboolean starts_alike(const PlHeader *a, const PlHeader *b)
{
    return a->timer == b->timer && a->entrance == b->entrance && a->style == b->style;
}

/* The ROM's own code is slow, so it judges only what the native builder lets pass. */
static gboolean plays_alike(const Model *model, const PlArea *area)
{
    const PlScene *before = model->scene;
    g_autoptr(PlScene) after = pl_scene_new(model->game, area, &before->context, PL_BUILDER_NATIVE,
                                            before->grid->n_columns);

    if (!starts_alike(&before->area->header, &area->header) ||
        pl_header_explain_unencoded(area) != pl_header_explain_unencoded(before->area) ||
        after->objects->unencoded->len > before->objects->unencoded->len ||
        pl_object_stream_count_columns(after->objects) > before->grid->n_columns)
        return FALSE;
    for (guint i = 0; i < model->views->len; i++) {
        if (!is_natively_alike(model, &g_array_index(model->views, View, i), after))
            return FALSE;
    }
    for (guint i = 0; i < model->views->len; i++) {
        const View *view = &g_array_index(model->views, View, i);

        if (view->judged != NULL && !is_judged_alike(model, view, area))
            return FALSE;
    }
    return TRUE;
}

/* Candidates */

static guint measure(const PlGame *game, const PlArea *area)
{
    g_autoptr(PlStream) objects = pl_object_stream_encode(area, pl_game_get_catalogue(game));
    g_autoptr(PlStream) enemies = pl_enemy_stream_encode(area, pl_game_get_catalogue(game));

    return g_bytes_get_size(objects->bytes) + g_bytes_get_size(enemies->bytes);
}

/* Takes @candidate, and puts it in the place of @best if it is smaller and plays alike. */
static void consider(const Model *model, PlArea **best, PlArea *candidate)
{
    gboolean wins = measure(model->game, candidate) < measure(model->game, *best) &&
                    plays_alike(model, candidate);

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

/* A player who enters late has the game catch up, a record for each turn of an enemy slot. The
 * sixth slot reads links and no page skips, so there the paging decides who gets which slot, and
 * with it which random numbers. */
static gboolean catches_up_on_links(const Model *model)
{
    const PlArea *area = model->scene->area;
    gboolean catches_up = area->loops->len > 0;

    for (guint i = 0; i < model->views->len; i++)
        catches_up |= g_array_index(model->views, View, i).entry.page > 0;
    for (guint i = 0; catches_up && i < area->enemies->len; i++) {
        if (pl_area_enemy(area, i)->kind == PL_ENEMY_LINK)
            return TRUE;
    }
    return FALSE;
}

/* Returns: (transfer full): the ids of the objects and tiles that make some cell what it is */
static GHashTable *find_seen(const Model *model)
{
    const PlGrid *grid = g_array_index(model->views, View, 0).grid;
    const PlStream *stream = model->scene->objects;
    GHashTable *seen = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < grid->n_columns * PL_ROWS; i++) {
        const PlCell *cell = &grid->columns[i / PL_ROWS].cells[i % PL_ROWS];
        int writer = cell->metatile != cell->covered_metatile ? cell->writer : cell->covered_writer;

        if (writer >= 0)
            g_hash_table_add(
                seen, GUINT_TO_POINTER(g_array_index(stream->records, PlRecord, writer).item));
    }
    return seen;
}

/* A wide area can have too many objects to build it once without each.
 * Returns: (transfer full): the PlIds of those that are worth a try */
static GArray *list_suspects(const Model *model, const PlArea *area)
{
    g_autoptr(GHashTable) seen = model->scene->objects->is_wide ? find_seen(model) : NULL;
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(PlId));

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (only_draws(area, object) &&
            (seen == NULL ||
             !(is_change(object) || g_hash_table_contains(seen, GUINT_TO_POINTER(object->id)))))
            g_array_append_val(ids, object->id);
    }
    return ids;
}

static void remove_unseen(const Model *model, PlArea **best)
{
    g_autoptr(GArray) ids = list_suspects(model, *best);
    guint at_once = model->scene->objects->is_wide ? 1 + ids->len / MAX_WIDE_TRIALS : 1;

    for (guint first = 0; first < ids->len; first += at_once) {
        PlArea *candidate = pl_area_copy(*best);

        for (guint i = first; i < MIN(first + at_once, ids->len); i++)
            pl_area_remove(candidate, g_array_index(ids, PlId, i));
        consider(model, best, candidate);
    }
}

static PlArea *prune(const Model *model)
{
    const PlArea *area = model->scene->area;
    PlArea *best = pl_area_copy(area);
    PlArea *candidate = NULL;

    if (has_enemies_in_order(model->game, area->id) && !catches_up_on_links(model)) {
        candidate = pl_area_copy(best);
        g_clear_pointer(&candidate->enemy_source, g_bytes_unref);
        consider(model, &best, candidate);
    }
    candidate = pl_area_copy(best);
    g_clear_pointer(&candidate->object_source, g_bytes_unref);
    consider(model, &best, candidate);
    remove_unseen(model, &best);
    return best;
}

static PlTidying describe(const Model *model, const PlArea *tidied)
{
    const PlArea *area = model->scene->area;
    PlTidying tidying = { area->id,
                          area->objects->len - MIN(tidied->objects->len, area->objects->len),
                          measure(model->game, area), measure(model->game, tidied) };

    tidying.has_new_header = !pl_header_equal(&area->header, &tidied->header);
    for (guint i = 0; i < model->views->len; i++) {
        const View *view = &g_array_index(model->views, View, i);

        tidying.n_cells += (view->grid->n_columns - view->entry.page * PL_PAGE_COLUMNS) * PL_ROWS;
    }
    return tidying;
}

/* The whole game. Each area is a job, and the jobs share nothing that changes. */

typedef struct {
    const PlGame *game;
    const GArray *routes;
    const PlArea *area;
    PlArea *tidied;
    PlTidying tidying;
} Job;

static PlSite get_site(const Model *model)
{
    PlSite site = { pl_game_get_tables(model->game), model->scene->context };

    for (guint i = 0; i < model->views->len; i++) {
        guint page = g_array_index(model->views, View, i).entry.page;

        if (page < PL_MAX_PAGES)
            site.entry_pages |= G_GUINT64_CONSTANT(1) << page;
    }
    return site;
}

/* Pruning comes first, so that objects are rewritten only where that wins more. */
static void run_job(gpointer data, gpointer cancellable)
{
    Job *job = data;

    if (g_cancellable_is_cancelled(cancellable))
        return;

    Model model = make_model(job->game, job->area, job->routes);
    PlSite site = get_site(&model);

    job->tidied = prune(&model);
    consider(&model, &job->tidied, pl_fit_shorter(&site, job->tidied));
    job->tidying = describe(&model, job->tidied);
    model_clear(&model);
}

GArray *pl_game_tidy(PlGame *game, GCancellable *cancellable)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    guint n_areas = pl_game_get_n_areas(game);
    g_autofree Job *jobs = g_new(Job, n_areas);
    GThreadPool *pool =
        g_thread_pool_new(run_job, cancellable, (int)g_get_num_processors(), FALSE, NULL);
    GArray *tidyings = g_array_new(FALSE, FALSE, sizeof(PlTidying));

    for (guint i = 0; i < n_areas; i++) {
        jobs[i] = (Job){ game, routes, pl_game_get_area_at(game, i) };
        g_thread_pool_push(pool, &jobs[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    for (const Job *job = jobs; job < jobs + n_areas; job++) {
        g_autoptr(PlArea) tidied = job->tidied;

        if (job->tidying.after < job->tidying.before) {
            pl_game_replace_area(game, job->tidying.area, tidied);
            g_array_append_val(tidyings, job->tidying);
        }
    }
    return tidyings;
}
