#include "edit/commands/pl-floors.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-selection.h"

#define USUAL_HEIGHT 2

/* Floors by their shape */

static gboolean has_row(const PlTables *tables, guint floor, int row)
{
    return tables->bytes[PL_TABLE_FLOOR_BITS][2 * floor + row / CHAR_BIT] >> row % CHAR_BIT & 1;
}

static int get_height(const PlTables *tables, guint floor)
{
    int height = 0;

    while (height < PL_ROWS && has_row(tables, floor, PL_ROWS - 1 - height))
        height++;
    return height;
}

static int measure_distance(const PlTables *tables, guint candidate, guint floor, int height)
{
    int distance = ABS(get_height(tables, candidate) - height) * (PL_ROWS + 1);

    for (int row = 0; row < PL_ROWS; row++)
        distance += has_row(tables, candidate, row) != has_row(tables, floor, row);
    return distance;
}

guint pl_floor_choose(const PlTables *tables, guint floor, int height)
{
    guint best = floor;

    for (guint candidate = 0; candidate < PL_N_FLOORS; candidate++) {
        if (measure_distance(tables, candidate, floor, height) <
            measure_distance(tables, best, floor, height))
            best = candidate;
    }
    return best;
}

guint pl_floor_invert(const PlTables *tables, guint floor)
{
    return pl_floor_choose(tables, floor, get_height(tables, floor) > 0 ? 0 : USUAL_HEIGHT);
}

/* Stretches. A change shows from the column after its own. */

/* Returns: the change that is in force in @column, or one without an id for the header */
static PlObject find_change(const PlArea *area, int column)
{
    PlObject found = pl_object_make(PL_OBJECT_FLOOR_CHANGE, -1, 0);

    found.floor = area->header.floor;
    found.background = area->header.background;
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->kind == found.kind && object->column < column && object->column >= found.column)
            found = *object;
    }
    return found;
}

/* Returns: (nullable): the first change right of @column */
static const PlObject *find_next_change(const PlArea *area, int column)
{
    const PlObject *found = NULL;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->kind == PL_OBJECT_FLOOR_CHANGE && object->column > column &&
            (found == NULL || object->column <= found->column))
            found = object;
    }
    return found;
}

guint pl_floor_get(const PlArea *area, int column)
{
    return find_change(area, column).floor;
}

/* Returns: the change that starts a stretch in @column, which is added if there is none */
static PlId split_at(PlArea *area, int column)
{
    PlObject change = find_change(area, column);

    if (change.column == column - 1)
        return change.id;
    change.column = column - 1;
    return pl_area_add_object(area, &change);
}

static gboolean changes_nothing(const PlArea *area, const PlObject *change)
{
    PlObject before = find_change(area, change->column);

    return before.floor == change->floor && before.background == change->background;
}

PlId pl_floor_lay(PlArea *area, int first, int last, guint floor)
{
    PlId newest = area->last_item_id;

    if (last + 1 < PL_MAX_COLUMNS)
        split_at(area, last + 1);
    split_at(area, first);
    if (first == 0)
        area->header.floor = floor;
    for (guint i = 0; i < area->objects->len; i++) {
        PlObject *object = pl_area_object(area, i);

        if (object->kind == PL_OBJECT_FLOOR_CHANGE && object->column >= first - 1 &&
            object->column < last)
            object->floor = floor;
    }
    /* An old change may be the only record of a page on which players enter, so those stay. */
    for (guint i = area->objects->len; i-- > 0 && pl_area_object(area, i)->id > newest;) {
        if (changes_nothing(area, pl_area_object(area, i)))
            g_array_remove_index(area->objects, i);
    }
    return find_change(area, first).id;
}

void pl_floor_move_edge(PlArea *area, PlId change, int column)
{
    PlObject *object = pl_area_find_object(area, change);
    const PlObject *next = find_next_change(area, object->column);

    object->column = CLAMP(column - 1, find_change(area, object->column).column + 1,
                           (next != NULL ? next->column : PL_MAX_COLUMNS) - 1);
}

/* The keyboard */

gboolean pl_floors_can_shape(PlDocument *document)
{
    PlThing thing = pl_selection_get_single(document);

    return pl_document_can_edit(document) && pl_thing_get_lane(&thing) == PL_ROW_FLOOR_LANE;
}

static PlArea *begin(PlDocument *document)
{
    return pl_document_begin_area_edit(document, _("Change Floor"));
}

void pl_floors_raise(PlDocument *document, int step)
{
    const PlTables *tables = pl_game_get_tables(pl_document_get_game(document));
    PlThing thing = pl_selection_get_single(document);
    guint floor = thing.object.floor;

    for (int height = get_height(tables, floor) + step;
         height >= 0 && height <= PL_ROWS && thing.object.floor == floor; height += step)
        thing.object.floor = pl_floor_choose(tables, floor, height);
    pl_thing_store(&thing, begin(document));
    pl_document_commit_merging(document);
}

void pl_floors_lengthen(PlDocument *document, int columns)
{
    int column = pl_selection_get_single(document).object.column;
    PlArea *area = begin(document);
    const PlObject *next = find_next_change(area, column);

    if (next != NULL)
        pl_floor_move_edge(area, next->id, next->column + 1 + columns);
    pl_document_commit_merging(document);
}

void pl_floors_begin(PlDocument *document, int column)
{
    if (!pl_document_can_edit(document))
        return;

    const PlTables *tables = pl_game_get_tables(pl_document_get_game(document));
    guint floor = pl_floor_invert(tables, pl_floor_get(pl_document_get_area(document), column));
    PlId id = pl_floor_lay(begin(document), column, column, floor);

    pl_document_update(document);
    pl_document_set_selection(document, &id, id != PL_NO_ID);
    pl_document_commit_merging(document);
}
