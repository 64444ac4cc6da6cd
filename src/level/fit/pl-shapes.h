/* pl-shapes.h: what each record and each scenery would draw, in a form that is quick to try.
 *
 * Nothing here knows how an object looks: each is traced by having the builder draw it.
 */
#pragma once

#include "level/build/pl-builder.h"
#include "level/fit/pl-fit.h"
#include "level/fit/pl-wishes.h"

/** A record without its column and page flag. */
typedef guint16 PlShapeId;
#define PL_N_SHAPES 2048
#define PL_MAX_SHAPE_WIDTH 16
/* Trees look different in column 0, and castles in the rest of page 0. All else is the last zone.
 */
#define PL_N_ZONES 3

/** A floor, a background and a foreground. */
typedef guint8 PlSceneryId;
#define PL_N_SCENERIES 256
#define PL_N_BACKGROUNDS 4
#define PL_N_FOREGROUNDS PL_COLOURS_NIGHT
/** The sceneries with one foreground are this many, and follow each other. */
#define PL_N_GROUNDS (PL_N_FLOORS * PL_N_BACKGROUNDS)

/** A bit for each PlObjectKind. */
typedef guint64 PlKinds;
#define PL_KIND(name) (G_GUINT64_CONSTANT(1) << PL_OBJECT_##name)
G_STATIC_ASSERT(PL_N_OBJECT_KINDS <= 64);

/** One column of an object, or of one layer of scenery. */
typedef struct {
    /* The rows that it writes, by what they hold. */
    PlRows over_air, over_dirt, over_spared;
    /* The rows in which it leaves such a metatile. */
    PlRows air, dirt, spared;
    guint n_parts;
    struct {
        guint8 metatile;
        PlRows rows;
    } parts[PL_ROWS];
} PlImprint;

/** All that the search must know of the metatiles in a column. */
typedef struct {
    PlRows right, near, dirt, spared;
} PlLook;

typedef struct {
    PlObject object; /* in column 0 */
    int width;
    gboolean stretches, is_harmful;
    PlImprint *imprints[PL_N_ZONES]; /* by the columns left; traced when first needed */
} PlShape;

typedef struct {
    const PlSite *site;
    PlStyle style;
    PlGrid *sheet; /* to draw on */
    PlShape all[PL_N_SHAPES];
    PlImprint air;
    PlImprint floors[PL_N_FLOORS];
    PlImprint backgrounds[PL_N_BACKGROUNDS][PL_BACKGROUND_PERIOD];
    PlImprint foregrounds[PL_N_FOREGROUNDS];
} PlShapes;

/** Returns: (transfer full): the shapes of an area with @style at @site, which must outlive them */
PlShapes *pl_shapes_new(const PlSite *site, PlStyle style);
void pl_shapes_free(PlShapes *shapes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlShapes, pl_shapes_free)

/** @object must be one that the game has. */
PlShapeId pl_shapes_find(const PlShapes *shapes, const PlObject *object);

/** For the two functions below. */
void pl_shapes_trace(PlShapes *shapes, PlShapeId id, guint zone);

static inline const PlShape *pl_shapes_get(PlShapes *shapes, PlShapeId id)
{
    if (G_UNLIKELY(shapes->all[id].width == 0))
        pl_shapes_trace(shapes, id, PL_N_ZONES - 1);
    return &shapes->all[id];
}

/** Returns: what the shape draws in @column, with @left more columns to come */
static inline const PlImprint *pl_shapes_get_imprint(PlShapes *shapes, PlShapeId id, int left,
                                                     int column)
{
    guint zone = (column > 0) + (column >= PL_PAGE_COLUMNS);

    if (G_UNLIKELY(shapes->all[id].imprints[zone] == NULL))
        pl_shapes_trace(shapes, id, zone);
    return &shapes->all[id].imprints[zone][left];
}

/** Returns: (transfer full): the PlShapeIds of @kinds that draw something, and no two the same. Of
 * the kinds that stretch it has only the longest. */
GArray *pl_shapes_list(PlShapes *shapes, PlKinds kinds);

/** Fills @looks with what each scenery makes of @column. */
void pl_shapes_try_sceneries(const PlShapes *shapes, int column, const PlColumnWish *wish,
                             PlLook looks[PL_N_SCENERIES]);

/** Returns: the rows of @wish in which some shape or scenery has a metatile that is near */
PlRows pl_shapes_find_known_rows(PlShapes *shapes, const PlColumnWish *wish);

/** Returns: whether every column of @kind is the same, so that it can end anywhere */
gboolean pl_kind_stretches(PlObjectKind kind);

/** Returns: the kinds that do nothing but draw, where the type and style are these */
PlKinds pl_kinds_that_only_draw(PlAreaType type, PlStyle style);

static inline gboolean pl_kinds_have(PlKinds kinds, PlObjectKind kind)
{
    return (kinds >> kind & 1) != 0;
}

static inline PlSceneryId pl_scenery_id(guint floor, guint background, guint foreground)
{
    return floor + background * PL_N_FLOORS +
           (foreground < PL_N_FOREGROUNDS ? foreground : PL_FOREGROUND_NONE) * PL_N_GROUNDS;
}

static inline PlSceneryId pl_grid_get_scenery_id(const PlGrid *grid, int column)
{
    PlScenery scenery = grid->columns[column].scenery;

    return pl_scenery_id(scenery.floor, scenery.background, scenery.foreground);
}

static inline PlScenery pl_scenery_from_id(PlSceneryId id)
{
    return (PlScenery){ id % PL_N_FLOORS, id % PL_N_GROUNDS / PL_N_FLOORS, id / PL_N_GROUNDS };
}

/** Returns: the look of the rows that @imprint writes over air */
static inline PlLook pl_imprint_get_look(const PlImprint *imprint, const PlColumnWish *wish)
{
    PlLook look = { .dirt = imprint->dirt, .spared = imprint->spared };

    for (guint i = 0; i < imprint->n_parts; i++) {
        look.right |= wish->right[imprint->parts[i].metatile] & imprint->parts[i].rows;
        look.near |= wish->near[imprint->parts[i].metatile] & imprint->parts[i].rows;
    }
    return look;
}

/** Returns: the look of a column once @imprint is drawn @over it */
static inline PlLook pl_imprint_draw(const PlImprint *imprint, const PlColumnWish *wish,
                                     PlLook over)
{
    PlLook own = pl_imprint_get_look(imprint, wish);
    PlRows rows = (imprint->over_spared & over.spared) | (imprint->over_dirt & over.dirt) |
                  (imprint->over_air & ~(over.spared | over.dirt));

    return (PlLook){
        (over.right & ~rows) | (own.right & rows),
        (over.near & ~rows) | (own.near & rows),
        (over.dirt & ~rows) | (own.dirt & rows),
        (over.spared & ~rows) | (own.spared & rows),
    };
}

static inline int pl_rows_count(PlRows rows)
{
    int count = 0;

    for (; rows != 0; rows &= rows - 1)
        count++;
    return count;
}
