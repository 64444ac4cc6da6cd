/* pl-scene.h: an area as the game would show it: encoded, and then built from those bytes.
 *
 * Every picture and explanation comes from a scene and none from the model, so the editor cannot
 * show what the game will not. A scene never changes.
 */
#pragma once

#include "game/model/pl-areas.h"
#include "level/build/pl-grid.h"
#include "level/format/pl-stream.h"

typedef enum {
    PL_BUILDER_AUTOMATIC, /* native, unless this ROM has changed the drawing code */
    PL_BUILDER_NATIVE,
    PL_BUILDER_CARTRIDGE,
} PlBuilder;

typedef struct {
    PlRevision revision; /* its own */
    PlArea *area;
    PlContext context;
    PlTraits traits;   /* of the context's world */
    PlHeader header;   /* the area's, in this context */
    PlBuilder builder; /* the one that was used */
    PlStream *objects, *enemies;
    PlGrid *grid;             /* its n_slots is how many objects an edit may put in a column */
    const PlObject **writers; /* for each record of `objects`; NULL for a page skip */
    guint8 lacks_enemy[PL_N_ENEMY_KINDS]; /* its code is not loaded in the context's world */
} PlScene;

/**
 * pl_scene_new:
 * @area: need not be one of @game's; the scene holds a reference
 * @n_columns: or 0 for pl_object_stream_count_columns()
 *
 * Returns: (transfer full): the scene
 */
PlScene *pl_scene_new(const PlGame *game, const PlArea *area, const PlContext *context,
                      PlBuilder builder, guint n_columns);
PlScene *pl_scene_ref(const PlScene *scene);
void pl_scene_unref(PlScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlScene, pl_scene_unref)

/** Returns: what PL_BUILDER_AUTOMATIC stands for with this game */
PlBuilder pl_game_get_builder(const PlGame *game);

/** Returns: (nullable): the object behind a cell's writer; %NULL for a layer */
const PlObject *pl_scene_get_writer_object(const PlScene *scene, PlWriter writer);

/** Returns: whether the game would never get this object or enemy: it is lost, has no encoding, or
 * has no code in this world */
gboolean pl_scene_is_missing(const PlScene *scene, PlId item);

/** An area that the two builders draw differently under one type. */
typedef struct {
    PlId area;
    PlAreaType type;
    guint n_cells;
    int column, row; /* of the first */
    guint8 native_metatile, cartridge_metatile;
} PlMismatch;

/**
 * pl_game_verify:
 * @n_grids: (out) (optional): how many pairs of grids were compared
 *
 * Builds every area under every type with both builders, as far as the game's behaviour is defined.
 *
 * Returns: (transfer full) (nullable): each PlMismatch; %NULL if the ROM's code cannot be run
 */
GArray *pl_game_verify(const PlGame *game, guint *n_grids, GError **error);
