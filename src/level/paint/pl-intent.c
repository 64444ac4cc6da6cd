#include "level/paint/pl-intent.h"

#include "level/build/pl-builder.h"
#include "level/build/pl-rules.h"

#define GROUND_ROW 11
#define POOL_ROW 10
#define HOLE_ROW 8
/* Most floors come with these rows, whatever else they have. */
#define EDGE_ROWS (1U << 0 | 1U << GROUND_ROW | 1U << (GROUND_ROW + 1))
/* The table of pipes: right and left of the rim, then of the shaft; enterable, then plain. */
#define PLAIN_PIPE 4
#define PIPE_SHAFT 2

#define BRICKS (PL_KIND(BRICK_ROW) | PL_KIND(BRICK_COLUMN))
#define BLOCKS (PL_KIND(SOLID_ROW) | PL_KIND(SOLID_COLUMN) | PL_KIND(STAIRS))
#define QUESTIONS (PL_KIND(QUESTION_COIN) | PL_KIND(QUESTION_ROW_HIGH) | PL_KIND(QUESTION_ROW_LOW))
#define BRIDGES (PL_KIND(BRIDGE_HIGH) | PL_KIND(BRIDGE_MIDDLE) | PL_KIND(BRIDGE_LOW))
#define PIPES (PL_KIND(PIPE) | PL_KIND(ENTERABLE_PIPE))
#define TERRAIN (PL_KIND(HOLE) | PL_KIND(FLOOR_CHANGE) | PL_KIND(FOREGROUND_CHANGE))
#define ITEM_BRICKS                                                                                \
    (PL_KIND(BRICK_POWER_UP) | PL_KIND(BRICK_POISON) | PL_KIND(BRICK_VINE) | PL_KIND(BRICK_STAR) | \
     PL_KIND(BRICK_COINS) | PL_KIND(BRICK_ONE_UP))

typedef struct {
    PlIntent *intent;
    const PlSite *site;
    const PlMetatiles *metatiles;
    const PlTrial *before;
    const PlOverlay *tiles;
    PlMaterial material;
    PlStyle style;
    guint8 metatile; /* by which the material is known */
    PlKinds kinds;   /* that draw it */
} Painter;

/** One cell to think about. */
typedef struct {
    const Painter *painter;
    int column, row;
} Spot;

/* Cells */

static const PlCell *get_cell(Spot spot)
{
    return pl_trial_get_cell(spot.painter->before, spot.column, spot.row);
}

/* Returns: the cell as it would be with no objects */
static PlCell get_bare(Spot spot)
{
    const PlSite *site = spot.painter->site;
    PlColumn column;

    pl_build_scenery(site->tables, &site->context,
                     &spot.painter->before->grid->columns[spot.column].scenery, spot.column,
                     &column);
    return column.cells[spot.row];
}

static const PlObject *get_object(Spot spot)
{
    return pl_trial_get_object(spot.painter->before, get_cell(spot)->writer);
}

static gboolean is_painted(Spot spot)
{
    return pl_intent_paints(spot.painter->intent, spot.column, spot.row);
}

static PlRows get_painted(const Painter *painter, int column)
{
    return column < painter->intent->to ? painter->intent->painted[column] : 0;
}

static gboolean paints_in(const PlIntent *intent, PlRect rect)
{
    int top = MAX(rect.row, 0);
    PlRows rows = ((1U << (rect.row + rect.height)) - 1) >> top << top;

    for (int column = MAX(rect.column, intent->from);
         column < MIN(rect.column + rect.width, intent->to); column++) {
        if (intent->painted[column] & rows)
            return TRUE;
    }
    return FALSE;
}

static void allow(Spot spot, guint8 metatile, PlGrade grade)
{
    if (grade == PL_GRADE_RIGHT || !spot.painter->site->is_wide)
        pl_wishes_allow(spot.painter->intent->wishes, spot.column, spot.row, metatile, grade);
}

/* Takes away the cell's wish to stay as it is, for another to follow. */
static void release(Spot spot)
{
    pl_wishes_forget(spot.painter->intent->wishes, spot.column, spot.row);
    spot.painter->intent->wishes->columns[spot.column].firm &= ~(1U << spot.row);
}

static gboolean is_solid(const Painter *painter, guint8 metatile)
{
    return pl_metatile_info(
               pl_catalogue_identify_metatile(painter->site->tables->catalogue, metatile))
        ->solid;
}

static guint8 get_block(const Painter *painter, PlObjectKind kind)
{
    return pl_block_get_metatile(kind, painter->site->tables, &painter->site->context);
}

static PlRuling get_floor(Spot spot)
{
    return pl_choose_floor(spot.painter->site->tables, &spot.painter->site->context, spot.row);
}

static gboolean is_ground(Spot spot)
{
    const PlCell *cell = get_cell(spot);

    return get_floor(spot).rule != PL_RULE_FLOOR_CLOUD_GAP &&
           (cell->metatile == get_floor(spot).metatile ||
            (cell->writer == PL_WRITER_FOREGROUND && is_solid(spot.painter, cell->metatile)));
}

static gboolean is_empty(Spot spot)
{
    const PlCell *cell = get_cell(spot);

    if (cell->writer >= 0)
        return cell->metatile == 0 || cell->metatile == spot.painter->metatiles->blank ||
               (get_object(spot) != NULL && get_object(spot)->kind == PL_OBJECT_HOLE);
    return cell->writer != PL_WRITER_FLOOR && !is_solid(spot.painter, cell->metatile);
}

/* Under water the foreground is what makes the area, so the eraser leaves it. */
static gboolean is_erasable_foreground(Spot spot)
{
    return get_cell(spot)->writer == PL_WRITER_FOREGROUND &&
           spot.painter->site->context.type != PL_AREA_WATER;
}

static void allow_empty(Spot spot, PlGrade grade)
{
    PlCell bare = get_bare(spot);
    gboolean is_under = bare.writer == PL_WRITER_FLOOR || is_erasable_foreground(spot);
    guint8 behind = is_under ? bare.covered_metatile : bare.metatile;
    /* A hole would leave a gap in the water of a foreground. */
    gboolean is_flooded = (is_under ? bare.covered_writer : bare.writer) == PL_WRITER_FOREGROUND &&
                          !is_solid(spot.painter, behind);

    if (!is_solid(spot.painter, behind))
        allow(spot, behind, grade);
    else if (spot.painter->site->is_wide)
        allow(spot, 0, grade);
    if (spot.row >= HOLE_ROW)
        allow(spot, get_block(spot.painter, PL_OBJECT_HOLE), is_flooded ? PL_GRADE_NEAR : grade);
}

static PlRows find_rows(const Painter *painter, int column, gboolean (*test)(Spot spot))
{
    PlRows rows = 0;

    for (int row = 0; row < PL_ROWS; row++)
        rows |= test((Spot){ painter, column, row }) << row;
    return rows & PL_ALL_ROWS;
}

/* Allows @metatile in those of @rows that are not painted. */
static void allow_in(const Painter *painter, int column, PlRows rows, guint8 metatile,
                     PlGrade grade)
{
    for (int row = 0; row < PL_ROWS; row++) {
        Spot spot = { painter, column, row };

        if ((rows >> row & 1) && !is_painted(spot))
            allow(spot, metatile, grade);
    }
}

/* Where tiles can draw it, the rest of a thing comes even if no object does: in those of @rows
 * that are not painted, and have no tile. */
static void release_for_tiles(const Painter *painter, int column, PlRows rows)
{
    for (int row = 0; row < PL_ROWS && painter->site->is_wide && column < PL_MAX_COLUMNS; row++) {
        Spot spot = { painter, column, row };

        if ((rows >> row & 1) && !is_painted(spot) && !pl_overlay_has(painter->tiles, column, row))
            release(spot);
    }
}

static PlRows get_rows_below(PlRows rows)
{
    return PL_ALL_ROWS & ~((2U << g_bit_nth_lsf(rows, -1)) - 1);
}

static PlRows widen(PlRows rows)
{
    return (rows | rows << 1 | rows >> 1) & PL_ALL_ROWS;
}

/* Returns: @rows, and those of @others that can be reached from them without a gap */
static PlRows spread(PlRows rows, PlRows others)
{
    for (int i = 0; i < PL_ROWS; i++)
        rows |= widen(rows) & others;
    return rows;
}

/* Ground */

static void paint_ground(Spot spot)
{
    const PlObject *object = get_object(spot);

    if (get_floor(spot).rule != PL_RULE_FLOOR_CLOUD_GAP)
        allow(spot, get_floor(spot).metatile, PL_GRADE_RIGHT);
    else if (spot.painter->site->is_wide)
        allow(spot, spot.painter->metatile, PL_GRADE_RIGHT);
    if (object == NULL || pl_object_info(object->kind)->group == PL_OBJECT_GROUP_BLOCKS ||
        !is_solid(spot.painter, get_cell(spot)->metatile))
        allow(spot, get_block(spot.painter, PL_OBJECT_SOLID_ROW), PL_GRADE_NEAR);
}

static gboolean is_a_floor(const Painter *painter, PlRows rows)
{
    const guint8 *bits = painter->site->tables->bytes[PL_TABLE_FLOOR_BITS];

    for (gsize floor = 0; floor < PL_N_FLOORS; floor++) {
        if (((bits[2 * floor] | bits[2 * floor + 1] << CHAR_BIT) & PL_ALL_ROWS & ~EDGE_ROWS) ==
            (rows & ~EDGE_ROWS))
            return TRUE;
    }
    return FALSE;
}

/* Returns: the rows between what is painted and the ceiling or floor, whichever is nearer */
static PlRows find_gap(PlRows painted, PlRows ground)
{
    PlRows ceiling = spread(ground & 1, ground), floor = ground & ~ceiling;
    int top = g_bit_nth_lsf(painted, -1), bottom = g_bit_nth_msf(painted, -1);
    int next = g_bit_nth_lsf(floor | 1U << GROUND_ROW, bottom);
    int gap_above = top - pl_rows_count(ceiling), gap_below = next - bottom - 1;

    if (gap_above <= 0 || gap_below <= 0)
        return 0;
    if (gap_above < gap_below)
        return ((1U << top) - 1) & ~ceiling;
    return ((1U << next) - 1) & ~((2U << bottom) - 1);
}

static void follow_ground(const Painter *painter, int column)
{
    PlRows painted = painter->intent->painted[column];
    PlRows ground = find_rows(painter, column, is_ground);
    PlRows empty = find_rows(painter, column, is_empty) & ~painted;
    PlRows gap = find_gap(painted, ground);

    /* The gap closes only where that makes one of the game's floors, and the stroke does not. */
    if (painter->site->is_wide || is_a_floor(painter, ground | painted) ||
        !is_a_floor(painter, ground | painted | gap))
        gap = 0;
    for (int row = 0; row < PL_ROWS; row++) {
        Spot spot = { painter, column, row };

        if (!(empty >> row & 1))
            continue;
        if (gap >> row & 1) {
            release(spot);
            paint_ground(spot);
            continue;
        }
        allow_empty(spot, PL_GRADE_RIGHT);
        /* A pit closes whole, and no high floor comes without a ceiling. */
        if (get_floor(spot).rule != PL_RULE_FLOOR_CLOUD_GAP &&
            ((EDGE_ROWS >> row & 1) || get_bare(spot).writer == PL_WRITER_FLOOR))
            allow(spot, get_floor(spot).metatile, PL_GRADE_NEAR);
    }
}

/* The eraser */

static void paint_nothing(Spot spot)
{
    if (is_empty(spot) && !is_erasable_foreground(spot))
        allow(spot, get_cell(spot)->metatile, PL_GRADE_RIGHT);
    else
        allow_empty(spot, PL_GRADE_RIGHT);
    /* An object can go even where the ground behind it cannot. */
    if (get_object(spot) != NULL && !is_ground(spot))
        allow(spot, get_bare(spot).metatile, PL_GRADE_NEAR);
}

static void follow_nothing(const Painter *painter, int column)
{
    PlRows painted = painter->intent->painted[column];
    PlRows ground = find_rows(painter, column, is_ground);
    PlRows foreground = find_rows(painter, column, is_erasable_foreground);
    PlRows loose = spread(painted & ground, ground) | (painted & foreground ? foreground : 0);
    PlRows high = painted & ground & 1 ? ground : 0; /* such a floor needs its ceiling */

    /* No object starts in the last row. */
    loose |= (painted & 1U << GROUND_ROW) << 1;

    for (int row = 0; row < PL_ROWS; row++) {
        Spot spot = { painter, column, row };

        if (is_painted(spot))
            continue;
        if (loose >> row & 1)
            allow_empty(spot, PL_GRADE_NEAR);
        else if ((painted & ground) && get_cell(spot)->writer == PL_WRITER_BACKGROUND)
            allow_empty(spot, PL_GRADE_RIGHT);
        else if (row < GROUND_ROW && (high >> row & 1))
            allow(spot, get_block(painter, PL_OBJECT_SOLID_ROW), PL_GRADE_NEAR);
    }
}

/* Blocks */

static void paint_plainly(Spot spot)
{
    allow(spot, spot.painter->metatile, PL_GRADE_RIGHT);
}

static void leave_taken(Spot spot)
{
    pl_wishes_forget(spot.painter->intent->wishes, spot.column, spot.row);
    allow(spot, get_cell(spot)->metatile, PL_GRADE_RIGHT);
    spot.painter->intent->taken[spot.column] |= 1U << spot.row;
}

/* A block that holds more than a coin becomes the one of @family that holds the same. */
static void paint_keeping_contents(Spot spot, PlKinds family)
{
    const Painter *painter = spot.painter;
    const PlObject *object = get_object(spot);
    PlContents contents = object != NULL ? pl_object_info(object->kind)->contents : 0;

    if (contents == PL_CONTENTS_NONE || contents == PL_CONTENTS_COIN) {
        paint_plainly(spot);
        return;
    }
    for (PlObjectKind kind = 0; kind < PL_N_OBJECT_KINDS; kind++) {
        if (pl_kinds_have(family, kind) && pl_object_info(kind)->contents == contents &&
            pl_catalogue_has_object(painter->site->tables->catalogue, kind)) {
            allow(spot, get_block(painter, kind), PL_GRADE_RIGHT);
            painter->intent->kinds |= G_GUINT64_CONSTANT(1) << kind;
            return;
        }
    }
    if (painter->site->is_wide)
        paint_plainly(spot);
    else
        leave_taken(spot);
}

static void paint_bricks(Spot spot)
{
    paint_keeping_contents(spot, ITEM_BRICKS);
}

static void paint_questions(Spot spot)
{
    paint_keeping_contents(spot, PL_KIND(QUESTION_POWER_UP) | PL_KIND(QUESTION_POISON));
}

static void paint_hidden(Spot spot)
{
    paint_keeping_contents(spot, PL_KIND(HIDDEN_POWER_UP) | PL_KIND(HIDDEN_POISON));
}

/* Water */

static void paint_water(Spot spot)
{
    allow(spot, spot.painter->metatiles->water, PL_GRADE_RIGHT);
    allow(spot, spot.painter->metatiles->water_surface, PL_GRADE_RIGHT);
}

/* Low down it is a pool, which takes the place of the ground. Higher up it fills the column. */
static void follow_water(const Painter *painter, int column)
{
    PlRows low = PL_ALL_ROWS & ~((1U << POOL_ROW) - 1), painted = painter->intent->painted[column];
    PlRows rows = find_rows(painter, column, is_empty);

    if (painter->site->is_wide)
        return;
    if (painted & low)
        rows |= find_rows(painter, column, is_ground) & low;
    if (!(painted & ~low))
        rows &= low;
    allow_in(painter, column, rows, painter->metatiles->water, PL_GRADE_RIGHT);
    allow_in(painter, column, rows, painter->metatiles->water_surface, PL_GRADE_RIGHT);
}

/* Trees, mushrooms and cannons */

static void paint_ledge(Spot spot)
{
    const PlMetatiles *all = spot.painter->metatiles;
    PlLedgeMetatiles parts = spot.painter->style == PL_STYLE_MUSHROOMS ? all->mushroom : all->tree;

    if (spot.painter->style == PL_STYLE_CANNONS)
        parts = (PlLedgeMetatiles){ all->cannon_barrel, all->cannon_neck, all->cannon_base };
    allow(spot, parts.left, PL_GRADE_RIGHT);
    allow(spot, parts.middle, PL_GRADE_RIGHT);
    allow(spot, parts.right, PL_GRADE_RIGHT);
}

static void allow_trunks(const Painter *painter, int column, PlRows tops)
{
    PlRows rows = get_rows_below(tops) &
                  (find_rows(painter, column, is_empty) | find_rows(painter, column, is_ground));

    if (painter->style == PL_STYLE_MUSHROOMS && painter->metatiles->stem != 0) {
        allow_in(painter, column, rows, painter->metatiles->stem_top, PL_GRADE_RIGHT);
        allow_in(painter, column, rows, painter->metatiles->stem, PL_GRADE_RIGHT);
    } else if (painter->style != PL_STYLE_MUSHROOMS && painter->style != PL_STYLE_CANNONS) {
        allow_in(painter, column, rows, painter->metatiles->trunk, PL_GRADE_RIGHT);
    }
}

static void follow_ledge(const Painter *painter, int column)
{
    allow_trunks(painter, column, painter->intent->painted[column]);
}

/* Bridges, pipes and ropes */

static void follow_bridge(const Painter *painter, int column)
{
    PlRows rails = painter->intent->painted[column] >> 1 & find_rows(painter, column, is_empty);

    release_for_tiles(painter, column, rails);
    allow_in(painter, column, rails, painter->metatiles->bridge_rail, PL_GRADE_RIGHT);
}

/* Returns: whether the stroke joins an enterable pipe in @column, which stays one as it grows */
static gboolean is_enterable(const Painter *painter, int column)
{
    for (guint i = 0; i < painter->before->area->objects->len; i++) {
        const PlObject *object = pl_area_object(painter->before->area, i);

        if (object->kind == PL_OBJECT_ENTERABLE_PIPE &&
            (column == object->column || column == object->column + 1) &&
            paints_in(painter->intent,
                      (PlRect){ object->column, object->row - 1, 2, object->length + 2 }))
            return TRUE;
    }
    return FALSE;
}

static guint8 get_pipe_part(const Painter *painter, int column, int part)
{
    return painter->site->tables
        ->bytes[PL_TABLE_PIPE_METATILES][part + (is_enterable(painter, column) ? 0 : PLAIN_PIPE)];
}

/* Returns: 1 if the cell has a tile of a pipe's left half, 0 for one of its right half, or -1 */
static int find_tile_side(Spot spot)
{
    const Painter *painter = spot.painter;
    const guint8 *parts = painter->site->tables->bytes[PL_TABLE_PIPE_METATILES];

    for (int part = 0; part < 2 * PLAIN_PIPE; part++) {
        if (pl_overlay_has(painter->tiles, spot.column, spot.row) &&
            painter->tiles->metatiles[spot.column][spot.row] == parts[part])
            return part % 2;
    }
    return -1;
}

static gboolean is_left_of_pipe(Spot spot)
{
    const Painter *painter = spot.painter;
    PlRows run = spread(1U << spot.row, get_painted(painter, spot.column));
    int count = 0;

    /* Above or below a pipe, that one decides. */
    for (int row = 0; row < PL_ROWS; row++) {
        Spot near = { painter, spot.column, row };
        const PlObject *pipe = get_object(near);

        if (!(widen(run) >> row & 1))
            continue;
        if (find_tile_side(near) >= 0)
            return find_tile_side(near);
        if (pipe != NULL && pl_kinds_have(PIPES, pipe->kind))
            return pipe->column == spot.column;
    }
    while (count < spot.column && painter->intent->painted[spot.column - count - 1] != 0)
        count++;
    return count % 2 == 0;
}

static void paint_pipe(Spot spot)
{
    int side = is_left_of_pipe(spot);

    allow(spot, get_pipe_part(spot.painter, spot.column, side), PL_GRADE_RIGHT);
    allow(spot, get_pipe_part(spot.painter, spot.column, side + PIPE_SHAFT), PL_GRADE_RIGHT);
}

/* A pipe is two cells wide and at least two high, however the stroke wobbles between its halves. */
static void follow_pipe(const Painter *painter, int column)
{
    int top = g_bit_nth_lsf(painter->intent->painted[column], -1);
    int left = column - !is_left_of_pipe((Spot){ painter, column, top });
    PlRows painted = get_painted(painter, MAX(left, 0)) | get_painted(painter, left + 1);
    PlRows rows = widen(painted);

    for (int half = MAX(left, 0); half <= left + 1; half++) {
        PlRows empty = find_rows(painter, half, is_empty);

        release_for_tiles(painter, half, empty & painted);
        for (int part = half == left; part < 2 * PIPE_SHAFT; part += PIPE_SHAFT) {
            allow_in(painter, half, empty & rows, get_pipe_part(painter, half, part),
                     PL_GRADE_NEAR);
            allow_in(painter, half, empty & painted, get_pipe_part(painter, half, part),
                     PL_GRADE_RIGHT);
        }
    }
}

static void follow_rope(const Painter *painter, int column)
{
    PlRows empty = find_rows(painter, column, is_empty);

    if (painter->site->is_wide)
        return;
    allow_in(painter, column, empty, painter->metatiles->rope, PL_GRADE_NEAR);
    allow_in(painter, column, empty, painter->metatiles->blank, PL_GRADE_RIGHT);
}

static const struct {
    void (*paint)(Spot spot);
    void (*follow)(const Painter *painter, int column);
    PlKinds kinds; /* that draw it */
} ways[PL_N_MATERIALS] = {
    [PL_MATERIAL_GROUND] = { paint_ground, follow_ground, TERRAIN | BLOCKS },
    [PL_MATERIAL_BRICKS] = { paint_bricks, NULL, BRICKS },
    [PL_MATERIAL_BLOCKS] = { paint_plainly, NULL, BLOCKS },
    [PL_MATERIAL_COINS] = { paint_plainly, NULL, PL_KIND(COIN_ROW) },
    [PL_MATERIAL_QUESTIONS] = { paint_questions, NULL, QUESTIONS },
    [PL_MATERIAL_POWER_UPS] = { paint_plainly, NULL, PL_KIND(QUESTION_POWER_UP) },
    [PL_MATERIAL_USED_BLOCKS] = { paint_plainly, NULL, PL_KIND(USED_BLOCK) },
    [PL_MATERIAL_HIDDEN_COINS] = { paint_hidden, NULL, PL_KIND(HIDDEN_COIN) },
    [PL_MATERIAL_WATER] = { paint_water, follow_water, PL_KIND(POOL) | PL_KIND(FOREGROUND_CHANGE) },
    [PL_MATERIAL_LEDGE] = { paint_ledge, follow_ledge, PL_KIND(LEDGE) },
    [PL_MATERIAL_BRIDGE] = { paint_plainly, follow_bridge, BRIDGES },
    [PL_MATERIAL_PIPE] = { paint_pipe, follow_pipe, PIPES },
    [PL_MATERIAL_ROPE] = { paint_plainly, follow_rope, PL_KIND(ROPE) | PL_KIND(BALANCE_ROPE) },
    [PL_MATERIAL_METATILE] = { paint_plainly, NULL, 0 },
    [PL_MATERIAL_NOTHING] = { paint_nothing, follow_nothing, TERRAIN },
};

/* Returns: the kinds of the materials and blocks that are this one metatile */
static PlKinds find_kinds_for_metatile(const Painter *painter)
{
    const PlSite *site = painter->site;
    PlKinds kinds = 0;

    for (PlMaterial material = 0; material < PL_N_MATERIALS; material++) {
        if (material != PL_MATERIAL_PIPE &&
            pl_material_get_metatile(material, site->tables, &site->context, painter->style) ==
                painter->metatile)
            kinds |= ways[material].kinds;
    }
    for (PlObjectKind kind = 0; kind < PL_N_OBJECT_KINDS; kind++) {
        const PlObjectInfo *info = pl_object_info(kind);

        if (info->contents != PL_CONTENTS_NONE && info->axis == PL_AXIS_NONE &&
            pl_catalogue_has_object(site->tables->catalogue, kind) &&
            get_block(painter, kind) == painter->metatile)
            kinds |= G_GUINT64_CONSTANT(1) << kind;
    }
    /* The game does not always build that one. */
    return kinds & ~PL_KIND(HIDDEN_ONE_UP);
}

/* The objects that the stroke touches */

/* Returns: whether @object leads away or ends the level, so that only the eraser may remove it */
static gboolean resists(const Painter *painter, const PlObject *object)
{
    const PlObjectInfo *info = pl_object_info(object->kind);

    return ((info->flags & PL_OBJECT_LEADS_AWAY) || info->group == PL_OBJECT_GROUP_GOALS) &&
           painter->material != PL_MATERIAL_NOTHING && !pl_kinds_have(painter->kinds, object->kind);
}

static gboolean paints_all(const PlIntent *intent, PlRect rect)
{
    for (int cell = 0; cell < rect.width * rect.height; cell++) {
        if (!pl_intent_paints(intent, rect.column + cell % rect.width,
                              rect.row + cell / rect.width))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_touched(const Painter *painter, const PlObject *object)
{
    PlRect bounds = pl_object_get_bounds(object, painter->style);
    gboolean is_kin = pl_kinds_have(painter->kinds, object->kind);

    /* One that tiles would hide altogether goes, so that Problems misses it too. */
    if (resists(painter, object))
        return painter->site->is_wide && paints_all(painter->intent, bounds);
    /* A change shows from the column after its own. */
    if (pl_object_info(object->kind)->flags & PL_OBJECT_IS_COMMAND)
        return is_kin && object->foreground < PL_COLOURS_NIGHT &&
               paints_in(painter->intent, (PlRect){ object->column, 0, 2, PL_ROWS });
    return paints_in(painter->intent, bounds) ||
           (is_kin && (paints_in(painter->intent, (PlRect){ bounds.column - 1, bounds.row,
                                                            bounds.width + 2, bounds.height }) ||
                       paints_in(painter->intent, (PlRect){ bounds.column, bounds.row - 1,
                                                            bounds.width, bounds.height + 2 })));
}

static PlRows find_own_rows(const Painter *painter, PlWriter record, int column)
{
    PlRows rows = 0;

    for (int row = 0; row < PL_ROWS; row++)
        rows |= (pl_trial_get_cell(painter->before, column, row)->writer == record) << row;
    return rows;
}

static void allow_going(const Painter *painter, int column, PlRows rows, PlGrade grade)
{
    for (int row = 0; row < PL_ROWS; row++) {
        Spot spot = { painter, column, row };

        if (!(rows >> row & 1) || is_painted(spot))
            continue;
        allow(spot, get_cell(spot)->covered_metatile, grade);
        allow(spot, get_bare(spot).metatile, grade);
    }
}

/* Its ends and its trunk move as it is split or joined. */
static void loosen_ledge(const Painter *painter, const PlObject *ledge, int column, PlRows own)
{
    PlRows tops = painter->style == PL_STYLE_CANNONS ? own : own & 1U << ledge->row;

    for (int row = 0; row < PL_ROWS; row++) {
        if ((tops >> row & 1) && !is_painted((Spot){ painter, column, row }))
            paint_ledge((Spot){ painter, column, row });
    }
    allow_going(painter, column, own & ~tops, PL_GRADE_RIGHT);
    allow_trunks(painter, column, 1U << ledge->row);
}

static void loosen_pipe(const Painter *painter, const PlObject *pipe, int column, PlRows own)
{
    painter->intent->kinds |= G_GUINT64_CONSTANT(1) << pipe->kind;
    for (int row = 0; row < PL_ROWS; row++) {
        if ((own >> row & 1) && !is_painted((Spot){ painter, column, row }))
            paint_pipe((Spot){ painter, column, row });
    }
}

/* Returns: whether any part of such an object can be drawn without the rest */
static gboolean is_made_of_blocks(const Painter *painter, PlObjectKind kind)
{
    if (kind == PL_OBJECT_STAIRS)
        return get_block(painter, kind) == get_block(painter, PL_OBJECT_SOLID_ROW);
    return pl_kinds_have(BRICKS | BLOCKS | PL_KIND(HOLE), kind);
}

/* Returns: whether the stroke adds to @pipe, or erases whole rows at its ends */
static gboolean reshapes(const Painter *painter, const PlObject *pipe)
{
    PlRows rows = ((1U << pipe->length) - 1) << pipe->row & PL_ALL_ROWS;
    PlRows left = rows & ~get_painted(painter, pipe->column);

    if (!pl_kinds_have(PIPES, pipe->kind) || painter->material != PL_MATERIAL_NOTHING)
        return pl_kinds_have(PIPES, pipe->kind) && painter->material == PL_MATERIAL_PIPE;
    return left == (rows & ~get_painted(painter, pipe->column + 1)) && pl_rows_count(left) > 1 &&
           spread(left & -left, left) == left;
}

/* Says what else may become of the cells of an object that is touched. */
static void loosen(const Painter *painter, PlWriter record, const PlObject *object)
{
    const PlOutcome *outcome = &painter->before->grid->outcomes[record];
    gboolean is_in_pieces = is_made_of_blocks(painter, object->kind);
    gboolean erases = painter->material == PL_MATERIAL_NOTHING, is_hit = FALSE;

    for (int column = outcome->first_column; column <= outcome->last_column; column++)
        is_hit |= (find_own_rows(painter, record, column) & get_painted(painter, column)) != 0;

    for (int column = outcome->first_column; column <= outcome->last_column; column++) {
        PlRows own = find_own_rows(painter, record, column);
        gboolean is_hit_here = (own & get_painted(painter, column)) != 0;

        if (object->kind == PL_OBJECT_LEDGE)
            loosen_ledge(painter, object, column, own);
        else if (reshapes(painter, object))
            loosen_pipe(painter, object, column, own);
        else if (!is_in_pieces && pl_kind_stretches(object->kind) && is_hit_here)
            allow_going(painter, column, own, erases ? PL_GRADE_RIGHT : PL_GRADE_NEAR);
        else if (!is_in_pieces && !pl_kind_stretches(object->kind) && is_hit && erases)
            allow_going(painter, column, own, PL_GRADE_RIGHT);
    }
}

static void find_touched(const Painter *painter)
{
    PlIntent *intent = painter->intent;
    PlKinds plain = pl_kinds_that_only_draw(PL_AREA_OVERWORLD, PL_STYLE_TREES);

    for (guint i = 0; i < painter->before->grid->n_records; i++) {
        const PlObject *object = pl_trial_get_built(painter->before, i);

        /* Only the first of these is built, and the stroke may make it another. */
        if (object != NULL && object->kind == PL_OBJECT_HIDDEN_ONE_UP)
            allow_in(painter, object->column, 1U << object->row, get_block(painter, object->kind),
                     PL_GRADE_RIGHT);
        if (object == NULL || !is_touched(painter, object))
            continue;
        intent->touched[i] = TRUE;
        loosen(painter, (PlWriter)i, object);
        /* What is left of it may be best drawn by its kin. */
        for (PlMaterial material = 0; material < PL_N_MATERIALS; material++) {
            if (material != PL_MATERIAL_GROUND && pl_kinds_have(ways[material].kinds, object->kind))
                intent->kinds |= ways[material].kinds & plain;
        }
    }
}

/* The whole stroke */

/* A cell that is already as the stroke wants it counts as one that is not painted. */
static void paint_column(const Painter *painter, int column)
{
    PlIntent *intent = painter->intent;

    for (int row = 0; row < PL_ROWS; row++) {
        Spot spot = { painter, column, row };

        if (!is_painted(spot))
            continue;
        pl_wishes_forget(intent->wishes, column, row);
        ways[painter->material].paint(spot);
        if (pl_wishes_grade(intent->wishes, column, row, get_cell(spot)->metatile) ==
            PL_GRADE_RIGHT)
            continue;
        if (!painter->site->is_wide && !is_empty(spot) && get_object(spot) != NULL &&
            resists(painter, get_object(spot)))
            leave_taken(spot);
        else
            intent->wishes->columns[column].firm &= ~(1U << row);
    }
}

static void find_extent(PlIntent *intent)
{
    for (intent->to = PL_MAX_COLUMNS; intent->to > 0 && intent->painted[intent->to - 1] == 0;)
        intent->to--;
    for (intent->from = 0; intent->from < intent->to && intent->painted[intent->from] == 0;)
        intent->from++;
}

/* An object may come to draw what a tile shows, which makes that tile needless. */
static void wish_to_stay(const Painter *painter)
{
    PlWishes *wishes = pl_wishes_new_for_grid(painter->before->grid);

    for (int column = 0; column < (int)wishes->n_columns; column++) {
        wishes->columns[column].firm = PL_ALL_ROWS;
        for (int row = 0; row < PL_ROWS; row++) {
            if (pl_overlay_has(painter->tiles, column, row))
                pl_wishes_allow(wishes, column, row, painter->tiles->metatiles[column][row],
                                PL_GRADE_RIGHT);
        }
    }
    painter->intent->wishes = wishes;
}

static void take_material(Painter *painter, const PlStroke *stroke)
{
    const PlSite *site = painter->site;

    painter->material = stroke->material;
    if (stroke->material == PL_MATERIAL_METATILE) {
        painter->metatile = stroke->metatile;
        painter->kinds = find_kinds_for_metatile(painter);
    } else {
        painter->metatile = pl_material_get_metatile(stroke->material, site->tables, &site->context,
                                                     painter->style);
        painter->kinds = ways[stroke->material].kinds;
    }
}

PlIntent *pl_intent_new(const PlSite *site, const PlTrial *before, const PlOverlay *tiles,
                        const PlStroke *stroke)
{
    PlIntent *intent = g_new0(PlIntent, 1);
    Painter painter = {
        intent, site,  site->tables->catalogue->metatiles,
        before, tiles, .style = pl_header_in_context(&before->area->header, &site->context).style
    };

    take_material(&painter, stroke);
    wish_to_stay(&painter);
    intent->touched = g_new0(gboolean, before->grid->n_records + 1);
    /* Plain blocks can give back what a hole, a new floor or a column takes too much. */
    intent->kinds = painter.kinds | BRICKS | (BLOCKS & ~PL_KIND(STAIRS));

    memcpy(intent->painted, stroke->cells, sizeof intent->painted);
    find_extent(intent);
    for (int column = intent->from; column < intent->to; column++)
        paint_column(&painter, column);
    for (int column = intent->from; column < intent->to; column++)
        intent->painted[column] &= ~intent->wishes->columns[column].firm;
    find_extent(intent);

    for (int column = intent->from; column < intent->to; column++) {
        if (intent->painted[column] != 0 && ways[stroke->material].follow != NULL)
            ways[stroke->material].follow(&painter, column);
    }
    find_touched(&painter);
    return intent;
}

void pl_intent_free(PlIntent *intent)
{
    pl_wishes_free(intent->wishes);
    g_free(intent->touched);
    g_free(intent);
}
