#include "edit/commands/pl-properties.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-selection.h"
#include "edit/things/pl-brushes.h"
#include "game/build/pl-explain.h"

static const char *const edit_labels[PL_N_PROPERTIES] = {
    [PL_PROPERTY_COLUMN] = N_("Change Column"),
    [PL_PROPERTY_ROW] = N_("Change Row"),
    [PL_PROPERTY_LENGTH] = N_("Change Length"),
    [PL_PROPERTY_METATILE] = N_("Choose Metatile"),
    [PL_PROPERTY_HARD_ONLY] = N_("Change Hard Mode"),
    [PL_PROPERTY_FLOOR] = N_("Change Floor"),
    [PL_PROPERTY_BACKGROUND] = N_("Change Scenery"),
    [PL_PROPERTY_FOREGROUND] = N_("Change Foreground or Colours"),
    [PL_PROPERTY_LINK_POINTER] = N_("Change Destination"),
    [PL_PROPERTY_LINK_WORLD] = N_("Change Link’s World"),
    [PL_PROPERTY_LINK_PAGE] = N_("Change Entry Page"),
};

static const char *const header_labels[PL_N_FIELDS] = {
    [PL_FIELD_TIMER] = N_("Change Timer"),
    [PL_FIELD_ENTRANCE] = N_("Change Entrance"),
    [PL_FIELD_FOREGROUND] = N_("Change Foreground or Colours"),
    [PL_FIELD_STYLE] = N_("Change Style"),
    [PL_FIELD_BACKGROUND] = N_("Change Scenery"),
    [PL_FIELD_FLOOR] = N_("Change Floor"),
};

static PlPropertyValue field_value(PlField field, int value)
{
    return (PlPropertyValue){ value, 0, (int)pl_field_info(field)->n_values - 1 };
}

static gboolean get_of_object(const PlObject *object, PlProperty property, PlPropertyValue *value)
{
    const PlObjectInfo *info = pl_object_info(object->kind);

    switch (property) {
    case PL_PROPERTY_ROW:
        *value = (PlPropertyValue){ object->row, info->min_row, info->max_row };
        return !(info->flags & PL_OBJECT_IS_COMMAND);
    case PL_PROPERTY_LENGTH:
        *value = (PlPropertyValue){ object->length, info->min_length, info->max_length };
        return info->axis != PL_AXIS_NONE;
    case PL_PROPERTY_METATILE:
        *value = (PlPropertyValue){ object->metatile, 0, G_MAXUINT8 };
        return object->kind == PL_OBJECT_TILE;
    case PL_PROPERTY_FLOOR:
        *value = field_value(PL_FIELD_FLOOR, object->floor);
        return object->kind == PL_OBJECT_FLOOR_CHANGE;
    case PL_PROPERTY_BACKGROUND:
        *value = field_value(PL_FIELD_BACKGROUND, object->background);
        return object->kind == PL_OBJECT_FLOOR_CHANGE;
    case PL_PROPERTY_FOREGROUND:
        *value = field_value(PL_FIELD_FOREGROUND, object->foreground);
        return object->kind == PL_OBJECT_FOREGROUND_CHANGE;
    default:
        return FALSE;
    }
}

static gboolean get_of_enemy(const PlThing *thing, PlProperty property, PlPropertyValue *value)
{
    const PlEnemy *enemy = &thing->enemy;
    gboolean is_link = enemy->kind == PL_ENEMY_LINK;

    switch (property) {
    case PL_PROPERTY_ROW:
        value->value = enemy->row;
        if (!pl_thing_get_row_range(thing, &value->min, &value->max))
            value->min = value->max = enemy->row;
        return !is_link;
    case PL_PROPERTY_HARD_ONLY:
        *value = (PlPropertyValue){ enemy->hard_only != FALSE, FALSE, TRUE };
        return !is_link;
    case PL_PROPERTY_LINK_POINTER:
        *value = (PlPropertyValue){ pl_link_get_pointer(&enemy->link),
                                    pl_pointer_in_series(0, enemy->link.series),
                                    pl_pointer_in_series(PL_POINTER_MASK, enemy->link.series) };
        return is_link;
    case PL_PROPERTY_LINK_WORLD:
        *value = (PlPropertyValue){ enemy->link.world + 1, 1, PL_LINK_WORLDS };
        return is_link;
    case PL_PROPERTY_LINK_PAGE:
        *value = (PlPropertyValue){ enemy->link.page, 0, PL_LINK_PAGES - 1 };
        return is_link;
    default:
        return FALSE;
    }
}

static gboolean get_of_thing(const PlThing *thing, PlProperty property, PlPropertyValue *value)
{
    if (property == PL_PROPERTY_COLUMN) {
        int column = pl_thing_get_column(thing);

        *value = (PlPropertyValue){ column, 0, MAX(column, PL_MAX_COLUMNS - 1) };
        return TRUE;
    }
    if (thing->sort == PL_SORT_OBJECT)
        return get_of_object(&thing->object, property, value);
    return get_of_enemy(thing, property, value);
}

gboolean pl_property_get(PlDocument *document, PlProperty property, PlPropertyValue *value)
{
    guint count;
    const PlId *ids = pl_selection_get(document, &count);

    if (count > 1 && (property == PL_PROPERTY_COLUMN || property == PL_PROPERTY_ROW))
        return FALSE;
    for (guint i = count; i > 0; i--) {
        PlThing thing = pl_thing_find(pl_document_get_area(document), ids[i - 1]);

        if (!get_of_thing(&thing, property, value))
            return FALSE;
    }
    return count > 0;
}

static void set_of_thing(PlThing *thing, const PlGame *game, PlProperty property, int value)
{
    switch (property) {
    case PL_PROPERTY_COLUMN:
        pl_thing_move_to(thing, value, pl_thing_get_row(thing));
        break;
    case PL_PROPERTY_ROW:
        pl_thing_move_to(thing, pl_thing_get_column(thing), value);
        break;
    case PL_PROPERTY_LENGTH:
        thing->object.length = value;
        break;
    case PL_PROPERTY_METATILE:
        thing->object.metatile = value;
        break;
    case PL_PROPERTY_HARD_ONLY:
        thing->enemy.hard_only = value;
        break;
    case PL_PROPERTY_FLOOR:
        thing->object.floor = value;
        break;
    case PL_PROPERTY_BACKGROUND:
        thing->object.background = value;
        break;
    case PL_PROPERTY_FOREGROUND:
        thing->object.foreground = value;
        break;
    case PL_PROPERTY_LINK_POINTER:
        pl_game_aim_link(game, &thing->enemy.link,
                         pl_pointer_in_series(value, thing->enemy.link.series));
        break;
    case PL_PROPERTY_LINK_WORLD:
        thing->enemy.link.world = value - 1;
        break;
    case PL_PROPERTY_LINK_PAGE:
        thing->enemy.link.page = value;
        break;
    default:
        g_return_if_reached();
    }
}

void pl_property_set(PlDocument *document, PlProperty property, int value)
{
    PlPropertyValue range;

    if (!pl_document_can_edit(document) || !pl_property_get(document, property, &range))
        return;

    const GArray *ids = pl_document_get_selection(document);
    PlGame *game = pl_document_begin_edit(document, _(edit_labels[property]));
    PlArea *area = pl_game_edit_area(game, pl_document_get_place(document)->area);

    for (guint i = 0; i < ids->len; i++) {
        PlThing thing = pl_thing_find_nth(area, ids, i);

        get_of_thing(&thing, property, &range);
        set_of_thing(&thing, game, property, CLAMP(value, range.min, range.max));
        pl_thing_store(&thing, area);
    }
    pl_document_commit_merging(document);
}

void pl_property_set_header(PlDocument *document, PlField field, guint value)
{
    if (!pl_document_can_edit(document))
        return;

    PlArea *area = pl_document_begin_area_edit(document, _(header_labels[field]));
    pl_header_set(&area->header, field, value);
    pl_document_commit(document);
}

/* A cell that a rule chose says more than one that is the same everywhere. */
static char *explain_record(const PlScene *scene, const PlCatalogue *catalogue, int record)
{
    const PlOutcome *outcome = &scene->grid->outcomes[record];
    int last = MIN(outcome->last_column, (int)scene->grid->n_columns - 1);
    gboolean seen = FALSE;

    for (int column = outcome->first_column; column <= last; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            const PlCell *cell = &scene->grid->columns[column].cells[row];

            seen |= cell->writer == record;
            if (cell->writer == record && cell->rule != PL_RULE_NONE) {
                PlExplanation explanation = pl_scene_explain(scene, catalogue, column, row);
                return pl_explanation_get_reason(&explanation);
            }
        }
    }
    return seen ? NULL : g_strdup(_("None of its metatiles can be seen: others cover them"));
}

char *pl_property_get_reason(PlDocument *document)
{
    const PlScene *scene = pl_document_get_scene(document);
    const PlGame *game = pl_document_get_game(document);
    PlThing thing = pl_selection_get_single(document);

    if (thing.sort == PL_SORT_NONE)
        return NULL;
    if (pl_scene_is_missing(scene, thing.id))
        return g_strdup(_("This will not appear in the game; Problems says why"));
    if (thing.sort == PL_SORT_ENEMY)
        return pl_brushes_has_behaviour(game, &thing) ? NULL
                                                      : g_strdup(_("This game has no such enemy"));

    int record = pl_stream_find_item(scene->objects, thing.object.id);
    if (record < 0 || record >= (int)scene->grid->n_records ||
        scene->grid->outcomes[record].fate != PL_FATE_BUILT ||
        pl_object_info(thing.object.kind)->flags & PL_OBJECT_IS_COMMAND)
        return NULL;
    return explain_record(scene, pl_game_get_catalogue(game), record);
}

/* The halfway point */

int pl_halfway_get(PlDocument *document)
{
    const PlGame *game = pl_document_get_game(document);
    const PlPlace *place = pl_document_get_place(document);

    if (place->role != PL_PLACE_LEVEL || pl_game_count_halfways(game) == 0)
        return -1;
    return (int)pl_game_get_halfway(game, place->world, place->level);
}

void pl_halfway_move(PlDocument *document, PlGame *game, guint page)
{
    const PlPlace *place = pl_document_get_place(document);

    pl_game_set_halfway(game, place->world, place->level, MIN(page, pl_game_get_max_halfway(game)));
}

void pl_halfway_set(PlDocument *document, guint page)
{
    if (!pl_document_can_edit(document) || pl_halfway_get(document) < 0)
        return;
    pl_halfway_move(document, pl_document_begin_edit(document, _("Move Halfway Point")), page);
    pl_document_commit_merging(document);
}
