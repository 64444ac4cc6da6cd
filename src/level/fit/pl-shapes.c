#include "level/fit/pl-shapes.h"

#include "level/build/pl-draw.h"
#include "level/format/pl-record.h"

#define SECOND_BYTE_BITS 7
#define A_SPARED_METATILE G_MAXUINT8

/* The first column of each zone. */
static const int zones[PL_N_ZONES] = { 0, 1, PL_PAGE_COLUMNS };

/* Tracing */

static PlRows find_written(const PlColumn *column)
{
    PlRows rows = 0;

    for (int row = 0; row < PL_ROWS; row++)
        rows |= (column->cells[row].writer != PL_WRITER_NONE) << row;
    return rows;
}

static void add_cell(PlImprint *imprint, const PlMetatiles *metatiles, int row, guint8 metatile)
{
    guint part = 0;

    while (part < imprint->n_parts && imprint->parts[part].metatile != metatile)
        part++;
    imprint->n_parts = MAX(imprint->n_parts, part + 1);
    imprint->parts[part].metatile = metatile;
    imprint->parts[part].rows |= 1U << row;
    imprint->air |= (metatile == 0) << row;
    imprint->dirt |= (metatile == metatiles->dirt) << row;
    imprint->spared |= pl_metatile_is_spared(metatiles, metatile) << row;
}

/* Returns: an imprint that puts the written cells of @column over anything */
static PlImprint read_imprint(const PlShapes *shapes, const PlColumn *column)
{
    PlRows rows = find_written(column);
    PlImprint imprint = { rows, rows, rows };

    for (int row = 0; row < PL_ROWS; row++) {
        if (rows >> row & 1)
            add_cell(&imprint, shapes->site->tables->catalogue->metatiles, row,
                     column->cells[row].metatile);
    }
    return imprint;
}

/* A ROM may have given floor 0 some rows. Those are left out of the other layers. */
static PlImprint trace_layer(const PlShapes *shapes, PlScenery scenery, PlWriter layer, guint index)
{
    PlColumn column;

    pl_build_scenery(shapes->site->tables, &shapes->site->context, &scenery, index, &column);
    for (int row = 0; row < PL_ROWS; row++) {
        PlCell *cell = &column.cells[row];

        if (cell->covered_writer == layer)
            cell->metatile = cell->covered_metatile;
        else if (cell->writer != layer)
            cell->writer = PL_WRITER_NONE;
    }
    return read_imprint(shapes, &column);
}

/* Draws on a copy of @state, since stairs count their steps there. */
static const PlColumn *draw_over(PlDrawState state, const PlSlot *slot, guint8 metatile)
{
    PlColumn *column = &state.grid->columns[state.column];

    for (int row = 0; row < PL_ROWS; row++)
        column->cells[row] = (PlCell){ .metatile = metatile, .writer = PL_WRITER_NONE };
    pl_draw_column(&state, slot);
    return column;
}

static void write_record(PlShapeId id, guint8 record[PL_RECORD_SIZE])
{
    record[0] = id >> SECOND_BYTE_BITS;
    record[1] = id & ~PL_PAGE_FLAG;
}

static PlDrawState begin_drawing(const PlShapes *shapes, int column)
{
    return (PlDrawState){ shapes->site->tables, &shapes->site->context, shapes->style,
                          shapes->sheet, column };
}

/* Returns: (transfer full): an imprint for each count of columns left */
static PlImprint *trace_columns(const PlShapes *shapes, PlDrawState state, PlSlot slot)
{
    PlImprint *imprints = g_new(PlImprint, slot.left + 1);

    for (; slot.left >= 0; slot.left--, slot.is_first = FALSE) {
        PlImprint *imprint = &imprints[slot.left];

        *imprint = read_imprint(shapes, draw_over(state, &slot, 0));
        imprint->over_dirt =
            find_written(draw_over(state, &slot, state.tables->catalogue->metatiles->dirt));
        imprint->over_spared = find_written(draw_over(state, &slot, A_SPARED_METATILE));
        pl_draw_column(&state, &slot);
    }
    return imprints;
}

/* The set */

PlShapes *pl_shapes_new(const PlSite *site, PlStyle style)
{
    PlShapes *shapes = g_new0(PlShapes, 1);

    shapes->site = site;
    shapes->style = style;
    shapes->sheet = pl_grid_new(PL_PAGE_COLUMNS + 1, 1, 1);
    shapes->air.over_air = PL_ALL_ROWS;
    for (int row = 0; row < PL_ROWS; row++)
        add_cell(&shapes->air, site->tables->catalogue->metatiles, row, 0);
    for (guint i = 0; i < PL_N_FLOORS; i++)
        shapes->floors[i] = trace_layer(shapes, (PlScenery){ .floor = i }, PL_WRITER_FLOOR, 0);
    for (guint i = 1; i < PL_N_BACKGROUNDS; i++) {
        for (guint column = 0; column < PL_BACKGROUND_PERIOD; column++)
            shapes->backgrounds[i][column] =
                trace_layer(shapes, (PlScenery){ .background = i }, PL_WRITER_BACKGROUND, column);
    }
    for (guint i = 1; i < PL_N_FOREGROUNDS; i++)
        shapes->foregrounds[i] =
            trace_layer(shapes, (PlScenery){ .foreground = i }, PL_WRITER_FOREGROUND, 0);
    return shapes;
}

void pl_shapes_free(PlShapes *shapes)
{
    for (guint id = 0; id < PL_N_SHAPES; id++) {
        for (guint zone = 0; shapes->all[id].width > 0 && zone < PL_N_ZONES; zone++)
            g_free(shapes->all[id].imprints[zone]);
    }
    pl_grid_free(shapes->sheet);
    g_free(shapes);
}

PlShapeId pl_shapes_find(const PlShapes *shapes, const PlObject *object)
{
    guint8 record[PL_MAX_RECORD_SIZE] = { 0 };

    pl_object_record_encode(shapes->site->tables->catalogue, object, record);
    return pl_record_row(record) << SECOND_BYTE_BITS | record[1];
}

void pl_shapes_trace(PlShapes *shapes, PlShapeId id, guint zone)
{
    PlShape *shape = &shapes->all[id];
    PlDrawState state = begin_drawing(shapes, zones[zone]);
    guint8 record[PL_RECORD_SIZE];

    write_record(id, record);
    shapes->sheet->outcomes[0].undefined = FALSE;

    PlSlot slot = pl_draw_begin(&state, record, 0);
    shape->object = pl_object_record_decode(state.tables->catalogue, record, 0);
    shape->width = slot.left + 1;
    shape->stretches = pl_kind_stretches(shape->object.kind);
    shape->imprints[zone] = trace_columns(shapes, state, slot);
    shape->is_harmful |= shapes->sheet->outcomes[0].undefined;
}

static void list_kind(PlShapes *shapes, PlObjectKind kind, GArray *ids)
{
    const PlObjectInfo *info = pl_object_info(kind);

    for (int row = info->min_row; row <= info->max_row; row++) {
        PlObject object = pl_object_make(kind, 0, row);
        int longest = info->max_length;

        if (pl_object_get_axis(&object, shapes->style) == PL_AXIS_Y)
            longest = CLAMP(PL_ROWS - row, info->min_length, longest);
        object.length = pl_kind_stretches(kind) ? longest : info->min_length;
        for (; object.length <= longest; object.length++) {
            PlShapeId id = pl_shapes_find(shapes, &object);

            if (!pl_shapes_get(shapes, id)->is_harmful)
                g_array_append_val(ids, id);
        }
    }
}

GArray *pl_shapes_list(PlShapes *shapes, PlKinds kinds)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(PlShapeId));

    for (PlObjectKind kind = 0; kind < PL_N_OBJECT_KINDS; kind++) {
        if (pl_kinds_have(kinds, kind) && !(pl_object_info(kind)->flags & PL_OBJECT_IS_COMMAND) &&
            pl_catalogue_has_object(shapes->site->tables->catalogue, kind))
            list_kind(shapes, kind, ids);
    }
    return ids;
}

void pl_shapes_try_sceneries(const PlShapes *shapes, int column, const PlColumnWish *wish,
                             PlLook looks[PL_N_SCENERIES])
{
    PlLook air = pl_imprint_get_look(&shapes->air, wish);

    for (guint back = 0; back < PL_N_BACKGROUNDS; back++) {
        PlLook far =
            pl_imprint_draw(&shapes->backgrounds[back][column % PL_BACKGROUND_PERIOD], wish, air);

        for (guint fore = 0; fore < PL_N_FOREGROUNDS; fore++) {
            PlLook both = pl_imprint_draw(&shapes->foregrounds[fore], wish, far);

            for (guint floor = 0; floor < PL_N_FLOORS; floor++)
                looks[pl_scenery_id(floor, back, fore)] =
                    pl_imprint_draw(&shapes->floors[floor], wish, both);
        }
    }
}

static PlRows find_near_rows(const PlImprint *imprints, int count, const PlColumnWish *wish)
{
    PlRows rows = 0;

    for (int i = 0; i < count; i++) {
        for (guint part = 0; part < imprints[i].n_parts; part++)
            rows |= wish->near[imprints[i].parts[part].metatile];
    }
    return rows;
}

PlRows pl_shapes_find_known_rows(PlShapes *shapes, const PlColumnWish *wish)
{
    PlRows rows = wish->near[0] | find_near_rows(shapes->floors, PL_N_FLOORS, wish) |
                  find_near_rows(shapes->foregrounds, PL_N_FOREGROUNDS, wish);

    for (guint i = 0; i < PL_N_BACKGROUNDS; i++)
        rows |= find_near_rows(shapes->backgrounds[i], PL_BACKGROUND_PERIOD, wish);
    for (guint id = 0; id < PL_N_SHAPES; id++) {
        const PlImprint *imprints = shapes->all[id].imprints[PL_N_ZONES - 1];

        if (imprints != NULL)
            rows |= find_near_rows(imprints, shapes->all[id].width, wish);
    }
    return rows;
}

/* Kinds */

gboolean pl_kind_stretches(PlObjectKind kind)
{
    return pl_object_info(kind)->axis == PL_AXIS_X &&
           !pl_kinds_have(PL_KIND(STAIRS) | PL_KIND(LEDGE) | PL_KIND(PULLEY), kind);
}

PlKinds pl_kinds_that_only_draw(PlAreaType type, PlStyle style)
{
    PlKinds kinds = PL_KIND(FLOOR_CHANGE) | PL_KIND(FOREGROUND_CHANGE) | PL_KIND(NOTHING);

    for (PlObjectKind kind = 0; kind < PL_N_OBJECT_KINDS; kind++) {
        PlObjectGroup group = pl_object_info(kind)->group;

        if (group == PL_OBJECT_GROUP_BLOCKS || group == PL_OBJECT_GROUP_ITEMS ||
            group == PL_OBJECT_GROUP_TERRAIN)
            kinds |= G_GUINT64_CONSTANT(1) << kind;
    }
    if (type == PL_AREA_WATER)
        kinds &= ~PL_KIND(HOLE); /* it pulls the player down */
    if (style == PL_STYLE_CANNONS)
        kinds &= ~PL_KIND(LEDGE);
    return kinds & ~(PL_KIND(HIDDEN_ONE_UP) | PL_KIND(SPRING));
}
