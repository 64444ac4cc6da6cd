#include "game/build/pl-scene.h"

#include <glib/gi18n.h>

#include "game/build/pl-cartridge-builder.h"
#include "game/finder/pl-finder.h"
#include "game/lift/pl-lifted-rom.h"
#include "game/model/pl-place.h"
#include "level/build/pl-builder.h"

static gboolean has_raw_objects(const PlArea *area)
{
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->kind == PL_OBJECT_RAW)
            return TRUE;
    }
    return FALSE;
}

/* The cartridge builder finds only that the game stopped. Where a record's code is not loaded it
 * may not even find that, since what the junk does depends on all that a running game has in
 * memory. */
static void assess_harm(const PlGame *game, PlScene *scene)
{
    PlGrid *grid = scene->grid;

    for (guint i = 0; i < grid->n_records; i++) {
        PlOutcome *outcome = &grid->outcomes[i];
        const PlObject *object = pl_scene_get_writer_object(scene, (PlWriter)i);

        if (outcome->fate == PL_FATE_BUILT && object != NULL &&
            !pl_tables_can_run(pl_game_get_tables(game), object->kind, scene->context.world))
            outcome->harm = PL_HARM_NOT_LOADED;
        else if (outcome->undefined && outcome->harm == PL_HARM_NONE)
            outcome->harm = PL_HARM_CRASHES;
    }
}

/* Returns: (transfer full): @area as @game would encode it */
static PlArea *adopt_area(const PlGame *game, const PlArea *area)
{
    if (area->abilities == pl_game_get_layout(game)->abilities)
        return pl_area_ref(area);

    PlArea *copy = pl_area_copy(area);
    copy->abilities = pl_game_get_layout(game)->abilities;
    return copy;
}

static const PlObject **list_writers(const PlScene *scene)
{
    const GArray *records = scene->objects->records;
    const PlObject **writers = g_new(const PlObject *, records->len);
    g_autoptr(GHashTable) by_id = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < scene->area->objects->len; i++) {
        PlObject *object = pl_area_object(scene->area, i);

        g_hash_table_insert(by_id, GUINT_TO_POINTER(object->id), object);
    }
    for (guint i = 0; i < records->len; i++)
        writers[i] =
            g_hash_table_lookup(by_id, GUINT_TO_POINTER(g_array_index(records, PlRecord, i).item));
    return writers;
}

/* A wide stream is read by the engine that saving will add, if the ROM does not have it yet.
 * Returns: (transfer full) (nullable): %NULL for one that only the native builder can read */
static PlGrid *build_in_cartridge(const PlGame *game, const PlScene *scene, guint n_columns)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlRom *rom = pl_game_get_rom(game);
    g_autoptr(PlRom) lifted =
        scene->objects->is_wide && !layout->is_lifted ? pl_rom_lift(rom, layout) : NULL;
    g_autoptr(PlLayout) lifted_layout = lifted != NULL ? pl_layout_find(lifted, NULL) : NULL;

    if (lifted_layout != NULL) {
        layout = lifted_layout;
        rom = lifted;
    }
    if (!pl_cartridge_can_read(layout, scene->objects->bytes))
        return NULL;
    return pl_cartridge_build_grid(layout, rom, scene->objects->bytes, &scene->context, n_columns);
}

static gboolean is_passed_over(const PlScene *scene, guint index)
{
    PlFate fate = scene->grid->outcomes[index].fate;
    int column = g_array_index(scene->objects->records, PlRecord, index).column;

    return fate == PL_FATE_LOST || (fate == PL_FATE_UNREAD && column < (int)scene->grid->n_columns);
}

/* An area gets wide as soon as an edit crowds it. One that is crowded and not wide is as it came,
 * and the game's own limit holds for it if that costs it a record. */
static gboolean has_wide_limit(const PlGame *game, const PlScene *scene)
{
    const PlStream *stream = scene->objects;

    if (stream->is_wide || !pl_game_is_able(game, PL_ABILITY_WIDE_AREAS))
        return stream->is_wide;
    for (guint i = 0; i < MIN(stream->n_parsed, scene->grid->n_records); i++) {
        if (g_array_index(stream->records, PlRecord, i).item != PL_NO_ID &&
            is_passed_over(scene, i))
            return !pl_records_are_crowded(pl_game_get_catalogue(game),
                                           g_bytes_get_data(stream->bytes, NULL), stream->records);
    }
    return TRUE;
}

static PlScene *build_scene(const PlGame *game, const PlArea *area, const PlContext *context,
                            PlBuilder builder, guint n_columns)
{
    PlScene *scene = g_atomic_rc_box_new0(PlScene);

    scene->revision = pl_revision_new();
    scene->area = adopt_area(game, area);
    scene->context = *context;
    scene->traits = pl_game_get_traits(game, context->world);
    scene->header = pl_header_in_context(&area->header, context);
    scene->objects = pl_object_stream_encode(scene->area, pl_game_get_catalogue(game));
    scene->enemies = pl_enemy_stream_encode(scene->area, pl_game_get_catalogue(game));
    scene->writers = list_writers(scene);

    if (n_columns == 0)
        n_columns = pl_object_stream_count_columns(scene->objects);
    if (builder == PL_BUILDER_CARTRIDGE)
        scene->grid = build_in_cartridge(game, scene, n_columns);
    scene->builder = scene->grid != NULL ? PL_BUILDER_CARTRIDGE : PL_BUILDER_NATIVE;
    if (scene->builder == PL_BUILDER_CARTRIDGE) {
        assess_harm(game, scene);
    } else {
        scene->grid =
            pl_build_grid(pl_game_get_tables(game), scene->objects->bytes, context, n_columns);
    }
    if (has_wide_limit(game, scene))
        scene->grid->n_slots = PL_WIDE_SLOTS;
    for (PlEnemyKind kind = 0; kind < PL_N_ENEMY_KINDS; kind++)
        scene->lacks_enemy[kind] =
            !pl_layout_can_run_enemy(pl_game_get_layout(game), context->world, kind);
    return scene;
}

PlScene *pl_scene_new(const PlGame *game, const PlArea *area, const PlContext *context,
                      PlBuilder builder, guint n_columns)
{
    g_return_val_if_fail(game != NULL && area != NULL && context != NULL, NULL);

    /* Only the cartridge knows what a hack has made of the codes that the game leaves undefined. */
    if (builder == PL_BUILDER_AUTOMATIC)
        builder = !pl_game_get_layout(game)->has_known_code && has_raw_objects(area)
                      ? PL_BUILDER_CARTRIDGE
                      : pl_game_get_builder(game);
    return build_scene(game, area, context, builder, n_columns);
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
    g_free(scene->writers);
}

void pl_scene_unref(PlScene *scene)
{
    g_atomic_rc_box_release_full(scene, clear_scene);
}

const PlObject *pl_scene_get_writer_object(const PlScene *scene, PlWriter writer)
{
    if (writer < 0 || (guint)writer >= scene->objects->records->len)
        return NULL;
    return scene->writers[writer];
}

gboolean pl_scene_is_missing(const PlScene *scene, PlId item)
{
    int index = pl_stream_find_item(scene->objects, item);

    if (index < 0 && pl_stream_find_item(scene->enemies, item) >= 0)
        return scene->lacks_enemy[pl_area_find_enemy(scene->area, item)->kind];
    if (index < 0)
        return pl_area_find_loop(scene->area, item) == NULL;
    if ((guint)index >= scene->grid->n_records ||
        scene->grid->outcomes[index].harm == PL_HARM_NOT_LOADED)
        return TRUE;
    return is_passed_over(scene, index);
}

/* One builder against the other */

static guint count_defined_columns(const PlGrid *native)
{
    guint count = native->stop_column >= 0 ? (guint)native->stop_column : native->n_columns;

    for (guint i = 0; i < native->n_records; i++) {
        if (native->outcomes[i].undefined)
            count = MIN(count, (guint)native->outcomes[i].first_column);
    }
    return count;
}

static PlMismatch compare_builders(const PlGame *game, const PlArea *area, const PlContext *context)
{
    g_autoptr(PlScene) native = build_scene(game, area, context, PL_BUILDER_NATIVE, 0);
    g_autoptr(PlScene) judge = build_scene(game, area, context, PL_BUILDER_CARTRIDGE, 0);
    PlMismatch difference = { 0 };
    guint count = 0;

    /* Backwards, so that the first cell is the one left standing. */
    for (int cell = (int)count_defined_columns(native->grid) * PL_ROWS - 1; cell >= 0; cell--) {
        int column = cell / PL_ROWS;
        int row = cell % PL_ROWS;
        guint8 ours = native->grid->columns[column].cells[row].metatile;
        guint8 theirs = judge->grid->columns[column].cells[row].metatile;

        if (ours != theirs)
            difference =
                (PlMismatch){ area->id, context->type, ++count, column, row, ours, theirs };
    }
    return difference;
}

GArray *pl_game_verify(const PlGame *game, guint *n_grids, GError **error)
{
    if (!pl_cartridge_can_build(pl_game_get_layout(game))) {
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                            _("The routine that draws this ROM’s levels could not be found, so "
                              "there is nothing to compare with."));
        return NULL;
    }

    GArray *differences = g_array_new(FALSE, FALSE, sizeof(PlMismatch));
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        PlContext context =
            pl_area_get_context(area, pl_game_get_first_place(game, area->id).world);

        for (context.type = 0; context.type < PL_N_AREA_TYPES; context.type++) {
            PlMismatch difference = compare_builders(game, area, &context);

            if (difference.n_cells > 0)
                g_array_append_val(differences, difference);
        }
    }
    if (n_grids != NULL)
        *n_grids = pl_game_get_n_areas(game) * PL_N_AREA_TYPES;
    return differences;
}

/* Which builder a game gets */

/* Every kind of object, each drawn over the end of the one before, across changing floors. */
static PlArea *make_sampler(const PlGame *game, guint variant, guint world)
{
    PlArea *area = pl_area_new(variant % PL_N_AREA_TYPES);
    int column = 0;

    area->header.style = variant % (PL_STYLE_CLOUD + 1);
    area->header.foreground = variant % PL_COLOURS_NIGHT;
    for (PlObjectKind kind = 0; kind < PL_OBJECT_RAW; kind++) {
        if (!pl_catalogue_has_object(pl_game_get_catalogue(game), kind) ||
            !pl_layout_can_run_object(pl_game_get_layout(game), world, kind))
            continue;
        PlObject object = pl_object_make(kind, column, (int)(kind + variant) % PL_ROWS);
        PlObject floor = pl_object_make(PL_OBJECT_FLOOR_CHANGE, column, 0);

        floor.floor = (kind + variant) % PL_N_FLOORS;
        floor.background = kind % pl_field_info(PL_FIELD_BACKGROUND)->n_values;
        pl_area_add_object(area, &object);
        pl_area_add_object(area, &floor);
        column += MAX(pl_object_get_bounds(&object, area->header.style).width - 1, 1);
    }
    return area;
}

static gboolean draws_as_usual(const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);

    for (PlTable table = 0; table < PL_N_TABLES; table++) {
        if (!pl_layout_has(layout, PL_SYMBOL_TABLE(table)))
            return FALSE;
    }
    for (guint variant = 0; variant < 2 * PL_N_AREA_TYPES; variant++) {
        gboolean is_second_round = variant >= PL_N_AREA_TYPES;
        guint world = is_second_round ? PL_WORLD_8 : 0;
        g_autoptr(PlArea) area = make_sampler(game, variant, world);
        PlContext context = pl_area_get_context(area, world);

        context.cloud ^= is_second_round && variant % 2 == 1;
        if (compare_builders(game, area, &context).n_cells > 0)
            return FALSE;
    }
    return pl_layout_get_n_slots(layout) == PL_USUAL_SLOTS;
}

PlBuilder pl_game_get_builder(const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlOrigin *origin = pl_game_get_origin(game);

    if (g_once_init_enter(&origin->builder)) {
        gboolean is_native =
            layout->has_known_code || !pl_cartridge_can_build(layout) || draws_as_usual(game);

        g_once_init_leave(&origin->builder, is_native ? PL_BUILDER_NATIVE : PL_BUILDER_CARTRIDGE);
    }
    return (PlBuilder)origin->builder;
}
