#include "edit/things/pl-lane.h"

#include <glib/gi18n.h>

PlSpan pl_lane_get_span(const PlScene *scene, int lane, int column)
{
    int start = 0, end = scene->grid->n_columns;
    PlId change = PL_NO_ID;

    for (guint i = 0; i < scene->area->objects->len; i++) {
        PlThing thing = pl_thing_at(scene->area, i);
        if (pl_thing_get_lane(&thing) != lane)
            continue;

        int edge = pl_thing_get_cells(&thing, scene->area).column;
        if (edge > column) {
            end = MIN(end, edge);
        } else if (edge >= start) {
            start = edge;
            change = thing.object.id;
        }
    }
    return (PlSpan){ { start, lane, end - start, 1 }, change };
}

static const char *name_value(PlField field, guint value)
{
    return _(pl_field_info(field)->values[value].label);
}

/* For both fields that come second in a lane, 0 is nothing worth a word. */
static char *join(const char *first, PlField field, guint value)
{
    return value != 0 ? g_strjoin(" · ", first, name_value(field, value), NULL) : g_strdup(first);
}

char *pl_span_get_label(const PlSpan *span, const PlScene *scene)
{
    const PlScenery *scenery = &scene->grid->columns[span->cells.column].scenery;

    if (span->cells.row == PL_ROW_FLOOR_LANE)
        return join(scenery->floor != 0 ? name_value(PL_FIELD_FLOOR, scenery->floor)
                                        : _("No Floor"),
                    PL_FIELD_BACKGROUND, scenery->background);
    return join(scenery->foreground != PL_FOREGROUND_NONE
                    ? name_value(PL_FIELD_FOREGROUND, scenery->foreground)
                    : _("No Foreground"),
                PL_FIELD_FOREGROUND, scenery->colour_mode);
}
